"""The arguments of ``read``, checked once and passed along as one value."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from fnmatch import fnmatchcase
from typing import Any, Literal, TypedDict

from ...errors import InputError
from ...words import listed
from .cells import clean, key

type Levels = Sequence[str | float]


class Settings(TypedDict, total=False):
    """The rarer arguments of ``read``. Each settles one ambiguity."""

    levels: Levels | Mapping[str, Levels] | None
    counts: str | None
    sheet: str | None
    diagonal: Literal["variances", "ignore", "absent"] | None
    triangle: Literal["lower", "upper"] | None
    separator: str | None
    decimal: Literal[".", ","] | None
    encoding: str | None


@dataclass(frozen=True)
class Options:
    """What the user has said. ``levels`` has the key "*" for a list that serves every item."""

    items: list[str] | None = None
    n: int | None = None
    missing: list[str] | None = None
    levels: dict[str, list[str]] = field(default_factory=dict)
    counts: str | None = None
    sheet: str | None = None
    diagonal: str | None = None
    triangle: str | None = None
    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None


SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " ", "colon": ":"}
"""By the names under which they can be typed."""

_CHOICES = {
    "diagonal": ("variances", "ignore", "absent"),
    "triangle": ("lower", "upper"),
    "separator": tuple(SEPARATORS.values()),
    "decimal": (".", ","),
}


def options_from(items: object, n: int | None, missing: object, settings: Settings) -> Options:
    """Options from the arguments as they were typed."""
    given: dict[str, Any] = {name: value for name, value in settings.items() if value is not None}
    for name, value in given.items():
        if name not in Settings.__annotations__:
            raise TypeError(f"read() has no argument {name!r}.")
        if name in _CHOICES and value not in _CHOICES[name]:
            choices = listed(map(repr, _CHOICES[name]), last="or")
            raise InputError(f"{name} must be {choices}, not {value!r}.")
    if isinstance(missing, Mapping):
        raise InputError("missing is one list of codes for all items, such as [99].")
    levels = given.pop("levels", {})
    by_item = levels if isinstance(levels, Mapping) else {"*": levels}
    orders = {str(item): _texts(order) for item, order in by_item.items()}
    for order in orders.values():
        if len(set(map(key, order))) < max(len(order), 2):
            raise InputError(f"levels must list two or more different answers, not {order}.")
    return Options(
        items=None if items is None else _texts(items),
        n=n,
        missing=None if missing is None else _texts(missing),
        levels=orders,
        **{name: str(value) for name, value in given.items()},
    )


def _texts(values: object) -> list[str]:
    several = values if isinstance(values, Iterable) and not isinstance(values, str) else [values]
    return [clean(value) for value in several]


def find_names(wanted: Iterable[str], names: Sequence[str]) -> list[str]:
    """The columns that the user means, in the order asked for.

    Letter case is forgiven, ``*`` stands for any text, and a row of a Google Forms grid answers
    to the part in brackets.

    >>> find_names(["q1_*", "calm"], ["Q1_1", "Q1_2", "Q2", "I feel [calm]"])
    ['Q1_1', 'Q1_2', 'I feel [calm]']
    """
    found: list[str] = []
    for name in wanted:
        if matches := _matches(name, names):
            found += matches
        elif "," in name:
            found += find_names(filter(None, map(str.strip, name.split(","))), names)
        else:
            near = get_close_matches(name, names, 1)
            hint = f"Did you mean {near[0]!r}?" if near else f"There are {listed(names)}."
            raise InputError(f"There is no column {name!r}. {hint}")
    if twice := [name for name in found if found.count(name) > 1]:
        raise InputError(f"The item {twice[0]!r} is listed twice.")
    return found


def _matches(name: str, names: Sequence[str]) -> list[str]:
    if name in names:
        return [name]
    if "*" in name:
        return [each for each in names if fnmatchcase(key(each), key(name).replace("[", "[[]"))]
    alike = [
        each for each in names if key(each) == key(name) or key(each).endswith(f"[{key(name)}]")
    ]
    if len(alike) > 1:
        raise InputError(f"{name!r} could mean {listed(map(repr, alike), last='or')}.")
    return alike
