"""Stores the values of a known tile that has none, for `grainstone doctor`."""

import json

import numpy as np

from grainstone.bake import known_tiles


def write_missing():
    values = json.loads(known_tiles.STORED.read_bytes())
    if missing := [name for name in known_tiles.TILES if not known_tiles.stored(name)]:
        for name in missing:
            for key, texels in known_tiles.draw(name).items():
                if key == "color" or known_tiles.TILES[name][0] == "slope.glsl":
                    values[f"{name}.{key}"] = np.rint(texels).astype(int).ravel().tolist()
        lines = [
            f'"{key}": {json.dumps(row, separators=(",", ":"))}' for key, row in values.items()
        ]
        known_tiles.STORED.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
        yield known_tiles.STORED
