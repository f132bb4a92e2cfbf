"""Where a material's block or pattern stands in the scene, as its sliders have it."""

from bpy.types import Material, Object
from mathutils import Euler, Matrix, Vector

from ..blender import units
from ..mappings import registry
from ..materials import sliders
from ..settings.material import Settings


def matrix(material: Material, obj: Object | None) -> Matrix:
    """In the world. `obj` matters to a pattern that moves with each object."""
    settings = sliders.wanted(material)
    location = Vector(settings.location) * units.per_metre()
    return _space(settings, obj) @ Matrix.LocRotScale(location[:], Euler(settings.rotation), None)


def move_to(material: Material, obj: Object | None, place: Matrix, fit: bool | None = None) -> None:
    """With None, the walls stay fitted if they are."""
    settings = sliders.wanted(material)
    own = _space(settings, obj).inverted() @ place
    changes: dict[str, object] = {
        "location": (own.translation / units.per_metre())[:],
        "rotation": own.to_euler()[:],
        "fit": settings.fit if fit is None else fit,
    }
    # A part that is cut on its own has no place in the block.
    sliders.move(material, changes | ({"grain": "block"} if settings.follows_parts else {}))


def _space(settings: Settings, obj: Object | None) -> Matrix:
    if not (obj and registry.of(settings).follows_object(settings)):
        return Matrix()
    location, rotation, _ = obj.matrix_world.decompose()
    return Matrix.LocRotScale(location[:], rotation, None)
