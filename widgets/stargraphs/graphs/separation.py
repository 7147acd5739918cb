"""Separation: the independences that a regression graph implies.

A path is *active* given c if each of its collision nodes is in c or anterior to c, and none of
its transmitting nodes is in c. The graph implies a ⊥ b | c exactly if no active path joins a and
b (Wermuth, *Traceable regressions*, Lemma 1).

One breadth-first search answers every such question in time proportional to the edges. Its
states are a node and whether the walk met it with an arrowhead. The functions here trust their
arguments; the methods of ``RegressionGraph`` check them.
"""

from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .graph import RegressionGraph

type State = tuple[str, bool]


def anterior_routes(graph: "RegressionGraph", nodes: Iterable[str]) -> dict[str, str | None]:
    """The nodes and all that are anterior to them, each with its next step towards them.

    k is anterior to i if a path leads from i against arrows, and then along full lines, to k.
    """
    towards: dict[str, str | None] = dict.fromkeys(nodes)
    queue = deque(towards)
    while queue:
        node = queue.popleft()
        for other, _, head_there in graph.steps[node]:
            if not head_there and other not in towards:
                towards[other] = node
                queue.append(other)
    return towards


def follow(towards: Mapping[str, str | None], node: str) -> list[str]:
    """The nodes from ``node`` to the end of its route."""
    route = [node]
    while (step := towards[route[-1]]) is not None:
        route.append(step)
    return route


def _search(
    graph: "RegressionGraph", a: Collection[str], given: Collection[str]
) -> Iterator[tuple[State, dict[State, State | None]]]:
    """Each state that an active walk from a reaches, nearest first, with the way back."""
    fixed, steps = set(given), graph.steps
    opened = anterior_routes(graph, given) if given else {}
    back: dict[State, State | None] = {(node, False): None for node in a}
    queue = deque(back)
    while queue:
        state = node, met_head = queue.popleft()
        transmits = node not in fixed
        collides = node in opened if met_head else transmits
        for other, head_here, head_there in steps[node]:
            if (collides if head_here else transmits) and (other, head_there) not in back:
                reached = other, head_there
                back[reached] = state
                queue.append(reached)
                yield reached, back


def active_route(
    graph: "RegressionGraph", a: Collection[str], b: Collection[str], given: Collection[str]
) -> list[str] | None:
    """The nodes of a shortest active path from a to b, or None if there is none.

    A shortest active walk never repeats a node. Cutting out a loop could only do harm by making
    its node a collision node; but then the loop left it by an arrow and, as there is no cycle,
    ran into a collision node further on, so the node is anterior to the conditioning set.
    """
    targets = set(b)
    for state, back in _search(graph, a, given):
        if state[0] in targets:
            route = [state]
            while (previous := back[route[-1]]) is not None:
                route.append(previous)
            return [node for node, _ in reversed(route)]
    return None


def connected(graph: "RegressionGraph", a: Collection[str], given: Collection[str]) -> set[str]:
    """The nodes at which an active path from a can end, those of ``given`` included."""
    return {node for (node, _), _ in _search(graph, a, given)}


def minimal_separator(
    graph: "RegressionGraph", a: Collection[str], b: Collection[str], among: Collection[str]
) -> frozenset[str] | None:
    """A separating subset of ``among`` from which no node can be left out, or None.

    If any set separates a and b then their anterior nodes do. Of these, only those are needed
    that active paths reach from both sides.
    """
    candidates = set(anterior_routes(graph, [*a, *b])).intersection(among).difference(a, b)
    from_a = connected(graph, a, candidates)
    if not from_a.isdisjoint(b):
        return None
    candidates &= from_a
    return frozenset(candidates & connected(graph, b, candidates))
