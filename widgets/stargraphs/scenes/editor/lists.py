"""The panels of words and numbers: weights, paths, the graph's statements and its text."""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from ...graphs.edges import Edge
from ...graphs.graph import RegressionGraph
from ...graphs.paths import Path
from .. import controls as c
from ..generating import spelt
from ..gestures import Key
from ..graph_view import text_lines
from ..rich import Rich, strong, text_width
from ..scene import Panel
from .focus import Focus
from .inspector import ends_key, short_name
from .reasons import MOST_PATHS, Tracing, given_words
from .state import TABS, EditorState
from .view import View

MOST_STATEMENTS = 66
"""As many as a graph of 12 nodes can have."""
WIDTHS = 60, 126
"""The room for an edge's name in a narrow button, and in a wide one."""

_UNBROKEN = str.maketrans({" ": "\N{NO-BREAK SPACE}", "|": "|\N{WORD JOINER}"})


class Naming(NamedTuple):
    key: Key
    name: str
    label: str
    style: str


def list_panel(name: str, view: View, focus: Focus, is_live: bool) -> Panel:
    """One of the `TABS`. In the whole editor, a switch between them stands in for its title."""
    state = view.state
    controls: list[c.Control]
    if name == "weights":
        controls = [_weights(view, focus)]
    elif name == "paths":
        controls = [_paths(focus.found, focus.paths)]
    elif name == "statements":
        controls = [_statements(state.graph, state.graph.nodes)]
    else:
        controls = _text(state) if is_live else [c.Note(str(state.graph))]
    if not (state.tab and is_live):
        return Panel(name, TABS[name], controls=controls)
    tabs = c.Choice(("tab",), "What this panel shows", c.options(TABS), name, style="sg-tabs")
    return Panel(name, controls=[tabs, *controls])


def _weights(view: View, focus: Focus) -> c.Column:
    state = view.state
    lit = {*focus.edges, *(edge for path in focus.paths if path.is_active for edge in path.edges)}
    rows = tuple(
        _weight_row(naming, weight, state.reach, edge in lit)
        for (edge, weight), naming in zip(
            state.diagram.model.weights.items(),
            _namings(state.graph, state.graph.nodes, state.graph.edges),
            strict=True,
        )
    )
    none = c.Note("Each edge that you draw gets a slider here.", "sg-quiet")
    return c.Column(rows or (none,), "sg-scroll")


@lru_cache(maxsize=8)
def _namings(
    graph: RegressionGraph, nodes: tuple[str, ...], edges: tuple[Edge, ...]
) -> list[Naming]:
    """Full names if all of them fit beside a slider, and else the symbols."""
    widest = max((text_width(spelt(edge), 12) for edge in edges), default=0)
    is_long = WIDTHS[0] < widest <= WIDTHS[1]
    return [
        Naming(
            ends_key("weight", graph, edge),
            spelt(edge),
            spelt(edge) if is_long else short_name(graph, edge),
            "sg-slim sg-edge" + " sg-long" * is_long,
        )
        for edge in edges
    ]


@lru_cache(maxsize=1024)
def _weight_row(naming: Naming, weight: float, reach: int, is_lit: bool) -> c.Row:
    key, name, label, style = naming
    controls = (
        c.Button(("edge", *key[1:]), label, f"Select the edge {name}", style=style),
        *c.number_controls(key, name, weight, -reach, reach),
        c.Button(("drop", *key[1:]), "×", f"Delete the edge {name}", style="sg-sign"),
    )
    return c.Row(controls, "sg-lit" * is_lit, key=key)


@lru_cache(maxsize=8)
def _paths(found: Tracing | None, lit: tuple[Path, ...]) -> c.Column:
    if found is None:
        words = (
            "Point at an edge, a gap or a cell of the induced graphs and matrices to list its "
            "paths. Click it to keep the list here."
        )
        return c.Column((c.Note(words, "sg-quiet"),), "sg-scroll sg-lines")
    count = len(found.paths)
    extent = f"{count} path{'s' * (count != 1)}, {len(found.active)} active"
    if found.capped:
        extent = f"the {MOST_PATHS} shortest paths; there are more"
    if count > MOST_PATHS:
        extent = f"an active path, and {extent}"
    heading = strong(f"{found.first} and {found.second}{given_words(found.given)}")
    rows = [
        c.Button(("path", k), _path_words(path), style="sg-line" + " sg-lit" * ((path,) == lit))
        for k, path in enumerate(found.paths)
    ]
    return c.Column((c.Note((heading, f": {extent}.")), *rows), "sg-scroll sg-lines")


def _path_words(path: Path) -> Rich:
    if path.is_active:
        return (str(path), " is ", strong("active"), ".")
    return path.explanation


@lru_cache(maxsize=8)
def _statements(graph: RegressionGraph, nodes: tuple[str, ...]) -> c.Column:
    missing = [(i, k) for i, k in combinations(nodes, 2) if k not in graph.adjacency[i]]
    words = "No edge is missing, so the graph states no independence."
    if missing:
        words = "A basis, one independence for each missing edge. All others follow from these."
    if len(missing) > MOST_STATEMENTS:
        words += f" The list stops at {MOST_STATEMENTS} of {len(missing)}."
    rows = [
        c.Button(
            ("statement", graph.index[i], graph.index[k]),
            str(graph.statement(i, k)),
            style="sg-line",
        )
        for i, k in missing[:MOST_STATEMENTS]
    ]
    factors = " ".join(str(factor).translate(_UNBROKEN) for factor in graph.factorisation)
    density = c.Note(("Factorisation: ", strong(factors or "none")))
    return c.Column((density, c.Note(words, "sg-quiet"), *rows), "sg-scroll sg-lines")


def _text(state: EditorState) -> list[c.Control]:
    text = "\n".join(text_lines(state.graph)) if state.draft is None else state.draft
    buttons = (
        c.Button(("apply",), "Apply", "Apply the text (Shift+Enter)"),
        c.Button(("discard",), "Discard", "Show the graph as it is", state.draft is not None),
        c.Note("->  arrow,  <->  dashed,  --  full", "sg-quiet"),
    )
    hint = "a -> b\nb <-> c\nd -- e"
    return [c.Entry(("text",), "The graph as text", text, hint, lines=6), c.Row(buttons)]
