"""Graphs as text: what users paste is read, and anything else gets a clear error."""

import random
from contextlib import suppress

import pytest

from stargraphs.errors import InputError
from stargraphs.graphs.generate import random_graph
from stargraphs.graphs.graph import RegressionGraph
from stargraphs.models.diagram import Diagram

DAGITTY = """dag {
bb="-3,-0.5,2,1.2"
"blood sugar" [outcome,pos="1.400,1.621"]
E [exposure,pos="-2.200,1.597"]
U [latent,pos="-2.200,-1.520"]
Z [adjusted,pos="-0.300,-0.082"]
E -> "blood sugar" [beta=-.25]
U -> E [pos="-1.0,0.5"]
U -> Z [beta=5e-1]
}
"""


@pytest.mark.parametrize(
    "text",
    [
        "a->b;a->c;b<->c",
        "dag { a -> b a -> c b <-> c }",
        "DAG{a->{b c}\r\nb<->c}",
        "\ufeff\n\n a -> {b, c}; ; c <-> b;\n",
        "a -> {b <-> c}",
        "c <- a -> b <-> c  # a comment -> d",
        'digraph G { "a" -> b [color=red]; a ->\n c; b <-> c // d\n}',
        "a -> b # a comment\ra -> c\rb <-> c",
        "b ← a → c ↔ b",
        "a -> b, a -> c, a -> b, b <-> c",
    ],
)
def test_spellings_of_one_graph(text):
    assert RegressionGraph(text) == RegressionGraph.from_edges(["a -> b", "a -> c", "b <-> c"])


def test_a_paste_from_dagitty_keeps_places_marks_and_weights():
    diagram = Diagram.from_text(DAGITTY)
    assert (
        diagram.graph == RegressionGraph(DAGITTY) == RegressionGraph('Z <- U -> E -> "blood sugar"')
    )
    assert (diagram.conditioned, diagram.marginalised) == ({"Z"}, {"U"})
    assert (diagram.places["U"], diagram.places["blood sugar"]) == ((0.1, 0.1), (0.9, 0.9))
    assert diagram.model.weight('E -> "blood sugar"') == -0.25
    assert diagram.model.weight("U -> Z") == 0.5


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("a ->", "ends where a node's name"),
        ("a; b\nc => d", "line 2"),
        ("a; b\rc\r\n- d", "line 3"),
        ("a -> b [beta=.2]; a -> b [beta=.3]", "beta is given twice"),
        ("a;" * 1_000_001, "at most 2,000,000 characters"),
        ("a - b", "The edges are"),
        ("a --> b", "The edges are"),
        ("a @-> b", "The edges are"),
        ("blood sugar -> y", "double quotes"),
        ('"a -> b', "not closed"),
        ("dag { a -> b", "closing '}'"),
        ("a [pos=", "a value"),
        ('""', "empty"),
        ("{" * 5000, "nested"),
        ("x" * 201, "more than 200"),
        (";".join(map(str, range(501))), "at most 500 nodes"),
        ("->".join(["{" + " ".join(map(str, range(501 - 1))) + "}"] * 9), "more edges"),
        (None, "as text"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_text_names_its_cause(text, reason):
    with pytest.raises(InputError, match=reason):
        RegressionGraph(text)


def test_any_name_stays_text_and_keeps_its_place():
    rng = random.Random(0)
    names = ["<b>x</b>", "$a_1$", "=1+1", "dag", "a -> b", 'q"', "\\", " x ", "#", "1e5", "größe"]
    for seed in range(200):
        names.append("".join(rng.choices("ab\\\"'{}[];-> #/=é→", k=5)) + "z")
        graph = random_graph(rng.sample(names, 5), rng.randrange(6), seed=seed)
        back = RegressionGraph(str(graph))
        assert (back.nodes, back.edges) == (graph.nodes, graph.edges)
    assert RegressionGraph("dag -> graph; mag").nodes == ("dag", "graph", "mag")


def test_fuzzed_text_gives_a_graph_or_a_clear_error():
    rng = random.Random(1)
    pieces = [*'abc{}[]";,=\n \\#-<>\0\ud800é', "->", "<-", "<->", "--", "dag", "pos", "beta"]
    pieces += ["1e999", "nan", '"1,2"', "-.5", " a -> b ", "[latent]", "[adjusted]", "[beta=2]"]
    read = 0
    for trial in range(3000):
        parts = list(DAGITTY) if trial % 3 == 0 else []
        for _ in range(rng.randint(1, 3 if parts else 10)):
            at = rng.randint(0, len(parts))
            parts[at : at + rng.randint(0, 1)] = [rng.choice(pieces)]
        with suppress(InputError):
            graph = Diagram.from_text("".join(parts)).graph
            assert RegressionGraph(str(graph)) == graph
            read += 1
    assert 150 < read < 2500
