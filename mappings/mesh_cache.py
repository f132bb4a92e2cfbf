"""Keeps the mesh work of the last bakes, so that an update of unchanged meshes repeats none."""

from ..core import caches
from ..core.caches import Until
from .plan import Planner

# Few, as each holds its meshes on the GPU.
_by_block = caches.Recent[tuple[object, Planner]](2, Until.FILE_CLOSES)


def find(block: str, key: object) -> Planner | None:
    kept_key, planner = _by_block.get(block) or (None, None)
    return planner if kept_key == key else None


def keep(block: str, key: object, planner: Planner) -> None:
    _by_block.put(block, (key, planner))
