"""The text of one cell: tidied, compared, and read as a number."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

import numpy as np

from ...arrays import Floats
from ..messages import DataError

_ERRORS = ("#N/A", "#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NV")
_NULLS = ("NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>", "NaT", "\\N")
NO_ANSWER = dict.fromkeys(("", ".", "?", "n.a.", "k.A.", "missing", *_NULLS, *_ERRORS), "nan")
"""What programs and people write for an empty cell, each with what ``float`` reads as NaN."""
_LARGEST = 1e150
"""The square of a larger number would overflow."""

_LOOKALIKES = str.maketrans(
    dict.fromkeys("−–—‒‐‑―", "-") | dict.fromkeys("’‘", "'") | dict.fromkeys("\0\u200b\ufeff")
)
_PLAIN = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d{1,3})?", re.ASCII)
_GROUPED = {
    mark: re.compile(rf"[-+]?[1-9]\d{{0,2}}([{other} ']\d{{3}})+([{mark}]\d+)?", re.ASCII)
    for mark, other in (".,", ",.")
}


def clean(value: object, decimal: str = ".") -> str:
    """The text of a cell, with single spaces, and with one character for each dash or digit."""
    text = "" if value is None else str(value)
    if isinstance(value, float):
        return "" if value != value else text.removesuffix(".0").replace(".", decimal)
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)
    return " ".join(text.split())


def key(text: str) -> str:
    """What counts when two clean texts are compared."""
    return text.casefold()


_NO_ANSWER = frozenset(map(key, NO_ANSWER))


def is_blank(text: str) -> bool:
    """Whether a clean text stands for an empty cell."""
    return key(text) in _NO_ANSWER


def number(text: str, decimal: str = ".") -> float | None:
    """The number that a clean text spells, if any. ``decimal`` decides only where it must.

    >>> number("0,5"), number("1,234"), number("1,234", decimal=","), number("1.234,5"), number("x")
    (0.5, 1234.0, 1.234, 1234.5, None)
    """
    text = text.removesuffix("%")
    if _GROUPED[decimal].fullmatch(text):
        return _ungrouped(text, decimal)
    if _PLAIN.fullmatch(text):
        value = float(text.replace(",", "."))
        return value if abs(value) < _LARGEST else None
    other = "," if decimal == "." else "."
    return _ungrouped(text, other) if _GROUPED[other].fullmatch(text) else None


def plain_numbers(cells: Sequence[str], decimal: str) -> Floats | None:
    """``number`` for many cells at once. None unless each is a bare number, or empty.

    >>> plain_numbers(["0,5", "NA", "-2"], ",").tolist(), plain_numbers(["1.234"], ",")
    ([0.5, nan, -2.0], None)
    """
    try:
        text = "|".join(cells)
        if "_" in text or not text.isascii() or (decimal == "," and "." in text):
            return None
        if decimal == ",":
            cells = [cell.replace(",", ".") for cell in cells]
        answers = map(NO_ANSWER.get, cells, cells, strict=True)
        numbers = np.fromiter(map(float, answers), float, len(cells))
    except TypeError, ValueError:
        return None
    return None if (np.abs(numbers) >= _LARGEST).any() else numbers


def _ungrouped(text: str, decimal: str) -> float:
    return float(re.sub(rf"[^-\d{decimal}]", "", text).replace(",", "."))


def decimal_mark(cells: Iterable[str], separator: str = ",") -> str:
    """The decimal mark that these cells show. Asks if only numbers like 1,234 could tell."""
    distinct = set(cells)
    if separator != ";" and "," not in "".join(distinct):
        return "."
    shown = {".": 0, ",": 0}
    doubtful = False
    for cell in distinct:
        text = cell.rstrip("*")
        mark = max(".,", key=text.rfind)
        if mark not in text or text.endswith(mark) or (value := number(text)) is None:
            continue
        if value != number(text, ","):
            doubtful |= separator == ";" or (mark == "," and separator != ",")
        elif text.count(mark) == 1:
            shown[mark] += 1
    if doubtful and not any(shown.values()):
        raise DataError(
            "Numbers written like 1,234 or 1.234 may be decimals or thousands.",
            "Give the decimal mark, as in {}.",
            "decimal",
            ",",
        )
    return max(shown, key=shown.__getitem__)
