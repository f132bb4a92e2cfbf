"""Opens the active material's GLSL in the Text Editor."""

from typing import Any

import bpy

from .. import later
from .base import Quick, active_material


class GRAINSTONE_OT_edit_glsl(Quick):
    bl_idname = "grainstone.edit_glsl"
    bl_label = "Edit GLSL"
    bl_description = "Open the material's recipe as a Text, which the material then follows"

    def act(self, context: Any) -> None:
        material = active_material(context)
        text = later.sources.followed(material)
        if not isinstance(text, bpy.types.Text):
            baked = later.api.describe(material)
            # Reading a stranger's code is no consent to running it.
            if later.trust.allows(material, baked):
                later.trust.grant(material)
            recipe = baked.settings.recipe
            text = later.sources.new_text(recipe.file_name, recipe.source)
            later.sources.follow(material, text)
        later.sources.show(context, text)
