"""The graph editor."""

from os import PathLike
from pathlib import Path
from typing import Any

from ..graphs.edges import GraphError
from ..models.diagram import Diagram
from ..models.gaussian import GaussianModel
from ..scenes.editor import edits, traits
from ..scenes.editor.dragging import Moment, as_place
from ..scenes.editor.scene import editor_scene
from ..scenes.editor.state import EditorState
from ..scenes.gestures import Gesture
from ..scenes.scene import Scene
from .widget import LOCK, Field, LiveWidget


class GraphEditor(LiveWidget[EditorState]):
    """Draw a regression graph of up to 30 nodes, and see what it induces and why.

    ``graph`` is text such as ``"a -> b; b <-> c"``, a preset's name, a saved file, a
    ``RegressionGraph``, a ``GaussianModel``, a ``Diagram`` or a networkx graph. Every trait can
    be given as a keyword, and read, set or observed later.

    >>> editor = GraphEditor("a -> b <- c", weights={"a -> b": 0.6, "c -> b": 0.6})
    >>> editor.conditioned = ["b"]
    >>> round(editor.model.partial("a", "c", editor.conditioned), 2)
    -0.56
    """

    graph = Field(help="The RegressionGraph. Nodes and edges that stay keep places and weights.")
    weights = Field(help="The weights by edge, as in {'a -> b': 0.5}. Those left out stay.")
    places = Field(help="Each node's (x, y) in the unit square, y downwards. Those left out stay.")
    conditioned = Field(help="The boxed nodes, which are conditioned on.")
    marginalised = Field(help="The crossed nodes, which are marginalised over.")
    diagram = Field(help="All of the above as one immutable Diagram.")
    panels = Field(help="The names of the panels to show, in order.")
    display = Field(help="The matrices: 'concentrations', 'partial' or 'paper'.")
    blocks = Field(help="Whether blocks of concurrent nodes are shaded.")
    weighted = Field(help="Whether the generating graph shows its weights, or only plain edges.")
    pair = Field(help="The names of two nodes whose paths stay lit, or None.")
    selected = Field(help="The node or edge whose controls are in the toolbar, or None.")
    pen = Field(help="The kind of new edges: '->', '<->' or '--'.")

    def __init__(self, graph: traits.Source = "star", **options: Any) -> None:
        self._moment = Moment()
        self._moment_of: EditorState | None = None
        self._is_live = True
        state = traits.first_state(graph)
        state.graph.disjoint(*(options.get(name) or () for name in ("conditioned", "marginalised")))
        super().__init__(state, **options)

    @property
    def model(self) -> GaussianModel:
        """The graph with its present weights."""
        return self.state.diagram.model

    def tidy(self) -> None:
        """Lay the graph out afresh in its blocks."""
        self.perform(Gesture("press", ("tidy",)))

    def save(self, path: str | PathLike[str], *, overwrite: bool = False) -> Path:
        """Write the graph, weights, places and marks to a new file."""
        return self.state.diagram.save(Path(path), overwrite=overwrite)

    def load(self, path: str | PathLike[str]) -> None:
        """Show a saved file. Undo brings back what was there."""
        self.diagram = Diagram.load(Path(path))

    def to_tikz(self, *, weights: bool = False) -> str:
        """The generating graph as a ``tikzpicture``, with its weights if asked for."""
        return self.state.diagram.to_tikz(weights=weights)

    def to_lavaan(self) -> str:
        """The model in lavaan's syntax. Marginalised nodes are latent."""
        return self.state.diagram.to_lavaan()

    def scene(self) -> Scene:
        return editor_scene(self.state, self.pointed, self._present_moment(), self._is_live)

    def react(self, gesture: Gesture) -> EditorState | None:
        return edits.react(self.state, gesture, self._present_moment().held is not None)

    def edited(self, name: str, value: Any) -> EditorState:
        return traits.edited(self.state, name, value)

    def perform(self, gesture: Gesture) -> None:
        if gesture.kind == "point":
            return super().perform(gesture)
        with LOCK:
            moment = Moment()
            try:
                super().perform(gesture)
                match gesture:
                    case Gesture("set", ("place", int(i)), [x, y], final=False):
                        moment = Moment(held=(self.state.graph.nodes[i], as_place(x, y)))
            except (GraphError, edits.Refused) as refusal:
                moment = Moment(refused=refusal.edges)
                raise
            finally:
                self._moment, self._moment_of = moment, self.state

    def _present_moment(self) -> Moment:
        """A change from Python ends what the last gesture left."""
        return self._moment if self._moment_of is self.state and self._is_live else Moment()

    def printed_scene(self) -> Scene:
        with LOCK:
            self._is_live = False
            try:
                return super().printed_scene()
            finally:
                self._is_live = True
