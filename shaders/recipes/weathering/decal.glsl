/* recipe
format = 1
label = "Decal"
category = "Weathering"
description = "Your picture as a print, a sticker or a stencil, to place on another material"
tile_size = 1.0
preview = "screen"
repeats = "keep"
main = ["picture", "tint", "gloss", "metal", "wear", "fading"]

[parameters.picture]
type = "image"
description = "It fills the square, and keeps its shape. Without one, an arrow"

[parameters.tint]
type = "color"
default = "#f0f0f0"
description = "Multiplies the picture"

[parameters.gloss]
type = "float"
default = 0.4
min = 0.0
max = 1.0
description = "From matt to glossy"

[parameters.metal]
type = "float"
default = 0.0
min = 0.0
max = 1.0
description = "1 for foil or gold leaf"

[parameters.wear]
type = "float"
default = 0.0
min = 0.0
max = 0.9
description = "The share that has been rubbed off"

[parameters.fading]
type = "float"
default = 0.0
min = 0.0
max = 1.0
description = "How much the sun has bleached it"

[presets.print]

[presets.stencil]
tint = "#d8d2c0"
gloss = 0.05
wear = 0.25

[presets.ghost_sign]
gloss = 0.0
wear = 0.5
fading = 0.6

[presets.gold_leaf]
tint = "#eec877"
gloss = 0.75
metal = 1.0
wear = 0.05
*/

// `at` runs from -0.5 to 0.5 across the square.
vec4 shown(vec2 at, float pixel) {
  vec2 size = gs_image_size(picture);
  if (size.x == 0.0) {
    float away = gs_arrow(gs_turned(at, 0.6), vec2(0.35, 0.5), 0.2, 0.15);
    float is_inside = gs_saturate(0.5 - (away + 0.02) / pixel);
    return vec4(mix(vec3(0.9), vec3(0.6, 0.06, 0.04), is_inside), gs_saturate(0.5 - away / pixel));
  }
  vec2 span = size / max(size.x, size.y);
  vec2 inside = clamp(0.5 + (0.5 * span - abs(at)) / pixel + step(1.0, span), 0.0, 1.0);
  vec4 found = gs_image(picture, at / span + 0.5, pixel / span.x);
  return vec4(found.rgb, found.a * inside.x * inside.y);
}

Surface surface(vec2 p) {
  vec2 side = gs_tiling ? gs_period : vec2(1.0);
  vec4 found = shown(fract(p / side) - 0.5, gs_pixel / side.x);
  vec4 rubbed = gs_cascade(p, gs_grain(0.25), 7, 0.8, 0);
  float odds = clamp(wear, 1e-6, 0.9);
  float gone = gs_above(rubbed.x + 0.58 * log(odds / (1.0 - odds)), 0.5, 0.01);
  Surface s;
  s.color = found.rgb * tint;
  float grey = dot(s.color, vec3(0.2126, 0.7152, 0.0722));
  s.color = mix(s.color, vec3(0.25 + 0.55 * grey), fading * gs_saturate(0.6 + 0.12 * rubbed.y));
  s.roughness = mix(0.85, 0.08, gloss) + 0.02 * rubbed.z;
  s.metallic = metal;
  s.alpha = found.a * (1.0 - gone);
  return s;
}
