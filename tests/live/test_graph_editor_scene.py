"""What the graph editor shows and says."""

from itertools import combinations

import numpy as np
import pytest

import stargraphs as sg
from stargraphs.models.presets import PRESETS
from stargraphs.scenes.gestures import Gesture
from stargraphs.scenes.graph_view import to_point
from stargraphs.scenes.marks import Circles, Lines, Puck, Rects, Texts
from stargraphs.scenes.rich import plain, telling
from tests.live.shake import label_faults

MARKS = "mechanics -- vectors -- algebra -- mechanics; algebra -- analysis -- statistics -- algebra"


def point(editor, sort, first, second):
    editor.perform(Gesture("point", (sort, editor.graph.index[first], editor.graph.index[second])))
    return plain(editor.scene().sentence)


def panel(editor, name):
    return next(panel for panel in editor.scene().panels if panel.name == name)


def drawn(editor, sort, name="generating-graph", **paint):
    """The marks of one sort that have this paint."""
    return [
        mark
        for mark in panel(editor, name).marks
        if isinstance(mark, sort)
        and all(np.array_equal(getattr(mark, field), value) for field, value in paint.items())
    ]


def texts(editor, name):
    return [str(text) for mark in drawn(editor, Texts, name) for text in np.atleast_1d(mark.text)]


def listed(editor, name):
    rows = panel(editor, name).controls[-1].children
    return [plain(getattr(row, "label", None) or row.text) for row in rows]


def test_an_induced_edge_lights_its_path():
    editor = sg.GraphEditor("star")
    sentence = point(editor, "covariance", "1", "2")
    assert sentence == "ρ₁₂ = 0.90 × 0.80 = 0.72: 1 and 2 are dependent through 1 ← L → 2."
    assert sum(len(mark.curves()) for mark in drawn(editor, Lines, stroke="glow")) == 2


def test_a_descendant_opens_a_collision():
    editor = sg.GraphEditor("a -> b <- c; b -> d", conditioned="d")
    assert "its descendant d is given" in point(editor, "covariance", "a", "c")
    assert sum(len(mark.curves()) for mark in drawn(editor, Lines, stroke="glow")) == 3


def test_a_missing_edge_says_what_blocks_each_path():
    editor = sg.GraphEditor("a -> b <- c; a <- d -> c", conditioned="d")
    sentence = point(editor, "covariance", "a", "c")
    assert "independent given d" in sentence
    assert "b (collision node, not given)" in sentence
    assert "d (transmitting node, given)" in sentence
    assert sum(len(mark.x) for mark in drawn(editor, Circles, stroke="bad")) == 2


@pytest.mark.parametrize("seed", range(6))
def test_sentences_agree_with_regression_residuals(seed):
    model = sg.GaussianModel.generic(sg.random_graph(7, seed=seed), seed)
    given, ignored, *kept = np.random.default_rng(seed).permutation(model.graph.nodes).tolist()
    editor = sg.GraphEditor(model, conditioned=given, marginalised=ignored)
    for i, k in combinations(kept, 2):
        rest = [node for node in kept if node not in (i, k)]
        for sort, others in (("covariance", []), ("concentration", rest)):
            rows = model.graph.rows([i, k, given, *others])
            inverse = np.linalg.inv(model.correlation[np.ix_(rows, rows)])
            value = round(-inverse[0, 1] / np.sqrt(inverse[0, 0] * inverse[1, 1]), 12)
            sentence = point(editor, sort, i, k)
            assert ("are independent" in sentence) == (value == 0)
            assert f"= {telling(value)}:" in sentence or 0 < abs(value) < 1e-6


def test_a_cancelled_edge_is_told_from_a_missing_one():
    editor = sg.GraphEditor("a -> b [beta=.5]; b -> c [beta=.6]; a -> c [beta=-.3]")
    sentence = point(editor, "covariance", "a", "c")
    assert "= (−0.30) + 0.50 × 0.60 = 0:" in sentence
    assert "cancel" in sentence
    assert "0" in texts(editor, "covariance-graph")
    assert "1 cancelled" in panel(editor, "covariance-graph").aside
    assert len(drawn(editor, Rects, "correlation-matrix", dashed=True)[0].x) == 2
    editor.weights = {"a -> c": -0.29}
    assert "cancel" not in point(editor, "covariance", "a", "c")
    assert not drawn(editor, Rects, "correlation-matrix", dashed=True)


