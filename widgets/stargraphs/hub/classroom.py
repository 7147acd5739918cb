"""The hub's folder: who is in the class, their passwords, and their homes.

::

    private/    root only         class.json, logs
    teacher/    the teacher only  credentials.csv, collected work, progress.csv
    homes/      one folder for each student, which only they can enter
"""

import contextlib
import csv
import fcntl
import hashlib
import io
import json
import os
import re
import secrets
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from pathlib import Path

from stargraphs.data.roster import LONGEST_ID, as_id
from stargraphs.errors import InputError
from stargraphs.hub.accounts import Account, free_name

FORMAT = 1
MOST_STUDENTS = 2000
LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # None that can be mistaken for another.


@dataclass(frozen=True)
class Student:
    login: str
    name: str
    account: str
    digest: str


def as_login(text: str) -> str:
    """The login that a username, an email address or a name gives, as on a roster.

    >>> as_login(" Ada.King@example.org"), as_login("Zoë Li")
    ('ada.king', 'zoe-li')
    """
    return as_id(text.partition("@")[0])


def new_password() -> str:
    """16 random letters, or 79 bits: too many to guess, even for someone who has the digest."""
    return "-".join("".join(secrets.choice(LETTERS) for _ in range(4)) for _ in range(4))


def digest(password: str) -> str:
    """A password counts the same in capitals, and with spaces or nothing for its hyphens."""
    return hashlib.sha256(re.sub(r"[\s-]", "", password).lower().encode()).hexdigest()


