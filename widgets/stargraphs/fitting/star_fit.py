"""The Gaussian star fitted by maximum likelihood: factor analysis with a single factor.

Reference: Wermuth and Marchetti, *Star graphs and tetrad correlation matrices*, section 3.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from numbers import Integral
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Bools, Floats, as_floats, frozen
from ..data import Data, DataLike, as_data, from_matrix
from ..errors import InputError
from ..models.matrices import (
    TOLERANCE,
    conditional_covariance,
    partials_of,
    standardise,
)
from ..models.tetrads import rank_one_loadings
from ..words import listed, number
from .estimates import Estimates, cronbach_alpha
from .moments import (
    MomentSolution,
    best_of_three,
    moment_solution,
    triple_as_matrix,
    why_not_identified,
)
from .optimum import best_loadings
from .recoding import oriented
from .tables import Table, p_phrase

NEEDS_N = "Tests and standard errors need the number of respondents: give it as n, as in n=200."
MOST_STACKED_VALUES = 50_000_000


@dataclass(frozen=True, eq=False, repr=False)
class StarFit(Estimates[float]):
    """The best admissible star for one data set. See ``Estimates`` for the numbers."""

    data: Data

    @property
    def heywood(self) -> tuple[str, ...]:
        """The item whose loading is 1, if there is one."""
        return tuple(compress(self.items, np.abs(self.loadings) == 1))

    @property
    def identified(self) -> bool:
        """Whether three or more items load on the source, without which many fits are as good."""
        return int((np.abs(self.loadings) > 1e-6).sum()) >= 3

    @property
    def alpha(self) -> float:
        """Cronbach's alpha of the items as they are coded, in their own units where known."""
        spread = self.data.standard_deviations
        units = 1.0 if spread is None else np.outer(spread / spread.max(), spread / spread.max())
        return float(cronbach_alpha(self.correlation * units))

    @cached_property
    def moments(self) -> MomentSolution | None:
        """For three items, the moment solution. It differs from this fit where it is improper."""
        return moment_solution(self.data) if len(self.items) == 3 else None

    @cached_property
    def partials_given_source(self) -> Floats:
        """Partial correlations of the items and L (last), each given all the rest: Table 3(b).

        If a loading is 1, L is that item, and the row and column of L and of that item are nan.
        """
        size = len(self.items)
        joint = np.block([[self.correlation, self.loadings[:, None]], [self.loadings, 1.0]])
        keep = np.flatnonzero(np.abs(np.append(self.loadings, 0)) < 1)
        partials = np.full((size + 1, size + 1), np.nan)
        partials[np.ix_(keep, keep)] = partials_of(joint[np.ix_(keep, keep)])
        if self.heywood:
            partials[-1] = partials[:, -1] = np.nan
        return frozen(partials)

    @property
    def explanation(self) -> str:
        """What is wrong with the solution, in plain words. Empty for a proper one."""
        if self.moments is not None and (self.heywood or not self.identified):
            return self.moments.explanation
        if not self.identified:
            return (
                "Fewer than three items share a source, so the loadings are not identified: "
                "others would fit as well as those shown."
            )
        if not self.heywood:
            return ""
        k = self.items.index(self.heywood[0])
        others, signs = np.delete(self.items, k), np.sign(np.delete(self.loadings, k))
        given = standardise(conditional_covariance(self.correlation, k))
        i, j = divmod(int((given * np.outer(signs, signs)).argmin()), len(given))
        wanted = "negative" if signs[i] * signs[j] < 0 else "positive"
        return (
            f"A Heywood case: the likelihood is greatest with the loading of item {self.items[k]} "
            "at its limit of 1, where the item cannot be told from the source. Given this item, "
            f"a proper star would leave items {listed(others[[i, j]])} a {wanted} partial "
            f"correlation, but it is {number(given[i, j])}. "
            "The cause may be chance in a small sample, or a wrong model."
        )

    def loadings_table(self) -> Table:
        """Loadings, their standard errors if n is known, and residual variances."""
        errors = self.standard_errors
        return Table.of_columns(
            "The best admissible fit" if self.heywood else "Loadings",
            self.items,
            {
                "loading": self.loadings,
                **({} if errors is None else {"standard error": errors}),
                "residual variance": self.residual_variances,
            },
            [(item, "loading") for item in self.heywood],
        )

    def blocks(self) -> Iterator[str | Table]:
        yield f"A star fitted by maximum likelihood. {self.data.headline}"
        yield self.loadings_table()
        if self.explanation:
            yield self.explanation
        if self.heywood and self.moments is not None:
            yield from self.moments.tables()
        chi_square, p = self.chi_square, self.p_value
        if chi_square is None:
            yield NEEDS_N
        elif p is None:
            yield "Three items leave no degrees of freedom, so no test is possible."
        else:
            yield f"χ² = {number(chi_square)} on {self.df} df, {p_phrase(p)}."
        indices = {"RMSEA": self.rmsea, "CFI": self.cfi, "TLI": self.tli, "SRMR": self.srmr}
        indices |= {"alpha": self.alpha, "omega": self.omega}
        yield ", ".join(f"{k} = {number(v, 3)}" for k, v in indices.items() if v is not None) + "."
        if self.data.responses is not None:
            kinds = dict.fromkeys(map(str, self.data.coding))
            yield f"Items: {'; '.join(kinds)}. The errors and the test assume Gaussian items."


