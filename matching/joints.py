"""Measures a picture's regular lines: how far apart they come, and how wide they are."""

import numpy as np

from . import appearance

_SCALES = np.exp(np.linspace(-1.15, 1.15, 921))
_REACH = 0.8  # the longest distance, as a share of the picture
_CHANCE, _FAINT = 0.02, 0.01
_CLEAR = 0.55  # the likeness from which two rhythms are taken for the same


def _edges(picture: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Those met going across, then down, each as rows. A strong one counts as a clear one."""
    colors = appearance.lab(picture)
    found = []
    for axis in (1, 0):
        # A joint keeps its sign along its length, where grain does not.
        steps = _blurred(np.gradient(colors, axis=axis), 1 - axis, len(picture) // 64)
        strength = np.linalg.norm(steps, axis=2)
        strength = np.tanh(strength / (np.quantile(strength, 0.95) + 0.1)) ** 2
        found.append(strength - _blurred(strength, axis, len(picture) // 16))
    across, down = found
    return across, down.T


def rhythms(picture: np.ndarray) -> np.ndarray:
    """How alike its edges are at each distance: across, then down."""
    return np.stack([_echoes(rows) for rows in _edges(picture)])


def regularity(picture: np.ndarray) -> np.ndarray:
    """For each way, how far its edges join into long lines, and how regularly they come."""
    found = []
    for rows in _edges(picture):
        lines = rows.mean(axis=0).var() / (rows.var() + 1e-9)
        found += [np.sqrt(lines), _echoes(rows).max()]
    return np.array(found)


def stretch(wanted: np.ndarray, given: np.ndarray) -> tuple[float, float]:
    """The factor that takes `given` to `wanted`, or 1 if none does, and their likeness at it."""
    lags = np.arange(len(wanted))
    tried = np.interp(lags / _SCALES[:, None], lags, given)
    # Only as far as both were measured, and less where fewer edges overlap.
    weights = (1 - lags / (len(lags) * np.minimum(_SCALES, 1)[:, None])).clip(0) ** 0.5
    powers = [(weights * each**2).sum(axis=1) + _FAINT for each in (tried, wanted)]
    likeness = (weights * tried) @ wanted / np.sqrt(powers[0] * powers[1])
    best = np.argmax(likeness - 0.05 * np.abs(np.log(_SCALES)))
    return float(_SCALES[best]) if likeness[best] > _CLEAR else 1.0, float(likeness[best])


def width(picture: np.ndarray, most: float) -> float:
    """Of its level joints, in pixels: the distance from a step in color to the step back."""
    strips = np.array_split(appearance.lab(picture), 8, axis=1)
    steps = np.diff([strip.mean(axis=1) for strip in strips], axis=1)
    alike = _autocorrelation(steps.swapaxes(1, 2).reshape(-1, steps.shape[1]))
    troughs = np.minimum(alike[1 : max(int(most), 1) + 2], 0) ** 4
    return float(np.arange(1, len(troughs) + 1) @ troughs / (troughs.sum() + 1e-30))


def _echoes(rows: np.ndarray) -> np.ndarray:
    """The peaks of their autocorrelation, but for the first and those that chance gives."""
    alike = _autocorrelation(rows)
    alike[: np.argmax(alike < 0)] = 0
    overlap = 1 - np.arange(len(alike)) / rows.shape[1]
    return np.maximum(alike - _CHANCE, 0) / overlap


def _autocorrelation(rows: np.ndarray) -> np.ndarray:
    length = rows.shape[1]
    power = np.square(np.abs(np.fft.rfft(rows, 2 * length))).sum(axis=0)
    sums = np.fft.irfft(power)[: int(_REACH * length)]
    return sums / (sums[0] + 1e-9)


def _blurred(values: np.ndarray, axis: int, radius: int) -> np.ndarray:
    padding = [(radius + 1, radius) if n == axis else (0, 0) for n in range(values.ndim)]
    sums = np.moveaxis(np.pad(values, padding, "reflect").cumsum(axis), axis, 0)
    span = 2 * radius + 1
    return np.moveaxis(sums[span:] - sums[:-span], 0, axis) / span
