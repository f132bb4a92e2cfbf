/* recipe
format = 1
label = "Carpet"
category = "Floors"
description = "Rows of looped or cut yarn, laid from a roll or as tiles"
tile_size = 1.0
tile_holds = { side = 2 }
preview = "ground"
main = ["yarn_color", "second_color", "stripes", "zigzag", "tiles", "rib_width", "wear"]

[parameters.tiles]
type = "bool"
default = false
group = "Size"
description = "Lay it as tiles, each a quarter turn from its neighbours, and not from a roll"

[parameters.side]
type = "length"
default = 0.5
min = 0.1
max = 2.0
soft_max = 1.0
group = "Size"
description = "Side of a carpet tile"

[parameters.rib_width]
type = "length"
default = 0.0043
min = 0.002
max = 0.04
soft_max = 0.015
group = "Size"
description = "Distance from one rib to the next"

[parameters.stitch]
type = "float"
default = 1.0
min = 0.3
max = 2.0
group = "Size"
description = "Length of a stitch, as a share of the distance between ribs"

[parameters.stagger]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Size"
description = "From stitches in line at 0 to alternating ones at 1"

[parameters.yarn_color]
type = "color"
default = "#7f7a72"
label = "Color"
group = "Yarn"
description = "Color of the main yarn"

[parameters.second_color]
type = "color"
default = "#a9a399"
group = "Yarn"
description = "Color of the yarn that streaks it"

[parameters.accent_color]
type = "color"
default = "#68635c"
group = "Yarn"
description = "Color of the occasional line"

[parameters.fleck_color]
type = "color"
default = "#4f443a"
group = "Yarn"
description = "Color of the flecks"

[parameters.streaks]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Yarn"
description = "How much of the second yarn there is"

[parameters.accents]
type = "float"
default = 0.4
min = 0.0
max = 1.0
group = "Yarn"
description = "How many accent lines there are"

[parameters.flecks]
type = "float"
default = 0.35
min = 0.0
max = 1.0
group = "Yarn"
description = "How many knots and hairs of darker wool are spun in"

[parameters.heather]
type = "float"
default = 0.7
min = 0.0
max = 1.0
group = "Yarn"
description = "From colors in long streaks at 0 to mingled ones at 1"

[parameters.stripes]
type = "float"
default = 0.85
min = 0.0
max = 1.0
group = "Pattern"
description = "From colors at random at 0 to a strict order of light and dark rows at 1"

[parameters.repeat]
type = "int"
default = 4
min = 2
max = 24
group = "Pattern"
description = "Rows from one light stripe to the next"

[parameters.zigzag]
type = "int"
default = 10
min = 0
max = 24
group = "Pattern"
description = "Stitches in each leg of a herringbone. At 0 the stripes run straight"

[parameters.sculpting]
type = "float"
default = 0.35
min = 0.0
max = 1.0
group = "Pattern"
description = "How much higher the loops of the light stripes stand"

[parameters.cut]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Pile"
description = "From loops at 0 to cut tufts at 1"

[parameters.ribbing]
type = "float"
default = 0.45
min = 0.0
max = 1.0
group = "Pile"
description = "Depth of the furrows between the ribs"

[parameters.disorder]
type = "float"
default = 0.15
min = 0.0
max = 1.0
group = "Pile"
description = "How far the loops lean and twist out of their rows"

[parameters.fuzz]
type = "float"
default = 0.6
min = 0.0
max = 1.0
group = "Pile"
description = "Loose fibres that blur the loops"

[parameters.nap]
type = "float"
default = 0.35
min = 0.0
max = 1.0
group = "Pile"
description = "How much lighter the tiles and patches look whose pile leans towards the light"

[parameters.pile]
type = "length"
default = 0.004
min = 0.0
max = 0.03
soft_max = 0.01
label = "Depth"
group = "Pile"
description = "Height of the ribs"

[parameters.wear]
type = "float"
default = 0.2
min = 0.0
max = 1.0
group = "Pile"
description = "Flattened and soiled patches"

[presets.herringbone]

[presets.berber]
rib_width = 0.0095
stitch = 0.8
stagger = 0.8
yarn_color = "#b3a691"
second_color = "#c4baa7"
accent_color = "#9a8468"
fleck_color = "#5e4630"
accents = 0.4
heather = 0.8
ribbing = 0.5
disorder = 0.25
stripes = 0.0
zigzag = 0
sculpting = 0.0

[presets.office]
tiles = true
rib_width = 0.006
stitch = 0.7
stagger = 0.3
yarn_color = "#505153"
second_color = "#7b7b7a"
accent_color = "#3c4450"
accents = 0.35
flecks = 0.0
heather = 0.75
ribbing = 1.0
disorder = 0.3
fuzz = 0.2
pile = 0.0025
stripes = 0.35
zigzag = 0
sculpting = 0.0
repeat = 3
wear = 0.1

[presets.sisal]
rib_width = 0.009
stitch = 0.45
stagger = 1.0
yarn_color = "#a08a68"
second_color = "#bfac88"
accent_color = "#806a4c"
fleck_color = "#57442e"
accents = 0.45
flecks = 0.35
heather = 0.7
ribbing = 1.0
disorder = 0.08
fuzz = 0.15
nap = 0.15
wear = 0.1
stripes = 0.0
zigzag = 0
sculpting = 0.0

[presets.needlefelt]
tiles = true
rib_width = 0.008
stitch = 0.55
yarn_color = "#3c3e40"
second_color = "#6c6e6f"
accent_color = "#252628"
fleck_color = "#8a8c8c"
streaks = 0.45
accents = 0.55
flecks = 0.1
heather = 1.0
cut = 1.0
ribbing = 0.9
disorder = 0.4
fuzz = 0.9
nap = 0.2
pile = 0.003
wear = 0.1
stripes = 0.0
zigzag = 0
sculpting = 0.0

[presets.charcoal_wool]
rib_width = 0.007
stagger = 0.2
yarn_color = "#4c4a48"
second_color = "#6e6b67"
accent_color = "#353433"
fleck_color = "#a09a90"
accents = 0.5
flecks = 0.8
ribbing = 0.7
disorder = 0.25
wear = 0.1
stripes = 0.3
zigzag = 0
sculpting = 0.7
repeat = 2

[presets.twist]
rib_width = 0.0055
stitch = 1.0
stagger = 1.0
yarn_color = "#8f8a83"
second_color = "#aaa59d"
accent_color = "#6a655f"
accents = 0.5
flecks = 0.0
heather = 1.0
cut = 0.6
ribbing = 0.0
disorder = 1.0
nap = 0.45
pile = 0.005
wear = 0.05
stripes = 0.0
zigzag = 0
sculpting = 0.0

[presets.red_velvet]
rib_width = 0.0028
stitch = 1.0
stagger = 1.0
yarn_color = "#741c22"
second_color = "#84252a"
accents = 0.0
flecks = 0.0
heather = 1.0
cut = 1.0
ribbing = 0.0
disorder = 0.6
fuzz = 0.8
nap = 0.6
pile = 0.002
wear = 0.0
stripes = 0.0
zigzag = 0
sculpting = 0.0

[presets.boucle]
rib_width = 0.011
stitch = 1.0
stagger = 1.0
yarn_color = "#c9c0b0"
second_color = "#d8d1c4"
accents = 0.0
flecks = 0.0
heather = 1.0
ribbing = 0.0
disorder = 0.9
fuzz = 0.6
pile = 0.008
wear = 0.0
stripes = 0.0
zigzag = 0
sculpting = 0.0

[presets.navy_stripe]
rib_width = 0.006
stitch = 0.75
stagger = 0.6
yarn_color = "#39424f"
second_color = "#77808a"
accent_color = "#2d333c"
streaks = 0.3
flecks = 0.0
stripes = 1.0
repeat = 4
zigzag = 0
sculpting = 0.2
fuzz = 0.3
*/

