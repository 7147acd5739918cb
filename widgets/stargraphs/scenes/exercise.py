"""The card of one exercise, and the summary of a lesson's progress."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..exercises.key import Prose
from ..exercises.marking import Verdict
from ..exercises.workbook import Standing
from .controls import Button, Choice, Column, Control, Entry, Note, Option, Progress, Row, Toggle
from .rich import Markup, Rich, strong
from .scene import Panel, Scene

SUBMIT = ("submit",)
HELP = ("help",)

_OPENINGS = {
    # (is a prediction, is right): the first words of the reply, and its tone
    (False, True): ("Correct.", "right"),
    (False, False): ("Not yet.", "wrong"),
    (True, True): ("As you predicted.", "right"),
    (True, False): ("It turns out otherwise.", "other"),
}


@dataclass(frozen=True)
class Card:
    """What is on record for an exercise, and what the student has entered since."""

    standing: Standing
    draft: str = ""
    """The typed text, or the chosen options as the log writes them."""
    checked: Verdict | None = None
    """The verdict on the code, as its cell last ran."""
    notice: str = ""

    @property
    def chosen(self) -> set[int]:
        return {int(index) for index in self.draft.split() if index.isdecimal()}

    @property
    def verdict(self) -> Verdict | None:
        """A reply is shown only while the answer that it speaks of is still there."""
        if self.standing.exercise.form == "code":
            return self.checked
        return self.standing.verdict if self.draft == self.standing.response else None


def card_scene(card: Card) -> Scene:
    standing, exercise = card.standing, card.standing.exercise
    parts: list[Control] = []
    if standing.corrected:
        parts.append(Note("This question has been corrected since you answered it.", "sg-caution"))
    if exercise.form != "code":  # The question stands above the student's code.
        parts.append(Note(_markup(exercise.question), "sg-prose"))
    actions = Row(tuple(_actions(card)), "sg-wrap sg-actions")
    if exercise.form in ("code", "drill"):
        parts.append(Row((_feedback(card), actions), "sg-result"))
    else:
        parts += [*_inputs(card), actions, _feedback(card)]
    if standing.hints and not standing.done:
        hints = enumerate(exercise.hints[: standing.hints], start=1)
        parts += [_aside(f"Hint {n}" if len(exercise.hints) > 1 else "Hint", h) for n, h in hints]
    if standing.shows_solution and exercise.solution:
        parts.append(
            _aside("What happens" if exercise.is_prediction else "Solution", exercise.solution)
        )
    if card.notice and standing.events:
        parts.append(Note(card.notice, "sg-caution"))
    status = f"✓ {standing.status}" if standing.done else ""
    panel = Panel("exercise", exercise.heading, controls=parts, aside=status)
    kind = "sg-prediction" if exercise.is_prediction else ""
    return Scene(exercise.heading, [panel], columns=1, style=f"sg-exercise sg-card {kind}")


def progress_scene(standings: Sequence[Standing], notice: str) -> Scene:
    done = sum(standing.done for standing in standings)
    waiting = next((standing.exercise for standing in standings if not standing.done), None)
    summary = f"Next: {waiting.heading}." if waiting else "You have finished this lesson."
    rows = tuple(
        Row(
            (
                Note("✓" if standing.done else "○", "sg-tick"),
                Note(standing.exercise.heading),
                Note(_outcome(standing), "sg-quiet"),
            ),
            "sg-done" if standing.done else "",
        )
        for standing in standings
    )
    parts: list[Control] = [
        Progress("Share of questions done", done / max(len(standings), 1)),
        Column(rows, "sg-standings"),
        Note(summary),
    ]
    if notice:
        parts.append(Note(notice, "sg-caution"))
    panel = Panel("progress", f"{done} of {len(standings)} done", controls=parts)
    return Scene("Your progress", [panel], columns=1, style="sg-exercise")


def _outcome(standing: Standing) -> str:
    verdict = standing.verdict
    if standing.exercise.is_prediction and verdict:
        return "as you predicted" if verdict.right else "a surprise"
    return standing.status


def _markup(prose: Prose) -> Markup:
    return Markup(prose.html, prose.plain)


def _aside(title: str, prose: Prose) -> Note:
    return Note((strong(title), _markup(prose)), "sg-prose sg-help")


def _inputs(card: Card) -> Iterator[Control]:
    """The options. A typed answer stands in the row of buttons."""
    exercise, is_open = card.standing.exercise, not card.standing.done
    options = tuple(
        Option(index, _markup(option.text), "sg-key" if option.right and not is_open else "")
        for index, option in enumerate(exercise.options)
    )
    if exercise.form == "choice":
        chosen = min(card.chosen, default=None)
        yield Choice(("choice",), "Your answer", options, chosen, form="list", enabled=is_open)
    elif exercise.form == "select":
        boxes = (
            Toggle(("tick", o.value), o.label, o.value in card.chosen, is_open, o.style)
            for o in options
        )
        yield Column(tuple(boxes), "sg-list")


def _actions(card: Card) -> Iterator[Control]:
    standing, exercise = card.standing, card.standing.exercise
    if exercise.form == "number":
        yield Entry(("typed",), "Your answer", card.draft, submit=SUBMIT, enabled=not standing.done)
    if standing.done:
        return
    if exercise.form not in ("code", "drill"):
        label = "Commit to this prediction" if exercise.is_prediction else "Check"
        yield Button(SUBMIT, label, style="sg-primary")
    if exercise.instruction:
        yield Note(exercise.instruction, "sg-quiet")
    if exercise.is_prediction or standing.shows_solution:
        return
    if standing.hints < len(exercise.hints):
        label = f"Hint {standing.hints + 1} of {len(exercise.hints)}"
        yield Button(HELP, label if len(exercise.hints) > 1 else "Hint", style="sg-more")
    elif exercise.solution:
        yield Button(HELP, "Show the solution", style="sg-more")


def _feedback(card: Card) -> Note:
    """Always present, if empty, so that a screen reader notices when it fills."""
    standing, exercise, verdict = card.standing, card.standing.exercise, card.verdict
    if verdict is None:
        return Note(_waiting(standing), "sg-feedback", live=True)
    opening, tone = _OPENINGS[exercise.is_prediction, verdict.right]
    reply = _markup(verdict.reply) if verdict.reply else ""
    text: Rich = (strong(opening), " ", verdict.remark, reply)
    return Note(text, f"sg-prose sg-feedback sg-{tone}", live=True)


def _waiting(standing: Standing) -> str:
    exercise = standing.exercise
    if exercise.form == "drill":
        return f"{standing.right_answers} right so far; the goal is {exercise.answer:g}."
    if exercise.form != "code":
        return ""
    earlier = "You solved this earlier. To do it again, replace" if standing.done else "Replace"
    return f"{earlier} the three dots in the cell above, then run it."
