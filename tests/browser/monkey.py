"""Seeded random use of a widget with the browser's own mouse and keyboard events."""

import random
import time
from pathlib import Path

from tests.live.shake import TYPED

SCRIPT = Path(__file__).with_suffix(".js")
KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Enter", "Delete", "Control+z"]
REPOSITORY = str(Path(__file__).parents[2])


class Monkey:
    """Plays with a specimen of ``tests/live/specimens.py``, which the kernel knows as ``w``."""

    def __init__(self, notebook, name, size, seed):
        notebook.execute(
            f"import sys; sys.path.append({REPOSITORY!r})\n"
            "from tests.live.specimens import SPECIMENS"
        )
        self.root = notebook.show(f"w = SPECIMENS[{name!r}][1]({size}, {seed}); w")
        self.notebook, self.page, self.rng = notebook, notebook.page, random.Random(seed)
        self.page.evaluate(SCRIPT.read_text(encoding="utf-8") + "null")

    def choose(self):
        """One target, and all. Each sort is as likely as another, however many there are of it."""
        targets = self.root.evaluate("(root) => monkey.targets(root)")
        name = self.rng.choice(sorted({target["name"] for target in targets}))
        return self.rng.choice([target for target in targets if target["name"] == name]), targets

    def use(self, target, targets):
        """Do something that suits the target, and say what."""
        mouse, keyboard, rng = self.page.mouse, self.page.keyboard, self.rng
        x, y = target["at"]
        match target["sort"], rng.random():
            case "select", _:
                self.page.evaluate("(at) => document.elementFromPoint(...at).focus()", [x, y])
                menu = self.root.locator("select:focus")
                menu.select_option(index=rng.randrange(1, target["choices"]))
                return "choose"
            case ".sg-entry", _:
                mouse.click(x, y)
                keyboard.press("Control+a")
                keyboard.insert_text(rng.choice(TYPED) or " ")
                keyboard.press("Control+Enter")
                return "type"
            case ((".sg-handle" | ".sg-slider"), luck) if luck < 0.6:
                return self._drag((x, y), (x + rng.uniform(-60, 60), y + rng.uniform(-60, 60)))
            case ".sg-links > *", luck if luck < 0.6:
                others = [other for other in targets if other["sort"] == target["sort"]]
                return self._drag((x, y), rng.choice(others)["at"])
        mouse.click(x, y)
        if rng.random() < 0.6:
            return "click"
        keyboard.press(rng.choice(KEYS))
        return "key"

    def _drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=4)
        self.page.mouse.up()
        return "drag"

    def differences(self, patience=20):
        """Where the page still differs from Python's picture, once both have had time to rest."""
        deadline = time.monotonic() + patience
        while True:
            tree = self.notebook.evaluate("w._draw()")
            shown = self.root.locator(".sg-scene").evaluate("(scene) => monkey.dump(scene)")
            found = list(_differences(shown, tree))
            if not found or time.monotonic() > deadline:
                return found
            self.page.wait_for_timeout(50)


def _differences(shown, node):
    if isinstance(node, str) or isinstance(shown, str):
        if shown != node:
            yield f"{shown!r} in place of {node!r}"
        return
    tag, attrs, children = shown
    attrs.pop("data-lm-suppress-shortcuts", None)
    wanted = [child for child in _shapes(node) or node["children"] if child != ""]
    if (tag, attrs.keys(), len(children)) != (node["tag"], node["attrs"].keys(), len(wanted)):
        yield f"<{tag} {attrs}> with {len(children)} parts in place of {str(node)[:300]}"
        return
    for name, value in node["attrs"].items():
        if not _is_same(attrs[name], value):
            yield f"{name}={attrs[name]!r} in place of {value!r} on <{tag} {attrs}>"
    for pair in zip(children, wanted, strict=True):
        yield from _differences(*pair)


def _shapes(layer):
    shapes = []
    for i in range(layer.get("count", 0)):
        attrs = {k: v[i] if isinstance(v, list) else v for k, v in layer["columns"].items()}
        words = [str(attrs.pop("text"))] if "text" in attrs else []
        shapes.append({"tag": layer["each"], "attrs": attrs, "children": words})
    return shapes


def _is_same(shown, value):
    """JavaScript writes 1.0 as 1."""
    try:
        return shown == value or float(shown) == float(value)
    except ValueError:
        return False
