"""Cells as they come from any format, before anything is known of their meaning."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ...arrays import Bools, Floats, Ints
from ..messages import DataError
from .cells import clean

type Rows = Sequence[Sequence[object]]

HEAD = 500
"""A matrix has fewer rows, with all its titles and notes."""


class NoTableError(DataError):
    """The source holds nothing like items."""


@dataclass(frozen=True, eq=False, repr=False)
class Column:
    """Each cell is a number, a word (any other text) or empty.

    ``numbers`` is NaN where there is no number. ``codes`` points into ``words``, and is −1 where
    there is no word. ``question``, ``labels`` and ``order`` are what the source says of the column.
    """

    numbers: Floats
    codes: NDArray[np.int32]
    words: Sequence[str]
    question: str = ""
    labels: Mapping[float, str] = field(default_factory=dict)
    order: Sequence[str] = ()

    @cached_property
    def filled(self) -> Bools:
        """Which cells are not empty."""
        return np.asarray((self.codes >= 0) | ~np.isnan(self.numbers))

    def take(self, rows: Ints | slice) -> Column:
        """These rows only."""
        return replace(self, numbers=self.numbers[rows], codes=self.codes[rows])

    def text(self, row: int) -> str:
        """One cell as clean text."""
        code = int(self.codes[row])
        return clean(self.words[code] if code >= 0 else float(self.numbers[row]))

    def tally(self) -> dict[int, int]:
        """How often each word occurs, by its code."""
        counts = np.bincount(self.codes[self.codes >= 0])
        used = np.flatnonzero(counts)
        return dict(zip(used.tolist(), counts[used].tolist(), strict=True))


@dataclass(frozen=True, eq=False, repr=False)
class Sheet:
    """The first rows as clean text, and a way to load all rows as columns.

    ``is_whole`` says that the head is all there is, and ``is_named`` that the first row is known to
    name the columns. A text file also keeps the ``lines`` of its head, and a DataFrame its index
    as ``row_labels``.
    """

    head: list[list[str]]
    load: Callable[[], list[Column]]
    is_whole: bool
    decimal: str = "."
    is_named: bool = False
    lines: Sequence[str] = ()
    separator: str = ""
    row_labels: Sequence[str] = ()
    notes: tuple[str, ...] = ()


def head_of(rows: Rows, decimal: str = ".") -> list[list[str]]:
    """The rows as clean text: all if they may be a matrix, else enough to find any header."""
    top = rows if len(rows) < HEAD else rows[:130]
    return [[clean(cell, decimal) for cell in row] for row in top]
