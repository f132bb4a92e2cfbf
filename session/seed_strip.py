"""Small pictures of a material's objects with other seeds, as the viewport sees them."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import bpy
import bpy.utils.previews
import numpy as np
from bpy.types import Material, Object
from mathutils import Matrix, Vector

from ..blender import current
from ..core import caches, srgb
from ..core.caches import Until
from ..core.errors import GrainstoneError
from ..engine import view
from ..materials import sliders, trust
from . import edits, overlay, status, studio_light

_COUNT = 4
_SIDE = 192  # pixels


@dataclass
class _State:
    page: int = 0
    wanted: int | None = None  # the material that a panel has just shown them for, by session_uid
    drawn: dict[int, object] = field(default_factory=dict)  # what each place in the strip shows
    previews: Any = None
    viewer: view.View | None = None


_state = _State()


def icons(material: Material) -> dict[int, int]:
    """By seed. The timer fills them in."""
    _state.wanted = material.session_uid
    return {seed: _preview(place).icon_id for place, seed in enumerate(_seeds())}


def turn(pages: int) -> None:
    _state.page = max(_state.page + pages, 0)


def tick() -> bool:
    """Draws one picture. Returns whether there may be more."""
    if _state.wanted is None or status.work.task or edits.is_tool_running():
        return False
    material = next(
        (each for each in bpy.data.materials if each.session_uid == _state.wanted), None
    )
    _state.wanted, wanted = None, _state.wanted
    if (
        material
        and not status.of(material).is_waiting
        and (place := next(current.areas("VIEW_3D"), None))
    ):
        with suppress(GrainstoneError), current.overridden(**place):
            if _draw_next(material, place["area"].spaces.active):
                _state.wanted = wanted
                status.redraw()
    return _state.wanted is not None


def _seeds() -> range:
    return range(_state.page * _COUNT, (_state.page + 1) * _COUNT)


def _draw_next(material: Material, space: Any) -> bool:
    objects = list(overlay.users(bpy.context, material))
    settings, camera = sliders.wanted(material), _camera(space, objects)
    if not trust.allows(material, settings):
        return False
    for place, seed in enumerate(_seeds()):
        seeded = replace(settings, seed=seed)
        key = (material.session_uid, seeded, camera, edits.noted.at)
        if _state.drawn.get(place) != key:
            _state.drawn[place] = key
            shown = overlay.shown_on(bpy.context, objects, material, seeded, is_live=False)
            _state.viewer = _state.viewer or view.View()
            pixels = _state.viewer.still([shown] if shown else [], camera)
            pixels[..., :3] = srgb.from_linear(pixels[..., :3].clip(0, 1))
            _show(_preview(place), pixels)
            return True
    return False


def _camera(space: Any, objects: list[Object]) -> view.Camera:
    """A square of the viewport that the objects about fill."""
    seen, region = space.region_3d, bpy.context.region
    assert region
    size = np.array([region.width, region.height])
    corners = np.array(
        [
            (seen.perspective_matrix @ obj.matrix_world @ Vector((*corner, 1)))[:]
            for obj in objects
            for corner in obj.bound_box
        ]
    ).reshape(-1, 4)
    is_ahead = len(corners) and (corners[:, 3] > 0).all()
    places = (
        (corners[:, :2] / corners[:, 3:]).clip(-1, 1) if is_ahead else np.array([[-1, -1], [1, 1]])
    )
    spans = np.maximum(np.ptp(places, axis=0) * size, 1)
    wide, high = 2 * size / min(np.sqrt(spans.prod()), 2 * size.min())
    x, y = (places.min(axis=0) + places.max(axis=0)) / 2
    crop = Matrix.Diagonal((wide, high, 1, 1)) @ Matrix.Translation((-x, -y, 0))
    light = studio_light.of(space.shading)
    return view.Camera(seen.view_matrix.copy(), crop @ seen.window_matrix, (_SIDE, _SIDE), light)


def _preview(place: int) -> Any:
    if _state.previews is None:
        _state.previews = bpy.utils.previews.new()
    if str(place) not in _state.previews:
        _show(_state.previews.new(str(place)), np.zeros((_SIDE, _SIDE, 4), np.float32))
    return _state.previews[str(place)]


def _show(preview: Any, pixels: np.ndarray) -> None:
    preview.image_size = (_SIDE, _SIDE)
    preview.image_pixels_float.foreach_set(pixels.ravel())


@caches.kept(Until.FILE_CLOSES)
def _forget() -> None:
    if _state.previews is not None:
        bpy.utils.previews.remove(_state.previews)
    vars(_state).update(vars(_State()))
