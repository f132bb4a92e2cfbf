/* recipe
format = 1
label = "Paving"
category = "Outdoors"
description = "Clay pavers, flags, blocks and setts with sanded joints, in bonds, crazy or in fans"
keeps_order = { arrangement = ["mixed", "crazy", "fan"] }
tile_size = 1.6
tile_holds = { piece_width = 4 }
preview = "floor"
main = ["arrangement", "stone", "piece_width", "stone_color", "variety", "stains", "moss"]

[parameters.arrangement]
type = "choice"
choices = ["coursed", "running", "herringbone", "basket", "mixed", "crazy", "fan"]
default = "herringbone"
description = "How the pieces are laid. Coursed flags are of any length, and mixed of any size"

[parameters.stone]
type = "choice"
choices = ["sandstone", "granite", "concrete", "clay"]
default = "clay"
description = "What the pieces are made of. Sandstone is riven along its beds"

[parameters.piece_width]
type = "length"
default = 0.0607
min = 0.04
max = 1.5
soft_max = 0.9
group = "Pieces"
description = "Width of a piece, or the mean width where they differ"

[parameters.length_ratio]
type = "int"
default = 3
min = 1
max = 6
group = "Pieces"
when = { arrangement = ["running", "herringbone", "basket"] }
description = "Length of a piece, in widths"

[parameters.unevenness]
type = "float"
default = 0.38
min = 0.0
max = 1.0
group = "Pieces"
description = "How far the pieces are out of square and out of level"

[parameters.relief]
type = "float"
default = 0.7
min = 0.0
max = 1.0
group = "Pieces"
description = "From a sawn or pressed face at 0 to a rough one at 1"

[parameters.stone_color]
type = "color"
default = "#876b5b"
group = "Pieces"
description = "Color of most pieces"

[parameters.warm_color]
type = "color"
default = "#96735c"
group = "Pieces"
description = "Color of the warmest pieces"

[parameters.dark_color]
type = "color"
default = "#685c56"
group = "Pieces"
description = "Color of the darkest pieces"

[parameters.variety]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Pieces"
description = "How much the pieces differ in color"

[parameters.joint_width]
type = "length"
default = 0.006
min = 0.001
max = 0.04
group = "Joints"
description = "Width of the joints"

[parameters.joint_depth]
type = "length"
default = 0.006
min = 0.0
max = 0.02
group = "Joints"
description = "How far their filling lies below the faces"

[parameters.joint_color]
type = "color"
default = "#443d32"
group = "Joints"
description = "Color of the sand, soil or mortar in them"

[parameters.moss]
type = "float"
default = 0.27
min = 0.0
max = 1.0
group = "Joints"
description = "How much moss and how many weeds grow in them"

[parameters.chips]
type = "float"
default = 0.7
min = 0.0
max = 1.0
group = "Age"
description = "Flaked edges and lost corners"

[parameters.cracks]
type = "float"
default = 0.02
min = 0.0
max = 1.0
group = "Age"
description = "Share of the pieces that have broken"

[parameters.stains]
type = "float"
default = 0.75
min = 0.0
max = 1.0
group = "Age"
description = "Grime, silt from dried puddles, and trodden spots"

[parameters.lichen]
type = "float"
default = 0.04
min = 0.0
max = 1.0
group = "Age"
description = "Pale and black spots of lichen"

[parameters.litter]
type = "float"
default = 0.12
min = 0.0
max = 1.0
group = "Age"
description = "Grit, twigs and small leaves"

[parameters.wetness]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Age"
description = "Darkens it all, and leaves water standing in the hollows"

[presets.clinker]

[presets.flagstone]
arrangement = "mixed"
stone = "sandstone"
piece_width = 0.255
unevenness = 0.45
stone_color = "#86837b"
warm_color = "#8e877b"
dark_color = "#727371"
joint_width = 0.012
joint_color = "#433b2e"
moss = 0.36
chips = 0.6
cracks = 0.01
stains = 0.6
lichen = 0.5
litter = 0.25

[presets.block]
stone = "concrete"
piece_width = 0.096
length_ratio = 2
unevenness = 0.25
relief = 0.4
stone_color = "#8d6c5f"
warm_color = "#9a6b58"
dark_color = "#625d5b"
variety = 0.85
joint_width = 0.004
joint_depth = 0.005
joint_color = "#5c5445"
moss = 0.25
chips = 0.25
cracks = 0.01
stains = 0.4
lichen = 0.2
litter = 0.15

[presets.fan]
arrangement = "fan"
stone = "granite"
piece_width = 0.066
unevenness = 0.8
relief = 0.8
stone_color = "#8a8785"
warm_color = "#94817a"
dark_color = "#66686c"
variety = 0.8
joint_width = 0.007
joint_color = "#4f493f"
moss = 0.15
chips = 0.4
cracks = 0.0
stains = 0.35
lichen = 0.0
litter = 0.2

[presets.crazy]
arrangement = "crazy"
stone = "sandstone"
piece_width = 0.249
unevenness = 0.55
relief = 0.8
stone_color = "#8f877b"
warm_color = "#998973"
dark_color = "#767675"
variety = 0.9
joint_width = 0.018
joint_depth = 0.003
joint_color = "#b3ada0"
moss = 0.12
chips = 0.6
cracks = 0.0
stains = 0.4
lichen = 0.3
litter = 0.15

[presets.patio]
arrangement = "mixed"
stone = "sandstone"
piece_width = 0.49
unevenness = 0.25
relief = 0.55
stone_color = "#b0a38d"
warm_color = "#b6a184"
dark_color = "#99968b"
variety = 0.85
joint_width = 0.01
joint_depth = 0.003
joint_color = "#cfc8b8"
moss = 0.0
chips = 0.3
cracks = 0.0
stains = 0.1
lichen = 0.0
litter = 0.0

[presets.sidewalk]
arrangement = "running"
stone = "concrete"
piece_width = 0.395
length_ratio = 1
unevenness = 0.25
relief = 0.5
stone_color = "#96938b"
warm_color = "#9d9587"
dark_color = "#848482"
variety = 0.6
joint_width = 0.005
joint_color = "#4d483e"
moss = 0.25
chips = 0.3
cracks = 0.2
stains = 0.8
lichen = 0.1
litter = 0.3

[presets.plaza]
arrangement = "running"
stone = "granite"
piece_width = 0.195
length_ratio = 2
unevenness = 0.03
relief = 0.12
stone_color = "#a09f9c"
warm_color = "#a9a39a"
dark_color = "#7e8083"
variety = 0.7
joint_width = 0.005
joint_depth = 0.002
joint_color = "#66635e"
moss = 0.0
chips = 0.0
cracks = 0.0
stains = 0.15
lichen = 0.0
litter = 0.0

[presets.coursed_flags]
arrangement = "coursed"
stone = "sandstone"
piece_width = 0.388
unevenness = 0.45
stone_color = "#86837b"
warm_color = "#8e877b"
dark_color = "#727371"
joint_width = 0.012
joint_color = "#433b2e"
moss = 0.36
chips = 0.6
cracks = 0.01
stains = 0.6
lichen = 0.5
litter = 0.25
*/

