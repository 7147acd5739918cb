import json
import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import nbformat
import pytest
from markdown_it import MarkdownIt

from course.homework.__main__ import main
from course.homework.key import Key
from course.homework.marking import mark
from course.homework.notebook import notebook_text
from stargraphs.data.roster import Student
from stargraphs.errors import InputError

ROOT = Path(__file__).parents[2]
ONE = Student("one", "Student One")


@pytest.mark.parametrize("number", [1, 2, 3])
def test_a_handout_is_the_same_whatever_the_answers_are(number):
    key = Key.draw(number, ONE, b"secret")
    blank = {"answers": [], "solution": "", "mistakes": [], "reasons": {}, "calls": [], "model": ""}
    problems = [replace(p, parts=[replace(q, **blank) for q in p.parts]) for p in key.problems]
    text = notebook_text(key)
    assert text == notebook_text(replace(key, problems=problems))
    nbformat.validate(nbformat.reads(text, 4))
    assert len(key.problems) in (8, 9)
    assert Key.from_json(key.to_json()) == key


def test_numbers_depend_on_the_student_and_on_the_secret():
    key = Key.draw(1, ONE, b"secret")
    assert key.problems == Key.draw(1, Student("one", "Renamed"), b"secret").problems
    for other in Key.draw(1, ONE, b"another"), Key.draw(1, Student("two", "Two"), b"secret"):
        assert other.code != key.code
        assert all(a.given != b.given for a, b in zip(key.problems, other.problems, strict=True))


def test_graphs_do_not_depend_on_the_order_of_a_set():
    script = (
        "from course.homework.key import *\n"
        "print(Key.draw(3, Student('one', 'Student One'), b's').to_json().encode().hex())"
    )
    environment = {**os.environ, "PYTHONHASHSEED": "1"}
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=environment)
    assert Key.from_json(bytes.fromhex(printed.decode()).decode()) == Key.draw(3, ONE, b"s")


def test_a_stored_key_of_format_1_still_marks():
    key = Key.from_json(Path(__file__).with_name("key-format-1.json").read_text(encoding="utf-8"))
    parts = dict(key.parts())
    assert {part.form for part in parts.values()} == {
        *("number", "matrix", "choice", "letters", "set", "pairs", "function")
    }
    assert all(mark(name, part, part.answers[0]).is_right for name, part in parts.items())
    assert key.code in notebook_text(key)


@pytest.mark.fault
def test_a_name_stays_text():
    name = "<b>$x$</b> *y* [a](b) {z}"
    title = json.loads(notebook_text(Key.draw(1, Student("x", name), b"s")))["cells"][0]["source"]
    line = re.search("For <strong>(.*)</strong>, on", MarkdownIt().render(title))[1]
    assert re.sub("</?span>", "", line) == "&lt;b&gt;$x$&lt;/b&gt; *y* [a](b) {z}"


@pytest.mark.fault
def test_nothing_is_overwritten(room, pair):
    (first,) = room.hand_out(1, pair[:1])
    original = first.path.read_text()
    first.path.write_text("a student's work")
    assert [handout.is_new for handout in room.hand_out(1, pair)] == [False, True]
    assert first.path.read_text() == "a student's work"
    first.path.unlink()
    (room.folder / "private/secret").unlink()
    assert room.hand_out(1, pair)[0].path.read_text() == original
    assert room.new_results(1) != room.new_results(1)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits")
def test_the_command_keeps_the_answers_private(tmp_path, capsys):
    (tmp_path / "roster.csv").write_text("Spring;\nUsername;Name\nS1;Student One\n", "utf-8-sig")
    for folder in "ab":
        assert main(["make", "2", str(tmp_path / "roster.csv"), str(tmp_path / folder)]) == 0
    assert "Made 1 notebook in" in capsys.readouterr().out
    private = tmp_path / "a/private"
    assert private.stat().st_mode & 0o077 == (private / "secret").stat().st_mode & 0o077 == 0
    assert (private / ".gitignore").read_text() == "*\n"
    assert (private / "secret").read_text() != (tmp_path / "b/private/secret").read_text()
    assert [path.name for path in (tmp_path / "a/handouts/set-2").iterdir()] == [
        "homework-2-s1.ipynb"
    ]


def test_bad_input_gets_a_message(room, pair, tmp_path, capsys):
    with pytest.raises(InputError, match="cannot be a student's id"):
        room.hand_out(1, [Student("../x", "")])
    room.hand_out(1, pair)
    (tmp_path / "empty").mkdir()
    (tmp_path / "all.zip").touch()
    for number, source, message in [
        ("2", "empty", "Set 2 was not made"),
        ("1", "empty", "no files"),
        ("1", "all.zip", "Unpack it"),
        ("1", "class", "holds the solutions"),
    ]:
        assert main(["grade", number, str(tmp_path / source), str(room.folder)]) == 1
        assert message in capsys.readouterr().err


def test_the_help_says_what_grading_does(capsys):
    with pytest.raises(SystemExit):
        main(["grade", "--help"])
    assert "RUNS THE STUDENTS' CODE ON THIS COMPUTER" in capsys.readouterr().out
