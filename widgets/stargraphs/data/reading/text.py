"""Text files: chardet names the encoding, csv splits the rows, and pandas any long rest."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import TextIO

from ...errors import InputError
from ..messages import DataError
from .cells import NO_ANSWER, clean, decimal_mark
from .columns import ColumnBuilder, builders_for
from .entries import entry
from .limits import require_small_table
from .options import Options
from .sheet import HEAD, Column, NoTableError, Sheet, head_of

FEW_CELLS = 300_000
"""So many are read in less time than it takes to import pandas."""
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
"""A file of digits has too few letters to tell one legacy encoding from another."""
_MISCUT = re.compile(r'[\t;|]|^\d+\** +([-−–]\d*|\d+)$|,"|",|,\S+,')
"""What is left in a cell when a row is cut at the wrong mark."""


def text_sheet(content: bytes, options: Options) -> Sheet:
    """The cells of a CSV, TSV or printed table."""
    encoding = options.encoding or _encoding(content)
    with _decoding(encoding):
        stream = io.TextIOWrapper(io.BytesIO(content), encoding)
        lines = list(islice(stream, HEAD))
        if not any(map(clean, lines)):
            raise NoTableError("There is nothing to read: the file or text is empty.")
        stated = _take_stated_separator(lines)
        separator = options.separator or stated or _separator(lines)
        if separator == "," and not (options.separator or stated):
            _require_no_bare_decimals("".join(lines[:40]))
        # A last, empty line shows whether a quotation mark is still open at the end.
        reader = _rows(chain(lines, stream, ["\n"]), separator)
        rows = list(islice(reader, HEAD))
        width = max(map(len, rows))
        length = max(content.count(b"\n"), content.count(b"\r"))
        require_small_table(length, width)
        if is_short := length * width <= FEW_CELLS or len(rows) < HEAD:
            rows += reader
            require_small_table(length, max(map(len, rows)))
    head = head_of(rows)
    if separator == " " and any("..." in row for row in head):
        raise InputError("pandas cut this table short. Print all of it with .to_string().")
    decimal = options.decimal or decimal_mark(chain.from_iterable(head[:100]), separator)

    def load() -> list[Column]:
        for place, row in enumerate(rows, 1):
            is_open = is_short and row is rows[-1] and "\n" in "".join(row).strip()
            if is_open or _swallows_rows(row, separator, width):
                raise _unclosed(f"in row {place}")
        # One spare column catches a later row with too many cells.
        builders = builders_for([rows[0] + [""] * (width + 1 - len(rows[0])), *rows[1:]], decimal)
        if not is_short:
            with _decoding(encoding):
                _add_rest(builders, stream, separator, decimal)
        return [builder.finish() for builder in builders]

    notes = []
    if not (options.encoding or encoding.lower().startswith(("utf", "ascii"))):
        notes.append(f"Read as {encoding} text. If names look wrong, give the encoding.")
    if decimal == ",":
        notes.append("The decimal mark is a comma.")
    return Sheet(head, load, len(rows) < HEAD, decimal, False, lines, separator, notes=tuple(notes))


def text_rows(content: bytes) -> tuple[list[list[str]], str]:
    """Every row of a small file as cells of text, and the separator that divided them."""
    try:
        lines = list(io.TextIOWrapper(io.BytesIO(content), _encoding(content))) or [""]
    except UnicodeError:
        raise InputError("The file's text cannot be decoded. Save it as CSV UTF-8.") from None
    separator = _take_stated_separator(lines) or _separator(lines)
    return list(_rows(lines, separator)), separator


def _encoding(content: bytes) -> str:
    from chardet import detect

    name = detect(content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS)["encoding"]
    if name is None:
        raise InputError(
            "This is not a text file. A workbook's name must end in .xlsx, an SPSS file's in .sav."
        )
    return name


@contextmanager
def _decoding(encoding: str) -> Iterator[None]:
    try:
        yield
    except UnicodeError, LookupError:
        raise DataError(
            f"The file is not text in the encoding {encoding}.",
            "Save it as CSV UTF-8, or name its encoding, as in {}.",
            "encoding",
            "cp1252",
        ) from None


def _take_stated_separator(lines: list[str]) -> str:
    """Excel states the separator in a first line of its own, which is then left blank."""
    if stated := re.fullmatch(r'"?sep=(.)"?[,;\s]*', lines[0], re.IGNORECASE):
        lines[0] = "\n"
    return stated[1] if stated else ""


def _separator(lines: list[str]) -> str:
    """The mark that frees the most answers. Spaces part words too, so they must free numbers.

    General sniffers look for rows of one length, which a triangle or a table below a title has
    not. clevercsv also misreads R's ``write.table`` with remarks, and cannot run in a browser.

    >>> _separator(["1,5;2,5", "3;4,5"]), _separator(["1", ".4,1"]), _separator(["1", "0,4 1"])
    (';', ',', ' ')
    """
    sample = [line[:500] for line in filter(str.strip, lines)][:40]

    def freed(mark: str) -> float:
        rows = (row for line in sample for row in _rows([line], mark))
        cells = [cell for row in rows if len(row) > 1 for cell in row]
        if mark == " ":
            return sum(entry(clean(cell), ".") is not None for cell in cells if cell) - 0.5
        return sum(-1 if _MISCUT.search(cell) else bool(cell) for cell in cells) or -1

    return max(" \t;|,", key=freed)


def _require_no_bare_decimals(text: str) -> None:
    """Ask if commas may start numbers, as in ``calm  ,45  -,30``."""
    if re.search(r"[ −–-],\d\d", text) and not re.search(r",[^\d\s]", text):
        raise DataError(
            "The commas may be decimal marks, as in ,45, or they may separate the cells.",
            "For decimal marks add {}, otherwise {}.",
            "separator",
            " ",
            ("separator", ","),
        )


def _rows(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        yield from reader
    except csv.Error:
        raise _unclosed(f"above line {reader.line_num}") from None


def _swallows_rows(cells: list[str], separator: str, width: int) -> bool:
    """Whether a cell has further lines that look like the table's rows, and not like prose."""
    if separator == " " or width < 2 or "\n" not in "".join(cells):
        return False
    lines = (line for cell in cells for line in cell.split("\n")[1:])
    return any(line.count(separator) >= width - 1 and f"{separator} " not in line for line in lines)