const float FAN_RINGS = 7.0;

float pitch() {
  return piece_width + joint_width;
}

GsLayout pattern() {
  vec2 size = vec2(float(length_ratio) * pitch() - joint_width, piece_width);
  if (arrangement == ARRANGEMENT_COURSED) {
    // The first course is cut, as it is against a kerb.
    GsLayout rows = gs_boards(vec2(piece_width + pitch(), piece_width), joint_width);
    rows.start.y = 0.29 * pitch();
    return rows;
  }
  if (arrangement == ARRANGEMENT_RUNNING) {
    return gs_courses(size, joint_width, 2);
  }
  if (arrangement == ARRANGEMENT_HERRINGBONE) {
    return gs_herringbone(piece_width, length_ratio, joint_width, false);
  }
  if (arrangement == ARRANGEMENT_BASKET) {
    return gs_basket(piece_width, length_ratio, joint_width, false);
  }
  // The rest are drawn over a grid without joints, which only sets their repeat.
  return gs_pairs(vec2(pitch() * (arrangement == ARRANGEMENT_FAN ? FAN_RINGS : 1.0)), 0.0);
}

struct Paver {
  uint id;
  vec2 place;  // from its middle
  vec4 sides;  // the distances to the middles of the joints round it, in their order
};

Paver oblong(uint id, vec2 place, vec2 low, vec2 high) {
  return Paver(id, place - 0.5 * (low + high), vec4(place - low, high - place));
}

// Most beds of a course hold two flags of unequal length.
Paver in_course(GsPiece piece) {
  vec2 high = 0.5 * piece.strips.xy;
  vec2 low = -high;
  vec4 cut = gs_signed4(piece.id, 1);
  if (arrangement != ARRANGEMENT_COURSED || cut.x > 0.7) {
    return oblong(piece.id, piece.place, low, high);
  }
  float joint = pitch() * (0.12 * sign(cut.y) + 0.27 * cut.y);
  return piece.place.x < joint ? oblong(piece.id, piece.place, low, vec2(joint, high.y))
                               : oblong(gs_hash(piece.id), piece.place, vec2(joint, low.y), high);
}