const vec3 LENGTHWISE = vec3(1.0, 0.0, 0.0);

GsLayout pattern() {
  return gs_squares(side, 0.0, false);
}

// Noises that all parts share.
struct Noises {
  vec4 lean;   // of a hand's breadth
  vec4 fluff;  // of a loop's size
  vec4 tips;   // of a few fibres
};

// A loop or tuft, where it passes over a place.
struct Tuft {
  uint id;
  uint row;     // the same all along one rib
  float stripe; // from -1 in a dark one to 1 in a light one
  uint ply;     // the strand that lies on top here
  vec2 root;    // where it leaves the backing, in metres
  vec2 strand;  // along and across the fibres, in ribs
  float top;    // its height, in depths of the pile
};

// One cell for each stitch. A seamless tile holds whole repeats of them.
GsLattice stitches_at(vec2 place, int salt) {
  vec2 counts = vec2(max(2 * zigzag, 1), repeat % 2 == 0 ? repeat : 2 * repeat);
  float longer = stitch * counts.x / counts.y;
  mat3 repeats = gs_stretch(gs_grid(counts.y * rib_width), LENGTHWISE, longer);
  GsLattice lattice = gs_lattice(place, repeats, salt);
  lattice.at.xy *= counts;
  for (int axis = 0; axis < 2; axis++) {
    lattice.grain[axis].xy *= counts;
    lattice.repeat[axis] *= counts;
  }
  lattice.finest = rib_width * min(stitch, 1.0);
  return lattice;
}

