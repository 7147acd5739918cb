"""Presenting: a few panels at a time, large, with results covered until the class has predicted."""

from dataclasses import dataclass, replace
from typing import Any

from . import controls as c
from .checks import check_among
from .gestures import Gesture
from .marks import Mark, Rects, Texts
from .rich import plain
from .scene import Panel, Scene, columns_for


@dataclass(frozen=True)
class Stage:
    """``chosen`` names the panels on stage; if none of them is in the scene, the first few are."""

    explains: bool = True
    presenting: bool = False
    hide_results: bool = False
    chosen: tuple[str, ...] = ()
    revealed: frozenset[str] = frozenset()

    def edited(self, name: str, value: Any) -> Stage:
        """The stage with one switch set. Whatever was revealed is covered again."""
        check_among(name, value, (True, False))
        return replace(self, revealed=frozenset(), **{name: value})


def present_button(stage: Stage) -> c.Button:
    """The front end knows the two styles, since only it can ask for the full screen."""
    if stage.presenting:
        return c.Button(("stage", "leave"), "Leave", "Stop presenting", style="sg-leave")
    return c.Button(("stage", "enter"), "⤢", "Present on the full screen", style="sg-enter")


def staged(scene: Scene, stage: Stage) -> Scene:
    """The scene as a class should see it."""
    if not stage.explains:
        scene = replace(scene, sentence="")
    if not (stage.presenting or stage.hide_results):
        return scene
    panels = _on_stage(scene, stage) if stage.presenting else list(scene.panels)
    bar: list[c.Control] = [c.Toggle(("stage", "hide"), "Hide results", stage.hide_results)]
    if stage.presenting:
        bar += [
            c.Toggle(
                ("stage", "show", panel.name),
                plain(panel.title) or panel.name.capitalize(),
                panel in panels,
            )
            for panel in scene.panels
            if len(scene.panels) > 1
        ]
        columns = columns_for(panels)
        rows = -(-sum(panel.span for panel in panels) // columns)
        drawn = " sg-drawn" if any(panel.marks for panel in panels) else ""
        style = f"{scene.style} sg-staged sg-rows-{min(rows, 2)}{drawn}"
        scene = replace(scene, columns=columns, style=style)
    if stage.hide_results:
        panels = [_covered(panel) if _is_hidden(panel, scene, stage) else panel for panel in panels]
        scene = replace(scene, sentence="What do you expect? Click a panel to reveal it.")
    return replace(
        scene, panels=panels, toolbar=(*scene.toolbar, c.Row(tuple(bar), "sg-stage-bar"))
    )


def restaged(stage: Stage, gesture: Gesture, scene: Scene) -> Stage:
    """The stage after a gesture whose key starts with "stage"."""
    match gesture.kind, gesture.key[1:]:
        case "press", ("enter" | "leave" as way,):
            return replace(stage, presenting=way == "enter")
        case "set", ("hide",):
            return stage.edited("hide_results", gesture.value)
        case "set", ("show", str(name)):
            names = {panel.name for panel in _on_stage(scene, stage)}
            return replace(stage, chosen=tuple(names | {name} if gesture.value else names - {name}))
        case "press", ("reveal", str(name)):
            stage = replace(stage, revealed=stage.revealed | {name})
            shown = _on_stage(scene, stage) if stage.presenting else scene.panels
            if not any(_is_hidden(panel, scene, stage) for panel in shown):
                return stage.edited("hide_results", False)
    return stage


def _on_stage(scene: Scene, stage: Stage) -> list[Panel]:
    """By default one row: all the panels if they fit it, and otherwise the first two."""
    chosen = [panel for panel in scene.panels if panel.name in stage.chosen]
    fits = sum(panel.span for panel in scene.panels) <= 3
    first_two = scene.panels[: 2 if sum(panel.span for panel in scene.panels[:2]) <= 3 else 1]
    return chosen or list(scene.panels if fits else first_two)


def _is_hidden(panel: Panel, scene: Scene, stage: Stage) -> bool:
    """The first of several panels poses the question, and so do lists of inputs."""
    is_first = panel is scene.panels[0] and len(scene.panels) > 1
    return not (is_first or (not panel.marks and _sets(panel)) or panel.name in stage.revealed)


def _sets(holder: Panel | c.Control) -> bool:
    """Whether it holds a control that sets a value."""
    if isinstance(holder, Panel):
        return any(map(_sets, holder.controls))
    if isinstance(holder, c.Row | c.Column):
        return any(map(_sets, holder.children))
    return isinstance(holder, c.Slider | c.Entry | c.Toggle)


def _covered(panel: Panel) -> Panel:
    width, height, key = panel.width, panel.height, ("stage", "reveal", panel.name)
    marks: list[Mark] = [
        Rects(6, 4, width - 12, height - 10, corner=6, fill="panel", keys=[key]),
        Texts(width / 2, height / 2, "?", size=min(64, height / 2), tone="muted"),
    ]
    words = "Covered. Press Enter on it to reveal it."
    return Panel(panel.name, panel.title, marks, description=words, span=panel.span, height=height)
