"""The API's keywords, as the properties of the Apply and Update operators."""

import json
from typing import Any

from bpy.props import FloatProperty, FloatVectorProperty, IntProperty, StringProperty

from .. import later
from ..errors import GrainstoneError

# Nothing is remembered from one call to the next, so a script's result depends on the call alone.
HIDDEN: Any = {"HIDDEN", "SKIP_SAVE"}


class Keywords:
    recipe: StringProperty(name="Recipe", default="marble", options=HIDDEN)
    preset: StringProperty(name="Preset", options=HIDDEN)
    params: StringProperty(name="Parameters", description="A JSON object", options=HIDDEN)
    seed: IntProperty(name="Seed", options=HIDDEN)
    mapping: StringProperty(name="Mapping", default="auto", options=HIDDEN)
    resolution: IntProperty(name="Resolution", description="0 follows the texel", options=HIDDEN)
    texel: FloatProperty(name="Texel Size", default=0.001, options=HIDDEN)
    location: FloatVectorProperty(name="Location", description="Metres", options=HIDDEN)
    rotation: FloatVectorProperty(name="Rotation", description="Radians", options=HIDDEN)
    scale: FloatProperty(name="Scale", default=1.0, options=HIDDEN)

    def keywords(self: Any) -> dict[str, Any]:
        """Those that were set."""
        names = filter(self.properties.is_property_set, Keywords.__annotations__)
        found = {name: getattr(self, name) for name in names}
        for name in found.keys() & {"preset", "params", "resolution"}:
            found[name] = found[name] or None
        if "texel" in found:
            found["texel"] = later.units.tidy(self.texel)
        if self.params:
            try:
                found["params"] = json.loads(self.params)
            except (ValueError, RecursionError) as error:
                raise GrainstoneError(f"params is not valid JSON: {error}.") from None
        return found
