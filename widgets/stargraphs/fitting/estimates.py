"""What follows from fitted loadings: standard errors, the test, fit indices and reliability.

Every formula serves one fit and a stack of fits alike, and is worked out only when asked for.
The conventions are those of lavaan's standardised solution, with χ² = n F.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import cast

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, frozen
from ..models.star import implied_correlation
from .tables import Result
from .tails import chi_square_tail


def unit_variances(loadings: Floats) -> Floats:
    """n times the sampling variances of standardised loadings, by the expected information.

    The parameters are the loadings and the logarithms of the items' standard deviations. A loading
    of 1 is held there, and has no variance: nan. Nor has a loading that is not identified.
    """
    size = loadings.shape[-1]
    identity = np.eye(size)
    implied = implied_correlation(loadings)
    inverse = np.linalg.inv(implied)
    # The derivative of P by λᵢ is eᵢaᵢᵀ + aᵢeᵢᵀ, where aᵢ is λ with its own element zeroed.
    a = loadings[..., None, :] * (1 - identity)
    b = a @ inverse
    own = b * b.mT + (b @ a.mT) * inverse
    mixed = inverse * a + b * identity
    information = own - mixed @ np.linalg.solve(identity + implied * inverse, mixed.mT)
    held = np.abs(loadings) == 1
    information = np.where(held[..., None, :] | held[..., None], identity, information)
    variances = np.linalg.inv(information + 1e-13 * identity).diagonal(axis1=-2, axis2=-1)
    return np.where(held | (variances <= 0) | (variances > 1e9), np.nan, variances)


@dataclass(frozen=True, eq=False, repr=False)
class Estimates[Value: (float, Floats)](Result):
    """Fitted loadings with all that follows from them. What needs n is None without it."""

    items: tuple[str, ...]
    n: int | None
    correlation: Floats
    loadings: Floats
    discrepancy: Value
    """F, the least value of log|P| + tr(R P⁻¹) − log|R| − Q."""

    def _value(self, values: ArrayLike) -> Value:
        array = np.asarray(values, dtype=float)
        return cast(Value, frozen(array) if array.ndim else float(array))

    @property
    def df(self) -> int:
        """Q(Q − 3)/2: the number of correlations less the number of loadings."""
        return len(self.items) * (len(self.items) - 3) // 2

    @cached_property
    def residual_variances(self) -> Floats:
        """1 − λ²."""
        return frozen(1 - self.loadings**2)

    @cached_property
    def implied(self) -> Floats:
        """The correlations of the fitted star."""
        return frozen(implied_correlation(self.loadings))

    @cached_property
    def residuals(self) -> Floats:
        """Observed less implied correlations: rᵢⱼ − λᵢ λⱼ."""
        return frozen(self.correlation - self.implied)

    @cached_property
    def standard_errors(self) -> Floats | None:
        """Of the loadings, for Gaussian items; nan for a loading of 1 or one not identified."""
        return None if self.n is None else frozen(np.sqrt(unit_variances(self.loadings) / self.n))

    @property
    def chi_square(self) -> Value | None:
        """n F, the likelihood-ratio statistic of the star against any correlations at all."""
        return None if self.n is None else self._value(self.n * self.discrepancy)

    @property
    def p_value(self) -> Value | None:
        """Of the chi-square. None also for three items, which leave nothing to test."""
        if self.n is None or not self.df:
            return None
        return self._value(chi_square_tail(self.n * self.discrepancy, self.df))

    @cached_property
    def baseline_discrepancy(self) -> Value:
        """F for independent items: −log|R|."""
        return self._value(0 - np.linalg.slogdet(self.correlation)[1])

    def _excess(self, n: int) -> tuple[Floats, Floats]:
        """How far χ² exceeds its degrees of freedom, for the star and for independence."""
        star = np.asarray(n * self.discrepancy - self.df)
        return star, np.asarray(n * self.baseline_discrepancy - self.df - len(self.items))

    @property
    def rmsea(self) -> Value | None:
        """The root mean square error of approximation, √(max(χ² − df, 0) / (n df))."""
        if self.n is None or not self.df:
            return None
        return self._value(np.sqrt(self._excess(self.n)[0].clip(0) / (self.n * self.df)))

    @property
    def cfi(self) -> Value | None:
        """The comparative fit index: the share of independence's excess χ² that is removed."""
        if self.n is None or not self.df:
            return None
        star, baseline = self._excess(self.n)
        return self._value(1 - star.clip(0) / np.maximum(star, baseline).clip(1e-300))

    @property
    def tli(self) -> Value | None:
        """The Tucker–Lewis index: as the CFI, but for each degree of freedom, and not capped."""
        if self.n is None or not self.df:
            return None
        star, baseline = self._excess(self.n)
        baseline = np.where(baseline > 0, baseline, np.nan) / (self.df + len(self.items))
        return self._value(1 - star / self.df / baseline)

    @property
    def srmr(self) -> Value:
        """The root mean square of the residuals in a triangle, its diagonal included."""
        size = len(self.items)
        return self._value(np.sqrt((self.residuals**2).sum(axis=(-2, -1)) / (size * (size + 1))))

    @property
    def alpha(self) -> Value:
        """Cronbach's alpha of the standardised items, as they are coded."""
        return self._value(cronbach_alpha(self.correlation))

    @property
    def omega(self) -> Value:
        """McDonald's omega, (Σ|λ|)² / ((Σ|λ|)² + Σ(1 − λ²)).

        It is the share of variance that the source explains in the sum of the standardised items,
        once those with negative loadings are reversed.
        """
        signal = np.abs(self.loadings).sum(axis=-1) ** 2
        return self._value(signal / (signal + self.residual_variances.sum(axis=-1)))


def cronbach_alpha(covariance: Floats) -> Floats:
    """Q/(Q − 1) × (1 − the sum of the variances / the variance of the sum).

    >>> round(float(cronbach_alpha(np.array([[1, 0.5], [0.5, 1]]))), 3)
    0.667
    """
    size = covariance.shape[-1]
    share = np.trace(covariance, axis1=-2, axis2=-1) / covariance.sum(axis=(-2, -1))
    return np.asarray(size / (size - 1) * (1 - share))
