"""Measures how well a recipe filters itself."""

import numpy as np

import grainstone as gs
from grainstone.api import operations
from grainstone.engine.canvas import DrawOptions


def colors(name, preset, size):
    """Those of a 2048 px render, without the time that its relief takes."""
    sample = operations.tile_for(name, {"preset": preset, "size": size, "resolution": 2048})
    bands = [
        b.texels for b in sample.draw(sample.fitted()[0], DrawOptions(encoded=False, normal=False))
    ]
    keys = bands[0].keys() & {"color", "emission"}
    return {key: np.concatenate([band[key] for band in bands[::-1]]) for key in keys}


def errors(name, preset, size):
    """Against a 2048 px render averaged down to 128 px: the error of a 128 px render, that of
    point samples, and the relative drift of the mean color."""
    small, large = (
        gs.render(name, preset=preset, size=size, resolution=128),
        colors(name, preset, size),
    )
    key = "emission" if "emission" in large and large["emission"].max() > 0 else "color"
    truth = (
        large[key]
        .reshape(128, 16, -1)
        .mean(axis=1, dtype=float)
        .reshape(128, 128, 16, 3)
        .mean(axis=2)
    )
    error, point_error = (
        np.sqrt(np.square(seen - truth).mean()) for seen in (small[key], large[key][8::16, 8::16])
    )
    means = [texels.mean(axis=(0, 1), dtype=float) for texels in (small[key], truth)]
    return error, point_error, np.abs(means[0] - means[1]).max() / means[1].max()
