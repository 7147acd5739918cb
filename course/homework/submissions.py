"""Find the notebooks in a folder, tell whose they are, and take out the students' own code."""

import json
import os
import re
import stat
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from stargraphs.errors import InputError

from .key import Key
from .notebook import OPENING, cells, given_code

MOST_BYTES = 50 * 10**6
MOST_CELLS = 1000
MOST_FILES = 50_000
_CODE = re.compile(rb"\bhw(\d+)-[0-9a-f]{16}\b")


@dataclass
class Submission:
    """One file. ``key`` is that of the student who handed it in, if that can be told.

    ``code`` holds the cells to run. ``fault`` says why there are none, ``notes`` are for the
    student and the teacher, and ``flags`` for the teacher alone.
    """

    file: str
    key: Key | None
    code: list[str] = field(default_factory=list)
    fault: str = ""
    notes: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    borrowed_from: Key | None = None


def find_submissions(folder: Path, keys: Sequence[Key]) -> list[Submission]:
    """Every file at any depth, apart from hidden ones such as Jupyter's checkpoints."""
    if not folder.is_dir():
        remedy = "Unpack it, and name the folder." if folder.is_file() else "Check its name."
        raise InputError(f"{folder} is not a folder. {remedy}")
    files: list[Path] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        files += (Path(parent, name) for name in names if not name.startswith("."))
        if len(files) > MOST_FILES:
            raise InputError(f"{folder} holds more than {MOST_FILES:,} files. Is it the right one?")
    if not files:
        raise InputError(f"There are no files in {folder}.")
    register = Register(keys)
    return [register.read(path, path.relative_to(folder).as_posix()) for path in sorted(files)]


class Register:
    """Tells who handed a file in, and whose notebook it was made from."""

    def __init__(self, keys: Sequence[Key]) -> None:
        self._number = keys[0].number
        self._by_code = {key.code.encode(): key for key in keys}
        self._by_id = {key.student.id: key for key in keys}
        self._by_spelling: dict[str, list[Key]] = {}
        for key in keys:
            for spelling in _spellings(key):
                self._by_spelling.setdefault(spelling, []).append(key)

    def read(self, path: Path, name: str, sender: Key | None = None) -> Submission:
        """Read a file that is listed as ``name``. A hub, which knows the ``sender``, says so."""
        try:
            content, fault = _content(path), ""
        except InputError as error:
            content, fault = b"", str(error)
        codes = list(_CODE.finditer(content))
        owner = next((self._by_code[c[0]] for c in codes if c[0] in self._by_code), None)
        key = sender or self._sender(name, owner)
        submission = Submission(name, key, fault=fault)
        if key is None:
            submission.fault = "Neither its name nor a code inside it tells whose it is."
        elif codes and not owner and (other := int(codes[0][1][:9])) != self._number:
            submission.fault = f"The file is homework {other}, not homework {self._number}."
        elif not fault:
            try:
                _take_code(submission, key, _code_cells(content))
            except InputError as error:
                submission.fault = str(error)
        if key and owner is not key and (owner or not submission.fault):
            submission.notes = [
                "This is not the notebook that you were given. It was marked with your own numbers."
            ]
            if owner:
                submission.borrowed_from = owner
                submission.flags.append(f"It is the notebook of {owner.student.id}.")
        return submission

    def _sender(self, name: str, owner: Key | None) -> Key | None:
        """A platform puts the sender's name in front of the file's own, which anyone can choose.

        So the first student to be named counts, then the code inside, then the file's own name.
        """
        *folders, file = name.casefold().split("/")
        for whole in (*folders, file.partition(".ipynb")[0]):
            if whole in self._by_id and (whole in folders or not owner):
                return self._by_id[whole]
        before, *after = re.split(r"homework-\d+-", file, maxsplit=1)
        named = self._first_named(_words(" ".join([*folders, before])))
        if len(named) == 1:
            return named[0]
        likely = owner or self._id_at_start("".join(after))
        return likely if not named or likely in named else None  # Several are namesakes.

    def _first_named(self, words: list[str]) -> list[Key]:
        for start in range(len(words)):
            for end in range(min(len(words), start + 8), start, -1):
                text = "".join(words[start:end])
                is_date = text.isdigit() and end > start + 1
                if text in self._by_spelling and not is_date:
                    return self._by_spelling[text]
        return []

    def _id_at_start(self, text: str) -> Key | None:
        """The longest id that the text begins with, as a whole word."""
        ends = [match.start() for match in re.finditer(r"[^a-z0-9]|$", text)]
        return next(filter(None, (self._by_id.get(text[:end]) for end in reversed(ends))), None)


