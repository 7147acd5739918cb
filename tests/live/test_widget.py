"""What every widget inherits: traits, undo, refusals, and the messages to the page."""

import gc
import json
import time
import tracemalloc

import ipywidgets
import numpy as np
import pytest

import stargraphs as sg
from stargraphs.live.history import DEPTH
from tests.live.shake import Page
from tests.live.specimens import survey


def test_traits_are_observed_whether_set_by_gesture_python_or_undo():
    explorer, seen = sg.StarExplorer([0.9, 0.8]), []
    explorer.observe(lambda change: seen.append((change.old, change.new)), "loadings")
    Page(explorer).do("set", ("loading", 0), 0.5)
    explorer.loadings = [0.5, 0.1]
    explorer.source = "seen"
    explorer.undo()
    explorer.undo()
    first, second, third = (0.9, 0.8), (0.5, 0.8), (0.5, 0.1)
    assert seen == [(first, second), (second, third), (third, second)]


def test_a_stock_slider_and_a_second_explorer_can_be_linked():
    one, other, slider = sg.StarExplorer(), sg.StarExplorer(), ipywidgets.FloatSlider(1, max=4)
    ipywidgets.link((one, "loadings"), (other, "loadings"))
    ipywidgets.link((slider, "value"), (one, "slice_width"))
    Page(other).do("press", ("flip", 0))
    slider.value = 2
    assert (one.loadings[0], one.slice_width) == (-0.9, 2)
    Page(one).do("press", ("undo",))
    assert slider.value == 1


def test_a_drag_is_one_step_of_undo_and_reset_can_be_undone():
    explorer = sg.StarExplorer([0.9, 0.8], source="seen")
    page = Page(explorer)
    for drag in ([0.8, 0.7, 0.6], [0.5, 0.4]):
        for value in drag:
            page.do("set", ("loading", 0), value, final=value == drag[-1])
    page.do("press", ("undo",))
    assert explorer.loadings == (0.6, 0.8)
    page.do("press", ("redo",))
    page.do("press", ("reset",))
    assert (explorer.loadings, explorer.source) == ((0.9, 0.8), "seen")
    page.do("press", ("undo",))
    assert explorer.loadings == (0.4, 0.8)


def test_a_drag_that_ends_where_it_began_is_no_step_of_undo():
    explorer = sg.StarExplorer([0.9, 0.8])
    page = Page(explorer)
    page.do("set", ("loading", 1), 0.3)
    page.do("set", ("loading", 0), 0.5, final=False)
    page.do("set", ("loading", 0), 0.9)
    explorer.undo()
    assert explorer.loadings == (0.9, 0.8)


def test_a_refusal_shows_its_reason_until_the_next_edit_and_changes_nothing():
    explorer = sg.StarExplorer([0.9, 0.8])
    page = Page(explorer)
    page.do("set", ("loading", 0), "1.2")
    page.do("point", ())
    assert "strictly between −1 and 1" in page.alert
    assert explorer.loadings == (0.9, 0.8)
    page.do("set", ("loading", 0), "0,25")
    assert (page.alert, explorer.loadings) == (None, (0.25, 0.8))


