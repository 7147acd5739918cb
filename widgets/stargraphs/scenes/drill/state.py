"""Where a drill stands, and how gestures build up an answer."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from ...errors import InputError
from ..checks import check_among
from ..gestures import Gesture
from .marking import Answer, Verdict, mark
from .questions import KINDS, LEVELS, Question, question

RIGHT_FOR_A_LEVEL = 2


def earned_level(results: Iterable[bool]) -> int:
    """A right answer is half a level up, and a wrong one half a level down.

    >>> earned_level([]), earned_level([True] * 4), earned_level([True] * 4 + [False])
    (1, 3, 2)
    """
    score, top = 0, RIGHT_FOR_A_LEVEL * len(LEVELS) - 1
    for right in results:
        score = min(max(score + (1 if right else -1), 0), top)
    return 1 + score // RIGHT_FOR_A_LEVEL


@dataclass(frozen=True)
class DrillState:
    """``level`` is None while it follows the ``results``. ``held`` is the first end of a line."""

    kind: str
    seed: int
    level: int | None = None
    results: tuple[bool, ...] = ()
    number: int = 0
    asked_level: int = 1
    answer: Answer = Answer()  # noqa: RUF009
    held: str | None = None
    is_checked: bool = False
    in_lesson: bool = False
    notice: str = ""

    def __post_init__(self) -> None:
        check_among("kind", self.kind, KINDS)
        check_among("level", self.level, (None, *LEVELS))
        if type(self.seed) is not int or self.seed < 0:
            raise InputError(f"The seed must be a whole number, 0 or more, not {self.seed!r}.")

    @property
    def question(self) -> Question:
        return question(self.kind, self.asked_level, self.seed, self.number)

    @cached_property
    def verdict(self) -> Verdict | None:
        return mark(self.question, self.answer) if self.is_checked else None

    def asking(self, number: int) -> DrillState:
        """The drill at a fresh question."""
        level = int(self.level or earned_level(self.results))
        return replace(
            self, number=number, asked_level=level, answer=Answer(), held=None, is_checked=False
        )

    @property
    def markable(self) -> tuple[str, ...]:
        asked, nodes = self.question.asked, self.question.graph.nodes
        return tuple(n for n in nodes if (n in asked) != (self.kind == "separation"))


def answered(state: DrillState, gesture: Gesture) -> DrillState | None:
    """The state after a gesture that changes the answer."""
    if state.is_checked:
        return None
    nodes, answer = state.question.graph.nodes, state.answer
    match gesture:
        case Gesture("set", ("verdict",), value):
            return replace(state, answer=replace(answer, separated=value == "separated"))
        case Gesture("press", ("node", int(i))) if state.kind != "induced":
            if nodes[i] not in state.markable:
                raise InputError(f"{nodes[i]} is an end. Only inner nodes are marked.")
            return replace(state, answer=replace(answer, marked=answer.marked ^ {nodes[i]}))
        case Gesture("press", ("end", int(i))):
            if state.held in (None, nodes[i]):
                return replace(state, held=None if state.held else nodes[i])
            return _toggled(state, str(state.held), nodes[i])
        case Gesture("link", ("end", int(i)), ("end", int(k))) if i != k:
            return _toggled(state, nodes[i], nodes[k])
        case Gesture("press" | "delete", ("pair", int(i), int(k))):
            return _toggled(state, nodes[i], nodes[k])
    return None


def _toggled(state: DrillState, *ends: str) -> DrillState:
    lines = state.answer.lines ^ {frozenset(ends)}
    return replace(state, answer=replace(state.answer, lines=lines), held=None)
