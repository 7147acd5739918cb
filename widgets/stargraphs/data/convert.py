"""From numbers in memory to ``Data``. Nothing here loads pandas."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Ints, as_floats
from ..errors import InputError
from ..models.matrices import TOLERANCE, as_square, first_asymmetry, standardise
from ..words import counted, listed
from .coding import Coding, code_numbers
from .dataset import Data
from .messages import DataError
from .soundness import require_few_items, require_sound, without

MOST_RESPONDENTS = 10**12


def with_n(data: Data, n: int | None) -> Data:
    """The data with this number of respondents, which must agree with any responses."""
    if n is None:
        return data
    if not isinstance(n, Real) or not 0 < n <= MOST_RESPONDENTS or n != int(n):
        raise InputError(f"n is the number of respondents, a positive whole number, not {n!r}.")
    if data.responses is not None and n != data.n:
        raise InputError(
            f"n is given as {n}, but the data hold {data.n} complete respondents. "
            "Leave n out: only a matrix needs it."
        )
    _require_enough(int(n), len(data.items))
    return replace(data, n=int(n))


def from_matrix(
    matrix: ArrayLike, items: Iterable[str] | None = None, n: int | None = None
) -> Data:
    """A correlation or covariance matrix. It is refused, never smoothed, if it is impossible."""
    square = as_square(matrix)
    names = _names(items, len(square))
    variances = square.diagonal()
    if (variances <= 0).any():
        i = int(variances.argmin())
        raise DataError(
            f"The diagonal holds {variances[i]:g} for {names[i]}, where a correlation matrix has "
            "1 and a covariance matrix a positive variance. A constant item has none."
        )
    scaled = standardise(square)
    if cell := first_asymmetry(scaled):
        i, j = cell
        raise DataError(
            f"The matrix is not symmetric: for {names[i]} and {names[j]} it holds "
            f"{square[i, j]:.10g} above the diagonal and {square[j, i]:.10g} below it. "
            "Correct the entry, or give only the triangle that you mean."
        )
    correlation = (scaled + scaled.T) / 2
    require_sound(correlation, names)
    unit = np.abs(variances - 1).max() < TOLERANCE
    data = Data(
        items=names,
        n=None,
        correlation=correlation,
        coding=(Coding("unknown"),) * len(names),
        kind="correlations" if unit else "covariances",
        standard_deviations=None if unit else np.sqrt(variances),
    )
    return with_n(data, n)


def from_responses(
    responses: ArrayLike, items: Iterable[str] | None = None, counts: ArrayLike | None = None
) -> Data:
    """A row for each respondent or, with ``counts``, for each pattern of answers."""
    rows = as_table(responses)
    if not np.isfinite(rows).all():
        raise InputError("The responses must not hold a missing or infinite value.")
    return from_own_rows(rows, _names(items, rows.shape[1]), counts)


def from_own_rows(rows: Floats, names: tuple[str, ...], counts: ArrayLike | None) -> Data:
    """As ``from_responses``, but takes over a finite array to save a copy of a large one."""
    require_few_items(len(names))
    weights = np.ones(len(rows), np.intp) if counts is None else _as_counts(counts, len(rows))
    if not weights.all():
        rows, weights = rows[weights > 0], weights[weights > 0]
    n = int(weights.sum())
    _require_enough(n, len(names))
    rows = np.asfortranarray(rows)
    lowest, highest = rows.min(axis=0), rows.max(axis=0)
    if constant := [names[i] for i in np.flatnonzero(lowest == highest)]:
        raise DataError(
            f"Everyone gave the same answer to {listed(constant)}, and a constant item has no "
            "correlations.",
            "Leave it out with {}.",
            "items",
            without(names, constant),
        )
    # Measuring in units of the largest value keeps the squares clear of overflow and underflow.
    unit = np.maximum(-lowest, highest)
    codings = []
    for i in range(len(names)):
        rows[:, i], coding = code_numbers(rows[:, i])
        codings.append(coding)
        unit[i] = 1.0 if coding.kind == "binary" else unit[i]
    covariance = _covariance(rows, weights, unit)
    correlation = standardise((covariance + covariance.T) / 2)
    require_sound(correlation, names)
    return Data(
        items=names,
        n=n,
        correlation=correlation,
        coding=tuple(codings),
        kind="responses" if counts is None else "patterns",
        responses=rows,
        counts=weights,
        standard_deviations=np.sqrt(covariance.diagonal()) * unit,
    )


def from_counts(counts: ArrayLike, items: Iterable[str] | None = None) -> Data:
    """The 2^Q counts of Q binary items, from 00…0 to 11…1 with the first item changing fastest.

    >>> from_counts([30, 10, 10, 30]).correlation.round(2).tolist()
    [[1.0, 0.5], [0.5, 1.0]]
    """
    vector = as_floats(counts, "The counts")
    size = vector.size.bit_length() - 1
    if size < 1 or vector.shape != (2**size,):
        raise InputError(
            f"Q binary items have a list of 2^Q counts, but the shape here is {vector.shape}."
        )
    return from_responses(np.arange(2**size)[:, None] >> np.arange(size) & 1, items, vector)


def _covariance(rows: Floats, weights: Ints, unit: Floats) -> Floats:
    """Weighted covariances of rows / unit, a block of rows at a time to need little memory."""
    n = weights.sum()
    mean = (weights / n) @ rows
    products = np.zeros((len(unit), len(unit)))
    for start in range(0, len(rows), 8192):
        block = slice(start, start + 8192)
        deviations = (rows[block] - mean) / unit * np.sqrt(weights[block, None])
        products += deviations.T @ deviations
    return products / float(n - 1)


def as_table(values: Any) -> Floats:
    """A new array of numbers in rows and columns. A refusal quotes no respondent's entry."""
    try:
        if np.iscomplexobj(array := np.asarray(values)):
            raise TypeError
        table = array.astype(float)
    except TypeError, ValueError, OverflowError:
        raise InputError(
            "An array of data must hold numbers only, in rows of one length. "
            "For labels, pass a DataFrame or a file to read()."
        ) from None
    if table.ndim != 2 or not table.size:
        raise InputError(
            "The data must be a square matrix, or a table with a row for each respondent, "
            f"but their shape is {table.shape}."
        )
    return table


def _names(items: Iterable[str] | None, size: int) -> tuple[str, ...]:
    require_few_items(size)
    names = tuple(map(str, range(1, size + 1) if items is None else items))
    if len(names) != size:
        raise InputError(f"There are {counted(len(names), 'name')} for {counted(size, 'item')}.")
    if len(set(names)) < size:
        raise InputError(f"Two items are named {Counter(names).most_common(1)[0][0]!r}.")
    return names


def _as_counts(counts: ArrayLike, size: int) -> Ints:
    numbers = as_floats(counts, "The counts")
    if numbers.shape != (size,):
        raise InputError(f"There are {size} patterns, but the counts have shape {numbers.shape}.")
    if (numbers < 0).any() or (numbers != numbers.round()).any():
        raise InputError("Counts must be whole numbers, 0 or more: not shares or survey weights.")
    if numbers.max(initial=0) > MOST_RESPONDENTS or numbers.sum() > MOST_RESPONDENTS:
        raise InputError(f"The counts add up to more than the limit of {MOST_RESPONDENTS:,}.")
    return numbers.astype(np.intp)


def _require_enough(n: int, size: int) -> None:
    if n <= size:
        raise DataError(
            f"There are too few respondents: {n} for {counted(size, 'item')}. "
            "Correlations can be analysed only with more respondents than items."
        )
