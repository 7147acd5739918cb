"""What the Heywood map remembers, and how it changes.

Items are counted from 0. Each faces the pair of the other two, whose correlation divides in its
squared loading, so one number k stands for the item, that pair and their border on the map.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ...arrays import Floats
from ...data import Data, as_data, datasets
from ...errors import InputError
from ...fitting import moments
from ...fitting.star_fit import best_fits
from ...models.matrices import TOLERANCE, partials_from_concentration
from ..axes import Axes
from ..checks import as_names, as_panels, check_among, check_names
from ..gestures import Gesture

PANELS = ("map", "borders", "correlations", "graphs", "solutions")
VIEWS = {"all": "All signs", "positive": "Positive only"}
NUMBERS = ("1", "2", "3")
FACING = ((1, 2), (0, 2), (0, 1))

PRESETS: dict[str, Any] = {
    "Table 1: on the boundary": datasets.table_1("boundary"),
    "Table 1: improper": datasets.table_1("improper"),
    "Table 1: proper": datasets.table_1("proper"),
    "Spearman: Classics, Pitch, Music": datasets.spearman().select(["Classics", "Pitch", "Music"]),
    "Harman: height, arm span, weight": datasets.harman().select(["height", "arm.span", "weight"]),
    "A reversed item": (-0.72, 0.63, -0.56),
    "One negative correlation": (0.3, 0.3, -0.3),
    "One zero correlation": (0.5, 0.5, 0.0),
    "Two zero correlations": (0.0, 0.0, 0.5),
    "Impossible correlations": (0.9, 0.9, 0.2),
}


@dataclass(frozen=True)
class MapState:
    """``correlations`` are r₁₂, r₁₃ and r₂₃. They need not form a correlation matrix."""

    correlations: tuple[float, ...]
    names: tuple[str, ...] = NUMBERS
    view: str = "all"
    panels: tuple[str, ...] = PANELS

    def __post_init__(self) -> None:
        for r in self.correlations:
            if abs(r) > 1:
                raise InputError(f"A correlation lies between −1 and 1. {r:g} does not.")
        check_among("view", self.view, VIEWS)
        if self.view == "positive" and min(self.correlations[:2]) < 0:
            raise InputError("The point lies outside that quarter. Make r₁₂ and r₁₃ positive.")
        check_names(self.names)

    @cached_property
    def region(self) -> int:
        """A position in ``moments.REGIONS``."""
        return int(moments.classify_triples(*self.correlations))

    @cached_property
    def matrix(self) -> Floats:
        return np.asarray(moments.triple_as_matrix(self.correlations))

    @cached_property
    def solution(self) -> moments.MomentSolution | None:
        """None where the three numbers form no correlation matrix."""
        if self.region == moments.IMPOSSIBLE:
            return None
        squares = moments.squared_loadings(*self.correlations)
        return moments.MomentSolution(
            self.names, self.matrix, squares, moments.REGIONS[self.region]
        )

    @cached_property
    def partials(self) -> Floats:
        """The matrix of partial correlations. Only for a triple that has a `solution`."""
        partials = partials_from_concentration(np.linalg.inv(self.matrix).astype(float))
        return np.where(np.abs(partials) > TOLERANCE, partials, 0.0)

    @cached_property
    def best(self) -> Floats:
        """The best admissible loadings. Only for a triple that has a `solution`."""
        return np.array(best_fits(self.matrix[None])[0][0])

    @property
    def weakest(self) -> int:
        """The item that faces the weakest correlation: the only one whose loading can reach 1."""
        return int(np.abs(self.correlations[::-1]).argmin())

    @property
    def axes(self) -> Axes:
        """The plane of r₁₂ and r₁₃."""
        span = (0.0 if self.view == "positive" else -1.0, 1.0)
        return Axes(46, 9, 368, 246, span, span)


def map_of(source: Any) -> MapState:
    """The state for three correlations, or for data on three items, with their names."""
    matrix = moments.triple_as_matrix(source)
    if matrix is not source:
        return MapState(_triple(np.asarray(matrix)))
    is_flat = isinstance(source, list | tuple) and all(map(np.isscalar, source))
    if is_flat or source is None or isinstance(source, int | float):
        raise InputError(f"Give the three correlations r₁₂, r₁₃ and r₂₃, not {source!r}.")
    data: Data = as_data(source)
    if len(data.items) != 3:
        raise InputError(
            f"The map is for three items, not {len(data.items)}. Choose three with select, as in "
            "data.select(['a', 'b', 'c'])."
        )
    return MapState(_triple(data.correlation), data.items)


def _triple(matrix: Floats) -> tuple[float, ...]:
    return tuple((matrix[[0, 0, 1], [1, 2, 2]] + 0.0).tolist())


def edited(state: MapState, name: str, value: Any) -> MapState:
    """The state with one trait set."""
    match name:
        case "correlations":
            new = map_of(value)
            names = state.names if new.names == NUMBERS else new.names
            view = state.view if min(new.correlations[:2]) >= 0 else "all"
            return replace(state, correlations=new.correlations, names=names, view=view)
        case "names":
            value = as_names(value, NUMBERS)
        case "panels":
            value = as_panels(value, PANELS)
    return replace(state, **{name: value})


def react(state: MapState, gesture: Gesture) -> MapState | None:
    """The state after a gesture."""
    axes, r23 = state.axes, state.correlations[2]
    match gesture:
        case Gesture("set", ("point",), [x, y]):
            return edited(state, "correlations", (x, y, r23))
        case Gesture("press", ("region", _), [x, y]):
            r12 = np.interp(x, (axes.left, axes.right), axes.x_range)
            r13 = np.interp(y, (axes.top, axes.bottom), axes.y_range[::-1])
            return edited(state, "correlations", (r12.round(2), r13.round(2), r23))
        case Gesture("set", ("r", int(k))):
            values = list(state.correlations)
            values[2 - k] = gesture.number()
            return edited(state, "correlations", values)
        case Gesture("set", ("preset",), str(preset)):
            return edited(replace(state, names=NUMBERS), "correlations", PRESETS[preset])
        case Gesture("set", ("view",), view):
            return replace(state, view=view)
    return None
