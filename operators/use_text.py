"""Applies the user's own GLSL, which the material then follows."""

from typing import Any

import bpy
from bpy.props import StringProperty

from .. import later
from ..errors import GrainstoneError
from ..panels import state
from .apply import Applying
from .base import Work
from .keywords import HIDDEN


class GRAINSTONE_OT_use_text(Applying):
    bl_idname = "grainstone.use_text"
    bl_label = "Apply GLSL"

    text: StringProperty(name="Text", description="Leave it empty for the template", options=HIDDEN)

    @classmethod
    def description(cls, context: Any, properties: Any) -> str:
        source = "this Text" if properties.text else "a new Text with a recipe to start from"
        return f"Put a material on the selected meshes that follows {source}"

    def work(self, context: Any) -> Work:
        text = bpy.data.texts.get(self.text) if self.text else later.sources.template()
        if text is None:
            raise GrainstoneError(f"There is no Text called '{self.text}'.")
        if not self.text:
            later.sources.show(context, text)
        recipe, keywords = later.api.load_recipe(text), state.keywords(context)
        return (yield from self.apply(context, recipe, keywords, text))
