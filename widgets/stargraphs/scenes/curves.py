"""The geometry of edges. Each is a quadratic Bézier curve: its start, control point and end."""

import numpy as np

from ..arrays import Floats
from .captions import Box

_LADDER = np.linspace(-3.5, 3.5, 15)
"""Bends that are worth a try, in clearances."""


def bends(points: Floats, obstacles: Floats, clearance: float, box: Box) -> Floats:
    """For each pair of points, how far its edge must bend to pass the obstacles that lie between.

    It takes the nearer side of the obstacle that is most in its way, unless that would lead out
    of the box or into another obstacle.

    >>> row = np.array([(10.0, 50.0), (60.0, 50.0), (110.0, 50.0)])
    >>> bends(row, row, 18, Box(0, 0, 120, 60))[0].tolist()
    [0.0, 0.0, -20.0]
    >>> bends(row, row, 18, Box())[0].tolist()
    [0.0, 0.0, 20.0]
    >>> float(bends(row, np.vstack([row, (60, 75)]), 18, Box())[0, 2])
    -20.0
    """
    i, k = np.nonzero(np.less.outer(*[np.arange(len(points))] * 2))
    starts = points[i] @ (1, 1j)
    chords = points[k] @ (1, 1j) - starts + 1e-9
    # Seen from a chord that runs from 0 to 1: a row for each chord, a column for each obstacle.
    seen = (obstacles @ (1, 1j) - starts[:, None]) * (1 / chords)[:, None]
    aside = np.where(np.abs(seen.real - 0.5) < 0.48, seen.imag * np.abs(chords)[:, None], 1e6)
    blocked = (np.abs(aside) < clearance).any(axis=1)
    found = np.zeros((len(points),) * 2)
    if blocked.any():
        share, aside, chords = seen.real[blocked], aside[blocked], chords[blocked, None]
        tried = _tried(aside, 4 * share * (1 - share), clearance)
        tops = starts[blocked, None] + chords * (0.5 + 1j * tried / np.abs(chords))
        tops -= complex(box.left + box.width / 2, box.top + box.height / 2)
        is_out = (np.abs(tops.real) > box.width / 2 - 4) | (np.abs(tops.imag) > box.height / 2 - 4)
        gaps = np.abs(aside[:, None] - tried[..., None] * (4 * share * (1 - share))[:, None])
        costs = np.maximum(0.85 - gaps.min(axis=2) / clearance, 0) + is_out
        costs[:, 1] += 0.01
        costs[:, 2:] += 0.02 + 0.05 * np.abs(_LADDER)
        found[i[blocked], k[blocked]] = tried[np.arange(len(tried)), costs.argmin(axis=1)]
    return found - found.T


def _tried(aside: Floats, bulge: Floats, clearance: float) -> Floats:
    """The bends that pass the worst obstacle on its near side and on its far side, then others."""
    bulge, side = np.maximum(bulge, 0.5), np.where(aside > 1e-6, -1, 1)
    near, far = ((aside + way * (clearance + 2)) / bulge for way in (side, -side))
    rows = np.arange(len(aside))
    worst = (np.abs(near) * (np.abs(aside) < clearance)).argmax(axis=1)
    others = np.tile(clearance * _LADDER, (len(rows), 1))
    return np.column_stack([near[rows, worst], far[rows, worst], others])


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
