/* recipe
format = 1
label = "Noise"
category = "Toolkit"
description = "Fractal noise through a color ramp, for masks, bumps and displacement"
tile_size = 2.0
tile_holds = { feature_size = 6 }
preview = "block"

[parameters.basis]
type = "choice"
choices = ["value", "perlin", "simplex"]
default = "perlin"
description = "The noise that each octave is made of"

[parameters.fractal]
type = "choice"
choices = ["fbm", "ridge", "billow", "turbulence"]
default = "fbm"
description = "How octaves add up: as they are, as 1 - abs, or as abs (billow is turbulence stretched to the whole ramp)"

[parameters.feature_size]
type = "length"
default = 0.25
min = 0.001
max = 100.0
soft_max = 2.0
description = "Size of the first octave's cells"

[parameters.octaves]
type = "int"
default = 5
min = 1
max = 12
description = "How many ever finer layers are added"

[parameters.lacunarity]
type = "float"
default = 2.0
min = 1.0
max = 4.0
description = "How much finer each octave is than the last"

[parameters.gain]
type = "float"
default = 0.5
min = 0.0
max = 1.0
description = "How strong each octave is against the last"

[parameters.contrast]
type = "float"
default = 1.0
min = 0.0
max = 8.0
soft_max = 3.0
group = "Ramp"
description = "Spreads the values over more of the ramp"

[parameters.low_color]
type = "color"
default = "#2b2b2b"
group = "Ramp"
description = "Color of the lowest values"

[parameters.middle_color]
type = "color"
default = "#a6a6a6"
group = "Ramp"
description = "Color of the middle values"

[parameters.high_color]
type = "color"
default = "#e2e2e2"
group = "Ramp"
description = "Color of the highest values"

[parameters.roughness]
type = "float"
default = 0.6
min = 0.0
max = 1.0
group = "Finish"
description = "Roughness of the surface"

[parameters.relief]
type = "length"
default = 0.01
min = 0.0
max = 100.0
soft_max = 0.2
group = "Finish"
description = "Height from the lowest value to the highest"

[presets.perlin]
contrast = 2.2
feature_size = 0.18

[presets.value]
basis = "value"
contrast = 1.4
feature_size = 0.1

[presets.simplex]
basis = "simplex"
contrast = 1.4

[presets.ridge]
fractal = "ridge"
octaves = 7
contrast = 1.3
relief = 0.02
low_color = "#2a3038"
middle_color = "#7c8794"

[presets.billow]
fractal = "billow"
octaves = 4
gain = 0.45
feature_size = 0.18
relief = 0.02
low_color = "#56617a"
middle_color = "#c2c8d4"

[presets.turbulence]
fractal = "turbulence"
octaves = 8
gain = 0.58
contrast = 2.4
*/

Surface surface(vec3 p) {
  int kind = basis == BASIS_VALUE ? GS_VALUE : basis == BASIS_PERLIN ? GS_PERLIN : GS_SIMPLEX;
  int fold = fractal == FRACTAL_FBM ? GS_PLAIN : fractal == FRACTAL_RIDGE ? GS_RIDGE : GS_BILLOW;
  float total = 0.0;
  for (int octave = 0; octave < octaves; octave++) {
    total = 0.5 + gain * total;
  }
  float n = gs_fractal(p, gs_grain(feature_size), kind, fold, octaves, lacunarity, gain, 0) / total;

  // Folded sums crowd at one end, so ridge and billow put their mean in the middle of the ramp.
  float mean = gs_mean_fold(kind, false);
  float t = fractal == FRACTAL_FBM ? 0.5 + 0.5 * contrast * n
      : fractal == FRACTAL_RIDGE   ? 0.5 + 0.5 * contrast * (n - 1.0 + mean) / mean
      : fractal == FRACTAL_BILLOW  ? 0.5 + 0.5 * contrast * (n - mean) / mean
                                   : contrast * n;

  Surface s;
  s.color = gs_ramp(low_color, middle_color, high_color, t, 0.0);
  s.roughness = roughness;
  s.height = relief * (t - 0.5);
  return s;
}
