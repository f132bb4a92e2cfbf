"""What values set on a material's nodes do to the maps that its recipe draws."""

import dataclasses
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from ..core import checks
from ..core.channels import CHANNELS, Kind
from ..core.rasters import Band, Texels
from ..engine.canvas import DrawOptions
from ..formats import png
from ..geometry import arrays
from ..recipe.inputs import ShaderInputs
from ..store.migrations import Stored
from .pictures import Picture

Values = Mapping[str, Sequence[float]]  # linear, by channel


@dataclass(frozen=True)
class Adjustments:
    values: Values = field(default_factory=dict)  # each stands for a whole map
    gains: Mapping[str, float] = field(default_factory=dict)  # of a light, height or normal
    lift: float = 0.0  # metres, added to the height

    @classmethod
    def read(cls, stored: Stored) -> "Adjustments":
        values, gains = (
            checks.known_keys("map", stored[key], CHANNELS) for key in ("values", "gains")
        )
        return cls(
            {n: _numbers(value, len(CHANNELS[n].default)) for n, value in values.items()},
            {name: _numbers(gain, 1)[0] for name, gain in gains.items()},
            _numbers(stored["lift"], 1)[0],
        )


def applied(picture: Picture, changes: Adjustments) -> Picture:
    if changes == Adjustments():
        return picture

    def draw(inputs: ShaderInputs, options: DrawOptions) -> Iterator[Band]:
        for band in picture.content.draw(inputs, options):
            yield dataclasses.replace(band, texels=band.texels and _adjusted(band.texels, changes))

    facts = picture.facts | {"adjustments": dataclasses.asdict(changes)}
    return dataclasses.replace(picture.drawn_by(draw, changes.values), facts=facts)


def held_to(picture: Picture, values: Values) -> Picture:
    """A texel keeps its full depth where it rounds to its map's value, and else takes the value."""

    def draw(inputs: ShaderInputs, options: DrawOptions) -> Iterator[Band]:
        for band in picture.content.draw(inputs, options):
            held = {n: _held(n, band.texels[n], values[n]) for n in band.texels.keys() & values}
            yield dataclasses.replace(band, texels=band.texels | held)

    return picture.drawn_by(draw)


def _numbers(stored: object, count: int) -> list[float]:
    return np.asarray_chkfinite(stored, float).reshape(count).tolist()


def _adjusted(drawn: Texels, changes: Adjustments) -> Texels:
    texels, size = dict(drawn), next(iter(drawn.values())).shape[:2]
    for name in changes.gains.keys() & texels:
        gain = changes.gains[name]
        if CHANNELS[name].kind is Kind.DIRECTION:
            # As the Normal Map node mixes in the surface's own normal.
            share = min(max(gain, 0.0), 1.0)
            texels[name] = _unit(_vectors(texels[name]) * (gain, gain, share) + (0, 0, 1 - share))
        else:
            texels[name] = texels[name] * np.float32(gain)
    if "height" in changes.gains:
        texels |= _following_the_height(texels, changes.gains["height"])
    if changes.lift:
        texels["height"] = texels["height"] + np.float32(changes.lift)
    for name, value in changes.values.items():
        texels[name] = np.full(size + CHANNELS[name].shape, np.squeeze(value), np.float32)
    return texels


def _following_the_height(texels: Texels, gain: float) -> Texels:
    """The occlusion is an estimate, which holds for shallow relief."""
    occlusion = texels["occlusion"]
    hidden = 1 - occlusion / np.float32(255 if occlusion.dtype == np.uint8 else 1)
    return {
        "normal": _unit(_vectors(texels["normal"]) * (gain, gain, 1.0)),
        "occlusion": np.maximum(1 - hidden * np.float32(max(gain, 0.0)), 0),
    }


def _vectors(normals: np.ndarray) -> np.ndarray:
    return (normals - np.float32(128)) / 127 if normals.dtype == np.uint8 else normals


def _unit(vectors: np.ndarray) -> np.ndarray:
    return arrays.unit(vectors).astype(np.float32)


def _held(name: str, texels: np.ndarray, value: Sequence[float]) -> np.ndarray:
    channel, wanted = CHANNELS[name], np.array(value, np.float32)
    slack = 0.01 * max(*value, 1.0)
    if texels.dtype == np.uint8:
        shown = 0.5 * wanted + 0.5 if channel.kind is Kind.DIRECTION else wanted
        wanted, slack = png.quantized(shown, 8, channel.is_color), 1
    is_near = np.abs(np.subtract(texels, wanted, dtype=np.float32)) <= slack
    return texels if is_near.all() else np.where(is_near, texels, wanted)