// How far the joint through a corner of the grid lies from it. It steps aside from the next one.
float moved(vec2 corner) {
  vec2 next = gs_remainder(corner.x + corner.y, 2.0) < 0.5 ? vec2(2.0, 0.0) : vec2(0.0, 2.0);
  float aside = gs_unit(gs_layout_hash(pattern(), corner, 1.0))
      - gs_unit(gs_layout_hash(pattern(), corner + next, 1.0));
  return (aside < 0.0 ? -1.0 : 1.0) * (0.1 + 0.25 * abs(aside));
}

// Joints pass through the grid's corners lying and standing in turn, so none runs on far.
Paver in_mixture(vec2 p) {
  vec2 q = p / pitch() + 0.17 + 0.08 * unevenness * gs_noise4(p, gs_grain(2.5 * pitch()), 1).xy;
  vec2 near = floor(q + 0.5);
  vec2 first = gs_remainder(near.x + near.y, 2.0) < 0.5 ? vec2(0.0, 1.0) : vec2(1.0, 0.0);
  float past = step(moved(near), dot(q - near, first));
  float beside = step(moved(near + first * (2.0 * past - 1.0)), dot(q - near, first.yx));
  vec2 cell = near - 1.0 + first * past + first.yx * beside;
  vec4 joints = vec4(moved(cell), moved(cell + vec2(1.0, 0.0)), moved(cell + 1.0),
                     moved(cell + vec2(0.0, 1.0)));
  joints = gs_remainder(cell.x + cell.y, 2.0) < 0.5 ? joints.wxyz : joints;
  return oblong(gs_layout_hash(pattern(), cell, 2.0), (q - cell) * pitch(), joints.xy * pitch(),
                (1.0 + joints.zw) * pitch());
}

// Large broken flags, and smaller bits that fill in between them.
Paver in_crazy(vec2 p) {
  vec2 bent = p + 0.16 * pitch() * gs_noise4(p, gs_grain(0.8 * pitch()), 1).xy;
  GsCell cell = gs_cell(bent, gs_grain(pitch()), 0.9, 2);
  GsPlate plate = gs_plate(cell, true);
  vec4 sides = vec4(cell.edge, 9.0, 9.0, 9.0);
  for (int i = 0; i < 2; i++) {
    if (gs_random(plate.id, 3) < 0.4 - 0.28 * float(i)) {
      plate = gs_split(plate, gs_weakest(plate), 0.0);
      sides.yw = vec2(abs(plate.crack), sides.y);
    }
  }
  return Paver(plate.id, plate.offset.xy, sides);
}

// Rings of setts in overlapping fans. Each ring is cut where it meets the two fans below.
Paver in_fan(vec2 p) {
  float radius = FAN_RINGS * pitch();
  vec2 q = p / radius + 0.013;
  float row = floor(q.y);
  float odd = gs_remainder(row, 2.0);
  vec2 hub = vec2(2.0 * floor(0.5 * (q.x - odd) + 0.5) + odd, row);
  hub += distance(q, hub) < 1.0 ? vec2(0.0) : vec2(q.x < hub.x ? -1.0 : 1.0, 1.0);
  vec2 spoke = q - hub;
  float below = radius * (length(vec2(abs(spoke.x) - 1.0, spoke.y + 1.0)) - 1.0);
  float outward = FAN_RINGS * length(spoke);
  float ring = floor(outward);
  uint ring_id = gs_layout_hash(pattern(), hub, ring);
  float count = ring < 0.5 ? 4.0 : floor(5.8 * (ring + 0.5) + gs_unit(ring_id));
  float along = count * atan(spoke.x, spoke.y + 1e-9) / GS_TAU + gs_random(ring_id, 1);
  float nearest = floor(along + 0.5);
  float play = 0.25 * unevenness;
  float index = nearest - step(along, nearest + play * gs_signed4(ring_id, int(nearest)).x);
  vec2 ends = index + vec2(0.0, 1.0)
      + play * vec2(gs_signed4(ring_id, int(index)).x, gs_signed4(ring_id, int(index) + 1).x);
  vec2 scale = pitch() * vec2(GS_TAU * outward / count, 1.0);
  Paver sett = oblong(gs_hash(ivec3(int(index), 0, 0), ring_id), vec2(along, outward) * scale,
                      vec2(ends.x, ring) * scale, vec2(ends.y, ring + 1.0) * scale);
  sett.sides.y = min(sett.sides.y, below);
  return sett;
}

Paver paver_at(vec2 p, GsPiece piece) {
  if (arrangement == ARRANGEMENT_MIXED) {
    return in_mixture(p);
  }
  if (arrangement == ARRANGEMENT_CRAZY) {
    return in_crazy(p);
  }
  return arrangement == ARRANGEMENT_FAN ? in_fan(p) : in_course(piece);
}

float least(vec4 v) {
  return min(min(v.x, v.y), min(v.z, v.w));
}

// Four numbers from -1 to 1 that give a piece its character, and fade as it shrinks below a pixel.
vec4 traits(Paver paver, int salt) {
  return gs_signed4(paver.id, salt) * (1.0 - smoothstep(0.3, 1.8, gs_pixel / pitch()));
}

