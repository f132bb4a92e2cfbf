"""Sets a mask's image up for Texture Paint."""

from collections.abc import Sequence
from contextlib import ExitStack

import bpy
from bpy.types import Image, Material, Object

from ..blender import mesh_arrays, uv_maps
from ..blender.node_graph import input_of, output_of
from ..core.errors import GrainstoneError
from ..core.tasks import Steps
from ..geometry import atlas
from ..geometry.atlas import ImageLimits
from . import images, roles

_UV_MAP = "Grainstone Mask"
_SIDE = 2048


def new_image(material: Material, undo: ExitStack) -> Image:
    image = bpy.data.images.new(f"{material.name} Mask", _SIDE, _SIDE, is_data=True)
    undo.callback(bpy.data.images.remove, image)
    return image


def add_uvs(material: Material, objects: Sequence[Object], undo: ExitStack) -> Steps[str]:
    """Paint needs UVs of its own, as a bake's may move. Returns the name of their map."""
    owners = {obj.data: obj for obj in objects if obj.type == "MESH"}
    if not owners or any(obj.mode == "EDIT" for obj in owners.values()):
        raise GrainstoneError("Painting a mask needs meshes, and not in Edit Mode.")
    name = f"{_UV_MAP} {material.name}"[:48]
    if all(name in mesh_arrays.mesh_of(obj).uv_layers for obj in owners.values()):
        return name
    name = uv_maps.free_name(name, list(owners.values()))
    read = {
        obj: mesh_arrays.read(
            mesh_arrays.mesh_of(obj),
            mesh_arrays.slots_with(obj, material),
            "",
            mesh_arrays.to_metres(obj),
        )
        for obj in owners.values()
    }
    meshes = {obj: mesh for obj, mesh in read.items() if mesh.areas.any()}
    limits = ImageLimits(_SIDE, 1)
    patches, _ = yield from atlas.lay_out([*meshes.values()], (_SIDE, _SIDE), 1.0, limits)
    for obj, patch in zip(meshes, patches, strict=True):
        uv_maps.write(mesh_arrays.mesh_of(obj), name, patch, undo, is_for_bakes=False)
    return name


def offer(material: Material, image: Image, uv_map: str) -> None:
    """Blender paints on the image of the active node, through the UV map that feeds it."""
    tree = roles.tree_of(material)
    if not (node := next(images.nodes_showing(material, image), None)):
        lowest = min(each.location.y for each in tree.nodes)
        node = roles.add(
            tree, bpy.types.ShaderNodeTexImage, roles.MASK, (-600, lowest - 320), "Mask"
        )
        uvs = roles.add(tree, bpy.types.ShaderNodeUVMap, "mask uv", (-860, lowest - 320))
        node.image, uvs.uv_map = image, uv_map
        tree.links.new(output_of(uvs, "UV"), input_of(node, "Vector"))
    tree.nodes.active = node
    if image in (painted := list(material.texture_paint_images)):
        material.paint_active_slot = painted.index(image)
