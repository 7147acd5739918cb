"""The scale inspector without a browser."""

import json
import threading
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import stargraphs as sg
from stargraphs.data import from_responses
from stargraphs.errors import InputError
from stargraphs.scenes.gestures import File, Gesture
from stargraphs.scenes.inspector import findings, source
from stargraphs.scenes.inspector.report import check_panels, check_scene
from stargraphs.scenes.inspector.state import VIEWS
from stargraphs.scenes.marks import Rects, Texts
from stargraphs.scenes.rich import plain
from tests.live.shake import Page, label_faults, shake

INPUTS = Path(__file__).parents[1] / "data" / "inputs"
DEPRESSION, FIGHTS = sg.datasets.depression(), sg.datasets.fights()


def survey(size, n=400, binary=True):
    """One source, a second for items 2 to 4, and a reversed first item, under long names."""
    rng = np.random.default_rng(size)
    rows = rng.normal(size=(n, 1)) + rng.normal(size=(n, size))
    rows[:, 1:4] += 1.5 * rng.normal(size=(n, 1))
    rows[:, 0] *= -1
    names = [
        f"In the past two weeks, how often were you <b>worried</b> by $x_{i}$?" for i in range(size)
    ]
    return from_responses(rows > 0 if binary else rows, names)


def wait(widget):
    deadline = time.monotonic() + 30
    while widget.is_busy:
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return widget


def shown(widget):
    return json.dumps(widget._draw(), ensure_ascii=False)


def panel(widget, name):
    return next(each for each in widget.scene().panels if each.name == name)


def numbers(drawing, count):
    texts = (m.text for m in drawing.marks if isinstance(m, Texts) and not isinstance(m.text, str))
    return " ".join(next(text for text in texts if len(text) == count))


def frames(drawing):
    """How many cells are marked as doubts, and how many as failures."""
    return [np.size(m.x) for m in drawing.marks if isinstance(m, Rects) and str(m.stroke) == "bad"]


def upload(widget, path):
    widget.perform(Gesture("set", ("upload",), File(path.name, path.read_bytes())))
    return wait(widget)


def test_the_tables_of_the_depression_scale_are_the_papers():
    panels = check_panels(sg.check_scale(DEPRESSION))
    assert numbers(panels["correlations"], 16) == (
        "1 0.37 0.16 0.26 0.62 1 0.26 0.20 0.53 0.57 1 0.36 0.57 0.56 0.60 1"
    )
    given = numbers(panels["given-source"], 25)
    assert given.startswith("1 0.08 −0.07 0.00 0.45")
    assert given.endswith("0.76 0.77 0.74 0.76 1")
    assert numbers(panels["triples"], 24).startswith("10.7 7.6 10.3 −3.4 5.9 1.5 11.9 9.0 9.0")
    assert frames(panels["correlations"]) == frames(panels["residuals"]) == [0, 0]


def test_the_marks_follow_the_coding_and_the_verdict_does_not():
    widget = wait(sg.ScaleInspector(FIGHTS))
    assert numbers(panel(widget, "correlations"), 16).startswith("1 −0.12 −0.29 0.12")
    assert frames(panel(widget, "correlations")) == [4, 0]
    assert frames(panel(widget, "residuals")) == [0, 4]
    widget.perform(Gesture("press", ("align",)))
    assert (widget.recoded, wait(widget).verdict) == (("temper",), "ruled out")
    assert numbers(panel(widget, "correlations"), 16).startswith("1 0.12 0.29 −0.12")
    assert frames(panel(widget, "correlations")) == [2, 0]


def test_dropping_gives_table_4b_and_stops_at_three_items():
    widget = sg.ScaleInspector(FIGHTS)
    page = Page(widget)
    page.do("set", ("include", 0), False)
    assert numbers(panel(widget, "correlations"), 9) == "1 0.04 0.11 0.06 1 0.15 0.12 0.15 1"
    page.do("set", ("include", 1), False)
    assert "at least three" in page.alert
    assert (widget.dropped, widget.verdict) == (("temper",), "too weak")
    widget.undo()
    assert widget.verdict == "ruled out"


