"""The star explorer without a browser: its edits, and what its scene says."""

import json

import numpy as np
import pytest
from matplotlib.text import Text
from numpy.testing import assert_allclose

import stargraphs as sg
from stargraphs.scenes.marks import Lines, Texts
from stargraphs.scenes.rich import plain
from stargraphs.scenes.star.scatter import correlation_in_slice
from stargraphs.scenes.star.state import PANELS, VIEWS
from tests.live.shake import Page, label_faults, shake


def marks(explorer, panel, kind):
    (found,) = (each for each in explorer.scene().panels if each.name == panel)
    return [mark for mark in found.marks if isinstance(mark, kind)]


def cells(explorer, panel):
    numbers = max(marks(explorer, panel, Texts), key=lambda texts: np.size(texts.text)).text
    values = np.array([float(text.replace("−", "-")) for text in numbers])
    return values.reshape(round(len(values) ** 0.5), -1)


def edge_count(explorer, panel):
    signed = [mark for mark in marks(explorer, panel, Lines) if not isinstance(mark.stroke, str)]
    return sum(len(mark.stroke) for mark in signed)


def sentence(explorer, *key):
    Page(explorer).do("point", key)
    return plain(explorer.scene().sentence)


@pytest.mark.parametrize("seed", range(4))
def test_the_matrices_shown_are_the_closed_forms(seed):
    star = sg.Star(np.random.default_rng(seed).uniform(-0.9, 0.9, 4).round(2))
    paper = np.tril(star.correlation) + np.triu(star.partial_correlation, 1)
    for traits, left, right in [
        ({}, star.correlation, star.concentration),
        ({"display": "partial"}, star.correlation, star.partial_correlation),
        ({"display": "paper"}, paper, star.concentration),
        ({"source": "seen"}, star.joint_correlation, star.joint_concentration),
        ({"source": "conditioned"}, np.eye(4), np.diag(1 / star.residual_variances)),
    ]:
        explorer = sg.StarExplorer(star, **traits)
        assert_allclose(cells(explorer, "correlation-matrix"), left, atol=0.0051)
        assert_allclose(cells(explorer, "concentration-matrix"), right, atol=0.0051)


@pytest.mark.parametrize(
    ("source", "last", "edges"),
    [
        ("marginalised", 0.6, (6, 6)),
        ("marginalised", 0, (3, 3)),
        ("seen", 0.6, (10, 4)),
        ("seen", 0, (6, 3)),
        ("conditioned", 0.6, (0, 0)),
    ],
)
def test_the_induced_graphs_follow_the_treatment_of_the_source(source, last, edges):
    explorer = sg.StarExplorer([0.9, -0.8, 0.7, last], source=source)
    assert (
        tuple(edge_count(explorer, f"{g}-graph") for g in ("covariance", "concentration")) == edges
    )


def test_sentences_use_the_present_numbers():
    explorer = sg.StarExplorer([0.9, -0.8, 0.7, 0])
    assert sentence(explorer) == (
        "ρ₁₂ = 0.90 × (−0.80) = −0.72. Items 1 and 2 are dependent through 1 ← L → 2."
    )
    assert f"= {explorer.star.partial(0, 2, [1, 3]):.2f}." in sentence(
        explorer, "concentration", 2, 0
    )
    assert "No edge joins L to item 4" in sentence(explorer, "covariance", 3, 0)
    assert "81% of the variance of item 1" in sentence(explorer, "loading", 0)
    explorer.source, explorer.directed = "conditioned", False
    assert "blocks 1 — L — 2" in sentence(explorer)


def test_items_that_are_cut_off_tell_nothing_about_the_source():
    explorer = sg.StarExplorer([0.9, 0.8, 0])
    assert sentence(explorer, "concentration", 0, 1).startswith("ρ(12|3) = 0.72. No other item")


