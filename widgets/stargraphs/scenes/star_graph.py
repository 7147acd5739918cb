"""A star whose loadings are dragged on its edges. Its nodes are the items, L, and any others."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

import numpy as np

from ..graphs.edges import ARROW, Edge
from ..graphs.graph import RegressionGraph
from ..models.gaussian import GaussianModel
from ..models.star import SOURCE
from .generating import STYLES, weighted_edge_marks
from .graph_marks import Layout, node_marks
from .induced import Lit
from .inputs import REACH
from .marks import Handle, Lines, Mark, Point, Texts
from .palette import sign_tone
from .rich import setting
from .ring import label_places


@lru_cache(maxsize=256)
def arrow_to(symbol: str) -> Edge:
    return Edge(SOURCE, ARROW, symbol)


def model_of(weights: Mapping[Edge, float], nodes: tuple[str, ...]) -> GaussianModel:
    return GaussianModel(_graph(tuple(weights), nodes), weights)


@lru_cache(maxsize=16)
def _graph(edges: tuple[Edge, ...], nodes: tuple[str, ...]) -> RegressionGraph:
    """A drag changes only weights, so the graph and all that it has worked out are kept."""
    return RegressionGraph.from_edges(edges, nodes)


def star_marks(
    model: GaussianModel,
    layout: Layout,
    names: Sequence[str],
    lit: Lit,
    lit_edges: Collection[Edge],
    *,
    boxed: Collection[int] = (),
    directed: bool = True,
    links: bool = False,
    is_roomy: bool = True,
) -> list[Mark]:
    """The graph, with a handle for each of the items ``names``.

    Unless it ``is_roomy``, only a lit item has its loading written beside its edge.
    """
    source = len(names)
    arrows = [arrow_to(symbol) for symbol in layout.symbols[:source]]
    loadings = [model.weights.get(arrow, 0.0) for arrow in arrows]
    tracks, radius = _tracks(layout, source), min(6.5, 0.55 * layout.radius)
    cut = [track for track, loading in zip(tracks, loadings, strict=True) if loading == 0]
    labelled = range(source) if is_roomy else [i for i in lit.nodes[:1] if i < source]
    x, y = label_places(layout, source)[:, labelled]
    return [
        Lines(*np.reshape(cut, (-1, 4)).T, stroke="rule"),
        *weighted_edge_marks(
            model.graph,
            layout,
            model.weights,
            lit_edges,
            dims=lit.dims,
            styles=STYLES if directed else {ARROW: "full"},
            labelled=arrows,
        ),
        *node_marks(layout, range(len(layout.symbols)), boxed=boxed, lit=lit.nodes, links=links),
        Texts(x, y, [setting(loadings[i]) for i in labelled], size=11, halo=True),
        *(_handle(i, names[i], loadings[i], tracks[i], radius) for i in range(source)),
    ]


@lru_cache(maxsize=16)
def _tracks(layout: Layout, source: int) -> list[tuple[Point, Point]]:
    """A handle runs from near L, at zero, to just short of its arrow's head."""
    centre, items = layout.points[source], layout.points[:source]
    ways = (items - centre) / np.hypot(*(items - centre).T)[:, None]
    starts = centre + ways * (layout.radius + 9)
    ends = items - ways * (layout.radius + (19 if source <= 12 else 12))
    return [((a, b), (x, y)) for a, b, x, y in np.hstack([starts, ends]).round(2).tolist()]


@lru_cache(maxsize=256)
def _handle(i: int, name: str, loading: float, track: tuple[Point, Point], radius: float) -> Handle:
    """It sets the size of the loading and keeps the sign, so the whole edge serves one sign."""
    reach = -REACH if loading < 0 else REACH
    label = f"Loading of item {name}, on its edge"
    tone, sign = sign_tone(loading), "−" * (loading < 0)
    return Handle(("loading", i), label, loading, *track, 0, reach, 0.01, radius, tone, sign)
