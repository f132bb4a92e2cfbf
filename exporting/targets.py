"""How each engine wants its maps packed and named."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from .. import options
from ..engine.canvas import Texels


@dataclass(frozen=True)
class File:
    suffix: str
    channels: tuple[str, ...]  # maps, or those made from one: see `channel`

    @property
    def maps(self) -> list[str]:
        return [_MADE_FROM.get(name, name) for name in self.channels if name != "white"]


@dataclass(frozen=True)
class Target:
    files: tuple[File, ...]
    prefix: str = ""

    @property
    def green(self) -> str:
        return "-Y" if any("normal_down" in file.channels for file in self.files) else "+Y"

    def name(self, stem: str, file: File) -> str:
        return f"{self.prefix}{stem}_{file.suffix}"

    def files_without(self, missing: Collection[str]) -> list[File]:
        kept = (
            File(f.suffix, tuple(c for c in f.channels if c not in missing)) for f in self.files
        )
        return [file for file in kept if file.channels]


_MADE_FROM = {"smoothness": "roughness", "normal_down": "normal"}
_ORM = ("occlusion", "roughness", "metallic")
# Blue is HDRP's detail mask, which at white lets a detail map show. URP does not read it.
_MASK = ("metallic", "occlusion", "white", "smoothness")


def _packed(suffixes: str, packed: tuple[str, ...], normal: str = "normal") -> tuple[File, ...]:
    channels = (("color", "alpha"), packed, (normal,), ("height",), ("emission",))
    return tuple(map(File, suffixes.split(), channels))


TARGETS = {
    "gltf": Target(_packed("baseColor occlusionRoughnessMetallic normal height emissive", _ORM)),
    "godot": Target(_packed("albedo orm normal height emission", _ORM)),
    "unreal": Target(_packed("BC ORM N H E", _ORM, "normal_down"), prefix="T_"),
    "unity_urp": Target(_packed("BaseMap MetallicMap NormalMap HeightMap EmissionMap", _MASK)),
    "unity_hdrp": Target(_packed("BaseMap MaskMap NormalMap HeightMap EmissiveMap", _MASK)),
    "separate": Target(tuple(File(name, (name,)) for name in options.MAPS)),
}


def channel(name: str, texels: Texels) -> np.ndarray:
    """With three axes. It is bytes or floats from 0 to 1, as the maps are."""
    found = np.atleast_3d(texels["roughness" if name == "white" else _MADE_FROM.get(name, name)])
    white = 255 if found.dtype == np.uint8 else 1
    if name in ("white", "smoothness"):
        return np.full_like(found, white) if name == "white" else white - found
    if name.startswith("normal"):
        found = found.copy() if white == 255 else 0.5 * found + 0.5
        if name == "normal_down":
            found[..., 1] = white - found[..., 1]
    return found
