"""The file of a student's answers: one line of JSON for each thing that they did.

Lines are only ever added, each in a single write to the end of the file. So two kernels cannot
undo each other's work, a crash can spoil only the line being written, and nothing that this
version cannot read is ever lost.
"""

import json
import os
import sys
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

FORMAT = 1
SUFFIX = ".answers.jsonl"
LARGEST = 20_000_000
"""Bytes; about 100,000 answers."""


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


@dataclass(frozen=True)
class Event:
    """An answer given, a hint or the solution opened, or the whole lesson started again."""

    action: Literal["answer", "hint", "solution", "restart"]
    exercise: str = ""
    revision: str = ""
    response: str = ""
    """The number as typed, the chosen options ("0 2"), or what a check or a drill reported."""
    right: bool = False
    mistake: int | None = None
    at: str = field(default_factory=_now)

    def __post_init__(self) -> None:
        texts = self.exercise, self.revision, self.response, self.at
        if not all(isinstance(text, str) for text in texts):
            raise TypeError(self)


class AnswerLog:
    """The events of one lesson. Those that cannot be saved last as long as the kernel."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._content = b""
        self._saved: tuple[Event, ...] = ()
        self._unsaved: tuple[Event, ...] = ()
        self._seen: tuple[int, int] | None = None
        self._damaged = 0
        self._refusal = ""
        self._failure = ""

    def events(self) -> tuple[Event, ...]:
        """Everything so far, oldest first, including what another kernel has added."""
        self._read()
        return self._saved + self._unsaved

    def add(self, event: Event) -> None:
        """Save an event, along with any that could not be saved earlier."""
        self._read()
        self._unsaved += (event,)
        if self._refusal:
            return
        lines = [json.dumps({"format": FORMAT, **asdict(each)}) + "\n" for each in self._unsaved]
        try:
            with self.path.open("a+b") as file:
                file.seek(max(file.tell() - 1, 0))
                torn = file.read(1) not in (b"", b"\n")
                file.write(("\n" * torn + "".join(lines)).encode())
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            self._failure = f"{self.path.name} cannot be written ({error.strerror})"
        else:
            self._unsaved, self._failure = (), ""

    @property
    def notice(self) -> str:
        """What the student should know about the file, or nothing."""
        self._read()
        if sys.platform == "emscripten" and not Path("/drive").exists():
            # JupyterLite mounts the browser's storage there, by way of a service worker.
            return (
                "Your answers will last only until the kernel stops, because this page cannot "
                "reach the browser's storage. Reload it, outside a private window and over https."
            )
        cause = self._refusal or self._failure
        if not cause and not os.access(self.path if self._seen else self.path.parent, os.W_OK):
            cause = f"{self.path.name if self._seen else 'this folder'} is read-only"
        if cause:
            return (
                f"Your answers will last only until the kernel stops, because {cause}. "
                "To keep them, work on a copy of the notebook in another folder of your own."
            )
        if self._damaged:
            return (
                f"Part of {self.path.name} cannot be read, so some earlier answers may be "
                "missing here. That part is left as it is, and new answers are saved after it."
            )
        return ""

    def _read(self) -> None:
        try:
            status = self.path.stat()
            if (status.st_mtime_ns, status.st_size) == self._seen:
                return
            if status.st_size > LARGEST:
                self._refusal = f"{self.path.name} is larger than {LARGEST // 10**6} MB"
                return
            content = self.path.read_bytes()
            self._seen = status.st_mtime_ns, status.st_size
        except FileNotFoundError:
            content, self._seen = b"", None
        except OSError as error:
            self._refusal, self._seen = f"{self.path.name} cannot be read ({error.strerror})", None
            return
        self._take(content)

    def _take(self, content: bytes) -> None:
        """Parse the lines that are new since the last reading, or all if the others changed."""
        known, self._content = self._content, content
        if self._refusal or not (known.endswith(b"\n") and content.startswith(known)):
            known, self._saved, self._damaged, self._refusal = b"", (), 0, ""
        added = []
        for line in filter(bytes.strip, content[len(known) :].splitlines()):
            try:
                fields = json.loads(line)
                if fields["format"] > FORMAT:
                    self._refusal = f"{self.path.name} was written by a newer version of stargraphs"
                else:
                    del fields["format"]
                    added.append(Event(**fields))
            except ValueError, TypeError, KeyError, RecursionError:
                self._damaged += 1
        self._saved += tuple(added)
