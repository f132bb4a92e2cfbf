/* recipe
format = 1
label = "Wood"
category = "Organic"
description = "Logs along X, joined as veneer or boards: cathedrals on the faces, and end grain"
grain = true
tile_size = 1.2
tile_holds = { ring_width = 18 }
preview = "beam"
main = ["early_color", "late_color", "ring_width", "knots", "streaks", "polish"]

[parameters.style]
type = "choice"
choices = ["log", "classic"]
default = "log"
description = "A real log, or the textbook formula's rings about the Z axis"

[parameters.early_color]
type = "color"
default = "#b4916a"
group = "Rings"
description = "Color of the earlywood, which grows in spring"

[parameters.late_color]
type = "color"
default = "#926c44"
group = "Rings"
description = "Color of the latewood, which closes each ring"

[parameters.ring_width]
type = "length"
default = 0.003
min = 0.0005
max = 0.5
soft_max = 0.02
group = "Rings"
description = "Mean width of a year's ring"

[parameters.latewood]
type = "float"
default = 0.55
min = 0.0
max = 1.0
group = "Rings"
description = "How much of each ring is latewood"

[parameters.wander]
type = "float"
default = 0.7
min = 0.0
max = 3.0
group = "Rings"
description = "How much the pith and the rings stray from straight"

[parameters.streaks]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Rings"
description = "Strength of the broad bands of color in the heartwood"

[parameters.sapwood]
type = "float"
default = 0.1
min = 0.0
max = 1.0
group = "Rings"
description = "How much of the pale wood from under the bark is left in"

[parameters.fibres]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Grain"
description = "Strength of the fine lines along the grain"

[parameters.pores]
type = "float"
default = 0.75
min = 0.0
max = 1.0
group = "Grain"
description = "Open vessels in the earlywood, as hardwoods have"

[parameters.rays]
type = "float"
default = 0.6
min = 0.0
max = 1.0
group = "Grain"
description = "Rays from the pith, which show as flecks in oak"

[parameters.mottle]
type = "float"
default = 0.4
min = 0.0
max = 1.0
group = "Grain"
description = "Blotches where the fibres dip into the face and drink more oil"

[parameters.curl]
type = "float"
default = 0.05
min = 0.0
max = 1.0
group = "Grain"
description = "Ripples across the grain, as on the back of a fiddle"

[parameters.marks]
type = "float"
default = 0.4
min = 0.0
max = 1.0
group = "Grain"
description = "Dark mineral streaks and flecks of gum"

[parameters.knots]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Knots"
description = "How many branches left a knot"

[parameters.knot_size]
type = "length"
default = 0.016
min = 0.004
max = 0.06
group = "Knots"
description = "Width of the largest knots"

[parameters.whorls]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Knots"
description = "From a hardwood's scattered pins at 0 to a conifer's whorls of branches at 1"

[parameters.checks]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Knots"
description = "Splits from drying, in knots and along the grain, stopped with dark filler"

[parameters.board_width]
type = "length"
default = 0.14
min = 0.03
max = 2.0
soft_max = 0.5
group = "Cut"
description = "Width of the boards or leaves that lie side by side. The middle one is double"

[parameters.veneer]
type = "bool"
default = true
group = "Cut"
description = "Slices all the boards from one log, and opens them like the leaves of a book"

[parameters.quartered]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Cut"
description = "Share of the boards that are sawn across the rings, for straight grain"

[parameters.polish]
type = "float"
default = 0.45
min = 0.0
max = 1.0
group = "Finish"
description = "From sawn and matt at 0 to varnished at 1"

[parameters.relief]
type = "float"
default = 0.4
min = 0.0
max = 1.0
group = "Finish"
description = "How far the soft grain is worn below the hard"

[presets.oak]

[presets.walnut]
early_color = "#73573f"
late_color = "#513a29"
ring_width = 0.0042
latewood = 0.7
wander = 1.4
streaks = 0.9
sapwood = 0.2
pores = 0.55
rays = 0.05
mottle = 0.8
curl = 0.12
marks = 0.7
knots = 0.25
polish = 0.6

[presets.pine]
early_color = "#d9bd93"
late_color = "#bb8e5a"
ring_width = 0.003
latewood = 0.3
wander = 0.45
streaks = 0.45
sapwood = 0.6
fibres = 0.5
pores = 0.0
rays = 0.0
mottle = 0.2
curl = 0.0
marks = 0.15
knots = 0.8
knot_size = 0.034
whorls = 1.0
board_width = 0.14
veneer = false
polish = 0.35

[presets.ash]
early_color = "#d2ba98"
late_color = "#b89970"
ring_width = 0.0046
wander = 0.8
streaks = 0.4
sapwood = 0.0
fibres = 0.4
pores = 0.75
rays = 0.0
mottle = 0.3
marks = 0.15
knots = 0.08

[presets.maple]
early_color = "#dac29e"
late_color = "#c2a078"
ring_width = 0.0036
latewood = 0.04
wander = 1.4
streaks = 0.2
sapwood = 0.0
fibres = 0.3
pores = 0.06
rays = 0.2
mottle = 0.4
curl = 0.07
marks = 0.25
knots = 0.15
knot_size = 0.012
polish = 0.65
relief = 0.15

[presets.cherry]
early_color = "#a9774d"
late_color = "#8b5833"
ring_width = 0.004
latewood = 0.3
wander = 1.3
streaks = 0.5
sapwood = 0.15
fibres = 0.45
pores = 0.22
rays = 0.2
mottle = 0.7
curl = 0.08
marks = 0.55
knots = 0.25
knot_size = 0.012
veneer = false
polish = 0.68
relief = 0.15

[presets.teak]
early_color = "#a07342"
late_color = "#7c542e"
ring_width = 0.0055
latewood = 0.45
wander = 0.7
streaks = 0.9
sapwood = 0.0
fibres = 0.75
pores = 0.65
rays = 0.0
mottle = 0.45
marks = 0.7
knots = 0.05
board_width = 0.12
veneer = false
quartered = 0.4
polish = 0.5

[presets.quartered_oak]
early_color = "#b08a5e"
late_color = "#9a754d"
ring_width = 0.003
wander = 0.7
sapwood = 0.0
pores = 0.75
rays = 1.0
knots = 0.05
board_width = 0.12
veneer = false
quartered = 1.0

[presets.curly_maple]
early_color = "#dab886"
late_color = "#bb9160"
latewood = 0.08
streaks = 0.25
sapwood = 0.0
fibres = 0.22
pores = 0.03
rays = 0.15
mottle = 0.3
curl = 1.0
marks = 0.1
knots = 0.0
board_width = 0.14
quartered = 1.0
polish = 0.85
relief = 0.1

[presets.classic]
style = "classic"
early_color = [0.380056, 0.170645, 0.039682]
late_color = [0.050876, 0.017389, 0.004896]
ring_width = 0.166667
*/

