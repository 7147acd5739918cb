"""The paper's Tables 3(a) and 3(b), and the residual correlations."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from ...arrays import Bools, Floats
from ..controls import Note
from ..gestures import Key
from ..marks import Lines, Mark, Rects, Texts
from ..matrix_marks import Cell, Grid, matrix_marks, without_diagonal
from ..scene import Panel
from .shown import Lit, Shown

MOST_ROWS = 50
DEEPEST_RESIDUAL = 0.3
MOST_SIGNED, CLEARLY = 24, 0.1
"""In a larger table only a clearly negative cell bears a minus, lest the signs hide the rest."""
NO_FIT = "A star can be fitted to three items or more."


def notice(name: str, title: str, text: str, span: int = 1) -> Panel:
    """A panel that says why it has nothing to show."""
    return Panel(name, title, controls=[Note(text, "sg-quiet sg-instead")], span=span)


def correlations_panel(shown: Shown, lit: Lit) -> Panel:
    """Table 3(a): correlations below the diagonal, and above it those given all other items."""
    table = _Table("correlations", "correlation", "partial", shown.drawn(MOST_ROWS))
    return table.panel(shown, lit, "Correlations below, partial above", "")


def given_source_panel(shown: Shown, lit: Lit) -> Panel:
    """Table 3(b): the loadings join as a last row, and the partial correlations are given L too."""
    title = "The same, with L added"
    if shown.check.fit is None:
        return notice("given-source", title, NO_FIT)
    rows = (*shown.drawn(MOST_ROWS), len(shown.items))
    aside = "L is an item" if shown.check.fit.heywood else "last row: loadings"
    return _Table("given-source", "correlation", "given", rows).panel(shown, lit, title, aside)


def residuals_panel(shown: Shown, lit: Lit) -> Panel:
    if shown.check.fit is None:
        return notice("residuals", "Residuals", NO_FIT)
    table = _Table("residuals", "residual", "residual", shown.drawn(MOST_ROWS))
    return table.panel(shown, lit, "Residuals", "observed less fitted")


@dataclass(frozen=True)
class _Table:
    """Numbers of one sort below the diagonal and of another above it."""

    name: str
    below: str
    above: str
    rows: tuple[int, ...]

    def panel(self, shown: Shown, lit: Lit, title: str, aside: str) -> Panel:
        grid = _grid(tuple(shown.symbols[i] for i in self.rows))
        resting = shown.once(self, lambda: self._resting(shown, grid, title, aside))
        cells = [*self._cells(lit.pairs), *self._cells((j, i) for i, j in lit.pairs)]
        cells = list(dict.fromkeys(cells or self._cells((i, i) for i in lit.items)))
        return replace(resting, marks=[*resting.marks, grid.frames(cells)])

    def _resting(self, shown: Shown, grid: Grid, title: str, aside: str) -> Panel:
        values = self._values(shown)
        is_undefined = np.isnan(values)
        values = np.nan_to_num(values)
        strengths = values / DEEPEST_RESIDUAL if self.below == "residual" else values
        strengths = np.where(is_undefined, np.nan, without_diagonal(strengths))
        marks = matrix_marks(grid, values, strengths, keys=_keys(self))
        marks = [_with_dashes(mark, is_undefined) for mark in marks]
        if len(self.rows) > MOST_SIGNED:
            x, y = grid.middles[:, (values < -CLEARLY).ravel()]
            marks = [mark for mark in marks if not isinstance(mark, Lines)]
            marks.append(Lines(x - 1.5, y, x + 1.5, y, stroke="ink", weight=0.8))
        marked = {cell[::-1]: fails for cell, fails in shown.offending(self.below).items()}
        marked = {} if self.above == "given" else marked | shown.offending(self.above)
        for fails in (False, True):
            cells = self._cells(cell for cell in marked if marked[cell] == fails)
            marks.append(_frames(grid, cells, fails))
        description = f"{len(marked)} cells are marked as offending."
        aside = shown.aside(MOST_ROWS, aside)
        return Panel(self.name, title, marks, aside=aside, description=description)

    def _values(self, shown: Shown) -> Floats:
        lower, upper = shown.values(self.below), shown.values(self.above)
        if self.above == "given" and shown.loadings is not None:
            lower = np.block([[lower, shown.loadings[:, None]], [shown.loadings, 1.0]])
        return (np.tril(lower) + np.triu(upper, 1))[np.ix_(self.rows, self.rows)]

    def _cells(self, pairs: Iterable[Cell]) -> list[Cell]:
        rows = self.rows
        return [(rows.index(i), rows.index(j)) for i, j in pairs if i in rows and j in rows]


@lru_cache(maxsize=8)
def _grid(symbols: tuple[str, ...]) -> Grid:
    return Grid(symbols, symbols)


@lru_cache(maxsize=8)
def _keys(table: _Table) -> list[Key]:
    return [
        (table.above if i < j else table.below, i, j, table.name)
        for i in table.rows
        for j in table.rows
    ]


def _with_dashes(mark: Mark, is_undefined: Bools) -> Mark:
    """The numbers of a matrix, with a dash wherever there is none."""
    if not (isinstance(mark, Texts) and is_undefined.any() and len(mark.text) == is_undefined.size):
        return mark
    return replace(mark, text=np.where(is_undefined.ravel(), "–", mark.text))


def _frames(grid: Grid, cells: list[Cell], fails: bool) -> Rects:
    """A full frame for a failure and a dashed one for a doubt, inside the frame of a lit cell."""
    (x, y), (across, down) = grid.corners(cells), grid.cell
    inset = 2.5 if across > 46 else 1.0 if down > 16 else 0.0
    box = x + inset, y + inset, across - 2 * inset, down - 2 * inset
    weight = min(2.4 if fails else 1.6, max(down / 7, 1.2 if fails else 0.7))
    return Rects(*box, corner=2, stroke="bad", weight=weight, dashed=not fails and down > 12)
