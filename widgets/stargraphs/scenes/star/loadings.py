"""The panels in which the star is edited: its graph with handles, and the list of loadings."""

from functools import lru_cache

from ...graphs.edges import Edge
from .. import controls as c
from ..inputs import REACH, presets_menu
from ..ring import even_places, narrowest_gap
from ..scene import Panel
from ..star_graph import star_marks
from .edits import PRESETS
from .focus import Focus
from .state import FEWEST_ITEMS, MOST_ITEMS, SECOND_SOURCE, Item, StarState


def generating_panel(state: StarState, focus: Focus) -> Panel:
    hidden = range(len(state.items) + (state.source != "marginalised"), len(state.symbols))
    marks = star_marks(
        state.model,
        state.layout.crossing(hidden),
        state.names,
        focus.lit,
        focus.edges,
        boxed=state.given,
        directed=state.directed,
        links=True,
        is_roomy=narrowest_gap([item.place for item in state.items]) > 1 / 8.5,
    )
    forms = c.options({"directed": "Directed", "undirected": "Undirected"})
    form = c.Choice(("directed",), "Form of the star", forms, forms[not state.directed].value)
    return Panel(
        "generating-graph",
        "Generating graph",
        marks,
        tools=[form],
        description="L and its edges to the items. The handle on each edge sets its loading.",
    )


def loadings_panel(state: StarState, focus: Focus) -> Panel:
    count = len(state.items)
    has_names = state.names != state.symbols[:count]
    rows = [
        _item_row(i, item, has_names, count > FEWEST_ITEMS, i in focus.lit.nodes)
        for i, item in enumerate(state.items)
    ]
    for k, (edge, weight) in enumerate(state.extras):
        shown = state.in_symbols(edge)
        rows.append(_extra_row(k, shown, weight, shown in focus.edges))
    tools: list[c.Control] = [
        c.Button(("add",), "Add item", enabled=count < MOST_ITEMS),
        presets_menu(PRESETS),
    ]
    if tuple(item.place for item in state.items) != even_places(count):
        tools.insert(0, c.Button(("space",), "Tidy", "Space the items evenly, in their order"))
    return Panel(
        "loadings", "Loadings λ", controls=[c.Column(tuple(rows), "sg-scroll")], tools=tools
    )


@lru_cache(maxsize=256)
def _item_row(i: int, item: Item, has_names: bool, may_go: bool, is_lit: bool) -> c.Row:
    name = item.name or str(item.number)
    label = item.name if has_names else name
    spoken = name if has_names and item.name else f"Item {name}"
    naming = c.Entry(
        ("name", i),
        f"Name of item {item.number}",
        label,
        placeholder="name" if has_names else "",
        style="sg-name" + " sg-long" * has_names,
    )
    cut = ("✂︎", f"Cut the edge to item {name}") if item.loading else ("↩︎", f"Rejoin item {name}")
    controls: tuple[c.Control, ...] = (
        *[c.Note(str(item.number), "sg-tag")] * has_names,
        naming,
        *c.number_controls(("loading", i), spoken, item.loading, -REACH, REACH),
        c.Button(("flip", i), "±", f"Flip the sign of item {name}", style="sg-sign"),
        c.Button(("cut", i), *cut, style="sg-sign"),
        c.Button(("remove", i), "×", f"Remove item {name}", may_go, style="sg-sign"),
    )
    return c.Row(controls, "sg-lit" * is_lit, key=("loading", i))


def _extra_row(k: int, edge: Edge, weight: float, is_lit: bool) -> c.Row:
    name = f"{edge.first} {edge.symbol_from(edge.first)} {edge.second}"
    naming: c.Control = c.Button(("retype", k), name, "Change the kind of edge", style="sg-slim")
    if edge.first == SECOND_SOURCE:
        naming = c.Note(name, "sg-slim")
    controls = (
        naming,
        *c.number_controls(("weight", k), f"Weight of {name}", weight, -REACH, REACH),
        c.Button(("drop", k), "×", f"Remove the edge {name}", style="sg-sign"),
    )
    return c.Row(controls, "sg-lit" * is_lit, key=("weight", k))
