"""The bootstrap of the tetrads, for binary or non-normal items and for small samples.

Respondents are drawn again with replacement. The spread of each tetrad over these samples gives
its interval. For the test of all tetrads together, the samples are first transformed so that their
population is exactly the fitted star, and each is fitted again.

Reference: Bollen and Stine (1992), Sociological Methods and Research 21, 205–229.
"""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints, as_count, frozen, generator
from ..data import Data, DataLike, as_data
from ..models.matrices import standardise
from .robust import standard_scores
from .sampling import sample_correlations
from .significance import star_test
from .star_fit import StarFit, best_fits, fit_star
from .tables import Result, Table, p_phrase
from .tetrad_tests import tetrad_differences, tetrad_labels, tetrad_positions

MOST_REPLICATES = 20_000


@dataclass(frozen=True, eq=False, repr=False)
class Bootstrap(Result):
    """The bootstrap after ``done`` of ``total`` samples.

    ``discrepancies`` and ``tetrads`` have a row for each usable sample: one in which an item is
    constant or redundant is left out. Beyond 12 items no single tetrads are kept.
    """

    fit: StarFit
    done: int
    total: int
    discrepancies: Floats
    positions: Ints
    tetrads: Floats

    @property
    def unusable(self) -> int:
        """How many samples were left out."""
        return self.done - len(self.discrepancies)

    @property
    def p_value(self) -> float:
        """The share of samples from the star that fit no better than the data, with the data."""
        worse = int((self.discrepancies >= self.fit.discrepancy).sum())
        return (worse + 1) / (len(self.discrepancies) + 1)

    @property
    def intervals(self) -> Floats:
        """The lower and the upper ends of 95% percentile intervals for the tetrads."""
        if not self.tetrads.size:
            return np.full((2, self.positions.shape[1]), np.nan)
        return np.quantile(self.tetrads, [0.025, 0.975], axis=0)

    def blocks(self) -> Iterator[str | Table]:
        yield (
            f"Bootstrap of all tetrads together: {p_phrase(self.p_value)}, "
            f"from {self.done:,} of {self.total:,} samples"
        )
        if self.unusable:
            yield f"{self.unusable:,} samples had a constant or redundant item and were left out."
        if not self.positions.size:
            row = (self.p_value, self.done)
            yield Table("The test", ("p", "samples"), ("all tetrads",), (row,), digits=3)
            return
        labels, (low, high) = tetrad_labels(self.fit.items, self.positions), self.intervals
        yield Table.of_columns(
            "Tetrads with 95% intervals, each on its own; * marks those that exclude zero",
            labels,
            {
                "tetrad": tetrad_differences(self.fit.correlation, self.positions),
                "from": low,
                "to": high,
            },
            [(labels[i], "tetrad") for i in np.flatnonzero(low * high > 0)],
        )


def bootstrap_steps(
    data: DataLike, n: int | None = None, *, replicates: int = 1000, seed: int = 0
) -> Iterator[Bootstrap]:
    """The bootstrap so far, after each short step of work. Stop whenever you like.

    The same data and seed give the same steps, in whatever order the rows come. A matrix has no
    respondents to draw, so its samples are Gaussian.

    >>> from stargraphs.data import datasets
    >>> [step.done for step in bootstrap_steps(datasets.depression(), replicates=250)]
    [100, 200, 250]
    """
    replicates = as_count(replicates, "replicates", 1, MOST_REPLICATES)
    fit = fit_star(as_data(data, n))
    star_test(fit)  # Refuses what cannot be tested now, rather than at the first step.
    return _steps(fit, replicates, generator(seed))


def bootstrap_tetrads(
    data: DataLike, n: int | None = None, *, replicates: int = 1000, seed: int = 0
) -> Bootstrap:
    """The last of ``bootstrap_steps``.

    >>> from stargraphs.data import datasets
    >>> bootstrap_tetrads(datasets.depression()).p_value < 0.01
    True
    """
    return deque(bootstrap_steps(data, n, replicates=replicates, seed=seed), maxlen=1)[0]


def _steps(fit: StarFit, total: int, rng: np.random.Generator) -> Iterator[Bootstrap]:
    size = len(fit.items)
    draw, rows = _sampler(fit.data, rng)
    length = max(1, min(100, 40_000 // size**3, 400_000 // (rows * size)))
    positions = frozen(tetrad_positions(size))
    to_star = _power(fit.implied, 0.5) @ _power(fit.correlation, -0.5)
    discrepancies, tetrads, kept = np.empty(total), np.empty((total, positions.shape[1])), 0
    for done in range(0, total, length):
        count = min(length, total - done)
        samples = draw(count)
        samples = samples[np.linalg.eigvalsh(samples)[:, 0] > 1e-11]
        new = slice(kept, kept := kept + len(samples))
        tetrads[new] = tetrad_differences(standardise(samples), positions)
        discrepancies[new] = best_fits(standardise(to_star @ samples @ to_star.T))[1]
        so_far = frozen(discrepancies[:kept]), positions, frozen(tetrads[:kept])
        yield Bootstrap(fit, done + count, total, *so_far)


def _sampler(data: Data, rng: np.random.Generator) -> tuple[Callable[[int], Floats], int]:
    """A function that draws covariance matrices of the standardised items, and the rows it uses."""
    n = data.n or 0
    if data.responses is None:
        return lambda count: sample_correlations(data.correlation, n, count, rng), 1
    # np.unique finds the same distinct rows, but stalls every other thread while it sorts them.
    order = np.lexsort(data.responses.T[::-1])
    is_new = np.append(True, np.diff(data.responses[order], axis=0).any(axis=1))
    scores: Floats = next(standard_scores(data, len(data.responses)))[0][order[is_new]]
    shares = np.bincount(is_new.cumsum() - 1, np.asarray(data.counts)[order]) / n

    def draw(count: int) -> Floats:
        weights: Floats = rng.multinomial(n, shares, count) / n
        means: Floats = weights @ scores
        products: Floats = (scores.T * weights[:, None, :]) @ scores
        return products - means[:, :, None] * means[:, None, :]

    return draw, len(scores)


def _power(matrix: Floats, exponent: float) -> Floats:
    values, vectors = np.linalg.eigh(matrix)
    return np.asarray(vectors * values**exponent @ vectors.T)
