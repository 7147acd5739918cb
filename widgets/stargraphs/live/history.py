"""Undo and redo."""

from collections import deque
from collections.abc import Hashable

DEPTH = 100


class History[State]:
    """The states before and after the present one."""

    def __init__(self) -> None:
        self.past: deque[State] = deque(maxlen=DEPTH)
        self.future: list[State] = []
        self._stroke: Hashable = None

    def leave(self, state: State, stroke: Hashable = None) -> None:
        """Note a state that is being left. Changes in a row of one ``stroke`` undo as one."""
        if stroke is None or stroke != self._stroke:
            self.past.append(state)
        self.future.clear()
        self._stroke = stroke

    def end_stroke(self, present: State) -> None:
        """A stroke that ends where it began leaves nothing to undo."""
        if self._stroke is not None and self.past[-1] == present:
            self.past.pop()
        self._stroke = None

    def undo(self, present: State) -> State:
        if not self.past:
            return present
        self._stroke = None
        self.future.append(present)
        return self.past.pop()

    def redo(self, present: State) -> State:
        if not self.future:
            return present
        self._stroke = None
        self.past.append(present)
        return self.future.pop()
