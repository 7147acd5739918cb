"""The map panel: the plane of r₁₂ and r₁₃ at the present r₂₃, a handle for r₂₃, and a legend."""

from functools import lru_cache

import numpy as np

from .. import controls as c
from ..axes import Axes
from ..gestures import Key
from ..marks import Handle, Lines, Mark, Puck, Texts
from ..rich import plain, setting, shorten
from ..scene import Panel
from .labels import region_labels
from .plane import border_marks, legend_marks, region_marks
from .state import FACING, NUMBERS, VIEWS, MapState
from .words import TITLES, facing_symbol

HEIGHT = 286.0
_TRACK = 436.0


def map_panel(state: MapState, item: int | None, pointed: Key) -> Panel:
    axes, (r12, r13, r23) = state.axes, state.correlations
    low = axes.x_range[0]
    dot = float(axes.x(r12)), float(axes.y(r13))
    foot, head = (_TRACK, axes.bottom), (_TRACK, axes.top)
    marks: list[Mark] = [
        *region_marks(axes, r23),
        *_frame(axes, state.names),
        *border_marks(axes, r23, item),
        *(label.unless_under(dot) for label in region_labels(axes, r23)),
        *legend_marks(state.region, pointed if pointed[:1] in (("region",), ("legend",)) else ()),
        Puck(
            *(("point",), "The point r12, r13 on the map", (r12, r13)),
            *((axes.left, axes.bottom), (axes.right, axes.top), (low, low), (1, 1)),
            tone="ink",
        ),
        Handle(("r", 0), "Correlation r23, beside the map", r23, foot, head, -1, 1, tone="ink"),
    ]
    return Panel(
        "map",
        ("Map of all triples with ", facing_symbol(0), f" = {setting(r23)}"),
        marks,
        tools=[c.Choice(("view",), "Part of the map", c.options(VIEWS), state.view)],
        description=f"The point r12 = {r12:.2f}, r13 = {r13:.2f}: {TITLES[state.region]}.",
        span=2,
        height=HEIGHT,
    )


@lru_cache(maxsize=4)
def _frame(axes: Axes, names: tuple[str, ...]) -> list[Mark]:
    """The axes of the plane, and the scale of r₂₃ beside it."""

    def title(k: int) -> str:
        first, second = (shorten(names[i], 11, 88) for i in FACING[k])
        word = "item " * (names == NUMBERS)
        return f"{plain(facing_symbol(k))}: {word}{first} with {word}{second}"

    ticks, y = np.linspace(*axes.x_range, 5).tolist(), np.linspace(axes.bottom, axes.top, 5)
    labels = ["−1", "−0.5", "0", "0.5", "1"]
    return [
        *axes.frame(title(2), ticks, title(1), ticks),
        Lines(_TRACK, axes.bottom, _TRACK, axes.top, stroke="rule", weight=4),
        Lines(_TRACK - 4, y, _TRACK + 4, y, stroke="muted"),
        Texts(_TRACK + 11, y, labels, size=10, tone="muted", anchor="start"),
        Texts(_TRACK, axes.bottom + 20, plain(facing_symbol(0)), size=14),
    ]
