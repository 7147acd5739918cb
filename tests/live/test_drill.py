"""The drills: fair questions, marking checked by Gaussian numbers, and a lasting record."""

from collections import Counter
from itertools import combinations

import pytest

import stargraphs as sg
from stargraphs.errors import InputError
from stargraphs.scenes.drill.marking import Answer, mark
from stargraphs.scenes.drill.questions import KINDS, LEVELS, question
from stargraphs.scenes.rich import plain
from tests.live.shake import Page, label_faults, shake


def is_dependent(graph, i, k, given):
    return abs(sg.GaussianModel.generic(graph, 1).partial(i, k, given)) > 1e-9


def right_answer(asked):
    """As far as possible from numbers, and not from the paths that the marking uses."""
    graph = asked.graph
    if asked.kind == "vs":
        vs = [(v.inner, graph.subgraph(v.nodes), *v.nodes[::2]) for v in graph.vs]
        return Answer(frozenset(o for o, v, i, k in vs if is_dependent(v, i, k, [o])))
    if asked.kind == "induced":
        rest = set(asked.asked) if asked.sort == "concentration" else set()
        pairs = map(frozenset, combinations(asked.asked, 2))
        lines = (p for p in pairs if is_dependent(graph, *p, {*asked.given, *(rest - p)}))
        return Answer(lines=frozenset(lines))
    if is_dependent(graph, *asked.asked, asked.given):
        return Answer(frozenset(graph.active_path(*asked.asked, asked.given).nodes[1:-1]), False)
    return Answer(frozenset(path.blockers[0].node for path in asked.paths), True)


def give(page, answer):
    index = page.widget.question.graph.index
    if answer.separated is not None:
        page.do("set", ("verdict",), "separated" if answer.separated else "connected")
    for node in answer.marked:
        page.do("press", ("node", index[node]))
    for i, k in answer.lines:
        page.do("link", ("end", index[i]), ("end", index[k]))
    page.do("press", ("check",))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("kind", KINDS)
def test_the_numbers_give_the_right_answer_and_one_slip_a_wrong_one(kind, level):
    for number in range(8):
        asked = question(kind, level, 5, number)
        answer = right_answer(asked)
        assert mark(asked, answer).right
        slip = {
            "vs": Answer(answer.marked ^ {asked.asked[0]}),
            "separation": Answer(answer.marked, not answer.separated),
            "induced": Answer(lines=answer.lines ^ {frozenset(asked.asked[:2])}),
        }[kind]
        verdict = mark(asked, slip)
        assert not verdict.right
        assert verdict.reason.path or kind == "vs"
        if kind == "separation":
            assert verdict.reason.path.is_active != answer.separated


def test_answers_are_balanced_and_no_fixed_answer_does_well():
    separated = [question("separation", 1, 0, n).is_separated for n in range(100)]
    assert 38 <= sum(separated) <= 62
    patterns = Counter(question("vs", 2, 0, n).colliders for n in range(100))
    assert len(patterns) == 8
    assert max(patterns.values()) <= 22


def test_marking_every_node_shows_nothing():
    for number in range(12):
        asked = question("separation", 3, 0, number)
        everything = frozenset(asked.graph.nodes) - set(asked.asked)
        assert not mark(asked, Answer(everything, True)).right


@pytest.mark.parametrize("kind", KINDS)
def test_the_level_rises_and_survives_a_restart(kind, tmp_path):
    page = Page(sg.Drill(kind, seed=1, folder=tmp_path))
    for _ in range(7):
        give(page, right_answer(page.widget.question))
        assert plain(page.widget.scene().sentence).startswith("Right.")
        assert label_faults(page.widget.scene()) == []
        page.do("press", ("check",))
        page.do("press", ("next",))
    again = sg.Drill(kind, seed=1, folder=tmp_path)
    assert (again.results, again.state.asked_level) == ((True,) * 7, 4)
    assert again.question == page.widget.question


def test_rounds_count_for_a_lesson(tmp_path):
    def drill():
        return sg.Drill("separation", sg.Lesson("09-tracing-dependence", tmp_path), "separated")

    page = Page(drill())
    page.do("press", ("check",))
    assert "First choose" in page.alert
    give(page, right_answer(page.widget.question))
    assert drill().results == (True,)


@pytest.mark.parametrize(
    "options", [{"kind": "v"}, {"level": 5}, {"seed": -1}, {"exercise": "x"}, {"results": [True]}]
)
def test_bad_options_are_refused(options):
    with pytest.raises(InputError):
        sg.Drill(folder=None, **options)


@pytest.mark.parametrize("kind", KINDS)
def test_random_gestures(kind):
    shake(sg.Drill(kind, seed=2, folder=None), 1, steps=120)


@pytest.mark.parametrize("level", [3, 4])
def test_later_levels_ask_about_descendants(level):
    questions = (question("separation", level, 0, number) for number in range(60))
    paths = [[path for path in asked.paths if path.is_active][:1] for asked in questions]
    assert sum(any(node.opened_by for path in first for node in path.inner) for first in paths) >= 3
