"""Checks that the states of several widgets make on what is set from Python."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable
from functools import lru_cache
from typing import Any

from ..errors import InputError
from ..graphs.edges import as_name
from ..models.matrices import as_indices
from ..models.star import Star

LONGEST_NAME = 60


def check_among(what: str, value: Any, allowed: Collection[Any]) -> None:
    if not isinstance(value, Hashable) or value not in list(allowed):
        raise InputError(f"{what} must be one of {', '.join(map(repr, allowed))}, not {value!r}.")


@lru_cache(maxsize=16)
def check_names(names: tuple[str, ...]) -> None:
    """Items' names are distinct single lines of modest length."""
    for name, count in Counter(map(as_name, names)).items():
        if count > 1:
            raise InputError(f"Two items cannot both be called “{name}”.")
        if len(name) > LONGEST_NAME:
            raise InputError(f"“{name[:20]}…” is longer than {LONGEST_NAME} letters.")


def as_tuple(what: str, value: Any) -> tuple[Any, ...]:
    if isinstance(value, str) or not isinstance(value, Iterable):
        raise InputError(f"{what} must be a list, not {value!r}.")
    return tuple(value)


def as_loadings(value: Any) -> tuple[float, ...]:
    return tuple((value if isinstance(value, Star) else Star(value)).loadings.tolist())


def as_names(value: Any, unnamed: tuple[str, ...]) -> tuple[str, ...]:
    """A name for each item. None gives ``unnamed``."""
    names = unnamed if value is None else tuple(map(as_name, as_tuple("names", value)))
    if len(names) != len(unnamed):
        raise InputError(f"There are {len(unnamed)} items but {len(names)} names.")
    return names


def check_rows(what: str, rows: Any, count: int, size: int) -> None:
    """``rows`` are so many different items among ``size``."""
    if len(as_indices(rows, size)) != count:
        raise InputError(f"A {what} is {count} different items, counted from 0, not {rows!r}.")


def as_panels(value: Any, allowed: Collection[str]) -> tuple[str, ...]:
    """The names of one or more of a widget's panels, each once."""
    panels = as_tuple("panels", [value] if isinstance(value, str) else value)
    for panel in panels or ("",):
        check_among("A panel", panel, allowed)
    return tuple(dict.fromkeys(panels))
