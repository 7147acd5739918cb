"""A class list, from a CSV file or a workbook as a teacher saves it."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from ..errors import InputError
from ..words import listed
from .reading.cells import clean
from .reading.text import text_rows
from .reading.workbook import workbook_rows

MOST_BYTES = 10**7
MOST_STUDENTS = 10_000
LONGEST_ID = 64
WORKBOOKS = (".xlsx", ".xls")

_LOGINS = ("username", "login", "loginid", "sisloginid", "netid", "account")
_EMAILS = ("email", "emailaddress", "mail")
_NUMBERS = ("studentid", "studentnumber", "studentno", "matriculationnumber", "idnumber")
_IDENTIFIERS = (*_LOGINS, *_EMAILS, *_NUMBERS, "orgdefinedid", "sisuserid", "userid", "id")
"""The first of these that the roster has, and has filled in, gives the ids."""
_FULL = ("name", "fullname", "studentname", "student")
_FIRST = ("firstname", "givenname", "forename")
_LAST = ("lastname", "surname", "familyname")
_HEADINGS = frozenset((*_IDENTIFIERS, *_FULL, *_FIRST, *_LAST))


@dataclass(frozen=True)
class Student:
    """One row of a roster.

    ``id`` is safe in a file's name: lower-case ASCII letters and digits, with dots, hyphens or
    underscores between them. ``name`` is any text. ``aliases`` are the row's other identifiers.
    """

    id: str
    name: str
    aliases: tuple[str, ...] = ()


def as_id(text: str) -> str:
    """The id that a username or a name gives. It is empty if there is no Latin letter or digit.

    >>> as_id("Zoë  O'Neil"), as_id("../S.123")
    ('zoe-oneil', 's.123')
    """
    letters = unicodedata.normalize("NFKD", text.casefold()).encode("ascii", "ignore").decode()
    return re.sub(r"[^a-z0-9._]+", "-", letters.replace("'", "")).strip("._-")


def read_roster(path: str | PathLike[str]) -> list[Student]:
    """The students in a file, in its order. ``InputError`` names a row that cannot be used."""
    file = Path(path).expanduser()
    if file.suffix.lower() in {".ods", ".numbers"}:
        raise InputError(f"{file.name} cannot be read. Save the roster as CSV or xlsx.")
    try:
        with file.open("rb") as stream:
            content = stream.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"The roster {file} cannot be opened: {error.strerror}.") from None
    return parse_roster(content, file.suffix.lower())


def parse_roster(content: bytes, suffix: str = ".csv") -> list[Student]:
    r"""As ``read_roster``, from the bytes of the file.

    >>> parse_roster(b"Spring term;\n\nNAME;User name\nOne, Student;S1\n")
    [Student(id='s1', name='One, Student', aliases=())]
    """
    if len(content) > MOST_BYTES:
        raise InputError(f"A roster can have at most {MOST_BYTES // 10**6} MB.")
    if suffix in WORKBOOKS:
        records = _records(workbook_rows(content, suffix) or [[]], "\t")
    else:
        records = _records(*text_rows(content) if content.strip() else ([[]], ""))
    if not 0 < len(records) <= MOST_STUDENTS:
        raise InputError(
            f"The roster has {len(records):,} students, and needs from 1 to {MOST_STUDENTS:,}."
        )
    column = next((h for h in _IDENTIFIERS if any(r.get(h) for r in records.values())), None)
    students = {row: _student(row, record, column) for row, record in records.items()}
    rows = defaultdict(list)
    for row, student in students.items():
        rows[student.id].append(row)
    if repeated := [f"{id_} (rows {listed(at)})" for id_, at in rows.items() if len(at) > 1]:
        raise InputError(
            f"The roster gives the same id more than once: {listed(repeated)}. Letter case and "
            "accents do not count. Delete the extra rows, or give each student a username."
        )
    return list(students.values())


def _records(rows: list[list[str]], separator: str) -> dict[int, dict[str, str]]:
    """The rows below the header by their numbers, each as its cells by heading."""
    start = max(range(min(50, len(rows))), key=lambda row: _as_header(rows[row], separator)) + 1
    if not _as_header(rows[start - 1], separator):
        raise InputError(
            "The roster has no header. Above the students, put a row that heads a column "
            "Username, Email, Student ID or Name."
        )
    if len(_cells(rows[start - 1], separator)) == 1:
        # In a single column, what looked like a separator is part of a name.
        rows = [[f"{separator} ".join(filter(None, row))] for row in rows]
    header = rows[start - 1]
    headings = list(map(_heading, header))
    if twice := sorted(h for h in _HEADINGS if headings.count(h) > 1):
        raise InputError(f"The roster has two columns headed {listed(twice)}. Rename one.")
    records = {}
    for number, row in enumerate(rows[start:], start + 1):
        cells = list(map(clean, row))
        if not any(cells) or row == header or cells[0].casefold() == "points possible":
            continue  # The last is a row that Canvas puts below its header.
        if any(cells[len(header) :]) or any("\n" in cell and separator in cell for cell in row):
            raise InputError(
                f"Row {number} of the roster does not fit the header. Look for an extra "
                f"{separator!r}, or for a quotation mark that is not closed."
            )
        records[number] = dict(zip(headings, cells, strict=False))
    return records


def _cells(row: list[str], separator: str) -> list[str]:
    """The filled cells of a header. Spaces divide words, not columns."""
    return ["".join(row)] if separator == " " else list(filter(str.strip, row))


def _as_header(row: list[str], separator: str) -> float:
    """How much a row looks like the header. "Student" is a title or a role too, and counts less."""
    known = _HEADINGS.intersection(map(_heading, _cells(row, separator)))
    return len(known) - ("student" in known) / 2


def _heading(cell: str) -> str:
    return re.sub(r"[\W_]", "", clean(cell).casefold())


def _student(row: int, record: dict[str, str], column: str | None) -> Student:
    def first_of(headings: tuple[str, ...]) -> str:
        return next(filter(None, map(record.get, headings)), "")

    first, last, full = first_of(_FIRST), first_of(_LAST), first_of(_FULL)
    # Beside a first name, a column headed Name may hold the surname alone.
    name = full if full and first in full and last in full else f"{first} {last or full}".strip()
    source = record.get(column, "") if column else name
    id_ = as_id(source.partition("@")[0])
    if not 0 < len(id_) <= LONGEST_ID or (column and " " in source):
        what = f"{source[:80]!r} cannot be an id" if source else f"no {column or 'name'} is given"
        raise InputError(
            f"In row {row} of the roster, {what}. Delete the row if it is not a student's, or give "
            f"each student a username of up to {LONGEST_ID} Latin letters and digits."
        )
    others = (record.get(heading, "") for heading in _IDENTIFIERS if heading != column)
    return Student(id_, name or source, tuple(filter(None, others)))
