"""Finds presets by the words that users type."""

import difflib
import re
import unicodedata

from ..core.caches import cached
from ..recipe.model import Recipe
from . import shelves
from .shelves import Entry

Words = tuple[str, ...]

_MOST_WORDS = 12
_SPELLINGS = {"gray": "grey", "fiber": "fibre", "aluminum": "aluminium", "ised": "ized"}


@cached(4096)
def words_in(text: str) -> Words:
    """With no letter case, accents or regional spelling."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    for spelling, usual in _SPELLINGS.items():
        plain = plain.replace(spelling, usual)
    return tuple(re.findall(r"[^\W_]+", plain))


def matches(recipe: Recipe, asked: Words) -> list[tuple[int, Entry]]:
    """Each with a rank, the best first: found by names, by tags, or only by the description."""
    found = []
    for entry in shelves.entries(recipe).values():
        known: list[str] = []
        for rank, text in enumerate(_texts(recipe, entry)):
            known += words_in(text)
            if all(_is_among(word, known) for word in asked[:_MOST_WORDS]):
                found.append((rank, entry))
                break
    found.sort(key=lambda pair: pair[0])
    # A description speaks of the whole recipe, and would bury the preset that is meant.
    return [pair for pair in found if pair[0] < 4] or found


def nearest(asked: Words) -> str:
    """A known word that is spelled much like one of these, if there is any."""
    entries = ((r, entry) for r in shelves.recipes() for entry in shelves.entries(r).values())
    known = {word for pair in entries for text in _texts(*pair)[:-1] for word in words_in(text)}
    unknown = (word[:50] for word in asked[:_MOST_WORDS] if not _is_among(word, list(known)))
    return next(
        (near for word in unknown for near in difflib.get_close_matches(word, known, 1, 0.75)), ""
    )


def _texts(recipe: Recipe, entry: Entry) -> list[str]:
    shared = " ".join([*shelves.tags(recipe), recipe.category])
    return [recipe.label, entry.label, " ".join(entry.tags), shared, recipe.description]


def _is_among(word: str, known: list[str]) -> bool:
    """A word may be half typed, or a plural."""
    return any(each.startswith(word) or word == f"{each}s" for each in known)
