"""One finding about a scale, and the evidence that all findings draw on."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from ..arrays import Bools, Floats, frozen
from ..models.matrices import partials_of
from ..words import listed, number
from .star_fit import StarFit
from .tables import Pair
from .thresholds import cut_star_correlation

type Kind = Literal[
    "recoding",
    "signs",
    "partials",
    "triples",
    "heywood",
    "test",
    "classes",
    "residuals",
    "strength",
    "weak items",
    "testability",
]
type Verdict = Literal["fits", "approximate", "too weak", "ruled out", "untestable"]
type Status = Literal["pass", "note", "doubt", "fail"]
MARKS = {"pass": "✓", "note": "•", "doubt": "?", "fail": "✗"}


@dataclass(frozen=True)
class Reason:
    """A finding in a plain sentence, with the items and the pairs (worst first) that it is about.

    A "doubt" is a flaw that chance can explain, or that is too slight to count; a "note" is
    neither for nor against the scale.
    """

    kind: Kind
    status: Status
    sentence: str
    pairs: tuple[Pair, ...] = ()
    items: tuple[str, ...] = ()
    p_value: float | None = None

    @property
    def passed(self) -> bool:
        """Whether the finding is anything short of a failure."""
        return self.status != "fail"

    def __str__(self) -> str:
        return self.sentence


@dataclass(frozen=True, eq=False)
class Evidence:
    """A fit to recoded items, with the matrices that several findings share."""

    fit: StarFit

    @cached_property
    def partials(self) -> Floats:
        """The correlation of each pair given all the other items."""
        return frozen(partials_of(self.fit.correlation))

    @cached_property
    def cut_star(self) -> Floats | None:
        """What a star implies once the items' few answers are allowed for."""
        return cut_star_correlation(self.fit)

    def pairs(self, chosen: Bools, badness: Floats) -> tuple[Pair, ...]:
        """The chosen pairs by name, the worst first."""
        i, j = np.nonzero(chosen)
        order = np.argsort(-badness[i, j].round(12), kind="stable")
        ranked = zip(i[order].tolist(), j[order].tolist(), strict=True)
        return tuple((self.fit.items[a], self.fit.items[b]) for a, b in ranked if a < b)

    def quote(self, pairs: tuple[Pair, ...], values: Floats) -> str:
        """The first few pairs with their values, for a sentence."""
        place = self.fit.items.index
        words = [f"{a} with {b} ({number(values[place(a), place(b)])})" for a, b in pairs[:4]]
        return listed([*words, *pairs[4:]], most=3)
