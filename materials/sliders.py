"""A material's settings as custom properties, which panels show, undo keeps and artists keyframe.

The record says what was baked. The sliders say what is wanted.
"""

import json
import zlib
from collections.abc import Iterator, Mapping
from typing import Any

import bpy
import numpy as np

from .. import settings as settings_module
from ..settings import Settings
from . import controls, record
from .controls import Control

_KEY = "grainstone_sliders"


def write(material: Any, settings: Settings) -> None:
    found = controls.of(settings)
    if not exist(material, settings):
        keys = [control.key for control in found]
        for key in set(_stored(material).get("keys", [])) & set(material.keys()):
            del material[key]
        for control in found:
            material[control.key] = control.shown(control.value(settings))
            material.id_properties_ui(control.key).update(**control.interface)
        material[_KEY] = json.dumps({"made_for": _signature(found), "keys": keys})
    keyed = animated(material)
    for control in found:
        if control.key not in keyed and _differs(material, control, settings):
            material[control.key] = control.shown(control.value(settings))
    material.update_tag()


def move(material: Any, changes: Mapping[str, Any]) -> None:
    """As if by hand. It takes update's keywords, and bakes nothing."""
    write(
        material, settings_module.changed(read(material, record.read(material).settings), changes)
    )


def exist(material: Any, settings: Settings) -> bool:
    """Whether they suit this recipe, the scene's unit and the working color space."""
    found = controls.of(settings)
    is_whole = all(control.key in material for control in found)
    return is_whole and _stored(material).get("made_for") == _signature(found)


def read(material: Any, baked: Settings, keyframes: bool = True) -> Settings:
    """`baked`, with the sliders that have moved. Only a parameter can be keyframed."""
    if not exist(material, baked):
        return baked
    keyed = animated(material.original)
    changes: dict[str, Any] = {"params": {}}
    for control in controls.of(baked):
        is_read = control.key not in keyed or (keyframes and control.is_parameter)
        if is_read and _differs(material, control, baked):
            moved = changes["params"] if control.is_parameter else changes
            moved[control.name] = control.meant(material[control.key])
    if "texel" in changes:
        changes.setdefault("resolution", baked.resolution)
    return settings_module.changed(baked, changes)


def animated(material: bpy.types.Material) -> set[str]:
    """The keys of the sliders that have keyframes or drivers."""
    return {curve.data_path[2:-2] for curve in _curves(material.animation_data)}


def _curves(animation: Any) -> Iterator[Any]:
    if not animation:
        return
    yield from animation.drivers
    strips = (strip for track in animation.nla_tracks for strip in track.strips)
    for owner in (owner for owner in (animation, *strips) if owner.action):
        if bpy.app.version < (4, 4):
            yield from owner.action.fcurves
        elif slot := owner.action_slot:
            bags = (s.channelbag(slot) for layer in owner.action.layers for s in layer.strips)
            yield from (curve for bag in bags if bag for curve in bag.fcurves)


def _differs(material: Any, control: Control, settings: Settings) -> bool:
    held, shown = material[control.key], control.shown(control.value(settings))
    held = held.to_list() if hasattr(held, "to_list") else held
    if held == shown:
        return False
    # Dragging a slider, or keyframing it, rounds it to float32.
    is_rounded = isinstance(shown, float | list) and np.shape(held) == np.shape(shown)
    return not (is_rounded and np.allclose(held, shown, 1e-6, 1e-9))


def _stored(material: Any) -> dict[str, Any]:
    try:
        return dict(json.loads(material.get(_KEY, "{}")))
    except (ValueError, TypeError):
        return {}  # they are made afresh


def _signature(found: tuple[Control, ...]) -> int:
    return zlib.crc32(repr([(control.key, control.interface) for control in found]).encode())
