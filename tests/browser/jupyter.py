"""Drive real JupyterLab in Chromium, from tests, benchmarks and scripts.

From a script, with the repository's root on ``PYTHONPATH``::

    from tests.browser.jupyter import Lab

    with Lab() as lab:                    # Lab(stock=False) is started by `stargraphs lab`
        notebook = lab.open(["import stargraphs as sg", "w = sg.StarExplorer(); w"])
        notebook.run_all()                # or lab.open(path_of_an_ipynb, theme="dark")
        notebook.widget().screenshot(path="star.png")
        notebook.page.get_by_role("slider").first.press("ArrowUp")    # a Playwright page
        notebook.wait_until("w.loadings[0] > 0.9")
        notebook.evaluate("w.loadings")   # the kernel's value, by way of JSON
        notebook.check()                  # no page error of ours, no exception in a widget

``conftest.py`` has the pytest fixtures. A new notebook costs seconds and a new cell next to
nothing, so most tests share their module's page and kernel::

    def test_something(notebook):
        widget = notebook.show("w = sg.StarExplorer([.9, .8, .7]); w")    # `sg` is imported
        assert notebook.accessibility_violations() == []

    def test_a_restart(open_notebook):    # a page and kernel of its own; arguments as Lab.open
        notebook = open_notebook(["import stargraphs as sg; sg.StarExplorer()"], delay_ms=50)

Each test ends with `Notebook.check` on every open notebook.
"""

import contextlib
import itertools
import json
import shutil
import time
from pathlib import Path

import nbformat
from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch
from tests.browser.server import DelayProxy, Server

SCRIPT = Path(__file__).with_name("notebook.js")
THEMES = {"light": "JupyterLab Light", "dark": "JupyterLab Dark"}


class Notebook:
    """A notebook that is open in a page of its own, with a kernel of its own."""

    def __init__(self, server, page, path, proxy):
        self.server, self.page, self.path, self.proxy = server, page, path, proxy
        self.name = path.relative_to(server.root).as_posix()
        self.page_errors = []
        page.on("pageerror", lambda error: self.page_errors.append(error.stack or str(error)))
        page.on("console", self._record)

    def _record(self, message):
        if message.type == "error":
            self.page_errors.append(f"{message.text} ({message.location['url']})")

    def _call(self, name, *arguments):
        return self.page.evaluate(f"(values) => harness.{name}(...values)", list(arguments))

    def wait_for_kernel(self):
        self.page.wait_for_function("harness.ready()", polling=50, timeout=120_000)
        self.execute("")

    def run(self, *indices, allow_errors=False):
        """Run these cells in order and wait for them. A cell that raises fails the test."""
        for index in indices:
            error = self._call("run", index)
            assert allow_errors or not error, f"Cell {index} raised:\n{error}"

    def run_all(self, *, allow_errors=False):
        self.run(*self._call("codeCells"), allow_errors=allow_errors)

    def add(self, source):
        """Append a code cell without running it, and return its index."""
        return self._call("add", source)

    def show(self, source, selector=".stargraphs"):
        """Replace all cells by this one, run it, and return the widget that it displays."""
        self._call("clear")
        self.run(self.add(source))
        return self.widget(selector=selector)

    def cell(self, index):
        """Scroll to a cell and return its locator."""
        return self.page.locator(f'[data-harness-cell="{self._call("reveal", index)}"]')

    def widget(self, index=0, *, selector=".stargraphs"):
        """Wait for a widget, scroll to it and return its locator."""
        widget = self.page.locator(f".jp-OutputArea {selector}").nth(index)
        widget.wait_for(state="attached")
        widget.evaluate("(element) => element.scrollIntoView({ block: 'nearest' })")
        widget.wait_for()
        return widget

    def execute(self, code):
        """Run statements in the kernel, outside any cell."""
        self._request(code, "None")

    def evaluate(self, expression):
        """The value of a Python expression. Arrays, tuples and sets come back as lists."""
        plain = "lambda x: x.tolist() if hasattr(x, 'tolist') else list(x)"
        as_hex = f"__import__('json').dumps(({expression}), default={plain}).encode().hex()"
        return json.loads(bytes.fromhex(self._request("", as_hex).strip("'")))

    def _request(self, code, expression):
        reply = self._call("request", code, expression)
        if reply["status"] == "ok":
            reply = reply["user_expressions"]["value"]
        if reply["status"] != "ok":
            raise RuntimeError(f"In the kernel, {reply.get('ename')}: {reply.get('evalue')}")
        return reply["data"]["text/plain"]

    def wait_until(self, expression, timeout=15):
        """Wait until a Python expression is true: a gesture reaches the kernel a little later."""
        deadline = time.monotonic() + timeout
        while not self.evaluate(f"bool({expression})"):
            assert time.monotonic() < deadline, f"Still false after {timeout} s: {expression}"
            self.page.wait_for_timeout(30)

    def restart_kernel(self):
        self._call("restart")
        self.wait_for_kernel()

    def save(self):
        """Save as the user would, and return the notebook that is then in the file `path`."""
        self._call("save")
        return nbformat.read(self.path, as_version=4)

    def reload(self):
        """Load the page again. The kernel lives on, and what was not saved is lost."""
        self.page.reload()
        self.wait_for_kernel()

    def set_theme(self, theme):
        """Switch this page to "light" or "dark"."""
        self._call("setTheme", THEMES[theme])
        self.page.locator(f'body[data-jp-theme-name="{THEMES[theme]}"]').wait_for(state="attached")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def accessibility_violations(self, selector=".stargraphs"):
        """What axe-core finds within the widgets, one line for each offending element."""
        from axe_playwright_python.sync_playwright import Axe

        found = Axe().run(self.page, context=selector).response["violations"]
        return [
            f"{rule['id']}: {node['html']}: {node.get('failureSummary')}"
            for rule in found
            for node in rule["nodes"]
        ]

    def check(self):
        """Fail on a page error of ours since the last check, or an exception shown in a widget.

        anywidget loads a front end from a blob, which tells our errors from JupyterLab's own.
        """
        errors, shown = self.page_errors, self.page.locator(".stargraphs [data-exception]")
        exceptions = shown.all_text_contents()
        ours = [e for e in errors if any(s in e for s in ("blob:", "[anywidget]", "stargraphs"))]
        errors.clear()
        assert not ours, "Errors on the page:\n" + "\n".join(ours)
        assert not exceptions, "A widget shows an exception:\n" + "\n".join(exceptions)

    @property
    def closed(self):
        return self.page.is_closed()

    def close(self):
        """Close the page and shut its kernel down."""
        self.page.context.close()
        if self.proxy:
            self.proxy.close()
        for session in self.server.api("sessions"):
            if session["path"] == self.name:
                self.server.api(f"sessions/{session['id']}", "DELETE")


