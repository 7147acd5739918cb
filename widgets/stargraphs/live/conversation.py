"""A widget's conversation with the page: gestures come in, patches to the tree go out.

The page numbers its messages. Each answer carries that number and the patch from the tree that
the page last had to the present one. ``frontend/link.js`` is the other end.
"""

import threading
import time
from collections.abc import Sequence
from typing import Any

import anywidget
import traitlets

from ..errors import InputError
from ..scenes.gestures import Gesture, Key
from ..scenes.scene import Scene
from . import assets
from .incoming import as_gesture, as_key
from .nodes import Node, difference, key_text, offers
from .scene_nodes import Alert, scene_node, with_alert
from .still import QUIET, Still, postpone_pictures
from .timers import Timer

FRAME = 1 / 60

# Gestures may arrive on another thread than a running cell. One lock serves all widgets, so that
# two linked widgets cannot wait for each other.
LOCK = threading.RLock()


class PageWidget(anywidget.AnyWidget):
    """Keeps the page in line with `_whole_scene`, and hands the page's gestures to `perform`."""

    _esm = assets.script()
    _css = assets.styles()
    _tree = traitlets.Any().tag(sync=True, to_json=lambda _, widget: widget._published)

    def __init__(self, still: Still, **kwargs: Any) -> None:
        self.still = still
        self.pointed: Key = ()
        """The key of what the student points at or drags, or the empty tuple."""
        self._alert: Alert | None = None
        self._is_outdated = self._will_publish = False
        self._published: dict[str, Any] = {"revision": 0, "tree": self._draw()}
        self._published_at = 0.0
        self._late_publishing = Timer(self._publish)
        self._late_storing = Timer(lambda: self.send_state("_tree"))
        super().__init__(**kwargs)
        self.on_msg(self._receive)

    def perform(self, gesture: Gesture) -> None:
        raise NotImplementedError

    def _whole_scene(self) -> Scene:
        raise NotImplementedError

    def _draw(self) -> Node:
        return with_alert(scene_node(self._whole_scene()), self._alert)

    def _outdate(self) -> None:
        """A loop in a cell may set thousands of states. The page gets one a frame, and the last."""
        self._is_outdated = True
        self.still.outdate()
        self._late_storing.set(QUIET)
        if not self._will_publish:
            self._will_publish = True
            wait = self._published_at + FRAME - time.monotonic()
            self._late_publishing.set(wait) if wait > 0 else self._publish()

    def _receive(self, _: object, message: dict[str, Any], buffers: Sequence[bytes]) -> None:
        with LOCK:
            postpone_pictures()
            if "hides_picture" in message:
                self.still.is_wanted = message["hides_picture"]
            if message.get("is_behind"):
                self.send_state("_tree")
            self._will_publish = True
            try:
                faults = [self._answer(sent, buffers) for sent in message["gestures"]]
            finally:
                self._publish(answers=message["number"])
        if fault := next(filter(None, faults), None):
            raise fault

    def _answer(self, sent: dict[str, Any], buffers: Sequence[bytes]) -> Exception | None:
        """An exception is returned, so that the gestures that follow are not lost."""
        if not self._still_offers(as_key(sent["key"])):
            return None
        if sent["kind"] != "point":
            self._alert = None
        try:
            self.perform(as_gesture(sent, buffers))
        except InputError as refusal:
            self._alert = self._alert or Alert(str(refusal))
        except Exception as error:
            self._alert = self._alert or Alert.of_fault(error)
            return error
        return None

    def _still_offers(self, key: Key) -> bool:
        """A late gesture may name something that has gone. What is being dragged has not."""
        if key in ((), self.pointed):
            return True
        return offers(self._draw() if self._is_outdated else self._published["tree"], key_text(key))

    def _publish(self, answers: str | None = None) -> None:
        with LOCK:
            self._is_outdated = self._will_publish = False
            old, tree = self._published, self._published["tree"]
            message: dict[str, Any] = {"answers": answers}
            try:
                tree = self._draw()
            except KeyboardInterrupt:  # The loop that was stopped leaves its last state behind.
                self._is_outdated = self._will_publish = True
                self._late_publishing.set(FRAME)
                raise
            except Exception as error:
                tree = with_alert(tree, Alert.of_fault(error))
                raise
            finally:
                if tree != old["tree"]:
                    message["patch"] = difference(old["tree"], tree)
                    self._published = {"revision": old["revision"] + 1, "tree": tree}
                self.send({**message, "revision": self._published["revision"]})
                self._published_at = time.monotonic()
