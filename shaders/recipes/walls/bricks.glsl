/* recipe
format = 1
label = "Bricks"
category = "Walls"
description = "Fired clay bricks in six bonds: hand-made or wire-cut, bare or painted"
tile_size = 1.5
tile_holds = { brick_length = 6, brick_height = 12 }
preview = "wall"
main = ["bond", "clay_color", "firing", "chips", "mortar_color", "paint"]

[parameters.bond]
type = "choice"
choices = ["running", "quarter", "stack", "english", "flemish", "header"]
default = "running"
description = "How the bricks overlap from course to course"

[parameters.brick_length]
type = "length"
default = 0.24
min = 0.05
max = 1.0
soft_max = 0.5
label = "Length"
group = "Size"
description = "Length of a brick. A header is half of it, less half a joint"

[parameters.brick_height]
type = "length"
default = 0.071
min = 0.02
max = 0.5
soft_max = 0.2
label = "Height"
group = "Size"
description = "Height of a brick"

[parameters.joint]
type = "length"
default = 0.01
min = 0.0
max = 0.04
soft_max = 0.02
group = "Size"
description = "Width of the mortar joints"

[parameters.clay_color]
type = "color"
default = "#8b513d"
label = "Color"
group = "Clay"
description = "Color of a well-fired brick"

[parameters.pale_color]
type = "color"
default = "#a66f4f"
group = "Clay"
description = "Color of a brick from the kiln's cool end"

[parameters.burnt_color]
type = "color"
default = "#4b3f3d"
group = "Clay"
description = "Color where the flame has scorched a brick"

[parameters.firing]
type = "float"
default = 0.75
min = 0.0
max = 1.0
group = "Clay"
description = "How unevenly the bricks are fired, from one to the next and across each"

[parameters.burnt_headers]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Clay"
when = { bond = ["english", "flemish"] }
description = "How much darker the headers are than the stretchers"

[parameters.creases]
type = "float"
default = 0.6
min = 0.0
max = 1.0
group = "Clay"
description = "From wire-cut and smooth at 0 to hand-moulded, creased and pitted at 1"

[parameters.chips]
type = "float"
default = 0.6
min = 0.0
max = 1.0
group = "Wear"
description = "How battered the edges and corners are"

[parameters.bloom]
type = "float"
default = 0.45
min = 0.0
max = 1.0
group = "Wear"
description = "White salts and lime on the faces"

[parameters.grime]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Wear"
description = "Soot on the faces, and dirt and algae in the joints"

[parameters.unevenness]
type = "float"
default = 0.6
min = 0.0
max = 1.0
group = "Wear"
description = "How far the bricks lie askew and stand out of the wall's plane"

[parameters.mortar_color]
type = "color"
default = "#999284"
label = "Color"
group = "Mortar"
description = "Color of the mortar"

[parameters.recess]
type = "length"
default = 0.005
min = 0.0
max = 0.02
group = "Mortar"
description = "How far the mortar lies behind the faces"

[parameters.shadow]
type = "float"
default = 0.0
min = 0.0
max = 1.0
label = "Painted Shadow"
group = "Mortar"
description = "A shadow under each brick, painted into the color for flat lighting"

[parameters.paint]
type = "float"
default = 0.0
min = 0.0
max = 1.0
label = "Coat"
group = "Paint"
description = "From bare brick at 0, through a thin limewash, to solid paint at 1"

[parameters.paint_color]
type = "color"
default = "#e3e0da"
label = "Color"
group = "Paint"
description = "Color of the paint or limewash"

[parameters.peeling]
type = "float"
default = 0.1
min = 0.0
max = 1.0
group = "Paint"
description = "How much of the coat has flaked off"

[presets.red]

[presets.london_stock]
bond = "flemish"
brick_length = 0.215
brick_height = 0.065
clay_color = "#a48a61"
pale_color = "#c4ad7d"
burnt_color = "#544b45"
firing = 0.7
burnt_headers = 0.2
creases = 0.8
bloom = 0.2
grime = 0.7
mortar_color = "#b8b1a1"
recess = 0.004

[presets.reclaimed]
bond = "english"
clay_color = "#98523a"
pale_color = "#bd8459"
firing = 0.95
burnt_headers = 0.2
creases = 0.9
chips = 0.95
bloom = 0.75
unevenness = 0.85
joint = 0.012
mortar_color = "#a9a08e"
recess = 0.004

[presets.clinker]
bond = "quarter"
brick_length = 0.29
brick_height = 0.052
clay_color = "#58403b"
pale_color = "#825340"
burnt_color = "#373638"
firing = 0.9
creases = 0.35
chips = 0.2
bloom = 0.08
grime = 0.15
unevenness = 0.4
mortar_color = "#77746f"
recess = 0.007

[presets.buff]
bond = "stack"
clay_color = "#c6b18c"
pale_color = "#d5c7a9"
burnt_color = "#9c8569"
firing = 0.45
creases = 0.15
chips = 0.12
bloom = 0.0
grime = 0.08
unevenness = 0.2
mortar_color = "#9d9a93"

[presets.modern]
clay_color = "#935743"
pale_color = "#a96f52"
burnt_color = "#624540"
firing = 0.6
creases = 0.0
chips = 0.06
bloom = 0.0
grime = 0.0
unevenness = 0.12
mortar_color = "#a8a398"
recess = 0.004

[presets.charcoal]
brick_length = 0.29
brick_height = 0.04
clay_color = "#4c4b4c"
pale_color = "#6a6661"
burnt_color = "#353536"
firing = 0.6
creases = 0.3
chips = 0.15
bloom = 0.04
grime = 0.0
unevenness = 0.25
mortar_color = "#7d7a73"
recess = 0.006

[presets.painted]
creases = 0.75
chips = 0.55
grime = 0.15
paint = 1.0
peeling = 0.0

[presets.limewashed]
chips = 0.75
grime = 0.3
mortar_color = "#bdb6a8"
recess = 0.003
paint = 0.6
peeling = 0.55
*/

