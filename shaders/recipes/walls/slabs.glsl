/* recipe
format = 1
label = "Slabs"
category = "Walls"
description = "Marble slabs with fine joints, laid at random or with matched veins"
repeats = "turn"
keeps_order = { match = "bookmatch" }
tile_size = 2.4
tile_holds = { width = 3, height = 2 }
preview = "corner"
main = ["match", "width", "height", "joint", "marble_ground_color", "marble_vein_color"]

[parameters.match]
type = "choice"
choices = ["continuous", "bookmatch", "random"]
default = "random"
description = "Veins run on across joints and corners, mirror about them, or start afresh on each slab"

[parameters.width]
type = "length"
default = 0.796
min = 0.1
max = 5.0
soft_max = 3.0
group = "Size"
description = "Width of a slab"

[parameters.height]
type = "length"
default = 0.396
min = 0.1
max = 5.0
soft_max = 3.0
group = "Size"
description = "Height of a slab"

[parameters.joint]
type = "length"
default = 0.004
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
default = 0.6
min = 0.0
max = 1.0
group = "Laying"
when = { match = "random" }
description = "Share of the places that two shorter slabs fill"

[parameters.joint_color]
type = "color"
default = "#8f897d"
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

[presets.free_lengths]

[presets.running_bond]
width = 0.6
height = 0.3
joint = 0.003
stagger = 2
offcuts = 0.0

[presets.continuous]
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
    return gs_boards(size, joint);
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

Surface surface(vec3 p, GsPiece piece) {
  float past = piece.place.x - meeting_of(piece);
  piece.id = past > 0.0 ? gs_hash(piece.id) : piece.id;
  Surface s = face_of(p, piece);
  vec2 own = gs_own_place(piece);
  vec4 slow = gs_noise4(own, gs_grain(0.45), 3);
  vec4 quick = gs_fbm4(own, gs_grain(0.03), 3, 2.7, 0.9, 4);
  // Sealer and wear take no notice of the joints.
  vec4 traffic = gs_fbm4(p, gs_grain(0.8), 3, 2.8, 0.6, 5);
  s.color *= 1.0 + variation * (0.1 * gs_vary(piece, 9).x - 0.25 - 0.15 * (slow.x + traffic.x));
  float warmth = 0.012 * gs_vary(piece, 7).x + 0.07 + 0.12 * traffic.y;
  s.color = gs_shift_hue(s.color, variation * vec2(warmth, 0.0));
  s.roughness *= 1.0 + 0.3 * variation * (gs_vary(piece, 5).x + slow.y);
  s.height += unevenness * (gs_tilt(piece, 0.001 / max(width, height)) + 0.0002 * slow.z);

  // No slab is set quite square, and the saw plucks crystals from its edge.
  vec3 seat = gs_vary(piece, 6);
  float askew = dot(seat.xy, piece.place / piece.size) + 0.5 * seat.z;
  float plucked = smoothstep(0.3, 0.8, quick.x + slow.w);
  float inset = min(joint, 0.003) * max(0.6 * askew + 0.8 * plucked, 0.0);
  // A corner is the first thing to chip.
  vec2 corner = step(0.0, piece.place);
  float chipped = gs_seldom(gs_signed4(piece.id, 10 + int(corner.x + 2.0 * corner.y)).x);
  inset += gs_rounding(piece, 7.0 * min(joint, 0.003) * variation * chipped);
  float arris = gs_rim(piece, inset, 0.0015) * min(1000.0 * joint, 1.0);
  // The eased edge is ground and not polished, which leaves it matt and pale.
  s.roughness = mix(s.roughness, 0.55, arris);
  s.color = mix(s.color, 0.9 * sqrt(s.color), 0.5 * arris);
  // The setting bed's damp darkens the stone here and there along a joint.
  float damp = gs_rim(piece, 0.0, 0.04) * smoothstep(-0.1, 0.5, slow.y + 0.3 * quick.z);
  s.color *= 1.0 - variation * damp * vec3(0.14, 0.16, 0.2);

  Surface filler;
  filler.color = joint_color * clamp(0.85 + 0.9 * quick.y - 1.6 * slow.y, 0.3, 1.1);
  filler.roughness = 0.7 + 0.2 * quick.z;
  filler.height = -0.0006 - 0.001 * unevenness + 0.0002 * quick.w;
  float gap = joint * (1.0 + 0.6 * askew + 0.8 * plucked);
  s = gs_mix(s, filler, gs_line(past, gap) * piece.clarity);
  return gs_set(s, filler, piece, inset, 0.0012);
}
