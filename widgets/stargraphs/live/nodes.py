"""The tree that the front end turns into page elements, as plain JSON.

A node is ``{"tag", "id", "attrs", "children"}``, and a child is a node or a string of text. A
layer of marks has ``"each"`` (a tag), ``"count"`` and ``"columns"`` in place of children. Text
is never parsed as HTML; only authors' `Markup` has an ``"html"`` field.
"""

import json
from functools import cache, lru_cache
from typing import Any

from ..scenes.gestures import Key
from ..scenes.palette import NONE
from ..scenes.rich import Markup, Rich, Run

type Node = dict[str, Any]


def node(tag: str, attrs: dict[str, Any], *children: Node | str, id: str = "") -> Node:
    """An element. Attributes that are None are left out; ``id`` tells it from its siblings."""
    present = {name: value for name, value in attrs.items() if value is not None}
    return {"tag": tag, "id": id, "attrs": present, "children": list(children)}


@lru_cache(maxsize=16_384)
def key_text(key: Key) -> str:
    return json.dumps(key, separators=(",", ":"), default=int)


@cache
def colour(tone: str) -> str:
    return tone if tone == NONE else f"var(--sg-{tone})"


def rich_nodes(text: Rich) -> list[Node | str]:
    match text:
        case str():
            return [text] if text else []
        case Markup():
            return [{**node("div", {"class": "sg-markup"}), "html": text.html}]
        case Run():
            return [node(text.style, {}, *rich_nodes(text.text))]
    return [child for part in text for child in rich_nodes(part)]


def offers(tree: Node | str, key: str) -> bool:
    """Whether anything in the tree has this key."""
    if isinstance(tree, str):
        return False
    attrs = tree["attrs"]
    return (
        key in (attrs.get("data-key"), attrs.get("data-submit"))
        or key in tree.get("columns", {}).get("data-key", ())
        or any(offers(child, key) for child in tree["children"])
    )


def difference(old: Any, new: Any) -> Any:
    """The patch from one tree to a different one.

    ``[value]`` replaces a value whole. An object patches some fields or elements of it.
    """
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        return {
            name: difference(before, now)
            for name, now in new.items()
            if (before := old[name]) is not now and before != now
        }
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        changed = [
            i for i, (a, b) in enumerate(zip(old, new, strict=True)) if a is not b and a != b
        ]
        if 3 * len(changed) < len(new) or any(isinstance(part, dict) for part in new[:3]):
            return {str(i): difference(old[i], new[i]) for i in changed}
    return [new]
