"""Makes sure that there is a GPU context to draw with."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import bpy
import gpu

from ..core.errors import GrainstoneError
from . import startup

_NO_DRIVER = (
    "Blender found no usable graphics driver (OpenGL 4.3, Vulkan or Metal). Install your graphics "
    "card's driver, or Mesa, which needs no card and no display. Debian and Ubuntu: apt install "
    "libegl1 libgl1-mesa-dri mesa-vulkan-drivers. Fedora: dnf install mesa-libEGL "
    "mesa-dri-drivers mesa-vulkan-drivers."
)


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
    _try_driver()
    startup.start()


def _try_driver() -> None:
    """Without a driver Blender aborts, losing the user's work. So another process goes first."""
    environment = dict(os.environ)
    if bpy.app.binary_path:
        command = [bpy.app.binary_path, "--background", "--factory-startup"]
        if "--gpu-backend" in sys.argv:
            command += sys.argv[sys.argv.index("--gpu-backend") :][:2]
        command += ["--disable-crash-handler", "--python", startup.__file__]
    else:
        command = [sys.executable, "-P", startup.__file__]
        # bpy puts its own scripts on the path, where they would hide the module itself.
        own = bpy.utils.resource_path("LOCAL")
        environment["PYTHONPATH"] = os.pathsep.join(p for p in sys.path if not p.startswith(own))
    trial = subprocess.run(
        command,
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if startup.READY not in trial.stdout:
        last_words = " ".join(trial.stderr.strip().splitlines()[-1:])
        raise GrainstoneError(f"{_NO_DRIVER} Blender said: {last_words or 'nothing'}")
