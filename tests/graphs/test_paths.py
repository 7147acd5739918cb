"""Vs, active paths and separators, against brute force."""

from itertools import chain, combinations

import networkx as nx
import numpy as np
import pytest

from stargraphs.errors import InputError
from stargraphs.graphs.generate import random_graph
from stargraphs.graphs.graph import RegressionGraph


def subsets(nodes):
    return chain.from_iterable(combinations(nodes, size) for size in range(len(nodes) + 1))


@pytest.mark.parametrize(
    ("text", "role"),
    [(text, "collision") for text in ("i <-> o <-> k", "i -> o <- k", "i <-> o <- k")]
    + [
        (text, "transmitting")
        for text in ("i <- o <- k", "i <- o -- k", "i -- o -- k", "i <- o -> k", "i <- o <-> k")
    ],
)
def test_the_eight_vs(text, role):
    graph = RegressionGraph(text)
    (v,) = graph.vs
    assert (v.inner, v.role) == ("o", role) and RegressionGraph(str(v)) == graph
    assert graph.is_separated("i", "k") == (role == "collision") == bool(graph.collision_vs)
    assert graph.is_separated("i", "k", "o") == (role == "transmitting")


def test_a_path_says_why_each_node_is_open_or_blocks():
    graph = RegressionGraph("a -> m -> o <- b; o -> d -> e")
    path = graph.active_path("a", "b", given="e")
    assert [(n.node, n.role, n.opened_by) for n in path.inner] == [
        ("m", "transmitting", ()),
        ("o", "collision", ("o", "d", "e")),
    ]
    assert "its descendant e is conditioned on" in path.explanation
    (blocked,) = graph.paths("a", "b", given="m")
    assert [n.node for n in blocked.blockers] == ["m", "o"]
    assert blocked == graph.path(["a", "m", "o", "b"], given="m")
    for nodes in (["a", "o"], ["a"], ["a", "m", "a"]):
        with pytest.raises(InputError, match="path"):
            graph.path(nodes)


def test_anterior_paths():
    graph = RegressionGraph("i <- p <- q -- r -- k; i <-> s; k -> t")
    assert str(graph.anterior_path("i", "k")) == "i ← p ← q — r — k"
    assert graph.anterior("i") == ("p", "q", "r", "k")
    assert graph.anterior_path("k", "i") is graph.anterior_path("i", "s") is None


def test_listings_hold_every_path_and_the_witness_is_a_shortest_active_one():
    rng = np.random.default_rng(1)
    for _ in range(300):
        graph = random_graph(7, int(rng.integers(5, 13)), seed=rng)
        i, k, *given = rng.permutation(graph.nodes)[: rng.integers(2, 6)].tolist()
        listing = graph.paths(i, k, given, limit=1000)
        expected = nx.all_simple_paths(graph.to_networkx().to_undirected(), i, k)
        assert sorted(path.nodes for path in listing) == sorted(map(tuple, expected))
        lengths = [len(path.nodes) for path in listing]
        assert lengths == sorted(lengths) and not listing.capped
        active = [path for path in listing if path.is_active]
        witness = graph.active_path(i, k, given)
        assert (witness is None) == (not active)
        assert not active or (witness in active and len(witness.nodes) == len(active[0].nodes))


def test_a_listing_is_capped_and_says_so():
    listing = random_graph(40, 780, seed=0).paths("x1", "x2", limit=5)
    assert len(listing) == 5 and listing.capped and "stops at 5" in str(listing)
    assert not RegressionGraph("a -> b").paths("a", "b", limit=1).capped


def test_a_dense_dead_end_costs_a_listing_nothing():
    clique = "; ".join(f"{i} -- {k}" for i, k in combinations(range(40), 2))
    assert len(RegressionGraph(f"{clique}; a <- 0 -> b").paths("a", "b")) == 1


@pytest.mark.fault
def test_no_separator_differs_from_the_empty_one():
    assert RegressionGraph("a -> b").minimal_separator("a", "b") is None
    assert RegressionGraph("a -> b <- c").minimal_separator("a", "c") == frozenset()
    assert RegressionGraph("a <- L -> b").minimal_separator("a", "b", among=[]) is None


def test_minimal_separators_against_all_subsets():
    rng = np.random.default_rng(2)
    for _ in range(600):
        graph = random_graph(8, int(rng.integers(6, 13)), seed=rng)
        order, cut = rng.permutation(graph.nodes).tolist(), rng.integers(2, 4)
        a, b, among = order[:1], order[1:cut], order[cut : rng.integers(6, 9)]
        separators = [set(c) for c in subsets(among) if graph.is_separated(a, b, c)]
        found = graph.minimal_separator(a, b, among)
        assert (found is None) == (not separators)
        assert found is None or (found in separators and not any(c < found for c in separators))


@pytest.mark.fault
def test_overlapping_empty_and_unknown_sets_are_refused():
    graph = RegressionGraph("a -> b <- c")
    for sets in (("a", {"a", "b"}), ("a", "b", "a"), ("a", "b", ["b"])):
        with pytest.raises(InputError, match="overlap"):
            graph.is_separated(*sets)
    with pytest.raises(InputError, match="overlap"):
        graph.covariance_graph(["a", "b"], given=["b"])
    with pytest.raises(InputError, match="at least one"):
        graph.is_separated([], "a")
    with pytest.raises(InputError, match="no node 'ab'"):
        graph.is_separated("ab", "c")
