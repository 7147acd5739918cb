"""Notebook 7 sees keys before a widget does. `python run.py hosts` tries every widget and host."""

import contextlib

import pytest

from tests.hosts.pages import ChromiumPage
from tests.hosts.visit import Visit


def test_keys_in_a_widget_leave_the_cells_alone(lab):
    pytest.importorskip("notebook")
    with (
        contextlib.closing(ChromiumPage(lab.browser)) as page,
        Visit(lab.server, page, "Notebook", ["StarExplorer"]) as visit,
    ):
        visit.tour("StarExplorer")
