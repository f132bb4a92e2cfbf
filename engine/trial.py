"""Tries the driver in another process, as Blender aborts without one and loses the user's work."""

import itertools
import os
import subprocess
import sys
import tempfile

import bpy

from ..core.errors import GrainstoneError
from . import startup

TIMEOUT = 120  # seconds. It takes one, but a farm may load Blender over a slow network

_ADVICE = {
    "win32": "Install the driver from your graphics card's maker. On a machine with no card, use "
    "Mesa's opengl32.dll.",
    "darwin": "Update macOS, and run Blender as a user who is logged in at the screen.",
    "linux": "Install your graphics card's driver, or Mesa, which needs no card and no display. "
    "Debian and Ubuntu: apt install libegl1 libgl1-mesa-dri mesa-vulkan-drivers. Fedora: dnf "
    "install mesa-libEGL mesa-dri-drivers mesa-vulkan-drivers.",
}


def check_driver() -> None:
    # Not pipes, which a process that the driver started could hold open past the timeout.
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        problem = "Blender found no usable graphics driver (OpenGL 4.3, Vulkan or Metal)."
        try:
            subprocess.run(
                _command(),
                env=_environment(),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=errors,
                timeout=TIMEOUT,
            )
        except subprocess.TimeoutExpired:
            problem = f"The graphics driver did not start within {TIMEOUT} seconds."
        except OSError as error:
            raise GrainstoneError(
                f"Cannot start {_command()[0]} to try the graphics driver: {error.strerror}. "
                "Allow it to start programs, or use Grainstone in a Blender that has a window."
            ) from None
        output.seek(0)
        if startup.READY.encode() in output.read():
            return
        errors.seek(0)
        said = errors.read().decode(errors="replace").strip().splitlines() or ["nothing"]
    advice = _ADVICE.get(sys.platform, _ADVICE["linux"])
    raise GrainstoneError(f"{problem} {advice} Blender said: {said[-1]}")


def _command() -> list[str]:
    if not bpy.app.binary_path:
        # The wheel reads no preferences, so both processes get the same back end.
        return [sys.executable, "-P", startup.__file__]
    # Factory settings keep the user's add-ons out of it.
    command = [bpy.app.binary_path, "--background", "--factory-startup", "--disable-crash-handler"]
    return [*command, *itertools.chain(*_gpu_options().items()), "--python", startup.__file__]


def _gpu_options() -> dict[str, str]:
    """As in Blender, the command line comes before the preferences."""
    assert bpy.context.preferences
    options = {"--gpu-backend": bpy.context.preferences.system.gpu_backend.lower()}
    own = itertools.takewhile(lambda word: word not in ("--", "-c", "--command"), sys.argv)
    for option, value in itertools.pairwise(own):
        if option in ("--gpu-backend", "--gpu-device"):
            options[option] = value
    return options


def _environment() -> dict[str, str]:
    if bpy.app.binary_path:
        return dict(os.environ)
    # bpy puts its own scripts on the path, where they would hide the module itself.
    own = bpy.utils.resource_path("LOCAL")
    return os.environ | {
        "PYTHONPATH": os.pathsep.join(p for p in sys.path if not p.startswith(own))
    }
