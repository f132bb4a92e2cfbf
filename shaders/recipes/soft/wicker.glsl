/* recipe
format = 1
label = "Wicker"
category = "Soft"
description = "Rods, cane or cord woven over and under, with gaps to see through"
follows_uvs = true
repeats = "tint"
tile_size = 0.5
tile_holds = { strand_width = 48, stake_spacing = 4 }
tile_detail = 3
preview = "ball"
main = ["strand_color", "weave", "strand_width", "gaps", "variation", "patina", "gloss"]

[parameters.weave]
type = "choice"
choices = ["ribbed", "checker", "twill", "cane", "paired"]
default = "ribbed"
group = "Weave"
description = "Weavers round stakes, mats of like strands, a chair seat's octagons, or twined pairs"

[parameters.strand_width]
type = "length"
default = 0.007
min = 0.001
max = 0.05
soft_max = 0.02
group = "Weave"
description = "Width of one strand"

[parameters.strands]
type = "int"
default = 1
min = 1
max = 6
when = { weave = ["ribbed", "checker", "twill"] }
group = "Weave"
description = "How many strands are woven side by side as one"

[parameters.gaps]
type = "float"
default = 0.1
min = 0.0
max = 1.0
group = "Weave"
description = "Room between the strands"

[parameters.stake_spacing]
type = "length"
default = 0.038
min = 0.008
max = 0.2
soft_max = 0.08
when = { weave = ["ribbed", "paired"] }
group = "Weave"
description = "Distance from one stake to the next"

[parameters.stakes]
type = "int"
default = 1
min = 1
max = 4
when = { weave = ["ribbed", "paired"] }
group = "Weave"
description = "How many rods make up each stake"

[parameters.unevenness]
type = "float"
default = 0.7
min = 0.0
max = 1.0
group = "Weave"
description = "How much the strands differ in width and stray from their lines"

[parameters.roundness]
type = "float"
default = 0.9
min = 0.0
max = 1.0
group = "Strands"
description = "From flat strips at 0 to round rods at 1"

[parameters.twist]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Strands"
description = "From smooth strands at 0 to cord of two plies at 1"

[parameters.grain]
type = "float"
default = 0.75
min = 0.0
max = 1.0
group = "Strands"
description = "Streaks and splits along the fibres"

[parameters.nodes]
type = "float"
default = 0.85
min = 0.0
max = 1.0
group = "Strands"
description = "Dark joints and specks where leaves grew"

[parameters.ends]
type = "float"
default = 0.4
min = 0.0
max = 1.0
group = "Strands"
description = "How many strands end in sight, where a new one was laid in"

[parameters.strand_color]
type = "color"
default = "#b99b73"
label = "Color"
group = "Color"
description = "Color of most strands"

[parameters.second_color]
type = "color"
default = "#694730"
group = "Color"
description = "Color of the strands that differ most"

[parameters.variation]
type = "float"
default = 0.7
min = 0.0
max = 1.0
group = "Color"
description = "How much the strands differ in color"

[parameters.patina]
type = "float"
default = 0.6
min = 0.0
max = 1.0
group = "Color"
description = "Stain and dirt that stay where hands do not reach"

[parameters.gloss]
type = "float"
default = 0.55
min = 0.0
max = 1.0
group = "Color"
description = "The shine of the skin or the varnish"

[presets.rattan]

[presets.cane]
weave = "cane"
strand_width = 0.0025
gaps = 0.65
unevenness = 0.2
roundness = 0.3
grain = 0.3
nodes = 0.2
ends = 0.0
strand_color = "#d0b07c"
second_color = "#b08650"
patina = 0.25
gloss = 0.65

[presets.willow]
strand_width = 0.005
strands = 2
gaps = 0.08
stake_spacing = 0.04
unevenness = 0.7
roundness = 1.0
nodes = 0.5
ends = 0.6
strand_color = "#a36d42"
second_color = "#66422a"
variation = 0.8
gloss = 0.45
grain = 0.45

[presets.seagrass]
strand_width = 0.007
gaps = 0.03
stake_spacing = 0.025
unevenness = 0.45
roundness = 0.9
twist = 1.0
grain = 1.0
nodes = 0.1
ends = 0.0
strand_color = "#c9b07e"
second_color = "#9e8a5e"
variation = 0.6
patina = 0.7
gloss = 0.3

[presets.water_hyacinth]
weave = "paired"
strand_width = 0.013
gaps = 0.0
stake_spacing = 0.03
unevenness = 0.35
roundness = 0.8
twist = 0.0
grain = 0.9
nodes = 0.5
ends = 0.2
strand_color = "#c2a074"
second_color = "#7a5232"
gloss = 0.3
patina = 0.8
variation = 0.5

[presets.bamboo]
weave = "twill"
strand_width = 0.01
gaps = 0.08
unevenness = 0.22
roundness = 0.08
ends = 0.0
strand_color = "#cdb27e"
second_color = "#9c7c48"
variation = 0.7
patina = 0.5
gloss = 0.45
grain = 0.45
nodes = 0.4

[presets.resin]
weave = "checker"
strand_width = 0.006
strands = 2
gaps = 0.12
unevenness = 0.12
roundness = 0.4
grain = 0.2
nodes = 0.0
ends = 0.0
strand_color = "#4a403a"
second_color = "#786c60"
variation = 0.5
patina = 0.3
gloss = 0.6

[presets.white_painted]
strand_width = 0.003
strands = 2
gaps = 0.2
stake_spacing = 0.021
stakes = 2
unevenness = 0.35
roundness = 1.0
grain = 0.12
nodes = 0.0
ends = 0.1
strand_color = "#e2ded3"
second_color = "#cfc7b6"
variation = 0.2
patina = 0.15
gloss = 0.5
*/

