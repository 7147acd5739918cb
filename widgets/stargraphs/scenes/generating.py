"""The edges of a generating graph, and the paths in it that explain an induced edge.

An edge has the key ``("edge", i, j)``, where i and j count the nodes of the graph.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache

import numpy as np

from ..arrays import Bools, Ints
from ..graphs.edges import ARROW, DASHED, FULL, Edge, Kind
from ..graphs.graph import RegressionGraph
from . import graph_marks as g
from .gestures import Key
from .marks import Mark

STYLES: dict[Kind, g.EdgeStyle] = {ARROW: "arrow", DASHED: "dashed", FULL: "full"}


def spelt(edge: Edge, start: str | None = None) -> str:
    """An edge as it stands in a sentence, read from one of its ends.

    >>> spelt(Edge("a", "->", "b")), spelt(Edge("a", "->", "b"), start="b")
    ('a → b', 'b ← a')
    """
    first, second = edge.ends[::-1] if start == edge.second else edge.ends
    return f"{first} {edge.symbol_from(first)} {second}"


def under_marks(graph: RegressionGraph, layout: g.Layout, lit: Collection[Edge]) -> list[Mark]:
    """The two layers beneath the edges: what makes them easy to point at, and a light for some."""
    return _frame(graph.nodes, layout, graph.edges, frozenset(lit))[0]


def weighted_edge_marks(
    graph: RegressionGraph,
    layout: g.Layout,
    weights: Mapping[Edge, float],
    lit: Collection[Edge] = (),
    *,
    dims: bool = False,
    styles: Mapping[Kind, g.EdgeStyle] = STYLES,
    labelled: Collection[Edge] = (),
) -> list[Mark]:
    """The edges that have ``weights``, with a light behind some. With ``dims`` the rest fade.

    The ``labelled`` edges carry no sign, for their numbers or handles show it.
    """
    below, kinds = _frame(graph.nodes, layout, tuple(weights), frozenset(lit))
    strengths, shown = np.array(list(weights.values()), dtype=float), set(labelled)
    marks, is_bare = list(below), np.array([edge not in shown for edge in weights])
    for kind, style in styles.items():
        if kind in kinds:
            own, tails, heads, is_lit = kinds[kind]
            edges = g.Edges(style, tails, heads, strengths[own], has_sign=is_bare[own])
            marks += g.edge_marks(
                layout, range(len(graph.nodes)), edges, bright=is_lit if dims else None
            )
    return marks


@lru_cache(maxsize=16)
def _frame(
    nodes: tuple[str, ...], layout: g.Layout, edges: tuple[Edge, ...], lit: frozenset[Edge]
) -> tuple[list[Mark], dict[Kind, tuple[Bools, Ints, Ints, Bools]]]:
    """All that the weights leave alone: the marks beneath the edges, and the edges by kind."""
    tails, heads = edge_ends(nodes, edges)
    keys: list[Key] = [("edge", i, j) for i, j in zip(tails.tolist(), heads.tolist(), strict=True)]
    is_lit = np.array([edge in lit for edge in edges], dtype=bool)
    lines = g.edge_lines(layout, range(len(nodes)), tails, heads)
    owns = {kind: np.array([edge.kind == kind for edge in edges]) for kind in STYLES}
    kinds = {k: (own, tails[own], heads[own], is_lit[own]) for k, own in owns.items() if own.any()}
    return [g.touch_marks(lines, keys), g.glow_marks(lines[:, is_lit])], kinds


def edge_ends(nodes: Sequence[str], edges: Iterable[Edge]) -> Ints:
    """The rows of the edges' first ends, and below them those of their second ends."""
    row = {node: i for i, node in enumerate(nodes)}
    return np.array([(row[e.first], row[e.second]) for e in edges], dtype=np.intp).reshape(-1, 2).T
