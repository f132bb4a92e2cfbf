"""Copies of the user's objects in a scratch scene, evaluated as they render.

New UVs are tried on these, so the user's own objects change only once a bake has succeeded.
"""

import hashlib
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

import bpy
import numpy as np

from . import triangles, uv_maps
from .triangles import Triangles


class StandIn:
    def __init__(self, original: bpy.types.Object, scene: bpy.types.Scene, made: list[Any]) -> None:
        if original.mode == "EDIT":
            original.update_from_editmode()
        self._scene = scene
        self._mesh = uv_maps.mesh_of(original).copy()
        self._object = original.copy()
        made += [self._mesh, self._object]
        self._object.data = self._mesh
        self._object.hide_viewport = False
        for modifier in self._object.modifiers:
            modifier.show_viewport = modifier.show_render
            if isinstance(modifier, bpy.types.SubsurfModifier | bpy.types.MultiresModifier):
                modifier.levels = modifier.render_levels
        assert scene.collection
        scene.collection.objects.link(self._object)

    def to_world(self) -> np.ndarray:
        """From object space to metres."""
        matrix = np.array(self._evaluated().matrix_world, np.float64)
        matrix[:3] *= self._scene.unit_settings.scale_length
        return matrix

    def shape(self) -> str:
        """A digest of where the vertices are, before modifiers."""
        return hashlib.sha1(triangles.vertex_positions(self._mesh).tobytes()).hexdigest()

    def base(self, slots: Collection[int], uv_name: str, to_world: np.ndarray) -> Triangles:
        return triangles.read(self._mesh, slots, uv_name, to_world)

    def rendered(self, slots: Collection[int], uv_name: str, to_world: np.ndarray) -> Triangles:
        return triangles.read(uv_maps.mesh_of(self._evaluated()), slots, uv_name, to_world)

    def write(self, uv_name: str, patch: uv_maps.Patch) -> None:
        uv_maps.write(self._mesh, uv_name, patch, ExitStack())

    def with_modifiers_one_by_one(self) -> Iterator[str]:
        """Turns the modifiers off, then on again in order, and names each in its turn."""
        enabled = [modifier for modifier in self._object.modifiers if modifier.show_viewport]
        for modifier in enabled:
            modifier.show_viewport = False
        for modifier in enabled:
            modifier.show_viewport = True
            yield modifier.name

    def _evaluated(self) -> bpy.types.Object:
        layer = self._scene.view_layers[0]
        layer.update()
        assert layer.depsgraph
        return self._object.evaluated_get(layer.depsgraph)


@contextmanager
def stand_ins(objects: Sequence[bpy.types.Object]) -> Iterator[list[StandIn]]:
    users_scene = bpy.context.scene
    assert users_scene
    scene = bpy.data.scenes.new("Grainstone")
    made: list[Any] = [scene]
    try:
        scene.frame_current = users_scene.frame_current
        scene.unit_settings.scale_length = users_scene.unit_settings.scale_length
        yield [StandIn(obj, scene, made) for obj in objects]
    finally:
        bpy.data.batch_remove(made)
