"""Turns the materials that were dragged from the Asset Browser into live ones."""

import bpy
from bpy.types import Context

from ..blender import dropped
from ..session import window_state
from .base import TaskOperator, Work, needs, summary


class GRAINSTONE_OT_bake_assets(TaskOperator):
    bl_idname = "grainstone.bake_assets"
    bl_label = "Bake Asset"
    bl_description = "Bake the presets that were dragged from the Asset Browser onto their objects"
    # With an undo step of its own, undoing would return to the drop, which would bake again.
    bl_options = {"REGISTER"}

    @classmethod
    def poll(cls, context: Context) -> bool:
        return needs(cls, dropped.materials(), "No asset is waiting")

    def work(self, context: Context) -> Work:
        from ..api import operations
        from ..session import assets

        panel, space = window_state.of(context), context.space_data
        options = window_state.keywords(context)
        keywords = {name: options[name] for name in ("mapping", "texel", "resolution")}
        made = []
        for asset in dropped.materials():
            key = asset.session_uid
            made.append((yield from operations.bake_asset(asset, keywords, self.is_interactive)))
            assets.tried.discard(key)
        if isinstance(space, bpy.types.SpaceView3D) and space.shading.type == "SOLID":
            panel.live_view = True
        return "; ".join(map(summary, made))
