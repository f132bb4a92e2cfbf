"""Plays a script in a real Blender window. Given none, it retakes the manual's screenshots."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from . import window
from .run import ROOT

SCREENSHOTS = {
    "visit.py": ("browser", "sidebar", "glsl"),
    "weathering.py": ("layers",),
    "room.py": ("room_walls", "room_assets", "room_seeds", "room_render"),
    "prop.py": ("prop_stack", "prop_export"),
}


def play(folder: Path, script: Path = ROOT / "tests/window/visit.py") -> tuple[dict[str, str], str]:
    """Each step's outcome, and what Blender printed. The folder gets the zip and the screens."""
    subprocess.run(
        [sys.executable, ROOT / "tools/build_zip.py", "--out", folder],
        check=True,
        capture_output=True,
    )
    for path in (script, ROOT / "tests/window/robot.py"):
        shutil.copy(path, folder)
    done = window.blender(folder, "--python", folder / script.name)
    printed = done.stdout + done.stderr + f"Exit code {done.returncode}"
    outcomes = folder / "outcomes.json"
    return json.loads(outcomes.read_bytes()) if outcomes.exists() else {}, printed


def main() -> None:
    window.prepare()
    own = {ROOT / "tests/window" / script: names for script, names in SCREENSHOTS.items()}
    for script, names in ({ROOT / given: () for given in sys.argv[1:]} or own).items():
        with tempfile.TemporaryDirectory() as folder:
            print(*play(Path(folder), script), sep="\n")
            for name in names:
                picture = Image.fromarray(np.load(Path(folder, f"{name}.npy")))
                picture.save(ROOT / f"docs/images/{name}.jpg", quality=88, subsampling=0)


if __name__ == "__main__":
    main()
