"""Give a student their own copy of the lessons, and keep it current without losing their work.

The folder holds a record of each file as it was handed out. A file that still matches the
record is untouched, and is the only kind that is ever replaced.
"""

import contextlib
import enum
import functools
import hashlib
import itertools
import json
import os
from collections.abc import Iterator
from pathlib import Path

from stargraphs.errors import InputError

RECORD = ".stargraphs-lessons.json"
RECORD_VERSION = 1


class Outcome(enum.Enum):
    """What handing out did with one file."""

    COPIED = enum.auto()
    CURRENT = enum.auto()
    CORRECTED = enum.auto()
    EDITED = enum.auto()
    EDITED_AND_OUTDATED = enum.auto()


def course_folder() -> Path:
    """The course's own notebooks: inside the package, or in the checkout of an editable one."""
    package = Path(__file__).resolve().parent
    for folder in (package / "_lessons", package.parents[1] / "lessons"):
        if lessons(folder):
            return folder
    raise InputError("This installation has no lessons. Install stargraphs again.")


def lessons(course: Path) -> list[str]:
    """The names of the lesson notebooks, in teaching order."""
    return sorted(path.name for path in course.glob("[0-9]*.ipynb"))


def find_lesson(wanted: str, course: Path) -> str:
    """The lesson meant by ``1``, ``01``, ``01-one`` or its whole file name."""
    names, name = lessons(course), Path(wanted).name.lower()
    start = f"{name:0>2}-" if name.isdecimal() else name
    found = [lesson for lesson in names if lesson.startswith(start)]
    if len(found) != 1:
        choices = ", ".join(Path(lesson).stem for lesson in names)
        raise InputError(f"{wanted!r} does not name one lesson. The lessons are {choices}.")
    return found[0]


def hand_out(folder: Path, course: Path) -> dict[str, Outcome]:
    """Copy what `folder` lacks, correct what is untouched, and leave everything else alone."""
    outcomes = {}
    with _record_of(folder, course) as record:
        for source in sorted(course.rglob("*")):
            path = source.relative_to(course)
            if source.is_file() and not any(part.startswith(".") for part in path.parts):
                name = path.as_posix()
                outcomes[name] = outcome = _hand_out_file(source, folder / path, record.get(name))
                if outcome is not Outcome.EDITED_AND_OUTDATED:
                    record[name] = _fingerprint(source)
    return outcomes


def fresh_copy(lesson: str, folder: Path, course: Path) -> Path:
    """Copy a lesson under a name that is not yet taken, and return its path."""
    source = course / lesson
    endings = itertools.chain(["fresh"], (f"fresh-{n}" for n in itertools.count(2)))
    paths = (folder / f"{source.stem}-{ending}{source.suffix}" for ending in endings)
    with _record_of(folder, course) as record:
        target = next(path for path in paths if not os.path.lexists(path))
        _write(target, source.read_bytes())
        record[lesson] = _fingerprint(source)
    return target


def _hand_out_file(source: Path, target: Path, handed_out: str | None) -> Outcome:
    if not os.path.lexists(target):
        _write(target, source.read_bytes())
        return Outcome.COPIED
    newest = _fingerprint(source)
    if target.is_file() and not target.is_symlink():
        present = _fingerprint(target)
        if present == newest:
            return Outcome.CURRENT
        if present == handed_out:
            _write(target, source.read_bytes())
            return Outcome.CORRECTED
    return Outcome.EDITED if handed_out == newest else Outcome.EDITED_AND_OUTDATED


def _fingerprint(path: Path) -> str:
    """A digest of a file, leaving out what JupyterLab changes in a notebook by opening it.

    Outputs and all other metadata count: a lesson that has been run is the student's work.
    """
    return _digest(path.read_bytes(), path.suffix)


@functools.lru_cache(maxsize=2)  # A student's copy mostly has the bytes of its original.
def _digest(content: bytes, suffix: str) -> str:
    if suffix == ".ipynb":
        # A damaged notebook keeps its bytes, and so counts as edited.
        with contextlib.suppress(ValueError, LookupError, TypeError, AttributeError):
            notebook = json.loads(content)
            for key in ("kernelspec", "language_info"):
                notebook["metadata"].pop(key, None)
            for cell in notebook["cells"]:
                cell["source"] = "".join(cell["source"])
                cell["metadata"].pop("trusted", None)
            content = json.dumps(notebook, sort_keys=True).encode()
    return hashlib.sha256(content).hexdigest()


@contextlib.contextmanager
def _record_of(folder: Path, course: Path) -> Iterator[dict[str, str]]:
    """The fingerprints of what `folder` was given, stored again afterwards if they changed."""
    try:
        if Path(os.path.realpath(folder)).is_relative_to(course.resolve()):
            raise InputError(f"{course} holds the course's originals. Name a folder outside it.")
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder} is a file. Name a folder for the lessons.")
        before = _read_record(folder / RECORD)
        record = dict(before)
        yield record
        if record != before:
            stored = {"version": RECORD_VERSION, "files": record}
            _write(folder / RECORD, json.dumps(stored, indent=1).encode())
    except OSError as error:
        raise InputError(f"Cannot put the lessons in {folder}: {error.strerror}.") from error


def _read_record(path: Path) -> dict[str, str]:
    """A lost or damaged record is empty, so that every file that differs counts as edited."""
    try:
        stored = json.loads(path.read_bytes())
        if stored["version"] <= RECORD_VERSION:
            return dict(stored["files"])
    except FileNotFoundError, ValueError, LookupError, TypeError:
        return {}
    raise InputError(f"{path.parent} was filled by a newer stargraphs. Upgrade this one.")


def _write(path: Path, content: bytes) -> None:
    """Write all or nothing: half a lesson would pass for an edited one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.urandom(8).hex()}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