GsLayout pattern() {
  vec2 size = vec2(brick_length, brick_height);
  if (bond == BOND_ENGLISH) {
    return gs_english_bond(size, joint);
  }
  if (bond == BOND_FLEMISH) {
    return gs_flemish_bond(size, joint);
  }
  if (bond == BOND_HEADER) {
    return gs_courses(vec2(0.5 * (size.x - joint), size.y), joint, 2);
  }
  return gs_courses(size, joint, bond == BOND_STACK ? 1 : bond == BOND_QUARTER ? 4 : 2);
}

const vec3 ALONG = vec3(1.0, 0.0, 0.0);
const vec3 UP = vec3(0.0, 1.0, 0.0);
const vec3 LIME = vec3(0.6, 0.57, 0.51);

// The noises that brick and mortar share. Each channel has a standard deviation near 1.
struct Noises {
  vec4 blotch;    // a hand's width and less
  vec4 crumb;     // a finger's width and less
  vec4 sand;
  vec4 district;  // the same all over a brick, and alike in its neighbours
  float sag;      // of the courses
};

// Four numbers from -1 to 1 that give a brick its character.
vec4 traits(GsPiece piece, int salt) {
  return gs_signed4(piece.id, salt) * piece.clarity;
}

// The grey-brown of the same lightness.
vec3 dulled(vec3 color) {
  return dot(color, vec3(0.3, 0.6, 0.1)) * vec3(1.36, 1.0, 0.7);
}

// How deep knocks have notched an arris at a place along it: many small, few large.
float notches(float along, uint side) {
  float depth = 0.0;
  float span = 0.085;
  for (int i = 0; i < 4; i++) {
    float at = along / span + gs_random(side, i);
    vec4 knock = gs_signed4(gs_hash(ivec3(int(floor(at)), i, 0), side), 0);
    float apex = 0.5 + 0.35 * knock.x;
    float slope = min(fract(at) / apex, (1.0 - fract(at)) / (1.0 - apex));
    depth += 0.17 * span * gs_seldom(knock.y) * clamp(1.7 * slope - 0.5 - 0.3 * knock.z, 0.0, 0.9);
    span *= 0.47;
  }
  return depth;
}

struct Outline {
  float inset;   // from the ruled outline to the true one
  float inward;  // from the true one to here, negative in the joint
  float scoop;   // how far inside the scar of a lost flake
  float proud;   // 1 where the brick stands clear of the mortar, and 0 where it is buried
  float rim;     // 1 on the outline, and falling away over a finger's width
  float ledge;   // 1 along the top, where things settle
};

// How far a brick's nearest end and long side lie inside their ruled places. It shrank and bowed in
// the kiln, and was laid by eye.
vec2 astray(GsPiece piece, vec4 end, vec4 bed, float sag) {
  vec4 lay = gs_signed4(piece.id, 1);
  vec2 across = 2.0 * piece.place / piece.size;
  float square = across.x * across.x;
  vec2 moved = vec2(0.005 * lay.x, 0.0018 * lay.y + 0.0026 * sag);
  moved.y += 0.003 * (lay.z * across.x + lay.w * lay.w * lay.w * (square - 0.4));
  vec2 shrunk = vec2(0.011 * gs_seldom(end.x) - 0.0022 + 0.004 * end.y * across.y,
                     0.0016 * bed.x + 0.002 * bed.y * across.x - 0.001);
  shrunk.y += 0.003 * (0.6 + end.z) * square * square;
  return unevenness * (sign(across) * moved + shrunk);
}

