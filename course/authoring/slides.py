"""From a ``::: slide`` or ``::: pose`` block to a slide with its notes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from stargraphs.exercises.key import Exercise

from .blocks import Section, Task
from .excerpt import self_contained
from .prose import SourceError

_NOTES = {"say", "drag", "ask"}
_SETTINGS = {"minutes", "widget", "panels"}
_THING_TO_TRY = re.compile(r"^\d+\. +(.+)$", flags=re.MULTILINE)


@dataclass(frozen=True)
class Slide:
    """One idea, in Markdown. With an ``exercise`` it is two slides: the question and its reveal."""

    title: str
    body: str
    code: str
    """Code that runs on its own and ends with a widget, or nothing."""
    minutes: int
    say: str = ""
    drag: str = ""
    ask: str = ""
    exercise: Exercise | None = None
    question: str = ""

    @property
    def answer(self) -> str:
        """The right options or the number, in Markdown."""
        return right_answer(self.exercise) if self.exercise else ""


def right_answer(exercise: Exercise) -> str:
    """The right options with their letters, or the number to the precision that is asked for."""
    if exercise.form == "number":
        digits = 2 if exercise.tolerance >= 0.005 else 4
        return f"{round(float(exercise.answer or 0), digits) + 0.0:,.10g}".replace("-", "−")
    options = lettered(exercise)
    right = [each for each, option in zip(options, exercise.options, strict=True) if option.right]
    return "\n\n".join(right)


def lettered(exercise: Exercise) -> list[str]:
    """The options as a class names them."""
    return [f"**{chr(65 + n)}** {o.text.markdown}" for n, o in enumerate(exercise.options)]


def read_slide(title: str, sections: list[Section], cells: Sequence[str], above: str) -> Slide:
    """``cells`` is all the lesson's code so far, and ``above`` the last that a student sees."""
    found = _by_word(sections, {"widget"})
    if "widget" in found and (found["widget"].argument != "above" or sections[0].code or not above):
        raise SourceError("'### widget: above' stands for the last code cell, in place of a fence")
    code = above if "widget" in found else sections[0].code
    if not (sections[0].body or code):
        raise SourceError("this slide has neither text nor a widget")
    return Slide(
        title, sections[0].body, self_contained(code, cells), _minutes(found), *_notes(found)
    )


def read_pose(name: str, sections: list[Section], cells: Sequence[str], tasks: list[Task]) -> Slide:
    """What the block leaves out is taken from the question that it names."""
    task = next((task for task in tasks if task.exercise.name == name), None)
    if task is None or task.exercise.form in ("code", "drill"):
        raise SourceError(f"no prediction, number, choice or select called {name} stands above")
    exercise, found = task.exercise, _by_word(sections, {"shorter", "widget", "panels"})
    if "widget" in found and (found["widget"].argument != "none" or sections[0].code):
        raise SourceError("'### widget: none' leaves the widget out; a fence gives another")
    code = "" if "widget" in found else sections[0].code or task.code
    if "panels" in found:
        code = _with_panels(code, found["panels"].argument)
    say, drag, ask = _notes(found)
    if code and exercise.is_prediction and exercise.solution and not drag:
        drag = "\n".join(f"- {each}" for each in _THING_TO_TRY.findall(exercise.solution.markdown))
    question = found["shorter"].body if "shorter" in found else exercise.question.markdown
    code, minutes = self_contained(code, cells), _minutes(found)
    return Slide(
        exercise.title, sections[0].body, code, minutes, say, drag, ask, exercise, question
    )


def _with_panels(code: str, names: str) -> str:
    """A hall has room for fewer panels than a notebook.

    >>> _with_panels('Widget(panels=["a", "b", "c"])', "a, c")
    'Widget(panels=["a", "c"])'
    """
    listed = ", ".join(f'"{name.strip()}"' for name in names.split(","))
    code, count = re.subn(r"panels=\[.*?\]", f"panels=[{listed}]", code)
    if count != 1:
        raise SourceError("'### panels' needs a widget whose code has one list of panels")
    return code


def _by_word(sections: list[Section], extra: set[str]) -> dict[str, Section]:
    """Nothing that an author writes may be dropped in silence."""
    found: dict[str, Section] = {}
    for section in sections[1:]:
        word = section.word
        if word not in _NOTES | extra | {"minutes"} or word in found:
            allowed = ", ".join(["minutes", *sorted(_NOTES | extra)])
            raise SourceError(f"'### {word}' is out of place; use each of {allowed} once at most")
        if section.code:
            raise SourceError("a slide's python fence stands before its first ### heading")
        if word in _SETTINGS and section.body:
            raise SourceError(f"text under '### {word}' would not be shown")
        if word not in _SETTINGS and (section.argument or not section.body):
            raise SourceError(f"the text of '### {word}' goes on the lines below it")
        found[word] = section
    return found


def _minutes(found: dict[str, Section]) -> int:
    if "minutes" not in found or not found["minutes"].argument.isdecimal():
        raise SourceError("give the slide's time in whole minutes, as in '### minutes: 2'")
    return int(found["minutes"].argument)


def _notes(found: dict[str, Section]) -> tuple[str, str, str]:
    say, drag, ask = (found[w].body if w in found else "" for w in ("say", "drag", "ask"))
    return say, drag, ask
