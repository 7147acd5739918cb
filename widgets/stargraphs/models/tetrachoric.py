"""The correlation of two Gaussian variables that, each cut in two, give a 2 × 2 table.

With cuts h and k it is sin θ, where θ solves

    π₁₁ − π₁₊π₊₁ = 1/(2π) ∫₀^θ exp(−(h² + k² − 2hk sin t) / (2 cos² t)) dt.
"""

from functools import cache
from math import pi
from statistics import NormalDist

import numpy as np

from ..arrays import Floats

BLOCK = 256


def tetrachorics(tables: Floats) -> Floats:
    """For m tables, m × 2 × 2. There is no continuity correction, so a zero cell gives ±1.

    >>> tetrachorics(np.array([[[2, 1], [1, 2]], [[0, 1], [1, 2]]])).round(6).tolist()
    [0.5, -1.0]
    """
    cells = tables.reshape(-1, 4)
    p00, p01, p10, p11 = cells.T / cells.sum(axis=1)
    covariance = p00 * p11 - p10 * p01
    found: Floats = np.sign(covariance)
    full = np.flatnonzero(cells.all(axis=1))
    margins = np.array([p10 + p11, p01 + p11]).clip(1e-300, 1 - 1e-16)
    for rows in (full[start : start + BLOCK] for start in range(0, len(full), BLOCK)):
        h, k = (np.array(list(map(NormalDist().inv_cdf, p.tolist()))) for p in margins[:, rows])
        found[rows] = np.sin(_angles(h[:, None], k[:, None], 2 * pi * covariance[rows]))
    return found


def _angles(h: Floats, k: Floats, target: Floats) -> Floats:
    """θ by Newton's method, with a bisection wherever a step would leave the bracket."""
    nodes, weights = _quadrature()
    product, squares = h * k, (h * h + k * k) / 2
    exponent: Floats = np.minimum(squares[:, 0], 300)
    angle: Floats = (target * np.exp(exponent)).clip(-1.2, 1.2)
    low, high = np.full((2, len(angle)), [[-pi / 2], [pi / 2]])
    for _ in range(100):
        sine = np.sin(angle[:, None] * nodes)
        density = np.exp((product * sine - squares) / np.maximum(1 - sine * sine, 1e-300))
        excess = angle * (density @ weights) - target
        low, high = np.where(excess > 0, (low, angle), (angle, high))
        step = excess / np.maximum(density[:, -1], 1e-300)
        moving = np.minimum(np.abs(step), high - low) > 1e-12
        if not moving.any():
            break
        following = angle - step
        inside = (low < following) & (following < high)
        angle = np.where(moving, np.where(inside, following, (low + high) / 2), angle)
    return angle


@cache
def _quadrature() -> tuple[Floats, Floats]:
    """Gauss–Legendre nodes and weights on (0, 1), and the end point with no weight."""
    nodes, weights = np.polynomial.legendre.leggauss(96)
    return np.append((nodes + 1) / 2, 1), np.append(weights / 2, 0)