@dataclass(frozen=True, eq=False, repr=False)
class StarFits(Estimates[Floats]):
    """Fits to a stack of matrices. Every number has one more axis; ``fits[i]`` is a single fit."""

    @cached_property
    def heywood(self) -> Bools:
        """For each matrix and item, whether the loading is 1."""
        return frozen(np.asarray(np.abs(self.loadings) == 1))

    @property
    def heywood_share(self) -> float:
        """The share of the fits that lie on the boundary."""
        return float(self.heywood.sum() / len(self))

    def __len__(self) -> int:
        return len(self.loadings)

    def __getitem__(self, index: int) -> StarFit:
        if not isinstance(index, int | Integral):
            raise InputError("Choose one fit by its number, or slice an array such as loadings.")
        data = from_matrix(self.correlation[index], n=self.n)
        discrepancy = float(self.discrepancy[index])
        return StarFit(
            data.items, self.n, data.correlation, self.loadings[index], discrepancy, data
        )

    def blocks(self) -> Iterator[str | Table]:
        yield f"{len(self):,} stars fitted, {self.heywood_share:.1%} of them Heywood cases"
        columns = {
            "mean": self.loadings.mean(axis=0),
            "standard deviation": self.loadings.std(axis=0),
            "share at 1": self.heywood.mean(axis=0),
        }
        yield Table.of_columns("Loadings over the stack", self.items, columns)


@overload
def fit_star(data: Data | str, n: int | None = None) -> StarFit: ...
@overload
def fit_star(data: DataLike, n: int | None = None) -> Any: ...
def fit_star(data: DataLike, n: int | None = None) -> StarFit | StarFits:
    """The star of greatest Gaussian likelihood among those with no loading beyond ±1.

    ``data`` is anything that ``read`` takes, an array of responses, a correlation or covariance
    matrix, three correlations r₁₂, r₁₃, r₂₃, or a stack of matrices (see ``fit_stars``). λ and −λ
    fit equally well: the one with more positive loadings is given, and in a tie the positive sum.

    >>> from stargraphs.data import datasets
    >>> fit = fit_star(datasets.depression())
    >>> fit.loadings.round(2).tolist(), round(fit.chi_square, 2), fit.df
    ([0.76, 0.77, 0.74, 0.76], 22.25, 2)
    >>> fit = fit_star([0.8, 0.7, 0.4])
    >>> fit.heywood, fit.loadings.tolist()
    (('1',), [1.0, 0.8, 0.7])
    """
    if _is_stack(data):
        return fit_stars(data, n)  # type: ignore[arg-type]
    data = as_data(triple_as_matrix(data), n)
    if len(data.items) < 3:
        raise InputError(why_not_identified(data))
    loadings, discrepancy = best_fits(data.correlation[None])
    return StarFit(data.items, data.n, data.correlation, loadings[0], float(discrepancy[0]), data)