// Each channel has a standard deviation near 1. All but the last two are the piece's own.
struct Noises {
  vec2 own;
  vec4 beds;    // drawn out along the current that laid the sand down
  vec4 cloud;   // a hand's width
  vec4 mottle;  // a finger's width
  vec4 grit;
  vec4 yard;    // damp and dirt, over many pieces
  vec4 tuft;
};

Noises noises(vec2 p, Paver paver) {
  vec4 lie = gs_signed4(paver.id, 2);
  Noises n;
  float turn = 0.6 * lie.x * lie.x * lie.x + 1.57 * step(0.0, lie.y);
  n.own = gs_turned(paver.place, turn) + 2.0 * lie.zw;
  vec2 flow = n.own * vec2(0.68 + 0.3 * lie.z, 1.0) * exp(0.45 * lie.w);
  n.beds = gs_cascade(flow, gs_grain(0.22), 5, 0.5, 3);
  n.cloud = gs_cascade(n.own, gs_grain(0.17), 4, 0.68, 4);
  n.mottle = gs_cascade(n.own * exp(0.5 * gs_signed4(paver.id, 17).x), gs_grain(0.016), 3, 0.85, 5);
  n.grit = 3.4 * gs_fbm4(p, gs_grain(0.0055), 3, 2.0, 1.0, 6);
  n.yard = gs_cascade(p, gs_grain(0.9), 3, 0.5, 7);
  n.tuft = gs_cascade(p, gs_grain(0.05), 3, 0.8, 8);
  return n;
}

// The distance to the piece's own outline: out of square, nibbled, and short of a corner or two.
float into_face(Paver paver, Noises n) {
  float scale = min(pitch(), 0.15 + 0.3 * pitch());
  vec4 skew = 1.8 * gs_signed4(paver.id, 3) * paver.place.yxyx / pitch();
  vec4 short_by = 0.6 * gs_signed4(paver.id, 4) + skew + 0.17 * n.beds.y;
  short_by = max(short_by, 0.5 * short_by);
  vec4 sides = paver.sides - 0.5 * joint_width - unevenness * (0.003 + 0.028 * scale) * short_by;
  float battered = chips * exp(0.8 * gs_signed4(paver.id, 18).x);
  vec4 slant = 0.5 + 0.3 * gs_signed4(paver.id, 5);
  vec4 lost = pow(0.501 + 0.5 * gs_signed4(paver.id, 6), vec4(6.0));
  vec4 corners = 1.35 * mix(sides, sides.yzwx, slant) - chips * scale * (0.03 + 0.22 * lost);
  float bitten = max(0.8 * n.cloud.x + 0.6 * n.tuft.w - 0.9, 0.0);
  // Feet wear the corners round.
  vec2 nearest = max(0.09 * battered * scale - min(sides.xy, sides.zw), 0.0);
  float rounding = length(nearest) - max(nearest.x, nearest.y);
  return min(least(sides) - rounding, least(corners))
      - battered * (0.0006 * n.tuft.w + 0.0005 * n.mottle.x + 0.001 * n.cloud.w)
      - 0.022 * battered * scale * bitten;
}

vec3 body_color(Paver paver, Noises n) {
  vec4 kind = traits(paver, 7);
  float streaked = stone == STONE_CONCRETE ? 0.1 * n.beds.y : 0.04 * n.beds.y * (1.0 + kind.w);
  float blend = 0.5 + variety * (0.6 * kind.x + streaked);
  vec3 color = gs_ramp(dark_color, stone_color, warm_color, blend, 0.06);
  color = gs_shift_hue(color, vec2(0.009, 0.004) * (n.cloud.yz + 4.0 * variety * kind.zw));
  return color * exp(0.25 * variety * kind.y);
}

