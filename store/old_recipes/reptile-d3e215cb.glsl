/* recipe
format = 1
label = "Reptile"
category = "Organic"
description = "Domed scales with dark creases and bands of color"
repeats = "scatter"
tile_size = 0.4
tile_holds = { scale_size = 15 }
preview = "ground"

[parameters.style]
type = "choice"
choices = ["beads", "diamonds", "plates", "classic"]
default = "beads"
description = "Scales in a honeycomb, in diagonal rows or in ranks across the body; or the textbook formula"

[parameters.scale_color]
type = "color"
default = "#68753f"
group = "Color"
description = "Color of the scales"

[parameters.band_color]
type = "color"
default = "#2f3520"
group = "Color"
description = "Color of the dark bands and blotches"

[parameters.pale_color]
type = "color"
default = "#b5ad76"
group = "Color"
description = "Color of the pale scales that edge the bands"

[parameters.crease_color]
type = "color"
default = "#26241a"
group = "Color"
description = "Color of the skin between the scales"

[parameters.banding]
type = "float"
default = 0.6
min = 0.0
max = 1.0
group = "Color"
description = "Strength of the bands"

[parameters.band_spacing]
type = "length"
default = 0.1
min = 0.005
max = 2.0
soft_max = 0.4
group = "Color"
description = "Distance between the bands"

[parameters.blotches]
type = "float"
default = 0.35
min = 0.0
max = 1.0
group = "Color"
description = "From even bands at 0 to blotches at 1"

[parameters.scale_size]
type = "length"
default = 0.0075
min = 0.0005
max = 0.5
soft_max = 0.05
group = "Scales"
description = "Width of a scale"

[parameters.elongation]
type = "float"
default = 1.1
min = 0.3
max = 3.0
group = "Scales"
description = "Length of a scale against its width"

[parameters.jitter]
type = "float"
default = 0.36
min = 0.0
max = 1.0
group = "Scales"
description = "How irregular the scales are"

[parameters.overlap]
type = "float"
default = 0.2
min = 0.0
max = 1.0
group = "Scales"
description = "How far each scale's tip rises over the next"

[parameters.wrinkles]
type = "float"
default = 0.2
min = 0.0
max = 1.0
group = "Scales"
description = "Fine folds across the scales"

[parameters.gloss]
type = "float"
default = 0.55
min = 0.0
max = 1.0
group = "Scales"
description = "From dry and matt at 0 to polished at 1"

[presets.lizard]

[presets.python]
style = "diamonds"
scale_color = "#a88e5c"
band_color = "#3c2c1e"
pale_color = "#c4b48e"
crease_color = "#3a2e20"
banding = 0.95
band_spacing = 0.08
blotches = 0.9
scale_size = 0.0062
elongation = 1.5
jitter = 0.14
overlap = 0.9
wrinkles = 0.0
gloss = 0.7

[presets.crocodile]
style = "plates"
scale_color = "#5e5235"
band_color = "#332d20"
pale_color = "#85754c"
crease_color = "#241f17"
banding = 0.4
band_spacing = 0.2
scale_size = 0.02
elongation = 1.4
jitter = 0.3
overlap = 0.0
wrinkles = 0.5
gloss = 0.85

[presets.classic]
style = "classic"
scale_color = [0.033105, 0.318547, 0.019607]
crease_color = [0.003936, 0.024515, 0.007194]
scale_size = 0.2
jitter = 0.9
*/

// How dark (x) and how pale (y) the skin is. The body runs along X.
vec2 markings(vec2 p) {
  vec4 bends = gs_fbm4(p, gs_grain(0.65 * band_spacing), 2, 2.3, 0.45, 0);
  float bands = sin(gs_wave(vec3(p, 0.0), vec3(1.0, 0.0, 0.0), band_spacing, 0.0) + 3.5 * bends.x);
  float dark = mix(bands * gs_visible(0.4 * band_spacing), 4.5 * bends.y, blotches) + 0.5 * bends.z;
  return banding
      * vec2(smoothstep(0.05, 0.35, dark) * (1.0 - 0.55 * smoothstep(0.7, 1.1, dark)),
             smoothstep(-0.55, -0.2, dark) - smoothstep(-0.1, 0.1, dark));
}

