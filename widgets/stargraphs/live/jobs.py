"""Slow work, done a step at a time off the gesture's path, which can be dropped at any step."""

from collections.abc import Callable, Iterator

from .timers import Timer

HEAD_START = 0.005
"""Seconds for which a job waits, so that the answer to the gesture goes out first."""


class _DroppedError(Exception):
    pass


class Job[Step]:
    """Hands each step to ``deliver``, and any exception to ``fail``, until it is dropped.

    ``work`` makes the steps. It is given a function with which to deliver from inside a long
    step, and which ends that step if the job has been dropped.
    """

    def __init__(
        self,
        work: Callable[[Callable[[Step], None]], Iterator[Step]],
        deliver: Callable[[Job[Step], Step], None],
        fail: Callable[[Exception], None],
    ) -> None:
        self._steps, self._deliver, self._fail = work(self._tell), deliver, fail
        self._timer = Timer(self._advance)
        self.is_dropped = False
        self._timer.set(HEAD_START)

    def drop(self) -> None:
        self.is_dropped = True

    def _tell(self, step: Step) -> None:
        if self.is_dropped:
            raise _DroppedError
        self._deliver(self, step)

    def _advance(self) -> None:
        try:
            if not self.is_dropped and (step := next(self._steps, None)) is not None:
                self._tell(step)
                self._timer.set(0)
        except Exception as error:
            if not self.is_dropped:
                self._fail(error)
                raise
