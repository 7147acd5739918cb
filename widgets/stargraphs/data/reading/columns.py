"""From cells to columns of numbers and words."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count, zip_longest
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...arrays import Floats, Ints
from .cells import NO_ANSWER, clean, is_blank, key, number, plain_numbers
from .sheet import HEAD, Column, Rows


class ColumnBuilder:
    """Gathers a column part by part, reading each different cell of a part only once."""

    def __init__(self, decimal: str) -> None:
        self._decimal = decimal
        self._parts: list[tuple[Floats, NDArray[np.int32]]] = []
        self._words: list[str] = []
        self._known: dict[str, int] = {}

    @property
    def has_labels(self) -> bool:
        """Whether the cells so far are mostly a few recurring words."""
        codes = np.concatenate([codes for _, codes in self._parts])
        return len(self._words) < 30 and 2 * int((codes >= 0).sum()) > len(codes)

    def add_cells(self, cells: Sequence[Any]) -> None:
        """Add one or more Python values."""
        is_varied = len(set(cells[:60])) > 30
        if is_varied and (numbers := plain_numbers(cells, self._decimal)) is not None:
            self._add_numbers(numbers)
        else:
            distinct: dict[object, int] = defaultdict(count().__next__)
            places = np.array(itemgetter(*cells)(distinct), np.intp, ndmin=1)
            self._add_places(places, list(distinct))

    def add_series(self, series: Any) -> None:
        """Add a pandas Series."""
        if series.dtype.kind in "iuf":
            self._add_numbers(series.to_numpy(float, na_value=np.nan))
        else:
            places, distinct = series.factorize()
            self._add_places(places, [*distinct.tolist(), ""])  # An empty cell has the place −1.

    def finish(self) -> Column:
        """The column. The builder lets go of its parts."""
        numbers, codes = zip(*self._parts, strict=True)
        self._parts = []
        return Column(np.concatenate(numbers), np.concatenate(codes), self._words)

    def _add_numbers(self, numbers: Floats) -> None:
        self._parts.append((numbers, np.broadcast_to(np.int32(-1), len(numbers))))

    def _add_places(self, places: Ints, distinct: Sequence[object]) -> None:
        """Add cells that are given by their places in a list of the different values."""
        numbers, codes = np.full(len(distinct), np.nan), np.full(len(distinct), -1, np.int32)
        if len(distinct) > HEAD and sum(number(clean(c)) is None for c in distinct[:100]) > 90:
            # Identifiers, times or free text: not worth tidying one by one.
            codes[:] = np.arange(len(distinct)) + len(self._words)
            codes[list(map(NO_ANSWER.__contains__, distinct))] = -1
            self._words += map(str, distinct)
        else:
            for i, cell in enumerate(distinct):
                numbers[i], codes[i] = self._read(cell)
        self._parts.append((numbers[places], codes[places]))

    def _read(self, cell: object) -> tuple[float, int]:
        """The number in a cell, and the code of its word."""
        if isinstance(cell, float):
            return cell, -1
        text = clean(cell)
        if (value := number(text, self._decimal)) is not None:
            return value, -1
        if is_blank(text):
            return np.nan, -1
        code = self._known.setdefault(key(text), len(self._words))
        if code == len(self._words):
            self._words.append(text)
        return np.nan, code


def builders_for(rows: Rows, decimal: str) -> list[ColumnBuilder]:
    """A builder for each column, already holding these rows. A short row ends in empty cells."""
    builders = []
    for cells in zip_longest(*rows, fillvalue=""):
        builders.append(builder := ColumnBuilder(decimal))
        # The top goes apart, lest a name keep the numbers below it from being read in bulk.
        for part in filter(None, [cells[:8], cells[8:]]):
            builder.add_cells(part)
    return builders


def as_columns(rows: Rows, decimal: str) -> list[Column]:
    """The columns of these rows."""
    return [builder.finish() for builder in builders_for(rows, decimal)]
