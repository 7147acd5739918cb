"""The picture that a widget leaves in its notebook, for readers who have no kernel.

The picture is an output of its own beneath the widget, and the style sheet hides it while the
widget is drawn. Kept apart like this, it can be renewed without disturbing the live view, and it
shows in hosts that would give only an error for the widget's output. The pictures of widgets in
a box, such as a ``VBox``, come at the end of the cell's output.
"""

import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import ipywidgets  # type: ignore[import-untyped]
from IPython.core.getipython import get_ipython
from IPython.display import DisplayHandle

from ..scenes.scene import Scene
from .timers import HAS_THREADS, Timer

QUIET = 1.5
"""Seconds that all widgets must be left alone before a picture is renewed."""


class Still:
    """The picture of one widget. Without a ``scene`` there is none."""

    def __init__(self, scene: Callable[[], Scene] | None) -> None:
        self._scene, self._is_veiled = scene, False
        self._output: Any = DisplayHandle()  # type: ignore[no-untyped-call]
        self.cells: set[str | None] = set()
        """The cells in whose output it stands."""
        self.is_wanted = True
        _darkroom()  # It must know of boxes before the first is displayed.

    def show(self) -> None:
        """Add the output. It stays empty until the kernel has nothing better to do."""
        if self._scene and (darkroom := _darkroom()):
            self._output.display(_in_words(""), raw=True)
            darkroom.admit(self)
        elif self._scene and not HAS_THREADS:
            # Drawing would stall the next gesture, so in a browser's Python words take its place.
            words = "" if self._is_veiled else "Run this cell to see its widget."
            self._output.display(_in_words(words), raw=True)

    def veil(self, is_veiled: bool) -> None:
        """Keep the output blank while the widget itself must not be seen."""
        if is_veiled != self._is_veiled:
            self._is_veiled = is_veiled
            if is_veiled and self.cells:
                self._output.update(_in_words(""), raw=True)
            self.outdate()

    def outdate(self) -> None:
        if self.cells and (darkroom := _darkroom()):
            darkroom.queue(self)

    def renew(self) -> None:
        if not (self._scene and self.cells and self.is_wanted) or self._is_veiled:
            return
        from ..figures.figure import scene_figure

        scene = self._scene()
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")
            picture, size = scene_figure(scene).png(software="stargraphs")  # See base.css.
        data = {"image/png": picture, "text/plain": f"{scene.title}: run the cell to make it live."}
        self._output.update(data, metadata={"image/png": size}, raw=True)


def _in_words(words: str) -> dict[str, str]:
    return {"text/plain": words, "text/html": f'<span class="sg-no-picture">{words}</span>'}


def _stills_in(widget: Any) -> Iterator[Still]:
    if isinstance(still := getattr(widget, "still", None), Still):
        yield still
    for child in widget.children if isinstance(widget, ipywidgets.Box) else ():
        yield from _stills_in(child)


def postpone_pictures() -> None:
    """The student is busy with a widget."""
    if darkroom := _darkroom():
        darkroom.postpone()


class _Darkroom:
    """Renews a kernel's outdated pictures, one at a time, while nothing else is going on."""

    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self._shown: list[Still] = []
        self._outdated: dict[Still, None] = {}
        self._boxed: dict[Still, None] = {}
        self._timer = Timer(self._renew_in_background)
        # matplotlib is not safe to use from two threads at once, so cells and pictures take turns.
        self._turn = threading.Lock()
        self._is_cell_running = self._request().get("msg_type") == "execute_request"
        shell.events.register("pre_run_cell", self._before_cell)
        shell.events.register("post_run_cell", self._after_cell)
        shell.display_formatter.mimebundle_formatter.for_type(ipywidgets.Box, self._note_box)

    def admit(self, still: Still) -> None:
        self._boxed.pop(still, None)
        if not still.cells:
            self._shown.append(still)
        still.cells.add(self._request().get("metadata", {}).get("cellId"))
        self.queue(still)

    def queue(self, still: Still) -> None:
        self._outdated[still] = None
        self.postpone()

    def postpone(self) -> None:
        if self._outdated:
            self._timer.set(QUIET)

    def _request(self) -> Any:
        return self._shell.kernel.get_parent()

    def _note_box(self, box: Any) -> Any:
        """A box displays its children without asking them, so it is watched from outside."""
        if self._is_cell_running:
            self._boxed |= dict.fromkeys(_stills_in(box))
        return box._repr_mimebundle_()

    def _before_cell(self, info: Any) -> None:
        """Running a cell again clears its output, and with it the pictures that stood there."""
        with self._turn:
            self._is_cell_running = True
        for still in self._shown if info.cell_id else ():
            still.cells.discard(info.cell_id)
        self._shown = [still for still in self._shown if still.cells]

    def _after_cell(self, result: object) -> None:
        for still in list(self._boxed):
            still.show()
        self._boxed.clear()
        # nbconvert and its like turn stdin off. Nobody watches, and the kernel may end at once.
        if not self._request().get("content", {}).get("allow_stdin", True):
            while self._outdated:
                self._renew_one()
        self._is_cell_running = False
        self.postpone()

    def _renew_in_background(self) -> None:
        while self._outdated and not self._timer.is_set:
            with self._turn:
                if self._is_cell_running or not self._outdated:
                    return
                # Short turns at the interpreter let a gesture pass if one comes meanwhile.
                usual = sys.getswitchinterval()
                sys.setswitchinterval(0.0002)
                try:
                    self._renew_one()
                finally:
                    sys.setswitchinterval(usual)

    def _renew_one(self) -> None:
        still, _ = self._outdated.popitem()
        still.renew()


@cache
def _darkroom() -> _Darkroom | None:
    shell = get_ipython()
    return _Darkroom(shell) if HAS_THREADS and hasattr(shell, "kernel") else None