// Sandstone splits along its beds, and sheds flakes of every size from them. Dust that the rain
// leaves at the foot of each tiny step draws a pale lace.
Surface riven(Surface s, Paver paver, Noises n) {
  vec4 kind = traits(paver, 8), ore = traits(paver, 9);
  vec2 q = (n.own + 0.006 * n.beds.yz) * vec2(0.42 + 0.25 * kind.x, 1.0) + 0.0007 * n.mottle.xy;
  float size = 0.13 * exp(0.4 * kind.y), dust = 0.0, tone = 0.0, ledge = 0.0;
  for (int i = 0; i < 7; i++) {
    vec4 flake = 5.0 * gs_noise4(q, gs_grain(size), 40 + i);
    q += 0.03 * size * flake.zw;
    float level = flake.x + 0.25 * n.cloud.w + 0.1 * n.mottle.z + 0.08 * n.grit.z - 0.3;
    float blur = 0.03 + 1.6 * gs_pixel / size;
    // A step is sharp at the flake's head, and feathers out at its tail.
    float sharp = smoothstep(-0.5, 1.0, flake.y);
    float risen = smoothstep(-1.0, 1.0, level / (blur + 1.0 - sharp));
    float foot = sharp * exp(-abs(level + blur) / (blur + 0.1));
    foot = mix(0.1, foot, gs_visible(0.5 * size));
    dust += foot * exp(0.4 * flake.z) * (0.5 + 0.1 * float(i));
    ledge += i < 2 ? sharp * sharp * max(flake.w, 0.0) * 4.0 * risen * (1.0 - risen) : 0.0;
    tone += (risen - 0.4) * gs_signed4(paver.id, 40 + i).x;
    s.height += relief * 0.014 * size * (risen - 0.4);
    size *= 0.62;
  }
  s.height += relief * 0.0006 * n.beds.x + 0.00005 * n.grit.x;
  float hollow = -0.5 * n.beds.x - 0.25 * n.cloud.x + 0.6 * kind.z;
  dust = 1.0 - exp(-0.3 * relief * exp(hollow) * (dust + 0.15) * exp(0.45 * n.grit.y));
  // Iron has seeped through some flags in bands.
  float seep = 0.2 * n.cloud.w + 7.0 * dot(ore.xy, paver.place) + 0.4 * n.beds.y;
  float bands = gs_wiggle(4.0 * seep, paver.id) * gs_visible(0.02);
  float rust = smoothstep(0.3, 1.0, ore.w) * smoothstep(-0.3, 1.2, seep) * (0.8 + 0.6 * bands);
  s.color *= exp(variety * rust * vec3(0.03, -0.08, -0.22) + relief * (0.13 * tone - 0.3 * ledge));
  s.color *= exp(0.035 * n.beds.w + 0.02 * n.mottle.w + (0.055 + 0.025 * ore.z) * n.grit.x);
  s.color = mix(s.color, s.color * vec3(1.3, 1.2, 1.1) + vec3(0.2, 0.17, 0.13), dust);
  return s;
}

// Soft clay folds as it is thrown into a sanded mould. In the kiln, what other pavers do not cover
// burns darker, and in the street feet wear the sanded skin off some.
Surface fired(Surface s, Paver paver, Noises n) {
  vec4 kind = traits(paver, 8), burn = traits(paver, 9), skin = traits(paver, 16);
  vec2 q = paver.place / pitch();
  float bare = abs(0.8 * q.x + 0.7 * burn.x) + 0.5 * burn.y * q.y + 0.1 * n.cloud.x;
  float flashed = smoothstep(0.1, 1.3, bare) * gs_saturate(0.3 + burn.z);
  s.color = mix(s.color, 0.75 * dark_color, sqrt(variety) * flashed);
  vec2 bowed = vec2(n.own.x + 6.0 * kind.x * paver.place.y * paver.place.y, 0.3 * n.own.y);
  vec4 folds = gs_cascade(bowed + 0.002 * n.cloud.xy, gs_grain(0.014), 3, 0.6, 9);
  float crease = gs_above(folds.x + 0.5 * n.cloud.w + 0.8 * kind.y - 2.3, 0.6, 0.005);
  float porous = 0.7 * (n.mottle.y + n.grit.z) + 0.3 * n.cloud.y + kind.z;
  float pit = gs_above(porous - 2.3, 0.3, 0.005);
  float gritty = 0.6 * n.cloud.z + 0.3 * (folds.y + n.mottle.z) + 0.6 * n.grit.y + 1.3 * kind.w;
  float lime = gs_above(n.grit.w + 0.4 * n.mottle.x + skin.y - 3.0, 0.3, 0.004);
  float coarseness = exp(0.6 * skin.x);
  s.color *= exp(0.05 * n.cloud.w + coarseness * (0.03 * (folds.z + n.mottle.w) + 0.1 * n.grit.x));
  s.color *= exp(-relief * (crease + 1.3 * pit));
  s.color = mix(s.color, vec3(0.29, 0.25, 0.2), 0.55 * gs_above(gritty - 1.2, 1.0, 0.005));
  s.color = mix(s.color, vec3(0.5, 0.46, 0.38), 0.6 * lime);
  s.height += relief * (0.00015 * folds.z + 0.0003 * n.cloud.w - 0.001 * (crease + pit));
  s.height += 0.00006 * coarseness * n.grit.x;
  return s;
}

