"""The scene's units of length and time. Grainstone itself counts in metres and seconds."""

from typing import Any

import bpy


def per_metre() -> float:
    scene: Any = bpy.context.scene
    return 1 / scene.unit_settings.scale_length


def frames_per_second() -> float:
    scene: Any = bpy.context.scene
    return scene.render.fps / scene.render.fps_base


def seconds_at(frame: float, fps: float) -> float:
    """Since the scene's first frame."""
    scene: Any = bpy.context.scene
    return (frame - scene.frame_start) / fps


def tidy(number: float) -> float:
    """Sheds the noise of float32, so that 0.001 on a slider and in a script are one value."""
    return float(f"{number:.7g}")
