"""Long work is a generator: it yields the share that is done, and closing it cancels it."""

from collections.abc import Callable, Generator
from contextlib import closing
from typing import TypeVar

_Result = TypeVar("_Result")

Steps = Generator[float, None, _Result]


def run(steps: Steps[_Result], report: Callable[[float], None] = lambda done: None) -> _Result:
    with closing(steps):
        try:
            while True:
                report(next(steps))
        except StopIteration as stop:
            return stop.value


def part(steps: Steps[_Result], index: int, count: int) -> Steps[_Result]:
    """The steps, as one of several equal parts of a larger job."""
    with closing(steps):
        try:
            while True:
                yield (index + next(steps)) / count
        except StopIteration as stop:
            return stop.value
