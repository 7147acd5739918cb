"""A drill's scene: the graph, the question and, for an induced graph, the place to draw it."""

from collections.abc import Collection, Iterable
from itertools import combinations

import numpy as np

from ...arrays import Ints
from ...graphs.edges import DASHED, FULL, Edge, Kind
from ...words import listed
from .. import controls as c
from .. import graph_marks as g
from ..captions import Box
from ..curves import along
from ..generating import STYLES, edge_ends
from ..gestures import Key
from ..graph_view import graph_layout, graph_marks
from ..marks import Circles, Lines, Mark, Texts
from ..rich import Rich, strong
from ..scene import HEIGHT, Panel, Scene, panel_width
from . import marking
from .marking import Pair, Reason
from .questions import KINDS, LEVELS, Question
from .state import DrillState

_WIDE = Box(100, 6, panel_width(2) - 200, HEIGHT - 12)
"""Edges would meet at sharp angles if they were stretched further. Narrow screens crop the rest."""
_VERDICTS = {"separated": "Separated", "connected": "Not separated"}
_ADVICE = {
    "vs": "Click a node to mark it, and again to take the mark off. There may be none to mark.",
    "separation": "Follow every path between the two lit nodes, and judge each inner node.",
    "induced": "Drag from node to node, or click one and then another. Click a line to remove it.",
}


def drill_scene(state: DrillState, pointed: Key = ()) -> Scene:
    reason, sentence = _focus(state, pointed)
    panels = [_question_panel(state, reason), _graph_panel(state, reason, pointed)]
    if state.kind == "induced":
        panels.append(_drawing_panel(state, reason, pointed))
    return Scene(f"Drill: {KINDS[state.kind]}", panels, sentence, _toolbar(state), style="sg-drill")


def _focus(state: DrillState, pointed: Key) -> tuple[Reason, Rich]:
    """Nothing is explained until the answer has been checked."""
    question, nodes = state.question, state.question.graph.nodes
    if state.verdict is None:
        text = _ADVICE[state.kind]
        if state.held:
            text = f"Now click the other end of the line from {state.held}."
        elif pointed[:1] in (("node",), ("end",)):
            node = nodes[int(pointed[1])]
            text = f"Node {node}{', marked' * (node in state.answer.marked)}. {text}"
        return Reason(text, given=question.given), text
    match pointed:
        case ("path", int(k)):
            reason = marking.on_path(question, question.paths[k])
        case ("pair", int(i), int(k)):
            reason = marking.on_pair(question, frozenset({nodes[i], nodes[k]}))
        case ("node", int(i)) if state.kind == "vs":
            reason = marking.on_node(question, nodes[i])
        case _:
            reason = state.verdict.reason
            return reason, (
                strong("Right. " if state.verdict.right else "Not quite. "),
                reason.text,
            )
    return reason, reason.text


def _toolbar(state: DrillState) -> list[c.Control]:
    if state.in_lesson:
        return []
    levels = (c.Option(0, "Rising"), *(c.Option(level, str(level)) for level in LEVELS))
    level = c.Choice(("level",), "Level", levels, state.level or 0)
    kind = c.Choice(("kind",), "Kind of question", c.options(KINDS), state.kind)
    return [kind, c.Row((c.Note("Level", "sg-quiet"), level))]


def _prompt(state: DrillState) -> Rich:
    question = state.question
    given = (" given ", strong(listed(question.given))) if question.given else ""
    if state.kind == "separation":
        i, k = question.asked
        return ("Are ", strong(i), " and ", strong(k), " separated", given, "?")
    if state.kind == "induced":
        sort = strong(f"{question.sort} graph")
        return ("Draw the ", sort, f" of {listed(question.asked)}", given, ".")
    return ("Mark the inner node of every ", strong("collision V"), ".")


def _question_panel(state: DrillState, reason: Reason) -> Panel:
    question, verdict, separated = state.question, state.verdict, state.answer.separated
    parts: list[c.Control] = [c.Note(_prompt(state), "sg-question", live=True)]
    if state.kind == "separation":
        value = None if separated is None else list(_VERDICTS)[not separated]
        options = c.options(_VERDICTS)
        parts.append(c.Choice(("verdict",), "Your verdict", options, value, enabled=not verdict))
        for k, path in enumerate(question.paths if verdict else ()):
            label = (f"{path}: ", strong("active" if path.is_active else "blocked"))
            parts.append(
                c.Button(("path", k), label, style="sg-path" + " sg-lit" * (path == reason.path))
            )
    if not verdict and (task := _task(state)):
        parts.append(c.Note(task, "sg-task", live=True))
    if state.notice:
        parts.append(c.Note(state.notice, "sg-quiet"))
    # Both buttons stay enabled, so that neither loses the keyboard's focus.
    check = c.Button(("check",), "Check", style="sg-spent" if verdict else "sg-go")
    onward = c.Button(("next",), "Next" if verdict else "Skip", style="sg-go" * bool(verdict))
    outcome = "" if not verdict else "✓ Right" if verdict.right else "✗ Not quite"
    tone = "sg-won" if verdict and verdict.right else "sg-lost"
    parts.append(c.Row((check, onward, c.Note(outcome, tone)), "sg-moves"))
    score = f"{sum(state.results)} right of {len(state.results)}"
    title = f"Level {state.asked_level} of {len(LEVELS)}"
    return Panel("question", title, controls=parts, aside=score)


