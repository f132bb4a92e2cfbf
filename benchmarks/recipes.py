"""Each recipe's default: its time for a megapixel against marble's, as a tile and as a block."""

import argparse
import dataclasses
import time

import grainstone as gs
from grainstone.api import operations
from grainstone.engine import tile
from grainstone.engine.canvas import DrawOptions
from grainstone.engine.places import Tile

SIDE = 512
ROUNDS = 2


def milliseconds(recipe: gs.Recipe, seamless: bool) -> float:
    """Drawing and reading back a material's maps. The best round leaves out the compiling."""
    size = (recipe.tile_size, recipe.tile_size)
    inputs = operations.settings_for(recipe, {}).inputs
    inputs = dataclasses.replace(inputs, period=size if seamless else None)
    times = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        list(tile.draw(inputs, Tile((SIDE, SIDE), size, (0, 0, 0)), DrawOptions()))
        times.append(time.perf_counter() - start)
    return 1e9 * min(times) / SIDE**2


def main() -> None:
    recipes, kinds = gs.recipes(), (True, False)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="*", choices=recipes, default=list(recipes))
    marble = [milliseconds(recipes["marble"], seamless) for seamless in kinds]
    print(f"\n{'ms a megapixel':16}{'tile':>7}{'marbles':>9}{'block':>7}{'marbles':>9}")
    for name in parser.parse_args().only:
        recipe = recipes[name]
        own = marble if name == "marble" else [milliseconds(recipe, seamless) for seamless in kinds]
        cells = (f"{ms:7.0f}{ms / base:9.2f}" for ms, base in zip(own, marble, strict=True))
        print(f"{name:16}{''.join(cells)}", flush=True)


if __name__ == "__main__":
    main()