// Each side and each corner has had its own knocks.
Outline outline_of(GsPiece piece, Noises n) {
  vec2 q = piece.place;
  uint end_id = gs_hash(piece.id + (q.x < 0.0 ? 1u : 2u));
  uint bed_id = gs_hash(piece.id + (q.y < 0.0 ? 3u : 4u));
  vec4 end = gs_signed4(end_id, 0);
  vec4 bed = gs_signed4(bed_id, 0);
  vec4 corner = gs_signed4(end_id ^ bed_id, 0);
  float scale = min(min(piece.size.y / 0.06, sqrt(piece.size.x / 0.24)), 1.0);
  vec2 moulded = 0.0003 * creases
      * vec2(gs_wiggle(q.y / 0.03, end_id), gs_wiggle(q.x / 0.05, bed_id));
  vec2 beyond = abs(q) - 0.5 * piece.size + scale * (astray(piece, end, bed, n.sag) + moulded);

  float handling = 0.2 + 2.0 * gs_seldom(gs_signed4(piece.id, 2).x) + 1.4 * gs_seldom(bed.z);
  float battered = scale * chips * handling;
  vec2 notch = battered * vec2(notches(q.y, end_id), notches(q.x, bed_id));
  float radius = 0.001
      + scale * (0.005 * creases * (1.0 + corner.w) + 0.02 * chips * gs_seldom(corner.x));
  vec2 worn = beyond + 0.55 * notch;
  float away = length(max(worn + radius, 0.0)) + min(max(worn.x, worn.y) + radius, 0.0) - radius;
  float broken = dot(beyond, normalize(vec2(0.75 + 0.55 * corner.y, 0.9)));
  float lost = (0.6 * chips * scale + battered) * 0.016 * gs_seldom(corner.z);
  away = max(away, broken + 0.6 * lost);
  float tremor = min(battered, 1.0) * (0.0006 * n.crumb.x + 0.00025 * n.sand.w);

  Outline o;
  float distinct = gs_visible(0.012);
  float mean_inset = scale * (0.0004 * unevenness + 0.001 * chips);
  o.inset = max(mix(mean_inset, away + piece.edge + tremor, distinct), -0.3 * piece.joint);
  o.inward = piece.edge - o.inset;
  vec2 scar = beyond + 0.022 * scale * (1.0 - exp(-notch * (110.0 + 25.0 * n.blotch.z)));
  o.scoop = distinct * max(max(max(scar.x, scar.y), broken + 1.8 * lost) + 2.0 * tremor, 0.0);
  float is_bed = smoothstep(-0.004, 0.004, beyond.y - beyond.x);
  o.proud = smoothstep(-2.0, 1.3, 1.4 * mix(end.w, bed.w, is_bed) + 0.3 * n.blotch.x);
  o.rim = mix(0.25, exp(-max(o.inward, 0.0) / 0.012), gs_visible(0.02));
  o.ledge = is_bed * step(0.0, q.y) * distinct;
  return o;
}

// The noises that belong to one brick, at its own scale and slant.
struct Grain {
  vec2 own;     // where to take more of them
  vec4 cloud;   // of color
  vec4 lumps;   // of relief
  vec4 scuffs;  // small and drawn out
  float rough;  // how coarse this brick's clay is
};

Grain grain_of(GsPiece piece) {
  vec4 body = traits(piece, 16);
  Grain g;
  g.own = gs_own_place(piece);
  vec2 askew = gs_turned(g.own, 0.25 * body.x) * vec2(0.75 + 0.25 * body.y, 1.0);
  g.cloud = gs_cascade(askew * exp(0.35 * body.z), gs_grain(0.06), 6, 0.72, 10);
  g.lumps = gs_cascade(askew, gs_grain(0.04), 5, 0.58, 11);
  vec2 struck = gs_turned(g.own, 1.6 * body.w * body.w * body.w);
  g.scuffs = gs_cascade(struck, gs_stretch(gs_grain(0.009), ALONG, 3.5), 3, 0.85, 12);
  g.rough = 0.2 + creases * (0.3 + 3.2 * gs_seldom(traits(piece, 21).x));
  return g;
}

// Bricks are stacked crosswise in the kiln, a finger apart. Those that lay on this one kept the
// flame off it: 1 under them, and 0 in the gaps.
float kiss_mark(GsPiece piece, vec4 cloud) {
  vec4 stack = traits(piece, 11);
  vec4 fit = traits(piece, 9);
  vec2 q = gs_face_place(piece);
  float along = q.x + 0.5 * stack.z * stack.z * stack.z * q.y + 0.0015 * cloud.y;
  float pitch = brick_height * (1.6 + 0.25 * fit.z);
  float crosswise = 0.5 * brick_height - pitch * abs(fract(along / pitch + stack.y) - 0.5);
  float bar = piece.size.y * (0.25 + 0.1 * stack.w)
      - abs(q.y + 0.3 * piece.size.y * stack.y + 0.08 * stack.z * q.x + 0.002 * cloud.y);
  float block = piece.size.x * (0.3 + 0.08 * stack.w) - abs(along - 0.22 * piece.size.x * stack.y);
  float under = stack.x < -0.45 ? crosswise : stack.x < 0.55 ? block : min(bar, block + 0.03);
  float blur = 0.003 + 0.022 * fit.x * fit.x + gs_pixel;
  float strength = gs_saturate(0.55 + 0.9 * fit.y) * gs_visible(0.05);
  return mix(0.55, smoothstep(-blur, blur, under), strength);
}

// A nodule of iron melts to a black spot, and smokes the clay round it.
float iron_spot(GsPiece piece, vec4 cloud, Noises n) {
  vec4 nodule = gs_signed4(piece.id, 8);
  float radius = 0.0035 + 0.002 * nodule.z;
  float away = distance(piece.place, 0.45 * piece.size * nodule.xy);
  away *= exp(0.16 * (n.crumb.y + cloud.x));
  float smoke = 0.6 * exp(-away / (3.0 * radius)) * gs_visible(0.02);
  return step(1.0 - 0.14 * firing, nodule.w) * min(gs_spot(away, radius) * 0.6 + smoke, 0.9);
}