class Lab:
    """A JupyterLab server and a browser. Keyword arguments go to `Server`.

    A thread can run only one Playwright, so give a second `Lab` the `browser` of the first.
    """

    def __init__(self, browser=None, **server_options):
        self._notebooks, self._numbers = [], itertools.count(1)
        with contextlib.ExitStack() as stack:
            if browser is None:
                browser = launch(stack.enter_context(sync_playwright()))
                stack.callback(browser.close)
            self.browser, self.server = browser, Server(**server_options)
            stack.callback(self.server.close)
            self._stack = stack.pop_all()

    @property
    def notebooks(self):
        """The notebooks that are open."""
        return [notebook for notebook in self._notebooks if not notebook.closed]

    def open(self, source=("",), *, theme="light", delay_ms=None, size=(1366, 768), **options):
        """Open a list of code cells, or an .ipynb file, and wait for its kernel. Nothing is run.

        A file from outside the server's folder is copied to a new folder there. `delay_ms` is
        added to each round trip, and can be changed later as ``notebook.proxy.delay_ms``. Other
        options, such as ``has_touch=True``, go to Playwright's ``new_context``.
        """
        number = next(self._numbers)
        path = self._place(source, self.server.root / f"notebook-{number}")
        proxy = None if delay_ms is None else DelayProxy(self.server.port)
        context = self.browser.new_context(
            viewport={"width": size[0], "height": size[1]}, **options
        )
        context.add_init_script(path=SCRIPT)
        notebook = Notebook(self.server, context.new_page(), path, proxy)
        self._notebooks.append(notebook)
        notebook.page.goto(
            f"http://127.0.0.1:{(proxy or self.server).port}/lab/workspaces/w{number}"
            f"/tree/{notebook.name}?token={self.server.token}"
        )
        notebook.wait_for_kernel()
        notebook.set_theme(theme)
        if proxy:
            proxy.delay_ms = delay_ms
        return notebook

    def _place(self, source, folder):
        is_file = isinstance(source, str | Path)
        if is_file and Path(source).is_relative_to(self.server.root):
            return Path(source)
        folder.mkdir()
        if is_file:
            return Path(shutil.copy(source, folder))
        notebook = nbformat.v4.new_notebook(
            cells=[nbformat.v4.new_code_cell(cell) for cell in source],
            metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        )
        nbformat.write(notebook, folder / "test.ipynb")
        return folder / "test.ipynb"

    def close(self):
        with self._stack:
            for notebook in self.notebooks:
                notebook.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()
