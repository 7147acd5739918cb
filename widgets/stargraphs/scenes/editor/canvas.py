"""The panel in which the graph is edited."""

from functools import lru_cache

import numpy as np

from ...arrays import Floats
from ...graphs.edges import Edge
from ...graphs.graph import RegressionGraph
from ...graphs.layout import Place
from ...graphs.structure import Block
from .. import controls as c
from .. import graph_marks as g
from ..generating import weighted_edge_marks
from ..gestures import Key
from ..graph_view import blocker_marks, corners, descent, lines_of, plain_edge_marks
from ..marks import Circles, Lines, Mark, Puck, Rects, Texts
from ..rich import setting
from ..scene import HEIGHT, WIDTH, Panel
from .dragging import STEP
from .focus import Focus
from .labels import label_places
from .state import MOST_NODES
from .view import View

MOST_LABELLED = 12
"""With more edges than this, only the lit ones show their weights."""
MOST_LIT = 6
"""More blocked paths than this would light the whole graph, so only their blockers are marked."""

_GROUND = Rects(0, 0, WIDTH, HEIGHT, keys=[("ground",)])
_BLANK = Texts([], [], [])
_INVITATION = Texts(WIDTH / 2, HEIGHT / 2, "Click to add a node", tone="muted")


def generating_panel(view: View, focus: Focus, pointed: Key, is_live: bool) -> Panel:
    """Unless it ``is_live``, the drawing is for print and has nothing to take hold of."""
    graph = view.state.graph
    count = len(graph.nodes)
    marks = [_GROUND, *(_drawing(view, focus, pointed, is_live) if count else [_INVITATION])]
    tools = [
        c.Button(("add",), "Add node", enabled=count < MOST_NODES),
        c.Button(("tidy",), "Tidy", enabled=count > 0),
    ]
    description = _description(graph)
    return Panel(
        "generating-graph", "Generating graph", marks, tools=tools, description=description
    )


@lru_cache(maxsize=8)
def _description(graph: RegressionGraph) -> str:
    return f"{len(graph.nodes)} nodes and {len(graph.edges)} edges: {str(graph)[:300]}"


def _drawing(view: View, focus: Focus, pointed: Key, is_live: bool) -> list[Mark]:
    state, layout, graph = view.state, view.layout, view.state.graph
    every, index = range(len(graph.nodes)), graph.index
    on_paths = [edge for path in focus.paths for edge in (*path.edges, *descent(graph, path))]
    glowing = [*focus.edges, *(on_paths if len(focus.paths) <= MOST_LIT else ())]
    refused = view.moment.refused
    dims = bool(refused or (focus.lit.dims and glowing))
    touches, glow, *edges = weighted_edge_marks(
        graph, layout, state.diagram.model.weights, refused or glowing, dims=dims
    )
    nodes = g.node_marks(
        layout,
        every,
        boxed=[index[node] for node in state.conditioned],
        lit=focus.lit.nodes,
        key=None,
    )
    return [
        _block_marks(layout, graph.nodes, graph.blocks if state.blocks else ()),
        touches,
        # The layers before the pucks never come or go, or the page would drop a puck's focus.
        *(_grips(layout, graph.nodes, tuple(state.diagram.places.values())) if is_live else ()),
        _selection(view) if is_live else _BLANK,
        _refusal(view) if refused else glow,
        *edges,
        *_passing(view, focus),
        _weight_labels(view, focus, nodes[-1]),
        *nodes,
        *blocker_marks(graph, layout, focus.paths),
        *(_ports(view, pointed) if is_live else ()),
    ]


@lru_cache(maxsize=8)
def _block_marks(layout: g.Layout, nodes: tuple[str, ...], blocks: tuple[Block, ...]) -> Rects:
    """A shaded box round each block of several nodes, unless it would take in a stranger."""
    rows = [[nodes.index(node) for node in block] for block in blocks if len(block) > 1]
    boxes = []
    for own in rows:
        low, high = layout.points[own].min(axis=0), layout.points[own].max(axis=0)
        near = (layout.points > low - layout.radius) & (layout.points < high + layout.radius)
        if near.all(axis=1).sum() == len(own):
            boxes.append([*(low - layout.radius - 4), *(high - low + 2 * layout.radius + 8)])
    x, y, width, height = np.reshape(boxes, (-1, 4)).T
    return Rects(x, y, width, height, corner=layout.radius, fill="rule", opacity=0.5)


