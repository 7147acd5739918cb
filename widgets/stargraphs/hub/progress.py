"""Which exercises the class has solved, and where it is stuck."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from stargraphs.exercises.key import Exercise, Key
from stargraphs.exercises.workbook import Standing, Workbook

PATIENCE = 2
"""So many wrong answers, or any hint, on an exercise that is not yet solved count as stuck."""


def is_stuck(standing: Standing) -> bool:
    if standing.done:
        return False
    wrong = len(standing.answers) - standing.right_answers
    return wrong >= PATIENCE or any(event.action != "answer" for event in standing.events)


@dataclass(frozen=True)
class Tally:
    """One exercise, and where each student stands on it, by login."""

    lesson: str
    exercise: Exercise
    standings: Mapping[str, Standing]

    def count(self, *statuses: str) -> int:
        return sum(standing.status in statuses for standing in self.standings.values())

    @property
    def stuck(self) -> list[str]:
        return [login for login, standing in self.standings.items() if is_stuck(standing)]

    @property
    def hits(self) -> int:
        """How many were right at the first try."""
        return sum(bool(s.answers and s.answers[0].right) for s in self.standings.values())

    def commonest_mistake(self) -> str:
        """The wrong answer that most students have given, or nothing."""
        given = Counter(
            text
            for standing in self.standings.values()
            for text in dict.fromkeys(
                self._in_words(event.response) for event in standing.answers if not event.right
            )
            if text
        )
        return "".join(f"“{text}” ({n} gave it)" for text, n in given.most_common(1))

    def _in_words(self, response: str) -> str:
        options = {str(i): option.text.plain for i, option in enumerate(self.exercise.options)}
        text = " + ".join(options.get(i, "?") for i in response.split()) if options else response
        return textwrap.shorten(text[:500], 90, placeholder="…")


def tallies(keys: Sequence[Key], folders: Mapping[str, Path]) -> tuple[list[Tally], list[str]]:
    """The tally of each exercise, from each student's answers, and notes on unreadable ones."""
    result, notes = [], []
    for key in keys:
        books = {}
        for login, folder in folders.items():
            book = Workbook(key, folder)
            books[login] = book.standings()
            if book.log.path.exists() and book.log.notice:
                notes.append(f"{login}: some answers to {key.lesson} cannot be read.")
        for place, exercise in enumerate(key.exercises):
            standings = {login: book[place] for login, book in books.items()}
            result.append(Tally(key.lesson, exercise, standings))
    return result, notes


def overview(tallies: Sequence[Tally]) -> Iterator[str]:
    """A table for each lesson that someone has begun, and then the places where most are stuck."""
    begun = {t.lesson: None for t in tallies if t.count("not started") < len(t.standings)}
    if not begun:
        yield "Nobody has answered an exercise yet."
    for lesson in begun:
        yield f"\n{lesson:52} solved  with solution  trying  stuck  not begun"
        for tally in (tally for tally in tallies if tally.lesson == lesson):
            yield _row(tally)
    worst = sorted((tally for tally in tallies if tally.stuck), key=lambda t: -len(t.stuck))
    if worst:
        yield "\nWhere the class is stuck"
    for tally in worst[:10]:
        yield f"  {tally.lesson}, {tally.exercise.heading}"
        yield f"    {len(tally.stuck)} stuck: {', '.join(tally.stuck)}"
        if mistake := tally.commonest_mistake():
            yield f"    Commonest wrong answer: {mistake}"


def _row(tally: Tally) -> str:
    heading = textwrap.shorten(tally.exercise.heading, 50, placeholder="…")
    if tally.exercise.is_prediction:
        made = tally.count("predicted")
        middle = f"({made} predicted, {tally.hits} rightly)".rjust(36)
    else:
        stuck, helped = len(tally.stuck), tally.count("solved with the solution")
        middle = f"{tally.count('solved'):6}{helped:15}{tally.count('started') - stuck:8}{stuck:7}"
    return f"  {heading:50} {middle}{tally.count('not started'):11}"


def table(tallies: Sequence[Tally]) -> Iterator[list[str]]:
    """One row for each student and exercise, for a spreadsheet."""
    yield ["login", "lesson", "exercise", "status", "answers", "hints", "last answer"]
    for tally in tallies:
        for login, standing in tally.standings.items():
            status = "stuck" if is_stuck(standing) else standing.status
            counts = str(len(standing.answers)), str(standing.hints)
            last = standing.response[:200].encode(errors="replace").decode()
            yield [login, tally.lesson, tally.exercise.name, status, *counts, last]
