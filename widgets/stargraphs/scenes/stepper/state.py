"""A model, one of its matrices, and the nodes on which the two operators have been applied.

A step on a node inverts the numbers on it and closes the edge matrix on it. A second step on the
same node undoes the inversion, but not the closure.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ...arrays import Bools, Floats, Ints, frozen
from ...errors import InputError
from ...graphs.edges import ARROW, DASHED, FULL, Edge
from ...graphs.graph import RegressionGraph
from ...graphs.layout import Place
from ...models.diagram import Diagram
from ...models.gaussian import GaussianModel
from ...models.matrices import partial_closure, partial_inversion
from ...models.star import SOURCE, Star
from ..checks import as_panels, as_tuple, check_among
from ..gestures import Gesture, Stopped
from ..graph_marks import Layout
from ..graph_view import check_drawable, graph_layout, tidy_places
from ..matrix_marks import Grid
from ..sources import described_diagram

MATRICES = ("correlation", "concentration", "equations")
PANELS = ("graph", "numbers", "edge-matrix", "weights", "numbers-before", "edge-matrix-before")


@dataclass(frozen=True)
class StepperState:
    """The nodes of ``model`` stand in a compatible order, so that H is block-triangular."""

    model: GaussianModel
    places: Mapping[str, Place]
    matrix: str = "concentration"
    steps: tuple[str, ...] = ()
    panels: tuple[str, ...] = PANELS

    def __post_init__(self) -> None:
        check_among("matrix", self.matrix, MATRICES)
        _ = self.numbers  # A matrix that rounding has made singular is refused here.

    @property
    def graph(self) -> RegressionGraph:
        return self.model.graph

    @cached_property
    def layout(self) -> Layout:
        crossed = () if self.matrix == "correlation" else self.inverted
        return graph_layout(self.graph, self.places).crossing(crossed)

    @cached_property
    def grid(self) -> Grid:
        symbols = self.layout.symbols
        return Grid(self.graph.nodes if len(symbols) <= 6 else symbols, symbols)

    @cached_property
    def inverted(self) -> tuple[int, ...]:
        """The rows that have had an odd number of steps."""
        return tuple(sorted(self.graph.index[n] for n, k in Counter(self.steps).items() if k % 2))

    @cached_property
    def closed(self) -> tuple[int, ...]:
        """The rows that have had any step, in the order of their first."""
        return tuple(self.graph.index[node] for node in dict.fromkeys(self.steps))

    @property
    def pivot(self) -> int | None:
        """The row of the last step."""
        return self.graph.index[self.steps[-1]] if self.steps else None

    @cached_property
    def before(self) -> StepperState:
        return replace(self, steps=self.steps[:-1]) if self.steps else self

    @cached_property
    def numbers(self) -> Floats:
        """inv_a M, for the inverted rows a."""
        first = getattr(self.model, self.matrix)
        first = first[0] if self.matrix == "equations" else first
        return frozen(partial_inversion(first, self.inverted) + 0.0) if self.inverted else first

    @cached_property
    def first_edges(self) -> Bools:
        if self.matrix == "equations":
            return self.graph.edge_matrices[0]
        if self.matrix == "correlation":
            return self.graph.induced_covariance().matrix
        return self.graph.induced_concentration().matrix

    @cached_property
    def edges(self) -> Bools:
        """zer_a F, for the closed rows a."""
        return frozen(partial_closure(self.first_edges, self.closed))

    @cached_property
    def closers(self) -> Ints:
        """For each one that closure has added, the inner node of its V. Elsewhere −1."""
        edges, inner = self.first_edges, np.full(self.first_edges.shape, -1)
        for row in self.closed:
            closed = partial_closure(edges, row)
            inner[closed & ~edges], edges = row, closed
        return inner

    @property
    def given(self) -> tuple[int, ...]:
        """The rows of the regressors, if the numbers are read as a regression."""
        rest = tuple(i for i in range(len(self.graph.nodes)) if i not in self.inverted)
        return self.inverted if self.matrix == "correlation" else rest

    @cached_property
    def is_star(self) -> bool:
        """Whether the last node has an arrow to each of the others, and there is no other edge."""
        *items, source = self.graph.nodes
        return len(items) > 1 and set(self.graph.edges) == {Edge(source, ARROW, i) for i in items}

    def edge_at(self, i: int, k: int) -> Edge:
        """The edge for which a one in row i and column k stands."""
        nodes = self.graph.nodes
        if self.matrix == "correlation":
            return Edge(nodes[i], DASHED, nodes[k])
        is_arrow = self.matrix == "equations" and nodes[i] not in self.graph.context
        return Edge(nodes[k], ARROW if is_arrow else FULL, nodes[i])


def first_state(subject: Any) -> StepperState:
    """For loadings or a star, its concentrations. For any other graph or model, its H."""
    subject = described_diagram(subject) or subject
    is_star = not isinstance(subject, Diagram | GaussianModel | RegressionGraph | str)
    if is_star:
        star = subject if isinstance(subject, Star) else Star(subject)
        check_drawable(len(star) + 1, "The stepper")
        weights = {Edge(SOURCE, ARROW, str(i)): w for i, w in enumerate(star.loadings.tolist(), 1)}
        subject = GaussianModel(RegressionGraph.from_edges(weights), weights)
    model = subject.model if isinstance(subject, Diagram) else subject
    model = model if isinstance(model, GaussianModel) else GaussianModel(model)
    check_drawable(len(model.graph.nodes), "The stepper")
    graph = RegressionGraph.from_edges(model.graph.edges, model.graph.order)
    places = subject.places if isinstance(subject, Diagram) else tidy_places(graph)
    matrix = "concentration" if is_star else "equations"
    return StepperState(GaussianModel(graph, model.weights), places, matrix)


def edited(state: StepperState, name: str, value: Any) -> StepperState:
    """Another matrix or another graph starts without steps."""
    match name:
        case "model":
            new = replace(first_state(value), matrix=state.matrix, panels=state.panels)
            return replace(new, steps=state.steps) if new.graph == state.graph else new
        case "steps":
            steps = as_tuple("steps", [value] if isinstance(value, str) else value)
            return replace(state, steps=tuple(map(state.graph.node, steps)))
        case "panels":
            return replace(state, panels=as_panels(value, PANELS))
    new = replace(state, matrix=value, steps=())
    return state if new.matrix == state.matrix else new


def react(state: StepperState, gesture: Gesture) -> StepperState | None:
    match gesture:
        case Gesture("press", ("node", int(i))):
            return replace(state, steps=(*state.steps, state.graph.nodes[i]))
        case Gesture("press", ("cell", int(i), int(k))) if i == k:
            return replace(state, steps=(*state.steps, state.graph.nodes[i]))
        case Gesture("press", ("clear",)):
            return replace(state, steps=())
        case Gesture("set", ("matrix",), value):
            return edited(state, "matrix", value)
        case Gesture("set", ("preset",), name):
            return edited(state, "model", name)
        case Gesture("set", ("weight", int(k))):
            if abs(weight := gesture.number()) > 100:
                raise InputError(f"{weight:g} is too large for a standardised weight.")
            model, limit = state.model.towards(state.graph.edges[k], weight)
            if limit:
                raise Stopped(limit.reason, replace(state, model=model))
            return replace(state, model=model)
    return None