def _words(text: str) -> list[str]:
    plain = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", "".join(plain).casefold())


def _spellings(key: Key) -> set[str]:
    """A student's names and identifiers, as platforms run them together.

    Short ones are left out, since they could be a part of a date or a counter.
    """
    words = _words(key.student.name)
    found = {"".join(words[turn:] + words[:turn]) for turn in range(len(words))}
    for identifier in (key.student.id, *key.student.aliases):
        found |= {"".join(_words(identifier)), "".join(_words(identifier.partition("@")[0]))}
    return {text for text in found if len(text) >= (6 if text.isdigit() else 3)}


def _content(path: Path) -> bytes:
    try:
        if not stat.S_ISREG(path.lstat().st_mode):
            raise InputError("The file is a link, or not an ordinary file.")
        with path.open("rb") as stream:
            content = stream.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"The file cannot be opened: {error.strerror}.") from None
    if len(content) > MOST_BYTES:
        raise InputError(f"The file has more than {MOST_BYTES // 10**6} MB. Clear its outputs.")
    if not content.strip():
        raise InputError("The file is empty.")
    return content


def _code_cells(content: bytes) -> list[tuple[object, str]]:
    """The id and the source of each. Outputs and all other metadata are ignored."""
    try:
        found = [
            (cell.get("id"), "".join(cell["source"]).encode(errors="replace").decode().strip())
            for cell in json.loads(content)["cells"]
            if cell["cell_type"] == "code"
        ]
    except ValueError, KeyError, TypeError, AttributeError, RecursionError:
        raise InputError("The file is damaged, or is not a Jupyter notebook (.ipynb).") from None
    if len(found) > MOST_CELLS:
        raise InputError(f"The notebook has more than {MOST_CELLS:,} code cells.")
    return found


def _take_code(submission: Submission, key: Key, found: Sequence[tuple[object, str]]) -> None:
    """Keep the student's cells and the givens. After an altered given, put the true one back.

    The givens stay in their places, since earlier working may have used the same names.
    """
    original = set(givens(key))
    untouched = {cell["source"] for cell in cells(key)} - original
    for identity, source in found:
        if not source or source in untouched:
            continue
        submission.code.append(source)
        for number, problem in enumerate(key.problems, 1):
            given = given_code(number, problem)
            is_it = identity == f"given-{number}" or source.split("\n")[0] == given.split("\n")[0]
            if is_it and source != given:
                submission.code.append(given)
                submission.notes.append(
                    f"The givens of problem {number} were edited. The original ones were used."
                )
    if original.issuperset(submission.code):
        submission.code.clear()
    filled = {str(identity) for identity, source in found if source}
    named = set(re.findall(r"\banswer_(\w+)", "\n".join(source for _, source in found)))
    submission.notes += (
        f"The cell for {name} does not set answer_{name}, so what it holds was not marked."
        for name, _ in key.parts()
        if f"answer-{name}" in filled and name not in named
    )


def givens(key: Key) -> Iterator[str]:
    """What is run before the student's code, so that deleting these cells does no harm."""
    yield OPENING
    for number, problem in enumerate(key.problems, 1):
        yield given_code(number, problem)
