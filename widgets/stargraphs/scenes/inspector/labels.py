"""Short ways to refer to items whose names may be whole questions."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import takewhile

from ..rich import shorten

LONGEST = 24
"""Letters. A longer name is cut short inside a sentence."""


@dataclass(frozen=True)
class Labels:
    """All the items of a data set. Each keeps its symbol when others are dropped.

    >>> labels = Labels.of(("Lately, how often did you feel [calm]",
    ...                     "Lately, how often did you feel [tense]"))
    >>> list(labels.symbol.values()), list(labels.gist.values())
    (['1', '2'], ['calm', 'tense'])
    """

    items: tuple[str, ...]

    @staticmethod
    @lru_cache(maxsize=8)
    def of(items: tuple[str, ...]) -> Labels:
        return Labels(items)

    @cached_property
    def symbol(self) -> dict[str, str]:
        """What stands in a node and heads a row: the item's number, unless all names are tiny."""
        is_tiny = all(len(item) <= 2 for item in self.items)
        return {item: item if is_tiny else str(i) for i, item in enumerate(self.items, 1)}

    @cached_property
    def gist(self) -> dict[str, str]:
        """The name, without any opening words that all the long names share."""
        long = [item for item in self.items if len(item) > LONGEST]
        shared = takewhile(lambda letters: len(set(letters)) == 1, zip(*long, strict=False))
        opening = "".join(letters[0] for letters in shared)
        stem = re.sub(r"\w*$", "", opening) if len(long) > 1 else ""
        gists = {item: item for item in self.items}
        for item in long if len(stem) > 10 else ():
            rest = item[len(stem) :]
            gists[item] = (rest.removesuffix("]") if stem.endswith("[") else f"…{rest}") or item
        return gists

    def caption(self, item: str) -> str:
        """What to write beside the symbol, if anything."""
        return "" if item == self.symbol[item] else self.gist[item]

    def tagged(self, item: str) -> str:
        """The symbol and the name, for a list."""
        return f"{self.symbol[item]} {self.caption(item)}".strip()

    def brief(self, item: str) -> str:
        """The name as it stands in a sentence."""
        if len(item) <= LONGEST:
            return item
        return f"#{self.symbol[item]} “{shorten(self.gist[item].lstrip('…'), 1, 13)}”"

    def abridge(self, sentence: str) -> str:
        """The sentence with a number, such as #3, in place of every long name."""
        if self._long is None:
            return sentence
        return self._long.sub(lambda found: f"#{self.symbol[found[0]]}", sentence)

    @cached_property
    def _long(self) -> re.Pattern[str] | None:
        long = sorted((item for item in self.items if len(item) > LONGEST), key=len, reverse=True)
        return re.compile("|".join(map(re.escape, long))) if long else None
