"""A lesson's key: its exercises, with their answers, replies, hints and solutions.

Keys are built from the sources in ``course/lessons`` and ship in ``keys/``, so that a notebook
holds only the name of each exercise and a corrected exercise arrives with the package.
"""

import hashlib
import json
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from ..errors import InputError

KEYS = Path(__file__).parent / "keys"
FORMAT = 1

type Form = Literal["number", "choice", "select", "code", "drill"]


@dataclass(frozen=True)
class Prose:
    """An author's words: as written, as HTML with MathML, and without any markup."""

    markdown: str
    html: str
    plain: str


@dataclass(frozen=True)
class Option:
    """One choice. In a ``select``, the reply of a right option is for leaving it out."""

    text: Prose
    right: bool
    reply: Prose | None


@dataclass(frozen=True)
class Mistake:
    """A likely wrong answer (a number, or the source of some code) and what to say to it."""

    answer: float | str
    reply: Prose


@dataclass(frozen=True)
class Exercise:
    """One question. A prediction is answered once, and its ``solution`` is the reveal."""

    name: str
    label: str
    """Its place in the lesson, such as "Exercise 3"."""
    title: str
    form: Form
    question: Prose
    is_prediction: bool = False
    options: tuple[Option, ...] = ()
    answer: float | str | None = None
    """The number, the source of the model code, or how many rounds of a drill to get right."""
    tolerance: float = 0.0
    mistakes: tuple[Mistake, ...] = ()
    target: str = ""
    """The name that the student's code must define."""
    checks: tuple[str, ...] = ()
    """Expressions in ``target`` that must come out as they do for the model code."""
    complaints: tuple[str, ...] = ()
    """For each check, what to say when it fails. ``{}`` stands for its result."""
    hints: tuple[Prose, ...] = ()
    solution: Prose | None = None

    @property
    def heading(self) -> str:
        return f"{self.label} · {self.title}"

    @cached_property
    def revision(self) -> str:
        """Changes when a stored answer could be marked differently, and not with the wording."""
        options = [(option.text.markdown, option.right) for option in self.options]
        marked = [self.form, self.is_prediction, options, self.answer, self.tolerance, self.checks]
        return hashlib.sha256(json.dumps(marked).encode()).hexdigest()[:8]

    @property
    def instruction(self) -> str:
        """How to answer, where the question alone does not say."""
        if self.form == "number" and not self.tolerance:
            return "Type a number."
        if self.form == "number":
            if self.is_prediction:
                return f"Type your guess. Within {self.tolerance:g} is a hit."
            return f"Type a number, to within {self.tolerance:g}."
        return "Tick all that apply." if self.form == "select" else ""

    def on_paper(self) -> str:
        """The question and its choices in Markdown, for wherever no kernel runs."""
        choices = "\n".join(f"- {option.text.markdown}" for option in self.options)
        parts = [f"**{self.heading}**", self.question.markdown, choices, self.instruction]
        return "\n\n".join(filter(None, parts))

    def unrun_output(self) -> dict[str, str]:
        """What the exercise's cell shows while it has no live widget."""
        question = "" if self.form == "code" else f"{self.on_paper()}\n\n"
        text = f"{question}*To answer, run the cells from the top. Earlier answers will return.*"
        return {"text/markdown": text, "text/plain": text}


@dataclass(frozen=True)
class Key:
    """All the exercises of one lesson, in order."""

    lesson: str
    title: str
    minutes: int
    exercises: tuple[Exercise, ...]

    def to_json(self) -> str:
        return json.dumps({"format": FORMAT, **asdict(self)}, indent=1, ensure_ascii=False) + "\n"


def lesson_names() -> list[str]:
    """The lessons of the course, in order."""
    return sorted(path.stem for path in KEYS.glob("*.json"))


def load_key(lesson: str) -> Key:
    """The key of a lesson such as ``"00-start-here"``."""
    if lesson not in lesson_names():
        raise InputError(
            f"There is no lesson {lesson!r} in this version of stargraphs. "
            f"It has {', '.join(lesson_names())}."
        )
    key: Key = json.loads((KEYS / f"{lesson}.json").read_bytes(), object_hook=_revive)
    return key


def _revive(stored: dict[str, Any]) -> object:
    """Each kind of JSON object is known by a field that only it has."""
    fields: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value
        for name, value in stored.items()
        if name != "format"
    }
    kinds = {"html": Prose, "right": Option, "form": Exercise, "exercises": Key}
    return next((kind for field, kind in kinds.items() if field in fields), Mistake)(**fields)
