/* recipe
format = 1
label = "Slabs"
category = "Walls"
description = "Slabs of marble or limestone with fine joints, laid at random or with matched veins"
repeats = "turn"
keeps_order = { match = "bookmatch" }
tile_size = 2.5
tile_holds = { width = 1, height = 2 }
preview = "corner"
main = ["match", "width", "height", "joint", "marble_ground_color", "marble_vein_color"]

[parameters.match]
type = "choice"
choices = ["continuous", "bookmatch", "random"]
default = "random"
description = "Veins run on across joints and corners, mirror about them, or start afresh on each slab"

[parameters.width]
type = "length"
default = 1.594
min = 0.1
max = 5.0
soft_max = 3.0
group = "Size"
description = "Width of a whole slab"

[parameters.height]
type = "length"
default = 0.394
min = 0.1
max = 5.0
soft_max = 3.0
group = "Size"
description = "Height of a slab, or the mean height where courses differ"

[parameters.joint]
type = "length"
default = 0.006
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
default = 1.0
min = 0.0
max = 1.0
group = "Laying"
when = { match = "random" }
description = "Share of the long places that shorter slabs fill"

[parameters.joint_color]
type = "color"
default = "#97886f"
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

[parameters.unequal_courses]
type = "float"
default = 0.6
min = 0.0
max = 1.0
group = "Laying"
when = { match = "random" }
description = "How much the courses differ in height, where the stagger is 0"

[uses.marble]
preset = "jura"

[presets.jura]

[presets.free_lengths]
marble = "carrara"
width = 0.796
height = 0.396
joint = 0.004
offcuts = 0.6
unequal_courses = 0.0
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

// A wide course and a narrow one share each row of beds, so that beds can still be swapped.
bool has_paired_courses() {
  return match == MATCH_RANDOM && stagger == 0 && unequal_courses > 0.0;
}

GsLayout pattern() {
  vec2 size = vec2(width, height);
  if (match == MATCH_BOOKMATCH) {
    return gs_pairs(size, joint);
  }
  if (stagger == 0) {
    size.y += has_paired_courses() ? height + joint : 0.0;
    GsLayout rows = gs_boards(size, joint);
    // The first course is cut, as it is against a wall.
    rows.start.y = 0.23 * rows.pitch.y;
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

// The marble's own parameters, which each block changes for its slices and then puts back.
void set_figure(vec4 amounts, vec4 veins) {
  marble_flow = amounts.x;
  marble_flecks = amounts.y;
  marble_clouds = amounts.z;
  marble_veinlets = amounts.w;
  marble_vein_width = veins.x;
  marble_halo = veins.y;
  marble_hairlines = veins.z;
  marble_breccia = veins.w;
}

// Slabs are slices of many blocks, each sawn at its own slant to the bedding. Slices of one block
// share its character, and the mason lays them either way round and either side up.
Surface unmatched(GsPiece piece) {
  uint block = gs_key(10 + int(40.0 * gs_random(piece.id, 8)));
  vec4 pose = gs_signed4(block, 1), slice = gs_signed4(piece.id, 1);
  vec3 place = vec3(piece.place * sign(slice.xy), 0.0) + vec3(0.1, 0.1, 0.25) * slice.zwx;
  place.xy = gs_turned(place.xy, GS_TAU * pose.x);
  place.yz = gs_turned(place.yz, GS_TAU * pose.y);
  // Some blocks are coarse in figure and some fine, some banded, and some all specks or clouds.
  vec4 kind = variation * gs_signed4(block, 2), figure = variation * gs_signed4(block, 3);
  vec4 amounts = vec4(marble_flow, marble_flecks, marble_clouds, marble_veinlets);
  vec4 veins = vec4(marble_vein_width, marble_halo, marble_hairlines, marble_breccia);
  float pixel = gs_pixel, fineness = exp2(variation * (pose.z + 0.1));
  set_figure(min(amounts * exp2(vec4(3.0, 1.6, 1.4, 0.7) * kind), 1.0),
             min(veins * exp2(vec4(2.0, 1.2, 1.0, 2.6) * figure), 1.0));
  gs_pixel *= fineness;
  Surface s = marble_cut(fineness * place, block);
  gs_pixel = pixel;
  set_figure(amounts, veins);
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

// One of the slabs that share a bed.
struct Slab {
  GsPiece piece;  // the bed, with the slab's own id and middle
  vec2 outward;   // the signs of the way to its nearest corner
  vec2 to_sides;  // the distances to the two sides that meet there
  vec2 past;      // and to the middles of the joints that divide the bed
};

Slab slab_in(GsPiece bed) {
  vec2 high = 0.5 * bed.strips.xy, low = -high;
  vec2 past = vec2(1e3);
  uint row = gs_layout_hash(pattern(), vec2(0.0, bed.cell.y), 2.0);
  // The first cut runs along the bed, and the others across it.
  for (int i = 0; i < 3; i++) {
    vec2 axis = i == 0 ? vec2(0.0, 1.0) : vec2(1.0, 0.0), size = high - low;
    vec4 cut = gs_signed4(i == 0 ? row : bed.id, 20 + i);
    float odds = offcuts * gs_saturate(size.x / size.y - 1.35);
    if (i == 0 ? has_paired_courses() : match == MATCH_RANDOM && 0.5 + 0.5 * cut.x < odds) {
      float aside = (i == 0 ? 0.2 * unequal_courses : 0.15) * (0.6 * sign(cut.y) + 0.4 * cut.z);
      vec2 offset = bed.place - 0.5 * (low + high) - aside * size * axis;
      float beyond = dot(offset, axis + vec2(0.0, 0.02 * unevenness * cut.w * axis.x));
      vec2 meeting = bed.place - beyond;
      past = min(past, abs(beyond) + 1e3 * axis.yx);
      low = mix(low, meeting, axis * step(0.0, beyond));
      high = mix(high, meeting, axis * (1.0 - step(0.0, beyond)));
      bed.id = gs_hash(bed.id + (beyond < 0.0 ? 1u : 2u));
    }
  }
  Slab slab;
  slab.piece = bed;
  slab.piece.place -= 0.5 * (low + high);
  slab.outward = sign(slab.piece.place);
  slab.to_sides = 0.5 * (high - low - joint) - abs(slab.piece.place);
  slab.past = past;
  return slab;
}

// How far the slab's nearest side lies inside its ruled place. No slab is set quite square or cut
// quite to size, so a joint is wide at one end and tight at the other.
float set_back(GsPiece piece, vec2 outward) {
  vec4 seat = gs_signed4(piece.id, 6) * piece.clarity;
  float askew = seat.z * dot(outward, gs_quarter_turn(piece.place)) / min(height, 0.5);
  float shift = 0.28 * dot(seat.xy, outward) + 0.5 * askew + 0.06 * seat.w;
  return min(joint, 0.008) * clamp(shift, -0.33, 0.6);
}

// Grout is sand in cement. It takes up dirt along some lengths, and dries pale along others.
Surface grout(vec3 p, vec4 run, vec4 quick) {
  vec4 sand = gs_fbm4(p, gs_grain(0.012), 2, 2.6, 1.0, 6);
  float dirt = smoothstep(-0.35, 0.55, run.x + 0.6 * quick.x);
  Surface s = gs_surface();
  s.color = min(joint_color * exp(0.3 * sand.x + (0.15 - 0.7 * dirt) * vec3(0.9, 1.0, 1.1)), 0.88);
  s.roughness = 0.75 + 0.2 * quick.z;
  s.height = -0.0006 - 0.001 * unevenness * (0.5 + dirt) + 0.0003 * sand.y;
  return s;
}

Surface surface(vec3 p, GsPiece bed) {
  Slab slab = slab_in(bed);
  GsPiece piece = slab.piece;
  Surface s = face_of(p, piece);
  vec2 own = gs_own_place(piece);
  vec4 slow = gs_fbm4(own, gs_grain(0.45), 2, 3.0, 0.5, 3);
  vec4 quick = gs_fbm4(own, gs_grain(0.03), 3, 2.7, 0.9, 4);
  // Sealer and wear take no notice of the joints.
  vec4 traffic = gs_fbm4(p, gs_grain(0.8), 3, 2.8, 0.6, 5);
  vec3 tone = gs_vary(piece, 9);
  s.color *= 1.0 + variation * (0.13 * tone.x - 0.25 - 0.1 * slow.x - 0.16 * traffic.x);
  s.color = gs_shift_hue(s.color, variation * vec2(0.05 + 0.12 * traffic.y + 0.02 * tone.y, 0.0));
  s.roughness *= 1.0 + 0.3 * variation * (gs_vary(piece, 5).x + slow.y);
  s.height += unevenness * (gs_tilt(piece, 0.001 / max(width, height)) + 0.0002 * slow.z);

  // The saw plucks crystals from an edge, and a corner is the first thing to chip.
  float is_end = step(slab.to_sides.x, 0.987 * slab.to_sides.y);  // no pixel lies on this mitre
  vec2 outward = slab.outward * vec2(is_end, 1.0 - is_end);
  float chipped = gs_seldom(gs_signed4(piece.id, 13 + int(dot(slab.outward, vec2(1.0, 2.0)))).x);
  float lost = 6.0 * variation * chipped * min(joint, 0.005) * (1.0 + quick.z);
  float inset = set_back(piece, outward);
  inset += min(joint, 0.004) * smoothstep(0.3, 1.0, quick.x + 0.7 * slow.w);
  inset += 0.7 * max(lost - max(max(slab.to_sides.x, slab.to_sides.y), 0.0), 0.0) * piece.clarity;
  float inward = min(slab.to_sides.x, slab.to_sides.y) - inset;
  vec4 side = gs_signed4(piece.id, 23 + int(outward.x + 2.0 * outward.y)) * piece.clarity;

  // The eased edge is ground and not polished, which leaves it matt and pale.
  float has_joint = min(500.0 * joint, 1.0);
  float arris = has_joint * gs_line(inward - 0.001, 0.002);
  s.roughness = mix(s.roughness, 0.55, arris);
  float bruised = gs_saturate(0.25 + 0.25 * side.x + 0.6 * quick.z);
  s.color = mix(s.color, 0.9 * sqrt(s.color), bruised * arris);
  // The setting bed's damp darkens the stone here and there along a joint.
  float soaked = smoothstep(-0.25, 0.5, traffic.w + 0.7 * slow.y + 0.2 * quick.z);
  float damp = has_joint * soaked * exp(-max(inward, 0.0) / (0.02 * exp(2.0 * slow.z + quick.w)));
  s.color *= exp(-variation * damp * vec3(0.34, 0.4, 0.52));

  Surface filler = grout(p, traffic.wxyz + 0.6 * slow.yzwx + 0.15 * side, quick);
  float gap = max(joint + 2.0 * inset, 0.0);
  s = gs_mix(s, filler, max(gs_line(slab.past.x, gap), gs_line(slab.past.y, gap)) * piece.clarity);
  s = gs_set(s, filler, bed, inset, 0.0012);
  // Here and there the grout has shrunk away from a slab.
  float parted = has_joint * smoothstep(0.0, 1.0, 0.5 * side.y + 2.0 * slow.w + 1.2 * quick.y);
  s.color *= 1.0 - 0.7 * parted * gs_line(inward + 0.0007, 0.0014);
  return s;
}
