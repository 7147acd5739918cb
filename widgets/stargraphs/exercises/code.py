"""Marking code: each check must come out for the student as it does for the model answer.

The student's code is never run from text. Their own cell has run it, and hands over the result.
Only the key's code, which is part of the package, is executed here.
"""

import reprlib
from collections.abc import Mapping, Set
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any

import numpy as np

from .key import Exercise
from .marking import Verdict


@dataclass(frozen=True)
class Failure:
    """What a check gave when it raised an exception."""

    error: Exception


def namespace() -> dict[str, Any]:
    """The names that the first cell of every lesson imports."""
    return {"np": np, "sg": import_module("stargraphs")}


def defined_by(source: str, target: str) -> object:
    """The function or value that an author's code gives the name ``target``."""
    names = namespace()
    exec(source, names)
    return names[target]


def outcomes(exercise: Exercise, answer: object) -> list[object]:
    """The result of each check on this function or value."""
    results: list[object] = []
    for check in exercise.checks:
        try:
            results.append(eval(check, {**namespace(), exercise.target: answer}))
        except Exception as error:
            results.append(Failure(error))
    return results


def agree(got: Any, expected: Any, tolerance: float) -> bool:
    """Equality, with a tolerance on numbers and no difference between lists and arrays.

    >>> agree([0.72, 1], np.array([0.9 * 0.8, 1.0]), 1e-6), agree(1, [1, 1], 1e-6)
    (True, False)
    """
    if isinstance(expected, Failure):
        return isinstance(got, Failure) and type(got.error) is type(expected.error)
    if isinstance(expected, Mapping):
        return (
            isinstance(got, Mapping)
            and got.keys() == expected.keys()
            and all(agree(got[key], expected[key], tolerance) for key in expected)
        )
    got, expected = _plain(got), _plain(expected)
    if isinstance(expected, Set):
        listed = isinstance(got, list | tuple | Set)
        return listed and all(item in list(expected) for item in got) and expected == set(got)
    if isinstance(expected, list | tuple):
        return (
            isinstance(got, list | tuple)
            and len(got) == len(expected)
            and all(agree(a, b, tolerance) for a, b in zip(got, expected, strict=True))
        )
    if isinstance(expected, int | float):
        return isinstance(got, int | float) and (
            got == expected or expected - tolerance <= got <= expected + tolerance
        )
    return (got == expected) is True


def mark_code(exercise: Exercise, answer: object) -> Verdict | None:
    """Mark a function or a value. None while it is still the starter's ``...``."""
    if _is_blank(answer):
        return None
    got = outcomes(exercise, answer)
    if all(_is_blank(result) for result in got):
        return None

    def matches(source: object) -> tuple[list[bool], list[object]]:
        expected = _outcomes_of_source(exercise, str(source))
        pairs = zip(got, expected, strict=True)
        return [agree(a, b, exercise.tolerance) for a, b in pairs], expected

    passed, expected = matches(exercise.answer)
    if all(passed):
        return Verdict(True)
    first = passed.index(False)
    if complaint := exercise.complaints[first]:
        remark = _complain(complaint, got[first])
    else:
        remark = _describe(exercise.checks[first], got[first], expected[first], callable(answer))
    for index, mistake in enumerate(exercise.mistakes):
        if all(matches(mistake.answer)[0]):
            return Verdict(False, remark, mistake.reply, index)
    return Verdict(False, remark)


@cache
def _outcomes_of_source(exercise: Exercise, source: str) -> list[object]:
    return outcomes(exercise, defined_by(source, exercise.target))


def _is_blank(value: object) -> bool:
    return value is ... or (isinstance(value, list | tuple) and any(x is ... for x in value))


def _plain(value: Any) -> Any:
    """Arrays, tables and numpy's scalars as Python's lists and numbers."""
    return np.asarray(value).tolist() if hasattr(value, "shape") else value


def _complain(complaint: str, got: object) -> str:
    """The author's words, in place of a check that the student need not understand."""
    if isinstance(got, Failure):
        return f"Your answer cannot be used. {str(got.error)[:300]}"
    return complaint.replace("{}", str(got)[:300])


def _describe(check: str, got: object, expected: object, is_function: bool) -> str:
    """What went wrong. The expected result is told only where it is not itself the answer."""
    if isinstance(got, Failure):
        return f"{check} stopped with {type(got.error).__name__}: {str(got.error)[:200]}"
    if not is_function:
        return f"With your answer, {check} is {_shown(got)}."
    if got is None:
        return f"{check} gave nothing back. Does your function end with return?"
    return f"{check} gave {_shown(got)}, but should give {_shown(expected)}."


class _Brief(reprlib.Repr):
    def repr_float(self, value: float, level: int) -> str:
        return f"{value:.6g}"

    def repr_float64(self, value: float, level: int) -> str:
        return self.repr_float(value, level)


def _shown(value: object) -> str:
    return _Brief().repr(_plain(value))
