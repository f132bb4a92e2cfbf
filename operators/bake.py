"""Turns a triplanar or unfolded material into a solid one, which exporters understand."""

from bpy.types import Context, Material

from ..core.tasks import Steps
from .base import RebakeOperator


class GRAINSTONE_OT_bake(RebakeOperator):
    bl_idname = "grainstone.bake"
    bl_label = "Bake to UVs"
    bl_description = "Bake the material onto its meshes' UVs, so that any exporter can carry it"

    def rebake(self, context: Context, material: Material) -> Steps[Material]:
        from ..api import operations
        from ..store import record

        # The texel size holds on, where a tile's resolution would be spread over every mesh.
        changes = {"mapping": "solid", "texel": record.read(material).solid_texel}
        return operations.update(material, changes, recut=True, interactive=self.is_interactive)
