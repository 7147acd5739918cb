"""The lines of a printed matrix, sorted into header, rows, statistics and surrounding text."""

import re
from dataclasses import dataclass, field
from math import isnan, nan

from .cells import key, number
from .entries import Line, counts_up, entry, serials

_RULE = re.compile(r"[-:=+|]{4,}")
_NUMBERING = re.compile(r"\(?\d{1,3}(?:[.)] ?| )(?=[^\W\d])")
_STATISTIC = re.compile(
    r"(m|means?|mw|mdn|median|s\.?d\.?|se|std\.?( dev\w*\.?)?|standard deviations?|var(iance)?|n"
    r"|(cronbach'?s )?(α|alpha)|ω|omega|reliability|cr|ave|min|max|range|skew(ness)?|kurt(osis)?"
    r"|items|((m|mean) ?)?\(sd\))"
)
_CAPTION = re.compile(
    r"[=<]$|^(notes?|table|tab)\b|^(study|experiment|sample|appendix|tabelle|tableau|tabla)$"
)
CORNER = re.compile(r"(variable|measure|item|(sub)?scale|construct|factor)[sn]?")
_SIGNIFICANCE = re.compile(r"sig\b.*|p([- ]?values?)?|df")
_BRACKETED = re.compile(r"[(\[][^()\[\]]*[)\]]")
_FRACTION = re.compile(r"(?<![\w.,])0?[.,]\d")
_PROSE = re.compile(r"[<=>≤≥]| [^\W\d]{2,}\b")
_COEFFICIENT = re.compile(r" ?(pearson correlation|correlation coefficient|pearson's r)$", re.I)


@dataclass
class Printed:
    """The labelled rows of a would-be matrix. An entry is NaN where a mark stands in for it.

    ``names`` is the header without statistics, and is empty if it only counts.
    ``before`` and ``after`` are labels of rows without entries. ``text`` has titles and notes,
    ``sizes`` the entries of a row "N", and ``flawed`` the number of a row with an unreadable entry.
    """

    labels: list[str]
    rows: list[list[float]]
    names: list[str]
    before: str = ""
    after: str = ""
    text: str = ""
    statistics: list[str] = field(default_factory=list)
    sizes: set[float] = field(default_factory=set)
    numbered: int = 0
    """How many columns the header numbers."""
    is_starred: bool = False
    flawed: str = ""
    skipped: int = 0
    """How many lines lie above and below the rows."""
    corner: int | None = None
    """How many of the header's words stand in the first column, where columns are known."""


def gather(lines: list[Line], decimal: str) -> Printed | None:
    """Sort lines into header, rows and text. None if no two of them could be rows of a matrix."""
    lines = [line for line in lines if line.words and not _RULE.fullmatch("".join(line.words))]
    places = [i for i, line in enumerate(lines) if _is_row(line, decimal)]
    # A numbered header, and any title above a header, may have passed for a row.
    labels = {lines[i].label for i in places}
    for i, line in enumerate(lines[: places[-2] if len(places) > 2 else 0]):
        is_numbers = counts_up(line.cells) and (
            i == places[0] or (serials(line.words[-3:]) and i <= places[2])
        )
        if is_numbers or (i not in places and len(labels & set(line.words)) > 1):
            places = [place for place in places if place > i]
            break
    if len(places) < 2:
        return None
    above, rows, below = lines[: places[0]], [lines[i] for i in places], lines[places[-1] + 1 :]
    printed = Printed([], [], [], skipped=len(above) + len(below))
    if above and _is_mistyped_row(above[-1]):
        printed.flawed = "1"
    elif below and _is_mistyped_row(below[0]):
        printed.flawed = str(len(rows) + 1)
    if above and _is_bare_label(above[-1], above[:-1], rows[0]):
        printed.before = _unnumbered(above.pop().label)
    elif _NUMBERING.match(rows[0].label) and rows[0].label.lstrip("(").startswith("2"):
        printed.before = "1"
    if below and not any(below[0].cells):
        printed.after = _unnumbered(below[0].label)
    printed.text = " ".join(word for line in above + below for word in line.words)
    if len(above) > 1 and len(above[-1].words) == 1 < len(above[-2].words):
        above.pop()  # pandas prints the name of the index below the header.
    header = above[-1].words if above else []
    printed.corner = above[-1].corner if above else None
    # Whatever heads a column between the corner and the numbered columns is a statistic.
    is_split = printed.corner is not None and counts_up(header[-2:])
    extra = [w for w in header[printed.corner :] if not serials([w])] if is_split else []
    printed.statistics = [word for word in extra if not CORNER.fullmatch(key(word))]
    if "n" not in map(key, header):
        sizes = (number(cell) for row in rows if key(row.label) == "n" for cell in row.cells)
        printed.sizes = set(filter(None, sizes))
    rows = _without_tests(rows)
    if all(entry(row.words[-1], decimal) is None for row in rows):
        header = _drop_last_column(rows, header)
    if joined := _join_blocks(rows, lines):
        rows, header = joined, [row.label for row in joined]
    _fill(printed, rows, header, decimal)
    return printed if len(printed.rows) > 1 else None


def _drop_last_column(rows: list[Line], header: list[str]) -> list[str]:
    """Take away a last column of text: remarks, or the labels if there are none on the left."""
    for row in rows:
        row.label = row.label or row.words[-1]
        row.cells = [cell for cell in row.cells if cell][:-1]
    return header if header[-1:] in ([row.label] for row in rows) else header[:-1]


