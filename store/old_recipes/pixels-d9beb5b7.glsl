/* recipe
format = 1
label = "Pixels"
category = "Patterns"
description = "Squares that each take one random color from a palette: mosaics, camouflage and pixel art"
tile_size = 1.0
tile_holds = { side = 24 }
preview = "floor"

[parameters.side]
type = "length"
default = 0.023
min = 0.002
max = 2.0
soft_max = 0.2
group = "Squares"
description = "Side of a square"

[parameters.joint]
type = "length"
default = 0.002
min = 0.0
max = 0.02
soft_max = 0.006
group = "Squares"
description = "Width of the grout between them"

[parameters.clumping]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Squares"
description = "From scattered colors at 0 to patches of one color at 1"

[parameters.clump_size]
type = "length"
default = 0.15
min = 0.01
max = 10.0
soft_max = 1.0
group = "Squares"
description = "Size of those patches"

[parameters.first_color]
type = "color"
default = "#1f5583"
group = "Palette"
description = "The first color"

[parameters.second_color]
type = "color"
default = "#2f7fa8"
group = "Palette"
description = "The second color"

[parameters.third_color]
type = "color"
default = "#5aa9c2"
group = "Palette"
description = "The third color"

[parameters.fourth_color]
type = "color"
default = "#a9d2d8"
group = "Palette"
description = "The fourth color"

[parameters.bias]
type = "float"
default = 0.0
min = -1.0
max = 1.0
group = "Palette"
description = "Favours the first colors below 0, and the last ones above it"

[parameters.variation]
type = "float"
default = 0.4
min = 0.0
max = 1.0
group = "Surface"
description = "How much the tone and tilt differ between squares of one color"

[parameters.gloss]
type = "float"
default = 0.9
min = 0.0
max = 1.0
group = "Surface"
description = "From matt at 0 to glassy at 1"

[parameters.grout_color]
type = "color"
default = "#d0cec6"
group = "Surface"
description = "Color of the grout"

[presets.pool_mosaic]

[presets.camouflage]
side = 0.012
joint = 0.0
clumping = 0.85
clump_size = 0.11
first_color = "#2f3028"
second_color = "#4d5638"
third_color = "#7a6d4e"
fourth_color = "#a39a76"
variation = 0.05
gloss = 0.0

[presets.eight_bit]
side = 0.04
joint = 0.0
clumping = 0.3
first_color = "#513724"
second_color = "#765337"
third_color = "#946b47"
fourth_color = "#8b8a86"
bias = -0.25
variation = 0.0
gloss = 0.1

[presets.smalti]
side = 0.012
joint = 0.0014
clumping = 0.55
clump_size = 0.3
first_color = "#5a1e1c"
second_color = "#a0482a"
third_color = "#c4923b"
fourth_color = "#cdbc8a"
variation = 1.0
grout_color = "#5c564c"
*/

GsLayout pattern() {
  return gs_courses(vec2(side), joint, 1);
}

// The palette's mean color over the picks from `low` to `high`, where a quarter goes to each.
vec3 palette(float low, float high) {
  vec3 past = clamp((high - vec3(0.25, 0.5, 0.75) + 0.25 * bias) / max(high - low, 1e-6), 0.0, 1.0);
  return first_color * (1.0 - past.x) + second_color * (past.x - past.y)
      + third_color * (past.y - past.z) + fourth_color * past.z;
}

Surface surface(vec2 p, GsPiece piece) {
  float clump = gs_fbm4(p - piece.place, gs_grain(clump_size), 2, 2.3, 0.6, 0).x;
  float pick = 0.5 + 1.4 * clumping * clump + 0.5 * (1.0 - clumping) * gs_vary(piece, 1).x;
  // What filtering has taken from the pick is spread evenly about it.
  float lost = 0.5 * (1.0 - clumping) * sqrt(1.0 - piece.clarity * piece.clarity);
  lost = length(vec2(lost, 2.4 * clumping * gs_blur(clump_size, 2, 2.3, 0.6)));
  vec4 swirls = gs_fbm4(gs_own_place(piece), gs_grain(0.7 * side), 3, 2.4, 0.55, 2);

  Surface s;
  s.color = palette(pick - lost, pick + lost) * gs_tone(piece, 0.4 * variation)
      * (1.0 + 0.6 * variation * swirls.x);
  s.roughness = mix(0.9, 0.04, gloss) + 0.1 * variation * swirls.y;
  s.height = variation * (gs_tilt(piece, 0.07) + 0.012 * side * swirls.z);
  float inset = gs_rounding(piece, 0.7 * joint) + 0.7 * joint * variation * swirls.w;
  return gs_set(s, gs_grout(p, piece, grout_color, 0.5 * joint, 0.25), piece, inset, 0.6 * joint);
}
