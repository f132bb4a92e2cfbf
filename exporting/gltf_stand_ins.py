"""Shows Blender's glTF exporter copies with plain materials, where it would misread Grainstone's.

It works on the exporter's tree of nodes, so the user's objects never change. The copies stand in
only while meshes are read, and animation comes from the originals.
"""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, cast

import bpy
import numpy as np
from bpy.types import ID, Material, Object
from mathutils import Matrix

from ..blender import current, mesh_arrays, scratch, slots, uv_modifier
from ..core import files, tasks
from ..core.channels import FINISHES
from ..core.errors import GrainstoneError
from ..core.rasters import FIRST_TILE
from ..formats import glb
from ..geometry import stretch
from ..mappings import registry
from ..mappings.protocol import Request
from ..materials import nodes, roles, trust
from ..store import record
from . import (
    material_pictures,
    model_materials,
    model_objects,
    model_places,
    model_sharing,
    writer,
)
from .model_materials import Exported
from .model_parts import Part
from .targets import TARGETS
from .writer import Output

_EVEN = 0.01  # the share by which an object's scales may differ unnoticed


class StandIns:
    """For one scene. `settings` are the exporter's, and `cleanup` lasts until it has finished."""

    def __init__(self, tree: Any, settings: dict[str, Any], cleanup: ExitStack) -> None:
        self._tree, self._settings = tree, settings
        self._with_modifiers, self._has_tangents = settings["gltf_apply"], settings["gltf_tangents"]
        self._swapped: list[tuple[Any, Object, Matrix]] = []
        self.names: dict[ID, str] = {}  # of what each copy stands for
        shown = [node for node in tree.nodes.values() if _has_faces(node)]
        wearers: dict[Material, list[Any]] = {}
        for node in shown:
            for material in _materials_of(node.blender_object, self._with_modifiers):
                wearers.setdefault(material, []).append(node)
        misread = [each for each in wearers if _is_misread(each, wearers[each], settings)]
        # A copy's UVs are rearranged, so all the materials that share an object go together.
        for material in misread:
            beside = (
                _materials_of(n.blender_object, self._with_modifiers) for n in wearers[material]
            )
            misread += {each for group in beside for each in group if each not in misread}
        if misread:
            folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
            exported = list(self._drawn(misread, folder))
            worn = {node for each in exported for node in wearers[each.material]}
            self._swap([node for node in shown if node in worn], exported, cleanup)

    def before_mesh(self, obj: Object) -> None:
        """A viewer's own tangents may not be those that the normal map was drawn for."""
        self._settings["gltf_tangents"] = self._has_tangents or obj in self.names

    def mend(self, mesh: Any) -> None:
        """The exporter has just made it."""
        for held in (each.attributes for each in mesh.primitives if "TANGENT" in each.attributes):
            normals, tangents = (
                np.frombuffer(held[name].buffer_view.data, np.float32).reshape(-1, width).copy()
                for name, width in (("NORMAL", 3), ("TANGENT", 4))
            )
            glb.mend_tangents(tangents, normals)
            held["TANGENT"].buffer_view.data = tangents.tobytes()

    def step_down(self) -> None:
        self._settings["gltf_tangents"] = self._has_tangents
        for node, original, matrix in self._swapped:
            node.blender_object, node.matrix_world = original, matrix

    def _drawn(self, materials: Sequence[Material], folder: Path) -> Iterator[Exported]:
        """One that cannot be drawn is left to the exporter, with a warning."""
        request = Request(None, True, with_uvs=True, with_modifiers=self._with_modifiers)
        for material in materials:
            try:
                if not trust.allows(material, record.read(material).settings):
                    raise GrainstoneError("Its GLSL came with the file. Press Run GLSL first.")
                (own := folder / str(material.session_uid)).mkdir()
                picture = material_pictures.of(material, request)
                output = Output(
                    picture, TARGETS["gltf"], "png", own, files.safe_name(material.name)
                )
                summary = tasks.run(writer.write([output], mesh_occlusion=False, interactive=False))
                yield Exported(material, output, summary)
            except GrainstoneError as error:
                text = f"'{material.name}' will look wrong in the file. {error}"
                self._settings["log"].warning(text, popup=True)

    def _swap(self, worn: Sequence[Any], exported: Sequence[Exported], cleanup: ExitStack) -> None:
        scene = cleanup.enter_context(scratch.opened(None))
        try:
            scene.with_modifiers = self._with_modifiers
            made = model_materials.made(exported, scene, for_gltf=True)
            parts = {Part(node.blender_object, None, None, True): node for node in worn}
            splits = {part: self._split(node) for part, node in parts.items()}
            meshes = model_sharing.meshes({p: s[1] for p, s in splits.items()}, made, scene)
            copies = {p: model_objects.copy_of(p.original, meshes[p], scene) for p in parts}
        finally:
            bpy.data.scenes.remove(scene.scene)  # the exporter would take it for the user's
        for each, tiles in made:
            for tile, plain in tiles.items():
                self.names[plain] = each.material.name + f" {tile}" * (len(tiles) > 1)
        for part, node in parts.items():
            self._swapped.append((node, part.original, node.matrix_world))
            node.blender_object, node.matrix_world = copies[part], splits[part][0]
            self.names[copies[part]] = part.original.name
            self.names[meshes[part]] = cast(ID, part.original.data).name

    def _split(self, node: Any) -> tuple[Matrix, np.ndarray]:
        """Its place in the world, and the uneven scale or mirroring that can go into its mesh."""
        obj, settings = node.blender_object, self._settings
        samples_all = settings["gltf_animations"] and (
            settings["gltf_bake_animation"]
            or settings["gltf_animation_mode"] in ("SCENE", "BROADCAST")
        )
        is_free = not (
            node.children or node.armature or model_places.is_animated(obj) or samples_all
        )
        parent = self._tree.nodes.get(node.parent_uuid)
        above = parent.matrix_world if parent else Matrix()
        local = np.array(above.inverted_safe() @ node.matrix_world)
        if not is_free or _is_even(local):
            return node.matrix_world, np.eye(3)
        rigid, linear = stretch.for_engines(local, keeps_size=True)
        return above @ Matrix(rigid.tolist()), linear