const int SAMPLES = 4;

// A place in a log.
struct Log {
  vec3 at;    // x along it, and y and z from the pith
  uint tree;  // tells one log from another
  uint board;
  float side;  // 1 or -1: which of its faces is up
  float seam;  // the distance to its edge
};

// What the branches do to a place.
struct Knots {
  vec2 flow;    // how far the fibres have parted
  float swell;  // how far the rings have been pushed outward
  float halo;   // 1 on a branch, and falling all round it
  float tail;   // the same, drawn out along the grain
  float tilt;   // how the fibres dip, in four wings
  vec2 from;    // the way from the nearest branch's pith, in its radii
  float radius;
  uint id;
};

// How the wood grew about a place. It changes little within a pixel.
struct Growth {
  vec3 fibre;      // the place, with the fibres combed straight
  vec2 outward;    // the direction from the pith
  float radius;    // the same all round a ring
  float arc;       // the same all along a ray
  float ring;      // this tree's mean ring width
  float taper;     // the rings that a straight line crosses in a metre of trunk
  float flatness;  // 1 where the face runs along the rings, and 0 where it cuts across them
  float slant;     // the share of a pixel's width by which the radius changes across it
  float bold;      // about 1: how wide open the spring's pores lie
  float grazed;    // about 1 along the spine of a flat-sawn board, and 0 on its flanks
  float busy;      // about 1: the contrast of the fibres
  vec4 oddity;     // how crooked, bold, stained and blotched this tree is, each from -1 to 1
  Knots branches;
  // Noises that bend the grain, from the coarsest down, and two that run along it.
  vec4 sweep;
  vec4 lump;
  vec4 kink;
  vec4 crumb;
  vec4 broad;
  vec4 band;
  uint tree;
};

// The shares of a pixel that the tissues cover, and how much darker its fibres are than the mean.
struct Tissue {
  float late;
  float pores;
  float rays;
  float shade;
};

vec4 strands(vec3 at, float span, float width, uint id) {
  return gs_fibres(at, span, width, id) * gs_visible(1.6 * width);
}

