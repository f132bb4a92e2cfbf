"""Recipes as Text blocks, and the editor that shows them."""

from typing import cast

import bpy
from bpy.types import Context, Text

from ..blender import current
from ..recipe import catalogue


def new_text(name: str, source: str) -> Text:
    text = bpy.data.texts.new(name)
    text.from_string(source)
    text.cursor_set(0)
    return text


def template() -> Text:
    return new_text("my_recipe.glsl", (catalogue.SHADERS / "template.glsl").read_text("utf-8"))


def show(context: Context, text: Text) -> None:
    """In a Text Editor, which is split off the largest area if none is open."""
    if not context.screen or bpy.app.background:
        return
    editor = next((area for area in context.screen.areas if area.type == "TEXT_EDITOR"), None)
    if editor is None:
        before = set(context.screen.areas)
        with current.overridden(area=max(before, key=lambda area: area.width * area.height)):
            bpy.ops.screen.area_split(direction="VERTICAL", factor=0.4)
        if not (editor := next(iter(set(context.screen.areas) - before), None)):
            return
        editor.type = "TEXT_EDITOR"
    space = cast(bpy.types.SpaceTextEditor, editor.spaces.active)
    space.text, space.top = text, 0
