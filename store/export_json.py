"""The JSON file beside exported maps: their true size and range, and how to make them again."""

import dataclasses
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from ..core.errors import GrainstoneError
from ..settings.material import Settings
from ..settings.tile import TileSettings
from . import image_files, migrations, stored_settings
from .migrations import Stored


def text(
    facts: Mapping[str, object], source: Settings | TileSettings, images: Mapping[str, str]
) -> str:
    """`images` has the file beside it for each image that the settings read."""
    if isinstance(source, TileSettings):
        tile = dataclasses.replace(source, settings=source.settings.with_images(images))
        replay = {"function": "render", **stored_settings.of_tile(tile)}
    else:
        unnamed = dataclasses.replace(source.with_images(images), preset=None)
        replay = {"function": "apply", **stored_settings.of_material(unnamed)}
    stored = migrations.EXPORT.stamped({**facts, "images": list(images.values()), **replay})
    return json.dumps(stored, indent=2, ensure_ascii=False) + "\n"


def read(path: Path) -> Stored:
    try:
        return migrations.EXPORT.read(path.read_bytes(), str(path))
    except OSError as error:
        raise GrainstoneError(f"Cannot read {path}: {error.strerror}.") from None
    except migrations.DAMAGE as error:
        raise _damaged(path, error) from None


def keywords(path: Path) -> Stored:
    with reading(path) as stored:
        given = image_files.located(dict(stored["settings"]), stored["images"], path.parent)
        layers = stored_settings.layers_in(given["layers"])
        return dict(given) | {"recipe": stored_settings.recipe_in(stored), "layers": layers}


@contextmanager
def reading(path: Path) -> Iterator[Stored]:
    """A key that is missing or of the wrong kind is reported as damage."""
    stored = read(path)
    try:
        yield stored
    except (*migrations.DAMAGE, IndexError, OverflowError) as error:
        raise _damaged(path, error) from None


def _damaged(path: Path, error: Exception) -> GrainstoneError:
    return GrainstoneError(f"{path} is not the JSON file of a Grainstone export ({error!r}).")
