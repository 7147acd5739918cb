"""The fitted star, and the covariance and concentration graphs of the sample."""

from dataclasses import replace
from itertools import combinations

import numpy as np

from ...arrays import Floats, Ints
from ...words import number
from .. import graph_marks as g
from ..marks import Lines, Mark, Texts
from ..ring import even_places, label_places, ring_layout
from ..scene import Panel
from .shown import Lit, Shown
from .tables import NO_FIT, notice

MOST_NODES = 16
MOST_CAPTIONS = 8


def star_panel(shown: Shown, lit: Lit) -> Panel:
    """The best admissible star. A loading of 1 is marked."""
    title = "Best-fitting star"
    if shown.loadings is None:
        return notice("generating-graph", title, NO_FIT)
    layout, node = _ring(shown)
    items, centre = list(node), len(layout.symbols) - 1
    layout = layout.crossing([centre])
    heads, loadings = np.array(list(node.values())), shown.loadings[items]
    tails, drawn = np.full(len(heads), centre), (*node.values(), centre)
    lines = g.edge_lines(layout, drawn, tails, heads)
    is_lit = np.isin(items, lit.items)
    has_number = is_lit & (is_lit.sum() <= 2) | (centre <= MOST_CAPTIONS)
    x, y = label_places(layout, centre)[:, heads[has_number]]
    marks: list[Mark] = [
        g.touch_marks(lines, [("item", i) for i in items]),
        _offence(lines[:, np.abs(loadings) == 1]),
        g.glow_marks(lines[:, is_lit]),
        *g.edge_marks(layout, drawn, g.Edges("arrow", tails, heads, loadings), sign_at=0.3),
        *g.node_marks(layout, drawn, lit=heads[is_lit].tolist(), key=None),
        Texts(x, y, [number(value) for value in loadings[has_number]], size=11, halo=True),
    ]
    aside = shown.aside(MOST_NODES, "a Heywood case" * bool(shown.check.reason("heywood")))
    description = f"Loadings from {number(loadings.min())} to {number(loadings.max())}."
    return Panel("generating-graph", title, marks, aside=aside, description=description)


def covariance_panel(shown: Shown, lit: Lit) -> Panel:
    panel = Panel("covariance-graph", "Covariance graph", aside="each pair on its own")
    return _pairs_panel(panel, shown, lit, "correlation", "dashed")


def concentration_panel(shown: Shown, lit: Lit) -> Panel:
    panel = Panel("concentration-graph", "Concentration graph", aside="given all the rest")
    return _pairs_panel(panel, shown, lit, "partial", "full")


def _pairs_panel(panel: Panel, shown: Shown, lit: Lit, sort: str, style: g.EdgeStyle) -> Panel:
    """No sample correlation is exactly zero, so every edge is drawn, as wide as it is strong."""
    layout, node = _ring(shown)
    drawn, pairs = tuple(node.values()), list(combinations(node, 2))
    ends: Ints = np.array([(node[i], node[j]) for i, j in pairs], dtype=np.intp).reshape(-1, 2).T
    lines = g.edge_lines(layout, drawn, *ends)

    def make() -> tuple[list[Mark], list[Mark]]:
        values, marked = shown.values(sort), shown.offending(sort)
        strengths = np.array([values[pair] for pair in pairs])
        below: list[Mark] = [
            g.touch_marks(lines, [(sort, i, j, panel.name) for i, j in pairs]),
            _offence(lines[:, [k for k, pair in enumerate(pairs) if pair in marked]]),
        ]
        edges = g.Edges(style, ends[0], ends[1], strengths)
        return below, g.edge_marks(layout, drawn, edges)

    below, strokes = shown.once(panel.name, make)
    glow = g.glow_marks(lines[:, [pairs.index(pair) for pair in lit.pairs if pair in pairs]])
    nodes = g.node_marks(layout, drawn, lit=[node[i] for i in lit.items if i in node], key=None)
    return replace(
        panel,
        marks=[*below, glow, *strokes, *nodes],
        aside=shown.aside(MOST_NODES, str(panel.aside)),
        description=f"{len(shown.offending(sort))} edges are marked as offending.",
    )


def _offence(lines: Floats) -> Lines:
    return Lines(*lines, stroke="bad", weight=9, opacity=0.22)


def _ring(shown: Shown) -> tuple[g.Layout, dict[int, int]]:
    """The layout, and the node of each drawn item. While there is room, dropping leaves a gap."""

    def make() -> tuple[g.Layout, dict[int, int]]:
        labels, drawn = shown.labels, shown.drawn(MOST_NODES)
        names = labels.items if len(labels.items) <= MOST_NODES else [shown.items[i] for i in drawn]
        symbols = (*(labels.symbol[name] for name in names), "L")
        captions = tuple(map(labels.caption, names)) if len(names) <= MOST_CAPTIONS else ()
        layout = ring_layout(symbols, captions, even_places(len(names)))
        return layout, {i: names.index(shown.items[i]) for i in drawn}

    return shown.once("ring", make)
