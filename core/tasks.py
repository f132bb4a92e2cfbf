"""Long work is a generator that yields the share that is done. A Task is the one way to run it."""

import math
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from typing import Generic, TypeVar

_Result = TypeVar("_Result", covariant=True)

Steps = Generator[float, None, _Result]

_notices: list[str] = []


@contextmanager
def about_to_block(notice: str) -> Iterator[None]:
    """A yield inside it ends the task's turn, so that the window can show the notice, if any."""
    _notices.append(notice)
    try:
        yield
    finally:
        _notices.remove(notice)


def notice() -> str:
    """Why the next step will keep the window waiting, if it will."""
    return max(_notices, default="")


_running: list[object] = []


class Task(Generic[_Result]):
    """A script runs it to its end, and a window a turn at a time."""

    def __init__(self, steps: Steps[_Result], label: str = "") -> None:
        self.label, self.done, self._steps = label, 0.0, steps

    def advance(self, seconds: float = math.inf) -> bool:
        """Takes at least one step. Returns whether it has ended, and so has its `result`."""
        deadline = time.monotonic() + seconds
        _running.append(self)
        try:
            self.done = next(self._steps)
            while seconds == math.inf or (time.monotonic() < deadline and not notice()):
                self.done = next(self._steps)
        except StopIteration as stop:
            self.result: _Result = stop.value
            return True
        finally:
            _running.pop()
        return False

    def close(self) -> None:
        """Cancels what is left of it."""
        self._steps.close()


def is_running() -> bool:
    """Whether the caller is inside a step."""
    return bool(_running)


def run(steps: Steps[_Result], report: Callable[[float], None] = lambda done: None) -> _Result:
    with closing(Task(steps)) as task:
        while not task.advance(0):
            report(task.done)
        return task.result


def part(steps: Steps[_Result], index: int, count: int) -> Steps[_Result]:
    """The steps, as one of several equal parts of a larger job."""
    with closing(Task(steps)) as task:
        while not task.advance(0):
            yield (index + task.done) / count
        return task.result
