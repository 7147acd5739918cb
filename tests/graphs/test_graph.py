"""The rules of a regression graph, its blocks, its statements and its edits."""

import copy
import pickle
import subprocess
import sys
from itertools import combinations

import networkx as nx
import numpy as np
import pytest

from stargraphs.errors import InputError
from stargraphs.graphs.edges import MAX_NODES, Edge, GraphError
from stargraphs.graphs.generate import random_graph
from stargraphs.graphs.graph import RegressionGraph
from stargraphs.graphs.text import parse
from stargraphs.models.gaussian import GaussianModel
from stargraphs.models.matrices import partial_closure, partial_inversion

SEQUENCE = RegressionGraph("y <- x1 <-> x2 <- w -- v -- u; x1 <- v; alone")


@pytest.mark.parametrize(
    ("text", "reason", "offenders"),
    [
        ("z -> a -> b -> c -> a; c -> d", "cycle", "a -> b -> c -> a"),
        ("a -> b -> a", "cycle", "a -> b -> a"),
        ("a -> b <-> c -> d <-> a; d -> e", "cycle", "a -> b <-> c -> d <-> a"),
        ("a -> b -- c -- d", "b a context node", "a -> b -- c"),
        ("a <-> b -- c", "b a context node", "a <-> b -- c"),
        ("a <-> b <-> c; a -> c", "concurrent", "a <-> b <-> c <- a"),
        ("a -> b; a <-> b", "at most one edge", "a -> b; a <-> b"),
        ("a -> a", "itself", "a -> a"),
    ],
)
@pytest.mark.fault
def test_a_refusal_holds_the_offending_edges(text, reason, offenders):
    with pytest.raises(GraphError, match=reason) as refusal:
        RegressionGraph(text)
    assert set(refusal.value.edges) == set(parse(offenders).edges)
    assert all(str(edge) in str(refusal.value) for edge in refusal.value.edges)


def test_blocks_and_factorisation():
    assert SEQUENCE.blocks == (("y",), ("x1", "x2"), ("w", "v", "u"), ("alone",))
    assert SEQUENCE.responses == ("y", "x1", "x2")
    assert SEQUENCE.context == ("w", "v", "u", "alone")
    assert str(SEQUENCE.factorisation) == "f(y | x1) f(x1, x2 | w, v) f(w, v, u) f(alone)"
    assert RegressionGraph("a <-> b").context == ()


def test_statements_of_definition_1():
    said = {pair: str(SEQUENCE.statement(*pair)) for pair in combinations(SEQUENCE.nodes, 2)}
    assert said["x1", "x2"] == "x1 ⋔ x2 | w, v, u, alone"
    assert said["x1", "w"] == "x1 ⊥ w | v, u, alone"
    assert said["y", "x1"] == "y ⋔ x1 | x2, w, v, u, alone"
    assert said["w", "u"] == "w ⊥ u | v, alone"


def test_random_graphs_are_ordered_and_their_statements_follow_from_separation():
    for seed in range(60):
        graph = random_graph(7, seed=seed)
        for edge in graph.edges:
            first, second = (graph.block_number[end] for end in edge.ends)
            assert first > second if edge.kind == "->" else first == second
        for pair in combinations(graph.nodes, 2):
            s = graph.statement(*pair)
            assert graph.is_separated(s.first, s.second, s.given) == s.independent


@pytest.mark.fault
def test_a_list_of_independences_says_whether_it_is_a_basis_or_all():
    chain = RegressionGraph("1 <- 2 <- 3 <- 4")
    basis, everything = chain.independences(), chain.independences("all")
    assert (basis.scope, len(basis), everything.scope, len(everything)) == ("basis", 3, "all", 7)
    assert repr(basis).startswith("A basis") and repr(everything).startswith("All")
    assert set(basis) < set(everything)
    with pytest.raises(InputError, match="at most 12 nodes"):
        random_graph(13, seed=0).independences("all")


def test_edits_make_new_graphs():
    graph = RegressionGraph("a -> b -> c")
    assert graph.add_node("d").nodes == ("a", "b", "c", "d")
    assert graph.remove_node("b") == RegressionGraph("a; c")
    assert str(graph.rename_node("b", "z z")) == 'a -> "z z"; "z z" -> c'
    assert graph.add_edge("c <- a") == RegressionGraph("a -> {b -> c}")
    assert graph.remove_edge("a -> b") == RegressionGraph("a; b -> c")
    assert graph.retype_edge("a -> b", "--") == RegressionGraph("a -- b -> c")
    assert graph.reverse_edge(Edge("b", "->", "c")) == RegressionGraph("a -> b <- c")
    assert (
        graph == RegressionGraph("c <- b <- a")
        and len({graph, graph.subgraph(["c", "b", "a"])}) == 1
    )
    with pytest.raises(AttributeError):
        graph.nodes = ()
    assert pickle.loads(pickle.dumps(graph)) == copy.deepcopy(graph) == graph


