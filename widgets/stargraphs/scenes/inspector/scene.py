"""The scale inspector's scene."""

from collections.abc import Callable
from dataclasses import replace

from .. import controls as c
from ..gestures import Key
from ..scene import Panel, Scene, columns_for
from . import advice, binary
from .edits import is_gone
from .findings import REPLICATES, Findings, is_provisional, next_task
from .reading import Attempt, source_panel, understood_panel
from .report import DRAWINGS
from .shown import Lit
from .state import VIEWS, InspectorState
from .tables import notice
from .verdict import items_panel, loadings_panel, verdict_panel
from .words import sentence

TITLE = "Scale inspector"
_TASKS = {
    "check": "From the correlations alone. Checking the answers",
    "bootstrap": f"Drawing {REPLICATES:,} bootstrap samples",
    "triples": "Counting the triples",
    "classes": "Fitting two classes",
    "advice": "Checking subsets of the items",
}
_SLOW = {
    "triples": (binary.TRIPLES_TITLE, 2),
    "classes": (binary.CLASSES_TITLE, 1),
    "without": (advice.WITHOUT_TITLE, 1),
    "subsets": (advice.SUBSETS_TITLE, 2),
}


def inspector_scene(
    state: InspectorState,
    found: Findings | None,
    attempt: Attempt | None = None,
    pointed: Key = (),
    *,
    printed: bool = False,
) -> Scene:
    """``found`` is None while there are no data. A ``printed`` scene invites no gesture."""
    reading: dict[str, Callable[[], Panel]] = {
        "source": lambda: source_panel(state.data, state.source, attempt),
        "understood": lambda: understood_panel(state.data, state.source, attempt),
    }
    if found is None:
        words = (
            "Upload a file, paste a table or give a path, and see whether the items form a scale."
        )
        return Scene(TITLE, [make() for make in reading.values()], words, style="sg-inspector")
    pointed = _meant(state, found, pointed)
    lit = _lit(found, pointed)
    panels = [
        reading[name]() if name in reading else _panel(name, state, found, lit, printed)
        for name in state.panels
    ]
    if attempt is not None and "understood" not in state.panels:
        panels.append(reading["understood"]())
    toolbar = []
    if state.view:
        views = c.options({name: name for name in VIEWS})
        toolbar.append(c.Choice(("view",), "Panels", views, state.view))
    said = "" if printed else sentence(state, found, pointed)
    return Scene(TITLE, panels, said, toolbar, columns_for(panels), "sg-inspector")


def _meant(state: InspectorState, found: Findings, pointed: Key) -> Key:
    """A control in a row stands for the row."""
    if is_gone(state, found, pointed):
        return ()
    match pointed:
        case ("include" | "reverse", int(k)) if state.items[k] in found.shown.place:
            return "item", found.shown.place[state.items[k]]
        case ("drop", int(k)):
            return _meant(state, found, ("without", found.shown.place[state.items[k]]))
        case ("keep", k):
            return "subset", k
    return pointed


def _lit(found: Findings, pointed: Key) -> Lit:
    match pointed:
        case ("subset", int(k)) if found.advice:
            return Lit(tuple(found.shown.place[item] for item in found.advice.stars[k].items))
    return found.shown.lit(pointed)


def _panel(name: str, state: InspectorState, found: Findings, lit: Lit, printed: bool) -> Panel:
    shown = found.shown
    match name:
        case "items" if printed:
            return loadings_panel(shown, with_loadings=state.shows_fit)
        case "items":
            return items_panel(state, shown, lit)
        case "verdict":
            waiting = _progress(state, found) if is_provisional(state, found) else ()
            toggle = c.Toggle(("bootstrap",), "Bootstrap", state.bootstrap, style="sg-tool")
            return verdict_panel(shown, waiting, [toggle] * bool(shown.check.test), printed)
        case "triples" if found.triples:
            return binary.triples_panel(shown, lit, found.triples, state.page)
        case "classes" if found.classes:
            return binary.classes_panel(shown, lit, found.classes)
        case "without" if found.advice:
            return advice.without_panel(shown, lit, found.advice)
        case "subsets" if found.advice and found.has_stars:
            return advice.subsets_panel(shown, found.advice)
    if name in DRAWINGS:
        return DRAWINGS[name](shown, lit)
    title, span = _SLOW[name]
    why = binary.why_no_triples(found.data) if found.data and name in ("triples", "classes") else ""
    panel = notice(name, title, why, span)
    return (
        panel if why else replace(panel, controls=[c.Column(_progress(state, found), "sg-instead")])
    )


def _progress(state: InspectorState, found: Findings) -> tuple[c.Control, ...]:
    task = _TASKS[next_task(state, found) or "check"]
    return c.Note(f"{task}…", "sg-quiet"), c.Progress(task, round(found.progress, 2))
