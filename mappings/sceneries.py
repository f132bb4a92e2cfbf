"""Keeps what the last bake of each material knew of the scene, for its drafts."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ..core import caches
from ..core.caches import Until
from ..engine.measures import Measures
from ..engine.sites import Scenery
from ..store.record import Record


@dataclass(frozen=True, eq=False)
class Known:
    scenery: Scenery
    to_spots: Mapping[int, np.ndarray]  # by each object's session_uid
    measures: Measures | None


_by_block: dict[str, tuple[object, Known]] = {}
caches.kept(Until.FILE_CLOSES)(_by_block.clear)


def find(baked: Record) -> Known | None:
    key, known = _by_block.get(baked.block, (None, None))
    return known if key == _key(baked) else None


def keep(baked: Record, known: Known | None) -> None:
    _by_block.pop(baked.block, None)
    if known:
        _by_block[baked.block] = _key(baked), known


def _key(baked: Record) -> object:
    return baked.result, baked.meshes, baked.outside.scene
