"""Carries settings through a mapping and the engine into a material, wholly or not at all."""

import uuid
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any

import bpy

from . import dressing, preferences
from .engine.canvas import Wanted
from .errors import GrainstoneError
from .mappings import parts, solid, triplanar, uv
from .mappings.plan import Plan
from .materials import encoding, images, nodes, record, slots
from .materials.encoding import Encoded
from .materials.record import Record
from .materials.slots import Targets
from .settings import Settings


class Bake:
    """Making one plans it, `steps` draws it, and only `commit` changes the file.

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
        self._before = record.read(material) if material else None
        self._block = self._before.block if self._before else uuid.uuid4().hex
        unique = settings.unique and settings.chosen_mapping == "solid"
        self._targets = targets if unique else slots.with_linked_duplicates(targets)
        self._fittings: list[dressing.Fitting] = []
        self._encoder = encoding.Encoder()
        self.plan = self._planned(recut, unique)

    def run(self) -> bpy.types.Material:
        for _ in self.steps():
            pass
        return self.commit()

    def steps(self, slice_side: int = Wanted.slice) -> Iterator[float]:
        """Draws a slice at a time, and yields the share that is done."""
        wanted = Wanted(displaced=self.settings.displacement, slice=slice_side)
        for band in self.plan.draw(self.plan.look, wanted):
            self._encoder.add(band)
            yield band.done

    def commit(self) -> bpy.types.Material:
        encoded = self._encoder.finish()
        # Each step leaves its way back in `undo`. What cannot be taken back comes last.
        with ExitStack() as undo:
            material = self.material
            if material is None:
                material = nodes.new_material(self.settings.label)
                undo.callback(bpy.data.materials.remove, material)
            outworn = dressing.fit(self._fittings, self.plan, self._block, undo)
            slots.assign(material, self._targets, undo)
            packed = self._packed(material, encoded, undo)
            values = nodes.socket_values(encoded, self.plan.source, units_per_metre())
            held = nodes.values_still_held(material, self._before.sockets if self._before else {})
            record.write(
                material, Record(self.settings, self.plan.result, self._block, values), undo
            )
            nodes.show_images(material, packed, self.plan.source)
            nodes.set_values(material, values, held)
            undo.pop_all()
        dressing.tidy(self._targets, outworn, self._block, self.plan)
        return material

    def _planned(self, recut: bool, unique: bool) -> Plan:
        settings, budget = self.settings, preferences.budget()
        if settings.chosen_mapping == "triplanar":
            return triplanar.plan(settings, budget, units_per_metre())
        if not self._targets:
            name = self.material.name if self.material else ""
            raise GrainstoneError(f"No mesh uses '{name}'. Assign it to one, then update it.")
        # A tile has no place to keep, and must follow the objects' present size.
        is_solid = settings.chosen_mapping == "solid"
        cut = parts.Cut(self._block, self.material, is_solid and not recut, unique)
        with parts.gather(self._targets, cut) as found:
            self._fittings = dressing.fittings(found, unique)
            if is_solid:
                return solid.plan(found, settings, self._before, self._block, budget)
            return uv.plan(found, settings, self._block, budget)

    def _packed(self, material: Any, encoded: Encoded, undo: ExitStack) -> dict[str, Any]:
        shown = nodes.shown_images(material)
        return {
            name: images.pack(
                f"{material.name} {name.title()}", pngs, name not in encoding.COLOR_MAPS, undo
            )
            for name, pngs in encoded.pngs.items()
            if name not in shown or images.is_ours(shown[name])
        }


def units_per_metre() -> float:
    scene: Any = bpy.context.scene
    return 1 / scene.unit_settings.scale_length
