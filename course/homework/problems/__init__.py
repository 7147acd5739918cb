"""The three problem sets. Each problem is a function that draws a variant of it."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from ..parts import Problem, UnsuitableError
from . import binary, graphs, operators, scales, stars, tetrads, weights

type Poser = Callable[[Random], Problem]


class ProblemSet(NamedTuple):
    title: str
    lessons: str
    problems: tuple[Poser, ...]


SETS = {
    1: ProblemSet("Stars, tetrads and Heywood cases", "01–04", stars.ALL + tetrads.ALL),
    2: ProblemSet("Binary items and real scales", "05–07", binary.ALL + scales.ALL),
    3: ProblemSet(
        "Tracing dependence",
        "08–11",
        (
            graphs.reading,
            weights.joint_responses,
            graphs.separation,
            graphs.induced,
            graphs.rivals,
            operators.one_step,
            operators.closure,
            weights.cancelling,
            weights.matching,
        ),
    ),
}


def variant(poser: Poser, seed: bytes | int) -> Problem:
    """The first draw from this seed that meets the problem's requirements."""
    draw = Random(seed)
    for _ in range(10_000):
        try:
            return poser(draw)
        except UnsuitableError:
            continue
    raise RuntimeError(f"No draw meets the requirements of {poser.__name__}.")