// How hard the kiln fired this spot: below 0 is pale, and above it scorched.
float heat_of(GsPiece piece, vec4 cloud, float kissed, Noises n) {
  vec4 kiln = traits(piece, 10);
  vec4 flame = traits(piece, 12);
  vec2 across = 2.0 * gs_face_place(piece) / piece.size * gs_visible(0.04);
  float heat = 0.28 * kiln.x + 0.9 * gs_seldom(kiln.y) * gs_saturate(kiln.y) + 0.13 * n.district.x;
  // The flame works in from the edges, and more from one end.
  heat += 0.18 * kiln.z * across.x;
  heat += (0.14 + 0.2 * flame.y) * (0.7 * across.x * across.x + 0.3 * across.y * across.y - 0.15);
  heat += (0.025 + 0.1 * gs_seldom(kiln.w)) * cloud.x + 0.015 * n.sand.y;
  heat -= 0.26 * kissed;
  // A few lay with one end in the fire.
  float licked = dot(across, vec2(sign(flame.z), 0.35 * flame.x)) + 0.1 * cloud.z + 0.04 * n.sand.z;
  heat += 0.8 * gs_seldom(flame.w) * smoothstep(0.1, 1.1, licked);
  bool is_mixed = bond == BOND_ENGLISH || bond == BOND_FLEMISH;
  float is_header = mix(0.55, step(piece.size.x, 0.6 * brick_length), piece.clarity);
  return firing * heat + (is_mixed ? burnt_headers * is_header : 0.0);
}

// Clay thrown into a sanded mould folds over itself. Each fold is a curved crease with one sharp
// lip, and those of one brick nest like smiles.
float folds(GsPiece piece, vec4 lumps, Noises n) {
  vec4 thrown = traits(piece, 13);
  float depth = 0.0;
  for (int i = 0; i < 5; i++) {
    vec4 seat = gs_signed4(piece.id, 30 + i);
    vec4 shape = gs_signed4(piece.id, 40 + i);
    vec2 middle = piece.size * vec2(0.25 * thrown.x + 0.22 * seat.x, 0.38 * seat.y);
    vec2 q = gs_turned(piece.place - middle, 0.55 * thrown.y + 0.25 * seat.z - 3.0 * middle.x);
    float reach = 0.03 + 0.02 * shape.x + 0.05 * gs_seldom(shape.x);
    float away = q.y - (3.0 + 4.0 * thrown.z + 2.0 * shape.y) * q.x * q.x;
    away = sign(thrown.z + 0.3) * (away + 0.001 * lumps.z + 0.0004 * n.crumb.y);
    float open = gs_saturate(1.0 - q.x * q.x / (reach * reach)) * (1.0 + 0.3 * n.crumb.x);
    float lip = gs_soft_line(away, 0.0014 + 0.0006 * shape.z)
        + 0.35 * gs_soft_line(away - 0.003, 0.0055);
    depth += step(1.0 - 0.8 * creases, 0.9 * thrown.w + 0.5 * seat.w) * open * lip
        * (0.65 + 0.35 * shape.w);
  }
  return depth * min(2.5 * creases, 1.0) * gs_visible(0.012);
}

// While it dried, the brick above pressed a low ridge into this one, level or on the slant.
float hack_mark(GsPiece piece, Grain g) {
  vec4 stack = traits(piece, 26);
  float slant = stack.x > 0.5 ? 0.45 * sign(stack.y) : 0.03 * stack.y;
  float away = piece.place.y - 0.2 * piece.size.y * stack.z - slant * piece.place.x;
  away += 0.0005 * g.lumps.y;
  float ridge = gs_soft_line(away, 0.005) - gs_soft_line(abs(away) - 0.006, 0.0025);
  return creases * smoothstep(0.6, 0.8, stack.w) * ridge * gs_saturate(0.7 + 0.3 * g.cloud.y);
}

// One brick in many has cracked across.
float crack(GsPiece piece, Noises n) {
  vec4 split = gs_signed4(piece.id, 14);
  float away = piece.place.x - 0.3 * piece.size.x * split.x + 0.6 * split.y * piece.place.y
      + 0.003 * n.blotch.y + 0.0009 * n.crumb.y;
  float width = 0.0009 + 0.0004 * n.crumb.z + 0.02 * split.z * piece.place.y;
  return step(1.0 - 0.04 * chips, split.w) * piece.clarity * gs_line(away, max(width, 0.0));
}

// Grains tear the face: as the mould is struck off, or as the wire cuts a machine-made brick.
float tears(GsPiece piece, Grain g, Noises n) {
  float struck = 0.6 * (g.scuffs.z + g.lumps.w) + 0.3 * n.sand.x + 1.1 * g.rough;
  float dragged = 5.2 * gs_noise4(g.own, gs_stretch(gs_grain(0.003), UP, 4.0), 15).x;
  dragged += 0.4 * g.lumps.z + 0.5 * traits(piece, 21).y;
  float is_wire_cut = 1.0 - smoothstep(0.0, 0.4, creases);
  return gs_above(struck - 3.55, 0.35, 0.004)
      + 0.6 * is_wire_cut * gs_above(dragged - 1.6, 0.6, 0.003);
}

