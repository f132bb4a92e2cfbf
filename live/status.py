"""What the panels tell of each material, beyond what is stored on it."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import bpy

from ..settings import Settings


@dataclass
class Status:
    error: str = ""
    refused: Settings | None = None  # not tried again until something changes
    is_painted: bool = False  # so its sliders wait for the user's consent
    is_outdated: bool = False
    # What its sliders and its GLSL last asked for or why they could not, and since when.
    seen: tuple[Settings | None, str] = (None, "")
    seen_at: float = 0.0

    @property
    def is_waiting(self) -> bool:
        return self.seen[0] is not None


@dataclass
class Work:
    label: str = ""  # empty while there is none
    done: float = 0.0
    is_modal: bool = False


work = Work()
_by_material: defaultdict[int, Status] = defaultdict(Status)


def of(material: bpy.types.Material) -> Status:
    """Asking also has the material watched."""
    return _by_material[material.session_uid]


def watched() -> list[Any]:
    return [material for material in bpy.data.materials if material.session_uid in _by_material]


def reset(material: bpy.types.Material) -> None:
    _by_material[material.session_uid] = Status()


def forget() -> None:
    _by_material.clear()


def redraw(viewports: bool = False) -> None:
    manager: Any = bpy.context.window_manager
    for area in (area for window in manager.windows for area in window.screen.areas):
        if area.type == "PROPERTIES" or (viewports and area.type == "VIEW_3D"):
            area.tag_redraw()
        for region in (region for region in area.regions if region.type == "UI"):
            region.tag_redraw()
