"""Where the items stand on the ring around L. A place is a share of a full turn, clockwise."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from ..arrays import Floats
from .graph_marks import Layout
from .scene import HEIGHT, WIDTH

CENTRE = (WIDTH / 2, HEIGHT / 2)
SECOND_SOURCE_PLACE = (21.0, HEIGHT - 21)
MOST_CAPTIONS = 16
NARROWEST_GAP = 1 / 32


def even_places(count: int) -> tuple[float, ...]:
    """Items 1 and 2 side by side at the top, and the rest at equal steps after them."""
    return tuple((i - 0.5) / count % 1 for i in range(count))


def free_place(places: Sequence[float]) -> float | None:
    """The middle of the widest gap, or None if another node would crowd even that."""
    start, end = max(_gaps(places), key=lambda gap: round(gap[1] - gap[0], 6))
    return (start + end) / 2 % 1 if (end - start) / 2 > NARROWEST_GAP - 1e-9 else None


def narrowest_gap(places: Sequence[float]) -> float:
    return min(end - start for start, end in _gaps(places))


def _gaps(places: Sequence[float]) -> list[tuple[float, float]]:
    ordered = sorted(places)
    return list(pairwise([*ordered, ordered[0] + 1]))


@lru_cache(maxsize=32)
def ring_layout(
    symbols: tuple[str, ...], captions: tuple[str, ...], places: tuple[float, ...]
) -> Layout:
    """The items at their places, then L at the centre and any second source."""
    gap = narrowest_gap(places)
    radius = float(np.clip(285 * gap, 8, 13))
    if gap < 1 / MOST_CAPTIONS - 1e-9:
        captions = ()
    across, down = WIDTH / 2 - 26, HEIGHT / 2 - radius - 4
    if any(captions):
        across, down = 80, down - 12
    elif gap < 1 / MOST_CAPTIONS:
        across = down + 8
    # A second source starts with arrows to the last two items, so it stands between them if it can.
    before, last = sorted(places)[-3:-1] if len(places) > 2 else (min(places), max(places))
    turns = 2 * np.pi * np.array([*places, (before + last) / 2])
    x, y = CENTRE[0] + across * np.sin(turns), CENTRE[1] - down * np.cos(turns)
    *ring, between = zip(x.round(2).tolist(), y.round(2).tolist(), strict=True)
    points = (*ring, CENTRE, between if last - before > 1 / 6.5 else SECOND_SOURCE_PLACE)[
        : len(symbols)
    ]
    return Layout(symbols, (*captions, *[""] * (len(symbols) - len(captions))), points, radius)


@lru_cache(maxsize=16)
def label_places(layout: Layout, source: int) -> Floats:
    """Points beside the edges, clockwise of each and clear of its handle."""
    spokes = layout.points[:source] - layout.points[source]
    aside = spokes[:, ::-1] * (-1, 1) / np.hypot(*spokes.T)[:, None]
    places: Floats = layout.points[source] + 0.6 * spokes + aside * (23, 15)
    return places.T
