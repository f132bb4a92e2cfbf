/* recipe
format = 1
label = "Shapes"
category = "Patterns"
description = "A grid of circles, boxes, triangles or arrows, raised from a sheet or cut through it"
tile_size = 0.6
tile_holds = { spacing = 12 }
preview = "floor"

[parameters.shape]
type = "choice"
choices = ["circle", "box", "triangle", "arrow"]
default = "circle"
description = "The shape in each cell"

[parameters.form]
type = "choice"
choices = ["raised", "sunken", "cut"]
default = "raised"
description = "Whether the shapes stand out, are pressed in, or are holes with no alpha"

[parameters.arrangement]
type = "choice"
choices = ["grid", "staggered"]
default = "grid"
description = "Straight columns, or every other row shifted by half"

[parameters.spacing]
type = "length"
default = 0.04
min = 0.002
max = 2.0
soft_max = 0.3
group = "Shapes"
description = "Distance between the shapes' middles"

[parameters.size]
type = "float"
default = 0.65
min = 0.05
max = 0.95
group = "Shapes"
description = "Size of a shape, as a share of the spacing"

[parameters.angle]
type = "angle"
default = 0.0
min = -180.0
max = 180.0
group = "Shapes"
description = "Turns each shape"

[parameters.depth]
type = "length"
default = 0.0016
min = 0.0
max = 0.05
soft_max = 0.01
group = "Shapes"
description = "Height of the shapes, or the burr round a hole"

[parameters.bevel]
type = "float"
default = 0.2
min = 0.0
max = 1.0
group = "Shapes"
description = "Width of the sloping edge, as a share of the shape"

[parameters.sheet_color]
type = "color"
default = "#3c3d3f"
group = "Material"
description = "Color of the sheet"

[parameters.shape_color]
type = "color"
default = "#414244"
group = "Material"
when = { form = ["raised", "sunken"] }
description = "Color of the shapes"

[parameters.roughness]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Material"
description = "Roughness of the sheet"

[parameters.metallic]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Material"
description = "Whether the sheet is a metal"

[parameters.wear]
type = "float"
default = 0.4
min = 0.0
max = 1.0
group = "Material"
description = "Scuffs, and dust round the shapes"

[presets.studded_rubber]

[presets.perforated_steel]
form = "cut"
arrangement = "staggered"
spacing = 0.025
size = 0.6
depth = 0.0004
bevel = 0.12
sheet_color = "#bfc1c4"
roughness = 0.38
metallic = 1.0
wear = 0.25

[presets.coffered_brass]
shape = "box"
form = "sunken"
spacing = 0.05
size = 0.74
depth = 0.003
bevel = 0.35
sheet_color = "#d0b170"
shape_color = "#a88c52"
roughness = 0.36
metallic = 1.0
wear = 0.5

[presets.triangles]
shape = "triangle"
arrangement = "staggered"
spacing = 0.05
size = 0.8
depth = 0.006
bevel = 0.7
sheet_color = "#d5d2ca"
shape_color = "#dedbd4"
roughness = 0.7
wear = 0.1

[presets.arrows]
shape = "arrow"
spacing = 0.05
size = 0.75
depth = 0.0006
bevel = 0.08
sheet_color = "#2f5a45"
shape_color = "#dcdcd2"
roughness = 0.4
*/

GsLayout pattern() {
  if (arrangement == ARRANGEMENT_STAGGERED) {
    return gs_hexagons(spacing, 0.0);
  }
  return gs_courses(vec2(spacing), 0.0, 1);
}

float outline(vec2 at, float width) {
  if (shape == SHAPE_BOX) {
    return gs_box(at, vec2(0.9 * width)) - 0.05 * width;
  }
  if (shape == SHAPE_TRIANGLE) {
    return gs_triangle(at - vec2(0.0, 0.1 * width), width * vec2(1.0, 0.866));
  }
  if (shape == SHAPE_ARROW) {
    return gs_arrow(at, width * vec2(0.8, 1.0), 0.48 * width, 0.3 * width);
  }
  return gs_circle(at, 0.5 * width);
}

// The share of its cell that a shape covers.
float mean_cover() {
  float area = shape == SHAPE_BOX ? 0.998
      : shape == SHAPE_TRIANGLE   ? 0.433
      : shape == SHAPE_ARROW      ? 0.348
                                  : 0.7854;
  return min(area * size * size / (arrangement == ARRANGEMENT_STAGGERED ? 0.866 : 1.0), 1.0);
}

Surface surface(vec2 p, GsPiece piece) {
  float width = size * spacing;
  float away = outline(gs_unrotated(piece.place, vec2(cos(angle), sin(angle))), width);
  float distinct = 1.0 - smoothstep(0.2, 0.9, gs_pixel / spacing);
  float inside = mix(mean_cover(), gs_inside(away), distinct);
  float slope = 0.4 * bevel * width;
  float risen =
      mix(mean_cover(), gs_saturate(0.5 - (away + 0.5 * slope) / length(vec2(slope, gs_pixel))),
          distinct);
  vec4 mottle = gs_fbm4(p, gs_grain(0.12), 4, 2.9, 0.65, 0);
  vec4 fine = gs_noise4(p, gs_grain(0.0012), 1);

  Surface s;
  s.color =
      form == FORM_CUT ? sheet_color : mix(sheet_color, shape_color * gs_tone(piece, 0.08), inside);
  s.color *= 1.0 + 0.08 * mottle.x + 0.15 * fine.x;
  s.roughness = roughness * (1.0 + 0.2 * mottle.y + 0.25 * fine.y);
  s.metallic = metallic;
  s.height = 0.00002 * fine.z + 0.0002 * mottle.z;
  float low = form == FORM_SUNKEN ? inside : 1.0 - inside;
  float foot = form == FORM_SUNKEN ? away + slope : away;
  float dust = wear * low * gs_saturate(0.45 + mottle.w + 0.7 * fine.w)
      * (0.35 + gs_soft_line(foot, 0.14 * width));
  if (form == FORM_CUT) {
    s.alpha = 1.0 - inside;
    s.height -= depth * gs_soft_line(max(away, 0.0), slope) * distinct;
  } else {
    s.height += (form == FORM_RAISED ? depth : -depth) * risen;
    s.color = mix(s.color, vec3(0.17, 0.15, 0.12), 0.7 * dust);
    s.roughness = mix(s.roughness, 0.9, dust) - 0.15 * wear * (1.0 - low) * roughness;
  }
  return gs_worn(s, p, wear);
}
