"""Each squared loading above the partial correlation that it faces, on scales with one border.

Since 1 − λ₁² = (r₂₃ − r₁₂ r₁₃) / r₂₃, the two dots of an item cross the border together.
"""

from functools import lru_cache

import numpy as np

from ..marks import Circles, Lines, Mark, Paths, Rects, Texts
from ..rich import shorten
from ..scene import WIDTH, Panel
from .chart import HEIGHT
from .plane import hatch_marks
from .regions import hatching
from .state import FACING, NUMBERS, MapState
from .words import facing_index, figure, square_symbol

_WALL, _REACH = 200.0, 82.0
_TOPS = 21 + 88 * np.arange(3.0)
_ROWS = (_TOPS[:, None] + (39, 59)).ravel()
_PARTIALS = tuple(facing_index(k, given=True) for k in range(3))


def no_solution(name: str, title: str, height: float) -> Panel:
    """A panel that has nothing to show, because the triple is impossible."""
    lines = ["Not a correlation matrix:", "there is nothing to fit."]
    note = Texts(WIDTH / 2, [height / 2 - 16, height / 2 + 2], lines, tone="muted", face="italic")
    return Panel(name, title, [note], description=" ".join(lines), height=height)


def borders_panel(state: MapState, item: int | None) -> Panel:
    title = "Loadings and partial correlations"
    if state.solution is None:
        return no_solution("borders", title, HEIGHT)
    squares = state.solution.squared_loadings
    partials = np.array([state.partials[pair] for pair in FACING])
    signs = np.where(np.array(state.correlations[::-1]) < 0, -1, 1)
    beyond = np.column_stack([squares - 1, -signs * partials]).ravel().round(10)
    is_known = ~np.isnan(beyond)
    x = _WALL + _REACH * np.nan_to_num(beyond).clip(-1, 1)
    tones = np.select(
        [beyond > 0, beyond == 0, beyond < -1], ["negative", "ink", "accent"], "positive"
    )
    is_off = np.abs(beyond) > 1
    arrows = [
        np.array([(-3, -6), (8, 0), (-3, 6)]) * np.sign(beyond[i]) + (x[i], _ROWS[i])
        for i in np.flatnonzero(is_off)
    ]
    values = [
        "undefined" if np.isnan(value) else f"= {figure(value)}"
        for value in np.column_stack([squares, partials]).ravel().tolist()
    ]
    spoken = [
        f"{square_symbol(k)} {values[2 * k]}, r{_PARTIALS[k]} {values[2 * k + 1]}" for k in range(3)
    ]
    is_dot = is_known & ~is_off
    marks: list[Mark] = [
        *_scales(state.names, tuple(signs.tolist()), item),
        Texts(38, _ROWS, values, anchor="start"),
        Lines(_WALL, _ROWS, x, _ROWS, stroke=tones, weight=4),
        Circles(x[is_dot], _ROWS[is_dot], 5, fill=tones[is_dot]),
        Paths(arrows, closed=True, fill=tones[is_off]),
    ]
    return Panel("borders", title, marks, description="; ".join(spoken), height=HEIGHT)


@lru_cache(maxsize=16)
def _scales(names: tuple[str, ...], signs: tuple[int, ...], item: int | None) -> list[Mark]:
    """A partial correlation's scale starts on the side of the pair's own correlation."""
    ticks = [tick for sign in signs for tick in ("0", "1", "2", *("1", "0", "−1")[::sign])]
    headings = [
        shorten(f"Item {number}" + f": {name}" * (names != NUMBERS), 12, _WALL - 30)
        for number, name in zip(NUMBERS, names, strict=True)
    ]
    x = np.tile(_WALL + np.array([-_REACH, -6, _REACH]), 6)
    y = (_TOPS[:, None] + (27, 72)).repeat(3)
    width = _REACH + 10
    return [
        Rects(3, _TOPS[[] if item is None else [item]], WIDTH - 6, 84, 4, fill="glow", opacity=0.3),
        Rects(_WALL, _TOPS + 20, width, 62, fill="negative", opacity=0.06),
        hatch_marks(np.hstack([hatching(_WALL, y + 20, width, 62, 10) for y in _TOPS])),
        Lines(_WALL - _REACH, _ROWS, _WALL + _REACH, _ROWS, stroke="muted"),
        Texts(9, _TOPS + 12, headings, anchor="start", face="bold"),
        Texts(9, _ROWS[::2], [square_symbol(k) for k in range(3)], anchor="start"),
        Texts(8, _ROWS[1::2], ["r"] * 3, anchor="start"),
        Texts(14, _ROWS[1::2] + 3.5, _PARTIALS, size=9.5, anchor="start"),
        Texts(x, y, ticks, size=10, tone="muted", halo=True),
        Lines(_WALL, 4, _WALL, HEIGHT - 5, stroke="ink", weight=1.4),
        Texts(
            [_WALL - 7, _WALL + 7],
            11,
            ["λ² below 1", "λ² beyond 1"],
            size=11,
            tone="muted",
            anchor=["end", "start"],
        ),
        Rects(
            3,
            (_TOPS[:, None] + (0, 50)).ravel(),
            WIDTH - 6,
            [50, 36] * 3,
            keys=[(kind, k) for k in range(3) for kind in ("item", "partial")],
        ),
    ]
