"""A matrix whose rows run over several lines, as numpy, LISREL and Mplus write a wide one."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import isqrt

import numpy as np

from ...arrays import Floats

_NO_NUMBER = re.compile(r"[^-−+\d.,eE\s]")


def unwrapped(lines: Sequence[str], decimal: str) -> list[str]:
    """The text with a line for each row, if its bare numbers are evidently a matrix. Else empty.

    >>> unwrapped(["Table 2", "1 .5 1 .4", ".3 1"], ".")
    ['Table 2', '1', '.5 1', '.4 .3 1']
    """
    places = [i for i, line in enumerate(lines) if line.strip() and not _NO_NUMBER.search(line)]
    ends = list(accumulate(len(lines[i].split()) for i in places))
    count = ends[-1] if ends else 0
    side, height = isqrt(count), isqrt(2 * count)
    shapes = [shape for shape in ([side] * side, range(1, height + 1)) if sum(shape) == count]
    if count < 6 or not shapes:
        return []
    text = " ".join(lines[i] for i in places)
    try:
        values = np.array(text.replace(decimal, ".").replace("−", "-").split(), dtype=float)
    except ValueError:
        return []
    if not np.isfinite(values).all() or not (values % 1).any():
        return []
    for lengths in shapes:
        stops = list(accumulate(lengths))
        if stops != ends and _is_evident(values, stops, ends):
            cells = text.split()
            rows = [" ".join(cells[start:stop]) for start, stop in pairwise([0, *stops])]
            return [*lines[: places[0]], *rows, *lines[places[-1] + 1 :]]
    return []


def _is_evident(values: Floats, stops: list[int], ends: list[int]) -> bool:
    """A square is symmetric. A triangle's rows each end a line, or end in the only 1s."""
    if stops[0] > 1:
        square = values.reshape(len(stops), -1)
        return bool(np.allclose(square, square.T))
    return set(stops) <= set(ends) or stops == (np.flatnonzero(values == 1) + 1).tolist()
