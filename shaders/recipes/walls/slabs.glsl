/* recipe
format = 1
label = "Slabs"
category = "Walls"
description = "Marble slabs with fine joints, laid at random or with matched veins"
repeats = "turn"
keeps_order = { match = "bookmatch" }
tile_size = 1.8
tile_holds = { width = 2, height = 2 }
preview = "corner"
main = ["match", "width", "height", "joint", "marble_ground_color", "marble_vein_color"]

[parameters.match]
type = "choice"
choices = ["continuous", "bookmatch", "random"]
default = "random"
description = "Veins run on across joints and corners, mirror about them, or start afresh on each slab"

[parameters.width]
type = "length"
default = 0.895
min = 0.1
max = 5.0
soft_max = 3.0
group = "Size"
description = "Width of a slab"

[parameters.height]
type = "length"
default = 0.445
min = 0.1
max = 5.0
soft_max = 3.0
group = "Size"
description = "Height of a slab"

[parameters.joint]
type = "length"
default = 0.005
min = 0.0
max = 0.02
soft_max = 0.006
group = "Size"
description = "Width of the joints"

[parameters.stagger]
type = "int"
default = 0
min = 0
max = 4
group = "Laying"
when = { match = ["continuous", "random"] }
description = "Rows before the joints line up again: 1 is a grid, 2 a running bond, and 0 never"

[parameters.offcuts]
type = "float"
default = 0.8
min = 0.0
max = 1.0
group = "Laying"
when = { match = "random" }
description = "Share of the places that two shorter slabs fill"

[parameters.joint_color]
type = "color"
default = "#93846b"
group = "Laying"
description = "Color of the filler in the joints"

[parameters.variation]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Laying"
description = "How much the tone and the figure differ from slab to slab"

[parameters.unevenness]
type = "float"
default = 0.3
min = 0.0
max = 1.0
group = "Laying"
description = "How far each slab is tilted, which breaks up reflections"

[uses.marble]
preset = "jura"

[presets.jura]

[presets.free_lengths]
marble = "carrara"
width = 0.796
height = 0.396
joint = 0.004
offcuts = 0.6
joint_color = "#a5a199"

[presets.running_bond]
marble = "carrara"
joint_color = "#a5a199"
width = 0.6
height = 0.3
joint = 0.003
stagger = 2
offcuts = 0.0

[presets.continuous]
marble = "carrara"
joint = 0.004
match = "continuous"
height = 1.2
stagger = 1
joint_color = "#b9b5ac"
variation = 0.35
width = 0.8

[presets.bookmatch]
match = "bookmatch"
variation = 0.05
joint = 0.001
marble = "calacatta"
marble_vein_spacing = 0.6
marble_vein_width = 0.026
height = 1.2
joint_color = "#b9b5ac"
width = 0.8

[presets.random]
match = "random"
width = 0.6
height = 0.6
joint = 0.002
variation = 0.5
joint_color = "#4b524c"
marble = "verde_antico"
offcuts = 0.0
stagger = 1

[presets.carrara_floor]
marble = "carrara"
joint = 0.004
joint_color = "#a5a199"
width = 0.45
height = 0.45
variation = 0.5
marble_polish = 0.5
offcuts = 0.0
stagger = 1

[presets.marquina_wall]
joint = 0.0015
joint_color = "#2c2b2a"
marble = "nero_marquina"
match = "continuous"
height = 1.2
stagger = 1
variation = 0.35
width = 0.8
*/

GsLayout pattern() {
  vec2 size = vec2(width, height);
  if (match == MATCH_BOOKMATCH) {
    return gs_pairs(size, joint);
  }
  if (stagger == 0) {
    // The first course is cut, as it is against a wall.
    GsLayout rows = gs_boards(size, joint);
    rows.start.y = 0.37 * rows.pitch.y;
    return rows;
  }
  GsLayout courses = gs_courses(size, joint, stagger);
  // A bond is set out from the middle of a slab.
  if (stagger > 1) {
    return gs_centred(courses);
  }
  return courses;
}

// Four slices in a row are opened like a book, and then upwards, so the veins meet in a diamond.
Surface bookmatched(GsPiece piece) {
  GsLayout laid = pattern();
  vec2 opened = vec2(gs_remainder(piece.cell.x, 2.0), gs_remainder(piece.cell.y, 2.0));
  uint book = gs_piece_at(laid, (piece.cell - opened + 0.5) * laid.pitch).id;
  return marble_cut(vec3(piece.place * (1.0 - 2.0 * opened) * vec2(-1.0, 1.0), 0.0), book);
}

// Slabs are slices of a few blocks, each sawn at its own slant to the bedding. Slices of one block
// share its character, and the mason lays them either way round and either side up.
Surface unmatched(GsPiece piece) {
  uint block = gs_key(10 + int(9.0 * gs_random(piece.id, 8)));
  vec4 pose = gs_signed4(block, 1), slice = gs_signed4(piece.id, 1);
  vec3 place = vec3(piece.place * sign(slice.xy), 0.0) + vec3(0.1, 0.1, 0.25) * slice.zwx;
  place.xy = gs_turned(place.xy, GS_TAU * pose.x);
  place.yz = gs_turned(place.yz, GS_TAU * pose.y);
  // Some blocks are coarse in figure and some fine, some pale and some dark.
  float pixel = gs_pixel, fineness = exp2(variation * (pose.z + 0.3));
  gs_pixel *= fineness;
  Surface s = marble_cut(fineness * place, block);
  gs_pixel = pixel;
  float strength = 1.0 + 0.6 * variation * pose.w * piece.clarity;
  s.color = max(mix(marble_ground_color, s.color, strength), 0.6 * s.color);
  return s;
}

