"""Text with a little typography. A plain string is always shown as it is, never as markup.

>>> plain(("ρ", sub("12"), " = ", strong(number(-0.72))))
'ρ₁₂ = −0.72'
"""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from ..words import number


@dataclass(frozen=True)
class Run:
    """A stretch of text in one style."""

    style: Literal["sub", "sup", "strong"]
    text: Rich


@dataclass(frozen=True)
class Markup:
    """HTML written by the course's authors, with its plain reading. Never for users' text."""

    html: str
    plain: str


type Rich = str | Run | Markup | tuple[Rich, ...]

_SCRIPTS = {
    "sub": dict(zip("0123456789,ij", "₀₁₂₃₄₅₆₇₈₉,ᵢⱼ", strict=True)),
    "sup": dict(zip("0123456789−,ij", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻˒ⁱʲ", strict=True)),
}


def sub(text: Rich) -> Run:
    return Run("sub", text)


def sup(text: Rich) -> Run:
    return Run("sup", text)


def strong(text: Rich) -> Run:
    return Run("strong", text)


def plain(text: Rich) -> str:
    """The text without styles. An index that Unicode cannot raise or lower goes in brackets."""
    match text:
        case str():
            return text
        case Markup():
            return text.plain
        case Run(style, inner) if style in _SCRIPTS:
            index, script = plain(inner), _SCRIPTS[style]
            if all(letter in script for letter in index):
                return "".join(script[letter] for letter in index)
            return f"({index})"
        case Run(_, inner):
            return plain(inner)
    return "".join(map(plain, text))


def setting(value: float) -> str:
    """A number that the student has set: two decimals if they are exact, and never a false 0 or 1.

    >>> setting(0.7), setting(0.7553), setting(0.9999)
    ('0.70', '0.755', '0.9999')
    """
    if abs(round(value, 2) - value) < 1e-12:
        return number(value)
    return number(value, next((d for d in range(3, 12) if round(abs(value), d) not in (0, 1)), 12))


def factor(text: str) -> str:
    """A written number as it stands inside a product: in brackets if it is negative."""
    return f"({text})" if text.startswith("−") else text


def telling(value: float) -> str:
    """A number with as many digits as it takes to tell it from zero.

    >>> telling(0.72), telling(0.0004), telling(0)
    ('0.72', '0.0004', '0')
    """
    digits = next((d for d in range(2, 10) if round(value, d)), 0)
    return number(value, digits)


def ratio_text(ratio: float) -> str:
    """An odds ratio or a relative risk.

    >>> ratio_text(6), ratio_text(float("inf")), ratio_text(0), ratio_text(1234.5)
    ('6.00', '∞', '0', '1234')
    """
    if ratio in (0, float("inf")):
        return "∞" if ratio else "0"
    return f"{ratio:.{2 if ratio < 100 else 0}f}" if 0.1 <= ratio < 1e6 else f"{ratio:.2g}"


def index(*symbols: str, given: str = "") -> str:
    """The index of a coefficient, with commas only where a symbol has several letters.

    >>> index("1", "2"), index("1", "12", given="L")
    ('12', '1,12|L')
    """
    joined = ("," if any(len(symbol) > 1 for symbol in symbols) else "").join(symbols)
    return f"{joined}|{given}" if given else joined


def rho(*symbols: str, given: str = "") -> Rich:
    """The symbol of a correlation, or of a partial correlation."""
    return ("ρ", sub(index(*symbols, given=given)))


def text_width(text: str, size: float) -> float:
    """A slightly generous estimate of the width of a label, in the units of its size."""
    return size * _ems(text)


def shorten(text: str, size: float, room: float) -> str:
    """The text, cut short with an ellipsis if it would be wider than ``room``.

    >>> shorten("loss of happiness", size=10, room=50)
    'loss of h…'
    """
    if text_width(text, size) <= room:
        return text
    while len(text) > 1 and text_width(text + "…", size) > room:
        text = text[:-1]
    return text.rstrip() + "…"


def wrap(text: str, size: float, room: float) -> list[str]:
    """The text broken at spaces into lines no wider than ``room``.

    >>> wrap("one source, many items", size=10, room=60)
    ['one source,', 'many items']
    """
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}", size) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(shorten(word, size, room))
    return lines


@lru_cache(maxsize=4096)
def _ems(text: str) -> float:
    def em_of(letter: str) -> float:
        if letter in " .,:;'|!ijlft()":
            return 0.29
        if letter in "mwMW@%" or unicodedata.east_asian_width(letter) in "WF":
            return 1.0
        return 0.72 if letter.isupper() else 0.57

    return sum(map(em_of, text))
