"""What is lit in the editor, and the sentence that explains it with the present numbers."""

from dataclasses import dataclass, replace
from math import comb

from ...graphs.edges import ARROW, DASHED, KIND_NAMES, Edge, GraphError
from ...graphs.paths import Path
from ...words import listed, number
from ..generating import spelt
from ..gestures import Key
from ..induced import Lit, Sort
from ..rich import Rich, rho, setting, strong, telling
from .reasons import MOST_NAMED, Tracing, given_words, tracing, verdict, working
from .state import GRAPHS, MATRICES
from .view import View

_NODE_KEYS = ("node", "place", "port", "name", "mark", "join", "remove")
_EDGE_KEYS = ("edge", "weight", "kind", "reverse", "drop")
_HINTS = {
    "add": "Adds a node in a free place. A click on empty ground adds one just there.",
    "tidy": "Lays the graph out in its blocks, the last responses on the left and the context on "
    "the right. A shaded box holds one block of concurrent nodes.",
}


@dataclass(frozen=True)
class Focus:
    """``edges``, ``paths`` and a ``gap`` are lit in the generating graph, ``lit`` everywhere."""

    sentence: Rich
    lit: Lit = Lit()  # noqa: RUF009 - frozen
    edges: tuple[Edge, ...] = ()
    paths: tuple[Path, ...] = ()
    gap: tuple[int, int] | None = None
    found: Tracing | None = None


def focus_on(view: View, pointed: Key) -> Focus:
    """What the student holds or points at, or else has pinned, or else has selected."""
    state = view.state
    if view.moment.held:
        return _held(view, view.moment.held[0])
    pinned = _pinned(view)
    if asked := _pointed(view, pointed, pinned):
        return asked
    if pinned:
        return pinned
    if isinstance(state.selected, Edge):
        return _edge(view, state.selected)
    return Focus(_summary(view)) if state.selected is None else _node(view, state.selected)


def _pointed(view: View, pointed: Key, pinned: Focus | None) -> Focus | None:
    graph, nodes = view.state.graph, view.state.graph.nodes
    if pointed[:1] == ("path",) and pinned and pinned.found:
        paths = pinned.found.paths[int(pointed[1]) :][:1]
        return replace(pinned, sentence=paths[0].explanation, paths=paths) if paths else None
    if any(isinstance(i, int) and i >= len(nodes) for i in pointed):
        return None
    match pointed:
        case ("covariance" | "concentration" as sort, int(i), int(j)):
            return _pair(view, sort, nodes[i], nodes[j], dims=True)
        case ("statement", int(i), int(j)):
            return _statement(view, i, j)
        case (what, int(i), int(j)) if what in _EDGE_KEYS:
            edge = graph.edge_between(nodes[i], nodes[j])
            if edge and pinned and what == "weight":
                return replace(pinned, edges=(edge,))
            return _edge(view, edge) if edge else None
        case (what, int(i)) if what in _NODE_KEYS:
            return pinned if pinned and what == "mark" else _node(view, nodes[i])
        case (str(what),) if what in _HINTS:
            return Focus(_HINTS[what])
    return None


def _pinned(view: View) -> Focus | None:
    pair = view.state.pair
    return pair and _pair(view, view.state.sort, *pair)


def _held(view: View, node: str) -> Focus:
    index = view.state.graph.index
    if edge := view.wished:
        words = f"Let go to draw the {KIND_NAMES[edge.kind]} {spelt(edge)}."
        try:
            view.state.graph.add_edge(edge)
        except GraphError as error:
            words = f"{spelt(edge)} cannot be drawn. {error}"
        return Focus(words, Lit((index[edge.first], index[edge.second])))
    return Focus(f"Let go on empty ground to move {node}, or on another node to join the two.")


def _pair(view: View, sort: Sort, first: str, second: str, dims: bool = False) -> Focus | None:
    state, numbers = view.state, view.numbers
    if numbers is None or not {first, second} <= set(state.kept):
        return None
    index, symbols = state.graph.index, numbers.layout.symbols
    lit = Lit((index[first], index[second]), ((index[first], index[second]),), dims)
    first, second = sorted((first, second), key=index.__getitem__)
    cell = state.kept.index(first), state.kept.index(second)
    if first == second:
        return Focus(_diagonal(view, sort, first, float(numbers.concentration[cell])), lit)
    found, weights = tracing(state, sort, first, second), state.diagram.model.weights
    is_cancelled = any({first, second} == set(edge.ends) for edge in view.cancelled(sort))
    value = 0.0 if is_cancelled else float(numbers.values(sort)[cell])
    written = f"{value:.0e}".replace("-", "−") if 0 < abs(value) < 1e-6 else telling(value)
    given = ",".join(symbols[index[node]] for node in found.given)
    if len(found.given) > 3:
        given = "rest" if sort == "concentration" else "given"
    sentence: tuple[Rich, ...] = (
        rho(symbols[index[first]], symbols[index[second]], given=given),
        working(found, weights),
        " = ",
        strong(written),
        ": ",
        verdict(found, weights, is_cancelled),
    )
    has_more = len(found.active or found.paths) > MOST_NAMED and state.tab not in (None, "paths")
    sentence = (*sentence, " See Paths for the list." * has_more)
    return Focus(sentence, lit, paths=tuple(found.shown), found=found)