// Rings about one pith cannot repeat, and no tree is as wide as a table, so the block is boards
// glued side by side. Each row holds two, but for the middle one, from which parts are cut.
Log log_at(vec3 p) {
  // The odd shift keeps everyday faces from lying in a glue line.
  p.yz += 0.00137;
  float start = gs_tiling ? gs_unit(gs_key(1)) : board_width;
  GsRow row = gs_row(p.y + start, 1, 2.0 * board_width, 2);
  float layer = floor(p.z / 0.7 + 0.5);
  bool is_middle = !gs_tiling && abs(p.y) < board_width;
  float seam = veneer ? 0.5 : 0.3 + 0.4 * gs_random(row.id, 0);
  vec2 ends = row.within < seam ? vec2(0.0, seam) : vec2(seam, 1.0);
  ends = is_middle ? vec2(0.0, 1.0) : ends;

  Log wood;
  wood.board = gs_hash(ivec3(int(ends.x > 0.0), int(layer), 0), row.id);
  // One log yields eight leaves.
  float bundle = gs_tiling ? 0.0 : floor((p.y + start) / (8.0 * board_width));
  wood.tree = veneer ? gs_hash(ivec3(int(bundle), int(layer), 0), gs_key(3)) : wood.board;
  vec4 cut = gs_signed4(wood.tree, 1);
  vec2 pith = vec2((veneer || is_middle ? 0.018 : 0.05) * cut.x, -0.07 + 0.02 * cut.y);
  pith *= veneer ? 0.85 : 1.0;
  if (gs_random(wood.board, 2) < quartered) {
    pith = vec2(cut.x < 0.0 ? -0.19 : 0.19, -0.012 + 0.02 * cut.y);
  }
  float aside = (row.within - 0.5 * (ends.x + ends.y)) * row.width;
  wood.side = ends.x > 0.0 ? -1.0 : 1.0;
  wood.seam = 0.5 * (ends.y - ends.x) * row.width - abs(aside);
  wood.at = vec3(p.x, vec2(wood.side * aside, p.z - 0.7 * layer) - pith);
  // No two leaves lay at the same depth, or were trimmed alike.
  wood.at += vec3(0.006, 0.002, 0.0004) * gs_signed4(wood.board, 3).xyz;

  // The trunk sweeps in a long bow, so that its arches crowd, spread, and now and then turn back.
  float pace = gs_frequency(vec3(0.36, 0.0, 0.0)).x;
  float bow = GS_TAU * (wood.at.x * pace + cut.z);
  wood.at.yz += wander * 0.002 / pace * vec2(sin(bow + 3.0 * cut.w), sin(bow));
  return wood;
}

// A branch is a leaning cone. Fibres part round it like a stream round a post, and rings swell.
Knots with_branch(Knots k, vec3 at, vec2 outward, float size, float room, vec2 rough, uint id) {
  vec4 own = gs_signed4(id, 0);
  vec2 side = gs_quarter_turn(outward);
  float reach = dot(at.yz, outward);
  float radius = size * smoothstep(-0.03, 0.11, reach) * smoothstep(0.01, 0.04, reach) + 1e-6;
  vec2 away = vec2(at.x - (0.3 + 0.3 * own.x) * (min(reach, 0.25) - 0.12), dot(at.yz, side));
  away += rough * min(radius, 0.007);
  away.y += 0.6 * own.y * away.x / (1.0 + abs(away.x) / (3.0 * radius));
  vec2 from = away * vec2(0.78 + 0.2 * own.z, 1.0) / radius;
  float near = length(from);
  float far = length(from * vec2(0.42 + 0.1 * sign(away.x) * own.w, 1.0));
  float fade = 1.0 - smoothstep(0.25 * room, room, abs(at.x));
  k.flow -= 0.8 * side * away.y * fade / (1.0 + 0.2 * far * far);
  k.swell += (0.55 + 0.25 * own.w) * radius * fade / (1.0 + 0.25 * near * far);
  k.halo += fade / (1.0 + 0.22 * near * far);
  k.tail += fade * exp(-0.9 * from.y * from.y - abs(from.x) * (0.28 + 0.15 * own.w * sign(from.x)));
  k.tilt += fade * from.x * from.y / (6.0 + 0.03 * near * near * near * near);
  if (near < length(k.from)) {
    k.from = from;
    k.radius = radius;
    k.id = id;
  }
  return k;
}

