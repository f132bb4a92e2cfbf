"""Draws and encodes a material's maps, redoing no more of its last bake than has changed."""

import dataclasses
import math
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from ..core import caches
from ..core.caches import Until
from ..core.channels import CHANNELS, MAPS, Kind
from ..core.rasters import Band
from ..core.tasks import Steps
from ..engine import footprints, grading, regrading
from ..engine.canvas import DrawOptions
from ..engine.footprints import Footprints
from ..engine.mesh import corner_of
from ..formats import png
from ..mappings import registry
from ..mappings.plan import Plan
from ..materials import encoding
from ..materials.encoding import Encoded
from ..materials.halving import Halving
from ..settings.material import Settings
from .close_ups import CloseUp

_MOST_REGRADED = 5000**2  # texels, at 8 bytes each


@dataclass(frozen=True, eq=False)
class Kept:
    """What the next bake of the material may build on."""

    settings: Settings
    layout: object
    whole: Encoded[bytes]  # before any map was halved
    encoded: Encoded[bytes]
    footprints: Footprints | None
    ungraded: list[Band]


class Drawing:
    """`outside` stands for the images and the scene, and `is_unmoved` says that the meshes and
    their UVs are as they were."""

    def __init__(
        self, settings: Settings, plan: Plan, block: str, outside: object, is_unmoved: bool
    ) -> None:
        self._settings, self._plan, self._is_unmoved = settings, plan, is_unmoved
        self._layout = (block, outside, plan.result.resolution, plan.result.tiles)
        self._last = _kept[0] if _kept and _kept[0].layout == self._layout else None

    def steps(self, options: DrawOptions, painted: Collection[str]) -> Steps[Kept]:
        """Maps that are `painted` are made whole, also if they are flat."""
        settings, plan, last = self._settings, self._plan, self._last
        names = options.channels(plan.inputs)
        ungraded: list[Band] = []
        can_regrade = self._can_regrade(names)
        is_alike = last and self._is_unmoved and _ungraded(last.settings) == _ungraded(settings)
        if last and last.ungraded and is_alike and can_regrade and not painted:
            return (yield from self._regraded(last))
        if last and (cells := self._changed_cells(last, names)) is not None:
            bands = self._patched(last.whole, cells, options)
        elif can_regrade:
            bands = self._drawn_for_regrading(options, ungraded)
        else:
            bands = plan.draw(plan.inputs, options)
        grain = CloseUp(settings, plan)
        whole, encoded = yield from self._encoded(grain.noting(bands), names, painted)
        prints = plan.meshes.footprints if plan.meshes else None
        return Kept(settings, self._layout, whole, grain.added_to(encoded), prints, ungraded)

    def _encoded(
        self, bands: Iterable[Band], names: Collection[str], painted: Collection[str]
    ) -> Steps[tuple[Encoded[bytes], Encoded[bytes]]]:
        result = self._plan.result
        is_free = registry.of_bake(result).is_plain and not self._settings.resolution
        halving = Halving({*names} - {*painted} if is_free else (), result.resolution)
        whole = yield from encoding.to_pack(halving.noting(bands), names, painted)
        return whole, (yield from halving.applied(whole))

    def _can_regrade(self, names: Collection[str]) -> bool:
        """Layers go over the graded recipe, and a sheen takes the new color too."""
        settings, result = self._settings, self._plan.result
        is_small = math.prod(result.resolution) * len(result.tiles) <= _MOST_REGRADED
        is_alone = not settings.layers and "sheen_color" not in names
        return settings != _ungraded(settings) and is_small and is_alone

    def _drawn_for_regrading(self, options: DrawOptions, kept: list[Band]) -> Iterator[Band]:
        inputs = self._plan.inputs
        neutral = dataclasses.replace(inputs, settings={**inputs.settings, **grading.NEUTRAL})
        for band in self._plan.draw(neutral, dataclasses.replace(options, encoded=False)):
            if band.texels:
                kept.append(dataclasses.replace(band, texels={"": regrading.held(band.texels)}))
                band.texels.update(regrading.graded(kept[-1].texels[""], inputs))
                band.texels.update({name: _in_bytes(name, t) for name, t in band.texels.items()})
            yield band

    def _regraded(self, last: Kept) -> Steps[Kept]:
        bands = (
            dataclasses.replace(band, texels=regrading.graded(band.texels[""], self._plan.inputs))
            for band in last.ungraded
        )
        whole, encoded = yield from self._encoded(bands, regrading.MAPS, ())
        return dataclasses.replace(
            last,
            settings=self._settings,
            whole=_replaced(last.whole, whole),
            encoded=_replaced(last.encoded, encoded),
        )

    def _changed_cells(self, last: Kept, names: Collection[str]) -> np.ndarray | None:
        """None unless the rest can stay. A relative map is scaled to fit all its texels."""
        meshes = self._plan.meshes
        is_patchable = all(name in MAPS and not CHANNELS[name].is_relative for name in names)
        if not (meshes and meshes.footprints and last.footprints and is_patchable):
            return None
        cells = meshes.footprints.changed_since(last.footprints, meshes.extent)
        return cells if last.settings == self._settings and 0 < cells.mean() < 0.8 else None

    def _patched(
        self, old: Encoded[bytes], cells: np.ndarray, options: DrawOptions
    ) -> Iterator[Band]:
        plan, readers = self._plan, {}
        assert plan.meshes
        for band in plan.meshes.draw(plan.inputs, options, cells):
            for name, new in band.texels.items():
                if name not in old.pngs:
                    before = png.quantized(np.array(old.values[name]), 8, CHANNELS[name].is_color)
                else:
                    if (name, band.tile) not in readers:
                        readers[name, band.tile] = png.OwnReader(old.pngs[name][band.tile])
                    before = readers[name, band.tile].rows(len(new))[::-1].reshape(new.shape)
                x, y = corner_of(band.tile, plan.result.resolution)
                is_old = ~footprints.texels(cells, x, y + band.row, new.shape[1], len(new))
                np.copyto(new, before, where=is_old[..., None] if new.ndim == 3 else is_old)
            yield band


_kept: list[Kept] = []  # of the last bake alone
caches.kept(Until.FILE_CLOSES)(_kept.clear)


def keep(kept: Kept | None) -> None:
    _kept[:] = [kept] if kept and (kept.footprints or kept.ungraded) else []


def _ungraded(settings: Settings) -> Settings:
    return dataclasses.replace(settings, color=None, roughness=None)


def _in_bytes(name: str, texels: np.ndarray) -> np.ndarray:
    """As a draw for 8-bit images gives it."""
    channel = CHANNELS[name]
    if channel.kind is Kind.DIRECTION:
        return png.quantized(0.5 * texels + 0.5001, 8)
    is_due = channel.kind is Kind.UNIT and texels.dtype != np.uint8
    return png.quantized(texels, 8, channel.is_color) if is_due else texels


def _replaced(old: Encoded[bytes], new: Encoded[bytes]) -> Encoded[bytes]:
    pngs = {name: files for name, files in old.pngs.items() if name not in new.values} | new.pngs
    return Encoded(pngs, old.values | new.values, old.ranges)
