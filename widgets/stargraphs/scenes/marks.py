"""What a panel draws, in the panel's own units: about pixels, with y running downwards.

A mark is a whole layer of like shapes. Each field holds one value for all of them or a column
with one value for each, so a matrix of 900 cells is one `Rects` made from numpy arrays. Later
marks cover earlier ones. Colours are tones of the palette. A mark that a scene reuses from one
frame to the next costs nothing to show again.

Shapes with ``keys`` can be pointed at and pressed, even where they are not painted.
"""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats
from .gestures import Key
from .palette import NONE

type Numbers = float | Sequence[float] | NDArray[Any]
type Words = str | Sequence[str] | NDArray[Any]
type Point = tuple[float, float]

DASHES = (6.0, 4.0)
BASELINE = 0.35
"""How far below the middle of a label its baseline lies, as a share of its size."""


@dataclass(frozen=True, eq=False)
class Shapes:
    """The paint that all shapes share. A drag between two shapes with ``links`` is a gesture."""

    _: KW_ONLY
    fill: Words = NONE
    stroke: Words = NONE
    weight: Numbers = 1.0
    opacity: Numbers = 1.0
    dashed: bool = False
    keys: Sequence[Key] | None = None
    links: bool = False


@dataclass(frozen=True, eq=False)
class Lines(Shapes):
    """Straight lines, or arcs whose middles lie ``bend`` to the right of the way they run."""

    x1: Numbers
    y1: Numbers
    x2: Numbers
    y2: Numbers
    bend: Numbers = 0.0

    def curves(self) -> Floats:
        """Start, control point and end of each line as a quadratic Bézier curve: n × 3 × 2."""
        start = np.asarray(self.x1) + 1j * np.asarray(self.y1)
        end = np.asarray(self.x2) + 1j * np.asarray(self.y2)
        along = end - start
        control = start + along * (0.5 + np.multiply(self.bend, 2j) / (np.abs(along) + 1e-9))
        points = np.empty((np.size(control), 3), dtype=complex)
        points[:, 0], points[:, 1], points[:, 2] = start, control, end
        return points.view(float).reshape(-1, 3, 2)


@dataclass(frozen=True, eq=False)
class Rects(Shapes):
    """Rectangles, placed by their top left corners."""

    x: Numbers
    y: Numbers
    width: Numbers
    height: Numbers
    corner: float = 0.0


@dataclass(frozen=True, eq=False)
class Circles(Shapes):
    x: Numbers
    y: Numbers
    radius: Numbers


@dataclass(frozen=True, eq=False)
class Paths(Shapes):
    """Curves or, if ``closed``, polygons. Each is an array of points, m × 2."""

    points: Sequence[Floats] | Floats
    closed: bool = False


@dataclass(frozen=True, eq=False)
class Cloud:
    """Up to a few thousand like dots, drawn as one shape."""

    x: Floats
    y: Floats
    radius: float = 1.5
    tone: str = "muted"
    opacity: float = 1.0


@dataclass(frozen=True, eq=False)
class Texts:
    """Labels, centred on y. ``halo`` keeps them legible over lines; ``upright`` runs upwards."""

    x: Numbers
    y: Numbers
    text: Words
    _: KW_ONLY
    size: float = 12.0
    tone: Words = "ink"
    anchor: Words = "middle"
    face: Literal["regular", "bold", "italic"] = "regular"
    halo: bool = False
    upright: bool = False


@dataclass(frozen=True, eq=False)
class Handle:
    """A knob that slides from ``start`` (the value ``low``) to ``end`` (the value ``high``).

    It reports ``set`` like a slider. ``low`` may exceed ``high``.
    """

    key: Key
    label: str
    value: float
    start: Point
    end: Point
    low: float
    high: float
    step: float = 0.01
    radius: float = 6.5
    tone: str = "positive"
    text: str = ""

    @property
    def place(self) -> Point:
        span = self.high - self.low
        share = min(max((self.value - self.low) / span, 0.0), 1.0) if span else 0.0
        (x1, y1), (x2, y2) = self.start, self.end
        return x1 + share * (x2 - x1), y1 + share * (y2 - y1)


@dataclass(frozen=True, eq=False)
class Puck:
    """A knob that moves in the box with corners ``start`` (values ``low``) and ``end`` (``high``).

    It reports ``set`` with two values, and ``press`` if it is clicked without moving. With a
    ``text`` and a larger radius it serves as a node that can be moved.
    """

    key: Key
    label: str
    value: Point
    start: Point
    end: Point
    low: Point
    high: Point
    step: float = 0.01
    radius: float = 6.5
    tone: str = "positive"
    text: str = ""

    @property
    def place(self) -> Point:
        x, y = (
            a + min(max((value - low) / (high - low), 0.0), 1.0) * (b - a)
            for value, a, b, low, high in zip(
                self.value, self.start, self.end, self.low, self.high, strict=True
            )
        )
        return x, y


type Mark = Lines | Rects | Circles | Paths | Cloud | Texts | Handle | Puck


def spread(*columns: Numbers | Words) -> tuple[NDArray[Any], ...]:
    """The fields of a mark as arrays of one length."""
    return tuple(np.broadcast_arrays(*(np.atleast_1d(column) for column in columns)))


def knob(x: float, y: float, radius: float, tone: str, text: str) -> list[Circles | Texts]:
    """How a handle or a puck looks when its centre is at x, y."""
    if text:
        return [Circles(x, y, radius, fill="paper", stroke=tone, weight=1.4), Texts(x, y, text)]
    return [Circles(x, y, radius + 0.5, fill=tone, stroke="paper", weight=1.8)]