const int MOST_STRANDS = 10;  // that can cover or overhang one place
const int MOST_SAMPLES = 8;

bool has_stakes() {
  return weave == WEAVE_RIBBED || weave == WEAVE_PAIRED;
}

float thickness() {
  return strand_width * mix(0.14, 0.95, roundness);
}

// Crossings in one repeat of the weave.
float repeat() {
  return weave == WEAVE_TWILL ? 4.0 : 2.0;
}

// The distance between crossings, fitted so that a tile holds whole repeats.
vec2 weave_cell() {
  float side_by_side = weave == WEAVE_PAIRED ? 1.0 : float(strands);
  vec2 cell = vec2(strand_width * side_by_side * (1.0 + 0.9 * gaps));
  if (has_stakes()) cell.x = stake_spacing;
  if (weave == WEAVE_CANE) cell = vec2(strand_width * (4.4 + 2.0 * gaps));
  vec2 crossings = repeat() * max(gs_whole(gs_period / cell / repeat()), 1.0);
  return gs_tiling ? gs_period / crossings : cell;
}

float wrapped(float number, float in_tile) {
  return gs_tiling ? gs_remainder(number, in_tile) : number;
}

uint id_of(float number, float in_tile, int family) {
  return gs_hash(ivec3(int(wrapped(number, in_tile)), family, 0), gs_key(0));
}

// Where a strand would run if the weave were perfect.
struct Course {
  uint id;
  uint batch;    // shared by the rows that were soaked and woven together
  uint bundle;   // shared by the strands that are woven as one
  vec2 normal;   // across it
  float away;    // from its middle line to here
  float width;
  float phase;   // along it, whole at each crest
  float period;  // from crest to crest
  float crests;  // in a seamless tile
  float rise;    // of a crest above the middle of the weave
};

// The first slots hold the nearest strands along x, and the others those along y.
int weavers() {
  return has_stakes() ? 6 : 4;
}

