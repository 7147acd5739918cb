"""How results show themselves: sentences and small tables, as text, as HTML and in pandas."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Floats
from ..words import number

if TYPE_CHECKING:
    from pandas import DataFrame

type Cell = float | int | str | None
type Pair = tuple[str, str]


def p_phrase(p: float) -> str:
    """A p-value for a sentence.

    >>> p_phrase(0.17), p_phrase(1e-9)
    ('p = 0.170', 'p < 0.001')
    """
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def as_html(text: str) -> str:
    """Text that stays text on a page, even where dollar signs start mathematics."""
    return escape(text).replace("$", "<span>$</span>")


@dataclass(frozen=True, repr=False)
class Table:
    """Labelled rows of cells. ``marked`` holds the (row, column) labels of cells that offend.

    >>> Table("Loadings", ("loading",), ("a", "b"), ((0.9,), (1.0,)), frozenset({("b", "loading")}))
    Loadings
       loading
    a     0.90
    b     1.00*
    """

    caption: str
    columns: tuple[str, ...]
    rows: tuple[str, ...]
    cells: tuple[tuple[Cell, ...], ...]
    marked: frozenset[Pair] = frozenset()
    digits: int = 2

    @classmethod
    def of_columns(
        cls,
        caption: str,
        rows: Iterable[str],
        columns: dict[str, Floats | Sequence[Cell]],
        marked: Iterable[Pair] = (),
        digits: int = 3,
    ) -> Table:
        """A table from its columns, by name."""
        lists = (c.tolist() if isinstance(c, np.ndarray) else c for c in columns.values())
        cells = tuple(zip(*lists, strict=True))
        return cls(caption, tuple(columns), tuple(rows), cells, frozenset(marked), digits)

    @classmethod
    def of_triangles(
        cls,
        caption: str,
        items: Sequence[str],
        lower: Floats,
        upper: Floats | None = None,
        marked: Iterable[Pair] = (),
    ) -> Table:
        """The paper's display of two symmetric matrices: one below the diagonal, one above."""
        below = np.tri(len(items), k=-1, dtype=bool)
        above = np.full(lower.shape, None) if upper is None else upper
        cells = tuple(map(tuple, np.where(below, lower, above).tolist()))
        return cls(caption, tuple(items), tuple(items), cells, frozenset(marked))

    def printed(self) -> list[list[tuple[str, bool]]]:
        """Each cell as it is printed, and whether it is marked."""
        return [
            [
                (self._print(cell), (row, column) in self.marked)
                for column, cell in zip(self.columns, cells, strict=True)
            ]
            for row, cells in zip(self.rows, self.cells, strict=True)
        ]

    def _print(self, cell: Cell) -> str:
        if isinstance(cell, float):
            return number(cell, self.digits)
        return "" if cell is None else str(cell)

    def __repr__(self) -> str:
        grid = [[f"{name} " for name in self.columns]]
        grid += [[text + " *"[marked] for text, marked in row] for row in self.printed()]
        widths = [max(map(len, column)) + 1 for column in zip(*grid, strict=True)]
        margin = max(map(len, self.rows), default=0) + 1
        lines = (
            (label.ljust(margin) + "".join(map(str.rjust, row, widths, strict=True))).rstrip()
            for label, row in zip(("", *self.rows), grid, strict=True)
        )
        return "\n".join([self.caption, *lines])

    def _repr_html_(self) -> str:
        def cell(text: str, marked: bool) -> str:
            content = f"<mark>{as_html(text)}*</mark>" if marked else as_html(text)
            return f"<td>{content}</td>"

        head = "".join(f'<th scope="col">{as_html(name)}</th>' for name in self.columns)
        body = "".join(
            f'<tr><th scope="row" style="text-align:left">{as_html(label)}</th>'
            f"{''.join(cell(*each) for each in row)}</tr>"
            for label, row in zip(self.rows, self.printed(), strict=True)
        )
        return (
            '<div class="tex2jax_ignore mathjax_ignore" style="overflow-x:auto">'
            f"<p><em>{as_html(self.caption)}</em></p>"
            f'<table aria-label="{escape(self.caption)}" '
            'style="margin-left:0;table-layout:auto;text-align:right">'
            f"<thead><tr><td></td>{head}</tr></thead><tbody>{body}</tbody></table></div>"
        )

    def to_pandas(self) -> "DataFrame":
        """The cells, unrounded."""
        import pandas as pd

        return pd.DataFrame(list(self.cells), index=list(self.rows), columns=list(self.columns))


class Result:
    """A result that shows itself. A subclass gives ``blocks``: a heading, sentences and tables."""

    def blocks(self) -> Iterator[str | Table]:
        """What there is to say, in order."""
        raise NotImplementedError

    def tables(self) -> list[Table]:
        """The tables alone, the main one first."""
        return [block for block in self.blocks() if isinstance(block, Table)]

    def to_pandas(self) -> "DataFrame":
        """The main table."""
        return self.tables()[0].to_pandas()

    def __repr__(self) -> str:
        parts = (f"\n{block}\n" if isinstance(block, Table) else block for block in self.blocks())
        return "\n".join(parts).replace("\n\n\n", "\n\n").rstrip()

    def _repr_html_(self) -> str:
        heading, *rest = self.blocks()
        body = "".join(
            block._repr_html_() if isinstance(block, Table) else f"<p>{as_html(block)}</p>"
            for block in rest
        )
        return (
            '<div class="tex2jax_ignore mathjax_ignore">'
            f"<p><strong>{as_html(str(heading))}</strong></p>{body}</div>"
        )
