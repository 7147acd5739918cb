"""How a gesture changes the graph editor's state.

Keys count the nodes of the graph. An edge is named by its two ends, in either order.
"""

from dataclasses import replace
from itertools import count
from string import ascii_lowercase

from ...errors import InputError
from ...graphs.edges import ARROW, DASHED, FULL, Edge, GraphError, Kind
from ...graphs.graph import RegressionGraph
from ...graphs.layout import Place
from ...models.diagram import Diagram
from ...models.presets import preset
from ...words import listed
from ..gestures import Gesture, Stopped
from ..graph_view import to_place
from ..induced import Sort
from ..rich import setting
from .dragging import STEP, as_place, drop_target
from .state import MOST_NODES, EditorState
from .traits import edited, with_text

KINDS: tuple[Kind, ...] = (ARROW, DASHED, FULL)
EMPTY = "empty graph"


class Refused(Stopped):
    """A `Stopped` with the edges at fault, present or wished for, which are then lit."""

    def __init__(self, reason: str, state: EditorState, edges: tuple[Edge, ...]) -> None:
        super().__init__(reason, state)
        self.edges = edges


def react(state: EditorState, gesture: Gesture, was_dragged: bool = False) -> EditorState | None:
    """The state after a gesture. A node that ``was_dragged`` onto another joins the two."""
    nodes, diagram = state.graph.nodes, state.diagram
    named = (*gesture.key, *gesture.value) if gesture.kind == "link" else gesture.key
    if any(isinstance(i, int) and i >= len(nodes) for i in named):
        return None
    match gesture:
        case Gesture("press", ("node" | "place" | "port", int(i))):
            return replace(state, selected=nodes[i])
        case Gesture("press", ("ground",), [x, y]) if state.selected is None:
            return _add_node(state, to_place((x, y), state.box))
        case Gesture("press", ("ground" | "done",)):
            return replace(state, selected=None)
        case Gesture("press", ("add",)):
            added = _add_node(state)
            return replace(added, selected=added.graph.nodes[-1])
        case Gesture("set", ("place", int(i)), [x, y], final=True):
            return _drop(state, nodes[i], as_place(x, y), was_dragged)
        case Gesture("set", ("name", int(i)), str(name)):
            return _rename(state, nodes[i], name.strip())
        case Gesture("set", ("mark", int(i)), mark):
            return state.showing(diagram.mark(nodes[i], None if mark == "seen" else mark))
        case Gesture("delete", ("node" | "place" | "port", int(i))) | Gesture(
            "press", ("remove", int(i))
        ):
            return _with_graph(state, state.graph.remove_node(nodes[i]))
        case Gesture("link", (_, int(i)), (_, int(j))) if i != j:
            return _join(state, nodes[i], state.pen, nodes[j])
        case Gesture("set", ("join", int(i)), int(option)):
            kind, j = divmod(option, len(nodes))
            return _join(state, nodes[i], KINDS[kind], nodes[j])
        case Gesture("press", ("covariance" | "concentration" as sort, int(i), int(j))) if i != j:
            return _pin(state, sort, (nodes[i], nodes[j]))
        case Gesture(_, ("edge" | "weight" | "kind" | "reverse" | "drop", int(i), int(j))):
            edge = state.graph.edge_between(nodes[i], nodes[j])
            return _on_edge(state, edge, gesture) if edge else None
    return _on_whole(state, gesture)


def _on_whole(state: EditorState, gesture: Gesture) -> EditorState | None:
    match gesture:
        case Gesture("press", ("tidy",)):
            return state.showing(state.diagram.tidy(), blocks=True)
        case Gesture("set", ("preset",), str(name)):
            diagram = Diagram("") if name == EMPTY else preset(name)
            return state.showing(diagram, selected=None, pair=None)
        case Gesture("set", ("text",), str(text)):
            return _typed(state, text)
        case Gesture("press", ("apply",)) if state.draft is not None:
            return _typed(state, state.draft)
        case Gesture("press", ("discard",)):
            return replace(state, draft=None)
        case Gesture("set", ("tab",), str(tab)):
            return state.with_tab(tab)
        case Gesture("set", ("display" | "pen" as name,), value):
            return edited(state, name, value)
    return None


def _on_edge(state: EditorState, edge: Edge, gesture: Gesture) -> EditorState | None:
    match gesture.kind, gesture.key[0]:
        case "press", "edge" | "weight":
            return replace(state, selected=edge)
        case ("delete", "edge" | "weight") | ("press", "drop"):
            return _with_graph(state, state.graph.remove_edge(edge))
        case "set", "weight":
            return _set_weight(state, edge, gesture)
        case "set", "kind":
            return _retype(replace(state, pen=gesture.value), edge, gesture.value)
        case "press", "reverse":
            graph = state.graph.reverse_edge(edge)
            return _with_graph(replace(state, selected=graph.edge_between(*edge.ends)), graph)
    return None


