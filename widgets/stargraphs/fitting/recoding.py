"""Reversing items so that all correlations become positive, or showing that it cannot be done.

Reversing an item changes the sign of its row and column. In any triple that changes two of the
three correlations or none, so the sign of rᵢⱼ rᵢₖ rⱼₖ stays. All correlations can be made positive
exactly when all these products are positive.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress

import numpy as np

from ..arrays import Floats
from ..data import Data, DataLike, as_data
from ..models.matrices import TOLERANCE
from ..words import listed, number
from .tables import Result, Table


def oriented(loadings: Floats) -> Floats:
    """λ or −λ, which fit equally well: the one with more positive loadings than negative ones.

    A tie goes to the positive sum, and then to a positive first loading. Takes a stack too.

    >>> oriented(np.array([0.9, -0.2, -0.3])).tolist()
    [-0.9, 0.2, 0.3]
    """
    if loadings.min(initial=1) > 0:
        return loadings
    signs = np.sign(loadings) * (np.abs(loadings) > 1e-8)
    size = loadings.shape[-1]
    lean = (signs + loadings / (2 * size)) @ np.ones(size) + signs @ (1e-9 / 2.0 ** np.arange(size))
    return np.asarray(np.where(lean[..., None] < 0, -loadings, loadings) + 0.0)


@dataclass(frozen=True, eq=False, repr=False)
class Recoding(Result):
    """The items to reverse or, if no choice works, the ``obstacle``: items that show why.

    ``data`` has the items reversed; where there is an obstacle it is as it was given.
    """

    data: Data
    recoded: tuple[str, ...]
    obstacle: tuple[str, ...]

    @property
    def possible(self) -> bool:
        """Whether some recoding makes every correlation positive."""
        return not self.obstacle

    @property
    def explanation(self) -> str:
        """The finding in a sentence."""
        if self.recoded:
            return f"Reversing {listed(self.recoded)} makes every correlation positive."
        if self.possible:
            return "Every correlation is positive already."
        r = self.data.select(self.obstacle).correlation[np.triu_indices(len(self.obstacle), 1)]
        if len(r) == 1:
            return f"No recoding helps: the correlation of {listed(self.obstacle)} is zero."
        return (
            f"No recoding makes every correlation positive: those among {listed(self.obstacle)} "
            f"are {listed(map(number, r))}, and their product stays negative whatever is reversed."
        )

    def blocks(self) -> Iterator[str | Table]:
        yield self.explanation
        yield Table.of_triangles("Correlations", self.data.items, self.data.correlation)


def find_recoding(data: DataLike) -> Recoding:
    """The fewest items to reverse for all correlations to be positive, or the worst obstacle.

    >>> from stargraphs.data import datasets
    >>> find_recoding(datasets.depression().recode("empty")).recoded
    ('empty',)
    >>> find_recoding(datasets.fights()).obstacle
    ('temper', 'alcohol', 'jealousy')
    """
    data = as_data(data)
    r = data.correlation
    signs = np.sign(r[0])
    if (r * np.outer(signs, signs) > TOLERANCE).all():
        recoded = tuple(compress(data.items, oriented(signs) < 0))
        return Recoding(data.recode(recoded), recoded, ())
    worst, obstacle = 0.0, np.unravel_index(np.abs(r).argmin(), r.shape)
    links = np.where(np.abs(r) > TOLERANCE, r, 0)
    for k, row in enumerate(links):
        products = links * np.outer(row, row)
        if products.min() < worst:
            worst = products.min()
            obstacle = (np.intp(k), *np.unravel_index(products.argmin(), r.shape))
    return Recoding(data, (), tuple(data.items[i] for i in sorted(obstacle)))
