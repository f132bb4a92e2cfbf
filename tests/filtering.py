"""Measures how well a recipe filters itself."""

import numpy as np

import grainstone as gs


def errors(name, preset, size):
    """Against a 2048 px render averaged down to 128 px: the error of a 128 px render, that of
    point samples, and the relative drift of the mean color."""
    small, large = (gs.render(name, preset=preset, size=size, resolution=n) for n in (128, 2048))
    key = "emission" if large["emission"].max() > 0 else "color"
    truth = large[key].reshape(128, 16, 128, 16, 3).mean(axis=(1, 3), dtype=float)
    error, point_error = (
        np.sqrt(np.square(seen - truth).mean()) for seen in (small[key], large[key][8::16, 8::16])
    )
    means = [texels.mean(axis=(0, 1), dtype=float) for texels in (small[key], truth)]
    return error, point_error, np.abs(means[0] - means[1]).max() / means[1].max()