// A conifer's branches leave in whorls. A hardwood has a few large ones and many pins, anywhere.
Knots knots_at(vec3 at, vec2 rough, uint tree) {
  Knots k = Knots(vec2(0.0), 0.0, 0.0, 0.0, 0.0, vec2(1e4), 1e-6, 0u);
  float x = at.x + gs_random(tree, 3);
  GsRow here = gs_row(x, 0, 0.5, 0);
  // The two nearest lengths of trunk hold all that reaches this far.
  float toward = here.within < 0.5 ? -1.0 : 1.0;
  uint next = gs_row(x + toward * here.width, 0, 0.5, 0).id;
  float knotty = 0.1 + 1.5 * pow(gs_random(tree, 6), 2.0);
  float branches = 16.0 * knots * (veneer ? 1.0 : mix(knotty, 1.0, whorls));
  int count = int(ceil(branches));
  for (int i = 0; i < 2 * count; i++) {
    uint whorl = gs_hash(tree + ((i & 1) == 0 ? here.id : next));
    uint id = gs_hash(whorl + uint(i / 2));
    vec4 own = gs_signed4(id, 1);
    vec4 centre = gs_signed4(whorl, 2);
    // Here and there a hardwood's pins crowd into a cat's paw.
    float paw = step(centre.z, -0.5) * (1.0 - whorls);
    float along = 0.5 * mix(own.x, 0.4 * centre.x + 0.1 * own.x, max(whorls, paw));
    along = (here.within - 0.5 - float(i & 1) * toward - along) * here.width;
    float turn = GS_TAU * (0.5 * centre.y + mix(0.382 * float(i / 2), 0.0, paw) + 0.05 * own.y);
    float size = 0.15 + 0.85 * pow(abs(own.z) + 1e-6, mix(6.0, 1.6, whorls)) * (1.0 - 0.8 * paw);
    size *= 0.5 * knot_size * gs_saturate(branches - float(i / 2));
    vec2 outward = vec2(sin(turn), cos(turn));
    // Hardwood boards with a branch sawn lengthwise are graded out.
    size *= smoothstep(0.4, 0.7, abs(outward.y) + 0.5 * whorls);
    k = with_branch(k, vec3(along, at.yz), outward, size, 0.5 * here.width, rough, id);
  }
  return k;
}

Growth growth_at(Log wood) {
  Growth g;
  g.tree = wood.tree;
  // Only even, well-grown logs are sliced for veneer. Boards come from trees of every kind.
  g.oddity = (veneer ? 0.3 : 1.0) * gs_signed4(g.tree, 8);
  vec4 habit = gs_signed4(g.tree, 4);
  vec3 at = wood.at;
  // The trunk is crooked at four scales, and the coarsest sets how wild the others are.
  g.sweep = strands(at, 0.6, 0.2, g.tree + 1u);
  g.lump = strands(at, 0.18, 0.055, g.tree + 2u);
  g.kink = strands(at + 0.02 * g.lump.xyz, 0.05, 0.017, g.tree + 3u);
  g.crumb = strands(at + 0.004 * g.kink.xyz, 0.01, 0.0045, g.tree + 10u);
  float wild = exp(0.4 * g.oddity.x + g.sweep.w);
  vec2 bumps = 0.003 * g.lump.xy + vec2(0.0008, 0.0013) * g.kink.xy;
  at.yz += wander * (vec2(0.011, 0.007) * g.sweep.xy + wild * bumps);
  g.branches = knots_at(at, (0.5 - 0.32 * whorls) * (g.kink.zw + 0.5 * g.crumb.xy), g.tree);

  g.fibre = at + vec3(0.0, g.branches.flow);
  g.broad = strands(g.fibre, 0.55, 0.03, g.tree + 4u);
  g.band = strands(g.fibre, 0.2, 0.008, g.tree + 5u);
  g.outward = normalize(at.yz + 1e-9);
  g.flatness = abs(dot(g.outward * vec2(wood.side, 1.0), gs_facing.yz));
  // A face that runs along the rings crosses few of them, so its figure stays sharp from afar.
  g.slant = length(cross(vec3(0.03, g.outward.x * wood.side, g.outward.y), gs_facing));
  g.slant = min(g.slant + 0.08 + 2.0 * gs_pixel, 1.0);
  float fluting = 0.001 * wander * (g.band.z + g.broad.y) + 0.00013 * pores * g.crumb.w;
  g.radius = length(at.yz) + fluting - g.branches.swell + 0.002 * g.branches.halo * g.kink.y;
  g.arc = 0.15 * atan(-g.fibre.y, g.fibre.z + 1e-9);
  g.arc += 0.014 * g.sweep.z + 0.007 * g.lump.z + 0.0007 * g.kink.z + 0.00008 * g.crumb.x;
  g.ring = ring_width * exp((veneer ? 0.22 : 0.55) * habit.y);
  // Each ring is a cone, so a flat cut climbs through them in arches. A tile holds whole arches.
  float slope = 0.008 * habit.z + (habit.z < 0.0 ? -0.022 : 0.022) * exp(0.45 * g.oddity.x - 0.15);
  g.taper = gs_frequency(vec3(slope / max(g.ring, 0.002), 0.0, 0.0)).x;
  g.busy = exp(0.8 * g.broad.z + 0.6 * g.lump.z + 0.3 * habit.w);
  // Where the saw grazes the rings, it lays the spring's vessels open from end to end.
  g.grazed = pow(g.flatness + 1e-6, 10.0) * exp(0.8 * g.sweep.z);
  g.bold = (0.8 + 0.3 * max(pow(g.flatness + 1e-6, 4.0), abs(gs_facing.x)))
      * exp(0.25 * (g.sweep.z + g.broad.x + g.lump.w) + 0.5 * g.oddity.y);
  return g;
}

