"""The JSON file that lists a batch's variations, and the recipe texts of each set."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path

from ..core import checks, files
from ..core.errors import GrainstoneError
from ..recipe.catalogue import Texts
from . import migrations

NAME = "manifest.json"


def write(
    folder: Path, results: Iterable[Mapping[str, object]], texts: Mapping[str, Texts]
) -> None:
    """A line for each result, which are too many to hold."""
    lines = ",\n".join(json.dumps(result, ensure_ascii=False) for result in results)
    text = (
        f'{{"format": {migrations.MANIFEST.version}, "results": [\n{lines}\n],\n'
        f'"recipe_texts": {json.dumps(texts, ensure_ascii=False)}}}\n'
    )
    files.write(folder / NAME, text.encode())


def texts_by_set(path: Path) -> dict[str, Texts]:
    try:
        stored = migrations.MANIFEST.read(path.read_bytes(), str(path))
        return {
            name: {key: checks.text("A recipe's text", text) for key, text in texts.items()}
            for name, texts in stored["recipe_texts"].items()
        }
    except OSError as error:
        raise GrainstoneError(f"Cannot read {path}: {error.strerror}.") from None
    except migrations.DAMAGE as error:
        raise GrainstoneError(
            f"{path} is not the manifest of a Grainstone batch ({error!r}). Remove it, or choose "
            "another folder."
        ) from None
