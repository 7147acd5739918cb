"""The parts of the hub that need neither root nor any new account."""

import csv
import io
import os
import pwd
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from stargraphs.cli.hub import read_options
from stargraphs.cli.hub_actions import address
from stargraphs.errors import InputError
from stargraphs.exercises.key import load_key
from stargraphs.exercises.workbook import Workbook
from stargraphs.hub import accounts, exchange, problem_sets, progress, running
from stargraphs.hub.classroom import Classroom

SAMPLE = Path(__file__).with_name("class-format-1.json")
LESSON = "01-one-source-many-items"


@pytest.fixture
def classroom(tmp_path, monkeypatch):
    """The class of a stored sample, in which no account is ever made."""
    monkeypatch.setattr(accounts.Account, "create", lambda self: self.home.mkdir(exist_ok=True))
    monkeypatch.setattr(accounts.Account, "entry", lambda self: self.home.exists())
    monkeypatch.delenv("SUDO_UID", raising=False)
    classroom = Classroom(tmp_path / "hub")
    for folder in (classroom.private, classroom.teacher, classroom.homes):
        folder.mkdir(parents=True)
    shutil.copy(SAMPLE, classroom.register)
    return classroom


def credentials(classroom):
    return list(csv.DictReader(io.StringIO(classroom.credentials.read_text(encoding="utf-8"))))


def test_a_class_of_the_first_format_still_signs_in(classroom):
    assert classroom.admits("ada", "abcd-efgh-jkmn-pqrs")
    assert not classroom.admits("ada", "abcd-efgh-jkmn-pqrt")


@pytest.mark.parametrize(("text", "cause"), [('{"format": 2}', "newer"), ("{", "damaged")])
def test_a_register_that_cannot_be_read_is_not_replaced(classroom, text, cause):
    classroom.register.write_text(text)
    with pytest.raises(InputError, match=cause):
        classroom.enrol({"ben": "Ben"}, "sgtest-")
    assert classroom.register.read_text() == text


def test_the_credentials_list_each_current_password_and_no_formula(classroom):
    first = classroom.enrol({"b.c": "=1+1", "b-c": "Other"}, "sgtest-")
    assert classroom.enrol({"b.c": "Again"}, "sgtest-") == {}
    new = classroom.reset("B-C")
    rows = [tuple(row.values()) for row in credentials(classroom)]
    assert rows[1:] == [("b.c", first["b.c"], "'=1+1"), ("b-c", new, "Other")]
    assert len({student.account for student in classroom.students().values()}) == 3
    classroom.credentials.unlink()
    classroom.reset("ada")
    assert classroom.admits("b-c", new) and not classroom.admits("b-c", first["b-c"])


@pytest.mark.parametrize("login", ["", "../x", "-o", "a b", "x" * 65])
def test_a_bad_login_enrols_nobody(classroom, login):
    with pytest.raises(InputError, match="login"):
        classroom.enrol({"ben": "Ben", login: "?"}, "sgtest-")
    assert list(classroom.students()) == ["ada"]


def test_an_account_of_the_system_is_never_taken_for_ours(tmp_path):
    assert accounts.free_name("ro", "ot", []) == "root-2"
    long = accounts.free_name("sgtest-", "x" * 64, [])
    assert len(accounts.free_name("sgtest-", "x" * 64, [long])) == len(long) == 32
    for entry in pwd.getpwall():
        assert accounts.Account(entry.pw_name, tmp_path / entry.pw_name).entry() is None


def test_a_folder_with_other_things_is_left_alone(tmp_path):
    (tmp_path / "thesis.tex").touch()
    with pytest.raises(InputError, match="other things"):
        Classroom(tmp_path).create()


@pytest.mark.parametrize(
    ("words", "url"),
    [
        ("", "http://127.0.0.1:8000/"),
        ("--behind-proxy --base-url a/b", "http://127.0.0.1:8000/a/b/"),
        ("--behind-proxy --ip 0.0.0.0", "http://0.0.0.0:8000/"),
        ("--ip ::1", "http://[::1]:8000/"),
        ("--tls-cert c --tls-key k --port 443", "https://0.0.0.0:443/"),
    ],
)
def test_where_it_would_listen(words, url):
    assert address(read_options(words.split()))[1] == url


