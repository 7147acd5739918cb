"""The gallery of a Markov equivalence class."""

from typing import Any

from ..graphs.graph import RegressionGraph
from ..models.diagram import Diagram
from ..scenes.gallery.scene import gallery_scene
from ..scenes.gallery.state import GalleryState, edited, first_state, react
from ..scenes.gestures import Gesture
from ..scenes.scene import Scene
from .widget import Field, LiveWidget


class EquivalenceGallery(LiveWidget[GalleryState]):
    """Page through the graphs that imply the same independences as a given one.

    >>> gallery = EquivalenceGallery("a -> b <- c")
    >>> len(gallery.shown), gallery.shown[0]
    (4, RegressionGraph('a -> b; c -> b'))
    """

    graph = Field(help="The regression graph. It can be set to text, a preset's name or a diagram.")
    page = Field(help="The open page, counted from 0.")
    panels = Field(help="The names of the panels to show, in order.")

    def __init__(
        self, graph: RegressionGraph | Diagram | str = "1 <- 2 <- 3", **traits: Any
    ) -> None:
        super().__init__(first_state(graph), **traits)

    @property
    def shown(self) -> tuple[RegressionGraph, ...]:
        """The members on the open page."""
        return tuple(self.state.members[k] for k in self.state.shown)

    def scene(self) -> Scene:
        return gallery_scene(self.state, self.pointed)

    def react(self, gesture: Gesture) -> GalleryState | None:
        return react(self.state, gesture)

    def edited(self, name: str, value: Any) -> GalleryState:
        return edited(self.state, name, value)
