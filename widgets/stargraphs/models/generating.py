"""From the weights on a regression graph to correlations, one round of regressions at a time.

The context is generated first, with a concentration matrix proportional to I − F, where F holds
the weights of the full lines. Each later round g, with coefficients B on its past p, then has

    Σ_gp = B Σ_pp,    Σ_gg = B Σ_pp Bᵀ + D^½ R D^½,

where R is I plus the weights of the dashed lines, and the residual variances in the diagonal
matrix D are whatever brings each variance up to 1.
"""

from collections import Counter
from functools import lru_cache
from itertools import accumulate, pairwise

import numpy as np

from ..arrays import Floats, Seed, generator
from ..graphs.edges import ARROW, DASHED, FULL, Edge, GraphError
from ..graphs.graph import RegressionGraph
from .matrices import standardise

SMALLEST_VARIANCE = 1e-12


class Process:
    """A graph's generating process. Weights are vectors in the order of ``graph.edges``.

    Matrices here have the nodes in the order of generation, which is that of ``order``.
    """

    def __init__(self, graph: RegressionGraph) -> None:
        self.graph = graph
        self.order = [node for blocks in graph.generations for block in blocks for node in block]
        self.row = {node: row for row, node in enumerate(self.order)}
        self.graph_order = np.array([self.row[node] for node in graph.nodes], dtype=np.intp)
        self.position = {edge: position for position, edge in enumerate(graph.edges)}
        self._ends = list(accumulate(sum(map(len, blocks)) for blocks in graph.generations))
        self._from = np.array([self.row[edge.first] for edge in graph.edges], dtype=np.intp)
        self._to = np.array([self.row[edge.second] for edge in graph.edges], dtype=np.intp)
        self._sign = np.array([-1.0 if edge.kind == FULL else 1.0 for edge in graph.edges])
        self._is_line = np.array([edge.kind != ARROW for edge in graph.edges], dtype=bool)
        self._has_full_line = bool((self._sign < 0).any())

    def parameters(self, weights: Floats) -> Floats:
        """A symmetric matrix with I − F and each R on its diagonal and each B below it."""
        size = len(self.order)
        matrix = np.zeros((*weights.shape[:-1], size, size))
        matrix[..., self._to, self._from] = matrix[..., self._from, self._to] = weights * self._sign
        np.einsum("...ii->...i", matrix)[...] = 1.0
        return matrix

    def run(self, weights: Floats, floor: float = 0) -> tuple[Floats, Floats]:
        """Correlations and residual variances, for one vector of weights or a stack of them.

        The lines must be admissible. Where the arrows are not, a residual variance is negative.
        With a positive ``floor``, such a node gets that much instead, and a variance above 1.
        """
        sigma = self.parameters(weights)  # Overwritten round by round.
        residual = np.ones(sigma.shape[:-1])
        if self._has_full_line:
            context = sigma[..., : self._ends[0], : self._ends[0]]
            inverse = np.linalg.inv(context)
            context[...] = standardise(inverse + inverse.mT)
        for start, end in pairwise(self._ends):
            now, past = slice(start, end), slice(start)
            coefficients = sigma[..., now, past]
            with_past = coefficients @ sigma[..., past, past]
            explained = with_past @ coefficients.mT
            residual[..., now] -= explained.diagonal(axis1=-2, axis2=-1)
            if end - start > 1 or floor:
                spare = np.maximum(residual[..., now], floor)
                spread = np.sqrt(spare)
                sigma[..., now, now] *= spread[..., :, None] * spread[..., None, :]
                sigma[..., now, now] += (explained + explained.mT) / 2
                np.einsum("...ii->...i", sigma[..., now, now])[...] = 1 + (
                    spare - residual[..., now]
                )
            sigma[..., now, past] = with_past
            sigma[..., past, now] = with_past.mT
        return sigma, residual

    def run_checked(self, weights: Floats) -> tuple[Floats, Floats]:
        """As ``run``, but inadmissible weights raise a ``GraphError`` that holds their edges."""
        if self._is_line.any() and not _is_regular(
            lines := self.parameters(weights * self._is_line)
        ):
            for block in self.graph.blocks:
                rows = [self.row[node] for node in block]
                if not _is_regular(lines[np.ix_(rows, rows)]):
                    edges = self.lines_in(block)
                    raise GraphError(f"These weights are impossible: {lines_fail(edges)}", edges)
        with np.errstate(over="ignore", invalid="ignore"):
            sigma, residual = self.run(weights)
        if not (enough := residual > SMALLEST_VARIANCE).all():
            row = int(np.argmin(enough))
            node, arrows = self.order[row], self.arrows_into(self.order[row])
            raise GraphError(
                f"These weights are impossible: {', '.join(map(str, arrows))} would explain "
                f"{100 * (1 - residual[row]):.4g}% of the variance of {node}, and must leave "
                "some of it over.",
                arrows,
            )
        return sigma, residual

    def arrows_into(self, node: str) -> tuple[Edge, ...]:
        """The arrows that point at a node."""
        return tuple(self.graph.adjacency[node][parent] for parent in self.graph.parents(node))

    def lines_in(self, block: tuple[str, ...]) -> tuple[Edge, ...]:
        """The lines that hold a block together."""
        members = set(block)
        return tuple(e for e in self.graph.edges if e.kind != ARROW and e.first in members)


