"""Random questions, in four levels of each kind.

The answer is drawn first, and then graphs until one has that answer. So the answers are
balanced, and neither the size of a graph nor the presence of a box gives one away. What
makes a question hard is drawn first too, but gives way when it is slow to turn up.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import combinations, pairwise, permutations

import numpy as np

from ...graphs.edges import ARROW, DASHED, FULL, Edge, Kind
from ...graphs.equivalence import heads_at
from ...graphs.generate import random_graph
from ...graphs.graph import RegressionGraph
from ...graphs.induced import InducedGraph
from ...graphs.layout import Place, layout
from ...graphs.paths import Path

KINDS = {"vs": "Classify Vs", "separation": "Separation", "induced": "Induced graph"}
LEVELS = (1, 2, 3, 4)
MOST_PATHS = 4
PATIENCE = 40
"""After so many draws, any that has the wanted answer and is not too easy will do."""
_LETTERS = tuple("abcdefghk")
_ALL: tuple[Kind, ...] = (ARROW, DASHED, FULL)


@dataclass(frozen=True)
class Question:
    """A graph and what is asked about it.

    ``asked`` holds the inner nodes to be judged, the pair that may be separated, or the nodes
    of the induced graph, whose ``sort`` is "covariance" or "concentration".
    """

    kind: str
    graph: RegressionGraph
    asked: tuple[str, ...]
    given: tuple[str, ...] = ()
    sort: str = ""
    places: Mapping[str, Place] = field(default_factory=dict)

    @cached_property
    def colliders(self) -> frozenset[str]:
        """The inner nodes of the collision Vs."""
        return frozenset(v.inner for v in self.graph.collision_vs)

    @cached_property
    def paths(self) -> tuple[Path, ...]:
        """All paths between the pair, or one more than a question may have."""
        i, k = self.asked
        return self.graph.paths(i, k, self.given, MOST_PATHS + 1).items

    @property
    def is_separated(self) -> bool:
        return not any(path.is_active for path in self.paths)

    @cached_property
    def induced(self) -> InducedGraph:
        if self.sort == "covariance":
            return self.graph.induced_covariance(self.asked, self.given)
        return self.graph.induced_concentration(self.asked, self.given)


@lru_cache(maxsize=32)
def question(kind: str, level: int, seed: int, number: int) -> Question:
    """The same arguments always give the same question.

    >>> question("separation", level=2, seed=1, number=0).kind
    'separation'
    """
    rng = np.random.default_rng([seed, number, level, list(KINDS).index(kind)])
    made = _MAKERS[kind](level, rng)
    return made if made.places else replace(made, places=layout(made.graph))


def _some(nodes: tuple[str, ...], size: int, rng: np.random.Generator) -> tuple[str, ...]:
    return tuple(nodes[i] for i in rng.permutation(len(nodes))[:size].tolist())


def _graphs(
    nodes: int, edges: int, kinds: tuple[Kind, ...], rng: np.random.Generator
) -> Iterator[RegressionGraph]:
    """Endless connected graphs, each several times over, to be asked about other nodes."""
    while True:
        yield from [random_graph(nodes, edges, kinds=kinds, connected=True, seed=rng)] * 3


def _chain(
    nodes: tuple[str, ...], kinds: tuple[Kind, ...], rng: np.random.Generator
) -> RegressionGraph:
    """A path on which each inner node is a collision node with chance one half."""
    wanted = {node for node in nodes[1:-1] if rng.random() < 0.5}
    edges: list[Edge] = []

    def fits(edge: Edge, node: str, onward: str) -> bool:
        if onward in wanted and not edge.has_head_at(onward):
            return False
        heads = [end.has_head_at(node) for end in (*edges[-1:], edge)]
        is_context = FULL in [end.kind for end in (*edges[-1:], edge)]
        return (sum(heads) == 2) == (node in wanted) and not (is_context and any(heads))

    for i, k in pairwise(nodes):
        forms = [Edge(k, ARROW, i), *(Edge(i, kind, k) for kind in kinds)]
        allowed = [edge for edge in forms if fits(edge, i, k)]
        edges.append(allowed[rng.integers(len(allowed))])
    return RegressionGraph.from_edges(edges, nodes)


def _vs(level: int, rng: np.random.Generator) -> Question:
    """Three Vs of arrows; three of any edges; a path of five; a graph with a false V in it."""
    if level <= 2:
        kinds = _ALL[:1] if level == 1 else _ALL
        edges = [e for k in (0, 3, 6) for e in _chain(_LETTERS[k : k + 3], kinds, rng).edges]
        places = {
            node: (0.38 * (k // 3) + 0.12 * (k % 3), 0.75 if k % 3 == 1 else 0.22)
            for k, node in enumerate(_LETTERS)
        }
        graph = RegressionGraph.from_edges(edges, _LETTERS)
        return Question("vs", graph, _LETTERS[1::3], places=places)
    if level == 3:
        nodes = _LETTERS[:7]
        places = {node: (0.05 + 0.15 * k, 0.75 if k % 2 else 0.22) for k, node in enumerate(nodes)}
        return Question("vs", _chain(nodes, _ALL, rng), nodes[1:-1], places=places)
    wanted = rng.integers(1, 4)
    while True:
        graph = random_graph(7, 8, connected=True, seed=rng)
        made = Question("vs", graph, graph.nodes)
        with_two_heads = sum(len(heads_at(graph, node)) > 1 for node in graph.nodes)
        if len(made.colliders) == wanted < with_two_heads:
            return made


_SEPARATION_SIZES = {1: (5, 4, (1,)), 2: (6, 6, (1, 2)), 3: (7, 7, (2,)), 4: (8, 9, (3, 4))}
"""For each level: nodes, edges, and the numbers of paths between the pair."""

_TWISTS = {
    True: ("collision", "transmission"),
    False: ("collision", "transmission", "detour", "descendant", "detour"),
}
"""What decides a question, for separated pairs and for others. Later levels reach further."""


def _separation(level: int, rng: np.random.Generator) -> Question:
    """One path of arrows; any edges, and detours; descendants; up to four paths."""
    size, edges, paths = _SEPARATION_SIZES[level]
    is_separated = bool(rng.random() < 0.5)
    twists = _TWISTS[is_separated][: level + 1]
    twist = rng.choice(twists)
    boxes = int(rng.integers(1, 2 + (level > 2)))
    kinds = _ALL if level > 1 else _ALL[:1]
    for tries, graph in enumerate(_graphs(size, edges, kinds, rng)):
        likely = _below_a_collision(graph, rng) if twist == "descendant" else ()
        i, k, *given = [*dict.fromkeys(likely + _some(graph.nodes, size, rng))][: 2 + boxes]
        if k in graph.adjacency[i] or graph.is_separated(i, k, given) != is_separated:
            continue
        made = Question("separation", graph, graph.select({i, k}), graph.select(set(given)))
        found = _twist(made) if len(made.paths) in paths else None
        if found == twist or (found in twists and tries > PATIENCE):
            break
    return made


def _below_a_collision(graph: RegressionGraph, rng: np.random.Generator) -> tuple[str, ...]:
    """The ends of a path of four nodes and a child of a collision node on it, if there are such.

    Blind draws would seldom find them.
    """
    found = [
        (i, end, arrow.second)
        for arrow in graph.edges
        if arrow.kind == ARROW
        for i, k in permutations(graph.select(heads_at(graph, arrow.first)), 2)
        for end in graph.adjacency[k]
        if end not in (i, *arrow.ends)
    ]
    return found[rng.integers(len(found))] if found else ()


def _twist(made: Question) -> str | None:
    """What a student must see to get this question right, or None if it is too easy."""
    path = next((path for path in made.paths if path.is_active), made.paths[0])
    if len(path.inner) < 2:
        return None
    if made.is_separated:
        by_boxes = all(any(node.conditioned for node in p.blockers) for p in made.paths)
        return "transmission" if by_boxes else "collision"
    if any(node.opened_by for node in path.inner):
        return "descendant"
    if path is not made.paths[0]:
        return "detour"
    return "collision" if any(node.conditioned for node in path.inner) else "transmission"


def _induced(level: int, rng: np.random.Generator) -> Question:
    """A hidden node among arrows; a given node too; concentration graphs; either, of five."""
    kept, boxes = {1: (4, 0), 2: (4, 1), 3: (4, 0), 4: (5, 1)}[level]
    is_covariance = level < 3 or (level == 4 and rng.random() < 0.5)
    sort = "covariance" if is_covariance else "concentration"
    size = kept + 1 + boxes
    kinds, wanted = _ALL[: 3 if level > 1 else 1], rng.integers(1, 4)
    for tries, graph in enumerate(_graphs(size, size - 1 + (level > 2), kinds, rng)):
        nodes = _some(graph.nodes, size, rng)
        hidden = next(node for node in nodes if len(graph.adjacency[node]) > 1)
        seen = tuple(node for node in nodes if node != hidden)
        made = Question("induced", graph, graph.select(set(seen[:kept])), seen[kept:], sort)
        apart = sum(k not in graph.adjacency[i] for i, k in combinations(made.asked, 2))
        allowed = [n for n in ((wanted,) if tries < PATIENCE / 2 else (1, 2, 3)) if n < apart]
        if allowed and apart - len(made.induced.missing) in allowed:
            break
    return made


_MAKERS: dict[str, Callable[[int, np.random.Generator], Question]] = {
    "vs": _vs,
    "separation": _separation,
    "induced": _induced,
}
