import json
import shlex
import shutil
from pathlib import Path

import nbformat
import pytest

from stargraphs import handout
from stargraphs.cli import main

FIRST, SECOND = "00-first.ipynb", "01-second.ipynb"


def write_lesson(path, text):
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(text)]), path)


def text_of(path):
    return nbformat.read(path, as_version=4).cells[0].source


@pytest.fixture
def course(tmp_path, monkeypatch):
    course = tmp_path / "course"
    course.mkdir()
    write_lesson(course / FIRST, "first")
    write_lesson(course / SECOND, "second")
    monkeypatch.setattr(handout, "course_folder", lambda: course)
    return course


@pytest.fixture
def work(tmp_path):
    return tmp_path / "Zoë's term" / "lessons"


@pytest.fixture
def copy(course, work, capsys):
    def copy(*options, folder=work, status=0):
        assert main(["copy", str(folder), *options]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return copy


def test_lessons_and_their_files_are_copied_but_nothing_hidden(course, work, copy):
    for name in ("data/marks.csv", ".ipynb_checkpoints/old.ipynb"):
        (course / name).parent.mkdir()
        (course / name).write_text("1")
    copy()
    names = {path.name for path in work.rglob("*")}
    assert names == {FIRST, SECOND, "data", "marks.csv", handout.RECORD}
    assert copy() == f"Your lessons are in {work}\n"


@pytest.mark.fault
def test_a_correction_reaches_untouched_lessons_and_spares_edited_ones(course, work, copy):
    copy()
    write_lesson(work / SECOND, "mine")
    assert "newer" not in copy()
    write_lesson(course / FIRST, "first, corrected")
    write_lesson(course / SECOND, "second, corrected")
    assert f"Corrected  {FIRST}" in copy()
    offered = shlex.split(copy().partition("beside yours:")[2].splitlines()[0])
    assert (text_of(work / FIRST), text_of(work / SECOND)) == ("first, corrected", "mine")

    assert main(offered[offered.index("copy") :]) == 0
    assert text_of(work / "01-second-fresh.ipynb") == "second, corrected"
    assert "newer" not in copy()
    assert text_of(work / SECOND) == "mine"


@pytest.mark.parametrize("name", ["1", "01", "01-SEC", SECOND, f"lessons/{SECOND}"])
def test_a_fresh_copy_never_replaces_an_earlier_one(work, copy, name):
    copy()
    write_lesson(work / "01-second-fresh.ipynb", "mine")
    assert "01-second-fresh-2.ipynb" in copy("--fresh", name)
    assert text_of(work / "01-second-fresh.ipynb") == "mine"
    assert text_of(work / "01-second-fresh-2.ipynb") == "second"


@pytest.mark.parametrize(
    "touch",
    [
        lambda book: book.cells[0].outputs.append(nbformat.v4.new_output("stream", text="42")),
        lambda book: book.cells[0].metadata.update(tags=["revise"]),
        lambda book: book.metadata.update(notes="mine"),
    ],
)
def test_outputs_and_metadata_are_work_too(course, work, copy, touch):
    copy()
    book = nbformat.read(work / FIRST, as_version=4)
    touch(book)
    nbformat.write(book, work / FIRST)
    write_lesson(course / FIRST, "corrected")
    copy()
    assert nbformat.read(work / FIRST, as_version=4) == book


@pytest.mark.parametrize("damage", [b"", b"[]", b"\xff{", b'{"version": 1, "files": 3}'])
def test_damaged_notebooks_and_records_lose_nothing(course, work, copy, damage):
    copy()
    write_lesson(work / SECOND, "mine")
    (work / FIRST).write_bytes(damage)
    (work / handout.RECORD).write_bytes(damage)
    copy()
    assert ((work / FIRST).read_bytes(), text_of(work / SECOND)) == (damage, "mine")


def test_a_deleted_lesson_comes_back(work, copy):
    copy()
    (work / FIRST).unlink()
    assert f"Copied     {FIRST}" in copy()


def test_a_folder_from_the_first_release_still_gets_corrections(work, copy):
    shutil.copytree(Path(__file__).with_name("samples") / "version-1", work)
    assert f"Corrected  {FIRST}" in copy()


def test_bad_input_gets_one_line(course, work, copy):
    assert "The lessons are 00-first, 01-second" in copy("--fresh", "7", status=1)
    assert not work.exists()
    assert "originals" in copy(folder=course / "mine", status=1)
    copy()
    assert "is a file" in copy(folder=work / FIRST, status=1)
    assert copy(folder=work / FIRST / "below", status=1).count("\n") == 1
    (work / handout.RECORD).write_text(json.dumps({"version": 99}))
    assert "newer stargraphs" in copy(status=1)
