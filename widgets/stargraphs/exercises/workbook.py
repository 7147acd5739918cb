"""One student's work on one lesson: the rules for answering, and where each exercise stands."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal, Self

from ..errors import InputError
from .code import mark_code
from .key import Exercise, Key
from .log import SUFFIX, AnswerLog, Event
from .marking import Verdict, mark_number, mark_options, refuse_bare_percentage
from .typed import read_number

type Status = Literal["not started", "started", "predicted", "solved", "solved with the solution"]


@dataclass(frozen=True)
class Standing:
    """What a student has done on the present revision of an exercise."""

    exercise: Exercise
    events: tuple[Event, ...]
    corrected: bool
    """Whether they answered an earlier revision, and have not yet answered this one."""

    @classmethod
    def of(cls, exercise: Exercise, events: Sequence[Event]) -> Self:
        """From the exercise's events, of whichever revision."""
        answered = {event.revision for event in events if event.response}
        current = tuple(event for event in events if event.revision == exercise.revision)
        return cls(exercise, current, bool(answered) and exercise.revision not in answered)

    @cached_property
    def answers(self) -> list[Event]:
        """Of a prediction only the first counts, even if two kernels each took one."""
        answers = [event for event in self.events if event.action == "answer"]
        return answers[:1] if self.exercise.is_prediction else answers

    @property
    def response(self) -> str:
        """The latest answer that counts."""
        return self.answers[-1].response if self.answers else ""

    @property
    def right_answers(self) -> int:
        return sum(bool(event.right) for event in self.answers)

    @property
    def hints(self) -> int:
        return min(sum(event.action == "hint" for event in self.events), len(self.exercise.hints))

    @cached_property
    def status(self) -> Status:
        if self.exercise.is_prediction:
            return "predicted" if self.answers else "not started"
        needed = int(self.exercise.answer or 1) if self.exercise.form == "drill" else 1
        helped = False
        for event in self.events:
            helped |= event.action == "solution"
            needed -= event.action == "answer" and bool(event.right)
            if needed == 0:
                return "solved with the solution" if helped else "solved"
        return "started" if self.events else "not started"

    @property
    def done(self) -> bool:
        return self.status not in ("not started", "started")

    @property
    def shows_solution(self) -> bool:
        return self.done or any(event.action == "solution" for event in self.events)

    @property
    def verdict(self) -> Verdict | None:
        """The verdict on the latest number or choice, in the key's present words."""
        if not self.answers or self.exercise.form in ("code", "drill"):
            return None
        try:
            return mark(self.exercise, self.response)
        except ValueError:  # The file was edited by hand.
            return None


def mark(exercise: Exercise, response: str) -> Verdict:
    """Mark a number or a choice, in the form in which the log stores it."""
    if exercise.form == "number":
        return mark_number(exercise, read_number(response))
    return mark_options(exercise, [int(index) for index in response.split()])


class Workbook:
    """The exercises of ``key``, with the answers kept in ``folder``."""

    def __init__(self, key: Key, folder: Path) -> None:
        self.key = key
        self.log = AnswerLog(folder.absolute() / f"{key.lesson}{SUFFIX}")
        self._counted: tuple[Event, ...] = ()
        self._standings = {each.name: Standing.of(each, ()) for each in key.exercises}

    def exercise(self, name: str, *forms: str) -> Exercise:
        """The exercise of this name, which must have one of the ``forms`` if any are given."""
        for exercise in self.key.exercises:
            if exercise.name == name:
                if forms and exercise.form not in forms:
                    raise InputError(f"{exercise.label} takes a {exercise.form} answer.")
                return exercise
        raise InputError(
            f"This lesson has no exercise {name!r}. If the lesson has been corrected since you "
            "got it, skip this cell or take a fresh copy with “stargraphs copy”."
        )

    def standing(self, name: str) -> Standing:
        return self._current()[self.exercise(name).name]

    def standings(self) -> list[Standing]:
        return list(self._current().values())

    def _current(self) -> dict[str, Standing]:
        """The standings, worked out again only when the log has changed."""
        events = self.log.events()
        if events is not self._counted:
            by_name: defaultdict[str, list[Event]] = defaultdict(list)
            for event in events:
                if event.action == "restart":
                    by_name.clear()
                else:
                    by_name[event.exercise].append(event)
            self._standings = {e.name: Standing.of(e, by_name[e.name]) for e in self.key.exercises}
            self._counted = events
        return self._standings

    def answer(self, name: str, response: str | Collection[int]) -> Verdict:
        """Mark and record a typed number or the chosen options. What cannot be read is no try."""
        typed = isinstance(response, str)
        exercise = self.exercise(name, *(["number"] if typed else ["choice", "select"]))
        if exercise.is_prediction and self.standing(name).done:
            raise InputError("Your prediction is already on record, and it stays as it is.")
        text = response if isinstance(response, str) else " ".join(map(str, sorted(response)))
        verdict = mark(exercise, text)
        if exercise.is_prediction and typed:
            refuse_bare_percentage(exercise, read_number(text))
        self._note(exercise, text.strip(), verdict)
        return verdict

    def check(self, name: str, answer: object) -> Verdict | None:
        """Mark and record a function or a value. Untouched starter code is no try."""
        exercise = self.exercise(name, "code")
        verdict = mark_code(exercise, answer)
        if verdict:
            self._note(exercise, verdict.remark or "All checks passed.", verdict)
        return verdict

    def record(self, name: str, right: bool, response: str = "") -> None:
        """Record one round of a drill, which marks its own answers."""
        exercise = self.exercise(name, "drill")
        self.log.add(Event("answer", name, exercise.revision, str(response)[:200], bool(right)))

    def help(self, name: str) -> None:
        """Open the next hint or, after the last, the worked solution."""
        standing = self.standing(name)
        exercise = standing.exercise
        if exercise.is_prediction or standing.shows_solution:
            return
        more = standing.hints < len(exercise.hints)
        self.log.add(Event("hint" if more else "solution", name, exercise.revision))

    def start_again(self) -> None:
        """Clear every exercise. The file keeps what went before."""
        self.log.add(Event("restart"))

    def _note(self, exercise: Exercise, response: str, verdict: Verdict) -> None:
        """Record an answer, unless it repeats the last one, as rerunning a cell does."""
        if self.standing(exercise.name).response != response:
            name, revision = exercise.name, exercise.revision
            self.log.add(Event("answer", name, revision, response, verdict.right, verdict.mistake))
