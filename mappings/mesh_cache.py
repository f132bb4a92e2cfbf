"""Keeps the mesh work of the last bakes, so that an update of unchanged meshes repeats none."""

from ..core import caches
from ..core.caches import Until
from .plan import Planner

_KEPT = 2  # each holds its meshes on the GPU

_by_block: dict[str, tuple[object, Planner]] = {}


def find(block: str, key: object) -> Planner | None:
    kept_key, planner = _by_block.get(block, (None, None))
    return planner if kept_key == key else None


def keep(block: str, key: object, planner: Planner) -> None:
    _by_block.pop(block, None)
    _by_block[block] = key, planner
    for oldest in list(_by_block)[:-_KEPT]:
        del _by_block[oldest]


caches.kept(Until.FILE_CLOSES)(_by_block.clear)
