"""The panels that show how a binary star is made: its graph, and the items' probabilities."""

from functools import lru_cache

import numpy as np

from ...words import number
from .. import controls as c
from .. import graph_marks as g
from ..axes import Axes
from ..induced import Lit
from ..inputs import item_buttons
from ..marks import Handle, Lines, Mark, Rects, Texts
from ..palette import sign_tones
from ..rich import setting
from ..ring import label_places
from ..scene import Panel
from .state import FEWEST_ITEMS, MOST_ITEMS, REACH, BinaryState

_PLOT = Axes(38, 10, 256, 146, (0, 1), (0, 1))
_HEIGHT = 176.0


def generating_panel(state: BinaryState, lit: Lit) -> Panel:
    source, loadings = state.count, state.star.loadings
    layout = state.layout.crossing([source])
    nodes, items = range(source + 1), loadings.nonzero()[0]
    tails, is_lit = np.full_like(items, source), np.array([i in lit.nodes for i in items], bool)
    lines = g.edge_lines(layout, nodes, tails, items)
    arrows = g.Edges("arrow", tails, items, loadings[items])
    x, y = label_places(layout, source)
    marks = [
        g.touch_marks(lines, [("edge", source, i) for i in items.tolist()]),
        g.glow_marks(lines[:, is_lit]),
        *g.edge_marks(layout, nodes, arrows, bright=is_lit if lit.dims else None),
        *g.node_marks(layout, nodes, lit=lit.nodes),
        Texts(x, y, [number(loading) for loading in loadings], size=11, halo=True),
    ]
    return Panel(
        "generating-graph",
        "Generating graph",
        marks,
        aside=f"loadings at P(L = 1) = {setting(state.p_source)}",
        description="L and its arrows to the items, with their loadings.",
    )


def probabilities_panel(state: BinaryState, lit: Lit) -> Panel:
    """Each item is a small regression on L: a line from its value at 0 to its value at 1."""
    count, step = state.count, _PLOT.width / state.count
    middles, apart = _PLOT.left + step * (np.arange(count) + 0.5), min(step / 4, 16)
    lit_x = middles[[i for i in lit.nodes if i < count]] - step / 2
    tones = sign_tones(state.star.loadings)
    low, high = _PLOT.y(state.low), _PLOT.y(state.high)
    marks: list[Mark] = [
        Rects(lit_x, _PLOT.top, step, _PLOT.height, fill="glow", opacity=0.3),
        *_frame(state.symbols[:-1]),
        Lines(middles - apart, low, middles + apart, high, stroke=tones, weight=2.4),
    ]
    for i, x in enumerate(middles.tolist()):
        marks += [_handle(0, i, state.low[i], x - apart), _handle(1, i, state.high[i], x + apart)]
    return Panel(
        "probabilities",
        "P(yes | L)",
        marks,
        controls=[_fields(1, state.high), _fields(0, state.low)],
        tools=item_buttons(count, FEWEST_ITEMS, MOST_ITEMS),
        description="For each item, a handle for its probability of yes in each class.",
        height=_HEIGHT,
    )


def _key(level: int, i: int) -> tuple[str, int]:
    return ("high" if level else "low", i)


def _label(level: int, i: int) -> str:
    return f"Yes to item {i + 1} when L = {level}"


@lru_cache(maxsize=8)
def _frame(symbols: tuple[str, ...]) -> list[Mark]:
    y, edges = _PLOT.y([0, 0.5, 1]), np.linspace(_PLOT.left, _PLOT.right, len(symbols) + 1)
    return [
        Lines(_PLOT.left, y, _PLOT.right, y, stroke="rule"),
        Lines(edges, _PLOT.top, edges, _PLOT.bottom, stroke="rule", weight=0.6),
        Texts(_PLOT.left - 6, y, ["0", "0.5", "1"], size=10, tone="muted", anchor="end"),
        Texts(6, _HEIGHT - 7, "item", size=11, tone="muted", anchor="start"),
        Texts((edges[1:] + edges[:-1]) / 2, _HEIGHT - 7, symbols, face="bold"),
    ]


@lru_cache(maxsize=64)
def _handle(level: int, i: int, value: float, x: float) -> Handle:
    start, end = ((x, y) for y in _PLOT.y([REACH, 1 - REACH]).tolist())
    look = 7.5, "accent" if level else "muted", str(level)
    return Handle(
        _key(level, i), _label(level, i), value, start, end, REACH, 1 - REACH, 0.01, *look
    )


@lru_cache(maxsize=16)
def _fields(level: int, values: tuple[float, ...]) -> c.Row:
    fields = (
        c.Entry(_key(level, i), f"{_label(level, i)}, typed", setting(value))
        for i, value in enumerate(values)
    )
    return c.Row((c.Note(f"L = {level}"), *fields), "sg-cells sg-chances")