Surface face_of(vec3 p, GsPiece piece) {
  if (match == MATCH_CONTINUOUS) {
    return marble_surface(p);
  }
  if (match == MATCH_BOOKMATCH) {
    return bookmatched(piece);
  }
  return unmatched(piece);
}

// Where along the bed two offcuts meet. For a whole slab, that is beyond its end.
float meeting_of(GsPiece bed) {
  vec3 chance = gs_random3(bed.id, 20);
  bool is_shared = match == MATCH_RANDOM && chance.x < offcuts;
  return (is_shared ? 0.44 * (chance.y - 0.5) : 2.0) * bed.size.x;
}

// How far the slab's outline lies inside its bed's. No slab is set quite square or cut quite to
// size, so a joint is wide at one end and tight at the other.
float set_back(GsPiece slab, vec2 outward) {
  vec4 seat = gs_signed4(slab.id, 6) * slab.clarity;
  float askew = seat.z * dot(outward, gs_quarter_turn(slab.place)) / height;
  return min(joint, 0.006) * max(0.4 * dot(seat.xy, outward) + 0.4 * askew + 0.1 * seat.w, -0.45);
}

// Grout takes up dirt unevenly, and shrinks away from a slab here and there.
Surface grout(vec4 run, vec4 quick) {
  Surface s = gs_surface();
  s.color = joint_color * exp(0.3 * quick.y - (0.7 * run.x + 0.3 * quick.x) * vec3(0.9, 1.0, 1.1));
  s.color = min(s.color, 0.88);
  s.roughness = 0.75 + 0.2 * quick.z;
  s.height = -0.0006 - 0.001 * unevenness * (1.0 + run.x) + 0.0002 * quick.w;
  return s;
}

Surface surface(vec3 p, GsPiece piece) {
  float past = piece.place.x - meeting_of(piece);
  piece.id = past > 0.0 ? gs_hash(piece.id) : piece.id;
  Surface s = face_of(p, piece);
  vec2 own = gs_own_place(piece);
  vec4 slow = gs_fbm4(own, gs_grain(0.45), 2, 3.0, 0.5, 3);
  vec4 quick = gs_fbm4(own, gs_grain(0.03), 3, 2.7, 0.9, 4);
  // Sealer and wear take no notice of the joints.
  vec4 traffic = gs_fbm4(p, gs_grain(0.8), 3, 2.8, 0.6, 5);
  s.color *= 1.0 + variation * (0.06 * gs_vary(piece, 9).x - 0.2 - 0.2 * (slow.x + traffic.x));
  s.color = gs_shift_hue(s.color, variation * vec2(0.03 + 0.12 * traffic.y, 0.03 * traffic.z));
  s.roughness *= 1.0 + 0.3 * variation * (gs_vary(piece, 5).x + slow.y);
  s.height += unevenness * (gs_tilt(piece, 0.001 / max(width, height)) + 0.0002 * slow.z);

  vec2 to_sides = 0.5 * piece.size - abs(piece.place);
  float to_meeting = abs(past) - 0.5 * joint;
  vec2 outward = sign(vec2(to_meeting < to_sides.x ? -past : piece.place.x, piece.place.y));
  to_sides.x = min(to_sides.x, to_meeting);
  // The saw plucks crystals from an edge, and a corner is the first thing to chip.
  float chipped = gs_seldom(gs_signed4(piece.id, 13 + int(outward.x + 2.0 * outward.y)).x);
  float lost = 4.0 * variation * chipped * min(joint, 0.006) * (1.0 + quick.z);
  outward *= to_sides.x < to_sides.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
  float inset = set_back(piece, outward);
  inset += min(joint, 0.004) * smoothstep(0.35, 0.9, quick.x + 0.7 * slow.w);
  inset += 0.7 * max(lost - max(to_sides.x, to_sides.y), 0.0) * piece.clarity;
  float inward = min(to_sides.x, to_sides.y) - inset;
  vec4 side = gs_signed4(piece.id, 23 + int(outward.x + 2.0 * outward.y)) * piece.clarity;

  // The eased edge is ground and not polished, which leaves it matt and pale.
  float has_joint = min(500.0 * joint, 1.0);
  float arris = has_joint * gs_line(inward - 0.001, 0.002);
  s.roughness = mix(s.roughness, 0.55, arris);
  s.color = mix(s.color, 0.9 * sqrt(s.color), (0.2 + 0.2 * side.x) * arris);
  // The setting bed's damp darkens the stone here and there along a joint.
  float damp = exp(-max(inward, 0.0) / 0.03) * smoothstep(-0.1, 0.5, slow.y + 0.3 * quick.z);
  s.color *= 1.0 - variation * damp * vec3(0.16, 0.2, 0.27);

  Surface filler = grout(traffic.wxyz + 0.6 * slow.yzwx + 0.15 * side, quick);
  s = gs_mix(s, filler, gs_line(past, max(joint + 2.0 * inset, 0.0)) * piece.clarity);
  s = gs_set(s, filler, piece, inset, 0.0012);
  float parted = has_joint * smoothstep(0.0, 1.0, 0.7 * side.y + 2.0 * slow.w + 0.5 * quick.y);
  s.color *= 1.0 - 0.7 * parted * gs_line(inward + 0.0007, 0.0014);
  return s;
}
