"""Layout, presets, the saved file and the exports."""

import copy
import json
import re
from contextlib import suppress
from itertools import combinations, pairwise
from pathlib import Path

import numpy as np
import pytest

from stargraphs.data import datasets
from stargraphs.errors import InputError
from stargraphs.graphs.edges import GraphError
from stargraphs.graphs.generate import random_graph
from stargraphs.graphs.graph import RegressionGraph
from stargraphs.graphs.layout import layout
from stargraphs.models.diagram import Diagram
from stargraphs.models.gaussian import GaussianModel
from stargraphs.models.presets import PRESETS, preset
from stargraphs.models.tetrads import is_tetrad_matrix

SAMPLE = Path(__file__).with_name("saved-version-1.json")
AWKWARD = RegressionGraph('"<b>x</b>" -> "$a_1$" <- "=1+1"; "it\'s; \\\\end" -> "$a_1$"')


def clearance(graph, places):
    """The least distance from a node to an edge of other nodes."""
    at, least = {node: complex(*place) for node, place in places.items()}, 1
    for edge in graph.edges:
        start, along = at[edge.first], at[edge.second] - at[edge.first]
        for node in at.keys() - edge.ends:
            share = np.clip(((at[node] - start) / along).real, 0, 1)
            least = min(least, abs(start + share * along - at[node]))
    return least


def test_layouts_put_responses_left_and_keep_edges_off_nodes():
    clear = []
    for seed in range(60):
        graph = random_graph(3 + seed % 8, seed=seed)
        places = layout(graph)
        x = {node: place[0] for node, place in places.items()}
        assert all(0.04 < value < 0.96 for place in places.values() for value in place)
        assert all(x[i] < x[k] for i in graph.responses for k in graph.context + graph.parents(i))
        assert min(np.hypot(*np.subtract(p, q)) for p, q in combinations(places.values(), 2)) > 0.07
        clear.append(clearance(graph, places) > 0.05)
    assert np.mean(clear) > 0.95


@pytest.mark.parametrize("text", ["", "a", "a; b", "a <-> b", "a -- b -- c -- a", "L -> {1 2 3}"])
def test_layouts_of_the_smallest_graphs(text):
    places = layout(RegressionGraph(text))
    assert len(set(places.values())) == len(RegressionGraph(text).nodes)


def test_a_long_chain_of_context_nodes_zigzags():
    places = layout(RegressionGraph("y <- a -- b -- c -- d -- e -- f -- g"))
    assert min(abs(places[i][0] - places[k][0]) for i, k in pairwise("abcdefg")) > 0.1


def test_a_large_graph_gets_distinct_places():
    assert len(set(layout(random_graph(200, seed=0)).values())) == 200


def test_edits_keep_places_weights_and_marks():
    start = preset("star").move("1", (0.5, 0.05)).mark("2", "conditioned")
    edited = start.with_graph(start.graph.remove_node("3").add_edge("1 <-> new"))
    assert all(edited.places[node] == start.places[node] for node in "124L")
    assert list(edited.places) == list(edited.graph.nodes) == ["1", "2", "4", "L", "new"]
    assert (edited.kept, edited.model.weight("L -> 4")) == (("1", "4", "new"), 0.6)
    renamed = edited.rename_node("2", "two")
    assert renamed.conditioned == {"two"} and renamed.rename_node("two", "2") == edited
    assert start.with_graph(start.graph.remove_node("2")).conditioned == set()
    assert start.mark("2", "marginalised").mark("L", None).marginalised == {"2"}
    assert len({start, copy.deepcopy(start)}) == 1
    for place in ((2.0, 0.5), (0.5,), "ab", (float("nan"), 0.5)):
        with pytest.raises(InputError, match="place of 1"):
            start.move("1", place)


@pytest.mark.parametrize("name", PRESETS)
def test_presets_are_clear_faithful_and_can_be_saved(name):
    diagram = preset(name)
    assert clearance(diagram.graph, diagram.places) > 0.09
    assert not diagram.model.induced_covariance(diagram.kept).cancelled
    assert not diagram.model.induced_concentration(diagram.kept).cancelled
    assert Diagram.from_json(diagram.to_json()) == diagram


def test_a_second_source_breaks_the_tetrads():
    star, two = (d.model.induced_covariance(d.kept) for d in map(preset, ["star", "two sources"]))
    assert is_tetrad_matrix(star.correlation) and not is_tetrad_matrix(two.correlation)


