"""Turns a triplanar material into a solid one, which exporters understand."""

from typing import Any

from .. import later
from .base import Redrawing, Work


class GRAINSTONE_OT_bake(Redrawing):
    bl_idname = "grainstone.bake"
    bl_label = "Bake to UVs"
    bl_description = "Bake the material onto its meshes' UVs, so that glTF and FBX can carry it"

    def work(self, context: Any) -> Work:
        material = self.subject(context)
        # The texel size holds on, where a tile's resolution would be spread over every mesh.
        changes = {"mapping": "solid", "texel": later.api.describe(material).result.texel}
        return (yield from self.redraw(material, changes, recut=True))
