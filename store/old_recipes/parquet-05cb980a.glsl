/* recipe
format = 1
label = "Parquet"
category = "Floors"
description = "Wooden staves in herringbone, chevron or basket weave, with the grain along each"
tile_size = 2.4
tile_holds = { width = 24 }
preview = "floor"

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
default = 0.0005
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
default = 0.3
min = 0.0
max = 1.0
group = "Laying"
description = "How far the staves are cupped and tilted"

[parameters.wear]
type = "float"
default = 0.15
min = 0.0
max = 1.0
group = "Laying"
description = "Scuffs, and dull paths where people walk"

[uses.wood]
params = { early_color = "#bd9a6c", late_color = "#8a6540", ring_width = 0.004, knots = 0.04, polish = 0.68 }

[presets.herringbone]

[presets.straight_herringbone]
diagonal = false
ratio = 4
variation = 0.7
wear = 0.45
joint = 0.0009
wood_early_color = "#a67b4c"
wood_late_color = "#6f4a2b"
wood_polish = 0.6

[presets.chevron]
arrangement = "chevron"
width = 0.09
wood = "walnut"
wood_knots = 0.04
wood_polish = 0.7

[presets.basket_weave]
arrangement = "basket"
diagonal = false
width = 0.05
ratio = 5
variation = 0.6
wood_early_color = "#c59a5f"
wood_late_color = "#946637"
wood_polish = 0.8
*/

GsLayout pattern() {
  if (arrangement == ARRANGEMENT_CHEVRON) {
    return gs_chevron(width, ratio, joint);
  }
  if (arrangement == ARRANGEMENT_BASKET) {
    return gs_basket(width, ratio, joint, diagonal);
  }
  return gs_herringbone(width, ratio, joint, diagonal);
}

Surface surface(vec2 p, GsPiece piece) {
  Surface s = wood_cut(gs_place_in_log(piece), piece.id);
  return gs_worn(gs_board(s, piece, variation, ease, unevenness), p, wear);
}