def test_the_glucose_preset_fits_the_glucose_data():
    data, model = datasets.glucose(), preset("glucose").model
    assert model.graph.nodes == data.items

    def deviance(model):
        ratio = np.linalg.solve(model.correlation, data.correlation)
        return data.n * (np.trace(ratio) - np.linalg.slogdet(ratio)[1] - len(ratio))

    assert deviance(model) == pytest.approx(11.7, abs=0.2)
    for edge, weight in model.weights.items():
        assert all(
            deviance(model.with_weight(edge, weight + d)) > deviance(model) for d in (-0.04, 0.04)
        )


def test_a_file_of_version_1_opens():
    model = GaussianModel(
        'y; "größe 1"; u; v; u -> y <-> "größe 1"; u -- v',
        {"u -> y": 0.5, 'y <-> "größe 1"': -0.25, "u -- v": 0.4},
    )
    places = {"y": (0.1, 0.2), "größe 1": (0.1, 0.8), "u": (0.9, 0.2), "v": (0.9, 0.8)}
    assert Diagram.load(SAMPLE) == Diagram(model, places, conditioned="u", marginalised="v")


def test_saving_never_overwrites_unless_asked(tmp_path):
    path = Diagram(AWKWARD).save(tmp_path / "mine.json")
    with pytest.raises(InputError, match="exists already"):
        preset("chain").save(path)
    assert Diagram.load(path) == Diagram(AWKWARD)
    preset("chain").save(path, overwrite=True)
    assert Diagram.load(path) == preset("chain") and list(tmp_path.iterdir()) == [path]
    with pytest.raises(InputError, match="Cannot write"):
        preset("chain").save(tmp_path / "no folder" / "mine.json")
    with pytest.raises(InputError, match="Cannot open"):
        Diagram.load(tmp_path / "missing.json")


def test_a_damaged_or_newer_file_gets_a_clear_error():
    text = SAMPLE.read_text(encoding="utf-8")
    for bad, reason in [
        (text[:-20], "not JSON"),
        (b"\x89PNG\xff", "not JSON"),
        ("[]", "not a saved graph"),
        (text.replace('"version": 1', '"version": 2'), "Upgrade"),
        (text.replace('"name": "v"', '"name": "w"'), "'v' is not among"),
        (text.replace("0.5", "1.5"), "impossible"),
    ]:
        with pytest.raises(InputError, match=reason):
            Diagram.from_json(bad)
    for part in ("nodes", "edges"):
        for key in json.loads(text)[part][0]:
            for value in (None, [], {}, [[1], 2], "", "x", 1e400, 10**400, [10**400, 0], True):
                content = json.loads(text)
                content[part][0][key] = value
                with suppress(InputError):
                    assert len(Diagram.from_json(json.dumps(content)).graph.edges) == 3


@pytest.mark.fault
def test_tikz_draws_each_kind_and_keeps_names_as_text():
    picture = Diagram.load(SAMPLE).to_tikz(weights=True)
    assert re.findall(r"\\draw\[(\S+)\] \(n\d\) -- node.*\$(.*)\$", picture) == [
        ("->", "0.50"),
        ("dashed", "-0.25"),
        ("solid", "0.40"),
    ]
    assert picture.count("rectangle") == picture.count("north west") == 1
    picture = Diagram(AWKWARD).to_tikz()
    for label in (
        r"{\textless{}b\textgreater{}x\textless{}/b\textgreater{}}",
        r"{\$a\_1\$}",
        "{=1+1}",
    ):
        assert label in picture
    assert picture.count(r"\end") == 1


def statements(diagram):
    lines = diagram.to_lavaan().splitlines()
    return [line for line in lines if line[0] != "#" and line.split()[0] != line.split()[-1]]


def test_lavaan_syntax():
    assert statements(preset("star")) == ["L =~ NA*X1 + X2 + X3 + X4", "L ~~ 1*L"]
    assert statements(Diagram("a -- b -- c")) == ["a ~ b", "b ~~ c"]
    assert statements(Diagram("a <- x -> b")) == ["a ~ x", "b ~ x", "a ~~ 0*b"]
    with pytest.raises(GraphError, match="without a chord") as refusal:
        Diagram("a -- b -- c -- d -- a -- e").to_lavaan()
    assert set(refusal.value.edges) == set(RegressionGraph("a -- b -- c -- d -- a").edges)
    with pytest.raises(InputError, match="no arrow leaves it"):
        Diagram("a -> b", marginalised="b").to_lavaan()


@pytest.mark.fault
def test_lavaan_keeps_names_out_of_its_syntax():
    diagram = Diagram(AWKWARD)
    assert statements(diagram)[0] == "X.a_1. ~ X.b.x..b. + X.1.1 + it.s...end"
    assert "# X.1.1 stands for =1+1" in diagram.to_lavaan()
    assert not set("'\"\\;") & set(diagram.to_lavaan())
    assert statements(Diagram('"a b" -> a.b')) == ["a.b ~ a.b.1"]
