"""A checked scale as the panels show it: its numbers in one coding, and its offending cells.

Marks count the items of the check from 0, and L after them. A cell or an edge has the key
``(sort, i, j, panel)``, and an item the key ``("item", i)``.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from ...arrays import Floats
from ...fitting.reasons import Kind, Reason
from ...fitting.scale_check import ScaleCheck
from ...fitting.tables import Pair
from ..gestures import Key
from ..matrix_marks import Cell
from .labels import Labels

SORTS = ("correlation", "partial", "given", "residual")
MOST_MARKED = 50
"""Pairs in one table, the worst. More frames would hide the table."""

_KINDS: dict[str, Kind] = {"correlation": "signs", "partial": "partials", "residual": "residuals"}


@dataclass(frozen=True)
class Lit:
    """What is lit in every panel."""

    items: tuple[int, ...] = ()
    pairs: tuple[Cell, ...] = ()


@dataclass(frozen=True, eq=False)
class Shown:
    """With ``as_given``, the items that the check has reversed are shown as they were given."""

    check: ScaleCheck
    labels: Labels
    as_given: bool = False
    _made: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)

    def once[Made](self, name: Hashable, make: Callable[[], Made]) -> Made:
        """Keep what pointing leaves alone. A mark that is reused costs nothing to show again."""
        if name not in self._made:
            self._made[name] = make()
        made: Made = self._made[name]
        return made

    @property
    def items(self) -> tuple[str, ...]:
        return self.check.data.items

    @cached_property
    def place(self) -> dict[str, int]:
        return {item: i for i, item in enumerate(self.items)}

    @cached_property
    def symbols(self) -> tuple[str, ...]:
        return (*(self.labels.symbol[item] for item in self.items), "L")

    @property
    def against(self) -> tuple[str, ...]:
        """The items that, as shown, run against the rest."""
        return self.check.recoded if self.as_given else ()

    def is_reversed(self, item: str) -> bool:
        return self.check.data.coding[self.place[item]].recoded != (item in self.against)

    @cached_property
    def signs(self) -> Floats:
        return np.array([-1.0 if item in self.against else 1.0 for item in self.items] + [1.0])

    @cached_property
    def loadings(self) -> Floats | None:
        return None if self.check.fit is None else self.check.fit.loadings * self.signs[:-1]

    def values(self, sort: str) -> Floats:
        """One of the four matrices. That of the sort "given" has a last row and column for L."""

        def make() -> Floats:
            check, fit = self.check, self.check.fit
            matrix = check.data.correlation if sort == "correlation" else check.partial_correlation
            if fit is not None and sort in ("given", "residual"):
                matrix = fit.partials_given_source if sort == "given" else fit.residuals
            signs = self.signs[: len(matrix)]
            return matrix * np.outer(signs, signs)

        return self.once(sort, make)

    def reason(self, sort: str) -> Reason | None:
        """The finding about the numbers of this sort."""
        return self.check.reason(_KINDS[sort]) if sort in _KINDS else None

    def offending(self, sort: str) -> dict[Cell, bool]:
        """The marked pairs, worst first, each with whether it fails or is only in doubt.

        While some items run against the rest, the doubt falls on what is negative as shown.
        """

        def make() -> dict[Cell, bool]:
            reason, values = self.reason(sort), self.values(sort)
            fails = reason is not None and not reason.passed
            pairs = self.cells(reason.pairs) if reason and not _is_noise(reason) else ()
            if sort not in ("correlation", "partial"):
                return dict.fromkeys(pairs, fails)
            is_crossed = np.outer(self.signs[:-1], self.signs[:-1]) < 0
            marked = {pair: fails for pair in pairs if fails or not is_crossed[pair]}
            rows, columns = np.nonzero(np.triu(is_crossed & (values < 0)))
            for k in np.argsort(values[rows, columns])[:MOST_MARKED]:
                marked.setdefault((int(rows[k]), int(columns[k])), False)
            return dict(list(marked.items())[:MOST_MARKED])

        return self.once(("offending", sort), make)

    def cells(self, pairs: tuple[Pair, ...]) -> tuple[Cell, ...]:
        return tuple((self.place[a], self.place[b]) for a, b in pairs[:MOST_MARKED])

    def drawn(self, most: int) -> tuple[int, ...]:
        """The items that a drawing has room for: all, or those with the largest residuals."""

        def make() -> tuple[int, ...]:
            if len(self.items) <= most:
                return tuple(range(len(self.items)))
            worst = np.argsort(-np.abs(self.values("residual")).max(axis=0), kind="stable")
            return tuple(sorted(worst[:most].tolist()))

        return self.once(("drawn", most), make)

    def aside(self, most: int, usual: str) -> str:
        return usual if len(self.items) <= most else f"the {most} that fit worst"

    def lit(self, pointed: Key) -> Lit:
        match pointed:
            case (str(sort), int(i), int(j), _) if sort in SORTS:
                return Lit((i, j), ((min(i, j), max(i, j)),))
            case ("item" | "without" | "class", int(i)):
                return Lit((i,))
            case ("triple", int(i), int(j), int(k), _):
                return Lit((i, j, k), ((i, j), (i, k), (j, k)))
            case ("reason", kind):
                for reason in self.check.reasons:
                    if reason.kind == kind:
                        named = [*reason.items, *(item for pair in reason.pairs for item in pair)]
                        return Lit(tuple(self.place[i] for i in named), self.cells(reason.pairs))
        return Lit()


def _is_noise(reason: Reason) -> bool:
    """Among many items, many partial correlations fall below zero by chance. None stands out."""
    return reason.passed and len(reason.pairs) > 6 and (reason.p_value or 0) >= 0.1
