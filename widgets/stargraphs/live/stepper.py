"""The stepper for partial inversion and partial closure."""

from typing import Any

from numpy.typing import ArrayLike

from ..arrays import Bools, Floats
from ..graphs.graph import RegressionGraph
from ..models.diagram import Diagram
from ..models.gaussian import GaussianModel
from ..models.star import Star
from ..scenes.gestures import Gesture
from ..scenes.scene import Scene
from ..scenes.stepper.scene import stepper_scene
from ..scenes.stepper.state import StepperState, edited, first_state, react
from .widget import Field, LiveWidget


class InversionStepper(LiveWidget[StepperState]):
    """Click nodes to invert the numbers and to close the edge matrix, one node at a time.

    It takes a star or its loadings, a preset's name, or any graph, Gaussian model or diagram.

    >>> stepper = InversionStepper([0.9, 0.8, 0.7], matrix="correlation", steps=["L"])
    >>> stepper.numbers[0].round(2).tolist()
    [0.19, 0.0, 0.0, 0.9]
    """

    model = Field(
        help="The Gaussian model. It can be set to anything that the widget is made from."
    )
    matrix = Field(help="The first matrix: 'correlation', 'concentration' or 'equations' (H).")
    steps = Field(help="The nodes that have been clicked, in order.")
    panels = Field(help="The names of the panels to show, in order.")

    def __init__(
        self,
        model: ArrayLike | Star | RegressionGraph | GaussianModel | Diagram = (0.9, 0.8, 0.7),
        *,
        matrix: str | None = None,
        **traits: Any,
    ) -> None:
        state = first_state(model)
        super().__init__(state if matrix is None else edited(state, "matrix", matrix), **traits)

    @property
    def nodes(self) -> tuple[str, ...]:
        """The order of the rows and columns: responses first, and the context last."""
        return self.state.graph.nodes

    @property
    def numbers(self) -> Floats:
        """The first matrix, partially inverted on the nodes with an odd number of steps."""
        return self.state.numbers

    @property
    def edge_matrix(self) -> Bools:
        """Its edge matrix, partially closed on the nodes with any step."""
        return self.state.edges

    def scene(self) -> Scene:
        return stepper_scene(self.state, self.pointed)

    def react(self, gesture: Gesture) -> StepperState | None:
        return react(self.state, gesture)

    def edited(self, name: str, value: Any) -> StepperState:
        return edited(self.state, name, value)
