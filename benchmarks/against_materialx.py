"""Grainstone against MaterialX's GLSL baker: a bent wave, to PNG files of 2048 px."""

import argparse
import importlib
import itertools
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import grainstone as gs
from grainstone.core import tasks
from grainstone.engine.canvas import DrawOptions
from grainstone.materials import encoding
from grainstone.settings.material import Settings
from grainstone.settings.tile import TileSettings

from .against_cycles import RESOLUTION, WAVE
from .timing import machine, medians, seconds

DOCUMENT = Path(__file__).with_name("wave.mtlx")


def bake(folder: Path) -> float:
    """The second of two, so that its shaders are compiled too."""
    mx: Any = importlib.import_module("MaterialX")
    render, glsl = (
        importlib.import_module(f"MaterialX.PyMaterialXRender{n}") for n in ("", "Glsl")
    )
    document, library, paths = (
        mx.createDocument(),
        mx.createDocument(),
        mx.getDefaultDataSearchPath(),
    )
    mx.readFromXmlFile(document, str(DOCUMENT))
    mx.loadLibraries(mx.getDefaultDataLibraryFolders(), paths, library)
    document.setDataLibrary(library)

    def once() -> None:
        baker = glsl.TextureBaker.create(RESOLUTION, RESOLUTION, render.BaseType.UINT8)
        baker.bakeAllMaterials(document, paths, str(folder / "baked.mtlx"))

    once()
    return seconds(once)


def three_maps(folder: Path) -> None:
    tile = TileSettings(Settings.of(gs.load_recipe(WAVE)), resolution=(RESOLUTION, RESOLUTION))

    def keep(name: str, _: int, png: bytes) -> bytes:
        (folder / f"{name}.png").write_bytes(png)
        return b""

    bands = tile.draw(tile.fitted()[0], DrawOptions())
    tasks.run(encoding.encode(bands, ("color", "roughness", "normal"), keep))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bake", type=Path, help=argparse.SUPPRESS)
    if folder := parser.parse_args().bake:
        print(bake(folder))
        return
    with tempfile.TemporaryDirectory() as name:
        # Its baker needs a screen and a GL context of its own.
        command = ["xvfb-run", "-a", sys.executable, "-m", __spec__.name, "--bake", name]
        theirs = float(subprocess.check_output(command).split()[-1])
        folders = (Path(name, str(n)) for n in itertools.count())
        jobs = {
            "the same three maps": lambda: three_maps(Path(name)),
            "a whole export": lambda: gs.export(
                gs.load_recipe(WAVE), next(folders), resolution=RESOLUTION
            ),
        }
        print(f"MaterialX: {theirs:.2f} s")
        for label, ours in zip(jobs, medians(list(jobs.values()), 5), strict=True):
            print(f"Grainstone, {label}: {ours:.2f} s, {theirs / ours:.1f} x")
    print(machine())


if __name__ == "__main__":
    main()