// The needles are threaded in a fixed order, and a cam slides their bar to and fro as the backing
// passes under it.
float stripe_of(vec2 cell) {
  float leg = float(zigzag);
  float beat = gs_remainder(cell.x, max(2.0 * leg, 1.0));
  float slide = beat < max(leg, 1.0) ? beat : 2.0 * leg - 1.0 - beat + float(repeat / 2);
  float needle = gs_remainder(cell.y + slide, float(repeat));
  return clamp(1.5 * sin(GS_TAU * (needle + 0.5) / float(repeat)), -1.0, 1.0);
}

Tuft tuft_in(GsLattice lattice, vec2 steps, vec2 place, Noises noise, int salt) {
  float row = floor(lattice.at.y) + steps.y;
  Tuft tuft;
  tuft.row = gs_cell_hash(lattice, vec3(0.0, row, 2.0));
  vec4 needle = gs_signed4(tuft.row, 0);
  float start = stagger * 0.5 * gs_remainder(row, 2.0) + 0.4 * disorder * needle.x;
  vec2 cell = vec2(floor(lattice.at.x - start) + steps.x, row);
  tuft.id = gs_cell_hash(lattice, vec3(cell, 0.0));
  tuft.stripe = stripe_of(cell);
  float low = -0.5 * sculpting * tuft.stripe;
  vec4 seat = gs_signed4(tuft.id, 0);
  vec4 pose = gs_signed4(tuft.id, 1);
  vec2 way = lattice.at.xy - cell - vec2(0.5 + start, 0.5);
  tuft.root = place - way / vec2(lattice.grain[0].x, lattice.grain[1].y);
  float furrow = ribbing * way.y * way.y;

  // The yarn runs thick and thin, and now and then a loop is pulled up from its neighbours.
  mat3 draft = gs_stretch(gs_grid(0.8 * rib_width), LENGTHWISE, 14.0);
  vec4 spun = gs_noise4(tuft.root, draft, salt);
  float pulled = smoothstep(0.975, 1.0, seat.z) * min(4.0 * disorder, 1.0);

  way -= (0.03 + 0.4 * disorder) * seat.xy + vec2(0.0, 0.07 * needle.z);
  // The yarn's twist turns all loops the same way, and neighbours push each other further.
  vec2 turn = 2.2 * pose.xy * abs(pose.yx) + 0.35 * noise.lean.zw + spun.yz;
  way = gs_unrotated(way, normalize(vec2(0.5, 0.85) + disorder * turn + 1e-4));
  way.y += (0.2 + disorder) * seat.w * way.x * way.x;
  // Cut ends burst open.
  vec2 radii = vec2(0.67 + 0.18 * disorder * disorder, 0.5 + 0.12 * cut);
  radii *= 1.0 - 0.3 * low;
  way /= radii * (1.0 + (0.08 + 0.3 * disorder) * pose.zw + 0.2 * spun.x + 0.25 * pulled);

  // Plies wind round each other over the crown.
  float across = way.y * (1.0 + 0.25 * way.y * way.y) + (0.55 + 0.3 * pose.z) * way.x;
  float winding = 0.75 * across + 3.0 * seat.w;
  float groove = 2.0 * fract(winding) - 1.0;
  tuft.ply = gs_hash(tuft.id + uint(int(floor(winding)) + 64));
  tuft.strand = 0.5 * vec2(way.x, across);
  float level = (0.064 + 0.36 * disorder) * seat.z + 0.06 * (1.0 - cut) * needle.y + 0.12 * pulled;
  float far = dot(way, way) * (1.0 + 0.8 * noise.tips.z * pose.w);
  float drop = 0.17 * far + 0.2 * far * far * (1.0 + 0.4 * far) + 1.3 * furrow
      + 0.1 * groove * groove;
  drop = max(drop - 0.3 * disorder * dot(way, seat.xy), 0.0);
  tuft.top = 1.0 + level - 0.3 * low - drop * inversesqrt(1.0 + 0.3 * drop * drop);
  return tuft;
}

