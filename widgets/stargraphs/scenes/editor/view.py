"""What the editor's panels share in one frame: the layout, and the induced numbers."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from ...arrays import Bools, Floats
from ...graphs.edges import Edge
from ...graphs.layout import Place
from ...models.gaussian import GaussianModel
from ...models.matrices import TOLERANCE
from ..captions import short_symbols
from ..graph_marks import Layout
from ..graph_view import graph_layout
from ..induced import Induced, Sort
from ..matrix_marks import Grid
from .dragging import Moment, drop_target
from .state import EditorState

MOST_GIVEN_LETTERS = 10
MOST_NAMED_ROWS = 7
"""Beyond this many rows, full names would crowd the numbers out of a matrix."""


@dataclass(frozen=True, eq=False)
class Numbers(Induced):
    """What a diagram induces. The rows of its matrices carry full names while there is room."""

    names: tuple[str, ...] = ()

    @cached_property
    def grid(self) -> Grid:
        symbols = tuple(self.layout.symbols[i] for i in self.shown)
        names = tuple(self.names[i] for i in self.shown)
        return _grid(names if len(names) <= MOST_NAMED_ROWS else symbols, symbols)

    @property
    def condition(self) -> str:
        """Full names if they are short, for "given of" does not read as "given offer"."""
        names = ", ".join(self.names[i] for i in self.given)
        return names if len(names) <= MOST_GIVEN_LETTERS else super().condition

    def values(self, sort: Sort) -> Floats:
        """The correlations that the edges of an induced graph stand for."""
        return self.correlation if sort == "covariance" else self.partial_correlation

    def implied(self, sort: Sort) -> Bools:
        return self.covariance_edges if sort == "covariance" else self.concentration_edges

    def has_zero(self, sort: Sort) -> bool:
        """Whether an implied edge has no strength."""
        return bool(abs(self.values(sort)[self.implied(sort)]).min() < TOLERANCE)


_grid = lru_cache(maxsize=16)(Grid)


@dataclass(frozen=True, eq=False)
class View:
    state: EditorState
    moment: Moment

    @cached_property
    def wished(self) -> Edge | None:
        """The edge that letting go of the held node would draw."""
        held = self.moment.held
        target = drop_target(self.state, *held) if held else None
        return Edge(held[0], self.state.pen, target) if held and target else None

    @cached_property
    def places(self) -> Mapping[str, Place]:
        places, held = self.state.diagram.places, self.moment.held
        return {**places, held[0]: held[1]} if held and not self.wished else places

    @cached_property
    def layout(self) -> Layout:
        graph = self.state.graph
        crossed = [graph.index[node] for node in self.state.marginalised]
        return graph_layout(graph, self.places, self.state.box).crossing(crossed)

    @cached_property
    def numbers(self) -> Numbers | None:
        """The same object wherever the nodes stand, or None if every node has a mark."""
        state = self.state
        if not state.kept:
            return None
        return _numbers(state.diagram.model, state.graph.nodes, state.kept, state.conditioned)

    @cached_property
    def induced(self) -> Induced | None:
        """The numbers on the present layout or, if that is large, on a small copy of it."""
        layout = self.layout
        if self.state.is_large:
            layout = graph_layout(self.state.graph, self.places, captions=False, fill=True)
        return self.numbers and replace(self.numbers, layout=layout)

    def cancelled(self, sort: Sort) -> tuple[Edge, ...]:
        """The edges that the graph implies and the weights make zero."""
        state, numbers = self.state, self.numbers
        if numbers is None or not numbers.has_zero(sort):
            return ()
        return _cancelled(state.diagram.model, sort, state.kept, state.conditioned)


@lru_cache(maxsize=4)
def _numbers(
    model: GaussianModel, nodes: tuple[str, ...], kept: tuple[str, ...], given: tuple[str, ...]
) -> Numbers:
    nowhere = Layout(short_symbols(nodes), (), (), 0)
    shown, fixed = ([model.graph.index[node] for node in names] for names in (kept, given))
    return Numbers(**vars(Induced.of(model, nowhere, shown, fixed)), names=nodes)


@lru_cache(maxsize=8)
def _cancelled(
    model: GaussianModel, sort: Sort, kept: tuple[str, ...], given: tuple[str, ...]
) -> tuple[Edge, ...]:
    induce = model.induced_covariance if sort == "covariance" else model.induced_concentration
    return induce(kept, given).cancelled
