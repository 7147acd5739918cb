"""From the sections of one ``:::`` block to an exercise."""

from dataclasses import dataclass, replace
from typing import Any

from stargraphs.exercises.key import Exercise, Form, Mistake, Option

from .prose import SourceError, evaluate, prose

NUMBER_TOLERANCE = 0.005
CODE_TOLERANCE = 1e-6

_HELP = {"hint", "solution"}
_NUMBER = {"answer", "tolerance", "mistake"}
_OPTIONS = {"right", "wrong"}
_OTHERS = "setup, slide, pose or teacher"
_ALLOWED = {
    "predict": _NUMBER | _OPTIONS | {"reveal"},
    "number": _NUMBER | _HELP,
    "choice": _OPTIONS | _HELP,
    "select": _OPTIONS | _HELP,
    "code": _NUMBER | _HELP | {"starter", "check"},
    "drill": _HELP | {"goal"},
}


@dataclass
class Section:
    """``### word: argument``, the Markdown under it, and its python fence."""

    word: str
    argument: str
    body: str = ""
    code: str = ""


@dataclass(frozen=True)
class Task:
    """An exercise, with the code that its cell holds: a starter, or a reveal's widget."""

    exercise: Exercise
    code: str = ""


class _Sections:
    def __init__(self, sections: list[Section], names: dict[str, Any]) -> None:
        self.sections = sections
        self.names = names

    def all(self, *words: str) -> list[Section]:
        return [section for section in self.sections if section.word in words]

    def one(self, word: str) -> Section:
        if len(found := self.all(word)) != 1:
            raise SourceError(f"this block needs exactly one '### {word}'")
        return found[0]

    def number(self, section: Section) -> float:
        """Rounded, so that a key is the same on every machine."""
        return round(float(evaluate(section.argument, self.names)), 8) + 0.0

    def tolerance(self, default: float) -> float:
        return self.number(self.one("tolerance")) if self.all("tolerance") else default


def read_task(
    kind: str, name: str, label: str, title: str, sections: list[Section], names: dict[str, Any]
) -> Task:
    """The exercise that a block describes. ``names`` are those of the lesson's setup."""
    _refuse_strays(kind, sections)
    block = _Sections(sections, names)
    exercise = Exercise(
        name,
        label,
        title,
        form="drill",
        question=prose(sections[0].body),
        is_prediction=kind == "predict",
        hints=tuple(prose(hint.body) for hint in block.all("hint")),
    )
    if kind == "drill":
        solution = prose(block.one("solution").body) if block.all("solution") else None
        return Task(replace(exercise, answer=block.number(block.one("goal")), solution=solution))
    ending = block.one("reveal" if kind == "predict" else "solution")
    exercise = replace(exercise, solution=prose(ending.body))
    if kind == "code":
        return _code_task(exercise, block)
    if kind == "number" or block.all("answer"):
        return Task(_with_number(exercise, block), ending.code)
    return Task(_with_options(exercise, block, several=kind == "select"), ending.code)


def _refuse_strays(kind: str, sections: list[Section]) -> None:
    """Nothing that an author writes may be dropped in silence."""
    if kind not in _ALLOWED:
        raise SourceError(f"there is no kind {kind!r}; use {', '.join(_ALLOWED)}, {_OTHERS}")
    with_code = {"starter", "answer", "mistake"} if kind == "code" else {"reveal"}
    for section in sections:
        word = section.word
        if word not in _ALLOWED[kind] | {"question"}:
            raise SourceError(f"a {kind} block has no '### {word}'")
        if section.code and word not in with_code:
            raise SourceError(f"a python fence cannot run in the {word}; use ```py to show code")
        if section.argument and word in _HELP | {"reveal"}:
            raise SourceError(f"the {word} goes on the lines below its heading")
        if section.body and word in {"answer", "tolerance", "starter", "goal"}:
            raise SourceError(f"text under '### {word}' would not be shown")
        if not section.body and word in _HELP | {"question", "mistake", "wrong", "reveal"}:
            raise SourceError(f"the {word} {section.argument} has no text below it")


def _with_number(exercise: Exercise, block: _Sections) -> Exercise:
    return replace(
        exercise,
        form="number",
        answer=block.number(block.one("answer")),
        tolerance=block.tolerance(NUMBER_TOLERANCE),
        mistakes=tuple(Mistake(block.number(m), prose(m.body)) for m in block.all("mistake")),
    )


def _with_options(exercise: Exercise, block: _Sections, several: bool) -> Exercise:
    if not several:
        block.one("right")
    options = tuple(
        Option(prose(s.argument, inline=True), s.word == "right", prose(s.body) if s.body else None)
        for s in block.all("right", "wrong")
    )
    form: Form = "select" if several else "choice"
    return replace(exercise, form=form, options=options)


def _code_task(exercise: Exercise, block: _Sections) -> Task:
    starter, model = block.one("starter"), block.one("answer").code
    if not starter.argument.isidentifier():
        raise SourceError("write '### starter: name', with the name that the student defines")
    solution = f"{block.one('solution').body}\n\n```python\n{model}\n```"
    exercise = replace(
        exercise,
        form="code",
        answer=model,
        target=starter.argument,
        checks=tuple(c.argument.strip("`") for c in block.all("check")) or (starter.argument,),
        complaints=tuple(check.body for check in block.all("check")) or ("",),
        tolerance=block.tolerance(CODE_TOLERANCE),
        mistakes=tuple(Mistake(m.code, prose(m.body)) for m in block.all("mistake")),
        solution=prose(solution),
    )
    return Task(exercise, starter.code)
