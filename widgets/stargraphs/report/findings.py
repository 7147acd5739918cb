"""What every form of the report says, and how it names the items."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from importlib.metadata import version
from typing import Literal

from ..data import Data
from ..data.messages import ARGUMENT
from ..fitting.advice import Advice
from ..fitting.estimates import cronbach_alpha
from ..fitting.reasons import Reason
from ..fitting.scale_check import ScaleCheck
from ..fitting.star_fit import NEEDS_N
from ..scenes.inspector.labels import LONGEST, Labels
from ..scenes.inspector.shown import Shown

MOST_LISTED = 12
STATUSES = {"fail": "Failure", "doubt": "Doubt", "pass": "Pass", "note": "Note"}
WITHOUT_N = {
    "anyone": "The number of respondents was not given, so there are no tests or standard errors.",
    "command": "Tests and standard errors need the number of respondents: give it as in --n 200.",
    "python": NEEDS_N,
}
_HOW_TO = re.compile(rf"[^.]*{ARGUMENT.pattern}[^.]*\.")
_GRID_ROW = re.compile(rf"\[[^][]{{1,{LONGEST}}}\]$")


@dataclass(frozen=True, eq=False)
class Findings:
    """A check. Only the user of the command or of Python is told how to run it differently."""

    check: ScaleCheck
    audience: Literal["anyone", "command", "python"] = "anyone"

    @cached_property
    def software(self) -> str:
        return f"stargraphs {version('stargraphs')}"

    @cached_property
    def labels(self) -> Labels:
        return Labels.of(self.check.data.items)

    @cached_property
    def shown(self) -> Shown:
        return Shown(self.check, self.labels)

    @cached_property
    def given(self) -> Data:
        """The items as they were coded before the check, without the responses."""
        return replace(self.check.data, responses=None, counts=None).recode(self.check.recoded)

    @property
    def standardised_alpha(self) -> float:
        return float(cronbach_alpha(self.check.data.correlation))

    @cached_property
    def nicknames(self) -> dict[str, str]:
        """What sentences call the items whose names are whole questions: [calm], or else #3.

        Once one name is too long, all questions are treated alike.
        """
        items = self.given.items
        if all(len(item) <= LONGEST for item in items):
            return {}
        rows = {item: "".join(_GRID_ROW.findall(item)) for item in items}
        uses = Counter(rows.values())
        return {
            item: row if row and uses[row] == 1 else f"#{self.labels.symbol[item]}"
            for item, row in rows.items()
            if len(item) > LONGEST or (len(item) > LONGEST / 2 and " " in item)
        }

    @property
    def numbered(self) -> list[str]:
        """The items that sentences call by number."""
        return [item for item, name in self.nicknames.items() if name.startswith("#")]

    def abridge(self, sentence: str) -> str:
        """The sentence with the ``nicknames``."""
        names = "|".join(map(re.escape, sorted(self.nicknames, key=len, reverse=True)))
        return re.sub(names, lambda name: self.nicknames[name[0]], sentence) if names else sentence

    @property
    def understood(self) -> list[tuple[str, str]]:
        """What was read and what was left out. A missing n is among the reasons instead."""
        given = self.given
        items = tuple(self.nicknames.get(item, item) for item in given.items)
        if len(items) > MOST_LISTED and len(set(given.coding)) == 1 and self.numbered:
            items, given = (f"all {len(items)}",), replace(given, coding=given.coding[:1])
        notes = tuple(filter(None, map(self._note, given.notes)))
        return replace(given, items=items, n=given.n or 0, notes=notes).describe()

    def _note(self, note: str) -> str:
        if self.audience == "command":
            note = ARGUMENT.sub(r"--\2", note)
        return self.abridge(_HOW_TO.sub("", note) if self.audience == "anyone" else note)

    @property
    def reasons(self) -> list[Reason]:
        """First what the others depend on, then the gravest."""
        order = ["testability", "recoding", *STATUSES]
        ranked = sorted(
            self.check.reasons, key=lambda r: order.index(r.kind if r.kind in order else r.status)
        )
        without_n = WITHOUT_N[self.audience]
        return [replace(r, sentence=without_n) if r.sentence == NEEDS_N else r for r in ranked]

    @property
    def advice(self) -> Advice | None:
        """Only a scale that fails is searched for better subsets."""
        return self.check.advice if self.check.verdict in ("ruled out", "too weak") else None

    @cached_property
    def hints(self) -> list[str]:
        """The sentences of the advice, without its heading. The last is the caution."""
        blocks = list(self.advice.blocks())[1:] if self.advice else []
        return [block for block in blocks if isinstance(block, str)]
