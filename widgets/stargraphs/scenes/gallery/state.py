"""A graph, the page of its Markov equivalence class that is open, and the edits of both."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import islice
from numbers import Integral
from typing import Any

from ...errors import InputError
from ...graphs.edges import ARROW, DASHED, FULL, Edge, GraphError
from ...graphs.graph import RegressionGraph, as_graph
from ...graphs.layout import Place
from ...graphs.listing import Listing
from ...models.diagram import Diagram
from ..checks import as_panels
from ..gestures import Gesture, Stopped
from ..graph_view import check_drawable, tidy_places
from ..sources import described_diagram

PANELS = ("graph", "members")
MOST_MEMBERS = 1200
COUNTING_EFFORT = 800
"""At first, this many edges' worth of members are found. The rest wait for their pages."""


class Members:
    """A class, with as many of its members as have been asked for so far."""

    def __init__(self, graph: RegressionGraph) -> None:
        self._rest = graph.iter_markov_class()
        self._found: list[RegressionGraph] = []

    def first(self, count: int) -> Listing[RegressionGraph]:
        self._found += islice(self._rest, max(count + 1 - len(self._found), 0))
        return Listing(tuple(self._found[:count]), len(self._found) > count)


@lru_cache(maxsize=8)
def _members(nodes: tuple[str, ...], edges: tuple[Edge, ...]) -> Members:
    return Members(RegressionGraph.unchecked(edges, nodes))


@dataclass(frozen=True)
class GalleryState:
    """``page`` and ``chosen``, a member that stays lit, count from 0.

    ``previous`` is the graph before the student changed it, and ``draft`` a typed text that was
    refused.
    """

    graph: RegressionGraph
    places: Mapping[str, Place]
    panels: tuple[str, ...] = PANELS
    page: int = field(default=0, compare=False)
    chosen: int | None = field(default=None, compare=False)
    previous: RegressionGraph | None = field(default=None, compare=False)
    draft: str | None = field(default=None, compare=False)

    @property
    def shape(self) -> tuple[int, int]:
        """The columns and rows of a page."""
        size = len(self.graph.nodes)
        return (4, 2) if size <= 4 else (3, 2) if size <= 8 else (2, 2)

    @property
    def page_size(self) -> int:
        return self.shape[0] * self.shape[1]

    @cached_property
    def members(self) -> Listing[RegressionGraph]:
        """All members up to the end of the open page, and more if they are quickly found."""
        counted = COUNTING_EFFORT // max(len(self.graph.edges), 1) // 10 * 10
        wanted = max(counted, (self.page + 1) * self.page_size)
        return _members(self.graph.nodes, self.graph.edges).first(min(wanted, MOST_MEMBERS))

    @property
    def shown(self) -> range:
        start = self.page * self.page_size
        return range(start, min(start + self.page_size, len(self.members)))

    @property
    def has_next(self) -> bool:
        end = self.shown.stop
        return end < len(self.members) or (self.members.capped and end < MOST_MEMBERS)


def first_state(subject: Any, old: GalleryState | None = None) -> GalleryState:
    """A graph on the ``old`` one's nodes keeps their places, and is compared with it."""
    subject = described_diagram(subject) or subject
    graph = subject.graph if isinstance(subject, Diagram) else as_graph(subject)
    check_drawable(len(graph.nodes), "The gallery")
    panels = old.panels if old else PANELS
    if isinstance(subject, Diagram):
        return GalleryState(graph, subject.places, panels)
    if old is None or set(graph.nodes) != set(old.graph.nodes):
        return GalleryState(graph, tidy_places(graph), panels)
    if graph == old.graph:
        return replace(old, draft=None)
    return GalleryState(graph, old.places, panels, previous=old.graph)


def edited(state: GalleryState, name: str, value: Any) -> GalleryState:
    if name == "panels":
        return replace(state, panels=as_panels(value, PANELS))
    if name == "page":
        is_whole = isinstance(value, Integral) and 0 <= int(value) < MOST_MEMBERS
        if not is_whole or not (turned := replace(state, page=int(value), chosen=None)).shown:
            raise InputError(f"This class has no page {value!r}. Pages are counted from 0.")
        return turned
    return first_state(value, state)


def react(state: GalleryState, gesture: Gesture) -> GalleryState | None:
    match gesture:
        case Gesture("press", ("turn", int(step))):
            is_possible = state.has_next if step > 0 else state.page > 0
            return edited(state, "page", state.page + step) if is_possible else None
        case Gesture("press", ("member", int(k))):
            return replace(state, chosen=None if k == state.chosen else k)
        case Gesture("press", ("edge", int(i), int(k))):
            return edited(state, "graph", _with_next_kind(state.graph, i, k))
        case Gesture("set", ("text",), text):
            return _typed(state, str(text))
        case Gesture("set", ("preset",), name):
            return edited(state, "graph", name)
    return None


def _typed(state: GalleryState, text: str) -> GalleryState:
    """A text that is refused stays in its field, to be mended."""
    try:
        return first_state(RegressionGraph(text), state)
    except InputError as error:
        raise Stopped(str(error), replace(state, draft=text)) from None


def _with_next_kind(graph: RegressionGraph, *rows: int) -> RegressionGraph:
    """The graph with the next of the four forms of an edge that leaves a regression graph."""
    i, k = (graph.nodes[row] for row in sorted(rows))
    forms = [Edge(i, ARROW, k), Edge(k, ARROW, i), Edge(i, DASHED, k), Edge(i, FULL, k)]
    present = forms.index(graph.adjacency[i][k])
    for form in forms[present + 1 :] + forms[:present]:
        with suppress(GraphError):
            return graph.replace_edge(forms[present], form)
    raise InputError(
        f"No other edge between {i} and {k} leaves a regression graph. To change several edges "
        "at once, type the graph."
    )