def _diagonal(view: View, sort: Sort, node: str, precision: float) -> Rich:
    if sort == "covariance" or view.state.display == "partial":
        return f"Like every variable, {node} has the correlation 1 with itself."
    others = [other for other in (*view.state.kept, *view.state.conditioned) if other != node]
    return (
        f"The precision of {node} is ",
        strong(number(precision)),
        f". Its reciprocal, {telling(1 / precision)}, is the variance of {node}",
        f"{given_words(others)}.",
    )


def _edge(view: View, edge: Edge) -> Focus:
    graph, weight = view.state.graph, view.state.diagram.model.weights[edge]
    statement = graph.statement(*edge.ends)
    both, given = f"{statement.first} and {statement.second}", given_words(statement.given)
    if edge.kind == ARROW:
        parents = graph.parents(edge.second)
        regressors = listed(parents) if len(parents) <= 4 else f"its {len(parents)} parents"
        meaning = f"the coefficient of {edge.first} in the regression of {edge.second} on "
        meaning += regressors
    elif edge.kind == DASHED:
        meaning = "their correlation given their past" if given else "their correlation"
    else:
        meaning = "their correlation given the rest of the context"
    states = f"The {KIND_NAMES[edge.kind]} {spelt(edge)} states that {both} are dependent{given}."
    ends = graph.index[edge.first], graph.index[edge.second]
    weighs = (" Its weight, ", strong(setting(weight)), f", is {meaning}.")
    return Focus((states, weighs) if view.state.weighted else states, Lit(ends, (ends,)), (edge,))


def _statement(view: View, i: int, j: int) -> Focus:
    graph = view.state.graph
    if edge := graph.edge_between(graph.nodes[i], graph.nodes[j]):
        return _edge(view, edge)
    said = graph.statement(graph.nodes[i], graph.nodes[j])
    why = "the rest of the context" if said.first in graph.context else f"the past of {said.first}"
    given = f"{given_words(said.given)}: all else in {why}" if said.given else ""
    words = f"The missing edge states that {said.first} and {said.second} are independent{given}."
    return Focus(words, Lit((i, j)), gap=(i, j))


def _node(view: View, node: str) -> Focus:
    state, graph = view.state, view.state.graph
    i, block = graph.index[node], graph.blocks[graph.block_number[node]]
    words = f"{node} is a {'context node' if node in graph.context else 'response'}"
    if others := [other for other in block if other != node]:
        words += f", concurrent with {listed(others) if len(others) < 5 else 'several others'}"
    if state.weighted and (parents := graph.parents(node)):
        explained = 1 - float(state.diagram.model.residual_variances[i])
        who = listed(parents) if len(parents) < 5 else f"its {len(parents)} parents"
        words += f". Its regression on {who} has R² = {number(explained)}"
    if node in state.conditioned:
        words += ". The box says that it is conditioned on: we compare people who share its value."
    elif node in state.marginalised:
        words += ". The cross says that it is marginalised over: it acts, but we do not look at it."
    elif node == state.selected:
        words += "."
    else:
        words += ". Click it to condition on it, marginalise over it or rename it."
    return Focus(words, Lit((i,)))


def _summary(view: View) -> Rich:
    state, numbers = view.state, view.numbers
    if not state.graph.nodes:
        return "The graph is empty. Click in its panel to add a node, or choose a preset."
    if len(state.graph.nodes) == 1 and state.kept:
        return "Click empty ground to add a second node. The induced graphs need two nodes."
    if not any(name in (*GRAPHS[1:], *MATRICES) for name in state.panels):
        return "Point at a node to read its part in the graph, or at an edge to read its statement."
    if numbers is None or len(state.kept) < 2:
        return "The induced graphs need two nodes that are neither crossed nor boxed."
    if not state.graph.edges:
        return "Without edges, all pairs are independent. Drag a node onto another to join them."
    size = len(state.kept)
    if size == 2 and (only := _pair(view, "covariance", state.kept[0], state.kept[1])):
        return only.sentence
    ways: dict[Sort, str] = {"covariance": given_words(state.conditioned) or " on their own"}
    if any(name.startswith("concentration") for name in state.panels) or state.display == "paper":
        ways["concentration"] = " given all the rest"
    counts = (f"{(numbers.implied(sort).sum() - size) // 2} dependent{ways[sort]}" for sort in ways)
    words = f"Of the {comb(size, 2)} pairs, the graph makes {', and '.join(counts)}."
    if cancelled := sum(len(view.cancelled(sort)) for sort in ways):
        words += f" The weights cancel {cancelled} of these dependences."
    return f"{words} Point at an edge, a gap between two nodes or a cell to see why."
