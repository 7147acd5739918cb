"""The error that names a cause and the argument that settles it, and pieces of its sentences."""

import re
from collections.abc import Callable, Iterable

from ..errors import InputError

ARGUMENT = re.compile(r"([Tt]he) argument (\w+)")
"""How a note names an argument of ``read``, so that a command or a widget can spell it anew."""


class DataError(InputError):
    """Data that cannot be used as they are, with the argument of ``read`` that settles it.

    ``advice`` is a sentence with ``{}`` where the argument goes, so that Python, a command and a
    widget can each spell it their own way. A ``value`` of ``...`` is one that the user must choose.
    A second ``{}`` takes the ``alternative``: the argument and value for the other reading.

    >>> error = DataError("calm holds 99.", "If it means no answer, add {}.", "missing", [99])
    >>> str(error)
    'calm holds 99. If it means no answer, add missing=[99].'
    >>> error.phrase(lambda argument, value: f"--{argument} {value[0]}")
    'calm holds 99. If it means no answer, add --missing 99.'
    """

    def __init__(
        self,
        cause: str,
        advice: str = "",
        argument: str | None = None,
        value: object = ...,
        alternative: tuple[str, object] | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause, self.advice, self.argument, self.value = cause, advice, argument, value
        self.alternative = alternative

    def phrase(self, spell: Callable[[str, object], str]) -> str:
        """The whole message, with each argument written as ``spell(argument, value)``."""
        arguments = [spell(self.argument, self.value)] if self.argument else []
        arguments += [spell(*self.alternative)] if self.alternative else []
        return f"{self.cause} {self.advice.format(*arguments)}".strip()

    def __str__(self) -> str:
        return self.phrase(as_keyword)


def as_keyword(argument: str, value: object) -> str:
    """An argument as Python spells it."""
    return f"{argument}={value!r}".replace("Ellipsis", "...")


def grouped(pairs: Iterable[tuple[str, str]], most: int = 200) -> list[tuple[str, str]]:
    """From pairs of a name and a description: each description once, with the names that share it.

    >>> grouped([("a", "empty"), ("b", "text"), ("c", "empty")])
    [('empty', 'a, c'), ('text', 'b')]
    """
    groups: dict[str, list[str]] = {}
    for name, description in pairs:
        groups.setdefault(description, []).append(name)
    for names in groups.values():
        if len(names) > most + 1:
            names[most:] = [f"and {len(names) - most} more"]
    return [
        (description, ("; " if any("," in name for name in names) else ", ").join(names))
        for description, names in groups.items()
    ]
