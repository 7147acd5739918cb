"""Judge one answer, and say what went wrong with it."""

import json
import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from stargraphs.errors import InputError
from stargraphs.exercises.typed import read_number

from .parts import Part


@dataclass(frozen=True)
class Mark:
    """``answer`` is the student's, as text. ``reply`` speaks to it."""

    name: str
    part: Part
    is_right: bool
    answer: str
    reply: str


def mark(name: str, part: Part, value: Any) -> Mark:
    """Mark a value that the probe reported."""
    shown = "your function" if part.form == "function" else _shown(value)
    try:
        answer = _understood(part, value)
    except InputError as error:
        return Mark(name, part, False, shown, str(error))
    if any(_agree(part, answer, right) for right in part.answers):
        return Mark(name, part, True, shown, "Right.")
    known = (reply for wrong, reply in part.mistakes if _agree(part, answer, wrong))
    reply = next(known, "") or _diagnosis(part, answer)
    if part.form == "set" and _is_counted_from_zero(part, answer):
        reply += " Did you count from 0? Items and nodes are counted from 1 here."
    return Mark(name, part, False, shown, reply)


def _is_counted_from_zero(part: Part, answer: list[str]) -> bool:
    shifted = [chr(ord(member) + 1) for member in answer]
    return "0" in answer or (len(part.answers) <= 2 and shifted in part.answers)


def _shown(value: Any) -> str:
    def tidy(value: Any) -> Any:
        if isinstance(value, dict):
            return value.get("object")
        if isinstance(value, list):
            return [tidy(element) for element in value]
        return float(f"{value:.5g}") if isinstance(value, float) else value

    value = tidy(value)
    return (value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))[:300]


def _understood(part: Part, value: Any) -> Any:
    """The answer in the form that the key uses."""
    if part.form == "function":
        if not (isinstance(value, list) and len(value) == len(part.calls)):
            raise InputError("This part asks for a function.")
        return value
    if part.form == "matrix":
        if _numbers(value).shape != np.shape(part.answers[0]):
            raise InputError(
                "This part asks for a matrix of {} × {}.".format(*np.shape(part.answers[0]))
            )
        return value
    if part.form == "number":
        return _number(value)
    text = re.sub(r"\bAND\b|\.0\b", "", _shown(value).upper())
    if part.form == "set" and re.search(r"(?<!\d)-\d", text):
        raise InputError("Give the numbers of the items or nodes, without a sign.")
    signs = re.findall(r"[A-Z0-9]", text)
    if part.form == "pairs":
        if len(signs) % 2 or not all(map(str.isdigit, signs)):
            raise InputError("This part asks for a list of pairs, such as [(7, 8), (7, 9)].")
        return sorted({"".join(sorted(pair)) for pair in zip(signs[::2], signs[1::2], strict=True)})
    if isinstance(value, dict) or (part.form == "choice" and len(signs) != 1):
        raise InputError(
            f"This part asks for {'one letter' if part.form == 'choice' else 'a list'}."
        )
    return signs[0] if part.form == "choice" else sorted(set(signs))


def _number(value: Any) -> float:
    if isinstance(value, str):
        return read_number(value)
    numbers = _numbers(value)
    if numbers.shape == (2,) and all(isinstance(element, int) for element in value):
        raise InputError("Python reads a decimal comma as two numbers. Write a point, as in 0.35.")
    if numbers.size != 1 or isinstance(value, bool) or not np.isfinite(numbers).all():
        raise InputError("This part asks for one finite number.")
    return float(numbers.item())


def _numbers(value: Any) -> np.ndarray:
    """An empty array stands for anything that is not numbers."""
    try:
        return np.array(value, float)
    except TypeError, ValueError, OverflowError:
        return np.empty(0)


def _close(value: Any, right: Any, tolerance: float) -> bool:
    numbers = _numbers(value)
    return numbers.shape == np.shape(right) and bool(_near(numbers, right, tolerance).all())


def _near(numbers: np.ndarray, right: Any, tolerance: float) -> np.ndarray:
    return np.asarray(np.isclose(numbers, right, rtol=0, atol=tolerance + 1e-9))


def _agree(part: Part, answer: Any, other: Any) -> bool:
    if part.form == "function":
        return all(_close(a, b, part.tolerance) for a, b in zip(answer, other, strict=True))
    if part.form in ("number", "matrix"):
        return _close(answer, other, part.tolerance)
    return bool(answer == other)


def _diagnosis(part: Part, answer: Any) -> str:
    """What can be said of a mistake that the key does not list."""
    right = part.answers[0]
    if part.form == "function":
        if all(result == {"object": "None"} for result in answer):
            return "Your function returns nothing. End it with return, and not with print."
        call, got, wanted = next(
            trial
            for trial in zip(part.calls, answer, right, strict=True)
            if not _close(*trial[1:], part.tolerance)
        )
        return (
            f"For {part.parameters} = {', '.join(map(_shown, call))}, your function gives "
            f"{_shown(got)}, where {_shown(wanted)} is right."
        )
    if part.form == "matrix":
        row, column = np.argwhere(~_near(_numbers(answer), right, part.tolerance))[0]
        return f"The first wrong element is in row {row + 1}, column {column + 1}."
    if part.form == "number":
        if _close(-answer, right, part.tolerance):
            return "The size is right, and the sign is wrong."
        if _close(answer / 100, right, part.tolerance):
            return "That is a percentage. Give the proportion."
        if _close(answer, right, 4 * part.tolerance):
            return "That is close, but outside the tolerance. Keep more decimals on the way."
        return f"That is too {'high' if answer > right else 'low'}. Compare with the solution."
    if part.form == "choice":
        return "That is not one of the options."
    if not part.reasons:
        return (
            "That is not a possible answer. Check how many members the question allows, and which."
        )

    def said(member: str, verdict: str) -> str:
        name = f"the pair {member[0]}, {member[1]}" if part.form == "pairs" else member
        return (
            f"You {verdict} {name}. {part.reasons.get(member, 'It is not among the candidates.')}"
        )

    extra = [said(member, "wrongly included") for member in answer if member not in right]
    missing = [said(member, "left out") for member in right if member not in answer]
    return "\n".join(extra[:6] + missing)
