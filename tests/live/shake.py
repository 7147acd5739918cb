"""Checks that suit every widget: random gestures, and labels that collide or are cut off."""

import json
import random
import sys
import time
from itertools import combinations

from stargraphs.live.nodes import key_text
from stargraphs.live.widget import LOCK
from stargraphs.scenes import controls as c
from stargraphs.scenes import marks as m
from stargraphs.scenes.rich import text_width

TYPED = ["0", "0,5", "−.3", "0.999", "1", "7", "120", "", " ", "nan", "1e400", "a", "L", "<b>x</b>"]


class Page:
    """Stands in for the front end: it sends gestures and patches its own copy of the tree."""

    def __init__(self, widget):
        self.widget, self.messages = widget, []
        with LOCK:  # A late patch must not fall between the two.
            self.published = json.loads(json.dumps(widget.get_state()["_tree"], allow_nan=False))
            widget.send = self._receive

    def _receive(self, message):
        message = json.loads(json.dumps(message, allow_nan=False))
        self.messages.append(message)
        if "patch" in message:
            assert message["revision"] == self.published["revision"] + 1
            tree = _patched(self.published["tree"], message["patch"])
            self.published = {"revision": message["revision"], "tree": tree}

    def do(self, kind, key, value=None, final=True):
        value = key_text(value) if kind == "link" else value
        gesture = {"kind": kind, "key": key_text(key), "value": value, "final": final}
        self.widget._receive(self.widget, {"number": "n", "gestures": [gesture]}, [])

    def settle(self):
        """Wait for work in the background, and for the patch that shows it."""
        while getattr(self.widget, "is_busy", False) or self.widget._will_publish:
            time.sleep(0.002)

    def is_current(self):
        with LOCK:
            return self.published["tree"] == json.loads(json.dumps(self.widget._draw()))

    @property
    def alert(self):
        last = self.published["tree"]["children"][-1]
        return last["children"][0] if last["id"] == "alert" else None


def _patched(value, patch):
    if isinstance(patch, list):
        return patch[0]
    copy = value.copy()
    for name, inner in patch.items():
        at = int(name) if isinstance(value, list) else name
        copy[at] = _patched(value[at], inner)
    return copy


def _on_controls(controls, rng):
    for control in controls:
        match control:
            case c.Row() | c.Column():
                yield from _on_controls(control.children, rng)
            case c.Slider():
                yield (
                    "set",
                    control.key,
                    _within(control.low, control.high, rng),
                    rng.random() < 0.5,
                )
            case c.Button(enabled=True):
                yield ("press", control.key)
            case c.Toggle(enabled=True):
                yield ("set", control.key, not control.value)
            case c.Choice(enabled=True):
                yield from (("set", control.key, rng.choice(control.options).value),) * 3
            case c.Entry(enabled=True):
                yield ("set", control.key, rng.choice([*TYPED, control.value or ""]))
        if getattr(control, "key", None) and rng.random() < 0.3:
            yield ("point", control.key)


def _within(low, high, rng):
    return rng.choice([low, high, (low + high) / 2, *(rng.uniform(low, high) for _ in range(5))])


def _on_marks(panel, rng):
    place = [rng.uniform(0, panel.width), rng.uniform(0, panel.height)]
    for mark in panel.marks:
        if isinstance(mark, m.Handle):
            yield ("set", mark.key, _within(mark.low, mark.high, rng), rng.random() < 0.5)
        elif isinstance(mark, m.Puck):
            values = [_within(*ends, rng) for ends in zip(mark.low, mark.high, strict=True)]
            yield ("set", mark.key, values, rng.random() < 0.5)
        keys = [mark.key] if isinstance(mark, m.Handle | m.Puck) else getattr(mark, "keys", None)
        if keys:
            kind = rng.choice(["point", "point", "press", "press", "delete"])
            yield (kind, rng.choice(keys), place if kind == "press" else None)
            if getattr(mark, "links", False) and len(keys) > 1:
                yield ("link", *rng.sample(list(keys), 2))


def offered(widget, rng):
    """One random use of each thing that the page shows, as arguments of `Page.do`."""
    scene = widget._whole_scene()
    gestures = [("point", ()), *_on_controls(scene.toolbar, rng)]
    for panel in scene.panels:
        gestures += [*_on_controls([*panel.tools, *panel.controls], rng), *_on_marks(panel, rng)]
    return gestures


def any_of(gestures, rng):
    """Each sort of gesture is as likely as another, however many marks offer it."""
    sorts = {}
    for gesture in gestures:
        sorts.setdefault((gesture[0], *gesture[1][:1]), []).append(gesture)
    return rng.choice(rng.choice(list(sorts.values())))


def forget_caches():
    for name, module in list(sys.modules.items()):
        for value in vars(module).values() if name.startswith("stargraphs.") else ():
            if isinstance(value, type(key_text)) and value.__module__ != "stargraphs.live.still":
                value.cache_clear()


def shake(widget, seed, steps=60, check=lambda widget: None):
    """Random gestures raise nothing, and the page always shows the state that Python holds.

    Some gestures come late, from the picture before, as they do on a slow connection.
    """
    rng, page = random.Random(seed), Page(widget)
    before = now = offered(widget, rng)
    for step in range(1, steps + 1):
        page.do(*any_of(before if rng.random() < 0.15 else now, rng))
        page.settle()
        if step % 20 == 0:
            forget_caches()  # So a cache that serves a stale part makes the two trees differ.
        assert page.is_current()
        if widget.presenting and rng.random() < 0.3:
            page.do("press", ("stage", "leave"))
        check(widget)
        before, now = now, offered(widget, rng)
    assert page.published["revision"] > steps / 10, "The gestures changed next to nothing."
    return page


def label_faults(scene):
    """Labels that leave their panel or overlap another, judged by estimated widths."""
    faults = []
    for panel in scene.panels:
        boxes = [box for mark in panel.marks if isinstance(mark, m.Texts) for box in _boxes(mark)]
        for text, left, top, right, bottom in boxes:
            if left < -1 or top < -1 or right > panel.width + 1 or bottom > panel.height + 1:
                faults.append(f"{panel.name}: {text!r} is cut off")
        for a, b in combinations(boxes, 2):
            if min(a[3], b[3]) - max(a[1], b[1]) > 1 and min(a[4], b[4]) - max(a[2], b[2]) > 1:
                faults.append(f"{panel.name}: {a[0]!r} overlaps {b[0]!r}")
    return faults


def _boxes(texts):
    for x, y, text, anchor in zip(
        *m.spread(texts.x, texts.y, texts.text, texts.anchor), strict=True
    ):
        length, half = text_width(str(text), texts.size), 0.4 * texts.size
        before = length * {"start": 0, "middle": 0.5, "end": 1}[str(anchor)]
        if text and texts.upright:
            yield (str(text), x - half, y + before - length, x + half, y + before)
        elif text:
            yield (str(text), x - before, y - half, x - before + length, y + half)
