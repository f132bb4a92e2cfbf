"""A material's settings as custom properties, which panels show, undo keeps and artists keyframe.

The record says what was baked. The sliders say what is wanted.
"""

import zlib
from collections.abc import Iterator, Mapping
from typing import Any, cast

import bpy
from bpy.types import FCurve, Material

from ..blender.properties import has_property, interface_of
from ..settings.material import Settings
from ..store import presets, record, slider_index
from ..store.slider_index import SliderIndex
from . import controls
from .controls import Control


def write(material: Material, settings: Settings) -> None:
    found = controls.of(settings)
    if not exist(material, settings):
        for key in set(slider_index.read(material).keys) & set(material.keys()):
            del material[key]
        for control in found:
            material[control.key] = control.shown(settings)
            interface_of(material, control.key).update(**control.slider.interface)
        slider_index.write(material, _index(settings, found))
    keyed = animated(material)
    for control in found:
        if control.key not in keyed and _has_moved(material, control, settings):
            material[control.key] = control.shown(settings)
    material.update_tag()


def move(material: Material, changes: Mapping[str, object]) -> None:
    """As if by hand. It takes update's keywords, and bakes nothing."""
    moved = read(material, record.read(material).settings)
    write(material, moved.changed(changes, presets.find))


def exist(material: Material, settings: Settings) -> bool:
    """Whether all are there, just as this recipe, this scene and this release would make them."""
    found = controls.of(settings)
    is_whole = all(has_property(material, control.key) for control in found)
    return is_whole and slider_index.read(material) == _index(settings, found)


def read(material: Material, baked: Settings, keyframes: bool = True) -> Settings:
    """`baked`, with the sliders that have moved. Only a parameter can be keyframed."""
    keyed = animated(cast(Material, material.original))
    params: dict[str, object] = {}
    changes: dict[str, object] = {"params": params}
    for control in _readable(material, baked):
        is_read = control.key not in keyed or (keyframes and control.is_parameter)
        if is_read and _has_moved(material, control, baked):
            moved = params if control.is_parameter else changes
            moved[control.name] = control.slider.meant(material[control.key])
    return baked.with_values(changes)


def animated(material: Material) -> set[str]:
    """The keys of the sliders that have keyframes or drivers."""
    return {curve.data_path[2:-2] for curve in _curves(material.animation_data)}


def _curves(animation: Any) -> Iterator[FCurve]:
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


def _has_moved(material: Material, control: Control, settings: Settings) -> bool:
    return control.slider.differ(material[control.key], control.shown(settings))


def _readable(material: Material, settings: Settings) -> list[Control]:
    """None if they are for another recipe, unit or color space. A newer one may be missing."""
    index, found = slider_index.read(material), controls.of(settings)
    there = [
        control
        for control in found
        if control.key in index.keys and has_property(material, control.key)
    ]
    if index.basis is not None:
        return there if index.basis == controls.basis(settings) else []
    # Their defaults are in their own unit and color space, and so give those away.
    parameters = [control for control in found if control.is_parameter]
    stored = {key for key in index.keys if key.startswith("gs_") and has_property(material, key)}
    suit = stored == {control.key for control in parameters} and not any(
        c.slider.differ(
            interface_of(material, c.key).as_dict().get("default"), c.slider.interface["default"]
        )
        for c in parameters
    )
    return there if suit else []


def _index(settings: Settings, found: list[Control]) -> SliderIndex:
    checksum = zlib.crc32(repr([control.slider.interface for control in found]).encode())
    return SliderIndex([control.key for control in found], controls.basis(settings), checksum)