@pytest.mark.parametrize("seed", range(4))
def test_the_final_verdict_and_the_tables_are_those_of_the_chosen_items(seed):
    rng, data = np.random.default_rng(seed), survey(7, n=2000, binary=seed % 2)
    dropped, recoded = (rng.choice(data.items, 2, replace=False).tolist() for _ in range(2))
    widget = wait(sg.ScaleInspector(data, dropped=dropped, recoded=recoded))
    chosen = data.recode(recoded).select([item for item in data.items if item not in dropped])
    assert widget.check.reasons == sg.check_scale(chosen).reasons
    assert np.allclose(widget.chosen.responses, chosen.responses)
    view = widget._found().shown
    assert np.allclose(view.values("partial"), sg.partial_correlations(chosen.correlation))
    assert np.allclose(view.values("residual"), sg.fit_star(chosen).residuals, atol=1e-6)


def test_a_bootstrap_is_provisional_until_it_equals_that_of_check_scale():
    widget = wait(sg.ScaleInspector(sg.datasets.lsat6()))
    page = Page(widget)
    page.do("set", ("bootstrap",), True)
    wait(widget)
    sent = json.dumps(page.messages)
    assert "Provisionally" in sent
    assert '"progress"' in sent
    assert "Provisionally" not in shown(widget)
    assert widget.check.reasons == sg.check_scale(widget.data, bootstrap=1000).reasons


def test_slow_work_blocks_no_gesture_and_is_dropped_when_the_state_moves_on(monkeypatch):
    started, may_end, steps = threading.Event(), threading.Event(), []

    def slow(data, replicates):
        for step in sg.bootstrap_steps(data, replicates=replicates):
            started.set()
            assert may_end.wait(10)
            steps.append(step.done)
            yield step

    monkeypatch.setattr(findings, "bootstrap_steps", slow)
    widget = sg.ScaleInspector(DEPRESSION, bootstrap=True)
    assert started.wait(10)
    widget.perform(Gesture("set", ("include", 0), False))
    assert widget.verdict == "untestable"
    may_end.set()
    time.sleep(0.1)
    assert (steps, widget.verdict, widget.is_busy) == ([100], "untestable", False)


def test_a_search_tells_its_progress_and_can_be_ended():
    state = sg.ScaleInspector(sg.datasets.harman()).state
    state, told = replace(state, panels=VIEWS["Advice"]), []

    def tell(found):
        told.append(found.progress)
        if len(told) == 20:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        list(findings.work(state, findings.first_findings(state, state.data), tell))
    assert told == sorted(set(told))


def test_a_slow_reading_gives_way_to_a_later_one(monkeypatch):
    started, may_end = threading.Event(), threading.Event()

    def slow(text):
        started.set()
        assert may_end.wait(10)
        return FIGHTS

    monkeypatch.setattr(source, "read_text", slow)
    widget = sg.ScaleInspector()
    widget.perform(Gesture("set", ("paste",), "a table"))
    assert started.wait(10)
    assert '"progress"' in shown(widget)
    widget.perform(Gesture("set", ("example",), "marks"))
    wait(widget)
    may_end.set()
    time.sleep(0.05)
    assert widget.data.title == "Examination marks"


def test_the_picture_waits_for_the_final_verdict_and_the_advice():
    widget = sg.ScaleInspector(DEPRESSION, panels="Advice", bootstrap=True)
    picture = repr(widget.printed_scene().panels)
    assert "Provisionally" not in picture
    assert "bootstrap of 1,000 samples" in picture
    assert "All 4 items" in picture


