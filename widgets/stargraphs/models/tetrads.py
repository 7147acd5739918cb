"""Tetrads: the trace that a single source leaves in a correlation matrix.

Four items can be split into two pairs in three ways. If one source generated them, the product
of the two correlations is the same for each split, because each is λ_i λ_j λ_h λ_k. A tetrad is
the difference between two such products.

Vanishing tetrads are necessary for a star but not sufficient: the loadings that they determine
must also be real and smaller than 1 in size. `rank_one_loadings` asks for both.

Reference: Wermuth and Marchetti, *Star graphs and tetrad correlation matrices*, Definition 2
and Proposition 1.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, as_number
from ..errors import InputError
from .matrices import TOLERANCE, as_indices, as_symmetric, labels_of, standardise


class Tetrad(NamedTuple):
    """The determinant ρih ρjk − ρik ρjh of the block with rows i, j and columns h, k."""

    rows: tuple[int, int]
    columns: tuple[int, int]
    products: tuple[float, float]

    @property
    def difference(self) -> float:
        """Zero if one source generated the four items."""
        return self.products[0] - self.products[1]


def tetrad(matrix: ArrayLike, i: int | str, j: int | str, h: int | str, k: int | str) -> Tetrad:
    """The tetrad with rows i, j and columns h, k, for four distinct items.

    >>> from stargraphs import Star
    >>> found = tetrad(Star([0.9, 0.8, 0.7, 0.6]).correlation, 0, 1, 2, 3)
    >>> [round(product, 4) for product in found.products]
    [0.3024, 0.3024]
    """
    symmetric = as_symmetric(matrix)
    return _tetrad(symmetric, *as_indices([i, j, h, k], len(symmetric), labels_of(matrix)))


def tetrads(matrix: ArrayLike) -> Iterator[Tetrad]:
    """Every tetrad, three for each set of four items, made one at a time as they are asked for.

    >>> len(list(tetrads(np.eye(5))))
    15
    """
    symmetric = as_symmetric(matrix)
    return (
        _tetrad(symmetric, *split)
        for a, b, c, d in combinations(range(len(symmetric)), 4)
        for split in ((a, b, c, d), (a, c, b, d), (a, d, b, c))
    )


def is_tetrad_matrix(matrix: ArrayLike, tolerance: float = TOLERANCE) -> bool:
    """Whether all tetrads of a correlation, covariance or concentration matrix vanish.

    It is enough to check those that hold the strongest pair, since they imply the rest.
    ``tolerance`` is the error allowed in a correlation: about 0.02 for a matrix printed with
    two decimals. With fewer than four items there is no tetrad to fail.

    >>> from stargraphs import Star
    >>> star = Star([0.9, -0.8, 0.7, 0.0, 0.5])
    >>> is_tetrad_matrix(star.correlation), is_tetrad_matrix(star.concentration)
    (True, True)
    """
    links, tolerance = _off_diagonal(matrix), _as_tolerance(tolerance)
    i, j = _strongest_pair(links)
    rest = np.delete(np.arange(len(links)), [i, j])
    across = np.outer(links[i, rest], links[j, rest])
    np.fill_diagonal(across, 0)
    differences = np.append(links[i, j] * links[np.ix_(rest, rest)] - across, across - across.T)
    return bool((np.abs(differences) <= tolerance * abs(links[i, j])).all())


def rank_one_loadings(matrix: ArrayLike, tolerance: float = TOLERANCE) -> Floats | None:
    """Loadings λ for which P − Δ = λλᵀ with Δ positive and diagonal, or None if there are none.

    This is the rank-one condition of Proposition 1, for loadings of any sign. λ and −λ give the
    same matrix; the one with a positive sum is returned. If only two items are correlated, many
    loadings fit, and those of equal size are returned.

    >>> rank_one_loadings([[1, 0.72, 0.63], [0.72, 1, 0.56], [0.63, 0.56, 1]]).round(2).tolist()
    [0.9, 0.8, 0.7]
    >>> print(rank_one_loadings([[1, 0.6, 0.5], [0.6, 1, 0.1], [0.5, 0.1, 1]]))  # a Heywood case
    None
    """
    links, tolerance = _off_diagonal(matrix), _as_tolerance(tolerance)
    i, j = _strongest_pair(links)
    if abs(links[i, j]) <= tolerance:
        return np.zeros(len(links))
    k = int(np.argmax(np.abs(links[i] * links[j])))
    has_third = min(abs(links[i, k]), abs(links[j, k])) > TOLERANCE
    square = links[i, j] * links[i, k] / links[j, k] if has_third else abs(links[i, j])
    if square <= 0:
        return None
    loadings: Floats = links[i] / np.sqrt(square)
    loadings[i] = np.sqrt(square)
    misfit = links - np.outer(loadings, loadings)
    np.fill_diagonal(misfit, 0)
    if np.abs(misfit).max() > tolerance or np.abs(loadings).max() >= 1 - TOLERANCE:
        return None
    return loadings if loadings.sum() >= 0 else 0.0 - loadings


def _as_tolerance(tolerance: float) -> float:
    if as_number(tolerance, "The tolerance") < 0:
        raise InputError(f"The tolerance must not be negative, but it is {tolerance:g}.")
    return tolerance


def _tetrad(matrix: Floats, i: int, j: int, h: int, k: int) -> Tetrad:
    products = float(matrix[i, h] * matrix[j, k]), float(matrix[i, k] * matrix[j, h])
    return Tetrad((i, j), (h, k), products)


def _off_diagonal(matrix: ArrayLike) -> Floats:
    links = standardise(as_symmetric(matrix))
    np.fill_diagonal(links, 0)
    return links


def _strongest_pair(links: Floats) -> tuple[int, int]:
    return divmod(int(np.argmax(np.abs(links))), len(links))
