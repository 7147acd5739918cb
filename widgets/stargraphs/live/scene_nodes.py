"""A whole scene as a tree of nodes."""

from dataclasses import dataclass

from ..errors import InputError
from ..scenes.marks import Handle, Puck
from ..scenes.rich import plain
from ..scenes.scene import Panel, Scene
from .control_nodes import control_node
from .mark_nodes import mark_node
from .nodes import Node, node, rich_nodes


@dataclass(frozen=True)
class Alert:
    """What went wrong with the last change: a refusal, or an exception."""

    text: str
    is_exception: bool = False

    @classmethod
    def of_fault(cls, error: Exception) -> Alert:
        return cls(f"stargraphs has a fault here, not you: {type(error).__name__}: {error}", True)

    @classmethod
    def of_observer(cls, trait: str, error: Exception) -> Alert:
        if isinstance(error, InputError):
            return cls(f"This widget has changed, but one linked to its {trait} refuses. {error}")
        cause = f"{type(error).__name__}: {error}"
        return cls(f"This widget has changed, but an observer of its {trait} raised {cause}", True)


def scene_node(scene: Scene) -> Node:
    parts = []
    if scene.toolbar:
        tools = map(control_node, scene.toolbar)
        parts.append(node("div", {"class": "sg-toolbar"}, *tools, id="toolbar"))
    parts.append(node("div", {"class": "sg-panels"}, *map(_panel, scene.panels), id="panels"))
    if scene.sentence:
        attrs = {"class": "sg-sentence", "aria-live": "polite"}
        parts.append(node("p", attrs, *rich_nodes(scene.sentence), id="sentence"))
    root = {
        "class": f"sg-scene {scene.style}",
        "role": "group",
        "aria-label": scene.title,
        "data-columns": scene.columns,
        "style": f"--sg-columns: {scene.columns}",
    }
    return node("div", root, *parts)


def with_alert(tree: Node, alert: Alert | None) -> Node:
    """The tree with the alert, if there is one, in the place of its sentence."""
    if alert is None:
        return tree
    attrs = {
        "class": "sg-sentence sg-alert",
        "role": "alert",
        "data-exception": "" if alert.is_exception else None,
    }
    kept = [part for part in tree["children"] if part["id"] not in ("sentence", "alert")]
    return {**tree, "children": [*kept, node("p", attrs, alert.text, id="alert")]}


def _panel(panel: Panel) -> Node:
    parts = []
    if panel.title:
        title = node("span", {"class": "sg-title"}, *rich_nodes(panel.title))
        aside = node("span", {"class": "sg-aside"}, *rich_nodes(panel.aside))
        tools = map(control_node, panel.tools)
        parts.append(node("div", {"class": "sg-heading"}, title, aside, *tools, id="heading"))
    if panel.marks:
        parts.append(_drawing(panel))
    if panel.controls:
        controls = map(control_node, panel.controls)
        parts.append(node("div", {"class": "sg-controls"}, *controls, id="controls"))
    attrs = {"class": "sg-panel", "data-panel": panel.name, "data-span": panel.span}
    return node("div", attrs, *parts, id=panel.name)


def _drawing(panel: Panel) -> Node:
    has_keys = any(getattr(mark, "keys", None) for mark in panel.marks)
    has_handles = any(isinstance(mark, Handle | Puck) for mark in panel.marks)
    attrs = {
        "viewBox": f"0 0 {panel.width:g} {panel.height:g}",
        "role": "application" if has_keys else "group" if has_handles else "img",
        "tabindex": 0 if has_keys else None,
        "aria-label": f"{plain(panel.title)}. {panel.description}".strip(),
        "aria-description": "Arrow keys move between its parts." if has_keys else None,
    }
    return node("svg", attrs, *map(mark_node, panel.marks), id="drawing")
