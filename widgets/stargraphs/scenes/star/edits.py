"""How the star explorer's state changes: by a gesture, or by a trait set from Python."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import count
from numbers import Real
from typing import Any

from numpy.typing import ArrayLike

from ...errors import InputError
from ...models.star import Star
from ..checks import as_loadings, as_names, as_panels, as_tuple
from ..gestures import Gesture, Stopped
from ..inputs import NEW_LOADING, with_axis
from ..ring import even_places, free_place
from . import extras
from .state import PANELS, VIEWS, Item, StarState, check_count

PRESETS = {
    "Four good items": (0.9, 0.8, 0.7, 0.6),
    "Three items": (0.9, 0.8, 0.7),
    "Equal loadings": (0.7, 0.7, 0.7, 0.7, 0.7),
    "Weak items": (0.3, 0.3, 0.25, 0.2),
    "One reversed item": (0.8, 0.7, -0.7, 0.6),
    "One unrelated item": (0.8, 0.7, 0.6, 0.0),
    "One item almost L": (0.99, 0.7, 0.6, 0.5),
    "Twelve items": tuple(round(0.85 - 0.04 * i, 2) for i in range(12)),
}


def star_of(loadings: ArrayLike | Star) -> StarState:
    """Numbered items, evenly spaced."""
    values = as_loadings(loadings)
    check_count(len(values))
    numbered = zip(count(1), values, even_places(len(values)), strict=False)
    return StarState(tuple(Item(*item) for item in numbered))


def edited(state: StarState, name: str, value: Any) -> StarState:
    """The state with one trait set."""
    match name:
        case "loadings":
            return _with_loadings(state, as_loadings(value))
        case "names":
            return _with_names(state, value)
        case "extra_edges":
            if not isinstance(value, Mapping):
                raise InputError("Give extra edges with their weights, as in {'1 <-> 2': 0.3}.")
            return extras.with_edges(state, value)
        case "panels":
            value = as_panels(value, PANELS)
        case "pair" | "tetrad" if value is not None:
            value = as_tuple(name, value)
        case "slice_centre" | "slice_width" if not isinstance(value, Real):
            raise InputError(f"{name} must be a number, not {value!r}.")
    return replace(state, **{name: value})


def react(state: StarState, gesture: Gesture) -> StarState | None:
    """The state after a gesture."""
    source = len(state.items)
    match gesture:
        case Gesture("set", ("loading", int(i))):
            return _set_loading(state, i, gesture)
        case Gesture("set", ("name", int(i)), str(name)):
            return _with_item(state, i, name=name.strip())
        case Gesture("press", ("flip", int(i))):
            return _with_item(state, i, loading=0.0 - state.items[i].loading)
        case Gesture("press", ("cut", int(i))) | Gesture("delete", ("loading", int(i))):
            return _cut(state, i)
        case Gesture("delete", ("edge", tail, int(i))) if tail == source:
            return _cut(state, i)
        case Gesture("press", ("remove", int(i))) | Gesture("delete", ("node", int(i))):
            return _remove(state, i) if i < source else None
        case Gesture("press", ("add",)):
            return _add(state)
        case Gesture("press", ("space",)):
            return _evenly_spaced(state, state.items)
        case Gesture("set", ("preset",), str(preset)):
            return _with_items(replace(state, extras=()), star_of(PRESETS[preset]).items)
        case Gesture("set", ("view",), str(view)):
            return replace(state, panels=VIEWS[view], corner=None)
        case Gesture("set", ("directed",), form):
            return replace(state, directed=form == "directed")
        case Gesture("set", ("source" | "display" as name,), value):
            return edited(state, name, value)
        case Gesture("set", ("slice_centre" | "slice_width" as name,)):
            return edited(state, name, gesture.number())
        case Gesture("set", ("axis", int(axis)), int(i)):
            return replace(state, pair=with_axis(state.pair or (0, 1), axis, i))
        case Gesture("press", ("covariance" | "concentration", int(i), int(j))):
            return _pick(state, i, j) if i != j and max(i, j) < source else None
    return extras.react(state, gesture)


def _with_item(state: StarState, i: int, **changes: Any) -> StarState:
    item = replace(state.items[i], **changes)
    return replace(state, items=(*state.items[:i], item, *state.items[i + 1 :]))


def _with_items(state: StarState, items: Iterable[Item]) -> StarState:
    """Other items, less whatever hung on one that has gone."""
    items = tuple(items)
    rows = {item.number: row for row, item in enumerate(items)}
    gone = {str(item.number) for item in state.items if item.number not in rows}

    def moved(chosen: tuple[int, ...] | None) -> Any:
        numbers = [state.items[i].number if i < len(state.items) else 0 for i in chosen or ()]
        return tuple(map(rows.get, numbers)) if chosen and set(numbers) <= set(rows) else None

    return replace(
        state,
        items=items,
        extras=tuple(extra for extra in state.extras if gone.isdisjoint(extra[0].ends)),
        pair=moved(state.pair),
        tetrad=moved(state.tetrad) or (0, 1, 2, 3),
        corner=None,
    )


def _with_loadings(state: StarState, loadings: tuple[float, ...]) -> StarState:
    check_count(len(loadings))
    items = list(state.items[: len(loadings)])
    while len(items) < len(loadings):
        items.append(Item(_free_number(items, max(item.number for item in items)), 0.0, 0.0))
    items = [replace(item, loading=new) for item, new in zip(items, loadings, strict=True)]
    if len(items) == len(state.items):
        return replace(state, items=tuple(items))
    return _evenly_spaced(state, items)


def _with_names(state: StarState, names: Any) -> StarState:
    named = zip(state.items, as_names(names, ("",) * len(state.items)), strict=True)
    return replace(state, items=tuple(replace(item, name=name.strip()) for item, name in named))


def _evenly_spaced(state: StarState, items: Iterable[Item]) -> StarState:
    items = tuple(items)
    placed = zip(items, even_places(len(items)), strict=True)
    return _with_items(state, (replace(item, place=place) for item, place in placed))


def _free_number(items: Iterable[Item], above: int = 0) -> int:
    taken = {name for item in items for name in (str(item.number), item.name)}
    return next(number for number in count(above + 1) if str(number) not in taken)


def _set_loading(state: StarState, i: int, gesture: Gesture) -> StarState:
    """A typed loading is taken or refused; a dragged one goes as far as the extra edges allow."""
    loading = gesture.number() + 0.0
    if abs(loading) >= 1:
        raise InputError(
            f"A loading is a correlation with L that leaves the item some variance of its own, "
            f"so it lies strictly between −1 and 1. {loading:g} does not."
        )
    if state.extras and not isinstance(gesture.value, str):
        _, limit = state.model_with(range(len(state.items))).towards(state.arrow(i), loading)
        if limit:
            raise Stopped(limit.reason, _with_item(state, i, loading=limit.stop))
    return _with_item(state, i, loading=loading)


def _cut(state: StarState, i: int) -> StarState:
    item = state.items[i]
    if item.loading == 0:
        return _with_item(state, i, loading=item.uncut_loading)
    return _with_item(state, i, loading=0.0, uncut_loading=item.loading)


def _remove(state: StarState, i: int) -> StarState:
    return _with_items(state, state.items[:i] + state.items[i + 1 :])


def _add(state: StarState) -> StarState:
    """The new item takes the widest gap. The others move only if there is no room."""
    place = free_place([item.place for item in state.items])
    new = Item(_free_number(state.items), NEW_LOADING, place or 0.0)
    items = sorted([*state.items, new], key=lambda item: item.number)
    return _evenly_spaced(state, items) if place is None else _with_items(state, items)


def _pick(state: StarState, i: int, j: int) -> StarState:
    """A click keeps a pair lit or, beside the tetrad panel, picks a corner of a tetrad."""
    if "tetrad" not in state.panels or len(state.items) < 4:
        is_again = set(state.pair or ()) == {i, j} and "scatter" not in state.panels
        return replace(state, pair=None if is_again else (i, j))
    if state.corner in (None, (i, j)):
        return replace(state, corner=None if state.corner else (i, j))
    row, column = state.corner or (i, j)
    if len({row, column, i, j}) < 4:
        used = " nor ".join(state.names[k] for k in (row, column))
        raise InputError(f"A tetrad needs four different items. Pick a cell with neither {used}.")
    return replace(state, tetrad=(row, i, column, j), corner=None)
