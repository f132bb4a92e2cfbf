"""Applies the user's own GLSL, which the material then follows."""

import bpy
from bpy.props import StringProperty
from bpy.types import Context, OperatorProperties

from ..core.errors import GrainstoneError
from ..session import window_state
from .apply import Applying
from .base import HIDDEN, Work


class GRAINSTONE_OT_use_text(Applying):
    bl_idname = "grainstone.use_text"
    bl_label = "Apply GLSL"

    text: StringProperty(name="Text", description="Leave it empty for the template", options=HIDDEN)

    @classmethod
    def description(cls, context: Context, properties: OperatorProperties) -> str:
        source = "this Text" if properties.text else "a new Text with a recipe to start from"
        return f"Put a material on the selected meshes that follows {source}"

    def work(self, context: Context) -> Work:
        from .. import api
        from ..session import text_editor

        text = bpy.data.texts.get(self.text) if self.text else text_editor.template()
        if text is None:
            raise GrainstoneError(f"There is no Text called '{self.text}'.")
        if not self.text:
            text_editor.show(context, text)
        recipe, keywords = api.load_recipe(text), window_state.keywords(context)
        return (yield from self.apply(context, recipe, keywords, text))