@pytest.mark.parametrize(
    ("words", "cause"),
    [("--ip 0.0.0.0", "unencrypted"), ("--ip ::", "unencrypted"), ("--tls-cert c", "both")],
)
def test_it_will_not_send_passwords_in_clear(words, cause):
    with pytest.raises(InputError, match=cause):
        address(read_options(words.split()))


def test_collecting_keeps_to_the_students_own_files_and_to_its_limits(tmp_path, monkeypatch):
    work = tmp_path / "home/stargraphs/set"
    (work / "inner").mkdir(parents=True)
    (work / "inner/small").write_text("mine")
    (work / "large").write_text("x" * 11)
    (work / "link").symlink_to(work / "inner/small")
    monkeypatch.setattr(exchange, "MOST_BYTES", 10)

    def fetch(uid, target):
        account = SimpleNamespace(home=tmp_path / "home", owner=lambda: SimpleNamespace(pw_uid=uid))
        notes = exchange.fetch(account, "set", tmp_path / target)
        return sorted(note.split()[0] for note in notes)

    assert fetch(os.getuid(), "own") == ["large", "link"]
    assert [path.name for path in (tmp_path / "own").rglob("*")] == ["inner", "small"]
    assert fetch(os.getuid() + 1, "other") == ["inner/small", "large", "link"]
    assert not (tmp_path / "other").exists()


def test_a_set_made_elsewhere_gives_nobody_the_notebook_of_another(classroom, tmp_path):
    made = tmp_path / "made/handouts/set-2"
    made.mkdir(parents=True)
    for login in ("ada", "ada-2"):
        (made / f"homework-2-{login}.ipynb").write_text(f"for {login}.")
    name, archives = problem_sets.prepare(classroom, str(made), None)
    assert b"for ada." in archives["ada"] and b"ada-2" not in archives["ada"]
    assert problem_sets.find_handed_out(classroom, "2") == name == "set-2"
    with pytest.raises(InputError, match="personal"):
        problem_sets.prepare(classroom, str(made.parent), None)
    with pytest.raises(InputError, match="So far: set-2"):
        problem_sets.find_handed_out(classroom, "1")


def test_the_overview_counts_each_student_once_and_survives_damage(tmp_path):
    key = load_key(LESSON)
    answers = {"a": ["0.51"], "b": ["0.3", "0.7"], "c": ["0.3"], "d": ["0.3", "0.51"], "e": []}
    folders = {login: tmp_path / login for login in (*answers, "f")}
    for login, folder in folders.items():
        folder.mkdir()
        for answer in answers.get(login, []):
            Workbook(key, folder).answer("own-variance", answer)
    Workbook(key, folders["e"]).log.path.write_text("no JSON\n")
    Workbook(key, folders["f"]).log.path.write_text("[" * 100 * sys.getrecursionlimit())
    tallies, notes = progress.tallies([key], folders)
    tally = next(tally for tally in tallies if tally.exercise.name == "own-variance")
    assert (tally.count("solved"), tally.stuck) == (2, ["b"])
    assert tally.commonest_mistake() == "“0.3” (3 gave it)"
    assert [note[0] for note in notes] == ["e", "f"]
    row = next(line for line in progress.overview(tallies) if tally.exercise.label in line)
    assert row.split()[-5:] == ["2", "0", "1", "1", "2"]


def test_libraries_that_the_installer_left_uncompiled_are_compiled(tmp_path, monkeypatch):
    (tmp_path / "ipykernel.py").write_text("")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "ipykernel", raising=False)
    monkeypatch.setattr("sysconfig.get_path", lambda _: str(tmp_path))
    assert not running.is_compiled()
    running.compile_libraries()
    assert running.is_compiled()
