"""Each feature on a small and a large scene: by the API, the panel's operator and the command."""

import argparse
import functools
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import bpy

import grainstone as gs
from grainstone.core import streams
from grainstone.examples import staging

from .timing import machine, seconds

# A recipe, and its keywords.
FEATURES: dict[str, tuple[str, dict[str, Any]]] = {
    "solid": ("granite", {}),
    "solid, close-up": ("granite", {"close_up": True}),
    "solid, focus": ("granite", {"focus": True}),
    "grain": ("wood", {}),
    "unfolded": ("bricks", {}),
    "triplanar": ("plaster", {}),
    "uv": ("fabric", {}),
    "layers": ("paint", {"preset": "painted_steel_crate"}),
}
SHELVES = {"small": 2, "large": 100}
TEXEL = 0.003


def shelving(count: int) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    staging.frame((1, 1, 1), (2.5, -5, 1.5), (2.5, 0, 1.5), 35, samples=1)
    for index in range(count):
        x, z = 0.5 * (index % 10), 0.3 * (index // 10)
        staging.add_box("Shelf", (x, 0, z), (x + 0.45, 0.3, z + 0.03), 0.003)


def shelves() -> list[Any]:
    return [obj for obj in bpy.data.scenes[0].objects if obj.type == "MESH"]


def by_api(recipe: str, keywords: dict[str, Any], folder: Path) -> None:
    gs.apply(shelves(), recipe, texel=TEXEL, **keywords)


def by_operator(recipe: str, keywords: dict[str, Any], folder: Path) -> None:
    operators: Any = bpy.ops
    operators.object.select_by_type(type="MESH")
    operators.grainstone.apply(recipe=recipe, texel=TEXEL, **keywords)


def by_command(recipe: str, keywords: dict[str, Any], folder: Path) -> None:
    flags = [
        f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}")
        for name, value in (keywords | {"texel": TEXEL}).items()
    ]
    files = [str(folder / "in.blend"), recipe, "--out", str(folder / "out.blend"), "--overwrite"]
    command = [sys.executable, "-m", "grainstone", "apply", *files, *flags]
    subprocess.run(command, check=True, capture_output=True)


def changes(folder: Path) -> dict[str, Callable[[], object]]:
    """In turn, on one solid material."""
    material = gs.apply(shelves(), "granite", texel=TEXEL)

    def edit() -> None:
        shelves()[1].data.vertices[0].co.z -= 0.002
        gs.update(material)

    return {
        "a new seed": lambda: gs.update(material, seed=1),
        "an edit to one shelf": edit,
        "a first overall color": lambda: gs.update(material, color="#806040"),
        "another": lambda: gs.update(material, color="#406080"),
        "exporting a GLB": lambda: gs.export(material, folder, model="glb", overwrite=True),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="*", choices=FEATURES, default=list(FEATURES))
    gs.register()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def timed(way: Callable[..., None], count: int, feature: str) -> float:
            with streams.silenced():
                shelving(count)
                bpy.ops.wm.save_as_mainfile(filepath=str(folder / "in.blend"), copy=True)
                return seconds(functools.partial(way, *FEATURES[feature], folder))

        print("Seconds by the API, the operator and the command")
        for feature in parser.parse_args().only:
            timed(by_api, 1, feature)  # compiles
            for size, count in SHELVES.items():
                times = (timed(way, count, feature) for way in (by_api, by_operator, by_command))
                print(f"{feature:16}{size:6}", *(f"{each:6.2f}" for each in times), flush=True)
        for size, count in SHELVES.items():
            for _ in range(2):  # the first compiles
                shelving(count)
                spent = {label: seconds(job) for label, job in changes(folder).items()}
            print(size, ", ".join(f"{label} {each:.2f}" for label, each in spent.items()))
    print(machine())


if __name__ == "__main__":
    main()
