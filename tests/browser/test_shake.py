"""Random use of every widget in real JupyterLab leaves the page as Python describes it."""

import pytest

from tests.browser.monkey import Monkey
from tests.live.specimens import SPECIMENS


@pytest.mark.parametrize("name", SPECIMENS)
def test_the_page_shows_the_state_that_python_holds(notebook, name):
    monkey = Monkey(notebook, name, SPECIMENS[name][0][0], seed=1)
    cells = notebook.page.evaluate("harness.codeCells()")
    for _ in range(3):
        done = [monkey.use(*monkey.choose()) for _ in range(4)]  # With no wait for an answer.
        assert monkey.differences() == [], done
    assert notebook.evaluate("w._published['revision']") > 3
    assert notebook.page.evaluate("harness.codeCells()") == cells
