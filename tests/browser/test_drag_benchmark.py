"""The drag benchmark can still take hold of every widget. Nothing here is about speed."""

import pytest

from benchmarks.drag import measure
from benchmarks.drag_cases import CASES


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if not case.is_peer])
def test_a_drag_is_seen(notebook, name):
    result = measure(notebook, CASES[name], size=5, repeats=1, length=15)
    assert 0 < result.frames <= 15
    assert 0 < result.followed <= 15
    assert result.lag > 0
