"""Runs a script in a real Blender window, on a virtual screen. The bpy wheel has no window.

It uses the `blender` and `xvfb-run` on the PATH. Where there are none, as on Debian 12, it builds
a Debian 13 that has them under .venvs, which needs root.
"""

import os
import shutil
import subprocess
from pathlib import Path

from .run import ROOT, install_debian_packages, run

SIZE = (1400, 1000)

_SYSTEM = ROOT / ".venvs/window"
_PACKAGES = "blender,python3-numpy,libgl1-mesa-dri,libglx-mesa0,libegl1,xvfb,xauth"
_SUDO = ["sudo"] if os.name == "posix" and os.geteuid() else []
# The folder is bound at its own path, so that it has one name inside and outside.
_ENTER = """
set -e
root=$1 folder=$2
shift 2
mkdir -p "$root$folder"
mount --bind "$folder" "$root$folder"
mount --rbind /proc "$root/proc"
mount --rbind /dev "$root/dev"
exec chroot "$root" env -i PATH=/usr/bin:/bin HOME="$folder" "$@"
"""


def is_ready() -> bool:
    return _is_on_the_path() or (_SYSTEM / "ready").exists()


def prepare() -> None:
    if is_ready():
        return
    install_debian_packages(["mmdebstrap"])
    run(*_SUDO, "apt-get", "update", "-qq")
    query = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"]
    mirror = subprocess.run(query, capture_output=True, text=True, check=True).stdout.split()[0]
    run(*_SUDO, "rm", "-rf", _SYSTEM)
    run(*_SUDO, "mmdebstrap", "--variant=apt", f"--include={_PACKAGES}", "trixie", _SYSTEM, mirror)
    run(*_SUDO, "touch", _SYSTEM / "ready")


def blender(
    folder: Path, *arguments: str | Path, window: bool = True
) -> subprocess.CompletedProcess[str]:
    """It can reach `folder`, which holds its preferences, and its screen as Xvfb_screen0."""
    command = ["env", f"BLENDER_USER_RESOURCES={folder}"]
    if window:
        screen = f"-screen 0 {SIZE[0]}x{SIZE[1]}x24 -fbdir {folder}"
        command += ["xvfb-run", "--auto-servernum", "--server-args", screen, "blender"]
        command += ["--enable-event-simulate", "--window-geometry", "0", "0", *map(str, SIZE)]
    else:
        command += ["blender"]
    if not _is_on_the_path():
        command = [
            *_SUDO,
            "unshare",
            "--mount",
            "sh",
            "-c",
            _ENTER,
            "sh",
            str(_SYSTEM),
            str(folder),
            *command,
        ]
    return subprocess.run(
        [*command, *arguments], capture_output=True, text=True, errors="replace", timeout=1200
    )


def _is_on_the_path() -> bool:
    return all(map(shutil.which, ("blender", "xvfb-run")))


if __name__ == "__main__":
    prepare()
