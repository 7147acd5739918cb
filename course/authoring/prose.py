"""An author's Markdown: its computed numbers filled in, and its LaTeX turned into MathML."""

import html
import re
from collections.abc import Mapping, Sequence
from typing import Any

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from stargraphs.exercises.key import Prose

_COMPUTED = re.compile(r"@\{([^{}]+?)(?::([+,]?\.?\d*[dfg%]))?\}")

# Browsers put spaces round these symbols, where TeX puts none.
_SIGN = re.compile(r"(&#x000(?:28|3D|3C|3E|2C|D7);</mo>)<mo>(&#x02212;)</mo>")
_SLASH = re.compile(r"()<mo>(&#x0002F;)</mo>")
_BAR_IN_INDEX = re.compile(r"(<msub><mi>[^<]*</mi><mrow>(?:(?!</mrow>).)*?)<mo>(&#x02223;)</mo>")
_INDEPENDENCE = "<mi>&#x027C2;</mi>", '<mo lspace="0.28em" rspace="0.28em">&#x022A5;</mo>'
_GREEK_CAPITAL = re.compile(r"<mi>(&#x003(?:9[0-9A-F]|A[0-9]);)</mi>")
_NAMESPACE = ' xmlns="http://www.w3.org/1998/Math/MathML"'
_THEN_PUNCTUATION = re.compile(
    r'<span class="math inline">((?:(?!</math>).)*</math></span>[.,;:?)])'
)


class SourceError(Exception):
    """A fault in a lesson's source. The message says where it is."""


def evaluate(expression: str, names: dict[str, Any]) -> Any:
    try:
        return eval(expression.strip(" `"), names)
    except Exception as error:
        raise SourceError(f"cannot compute {expression}: {error!r}") from error


def fill_in(markdown: str, names: dict[str, Any]) -> str:
    """Replace each ``@{expression}`` or ``@{expression:.3f}`` by its value.

    >>> fill_in("@{0.9 * 0.8}, @{-1 / 3:.3f}, @{2 + 2}, @{-1e-17}", {})
    '0.72, −0.333, 4, 0.00'
    """
    return _COMPUTED.sub(lambda match: _formatted(evaluate(match[1], names), match[2]), markdown)


def triangle(matrix: Any, names: Sequence[str]) -> str:
    """The part of a symmetric matrix below its diagonal, as a Markdown table.

    >>> print(triangle([[1, -0.5], [-0.5, 1]], ["a", "b"]))
    | | a |
    |---|--:|
    | b | −0.50 |
    """
    size = len(names) - 1
    lines = [f"| | {' | '.join(names[:size])} |", "|---|" + "--:|" * size]
    for i in range(1, size + 1):
        cells = [_formatted(float(matrix[i][j])) if j < i else "" for j in range(size)]
        lines.append(f"| {names[i]} | {' | '.join(cells)} |")
    return "\n".join(lines)


def _formatted(value: object, form: str | None = None) -> str:
    text = format(value, form or (".2f" if isinstance(value, float) else ""))
    return re.sub(r"^-", "−" if text.strip("-0.%") else "", text)


def _mathml(latex: str, options: Mapping[str, Any]) -> str:
    display = "block" if options["display_mode"] else "inline"
    mathml = convert(latex.replace("−", "-"), display=display)
    mathml = _GREEK_CAPITAL.sub(r'<mi mathvariant="normal">\1</mi>', mathml.replace(*_INDEPENDENCE))
    if unknown := re.search(r">(\\[a-zA-Z]+)<", mathml):
        raise SourceError(f"{unknown[1]} in ${latex}$ has no MathML form")
    for spaced in (_SIGN, _SLASH, _BAR_IN_INDEX):
        mathml = spaced.sub(r'\1<mo lspace="0" rspace="0">\2</mo>', mathml)
    return mathml.replace(_NAMESPACE, "")


_MARKDOWN = MarkdownIt("commonmark").enable("table").use(dollarmath_plugin, renderer=_mathml)


def prose(markdown: str, inline: bool = False) -> Prose:
    """Markdown with LaTeX, ready for a widget."""
    page = (_MARKDOWN.renderInline if inline else _MARKDOWN.render)(markdown).strip()
    plain = " ".join(html.unescape(re.sub(r"<[^>]+>", "", page)).split())
    page = _THEN_PUNCTUATION.sub(
        r'<span class="sg-unbroken"><span class="math inline">\1</span>', page
    )
    return Prose(markdown, page, plain)
