"""Carries settings through a mapping and the engine into a material, wholly or not at all."""

import dataclasses
import uuid
from contextlib import ExitStack
from typing import cast

import bpy
from bpy.types import Image, Material

from ..blender import slots, units, uv_modifier
from ..blender.slots import Targets
from ..core.channels import CHANNELS
from ..core.errors import GrainstoneError
from ..core.rasters import FIRST_TILE
from ..core.tasks import Steps
from ..engine.canvas import DrawOptions
from ..mappings import fingerprint, mesh_cache, parts, registry
from ..mappings.parts import Gathering
from ..mappings.plan import Plan, Planner, image_limits
from ..mappings.protocol import History
from ..materials import encoding, images, nodes, sequences, sliders
from ..materials.encoding import Encoded
from ..settings.material import Settings
from ..store import record
from ..store.record import Record
from . import object_changes, timeline
from .object_changes import ObjectChange

Baked = Encoded[bytes] | Encoded[str]  # packed images, or the files of a sequence


class Bake:
    """Making one plans it, `draw` makes its images, and only `commit` changes the file.

    It remakes the material if one is given, and otherwise makes a new one. Either way the material
    ends up in the target slots.
    """

    def __init__(
        self,
        targets: Targets,
        settings: Settings,
        material: Material | None = None,
        recut: bool = False,
    ) -> None:
        self.settings, self.material = settings, material
        if settings.frames:
            sequences.check_saved()
        self._before = before = record.read(material) if material else None
        self._mapping = registry.of(settings)
        self._unique = settings.unique and self._mapping.cuts_block
        self._targets = targets if self._unique else slots.with_linked_duplicates(targets)
        is_own = material and not _shares_a_modifier(material, self._targets)
        self._block = before.block if before and is_own else uuid.uuid4().hex
        self._changes: list[ObjectChange] = []
        self._planner: Planner | None = None
        self.meshes = fingerprint.of(self._targets, before.block, before.result) if before else None
        self._plan = self._planned(recut)
        if settings.frames and self._plan.result.tiles != (FIRST_TILE,):
            raise GrainstoneError(
                "Blender cannot play UDIM tiles as a sequence. Set a resolution, and uvs to atlas."
            )

    def steps(self, interactive: bool = False) -> Steps[Material]:
        return self.commit((yield from self.draw(interactive)))

    def draw(self, interactive: bool = False) -> Steps[Baked]:
        settings, plan = self.settings, self._plan
        options = DrawOptions(
            normal=not settings.displacement, height=settings.displacement, interactive=interactive
        )
        channels = options.channels(plan.inputs)
        if not settings.frames:
            return encoding.to_pack(plan.draw(plan.inputs, options), channels)
        frames = timeline.frames(
            plan.inputs, settings, self.material, settings.frames, units.frames_per_second()
        )
        name = self.material.name if self.material else settings.label
        return sequences.write(timeline.bands(plan.draw, frames, options), channels, name)

    def is_current(self) -> bool:
        """Whether an update's material and meshes are still as they were when it was planned."""
        assert self.material and self._before
        targets = slots.holding(self.material)
        if targets != self._targets or record.read(self.material) != self._before:
            return False
        return fingerprint.of(targets, self._before.block, self._before.result) == self.meshes

    def commit(self, encoded: Baked) -> Material:
        settings, plan = self.settings, self._plan
        # Each step leaves its way back in `undo`. What cannot be taken back comes last.
        with ExitStack() as undo:
            material = self.material
            if material is None:
                material = nodes.new_material(settings.label)
                undo.callback(bpy.data.materials.remove, material)
            replaced = object_changes.apply(self._changes, plan, self._block, undo)
            slots.assign(material, self._targets, undo)
            packed = self._images(material, encoded, undo)
            values = nodes.socket_values(encoded, plan.source, units.per_metre())
            held = nodes.values_still_held(material, self._before.sockets if self._before else {})
            made = Record(settings, plan.result, self._block, values)
            record.write(material, made, undo)
            tidy_nodes = nodes.show_images(material, packed, plan.source, undo)
            nodes.set_values(material, values, held)
            if settings.frames:
                sequences.play(material, settings.frames, timeline.is_one_loop(settings))
            undo.pop_all()
        tidy_nodes()
        object_changes.tidy(self._targets, replaced, self._block, plan)
        sliders.write(material, settings)
        self._remember(material, made)
        return material

    def _planned(self, recut: bool) -> Plan:
        settings, mapping = self.settings, self._mapping
        history = History(self._block, self._before)
        self._mesh_inputs = (mapping, mapping.mesh_inputs(settings), image_limits())
        if not mapping.uses_uvs:
            return mapping.planner([], settings, history)(settings)
        if self.material and not self._targets:
            raise parts.unused(self.material)
        if self.meshes and self.meshes.is_certain and not recut:
            self._planner = mesh_cache.find(self._block, self._key(self.meshes))
        if self._planner:
            return dataclasses.replace(self._planner(settings), new_uvs=(), keeps_atlas=True)
        # A tile has no place to keep, and must follow the objects' present size.
        cut_from = self._before.block if self._before else self._block
        how = Gathering(cut_from, self.material, mapping.cuts_block and not recut, self._unique)
        with parts.gather(self._targets, how) as found:
            self._changes = object_changes.planned(found, self._unique)
            self._planner = mapping.planner(found, settings, history)
        return self._planner(settings)

    def _key(self, meshes: fingerprint.Fingerprint) -> object:
        return (
            meshes.digest,
            self._mesh_inputs,
            units.per_metre(),
            self._unique and len(self._targets),
        )

    def _remember(self, material: Material, made: Record) -> None:
        """The meshes are read again only if the bake changed them."""
        meshes = self.meshes
        if meshes is None or self._changes or not self._planner:
            meshes = fingerprint.of(self._targets, self._block, made.result)
        record.write(material, dataclasses.replace(made, meshes=meshes.digest), ExitStack())
        if self._planner and meshes.is_certain:
            mesh_cache.keep(self._block, self._key(meshes), self._planner)

    def _images(self, material: Material, encoded: Baked, undo: ExitStack) -> dict[str, Image]:
        shown, made = nodes.shown_images(material), {}
        for name, pngs in encoded.pngs.items():
            label, is_data = f"{material.name} {name.title()}", not CHANNELS[name].is_color
            if name in shown and not images.is_ours(shown[name]):
                continue
            if isinstance(first := pngs.get(1), str):
                made[name] = sequences.load(label, first, is_data, undo)
            else:
                made[name] = images.pack(label, cast(dict[int, bytes], pngs), is_data, undo)
        return made


def _shares_a_modifier(material: Material, targets: Targets) -> bool:
    """A copy of a material needs a block of its own, where both are on one object."""
    block = record.block_of(material)
    return any(
        slot.material != material and record.block_of(slot.material) == block
        for obj in targets
        if any(uv_modifier.block_of(modifier) == block for modifier in obj.modifiers)
        for slot in obj.material_slots
    )
