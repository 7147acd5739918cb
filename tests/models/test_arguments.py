"""Arguments as a statistician types them, and results as a notebook shows them."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import stargraphs as sg

STAR = sg.Star([0.9, 0.8, 0.7, 0.6])
FRAME = pd.DataFrame(STAR.correlation, [*"abcd"], [*"abcd"])
GRAPH = sg.RegressionGraph("y <- x; y <-> z; x -- w")


def test_the_labels_of_a_data_frame_name_its_rows():
    for function in (sg.partial_correlations, sg.partial_inversion, sg.partial_closure):
        assert_array_equal(function(FRAME, ["b", "d"]), function(STAR.correlation, [1, 3]))
    assert sg.tetrad(FRAME, *"dcba") == sg.tetrad(FRAME, 3, 2, 1, 0)
    assert sg.Distribution.gaussian(FRAME).names == (*"abcd",)


def test_one_member_or_none_stands_for_a_set():
    assert STAR.partial(0, 1, 2) == STAR.partial(0, 1, [2]) != STAR.partial(0, 1, None)
    assert GRAPH.is_separated("w", "z", given=None)
    assert {edge.kind for edge in sg.random_graph(5, kinds="->", seed=0).edges} == {"->"}
    assert STAR.sample(1e3, seed=0).shape == (1000, 4)


def test_a_model_takes_the_weights_in_its_text():
    assert sg.GaussianModel("a -> b [beta=.11]").weight("a -> b") == 0.11
    assert sg.Diagram("a -> b [beta=-1e-2]").model.weight("a -> b") == -0.01


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: STAR.sample(5, seed=-1), "A seed is"),
        (lambda: sg.random_graph(5, seed="a"), "A seed is"),
        (lambda: sg.Star(np.array([0.5j, 0.5])), "numbers only"),
        (lambda: sg.partial_correlations(STAR), r"the \.correlation of this Star"),
        (lambda: sg.partial_correlations(FRAME, "e"), "named a, b, c, d"),
        (lambda: sg.is_tetrad_matrix(FRAME, np.nan), "finite number"),
        (lambda: sg.rank_one_loadings(FRAME, -1), "not be negative"),
        (lambda: sg.is_tetrad_matrix(np.eye(0)), "empty"),
        (lambda: sg.classify_triples([0.1] * 2, [0.1] * 3, 0), r"\(2,\), \(3,\) and \(\)"),
        (lambda: sg.phi_bounds([0.2, 0.3], 0.5), "finite number"),
        (lambda: sg.BinaryTable(np.ones((50, 3))), "use binary_table"),
        (lambda: sg.fit_stars([FRAME, FRAME])[:1], "one fit by its number"),
        (lambda: sg.check_scale(FRAME).reason("sign"), "kinds of reason are"),
        (lambda: sg.RegressionGraph(nx.DiGraph()), "from_networkx"),
        (lambda: GRAPH.is_separated("w", "z", "x, y"), r"as a list: \['x', 'y'\]"),
    ],
)
def test_a_slip_is_named(call, cause):
    with pytest.raises(sg.InputError, match=cause):
        call()


def test_results_show_what_was_asked():
    assert repr(GRAPH.paths("w", "z")) == "w — x → y ↔ z"
    assert repr(GRAPH.collision_vs) == "(<collision V x → y ↔ z>,)"
    assert repr(GRAPH.induced("z", "w", "y")) == "<induced graph of z, w given y: w -> z>"
    model = sg.GaussianModel("a <- L -> b", {"L -> a": 0.9, "L -> b": -0.8})
    assert repr(model.induced_covariance(["a", "b"])).endswith("a <-> b  −0.720")
    assert eval(
        repr(sg.preset("star")), {"Diagram": sg.Diagram, "GaussianModel": sg.GaussianModel}
    ) == sg.preset("star")
