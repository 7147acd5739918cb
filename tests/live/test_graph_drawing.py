"""How graphs are drawn: crosses, signs, numbers, handles, cards and names."""

import io
import json

import matplotlib as mpl
import numpy as np
import pytest

import stargraphs as sg
from stargraphs.scenes.curves import bezier
from stargraphs.scenes.editor.state import PANELS
from stargraphs.scenes.graph_view import graph_layout, lines_of, tidy_places
from stargraphs.scenes.marks import Circles, Cloud, Handle, Lines, Paths, Texts
from stargraphs.scenes.rich import plain, setting
from tests.live.shake import Page, label_faults
from tests.live.test_graph_editor_scene import drawn, texts

ROW = 'a [pos=".1,.5"]; b [pos=".5,.5"]; c [pos=".9,.5"]; a -> b -> c; a -> c [beta=.11]'


def nodes(widget, name="generating-graph"):
    (circles,) = drawn(widget, Circles, name, stroke="ink")
    return circles.x + 1j * circles.y, circles.radius


def test_edges_keep_clear_of_a_cross():
    editor = sg.GraphEditor(ROW, marginalised="b")
    centres, radius = nodes(editor)
    (cross,), (arrows,) = drawn(editor, Lines, stroke="ink"), drawn(editor, Paths)
    arms = np.abs(cross.curves() @ (1, 1j) - centres[1]).max()
    tips = np.abs(arrows.points[:, 0] @ (1, 1j) - centres[[1, 2, 2]])
    assert tips[0] > arms + 2 > radius + 4
    assert tips[1:] == pytest.approx(radius + 1)


@pytest.mark.parametrize("items", [4, 12])
def test_every_negative_edge_has_a_cue_that_is_not_colour(items):
    star, name = sg.StarExplorer([0.7, -0.7] * (items // 2)), "covariance-graph"
    rings = sum(len(cloud.x) for cloud in drawn(star, Cloud, name, tone="negative"))
    assert rings + texts(star, name).count("−") == (items // 2) ** 2


@pytest.mark.parametrize("name", ["star", "two sources", "4-cycle", "glucose"])
def test_a_preset_shows_all_its_weights(name):
    editor = sg.GraphEditor(name)
    (labels,) = drawn(editor, Texts, size=10.5)
    assert sorted(labels.text) == sorted(map(setting, editor.weights.values()))


def test_the_number_of_an_arc_keeps_away_from_the_node_that_it_passes():
    editor = sg.GraphEditor(ROW)
    (labels,) = drawn(editor, Texts, size=10.5)
    at = labels.text.index("0.11")
    assert abs(complex(labels.x[at], labels.y[at]) - nodes(editor)[0][1]) > 40


@pytest.mark.parametrize("weight", [0.5, -0.5])
def test_the_selected_edge_has_a_handle_that_keeps_the_sign(weight):
    editor = sg.GraphEditor("a -> b", weights={"a -> b": weight})
    page = Page(editor)
    assert not drawn(editor, Handle)
    page.do("press", ("edge", 0, 1))
    (handle,), ((a, b), _) = drawn(editor, Handle), nodes(editor)
    assert complex(*handle.place) == pytest.approx((a + b) / 2, abs=5)
    page.do("set", handle.key, 0.8 * handle.high)
    assert editor.weights == {"a -> b": 1.6 * weight}


def test_a_graph_can_be_shown_without_weights():
    editor = sg.GraphEditor("chain", weighted=False, selected="2 -> 1", panels=PANELS[:1])
    assert "0.7" not in plain(editor.scene().sentence)
    assert set(texts(editor, "generating-graph")) == {"1", "2", "3"}
    assert "weight" not in json.dumps(Page(editor).published).lower()
    assert len(drawn(editor, Paths, fill="ink")[0].points) == 2


def test_a_large_graph_has_room_and_is_edited_in_its_own_units():
    editor = sg.GraphEditor(sg.random_graph(29, seed=1))
    Page(editor).do("press", ("ground",), [590, 465])
    centres, radius = nodes(editor)
    assert centres[-1] == pytest.approx(590 + 465j, abs=0.1)
    assert np.sort(np.abs(centres[:, None] - centres))[:, 1].min() > 2 * radius
    assert not [fault for fault in label_faults(editor.scene()) if fault.startswith("generating")]


def test_each_card_has_the_arrowheads_of_its_member():
    gallery = sg.EquivalenceGallery("L -> {1 2 3}", page=1)
    names, (centres, _) = gallery.graph.nodes, nodes(gallery, "members")
    tips = np.concatenate([m.points[:, 0] @ (1, 1j) for m in drawn(gallery, Paths, "members")])
    found = (divmod(row, len(names)) for row in np.abs(tips[:, None] - centres).argmin(axis=1))
    assert sorted(found) == sorted(
        (card, names.index(edge.second))
        for card, member in enumerate(gallery.shown)
        for edge in member.edges
        if edge.kind == "->"
    )


@pytest.mark.parametrize("widget", [sg.GraphEditor, sg.InversionStepper, sg.EquivalenceGallery])
def test_presets_and_the_details_of_a_text_mean_the_same_to_all(widget):
    assert widget("glucose").state.graph == sg.preset("glucose").graph
    made = widget(ROW)
    assert made.state.places["b"] == (0.5, 0.5)
    assert widget is sg.EquivalenceGallery or made.model.weight("a -> c") == 0.11


@pytest.mark.fault
@pytest.mark.parametrize("widget", [sg.GraphEditor, sg.InversionStepper, sg.EquivalenceGallery])
def test_names_stay_text_on_the_page_and_in_figures(widget):
    names = ["<b>x</b>", "$a_1$", "=1+1", "$\\frac$"]
    made = widget(sg.RegressionGraph.from_edges(sg.Edge(names[0], "->", k) for k in names[1:]))
    assert '"html"' not in json.dumps(Page(made).published)
    svg = io.StringIO()
    with mpl.rc_context({"svg.fonttype": "none"}):
        made.figure([made.panels[0]]).savefig(svg, format="svg")
    for name in ("&lt;b&gt;x&lt;/b&gt;", *names[1:]):
        assert f">{name}</text>" in svg.getvalue()


def test_no_edge_of_a_tidy_graph_runs_through_another_node():
    for seed in range(30):
        graph = sg.random_graph(12, seed=seed)
        layout = graph_layout(graph, tidy_places(graph))
        courses = (
            bezier(np.linspace(0, 1, 50)).T @ Lines(*lines_of(graph, layout, graph.edges)).curves()
        )
        distances = np.linalg.norm(courses[:, :, None] - layout.points, axis=3).min(axis=1)
        for edge, row in zip(graph.edges, distances, strict=True):
            assert {graph.nodes[i] for i in np.flatnonzero(row < layout.radius)} <= set(edge.ends)
