"""Finds the normal map that a model already has."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from bpy.types import Material

from ..core.errors import GrainstoneError


class NormalMap(NamedTuple):
    """By the names of the settings."""

    normal_map: str
    normal_uv_map: str
    normal_strength: float


def in_material(material: Material) -> Iterator[NormalMap]:
    """Each image that goes straight into a Normal Map node in tangent space."""
    nodes: Any = material.node_tree.nodes if material.node_tree else ()
    for node in nodes:
        is_used = node.type == "NORMAL_MAP" and node.outputs[0].is_linked
        texture: Any = (
            _feeding(node.inputs["Color"]) if is_used and node.space == "TANGENT" else None
        )
        if image := getattr(texture, "image", None):
            coordinates = _feeding(texture.inputs["Vector"])
            if coordinates and coordinates.type not in ("UVMAP", "TEX_COORD"):
                raise GrainstoneError(
                    f"The normal map of '{material.name}' is moved by the node "
                    f"'{coordinates.name}'. Only one that lies straight on a UV map can be kept."
                )
            uv_map = getattr(coordinates, "uv_map", "")
            yield NormalMap(image.name, uv_map, node.inputs["Strength"].default_value)


def only(found: Iterable[NormalMap]) -> NormalMap:
    if not (distinct := list(dict.fromkeys(found))):
        raise GrainstoneError(
            "The materials that would be replaced have no normal map to keep. Turn that off."
        )
    if len(distinct) > 1:
        raise GrainstoneError(
            f"The objects have several normal maps, '{distinct[0].normal_map}' and "
            f"'{distinct[1].normal_map}' among them. Apply a material to each on its own."
        )
    return distinct[0]


def _feeding(socket: Any) -> Any:
    node = socket.links[0].from_node if socket.is_linked else None
    return _feeding(node.inputs[0]) if node and node.type == "REROUTE" else node
