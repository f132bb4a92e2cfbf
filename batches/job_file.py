"""Reads a job, and checks all of it before anything is made."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .. import checks, files, presets, scene_files, settings, swatch
from ..errors import GrainstoneError
from ..exporting import job as export_job
from ..recipe import catalogue
from ..recipe.model import Recipe
from .variations import Set, Span

FORMAT = 1
MAX_VARIATIONS = 1_000_000
MAX_CHARACTERS = 1_000_000

_BOTH = ("resolution", "time", "loop", "scale")
_FLAT = ("size", "origin", "seamless")
_ON_MESHES = ("location", "rotation", "uvs", "grain")
_EXPORT = ("target", "file_format")
_SHARED = ("presets", "seeds", "meshes", "samples", *_BOTH, *_FLAT, *_ON_MESHES, *_EXPORT)
_OWN = ("recipe", "params", "grid", "random")


@dataclass(frozen=True)
class Job:
    folder: Path
    sets: list[Set]


def read(path: Path) -> Job:
    text = checks.text_file("job", path, MAX_CHARACTERS)
    with checks.inside(path.name):
        return parse(text, path)


def parse(text: str, path: Path) -> Job:
    if len(text) > MAX_CHARACTERS:
        raise GrainstoneError(f"It is too long: the limit is {MAX_CHARACTERS:,} characters.")
    top = checks.versioned_toml(text, FORMAT, "job")
    top = checks.known_keys("key", top, ("format", "output", "sets", *_SHARED))
    shared = {key: top[key] for key in _SHARED if key in top}
    if not checks.table("sets", top.get("sets", {})):
        raise GrainstoneError('There is nothing to make. Add [sets.NAME] with recipe = "marble".')
    sets = []
    for name, given in top["sets"].items():
        with checks.inside(f"[sets.{name}]"):
            sets.append(_set(name, checks.table("A set", given), shared, path.parent))
    _check_names("sets", [each.name for each in sets])
    if (count := sum(each.count for each in sets)) > MAX_VARIATIONS:
        raise GrainstoneError(f"It has {count:,} variations, and the limit is {MAX_VARIATIONS:,}.")
    return Job(_path("output", top.get("output", f"{path.stem}_maps"), path.parent), sets)


def _set(name: str, given: Mapping[str, Any], shared: Mapping[str, Any], folder: Path) -> Set:
    own = checks.known_keys("key", given, (*_OWN, *_SHARED))
    keys = {**shared, **own}
    with checks.inside("recipe"):
        named = checks.text("It", keys.get("recipe", name))
        is_path = catalogue.is_path(named)
        recipe = catalogue.load(_path("It", named, folder)) if is_path else catalogue.find(named)
    with checks.inside("meshes"):
        meshes = [_path("Each", mesh, folder) for mesh in _listed(keys.get("meshes", []))]
        for mesh in meshes:
            scene_files.check(mesh)
        _check_names("meshes", [mesh.stem for mesh in meshes])
    with checks.inside("presets"):
        asked = keys.get("presets", [None])
        names = list(recipe.presets) if str(asked).lower() == "all" else _listed(asked)
        found = dict(presets.find(recipe, preset) for preset in names or [None])
        _check_names("presets", [preset for preset in found if preset])
    if unfit := own.keys() & set(_FLAT if meshes else _ON_MESHES):
        raise GrainstoneError(
            f"{min(unfit)} has no effect with{'out' * (not meshes)} meshes. Remove it."
        )
    keywords = {k: keys[k] for k in (*_BOTH, *(_ON_MESHES if meshes else _FLAT)) if k in keys}
    if meshes:
        settings.changed(settings.for_recipe(recipe), keywords)
    else:
        swatch.checked(recipe, keywords)
    export = export_job.checked({key: keys[key] for key in _EXPORT if key in keys}, ())[0]
    params, grid, random = (_by_parameter(k, keys.get(k, {}), recipe) for k in _OWN[1:])
    if twice := (params.keys() & grid) | (params.keys() & random) | (grid.keys() & random):
        raise GrainstoneError(f"{min(twice)} is in two of params, grid and random. Keep one.")
    if "samples" in own and not random:
        raise GrainstoneError("samples has no effect without random ranges. Add some.")
    with checks.inside("params"):
        recipe.given(params)
    return Set(
        name=name,
        recipe=recipe,
        presets=found,
        params=params,
        seeds=_seeds(keys.get("seeds", [0])),
        meshes=meshes or [None],
        grid={key: _steps(recipe, key, values) for key, values in grid.items()},
        random={key: _range(recipe, key, values) for key, values in random.items()},
        samples=_count("samples", keys.get("samples", 1)) if random else 1,
        keywords=keywords,
        export={key: getattr(export, key) for key in _EXPORT},
    )


def _by_parameter(key: str, given: Any, recipe: Recipe) -> dict[str, Any]:
    with checks.inside(key):
        return checks.known_keys(
            "parameter", checks.table("It", given), [*recipe.parameters, *recipe.uses]
        )


def _seeds(given: Any) -> Sequence[int]:
    with checks.inside("seeds"):
        if isinstance(given, list) and given:
            return list(dict.fromkeys(map(settings.checked_seed, given)))
        if not isinstance(given, Mapping):
            raise checks.refusal("It", "a list like [0, 7], or { first = 0, count = 10 }", given)
        keys = checks.known_keys("key", given, ("first", "count"))
        first, count = (
            settings.checked_seed(keys.get("first", 0)),
            _count("count", keys.get("count")),
        )
        return range(first, settings.checked_seed(first + count - 1) + 1)


def _steps(recipe: Recipe, key: str, given: Any) -> list[Any]:
    with checks.inside(f"grid.{key}"):
        if not isinstance(given, Mapping):
            return _values(recipe, key, given)
        keys = checks.known_keys("key", given, ("min", "max", "steps"))
        span, count = (
            _span(recipe, key, keys),
            checks.whole_number("steps", keys.get("steps"), 2, 1000),
        )
        return list(dict.fromkeys(span.at(step / (count - 1)) for step in range(count)))


def _range(recipe: Recipe, key: str, given: Any) -> Span | list[Any]:
    with checks.inside(f"random.{key}"):
        if isinstance(given, Mapping):
            return _span(recipe, key, checks.known_keys("key", given, ("min", "max")))
        return _values(recipe, key, given)


def _span(recipe: Recipe, key: str, ends: Mapping[str, Any]) -> Span:
    if key in recipe.uses or recipe.parameters[key].type in ("choice", "bool"):
        raise GrainstoneError("It has no range. List its values.")
    if not ends.keys() >= {"min", "max"}:
        raise GrainstoneError("A range needs min and max.")
    low, high = (recipe.parameters[key].checked(ends[end]) for end in ("min", "max"))
    if not isinstance(low, tuple) and float(low) > float(high):  # type: ignore[arg-type]
        raise GrainstoneError("min is above max. Swap them.")
    return Span(low, high)


def _values(recipe: Recipe, key: str, given: Any) -> list[Any]:
    """In their proper spelling, from which names are made."""
    if not isinstance(given, list) or not given:
        raise checks.refusal("It", "a list of values, or a range like { min = 0, max = 1 }", given)
    if key in recipe.uses:
        return list(dict.fromkeys(map(recipe.uses[key].recipe.preset_name, given)))
    return list(dict.fromkeys(map(recipe.parameters[key].checked, given)))


def _count(name: str, value: Any) -> int:
    return checks.whole_number(name, value, 1, MAX_VARIATIONS)


def _listed(given: Any) -> list[Any]:
    return given if isinstance(given, list) else [given]


def _path(name: str, given: Any, folder: Path) -> Path:
    """From the job's own folder. A job typed on Windows works on a farm of Linux machines."""
    if not checks.text(name, given) or not given.isprintable() or len(given) > 1000:
        raise checks.refusal(name, "a path", given)
    return folder / given.replace("\\", "/")


def _check_names(kind: str, names: Sequence[str]) -> None:
    seen = set()
    for name in names:
        stem = files.safe_name(name).casefold()
        if stem in seen:
            raise GrainstoneError(f"Two {kind} would have files called '{stem}'. Rename one.")
        seen.add(stem)
