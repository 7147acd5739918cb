"""A list that says whether it is complete."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from ..arrays import as_count


@dataclass(frozen=True, repr=False)
class Listing[T]:
    """The first ``items`` of a list that can be very long. ``capped`` means that there are more.

    >>> first_of(range(10**100), limit=2)
    0
    1
    … and more: the list stops at 2.
    """

    items: tuple[T, ...]
    capped: bool

    def __iter__(self) -> Iterator[T]:
        return iter(self.items)

    def __len__(self) -> int:
        return len(self.items)

    def __getitem__(self, index: int) -> T:
        return self.items[index]

    def __repr__(self) -> str:
        more = [f"… and more: the list stops at {len(self)}."] if self.capped else []
        return "\n".join([*map(str, self.items), *more]) or "The list is empty."


def first_of[T](items: Iterable[T], limit: int) -> Listing[T]:
    """At most ``limit`` of the items. One more is asked for, to tell whether that was all."""
    limit = as_count(limit, "The limit", 1, 1_000_000)
    found = tuple(islice(items, limit + 1))
    return Listing(found[:limit], len(found) > limit)
