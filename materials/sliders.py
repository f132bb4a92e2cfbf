"""A material's settings as custom properties, which panels show, undo keeps and artists keyframe.

The record says what was baked. The sliders say what is wanted.
"""

import zlib
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from typing import cast

from bpy.types import Material

from ..blender import keyframes, properties
from ..blender.properties import has_property, interface_of
from ..core.errors import GrainstoneError
from ..settings.material import Settings
from ..store import presets, record, slider_index
from ..store.slider_index import SliderIndex
from . import controls
from .controls import Control


def write(material: Material, settings: Settings, undo: ExitStack) -> None:
    found = controls.of(settings)
    undo.callback(_snapshot(material, found))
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


def move(material: Material, changes: Mapping[str, object]) -> bool:
    """As if by hand. It takes update's keywords, and bakes nothing.

    Returns False, with nothing moved, where they bring layers or images, which takes an update.
    """
    before = wanted(material)
    after = before.changed(changes, presets.find)
    if can_move := (after.layers, after.images) == (before.layers, before.images):
        write(material, after, ExitStack())
    return can_move


def exist(material: Material, settings: Settings) -> bool:
    """Whether all are there, just as this recipe, this scene and this release would make them."""
    found = controls.of(settings)
    is_whole = all(has_property(material, control.key) for control in found)
    return is_whole and slider_index.read(material) == _index(settings, found)


def read(material: Material, baked: Settings, keyframes: bool = True) -> Settings:
    """`baked`, with the sliders that have moved."""
    keyed = animated(cast(Material, material.original))
    values = {
        control: _meant(material, control)
        for control in _readable(material, baked)
        if control.key not in keyed or (keyframes and control.takes_keyframes)
        if _has_moved(material, control, baked)
    }
    return controls.moved(baked, values)


def wanted(material: Material) -> Settings:
    """Its last bake's settings, with the sliders that have moved."""
    return read(material, record.read(material).settings)


def animated(material: Material) -> set[str]:
    """The keys of the sliders that have keyframes or drivers."""
    return {curve.data_path[2:-2] for curve in keyframes.curves(material)}


def _meant(material: Material, control: Control) -> object:
    try:
        return control.slider.meant(material[control.key])
    except (TypeError, ValueError, OverflowError):
        raise GrainstoneError(
            f"The custom property '{control.key}' of '{material.name}' holds the wrong kind of "
            "value. Delete it, and it is made anew."
        ) from None


def _snapshot(material: Material, found: list[Control]) -> Callable[[], None]:
    """Returns the way back to the sliders as they are."""
    keys = {*slider_index.read(material).keys, *(c.key for c in found), slider_index.KEY}
    kept = {key: properties.saved(material, key) for key in material.keys() if key in keys}  # noqa: SIM118

    def restore() -> None:
        for key in keys:
            material.pop(key, None)
        for put_back in kept.values():
            put_back()

    return restore


def _has_moved(material: Material, control: Control, settings: Settings) -> bool:
    if control.slider.is_pointer:
        return _meant(material, control) != control.value(settings)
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
