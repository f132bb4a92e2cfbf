"""The API's keywords, as the properties of the Apply and Update operators."""

import json

from bpy.props import StringProperty
from bpy.types import OperatorProperties

from ..core.errors import GrainstoneError
from ..settings import fields
from .base import HIDDEN


class Keywords:
    recipe: StringProperty(name="Recipe", default="marble", options=HIDDEN)
    preset: StringProperty(name="Preset", options=HIDDEN)
    params: StringProperty(name="Parameters", description="A JSON object", options=HIDDEN)
    layers: StringProperty(name="Layers", description="A JSON list", options=HIDDEN)

    def keywords(self, properties: OperatorProperties) -> dict[str, object]:
        """Those that were set."""
        found = {}
        for name in filter(properties.is_property_set, Keywords.__annotations__):
            held, setting = getattr(self, name), fields.OF_MATERIAL.get(name)
            found[name] = setting.from_operator(held) if setting else held or None
        for name in (name for name in ("params", "layers") if getattr(self, name)):
            try:
                found[name] = json.loads(getattr(self, name))
            except (ValueError, RecursionError) as error:
                raise GrainstoneError(f"{name} is not valid JSON: {error}.") from None
        return found


Keywords.__annotations__ |= {
    name: declared
    for name, each in fields.OF_MATERIAL.items()
    if (declared := each.operator_property())
}
