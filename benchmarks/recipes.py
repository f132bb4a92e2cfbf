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
ROUNDS = 3


def milliseconds(recipe: gs.Recipe, seamless: bool) -> float:
    """Drawing and reading back a material's maps."""
    size = (recipe.tile_size, recipe.tile_size)
    inputs = operations.settings_for(recipe, {}).inputs
    inputs = dataclasses.replace(inputs, period=size if seamless else None)
    start = time.perf_counter()
    list(tile.draw(inputs, Tile((SIDE, SIDE), size, (0, 0, 0)), DrawOptions()))
    return 1e9 * (time.perf_counter() - start) / SIDE**2


def cells(recipe: gs.Recipe, marble: gs.Recipe, seamless: bool) -> str:
    """They take turns, as a machine's speed drifts. The best round leaves out the compiling."""
    rounds = [[milliseconds(each, seamless) for each in (recipe, marble)] for _ in range(ROUNDS)]
    own, base = map(min, zip(*rounds, strict=True))
    return f"{own:7.0f}{own / base:9.2f}"


def main() -> None:
    recipes = gs.recipes()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="*", choices=recipes, default=list(recipes))
    names = parser.parse_args().only
    print(f"\n{'ms a megapixel':16}{'tile':>7}{'marbles':>9}{'block':>7}{'marbles':>9}")
    for name in names:
        row = (cells(recipes[name], recipes["marble"], seamless) for seamless in (True, False))
        print(f"{name:16}{''.join(row)}", flush=True)


if __name__ == "__main__":
    main()