def _selection(view: View) -> Mark:
    graph, layout, selected = view.state.graph, view.layout, view.state.selected
    if isinstance(selected, Edge):
        return Lines(*lines_of(graph, layout, [selected]), stroke="accent", weight=17, opacity=0.3)
    if selected is None:
        return _BLANK
    x, y = layout.places[graph.index[selected]]
    return Circles(x, y, layout.radius + 6, stroke="accent", weight=2)


def _drawable(view: View) -> list[Edge]:
    """The edges of a refusal that join two nodes on show. A typed text may name others."""
    nodes = view.state.graph.index.keys()
    return [edge for edge in view.moment.refused if len(nodes & edge.ends) == 2]


def _refusal(view: View) -> Lines:
    lines = lines_of(view.state.graph, view.layout, _drawable(view))
    return Lines(*lines, stroke="bad", weight=11, opacity=0.35)


def _passing(view: View, focus: Focus) -> list[Mark]:
    """The edge about to be drawn, a gap that is pointed at, and an edge that was refused."""
    graph, layout = view.state.graph, view.layout
    marks: list[Mark] = []
    if view.wished:
        marks += plain_edge_marks(graph, layout, [view.wished], tone="accent")
    if focus.gap:
        tails, heads = np.array(focus.gap)[:, None]
        marks += g.gap_marks(g.edge_lines(layout, range(len(graph.nodes)), tails, heads))
    if absent := [edge for edge in _drawable(view) if edge not in graph.edges]:
        marks += plain_edge_marks(graph, layout, absent, tone="bad")
    return marks


def _weight_labels(view: View, focus: Focus, captions: Mark) -> Texts:
    graph, weights = view.state.graph, view.state.diagram.model.weights
    edges = graph.edges if len(graph.edges) <= MOST_LABELLED else focus.edges
    if view.moment.held or focus.gap or not edges:
        return _BLANK
    placed = label_places(graph, graph.nodes, view.layout, edges, captions)
    points: Floats = np.reshape(list(placed.values()), (-1, 2))
    texts = [setting(round(weights[edge], 3)) for edge in placed]
    return Texts(points[:, 0], points[:, 1], texts, size=10.5, halo=True)


@lru_cache(maxsize=8)
def _grips(layout: g.Layout, nodes: tuple[str, ...], places: tuple[Place, ...]) -> list[Mark]:
    """Hidden beneath each node: where a line from a port can end, and the puck that moves it."""
    x, y = layout.points.T
    keys: list[Key] = [("node", i) for i in range(len(nodes))]
    pucks = (
        _puck(i, *node, layout.radius) for i, node in enumerate(zip(nodes, places, strict=True))
    )
    return [Circles(x, y, layout.radius + 3, keys=keys, links=True), *pucks]


@lru_cache(maxsize=128)
def _puck(i: int, node: str, place: Place, radius: float) -> Puck:
    ends = corners()
    return Puck(
        ("place", i), f"Node {node}", place, *ends, (0, 0), (1, 1), STEP, radius - 1, "rule"
    )


def _ports(view: View, pointed: Key) -> list[Mark]:
    """A plus beside the node that is pointed at or selected, from which an edge is drawn."""
    graph, selected = view.state.graph, view.state.selected
    rows = [graph.index[selected]] if isinstance(selected, str) else []
    match pointed:
        case ("node" | "place" | "port", int(i)) if i < len(graph.nodes):
            rows = [i]
    is_useful = rows and len(graph.nodes) > 1 and not view.moment.held
    return _port_marks(view.layout, rows[0]) if is_useful else []


@lru_cache(maxsize=8)
def _port_marks(layout: g.Layout, i: int) -> list[Mark]:
    points = layout.points[[i]]
    x, y = (points + np.where(points < (WIDTH - 26, HEIGHT - 26), 1, -1) * (layout.radius + 1)).T
    return [
        Circles(x, y, 7, fill="accent", stroke="paper"),
        Lines(x - 3.5, y, x + 3.5, y, stroke="paper", weight=1.6),
        Lines(x, y - 3.5, x, y + 3.5, stroke="paper", weight=1.6),
        Circles(x, y, 10, keys=[("port", i)], links=True),
    ]
