"""A Gaussian model over any regression graph, with mean 0 and variance 1 for every variable.

Each edge has a weight, which measures the dependence that the edge states (Wermuth, *Traceable
regressions*, Definition 1):

- an arrow k -> i: the standardised coefficient of k in the regression of i on its past;
- a dashed line: the correlation of the two residuals, that is, of the pair given their past;
- a full line: the partial correlation of the pair given the rest of the context.

Residual variances are whatever brings each variance up to 1, so a star's weights are its loadings.

>>> model = GaussianModel("L -> {a b}", {"L -> a": 0.9, "L -> b": 0.8})
>>> model.induced_covariance(["a", "b"]).correlation.round(2).tolist()
[[1.0, 0.72], [0.72, 1.0]]
"""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from types import MappingProxyType
from typing import Any, NoReturn, Self

import numpy as np

from ..arrays import Floats, Seed, as_number, frozen, generator
from ..errors import InputError
from ..graphs.edges import ARROW, Edge, GraphError, Nodes
from ..graphs.graph import RegressionGraph, as_graph
from ..graphs.text import parse
from . import generating, limits
from .induced import InducedModel
from .limits import Interval, Limit
from .matrices import standardise
from .star import sample_size

type Weights = Mapping[Edge, float] | Mapping[str, float] | Mapping[Edge | str, float]

_SHRINKING = (1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1, 0.01, 0.001)


def _as_weight(edge: Edge, weight: object) -> float:
    if type(weight) is float and abs(weight) < 1e100:  # The usual case needs no message.
        return weight + 0.0
    return as_number(weight, f"The weight of {edge}")


