"""Which objects a model has: those that it shows, and those that carry, rig or steer them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from bpy.types import Collection, Material, Object

from ..blender import current, slots
from ..core.errors import GrainstoneError

_WITHOUT_FACES = ("EMPTY", "ARMATURE")


@dataclass(frozen=True, eq=False)
class Part:
    """One showing of an object. A collection's instances each have their own."""

    original: Object
    parent: "Part | None"  # the instance, for an object that has no parent in its collection
    instance: "Part | None"
    has_faces: bool


def chosen(material: Material, with_others: bool) -> list[Part]:
    """Each after its parent."""
    holders = slots.holding(material)
    known: dict[Collection | None, list[Object]] = {}

    def is_wanted(obj: Object, is_in_scene: bool) -> bool:
        is_seen = obj.visible_get() if is_in_scene else not obj.hide_viewport
        is_other = with_others and is_seen and obj.type in ("MESH", *_WITHOUT_FACES)
        return obj in holders or is_other or bool(wanted_in(_instanced(obj)))

    def wanted_in(collection: Collection | None) -> list[Object]:
        if collection not in known:
            known[collection] = [
                obj for obj in current.rendered(collection) if is_wanted(obj, False)
            ]
        return known[collection]

    in_scene = dict.fromkeys(current.rendered(current.view_layer().layer_collection))
    parts = list(_parts([obj for obj in in_scene if is_wanted(obj, True)], None, wanted_in))
    if not any(part.original in holders and part.has_faces for part in parts):
        raise GrainstoneError(
            f"This scene renders no object that has '{material.name}', so a model would be empty. "
            "Enable one in renders, or go to its scene."
        )
    return parts


def shown_by(parts: Iterable[Part]) -> list[Object]:
    return list(dict.fromkeys(part.original for part in parts if part.has_faces))


def links_of(obj: Any) -> Iterator[tuple[Any, str]]:
    """Each modifier or constraint with the name of a field by which another object moves this."""
    yield from ((each, "object") for each in obj.modifiers if each.type == "ARMATURE")
    for owner in (obj, *(obj.pose.bones if obj.pose else ())):
        for constraint in owner.constraints:
            for holder in getattr(constraint, "targets", [constraint]):
                fields = ("target", "pole_target")
                yield from ((holder, name) for name in fields if hasattr(holder, name))


def _parts(
    wanted: Iterable[Object],
    instance: Part | None,
    wanted_in: Callable[[Collection | None], list[Object]],
) -> Iterator[Part]:
    shown = dict.fromkeys(wanted)
    made: dict[Object | None, Part | None] = {None: instance}
    for obj in sorted(_with_movers(shown), key=_depth):
        has_faces = obj in shown and obj.type not in _WITHOUT_FACES
        part = made[obj] = Part(obj, made[obj.parent], instance, has_faces)
        yield part
        if obj in shown and (collection := _instanced(obj)):
            yield from _parts(wanted_in(collection), part, wanted_in)


def _with_movers(objects: Iterable[Object]) -> list[Object]:
    found = list(objects)
    seen = set(found)
    for obj in found:
        targets = (getattr(holder, name) for holder, name in links_of(obj))
        for mover in (obj.parent, *(t for t in targets if t and t.type in _WITHOUT_FACES)):
            if mover and mover not in seen:
                seen.add(mover)
                found.append(mover)
    return found


def _depth(obj: Object) -> int:
    return 1 + _depth(obj.parent) if obj.parent else 0


def _instanced(obj: Object) -> Collection | None:
    return obj.instance_collection if obj.instance_type == "COLLECTION" else None
