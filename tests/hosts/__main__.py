"""Try the checkout with the oldest and newest libraries, in each host and in two browsers.

The environments are made with uv in build/hosts, and are kept: delete one to have it made afresh.
"""

import argparse
import contextlib
import functools
import os
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch
from tests.browser.server import Server
from tests.hosts.pages import ChromiumPage, FirefoxPage
from tests.hosts.visit import TOURS, Visit

ROOT = Path(__file__).parents[2]
ENVIRONMENTS = {
    "oldest": ["--resolution=lowest-direct", "--editable=.[test,teach]"],
    "newest": ["--upgrade", "--editable=.[teach]", "notebook"],
}
VISITS = {
    "oldest": ("oldest", "JupyterLab", "Chromium"),
    "lab": ("newest", "JupyterLab", "Chromium"),
    "notebook": ("newest", "Notebook", "Chromium"),
    "voila": ("newest", "Voilà", "Chromium"),
    "firefox": ("newest", "JupyterLab", "Firefox"),
}
SUITES = {"tests-oldest": "oldest"}
NOT_THE_PACKAGE = ("browser", "course", "homework", "hosts", "site")
NOT_FOR_VOILA = [  # Extensions of JupyterLab that fail to load there, with or without a widget.
    f"--VoilaConfiguration.extension_denylist={name}"
    for name in ("@jupyter/nbgrader", "@jupyter-notebook/lab-extension")
]
PACKAGES = {"JupyterLab": "jupyterlab", "Notebook": "notebook", "Voilà": "voila"}


@functools.cache
def environment(name):
    """The Python of an environment, brought in line with pyproject.toml."""
    folder = ROOT / "build" / "hosts" / name
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    uv = [sys.executable, "-m", "uv", "--quiet"]
    if not python.exists():
        subprocess.run([*uv, "venv", "--clear", "--python", sys.executable, folder], check=True)
    install = [*uv, "pip", "install", "--python", python, *ENVIRONMENTS[name]]
    subprocess.run(install, cwd=ROOT, check=True)
    return python


def versions(python, *packages):
    code = (
        "import importlib.metadata as m, platform, sys; print('Python', platform.python_version(),"
        "*(f'{name} {m.version(name)}' for name in sys.argv[1:]), sep=' ')"
    )
    return subprocess.check_output([python, "-c", code, *packages], text=True).strip()


@contextlib.contextmanager
def new_page(browser):
    with contextlib.ExitStack() as stack:
        if browser == "Firefox":
            page = FirefoxPage()
        else:
            page = ChromiumPage(stack.enter_context(launch(stack.enter_context(sync_playwright()))))
        yield stack.enter_context(contextlib.closing(page))


def attempt(title, step, *arguments):
    """Print how a step went, and return whether it failed."""
    try:
        remark = step(*arguments)
    except Exception as error:
        print(f"  FAILED  {title}: {str(error)[-600:]}", flush=True)
        return True
    print(f"  ok      {title}{remark or ''}", flush=True)
    return False


def drag_in_busy_cell(visit):
    return f" (Python hears {'at once' if visit.drag_while_a_cell_runs() else 'at its end'})"


def fails_visit(python, host, browser, widgets):
    with (
        contextlib.closing(Server(python=python, options=NOT_FOR_VOILA)) as server,
        new_page(browser) as page,
        Visit(server, page, host, widgets) as visit,
    ):
        libraries = versions(python, PACKAGES[host], "ipykernel", "anywidget")
        print(f"  {libraries}, {page.name}", flush=True)
        failures = [attempt(name, visit.tour, name) for name in widgets]
        if host != "Voilà":
            failures.append(attempt("a drag while a cell runs", drag_in_busy_cell, visit))
    return any(failures)


def fails_suite(python):
    """The package's own tests, which need no browser."""
    print(f"  {versions(python, 'numpy', 'scipy', 'pandas', 'matplotlib')}", flush=True)
    left_out = [f"--ignore=tests/{name}" for name in NOT_THE_PACKAGE]
    options = ["--quiet", "--tb=short", "--numprocesses=auto", "--dist=loadfile", *left_out]
    return subprocess.run([python, "-m", "pytest", *options], cwd=ROOT).returncode != 0


def main():
    parser = argparse.ArgumentParser("python run.py hosts", description=__doc__)
    known = [*VISITS, *SUITES]
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(known)} (all)")
    parser.add_argument("--widget", action="append", choices=TOURS, help="drive only this one")
    options = parser.parse_args()
    if unknown := set(options.names) - set(known):
        parser.error(f"{min(unknown)} is not one of {', '.join(known)}")
    failed = []
    for name in options.names or known:
        print(name, flush=True)
        if name in SUITES:
            fails = fails_suite(environment(SUITES[name]))
        else:
            which, host, browser = VISITS[name]
            python = environment(which)
            fails = fails_visit(python, host, browser, options.widget or list(TOURS))
        failed += [name] * fails
    return f"Failed: {', '.join(failed)}" if failed else 0


if __name__ == "__main__":
    sys.exit(main())
