"""Tests of single tetrads, which show where a star fails.

The standard error of τ = rᵢₕ rⱼₖ − rᵢₖ rⱼₕ comes from the delta method: with Gaussian moments for a
matrix, and with the respondents' own fourth moments where their answers are known.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints, frozen
from ..data import Data, DataLike, as_data
from ..errors import InputError
from ..models.tetrads import tetrads
from .robust import standard_scores
from .significance import StarTest, star_test
from .star_fit import fit_star
from .tables import Result, Table
from .tails import normal_tail

MOST_ITEMS_FOR_TETRADS = 12


def tetrad_positions(size: int) -> Ints:
    """The items i, j, h, k of every tetrad, as four rows. None beyond the limit of 12 items."""
    listed = tetrads(np.eye(size)) if size <= MOST_ITEMS_FOR_TETRADS else ()
    return np.array([each.rows + each.columns for each in listed], np.intp).reshape(-1, 4).T


def tetrad_differences(r: Floats, positions: Ints) -> Floats:
    """rᵢₕ rⱼₖ − rᵢₖ rⱼₕ for a matrix or a stack."""
    i, j, h, k = positions
    return np.asarray(r[..., i, h] * r[..., j, k] - r[..., i, k] * r[..., j, h])


def tetrad_labels(items: tuple[str, ...], positions: Ints) -> list[str]:
    """Each tetrad as its two rows and its two columns: "a, b × c, d"."""
    return ["{}, {} × {}, {}".format(*(items[i] for i in each)) for each in positions.T]


def holm(p_values: Floats) -> Floats:
    """P-values adjusted for their number by Holm's method.

    >>> holm(np.array([0.04, 0.01, 0.03])).round(2).tolist()
    [0.06, 0.03, 0.06]
    """
    order = np.argsort(p_values)
    adjusted = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.asarray(np.minimum(adjusted, 1)[np.argsort(order)])


@dataclass(frozen=True, eq=False, repr=False)
class TetradTests(Result):
    """Each tetrad with its standard error, and the test of all together."""

    items: tuple[str, ...]
    positions: Ints
    differences: Floats
    standard_errors: Floats
    overall: StarTest

    @property
    def z(self) -> Floats:
        """Each tetrad over its standard error."""
        return self.differences / np.maximum(self.standard_errors, 1e-12)

    @property
    def p_values(self) -> Floats:
        """Two-sided, for each tetrad on its own."""
        return 2 * normal_tail(np.abs(self.z))

    @property
    def adjusted_p_values(self) -> Floats:
        """Allowing for the number of tetrads."""
        return holm(self.p_values)

    def blocks(self) -> Iterator[str | Table]:
        yield f"All tetrads together: {self.overall}"
        labels, adjusted = tetrad_labels(self.items, self.positions), self.adjusted_p_values
        yield Table.of_columns(
            "Tetrads: the determinant of the correlations in two rows × two columns",
            labels,
            {
                "tetrad": self.differences,
                "standard error": self.standard_errors,
                "z": self.z,
                "p": self.p_values,
                "adjusted p": adjusted,
            },
            [(labels[i], "adjusted p") for i in np.flatnonzero(adjusted < 0.05)],
        )


def tetrad_tests(data: DataLike, n: int | None = None) -> TetradTests:
    """Test each tetrad of 4 to 12 items. For small non-normal samples see ``bootstrap_tetrads``.

    >>> from stargraphs.data import datasets
    >>> tetrad_tests(datasets.depression()).differences.round(3).tolist()
    [-0.026, 0.047, 0.073]
    """
    data = as_data(data, n)
    size = len(data.items)
    if size > MOST_ITEMS_FOR_TETRADS:
        raise InputError(
            f"Tetrads are listed for at most {MOST_ITEMS_FOR_TETRADS} items, not {size}. "
            "Select some, or use check_scale, which tests them all together."
        )
    overall = star_test(fit_star(data))
    positions, r = tetrad_positions(size), data.correlation
    i, j, h, k = positions
    differences = tetrad_differences(r, positions)
    # The gradient by the covariances; the diagonal allows for standardising the items.
    gradient, each = np.zeros((len(i), size, size)), np.arange(len(i))
    for a, b, slope in ((i, h, r[j, k]), (j, k, r[i, h]), (i, k, -r[j, h]), (j, h, -r[i, k])):
        gradient[each, a, b] = slope
    gradient[each, positions, positions] = -differences / 2
    flat = gradient.reshape(len(i), -1)
    variances = ((flat @ _covariance_of_products(data)) * flat).sum(axis=1).clip(0)
    errors = np.sqrt(variances / (data.n or 1))
    return TetradTests(data.items, frozen(positions), frozen(differences), frozen(errors), overall)


def _covariance_of_products(data: Data) -> Floats:
    """cov(xᵢxⱼ, xₕxₖ) of the standardised items, as a matrix Q² × Q²."""
    r = data.correlation
    if data.responses is None:
        gaussian = np.einsum("ih,jk->ijhk", r, r) + np.einsum("ik,jh->ijhk", r, r)
        return np.reshape(gaussian, (r.size, r.size))
    covariance = np.zeros((r.size, r.size))
    for x, shares in standard_scores(data):
        products = (x[:, :, None] * x[:, None, :] - r).reshape(len(x), -1)
        covariance += products.T * shares @ products
    return covariance
