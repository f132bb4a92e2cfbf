"""Starts the GPU in a Blender that has no window.

Run as a script it does only that, which is how trial.py tries the driver in another process.
So it imports nothing from Grainstone.
"""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import bpy
import gpu

READY = "Grainstone: the GPU works"


class _ContextOnlyEngine(bpy.types.RenderEngine):
    bl_idname = "GRAINSTONE_CONTEXT"
    bl_label = "Grainstone"
    bl_use_gpu_context = True

    def render(self, depsgraph: bpy.types.Depsgraph) -> None:  # type: ignore[override]
        pass


def needs_render() -> bool:
    """Before Blender 5.2, only a render can start the GPU."""
    return not hasattr(gpu, "init")


def start() -> None:
    if needs_render():
        _render_nothing()
    else:
        gpu.init()


def _render_nothing() -> None:
    images = set(bpy.data.images)
    with _handlers_muted(), ExitStack() as cleanup:
        bpy.utils.register_class(_ContextOnlyEngine)
        cleanup.callback(bpy.utils.unregister_class, _ContextOnlyEngine)
        scene = bpy.data.scenes.new("Grainstone")
        lens = bpy.data.cameras.new("Grainstone")
        scene.camera = camera = bpy.data.objects.new("Grainstone", lens)
        cleanup.callback(bpy.data.batch_remove, [scene, camera, lens])
        scene.render.engine = _ContextOnlyEngine.bl_idname  # type: ignore[assignment]
        scene.render.resolution_x = scene.render.resolution_y = 4
        bpy.ops.render.render(scene=scene.name)
        # The Render Result, if this render made it.
        bpy.data.batch_remove(set(bpy.data.images) - images)


@contextmanager
def _handlers_muted() -> Iterator[None]:
    lists = (getattr(bpy.app.handlers, name) for name in dir(bpy.app.handlers))
    saved = [(handlers, handlers[:]) for handlers in lists if isinstance(handlers, list)]
    for handlers, _ in saved:
        handlers.clear()
    try:
        yield
    finally:
        for handlers, functions in saved:
            handlers[:] = functions


if __name__ == "__main__":
    start()
    gpu.types.GPUTexture((4, 4))
    print(READY, flush=True)
    # An orderly exit would take a quarter of the trial, and has only this folder to remove.
    if (folder := Path(bpy.app.tempdir)).name.startswith("blender_"):
        with suppress(OSError):
            folder.rmdir()
    os._exit(0)
