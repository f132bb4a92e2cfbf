"""Image files whose channels the user has chosen, such as `MRAO=metallic,roughness,occlusion`."""

from argparse import ArgumentParser
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..core import checks
from ..core.channels import MAPS
from ..core.errors import GrainstoneError
from ..formats.packing import Plane
from ..settings.kinds import Words

Own = Mapping[str, Sequence[str]]  # what each file holds, by its suffix

_MOST_FILES, _LONGEST_SUFFIX = 32, 32
_WHITE, _BLACK = Plane(None), Plane(None, inverted=(0,))
_SOURCES = {
    **{name: Plane(name) for name in MAPS},
    **{
        f"{name}.{letter}": Plane(name, part=index)
        for name, channel in MAPS.items()
        for index, letter in enumerate("rgb" if channel.is_color else "xyz")
        if channel.shape
    },
    "smoothness": Plane("roughness", inverted=(0,)),
    "0": _BLACK,
    "1": _WHITE,
}


@dataclass(frozen=True)
class Packings(Words):
    """A table, or text with a semicolon between the files."""

    def checked(self, value: object) -> Own:  # type: ignore[override]
        files = (
            _in_text(value) if isinstance(value, str) else checks.table(self.name, value).items()
        )
        found: dict[str, list[str]] = {}
        for suffix, given in files:
            if not (isinstance(suffix, str) and suffix.isalnum()) or len(suffix) > _LONGEST_SUFFIX:
                expected = f"up to {_LONGEST_SUFFIX} letters and digits"
                raise checks.refusal("A packed file's suffix", expected, suffix)
            if suffix.casefold() in map(str.casefold, found):
                raise GrainstoneError(f"The packed file '{suffix}' is given twice. Remove one.")
            if len(found) == _MOST_FILES:
                raise GrainstoneError(f"An export takes up to {_MOST_FILES} packed files.")
            words = given.split(",") if isinstance(given, str) else given
            if not isinstance(words, Sequence):
                raise checks.refusal(f"The packed file '{suffix}'", "a list of maps", given)
            found[suffix] = [_spelled(str(word)) for word in words[:5]]
            with checks.inside(f"The packed file '{suffix}'"):
                planes(found[suffix])
        return found

    def add_flag(self, parser: ArgumentParser) -> None:
        parser.add_argument(self._flag, metavar="SUFFIX=MAP,MAP,...", help=self._help)


def planes(words: Sequence[str]) -> tuple[Plane, ...]:
    """No format here has two channels, so those get a black third."""
    found = tuple(map(_plane, words))
    width = sum(plane.width for plane in found)
    if width > 4 or not any(plane.channel for plane in found):
        raise GrainstoneError(
            "It needs a map, and has room for four channels. A color takes three."
        )
    return (*found, _BLACK) if width == 2 else found


def _in_text(text: str) -> list[tuple[str, object]]:
    files = [part.partition("=") for part in text.split(";") if part.strip()]
    if not all(equals for _, equals, _ in files):
        raise checks.refusal("pack", "like MRAO=metallic,roughness,occlusion", text)
    return [(suffix.strip(), words) for suffix, _, words in files]


def _spelled(word: str) -> str:
    word = "".join(word.split()).replace("\N{MINUS SIGN}", "-")
    minus = "1-" * word.startswith("1-")
    return minus + checks.known_name("map", word.removeprefix(minus), _SOURCES)


def _plane(word: str) -> Plane:
    plane = _SOURCES[word.removeprefix("1-")]
    if not word.startswith("1-"):
        return plane
    return Plane(plane.channel, () if plane.inverted else tuple(range(plane.width)), plane.part)
