"""A binary star on show, and what it induces among its items."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ...errors import InputError
from ...models.binary_star import BinaryStar
from ...models.star import SOURCE
from ..checks import check_names, check_rows
from ..graph_marks import Layout
from ..induced import Induced
from ..ring import even_places, ring_layout

FEWEST_ITEMS, MOST_ITEMS = 2, 8
"""Eight items have 256 patterns, which is as many bars as a panel can hold."""
RAREST = 0.001
REACH = 0.01
"""A dragged probability stops this far short of 0 and 1. Down to `RAREST` it can be typed."""

_MATRICES = ("probabilities", "correlation-matrix", "log-linear-matrix")
VIEWS = {
    "Patterns": ("generating-graph", "patterns", *_MATRICES),
    "Graphs": ("generating-graph", "covariance-graph", "concentration-graph", *_MATRICES),
    "Tetrads": ("generating-graph", "tetrad", "probabilities", "log-linear-tetrad"),
}
PANELS = tuple(dict.fromkeys(panel for view in VIEWS.values() for panel in view))
FIRST_TETRAD = (0, 1, 2, 3)


@dataclass(frozen=True)
class BinaryState:
    """``low`` and ``high`` are the items' probabilities of "yes" when L is 0 and when it is 1."""

    p_source: float
    low: tuple[float, ...]
    high: tuple[float, ...]
    captions: tuple[str, ...]
    panels: tuple[str, ...] = VIEWS["Patterns"]
    tetrad: tuple[int, int, int, int] = field(default=FIRST_TETRAD, compare=False)

    def __post_init__(self) -> None:
        if not FEWEST_ITEMS <= self.count <= MOST_ITEMS:
            raise InputError(
                f"The explorer shows from {FEWEST_ITEMS} to {MOST_ITEMS} items, not {self.count}. "
                "sg.BinaryStar computes with more."
            )
        if len(self.high) != self.count or len(self.captions) != self.count:
            raise InputError(
                f"Give a probability for each of the {len(self.captions)} items. "
                "To change the number of items, set the trait star."
            )
        for value in (self.p_source, *self.low, *self.high):
            if not RAREST <= value <= 1 - RAREST:
                raise InputError(
                    f"A probability here lies from {RAREST} to {1 - RAREST}, unlike {value:g}. "
                    "That keeps every pattern possible, and so every odds ratio finite."
                )
        check_names(self.names)
        check_rows("tetrad", self.tetrad, 4, max(self.count, 4))

    @property
    def count(self) -> int:
        return len(self.low)

    @cached_property
    def symbols(self) -> tuple[str, ...]:
        return (*(str(i + 1) for i in range(self.count)), SOURCE)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(name or str(i + 1) for i, name in enumerate(self.captions))

    @cached_property
    def star(self) -> BinaryStar:
        return BinaryStar(self.p_source, self.low, self.high)

    @cached_property
    def layout(self) -> Layout:
        return ring_layout(self.symbols, self.captions, even_places(self.count))

    @cached_property
    def induced(self) -> Induced:
        """Both graphs join the items that depend on L.

        A full line stands for a log odds ratio given the rest, 4α, and not for a partial
        correlation. It is drawn with the strength tanh α, which is phi in a table with that odds
        ratio and even margins.
        """
        depends = self.star.loadings != 0
        identity = np.eye(self.count)
        joined = np.outer(depends, depends) | (identity == 1)
        strengths = identity - np.tanh(self.star.interactions)
        shown = tuple(range(self.count))
        return Induced(self.layout, shown, (), self.star.correlation, strengths, joined, joined)
