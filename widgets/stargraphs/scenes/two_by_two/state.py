"""A 2 × 2 table on show, and how it is edited. Variable 0 is A, in rows; 1 is B, in columns."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from ...errors import InputError
from ...models.binary_pairs import BinaryPair
from ..checks import as_names, as_panels, check_among, check_names
from ..gestures import Gesture

type Counts = tuple[tuple[float, float], tuple[float, float]]

SYMBOLS = ("A", "B")
PANELS = ("mosaic", "rescaling", "counts")
SMALLEST_COUNT, LARGEST_COUNT = 1e-12, 1e9
RAREST = 0.001
"""A margin can be set from this share to its complement."""

PRESETS: dict[str, Counts] = {
    "Moderate dependence": ((40, 10), (20, 30)),
    "Equal margins": ((45, 5), (5, 45)),
    "Independence": ((42, 28), (18, 12)),
    "Negative dependence": ((15, 35), (40, 10)),
    "A rare B": ((882, 2), (98, 18)),
    "An empty cell": ((20, 0), (60, 20)),
}


@dataclass(frozen=True)
class PairState:
    """``rescaled`` names the variable whose margin runs along the plot."""

    table: Counts
    names: tuple[str, ...] = SYMBOLS
    panels: tuple[str, ...] = PANELS
    rescaled: str = field(default="B", compare=False)

    def __post_init__(self) -> None:
        check_names(self.names)
        check_among("rescaled", self.rescaled, SYMBOLS)
        counts = self.pair.table[self.pair.table > 0]
        if counts.max() > LARGEST_COUNT:
            raise InputError(f"A count can be at most {LARGEST_COUNT:,.0f}.")
        if counts.min() < SMALLEST_COUNT * max(counts.sum(), 1):
            raise InputError(f"A count of {counts.min():g} is too small to work with. Use 0.")

    @cached_property
    def pair(self) -> BinaryPair:
        return BinaryPair(self.table)

    @property
    def axis(self) -> int:
        return SYMBOLS.index(self.rescaled)

    @property
    def total(self) -> float:
        return sum(map(sum, self.table))

    @property
    def risks(self) -> tuple[float, float]:
        """P(A = 1 | B = 0) and P(A = 1 | B = 1), the heights of the mosaic's splits."""
        (n00, n01), (n10, n11) = self.table
        return n10 / (n00 + n10), n11 / (n01 + n11)


def as_counts(table: Any) -> Counts:
    (n00, n01), (n10, n11) = (
        (table if isinstance(table, BinaryPair) else BinaryPair(table)).table + 0.0
    ).tolist()
    return (n00, n01), (n10, n11)


def edited(state: PairState, name: str, value: Any) -> PairState:
    """The state with one trait set."""
    match name:
        case "table":
            value = as_counts(value)
        case "names":
            value = as_names(value, SYMBOLS)
        case "panels":
            value = as_panels(value, PANELS)
    return replace(state, **{name: value})


def react(state: PairState, gesture: Gesture) -> PairState | None:
    """The state after a gesture."""
    match gesture:
        case Gesture("set", ("split", int(b))):
            return _with_split(state, b, gesture.number())
        case Gesture("set", ("margin", int(axis))):
            return _with_margin(state, axis, gesture.number())
        case Gesture("set", ("divider",)):
            return _with_margin(state, 1, 1 - gesture.number())
        case Gesture("set", ("count", int(a), int(b))):
            return _with_count(state, a, b, _count(gesture))
        case Gesture("delete", ("count", int(a), int(b))):
            return _with_count(state, a, b, 0)
        case Gesture("press", ("recode", int(axis))):
            return edited(state, "table", np.flip(state.table, axis))
        case Gesture("set", ("rescaled",), symbol):
            return replace(state, rescaled=symbol)
        case Gesture("set", ("preset",), str(preset)):
            return edited(replace(state, names=SYMBOLS), "table", PRESETS[preset])
    return None


def _count(gesture: Gesture) -> float:
    typed = str(gesture.value).strip()
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", typed):
        raise InputError(f"The comma in {typed} is ambiguous. Type {typed.replace(',', '')}.")
    if (count := gesture.number()) < 0:
        raise InputError(f"A count cannot be negative, and {typed} is.")
    return count


def _with_count(state: PairState, a: int, b: int, count: float) -> PairState:
    table = np.array(state.table)
    table[a, b] = count
    return edited(state, "table", table)


def _with_split(state: PairState, b: int, risk: float) -> PairState:
    """One column keeps its total, and is divided anew."""
    table = np.array(state.table)
    table[:, b] = table[:, b].sum() * np.array([1 - risk, risk])
    return edited(state, "table", table)


def _with_margin(state: PairState, axis: int, share: float) -> PairState:
    """Both levels of one variable are rescaled, so the total and the odds ratio stay."""
    if not RAREST <= round(share, 12) <= 1 - RAREST:
        raise InputError(f"A margin is a share from {RAREST} to {1 - RAREST}, unlike {share:g}.")
    factors = state.total * np.array([1 - share, share]) / state.pair.table.sum(axis=1 - axis)
    pair = state.pair.rescaled(columns=factors) if axis else state.pair.rescaled(rows=factors)
    return replace(state, table=as_counts(pair), rescaled=SYMBOLS[axis])
