"""The names of the regions, written inside them wherever there is room."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...fitting import moments as m
from ..axes import Axes
from ..marks import Point, Texts
from ..rich import text_width
from .regions import Piece, pieces
from .words import square_symbol

_TYPE, _LEADING = 11.0, 12.0
_NOTHING = Texts([], [], [])
_WORDINGS = {
    m.PROPER: [["proper", "star"], ["proper"]],
    m.NOT_REAL: [["no real", "loadings"], ["not real"]],
    m.IMPOSSIBLE: [["not a correlation", "matrix"], ["impossible"]],
}


class Label(NamedTuple):
    """Text in a box with this middle, width and height."""

    texts: Texts
    middle: Point
    size: Point

    def unless_under(self, dot: Point) -> Texts:
        """The text, or nothing if the dot would cover a part of it."""
        gaps = (abs(a - b) - c / 2 for a, b, c in zip(dot, self.middle, self.size, strict=True))
        return self.texts if max(gaps) > 6 else _NOTHING


@lru_cache(maxsize=4)
def region_labels(axes: Axes, r23: float) -> list[Label]:
    """For each piece, and for the outside, the longest of its wordings that fits."""
    corner = (0.74, -0.86 if r23 >= 0 else 0.86)
    if axes.x_range[0] == 0:
        corner = (0.86, 0.92) if r23 < 0.6 else (0.8, 0.1)
    outside = Piece(m.IMPOSSIBLE, np.array(corner))
    shown = [piece for piece in pieces(r23) if piece.middle.min() > axes.x_range[0]]
    offers = [(piece, *wording) for piece in (*shown, outside) for wording in _wordings(piece)]
    middles = np.array([piece.middle for piece, _, _ in offers])
    sizes = np.array([_size(lines)[:: -1 if upright else 1] for _, lines, upright in offers])
    halves = 0.47 * sizes / (axes.width, axes.height) * np.ptp(axes.x_range)
    corners = middles + halves * np.array([(1, 1), (1, -1), (-1, 1), (-1, -1)])[:, None]
    found = m.classify_triples(corners[..., 0], corners[..., 1], r23)
    fits = (found == [piece.region for piece, _, _ in offers]).all(axis=0)
    # Whole places spare the browser from setting the text anew for a move that nobody could see.
    x, y = axes.x(middles[:, 0]).round().tolist(), axes.y(middles[:, 1]).round().tolist()
    labels, last = [], None
    for i in np.flatnonzero(fits).tolist():
        piece, lines, upright = offers[i]
        if piece is not last:
            rows = [y[i] + _LEADING * (row - (len(lines) - 1) / 2) for row in range(len(lines))]
            texts = Texts(x[i], rows, lines, size=_TYPE, halo=True, upright=upright)
            labels.append(Label(texts, (x[i], y[i]), tuple(sizes[i].tolist())))
        last = piece
    return labels


def _size(lines: list[str]) -> Point:
    return max(text_width(line, _TYPE) for line in lines), _LEADING * len(lines) - 4


def _wordings(piece: Piece) -> list[tuple[list[str], bool]]:
    """Lines of text, and whether they run upwards."""
    if piece.region != m.HEYWOOD:
        return [(lines, False) for lines in _WORDINGS[piece.region]]
    excess = f"{square_symbol(piece.item)} > 1"
    return [(["Heywood", excess], False), ([excess], False), ([excess], True)]
