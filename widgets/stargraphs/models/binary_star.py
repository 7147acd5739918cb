"""The binary star: a binary source L, and binary items that are independent given L.

By equation (11), π_AB = π_AL π_L⁻¹ π_LB for any two items. Taking determinants gives
ρ₁₂ = ρ₁L ρ₂L, so the correlations have the tetrad form exactly: Proposition 2. The log-linear
parameters have it, equation (7), only as an approximation for weak dependences.

>>> star = BinaryStar(0.5, [0.05, 0.15, 0.25, 0.35], [0.95, 0.85, 0.75, 0.65])
>>> star.loadings.round(2).tolist()
[0.9, 0.7, 0.5, 0.3]
>>> r, alpha = star.correlation, star.interactions
>>> (r[0, 2:] / r[1, 2:]).round(3).tolist(), (alpha[0, 2:] / alpha[1, 2:]).round(3).tolist()
([1.286, 1.286], [2.916, 2.613])

Reference: Wermuth and Marchetti, *Star graphs and tetrad correlation matrices*, section 4.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Seed, as_floats, frozen, generator
from ..errors import InputError
from .binary_pairs import BinaryPair, phi_from_gap
from .binary_tables import BinaryTable, all_patterns
from .matrices import as_indices, partial_correlations
from .star import MAX_ITEMS, implied_correlation, sample_size


@dataclass(frozen=True, init=False, eq=False)
class BinaryStar:
    """P(L = 1), and each item's probability of "yes" when L is 0 (``low``) and 1 (``high``)."""

    p_source: float
    low: Floats
    high: Floats

    def __init__(self, p_source: float, low: ArrayLike, high: ArrayLike) -> None:
        share = as_floats(p_source, "P(L = 1)")
        if share.ndim or not 0 < share < 1:
            raise InputError(f"P(L = 1) lies strictly between 0 and 1, so it cannot be {share}.")
        low, high = (as_floats(each, "The probabilities") for each in (low, high))
        if low.ndim != 1 or low.shape != high.shape or not 1 <= len(low) <= MAX_ITEMS:
            raise InputError(
                f"Give two lists of probabilities, of one length, for 1 to {MAX_ITEMS:,} items."
            )
        yes = np.array([low, high])
        for i, (p, q) in enumerate(yes.T.tolist(), start=1):
            if not (0 <= p <= 1 and 0 <= q <= 1):
                raise InputError(f"Item {i} has {p:g} and {q:g}: probabilities lie from 0 to 1.")
            if p + q in (0, 2):
                raise InputError(f"Item {i} is always {p:g}, so it has no correlations.")
        object.__setattr__(self, "p_source", float(share))
        object.__setattr__(self, "low", frozen(yes[0]))
        object.__setattr__(self, "high", frozen(yes[1]))

    def __len__(self) -> int:
        return len(self.low)

    def __repr__(self) -> str:
        return f"BinaryStar({self.p_source}, {self.low.tolist()}, {self.high.tolist()})"

    @cached_property
    def margins(self) -> Floats:
        """Each item's probability of "yes"."""
        return frozen(self.low + self.p_source * (self.high - self.low))

    @cached_property
    def loadings(self) -> Floats:
        """ρiL, phi of each item with L: (high − low) × sd(L) / sd(item)."""
        return frozen(phi_from_gap(self.high - self.low, self.p_source, self.margins))

    @cached_property
    def correlation(self) -> Floats:
        """ρij = ρiL ρjL, by Proposition 2. It needs no table, so Q may be large."""
        return frozen(implied_correlation(self.loadings))

    @cached_property
    def partial_correlation(self) -> Floats:
        """Equation (6) applied to the correlations."""
        return frozen(partial_correlations(self.correlation))

    def with_source(self, item: int) -> BinaryPair:
        """π_AL, the table of one item (rows) and L (columns)."""
        (i,) = as_indices([item], len(self))
        yes = np.array([self.low[i], self.high[i]])
        return BinaryPair(np.array([1 - yes, yes]) * [1 - self.p_source, self.p_source])

    def pair(self, a: int, b: int) -> BinaryPair:
        """π_AB = π_AL π_L⁻¹ π_LB, equation (11)."""
        first, second = (self.with_source(i).table for i in as_indices([a, b], len(self)))
        return BinaryPair(first / [1 - self.p_source, self.p_source] @ second.T)

    @cached_property
    def joint(self) -> Floats:
        """P(pattern, L) by equation (2): a row for each pattern, a column for each level of L."""
        patterns = all_patterns(len(self))
        given = [np.where(patterns, yes, 1 - yes).prod(axis=1) for yes in (self.low, self.high)]
        return frozen(np.column_stack([given[0] * (1 - self.p_source), given[1] * self.p_source]))

    @cached_property
    def table(self) -> BinaryTable:
        """The distribution of the items, with L summed out."""
        return BinaryTable(self.joint.sum(axis=1))

    @cached_property
    def interactions(self) -> Floats:
        """The two-factor log-linear parameters αij of equation (7), with a zero diagonal."""
        bits = 1 << np.arange(len(self))
        terms: Floats = self.table.log_linear.ravel(order="F")[bits[:, None] | bits]
        np.fill_diagonal(terms, 0)
        return frozen(terms)

    def sample(self, n: int, seed: Seed = None) -> Floats:
        """n respondents by Q items, coded 0 and 1."""
        n = sample_size(n, len(self))
        rng = generator(seed)
        yes = np.where(rng.random((n, 1)) < self.p_source, self.high, self.low)
        return (rng.random(yes.shape) < yes).astype(float)
