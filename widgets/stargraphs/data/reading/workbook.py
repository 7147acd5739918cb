"""Excel workbooks, read by calamine once they are known to be of a safe size."""

import io
import re
import zlib
from collections.abc import Iterator
from functools import partial, reduce
from itertools import chain
from string import ascii_letters, digits
from zipfile import BadZipFile, ZipFile

from ...errors import InputError
from ...words import listed
from ..messages import DataError
from .cells import clean, decimal_mark, key
from .columns import as_columns
from .limits import MOST_WORKBOOK_BYTES, MOST_WORKBOOK_CELLS, require_small_table
from .options import Options
from .sheet import HEAD, Rows, Sheet, head_of

_UNREADABLE = (
    "The file is not a readable workbook. It may be damaged, protected by a password, or another "
    "kind of file under this name. Open it in a spreadsheet and save it as xlsx or CSV."
)
_ADDRESS = re.compile(rb""" r=["']([A-Za-z]{1,9}+\d{1,12}+)[^<>/]{0,199}+>""")
"""Of a cell that is not empty, as in <c r="B7">."""
_DIGITS, _LETTERS = digits.encode(), ascii_letters.encode()


def workbook_sheets(content: bytes, suffix: str, options: Options) -> Iterator[tuple[str, Sheet]]:
    """The sheet that was asked for, or else each visible one that is not empty, with its name."""
    return ((name, _sheet(rows, options)) for name, rows in _cells(content, suffix, options.sheet))


def workbook_rows(content: bytes, suffix: str) -> list[list[str]]:
    """Every row of the first visible sheet that is not empty, as clean text."""
    _, rows = next(_cells(content, suffix, None), ("", ()))
    return [[clean(cell) for cell in row] for row in rows]


def _cells(content: bytes, suffix: str, sheet: str | None) -> Iterator[tuple[str, Rows]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    if suffix != ".xls" or content.startswith(b"PK"):
        _require_small(content)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        if sheet is not None:
            names = [name for name in book.sheet_names if key(name) == key(sheet)]
            if not names:
                raise DataError(
                    f"There is no sheet {sheet!r}, only {listed(map(repr, book.sheet_names))}.",
                    "Choose one, as in {}.",
                    "sheet",
                    next(iter(book.sheet_names), ...),
                )
        for name in names:
            cells = book.get_sheet_by_name(name, load_merged_cells=False)
            if rows := cells.to_python(skip_empty_area=False):
                yield name, rows
    except CalamineError:
        raise InputError(_UNREADABLE) from None


def _sheet(rows: Rows, options: Options) -> Sheet:
    typed = (clean(cell) for cell in chain.from_iterable(rows[:100]) if isinstance(cell, str))
    decimal = options.decimal or decimal_mark(typed, "\t")
    return Sheet(
        head_of(rows, decimal), partial(as_columns, rows, decimal), len(rows) < HEAD, decimal
    )


def _require_small(content: bytes) -> None:
    """Refuse a workbook that unpacks to too much, or whose cells lie too far apart.

    calamine makes room for the whole rectangle around a sheet's cells, so one stray cell in the
    far corner would exhaust the memory. The sizes that the archive declares are not trusted.
    """
    too_large = InputError(
        f"The workbook unpacks to more than the limit of {MOST_WORKBOOK_BYTES / 1e6:.0f} MB. "
        "Save the sheet as CSV."
    )
    unpacked = 0
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MOST_WORKBOOK_BYTES:
                raise too_large
            archive.getinfo("xl/workbook.xml")
            for part in archive.infolist():
                part.file_size = 2 * MOST_WORKBOOK_BYTES
                rows, columns, overlap = 0, 0, b""
                with archive.open(part) as stream:
                    while block := stream.read(2**22):
                        unpacked += len(block)
                        if unpacked > MOST_WORKBOOK_BYTES:
                            raise too_large
                        text, overlap = overlap + block, block[-512:]
                        found = b" ".join(_ADDRESS.findall(text))
                        numbers = set(found.translate(None, _LETTERS).split())
                        letters = set(found.translate(None, _DIGITS).split())
                        rows = max([rows, *map(int, numbers)])
                        columns = max([columns, *map(_place, letters)])
                        require_small_table(rows, columns, MOST_WORKBOOK_CELLS)
    except BadZipFile, KeyError, zlib.error, EOFError, RuntimeError, OSError:
        raise InputError(_UNREADABLE) from None


def _place(letters: bytes) -> int:
    """Column A is 1, and AA is 27."""
    return reduce(lambda place, letter: 26 * place + letter - 64, letters.upper(), 0)
