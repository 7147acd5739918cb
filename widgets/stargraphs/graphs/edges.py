"""Node names, the three kinds of edge, and the error that refuses a graph."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral
from reprlib import repr as brief
from typing import Final, Literal

from ..errors import InputError

type Kind = Literal["->", "<->", "--"]
ARROW: Final = "->"
DASHED: Final = "<->"
FULL: Final = "--"
KIND_NAMES: Final[dict[Kind, str]] = {ARROW: "arrow", DASHED: "dashed line", FULL: "full line"}

type Nodes = str | Iterable[str]
"""One name, or any collection of names."""

MAX_NODES = 500
MAX_NAME_LENGTH = 200

BARE_NAME = re.compile(r"[\w.]+")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def as_name(name: object) -> str:
    """A node's name: any one line of text. A whole number stands for its digits."""
    if not isinstance(name, str) and not (isinstance(name, Integral) and abs(int(name)) < 1e100):
        shown = "so large a number" if isinstance(name, int) else brief(name)
        raise InputError(f"A node's name must be text, not {shown}.")
    text = str(name)
    if not text.strip():
        raise InputError("A node's name must not be empty.")
    if len(text) > MAX_NAME_LENGTH:
        raise InputError(f"The name {text[:20]!r}… has more than {MAX_NAME_LENGTH} characters.")
    if _UNPRINTABLE.search(text):
        raise InputError(f"The name {text!r} holds a line break or another control character.")
    return text


def check_size(nodes: int) -> None:
    """Refuse a graph with too many nodes."""
    if nodes > MAX_NODES:
        raise InputError(f"A graph can have at most {MAX_NODES} nodes, and this one has more.")


def quote(name: str) -> str:
    """The name as it is written in a graph's text.

    >>> print(quote("x1"), quote("blood sugar"))
    x1 "blood sugar"
    """
    if BARE_NAME.fullmatch(name):
        return name
    return '"' + name.replace("\\", "\\\\").replace('"', '\\"') + '"'


@dataclass(frozen=True, order=True, slots=True)
class Edge:
    """An arrow from ``first`` to ``second``, a dashed line or a full line.

    A line has no direction, so its ends are kept in alphabetical order.

    >>> Edge("b", "<->", "a") == Edge("a", DASHED, "b")
    True
    >>> print(Edge("b", ARROW, "a"))
    b -> a
    """

    first: str
    kind: Kind
    second: str

    def __post_init__(self) -> None:
        if not isinstance(self.kind, str) or self.kind not in KIND_NAMES:
            raise InputError(
                f"{brief(self.kind)} is no kind of edge. Use '->' for an arrow, "
                "'<->' for a dashed line or '--' for a full line."
            )
        first, second = self.first, self.second
        if type(first) is not str or type(second) is not str:
            first, second = as_name(first), as_name(second)
        if self.kind != ARROW and second < first:
            first, second = second, first
        if first is not self.first or second is not self.second:
            object.__setattr__(self, "first", first)
            object.__setattr__(self, "second", second)

    @property
    def ends(self) -> tuple[str, str]:
        """Both nodes; for an arrow, the regressor and then the response."""
        return self.first, self.second

    def has_head_at(self, node: str) -> bool:
        """Whether the edge meets this end with an arrowhead. A dashed line counts as having two."""
        return self.kind == DASHED or (self.kind == ARROW and node == self.second)

    def symbol_from(self, node: str) -> str:
        """The edge as it reads on leaving this end: →, ←, ↔ or —."""
        if self.kind == ARROW:
            return "→" if node == self.first else "←"
        return "↔" if self.kind == DASHED else "—"

    def renamed(self, old: str, new: str) -> Edge:
        """The same edge after a node has changed its name."""
        first, second = (new if end == old else end for end in self.ends)
        return Edge(first, self.kind, second)

    def __str__(self) -> str:
        return f"{quote(self.first)} {self.kind} {quote(self.second)}"

    def __repr__(self) -> str:
        return f"Edge({self.first!r}, {self.kind!r}, {self.second!r})"


class GraphError(InputError):
    """Edges that cannot stand together, or with these weights. ``edges`` holds the offenders."""

    def __init__(self, message: str, edges: Iterable[Edge] = ()) -> None:
        super().__init__(message)
        self.edges = tuple(edges)
