"""Measures how well a recipe filters itself."""

import numpy as np

from grainstone.api import operations
from grainstone.engine import tile
from grainstone.engine.canvas import DrawOptions


def colors(name, view, resolution, sharpness, part):
    """Without the time that the relief takes. Each texel is as sharp as at `sharpness` px."""
    inputs, size = operations.tile_for(name, view).fitted()
    seen = (size[0] * part, size[1] * part)
    sample = tile.Tile((resolution, resolution), seen, (0, 0, 0), pixel=max(seen) / sharpness)
    bands = [b.texels for b in tile.draw(inputs, sample, DrawOptions(encoded=False, normal=False))]
    keys = bands[0].keys() & {"color", "emission"}
    return {key: np.concatenate([band[key] for band in bands[::-1]]) for key in keys}


def errors(name, preset, size, pixels=128, finer=8, sharpness=8, part=1):
    """Against a finer render averaged down: the error of a small one, that of point samples,
    and the relative drift of the mean color. `part` is the share of each side that is looked at."""
    pixels = round(pixels * part)
    view = {"preset": preset, "size": size}
    small, large = (
        colors(name, view, *n, part)
        for n in ((pixels, pixels), (pixels * finer, pixels * max(finer, sharpness)))
    )
    key = "emission" if "emission" in large and large["emission"].max() > 0 else "color"
    truth = large[key].reshape(pixels, finer, pixels, finer, 3).mean(axis=(1, 3), dtype=float)
    points = large[key][finer // 2 :: finer, finer // 2 :: finer]
    error, point_error = (np.sqrt(np.square(seen - truth).mean()) for seen in (small[key], points))
    means = [texels.mean(axis=(0, 1), dtype=float) for texels in (small[key], truth)]
    return error, point_error, np.abs(means[0] - means[1]).max() / means[1].max()
