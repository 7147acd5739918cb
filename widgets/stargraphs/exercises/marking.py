"""Marking numbers and choices, with a reply to the particular mistake."""

import math
from collections.abc import Collection
from dataclasses import dataclass

from ..errors import InputError
from .key import Exercise, Prose


@dataclass(frozen=True)
class Verdict:
    """Whether an answer is right, and what to say about it."""

    right: bool
    remark: str = ""
    """The marker's own words. They may quote the student, so they are plain text."""
    reply: Prose | None = None
    """The author's reply to this answer."""
    mistake: int | None = None
    """Which of the exercise's mistakes or options the reply belongs to."""


def is_within(value: float, expected: float, tolerance: float) -> bool:
    """Whether a value is near enough. The limit itself counts, whatever binary rounding does."""
    return abs(value - expected) <= tolerance + 1e-9


def mark_number(exercise: Exercise, value: float) -> Verdict:
    """Mark a number against the answer, then against each likely mistake."""
    answer = float(exercise.answer or 0)
    if is_within(value, answer, exercise.tolerance):
        return Verdict(True)
    by_distance = sorted(
        enumerate(exercise.mistakes), key=lambda pair: abs(float(pair[1].answer) - value)
    )
    for index, mistake in by_distance:
        if is_within(value, float(mistake.answer), exercise.tolerance):
            return Verdict(False, reply=mistake.reply, mistake=index)
    if exercise.is_prediction:
        return Verdict(False)
    if is_within(value, answer, 3 * exercise.tolerance):
        return Verdict(False, "That is close. Keep more decimals as you work, and round last.")
    if answer and math.isclose(value, 100 * answer, abs_tol=100 * exercise.tolerance):
        return Verdict(False, "That looks like a percentage. Divide by 100, or add the % sign.")
    return Verdict(False, "Go through your steps again, or take a hint.")


def refuse_bare_percentage(exercise: Exercise, value: float) -> None:
    """A prediction cannot be taken back, so it is not spent on 35 typed for 35%."""
    expected = [exercise.answer or 0, *(mistake.answer for mistake in exercise.mistakes)]
    if exercise.tolerance and abs(value) > 2 and all(abs(float(each)) <= 1 for each in expected):
        raise InputError("Type a number from −1 to 1, or add the % sign.")


def mark_options(exercise: Exercise, chosen: Collection[int]) -> Verdict:
    """Mark the chosen options. Of several errors, a wrong tick is answered before a missing one."""
    options = exercise.options
    if not chosen:
        raise InputError("Choose an answer first.")
    if not set(chosen) <= set(range(len(options))):
        raise InputError(f"The options are numbered 0 to {len(options) - 1}.")
    single = exercise.form == "choice"
    for index in sorted(chosen):
        if not options[index].right:
            return Verdict(False, reply=options[index].reply, mistake=index)
    for index, option in enumerate(options):
        if option.right and index not in chosen:
            return Verdict(
                False, "What you ticked is right, but there is more.", option.reply, index
            )
    return Verdict(True, reply=options[min(chosen)].reply if single else None)
