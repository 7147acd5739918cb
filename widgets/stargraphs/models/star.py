"""The Gaussian star: one source L and Q items that are independent given L.

Every variable has mean 0 and variance 1. Item i is generated as

    X_i = λ_i L + ε_i,    var(ε_i) = 1 − λ_i²,

with independent errors, so its loading λ_i is also its correlation ρiL with the source. All that
can be said of the items follows from the loadings in closed form.

>>> star = Star([0.9, 0.8, 0.7])
>>> star.correlation.round(2).tolist()
[[1.0, 0.72, 0.63], [0.72, 1.0, 0.56], [0.63, 0.56, 1.0]]
>>> round(star.partial(0, 1, given=[2]), 4), star.partial(0, 1, given=["L"])
(0.5707, 0.0)

Items are counted from 0 here, as in numpy; the paper's item 1 is row 0.

Reference: Wermuth and Marchetti, *Star graphs and tetrad correlation matrices*, section 3.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from math import sqrt

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Seed, as_count, as_floats, frozen, generator, one_or_many
from ..errors import InputError
from .matrices import as_indices, partials_from_concentration

SOURCE = "L"
MAX_ITEMS = 5_000
MAX_SAMPLE_VALUES = 200_000_000


@dataclass(frozen=True, init=False, eq=False)
class Star:
    """A Gaussian star, given by loadings of any sign that lie strictly between −1 and 1."""

    loadings: Floats

    def __init__(self, loadings: ArrayLike) -> None:
        values = as_floats(loadings, "The loadings")
        if values.ndim != 1 or not values.size:
            raise InputError("Give the loadings as a list with one number for each item.")
        if values.size > MAX_ITEMS:
            raise InputError(f"A star has at most {MAX_ITEMS:,} items, not {values.size:,}.")
        if np.abs(values).max() >= 1:
            i = int(np.argmax(np.abs(values) >= 1))
            raise InputError(
                f"Item {i + 1} has the loading {values[i]:g}. A loading is a correlation with L "
                "that leaves the item some variance of its own, so it lies strictly between "
                "−1 and 1."
            )
        object.__setattr__(self, "loadings", frozen(values + 0.0))

    def __len__(self) -> int:
        return len(self.loadings)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Star) and np.array_equal(self.loadings, other.loadings)

    def __hash__(self) -> int:
        return hash(self.loadings.tobytes())

    def __repr__(self) -> str:
        return f"Star({self.loadings.tolist()})"

    @cached_property
    def residual_variances(self) -> Floats:
        """The diagonal of Δ: 1 − λ_i², the part of each item's variance that L leaves over."""
        return frozen((1 - self.loadings) * (1 + self.loadings))

    @cached_property
    def signal_to_noise(self) -> Floats:
        """λ_i² / (1 − λ_i²): what observing each item adds to the precision of L."""
        return frozen(self.loadings**2 / self.residual_variances)

    @property
    def source_precision(self) -> float:
        """s = 1 + Σ λ_i² / (1 − λ_i²). Given all the items, L has the variance 1/s."""
        return 1 + float(self.signal_to_noise.sum())

    @cached_property
    def delta(self) -> Floats:
        """The vector δ of equation (5), with elements −λ_i / (√s (1 − λ_i²))."""
        return frozen(-self.loadings / (sqrt(self.source_precision) * self.residual_variances))

    @cached_property
    def correlation(self) -> Floats:
        """P = Δ + λλᵀ, equation (5): off the diagonal, ρij = λ_i λ_j."""
        return frozen(implied_correlation(self.loadings))

    @cached_property
    def concentration(self) -> Floats:
        """P⁻¹ = Δ⁻¹ − δδᵀ, equation (5). No matrix is inverted.

        >>> Star([0.6, 0.6]).concentration.round(3).tolist()
        [[1.149, -0.414], [-0.414, 1.149]]
        """
        # 1/Δ_i − δ_i² equals (precision of L from the other items) / (Δ_i s). Summing the others
        # from both ends avoids a subtraction that loses every digit as a loading nears 1.
        padded = np.concatenate([[0.0], self.signal_to_noise, [0.0]])
        others = 1 + padded.cumsum()[:-2] + padded[::-1].cumsum()[::-1][2:]
        precisions = others / (self.residual_variances * self.source_precision)
        concentration = 0.0 - self.delta[:, None] * self.delta
        concentration.flat[:: len(self) + 1] = precisions
        return frozen(concentration)

    @cached_property
    def partial_correlation(self) -> Floats:
        """The correlation of each pair given all the other items, equation (6)."""
        return frozen(partials_from_concentration(self.concentration))

    @cached_property
    def joint_correlation(self) -> Floats:
        """Ψ, the correlation matrix of the items and L, with L last.

        >>> Star([0.9, 0.8]).joint_correlation[-1].tolist()
        [0.9, 0.8, 1.0]
        """
        return frozen(implied_correlation(np.append(self.loadings, 1.0)))

    @cached_property
    def joint_concentration(self) -> Floats:
        """Ψ⁻¹, with L last. It is zero for every pair of items: its graph is the star."""
        joint = np.diag(np.append(1 / self.residual_variances, self.source_precision))
        joint[-1, :-1] = joint[:-1, -1] = 0.0 - self.loadings / self.residual_variances
        return frozen(joint)

    def partial(self, i: int, j: int, given: int | str | Iterable[int | str] = ()) -> float:
        """ρij|c, the correlation of two items given any set c of other items and ``"L"``.

        Given the items in c, the source keeps the variance v = 1 / (1 + Σ_c λ²/(1 − λ²)), and
        none if L itself is given. Then

            ρij|c = v λ_i λ_j / √((1 − λ_i² + v λ_i²)(1 − λ_j² + v λ_j²)).
        """
        fixed = list(one_or_many(given))
        items = [item for item in fixed if item != SOURCE]
        i, j, *c = as_indices([i, j, *items], len(self))
        v = 0.0 if len(items) < len(fixed) else 1 / (1 + self.signal_to_noise[c].sum())
        variances = (self.residual_variances + v * self.loadings**2)[[i, j]]
        return float(v * self.loadings[i] * self.loadings[j] / np.sqrt(variances.prod())) + 0.0

    def sample(self, n: int, seed: Seed = None, *, with_source: bool = False) -> Floats:
        """n respondents by Q items, drawn from the star. ``with_source`` adds L as last column.

        >>> Star([0.9, 0.8, 0.7]).sample(200, seed=1).shape
        (200, 3)
        """
        n = sample_size(n, len(self) + 1)
        rng = generator(seed)
        source = rng.standard_normal(n)
        items = rng.standard_normal((n, len(self)))
        items *= np.sqrt(self.residual_variances)
        items += source[:, None] * self.loadings
        return np.column_stack([items, source]) if with_source else items


def sample_size(n: int, columns: int) -> int:
    """n, unless the sample would be empty or too large to hold."""
    return as_count(n, "n", 1, MAX_SAMPLE_VALUES // max(columns, 1))


def implied_correlation(loadings: Floats) -> Floats:
    """P = Δ + λλᵀ for each row of loadings, with no negative zero. A loading may be 1."""
    implied = loadings[..., :, None] * loadings[..., None, :] + 0.0
    np.einsum("...ii->...i", implied)[...] = 1
    return implied
