"""Opens the active material's GLSL in the Text Editor."""

from bpy.types import Context, Text

from .base import InstantOperator, polled_material


class GRAINSTONE_OT_edit_glsl(InstantOperator):
    bl_idname = "grainstone.edit_glsl"
    bl_label = "Edit GLSL"
    bl_description = "Open the material's recipe as a Text, which the material then follows"

    def act(self, context: Context) -> None:
        from .. import api
        from ..materials import sources, trust
        from ..session import text_editor

        material = polled_material(context)
        text = sources.followed(material)
        if not isinstance(text, Text):
            settings = api.describe(material).settings
            was_trusted = trust.allows(material, settings)
            text = text_editor.new_text(settings.recipe.file_name, settings.recipe.source)
            sources.follow(material, text)
            # Reading a stranger's code is no consent to running it.
            if was_trusted:
                trust.grant(material, settings)
        text_editor.show(context, text)
