"""Whether an answer is right and, if not, the path that shows why."""

from dataclasses import dataclass
from itertools import combinations

from ...errors import InputError
from ...graphs.equivalence import heads_at
from ...graphs.paths import Path
from ...words import listed
from .questions import Question

type Pair = frozenset[str]


@dataclass(frozen=True)
class Answer:
    """The marked nodes, the verdict on a pair, and the lines of an induced graph."""

    marked: frozenset[str] = frozenset()
    separated: bool | None = None
    lines: frozenset[Pair] = frozenset()


@dataclass(frozen=True)
class Reason:
    """A sentence, with the path to light and the nodes to box while it is read."""

    text: str
    path: Path | None = None
    given: tuple[str, ...] = ()
    lit: tuple[str, ...] = ()


@dataclass(frozen=True)
class Verdict:
    right: bool
    reason: Reason


def mark(question: Question, answer: Answer) -> Verdict:
    """The verdict. An answer that is not yet complete raises `InputError`, and is no try."""
    if question.kind == "vs":
        return _mark_vs(question, answer)
    if question.kind == "separation":
        return _mark_separation(question, answer)
    return _mark_induced(question, answer)


def on_node(question: Question, node: str) -> Reason:
    """Why a node is, or is not, the inner node of a collision V."""
    graph = question.graph
    vs = sorted((v for v in graph.vs if v.inner == node), key=lambda v: v.role)
    heads = graph.select(heads_at(graph, node))
    if node not in question.colliders and len(heads) > 1:
        path = graph.path([heads[0], node, heads[1]], node)
        return Reason(f"{path} is no V, because an edge joins {heads[0]} and {heads[1]}.", path)
    if not vs:
        return Reason(f"{node} is the inner node of no V.", lit=(node,))
    v = vs[0]
    if v.role == "collision":
        why = f"both edges meet {node} with an arrowhead or a dash"
    else:
        edge = next(edge for edge in v.edges if not edge.has_head_at(node))
        why = "an arrow starts at" if edge.kind == "->" else "a full line meets"
        why = f"{why} {node}"
    # Judged as open, so that the V is lit without a sign of blocking.
    path = graph.path(v.nodes, [node] * (v.role == "collision"))
    return Reason(f"{v} is a {v.role} V: {why}.", path)


def _mark_vs(question: Question, answer: Answer) -> Verdict:
    wrong = question.graph.select(answer.marked ^ question.colliders)
    if not wrong:
        names = listed(question.graph.select(question.colliders))
        text = f"Edges collide at {names}." if names else "Every V here transmits."
        return Verdict(True, Reason(text))
    first = on_node(question, wrong[0])
    more = f" Look again at {listed(wrong[1:])} too." * (len(wrong) > 1)
    return Verdict(False, Reason(first.text + more, first.path, lit=first.lit))


def on_path(question: Question, path: Path, opening: str = "") -> Reason:
    return Reason(opening + path.explanation, path, question.given)


def _mark_separation(question: Question, answer: Answer) -> Verdict:
    if answer.separated is None:
        raise InputError("First choose “Separated” or “Not separated”.")
    if not answer.marked:
        blockers, inner = "a node that blocks each path", "the inner nodes of an active path"
        raise InputError(f"Now show why: click {blockers if answer.separated else inner}.")
    paths, marked = question.paths, answer.marked
    active = [path for path in paths if path.is_active]
    if answer.separated and active:
        return Verdict(False, on_path(question, active[0], "You missed a path. "))
    if answer.separated:
        return _mark_blockers(question, marked)
    meant = min(paths, key=lambda p: (len(marked ^ set(p.nodes[1:-1])), not p.is_active))
    is_traced = marked == set(meant.nodes[1:-1])
    if is_traced and meant.is_active:
        return Verdict(True, on_path(question, meant))
    if not active:
        return Verdict(False, on_path(question, meant, "They are separated. "))
    if is_traced:
        text = f"They are not separated, but the active path is {active[0]}. "
        return Verdict(False, on_path(question, meant, text))
    text = "They are not separated, but your marks are not the inner nodes of one path. "
    return Verdict(False, on_path(question, meant if meant.is_active else active[0], text))


def _mark_blockers(question: Question, marked: frozenset[str]) -> Verdict:
    blockers = {path: {inner.node for inner in path.blockers} for path in question.paths}
    for path, nodes in blockers.items():
        if not nodes & marked:
            text = "They are separated, but none of your marks blocks this path. "
            return Verdict(False, on_path(question, path, text))
    for node in question.graph.select(marked.difference(*blockers.values())):
        through = next((path for path in blockers if node in path.nodes), question.paths[0])
        text = f"They are separated, but {node} blocks no path. "
        return Verdict(False, on_path(question, through, text))
    opening = "Every path is blocked. " * (len(blockers) > 1)
    return Verdict(True, on_path(question, question.paths[0], opening))


def true_lines(question: Question) -> frozenset[Pair]:
    return frozenset(frozenset(edge.ends) for edge in question.induced.edges)


def on_pair(question: Question, pair: Pair) -> Reason:
    """The path that joins a pair in the induced graph, or what blocks the shortest."""
    induced, (i, k) = question.induced, question.graph.select(pair)
    given = induced.conditioning_set(i, k)
    condition = f" given {listed(given)}" * bool(given)
    if path := induced.witness(i, k):
        return Reason(f"{i} and {k} are joined{condition}. {path.explanation}", path, given, (i, k))
    first, *others = induced.paths(i, k)
    rest = " Every other path is blocked too." * bool(others)
    return Reason(
        f"{i} and {k} stay apart{condition}. {first.explanation}{rest}", first, given, (i, k)
    )


def _mark_induced(question: Question, answer: Answer) -> Verdict:
    if not answer.lines:
        raise InputError(
            "Draw the lines first: drag from node to node, or click one and then another."
        )
    errors = answer.lines ^ true_lines(question)
    wrong = [pair for pair in map(frozenset, combinations(question.asked, 2)) if pair in errors]
    if not wrong:
        return Verdict(True, Reason("Point at any pair to see its path.", given=question.given))
    first = on_pair(question, wrong[0])
    more = f" In all, {len(wrong)} pairs are wrong: point at each." * (len(wrong) > 1)
    return Verdict(False, Reason(first.text + more, first.path, first.given, first.lit))
