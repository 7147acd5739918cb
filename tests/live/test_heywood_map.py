import itertools

import numpy as np
import pytest

import stargraphs as sg
from stargraphs.fitting import moments
from stargraphs.scenes import marks as m
from stargraphs.scenes.gestures import Gesture
from stargraphs.scenes.heywood.regions import borders, hatching, mirrors, pieces
from stargraphs.scenes.heywood.state import PANELS, PRESETS
from stargraphs.scenes.rich import plain
from tests.live.shake import Page, label_faults, shake


def panel(widget, name):
    return next(panel for panel in widget.scene().panels if panel.name == name)


def texts(widget, name):
    found = [mark for mark in panel(widget, name).marks if isinstance(mark, m.Texts)]
    return [str(text) for mark in found for text in np.atleast_1d(mark.text)]


def said(widget):
    return plain(widget.scene().sentence)


def covers(shapes, places):
    """For each shape of a layer, whether it covers each place, by the winding rule of SVG."""
    if isinstance(shapes, m.Rects):
        x, y = places.T - np.array([[shapes.x], [shapes.y]])
        return [(x > 0) & (x < shapes.width) & (y > 0) & (y < shapes.height)]
    rays = [(outline - places[:, None]) @ (1, 1j) for outline in shapes.points]
    return [abs(np.angle(np.roll(ray, 1, axis=1) / ray).sum(axis=1)) > np.pi for ray in rays]


@pytest.mark.parametrize("view", ["all", "positive"])
@pytest.mark.parametrize("r23", [-1, -0.9, -0.3, 0.0, 0.02, 0.4, 0.95])
def test_the_paint_agrees_with_the_classification(r23, view):
    widget = sg.HeywoodMap([0.5, 0.5, r23], view=view)
    axes = widget.state.axes
    x, y = np.random.default_rng(1).uniform(*axes.x_range, (2, 2000))
    drawn = np.full(len(x), -1)
    for mark in panel(widget, "map").marks:
        if (keys := getattr(mark, "keys", None)) and keys[0][0] == "region":
            for key, inside in zip(keys, covers(mark, np.c_[axes.x(x), axes.y(y)]), strict=True):
                drawn[inside] = key[1]
    assert np.mean(drawn != moments.classify_triples(x, y, r23)) < 0.002
    for region, middle, item in pieces(r23):
        assert moments.classify_triples(*middle, r23) == region
        assert item in (-1, moments.squared_loadings(*middle, r23).argmax())


def test_a_border_is_where_a_loading_is_1_and_a_partial_correlation_0():
    for signs, (item, line) in itertools.product(mirrors(-0.35, False), enumerate(borders(-0.35))):
        point = line.mean(axis=0) if len(line) == 2 else line[9]
        state = sg.HeywoodMap([*(point * signs), -0.35]).state
        assert state.solution.squared_loadings[item] == pytest.approx(1)
        given = sg.partial_correlations(state.matrix, given=[item])
        assert given[0, 1] == pytest.approx(0, abs=1e-12)


def test_hatching_runs_from_side_to_side_of_its_rectangle():
    x1, y1, x2, y2 = hatching(10, 20, 50, 30)
    assert x1 + y1 == pytest.approx(x2 + y2)
    assert ((x1 == 10) | (y1 == 50)).all()
    assert ((x2 == 60) | (y2 == 20)).all()


def test_the_two_bars_of_an_item_are_always_on_one_side_of_the_border():
    widget, seen = sg.HeywoodMap(), set()
    for triple in np.random.default_rng(2).uniform(-1, 1, (120, 3)):
        widget.correlations = triple
        if widget.solution:
            bars = [k for k in panel(widget, "borders").marks if isinstance(k, m.Lines)][-1]
            sides = np.sign(bars.x2 - bars.x1).reshape(3, 2)
            assert (sides[:, 0] == sides[:, 1]).all()
            assert (sides > 0).any() == (widget.region == "Heywood")
            seen.add(widget.region)
    assert seen == {"proper star", "Heywood", "no real loadings"}


@pytest.mark.fault
def test_the_improper_solution_stands_apart_from_the_best_admissible_fit():
    widget = sg.HeywoodMap([0.8, 0.7, 0.4])
    cells = " ".join(texts(widget, "solutions"))
    assert "1.40 0.46 0.35 1.18 0.68 0.59 −0.40 0.54 0.65 1 0.80 0.70 0 0.36 0.51 improper" in cells
    assert "Heywood case in item 1" in said(widget)


