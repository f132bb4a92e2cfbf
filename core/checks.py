"""Checks on the values that users pass, with messages that name the value."""

import difflib
import math
import numbers
import os
import reprlib
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from contextlib import contextmanager
from pathlib import Path
from typing import cast

from .errors import GrainstoneError

# Shaders hold numbers as float32, which counts exactly this far.
LARGEST = 2**24

_MOST_NAMED = 60


def refusal(name: str, expected: str, value: object) -> GrainstoneError:
    return GrainstoneError(f"{name} must be {expected}, not {reprlib.repr(value)}.")


@contextmanager
def inside(place: str) -> Iterator[None]:
    """Puts the place in a file before the message of any refusal."""
    try:
        yield
    except GrainstoneError as error:
        raise GrainstoneError(f"{place}: {error}") from None


def number(name: str, value: object, low: float = -LARGEST, high: float = LARGEST) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise refusal(name, "a number", value)
    # A limit that passed through one of Blender's float32 sliders is a little off.
    if not low - abs(low) * 1e-6 <= cast(float, value) <= high + abs(high) * 1e-6:
        raise refusal(name, f"between {low:.10g} and {high:.10g}", value)
    return float(min(max(float(value), low), high))


def whole_number(name: str, value: object, low: float = -LARGEST, high: float = LARGEST) -> int:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise refusal(name, "a whole number", value)
    if not low <= int(value) <= high:
        raise refusal(name, f"between {math.ceil(low)} and {math.floor(high)}", value)
    return int(value)


def flag(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise refusal(name, "true or false", value)
    return value


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise refusal(name, "text", value)
    return value


def reference(name: str, value: object, kind: str) -> str:
    """The name of a data block of that kind, or a path. None gives the empty text."""
    try:
        if type(value).__name__ == kind and hasattr(value, "bl_rna"):
            return str(getattr(value, "name", ""))
    except ReferenceError:
        raise GrainstoneError(f"The {kind.lower()} given as {name} has been deleted.") from None
    if isinstance(value, os.PathLike):
        return str(Path(value).absolute())
    if value is not None and not isinstance(value, str):
        raise refusal(name, f"an {kind.lower()}, its name{' or a path' * (kind == 'Image')}", value)
    return value or ""


def table(name: str, value: object) -> Mapping[str, object]:
    if not isinstance(value, Mapping):
        raise refusal(name, "a table of names and values", value)
    return value


def sequence(name: str, value: object, *lengths: int) -> list[object]:
    """The items of a tuple, list, array or Blender vector that has one of the lengths."""
    is_sequence = isinstance(value, Sized) and not isinstance(value, str | bytes | Mapping | set)
    items = cast(Sequence[object], value)
    if not is_sequence or len(items) not in lengths:
        raise refusal(name, f"{lengths[0]} numbers", value)
    return list(items)


def vector(name: str, value: object, length: int) -> tuple[float, ...]:
    return tuple(number(name, item) for item in sequence(name, value, length))


def pair(name: str, value: object) -> list[object]:
    """Two items from a pair, or from one number that stands for both."""
    if isinstance(value, numbers.Number | str):
        return [value, value]
    return sequence(name, value, 2)


def known_name(kind: str, name: object, known: Iterable[str]) -> str:
    """The one of the known names that is meant, whatever the letter case."""
    names = list(known)
    if (name := text(f"The {kind}", name)) in names:
        return name
    by_folded = {candidate.casefold(): candidate for candidate in names}
    if name.casefold() in by_folded:
        return by_folded[name.casefold()]
    nearest = difflib.get_close_matches(name[:100].casefold(), by_folded, n=1)
    guess = f" Did you mean '{by_folded[nearest[0]]}'?" if nearest else ""
    listed = ", ".join(names[:_MOST_NAMED]) + ", ..." * (len(names) > _MOST_NAMED)
    choices = f"Choose from: {listed}." if names else "There are none to choose from."
    raise GrainstoneError(f"Unknown {kind} {reprlib.repr(name)}.{guess} {choices}")


def text_file(kind: str, path: str | os.PathLike[str], most: int) -> str:
    """It reads one character past `most`, so that the caller can tell a file that is too long."""
    try:
        with Path(path).open(encoding="utf-8-sig") as file:
            return file.read(most + 1)
    except OSError as error:
        raise GrainstoneError(f"Cannot read the {kind} {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise GrainstoneError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None


def versioned_toml(text: str, newest: int, kind: str) -> dict[str, object]:
    try:
        parsed = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        hint = " It has no-break spaces: retype them." * ("\N{NO-BREAK SPACE}" in text)
        raise GrainstoneError(f"The {kind} is not valid TOML: {error}.{hint}") from None
    version = next((value for key, value in parsed.items() if key.lower() == "format"), None)
    if version is None:
        raise GrainstoneError(f"The {kind} has no format. Start it with: format = {newest}")
    if whole_number("format", version, 1) > newest:
        raise GrainstoneError(
            f"The {kind} has format {version}, and this Grainstone reads up to {newest}. "
            "Install a newer Grainstone."
        )
    return parsed


def known_keys(kind: str, given: Mapping[str, object], known: Iterable[str]) -> dict[str, object]:
    """The table with each key spelled as its known name."""
    spelled: dict[str, object] = {}
    for key, value in given.items():
        name = known_name(kind, key, known)
        if name in spelled:
            raise GrainstoneError(f"The {kind} '{name}' is given twice. Remove one.")
        spelled[name] = value
    return spelled
