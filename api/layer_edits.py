"""The panel's changes to a material's list of layers. Each gives the `layers` for an update."""

import dataclasses
import re

from bpy.types import Material

from ..core.errors import GrainstoneError
from ..materials import sliders
from ..recipe.layering import MOST_MASKS
from ..settings import layers
from ..settings.layers import Layer

Layers = list[object]


def added(material: Material, keys: dict[str, object]) -> Layers:
    """It takes no id that has keyframes left from a layer that was removed."""
    present = sliders.wanted(material).layers
    keyed = re.findall(r"grainstone_layer(\d+)_", " ".join(sliders.animated(material)))
    taken = [0, *map(int, keyed), *(layer.id for layer in present)]
    return [*present, keys | {"id": max(taken) + 1}]


def edited(material: Material, layer_id: int, action: str, mask: int = 0) -> Layers:
    found: Layers = [*sliders.wanted(material).layers]
    layer = find(material, layer_id)
    index = found.index(layer)
    if action in ("up", "down"):
        found.insert(max(index + (1 if action == "up" else -1), 0), found.pop(index))
    elif action == "remove":
        del found[index]
    elif action == "remove_mask":
        rest = layer.masks[:mask] + layer.masks[mask + 1 :]
        found[index] = dataclasses.replace(layer, masks=rest or (layers.mask_of("everywhere"),))
    elif len(layer.masks) < MOST_MASKS:
        found[index] = dataclasses.replace(layer, masks=(*layer.masks, layers.mask_of("patches")))
    else:
        raise GrainstoneError(f"A layer can have {MOST_MASKS} masks at most.")
    return found


def with_mask(material: Material, layer_id: int, index: int, **changes: str) -> Layers:
    layer = find(material, layer_id)
    mask = dataclasses.asdict(layer.masks[index]) | changes
    masks = (*layer.masks[:index], layers.mask_of(mask), *layer.masks[index + 1 :])
    changed = dataclasses.replace(layer, masks=masks)
    return [changed if each == layer else each for each in sliders.wanted(material).layers]


def find(material: Material, layer_id: int) -> Layer:
    for layer in sliders.wanted(material).layers:
        if layer.id == layer_id:
            return layer
    raise GrainstoneError(f"'{material.name}' has no layer with the id {layer_id}.")