def fit_stars(matrices: ArrayLike, n: int | None = None) -> StarFits:
    """Fit a star to each of m correlation or covariance matrices, an array m × Q × Q, at once.

    Standard errors and fit indices cost nothing until they are asked for.

    >>> fits = fit_stars([[[1, 0.6, 0.5], [0.6, 1, r], [0.5, r, 1]] for r in (0.1, 0.4)])
    >>> fits.loadings.round(2).tolist(), fits.heywood_share
    ([[1.0, 0.6, 0.5], [0.87, 0.69, 0.58]], 0.5)
    """
    stack = as_floats(matrices, "The stack")
    if stack.ndim != 3 or stack.shape[1] != stack.shape[2] or not stack.size:
        raise InputError(f"A stack of matrices has the shape m × Q × Q, not {stack.shape}.")
    if stack.size > MOST_STACKED_VALUES:
        raise InputError(f"A stack holds at most {MOST_STACKED_VALUES:,} numbers: fit it in parts.")
    first = _checked(stack, 0, n)
    if len(first.items) < 3:
        raise InputError(why_not_identified(first))
    try:
        with np.errstate(all="raise", under="ignore"):
            correlation = standardise(stack)
            if np.abs(correlation - correlation.mT).max() > TOLERANCE:
                raise np.linalg.LinAlgError
            pivots = np.linalg.cholesky(correlation).diagonal(axis1=1, axis2=2)
            if pivots.min() ** 2 < TOLERANCE:
                raise np.linalg.LinAlgError
    except np.linalg.LinAlgError, FloatingPointError:
        for index in range(len(stack)):
            _checked(stack, index, n)
        raise
    loadings, discrepancy = best_fits(correlation, 2 * np.log(pivots).sum(axis=1))
    return StarFits(first.items, first.n, frozen(correlation), loadings, discrepancy)


def best_fits(stack: Floats, log_determinants: Floats | None = None) -> tuple[Floats, Floats]:
    """Loadings (m × Q) and discrepancies (m) for correlation matrices known to be sound."""
    count, size, _ = stack.shape
    if log_determinants is None:
        log_determinants = np.linalg.slogdet(stack)[1]
    loadings, discrepancy = np.empty((count, size)), np.empty(count)
    length = max(1, 1_000_000 // size**3)
    for part in (slice(start, start + length) for start in range(0, count, length)):
        last = np.ascontiguousarray(stack[part].transpose(1, 2, 0))
        found = best_of_three(last) if size == 3 else best_loadings(last, log_determinants[part])
        loadings[part], discrepancy[part] = found[0].T, found[1]
    # An exact fit with under three loadings is one of many: give the one with equal loadings.
    for i in np.flatnonzero(discrepancy < 1e-12) if size > 3 else ():
        lone = (np.abs(loadings[i]) > 1e-6).sum() < 3
        if lone and (equal := rank_one_loadings(stack[i])) is not None:
            loadings[i] = equal
    return frozen(oriented(loadings)), frozen(discrepancy)


def _is_stack(data: DataLike) -> bool:
    if isinstance(data, list | tuple) and data:
        return np.array(data[0], dtype=object).ndim == 2
    return isinstance(data, np.ndarray) and data.ndim == 3


def _checked(stack: Floats, index: int, n: int | None) -> Data:
    try:
        return from_matrix(stack[index], n=n)
    except InputError as error:
        raise InputError(f"Matrix {index} of the stack: {error}") from None
