"""The drill, and the record of its rounds."""

import secrets
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..exercises.log import SUFFIX, AnswerLog, Event
from ..scenes.drill.marking import mark
from ..scenes.drill.questions import Question
from ..scenes.drill.scene import drill_scene
from ..scenes.drill.state import DrillState, answered
from ..scenes.gestures import Gesture
from ..scenes.scene import Scene
from .exercise import Lesson
from .widget import Field, LiveWidget


class Drill(LiveWidget[DrillState]):
    """Endless questions on Vs, separation or induced graphs, answered on the graph.

    With a ``lesson`` and the name of one of its drills as ``exercise``, the rounds count for that
    exercise. Otherwise they are kept in ``drills.answers.jsonl`` in ``folder``, or with
    ``folder=None`` only as long as the widget lives.

    >>> drill = Drill("separation", level=1, seed=1, folder=None)
    >>> len(drill.question.paths), drill.results
    (1, ())
    """

    undoable = False

    kind = Field(help="'vs', 'separation' or 'induced'.")
    level = Field(help="1 to 4, or None for a level that rises with right answers.")
    seed = Field(help="With the level and the number of the round, it fixes the question.")
    results = Field(help="Whether each answer so far was right. It cannot be set.")

    def __init__(
        self,
        kind: str = "separation",
        lesson: Lesson | None = None,
        exercise: str | None = None,
        *,
        level: int | None = None,
        seed: int | None = None,
        folder: str | Path | None = ".",
        **traits: Any,
    ) -> None:
        if not isinstance(lesson, Lesson | None) or (lesson is None) != (exercise is None):
            raise InputError(
                "Give a lesson and the name of its drill, as in Drill('vs', lesson, 'name')."
            )
        if lesson:
            lesson.workbook.exercise(str(exercise), "drill")
        self._lesson, self._exercise = lesson, str(exercise)
        self._record = (
            None if folder is None else AnswerLog(Path(folder).absolute() / f"drills{SUFFIX}")
        )
        self._unrecorded: list[Event] = []
        seed = secrets.randbits(32) if seed is None else seed
        state = self._with_record(DrillState(kind, seed, level, in_lesson=bool(lesson)))
        super().__init__(state.asking(len(state.results)), **traits)

    @property
    def question(self) -> Question:
        """The present question: its ``graph``, the nodes ``asked`` about and those ``given``."""
        return self.state.question

    def scene(self) -> Scene:
        return drill_scene(self.state, self.pointed)

    def react(self, gesture: Gesture) -> DrillState | None:
        state = self.state
        match gesture:
            case Gesture("press", ("check",)) if not state.is_checked:
                self._note(mark(state.question, state.answer).right)
                return self._with_record(replace(state, is_checked=True, held=None))
            case Gesture("press", ("next",)):
                return self._with_record(state).asking(state.number + 1)
            case Gesture("set", ("kind" | "level" as name,), value):
                return self.edited(name, value or None)
        return answered(state, gesture)

    def edited(self, name: str, value: Any) -> DrillState:
        if name == "results":
            raise InputError("The results come from the answers, and cannot be set.")
        state = replace(self.state, **{name: value})
        if state == self.state:
            return self.state
        state = self._with_record(state)
        return state.asking(len(state.results) if name == "seed" else state.number + 1)

    def _note(self, right: bool) -> None:
        state = self.state
        response = f"level {state.asked_level}, seed {state.seed}, round {state.number}"
        event = Event("answer", state.kind, response=response, right=right)
        if self._lesson:
            self._lesson.record(self._exercise, right, response)
        elif self._record:
            self._record.add(event)
        else:
            self._unrecorded.append(event)

    def _with_record(self, state: DrillState) -> DrillState:
        """The state with the results on record, which another kernel may have added to."""
        if self._lesson:
            events, notice = self._lesson.workbook.standing(self._exercise).answers, ""
        else:
            logged = self._record.events() if self._record else self._unrecorded
            events = [event for event in logged if event.exercise == state.kind]
            notice = self._record.notice if self._record else ""
        return replace(state, results=tuple(bool(e.right) for e in events), notice=notice)
