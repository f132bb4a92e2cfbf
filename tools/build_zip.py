"""Builds the extension's zip with Blender's own builder, and validates it."""

import argparse
import subprocess
import sys
import tomllib
from pathlib import Path

import bpy

ROOT = Path(__file__).resolve().parent.parent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "dist", help="folder to write into")
    folder = parser.parse_args().out
    folder.mkdir(parents=True, exist_ok=True)
    manifest = tomllib.loads((ROOT / "blender_manifest.toml").read_text("utf-8"))
    archive = folder / f"{manifest['id']}-{manifest['version']}.zip"
    scripts = Path(bpy.utils.resource_path("LOCAL"), "scripts")
    builder = [sys.executable, str(scripts / "addons_core/bl_pkg/cli/blender_ext.py")]
    subprocess.run(
        [*builder, "build", "--source-dir", ROOT, "--output-filepath", archive], check=True
    )
    subprocess.run([*builder, "validate", archive], check=True)


if __name__ == "__main__":
    main()
