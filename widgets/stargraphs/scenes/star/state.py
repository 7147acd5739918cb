"""Everything that the star explorer remembers.

Nodes are counted as rows of the joint matrix: the items from 0, then L, then any second source.
"""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property

from ...errors import InputError
from ...graphs.edges import Edge
from ...models.gaussian import GaussianModel
from ...models.star import SOURCE, Star
from ..checks import check_among, check_names, check_rows
from ..graph_marks import Layout
from ..induced import DISPLAYS, Induced
from ..ring import ring_layout
from ..star_graph import arrow_to, model_of

SECOND_SOURCE = "M"
FEWEST_ITEMS, MOST_ITEMS = 2, 32

SOURCES = {"seen": "Seen", "marginalised": "Marginalised", "conditioned": "Conditioned on"}
_MATRICES = ("loadings", "correlation-matrix", "concentration-matrix")
VIEWS = {
    "Graphs": ("generating-graph", "covariance-graph", "concentration-graph", *_MATRICES),
    "Tetrad": ("generating-graph", "tetrad", *_MATRICES),
    "Scatter": ("generating-graph", "scatter", *_MATRICES),
}
PANELS = (*VIEWS["Graphs"], "tetrad", "scatter")


@dataclass(frozen=True)
class Item:
    """An item keeps its ``number`` and its ``place`` on the ring when others come and go."""

    number: int
    loading: float
    place: float
    name: str = ""
    uncut_loading: float = field(default=0.5, compare=False)


@dataclass(frozen=True)
class StarState:
    """``extras`` are edges that break the star. Their ends are items' numbers, or M."""

    items: tuple[Item, ...]
    extras: tuple[tuple[Edge, float], ...] = ()
    source: str = "marginalised"
    directed: bool = True
    display: str = "concentrations"
    panels: tuple[str, ...] = VIEWS["Graphs"]
    pair: tuple[int, int] | None = field(default=None, compare=False)
    tetrad: tuple[int, int, int, int] = field(default=(0, 1, 2, 3), compare=False)
    corner: tuple[int, int] | None = field(default=None, compare=False)
    slice_centre: float = 0.0
    slice_width: float = 0.5

    def __post_init__(self) -> None:
        check_count(len(self.items))
        check_among("source", self.source, SOURCES)
        check_among("display", self.display, DISPLAYS)
        check_among("directed", self.directed, (True, False))
        check_names(self.names)
        if self.pair is not None:
            check_rows("pair", self.pair, 2, len(self.items))
        check_rows("tetrad", self.tetrad, 4, max(len(self.items), 4))
        if not (abs(self.slice_centre) <= 2 and 0.1 <= self.slice_width <= 6):
            raise InputError("A slice of L has its centre from −2 to 2 and a width from 0.1 to 6.")
        if self.extras and not self.directed:
            raise InputError(
                "Only a pure star is sure to have an undirected twin with the same independences. "
                "Keep the arrows, or do without the extra edges."
            )
        self.model  # noqa: B018 - refuses impossible weights now

    @cached_property
    def loadings(self) -> tuple[float, ...]:
        return tuple(item.loading for item in self.items)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(item.name or str(item.number) for item in self.items)

    @property
    def extra_edges(self) -> dict[str, float]:
        return {str(edge): weight for edge, weight in self.extras}

    @cached_property
    def star(self) -> Star:
        return Star(self.loadings)

    @cached_property
    def ends(self) -> tuple[str, ...]:
        """What each node is called in ``extras``."""
        has_second = any(SECOND_SOURCE in edge.ends for edge, _ in self.extras)
        return (*(str(item.number) for item in self.items), SOURCE, *[SECOND_SOURCE] * has_second)

    @cached_property
    def symbols(self) -> tuple[str, ...]:
        """What stands in each node and in formulas: the names if all are short, else numbers."""
        names = self.names
        fits = all(len(name) <= 2 and name not in (SOURCE, SECOND_SOURCE) for name in names)
        return (*names, *self.ends[len(names) :]) if fits else self.ends

    def in_symbols(self, edge: Edge) -> Edge:
        """An extra edge as the model's graph has it."""
        for end in edge.ends:
            if end not in self.ends or end == SOURCE or edge.second == SECOND_SOURCE:
                raise InputError(
                    f"The extra edge {edge} must join two items, given by their numbers, or be "
                    f"an arrow from {SECOND_SOURCE} to an item."
                )
        first, second = (self.symbols[self.ends.index(end)] for end in edge.ends)
        return Edge(first, edge.kind, second)

    def arrow(self, i: int) -> Edge:
        """The arrow from L to an item."""
        return arrow_to(self.symbols[i])

    def model_with(self, arrows: Collection[int]) -> GaussianModel:
        """The model in which these items have an arrow from L."""
        weights = {self.arrow(i): self.star.loadings[i] for i in arrows}
        weights |= {self.in_symbols(edge): weight for edge, weight in self.extras}
        return model_of(weights, self.symbols)

    @cached_property
    def model(self) -> GaussianModel:
        """A loading of zero is a missing arrow."""
        return self.model_with(self.star.loadings.nonzero()[0].tolist())

    @cached_property
    def layout(self) -> Layout:
        named = zip(self.names, self.symbols, strict=False)
        captions = tuple("" if name == symbol else name for name, symbol in named)
        return ring_layout(self.symbols, captions, tuple(item.place for item in self.items))

    @property
    def given(self) -> list[int]:
        """The nodes that are conditioned on: L, or none."""
        return [len(self.items)] * (self.source == "conditioned")

    @cached_property
    def induced(self) -> Induced:
        shown = range(len(self.items) + (self.source == "seen"))
        return Induced.of(self.model, self.layout, shown, self.given)


def check_count(count: int) -> None:
    if not FEWEST_ITEMS <= count <= MOST_ITEMS:
        raise InputError(
            f"The explorer shows from {FEWEST_ITEMS} to {MOST_ITEMS} items, not {count}."
        )