Course woven_course(vec2 p, vec2 cell, int slot) {
  bool is_upright = slot >= weavers();
  bool is_stake = is_upright && has_stakes();
  bool is_twined = weave == WEAVE_PAIRED && !is_upright;
  vec2 size = is_upright ? cell.yx : cell;
  vec2 at = (is_upright ? p.yx : p) / size;
  vec2 in_tile = gs_whole((is_upright ? gs_period.yx : gs_period) / size);
  float rods = is_stake ? float(stakes) : is_twined ? 2.0 : float(strands);
  float rank = float(is_upright ? slot - weavers() : slot);
  float first = is_stake ? rods * floor(at.y)
              : is_twined ? 2.0 * floor(at.y) - 2.0
                          : floor(at.y * rods + 0.5) - 0.5 * float(weavers());
  float number = floor((first + rank + 0.5) / rods);
  float rod = first + rank - number * rods;

  Course course;
  course.bundle = id_of(number, in_tile.y, int(is_upright));
  course.id = gs_hash(course.bundle + uint(rod));
  float row = wrapped(number + floor(5.0 * gs_unit(course.bundle)), in_tile.y);
  course.batch = is_upright ? course.id : id_of(floor((row + 0.5) / 7.0), in_tile.y, 2);
  course.normal = is_upright ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
  course.width = is_stake ? min(mix(0.9, 1.3, 1.0 / rods) * strand_width, 0.6 * size.y / rods)
                          : size.y / ((is_twined ? 1.0 : rods) * (1.0 + 0.9 * gaps));
  float lag = weave == WEAVE_TWILL ? (is_upright ? 1.5 : 0.5) : float(is_upright);
  float turn = is_twined ? rod : gs_remainder(number, repeat());
  course.phase = (at.x - 0.5 - turn - lag) / repeat();
  course.period = repeat() * size.x;
  course.crests = in_tile.x / repeat();
  // A twined pair makes half a turn about itself between one stake and the next.
  float aside = is_twined ? 0.27 * sin(GS_TAU * course.phase) : rod - 0.5 * (rods - 1.0);
  course.away = (at.y - number - 0.5) * size.y - aside * course.width;
  // Stakes stay straight, so the weavers do all the bending.
  course.rise = thickness() * (is_stake ? 0.0 : has_stakes() ? 1.15 : 0.7);
  return course;
}

// Pairs cross in a square net, and single diagonals cut the corners off its holes.
Course cane_course(vec2 p, vec2 cell, int slot) {
  vec2 in_tile = gs_whole(gs_period / cell);
  vec2 at = p / cell;
  int way = slot / 2;
  float hand = float(2 * (slot % 2) - 1);
  Course course;
  course.width = min(cell.x, cell.y) / (4.4 + 2.0 * gaps);
  if (way < 2) {
    float across = at[1 - way] - 0.135 * hand;
    course.id = id_of(floor(across + 0.5), in_tile[1 - way], slot);
    course.normal = way == 0 ? vec2(0.0, 1.0) : vec2(1.0, 0.0);
    course.away = (fract(across + 0.5) - 0.5) * cell[1 - way];
    course.phase = at[way] + (way == 0 ? 0.25 : -0.25) * hand;
    course.period = cell[way];
    course.crests = in_tile[way];
    course.rise = 0.6 * thickness();
  } else {
    float slope = way == 2 ? 1.0 : -1.0;
    float across = 0.5 * (at.y - slope * at.x + 0.5 * hand);
    // Only on a square tile does a diagonal come back to itself, and not run on into the others.
    course.id = id_of(floor(across + 0.5), in_tile.x == in_tile.y ? 0.5 * in_tile.x : 1.0, slot);
    course.normal = normalize(vec2(-slope, 1.0) / cell);
    course.away = (fract(across + 0.5) - 0.5) * 2.0 * cell.y * course.normal.y;
    course.phase = at.x + (way == 2 ? 0.0 : 0.5);
    course.period = cell.x;
    course.crests = in_tile.x;
    course.rise = 1.1 * thickness();
    course.width *= 1.1;
  }
  course.bundle = course.id;
  course.batch = course.id;
  return course;
}

