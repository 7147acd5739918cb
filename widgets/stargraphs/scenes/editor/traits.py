"""How the graph editor's state is made and changed from Python."""

from collections.abc import Mapping
from dataclasses import replace
from os import PathLike
from typing import TYPE_CHECKING, Any

from ...errors import InputError
from ...graphs.edges import Edge, Nodes
from ...graphs.graph import RegressionGraph
from ...graphs.text import parse
from ...models.diagram import Diagram
from ...models.gaussian import GaussianModel
from ..checks import as_panels, as_tuple
from ..sources import named_diagram
from .state import PANELS, EditorState, check_count

if TYPE_CHECKING:
    import networkx as nx

type Source = Diagram | GaussianModel | RegressionGraph | nx.Graph[Any] | str | PathLike[str]


def first_state(source: Source) -> EditorState:
    empty = EditorState(Diagram(""))
    return empty.showing(diagram_of(source, empty.diagram))


def diagram_of(source: Source, old: Diagram) -> Diagram:
    """The diagram that ``source`` stands for. What it leaves unsaid is kept from ``old``."""
    source = named_diagram(source) or source
    if isinstance(source, str):
        return with_text(old, source)
    if isinstance(source, Diagram):
        return source
    if isinstance(source, GaussianModel):
        check_count(len(source.graph.nodes))
        return old.with_model(source)
    if not isinstance(source, RegressionGraph):
        if isinstance(source, PathLike) or not hasattr(source, "is_directed"):
            raise InputError(
                "Give the graph as text such as 'a -> b', a preset's name, a saved file, a "
                f"RegressionGraph or a GaussianModel, not as {type(source).__name__}."
            )
        source = RegressionGraph.from_networkx(source)
    check_count(len(source.nodes))
    return old.with_graph(source)


def with_text(old: Diagram, text: str) -> Diagram:
    """The diagram of a text. Weights, places and marks that it does not give are kept."""
    parsed = parse(text)
    check_count(len(parsed.nodes))
    # Nodes that stay keep their order, and with it their rows and their short symbols.
    order = [
        node for node in dict.fromkeys([*old.graph.nodes, *parsed.nodes]) if node in parsed.nodes
    ]
    graph = RegressionGraph.from_edges(parsed.edges, order)
    if not any([*parsed.nodes.values(), *parsed.edges.values()]):
        return old.with_graph(graph)
    typed = Diagram.from_text(text)
    if old.graph.index.keys().isdisjoint(parsed.nodes):
        return typed
    kept = old.with_graph(graph)
    betas = {edge: typed.model.weights[edge] for edge, has in parsed.edges.items() if "beta" in has}
    try:
        model = _reweighted(kept.model, betas)
    except InputError:
        model = typed.model
    return Diagram(
        model,
        {
            node: (typed if "pos" in has else kept).places[node]
            for node, has in parsed.nodes.items()
        },
        kept.conditioned - typed.marginalised | typed.conditioned,
        kept.marginalised - typed.conditioned | typed.marginalised,
    )


def edited(state: EditorState, name: str, value: Any) -> EditorState:
    """The state with one trait set."""
    diagram, graph = state.diagram, state.graph
    match name:
        case "graph" | "diagram":
            return state.showing(diagram_of(value, diagram))
        case "weights":
            return state.showing(diagram.with_model(_reweighted(diagram.model, value)))
        case "places":
            if not isinstance(value, Mapping):
                raise InputError("Give the places by node, as in {'a': (0.1, 0.5)}.")
            places = {**diagram.places, **value}
            return state.showing(
                Diagram(diagram.model, places, diagram.conditioned, diagram.marginalised)
            )
        case "conditioned":
            given = _nodes(graph, value)
            marks = given, diagram.marginalised - given
            return state.showing(Diagram(diagram.model, diagram.places, *marks))
        case "marginalised":
            ignored = _nodes(graph, value)
            marks = diagram.conditioned - ignored, ignored
            return state.showing(Diagram(diagram.model, diagram.places, *marks))
        case "panels":
            value = as_panels(value, PANELS)
        case "pair" if value is not None:
            value = graph.select(as_tuple("pair", value))
            if len(value) != 2:
                raise InputError("A pair is two different nodes, as in ('a', 'b').")
            state = replace(state, sort="covariance")
        case "selected" if value is not None:
            is_edge = isinstance(value, Edge) or (
                isinstance(value, str) and value not in graph.index and "-" in value
            )
            value = graph.edge(value) if is_edge else graph.node(value)
    return replace(state, **{name: value})


def _nodes(graph: RegressionGraph, nodes: Nodes | None) -> frozenset[str]:
    return frozenset(graph.select(() if nodes is None else nodes))


def _reweighted(model: GaussianModel, weights: Any) -> GaussianModel:
    """The model with some weights changed."""
    if not isinstance(weights, Mapping):
        raise InputError("Give the weights by edge, as in {'a -> b': 0.5}.")
    named = set(map(model.graph.edge, weights))
    others = {edge: weight for edge, weight in model.weights.items() if edge not in named}
    return GaussianModel(model.graph, {**others, **weights})
