"""A tidy layout in blocks: responses on the left and the context on the right, as in the papers.

Each round of generation is a column, so every arrow points left. A block whose lines form a path
is a stack, and any other block a ring. Sweeps put each block level with its neighbours; then
``untangle`` undoes crossings and keeps edges clear of nodes.

Places are (x, y) in the unit square, with y running downwards as on a screen. Inside this module
a place is the complex number x + iy.
"""

from cmath import rect
from collections.abc import Iterable
from functools import partial
from itertools import combinations
from math import pi, sin
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from .base import GraphBase
from .edges import ARROW
from .structure import Block
from .untangle import Points, Tangle

type Place = tuple[float, float]

MARGIN = 0.1
MAX_UNTANGLED = 40, 100
"""Beyond this many nodes or edges, the layout ends after the sweeps."""


def layout(graph: GraphBase) -> dict[str, Place]:
    """A place for every node. The same graph always gets the same places.

    >>> from stargraphs.graphs.graph import RegressionGraph
    >>> layout(RegressionGraph("y <- x"))
    {'y': (0.1, 0.5), 'x': (0.9, 0.5)}
    """
    if not graph.nodes:
        return {}
    generations = reversed(graph.generations)
    shapes = [[_shape(graph, block) for block in blocks] for blocks in generations if blocks]
    columns = [[i for shape in column for i in shape.rows] for column in shapes]
    arrows = [
        [graph.index[k] for k, edge in edges.items() if edge.kind == ARROW]
        for edges in graph.adjacency.values()
    ]
    starts = (_bend(_sweep(arrows, shapes, stretch), columns[0]) for stretch in (3, 1))
    if len(graph.nodes) > MAX_UNTANGLED[0] or len(graph.edges) > MAX_UNTANGLED[1]:
        points = next(starts)
    else:
        groups = [shape.rows for column in shapes for shape in column]
        groups += [[rows[0] for rows, *_ in column if len(rows) == 1] for column in shapes]
        ends = [graph.index[end] for edge in graph.edges for end in edge.ends]
        tangle = Tangle(np.array(ends, dtype=np.intp).reshape(-1, 2), columns)
        points = tangle.best(starts, [pair for rows in groups for pair in combinations(rows, 2)])
        points += 1j * (0.5 - (points.imag.min() + points.imag.max()) / 2)
    return {
        node: (round(z.real, 4), round(z.imag, 4))
        for node, z in zip(graph.nodes, points.tolist(), strict=True)
    }


def free_place(taken: Iterable[Place]) -> Place:
    """The place for one more node: far from the others and, among such places, central."""
    steps = np.linspace(MARGIN, 1 - MARGIN, 25)
    grid = (steps[:, None] + 1j * steps).ravel()
    room = np.abs(grid[:, None] - [complex(*place) for place in taken]).min(axis=1, initial=0.35)
    best = complex(grid[np.argmax(room - 0.01 * np.abs(grid - (0.5 + 0.5j)))])
    return round(best.real, 4), round(best.imag, 4)


def spread_out(coordinates: ArrayLike) -> Floats:
    """Coordinates on one axis, stretched from margin to margin."""
    values = np.asarray(coordinates, dtype=float)
    span = np.ptp(values)
    shares: Floats = (values - values.min()) / span if span > 1e-9 else np.full(len(values), 0.5)
    return MARGIN + (1 - 2 * MARGIN) * shares


class _Shape(NamedTuple):
    """A block's rows in an order that follows its lines, and the ways to seat them round 0."""

    rows: list[int]
    seatings: list[list[complex]]
    width: float
    height: float


