"""The estimates themselves: a cloud for two items, and a histogram for each."""

from functools import lru_cache

import numpy as np

from ...words import number
from ..axes import Axes
from ..inputs import axis_menus
from ..marks import Circles, Cloud, Lines, Mark, Paths, Rects, Texts
from ..scene import HEIGHT, Panel, panel_width
from .state import LabState
from .study import Population, Study
from .words import percent

_BINS = 60
_SCALE = Axes(62, 24, 404, HEIGHT - 44, (-1, 1), (0, 1))


def cloud_panel(state: LabState) -> Panel:
    return _cloud_panel(state.study, state.population, state.pair)


@lru_cache(maxsize=2)
def _cloud_panel(study: Study, population: Population, items: tuple[int, ...]) -> Panel:
    pair = list(items)
    truth = np.array(population.loadings)[pair]
    axes, frame = _plot(items, tuple(np.where(truth < 0, -1, 1).tolist()))
    x, y = study.estimates[:, pair].T
    is_inside = (x == x.clip(*axes.x_range)) & (y == y.clip(*axes.y_range))
    x, y = axes.x(x), axes.y(y)
    proper, heywood = is_inside & ~study.is_heywood, is_inside & study.is_heywood
    outside = len(x) - np.count_nonzero(is_inside)
    (at_x,), (at_y,) = axes.x(truth[:1]), axes.y(truth[1:])
    cross = ([at_x - 7, at_x], [at_y, at_y - 7], [at_x + 7, at_x], [at_y, at_y + 7])
    limit = population.limit[pair] if _is_biased(population) else np.empty(0)
    marks: list[Mark] = [
        *frame,
        Cloud(x[proper], y[proper], 1.3, "positive", 0.55),
        Cloud(x[heywood], y[heywood], 2.1, "negative", 0.7),
        Lines(*cross, stroke="paper", weight=5),
        Lines(*cross, stroke="ink", weight=2),
        Circles(axes.x(limit[:1]), axes.y(limit[1:]), 6, stroke="ink", weight=1.8),
        Texts(
            axes.right,
            axes.bottom + 22,
            f"{outside} outside" if outside else "",
            size=10,
            tone="muted",
            anchor="end",
        ),
    ]
    numbers = [str(i + 1) for i in range(len(population.loadings))]
    return Panel(
        "cloud",
        f"{len(x):,} estimates",
        marks,
        tools=axis_menus(numbers, pair, "sg-digit"),
        description=f"A dot for each sample. {percent(study.share)} are Heywood cases.",
    )


def _is_biased(population: Population) -> bool:
    return bool(population.link) and population.is_identified


@lru_cache(maxsize=8)
def _plot(pair: tuple[int, ...], signs: tuple[int, ...]) -> tuple[Axes, list[Mark]]:
    """Each axis runs from just beyond zero to the wall at 1 or −1, on the side of the truth."""
    x_range, y_range = ((-0.25, 1.06) if sign > 0 else (-1.06, 0.25) for sign in signs)
    axes = Axes(44, 20, 246, 176, x_range, y_range)
    x_ticks, y_ticks = ([0, sign / 2, sign] for sign in signs)
    x_title, y_title = (f"estimated loading {i + 1}" for i in pair)
    wall_x, wall_y = float(axes.x(signs[0])), float(axes.y(signs[1]))
    return axes, [
        *axes.frame(x_title, x_ticks, y_title, y_ticks),
        Lines(
            [wall_x, axes.left],
            [axes.top, wall_y],
            [wall_x, axes.right],
            [axes.bottom, wall_y],
            stroke="muted",
        ),
        Circles([50, 112], 9, [1.8, 3], fill=["positive", "negative"]),
        Lines([208, 213], [9, 4], [218, 213], [9, 14], stroke="ink", weight=1.6),
        Texts(
            [56, 119, 222], 9, ["proper", "Heywood case", "true loadings"], size=11, anchor="start"
        ),
    ]


