"""What the panels tell of each material beyond what is stored on it, and of the work in hand."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import bpy
from bpy.types import Material

from ..blender import current
from ..core import caches
from ..core.caches import Until
from ..core.tasks import Task

if TYPE_CHECKING:
    from ..mappings.fingerprint import Readings
    from ..settings.material import Settings
    from ..store.record import Record


@dataclass
class Status:
    error: str = ""
    refused: "Settings | None" = None  # not tried again until something changes
    is_painted: bool = False  # so its sliders wait for the user's consent
    is_measured: bool = False  # for its drafts, or at least that has been tried
    # What its sliders and its GLSL last asked for or why they could not, and since when.
    seen: "tuple[Settings | None, str]" = (None, "")
    seen_at: float = 0.0
    changed: set[int] = field(default_factory=set)  # the objects that its bake no longer fits
    is_in_doubt: bool = True  # its objects have been edited since that was found
    readings: "Readings" = field(default_factory=dict)
    record_read: "Record | None" = None  # for which those were taken

    @property
    def is_outdated(self) -> bool:
        return bool(self.changed)

    def forget(self, objects: Iterable[int] | None) -> None:
        """The readings of these objects, or of all."""
        for key in list(self.readings) if objects is None else objects:
            self.readings.pop(key, None)

    def doubt(self, objects: Iterable[int] | None) -> None:
        self.is_in_doubt = True
        self.forget(objects)

    @property
    def is_waiting(self) -> bool:
        return self.seen[0] is not None


@dataclass
class Work:
    """The window runs one task at a time: an operator's, or the watcher's in the background."""

    task: Task[object] | None = None
    is_modal: bool = False

    @property
    def is_in_background(self) -> bool:
        return self.task is not None and not self.is_modal

    def start(self, task: Task[object], is_modal: bool) -> None:
        self.stop()
        self.task, self.is_modal = task, is_modal

    def stop(self) -> None:
        task, self.task, self.is_modal = self.task, None, False
        if task:
            task.close()


work = Work()
copied: dict[str, object] = {}  # by Copy Settings, as keywords for update
caches.kept(Until.DISABLED)(copied.clear)
_by_material: defaultdict[int, Status] = defaultdict(Status)


def of(material: Material) -> Status:
    """Asking also has the material watched."""
    return _by_material[material.session_uid]


def is_watching() -> bool:
    return bool(_by_material)


def watched() -> list[Material]:
    return [material for material in bpy.data.materials if material.session_uid in _by_material]


def reset(material: Material) -> None:
    _by_material[material.session_uid] = Status()


def redraw(viewports: bool = False) -> None:
    screens = (window.screen for window in current.window_manager().windows)
    for area in (area for screen in screens for area in screen.areas):
        if area.type == "PROPERTIES" or (viewports and area.type == "VIEW_3D"):
            area.tag_redraw()
        for region in (region for region in area.regions if region.type == "UI"):
            region.tag_redraw()


@caches.kept(Until.FILE_CLOSES)
def _forget() -> None:
    work.stop()
    _by_material.clear()
