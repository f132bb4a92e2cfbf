"""How each engine wants its maps packed and named."""

from collections.abc import Collection
from dataclasses import dataclass

from ..core.channels import MAPS
from ..formats.packing import Packing, Plane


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

    @property
    def green(self) -> str:
        return "-Y" if any(_NORMAL_DOWN in file.planes for file in self.files) else "+Y"

    def packings(self, channels: Collection[str], file_format: str) -> dict[str, Packing]:
        """By suffix. A channel for which the engine has no file gets one under its own name."""
        named = {plane.channel for file in self.files for plane in file.planes}
        others = (File(name, (Plane(name),)) for name in MAPS if name not in named)
        found = {}
        for file in (*self.files, *others):
            if planes := tuple(
                p for p in file.planes if p.channel is None or p.channel in channels
            ):
                found[file.suffix] = Packing(planes, file_format)
        return found

    def file_name(self, stem: str, suffix: str, packing: Packing, tile: int | None = None) -> str:
        number = "" if tile is None else f".{tile}"
        return f"{self.prefix}{stem}_{suffix}{number}.{'png' if packing.is_png else 'exr'}"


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
        "Godot", "For ORMMaterial3D", _files("albedo orm normal height emission", _ORM)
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
    "separate": Target("Separate Maps", "One file for each map", ()),
}
