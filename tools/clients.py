"""Has three.js draw exported models beside Cycles, and Godot import them.

The pictures go to out/clients: Cycles on the left, and three.js on the right.
"""

import base64
import io
import json
import os
import queue
import re
import shutil
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Vector
from PIL import Image

import grainstone as gs

from .run import NODE_MODULES, ROOT, install_debian_packages, install_node_packages

TOLERANCE = 3.0  # the mean difference on the objects, in 255ths of sRGB
SIDE, WIDTH, STRENGTH = 768, 3.0, 4.0
EYE, SUN = Vector((3, -6, 4)), Vector((-0.45, -0.55, 0.7))
OUT = ROOT / "out/clients"

_CHROMIUM = (
    "--headless --use-angle=swiftshader --enable-unsafe-swiftshader "
    "--no-first-run --disable-background-networking --disable-component-update --disable-sync "
    "--disable-quic --remote-debugging-port=0"
)
_GODOT = ["xvfb-run", "--auto-servernum", "godot3", "--audio-driver", "Dummy"]
_PATIENCE = 90  # seconds


@contextmanager
def running(command: list[str], **place: Any) -> Iterator[None]:
    """A program that never ends by itself, with all that it starts."""
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        command, stdout=quiet, stderr=quiet, start_new_session=True, **place
    ) as program:
        try:
            yield
        finally:
            os.killpg(program.pid, signal.SIGTERM)


def build() -> Any:
    """A stretched wall, a mirrored slab and a ball. Returns one of their materials."""
    bpy.ops.wm.read_homefile(use_empty=True)
    meshes: Any = bpy.ops.mesh
    for name, recipe, location, scale in (
        ("Wall", "bricks", (0, 0.7, 0.2), (1, 0.1, 0.6)),
        ("Slab", "cobblestone", (0, -0.2, -0.6), (-1, 0.6, 0.05)),
        ("Ball", "rock", (0.6, -0.2, -0.1), (0.4, 0.4, 0.4)),
    ):
        (meshes.primitive_uv_sphere_add if name == "Ball" else meshes.primitive_cube_add)()
        obj: Any = bpy.context.object
        obj.name, obj.location, obj.scale = name, location, scale
        obj.visible_shadow = False
        if name == "Ball":
            obj.data.shade_smooth()
        material = gs.apply(obj, recipe, mapping="solid", uvs="atlas", resolution=1024)
    return material


def in_cycles(folder: Path) -> np.ndarray:
    """By the sun's direct light alone, as three.js has no other."""
    scene: Any = bpy.context.scene
    camera, sun = bpy.data.cameras.new("Camera"), bpy.data.lights.new("Sun", "SUN")
    made: Any = [bpy.data.objects.new(data.name, data) for data in (camera, sun)]
    for obj, place in zip(made, (EYE, SUN), strict=True):
        obj.location, obj.rotation_euler = place, place.to_track_quat("Z", "Y").to_euler()
        scene.collection.objects.link(obj)
    scene.camera, camera.type, camera.ortho_scale = made[0], "ORTHO", WIDTH
    made[1].data.energy, made[1].data.angle = STRENGTH, 0
    scene.render.engine, scene.view_settings.view_transform = "CYCLES", "Standard"
    scene.cycles.samples, scene.cycles.max_bounces, scene.cycles.use_denoising = 16, 0, False
    scene.render.resolution_x = scene.render.resolution_y = SIDE
    scene.render.filepath = str(folder / "cycles.png")
    bpy.ops.render.render(write_still=True)
    return np.array(Image.open(scene.render.filepath).convert("RGB"))


def in_three(folder: Path) -> list[np.ndarray]:
    def y_up(way: Vector) -> list[float]:
        return [way.x, way.z, -way.y]

    view = {"side": SIDE, "width": WIDTH, "eye": y_up(EYE), "sun": y_up(SUN), "strength": STRENGTH}
    (folder / "view.json").write_text(json.dumps(view))
    (folder / "three").symlink_to(NODE_MODULES / "three")
    shutil.copy(ROOT / "tools/three_page.html", folder / "index.html")
    posted: queue.Queue[bytes] = queue.Queue()

    class Handler(SimpleHTTPRequestHandler):
        def do_POST(self) -> None:
            posted.put(self.rfile.read(int(self.headers["Content-Length"])))

        def log_message(self, *_: object, **__: object) -> None:
            pass

    own = [f"--user-data-dir={folder / 'profile'}", *["--no-sandbox"] * (os.geteuid() == 0)]
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with running(
            ["chromium", *_CHROMIUM.split(), *own, f"http://127.0.0.1:{server.server_port}"]
        ):
            urls = posted.get(timeout=_PATIENCE).split()
        server.shutdown()
    files = (io.BytesIO(base64.b64decode(url.partition(b",")[2])) for url in urls)
    return [np.array(Image.open(file).convert("RGB")) for file in files]


def in_godot(model: Path, project: Path) -> dict[str, str]:
    """Whether each mesh has its maps."""
    project.mkdir()
    (project / "project.godot").write_text("config_version=4\n")
    for path in (model, ROOT / "tools/godot_report.gd"):
        shutil.copy(path, project)
    place: Any = {"cwd": project, "env": os.environ | {"HOME": str(project.parent)}}
    with running([*_GODOT, "--editor"], **place):
        deadline = time.monotonic() + _PATIENCE
        while time.monotonic() < deadline and not any(project.glob(".import/model.glb-*.md5")):
            time.sleep(0.5)
    command = [*_GODOT, "--script", "godot_report.gd"]
    printed = subprocess.run(command, capture_output=True, text=True, timeout=60, **place).stdout
    return dict(re.findall(r"mesh (\w+) (\w+)", printed))


def difference(first: np.ndarray, second: np.ndarray) -> float:
    """At half the size, as the two filter textures differently."""
    ours, theirs = (np.array(Image.fromarray(each).reduce(2), int) for each in (first, second))
    return float(np.abs(ours - theirs)[ours.max(axis=2) > 3].mean())


def main() -> None:
    install_debian_packages(["chromium", "godot3", "xvfb", "xauth"])
    install_node_packages()
    gs.register()
    material, passed = build(), True
    ways: dict[str, Callable[[Path], object]] = {
        "export": lambda to: gs.export(material, to, model="glb", others=True, name="model"),
        "menu": lambda to: bpy.ops.export_scene.gltf(filepath=str(to / "model.glb")),
    }
    OUT.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        for name, export in ways.items():
            (folder := Path(scratch, name)).mkdir()
            export(folder)
        wanted = in_cycles(Path(scratch))
        for name in ways:
            pictures = in_three(folder := Path(scratch, name))
            Image.fromarray(np.hstack([wanted, pictures[0]])).save(OUT / f"{name}.png")
            right, *flipped = (difference(wanted, picture) for picture in pictures)
            meshes = in_godot(folder / "model.glb", folder / "godot")
            print(
                f"{name}: three.js is {right:.1f} off, and with red or green flipped",
                *np.round(flipped, 1),
            )
            print(f"{name}: Godot's meshes, and whether each has its maps: {meshes}")
            passed &= right < min(TOLERANCE, min(flipped) / 2)
            passed &= meshes == dict.fromkeys(("Wall", "Slab", "Ball"), "True")
    raise SystemExit(0 if passed else "A client does not show the model as it should.")


if __name__ == "__main__":
    main()
