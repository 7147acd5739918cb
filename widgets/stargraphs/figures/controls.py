"""What is worth printing of a panel's controls: the values of its sliders, and its text."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..scenes import controls as c
from ..scenes.marks import Lines, Mark, Texts
from ..scenes.rich import plain, shorten
from ..words import number
from .prose import Type, paragraph

LINE = 17.0


def printed_controls(
    controls: Sequence[c.Control], width: float, top: float, room: float
) -> tuple[list[Mark], float]:
    """Marks for the controls from ``top`` downwards, and the y at which they end.

    Sliders spread over ``room`` if there is some, and in two columns if there are many.
    """
    marks: list[Mark] = []
    found = list(_leaves(controls))
    sliders = [control for control in found if isinstance(control, c.Slider)]
    if sliders:
        columns = 1 if len(sliders) * 14 <= room or len(sliders) == 1 else 2
        rows = -(-len(sliders) // columns)
        step = float(np.clip(room / rows, 14 if room > 0 else LINE, 28))
        for i, slider in enumerate(sliders):
            x, y = i // rows * width / columns, top + (i % rows + 0.5) * step
            marks += _bar(slider, x, y, width / columns)
        top += rows * step
    for row in (control for control in found if isinstance(control, c.Row)):
        marks += _cells(row, top + LINE / 2, width)
        top += LINE
    for note in (control for control in found if isinstance(control, c.Note)):
        lines, top = paragraph(note.text, 10, top, width - 20, Type(12), LINE)
        marks += lines
    return marks, top


def _leaves(controls: Sequence[c.Control]) -> Iterator[c.Control]:
    """Sliders and notes in order. A row with a slider is that slider; other rows are one line.

    A row with the style ``sg-cells`` is a row of a table, and stays whole.
    """
    for control in controls:
        if isinstance(control, c.Column):
            yield from _leaves(control.children)
        elif isinstance(control, c.Row) and "sg-cells" in control.style.split():
            yield control
        elif isinstance(control, c.Row):
            inner = list(_leaves(control.children))
            sliders = [part for part in inner if isinstance(part, c.Slider)]
            words = tuple((part.text, " ") for part in inner if isinstance(part, c.Note))
            yield from sliders if sliders else (c.Note(words),)
        elif isinstance(control, c.Slider | c.Note):
            yield control


def _cells(row: c.Row, y: float, width: float) -> list[Mark]:
    """A heading, then the other notes and typed values in equal columns."""
    parts = (part for part in row.children if isinstance(part, c.Note | c.Entry))
    head, *cells = (
        plain(part.text) if isinstance(part, c.Note) else part.value or "" for part in parts
    )
    x = 38 + (width - 44) * (np.arange(len(cells)) + 0.5) / len(cells)
    return [Texts(6, y, head, size=11, tone="muted", anchor="start"), Texts(x, y, cells, size=11)]


def _bar(slider: c.Slider, x: float, y: float, width: float) -> list[Mark]:
    start, end = x + 0.47 * width, x + width - 46
    zero, value = np.interp([0, slider.value], [slider.low, slider.high], [start, end])
    size = 12 if width > 200 else 10
    label = shorten(slider.label, size, start - x - 14)
    digits = 0 if slider.step >= 1 else 2
    return [
        Texts(x + 10, y, label, size=size, anchor="start"),
        Lines(start, y, end, y, stroke="rule", weight=2),
        Lines(zero, y, value, y, stroke=slider.tone, weight=6),
        Texts(x + width - 8, y, number(slider.value, digits), size=size, anchor="end"),
    ]
