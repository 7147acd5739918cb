"""The ``lesson`` of a notebook, and the widgets that it shows."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import ipywidgets  # type: ignore[import-untyped]
from IPython.display import DisplayHandle, display

from ..errors import InputError
from ..exercises.key import Key, load_key
from ..exercises.workbook import Workbook
from ..scenes.exercise import Card, card_scene
from ..scenes.gestures import Gesture
from ..scenes.scene import Scene
from .progress import CourseProgress
from .widget import LOCK, LiveWidget


class Lesson:
    """The exercises of one lesson, with the answers kept in a file in ``folder``.

    By default that is the kernel's working folder, where the notebook is. No method waits for an
    answer, so a notebook runs to its end without a browser.
    """

    def __init__(self, name: str | Key, folder: str | Path = ".") -> None:
        self.workbook = Workbook(load_key(name) if isinstance(name, str) else name, Path(folder))
        self._cards: dict[str, ExerciseCard] = {}
        self._curtains: dict[str, Curtain] = {}
        self._summary: CourseProgress | None = None
        if notice := self.workbook.log.notice:
            print(notice)

    def __repr__(self) -> str:
        return f"Lesson({self.workbook.key.lesson!r})"

    def exercise(self, name: str) -> ExerciseCard | None:
        """The widget of an exercise. One that the lesson no longer has gets a notice instead."""
        with LOCK:
            if name not in self._cards:
                try:
                    self.workbook.exercise(name)
                except InputError as missing:
                    print(missing)
                    return None
                self._cards[name] = ExerciseCard(self, name)
            self._cards[name].refresh()
            return self._cards[name]

    def predict(self, name: str, reveal: ipywidgets.Widget | None = None) -> None:
        """Ask for a prediction. The widget ``reveal`` appears once the student has committed."""
        if reveal is not None and not isinstance(reveal, ipywidgets.Widget):
            raise InputError(f"The reveal must be a widget, not {type(reveal).__name__}.")
        shown = [card := self.exercise(name), reveal]
        if card and reveal is not None:
            with LOCK:
                shown[1] = self._curtains[name] = self._curtains.get(name) or Curtain()
                self._curtains[name].behind = reveal
                self.refresh()
        display(*(each for each in shown if each is not None))  # type: ignore[no-untyped-call]

    def check(self, name: str, answer: object) -> ExerciseCard | None:
        """Check the student's function or value, and return the widget that tells the result."""
        card = self.exercise(name)
        if card:
            verdict = self.workbook.check(name, answer)
            card.move_to(replace(card.state, checked=verdict))
            self.refresh()
        return card

    def record(self, name: str, right: bool, response: str = "") -> None:
        """Record one round of the drill ``name``, with a short description of what was answered."""
        with LOCK:
            self.workbook.record(name, right, response)
            self.refresh()

    def progress(self) -> CourseProgress:
        """Which exercises are done, here and in the other lessons. It follows as more are."""
        self._summary = self._summary or CourseProgress(workbook=self.workbook)
        self._summary.refresh()
        self.refresh()
        return self._summary

    def start_again(self) -> None:
        """Open every exercise and prediction again. The file keeps the earlier answers."""
        with LOCK:
            self.workbook.start_again()
            for card in self._cards.values():
                card.move_to(Card(card.state.standing))
            self.refresh()

    def refresh(self) -> None:
        """Bring every widget into line with the record."""
        with LOCK:
            for card in self._cards.values():
                card.refresh()
            for name, curtain in self._curtains.items():
                curtain.draw(is_open=self._cards[name].state.standing.done)
            if self._summary:
                self._summary.refresh(at_once=False)


class ExerciseCard(LiveWidget[Card]):
    """One question, with the place to answer it, the reply, the hints and the solution."""

    undoable = pictured = False

    def __init__(self, lesson: Lesson, name: str) -> None:
        self._lesson, self._name = lesson, name
        standing = lesson.workbook.standing(name)
        self._paper: Any = DisplayHandle()  # type: ignore[no-untyped-call]
        super().__init__(Card(standing, standing.response))
        self.on_msg(self._on_greeting)

    def scene(self) -> Scene:
        return card_scene(self.state)

    def react(self, gesture: Gesture) -> Card | None:
        card, workbook = self.state, self._lesson.workbook
        if card.standing.done:
            return None
        match gesture:
            case Gesture("set", ("typed" | "choice",), value):
                return replace(card, draft=str(value).strip()[:100])
            case Gesture("set", ("tick", int(index)), ticked):
                chosen = card.chosen | {index} if ticked else card.chosen - {index}
                return replace(card, draft=" ".join(map(str, sorted(chosen))))
            case Gesture("press", ("submit",)) if not workbook.standing(self._name).done:
                typed = card.standing.exercise.form == "number"
                workbook.answer(self._name, card.draft if typed else card.chosen)
            case Gesture("press", ("help",)):
                workbook.help(self._name)
        self._lesson.refresh()
        return None

    def refresh(self) -> None:
        workbook = self._lesson.workbook
        standing = workbook.standing(self._name)
        is_new = standing.response != self.state.standing.response
        draft = standing.response if is_new or standing.done else self.state.draft
        card = replace(self.state, standing=standing, draft=draft, notice=workbook.log.notice)
        if card != self.state:
            self.move_to(card)

    def __repr__(self) -> str:
        return ""

    def _ipython_display_(self) -> None:
        """The question follows as an output of its own, which is hidden while the card is drawn.

        A notebook that is opened again has only an error in the place of a widget.
        """
        super()._ipython_display_()
        self._paper.display(self.state.standing.exercise.unrun_output(), raw=True)

    def _on_greeting(self, _: object, message: dict[str, Any], buffers: object) -> None:
        if message.get("hides_picture") is False:  # This host would show the question twice.
            self._paper.update({"text/plain": ""}, raw=True)


class Curtain(ipywidgets.VBox):  # type: ignore[misc]
    """An empty box, into which a reveal's widget is put when its time comes."""

    behind: ipywidgets.Widget

    def draw(self, is_open: bool) -> None:
        self.children = [self.behind] if is_open else []
        if isinstance(self.behind, LiveWidget):
            self.behind.still.veil(not is_open)

    def __repr__(self) -> str:
        return ""

    def _ipython_display_(self) -> None:
        """The output for the widget's picture is made while the cell runs, and filled later."""
        display(self._repr_mimebundle_(), raw=True)  # type: ignore[no-untyped-call]
        if isinstance(self.behind, LiveWidget):
            self.behind.still.show()
