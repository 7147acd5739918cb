"""Any regression graph in a panel, or in a part of one: its layout, plain edges and lit paths.

>>> graph = RegressionGraph("algebra -> mechanics; algebra -> statistics")
>>> layout = graph_layout(graph)
>>> layout.symbols
('al', 'me', 'st')
>>> marks = graph_marks(graph, layout, path=graph.active_path("mechanics", "statistics"))
"""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from itertools import pairwise

import numpy as np

from ..arrays import Floats
from ..errors import InputError
from ..graphs.edges import Edge, quote
from ..graphs.graph import RegressionGraph
from ..graphs.layout import Place, layout, spread_out
from ..graphs.paths import Path
from . import graph_marks as g
from .captions import Box, short_symbols
from .generating import STYLES, edge_ends, under_marks
from .gestures import Key
from .marks import Circles, Lines, Mark, Point

PANEL = Box()
RIM = 17.0
"""The room between the unit square and the rim of its box, enough for a boxed node."""
LARGEST_RADIUS, SMALLEST_RADIUS = 13.0, 7.5
MOST_NODES = 33


def check_drawable(nodes: int, widget: str) -> None:
    """Refuse a graph that is empty, or too large for a panel."""
    if not 1 <= nodes <= MOST_NODES:
        raise InputError(f"{widget} shows 1 to {MOST_NODES} nodes, and this graph has {nodes}.")


def text_lines(graph: RegressionGraph) -> list[str]:
    """The graph as a student would type it: its edges, and then the nodes that have none."""
    return [*map(str, graph.edges), *(quote(i) for i in graph.nodes if not graph.adjacency[i])]


def corners(box: Box = PANEL) -> tuple[Point, Point]:
    """Where the places (0, 0) and (1, 1) lie: the ``start`` and ``end`` of a node's puck."""
    left, top, width, height = box
    return (left + RIM, top + RIM), (left + width - RIM, top + height - RIM)


def to_point(place: Place, box: Box = PANEL) -> Point:
    """The point of a panel at which a place in the unit square lies."""
    (x0, y0), (x1, y1) = corners(box)
    return round(x0 + place[0] * (x1 - x0), 2), round(y0 + place[1] * (y1 - y0), 2)


def to_place(point: Iterable[float], box: Box = PANEL) -> Place:
    """The place in the unit square that is nearest to a point of a panel.

    >>> to_place(to_point((0.25, 0.5)))
    (0.25, 0.5)
    """
    x, y = (
        round(min(max((at - low) / (high - low), 0.0), 1.0), 4)
        for at, low, high in zip(point, *corners(box), strict=True)
    )
    return x, y


def tidy_places(graph: RegressionGraph) -> Mapping[str, Place]:
    """The graph's tidy layout, worked out once."""
    return _tidy(graph, graph.nodes)


@lru_cache(maxsize=32)
def _tidy(graph: RegressionGraph, order: tuple[str, ...]) -> Mapping[str, Place]:
    return layout(graph)


def graph_layout(
    graph: RegressionGraph,
    places: Mapping[str, Place] | None = None,
    box: Box = PANEL,
    *,
    captions: bool = True,
    fill: bool = False,
) -> g.Layout:
    """The graph's nodes, in order, at their places in the unit square (by default the tidy ones).

    A long name becomes a short symbol, with the name as its caption. The nodes shrink when they
    are crowded. ``fill`` stretches the places to the whole box, for small drawings.
    """
    places = places or tidy_places(graph)
    ordered = tuple(places[node] for node in graph.nodes)
    return _layout(graph.nodes, graph.edges, ordered, box, captions, fill)


@lru_cache(maxsize=64)
def _layout(
    nodes: tuple[str, ...],
    edges: tuple[Edge, ...],
    places: tuple[Place, ...],
    box: Box,
    captions: bool,
    fill: bool,
) -> g.Layout:
    if fill and places:
        xs, ys = (0.5 + 1.25 * (spread_out(axis) - 0.5) for axis in zip(*places, strict=True))
        places = tuple(zip(xs.tolist(), ys.tolist(), strict=True))
    points = tuple(to_point(place, box) for place in places)
    symbols = short_symbols(nodes)
    names = tuple(n * (captions and n != s) for n, s in zip(nodes, symbols, strict=True))
    joined = tuple((i, j) for i, j in edge_ends(nodes, edges).T.tolist()) if any(names) else ()
    return g.Layout(symbols, names, points, _radius(points, box), box, joined)


