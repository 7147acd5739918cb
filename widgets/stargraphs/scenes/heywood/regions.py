"""The regions of the plane of x = r₁₂ and y = r₁₃, for a fixed c = r₂₃ > 0.

Correlation matrices fill the ellipse x² + y² − 2cxy < 1 − c², whose rim is (cos t, cos(t − φ))
with c = cos φ. A loading is 1 on the hyperbola xy = c for item 1, on the line y = cx for item 2
and on the line x = cy for item 3. These meet the rim at t = 0 and t = φ. The loadings are not
real where xy < 0.

Reversing item 1 turns the picture half a turn, and reversing item 3 mirrors it, which gives the
opposite quarter and the case c < 0.
"""

from typing import NamedTuple

import numpy as np

from ...arrays import Floats
from ...fitting.moments import HEYWOOD, NOT_REAL, PROPER
from ...models.matrices import TOLERANCE

_ORIGIN = np.zeros((1, 2))
_QUARTER = np.pi / 2


class Piece(NamedTuple):
    """A point well inside a part of a region. In a Heywood part, ``item`` has λ² > 1."""

    region: int
    middle: Floats
    item: int = -1


def rim(r23: float, t: Floats) -> Floats:
    """Points of the ellipse on which the determinant is zero, anticlockwise as t grows."""
    return np.column_stack([np.cos(t), np.cos(t - np.arccos(r23))])


def possible(r23: float, is_quarter: bool) -> Floats:
    """The anticlockwise outline of the ellipse, or of its part in which x and y are positive."""
    if not is_quarter:
        return rim(r23, np.linspace(0, 4 * _QUARTER, 97))
    arc = rim(r23, np.linspace(np.arccos(r23) - _QUARTER, _QUARTER, 49))
    return np.vstack([_ORIGIN, arc, _ORIGIN])


def mirrors(r23: float, is_quarter: bool) -> list[Floats]:
    """The signs of x and y in the quarters on show that hold the real loadings."""
    if not TOLERANCE < abs(r23) < 1 - TOLERANCE:
        return []
    first = np.array([1, np.sign(r23)])
    return [signs for signs in (first, -first) if not is_quarter or signs.min() > 0]


def borders(r23: float) -> list[Floats]:
    """For each item, the line of the first quarter on which its loading is 1."""
    c = abs(r23)
    x = c ** np.linspace(1, 0, 41)
    return [np.column_stack([x, c / x]), np.array([(0, 0), (1, c)]), np.array([(0, 0), (c, 1)])]


def proper(r23: float) -> Floats:
    """The outline of the proper stars in the first quarter, which the three borders make."""
    return np.vstack([_ORIGIN, borders(r23)[0]])


def pieces(r23: float) -> list[Piece]:
    """One for each part into which the borders and the axes divide the ellipse.

    >>> len(pieces(0.3)), len(pieces(0.0)), len(pieces(1.0))
    (10, 4, 0)
    """
    c = abs(r23)
    if c > 1 - TOLERANCE:
        return []
    phi = float(np.arccos(c))
    # The middles of the arcs of the rim that close the wedges.
    unreal, flat, second, third = rim(c, (phi + _QUARTER * np.array([2, 0, -1, 1])) / 2)
    half = [Piece(NOT_REAL, 0.68 * unreal)]
    if c <= TOLERANCE:
        half.append(Piece(NOT_REAL, 0.68 * flat))
    else:
        half += [
            Piece(PROPER, np.full(2, 0.68 * np.sqrt(c))),
            Piece(HEYWOOD, (np.sqrt(c) + flat) / 2, 0),
            Piece(HEYWOOD, 0.7 * second, 1),
            Piece(HEYWOOD, 0.7 * third, 2),
        ]
    mirror = np.array([1, -1 if r23 < 0 else 1])
    return [
        Piece(region, middle * signs, item)
        for signs in (mirror, -mirror)
        for region, middle, item in half
    ]


def hatching(x: float, y: float, width: float, height: float, spacing: float = 7.0) -> Floats:
    """x1, y1, x2, y2 of the strokes that fill a rectangle along the lines x + y = constant.

    >>> hatching(0, 0, 10, 10, spacing=20).T.tolist()
    [[0.0, 5.0, 5.0, 0.0]]
    """
    sums = np.arange(spacing / 4, width + height, spacing)
    left, right = np.maximum(sums - height, 0), np.minimum(sums, width)
    return np.array([x + left, y + sums - left, x + right, y + sums - right])
