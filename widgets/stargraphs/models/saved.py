"""The saved file of a diagram: JSON with a format name and a version.

::

    {"format": "stargraphs-graph", "version": 1,
     "nodes": [{"name": "L", "place": [0.9, 0.5], "mark": "marginalised"}, ...],
     "edges": [{"from": "L", "kind": "->", "to": "x", "weight": 0.8}, ...]}
"""

import json
import os
import tempfile
from collections.abc import Sequence
from pathlib import Path
from reprlib import repr as brief
from typing import TYPE_CHECKING, Any

from ..errors import InputError
from ..graphs.edges import Edge, as_name, check_size
from ..graphs.graph import RegressionGraph
from .gaussian import GaussianModel

if TYPE_CHECKING:
    from .diagram import Diagram

FORMAT = "stargraphs-graph"
VERSION = 1
MAX_FILE_SIZE = 20_000_000
"""Twice the file of 500 nodes with every possible edge."""


def dumps(diagram: "Diagram") -> str:
    """The text of the file, with a line for each node and each edge."""
    marks = dict.fromkeys(diagram.conditioned, "conditioned")
    marks |= dict.fromkeys(diagram.marginalised, "marginalised")

    def lines(records: list[dict[str, Any]]) -> str:
        return ",".join(f"\n    {json.dumps(record, ensure_ascii=False)}" for record in records)

    nodes = lines(
        [{"name": n, "place": at, "mark": marks.get(n)} for n, at in diagram.places.items()]
    )
    edges = lines(
        [
            {"from": edge.first, "kind": edge.kind, "to": edge.second, "weight": weight}
            for edge, weight in diagram.model.weights.items()
        ]
    )
    text = (
        f'{{\n  "format": "{FORMAT}",\n  "version": {VERSION},\n'
        f'  "nodes": [{nodes}\n  ],\n  "edges": [{edges}\n  ]\n}}\n'
    )
    _check_length(len(text.encode()))
    return text


def _check_length(length: int) -> None:
    if length > MAX_FILE_SIZE:
        raise InputError(f"A saved graph has at most {MAX_FILE_SIZE // 10**6} MB.")


def _records(content: dict[str, Any], key: str, *fields: str) -> list[dict[str, Any]]:
    records = content.get(key)
    if not isinstance(records, list):
        raise InputError(f"The saved graph is damaged: it has no list of {key}.")
    for number, record in enumerate(records, 1):
        if not isinstance(record, dict) or not record.keys() >= set(fields):
            raise InputError(
                f"The saved graph is damaged: entry {number} of {key} needs {', '.join(fields)}."
            )
    return records


def loads(
    text: str | bytes,
) -> tuple[GaussianModel, dict[str, Sequence[float]], list[str], list[str]]:
    """The model, the places, and the conditioned and marginalised nodes in a file's text."""
    if not isinstance(text, str | bytes):
        raise InputError(f"Give the text of a saved graph, not {type(text).__name__}.")
    _check_length(len(text))
    try:
        content = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"This is not a saved graph, as it is not JSON: {error}.") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise InputError(f'This is not a saved graph: it lacks "format": "{FORMAT}".')
    if content.get("version") != VERSION:
        raise InputError(
            f"This graph was saved in format version {brief(content.get('version'))}, and this "
            f"release reads version {VERSION}. Upgrade stargraphs to open it."
        )
    nodes = _records(content, "nodes", "name", "place")
    check_size(len(nodes))
    edges = _records(content, "edges", "from", "kind", "to", "weight")
    places = {as_name(node["name"]): node["place"] for node in nodes}
    weights = {Edge(edge["from"], edge["kind"], edge["to"]): edge["weight"] for edge in edges}
    if len(places) < len(nodes) or len(weights) < len(edges):
        raise InputError("The saved graph is damaged: it lists a node or an edge twice.")
    if unlisted := {end for edge in weights for end in edge.ends} - places.keys():
        raise InputError(
            f"The saved graph is damaged: {brief(min(unlisted))} is not among its nodes."
        )
    marked: dict[str, list[str]] = {"conditioned": [], "marginalised": []}
    for name, node in zip(places, nodes, strict=True):
        if (mark := node.get("mark")) not in (*marked, None):
            raise InputError(
                f"The saved graph is damaged: {name} has the unknown mark {brief(mark)}."
            )
        if mark:
            marked[mark].append(name)
    model = GaussianModel(RegressionGraph.from_edges(weights, places), weights)
    return model, places, marked["conditioned"], marked["marginalised"]


def as_path(path: str | Path) -> Path:
    """The path of a file, with ``~`` for the home folder."""
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise InputError(f"Give the path of a file, not {brief(path)}.")
    return Path(os.path.expanduser(path))  # noqa: PTH111 (pathlib raises for an unknown user)


def read(path: Path) -> bytes:
    """A file's bytes, up to just beyond the limit of size."""
    try:
        with path.open("rb") as file:
            return file.read(min(path.stat().st_size, MAX_FILE_SIZE) + 1)
    except OSError as error:
        raise InputError(f"Cannot open {path}: {error.strerror}.") from None


def write(path: Path, text: str, overwrite: bool) -> Path:
    """Write a new file, or replace an old one in a single step so that a failure loses nothing."""
    try:
        if overwrite and path.is_file():
            target = path.resolve()
            with tempfile.TemporaryDirectory(dir=target.parent) as folder:
                draft = Path(folder, target.name)
                draft.write_text(text, encoding="utf-8")
                draft.chmod(target.stat().st_mode)
                draft.replace(target)
        else:
            with path.open("x", encoding="utf-8") as file:
                file.write(text)
    except FileExistsError:
        remedy = "" if path.is_dir() else ", or pass overwrite=True"
        raise InputError(f"{path} exists already. Choose another name{remedy}.") from None
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
    return path
