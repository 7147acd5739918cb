"""Everything that the graph editor remembers."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from ...errors import InputError
from ...graphs.edges import ARROW, KIND_NAMES, Edge, Kind
from ...graphs.graph import RegressionGraph
from ...graphs.layout import Place
from ...models.diagram import Diagram
from ..captions import Box
from ..checks import check_among
from ..induced import DISPLAYS, Sort
from ..scene import HEIGHT, panel_width

MOST_NODES = 30
MOST_IN_ONE_PANEL = 16
LARGE = Box(0, 0, panel_width(2), 2 * HEIGHT + 30)
"""With more nodes, the generating graph takes the room of four panels."""

TABS = {"weights": "Weights", "paths": "Paths", "statements": "Statements", "text": "Text"}
"""The panels that take turns beneath the generating graph."""
GRAPHS = ("generating-graph", "covariance-graph", "concentration-graph")
MATRICES = ("correlation-matrix", "concentration-matrix")
PANELS = (*GRAPHS, *TABS, *MATRICES)


@dataclass(frozen=True)
class EditorState:
    """A diagram, and how it is being looked at.

    ``selected`` is the node or edge in the inspector. ``pair`` stays lit, as an edge of the graph
    named by ``sort``. ``pen`` is the kind of the next edge, ``reach`` the end of the sliders, and
    ``draft`` a typed text that was refused.
    """

    diagram: Diagram
    display: str = "concentrations"
    panels: tuple[str, ...] = field(default=(*GRAPHS, "weights", *MATRICES), compare=False)
    blocks: bool = field(default=True, compare=False)
    weighted: bool = field(default=True, compare=False)
    selected: str | Edge | None = field(default=None, compare=False)
    pair: tuple[str, str] | None = field(default=None, compare=False)
    sort: Sort = field(default="covariance", compare=False)
    pen: Kind = field(default=ARROW, compare=False)
    reach: int = field(default=1, compare=False)
    draft: str | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        check_count(len(self.graph.nodes))
        check_among("display", self.display, DISPLAYS)
        check_among("blocks", self.blocks, (True, False))
        check_among("weighted", self.weighted, (True, False))
        check_among("pen", self.pen, KIND_NAMES)

    @property
    def graph(self) -> RegressionGraph:
        return self.diagram.graph

    @property
    def is_large(self) -> bool:
        return len(self.graph.nodes) > MOST_IN_ONE_PANEL

    @property
    def box(self) -> Box:
        """The room of the generating graph."""
        return LARGE if self.is_large else Box()

    @property
    def weights(self) -> dict[str, float]:
        return {str(edge): weight for edge, weight in self.diagram.model.weights.items()}

    @property
    def places(self) -> dict[str, Place]:
        return dict(self.diagram.places)

    @cached_property
    def conditioned(self) -> tuple[str, ...]:
        return self.graph.select(self.diagram.conditioned)

    @cached_property
    def marginalised(self) -> tuple[str, ...]:
        return self.graph.select(self.diagram.marginalised)

    @cached_property
    def kept(self) -> tuple[str, ...]:
        return self.diagram.kept

    @property
    def tab(self) -> str | None:
        """The panel beneath the generating graph, if the editor is shown whole."""
        is_whole = self.panels[:3] == GRAPHS and self.panels[4:] == MATRICES
        return self.panels[3] if is_whole else None

    def with_tab(self, tab: str) -> EditorState:
        return replace(self, panels=(*GRAPHS, tab, *MATRICES)) if self.tab else self

    def showing(self, diagram: Diagram, **changes: Any) -> EditorState:
        """The state with another diagram, and without a selection or pair that has gone."""
        graph, weights = diagram.graph, diagram.model.weights
        selected, pair = changes.pop("selected", self.selected), changes.pop("pair", self.pair)
        return replace(
            self,
            diagram=diagram,
            selected=selected if selected in graph.index or selected in weights else None,
            pair=pair if pair and all(node in graph.index for node in pair) else None,
            draft=self.draft if graph is self.graph else None,
            **{"reach": int(max(map(abs, weights.values()), default=0)) + 1, **changes},
        )


def check_count(count: int) -> None:
    if count > MOST_NODES:
        raise InputError(
            f"The editor shows at most {MOST_NODES} nodes, not {count}. For a larger graph, use "
            "RegressionGraph and GaussianModel from Python."
        )
