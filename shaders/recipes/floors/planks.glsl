/* recipe
format = 1
label = "Planks"
category = "Floors"
description = "Boards along X with staggered ends, each sawn from another place in a log"
repeats = "turn"
tile_size = 1.8
tile_holds = { width = 12, board_length = 1 }
preview = "floor"
main = ["width", "board_length", "wood_early_color", "variation", "wood_knots", "wear"]

[parameters.width]
type = "length"
default = 0.149
min = 0.02
max = 0.6
soft_max = 0.3
group = "Size"
description = "Width of a board"

[parameters.board_length]
type = "length"
default = 1.799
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
default = 0.0018
min = 0.0
max = 0.01
soft_max = 0.005
label = "Eased Edge"
group = "Size"
description = "Width of the bevel along each edge"

[parameters.variation]
type = "float"
default = 0.3
min = 0.0
max = 1.0
group = "Laying"
description = "How much the tone and the sheen differ from board to board"

[parameters.sisters]
type = "float"
default = 0.2
min = 0.0
max = 1.0
group = "Laying"
description = "Share of the boards that lie beside the next one from the same log"

[parameters.unevenness]
type = "float"
default = 0.55
min = 0.0
max = 1.0
group = "Laying"
description = "How far the boards are cupped, tilted and shrunk"

[parameters.nails]
type = "float"
default = 0.8
min = 0.0
max = 1.0
group = "Laying"
description = "Pairs of nail heads at the ends and over the joists, and the stain round them"

[parameters.wear]
type = "float"
default = 0.55
min = 0.0
max = 1.0
group = "Age"
description = "Scuffs, a sander's ripples, grimy edges, and dull paths where people walk"

[parameters.weathering]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Age"
description = "How far sun and rain have greyed and split the wood"

[uses.wood.params]
early_color = "#966c43"
late_color = "#825733"
ring_width = 0.002
wander = 0.7
streaks = 0.42
sapwood = 0.92
pores = 0.4
fibres = 0.22
rays = 0.6
mottle = 0.6
curl = 0.0
marks = 0.3
checks = 0.58
knots = 0.7
knot_size = 0.045
board_width = 2.0
veneer = false
quartered = 0.12
polish = 0.6

[presets.oak]

[presets.new_oak]
width = 0.179
ease = 0.002
unevenness = 0.35
nails = 0.0
wear = 0.05
wood_early_color = "#b08d65"
wood_late_color = "#99754e"
wood_pores = 0.55
wood_fibres = 0.3
wood_knots = 0.6

[presets.walnut]
width = 0.179
variation = 0.7
nails = 0.0
wear = 0.1
wood = "walnut"
wood_wander = 0.9
wood_streaks = 0.7
wood_veneer = false
wood_board_width = 2.0

[presets.old_pine]
width = 0.148
joint = 0.002
ease = 0.001
unevenness = 0.8
nails = 1.0
wear = 0.7
weathering = 0.05
wood = "pine"
wood_early_color = "#9c6834"
wood_late_color = "#844e24"
wood_streaks = 0.6
wood_ring_width = 0.0018
wood_fibres = 0.25
wood_sapwood = 1.0
wood_mottle = 0.4
wood_knots = 0.55
wood_knot_size = 0.038
wood_board_width = 2.0
wood_polish = 0.55

[presets.weathered_deck]
width = 0.14
joint = 0.006
ease = 0.0025
variation = 0.7
unevenness = 0.9
nails = 0.8
wear = 0.1
weathering = 0.85
wood = "pine"
wood_early_color = "#b99b73"
wood_late_color = "#866340"
wood_polish = 0.0
wood_relief = 1.0
wood_fibres = 0.9
wood_knots = 0.6
wood_board_width = 2.0

[presets.ash]
nails = 0.0
variation = 0.5
wear = 0.1
wood = "ash"
wood_wander = 0.5
wood_pores = 0.55
wood_veneer = false
wood_board_width = 2.0

[presets.maple]
nails = 0.0
width = 0.083
board_length = 0.92
joint = 0.0005
ease = 0.0008
variation = 0.35
wear = 0.05
wood = "maple"
wood_wander = 0.8
wood_veneer = false
wood_board_width = 2.0

[presets.cherry]
nails = 0.0
width = 0.125
variation = 0.5
joint = 0.0006
wear = 0.05
wood = "cherry"
wood_wander = 0.8
wood_board_width = 2.0

[presets.teak]
nails = 0.0
wear = 0.2
width = 0.09
variation = 0.6
wood = "teak"
wood_streaks = 0.6
wood_marks = 0.45
wood_board_width = 2.0

[presets.rustic_oak]
nails = 0.0
width = 0.174
joint = 0.002
ease = 0.003
variation = 0.7
unevenness = 0.7
wear = 0.5
wood_early_color = "#a07b53"
wood_late_color = "#82603e"
wood_ring_width = 0.003
wood_wander = 0.9
wood_streaks = 0.6
wood_fibres = 0.45
wood_pores = 0.7
wood_mottle = 0.7
wood_marks = 0.5
wood_checks = 1.0
wood_knots = 1.0
wood_quartered = 0.1
wood_knot_size = 0.06
wood_polish = 0.4
wood_relief = 0.9
*/