@pytest.mark.fault
@pytest.mark.parametrize(
    ("triple", "region", "words"),
    [
        ((0.72, 0.63, 0.56), "proper star", "0.72 × 0.63 / 0.56 = 0.81"),
        ((0.4, 0.5, 0.2), "boundary", "exactly 1"),
        ((0.3, 0.3, -0.3), "no real loadings", "Recoding cannot help"),
        ((0.5, 0.5, 0), "no real loadings", "Recoding cannot help"),
        ((0, 0, 0), "not identified", "not identified"),
        ((0.9, 0.9, 0.2), "not a correlation matrix", "between 0.62 and 1"),
        ((1, 0.5, 0.5), "not a correlation matrix", "copy"),
    ],
)
def test_each_region_is_explained(triple, region, words):
    widget = sg.HeywoodMap(triple)
    assert widget.region == region
    assert words in said(widget)
    assert widget.figure().axes


@pytest.mark.fault
def test_an_impossible_triple_names_its_items_and_is_neither_fitted_nor_smoothed():
    widget = sg.HeywoodMap([0.9, 0.9, 0.2], names=["sleep", "mood", "worry"])
    assert said(widget).startswith(
        "Not a possible correlation matrix for items sleep, mood and worry"
    )
    assert "no Heywood case" in said(widget)
    assert (widget.correlations, widget.solution) == ((0.9, 0.9, 0.2), None)
    assert texts(widget, "solutions") == ["Not a correlation matrix:", "there is nothing to fit."]


def test_every_triple_draws():
    widget = sg.HeywoodMap(names=["W" * 60, "<b>x</b>", "$a_1$"])
    page = Page(widget)
    for triple in itertools.product([-1, -0.5, 0, 2e-6, 0.99999], repeat=3):
        widget.correlations = triple
        widget.view = "positive" if min(triple) >= 0 else "all"
        page.do("point", ("item", 1) if widget.solution else ())
        assert page.alert is None
        assert label_faults(widget.scene()) == [], triple


@pytest.mark.parametrize("preset", PRESETS)
def test_presets_have_tidy_labels(preset):
    widget = sg.HeywoodMap()
    widget.perform(Gesture("set", ("preset",), preset))
    assert widget.correlations != sg.HeywoodMap().correlations
    assert label_faults(widget.scene()) == []


def test_data_bring_their_names_and_keep_them():
    widget = sg.HeywoodMap(sg.datasets.spearman().select(["Classics", "Pitch", "Music"]))
    assert widget.solution.squared_loadings[0] == pytest.approx(1.0395)
    widget.perform(Gesture("set", ("r", 0), "0,3"))
    assert widget.correlations == pytest.approx((0.66, 0.63, 0.3))
    assert widget.solution.heywood == ("Classics",)


def test_a_click_moves_the_point_and_the_quarter_never_hides_it():
    widget = sg.HeywoodMap(view="positive")
    axes = widget.state.axes
    widget.perform(Gesture("press", ("region", 0), [float(axes.x(0.25)), float(axes.y(0.8))]))
    assert widget.correlations == (0.25, 0.8, 0.4)
    widget.perform(Gesture("set", ("r", 2), -0.2))
    assert widget.view == "all"
    with pytest.raises(sg.InputError, match="outside that quarter"):
        widget.view = "positive"


@pytest.mark.parametrize(
    "traits",
    [
        {"correlations": [0.5, 0.5]},
        {"correlations": [1.2, 0.5, 0.5]},
        {"correlations": [np.nan, 0.5, 0.5]},
        {"correlations": ["a", "b", "c"]},
        {"correlations": None},
        {"correlations": np.eye(4)},
        {"names": ["a", "a", "b"]},
        {"names": "abc"},
        {"names": ["a", "b"]},
        {"view": "zoom"},
        {"panels": ["cloud"]},
    ],
)
def test_bad_input_is_refused_and_changes_nothing(traits):
    widget = sg.HeywoodMap()
    with pytest.raises(sg.InputError):
        setattr(widget, *traits.popitem())
    assert widget.state == sg.HeywoodMap().state


def test_the_figure_has_every_panel():
    widget = sg.HeywoodMap([0.5, 0.5, 0], names=["$a_1$", "$", "=1+1"])
    assert widget.figure()._repr_png_()[0].startswith(b"\x89PNG")
    assert tuple(panel.name for panel in widget.scene().panels) == PANELS


@pytest.mark.parametrize("seed", range(3))
def test_random_gestures(seed):
    def check(widget):
        assert label_faults(widget.scene()) == []

    shake(sg.HeywoodMap(), seed, check=check)
