"""The binary star fitted by maximum likelihood: Lazarsfeld's model with two latent classes."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats, as_count, as_number, frozen, generator
from ..data import Data, DataLike, as_data
from ..errors import InputError
from ..models.binary_star import BinaryStar
from ..words import listed, number
from .binary_items import distinct_patterns
from .tables import Result, Table, p_phrase
from .tails import chi_square_tail
from .two_classes import climb

MOST_STARTS = 1000
ON_BOUNDARY = 1e-5
COUNT_PER_CELL = 5
"""G² is referred to χ² only if the table has this many respondents per cell on average."""


@dataclass(frozen=True, eq=False, repr=False)
class LatentClasses(Result):
    """Two classes, the one with fewer "yes" answers first.

    ``probabilities[c, i]`` is P(item i = 1 | class c). ``start_log_likelihoods`` says where each
    start ended, and ``converged`` whether the best one came to rest.
    """

    data: Data
    sizes: Floats
    probabilities: Floats
    log_likelihood: float
    g_square: float
    start_log_likelihoods: Floats
    converged: bool

    @property
    def items(self) -> tuple[str, ...]:
        """The names of the items."""
        return self.data.items

    @property
    def df(self) -> int:
        """2^Q − 1 cells that are free, less 2Q + 1 parameters."""
        return (1 << len(self.items)) - 2 * len(self.items) - 2

    @property
    def p_value(self) -> float | None:
        """Of G². None for three items, and where the table is too sparse to trust it."""
        if not self.df or is_sparse(self.data):
            return None
        return float(chi_square_tail(self.g_square, self.df))

    @property
    def boundary(self) -> tuple[str, ...]:
        """The items with an estimated probability of 0 or 1 in some class."""
        extreme = np.minimum(self.probabilities, 1 - self.probabilities).min(axis=0) < ON_BOUNDARY
        return tuple(self.items[i] for i in np.flatnonzero(extreme))

    @property
    def identified(self) -> bool:
        """Whether three or more items tell the classes apart, as a unique fit needs."""
        return int((np.abs(self.star.loadings) > 1e-3).sum()) >= 3

    @cached_property
    def star(self) -> BinaryStar:
        """The fitted distribution, with the second class as L = 1."""
        return BinaryStar(float(self.sizes[1]), *self.probabilities)

    def blocks(self) -> Iterator[str | Table]:
        yield f"Two latent classes. {self.data.headline}"
        names = [f"class {c + 1} ({size:.1%})" for c, size in enumerate(self.sizes)]
        extreme = np.argwhere(np.abs(self.probabilities - 0.5) > 0.5 - ON_BOUNDARY)
        yield Table.of_columns(
            "The probability of the answer coded 1",
            self.items,
            {
                **dict(zip(names, self.probabilities, strict=True)),
                "coding": [str(coding).removeprefix("binary: ") for coding in self.data.coding],
            },
            [(self.items[i], names[c]) for c, i in extreme],
        )
        reached = int((self.start_log_likelihoods > self.log_likelihood - 1e-3).sum())
        yield (
            f"Log-likelihood {number(self.log_likelihood, 3)}, reached from {reached} of "
            f"{len(self.start_log_likelihoods)} starts."
        )
        if (p := self.p_value) is not None:
            yield f"G² = {number(self.g_square)} on {self.df} df, {p_phrase(p)}."
        elif not self.df:
            yield "Three items leave no degrees of freedom: no test possible."
        else:
            yield (
                f"G² = {number(self.g_square)}, but no p-value can be trusted with fewer than "
                f"{COUNT_PER_CELL} respondents for each of the 2^{len(self.items)} patterns."
            )
        if self.boundary:
            yield (
                f"* Estimates on the boundary, for {listed(self.boundary)}: a probability of 0 or "
                "1 points to a small sample or a wrong model, and makes any test only a guide."
            )
        if not self.identified:
            yield "Fewer than three items tell the classes apart, so they are not identified."
        if not self.converged:
            yield "The likelihood is so flat that the search did not converge."


def is_sparse(data: Data) -> bool:
    """Whether the 2^Q table holds too few respondents for a χ² test."""
    return (data.n or 0) < COUNT_PER_CELL << len(data.items)


def fit_latent_classes(
    data: DataLike, *, starts: int = 10, seed: int = 0, tolerance: float = 1e-9
) -> LatentClasses:
    """The best of several maxima of the likelihood of two classes, for three or more binary items.

    Only the patterns that occur are used, so the order of the rows makes no difference and no
    2^Q table is built. A start ends when an EM step is shorter than ``tolerance``.

    >>> from stargraphs.data import datasets
    >>> classes = fit_latent_classes(datasets.stouffer_toby())
    >>> classes.sizes.round(2).tolist(), round(classes.g_square, 2), classes.df
    ([0.72, 0.28], 2.72, 6)
    """
    data = as_data(data)
    patterns, counts = distinct_patterns(data)
    size, n = len(data.items), counts.sum()
    if size < 3:
        raise InputError(
            f"Not identified: two classes have {2 * size + 1} parameters here, but the table has "
            f"only {2**size - 1} free cells. Three items give estimates, and four give a test."
        )
    starts = as_count(starts, "starts", 1, MOST_STARTS)
    tolerance = as_number(tolerance, "The tolerance")
    shares = counts / n
    yes, sizes, fits, converged = climb(
        patterns, shares, _starts(data, shares @ patterns, starts, generator(seed)), tolerance
    )
    best = int(fits.argmax())
    # Rounding lets the first item that differs settle a tie in the number of "yes" answers.
    order = sorted((0, 1), key=lambda c: (yes[c, best].sum().round(5), *yes[c, best].round(5)))
    return LatentClasses(
        data,
        sizes=frozen(sizes[order, best]),
        probabilities=frozen(yes[order, best].clip(0, 1)),
        log_likelihood=float(n * fits[best]),
        g_square=max(float(2 * n * (shares @ np.log(shares) - fits[best])), 0.0),
        start_log_likelihoods=frozen(n * fits),
        converged=bool(converged[best]),
    )


def _starts(data: Data, margins: Floats, count: int, rng: np.random.Generator) -> Floats:
    """Classes shifted from the margins: along one item's correlations, or else at random."""
    r = data.correlation
    strongest = np.argsort(-(r * r).sum(axis=0))[: (count + 1) // 2]
    splits = 0.8 * np.array([-r[strongest], r[strongest]])
    random = rng.uniform(-0.9, 0.9, (2, count - len(strongest), len(r)))
    shifts = np.concatenate([splits, random], axis=1)
    starts: Floats = margins + shifts * np.where(shifts > 0, 1 - margins, margins)
    return starts
