"""Reads the keyframes and drivers of a data block."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import bpy
from bpy.types import FCurve, Object

_FAR_FRAME = 500_000
_OF_STRIP = (
    *("action_frame_start", "action_frame_end", "scale", "repeat", "frame_start_ui"),
    *("blend_type", "extrapolation", "use_reverse", "mute"),
)


def curves(block: Any) -> Iterator[FCurve]:
    """Those of its keyframes and its drivers."""
    if not (animation := block.animation_data):
        return
    yield from animation.drivers
    strips = (strip for track in animation.nla_tracks for strip in track.strips)
    for owner in (owner for owner in (animation, *strips) if owner.action):
        if bpy.app.version < (4, 4):
            yield from owner.action.fcurves
        elif slot := owner.action_slot:
            bags = (s.channelbag(slot) for layer in owner.action.layers for s in layer.strips)
            yield from (curve for bag in bags if bag for curve in bag.fcurves)


def hold(obj: Any, evaluated: Object) -> None:
    """Makes the evaluated values its own, so that a later change to it does not lose them."""
    for path in {curve.data_path for curve in curves(obj) if curve.data_path.startswith("modif")}:
        with suppress(ValueError, AttributeError):  # a curve may have outlived its modifier
            assign(obj, path, evaluated.path_resolve(path))


def assign(block: Any, path: str, value: object) -> None:
    is_custom = path.endswith("]")
    start, _, name = path.rpartition("[" if is_custom else ".")
    owner = block.path_resolve(start) if start else block
    if is_custom:
        owner[name[1:-2] if name[0] == '"' else int(name[:-1])] = value
    else:
        setattr(owner, name, value)


def copy(source: Any, block: Any) -> None:
    """Gives a new block the actions, strips and drivers of another."""
    if not (given := source.animation_data):
        return
    made = block.animation_data_create()
    made.action, pairs = given.action, [(given, made)]
    for curve in given.drivers:
        made.drivers.from_existing(src_driver=curve)
    for track in given.nla_tracks:
        twin = made.nla_tracks.new()
        twin.name, twin.mute = track.name, track.mute
        for strip in (strip for strip in track.strips if strip.action):
            # It starts after the last, however long that is until its scale and repeats are set.
            new = twin.strips.new(strip.name, _FAR_FRAME, strip.action)
            for name in _OF_STRIP:
                setattr(new, name, getattr(strip, name))
            pairs.append((strip, new))
    for old, new in pairs if bpy.app.version >= (4, 4) else ():
        if old.action:
            new.action_slot = old.action_slot
