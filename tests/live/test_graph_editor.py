"""The graph editor's edits and traits, without a browser."""

import io
import json
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

import stargraphs as sg
from stargraphs.models.presets import PRESETS
from stargraphs.scenes.editor.state import MOST_NODES, PANELS
from stargraphs.scenes.gestures import Gesture
from stargraphs.scenes.graph_view import to_point
from stargraphs.scenes.marks import Lines
from tests.live.shake import Page, shake

SAVED = Path(__file__).parents[1] / "graphs" / "saved-version-1.json"


def opened(*arguments, **traits):
    editor = sg.GraphEditor(*arguments, **traits)
    return editor, Page(editor)


def drag(page, i, place):
    page.do("set", ("place", i), list(place), final=False)
    page.do("set", ("place", i), list(place))


def red_edges(editor):
    marks = editor.scene().panels[0].marks
    lines = [m for m in marks if isinstance(m, Lines) and isinstance(m.stroke, str)]
    return sum(len(m.curves()) for m in lines if m.stroke == "bad" and m.opacity < 1)


def test_every_kind_of_source_gives_the_same_graph(tmp_path):
    diagram = sg.preset("collision")
    path = diagram.save(tmp_path / "a graph.json")
    sources = ["1 -> 2 <- 3", " Collision", path, str(path), diagram, diagram.model, diagram.graph]
    for source in [*sources, nx.DiGraph([(1, 2), (3, 2)])]:
        assert sg.GraphEditor(source).graph == diagram.graph
        editor = sg.GraphEditor("x -- y")
        editor.graph = source
        assert editor.graph == diagram.graph


@pytest.mark.parametrize(
    ("source", "traits", "words"),
    [
        (3.5, {}, "not as float"),
        ("missing.json", {}, "Cannot open"),
        ("a -> b -> a", {}, "cycle"),
        ("; ".join(map(str, range(31))), {}, "at most 30 nodes"),
        ("a -> b", {"weights": {"b -> a": 0.5}}, "no edge b -> a"),
        ("a -> b", {"weights": {"a -> b": 1.5}}, "impossible"),
        ("a -> b", {"weights": [0.5]}, "by edge"),
        ("a -> b", {"places": {"a": (2, 0)}}, "from 0 to 1"),
        ("a -> b", {"conditioned": ["c"]}, "no node 'c'"),
        ("a -> b", {"conditioned": "a", "marginalised": ["a"]}, "overlap"),
        ("a -> b", {"pair": ("a", "a")}, "two different"),
        ("a -> b", {"panels": ["graph"]}, "generating-graph"),
        ("a -> b", {"pen": "=>"}, "'<->'"),
    ],
)
def test_bad_input_names_its_cause(source, traits, words):
    with pytest.raises(sg.InputError, match=words):
        sg.GraphEditor(source, **traits)


def test_a_graph_is_drawn_from_nothing():
    editor, page = opened("")
    places = [(0.1, 0.5), (0.5, 0.2), (0.9, 0.5)]
    for place in places:
        page.do("press", ("ground",), to_point(place))
    drag(page, 2, places[1])
    page.do("press", ("ground",), to_point((0.5, 0.9)))
    assert editor.selected is None
    page.do("set", ("pen",), "<->")
    page.do("link", ("node", 0), ("node", 1))
    assert editor.graph == sg.RegressionGraph("1 <-> 2 <- 3")
    assert list(editor.places.values()) == places


def test_a_drag_is_one_step_and_undo_leaves_nothing_in_the_hand():
    editor, page = opened("chain")
    before = editor.places
    for x in (0.2, 0.3, 0.4):
        page.do("set", ("place", 0), [x, 0.9], final=False)
    page.do("set", ("place", 0), [0.4, 0.9])
    assert editor.places == {**before, "1": (0.4, 0.9)}
    page.do("press", ("undo",))
    assert editor.places == before
    assert "Let go" not in editor.scene().sentence


def test_an_arrow_key_never_draws_an_edge():
    editor, page = opened("chain")
    page.do("set", ("place", 0), list(editor.places["3"]))
    assert "3 stands there" in page.alert
    assert editor.diagram == sg.preset("chain")