def _task(state: DrillState) -> str:
    if state.kind == "induced":
        if state.question.sort == "covariance":
            also = "only the boxed node" if state.question.given else "nothing"
            return f"With {also} given, join each pair that has an active path."
        also = " and the boxed node" * bool(state.question.given)
        return f"Join each pair that has an active path, given your other nodes{also}."
    if state.kind == "vs":
        return "Leave the inner nodes of transmitting Vs as they are."
    return {
        None: "Choose, and then show why on the graph.",
        True: "Show why: on every path, mark a node that blocks it.",
        False: "Show why: mark all the inner nodes of one active path.",
    }[state.answer.separated]


def _rings(
    question: Question, layout: g.Layout, nodes: Iterable[str], is_cursor: bool = False
) -> Circles:
    x, y = layout.points[question.graph.rows(set(nodes))].T
    if is_cursor:
        return Circles(x, y, layout.radius + 10, stroke="muted", dashed=True)
    return Circles(x, y, layout.radius + 6.5, fill="accent", opacity=0.75)


def _cursor(question: Question, layout: g.Layout, pointed: Key, name: str) -> Circles:
    nodes = [question.graph.nodes[int(pointed[1])]] if pointed[:1] == (name,) else []
    return _rings(question, layout, nodes, is_cursor=True)


def _graph_panel(state: DrillState, reason: Reason, pointed: Key) -> Panel:
    question, graph = state.question, state.question.graph
    is_wide = state.kind != "induced"
    box = _WIDE if is_wide else Box()
    hidden = () if is_wide else question.induced.marginalised
    layout = graph_layout(graph, question.places, box).crossing(graph.rows(hidden).tolist())
    lit = question.asked if state.kind == "separation" else reason.lit
    key = ("node",) if is_wide else None
    marks = [
        _rings(question, layout, state.answer.marked),
        _cursor(question, layout, pointed, "node"),
        *graph_marks(graph, layout, path=reason.path, lit=lit, boxed=reason.given, key=key),
    ]
    if state.kind == "vs" and state.verdict:
        marks.append(_roles(state, layout))
    marked = listed(graph.select(state.answer.marked))
    return Panel(
        "graph",
        "Generating graph",
        marks,
        aside=f"you marked {marked}" * bool(marked),
        description=f"{graph}.",
        span=1 + is_wide,
    )


def _roles(state: DrillState, layout: g.Layout) -> Texts:
    """Beside each node that is, or was taken for, a collision node: a tick or a cross."""
    question, marked = state.question, state.answer.marked
    nodes = question.graph.select(marked | question.colliders)
    x, y = layout.points[question.graph.rows(nodes)].T
    texts = [
        "missed" if n not in marked else "✓" if n in question.colliders else "✗" for n in nodes
    ]
    tones = np.array(["good" if text == "✓" else "bad" for text in texts])
    y = np.clip(y + np.where(y > HEIGHT / 2, 1, -1) * (layout.radius + 16), 7, HEIGHT - 7)
    return Texts(x, y, np.array(texts), tone=tones, face="bold", halo=True)


def _drawing_panel(state: DrillState, reason: Reason, pointed: Key) -> Panel:
    question, graph, drawn = state.question, state.question.graph, state.answer.lines
    layout, rows = graph_layout(graph, question.places), graph.rows(question.asked).tolist()
    kind: Kind = DASHED if question.sort == "covariance" else FULL
    every = [frozenset(pair) for pair in combinations(question.asked, 2)]

    def ends(pairs: Collection[Pair]) -> Ints:
        return edge_ends(graph.nodes, (Edge(min(p), kind, max(p)) for p in every if p in pairs))

    truth = marking.true_lines(question) if state.verdict else drawn
    missed, spare = truth - drawn, drawn - truth
    touched = ends(every if state.verdict else drawn)
    keys: list[Key] = [("pair", i, k) for i, k in touched.T.tolist()]
    lit = frozenset(graph.nodes[int(i)] for i in pointed[1:]) if pointed[:1] == ("pair",) else None
    marks: list[Mark] = [
        g.touch_marks(g.edge_lines(layout, rows, *touched), keys),
        g.glow_marks(g.edge_lines(layout, rows, *ends([lit or frozenset(reason.lit)]))),
    ]
    right = "good" if state.verdict else "accent"
    for tone, pairs in ((right, drawn & truth), ("bad", missed | spare)):
        tails, heads = ends(pairs)
        marks += g.edge_marks(layout, rows, g.Edges(STYLES[kind], tails, heads, tone=tone))
    for text, pairs in (("missed", missed), ("✗", spare)):
        x, y = along(Lines(*g.edge_lines(layout, rows, *ends(pairs))).curves(), 0.42)
        marks.append(Texts(x, y, [text] * len(x), size=11, tone="bad", face="bold", halo=True))
    marks += [
        _rings(question, layout, [state.held] if state.held else []),
        _cursor(question, layout, pointed, "end"),
        *g.node_marks(layout, rows, links=True, key=None if state.verdict else ("end",)),
    ]
    lines = listed(["–".join(sorted(pair)) for pair in every if pair in drawn])
    title = f"Your {question.sort} graph"
    return Panel("answer", title, marks, description=f"Its lines: {lines or 'none yet'}.")
