"""Runs a task in an environment of its own under .venvs, setting up whatever it needs first."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# The Python that each Blender's wheel is built for. The first of each is its default.
PYTHON_FOR = {"5.2": "3.13", "5.3": "3.13", "4.5": "3.11", "4.2": "3.11"}
# What the bpy wheel links to, and Mesa, which draws on a machine with no graphics card.
DEBIAN_PACKAGES = (
    "libegl1 libgl1 libgl1-mesa-dri mesa-vulkan-drivers libgomp1 libsm6 libxfixes3 libxi6 "
    "libxkbcommon0 libxrender1 libxt6 libxxf86vm1 git"
)
TASKS = {
    "demo": ["-m", "examples.demo"],
    "test": ["-m", "pytest", "--numprocesses=2", "--dist=worksteal"],
    "bench": ["-m", "benchmarks.against_cycles"],
    **{
        f"bench-{name}": ["-m", f"benchmarks.{name}"]
        for name in ("following", "footprint", "recipes", "scale", "variations")
    },
    "bench-draft": ["-m", "tools.visit", "benchmarks/drag.py"],
    "window": ["-m", "tools.window"],
    "screenshots": ["-m", "tools.visit"],
    "gallery": ["-m", "tools.gallery"],
    "editions": ["-m", "tools.editions"],
    "zip": ["tools/build_zip.py"],
}


def run(*command: str | Path, cwd: Path = ROOT) -> None:
    print("+", *command, flush=True)
    if code := subprocess.run(command, cwd=cwd).returncode:
        raise SystemExit(code)


def succeeds(*command: str | Path) -> bool:
    return subprocess.run(command, capture_output=True).returncode == 0


def install_debian_packages(names: Sequence[str]) -> None:
    """Elsewhere there is nothing to do, or Grainstone's own error names what to install."""
    if not shutil.which("apt-get"):
        return
    # Newer releases have renamed some of them, and provide the old names.
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status} ${Package} ${Provides}\n"]
    rows = (
        subprocess.run(query, capture_output=True, text=True).stdout.replace(",", "").splitlines()
    )
    present = {word for row in rows if row.startswith("installed ") for word in row.split()}
    if missing := [name for name in names if name not in present]:
        sudo = ["sudo"] if os.geteuid() else []
        run(*sudo, "apt-get", "update", "-qq")
        run(*sudo, "apt-get", "install", "-qq", "--no-install-recommends", *missing)


def find_python(version: str) -> Path | None:
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    candidates = [sys.executable, shutil.which(f"python{version}")]
    candidates += map(str, pyenv.glob(f"versions/{version}.*/bin/python"))
    check = f"import sys; sys.exit(not sys.version.startswith('{version}.'))"
    return next((Path(c) for c in candidates if c and succeeds(c, "-c", check)), None)


def environment(name: str, base: Path, requirements: Sequence[str]) -> Path:
    """The Python of a virtual environment that holds the requirements."""
    folder = ROOT / ".venvs" / name
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp = folder / "installed.txt"
    wanted = "\n".join([str(ROOT), *requirements, (ROOT / "pyproject.toml").read_text("utf-8")])
    if not stamp.exists() or stamp.read_text("utf-8") != wanted:
        if not succeeds(base, "-c", "import ensurepip"):
            install_debian_packages(["python3-venv"])
        run(base, "-m", "venv", folder)
        run(python, "-m", "pip", "install", "--quiet", *requirements)
        stamp.write_text(wanted, "utf-8")
    return python


def blender_environment(version: str | None) -> Path:
    running = f"{sys.version_info.major}.{sys.version_info.minor}"
    versions = [version] if version else sorted(PYTHON_FOR, key=lambda v: PYTHON_FOR[v] != running)
    for blender in versions:
        if base := find_python(PYTHON_FOR[blender]):
            install_debian_packages(DEBIAN_PACKAGES.split())
            return environment(blender, base, [f"bpy=={blender}.*", "--editable", ".[test]"])
    needed = " or ".join(sorted({PYTHON_FOR[blender] for blender in versions}))
    raise SystemExit(f"Blender's Python module needs Python {needed}. Install it and try again.")


def lint() -> None:
    # Apart from the others, because the stubs take the name bpy.
    tools = ["fake-bpy-module-5.2==20260730", "mypy==1.19.*", "ruff==0.14.*", "numpy==2.3.*"]
    tools += ["import-linter==2.*", "pillow==12.*"]
    base = find_python("3.13")
    if base is None:
        raise SystemExit("Blender's type stubs need Python 3.13. Install it and try again.")
    python = environment("lint", base, tools)
    run(python, "-m", "ruff", "check")
    run(python, "-m", "ruff", "format", "--check")
    with tempfile.TemporaryDirectory() as folder:
        # Both take a package's name from its folder, and a checkout may be called anything.
        skipped = shutil.ignore_patterns(".*", "tests", "build", "dist", "docs", "out")
        shutil.copytree(ROOT, Path(folder, "grainstone"), ignore=skipped)
        config = ROOT / "pyproject.toml"
        run(python, "-m", "mypy", "--config-file", config, "grainstone", cwd=Path(folder))
        for outside in ("benchmarks", "examples", "tools"):
            shutil.rmtree(Path(folder, "grainstone", outside))
        run(python.with_name("lint-imports"), config, "--no-cache", cwd=Path(folder))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Other arguments go to the task.", allow_abbrev=False
    )
    parser.add_argument("task", choices=[*TASKS, "lint"])
    parser.add_argument("--blender", choices=PYTHON_FOR, help="default: the LTS for this Python")
    options, rest = parser.parse_known_args()
    if options.task == "lint":
        lint()
    else:
        run(blender_environment(options.blender), *TASKS[options.task], *rest)


if __name__ == "__main__":
    main()
