"""Which independences hold in one given distribution, or in a sample from it.

Sets of variables are the bits of an integer here, so that whole arrays of statements
a ⊥ b | d are judged at once.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from numbers import Real
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Ints
from ..errors import InputError
from ..graphs.edges import Nodes, as_name
from ..graphs.graph import RegressionGraph
from .binary_tables import BinaryTable, all_patterns
from .matrices import TOLERANCE, as_covariance, labels_of, standardise

MAX_GAUSSIAN = 10
MAX_BINARY = 8

CLEARLY_DEPENDENT = 1e-4
"""Two weak dependences can multiply to less than ``TOLERANCE``, and so pass for an independence.
A counterexample therefore counts only dependences above this size, whose products cannot."""

type Judge = Callable[[Ints, Ints, int], Ints]
"""For each a and b, given d: 0 if independent, 2 if clearly dependent, and 1 in between."""


@dataclass(frozen=True, eq=False, repr=False)
class Distribution:
    """Named variables with a rule that says which of their independences hold.

    >>> parity = Distribution.binary([1, 0, 0, 1, 0, 1, 1, 0], names=["x", "y", "z"])
    >>> parity.is_independent("x", "y"), parity.is_independent("x", ["y", "z"])
    (True, False)
    """

    names: tuple[str, ...]
    judge: Judge
    criterion: str

    @classmethod
    def gaussian(cls, covariance: ArrayLike, names: Iterable[str] | None = None) -> Self:
        """A regular Gaussian distribution, in which independence is a zero partial correlation."""
        correlation = standardise(as_covariance(covariance))
        size = len(correlation)
        columns = [str(label) for label in labels_of(covariance)] or None
        labels = _names(columns if names is None else names, size, MAX_GAUSSIAN, "Gaussian")
        members = all_patterns(size).astype(bool)

        def judge(a: Ints, b: Ints, d: int) -> Ints:
            rest = correlation.copy()
            for k in np.flatnonzero(members[d]).tolist():
                rest -= rest[k] * (rest[k, :, None] / rest[k, k])
            variances: Floats = np.where(members[d], np.inf, rest.diagonal())
            spread = np.sqrt(variances)
            grades = _grade(np.abs(rest) / (spread[:, None] * spread))
            # For each set a: the variables that depend on it at all, and those that clearly do.
            weak, clear = (members @ (grades > g) @ (1 << np.arange(size)) for g in (0, 1))
            return np.asarray(np.where(clear[a] & b, 2, np.where(weak[a] & b, 1, 0)))

        return cls(labels, judge, "exactly")

    @classmethod
    def binary(cls, table: BinaryTable | ArrayLike, names: Iterable[str] | None = None) -> Self:
        """Probabilities, or numbers proportional to them, with the first variable changing fastest.

        Independence means p(a, b | d) = p(a | d) p(b | d) exactly. For a sample, use ``counts``.
        """
        margins, labels = _margins(table, names)

        def judge(a: Ints, b: Ints, d: int) -> Ints:
            total = np.where(margins[d] > 0, margins[d], 1)
            gap = margins[a | b | d] / total - (margins[a | d] / total) * (margins[b | d] / total)
            return _grade(np.abs(gap).max(axis=1))

        return cls(labels, judge, "exactly")

    @classmethod
    def counts(
        cls, table: BinaryTable | ArrayLike, names: Iterable[str] | None = None, level: float = 0.05
    ) -> Self:
        """A sample of binary variables, in which an independence holds unless G² rejects it.

        G² = 2 Σ n_abd log(n_abd n_d / (n_ad n_bd)), on (2^|a| − 1)(2^|b| − 1) 2^|d| degrees of
        freedom. The chi-square approximation is rough in sparse tables, and nothing corrects for
        the number of tests.
        """
        from scipy.special import chdtrc, xlogy

        margins, labels = _margins(table, names)
        cells = margins[-1]
        if (cells != cells.round()).any():
            raise InputError(
                "Counts are whole numbers. For probabilities, use Distribution.binary."
            )
        if not isinstance(level, Real) or not 0 < level < 1:
            raise InputError(f"The level of a test lies between 0 and 1, not at {level!r}.")
        log_likelihood = xlogy(cells, margins).sum(axis=1)
        levels = 2 ** all_patterns(len(labels)).sum(axis=1)

        def judge(a: Ints, b: Ints, d: int) -> Ints:
            ll = log_likelihood
            g_square = 2 * np.maximum(ll[a | b | d] + ll[d] - ll[a | d] - ll[b | d], 0)
            p = chdtrc((levels[a] - 1.0) * (levels[b] - 1.0) * levels[d], g_square)
            return np.where(p < level, 2, 0)

        return cls(labels, judge, f"by likelihood-ratio tests at the {100 * level:g}% level")

    def is_independent(self, a: Nodes, b: Nodes, given: Nodes = ()) -> bool:
        """Whether a ⊥ b | given holds."""
        variables = RegressionGraph.from_edges((), self.names)
        i, k, d = (int((1 << variables.rows(s)).sum()) for s in variables.disjoint(a, b, given))
        if not (i and k):
            raise InputError("Each side of an independence needs at least one variable.")
        return not self.judge(np.array([i]), np.array([k]), d)[0]

    def members(self, bits: int) -> tuple[str, ...]:
        """The names in a set."""
        return tuple(name for row, name in enumerate(self.names) if bits >> row & 1)

    def __repr__(self) -> str:
        return f"<distribution of {', '.join(self.names)}; independence is judged {self.criterion}>"


def _grade(sizes: Floats) -> Ints:
    return (sizes > TOLERANCE).astype(np.intp) + (sizes > CLEARLY_DEPENDENT)


def _names(names: Iterable[str] | None, size: int, most: int, kind: str) -> tuple[str, ...]:
    if not 1 <= size <= most:
        raise InputError(
            f"The checks go through every choice of subsets, so they take 1 to {most} {kind} "
            f"variables, not {size}. Choose some of them."
        )
    labels = tuple(map(as_name, range(1, size + 1) if names is None else names))
    if len(labels) != size or len(set(labels)) != size:
        raise InputError(f"Give {size} different names, one for each variable.")
    return labels


def _margins(
    table: BinaryTable | ArrayLike, names: Iterable[str] | None
) -> tuple[Floats, tuple[str, ...]]:
    """Row s holds, for each cell, the total of the cells that agree with it on the set s."""
    table = table if isinstance(table, BinaryTable) else BinaryTable(table)
    labels = _names(names, len(table), MAX_BINARY, "binary")
    cells = np.arange(2 ** len(table))
    return np.array([np.bincount(cells & s, table.flat)[cells & s] for s in cells]), labels