// Black mica and white feldspar, in a face that is flamed or, when rough, split into facets.
Surface crystalline(Surface s, Paver paver, Noises n) {
  float mica = gs_above(n.grit.x + 0.2 * n.mottle.z - 0.9 + 0.3 * traits(paver, 8).x, 0.2, 0.004);
  float feldspar = gs_above(n.grit.y + 0.3 * n.mottle.w - 0.8, 0.3, 0.005);
  s.color *= (1.0 - 0.68 * mica) * (1.0 + 0.5 * feldspar) * exp(0.03 * n.mottle.y);
  vec2 bent = n.own + 0.002 * n.mottle.xy;
  float facets = gs_fracture(bent, gs_grain(0.06), gs_grain(1.0), 1, 9).height;
  s.color *= exp(20.0 * relief * relief * facets);
  s.height += relief * (0.35 * relief * facets + 0.0004 * n.mottle.y) + 0.0001 * n.grit.z;
  return s;
}

// Pressed concrete loses its skin of cement, which bares the aggregate.
Surface pressed(Surface s, Paver paver, Noises n) {
  float bared = relief * gs_saturate(0.7 + 0.25 * n.cloud.w + 0.4 * traits(paver, 8).x);
  GsScatter gravel = gs_scatter(n.own, gs_grain(0.011), 4, 0.75, bared, 0.6, 9);
  vec3 pebble = mix(s.color, vec3(0.3, 0.27, 0.22), 0.5) * exp(0.9 * gravel.traits.x);
  float pore = gs_above(n.grit.y + 0.3 * n.mottle.z - 1.9, 0.3, 0.004);
  s.color *= exp(0.1 * n.grit.x + 0.03 * n.mottle.w + 0.025 * n.beds.w - 0.6 * pore);
  s.color = mix(s.color, pebble, gravel.cover);
  s.height += 0.3 * gravel.height + relief * (0.0002 * n.grit.x - 0.0008 * pore);
  return s;
}

// Frost lifts flakes from the edges, and a rocking piece breaks across.
Surface damaged(Surface s, Paver paver, float inward, Noises n) {
  vec4 harm = traits(paver, 10);
  float weakness = 0.5 * n.cloud.x + 0.8 * n.beds.z + 0.5 * harm.y - 0.4;
  float reach = chips * min(0.075, 0.15 * pitch()) * weakness;
  float flake = gs_inside(inward - reach + 0.0012 * chips * n.mottle.y) * min(8.0 * chips, 1.0);
  float head = flake * gs_soft_line(inward - reach, 0.004);
  s.color *= exp(flake * (0.25 * harm.x + 0.08 * n.mottle.x) - 0.6 * head);
  s.height -= flake * (0.0012 + 0.04 * max(reach - inward, 0.0));

  vec4 way = gs_signed4(paver.id, 11);
  vec2 q = gs_turned(paver.place, 3.14 * way.x) / pitch();
  float away = pitch() * (q.y - 0.25 * way.y + 0.3 * way.w * abs(q.x - 0.3 * way.z))
      + 0.008 * n.beds.y + 0.002 * n.cloud.z + 0.0005 * n.mottle.y;
  float is_broken = step(gs_random(paver.id, 12), cracks - 1e-6);
  float width = 0.0035 * exp(0.55 * n.tuft.y);
  float crack = is_broken * gs_line(away, width);
  s.color *= exp(0.14 * is_broken * gs_soft_line(away, 6.0 * width));
  s.color = mix(s.color, 0.8 * joint_color, 0.85 * crack);
  s.color *= exp(0.12 * is_broken * (gs_inside(away) - 0.5));
  s.height -= 0.003 * crack + is_broken * 0.008 * (abs(away) - 0.1 * pitch());
  return s;
}

// Grime grows where the stone stays damp, and all that drips on it or is trodden in leaves a spot.
vec3 stained(vec3 color, Paver paver, float inward, Noises n) {
  vec4 luck = traits(paver, 13);
  float margin = exp(-max(inward, 0.0) / (0.01 + 0.06 * pitch()));
  float damp = 0.5 * n.yard.x + 0.25 * n.cloud.y + 0.4 * luck.x + 0.8 * margin * (0.4 + n.yard.y);
  float film = gs_above(damp + 0.25 * (n.mottle.x + n.grit.z) + 0.3 * n.beds.y - 0.7, 0.9, 0.01);
  color *= exp(-stains * film * vec3(0.42, 0.43, 0.5));
  for (int i = 0; i < 5; i++) {
    float size = 0.05 * pow(0.62, float(i));
    float density = stains * 0.022 * exp(0.7 * n.beds.z + luck.y);
    GsChip spot = gs_chip(n.own + 0.05 * size * n.mottle.xy, gs_grain(size), density, 0.4, 50 + i);
    vec4 kind = gs_signed4(spot.id, 0) * gs_visible(size);
    float strength = (0.12 + 0.9 * gs_seldom(kind.y)) * (1.3 - 16.0 * size);
    strength *= 1.0 + 0.3 * n.grit.w;
    color *= exp(spot.cover * strength * (kind.x > 0.0 ? vec3(0.9) : -vec3(1.0, 1.2, 1.5)));
  }
  return color;
}

