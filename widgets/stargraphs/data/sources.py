"""``Data`` from whatever a user passes to a fit."""

from collections.abc import Mapping
from dataclasses import replace
from os import PathLike
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from .convert import as_table, from_matrix, from_responses, with_n
from .dataset import Data

if TYPE_CHECKING:
    from pandas import DataFrame

type DataLike = Data | ArrayLike | DataFrame | str | PathLike[str] | Mapping[str, Any]


def as_data(source: DataLike, n: int | None = None) -> Data:
    """``Data`` as they are, or from an array, a path, a DataFrame or a dict of columns.

    A square array is a correlation or covariance matrix. Any other holds a row for each
    respondent, and a row with a NaN is left out. Its items are named "1", "2" and so on.

    >>> as_data([[1, 0.5], [0.5, 1]], n=100)
    Correlation matrix: 2 items, n = 100
      Items: 1, 2
    """
    if isinstance(source, Data):
        return with_n(source, n)
    if isinstance(source, str | PathLike | Mapping) or hasattr(source, "columns"):
        from .reading import read_unseen

        return read_unseen(source, n)
    if not hasattr(source, "__len__"):
        raise InputError(
            "The data must be a path, a DataFrame, a matrix or an array of responses, not "
            f"{type(source).__name__}." + " Pass its .correlation." * hasattr(source, "correlation")
        )
    array = as_table(source)
    if array.shape[0] == array.shape[1]:
        return from_matrix(array, n=n)
    is_complete = ~np.isnan(array).any(axis=1)
    if not is_complete.any():
        raise InputError("Every row of the array holds a NaN, so no respondent is complete.")
    data = from_responses(array if is_complete.all() else array[is_complete])
    return with_n(replace(data, incomplete=len(array) - int(is_complete.sum())), n)
