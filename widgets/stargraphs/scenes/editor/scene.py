"""The graph editor's scene."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from ..gestures import Key
from ..induced import Lit, Sort, concentration_panel, correlation_panel, graph_panel
from ..marks import Lines, Mark, Texts
from ..matrix_marks import Cell
from ..scene import HEIGHT, WIDTH, Panel, Scene, columns_for
from .canvas import generating_panel
from .dragging import Moment
from .focus import focus_on
from .inspector import toolbar
from .lists import list_panel
from .state import MATRICES, TABS, EditorState
from .view import Numbers, View

_NOTHING = Texts(WIDTH / 2, HEIGHT / 2, "No node to show", tone="muted", face="italic")


def editor_scene(state: EditorState, pointed: Key, moment: Moment, is_live: bool = True) -> Scene:
    view = View(state, moment)
    focus = focus_on(view, pointed)

    def panel(name: str) -> Panel:
        if name == "generating-graph":
            return generating_panel(view, focus, pointed, is_live)
        if name in TABS:
            return list_panel(name, view, focus, is_live)
        return _induced_panel(name, view, focus.lit)

    panels = [panel(name) for name in state.panels]
    columns = columns_for(panels)
    style = "sg-editor" + " sg-large" * state.is_large + " sg-whole" * bool(state.tab)
    return Scene("Graph editor", panels, focus.sentence, toolbar(state), columns, style)


def _induced_panel(name: str, view: View, lit: Lit) -> Panel:
    if view.numbers is None or view.induced is None:
        return Panel(name, name.replace("-", " ").capitalize(), [_NOTHING])
    sort: Sort = "concentration" if name.startswith("concentration") else "covariance"
    if name in MATRICES:
        return _matrix_panel(sort, view.numbers, view.state.display, lit, _zeros(view, sort))
    panel = graph_panel(view.induced, sort, lit)
    if sort == "covariance" and view.state.conditioned:
        panel = replace(panel, aside=f"each pair, given {view.numbers.condition}")
    if view.moment.held:
        panel = replace(panel, marks=list(filter(_is_seen, panel.marks)))
    cancelled = len(view.cancelled(sort))
    if not cancelled:
        return panel
    words = f"{panel.description} The weights cancel {cancelled} of these edges."
    return replace(panel, aside=f"{cancelled} cancelled, marked 0", description=words)


def _is_seen(mark: Mark) -> bool:
    """While a node moves, every layer is drawn afresh, so the empty and unseen ones stay out."""
    if isinstance(mark, Lines):
        return mark.keys is None and np.size(mark.x1) > 0
    return np.size(getattr(mark, "x", 0)) > 0


def _zeros(view: View, sort: Sort) -> tuple[Cell, ...]:
    """The cells of a matrix that the graph implies and the weights cancel."""

    def cells(sort: Sort) -> list[Cell]:
        row = view.state.kept.index
        pairs = [(row(edge.first), row(edge.second)) for edge in view.cancelled(sort)]
        return [*pairs, *((j, i) for i, j in pairs)]

    if sort == "covariance" and view.state.display == "paper":
        below = [(i, j) for i, j in cells("covariance") if i > j]
        return (*below, *((i, j) for i, j in cells("concentration") if i < j))
    return tuple(cells(sort))


@lru_cache(maxsize=4)
def _matrix_panel(
    sort: Sort, numbers: Numbers, display: str, lit: Lit, zeros: tuple[Cell, ...]
) -> Panel:
    """A dashed frame tells a cancelled zero from one that the graph implies."""
    draw = correlation_panel if sort == "covariance" else concentration_panel
    panel = draw(numbers, display, lit, "")
    if not zeros:
        return panel
    return replace(panel, marks=[*panel.marks, numbers.grid.frames(zeros, "muted", dashed=True)])
