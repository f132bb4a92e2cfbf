"""A material for Godot 4, in its text format."""

from collections.abc import Mapping
from typing import Any

# By the map whose file it shows: the texture's property, and the switch that it needs.
_TEXTURES = {
    "color": ("albedo_texture", ""),
    "roughness": ("orm_texture", "ao_enabled"),
    "normal": ("normal_texture", "normal_enabled"),
    "emission": ("emission_texture", "emission_enabled"),
}
_ALPHA_WITH_DEPTH_PRE_PASS = 4


def material(files: Mapping[str, str], facts: Mapping[str, Any], repeats: bool) -> str:
    """The paths are relative, so the folder can lie anywhere in a project."""
    used = {name: each for name, each in _TEXTURES.items() if name in files}
    values: dict[str, object] = {"resource_name": f'"{facts["name"]}"'}
    for name, (texture, switch) in used.items():
        values |= ({switch: "true"} if switch else {}) | {texture: f'ExtResource("{name}")'}
    if "alpha" in files:
        values["transparency"] = _ALPHA_WITH_DEPTH_PRE_PASS
    if "emission" in files:
        values["emission_energy_multiplier"] = f"{facts['emission_strength']:.6f}"
    values["texture_repeat"] = str(repeats).lower()
    lines = [
        '[gd_resource type="ORMMaterial3D" format=3]\n',
        *(f'[ext_resource type="Texture2D" path="{files[name]}" id="{name}"]' for name in used),
        "\n[resource]",
        *(f"{key} = {value}" for key, value in values.items()),
    ]
    return "\n".join(lines) + "\n"
