"""A diagram that a widget is given by name: a preset, or a saved file."""

from os import PathLike
from pathlib import Path

from ..models.diagram import Diagram
from ..models.presets import PRESETS, preset


def named_diagram(source: object) -> Diagram | None:
    """The preset or the file that ``source`` names, or None if it is something else.

    >>> named_diagram("Chain").graph.nodes, named_diagram("a -> b")
    (('1', '2', '3'), None)
    """
    if isinstance(source, str) and source.strip().lower() in PRESETS:
        return preset(source)
    if isinstance(source, PathLike) or (isinstance(source, str) and _names_a_file(source)):
        return Diagram.load(Path(source))
    return None


def described_diagram(source: object) -> Diagram | None:
    """The same or, for text that gives weights or places in brackets, the diagram of that text."""
    has_details = isinstance(source, str) and "[" in source
    return named_diagram(source) or (Diagram.from_text(str(source)) if has_details else None)


def _names_a_file(text: str) -> bool:
    has_edge = any(sign in text for sign in ("->", "<-", " -- "))
    return not has_edge and (text.lower().endswith(".json") or "/" in text.partition('"')[0])