// The mean of t^power, with t from 0 to 1 through each year, over a span of `years`.
float ramp_over(float age, float years, float power) {
  float span = max(years, 0.03);
  vec2 ends = fract(age) + vec2(-0.5, 0.5) * span;
  vec2 sums = floor(ends) + pow(max(fract(ends), 1e-6), vec2(power + 1.0));
  return (sums.y - sums.x) / (span * (power + 1.0));
}

// What sets one year's ring apart from the next. A ring that leaves a tile comes back as another.
vec4 year_at(float age, Growth g) {
  float year = floor(age);
  if (gs_tiling) {
    year = gs_remainder(year, abs(gs_whole(g.taper * gs_period.x)));
  }
  return gs_signed4(g.tree + 5u, int(year));
}

// The cells at one point in the pixel, `offset` from its middle.
Tissue tissue_at(Growth g, vec3 offset, float years) {
  vec3 at = g.fibre + offset;
  vec4 strand = gs_fibres(at, 0.05, 0.0024, g.tree + 6u) * gs_visible(0.008);
  vec4 fibre = gs_fibres(at, 0.018, 0.0008, g.tree + 7u) * gs_visible(0.004);
  vec4 vessel = gs_fibres(at, 0.006, 0.0003, g.tree + 8u);
  vec4 cells = gs_fibres(at, 0.0014, 0.0004, g.tree + 16u);

  // Fibres fray the ring, most where the saw grazes it. Good and lean years come in runs.
  float r = g.radius + dot(offset.yz, g.outward);
  float fray = fibres * (0.0001 + 0.00035 * g.flatness * g.flatness);
  float age = (r + fray * (strand.x + 1.1 * fibre.x)) / g.ring;
  age += 1.3 * sin(0.4 * age + 0.9 * gs_wiggle(age / 11.0, g.tree) + GS_TAU * gs_unit(g.tree));
  age += 0.3 * gs_wiggle(age / 3.3, g.tree + 1u) + g.taper * at.x;
  age += 0.27 * mix(year_at(age, g).w, year_at(age + 1.0, g).w, fract(age));
  vec4 year = year_at(age, g) * (1.0 - smoothstep(0.1, 0.8, years));

  Tissue t;
  t.late = ramp_over(age, years, mix(8.0, 0.9, sqrt(latewood))) * (1.1 + 0.7 * year.x);
  t.late *= 1.0 + 0.5 * g.oddity.y + fibres * (fibre.w + strand.w);
  // Spring's open vessels start sharply and thin out.
  float spring = gs_stripes(age, 0.2 + 0.1 * year.y, max(years, 0.03))
      + ramp_over(-age, years, 2.0);
  spring = min(spring, 1.2) * min((0.85 + 0.35 * year.z) * g.bold, 0.95);
  float sharp = gs_visible(0.0022);
  float lost = length(vec2(0.37, 0.2) * sqrt(1.0 - vec2(sharp * sharp, gs_visible(0.004))));
  float cut_open = sharp * vessel.x + 0.55 * fibre.y + 0.1 * g.band.w + 0.45 * spring;
  t.pores = (0.3 + 1.05 * spring) * gs_threshold(0.2, 0.8, cut_open, lost);
  // A vessel that runs on in the face leaves a long hairline.
  vec4 hair = gs_fibres(at, 0.022, 0.0004, g.tree + 17u);
  float hairline = smoothstep(0.5, 0.8, hair.x + 0.2 * cells.y + 0.15 * spring + 0.2 * g.kink.x);
  t.pores += 0.55 * mix(0.05, hairline, gs_visible(0.005));

  // Rays are thin ribbons from the pith: dashes when flat-sawn, and flakes when quarter-sawn.
  float arc = g.arc + dot(offset.yz, gs_quarter_turn(g.outward));
  vec4 ray = gs_fibres(vec3(at.x + 0.003 * strand.z, arc, 0.011 * r), 0.014, 0.0003, g.tree + 9u);
  float broad_ray = ray.x + 0.2 * fibre.w + 0.2 * (g.sweep.y + g.broad.w);
  t.rays = mix(0.12, smoothstep(0.36, 0.64, broad_ray), gs_visible(0.007));
  t.shade = 0.1 * year.w + fibres * g.busy * (0.06 * strand.y + 0.14 * fibre.z)
      + fibres * sharp * (0.2 * vessel.z + (0.08 + 0.21 * pores) * cells.x);
  return t;
}

