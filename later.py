"""The modules that operators and panels call, imported on first use so that enabling is quick."""

import importlib
import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from . import api, bare_images, cli, presets, settings, steps, swatch, trust, units
    from .engine import programs
    from .exporting import job
    from .live import overlay, sources, status, watcher
    from .mappings import surveys
    from .materials import nodes, sliders
    from .panels import browser, library, material

_PACKAGES = {
    **dict.fromkeys(("overlay", "sources", "status", "watcher"), ".live"),
    **dict.fromkeys(("browser", "library", "material"), ".panels"),
    **dict.fromkeys(("nodes", "sliders"), ".materials"),
    **{"programs": ".engine", "job": ".exporting", "surveys": ".mappings"},
}


def loaded(name: str) -> Any:
    """The module, or None if nothing has needed it yet."""
    return sys.modules.get(_full_name(name))


def _full_name(name: str) -> str:
    return f"{__package__}{_PACKAGES.get(name, '')}.{name}"


def __getattr__(name: str) -> Any:
    if name.startswith("_"):
        raise AttributeError(name)
    return importlib.import_module(_full_name(name))