// A strand as the hand left it. A span is the part from one pass behind the weave to the next.
struct Strand {
  uint batch;
  uint rod;
  uint span;
  vec2 place;   // in metres: along it from the span's crest, and across it from its middle
  float radius;
  float level;  // the height of its axis
  float lift;   // from -1 behind to 1 in front
  float node;   // the way along it from a leaf's joint
  float cut;    // the way along it from a trimmed end
};

// From the strand's axis up to its skin.
float depth_of(Strand strand) {
  return thickness() * strand.radius / strand_width;
}

// The plies of a cord show as slanting ridges, from 0 between them to 1.
float ply_of(Strand strand) {
  float turns = (strand.place.x / 1.5 + 0.9 * strand.place.y) / strand_width;
  return abs(sin(0.5 * GS_TAU * (turns + gs_unit(strand.span))));
}

Strand laid(Course course) {
  const float FAR = 1.0;
  bool is_stake = course.rise == 0.0;
  float crest = floor(course.phase + 0.5);
  float t = 2.0 * (course.phase - crest);
  crest = wrapped(crest, course.crests);
  // A rod lasts for several spans, and the next is laid in behind the weave.
  float spans = max(gs_whole(0.45 / course.period), 1.0);
  float used = wrapped(crest + floor(gs_unit(course.id) * spans), course.crests);
  Strand strand;
  strand.batch = course.batch;
  strand.span = gs_hash(ivec3(int(crest), 1, 0), course.id);
  strand.rod = gs_hash(ivec3(is_stake ? 0 : int(floor((used + 0.5) / spans)), 2, 0), course.id);
  vec4 event = gs_signed4(strand.span, 0);
  float loose = unevenness * gs_visible(2.0 * strand_width) * (is_stake ? 0.1 : 1.0);
  vec4 pose = loose * gs_signed4(gs_hash(ivec3(int(crest), 3, 0), course.bundle), 0);
  vec4 bend = loose * gs_signed4(strand.span, 1);
  float along = 0.5 * t * course.period;

  // Stiff rods run straight between the stakes and kink over them.
  float kink = sqrt(t * t + 0.02);
  float stray = 0.2 * pose.x + 0.22 * pose.y * t + 0.22 * bend.x * (kink - 0.5)
      + 0.07 * loose * gs_wiggle(4.0 * t + event.w, strand.span);
  strand.place = vec2(along, course.away - strand_width * stray);
  float wave = cos(0.5 * GS_TAU * t);
  // Flat strips lie flat on each other, and bend only in between.
  strand.lift = is_stake ? 0.0 : mix(1.15 * wave * inversesqrt(0.3 + wave * wave), wave, roundness);
  strand.level = course.rise * (strand.lift + 0.45 * pose.z * (1.0 + wave));

  // An end is trimmed on the slant just past a crest, and the next length comes out under it.
  float hand = event.y < 0.0 ? -1.0 : 1.0;
  bool is_cut = abs(event.z) < 0.1 * ends && !is_stake;
  float side = strand.place.y / course.width;
  float tip = course.period * (0.1 + 0.1 * abs(event.y))
      + strand_width * side * (1.5 * event.x - 0.4 * side);
  strand.cut = is_cut ? hand * along - tip : -FAR;
  if (is_cut && hand * along > 0.0) {
    strand.level += strand.cut > 0.0 ? -0.5 * thickness() : course.rise * (1.0 - strand.lift);
    strand.rod += uint(strand.cut > 0.0);
    strand.place.y += strand.cut > 0.0 ? 0.0 : 0.15 * event.w * along;
  }

  bool has_node = abs(event.x) < nodes * course.period / 0.22;
  strand.node = has_node ? along - 0.3 * course.period * event.w : FAR;
  float swelling = 0.1 * nodes * exp(-abs(strand.node) / (0.4 * strand_width));
  float gauge = gs_signed4(strand.rod, 0).x;
  float girth = 1.0 + loose * (0.22 * gauge - 0.35 * gs_seldom(-gauge)) + 0.04 * bend.z * t
      + 0.05 * loose * gs_wiggle(7.0 * t, strand.span + 1u);
  // Soft strands spread over a stake, and are pinched where they cross.
  girth += 0.04 * bend.w * wave + (weave == WEAVE_PAIRED ? 0.4 * wave * wave - 0.42 : 0.0);
  strand.radius = 0.5 * course.width * (girth + swelling);
  strand.radius *= 1.0 + 0.25 * twist * twist * (ply_of(strand) - 0.64);
  return strand;
}

