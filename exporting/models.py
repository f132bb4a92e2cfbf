"""Writes the objects as GLB or FBX, from copies."""

import dataclasses
import functools
import os
import typing
from collections.abc import Sequence
from contextlib import ExitStack, nullcontext
from pathlib import Path

import bpy
from bpy.types import ID, Collection, Material, Object

from ..blender import current, mesh_arrays, playback
from ..blender.evaluated_copies import EvaluatedCopy
from ..blender.scratch import opened
from ..core import streams
from ..core.errors import GrainstoneError
from ..formats import fbx, glb
from ..store import record
from . import (
    model_materials,
    model_objects,
    model_places,
    model_sharing,
)
from .model_materials import Exported
from .model_parts import Part
from .targets import TARGETS
from .writer import Output

_IN_GLB = ("png", "jpeg", "webp")
_OPTIONS: dict[str, dict[str, object]] = {
    "gltf": {
        "use_active_scene": True,
        "export_current_frame": True,
        "export_tangents": True,
        "export_extras": True,
    },
    "fbx": {
        "path_mode": "ABSOLUTE",  # for `_relative`
        "use_tspace": True,
        "use_mesh_modifiers": False,
        "use_custom_props": True,
        "add_leaf_bones": False,
        "mesh_smooth_type": "FACE",
        # The file's unit is the metre, so an engine does not give each object a scale of 100.
        "apply_unit_scale": False,
        "apply_scale_options": "FBX_SCALE_ALL",
    },
}


def textures_for(output: Output, model: str | None) -> Output:
    """A GLB holds its own textures, as glTF has them, whatever the maps beside it are for."""
    file_format = output.file_format if output.file_format in _IN_GLB else "png"
    if model != "glb" or (output.target, output.file_format) == (TARGETS["gltf"], file_format):
        return output
    (folder := output.folder / "glb").mkdir(exist_ok=True)
    return dataclasses.replace(
        output, target=TARGETS["gltf"], file_format=file_format, folder=folder
    )


def materials_on(objects: Sequence[Object], first: Material) -> list[Material]:
    """That one, and Grainstone's other materials that any of their faces wears."""

    def others_on(obj: Object) -> list[Material]:
        held = (slot.material for slot in obj.material_slots)
        return [each for each in held if record.is_stored_on(each) and each != first]

    worn = {first: None}
    with opened(None) as scratch:
        copies = {obj: EvaluatedCopy(obj, scratch) for obj in objects if others_on(obj)}
        for obj, copy in copies.items():
            for material in (each for each in others_on(obj) if each not in worn):
                slots = mesh_arrays.slots_with(copy.evaluated(), material)
                if mesh_arrays.faces_in(copy.mesh(), slots).any():
                    worn[material] = None
    return list(worn)


def write(path: Path, parts: Sequence[Part], exported: Sequence[Exported]) -> None:
    """Into a scratch folder, inside the one that it is meant for."""
    with opened(None) as scratch:
        made = model_materials.made(exported, scratch, for_gltf=path.suffix == ".glb")
        places = model_places.of(parts)
        stretches = {part: place.in_mesh for part, place in places.items() if part.has_faces}
        meshes = model_sharing.meshes(stretches, made, scratch)
        copies = model_objects.made(places, meshes, scratch)
        # In the user's own scene, as the glTF exporter would turn the window to any other.
        scratch.made.append(collection := bpy.data.collections.new("Model"))
        for copy in {*copies.values(), *(c.parent for c in copies.values() if c.parent)}:
            collection.objects.link(copy)
        current.scene().collection.children.link(collection)
        for original, copy in {p.original: copies[p] for p in reversed(parts)}.items():
            _lend_name(original, copy, scratch.cleanup)
        for each, tiles in made:
            if len(tiles) == 1:
                _lend_name(each.material, next(iter(tiles.values())), scratch.cleanup)
        current.view_layer().update()
        is_animated = any(map(model_objects.is_animated, copies.values()))
        # With no active object, an exporter does not leave the user's mode.
        with (
            playback.unnoticed() if is_animated else nullcontext(),
            current.overridden(active_object=None, object=None),
        ):
            _run_exporter(path, collection, is_animated)
    if path.suffix == ".glb":
        path.write_bytes(glb.mended(path.read_bytes()))
    else:
        relative = functools.partial(_relative, path.parent)
        path.write_bytes(fbx.with_paths(path.read_bytes(), relative))


def _relative(scratch: Path, name: str) -> str:
    """From the model's folder. The .blend file, and an image on another drive, get only a name."""
    file = Path(name)
    is_beside = file.parent.name == scratch.name or file.suffix == ".blend"
    if is_beside or file.anchor != scratch.anchor:
        return file.name
    return Path(os.path.relpath(file, scratch.parent)).as_posix()


def _lend_name(original: ID, copy: ID, cleanup: ExitStack) -> None:
    """Exporters write a data block's own name, which no two can share."""
    if original.library:
        return
    name = original.name
    cleanup.callback(setattr, original, "name", name)
    cleanup.callback(setattr, copy, "name", "Grainstone")
    original.name = "Grainstone"
    copy.name = name


def _run_exporter(path: Path, collection: Collection, is_animated: bool) -> None:
    exporters = bpy.ops.export_scene
    kind = "gltf" if path.suffix == ".glb" else "fbx"
    if kind not in dir(exporters):
        raise GrainstoneError(f"Blender's {kind} add-on is turned off. Enable it in Preferences.")
    options = _OPTIONS[kind] | _animation(kind, collection, is_animated)
    try:
        # An exporter prints the path, which a pipe's code page on Windows may lack the letters for.
        with streams.silenced():
            getattr(exporters, kind)(filepath=str(path), collection=collection.name, **options)
    except RuntimeError as error:
        cause = next(line for line in reversed(str(error).splitlines()) if "Error" in line)
        raise GrainstoneError(f"Blender could not write {path.name}. {cause}") from None
    # These hold the glTF exporter's classes, and so bpy, whose 4.2 wheel then crashes at exit.
    for clear in vars(typing)["_cleanups"] if bpy.app.version < (4, 3) else ():
        clear()


def _animation(kind: str, collection: Collection, is_animated: bool) -> dict[str, bool]:
    if kind == "gltf":
        return {"export_animations": is_animated}
    # A take for each action suits a character, but leaves out shape keys and parts in step.
    has_rig = any(obj.type == "ARMATURE" for obj in collection.objects)
    return {
        "bake_anim": is_animated,
        "bake_anim_use_all_actions": has_rig,
        "bake_anim_use_nla_strips": has_rig,
    }
