"""Paths, and why each inner node lets dependence through or stops it.

An inner node is a *collision* node if both of its edges meet it with an arrowhead or a dashed
line, and a *transmitting* node otherwise (Wermuth, *Traceable regressions*, the two types of V).
"""

import heapq
from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import TYPE_CHECKING, Literal

from .edges import Edge
from .separation import anterior_routes, follow

if TYPE_CHECKING:
    from .graph import RegressionGraph

type Role = Literal["collision", "transmitting"]


def _role(node: str, before: Edge, after: Edge) -> Role:
    return "collision" if before.has_head_at(node) and after.has_head_at(node) else "transmitting"


def _spell(nodes: Sequence[str], edges: Sequence[Edge]) -> str:
    steps = (f"{i} {edge.symbol_from(i)} " for i, edge in zip(nodes, edges, strict=False))
    return "".join(steps) + nodes[-1]


@dataclass(frozen=True)
class V:
    """Two edges with a common inner node, whose outer nodes have no edge."""

    nodes: tuple[str, str, str]
    edges: tuple[Edge, Edge]

    @property
    def inner(self) -> str:
        """The node in the middle."""
        return self.nodes[1]

    @property
    def role(self) -> Role:
        """``"collision"`` or ``"transmitting"``."""
        return _role(self.inner, *self.edges)

    def __str__(self) -> str:
        return _spell(self.nodes, self.edges)

    def __repr__(self) -> str:
        return f"<{self.role} V {self}>"


@dataclass(frozen=True)
class InnerNode:
    """A node inside a path, judged against a conditioning set.

    If a collision node is open only because a descendant is conditioned on, ``opened_by`` holds
    the nodes along the arrows from it to that descendant.
    """

    node: str
    role: Role
    conditioned: bool
    opened_by: tuple[str, ...] = ()

    @property
    def is_open(self) -> bool:
        """Whether the path passes this node."""
        if self.role == "transmitting":
            return not self.conditioned
        return self.conditioned or bool(self.opened_by)

    def __str__(self) -> str:
        if self.conditioned:
            why = "is conditioned on"
        elif self.role == "transmitting":
            why = "is marginalised over"
        elif self.opened_by:
            why = f"its descendant {self.opened_by[-1]} is conditioned on"
        else:
            why = "neither it nor a descendant is conditioned on"
        return f"{self.node} is a {self.role} node and {why}"


@dataclass(frozen=True)
class Path:
    """Distinct nodes, the edges between them, and the verdict on each inner node."""

    nodes: tuple[str, ...]
    edges: tuple[Edge, ...]
    inner: tuple[InnerNode, ...]

    @property
    def blockers(self) -> tuple[InnerNode, ...]:
        """The inner nodes that stop the path."""
        return tuple(node for node in self.inner if not node.is_open)

    @property
    def is_active(self) -> bool:
        """Whether nothing stops the path."""
        return not self.blockers

    @property
    def explanation(self) -> str:
        """A sentence that says why the path is active, or what blocks it."""
        if not self.inner:
            return f"{self} is an edge of the graph."
        verdict = "active" if self.is_active else "blocked"
        return f"{self} is {verdict}: {'; '.join(map(str, self.blockers or self.inner))}."

    def __str__(self) -> str:
        return _spell(self.nodes, self.edges)

    def __repr__(self) -> str:
        return f"<{'active' if self.is_active else 'blocked'} path {self}>"


def trace(graph: "RegressionGraph", route: Sequence[str], opened: Mapping[str, str | None]) -> Path:
    """The path along ``route``. ``opened`` is the conditioning set's ``anterior_routes``."""
    edges = tuple(graph.adjacency[i][k] for i, k in pairwise(route))
    inner = []
    for node, (before, after) in zip(route[1:], pairwise(edges), strict=False):
        role = _role(node, before, after)
        descent = follow(opened, node) if node in opened else []
        indirect = role == "collision" and len(descent) > 1
        inner.append(InnerNode(node, role, len(descent) == 1, tuple(descent) if indirect else ()))
    return Path(tuple(route), edges, tuple(inner))


def all_vs(graph: "RegressionGraph") -> Iterator[V]:
    """Every V once, by inner node."""
    around = graph.adjacency
    for inner, edges in around.items():
        for i, k in combinations(sorted(edges, key=graph.index.__getitem__), 2):
            if k not in around[i]:
                yield V((i, inner, k), (edges[i], edges[k]))


def _shortest_extension(
    graph: "RegressionGraph", start: tuple[str, ...], end: str, not_via: Collection[str]
) -> tuple[str, ...] | None:
    """The shortest path to ``end`` that begins with ``start`` and avoids ``not_via`` next."""
    back: dict[str, str | None] = dict.fromkeys(start)
    queue = deque(start[-1:])
    while queue:
        node = queue.popleft()
        for other in graph.adjacency[node]:
            if other not in back and other not in not_via:
                back[other] = node
                if other == end:
                    return start[:-1] + tuple(reversed(follow(back, end)))
                queue.append(other)
        not_via = ()
    return None


def all_paths(graph: "RegressionGraph", i: str, k: str, given: Collection[str]) -> Iterator[Path]:
    """Every path from i to k, shortest first, with polynomial work between one and the next.

    This is Yen's method: the paths not yet listed fall into families, by the node at which they
    leave a listed path, and a heap holds the shortest of each family.
    """
    opened = anterior_routes(graph, given)
    heap: list[tuple[int, tuple[str, ...], int, tuple[str, ...]]] = []

    def add_family(start: tuple[str, ...], not_via: tuple[str, ...]) -> None:
        if route := _shortest_extension(graph, start, k, not_via):
            heapq.heappush(heap, (len(route), route, len(start), not_via))

    add_family((i,), ())
    while heap:
        _, route, shared, not_via = heapq.heappop(heap)
        yield trace(graph, route, opened)
        for length in range(shared, len(route)):
            add_family(route[:length], (*not_via, route[length]))
            not_via = ()
