"""The drag benchmark can still take hold of every widget. Nothing here is about speed."""

import pytest

from benchmarks.drag import measure
from benchmarks.drag_cases import CASES


@pytest.fixture(scope="module")
def shared_notebook(lab):
    notebook = lab.open(delay_ms=0)
    yield notebook
    notebook.close()


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if not case.is_peer])
def test_a_drag_is_seen(notebook, name):
    result = measure(notebook, CASES[name], size=5, repeats=1, length=15)
    assert result.paint > 0
    assert 0 < result.followed <= 15
    assert result.lag > 0


def test_a_distant_kernel_is_waited_for_and_its_frames_are_counted(notebook, monkeypatch):
    monkeypatch.setattr(notebook.proxy, "delay_ms", 400)
    result = measure(notebook, CASES["TwoByTwo"], size=5, repeats=1)
    assert result.paint >= 400
    assert result.lag >= 390
    assert 0 < result.frames < result.followed