// From 1 along the middle of a strand to 0 at its edges.
float crown_of(Strand strand) {
  float side = strand.place.y / strand.radius;
  return sqrt(max(1.0 - side * side, 0.0));
}

vec3 rod_color(Strand strand) {
  float clarity = gs_visible(1.5 * strand_width);
  vec4 own = 0.7 * gs_signed4(strand.rod, 1) + 0.4 * gs_signed4(strand.batch, 1);
  vec4 span = clarity * gs_signed4(strand.span, 2);
  float odd = mix(0.116, gs_seldom(max(own.x, -1.0)), clarity);
  own *= clarity;
  vec3 color = mix(strand_color, second_color, gs_saturate(variation * (2.0 * odd + 0.2)));
  color *= 1.0 + variation * (0.45 * own.y + 0.22 * span.x);
  return gs_shift_hue(color, variation * vec2(0.2 * own.z + 0.08 * span.y, 0.03 * own.w));
}

// Four noises drawn out along the fibres.
vec4 fibrous(vec2 place, float width, float reach, int salt) {
  return gs_noise4(place, gs_stretch(gs_grid(width), vec3(1.0, 0.0, 0.0), reach / width), salt);
}

// The skin splits along its fibres, and comes away in slivers. x is the share that is split,
// y is scraped pale, and z has kept its dark bark.
vec3 slivers(vec2 place, uint id, vec3 plenty, float fray) {
  vec3 sum = vec3(0.0);
  float lane = 0.75 * strand_width;
  for (int layer = 0; layer < 9; layer++) {
    vec4 lie = gs_signed4(id, 10 + layer);
    vec2 size = vec2(10.0 * lane, lane);
    vec2 at = vec2(place.x, place.y + 0.07 * lie.z * place.x) / size + lie.xy;
    uint bits = gs_hash(ivec3(ivec2(floor(at)), layer), id);
    vec4 own = gs_signed4(bits, 0);
    vec2 way = fract(at) - 0.5;
    float along = way.x / (0.33 + 0.17 * own.x);
    float taper = max(1.0 - along * along, 0.0);
    vec3 kind = vec3(equal(ivec3(layer % 3), ivec3(0, 1, 2)));
    float width = lane * taper * mix(0.25 + 0.2 * own.y, 0.1 + 0.07 * own.y, kind.x);
    float cover = gs_line(lane * (way.y + 0.2 * own.z + 0.1 * fray), width * max(1.0 + fray, 0.0));
    cover = mix(mix(0.11, 0.045, kind.x), cover, gs_visible(0.5 * lane));
    sum += kind * cover * (0.7 + 0.3 * own.w) * step(gs_unit(bits), dot(kind, plenty));
    lane *= 0.87;
  }
  return min(sum, 1.0);
}

