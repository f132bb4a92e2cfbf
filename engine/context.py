"""Makes sure that there is a GPU context to draw with."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import bpy
import gpu

from ..core import streams
from ..core.errors import GrainstoneError
from . import startup, trial


@contextmanager
def drawing() -> Iterator[None]:
    """Starts the GPU if need be, and leaves its state as it was found."""
    if not _is_running():
        _start()
    blend: Any = gpu.state.blend_get()
    depth_test: Any = gpu.state.depth_test_get()
    depth_mask = gpu.state.depth_mask_get()
    gpu.state.blend_set("NONE")
    try:
        yield
    finally:
        # Blender takes a new shader for the bound one if it gets the address of a freed one.
        gpu.shader.unbind()
        gpu.state.blend_set(blend)
        gpu.state.depth_test_set(depth_test)
        gpu.state.depth_mask_set(depth_mask)


def _is_running() -> bool:
    try:
        gpu.platform.backend_type_get()
        gpu.types.GPUTexture((1, 1))
    except (SystemError, RuntimeError):
        return False
    return True


def _start() -> None:
    if startup.needs_render() and bpy.app.is_job_running("RENDER"):
        raise GrainstoneError(
            "This Blender cannot start the GPU in the middle of a render. "
            "Call Grainstone once before the render begins."
        )
    streams.open_missing()  # or one of the driver's own files would take its number
    trial.check_driver()
    startup.start()
