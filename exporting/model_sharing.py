"""The meshes of a model. Parts share one if they have the same faces, texels and proportions."""

from collections import Counter
from collections.abc import Hashable, Mapping
from typing import cast

import numpy as np
from bpy.types import ID, Mesh, Object

from ..blender.scratch import ScratchScene
from ..store import record
from . import model_meshes, model_objects, model_parts, model_shapes
from .model_materials import Made
from .model_parts import Part


def meshes(
    stretches: Mapping[Part, np.ndarray], made: Made, scratch: ScratchScene
) -> dict[Part, Mesh]:
    """`stretches` has the 3 x 3 that goes into each part's mesh."""
    frames: dict[Object, int | None] = dict.fromkeys(model_parts.shown_by(stretches))
    for each, _ in reversed(made):
        worn = frames.keys() & each.output.picture.content.uvs.keys()
        frames |= dict.fromkeys(worn, record.read(each.material).frame)
    shapes = model_shapes.read(frames, scratch)
    showings = Counter(shapes[part.original] for part in stretches)
    found: dict[Part, Mesh] = {}
    shared: dict[Hashable, Mesh] = {}
    for part, linear in stretches.items():
        obj = part.original
        uvs = ((each.material, each.uvs_on(obj, shapes[obj]), tiles) for each, tiles in made)
        replacements = [(material, patch, tiles) for material, patch, tiles in uvs if patch]
        texels = (patch.uvs.tobytes() for _, patch, _ in replacements)
        size = np.abs(linear).max()
        key = (shapes[obj], f"{size:.5g}", *np.round(linear / size, 5).flat, *texels)
        if key not in shared:
            mesh = shapes[obj]
            if showings[mesh] > 1:
                scratch.made.append(mesh := mesh.copy())
            model_meshes.prepare(mesh, replacements)
            model_meshes.stretch(mesh, linear)
            model_shapes.stretch(mesh, linear)
            model_shapes.add_keys(mesh, obj, scratch)
            shared[key], mesh.name = mesh, f"{obj.name} Mesh"
            model_objects.copy_properties(cast(ID, obj.data), mesh)
        found[part] = shared[key]
    return found
