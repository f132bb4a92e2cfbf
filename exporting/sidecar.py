"""The JSON file beside the maps: their true size and range, and how to make them again."""

import json
from pathlib import Path
from typing import Any

from .. import checks
from ..errors import GrainstoneError
from ..recipe import catalogue
from .writer import Extremes, Output

FORMAT = 1


def text(output: Output, extremes: Extremes, more: dict[str, Any]) -> str:
    picture = output.picture
    stored = {
        "format": FORMAT,
        "file_format": output.file_format,
        "files": output.names(),
        "resolution": picture.resolution,
        "green": output.target.green,
        "height_range": extremes.height,
        # An EXR holds the light itself.
        "emission_strength": 1.0 if output.file_format == "exr" else extremes.emission,
        **more,
        **picture.facts,
    }
    return json.dumps(stored, indent=2, ensure_ascii=False) + "\n"


def read(path: Path) -> dict[str, Any]:
    try:
        stored = json.loads(path.read_bytes())
        if checks.whole_number("format", stored["format"], 1) > FORMAT:
            raise GrainstoneError(f"{path} is from a newer Grainstone. Install that version.")
    except OSError as error:
        raise GrainstoneError(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise _damaged(path, error) from None
    return dict(stored)


def keywords(path: Path) -> dict[str, Any]:
    try:
        found = dict(read(path)["settings"])
        return found | {"recipe": catalogue.restored(found["recipe"])}
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise _damaged(path, error) from None


def _damaged(path: Path, error: Exception) -> GrainstoneError:
    return GrainstoneError(f"{path} is not the JSON file of a Grainstone export ({error!r}).")
