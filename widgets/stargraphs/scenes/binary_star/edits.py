"""How the binary star explorer's state changes: by a gesture, or by a trait set from Python."""

from dataclasses import replace
from typing import Any

from ...arrays import as_floats
from ...errors import InputError
from ...models.binary_star import BinaryStar
from ..checks import as_names, as_panels, as_tuple
from ..gestures import Gesture
from .state import FIRST_TETRAD, PANELS, VIEWS, BinaryState

PRESETS = {
    "Strong to weak": BinaryStar(0.5, (0.05, 0.15, 0.25, 0.35), (0.95, 0.85, 0.75, 0.65)),
    "Weak items": BinaryStar(0.5, (0.38, 0.4, 0.42, 0.44), (0.62, 0.6, 0.58, 0.56)),
    "Equal items": BinaryStar(0.5, (0.2,) * 4, (0.8,) * 4),
    "A rare condition": BinaryStar(0.05, (0.05, 0.1, 0.15, 0.2), (0.9, 0.9, 0.8, 0.8)),
    "Easy to hard": BinaryStar(0.5, (0.6, 0.3, 0.1, 0.02), (0.98, 0.9, 0.7, 0.4)),
    "One reversed item": BinaryStar(0.4, (0.1, 0.2, 0.8, 0.3), (0.9, 0.8, 0.2, 0.8)),
    "One unrelated item": BinaryStar(0.4, (0.1, 0.2, 0.2, 0.5), (0.9, 0.8, 0.7, 0.5)),
}
FIRST_STAR = PRESETS["Strong to weak"]
NEW_ITEM = (0.3, 0.7)


def state_of(star: BinaryStar) -> BinaryState:
    """Numbered items."""
    if not isinstance(star, BinaryStar):
        raise InputError(
            "Give a binary star, such as sg.BinaryStar(0.5, [0.1, 0.2, 0.3], [0.9, 0.8, 0.7])."
        )
    low, high = tuple(star.low.tolist()), tuple(star.high.tolist())
    return BinaryState(star.p_source, low, high, ("",) * len(star))


def edited(state: BinaryState, name: str, value: Any) -> BinaryState:
    """The state with one trait set."""
    match name:
        case "star":
            new = replace(state_of(value), panels=state.panels)
            if new.count != state.count:
                return new
            return replace(new, captions=state.captions, tetrad=state.tetrad)
        case "p_source":
            (value,) = _numbers(name, [value])
        case "low" | "high":
            value = _numbers(name, value)
        case "names":
            names = as_names(value, state.symbols[:-1])
            captions = ("" if text == str(i + 1) else text for i, text in enumerate(names))
            return replace(state, captions=tuple(captions))
        case "panels":
            value = as_panels(value, PANELS)
        case "tetrad":
            value = as_tuple(name, value)
    return replace(state, **{name: value})


def react(state: BinaryState, gesture: Gesture) -> BinaryState | None:
    """The state after a gesture."""
    match gesture:
        case Gesture("set", ("p_source",)):
            return replace(state, p_source=gesture.number())
        case Gesture("set", ("low" | "high" as level, int(i))):
            values = list(getattr(state, level))
            values[i] = gesture.number()
            return edited(state, level, values)
        case Gesture("delete", ("edge", _, int(i))):
            return _cut(state, i)
        case Gesture("delete", ("node", int(i))) if i < state.count:
            return _remove(state, i)
        case Gesture("press", ("remove",)):
            return _remove(state, state.count - 1)
        case Gesture("press", ("add",)):
            low, high = (*state.low, NEW_ITEM[0]), (*state.high, NEW_ITEM[1])
            return replace(state, low=low, high=high, captions=(*state.captions, ""))
        case Gesture("set", ("preset",), str(preset)):
            return replace(state_of(PRESETS[preset]), panels=state.panels)
        case Gesture("set", ("view",), str(view)):
            return replace(state, panels=VIEWS[view])
        case Gesture("set", ("tetrad",), str(symbols)):
            return edited(state, "tetrad", map(state.symbols.index, symbols.split(", ")))
    return None


def _numbers(name: str, values: Any) -> tuple[float, ...]:
    numbers = as_floats(as_tuple(name, values), name)
    if numbers.ndim != 1:
        raise InputError(f"{name} holds a list where a probability belongs.")
    return tuple(numbers.tolist())


def _cut(state: BinaryState, i: int) -> BinaryState:
    """The item keeps its share of "yes", and no longer depends on L."""
    share = round(float(state.star.margins[i]), 3)
    low, high = ((*values[:i], share, *values[i + 1 :]) for values in (state.low, state.high))
    return replace(state, low=low, high=high)


def _remove(state: BinaryState, i: int) -> BinaryState:
    def without(values: tuple[Any, ...]) -> tuple[Any, ...]:
        return values[:i] + values[i + 1 :]

    low, high, captions = map(without, (state.low, state.high, state.captions))
    return replace(state, low=low, high=high, captions=captions, tetrad=FIRST_TETRAD)
