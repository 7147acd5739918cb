"""The binary star explorer's scene."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from itertools import combinations

from .. import controls as c
from ..gestures import Key
from ..induced import Lit, Sort, correlation_panel, graph_panel
from ..inputs import presets_menu, share_row, view_choice
from ..matrix_marks import matrix_marks, without_diagonal
from ..scene import Panel, Scene, columns_for
from ..tetrad_marks import tetrad_marks, too_few_items
from .edits import PRESETS
from .focus import alpha, focus_on, phi
from .patterns import patterns_panel
from .probabilities import generating_panel, probabilities_panel
from .state import VIEWS, BinaryState


def binary_scene(state: BinaryState, pointed: Key = ()) -> Scene:
    sentence, lit = focus_on(state, pointed)
    builders: dict[str, Callable[[], Panel]] = {
        "generating-graph": lambda: generating_panel(state, lit),
        "probabilities": lambda: probabilities_panel(state, lit),
        "patterns": lambda: patterns_panel(state, pointed),
        "covariance-graph": lambda: graph_panel(state.induced, "covariance", lit),
        "concentration-graph": lambda: replace(
            graph_panel(state.induced, "concentration", lit), aside="by odds ratios"
        ),
        "correlation-matrix": lambda: replace(
            correlation_panel(state.induced, "", lit), aside="phi of each pair"
        ),
        "log-linear-matrix": lambda: _log_linear_panel(state, lit),
        "tetrad": lambda: _tetrad_panel(state, "covariance"),
        "log-linear-tetrad": lambda: _tetrad_panel(state, "concentration"),
    }
    panels = [builders[name]() for name in state.panels]
    title = "Binary star explorer"
    return Scene(title, panels, sentence, _toolbar(state), columns_for(panels), "sg-binary")


def _log_linear_panel(state: BinaryState, lit: Lit) -> Panel:
    """The two-factor parameters. An item has none with itself, so the diagonal is blank."""
    induced = state.induced
    marks = matrix_marks(
        induced.grid,
        without_diagonal(state.star.interactions),
        without_diagonal(induced.partial_correlation),
        keys=_pair_keys(state.count),
        lit=induced.cells(lit.pairs),
    )
    aside = "¼ log odds ratio given the rest"
    return Panel("log-linear-matrix", "Log-linear α", marks, aside=aside)


@lru_cache(maxsize=8)
def _pair_keys(count: int) -> list[Key]:
    return [
        ("node", i) if i == j else ("concentration", i, j)
        for i in range(count)
        for j in range(count)
    ]


def _tetrad_panel(state: BinaryState, sort: Sort) -> Panel:
    if sort == "covariance":
        name, title, aside = "tetrad", "Tetrad of correlations", "Proposition 2"
        matrix, symbol = state.star.correlation, phi
    else:
        name, title, aside = "log-linear-tetrad", "Tetrad of log-linear parameters", "equation (7)"
        matrix, symbol = state.star.interactions, alpha
    if state.count < 4:
        return Panel(name, title, too_few_items(), span=2)
    marks = tetrad_marks(
        matrix, state.symbols, state.tetrad, partial(symbol, state), sort, fill=True
    )
    description = "A block of four items, and the products for the three ways to pair them."
    return Panel(name, title, marks, aside=aside, description=description, span=2)


def _toolbar(state: BinaryState) -> list[c.Control]:
    return [
        share_row(("p_source",), "P(L = 1)", state.p_source),
        *_menus(state.panels, state.symbols[:-1], state.tetrad),
    ]


@lru_cache(maxsize=8)
def _menus(
    panels: tuple[str, ...], symbols: tuple[str, ...], tetrad: tuple[int, ...]
) -> list[c.Control]:
    menus: list[c.Control] = [presets_menu(PRESETS), *view_choice(VIEWS, panels)]
    if len(symbols) > 4 and any(panel.endswith("tetrad") for panel in panels):
        fours = c.options(
            {four: f"Items {four}" for four in map(", ".join, combinations(symbols, 4))}
        )
        chosen = ", ".join(symbols[i] for i in sorted(tetrad))
        menus.append(c.Choice(("tetrad",), "The items of the tetrad", fours, chosen, "menu"))
    return menus