def test_the_inspector_edits_a_node():
    editor, page = opened("chain", pair=("1", "2"))
    page.do("press", ("place", 0))
    page.do("set", ("mark", 0), "conditioned")
    page.do("set", ("name", 0), " blood sugar ")
    assert (editor.conditioned, editor.pair) == (("blood sugar",), ("blood sugar", "2"))
    assert editor.weights['2 -> "blood sugar"'] == 0.7
    page.do("set", ("name", 0), "2")
    assert "already has a node" in page.alert
    (menu,) = [c for c in editor.scene().toolbar[0].children if c.key == ("join", 0)]
    page.do("set", ("join", 0), next(o.value for o in menu.options if "arrow" in o.label))
    assert "cycle" in page.alert


def test_the_inspector_edits_an_edge():
    editor, page = opened("a -> b", weights={"a -> b": 0.4})
    page.do("press", ("edge", 0, 1))
    page.do("press", ("reverse", 0, 1))
    assert editor.weights == {"b -> a": 0.4}
    page.do("set", ("kind", 0, 1), "--")
    page.do("set", ("weight", 0, 1), "−,25")
    assert (editor.weights, editor.pen) == ({"a -- b": -0.25}, "--")
    page.do("press", ("drop", 0, 1))
    assert (editor.weights, editor.selected, editor.graph.nodes) == ({}, None, ("a", "b"))


def test_a_line_becomes_an_arrow_in_the_direction_that_is_possible():
    editor, page = opened("a -- b -- c", selected="a -- b")
    page.do("set", ("kind", 0, 1), "->")
    assert editor.graph == sg.RegressionGraph("a <- b -- c")


@pytest.mark.fault
@pytest.mark.parametrize(
    ("text", "words", "count"),
    [("a -> b -> c", "cycle", 3), ("a -- b; c", "context node", 2), ("a; b; a -> c", "already", 1)],
)
def test_a_refused_edge_is_shown_with_the_edges_in_its_way(text, words, count):
    editor, page = opened(text)
    before = editor.diagram
    drag(page, 2, editor.places["a"])
    assert words in page.alert
    assert editor.diagram == before
    page.do("point", ("place", 1))
    assert red_edges(editor) == count
    page.do("press", ("place", 1))
    assert red_edges(editor) == 0


def test_a_held_node_says_what_letting_go_would_do():
    editor, page = opened("a -> b -> c")
    for i, target, words in [(0, "c", "draw the arrow a → c"), (2, "a", "c → a cannot be drawn")]:
        page.do("set", ("place", i), list(editor.places[target]), final=False)
        assert words in editor.scene().sentence


def test_the_end_of_a_drag_alone_joins_two_nodes():
    editor, page = opened("a; b", places={"a": (0.2, 0.2), "b": (0.6, 0.6)})
    page.do("set", ("place", 0), [0.6, 0.6])
    assert editor.graph == sg.RegressionGraph("a -> b")


def test_a_weight_stops_at_the_limit_and_says_why():
    editor, page = opened("a -> c <- b", weights={"a -> c": 0.6})
    page.do("set", ("weight", 1, 2), 0.95, final=False)
    assert editor.weights["b -> c"] == pytest.approx(0.8, abs=0.002)
    assert "all of the variance of c" in page.alert
    assert red_edges(editor) == 2
    assert np.linalg.eigvalsh(editor.model.correlation)[0] > 0
    page.do("set", ("weight", 1, 2), "0.9")
    assert "impossible" in page.alert


def test_weights_beyond_one_can_be_reached_by_dragging():
    editor, page = opened("x -- z [beta=.9]; x -> y [beta=.5]; z -> y [beta=-.8]")
    page.do("set", ("weight", 0, 2), 1.0)
    rows = editor.scene().panels[3].controls[1].children
    assert rows[1].children[1].high == 2


def test_an_edit_says_so_when_weights_must_shrink():
    editor, page = opened("a -- b [beta=-.6]; a -> c [beta=.8]; b -> c [beta=.8]")
    page.do("delete", ("edge", 0, 1))
    assert "a -> c from 0.80 to" in page.alert
    assert len(editor.graph.edges) == 2


@pytest.mark.fault
def test_places_outlive_edits_and_no_edge_dangles():
    editor, page = opened("glucose")
    drag(page, 0, (0.02, 0.98))
    places = editor.places
    page.do("delete", ("place", 2))
    del places["Z"]
    assert editor.places == places
    assert editor.graph == sg.preset("glucose").graph.remove_node("Z")
    editor.graph = editor.graph.add_edge("new -> Y")
    assert editor.places.items() > places.items()


def test_the_limit_of_nodes_is_stated():
    editor, page = opened("; ".join(map(str, range(MOST_NODES))))
    page.do("press", ("ground",), [5, 5])
    assert "at most 30 nodes" in page.alert
    assert len(editor.graph.nodes) == MOST_NODES


