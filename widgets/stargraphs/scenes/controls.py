"""The controls and text of a scene. ``style`` names classes in the front end's style sheets."""

from dataclasses import dataclass
from typing import Literal

from ..words import number
from .gestures import Key
from .palette import sign_tone
from .rich import Rich, setting


@dataclass(frozen=True)
class Button:
    """Reports ``press``. ``hint`` is its tooltip, and its spoken name if the label is a sign."""

    key: Key
    label: Rich
    hint: str = ""
    enabled: bool = True
    style: str = ""


@dataclass(frozen=True)
class Toggle:
    """A tick box. Reports ``set`` with a truth value."""

    key: Key
    label: Rich
    value: bool
    enabled: bool = True
    style: str = ""


@dataclass(frozen=True)
class Option:
    value: str | int
    label: Rich
    style: str = ""


@dataclass(frozen=True)
class Choice:
    """One of several options. Reports ``set`` with the option's value.

    A menu whose ``value`` is None shows its label, and so serves as a list of actions.
    """

    key: Key
    label: str
    options: tuple[Option, ...]
    value: str | int | None
    form: Literal["segments", "list", "menu"] = "segments"
    enabled: bool = True
    style: str = ""


@dataclass(frozen=True)
class Entry:
    """Typed text. Reports ``set`` on Enter or on leaving; Enter then presses ``submit``.

    With a ``value`` of None the page keeps what was typed, which is then in no saved notebook.
    """

    key: Key
    label: str
    value: str | None
    placeholder: str = ""
    submit: Key | None = None
    lines: int = 1
    enabled: bool = True
    style: str = ""


@dataclass(frozen=True)
class Slider:
    """Reports ``set`` with a number, smoothly during a drag and rounded to ``step`` at its end."""

    key: Key
    label: str
    value: float
    low: float
    high: float
    step: float = 0.01
    tone: str = "positive"


MAX_UPLOAD = 8_000_000
"""Bytes. A Jupyter server closes the connection on a message of over 10 MiB."""


@dataclass(frozen=True)
class Upload:
    """Reports ``set`` with a `File`. One over `MAX_UPLOAD` is refused without being sent."""

    key: Key
    label: str
    accept: str = ""


@dataclass(frozen=True)
class Note:
    """Text. Pointing at it reports its ``key``, if it has one; ``live`` text is read aloud."""

    text: Rich
    style: str = ""
    key: Key | None = None
    live: bool = False


@dataclass(frozen=True)
class Progress:
    """How far some slow work has come, from 0 to 1."""

    label: str
    value: float


@dataclass(frozen=True)
class Row:
    """Controls side by side. Pointing anywhere in it reports its ``key``, if it has one."""

    children: tuple[Control, ...]
    style: str = ""
    key: Key | None = None


@dataclass(frozen=True)
class Column:
    """Controls one above the other."""

    children: tuple[Control, ...]
    style: str = ""


type Control = Button | Toggle | Choice | Entry | Slider | Upload | Note | Progress | Row | Column


def options(labels: dict[str, str]) -> tuple[Option, ...]:
    """Options from a mapping of values to labels."""
    return tuple(Option(value, label) for value, label in labels.items())


def number_controls(
    key: Key,
    label: str,
    value: float,
    low: float,
    high: float,
    step: float = 0.01,
    tone: str | None = None,
) -> tuple[Slider, Entry]:
    """A slider and a field for typing the same number. By default its sign gives the tone."""
    typed = number(value, 0) if step >= 1 else setting(value)
    return (
        Slider(key, label, value, low, high, step, tone or sign_tone(value)),
        Entry(key, f"{label}, typed", typed, style="sg-number"),
    )
