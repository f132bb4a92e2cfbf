"""Writes maps, and a model, for an engine."""

from typing import Any

from bpy.props import BoolProperty, EnumProperty, IntProperty, StringProperty
from bpy.types import Context, Event

from ..blender import current
from ..exporting import options
from ..session.selection import active_material
from ..settings.kinds import Choice
from ..settings.setting import Option
from .base import Outcome, TaskOperator, Work
from .tile_source import TileSource

_OF_FILES = ("target", "file_format", "quality", "pack", "overwrite")
_OF_MESH = ("mesh_occlusion", "mesh_maps")
_OF_MODEL = ("others", "lods")


def _menu(name: str, *first: Option) -> object:
    choice = options.OF_EXPORT[name]
    assert isinstance(choice, Choice)
    items = [option.item for option in (*first, *choice.options)]
    return EnumProperty(name=choice.label, description=choice.description, items=items)


def _like(name: str) -> dict[str, Any]:
    setting = options.OF_EXPORT[name]
    default = "" if setting.default is None else setting.default
    return {"name": setting.label, "description": setting.description, "default": default}


class GRAINSTONE_OT_export(TaskOperator, TileSource):
    bl_idname = "grainstone.export"
    bl_label = "Export Maps"
    bl_description = "Write the maps as files, packed and named for a game engine"
    bl_options = {"REGISTER"}

    directory: StringProperty(name="Folder", subtype="DIR_PATH")
    target: _menu("target")
    file_format: _menu("file_format")
    quality: IntProperty(**_like("quality"), min=1, max=100, subtype="PERCENTAGE")
    pack: StringProperty(**_like("pack"))
    model: _menu("model", Option("none", "None", "Only the maps"))
    others: BoolProperty(**_like("others"))
    lods: BoolProperty(**_like("lods"))
    sheet: BoolProperty(name="Sprite Sheet", description="Put the scene's frames side by side")
    mesh_occlusion: BoolProperty(**_like("mesh_occlusion"))
    mesh_maps: BoolProperty(**_like("mesh_maps"))
    overwrite: BoolProperty(**_like("overwrite"), options={"SKIP_SAVE"})

    def ask(self, context: Context, event: Event) -> Outcome:
        current.window_manager().fileselect_add(self)
        return {"RUNNING_MODAL"}

    def draw(self, context: Context) -> None:
        layout = self.layout
        assert layout
        layout.use_property_split, layout.use_property_decorate = True, False
        is_lossy = options.ExportOptions(file_format=self.file_format).is_lossy
        own = ["side", "size"] if self.recipe else ["side"] if self.sheet else self._of_material()
        for name in ("target", "file_format", *["quality"] * is_lossy, "pack", *own):
            layout.prop(self, name)
        layout.prop(self, "sheet")
        layout.prop(self, "overwrite")

    def work(self, context: Context) -> Work:
        from ..api import operations

        keywords = {name: getattr(self, name) for name in _OF_FILES}
        if self.sheet:
            keywords["frames"] = current.scene().frame_start, current.scene().frame_end
            keywords["resolution"] = self.side
        source: object = None if self.recipe else active_material(context)
        if source is None:
            source, tile = self.tile(context)
            keywords |= tile
        elif not self.sheet:
            keywords |= {name: getattr(self, name) for name in self._of_material()}
            keywords["model"] = None if self.model == "none" else self.model
        written = yield from operations.export(
            source, self.directory, keywords, self.is_interactive
        )
        return f"Wrote {len(set(written.values()))} files to {written['settings'].parent}"

    def _of_material(self) -> list[str]:
        return ["model", *_OF_MODEL * (self.model != "none"), *_OF_MESH]