def test_typed_text_keeps_what_it_leaves_unsaid():
    editor, page = opened("star")
    page.do("set", ("tab",), "text")
    places = editor.places
    page.do("set", ("text",), "L -> {1 2 3}; L -> 4 [beta=.1]; 1 <-> 2; 3 [adjusted]")
    assert (editor.weights["L -> 1"], editor.weights["L -> 4"]) == (0.9, 0.1)
    assert (editor.places, editor.marginalised, editor.conditioned) == (places, ("L",), ("3",))


@pytest.mark.parametrize("weight", ["", "[beta=.2]"])
def test_typed_text_keeps_the_order_of_the_rows(weight):
    editor, page = opened("c -- b -- a", panels=["generating-graph", "text"])
    page.do("set", ("text",), f"d <-> a {weight}; a <-> b; b <-> c")
    assert editor.graph.nodes == ("c", "b", "a", "d")


def test_refused_text_stays_in_its_field():
    editor, page = opened("a -> b", panels=["generating-graph", "text"])
    for typed in ("a -> b -> c -> a", "a => b"):
        page.do("set", ("text",), typed)
        page.do("press", ("apply",))
        assert page.alert
        assert editor.scene().panels[1].controls[0].value == typed
    page.do("press", ("discard",))
    assert editor.scene().panels[1].controls[0].value == "a -> b"


def test_traits_are_observed_and_marks_exclude_each_other():
    editor, page = opened("star")
    seen = []
    editor.observe(lambda change: seen.append(change.name), ["graph", "weights", "places"])
    page.do("set", ("weight", 0, 4), 0.3)
    assert seen == ["weights"]
    page.do("delete", ("edge", 4, 0))
    assert sorted(seen) == ["graph", "weights", "weights"]
    editor.conditioned = "L"
    assert (editor.conditioned, editor.marginalised) == (("L",), ())


def test_saving_loading_and_exporting(tmp_path):
    editor = sg.GraphEditor("two sources", places={"1": (0.4, 0.0)})
    path = editor.save(tmp_path / "g.json")
    assert json.loads(path.read_text())["version"] == 1
    with pytest.raises(sg.InputError, match="exists already"):
        sg.GraphEditor("chain").save(path)
    other = sg.GraphEditor(SAVED)
    other.load(path)
    assert other.diagram == editor.diagram
    other.undo()
    assert other.diagram == sg.Diagram.load(SAVED)
    assert "0.8" in editor.to_tikz(weights=True)
    assert "=~" in sg.GraphEditor("L [latent]; L -> {x y z}").to_lavaan()


@pytest.mark.fault
def test_hostile_names_stay_text():
    names = ["<b>x</b>", "$a_1$", "=1+1", "$\\frac$"]
    graph = sg.RegressionGraph.from_edges(sg.Edge(names[0], "->", name) for name in names[1:])
    editor, page = opened(graph, panels=PANELS, pair=names[1:3], selected=names[0])
    editor.figure().savefig(io.BytesIO(), format="svg")
    assert '"html"' not in json.dumps(page.published)
    assert "$a_1$" not in editor.to_tikz()
    page.do("set", ("text",), editor.scene().panels[PANELS.index("text")].controls[0].value)
    assert (editor.graph, page.alert) == (graph, None)


def test_a_late_gesture_on_a_deleted_node_does_nothing():
    editor, page = opened("a -> b")
    page.do("delete", ("place", 1))
    page.do("delete", ("place", 1))
    page.do("link", ("node", 0), ("node", 1))
    assert (editor.graph.nodes, page.alert) == (("a",), None)


@pytest.mark.fault
def test_a_thousand_changes_leave_a_small_widget():
    editor = sg.GraphEditor("chain")
    for step in range(1000):
        editor.perform(Gesture("set", ("weight", 0, 1), step / 1100))
    assert len(editor._history.past) <= 100
    assert len(json.dumps(editor.get_state()["_tree"])) < 60_000


@pytest.mark.parametrize(("seed", "source"), list(enumerate([*PRESETS, "", "mechanics -> b"])))
def test_random_gestures(seed, source):
    def check(editor):
        assert editor.places.keys() == set(editor.graph.nodes)
        assert (np.linalg.eigvalsh(editor.model.correlation) > 0).all()

    panels = {"panels": PANELS} if seed % 2 else {}
    shake(sg.GraphEditor(source, **panels), seed, 35, check)
