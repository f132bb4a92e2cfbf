"""Which materials may have their GLSL run unasked, by a slider or by Live View.

A shader can hang a graphics card, so code that came with a file waits until the user runs it.
"""

import bpy

from .live import sources
from .materials import record
from .recipe import catalogue

_blocks: set[str | None] = set()


def grant(material: bpy.types.Material) -> None:
    _blocks.add(record.block_of(material))


def allows(material: bpy.types.Material, found: record.Record) -> bool:
    if found.block in _blocks:
        return True
    return catalogue.is_built_in(found.settings.recipe) and not sources.is_followed(material)


def forget() -> None:
    _blocks.clear()