GsLayout pattern() {
  return gs_centred(gs_boards(vec2(board_length, width), joint));
}

// Sunlight bleaches the surface, rain wears the soft grain away, and the board splits along it.
Surface weathered(Surface s, GsPiece piece) {
  vec2 own = gs_own_place(piece);
  vec3 along = vec3(1.0, 0.0, 0.0);
  vec4 patches = gs_cascade(own, gs_stretch(gs_grain(0.09), along, 4.0), 6, 0.75, 1);
  vec2 bent = own + vec2(0.0, 0.0007 * patches.z);
  vec4 fibres = gs_cascade(bent, gs_stretch(gs_grain(0.006), along, 30.0), 4, 1.0, 2);
  vec4 splits = gs_noise4(bent, gs_stretch(gs_grain(0.022), along, 30.0), 3);
  // Ends soak up the rain, so they darken and split first.
  float at_end = exp((abs(piece.place.x) - 0.5 * piece.size.x) / 0.08) * piece.clarity;
  float gape = 0.004 * weathering * max(splits.y + 0.05 * fibres.z + 0.35 * at_end - 0.08, 0.0);
  float split = mix(0.006 * weathering, gs_line(0.025 * splits.x, gape), gs_visible(0.008));
  vec3 grey = dot(s.color, vec3(0.16, 0.36, 0.3)) * vec3(1.08, 1.0, 0.88);
  grey *= exp(0.2 * fibres.y + 0.16 * patches.w - 0.4 * at_end);
  s.color = mix(s.color, grey, gs_saturate(weathering * (1.0 + 0.13 * patches.x)));
  s.color *= 1.0 - 0.9 * split;
  s.roughness = mix(s.roughness, 0.9, weathering);
  s.height += weathering * 0.00012 * fibres.y - 0.0015 * split;
  return s;
}

// A pair of nails over each joist, and at each end. Their iron blackens the wood along the grain.
Surface nailed(Surface s, vec2 p, GsPiece piece) {
  GsRow bay = gs_row(p.x + 0.45 * gs_unit(gs_key(5)), 0, 0.45, 5);
  float from_joist = (bay.within - 0.5) * bay.width;
  float from_end = piece.place.x - sign(piece.place.x) * (0.5 * piece.size.x - 0.025);
  bool is_end = abs(from_end) < 0.06;
  float side = sign(piece.place.y);
  uint pair = piece.id + (is_end ? uint(piece.place.x > 0.0) : bay.id);
  vec4 own = gs_signed4(pair, 4 + int(side));
  vec4 driven = gs_signed4(pair, 7 + int(side));
  vec2 offset = vec2(is_end ? from_end : from_joist, piece.place.y - 0.3 * side * piece.size.y);
  offset += vec2(is_end ? 0.006 : 0.011, 0.07 * piece.size.y) * own.xy;
  float shown = min(4.0 * nails, 1.0) * step(-0.7, driven.x);
  float head = shown * gs_spot(length(offset), 0.0026 + 0.0007 * own.z);
  float stain = shown * nails * (0.5 + 0.5 * own.w) * gs_soft_line(offset.x, 0.016 + 0.01 * own.w)
      * gs_soft_line(offset.y, 0.006);
  vec3 iron = vec3(0.05, 0.04, 0.032) * exp(0.7 * own.z);
  s.color = mix(s.color * (1.0 - vec3(0.7, 0.62, 0.5) * stain), iron, head);
  // Some were punched down, and thumbed over with putty, which does not last out of doors.
  float smear = length(offset * vec2(0.7 + 0.2 * driven.z, 1.0));
  float putty = shown * step(0.5 + weathering, driven.y)
      * gs_spot(smear, 0.0042 + 0.0014 * driven.w);
  s.color = mix(s.color, 1.25 * mix(wood_early_color, vec3(0.25), 0.15), 0.9 * putty);
  s.roughness += 0.15 * putty;
  s.height -= (0.0005 * head + 0.0004 * stain) * (1.0 - putty);
  return s;
}

