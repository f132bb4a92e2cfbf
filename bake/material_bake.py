"""Carries settings through a mapping and the engine into a material, wholly or not at all."""

import dataclasses
import uuid
from contextlib import ExitStack

import bpy
from bpy.types import Material

from ..blender import current, image_inputs, scratch, slots, undo_stack, units, uv_modifier
from ..blender.slots import Target, Targets
from ..core.errors import GrainstoneError
from ..core.rasters import FIRST_TILE
from ..core.tasks import Steps
from ..engine.canvas import DrawOptions
from ..formats.packing import Packing, Plane
from ..mappings import fingerprint, mesh_cache, outside, parts, registry, sceneries
from ..mappings.fingerprint import Fingerprints
from ..mappings.parts import Gathering
from ..mappings.plan import Plan, image_limits
from ..mappings.protocol import History
from ..materials import finishes, group_node, nodes, paint, roles, sequences, sliders
from ..materials.nodes import Values
from ..materials.paint import Paint
from ..settings import fields
from ..settings.material import Settings
from ..store import record
from ..store.record import Outside, Record
from . import close_ups, drawing, new_images, object_changes, old_uvs, paint_transfer, timeline
from .drawing import Drawing, Kept
from .new_images import Drawn
from .object_changes import ObjectChange
from .paint_transfer import Transfer

# The settings that move faces about in the images, and leave the picture as it is.
_LAYOUT = ("resolution", "texel", "focus", "close_up", "uvs", "unique")


