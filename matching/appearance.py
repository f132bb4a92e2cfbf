"""Statistics that tell how a picture looks, and not where things lie in it.

Each is scaled so that a difference of 1 is about as visible as in any other.
"""

import numpy as np

from . import pictures

WHOLE = 128  # the pixels a side of the whole view
ZOOM = pictures.FINE // WHOLE  # how much finer the close view is

_TO_XYZ = np.array(
    [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0178, 0.1095, 0.8728]], np.float32
)
_TO_LAB = np.array([[0, 116, 0], [500, -500, 0], [0, 200, -200]], np.float32)
_QUANTILES = (0.01, 0.04, 0.12, 0.3, 0.5, 0.7, 0.88, 0.96, 0.99)
_TONES = (0.0, 0.05, 0.2, 0.5, 0.8, 0.95, 1.0)  # shares of the pixels, from the darkest
# A coarse octave has few features, and so differs more between two pictures of one material.
_WHOLE_OCTAVES, _CLOSE_OCTAVES = (1.0, 1.0, 0.8, 0.5), (0.6, 0.9)
_FAINTEST = 0.15  # contrast that sensors and JPEG leave on anything

CLOSE_COUNT = 6 * len(_CLOSE_OCTAVES)


def lab(linear: np.ndarray) -> np.ndarray:
    """CIELAB, but for the 16 that it takes off the lightness, so that exposure is a factor."""
    return np.cbrt(np.maximum(linear @ _TO_XYZ.T, 1e-3)) @ _TO_LAB.T


def of_whole(picture: np.ndarray) -> np.ndarray:
    """Its mean color, how its colors spread, and its coarser octaves."""
    planes = _relative(picture)
    ordered = planes.reshape(3, -1)[:, planes[0].ravel().argsort()]
    lightness = ordered[0, (np.array(_QUANTILES) * ordered.shape[1]).astype(int)]
    starts = (np.array(_TONES) * ordered.shape[1]).astype(int)
    hues = np.add.reduceat(ordered[1:], starts[:-1], axis=1) / np.diff(starts)
    return np.concatenate(
        [
            lab(picture.mean(axis=(0, 1))) / 1.5,
            3.0 * np.arcsinh(lightness / 3),
            2.0 * np.arcsinh(hues.ravel() / 2),
            3.0 * np.log(ordered[1:].std(axis=1) + 2 * _FAINTEST),
            _octaves(planes, _WHOLE_OCTAVES),
        ]
    )


def of_close(picture: np.ndarray) -> np.ndarray:
    """The two octaves that the whole view lacks, from a picture of any size."""
    return _octaves(_relative(picture), _CLOSE_OCTAVES)


def of_fine(picture: np.ndarray, is_sharp: bool = True) -> np.ndarray:
    whole = of_whole(pictures.resized(picture, WHOLE))
    return np.concatenate([whole, is_sharp * of_close(picture)])


def _relative(picture: np.ndarray) -> np.ndarray:
    """Three planes about their means, as they would be if it were exposed to a middle grey."""
    planes = np.ascontiguousarray(np.moveaxis(lab(picture), 2, 0))
    means = planes.mean(axis=(1, 2), keepdims=True)
    return (planes - means) * (66 / means[0])


def _octaves(planes: np.ndarray, weights: tuple[float, ...]) -> np.ndarray:
    found = []
    for weight in weights:
        found.append(weight * _octave(planes))
        planes = np.mean([planes[:, y::2, x::2] for y in (0, 1) for x in (0, 1)], axis=0)
    return np.concatenate(found)


def _octave(planes: np.ndarray) -> np.ndarray:
    """Its contrast, which way its marks run, how sparse and how light they are, and their color."""
    middle = planes[:, 1:-1, 1:-1]
    across = middle - (planes[:, 1:-1, :-2] + planes[:, 1:-1, 2:]) / 2
    up = middle - (planes[:, :-2, 1:-1] + planes[:, 2:, 1:-1]) / 2
    twist = (planes[0, 2:, 2:] + planes[0, :-2, :-2] - planes[0, 2:, :-2] - planes[0, :-2, 2:]) / 4
    marks = across + up

    def strength(values: np.ndarray) -> float:
        return np.log(np.square(values).mean() + _FAINTEST**2) / 2

    contrast, x, y = strength(marks[0]), strength(across[0]), strength(up[0])
    typical = np.abs(marks[0]).mean() + _FAINTEST
    return np.array(
        [
            7.0 * contrast,
            4.0 * (x - y),
            5.0 * (strength(twist) - contrast),
            8.0 * (contrast - np.log(typical)),
            6.0 * (marks[0] * np.abs(marks[0])).mean() / np.exp(2 * contrast),
            2.5 * strength(marks[1:]),
        ]
    )
