"""Image sequences, which Blender cannot pack, kept in a folder beside the .blend file."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack

import bpy
from bpy.types import Image, Material, ShaderNodeTexImage

from ..blender import paths
from ..core import files
from ..core.rasters import Band
from ..core.tasks import Steps
from . import encoding, images, roles
from .encoding import Encoded
from .frame_folders import ROOT


def check_saved() -> None:
    paths.absolute("The folder", ROOT)


def write(bands: Iterable[Band], channels: Iterable[str], name: str) -> Steps[Encoded[str]]:
    """Each band's tile is its frame, from 1. `pngs` then holds paths from the .blend file.

    The folder is named for its contents, so the frames that a saved file or an undo step shows are
    never written over.
    """
    digest = hashlib.sha1()
    with files.staging(paths.absolute("The folder", ROOT)) as scratch:
        (frames := scratch / "frames").mkdir()

        def store(role: str, frame: int, png: bytes) -> str:
            path = frames / f"{role}_{frame:04}.png"
            path.write_bytes(png)
            digest.update(path.name.encode() + png)
            return path.name

        encoded = yield from encoding.encode(bands, channels, store)
        folder = scratch.parent / f"{files.safe_name(name)}-{digest.hexdigest()[:10]}"
        if not folder.exists():
            frames.rename(folder)
        for path in frames.glob("*.png"):
            path.replace(folder / path.name)
    for pngs in encoded.pngs.values():
        pngs.update({frame: f"{ROOT}/{folder.name}/{file}" for frame, file in pngs.items()})
    return encoded


def load(name: str, first: str, is_data: bool, undo: ExitStack) -> Image:
    image = images.new(name, [], is_data, undo)
    image.filepath_raw, image.source = first, "SEQUENCE"
    return image


def play(material: Material, frames: tuple[int, int], loops: bool) -> None:
    """One that does not loop holds its first frame before it starts, and its last afterwards."""
    count = frames[1] - frames[0] + 1
    is_cyclic = loops or count == 1
    # Blender clamps the frame to 0..duration and then adds the offset, and there is no file 0.
    offset = 0 if is_cyclic else 1
    for user in _image_users(material):
        user.frame_start, user.frame_duration = frames[0] + offset, count - offset
        user.frame_offset, user.use_cyclic, user.use_auto_refresh = offset, is_cyclic, True


def _image_users(material: Material) -> Iterator[bpy.types.ImageUser]:
    for node in (node for tree in roles.nested(material.node_tree) for node in tree.nodes):
        if isinstance(node, ShaderNodeTexImage) and roles.of(node) and images.is_ours(node.image):
            yield node.image_user
