"""Colors under other working spaces, and under another OCIO configuration."""

import bpy
import numpy as np
import pytest
import scenes
from PIL import Image
from scenes import ROOT, add

import grainstone as gs

ORANGE = """/* recipe
format = 1
[parameters.paint]
type = "color"
default = [0.8, 0.2, 0.05]
*/
Surface surface(vec3 p) {
  Surface s;
  s.color = p.x > 0.9 ? vec3(0.0) : paint;
  s.emission = 2.0 * paint;
  s.roughness = p.x > 0.9 ? 0.0 : 0.4;
  return s;
}"""
# From linear Rec.709: ITU-R BT.2087, and the ACES matrix with Bradford adaptation.
MATRICES = {
    "Linear Rec.709": np.eye(3),
    "Linear Rec.2020": [
        [0.6274, 0.3293, 0.0433],
        [0.0691, 0.9195, 0.0114],
        [0.0164, 0.0880, 0.8956],
    ],
    "ACEScg": [[0.6131, 0.3395, 0.0474], [0.0702, 0.9164, 0.0135], [0.0206, 0.1096, 0.8698]],
}
# As a studio's might be: other names, and a default for 8-bit images that is not sRGB.
CONFIG = """ocio_profile_version: 2
roles: {default: raw_values, data: raw_values, scene_linear: light, color_picking: pictures,
  default_byte: %s, default_float: light, default_sequencer: pictures, texture_paint: light}
file_rules:
  - !<Rule> {name: Default, colorspace: default}
displays:
  Screen:
    - !<View> {name: Plain, colorspace: pictures}
colorspaces:
  - !<ColorSpace> {name: light}
  - !<ColorSpace> {name: raw_values, isdata: true}
  - !<ColorSpace>
    name: video
    to_scene_reference: !<ExponentTransform> {value: [2.6, 2.6, 2.6, 1]}
  - !<ColorSpace>
    name: pictures
    to_scene_reference: !<ExponentWithLinearTransform>
      gamma: [2.4, 2.4, 2.4, 1]
      offset: [0.055, 0.055, 0.055, 0]
"""


def seen(material, socket):
    scenes.glow_with(material, socket)
    return scenes.render(scenes.view_from_above(), 1, (4, 4))[2, 2]


@pytest.mark.skipif(bpy.app.version < (5, 0), reason="working spaces came with Blender 5")
@pytest.mark.parametrize("space", MATRICES)
def test_each_working_space(space, recipe_from, empty_file, tmp_path):
    bpy.ops.wm.set_working_color_space(working_space=space)
    expected = np.array(MATRICES[space]) @ (0.8, 0.2, 0.05)
    material = gs.apply(add("plane"), recipe_from(ORANGE), resolution=32)
    inputs = scenes.node_of(material, "BSDF_PRINCIPLED").inputs
    glow = (
        np.array(inputs["Emission Color"].default_value[:3])
        * inputs["Emission Strength"].default_value
    )
    assert glow == pytest.approx(2 * expected, abs=0.01)
    assert material["gs_paint"][:] == pytest.approx(expected, abs=0.001)
    assert Image.open(gs.export(material, tmp_path)["color"]).getpixel((0, 0)) == (231, 124, 63)
    assert seen(material, "Base Color") == pytest.approx(expected, abs=0.005)
    assert seen(material, "Roughness") == pytest.approx([0.4] * 3, abs=0.002)


@pytest.mark.parametrize("default", ["pictures", "video"])
def test_a_configuration_with_other_names(default, tmp_path):
    (tmp_path / "config.ocio").write_text(CONFIG % default)
    (tmp_path / "orange.glsl").write_text(ORANGE)
    script = """
        import bpy, grainstone as gs, scenes
        bpy.ops.wm.read_factory_settings(use_empty=True)
        material = gs.apply(scenes.add("plane"), gs.load_recipe("orange.glsl"), resolution=32)
        print(sorted(i.colorspace_settings.name for i in bpy.data.images if i.packed_file))
        for socket in ("Base Color", "Roughness"):
            scenes.glow_with(material, socket)
            print(scenes.render(scenes.view_from_above(), 1, (4, 4))[2, 2].round(2).tolist())
        """
    printed = scenes.run_python(
        script, tmp_path, PYTHONPATH=ROOT / "tests", OCIO=tmp_path / "config.ocio"
    )
    assert "['pictures', 'raw_values']" in printed
    assert {"[0.8, 0.2, 0.05]", "[0.4, 0.4, 0.4]"} <= set(printed.splitlines())