Surface scales(vec2 p) {
  vec4 skin = gs_fbm4(p, gs_grain(9.0 * scale_size), 2, 2.5, 0.45, 1);
  vec4 fine = gs_fbm4(p, gs_grain(0.3 * scale_size), 3, 2.2, 0.65, 2);
  vec2 q = p + scale_size * ((0.1 + 4.6 * jitter) * skin.xy + 0.04 * wrinkles * fine.xy);
  float turn = style == STYLE_DIAMONDS ? 0.70710678 : 0.0;
  float keep = style == STYLE_DIAMONDS ? turn : 1.0;
  mat3 rows = mat3(vec3(keep, turn, 0.0) / elongation, vec3(-turn, keep, 0.0), vec3(0.0, 0.0, 1.0));
  GsCell cell;
  if (style == STYLE_BEADS) {
    cell = gs_hex_cell(q, rows * (0.82 / scale_size), jitter, 3);
  } else {
    cell = gs_cell(q, rows * (1.0 / scale_size), jitter, 3);
  }

  // A scale is all of one color, the one at its middle.
  float distinct = gs_settle(cell, 1.0, 0.0);
  vec2 marks = markings(p - 0.85 * distinct * cell.offset.xy);
  float tipward = distinct * cell.offset.x / (scale_size * elongation);
  float rise = 1.0 - pow(max(1.0 - cell.dome / 0.4, 0.0), 2.0);
  // The creases follow the smooth distance, so that the scales have round corners.
  cell.edge = mix(cell.edge, 0.8 * cell.dome * cell.size, 0.8 * gs_visible(0.2 * scale_size));
  float crease = gs_soft_joint(cell,
                               (style == STYLE_PLATES ? 0.1 : 0.075) * scale_size
                                   * (1.0 + 0.6 * fine.z - 1.1 * overlap * tipward));
  float shade = gs_settle(cell, rise, style == STYLE_BEADS ? 0.5 : 0.57);
  float folds = wrinkles * gs_turbulence(q, gs_grain(0.3 * scale_size), 2, 4);

  Surface s;
  s.color = mix(mix(scale_color, pale_color, marks.y), band_color, marks.x);
  s.color *= 1.0 + 0.4 * distinct * (gs_random(cell.id, 0) - 0.5) + 0.6 * skin.z + 0.3 * fine.w
      + 0.55 * overlap * tipward;
  s.color *= 0.6 + 0.55 * shade + 0.5 * folds;
  s.color = mix(s.color, crease_color, 0.9 * crease);
  s.roughness = mix(0.7, 0.18, gloss) + 0.3 * crease + 0.12 * fine.z + 0.15 * skin.w;
  s.height = scale_size
      * (shade * (0.22 - 0.15 * overlap - 0.09 * wrinkles + 0.17 * overlap * tipward)
         + 0.035 * folds + 0.5 * skin.w);
  return s;
}

Surface classic(vec2 p) {
  GsCell cell = gs_cell(p, gs_grid(scale_size), jitter, 3);
  float t = gs_threshold(0.0, 0.25, cell.f2 - cell.f1, 0.3 * gs_pixel / scale_size);
  Surface s;
  s.color = gs_to_linear(mix(gs_to_srgb(crease_color), gs_to_srgb(scale_color), t)
                         * (1.0 - 0.6 * cell.f1));
  s.roughness = mix(0.7, 0.18, gloss);
  s.height = 0.04 * scale_size * t * (1.0 - 0.6 * cell.f1);
  return s;
}

Surface surface(vec2 p) {
  if (style == STYLE_CLASSIC) {
    return classic(p);
  }
  return scales(p);
}
