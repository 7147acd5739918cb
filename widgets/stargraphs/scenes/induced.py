"""The four panels that show what a generating graph induces: two graphs and two matrices.

An edge or a cell has the key ``("covariance", i, j)`` or ``("concentration", i, j)``, where i and
j count the nodes of the layout.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import comb
from typing import Literal, NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..models.gaussian import GaussianModel
from ..models.matrices import partials_from_concentration
from . import graph_marks as g
from .controls import Choice, options
from .gestures import Key
from .marks import Mark
from .matrix_marks import Cell, Grid, matrix_marks, without_diagonal
from .rich import Rich, sup
from .scene import Panel

type Sort = Literal["covariance", "concentration"]

DISPLAYS = {
    "concentrations": "Concentrations",
    "partial": "Partial correlations",
    "paper": "Paper’s display",
}
INVERSE = sup("−1")
_NO_NUMBERS = "point for a number"


@dataclass(frozen=True, eq=False)
class Induced:
    """The distribution of the ``shown`` nodes, given others. Matrices follow the order of shown.

    The two edge matrices say what the graph implies, whatever the numbers are.
    """

    layout: g.Layout
    shown: tuple[int, ...]
    given: tuple[int, ...]
    correlation: Floats
    concentration: Floats
    covariance_edges: Bools
    concentration_edges: Bools

    @classmethod
    def of(
        cls, model: GaussianModel, layout: g.Layout, shown: Sequence[int], given: Sequence[int]
    ) -> Induced:
        """What a model induces. The layout's nodes are those of the model's graph, in order."""
        kept, fixed = ([model.graph.nodes[i] for i in sorted(rows)] for rows in (shown, given))
        marginal = model.induced_covariance(kept, fixed)
        joint = model.induced_concentration(kept, fixed)
        numbers = marginal.correlation, joint.matrix, marginal.graph.matrix, joint.graph.matrix
        return cls(layout, tuple(sorted(shown)), tuple(sorted(given)), *numbers)

    @cached_property
    def partial_correlation(self) -> Floats:
        return partials_from_concentration(self.concentration)

    @cached_property
    def grid(self) -> Grid:
        return _grid(tuple(self.layout.symbols[i] for i in self.shown))

    @property
    def condition(self) -> str:
        """The symbols of the given nodes, as they follow the word "given"."""
        symbols = [self.layout.symbols[i] for i in self.given]
        return ", ".join(symbols) if len(symbols) <= 3 else f"{len(symbols)} nodes"

    def cells(self, pairs: Collection[Cell]) -> list[Cell]:
        """The cells of pairs of nodes, on both sides of the diagonal."""
        row = {node: i for i, node in enumerate(self.shown)}
        found = [(row[i], row[j]) for i, j in pairs if i in row and j in row]
        return list(dict.fromkeys([*found, *((j, i) for i, j in found)]))


@lru_cache(maxsize=16)
def _grid(symbols: tuple[str, ...]) -> Grid:
    return Grid(symbols, symbols)


@dataclass(frozen=True)
class Lit:
    """What is lit in every panel. With ``dims``, the other edges fade."""

    nodes: tuple[int, ...] = ()
    pairs: tuple[Cell, ...] = ()
    dims: bool = False


def display_choice(display: str) -> Choice:
    return Choice(("display",), "What the matrices show", options(DISPLAYS), display, "menu")


def graph_panel(induced: Induced, sort: Sort, lit: Lit) -> Panel:
    """The covariance graph or the concentration graph."""
    is_covariance = sort == "covariance"
    implied = induced.covariance_edges if is_covariance else induced.concentration_edges
    strengths = induced.correlation if is_covariance else induced.partial_correlation
    layout, drawn = induced.layout, (*induced.shown, *induced.given)
    lit_cells = tuple(induced.cells(lit.pairs))
    frame = _frame(layout, induced.shown, induced.given, sort, implied.tobytes(), lit, lit_cells)
    style: g.EdgeStyle = "dashed" if is_covariance else "full"
    edges = g.Edges(style, frame.tails, frame.heads, strengths[frame.is_present])
    marks = [*frame.below, *g.edge_marks(layout, drawn, edges, bright=frame.bright), *frame.above]
    if is_covariance:
        aside = f"each pair, given {induced.condition}" if induced.given else "each pair on its own"
    else:
        aside = "given all the rest"
    description = f"{len(frame.tails)} of {comb(len(induced.shown), 2)} pairs are joined."
    title = f"{sort.capitalize()} graph"
    return Panel(f"{sort}-graph", title, marks, aside=aside, description=description)


class _Frame(NamedTuple):
    """All of an induced graph but the strengths of its edges, which is all that a drag changes."""

    is_present: Bools
    tails: Ints
    heads: Ints
    bright: Bools | None
    below: list[Mark]
    above: list[Mark]


@lru_cache(maxsize=16)
def _frame(
    layout: g.Layout,
    shown: tuple[int, ...],
    given: tuple[int, ...],
    sort: Sort,
    implied: bytes,
    lit: Lit,
    lit_cells: tuple[Cell, ...],
) -> _Frame:
    size, drawn = len(shown), (*shown, *given)
    is_present = np.triu(np.frombuffer(implied, dtype=bool).reshape(size, size), 1)
    is_lit = np.zeros_like(is_present)
    for cell in lit_cells:
        is_lit[cell] = True
    pairs = np.triu_indices(size, 1)
    present, glowing = is_present[pairs], is_lit[pairs]
    tails, heads = (np.array(shown, dtype=np.intp)[ends] for ends in pairs)
    lines = g.edge_lines(layout, drawn, tails, heads)
    # Where a present and a missing edge cross, the pointer finds the present one.
    order = np.argsort(present, kind="stable")
    keys: list[Key] = [(sort, i, j) for i, j in np.array([tails, heads]).T[order].tolist()]
    singled = glowing & (len(lit.pairs) == 1)
    below = [
        g.touch_marks(lines[:, order], keys),
        g.glow_marks(lines[:, singled & present]),
        *g.gap_marks(lines[:, singled & ~present]),
    ]
    above = g.node_marks(layout, drawn, boxed=given, lit=lit.nodes)
    bright = glowing[present] if lit.dims else None
    return _Frame(is_present, tails[present], heads[present], bright, below, above)


@lru_cache(maxsize=16)
def _cell_keys(shown: tuple[int, ...], below: Sort, above: Sort) -> list[Key]:
    return [
        (above if row < column else below, i, j)
        for row, i in enumerate(shown)
        for column, j in enumerate(shown)
    ]


def correlation_panel(induced: Induced, display: str, lit: Lit, symbol: str = "P") -> Panel:
    """The correlations; in the paper's display, with partial correlations above the diagonal."""
    values, above = induced.correlation, "covariance"
    title: Rich = f"Correlations {symbol}".strip()
    aside = ""
    if induced.given:
        title = f"Correlations given {induced.condition}"
    if display == "paper":
        values = np.tril(values) + np.triu(induced.partial_correlation, 1)
        title, above = "Correlations below, partial above", "concentration"
        aside = f"given {induced.condition}" if induced.given else ""
    keys = _cell_keys(induced.shown, "covariance", above)
    marks = matrix_marks(induced.grid, values, keys=keys, lit=induced.cells(lit.pairs))
    if not (aside or display == "paper" or induced.grid.has_room()):
        aside = _NO_NUMBERS
    return Panel("correlation-matrix", title, marks, aside=aside)


def concentration_panel(induced: Induced, display: str, lit: Lit, symbol: str = "P") -> Panel:
    """The inverse of the covariance matrix, or the partial correlations that it gives."""
    title: Rich
    if display == "partial":
        values = strengths = induced.partial_correlation
        title, aside = "Partial correlations", "given all the rest"
    else:
        values, strengths = induced.concentration, -induced.partial_correlation
        title = ("Concentrations ", symbol, INVERSE if symbol else "")
        aside = f"given {induced.condition}" if induced.given else ""
    marks = matrix_marks(
        induced.grid,
        values,
        without_diagonal(strengths),
        keys=_cell_keys(induced.shown, "concentration", "concentration"),
        lit=induced.cells(lit.pairs),
        is_wide=display != "partial",
    )
    if not (aside or induced.grid.has_room(is_wide=True)):
        aside = _NO_NUMBERS
    return Panel("concentration-matrix", title, marks, aside=aside)