def _is_regular(symmetric: Floats) -> bool:
    return bool(np.linalg.eigvalsh(symmetric)[0] > SMALLEST_VARIANCE)


def lines_fail(lines: tuple[Edge, ...]) -> str:
    """Why the weights of a block's lines cannot be."""
    what = "residual correlation" if lines[0].kind == DASHED else "partial correlation"
    if len(lines) == 1:
        return f"the weight of {lines[0]} is a {what}, so it lies strictly between −1 and 1."
    nodes = ", ".join(dict.fromkeys(end for line in lines for end in line.ends))
    return f"the {what}s of {nodes} would not fit together in a positive definite matrix."


def safe_sizes(graph: RegressionGraph) -> Floats:
    """A bound for each edge such that all weights below these in size are admissible together.

    The p arrows into a node get 1/p, which keeps the explained variance below 1. A line whose
    ends have d and e lines gets 1/√(de), which keeps the eigenvalues of R or I − F above 0.
    """
    arrows = Counter(edge.second for edge in graph.edges if edge.kind == ARROW)
    lines = Counter(end for edge in graph.edges if edge.kind != ARROW for end in edge.ends)
    counts: Floats = np.array(
        [
            arrows[e.second] if e.kind == ARROW else (lines[e.first] * lines[e.second]) ** 0.5
            for e in graph.edges
        ],
        dtype=float,
    )
    return 1 / counts


@lru_cache(maxsize=32)
def _shares(count: int) -> Floats:
    """Fixed numbers between 0 and 1 with no relation among them."""
    return np.random.default_rng(0).random(count)


def default_weights(graph: RegressionGraph) -> Floats:
    """Positive, admissible and unequal weights of two significant digits."""
    weights = safe_sizes(graph) * (0.55 + 0.3 * _shares(len(graph.edges)))
    return np.array([float(f"{weight:.2g}") for weight in weights.tolist()])


def generic_weights(graph: RegressionGraph, seed: Seed) -> Floats:
    """Random admissible weights of both signs. With probability 1, no paths cancel."""
    rng, count = generator(seed), len(graph.edges)
    signs: Floats = rng.choice([-1.0, 1.0], count)
    return safe_sizes(graph) * rng.uniform(0.5, 0.95, count) * signs


def nudged(graph: RegressionGraph, weights: Floats) -> Floats:
    """Weights close to these, among which no coincidence is left."""
    return 0.99 * weights + 0.01 * safe_sizes(graph) * _shares(len(weights))