// The share of the pixel in pits, and in pale grains of grog.
vec2 inclusions(GsPiece piece, Grain g, Noises n) {
  float density = 0.003 * g.rough * exp(1.1 * g.lumps.z + 2.3 * traits(piece, 21).z);
  vec2 crumbly = g.own * vec2(0.8, 1.0) + 0.0012 * n.crumb.xy + 0.0005 * n.sand.xy;
  GsScatter grit = gs_scatter(crumbly, gs_grain(0.007), 3, 0.7, 2.5 * density, 0.6, 13);
  GsChip large = gs_chip(crumbly, gs_grain(0.015), 0.3 * density, 0.8, 14);
  float is_pale = smoothstep(0.35, 0.5, grit.traits.x);
  float pit = grit.cover * (1.0 - is_pale) * (0.6 + 0.4 * grit.traits.y) + 0.8 * large.cover;
  return vec2(pit, grit.cover * is_pale);
}

// Frost and knocks lift the fired skin off in flakes. This is the share of the pixel that they
// leave bare, and the dirt under their steps.
vec2 flakes(GsPiece piece, Outline o, Grain g, Noises n) {
  float frost = g.lumps.y + 0.08 * n.sand.z + 1.5 * o.rim - 3.5;
  frost += chips * (1.2 + 4.0 * gs_seldom(traits(piece, 21).w));
  float spalled = gs_above(frost, 0.06, 0.02);
  float chipped = smoothstep(0.0, 0.0005 + gs_pixel, o.scoop);
  float dirt = spalled * exp(-2.5 * max(frost, 0.0)) * gs_saturate(0.35 + 0.6 * g.cloud.x);
  dirt += chipped * o.proud * (0.15 + 0.6 * exp(-o.scoop / 0.004))
      * gs_saturate(0.7 + 0.4 * g.lumps.z);
  return min(5.0 * chips, 1.0) * vec2(max(spalled, chipped), dirt);
}

// The color and roughness that the kiln gave. Where it is `bare`, the brighter core shows.
Surface fired(GsPiece piece, Grain g, float bare, Noises n) {
  vec4 skin = traits(piece, 17);
  vec4 tint = traits(piece, 18);
  float kissed = kiss_mark(piece, g.cloud);
  float heat = heat_of(piece, g.cloud, kissed, n);
  float lost = 0.15 * firing * sqrt(1.0 - piece.clarity * piece.clarity);
  Surface s = gs_surface();
  s.color = gs_ramp(pale_color, clay_color, burnt_color, 0.5 + 0.55 * heat, lost + 0.05);
  vec3 core = mix(s.color, mix(clay_color, pale_color, 0.35), 0.6);
  core *= exp(0.3 * tint.w + 0.12 * n.crumb.y - 0.05);
  // The moulding sand has fired on as a dull coat, which wears through.
  float sanded = 1.2 * skin.x - 2.4 * kissed + 0.3 * g.cloud.z + 0.2 * n.sand.z + 1.2;
  float coat = smoothstep(-1.8, 2.2, sanded + 0.4 * n.district.y);
  s.color = mix(s.color, dulled(s.color), coat * (0.15 + 0.8 * firing * sqrt(creases)));
  s.color = mix(s.color, core, 0.7 * bare);
  vec2 hue = vec2(0.12, 0.028) * tint.xy + vec2(0.022, 0.008) * g.lumps.zw;
  s.color = gs_shift_hue(s.color, firing * hue + 0.012 * n.sand.zw);
  float mottle = (0.006 + 0.014 * g.rough) * (g.cloud.y + 1.3 * n.crumb.z);
  float grains = 0.062 * exp(0.8 * skin.y + 0.2 * g.lumps.w) * n.sand.x;
  float scuffed = 0.04 * gs_seldom(traits(piece, 22).x) * g.rough * g.scuffs.w;
  // Clay that was badly mixed shows as pale and dark streaks.
  vec2 drawn = gs_turned(g.own, 0.25 * skin.z) + 0.002 * g.lumps.xy;
  float streaks = gs_fbm4(drawn, gs_stretch(gs_grain(0.016), ALONG, 9.0), 3, 2.1, 0.7, 16).x;
  float unmixed = firing * min(2.0 * creases, 1.0) * smoothstep(0.8, 1.0, skin.w);
  s.color *= exp(unmixed * streaks * vec3(0.25, 0.5, 0.5));
  s.color *= exp(0.12 * firing * tint.z + mottle + grains + scuffed);
  s.color = mix(s.color, 0.4 * burnt_color, iron_spot(piece, g.cloud, n));
  // Scorched clay begins to turn to glass.
  s.roughness = 0.8 + 0.08 * coat + 0.1 * bare - 0.3 * smoothstep(0.3, 1.1, heat) * (1.0 - bare);
  s.roughness += 0.025 * n.sand.y + 0.02 * g.cloud.y;
  return s;
}

