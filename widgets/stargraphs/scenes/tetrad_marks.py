"""A tetrad, drawn two columns wide: a 2 × 2 block of a matrix, and its items' three products."""

from collections.abc import Callable, Sequence

import numpy as np

from ..arrays import Floats
from ..models.matrices import TOLERANCE
from ..words import number
from .induced import Sort
from .marks import Lines, Mark, Rects, Texts
from .matrix_marks import Cell
from .palette import sign_tone, sign_tones
from .rich import Rich, factor, plain, telling
from .scene import HEIGHT, panel_width

type Four = tuple[int, int, int, int]
type Namer = Callable[[Cell], Rich]

_CELL = np.array([84.0, 66.0])
_BLOCK = np.array([34.0, 56.0])
_COLUMN = 238.0


def tetrad_marks(
    matrix: Floats,
    symbols: Sequence[str],
    picked: Four,
    name: Namer,
    sort: Sort = "covariance",
    *,
    fill: bool = False,
) -> list[Mark]:
    """The block with the two rows and two columns ``picked``, whose cells ``name`` labels.

    A bar that fills its track stands for a product of 1 or, with ``fill``, for the largest.
    """
    return [*_block(matrix, symbols, picked, name, sort), *_products(matrix, picked, name, fill)]


def too_few_items() -> list[Mark]:
    """What stands in the place of a tetrad until there are four items."""
    return [Texts(panel_width(2) / 2, HEIGHT / 2, "A tetrad needs four items.", size=14)]


def difference_text(value: float) -> str:
    """A difference of two products, which reads 0 only if it is."""
    if abs(value) <= TOLERANCE:
        return "0"
    return number(value, 4) if abs(value) >= 5e-5 else telling(value)


def _block(
    matrix: Floats, symbols: Sequence[str], picked: Four, name: Namer, sort: Sort
) -> list[Mark]:
    i, j, h, k = picked
    cells = [(i, h), (j, k), (i, k), (j, h)]
    values = np.array([matrix[cell] for cell in cells])
    x, y = (_BLOCK + _CELL * np.array([(0, 0), (1, 1), (1, 0), (0, 1)])).T
    across, down = _CELL
    frames = [
        Rects(
            x[part] + 3,
            y[part] + 3,
            across - 6,
            down - 6,
            corner=4,
            stroke="accent",
            weight=2,
            dashed=dashed,
        )
        for part, dashed in ((slice(2), False), (slice(2, 4), True))
    ]
    return [
        Rects(
            *(x + 3, y + 3, across - 6, down - 6, 4),
            fill=sign_tones(values),
            opacity=0.04 + 0.4 * np.minimum(np.abs(values), 1),
            keys=[(sort, *cell) for cell in cells],
        ),
        *frames,
        Texts(x + across / 2, y + 21, [plain(name(cell)) for cell in cells], size=14),
        Texts(x + across / 2, y + 43, [number(value, 3) for value in values], size=16, face="bold"),
        Texts(x[:2] + across / 2, y[0] - 9, [symbols[h], symbols[k]], tone="muted"),
        Texts(x[0] - 5, y[:2] + down / 2, [symbols[i], symbols[j]], tone="muted", anchor="end"),
    ]


def _products(matrix: Floats, picked: Four, name: Namer, fill: bool) -> list[Mark]:
    """A formula and a bar for each way of splitting the four items into two pairs."""
    i, j, h, k = picked
    splits = [((i, h), (j, k)), ((i, k), (j, h)), ((i, j), (h, k))]
    products: Floats = np.array([matrix[first] * matrix[second] for first, second in splits])
    formulas = [
        f"{plain(name(first))} {plain(name(second))} = "
        f"{factor(number(matrix[first], 3))} × {factor(number(matrix[second], 3))} = "
        f"{number(product, 4)}"
        for (first, second), product in zip(splits, products, strict=True)
    ]
    y, start = 44 + 52 * np.arange(3.0), _COLUMN + 34
    reach = panel_width(2) - 20 - start
    sizes = np.abs(products)
    ends = start + reach * sizes / max(sizes.max(), TOLERANCE if fill else 0.4)
    spread = float(np.ptp(products))
    verdict = (
        "All three products are equal: the tetrads vanish."
        if spread <= TOLERANCE
        else f"The products differ by up to {difference_text(spread)}."
    )
    return [
        Texts(_COLUMN, 18, "The three ways to pair the four items", tone="muted", anchor="start"),
        Lines(_COLUMN, y[0], start - 8, y[0], stroke="accent", weight=2),
        Lines(_COLUMN, y[1], start - 8, y[1], stroke="accent", weight=2, dashed=True),
        Texts(start, y, formulas, size=13, anchor="start"),
        Lines(start, y + 20, start + reach, y + 20, stroke="rule", weight=2),
        Lines(start, y + 20, ends, y + 20, stroke=[sign_tone(p) for p in products], weight=11),
        Lines(ends[0], y + 11, ends[0], y + 29, stroke="ink", weight=1.2),
        Texts(_COLUMN, 204, verdict, size=13, face="bold", anchor="start"),
    ]
