"""Nodes and edges, drawn in the conventions of the papers.

An arrow is a regression, a dashed line a covariance and a full line a concentration. A crossed
node is marginalised and a boxed node is conditioned on. Width shows strength. Colour shows sign,
and so does the small minus on a negative edge.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..models.matrices import TOLERANCE
from .captions import Box, caption_marks
from .curves import along, bends
from .edge_signs import sign_marks
from .gestures import Key
from .marks import Circles, Lines, Mark, Rects, Texts
from .palette import sign_tones
from .rich import text_width
from .strokes import Course, stroke_marks
from .strokes import EdgeStyle as EdgeStyle

DIMMED = 0.22
THICKET = 150
"""Beyond so many edges all are under a pixel wide, which shows more and paints much faster."""

# An empty layer that is always the same costs nothing to show.
NO_TEXTS, _NO_CIRCLES = Texts([], [], []), Circles([], [], 0)
_NO_RECTS, _NO_LINES = Rects([], [], 0, 0), Lines([], [], [], [])


@dataclass(frozen=True)
class Layout:
    """The nodes of a widget, in the places that they keep in every graph panel.

    A symbol stands inside its node; a caption, if not empty, stands beside it, within ``box`` and
    if possible clear of the edges between the pairs of nodes in ``joined``.
    """

    symbols: tuple[str, ...]
    captions: tuple[str, ...]
    places: tuple[tuple[float, float], ...]
    radius: float
    box: Box = Box()  # noqa: RUF009
    joined: tuple[tuple[int, int], ...] = ()
    crossed: frozenset[int] = frozenset()

    def crossing(self, nodes: Collection[int]) -> Layout:
        """The layout with a cross on these nodes."""
        return _crossing(self, frozenset(nodes))

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.symbols, self.captions, self.places, self.radius))

    @cached_property
    def points(self) -> Floats:
        return np.array(self.places, dtype=float).reshape(-1, 2)


@lru_cache(maxsize=32)
def _crossing(layout: Layout, nodes: frozenset[int]) -> Layout:
    return replace(layout, crossed=nodes)


@dataclass(frozen=True, eq=False)
class Edges:
    """Edges of one style. An arrow runs from its tail to its head.

    An edge of strength 0 is one that the graph implies and the numbers cancel. Without
    ``strengths`` the edges are plain lines of one ``tone``.
    """

    style: EdgeStyle
    tails: Ints
    heads: Ints
    strengths: Floats | None = None
    tone: str = "ink"
    has_sign: Bools | bool = True


def node_marks(
    layout: Layout,
    drawn: Sequence[int],
    *,
    boxed: Collection[int] = (),
    lit: Collection[int] = (),
    links: bool = False,
    key: Key | None = ("node",),
) -> list[Mark]:
    """The nodes ``drawn``, with the keys ``(*key, i)``. With no key they cannot be touched."""
    return list(_node_marks(layout, tuple(drawn), frozenset(boxed), frozenset(lit), links, key))


@lru_cache(maxsize=64)
def _node_marks(
    layout: Layout,
    drawn: tuple[int, ...],
    boxed: frozenset[int],
    lit: frozenset[int],
    links: bool,
    key: Key | None,
) -> list[Mark]:
    r = layout.radius

    def at(nodes: Collection[int]) -> Floats:
        return layout.points[[i for i in drawn if i in nodes]].T

    (x, y), (lit_x, lit_y) = at(drawn), at(lit)
    keys = None if key is None else [(*key, i) for i in drawn]
    symbols = [layout.symbols[i] for i in drawn]
    widest = max((text_width(symbol, 1) for symbol in symbols), default=1)
    crossed = layout.crossed.intersection(drawn)
    is_wide = any(len(layout.symbols[i]) > 1 for i in crossed)
    return [
        Circles(lit_x, lit_y, r + 4.5, fill="glow") if lit else _NO_CIRCLES,
        _boxes(at(boxed), r + 3) if boxed else _NO_RECTS,
        Circles(x, y, r, fill="paper", stroke="ink", weight=1.3, keys=keys, links=links),
        _crosses(at(crossed), r, 0.85 if is_wide else 0.55) if crossed else _NO_LINES,
        Texts(x, y, symbols, size=round(min(13.0, 1.15 * r, 1.75 * r / widest), 1)),
        _captions(layout, tuple(sorted(drawn))) if any(layout.captions) else NO_TEXTS,
    ]


def _boxes(centres: Floats, half: float) -> Rects:
    x, y = centres - half
    return Rects(x, y, 2 * half, 2 * half, stroke="ink", weight=1.6)


def _crosses(centres: Floats, radius: float, gap: float) -> Lines:
    """The arms stop a ``gap``, in radii, short of the middle, so that the symbol stays legible."""
    arms = np.array([(1, 1), (1, -1), (-1, 1), (-1, -1)]) * radius / np.sqrt(2)
    inner, outer = ((centres.T[:, None] + k * arms).reshape(-1, 2).T for k in (gap, 1.35))
    return Lines(*inner, *outer, stroke="ink", weight=1.8)


@lru_cache(maxsize=32)
def _captions(layout: Layout, drawn: tuple[int, ...]) -> Texts:
    captions = [caption * (i in drawn) for i, caption in enumerate(layout.captions)]
    lines = layout.points[np.array(layout.joined, dtype=np.intp).reshape(-1, 2)]
    return caption_marks(layout.points, captions, layout.radius, layout.box, lines)


@lru_cache(maxsize=32)
def _bends(layout: Layout, drawn: tuple[int, ...]) -> Floats:
    return bends(layout.points, layout.points[list(drawn)], 1.25 * layout.radius + 2, layout.box)


def edge_lines(layout: Layout, drawn: Sequence[int], tails: Ints, heads: Ints) -> Floats:
    """x1, y1, x2, y2 and bend of edges that run from rim to rim: five rows, one column an edge."""
    return _course(layout, tuple(drawn), *_packed(tails, heads)).lines


def _packed(*rows: Ints) -> list[bytes]:
    return [np.asarray(row, dtype=np.intp).tobytes() for row in rows]


@lru_cache(maxsize=64)
def _course(layout: Layout, drawn: tuple[int, ...], *ends: bytes) -> Course:
    rows = np.array([np.frombuffer(row, dtype=np.intp) for row in ends])
    is_crossed = np.zeros(len(layout.places), dtype=bool)
    is_crossed[list(layout.crossed)] = True
    bend = _bends(layout, drawn)[rows[0], rows[1]]
    return Course.between(layout.points[rows], bend, layout.radius, is_crossed[rows])


def touch_marks(lines: Floats, keys: Sequence[Key]) -> Lines:
    """Unseen wide lines that make edges, present or missing, easy to point at."""
    return Lines(*lines, weight=12 if len(keys) <= 30 else 6, keys=keys)


def glow_marks(lines: Floats) -> Lines:
    """The light behind edges that are pointed at."""
    return Lines(*lines, stroke="glow", weight=11) if lines.size else _NO_LINES


def gap_marks(lines: Floats) -> list[Mark]:
    """Missing edges that are pointed at: a faint light, and words to say that nothing is there."""
    if not lines.size:
        return [_NO_LINES, NO_TEXTS]
    # Between close neighbours the words would cover a node.
    x, y = along(Lines(*lines).curves(), 0.5)[:, np.hypot(*(lines[2:4] - lines[:2])) > 28]
    return [
        Lines(*lines, stroke="glow", weight=11, opacity=0.3),
        Texts(x, y, ["no edge"] * len(x), size=10, tone="muted", face="italic", halo=True),
    ]


def edge_marks(
    layout: Layout,
    drawn: Sequence[int],
    edges: Edges,
    *,
    bright: Bools | None = None,
    sign_at: float = 0.38,
    shifts: Floats | None = None,
) -> list[Mark]:
    """Edges among the nodes ``drawn``. If ``bright`` picks some, the rest are dimmed.

    ``shifts`` moves each edge by its x and y, so that one layer serves many copies of a graph.
    """
    course = _course(layout, tuple(drawn), *_packed(edges.tails, edges.heads))
    if shifts is not None:
        course = course.shifted(shifts)
    usual = 1.0 if len(edges.tails) <= 28 or shifts is not None else 0.8
    opacity = usual if bright is None else np.where(bright, 1.0, DIMMED)
    if edges.strengths is None:
        weights = np.full(len(edges.tails), 1.7 if layout.radius > 10 else 1.4)
        return stroke_marks(course, edges.style, edges.tone, weights, opacity, layout.radius + 4)
    strengths = np.where(np.abs(edges.strengths) > TOLERANCE, edges.strengths, 0.0)
    crowding = max(len(strengths) / 10, 1) ** -0.33
    weights = (0.7 * crowding**0.4 + 4.3 * crowding * np.minimum(np.abs(strengths), 1.0)).round(1)
    if len(strengths) > THICKET:
        weights = (0.25 + 0.7 * np.minimum(np.abs(strengths), 1.0)).round(1)
    marks = stroke_marks(
        course, edges.style, sign_tones(strengths), weights, opacity, layout.radius
    )
    signed = (strengths <= 0) & edges.has_sign & (True if bright is None else bright)
    if not signed.any():
        return marks
    has_room = layout.radius > 8 or bright is not None
    return [*marks, *sign_marks(course.curves[signed], strengths[signed], sign_at, has_room)]