// `age` has four slow noises: how handled, faded, mildewed and dusty this part of the basket is.
Surface skin_of(Strand strand, vec4 age, float open) {
  float side = clamp(strand.place.y / strand.radius, -1.0, 1.0);
  float crown = crown_of(strand);
  vec4 own = 0.7 * (gs_signed4(strand.rod, 2) + gs_signed4(strand.batch, 2));
  vec4 span = gs_signed4(strand.span, 3);
  // The fibres wrap round the rod, which the weaver has wrung a little.
  vec2 place = vec2(strand.place.x, 0.5 * strand_width * mix(side, asin(side), 0.6 * roundness));
  place = gs_turned(place, 0.6 * twist + 0.06 * roundness * span.x) + 0.1 * span.zw;
  vec4 patches = fibrous(place, 0.8 * strand_width, 2.2 * strand_width, 3);
  place.y += 0.15 * strand_width * roundness * patches.w;
  vec4 streaks = fibrous(place, 0.22 * strand_width, 4.0 * strand_width, 4);
  vec4 fibres = fibrous(place, 0.0007, 0.009, 5);
  vec4 specks = gs_fbm4(place * vec2(0.6, 1.0), gs_grid(0.002), 2, 2.2, 0.9, 6);

  vec3 plenty = grain * vec3(0.55, 0.4, 0.7 * nodes) * exp(1.5 * own.xyz + span.yzw);
  vec3 torn = slivers(place, strand.span, plenty, 2.0 * specks.x + 1.5 * fibres.w);
  // A rod that was bent too dry has burst along the outside of the bend.
  vec4 burst = gs_signed4(strand.span, 4);
  float along = (strand.place.x / strand_width - burst.x) / (2.5 + 1.5 * burst.y);
  float brittle = 0.2 * grain * roundness * (1.0 - twist) * strand.lift;
  float gape = max(1.0 - abs(along), 0.0) * step(abs(burst.z), brittle);
  float crack = strand.place.y + strand_width * (0.22 * burst.w + 0.1 * burst.x * along);
  crack += 0.12 * strand_width * streaks.w;
  torn.x = max(torn.x, gs_line(crack, 0.2 * strand_width * gape * (1.0 + fibres.z)));
  torn.y = max(torn.y, gs_line(crack, 0.55 * strand_width * gape * (1.0 + 2.0 * fibres.y)));
  vec3 pith = 0.06 + 1.2 * strand_color;
  Surface s;
  s.color = rod_color(strand) * (1.0 + variation * 0.5 * patches.x);
  s.color = gs_shift_hue(s.color, vec2(0.4 * variation * patches.y, 0.0));
  s.color = mix(s.color, 0.8 * second_color, 0.85 * torn.z);
  s.color = mix(s.color, pith, 0.7 * torn.y);

  // Handling takes the finish off the highest places, and leaves the fibre grey.
  float proud = strand.lift * (1.1 - 1.1 * abs(side - 0.35 * span.z - patches.y)) + 0.2 * age.x
      + 0.3 * span.y + patches.z + streaks.z + specks.y + fibres.z;
  float worn = patina * gs_threshold(0.6, 1.1, proud, gs_blur(0.002));
  s.color = mix(s.color, mix(pith, pith.ggg, 0.5), 0.55 * worn);
  s.color *= 1.0 + grain * (0.6 * streaks.x + 0.8 * fibres.x + 0.5 * specks.z);

  // A leaf's sheath leaves a ragged ring, and a stain on the side that it wrapped.
  float past = (own.w < 0.0 ? -strand.node : strand.node)
      + strand_width * (0.2 * span.x * side + 0.25 * fibres.y);
  float ring = gs_soft_line(past, 0.0011) * gs_saturate(0.8 + 2.0 * streaks.z);
  float stain = gs_inside(-past) * exp(-abs(past) / strand_width) * (0.4 + 0.3 * span.z + fibres.z);
  float mildew = specks.w + 0.5 * patches.z + 0.08 * age.z + 0.18 * own.z - 0.16;
  float speck = gs_threshold(0.3, 0.5, mildew, gs_blur(0.002, 2, 2.2, 0.9));
  float mark = gs_saturate(ring + stain + 1.3 * nodes * speck);
  s.color *= (1.0 - mark * vec3(0.75, 0.8, 0.82)) * (1.0 - torn.x * vec3(0.82, 0.88, 0.9));

  // Dust stays in the grain wherever no cloth can reach it.
  float dust = 1.0 - open + 0.14 * age.w + 0.25 * span.w + 0.8 * streaks.y
      + 0.6 * (fibres.w + specks.x);
  dust = patina * gs_threshold(0.25, 0.6, dust, 0.8 * gs_blur(0.002));
  s.color = mix(s.color, 0.45 * s.color + vec3(0.07, 0.062, 0.05), dust);

  float ridge = twist * twist * (sqrt(ply_of(strand)) - 0.76);
  float bevel = (strand.cut + 0.6 * roundness * strand_width * crown) / strand_width;
  float face = step(strand.cut, 0.0) * gs_inside(-bevel * strand_width);
  s.color = mix(s.color, strand_color * (0.8 + specks.z), 0.8 * face) * (1.0 + 0.9 * ridge);
  s.color *= strand.cut > 0.0 ? 1.0 - 0.8 * exp(-strand.cut / thickness()) : 1.0;
  s.height = thickness() * (0.5 * ridge - 0.5 * face * bevel - 0.06 * torn.x + 0.04 * patches.x)
      + 0.0002 * (ring + torn.z - torn.y) + grain * (0.0002 * streaks.x + 0.00006 * fibres.x);
  s.roughness = mix(0.78, 0.24, gloss) + 0.25 * max(max(mark, face), max(torn.x, torn.y))
      + 0.2 * worn + 0.05 * own.w + 0.2 * grain * streaks.w;
  return s;
}

