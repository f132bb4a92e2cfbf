"""Which materials may have their GLSL run unasked, by a slider or by Live View.

A shader can hang a graphics card, so code that came with a file waits until the user runs it.
"""

from bpy.types import Material

from ..core import caches
from ..core.caches import Until
from ..recipe.model import Recipe
from ..settings.material import Settings
from ..store import editions
from . import sources

_digests: set[str] = set()  # of the texts that have been run
_sources: set[int | str] = set()  # the Text blocks and files whose edits may run too


def grant(material: Material, settings: Settings) -> None:
    _digests.update(each.digest for each in _texts(settings))
    if source := sources.identity(material):
        _sources.add(source)


def allows(material: Material, settings: Settings) -> bool:
    texts = _texts(settings)
    is_known = all(each.digest in _digests or editions.is_built_in(each) for each in texts)
    return is_known and sources.identity(material) in (None, *_sources)


def _texts(settings: Settings) -> list[Recipe]:
    return [each for recipe in settings.recipes for each in (recipe, *recipe.included)]


caches.kept(Until.DISABLED)(_digests.clear)
caches.kept(Until.FILE_CLOSES)(_sources.clear)
