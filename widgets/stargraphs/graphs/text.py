"""Graphs as text, in the edge syntax of dagitty.

``a -> b`` is an arrow, ``a <-> b`` a dashed line, ``a -- b`` a full line and ``a`` a node. Edges
chain (``a -> b <- c``), braces group nodes (``L -> {x y z}``), and a name with other characters
than letters, digits, ``_`` and ``.`` goes in double quotes. The whole may stand in ``dag { }``.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from reprlib import repr as brief
from typing import NoReturn

from ..errors import InputError
from .edges import ARROW, BARE_NAME, DASHED, FULL, MAX_NODES, Edge, Kind, as_name, check_size, quote

MAX_TEXT_LENGTH = 2_000_000
"""Enough for 500 nodes with every possible edge."""
MAX_DEPTH = 20

_WRAPPERS = {"dag", "pdag", "mag", "pag", "graph", "digraph"}
_FORWARD: dict[str, Kind] = {
    "->": ARROW, "→": ARROW, "<->": DASHED, "↔": DASHED, "--": FULL, "—": FULL,
}  # fmt: skip
_ATTRIBUTES = {"beta", "pos", "adjusted", "latent", "unobserved"}
_TOKEN = re.compile(
    r"(?:[\s\ufeff]++|(?:#|//)[^\n\r]*+)*+(?:"
    r"(?P<edge><->|->|<-|--|[→←↔—])"
    r"|(?P<number>[-+][\d.]++(?:[eE][-+]?\d+)?|[\d.]++[eE][-+]\d+)"
    rf"|(?P<name>{BARE_NAME.pattern})"
    r'|(?P<quoted>"(?:[^"\\\n]|\\.)*+")'
    r"|(?P<mark>.)|(?P<end>))"
)
_LINE_BREAK = re.compile(r"\r\n?|\n")


@dataclass
class Parsed:
    """Nodes and edges in order of first mention, each with the known attributes in its ``[]``."""

    nodes: dict[str, dict[str, str]] = field(default_factory=dict)
    edges: dict[Edge, dict[str, str]] = field(default_factory=dict)

    @property
    def weights(self) -> dict[Edge, float]:
        """The edges' ``beta``, where they have one."""
        betas = {edge: found["beta"] for edge, found in self.edges.items() if "beta" in found}
        return {edge: _numbers(beta, 1, f"beta of {edge}")[0] for edge, beta in betas.items()}

    @property
    def points(self) -> dict[str, list[float]]:
        """The nodes' ``pos``, where they have one."""
        given = {node: found["pos"] for node, found in self.nodes.items() if "pos" in found}
        return {node: _numbers(pos, 2, f"pos of {node}") for node, pos in given.items()}

    def having(self, *attributes: str) -> list[str]:
        """The nodes with any of these attributes."""
        return [node for node, found in self.nodes.items() if found.keys() & attributes]


def _numbers(text: str, count: int, what: str) -> list[float]:
    with suppress(ValueError):
        values = [float(part) for part in text.split(",", count)]
        if len(values) == count and all(abs(value) < 1e100 for value in values):
            return values
    raise InputError(
        f"The {what} must be {'a number' if count == 1 else 'x,y'}, not {brief(text)}."
    )


type _Token = tuple[str, str, re.Match[str]]
"""A kind, which for a mark is the mark itself; the text; and where it stands."""


def _tokens(text: str) -> Iterator[_Token]:
    for match in _TOKEN.finditer(text):
        kind = match.lastgroup or ""
        word = match[kind]
        if kind == "quoted":
            kind, word = "name", re.sub(r'\\(["\\])', r"\1", word[1:-1])
        yield word if kind == "mark" else kind, word, match
    while True:
        yield "end", "", match


def _opens_line(match: re.Match[str]) -> bool:
    return bool(_LINE_BREAK.search(match[0]))


