"""Places for the weights beside their edges. Here a point is the complex number x + iy."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...arrays import Bools, Floats
from ...graphs.edges import Edge
from ..curves import bezier
from ..generating import edge_ends
from ..graph_marks import Layout, edge_lines
from ..marks import Lines, Mark, Texts
from ..rich import text_width

HALF_WIDTH, HALF_HEIGHT = 16.0, 5.5

# The seats along an edge, the best first: to its right, to its left and, if need be, on it.
_SHARES = np.array([0.52, 0.62, 0.42, 0.72, 0.32, 0.82, 0.22, 0.12]).repeat(3)
_SIDES = np.array([1, -1, 0] * 8)
_COSTS = 0.01 * np.arange(len(_SIDES)) + (_SIDES == 0)
_SLOPES = np.array([_SHARES - 1, 1 - 2 * _SHARES, _SHARES])
_SEATS, _SAMPLES = bezier(_SHARES), bezier(np.linspace(0, 1, 17))


class Seat(NamedTuple):
    x: float
    y: float
    is_on_edge: bool


@lru_cache(maxsize=16)
def label_seats(
    nodes: tuple[str, ...],
    edges: tuple[Edge, ...],
    layout: Layout,
    wanted: tuple[Edge, ...],
    captions: Mark,
) -> dict[Edge, Seat]:
    """A seat for each wanted edge's number, unless all would cover a node, a name or an edge."""
    ends = edge_ends(nodes, edges)
    lines = edge_lines(layout, range(len(nodes)), *ends)
    curves, rows = Lines(*lines).curves() @ (1, 1j), [edges.index(edge) for edge in wanted]
    forward = curves[rows] @ _SLOPES + 1e-9
    across = 1j * _SIDES * forward / np.abs(forward)
    offset = 5.5 + (HALF_WIDTH - 2) * np.abs(across.real) + HALF_HEIGHT * np.abs(across.imag)
    seats = curves[rows] @ _SEATS + offset * across

    # A number must be plainly nearer to its own edge than to any other.
    points = (curves @ _SAMPLES).ravel()
    gaps = seats[..., None] - points
    is_close = _overlap(gaps, -2, 1) | (np.abs(gaps) < offset[..., None] + 3.5)
    is_other = np.arange(len(points)) // _SAMPLES.shape[1] != np.array(rows)[:, None, None]
    is_taken = (is_close & is_other).any(axis=-1) | _is_obstructed(seats, layout, captions)
    # A number on its edge must leave both ends of that edge in sight.
    is_taken |= (_SIDES == 0) & _overlap(seats[..., None] - curves[rows, None, ::2], 9, 9).any(-1)
    # It is better away from other nodes, and so outside the bend of an arc.
    is_stranger = (np.arange(len(nodes)) != ends[:, rows, None, None]).all(axis=0)
    gaps, margin = seats[..., None] - layout.points @ (1, 1j), layout.radius + 16
    is_beside = (_overlap(gaps, margin - 10, margin) & is_stranger).any(axis=-1)
    cost = _COSTS + 0.5 * is_beside + 2 * (_SIDES * lines[4, rows, None] < -3)
    cost[is_taken] = np.inf

    placed = {}
    for row in np.argsort(~is_taken @ np.ones(len(_SIDES)), kind="stable").tolist():
        best = cost[row].argmin()
        if cost[row, best] < np.inf:
            seat = complex(seats[row, best])
            placed[wanted[row]] = Seat(seat.real, seat.imag, not _SIDES[best])
            cost += 1.5 * _overlap(seats - seat, HALF_WIDTH + 4, HALF_HEIGHT + 7)
            cost[_overlap(seats - seat, HALF_WIDTH, HALF_HEIGHT)] = np.inf
    return placed


def _overlap(gaps: NDArray[Any], half_width: float | Floats, half_height: float) -> Bools:
    """Whether a label overlaps a box whose centre is so far from its own."""
    is_level: Bools = np.abs(gaps.imag) < HALF_HEIGHT + half_height
    is_close: Bools = np.abs(gaps.real) < HALF_WIDTH + half_width
    return is_level & is_close


def _is_obstructed(seats: NDArray[Any], layout: Layout, captions: Mark) -> Bools:
    """Whether a label would cover a node or a name, or leave the panel."""
    _, _, width, height = layout.box
    gaps = seats[..., None] - layout.points @ (1, 1j)
    half_width, half_height = width / 2 - 2 * HALF_WIDTH, height / 2 - 2 * HALF_HEIGHT
    found = ~_overlap(seats - complex(width, height) / 2, half_width, half_height)
    found |= _overlap(gaps, layout.radius - 1, layout.radius).any(axis=-1)
    if isinstance(captions, Texts) and len(captions.text):
        widths = np.array([text_width(text, captions.size) for text in captions.text])
        middles = np.asarray(captions.x) + 1j * np.asarray(captions.y)
        found |= _overlap(seats[..., None] - middles, widths / 2, HALF_HEIGHT).any(axis=-1)
    return found
