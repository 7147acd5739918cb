"""The sampling lab's scene, with the panels in which the population and n are set."""

from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np

from .. import controls as c
from ..axes import Axes
from ..gestures import Key
from ..induced import Lit
from ..inputs import item_buttons, number_row, presets_menu
from ..marks import Circles, Handle, Lines, Mark, Paths, Rects, Texts
from ..rich import sub
from ..ring import even_places, ring_layout
from ..scene import Panel, Scene, columns_for
from ..star_graph import arrow_to, star_marks
from .estimates import cloud_panel, spread_panel
from .state import FEWEST_ITEMS, MOST_ITEMS, PRESETS, Curve, LabState
from .study import LINK, Population, shares_by_size
from .words import percent, sentence

_POWERS = (1, 2, 3, 4)
_SIZE_LABELS = ["10", "100", "1,000", "10,000"]
_CURVE = Axes(44, 20, 234, 170, (1, 4), (0, 100))
_TRACK = Axes(42, 14, 236, 0, (1, 4), (0, 1))


def lab_scene(state: LabState, curve: Curve, pointed: Key = ()) -> Scene:
    """``curve`` may be that of an earlier state, while the present one is worked out."""
    size = len(state.loadings)
    match pointed:
        case ("item" | "node" | "loading", int(i)) if i < size:
            item: int | None = i
        case ("edge", tail, int(i)) if tail == size:
            item, pointed = i, ("item", i)
        case _:
            item = None
    is_link_lit = pointed in (("link",), ("edge", 0, 1))
    builders: dict[str, Callable[[], Panel]] = {
        "generating-graph": lambda: _graph_panel(state.population, item, is_link_lit),
        "cloud": lambda: cloud_panel(state),
        "share": lambda: _share_panel(state, curve),
        "settings": lambda: _settings_panel(state, item, is_link_lit),
        "spread": lambda: spread_panel(state, item),
    }
    panels = [builders[name]() for name in state.panels]
    toolbar: list[c.Control] = [
        presets_menu(PRESETS),
        *item_buttons(size, FEWEST_ITEMS, MOST_ITEMS),
        c.Button(("resample",), "New samples", "Draw another thousand samples"),
    ]
    words = sentence(state, curve, pointed)
    return Scene("Sampling lab", panels, words, toolbar, columns_for(panels), "sg-heywood")


@lru_cache(maxsize=4)
def _graph_panel(population: Population, item: int | None, is_link_lit: bool) -> Panel:
    size, symbols = len(population.loadings), population.model.graph.nodes
    # Items 1 and 2 of three stand high, so that a line between them passes clear of the labels.
    places = (0.88, 0.12, 0.5) if size == 3 else even_places(size)
    layout = ring_layout(symbols, (), places).crossing([size])
    lit = () if item is None else (item,)
    edges = [arrow_to(symbols[i]) for i in lit] + [LINK] * is_link_lit
    return Panel(
        "generating-graph",
        "The population",
        star_marks(population.model, layout, symbols[:size], Lit(lit), edges),
        aside="not a star" if population.link else "a star",
        description="L and its arrows to the items. The handle on each sets its true loading.",
    )


def _size_handle(n: int, axes: Axes, where: str) -> Handle:
    ends = (axes.left, axes.bottom), (axes.right, axes.bottom)
    label = f"Sample size {n}, as a power of ten, {where}"
    return Handle(("log n",), label, float(np.log10(n)), *ends, 1, 4, 0.05, tone="accent")


def _settings_panel(state: LabState, item: int | None, is_link_lit: bool) -> Panel:
    rows = [
        number_row(
            ("loading", i), ("λ", sub(str(i + 1))), f"Loading of item {i + 1}", value, i == item
        )
        for i, value in enumerate(state.loadings)
    ]
    link = state.residual_correlation
    rows.append(number_row(("link",), "Residuals 1 ↔ 2", "Residuals 1 ↔ 2", link, is_link_lit))
    return Panel(
        "settings",
        "Settings",
        [*_track(), _size_handle(state.n, _TRACK, "in the settings")],
        [c.Column(tuple(rows), "sg-scroll")],
        tools=[
            c.Note("n =", "sg-quiet"),
            c.Entry(("n",), "Sample size, typed", str(state.n), style="sg-number"),
        ],
        description=f"The sample size is {state.n}.",
        height=38,
    )


@cache
def _track() -> list[Mark]:
    x, y = _TRACK.x(_POWERS), _TRACK.bottom
    return [
        Texts(13, y, "n", size=13, anchor="start"),
        Lines(_TRACK.left, y, _TRACK.right, y, stroke="rule", weight=4),
        Lines(x, y - 4, x, y + 4, stroke="muted"),
        Texts(x, y + 15, _SIZE_LABELS, size=10, tone="muted"),
    ]


def _share_panel(state: LabState, curve: Curve) -> Panel:
    """A curve that lags behind the state is drawn faintly."""
    share, shares, axes = state.study.share, shares_by_size(*curve), _CURVE
    is_stale = curve != state.curve
    known = shares if is_stale or state.is_preview else {**shares, state.n: share}
    sizes, values = zip(*sorted(known.items()), strict=True)
    line = np.column_stack([axes.x(np.log10(sizes)), axes.y(100 * np.array(values))])
    dots_x, dots_y = axes.x(np.log10(list(shares))), axes.y([100 * s for s in shares.values()])
    x, y = float(axes.x(np.log10(state.n))), float(axes.y(100 * share))
    opacity = 0.25 if is_stale else 1.0
    marks: list[Mark] = [
        *_curve_frame(),
        Rects(dots_x - 10, dots_y - 10, 20, 20, keys=[("size", n) for n in shares]),
        Paths([line], stroke="negative", weight=2, opacity=opacity),
        Circles(dots_x, dots_y, 2.5, fill="negative", opacity=opacity),
        Lines(x, axes.bottom, x, y, stroke="accent", weight=1.4, dashed=True),
        Circles(x, y, 5, fill="paper", stroke="negative", weight=2.2),
        Texts(
            min(max(x + 12, axes.left + 26), axes.right - 4),
            y - 14 if share < 0.93 else y + 16,
            percent(share),
            size=14,
            face="bold",
            halo=True,
        ),
        _size_handle(state.n, axes, "below the curve"),
    ]
    course = ", ".join(f"{percent(value)} at {n}" for n, value in shares.items())
    aside = "the curve will follow" * is_stale
    return Panel("share", "Heywood cases", marks, aside=aside, description=f"{course}.")


@cache
def _curve_frame() -> list[Mark]:
    axes, x = _CURVE, _CURVE.x(_POWERS)
    return [
        *axes.frame("", (), "% of the samples", (0, 25, 50, 75, 100)),
        Lines(x, axes.top, x, axes.bottom, stroke="rule", weight=0.6),
        Texts(x, axes.bottom + 14, _SIZE_LABELS, size=10, tone="muted"),
        Texts(axes.left + axes.width / 2, axes.bottom + 28, "sample size n", size=11),
    ]
