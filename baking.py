"""Carries settings through a mapping and the engine into a material, wholly or not at all."""

import uuid
from contextlib import ExitStack

import bpy

from . import preferences
from .mappings import parts, solid, uv
from .materials import encoding, images, nodes, places, record, slots
from .materials.record import Record
from .materials.slots import Slots
from .meshes import uv_maps
from .settings import Settings

_MAPPINGS = {"solid": solid.plan, "uv": uv.plan}


def bake(
    targets: Slots, settings: Settings, material: bpy.types.Material | None = None
) -> bpy.types.Material:
    """Remakes the material, or makes a new one and puts it in the target slots."""
    before = record.read(material) if material else None
    block = before.block if before else uuid.uuid4().hex
    # A tile has no place to keep, and must follow the objects' present size.
    with parts.gather(targets, block, keep_places=settings.chosen_mapping == "solid") as found:
        plan = _MAPPINGS[settings.chosen_mapping](found, settings, before, preferences.cap())
    encoded = encoding.encode(plan.bands)

    # Up to here the file is untouched. From here, each step leaves its way back in `undo`.
    with ExitStack() as undo:
        for part, patch in zip(found, plan.patches, strict=False):
            for mesh in {uv_maps.mesh_of(obj) for obj in part.objects}:
                uv_maps.write(mesh, plan.result.uv_map, patch, undo)
        for part in found:
            for obj in part.objects:
                places.write(obj, block, part.place, undo)
        if material is None:
            material = nodes.new_material(settings.label)
            undo.callback(bpy.data.materials.remove, material)
            slots.assign(material, targets, undo)
        packed = {
            name: images.pack(
                f"{material.name} {name.title()}", png, name not in encoding.COLOR_MAPS, undo
            )
            for name, png in encoded.pngs.items()
            if not nodes.holds_users_image(material, name)
        }
        sockets = nodes.socket_values(encoded)
        record.write(material, Record(settings, plan.result, block, sockets), undo)
        nodes.show_images(material, packed, plan.result.uv_map, plan.tile)
        nodes.set_values(material, sockets, before.sockets if before else {})
        undo.pop_all()
    return material
