"""From a table to ``Data``: which columns are items, and which rows are complete."""

from dataclasses import replace

import numpy as np

from ...arrays import Floats
from ...words import listed
from ..coding import Coding
from ..convert import from_own_rows
from ..dataset import Data, LeftOut
from ..messages import DataError, grouped
from ..soundness import MOST_ITEMS, require_few_items, without
from .answers import Answers, decode
from .cells import clean
from .family import families, outsiders, totals, unlike_the_rest
from .layout import Table
from .names import reason_by_name, stem
from .options import Options, find_names
from .patterns import counts_in, find_counts
from .roles import UNORDERED, reason_by_answers, reason_by_content
from .sheet import NoTableError
from .strays import as_code, explain_words, require_no_codes
from .summaries import require_respondents

_JUDGED = ("background", "binary", "rating", "continuous", "neither", "answered by few")
"""How the reasons start that rest on judgement."""


def read_responses(table: Table, options: Options) -> Data:
    """The items of a table of respondents or of patterns with counts."""
    if options.items is None:
        require_respondents(table)
    names = list(table.columns)
    chosen = [] if options.items is None else find_names(options.items, names)
    reasons = {
        name: reason
        for name, column in table.columns.items()
        if name not in chosen
        and (
            reason := reason_by_name(name)
            or reason_by_name(column.question)
            or reason_by_content(name, column, name == names[0] and not stem(name))
        )
    }
    columns = {name: column for name, column in table.columns.items() if name not in reasons}
    items = decode(columns, names, options)
    explain_words(items, columns, table.rows)
    if options.counts is None:
        counter = find_counts(items, columns, chosen)
    else:
        counter = find_names([options.counts], names)[0]
    by_name = {item.name: item for item in items if item.name != counter}
    if options.items is None:
        items = _pick(list(by_name.values()), reasons, table, options)
    else:
        items = [by_name[name] for name in chosen if name != counter]
        reasons |= {name: "not asked for" for name in by_name if name not in chosen}
        _check(items, table, options)
    left_out = [
        LeftOut(name, reasons[name]) for name in names if name in reasons and name != counter
    ]
    if len(items) < 2:
        why = "; ".join(f"{names} ({reason})" for reason, names in grouped(left_out, most=6))
        raise NoTableError(
            f"A scale needs two or more items, and there {'is one' if items else 'are none'}."
            + f" Left out: {why}." * bool(why),
            "Each item needs a column of its own. Name the items with {}.",
            "items",
            [...],
        )
    counts = None if counter is None else counts_in(counter, table.columns[counter])
    data = _complete_rows(items, counts)
    notes = [*table.notes, *_notes(items, counter, counts, options)]
    if UNORDERED in reasons.values():
        notes.append("To use labels that have no evident order, list them in the argument levels.")
    if any(reason.startswith(_JUDGED) for reason in reasons.values()):
        notes.append("To include a column that was left out, use the argument items.")
    return replace(data, left_out=tuple(left_out), notes=tuple(notes))


def _pick(
    items: list[Answers], reasons: dict[str, str], table: Table, options: Options
) -> list[Answers]:
    """The columns that are items. Why the others are not is added to ``reasons``."""

    def left() -> list[Answers]:
        return [item for item in items if item.name not in reasons]

    if len(items) > 5 * MOST_ITEMS:
        require_few_items(len(items))
    reasons |= {item.name: why for item in items if (why := reason_by_answers(item, items))}
    require_few_items(len(left()))
    reasons |= totals(left())
    # A missing code can make an item look unlike its fellows, but cannot give it many values.
    varied = {item.name for item in items if len(item.levels) > 20}
    reasons |= {name: why for name, why in unlike_the_rest(left()).items() if name in varied}
    _require_answers(left(), table, options)
    reasons |= unlike_the_rest(left())
    reasons |= outsiders(left())
    unordered = [item for item in items if reasons.get(item.name) == UNORDERED]
    if len(unordered) > 1 and len(left()) < 3:
        _require_answers(unordered, table, options)
    return left()


