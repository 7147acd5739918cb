"""A widget as still HTML: the tree that the live one shows, written out for the same style sheet.

So a picture is sharp, follows the page's theme and reflows on a phone.
"""

from dataclasses import replace
from html import escape
from typing import Any

import ipywidgets  # type: ignore[import-untyped]
from IPython.display import display

from stargraphs.live.nodes import Node
from stargraphs.live.scene_nodes import scene_node
from stargraphs.live.widget import LiveWidget
from stargraphs.scenes.rich import plain

PICTURE = "application/vnd.stargraphs.picture+html"

_FOR_GESTURES = ("data-key", "data-submit", "data-step", "tabindex", "role", "name", "aria-")


def show_pictures(shell: Any) -> None:
    """Make this kernel display a picture wherever it would display a widget."""
    shell.display_formatter.ipython_display_formatter.for_type(ipywidgets.Widget, _show)


def _show(widget: Any) -> None:
    if isinstance(widget, LiveWidget):
        display({PICTURE: picture(widget)}, raw=True)  # type: ignore[no-untyped-call]
    elif isinstance(widget, ipywidgets.Box):
        for child in widget.children:
            _show(child)


def picture(widget: LiveWidget[Any]) -> str:
    """The widget at rest and without its tools, on one line."""
    scene = widget.printed_scene()
    scene = replace(scene, toolbar=(), panels=[replace(each, tools=()) for each in scene.panels])
    parts = [f"{plain(panel.title)}. {panel.description}" for panel in scene.panels]
    words = " ".join(" ".join([f"{scene.title}.", *parts, plain(scene.sentence)]).split())
    drawing = f'<div class="stargraphs" inert>{markup(scene_node(scene))}</div>'
    return f'<div role="img" aria-label="{escape(words)}">{drawing}</div>'.replace("\n", "&#10;")


def markup(node: Node | str) -> str:
    """The HTML of a tree, as ``stargraphs.live.nodes`` describes it."""
    if isinstance(node, str):
        return escape(node)
    tag, attrs, children = node["tag"], node["attrs"], node["children"]
    if tag == "textarea":
        children = [attrs["value"]]
    if tag == "select":
        children = [child for child in children if child["attrs"]["value"] == attrs["value"]]
        children = [{**child, "attrs": {}} for child in children]
    inside = _layer(node) if "each" in node else node.get("html") or "".join(map(markup, children))
    return _element(tag, attrs, inside)


def _layer(node: Node) -> str:
    columns = node["columns"].items()
    shapes = (
        {name: column[i] if isinstance(column, list) else column for name, column in columns}
        for i in range(node["count"])
    )
    return "".join(_element(node["each"], s, escape(str(s.pop("text", "")))) for s in shapes)


def _element(tag: str, attrs: dict[str, Any], inside: str) -> str:
    written = "".join(
        f' {name}="{escape(str(value))}"'
        for name, value in attrs.items()
        if value is not False and not name.startswith(_FOR_GESTURES)
    )
    return f"<{tag}{written}>" + ("" if tag == "input" else f"{inside}</{tag}>")
