"""Where the table of responses lies on a sheet: its header, its rows, and what surrounds them."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from ...arrays import Bools, Ints
from ...errors import InputError
from ...words import counted
from .cells import is_blank, key, number
from .columns import as_columns
from .extras import closing_rows, previews_in
from .labels import is_known
from .names import IDENTIFIER, TIMESTAMP, reason_by_name
from .sheet import Column, NoTableError, Sheet


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """Named columns, with a row for each respondent or pattern.

    ``rows`` has their numbers on the sheet, for messages.
    """

    columns: dict[str, Column]
    rows: Ints
    notes: list[str]


def find_table(sheet: Sheet) -> Table:
    """The table without its titles, extra header rows, empty rows, totals and closing notes."""
    answers = _answers_by_row(sheet)
    header, start = _find_header(sheet, answers)
    columns = sheet.load()
    filled = sum(column.filled.astype(np.int16) for column in columns)
    keep = np.asarray(filled > 0)
    keep[:start] = False
    notes = []
    if header is None:
        notes.append("There is no header, so the columns are named by their numbers.")
    if above := sum(map(any, sheet.head[: start if header is None else header])):
        notes.append(f"Skipped {counted(above, 'row')} of titles above the table.")
    if header is not None and (below := sum(map(any, sheet.head[header + 1 : start]))):
        notes.append(f"Skipped {counted(below, 'row')} of descriptions below the header.")
    if closing := closing_rows(columns, np.flatnonzero(keep)):
        keep[closing] = False
        notes.append(f"Skipped {counted(len(closing), 'row')} of totals or notes below the table.")
    if not keep.any():
        raise NoTableError("The table has no rows of answers.")
    named = _name_columns(sheet, header, start, columns, keep, notes)
    if (previews := previews_in(named, keep)).any():
        keep &= ~previews
        notes.append(
            f"Skipped {counted(int(previews.sum()), 'row')} marked as preview, test or spam."
        )
    rows = np.flatnonzero(keep)
    part = slice(rows[0], rows[-1] + 1) if rows[-1] - rows[0] < len(rows) else rows
    named = {name: column.take(part) for name, column in named.items()}
    return Table(_spread_patterns(named, sheet, rows), rows + 1, notes)


def _answers_by_row(sheet: Sheet) -> list[int]:
    """How many cells of each top row look like answers: numbers, labels and recurring words."""
    top = sheet.head[:80]
    rows_with = Counter(cell for row in top for cell in set(map(key, row)))
    answers = {cell for cell, rows in rows_with.items() if _is_answer(cell, rows)}
    counts = [sum(key(cell) in answers for cell in row) for row in top]
    # Qualtrics ends its three header rows with one of import codes.
    for i, row in enumerate(top[:10]):
        if any(cell.startswith('{"ImportId"') for cell in row):
            counts[: i + 1] = [0] * (i + 1)
    return counts


def _is_answer(cell: str, rows: int) -> bool:
    if rows >= 3:
        return not is_blank(cell)
    is_label = rows > 1 and is_known(cell)
    return is_label or number(cell) is not None or bool(re.fullmatch(r"[-+ ]+|[yn]{3,}", cell))


def _find_header(sheet: Sheet, answers: list[int]) -> tuple[int | None, int]:
    """The row of names, if there is one, and the first row of answers."""
    head = sheet.head
    usual = np.median([count for count in answers if count] or [0])
    first = next((i for i, count in enumerate(answers) if count >= 2 and count > usual / 2), None)
    if first is None:
        raise NoTableError(
            "There is no table here with answers to two or more items in each row, and no matrix.",
            "If cells were not told apart, name what separates them with {}." * bool(sheet.lines),
            "separator",
        )
    width = np.median([sum(map(bool, row)) for row in head[first : first + 50] if any(row)])
    length = max(map(len, head[first : first + 50]))

    def merit(i: int) -> tuple[bool, bool, float]:
        """Names are all different, and stand over the answers. The first such row wins."""
        names = len(set(head[i]) - {""}) + (head[i][:1] == [""]) / 2
        is_wide = names > max(width / 2, 1)
        return (
            is_wide and len(head[i]) <= length + 1,
            is_wide and all(map(any, head[i:first])),
            names,
        )

    header = max(range(first), key=merit, default=None)
    if sheet.is_named:
        header = 0
    elif header is None or sum(map(bool, head[header])) <= max(width / 2, 1):
        if not _is_header(head[first], head[first + 1 : first + 50]):
            return None, first
        header = first
    # Before the first full row there may be descriptions, and respondents who answered little.
    for i in range(header + 1, first):
        if 2 * answers[i] > sum(map(bool, head[i])) or (
            any(number(c) is not None for c in head[i]) and answers[i]
        ):
            return header, i
    return header, max(first, header + 1)


def _is_header(row: list[str], below: list[list[str]]) -> bool:
    """Whether a row that is mostly numbers names the columns, as "1 2 3 4" and "id 3 7 12" do."""
    numbers = [value for cell in row if (value := number(cell)) is not None]
    if len(numbers) > 2 and all(b - a == 1 for a, b in pairwise(numbers)):
        return True
    return any(
        not is_blank(name)
        and name[0].isalpha()
        and number(name) is None
        and all(number(cell) is not None for other in below for cell in other[i : i + 1] if cell)
        for i, name in enumerate(row)
    )


def _name_columns(
    sheet: Sheet,
    header: int | None,
    start: int,
    columns: list[Column],
    keep: Bools,
    notes: list[str],
) -> dict[str, Column]:
    used = [i for i, column in enumerate(columns) if column.filled[keep].any()]
    if header is None:
        return {str(place): columns[i] for place, i in enumerate(used, 1)}
    names = list(sheet.head[header])
    if used[-1] >= len(names):
        _require_row_names(sheet, names, columns, used[-1], keep)
        names.insert(0, "")
        notes.append(
            f"The header is one name short, as R writes it, so {names[1]} names the second column."
        )
    # Qualtrics puts the question below the name; SurveyMonkey splits names over two rows.
    second = sheet.head[header + 1] if header + 1 < start else []
    first = sheet.head[header - 1] if header and sum(map(bool, sheet.head[header - 1])) > 1 else []
    named: dict[str, Column] = {}
    for i, column in enumerate(columns[: len(names)]):
        question = "".join(second[i : i + 1])
        name = names[i] or question or "".join(first[i : i + 1])
        if name or i in used:
            name = name or f"column {i + 1}"
            while name in named:
                name = f"{name} (column {i + 1})"
            named[name] = replace(column, question=column.question or question)
    return named


def _require_row_names(
    sheet: Sheet, names: list[str], columns: list[Column], last: int, keep: Bools
) -> None:
    """Only R's row names, which have no name above them, may make rows longer than the header."""
    rows = np.flatnonzero(keep)
    beyond = np.any([column.filled[rows] for column in columns[len(names) :]], axis=0)
    first, second = (column.take(rows[:200]) for column in columns[:2])
    labels = [first.text(row) for row in range(len(first.codes))]
    are_labels = len(set(labels)) == len(labels) and not _has_fractions(first)
    # If the header has lost a name instead, "id" would come to stand over an item's answers.
    numbers = second.numbers[~np.isnan(second.numbers)]
    is_shifted = reason_by_name(names[0]) in (IDENTIFIER, TIMESTAMP) and (
        len(set(numbers.tolist())) < len(numbers) or _has_fractions(second)
    )
    is_throughout = sheet.separator == " " or beyond.mean() > 0.5
    if is_shifted or not (are_labels and is_throughout and last == len(names)):
        raise InputError(
            f"Row {rows[beyond][0] + 1} has more cells than the {len(names)} that the header "
            "names. A name may be missing, or a separator may stand inside a text or a number "
            "that is not in quotation marks."
        )


def _has_fractions(column: Column) -> bool:
    return bool((np.abs(np.modf(column.numbers)[0]) > 0).any())


def _spread_patterns(columns: dict[str, Column], sheet: Sheet, rows: Ints) -> dict[str, Column]:
    """Patterns written in one cell, as 0110 or + − +, spread over a column for each item."""
    name, *others = columns
    if not sheet.is_whole or not 1 <= len(others) <= 4:
        return columns
    patterns = [next(filter(None, sheet.head[row]), "").replace(" ", "") for row in rows]
    size = max(map(len, patterns))
    if "pattern" in key(name) and set("".join(patterns)) == {"0", "1"}:
        patterns = [pattern.zfill(size) for pattern in patterns]  # Spreadsheets drop the zeros.
    signs = set(key("".join(patterns)))
    if (
        size < 2
        or min(map(len, patterns)) < size
        or signs not in map(set, ("01", "12", "-+", "ny"))
    ):
        return columns
    if len(set(patterns)) < len(patterns):
        return columns
    spread = {str(i): column for i, column in enumerate(as_columns(patterns, "."), 1)}
    return spread | {other: columns[other] for other in others}
