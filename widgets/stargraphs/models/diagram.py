"""A graph as someone has drawn it: with weights, places and marks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import MappingProxyType
from typing import Any, Literal, Self

from ..errors import InputError
from ..graphs.edges import Nodes
from ..graphs.graph import RegressionGraph
from ..graphs.lavaan import to_lavaan
from ..graphs.layout import Place, free_place, layout, spread_out
from ..graphs.text import parse
from . import saved
from .gaussian import GaussianModel
from .tikz import to_tikz

type Mark = Literal["conditioned", "marginalised"] | None


def _as_place(node: str, place: Sequence[float]) -> Place:
    try:
        x, y = place
        if 0 <= x <= 1 and 0 <= y <= 1:
            return float(x), float(y)
    except TypeError, ValueError:
        pass
    raise InputError(f"The place of {node} must be two numbers from 0 to 1.")


@dataclass(frozen=True, init=False, repr=False)
class Diagram:
    """An immutable Gaussian model, a place for each node, and marks on some nodes.

    A place is (x, y) in the unit square, with y running downwards. Without ``places`` the layout
    is the tidy one; a single node left out gets a free place.

    >>> diagram = Diagram("a -> b -> c").mark("b", "marginalised").move("c", (0.2, 0.3))
    >>> diagram.kept, diagram.with_graph("a -> c").places["c"]
    (('a', 'c'), (0.2, 0.3))
    """

    model: GaussianModel
    places: Mapping[str, Place]
    conditioned: frozenset[str]
    marginalised: frozenset[str]

    def __init__(
        self,
        model: GaussianModel | RegressionGraph | str,
        places: Mapping[str, Sequence[float]] | None = None,
        conditioned: Nodes = (),
        marginalised: Nodes = (),
    ) -> None:
        model = model if isinstance(model, GaussianModel) else GaussianModel(model)
        graph = model.graph
        if not isinstance(places, Mapping | None):
            raise InputError("Give the places by node, as in {'a': (0.1, 0.5)}.")
        known = {graph.node(n): _as_place(n, at) for n, at in (places or layout(graph)).items()}
        for node in graph.nodes:
            if node not in known:
                known[node] = free_place(known.values())
        conditioned, marginalised = graph.disjoint(conditioned, marginalised)
        vars(self).update(
            model=model,
            places=MappingProxyType({node: known[node] for node in graph.nodes}),
            conditioned=frozenset(conditioned),
            marginalised=frozenset(marginalised),
        )

    def __hash__(self) -> int:
        return hash((self.model, frozenset(self.places.items())))

    def __repr__(self) -> str:
        marks = {"conditioned": self.conditioned, "marginalised": self.marginalised}
        shown = [f"{mark}={sorted(nodes)}" for mark, nodes in marks.items() if nodes]
        return f"Diagram({', '.join([repr(self.model), repr(dict(self.places)), *shown])})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.model, dict(self.places), self.conditioned, self.marginalised)

    @property
    def graph(self) -> RegressionGraph:
        """The model's graph."""
        return self.model.graph

    @property
    def kept(self) -> tuple[str, ...]:
        """The nodes without a mark: those of the induced graphs."""
        return self.graph.select(set(self.graph.nodes) - self.conditioned - self.marginalised)

    # Edits. Each returns a new diagram.

    def with_model(self, model: GaussianModel) -> Self:
        """The diagram of another model. The nodes that stay keep their places and marks."""
        nodes = model.graph.index.keys()
        places = {node: place for node, place in self.places.items() if node in nodes}
        return type(self)(model, places, nodes & self.conditioned, nodes & self.marginalised)

    def with_graph(self, graph: RegressionGraph | str) -> Self:
        """The diagram after an edit of its graph, with the weights that can be kept."""
        return self.with_model(self.model.with_graph(graph))

    def rename_node(self, old: str, new: str) -> Self:
        """The diagram with a node under another name."""
        model = self.model.rename_node(old, new)
        name = dict(zip(self.graph.nodes, model.graph.nodes, strict=True))
        places = {name[node]: place for node, place in self.places.items()}
        marks = ([name[node] for node in nodes] for nodes in (self.conditioned, self.marginalised))
        return type(self)(model, places, *marks)

    def move(self, node: str, place: Sequence[float]) -> Self:
        """The diagram with a node in another place."""
        places = {**self.places, self.graph.node(node): place}
        return type(self)(self.model, places, self.conditioned, self.marginalised)

    def mark(self, node: str, mark: Mark) -> Self:
        """The diagram with a node conditioned on or marginalised over. None lifts its mark."""
        if mark not in ("conditioned", "marginalised", None):
            raise InputError(f"A mark is 'conditioned', 'marginalised' or None, not {mark!r}.")
        this = {self.graph.node(node)}
        conditioned = self.conditioned | this if mark == "conditioned" else self.conditioned - this
        ignored = self.marginalised | this if mark == "marginalised" else self.marginalised - this
        return type(self)(self.model, self.places, conditioned, ignored)

    def tidy(self) -> Self:
        """The diagram laid out afresh in blocks."""
        return type(self)(self.model, None, self.conditioned, self.marginalised)

    # In and out

    @classmethod
    def from_text(cls, text: str) -> Self:
        """A diagram from dagitty's text, with its ``pos``, ``beta``, ``adjusted`` and ``latent``.

        Positions that do not all lie in the unit square are scaled into it.

        >>> diagram = Diagram.from_text("dag { L [latent] L -> x [beta=0.8] }")
        >>> diagram.marginalised, diagram.model.weight("L -> x")
        (frozenset({'L'}), 0.8)
        """
        parsed = parse(text)
        points = parsed.points
        if not all(0 <= value <= 1 for point in points.values() for value in point):
            xs, ys = (
                spread_out(axis).round(4).tolist() for axis in zip(*points.values(), strict=True)
            )
            points = {node: [x, y] for node, x, y in zip(points, xs, ys, strict=True)}
        return cls(
            GaussianModel(RegressionGraph.from_edges(parsed.edges, parsed.nodes), parsed.weights),
            points,
            parsed.having("adjusted"),
            parsed.having("latent", "unobserved"),
        )

    def to_json(self) -> str:
        """The text of a saved file."""
        return saved.dumps(self)

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """The diagram in the text of a saved file."""
        return cls(*saved.loads(text))

    def save(self, path: str | Path, *, overwrite: bool = False) -> Path:
        """Write a file. One that exists is left alone unless ``overwrite`` is true."""
        return saved.write(saved.as_path(path), self.to_json(), overwrite)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """The diagram in a saved file."""
        return cls.from_json(saved.read(saved.as_path(path)))

    def to_tikz(self, *, weights: bool = False) -> str:
        """A ``tikzpicture``, with the weights on the edges if asked for."""
        return to_tikz(self, weights)

    def to_lavaan(self) -> str:
        """The model in lavaan's syntax, with free parameters. Marginalised nodes are latent."""
        return to_lavaan(self.graph, self.marginalised)
