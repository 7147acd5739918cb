"""A page of members. They share their places, so a few layers draw all the cards at once."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

import numpy as np

from ...arrays import Floats
from ...graphs.edges import ARROW, DASHED, FULL, Edge
from ...graphs.graph import RegressionGraph
from ...graphs.layout import Place
from .. import graph_marks as g
from ..captions import Box
from ..generating import STYLES, edge_ends
from ..graph_view import graph_layout
from ..marks import Lines, Mark, Rects, Texts
from ..scene import panel_width
from ..strokes import shifted
from .state import GalleryState

HEIGHTS = {4: 146.0, 3: 170.0, 2: 228.0}
"""The height of a card, by the number of columns."""
_PURE = {ARROW: "arrows only", DASHED: "covariance graph", FULL: "concentration graph"}

type Seated = list[tuple[int, Edge]]
"""Edges, each with the seat of its card on the page."""


def card_marks(state: GalleryState, chosen: int | None, route: tuple[str, ...]) -> list[Mark]:
    """The open page, with a dark frame for the ``chosen`` member and a ``route`` lit in all."""
    graph, numbers, columns = state.graph, state.shown, state.shape[0]
    members = [state.members[k] for k in numbers]
    width, height = panel_width(2) / columns, HEIGHTS[columns]
    inside = Box(7, 19, width - 14, height - 25)
    layout = graph_layout(graph, _widened(graph, state.places), inside, captions=False, fill=True)
    every, corners = range(len(graph.nodes)), _corners(len(members), columns)

    def lines(edges: Seated) -> Floats:
        ends = edge_ends(graph.nodes, (edge for _, edge in edges))
        return shifted(g.edge_lines(layout, every, *ends), corners[[seat for seat, _ in edges]])

    def strokes(edges: Seated, tone: str) -> list[Mark]:
        marks: list[Mark] = []
        for kind, style in STYLES.items():
            if own := [(seat, edge) for seat, edge in edges if edge.kind == kind]:
                tails, heads = edge_ends(graph.nodes, (edge for _, edge in own))
                plain, shifts = g.Edges(style, tails, heads, tone=tone), [seat for seat, _ in own]
                marks += g.edge_marks(layout, every, plain, shifts=corners[shifts])
        return marks

    own, pairs = set(graph.edges), {frozenset(pair) for pair in pairwise(route)}
    seated = [(seat, edge) for seat, member in enumerate(members) for edge in member.edges]
    changed = [(seat, edge) for seat, edge in seated if edge not in own]
    lit = [(seat, edge) for seat, edge in seated if pairs and frozenset(edge.ends) in pairs]
    kinds = [{edge.kind for edge in member.edges} for member in members]
    labels = [_PURE[used.pop()] if len(used) == 1 else "" for used in kinds]
    inner = frozenset(graph.index[v.inner] for v in graph.collision_vs)
    light, *nodes = _nodes(layout, len(members), columns, inner)
    (x, y), keys = corners.T, [("member", k) for k in numbers]
    rims = ["ink" if k == chosen else "rule" for k in numbers]
    return [
        Rects(x + 3, y + 3, width - 6, height - 6, corner=5, fill="panel", stroke=rims, keys=keys),
        Texts(x + 10, y + 14, [str(k + 1) for k in numbers], size=11, anchor="start", face="bold"),
        Texts(x + width - 9, y + 14, labels, size=10.5, tone="muted", anchor="end"),
        Lines(*lines(changed), stroke="accent", weight=8, opacity=0.16),
        g.glow_marks(lines(lit)),
        light,
        *strokes([(seat, edge) for seat, edge in seated if edge in own], "ink"),
        *strokes(changed, "accent"),
        *nodes,
    ]


def _widened(graph: RegressionGraph, places: Mapping[str, Place]) -> Mapping[str, Place]:
    """On a card, the top of an arch is too short to tell a dashed line from a full one.

    So if each node has a column of its own, the middle ones are set further apart, where that
    makes the shortest edge longer.
    """
    xs, ys = np.array([places[node] for node in graph.nodes]).T
    if len(set(xs)) < len(xs) or not graph.edges:
        return places
    tails, heads = edge_ends(graph.nodes, graph.edges)
    shares, rises = (xs - xs.min()) / np.ptp(xs), (ys[tails] - ys[heads]) / (np.ptp(ys) or 1)
    wider = (1 - np.cos(np.pi * shares)) / 2
    best = max(shares, wider, key=lambda x: float(np.hypot(x[tails] - x[heads], rises).min()))
    return dict(zip(graph.nodes, zip(best.tolist(), ys.tolist(), strict=True), strict=True))


def _corners(count: int, columns: int) -> Floats:
    """The top left corner of each card."""
    row, column = np.divmod(np.arange(count), columns)
    return np.column_stack([column * panel_width(2) / columns, row * HEIGHTS[columns]])


@lru_cache(maxsize=8)
def _nodes(layout: g.Layout, count: int, columns: int, lit: frozenset[int]) -> list[Mark]:
    """The nodes of all the cards. The members share their collision Vs, and so their lit nodes."""
    points = (_corners(count, columns)[:, None] + layout.points).reshape(-1, 2)
    page = replace(layout, symbols=layout.symbols * count, places=tuple((x, y) for x, y in points))
    every = range(len(points))
    lights = [i for i in every if i % len(layout.places) in lit]
    return g.node_marks(page, every, lit=lights, key=None)