def _with_graph(state: EditorState, graph: RegressionGraph) -> EditorState:
    """The state after an edit of the graph, which says so if weights had to give way."""
    new = state.showing(state.diagram.with_graph(graph))
    _tell_shrinking(state, new)
    return new


def _tell_shrinking(old: EditorState, new: EditorState) -> None:
    before = {frozenset(edge.ends): weight for edge, weight in old.diagram.model.weights.items()}
    changes = {
        edge: f"{edge} from {setting(was)} to {setting(weight)}"
        for edge, weight in new.diagram.model.weights.items()
        if (was := before.get(frozenset(edge.ends), weight)) != weight
    }
    if changes:
        words = listed(list(changes.values())[:3] + ["others"] * (len(changes) > 3))
        reason = f"The old weights are impossible in the new graph, so some have shrunk: {words}."
        raise Refused(reason, new, tuple(changes))


def _fresh_name(graph: RegressionGraph) -> str:
    """The next number among numbered nodes, and otherwise the first free letter."""
    is_numbered = 2 * sum(map(str.isdigit, graph.nodes)) >= len(graph.nodes)
    taken = {node.lower() for node in graph.nodes}
    letters = [] if is_numbered else [letter for letter in ascii_lowercase if letter not in taken]
    if letters:
        return letters[0].upper() if all(map(str.isupper, graph.nodes)) else letters[0]
    return next(name for name in map(str, count(1)) if name not in taken)


def _add_node(state: EditorState, place: Place | None = None) -> EditorState:
    if len(state.graph.nodes) >= MOST_NODES:
        raise InputError(f"The editor holds at most {MOST_NODES} nodes. Delete one to make room.")
    name = _fresh_name(state.graph)
    new = state.showing(state.diagram.with_graph(state.graph.add_node(name)))
    is_free = place and drop_target(new, name, place) is None
    return new.showing(new.diagram.move(name, place)) if place and is_free else new


def _drop(state: EditorState, node: str, place: Place, was_dragged: bool) -> EditorState:
    target = drop_target(state, node, place)
    if target is None:
        return state.showing(state.diagram.move(node, place))
    # A key moves a node along one axis. On a slow line, only the end of a drag may arrive.
    steps = (abs(new - old) for new, old in zip(place, state.diagram.places[node], strict=True))
    if not was_dragged and min(steps) < STEP:
        raise InputError(f"{target} stands there. Hold Shift to take a longer step past it.")
    return _join(state, node, state.pen, target)


def _rename(state: EditorState, old: str, new: str) -> EditorState:
    diagram = state.diagram.rename_node(old, new)
    pair = state.pair and tuple(new if node == old else node for node in state.pair)
    return state.showing(diagram, selected=new, pair=pair)


def _join(state: EditorState, first: str, kind: Kind, second: str) -> EditorState:
    edge = Edge(first, kind, second)
    if present := state.graph.edge_between(first, second):
        raise Refused(
            f"{first} and {second} are joined already, and a pair has at most one edge. "
            "It is selected now, so you can change it.",
            replace(state, selected=present),
            (present,),
        )
    return _with_graph(replace(state, selected=edge), state.graph.add_edge(edge))


def _retype(state: EditorState, edge: Edge, kind: Kind) -> EditorState:
    """A line becomes an arrow in whichever direction the rest of the graph allows."""
    try:
        graph = state.graph.retype_edge(edge, kind)
    except GraphError as error:
        try:
            graph = state.graph.replace_edge(edge, Edge(edge.second, kind, edge.first))
        except GraphError:
            raise error from None
    return _with_graph(replace(state, selected=graph.edge_between(*edge.ends)), graph)


def _set_weight(state: EditorState, edge: Edge, gesture: Gesture) -> EditorState:
    """A typed weight is taken or refused; a dragged one goes as far as it can."""
    diagram, weight = state.diagram, gesture.number()
    if isinstance(gesture.value, str):
        return state.showing(diagram.with_model(diagram.model.with_weight(edge, weight)))
    model, limit = diagram.model.towards(edge, weight)
    # The sliders keep their scale while one is held.
    steady = {} if gesture.final else {"reach": state.reach}
    new = state.showing(diagram.with_model(model), **steady)
    if limit:
        raise Refused(limit.reason, new, limit.edges)
    return new


def _pin(state: EditorState, sort: Sort, pair: tuple[str, str]) -> EditorState:
    is_again = sort == state.sort and set(pair) == set(state.pair or ())
    return replace(state, pair=None if is_again else pair, sort=sort)


def _typed(state: EditorState, text: str) -> EditorState:
    """A text that is refused stays in its field, to be mended."""
    try:
        new = replace(state.showing(with_text(state.diagram, text)), draft=None)
    except InputError as error:
        edges = error.edges if isinstance(error, GraphError) else ()
        raise Refused(str(error), replace(state, draft=text), edges) from None
    if "beta" not in text.lower():
        _tell_shrinking(state, new)
    return new
