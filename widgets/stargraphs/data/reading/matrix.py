"""A correlation or covariance matrix, square or either triangle, from its printed rows."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...arrays import Floats
from ...errors import InputError
from ...words import counted, listed
from ..convert import from_matrix
from ..dataset import Data, LeftOut
from ..messages import DataError
from ..soundness import MOST_ITEMS
from .cells import clean, decimal_mark, key
from .entries import split_cells, split_line
from .labels import is_binary_label
from .options import Options, find_names
from .printed import Printed, gather
from .shapes import arrange, named, require_every_row
from .sheet import Sheet
from .summaries import stored_matrix
from .wrapped import unwrapped

_ARRAY = re.compile(r"(?:(?:np\.)?array\()?\[\s*\[(.*)\]\)?", re.DOTALL)
"""An array as numpy prints it, or nested lists."""
_SIZE = re.compile(r"(?<![\w'])[Nn] ?= ?(\d{1,3}(?:,\d{3})+|\d+)(?![\d.,]*\d| ?(?:-|to) ?\d)")


def read_matrix(sheet: Sheet, options: Options) -> Data | None:
    """The matrix on the sheet, or None if the sheet is not meant as one."""
    if not sheet.is_whole or options.counts is not None:
        return None
    readings = [printed for printed in _readings(sheet, options) if printed]
    # A few lines that happen to end in numbers, among many that do not, are no matrix.
    most = max((len(printed.rows) for printed in readings), default=0)
    readings = [p for p in readings if 2 * len(p.rows) >= most and p.skipped <= 2 * len(p.rows) + 6]
    for printed in readings:
        if (square := arrange(printed, options)) is not None and (
            _is_meant(printed) or _looks_symmetric(square)
        ):
            return _interpret(printed, square, options)
    for printed in filter(_is_meant, readings):
        raise _misshapen(printed)
    return None


def _readings(sheet: Sheet, options: Options) -> list[Printed | None]:
    """The rows by their cells and, for a text, by the spaces between its words."""
    if rows := stored_matrix(sheet.head, sheet.decimal):
        return [_by_cells(rows, sheet.decimal)]
    rows = sheet.head
    if sheet.row_labels:
        rows = [[label, *row] for label, row in zip(sheet.row_labels, rows, strict=True)]
    words = max((len(line.split()) for line in sheet.lines), default=0)
    width = max(map(len, rows))
    if width > 2 * MOST_ITEMS:
        return []
    if array := _ARRAY.fullmatch(" ".join(sheet.lines).strip()):
        return [_by_spaces(array[1].replace(",", " ").replace("[", " ").split("]"), ".")]
    if sheet.separator == " " and (lines := unwrapped(sheet.lines, sheet.decimal)):
        return [_by_spaces(lines, sheet.decimal)]
    # Respondents far outnumber their columns, and need not be examined.
    if sum(map(any, rows)) > 12 * max(words, width) + 20:
        return []
    readings = []
    if sheet.separator != " ":
        readings.append(_by_cells(rows, sheet.decimal))
    if sheet.lines:
        decimal = options.decimal or decimal_mark(clean(" ".join(sheet.lines)).split())
        readings.append(_by_spaces(sheet.lines, decimal))
    return readings


def _by_cells(rows: list[list[str]], decimal: str) -> Printed | None:
    return gather([split_cells(row, decimal) for row in rows], decimal)


def _by_spaces(lines: Sequence[str], decimal: str) -> Printed | None:
    return gather([split_line(line, decimal) for line in lines], decimal)


def _is_meant(printed: Printed) -> bool:
    """Whether the rows are evidently meant as a matrix, whatever may be wrong with them."""
    labels = set(map(key, printed.labels)) - {""}
    if 2 * len(labels & set(map(key, printed.names))) > max(len(printed.rows), 2):
        return True
    values = np.array([value for row in printed.rows for value in row])
    values = np.abs(values[~np.isnan(values) & (values != 1)])  # A diagonal's 1s tell nothing.
    is_compact = len(printed.rows) <= max(map(len, printed.rows)) + 2
    return is_compact and (
        printed.is_starred or 2 * int(((values > 0) & (values < 1)).sum()) >= len(values) > 0
    )


def _looks_symmetric(square: Floats) -> bool:
    """Whether at most one pair differs, or one triangle is empty."""
    differs = ~(np.isclose(square, square.T) | np.isnan(square) | np.isnan(square.T))
    is_triangle = not (np.triu(square, 1).any() and np.tril(square, -1).any())
    return is_triangle or bool(differs.sum() <= 2 * (len(square) > 2))


def _misshapen(printed: Printed) -> InputError:
    lengths = listed((len(row) for row in printed.rows), most=20)
    if printed.flawed:
        return InputError(f"An entry in row {printed.flawed} of the matrix is not a number.")
    return InputError(
        f"This looks like a matrix, but its {len(printed.rows)} rows have {lengths} entries, which "
        "is neither a square nor a triangle. An entry may be missing, a second table may follow, "
        "or a column of means or the like may need its heading (M, SD)."
    )


def _interpret(printed: Printed, square: Floats, options: Options) -> Data:
    names, square = named(printed, square)
    if (
        len(names) == 2
        and all(len(name) > 1 and is_binary_label(name) for name in names)
        and np.nansum(square) > 4
    ):
        raise InputError(
            "This is a cross-tabulation. Give a row for each pattern of answers instead, with a "
            "column for each item and a column named count."
        )
    if options.items is None:
        require_every_row(printed, names)
    notes: list[str] = []
    square = _mirrored(square, names, options, notes)
    chosen = names if options.items is None else find_names(options.items, names)
    if len(chosen) < 2:
        raise InputError("A scale needs two or more items.")
    _settle_diagonal(square, printed, options, notes)
    keep = [names.index(name) for name in chosen]
    square = square[np.ix_(keep, keep)]
    if not np.isfinite(square).all():
        pair = dict.fromkeys(chosen[i] for i in np.argwhere(~np.isfinite(square))[0])
        raise DataError(
            f"The matrix has no number for {listed(pair)}. (Write a negative one with a minus "
            "sign, not in brackets.)",
            "Fill it in, or leave an item out with {}.",
            "items",
            [...],
        )
    sizes = printed.sizes | {float(size.replace(",", "")) for size in _SIZE.findall(printed.text)}
    n = options.n
    if n is None and len(sizes) == 1 and len(chosen) < min(sizes) < 1e12 and min(sizes) % 1 == 0:
        n = int(min(sizes))
        notes.append(f"n = {n:,} is taken from the table's own text.")
    left_out = [LeftOut(name, "a statistic beside the matrix") for name in printed.statistics]
    left_out += [LeftOut(name, "not asked for") for name in names if name not in chosen]
    return replace(from_matrix(square, chosen, n), left_out=tuple(left_out), notes=tuple(notes))


def _mirrored(square: Floats, names: list[str], options: Options, notes: list[str]) -> Floats:
    """Both triangles filled. One that is all zeros is empty, as numpy and R leave it."""
    below = np.tri(len(square), k=-1, dtype=bool)
    sides = {"lower": below, "upper": below.T}
    filled = [side for side, part in sides.items() if np.nan_to_num(square[part]).any()]
    side = options.triangle or (filled[0] if len(filled) == 1 else None)
    if side:
        notes.append(f"Read the {side} triangle.")
        return np.where(sides[side].T, square.T, square)
    square = np.where(np.isnan(square), square.T, square)
    uneven = ~np.isclose(square, square.T, rtol=1e-9, atol=1e-10, equal_nan=True)
    if uneven.any():
        i, j = np.argwhere(uneven)[0]
        raise DataError(
            f"The matrix is not symmetric in {counted(uneven.sum() // 2, 'pair')}: for {names[i]} "
            f"and {names[j]} it holds {square[i, j]:.10g} above the diagonal and "
            f"{square[j, i]:.10g} below it.",
            "Correct the entry or, if the triangles hold different things, choose one, as in {}.",
            "triangle",
            "lower",
        )
    return np.where(below.T, square.T, square)


def _settle_diagonal(square: Floats, printed: Printed, options: Options, notes: list[str]) -> None:
    """Put 1s on the diagonal of correlations, where journals print dashes or reliabilities."""
    given = square.diagonal()[~np.isnan(square.diagonal())]
    if not np.allclose(given, 1, rtol=0, atol=1e-9):
        if _holds_variances(square, given, printed, options):
            return
        notes.append("The diagonal is not 1 and was ignored: the entries are read as correlations.")
    np.fill_diagonal(square, 1)


def _holds_variances(square: Floats, given: Floats, printed: Printed, options: Options) -> bool:
    """Whether the numbers ``given`` on the diagonal, which are not all 1, are variances."""
    if options.diagonal:
        return options.diagonal == "variances"
    text = key(printed.text)
    says_correlations = bool(re.search(r"correlation|reliabilit|alpha|α", text))
    if (np.abs(square[~np.eye(len(square), dtype=bool)]) > 1).any():
        return True
    if "covarian" in text:
        if not says_correlations:
            return True
    elif (says_correlations and "diagonal" in text) or (
        len(given) < len(square) and max(given) < 1
    ):
        return False
    like_reliabilities = all(0.5 <= x <= 1 and x == round(x, 3) for x in given.tolist())
    like_a_misprint = 2 * (given == 1).sum() > len(given)
    has_remark = says_correlations or "diagonal" in text
    like_a_journal = has_remark or printed.is_starred or printed.statistics
    if like_reliabilities or like_a_misprint or like_a_journal or options.triangle:
        raise DataError(
            "The diagonal is not all 1s. It may hold reliabilities, standard deviations or a "
            "misprint beside correlations, or the variances of a covariance matrix.",
            "For correlations add {}, for covariances {}.",
            "diagonal",
            "ignore",
            ("diagonal", "variances"),
        )
    return True