// Lighter or darker. Light bounces about in pale yarn, which softens and warms its shadows.
vec3 shaded(vec3 tint, float change) {
  return tint * max(1.0 + change * (1.1 - 1.05 * min(tint, 0.8)), 0.14);
}

// The color of yarn from a lot, whose two numbers lean to the second color and to the accent.
vec3 dyed(vec2 lot, vec2 blur) {
  float second = gs_threshold(-1.3, 1.3, lot.x + 3.4 * streaks - 1.9, blur.x);
  float accent = gs_threshold(-0.8, 0.8, lot.y + 2.0 * accents - 2.4, blur.y);
  vec3 color = mix(yarn_color, second_color, second * min(10.0 * streaks, 1.0));
  return mix(color, accent_color, accent * min(10.0 * accents, 1.0));
}

// The dye changes along each yarn, in long runs and in short slubs.
vec3 yarn(Tuft tuft, vec2 place, float clarity, int salt) {
  vec4 own = clarity * gs_signed4(tuft.ply, 2);
  vec4 needle = clarity * (1.0 - 0.7 * cut) * gs_signed4(tuft.row, 1);
  vec2 root = mix(place, tuft.root, clarity);
  vec4 runs = 5.2 * gs_noise4(root, gs_stretch(gs_grid(2.3 * rib_width), LENGTHWISE, 25.0), salt);
  vec4 slubs =
      5.2 * gs_noise4(root, gs_stretch(gs_grid(0.7 * rib_width), LENGTHWISE, 9.0), salt + 1);
  mat3 filament = gs_stretch(gs_grid(0.26 * rib_width), LENGTHWISE, mix(4.0, 1.0, cut));
  vec2 on_yarn = rib_width * tuft.strand + 0.3 * gs_signed4(tuft.id, 3).xy;
  vec4 fibres = clarity * gs_fbm4(on_yarn, filament, 2, 2.6, 1.2, 4);

  float ordered = 1.0 - heather;
  vec2 by_slub = (1.0 - 0.8 * cut) * vec2(0.35, 0.7);
  vec2 by_ply = heather * vec2(0.9, 0.85);
  float by_fibre = 1.7 + 2.0 * cut;
  vec2 lot = ordered * (0.8 * runs.xy + 1.1 * needle.xy) + by_slub * slubs.xy + by_ply * own.xy
      + by_fibre * fibres.yz;
  // What the pixel has averaged away.
  float lost_fibres = by_fibre * gs_blur(0.26 * rib_width, 2, 2.6, 1.2);
  vec2 lost = by_slub * by_slub + 0.33 * by_ply * by_ply + ordered * ordered;
  lost *= 1.0 - clarity * clarity;
  vec2 blur = sqrt(lost + lost_fibres * lost_fibres);
  // The higher loops spread over their neighbours, so from afar the light stripes seem wider.
  float distinct = 1.0 - smoothstep(0.1, 0.75, gs_pixel / (float(repeat) * rib_width));
  float light = 0.5 + 0.5 * distinct * tuft.stripe + 0.3 * sculpting * (1.0 - clarity);
  vec2 order = stripes * vec2(2.0, -1.2);
  vec3 color = mix(dyed(lot - order, blur), dyed(lot + order, blur), light);
  color = gs_shift_hue(color, vec2(0.014 * slubs.w + 0.008 * runs.w, 0.003 * slubs.z));
  // Now and then the yarn runs thick and pale for a few stitches.
  float slub = (1.0 - cut) * flecks * (smoothstep(1.2, 2.2, slubs.z) - 0.06 * clarity);
  float tone = 0.55 * fibres.x + 0.12 * own.z + 0.09 * needle.z + 0.015 * runs.z;
  return shaded(color, tone + 1.1 * slub);
}

