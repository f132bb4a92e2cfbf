"""Makes a job's variations that are missing or outdated, each in a folder of its own."""

import dataclasses
import hashlib
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

from ..api import operations
from ..bake import maps
from ..blender import image_inputs, scene_files, slots
from ..core import checks, files, scratch_folders, tasks
from ..core.errors import GrainstoneError
from ..core.tasks import Steps
from ..exporting import job as export_job
from ..settings.layers import Layer
from ..settings.tile import TileSettings
from ..store import export_json, manifest, stored_settings
from . import claims
from .job_file import Job
from .variations import Variation, VariationSet, digest

_STEM = "maps"

# A digest of each mesh, each image and each preset's layers, and at None of the recipe.
_Sources = dict[object, str]


@dataclass(frozen=True)
class Done:
    made: int
    kept: int


def run(job: Job, shard: tuple[int, int], only_check: bool) -> Steps[Done]:
    claims.check_owner(job)
    sources = {each.name: _tried(each) for each in job.sets}
    with nullcontext() if only_check else claims.claimed(job, shard):
        due, total = [], 0
        for index, (each, variation) in enumerate(_all(job)):
            if index % shard[1] == shard[0] - 1:
                total += 1
                folder = job.folder / _place(each, variation)
                stamp = _stamp(each, variation, sources[each.name])
                if not only_check:
                    scratch_folders.clear_abandoned(folder)
                if not _made_in(folder, stamp):
                    due.append((each, variation, folder, stamp))
        if not only_check:
            for index, (each, variation, folder, stamp) in enumerate(due):
                with checks.inside(variation.name):
                    yield from tasks.part(_make(each, variation, folder, stamp), index, len(due))
            _write_manifest(job, sources)
    return Done(len(due), total - len(due))


def _write_manifest(job: Job, sources: dict[str, _Sources]) -> None:
    """A variation that another shard has yet to make is listed with no files."""
    missing = []

    def entries() -> Iterator[dict[str, object]]:
        for each, variation in _all(job):
            folder = job.folder / _place(each, variation)
            stamp = _stamp(each, variation, sources[each.name])
            if not (names := _made_in(folder, stamp)):
                missing.append((folder, stamp))
            yield _entry(each, variation, names)

    texts = {each.name: _texts(each) for each in job.sets}
    manifest.write(job.folder, job.id, entries(), texts)
    # The last shard may have ended meanwhile, and this has then replaced its whole manifest.
    if missing and all(_made_in(*each) for each in missing):
        manifest.write(job.folder, job.id, entries(), texts)


def _texts(each: VariationSet) -> dict[str, str]:
    recipes = [each.recipe, *(layer.recipe for stack in each.layers.values() for layer in stack)]
    return {
        name: text for recipe in recipes for name, text in stored_settings.texts_in(recipe).items()
    }


def _all(job: Job) -> Iterator[tuple[VariationSet, Variation]]:
    return ((each, variation) for each in job.sets for variation in each.variations())


def _tried(each: VariationSet) -> _Sources:
    """Compiles the recipe and opens the meshes."""
    with checks.inside(f"[sets.{each.name}]"):
        sample = operations.tile_for(
            each.recipe, {"resolution": 2, "params": next(each.variations()).params}
        )
        with checks.inside("recipe"):
            tasks.run(maps.draw(sample))
        found: _Sources = {
            None: digest([recipe.digest for recipe in (each.recipe, *each.recipe.included)])
        }
        for preset, stack in each.layers.items():
            with checks.inside("layers"):
                found[preset, "layers"] = digest(list(map(_layer_facts, stack)))
        for name in each.recipe.images:
            for image in {str(variation.params[name]) for variation in each.variations()}:
                found[image, "image"] = image and image_inputs.stamp(image)
        with checks.inside("meshes"):
            return found | {mesh: _mesh_digest(mesh) for mesh in each.meshes if mesh}


def _layer_facts(layer: Layer) -> object:
    """Compiles its recipe."""
    tasks.run(maps.draw(TileSettings(layer.look, resolution=(2, 2))))
    stamps = {name: image_inputs.stamp(name) for name in layer.images}
    return stored_settings.of_layer(layer.with_images(stamps))


def _mesh_digest(path: Path) -> str:
    slots.listed(scene_files.meshes_in(path))
    return digest(
        [hashlib.sha256(part.read_bytes()).hexdigest() for part in scene_files.parts_of(path)]
    )


def _stamp(each: VariationSet, variation: Variation, sources: _Sources) -> str:
    own = [
        variation.params | dict.fromkeys(each.recipe.images),  # the job's folder may have moved
        variation.seed,
        each.keywords,
        each.export.target,
        each.export.file_format,
    ]
    # Added only where they are used, so that other variations keep their stamps.
    more: list[object] = []
    more += [sources[variation.preset, "layers"]] * bool(each.layers[variation.preset])
    more += [sources[variation.params[name], "image"] for name in each.recipe.images]
    more += ["mesh_maps"] * each.export.mesh_maps + ["bare"] * (not each.export.mesh_occlusion)
    more += [each.export.pack] * bool(each.export.pack) + [
        each.export.quality
    ] * each.export.is_lossy
    return digest([own, sources[None], sources[variation.mesh], *more])


def _place(each: VariationSet, variation: Variation) -> str:
    return f"{files.safe_name(each.name)}/{variation.name}"


def _entry(each: VariationSet, variation: Variation, names: dict[str, str]) -> dict[str, object]:
    place = _place(each, variation)
    return {
        "name": variation.name,
        "set": each.name,
        "recipe": each.recipe.id,
        "preset": variation.preset,
        "seed": variation.seed,
        "mesh": variation.mesh and variation.mesh.name,
        "params": {
            name: Path(str(value)).name if name in each.recipe.images else value
            for name, value in {**each.params, **variation.varied}.items()
        },
        "files": {key: f"{place}/{name}" for key, name in names.items()},
    }


def _listed_in(folder: Path) -> tuple[object, dict[str, str]]:
    """The stamp of what was made there, and its files by map, as its JSON file has them."""
    try:
        stored = export_json.read(folder / f"{_STEM}.json")
        names = stored["files"] | {"settings": f"{_STEM}.json"}
        names |= {"model": stored["model"]} if "model" in stored else {}
        return stored["note"], {key: Path(name).name for key, name in names.items()}
    except (GrainstoneError, KeyError, TypeError, AttributeError):
        return None, {}


def _made_in(folder: Path, stamp: str) -> dict[str, str]:
    """Its files by map, or nothing if it is outdated or lacks one."""
    found, names = _listed_in(folder)
    is_made = found == stamp and all((folder / name).is_file() for name in names.values())
    return names if is_made else {}


def _make(each: VariationSet, variation: Variation, folder: Path, stamp: str) -> Steps[None]:
    outdated = [folder / name for name in _listed_in(folder)[1].values()]
    keywords = {**each.keywords, "params": variation.params, "seed": variation.seed}
    keywords["layers"] = each.layers[variation.preset]
    export = dataclasses.replace(each.export, name=_STEM, overwrite=True, note=stamp)
    with files.reporting(folder):
        (folder / f"{_STEM}.json").unlink(missing_ok=True)
        if variation.mesh is None:
            written = yield from export_job.of_tile(
                operations.tile_for(each.recipe, keywords), folder, export
            )
        else:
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