@pytest.mark.parametrize(
    ("method", "arguments", "reason"),
    [
        ("add_node", ["a"], "already has"),
        ("add_node", [" "], "empty"),
        ("add_node", ["x\ny"], "line break"),
        ("add_node", [None], "must be text"),
        ("rename_node", ["a", "b"], "already has"),
        ("remove_node", ["q"], "no node 'q'"),
        ("add_edge", ["a -> b"], "already has"),
        ("add_edge", ["c -> a"], "cycle"),
        ("add_edge", ["c"], "one edge"),
        ("remove_edge", ["b -> a"], "It has a -> b"),
        ("retype_edge", ["b -> c", "--"], "context node"),
        ("retype_edge", ["b -> c", "=>"], "no kind of edge"),
        ("reverse_edge", ["c <-> d"], "no direction"),
        ("statement", ["a", "a"], "overlap"),
    ],
)
def test_impossible_edits_are_refused(method, arguments, reason):
    with pytest.raises(InputError, match=reason):
        getattr(RegressionGraph("a -> b -> c <-> d"), method)(*arguments)


def test_the_limit_of_size():
    largest = RegressionGraph(" -> ".join(f"x{i}" for i in range(MAX_NODES)))
    assert len(largest.active_path("x0", "x499").nodes) == MAX_NODES
    with pytest.raises(InputError, match="at most 500"):
        largest.add_node("y")


def test_networkx_both_ways():
    back = RegressionGraph.from_networkx(SEQUENCE.to_networkx())
    assert back == SEQUENCE and back.nodes == SEQUENCE.nodes
    assert RegressionGraph.from_networkx(nx.path_graph(3)) == RegressionGraph("0 -- 1 -- 2")
    assert RegressionGraph.from_networkx(nx.DiGraph([(1, 2), (3, 2)])).is_separated(1, {3})
    with pytest.raises(InputError, match="one name"):
        RegressionGraph.from_networkx(nx.Graph([(1, "1")]))
    with pytest.raises(InputError, match="which way"):
        RegressionGraph.from_networkx(nx.Graph([("a", "b", {"kind": "->"})]))


def test_heavy_libraries_wait_until_they_are_needed():
    code = (
        "import sys; from stargraphs.models.presets import preset;"
        "preset('glucose').tidy().model.induced_concentration().cancelled;"
        "assert not {'networkx', 'scipy', 'pandas', 'matplotlib'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_partial_closure_is_the_zero_pattern_of_partial_inversion():
    rng = np.random.default_rng(0)
    for _ in range(50):
        matrix = rng.normal(size=(6, 6)) * (rng.random((6, 6)) < 0.25) + 4 * np.eye(6)
        on = rng.permutation(6)[:3].tolist()
        closed = partial_closure(matrix, on)
        assert (closed == (abs(partial_inversion(matrix, on)) > 1e-13)).all()
        assert (closed == partial_closure(matrix, on[::-1])).all()
        assert (closed == partial_closure(closed, on)).all()
        kept = np.ix_(*[[*on, min(set(range(6)) - set(on))]] * 2)
        assert (closed[kept] == partial_closure(matrix[kept], range(3))).all()


@pytest.mark.parametrize(
    ("text", "alpha", "beta", "given", "induced"),
    [
        ("1 <- 2 <- 3", ["1"], ["3"], [], "1 <- 3"),
        ("1 <-> 2 <-> 3", ["1", "3"], [], ["2"], "1 <-> 3"),
        ("1 -- 2 -- 3", [], ["1", "3"], [], "1 -- 3"),
    ],
)
def test_the_three_node_examples_of_the_slides(text, alpha, beta, given, induced):
    assert RegressionGraph(text).regression_graph(alpha, beta, given) == RegressionGraph(induced)


def test_an_induced_graph_is_computed_once_for_all_weights():
    model = GaussianModel(SEQUENCE)
    moved = model.with_weight("y <- x1", 0.1)
    assert model.induced_covariance(given="v").graph is moved.induced_covariance(given="v").graph


def test_random_graphs_honour_their_arguments():
    for kinds in (["->"], ["<->"], ["--"], ["->", "--"], ["->", "<->"], ["->", "<->", "--"]):
        graphs = [random_graph(6, 7, kinds=kinds, connected=True, seed=s) for s in range(20)]
        assert {edge.kind for graph in graphs for edge in graph.edges} == set(kinds)
        assert all(len(g.edges) == 7 and nx.is_weakly_connected(g.to_networkx()) for g in graphs)
    with pytest.raises(InputError, match="from 0 to 3 edges"):
        random_graph(3, 4)
