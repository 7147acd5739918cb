"""The panels in which the star is edited: its graph with handles, and the list of loadings."""

from functools import lru_cache

import numpy as np

from ...graphs.edges import ARROW, Edge
from .. import controls as c
from ..generating import STYLES, weighted_edge_marks
from ..graph_marks import Layout, node_marks
from ..inputs import REACH, presets_menu
from ..marks import Handle, Lines, Mark, Point, Texts
from ..palette import sign_tone
from ..rich import setting
from ..scene import Panel
from .edits import PRESETS
from .focus import Focus
from .ring import even_places, label_places, narrowest_gap
from .state import FEWEST_ITEMS, MOST_ITEMS, SECOND_SOURCE, Item, StarState


def generating_panel(state: StarState, focus: Focus, links: bool = True) -> Panel:
    """With ``links``, a drag from one node to another joins them."""
    source = len(state.items)
    layout = state.layout.crossing([source] * (state.source == "marginalised") + [source + 1])
    nodes = range(len(state.symbols))
    cut = [i for i, item in enumerate(state.items) if item.loading == 0]
    tracks = _tracks(layout, source)
    x1, y1, x2, y2 = np.reshape([tracks[i] for i in cut], (-1, 4)).T
    marks: list[Mark] = [
        Lines(x1, y1, x2, y2, stroke="rule"),
        *weighted_edge_marks(
            state.model.graph,
            layout,
            state.model.weights,
            focus.edges,
            dims=focus.lit.dims,
            styles=STYLES if state.directed else {ARROW: "full"},
            labelled=[edge for edge in state.model.weights if edge.first == state.symbols[source]],
        ),
        *node_marks(layout, nodes, boxed=state.induced.given, lit=focus.lit.nodes, links=True),
    ]
    # The numbers stand beside the edges while there is room, and otherwise only the lit one.
    is_roomy = narrowest_gap([item.place for item in state.items]) > 1 / 8.5
    labelled = range(source) if is_roomy else [i for i in focus.lit.nodes[:1] if i < source]
    x, y = label_places(layout, source)[:, labelled]
    texts = [setting(state.items[i].loading) for i in labelled]
    marks.append(Texts(x, y, texts, size=11, halo=True))
    radius = min(6.5, 0.55 * layout.radius)
    for i, (item, name) in enumerate(zip(state.items, state.names, strict=True)):
        marks.append(_handle(i, name, item.loading, tracks[i], radius))
    forms = c.options({"directed": "Directed", "undirected": "Undirected"})
    form = c.Choice(("directed",), "Form of the star", forms, forms[not state.directed].value)
    return Panel(
        "generating-graph",
        "Generating graph",
        marks,
        tools=[form],
        description="L and its edges to the items. The handle on each edge sets its loading.",
    )


@lru_cache(maxsize=16)
def _tracks(layout: Layout, source: int) -> list[tuple[Point, Point]]:
    """A handle runs from near L, at zero, to just short of its arrow's head."""
    centre, items = layout.points[source], layout.points[:source]
    ways = (items - centre) / np.hypot(*(items - centre).T)[:, None]
    starts = centre + ways * (layout.radius + 9)
    ends = items - ways * (layout.radius + (19 if source <= 12 else 12))
    return [((a, b), (x, y)) for a, b, x, y in np.hstack([starts, ends]).round(2).tolist()]


@lru_cache(maxsize=256)
def _handle(i: int, name: str, loading: float, track: tuple[Point, Point], radius: float) -> Handle:
    """It sets the size of the loading and keeps the sign, so the whole edge serves one sign."""
    reach = -REACH if loading < 0 else REACH
    label = f"Loading of item {name}, on its edge"
    tone, sign = sign_tone(loading), "−" * (loading < 0)
    return Handle(("loading", i), label, loading, *track, 0, reach, 0.01, radius, tone, sign)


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
