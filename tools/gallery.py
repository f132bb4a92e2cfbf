"""Builds docs/gallery.md from the recipes' headers, with a Cycles render of every preset."""

import argparse
from collections.abc import Mapping
from pathlib import Path

import bpy
from PIL import Image, ImageOps

import grainstone as gs
from grainstone.recipe.parameters import Parameter
from grainstone.store import stacks

from . import props, studio

DOCS = Path(__file__).resolve().parent.parent / "docs"
PIXELS = 400
THUMBNAIL = 160
COLUMNS = 3


def picture_name(recipe: gs.Recipe, preset: str) -> str:
    return f"images/gallery/{recipe.id}-{preset}.jpg"


def shown(recipe: gs.Recipe) -> list[str]:
    return [*recipe.presets, *stacks.of(recipe)]


def render(recipe: gs.Recipe, preset: str) -> None:
    if preset in recipe.presets:
        studio.stage(recipe, preset, PIXELS)
    else:
        props.stage(preset, PIXELS)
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


def grid(cells: list[str]) -> list[str]:
    rows = (f"| {' | '.join(cells[i : i + COLUMNS])} |" for i in range(0, len(cells), COLUMNS))
    return ["|" + " |" * COLUMNS, "|" + "---|" * COLUMNS, *rows]


def stacks_section() -> list[str]:
    cells = [
        f"![{name}]({picture_name(gs.recipes()[stack['recipe']], name)})<br>`{name}`, a preset of "
        f"`{stack['recipe']}`. {stack['description']}"
        for name, stack in stacks.built_in().items()
    ]
    return ["## Stacks", "", "These presets have [layers](layers.md).", "", *grid(cells), ""]


def section(recipe: gs.Recipe) -> list[str]:
    kind = "A solid block" if recipe.dimensions == 3 else "A flat pattern"
    kind += ", animated" if recipe.animated else ""
    facts = f"`{recipe.id}`. {recipe.description}. {kind}, with a tile of {recipe.tile_size:g} m."
    cells = [f"![{name}]({picture_name(recipe, name)})<br>`{name}`" for name in recipe.presets]
    lines = [f"### {recipe.label}", "", facts, "", *grid(cells)]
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
        *stacks_section(),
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
    parser.add_argument("--stacks", action="store_true", help="render just the stacks")
    options = parser.parse_args()
    (DOCS / "gallery.md").write_text(page(), "utf-8")
    wanted = {DOCS / picture_name(r, preset) for r in recipes.values() for preset in shown(r)}
    wanted |= {thumbnail(r, preset) for r in recipes.values() for preset in shown(r)}
    for stale in {
        *DOCS.glob("images/gallery/*.jpg"),
        *DOCS.parent.glob("thumbnails/*.jpg"),
    } - wanted:
        stale.unlink()
    for name in recipes if options.only is None else options.only:
        for preset in stacks.of(recipes[name]) if options.stacks else shown(recipes[name]):
            render(recipes[name], preset)


if __name__ == "__main__":
    main()
