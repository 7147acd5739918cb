"""The lower panels of the Heywood map: the correlations, the graphs and the two solutions."""

from functools import cache

import numpy as np

from ...fitting import moments as m
from ...models.star import implied_correlation
from .. import graph_marks as g
from ..gestures import Key
from ..inputs import number_row
from ..marks import Lines, Mark, Rects, Texts
from ..matrix_marks import Grid, matrix_marks
from ..rich import plain, setting
from ..scene import WIDTH, Panel
from .borders import no_solution
from .state import FACING, NUMBERS, MapState
from .words import facing_symbol, figure

HEIGHT = 164.0
_GRID = Grid(NUMBERS, NUMBERS, height=80)
_STAR = g.Layout((*NUMBERS, "L"), ("",) * 4, ((74, 36), (22, 144), (126, 144), (74, 104)), 11)
_STAR = _STAR.crossing([3])
_TRIANGLE = g.Layout(NUMBERS, ("",) * 3, ((226, 36), (174, 144), (278, 144)), 11)
_ITEMS, _SOURCES = np.arange(3), np.full(3, 3)
_TAILS, _HEADS = np.array(FACING).T
_COLUMNS, _ROWS = np.array([50.0, 100, 150, 216, 266]), 56 + 23.0 * _ITEMS
_VERDICTS = {
    m.PROPER: "proper",
    m.BOUNDARY: "on the boundary",
    m.HEYWOOD: "improper",
    m.NOT_REAL: "no real loadings",
    m.NOT_IDENTIFIED: "not identified",
}


def correlations_panel(state: MapState, item: int | None) -> Panel:
    """The triple as in the paper's Table 1, with the partial correlations above the diagonal."""
    has_partials = state.solution is not None
    values = np.tril(state.matrix) + np.triu(state.partials if has_partials else state.matrix, 1)
    keys: list[Key] = [
        ("item", i) if i == j else ("partial" if i < j else "item", 3 - i - j)
        for i in range(3)
        for j in range(3)
    ]
    lit = [] if item is None else [FACING[item], FACING[item][::-1]]
    rows = [
        number_row(
            ("r", k), symbol, f"Correlation {plain(symbol)}", state.matrix[FACING[k]], k == item
        )
        for k in (2, 1, 0)
        for symbol in [facing_symbol(k)]
    ]
    marks = matrix_marks(_GRID, values, keys=keys, lit=lit)
    aside = "below; partial correlations above" * has_partials
    return Panel("correlations", "Correlations", marks, rows, aside, height=_GRID.height)


@cache
def _graph_layers(item: int | None) -> tuple[list[Mark], list[Mark]]:
    """What lies under the edges of the two graphs, and what lies over them."""
    lit = [] if item is None else [item]
    arrows = g.edge_lines(_STAR, range(4), _SOURCES, _ITEMS)
    lines = g.edge_lines(_TRIANGLE, range(3), _TAILS, _HEADS)
    under: list[Mark] = [
        Texts(
            [74, 226], 11, ["Best admissible star", "Concentration graph"], size=11, tone="muted"
        ),
        g.touch_marks(arrows, [("item", k) for k in range(3)]),
        g.touch_marks(lines, [("partial", k) for k in range(3)]),
        g.glow_marks(np.hstack([arrows[:, lit], lines[:, lit]])),
    ]
    star = g.node_marks(_STAR, range(4), lit=lit)
    return under, [*star, *g.node_marks(_TRIANGLE, range(3), lit=lit)]


def graphs_panel(state: MapState, item: int | None) -> Panel:
    if state.solution is None:
        return no_solution("graphs", "Graphs", HEIGHT)
    under, over = _graph_layers(item)
    partials = state.partials[_TAILS, _HEADS]
    loads, joins = state.best != 0, partials != 0
    arrows = g.Edges("arrow", _SOURCES[loads], _ITEMS[loads], state.best[loads])
    lines = g.Edges("full", _TAILS[joins], _HEADS[joins], partials[joins])
    loadings = [figure(loading) for loading in state.best]
    marks: list[Mark] = [
        *under,
        *g.edge_marks(_STAR, range(4), arrows),
        *g.edge_marks(_TRIANGLE, range(3), lines, sign_at=0.5),
        *over,
        Texts([83, 46, 102], [72, 111, 111], loadings, size=11, anchor=["start", "end", "start"]),
        Texts(
            [226, 259, 193],
            [129, 86, 86],
            [figure(partial) if partial else "no edge" for partial in partials],
            size=10,
            anchor=["middle", "start", "end"],
        ),
    ]
    description = f"The best admissible star has the loadings {', '.join(loadings)}."
    return Panel("graphs", "Graphs", marks, description=description, height=HEIGHT)


@cache
def _table(item: int | None) -> list[Mark]:
    lit = _ROWS[[] if item is None else [item]]
    return [
        Rects(184, 2, 112, HEIGHT - 6, 5, fill="muted", opacity=0.09),
        Rects(4, lit - 11, WIDTH - 8, 22, 4, fill="glow", opacity=0.35),
        Texts([100, 240], 14, ["Moment solution", "Best admissible"], face="bold"),
        Texts(_COLUMNS, 33, ["λ²", "λ", "1 − λ²", "λ", "1 − λ²"], tone="muted"),
        Lines([8, 190], 43, [176, 290], 43, stroke="rule"),
        Texts(13, _ROWS, NUMBERS, tone="muted"),
        Rects(4, _ROWS - 11, WIDTH - 8, 23, keys=[("item", i) for i in range(3)]),
    ]


def solutions_panel(state: MapState, item: int | None) -> Panel:
    """The moment solution, proper or not, and apart from it the best admissible fit."""
    solution, k = state.solution, state.weakest
    if solution is None:
        return no_solution("solutions", "Solutions", HEIGHT)
    roots = np.full(3, np.nan) if solution.loadings is None else solution.loadings
    table = np.array(
        [
            solution.squared_loadings,
            roots,
            solution.residual_variances,
            state.best,
            1 - state.best**2,
        ]
    )
    is_wrong = np.zeros_like(table, dtype=bool)
    is_wrong[:3, k] = state.region == m.HEYWOOD
    is_wrong[0] |= solution.squared_loadings < 0
    x, y = _COLUMNS, _ROWS
    cells = [figure(value) for value in table.ravel().tolist()]
    # Where two correlations are equally weak, the fit decides which of them is missed.
    source = int(np.abs(state.best).argmax())
    fitted, observed = (r[FACING[source]] for r in (implied_correlation(state.best), state.matrix))
    misfit = [
        f"{plain(facing_symbol(source))} fitted: {figure(fitted)}",
        f"observed: {setting(round(observed, 4))}",
    ]
    if state.region not in (m.HEYWOOD, m.NOT_REAL):
        misfit = ["fits exactly", "as do others" * (state.region == m.NOT_IDENTIFIED)]
    columns, rows = is_wrong.nonzero()
    marks: list[Mark] = [
        *_table(item),
        Rects(x[columns] - 24, y[rows] - 10, 48, 20, 4, stroke="negative", weight=1.4),
        Texts(x.repeat(3), np.tile(y, 5), cells),
        Texts(
            [100, 240, 240],
            [131, 131, 146],
            [_VERDICTS[state.region], *misfit],
            size=11,
            face="italic",
        ),
    ]
    description = (
        f"Moment solution: {_VERDICTS[state.region]}. The squared loadings are "
        f"{', '.join(cells[:3])}. The best admissible loadings are {', '.join(cells[9:12])}."
    )
    return Panel("solutions", "Solutions", marks, description=description, height=HEIGHT)