// Pores and rings are finer than a pixel, and merely fading them would leave plastic.
Tissue tissue_over_pixel(Growth g) {
  float years = gs_pixel * g.slant / g.ring;
  years *= mix(0.4, 1.0, smoothstep(0.5, 2.0, years));
  Tissue sum = Tissue(0.0, 0.0, 0.0, 0.0);
  float share = 1.0 / float(SAMPLES);
  for (int i = 0; i < SAMPLES; i++) {
    vec3 offset = (fract(vec3(0.375, 0.125, 0.625) + float(i) * vec3(0.5, 0.25, 0.75)) - 0.5);
    offset = gs_pixel * (offset - gs_facing * dot(offset, gs_facing));
    Tissue t = tissue_at(g, offset, years);
    sum = Tissue(sum.late + share * t.late, sum.pores + share * t.pores, sum.rays + share * t.rays,
                 sum.shade + share * t.shade);
  }
  sum.shade *= gs_visible(0.02);
  return sum;
}

// Wood with more pigment is richer as well as darker, and most so where it is pale.
vec3 stained(vec3 color, float pigment) {
  float richness = 0.17 + 0.42 * min(early_color.g, 0.6);
  return color * exp(-pigment * (1.0 + richness * vec3(-0.85, 0.06, 1.15)));
}

// A knot is end grain: it has rings of its own, a rim of bark on one side, and checks.
Surface knotted(Surface s, Growth g) {
  Knots k = g.branches;
  vec4 own = gs_signed4(k.id, 9);
  float near = length(k.from);
  vec2 way = k.from / max(near, 1e-6);
  vec4 spoke = gs_fibres(vec3(0.0, way * (1.2 + 0.25 * near)), 1.0, 1.0, k.id);
  float seen = gs_visible(2.0 * k.radius);
  float soft = 0.05 + 0.5 * gs_pixel / k.radius;
  float outline = near + mix(0.18, 0.07, whorls) * spoke.w;
  float inside = seen * (1.0 - smoothstep(1.0 - soft, 1.0 + soft, outline));
  float rim = gs_soft_line((outline - 1.0) * k.radius, 0.25 * k.radius)
      * smoothstep(-0.2, 0.6, spoke.y + 0.5 * own.x);
  float gap = (0.12 + 0.35 * checks) * (0.6 + 0.2 * checks + 0.4 * own.y + spoke.z - near)
      * smoothstep(0.003, 0.007, k.radius);
  float check = gs_line((spoke.x + 0.08 * g.crumb.w) * near * k.radius, max(gap, 0.0) * k.radius);
  // As it dries, a large knot splits the wood beside it along the grain.
  float split = (3.5 * own.w - abs(k.from.x + own.y)) * (1.0 - whorls) * 0.03 * k.radius;
  check = max(check, gs_line(k.from.y * k.radius + 0.0005 * g.crumb.x, max(split, 0.0)));
  float is_pin = 1.0 - smoothstep(0.002, 0.006, k.radius);
  float heart = gs_soft_line(near * k.radius, 0.45 * k.radius);
  float rings = gs_wiggle(outline * k.radius / 0.0013, k.id) * gs_visible(0.003);
  float pigment = 0.65 + 0.5 * own.z + 0.7 * heart + 0.3 * min(near, 1.0) * dot(way, own.xy)
      + 0.8 * is_pin + 0.35 * rings + 0.4 * g.crumb.y + 0.3 * spoke.z;
  s.color = mix(s.color, stained(late_color, pigment + 0.35 * whorls), 0.9 * inside);
  s.color *= exp(-0.9 * rim) * (1.0 - 0.85 * check);
  s.roughness += 0.3 * check - 0.06 * inside;
  s.height += relief * 0.00015 * inside - 0.0004 * check;
  return s;
}

