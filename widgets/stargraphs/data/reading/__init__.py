"""From the file that a student really has to ``Data``.

The source becomes a ``Sheet`` of cells (``text``, ``workbook``, ``spss``, ``frames``), which
``columns`` turns into arrays:

- A matrix: ``wrapped`` mends its lines, ``entries`` splits them, ``printed`` sorts them, ``shapes``
  puts them in a square, and ``matrix`` interprets that.
- A table: ``layout`` and ``extras`` find its header and rows, ``answers`` and ``labels`` turn
  columns into numbers, and ``responses`` picks the items, advised by ``names``, ``roles``,
  ``family``, ``patterns``, ``strays`` and ``summaries``.

What is evident is reported. What is not is asked.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any, Unpack

from ...errors import InputError
from ...words import listed
from ..convert import with_n
from ..dataset import Data
from ..messages import DataError
from .frames import frame_sheet
from .layout import find_table
from .limits import require_small_file
from .matrix import read_matrix
from .names import TOTAL
from .options import Options, Settings, options_from
from .responses import read_responses
from .roles import CONSTANT
from .sheet import NoTableError, Sheet
from .spss import spss_sheet
from .text import text_sheet
from .workbook import workbook_sheets

if TYPE_CHECKING:
    from pandas import DataFrame

__all__ = ["read", "read_bytes", "read_text"]

type Names = str | Iterable[str | int] | None
type Codes = float | str | Iterable[float | str] | None

_UNREAD = {".ods", ".numbers", ".xlsb", ".dta", ".rds", ".rdata", ".sas7bdat", ".parquet", ".json"}
_UNREAD |= {".pdf", ".doc", ".docx", ".spv", ".omv", ".jasp", ".qsf", ".ipynb", ".html"}


def read(
    source: "str | PathLike[str] | DataFrame | Mapping[str, Any]",
    items: Names = None,
    n: int | None = None,
    missing: Codes = None,
    **settings: Unpack[Settings],
) -> Data:
    """Responses, patterns with counts, or a matrix, from a path, a DataFrame or a dict of columns.

    Show the result to see what was understood and what was left out. Where the source is
    ambiguous, a ``DataError`` names the cause and the argument that settles it:

    - ``items``: the names of the items, or a pattern such as ``"Q3_*"``.
    - ``n``: the number of respondents behind a matrix.
    - ``missing``: the codes that mean no answer. ``[]`` says that every number is an answer.
    - ``levels``: the answers from low to high, as one list or as a list for each named item.
    - ``counts``: the column that says how many gave each pattern.
    - ``sheet``: the name of a workbook's sheet.
    - ``diagonal``: what a matrix has there: "variances", "ignore" (reliabilities) or "absent".
    - ``triangle``: "lower" or "upper", where the two differ.
    - ``separator``, ``decimal``, ``encoding``: how a text file is written.

    >>> read({"id": range(5), "calm": [1, 2, 2, 1, 2], "rested": ["no", "yes", "no", "no", ""]})
    Responses: 2 items, n = 4
      Items: calm (binary: 1 → 0, 2 → 1)
      Items: rested (binary: no → 0, yes → 1)
      Left out: id (identifier)
      Left out: 1 respondent (incomplete)
      Note: Answers are missing for rested (1).
    """
    options = options_from(items, n, missing, settings)
    if isinstance(source, str | PathLike):
        return _read_content(_content(source), Path(source).name, options)
    return _read_sheet(frame_sheet(source, options), options)


def read_bytes(
    content: bytes | memoryview,
    name: str,
    items: Names = None,
    n: int | None = None,
    missing: Codes = None,
    **settings: Unpack[Settings],
) -> Data:
    """As ``read``, for an uploaded file. The ending of its ``name`` gives the format."""
    require_small_file(len(content))
    return _read_content(bytes(content), name, options_from(items, n, missing, settings))


def read_text(
    text: str,
    items: Names = None,
    n: int | None = None,
    missing: Codes = None,
    **settings: Unpack[Settings],
) -> Data:
    """As ``read``, for a pasted table.

    >>> read_text('''1. Calm    —
    ...              2. Rested  .45**  —
    ...              3. Tense  −.30*  −.20  —''').correlation[0].tolist()
    [1.0, 0.45, -0.3]
    """
    settings["encoding"] = "utf-8-sig"
    return read_bytes(text.encode(errors="replace"), "", items, n, missing, **settings)


def read_unseen(source: Any, n: int | None) -> Data:
    """``read`` on behalf of a fit. Nobody sees the notes, so a faulty item is refused outright."""
    data = read(source, n=n)
    for column, reason in data.left_out:
        if reason.startswith((CONSTANT, TOTAL)):
            raise DataError(
                f"{column} cannot be an item ({reason}). Drop that column, or pass the data "
                "through read(), which leaves it out and says so."
            )
    return data


def _content(source: str | PathLike[str]) -> bytes:
    if isinstance(source, str) and "\n" in source:
        raise InputError("This is a table, not the path of a file. Pass it to read_text().")
    try:
        path = Path(source).expanduser()
        if not path.is_file():
            what = "is a folder, not a file" if path.is_dir() else "does not exist as a file"
            raise InputError(f"{source} {what}. Relative paths start from {Path.cwd()}.")
        require_small_file(path.stat().st_size)
        return path.read_bytes()
    except (OSError, RuntimeError) as error:
        raise InputError(f"The file cannot be opened: {error}") from None


def _read_content(content: bytes, name: str, options: Options) -> Data:
    file = PurePath(name)
    suffix = file.suffix.lower()
    if suffix in {".zip", ".gz"}:
        raise InputError(f"{file.name} is an archive. Unpack it, and read the file inside.")
    if suffix in _UNREAD:
        raise InputError(f"A {suffix} file cannot be read. Save the table as CSV, xlsx or .sav.")
    if suffix in {".xlsx", ".xlsm", ".xls"}:
        data = _read_workbook(workbook_sheets(content, suffix, options), options)
    elif suffix in {".sav", ".zsav"}:
        data = _read_sheet(spss_sheet(content, options), options)
    else:
        data = _read_sheet(text_sheet(content, options), options)
    return replace(data, title=file.name)


def _read_sheet(sheet: Sheet, options: Options) -> Data:
    data = read_matrix(sheet, options) or read_responses(find_table(sheet), options)
    return with_n(replace(data, notes=(*sheet.notes, *data.notes)), options.n)


def _read_workbook(sheets: Iterable[tuple[str, Sheet]], options: Options) -> Data:
    """The one sheet that holds data. Titles, notes and codebooks do not count."""
    outcomes: dict[str, Data | InputError] = {}
    for name, sheet in sheets:
        try:
            outcomes[name] = _read_sheet(sheet, options)
        except InputError as error:
            outcomes[name] = error
    tables = [name for name, outcome in outcomes.items() if not isinstance(outcome, NoTableError)]
    tables = tables or list(outcomes)
    if not tables:
        raise NoTableError("The workbook is empty.")
    if len(tables) > 1:
        raise DataError(
            f"The workbook has several sheets: {listed(map(repr, tables))}.",
            "Choose one, as in {}.",
            "sheet",
            tables[0],
        )
    outcome = outcomes.pop(tables[0])
    if isinstance(outcome, InputError):
        raise outcome
    others = f" There are no data in {listed(map(repr, outcomes))}." if outcomes else ""
    return replace(outcome, notes=(f"Read the sheet {tables[0]!r}.{others}", *outcome.notes))
