"""What the Apply and Update operators share: their properties, and how they report."""

import json
from collections.abc import Callable
from typing import Any

import bpy
from bpy.props import FloatProperty, FloatVectorProperty, IntProperty, StringProperty

from .. import api
from ..errors import GrainstoneError
from ..materials.record import Result

# Nothing is remembered from one call to the next, so a script's result depends on the call alone.
_OPTIONS: Any = {"HIDDEN", "SKIP_SAVE"}


class BakingOperator(bpy.types.Operator):
    bl_options = {"REGISTER", "UNDO"}

    recipe: StringProperty(name="Recipe", default="marble", options=_OPTIONS)
    preset: StringProperty(name="Preset", options=_OPTIONS)
    params: StringProperty(name="Parameters", description="A JSON object", options=_OPTIONS)
    seed: IntProperty(name="Seed", options=_OPTIONS)
    mapping: StringProperty(name="Mapping", default="auto", options=_OPTIONS)
    resolution: IntProperty(name="Resolution", description="0 follows the texel", options=_OPTIONS)
    texel: FloatProperty(name="Texel Size", default=0.001, options=_OPTIONS)
    location: FloatVectorProperty(name="Location", description="Metres", options=_OPTIONS)
    rotation: FloatVectorProperty(name="Rotation", description="Radians", options=_OPTIONS)
    scale: FloatProperty(name="Scale", default=1.0, options=_OPTIONS)

    def run(self, bake: Callable[[dict[str, Any]], bpy.types.Material]) -> Any:
        """Calls `bake` with the properties that were set, as the API's keywords."""
        try:
            material = bake(self._keywords())
        except GrainstoneError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        self.report({"INFO"}, f"{material.name}: {summary(api.describe(material).result)}")
        return {"FINISHED"}

    def _keywords(self) -> dict[str, Any]:
        names = filter(self.properties.is_property_set, BakingOperator.__annotations__)
        keywords = {name: getattr(self, name) for name in names}
        for name in keywords.keys() & {"preset", "params", "resolution"}:
            keywords[name] = keywords[name] or None
        if "texel" in keywords:
            # Sheds the float32 noise, so that 0.001 here and in a script are the same setting.
            keywords["texel"] = float(f"{self.texel:.7g}")
        if self.params:
            try:
                keywords["params"] = json.loads(self.params)
            except ValueError as error:
                raise GrainstoneError(f"params is not valid JSON: {error}.") from None
        return keywords


def summary(result: Result) -> str:
    width, height = result.resolution
    return f"{width} x {height} px, {result.texel * 1000:.3g} mm texels"