// Soot clings to a rough face. Salts dry out of the softer bricks where the wall is damp, and
// creep in from their ends.
vec3 stained(vec3 color, GsPiece piece, Outline o, Grain g, Noises n) {
  vec4 past = traits(piece, 15);
  vec2 across = 2.0 * gs_face_place(piece) / piece.size * gs_visible(0.04);
  float soot = 0.5 * g.cloud.w + 0.2 * (n.crumb.w + n.sand.y) + 1.6 * gs_seldom(past.w) + grime
      + 0.5 * n.district.w;
  color = mix(color, 0.5 * dulled(color), min(grime, 0.8) * gs_above(soot - 2.6, 1.5, 0.01));
  float amount = min(4.0 * bloom, 1.0);
  float damp = 0.75 * n.district.z + 0.7 * past.x + 2.4 * bloom;
  float front = damp + 0.3 * g.lumps.w + 0.25 * n.crumb.w + 0.4 * n.sand.z + 0.25 * g.scuffs.y
      + 0.7 * past.z * across.x + 0.6 * across.x * across.x - 3.4;
  float salts = 0.1 * gs_above(front + 0.3, 1.4, 0.02) + 0.25 * gs_above(front - 0.8, 1.0, 0.005);
  color = mix(color, LIME, amount * salts);
  // The bricklayer's sleeve and brush have left a haze of mortar.
  float wiped = 0.45 * g.scuffs.x + 0.5 * g.cloud.z + 0.3 * n.sand.w + 1.5 * gs_seldom(past.y);
  return mix(color, mortar_color, 0.35 * amount * gs_above(wiped + 2.0 * bloom - 2.9, 1.3, 0.006));
}

// A lump of lime in the clay slakes in the rain, and blows a crater with itself at the bottom.
Surface popped(Surface s, GsPiece piece, Noises n) {
  vec4 lump = gs_signed4(piece.id, 23);
  float radius = 0.0026 + 0.0014 * lump.z;
  vec2 from = piece.place - 0.36 * piece.size * lump.xy + 0.0007 * n.crumb.xz;
  float is_there = step(1.0 - 0.3 * chips * creases, lump.w);
  float crater = is_there * gs_spot(length(from + radius * lump.yz), 2.8 * radius);
  s.color = mix(s.color, mix(clay_color, pale_color, 0.5), 0.6 * crater);
  float nodule = is_there * gs_spot(length(from), radius);
  s.color = mix(s.color, LIME * vec3(1.0, 0.9, 0.7), 0.55 * nodule);
  s.height -= 0.0008 * crater;
  return s;
}

// Mortar that fell from the trowel was scraped off, and left a scab with a tail.
Surface splashed(Surface s, GsPiece piece, Grain g, Noises n) {
  vec4 drop = gs_signed4(piece.id, 24);
  vec4 swipe = gs_signed4(piece.id, 25);
  vec2 from = piece.place - piece.size * vec2(0.4 * drop.x, 0.46 * sign(drop.y));
  vec2 q = gs_turned(from, sign(drop.y) * (1.57 + 1.3 * swipe.x)) / (0.013 + 0.006 * drop.z);
  float tail = max(q.x, 0.0) / (3.0 + swipe.y);
  float reach = length(vec3(min(q.x, 0.0), tail, q.y)) + 0.2 * (g.lumps.z + n.crumb.y);
  float dry = 0.5 * gs_wiggle(3.0 * q.y, piece.id) + 0.35 * n.sand.w + 0.9 - 2.0 * tail;
  float scab = step(1.0 - 0.45 * bloom * unevenness, drop.w) * gs_visible(0.02)
      * gs_above(1.0 - reach, 0.15, 0.02) * smoothstep(-1.0, 1.5, dry);
  s.color = mix(s.color, mortar_color * exp(0.14 * n.sand.x), 0.85 * scab);
  s.roughness = mix(s.roughness, 0.92, scab);
  s.height += 0.0005 * scab;
  return s;
}

// A surface, and how dark its pits and cracks are, which still show under paint.
struct Pitted {
  Surface surface;
  float hollows;
};

Pitted brick(GsPiece piece, Outline o, Noises n) {
  Grain g = grain_of(piece);
  vec2 flaked = flakes(piece, o, g, n);
  float bare = flaked.x;
  vec2 grit = inclusions(piece, g, n);
  float clefts = folds(piece, g.lumps, n) * (1.0 - bare) + grit.x + 1.6 * crack(piece, n);
  float torn = tears(piece, g, n);
  float dent = g.rough * (0.5 + bare) * (log(1.0 + exp(-2.0 * g.lumps.x - 1.5)) - 0.35);
  float ridge = hack_mark(piece, g) * (1.0 - bare);
  float hollows = 0.85 * clefts + 0.55 * torn + 0.8 * flaked.y + 0.09 * dent - 0.25 * ridge;
  vec4 lie = traits(piece, 19);

  Surface s = fired(piece, g, bare, n);
  s.color = stained(mix(s.color, pale_color + 0.1, 0.55 * grit.y), piece, o, g, n);
  // Dust greys the high spots, and leaves the hollows a deeper color.
  s.color = mix(s.color, LIME, 0.02 * grime * exp(0.3 * n.sand.z + 0.6 * lie.y - 2.0 * hollows));
  s.color *= exp(-hollows);
  s.roughness += 0.08 * min(hollows, 1.0);
  s.height = unevenness * (0.001 * lie.x + gs_tilt(piece, 0.008));
  s.height += (0.0001 * g.rough + 0.0004 * creases + 0.0003 * bare) * g.lumps.x;
  s.height += 0.00006 * (n.sand.x + g.scuffs.w) + 0.0008 * ridge;
  float sunk = 0.0014 * clefts + 0.001 * bare + 0.0005 * torn + 0.2 * o.scoop;
  s.height -= 0.002 * (1.0 - exp(-sunk / 0.002));
  return Pitted(splashed(popped(s, piece, n), piece, g, n), hollows);
}

