"""A diagram as a TikZ picture, in the conventions of the papers. It needs no TikZ library."""

import unicodedata
from typing import TYPE_CHECKING

from ..graphs.edges import ARROW, DASHED, FULL

if TYPE_CHECKING:
    from .diagram import Diagram

_GREEK = {
    letter: unicodedata.name(letter).split()[-1].replace("LAMDA", "LAMBDA").title()
    for letter in "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"
}
_ESCAPES = str.maketrans(
    {sign: "\\" + sign for sign in "#$%&_{}"}
    | {sign: sign + "{}" for sign in "-',!?"}  # The braces keep TeX from making ligatures.
    | {c: rf"\ensuremath{{\{name.lower() if c.islower() else name}}}" for c, name in _GREEK.items()}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        '"': r"\texttt{\char34}",
    }
)
_STYLES = {ARROW: "->", DASHED: "dashed", FULL: "solid"}


def escape(text: str) -> str:
    r"""LaTeX that prints the text as it stands.

    >>> print(escape("$a_1$"))
    \$a\_1\$
    """
    return text.translate(_ESCAPES)


def to_tikz(diagram: "Diagram", weights: bool = False) -> str:
    """The picture. A conditioned node is boxed and a marginalised one crossed out."""
    graph = diagram.graph
    unit = max(6.0, 2.6 * len(graph.nodes) ** 0.5)
    lines = [rf"\begin{{tikzpicture}}[x={1.3 * unit:.1f}cm, y=-{unit:.1f}cm, >=stealth, thick]"]
    for node, (x, y) in diagram.places.items():
        name = f"n{graph.index[node]}"
        shape = "circle" if len(node) <= 3 else "rounded corners=3mm, inner xsep=2mm"
        lines.append(
            rf"  \node[draw, {shape}, minimum size=7mm] ({name}) at ({x:.3f}, {y:.3f}) "
            f"{{{escape(node)}}};"
        )
        if node in diagram.conditioned:
            lines.append(
                rf"  \draw ([shift={{(-2pt, 2pt)}}]{name}.north -| {name}.west) "
                rf"rectangle ([shift={{(2pt, -2pt)}}]{name}.south -| {name}.east);"
            )
        if node in diagram.marginalised:
            lines.append(
                rf"  \draw[thin, gray] ({name}.north west) -- ({name}.south east) "
                f"({name}.north east) -- ({name}.south west);"
            )
    for edge, weight in diagram.model.weights.items():
        start, end = (graph.index[node] for node in edge.ends)
        label = rf" node[fill=white, inner sep=1pt] {{\small ${weight:.2f}$}}" if weights else ""
        lines.append(rf"  \draw[{_STYLES[edge.kind]}] (n{start}) --{label} (n{end});")
    return "\n".join([*lines, r"\end{tikzpicture}", ""])
