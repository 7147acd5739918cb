"""The geometry of edges. Each is a quadratic Bézier curve: its start, control point and end."""

import numpy as np

from ..arrays import Floats
from .captions import Box


def bends(points: Floats, obstacles: Floats, clearance: float, box: Box) -> Floats:
    """For each pair of points, how far its edge must bend to pass the obstacles that lie between.

    It takes the nearer side of an obstacle, unless that would lead out of the box.

    >>> row = np.array([(10.0, 50.0), (60.0, 50.0), (110.0, 50.0)])
    >>> bends(row, row, 18, Box(0, 0, 120, 60))[0].tolist()
    [0.0, 0.0, -20.0]
    >>> bends(row, row, 18, Box())[0].tolist()
    [0.0, 0.0, 20.0]
    """
    starts = points @ (1, 1j)
    chords = starts - starts[:, None] + 1e-9
    # Seen from a chord that runs from 0 to 1, with the axes: start, end, obstacle.
    seen = (obstacles @ (1, 1j) - starts[:, None])[:, None] * (1 / chords)[..., None]
    aside = seen.imag * np.abs(chords)[..., None]
    i, k, _ = between = ((np.abs(seen.real - 0.5) < 0.48) & (np.abs(aside) < clearance)).nonzero()
    share, aside = seen.real[between], aside[between]
    bulge, side = np.maximum(4 * share * (1 - share), 0.5), np.where(aside > 1e-6, -1, 1)
    near, far = ((aside + way * (clearance + 2)) / bulge for way in (side, -side))
    tops = starts[i] + chords[i, k] * (0.5 + 1j * near / np.abs(chords[i, k]))
    tops -= complex(box.left + box.width / 2, box.top + box.height / 2)
    is_within = (np.abs(tops.real) < box.width / 2 - 4) & (np.abs(tops.imag) < box.height / 2 - 4)
    needed = np.where(is_within, near, far)
    worst_last = np.argsort(np.abs(needed), kind="stable")
    found = np.zeros(chords.shape)
    found[i[worst_last], k[worst_last]] = needed[worst_last]
    upper: Floats = np.triu(found, 1)
    return upper - upper.T


def along(curves: Floats, t: float) -> Floats:
    """x and y of the points that lie the share t of the way along some curves."""
    points: Floats = bezier(t) @ curves
    return points.T


def bezier(shares: float | Floats) -> Floats:
    """The weights of a curve's three points at some shares of its way."""
    return np.array([(1 - shares) ** 2, 2 * shares * (1 - shares), shares**2])


def unit(vectors: Floats) -> Floats:
    lengths: Floats = np.maximum(np.hypot(*vectors.T), 1e-9)
    return vectors / lengths[:, None]
