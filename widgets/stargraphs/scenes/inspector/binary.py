"""What only binary items have: the paper's Table 2 with its relative risks, and two classes."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ...data import Data
from ...fitting.binary_items import MOST_ITEMS_FOR_TRIPLES, binary_triples
from ...fitting.latent_classes import LatentClasses
from ...words import number
from ..controls import Choice, Option
from ..gestures import Key
from ..marks import Circles, Lines, Mark, Rects, Texts
from ..palette import sign_tones
from ..rich import shorten
from ..scene import HEIGHT, Panel
from .shown import Lit, Shown

TRIPLES_TITLE = "Items in triples"
CLASSES_TITLE = "Two latent classes"
TERMS = ("AB", "AC", "BC", "ABC")
PAGE = 10
_LEFTS = np.array([96.0, 170, 244, 326, 432, 514])
_CELL, _TOP = 72.0, 36.0


def why_no_triples(data: Data) -> str:
    """Why these panels do not apply, or the empty string if they do."""
    if data.responses is None:
        return "This needs the answers to binary items. A matrix does not hold them."
    if not data.is_binary:
        return "This is for items with two answers, and some of these have more."
    if not 3 <= len(data.items) <= MOST_ITEMS_FOR_TRIPLES:
        return f"This is shown for 3 to {MOST_ITEMS_FOR_TRIPLES} items."
    return ""


@dataclass(frozen=True, eq=False)
class Triples:
    """For each triple, the four studentised terms and then the two relative risks."""

    rows: dict[tuple[int, ...], Floats]
    with_zero_cells: frozenset[tuple[int, ...]]

    @classmethod
    def of(cls, data: Data) -> Triples:
        """If they take several pages, the largest three-factor terms come first."""
        found = binary_triples(data)
        numbers = np.hstack([found.studentised, found.relative_risks])
        rows = list(zip((tuple(data.positions(t)) for t in found.triples), numbers, strict=True))
        if len(rows) > PAGE:
            rows.sort(key=lambda row: -abs(row[1][3]))
        return cls(dict(rows), frozenset(tuple(data.positions(t)) for t in found.with_zero_cells))


def triples_panel(shown: Shown, lit: Lit, triples: Triples, page: int = 0) -> Panel:
    count = len(triples.rows)
    pages = [Option(k // PAGE, f"{k + 1}–{min(k + PAGE, count)}") for k in range(0, count, PAGE)]
    page = min(page, len(pages) - 1)
    rows = list(triples.rows)[page * PAGE : (page + 1) * PAGE]
    down = min(40.0, (HEIGHT - _TOP - 4) / len(rows))
    tops = _TOP + down * np.arange(len(rows))
    is_lit = np.array([bool(lit.items) and set(lit.items) <= set(row) for row in rows])
    marks = [
        Rects(8, tops[is_lit], 82, down - 1.5, corner=4, fill="glow", opacity=0.5),
        *shown.once((triples, page), lambda: _triple_marks(shown, triples, rows, tops, down)),
    ]
    tools = [Choice(("page",), "Triples", tuple(pages), page, "menu")] * (len(pages) > 1)
    aside = f"{count:,} triples, largest ABC first" if tools else "the higher answer is coded +1"
    if triples.with_zero_cells.intersection(rows):
        aside = f"* has an empty cell; {aside}"
    return Panel("triples", TRIPLES_TITLE, marks, aside=aside, tools=tools, span=2)


def _triple_marks(
    shown: Shown, triples: Triples, rows: list[tuple[int, ...]], tops: Floats, down: float
) -> list[Mark]:
    values = np.array([triples.rows[row] for row in rows])
    x, y = (grid.ravel() for grid in np.meshgrid(_LEFTS, tops))
    strengths = np.hstack([values[:, :4] / 12, np.zeros((len(rows), 2))]).ravel()
    depth = np.where(strengths == 0, 0.1, 0.02 + 0.52 * np.sqrt(np.minimum(np.abs(strengths), 1)))
    keys: list[Key] = [("triple", *row, column) for row in rows for column in range(6)]
    names = [
        ", ".join(shown.symbols[i] for i in row) + "*" * (row in triples.with_zero_cells)
        for row in rows
    ]
    reason = shown.check.reason("triples")
    failing = sorted(shown.place[item] for item in reason.items) if reason else []
    fails = np.array([list(row) == failing for row in rows])
    is_negative = ((values < 0) & (np.arange(6) < 3)).ravel()
    heads = ["A, B, C", *TERMS, "if C = 0", "if C = 1"]
    groups = ["Studentised log-linear terms", "Relative risk of A by B"]
    box = _CELL - 4, down - 5.5
    return [
        Texts([247, 509], 9, groups, size=11.5),
        Texts([49, *(_LEFTS + _CELL / 2)], 26, heads, size=11, tone="muted"),
        Texts(49, tops + down / 2, names, tone="muted"),
        Rects(x, y, _CELL, down - 1.5, fill=sign_tones(strengths), opacity=depth, keys=keys),
        Texts(x + _CELL / 2, y + down / 2 - 0.7, [number(v, 1) for v in values.ravel()], size=13),
        Rects(x[is_negative] + 2, y[is_negative] + 2, *box, 2, stroke="bad", dashed=True),
        Rects(_LEFTS[3] + 2, tops[fails] + 2, *box, 2, stroke="bad", weight=2.4),
    ]


def classes_panel(shown: Shown, lit: Lit, classes: LatentClasses) -> Panel:
    """Each item's chance of the higher answer in either class."""
    count, left, right = len(shown.items), 100.0, 282.0
    down = min(36.0, (HEIGHT - 58) / count)
    y = 24 + down * (np.arange(count) + 0.5)
    bottom, radius, size = 24 + down * count, min(5.0, down / 2.6), min(11.0, down + 0.5)
    low, high = left + (right - left) * classes.probabilities
    ticks = np.linspace(left, right, 3)
    names = [shorten(shown.labels.tagged(item), size, left - 18) for item in shown.items]
    keys: list[Key] = [("class", i) for i in range(count)]
    lit_rows = y[[i for i in lit.items if i < count]]
    legend = [f"class {k} ({share:.0%})" for k, share in enumerate(classes.sizes, 1)]
    marks: list[Mark] = [
        Rects(4, lit_rows - down / 2, 292, down, corner=4, fill="glow", opacity=0.35),
        Lines(ticks, 24, ticks, bottom, stroke="rule"),
        Texts(ticks, bottom + 9, ["0", "0.5", "1"], size=11, tone="muted"),
        Texts(ticks[1], bottom + 24, "chance of the higher answer", size=11, tone="muted"),
        Texts(8, y, names, size=size, anchor="start"),
        Lines(low, y, high, y, stroke=sign_tones(high - low), weight=2),
        Circles([*low, left], [*y, 10], radius, fill="paper", stroke="ink", weight=1.4),
        Circles([*high, left + 100], [*y, 10], radius, fill="ink"),
        Texts([left + 9, left + 109], 10, legend, size=11, anchor="start"),
        Rects(4, y - down / 2, 292, down, keys=keys),
    ]
    aside = f"G² = {number(classes.g_square, 1)}, {classes.df} df"
    if classes.p_value is None:
        aside = "no test possible"
    if classes.boundary:
        aside = "estimates on the boundary"
    return Panel("classes", CLASSES_TITLE, marks, aside=aside)
