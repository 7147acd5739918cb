"""Three items: the loadings in closed form, and the ways in which they can fail.

Setting rᵢⱼ = λᵢ λⱼ gives three equations in three unknowns, solved by

    λ₁² = r₁₂ r₁₃ / r₂₃,    λ₂² = r₁₂ r₂₃ / r₁₃,    λ₃² = r₁₃ r₂₃ / r₁₂.

For positive correlations λ₁² > 1 exactly when r₂₃ < r₁₂ r₁₃, that is when the partial correlation
of items 2 and 3 given item 1 is negative. Two items give one equation in two unknowns.

Reference: Wermuth and Marchetti, *Star graphs and tetrad correlation matrices*, section 3.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Ints, as_floats, frozen
from ..data import Data, DataLike, as_data
from ..errors import InputError
from ..models.matrices import TOLERANCE
from ..words import counted, listed, number
from .recoding import oriented
from .tables import Result, Table

REGIONS = (
    "proper star",
    "boundary",
    "Heywood",
    "no real loadings",
    "not a correlation matrix",
    "not identified",
)
"""What a triple can be. The last is for two or three zero correlations, which many stars give."""

PROPER, BOUNDARY, HEYWOOD, NOT_REAL, IMPOSSIBLE, NOT_IDENTIFIED = range(len(REGIONS))


def _stacked(r12: ArrayLike, r13: ArrayLike, r23: ArrayLike) -> Floats:
    """The correlation opposite each item, along a new first axis."""
    arrays = [as_floats(r, "A correlation") for r in (r23, r13, r12)]
    try:
        return np.stack(np.broadcast_arrays(*arrays))
    except ValueError:
        shapes = listed(array.shape for array in reversed(arrays))
        raise InputError(f"The correlations have the shapes {shapes}, which differ.") from None


def _squares(opposite: Floats) -> Floats:
    divisor = np.where(np.abs(opposite) > TOLERANCE, opposite, np.nan)
    squares: Floats = opposite[[1, 0, 0]] * opposite[[2, 2, 1]] / divisor
    return squares


def squared_loadings(r12: ArrayLike, r13: ArrayLike, r23: ArrayLike) -> Floats:
    """λ₁², λ₂², λ₃² along the last axis, for numbers or arrays; nan where the divisor is zero.

    >>> squared_loadings(0.8, 0.7, 0.4).round(3).tolist()
    [1.4, 0.457, 0.35]
    """
    return np.moveaxis(_squares(_stacked(r12, r13, r23)), 0, -1)


def classify_triples(r12: ArrayLike, r13: ArrayLike, r23: ArrayLike) -> Ints:
    """The position in ``REGIONS`` of each triple. The arguments broadcast, as over a map.

    >>> [REGIONS[i] for i in classify_triples(0.8, 0.7, [0.7, 0.56, 0.4, 0.1])]
    ['proper star', 'boundary', 'Heywood', 'not a correlation matrix']
    """
    opposite = _stacked(r12, r13, r23)
    sizes, product = np.abs(opposite), opposite.prod(axis=0)
    determinant = 1 + 2 * product - (opposite * opposite).sum(axis=0)
    zeros = (sizes <= TOLERANCE).sum(axis=0)
    largest = _squares(opposite).max(axis=0)
    cases = {
        IMPOSSIBLE: (determinant <= TOLERANCE) | (sizes.max(axis=0) >= 1),
        NOT_IDENTIFIED: zeros > 1,
        NOT_REAL: (zeros == 1) | (product < 0),
        HEYWOOD: largest > 1 + TOLERANCE,
        BOUNDARY: largest >= 1 - TOLERANCE,
    }
    return np.select(list(cases.values()), list(cases), PROPER)


def best_of_three(correlation: Floats) -> tuple[Floats, Floats]:
    """The best admissible loadings (3 × m) and discrepancies (m) for 3 × 3 × m correlations.

    They are the moment solution where that is proper. Elsewhere the item opposite the weakest
    correlation becomes the source, and F = −log(1 − ρ²) for the partial correlation ρ given it.
    """
    opposite = correlation[[1, 0, 0], [2, 2, 1]]
    source = np.abs(opposite).argmin(axis=0)
    each = np.arange(len(source))
    row = correlation[:, source, each]
    b, c = row[(source + 1) % 3, each], row[(source + 2) % 3, each]
    a = opposite[source, each]
    discrepancy = -np.log1p(-((a - b * c) ** 2) / ((1 - b * b) * (1 - c * c)))
    squares = _squares(opposite)
    proper = (squares.min(axis=0) > 0) & (squares.max(axis=0) < 1 - TOLERANCE)
    loadings = np.where(proper, np.sign(row) * np.sqrt(np.abs(squares)), row)
    # With at most one correlated pair many loadings fit exactly. Take those of equal size.
    lone = (np.abs(opposite) <= TOLERANCE).sum(axis=0) > 1
    if lone.any():
        r = opposite.sum(axis=0)
        equal = np.sign(row) * np.sqrt(np.abs(r)) * (np.abs(opposite) <= TOLERANCE)
        loadings = np.where(lone, equal, loadings)
    return loadings, np.where(proper | lone, 0.0, discrepancy)


def why_not_identified(data: Data) -> str:
    """Why fewer than three items say nothing about their loadings."""
    if len(data.items) < 2:
        return "The loading of a single item is not identified. A star needs three items or more."
    r = data.correlation[0, 1]
    equal, high = np.sqrt(abs(r)), (1 + abs(r)) / 2
    return (
        f"The loadings of two items are not identified: any two with the product {number(r)} fit "
        f"exactly, such as {number(equal)} and {number(np.sign(r) * equal)}, or {number(high)} and "
        f"{number(r / high)}. Three items give estimates, and four give a test."
    )


@dataclass(frozen=True, eq=False, repr=False)
class MomentSolution(Result):
    """The solution of rᵢⱼ = λᵢ λⱼ for three items, admissible or not.

    ``region`` is one of ``REGIONS``. A squared loading is nan if its formula divides by zero.
    """

    items: tuple[str, ...]
    correlation: Floats
    squared_loadings: Floats
    region: str

    @property
    def loadings(self) -> Floats | None:
        """The roots with their signs, even if one passes 1; None if they are not real or unique."""
        if self.region in (REGIONS[NOT_REAL], REGIONS[NOT_IDENTIFIED]):
            return None
        return frozen(oriented(np.sign(self.correlation[0]) * np.sqrt(self.squared_loadings)))

    @property
    def residual_variances(self) -> Floats:
        """1 − λ², which is negative for a Heywood item."""
        return frozen(1 - self.squared_loadings)

    @property
    def heywood(self) -> tuple[str, ...]:
        """The item whose loading reaches or passes 1, if there is one."""
        if self.region not in (REGIONS[BOUNDARY], REGIONS[HEYWOOD]):
            return ()
        return (self.items[int(self.squared_loadings.argmax())],)

    @property
    def explanation(self) -> str:
        """What the solution means, with its numbers."""
        if self.region == REGIONS[PROPER]:
            return "Every loading is real and below 1 in size: a star gives these correlations."
        if self.region == REGIONS[NOT_IDENTIFIED]:
            return (
                "At most one pair is correlated, so the loadings are not identified: "
                "many stars give these correlations."
            )
        k = int(np.abs(self.correlation[[1, 0, 0], [2, 2, 1]]).argmin())
        i, j = (other for other in range(3) if other != k)
        name, pair = self.items[k], f"items {listed([self.items[i], self.items[j]])}"
        r, square = self.correlation, self.squared_loadings[k]
        if self.region == REGIONS[NOT_REAL]:
            cause = (
                f"{pair} are uncorrelated, so one has a loading of zero, yet both are correlated "
                f"with item {name}"
                if np.isnan(square)
                else "the product of the three correlations is negative, while a star makes it "
                "the square of λ₁λ₂λ₃"
            )
            return (
                f"No real loadings exist: {cause}. Recoding cannot help, because reversing an "
                "item leaves the product of the three correlations as it is."
            )
        if self.region == REGIONS[BOUNDARY]:
            return (
                f"A Heywood case on the boundary: item {name} has a loading of exactly 1, so it "
                f"cannot be told from the source. Given it, {pair} are uncorrelated."
            )
        partial = (r[i, j] - r[i, k] * r[j, k]) / np.sqrt((1 - r[i, k] ** 2) * (1 - r[j, k] ** 2))
        return (
            f"A Heywood case: item {name} would need a squared loading of {number(square, 3)}, "
            f"and so a residual variance of {number(1 - square, 3)}. The cause is that {pair} "
            f"correlate only {number(r[i, j])}; given item {name} their partial correlation has "
            f"the other sign, {number(partial)}."
        )

    def blocks(self) -> Iterator[str | Table]:
        yield self.explanation
        loadings = self.loadings
        yield Table.of_columns(
            "The moment solution" + " (improper)" * (self.region != REGIONS[PROPER]),
            self.items,
            {
                "loading": np.full(3, np.nan) if loadings is None else loadings,
                "squared loading": self.squared_loadings,
                "residual variance": self.residual_variances,
            },
            [(item, "residual variance") for item in self.heywood],
        )


def moment_solution(data: DataLike) -> MomentSolution:
    """Solve for the loadings of three items, given as data or as the list r₁₂, r₁₃, r₂₃.

    >>> moment_solution([0.72, 0.63, 0.56]).loadings.round(2).tolist()
    [0.9, 0.8, 0.7]
    >>> improper = moment_solution([0.6, 0.5, 0.1])
    >>> improper.region, improper.heywood, improper.loadings.round(2).tolist()
    ('Heywood', ('1',), [1.73, 0.35, 0.29])
    """
    data = as_data(triple_as_matrix(data))
    if len(data.items) < 3:
        raise InputError(why_not_identified(data))
    if len(data.items) > 3:
        raise InputError(
            f"The moment solution is for three items, not {counted(len(data.items), 'item')}. "
            "Select three, or use fit_star."
        )
    triple = data.correlation[[0, 0, 1], [1, 2, 2]]
    squares = frozen(squared_loadings(*triple) + 0.0)
    region = int(classify_triples(*triple))
    if region == IMPOSSIBLE:
        raise InputError("These correlations are so nearly singular that one item is redundant.")
    return MomentSolution(data.items, data.correlation, squares, REGIONS[region])


def triple_as_matrix(source: DataLike) -> DataLike:
    """The correlation matrix for three numbers r₁₂, r₁₃, r₂₃. Anything else is left as it is."""
    if isinstance(source, list | tuple | np.ndarray):
        values = np.asarray(source, dtype=None if isinstance(source, np.ndarray) else object)
        if values.shape == (3,) and all(np.isscalar(value) for value in values):
            r12, r13, r23 = as_floats(values, "The correlations")
            return np.array([[1, r12, r13], [r12, 1, r23], [r13, r23, 1]])
    return source
