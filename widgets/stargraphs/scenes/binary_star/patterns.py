"""The table of patterns: a bar for each, divided between the two classes, above its answers."""

from functools import lru_cache

import numpy as np

from ...arrays import Floats
from ...models.binary_tables import all_patterns
from ..gestures import Key
from ..marks import Circles, Lines, Mark, Paths, Rects, Texts
from ..scene import HEIGHT, Panel, panel_width
from .state import BinaryState

_LEFT, _RIGHT, _TOP = 46.0, panel_width(2) - 10, 32.0
_MOST_LABELS = 16
_FILLS = ("rule", "accent")
"""The classes L = 0 and L = 1 differ in lightness as well as in hue."""


def patterns_panel(state: BinaryState, pointed: Key) -> Panel:
    joint, count = state.star.joint, state.count
    totals, step, base = joint.sum(axis=1), _step(count), _base(count)
    low, both = (base - (base - _TOP) / totals.max() * part for part in (joint[:, 0], totals))
    lit = [row for row in pointed[1:] if pointed[0] == "pattern" and row in range(len(totals))]
    labelled = (
        list(range(len(totals))) if len(totals) <= _MOST_LABELS else lit or [int(totals.argmax())]
    )
    rows = np.array(labelled, dtype=np.intp)
    x = np.clip(_LEFT + step * (rows + 0.5), 0, _RIGHT - 8)
    marks: list[Mark] = [
        Rects(_LEFT + step * np.array(lit), 18, step, HEIGHT - 20, fill="glow", opacity=0.45),
        Paths(
            [_bars(count, both), _bars(count, low)],
            closed=True,
            fill=_FILLS[::-1],
            stroke=("none", "muted"),
            weight=0.6,
        ),
        Texts(x, both[rows] - 7, [_share(p) for p in totals[rows]], size=10.5, halo=True),
        *_answers(count),
    ]
    likeliest = "".join(map(str, all_patterns(count)[int(totals.argmax())]))
    return Panel(
        "patterns",
        "Patterns of answers",
        marks,
        aside="the data show each bar’s height, but not how it divides",
        description=f"The probabilities of the {len(totals)} patterns. The likeliest is "
        f"{likeliest}, with {_share(totals.max())}.",
        span=2,
    )


def _share(probability: float) -> str:
    return f"{probability:.3f}" if probability >= 0.0005 else "<.001"


def _step(count: int) -> float:
    return (_RIGHT - _LEFT) / (1 << count)


def _row_height(count: int) -> float:
    return 13 if count <= 5 else 10


def _base(count: int) -> float:
    return HEIGHT - 8 - count * _row_height(count)


def _bars(count: int, tops: Floats) -> Floats:
    """All bars as one outline, which costs a drag far less than a shape for each."""
    sides = [0.16, 0.16, 0.84, 0.84] if count <= 6 else [0, 1]
    x = _LEFT + _step(count) * (np.arange(len(tops))[:, None] + sides)
    y = np.repeat(tops[:, None], len(sides), axis=1)
    if len(sides) == 4:
        y[:, [0, 3]] = _base(count)
    ends = [(_RIGHT, _base(count)), (_LEFT, _base(count))]
    return np.vstack([np.column_stack([x.ravel(), y.ravel()]), ends])


@lru_cache(maxsize=8)
def _answers(count: int) -> list[Mark]:
    """The legend, and beneath the bars a row for each item that is dark where it says yes."""
    step, base, height = _step(count), _base(count), _row_height(count)
    patterns, rows = all_patterns(count), base + 4 + height * (np.arange(count) + 0.5)
    lefts = _LEFT + step * np.arange(len(patterns))
    answers: Mark
    if count <= 5:
        fills = np.where(patterns.ravel(), "ink", "paper")
        x, y = np.repeat(lefts + step / 2, count), np.tile(rows, len(patterns))
        answers = Circles(x, y, 3.8, fill=fills, stroke="muted")
    else:
        row, item = np.nonzero(np.diff(patterns, axis=0, prepend=0) == 1)
        ends = lefts[row] + step * 2**item
        answers = Lines(lefts[row], rows[item], ends, rows[item], stroke="ink", weight=height - 4)
    keys: list[Key] = [("pattern", row) for row in range(len(patterns))]
    labels = [f"item {i + 1}" for i in range(count)]
    legend = np.array([0, 112, 224]) + _LEFT + 126
    return [
        Rects(legend[:2], 3, 10, 10, fill=_FILLS, stroke="muted", weight=0.6),
        Circles(legend[2] + 5, 8, 3.8, fill="ink"),
        Texts(
            legend + 15,
            8,
            ["people with L = 0", "people with L = 1", "yes"],
            size=11,
            anchor="start",
        ),
        Texts(_LEFT - 6, rows, labels, size=10, tone="muted", anchor="end"),
        answers,
        Rects(lefts, 18, step, HEIGHT - 20, keys=keys),
    ]
