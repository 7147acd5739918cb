"""The gallery's scene: the graph with its collision Vs, and a page of equivalent graphs."""

from ...graphs.edges import Edge
from ...graphs.graph import RegressionGraph
from ...graphs.paths import V
from ...models.presets import PRESETS
from ...words import listed
from .. import controls as c
from ..generating import spelt
from ..gestures import Key
from ..graph_view import graph_layout, graph_marks, text_lines
from ..inputs import presets_menu
from ..rich import Rich, strong
from ..scene import Panel, Scene, columns_for
from .cards import HEIGHTS, card_marks
from .state import MOST_MEMBERS, GalleryState

MOST_VS = 12


def gallery_scene(state: GalleryState, pointed: Key = ()) -> Scene:
    graph, chosen, v = state.graph, state.chosen, None
    vs = graph.collision_vs
    sentence, lit = _resting(state), []
    match pointed:
        case ("member", int(k)):
            chosen = k
        case ("v", int(k)):
            chosen, v = None, vs[k]
            sentence, lit = _on_v(v), list(v.edges)
        case ("edge", int(i), int(k)):
            chosen, lit = None, [graph.adjacency[graph.nodes[i]][graph.nodes[k]]]
            sentence = (
                f"Click to give {_spelt(lit[0])} its next form. Does the class stay the same?"
            )
    if chosen is not None:
        changes = _changes(graph, state.members[chosen])
        sentence, lit = _on_member(chosen, changes, bool(vs)), list(changes)
    panels = [
        _graph_panel(state, lit, v) if name == "graph" else _members_panel(state, chosen, v)
        for name in state.panels
    ]
    text = "; ".join(text_lines(graph)) if state.draft is None else state.draft
    toolbar: list[c.Control] = [
        c.Entry(
            ("text",),
            "The graph, typed",
            text,
            "a -> b; b <-> c",
            style="sg-graph-text",
        ),
        presets_menu(PRESETS),
    ]
    return Scene("Markov equivalence class", panels, sentence, toolbar, columns_for(panels))


def _spelt(edge: Edge, start: str | None = None) -> str:
    return spelt(edge, start).replace(" ", "\xa0")


def _changes(graph: RegressionGraph, member: RegressionGraph) -> dict[Edge, Edge]:
    """The graph's edges that the member has in another form, each with that form."""
    pairs = ((edge, member.adjacency[edge.first][edge.second]) for edge in graph.edges)
    return {old: new for old, new in pairs if old != new}


def _size(state: GalleryState) -> str:
    return "more than " * state.members.capped + f"{len(state.members):,}"


def _resting(state: GalleryState) -> Rich:
    members, count = state.members, len(state.graph.collision_vs)
    shared = {0: "no collision V", 1: "its one collision V"}.get(count, f"its {count} collision Vs")
    text = f"The class has {_size(state)} graphs. All have this skeleton and {shared}."
    if len(members) == 1:
        text = "This graph is alone in its class: no other regression graph implies the same."
    elif members.capped and state.has_next:
        text += " It is too large to count at once, so its pages are made as you turn them."
    elif members.capped:
        text += f" The gallery stops at {MOST_MEMBERS:,}."
    if state.previous is None:
        return text
    difference = state.graph.markov_difference(state.previous)
    if difference is None:
        return (strong("Equivalent to the graph before. "), text)
    this, other = ("new", "old") if difference.in_first else ("old", "new")
    feature = f"collision V {difference.v}" if difference.v else f"edge {difference.edge}"
    reason = f"Only the {this} graph has the {feature}, and only the {other} implies "
    return (strong("Another class. "), reason, f"{difference.independence}.")


def _on_v(v: V) -> str:
    i, inner, k = v.nodes
    return (
        f"{v} is a collision V in every member. Its edges may change their form, but both keep "
        f"their ends at {inner}. So no set that separates {i} and {k} holds {inner}."
    )


def _on_member(number: int, changes: dict[Edge, Edge], has_vs: bool) -> str:
    if not changes:
        return "Graph 1 is the graph itself."
    named = [
        f"{_spelt(new, min(old.ends))} in place of {_spelt(old, min(old.ends))}"
        for old, new in list(changes.items())[:3]
    ]
    if len(changes) > 3:
        named[2] = f"{len(changes) - 2} more changes"
    kept = "No collision V is made or lost" if has_vs else "No collision V is made"
    return f"Graph {number + 1} has {listed(named)}. {kept}, so it implies the same independences."


def _graph_panel(state: GalleryState, lit: list[Edge], lit_v: V | None) -> Panel:
    graph, vs = state.graph, state.graph.collision_vs
    layout = graph_layout(graph, state.places)
    inner = {v.inner for v in vs}
    marks = graph_marks(graph, layout, lit_edges=lit, lit=inner, key=None, touch=True)
    notes: list[c.Control] = [
        c.Button(("v", k), str(v), style="sg-lit" * (v == lit_v))
        for k, v in enumerate(vs[:MOST_VS])
    ]
    if len(vs) > MOST_VS:
        notes.append(c.Note(f"and {len(vs) - MOST_VS} more", "sg-quiet"))
    counts = {0: "It has no collision V.", 1: "It has one collision V, at the lit node."}
    count = counts.get(len(vs), f"It has {len(vs)} collision Vs, at the lit nodes.")
    return Panel(
        "graph",
        "The graph",
        marks,
        [c.Note(count, "sg-quiet"), c.Row(tuple(notes), "sg-wrap")],
        aside="click an edge to change it",
        description=f"{graph}. Pressing an edge changes its form.",
    )


def _members_panel(state: GalleryState, chosen: int | None, v: V | None) -> Panel:
    columns, rows = state.shape
    first, last = state.shown.start + 1, state.shown.stop
    tools = [
        c.Button(("turn", -1), "‹ Previous", enabled=state.page > 0),
        c.Button(("turn", 1), "Next ›", enabled=state.has_next),
    ]
    return Panel(
        "members",
        "Equivalent graphs",
        card_marks(state, chosen, v.nodes if v else ()),
        aside=f"{first}–{last} of {_size(state)}" if last > 1 else "only itself",
        tools=tools if state.page or state.has_next else (),
        description="Edges that differ from those of the graph lie on a tinted band.",
        span=2,
        height=rows * HEIGHTS[columns],
    )
