"""Runs the smoke tests on Windows' Python and Blender, under Wine.

It copies the working tree to drive C and calls tools/run.py there, so the set-up is tested too.
The arguments are a Blender version, and then pytest's, or else another task and its own.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from .run import PYTHON_FOR, ROOT, TASKS, install_debian_packages, run

_HOME = ROOT / ".venvs/wine"
_PREFIX = _HOME / "prefix"
# As a user's folder may, it has a space and letters that the code page lacks.
_CLONE = _PREFIX / "drive_c/Łódź clone"
_PACKAGES = "wine wine64 xvfb xauth libgl1 libgl1-mesa-dri libglx-mesa0"
_SETTINGS = {
    "WINEPREFIX": str(_PREFIX),
    "WINEDEBUG": "-all",
    # NumPy needs more than Wine's own C runtime has. The rest would ask for downloads, add menus,
    # or wait for a click after a crash.
    "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
    "LC_ALL": "C.UTF-8",
}


def windows_python(version: str) -> Path:
    python = _HOME / f"python{version}/python.exe"
    if not python.exists():
        if not shutil.which("micromamba"):
            raise SystemExit(
                f"This needs a Windows Python {version} in {python.parent}, with Microsoft's "
                "ucrtbase.dll. Copy one there, or install micromamba, which then fetches it."
            )
        source = ["--platform=win-64", "--override-channels", "--channel=conda-forge"]
        run("micromamba", "create", "-qy", "--prefix", python.parent, *source, f"python={version}")
    return python


def wine(*command: str | Path, cwd: Path = ROOT) -> None:
    print("+ wine", *command, flush=True)
    # Wine's server outlives a program for a moment, and must end before the screen does.
    script = 'wine "$@"; code=$?; wineserver --wait; exit $code'
    # Through a pipe, as Windows' Python cannot start on a file that Wine inherits.
    with subprocess.Popen(
        ["xvfb-run", "--auto-servernum", "sh", "-c", script, "sh", *command],
        cwd=cwd,
        env=os.environ | _SETTINGS,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        bufsize=0,
    ) as process:
        assert process.stdout
        shutil.copyfileobj(process.stdout, os.fdopen(sys.stdout.fileno(), "wb", 0, closefd=False))
    if process.returncode:
        raise SystemExit(process.returncode)


def prepare_windows() -> None:
    install_debian_packages(_PACKAGES.split())
    if not all(map(shutil.which, ("wine", "xvfb-run"))):
        raise SystemExit("Install a 64-bit Wine, Xvfb with xvfb-run, and Mesa, and try again.")
    if not (ready := _PREFIX / "ready").exists():
        _PREFIX.mkdir(parents=True, exist_ok=True)
        wine("winecfg", "-v", "win10")
        ready.touch()


def copy_working_tree() -> None:
    """The copy keeps its environments from one run to the next."""
    kept, own = _HOME / "environments", _CLONE / ".venvs"
    if own.exists():
        own.rename(kept)
    shutil.rmtree(_CLONE, ignore_errors=True)
    skipped = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "dist", "out")
    shutil.copytree(ROOT, _CLONE, ignore=skipped)
    if kept.exists():
        kept.rename(own)


def main() -> None:
    blender, *task = sys.argv[1:]
    if not blender.startswith("4."):
        raise SystemExit("Debian 12's Wine 8 lacks calls that Python 3.13 and Blender 5 make.")
    if not task or task[0] not in [*TASKS, "lint"]:
        task = ["test", "-m", "smoke", *task]
    python = windows_python(PYTHON_FOR[blender])
    prepare_windows()
    copy_working_tree()
    wine(python, "tools/run.py", *task, "--blender", blender, cwd=_CLONE)


if __name__ == "__main__":
    main()
