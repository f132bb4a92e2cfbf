"""A MaterialX document with a Standard Surface, which USD pipelines read."""

import re
from collections.abc import Mapping, Sequence
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from ..core.channels import CHANNELS, Kind
from ..core.rasters import FIRST_TILE

# The surface's input for each map. The height has none, as the normal map shows it.
_INPUTS = {
    "color": "base_color",
    "metallic": "metalness",
    "roughness": "specular_roughness",
    "alpha": "opacity",
    "normal": "normal",
    "emission": "emission_color",
    "anisotropy": "specular_anisotropy",
    "anisotropy_angle": "specular_rotation",
    **{name: name for name in ("specular", "subsurface", "transmission", "coat", "coat_roughness")},
    **{name: name for name in ("sheen", "sheen_color", "sheen_roughness")},
}


def document(
    files: Mapping[str, str], facts: Mapping[str, Any], repeats: bool, tiles: Sequence[int]
) -> str:
    """In version 1.38, which later libraries upgrade. `files` are those of the first tile."""
    root = Element("materialx", version="1.38", colorspace="lin_rec709")
    name = "M_" + re.sub(r"[^A-Za-z0-9_]", "_", facts["name"])
    graph = _add(root, "nodegraph", f"{name}_maps")
    surface = _add(root, "standard_surface", f"{name}_surface", "surfaceshader")
    _add(surface, "input", "base", "float", value="1")
    for channel in (each for each in (*_INPUTS, "height") if each in files):
        last = _adapted(graph, _image(graph, channel, files[channel], repeats), channel, facts)
        _add(graph, "output", channel, last.attrib["type"], nodename=last.attrib["name"])
        inputs = [_INPUTS[channel]] if channel in _INPUTS else []
        if channel == "color":
            inputs += [f"{each}_color" for each in ("subsurface", "transmission") if each in files]
        for each in inputs:
            link = {"nodegraph": graph.attrib["name"], "output": channel}
            _add(surface, "input", each, last.attrib["type"], **link)
    if "emission" in files:
        _add(surface, "input", "emission", "float", value=_numbers(facts["emission_strength"]))
    if "ior" in facts:
        _add(surface, "input", "specular_IOR", "float", value=_numbers(facts["ior"]))
    if radii := facts.get("subsurface_radius"):
        _add(surface, "input", "subsurface_radius", "color3", value=_numbers(*radii))
    material = _add(root, "surfacematerial", name, "material")
    _add(material, "input", "surfaceshader", "surfaceshader", nodename=surface.attrib["name"])
    if tuple(tiles) != (FIRST_TILE,):
        info = _add(root, "geominfo", "tiles", geom="/")
        _add(info, "geomprop", "udimset", "stringarray", value=_numbers(*tiles))
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


def _image(graph: Element, name: str, file: str, repeats: bool) -> Element:
    channel = CHANNELS[name]
    kind = (
        "color3" if channel.is_color else "vector3" if channel.kind is Kind.DIRECTION else "float"
    )
    image = _add(graph, "image", f"{name}_image", kind)
    is_srgb = channel.is_color and not file.endswith(".exr")
    path = re.sub(r"\.\d{4}\.", ".<UDIM>.", file)
    space = {"colorspace": "srgb_texture"} if is_srgb else {}
    _add(image, "input", "file", "filename", value=path, **space)
    # A UDIM tile's coordinates lie past the first, and must wrap.
    for axis in "" if repeats or path != file else "uv":
        _add(image, "input", f"{axis}addressmode", "string", value="clamp")
    return image


def _adapted(graph: Element, image: Element, name: str, facts: Mapping[str, Any]) -> Element:
    """The node that gives what the surface wants. The height comes in metres."""

    def then(node: str, kind: str, socket: str = "in", **values: float) -> Element:
        made = _add(graph, node, f"{name}_{node}", kind)
        _add(made, "input", socket, image.attrib["type"], nodename=image.attrib["name"])
        for key, value in values.items():
            _add(made, "input", key, "float", value=_numbers(value))
        return made

    if name == "normal":
        return then("normalmap", "vector3")
    if name == "alpha":
        return then("convert", "color3")
    if name == "specular":
        return then("multiply", "float", "in1", in2=2)
    if name == "height" and facts["file_format"] != "exr":
        low, high = facts["height_range"]
        return then("remap", "float", outlow=low, outhigh=high)
    return image


def _add(parent: Element, tag: str, name: str, kind: str = "", **more: str) -> Element:
    return ElementTree.SubElement(
        parent, tag, {"name": name} | ({"type": kind} if kind else {}) | more
    )


def _numbers(*values: float) -> str:
    return ", ".join(f"{value:.7g}" for value in values)
