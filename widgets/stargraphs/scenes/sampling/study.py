"""A population, and what becomes of a star that is fitted to many samples from it.

The random numbers depend only on the seed and the number of items. So each sample moves smoothly
when a loading or n does, and two settings differ by their effect and hardly by chance.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from ...arrays import Bools, Floats, frozen
from ...fitting.moments import PROPER, classify_triples
from ...fitting.sampling import bartlett_factors
from ...fitting.star_fit import StarFit, best_fits, fit_star
from ...graphs.edges import DASHED, Edge
from ...models.gaussian import GaussianModel
from ...models.matrices import standardise
from ...models.star import SOURCE
from ..star_graph import arrow_to, model_of

LINK = Edge("1", DASHED, "2")
SAMPLES = 1000
SIZES = (10, 30, 100, 300, 1000, 3000, 10_000)


@dataclass(frozen=True)
class Population:
    """A star, but for a correlation ``link`` between the residuals of items 1 and 2."""

    loadings: tuple[float, ...]
    link: float = 0.0

    @cached_property
    def model(self) -> GaussianModel:
        items = [str(i + 1) for i in range(len(self.loadings))]
        weights = zip((*map(arrow_to, items), LINK), (*self.loadings, self.link), strict=True)
        return model_of({edge: weight for edge, weight in weights if weight}, (*items, SOURCE))

    @property
    def needs_search(self) -> bool:
        """Whether each fit takes a search. Three items have a closed form."""
        return len(self.loadings) > 3

    @cached_property
    def correlation(self) -> Floats:
        size = len(self.loadings)
        return self.model.correlation[:size, :size]

    @cached_property
    def fit(self) -> StarFit:
        """The star that is fitted to the whole population."""
        return fit_star(self.correlation)  # type: ignore[no-any-return]

    @property
    def is_identified(self) -> bool:
        """Whether three or more items share the fitted source."""
        return self.fit.identified if self.link else bool(np.count_nonzero(self.loadings) >= 3)

    @cached_property
    def limit(self) -> Floats:
        """Where the estimates settle as n grows, if they are identified."""
        truth = np.array(self.loadings)
        return _facing(self.fit.loadings, truth) if self.link else truth


@dataclass(frozen=True, eq=False)
class Study:
    """The best admissible loadings, a row for each sample."""

    estimates: Floats

    @cached_property
    def at_one(self) -> Bools:
        return np.asarray(np.abs(self.estimates) == 1)

    @cached_property
    def is_heywood(self) -> Bools:
        return np.asarray(self.at_one @ np.ones(self.at_one.shape[1]) > 0)

    @property
    def share(self) -> float:
        """The share of Heywood cases: fits in which some loading is 1 in size."""
        return int(np.count_nonzero(self.is_heywood)) / len(self.estimates)


def _facing(loadings: Floats, truth: Floats) -> Floats:
    """λ and −λ fit equally well. This is the one nearer to the truth."""
    nearer: Floats = np.where((loadings @ truth < 0)[..., None], -loadings, loadings) + 0.0
    return frozen(nearer)


@lru_cache(maxsize=16)
def study(population: Population, n: int, seed: int, count: int = SAMPLES) -> Study:
    """Fit a star to the first ``count`` of the thousand samples of n.

    >>> study(Population((0.9, 0.8, 0.7)), n=1000, seed=0).share
    0.0
    """
    size = len(population.loadings)
    sums = _mixing(population) @ _independent_sums(size, (n,), seed)[:, :count]
    samples = standardise(sums.T.reshape(count, size, size))
    return Study(_facing(best_fits(samples)[0], np.array(population.loadings)))


@lru_cache(maxsize=16)
def shares_by_size(population: Population, seed: int) -> dict[int, float]:
    """The share of Heywood cases for a range of sample sizes.

    Three items need no fitting, since a triple is a Heywood case wherever it is not proper.
    """
    if population.needs_search:
        return {n: study(population, n, seed).share for n in SIZES}
    sums = _mixing(population)[[0, 4, 8, 1, 2, 5]] @ _independent_sums(3, SIZES, seed)
    r = sums[3:] / np.sqrt(sums[[0, 0, 1]] * sums[[1, 2, 2]])
    shares = (classify_triples(*r) != PROPER).reshape(len(SIZES), SAMPLES).mean(axis=1)
    return dict(zip(SIZES, shares.tolist(), strict=True))


def _mixing(population: Population) -> Floats:
    """What turns the flattened sums of independent items into those of the population's items."""
    root = np.linalg.cholesky(population.correlation)
    return (root[:, None, :, None] * root[:, None]).reshape(root.size, root.size)


@lru_cache(maxsize=4)
def _independent_sums(size: int, sample_sizes: tuple[int, ...], seed: int) -> Floats:
    """Sums of squares and products of independent items, flattened: a column for each sample."""
    factors = np.concatenate([bartlett_factors(size, n, SAMPLES, seed) for n in sample_sizes])
    sums = factors @ np.ascontiguousarray(factors.mT)
    return np.ascontiguousarray(sums.reshape(-1, size * size).T)
