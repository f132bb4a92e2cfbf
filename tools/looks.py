"""Measures the recipes that have changed, for matching photos."""

import numpy as np

from grainstone.core import tasks
from grainstone.matching import index


def main() -> None:
    paths = {index.path_of(recipe): recipe for recipe in index.choices()}
    for stale in set(index.FOLDER.glob("*.npy")) - paths.keys():
        stale.unlink()
    for path, recipe in paths.items():
        if not path.exists():
            np.save(path, tasks.run(index.measured(recipe)))
            print(path)


if __name__ == "__main__":
    main()
