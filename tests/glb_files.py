"""Reads a GLB as its specification says, once Khronos' validator has passed it."""

import io
import json
import struct
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

VALIDATOR = Path(__file__).parent.parent / ".venvs/node/node_modules/gltf-validator"
VALIDATE = """
require(process.argv[1]).validateBytes(new Uint8Array(require("fs").readFileSync(0)))
  .then((report) => console.log(JSON.stringify(report.issues.messages)));
"""
TYPES = {5121: "u1", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}


def errors_in(data):
    if sys.platform != "linux" and not VALIDATOR.exists():
        pytest.skip("Khronos' validator needs Node.js")
    command = ["node", "-e", VALIDATE, VALIDATOR]
    done = subprocess.run(command, input=data, stdout=subprocess.PIPE, check=True)
    return [each for each in json.loads(done.stdout) if each["severity"] == 0]


class Glb:
    def __init__(self, path):
        self.path, data = path, path.read_bytes()
        assert errors_in(data) == []
        (length,) = struct.unpack_from("<I", data, 12)
        self.json, self._bytes = json.loads(data[20 : 20 + length]), data[28 + length :]
        self.nodes = {node["name"]: node for node in self.json["nodes"]}
        self.primitives = [each for mesh in self.json["meshes"] for each in mesh["primitives"]]

    def _view(self, index):
        view = self.json["bufferViews"][index]
        return self._bytes[view.get("byteOffset", 0) :][: view["byteLength"]]

    def values(self, index):
        found = self.json["accessors"][index]
        numbers = np.frombuffer(self._view(found["bufferView"]), TYPES[found["componentType"]])
        return numbers.reshape(found["count"], WIDTHS[found["type"]])

    def attribute(self, name):
        return np.concatenate([self.values(each["attributes"][name]) for each in self.primitives])

    def texels(self, texture):
        image = self.json["images"][self.json["textures"][texture["index"]]["source"]]
        return np.array(Image.open(io.BytesIO(self._view(image["bufferView"]))).convert("RGBA"))