class GaussianModel:
    """An immutable graph with admissible weights. Matrices follow the order of ``graph.nodes``.

    ``weights`` maps edges, or their text, to numbers; without it, any ``[beta=0.5]`` in the text
    counts. An edge left out gets a positive default, made smaller if the given weights need the
    room. Weights that no distribution can have raise a ``GraphError`` that holds their edges.
    """

    graph: RegressionGraph
    _process: generating.Process
    _vector: Floats
    _result: tuple[Floats, Floats]
    _intervals: dict[Edge, Interval]

    def __init__(self, graph: RegressionGraph | str, weights: Weights | None = None) -> None:
        if isinstance(graph, str):
            parsed = parse(graph)
            graph = RegressionGraph.from_edges(parsed.edges, parsed.nodes)
            weights = parsed.weights if weights is None else weights
        graph = as_graph(graph)
        if not isinstance(weights, Mapping | None):
            raise InputError("Give the weights by edge, as in {'a -> b': 0.5}.")
        process = generating.Process(graph)
        given, is_open = np.zeros(len(graph.edges)), np.ones(len(graph.edges), dtype=bool)
        for key, weight in (weights or {}).items():
            edge = key if isinstance(key, Edge) and key in process.position else graph.edge(key)
            position = process.position[edge]
            if not is_open[position]:
                raise GraphError(f"The edge {edge} is given two weights.", [edge])
            given[position], is_open[position] = _as_weight(edge, weight), False
        if is_open.any():
            defaults = generating.default_weights(graph) * is_open
            for share in _SHRINKING:
                with suppress(GraphError):
                    return self._set(process, given + (share * defaults).round(8))
        self._set(process, given)

    def _set(self, process: generating.Process, vector: Floats) -> None:
        result = process.run_checked(vector)
        vars(self).update(
            graph=process.graph, _process=process, _vector=vector, _result=result, _intervals={}
        )

    @classmethod
    def generic(cls, graph: RegressionGraph | str, seed: Seed = None) -> Self:
        """A model with random weights of both signs, whose zeros are those of the graph alone."""
        graph = as_graph(graph)
        weights = generating.generic_weights(graph, seed).tolist()
        return cls(graph, dict(zip(graph.edges, weights, strict=True)))

    @cached_property
    def weights(self) -> Mapping[Edge, float]:
        """The weight of every edge."""
        return MappingProxyType(dict(zip(self.graph.edges, self._vector.tolist(), strict=True)))

    def weight(self, edge: Edge | str) -> float:
        """The weight of one edge, given as such or as text."""
        return self.weights[self.graph.edge(edge)]

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A model cannot be changed. Use with_weight or with_graph.")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.graph, dict(self.weights))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, GaussianModel):
            return NotImplemented
        return self.graph == other.graph and self.weights == other.weights

    def __hash__(self) -> int:
        return hash((self.graph, frozenset(self.weights.items())))

    def __repr__(self) -> str:
        weights = {str(edge): weight for edge, weight in self.weights.items()}
        return f"GaussianModel({str(self.graph)!r}, {weights})"

    # Matrices

    def _in_graph_order(self, matrix: Floats) -> Floats:
        rows = self._process.graph_order
        return frozen(matrix[rows][:, rows] + 0.0)

    @cached_property
    def correlation(self) -> Floats:
        """The correlations of all nodes, which are also their covariances."""
        return self._in_graph_order(self._result[0])

    @cached_property
    def nudged_correlation(self) -> Floats:
        """The correlations at weights about 1% away, where no paths cancel."""
        sigma, _ = self._process.run(generating.nudged(self.graph, self._vector), floor=1e-4)
        return self._in_graph_order(standardise(sigma))

    @cached_property
    def concentration(self) -> Floats:
        """The inverse of ``correlation``."""
        return self.induced_concentration().matrix

    @cached_property
    def partial_correlation(self) -> Floats:
        """The correlation of each pair given all other nodes."""
        return self.induced_concentration().correlation

    @cached_property
    def residual_variances(self) -> Floats:
        """For each node, the variance that its regressors leave over: 1 − R²."""
        return frozen(self._result[1][self._process.graph_order])

    @cached_property
    def equations(self) -> tuple[Floats, Floats]:
        """H and W of H Y = ε, cov(ε) = W, whose zeros are those of ``graph.edge_matrices``.

        A response's row of H holds 1 and its negated coefficients. For the context, both matrices
        hold its concentration matrix, as in the slides; the edge matrix W has the identity there.
        """
        graph = self.graph
        h, w = np.eye(len(graph.nodes)), np.diag(self.residual_variances)
        for edge, weight in self.weights.items():
            k, i = graph.index[edge.first], graph.index[edge.second]
            if edge.kind == ARROW:
                h[i, k] -= weight
            else:
                w[i, k] = w[k, i] = weight * np.sqrt(w[i, i] * w[k, k])
        context = np.ix_(graph.rows(graph.context), graph.rows(graph.context))
        h[context] = w[context] = self.induced_concentration(graph.context).matrix
        return frozen(h), frozen(w)

    def induced(self, responses: Nodes, regressors: Nodes, given: Nodes = ()) -> InducedModel:
        """The numbers on ``graph.induced``: the regression of α on β given c."""
        return InducedModel(self, self.graph.induced(responses, regressors, given))

    def induced_covariance(self, nodes: Nodes | None = None, given: Nodes = ()) -> InducedModel:
        """The numbers on ``graph.induced_covariance``.

        >>> model = GaussianModel("a -> b -> c; a -> c", {"a->b": 0.5, "b->c": 0.6, "a->c": -0.3})
        >>> model.induced_covariance().cancelled
        (Edge('a', '<->', 'c'),)
        """
        return InducedModel(self, self.graph.induced_covariance(nodes, given))

    def induced_concentration(self, nodes: Nodes | None = None, given: Nodes = ()) -> InducedModel:
        """The numbers on ``graph.induced_concentration``."""
        return InducedModel(self, self.graph.induced_concentration(nodes, given))

    def partial(self, i: str, k: str, given: Nodes = ()) -> float:
        """ρik|c, the correlation of two nodes given any others."""
        (i,), (k,) = self.graph.disjoint(self.graph.node(i), self.graph.node(k))
        return float(self.induced_covariance([i, k], given).correlation[0, 1])

    def sample(self, n: int, seed: Seed = None) -> Floats:
        """n observations, with a column for each node."""
        size = len(self.graph.nodes)
        n = sample_size(n, size)
        # Unlike Cholesky's, this square root survives a matrix that rounding has made singular.
        values, vectors = np.linalg.eigh(self.correlation)
        root: Floats = (vectors * np.sqrt(np.maximum(values, 0))) @ vectors.T
        return np.asarray(generator(seed).standard_normal((n, size)) @ root)

    # Edits. Each returns a new model.

    def with_weight(self, edge: Edge | str, weight: float) -> Self:
        """The model with one weight changed. An inadmissible one raises a ``GraphError``."""
        edge, vector = self.graph.edge(edge), self._vector.copy()
        vector[self._process.position[edge]] = weight = _as_weight(edge, weight)
        model = type(self).__new__(type(self))
        model._set(self._process, vector)
        known = self._intervals.get(edge)
        if known and known.low.stop <= weight <= known.high.stop:
            model._intervals[edge] = known
        return model

    def interval(self, edge: Edge | str) -> Interval:
        """How far one weight can move while the others stay, with the reason for each limit.

        >>> model = GaussianModel("a -> c <- b", {"a -> c": 0.6, "b -> c": 0.5})
        >>> model.interval("b -> c").high.reason
        'At 0.8, a and b would explain all of the variance of c.'
        """
        edge = self.graph.edge(edge)
        if edge not in self._intervals:
            self._intervals[edge] = limits.interval(
                self._process, self._vector, *self._result, edge
            )
        return self._intervals[edge]

    def towards(self, edge: Edge | str, weight: float) -> tuple[Self, Limit | None]:
        """One step of a drag: the weight moved as far as it can go, and the limit if it met one."""
        edge = self.graph.edge(edge)
        weight, span = _as_weight(edge, weight), self.interval(edge)
        limit = (
            span.low if weight < span.low.stop else span.high if weight > span.high.stop else None
        )
        return self.with_weight(edge, limit.stop if limit else weight), limit

    def with_graph(self, graph: RegressionGraph | str) -> Self:
        """The model after an edit of its graph. It never fails.

        A pair that is still joined keeps its weight, whatever the kind and direction of its edge.
        If the edit makes these weights impossible, those at fault shrink until they fit, starting
        with the edited edge.
        """
        graph = as_graph(graph)
        by_pair = {frozenset(edge.ends): weight for edge, weight in self.weights.items()}
        kept = {e: by_pair[pair] for e in graph.edges if (pair := frozenset(e.ends)) in by_pair}
        while True:
            try:
                return type(self)(graph, kept)
            except GraphError as error:
                at_fault = [edge for edge in error.edges if kept.get(edge)]
                edited = [e for e in at_fault if e not in self.weights and abs(kept[e]) > 0.1]
                kept.update({e: int(900 * kept[e]) / 1000 for e in edited or at_fault})

    def rename_node(self, old: str, new: str) -> Self:
        """The model with a node under another name."""
        graph = self.graph.rename_node(old, new)
        return type(self)(graph, dict(zip(graph.edges, self.weights.values(), strict=True)))