// How much of the sky is open between four horizons, given as slopes.
float openness(vec4 horizons) {
  vec4 open = inversesqrt(1.0 + horizons * horizons);
  return 0.25 * (open.x + open.y) * (open.z + open.w);
}

// Stain and dirt stay in the hollows, where light that passes between strands deepens their hue.
vec3 sheltered(vec3 color, float open) {
  return color * pow(vec3(max(open, 1e-4)), (0.65 + 0.5 * patina) * (1.15 - 0.5 * strand_color));
}

// The two highest strands at a place, with edges `blur` wide. All but alpha is weighted by alpha.
Surface weave_at(vec2 p, vec2 cell, float blur, vec4 age) {
  int count = has_stakes() ? weavers() + stakes : 8;
  vec4 banks[MOST_STRANDS];  // the way to each strand, its distance, and its shoulder's height
  Strand upper = Strand(0u, 0u, 0u, vec2(0.0), 1.0, -1.0, 0.0, 1.0, -1.0);
  Strand lower = upper;
  vec2 tops = vec2(-1.0);
  vec2 covers = vec2(0.0);
  ivec2 slots = ivec2(-1);
  for (int slot = 0; slot < count; slot++) {
    Course course = weave == WEAVE_CANE ? cane_course(p, cell, slot) : woven_course(p, cell, slot);
    Strand strand = laid(course);
    float away = abs(strand.place.y);
    float reach = max(away - mix(1.0, 0.7, roundness) * strand.radius, 0.0) + 0.05 * strand_width;
    banks[slot] = vec4(sign(strand.place.y) * course.normal, reach,
                       strand.level + 0.8 * depth_of(strand));
    float cover = gs_saturate(0.5 + (strand.radius - away) / blur);
    float top = cover > 0.0 ? strand.level + depth_of(strand) * crown_of(strand) : -2.0;
    if (top > tops.x) {
      lower = upper;
      upper = strand;
      tops = vec2(top, tops.x);
      covers = vec2(cover, covers.x);
      slots = ivec2(slot, slots.x);
    } else if (top > tops.y) {
      lower = strand;
      tops.y = top;
      covers.y = cover;
      slots.y = slot;
    }
  }

  vec4 round_upper = vec4(0.0);
  vec4 round_lower = vec4(0.0);
  for (int slot = 0; slot < count; slot++) {
    vec4 bank = banks[slot];
    vec4 way = max(vec4(bank.x, -bank.x, bank.y, -bank.y), 0.0) / bank.z;
    round_upper = max(round_upper, slot == slots.x ? vec4(0.0) : way * (bank.w - tops.x));
    round_lower = max(round_lower, slot == slots.y ? vec4(0.0) : way * (bank.w - tops.y));
  }
  vec2 flanks = 1.0 - vec2(crown_of(upper), crown_of(lower));
  flanks *= 0.15 * roundness + 0.8 * flanks;
  vec2 open = vec2(openness(round_upper), openness(round_lower)) * (1.0 - flanks);
  // Rods that press on each other meet in a crevice.
  open.x *= 1.0 - 0.8 * covers.y * roundness * exp((tops.y - tops.x) / (0.16 * thickness()));
  vec2 seen = vec2(covers.x, covers.y * (1.0 - covers.x));

  Surface s = skin_of(upper, age, open.x);
  s.alpha = seen.x + seen.y;
  s.color = seen.x * sheltered(s.color, open.x) + seen.y * sheltered(rod_color(lower), open.y);
  s.roughness = s.alpha * (s.roughness + 0.3 * patina * (1.0 - open.x));
  s.height = dot(seen, tops + vec2(s.height, 0.0));
  return s;
}

