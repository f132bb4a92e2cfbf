"""Writes maps, and a model, for an engine."""

from bpy.props import BoolProperty, EnumProperty, StringProperty
from bpy.types import Context, Event

from ..blender import current
from ..exporting import options
from ..session.selection import active_material
from ..settings.kinds import Choice
from ..settings.setting import Option
from .base import Outcome, TaskOperator, Work
from .tile_source import TileSource

_OF_MESH = ("mesh_occlusion", "mesh_maps")


def _menu(name: str, *first: Option) -> object:
    choice = options.OF_EXPORT[name]
    assert isinstance(choice, Choice)
    items = [option.item for option in (*first, *choice.options)]
    return EnumProperty(name=choice.label, description=choice.description, items=items)


class GRAINSTONE_OT_export(TaskOperator, TileSource):
    bl_idname = "grainstone.export"
    bl_label = "Export Maps"
    bl_description = "Write the maps as files, packed and named for a game engine"
    bl_options = {"REGISTER"}

    directory: StringProperty(name="Folder", subtype="DIR_PATH")
    target: _menu("target")
    file_format: _menu("file_format")
    model: _menu("model", Option("none", "None", "Only the maps"))
    sheet: BoolProperty(name="Sprite Sheet", description="Put the scene's frames side by side")
    mesh_occlusion: BoolProperty(
        name="Mesh Occlusion",
        description=options.OF_EXPORT["mesh_occlusion"].description,
        default=True,
    )
    mesh_maps: BoolProperty(
        name="Mesh Maps", description=options.OF_EXPORT["mesh_maps"].description
    )
    overwrite: BoolProperty(
        name="Overwrite", description="Replace files that exist", options={"SKIP_SAVE"}
    )

    def ask(self, context: Context, event: Event) -> Outcome:
        current.window_manager().fileselect_add(self)
        return {"RUNNING_MODAL"}

    def draw(self, context: Context) -> None:
        layout = self.layout
        assert layout
        layout.use_property_split, layout.use_property_decorate = True, False
        own = ["side", "size"] if self.recipe else ["side"] if self.sheet else ["model", *_OF_MESH]
        for name in ("target", "file_format", "sheet", *own, "overwrite"):
            layout.prop(self, name)

    def work(self, context: Context) -> Work:
        from ..api import operations

        keywords = {name: getattr(self, name) for name in ("target", "file_format", "overwrite")}
        if self.sheet:
            keywords["frames"] = current.scene().frame_start, current.scene().frame_end
            keywords["resolution"] = self.side
        source: object = None if self.recipe else active_material(context)
        if source is None:
            source, tile = self.tile(context)
            keywords |= tile
        elif not self.sheet:
            keywords |= {name: getattr(self, name) for name in _OF_MESH}
            keywords["model"] = None if self.model == "none" else self.model
        written = yield from operations.export(
            source, self.directory, keywords, self.is_interactive
        )
        return f"Wrote {len(set(written.values()))} files to {written['settings'].parent}"
