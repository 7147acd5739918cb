"""The toolbar, which holds the controls of whatever is selected."""

from functools import lru_cache

from ...graphs.edges import ARROW, KIND_NAMES, Edge
from ...graphs.graph import RegressionGraph
from ...models.presets import PRESETS
from .. import controls as c
from ..captions import short_symbols
from ..generating import spelt
from ..gestures import Key
from ..induced import display_choice
from ..inputs import presets_menu
from .edits import EMPTY, KINDS
from .state import EditorState

MARKS = {"seen": "Seen", "marginalised": "Marginalised", "conditioned": "Conditioned on"}

_KINDS = c.options(dict(zip(KINDS, ("Arrow", "Dashed", "Full"), strict=True)))
_DONE = c.Button(("done",), "×", "Select nothing", style="sg-sign")


def toolbar(state: EditorState) -> list[c.Control]:
    """Only the controls whose effect these panels can show."""
    selected = state.selected
    if isinstance(selected, Edge):
        controls = _edge_controls(state, selected)
    elif selected is not None:
        controls = _node_controls(state, selected)
    elif "generating-graph" in state.panels:
        controls = (
            c.Note("New edges", "sg-quiet"),
            c.Choice(("pen",), "Kind of new edges", _KINDS, state.pen),
            c.Note("Drag a node onto another to join them. Click to edit.", "sg-quiet sg-advice"),
        )
    else:
        controls = ()
    tools: list[c.Control] = [c.Row(controls, "sg-selection")]
    if state.tab:
        tools.append(presets_menu([*PRESETS, EMPTY]))
    if "concentration-matrix" in state.panels:
        tools.append(c.Row((display_choice(state.display),), "sg-display"))
    return tools


def ends_key(what: str, graph: RegressionGraph, edge: Edge) -> Key:
    """A key that outlives a change of the edge's kind or direction, as the focus then does."""
    return (what, *sorted(graph.index[end] for end in edge.ends))


def short_name(graph: RegressionGraph, edge: Edge) -> str:
    """An edge between the symbols that stand in its nodes."""
    first, second = (short_symbols(graph.nodes)[graph.index[end]] for end in edge.ends)
    return f"{first} {edge.symbol_from(edge.first)} {second}"


def _edge_controls(state: EditorState, edge: Edge) -> tuple[c.Control, ...]:
    graph, weight, reach = state.graph, state.diagram.model.weights[edge], state.reach
    label = f"Weight of the selected edge, {spelt(edge)}"
    sliders = c.number_controls(ends_key("weight", graph, edge), label, weight, -reach, reach)
    return (
        c.Note(short_name(graph, edge), "sg-chosen"),
        c.Choice(ends_key("kind", graph, edge), "Kind of this edge", _KINDS, edge.kind),
        c.Button(ends_key("reverse", graph, edge), "Reverse", enabled=edge.kind == ARROW),
        *(sliders if state.weighted else ()),
        c.Button(ends_key("drop", graph, edge), "Delete"),
        _DONE,
    )


def _node_controls(state: EditorState, node: str) -> tuple[c.Control, ...]:
    i = state.graph.index[node]
    mark = next((mark for mark in MARKS if node in getattr(state, mark, ())), "seen")
    return (
        c.Entry(("name", i), "Name of the selected node", node, style="sg-node-name"),
        c.Choice(("mark", i), f"How {node} is treated", c.options(MARKS), mark),
        _join_menu(state.graph, state.graph.nodes, node),
        c.Button(("remove", i), "Delete"),
        _DONE,
    )


@lru_cache(maxsize=8)
def _join_menu(graph: RegressionGraph, nodes: tuple[str, ...], node: str) -> c.Choice:
    free = [j for j, k in enumerate(nodes) if k != node and k not in graph.adjacency[node]]
    options = tuple(
        c.Option(number * len(nodes) + j, f"{nodes[j]}, by {'an' if kind == ARROW else 'a'} {name}")
        for number, (kind, name) in enumerate(KIND_NAMES.items())
        for j in free
    )
    key = ("join", graph.index[node])
    return c.Choice(key, "Join to", options, None, "menu", bool(free), "sg-short")
