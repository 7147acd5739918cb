"""A regression graph as a value: its nodes, edges and blocks."""

import re
from collections.abc import Iterable, Mapping, Set
from functools import cached_property
from itertools import chain
from types import MappingProxyType
from typing import Any, NoReturn, Self

import numpy as np

from ..arrays import Bools, Ints, frozen, one_or_many
from ..errors import InputError
from . import structure, text
from .edges import (
    ARROW,
    DASHED,
    FULL,
    MAX_NAME_LENGTH,
    Edge,
    Nodes,
    as_name,
    check_size,
)
from .structure import Adjacency, Block


class GraphBase:
    """The part of ``RegressionGraph`` that holds the graph.

    ``nodes`` and ``edges`` keep the order of first mention, and every matrix over all nodes
    follows ``nodes``. Equality ignores both orders, so a cache of anything that depends on
    them needs ``nodes`` or ``edges`` in its key.
    """

    nodes: tuple[str, ...]
    edges: tuple[Edge, ...]

    def __init__(self, text_form: str = "", /) -> None:
        parsed = text.parse(text_form)
        self._build(parsed.edges, parsed.nodes)

    @classmethod
    def from_edges(cls, edges: Iterable[Edge | str], nodes: Iterable[str] = ()) -> Self:
        """The graph with these edges. ``nodes`` fixes an order, and adds nodes without edges."""
        graph = cls.__new__(cls)
        graph._build(map(text.as_edge, one_or_many(edges)), one_or_many(nodes))
        return graph

    @classmethod
    def unchecked(cls, edges: Iterable[Edge], nodes: Iterable[str]) -> Self:
        """The same at no cost, for all the nodes and distinct edges known to keep the rules."""
        graph = cls.__new__(cls)
        vars(graph).update(nodes=tuple(nodes), edges=tuple(edges))
        return graph

    def _build(self, edges: Iterable[Edge], nodes: Iterable[str]) -> None:
        edges, names = tuple(dict.fromkeys(edges)), dict[str, None]()
        for node in chain(nodes, *(edge.ends for edge in edges)):
            if type(node) is not str or node not in names:
                names[as_name(node)] = None
                check_size(len(names))
        vars(self).update(nodes=tuple(names), edges=edges)
        _ = self.generations  # Finding them checks every rule.

    @cached_property
    def index(self) -> Mapping[str, int]:
        """Each node's row in a matrix over all nodes."""
        return MappingProxyType({node: row for row, node in enumerate(self.nodes)})

    @cached_property
    def adjacency(self) -> Adjacency:
        """For each node, its neighbours and the edge to each."""
        around = structure.adjacency(self.nodes, self.edges)
        return MappingProxyType({node: MappingProxyType(edges) for node, edges in around.items()})

    @cached_property
    def generations(self) -> tuple[tuple[Block, ...], ...]:
        """The blocks in the rounds in which they can be generated, the context first."""
        return tuple(map(tuple, structure.generations(self.adjacency)))

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A graph cannot be changed. Its edit methods return a new graph.")

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_edges, (self.edges, self.nodes)

    @cached_property
    def _key(self) -> tuple[frozenset[str], frozenset[Edge]]:
        return frozenset(self.nodes), frozenset(self.edges)

    def __eq__(self, other: object) -> bool:
        return self._key == other._key if isinstance(other, GraphBase) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key)

    def __str__(self) -> str:
        return text.write(self.nodes, self.edges)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"

    # Looking things up

    def node(self, name: str) -> str:
        """The name, checked to be that of a node."""
        name = name if isinstance(name, str) else as_name(name)
        if name not in self.index:
            known = ", ".join(self.nodes[:20]) + (", …" if len(self.nodes) > 20 else "")
            several = re.findall(r"[^\s,;{}]+", name[:MAX_NAME_LENGTH])
            if len(several) > 1 and self.index.keys() >= set(several):
                raise InputError(
                    f"The graph has no node {name[:MAX_NAME_LENGTH]!r}. "
                    f"Give several nodes as a list: {several}."
                )
            raise InputError(
                f"The graph has no node {name[:MAX_NAME_LENGTH]!r}. "
                f"Its nodes are: {known or 'none'}."
            )
        return name

    def select(self, nodes: Nodes) -> tuple[str, ...]:
        """Checked names, each once. A list keeps its order; a set takes that of the graph."""
        index, nodes = self.index, one_or_many(nodes)
        names = {i if type(i) is str and i in index else self.node(i): None for i in nodes}
        return tuple(sorted(names, key=index.__getitem__) if isinstance(nodes, Set) else names)

    def disjoint(self, *sets: Nodes) -> list[tuple[str, ...]]:
        """Each of several sets of nodes, checked to have no node in common."""
        selected = [self.select(nodes) for nodes in sets]
        seen: set[str] = set()
        for names in selected:
            if not seen.isdisjoint(names):
                shared = self.select(seen.intersection(names))
                raise InputError(
                    f"The sets of nodes must not overlap, but two of them hold {', '.join(shared)}."
                )
            seen.update(names)
        return selected

    def rows(self, nodes: Nodes) -> Ints:
        """The rows that belong to these nodes in a matrix over all nodes."""
        return np.array([self.index[node] for node in self.select(nodes)], dtype=np.intp)

    def edge(self, edge: Edge | str) -> Edge:
        """The edge, given as such or as text, checked to be in the graph."""
        wanted = text.as_edge(edge)
        present = self.edge_between(*wanted.ends)
        if present != wanted:
            instead = f" It has {present}." if present else ""
            raise InputError(f"The graph has no edge {wanted}.{instead}")
        return wanted

    def edge_between(self, i: str, k: str) -> Edge | None:
        """The edge that joins two nodes, if there is one."""
        return self.adjacency[self.node(i)].get(self.node(k))

    def parents(self, node: str) -> tuple[str, ...]:
        """The nodes from which an arrow points at this one."""
        return self._parents[self.node(node)]

    @cached_property
    def _parents(self) -> Mapping[str, tuple[str, ...]]:
        parents: dict[str, list[str]] = {node: [] for node in self.nodes}
        for node, steps in self.steps.items():
            for other, head_here, head_there in steps:
                if head_there and not head_here:
                    parents[other].append(node)
        return {node: tuple(others) for node, others in parents.items()}

    @cached_property
    def steps(self) -> Mapping[str, tuple[tuple[str, bool, bool], ...]]:
        """For each node: a neighbour, and whether their edge has an arrowhead here and there."""
        steps: dict[str, list[tuple[str, bool, bool]]] = {node: [] for node in self.nodes}
        for edge in self.edges:
            at_first, at_second = edge.kind == DASHED, edge.kind != FULL
            steps[edge.first].append((edge.second, at_first, at_second))
            steps[edge.second].append((edge.first, at_second, at_first))
        return MappingProxyType({node: tuple(found) for node, found in steps.items()})

    @cached_property
    def edge_matrices(self) -> tuple[Bools, Bools]:
        """H and W over ``nodes``: H_ik = 1 for i ← k or a full line, W_ik = 1 for a dashed line."""
        index = self.index
        h, w = np.eye(len(index), dtype=bool), np.eye(len(index), dtype=bool)
        for edge in self.edges:
            k, i = index[edge.first], index[edge.second]
            if edge.kind == ARROW:
                h[i, k] = True
            else:
                matrix = w if edge.kind == DASHED else h
                matrix[i, k] = matrix[k, i] = True
        return frozen(h), frozen(w)

    # Blocks

    @cached_property
    def blocks(self) -> tuple[Block, ...]:
        """The sets of concurrent nodes g_1, …, g_J in a compatible order: the context is last."""
        return tuple(block for blocks in reversed(self.generations) for block in blocks)

    @cached_property
    def block_number(self) -> Mapping[str, int]:
        """Where each node's block stands in ``blocks``."""
        return {node: j for j, block in enumerate(self.blocks) for node in block}

    @cached_property
    def order(self) -> tuple[str, ...]:
        """The nodes block by block. In this order, H is upper block-triangular."""
        return tuple(self.block_number)

    @cached_property
    def context(self) -> tuple[str, ...]:
        """v: the nodes that no arrow points at and no dashed line meets."""
        return self.select(
            {i for blocks in self.generations[:1] for block in blocks for i in block}
        )

    @cached_property
    def responses(self) -> tuple[str, ...]:
        """u: the nodes that are not context nodes."""
        return self.select(set(self.nodes).difference(self.context))

    def past(self, node: str) -> tuple[str, ...]:
        """g_>j: the nodes of the blocks that follow a response's own. A context node has none."""
        node = self.node(node)
        if node in self.context:
            return ()
        last = self.blocks[self.block_number[node]][-1]
        return self.order[self.order.index(last) + 1 :]
