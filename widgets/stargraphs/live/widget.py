"""What all widgets share: one immutable state, shown as a scene and changed by gestures.

The page sends gestures, numbered. Each answer carries that number and the patch from the tree
that the page last had to the present one. ``frontend/link.js`` is the other end.
"""

import threading
import time
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

import anywidget
import traitlets
from IPython.display import display

from ..errors import InputError
from ..scenes.controls import Button, Row
from ..scenes.gestures import Gesture, Key, Stopped
from ..scenes.palette import Theme
from ..scenes.scene import Scene
from ..scenes.stage import Stage, present_button, restaged, staged
from . import assets
from .history import History
from .incoming import as_gesture, as_key
from .nodes import Node, difference, key_text, offers
from .scene_nodes import Alert, scene_node, with_alert
from .still import QUIET, Still, postpone_pictures
from .timers import Timer

if TYPE_CHECKING:
    from matplotlib.figure import Figure

State = TypeVar("State")

FRAME = 1 / 60

# Gestures may arrive on another thread than a running cell. One lock serves all widgets, so that
# two linked widgets cannot wait for each other.
LOCK = threading.RLock()


class Field(traitlets.TraitType[Any, Any]):
    """A trait that reads and edits the attribute of the same name in its widget's state."""

    def get(self, obj: Any, cls: Any = None) -> Any:
        return getattr(obj.state, str(self.name))

    def set(self, obj: Any, value: Any) -> None:
        with LOCK:
            obj.move_to(obj.edited(str(self.name), value))


class StageField(traitlets.TraitType[Any, Any]):
    """A trait that reads and edits how its widget is presented."""

    def get(self, obj: Any, cls: Any = None) -> Any:
        return getattr(obj._stage, str(self.name))

    def set(self, obj: Any, value: Any) -> None:
        with LOCK:
            obj._adopt(obj.state, obj._stage.edited(str(self.name), value))


