"""The edits of a regression graph. Each gives a new graph, or raises and changes nothing."""

from typing import Self

from ..errors import InputError
from . import text
from .base import GraphBase
from .edges import ARROW, Edge, GraphError, Kind, Nodes, as_name


class EditableGraph(GraphBase):
    """The part of ``RegressionGraph`` that makes new graphs from it."""

    def _unused(self, name: str) -> str:
        if as_name(name) in self.index:
            raise InputError(f"The graph already has a node {name!r}.")
        return as_name(name)

    def add_node(self, name: str) -> Self:
        """The graph with one more node."""
        return self.from_edges(self.edges, (*self.nodes, self._unused(name)))

    def remove_node(self, node: str) -> Self:
        """The graph without a node and its edges."""
        return self.subgraph(set(self.nodes) - {self.node(node)})

    def subgraph(self, nodes: Nodes) -> Self:
        """These nodes with the edges that they have among themselves."""
        kept = dict.fromkeys(self.select(nodes))
        return self.unchecked((e for e in self.edges if e.first in kept and e.second in kept), kept)

    def rename_node(self, old: str, new: str) -> Self:
        """The graph with a node under another name."""
        old = self.node(old)
        new = old if as_name(new) == old else self._unused(new)
        nodes = (new if node == old else node for node in self.nodes)
        return self.from_edges((edge.renamed(old, new) for edge in self.edges), nodes)

    def add_edge(self, edge: Edge | str) -> Self:
        """The graph with one more edge, and with its ends if they are new."""
        edge = text.as_edge(edge)
        if edge in self.edges:
            raise GraphError(f"The graph already has the edge {edge}.", [edge])
        return self.from_edges((*self.edges, edge), self.nodes)

    def remove_edge(self, edge: Edge | str) -> Self:
        """The graph without an edge."""
        edge = self.edge(edge)
        return self.unchecked((other for other in self.edges if other != edge), self.nodes)

    def replace_edge(self, old: Edge | str, new: Edge | str) -> Self:
        """The graph with one edge in the place of another."""
        old = self.edge(old)
        return self.from_edges((new if edge == old else edge for edge in self.edges), self.nodes)

    def retype_edge(self, edge: Edge | str, kind: Kind) -> Self:
        """The graph with an edge of another kind. A new arrow starts at ``edge.first``."""
        edge = self.edge(edge)
        return self.replace_edge(edge, Edge(edge.first, kind, edge.second))

    def reverse_edge(self, edge: Edge | str) -> Self:
        """The graph with an arrow turned round."""
        edge = self.edge(edge)
        if edge.kind != ARROW:
            raise GraphError(f"The line {edge} has no direction to reverse.", [edge])
        return self.replace_edge(edge, Edge(edge.second, ARROW, edge.first))
