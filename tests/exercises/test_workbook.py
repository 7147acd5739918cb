import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from course.authoring.prose import prose
from stargraphs import InputError

SAVED = Path(__file__).with_name("format-1.jsonl")
ODD = [
    pytest.param(b"[" * 100_000, id="nested"),
    b'{"format": 1, "action": "answer", "exercise": "sign", "revision": [], "response": "1"}\n',
]


def changed(key, name, **fields):
    exercises = [replace(e, **fields) if e.name == name else e for e in key.exercises]
    return replace(key, exercises=tuple(exercises))


def test_answers_and_hints_survive_a_restart(book, reopen):
    book.answer("own-variance", "0,3")
    book.help("own-variance")
    standing = reopen().standing("own-variance")
    assert (standing.status, standing.hints, standing.answers[-1].response) == ("started", 1, "0,3")
    assert "subtracted" in standing.verdict.reply.plain


def test_the_solution_comes_after_the_hints_and_is_remembered(book):
    book.help("sign")
    assert not book.standing("sign").shows_solution
    book.help("sign")
    assert book.standing("sign").shows_solution
    book.answer("sign", [1])
    assert book.standing("sign").status == "solved with the solution"


def test_the_first_prediction_stays_even_with_two_kernels(book, reopen):
    other = reopen()
    assert not other.standing("two-tasks").shows_solution
    book.answer("two-tasks", "0.7")
    with pytest.raises(InputError, match="on record"):
        other.answer("two-tasks", "0.48")
    assert [event.response for event in other.standing("two-tasks").answers] == ["0.7"]


def test_a_prediction_has_no_back_door_to_its_reveal(book):
    book.help("two-tasks")
    assert not book.standing("two-tasks").shows_solution


def test_rerunning_a_cell_is_not_another_try_and_solved_stays_solved(book):
    for _ in range(5):
        book.check("product", lambda a, b: a * b)
    book.check("product", lambda a, b: a)
    standing = book.standing("product")
    assert (len(standing.answers), standing.status) == (2, "solved")


def test_a_drill_is_solved_at_its_goal(book):
    for right in [True, False, True, True, True]:
        book.record("classify-vs", right)
    assert book.standing("classify-vs").status == "started"
    book.record("classify-vs", True)
    assert book.standing("classify-vs").status == "solved"


def test_writers_at_the_same_time_lose_nothing(book, reopen):
    def drill(_):
        mine = reopen()
        for _ in range(10):
            mine.record("classify-vs", True)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(drill, range(4)))
    assert book.standing("classify-vs").right_answers == 40
    assert not book.log.notice


def test_a_correction_reopens_an_exercise_but_rewording_does_not(book, reopen):
    book.answer("own-variance", "0.51")
    reworded = reopen(changed(book.key, "own-variance", question=prose("Other words")))
    assert reworded.standing("own-variance").status == "solved"
    corrected = reopen(changed(book.key, "own-variance", answer=0.64))
    standing = corrected.standing("own-variance")
    assert (standing.status, standing.corrected) == ("not started", True)
    corrected.answer("own-variance", "0.64")
    assert not corrected.standing("own-variance").corrected
    assert book.standing("own-variance").status == "solved"


def test_starting_again_clears_the_lesson_and_keeps_the_record(book):
    book.answer("two-tasks", "0.7")
    before = book.log.path.read_bytes()
    book.start_again()
    assert book.standing("two-tasks").status == "not started"
    assert book.log.path.read_bytes().startswith(before)


@pytest.mark.parametrize("damage", [b'{"format": 1, "act', b"\xff\x00\n", b"[1]\n", b"{}\n", *ODD])
def test_damage_is_kept_and_costs_only_its_own_line(book, reopen, damage):
    book.answer("sign", [1])
    before = book.log.path.read_bytes() + damage
    book.log.path.write_bytes(before)
    reopen().answer("own-variance", "0.51")
    assert book.log.path.read_bytes().startswith(before)
    assert book.standing("sign").done
    assert book.standing("own-variance").done
    assert "cannot be read" in book.log.notice


def test_a_file_that_is_replaced_or_finished_is_read_afresh(book, reopen):
    book.answer("sign", [1])
    first = book.log.path.read_bytes()
    book.answer("own-variance", "0.51")
    both = book.log.path.read_bytes()
    second = both.removeprefix(first)
    for content, done in [
        (second, ["own-variance"]),
        (both + second, ["own-variance", "sign"]),
        (both[:-20], ["sign"]),
        (both, ["own-variance", "sign"]),
        (b"", []),
    ]:
        book.log.path.write_bytes(content)
        assert [each.exercise.name for each in book.standings() if each.done] == done
        assert (book.log.events(), book.log.notice) == (reopen().log.events(), reopen().log.notice)


def test_a_prediction_is_not_spent_on_a_forgotten_per_cent_sign(book):
    with pytest.raises(InputError, match="% sign"):
        book.answer("two-tasks", "48")
    assert book.answer("two-tasks", "48%").right


def test_a_newer_file_is_left_alone(book):
    book.log.path.write_text('{"format": 2}\n')
    book.answer("sign", [1])
    assert book.log.path.read_text() == '{"format": 2}\n'
    assert book.standing("sign").done
    assert "newer version" in book.log.notice


def test_answers_that_could_not_be_saved_are_saved_later(book, reopen, tmp_path):
    tmp_path.rmdir()
    book.answer("sign", [1])
    assert book.standing("sign").done
    assert "cannot be written" in book.log.notice
    tmp_path.mkdir()
    book.help("own-variance")
    assert reopen().standing("sign").done
    assert not book.log.notice


def test_a_read_only_folder_is_announced_before_any_answer(book, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # Permissions do not bind root.
    assert "this folder is read-only" in book.log.notice


def test_a_file_of_format_1_still_opens(book):
    shutil.copy(SAVED, book.log.path)
    assert {s.exercise.name: s.status for s in book.standings()} == {
        "own-variance": "solved",
        "equal-loadings": "started",
        "product": "solved",
        "two-tasks": "predicted",
        "classify-vs": "started",
        "sign": "not started",
    }
