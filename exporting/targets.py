"""How each engine wants its maps packed and named."""

import dataclasses
from collections.abc import Collection
from dataclasses import dataclass

from ..core.channels import MAPS
from ..formats.packing import Packing, Plane
from . import own_packings


@dataclass(frozen=True)
class File:
    suffix: str
    planes: tuple[Plane, ...]


@dataclass(frozen=True)
class Target:
    label: str
    description: str
    files: tuple[File, ...]
    prefix: str = ""
    document: str = ""  # the extension of a material file that goes with the maps
    is_engine: bool = True  # which wants powers of two
    own_files: tuple[File, ...] = ()  # the user's

    def with_own(self, own: own_packings.Own) -> "Target":
        files = (File(suffix, own_packings.planes(words)) for suffix, words in own.items())
        return dataclasses.replace(self, own_files=tuple(files))

    @property
    def green(self) -> str:
        return "-Y" if any(_NORMAL_DOWN in file.planes for file in self.files) else "+Y"

    def packings(self, channels: Collection[str], file_format: str) -> dict[str, Packing]:
        """By suffix. A channel for which the engine has no file gets one under its own name."""
        packed = (*self.files, *(() if self.document else self.own_files))
        named = {p.channel for file in packed for p in file.planes if p.part is None}
        others = (File(name, (Plane(name),)) for name in MAPS if name not in named)
        found = {file.suffix: Packing(file.planes, file_format) for file in self.own_files}
        taken = {suffix.casefold() for suffix in found}
        for file in (f for f in (*self.files, *others) if f.suffix.casefold() not in taken):
            if planes := tuple(
                p for p in file.planes if p.channel is None or p.channel in channels
            ):
                found[file.suffix] = Packing(planes, file_format)
        return found

    def file_name(self, stem: str, suffix: str, packing: Packing, tile: int | None = None) -> str:
        number = "" if tile is None else f".{tile}"
        return f"{self.prefix}{stem}_{suffix}{number}.{packing.extension}"


_NORMAL_UP, _NORMAL_DOWN = Plane("normal"), Plane("normal", inverted=(1,))
_ORM = (Plane("occlusion"), Plane("roughness"), Plane("metallic"))
# Blue is HDRP's detail mask, which at white lets a detail map show. URP does not read it.
_MASK = (Plane("metallic"), Plane("occlusion"), Plane(None), Plane("roughness", inverted=(0,)))


def _files(
    suffixes: str, packed: tuple[Plane, ...], normal: Plane = _NORMAL_UP
) -> tuple[File, ...]:
    color = (Plane("color"), Plane("alpha"))
    planes = (color, packed, (normal,), (Plane("height"),), (Plane("emission"),))
    return tuple(map(File, suffixes.split(), planes))


TARGETS = {
    "gltf": Target(
        "glTF",
        "Occlusion, roughness and metallic in one image, and normals with +Y up",
        _files("baseColor occlusionRoughnessMetallic normal height emissive", _ORM),
    ),
    "godot": Target(
        "Godot",
        "An ORMMaterial3D for Godot 4, and its maps",
        _files("albedo orm normal height emission", _ORM),
        document="tres",
    ),
    "unreal": Target(
        "Unreal",
        "An ORM image, and normals with +Y down",
        _files("BC ORM N H E", _ORM, _NORMAL_DOWN),
        prefix="T_",
    ),
    "unity_urp": Target(
        "Unity URP",
        "Metallic, occlusion and smoothness in one image",
        _files("BaseMap MetallicMap NormalMap HeightMap EmissionMap", _MASK),
    ),
    "unity_hdrp": Target(
        "Unity HDRP", "A mask map", _files("BaseMap MaskMap NormalMap HeightMap EmissiveMap", _MASK)
    ),
    "separate": Target("Separate Maps", "One file for each map", (), is_engine=False),
    "materialx": Target(
        "MaterialX",
        "A document for USD pipelines, and a file for each map",
        (),
        document="mtlx",
        is_engine=False,
    ),
}