Surface surface(vec2 p) {
  vec2 cell = weave_cell();
  // Rows sag and stakes lean, as the hand pulls harder or less hard.
  vec4 slack = gs_fbm4(p, gs_grain(0.2), 2, 2.4, 0.3, 1);
  vec4 age = gs_cascade(p, gs_grain(0.12), 3, 0.6, 10);
  // Stakes are spaced by eye, and one bundle of rods is stouter than the next.
  float spaced = gs_noise4(p, gs_stretch(gs_grid(2.0 * cell.x), vec3(0.0, 1.0, 0.0), 5.0), 2).x;
  float stout = gs_noise4(p, gs_stretch(gs_grid(11.0 * cell.y), vec3(1.0, 0.0, 0.0), 8.0), 7).x;
  vec2 place = p + strand_width * (unevenness * vec2(0.8, 1.3) * slack.xy + 0.3);
  place += unevenness * cell * vec2(0.55 * spaced, 1.2 * stout);

  // A pixel that holds several strands averages a few places. Once it holds a whole repeat, those
  // keep their places in the weave, so that no moire forms.
  float coarseness = 4.0 * gs_pixel / strand_width;
  int count = coarseness < 1.0 ? 1 : coarseness < 2.0 ? 3 : MOST_SAMPLES;
  vec2 whole = repeat() * cell;
  vec2 anchor = step(whole, vec2(gs_pixel)) * place / whole;
  float blur = min(gs_pixel * inversesqrt(float(count)), 0.3 * strand_width);
  vec4 color = vec4(0.0);
  vec2 relief = vec2(0.0);
  for (int i = 0; i < count; i++) {
    vec2 seat = fract((vec2(ivec2(i, 5 * i)) + 0.5) / float(count) - anchor) - 0.5;
    Surface one = weave_at(place + seat * min(whole, gs_pixel), cell, blur, age);
    color += vec4(one.color, one.alpha) / float(count);
    relief += vec2(one.roughness, one.height) / float(count);
  }

  // A narrow gap is dark. A wide one keeps the strands' color, which a distant view blends in.
  float wide = weave == WEAVE_CANE ? 1.0 : smoothstep(0.2, 0.8, gaps);
  float gap = 1.0 - color.a;
  vec3 faded = exp(0.12 * patina * age.y * vec3(0.7, 1.0, 1.5));
  Surface s;
  s.color = color.rgb * faded + gap * strand_color * mix(0.05, 0.7, wide);
  s.color = clamp(s.color + 0.01, 0.0, 0.88);
  // A narrow gap between thick rods can be seen through only from straight ahead.
  s.alpha = gs_saturate(1.0 - gap * mix(1.0 - 0.8 * roundness, 1.0, wide));
  s.roughness = gs_saturate(relief.x + 0.8 * gap);
  s.height = relief.y - 1.2 * gap * thickness();
  return s;
}
