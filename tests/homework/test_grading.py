"""One class, graded once by the real command. Each student has done something else."""

import os

import pytest
from openpyxl import load_workbook

from course.homework.__main__ import main
from course.homework.grading import grade
from course.homework.submissions import Submission, find_submissions
from stargraphs.data.roster import Student
from tests.homework.conftest import classroom_in, handed_in

IDS = ["mistaken", "edited", "endless", "twice", "borrower", "empty", "blank", "absent"]
ALL = 19


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("grading")
    room = classroom_in(folder / "class")
    room.hand_out(1, [Student(id_, "=1+1" if id_ == "mistaken" else "<b>x</b>") for id_ in IDS])
    keys = {key.student.id: key for key in room.keys(1)}
    slip, _ = dict(keys["mistaken"].parts())["1b"].mistakes[0]
    files = {
        "upload (7).ipynb": handed_in(
            room,
            keys["mistaken"],
            answer_1b=f"answer_1b = {slip}",
            answer_2a="answer_2a = '=1+1'",
            answer_2b="answer_2b = 0.5 +",
            answer_3a="answer_3a = float(input())",
            answer_1a="answer_1a = 10**5000",
            answer_4a="answer_4a = '\\x00\\ud800<script>'",
            answer_4b="import os; answer_4b = os.environ.get('TEACHERS_PASSWORD', 'unseen')",
        ),
        "edited_11_12_homework.ipynb": handed_in(
            room,
            keys["edited"],
            opening=None,
            title=None,
            given_1="reading = np.zeros(3)",
            answer_1a="answer_1a = reading[0] * reading[2]",
            given_2=None,
            answer_2a=None,
            answer_2b=None,
            answer_4c=f"answer_4c = {dict(keys['edited'].parts())['4c'].model}; memory = None",
            answer_7a="answer_7a = np.sqrt(memory[0] ** 2 + added * memory[0] / memory[1])",
            listing="exit()",
            own="print('x' * 10**7); answer_2a = with_item_2 / interview_loading; list = None",
        ),
        "homework-1-endless.ipynb": handed_in(
            room,
            keys["endless"],
            answer_1a="while True:\n    print(1)\nanswer_1a = 0",
            answer_2a="import os; answer_2a = os._exit(1)",
            answer_3a="import signal, time\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\n"
            "time.sleep(60)\nanswer_3a = 0",
            answer_8a="def answer_8a(matrix, i):\n    while True: pass",
        ),
        "homework-1-twice (1).ipynb": handed_in(room, keys["twice"], solved=False),
        "homework-1-twice (2).ipynb": handed_in(room, keys["twice"]),
        "homework-1-twice.ipynb": handed_in(room, keys["twice"]),
        "borrower_13_14_homework-1-twice.ipynb": handed_in(room, keys["twice"]),
        "homework-1-empty.ipynb": "",
        "homework-1-blank.ipynb": handed_in(room, keys["blank"], solved=False),
        "=2+2.txt": "stray",
    }
    (folder / "in").mkdir()
    for name, text in files.items():
        (folder / "in" / name).write_text(text)
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(os.environ, "TEACHERS_PASSWORD", "seen")
        words = [str(folder / "in"), str(room.folder), "--timeout=2", "--jobs=2"]
        assert main(["grade", "1", *words]) == 0
    return room.folder / "results/set-1"


def rows(results, sheet):
    head, *body = load_workbook(results / "marks.xlsx")[sheet].values
    return [dict(zip(head, row, strict=True)) for row in body]


@pytest.fixture(scope="module")
def marks(results):
    return {row["ID"]: row for row in rows(results, "Marks")}


def lost(row):
    return [name for name, value in row.items() if name[0].isdigit() and not value]


def test_each_mistake_costs_its_part_and_gets_its_reply(marks):
    row = marks["mistaken"]
    assert lost(row) == ["1a", "1b", "2a", "2b", "3a", "4a", "4b"]
    assert row["Total"] == ALL - 7
    assert "1b: You subtracted the loading." in row["Feedback"]
    assert "2b: The cell with this answer failed with SyntaxError" in row["Feedback"]


def test_deleted_and_altered_givens_are_put_back(marks):
    assert lost(marks["edited"]) == ["2b"]
    assert "givens of problem 1 were edited" in marks["edited"]["Look at"]


