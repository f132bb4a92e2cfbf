"""Resets all that Grainstone remembers. The module that declares a cache is its only owner."""

import atexit
import enum
import functools
from collections.abc import Callable, Hashable
from types import GenericAlias
from typing import Any, Generic, TypeVar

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


class Recent(Generic[_Result]):
    """The values that were last put in, for where their key is not all that they are made from."""

    # typing's own would cache this class, and so bpy, whose 4.x wheels then crash or hang at exit.
    __class_getitem__: Any = classmethod(GenericAlias)

    def __init__(self, most: int, until: Until) -> None:
        self._most, self._values = most, dict[Hashable, _Result]()
        kept(until)(self._values.clear)

    def __contains__(self, key: Hashable) -> bool:
        return key in self._values

    def get(self, key: Hashable) -> _Result | None:
        return self._values.get(key)

    def put(self, key: Hashable, value: _Result) -> _Result:
        self._values.pop(key, None)
        self._values[key] = value
        if len(self._values) > self._most:
            del self._values[next(iter(self._values))]
        return value


@atexit.register  # shaders and meshes must be freed while their GPU context still exists
def reset(event: Until = Until.DISABLED) -> None:
    for until, clear in reversed(_resets):
        if until <= event:
            clear()
