"""Opens a model in place of the present file, for the command line and for batches."""

import fnmatch
import json
import urllib.parse
from pathlib import Path

import bpy
from bpy.types import Object

from ..core import checks
from ..core.errors import GrainstoneError
from . import current
from .mesh_arrays import mesh_of

_IMPORTERS = {
    ".glb": "import_scene.gltf",
    ".gltf": "import_scene.gltf",
    ".obj": "wm.obj_import",
    ".fbx": "import_scene.fbx",
}


def check(path: Path) -> None:
    checks.known_name("kind of model", path.suffix, [".blend", *_IMPORTERS])
    if not path.is_file():
        raise GrainstoneError(f"There is no file {path}. Check its name.")


def parts_of(path: Path) -> list[Path]:
    """The files that hold its meshes."""
    if path.suffix.lower() != ".gltf":
        return [path]
    try:
        uris = [buffer.get("uri", "data:") for buffer in json.loads(path.read_bytes())["buffers"]]
        return [path, *(path.parent / urllib.parse.unquote(u) for u in uris if u[:5] != "data:")]
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise GrainstoneError(f"{path} is not glTF with meshes ({error!r}).") from None


def meshes_in(path: Path, patterns: list[str] | None = None) -> list[Object]:
    """Opens it, and returns the scene's meshes, or those whose names fit a pattern."""
    check(path)
    try:
        if path.suffix.lower() == ".blend":
            bpy.ops.wm.open_mainfile(filepath=str(path), load_ui=False, use_scripts=False)
        else:
            bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
            group, name = _IMPORTERS[path.suffix.lower()].split(".")
            getattr(getattr(bpy.ops, group), name)(filepath=str(path))
    except (RuntimeError, AttributeError) as error:
        lines = [
            line for line in str(error).splitlines() if line and not line.startswith("Location")
        ]
        raise GrainstoneError(f"Blender cannot open {path}. {lines[-1]}") from None
    scene = current.scene()
    meshes = {
        obj.name: obj for obj in scene.objects if obj.type == "MESH" and mesh_of(obj).polygons
    }
    if not meshes:
        raise GrainstoneError(f"{path} has no mesh with faces.")
    names: list[str] = []
    for pattern in patterns or ["*"]:
        fitting = [name for name in meshes if fnmatch.fnmatchcase(name, pattern)]
        names += (
            [pattern]
            if pattern in meshes
            else fitting or [checks.known_name("mesh", pattern, meshes)]
        )
    return [meshes[name] for name in dict.fromkeys(names)]
