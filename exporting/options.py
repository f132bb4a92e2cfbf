"""The settings of an export."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

from ..settings import setting
from ..settings.fields import RenderKeywords
from ..settings.kinds import Choice, Frames, Number, Switch, Words
from ..settings.setting import Option, table_of
from .own_packings import Own, Packings
from .targets import TARGETS, Target

_TARGETS = [Option(name, target.label, target.description) for name, target in TARGETS.items()]
_FILE_FORMATS = (
    Option("png", "PNG, 8 Bits", "Height still has 16"),
    Option("png16", "PNG, 16 Bits", "For further editing"),
    Option("exr", "OpenEXR", "Linear values, with height in metres"),
    Option("jpeg", "JPEG", "Small and lossy. Height, and an image with alpha, stay PNG"),
    Option("webp", "WebP", "Smaller, and lossless at quality 100. Height stays PNG"),
    Option("tga", "Targa", "Lossless, with 8 bits. Height stays PNG"),
)
_MODELS = (
    Option("glb", "GLB", "One file, with its textures inside"),
    Option("fbx", "FBX", "It refers to the maps beside it"),
)


@dataclass(frozen=True, kw_only=True)
class ExportOptions:
    target: Annotated[
        str, Choice("Target", "How the maps are packed and named", _TARGETS, in_jobs=True)
    ] = "gltf"
    name: Annotated[str | None, Words("Name", "What the files' names start with")] = None
    file_format: Annotated[
        str, Choice("Format", "The kind of image file", _FILE_FORMATS, in_jobs=True)
    ] = "png"
    quality: Annotated[
        float, Number("Quality", "Of JPEG and WebP files", 1, 100, measure="int", in_jobs=True)
    ] = 95
    pack: Annotated[
        Own | None,
        Packings(
            "Pack", "Files of your own, such as MRAO=metallic,roughness,occlusion", in_jobs=True
        ),
    ] = None
    overwrite: Annotated[bool, Switch("Overwrite", "Replace files that exist")] = False
    model: Annotated[
        str | None,
        Choice(
            "Model",
            "Also write copies of the material's objects, with the UVs that the maps need",
            _MODELS,
        ),
    ] = None
    others: Annotated[bool, Switch("Whole Scene", "Put the other visible objects in the model")] = (
        False
    )
    lods: Annotated[
        bool, Switch("Share LODs", "Objects named _LOD1 and up use the texels of their _LOD0")
    ] = False
    mesh_occlusion: Annotated[
        bool, Switch("Mesh Occlusion", "Put the meshes' own occlusion in the map", in_jobs=True)
    ] = True
    mesh_maps: Annotated[
        bool, Switch("Mesh Maps", "Also write the meshes' curvature and thickness", in_jobs=True)
    ] = False
    frames: Annotated[
        tuple[int, int] | None, Frames("Frames", "The first and the last of a sprite sheet")
    ] = None
    fps: Annotated[
        float | None, Number("Frame Rate", "Of that sheet, if not the scene's", 0.01, 10_000)
    ] = None
    note: Annotated[str | None, Words("Note", "Text to keep in the JSON file")] = None

    @property
    def is_lossy(self) -> bool:
        return self.file_format in ("jpeg", "webp")

    @property
    def layout(self) -> Target:
        return TARGETS[self.target].with_own(self.pack or {})


class ExportKeywords(RenderKeywords, total=False):
    """As users may pass them. A material takes only `resolution` of render's, and maps none."""

    name: str | None
    file_format: str
    quality: int
    pack: Mapping[str, Sequence[str] | str] | str | None
    overwrite: bool
    model: str | None
    others: bool
    lods: bool
    mesh_occlusion: bool
    mesh_maps: bool
    frames: Sequence[int] | None
    fps: float | None
    note: str | None


OF_EXPORT = table_of(ExportOptions)


def checked(given: Mapping[str, object]) -> ExportOptions:
    """From those of the keywords that are its own, and not None."""
    return ExportOptions(
        **setting.accepted(OF_EXPORT, {k: v for k, v in given.items() if v is not None})
    )
