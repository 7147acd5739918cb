"""What a student does to a scene.

Every control and every mark that can be touched has a key: a tuple such as ``("loading", 2)``.
A gesture names the key, so a widget can answer it with a ``match`` statement::

    match gesture:
        case Gesture("set", ("loading", int(i))):
            ...
"""

from dataclasses import dataclass, field
from typing import Any, Literal

from ..errors import InputError

type Key = tuple[str | int, ...]


@dataclass(frozen=True)
class Gesture:
    """One act of the student.

    ``set``
        A control or a handle has a new ``value``: a number, text, a truth value, the value of an
        option, or ``[x, y]`` from a handle that moves in the plane. During a drag, all but the
        last have ``final=False``.
    ``press``
        A button or a mark was clicked, tapped or entered. For a mark, ``value`` is the
        ``[x, y]`` of the click in its panel.
    ``link``
        A drag led from a mark that ``links`` to another such mark, whose key is the ``value``.
    ``delete``
        Delete or Backspace was pressed on a mark.
    ``point``
        The pointer or the keyboard rests on a mark; the key is empty when it leaves.
    """

    kind: Literal["set", "press", "link", "delete", "point"]
    key: Key
    value: Any = None
    final: bool = True

    def number(self) -> float:
        """The value as a number, whether it was dragged or typed."""
        return parse_number(self.value) if isinstance(self.value, str) else float(self.value)


@dataclass(frozen=True)
class File:
    """The value of an upload."""

    name: str
    content: bytes = field(repr=False)


class Stopped(InputError):
    """A gesture went only part of the way. The widget takes on ``state`` and shows the reason."""

    def __init__(self, reason: str, state: Any) -> None:
        super().__init__(reason)
        self.state = state


def parse_number(text: str) -> float:
    """A number as people type it.

    >>> parse_number("0,7"), parse_number(" −.3 ")
    (0.7, -0.3)
    """
    try:
        value = float(text.replace(",", ".").replace("−", "-").replace("–", "-"))
    except ValueError:
        value = float("nan")
    if not abs(value) < float("inf"):
        raise InputError(f"“{text[:30]}” is not a number. Type something like 0.7 or −0.35.")
    return value
