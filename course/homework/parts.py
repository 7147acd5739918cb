"""Problems and their parts, as plain data, and the ways to pose a part.

A problem is a function from a seeded ``Random`` to a ``Problem``. It draws its numbers and calls
``require`` on them, and is drawn again until all requirements hold. Questions are Markdown with
LaTeX. Labels, replies and solutions are plain text, since they go into a spreadsheet.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from random import Random
from typing import Any, Literal

import numpy as np

TOLERANCE = 0.005
type Form = Literal["number", "matrix", "choice", "letters", "set", "pairs", "function"]


@dataclass(frozen=True)
class Part:
    """One question, worth one mark.

    Any of the ``answers`` is right, and ``model`` is Python that gives the first. ``mistakes``
    pairs a wrong answer with its reply. For a set, ``reasons`` says why each candidate does or
    does not belong. A function is judged by its results for the arguments in ``calls``.
    """

    label: str
    question: str
    form: Form
    answers: list[Any]
    model: str
    solution: str
    mistakes: list[list[Any]] = field(default_factory=list)
    reasons: dict[str, str] = field(default_factory=dict)
    tolerance: float = 0.0
    parameters: str = ""
    calls: list[list[Any]] = field(default_factory=list)


@dataclass(frozen=True)
class Problem:
    """A story, its givens as Python, and its parts. ``picture`` is code that draws a graph."""

    title: str
    story: str
    given: str
    parts: list[Part]
    picture: str = ""


class UnsuitableError(Exception):
    """The numbers that were drawn do not make a good problem."""


def require(condition: object) -> None:
    """Draw the problem again unless the condition holds."""
    if not condition:
        raise UnsuitableError


def _require_distinct(values: Iterable[Any], tolerance: float) -> None:
    """No answer may lie within the tolerance of two of these."""
    for first, second in combinations(values, 2):
        require(np.abs(np.subtract(first, second)).max() > 2.5 * tolerance)


def number(
    label: str,
    question: str,
    answer: Any,
    solution: str,
    *mistakes: tuple[Any, str],
    tolerance: float = TOLERANCE,
) -> Part:
    """A number, or a matrix of them. The likely mistakes must each give a result of their own."""
    _require_distinct([answer, *(value for value, _ in mistakes)], tolerance)
    right = np.asarray(answer, float)
    return Part(
        label,
        question,
        "matrix" if right.ndim else "number",
        [right.tolist()],
        repr((right.round(3) + 0.0).tolist()).removesuffix(".0"),
        solution,
        [[np.asarray(value, float).tolist(), reply] for value, reply in mistakes],
        tolerance=tolerance,
    )


def _lettered(question: str, options: Iterable[str]) -> str:
    lines = (f"- **{letter}.** {text}" for letter, text in zip("ABCDEFGH", options, strict=False))
    return "\n".join([question, "", *lines])


def choice(
    draw: Random, label: str, question: str, right: tuple[str, str], *wrong: tuple[str, str]
) -> Part:
    """One of several options, shuffled. ``right`` holds the solution, and each other its reply."""
    options = draw.sample([right, *wrong], 1 + len(wrong))
    letters = dict(zip(options, "ABCDEFGH", strict=False))
    text = _lettered(question, (option for option, _ in options))
    mistakes = [[letters[option], option[1]] for option in wrong]
    return Part(label, text, "choice", [letters[right]], f'"{letters[right]}"', right[1], mistakes)


def select(
    draw: Random, label: str, question: str, options: Sequence[tuple[str, bool, str]]
) -> Part:
    """All the true ones among shuffled options. Each is its text, its truth and the reason."""
    lettered = dict(zip("ABCDEFGH", draw.sample(options, len(options)), strict=False))
    right = [letter for letter, (_, true, _) in lettered.items() if true]
    reasons = {letter: reason for letter, (*_, reason) in lettered.items()}
    text = _lettered(question, (option for option, *_ in lettered.values()))
    solution = " ".join(f"{letter}: {reasons[letter]}" for letter in right)
    return Part(label, text, "letters", [right], repr(right), solution, reasons=reasons)


def members(
    label: str,
    question: str,
    answers: Iterable[Iterable[object]],
    solution: str,
    *mistakes: tuple[Iterable[object], str],
    reasons: Mapping[str, str] | None = None,
) -> Part:
    """A set of items or nodes, whose names are single digits."""
    right = [sorted(map(str, answer)) for answer in answers]
    wrong = [[sorted(map(str, value)), reply] for value, reply in mistakes]
    model = f"[{', '.join(right[0])}]"
    return Part(label, question, "set", right, model, solution, wrong, dict(reasons or {}))


def pairs(label: str, question: str, verdicts: Mapping[str, tuple[bool, str]]) -> Part:
    """A set of lines. ``verdicts`` says of each pair, such as "12", if it is joined and why."""
    right = sorted(pair for pair, (joined, _) in verdicts.items() if joined)
    reasons = {pair: reason for pair, (_, reason) in verdicts.items()}
    model = repr([(int(i), int(k)) for i, k in map(tuple, right)])
    solution = " ".join(reasons[pair] for pair in right)
    return Part(label, question, "pairs", [right], model, solution, reasons=reasons)


def function(
    label: str,
    question: str,
    parameters: str,
    calls: list[list[Any]],
    answer: str,
    solution: str,
    *mistakes: tuple[str, str],
) -> Part:
    """A function. The answer and the mistakes are expressions in its parameters."""

    def results(expression: str) -> list[Any]:
        model = eval(f"lambda {parameters}: {expression}", {"np": np})
        return [np.asarray(model(*map(np.array, call)), float).tolist() for call in calls]

    right, wrong = results(answer), [(results(text), reply) for text, reply in mistakes]
    every = [right, *(values for values, _ in wrong)]
    _require_distinct((np.concatenate(values, axis=None) for values in every), 1e-6)
    listed = [list(mistake) for mistake in wrong]
    return Part(
        label, question, "function", [right], answer, solution, listed, {}, 1e-6, parameters, calls
    )


def hundredths(draw: Random, low: int, high: int, count: int, step: int = 1) -> list[float]:
    """Different numbers from ``low``/100 to ``high``/100."""
    return [value / 100 for value in draw.sample(range(low, high + 1, step), count)]


def array(name: str, rows: Any, decimals: int = 2) -> str:
    """Python that defines a matrix, laid out in columns."""
    cells = [[f"{value + 0:.{decimals}f}" for value in row] for row in rows]
    width = max(len(cell) for row in cells for cell in row)
    lines = (f"    [{', '.join(cell.rjust(width) for cell in row)}]," for row in cells)
    return "\n".join([f"{name} = np.array([", *lines, "])"])


def table(*rows: Sequence[object]) -> str:
    """A Markdown table, set off as a paragraph. The first row is its head."""
    lines = [f"| {' | '.join(map(str, row))} |" for row in rows]
    return "\n".join(["\n", lines[0], "|---" * len(rows[0]) + "|", *lines[1:], "\n"])
