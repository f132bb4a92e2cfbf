/* recipe
format = 1
label = "Dirt"
category = "Weathering"
description = "A film of grime, dust, soot, algae, salts or mud, to lay over another material"
tile_size = 1.0
preview = "corner"
main = ["dirt_color", "second_color", "mottling", "patch_size", "grit", "crust", "wetness"]

[parameters.dirt_color]
type = "color"
default = "#574e42"
description = "Color of the film"

[parameters.second_color]
type = "color"
default = "#7b705c"
description = "Color of the patches in it"

[parameters.mottling]
type = "float"
default = 0.6
min = 0.0
max = 1.0
description = "How much of it is in the second color"

[parameters.patch_size]
type = "length"
default = 0.12
min = 0.005
max = 2.0
description = "Size of those patches"

[parameters.grit]
type = "float"
default = 0.4
min = 0.0
max = 1.0
description = "Light and dark grains in it"

[parameters.crust]
type = "length"
default = 0.0002
min = 0.0
max = 0.01
description = "Height of its lumps"

[parameters.wetness]
type = "float"
default = 0.0
min = 0.0
max = 1.0
description = "Darkens it, and makes it shine"

[presets.grime]

[presets.dust]
dirt_color = "#aaa293"
second_color = "#bdb5a4"
grit = 0.25
crust = 0.00005

[presets.soot]
dirt_color = "#312e28"
second_color = "#474235"
grit = 0.2
crust = 0.0001

[presets.algae]
dirt_color = "#596238"
second_color = "#7e8548"
mottling = 0.8
patch_size = 0.2

[presets.salts]
dirt_color = "#d6d3ca"
second_color = "#bdb8aa"
patch_size = 0.05
grit = 0.2
crust = 0.0005

[presets.dried_mud]
dirt_color = "#726452"
second_color = "#93836b"
grit = 0.6
crust = 0.0015

[presets.scuffs]
dirt_color = "#b5a68c"
second_color = "#cfc5b1"
patch_size = 0.04
grit = 0.6
crust = 0.0001

[presets.lichen]
dirt_color = "#8e9581"
second_color = "#c3c5b6"
mottling = 1.0
patch_size = 0.09
grit = 0.9
crust = 0.0005

[presets.rust_stain]
dirt_color = "#6b3d1e"
second_color = "#9a6630"
patch_size = 0.06
crust = 0.00005
*/

Surface surface(vec3 p) {
  vec4 patches = gs_cascade(p, gs_grain(patch_size), 5, 0.7, 0);
  vec4 fine = gs_cascade(p, gs_grain(0.007), 3, 0.9, 1);
  Surface s;
  s.color = mix(dirt_color, second_color, mottling * gs_saturate(0.5 + 0.3 * patches.x));
  s.color = gs_shift_hue(s.color, 0.03 * patches.yz * vec2(1.0, 0.4));
  // Grains gather in drifts, and leave other parts smooth.
  float drift = gs_saturate(0.6 + 0.3 * patches.w);
  s.color *= 1.0 + 0.2 * grit * drift * fine.x;
  s.color *= 1.0 - 0.45 * wetness;
  s.roughness = mix(0.92, 0.25, wetness * gs_saturate(0.8 - 0.2 * patches.y)) + 0.02 * fine.z;
  s.height = crust * (0.4 * drift * fine.y + 0.5 * patches.x);
  return s;
}
