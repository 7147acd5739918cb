"""The paint of the map's regions, and its legend.

Hatching and dots fill whole quarters, and stay as they are while r₂₃ keeps its sign. Only the
proper stars and the impossible outside, which cover them, are drawn anew during a drag.
"""

from functools import lru_cache
from itertools import product

import numpy as np

from ...arrays import Floats
from ...fitting import moments as m
from ..axes import Axes
from ..gestures import Key
from ..marks import Cloud, Lines, Mark, Paths, Rects, Texts
from ..rich import wrap
from .regions import borders, hatching, mirrors, possible, proper
from .words import TITLES

_LEGEND = 482.0
_PAINT = {
    m.PROPER: ("positive", 0.26),
    m.HEYWOOD: ("negative", 0.1),
    m.NOT_REAL: ("accent", 0.05),
    m.IMPOSSIBLE: ("muted", 0.14),
}


@lru_cache(maxsize=4)
def region_marks(axes: Axes, r23: float) -> list[Mark]:
    is_quarter = axes.x_range[0] == 0
    real = mirrors(r23, is_quarter)
    inside = _placed(axes, possible(r23, is_quarter))
    # An outline that runs one way round the box and the other way round the ellipse has a hole.
    x, y = [axes.right, axes.right, axes.left, axes.left], [axes.top, axes.bottom]
    box = np.column_stack([x, y + y[::-1]])
    return [
        *_quarters(axes, tuple(tuple(signs.tolist()) for signs in real)),
        *_cover([_placed(axes, proper(r23) * signs) for signs in real], m.PROPER),
        *_cover([np.vstack([box, box[0], inside])], m.IMPOSSIBLE),
        Paths([inside[1:-1] if is_quarter else inside], stroke="muted", weight=1.4),
    ]


@lru_cache(maxsize=4)
def border_marks(axes: Axes, r23: float, item: int | None) -> list[Mark]:
    """The lines on which a loading is 1, with a light behind those of one item."""
    real = mirrors(r23, axes.x_range[0] == 0)
    lit = [] if item is None else [_placed(axes, borders(r23)[item] * signs) for signs in real]
    outlines = [_placed(axes, proper(r23) * signs) for signs in real]
    return [
        Paths(lit, stroke="glow", weight=8),
        Paths(outlines, closed=True, stroke="ink", weight=1.4),
    ]


def hatch_marks(strokes: Floats) -> Lines:
    """The pattern that means "Heywood" wherever it appears."""
    return Lines(*strokes, stroke="negative", weight=0.9, opacity=0.45)


def _placed(axes: Axes, points: Floats) -> Floats:
    low, high = axes.x_range
    return (points - low) * (axes.width, -axes.height) / (high - low) + (axes.left, axes.bottom)


def _cover(outlines: list[Floats], region: int) -> list[Mark]:
    tone, depth = _PAINT[region]
    keys = [("region", region)] * len(outlines)
    return [
        Paths(outlines, closed=True, fill="paper"),
        Paths(outlines, closed=True, fill=tone, opacity=depth, keys=keys),
    ]


def _dots(x: float, y: float, width: float, height: float, spacing: float = 11.0) -> Cloud:
    """The pattern that means "no real loadings"."""
    across, down = (
        np.arange(size % spacing / 2 + spacing / 2, size - 1, spacing) for size in (width, height)
    )
    return Cloud(
        np.tile(x + across, len(down)), np.repeat(y + down, len(across)), 1.0, "accent", 0.7
    )


@lru_cache(maxsize=8)
def _quarters(axes: Axes, real: tuple[tuple[float, ...], ...]) -> list[Mark]:
    """The quarters whose signs are ``real`` as Heywood cases, and the others as not real."""
    marks: list[Mark] = []
    for signs in product((1,) if axes.x_range[0] == 0 else (1, -1), repeat=2):
        corners = _placed(axes, np.array([(0, 0), signs]))
        box = (*corners.min(axis=0).tolist(), *np.ptp(corners, axis=0).tolist())
        region = m.HEYWOOD if signs in real else m.NOT_REAL
        tone, depth = _PAINT[region]
        marks += [
            Rects(*box, fill=tone, opacity=depth, keys=[("region", region)]),
            hatch_marks(hatching(*box)) if signs in real else _dots(*box),
        ]
    return marks


@lru_cache(maxsize=32)
def legend_marks(region: int, pointed: Key) -> list[Mark]:
    """A swatch for each region and one for the borders. A frame shows where the point is."""
    order = [m.PROPER, m.BOUNDARY, m.HEYWOOD, m.NOT_REAL, m.IMPOSSIBLE]
    top = {entry: 22.0 + 46 * row for row, entry in enumerate(order)}
    tones, depths = zip(*_PAINT.values(), strict=True)
    y, border = [top[entry] for entry in _PAINT], top[m.BOUNDARY]
    words = [
        (top[entry] + 12 + 13 * i - 6.5 * (len(lines) - 1), line)
        for entry in order
        for lines in [wrap(TITLES[entry], 11, 92)]
        for i, line in enumerate(lines)
    ]
    here = [top[region] - 8] if region in top else []
    lit = [top[k] - 8 for k in order if pointed in (("region", k), ("legend", k))]
    return [
        Rects(_LEGEND - 6, lit, 130, 40, corner=5, fill="glow", opacity=0.35),
        Rects(_LEGEND - 6, here, 130, 40, corner=5, stroke="ink", weight=1.4),
        Rects(_LEGEND, y, 24, 24, fill=tones, opacity=depths),
        Rects(_LEGEND, y, 24, 24, stroke="rule"),
        hatch_marks(hatching(_LEGEND, top[m.HEYWOOD], 24, 24)),
        _dots(_LEGEND, top[m.NOT_REAL], 24, 24, spacing=8),
        Lines(_LEGEND, border + 18, _LEGEND + 24, border + 6, stroke="ink", weight=1.4),
        Texts(_LEGEND + 30, [y for y, _ in words], [w for _, w in words], size=11, anchor="start"),
        Rects(
            _LEGEND - 6, [y - 8 for y in top.values()], 130, 40, keys=[("legend", k) for k in top]
        ),
    ]
