"""The names that users' files may hold, as fixtures/released_names.json lists them."""

import json

import scenes

import grainstone as gs

PATH = scenes.ROOT / "tests/fixtures/released_names.json"


def released():
    return json.loads(PATH.read_text("utf-8"))


def facts_of(parameter):
    facts = {"type": parameter.type}
    if parameter.type == "choice":
        facts["choices"] = list(parameter.choices)
    elif parameter.type not in ("bool", "color"):
        facts |= {"min": parameter.min, "max": parameter.max}
    return facts


def current():
    """By RECIPE and RECIPE.PARAMETER. A used recipe's parameters are listed under it alone."""
    names = {}
    for name, recipe in gs.recipes().items():
        uses = {key: use.recipe for key, use in recipe.uses.items()}
        borrowed = {f"{key}_{own}" for key, used in uses.items() for own in used.parameters}
        names[name] = {
            "presets": list(recipe.presets),
            "uses": {key: used.id for key, used in uses.items()},
        }
        for key, parameter in recipe.parameters.items():
            if key not in borrowed:
                names[f"{name}.{key}"] = facts_of(parameter)
    return names


def extended(old, new):
    """The old, with whatever the new has besides."""
    if isinstance(old, dict):
        return old | {key: extended(old.get(key, value), value) for key, value in new.items()}
    if isinstance(old, list):
        return old + [item for item in new if item not in old]
    return old


def write_missing():
    before = released()
    names = extended(before, current())
    if names != before:
        lines = [f"{json.dumps(name)}: {json.dumps(names[name])}" for name in sorted(names)]
        PATH.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
        yield PATH
