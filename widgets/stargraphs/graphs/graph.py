"""Regression graphs, and the questions that they answer.

A regression graph describes how variables are generated in a sequence of regressions. An arrow
points from a regressor to its response. A dashed line joins two responses on an equal standing
that remain dependent given their past. A full line joins two context variables that are
dependent given the rest of the context.

>>> graph = RegressionGraph("a -> b; b <-> c; d -- e; f")
>>> graph.is_separated("a", "c"), graph.is_separated("a", "c", given="b")
(True, False)
>>> print(graph.active_path("a", "c", given="b").explanation)
a → b ↔ c is active: b is a collision node and is conditioned on.

Reference: Wermuth, *Traceable regressions*, Fields Institute, 2012.
"""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache, partial
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Literal, Self

from ..arrays import one_or_many
from ..errors import InputError
from . import convert, equivalence, separation, statements
from .edges import Nodes
from .editing import EditableGraph
from .equivalence import Difference
from .induced import InducedGraph
from .listing import Listing, first_of
from .markov_class import members
from .paths import Path, V, all_paths, all_vs, trace
from .statements import Factorisation, Independences, Statement

if TYPE_CHECKING:
    import networkx as nx


class RegressionGraph(EditableGraph):
    """An immutable graph of arrows (``->``), dashed lines (``<->``) and full lines (``--``).

    It is made from text in dagitty's edge syntax. Edges that break a rule raise a ``GraphError``
    that holds them. Wherever a set of nodes is asked for, a single name will do.
    """

    # What the graph states

    @cached_property
    def factorisation(self) -> Factorisation:
        """The joint density as a product of regressions.

        >>> RegressionGraph("x -> y; y <-> z; x -- w").factorisation
        f(y, z | x) f(x, w)
        """
        return statements.factorisation(self)

    def statement(self, i: str, k: str) -> Statement:
        """What the edge between two nodes, present or missing, states by Definition 1.

        >>> chain = RegressionGraph("1 <- 2 <- 3")
        >>> chain.statement("1", "2"), chain.statement("1", "3")
        (<1 ⋔ 2 | 3>, <1 ⊥ 3 | 2>)
        """
        (i,), (k,) = self.disjoint(self.node(i), self.node(k))
        return statements.defining_statement(self, i, k)

    def independences(self, scope: Literal["basis", "all"] = "basis") -> Independences:
        """Implied independences: one for each missing edge or, up to 12 nodes, all of them."""
        if scope not in ("basis", "all"):
            raise InputError(f"The scope must be 'basis' or 'all', not {scope!r}.")
        return statements.basis(self) if scope == "basis" else statements.all_independences(self)

    # Paths and separation

    @cached_property
    def vs(self) -> tuple[V, ...]:
        """All Vs, each with its ``role``: collision or transmitting."""
        return tuple(all_vs(self))

    @property
    def collision_vs(self) -> tuple[V, ...]:
        """The Vs that induce a dependence when their inner node is conditioned on."""
        return tuple(v for v in self.vs if v.role == "collision")

    @property
    def transmitting_vs(self) -> tuple[V, ...]:
        """The Vs that induce a dependence when their inner node is marginalised over."""
        return tuple(v for v in self.vs if v.role == "transmitting")

    def anterior(self, nodes: Nodes) -> tuple[str, ...]:
        """The other nodes that are reached from these against arrows and along full lines."""
        chosen = self.select(nodes)
        return self.select(separation.anterior_routes(self, chosen).keys() - chosen)

    def anterior_path(self, i: str, k: str) -> Path | None:
        """A shortest path i ← … ← q — … — k, or None if k is not anterior to i."""
        (i,), (k,) = self.disjoint(self.node(i), self.node(k))
        towards = separation.anterior_routes(self, [i])
        return trace(self, separation.follow(towards, k)[::-1], {}) if k in towards else None

    def _sides(self, a: Nodes, b: Nodes, given: Nodes) -> list[tuple[str, ...]]:
        sets = self.disjoint(a, b, given)
        if not (sets[0] and sets[1]):
            raise InputError("Each of the two sets to be separated needs at least one node.")
        return sets

    def is_separated(self, a: Nodes, b: Nodes, given: Nodes = ()) -> bool:
        """Whether the graph implies a ⊥ b | given."""
        return separation.active_route(self, *self._sides(a, b, given)) is None

    def active_path(self, a: Nodes, b: Nodes, given: Nodes = ()) -> Path | None:
        """A shortest active path from a to b, or None if they are separated."""
        a, b, given = self._sides(a, b, given)
        route = separation.active_route(self, a, b, given)
        return trace(self, route, separation.anterior_routes(self, given)) if route else None

    def path(self, nodes: Nodes, given: Nodes = ()) -> Path:
        """The path along these nodes, with the verdict on each inner node."""
        listed = list(one_or_many(nodes))
        route = self.select(listed)
        if len(route) < max(len(listed), 2):
            raise InputError("A path needs at least two nodes, and visits none of them twice.")
        for i, k in pairwise(route):
            if k not in self.adjacency[i]:
                raise InputError(f"This is no path: there is no edge between {i} and {k}.")
        *_, given = self.disjoint(route[0], route[-1], given)
        return trace(self, route, separation.anterior_routes(self, given))

    def iter_paths(self, i: str, k: str, given: Nodes = ()) -> Iterator[Path]:
        """All paths between two nodes, active or blocked, shortest first and found on demand."""
        (i,), (k,), given = self.disjoint(self.node(i), self.node(k), given)
        return all_paths(self, i, k, given)

    def paths(self, i: str, k: str, given: Nodes = (), limit: int = 10) -> Listing[Path]:
        """The shortest ``limit`` paths between two nodes. The listing says if there are more."""
        return first_of(self.iter_paths(i, k, given), limit)

    def minimal_separator(
        self, a: Nodes, b: Nodes, among: Nodes | None = None
    ) -> frozenset[str] | None:
        """A set that separates a and b and has no node to spare, or None if no set does.

        The empty set is an answer, so compare the result with None. ``among`` limits the choice.

        >>> collision = RegressionGraph("a -> b <- c")
        >>> print(collision.minimal_separator("a", "c"), collision.minimal_separator("a", "b"))
        frozenset() None
        """
        a, b, _ = self._sides(a, b, ())
        allowed = self.nodes if among is None else self.select(among)
        return separation.minimal_separator(self, a, b, allowed)

    # Induced graphs

    @cached_property
    def _induced(self) -> Callable[..., InducedGraph]:
        return lru_cache(maxsize=16)(partial(InducedGraph, self))

    def induced(self, responses: Nodes, regressors: Nodes, given: Nodes = ()) -> InducedGraph:
        """The regression of α on β given c, as an edge matrix with the paths behind it.

        All other nodes are marginalised over. The latest results are kept with the graph.
        """
        return self._induced(*self.disjoint(responses, regressors, given))

    def _kept(self, nodes: Nodes | None, given: Nodes) -> list[tuple[str, ...]]:
        given = self.select(given)
        return [self.select(set(self.nodes).difference(given) if nodes is None else nodes), given]

    def induced_covariance(self, nodes: Nodes | None = None, given: Nodes = ()) -> InducedGraph:
        """Dashed lines for the pairs of ``nodes`` (all others by default) that are dependent."""
        nodes, given = self._kept(nodes, given)
        return self.induced(nodes, (), given)

    def induced_concentration(self, nodes: Nodes | None = None, given: Nodes = ()) -> InducedGraph:
        """Full lines for the pairs that are dependent given the rest of ``nodes`` as well."""
        return self.induced((), *self._kept(nodes, given))

    def covariance_graph(self, nodes: Nodes | None = None, given: Nodes = ()) -> "nx.Graph[str]":
        """``induced_covariance`` as a networkx graph.

        >>> list(RegressionGraph("a <- L -> b").covariance_graph(["a", "b"]).edges)
        [('a', 'b')]
        """
        return self.induced_covariance(nodes, given).to_networkx()

    def concentration_graph(self, nodes: Nodes | None = None, given: Nodes = ()) -> "nx.Graph[str]":
        """``induced_concentration`` as a networkx graph."""
        return self.induced_concentration(nodes, given).to_networkx()

    def regression_graph(self, responses: Nodes, regressors: Nodes, given: Nodes = ()) -> Self:
        """``induced`` as a regression graph in its own right.

        >>> RegressionGraph("1 <- 2 <- 3").regression_graph("1", "3").edges
        (Edge('3', '->', '1'),)
        """
        induced = self.induced(responses, regressors, given)
        return self.from_edges(induced.edges, induced.nodes)

    # Markov equivalence

    def markov_difference(self, other: RegressionGraph | str) -> Difference | None:
        """The node, edge or V that tells two graphs apart, or None if they are equivalent."""
        return equivalence.difference(self, as_graph(other))

    def is_markov_equivalent(self, other: RegressionGraph | str) -> bool:
        """Whether both graphs imply the same independences."""
        return self.markov_difference(other) is None

    def iter_markov_class(self) -> Iterator[RegressionGraph]:
        """This graph and then every equivalent one, found on demand."""
        return members(self)

    def markov_class(self, limit: int = 100) -> Listing[RegressionGraph]:
        """The first ``limit`` equivalent graphs. The listing says if there are more.

        >>> len(RegressionGraph("a -> b <- c").markov_class())
        4
        """
        return first_of(self.iter_markov_class(), limit)

    # networkx

    def to_networkx(self) -> "nx.DiGraph[str]":
        """A directed graph with a ``kind`` on each edge. A line is there in both directions."""
        return convert.to_networkx(self)

    @classmethod
    def from_networkx(cls, graph: "nx.Graph[Any]") -> Self:
        """The edges' ``kind`` decides; without one, arrows if directed and else full lines."""
        return cls.from_edges(*convert.from_networkx(graph))


def as_graph(graph: RegressionGraph | str) -> RegressionGraph:
    """A regression graph, given as such or as text."""
    return graph if isinstance(graph, RegressionGraph) else RegressionGraph(graph)
