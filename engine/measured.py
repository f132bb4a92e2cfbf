"""Draws that need measures of their meshes."""

import dataclasses
from collections.abc import Collection, Iterator

import numpy as np

from ..core.rasters import Band
from ..geometry import udim
from ..recipe.inputs import ShaderInputs
from .canvas import Draw, DrawOptions
from .measures import Measures

_SHARE = 0.25  # of the progress
_HALF_CURVED = 20.0  # the curvature, in 1/m, that an image shows half way to white


def first(draw: Draw, measures: Measures) -> Draw:
    """The draw, after the measures that its inputs read."""

    def measuring(inputs: ShaderInputs, options: DrawOptions) -> Iterator[Band]:
        return _after(measures, inputs.measures, options, draw(inputs, options))

    return measuring


def with_maps(draw: Draw, measures: Measures, resolution: tuple[int, int]) -> Draw:
    """With the maps that the options ask for. Their occlusion goes into that of the relief."""

    def adding(inputs: ShaderInputs, options: DrawOptions) -> Iterator[Band]:
        names = options.measures
        for band in _after(measures, names, options, draw(inputs, options)):
            if band.texels:
                u, v = udim.corner(band.tile)
                us = u + (np.arange(resolution[0]) + 0.5) / resolution[0]
                vs = v + (np.arange(band.rows.start, band.rows.stop) + 0.5) / resolution[1]
                for name in names:
                    band.texels[name] = _shown(name, measures.maps.enlarged(name, us, vs), band)
            yield band

    return adding


def _after(
    measures: Measures, names: Collection[str], options: DrawOptions, bands: Iterator[Band]
) -> Iterator[Band]:
    start = 0.0
    for done in measures.take(names, options.interactive):
        start = _SHARE
        yield Band(0, {}, _SHARE * done)
    for band in bands:
        yield dataclasses.replace(band, done=start + (1 - start) * band.done)


def _shown(name: str, values: np.ndarray, band: Band) -> np.ndarray:
    if name == "curvature":
        return 0.5 + 0.5 * values / (np.abs(values) + _HALF_CURVED)
    if name == "thickness":
        return values
    own = band.texels[name]
    return (own * values + (0.5 if own.dtype == np.uint8 else 0)).astype(own.dtype)