def spread_panel(state: LabState, item: int | None) -> Panel:
    study, size = state.study, len(state.loadings)
    step = _SCALE.height / size
    bases = _SCALE.top + step * np.arange(1, size + 1)
    # Bins 0 and _BINS + 1 hold the estimates that are exactly −1 and 1.
    bins = ((study.estimates + 1) * (_BINS / 2)).astype(int) + (study.estimates > -1)
    counts = np.bincount(
        (bins + (_BINS + 2) * np.arange(size)).ravel(), minlength=size * (_BINS + 2)
    ).reshape(size, -1)
    heights = (step - 5) * counts / counts.max(axis=1, keepdims=True)
    edges = np.linspace(_SCALE.left, _SCALE.right, _BINS + 1).repeat(2)
    tops = np.zeros((size, len(edges)))
    tops[:, 1:-1] = heights[:, 1:-1].repeat(2, axis=1)
    outlines = np.stack(np.broadcast_arrays(edges, bases[:, None] - tops), axis=-1)
    piles = heights[:, [0, -1]]
    shares = [percent(share) for share in counts[:, [0, -1]].sum(axis=1) / len(bins)]
    spreads = [number(deviation, 3) for deviation in study.estimates.std(axis=0)]
    truth, limit = _SCALE.x(state.loadings), _SCALE.x(state.population.limit)
    rings = slice(size if _is_biased(state.population) else 0)
    lit = bases[[] if item is None else [item]] - step + 1
    marks: list[Mark] = [
        Rects(3, lit, panel_width(2) - 6, step, 4, fill="glow", opacity=0.3),
        *_rows(size, _is_biased(state.population)),
        Paths(outlines, closed=True, fill="positive", opacity=0.55),
        Rects(
            [_SCALE.left - 8, _SCALE.right + 1] * size,
            (bases[:, None] - piles).ravel(),
            7,
            piles.ravel(),
            fill="negative",
        ),
        Lines(truth, bases - step + 3, truth, bases, stroke="ink", weight=2),
        Circles(limit[rings], bases[rings] - step / 2, 5, stroke="ink", weight=1.8),
        Texts(528, bases - step / 2, shares, anchor="end", face="bold"),
        Texts(596, bases - step / 2, spreads, anchor="end"),
    ]
    description = f"Histograms of the estimates. The items' shares at 1 are {', '.join(shares)}."
    return Panel("spread", "Each item’s estimates", marks, description=description, span=2)


@lru_cache(maxsize=8)
def _rows(size: int, is_biased: bool) -> list[Mark]:
    step, ticks = _SCALE.height / size, _SCALE.x([-1, -0.5, 0, 0.5, 1])
    bases = _SCALE.top + step * np.arange(1, size + 1)
    legend = ["true loading", "estimates of ±1", "fit to the whole population" * is_biased]
    return [
        Lines(ticks, _SCALE.top, ticks, _SCALE.bottom, stroke="rule", weight=0.6),
        Lines(_SCALE.left - 8, bases, _SCALE.right + 8, bases, stroke="muted", weight=0.8),
        Texts(ticks, _SCALE.bottom + 10, ["−1", "−0.5", "0", "0.5", "1"], size=10, tone="muted"),
        Texts(9, bases - step / 2, [f"Item {i + 1}" for i in range(size)], anchor="start"),
        Lines(64, 5, 64, 17, stroke="ink", weight=2),
        Rects(150, 5, 7, 12, fill="negative"),
        Circles([264] * is_biased, 11, 5, stroke="ink", weight=1.8),
        Texts([70, 162, 274], 11, legend, size=11, anchor="start"),
        Texts([528, 596], 11, ["at ±1", "std. dev."], size=11, tone="muted", anchor="end"),
        Rects(3, bases - step, panel_width(2) - 6, step, keys=[("item", i) for i in range(size)]),
    ]
