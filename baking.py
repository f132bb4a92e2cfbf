"""Carries settings through a mapping and the engine into a material, wholly or not at all."""

import dataclasses
import tempfile
import uuid
from contextlib import ExitStack
from typing import Any

import bpy

from . import dressing, files, preferences, timeline, trust, units
from .engine.canvas import Wanted
from .engine.slices import FIRST_TILE
from .errors import GrainstoneError
from .mappings import fingerprint, parts, solid, surveys, triplanar, unwrap, uv
from .mappings.plan import Plan, Survey
from .materials import encoding, images, nodes, record, sequences, sliders, slots
from .materials.encoding import Encoded
from .materials.record import Record
from .materials.slots import Targets
from .meshes import uv_modifier
from .meshes.atlas import Budget
from .settings import Settings
from .steps import Steps


class Bake:
    """Making one plans it, `draw` makes its images, and only `commit` changes the file.

    It remakes the material if one is given, and otherwise makes a new one. Either way the material
    ends up in the target slots.
    """

    def __init__(
        self,
        targets: Targets,
        settings: Settings,
        material: bpy.types.Material | None = None,
        recut: bool = False,
    ) -> None:
        self.settings, self.material = settings, material
        if settings.frames:
            sequences.check_saved()
        self._before = before = record.read(material) if material else None
        self._unique = settings.unique and settings.chosen_mapping == "solid"
        self._targets = targets if self._unique else slots.with_linked_duplicates(targets)
        is_own = before and not _shares_a_modifier(material, self._targets)
        self._block = before.block if before and is_own else uuid.uuid4().hex
        self._fittings: list[dressing.Fitting] = []
        self._survey: Survey | None = None
        self.meshes = fingerprint.of(self._targets, before.block, before.result) if before else None
        self._plan = self._planned(recut)
        if settings.frames and self._plan.result.tiles != (FIRST_TILE,):
            raise GrainstoneError(
                "Blender cannot play UDIM tiles as a sequence. Set a resolution, and uvs to atlas."
            )

    def steps(self, brief: bool = False) -> Steps[bpy.types.Material]:
        return self.commit((yield from self.draw(brief)))

    def draw(self, brief: bool = False) -> Steps[Encoded]:
        settings, plan = self.settings, self._plan
        wanted = Wanted(normal=not settings.displacement, height=settings.displacement, brief=brief)
        if settings.frames:
            looks = timeline.looks(
                plan.look, settings, self.material, settings.frames, units.frames_per_second()
            )
            name = self.material.name if self.material else settings.label
            return (yield from sequences.write(timeline.bands(plan.draw, looks, wanted), name))
        with files.reporting(tempfile.gettempdir()):
            return (yield from encoding.encode(plan.draw(plan.look, wanted)))

    def is_current(self) -> bool:
        """Whether an update's material and meshes are still as they were when it was planned."""
        assert self.material and self._before
        targets = slots.holding(self.material)
        if targets != self._targets or record.read(self.material) != self._before:
            return False
        return fingerprint.of(targets, self._before.block, self._before.result) == self.meshes

    def commit(self, encoded: Encoded) -> bpy.types.Material:
        settings, plan = self.settings, self._plan
        # Each step leaves its way back in `undo`. What cannot be taken back comes last.
        with ExitStack() as undo:
            material = self.material
            if material is None:
                material = nodes.new_material(settings.label)
                undo.callback(bpy.data.materials.remove, material)
            outworn = dressing.fit(self._fittings, plan, self._block, undo)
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
        dressing.tidy(self._targets, outworn, self._block, plan)
        sliders.write(material, settings)
        trust.grant(material)
        self._remember(material, made)
        return material

    def _planned(self, recut: bool) -> Plan:
        settings, budget, before = self.settings, Budget(*preferences.limits()), self._before
        if settings.chosen_mapping == "triplanar":
            return triplanar.plan(settings, budget, units.per_metre())
        if not self._targets:
            name = self.material.name if self.material else ""
            raise GrainstoneError(f"No mesh uses '{name}'. Assign it to one, then update it.")
        is_solid = settings.chosen_mapping == "solid"
        self._needs = (settings.chosen_mapping, (solid if is_solid else uv).needs(settings), budget)
        if self.meshes and self.meshes.is_certain and not recut:
            self._survey = surveys.find(self._block, self._key(self.meshes))
        if self._survey:
            return dataclasses.replace(self._survey(settings), new_uvs=(), keeps_atlas=True)
        # A tile has no place to keep, and must follow the objects' present size.
        cut_from = before.block if before else self._block
        cut = parts.Cut(cut_from, self.material, is_solid and not recut, self._unique)
        with parts.gather(self._targets, cut) as found:
            self._fittings = dressing.fittings(found, self._unique)
            if is_solid:
                last = before if cut_from == self._block else None
                unwrapped = unwrap.unwrap(found, settings, last, self._block, budget)
                self._survey = solid.survey(unwrapped, settings, before)
            else:
                self._survey = uv.survey(found, settings, self._block, budget)
        return self._survey(settings)

    def _key(self, meshes: fingerprint.Fingerprint) -> object:
        return meshes.digest, self._needs, units.per_metre(), self._unique and len(self._targets)

    def _remember(self, material: bpy.types.Material, made: Record) -> None:
        """The meshes are read again only if the bake changed them."""
        meshes = self.meshes
        if meshes is None or self._fittings or not self._survey:
            meshes = fingerprint.of(self._targets, self._block, made.result)
        record.write(material, dataclasses.replace(made, meshes=meshes.digest), ExitStack())
        if self._survey and meshes.is_certain:
            surveys.keep(self._block, self._key(meshes), self._survey)

    def _images(self, material: Any, encoded: Encoded, undo: ExitStack) -> dict[str, Any]:
        shown, made = nodes.shown_images(material), {}
        for name, pngs in encoded.pngs.items():
            label, is_data = f"{material.name} {name.title()}", name not in encoding.COLOR_MAPS
            if name in shown and not images.is_ours(shown[name]):
                continue
            if self.settings.frames:
                made[name] = sequences.load(label, pngs[1], is_data, undo)
            else:
                made[name] = images.pack(label, pngs, is_data, undo)
        return made


def _shares_a_modifier(material: Any, targets: Targets) -> bool:
    """A copy of a material needs a block of its own, where both are on one object."""
    block = record.block_of(material)
    return any(
        slot.material != material and record.block_of(slot.material) == block
        for obj in targets
        if any(uv_modifier.block_of(modifier) == block for modifier in obj.modifiers)
        for slot in obj.material_slots
    )
