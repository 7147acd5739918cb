"""The part of the standard for lessons that a program can check."""

import re
from collections import Counter
from collections.abc import Iterator

from stargraphs.exercises.code import Failure, defined_by, mark_code, outcomes
from stargraphs.exercises.key import Exercise
from stargraphs.exercises.marking import is_within, mark_number

from .blocks import Task
from .legibility import lecture_faults
from .source import Source, Text

WORDS = range(1500, 2701)
SHORT_WORDS = range(500, 1301)


def word_count(source: Source) -> int:
    """The words that every student reads: prose, questions and reveals, without the formulas."""
    texts = [part.markdown for part in source.parts if isinstance(part, Text)]
    for exercise in source.key.exercises:
        texts.append(exercise.on_paper())
        if exercise.is_prediction and exercise.solution:
            texts.append(exercise.solution.markdown)
    words = re.sub(r"\$\$.*?\$\$|\$.*?\$", " ", "\n".join(texts), flags=re.DOTALL)
    return len(re.findall(r"[^\W\d]+(?:['’-]\w+)*", words))


def shortcomings(source: Source) -> list[str]:
    """Every way in which a lesson falls short. An empty list is a pass."""
    faults = [*_shape(source), *_giveaways(source), *lecture_faults(source)]
    for task in source.tasks:
        faults += [f"{task.exercise.name}: {fault}" for fault in _exercise(task)]
    return faults


def _shape(source: Source) -> Iterator[str]:
    short = source.is_short
    allowed, least_predictions, least_checked = (SHORT_WORDS, 1, 3) if short else (WORDS, 3, 7)
    predictions = sum(exercise.is_prediction for exercise in source.key.exercises)
    if (words := word_count(source)) not in allowed:
        yield f"{words} words; write {allowed[0]} to {allowed[-1]}"
    if predictions < least_predictions:
        yield f"{predictions} predictions; write at least {least_predictions}"
    if (checked := len(source.tasks) - predictions) < least_checked:
        yield f"{checked} checked exercises; write at least {least_checked}"
    text = "\n".join(part.markdown for part in source.parts if isinstance(part, Text))
    endings = ["## Key points"] if short else ["## Key points", "## Further reading"]
    for needed in ["you will be able to", *endings]:
        if needed not in text:
            yield f"the text lacks {needed!r}"


def _giveaways(source: Source) -> Iterator[str]:
    """A student who always takes the longest option, or the same place, must not do well."""
    choices = [e.options for e in source.key.exercises if e.form == "choice"]
    places = Counter([option.right for option in options].index(True) for options in choices)
    longest = sum(
        all(len(right.text.plain) > len(o.text.plain) for o in options if o is not right)
        for options in choices
        for right in options
        if right.right
    )
    most = (len(choices) + 1) // 2
    if max(places.values(), default=0) > most:
        yield "the right option is in the same place in most questions"
    if longest > most:
        yield "the right option is the longest in most questions"


def _exercise(task: Task) -> Iterator[str]:
    exercise = task.exercise
    if not exercise.is_prediction and exercise.form != "drill" and not exercise.hints:
        yield "give at least one hint"
    if exercise.form in ("number", "code") and not exercise.mistakes:
        yield "list at least one likely mistake"
    replies = [m.reply for m in exercise.mistakes] + [o.reply for o in exercise.options if o.reply]
    if len(set(replies)) < len(replies):
        yield "two mistakes share a reply"
    if exercise.form == "number":
        yield from _number(exercise)
    elif exercise.form == "code":
        yield from _code(exercise, task.code)
    elif exercise.form != "drill":
        if len(exercise.options) < 3 or len({option.right for option in exercise.options}) < 2:
            yield "give at least three options, some right and some wrong"
        if exercise.form == "select" and not all(option.reply for option in exercise.options):
            yield "give each right option a reply, for the student who leaves it out"


def _number(exercise: Exercise) -> Iterator[str]:
    answer = float(exercise.answer or 0)
    for index, mistake in enumerate(exercise.mistakes):
        value = float(mistake.answer)
        if is_within(value, answer, 2 * exercise.tolerance):
            yield f"the mistake {value:g} is too near the answer {answer:g}"
        elif mark_number(exercise, value).mistake != index:
            yield f"the mistake {value:g} gets the reply of another"


def _code(exercise: Exercise, starter: str) -> Iterator[str]:
    try:
        model = defined_by(str(exercise.answer), exercise.target)
        mistakes = [defined_by(str(m.answer), exercise.target) for m in exercise.mistakes]
    except Exception as error:
        yield f"the answer and the mistakes must run with only np and sg defined: {error!r}"
        return
    for check, result in zip(exercise.checks, outcomes(exercise, model), strict=True):
        if isinstance(result, Failure):
            yield f"the model answer fails {check}: {result.error!r}"
    if not ((verdict := mark_code(exercise, model)) and verdict.right):
        yield "the model answer does not pass; does it draw random numbers without a seed?"
    if callable(model) and len(exercise.checks) < 3:
        yield "check a function on at least three inputs"
    for index, mistake in enumerate(mistakes):
        verdict = mark_code(exercise, mistake)
        if verdict is None or verdict.mistake != index:
            yield f"mistake {index + 1} is accepted, or gets the reply of another"
    if "..." not in starter:
        yield "mark the gap in the starter with ..."
