"""Resets all that Grainstone remembers. The module that declares a cache is its only owner."""

import atexit
import enum
import functools
from collections.abc import Callable
from typing import TypeVar

_Result = TypeVar("_Result")


class Until(enum.IntEnum):
    FILE_CLOSES = 1
    DISABLED = 2


_resets: list[tuple[Until, Callable[[], None]]] = []


def kept(until: Until) -> Callable[[Callable[[], None]], Callable[[], None]]:
    """Marks the function that empties a module's own state."""

    def mark(clear: Callable[[], None]) -> Callable[[], None]:
        _resets.append((until, clear))
        return clear

    return mark


def cached(
    most: int | None = None,
) -> Callable[[Callable[..., _Result]], "functools._lru_cache_wrapper[_Result]"]:
    """Remembers a function's last results until the extension is disabled."""

    def remember(function: Callable[..., _Result]) -> "functools._lru_cache_wrapper[_Result]":
        wrapper = functools.lru_cache(most)(function)  # noqa: TID251
        kept(Until.DISABLED)(wrapper.cache_clear)
        return wrapper

    return remember


@atexit.register  # shaders and meshes must be freed while their GPU context still exists
def reset(event: Until = Until.DISABLED) -> None:
    for until, clear in reversed(_resets):
        if until <= event:
            clear()
