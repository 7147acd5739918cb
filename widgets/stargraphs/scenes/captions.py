"""Long names: a short symbol for inside each node, and a free place for the name beside it.

Inside this module a point is the complex number x + iy.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from .marks import Texts
from .rich import shorten, text_width
from .scene import HEIGHT, WIDTH

CAPTION_SIZE = 11.0
WIDEST_CAPTION = 130.0
WIDEST_SYMBOL = 1.95
"""In type sizes: two capitals, or a letter and two digits."""

_TURNS = np.array([0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6])
_SAMPLES = np.linspace(0.1, 0.9, 9)


class Box(NamedTuple):
    """The part of a panel in which a graph is drawn."""

    left: float = 0.0
    top: float = 0.0
    width: float = WIDTH
    height: float = HEIGHT


@lru_cache(maxsize=32)
def short_symbols(names: tuple[str, ...]) -> tuple[str, ...]:
    """Distinct symbols that fit inside a node. A short name is its own symbol.

    >>> short_symbols(("mechanics", "algebra", "alcohol", "item 10", "blood sugar", "L"))
    ('me', 'al', 'ac', 'i10', 'bs', 'L')
    """
    symbols = {name: name for name in names if len(name) <= 3 and _fits(name)}
    for name in names:
        if name not in symbols:
            taken = set(symbols.values())
            symbols[name] = next(s for s in _abbreviations(name) if s not in taken and _fits(s))
    return tuple(symbols[name] for name in names)


def _fits(symbol: str) -> bool:
    return len(symbol) == 1 or text_width(symbol, 1) <= WIDEST_SYMBOL


def _abbreviations(name: str) -> Iterator[str]:
    words = re.findall(r"[^\W\d_]+|\d+", name) or [name.strip()]
    first, letters = words[0][0], "".join(words)
    if len(words) > 1:
        yield first + (words[-1][-2:] if words[-1].isdigit() else words[-1][0])
    yield from (first + letter for letter in letters[1:])
    yield first
    yield from map(str, count(1))


def caption_marks(
    points: Floats, captions: Sequence[str], radius: float, box: Box, lines: Floats
) -> Texts:
    """Each caption beside its node, facing outwards unless something is in the way.

    It keeps clear of the box's rim, nodes, other captions and, where it can, of the ``lines``
    (n × 2 × 2). A caption for which there is no room is shortened, or else left out.
    """
    named = [i for i, caption in enumerate(captions) if caption]
    if not named:
        return Texts([], [], [], size=CAPTION_SIZE, tone="muted", halo=True)
    nodes, half = points @ (1, 1j), CAPTION_SIZE / 2
    centre = complex(box.left + box.width / 2, box.top + box.height / 2)
    ways = np.exp(1j * (np.angle(nodes[named] - centre)[:, None] + _TURNS * np.pi / 6))
    starts, ends = (lines @ (1, 1j)).T
    along = (starts[:, None] + (ends - starts)[:, None] * _SAMPLES).ravel()

    # Axes: caption, side, and then whatever may be in the way.
    whole = np.array([[text_width(captions[i], CAPTION_SIZE)] for i in named])
    is_beside = np.abs(ways.imag) < 0.75
    x = nodes[named, None].real + np.where(is_beside, np.sign(ways.real) * (radius + 5), 0)
    y = nodes[named, None].imag + np.where(is_beside, ways.imag, np.sign(ways.imag)) * (radius + 11)
    before = np.where(is_beside, ways.real < 0, 0.5 - np.clip(ways.real, -0.5, 0.5))
    left, right = box.left + 1, box.left + box.width - 1
    # Above the top of a ring of a few nodes, or below its foot, a long caption is in nobody's way.
    is_few = len(named) <= 8
    is_clear = ways.imag * np.sin(np.angle(nodes[named, None] - centre)) > 0.42
    widest = right - left if len(lines) else np.where(is_clear & is_few, WIDEST_CAPTION, 76)
    room = np.where(is_beside, np.where(before, x - left, right - x), widest)
    width = np.minimum(whole, np.minimum(room, WIDEST_CAPTION))
    x = np.clip(x + (0.5 - before) * width, left + width / 2, right - width / 2)

    def hits(others: np.ndarray, margin: float) -> Floats:
        across = np.abs(x[..., None] - others.real) < width[..., None] / 2 + margin
        found: Floats = (across & (np.abs(y[..., None] - others.imag) < half + margin)).sum(-1)
        return found

    is_outside = (np.abs(y - centre.imag) > box.height / 2 - half) | (width < np.minimum(whole, 24))
    cost = 0.1 * np.abs(_TURNS) + 4 * (width < whole) + 8 * (1 - width / whole)
    cost += 100 * (hits(nodes, radius) + is_outside) + 1.5 * np.minimum(hits(along, 3), 4)
    if not len(lines):
        # The middle may hold anything. In a crowd, a caption that strays seems to name another.
        cost += 100 * (np.abs(_TURNS) > 2) + (0 if is_few else 7 * np.abs(_TURNS))
    placed: list[tuple[float, float, str]] = []
    for row in np.argsort((cost < 100).sum(axis=1), kind="stable").tolist():
        at = row, cost[row].argmin()
        if cost[at] < 100:
            text = shorten(captions[named[row]], CAPTION_SIZE, width[at] + 1e-6)
            placed.append((x[at], y[at], text))
            is_level = np.abs(y - y[at]) < CAPTION_SIZE + 1
            cost += 100 * (is_level & (np.abs(x - x[at]) < (width + width[at]) / 2 + 5))
    xs, ys, texts = ([place[k] for place in placed] for k in range(3))
    return Texts(
        np.array(xs), np.array(ys), np.array(texts), size=CAPTION_SIZE, tone="muted", halo=True
    )
