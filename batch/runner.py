"""Makes a job's variations that are missing or outdated, each in a folder of its own."""

import dataclasses
import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ..api import operations
from ..bake import maps
from ..blender import scene_files, slots
from ..core import checks, files, tasks
from ..core.errors import GrainstoneError
from ..core.tasks import Steps
from ..exporting import job as export_job
from ..exporting.targets import TARGETS
from ..recipe import surface
from ..store import export_json, manifest, stored_settings
from .job_file import Job
from .variations import Variation, VariationSet, digest

_STEM = "maps"


@dataclass(frozen=True)
class Done:
    made: int
    kept: int


def run(job: Job, shard: tuple[int, int], only_check: bool) -> Steps[Done]:
    """Every shard writes the same manifest, as it follows from the job alone."""
    sources = {each.name: _tried(each) for each in job.sets}
    folder, due, total = job.folder, [], 0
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
                yield from tasks.part(made, index, len(due))
        texts = {each.name: stored_settings.texts_in(each.recipe) for each in job.sets}
        manifest.write(folder, (_entry(*pair) for pair in _all(job)), texts)
    return Done(len(due), total - len(due))


def _all(job: Job) -> Iterator[tuple[VariationSet, Variation]]:
    return ((each, variation) for each in job.sets for variation in each.variations())


def _tried(each: VariationSet) -> dict[Path | None, str]:
    """Compiles the recipe and opens the meshes. Returns a digest of each, the recipe's at None."""
    with checks.inside(f"[sets.{each.name}]"):
        sample = operations.tile_for(
            each.recipe, {"resolution": 2, "params": next(each.variations()).params}
        )
        with checks.inside("recipe"):
            tasks.run(maps.draw(sample))
        found: dict[Path | None, str] = {
            None: digest([recipe.digest for recipe in (each.recipe, *each.recipe.included)])
        }
        with checks.inside("meshes"):
            return found | {mesh: _mesh_digest(mesh) for mesh in each.meshes if mesh}


def _mesh_digest(path: Path) -> str:
    slots.listed(scene_files.meshes_in(path))
    return digest(
        [hashlib.sha256(part.read_bytes()).hexdigest() for part in scene_files.parts_of(path)]
    )


def _stamp(each: VariationSet, variation: Variation, sources: dict[Path | None, str]) -> str:
    own = [
        variation.params,
        variation.seed,
        each.keywords,
        each.export.target,
        each.export.file_format,
    ]
    return digest([own, sources[None], sources[variation.mesh]])


def _place(each: VariationSet, variation: Variation) -> str:
    return f"{files.safe_name(each.name)}/{variation.name}"


def _entry(each: VariationSet, variation: Variation) -> dict[str, object]:
    place = _place(each, variation)
    target = TARGETS[each.export.target]
    packings = target.packings(surface.channels_of(each.recipe), each.export.file_format)
    names = {
        name: target.file_name(_STEM, suffix, packing)
        for suffix, packing in packings.items()
        for name in packing.channels
    }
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


def _listed_in(folder: Path) -> tuple[object, list[Path]]:
    """The stamp and the files of what was made there, by its JSON file."""
    try:
        stored = export_json.read(folder / f"{_STEM}.json")
        names = [*stored["files"].values(), *([stored["model"]] if "model" in stored else [])]
        return stored["note"], [folder / Path(name).name for name in names]
    except (GrainstoneError, KeyError, TypeError, AttributeError):
        return None, []


def _is_made(folder: Path, stamp: str) -> bool:
    found, paths = _listed_in(folder)
    return found == stamp and all(path.is_file() for path in paths)


def _make(each: VariationSet, variation: Variation, folder: Path, stamp: str) -> Steps[None]:
    outdated = _listed_in(folder)[1]
    keywords = {**each.keywords, "params": variation.params, "seed": variation.seed}
    export = dataclasses.replace(each.export, name=_STEM, overwrite=True, note=stamp)
    with files.reporting(folder):
        (folder / f"{_STEM}.json").unlink(missing_ok=True)
        if variation.mesh is None:
            written = yield from export_job.of_tile(
                operations.tile_for(each.recipe, keywords), folder, export
            )
        else:
            # The manifest names one set of images, which an atlas of a fixed size is.
            keywords = {"mapping": "solid", "uvs": "atlas", "resolution": 1024} | keywords
            chosen = operations.settings_for(each.recipe, keywords)
            baking = operations.apply(slots.whole(scene_files.meshes_in(variation.mesh)), chosen)
            material = yield from tasks.part(baking, 0, 2)
            writing = export_job.of_material(
                material, None, folder, dataclasses.replace(export, model="glb")
            )
            written = yield from tasks.part(writing, 1, 2)
        for path in set(outdated) - set(written.values()):
            path.unlink(missing_ok=True)
