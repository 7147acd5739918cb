"""The table of Q binary variables, and its log-linear parameters.

A table has one axis of length 2 for each variable. As a flat list of 2^Q cells it runs from 00…0
to 11…1 with the first variable changing fastest, as in the paper. Variables are counted from 0.

Reference: Wermuth and Marchetti, *Star graphs and tetrad correlation matrices*, sections 4 and 5.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Ints, frozen
from ..errors import InputError
from .binary_pairs import BinaryPair, as_cells, relative_risk
from .matrices import as_indices, standardise

MOST_VARIABLES = 16


def require_small_table(size: int) -> None:
    """Refuse to build a table of more than 65,536 cells."""
    if size > MOST_VARIABLES:
        raise InputError(
            f"The table of {size} binary items would have 2^{size} cells. "
            f"It is built for at most {MOST_VARIABLES} items: choose some of them."
        )


def all_patterns(size: int) -> Ints:
    """The 2^Q patterns of answers, one in each row, the first item changing fastest.

    >>> all_patterns(2).tolist()
    [[0, 0], [1, 0], [0, 1], [1, 1]]
    """
    require_small_table(size)
    return np.arange(2**size)[:, None] >> np.arange(size) & 1


@dataclass(frozen=True, init=False, eq=False)
class BinaryTable:
    """Counts or probabilities, given as a flat list or with an axis for each variable.

    >>> triple = BinaryTable([579, 84, 26, 75, 27, 40, 22, 155])
    >>> round(triple.studentised(0, 1), 2), round(triple.studentised(0, 1, 2), 2)
    (10.74, -3.38)
    """

    cells: Floats

    def __init__(self, cells: ArrayLike) -> None:
        values = as_cells(cells)
        size = values.size.bit_length() - 1
        if size < 1 or values.shape not in ((2**size,), (2,) * size):
            hint = " For respondents' answers, use binary_table." * (values.ndim == 2)
            raise InputError(
                f"Q binary items have 2^Q cells, but the shape is {values.shape}.{hint}"
            )
        require_small_table(size)
        object.__setattr__(self, "cells", frozen(values.reshape((2,) * size, order="F")))

    def __len__(self) -> int:
        return self.cells.ndim

    def __repr__(self) -> str:
        return f"BinaryTable({np.array2string(self.flat, separator=', ', precision=4)})"

    @property
    def flat(self) -> Floats:
        """The cells in the order of ``all_patterns``."""
        return self.cells.ravel(order="F")

    @property
    def zero_cells(self) -> tuple[tuple[int, ...], ...]:
        """The patterns that never occur."""
        return tuple(map(tuple, np.argwhere(self.cells == 0).tolist()))

    def margin(self, variables: Iterable[int]) -> BinaryTable:
        """The table of these variables, in this order, summed over the others."""
        keep = as_indices(variables, len(self))
        ordered = np.moveaxis(self.cells, keep, range(len(keep)))
        return BinaryTable(ordered.sum(axis=tuple(range(len(keep), len(self)))))

    def pair(self, a: int, b: int) -> BinaryPair:
        """The 2 × 2 margin of two variables."""
        return BinaryPair(self.margin([a, b]).cells)

    @cached_property
    def correlation(self) -> Floats:
        """Phi for every pair."""
        patterns, shares = all_patterns(len(self)), self.flat / self.flat.sum()
        seen = patterns[shares > 0]
        if (constant := seen.min(axis=0) == seen.max(axis=0)).any():
            raise InputError(f"Item {constant.argmax() + 1} is constant: it has no correlations.")
        deviations = patterns - shares @ patterns
        return frozen(standardise(deviations.T * shares @ deviations))

    @cached_property
    def _positive(self) -> Floats:
        """The cells, with a half added to each if one is zero."""
        if self.cells.all():
            return self.cells
        if (self.cells != self.cells.round()).any():
            raise InputError("A pattern has probability zero, so log-linear terms are not finite.")
        return self.cells + 0.5

    @cached_property
    def log_linear(self) -> Floats:
        """The saturated model in effect coding, with level 1 as +1 and level 0 as −1.

        Each parameter is the mean of ± log(cell), with the product of its variables' codes as the
        sign. The element [1, 0, 1] is the term of variables 0 and 2. If there are ``zero_cells``,
        a half is first added to every count.
        """
        terms = np.log(self._positive)
        for axis in range(len(self)):
            low, high = np.moveaxis(terms, axis, 0)
            terms = np.stack([high + low, high - low], axis=axis) / 2
        return frozen(terms)

    def interaction(self, *variables: int) -> float:
        """The log-linear parameter of these variables.

        For a pair it is a quarter of the mean log odds ratio given all the other variables.
        """
        chosen = as_indices(variables, len(self))
        return float(self.log_linear[tuple(int(i in chosen) for i in range(len(self)))])

    @property
    def standard_error(self) -> float:
        """√(Σ 1/count) / 2^Q, which all log-linear parameters of a table of counts share."""
        if (self.cells != self.cells.round()).any():
            raise InputError("Standard errors need whole counts, not probabilities.")
        return float(np.sqrt((1 / self._positive).sum()) / self.cells.size)

    def studentised(self, *variables: int) -> float:
        """A log-linear parameter over its standard error, as in Table 2."""
        return self.interaction(*variables) / self.standard_error

    def relative_risks(self, a: int, b: int, given: int) -> tuple[float, float]:
        """P(A = 1 | B = 1, C) / P(A = 1 | B = 0, C), at C = 0 and at C = 1.

        Zero cells can make one infinite, or nan where it is 0/0.
        """
        cells = self.margin([given, a, b]).cells
        return relative_risk(cells[0]), relative_risk(cells[1])