// How open the joint is: pinholes, a finger's length that has dropped out, and shrinkage cracks.
float voids(Outline o, float crumbled, float beside, Noises n) {
  float porous = n.crumb.y + 0.3 * n.sand.z + 0.8 * crumbled + 0.5 * beside;
  float loose = 0.9 * n.blotch.x + 0.25 * n.crumb.x + 0.8 * crumbled + chips;
  float dropped = gs_above(loose - 2.9, 0.12, 0.02) * (1.0 - 0.5 * beside);
  float shrunk = smoothstep(0.7, 1.05, o.proud) * gs_soft_line(o.inward + 0.0005, 0.002)
      * gs_saturate(0.5 + 0.4 * (n.crumb.w + n.blotch.w));
  return max(gs_above(porous - 2.6, 0.35, 0.005), dropped) + shrunk;
}

// Sand in lime, struck with a trowel. In places its skin has crumbled and shows the coarse mix.
Pitted mortar(vec2 p, GsPiece piece, Outline o, Noises n) {
  float distinct = gs_visible(0.5 * joint + 1e-6);
  float beside = mix(0.45, exp(-abs(o.inward) / 0.0028), distinct);
  float decay = min(3.0 * chips, 1.0);
  float crumbled = decay * gs_above(0.8 * n.blotch.w + 0.3 * n.crumb.x + chips - 1.8, 0.15, 0.015);
  float opened = decay * voids(o, crumbled, beside, n);
  GsScatter stones = gs_scatter(p, gs_grain(0.011), 4, 0.75, 0.07 + 0.3 * crumbled, 0.5, 30);
  float damp = smoothstep(-1.6, 2.2, 0.9 * n.blotch.y + 0.1 * n.crumb.z + 0.5 - beside);

  Surface s = gs_surface();
  float coarse = 0.1 * exp(0.3 * n.blotch.z) + 0.08 * crumbled;
  s.color = mortar_color * exp(coarse * n.sand.x + 0.04 * n.crumb.w);
  s.color *= exp(-crumbled * vec3(0.15, 0.22, 0.35) - grime * (damp - 0.3) * vec3(1.1, 1.14, 1.2));
  s.color *= exp(stones.cover * (0.65 * stones.traits.x + 0.05));
  float warmth = 0.03 * n.blotch.z + 0.15 * stones.cover * stones.traits.y;
  s.color = gs_shift_hue(s.color, vec2(warmth, 0.0));
  float deep = gs_saturate(recess / 0.005);
  float hollows = 1.15 * opened + deep * (0.35 + 0.4 * grime) * o.proud * o.proud * beside;
  s.color *= exp(-hollows);
  // Lime washed out of the joint dries on the ledge below it.
  float crust = 0.7 * (n.crumb.z + n.blotch.z) + 0.4 * n.sand.w + 2.0 * o.ledge * beside;
  s.color = mix(s.color, LIME, min(1.8 * bloom, 0.8) * gs_above(crust - 2.9, 0.3, 0.005));
  float is_bed = gs_inside(0.5 * piece.size.y - abs(piece.place.y));
  float shaded = mix(0.55, mix(0.4, piece.place.y < 0.0 ? 1.0 : 0.25, is_bed), distinct);
  s.color *= 1.0 - 0.85 * shadow * shaded;
  s.roughness = 0.92 + 0.02 * n.sand.y + 0.04 * crumbled;
  s.height = -recess * (1.0 - 0.2 * beside + 0.1 * unevenness * n.blotch.x);
  s.height += 0.0001 * n.sand.x + (0.0001 + 0.0004 * crumbled) * n.crumb.w + 0.5 * stones.height;
  s.height -= 0.0014 * crumbled + 0.002 * opened;
  return Pitted(s, hollows + 0.25 * deep + 0.2 * crumbled);
}

// The share of a face under mortar that reaches this far over it. Its edge is sharp in one place,
// and in another wiped out to a haze.
float smeared(GsPiece piece, Outline o, float reach, Noises n) {
  float feather = 0.0011 * exp(0.55 * n.blotch.w);
  float lap = smoothstep(-1.0, 1.0, (reach - o.inward) / feather + 0.25 * n.sand.y);
  float left = gs_cover(piece, o.inset + max(reach, 0.0)) / max(gs_cover(piece, o.inset), 1e-4);
  lap = mix(lap, gs_saturate(1.0 - left), smoothstep(0.0015, 0.005, gs_pixel));
  float wiped = o.rim * (1.3 - o.proud) * (0.25 + 0.25 * n.blotch.z + 0.07 * n.sand.z);
  return mix(lap, 1.0, unevenness * gs_saturate(wiped));
}