// A board shrinks most along its rings, so it splits along the rays that stand square to its face.
Surface checked(Surface s, Growth g) {
  float lane = g.arc / 0.05;
  uint id = gs_hash(ivec3(int(floor(lane)), 0, 0), g.tree);
  vec4 run = gs_filament(g.fibre.x, 0.22, id);
  vec4 step_aside = gs_filament(g.fibre.x, 0.025, id + 1u);
  float opening = run.x + 0.12 * step_aside.y + 0.4 * g.branches.halo + 0.4 * checks - 1.0;
  float gape = 0.012 * checks * max(opening, 0.0) * pow(g.flatness + 1e-6, 3.0);
  float away = (fract(lane) - 0.5) * g.radius / 3.0 + 0.0007 * step_aside.x;
  float filler = gs_line(away, gape) * gs_visible(0.02);
  s.color *= 1.0 - filler * vec3(0.88, 0.86, 0.8);
  s.height -= 0.0002 * filler;
  return s;
}

// These three give pigment in x, and a shift of hue in y and z. Hue drifts from honey to grey, but
// hardly in red, which would give pink and green boards.

// Heartwood's color is laid down in shells, so it follows the rings. Minerals and gum darken a few.
vec3 heartwood(Growth g, Tissue t) {
  vec4 own = gs_signed4(g.tree, 5);
  vec4 shell = gs_fibres(vec3(g.fibre.x, 0.2 * g.arc, g.radius), 0.6, 0.01, g.tree + 13u)
      * gs_visible(0.016 / g.slant);
  vec4 thread = strands(g.fibre, 0.05, 0.0014, g.tree + 15u);
  vec3 tint = vec3(0.2, 0.04, 0.015) * own.xyz + vec3(0.34, 0.07, 0.04) * shell.xzw;
  tint.xy += vec2(0.1, 0.07) * g.broad.xw + vec2(0.25, 0.07) * g.sweep.zx;
  float mineral = 0.7 * g.band.y + 0.5 * (shell.y + g.broad.y + thread.x) + 0.25 * g.oddity.z;
  // Now and then a fungus has turned a tree's heart brown, in streaks with one sharp side.
  float browned = gs_threshold(0.0, 0.1, shell.y + 0.5 * g.broad.w + 0.3 * g.band.x + t.shade - 0.1,
                               0.4 * (1.0 - gs_visible(0.012)));
  tint.x += 1.6 * marks * max(g.oddity.z - 0.3, 0.0) * browned * (1.2 - shell.y);
  float gum = thread.y + 0.4 * g.crumb.y + 0.45 * g.kink.z + t.shade;
  float marked = 1.1 * smoothstep(0.45, 1.2, mineral) + 2.0 * smoothstep(0.8, 1.4, gum);
  return streaks * tint + vec3(marks * marked, 0.05 * thread.w, 0.0);
}

// Fibres that dip into the face drink more oil: in blotches, in ripples, and in wings by a knot.
vec3 dipping(Growth g, Tissue t) {
  Knots k = g.branches;
  vec3 bent = g.fibre + 0.014 * g.kink.xyz + 0.006 * g.crumb.xyz;
  vec4 blotch = strands(bent, 0.07, 0.03, g.tree + 14u);
  vec3 wavy = g.fibre + 0.004 * g.kink.wzy + 0.008 * g.lump.wxy + vec3(0.002 * g.band.x, 0.0, 0.0);
  float ripple = gs_fibres(wavy, 0.0045, 0.035, g.tree + 12u).x * gs_visible(0.009);
  // Each fibre drinks or does not, so a blotch has a feathered edge and not a soft one.
  float thirst = blotch.x + 0.7 * (g.kink.w + g.crumb.z) + 2.5 * t.shade;
  float pigment = mottle * (0.08 * g.lump.w + 0.11 * g.busy * thirst / (0.35 + abs(thirst)));
  pigment *= 1.0 + 0.8 * g.oddity.w;
  float curly = curl + mottle * (0.5 * k.halo + 1.5 * max(g.oddity.w - 0.7, 0.0));
  pigment += curly * ripple * (0.4 + 0.3 * g.broad.w + 2.5 * t.shade);
  float near_knot = (0.12 + 0.08 * whorls) * k.halo + 0.28 * k.tail;
  pigment += 0.14 * k.tilt + near_knot * (0.5 + 2.5 * t.pores + t.late + 3.0 * t.shade);
  float amber = 0.05 * mottle * (blotch.y + g.crumb.x) + (0.3 * whorls - 0.15) * k.tail;
  return vec3(pigment, amber, 0.0);
}

// The finish soaks in unevenly, and most into glue lines and the loose face of a leaf.
vec3 finish(vec3 p, Log wood) {
  vec4 soaked = gs_cascade(p, gs_stretch(gs_grain(0.2), vec3(1.0, 0.0, 0.0), 1.6), 7, 0.8, 4);
  float own = 0.14 * gs_signed4(wood.board, 4).x + 0.06 * wood.side;
  float pigment = streaks * own * gs_visible(board_width) + 0.8 * gs_line(wood.seam, 0.0002);
  return vec3(vec2(pigment, 0.0) + mottle * vec2(0.075, 0.03) * soaked.xy, 0.0);
}