// The height is in depths of the pile. Fibres mingle where loops touch, so none has an outline.
Surface pile_at(vec2 place, Noises noise, int salt) {
  GsLattice lattice = stitches_at(place, salt + 2);
  float spread = gs_pixel / lattice.finest;
  float clarity = 1.0 - smoothstep(0.12, 1.3, spread);
  float sharpness = 1.0 / (0.015 + 0.05 * fuzz + 0.2 * spread);
  vec4 seen = vec4(0.0);
  float top = -1.0;
  for (int i = 0; i < 9; i++) {
    Tuft tuft = tuft_in(lattice, vec2(ivec2(i % 3, i / 3) - 1), place, noise, salt + 7);
    seen += exp(sharpness * (tuft.top - 1.0)) * vec4(yarn(tuft, place, clarity, salt), 1.0);
    top = max(top, tuft.top);
  }
  float mean_top = 0.78 - 0.1 * ribbing + 0.05 * cut + 0.07 * disorder * disorder;
  float proud = clarity * (top - mean_top);
  // Where rows stand well apart, the loops of each crowd together into a cord.
  float cord = -0.3 * ribbing * ribbing * ribbing * cos(GS_TAU * lattice.at.y);
  cord *= 1.0 - smoothstep(0.2, 0.6, spread);

  Surface s;
  // Little light comes back from deep in the pile.
  s.color = shaded(seen.rgb / seen.w, (1.6 - 0.6 * fuzz) * (proud + 0.4 * cord));
  s.height = mean_top + proud + cord;
  s.roughness = 0.9 - 0.1 * proud + 0.1 * noise.tips.x;
  return s;
}

// A curled fibre in some of a grain's cells: the share of the pixel under it.
float hair(vec2 place, mat3 grain, float share, float width, int salt) {
  GsLattice lattice = gs_lattice(place, grain, salt);
  uint id = gs_cell_hash(lattice, floor(lattice.at));
  vec4 pose = gs_signed4(id, 0);
  vec4 curl = gs_signed4(id, 1);
  vec2 q = fract(lattice.at.xy) - 0.5 - 0.12 * pose.xy;
  q = gs_unrotated(q, normalize(pose.zw + 1e-4));
  float taper = gs_saturate(8.0 * (0.3 + 0.08 * curl.w - length(q)));
  float away = q.y + 2.0 * curl.x * dot(q, q) + 0.04 * curl.y * sin(14.0 * q.x + 3.0 * curl.z);
  float line = gs_soft_line(away * lattice.finest, width) * taper * step(gs_unit(id), share);
  return mix(0.5 * share * width / lattice.finest, line, gs_visible(0.25 * lattice.finest));
}

// Loose fibres bridge the gaps between the loops. A few are coarse and dark.
void add_fuzz(inout Surface s, vec2 place, int salt) {
  vec3 pale = shaded(mix(yarn_color, second_color, 0.7), 0.55);
  mat3 grain = gs_grain(9.0 * rib_width);
  for (int layer = 0; layer < 20; layer++) {
    bool is_dark = layer % 4 == 0;
    float share = is_dark ? 0.45 * flecks * fuzz : 1.5 * fuzz;
    float width = rib_width * mix(0.06, 0.02, float(layer) / 19.0);
    float cover = hair(place, grain, min(share, 1.0), width, salt + layer);
    s.color = mix(s.color, is_dark ? fleck_color : pale, cover);
    s.height = mix(s.height, 1.15, 0.4 * cover);
    grain = gs_next_octave(grain, 1.1);
  }
}

// Knots of dyed wool, drawn out by the carding. The yarn dives under, so they show in pieces.
void add_flecks(inout Surface s, vec2 place, Noises noise, int salt) {
  vec2 ragged = place + rib_width * (0.4 * noise.fluff.zw + 0.13 * noise.tips.xy);
  float bared = gs_saturate(1.6 * s.height - 0.25 + noise.tips.w);
  for (int layer = 0; layer < 10; layer++) {
    float small = float(layer) / 9.0;
    mat3 grain = gs_grid(rib_width * mix(2.7, 0.9, small));
    GsLattice lattice = gs_lattice(ragged, gs_stretch(grain, LENGTHWISE, 3.0), salt + layer);
    uint id = gs_cell_hash(lattice, floor(lattice.at));
    vec4 shape = gs_signed4(id, 0);
    vec4 dye = gs_signed4(id, 1);
    vec2 q = (fract(lattice.at.xy) - 0.5) * vec2(3.0, 1.0) - vec2(0.3, 0.08) * shape.xy;
    q.y += 0.45 * shape.z * q.x * exp(-2.0 * abs(q.x));
    float radius = 0.12 + 0.05 * shape.w;
    float soft = radius * radius + 0.2 * pow(gs_pixel / lattice.finest, 2.0);
    float knot = 2.0 * exp(-dot(q * q, vec2(0.6, 1.3)) / soft) * radius * radius / soft;
    float tail = exp(-2.0 * q.y * q.y / soft) * gs_saturate(1.0 - abs(q.x - 0.5 * dye.w) / 0.7);
    float share = flecks * mix(0.025, 0.11, small) * exp(0.4 * noise.lean.w);
    float cover = (1.0 - exp(-knot - 0.6 * tail)) * step(gs_unit(id), share) * (0.7 + 0.3 * dye.z);
    float clarity = gs_visible(0.4 * lattice.finest);
    vec3 color = gs_shift_hue(fleck_color, vec2(0.3 * dye.x, 0.0)) * exp(0.7 * dye.y + 0.5 * dye.x);
    vec3 passed = mix(fleck_color, color, clarity) / max(s.color, 0.005);
    s.color *= pow(max(passed, 0.01), vec3(bared * mix(0.04 * share, cover, clarity)));
  }
}

