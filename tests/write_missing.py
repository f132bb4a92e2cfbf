"""Writes the golden pictures and released names that are missing, and changes none that exist.

Run it with the Python that runs the tests. To renew a recipe's picture, delete it first.
"""

import golden_layers
import golden_library
import golden_recipes
import known_values
import released_names
import scenes

if __name__ == "__main__":
    for kind in (released_names, golden_library, golden_recipes, golden_layers, known_values):
        for path in kind.write_missing():
            print(f"Wrote {path.relative_to(scenes.ROOT)}")
