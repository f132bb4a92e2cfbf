"""Writes maps, and a model, for an engine."""

from typing import Any

from bpy.props import BoolProperty, EnumProperty, StringProperty

from .. import later, options
from .base import Work, Worker, active_material
from .tile_source import TileSource


class GRAINSTONE_OT_export(Worker, TileSource):
    bl_idname = "grainstone.export"
    bl_label = "Export Maps"
    bl_description = "Write the maps as files, packed and named for a game engine"
    bl_options = {"REGISTER"}

    directory: StringProperty(name="Folder", subtype="DIR_PATH")
    target: EnumProperty(name="Target", items=options.TARGETS)
    file_format: EnumProperty(name="Format", items=options.FILE_FORMATS)
    model: EnumProperty(
        name="Model",
        description="Also write copies of the material's objects, with the UVs that the maps need",
        items=[("none", "None", "Only the maps"), *options.MODELS],
    )
    sheet: BoolProperty(name="Sprite Sheet", description="Put the scene's frames side by side")
    overwrite: BoolProperty(
        name="Overwrite", description="Replace files that exist", options={"SKIP_SAVE"}
    )

    def ask(self, context: Any, event: Any) -> Any:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        layout.use_property_split, layout.use_property_decorate = True, False
        own = ["side", "size"] if self.recipe else ["side" if self.sheet else "model"]
        for name in ("target", "file_format", "sheet", *own, "overwrite"):
            layout.prop(self, name)

    def work(self, context: Any) -> Work:
        keywords = {name: getattr(self, name) for name in ("target", "file_format", "overwrite")}
        if self.sheet:
            keywords["frames"] = context.scene.frame_start, context.scene.frame_end
            keywords["resolution"] = self.side
        source = None if self.recipe else active_material(context)
        if source is None:
            source, tile = self.tile(context)
            keywords |= tile
        elif self.model != "none" and not self.sheet:
            keywords["model"] = self.model
        if watcher := later.loaded("watcher"):
            watcher.finish()
        written = yield from later.job.export(source, self.directory, keywords, self.is_watched)
        return f"Wrote {len(set(written.values()))} files to {written['settings'].parent}"
