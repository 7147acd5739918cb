"""What the sampling lab remembers, and how it changes."""

from dataclasses import dataclass, field, replace
from numbers import Integral, Real
from typing import Any, NamedTuple

from ...errors import InputError
from ..checks import as_loadings, as_panels, as_tuple, check_rows
from ..gestures import Gesture
from ..inputs import NEW_LOADING, REACH, with_axis
from .study import SAMPLES, Population, Study, study

PANELS = ("generating-graph", "cloud", "share", "settings", "spread")
FEWEST_ITEMS, MOST_ITEMS = 3, 8
SMALLEST_N, LARGEST_N = 10, 10_000
PREVIEW = 150
"""More than three items need a search for each fit, so only this many samples are shown at once."""

PRESETS = {
    "Three good items": (Population((0.8, 0.7, 0.6)), 100),
    "One strong item, two weak": (Population((0.9, 0.5, 0.4)), 50),
    "Three weak items": (Population((0.4, 0.4, 0.4)), 100),
    "Six weak items": (Population((0.4,) * 6), 100),
    "An unrelated item": (Population((0.8, 0.7, 0.0)), 100),
    "A wrong model that shows": (Population((0.8, 0.5, 0.5), 0.6), 50),
    "A wrong model that hides": (Population((0.6, 0.6, 0.6), 0.3), 1000),
}


class Curve(NamedTuple):
    """All that the curve of the share against n depends on."""

    population: Population
    seed: int


@dataclass(frozen=True)
class LabState:
    """``is_preview`` holds during a drag that is too costly to follow with all samples."""

    population: Population
    n: int = 50
    seed: int = 0
    pair: tuple[int, ...] = (0, 1)
    panels: tuple[str, ...] = PANELS
    is_preview: bool = field(default=False, compare=False)

    def __post_init__(self) -> None:
        if not FEWEST_ITEMS <= len(self.loadings) <= MOST_ITEMS:
            raise InputError(
                f"The lab has from {FEWEST_ITEMS} to {MOST_ITEMS} items, not {len(self.loadings)}."
            )
        for value in (*self.loadings, self.residual_correlation):
            if not abs(value) <= REACH:
                raise InputError(
                    "In the lab, true loadings and the residual correlation lie between "
                    f"−{REACH} and {REACH}. {value:g} does not."
                )
        if not isinstance(self.n, Integral) or not SMALLEST_N <= self.n <= LARGEST_N:
            raise InputError(
                f"n is a whole number from {SMALLEST_N} to {LARGEST_N:,}, not {self.n!r}."
            )
        if not isinstance(self.seed, Integral) or self.seed < 0:
            raise InputError(f"A seed is a whole number, 0 or more, not {self.seed!r}.")

    @property
    def loadings(self) -> tuple[float, ...]:
        return self.population.loadings

    @property
    def residual_correlation(self) -> float:
        return self.population.link

    @property
    def curve(self) -> Curve:
        return Curve(self.population, self.seed)

    @property
    def study(self) -> Study:
        """The fits that are on show."""
        return study(self.population, self.n, self.seed, PREVIEW if self.is_preview else SAMPLES)


def edited(state: LabState, name: str, value: Any) -> LabState:
    """The state with one trait set."""
    match name:
        case "loadings":
            return _with(state, Population(as_loadings(value), state.residual_correlation))
        case "residual_correlation":
            if not isinstance(value, Real):
                raise InputError(f"The residual correlation must be a number, not {value!r}.")
            return _with(state, Population(state.loadings, float(value) + 0.0))
        case "n" if isinstance(value, Real) and value % 1 == 0:
            value = int(float(value))
        case "pair":
            value = as_tuple(name, value)
            check_rows(name, value, 2, len(state.loadings))
        case "panels":
            value = as_panels(value, PANELS)
    return replace(state, is_preview=False, **{name: value})


def _with(state: LabState, population: Population) -> LabState:
    pair = state.pair if max(state.pair) < len(population.loadings) else (0, 1)
    return replace(state, population=population, pair=pair, is_preview=False)


def _with_loading(state: LabState, i: int, loading: float) -> LabState:
    loadings = (*state.loadings[:i], loading, *state.loadings[i + 1 :])
    return _with(state, replace(state.population, loadings=loadings))


def react(state: LabState, gesture: Gesture) -> LabState | None:
    """The state after a gesture."""
    new = _changed(state, gesture)
    if new is None or gesture.final or not state.population.needs_search:
        return new
    return replace(new, is_preview=True)


def _changed(state: LabState, gesture: Gesture) -> LabState | None:
    loadings = state.loadings
    match gesture:
        case Gesture("set", ("loading", int(i))):
            return _with_loading(state, i, gesture.number() + 0.0)
        case Gesture("set", ("link",)):
            return edited(state, "residual_correlation", gesture.number())
        case Gesture("delete", ("edge", 0, 1)):
            return edited(state, "residual_correlation", 0)
        case Gesture("delete", ("loading", int(i)) | ("edge", _, int(i))):
            return _with_loading(state, i, 0.0)
        case Gesture("delete", ("node", int(i))) if i < len(loadings):
            return edited(state, "loadings", loadings[:i] + loadings[i + 1 :])
        case Gesture("set", ("n",)):
            return edited(state, "n", _typed_n(gesture))
        case Gesture("set", ("log n",)):
            n = 10 ** gesture.number()
            return edited(state, "n", float(f"{round(n):.2g}") if gesture.final else round(n))
        case Gesture("press", ("size", int(n))):
            return edited(state, "n", n)
        case Gesture("press", ("add",)):
            return edited(state, "loadings", (*loadings, NEW_LOADING))
        case Gesture("press", ("remove",)):
            return edited(state, "loadings", loadings[:-1])
        case Gesture("press", ("resample",)):
            return edited(state, "seed", state.seed + 1)
        case Gesture("set", ("axis", int(axis)), int(i)):
            return edited(state, "pair", with_axis(state.pair, axis, i))
        case Gesture("set", ("preset",), str(preset)):
            population, n = PRESETS[preset]
            return replace(_with(state, population), n=n)
    return None


def _typed_n(gesture: Gesture) -> float:
    """In a count, a comma, full stop or space before the last three digits groups thousands."""
    text = str(gesture.value).strip()
    if len(text) > 4 and text[-4] in ",. " and (digits := text[:-4] + text[-3:]).isdecimal():
        return float(digits)
    return gesture.number()
