"""The scale inspector."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from ..data import Data
from ..data.messages import DataError
from ..errors import InputError
from ..fitting.scale_check import ScaleCheck, Verdict
from ..scenes.gestures import Gesture
from ..scenes.inspector import edits
from ..scenes.inspector.findings import Findings, first_findings, is_provisional, next_task, work
from ..scenes.inspector.reading import Attempt
from ..scenes.inspector.scene import inspector_scene
from ..scenes.inspector.source import SETTINGS, Source
from ..scenes.inspector.state import VIEWS, InspectorState, edited, loaded
from ..scenes.scene import Scene
from .jobs import Job
from .widget import LOCK, Field, LiveWidget

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class ScaleInspector(LiveWidget[InspectorState]):
    """Include, drop and reverse the items of a scale, and watch its tables and verdict follow.

    ``data`` is anything that ``read`` or ``check_scale`` takes, and the arguments of ``read``, such
    as ``items``, ``n`` and ``missing``, may follow. Without data it asks for a file or a table.

    >>> from stargraphs import datasets
    >>> inspector = ScaleInspector(datasets.fights())
    >>> inspector.verdict
    'ruled out'
    >>> inspector.dropped = ["temper"]
    >>> inspector.verdict
    'too weak'
    """

    data = Field(help="The data with all their items, or None. It can be set to a path too.")
    dropped = Field(help="The names of the items that are left out.")
    recoded = Field(help="The names of the items whose answers are reversed.")
    bootstrap = Field(help="Whether the exact test takes its p-value from 1,000 bootstrap samples.")
    panels = Field(help="The names of the panels to show, in order, or the name of a view.")

    def __init__(self, data: Any = None, **traits: Any) -> None:
        settings = {name: traits.pop(name) for name in SETTINGS if name in traits}
        self._attempt: Attempt | None = None
        self._reading: Job[Data | InputError] | None = None
        self._job: Job[Findings] | None = None
        self._findings: tuple[InspectorState, Findings] | None = None
        self._is_watched = False
        state = InspectorState()
        if data is not None:
            source = Source(data, {k: value for k, value in settings.items() if value is not None})
            try:
                state = replace(loaded(state, source, source.read()), panels=VIEWS["Tables"])
            except DataError as refusal:
                if not source.is_raw or {"dropped", "recoded"} & set(traits):
                    raise
                self._attempt = Attempt(source, refusal)
        elif settings:
            raise InputError(f"{min(settings)} says how to read the data, but none are given.")
        super().__init__(state, **traits)
        self.on_msg(lambda *_: setattr(self, "_is_watched", True))
        with LOCK:
            self._resume()

    @property
    def check(self) -> ScaleCheck:
        """What ``check_scale`` says of the chosen items. It waits for any work on the verdict."""
        found = self._finished(whole=False)
        if found is None:
            refusal = self._attempt.refusal if self._attempt else None
            raise InputError(f"The inspector has no data yet. {refusal or 'Give it a file first.'}")
        return found.shown.check

    @property
    def verdict(self) -> Verdict:
        """The final verdict on the chosen items."""
        return self.check.verdict

    @property
    def chosen(self) -> Data:
        """The included items, coded as they are shown."""
        check = self.check
        return check.data.recode(check.recoded)

    @property
    def is_busy(self) -> bool:
        """Whether a file is being read, or something on show is provisional or still to come."""
        with LOCK:
            found = self._found()
            return bool(self._reading or (found and next_task(self.state, found)))

    def scene(self) -> Scene:
        return inspector_scene(self.state, self._found(), self._attempt, self.pointed)

    def react(self, gesture: Gesture) -> InspectorState | None:
        if source := edits.source_asked(self.state, self._attempt, gesture):
            self._forget_attempt()
            self._attempt = Attempt(source)
            self._reading = Job(lambda _: _outcome(source), self._take_data, self._show_fault)
            return self.state
        if gesture.key == ("give up",):
            self._forget_attempt()
            return self.state
        return edits.react(self.state, self._found(), gesture)

    def edited(self, name: str, value: Any) -> InspectorState:
        if name != "data":
            return edited(self.state, name, value)
        source = Source(value)
        state = InspectorState() if value is None else loaded(self.state, source, source.read())
        self._forget_attempt()
        return state

    def reset(self) -> None:
        """Bring back every item as it was at first. The student's own data stay."""
        state, first = self.state, self.first_state
        plain = replace(state, dropped=(), recoded=(), bootstrap=False)
        self.move_to(first if first.data is state.data else plain)

    def figure(self, *args: Any, **kwargs: Any) -> "Figure":
        self._finished(whole=True)
        return super().figure(*args, **kwargs)

    def close(self) -> None:
        for job in (getattr(self, "_job", None), getattr(self, "_reading", None)):
            if job:
                job.drop()
        super().close()

    def printed_scene(self) -> Scene:
        # While a page watches, finished work renews the picture. Otherwise there may be no later.
        if not self._is_watched:
            self._finished(whole=True)
        with LOCK:
            return inspector_scene(self.state, self._found(), self._attempt, printed=True)

    def _found(self) -> Findings | None:
        """The findings for the present state. New ones begin with what is quick."""
        with LOCK:
            state = self.state
            if state.data is None:
                return None
            if self._findings is None or self._findings[0] != state:
                self._findings = state, first_findings(state, state.data)
            return self._findings[1]

    def moved(self, before: InspectorState) -> None:
        if before != self.state or before.panels != self.state.panels:
            self._resume()

    def _resume(self) -> None:
        """Drop the work under way, and begin whatever the present state waits for."""
        if self._job:
            self._job.drop()
        found = self._found()
        self._job = None
        if found and next_task(self.state, found):
            self._job = Job(partial(work, self.state, found), self._take_findings, self._show_fault)

    def _take_findings(self, job: Job[Findings], found: Findings) -> None:
        with LOCK:
            before = self._found()
            if job.is_dropped or before is None:
                return
            # Progress alone is worth a new picture only now and then.
            if found.advice is not before.advice or not 0 < found.progress < before.progress + 0.03:
                self._keep(self.state, found)

    def _keep(self, state: InspectorState, found: Findings) -> None:
        before = self._found()
        if before is None or state != self.state:
            return
        self._findings = state, found
        if next_task(self.state, found) != next_task(self.state, before):
            self._resume()
        self.redraw()

    def _finished(self, whole: bool) -> Findings | None:
        """Do here and now what the verdict, or the whole scene, waits for."""
        with LOCK:
            state, found = self.state, self._found()
        while found and (next_task if whole else is_provisional)(state, found):
            *_, found = work(state, found)
            with LOCK:
                self._keep(state, found)
        return found

    def _take_data(self, job: Job[Data | InputError], outcome: Data | InputError) -> None:
        with LOCK:
            if job.is_dropped or self._attempt is None:
                return
            source = self._attempt.source
            self._forget_attempt()
            if isinstance(outcome, InputError):
                self._attempt = Attempt(source, outcome)
                self.redraw()
            else:
                self.move_to(loaded(self.state, source, outcome))

    def _forget_attempt(self) -> None:
        if self._reading:
            self._reading.drop()
        self._attempt = self._reading = None

    def _show_fault(self, error: Exception) -> None:
        with LOCK:
            self._forget_attempt()
            self.redraw(error)


def _outcome(source: Source) -> Iterator[Data | InputError]:
    try:
        outcome: Data | InputError = source.read()
    except InputError as refusal:
        outcome = refusal.with_traceback(None)
    yield outcome
