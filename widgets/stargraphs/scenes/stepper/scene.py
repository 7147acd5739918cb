"""The stepper's scene. A cell of any matrix, and the edge that it stands for, share one key."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...graphs.edges import DASHED, Edge
from ...models.matrices import TOLERANCE
from ...models.presets import PRESETS
from .. import controls as c
from .. import graph_marks as g
from ..generating import STYLES, edge_ends
from ..gestures import Key
from ..graph_view import lines_of, plain_edge_marks
from ..inputs import REACH, presets_menu
from ..marks import Mark, Rects
from ..matrix_marks import Cell, Grid, matrix_marks, without_diagonal
from ..rich import Rich
from ..scene import Panel, Scene, columns_for
from . import words
from .state import StepperState

_MATRIX_NAMES = {
    "correlation": "Correlations ",
    "concentration": "Concentrations ",
    "equations": "Equations ",
}
_GRAPH_NAMES = {
    "correlation": "Covariance graph",
    "concentration": "Concentration graph",
    "equations": "Regression graph",
}


class Focus(NamedTuple):
    """What is pointed at: the cells and nodes to light, and the V behind a cell."""

    sentence: Rich
    cells: tuple[Cell, ...] = ()
    nodes: tuple[int, ...] = ()
    v: tuple[Cell, ...] = ()


def stepper_scene(state: StepperState, pointed: Key = ()) -> Scene:
    focus = _focus(state, pointed)
    builders: dict[str, Callable[[], Panel]] = {
        "graph": lambda: _graph_panel(state, focus),
        "numbers": lambda: _numbers_panel(state, focus),
        "edge-matrix": lambda: _edges_panel(state, focus),
        "weights": lambda: _weights_panel(state),
        "numbers-before": lambda: _before_panel(state, focus, "numbers"),
        "edge-matrix-before": lambda: _before_panel(state, focus, "edge-matrix"),
    }
    panels = [builders[name]() for name in state.panels]
    return Scene("Inversion stepper", panels, focus.sentence, _toolbar(state), columns_for(panels))


def _focus(state: StepperState, pointed: Key) -> Focus:
    match pointed:
        case ("node", int(i)):
            return Focus(words.on_node(state, i), ((i, i),), (i,))
        case ("cell", int(i), int(k)):
            inner = int(state.closers[i, k])
            v = ((i, inner), (inner, k)) if inner >= 0 else ()
            return Focus(words.on_cell(state, i, k), ((i, k),), (i, k), v)
    return Focus(words.resting(state))


def _toolbar(state: StepperState) -> list[c.Control]:
    options = tuple(
        c.Option(key, (name, words.SYMBOLS[key])) for key, name in _MATRIX_NAMES.items()
    )
    tools: list[c.Control] = [c.Choice(("matrix",), "The first matrix", options, state.matrix)]
    if "weights" in state.panels:
        tools.append(presets_menu(PRESETS))
    if state.steps:
        last = [state.layout.symbols[state.graph.index[node]] for node in state.steps[-8:]]
        tools.append(c.Button(("clear",), "Clear steps"))
        tools.append(c.Note("… " * (len(state.steps) > 8) + ", ".join(last), "sg-quiet"))
    return tools


def _graph_panel(state: StepperState, focus: Focus) -> Panel:
    graph, layout, every = state.graph, state.layout, range(len(state.graph.nodes))
    drawn = np.argwhere(state.edges & ~np.tril(state.edges.T)).tolist()
    edges = {(i, k): state.edge_at(i, k) for i, k in drawn}
    is_zero = np.abs(state.numbers) <= TOLERANCE
    live = {cell: edge for cell, edge in edges.items() if not is_zero[cell]}
    lit = [state.edge_at(i, k) for i, k in (*focus.cells, *focus.v) if i != k and state.edges[i, k]]
    keys: list[Key] = [("cell", *cell) for cell in edges]
    marks: list[Mark] = [
        g.touch_marks(lines_of(graph, layout, edges.values()), keys),
        g.glow_marks(lines_of(graph, layout, lit)),
    ]
    outside = [e for e in graph.edges if e.kind == DASHED and state.matrix == "equations"]
    marks += plain_edge_marks(graph, layout, outside, bright=())
    marks += _cancelled_marks(state, [edge for cell, edge in edges.items() if cell not in live])
    for tone, is_first in (("ink", True), ("accent", False)):
        own = [edge for cell, edge in live.items() if state.first_edges[cell] == is_first]
        marks += plain_edge_marks(graph, layout, own, tone=tone)
    boxed = state.inverted if state.matrix == "correlation" else ()
    marks += g.node_marks(layout, every, boxed=boxed, lit=focus.nodes)
    added = sum(not state.first_edges[cell] for cell in edges)
    aside = "dashed lines are not in H" if outside else f"{added} added by closure" * bool(added)
    description = f"It has {len(edges)} edges. Pressing a node takes a step on it."
    return Panel("graph", _GRAPH_NAMES[state.matrix], marks, aside=aside, description=description)


def _cancelled_marks(state: StepperState, edges: list[Edge]) -> list[Mark]:
    marks: list[Mark] = []
    for kind, style in STYLES.items():
        if own := [edge for edge in edges if edge.kind == kind]:
            tails, heads = edge_ends(state.graph.nodes, own)
            zeros = g.Edges(style, tails, heads, np.zeros(len(own)))
            marks += g.edge_marks(state.layout, range(len(state.graph.nodes)), zeros)
    return marks


@lru_cache(maxsize=8)
def _cell_keys(size: int) -> list[Key]:
    return [("cell", i, k) for i in range(size) for k in range(size)]


def _number_marks(state: StepperState, lit: tuple[Cell, ...]) -> list[Mark]:
    numbers = state.numbers
    spread = np.sqrt(np.abs(numbers.diagonal()))
    strengths = without_diagonal(numbers / np.outer(spread, spread))
    return matrix_marks(state.grid, numbers, strengths, keys=_cell_keys(len(numbers)), lit=lit)


def _edge_marks(state: StepperState, lit: tuple[Cell, ...]) -> list[Mark]:
    return list(_ones(state.grid, state.edges.tobytes(), lit))


@lru_cache(maxsize=16)
def _ones(grid: Grid, edges: bytes, lit: tuple[Cell, ...]) -> list[Mark]:
    ones = np.frombuffer(edges, dtype=bool).reshape(len(grid.rows), -1)
    shades = np.where(ones, np.nan, 0)
    return matrix_marks(grid, ones.astype(float), shades, keys=_cell_keys(len(ones)), lit=lit)


@lru_cache(maxsize=16)
def _flags(grid: Grid, is_changed: bytes) -> Rects:
    """A bar at the foot of each changed cell."""
    x, y = grid.middles[:, np.frombuffer(is_changed, dtype=bool)]
    across, down = grid.cell
    thickness = min(2.6, down / 8)
    top = y + down / 2 - 1.5 * thickness
    return Rects(x - 0.3 * across, top, 0.6 * across, thickness, corner=1, fill="accent")


def _numbers_panel(state: StepperState, focus: Focus) -> Panel:
    is_changed = np.abs(state.numbers - state.before.numbers) > TOLERANCE
    marks = [*_number_marks(state, focus.cells), _flags(state.grid, is_changed.tobytes())]
    aside: Rich = "underlined: just changed" * bool(state.steps)
    if block := words.item_block(state):
        (x, y), items = state.grid.origin, len(state.numbers) - 1
        across, down = state.grid.cell
        marks.append(Rects(x, y, items * across, items * down, corner=3, stroke="good", weight=2))
        aside = ("framed: ", block)
    title = ("Numbers: ", words.operated(state, "inv", state.inverted))
    return Panel("numbers", title, marks, aside=aside)


def _edges_panel(state: StepperState, focus: Focus) -> Panel:
    is_new = state.edges & ~state.before.edges
    marks = _edge_marks(state, focus.cells)
    marks += [_flags(state.grid, is_new.tobytes()), state.grid.frames(focus.v, dashed=True)]
    title = ("Edge matrix: ", words.operated(state, "zer", state.closed))
    return Panel("edge-matrix", title, marks, aside="underlined: new" * bool(is_new.any()))


def _before_panel(state: StepperState, focus: Focus, name: str) -> Panel:
    """A matrix before the last step, with the pivot and the cells that a formula draws on."""
    old, p = state.before, state.pivot
    used = [] if p is None else [(p, p), *(x for i, k in focus.cells for x in ((i, p), (p, k)))]
    if name == "numbers":
        marks, matrix = _number_marks(old, focus.cells), words.operated(old, "inv", old.inverted)
    else:
        marks, matrix = _edge_marks(old, focus.cells), words.operated(old, "zer", old.closed)
    marks.append(state.grid.frames(sorted(set(used)), "accent", dashed=True))
    aside = "no step yet" if p is None else f"pivot {state.layout.symbols[p]}"
    return Panel(f"{name}-before", ("One step earlier: ", matrix), marks, aside=aside)


def _weights_panel(state: StepperState) -> Panel:
    symbols = dict(zip(state.graph.nodes, state.layout.symbols, strict=True))
    rows = [
        _weight_row(k, f"{symbols[e.second]} {e.symbol_from(e.second)} {symbols[e.first]}", weight)
        for k, (e, weight) in enumerate(state.model.weights.items())
    ]
    column = c.Column(tuple(rows) or (c.Note("The graph has no edge.", "sg-quiet"),), "sg-scroll")
    return Panel("weights", "Weights of the generating graph", controls=[column])


@lru_cache(maxsize=256)
def _weight_row(k: int, name: str, weight: float) -> c.Row:
    reach = max(REACH, abs(weight))
    controls = c.number_controls(("weight", k), f"Weight of {name}", weight, -reach, reach)
    return c.Row((c.Note(name, "sg-slim"), *controls))
