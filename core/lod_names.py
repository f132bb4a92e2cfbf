"""Levels of detail, as engines tell them by an object's name: Rock_LOD0, Rock_LOD1 and so on."""

import re

_NAME = re.compile(r"(.+)_lod(\d{1,2})(\.\d+)?", re.IGNORECASE | re.DOTALL)


def read(name: str) -> tuple[str, int]:
    """The model's name, and the level. A plain name is level 0."""
    found = _NAME.fullmatch(name)
    return (found[1] + (found[3] or ""), int(found[2])) if found else (name, 0)
