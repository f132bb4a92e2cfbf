"""The JSON file that lists a batch's variations, and the recipe texts of each set."""

import dataclasses
import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ..core import checks, files
from ..core.errors import GrainstoneError
from ..recipe.catalogue import Texts
from . import migrations
from .migrations import Stored

NAME = "manifest.json"


@dataclass(frozen=True)
class JobId:
    file: str  # its name
    place: str  # a digest of where it lies
    text: str  # and of what it says

    def is_same_job(self, other: "JobId") -> bool:
        """An edited job keeps its place, and a renamed or copied one its text."""
        return self.place == other.place or self.text == other.text


def write(
    folder: Path, job: JobId, results: Iterable[Mapping[str, object]], texts: Mapping[str, Texts]
) -> None:
    """A line for each result, which are too many to hold."""
    lines = ",\n".join(json.dumps(result, ensure_ascii=False) for result in results)
    text = (
        f'{{"format": {migrations.MANIFEST.version}, '
        f'"job": {json.dumps(dataclasses.asdict(job))}, "results": [\n{lines}\n],\n'
        f'"recipe_texts": {json.dumps(texts, ensure_ascii=False)}}}\n'
    )
    files.write(folder / NAME, text.encode())


def job_of(path: Path) -> JobId | None:
    """Format 1 did not say."""
    with _reading(path) as stored:
        return JobId(**stored["job"]) if "job" in stored else None


def texts_by_set(path: Path) -> dict[str, Texts]:
    with _reading(path) as stored:
        return {
            name: {key: checks.text("A recipe's text", text) for key, text in texts.items()}
            for name, texts in stored["recipe_texts"].items()
        }


@contextmanager
def _reading(path: Path) -> Iterator[Stored]:
    try:
        yield migrations.MANIFEST.read(path.read_bytes(), str(path))
    except OSError as error:
        raise GrainstoneError(f"Cannot read {path}: {error.strerror}.") from None
    except migrations.DAMAGE as error:
        raise GrainstoneError(
            f"{path} is not the manifest of a Grainstone batch ({error!r}). Remove it, or choose "
            "another folder."
        ) from None
