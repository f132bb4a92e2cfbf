/* recipe
format = 1
label = "Warp"
category = "Toolkit"
description = "Noise evaluated at places that other noise has moved: swirls, as in ink or agate"
tile_size = 2.0
tile_holds = { feature_size = 3 }
preview = "block"

[parameters.form]
type = "choice"
choices = ["one_level", "two_levels", "additive"]
default = "two_levels"
description = "How the places are moved"

[parameters.feature_size]
type = "length"
default = 0.45
min = 0.001
max = 100.0
soft_max = 2.0
description = "Size of the largest swirls"

[parameters.strength]
type = "float"
default = 2.0
min = 0.0
max = 8.0
soft_max = 4.0
description = "How far places move, in swirl sizes"

[parameters.octaves]
type = "int"
default = 4
min = 1
max = 8
description = "How many ever finer layers each noise has"

[parameters.bands]
type = "float"
default = 0.0
min = 0.0
max = 30.0
description = "Contour bands across the ramp, as in agate"

[parameters.low_color]
type = "color"
default = "#1f2c44"
group = "Ramp"
description = "Color of the lowest values"

[parameters.middle_color]
type = "color"
default = "#5d8399"
group = "Ramp"
description = "Color of the middle values"

[parameters.high_color]
type = "color"
default = "#e8e0cc"
group = "Ramp"
description = "Color of the highest values"

[parameters.roughness]
type = "float"
default = 0.25
min = 0.0
max = 1.0
group = "Finish"
description = "Roughness of the surface"

[parameters.relief]
type = "length"
default = 0.0
min = 0.0
max = 100.0
soft_max = 0.2
group = "Finish"
description = "Height from the lowest value to the highest"

[presets.two_levels]
strength = 1.3
octaves = 4
feature_size = 0.6

[presets.one_level]
form = "one_level"
strength = 2.6
octaves = 3
feature_size = 0.45
low_color = "#2c2622"
middle_color = "#9a6a45"

[presets.additive]
form = "additive"
feature_size = 0.3
strength = 1.4
low_color = "#232b26"
middle_color = "#6c8a6e"

[presets.agate]
form = "one_level"
strength = 0.45
feature_size = 0.66
octaves = 2
bands = 14.0
low_color = "#39404f"
middle_color = "#a9683c"
high_color = "#ece6dc"
roughness = 0.08
*/

Surface surface(vec3 p) {
  mat3 grain = gs_grain(feature_size);
  float reach = strength * feature_size;
  vec3 q = form == FORM_ADDITIVE
      ? gs_additive_warp(p, grain, octaves, reach, 0)
      : gs_warp(p, grain, octaves, reach, form == FORM_TWO_LEVELS ? 2 : 1, 0);
  // The warp crowds the pattern, so it is filtered as if the pixel were larger.
  float stretch = sqrt(1.0 + 0.12 * float(octaves) * strength * strength);
  gs_pixel *= form == FORM_TWO_LEVELS ? stretch * stretch : stretch;
  float n = gs_fbm(q, grain, octaves, 1);
  float t = 0.42 + 1.9 * n;
  float lost = pow(1.1 * gs_blur(feature_size, octaves, 2.0, 0.5) + 1e-6, 2.0);
  for (int i = 0; i < 3; i++) {
    float rate = bands * exp2(1.4 * float(i));
    float depth = 0.9 * min(bands, 1.0) / float(2 + i);
    float kept = gs_visible(feature_size / (0.9 * rate + 1e-3));
    t += depth * kept * gs_wiggle(4.0 * rate * n, gs_key(2 + i));
    lost += 0.25 * depth * depth * (1.0 - kept * kept);
  }

  Surface s;
  s.color = gs_ramp(low_color, middle_color, high_color, t, sqrt(lost));
  s.roughness = roughness;
  s.height = relief * (t - 0.5);
  return s;
}
