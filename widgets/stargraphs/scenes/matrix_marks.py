"""A matrix as a grid of cells: colour for sign, depth for strength, and numbers while they fit."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from ..arrays import Floats
from ..models.matrices import TOLERANCE
from .gestures import Key
from .marks import Lines, Mark, Rects, Texts
from .palette import sign_tones
from .rich import shorten, telling, text_width
from .scene import HEIGHT, WIDTH

type Cell = tuple[int, int]

SMALLEST_TYPE = 9.5
NARROWEST_WIDE_CELL = 27.0
LABEL_SIZE = 11.0


@dataclass(frozen=True)
class Grid:
    """Where the cells of a matrix with these row and column labels lie in a panel."""

    rows: tuple[str, ...]
    columns: tuple[str, ...]
    width: float = WIDTH
    height: float = HEIGHT

    @cached_property
    def _margin(self) -> float:
        return min(max(text_width(label, LABEL_SIZE) for label in self.rows), 64) + 7

    @cached_property
    def cell(self) -> tuple[float, float]:
        """The width and height of a cell."""
        across = min((self.width - self._margin - 4) / len(self.columns), 58)
        return across, min((self.height - 21) / len(self.rows), 46)

    @cached_property
    def origin(self) -> tuple[float, float]:
        across, down = self.cell
        x = (self.width + self._margin - 4 - across * len(self.columns)) / 2
        return x, (self.height + 11 - down * len(self.rows)) / 2

    @cached_property
    def middles(self) -> Floats:
        """x and y of the middles of all cells, row by row."""
        middles: Floats = self.corners() + np.array(self.cell)[:, None] / 2
        return middles

    @cached_property
    def type_size(self) -> float:
        """The size of the numbers, or 0 if a cell is too small for a legible correlation."""
        across, down = self.cell
        size = round(min(14, across / 2.12, down / 1.45), 1)
        if size < SMALLEST_TYPE:
            return 0
        return min(size, max(round(across / 3.1, 1), min(across / 2.4, 11), SMALLEST_TYPE))

    def has_room(self, is_wide: bool = False) -> bool:
        """Whether numbers can be shown: correlations, or wide ones such as −1.23."""
        return self.type_size > 0 and (not is_wide or self.cell[0] >= NARROWEST_WIDE_CELL)

    def corners(self, cells: Collection[Cell] | None = None) -> Floats:
        """x and y of the top left corners of some cells, or of all, row by row."""
        every = np.indices((len(self.rows), len(self.columns))).reshape(2, -1).T
        chosen = every if cells is None else np.array(list(cells)).reshape(-1, 2)
        corners: Floats = (chosen[:, ::-1] * self.cell + self.origin).T
        return corners

    def frames(self, cells: Collection[Cell], tone: str = "ink", dashed: bool = False) -> Rects:
        """Outlines around some cells."""
        x, y = self.corners(cells)
        weight = min(2.2, self.cell[1] / 6)
        return Rects(x, y, *self.cell, corner=2, stroke=tone, weight=weight, dashed=dashed)


def matrix_marks(
    grid: Grid,
    values: Floats,
    strengths: Floats | None = None,
    *,
    keys: Sequence[Key] | None = None,
    lit: Collection[Cell] = (),
    is_wide: bool = False,
) -> list[Mark]:
    """The cells, row by row. ``strengths`` from −1 to 1 colour them; NaN marks a neutral cell.

    Without ``strengths`` the values colour the cells, and the diagonal is neutral. A value
    of NaN leaves its cell blank. Where the grid has no room for numbers, the first lit cell
    shows its own.
    """
    if strengths is None:
        strengths = without_diagonal(values)
    across, down = grid.cell
    flat = np.where(np.abs(values) > TOLERANCE, values, 0.0).ravel()
    is_neutral = np.isnan(strengths.ravel())
    shown: Floats = np.where(is_neutral | (flat == 0), 0.0, strengths.ravel())
    # The square root lets the weak partial correlations of a large star be seen.
    depth = np.where(is_neutral, 0.16, 0.02 + 0.52 * np.sqrt(np.minimum(np.abs(shown), 1.0)))
    gap = min(1.5, down / 14)
    x, y = grid.middles
    boxes = x - (across - gap) / 2, y - (down - gap) / 2, across - gap, down - gap
    # In a large matrix, coarser depths spare repainting cells whose change could not be seen.
    depth = depth.round(3 if len(depth) < 50 else 2)
    cells = Rects(*boxes, fill=sign_tones(shown), opacity=depth, keys=keys)
    *labels, frames = _surround(grid, tuple(lit))
    if not grid.has_room(is_wide):
        callout = _callout(grid, values, list(lit)[:1])
        return [*labels, cells, _minuses(grid, (shown < 0).tobytes()), frames, *callout]
    size = grid.type_size
    texts = _numbers(flat, (across - 2) / size)
    for blank in np.isnan(values.ravel()).nonzero()[0]:
        texts[blank] = ""
    return [*labels, cells, Texts(x, y, texts, size=size), frames]


@lru_cache(maxsize=16)
def _minuses(grid: Grid, is_negative: bytes) -> Lines:
    """The signs of cells that are too small for numbers, so that colour is not the only cue."""
    x, y = grid.middles[:, np.frombuffer(is_negative, dtype=bool)]
    return Lines(x - 2, y, x + 2, y, stroke="muted")


def without_diagonal(matrix: Floats) -> Floats:
    """Strengths that leave the diagonal neutral."""
    return np.where(np.eye(*matrix.shape) == 1, np.nan, matrix)


def _numbers(values: Floats, room: float) -> list[str]:
    """Each number in the longest form that fits ``room``, measured in type sizes."""
    # A number too small for two decimals is written 0.00, and an exact zero 0.
    is_whole = (values == 0) | (np.abs(values - 1) < TOLERANCE)
    pairs = zip(values.round(2).tolist(), (values < 0).tolist(), is_whole.tolist(), strict=True)
    return [_written(abs(size), is_negative, whole, room) for size, is_negative, whole in pairs]


@lru_cache(maxsize=4096)
def _written(size: float, is_negative: bool, is_whole: bool, room: float) -> str:
    forms = [f"{size:.{digits}f}" for digits in ([0] if is_whole else [2, 1, 0][size >= 100 :])]
    if room < 2.6 and size < 1 and not is_whole:
        forms = [forms[0].removeprefix("0")]
    texts = [
        "−" * (is_negative and size > 0) + form
        for form in (*forms, f"{size:.0e}".replace("e+0", "e"))
    ]
    return next((text for text in texts if text_width(text, 1) <= room + 0.12), min(texts, key=len))


@lru_cache(maxsize=32)
def _surround(grid: Grid, lit: tuple[Cell, ...]) -> list[Mark]:
    """The labels of the rows and columns, and the frames of the lit cells."""
    (across, down), (left, top) = grid.cell, grid.origin
    rows = _legible(len(grid.rows), 11 / down, {i for i, _ in lit})
    columns = _legible(len(grid.columns), 14 / across, {j for _, j in lit})
    size = LABEL_SIZE if down > 13 else 10
    row_names = [shorten(grid.rows[i], size, left - 6) for i in rows]
    column_names = [shorten(grid.columns[j], size, max(across - 1, 20)) for j in columns]
    x, y = left + across * (np.array(columns) + 0.5), top + down * (np.array(rows) + 0.5)
    return [
        Texts(left - 4, y, row_names, size=size, tone="muted", anchor="end"),
        Texts(x, top - 8, column_names, size=size, tone="muted"),
        grid.frames(lit),
    ]


def _legible(count: int, spacing: float, lit: set[int]) -> list[int]:
    """The labels to show if each needs ``spacing`` cells: every fifth, and those pointed at."""
    if spacing <= 1:
        return list(range(count))
    chosen: list[int] = []
    for i in [*sorted(lit), 0, *range(4, count, 5)]:
        if all(abs(i - other) >= spacing for other in chosen):
            chosen.append(i)
    return sorted(chosen)


def _callout(grid: Grid, values: Floats, cells: list[Cell]) -> list[Mark]:
    """The number of a cell that is too small to hold it."""
    if not cells:
        return []
    text = telling(values[cells[0]])
    (x,), (y,) = grid.corners(cells)
    width = text_width(text, 12) + 10
    x = float(np.clip(x + grid.cell[0] / 2, width / 2 + 1, grid.width - width / 2 - 1))
    y = y - 13 if y - 22 > grid.origin[1] else y + grid.cell[1] + 13
    box = Rects(x - width / 2, y - 9, width, 18, corner=4, fill="ink")
    return [box, Texts(x, y, text, tone="paper")]
