/* recipe
format = 1
label = "Planks"
category = "Floors"
description = "Boards along X with staggered ends, each sawn from another place in a log"
tile_size = 3.0
tile_holds = { width = 16, board_length = 2 }
preview = "floor"

[parameters.width]
type = "length"
default = 0.125
min = 0.02
max = 0.6
soft_max = 0.3
group = "Size"
description = "Width of a board"

[parameters.board_length]
type = "length"
default = 1.5
min = 0.2
max = 6.0
soft_max = 3.0
label = "Length"
group = "Size"
description = "Length of a board"

[parameters.joint]
type = "length"
default = 0.001
min = 0.0
max = 0.02
soft_max = 0.008
group = "Size"
description = "Width of the gaps"

[parameters.ease]
type = "length"
default = 0.0015
min = 0.0
max = 0.01
soft_max = 0.005
label = "Eased Edge"
group = "Size"
description = "Width of the bevel along each edge"

[parameters.variation]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Laying"
description = "How much the tone and the sheen differ from board to board"

[parameters.unevenness]
type = "float"
default = 0.4
min = 0.0
max = 1.0
group = "Laying"
description = "How far the boards are cupped and tilted"

[parameters.nails]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Laying"
description = "Pairs of nail heads at the boards' ends, and the stain round them"

[parameters.wear]
type = "float"
default = 0.15
min = 0.0
max = 1.0
group = "Age"
description = "Scuffs, and dull paths where people walk"

[parameters.weathering]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Age"
description = "How far sun and rain have greyed and split the wood"

[uses.wood]
params = { knots = 0.3, polish = 0.6 }

[presets.oak]

[presets.walnut]
width = 0.16
variation = 0.6
wood = "walnut"

[presets.old_pine]
width = 0.17
joint = 0.003
ease = 0.003
unevenness = 0.8
nails = 1.0
wear = 0.8
weathering = 0.22
wood = "pine"
wood_early_color = "#c4904f"
wood_late_color = "#8c552a"
wood_streaks = 0.7
wood_fibres = 0.7
wood_knots = 0.55
wood_polish = 0.55

[presets.weathered_deck]
width = 0.14
joint = 0.006
ease = 0.004
variation = 0.7
unevenness = 0.9
nails = 0.8
wear = 0.0
weathering = 0.85
wood = "pine"
wood_polish = 0.0
wood_relief = 1.0
wood_fibres = 0.9
wood_knots = 0.5
*/

GsLayout pattern() {
  return gs_boards(vec2(board_length, width), joint);
}

// Sunlight bleaches the surface, rain wears the soft grain away, and the board splits along it.
Surface weathered(Surface s, GsPiece piece) {
  vec2 own = gs_own_place(piece);
  vec4 patches = gs_fbm4(own, gs_stretch(gs_grain(0.06), vec3(1.0, 0.0, 0.0), 7.0), 3, 2.5, 0.6, 1);
  vec4 fibres = gs_fbm4(own + vec2(0.0, 0.008 * patches.z),
                        gs_stretch(gs_grain(0.004), vec3(1.0, 0.0, 0.0), 45.0), 2, 2.2, 0.8, 2);
  float at_end = exp((abs(piece.place.x) - 0.5 * piece.size.x) / 0.09);
  float split = gs_threshold(0.4, 0.58, fibres.x + 0.5 * patches.y + 0.25 * at_end,
                             gs_blur(0.004, 2, 2.2, 0.8));
  vec3 grey = dot(s.color, vec3(0.12, 0.22, 0.3)) * vec3(1.12, 1.0, 0.86);
  grey *= 1.0 + 0.9 * fibres.y + 0.6 * patches.w - 0.3 * at_end;
  s.color = mix(s.color, grey, gs_saturate(weathering * (1.08 + 0.3 * patches.x)));
  s.color *= 1.0 - 0.85 * weathering * split;
  s.roughness = mix(s.roughness, 0.9, weathering);
  s.height += weathering * (0.0005 * fibres.y - 0.0012 * split);
  return s;
}

Surface nailed(Surface s, GsPiece piece) {
  vec2 side = sign(piece.place);
  vec2 astray = gs_random3(piece.id, 4 + int(2.0 * side.x + side.y)).xy - 0.5;
  vec2 offset =
      abs(piece.place) - 0.5 * piece.size * vec2(1.0, 0.55) + vec2(0.025, 0.0) + 0.008 * astray;
  float head = min(4.0 * nails, 1.0) * gs_spot(length(offset), 0.0032);
  float stain = nails * gs_soft_line(offset.x, 0.022) * gs_soft_line(offset.y, 0.008);
  s.color = mix(s.color * (1.0 - 0.6 * stain), vec3(0.045, 0.036, 0.03), head);
  s.height -= 0.0005 * head + 0.0004 * stain;
  return s;
}

Surface surface(vec2 p, GsPiece piece) {
  Surface s = nailed(weathered(wood_cut(gs_place_in_log(piece), piece.id), piece), piece);
  return gs_worn(gs_board(s, piece, variation, ease, unevenness), p, wear);
}
