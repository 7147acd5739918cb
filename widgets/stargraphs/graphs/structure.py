"""The rules of a regression graph, and its blocks of concurrent nodes.

1. Two nodes have at most one edge, and no edge joins a node to itself.
2. A node with a full line is a context node: it has no arrowhead and no dashed line.
3. Deleting the arrows leaves the blocks. No arrow lies within a block, and the arrows between
   blocks form no cycle.

Reference: Wermuth, *Traceable regressions*, the set-up for sequences of regressions.
"""

from collections import deque
from collections.abc import Iterable, Mapping
from typing import NoReturn

from ..words import listed
from .edges import ARROW, FULL, KIND_NAMES, Edge, GraphError

type Adjacency = Mapping[str, Mapping[str, Edge]]
"""For each node, its neighbours and the edge to each."""

type Block = tuple[str, ...]


def adjacency(nodes: Iterable[str], edges: Iterable[Edge]) -> dict[str, dict[str, Edge]]:
    """Each node's edges, once rules 1 and 2 are checked."""
    around: dict[str, dict[str, Edge]] = {node: {} for node in nodes}
    full: dict[str, Edge] = {}
    head: dict[str, Edge] = {}
    for edge in edges:
        i, k = edge.first, edge.second
        if i == k:
            raise GraphError(f"The edge {edge} joins a node to itself.", [edge])
        if k in around[i]:
            other = around[i][k]
            problem = "form a cycle" if other.kind == edge.kind else "join the same two nodes"
            raise GraphError(
                f"The edges {other} and {edge} {problem}. "
                "A regression graph has at most one edge for each pair.",
                [other, edge],
            )
        around[i][k] = around[k][i] = edge
        if edge.kind == ARROW:
            head[k] = edge
        else:
            ends = full if edge.kind == FULL else head
            ends[i] = ends[k] = edge
    for node, line in full.items():
        if node in head:
            raise GraphError(
                f"The full line {line} makes {node} a context node, but the "
                f"{KIND_NAMES[head[node].kind]} {head[node]} makes it a response. "
                "It cannot be both.",
                [line, head[node]],
            )
    return around


def is_response(around: Adjacency, node: str) -> bool:
    """Whether an arrow points at the node or a dashed line meets it."""
    return any(edge.has_head_at(node) for edge in around[node].values())


def components(around: Adjacency) -> list[Block]:
    """The connected components that remain when all arrows are deleted."""
    leader: dict[str, str] = {}
    members: dict[str, list[str]] = {}
    for node in around:
        if node not in leader:
            leader[node] = node
            stack = [node]
            while stack:
                for other, edge in around[stack.pop()].items():
                    if edge.kind != ARROW and other not in leader:
                        leader[other] = node
                        stack.append(other)
        members.setdefault(leader[node], []).append(node)
    return [tuple(block) for block in members.values()]


def generations(around: Adjacency) -> list[list[Block]]:
    """The blocks in rounds, once rule 3 is checked.

    The first round is the context, which may be empty. Each block of responses comes in the
    first round after all of its regressors.
    """
    blocks = components(around)
    number = {node: j for j, block in enumerate(blocks) for node in block}
    children: list[list[int]] = [[] for _ in blocks]
    waiting = [0] * len(blocks)
    for node, edges in around.items():
        for other, edge in edges.items():
            if edge.kind == ARROW and edge.first == node:
                children[number[node]].append(number[other])
                waiting[number[other]] += 1
    sources = [j for j, count in enumerate(waiting) if not count]
    ready = [j for j in sources if not is_response(around, blocks[j][0])]
    following = sorted(set(sources) - set(ready))
    rounds: list[list[Block]] = []
    while ready or following:
        rounds.append([blocks[j] for j in ready])
        for j in ready:
            for child in children[j]:
                waiting[child] -= 1
                if not waiting[child]:
                    following.append(child)
        ready, following = sorted(following), []
    if any(waiting):
        _refuse_cycle(around, {node for node in around if waiting[number[node]]})
    return rounds


def _refuse_cycle(around: Adjacency, stuck: set[str]) -> NoReturn:
    """Find a cycle of lines and forward arrows among nodes that no order could place."""
    for head in around:
        arrows = [e for e in around[head].values() if e.kind == ARROW and e.second == head]
        if head not in stuck or not arrows:
            continue
        route: dict[str, tuple[Edge, ...]] = {head: ()}
        queue = deque([head])
        while queue:
            node = queue.popleft()
            for other, edge in around[node].items():
                if edge.kind == ARROW and edge.first != node:
                    continue
                if edge in arrows:
                    raise _cycle_error((edge, *route[node]))
                if other not in route:
                    route[other] = (*route[node], edge)
                    queue.append(other)
    raise AssertionError("Blocks that cannot be ordered lie on a cycle.")


def _cycle_error(cycle: tuple[Edge, ...]) -> GraphError:
    arrow, *rest = cycle
    if all(edge.kind != ARROW for edge in rest):
        return GraphError(
            f"The arrow {arrow} puts {arrow.first} in the past of {arrow.second}, but the lines "
            f"{listed(rest)} make them concurrent.",
            cycle,
        )
    return GraphError(
        f"The edges {listed(cycle)} form a cycle: {arrow.first} would lie in its own past.",
        cycle,
    )
