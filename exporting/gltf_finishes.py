"""Puts a model's finishes in the form from which Blender's glTF exporter writes them rightly."""

from typing import Any

import bpy
import numpy as np
from bpy.types import Material

from ..blender import photos
from ..blender.node_graph import set_value
from ..blender.scratch import ScratchScene
from ..core import srgb
from ..core.channels import FINISHES, MAPS
from ..materials import roles

# glTF reads this one from the alpha, and the exporter does not move it there.
_IN_ALPHA = FINISHES["sheen_roughness"].socket


def restate(material: Material, scratch: ScratchScene) -> None:
    """For a material whose inputs are values, or come straight from images."""
    inputs = _Inputs(material, scratch)
    sockets = {name: FINISHES[name].socket for name in FINISHES if name in MAPS}
    given = {socket: inputs.read(socket) for socket in sockets.values()}
    wanted = dict(given)
    # The exporter takes no notice of the sheen's weight.
    if (weight := given[sockets["sheen"]]).any():
        wanted[sockets["sheen_color"]] = given[sockets["sheen_color"]] * weight
        wanted[sockets["sheen"]] = np.ones((1, 1, 1))
    # It doubles a specular level for glTF, but not a map of one.
    if (level := given[sockets["specular"]]).size > 1:
        wanted["Specular Tint"] = inputs.read("Specular Tint") * level
        wanted[sockets["specular"]] = np.ones((1, 1, 1))
    # It reads the strength and the angle both from images, or neither.
    pair = [sockets["anisotropy"], sockets["anisotropy_angle"]]
    wanted |= zip(pair, np.broadcast_arrays(*(given[socket] for socket in pair)), strict=True)
    for socket, texels in wanted.items():
        # A map that stays as it is keeps its file, and is not encoded again.
        if texels is not given.get(socket) or texels.shape[:2] == (1, 1) or socket == _IN_ALPHA:
            inputs.write(socket, texels)


class _Inputs:
    """The Principled node's inputs as linear texels. A flat one is a single texel."""

    def __init__(self, material: Material, scratch: ScratchScene) -> None:
        self._tree: Any = roles.tree_of(material)
        self._shader: Any = roles.find(self._tree, "shader")
        self._scratch = scratch
        textures: Any = (node for node in self._tree.nodes if node.type == "TEX_IMAGE")
        self._extension = next(textures).extension

    def read(self, name: str) -> np.ndarray:
        socket = self._shader.inputs[name]
        is_color = socket.type == "RGBA"
        if not socket.is_linked:
            return np.reshape(np.array(socket.default_value, np.float32), (1, 1, -1))[..., :3]
        texels = photos.held(socket.links[0].from_node.image)[..., : 3 if is_color else 1]
        texels = texels[:1, :1] if (texels == texels[0, 0]).all() else texels
        return srgb.to_linear(texels) if is_color else texels.copy()

    def write(self, name: str, texels: np.ndarray) -> None:
        socket = self._shader.inputs[name]
        is_color, (height, width, _) = socket.type == "RGBA", texels.shape
        for link in socket.links:
            self._tree.links.remove(link)
        if width == height == 1:
            set_value(socket, [*texels.flat, 1.0] if is_color else float(texels.item()))
            return
        in_alpha = name == _IN_ALPHA
        image: Any = bpy.data.images.new(name, width, height, alpha=in_alpha, is_data=not is_color)
        self._scratch.made.append(image)
        pixels = np.ones((height, width, 4), np.float32)
        pixels[..., slice(3, 4) if in_alpha else slice(3)] = (
            srgb.from_linear(texels) if is_color else texels
        )
        image.pixels.foreach_set(pixels.ravel())
        texture = self._tree.nodes.new("ShaderNodeTexImage")
        texture.image, texture.extension = image, self._extension
        self._tree.links.new(texture.outputs["Alpha" if in_alpha else "Color"], socket)