class _Parser:
    """Recursive descent: a statement is a chain of terms, and a term is a name or a group."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = _tokens(text)
        self.kind, self.word, self.match = next(self.tokens)
        self.after = next(self.tokens)
        self.parsed = Parsed()
        self.mentions = 0

    def take(self) -> str:
        word = self.word
        (self.kind, self.word, self.match), self.after = self.after, next(self.tokens)
        return word

    def fail(self, problem: str) -> NoReturn:
        at = self.match.start(self.match.lastgroup or 0)
        line = len(_LINE_BREAK.findall(self.text, 0, at)) + 1
        near = self.text[max(at - 20, 0) : at + 20].strip()
        raise InputError(f"Cannot read the graph in line {line}, near {near!r}: {problem}.")

    def expected(self, what: str) -> NoReturn:
        if self.kind == "end":
            self.fail(f"the text ends where {what} should follow")
        if self.kind == '"':
            self.fail("a quotation mark is not closed")
        self.fail(
            f"found {self.word[:20]!r} where {what} should be. The edges are ->, <-, <-> and --, "
            "and a name with spaces or signs goes in double quotes"
        )

    def graph(self) -> Parsed:
        if self.word.lower() in _WRAPPERS and self.kind == "name":
            if self.after[0] == "name" and not _opens_line(self.after[2]):
                self.take()  # The graph has a name of its own, as in "digraph G {".
                if self.after[0] != "{":
                    self.expected("'{'")
            if self.after[0] == "{":
                self.take()
        self.statements(depth=0)
        return self.parsed

    def statements(self, depth: int) -> list[str]:
        named: dict[str, None] = {}
        while self.kind != ("}" if depth else "end"):
            if self.kind in (";", ","):
                self.take()
            elif self.kind == "end":
                self.expected("a closing '}'")
            elif self.kind == "name" and self.after[0] == "=":
                self.attribute()  # One of the whole graph, such as its bounding box.
            else:
                named.update(dict.fromkeys(self.chain(depth)))
                if not depth and self.kind == "name" and not _opens_line(self.match):
                    self.fail(
                        "two names follow each other. Put ';' between statements, "
                        "or double quotes round a name with a space"
                    )
        return list(named)

    def chain(self, depth: int) -> list[str]:
        left = self.term(depth)
        named, edges = list(left), []
        while self.kind == "edge":
            symbol = self.take()
            right = self.term(depth)
            self.mentions += len(left) * len(right)
            if self.mentions > MAX_NODES**2:
                self.fail(f"it lists more edges than a graph of {MAX_NODES} nodes can have")
            kind = _FORWARD.get(symbol)
            edges += [Edge(i, kind, k) if kind else Edge(k, ARROW, i) for i in left for k in right]
            named += right
            left = right
        attributes = self.attributes()
        notes = [self.parsed.edges.setdefault(edge, {}) for edge in edges]
        for key, value in attributes.items():
            for noted in notes or map(self.parsed.nodes.__getitem__, named):
                if noted.setdefault(key, value) != value:
                    self.fail(f"{key} is given twice, as {brief(noted[key])} and {brief(value)}")
        return named

    def term(self, depth: int) -> list[str]:
        if self.kind == "name":
            name = self.take()
            if name not in self.parsed.nodes:
                self.parsed.nodes[as_name(name)] = {}
                check_size(len(self.parsed.nodes))
            return [name]
        if self.kind != "{":
            self.expected("a node's name")
        if depth == MAX_DEPTH:
            self.fail(f"braces are nested more than {MAX_DEPTH} deep")
        self.take()
        group = self.statements(depth + 1)
        self.take()
        return group

    def attributes(self) -> dict[str, str]:
        found: dict[str, str] = {}
        if self.kind == "[":
            self.take()
            while self.kind != "]":
                if self.kind in (";", ","):
                    self.take()
                else:
                    found.update([self.attribute()])
            self.take()
        return found and {key: value for key, value in found.items() if key in _ATTRIBUTES}

    def attribute(self) -> tuple[str, str]:
        if self.kind != "name":
            self.expected("an attribute or ']'")
        key = self.take().lower()
        if self.kind != "=":
            return key, ""
        self.take()
        if self.kind not in ("name", "number"):
            self.expected("a value")
        return key, self.take()


def parse(text: str) -> Parsed:
    """The nodes and edges that a text lists, whether or not they form a regression graph.

    >>> [str(edge) for edge in parse("dag { {a b} <- c -- d }").edges]
    ['c -> a', 'c -> b', 'c -- d']
    """
    if not isinstance(text, str):
        hint = " For networkx, use RegressionGraph.from_networkx." * hasattr(text, "is_directed")
        raise InputError(
            f"Give the graph as text such as 'a -> b', not as {type(text).__name__}.{hint}"
        )
    if len(text) > MAX_TEXT_LENGTH:
        raise InputError(f"The text of a graph can have at most {MAX_TEXT_LENGTH:,} characters.")
    return _Parser(text).graph()


def as_edge(edge: Edge | str) -> Edge:
    """An edge, given as such or as text.

    >>> as_edge("a <- b")
    Edge('b', '->', 'a')
    """
    if isinstance(edge, Edge):
        return edge
    parsed = parse(edge)
    edges = list(parsed.edges)
    if len(edges) != 1 or len(parsed.nodes) > 2:
        raise InputError(f"Expected one edge, such as 'a -> b', but got {brief(edge)}.")
    return edges[0]


def write(nodes: Iterable[str], edges: Iterable[Edge]) -> str:
    """Text that parses to the same nodes and edges, in the same order."""
    nodes, edges = list(nodes), list(edges)
    mentioned = list(dict.fromkeys(end for edge in edges for end in edge.ends))
    statements = [str(edge) for edge in edges]
    if nodes[: len(mentioned)] == mentioned:
        return "; ".join(statements + [quote(node) for node in nodes[len(mentioned) :]])
    return "; ".join([quote(node) for node in nodes] + statements)
