"""Makes a job's variations that are missing or outdated, each in a folder of its own."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .. import checks, files, scene_files, settings, steps, swatch
from ..baking import Bake
from ..errors import GrainstoneError
from ..exporting import job as export_job
from ..exporting import sidecar
from ..exporting.targets import TARGETS
from ..maps import Maps
from ..materials import slots
from ..recipe import assembly
from ..steps import Steps
from .job_file import Job
from .variations import Set, Variation, digest

MANIFEST = "manifest.json"
FORMAT = 1

_STEM = "maps"


@dataclass(frozen=True)
class Done:
    made: int
    kept: int


def run(job: Job, folder: Path, shard: tuple[int, int], only_check: bool) -> Steps[Done]:
    """Every shard writes the same manifest, as it follows from the job alone."""
    sources = {each.name: _tried(each) for each in job.sets}
    due, total = [], 0
    for index, (each, variation) in enumerate(_all(job)):
        if index % shard[1] == shard[0] - 1:
            total += 1
            stamp = _stamp(each, variation, sources[each.name])
            if not _is_made(folder / _place(each, variation), stamp):
                due.append((each, variation, stamp))
    if not only_check:
        for index, (each, variation, stamp) in enumerate(due):
            with checks.inside(variation.name):
                made = _make(each, variation, folder / _place(each, variation), stamp)
                yield from steps.part(made, index, len(due))
        results = ",\n".join(json.dumps(_entry(*pair), ensure_ascii=False) for pair in _all(job))
        text = f'{{"format": {FORMAT}, "results": [\n{results}\n]}}\n'
        files.write(folder / MANIFEST, text.encode())
    return Done(len(due), total - len(due))


def _all(job: Job) -> Iterator[tuple[Set, Variation]]:
    return ((each, variation) for each in job.sets for variation in each.variations())


def _tried(each: Set) -> dict[Any, str]:
    """Compiles the recipe and opens the meshes. Returns a digest of each, the recipe's at None."""
    with checks.inside(f"[sets.{each.name}]"):
        sample = swatch.checked(
            each.recipe, {"resolution": 2, "params": next(each.variations()).params}
        )
        with checks.inside("recipe"):
            Maps(sample)
        source = assembly.assemble(settings.for_recipe(each.recipe).look)
        found = {None: digest([source.before, source.recipe, source.after, each.recipe.source])}
        with checks.inside("meshes"):
            return found | {mesh: _mesh_digest(mesh) for mesh in each.meshes if mesh}


def _mesh_digest(path: Path) -> str:
    slots.listed(scene_files.meshes_in(path))
    return digest(
        [hashlib.sha256(part.read_bytes()).hexdigest() for part in scene_files.parts_of(path)]
    )


def _stamp(each: Set, variation: Variation, sources: dict[Any, str]) -> str:
    own = [variation.params, variation.seed, each.keywords, each.export]
    return digest([own, sources[None], sources[variation.mesh]])


def _place(each: Set, variation: Variation) -> str:
    return f"{files.safe_name(each.name)}/{variation.name}"


def _entry(each: Set, variation: Variation) -> dict[str, Any]:
    place = _place(each, variation)
    target, ending = TARGETS[each.export["target"]], each.export["file_format"][:3]
    listed = target.files_without(assembly.unused_maps(each.recipe))
    names = {name: f"{target.name(_STEM, file)}.{ending}" for file in listed for name in file.maps}
    names |= {"settings": f"{_STEM}.json"} | ({"model": f"{_STEM}.glb"} if variation.mesh else {})
    return {
        "name": variation.name,
        "set": each.name,
        "recipe": each.recipe.id,
        "preset": variation.preset,
        "seed": variation.seed,
        "mesh": variation.mesh and variation.mesh.name,
        "params": {**each.params, **variation.varied},
        "files": {key: f"{place}/{name}" for key, name in names.items()},
    }


def _listed_in(folder: Path) -> tuple[Any, list[Path]]:
    """The stamp and the files of what was made there, by its JSON file."""
    try:
        stored = sidecar.read(folder / f"{_STEM}.json")
        names = [*stored["files"].values(), *([stored["model"]] if "model" in stored else [])]
        return stored["note"], [folder / Path(name).name for name in names]
    except (GrainstoneError, KeyError, TypeError, AttributeError):
        return None, []


def _is_made(folder: Path, stamp: str) -> bool:
    found, paths = _listed_in(folder)
    return found == stamp and all(path.is_file() for path in paths)


def _make(each: Set, variation: Variation, folder: Path, stamp: str) -> Steps[None]:
    outdated = _listed_in(folder)[1]
    keywords = {**each.keywords, "params": variation.params, "seed": variation.seed}
    export = {**each.export, "name": _STEM, "overwrite": True, "note": stamp}
    with files.reporting(folder):
        files.clear_staging(folder)
        (folder / f"{_STEM}.json").unlink(missing_ok=True)
        if variation.mesh is None:
            written = yield from export_job.export(each.recipe, folder, keywords | export)
        else:
            # The manifest names one set of images, which an atlas of a fixed size is.
            keywords = {"mapping": "solid", "uvs": "atlas", "resolution": 1024} | keywords
            chosen = settings.changed(settings.for_recipe(each.recipe), keywords)
            bake = Bake(slots.whole(scene_files.meshes_in(variation.mesh)), chosen)
            material = yield from steps.part(bake.steps(), 0, 2)
            writing = export_job.export(material, folder, export | {"model": "glb"})
            written = yield from steps.part(writing, 1, 2)
        for path in set(outdated) - set(written.values()):
            path.unlink(missing_ok=True)
