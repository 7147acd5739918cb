"""The two-by-two widget, without a browser."""

import numpy as np
import pytest

import stargraphs as sg
from stargraphs.scenes.gestures import Gesture
from stargraphs.scenes.marks import Paths, Rects, Texts
from stargraphs.scenes.rich import plain
from stargraphs.scenes.two_by_two.rescaling import PHI
from stargraphs.scenes.two_by_two.state import PRESETS
from tests.live.shake import Page, label_faults, shake


def marks(widget, name, kind):
    (panel,) = (panel for panel in widget.scene().panels if panel.name == name)
    return [mark for mark in panel.marks if isinstance(mark, kind)]


def said(widget, *key):
    widget.perform(Gesture("point", key))
    return plain(widget.scene().sentence)


@pytest.mark.parametrize("axis", [0, 1])
@pytest.mark.parametrize("share", [0.01, 0.2, 0.97])
def test_a_margin_moves_phi_and_keeps_the_odds_ratio_and_the_total(axis, share):
    widget = sg.TwoByTwo([[40, 10], [20, 30]])
    widget.perform(Gesture("set", ("margin", axis), share))
    table = np.array(widget.table)
    assert table.take(1, axis).sum() == pytest.approx(100 * share)
    assert table.sum() == pytest.approx(100)
    assert table[0, 0] * table[1, 1] / table[0, 1] / table[1, 0] == pytest.approx(6)
    assert 0 < widget.pair.phi < 0.39
    assert widget.rescaled == "AB"[axis]


def test_a_split_changes_one_column_and_keeps_its_total():
    widget = sg.TwoByTwo([[40, 10], [20, 30]])
    widget.perform(Gesture("set", ("split", 0), 0.75))
    assert widget.table == ((15, 10), (45, 30))
    assert widget.pair.phi == pytest.approx(0)


def test_the_tiles_have_the_areas_of_the_counts():
    tiles = marks(sg.TwoByTwo([[7, 1], [3, 9]]), "mosaic", Rects)[0]
    areas = tiles.width * tiles.height
    assert areas / areas.sum() == pytest.approx([0.35, 0.05, 0.15, 0.45])
    assert list(tiles.fill) == ["positive", "negative", "negative", "positive"]


def test_the_curve_is_phi_of_the_rescaled_tables():
    pair = sg.BinaryPair([[0.9, 0.3], [0.1, 0.7]])
    _, curve = marks(sg.TwoByTwo(pair), "rescaling", Paths)
    x, y = curve.points[0].T
    shares = (x - PHI.left) / PHI.width
    assert y == pytest.approx(PHI.y([pair.rescaled(columns=(1 - s, s)).phi for s in shares]))


@pytest.mark.parametrize("rescaled", "AB")
@pytest.mark.parametrize("preset", PRESETS)
def test_the_drawn_curve_and_bounds_pass_through_the_present_table(preset, rescaled):
    widget = sg.TwoByTwo(PRESETS[preset], rescaled=rescaled)
    beyond, curve = marks(widget, "rescaling", Paths)
    x = PHI.x(widget.pair.margins["AB".index(rescaled)])
    lines = [*(outline[:-2] for outline in beyond.points), curve.points[0]]
    drawn = [np.interp(x, *line.T) for line in lines]
    assert drawn == pytest.approx(PHI.y([*widget.pair.phi_bounds, widget.pair.phi]), abs=0.3)
    assert label_faults(widget.scene()) == []


def test_an_empty_cell_is_flagged_and_stays_empty_under_rescaling():
    widget = sg.TwoByTwo([[40, 10], [20, 30]])
    widget.perform(Gesture("set", ("split", 1), 1.0))
    widget.perform(Gesture("set", ("margin", 0), 0.3))
    assert widget.pair.zero_cells == ((0, 1),)
    assert widget.pair.phi == pytest.approx(widget.pair.phi_bounds[1])
    assert "odds ratio is infinite, and phi stands at its upper bound" in said(widget)
    assert any("empty ↑" in list(mark.text) for mark in marks(widget, "mosaic", Texts))
    widget.perform(Gesture("press", ("recode", 0)))
    assert "odds ratio is 0, and phi stands at its lower bound" in said(widget)


@pytest.mark.parametrize("table", [[[1, 88.8], [0, 10.2]], [[0, 10.2], [1, 88.8]]])
def test_the_flag_of_a_narrow_empty_cell_covers_no_count(table):
    assert label_faults(sg.TwoByTwo(table).scene()) == []


def test_sentences_hold_the_present_numbers():
    widget = sg.TwoByTwo([[40, 10], [20, 30]])
    assert said(widget).startswith("φ = (40 × 30 − 20 × 10) / √(50 × 50 × 60 × 40) = 0.41.")
    assert "= 6.00." in said(widget, "measure", "odds")
    assert "−0.82 to 0.82" in said(widget, "measure", "bounds")
    assert "0.750 / 0.333 = 2.25" in said(widget, "measure", "risk")
    assert "50 × 40 / 100 = 20." in said(widget, "count", 1, 1)


def test_a_rare_level_is_not_written_as_zero():
    widget = sg.TwoByTwo([[9980, 8], [10, 2]])
    assert said(widget, "margin", 1).startswith("P(B = 1) = 0.001.")
    assert "0.200 / 0.001 = 200." in said(widget, "measure", "risk")


@pytest.mark.parametrize(
    ("key", "typed", "cause"),
    [
        (("count", 0, 0), "−3", "negative"),
        (("count", 0, 0), "many", "not a number"),
        (("count", 0, 0), "1,008", "ambiguous"),
        (("count", 0, 0), "1e10", "at most"),
        (("count", 0, 0), "1e-200", "too small"),
        (("count", 1, 1), "0", "B is always 0"),
        (("margin", 0), "1", "A margin is a share"),
    ],
)
def test_an_impossible_entry_is_refused_in_place(key, typed, cause):
    widget = sg.TwoByTwo([[50, 0], [40, 10]])
    page = Page(widget)
    page.do("set", key, typed)
    assert cause in str(page.alert)
    assert widget.table == ((50, 0), (40, 10))


@pytest.mark.parametrize(
    "traits",
    [{"table": [1, 2]}, {"table": "ab"}, {"names": ["x"]}, {"names": ["x", "x"]}, {"rescaled": 1}],
)
def test_bad_traits_are_refused(traits):
    with pytest.raises(sg.InputError):
        sg.TwoByTwo(**traits)


def test_a_typed_count_is_observed_and_can_be_undone():
    widget, seen = sg.TwoByTwo(sg.BinaryPair([[4, 1], [2, 3]])), []
    widget.observe(lambda change: seen.append(change.new), "table")
    widget.perform(Gesture("set", ("count", 1, 0), "12"))
    widget.undo()
    assert seen == [((4, 1), (12, 3)), ((4, 1), (2, 3))]


@pytest.mark.parametrize("seed", range(3))
def test_random_gestures_keep_phi_in_bounds_and_labels_apart(seed):
    def check(widget):
        least, most = widget.pair.phi_bounds
        assert least - 1e-6 <= widget.pair.phi <= most + 1e-6
        assert label_faults(widget.scene()) == []

    shake(sg.TwoByTwo(names=["<b>x</b> " * 6, "$a_1$"]), seed, check=check)
