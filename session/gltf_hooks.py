"""The user extension through which Blender's glTF exporter gets the right maps."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

from bpy.types import ID, Material, Mesh, Object

from ..blender import current
from ..blender.preferences import Preferences
from ..core import caches, tasks
from ..core.caches import Until
from . import edits, selection

if TYPE_CHECKING:
    from ..exporting.gltf_stand_ins import StandIns

_cleanup = ExitStack()


class Extension:
    """The exporter makes one for each export. A hook's last argument is its settings."""

    _stand_ins: "StandIns | None" = None

    def vtree_after_filter_hook(self, tree: Any, settings: dict[str, Any]) -> None:
        wants_materials = settings["gltf_materials"] == "EXPORT"
        if wants_materials and not tasks.is_running() and selection.has_materials():
            from ..exporting.gltf_stand_ins import StandIns

            with edits.own_work():
                self._stand_ins = StandIns(tree, settings, _cleanup)

    def gather_node_mesh_hook(self, choice: object, obj: Object, *_: object) -> None:
        if self._stand_ins:
            self._stand_ins.before_mesh(obj)

    def gather_node_name_hook(self, named: Any, obj: Object, *_: object) -> None:
        self._rename(named, obj)

    def gather_mesh_hook(self, made: Any, mesh: Mesh, *_: object) -> None:
        if self._stand_ins:
            self._stand_ins.mend(made)
        self._rename(made, mesh)

    def gather_material_hook(self, made: Any, material: Material, *_: object) -> None:
        self._rename(made, material)

    def gather_scene_hook(self, *_: object) -> None:
        if self._stand_ins:
            self._stand_ins.step_down()
        self._stand_ins = None

    def _rename(self, made: Any, block: ID | None) -> None:
        if self._stand_ins and block:
            made.name = self._stand_ins.names.get(getattr(block, "original", block), made.name)


@caches.kept(Until.FILE_CLOSES)
def clean_up(*_: object) -> None:
    """An export that fails does not call it, so the timer and the next save do too."""
    if not tasks.is_running():
        _cleanup.close()


@contextmanager
def listed() -> Iterator[None]:
    """The exporter seeks hooks only in enabled add-ons, and a script may merely have registered."""
    preferences = current.preferences()
    addons: Any = preferences.addons
    with ExitStack() as undo:
        undo.callback(clean_up)
        if Preferences.bl_idname not in addons:
            undo.callback(setattr, preferences, "is_dirty", preferences.is_dirty)
            undo.callback(addons.remove, entry := addons.new())
            entry.module = Preferences.bl_idname
        yield
