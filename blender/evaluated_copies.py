"""Copies of the user's objects in a scratch scene, evaluated as they render.

New UVs are tried on these, so the user's own objects change only once a bake has succeeded.
"""

import hashlib
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager

import bpy
import numpy as np
from bpy.types import ID, Depsgraph, Material, Mesh, Modifier, NodeTree, Object

from ..geometry.triangles import Triangles, UvPatch
from . import current, mesh_arrays, uv_maps, uv_modifier
from .mesh_arrays import mesh_of
from .uv_modifier import Carrier

# These copy UVs, or add faces that have none.
_REBUILDERS = {
    *("ARRAY", "BEVEL", "BOOLEAN", "DECIMATE", "EXPLODE", "MESH_SEQUENCE_CACHE", "MIRROR"),
    *("OCEAN", "REMESH", "SCREW", "SKIN", "SOLIDIFY", "VOLUME_TO_MESH", "WELD", "WIREFRAME"),
}


class ScratchScene:
    """The scene, and a material that marks the faces to bake, wherever modifiers take them."""

    def __init__(self, material: Material | None) -> None:
        users_scene = current.scene()
        self.scene = bpy.data.scenes.new("Grainstone")
        self.marker = material or bpy.data.materials.new("Grainstone")
        self.made: list[ID] = [self.scene] if material else [self.scene, self.marker]
        self.groups: dict[tuple[str, str], NodeTree] = {}  # of the atlases' modifiers
        self.cleanup = ExitStack()
        self.scene.frame_current = users_scene.frame_current
        self.scene.unit_settings.scale_length = users_scene.unit_settings.scale_length

    def depsgraph(self) -> Depsgraph:
        layer = self.scene.view_layers[0]
        layer.update()
        assert layer.depsgraph
        return layer.depsgraph


@contextmanager
def scratch(material: Material | None) -> Iterator[ScratchScene]:
    made = ScratchScene(material)
    try:
        with made.cleanup:
            yield made
    finally:
        bpy.data.batch_remove(made.made)