@pytest.mark.parametrize("method", ["react", "scene"])
def test_an_exception_is_shown_and_raised_and_the_gesture_is_still_answered(method):
    explorer = sg.StarExplorer()
    page = Page(explorer)
    setattr(explorer, method, lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        page.do("press", ("add",))
    assert "ZeroDivisionError" in page.alert
    assert page.messages[-1]["answers"] == "n"


def test_a_late_gesture_on_something_that_has_gone_is_dropped():
    explorer = sg.StarExplorer([0.9, 0.8, 0.7])
    page = Page(explorer)
    page.do("press", ("remove", 2))
    page.do("set", ("loading", 2), 0.1)
    assert explorer.loadings == (0.9, 0.8)


def test_that_holds_within_one_message_too():
    explorer = sg.StarExplorer([0.9, 0.8, 0.7])
    gestures = [{"kind": "press", "key": key} for key in ('["remove",2]', '["flip",2]')]
    explorer._receive(explorer, {"number": "n", "gestures": gestures}, [])
    assert explorer.loadings == (0.9, 0.8)


@pytest.mark.fault
def test_a_loop_of_changes_is_merged_and_its_last_state_arrives():
    explorer = sg.StarExplorer([0.9, 0.8, 0.7])
    page, start = Page(explorer), time.monotonic()
    for step in range(1000):
        explorer.loadings = [step / 1001, 0.8, 0.7]
    while not page.is_current():
        assert time.monotonic() < start + 60
        time.sleep(0.01)
    assert len(page.messages) <= 60 * (time.monotonic() - start) + 2


@pytest.mark.fault
def test_memory_stops_growing_once_the_history_is_full():
    explorer = sg.StarExplorer([0.9, 0.8, 0.7], panels=["correlation-matrix", "loadings"])
    page = Page(explorer)

    def memory_after(changes):
        for step in range(changes):
            page.do("set", ("loading", 0), step % 90 / 100)
        page.messages.clear()
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        full = memory_after(DEPTH + 10)
        assert memory_after(DEPTH) - full < 300_000
    finally:
        tracemalloc.stop()


def test_a_step_of_a_drag_sends_a_small_part_of_the_scene():
    page = Page(sg.StarExplorer([0.7] * 12))
    for value in (0.6, 0.59):
        page.do("set", ("loading", 3), value, final=False)
    assert len(json.dumps(page.messages[-1])) < len(json.dumps(page.published)) / 10


def test_a_linked_widget_that_refuses_is_named_and_other_traits_are_still_announced():
    explorer, lab, seen = sg.StarExplorer([0.7] * 8), sg.SamplingLab(panels="cloud"), []
    ipywidgets.dlink((explorer, "loadings"), (lab, "loadings"))
    explorer.observe(lambda change: seen.append(len(change.new)), "names")
    page = Page(explorer)
    page.do("press", ("add",))
    assert page.alert.startswith("This widget has changed, but one linked to its loadings refuses")
    assert (len(explorer.loadings), len(lab.loadings), seen) == (9, 8, [9])


def test_an_observer_that_raises_is_named_and_loses_no_gesture():
    explorer = sg.StarExplorer([0.9, 0.8])
    page = Page(explorer)
    explorer.observe(lambda _: 1 / 0, "loadings")
    gestures = [{"kind": "press", "key": f'["flip",{i}]'} for i in range(2)]
    with pytest.raises(ZeroDivisionError):
        explorer._receive(explorer, {"number": "n", "gestures": gestures}, [])
    assert explorer.loadings == (-0.9, -0.8)
    assert "an observer of its loadings raised ZeroDivisionError" in page.alert


def test_traits_that_are_set_while_notifications_are_held_all_stay(tmp_path):
    np.savetxt(path := tmp_path / "survey.csv", survey(5, 1), "%d", ",")
    inspector, seen = sg.ScaleInspector(), []
    inspector.observe(lambda change: seen.append(change.name), ["data", "dropped"])
    with inspector.hold_trait_notifications():
        inspector.data = path
        inspector.dropped = inspector.data.items[:1]
        assert seen == []
    assert (len(inspector.dropped), seen) == (1, ["data", "dropped"])
    inspector.close()


def test_numpy_scalars_become_plain_values_and_an_array_is_no_choice():
    explorer = sg.StarExplorer(directed=np.False_, source=np.array("seen"))
    explorer.hide_results = np.True_
    assert (explorer.directed, explorer.source, explorer.hide_results) == (False, "seen", True)
    assert {type(explorer.directed), type(explorer.hide_results)} == {bool}
    with pytest.raises(sg.InputError, match="must be one of"):
        explorer.source = np.array(["seen", "seen"])


def test_the_last_state_arrives_though_its_drawing_was_interrupted():
    explorer = sg.StarExplorer([0.9, 0.8])
    page = Page(explorer)

    def interrupted():
        del explorer.scene
        raise KeyboardInterrupt

    explorer.scene = interrupted
    with pytest.raises(KeyboardInterrupt):
        explorer.loadings = [0.1, 0.2]
    page.settle()
    assert page.is_current()


def test_a_closed_widget_says_so_when_it_is_shown(capsys):
    explorer = sg.StarExplorer()
    explorer.close()
    explorer.loadings = [0.1, 0.2]
    explorer._ipython_display_()
    assert capsys.readouterr().out == "This StarExplorer has been closed.\n"
