"""Spells out a function's keywords for help() and for consoles, which cannot read Unpack."""

import inspect
from collections.abc import Callable, Mapping
from typing import TypeVar, get_args, get_type_hints

from ..settings.setting import Setting

_Function = TypeVar("_Function", bound=Callable[..., object])


class _Unchanged:
    def __repr__(self) -> str:
        return "unchanged"


def spelled_out(table: Mapping[str, Setting] | None) -> Callable[[_Function], _Function]:
    """The table has the defaults. Without one, a keyword that is left out keeps its value."""

    def default(name: str) -> object:
        return _Unchanged() if table is None else getattr(table.get(name), "default", None)

    def spell(function: _Function) -> _Function:
        signature = inspect.signature(function)
        *named, rest = signature.parameters.values()
        keywords = [
            inspect.Parameter(name, rest.KEYWORD_ONLY, default=default(name), annotation=kind)
            for name, kind in get_type_hints(get_args(rest.annotation)[0]).items()
        ]
        vars(function)["__signature__"] = signature.replace(parameters=named + keywords)
        return function

    return spell
