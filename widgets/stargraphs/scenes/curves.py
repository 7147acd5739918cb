"""The geometry of edges. Each is a quadratic Bézier curve: its start, control point and end."""

import numpy as np

from ..arrays import Floats


def bends(points: Floats, obstacles: Floats, clearance: float) -> Floats:
    """For each pair of points, how far its edge must bend to pass the obstacles that lie between.

    >>> row = np.array([(0.0, 0.0), (50.0, 0.0), (100.0, 0.0)])
    >>> bends(row, row, clearance=18)[0].tolist()
    [0.0, 0.0, 20.0]
    """
    starts = points @ (1, 1j)
    chords = starts - starts[:, None] + 1e-9
    # Seen from a chord that runs from 0 to 1, with the axes: start, end, obstacle.
    seen = (obstacles @ (1, 1j) - starts[:, None])[:, None] * (1 / chords)[..., None]
    aside = seen.imag * np.abs(chords)[..., None]
    i, k, _ = between = ((np.abs(seen.real - 0.5) < 0.48) & (np.abs(aside) < clearance)).nonzero()
    share, aside = seen.real[between], aside[between]
    needed = (clearance + 2 - np.abs(aside)) / np.maximum(4 * share * (1 - share), 0.5)
    worst_last = np.argsort(needed, kind="stable")
    found = np.zeros(chords.shape)
    found[i[worst_last], k[worst_last]] = np.where(aside > 1e-6, -needed, needed)[worst_last]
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
