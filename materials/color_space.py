"""Colors under any OCIO configuration and working space."""

from collections.abc import Iterable, Sequence
from typing import Any

import bpy
import numpy as np
from mathutils import Color

from ..core.caches import cached
from ..formats import png

_SAMPLES = np.array([[[0.8, 0.2, 0.05], [0.002, 0.02, 0.5]]])
_ALIKE = 0.03


@cached()
def srgb_name() -> str:
    """No role names it, and studios' names differ.

    Blender decodes a 16-bit image as it loads it, so each color space can be tried on one.
    """
    file = png.whole(png.quantized(_SAMPLES, 16, is_color=True))
    image: Any = bpy.data.images.new("Grainstone", 1, 1)
    try:
        settings = image.colorspace_settings
        usual, known = settings.name, settings.bl_rna.properties["name"].enum_items.keys()
        image.pack(data=file, data_len=len(file))
        image.source = "FILE"
        errors = {}
        for name in sorted(known, key=lambda n: (n != usual, "srgb" not in n.lower())):
            settings.name = name
            decoded = np.reshape(image.pixels[:], (2, 4))[:, :3]
            linear = [Color(rgb).from_scene_linear_to_rec709_linear()[:] for rgb in decoded]
            errors[name] = np.nan_to_num(np.abs(linear / _SAMPLES - 1).max(), nan=np.inf)
            if errors[name] < _ALIKE:
                break
        return str(min(errors, key=errors.__getitem__))
    finally:
        bpy.data.images.remove(image)


def in_working_space(linear: Sequence[float]) -> list[float]:
    return list(Color(linear).from_rec709_linear_to_scene_linear()[:])


def in_rec709(held: Iterable[float]) -> tuple[float, ...]:
    linear = Color(list(held)[:3]).from_scene_linear_to_rec709_linear()[:]
    return tuple(min(max(channel, 0.0), 1.0) for channel in linear)
