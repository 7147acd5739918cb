"""Two binary variables: a 2 × 2 table, and the measures of its dependence.

>>> pair = BinaryPair([[40, 10], [20, 30]])
>>> round(pair.phi, 3), pair.odds_ratio
(0.408, 6.0)

Reference: Wermuth and Marchetti, *Star graphs and tetrad correlation matrices*, section 4.
"""

from dataclasses import dataclass
from functools import cached_property
from math import inf, nan, sqrt

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, as_floats, as_number, frozen
from ..errors import InputError
from .tetrachoric import tetrachorics


def as_cells(values: ArrayLike) -> Floats:
    """A new array of counts or probabilities: none negative, and not all zero."""
    cells = as_floats(values, "The table")
    if (cells < 0).any() or not cells.any():
        raise InputError("A table holds counts or probabilities: none negative, and not all zero.")
    return cells


def ratio(numerator: float, denominator: float) -> float:
    """The quotient of two numbers that may be zero: infinite for x/0, and nan for 0/0."""
    return float(numerator / denominator) if denominator else inf if numerator else nan


def relative_risk(table: Floats) -> float:
    """P(A = 1 | B = 1) / P(A = 1 | B = 0), where ``table[a, b]`` counts A = a and B = b."""
    (n00, n01), (n10, n11) = table
    return ratio(n11 * (n00 + n10), n10 * (n01 + n11))


@dataclass(frozen=True, init=False, eq=False)
class BinaryPair:
    """Counts or probabilities of A (rows) and B (columns): ``table[a, b]``, level 0 first.

    A cell may be zero, and is then listed in ``zero_cells``; nothing is added to it.
    """

    table: Floats

    def __init__(self, table: ArrayLike) -> None:
        cells = as_cells(table)
        if cells.shape != (2, 2):
            raise InputError(f"The table must be 2 × 2, but its shape is {cells.shape}.")
        for name, margin in (("A", cells.sum(axis=1)), ("B", cells.sum(axis=0))):
            if not margin.all():
                raise InputError(f"{name} is always {margin.argmax()}, so it depends on nothing.")
        object.__setattr__(self, "table", frozen(cells))

    def __repr__(self) -> str:
        return f"BinaryPair({self.table.tolist()})"

    @classmethod
    def from_phi(cls, p_a: float, p_b: float, phi: float) -> BinaryPair:
        """The probabilities with these P(A = 1), P(B = 1) and correlation, by equation (9).

        >>> BinaryPair.from_phi(0.5, 0.5, 0.6).table.round(2).tolist()
        [[0.4, 0.1], [0.1, 0.4]]
        """
        lowest, highest = phi_bounds(p_a, p_b)
        if not lowest - 1e-12 <= as_number(phi, "Phi") <= highest + 1e-12:
            raise InputError(
                f"With margins {p_a:g} and {p_b:g}, phi lies between {lowest:.3f} and "
                f"{highest:.3f}, so it cannot be {phi:g}."
            )
        both = p_a * p_b + phi * sqrt(p_a * (1 - p_a) * p_b * (1 - p_b))
        cells = np.array([[1 - p_a - p_b + both, p_b - both], [p_a - both, both]])
        return cls(np.where(cells < 1e-14, 0, cells))

    @cached_property
    def probabilities(self) -> Floats:
        """π_AB: the table divided by its total."""
        return frozen(self.table / float(self.table.sum()))

    @property
    def margins(self) -> tuple[float, float]:
        """P(A = 1) and P(B = 1)."""
        return float(self.probabilities[1].sum()), float(self.probabilities[:, 1].sum())

    @property
    def zero_cells(self) -> tuple[tuple[int, int], ...]:
        """The levels (a, b) that never occur together."""
        return tuple((a, b) for a, b in np.argwhere(self.table == 0).tolist())

    @property
    def kappa(self) -> float:
        """κ, the product of the two standard deviations."""
        p = self.probabilities
        return sqrt(p.sum(axis=0).prod() * p.sum(axis=1).prod())

    @property
    def phi(self) -> float:
        """The correlation as a cross-product difference, (π₀₀π₁₁ − π₁₀π₀₁)/κ: equation (8)."""
        (p00, p01), (p10, p11) = self.probabilities.tolist()
        return float(p00 * p11 - p10 * p01) / self.kappa

    @property
    def phi_from_covariance(self) -> float:
        """The same as covariance over standard deviations, (π₁₁ − π₁₊π₊₁)/κ: equation (9)."""
        p_a, p_b = self.margins
        return (float(self.probabilities[1, 1]) - p_a * p_b) / self.kappa

    @property
    def phi_from_determinant(self) -> float:
        """The same as det(π_A^(−1/2) π_AB π_B^(−1/2)): equation (10)."""
        p = self.probabilities
        return float(np.linalg.det(p / np.sqrt(np.outer(p.sum(axis=1), p.sum(axis=0)))))

    @property
    def phi_bounds(self) -> tuple[float, float]:
        """The least and the greatest phi of any table with these margins."""
        return phi_bounds(*self.margins)

    @property
    def odds_ratio(self) -> float:
        """The cross-product ratio π₀₀π₁₁ / (π₁₀π₀₁): 0 or infinite if a cell is zero."""
        (n00, n01), (n10, n11) = self.table.tolist()
        return ratio(n00 * n11, n10 * n01)

    @property
    def relative_risk(self) -> float:
        """P(A = 1 | B = 1) / P(A = 1 | B = 0)."""
        return relative_risk(self.table)

    @cached_property
    def tetrachoric(self) -> float:
        """The correlation of two Gaussian variables that, each cut in two, give this table.

        There is no continuity correction, so a zero cell gives ±1.

        >>> round(BinaryPair([[2, 1], [1, 2]]).tetrachoric, 6)
        0.5
        """
        return float(tetrachorics(self.table)[0])

    def rescaled(self, rows: ArrayLike = (1, 1), columns: ArrayLike = (1, 1)) -> BinaryPair:
        """Each row and column times a positive factor. The odds ratio stays, but phi does not.

        >>> BinaryPair([[40, 10], [20, 30]]).rescaled(rows=(1, 10)).odds_ratio
        6.0
        """
        factors = [as_floats(each, "The factors") for each in (rows, columns)]
        if any(each.shape != (2,) or each.min() <= 0 for each in factors):
            raise InputError("Give two positive factors, one for each level.")
        return BinaryPair(self.table * np.outer(factors[0], factors[1]))