def test_numbers_that_would_touch_give_way_to_colour_and_show_on_pointing():
    def numbers(explorer, panel):
        return max(np.size(texts.text) for texts in marks(explorer, panel, Texts))

    assert numbers(sg.StarExplorer([0.8] * 10), "concentration-matrix") == 100
    explorer = sg.StarExplorer([0.8] * 12)
    assert numbers(explorer, "correlation-matrix") == 144
    assert numbers(explorer, "concentration-matrix") == 12
    sentence(explorer, "concentration", 2, 5)
    assert marks(explorer, "concentration-matrix", Texts)[-1].text == "−0.22"
    for row in range(4):
        sentence(explorer, "concentration", row, 5)
        assert label_faults(explorer.scene()) == []


@pytest.mark.fault
@pytest.mark.parametrize("name", ["<b>x</b>", "$a_1$", "=1+1"])
@pytest.mark.parametrize(
    ("make", "count"),
    [(sg.StarExplorer, 4), (sg.HeywoodMap, 3), (sg.TwoByTwo, 2), (sg.BinaryStarExplorer, 4)],
)
def test_a_name_stays_text_on_the_page_and_in_a_figure(make, count, name):
    widget = make(names=[name, "bbb", "ccc", "ddd"][:count])
    tree = json.dumps(Page(widget).published)
    assert name in tree
    assert '"html"' not in tree
    shown = [t for t in widget.figure([widget.panels[0]]).findobj(Text) if name in t.get_text()]
    assert shown
    assert not any(text.get_parse_math() or text.get_usetex() for text in shown)


def test_pointing_lights_a_pair_in_every_graph():
    explorer = sg.StarExplorer()
    sentence(explorer, "covariance", 0, 2)
    glows = [
        sum(np.size(m.x1) for m in marks(explorer, panel, Lines) if str(m.stroke) == "glow")
        for panel in VIEWS["Graphs"][:3]
    ]
    assert glows == [2, 1, 1]


def test_cutting_remembers_the_loading_and_flipping_changes_its_sign():
    explorer = sg.StarExplorer([0.9, 0.8, 0.7])
    page = Page(explorer)
    page.do("press", ("flip", 1))
    page.do("press", ("cut", 1))
    assert explorer.loadings == (0.9, 0, 0.7)
    page.do("press", ("cut", 1))
    assert explorer.loadings == (0.9, -0.8, 0.7)


def test_items_keep_their_places_and_numbers_when_others_come_and_go():
    explorer = sg.StarExplorer(extra_edges={"2 <-> 3": 0.2, "1 <-> 4": 0.1}, pair=(2, 3))
    page, places = Page(explorer), explorer.state.layout.places
    page.do("press", ("remove", 1))
    assert (explorer.names, explorer.pair) == (("1", "3", "4"), (1, 2))
    assert explorer.extra_edges == {"1 <-> 4": 0.1}
    assert explorer.state.layout.places == (places[0], *places[2:])
    page.do("press", ("add",))
    assert (explorer.names, explorer.state.layout.places) == (("1", "2", "3", "4"), places)


def test_names_outlive_a_change_of_loadings():
    explorer = sg.StarExplorer([0.9, 0.8], names=["sleep", "mood"])
    explorer.loadings = np.array([0.1, 0.2, 0.3])
    assert explorer.names == ("sleep", "mood", "3")


def test_two_clicks_pick_a_tetrad_and_an_extra_edge_breaks_it():
    explorer = sg.StarExplorer([0.9, 0.8, 0.7, 0.6, 0.5], panels=VIEWS["Tetrad"])
    page = Page(explorer)
    page.do("press", ("covariance", 0, 4))
    page.do("press", ("covariance", 1, 4))
    assert "four different items" in page.alert
    page.do("press", ("covariance", 1, 2))
    assert explorer.tetrad == (0, 1, 4, 2)
    assert "0.2520 − 0.2520 = 0. " in sentence(explorer)
    page.do("link", ("node", 0), ("node", 4))
    gain = explorer.extra_edges["1 <-> 5"] * np.sqrt(0.19 * 0.75) * 0.56
    assert f"= {gain:.4f}. This tetrad does not vanish" in sentence(explorer)


