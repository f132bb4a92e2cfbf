"""Gives a recipe a photo's colors, in leaps that a search by slopes could not make."""

import numpy as np

from ..core.tasks import Steps
from ..engine import grading
from ..settings.material import Settings
from . import appearance, pictures, sliders
from .pictures import Sample

_EXTREME = 0.01  # the share of the pixels that gives the darkest or the lightest color
_WORTH_IT = 0.8


def with_mean_of(photo: Sample, settings: Settings, share: float = 1.0) -> Settings:
    """`share` is how much of the photo's hue it takes, beside its lightness."""
    wanted = photo.picture.mean(axis=(0, 1)) + 1e-3
    for _ in range(3):
        logs = np.log(wanted / (grading.means(settings.inputs)[0] + 1e-3))
        settings = sliders.tinted(settings, np.exp(logs[1] + share * (logs - logs[1])))
    return settings


def with_extremes_of(photo: Sample, settings: Settings) -> Steps[Settings]:
    """Tries its darkest and lightest color in each place, so that white grout can turn black."""
    wanted = appearance.of_whole(pictures.resized(photo.picture, appearance.WHOLE))

    def cost(tried: Settings) -> float:
        picture = pictures.drawn(tried, photo.side, appearance.WHOLE)
        return float(np.square(appearance.of_whole(picture) - wanted).sum())

    pixels = photo.picture.reshape(-1, 3).clip(0, 1)
    ordered, count = pixels[pixels.sum(axis=1).argsort()], int(_EXTREME * len(pixels))
    extremes = [tuple(each.mean(axis=0).tolist()) for each in (ordered[:count], ordered[-count:])]
    least, names = cost(settings), sliders.colors(settings)
    for index, name in enumerate(names):
        yield index / len(names)
        for color in extremes:
            tried = sliders.unchecked(settings, {name: color})
            if (now := cost(tried)) < _WORTH_IT * least:
                settings, least = tried, now
    return settings