// Feet flatten the pile and soil it, and leave crumbs and bits of thread.
void add_wear(inout Surface s, vec2 p, Noises noise) {
  vec4 traffic = gs_cascade(p, gs_grain(0.6), 5, 0.65, 2);
  float trodden = wear * smoothstep(-1.2, 2.0, traffic.x);
  s.color = mix(s.color * (1.0 + 0.06 * wear * traffic.y), vec3(0.11, 0.095, 0.08), 0.3 * trodden);
  float litter = wear * exp(0.7 * traffic.z);
  float thread = hair(p + 0.002 * noise.fluff.xy, gs_grain(0.045), 0.08 * litter, 0.0008, 3);
  float crumbs = gs_scatter(p, gs_grain(0.008), 3, 0.7, 0.012 * litter, 0.7, 5).cover;
  s.color = mix(s.color, vec3(0.5, 0.47, 0.42), 0.7 * max(thread, crumbs));
  s.roughness -= 0.12 * trodden;
  s.height *= 1.0 - 0.6 * trodden;
}

Surface surface(vec2 p, GsPiece piece) {
  bool is_turned = tiles && gs_remainder(piece.cell.x + piece.cell.y, 2.0) > 0.5;
  vec2 place = !tiles ? p : is_turned ? piece.place.yx : piece.place;
  int salt = tiles ? 8 + int(piece.id >> 12u) : 8;
  Noises noise;
  noise.lean = gs_cascade(place, gs_grain(0.12), 4, 0.75, salt + 3);
  noise.fluff = gs_fbm4(place, gs_grain(0.7 * rib_width), 2, 2.0, 0.8, salt + 4);
  noise.tips = gs_fbm4(place, gs_grain(0.22 * rib_width), 2, 2.3, 1.0, salt + 5);
  // The backing stretches as it is laid, and rows wander where the pile has been pushed aside.
  place += 0.003 * gs_noise4(place, gs_grain(0.55), salt + 6).xy;
  place += rib_width * 0.1 * disorder * noise.lean.xy;
  // Cut tufts lean together in locks, which crowd here and part there.
  vec4 locks = cut * disorder * gs_fbm4(place, gs_grain(5.0 * rib_width), 2, 2.1, 0.7, salt + 9);
  place += 0.9 * rib_width * locks.xy;
  vec2 frayed = (0.05 + 0.6 * fuzz * cut) * noise.fluff.xy + 0.17 * fuzz * noise.tips.xy;

  Surface s = pile_at(place + rib_width * frayed, noise, salt);
  float speckle = (0.2 * fuzz + 0.5 * cut) * noise.fluff.z + (0.3 + 0.85 * cut) * noise.tips.w;
  speckle += 0.25 * locks.z;
  s.color = shaded(s.color, speckle);
  add_flecks(s, place, noise, salt + 10);
  add_fuzz(s, place, salt + 20);
  s.color = shaded(s.color, nap * (0.06 + 0.12 * cut) * noise.lean.z);
  s.height += 0.3 * fuzz * noise.fluff.z + 0.1 * noise.tips.w + 0.05 * noise.lean.z;
  add_wear(s, p, noise);
  if (tiles) {
    s.color *= gs_tone(piece, 0.05) * (1.0 + 0.35 * nap * (gs_alternate(piece) - 0.5));
    // The cut loops close over the seam in places, and part in others.
    float gap = max(0.0004 + 0.003 * noise.fluff.w + 0.0004 * noise.lean.w, 0.0);
    float seam = 1.0 - gs_cover(piece, gap);
    s.color *= 1.0 - 0.6 * seam;
    s.height -= 0.4 * seam;
  }
  s.color = clamp(s.color, 0.0, 0.88);
  s.height *= pile;
  return s;
}
