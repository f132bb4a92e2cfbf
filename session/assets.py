"""Keeps Grainstone's library in the Asset Browser, and bakes what is dragged from it."""

import sys
from pathlib import Path
from typing import Any

import bpy

from ..blender import current, dropped, preferences
from ..core import caches
from ..core.caches import Until
from ..core.errors import GrainstoneError
from ..core.tasks import Steps, Task
from . import edits, status

_NAME = "Grainstone"
_TURN = 0.03  # seconds of writing before the window gets its turn

tried: set[int] = set()  # the dropped materials that wait for their button, by session_uid
caches.kept(Until.FILE_CLOSES)(tried.clear)
_syncing: dict[bool, Task[None] | None] = {}  # by the preference that it is for


def tick() -> bool:
    """Returns whether there is more to do at once."""
    if status.work.task or edits.is_tool_running() or bpy.app.is_job_running("RENDER"):
        return False
    if fresh := {each.session_uid for each in dropped.materials()} - tried:
        tried.update(fresh)
        _start_bake()
    if (is_wanted := preferences.wants_assets()) not in _syncing:
        _syncing.clear()
        _syncing[is_wanted] = Task(sync(is_wanted))
    if task := _syncing[is_wanted]:
        _syncing[is_wanted] = None  # stands if the step raises
        try:
            _syncing[is_wanted] = None if task.advance(_TURN) else task
        except GrainstoneError as error:
            print(f"Grainstone could not write its assets: {error}", file=sys.stderr)
    return task is not None


def sync(is_wanted: bool) -> Steps[None]:
    if not is_wanted:
        return withdraw()
    from ..store import assets

    yield from assets.write(_folder())
    if not _listed():
        libraries: Any = current.preferences().filepaths.asset_libraries
        # Each drop must bring a material of its own.
        libraries.new(name=_NAME, directory=str(_folder())).import_method = "APPEND"
    _refresh_browsers()


@caches.kept(Until.DISABLED)
def outdate() -> None:
    """After a preset has been saved or removed."""
    _syncing.clear()


def withdraw() -> None:
    for library in _listed():
        current.preferences().filepaths.asset_libraries.remove(library)


def _folder() -> Path:
    package = preferences.Preferences.bl_idname
    if package.startswith("bl_ext."):
        return Path(bpy.utils.extension_path_user(package, path="assets"))
    return Path(bpy.utils.user_resource("DATAFILES", path="grainstone_assets"))


def _listed() -> list[Any]:
    libraries = current.preferences().filepaths.asset_libraries
    return [each for each in libraries if Path(each.path) == _folder()]


def _start_bake() -> None:
    operators: Any = bpy.ops
    with current.overridden(**next(current.areas("VIEW_3D"), {})):
        try:
            operators.grainstone.bake_assets("INVOKE_DEFAULT")
        except RuntimeError as error:
            _tell(str(error).removeprefix("Error: ").strip())


def _tell(text: str) -> None:
    def draw(menu: Any, _: object) -> None:
        menu.layout.label(text=text, translate=False)

    current.window_manager().popup_menu(draw, title="Grainstone", icon="ERROR")


def _refresh_browsers() -> None:
    for place in current.areas("FILE_BROWSER"):
        if place["area"].ui_type == "ASSETS":
            with current.overridden(**place):
                bpy.ops.asset.library_refresh()
