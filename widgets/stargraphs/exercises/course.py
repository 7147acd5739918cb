"""Where a student stands in the whole course, and what they should do next."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from .key import Exercise, Key
from .workbook import Standing, Workbook


@dataclass(frozen=True)
class LessonProgress:
    """The standings of one lesson, as its file of answers had them when it was read."""

    key: Key
    standings: tuple[Standing, ...]
    notice: str = ""

    @classmethod
    def of(cls, workbook: Workbook) -> Self:
        return cls(workbook.key, tuple(workbook.standings()), workbook.log.notice)

    @property
    def number(self) -> str:
        return self.key.lesson.partition("-")[0]

    @property
    def heading(self) -> str:
        return f"{self.number} · {self.key.title}"

    @property
    def done(self) -> int:
        return sum(standing.done for standing in self.standings)

    @property
    def waiting(self) -> Exercise | None:
        """The first question that is not done."""
        return next((each.exercise for each in self.standings if not each.done), None)

    @property
    def worked_at(self) -> str:
        """When the student last did something here, or nothing."""
        return max((each.events[-1].at for each in self.standings if each.events), default="")


def next_lesson(lessons: Sequence[LessonProgress]) -> LessonProgress | None:
    """The first unfinished lesson from the one last worked on. Skipped ones come at the end."""
    worked = [(lesson.worked_at, place) for place, lesson in enumerate(lessons) if lesson.worked_at]
    _, last = max(worked, default=("", 0))
    return next((lesson for lesson in [*lessons[last:], *lessons[:last]] if lesson.waiting), None)
