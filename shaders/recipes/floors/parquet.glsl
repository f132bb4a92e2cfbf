/* recipe
format = 1
label = "Parquet"
category = "Floors"
description = "Wooden staves in herringbone, chevron or basket weave, with the grain along each"
repeats = "turn"
tile_size = 1.8
tile_holds = { width = 22 }
preview = "floor"
main = ["arrangement", "width", "ratio", "wood_early_color", "variation", "wear"]

[parameters.arrangement]
type = "choice"
choices = ["herringbone", "chevron", "basket"]
default = "herringbone"
description = "How the staves are laid"

[parameters.width]
type = "length"
default = 0.07
min = 0.01
max = 0.4
soft_max = 0.2
group = "Size"
description = "Width of a stave"

[parameters.ratio]
type = "int"
default = 6
min = 1
max = 12
group = "Size"
description = "A stave's length, in staves laid side by side"

[parameters.diagonal]
type = "bool"
default = true
group = "Size"
when = { arrangement = ["herringbone", "basket"] }
description = "Turns the pattern by 45 degrees, so that a herringbone's spine runs along Y"

[parameters.joint]
type = "length"
default = 0.001
min = 0.0
max = 0.01
soft_max = 0.003
group = "Size"
description = "Width of the gaps"

[parameters.ease]
type = "length"
default = 0.001
min = 0.0
max = 0.01
soft_max = 0.004
label = "Eased Edge"
group = "Size"
description = "Width of the bevel along each edge"

[parameters.variation]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Laying"
description = "How much the tone and the sheen differ from stave to stave"

[parameters.unevenness]
type = "float"
default = 0.55
min = 0.0
max = 1.0
group = "Laying"
description = "How far the staves are cupped, tilted and shrunk"

[parameters.wear]
type = "float"
default = 0.45
min = 0.0
max = 1.0
group = "Laying"
description = "Scuffs, and dull paths where people walk"

[uses.wood.params]
early_color = "#986f46"
late_color = "#855c38"
ring_width = 0.0024
wander = 0.55
veneer = false
pores = 0.5
fibres = 0.28
streaks = 0.22
mottle = 0.6
curl = 0.0
rays = 0.85
marks = 0.25
knots = 0.8
knot_size = 0.018
board_width = 2.0
quartered = 0.4
sapwood = 0.0
polish = 0.68

[presets.herringbone]

[presets.straight_herringbone]
diagonal = false
ratio = 4
variation = 0.7
wear = 0.5
joint = 0.0009
wood_early_color = "#9a7248"
wood_late_color = "#7b5634"
wood_polish = 0.6

[presets.chevron]
arrangement = "chevron"
width = 0.09
wear = 0.05
wood = "walnut"
wood_wander = 0.9
wood_streaks = 0.5
wood_veneer = false
wood_polish = 0.7

[presets.basket_weave]
arrangement = "basket"
diagonal = false
width = 0.05
ratio = 5
variation = 0.6
wood_early_color = "#b78e5a"
wood_late_color = "#9a7042"
wood_polish = 0.8

[presets.ash]
width = 0.09
variation = 0.4
wear = 0.05
wood = "ash"
wood_pores = 0.55
wood_veneer = false

[presets.maple]
variation = 0.35
wear = 0.05
wood = "maple"
wood_wander = 0.8
wood_veneer = false

[presets.cherry]
arrangement = "chevron"
wear = 0.05
wood = "cherry"
wood_wander = 0.8

[presets.teak]
arrangement = "basket"
diagonal = false
width = 0.03
ratio = 5
joint = 0.0003
ease = 0.0005
variation = 0.7
wood = "teak"
wood_streaks = 0.6
wood_marks = 0.45
wood_polish = 0.7
*/

GsLayout pattern() {
  if (arrangement == ARRANGEMENT_CHEVRON) {
    // A mitre along the border between two texels would fall to either side by rounding.
    return gs_centred(gs_chevron(width, ratio, joint));
  }
  if (arrangement == ARRANGEMENT_BASKET) {
    return gs_basket(width, ratio, joint, diagonal);
  }
  return gs_herringbone(width, ratio, joint, diagonal);
}

// Staves come in bundles from one tree, and are laid as they come, up one column after another.
vec3 bundle_tone(vec2 p, GsPiece piece) {
  vec2 middle = p - gs_rotated(piece.place, piece.heading);
  mat3 columns = gs_stretch(gs_grain(0.7 * piece.size.x), vec3(0.0, 1.0, 0.0), 2.0);
  vec4 bundle = gs_noise4(middle, columns, 1);
  return exp(variation * (0.9 * bundle.x + bundle.y * vec3(0.12, 0.0, -0.25)));
}

Surface surface(vec2 p, GsPiece piece) {
  // Staves are ripped from near the pith, where the arches are narrow enough to fit them.
  Surface s = wood_cut(gs_sawn_place(piece) - vec3(0.0, 0.0, 0.035), piece.id);
  s.color *= bundle_tone(p, piece);
  // The eased edge drinks more oil than the face.
  s.color *= 1.0 - vec3(0.3, 0.36, 0.42) * gs_rim(piece, 0.0, 2.0 * ease);
  return gs_floorboard(gs_trodden(s, p, wear), piece, variation, ease, unevenness);
}
