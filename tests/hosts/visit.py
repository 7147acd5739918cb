"""Drive every widget by mouse, key and finger, in one of the programs that show notebooks.

Python's state is read over a second connection to the kernel, so that all hosts are treated alike.
"""

import contextlib
import json
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import nbformat
from jupyter_client import BlockingKernelClient

PATHS = {"JupyterLab": "lab/tree", "Notebook": "notebooks", "Voilà": "voila/render"}
HOST_SHORTCUTS = "abddxm"  # In command mode these add, delete, cut and convert cells.


class Tour(NamedTuple):
    """A widget, and what to use in it. A handle is dragged, and anything else is clicked."""

    source: str
    mouse: str = ".sg-handle"
    focus: str = ".sg-handle"
    keys: tuple[str, ...] = ("ArrowDown", "ArrowLeft")
    finger: str = ".sg-handle"


def part(*key):
    return f"[data-key='{json.dumps(key, separators=(',', ':'))}']"


def button(*key):
    return {"focus": part(*key), "keys": ("Enter",)}


ANSWER_NODE = "[data-panel=answer] .sg-links > *"
TOURS = {
    "StarExplorer": Tour("sg.StarExplorer()"),
    "GraphEditor": Tour("sg.GraphEditor()"),
    "InversionStepper": Tour(
        "sg.InversionStepper()", part("node", 3), ".sg-slider", finger=part("node", 0)
    ),
    "EquivalenceGallery": Tour(
        "sg.EquivalenceGallery('L -> {1 2 3}')",
        part("turn", 1),
        **button("turn", -1),
        finger=part("turn", 1),
    ),
    "Drill": Tour("sg.Drill('induced', seed=1)", ANSWER_NODE, **button("next"), finger=ANSWER_NODE),
    "HeywoodMap": Tour("sg.HeywoodMap()"),
    "SamplingLab": Tour("sg.SamplingLab()"),
    "TwoByTwo": Tour("sg.TwoByTwo()"),
    "BinaryStarExplorer": Tour("sg.BinaryStarExplorer()"),
    "ScaleInspector": Tour(
        "sg.ScaleInspector(sg.datasets.fights())",
        part("reverse", 0),
        **button("reverse", 1),
        finger=part("reverse", 2),
    ),
    "an exercise": Tour(
        "sg.Lesson('01-one-source-many-items').exercise('own-variance')",
        part("help"),
        ".sg-entry",
        ("7", "Enter"),
        part("help"),
    ),
    "CourseProgress": Tour(
        "sg.CourseProgress()", part("lesson", 2), **button("lesson", 3), finger=part("lesson", 4)
    ),
}

BUSY = """
import pathlib, time
first = w.state
pathlib.Path("started").touch()
while not pathlib.Path("stop").exists():
    w.scene()
    time.sleep(0.005)
was_live = w.state != first
"""


def wait_for(condition, failure, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, failure
        time.sleep(0.1)
    return result


class Visit:
    """A notebook with a cell for each of the widgets `names`, open in a host, and its kernel."""

    def __init__(self, server, page, host, names):
        self.server, self.page, self.host, self.names = server, page, host, list(names)
        self.folder = Path(tempfile.mkdtemp(prefix="visit", dir=server.root))
        sources = [f"w{i} = {TOURS[name].source}; w{i}" for i, name in enumerate(names)]
        cells = [nbformat.v4.new_code_cell(f"import stargraphs as sg\n{s}") for s in sources]
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
        nbformat.write(notebook, self.folder / "widgets.ipynb")

    def __enter__(self):
        server, earlier = self.server, self._kernels()
        path = f"{PATHS[self.host]}/{self.folder.name}/widgets.ipynb"
        self.page.open(f"http://127.0.0.1:{server.port}/{path}?token={server.token}")
        if self.host != "Voilà":
            wait_for(lambda: self.page.call("harness.ready"), f"{self.host} does not start.", 240)
            self.page.call("visit.errors")  # No widget has been shown, so these are the host's.
        (self._id,) = self._kernels() - earlier
        file = Path(server.environment["JUPYTER_RUNTIME_DIR"], f"kernel-{self._id}.json")
        self._kernel = BlockingKernelClient()
        self._kernel.load_connection_file(str(file))
        self._kernel.start_channels(iopub=False, stdin=False, hb=False, control=False)
        return self

    def __exit__(self, *_):
        self._kernel.stop_channels()
        self.server.api(f"kernels/{self._id}", "DELETE")

    def _kernels(self):
        return {kernel["id"] for kernel in self.server.api("kernels")}

    def evaluate(self, expression):
        as_hex = f"__import__('json').dumps({expression}).encode().hex()"
        self._kernel.execute("", silent=True, user_expressions={"value": as_hex})
        value = self._kernel.get_shell_msg(timeout=120)["content"]["user_expressions"]["value"]
        assert value["status"] == "ok", f"In the kernel, {value['ename']}: {value['evalue']}"
        return json.loads(bytes.fromhex(value["data"]["text/plain"].strip("'")))

    def tour(self, name):
        """Each gesture must change the state, and the page must then show it."""
        page, cell, tour = self.page, self.names.index(name), TOURS[name]
        if self.host != "Voilà":
            self._run(cell)
        self._wait_until_shown(cell, f"w{cell}")
        cells = page.call("visit.cells")
        with self._changing(cell, "the mouse"):
            page.mouse(*page.call("visit.way", cell, tour.mouse))
        page.press(*HOST_SHORTCUTS)
        with self._changing(cell, "the keys"):
            page.call("visit.focus", cell, tour.focus)
            page.press(*tour.keys)
        page.press(*HOST_SHORTCUTS)
        with self._changing(cell, "a finger"):
            page.touch(*page.call("visit.way", cell, tour.finger))
        assert page.call("visit.cells") == cells, "Keys in the widget changed the notebook."
        self._check_errors()

    def drag_while_a_cell_runs(self):
        """The drag must not be lost. Return whether Python heard of it before the cell ended."""
        page, cell = self.page, self.page.call("harness.add", "w = sg.StarExplorer(); w")
        self._run(cell)
        self._wait_until_shown(cell, "w")
        before = page.call("visit.handles", cell)
        page.call("visit.start", page.call("harness.add", BUSY))
        try:
            wait_for((self.folder / "started").exists, "The cell does not start.")
            page.mouse(*page.call("visit.way", cell, ".sg-handle"))
            time.sleep(0.5)
            assert page.call("visit.handles", cell) != before, "The handle jumps back."
            time.sleep(6)  # By now a page that has no answer says so.
        finally:
            (self.folder / "stop").touch()
        wait_for(lambda: self.evaluate("w.state != first"), "The drag is lost.")
        self._wait_until_shown(cell, "w")
        self._check_errors()
        return self.evaluate("was_live")

    def _run(self, cell):
        error = self.page.call("harness.run", cell)
        assert not error, error
        self.page.call("harness.reveal", cell)

    @contextlib.contextmanager
    def _changing(self, cell, means):
        self.evaluate(f"globals().update(before=w{cell}.state)")
        yield
        wait_for(lambda: self.evaluate(f"w{cell}.state is not before"), f"No effect of {means}.")
        self._wait_until_shown(cell, f"w{cell}")

    def _wait_until_shown(self, cell, variable):
        wait_for(
            lambda: self.page.call("visit.shows", cell, self.evaluate(f"{variable}._draw()")),
            "The page does not show Python's state.",
        )

    def _check_errors(self):
        errors = self.page.call("visit.errors")
        assert not errors, "Errors on the page:\n" + "\n".join(errors)
