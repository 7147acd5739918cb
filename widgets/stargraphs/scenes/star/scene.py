"""The star explorer's scene."""

from collections.abc import Callable
from dataclasses import replace

from .. import controls as c
from ..gestures import Key
from ..induced import concentration_panel, correlation_panel, display_choice, graph_panel
from ..inputs import view_choice
from ..scene import Panel, Scene, columns_for
from .focus import Focus, focus_on
from .loadings import generating_panel, loadings_panel
from .scatter import scatter_panel, scatter_sentence
from .state import SECOND_SOURCE, SOURCES, VIEWS, StarState
from .tetrad import tetrad_frames, tetrad_panel, tetrad_sentence

# P is the items' matrix and Ψ the joint one. Given L, a pure star leaves the covariances Δ.
_SYMBOLS = {"marginalised": "P", "seen": "Ψ", "conditioned": "Δ"}
_INDUCED = {"covariance-graph", "concentration-graph", "concentration-matrix"}


def star_scene(state: StarState, pointed: Key = ()) -> Scene:
    focus = _focus(state, pointed)
    induced, lit = state.induced, focus.lit
    symbol = "" if state.extras and induced.given else _SYMBOLS[state.source]

    def correlations() -> Panel:
        panel = correlation_panel(induced, state.display, lit, symbol)
        frames = tetrad_frames(state) if "tetrad" in state.panels else []
        return replace(panel, marks=[*panel.marks, *frames])

    builders: dict[str, Callable[[], Panel]] = {
        "generating-graph": lambda: generating_panel(state, focus),
        "loadings": lambda: loadings_panel(state, focus),
        "covariance-graph": lambda: graph_panel(induced, "covariance", lit),
        "concentration-graph": lambda: graph_panel(induced, "concentration", lit),
        "correlation-matrix": correlations,
        "concentration-matrix": lambda: concentration_panel(induced, state.display, lit, symbol),
        "tetrad": lambda: tetrad_panel(state),
        "scatter": lambda: scatter_panel(state),
    }
    panels = [builders[name]() for name in state.panels]
    return Scene("Star explorer", panels, focus.sentence, _toolbar(state), columns_for(panels))


def _focus(state: StarState, pointed: Key) -> Focus:
    """The tetrad and the scatter plot keep the sentence, unless a pair or a node is pointed at."""
    focus = focus_on(state, pointed)
    is_asked = bool(pointed) and pointed[0] in ("covariance", "concentration", "node")
    if "tetrad" in state.panels and (state.corner or not is_asked):
        shown = focus if pointed else Focus("")
        return replace(shown, sentence=tetrad_sentence(state))
    if "scatter" in state.panels and not is_asked:
        return replace(focus, sentence=scatter_sentence(state))
    return focus


def _toolbar(state: StarState) -> list[c.Control]:
    """Only the switches whose effect these panels can show."""
    tools: list[c.Control] = []
    if _INDUCED.intersection(state.panels):
        choice = c.Choice(("source",), "How L is treated", c.options(SOURCES), state.source)
        tools.append(c.Row((c.Note("L is", "sg-quiet"), choice)))
    view = view_choice(VIEWS, state.panels)
    tools += view
    if "concentration-matrix" in state.panels:
        tools.append(display_choice(state.display))
    if view or "tetrad" in state.panels or state.extras:
        has_second = SECOND_SOURCE in state.ends
        ways = {
            "edge": "Add a direct edge",
            "source": "Add an arrow from M" if has_second else "Add a second source",
            **({"mend": "Remove the extra edges"} if state.extras else {}),
        }
        tools.append(
            c.Choice(("break",), "Break the star", c.options(ways), None, "menu", style="sg-medium")
        )
    return tools
