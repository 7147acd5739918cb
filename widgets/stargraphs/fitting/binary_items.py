"""Binary items in pairs and triples: the displays of the paper's section 5.

Reference: Wermuth and Marchetti, *Star graphs and tetrad correlation matrices*.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from types import MappingProxyType

import numpy as np

from ..arrays import Floats, frozen
from ..data import Data, DataLike, as_data
from ..errors import InputError
from ..models.binary_pairs import BinaryPair
from ..models.binary_tables import BinaryTable, require_small_table
from ..models.tetrachoric import tetrachorics
from ..words import listed
from .tables import Pair, Result, Table

MOST_ITEMS_FOR_TRIPLES = 20


def distinct_patterns(data: Data) -> tuple[Floats, Floats]:
    """The patterns of binary items that occur, in an order of their own, and their counts."""
    if data.responses is None:
        raise InputError(
            "This needs the answers to binary items, or their patterns with counts. "
            "A correlation matrix does not hold them."
        )
    if not data.is_binary:
        others = [i for i, c in zip(data.items, data.coding, strict=True) if c.kind != "binary"]
        raise InputError(
            f"This is for binary items, but there are more answers to {listed(others)}."
        )
    packed = np.ascontiguousarray(np.packbits(data.responses > 0, axis=1))
    keys = packed.view(f"S{packed.shape[1]}")[:, 0]
    _, first, which = np.unique(keys, return_index=True, return_inverse=True)
    return data.responses[first], np.bincount(which, data.counts).astype(float)


def binary_table(data: DataLike) -> BinaryTable:
    """The 2^Q counts of up to 16 binary items.

    >>> from stargraphs.data import datasets
    >>> binary_table(datasets.depression().select([0, 1])).flat.tolist()
    [606.0, 124.0, 48.0, 230.0]
    """
    data = as_data(data)
    patterns, counts = distinct_patterns(data)
    require_small_table(size := len(data.items))
    cells = (patterns @ 2 ** np.arange(size)).astype(np.intp)
    return BinaryTable(np.bincount(cells, counts, 2**size))


def pair_counts(patterns: Floats, counts: Floats) -> Floats:
    """Every 2 × 2 table at once: [i, j, a, b] counts item i at level a with item j at level b."""
    both = patterns.T * counts @ patterns
    yes = both.diagonal()
    cells = [counts.sum() - yes[:, None] - yes + both, yes - both, yes[:, None] - both, both]
    return np.stack(cells, axis=-1).reshape(*both.shape, 2, 2)


def triple_counts(data: Data) -> Floats:
    """Every 2 × 2 × 2 table at once: [i, j, k, a, b, c]."""
    patterns, counts = distinct_patterns(data)
    if len(data.items) > MOST_ITEMS_FOR_TRIPLES:
        raise InputError(
            f"Triples are listed for at most {MOST_ITEMS_FOR_TRIPLES} items, "
            f"not {len(data.items)}: select some."
        )
    yes = np.stack([pair_counts(patterns[k > 0], counts[k > 0]) for k in patterns.T], axis=2)
    return np.stack([pair_counts(patterns, counts)[:, :, None] - yes, yes], axis=-1)


@dataclass(frozen=True, eq=False, repr=False)
class BinaryPairs(Result):
    """The 2 × 2 table of each pair of items, by their names."""

    items: tuple[str, ...]
    counts: Floats
    """The tables, in the order of ``pairs``."""

    @cached_property
    def pairs(self) -> Mapping[Pair, BinaryPair]:
        """The table and the measures of each pair."""
        tables = map(BinaryPair, self.counts)
        return MappingProxyType(dict(zip(combinations(self.items, 2), tables, strict=True)))

    @cached_property
    def tetrachoric(self) -> Floats:
        """The matrix of tetrachoric correlations. It need not be positive definite."""
        matrix = np.eye(len(self.items))
        i, j = np.triu_indices(len(matrix), 1)
        matrix[i, j] = matrix[j, i] = tetrachorics(self.counts)
        return frozen(matrix)

    @property
    def with_zero_cells(self) -> tuple[Pair, ...]:
        """The pairs in which some combination of answers never occurs."""
        return tuple(names for names, pair in self.pairs.items() if pair.zero_cells)

    def blocks(self) -> Iterator[str | Table]:
        yield "Binary items in pairs"
        correlations = self.tetrachoric[np.triu_indices(len(self.items), 1)].tolist()
        yield Table(
            "Measures of dependence; the risk is that of the first item, by the second",
            ("phi", "least phi", "greatest phi", "odds ratio", "relative risk", "tetrachoric"),
            tuple(map(", ".join, self.pairs)),
            tuple(
                (p.phi, *p.phi_bounds, p.odds_ratio, p.relative_risk, tetrachoric)
                for p, tetrachoric in zip(self.pairs.values(), correlations, strict=True)
            ),
            frozenset(
                (", ".join(names), column)
                for names in self.with_zero_cells
                for column in ("odds ratio", "tetrachoric")
            ),
        )
        if self.with_zero_cells:
            yield "* A cell of this table is zero, which puts these measures at their limits."


def binary_pairs(data: DataLike) -> BinaryPairs:
    """Phi and its bounds, the odds ratio, relative risk and tetrachoric correlation of each pair.

    >>> from stargraphs.data import datasets
    >>> binary_pairs(datasets.depression()).tetrachoric[0].round(3).tolist()
    [1.0, 0.843, 0.775, 0.789]
    """
    data = as_data(data)
    cells = pair_counts(*distinct_patterns(data))
    return BinaryPairs(data.items, frozen(cells[np.triu_indices(len(cells), 1)]))


@dataclass(frozen=True, eq=False, repr=False)
class BinaryTriples(Result):
    """The 2 × 2 × 2 table of each triple of items A, B, C, by their names."""

    triples: Mapping[tuple[str, ...], BinaryTable]

    @property
    def studentised(self) -> Floats:
        """Table 2: the terms AB, AC, BC and ABC of each triple, with "yes" coded +1."""
        terms = (0, 1), (0, 2), (1, 2), (0, 1, 2)
        rows = [[table.studentised(*term) for term in terms] for table in self.triples.values()]
        return frozen(np.array(rows))

    @property
    def relative_risks(self) -> Floats:
        """Of A by B in each triple, when C is absent and when it is present."""
        return frozen(np.array([t.relative_risks(0, 1, given=2) for t in self.triples.values()]))

    @property
    def with_zero_cells(self) -> tuple[tuple[str, ...], ...]:
        """The triples in which some pattern never occurs."""
        return tuple(names for names, table in self.triples.items() if table.zero_cells)

    def blocks(self) -> Iterator[str | Table]:
        yield "Binary items in triples A, B, C"
        yield Table(
            "Studentised log-linear terms (yes is +1), and relative risks of A by B",
            ("AB", "AC", "BC", "ABC", "risk if C = 0", "risk if C = 1"),
            tuple(map(", ".join, self.triples)),
            tuple(map(tuple, np.hstack([self.studentised, self.relative_risks]).tolist())),
            frozenset((", ".join(names), "ABC") for names in self.with_zero_cells),
        )
        if self.with_zero_cells:
            yield "* A cell is zero, so a half was added to each count for this row's four terms."


def binary_triples(data: DataLike) -> BinaryTriples:
    """The paper's Table 2 and its conditional relative risks, for 3 to 20 binary items.

    >>> from stargraphs.data import datasets
    >>> binary_triples(datasets.depression()).studentised[0].round(1).tolist()
    [10.7, 7.6, 10.3, -3.4]
    """
    data = as_data(data)
    if len(data.items) < 3:
        raise InputError(f"A triple needs three items, but there are only {listed(data.items)}.")
    cells = triple_counts(data)
    triples = {
        tuple(data.items[i] for i in triple): BinaryTable(cells[triple])
        for triple in combinations(range(len(cells)), 3)
    }
    return BinaryTriples(MappingProxyType(triples))
