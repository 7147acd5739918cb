"""The gallery, and the drawing of arbitrary graphs."""

from itertools import combinations
from math import dist

import pytest

import stargraphs as sg
from stargraphs.errors import InputError
from stargraphs.scenes.captions import short_symbols
from stargraphs.scenes.gallery import state
from stargraphs.scenes.graph_view import graph_layout, graph_marks
from stargraphs.scenes.marks import Circles, Texts
from stargraphs.scenes.rich import plain
from stargraphs.scenes.scene import Panel, Scene
from tests.live.shake import Page, label_faults, shake

NAMES = ["mechanics", "vectors", "algebra", "analysis", "statistics", "blood sugar", "item 10"]


def sentence(gallery):
    return plain(gallery.scene().sentence).replace("\xa0", " ")


def all_pages(gallery):
    page, seen = Page(gallery), list(gallery.shown)
    while gallery.state.has_next:
        page.do("press", ("turn", 1))
        assert label_faults(gallery.scene()) == []
        seen += gallery.shown
    return seen


@pytest.mark.parametrize(
    ("text", "size"),
    [("1 <- 2 <- 3", 8), ("a -> b <- c", 4), ("L -> {1 2 3 4}", 24), ("1 -- 2 -- 3 -- 4 -- 1", 1)],
)
def test_the_pages_hold_each_member_once(text, size):
    seen = all_pages(sg.EquivalenceGallery(text))
    assert len(seen) == len(set(seen)) == size
    assert all(member.is_markov_equivalent(text) for member in seen)


def test_a_vast_class_is_paged_lazily_and_says_where_it_stops(monkeypatch):
    monkeypatch.setattr(state, "MOST_MEMBERS", 24)
    gallery = sg.EquivalenceGallery("; ".join(map(" -- ".join, combinations("abcdefghijkl", 2))))
    assert "more than 10 graphs" in sentence(gallery)
    assert len(all_pages(gallery)) == 24
    assert "stops at" in sentence(gallery)
    with pytest.raises(InputError, match="no page 6"):
        gallery.page = 6


@pytest.mark.fault
def test_changing_an_edge_tells_whether_the_class_has_changed():
    gallery = sg.EquivalenceGallery("a -> b -> c")
    page, places = Page(gallery), gallery.state.places
    page.do("press", ("edge", 1, 2))
    assert "Only the new graph has the collision V a → b ← c" in sentence(gallery)
    page.do("press", ("edge", 2, 1))
    assert sentence(gallery).startswith("Equivalent")
    assert gallery.state.places == places
    page.do("point", ("v", 0))
    assert "no set that separates a and c holds b" in sentence(gallery)
    page.do("set", ("text",), "a -> b -> c -> a")
    assert "a -> b" in page.alert.replace("→", "->")
    assert gallery.scene().toolbar[0].value == "a -> b -> c -> a"
    assert gallery.graph == sg.RegressionGraph("a -> b <-> c")


@pytest.mark.parametrize("seed", range(3))
def test_random_gestures(seed):
    def check(gallery):
        assert all(member.is_markov_equivalent(gallery.graph) for member in gallery.shown)

    shake(sg.EquivalenceGallery(sg.random_graph(5, seed=seed)), seed, 40, check)


@pytest.mark.parametrize("seed", range(12))
def test_long_names_are_all_written_and_none_collides(seed):
    graph = sg.random_graph(NAMES, seed=seed)
    marks = graph_marks(graph, graph_layout(graph))
    assert label_faults(Scene("", [Panel("graph", marks=marks)])) == []
    assert set(NAMES) <= {text for mark in marks if isinstance(mark, Texts) for text in mark.text}


def test_symbols_are_distinct_however_alike_the_names():
    names = (*("a" * k for k in range(1, 30)), "1", "???", "!!!!", "抑うつ気分")
    assert len(set(short_symbols(names))) == len(names)


@pytest.mark.parametrize("text", ["a -> b -> c -> d", "a <-> b <-> c <-> d", "a -- b -- c -- d"])
def test_on_a_card_each_edge_of_a_chain_has_room_for_three_dashes(text):
    cards = sg.EquivalenceGallery(text).scene().panels[-1]
    nodes = [mark for mark in cards.marks if isinstance(mark, Circles)][-1]
    first_card = list(zip(nodes.x[:4], nodes.y[:4], strict=True))
    assert min(dist(*pair) for pair in combinations(first_card, 2)) - 2 * nodes.radius > 30
