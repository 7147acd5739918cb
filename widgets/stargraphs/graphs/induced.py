"""The graphs that a regression graph induces for chosen nodes.

Let α, β, c and m partition the nodes. Conditioning on c and marginalising over m leaves a
regression of α on β, with three kinds of edge (Wermuth, *Traceable regressions*, Lemma 6):

- a dashed line for i, k in α, unless i ⊥ k given β and c;
- an arrow from k in β to i in α, unless i ⊥ k given c and the rest of β;
- a full line for i, k in β, unless i ⊥ k given c and the rest of β.

With β empty this is the covariance graph of α, and with α empty the concentration graph of β.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Bools, frozen
from ..errors import InputError
from .edge_matrices import Split, part
from .edges import ARROW, DASHED, FULL, Edge
from .listing import Listing
from .paths import Path
from .statements import Statement

if TYPE_CHECKING:
    import networkx as nx

    from .graph import RegressionGraph

_edge = lru_cache(maxsize=4096)(Edge)
"""An edit leaves most induced edges as they were, and finding one is quicker than making it."""


@dataclass(frozen=True, eq=False)
class InducedGraph:
    """What ``source`` induces for α = ``responses`` and β = ``regressors``, given c = ``given``.

    >>> from stargraphs.graphs.graph import RegressionGraph
    >>> induced = RegressionGraph("a -> b <- c").induced_covariance(given="b")
    >>> induced.edges
    (Edge('a', '<->', 'c'),)
    >>> print(induced.statement("a", "c"), "through", induced.witness("a", "c"))
    a ⋔ c | b through a → b ← c
    """

    source: "RegressionGraph"
    responses: tuple[str, ...]
    regressors: tuple[str, ...]
    given: tuple[str, ...]

    @property
    def nodes(self) -> tuple[str, ...]:
        """α and then β: the order of the rows and columns of ``matrix``."""
        return self.responses + self.regressors

    @property
    def marginalised(self) -> tuple[str, ...]:
        """m: the nodes that are ignored."""
        named = {*self.nodes, *self.given}
        return tuple(node for node in self.source.nodes if node not in named)

    @cached_property
    def matrix(self) -> Bools:
        """The edge matrix [[S_αα|b, P_α|β.c], [0, S^ββ.a]]."""
        source, size = self.source, len(self.responses)
        in_b = np.zeros(len(source.nodes), dtype=bool)
        in_b[source.rows(self.regressors + self.given)] = True
        is_response = np.ones_like(in_b)
        is_response[source.rows(source.context)] = False
        split = Split(*source.edge_matrices, is_response, in_b)
        alpha = split.a.searchsorted(source.rows(self.responses))
        beta = split.b.searchsorted(source.rows(self.regressors))
        matrix = np.zeros((len(self.nodes),) * 2, dtype=bool)
        if alpha.size:
            matrix[:size, :size] = part(split.covariance, alpha, alpha)
        if beta.size:
            matrix[size:, size:] = part(split.concentration, beta, beta)
        if alpha.size and beta.size:
            matrix[:size, size:] = part(split.regression, alpha, beta)
        return frozen(matrix)

    def __repr__(self) -> str:
        given = f" given {', '.join(self.given)}" * bool(self.given)
        edges = "; ".join(map(str, self.edges)) or "no edges"
        return f"<induced graph of {', '.join(self.nodes)}{given}: {edges}>"

    def _pairs(self, matrix: Bools) -> Iterator[tuple[int, int]]:
        rows, columns = matrix.nonzero()
        above = rows < columns
        return zip(rows[above].tolist(), columns[above].tolist(), strict=True)

    def edges_where(self, matrix: Bools) -> tuple[Edge, ...]:
        """The edges that stand for the ones above the diagonal of a matrix over ``nodes``."""
        nodes, size = self.nodes, len(self.responses)
        return tuple(
            _edge(nodes[k], DASHED if k < size else ARROW if i < size else FULL, nodes[i])
            for i, k in self._pairs(matrix)
        )

    @cached_property
    def edges(self) -> tuple[Edge, ...]:
        """The edges present."""
        return self.edges_where(self.matrix)

    @cached_property
    def missing(self) -> tuple[Edge, ...]:
        """The edges that are not induced, each of the kind that it would have."""
        return self.edges_where(~self.matrix)

    def conditioning_set(self, i: str, k: str) -> tuple[str, ...]:
        """The nodes given which the pair's edge, present or missing, speaks."""
        pair = self.source.select([i, k])
        if len(pair) != 2 or not set(pair) <= set(self.nodes):
            raise InputError(f"{i} and {k} are not two nodes of the induced graph.")
        return self.source.select({*self.regressors, *self.given}.difference(pair))

    def witness(self, i: str, k: str) -> Path | None:
        """A shortest active path that makes the pair's edge, or None if the edge is missing."""
        return self.source.active_path(i, k, self.conditioning_set(i, k))

    def paths(self, i: str, k: str, limit: int = 10) -> Listing[Path]:
        """The shortest paths between the pair, each with what blocks it, if anything does."""
        return self.source.paths(i, k, self.conditioning_set(i, k), limit)

    def statement(self, i: str, k: str) -> Statement:
        """The dependence or independence that the pair's edge stands for."""
        return Statement(i, k, self.conditioning_set(i, k), self.witness(i, k) is None)

    def to_networkx(self) -> "nx.Graph[str]":
        """The skeleton: the nodes and which of them are joined."""
        import networkx as nx

        nodes = self.nodes
        skeleton: "nx.Graph[str]" = nx.Graph()
        skeleton.add_nodes_from(nodes)
        skeleton.add_edges_from([(nodes[i], nodes[k]) for i, k in self._pairs(self.matrix)])
        return skeleton
