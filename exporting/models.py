"""Writes the objects as GLB or FBX, from copies."""

import dataclasses
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import bpy
import numpy as np
from bpy.types import ID, Material, Mesh, Object
from mathutils import Matrix

from ..blender import animation, current, mesh_arrays
from ..blender.evaluated_copies import EvaluatedCopy
from ..blender.scratch import ScratchScene, opened
from ..core import streams
from ..core.errors import GrainstoneError
from ..geometry import stretch
from ..store import record
from . import gltf_finishes, model_materials, model_meshes
from .model_materials import Exported
from .targets import TARGETS
from .writer import Output

_OPTIONS = {
    "gltf": {
        "use_active_scene": True,
        "export_current_frame": True,
        "export_animations": False,
        "export_tangents": True,
    },
    "fbx": {
        "path_mode": "STRIP",
        "use_tspace": True,
        "bake_anim": False,
        "apply_unit_scale": False,
    },
}


def textures_for(output: Output, model: str | None) -> Output:
    """A GLB holds its own textures, as glTF has them, whatever the maps beside it are for."""
    if model != "glb" or (output.target == TARGETS["gltf"] and output.file_format == "png"):
        return output
    (folder := output.folder / "glb").mkdir(exist_ok=True)
    return dataclasses.replace(output, target=TARGETS["gltf"], file_format="png", folder=folder)


def materials_on(objects: Sequence[Object], first: Material) -> list[Material]:
    """That one, and Grainstone's other materials that any of their faces wears."""
    worn = {first: None}
    with opened(None) as scratch:
        for obj in objects:
            held = (slot.material for slot in obj.material_slots)
            if others := [each for each in held if record.is_stored_on(each) and each not in worn]:
                copy = EvaluatedCopy(obj, scratch)
                evaluated = copy.evaluated()
                for material in others:
                    slots = mesh_arrays.slots_with(evaluated, material)
                    if mesh_arrays.faces_in(copy.mesh(), slots).any():
                        worn[material] = None
    return list(worn)


def write(path: Path, objects: Sequence[Object], exported: Sequence[Exported]) -> None:
    with opened(None) as scratch:
        made = [(each, model_materials.by_tile(each, scratch)) for each in exported]
        if path.suffix == ".glb":
            for material in (material for _, tiles in made for material in tiles.values()):
                gltf_finishes.restate(material, scratch)
        sources = {obj: EvaluatedCopy(obj, scratch, at_rest=False) for obj in objects}
        copies = {obj: _copy(obj, source, made, scratch) for obj, source in sources.items()}
        # In the user's own scene, as the glTF exporter would turn the window to any other.
        scratch.made.append(collection := bpy.data.collections.new("Model"))
        current.scene().collection.children.link(collection)
        for original, copy in copies.items():
            collection.objects.link(copy)
            _lend_name(original, copy, scratch.cleanup)
        for each, tiles in made:
            if len(tiles) == 1:
                _lend_name(each.material, next(iter(tiles.values())), scratch.cleanup)
        current.view_layer().update()
        # With no active object, an exporter does not leave the user's mode.
        with current.overridden(active_object=None, object=None):
            _run_exporter(path, collection.name)


def _copy(
    obj: Object,
    source: EvaluatedCopy,
    made: Sequence[tuple[Exported, dict[int, Material]]],
    scratch: ScratchScene,
) -> Object:
    """With its modifiers and its scale and shear applied, in metres."""
    mesh = _posed(obj, source, [each for each, _ in made], scratch)
    mesh.name = f"{obj.name} Mesh"
    uvs = ((each.material, each.uvs_on(obj, mesh), tiles) for each, tiles in made)
    model_meshes.prepare(
        mesh, [(material, patch, tiles) for material, patch, tiles in uvs if patch]
    )
    rigid, linear = stretch.split(source.to_world())
    model_meshes.stretch(mesh, linear)
    copy = bpy.data.objects.new(obj.name, mesh)
    scratch.made.append(copy)
    copy.matrix_world = Matrix(rigid.tolist())
    return copy


def _posed(
    obj: Object, source: EvaluatedCopy, exported: Sequence[Exported], scratch: ScratchScene
) -> Mesh:
    """At rest instead, if the pose or the frame gives it other faces than the maps are for."""
    scratch.made.append(mesh := source.applied())
    worn = (each for each in exported if obj in each.output.picture.content.uvs)
    frame = next((record.read(each.material).frame for each in worn), None)
    is_that_frame = frame in (None, current.scene().frame_current)
    if obj.modifiers and (animation.is_posed(obj) or not is_that_frame):
        with opened(None, frame) as then:
            at_rest = EvaluatedCopy(obj, then)
            now, before = map(mesh_arrays.corner_vertices, (mesh, at_rest.mesh()))
            if not np.array_equal(now, before):
                scratch.made.append(mesh := at_rest.applied())
    return mesh


def _lend_name(original: ID, copy: ID, cleanup: ExitStack) -> None:
    """Exporters write a data block's own name, which no two can share."""
    if original.library:
        return
    name = original.name
    cleanup.callback(setattr, original, "name", name)
    cleanup.callback(setattr, copy, "name", "Grainstone")
    original.name = "Grainstone"
    copy.name = name


def _run_exporter(path: Path, collection: str) -> None:
    exporters = bpy.ops.export_scene
    kind = "gltf" if path.suffix == ".glb" else "fbx"
    if kind not in dir(exporters):
        raise GrainstoneError(f"Blender's {kind} add-on is turned off. Enable it in Preferences.")
    try:
        # An exporter prints the path, which a pipe's code page on Windows may lack the letters for.
        with streams.silenced():
            getattr(exporters, kind)(filepath=str(path), collection=collection, **_OPTIONS[kind])
    except RuntimeError as error:
        cause = next(line for line in reversed(str(error).splitlines()) if "Error" in line)
        raise GrainstoneError(f"Blender could not write {path.name}. {cause}") from None