class EvaluatedCopy:
    def __init__(self, original: Object, scratch: ScratchScene) -> None:
        if original.mode == "EDIT":
            original.update_from_editmode()
        self._scratch = scratch
        self._mesh = mesh_of(original).copy()
        self.object = original.copy()
        scratch.made += [self._mesh, self.object]
        self.object.data = self._mesh
        self.object.hide_viewport = False
        for modifier in self.object.modifiers:
            modifier.show_viewport = modifier.show_render
            if isinstance(modifier, bpy.types.SubsurfModifier | bpy.types.MultiresModifier):
                modifier.levels = modifier.render_levels
            elif isinstance(modifier, bpy.types.ScrewModifier):
                modifier.steps = modifier.render_steps
            elif isinstance(modifier, bpy.types.OceanModifier):
                modifier.viewport_resolution = modifier.resolution
        scratch.scene.collection.objects.link(self.object)

    def to_world(self) -> np.ndarray:
        """From object space to metres."""
        matrix = np.array(self._evaluated().matrix_world, np.float64)
        matrix[:3] *= self._scratch.scene.unit_settings.scale_length
        return matrix

    def shape(self) -> str:
        """A digest of where the vertices are, before modifiers."""
        return hashlib.sha1(mesh_arrays.vertex_positions(self._mesh).tobytes()).hexdigest()

    def mesh(self) -> Mesh:
        """As it renders."""
        return mesh_of(self._evaluated())

    def applied(self) -> Mesh:
        """A new mesh, as it renders and with the materials that it wears."""
        evaluated, depsgraph = self._evaluated(), self._scratch.depsgraph()
        return bpy.data.meshes.new_from_object(
            evaluated, preserve_all_data_layers=True, depsgraph=depsgraph
        )

    def base(self, uv_name: str, to_world: np.ndarray) -> Triangles:
        return mesh_arrays.read(self._mesh, self._marked(self.object), uv_name, to_world)

    def rendered(self, uv_name: str, to_world: np.ndarray) -> Triangles:
        return mesh_arrays.read(self.mesh(), self.rendered_slots(), uv_name, to_world)

    def rendered_slots(self) -> list[int]:
        return self._marked(self._evaluated())

    def has_marked_instances(self) -> bool:
        """Whether Geometry Nodes make instances of faces that have the material."""
        if not any(modifier.type == "NODES" for modifier in self._users_modifiers()):
            return False
        instances = (i for i in self._scratch.depsgraph().object_instances if i.is_instance)
        return any(
            i.parent and i.parent.original == self.object and i.object and self._marked(i.object)
            for i in instances
        )

    def last_modifier(self) -> str | None:
        return next((modifier.name for modifier in reversed(self._users_modifiers())), None)

    def last_rebuilder(self) -> str | None:
        """The last modifier that an atlas on the mesh itself would not survive."""
        for modifier in reversed(self._users_modifiers()):
            if modifier.type in _REBUILDERS:
                return modifier.name
            if modifier.type == "NODES":
                # Smooth by Angle and its kind leave the faces as they are.
                with self.up_to(modifier.name):
                    after = self._counts()
                    modifier.show_viewport = False
                    if self._counts() != after:
                        return modifier.name
        return None

    @contextmanager
    def up_to(self, name: str | None) -> Iterator[None]:
        """Turns off the modifiers that follow this one, or with None all of them."""
        stack = self.object.modifiers
        with self._only(stack.keys()[: stack.find(name) + 1 if name else 0]):
            yield

    def one_by_one(self) -> Iterator[str]:
        """Evaluates the stack up to each of the user's modifiers in turn, and names it."""
        for modifier in self._users_modifiers():
            with self.up_to(modifier.name):
                yield modifier.name

    def keep_atlases_of(self, blocks: Collection[str]) -> None:
        for modifier in uv_modifier.other_than(self.object, blocks):
            uv_modifier.take_off(self.object, modifier)

    def drop_atlas_of(self, block: str) -> None:
        self.keep_atlases_of(
            {uv_modifier.block_of(m) or "" for m in self.object.modifiers} - {block}
        )

    def write(self, uv_name: str, patch: UvPatch) -> None:
        uv_maps.write(self._mesh, uv_name, patch, ExitStack())

    def carry(self, uv_name: str, carrier: Carrier, block: str) -> AbstractContextManager[None]:
        """Adds the atlas's modifier. In the context that it returns, that alone is on."""
        scratch = self._scratch
        if (uv_name, block) not in scratch.groups:
            scratch.groups[uv_name, block] = uv_modifier.node_group(
                uv_name, block, scratch.made.append
            )
        group = scratch.groups[uv_name, block]
        modifier = uv_modifier.add(self.object, group, carrier, scratch.made.append, ExitStack())
        return self._only([modifier.name])

    @contextmanager
    def _only(self, names: Collection[str]) -> Iterator[None]:
        shown = [modifier for modifier in self.object.modifiers if modifier.show_viewport]
        for modifier in (m for m in shown if m.name not in names):
            modifier.show_viewport = False
        try:
            yield
        finally:
            for modifier in (m for m in shown if not m.show_viewport):
                modifier.show_viewport = True

    def _users_modifiers(self) -> list[Modifier]:
        stack = self.object.modifiers
        return [m for m in stack if m.show_viewport and not uv_modifier.block_of(m)]

    def _counts(self) -> tuple[int, int, int]:
        mesh = self.mesh()
        return len(mesh.vertices), len(mesh.polygons), len(mesh.loops)

    def _marked(self, obj: Object) -> list[int]:
        return mesh_arrays.slots_with(obj, self._scratch.marker)

    def _evaluated(self) -> Object:
        return self.object.evaluated_get(self._scratch.depsgraph())
