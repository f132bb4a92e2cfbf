"""The light in which a viewport shows materials, so that a draft can look like its bake."""

import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ..blender import current, photos
from ..core import caches
from ..core.caches import Until
from ..engine import studio
from ..engine.studio import Light, Studio
from ..materials import color_space

_studios = caches.Recent[Studio | None](4, Until.FILE_CLOSES)


def of(shading: Any) -> Light | None:
    """None outside Material Preview, or until it has been prepared."""
    found = _studios.get(_key(shading))
    return (
        Light(found, shading.studiolight_rotate_z, shading.studiolight_intensity) if found else None
    )


def prepare(shading: Any) -> None:
    """It loads images, which a draw handler may not."""
    if (key := _key(shading)) and key not in _studios:
        _studios.put(key, None)  # stands if the studio's file cannot be read
        apart: Any = bpy.data.temp_data()
        with apart as data, suppress(RuntimeError, TypeError):
            _studios.put(key, Studio(_sky(data, key[0]), _tones(data, *key[1:])))


def _key(shading: Any) -> tuple[str, ...]:
    if shading.type != "MATERIAL" or shading.use_scene_world or not shading.selected_studio_light:
        return ()
    scene: Any = current.scene()
    view, display = scene.view_settings, scene.display_settings.display_device
    return shading.selected_studio_light.path, display, view.view_transform, view.look


def _sky(data: Any, path: str) -> np.ndarray:
    (image := data.images.load(path)).scale(*studio.SKY)
    return np.nan_to_num(photos.linear(image)[..., :3]).clip(0, 1e5)


def _tones(data: Any, display: str, transform: str, look: str) -> np.ndarray:
    """Only saving an image as a render puts it through a view transform."""
    scene = data.scenes.new("Tones")
    scene.display_settings.display_device, scene.view_settings.view_transform = display, transform
    scene.view_settings.look, scene.render.dither_intensity = look, 0
    colors = studio.tone_samples() @ [
        color_space.in_working_space(axis) for axis in np.eye(3).tolist()
    ]
    image = data.images.new("Tones", *colors.shape[1::-1], float_buffer=True)
    image.pixels.foreach_set(np.insert(colors, 3, 1, axis=2).astype(np.float32).ravel())
    with tempfile.TemporaryDirectory() as folder:
        image.save_render(path := str(Path(folder, "tones.png")), scene=scene)
        return photos.held(data.images.load(path))[..., :3]
