"""The numbers on an induced graph: what a Gaussian model gives to each of its edges."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Floats, frozen
from ..graphs.edges import Edge
from ..graphs.induced import InducedGraph
from ..words import number
from .matrices import TOLERANCE, invert_on

if TYPE_CHECKING:
    from .gaussian import GaussianModel


@dataclass(frozen=True, eq=False)
class InducedModel:
    """A model's regression of α on β given c. Matrices follow ``nodes``: α and then β.

    Where ``graph`` has no edge, every matrix holds an exact zero.
    """

    model: "GaussianModel"
    graph: InducedGraph

    @property
    def nodes(self) -> tuple[str, ...]:
        """α and then β."""
        return self.graph.nodes

    def __repr__(self) -> str:
        row = self.nodes.index
        lines = (
            f"{edge}  {number(self.correlation[row(edge.first), row(edge.second)], 3)}"
            for edge in self.graph.edges
        )
        given = f" given {', '.join(self.graph.given)}" * bool(self.graph.given)
        return "\n  ".join(
            [f"Correlations on the induced edges of {', '.join(self.nodes)}{given}:", *lines]
        )

    def _invert(self, correlation: Floats) -> Floats:
        graph, size = self.graph, len(self.nodes)
        rows = graph.source.rows(graph.nodes + graph.given)
        matrix = invert_on(
            correlation.take(rows, 0).take(rows, 1), slice(len(graph.responses), None)
        )
        return np.where(graph.matrix | graph.matrix.T, matrix[:size, :size], 0.0)

    def _scale(self, matrix: Floats) -> Floats:
        rows = np.arange(len(matrix))
        in_beta = rows >= len(self.graph.responses)
        is_arrow = in_beta[:, None] != in_beta
        upper = np.where(in_beta[:, None], -matrix, matrix) * (rows[:, None] < rows)
        upper /= np.sqrt(matrix.diagonal()[:, None] * matrix.diagonal() + is_arrow * upper**2)
        scaled: Floats = upper + upper.T + np.eye(len(matrix))
        return scaled

    @cached_property
    def matrix(self) -> Floats:
        """The correlations partially inverted on β and c: [[Σ_αα|b, Π], [−Πᵀ, Σ^ββ.a]].

        For a covariance graph this is the conditional covariance matrix, and for a concentration
        graph the concentration matrix.
        """
        return frozen(self._invert(self.model.correlation))

    @property
    def covariance(self) -> Floats:
        """Σ_αα|b: the covariances of α given β and c."""
        size = len(self.graph.responses)
        return self.matrix[:size, :size]

    @property
    def coefficients(self) -> Floats:
        """Π_α|β.c: the coefficients of β in the regressions of α on β and c."""
        size = len(self.graph.responses)
        return self.matrix[:size, size:]

    @property
    def concentration(self) -> Floats:
        """Σ^ββ.a: the inverse of the covariance matrix of β given c."""
        size = len(self.graph.responses)
        return self.matrix[size:, size:]

    @cached_property
    def correlation(self) -> Floats:
        """For each pair, its correlation given ``graph.conditioning_set`` of that pair."""
        return frozen(self._scale(self.matrix))

    @cached_property
    def cancelled(self) -> tuple[Edge, ...]:
        """The edges that the graph implies but these weights make zero.

        That happens when paths cancel, or when a weight is zero. A correlation that is merely
        tiny, at the end of a long path, is told apart by staying tiny when the weights are nudged.
        """
        size = np.abs(self.correlation)
        zero = self.graph.matrix & (size < TOLERANCE)
        if not zero.any():
            return ()
        change = np.abs(self._scale(self._invert(self.model.nudged_correlation)) - self.correlation)
        graph = self.graph
        in_use = graph.source.from_edges(
            (edge for edge, weight in self.model.weights.items() if weight), graph.source.nodes
        )
        cut = ~in_use.induced(graph.responses, graph.regressors, graph.given).matrix
        return graph.edges_where(zero & (cut | (change > 1000 * size + 1e-14)))
