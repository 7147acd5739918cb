"""The odds ratio and phi of all the tables that rescaling one margin can give."""

from functools import lru_cache
from math import log10

import numpy as np

from ...models.binary_pairs import phi_bounds, phi_from_gap
from ...words import number
from .. import controls as c
from ..axes import Axes
from ..gestures import Key
from ..marks import Circles, Handle, Lines, Mark, Paths, Texts
from ..palette import sign_tone
from ..rich import ratio_text
from ..scene import Panel
from .mosaic import HEIGHT, REACH
from .state import SYMBOLS, PairState

ODDS = Axes(50, 8, 238, 62, (0, 1), (-2.6, 2.6))
PHI = Axes(50, 80, 238, 158, (0, 1), (-1, 1))

_TICKS = (0, 0.25, 0.5, 0.75, 1)
_SHARES = ((1 - np.cos(np.linspace(0, np.pi, 61))) / 2).clip(1e-4, 1 - 1e-4)


def rescaling_panel(state: PairState, pointed: Key) -> Panel:
    pair, axis = state.pair, state.axis
    share, tone = pair.margins[axis], sign_tone(round(pair.phi, 10))
    table = pair.table if axis else pair.table.T
    # Rescaling leaves these two probabilities alone, and with them the whole picture.
    given = (table[1] / table.sum(axis=0)).tolist()
    x, y = float(PHI.x(share)), float(PHI.y(pair.phi))
    least, most = PHI.y(pair.phi_bounds).tolist()
    odds = float(ODDS.y(log10(min(max(pair.odds_ratio, 1e-9), 1e9))))
    side, anchor = (11, "start") if share < 0.68 else (-11, "end")
    is_lit = pointed == ("measure", "bounds")
    track = [(float(ODDS.x(end)), odds) for end in (REACH, 1 - REACH)]
    beyond, curve = _curves(*(float(f"{p:.12g}") for p in given), tone)
    # The label of phi stands on the side that the curve turns away from.
    is_rising = np.interp(x + 4 * side, *curve.points[0].T) < y - 2
    is_below = pair.phi > 0.8 or (is_rising and pair.phi > -0.8)
    marks: list[Mark] = [
        *_frames(axis),
        beyond,
        curve,
        Lines(x, odds, x, PHI.bottom, stroke="muted", weight=0.7),
        Lines(x, least, x, most, stroke="glow" if is_lit else "none", weight=11),
        Lines(
            [x, x - 4, x - 4],
            [least, least, most],
            [x, x + 4, x + 4],
            [most, least, most],
            stroke="ink",
            weight=1.6,
        ),
        Lines(ODDS.left, odds, ODDS.right, odds, stroke=tone, weight=2.2),
        Circles(x, y, 4.5, fill=tone, stroke="paper", weight=1.2, keys=[("measure", "phi")]),
        Texts(
            x + side,
            [odds + (11 if odds < ODDS.top + 18 else -10), y + (11 if is_below else -10)],
            [ratio_text(pair.odds_ratio), f"φ = {number(pair.phi)}"],
            anchor=anchor,
            face="bold",
            halo=True,
        ),
        Handle(
            ("margin", axis),
            f"Margin of {state.rescaled}, on the plot",
            share,
            track[0],
            track[1],
            REACH,
            1 - REACH,
            tone="accent",
        ),
    ]
    choice = c.Choice(
        ("rescaled",), "Rescaled margin", c.options({s: s for s in SYMBOLS}), state.rescaled
    )
    return Panel(
        "rescaling",
        "Rescaling",
        marks,
        aside="grey: beyond phi’s bounds",
        tools=[choice],
        description=f"The odds ratio and phi against the margin of {state.rescaled}. The odds "
        "ratio is a level line, and phi a curve between its two bounds.",
        height=HEIGHT,
    )


@lru_cache(maxsize=8)
def _curves(low: float, high: float, tone: str) -> list[Paths]:
    """The areas beyond the bounds of phi, and its curve, as one margin runs from 0 to 1.

    ``low`` and ``high`` are the other variable's probabilities at the two levels of this one.
    """
    # The bounds have their corners where the margins are equal, and where they add up to 1.
    corners = [low / max(1 - high + low, 1e-9), (1 - low) / max(1 + high - low, 1e-9)]
    shares = np.sort(np.append(_SHARES, np.clip(corners, _SHARES[0], _SHARES[-1])))
    others = (low + shares * (high - low)).clip(1e-15, 1 - 1e-15)
    phi = phi_from_gap(high - low, shares, others)
    least, most = np.array(list(map(phi_bounds, shares.tolist(), others.tolist(), strict=True))).T
    x = PHI.x(shares)
    lower, upper, curve = (np.column_stack([x, PHI.y(values)]) for values in (least, most, phi))
    beyond = [
        np.vstack([bound, [(PHI.right, edge), (PHI.left, edge)]])
        for bound, edge in ((lower, PHI.bottom), (upper, PHI.top))
    ]
    return [
        Paths(beyond, closed=True, fill="muted", opacity=0.2, keys=[("measure", "bounds")] * 2),
        Paths([curve], stroke=tone, weight=2.2),
    ]


@lru_cache(maxsize=2)
def _frames(axis: int) -> list[Mark]:
    y = ODDS.y([-2, 0, 2])
    return [
        *PHI.frame(f"P({SYMBOLS[axis]} = 1)", _TICKS, "phi", (-1, -0.5, 0, 0.5, 1)),
        *ODDS.frame("", (), "", ()),
        Lines(ODDS.left, y, ODDS.right, y, stroke="rule", weight=0.6),
        Texts(ODDS.left - 4, y, ["0.01", "1", "100"], size=10, tone="muted", anchor="end"),
        Texts(ODDS.left - 36, y[1], "odds ratio", size=11, upright=True),
    ]
