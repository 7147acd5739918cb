"""Correlation matrices of many Gaussian samples, drawn without drawing the respondents."""

from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Seed, as_count, generator
from ..errors import InputError
from ..models.matrices import as_covariance, standardise
from .star_fit import MOST_STACKED_VALUES


def sample_correlations(
    correlation: ArrayLike, n: int, count: int = 1000, seed: Seed = 0
) -> Floats:
    """The correlation matrices of ``count`` samples of n, by Bartlett's decomposition.

    The time does not depend on n. With one seed, the samples move smoothly with the matrix and n.

    >>> sample_correlations([[1, 0.5], [0.5, 1]], n=50).shape
    (1000, 2, 2)
    """
    root = np.linalg.cholesky(as_covariance(correlation))
    factors = root @ bartlett_factors(len(root), n, count, seed)
    return standardise(factors @ np.ascontiguousarray(factors.mT))


def bartlett_factors(size: int, n: int, count: int, seed: Seed) -> Floats:
    """Triangles T, such that T Tᵀ holds the sums of squares and products of independent items."""
    if not isinstance(n, Integral) or n <= size:
        raise InputError(f"n must be a whole number above the number of items, {size}, not {n!r}.")
    count = as_count(count, "count", 1, MOST_STACKED_VALUES // size**2)
    rng = generator(seed)
    below, diagonal = np.tril_indices(size, -1), np.arange(size)
    factors = np.zeros((count, size, size))
    factors[:, below[0], below[1]] = rng.standard_normal((count, len(below[0])))
    factors[:, diagonal, diagonal] = np.sqrt(_chi_squares(n - 1.0 - diagonal, count, rng))
    return factors


def _chi_squares(df: Floats, count: int, rng: np.random.Generator) -> Floats:
    """Exact χ² draws that move smoothly with df: one round of Marsaglia and Tsang's (2000) method.

    In numpy's own sampler each rejection shifts all later draws. Here it affects only its own.
    """
    z, u = rng.standard_normal((count, len(df))), rng.random((count, len(df)))
    d = df / 2 - 1 / 3
    root = np.maximum(1 + z / np.sqrt(9 * d), 1e-30)
    v = root * root * root
    rejected = (u >= np.exp(z * z / 2 + d * (1 - v + np.log(v)))) | (df < 2)
    draws: Floats = 2 * d * v
    draws[rejected] = rng.chisquare(df[rejected.nonzero()[1]])
    return draws