def _radius(points: tuple[Point, ...], box: Box) -> float:
    """It follows the third smallest gap, so one node dragged past another shrinks nothing."""
    largest = min(LARGEST_RADIUS, 5 + min(box.width, box.height) / 20)
    if len(points) < 3:
        return largest
    nodes = np.array(points) @ (1, 1j)
    gap = np.sort(np.sort(np.abs(nodes[:, None] - nodes), axis=1)[:, 1])[2]
    smallest = SMALLEST_RADIUS if box.height <= PANEL.height else 10.0
    return max(min(round(0.72 * float(gap)) / 2, largest), smallest)


def lines_of(graph: RegressionGraph, layout: g.Layout, edges: Iterable[Edge]) -> Floats:
    """The courses of edges among the graph's nodes. They need not be the graph's own edges."""
    return _lines(graph.nodes, layout, tuple(edges))


@lru_cache(maxsize=128)
def _lines(nodes: tuple[str, ...], layout: g.Layout, edges: tuple[Edge, ...]) -> Floats:
    return g.edge_lines(layout, range(len(nodes)), *edge_ends(nodes, edges))


def plain_edge_marks(
    graph: RegressionGraph,
    layout: g.Layout,
    edges: Iterable[Edge],
    *,
    tone: str = "ink",
    bright: Collection[Edge] | None = None,
) -> list[Mark]:
    """Edges without weights, among the graph's nodes. If ``bright`` names some, the rest fade."""
    picked = None if bright is None else frozenset(bright)
    return list(_plain_edges(graph.nodes, layout, tuple(edges), tone, picked))


@lru_cache(maxsize=128)
def _plain_edges(
    nodes: tuple[str, ...],
    layout: g.Layout,
    edges: tuple[Edge, ...],
    tone: str,
    bright: frozenset[Edge] | None,
) -> list[Mark]:
    marks: list[Mark] = []
    for kind, style in STYLES.items():
        if own := [edge for edge in edges if edge.kind == kind]:
            picked = None if bright is None else np.array([edge in bright for edge in own])
            tails, heads = edge_ends(nodes, own)
            plain = g.Edges(style, tails, heads, tone=tone)
            marks += g.edge_marks(layout, range(len(nodes)), plain, bright=picked)
    return marks


def descent(graph: RegressionGraph, path: Path | None) -> list[Edge]:
    """The arrows from the path's collision nodes down to the given nodes that open them."""
    routes = [inner.opened_by for inner in path.inner] if path else []
    return [graph.adjacency[i][k] for route in routes for i, k in pairwise(route)]


def blocker_marks(graph: RegressionGraph, layout: g.Layout, paths: Iterable[Path]) -> list[Mark]:
    """A red ring and a no-entry sign on each node that blocks a path. Draw them over the nodes."""
    rows = sorted({graph.index[inner.node] for path in paths for inner in path.blockers})
    return list(_blockers(layout, tuple(rows)))


@lru_cache(maxsize=32)
def _blockers(layout: g.Layout, rows: tuple[int, ...]) -> list[Mark]:
    x, y = layout.points[list(rows)].T
    r = layout.radius
    sign_x, sign_y = x + 0.85 * r, y - 0.85 * r
    return [
        Circles(x, y, r, stroke="bad", weight=2.4),
        Circles(sign_x, sign_y, 6, fill="bad", stroke="paper"),
        Lines(sign_x - 3, sign_y, sign_x + 3, sign_y, stroke="paper", weight=2),
    ]


def graph_marks(
    graph: RegressionGraph,
    layout: g.Layout,
    *,
    path: Path | None = None,
    lit_edges: Collection[Edge] = (),
    lit: Collection[str] = (),
    boxed: Collection[str] = (),
    key: Key | None = ("node",),
    touch: bool = False,
) -> list[Mark]:
    """A graph without weights. A ``path`` is lit, the rest fades, and its blockers are marked.

    Nodes have the keys ``(*key, i)``. With ``touch``, edges have the keys ``("edge", i, j)``.
    """
    glowing, leading = [*lit_edges, *(path.edges if path else ())], descent(graph, path)
    touches, glow = under_marks(graph, layout, glowing)
    boxes, lights = ([graph.index[node] for node in nodes] for nodes in (boxed, lit))
    light, *nodes = g.node_marks(layout, range(len(graph.nodes)), boxed=boxes, lit=lights, key=key)
    return [
        *[touches] * touch,
        Lines(*lines_of(graph, layout, leading), stroke="glow", weight=6, opacity=0.6),
        glow,
        light,  # Beneath the edges, or it would cover their arrowheads.
        *plain_edge_marks(graph, layout, graph.edges, bright=glowing + leading if path else None),
        *nodes,
        *blocker_marks(graph, layout, [path] if path else []),
    ]
