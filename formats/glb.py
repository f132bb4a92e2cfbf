"""Mends what Blender's exporter leaves wrong in a GLB file."""

import json
import struct
from typing import Any

import numpy as np

_JSON_START = 20
_SLACK = 1e-4


def mended(data: bytes) -> bytes:
    """With unit tangents, and without the scene's properties, where add-ons keep their paths."""
    end = _JSON_START + struct.unpack_from("<I", data, 12)[0]
    tree, chunk = json.loads(data[_JSON_START:end]), bytearray(data[end:])
    for scene in tree.get("scenes", ()):
        scene.pop("extras", None)
    for mesh in tree.get("meshes", ()):
        for held in (each["attributes"] for each in mesh["primitives"]):
            if "TANGENT" in held:
                normals = _floats(tree, chunk, held["NORMAL"], 3)
                mend_tangents(_floats(tree, chunk, held["TANGENT"], 4), normals)
    text = json.dumps(tree, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    sizes = struct.pack("<2I", _JSON_START + len(text) + len(chunk), len(text))
    return b"".join([data[:8], sizes, b"JSON", text, chunk])


def _floats(tree: Any, chunk: bytearray, index: int, width: int) -> np.ndarray:
    accessor = tree["accessors"][index]
    view = tree["bufferViews"][accessor["bufferView"]]
    start = 8 + view.get("byteOffset", 0) + accessor.get("byteOffset", 0)
    return np.frombuffer(chunk, "<f4", accessor["count"] * width, start).reshape(-1, width)


def mend_tangents(tangents: np.ndarray, normals: np.ndarray) -> None:
    """A face with no area, or none in its UVs, has no tangent. Any along the surface will do."""
    missing = ~(np.linalg.norm(tangents[:, :3], axis=1) > _SLACK)
    across = np.eye(3)[np.abs(normals[missing]).argmin(axis=1)]
    tangents[missing, :3], tangents[missing, 3] = np.cross(normals[missing], across), 1.0
    tangents[:, :3] /= np.linalg.norm(tangents[:, :3], axis=1, keepdims=True)