class Bake:
    """`plan` does the mesh work, `draw` makes the images, and only `commit` changes the file.

    It remakes the material if one is given, and otherwise makes a new one. Either way the material
    ends up in the target slots. Paint stays in the material if the look is the same or if
    `keeps_paint` says so, and is otherwise set aside.
    """

    def __init__(
        self,
        targets: Targets,
        settings: Settings,
        material: Material | None = None,
        *,
        recut: bool = False,
        keeps_paint: bool = False,
    ) -> None:
        if settings.frames:
            sequences.check_saved()
        registry.check_objects(settings, targets)
        self.settings, self.material = settings, material
        self._before = before = record.read(material) if material else None
        self._mapping, self._recut = registry.of(self.settings), recut
        self._unique = settings.unique and self._mapping.cuts_block
        self._area_apart = self._mapping.area_kept_apart(self.settings)
        self._asked = targets
        self._targets = targets if self._unique else slots.with_linked_duplicates(targets)
        is_own = material and not _shares_a_modifier(material, self._targets)
        self._block = before.block if before and is_own else uuid.uuid4().hex
        frame = before.frame if before and not recut else None
        self._frame = current.scene().frame_current if frame is None else frame
        self._keeps_paint = keeps_paint or bool(
            before and _look(before.settings) == _look(settings)
        )
        self._changes: list[ObjectChange] = []
        self._transfer: Transfer | None = None
        self._kept: Kept | None = None
        self._is_unmoved = False
        self.meshes: Fingerprints = {}
        self.outside = Outside()

    def steps(self, interactive: bool = False) -> Steps[Material]:
        yield from self.plan()
        return self.commit((yield from self.draw(interactive)))

    def plan(self) -> Steps[Plan]:
        self._paint = paint.on(self.material) if self.material and not self.settings.frames else {}
        self._mesh_inputs = (
            self._mapping,
            self._mapping.mesh_inputs(self.settings),
            image_limits(),
        )
        self.outside = self._read_outside()
        self._plan = yield from self._planned()
        if self.settings.frames and self._plan.result.tiles != (FIRST_TILE,):
            raise GrainstoneError(
                "Blender cannot play UDIM tiles as a sequence. Set a resolution, and uvs to atlas."
            )
        return self._plan

    def draw(self, interactive: bool = False) -> Steps[Drawn]:
        settings, plan = self.settings, self._plan
        options = DrawOptions(
            normal=not settings.displacement, height=settings.displacement, interactive=interactive
        )
        channels = options.channels(plan.inputs)
        if settings.frames:
            frames = timeline.frames(
                plan.inputs, settings, self.material, settings.frames, units.frames_per_second()
            )
            name = self.material.name if self.material else settings.label
            played = timeline.bands(plan.draw, frames, options)
            return Drawn((yield from sequences.write(played, channels, name)))
        carried = {name: each for name, each in self._paint_to_carry().items() if name in channels}
        maker = Drawing(settings, plan, self._block, self.outside, self._is_unmoved)
        self._kept = yield from maker.steps(options, carried)
        encoded = self._kept.encoded
        painted = {}
        for name, each in carried.items():
            assert self._transfer
            bits = Packing((Plane(name),)).bits
            painted[name] = yield from paint_transfer.carried(
                each, encoded.pngs[name], self._transfer, bits, interactive
            )
        return Drawn(encoded, painted, self._keeps_paint)

    def is_current(self) -> bool:
        """Whether an update's material, meshes and paint are still as they were planned for."""
        assert self.material and self._before
        if (
            slots.holding(self.material) != self._asked
            or record.read(self.material) != self._before
        ):
            return False
        is_alike = self._read_meshes() == self.meshes and self._read_outside() == self.outside
        return is_alike and (bool(self.settings.frames) or paint.on(self.material) == self._paint)

    def commit(self, drawn: Drawn) -> Material:
        settings, plan = self.settings, self._plan
        undo_stack.note_change()
        # Each step leaves its way back in `undo`. What it makes needless is deleted last.
        with ExitStack() as undo:
            material = self.material
            if material is None:
                material = nodes.new_material(settings.label)
                undo.callback(bpy.data.materials.remove, material)
            replaced = object_changes.apply(self._changes, plan, self._block, undo)
            slots.assign(material, self._targets, undo)
            old_images, old_group = (
                nodes.baked_images(material),
                group_node.group_of(roles.tree_of(material)),
            )
            packed = new_images.made(material, drawn.with_lookups(plan.lookups), self._block, undo)
            values = nodes.socket_values(drawn.encoded, plan.source, units.per_metre())
            values |= close_ups.socket_values(settings, plan)
            held = nodes.values_still_held(material, self._values_before())
            nodes.show_images(material, packed, plan.source, values, undo)
            nodes.set_values(material, values, held)
            finishes.switch_on(material, values.keys() - held, undo)
            names = {name: image_inputs.pack(name, undo) for name in settings.images}
            self.settings = settings = settings.with_images(names)
            made = Record(settings, plan.result, self._block, values, self._frame)
            record.write(material, made, undo)
            if settings.frames:
                sequences.play(material, settings.frames, timeline.is_one_loop(settings))
            modifiers = object_changes.tidy(self._targets, replaced, self._block, plan, undo)
            groups = group_node.retire(roles.tree_of(material), old_group, undo)
            unneeded = new_images.retire(material, groups, old_images, packed, drawn, undo)
            sliders.write(material, settings, undo)
            self._remember(material, made, undo)
            undo.pop_all()
        drawing.keep(self._kept)
        roles.sweep(roles.tree_of(material))
        uv_modifier.remove(modifiers, [*groups, *unneeded])
        return material

    def _planned(self) -> Steps[Plan]:
        settings, mapping, before = self.settings, self._mapping, self._before
        is_same_mapping = before and before.result.mapping == mapping.option.name
        self.meshes = self._read_meshes()
        if not mapping.uses_uvs:
            self._planner = yield from mapping.planner([], settings, History(self._block, before))
            plan = self._planner(settings)
        elif not self._recut and (known := mesh_cache.find(self._block, self._key(self.meshes))):
            self._planner = known
            plan = dataclasses.replace(known(settings), new_uvs=(), keeps_atlas=True)
        else:
            return (yield from self._planned_afresh(bool(is_same_mapping)))
        self._transfer = Transfer(plan.result) if is_same_mapping else None
        self._is_unmoved = True
        return plan

    def _planned_afresh(self, is_same_mapping: bool) -> Steps[Plan]:
        before, mapping = self._before, self._mapping
        is_refocused = bool(before and before.outside.scene != self.outside.scene)
        history = History(self._block, before, self._is_edited(), is_refocused)
        how = Gathering(before, self.material, not self._recut, self._unique, self._area_apart)
        with scratch.opened(self.material, self._frame) as scene:
            found = yield from parts.gather(self._targets, how, scene)
            moves_paint = before and self._paint and is_same_mapping and mapping.cuts_block
            olds = [old_uvs.of(p, before) for p in found] if before and moves_paint else None
            self._planner = yield from mapping.planner(found, self.settings, history)
            plan = self._planner(self.settings)
            self._changes = object_changes.planned(found, self._unique, plan.result.uv_map)
            if olds is not None:
                self._transfer = paint_transfer.planned(found, olds, plan.result)
            elif is_same_mapping:
                self._transfer = Transfer(plan.result)
        return plan

    def _paint_to_carry(self) -> dict[str, Paint]:
        """Paint that is only set aside needs carrying if its faces have moved, and all of it."""
        if not self._transfer or self._transfer.finds_nothing:
            return {}
        if self._keeps_paint:
            return self._paint
        return {
            name: Paint(each.files, {})
            for name, each in self._paint.items()
            if self._transfer.meshes
        }

    def _read_meshes(self) -> Fingerprints:
        if not (self.material and self._before and self._mapping.uses_uvs):
            return {}
        is_comparable = registry.of_bake(self._before.result).uses_uvs
        earlier = self.meshes.values()
        return (
            fingerprint.of(self.material, self._targets, self._before, earlier)
            if is_comparable
            else {}
        )

    def _read_outside(self) -> Outside:
        if not outside.matters_to(self.settings):
            return Outside()
        return outside.of(self.settings, self._targets, self._block)

    def _is_edited(self) -> bool:
        if not (self.material and self._before and self.meshes):
            return False
        if self._before.meshes and fingerprint.is_exact(self._before):
            return not set(self.meshes.values()) <= set(self._before.meshes.fingerprints)
        return bool(fingerprint.changed(self.material, self._before))

    def _key(self, meshes: Fingerprints) -> object:
        digests = frozenset(each.exact for each in meshes.values())
        is_joined = any(target.is_new for target in self._targets.values())
        count = bool(self._unique or self._area_apart) and len(self._targets)
        return digests, is_joined, self._mesh_inputs, units.per_metre(), count, self.outside.scene

    def _values_before(self) -> Values:
        before = self._before
        if not before or any(key.startswith("tile/") for key in before.sockets):
            return before.sockets if before else {}
        # Releases up to 0.2.0 did not store what they gave the True Size node.
        is_same_tile = (
            before.result.mapping == self._plan.result.mapping and not self._mapping.cuts_block
        )
        if not (is_same_tile and self.material) or fingerprint.changed(self.material, before):
            return before.sockets
        return nodes.placement_values(self._planner(before.settings).source) | before.sockets

    def _remember(self, material: Material, made: Record, undo: ExitStack) -> None:
        """The meshes are read again only if the bake changed them."""
        # Packing a painted image, or cutting an object, changes what they are known by.
        self.outside = self._read_outside()
        made = dataclasses.replace(made, outside=self.outside)
        if not self._mapping.uses_uvs:
            record.write(material, made, undo)
            return
        if self._changes:
            self._targets = {obj: Target(target.slots) for obj, target in self._targets.items()}
            self.meshes = fingerprint.of(material, self._targets, made)
        made = dataclasses.replace(made, meshes=fingerprint.to_store(self.meshes))
        record.write(material, made, undo)
        sceneries.keep(made, self._plan.known)
        mesh_cache.keep(self._block, self._key(self.meshes), self._planner)


def _look(settings: Settings) -> Settings:
    layout = {name: fields.OF_MATERIAL[name].default for name in _LAYOUT}
    return dataclasses.replace(settings, mapping=settings.chosen_mapping, preset=None, **layout)


def _shares_a_modifier(material: Material, targets: Targets) -> bool:
    """A copy of a material needs a block of its own, where both are on one object."""
    block = record.block_of(material)
    return any(
        slot.material != material and record.block_of(slot.material) == block
        for obj in targets
        if any(uv_modifier.block_of(modifier) == block for modifier in obj.modifiers)
        for slot in obj.material_slots
    )
