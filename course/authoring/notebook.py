"""The student's notebook, which has no answers, and the solution notebook, which has them all."""

import ast
import re
from collections.abc import Callable, Iterator
from typing import Any

import nbformat
from nbformat import v4

from .blocks import Task
from .slides import lettered, right_answer
from .source import Code, Source, Text

type Cell = dict[str, Any]

_CODE_OR_FORMULA = re.compile(r"(`+).*?\1|\$\$.*?\$\$|\$([^$]+)\$", re.DOTALL)
_PROGRESS = "lesson.progress()"
_OPENING = """\
# Run this cell first: click in it and press Shift+Enter.
import numpy as np

import stargraphs as sg

lesson = sg.Lesson("{name}")"""


_SOLVED_OPENING = """\
import tempfile

import numpy as np

import stargraphs as sg

# The checks are recorded in a temporary folder, so that nobody's own answers change.
scratch = tempfile.TemporaryDirectory()
lesson = sg.Lesson("{name}", scratch.name)"""


def student_notebook(source: Source) -> str:
    """The text of the ``.ipynb`` file. The same source always gives the same text."""
    cells = list(_cells(source, f"*About {source.minutes} minutes*", _OPENING, _task_cells))
    cells += [_markdown("## Your progress", "progress-heading"), _code(_PROGRESS, "progress")]
    return _notebook(source, cells)


def solution_notebook(source: Source) -> str:
    """The lesson with every answer and reveal in the open, and the model code in its cells."""
    return _notebook(source, list(_cells(source, "*Solutions*", _SOLVED_OPENING, _solved_cells)))


def _notebook(source: Source, cells: list[Cell]) -> str:
    for number, cell in enumerate(cells):
        cell["id"] = cell["id"] or f"cell-{number}"
    metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
        "stargraphs": {"format": 1, "lesson": source.name},
    }
    notebook = nbformat.from_dict(  # type: ignore[no-untyped-call]
        {"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": cells}
    )
    nbformat.validate(notebook)
    return f"{v4.writes(notebook)}\n"  # type: ignore[no-untyped-call]


def _cells(
    source: Source, subtitle: str, opening: str, task_cells: Callable[[Task], Iterator[Cell]]
) -> Iterator[Cell]:
    number = source.name.partition("-")[0]
    yield _markdown(f"# {number} · {source.title}\n\n{subtitle}", "title")
    opened = False
    for part in source.parts:
        if not opened and not (isinstance(part, Text) and not part.markdown.startswith("## ")):
            opened = True
            yield _code(opening.format(name=source.name), "opening")
        if isinstance(part, Text):
            yield _markdown(part.markdown)
        elif isinstance(part, Code):
            yield _code(part.source)
        else:
            yield from task_cells(part)


def _solved_cells(task: Task) -> Iterator[Cell]:
    exercise = task.exercise
    options = "\n".join(f"- {option}" for option in lettered(exercise))
    texts = [f"**{exercise.heading}**", exercise.question.markdown, options]
    solution = exercise.solution.markdown if exercise.solution else ""
    code = task.code
    if exercise.form == "code":
        solution = solution.removesuffix(f"```python\n{exercise.answer}\n```").strip()
        code = f'{exercise.answer}\n\n\nlesson.check("{exercise.name}", {exercise.target})'
    elif exercise.form != "drill":
        solution = f"**Answer.** {right_answer(exercise)}\n\n{solution}"
    quoted = "\n".join(f"> {line}".rstrip() for line in solution.splitlines())
    yield _markdown("\n\n".join(filter(None, [*texts, quoted])))
    if code:
        yield _code(code)


def _task_cells(task: Task) -> Iterator[Cell]:
    """Until a cell is run, its stored output shows the question."""
    exercise = task.exercise
    name, identity = exercise.name, f"exercise-{exercise.name}"[:64]
    if exercise.form == "code":
        yield _markdown(exercise.on_paper(), f"question-{name}"[:64])
        yield _code(f'{task.code}\n\n\nlesson.check("{name}", {exercise.target})', identity)
        return
    if exercise.is_prediction:
        cell = _code(_predicting(name, task.code), identity)
    else:
        cell = _code(f'lesson.exercise("{name}")', identity)
    data = exercise.unrun_output()
    cell["outputs"] = [{"output_type": "display_data", "data": data, "metadata": {}}]
    yield cell


def _predicting(name: str, code: str) -> str:
    """The last expression of a reveal's code is handed to the prediction, and not displayed."""
    if not code:
        return f'lesson.predict("{name}")'
    lines = code.split("\n")
    start = ast.parse(code).body[-1].lineno - 1
    before, last = lines[:start], "\n".join(lines[start:])
    if not last.isidentifier():
        before, last = [*before, f"reveal = {last}"], "reveal"
    return "\n".join([*before, f'lesson.predict("{name}", {last})'])


def _unbroken(markdown: str) -> str:
    """Braces keep a formula on one line. MathJax would break it before any sign.

    >>> _unbroken("$A = 1$, $L$, `$a b$` and $$a = b$$")
    '${A = 1}$, $L$, `$a b$` and $$a = b$$'
    """
    return _CODE_OR_FORMULA.sub(
        lambda m: f"${{{m[2]}}}$" if " " in (m[2] or "") else m[0], markdown
    )


def _markdown(source: str, identity: str = "") -> Cell:
    return {"cell_type": "markdown", "id": identity, "metadata": {}, "source": _unbroken(source)}


def _code(source: str, identity: str = "") -> Cell:
    cell = {"cell_type": "code", "id": identity, "metadata": {}, "source": source}
    return {**cell, "execution_count": None, "outputs": []}