// A mill packs boards as they leave the saw, so two that lie side by side often share a log.
GsPiece as_sawn(GsPiece piece) {
  vec2 pair = vec2(piece.cell.x, piece.cell.y - gs_remainder(piece.cell.y, 2.0));
  uint tree = gs_layout_hash(pattern(), pair, 1.0);
  piece.place *= gs_random(piece.id, 1) < 0.3 ? -1.0 : 1.0;
  piece.id = gs_random(tree, 0) < sisters ? tree : piece.id;
  return piece;
}

// A wide board comes from near the middle of its log: a narrow spine of arches, with straight grain
// on both sides.
Surface face_of(GsPiece piece) {
  GsPiece sawn = as_sawn(piece);
  vec3 place = gs_sawn_place(sawn);
  place.y = mix(place.y, gs_face_place(sawn).y, 0.4);
  place.z = 0.7 * place.z - 0.04 + 0.004 * gs_remainder(piece.cell.y, 2.0);
  return wood_cut(place, sawn.id);
}

// Ends and bevels cut across the fibres, which wick oil and mop water in. Feet rub the arris pale.
Surface edged(Surface s, GsPiece piece) {
  vec4 fit = gs_edge_traits(piece);
  vec3 own = vec3(gs_face_place(piece), 0.0);
  vec4 wick = gs_fibres(own, 0.12, 0.004, piece.id) * gs_visible(0.008);
  vec4 run = gs_fibres(own, 0.16, 0.05, piece.id + 1u) * gs_visible(0.05);
  float from_end = max(0.5 * piece.size.x - abs(piece.place.x), 0.0);
  float soaked = exp(-from_end / (0.035 * exp(1.5 * wick.x + run.x))) * gs_visible(0.04)
      + gs_rim(piece, 0.0, 0.02) * gs_saturate(0.3 + 2.5 * run.y + wick.y);
  float rubbed = gs_rim(piece, 0.0, 0.007) * gs_saturate(1.5 * (fit.w + run.z) + wick.z - 0.2);
  float bevel = gs_rim(piece, 0.0, 1.5 * ease);
  s.color *= exp(-vec3(0.62, 0.7, 0.78) * bevel);
  rubbed *= 1.0 - bevel;
  s.color *= exp(wear * (vec3(0.9, 1.0, 1.1) * rubbed - vec3(0.4, 0.34, 0.22) * soaked));
  return s;
}

// A drum sander leaves ripples across the grain, in stretches that pay no heed to the joints.
Surface sanded(Surface s, vec2 p) {
  vec4 ripple = gs_noise4(p, gs_stretch(gs_grain(0.011), vec3(0.0, 1.0, 0.0), 16.0), 6);
  vec4 pressed = gs_noise4(p, gs_stretch(gs_grain(0.25), vec3(1.0, 0.0, 0.0), 2.0), 7);
  float hollow = unevenness * ripple.x * gs_saturate(0.2 + 3.0 * pressed.x);
  s.color *= exp(-wear * vec3(0.6, 0.6, 0.5) * hollow);
  s.height -= 0.00005 * hollow;
  return s;
}

Surface surface(vec2 p, GsPiece piece) {
  Surface s = edged(nailed(weathered(face_of(piece), piece), p, piece), piece);
  return gs_floorboard(gs_trodden(sanded(s, p), p, wear), piece, variation, ease, unevenness);
}
