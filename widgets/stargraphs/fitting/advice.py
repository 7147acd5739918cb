"""What to look at when a scale fails. Each part is worked out when it is first asked for."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, combinations
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..data import Coding, Data
from ..words import listed
from .binary_items import distinct_patterns
from .misfit import REJECTS
from .reasons import Verdict
from .star_fit import best_fits
from .tables import Pair, Result, Table

if TYPE_CHECKING:
    from .scale_check import ScaleCheck

CAUTION = (
    "A search through your own data finds subsets that fit by luck, and their p-values are too "
    "kind. Drop an item only for a reason that its wording supports, report what you tried, and "
    "test the new scale on new respondents."
)
EVERY_SUBSET_UP_TO = 8
EVERY_DROP_UP_TO = 50
WORST_DROPS = 10
REFIT_UP_TO = 20
MOST_VALUES = 200_000
"""Beyond this many answers in distinct rows, the many checks use the correlations alone."""


class Subset(NamedTuple):
    """The check of some of the items."""

    items: tuple[str, ...]
    verdict: Verdict
    p_value: float | None
    largest_residual: float | None
    omega: float | None
    weak_items: tuple[str, ...]

    @property
    def is_star(self) -> bool:
        """Whether a star describes these items, and each has a real part in it."""
        return self.verdict in ("fits", "approximate") and not self.weak_items


@dataclass(frozen=True, eq=False, repr=False)
class Advice(Result):
    """Advice on a checked scale: see ``pairs``, ``items``, ``without`` and ``stars``.

    ``between`` is called before each check of a subset. It may show progress, or raise to give up.
    """

    check: "ScaleCheck"
    between: Callable[[], None] | None = None

    @property
    def cures(self) -> tuple[str, ...]:
        """For a scale that is ruled out, the items without any one of which it would pass."""
        if self.check.verdict != "ruled out":
            return ()
        passing = [pair for pair in self.without if pair[1].verdict in ("fits", "approximate")]
        return tuple(item for item, _ in sorted(passing, key=lambda p: -(p[1].p_value or 0)))

    @property
    def pairs(self) -> tuple[Pair, ...]:
        """The pairs behind a failure or a serious doubt; if there is neither, behind any doubt.

        Two items with a link of their own draw the fit to themselves, so that the residuals blame
        the others. Dropping either is then a cure, and this pair is given first.
        """
        serious = (r for r in self.check.reasons if not r.passed or (r.p_value or 1) < REJECTS)
        pairs = self.check.offending(*(reason.kind for reason in serious if reason.pairs))
        if len(self.cures) != 2:
            return pairs
        a, b = (item for item in self.check.data.items if item in self.cures)
        return tuple(dict.fromkeys([(a, b), *pairs]))

    @property
    def items(self) -> tuple[str, ...]:
        """The ``cures``, or else the items of the ``pairs`` and any Heywood or weak item."""
        involved = Counter(item for pair in self.pairs for item in pair)
        named = (r.items for r in self.check.reasons if r.kind in ("heywood", "weak items"))
        ranked = [item for item, _ in involved.most_common()]
        return self.cures or tuple(dict.fromkeys(chain(ranked, *named)))

    @cached_property
    def without(self) -> tuple[tuple[str, Subset], ...]:
        """Each item with the check of the rest. Beyond 50 items, only the 10 that fit worst."""
        items = self.check.data.items
        if len(items) < 4:
            return ()
        dropped = items if len(items) <= EVERY_DROP_UP_TO else _worst(self.check)[:WORST_DROPS]
        rests = ((item, tuple(other for other in items if other != item)) for item in dropped)
        return tuple((item, _subset(self._check(rest))) for item, rest in rests)

    @property
    def exhaustive(self) -> bool:
        """Whether ``stars`` comes from trying every subset."""
        return len(self.check.data.items) <= EVERY_SUBSET_UP_TO

    @cached_property
    def stars(self) -> tuple[Subset, ...]:
        """The sets of four or more items that form a star and are part of no larger one found.

        Up to 8 items, every subset is tried. Beyond that, the worst items are dropped until a star
        remains, and the search starts again among those dropped, for at most five stars.
        """
        found = self._every_star() if self.exhaustive else self._peeled_stars()
        return tuple(sorted(found, key=lambda star: (-len(star.items), -(star.p_value or 0))))

    def _every_star(self) -> list[Subset]:
        items, found = self.check.data.items, list[Subset]()
        for size in range(len(items), 3, -1):
            for chosen in combinations(items, size):
                inside = any(set(chosen) < set(star.items) for star in found)
                if not inside and (subset := _subset(self._check(chosen))).is_star:
                    found.append(subset)
        return found

    def _peeled_stars(self) -> list[Subset]:
        found: list[Subset] = []
        pool = chosen = self.check.data.items
        while len(chosen) >= 4 and len(found) < 5:
            check = self._check(chosen)
            subset = _subset(check)
            if subset.is_star:
                found.append(subset)
                pool = chosen = tuple(item for item in pool if item not in chosen)
            else:
                out = (subset.weak_items or _worst(check))[: max(1, len(chosen) // 10)]
                chosen = tuple(item for item in chosen if item not in out)
        return found

    @cached_property
    def _data(self) -> Data:
        """The data in the smallest form that serves."""
        data = self.check.data
        if data.is_binary:
            patterns, counts = distinct_patterns(data)
            data = replace(data, responses=patterns, counts=counts.astype(np.intp))
        if data.responses is not None and data.responses.size > MOST_VALUES:
            unknown = (Coding("unknown"),) * len(data.items)
            return replace(data, responses=None, counts=None, coding=unknown, kind="covariances")
        return data

    def _check(self, items: tuple[str, ...]) -> "ScaleCheck":
        if self.between is not None:
            self.between()
        return (
            self.check
            if items == self.check.data.items
            else self.check.of(self._data.select(items))
        )

    def blocks(self) -> Iterator[str | Table]:
        yield "What to look at"
        if self.pairs:
            pairs = listed((f"{a} with {b}" for a, b in self.pairs), most=6)
            yield f"The pairs that offend: {pairs}."
        yield (
            f"Read the wording of {listed(self.items, 6)}." if self.items else "No item stands out."
        )
        if self.cures:
            yield f"Without {listed(self.cures, 6, last='or')}, a star describes the rest."
        if self.without:
            yield _table("The scale without each item", self.without)
        if self.check.data.n is None:
            yield "Subsets cannot be judged without n."
        elif self.stars:
            rows = tuple((", ".join(star.items), star) for star in self.stars[:10])
            more = f" (the first 10 of {len(self.stars)})" * (len(self.stars) > 10)
            yield _table(f"Subsets that pass as a star{more}", rows)
        else:
            yield "No four or more of these items were found to form a star."
        if not self.exhaustive:
            yield "With this many items not every subset was tried, so others may form a star too."
        if self._data.responses is None and self.check.data.responses is not None:
            yield "For speed, subsets were judged from their correlations. Check your choice again."
        yield CAUTION

    def tables(self) -> list[Table]:
        return super().tables() or [_table("The scale without each item", ())]


def _subset(check: "ScaleCheck") -> Subset:
    fit, test, weak = check.fit, check.reason("test"), check.reason("weak items")
    return Subset(
        check.data.items,
        check.verdict,
        p_value=test.p_value if test else None,
        largest_residual=float(np.abs(fit.residuals).max()) if fit else None,
        omega=fit.omega if fit else None,
        weak_items=weak.items if weak else (),
    )


def _worst(check: "ScaleCheck") -> tuple[str, ...]:
    """The items, worst first: by how well the rest fit without each or, if many, by residuals."""
    r, size = check.data.correlation, len(check.data.items)
    if check.fit is not None and size > REFIT_UP_TO:
        merit = -(check.fit.residuals**2).sum(axis=0)
    else:
        merit = best_fits(np.array([np.delete(np.delete(r, i, 0), i, 1) for i in range(size)]))[1]
    return tuple(check.data.items[i] for i in np.argsort(merit))


def _table(caption: str, rows: tuple[tuple[str, Subset], ...]) -> Table:
    cells = tuple((s.verdict, s.p_value, s.largest_residual, s.omega) for _, s in rows)
    columns = ("verdict", "p", "largest residual", "omega")
    return Table(caption, columns, tuple(label for label, _ in rows), cells, digits=3)