def _shape(graph: GraphBase, block: Block) -> _Shape:
    lines = {i: [k for k, edge in graph.adjacency[i].items() if edge.kind != ARROW] for i in block}
    order: dict[str, None] = {}
    stack = [min(block, key=lambda node: len(lines[node]))]
    while stack:
        if (node := stack.pop()) not in order:
            order[node] = None
            stack += sorted(lines[node], key=lambda k: (len(lines[k]), graph.index[k]))[::-1]
    rows, size = [graph.index[node] for node in order], len(block)
    degrees = [len(others) for others in lines.values()]
    if max(degrees) <= 2 and min(degrees) < 2:
        # A long stack zigzags, which gives its lines room. On its own it becomes an arc instead.
        sway = 0.2 if 4 < size < len(graph.nodes) else 0
        seats = [complex(sway * (-1) ** seat, seat - (size - 1) / 2) for seat in range(size)]
        seatings = [seats, seats[::-1]][:size]
        seatings += [[-z.conjugate() for z in seats] for seats in seatings if sway]
        return _Shape(rows, seatings, 1, size)
    radius = 1 / (2 * sin(pi / size))
    ring = [-rect(radius, 2 * pi * (seat + 0.5) / size) for seat in range(size)]
    turns = [ring[-turn:] + ring[:-turn] for turn in range(0, size, 1 + size // 12)]
    x, y = [z.real for z in ring], [z.imag for z in ring]
    mirrored = [[z.conjugate() for z in seats] for seats in turns]
    return _Shape(rows, turns + mirrored, 1 + max(x) - min(x), 1 + max(y) - min(y))


def _sweep(arrows: list[list[int]], columns: list[list[_Shape]], most_stretch: float) -> Points:
    """Stack each column, again and again, in the order of the blocks' neighbours' heights.

    ``arrows`` lists the nodes that each shares an arrow with. A short column is stretched towards
    the height of the tallest.
    """
    points = [0j] * len(arrows)

    def level(shape: _Shape) -> float:
        heights = [points[k].imag for i in shape.rows for k in arrows[i]]
        return round(sum(heights) / (len(heights) + 1e-9), 6)

    def strain(rows: list[int], seats: list[complex]) -> float:
        places = zip(rows, seats, strict=True)
        return round(sum([abs(z - points[k]) ** 2 for i, z in places for k in arrows[i]]), 6)

    stacks = [list(shapes) for shapes in columns]
    widths = [max(shape.width for shape in shapes) for shapes in columns]
    heights = [sum(shape.height for shape in shapes) for shapes in columns]
    forth = list(range(len(columns)))
    for turn, j in enumerate(forth + 2 * (forth[::-1] + forth)):
        if placed := turn >= len(columns):
            stacks[j].sort(key=level)
        x, top = sum(widths[:j]) + widths[j] / 2, -heights[j] / 2
        stretch = min(max(heights) / heights[j], most_stretch)
        for rows, seatings, _, height in stacks[j]:
            middle, top = top + height / 2, top + height
            options = [
                [complex(x + z.real, (middle + z.imag) * stretch) for z in seats]
                for seats in seatings[: None if placed else 1]
            ]
            best = min(options, key=partial(strain, rows)) if options[1:] else options[0]
            for i, z in zip(rows, best, strict=True):
                points[i] = z
    return np.array(points)


def _bend(points: Points, rows: list[int]) -> Points:
    """Fit the points into the unit square, and bend a lone row or a star's items into an arc.

    ``rows`` are the last responses. Induced graphs are drawn on the same places, and their edges
    must not run through nodes either.
    """
    if not np.ptp(points.real):
        points = points * -1j  # A lone stack reads better from left to right.
    x, y = spread_out(points.real), spread_out(points.imag)
    if len(points) > 2 and np.ptp(y) < 1e-9:
        rise = (x - 0.5) ** 2
        y = 0.3 + 0.4 * (rise - rise.min()) / np.ptp(rise)
    elif len(rows) > 2 and np.ptp(x[rows]) < 1e-9:
        rise = (y[rows] - y[rows].mean()) ** 2
        room = np.delete(x, rows).min() - MARGIN
        x[rows] += 0.4 * room * (rise - rise.min()) / np.ptp(rise)
    bent: Points = x + 1j * y
    return bent
