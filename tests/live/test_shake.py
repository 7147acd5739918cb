"""Every widget, at every size up to its limit, under random gestures."""

from itertools import product

import numpy as np
import pytest

from stargraphs import InputError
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


ODD = [None, "", "x", -1, 2.5, np.nan, 10**30, [], [None], ["x", 1], {}, {1: 2}, object(), b"x"]
ODD += [np.arange(3), np.ones((2, 2)), np.array(["a", "b"]), [[1], [1, 2]], 1j]


@pytest.mark.parametrize("name", SPECIMENS)
def test_an_odd_value_for_a_trait_is_taken_or_clearly_refused(name):
    (size, *_), make = SPECIMENS[name]
    widget = make(size, 1)
    for trait, value in product(traits_of(widget), ODD):
        before = widget.state
        try:
            setattr(widget, trait, value)
        except InputError:
            assert widget.state is before
        else:
            assert widget.scene().panels
            widget.move_to(before)
    widget.close()
