"""The notebook that a student gets, and the teacher's solution to it."""

import json
import re
from collections.abc import Iterator
from typing import Any

from .key import FORMAT, Key, named_parts
from .parts import TOLERANCE, Part, Problem

type Cell = dict[str, Any]

OPENING = "import numpy as np\n\nimport stargraphs as sg"

_INSTRUCTIONS = """\
# Homework {number} · {title}

For **{name}**, on lessons {lessons}. There are {marks} parts, each worth one mark.

The numbers and graphs in this notebook are yours alone, so hand in this very file. You may \
rename it. Its code is `{code}`.

- In each answer cell, replace `...` by your answer, or by Python that computes it.
- Give numbers to three decimals, with a decimal *point*, and keep more decimals on the way. \
Unless a part says otherwise, a number is right if it is within {tolerance}.
- Add as many cells as you like. You may use the lessons, `np` and `sg`, but no files.
- Nothing is marked until you hand it in. Your cells are then run from top to bottom, so \
restart the kernel and run all cells before you save."""

_HOW_TO_ANSWER = {
    "number": "a number",
    "matrix": "a list of rows, or a NumPy array",
    "choice": 'one letter in quotation marks, such as "Z"',
    "letters": 'a list of letters, such as ["Y", "Z"]',
    "set": "a list of numbers, such as [8] or [8, 9]",
    "pairs": "a list of pairs, such as [(7, 8), (7, 9)]",
}


def given_code(number: int, problem: Problem) -> str:
    """The first line lets the cell be found again, even if an editor drops its metadata."""
    return f"# Given in problem {number}\n{problem.given}"


def starter(name: str, part: Part, answer: str = "...") -> str:
    """An answer cell."""
    if part.form == "function":
        return f"def answer_{name}({part.parameters}):\n    return {answer}"
    how = _HOW_TO_ANSWER[part.form]
    if part.form == "number" and part.tolerance != TOLERANCE:
        how = f"a number, within {part.tolerance}" if part.tolerance else "a whole number"
    return f"answer_{name} = {answer}  # {how}"


def notebook_text(key: Key, solved: bool = False) -> str:
    """The text of an ``.ipynb`` file, with nbgrader's marks on its cells."""
    metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
        "stargraphs": {"format": FORMAT, "homework": key.number, "code": key.code},
    }
    notebook = {"cells": list(cells(key, solved)), "metadata": metadata}
    return json.dumps({**notebook, "nbformat": 4, "nbformat_minor": 5}, indent=1) + "\n"


def cells(key: Key, solved: bool = False) -> Iterator[Cell]:
    names = [name for name, _ in key.parts()]
    instructions = _INSTRUCTIONS.format(
        **vars(key), name=_literal(key.student.name), marks=len(names), tolerance=TOLERANCE
    )
    yield _cell("markdown", "title", instructions)
    yield _cell("code", "opening", OPENING)
    for number, problem in enumerate(key.problems, 1):
        heading = f"## Problem {number} · {problem.title}\n\n{problem.story}"
        yield _cell("markdown", f"problem-{number}", heading.strip())
        yield _cell("code", f"given-{number}", given_code(number, problem))
        if problem.picture:
            yield _cell("code", f"picture-{number}", problem.picture)
        for name, part in named_parts(number, problem):
            yield _cell("markdown", f"question-{name}", f"**({name[-1]})** {part.question}")
            code = starter(name, part, part.model if solved else "...")
            yield _cell("code", f"answer-{name}", code, is_answer=True)
            if solved:
                yield _cell("markdown", f"solution-{name}", f"> {_literal(part.solution)}")
    closing = "## Before you hand in\n\nThis cell lists your answers as they will be read."
    yield _cell("markdown", "closing", closing)
    listing = (
        f'for part in "{" ".join(names)}".split():\n'
        '    answer = globals().get(f"answer_{part}", ...)\n'
        '    answer = "a function: try it on an example" if callable(answer) else answer\n'
        '    print(part, "NO ANSWER" if answer is ... else answer)'
    )
    yield _cell("code", "listing", listing)


def _cell(kind: str, identity: str, source: str, is_answer: bool = False) -> Cell:
    marks = {"schema_version": 3, "grade_id": identity, "solution": is_answer, "grade": False}
    metadata = {
        "deletable": False,
        "editable": is_answer,
        "nbgrader": {**marks, "locked": not is_answer, "task": False},
    }
    cell: Cell = {"cell_type": kind, "id": identity, "metadata": metadata, "source": source}
    return {**cell, "execution_count": None, "outputs": []} if kind == "code" else cell


def _literal(text: str) -> str:
    """Text that Markdown, HTML and MathJax leave as it is."""
    text = re.sub(r"[\\`*_\[\]<>&#|~!]", lambda sign: f"&#{ord(sign[0])};", text)
    return text.replace("$", "<span>&#36;</span>")