def test_a_capped_list_of_paths_says_so():
    clique = "; ".join(f"{i} -- {k}" for i, k in combinations("abcdefghijkl", 2))
    editor = sg.GraphEditor(f"{clique}; l -- z", conditioned="l", panels=["paths"])
    assert "Of the 20 shortest" in point(editor, "covariance", "a", "z")
    assert "at least" in point(editor, "covariance", "a", "b")
    heading, *rows = listed(editor, "paths")
    assert "there are more" in heading
    assert len(rows) == 20


def test_an_active_path_is_found_beyond_the_cap():
    blocked = "; ".join(f"a -> c{i} <- b" for i in range(22))
    editor = sg.GraphEditor(f"{blocked}; a -> x -> y -> b", panels=["paths"])
    assert "through a → x → y → b" in point(editor, "covariance", "a", "b")


@pytest.mark.fault
def test_the_statements_say_that_they_are_a_basis():
    editor = sg.GraphEditor("1 <- 2 <- 3", panels=["statements"])
    _, words, statement = listed(editor, "statements")
    assert words.startswith("A basis")
    assert statement == "1 ⊥ 3 | 2"


def test_the_induced_graphs_follow_a_node_that_is_held():
    editor = sg.GraphEditor("chain")
    editor.perform(Gesture("set", ("place", 0), [0.0, 1.0], final=False))
    for name in ("generating-graph", "covariance-graph", "concentration-graph"):
        (nodes,) = drawn(editor, Circles, name, stroke="ink")
        assert (nodes.x[0], nodes.y[0]) == to_point((0, 1))
    assert len(drawn(editor, Lines, "covariance-graph", dashed=True)[0].curves()) == 3


def test_the_tidy_layout_shows_the_blocks():
    editor = sg.GraphEditor("glucose")
    editor.tidy()
    assert len(drawn(editor, Rects, fill="rule")[0].x) == 2


def test_long_names_are_legible_in_graphs_and_matrices():
    editor = sg.GraphEditor(MARKS)
    for name in ("generating-graph", "concentration-graph", "correlation-matrix"):
        assert set(editor.graph.nodes) <= set(texts(editor, name))


@pytest.mark.parametrize("source", [*PRESETS, MARKS])
def test_no_label_overlaps_or_is_cut_off(source):
    assert label_faults(sg.GraphEditor(source).scene()) == []


@pytest.mark.parametrize("source", ["", "a", "a [latent]; b [adjusted]; a -> b"])
def test_a_graph_with_nothing_to_induce_still_draws(source):
    editor = sg.GraphEditor(source)
    assert "empty" in editor.scene().sentence or "two nodes" in editor.scene().sentence
    assert editor.figure().axes


def test_a_figure_has_nothing_to_take_hold_of():
    marks = sg.GraphEditor("chain", selected="2").printed_scene().panels[0].marks
    assert not any(
        isinstance(mark, Puck) or str(getattr(mark, "fill", "")) == "accent" for mark in marks
    )


def test_titles_name_what_is_given_while_there_is_room():
    editor = sg.GraphEditor(
        "grades -> offer <- audition; offer -> satisfaction", conditioned="offer"
    )
    assert plain(panel(editor, "correlation-matrix").title) == "Correlations given offer"
    assert plain(panel(editor, "covariance-graph").aside) == "each pair, given offer"
    editor.conditioned = ["offer", "satisfaction"]
    assert plain(panel(editor, "correlation-matrix").title) == "Correlations given of, sa"


def test_the_summary_speaks_only_of_panels_that_are_shown():
    assert "a cell" in plain(sg.GraphEditor("glucose").scene().sentence)
    alone = sg.GraphEditor("glucose", panels=["generating-graph", "statements"])
    assert "a cell" not in plain(alone.scene().sentence)
