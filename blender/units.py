"""The scene's units of length and time. Grainstone itself counts in metres and seconds."""

from . import current


def per_metre() -> float:
    return 1 / current.scene().unit_settings.scale_length


def frames_per_second() -> float:
    render = current.scene().render
    return render.fps / render.fps_base


def seconds_at(frame: float, fps: float) -> float:
    """Since the scene's first frame."""
    return (frame - current.scene().frame_start) / fps
