"""The scatter panel: two items for everyone, and for those in a slice of L."""

from functools import cache, lru_cache
from math import erf, exp, pi, sqrt

import numpy as np

from ...arrays import Bools, Floats
from ...words import number
from .. import controls as c
from ..axes import Axes
from ..gestures import Key
from ..inputs import axis_menus
from ..marks import Cloud, Handle, Lines, Mark, Paths, Rects, Texts
from ..rich import Rich, strong
from ..scene import Panel
from .state import StarState

PEOPLE = 1200
_RANGE = (-3.6, 3.6)
_TICKS = (-2, 0, 2)
_SOURCE = Axes(34, 22, 80, 142, (0, 0.42), _RANGE)
_EVERYONE = Axes(176, 22, 182, 142, _RANGE, _RANGE)
_SLICE = Axes(414, 22, 182, 142, _RANGE, _RANGE)


@cache
def _scores() -> Floats:
    """The same people throughout, so that a drag moves the dots and does not reshuffle them.

    The scores are whitened, which gives the whole sample the model's correlations exactly.
    """
    scores = np.random.default_rng(1904).standard_normal((3, PEOPLE))
    scores -= scores.mean(axis=1, keepdims=True)
    return np.linalg.solve(np.linalg.cholesky(np.cov(scores)), scores).astype(float)


def _joint(state: StarState) -> Floats:
    """The correlations of L and the two items."""
    rows = [len(state.items), *(state.pair or (0, 1))]
    return state.model.correlation[np.ix_(rows, rows)]


def _bounds(centre: float, width: float) -> tuple[float, float]:
    return centre - width / 2, centre + width / 2


def correlation_in_slice(joint: Floats, low: float, high: float) -> float:
    """The correlation of two items among those whose L, the first variable, is from low to high.

    Selecting on L leaves each regression on L as it was, and shrinks the variance of L to that of
    a truncated normal distribution.
    """
    at_low, at_high = (exp(-z * z / 2) / sqrt(2 * pi) for z in (low, high))
    share = (erf(high / sqrt(2)) - erf(low / sqrt(2))) / 2
    variance = 1 + (low * at_low - high * at_high) / share - ((at_low - at_high) / share) ** 2
    left = joint[1:, 1:] - (1 - variance) * np.outer(joint[0, 1:], joint[0, 1:])
    return float(left[0, 1] / np.sqrt(left[0, 0] * left[1, 1]))


def scatter_sentence(state: StarState) -> Rich:
    joint, (low, high) = _joint(state), _bounds(state.slice_centre, state.slice_width)
    limit = correlation_in_slice(joint, -1e-3, 1e-3)
    thin = "vanishes" if abs(limit) < 5e-3 or not state.extras else f"tends to {number(limit)}"
    return (
        "Among everyone the two items have the correlation ",
        strong(number(joint[1, 2])),
        f". Among those with L from {number(low)} to {number(high)} it is ",
        strong(number(correlation_in_slice(joint, low, high))),
        f", and as the slice narrows it {thin}. The dots’ own r differs a little by chance.",
    )


def scatter_panel(state: StarState) -> Panel:
    pair, centre, width = state.pair or (0, 1), state.slice_centre, state.slice_width
    marks = [
        *_source_marks(centre, width),
        *_frames(*(state.names[i] for i in pair)),
        *_people(_joint(state).tobytes(), *_bounds(centre, width)),
    ]
    sliders = (
        *_slider(("slice_centre",), "Centre of the slice", centre, -2, 2),
        *_slider(("slice_width",), "Width", width, 0.1, 6),
    )
    return Panel(
        "scatter",
        "Two items, within a slice of L",
        marks,
        [c.Row(sliders)],
        tools=axis_menus(state.names, pair, "sg-short"),
        description="Scatter plots of simulated people: everyone, and those in the slice.",
        span=2,
        height=196,
    )


def _slider(key: Key, label: str, value: float, low: float, high: float) -> list[c.Control]:
    pair = c.number_controls(key, label, value, low, high, 0.05, "accent")
    return [c.Note(label, "sg-quiet"), *pair]


@lru_cache(maxsize=4)
def _frames(*names: str) -> list[Mark]:
    x, y = (name if len(name) > 2 else f"item {name}" for name in names)
    return [*_EVERYONE.frame(x, _TICKS, y, _TICKS), *_SLICE.frame(x, _TICKS, y, _TICKS)]


@lru_cache(maxsize=4)
def _people(joint: bytes, low: float, high: float) -> list[Mark]:
    """The dots of both plots, and the correlation among them."""
    source, first, second = np.linalg.cholesky(np.frombuffer(joint).reshape(3, 3)) @ _scores()
    is_inside = (low <= source) & (source <= high)
    is_drawn = np.maximum(np.abs(first), np.abs(second)) < _RANGE[1]

    def cloud(axes: Axes, chosen: Bools, tone: str, opacity: float) -> Cloud:
        drawn = chosen & is_drawn
        return Cloud(axes.x(first[drawn]), axes.y(second[drawn]), 1.5, tone, opacity)

    def heading(axes: Axes, words: str, chosen: Bools) -> Texts:
        count = int(chosen.sum())
        r = f": r = {number(np.corrcoef(first[chosen], second[chosen])[0, 1])}" if count > 2 else ""
        return Texts(axes.left + axes.width / 2, 11, f"{words} ({count:,} people){r}")

    return [
        cloud(_EVERYONE, ~is_inside, "muted", 0.4),
        cloud(_EVERYONE, is_inside, "accent", 0.85),
        cloud(_SLICE, is_inside, "accent", 0.85),
        heading(_EVERYONE, "Everyone", np.ones(PEOPLE, dtype=bool)),
        heading(_SLICE, "The slice", is_inside),
    ]


@lru_cache(maxsize=4)
def _source_marks(centre: float, width: float) -> list[Mark]:
    """The density of L on its side, with the slice as a band that can be dragged."""
    axes, (low, high) = _SOURCE, _bounds(centre, width)

    def outline(values: Floats) -> Floats:
        edge = np.column_stack([axes.x(np.exp(-(values**2) / 2) / sqrt(2 * pi)), axes.y(values)])
        return np.vstack([(axes.left, edge[0, 1]), edge, (axes.left, edge[-1, 1])])

    top, bottom = axes.y([high, low])
    start, end = ((axes.right + 8, float(axes.y(value))) for value in (-2, 2))
    label = "Centre of the slice, on the density of L"
    return [
        Texts(axes.left + axes.width / 2, 11, "The source L"),
        Paths([outline(np.linspace(*_RANGE, 49))], closed=True, fill="muted", opacity=0.25),
        Rects(axes.left, top, axes.width + 8, bottom - top, fill="accent", opacity=0.14),
        Paths([outline(np.linspace(low, high, 25))], closed=True, fill="accent", opacity=0.75),
        Lines(axes.left, axes.top, axes.left, axes.bottom, stroke="muted"),
        Texts(axes.left - 5, axes.y(_TICKS), ["−2", "0", "2"], size=10, tone="muted", anchor="end"),
        Handle(("slice_centre",), label, centre, start, end, -2, 2, 0.05, tone="accent"),
    ]
