"""Copies of the user's objects in a scratch scene, evaluated at rest and as they render.

New UVs are tried on these, so the user's own objects change only once a bake has succeeded.
"""

import itertools
import zlib
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import cast

import bpy
import numpy as np
from bpy.types import ID, Mesh, Modifier, Object

from ..geometry.triangles import Triangles, UvPatch
from . import animation, current, mesh_arrays, uv_maps, uv_modifier
from .mesh_arrays import column, mesh_of, read_uvs
from .properties import ensure
from .scratch import ScratchScene
from .uv_modifier import Carrier

# These copy UVs, or add faces that have none.
_REBUILDERS = {
    *("ARRAY", "BEVEL", "BOOLEAN", "DECIMATE", "EXPLODE", "MESH_SEQUENCE_CACHE", "MIRROR"),
    *("OCEAN", "REMESH", "SCREW", "SKIN", "SOLIDIFY", "VOLUME_TO_MESH", "WELD", "WIREFRAME"),
}


# What sets a modifier's detail in the viewport, and what in a render.
_DETAIL = {
    "SUBSURF": ("levels", "render_levels"),
    "MULTIRES": ("levels", "render_levels"),
    "SCREW": ("steps", "render_steps"),
    "OCEAN": ("viewport_resolution", "resolution"),
}


def is_shown_as_baked(obj: Object) -> bool:
    """Whether the viewport's own evaluation is what a copy would give."""

    def is_alike(modifier: Modifier) -> bool:
        details = {getattr(modifier, name) for name in _DETAIL.get(modifier.type, ())}
        return modifier.show_viewport == modifier.show_render and len(details) < 2

    is_plain = obj.type == "MESH" and not mesh_of(obj).is_editmode and obj.mode == "OBJECT"
    is_whole = obj.visible_get() and not current.scene().render.use_simplify
    return (
        is_plain and is_whole and not animation.is_posed(obj) and all(map(is_alike, obj.modifiers))
    )


def with_marked_instances(scratch: ScratchScene) -> set[ID]:
    """The objects that make instances of faces with the material."""
    return {
        each.parent.original
        for each in scratch.depsgraph().object_instances
        if each.is_instance and each.parent and each.parent.original
        if each.object and mesh_arrays.slots_with(each.object, scratch.marker)
    }


