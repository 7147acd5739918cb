"""Controls that several widgets share, so that they look and read the same in each."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from . import controls as c
from .gestures import Key
from .rich import Rich

REACH = 0.99
"""The largest loading or correlation that a slider gives."""
NEW_LOADING = 0.5


def number_row(key: Key, symbol: Rich, label: str, value: float, is_lit: bool) -> c.Row:
    """A symbol, a slider and a field for a number between −1 and 1."""
    controls = (c.Note(symbol, "sg-symbol"), *c.number_controls(key, label, value, -REACH, REACH))
    return c.Row(controls, "sg-lit" * is_lit, key=key)


@lru_cache(maxsize=16)
def share_row(key: Key, label: str, value: float) -> c.Row:
    """A label, a slider and a field for a probability."""
    setters = c.number_controls(key, label, value, 1 - REACH, REACH, tone="accent")
    return c.Row((c.Note(label, "sg-share"), *setters), key=key)


def presets_menu(presets: Iterable[str]) -> c.Choice:
    return c.Choice(("preset",), "Presets", _named(*presets), None, "menu", style="sg-short")


def view_choice(views: Mapping[str, Sequence[str]], panels: Sequence[str]) -> list[c.Choice]:
    """The switch between sets of panels, unless a lesson has picked a set of its own."""
    shown = [name for name, own in views.items() if own == panels]
    return [c.Choice(("view",), "Panels", _named(*views), name) for name in shown]


def item_buttons(count: int, fewest: int, most: int) -> list[c.Button]:
    return [
        c.Button(("add",), "Add item", enabled=count < most),
        c.Button(("remove",), "Remove last", enabled=count > fewest),
    ]


def axis_menus(names: Sequence[str], pair: Sequence[int], style: str) -> list[c.Control]:
    """The choice of the two items of a scatter plot. `with_axis` answers it."""
    items = tuple(c.Option(i, name) for i, name in enumerate(names))
    menus = [
        c.Choice(("axis", axis), f"Item on the {way} axis", items, pair[axis], "menu", style=style)
        for axis, way in enumerate(("horizontal", "vertical"))
    ]
    return [c.Note("Items", "sg-quiet"), *menus]


def with_axis(pair: Sequence[int], axis: int, i: int) -> tuple[int, int]:
    """The pair with item i on one axis. If it stood on the other, the two change places.

    >>> with_axis((0, 1), 1, 2), with_axis((0, 1), 1, 0)
    ((0, 2), (1, 0))
    """
    other = pair[1 - axis] if pair[1 - axis] != i else pair[axis]
    return (other, i) if axis else (i, other)


@lru_cache(maxsize=16)
def _named(*names: str) -> tuple[c.Option, ...]:
    return c.options({name: name for name in names})
