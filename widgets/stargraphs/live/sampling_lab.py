"""The sampling lab."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from numpy.typing import ArrayLike

from ..arrays import Floats
from ..models.star import Star
from ..scenes.checks import as_loadings
from ..scenes.gestures import Gesture
from ..scenes.sampling.scene import lab_scene
from ..scenes.sampling.state import Curve, LabState, edited, react
from ..scenes.sampling.study import SIZES, Population, shares_by_size, study
from ..scenes.scene import Scene
from .jobs import Job
from .widget import LOCK, Field, LiveWidget


class Pending(NamedTuple):
    """What is still to be fitted: most of the samples, and the curve that replaces the last."""

    samples: bool = False
    last_curve: Curve | None = None


class SamplingLab(LiveWidget[LabState]):
    """Choose true loadings and n, and watch the stars that are fitted to 1,000 samples.

    Every trait can be given as a keyword, and read, set or observed later.

    >>> lab = SamplingLab([0.9, 0.5, 0.4], n=50)
    >>> small = lab.heywood_share
    >>> lab.n = 5000
    >>> lab.estimates.shape, small > 0.2 > 0.01 > lab.heywood_share
    ((1000, 3), True)
    """

    loadings = Field(help="The true loadings of 3 to 8 items, each from −0.99 to 0.99.")
    n = Field(help="The size of each sample, from 10 to 10,000.")
    residual_correlation = Field(help="Between items 1 and 2. Unless it is 0, a star is wrong.")
    seed = Field(help="A whole number that fixes the samples.")
    pair = Field(help="The two items of the cloud, counted from 0.")
    panels = Field(help="The names of the panels to show, in order.")

    def __init__(
        self, loadings: ArrayLike | Star = (0.9, 0.5, 0.4), n: int = 50, **traits: Any
    ) -> None:
        self._pending = Pending()
        self._job: Job[Pending] | None = None
        super().__init__(LabState(Population(as_loadings(loadings))), n=n, **traits)

    @property
    def estimates(self) -> Floats:
        """The best admissible loadings: a row for each of the 1,000 samples."""
        return study(self.state.population, self.n, self.seed).estimates

    @property
    def heywood_share(self) -> float:
        """The share of the 1,000 fits in which a loading is 1 in size."""
        return study(self.state.population, self.n, self.seed).share

    @property
    def is_busy(self) -> bool:
        """Whether samples are being fitted. During a drag they wait for the release."""
        return self._job is not None

    def scene(self) -> Scene:
        state, pending = self.state, self._pending
        shown = replace(state, is_preview=True) if pending.samples else state
        return lab_scene(shown, pending.last_curve or state.curve, self.pointed)

    def printed_scene(self) -> Scene:
        with LOCK:
            pending, self._pending = self._pending, Pending()
            try:
                return super().printed_scene()
            finally:
                self._pending = pending

    def moved(self, before: LabState) -> None:
        """With more than three items each fit takes a search, so no gesture waits for them all."""
        state, pending = self.state, self._pending
        self._stop()
        self._pending = Pending()
        if state.population.needs_search:
            last = pending.last_curve or before.curve
            self._pending = Pending(
                pending.samples or (before.curve, before.n) != (state.curve, state.n),
                last if "share" in state.panels and last != state.curve else None,
            )
        if any(self._pending) and not state.is_preview:
            self._job = Job(partial(_fitting, state, self._pending), self._take, self._fail)

    def react(self, gesture: Gesture) -> LabState | None:
        return react(self.state, gesture)

    def edited(self, name: str, value: Any) -> LabState:
        return edited(self.state, name, value)

    def _take(self, job: Job[Pending], pending: Pending) -> None:
        with LOCK:
            if job is self._job and pending != self._pending:
                self._pending = pending
                self.redraw()
                if not any(pending):
                    self._stop()

    def _fail(self, fault: Exception) -> None:
        with LOCK:
            self.redraw(fault)
            self._stop()

    def _stop(self) -> None:
        if self._job:
            self._job.drop()
        self._job = None


def _fitting(state: LabState, pending: Pending, _: object) -> Iterator[Pending]:
    """Fill the caches, a sample size at a time, and yield what is left."""
    study(state.population, state.n, state.seed)
    if pending.last_curve:
        for n in SIZES:
            yield pending._replace(samples=False)
            study(state.population, n, state.seed)
        shares_by_size(*state.curve)
    yield Pending()
