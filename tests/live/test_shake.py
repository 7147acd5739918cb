"""Every widget, at every size up to its limit, under random gestures."""

import pytest

from stargraphs.live.widget import Field
from tests.live.shake import shake
from tests.live.specimens import SPECIMENS

CASES = [(name, size) for name, (sizes, _) in SPECIMENS.items() for size in sizes]


def traits_of(widget):
    names = [name for name, trait in widget.traits().items() if isinstance(trait, Field)]
    return {name: getattr(widget, name) for name in names}


@pytest.mark.parametrize(("name", "size"), CASES)
def test_observers_know_the_state_and_undo_leads_back_to_the_start(name, size):
    widget = SPECIMENS[name][1](size, size)
    first, observed = widget.state, traits_of(widget)
    widget.observe(lambda change: observed.update({change.name: change.new}), list(observed))

    def check(widget):
        assert observed == traits_of(widget)

    shake(widget, size, 25, check)
    if widget.undoable:
        for _ in range(25):
            widget.undo()
        assert widget.state == first
        check(widget)