def test_a_second_source_adds_its_own_products_and_stops_a_drag_at_the_limit():
    explorer = sg.StarExplorer([0.9, 0.8, 0.6, 0.6], extra_edges={"M -> 3": 0.6, "M -> 4": 0.5})
    assert explorer.model.correlation[2, 3] == pytest.approx(0.36 + 0.3)
    page = Page(explorer)
    page.do("set", ("loading", 2), 0.95, final=False)
    assert explorer.loadings[2] == pytest.approx(0.8, abs=0.002)
    assert "all of the variance of 3" in page.alert


def test_the_correlation_in_a_slice_agrees_with_simulation():
    star = sg.Star([0.9, -0.8])
    *items, source = star.sample(400_000, seed=2, with_source=True).T
    inside = (source > 0.2) & (source < 2)
    joint = star.joint_correlation[::-1, ::-1]
    expected = np.corrcoef(np.array(items)[:, inside])[0, 1]
    assert correlation_in_slice(joint, 0.2, 2) == pytest.approx(expected, abs=0.006)


@pytest.mark.parametrize(
    ("traits", "cause"),
    [
        ({"loadings": [0.5]}, "from 2 to 32 items"),
        ({"loadings": [0.5] * 33}, "from 2 to 32 items"),
        ({"loadings": [0.5, 1]}, "strictly between"),
        ({"names": ["a", "b"]}, "4 items but 2 names"),
        ({"names": ["a", "b", "c", "a"]}, "both be called"),
        ({"names": "abcd"}, "must be a list"),
        ({"source": "hidden"}, "'marginalised'"),
        ({"panels": ["graph"]}, "'generating-graph'"),
        ({"pair": (1, 1)}, "twice"),
        ({"tetrad": (0, 1, 2)}, "4 different items"),
        ({"extra_edges": {"1 <-> 9": 0.1}}, "must join two items"),
        ({"extra_edges": {"M -> 1": 0.9}}, "variance"),
    ],
)
def test_bad_traits_are_refused_and_nothing_is_lost(traits, cause):
    with pytest.raises(sg.InputError, match=cause):
        sg.StarExplorer(**traits)
    explorer = sg.StarExplorer()
    with pytest.raises(sg.InputError, match=cause):
        setattr(explorer, *traits.popitem())
    assert explorer.state == sg.StarExplorer().state


def test_a_misspelt_option_is_named():
    with pytest.raises(sg.InputError, match="no option called 'lodings'"):
        sg.StarExplorer(lodings=[0.5, 0.5])


@pytest.mark.parametrize("count", [2, 3, 4, 5, 6, 7, 8, 9, 12, 13, 16, 17, 30, 32])
@pytest.mark.parametrize("source", ["marginalised", "seen"])
def test_no_label_collides_or_is_cut_off(count, source):
    loadings = np.linspace(0.99, 0.3, count)
    for names in (None, [f"loss of happiness {i}" for i in range(count)]):
        explorer = sg.StarExplorer(loadings, names=names, source=source, panels=PANELS)
        assert label_faults(explorer.scene()) == []


@pytest.mark.parametrize("count", [4, 9, 12, 16])
def test_no_label_collides_beside_a_missing_or_negative_edge(count):
    names = [f"loss of happiness {i}" for i in range(count)]
    named = sg.StarExplorer([0.6, 0.6, -0.6] + [0.6] * (count - 3), names=names)
    assert label_faults(named.scene()) == []
    explorer = sg.StarExplorer([0.6] * count, source="conditioned", panels="covariance-graph")
    for i in range(count - 1):
        explorer.pair = (i, i + 1)
        assert label_faults(explorer.scene()) == []


@pytest.mark.parametrize("seed", range(8))
def test_random_gestures(seed):
    def agrees_with_the_closed_form(explorer):
        if not explorer.extra_edges:
            count = len(explorer.loadings)
            assert_allclose(explorer.model.correlation[:count, :count], explorer.star.correlation)

    shake(sg.StarExplorer(), seed, check=agrees_with_the_closed_form)
