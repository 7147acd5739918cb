"""To and from networkx, which loads only when one of its graphs is asked for."""

from typing import TYPE_CHECKING, Any

from ..errors import InputError
from .base import GraphBase
from .edges import ARROW, FULL, Edge, check_size

if TYPE_CHECKING:
    import networkx as nx


def to_networkx(graph: GraphBase) -> "nx.DiGraph[str]":
    """A directed graph with a ``kind`` on each edge. A line is there in both directions."""
    import networkx as nx

    directed: "nx.DiGraph[str]" = nx.DiGraph()
    directed.add_nodes_from(graph.nodes)
    for edge in graph.edges:
        directed.add_edge(edge.first, edge.second, kind=edge.kind)
        if edge.kind != ARROW:
            directed.add_edge(edge.second, edge.first, kind=edge.kind)
    return directed


def from_networkx(graph: "nx.Graph[Any]") -> tuple[list[Edge], list[str]]:
    """The edges and nodes of a networkx graph. Each node is named by its ``str``."""
    import networkx as nx

    if not isinstance(graph, nx.Graph):
        raise InputError(f"Expected a networkx graph, not {type(graph).__name__}.")
    check_size(len(graph))
    names: dict[str, object] = {}
    for node in graph:
        if names.setdefault(str(node), node) is not node:
            raise InputError(f"The nodes {names[str(node)]!r} and {node!r} would have one name.")
    usual = ARROW if graph.is_directed() else FULL
    edges = [Edge(str(i), data.get("kind", usual), str(k)) for i, k, data in graph.edges(data=True)]
    if not graph.is_directed() and any(edge.kind == ARROW for edge in edges):
        raise InputError("An undirected graph cannot say which way an arrow points. Use a DiGraph.")
    return edges, list(names)
