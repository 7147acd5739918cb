"""Rich text as marks: lines that wrap, with indices lowered and raised as on the page."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import Literal, NamedTuple

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from ..scenes.marks import Mark, Texts
from ..scenes.rich import Markup, Rich, Run, shorten
from .artists import TYPE_SCALE

INDEX_SCALE = 0.75
_DROPS = {"sub": 0.3, "sup": -0.3}


class Type(NamedTuple):
    """How some letters are set. They lie ``drop`` below the middle of their line."""

    size: float
    face: Literal["regular", "bold"] = "regular"
    drop: float = 0.0


type Piece = tuple[str, Type]


def paragraph(
    text: Rich, x: float, y: float, room: float, type_: Type, leading: float
) -> tuple[list[Mark], float]:
    """Marks for lines no wider than ``room`` from y downwards, and the y at which they end."""
    marks: list[Mark] = []
    for line in _lines(text, room, type_):
        at = x
        for letters, each in _joined(line):
            middle = y + leading / 2 + each.drop
            marks.append(Texts(at, middle, letters, size=each.size, anchor="start", face=each.face))
            at += _width(letters, each)
        y += leading
    return marks, y


def _pieces(text: Rich, type_: Type) -> Iterator[Piece]:
    """Words, parts of words and single spaces."""
    match text:
        case str():
            for part in re.findall(r"\s+|\S+", text):
                yield " " if part.isspace() else part, type_
        case Markup():
            yield from _pieces(text.plain, type_)
        case Run("sub" | "sup" as style, inner):
            drop = type_.drop + _DROPS[style] * type_.size
            yield from _pieces(inner, Type(INDEX_SCALE * type_.size, type_.face, drop))
        case Run(style, inner):
            yield from _pieces(inner, type_._replace(face="bold") if style == "strong" else type_)
        case _:
            for inner in text:
                yield from _pieces(inner, type_)


def _lines(text: Rich, room: float, type_: Type) -> list[list[Piece]]:
    lines: list[list[Piece]] = []
    space, left = (" ", type_), 0.0
    for is_space, pieces in groupby(_pieces(text, type_), lambda piece: piece[0] == " "):
        word = [(shorten(letters, each.size, room), each) for letters, each in pieces]
        if is_space:
            space = word[0]
            continue
        width = sum(_width(*piece) for piece in word)
        if (left := left - _width(*space) - width) >= 0:
            lines[-1] += [space, *word]
        else:
            lines.append(word)
            left = room - width
    return lines


def _joined(line: list[Piece]) -> Iterator[Piece]:
    for type_, pieces in groupby(line, lambda piece: piece[1]):
        yield "".join(letters for letters, _ in pieces), type_


def _width(letters: str, type_: Type) -> float:
    """The typeface is the one that matplotlib is now set to use."""
    return _advance(letters, FontProperties(size=type_.size * TYPE_SCALE, weight=type_.face))


@lru_cache(maxsize=4096)
def _advance(letters: str, font: FontProperties) -> float:
    """How far the letters advance. Between two bars, the spaces at their ends count too."""
    within, bare = (
        text_to_path.get_text_width_height_descent(each, font, ismath=False)[0]
        for each in (f"|{letters}|", "||")
    )
    return within - bare
