"""What passes with the next gesture: a node in the hand, and the edges of a refusal.

One drag does two things. A node that is let go on empty ground moves there; one that is let go on
another node goes back to its place, and the two are joined.
"""

from dataclasses import dataclass
from math import dist

from ...graphs.edges import Edge
from ...graphs.layout import Place
from ..graph_view import to_point
from .state import EditorState

STEP = 0.02
"""Nodes come to rest on a grid of this mesh, and an arrow key moves them by one step."""
SNAP = 19.0
"""A node that comes this near to another, in the panel's units, is on it."""


@dataclass(frozen=True)
class Moment:
    """Neither is part of the state, so undo never brings them back."""

    held: tuple[str, Place] | None = None
    refused: tuple[Edge, ...] = ()


def as_place(x: float, y: float) -> Place:
    """The nearest place in the unit square."""
    return round(min(max(x, 0.0), 1.0), 4), round(min(max(y, 0.0), 1.0), 4)


def drop_target(state: EditorState, node: str, place: Place) -> str | None:
    """The node on which this one would land at a place. It must be nearer than the node's home."""
    box, places = state.box, state.diagram.places
    point = to_point(place, box)
    gap, nearest = min((dist(point, to_point(at, box)), name) for name, at in places.items())
    return nearest if gap < SNAP and nearest != node else None
