"""Reads a job, and checks all of it before anything is made."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ..api import operations
from ..blender import scene_files
from ..core import checks, files
from ..core.errors import GrainstoneError
from ..exporting import options
from ..recipe.catalogue import Texts
from ..recipe.model import Recipe
from ..settings import fields
from ..settings.layers import Layer
from ..store import manifest, migrations, presets
from ..store.manifest import JobId
from . import located
from .variations import Span, VariationSet, digest, told_apart

MAX_VARIATIONS = 1_000_000
MAX_CHARACTERS = 1_000_000

_FLAT, _ON_MESHES, _EXPORT = (
    [name for name, setting in table.items() if setting.in_jobs]
    for table in (fields.SHARED | fields.OF_TILE, fields.OF_MATERIAL, options.OF_EXPORT)
)
_SHARED = tuple(
    dict.fromkeys(
        ("presets", "seeds", "meshes", "samples", "layers", *_FLAT, *_ON_MESHES, *_EXPORT)
    )
)
_OWN = ("recipe", "params", "grid", "random")


@dataclass(frozen=True)
class Job:
    folder: Path
    sets: list[VariationSet]
    id: JobId


@dataclass(frozen=True)
class Overrides:
    """What the command line says of a job."""

    folder: Path | None = None
    manifest: Path | None = None  # whose recipes' texts to take, in place of the folder's own
    upgrade: bool = False  # takes the newest

    def texts_by_set(self, folder: Path) -> Mapping[str, Texts]:
        path = self.manifest or folder / manifest.NAME
        return (
            manifest.texts_by_set(path)
            if not self.upgrade and (self.manifest or path.is_file())
            else {}
        )


def read(path: Path, overrides: Overrides) -> Job:
    text = checks.text_file("job", path, MAX_CHARACTERS)
    with checks.inside(path.name):
        return parse(text, path, overrides)


def parse(text: str, path: Path, overrides: Overrides | None = None) -> Job:
    if len(text) > MAX_CHARACTERS:
        raise GrainstoneError(f"It is too long: the limit is {MAX_CHARACTERS:,} characters.")
    top = checks.versioned_toml(text, migrations.JOB.version, "job")
    top = checks.known_keys("key", top, ("format", "output", "sets", *_SHARED))
    shared = {key: top[key] for key in _SHARED if key in top}
    if not (declared := checks.table("sets", top.get("sets", {}))):
        raise GrainstoneError('There is nothing to make. Add [sets.NAME] with recipe = "marble".')
    overrides, own = overrides or Overrides(), top.get("output", f"{path.stem}_maps")
    folder = overrides.folder or located.path("output", own, path.parent)
    sets, texts = [], overrides.texts_by_set(folder)
    for name, given in declared.items():
        with checks.inside(f"[sets.{name}]"):
            sets.append(
                _set(name, checks.table("A set", given), shared, path.parent, texts.get(name, {}))
            )
    _check_names("sets", [each.name for each in sets])
    if (count := sum(each.count for each in sets)) > MAX_VARIATIONS:
        raise GrainstoneError(f"It has {count:,} variations, and the limit is {MAX_VARIATIONS:,}.")
    return Job(folder, told_apart(sets), _id(text, path, str(own)))


def _id(text: str, path: Path, output: str) -> JobId:
    """Its place is from its own output folder, so neither --out nor moving both changes it."""
    place = path.name
    with suppress(ValueError):  # it is on another drive
        place = Path(os.path.relpath(path, path.parent / output.replace("\\", "/"))).as_posix()
    return JobId(path.name, digest(place)[:16], digest(text.split())[:16])


def _set(
    name: str, given: Mapping[str, object], shared: Mapping[str, object], folder: Path, texts: Texts
) -> VariationSet:
    own = checks.known_keys("key", given, (*_OWN, *_SHARED))
    keys = {**shared, **own}
    with checks.inside("recipe"):
        named = checks.text("It", keys.get("recipe", name))
        recipe = located.recipe_at(named, folder, texts)
    with checks.inside("meshes"):
        meshes = [
            located.path("Each", mesh, folder) for mesh in located.listed(keys.get("meshes", []))
        ]
        for mesh in meshes:
            scene_files.check(mesh)
        _check_names("meshes", [mesh.stem for mesh in meshes])
    with checks.inside("presets"):
        asked = keys.get("presets", [None])
        names = list(recipe.presets) if str(asked).lower() == "all" else located.listed(asked)
        found = {each.name: each for each in (presets.find(recipe, n) for n in names or [None])}
        _check_names("presets", [preset for preset in found if preset])
    fit, others = (_ON_MESHES, _FLAT) if meshes else (_FLAT, _ON_MESHES)
    if unfit := own.keys() & (set(others) - set(fit)):
        raise GrainstoneError(
            f"{min(unfit)} has no effect with{'out' * (not meshes)} meshes. Remove it."
        )
    keywords = {k: keys[k] for k in fit if k in keys}
    stacks = {
        name: located.layers(keys.get("layers", each.layers), folder, texts)
        for name, each in found.items()
    }
    unset = {"params": dict.fromkeys(recipe.images)}

    def checked(stack: object) -> tuple[Layer, ...]:
        given = keywords | unset | {"layers": stack}
        if meshes:
            return operations.settings_for(recipe, given).layers
        return operations.tile_for(recipe, given).settings.layers

    layers = {name: checked(stack) for name, stack in stacks.items()}
    export = options.checked(keys)
    params, grid, random = (
        located.by_parameter(k, keys.get(k, {}), recipe, folder) for k in _OWN[1:]
    )
    if twice := (params.keys() & grid) | (params.keys() & random) | (grid.keys() & random):
        raise GrainstoneError(f"{min(twice)} is in two of params, grid and random. Keep one.")
    if "samples" in own and not random:
        raise GrainstoneError("samples has no effect without random ranges. Add some.")
    with checks.inside("params"):
        recipe.given(params)
    return VariationSet(
        name=name,
        recipe=recipe,
        presets={name: each.values for name, each in found.items()},
        layers=layers,
        params=params,
        seeds=_seeds(keys.get("seeds", [0])),
        meshes=meshes or [None],
        grid={key: _steps(recipe, key, values) for key, values in grid.items()},
        random={key: _range(recipe, key, values) for key, values in random.items()},
        samples=_count("samples", keys.get("samples", 1)) if random else 1,
        keywords=keywords,
        export=export,
    )


def _seeds(given: object) -> Sequence[int]:
    with checks.inside("seeds"):
        if isinstance(given, list) and given:
            return list(dict.fromkeys(map(_seed, given)))
        if not isinstance(given, Mapping):
            raise checks.refusal("It", "a list like [0, 7], or { first = 0, count = 10 }", given)
        keys = checks.known_keys("key", given, ("first", "count"))
        first, count = (
            _seed(keys.get("first", 0)),
            _count("count", keys.get("count")),
        )
        return range(first, _seed(first + count - 1) + 1)


def _steps(recipe: Recipe, key: str, given: object) -> list[object]:
    with checks.inside(f"grid.{key}"):
        if not isinstance(given, Mapping):
            return _values(recipe, key, given)
        keys = checks.known_keys("key", given, ("min", "max", "steps"))
        span, count = (
            _span(recipe, key, keys),
            checks.whole_number("steps", keys.get("steps"), 2, 1000),
        )
        return list(dict.fromkeys(span.at(step / (count - 1)) for step in range(count)))


def _range(recipe: Recipe, key: str, given: object) -> Span | list[object]:
    with checks.inside(f"random.{key}"):
        if isinstance(given, Mapping):
            return _span(recipe, key, checks.known_keys("key", given, ("min", "max")))
        return _values(recipe, key, given)


def _span(recipe: Recipe, key: str, ends: Mapping[str, object]) -> Span:
    if key in recipe.uses or recipe.parameters[key].type in ("choice", "bool", "image"):
        raise GrainstoneError("It has no range. List its values.")
    if not ends.keys() >= {"min", "max"}:
        raise GrainstoneError("A range needs min and max.")
    low, high = (recipe.parameters[key].checked(ends[end]) for end in ("min", "max"))
    if not isinstance(low, tuple) and float(low) > float(high):  # type: ignore[arg-type]
        raise GrainstoneError("min is above max. Swap them.")
    return Span(low, high)


def _values(recipe: Recipe, key: str, given: object) -> list[object]:
    """In their proper spelling, from which names are made."""
    if not isinstance(given, list) or not given:
        raise checks.refusal("It", "a list of values, or a range like { min = 0, max = 1 }", given)
    if key in recipe.uses:
        return list(dict.fromkeys(map(recipe.uses[key].recipe.preset_name, given)))
    return list(dict.fromkeys(map(recipe.parameters[key].checked, given)))


def _seed(value: object) -> int:
    return int(fields.OF_MATERIAL["seed"].accepted(value))


def _count(name: str, value: object) -> int:
    return checks.whole_number(name, value, 1, MAX_VARIATIONS)


def _check_names(kind: str, names: Sequence[str]) -> None:
    seen = set()
    for name in names:
        stem = files.safe_name(name).casefold()
        if stem in seen:
            raise GrainstoneError(f"Two {kind} would have files called '{stem}'. Rename one.")
        seen.add(stem)
