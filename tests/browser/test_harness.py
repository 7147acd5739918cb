"""The harness notices what it promises to notice."""

import time

import pytest
from playwright.sync_api import expect

WIDGET = """
import anywidget
class Probe(anywidget.AnyWidget):
    _esm = '''export default {{ render({{ el }}) {{
        el.innerHTML = `<div class="stargraphs">{html}</div>`;
        el.onclick = () => {{ throw new Error("broken") }};
    }} }}'''
Probe()
"""


def test_values_and_errors_come_back_from_the_kernel(notebook):
    notebook.execute("import numpy")
    assert notebook.evaluate("{'ρ': numpy.eye(2)}") == {"ρ": [[1, 0], [0, 1]]}
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        notebook.evaluate("1 / 0")
    with pytest.raises(AssertionError, match="ZeroDivisionError"):
        notebook.run(notebook.add("1 / 0"))


def test_an_error_in_a_front_end_is_noticed(notebook):
    widget = notebook.show(WIDGET.format(html="text"))
    notebook.check()
    with notebook.page.expect_event("pageerror"):
        widget.click()
    with pytest.raises(AssertionError, match="broken"):
        notebook.check()


def test_an_exception_in_a_widget_is_noticed(notebook):
    notebook.show(WIDGET.format(html="<p data-exception>KeyError</p>"))
    with pytest.raises(AssertionError, match="KeyError"):
        notebook.check()
    notebook.show(WIDGET.format(html="mended"))


def test_axe_sees_the_widget_only(notebook):
    notebook.set_theme("dark")
    notebook.show(WIDGET.format(html="<button></button>"))
    assert [line.split(":")[0] for line in notebook.accessibility_violations()] == ["button-name"]


def test_delay_saving_and_restarting(open_notebook):
    notebook = open_notebook(["x = 6 * 7; x"], delay_ms=200)
    start = time.monotonic()
    notebook.run_all()
    assert time.monotonic() - start >= 0.2
    notebook.proxy.delay_ms = 0
    expect(notebook.cell(0)).to_contain_text("42")
    assert notebook.save().cells[0].outputs[0].data["text/plain"] == "42"
    notebook.reload()
    assert notebook.evaluate("x") == 42
    notebook.restart_kernel()
    assert notebook.evaluate("'x' in globals()") is False