// Lichen takes to a few pieces, in colonies of round crusts.
vec3 crusted(vec3 color, Paver paver, Noises n) {
  vec4 luck = traits(paver, 14);
  vec2 frayed = n.own + 0.0012 * n.grit.zw + 0.001 * n.mottle.zw;
  float colony = lichen * min(0.004 * exp(1.5 * n.cloud.z + 3.6 * luck.x), 0.6);
  GsScatter crust = gs_scatter(frayed, gs_grain(0.03), 5, 0.7, colony, 0.1, 11);
  float is_black = smoothstep(0.3, 0.5, 0.5 * crust.traits.x + 0.7 * luck.y);
  vec3 tint = mix(vec3(0.47, 0.47, 0.41), vec3(0.07, 0.07, 0.06), is_black);
  float dense = gs_saturate(0.36 + 0.3 * crust.traits.y + 0.2 * n.grit.y);
  return mix(color, tint, crust.cover * dense);
}

Surface face(Paver paver, float inward, Noises n) {
  Surface s = gs_surface();
  s.color = body_color(paver, n);
  vec4 lie = traits(paver, 15);
  s.height = unevenness * (0.0015 * lie.z + 0.004 * dot(lie.xy, paver.place) / max(pitch(), 0.15));
  if (stone == STONE_SANDSTONE) {
    s = riven(s, paver, n);
  } else if (stone == STONE_GRANITE) {
    s = crystalline(s, paver, n);
  } else if (stone == STONE_CLAY) {
    s = fired(s, paver, n);
  } else {
    s = pressed(s, paver, n);
  }
  s = damaged(s, paver, inward, n);
  s.color = crusted(stained(s.color, paver, inward, n), paver, n);
  // Soles polish whatever stands highest.
  s.roughness = 0.76 + 0.04 * lie.w + 0.025 * n.cloud.y - clamp(40.0 * s.height, -0.12, 0.12);
  float arris = stone == STONE_CONCRETE ? 0.004 : 0.0015 + 0.005 * relief;
  float rim = gs_soft_line(max(inward, 0.0), arris);
  float flank = gs_soft_line(max(inward, 0.0), 3.0 * arris * exp(0.4 * n.cloud.w + 0.8 * lie.w));
  s.color *= exp(0.12 * flank + 0.1 * rim * n.tuft.x);
  // Soil clings below the brow, where no sole wipes it off.
  float soiled = gs_above(2.4 * flank + 0.5 * n.beds.w + 0.3 * n.grit.z - 2.6, 0.3, 0.008);
  s.color = mix(s.color, joint_color * exp(0.2 * n.grit.x), 0.8 * stains * soiled);
  s.height -= 0.5 * min(arris, joint_depth) * rim;
  return s;
}

// Sand and grit, washed out of some lengths of joint and lying level in others.
Surface filling(vec2 p, Noises n) {
  float washed = smoothstep(-1.8, 1.6, 0.7 * n.yard.z + 0.5 * n.tuft.z);
  float stony = min(0.1 * exp(0.7 * n.tuft.y + 1.2 * n.yard.x), 0.9) * min(0.3 + stains, 1.0);
  GsScatter grit = gs_scatter(p, gs_grain(0.015), 4, 0.72, stony, 0.6, 12);
  Surface s = gs_surface();
  s.color = joint_color * exp((0.2 + 2.2 * stains * stains) * (0.42 - washed) + 0.25 * n.grit.x);
  s.color *= 1.0 - 0.5 * grit.contact;
  s.color = mix(s.color, stone_color * exp(0.9 * grit.traits.x - 0.1), 0.9 * grit.cover);
  s.roughness = 0.94;
  s.height = -joint_depth * (0.7 + 0.6 * washed) + 0.5 * grit.height + 0.0002 * n.grit.x;
  return s;
}

// Tufts of grass root in the joints, and lie trodden flat over the edges.
Surface weedy(Surface s, vec2 p, float inward, Noises n) {
  float reach = 0.004 + 0.008 * gs_saturate(0.5 + 0.5 * n.tuft.x);
  float vigour = smoothstep(0.0, 1.6, 0.7 * n.yard.y + 0.8 * n.tuft.x + 3.0 * moss - 2.2);
  float odds = min(4.0 * moss, 1.0) * vigour * (1.0 - smoothstep(0.0, reach, inward));
  for (int i = 0; i < 6; i++) {
    GsChip blade = gs_chip(p, gs_grain(0.036 - 0.003 * float(i)), 1.0, 0.0, 30 + i);
    vec4 kind = gs_signed4(blade.id, 1);
    vec2 q = gs_turned(blade.offset.xy, 3.14 * kind.x);
    float cover = gs_line(blade.radius * (q.y + 0.4 * kind.y * q.x * q.x),
                          0.003 * max(1.0 - q.x * q.x, 0.0));
    cover *= gs_saturate(3.0 * (odds - gs_random(blade.id, 2))) * gs_visible(2.0 * blade.radius);
    vec3 tint = mix(vec3(0.1, 0.13, 0.04), vec3(0.42, 0.36, 0.2), smoothstep(-0.2, 0.9, kind.z));
    s.color = mix(s.color, tint * exp(0.4 * kind.w), cover);
    s.height += 0.002 * cover;
  }
  return s;
}

