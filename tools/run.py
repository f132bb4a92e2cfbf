"""Runs a task in an environment of its own under .venvs, setting up whatever it needs first."""

# macOS comes with Python 3.9, which must get as far as finding a newer one.
from __future__ import annotations

import argparse
import io
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# The Python that each Blender's wheel is built for. The first of each is its default.
PYTHON_FOR = {"5.2": "3.13", "5.3": "3.13", "4.5": "3.11", "4.2": "3.11"}
# What the bpy wheel links to, and Mesa, which draws on a machine with no graphics card.
DEBIAN_PACKAGES = (
    "libegl1 libgl1 libgl1-mesa-dri mesa-vulkan-drivers libgomp1 libsm6 libxfixes3 libxi6 "
    "libxkbcommon0 libxrender1 libxt6 libxxf86vm1 git"
)
NODE_PACKAGES = {"gltf-validator": "2.0.0-dev.3.10", "three": "0.188.0"}
NODE_MODULES = ROOT / ".venvs/node/node_modules"
TASKS = {
    "demo": ["-m", "examples.demo"],
    "test": ["-m", "pytest", "--numprocesses=2", "--dist=worksteal"],
    "bench": ["-m", "benchmarks.against_cycles"],
    **{
        f"bench-{name}": ["-m", f"benchmarks.{name}"]
        for name in (
            "atlases",
            "features",
            "focus",
            "following",
            "footprint",
            "layers",
            "occlusion",
            "recipes",
            "scale",
            "variations",
        )
    },
    "bench-materialx": ["-m", "benchmarks.against_materialx"],
    "bench-draft": ["-m", "tools.visit", "benchmarks/drag.py"],
    "window": ["-m", "tools.window"],
    "screenshots": ["-m", "tools.visit"],
    "clients": ["-m", "tools.clients"],
    "gallery": ["-m", "tools.gallery"],
    "editions": ["-m", "tools.editions"],
    "looks": ["-m", "tools.looks"],
    "zip": ["tools/build_zip.py"],
}
ON_A_VIRTUAL_SCREEN = ("window", "screenshots", "bench-draft", "bench-materialx", "clients", "wine")


def run(*command: str | Path, cwd: Path = ROOT) -> None:
    print("+", *command, flush=True)
    if code := subprocess.run(command, cwd=cwd).returncode:
        raise SystemExit(code)


def output_of(*command: str | Path) -> str | None:
    """None if it fails or cannot start."""
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    except OSError:
        return None
    return None if done.returncode else os.fsdecode(done.stdout)


def install_debian_packages(names: Sequence[str]) -> None:
    """Elsewhere there is nothing to do, or Grainstone's own error names what to install."""
    if sys.platform != "linux" or not shutil.which("apt-get"):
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


def install_node_packages() -> None:
    """On a Windows or a Mac with no Node.js, the tests of GLB files are skipped."""
    if all((NODE_MODULES / name).exists() for name in NODE_PACKAGES):
        return
    if not shutil.which("npm"):
        install_debian_packages(["npm"])
    if npm := shutil.which("npm"):
        wanted = (f"{name}@{version}" for name, version in NODE_PACKAGES.items())
        run(npm, "install", "--silent", "--no-save", "--prefix", NODE_MODULES.parent, *wanted)


def python_commands(version: str) -> Iterator[list[str]]:
    """The ways in which that Python may be installed."""
    yield [sys.executable]
    yield [f"python{version}"]
    yield ["py", f"-{version}"]  # Windows' installer adds only this launcher to the PATH
    yield ["python"]
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    yield from ([str(path)] for path in pyenv.glob(f"versions/{version}.*/bin/python"))


def find_python(version: str) -> Path | None:
    """Blender has no wheel for a 32-bit one."""
    script = (
        f"import os, sys; assert sys.version.startswith('{version}.') and sys.maxsize > 2**32; "
        "sys.stdout.buffer.write(os.fsencode(sys.executable))"
    )
    paths = (output_of(*command, "-c", script) for command in python_commands(version))
    return next((Path(path) for path in paths if path), None)


def blender_versions() -> list[str]:
    """Those that have a wheel for this machine, starting with the running Python's."""
    running = f"{sys.version_info.major}.{sys.version_info.minor}"
    is_intel_mac = sys.platform == "darwin" and platform.machine() == "x86_64"
    versions = [version for version in PYTHON_FOR if not is_intel_mac or version.startswith("4.")]
    return sorted(versions, key=lambda version: PYTHON_FOR[version] != running)


def environment(name: str, base: Path, requirements: Sequence[str]) -> Path:
    """The Python of a virtual environment that holds the requirements."""
    folder = ROOT / ".venvs" / name
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp = folder / "installed.txt"
    wanted = "\n".join([str(ROOT), *requirements, (ROOT / "pyproject.toml").read_text("utf-8")])
    if not stamp.exists() or stamp.read_text("utf-8") != wanted:
        if output_of(base, "-c", "import ensurepip") is None:
            install_debian_packages(["python3-venv"])
        run(base, "-m", "venv", folder)
        run(python, "-m", "pip", "install", "--quiet", *requirements)
        stamp.write_text(wanted, "utf-8")
    return python


def blender_environment(version: str | None) -> Path:
    versions = [version] if version else blender_versions()
    for blender in versions:
        if base := find_python(PYTHON_FOR[blender]):
            install_debian_packages(DEBIAN_PACKAGES.split())
            return environment(blender, base, [f"bpy=={blender}.*", "--editable", ".[test]"])
    needed = " or ".join(sorted({PYTHON_FOR[blender] for blender in versions}))
    raise SystemExit(f"Blender's Python module needs a 64-bit Python {needed}. Install one.")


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
        written = ("__pycache__", "*.egg-info")  # perhaps right now, by tests that run beside this
        # Both take a package's name from its folder, and a checkout may be called anything.
        skipped = shutil.ignore_patterns(".*", "tests", "build", "dist", "docs", "out", *written)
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
    parser.add_argument("task", choices=[*TASKS, "lint", "wine"])
    parser.add_argument(
        "--blender", choices=blender_versions(), help="default: the LTS for this Python"
    )
    options, rest = parser.parse_known_args()
    if options.task in ON_A_VIRTUAL_SCREEN and sys.platform != "linux":
        raise SystemExit(f"The task {options.task} needs Linux, for its virtual screen.")
    # A pipe on Windows has a code page, which may lack the letters of the clone's path.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    if options.task != "wine":
        os.environ.setdefault("PYTHONIOENCODING", "utf-8")
    if options.task == "lint":
        lint()
    elif options.task == "wine":
        run(sys.executable, "-m", "tools.wine", options.blender or "4.5", *rest)
    else:
        if options.task == "test":
            install_debian_packages(["clang"])  # stands in for Metal's compiler
            install_node_packages()
        elif options.task == "bench-materialx":
            install_debian_packages(["xvfb", "xauth"])
        run(blender_environment(options.blender), *TASKS[options.task], *rest)


if __name__ == "__main__":
    main()
