"""The Heywood map's scene."""

from collections.abc import Callable

from ..gestures import Key
from ..inputs import presets_menu
from ..scene import Panel, Scene, columns_for
from .borders import borders_panel
from .chart import map_panel
from .solutions import correlations_panel, graphs_panel, solutions_panel
from .state import PRESETS, MapState
from .words import sentence


def map_scene(state: MapState, pointed: Key = ()) -> Scene:
    match pointed:
        case ("item" | "node" | "partial" | "r", int(k)) if k < 3:
            item: int | None = k
        case ("node", _):
            item, pointed = None, ()
        case _:
            item = None
    builders: dict[str, Callable[[], Panel]] = {
        "map": lambda: map_panel(state, item, pointed),
        "borders": lambda: borders_panel(state, item),
        "correlations": lambda: correlations_panel(state, item),
        "graphs": lambda: graphs_panel(state, item),
        "solutions": lambda: solutions_panel(state, item),
    }
    panels = [builders[name]() for name in state.panels]
    words, toolbar = sentence(state, pointed), [presets_menu(PRESETS)]
    return Scene("Heywood map", panels, words, toolbar, columns_for(panels), "sg-heywood")