def test_the_advice_can_be_tried_out():
    data = sg.datasets.harman().select(range(6))
    widget = wait(sg.ScaleInspector(data, panels="Advice"))
    assert "fit by luck" in shown(widget)
    widget.perform(Gesture("press", ("keep", 0)))
    assert widget.chosen.items == sg.check_scale(data).advice.stars[0].items
    wait(widget).perform(Gesture("press", ("drop", 1)))
    widget.perform(Gesture("press", ("drop", 1)))
    assert len(widget.chosen.items) == 4


def test_a_refusal_is_settled_in_place_and_the_earlier_data_stay_until_then():
    widget = upload(sg.ScaleInspector(FIGHTS, panels="Data"), INPUTS / "unusable" / "code-99.csv")
    assert widget.data is FIGHTS
    assert "Use “Missing codes: 99”" in shown(widget)
    widget.perform(Gesture("press", ("settle", 0)))
    assert wait(widget).data.n == sg.read(INPUTS / "unusable" / "code-99.csv", missing=99).n
    assert "(incomplete)" in shown(widget)
    widget.reset()
    assert widget.data.title == "code-99.csv"
    widget.undo()
    assert widget.data is FIGHTS


def test_a_path_that_needs_settling_opens_on_its_refusal():
    path = INPUTS / "unusable" / "code-99.csv"
    widget = sg.ScaleInspector(path)
    assert "Use “Missing codes: 99”" in shown(widget)
    with pytest.raises(InputError, match="holds 99"):
        widget.check  # noqa: B018
    assert sg.ScaleInspector(path, missing=99).data.n == 40


def test_a_matrix_gets_its_n_in_place_and_keeps_what_was_done_to_its_items():
    widget = sg.ScaleInspector()
    widget.perform(Gesture("set", ("path",), f'"{INPUTS / "matrix" / "square.csv"}"'))
    assert wait(widget).verdict == "untestable"
    widget.recoded = [0]
    widget.perform(Gesture("set", ("setting", "n"), "1,008"))
    assert (wait(widget).data.n, widget.recoded) == (1008, widget.data.items[:1])
    with pytest.raises(InputError, match="whole number"):
        widget.perform(Gesture("set", ("setting", "n"), "20.5"))


@pytest.mark.parametrize("path", sorted((INPUTS / "survey").iterdir()), ids=lambda path: path.name)
def test_an_upload_is_read_as_by_read(path):
    widget = upload(sg.ScaleInspector(), path)
    assert widget.check.reasons == sg.check_scale(sg.read(path)).reasons


@pytest.mark.parametrize("field", ["paste", "path"])
@pytest.mark.parametrize(
    "fault", ["", "Person Z,z@example.org,99,0,1,1", "Z,z,Person,0,1,1", "Person Z,1"]
)
@pytest.mark.parametrize("header", ["name,email,a,b,c,d", ""])
@pytest.mark.fault
def test_no_row_reaches_the_page(field, fault, header):
    answers = DEPRESSION.responses.astype(int).tolist() * 2
    rows = [f"Person {k},p{k}@example.org,{str(row)[1:-1]}" for k, row in enumerate(answers)]
    widget = sg.ScaleInspector()
    page = Page(widget)
    page.do("set", (field,), "\n".join([header, *rows, fault]))
    wait(widget)
    told = json.dumps([page.messages, widget.get_state(), shown(widget)]) + repr(widget.state)
    assert "Person" not in told
    assert "example.org" not in told


@pytest.mark.parametrize("size", [3, 5, 8, 9, 13, 17, 21, 50, 60])
def test_labels_stay_legible_and_sentences_short(size):
    data = survey(size)
    assert label_faults(check_scene(sg.check_scale(data))) == []
    widget = wait(sg.ScaleInspector(data))
    for key in [
        (),
        ("item", 0),
        ("partial", 0, 1, "correlations"),
        ("residual", 2, 1, "residuals"),
    ]:
        widget.perform(Gesture("point", key))
        assert len(plain(widget.scene().sentence)) < 240
    assert "past two weeks" not in repr(panel(widget, "verdict"))


