"""Whether printed rows are a square or a triangle, and which item each belongs to."""

import re

import numpy as np

from ...arrays import Floats
from ...errors import InputError
from ...words import listed
from ..messages import DataError
from .cells import key
from .options import Options
from .printed import CORNER, Printed


def arrange(printed: Printed, options: Options) -> Floats | None:
    """The rows in their places, NaN where nothing is printed. Their lengths give the shape."""
    rows, lengths = printed.rows, [len(row) for row in printed.rows]
    size = len(rows)
    rising, falling = list(range(1, size + 1)), list(range(size, 0, -1))
    is_upper = lengths in (falling, [length - 1 for length in falling])
    if printed.flawed:
        return None
    if lengths in (rising, falling) and _lacks_diagonal(printed, is_upper, options):
        rows, size = [*rows, []] if is_upper else [[], *rows], size + 1
    elif lengths == [size - 1] * size and size > 2 and rows[0][0] == rows[1][0]:
        # A square whose diagonal is left blank.
        rows = [[*row[:i], np.nan, *row[i:]] for i, row in enumerate(rows)]
    elif not (
        is_upper
        or lengths in ([size] * size, rising, [length - 1 for length in rising])
        or (lengths == [*rising[:-1], max(size - 1, 2)] and _drops_last_one(printed))
    ):
        return None
    square = np.full((size, size), np.nan)
    for i, row in enumerate(rows):
        start = size - len(row) if is_upper else 0
        square[i, start : start + len(row)] = row
    return square


def _drops_last_one(printed: Printed) -> bool:
    """Whether a short last row lacks only its 1, as in journals, and not a correlation.

    Then the rows above it end in a diagonal: in 1s, dashes or reliabilities.
    """
    edge = np.array([row[-1] for row in printed.rows[:-1]])
    has_more_items = printed.before or printed.numbered > len(printed.rows)
    return not (has_more_items or (edge <= 0).any())


def _lacks_diagonal(printed: Printed, is_upper: bool, options: Options) -> bool:
    """Whether a triangle's edge holds correlations, its one empty row being left out."""
    edge = np.array([row[0 if is_upper else -1] for row in printed.rows])
    if options.diagonal or ((edge == 1) | np.isnan(edge)).all():
        return options.diagonal == "absent"
    has_one_more = _header_has_one_more(printed, is_upper)
    if any(abs(value) > 1 for row in printed.rows for value in row):
        return bool(has_one_more)
    if (printed.before and not is_upper) or (edge <= 0).any() or printed.numbered == len(edge) + 1:
        return True
    if has_one_more is not None:
        return has_one_more
    if re.search("(on|along|in) the diagonal|covarian", key(printed.text)):
        return False
    raise DataError(
        "The triangle has no diagonal of 1s. It may be correlations without their diagonal, or "
        "covariances with their variances.",
        "For correlations add {}, for covariances {}.",
        "diagonal",
        "absent",
        ("diagonal", "variances"),
    )


def _header_has_one_more(printed: Printed, is_upper: bool) -> bool | None:
    """Whether a triangle's header names an item that has no row. None if it does not tell.

    Names are compared as running text, since spaces may have parted the words of one name.
    """
    if not all(printed.labels):
        is_counted = printed.corner is not None and not any(printed.labels)
        return True if is_counted and len(printed.names) == len(printed.rows) + 1 else None
    header, labels = f" {key(' '.join(printed.names))} ", [key(name) for name in printed.labels]
    if header.endswith(same := f" {' '.join(labels)} "):
        # What stands before them is a corner, or the first item if its empty row is left out.
        before = header.removesuffix(same).split()
        if is_upper or not before or CORNER.fullmatch(before[-1]):
            return False
        return True if printed.corner == 0 else None
    if is_upper:
        return True if f" {' '.join(labels[1:])} " in header else None
    return True if header.endswith(f" {' '.join(labels[:-1])} ") else None


def named(printed: Printed, square: Floats) -> tuple[list[str], Floats]:
    """The names of the items, and the matrix with its rows in the order of its columns."""
    size, labels, names = len(square), printed.labels, printed.names
    if len(labels) < size:  # The triangle's empty row was left out.
        if printed.rows[0][1:]:
            is_named = printed.after and printed.after.endswith("".join(names[-1:]))
            labels = [*labels, printed.after if is_named else _name_beside(printed, -1)]
        else:
            labels = [printed.before or _name_beside(printed, 0), *labels]
    header, keys = names[-size:], [key(label) for label in labels]
    if not any(printed.labels):
        labels = header if len(names) == size else [""] * size
    elif len(set(keys)) == size and set(keys) == set(map(key, header)):
        order = [keys.index(key(name)) for name in header]
        if order != sorted(order) and any(len(row) < size for row in printed.rows):
            raise InputError("The triangle's rows and columns name the items in different orders.")
        labels, square = [labels[i] for i in order], square[order]
    labels = [re.sub(r"^\[(\d+),\]$", r"\1", label) for label in labels]
    return [label or str(i) for i, label in enumerate(labels, 1)], square


def _name_beside(printed: Printed, end: int) -> str:
    """The name that the header has before the first row's label (0), or after the last (−1)."""
    label, mark = printed.labels[end], " " if printed.corner is None else "\n"
    text = f"{mark}{mark.join(printed.names)}{mark}"
    parts = re.split(re.escape(f"{mark}{label}{mark}"), text, flags=re.IGNORECASE)
    words = parts[end].strip(mark).split(mark)
    # Where spaces part the header, a name has as many words as the others, or any but the corner.
    counts = {name.count(mark) + 1 for name in printed.labels}
    if len(counts) == 1:
        return mark.join(words[-counts.pop() :])
    return mark.join(words[bool(CORNER.fullmatch(key(words[0]))) :])


def require_every_row(printed: Printed, items: list[str]) -> None:
    """Refuse a matrix whose header has more items than its rows, as when a paste is cut short."""
    keys, header = set(map(key, items)), [key(name) for name in printed.names]
    lacking = [f"item {i + 1}" for i in range(len(items), printed.numbered)]
    if any(printed.labels) and keys <= set(header):
        start = 0 if printed.corner == 0 else min(map(header.index, keys))
        lacking += [name for name in printed.names[start:] if key(name) not in keys]
    if lacking:
        raise DataError(
            f"The matrix has a column for {listed(lacking)}, but no row. It may be cut short.",
            "Add what is missing, or read the others with {}.",
            "items",
            items,
        )
