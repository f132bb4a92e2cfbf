"""Each recipe's time for a megapixel, against marble's: as a tile, and unrepeated as in a block."""

import dataclasses
import time

import grainstone as gs
from grainstone.api import operations
from grainstone.engine import tile
from grainstone.engine.canvas import DrawOptions

SIDE = 1024
ROUNDS = 2


def milliseconds(recipe: gs.Recipe, preset: str, seamless: bool) -> float:
    """Drawing and reading back a material's maps. The best round leaves out the compiling."""
    size = (recipe.tile_size, recipe.tile_size)
    inputs = operations.settings_for(recipe, {"preset": preset}).inputs
    inputs = dataclasses.replace(inputs, period=size if seamless else None)
    times = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        list(tile.draw(inputs, tile.Tile((SIDE, SIDE), size, (0, 0, 0)), DrawOptions()))
        times.append(time.perf_counter() - start)
    return 1e9 * min(times) / SIDE**2


def main() -> None:
    recipes = gs.recipes()
    marble = [milliseconds(recipes["marble"], "carrara", seamless) for seamless in (True, False)]
    print(f"\n{'ms a megapixel':16}{'tile':>7}{'marbles':>9}{'block':>7}{'marbles':>9}  slowest")
    for name, recipe in recipes.items():
        times = {p: [milliseconds(recipe, p, s) for s in (True, False)] for p in recipe.presets}
        slowest = max(times, key=times.__getitem__)
        worst = map(max, zip(*times.values(), strict=True))
        columns = (f"{ms:7.0f}{ms / base:9.2f}" for ms, base in zip(worst, marble, strict=True))
        print(f"{name:16}{''.join(columns)}  {slowest}")


if __name__ == "__main__":
    main()
