"""Damaged files and odd networkx graphs give a graph or a short, clear error."""

import json
import random

import networkx as nx
import numpy as np
import pytest

import stargraphs as sg

ODD = [None, True, -1, 0.5, 1e400, 10**400, "", " ", "Y", "->", "--", "\ud800", "conditioned"]
ODD += ["x" * 10_000, [], [0.5, 0.5], [[]], ["x"] * 10_000, {}, {"name": "Y"}]


def is_read(read, source):
    try:
        graph = read(source)
    except sg.InputError as error:
        assert len(str(error)) < 500
        return False
    assert sg.RegressionGraph(str(graph)) == graph
    return True


def test_fuzzed_saved_graphs():
    rng, text, read = random.Random(0), sg.preset("glucose").to_json(), 0
    for _ in range(600):
        content = json.loads(text)
        record = rng.choice([content, *content["nodes"], *content["edges"]])
        record[rng.choice(list(record))] = rng.choice(ODD)
        read += is_read(lambda text: sg.Diagram.from_json(text).graph, json.dumps(content))
    assert 10 < read < 200


def test_fuzzed_networkx_graphs():
    rng, read = random.Random(0), 0
    nodes = [1, 2, 3, "1", 1.5, (0, 1), "a b", '"', "", "\n", b"x", "x" * 300]
    kinds = [{}] * 40 + [{"kind": kind} for kind in [*ODD, "<->", np.arange(2)]]
    for _ in range(600):
        graph = rng.choice([nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])()
        graph.add_edges_from((*rng.choices(nodes, k=2), rng.choice(kinds)) for _ in range(2))
        read += is_read(sg.RegressionGraph.from_networkx, graph)
    assert 20 < read < 300


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: sg.Diagram.from_json({"format": "stargraphs-graph"}), "text of a saved graph"),
        (lambda: sg.Diagram.from_json("[" * 100_000), "not JSON"),
        (lambda: sg.Diagram.from_json(" " * 20_000_001), "at most 20 MB"),
        (lambda: sg.Diagram.load(None), "path of a file"),
        (lambda: sg.Diagram.load("a\0"), "path of a file"),
        (lambda: sg.Diagram.load("~no-such-user/graph.json"), "Cannot open"),
        (lambda: sg.RegressionGraph.from_edges([], range(10**12)), "at most 500"),
        (lambda: sg.RegressionGraph.from_edges([], [10**5000]), "so large a number"),
        (lambda: sg.random_graph(range(10**12)), "at most 500"),
        (lambda: sg.RegressionGraph("a").add_edge("b -> c; d"), "one edge"),
    ],
)
def test_wrong_and_huge_sources_are_refused(call, cause):
    with pytest.raises(sg.InputError, match=cause):
        call()


def test_a_saved_graph_may_start_with_a_byte_order_mark():
    star = sg.preset("star")
    text = "\ufeff" + star.to_json()
    assert sg.Diagram.from_json(text) == sg.Diagram.from_json(text.encode()) == star
