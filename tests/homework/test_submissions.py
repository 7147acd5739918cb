import pytest

from course.homework.submissions import find_submissions
from tests.homework.conftest import handed_in

FILE = "homework-1-ab1.ipynb"


@pytest.fixture
def read(room, pair, tmp_path):
    """Put one file in a folder, by default the first student's solution, and read it."""
    room.hand_out(1, pair)

    def read(name, text=None, **cells):
        keys, path = room.keys(1), tmp_path / "in" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(handed_in(room, keys[0], **cells) if text is None else text)
        (submission,) = find_submissions(tmp_path / "in", keys)
        return submission

    return read


@pytest.mark.parametrize(
    "name",
    [
        FILE,
        "Untitled (3).IPYNB",
        "homework-1-ab1.ipynb.txt",
        "homework-1-ab1-x.ipynb",
        "kuhnzoe_LATE_48213_991827_homework-1-ab1-2.ipynb",
        f"Zoë Kühn_48213_assignsubmission_file_/{FILE}",
        f"Homework 1_ab1_attempt_2027-01-08-10-00-00_{FILE}",
        f"4821-77 - Zoe Kuhn - Jan 8, 2027 1000 AM - {FILE}",
        "ab1/Student Two.ipynb",
    ],
)
def test_a_renamed_file_finds_its_student(read, name):
    submission = read(name)
    assert (submission.key.student.id, submission.fault, submission.notes) == ("ab1", "", [])


@pytest.mark.parametrize(
    "name",
    [
        f"twostudent_48214_991828_{FILE}",
        "Student Two_48214_assignsubmission_file_/Zoë Kühn.ipynb",
        f"Homework 1_ab1-x_attempt_2027-01-08-10-00-00_{FILE}",
        f"Homework-1-downloads/Student Two_48214_assignsubmission_file_/{FILE}",
        f"ab1-x/{FILE}",
    ],
)
def test_a_borrowed_notebook_counts_for_the_one_who_sent_it(read, name):
    submission = read(name)
    assert submission.key.student.id == "ab1-x"
    assert submission.flags == ["It is the notebook of ab1."]
    assert len(submission.notes) == 1 and "ab1" not in submission.notes[0]


@pytest.mark.parametrize(
    ("name", "text", "student", "fault"),
    [
        (FILE, "", "ab1", "empty"),
        ("homework-1-ab1-x (1).ipynb", '{"cells": [', "ab1-x", "damaged"),
        ("7001234.pdf", "%PDF-1.7", "ab1", "not a Jupyter notebook"),
        (FILE, '{"cells": [7]}', "ab1", "damaged"),
        (FILE, "[" * 100_000, "ab1", "damaged"),
        ("kuhnzoe_1_2_x.ipynb", "hw2-0123456789abcdef", "ab1", "homework 2, not homework 1"),
        ("notes.txt", "nothing", None, "whose it is"),
    ],
    ids=range(7),
)
def test_an_unusable_file_says_why(read, name, text, student, fault):
    submission = read(name, text)
    assert (submission.key and submission.key.student.id, submission.code) == (student, [])
    assert fault in submission.fault


def test_only_the_students_own_cells_are_kept(read):
    submission = read(FILE, solved=False, answer_1a="answer_1a = 2", given_2=None, extra="x = 1")
    own = [cell for cell in submission.code if not cell.startswith(("import", "# Given"))]
    assert own == ["answer_1a = 2", "x = 1"]


def test_an_answer_without_its_variable_is_pointed_out(read):
    submission = read(FILE, answer_1a="0.25", answer_1b="x = 1", extra="answer_1b = x")
    (note,) = submission.notes
    assert "1a does not set answer_1a" in note


def test_checkpoints_are_skipped_and_links_are_not_followed(read, room, tmp_path):
    read(FILE)
    folder = tmp_path / "in"
    (folder / ".ipynb_checkpoints").mkdir()
    (folder / FILE).rename(folder / ".ipynb_checkpoints" / FILE)
    (folder / FILE).symlink_to(folder / ".ipynb_checkpoints" / FILE)
    (submission,) = find_submissions(folder, room.keys(1))
    assert "link" in submission.fault