// Vessels and rays lie in clusters, which show as dark ticks from further off than single ones.
float ticks_at(Growth g, Tissue t) {
  float sum = 0.0;
  float width = 0.0009;
  // Seen close, a tick falls apart into its vessels.
  float vessels = mix(1.0, min(0.35 + 1.8 * t.pores, 1.3), gs_visible(0.0006));
  for (int i = 0; i < 3; i++) {
    vec4 n = gs_fibres(g.fibre, 6.0 * width, width, g.tree + 20u + uint(i));
    float crowding = 0.15 * (g.kink.z + g.broad.z) + 0.45 * t.pores - 0.2 * float(i);
    float tick = smoothstep(0.55, 0.9, n.x + crowding + t.shade) + 0.08 * n.y;
    sum += (tick * vessels - 0.03) * gs_visible(2.0 * width);
    width *= 1.8;
  }
  return sum;
}

// Sapwood starts at about one ring, and so mostly grazes a board's edges.
float sap_at(Growth g) {
  float start = 0.3 - 0.215 * sapwood + (0.08 - 0.055 * sapwood) * gs_signed4(g.tree, 7).x;
  float past = g.radius - start + (1.0 - 0.7 * whorls) * (0.005 * g.band.z + 0.002 * g.crumb.z);
  return min(4.0 * sapwood, 1.0) * smoothstep(-0.5 * gs_pixel, 0.004 + 0.5 * gs_pixel, past)
      * (1.0 - smoothstep(0.03, 0.12, past));
}

Surface timber(vec3 p) {
  Log wood = log_at(p);
  Growth g = growth_at(wood);
  Tissue t = tissue_over_pixel(g);
  float end_grain = gs_facing.x * gs_facing.x;
  float radial = max((1.0 - g.flatness) * (1.0 - g.flatness), end_grain);
  float flecks = rays * t.rays;
  float open_pores = pores * t.pores * (1.0 - 0.8 * flecks) * exp(0.3 * g.kink.z);
  vec4 grit = pores * strands(g.fibre, 0.002, 0.0013, g.tree + 11u);

  vec3 tint = heartwood(g, t) + dipping(g, t) + finish(p, wood);
  tint.x += t.shade + fibres * (0.05 * g.busy * g.band.x + 0.18 * grit.x) + 0.35 * end_grain;
  tint.x += 0.45 * pores * ticks_at(g, t);
  tint.x += 0.33 * g.grazed * min(3.0 * pores, 1.0) * (t.pores - 0.22);
  tint.x += 0.56 * open_pores - 0.06 * pores + flecks * mix(0.4, -0.36 * rays, radial);
  vec3 color = stained(mix(early_color, late_color, min(t.late, 1.0)), tint.x);
  color *= exp(0.04 * pores - 0.24 * open_pores);
  color = mix(color, pow(max(color, 1e-6), vec3(0.72, 0.76, 0.8)), 0.8 * sap_at(g));

  Surface s;
  s.color = min(gs_shift_hue(color, tint.yz), max(early_color, 0.86));
  s.roughness = mix(0.75, 0.16, polish) - 0.07 * t.late + 0.25 * open_pores - 0.1 * flecks
      + 0.2 * t.shade + 0.04 * g.kink.w + 0.1 * end_grain;
  s.height = relief * 0.0002 * (t.late - 1.2 * open_pores - 1.5 * t.shade);
  return knotted(checked(s, g), g);
}

Surface classic(vec3 p) {
  vec2 about = p.xy;
  if (gs_tiling) {
    about -= gs_period * floor(about / gs_period + 0.5);
  }
  float bend = 0.46875 + 0.5 * gs_fbm(p, gs_grain(1.0 / 3.0), 4, 7);
  float ring = fract((length(about) + 0.4 * wander * bend) / ring_width);
  float blur = 0.3 * gs_pixel / ring_width;
  float light = gs_threshold(0.2, 0.3, ring, blur) - gs_threshold(0.7, 0.8, ring, blur);
  light = mix(light, 0.5, smoothstep(0.1, 0.3, blur));
  Surface s;
  s.color = gs_mix_srgb(late_color, early_color, light);
  s.roughness = mix(0.75, 0.16, polish);
  s.height = -0.0005 * relief * light;
  return s;
}

Surface surface(vec3 p) {
  if (style == STYLE_CLASSIC) {
    return classic(p);
  }
  return timber(p);
}
