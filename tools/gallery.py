"""Builds docs/gallery.md from the recipes' headers, with a Cycles render of every preset."""

import argparse
from collections.abc import Mapping
from pathlib import Path

import bpy
from PIL import Image, ImageOps

import grainstone as gs
from grainstone.recipe.parameters import Parameter

from . import studio

DOCS = Path(__file__).resolve().parent.parent / "docs"
PIXELS = 400
THUMBNAIL = 160
COLUMNS = 3


def picture_name(recipe: gs.Recipe, preset: str) -> str:
    return f"images/gallery/{recipe.id}-{preset}.jpg"


def render(recipe: gs.Recipe, preset: str) -> None:
    studio.stage(recipe, preset, PIXELS)
    scene = bpy.context.scene
    assert scene
    scene.render.image_settings.file_format = "JPEG"
    scene.render.image_settings.quality = 80
    scene.render.filepath = str(DOCS / picture_name(recipe, preset))
    bpy.ops.render.render(write_still=True)
    write_thumbnail(recipe, preset)


def thumbnail(recipe: gs.Recipe, preset: str) -> Path:
    return DOCS.parent / "thumbnails" / Path(picture_name(recipe, preset)).name


def write_thumbnail(recipe: gs.Recipe, preset: str) -> None:
    """For the browser in Blender: the middle of the picture, where the material is."""
    with Image.open(DOCS / picture_name(recipe, preset)) as picture:
        small = ImageOps.fit(picture, (THUMBNAIL, THUMBNAIL), Image.Resampling.LANCZOS, bleed=0.1)
    small.save(thumbnail(recipe, preset), quality=85)


def parameter_row(parameter: Parameter) -> str:
    meaning = parameter.description + condition(parameter.when)
    return (
        f"| `{parameter.name}` | {parameter.default_text} | {parameter.limits_text} | {meaning} |"
    )


def section(recipe: gs.Recipe) -> list[str]:
    kind = "A solid block" if recipe.dimensions == 3 else "A flat pattern"
    kind += ", animated" if recipe.animated else ""
    facts = f"`{recipe.id}`. {recipe.description}. {kind}, with a tile of {recipe.tile_size:g} m."
    lines = [f"### {recipe.label}", "", facts, "", "|" + " |" * COLUMNS, "|" + "---|" * COLUMNS]
    cells = [f"![{name}]({picture_name(recipe, name)})<br>`{name}`" for name in recipe.presets]
    lines += [f"| {' | '.join(cells[i : i + COLUMNS])} |" for i in range(0, len(cells), COLUMNS)]
    lines += ["", "| Parameter | Default | Range | Meaning |", "|---|---|---|---|"]
    lines += [parameter_row(recipe.parameters[name]) for name in own_parameters(recipe)]
    for name, use in recipe.uses.items():
        meaning = (
            f"A preset of `{use.recipe.id}`. Each of its parameters is here too, as `{name}_NAME`"
        )
        lines.append(
            f"| `{name}` | | {', '.join(use.recipe.presets)} | {meaning}{condition(use.when)} |"
        )
    return [*lines, ""]


def own_parameters(recipe: gs.Recipe) -> list[str]:
    used = {f"{name}_{key}" for name, use in recipe.uses.items() for key in use.recipe.parameters}
    return [name for name in recipe.parameters if name not in used]


def condition(when: Mapping[str, tuple[str, ...]]) -> str:
    return "".join(f". For `{name}` {', '.join(choices)}" for name, choices in when.items())


def page() -> str:
    lines = [
        "# Gallery",
        "",
        "Every preset, rendered in Cycles. `python3 tools/run.py gallery` builds this page from",
        "the recipes' headers. The terrain's grid is displaced by its height map. All other relief",
        "comes from the material's normal map.",
        "",
        Path(__file__).with_name("gallery_rating.md").read_text("utf-8"),
    ]
    recipes = gs.recipes().values()
    for category in sorted({recipe.category for recipe in recipes}):
        lines += [f"## {category}", ""]
        lines += [line for r in recipes if r.category == category for line in section(r)]
    return "\n".join(lines)


def main() -> None:
    recipes = gs.recipes()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="*", choices=recipes, help="render just these recipes")
    only = parser.parse_args().only
    (DOCS / "gallery.md").write_text(page(), "utf-8")
    wanted = {DOCS / picture_name(r, preset) for r in recipes.values() for preset in r.presets}
    wanted |= {thumbnail(r, preset) for r in recipes.values() for preset in r.presets}
    for stale in {
        *DOCS.glob("images/gallery/*.jpg"),
        *DOCS.parent.glob("thumbnails/*.jpg"),
    } - wanted:
        stale.unlink()
    for name in recipes if only is None else only:
        for preset in recipes[name].presets:
            render(recipes[name], preset)


if __name__ == "__main__":
    main()
