"""Whether printed rows are a square or a triangle, and which item each belongs to."""

import re

import numpy as np

from ...arrays import Floats
from ...errors import InputError
from ..messages import DataError
from .cells import key
from .options import Options
from .printed import Printed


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
    if any(abs(value) > 1 for row in printed.rows for value in row):
        return False
    labels, names = [key(label) for label in printed.labels], [key(name) for name in printed.names]
    if (printed.before and not is_upper) or (edge <= 0).any() or printed.numbered == len(edge) + 1:
        return True
    if all(labels) and set(labels) & set(names):
        # With a diagonal, rows and columns have the same names. Without, they are one apart.
        return names[-len(labels) :] != labels
    if not any(labels) and len(names) in (len(labels), len(labels) + 1):
        return len(names) > len(labels)
    if re.search("diagonal|covarian", key(printed.text)):
        return False
    raise DataError(
        "The triangle has no diagonal of 1s. It may be correlations without their diagonal, or "
        "covariances with their variances.",
        "For correlations add {}, for covariances {}.",
        "diagonal",
        "absent",
        ("diagonal", "variances"),
    )


def named(printed: Printed, square: Floats) -> tuple[list[str], Floats]:
    """The names of the items, and the matrix with its rows in the order of its columns."""
    size, labels, names = len(square), printed.labels, printed.names
    if len(labels) < size:  # The triangle's empty row was left out.
        if printed.rows[0][1:]:
            labels = [
                *labels,
                printed.after if printed.after.endswith("".join(names[-1:])) else names[-1],
            ]
        else:
            spare = [name for name in names[-size:] if key(name) not in map(key, labels)]
            labels = [printed.before or "".join(spare[-1:]), *labels]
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
