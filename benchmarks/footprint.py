"""Peak memory of large jobs, growth over many updates, and the time to enable. It needs Linux.

Each runs in a process of its own.
"""

import importlib
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import bpy

from .timing import seconds


def mebibytes(field: str) -> float:
    found = re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())
    return int(found[0]) / 1024


def enabling() -> str:
    spent = seconds(lambda: importlib.import_module("grainstone").register())
    return f"{1000 * spent:.0f} ms"


def apply_at_8192() -> str:
    import grainstone as gs

    spent = seconds(
        lambda: gs.apply(bpy.data.objects["Cube"], "marble", resolution=8192, uvs="atlas")
    )
    return f"{mebibytes('VmHWM'):.0f} MiB at the peak, {spent:.1f} s"


def export_at_16384() -> str:
    import grainstone as gs

    with tempfile.TemporaryDirectory() as folder:
        spent = seconds(lambda: gs.export("marble", folder, resolution=16384))
    return f"{mebibytes('VmHWM'):.0f} MiB at the peak, {spent:.1f} s"


def two_hundred_updates() -> str:
    import grainstone as gs

    material: Any = gs.update(gs.apply(bpy.data.objects["Cube"], "marble", resolution=1024))
    before = mebibytes("VmRSS")
    for seed in range(200):
        gs.update(material, seed=seed)
        # As a viewport would, which makes Blender decode them.
        for node in (node for node in material.node_tree.nodes if node.type == "TEX_IMAGE"):
            node.image.size[0]
    return f"{mebibytes('VmRSS') - before:.0f} MiB more, {len(bpy.data.images)} images"


JOBS = {
    job.__name__: job for job in (enabling, apply_at_8192, export_at_16384, two_hundred_updates)
}

if __name__ == "__main__":
    if len(sys.argv) > 1:
        print(f"{sys.argv[1].replace('_', ' ')}: {JOBS[sys.argv[1]]()}", flush=True)
    else:
        for name in JOBS:
            subprocess.run([sys.executable, "-m", "benchmarks.footprint", name], check=True)