def _has_faces(node: Any) -> bool:
    return isinstance(obj := node.blender_object, Object) and obj.type in slots.KINDS_WITH_UVS


def _materials_of(obj: Object, with_modifiers: bool) -> list[Material]:
    """Grainstone's, and that any face wears."""
    shown = current.evaluated(obj) if with_modifiers and obj.modifiers else obj
    held = {slot.material.original for slot in shown.material_slots if slot.material}
    if not (ours := sorted(filter(record.is_stored_on, held), key=lambda each: each.name)):
        return []
    with mesh_arrays.readable(shown) as mesh:
        return [
            m for m in ours if mesh_arrays.faces_in(mesh, mesh_arrays.slots_with(shown, m)).any()
        ]


def _is_misread(material: Material, wearers: Sequence[Any], settings: dict[str, Any]) -> bool:
    try:
        baked = record.read(material)
    except GrainstoneError:
        return False
    modifiers = (each for node in wearers for each in node.blender_object.modifiers)
    lacks_uvs = not settings["gltf_apply"] and baked.block in map(uv_modifier.block_of, modifiers)
    if lacks_uvs or not registry.of_bake(baked.result).is_plain:
        return True
    if baked.result.tiles != (FIRST_TILE,) or baked.settings.frames:
        return True
    # What is left is a lesser fault than losing nodes that the exporter may understand.
    tree = roles.tree_of(material)
    if any(link.from_node and not roles.of(link.from_node) for link in tree.links):
        return False
    is_stretched = not all(_is_even(np.array(node.matrix_world)) for node in wearers)
    return (
        baked.settings.displacement
        or baked.settings.close_up
        or any(
            FINISHES[name].socket in baked.sockets for name in ("sheen", "specular", "anisotropy")
        )
        or (is_stretched and "normal" in nodes.shown_images(material))
    )


def _is_even(matrix: np.ndarray) -> bool:
    scales = np.linalg.svd(matrix[:3, :3], compute_uv=False)
    return bool(np.linalg.det(matrix[:3, :3]) > 0 and scales[2] > (1 - _EVEN) * scales[0])