def test_endless_and_fatal_cells_cost_only_their_own_parts(marks):
    assert lost(marks["endless"]) == ["1a", "2a", "3a", "8a"]
    assert marks["endless"]["Feedback"].count("ran for more than 2 s") == 3
    assert "2a: The cell with this answer made Python stop" in marks["endless"]["Feedback"]


def test_duplicates_and_a_borrowed_file_do_not_hurt_the_owner(marks):
    assert (marks["twice"]["Total"], marks["twice"]["Feedback"]) == (ALL, "All right.")
    assert "Also handed in" in marks["twice"]["Look at"]
    assert "counted for borrower" in marks["twice"]["Look at"]
    assert marks["borrower"]["Total"] < ALL / 3
    assert "notebook of twice" in marks["borrower"]["Look at"]


@pytest.mark.fault
def test_everyone_has_a_row_and_a_page(marks, results):
    assert [(marks[id_]["Total"], marks[id_]["Status"]) for id_ in IDS[-3:]] == [
        (0, "unreadable"),
        (0, "no answers"),
        (0, "not handed in"),
    ]
    pages = {path.name.split("-")[2]: path.read_text() for path in results.glob("feedback/*")}
    assert pages.keys() == marks.keys() == set(IDS)
    assert "Solution" in pages["mistaken"] and "Solution" not in pages["absent"]
    assert "twice" not in pages["borrower"]
    assert not any("<script>" in page or "<b>x" in page for page in pages.values())


@pytest.mark.fault
def test_text_stays_text_in_the_spreadsheet(marks, results):
    book = load_workbook(results / "marks.xlsx")
    assert {cell.data_type for sheet in book for row in sheet for cell in row} <= {"s", "n"}
    answers = {row["Part"]: row for row in rows(results, "Answers") if row["ID"] == "mistaken"}
    assert marks["mistaken"]["Name"] == answers["2a"]["Answer"] == "=1+1"
    assert answers["4b"]["Answer"] == "unseen"
    assert rows(results, "Unmatched files")[0]["File"] == "=2+2.txt"


@pytest.mark.fault
def test_names_from_a_class_list_stay_text_and_grading_overwrites_nothing(tmp_path):
    names = ["=1+1", "+1", "-1", "@SUM(A1)", "<b>x</b>", "$a_1$", "#N/A", "007"]
    roster, room, sent = tmp_path / "list.csv", tmp_path / "class", tmp_path / "class/handouts"
    roster.write_text("\n".join(["Login;Name", *(f"s{at};{n}" for at, n in enumerate(names))]))
    assert main(["make", "1", str(roster), str(room)]) == 0
    assert main(["grade", "1", str(sent), str(room)]) == 0
    cells = load_workbook(room / "results/set-1/marks.xlsx")["Marks"]["B"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(name, "s") for name in names]
    assert all(cell.quotePrefix for cell in cells[:4])

    (sent / "set-1/homework-1-s0.ipynb").write_text("a student's work")
    (room / "results/set-1/marks.xlsx").write_text("the teacher's corrections")
    before = {path: path.read_bytes() for path in room.rglob("*") if path.is_file()}
    assert main(["make", "1", str(roster), str(room)]) == 0
    assert main(["grade", "1", str(sent), str(room)]) == 0
    assert before == {path: path.read_bytes() for path in before}


@pytest.mark.parametrize("number", [2, 3])
def test_the_solution_earns_full_marks(room, pair, tmp_path, number):
    room.hand_out(number, pair[:1])
    (key,) = room.keys(number)
    (tmp_path / "in").mkdir()
    (tmp_path / "in/any.ipynb").write_text(handed_in(room, key))
    (result,) = grade([key], find_submissions(tmp_path / "in", [key]))
    assert (result.total, result.notes) == (len(result.marks), ())


def test_a_failure_of_the_grader_is_told_apart_from_a_zero(room, pair, monkeypatch):
    room.hand_out(1, pair)
    keys = room.keys(1)
    monkeypatch.setattr("course.homework.running.run", lambda *_: 1 / 0)
    first, second = grade(keys, [Submission("a", keys[0], ["x = 1"])])
    assert (first.status, second.status) == ("GRADER FAILED", "not handed in")
    assert "ZeroDivisionError" in first.flags[0]