@pytest.mark.parametrize(
    "data",
    [
        FIGHTS.select([0]),
        FIGHTS.select([0, 1]),
        sg.datasets.lienert(),
        sg.datasets.table_1("improper"),
        np.eye(4),
    ],
)
def test_every_view_draws_for_awkward_data(data):
    widget = sg.ScaleInspector(data)
    for view in VIEWS:
        widget.panels = view
        assert label_faults(wait(widget).scene()) == []
        assert "nan" not in shown(widget)
    assert widget.verdict == sg.check_scale(data).verdict


def test_a_reason_that_is_cut_short_is_whole_when_pointed_at():
    widget = sg.ScaleInspector(FIGHTS)
    for reason in widget.check.reasons:
        widget.perform(Gesture("point", ("reason", reason.kind)))
        is_beneath = plain(widget.scene().sentence) == reason.sentence
        assert is_beneath != (reason.status == "fail")


def test_it_can_be_presented():
    widget = wait(sg.ScaleInspector(FIGHTS))
    widget.presenting = widget.hide_results = True
    assert "Ruled out" not in shown(widget)


def test_traits_are_observed_and_bad_values_refused():
    widget, seen = sg.ScaleInspector(FIGHTS), []
    widget.observe(lambda change: seen.append((change.new, widget.verdict)), "dropped")
    Page(widget).do("set", ("include", 0), False)
    assert seen == [(("temper",), "too weak")]
    for name, value in [("dropped", ["tempre"]), ("panels", ["x"]), ("data", "no such.csv")]:
        with pytest.raises(InputError):
            setattr(widget, name, value)
    assert widget.data is FIGHTS


@pytest.mark.parametrize(
    "key", [("item", 3), ("residual", 3, 0, "residuals"), ("triple", 1, 2, 3, 0), ("keep", 0)]
)
def test_a_gesture_that_queued_behind_a_drop_comes_to_nothing(key):
    widget = wait(sg.ScaleInspector(DEPRESSION, dropped=[0], panels="Binary items"))
    resting = widget.scene().sentence
    for kind in ("press", "delete", "point"):
        widget.perform(Gesture(kind, key))
    assert (widget.scene().sentence, widget.dropped) == (resting, ("hopeless",))


def test_the_resting_sentence_speaks_of_the_panels_on_show():
    signs = wait(sg.ScaleInspector(DEPRESSION, panels=["items", "correlations"]))
    assert "all partial correlations are positive" in plain(signs.scene().sentence)
    left_over = wait(sg.ScaleInspector(DEPRESSION, panels=["given-source", "residuals"]))
    assert "largest residual here is 0.04" in plain(left_over.scene().sentence)


class Unhurried(sg.ScaleInspector):
    """It finishes its work after each gesture, so that a seed gives the same run every time."""

    def _receive(self, *message):
        super()._receive(*message)
        while self._reading:
            time.sleep(0.001)
        self._finished(whole=True)
        self._publish()


@pytest.mark.parametrize("seed", range(3))
def test_random_gestures(seed, monkeypatch):
    monkeypatch.setattr(findings, "REPLICATES", 200)
    shake(Unhurried([FIGHTS, survey(6), None][seed]), seed, steps=70)


@pytest.mark.fault
def test_names_stay_text_in_every_view():
    names = ["<b>x</b>", "$a_1$", "=1+1", "d"]
    widget = sg.ScaleInspector(replace(FIGHTS, items=tuple(names)))
    for view in VIEWS:
        widget.panels = view
        tree = shown(wait(widget))
        assert all(name in tree for name in names)
        assert '"html"' not in tree


def test_a_separator_is_offered_and_typed_by_its_name():
    widget = sg.ScaleInspector()
    widget.perform(Gesture("set", ("paste",), "1. a\n2. b  ,41\n3. c  -,34  -,39"))
    assert "Use “Separator: space”" in shown(wait(widget))
    widget.perform(Gesture("set", ("setting", "separator"), "Space"))
    assert wait(widget).data.items == ("a", "b", "c")
