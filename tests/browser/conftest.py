"""Fixtures for tests in real JupyterLab. ``jupyter.py`` shows how to use them."""

import os

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import NoBrowserError
from tests.browser.jupyter import Lab

# Playwright's 5 s can pass on a busy machine. What is in time costs no more for this.
expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def lab():
    """One stock server and one browser for all tests."""
    try:
        lab = Lab()
    except NoBrowserError as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(error))
    with lab:
        yield lab


@pytest.fixture(scope="module")
def shared_notebook(lab):
    """One page and kernel for a module, with `sg` imported. Tests ask for `notebook`."""
    notebook = lab.open()
    notebook.execute("import stargraphs as sg")
    yield notebook
    notebook.close()


@pytest.fixture
def notebook(shared_notebook):
    """The module's notebook, put back to empty, light and full size after the test."""
    page, size = shared_notebook.page, shared_notebook.page.viewport_size
    yield shared_notebook
    page.mouse.up()
    page.mouse.move(0, 0)
    page.evaluate("harness.clear()")
    page.set_viewport_size(size)
    shared_notebook.set_theme("light")


@pytest.fixture
def open_notebook(lab):
    """`Lab.open`, for notebooks that are closed after the test."""
    opened = []

    def open_notebook(*arguments, **options):
        opened.append(lab.open(*arguments, **options))
        return opened[-1]

    yield open_notebook
    for notebook in opened:
        notebook.close()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """Fail a test that leaves an error of ours on a page, or an exception in a widget."""
    try:
        return (yield)
    finally:
        lab = getattr(item, "funcargs", {}).get("lab")
        for notebook in lab.notebooks if lab else ():
            notebook.check()
