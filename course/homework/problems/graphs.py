"""Problems on lessons 08 and 09: reading a regression graph, and tracing its paths."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import combinations
from random import Random

import stargraphs as sg
from stargraphs.graphs.edges import ARROW, DASHED, FULL, Edge
from stargraphs.graphs.graph import RegressionGraph
from stargraphs.words import listed

from ..parts import Part, Problem, UnsuitableError, members, number, pairs, require, select


def _graph(draw: Random, nodes: int, edges: int) -> RegressionGraph:
    """A connected graph on the nodes 1, 2, …, with mostly arrows and a line of each kind."""
    names = [str(node + 1) for node in range(nodes)]
    while True:
        graph = sg.random_graph(names, edges, connected=True, seed=draw.getrandbits(64))
        kinds = [edge.kind for edge in graph.edges]
        if 1 <= kinds.count(DASHED) <= 2 and 1 <= kinds.count(FULL) <= 2:
            return graph


def about_graph(title: str, story: str, name: str, graph: RegressionGraph, *parts: Part) -> Problem:
    """A problem whose given is a graph, which the notebook draws."""
    edges = "; ".join(map(str, graph.edges))
    given = f'{name} = sg.RegressionGraph("{edges}")'
    picture = (
        "# Run this cell to see the graph.\n"
        f'sg.GraphEditor({name}, panels=["generating-graph"], weighted=False, blocks=False, '
        "explains=False)"
    )
    return Problem(title, story, given, list(parts), picture)


def _subsets(nodes: Sequence[str]) -> list[tuple[str, ...]]:
    return [c for size in range(len(nodes) + 1) for c in combinations(nodes, size)]


def _verdict(graph: RegressionGraph, i: str, k: str, given: Iterable[str]) -> tuple[bool, str]:
    """Whether a path is active, with that path or with the shortest blocked one."""
    given = sorted(given)
    start = f"Given {listed(given) if given else 'nothing'},"
    if graph.edge_between(i, k):
        return True, f"An edge joins {i} and {k}, and nothing can block it."
    if path := graph.active_path(i, k, given):
        return True, f"{start} {path.explanation}"
    blocked = next(graph.iter_paths(i, k, given)).explanation
    return False, f"{start} no path between {i} and {k} is active. For one, {blocked}"


def _gaps(graph: RegressionGraph, nodes: Iterable[str]) -> list[tuple[str, str]]:
    return [(i, k) for i, k in combinations(sorted(nodes), 2) if not graph.edge_between(i, k)]


def reading(draw: Random) -> Problem:
    graph, blocks = _graph(draw, 7, 8), draw.randint(3, 5)
    while len(graph.blocks) != blocks:
        graph = _graph(draw, 7, 8)
    colliding = draw.randint(2, 3)
    require(len(graph.collision_vs) >= colliding and len(graph.transmitting_vs) >= 6 - colliding)
    vs = draw.sample(graph.collision_vs, colliding) + draw.sample(
        graph.transmitting_vs, 6 - colliding
    )
    require(any(edge.kind == DASHED for v in vs[:colliding] for edge in v.edges))
    heads = {"collision": "two heads meet", "transmitting": "fewer than two heads meet"}
    pieces = "; ".join(", ".join(block) for block in graph.blocks)
    lone = sum(len(block) == 1 for block in graph.blocks)
    return about_graph(
        "Reading a graph",
        "The nodes of this regression graph are the seven variables of a study.",
        "study",
        graph,
        number(
            "The number of blocks",
            "How many blocks does the graph have?",
            blocks,
            f"Rub out the arrows, and these pieces remain: {pieces}.",
            (blocks - lone, "A node without any line is a block too."),
            (7, "Nodes that are joined by a line, dashed or full, share a block."),
            tolerance=0,
        ),
        select(
            draw,
            "The collision Vs",
            "Each of these is a V, with its inner node in the middle. Which are collision Vs?",
            [
                (
                    ", ".join(v.nodes),
                    v.role == "collision",
                    f"In {v}, {heads[v.role]} at {v.inner}"
                    + (": a dashed line has one at each end." if "↔" in str(v) else "."),
                )
                for v in vs
            ],
        ),
    )


def separation(draw: Random) -> Problem:
    graph = _graph(draw, 7, 8)
    gaps = _gaps(graph, graph.nodes)
    draw.shuffle(gaps)

    def rest(i: str, k: str) -> list[str]:
        return [node for node in sorted(graph.nodes) if node not in (i, k)]

    # Neither the empty set nor all the other nodes may do, so that the paths must be traced.
    hard = [
        (i, k)
        for i, k in gaps
        if not graph.is_separated(i, k) and not graph.is_separated(i, k, rest(i, k))
    ]
    require(hard)
    a, b = hard[0]
    separating = [c for c in _subsets(rest(a, b)) if graph.is_separated(a, b, c)]
    require(len(separating) <= 8 and len(separating[0]) <= 2)
    gaps.remove((a, b))
    true = draw.randint(2, 3)
    statements = []
    for (i, k), separated in zip(gaps, [True] * true + [False] * (5 - true), strict=False):
        fitting = [
            c
            for c in _subsets(rest(i, k))
            if 1 <= len(c) <= 2 and graph.is_separated(i, k, c) == separated
        ]
        require(fitting)
        given = draw.choice(fitting)
        text = rf"${i} \perp {k} \mid {', '.join(given)}$"
        statements.append((text, separated, _verdict(graph, i, k, given)[1]))
    require(any("collision" in reason for _, separated, reason in statements if not separated))
    return about_graph(
        "What does the graph imply?",
        "Trace the paths of this graph. Remember the descendants of a collision node.",
        "paths",
        graph,
        select(draw, "The implied independences", "Which of these does it imply?", statements),
        members(
            "A separating set",
            f"Give a set of nodes that separates {a} and {b}. Any such set will do.",
            separating,
            _verdict(graph, a, b, separating[0])[1],
            *(
                (c, _verdict(graph, a, b, c)[1])
                for c in _subsets(rest(a, b))
                if c not in separating
            ),
        ),
    )


def _is_instructive(graph: RegressionGraph, fixed: str, kept: list[str]) -> bool:
    """Whether the two induced graphs differ, each gains a line, and the conditioning matters."""
    gaps = _gaps(graph, kept)
    dashed = {(i, k) for i, k in gaps if not graph.is_separated(i, k, fixed)}
    if not 0 < len(dashed) < len(gaps):
        return False
    full = {(i, k) for i, k in gaps if not graph.is_separated(i, k, {fixed, *kept} - {i, k})}
    return (
        0 < len(full) < len(gaps)
        and full != dashed
        and dashed != {(i, k) for i, k in gaps if not graph.is_separated(i, k)}
        and all(6 - len(gaps) + len(lines) >= 3 for lines in (dashed, full))
    )


def induced(draw: Random) -> Problem:
    graph = _graph(draw, 6, 6)
    for _ in range(20):
        hidden, fixed, *kept = draw.sample(graph.nodes, 6)
        kept.sort()
        if _is_instructive(graph, fixed, kept):
            break
    else:
        raise UnsuitableError
    both = list(combinations(kept, 2))
    dashed = {i + k: _verdict(graph, i, k, [fixed]) for i, k in both}
    full = {i + k: _verdict(graph, i, k, {fixed, *kept} - {i, k}) for i, k in both}
    return about_graph(
        "One hidden, one held fixed",
        f"A study never measures node {hidden} of this graph, and recruits only people with one "
        f"and the same value of node {fixed}. So it marginalises over {hidden}, conditions on "
        f"{fixed}, and keeps {listed(kept)}.",
        "population",
        graph,
        pairs(
            "The induced covariance graph",
            "Which pairs of the kept nodes are joined in the induced covariance graph?",
            dashed,
        ),
        pairs("The induced concentration graph", "And in the induced concentration graph?", full),
    )


def rivals(draw: Random) -> Problem:
    graph = _graph(draw, 5, 5)
    others: dict[RegressionGraph, None] = {}
    for _ in range(30):
        edges = list(graph.edges)
        for place in draw.sample(range(5), 2):
            ends = draw.sample([edges[place].first, edges[place].second], 2)
            edges[place] = Edge(ends[0], draw.choice([ARROW, ARROW, DASHED, FULL]), ends[1])
        with suppress(sg.GraphError):
            others[RegressionGraph.from_edges(edges, graph.nodes)] = None
    others.pop(graph, None)
    same = [other for other in others if graph.is_markov_equivalent(other)]
    different = [other for other in others if other not in same]
    count = draw.randint(1, 3)
    require(graph.collision_vs and len(same) >= count and len(different) >= 4 - count)
    collisions = listed(graph.collision_vs)
    options = []
    for other in same[:count] + different[: 4 - count]:
        difference = graph.markov_difference(other)
        reason = f"It has the same skeleton, and its Vs collide just where yours do: {collisions}."
        if difference:
            has, lacks = ("your graph", "the rival")[:: 1 if difference.in_first else -1]
            reason = f"{difference.v} is a collision V in {has}, but transmits in {lacks}."
        edges = sorted(other.edges, key=lambda edge: sorted((edge.first, edge.second)))
        options.append((f"`{'; '.join(map(str, edges))}`", not difference, reason))
    return about_graph(
        "Rival theories",
        "This graph is your theory. Four colleagues accept its skeleton, but each changes the "
        "form of one or two edges.",
        "theory",
        graph,
        select(
            draw,
            "The Markov equivalent rivals",
            "Which of their graphs imply exactly the same independences as yours?",
            options,
        ),
    )
