"""The verdict with its reasons, and the list of items."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ...fitting.reasons import MARKS
from ...fitting.scale_check import MEANINGS
from ...words import counted, number
from .. import controls as c
from ..marks import Lines, Mark, Texts
from ..palette import sign_tones
from ..rich import shorten, strong, text_width
from ..scene import HEIGHT, Panel, panel_width
from .reasons import ranked, reason_rows
from .shown import Lit, Shown
from .state import InspectorState

_TONES = {"fits": "pass", "approximate": "pass", "ruled out": "fail", "too weak": "fail"}


def verdict_panel(
    shown: Shown,
    waiting: Sequence[c.Control] = (),
    tools: Sequence[c.Control] = (),
    printed: bool = False,
) -> Panel:
    """The reasons, gravest first. With anything in ``waiting``, the verdict is provisional."""
    check = shown.check
    head: c.Control = c.Note(
        (strong(check.verdict.capitalize()), f" {MEANINGS[check.verdict]}"),
        f"sg-verdict sg-is-{_TONES.get(check.verdict, 'note')}",
        live=True,
    )
    if waiting:
        head = c.Row((c.Note(strong(f"Provisionally: {check.verdict}")), *waiting), "sg-verdict")
    rows: tuple[c.Control, ...]
    if not printed:
        rows = reason_rows(shown)
    else:
        head = head if waiting else c.Note(check.summary)
        notes = (f"{MARKS[r.status]} {shown.labels.abridge(r.sentence)}" for r in ranked(shown))
        rows = tuple(map(c.Note, notes))
    size = "n not given" if check.data.n is None else f"n = {check.data.n:,}"
    title = shorten(check.data.title, 11.5, 290)
    aside = f"{title}, {size}" if title else size
    controls = [head, c.Column(rows, "sg-sheet")]
    return Panel("verdict", "Verdict", controls=controls, aside=aside, tools=tools, span=2)


def items_panel(state: InspectorState, shown: Shown, lit: Lit) -> Panel:
    """Every item of the data: whether it is in, its loading, and whether it is reversed."""
    loadings = shown.loadings if state.shows_fit else None
    rows = []
    for k, item in enumerate(state.items):
        i = shown.place.get(item)
        loading = "" if i is None or loadings is None else number(loadings[i])
        name = state.labels.symbol[item], state.labels.caption(item)
        rows.append(_item_row(k, i, name, loading, item in state.recoded, i in lit.items))
    tools = []
    if state.dropped:
        tools.append(c.Button(("include all",), "All", "Include every item", style="sg-slim"))
    if shown.against and state.shows_fit:
        hint = "Reverse the items that run against the rest"
        tools.append(c.Button(("align",), "Align", hint, style="sg-slim"))
    title = f"{len(state.kept)} of " * bool(state.dropped) + counted(len(state.items), "item")
    aside = "" if loadings is None else "loadings" if tools else "with their loadings"
    controls = [c.Column(tuple(rows), "sg-sheet")]
    return Panel("items", title, controls=controls, aside=aside, tools=tools)


@lru_cache(maxsize=512)
def _item_row(
    k: int, i: int | None, name: tuple[str, str], loading: str, is_reversed: bool, is_lit: bool
) -> c.Row:
    """Item k of the data, which is item i of the check or else dropped."""
    symbol, caption = name
    hint = f"Reverse the answers to item {symbol}"
    children = (
        c.Toggle(("include", k), (strong(symbol), f" {caption}"), i is not None, style="sg-fill"),
        c.Note(loading, "sg-figure"),
        c.Button(("reverse", k), "reversed", hint, style="sg-flip sg-on")
        if is_reversed
        else c.Button(("reverse", k), "reverse", hint, style="sg-flip"),
    )
    style = "sg-line" + " sg-lit" * is_lit + " sg-out" * (i is None)
    return c.Row(children, style, None if i is None else ("item", i))


def loadings_panel(shown: Shown, span: int = 1, with_loadings: bool = True) -> Panel:
    """For print: the checked items by symbol and name, with their loadings as bars."""
    labels, count, width = shown.labels, len(shown.items), panel_width(span)
    down = float(np.clip(HEIGHT / count, 13, 28))
    y, size = down * (np.arange(count) + 0.5), min(12.0, down - 2)
    names = []
    for item in shown.items:
        tag = " (reversed)" * shown.is_reversed(item)
        names.append(shorten(labels.tagged(item), size, width - 112 - text_width(tag, size)) + tag)
    marks: list[Mark] = [Texts(10, y, names, size=size, anchor="start")]
    if with_loadings and (loadings := shown.loadings) is not None:
        left = max(204.0, 16 + max(text_width(name, size) for name in names))
        marks += [
            Lines(left, y, left + 48, y, stroke="rule", weight=2),
            Lines(left, y, left + 48 * np.abs(loadings), y, stroke=sign_tones(loadings), weight=6),
            Texts(left + 88, y, list(map(number, loadings)), size=size, anchor="end"),
        ]
    height = down * count + 4
    aside = "with their loadings" * (len(marks) > 1)
    return Panel("items", "Items", marks, aside=aside, span=span, height=height)