class Classroom:
    def __init__(self, folder: Path | str) -> None:
        self.folder = Path(folder).resolve()
        self.private, self.teacher = self.folder / "private", self.folder / "teacher"
        self.homes = self.folder / "homes"
        self.register = self.private / "class.json"
        self.credentials = self.teacher / "credentials.csv"

    def create(self) -> None:
        """Make the folder, which must be new, empty or a hub's already."""
        if self.private.is_dir() and self.homes.is_dir():
            return
        if self.folder.exists() and (self.folder.is_file() or any(self.folder.iterdir())):
            raise InputError(f"{self.folder} holds other things. Give --folder a new folder.")
        missing = [path for path in self.folder.parents if not path.exists()]
        for path in (*reversed(missing), self.folder, self.homes):
            path.mkdir(exist_ok=True)
            os.chown(path, 0, 0)
            path.chmod(0o711)
        for path in (self.private, self.private / "logs", self.teacher):
            path.mkdir(mode=0o700)
        give_to_teacher(self.teacher)

    def students(self) -> dict[str, Student]:
        """The class, by login. It is read afresh, so that a running hub sees each change."""
        try:
            stored = json.loads(self.register.read_bytes())
            if stored["format"] > FORMAT:
                raise InputError(f"{self.folder} was made by a newer stargraphs. Upgrade this one.")
            return {fields["login"]: Student(**fields) for fields in stored["students"]}
        except FileNotFoundError:
            return {}
        except json.JSONDecodeError, LookupError, TypeError:
            raise InputError(f"{self.register} is damaged. Restore it from a backup.") from None

    def student(self, login: str) -> Student:
        if student := self.students().get(as_login(login)):
            return student
        raise InputError(f'Nobody in the class has the login {login!r}. See "stargraphs hub list".')

    def account(self, student: Student) -> Account:
        return Account(student.account, self.homes / student.account)

    def admits(self, login: str, password: str) -> bool:
        student = self.students().get(login)
        return student is not None and secrets.compare_digest(student.digest, digest(password))

    def enrol(self, names: Mapping[str, str], prefix: str) -> dict[str, str]:
        """Add those who are new, given names by login, and return their passwords by login."""
        for login in names:
            if not 0 < len(login) <= LONGEST_ID or login != as_login(login):
                raise InputError(f"A login needs 1 to {LONGEST_ID} Latin letters or digits.")
        passwords: dict[str, str] = {}
        with self._changing(passwords) as students:
            if len({*students, *names}) > MOST_STUDENTS:
                raise InputError(f"One server takes {MOST_STUDENTS} students at most.")
            # First, so that no new account gets the number that owns an earlier student's files.
            for account in map(self.account, students.values()):
                account.create()
            taken = {home.name for home in self.homes.iterdir()}
            for login, name in names.items():
                if login not in students:
                    password = new_password()
                    new = Student(login, name, free_name(prefix, login, taken), digest(password))
                    taken.add(new.account)
                    try:
                        self.account(new).create()
                    finally:  # Even after Ctrl+C, an account that was made is on record.
                        if self.account(new).entry():
                            students[login], passwords[login] = new, password
        return passwords

    def reset(self, login: str) -> str:
        """Give a student a new password, and return it."""
        student, password = self.student(login), new_password()
        with self._changing({student.login: password}) as students:
            students[student.login] = replace(student, digest=digest(password))
        return password

    def dismiss(self, leaving: Iterable[Student]) -> dict[str, Path]:
        """Remove students and their accounts, and return where their homes are now, by login."""
        kept = {}
        with self._changing({}) as students:
            for student in leaving:
                account = self.account(student)
                kept[student.login] = place = dated(self.private / "removed" / account.name)
                account.remove()
                # The account's number may be given out again, so its files go out of reach.
                if account.home.exists():
                    place.parent.mkdir(parents=True, exist_ok=True)
                    account.home.rename(place)
                students.pop(student.login, None)
        return kept

    @contextlib.contextmanager
    def _changing(self, passwords: dict[str, str]) -> Iterator[dict[str, Student]]:
        """Change the class, one command at a time. What was done before a failure is stored."""
        with (self.private / "class.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            students = self.students()
            before = dict(students)
            try:
                yield students
            finally:
                if students != before:
                    stored = {"format": FORMAT, "students": [*map(asdict, students.values())]}
                    write_privately(self.register, json.dumps(stored, indent=1).encode())
                    self._list_passwords(students.values(), passwords)

    def _list_passwords(self, students: Iterable[Student], new: dict[str, str]) -> None:
        """Earlier passwords are known only from the file, which the teacher is free to delete."""
        text = self.credentials.read_text("utf-8", "replace") if self.credentials.exists() else ""
        found = [*re.findall(r"(?=(\w{4}(?:-\w{4}){3}))", text), *new.values()]
        known = {digest(password): password for password in found}
        rows = [(each.login, known.get(each.digest, ""), each.name) for each in students]
        write_table(self.credentials, [("login", "password", "name"), *rows])


def dated(parent: Path) -> Path:
    """A new name in `parent` that tells the time."""
    name = datetime.now().strftime("%Y-%m-%d-%H%M%S")
    earlier = len(list(parent.glob(f"{name}*")))
    return parent / (f"{name}-{earlier + 1}" if earlier else name)


def write_privately(path: Path, content: bytes) -> None:
    """Write all or nothing, in a file that only its owner can ever read."""
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    Path(file.name).replace(path)


def write_table(path: Path, rows: Iterable[Sequence[str]]) -> None:
    """Write a CSV file for the teacher, in which no spreadsheet finds a formula."""
    text = io.StringIO()
    cells = ([re.sub(r"^(?=\s*[=+@-])", "'", cell) for cell in row] for row in rows)
    csv.writer(text).writerows(cells)
    write_privately(path, text.getvalue().encode())
    give_to_teacher(path)


def give_to_teacher(path: Path) -> None:
    """Under sudo the teacher is the one who called it, and otherwise root."""
    if "SUDO_UID" in os.environ:
        owner = int(os.environ["SUDO_UID"]), int(os.environ.get("SUDO_GID", -1))
        for each in (*path.rglob("*"), path):
            os.chown(each, *owner, follow_symlinks=False)
