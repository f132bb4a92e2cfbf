"""Checks that this machine draws what others do, and describes it for a bug report."""

import functools
import importlib.metadata
import platform
import tomllib
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import bpy
import numpy as np

from ..bake import known_tiles
from ..core.errors import GrainstoneError
from ..core.tasks import Steps
from ..engine import driver, tile
from ..engine.canvas import DrawOptions
from ..engine.places import Tile
from ..recipe import catalogue
from ..settings.material import Settings

TOLERANCE = 2.5  # in 255ths, of which the stored values' rounding takes half of one

_MANIFEST = Path(__file__).parent.parent / "blender_manifest.toml"
_MISTAKE = "vec3 color(vec3 p) {\n  return undeclared;\n}\n"


@dataclass(frozen=True)
class Check:
    passed: bool
    detail: str


@dataclass(frozen=True)
class Report:
    machine: dict[str, str]
    checks: dict[str, Check] = field(default_factory=dict)

    @property
    def passed(self) -> bool:
        return all(check.passed for check in self.checks.values())

    @property
    def text(self) -> str:
        rows = self.machine | {
            f"check {name}": f"{'ok' if check.passed else 'FAILED'}, {check.detail}"
            for name, check in self.checks.items()
        }
        rows["result"] = "passed" if self.passed else "FAILED"
        return "\n".join(f"{k.replace('_', ' ').capitalize()}: {v}" for k, v in rows.items())


def examine() -> Steps[Report]:
    """Changes nothing in the file. Whatever goes wrong is in the report."""
    machine = {
        "grainstone": _own_version(),
        "blender": bpy.app.version_string + ("" if bpy.app.binary_path else ", as a Python module"),
        "python": f"{platform.python_version()}, with NumPy {np.__version__}",
        "system": platform.platform(),
    }
    try:
        report = Report(machine | driver.facts())
    except GrainstoneError as error:
        return Report(machine, {"driver": Check(False, str(error))})
    checks: dict[str, Callable[[], Check]] = {
        name: functools.partial(_compare, name) for name in known_tiles.TILES
    }
    checks["errors"] = _compile_a_mistake
    for name, check in checks.items():
        yield len(report.checks) / len(checks)
        try:
            report.checks[name] = check()
        except Exception as error:  # an untried driver may raise anything
            report.checks[name] = Check(False, f"{type(error).__name__}: {error}")
    return report


def _compare(name: str) -> Check:
    drawn = known_tiles.draw(name)
    errors = {
        key: np.nan_to_num(np.abs(drawn[key].ravel() - values), nan=np.inf).max()
        for key, values in known_tiles.stored(name).items()
    }
    worst = max(errors, key=errors.__getitem__)
    return Check(
        bool(errors[worst] <= TOLERANCE), f"off by up to {errors[worst]:.1f}/255 in {worst}"
    )


def _compile_a_mistake() -> Check:
    """Each driver words its complaints in its own way."""
    inputs = Settings.of(catalogue.parse(_MISTAKE, "mistake.glsl")).inputs
    try:
        list(tile.draw(inputs, Tile((2, 2), (1.0, 1.0), (0.0, 0.0, 0.0)), DrawOptions()))
    except GrainstoneError as error:
        if "mistake.glsl:2:" in str(error):
            return Check(True, "a mistake is traced to its line")
        return Check(False, f"a mistake on line 2 gave: {error}")
    return Check(False, "a mistake was compiled")


def _own_version() -> str:
    """The extension has a manifest, and pip's package has metadata."""
    if _MANIFEST.exists():
        return str(tomllib.loads(_MANIFEST.read_text("utf-8"))["version"])
    return importlib.metadata.version("grainstone")
