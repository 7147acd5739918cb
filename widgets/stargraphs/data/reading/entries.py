"""One line of a matrix as journals and programs print it: a label, then entries."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import nan

from .cells import clean, is_blank, number

_MARK = re.compile(r"-+|_+|[xX]|[(\[]\d*[.,]?\d+[)\]]")
"""What stands in for an entry: a dash, or a reliability in brackets."""
_ENTRY = re.compile(
    r"(-? ?[\d.,]*\d(?:[eE][-+]?\d+)?)(?: ?(?:[*∗⁎†‡+]+|n\.?s\.?|[a-d]))?(?: [(\[].*[)\]])?"
)
_LAST_POINT = re.compile(r"(?<=\d)\.(?=$|e)")
_TOKEN = re.compile(r'"([^"]*)"|(\S+)')
_SERIAL = re.compile(r"\(?(\d{1,3})[.)]?|\[,?(\d{1,3}),?\]")


@dataclass(eq=False)
class Line:
    """A label and the cells after it. ``words`` has all the cells that are not empty."""

    label: str
    cells: list[str]
    words: list[str]
    corner: int | None = None
    """How many of the words stand in the first column, where columns are known."""


@lru_cache(maxsize=4096)
def entry(cell: str, decimal: str) -> float | None:
    """The number in a cell without its stars, NaN for a mark, and None for anything else.

    >>> entry("-.30**", "."), entry("(.85)", "."), entry("Calm", ".")
    (-0.3, nan, None)
    """
    if is_blank(cell) or _MARK.fullmatch(cell):
        return nan
    match = _ENTRY.fullmatch(cell.removeprefix("+"))
    return number(match[1].replace(" ", ""), decimal) if match else None


def split_cells(row: Sequence[str], decimal: str) -> Line:
    """A row of separated cells, whose label is its first names and any number before them."""
    start = 0
    for i, cell in enumerate(row[:4]):
        is_name = entry(cell, decimal) is None and re.search(r"[^\W\d_]", cell)
        if is_name or (i == 0 and cell in ("x", "X")):
            start = i + 1
        elif cell and (start or not _SERIAL.fullmatch(cell)):
            break
    label, words = " ".join(filter(None, row[:start])), [cell for cell in row if cell]
    return Line(label, list(row[start:]), words, int(any(row[:1])))


def split_line(line: str, decimal: str) -> Line:
    """A line of text, whose label is whatever comes before the entries."""
    text = re.sub(
        r"(?<=\d) (?=[*†]+( |$))", "", clean(line).removesuffix(" \\").removeprefix("## ")
    )
    words = [quoted or bare for quoted, bare in _TOKEN.findall(text) if bare != "|"]
    # numpy ends a whole number with a point. Before a name, that point numbers the row.
    numbers = [_LAST_POINT.sub("", word) for word in words]
    if all(entry(word, decimal) is not None for word in numbers):
        words = numbers
    start = len(words)
    while start and entry(words[start - 1], decimal) is not None:
        start -= 1
    if not start and words and words[0] in ("x", "X"):
        start = 1
    return Line(" ".join(words[:start]), words[start:], words)


def serials(cells: Sequence[str]) -> list[int] | None:
    """The numbers, if every cell is one such as 2, 2. or (2)."""
    matches = [_SERIAL.fullmatch(cell) for cell in cells]
    return [int(m[1] or m[2]) for m in matches if m] if all(matches) else None


def counts_up(cells: Sequence[str]) -> bool:
    """Whether the cells are 1, 2, 3 …, as above numbered columns."""
    numbers = serials([cell for cell in cells if cell]) or []
    return len(numbers) > 1 and all(b - a == 1 for a, b in pairwise(numbers))
