"""What all widgets share: one immutable state, shown as a scene and changed by gestures."""

from collections.abc import Hashable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
import traitlets
from IPython.display import display

from ..errors import InputError
from ..scenes.controls import Button, Row
from ..scenes.gestures import Gesture, Stopped
from ..scenes.palette import Theme
from ..scenes.scene import Scene
from ..scenes.stage import Stage, present_button, restaged, staged
from .conversation import LOCK as LOCK
from .conversation import PageWidget
from .history import History
from .scene_nodes import Alert
from .still import Still

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def _plain(value: Any) -> Any:
    """A numpy scalar as Python's own, which a state can compare and the page can be sent."""
    return value.item() if isinstance(value, np.generic | np.ndarray) and not value.ndim else value


class Field(traitlets.TraitType[Any, Any]):
    """A trait that reads and edits the attribute of the same name in its widget's state."""

    def get(self, obj: Any, cls: Any = None) -> Any:
        return getattr(obj.state, str(self.name))

    def set(self, obj: Any, value: Any) -> None:
        with LOCK:
            # hold_trait_notifications ends by setting each trait to the value that it has.
            if not (obj._cross_validation_lock and value is self.get(obj)):
                obj.move_to(obj.edited(str(self.name), _plain(value)))


class StageField(traitlets.TraitType[Any, Any]):
    """A trait that reads and edits how its widget is presented."""

    def get(self, obj: Any, cls: Any = None) -> Any:
        return getattr(obj._stage, str(self.name))

    def set(self, obj: Any, value: Any) -> None:
        with LOCK:
            obj._adopt(obj.state, obj._stage.edited(str(self.name), _plain(value)))


class LiveWidget[State](PageWidget):
    """A subclass gives `scene` and `react`, and names a `Field` for each trait.

    Keyword arguments that name a field edit the first state, to which Reset returns.

    The state is a frozen dataclass that raises `InputError` when it is made wrongly. A change to
    its fields with ``compare=False``, such as a selection, is no step for undo.
    """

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
                self._stage = self._stage.edited(name, _plain(kwargs.pop(name)))
            else:
                self._state = self.edited(name, _plain(kwargs.pop(name)))
        self.first_state = self._state
        self._history: History[State] = History()
        super().__init__(Still(self.printed_scene if self.pictured else None), **kwargs)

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
            self._outdate()

    def undo(self) -> None:
        with LOCK:
            self.pointed, self._alert = (), None
            self._adopt(self._history.undo(self._state))

    def redo(self) -> None:
        with LOCK:
            self.pointed, self._alert = (), None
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
        if self.comm is None:
            print(f"This {type(self).__name__} has been closed.")
            return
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
                self._history.end_stroke(self._state)
            else:
                self.pointed = gesture.key

    def _adopt(self, state: State, stage: Stage | None = None) -> None:
        watched = {name: getattr(self, name) for name in self._field_names}
        before, self._state, self._stage = self._state, state, stage or self._stage
        if state is not before:
            self.moved(before)
        self._outdate()
        with ExitStack() as notices:  # Each trait is announced even if an observer raises.
            for name, old in reversed(watched.items()):
                notices.callback(self._announce, name, old)

    def _announce(self, name: str, old: Any) -> None:
        new = getattr(self, name)
        if new is not old and new != old:
            try:
                self._notify_trait(name, old, new)
            except Exception as error:
                self._alert = Alert.of_observer(name, error)
                self._outdate()
                raise

    @cached_property
    def _field_names(self) -> list[str]:
        return [
            name for name, trait in self.traits().items() if isinstance(trait, Field | StageField)
        ]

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
