"""DataFrames, and dicts of columns."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import chain
from typing import Any

from ...errors import InputError
from .cells import clean, decimal_mark
from .columns import ColumnBuilder
from .limits import require_small_table
from .options import Options
from .sheet import HEAD, Column, Sheet


def frame_sheet(source: Any, options: Options) -> Sheet:
    """The cells of a DataFrame or a dict of columns, below a row of their names."""
    import pandas as pd

    if isinstance(source, Mapping):
        try:
            source = pd.DataFrame(dict(source))
        except TypeError, ValueError:
            raise InputError(
                "A dict must hold one list for each column, all of one length."
            ) from None
    if not isinstance(source, pd.DataFrame):
        raise InputError(
            f"read() takes a path or a pandas DataFrame, not {type(source).__name__}. "
            "Use as_data() for an array, and read_bytes() for the content of a file."
        )
    require_small_table(*source.shape)
    frame = source
    names = [re.sub(r"^Unnamed: \d+$", "", _name(name)) for name in frame.columns]
    # The index matters only as the row labels of a matrix, or as the patterns of a table of counts.
    labels = [_name(label) for label in frame.index[:HEAD]]
    has_labels = len(frame) < HEAD and frame.index.dtype.kind not in "iu"
    if isinstance(frame.index, pd.MultiIndex) and len(names) == 1:
        frame, has_labels = frame.reset_index(allow_duplicates=True), False
        names = [_name(name) for name in frame.columns]
    top = frame.iloc[: HEAD if len(frame) < HEAD else 100].to_numpy(object).tolist()
    typed = (clean(cell) for cell in chain.from_iterable(top) if isinstance(cell, str))
    decimal = options.decimal or decimal_mark(typed)
    head = [names, *([clean(cell, decimal) for cell in row] for row in top)]
    has_labels |= len(frame) == len(names) and sorted(labels) == sorted(names)

    def load() -> list[Column]:
        columns = []
        for name, (_, series) in zip(names, frame.items(), strict=True):
            builder = ColumnBuilder(decimal)
            builder.add_cells([name])
            try:
                builder.add_series(series)
            except TypeError:  # The cells are lists or the like.
                builder.add_series(series.astype(str))
            is_ordered = isinstance(series.dtype, pd.CategoricalDtype) and series.dtype.ordered
            order = [clean(level) for level in series.cat.categories] if is_ordered else []
            columns.append(replace(builder.finish(), order=order))
        return columns

    return Sheet(
        head,
        load,
        len(frame) < HEAD,
        decimal,
        is_named=2 * sum(map(bool, names)) > len(names),
        row_labels=["", *labels] if has_labels else (),
    )


def _name(label: object) -> str:
    return clean(" ".join(map(str, label)) if isinstance(label, tuple) else label)
