"""The mosaic: a tile for each cell, with its area in proportion to the count."""

from functools import lru_cache

import numpy as np

from ...models.matrices import TOLERANCE
from ...words import number
from ..axes import Axes
from ..gestures import Key
from ..marks import Handle, Lines, Mark, Rects, Texts
from ..palette import sign_tones
from ..rich import shorten, text_width
from ..scene import Panel
from .state import SYMBOLS, PairState
from .words import count_text

HEIGHT = 270.0
REACH = 0.01
"""A dragged margin stops this far short of 0 and 1."""

_BOX = Axes(28, 10, 212, 202, (0, 1), (0, 1))
_BAR, _APART = 8.0, 14.0
"""The thickness of a margin's bar, and the distance of its middle from the mosaic."""
_CELLS = ((0, 0), (0, 1), (1, 0), (1, 1))
type _Box = tuple[float, float, float, float]
_KEYS: list[Key] = [("count", a, b) for a, b in _CELLS]


def mosaic_panel(state: PairState, pointed: Key) -> Panel:
    p_a, p_b = state.pair.margins
    edges = _BOX.x([0, 1 - p_b, 1]).tolist()
    level, boxes = float(_BOX.y(p_a)), _boxes(state, edges)
    marks = [
        *_tiles(boxes, state.pair.phi, pointed),
        Lines(_BOX.left, level, _BOX.right + _APART, level, stroke="muted", dashed=True),
        *_counts(state, boxes, level),
        *_margins(state, edges[1], level),
        *_titles(state.names),
        *(_split(b, state.risks[b], (edges[b] + edges[b + 1]) / 2) for b in (0, 1)),
    ]
    return Panel(
        "mosaic",
        "Mosaic",
        marks,
        aside="dashed: the splits if independent",
        description=f"The column B = 1 takes {p_b:.0%} of the width. A = 1 takes "
        f"{state.risks[1]:.0%} of its height, and {state.risks[0]:.0%} of the other column's.",
        height=HEIGHT,
    )


def _boxes(state: PairState, edges: list[float]) -> list[_Box]:
    """Left, top, width and height of the tiles, which lie as the cells of the table do."""
    splits = _BOX.y(state.risks).tolist()
    heights = [(_BOX.top, split, _BOX.bottom) for split in splits]
    return [
        (edges[b], heights[b][a], edges[b + 1] - edges[b], heights[b][a + 1] - heights[b][a])
        for a, b in _CELLS
    ]


def _tiles(boxes: list[_Box], phi: float, pointed: Key) -> list[Mark]:
    """Blue tiles hold more than independence would give them, and orange ones less."""
    excess = np.array([1, -1, -1, 1]) * (phi if abs(phi) > TOLERANCE else 0)
    x, y, width, height = np.transpose(boxes)
    lit = np.compress([key == pointed for key in _KEYS], boxes, axis=0).T
    depth = 0.12 + 0.4 * abs(phi)
    return [
        Rects(x, y, width, height, fill=sign_tones(excess), opacity=depth, keys=_KEYS),
        Rects(x, y, width, height, stroke="muted"),
        Rects(lit[0], lit[1], lit[2], lit[3], stroke="ink", weight=2.4),
    ]


def _counts(state: PairState, boxes: list[_Box], level: float) -> list[Mark]:
    """Each count that fits its tile, and a flag on the edge where an empty tile would be."""
    shown, empty = [], []
    for (a, b), (x, y, width, height) in zip(_CELLS, boxes, strict=True):
        text, middle = count_text(state.table[a][b]), x + width / 2
        if not state.table[a][b]:
            at = min(max(middle, _BOX.left + 23), _BOX.right - 23)
            empty.append((at, y - 16, "empty ↓") if a else (at, y + 16, "empty ↑"))
        elif height >= 24 and width >= text_width(text, 13) + 4:
            at = y + height / 2 + (3 if a else -3) * (height < 40)
            if abs(at - level) < 9 and height >= 44:
                at = level + (10 if at > level else -10)
            shown.append((middle, at, text))
        elif height >= 13 and width >= 2 * text_width(text, 13) + 32:
            # In a flat tile the count steps aside for the split's handle.
            shown.append((x + width / 4 - 2, y + height / 2, text))
    # The flag of a narrow column reaches into the other, where it gives way to a count.
    for k, (x, y, flag) in enumerate(empty):
        for at, down, text in shown:
            if abs(down - y) < 12 and abs(at - x) < 24 + text_width(text, 13) / 2:
                empty[k] = (x, down + (-14 if flag.endswith("↓") else 14), flag)
    return [
        Texts(*_columns(shown), size=13, face="bold"),
        Texts(*_columns(empty), size=11, tone="bad", halo=True),
    ]


def _columns(labels: list[tuple[float, float, str]]) -> tuple[list[float], list[float], list[str]]:
    return [x for x, _, _ in labels], [y for _, y, _ in labels], [text for _, _, text in labels]


def _margins(state: PairState, divide: float, level: float) -> list[Mark]:
    """A bar for each margin, dark where the variable is 1, with the handle that rescales it."""
    p_a, p_b = state.pair.margins
    x, y = _BOX.right + _APART, _BOX.bottom + _APART
    low, high = REACH, 1 - REACH
    (left, right), (bottom, top) = _BOX.x([low, high]).tolist(), _BOX.y([low, high]).tolist()
    label_b = "Margin of B, as the share with B = 0"
    label_a = "Margin of A, as the share with A = 1"
    columns = [min((_BOX.left + divide) / 2, _BOX.right - 76), (divide + _BOX.right) / 2]
    columns[1] = max(columns[1], _BOX.left + 60)
    return [
        Lines([x, _BOX.left], [_BOX.top, y], [x, divide], [level, y], stroke="rule", weight=_BAR),
        Lines(
            *([x, divide], [level, y], [x, _BOX.right], [_BOX.bottom, y]),
            stroke="muted",
            weight=_BAR,
        ),
        Texts(x + 11, level, _share(p_a), size=11, anchor="start"),
        Texts(columns, y + 16, ["B = 0", f"B = 1: {_share(p_b)}"], size=11),
        Handle(("divider",), label_b, 1 - p_b, (left, y), (right, y), low, high, tone="accent"),
        Handle(("margin", 0), label_a, p_a, (x, bottom), (x, top), low, high, tone="accent"),
    ]


def _share(margin: float) -> str:
    return "<.01" if margin < 0.005 else ">.99" if margin > 0.995 else number(margin)


@lru_cache(maxsize=8)
def _titles(names: tuple[str, ...]) -> list[Mark]:
    a, b = (
        "" if name == symbol else f"{symbol}: {name}"
        for symbol, name in zip(SYMBOLS, names, strict=True)
    )
    middle_x, middle_y = _BOX.left + _BOX.width / 2, _BOX.top + _BOX.height / 2
    levels = [_BOX.top + 16, _BOX.bottom - 16]
    return [
        Texts(_BOX.left - 11, levels, ["A = 0", "A = 1"], size=11, upright=True),
        Texts(_BOX.left - 11, middle_y, shorten(a, 11, 126), size=11, tone="muted", upright=True),
        Texts(middle_x, HEIGHT - 12, shorten(b, 11, _BOX.width), size=11, tone="muted"),
    ]


def _split(b: int, risk: float, x: float) -> Handle:
    label = f"Share with A = 1 among those with B = {b}"
    return Handle(("split", b), label, risk, (x, _BOX.bottom), (x, _BOX.top), 0, 1, tone="ink")