def _join_blocks(rows: list[Line], lines: list[Line]) -> list[Line]:
    """The rows of a wide matrix that is printed in blocks, each below a header of its own."""
    labels = list(dict.fromkeys(row.label for row in rows))
    if not 2 < len(labels) < len(rows) or labels != [row.label for row in rows[: len(labels)]]:
        return []
    header = lines[lines.index(rows[len(labels)]) - 1]
    if any(entry(cell, ".") is not None for cell in header.cells if cell):
        return []
    return [
        Line(label, [cell for row in rows if row.label == label for cell in row.cells], [])
        for label in labels
    ]


def _is_row(line: Line, decimal: str) -> bool:
    values = [entry(cell, decimal) for cell in line.cells if cell]
    if _CAPTION.search(key(line.label)) and len(values) < 3:
        return False
    found = [value for value in values if value is not None]
    # Standard errors or p values, in brackets below the entries.
    is_aside = not line.label and all(cell[0] in "([" for cell in line.cells if cell)
    is_caption = (
        len(values) == 1
        and line.cells[-1].isdigit()
        and len(line.label.split()) > 3
        and line.cells[-1] != "1"
    )
    # "Item 1 Item 2" ends in a number too.
    is_header = any(_STATISTIC.fullmatch(key(cell)) for cell in line.cells) or (
        len(values) == 1 and line.words[-4:-3] == line.words[-2:-1] and counts_up(line.words[-3::2])
    )
    is_names = len(found) < len(values) and all(map(isnan, found))
    return 2 * len(found) >= len(values) > 0 and not (
        is_aside or is_caption or is_header or is_names
    )


def _is_mistyped_row(line: Line) -> bool:
    """Whether a line beside the rows holds correlations, and so is no title, note or statistic."""
    text = _BRACKETED.sub("", " ".join(line.words))
    first = _FRACTION.search(text)
    if not first or _STATISTIC.fullmatch(key(line.words[0])) or _PROSE.search(text, first.start()):
        return False
    return len(re.findall(r"[.,]\d", text)) > 1


def _is_bare_label(line: Line, above: list[Line], first: Line) -> bool:
    """Whether a line is the empty first row of a triangle without a diagonal."""
    if any(line.cells) or not first.label:
        return False
    if _NUMBERING.match(line.label) and _NUMBERING.match(first.label):
        return len(_NUMBERING.findall(line.label)) == 1
    return bool(above) and (line.label in above[-1].words or counts_up(above[-1].cells))


def _without_tests(body: list[Line]) -> list[Line]:
    """SPSS and jamovi follow each row of coefficients with rows of p values and sizes."""
    if not any(_COEFFICIENT.search(line.label) for line in body):
        return [
            line
            for line in body
            if not _SIGNIFICANCE.fullmatch(key(line.label)) or len(line.label) < 3
        ]
    return [
        Line(_COEFFICIENT.sub("", line.label), line.cells, line.words)
        for line in body
        if _COEFFICIENT.search(line.label)
    ]


def _unnumbered(label: str) -> str:
    match = _NUMBERING.match(label)
    return label[match.end() :] if match else label


def _fill(printed: Printed, body: list[Line], header: list[str], decimal: str) -> None:
    """Add the rows, without the statistics that stand beside or below the matrix."""
    below = _take_statistics(body, header)
    _take_numbers_as_labels(body, bool(header))
    printed.labels = [_unnumbered(line.label) for line in body]
    items = {key(label) for label in [*printed.labels, printed.before, printed.after]}
    can_tell = any(printed.labels) and len(header) > 1
    beside = [
        word
        for word in header
        if word in printed.statistics
        or (can_tell and _STATISTIC.fullmatch(key(word)) and key(word) not in items)
    ]
    names = [word for word in header if word not in beside]
    leading = sum(word in beside for word in header[: header.index(names[-1])]) if names else 0
    trailing = len(beside) - leading
    printed.statistics = beside + below
    printed.numbered = sum(bool(serials([name])) for name in names) * counts_up(names[-2:])
    printed.names = [] if printed.numbered else [_unnumbered(name) for name in names]
    # A row that has lost its line break ends up in the label of the next.
    joined = [line for line in body if len(_FRACTION.findall(_BRACKETED.sub("", line.label))) > 1]
    for line in body:
        cells = [cell for cell in line.cells if cell]
        cells = cells[leading : len(cells) - trailing]
        values = [entry(cell, decimal) for cell in cells]
        printed.rows.append([nan if value is None else value for value in values])
        printed.is_starred |= any("*" in cell for cell in cells)
        if None in values or joined == [line]:
            printed.flawed = printed.flawed or str(len(printed.rows))


def _take_statistics(body: list[Line], header: list[str]) -> list[str]:
    """Remove the last rows if they are M, SD and the like, and return their labels."""
    taken: list[str] = []
    if any(len(line.label) != 1 for line in body):  # Where all items are letters, M is one too.
        while len(body) > 2 and _STATISTIC.fullmatch(label := key(body[-1].label)):
            above, last = ([cell for cell in line.cells if cell] for line in body[-2:])
            ends_diagonal = len(last) > len(above) > 0 and last[-1] == above[-1]
            if ends_diagonal or label in map(key, header):
                break
            taken.insert(0, body.pop().label)
    return taken


def _take_numbers_as_labels(body: list[Line], has_header: bool) -> None:
    """Move numbers that name the rows, as in "Item 3" or in a plain 1, 2, 3, to the labels."""
    firsts = [next(filter(None, line.cells), "") for line in body]
    labels = {_unnumbered(line.label) for line in body}
    is_count = (
        counts_up(firsts) and all(firsts) and labels == {""} and (has_header or len(body) > 2)
    )
    is_suffix = len(labels) < len(body) and all(labels) and serials(firsts) is not None
    if is_count or is_suffix:
        for line, first in zip(body, firsts, strict=True):
            line.label = f"{line.label} {first.strip('().')}".strip()
            line.cells = line.cells[line.cells.index(first) + 1 :]
