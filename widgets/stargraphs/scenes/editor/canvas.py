"""The panel in which the graph is edited."""

from functools import lru_cache

import numpy as np

from ...graphs.edges import Edge
from ...graphs.structure import Block
from ...graphs.text import write
from .. import controls as c
from .. import graph_marks as g
from ..captions import Box
from ..generating import under_marks, weighted_edge_marks
from ..gestures import Key
from ..graph_view import blocker_marks, descent, lines_of, plain_edge_marks
from ..marks import Lines, Mark, Rects, Texts
from ..rich import setting, text_width
from ..scene import HEIGHT, WIDTH, Panel
from . import grips
from .focus import Focus
from .labels import HALF_HEIGHT, Seat, label_seats
from .state import MOST_NODES
from .view import View

MOST_LABELLED = 12
"""With more edges than this, only the lit ones show their weights."""
MOST_LIT = 6
"""More blocked paths than this would light the whole graph, so only their blockers are marked."""

LABEL_SIZE = 10.5

_INVITATION = Texts(WIDTH / 2, HEIGHT / 2, "Click to add a node", tone="muted")


def generating_panel(view: View, focus: Focus, pointed: Key, is_live: bool) -> Panel:
    """Unless it ``is_live``, the drawing is for print and has nothing to take hold of."""
    graph, box = view.state.graph, view.state.box
    count = len(graph.nodes)
    marks = [_ground(box), *(_drawing(view, focus, pointed, is_live) if count else [_INVITATION])]
    tools = [
        c.Button(("add",), "Add node", enabled=count < MOST_NODES),
        c.Button(("tidy",), "Tidy", enabled=count > 0),
    ]
    return Panel(
        "generating-graph",
        "Generating graph",
        marks,
        tools=tools,
        description=_description(graph.nodes, graph.edges),
        span=1 + view.state.is_large,
        height=box.height,
    )


@lru_cache(maxsize=2)
def _ground(box: Box) -> Rects:
    return Rects(*box, keys=[("ground",)])


@lru_cache(maxsize=8)
def _description(nodes: tuple[str, ...], edges: tuple[Edge, ...]) -> str:
    return f"{len(nodes)} nodes and {len(edges)} edges: {write(nodes, edges)[:300]}"


def _drawing(view: View, focus: Focus, pointed: Key, is_live: bool) -> list[Mark]:
    state, layout, graph = view.state, view.layout, view.state.graph
    on_paths = [edge for path in focus.paths for edge in (*path.edges, *descent(graph, path))]
    glowing = [*focus.edges, *(on_paths if len(focus.paths) <= MOST_LIT else ())]
    refused = view.moment.refused
    lit, dims = refused or glowing, bool(refused or (focus.lit.dims and glowing))
    boxed = [graph.index[node] for node in state.conditioned]
    light, *nodes = g.node_marks(
        layout, range(len(graph.nodes)), boxed=boxed, lit=focus.lit.nodes, key=None
    )
    seats = _seats(view, focus, captions=nodes[-1])
    if state.weighted:
        weights = state.diagram.model.weights
        touches, glow, *edges = weighted_edge_marks(
            graph, layout, weights, lit, dims=dims, labelled=seats
        )
    else:
        touches, glow = under_marks(graph, layout, lit)
        edges = plain_edge_marks(graph, layout, graph.edges, bright=lit if dims else None)
    places = tuple(state.diagram.places.values())
    return [
        _block_marks(layout, graph.nodes, graph.blocks if state.blocks else ()),
        touches,
        # No layer before the pucks comes or goes, and none follows the handle, or the page would
        # move them and drop their focus.
        *(grips.pucks(layout, graph.nodes, places) if is_live else ()),
        grips.selection(view) if is_live else g.NO_TEXTS,
        _refusal(view) if refused else glow,
        light,
        *edges,
        *_passing(view, focus),
        *_weight_labels(view, seats),
        *nodes,
        *blocker_marks(graph, layout, focus.paths),
        *([*grips.port(view, pointed), *grips.weight_handle(view)] if is_live else ()),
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


def _seats(view: View, focus: Focus, captions: Mark) -> dict[Edge, Seat]:
    graph = view.state.graph
    wanted = graph.edges if len(graph.edges) <= MOST_LABELLED else focus.edges
    if view.moment.held or focus.gap or not (wanted and view.state.weighted):
        return {}
    return label_seats(graph.nodes, graph.edges, view.layout, wanted, captions)


def _weight_labels(view: View, seats: dict[Edge, Seat]) -> list[Mark]:
    """A number that stands on its edge interrupts it."""
    if not seats:
        return []
    texts = [setting(round(view.state.diagram.model.weights[edge], 3)) for edge in seats]
    x, y, is_on_edge = map(np.array, zip(*seats.values(), strict=True))
    labels = Texts(x, y, texts, size=LABEL_SIZE, halo=True)
    if not is_on_edge.any():
        return [labels]
    width = np.array([text_width(text, LABEL_SIZE) + 2 for text in texts])[is_on_edge]
    left, top = x[is_on_edge] - width / 2, y[is_on_edge] - HALF_HEIGHT
    return [Rects(left, top, width, 2 * HALF_HEIGHT, corner=4, fill="paper"), labels]
