"""Leaves out the library's functions that a shader never calls, which a driver would still read."""

import dataclasses
import re

from .assembly import Source

# The library is formatted so that only a function's last line starts with a brace.
_FUNCTION = re.compile(r"(?m)^\w+ (gs_\w+)\([^{};]*\) \{ *\n(?:[^}\n].*\n|\n)*\}\n")
_NAME = re.compile(r"\bgs_\w+")


def pruned(source: Source) -> Source:
    # A macro may put a name together, and a backslash may split one.
    if "##" in source.recipe or "\\" in source.recipe:
        return source
    calls, rest = _calls_in(source.before)
    reached = list(rest.union(_NAME.findall(source.recipe + source.after)))
    for name in reached:
        reached += calls.get(name, set()).difference(reached)
    used = set(reached)
    before = _FUNCTION.sub(lambda found: found[0] if found[1] in used else "", source.before)
    return dataclasses.replace(source, before=before)


def _calls_in(code: str) -> tuple[dict[str, set[str]], set[str]]:
    """The names in each function with its overloads, and those outside them all."""
    calls: dict[str, set[str]] = {}
    for function in _FUNCTION.finditer(code):
        calls.setdefault(function[1], set()).update(_NAME.findall(function[0]))
    return calls, set(_NAME.findall(_FUNCTION.sub("", code)))
