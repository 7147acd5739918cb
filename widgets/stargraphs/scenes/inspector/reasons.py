"""The reasons for a verdict, fitted to their panel so that none needs scrolling to."""

from math import ceil

from ...fitting.reasons import MARKS, Reason
from .. import controls as c
from ..rich import text_width
from .shown import Shown

ROOM = 10
"""Lines of the panel on a laptop."""
_LINE = 555
"""The width of a line, less what is lost where it breaks between words."""
_STATUSES = {"fail": "A failure", "doubt": "A doubt", "note": "A note", "pass": "A pass"}


def ranked(shown: Shown) -> list[Reason]:
    """The gravest first."""
    return sorted(shown.check.reasons, key=lambda reason: list(_STATUSES).index(reason.status))


def lines_for(shown: Shown) -> dict[str, tuple[int, int]]:
    """For each kind of reason, the lines that it gets and those that it needs.

    Failures are always whole. The others are cut short, the least grave first. If that is not
    enough, the notes and passes get no lines, and share a row of names.
    """

    def make() -> dict[str, tuple[int, int]]:
        reasons = ranked(shown)
        texts = [shown.labels.abridge(reason.sentence) for reason in reasons]
        needed = [ceil(text_width(text, 12.5) / _LINE) for text in texts]
        given = [1 if r.passed else need for r, need in zip(reasons, needed, strict=True)]
        if sum(given) > ROOM:
            given = [
                n * (r.status in ("fail", "doubt")) for r, n in zip(reasons, given, strict=True)
            ]
        for i, need in enumerate(needed):
            spare = max(ROOM - sum(given) - (0 in given), 0)
            given[i] = given[i] and min(need, given[i] + spare)
        return {r.kind: (given[i], needed[i]) for i, r in enumerate(reasons)}

    return shown.once("lines", make)


def in_full(shown: Shown, kind: str) -> str:
    """The sentence of a reason that its row cuts short. Otherwise nothing."""
    given, needed = lines_for(shown).get(kind, (0, 0))
    reason = next((r for r in shown.check.reasons if r.kind == kind), None)
    return shown.labels.abridge(reason.sentence) if reason and given < needed else ""


def reason_rows(shown: Shown) -> tuple[c.Control, ...]:
    def make() -> tuple[c.Control, ...]:
        rows, names = [], []
        for reason in ranked(shown):
            given, needed = lines_for(shown)[reason.kind]
            if given:
                style = f"sg-cut sg-lines-{given}" * (given < needed)
                rows.append(_row(reason, c.Note(shown.labels.abridge(reason.sentence), style)))
            else:
                names.append(_row(reason, c.Note(reason.kind.capitalize())))
        return (*rows, *[c.Row(tuple(names), "sg-wrap sg-names")] * bool(names))

    return shown.once("reasons", make)


def _row(reason: Reason, note: c.Note) -> c.Row:
    key, hint = ("reason", reason.kind), f"{_STATUSES[reason.status]} ({reason.kind}): show it"
    mark = c.Button(key, MARKS[reason.status], hint, style=f"sg-status sg-is-{reason.status}")
    return c.Row((mark, note), "sg-reason", key)