// Cushions of moss fill the damp joints, and bulge a little over the faces.
Surface mossy(Surface s, float inward, Noises n) {
  float vigour = 0.8 * n.yard.y + 0.8 * n.tuft.x + 4.0 * moss - 1.8 - max(inward, 0.0) / 0.003;
  float cover = min(8.0 * moss, 1.0) * gs_above(vigour + 0.45 * n.grit.w, 0.7, 0.004)
      * mix(min(2.0 * (joint_width + 0.003) / gs_pixel, 1.0), 1.0, gs_visible(joint_width));
  vec3 green = mix(vec3(0.055, 0.048, 0.022), vec3(0.1, 0.115, 0.035),
                   smoothstep(-0.3, 2.0, 0.7 * n.tuft.y + 0.8 * n.yard.w));
  s.color = mix(s.color, green * exp(0.5 * n.grit.y), cover);
  s.roughness = mix(s.roughness, 0.95, cover);
  s.height = mix(s.height, 0.0008 * (min(vigour, 2.5) + 0.6 * n.grit.y) - 0.5 * joint_depth, cover);
  return s;
}

// Leaves, twigs and seeds, most of which lodge along the joints.
Surface littered(Surface s, vec2 p, float inward, Noises n) {
  for (int i = 0; i < 4; i++) {
    GsChip bit = gs_chip(p, gs_grain(0.042 * pow(0.68, float(i))), 1.0, 0.0, 20 + i);
    vec4 kind = gs_signed4(bit.id, 1);
    vec2 q = gs_turned(bit.offset.xy, 3.14 * kind.x);
    float plump = kind.y > 0.0 ? 0.4 + 0.5 * kind.y : 0.09;
    float width = bit.radius * plump * max(1.0 - q.x * q.x, 0.0) * exp(0.15 * n.grit.z);
    float odds = litter * 0.001 * exp(n.yard.w) * (inward < 0.6 * bit.radius ? 250.0 : 1.0);
    float cover = gs_line(bit.radius * (q.y + 0.3 * kind.z * q.x * q.x), width)
        * step(gs_random(bit.id, 2), odds - 1e-6) * gs_visible(2.0 * bit.radius);
    vec3 tint = mix(vec3(0.1, 0.055, 0.03), vec3(0.46, 0.34, 0.17), abs(kind.w));
    s.color = mix(s.color, tint * exp(0.15 * n.grit.x), cover);
    s.height += 0.001 * cover;
  }
  return s;
}

Surface surface(vec2 p, GsPiece piece) {
  Paver paver = paver_at(p, piece);
  Noises n = noises(p, paver);
  float to_joint = least(paver.sides);
  float inward = min(into_face(paver, n), to_joint - 0.15 * joint_width);
  float gap = 2.0 * (to_joint - inward);
  float share = mix(gs_line(to_joint, gap), min(2.0 * gap / pitch(), 1.0),
                    smoothstep(0.2, 0.9, gs_pixel / pitch()));
  Surface top = face(paver, inward, n);
  Surface sand = filling(p, n);
  // Where a joint is full, its sand spills over the faces. Where it has sunk, a crevice opens.
  float spill = n.yard.z + 0.4 * n.tuft.z + max(inward, 0.0) / 0.01 + 0.6 * n.grit.w;
  top.color = mix(top.color, sand.color, 0.7 * stains * gs_above(-spill - 1.7, 0.6, 0.005));
  Surface s = gs_mix(top, sand, share);
  float sunk = unevenness * smoothstep(-0.5, 1.5, n.cloud.z + 0.5 * n.tuft.z);
  s.color *= exp(-1.3 * sunk * gs_soft_line(inward + 0.002, 0.004));
  s = littered(weedy(mossy(s, inward, n), p, inward, n), p, inward, n);

  float level = 0.005 * (wetness - 1.0) + 0.0006 * n.yard.x;
  float puddle = min(3.0 * wetness, 1.0) * smoothstep(0.0, 0.0006, level - s.height);
  s.color = min(s.color * (1.0 - 0.5 * wetness), 0.88);
  s.roughness = mix(s.roughness * (1.0 - 0.6 * wetness), 0.04, puddle);
  s.height = mix(s.height, level, puddle);
  return s;
}