def phi_from_gap(gap: ArrayLike, p_b: ArrayLike, p_a: ArrayLike) -> Floats:
    """Phi from the regression of A on B: (P(A = 1 | B = 1) − P(A = 1 | B = 0)) × sd(B) / sd(A).

    >>> float(phi_from_gap(0.6, 0.5, 0.5))
    0.6
    """
    a, b = np.asarray(p_a), np.asarray(p_b)
    return np.asarray(np.clip(gap * np.sqrt(b * (1 - b) / (a * (1 - a))), -1, 1))


def phi_bounds(p_a: float, p_b: float) -> tuple[float, float]:
    """The least and greatest correlation of binary variables with these P(A = 1) and P(B = 1).

    Each is reached when a cell is zero. Only equal margins allow a correlation of 1.

    >>> [round(bound, 3) for bound in phi_bounds(0.5, 0.1)]
    [-0.333, 0.333]
    """
    p_a, p_b = as_number(p_a, "A margin"), as_number(p_b, "A margin")
    if not (0 < p_a < 1 and 0 < p_b < 1):
        raise InputError(f"A margin lies strictly between 0 and 1, unlike {p_a:g} or {p_b:g}.")
    odds_a, odds_b = p_a / (1 - p_a), p_b / (1 - p_b)
    product, quotient = odds_a * odds_b, odds_a / odds_b
    return -sqrt(min(product, 1 / product)), sqrt(min(quotient, 1 / quotient))