def _unclosed(where: str) -> InputError:
    return InputError(
        f"A quotation mark {where} is not closed, so its cell takes in the rows below. "
        "Remove or close it."
    )


def _add_rest(builders: list[ColumnBuilder], stream: TextIO, separator: str, decimal: str) -> None:
    import pandas as pd

    width = len(builders) - 1
    broken = InputError(
        f"Below row {HEAD}, a row has more cells than the header, or a quotation mark is not "
        "closed. Open the file in a spreadsheet to find it."
    )
    try:
        with pd.read_csv(
            stream,
            sep=r"\s+" if separator == " " else separator,
            decimal="." if decimal == separator else decimal,
            names=range(len(builders)),
            dtype={i: "category" for i, builder in enumerate(builders) if builder.has_labels},
            skipinitialspace=True,
            skip_blank_lines=False,
            keep_default_na=False,
            na_values=list(NO_ANSWER),
            low_memory=False,
            chunksize=2_000_000 // len(builders),
        ) as chunks:
            for chunk in chunks:
                if len(chunk) and not isinstance(chunk.index, pd.RangeIndex):
                    raise broken
                for builder, (_, series) in zip(builders, chunk.items(), strict=True):
                    words = series.dropna().unique().tolist() if series.dtype.kind == "O" else []
                    if _swallows_rows(list(map(str, words)), separator, width):
                        raise _unclosed(f"below row {HEAD}")
                    builder.add_series(series)
    except pd.errors.ParserError:
        raise broken from None