def _check(items: list[Answers], table: Table, options: Options) -> None:
    """Items that the user chose are never left out, so their faults are errors."""
    require_few_items(len(items))
    _require_answers(items, table, options)
    for name, reason in totals(items).items():
        rest = without([item.name for item in items], [name])
        raise DataError(f"{name} is a {reason}.", "Leave it out with {}.", "items", rest)


def _require_answers(items: list[Answers], table: Table, options: Options) -> None:
    for item in items:
        if (problem := item.problem) is not None:
            if problem.argument == "missing" and isinstance(problem.value, list):
                problem.value = [*map(as_code, options.missing or []), *problem.value]
            raise problem
    require_no_codes(items, table.rows, options)


def _complete_rows(items: list[Answers], counts: Floats | None) -> Data:
    complete = np.ones(len(items[0].values), bool)
    for item in items:
        complete &= ~np.isnan(item.values)
    weights = np.ones(len(complete)) if counts is None else counts
    kept, lost = weights[complete].sum(), weights[~complete].sum()
    if lost and kept <= len(items):
        worst = min(items, key=lambda item: item.answered)
        raise DataError(
            f"Too few respondents answered all {len(items)} items: {kept:.0f} of {kept + lost:.0f}."
            f" {worst.name} has the fewest answers, {worst.answered}.",
            "Choose the items with {}.",
            "items",
            without([item.name for item in items], [worst.name]),
        )
    if kept < len(items) / 2:
        raise DataError(
            f"There are too few respondents: {kept:.0f} for {len(items)} items. Each respondent "
            "needs a row and each item a column, so the table may need transposing."
        )
    rows = np.empty((int(complete.sum()), len(items)), order="F")
    for i, item in enumerate(items):
        rows[:, i] = item.values[complete]
    names = tuple(item.name for item in items)
    data = from_own_rows(rows, names, None if counts is None else counts[complete])
    coding = tuple(map(_labelled, data.coding, items, strict=True))
    return replace(data, coding=coding, incomplete=int(lost))


def _labelled(coding: Coding, item: Answers) -> Coding:
    """The coding in the source's own words. A rating shows its whole scale, used or not."""
    if not item.labels or coding.kind == "continuous":
        return coding
    values = {float(level) for level in coding.levels}
    if coding.kind == "rating":
        values |= {value for value in item.labels if min(values) < value < max(values)}
    return replace(coding, levels=tuple(item.labels.get(v, clean(v)) for v in sorted(values)))


def _notes(
    items: list[Answers], counter: str | None, counts: Floats | None, options: Options
) -> list[str]:
    notes = []
    if counter is not None:
        notes.append(f"Each row is a pattern, and {counter} says how many gave it.")
    declined = dict.fromkeys([*(options.missing or []), *(w for i in items for w in i.declined)])
    if declined:
        notes.append(f"Taken as no answer: {listed(map(repr, declined))}.")
    gaps = {
        item.name: np.isnan(item.values).sum() if counts is None else np.isnan(item.values) @ counts
        for item in items
    }
    if worst := sorted(filter(gaps.__getitem__, gaps), key=lambda name: -gaps[name]):
        notes.append(
            f"Answers are missing for {listed((f'{w} ({gaps[w]:,.0f})' for w in worst), most=5)}."
        )
    if len(groups := families(items)) > 1:
        spans = listed((f"{group[0].name} to {group[-1].name}" for group in groups), most=4)
        notes.append(f"The names suggest several scales ({spans}). The argument items picks one.")
    elif groups and len(items) > len(groups[0]) >= 2 * len(items) / 3:
        others = listed(item.name for item in items if item not in groups[0])
        notes.append(
            f"Included, though not named like {groups[0][0].name}: {others}. "
            "The argument items can leave columns out."
        )
    if len({item.kind for item in items}) > 1:
        notes.append("The items are of different kinds. The argument items can pick some.")
    return notes
