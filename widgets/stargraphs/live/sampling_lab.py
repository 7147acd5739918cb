"""The sampling lab."""

from collections.abc import Iterator
from typing import Any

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
        self._last_curve: Curve | None = None
        """The curve that stays on show until the present one has been worked out."""
        self._job: Job[int] | None = None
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
        """Whether the curve is being worked out. During a drag it waits for the release."""
        return self._job is not None

    def scene(self) -> Scene:
        return lab_scene(self.state, self._last_curve or self.state.curve, self.pointed)

    def printed_scene(self) -> Scene:
        with LOCK:
            last, self._last_curve = self._last_curve, None
            try:
                return super().printed_scene()
            finally:
                self._last_curve = last

    def moved(self, before: LabState) -> None:
        """With more than three items the curve takes 7,000 searches, so no gesture waits for it."""
        state, last = self.state, self._last_curve or before.curve
        self._stop()
        is_costly = state.population.needs_search and "share" in state.panels
        self._last_curve = last if is_costly and last != state.curve else None
        if self._last_curve and not state.is_preview:
            self._job = Job(lambda _: _fitting(state.curve), self._take, self._fail)

    def react(self, gesture: Gesture) -> LabState | None:
        return react(self.state, gesture)

    def edited(self, name: str, value: Any) -> LabState:
        return edited(self.state, name, value)

    def _take(self, job: Job[int], remaining: int) -> None:
        with LOCK:
            if job is self._job and not remaining:
                self._last_curve = None
                self.redraw()
                self._stop()

    def _fail(self, fault: Exception) -> None:
        with LOCK:
            self.redraw(fault)
            self._stop()

    def _stop(self) -> None:
        if self._job:
            self._job.drop()
        self._job = None


def _fitting(curve: Curve) -> Iterator[int]:
    """Fill the caches for a curve, and yield the number of sample sizes that remain."""
    for done, n in enumerate(SIZES):
        study(curve.population, n, curve.seed)
        yield len(SIZES) - done
    shares_by_size(*curve)
    yield 0