class EvaluatedCopy:
    def __init__(self, original: Object, scratch: ScratchScene, at_rest: bool = True) -> None:
        self._scratch, self._original = scratch, original
        self.object = scratch.own(original.copy())
        self._mesh: Mesh | None = None
        if isinstance(original.data, Mesh):
            self._mesh = self.object.data = scratch.own(mesh_arrays.copy_of(original.data))
        else:
            self.object.data = curve = scratch.own(cast(bpy.types.Curve, original.data).copy())
            curve.resolution_u = curve.render_resolution_u or curve.resolution_u
        ensure(self.object, hide_viewport=False)
        for modifier in () if scratch.with_modifiers else list(self.object.modifiers):
            uv_modifier.take_off(self.object, modifier)
        posing = animation.posing_modifiers(self.object) if at_rest else []
        for modifier in self.object.modifiers:
            ensure(modifier, show_viewport=modifier.show_render and modifier not in posing)
            if names := _DETAIL.get(modifier.type):
                setattr(modifier, names[0], getattr(modifier, names[1]))
        if at_rest and getattr(self.object.data, "shape_keys", None):
            self.object.active_shape_key_index, self.object.show_only_shape_key = 0, True
        scratch.scene.collection.objects.link(self.object)
        scratch.copies.append(self)
        self._rebuilder: str | None = None
        self._search = self._find_rebuilder() if self._mesh else None

    def to_world(self) -> np.ndarray:
        """From object space to metres, where the original now stands."""
        is_another_frame = self._scratch.scene.frame_current != current.scene().frame_current
        placed = (
            self._original
            if is_another_frame and animation.moves(self._original)
            else self.evaluated()
        )
        matrix = np.array(placed.matrix_world, np.float64)
        matrix[:3] *= self._scratch.scene.unit_settings.scale_length
        return matrix

    def shape(self) -> str:
        return mesh_arrays.shape_digest(self.object)

    def mesh(self) -> Mesh:
        """As it renders. It lasts until the next call."""
        return mesh_of(self.evaluated()) if self._mesh else self.evaluated().to_mesh()

    def has_faces(self) -> bool:
        """With the material, and any area."""
        mesh = self.mesh()
        used = mesh_arrays.faces_in(mesh, self.rendered_slots())
        return bool(used.any() and column(mesh.polygons, "area", np.float32)[used].any())

    def uv_checksum(self, name: str) -> int | None:
        layer = (
            self._mesh.uv_layers.get(name or uv_maps.rendering(self._mesh)) if self._mesh else None
        )
        return zlib.crc32(read_uvs(layer).data) if layer else None

    def uv_map_called(self, name: str, checksum: int | None) -> str | None:
        """What that UV map is called now, as the user may have renamed it."""
        names = self.mesh().uv_layers.keys()
        if (name := name or uv_maps.rendering(self.mesh())) in names:
            return name
        return next(
            (n for n in names if checksum is not None and self.uv_checksum(n) == checksum), None
        )

    def applied(self) -> Mesh:
        """A new mesh, as it renders and with the materials that it has."""
        evaluated, depsgraph = self.evaluated(), self._scratch.depsgraph()
        return bpy.data.meshes.new_from_object(
            evaluated, preserve_all_data_layers=True, depsgraph=depsgraph
        )

    def base(self, uv_name: str, to_world: np.ndarray) -> Triangles:
        with self.up_to(None):
            return self.rendered(uv_name, to_world)

    def rendered(self, uv_name: str, to_world: np.ndarray) -> Triangles:
        return mesh_arrays.read(self.mesh(), self.rendered_slots(), uv_name, to_world)

    def rendered_slots(self) -> list[int]:
        return self._marked(self.evaluated())

    def has_marked_instances(self) -> bool:
        return self.object in with_marked_instances(self._scratch)

    def has_nodes(self) -> bool:
        return any(modifier.type == "NODES" for modifier in self._users_modifiers())

    def last_modifier(self) -> str | None:
        return next((modifier.name for modifier in reversed(self._users_modifiers())), None)

    def last_rebuilder(self) -> str | None:
        """The last modifier that an atlas on the mesh itself would not survive.

        A curve can hold none, so it gives its last modifier, or "" for the start of the stack.
        """
        if not self._mesh:
            return self.last_modifier() or ""
        if self._search is not None:
            # Every change has the whole scene evaluated again, so all its copies search in step.
            searches = [copy._search for copy in self._scratch.copies if copy._search]
            for _ in itertools.zip_longest(*searches):
                pass
        return self._rebuilder

    def _find_rebuilder(self) -> Iterator[None]:
        """Its steps change the stack and read the mesh by turns."""
        for modifier in reversed(self._users_modifiers()):
            is_rebuilder = modifier.type in _REBUILDERS
            if modifier.type == "NODES":
                # Smooth by Angle and its kind leave the faces as they are.
                with self.up_to(modifier.name):
                    yield
                    after = self._counts()
                    yield
                    modifier.show_viewport = False
                    yield
                    is_rebuilder = self._counts() != after
                    yield
            if is_rebuilder:
                self._rebuilder = modifier.name
                break
        self._search = None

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

    def has_other_atlas(self) -> bool:
        return any(map(uv_modifier.block_of, self.object.modifiers))

    def outgrown_carrier(self, block: str) -> Mesh | None:
        """The mesh that holds that block's atlas, if the modifiers no longer give its faces."""
        for modifier in (m for m in self.object.modifiers if uv_modifier.block_of(m) == block):
            if holder := uv_modifier.carrier_of(modifier):
                with self.up_to(modifier.name):
                    now, then = map(mesh_arrays.corner_vertices, (self.mesh(), mesh_of(holder)))
                return None if np.array_equal(now, then) else mesh_of(holder)
        return None

    def may_have_new_faces(self, block: str) -> bool:
        """Whether a modifier makes faces other than those that the block's atlas was laid on."""
        if (rebuilder := self.last_rebuilder()) is None:
            return False
        stack = self.object.modifiers
        is_carried = any(
            m.show_viewport and uv_modifier.block_of(m) == block and uv_modifier.carrier_of(m)
            for m in list(stack)[stack.find(rebuilder) + 1 :]
        )
        return not is_carried or self.outgrown_carrier(block) is not None

    def keep_atlases_of(self, blocks: Collection[str]) -> None:
        for modifier in uv_modifier.other_than(self.object, blocks):
            uv_modifier.take_off(self.object, modifier)

    def drop_atlas_of(self, block: str) -> None:
        self.keep_atlases_of(
            {uv_modifier.block_of(m) or "" for m in self.object.modifiers} - {block}
        )

    def write(self, uv_name: str, patch: UvPatch) -> None:
        if self._mesh:
            uv_maps.write(self._mesh, uv_name, patch, ExitStack())

    def carry(self, uv_name: str, carrier: Carrier, block: str) -> AbstractContextManager[None]:
        """Adds the atlas's modifier. In the context that it returns, that alone is on."""
        scratch = self._scratch
        if (uv_name, block) not in scratch.groups:
            scratch.groups[uv_name, block] = uv_modifier.node_group(uv_name, block, scratch.own)
        group = scratch.groups[uv_name, block]
        modifier = uv_modifier.add(self.object, group, carrier, scratch.own, ExitStack())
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

    def _counts(self) -> tuple[int, int, int, bytes]:
        mesh = self.mesh()
        marked = mesh_arrays.faces_in(mesh, self.rendered_slots()).tobytes()
        return len(mesh.vertices), len(mesh.polygons), len(mesh.loops), marked

    def _marked(self, obj: Object) -> list[int]:
        return mesh_arrays.slots_with(obj, self._scratch.marker)

    def evaluated(self) -> Object:
        return self.object.evaluated_get(self._scratch.depsgraph())
