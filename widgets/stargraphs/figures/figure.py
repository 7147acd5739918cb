"""A scene as a matplotlib figure: its panels in their grid, and the sentence beneath."""

from collections.abc import Sequence
from io import BytesIO

from matplotlib import rc_context
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure

from ..errors import InputError
from ..scenes.checks import as_tuple, check_among
from ..scenes.marks import Mark, Rects, Texts
from ..scenes.palette import PALETTES, Theme
from ..scenes.rich import plain, shorten, text_width
from ..scenes.scene import GAP, Panel, Scene, panel_width
from .artists import Pen
from .controls import LINE, printed_controls
from .prose import Type, paragraph

HEADING = 27.0
MARGIN = 3.0


class SceneFigure(Figure):
    """A figure that shows itself in a notebook without pyplot."""

    def draw(self, renderer: RendererBase) -> None:
        # Letters fitted to pixels advance by other widths than those by which lines were set.
        with rc_context({"text.hinting": "no_hinting"}):
            super().draw(renderer)

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        return self.png()

    def png(self, software: str = "Matplotlib") -> tuple[bytes, dict[str, int]]:
        """The file, and the width at which a notebook should show it."""
        picture = BytesIO()
        # A notebook's theme may be either, so the ink needs its own paper.
        self.savefig(
            picture, format="png", dpi=120, transparent=False, metadata={"Software": software}
        )
        return picture.getvalue(), {"width": round(96 * self.get_figwidth())}


def scene_figure(
    scene: Scene, panels: Sequence[str] | None = None, theme: Theme = "light"
) -> SceneFigure:
    """Draw a whole scene, or only the named panels of it."""
    check_among("The theme", theme, PALETTES)
    rows = _rows(scene.panels if panels is None else _chosen(scene, panels), scene.columns)
    width = panel_width(max(sum(panel.span for panel in row) for row in rows))
    placed: list[tuple[float, float, Sequence[Mark]]] = []
    y = 0.0
    for row in rows:
        room = max(panel.height for panel in row)
        contents = [_contents(panel, room) for panel in row]
        x, height = 0.0, max(bottom for _, bottom in contents)
        for panel, (marks, _) in zip(row, contents, strict=True):
            placed += [(x, y, _frame(panel, height)), (x, y + HEADING, marks)]
            x += panel.width + GAP
        y += HEADING + height + GAP
    sentence = scene.sentence if panels is None else ""
    marks, bottom = paragraph(sentence, 4, y, width - 8, Type(14), 1.1 * LINE)
    return _draw([*placed, (0, 0, marks)], width, bottom if marks else y - GAP, PALETTES[theme])


def _chosen(scene: Scene, names: Sequence[str]) -> list[Panel]:
    by_name = {panel.name: panel for panel in scene.panels}
    wanted = list(as_tuple("panels", [names] if isinstance(names, str) else names))
    if not wanted or not set(map(str, wanted)) <= set(by_name):
        raise InputError(f"Choose panels from those now shown, {list(by_name)}, not {wanted}.")
    return [by_name[name] for name in wanted]


def _rows(panels: Sequence[Panel], columns: int) -> list[list[Panel]]:
    rows: list[list[Panel]] = []
    for panel in panels:
        if not rows or sum(other.span for other in rows[-1]) + panel.span > columns:
            rows.append([])
        rows[-1].append(panel)
    return rows


def _contents(panel: Panel, room: float) -> tuple[list[Mark], float]:
    top = panel.height if panel.marks else 0
    marks, bottom = printed_controls(panel.controls, panel.width, top, room - top)
    return [*panel.marks, *marks], bottom


def _frame(panel: Panel, height: float) -> list[Mark]:
    title = plain(panel.title)
    room = panel.width - 22 - 1.08 * text_width(title, 13)
    aside = shorten(plain(panel.aside), 11, room)
    return [
        Rects(0, 0, panel.width, HEADING + height, corner=6, stroke="rule"),
        Texts(9, 15, title, size=13, face="bold", anchor="start"),
        Texts(panel.width - 8, 15, aside, size=11, tone="muted", anchor="end"),
    ]


def _draw(
    placed: list[tuple[float, float, Sequence[Mark]]],
    width: float,
    height: float,
    palette: dict[str, str],
) -> SceneFigure:
    inches = (width + 2 * MARGIN) / 96, (height + 2 * MARGIN) / 96
    figure = SceneFigure(figsize=inches, dpi=192, facecolor=palette["paper"])
    figure.set_layout_engine("none")
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set(xlim=(-MARGIN, width + MARGIN), ylim=(height + MARGIN, -MARGIN))
    axes.set_axis_off()
    for x, y, marks in placed:
        pen = Pen(axes, palette, x, y)
        for mark in marks:
            pen.draw(mark)
    return figure