class LiveWidget(anywidget.AnyWidget, Generic[State]):
    """A subclass gives `scene` and `react`, and names a `Field` for each trait.

    Keyword arguments that name a field edit the first state, to which Reset returns.

    The state is a frozen dataclass that raises `InputError` when it is made wrongly. A change to
    its fields with ``compare=False``, such as a selection, is no step for undo.
    """

    _esm = assets.script()
    _css = assets.styles()
    _tree = traitlets.Any().tag(sync=True, to_json=lambda _, widget: widget._published)

    explains = StageField(help="Whether the explaining sentence is shown.")
    presenting = StageField(help="Whether a few panels are shown large, for a lecture.")
    hide_results = StageField(help="Whether results are covered until they are clicked.")

    undoable: ClassVar[bool] = True
    """Whether the toolbar ends with Undo, Redo and Reset."""
    pictured: ClassVar[bool] = True
    """Whether the widget leaves a picture in the notebook, and can be presented."""

    def __init__(self, state: State, **kwargs: Any) -> None:
        unknown = set(kwargs) - set(self.class_trait_names())
        if unknown:
            raise InputError(f"{type(self).__name__} has no option called {min(unknown)!r}.")
        self._state, self._stage = state, Stage()
        for name in [name for name in kwargs if name in self._field_names]:
            if isinstance(self.traits()[name], StageField):
                self._stage = self._stage.edited(name, kwargs.pop(name))
            else:
                self._state = self.edited(name, kwargs.pop(name))
        self.first_state = self._state
        self.pointed: Key = ()
        """The key of what the student points at or drags, or the empty tuple."""
        self._history: History[State] = History()
        self._alert: Alert | None = None
        self._will_publish = False
        self._published: dict[str, Any] = {"revision": 0, "tree": self._draw()}
        self._published_at = 0.0
        self._late_publishing = Timer(self._publish)
        self._late_storing = Timer(lambda: self.send_state("_tree"))
        self.still = Still(self.printed_scene if self.pictured else None)
        super().__init__(**kwargs)
        self.on_msg(self._receive)

    def scene(self) -> Scene:
        """What to show for ``self.state`` and ``self.pointed``."""
        raise NotImplementedError

    def react(self, gesture: Gesture) -> State | None:
        """The state after a gesture, or None for no change. `InputError` refuses it."""
        raise NotImplementedError

    def edited(self, name: str, value: Any) -> State:
        """The state after a trait is set from Python."""
        return replace(self.state, **{name: value})  # type: ignore[type-var]

    def moved(self, before: State) -> None:
        """Called when the state has been replaced, before the page and observers hear of it."""

    def printed_scene(self) -> Scene:
        """What a figure shows: all panels, with nothing pointed at or covered."""
        with LOCK:
            pointed, self.pointed = self.pointed, ()
            try:
                return staged(self.scene(), Stage(explains=self._stage.explains))
            finally:
                self.pointed = pointed

    @property
    def state(self) -> State:
        return self._state

    def move_to(self, state: State, stroke: Hashable = None) -> None:
        """Take on a new state, from any thread. Moves in a row of one stroke undo as one."""
        with LOCK:
            if state != self._state:
                self._history.leave(self._state, stroke)
                self._alert = None
            self.pointed = ()
            self._adopt(state)

    def redraw(self, fault: Exception | None = None) -> None:
        """Show the scene anew after work in the background, or the fault that ended that work."""
        with LOCK:
            self._alert = Alert.of_fault(fault) if fault else self._alert
            self._adopt(self._state)

    def undo(self) -> None:
        with LOCK:
            self.pointed = ()
            self._adopt(self._history.undo(self._state))

    def redo(self) -> None:
        with LOCK:
            self.pointed = ()
            self._adopt(self._history.redo(self._state))

    def reset(self) -> None:
        """Go back to the state that the widget was made with. This too can be undone."""
        self.move_to(self.first_state)

    def perform(self, gesture: Gesture) -> None:
        """Do what the page would ask for. A refusal raises `InputError` and changes nothing."""
        with LOCK:
            match gesture:
                case Gesture("point", key):
                    self.pointed = key
                case Gesture("press", ("undo" | "redo" | "reset" as command,)) if self.undoable:
                    getattr(self, command)()
                case Gesture(_, ("stage", *_)):
                    self._adopt(self._state, restaged(self._stage, gesture, self.scene()))
                case _:
                    self._edit(gesture)

    def figure(self, panels: Sequence[str] | None = None, theme: Theme = "light") -> "Figure":
        """The present state as a matplotlib figure, whose ``savefig`` writes SVG, PDF or PNG."""
        from ..figures.figure import scene_figure

        return scene_figure(self.printed_scene(), panels, theme)

    def __repr__(self) -> str:
        return f"{type(self).__name__} (a widget: run this cell to use it)"

    def _ipython_display_(self) -> None:
        data, metadata = self._repr_mimebundle_() or ({"text/plain": repr(self)}, {})
        display(data, metadata=metadata, raw=True)  # type: ignore[no-untyped-call]
        self.still.show()

    def _edit(self, gesture: Gesture) -> None:
        try:
            state = self.react(gesture)
            if state is not None:
                self.move_to(state, stroke=gesture.key)
        except Stopped as stop:
            self.move_to(stop.state, stroke=gesture.key)
            raise
        finally:
            if gesture.final:
                self._history.end_stroke()
            else:
                self.pointed = gesture.key

    def _adopt(self, state: State, stage: Stage | None = None) -> None:
        watched = {name: getattr(self, name) for name in self._field_names}
        before, self._state, self._stage = self._state, state, stage or self._stage
        if state is not before:
            self.moved(before)
        self.still.outdate()
        self._late_storing.set(QUIET)
        if not self._will_publish:
            # A loop in a cell may set thousands of states. The page gets one a frame, and the last.
            self._will_publish = True
            wait = self._published_at + FRAME - time.monotonic()
            self._late_publishing.set(wait) if wait > 0 else self._publish()
        for name, old in watched.items():
            new = getattr(self, name)
            if new is not old and new != old:
                self._notify_trait(name, old, new)

    @cached_property
    def _field_names(self) -> list[str]:
        return [
            name for name, trait in self.traits().items() if isinstance(trait, Field | StageField)
        ]

    def _receive(self, _: object, message: dict[str, Any], buffers: Sequence[bytes]) -> None:
        with LOCK:
            postpone_pictures()
            if "hides_picture" in message:
                self.still.is_wanted = message["hides_picture"]
            if message.get("is_behind"):
                self.send_state("_tree")
            shown = None if self._will_publish else self._state
            self._will_publish = True
            try:
                for sent in message["gestures"]:
                    if self._still_offers(as_key(sent["key"]), shown):
                        self._answer(sent, buffers)
            finally:
                self._publish(answers=message["number"])

    def _still_offers(self, key: Key, shown: State | None) -> bool:
        """A late gesture may name something that has gone. What is being dragged has not."""
        if key in ((), self.pointed):
            return True
        tree = self._published["tree"] if self._state is shown else self._draw()
        return offers(tree, key_text(key))

    def _answer(self, sent: dict[str, Any], buffers: Sequence[bytes]) -> None:
        if sent["kind"] != "point":
            self._alert = None
        try:
            self.perform(as_gesture(sent, buffers))
        except InputError as refusal:
            self._alert = Alert(str(refusal))
        except Exception as error:
            self._alert = Alert.of_fault(error)
            raise

    def _draw(self) -> Node:
        return with_alert(scene_node(self._whole_scene()), self._alert)

    def _whole_scene(self) -> Scene:
        """The scene as the page has it: staged, and with the buttons that all widgets share."""
        scene, buttons = staged(self.scene(), self._stage), []
        if self.undoable:
            buttons += [
                Button(("undo",), "Undo", "Undo (Ctrl+Z)", bool(self._history.past)),
                Button(("redo",), "Redo", "Redo (Ctrl+Shift+Z)", bool(self._history.future)),
                Button(("reset",), "Reset", "Back to the start"),
            ]
        if self.pictured:
            buttons.append(present_button(self._stage))
            scene = replace(scene, style=f"{scene.style} sg-pictured")
        if buttons:
            scene = replace(scene, toolbar=(*scene.toolbar, Row(tuple(buttons), "sg-history")))
        return scene

    def _publish(self, answers: str | None = None) -> None:
        with LOCK:
            self._will_publish = False
            old, tree = self._published, self._published["tree"]
            message: dict[str, Any] = {"answers": answers}
            try:
                tree = self._draw()
            except Exception as error:
                tree = with_alert(tree, Alert.of_fault(error))
                raise
            finally:
                if tree != old["tree"]:
                    self._published = {"revision": old["revision"] + 1, "tree": tree}
                    message["patch"] = difference(old["tree"], tree)
                self.send({**message, "revision": self._published["revision"]})
                self._published_at = time.monotonic()
