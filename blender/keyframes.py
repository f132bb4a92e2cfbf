"""Reads the keyframes and drivers of a data block."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import bpy
from bpy.types import FCurve, Object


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
            value = evaluated.path_resolve(path)
            if path.endswith("]"):
                owner, _, key = path.rpartition("[")
                obj.path_resolve(owner)[key[1:-2]] = value
            else:
                owner, _, name = path.rpartition(".")
                setattr(obj.path_resolve(owner), name, value)