// A brushed coat lies thick in the joints and thin on the faces, and flakes off some bricks first.
Surface painted(Surface s, GsPiece piece, float face, float hollows, Noises n) {
  vec4 grip = traits(piece, 20);
  float thin = 0.55 * n.blotch.y + 0.3 * n.crumb.w + 0.25 * n.sand.x + 0.5 * grip.x * face;
  float hiding = 1.0 - pow(1.0 - 0.97 * paint, exp(0.5 * thin + 0.7 - 0.5 * face));
  float loose = 0.55 * n.blotch.z + 0.35 * n.crumb.x + 0.3 * n.sand.y
      + face * (1.1 * grip.y + 0.7 - hollows);
  float flaked =
      min(10.0 * peeling, 1.0) * gs_above(loose + 3.5 * peeling - 3.2, 1.1 - paint, 0.008);
  float coat = hiding * (1.0 - 0.88 * flaked);
  vec3 tint = paint_color * exp(0.015 * n.blotch.w + 0.02 * n.sand.x + 0.02 * grip.z * face);
  tint *= exp(-hollows * (0.45 + 0.6 * grime) * vec3(0.92, 1.0, 1.12));
  s.color = mix(s.color, tint, coat);
  s.roughness = mix(s.roughness, 0.95 - 0.42 * paint * paint + 0.03 * n.crumb.y, coat);
  s.height += 0.0002 * paint * coat;
  return s;
}

// Rain draws lime out to the mortar's edge, feeds lichen there, and streaks the wall below.
vec3 weathered(vec3 color, vec2 p, Outline o, float inward, Noises n) {
  vec4 seep = gs_cascade(p, gs_grain(0.09), 4, 0.7, 5);
  vec4 runs = gs_cascade(p, gs_stretch(gs_grain(0.022), UP, 6.0), 4, 0.8, 6);
  float fringe = gs_soft_line(inward + 0.0012, 0.0026 * exp(0.2 * n.crumb.x)) * gs_visible(0.01)
      * gs_saturate(0.45 - 0.6 * o.proud + 0.25 * seep.x + 0.12 * (n.sand.y + n.crumb.w));
  color = mix(color, 1.35 * mortar_color * vec3(1.12, 1.0, 0.85), min(1.8 * bloom, 0.9) * fringe);
  float near = exp(-abs(inward) / 0.007) * gs_visible(0.02);
  float growth = 0.7 * seep.y + 0.25 * (n.crumb.y + n.sand.z) - 0.5 * n.district.z;
  float lichen = near * gs_above(growth - 1.7, 0.8, 0.01);
  color = gs_shift_hue(color, min(2.0 * grime, 1.0) * lichen * vec2(0.6, -0.25));
  float streak = gs_above(0.8 * runs.x + 0.5 * seep.z + 0.25 * n.sand.w - 1.7, 1.4, 0.01);
  color = mix(color, 0.5 * LIME, 0.35 * bloom * streak);
  return color * exp(0.035 * grime * runs.y);
}

Surface surface(vec2 p, GsPiece piece) {
  Noises n;
  n.blotch = gs_cascade(p, gs_grain(0.11), 5, 0.62, 1);
  n.crumb = gs_cascade(p, gs_grain(0.012), 3, 0.75, 2);
  n.sand = 3.8 * gs_fbm4(p, gs_grain(0.0042), 4, 1.9, 1.05, 3);
  n.district = 5.2 * gs_noise4(p - piece.place, gs_stretch(gs_grain(0.4), ALONG, 2.0), 7);
  n.sag = 5.2 * gs_noise4(p, gs_stretch(gs_grain(0.2), ALONG, 3.0), 4).x;
  Outline o = outline_of(piece, n);
  Pitted clay = brick(piece, o, n);
  Pitted pointing = mortar(p, piece, o, n);
  Surface face = clay.surface;
  Surface bed = pointing.surface;
  float cover = gs_cover(piece, o.inset);

  // Dirt darkens an arris that stands clear.
  float rim = gs_rim(piece, o.inset, (0.004 + 0.014 * creases) * exp(0.4 * n.blotch.w));
  face.color *= exp(-rim * o.proud * o.proud * (0.2 + 0.5 * grime) * (1.0 + 0.5 * n.blotch.z));
  // The trowel laps mortar over one that does not.
  float reach = unevenness * (0.0003 * (n.blotch.y + n.crumb.z) + 0.0065 - 0.0065 * o.proud);
  face.color = mix(face.color, bed.color, min(3.0 * bloom, 0.92) * smeared(piece, o, reach, n));

  Surface s = gs_set(face, bed, piece, o.inset, 0.0015 + 0.002 * creases);
  s.color = weathered(s.color, p, o, o.inward - max(reach, 0.0), n);
  s = painted(s, piece, cover, mix(pointing.hollows, clay.hollows + 0.4 * rim * o.proud, cover), n);
  s.color = min(s.color, 0.88);
  s.roughness = gs_saturate(s.roughness);
  return s;
}
