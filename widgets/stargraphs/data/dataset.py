"""The immutable value that holds the items of a scale."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from difflib import get_close_matches
from html import escape
from numbers import Integral
from typing import Literal, NamedTuple

import numpy as np

from ..arrays import Floats, Ints, frozen
from ..errors import InputError
from ..words import counted, listed
from .coding import Coding
from .messages import grouped

type Kind = Literal["responses", "patterns", "correlations", "covariances"]
type Items = str | int | Iterable[str | int]

KINDS = {
    "responses": "Responses",
    "patterns": "Patterns with counts",
    "correlations": "Correlation matrix",
    "covariances": "Covariance matrix",
}


class LeftOut(NamedTuple):
    """A column of the source that is not an item, and why."""

    column: str
    reason: str


@dataclass(frozen=True, eq=False, repr=False)
class Data:
    """The items of a scale, and what was understood of their source. It never shows a row.

    ``responses`` has a row for each respondent or pattern, and ``counts`` says how many gave each
    row (never 0). Both are None for a matrix. Binary items are coded 0 and 1. ``correlation`` is
    always positive definite. ``standard_deviations`` (divisor n − 1) is None where only
    correlations were given. Make one with ``read``, ``as_data`` or ``datasets``.

    >>> from stargraphs.data import datasets
    >>> data = datasets.fights().select(["temper", "alcohol"])
    >>> data.n, data.correlation.round(2).tolist()[0]
    (538, [1.0, -0.28])
    >>> data.recode("temper").correlation.round(2).tolist()[0]
    [1.0, 0.28]
    """

    items: tuple[str, ...]
    n: int | None
    correlation: Floats
    coding: tuple[Coding, ...]
    kind: Kind
    responses: Floats | None = None
    counts: Ints | None = None
    standard_deviations: Floats | None = None
    left_out: tuple[LeftOut, ...] = ()
    incomplete: int = 0
    """Respondents left out because they did not answer every item."""
    notes: tuple[str, ...] = ()
    title: str = ""
    credit: str = ""

    def __post_init__(self) -> None:
        for array in (self.correlation, self.responses, self.counts, self.standard_deviations):
            if array is not None:
                frozen(array)

    @property
    def is_binary(self) -> bool:
        """Whether there are responses, and every item has just two answers."""
        return all(coding.kind == "binary" for coding in self.coding)

    @property
    def covariance(self) -> Floats:
        """The covariance matrix; the correlations where no standard deviations are known."""
        spread = self.standard_deviations
        return self.correlation if spread is None else self.correlation * np.outer(spread, spread)

    def positions(self, items: Items) -> list[int]:
        """Where the items stand, counted from 0. Each is given by its name or its position."""
        found = []
        for item in [items] if isinstance(items, str) or not isinstance(items, Iterable) else items:
            if isinstance(item, Integral) and 0 <= item < len(self.items):
                found.append(int(item))
            elif isinstance(item, str) and item in self.items:
                found.append(self.items.index(item))
            else:
                near = get_close_matches(str(item), self.items, 1)
                hint = f"Did you mean {near[0]!r}?" if near else f"There are {listed(self.items)}."
                raise InputError(f"There is no item {item!r}. {hint}")
            if found[-1] in found[:-1]:
                raise InputError(f"The item {self.items[found[-1]]!r} is listed twice.")
        return found

    def select(self, items: Items) -> Data:
        """These items only, in this order, from the same respondents."""
        keep = self.positions(items)
        if not keep:
            raise InputError("Select at least one item.")
        spread = self.standard_deviations
        return replace(
            self,
            items=tuple(self.items[i] for i in keep),
            coding=tuple(self.coding[i] for i in keep),
            correlation=self.correlation[np.ix_(keep, keep)],
            responses=None if self.responses is None else self.responses[:, keep],
            standard_deviations=None if spread is None else spread[keep],
        )

    def recode(self, items: Items) -> Data:
        """The same data with these items reversed: x becomes lowest + highest − x."""
        flip = self.positions(items)
        if not flip:
            return self
        signs = np.ones(len(self.items))
        signs[flip] = -1
        responses = self.responses
        if responses is not None:
            responses, chosen = responses.copy(order="K"), responses[:, flip]
            responses[:, flip] = chosen.min(axis=0) + chosen.max(axis=0) - chosen
        return replace(
            self,
            correlation=self.correlation * np.outer(signs, signs) + 0.0,
            responses=responses,
            coding=tuple(
                replace(coding, recoded=coding.recoded != (i in flip))
                for i, coding in enumerate(self.coding)
            ),
        )

    @property
    def headline(self) -> str:
        """The kind of source, the number of items and n, in a line."""
        size = "n not given" if self.n is None else f"n = {self.n:,}"
        line = f"{KINDS[self.kind]}: {counted(len(self.items), 'item')}, {size}"
        return f"{self.title}. {line}" if self.title else line

    def describe(self) -> list[tuple[str, str]]:
        """What was understood and left out, as pairs of a heading and a plain text."""
        lines = [
            ("Items", names if coding == "unknown" else f"{names} ({coding})")
            for coding, names in grouped(zip(self.items, map(str, self.coding), strict=True))
        ]
        lines += [
            ("Left out", f"{names} ({reason})") for reason, names in grouped(self.left_out, most=40)
        ]
        if self.incomplete:
            lines.append(("Left out", f"{counted(self.incomplete, 'respondent')} (incomplete)"))
        lines += [("Note", note) for note in self.notes]
        if self.n is None:
            lines.append(("Note", "Tests need the number of respondents: give it as n."))
        return lines + [("Source", self.credit)] * bool(self.credit)

    def __repr__(self) -> str:
        return "\n".join([self.headline, *(f"  {head}: {text}" for head, text in self.describe())])

    def _repr_html_(self) -> str:
        left = "text-align:left;vertical-align:top"
        rows = "".join(
            f'<tr><th style="{left};white-space:nowrap">{head}</th>'
            f'<td style="{left}">{escape(text)}</td></tr>'
            for head, text in self.describe()
        )
        # The classes stop MathJax from typesetting a name that holds dollar signs.
        return (
            '<div class="tex2jax_ignore mathjax_ignore">'
            f"<p><strong>{escape(self.headline)}</strong></p>"
            f'<table style="margin-left:0;table-layout:auto">{rows}</table></div>'
        ).replace("$", "<span>$</span>")
