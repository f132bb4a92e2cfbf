"""Keeps the mesh work of the last bakes, so that an update of unchanged meshes repeats none."""

import atexit

from .plan import Survey

_KEPT = 2  # each holds its meshes on the GPU

_by_block: dict[str, tuple[object, Survey]] = {}


def find(block: str, key: object) -> Survey | None:
    kept_key, survey = _by_block.get(block, (None, None))
    return survey if kept_key == key else None


def keep(block: str, key: object, survey: Survey) -> None:
    _by_block.pop(block, None)
    _by_block[block] = key, survey
    for oldest in list(_by_block)[:-_KEPT]:
        del _by_block[oldest]


@atexit.register
def release() -> None:
    """Frees them while their GPU context still exists."""
    _by_block.clear()
