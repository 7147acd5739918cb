"""Markov equivalence, against enumeration of every way to type a skeleton's edges."""

from collections import defaultdict
from contextlib import suppress
from itertools import product

import pytest

import stargraphs as sg
from stargraphs.graphs.edges import Edge, GraphError
from stargraphs.graphs.generate import random_graph
from stargraphs.graphs.graph import RegressionGraph


def retypings(graph):
    choices = [
        [Edge(i, "->", k), Edge(k, "->", i), Edge(i, "<->", k), Edge(i, "--", k)]
        for i, k in (edge.ends for edge in graph.edges)
    ]
    for edges in product(*choices):
        with suppress(GraphError):
            yield RegressionGraph.from_edges(edges, graph.nodes)


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("a <- b <- c", 8),
        ("a -> b <- c", 4),
        ("L -> {1 2 3}", 14),
        ("L -> {1 2 3 4}", 24),
        ("a -- b -- c -- d -- a", 1),
        ("a <-> b <-> c <-> d", 4),
        ("a; b", 1),
    ],
)
def test_sizes_of_classes(text, size):
    graph = RegressionGraph(text)
    members = graph.markov_class()
    assert (len(set(members)), len(members), members.capped) == (size, size, False)
    assert members[0] == graph


@pytest.mark.parametrize(
    ("nodes", "edges", "seed"),
    [(4, 4, 0), (4, 5, 1), (4, 6, 0), *((5, 5 + s % 2, s) for s in range(5))],
)
def test_a_class_is_the_graphs_with_the_same_independences(nodes, edges, seed):
    classes = defaultdict(list)
    for graph in retypings(random_graph(nodes, edges, seed=seed)):
        classes[graph.independences("all")].append(graph)
    previous = None
    for members in classes.values():
        found = list(members[-1].iter_markov_class())
        assert len(found) == len(members) and set(found) == set(members)
        assert members[0].is_markov_equivalent(members[-1])
        if previous:
            difference = previous.markov_difference(members[0])
            has, lacks = (previous, members[0]) if difference.in_first else (members[0], previous)
            s = difference.independence
            assert difference.v in has.collision_vs
            assert lacks.is_separated(s.first, s.second, s.given)
            assert not has.is_separated(s.first, s.second, s.given)
        previous = members[0]


def test_what_tells_two_graphs_apart():
    chain = RegressionGraph("a -> b -> c")
    assert str(chain.markov_difference("a -> b <- c")) == (
        "a → b ← c is a collision V in the second graph but transmits in the first. "
        "Only the first implies a ⊥ c | b."
    )
    assert chain.markov_difference("a -> b; c").edge == Edge("b", "->", "c")
    assert chain.markov_difference("a -> b -> c; d").node == "d"


def test_members_keep_the_rules_although_they_are_built_unchecked():
    for seed in range(30):
        for member in sg.random_graph(7, seed=seed).markov_class(10):
            assert RegressionGraph.from_edges(member.edges, member.nodes) == member


def test_a_vast_class_is_capped():
    complete = random_graph(15, 105, seed=0)
    members = complete.markov_class(20)
    assert members.capped and len(set(members)) == 20
    assert all(complete.is_markov_equivalent(member) for member in members)
