"""The lesson's widgets, driven by gestures and without a browser."""

import random

import ipywidgets
import pytest

import stargraphs as sg
from stargraphs.exercises.workbook import Workbook
from stargraphs.live import exercise as live
from stargraphs.scenes.gestures import Gesture
from tests.live.shake import Page, any_of, offered


@pytest.fixture
def lesson(sample, tmp_path):
    return sg.Lesson(sample.key, tmp_path)


def shown(widget):
    return repr(widget.scene().panels)


def submit(card, typed):
    card.perform(Gesture("set", ("typed",), typed))
    card.perform(Gesture("press", ("submit",)))


def test_a_reveal_is_withheld_until_the_commit_and_after_starting_again(lesson, monkeypatch):
    displayed, reveal = [], ipywidgets.HTML("behind")
    monkeypatch.setattr(live, "display", lambda *widgets: displayed.extend(widgets))
    lesson.predict("two-tasks", reveal)
    card, curtain = displayed
    assert (curtain.children, "the product" in shown(card)) == ((), False)
    submit(card, "0.7")
    assert (curtain.children, "the product" in shown(card)) == ((reveal,), True)
    submit(card, "0.48")
    assert card.state.draft == "0.7"
    lesson.start_again()
    assert (curtain.children, "the product" in shown(card)) == ((), False)


def test_starting_again_hides_a_reveal_that_was_open_when_its_cell_ran(lesson, book, monkeypatch):
    displayed, reveal = [], ipywidgets.HTML("behind")
    monkeypatch.setattr(live, "display", lambda *widgets: displayed.extend(widgets))
    book.answer("two-tasks", "0.7")
    lesson.predict("two-tasks", reveal)
    assert displayed[1].children == (reveal,)
    lesson.start_again()
    assert displayed[1].children == ()


def shake_lesson(name, folder, seed, steps):
    """Two kernels work on one lesson. Each page shows its state, and a third reads the same."""
    rng, lessons = random.Random(seed), [sg.Lesson(name, folder) for _ in range(2)]
    key = lessons[0].workbook.key
    pages = [
        (lesson, Page(widget))
        for lesson in lessons
        for widget in [*(lesson.exercise(e.name) for e in key.exercises), lesson.progress()]
    ]
    for _ in range(steps):
        lesson, page = rng.choice(pages)
        before = offered(page.widget, rng)
        for _ in range(6):
            page.do(*any_of(before if rng.random() < 0.3 else offered(page.widget, rng), rng))
            page.settle()
            assert page.is_current()
        assert lesson.workbook.standings() == Workbook(key, folder).standings()
        if rng.random() < 0.03:
            lesson.start_again()
    assert {"answer", "hint"} <= {event.action for event in lessons[0].workbook.log.events()}


def test_random_gestures_keep_pages_and_file_in_step(tmp_path):
    shake_lesson("07-a-scale-that-fails", tmp_path, seed=1, steps=60)


def test_a_prediction_made_in_another_kernel_is_taken_over(lesson, book):
    card = lesson.exercise("two-tasks")
    book.answer("two-tasks", "0.7")
    submit(card, "0.48")
    assert card.state.draft == "0.7"


def test_a_drill_counts_its_rounds(lesson):
    card, summary = lesson.exercise("classify-vs"), lesson.progress()
    for _ in range(5):
        lesson.record("classify-vs", True, "a -> b <- c")
    assert "5 right so far" in shown(card)
    assert "1 of 6 done" in shown(summary)


def test_rerunning_a_cell_makes_no_new_widget(lesson):
    assert lesson.exercise("sign") is lesson.exercise("sign")


def test_an_exercise_that_has_been_removed_does_not_stop_an_old_notebook(lesson, capsys):
    assert lesson.check("gone", 1) is None
    assert "fresh copy" in capsys.readouterr().out


def test_an_unknown_lesson_is_refused_with_the_known_ones():
    with pytest.raises(sg.InputError, match="00-start-here"):
        sg.Lesson("00-start")


def test_an_answer_that_is_not_saved_says_so(lesson):
    lesson.workbook.log.path.write_text('{"format": 2}\n')
    card = lesson.exercise("own-variance")
    submit(card, "0.51")
    assert "only until the kernel stops" in shown(card)
