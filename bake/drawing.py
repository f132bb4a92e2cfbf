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
from ..formats import png
from ..geometry import udim
from ..mappings import registry
from ..mappings.plan import Plan
from ..materials import encoding
from ..materials.encoding import Encoded
from ..materials.halving import Halving
from ..settings.material import Settings
from .close_ups import CloseUp

_MOST_REGRADED = 5000**2  # texels, at 8 bytes each
_ROWS, _SAMPLED = 256, 128


@dataclass(frozen=True, eq=False)
class Kept:
    """What the next bake of the material may build on."""

    settings: Settings
    layout: object
    texels: int
    whole: Encoded[bytes]  # before any map was halved
    encoded: Encoded[bytes]
    footprints: Footprints | None
    ungraded: list[Band]
    is_rounded: bool = False  # those were taken from 8-bit images


class Drawing:
    """`outside` stands for the images and the scene, and `is_unmoved` says that the meshes and
    their UVs are as they were."""

    def __init__(
        self, settings: Settings, plan: Plan, block: str, outside: object, is_unmoved: bool
    ) -> None:
        self._settings, self._plan, self._is_unmoved = settings, plan, is_unmoved
        self._layout = (block, outside, plan.result.resolution, plan.result.tiles)
        self._texels = math.prod(plan.result.resolution) * len(plan.result.tiles)
        self._last = _kept[0] if _kept and _kept[0].layout == self._layout else None

    def steps(self, options: DrawOptions, painted: Collection[str]) -> Steps[Kept]:
        """Maps that are `painted` are made whole, also if they are flat."""
        settings, plan, last = self._settings, self._plan, self._last
        names = options.channels(plan.inputs)
        ungraded: list[Band] = []
        can_regrade = self._can_regrade(names)
        is_alike = last and self._is_unmoved and _ungraded(last.settings) == _ungraded(settings)
        if last and is_alike and can_regrade and not painted:
            start = yield from self._with_ungraded(last)
            if self._keeps_precision(start):
                return (yield from self._regraded(start))
        if last and (cells := self._changed_cells(last, names)) is not None:
            bands = self._patched(last.whole, cells, options)
        elif can_regrade:
            bands = self._drawn_for_regrading(options, ungraded)
        else:
            bands = plan.draw(plan.inputs, options)
        grain = CloseUp(settings, plan)
        whole, encoded = yield from self._encoded(grain.noting(bands), names, painted)
        prints = plan.meshes.footprints if plan.meshes else None
        encoded = grain.added_to(encoded)
        return Kept(settings, self._layout, self._texels, whole, encoded, prints, ungraded)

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
        settings, is_small = self._settings, self._texels <= _MOST_REGRADED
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

    def _with_ungraded(self, last: Kept) -> Steps[Kept]:
        """A bake that had no overall values holds the texels in its own images."""
        if last.settings != _ungraded(last.settings):
            return last
        (width, height), bands = self._plan.result.resolution, []
        for tile in self._plan.result.tiles:
            files = _Files(last.whole, tile, width)
            for row in reversed(range(0, height, _ROWS)):
                texels = {n: files.rows(n, min(height - row, _ROWS)) for n in regrading.MAPS}
                bands.append(Band(row, {"": regrading.from_bytes(texels)}, 1.0, tile))
                yield 0.0
        return dataclasses.replace(last, ungraded=bands, is_rounded=True)

    def _keeps_precision(self, last: Kept) -> bool:
        if not (last.ungraded and last.is_rounded):
            return bool(last.ungraded)
        step = max(self._plan.result.resolution) // _SAMPLED + 1
        sample = np.concatenate([band.texels[""][::step, ::step] for band in last.ungraded])
        return regrading.hides_rounding(sample, self._plan.inputs)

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
        plan, resolution = self._plan, self._plan.result.resolution
        files = {tile: _Files(old, tile, resolution[0]) for tile in plan.result.tiles}
        assert plan.meshes
        for band in plan.meshes.draw(plan.inputs, options, cells):
            if band.texels:
                x, y = udim.corner(band.tile) * resolution
                count = band.rows.stop - band.row
                is_old = ~footprints.texels(cells, x, y + band.row, resolution[0], count)
                for name, new in band.texels.items():
                    where = is_old[..., None] if new.ndim == 3 else is_old
                    np.copyto(new, files[band.tile].rows(name, count), where=where)
            yield band


class _Files:
    """Reads one tile's 8-bit maps back, from the top down. A flat one has only its value."""

    def __init__(self, encoded: Encoded[bytes], tile: int, width: int) -> None:
        self._values, self._width = encoded.values, width
        self._readers = {name: png.OwnReader(each[tile]) for name, each in encoded.pngs.items()}

    def rows(self, name: str, count: int) -> np.ndarray:
        shape = (count, self._width, *CHANNELS[name].shape)
        if name in self._readers:
            return self._readers[name].rows(count)[::-1].reshape(shape)
        flat = png.quantized(np.array(self._values[name]), 8, CHANNELS[name].is_color)
        return np.broadcast_to(flat, shape)


_kept: list[Kept] = []  # of the last bake alone
caches.kept(Until.FILE_CLOSES)(_kept.clear)


def keep(kept: Kept | None) -> None:
    _kept[:] = [kept] if kept and (kept.footprints or kept.texels <= _MOST_REGRADED) else []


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
