"""What can be taken hold of in the generating graph. None of it is printed."""

from functools import lru_cache

import numpy as np

from ...graphs.edges import Edge
from ...graphs.layout import Place
from ..captions import Box
from ..curves import unit
from ..generating import spelt
from ..gestures import Key
from ..graph_marks import NO_TEXTS, Layout
from ..graph_view import corners, lines_of
from ..marks import Circles, Handle, Lines, Mark, Puck
from ..palette import sign_tone
from .dragging import STEP
from .inspector import ends_key
from .view import View

SHORTEST_TRACK = 14.0


@lru_cache(maxsize=8)
def pucks(layout: Layout, nodes: tuple[str, ...], places: tuple[Place, ...]) -> list[Mark]:
    """Hidden beneath each node: where a line from a port can end, and the puck that moves it."""
    x, y = layout.points.T
    keys: list[Key] = [("node", i) for i in range(len(nodes))]
    each = (_puck(i, node, places[i], layout.radius, layout.box) for i, node in enumerate(nodes))
    return [Circles(x, y, layout.radius + 3, keys=keys, links=True), *each]


@lru_cache(maxsize=128)
def _puck(i: int, node: str, place: Place, radius: float, box: Box) -> Puck:
    ends = corners(box)
    return Puck(
        ("place", i), f"Node {node}", place, *ends, (0, 0), (1, 1), STEP, radius - 1, "rule"
    )


def selection(view: View) -> Mark:
    """A ring round the selected node, or a band along the selected edge."""
    graph, layout, selected = view.state.graph, view.layout, view.state.selected
    if isinstance(selected, Edge):
        return Lines(*lines_of(graph, layout, [selected]), stroke="accent", weight=17, opacity=0.3)
    if selected is None:
        return NO_TEXTS
    x, y = layout.places[graph.index[selected]]
    return Circles(x, y, layout.radius + 6, stroke="accent", weight=2)


def port(view: View, pointed: Key) -> list[Mark]:
    """A plus beside the node that is pointed at or selected, from which an edge is drawn."""
    graph, selected = view.state.graph, view.state.selected
    rows = [graph.index[selected]] if isinstance(selected, str) else []
    match pointed:
        case ("node" | "place" | "port", int(i)) if i < len(graph.nodes):
            rows = [i]
    is_useful = rows and len(graph.nodes) > 1 and not view.moment.held
    return _port(view.layout, rows[0]) if is_useful else []


@lru_cache(maxsize=8)
def _port(layout: Layout, i: int) -> list[Mark]:
    points, limits = layout.points[[i]], (layout.box.width - 26, layout.box.height - 26)
    x, y = (points + np.where(points < limits, 1, -1) * (layout.radius + 1)).T
    return [
        Circles(x, y, 7, fill="accent", stroke="paper"),
        Lines(x - 3.5, y, x + 3.5, y, stroke="paper", weight=1.6),
        Lines(x, y - 3.5, x, y + 3.5, stroke="paper", weight=1.6),
        Circles(x, y, 10, keys=[("port", i)], links=True),
    ]


def weight_handle(view: View) -> list[Mark]:
    """A knob on the selected edge. As on a star's arrow, it sets the size and keeps the sign."""
    state, edge = view.state, view.state.selected
    if not (isinstance(edge, Edge) and state.weighted) or view.moment.held:
        return []
    (curve,) = Lines(*lines_of(state.graph, view.layout, [edge])).curves()
    tail, control, head = curve
    # A track is straight, so on an arc it lies between the chord and the top.
    lift, (forward,) = 0.33 * (control - (tail + head) / 2), unit((head - tail)[None])
    start, end = tail + lift + 6 * forward, head + lift - 13 * forward
    if (end - start) @ forward < SHORTEST_TRACK:
        return []
    weight, key = state.diagram.model.weights[edge], ends_key("weight", state.graph, edge)
    label, reach = f"Weight of {spelt(edge)}, on its edge", state.reach * (-1 if weight < 0 else 1)
    (x1, y1), (x2, y2) = start.round(2).tolist(), end.round(2).tolist()
    return [Handle(key, label, weight, (x1, y1), (x2, y2), 0, reach, tone=sign_tone(weight))]
