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
choices = ["ribbed", "checker", "twill", "cane"]
default = "ribbed"
group = "Weave"
description = "Weavers round stiff stakes, mats of like strands, or a chair seat's octagons"

[parameters.strand_width]
type = "length"
default = 0.0062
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
default = 0.034
min = 0.008
max = 0.2
soft_max = 0.08
when = { weave = "ribbed" }
group = "Weave"
description = "Distance from one stake to the next"

[parameters.stakes]
type = "int"
default = 1
min = 1
max = 4
when = { weave = "ribbed" }
group = "Weave"
description = "How many rods make up each stake"

[parameters.unevenness]
type = "float"
default = 0.6
min = 0.0
max = 1.0
group = "Weave"
description = "How much the strands differ in width and stray from their lines"

[parameters.roundness]
type = "float"
default = 0.8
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
default = 0.6
min = 0.0
max = 1.0
group = "Strands"
description = "Streaks and splits along the fibres"

[parameters.nodes]
type = "float"
default = 0.6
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
default = "#cdad7f"
label = "Color"
group = "Color"
description = "Color of most strands"

[parameters.second_color]
type = "color"
default = "#7f5637"
group = "Color"
description = "Color of the strands that differ most"

[parameters.variation]
type = "float"
default = 0.55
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
grain = 0.4
nodes = 0.35
ends = 0.0
strand_color = "#d0b07c"
second_color = "#b08650"
patina = 0.25
gloss = 0.65

[presets.willow]
strand_width = 0.0045
strands = 2
gaps = 0.2
stake_spacing = 0.036
unevenness = 0.7
roundness = 1.0
nodes = 0.5
ends = 0.8
strand_color = "#a36d42"
second_color = "#66422a"
variation = 0.8
gloss = 0.45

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
patina = 0.35
gloss = 0.3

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
patina = 0.35
gloss = 0.45

[presets.resin]
weave = "checker"
strand_width = 0.006
strands = 2
gaps = 0.12
unevenness = 0.12
roundness = 0.3
grain = 0.5
nodes = 0.0
ends = 0.0
strand_color = "#4a403a"
second_color = "#786c60"
variation = 0.5
patina = 0.25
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

// Strands run in two directions, or in four in cane. Those of each direction are dealt in turn to
// two sets, so that neighbours can overlap and yet a place has only one strand of each set.
const int MOST_SETS = 8;

// The course of a set's nearest bundle of strands.
struct Course {
  uint id;
  vec2 heading;
  float away;    // from its middle line to here
  float apart;   // from it to the next of its set
  float width;   // of the whole bundle
  float rods;    // in the bundle
  float phase;   // along it, whole at each crest
  float period;  // from crest to crest, along x unless it runs along y
  float rise;    // of a crest above the middle of the weave
};

// The size of the weave's cell, which a tile holds a multiple of `repeat` times.
vec2 fitted(vec2 cell, float repeat) {
  return gs_tiling ? gs_period / (repeat * max(gs_whole(gs_period / cell / repeat), 1.0)) : cell;
}

uint id_of(float number, float in_tile, int set) {
  return gs_hash(ivec3(int(gs_tiling ? gs_remainder(number, in_tile) : number), set, 0), gs_key(0));
}

float thickness() {
  return strand_width * mix(0.12, 0.9, roundness);
}

Course woven_course(vec2 p, int set) {
  int axis = set / 2;
  bool is_stake = weave == WEAVE_RIBBED && axis == 1;
  float repeat = weave == WEAVE_TWILL ? 4.0 : 2.0;
  vec2 cell = vec2(strand_width * float(strands) * (1.0 + 0.9 * gaps));
  cell = fitted(vec2(weave == WEAVE_RIBBED ? stake_spacing : cell.x, cell.y), repeat);
  vec2 at = p / cell;
  float side = float(set % 2);
  float number = 2.0 * floor(0.5 * (at[1 - axis] - side) + 0.5) + side;

  Course course;
  course.id = id_of(number, gs_whole(gs_period[1 - axis] / cell[1 - axis]), set);
  course.heading = axis == 0 ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
  course.away = (at[1 - axis] - number) * cell[1 - axis];
  course.apart = 2.0 * cell[1 - axis];
  course.rods = float(is_stake ? stakes : strands);
  course.width = is_stake ? min(1.25 * course.rods * strand_width, 0.6 * cell.x)
                          : cell[1 - axis] / (1.0 + 0.9 * gaps);
  float lag = weave == WEAVE_TWILL ? (axis == 0 ? 0.5 : 1.5) : float(axis);
  course.phase = (at[axis] - number - lag) / repeat;
  course.period = repeat * cell[axis];
  // Stakes stay straight, so the weavers do all the bending.
  course.rise = weave != WEAVE_RIBBED ? 0.75 * thickness() : is_stake ? 0.0 : 1.1 * thickness();
  return course;
}

// Pairs cross in a square net, and single diagonals cut the corners off its holes.
Course cane_course(vec2 p, int set) {
  vec2 cell = fitted(vec2(strand_width * (4.4 + 2.0 * gaps)), 2.0);
  vec2 cells = gs_whole(gs_period / cell);
  vec2 at = p / cell;
  int way = set / 2;
  float hand = float(2 * (set % 2) - 1);
  Course course;
  course.rods = 1.0;
  course.width = min(cell.x, cell.y) / (4.4 + 2.0 * gaps);
  if (way < 2) {
    float across = at[1 - way] - 0.135 * hand;
    course.id = id_of(floor(across + 0.5), cells[1 - way], set);
    course.heading = way == 0 ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
    course.apart = cell[1 - way];
    course.away = (fract(across + 0.5) - 0.5) * course.apart;
    course.phase = at[way] + (way == 0 ? 0.25 : -0.25) * hand;
    course.period = cell[way];
    course.rise = 0.6 * thickness();
  } else {
    float slope = way == 2 ? 1.0 : -1.0;
    float across = 0.5 * (at.y - slope * at.x + 0.5 * hand);
    // Only on a square tile does a diagonal come back to itself, and not run on into the others.
    course.id = id_of(floor(across + 0.5), cells.x == cells.y ? 0.5 * cells.x : 1.0, set);
    course.heading = normalize(cell * vec2(1.0, slope));
    course.apart = 2.0 * cell.y * course.heading.x;
    course.away = (fract(across + 0.5) - 0.5) * course.apart;
    course.phase = at.x + (way == 2 ? 0.0 : 0.5);
    course.period = cell.x;
    course.rise = 1.1 * thickness();
    course.width *= 1.1;
  }
  return course;
}

struct Strand {
  vec3 color;
  float roughness;
  float top;
  float porous;  // how readily it takes up stain, about 0
  float mark;    // how much of it is a node or a speck
  float cover;   // its share of the pixel, if nothing lay over it
  float near;    // and of a patch about as wide as a strand
};

// Four noises drawn out along a strand. Each id has its own.
vec4 along_strand(vec2 p, Course course, uint id, float width, float reach, int salt) {
  mat3 drawn = gs_stretch(gs_grid(width), vec3(course.heading, 0.0), reach / width);
  return gs_noise4(p + 0.1 * gs_signed4(id, 9).xy, drawn, salt);
}

// What a rod looks like. `side` runs from -1 to 1 across it.
Strand skin_of(vec2 p, Course course, uint rod, float side, float clarity) {
  int axis = course.heading.x > 0.1 ? 0 : 1;
  vec4 own = clarity * gs_signed4(rod, 0);
  vec4 patches = clarity * along_strand(p, course, rod, 2.0 * strand_width, 0.06, 3);
  vec4 streaks = along_strand(p, course, rod, 0.33 * strand_width, 0.035, 4);
  vec4 fibres = along_strand(p, course, rod, 0.0007, 0.012, 5);
  vec4 scuffs = along_strand(p, course, rod, 0.0028, 0.009, 7);
  vec4 specks = along_strand(p, course, rod, 0.001, 0.003, 6);

  float odd = mix(0.3, pow(gs_random(rod, 2) + 1e-6, 2.4), clarity) + 0.7 * patches.x;
  Strand strand;
  strand.color = mix(strand_color, second_color, gs_saturate(1.5 * variation * odd));
  strand.color *= 1.0 + variation * (0.4 * own.y + 0.6 * patches.y);
  strand.color = gs_shift_hue(strand.color, variation * vec2(0.1 * own.z + 0.2 * patches.z, 0.0));
  // Scraping leaves strips of the darker skin, on some rods far more than on others.
  float left = patches.w + 0.6 * streaks.w + 0.35 * scuffs.w + 0.25 * fibres.w + 0.3 * own.z;
  float skin = gs_threshold(0.2, 0.26, left, 0.28 * sqrt(1.0 - clarity * clarity));
  strand.color = mix(strand.color, second_color, min(1.8 * grain * nodes, 1.0) * skin);
  float split = gs_soft_line(strand_width * streaks.y, 0.0002) * smoothstep(0.1, 0.35, streaks.z);
  strand.color *= 1.0 + grain * (0.8 * streaks.x + fibres.x + 0.5 * specks.y + 0.5 * scuffs.x);
  strand.color *= 1.0 - min(1.3 * grain * split, 0.8);

  // A leaf's sheath leaves a dark ring, with a stain that fades along the stem on one side.
  GsRow joint = gs_row(p[axis] + gs_random(rod, 1), axis, 0.16, int(rod >> 12u));
  vec4 leaf = gs_signed4(joint.id, 0);
  leaf.z = smoothstep(0.1, 0.7, leaf.z);
  float past = (joint.within - 0.5 - 0.25 * leaf.x) * joint.width;
  past += strand_width * (0.15 * leaf.y * side + 0.15 * fibres.w);
  float ring = clarity * gs_soft_line(past, 0.0018) * leaf.z * gs_saturate(0.9 + 2.0 * fibres.y);
  float stain = clarity * gs_soft_line(past - 0.004, 0.007) * leaf.z;
  float blemish = 0.6 * specks.x + 0.7 * scuffs.y + 0.6 * patches.w;
  float speck = gs_threshold(0.25, 0.42, blemish, gs_blur(0.002));
  strand.mark = gs_saturate(nodes * (1.1 * ring + (0.5 + 0.4 * leaf.w) * stain + speck));
  strand.color *= 1.0 - strand.mark * vec3(0.78, 0.85, 0.88);

  // The plies of a cord show as slanting ridges.
  float turns = max(gs_whole(course.period / (1.5 * strand_width)), 1.0);
  float ply = turns * course.phase + 0.45 * side + own.w + 1.2 * patches.w;
  float ridge = clarity * twist * (abs(sin(0.5 * GS_TAU * ply)) - 0.64);
  float blades = clarity * clarity * twist * sin(GS_TAU * (4.0 * ply + 2.0 * streaks.w));
  strand.color *= 1.0 + 0.6 * ridge + 0.05 * blades;

  strand.top = 0.3 * thickness() * (ridge + 0.06 * blades) + 0.0002 * nodes * ring
      + grain * (0.0001 * streaks.x + 0.00005 * fibres.x - 0.0002 * split);
  strand.porous = grain * (1.5 * scuffs.z + fibres.z + patches.z + 0.8 * specks.z);
  strand.roughness = mix(0.78, 0.24, gloss) + 0.25 * strand.mark + 0.05 * own.w
      + 0.2 * grain * streaks.w;
  return strand;
}

Strand strand_at(vec2 p, Course course) {
  int axis = course.heading.x > 0.1 ? 0 : 1;
  float clarity = gs_visible(course.width / course.rods);
  float resolved = gs_visible(0.5 * course.apart);
  float waving = gs_visible(0.4 * course.period) * (weave == WEAVE_TWILL ? resolved : 1.0);
  float from_crest = fract(course.phase + 0.5) - 0.5;
  float wave = cos(GS_TAU * from_crest);
  // Flat strips lie flat on each other, and bend only in between.
  float lift = waving * mix(1.15 * wave * inversesqrt(0.3 + wave * wave), wave, roundness);
  lift *= step(1e-6, course.rise);

  // A new length is laid in where the last one passes behind.
  float crest = p[axis] - from_crest * course.period + gs_random(course.id, 0);
  uint length_id = gs_row(crest, axis, 0.24, int(course.id >> 12u)).id;
  vec4 span = gs_signed4(gs_row(crest, axis, 0.5 * course.period, int(course.id >> 12u)).id, 0);
  vec4 sway = resolved * unevenness * along_strand(p, course, course.id, 0.05, 0.05, 2);
  sway.x *= course.rise > 0.0 ? 1.0 : 0.4;
  vec4 own = resolved * unevenness * gs_signed4(length_id, 0);
  float arch = 0.5 + 0.5 * wave;
  span.xw *= resolved * unevenness * arch;
  float away = course.away + strand_width * (0.6 * sway.x + 0.28 * span.x);
  float width = course.width * (1.0 + (0.34 * own.x + 0.3 * sway.y) / sqrt(course.rods));
  // Weavers are beaten down until those in front hide the edges of those behind.
  width *= weave == WEAVE_RIBBED ? 1.06 + 0.1 * lift / course.rods : 1.0;

  float across = clamp(away / width + 0.5, 0.0, 0.9999) * course.rods;
  float side = 2.0 * fract(across) - 1.0;
  uint rod = gs_hash(length_id + uint(across));
  Strand strand = skin_of(p, course, rod, side, clarity);
  float duty = min(width / course.apart, 1.0);
  float phase = away / course.apart + 0.5 * duty;
  float margin = length(vec2(gs_pixel, 0.5 * strand_width + 0.6 * thickness()));
  strand.cover = gs_stripes(phase, duty, gs_pixel / course.apart);
  strand.near = gs_stripes(phase, duty, margin / course.apart);

  // An end is trimmed on the slant, just past a crest, and the next length comes out under it.
  float beyond = (from_crest - 0.13 - 0.06 * span.y) * course.period;
  beyond += strand_width * (0.5 * side * side + 0.6 * span.y * side);
  float is_cut = step(abs(span.z), 0.02 * ends) * step(1e-6, course.rise) * clarity;
  float beneath = is_cut * gs_inside(-beyond);
  float pith = is_cut * gs_inside(-beyond - (1.3 - side * side) * strand_width) - beneath;
  strand.color = mix(strand.color, (0.03 + strand_color) * (1.0 + strand.porous), 0.4 * pith);
  strand.color *= 1.0 - 0.6 * beneath * exp(-max(beyond, 0.0) / (2.0 * strand_width));
  strand.top -= 0.5 * thickness() * beneath;

  // No rod is truly round, and each turns as it goes, so its crown moves from side to side.
  side += clamp(2.5 * sway.z + own.w, -0.9, 0.9) * 0.5 * (1.0 - side * side);
  float sharp = gs_visible(0.45 * width / course.rods);
  float flank = mix(0.22, 1.0 - sqrt(max(1.0 - side * side, 0.0)), sharp);
  strand.top += course.rise * (lift * (1.0 + 0.25 * span.w) + 0.5 * sway.z)
      + thickness() * (0.5 - 0.6 * flank);
  // Stain stays on the flanks and in the hollows, and is rubbed off the crests.
  float sunk = mix(0.4, 0.5 - 0.5 * lift, waving) * mix(0.6, 1.0, roundness);
  sunk = course.rise > 0.0 ? sunk : 1.05;
  float dirt = patina * (1.2 * sunk * sunk + (0.6 + 0.9 * roundness) * flank);
  dirt *= max(1.0 + strand.porous + 0.7 * own.z + 2.0 * sway.w + 0.6 * span.w, 0.3);
  strand.color *= exp(-dirt * vec3(1.0, 1.1, 1.15));
  // Handling wears the finish off the highest places, and bares the paler fibre.
  float blur = 0.4 - 0.3 * clarity;
  float worn = gs_threshold(0.0, 0.7, strand.porous + 0.45 * lift + span.w - flank - 0.3, blur);
  worn *= 1.0 - max(beneath, strand.mark);
  strand.color = mix(strand.color, 0.03 + 1.1 * strand_color, 0.75 * patina * worn);
  strand.roughness += 0.2 * dirt + 0.3 * pith;
  return strand;
}

// The chance that one strand lies above another.
float above(Strand first, Strand second) {
  float doubt = thickness() * (0.02 + 0.2 * min(gs_pixel / strand_width, 2.0));
  return smoothstep(-doubt, doubt, first.top - second.top);
}

Surface surface(vec2 p) {
  // Rows sag and stakes lean, as the hand pulls harder or less hard.
  vec4 slack = gs_fbm4(p, gs_grain(0.16), 2, 2.4, 0.4, 1);
  vec2 place = p + strand_width * (unevenness * vec2(0.5, 1.5) * slack.xy + 0.3);
  int sets = weave == WEAVE_CANE ? MOST_SETS : 4;
  Strand found[MOST_SETS];
  for (int set = 0; set < sets; set++) {
    Course course = weave == WEAVE_CANE ? cane_course(place, set) : woven_course(place, set);
    found[set] = strand_at(place, course);
  }

  vec4 dusty = gs_cascade(p, gs_grain(0.07), 4, 0.7, 10);
  float waving = gs_visible(weave == WEAVE_RIBBED ? stake_spacing : 3.0 * strand_width);
  float mean_shelter = weave == WEAVE_RIBBED ? 0.13 : weave == WEAVE_CANE ? 0.1 : 0.02;
  vec3 color = vec3(0.0);
  vec3 sums = vec3(0.0);
  for (int set = 0; set < sets; set++) {
    Strand strand = found[set];
    // Neighbours lie side by side, and hide each other only where the pixel cannot hold both.
    Strand beside = found[set ^ 1];
    float seen = strand.cover - max(strand.cover + beside.cover - 1.0, 0.0) * above(beside, strand);
    float sheltered = 0.0;
    for (int other = 0; other < sets; other += 2) {
      Strand first = found[other];
      Strand second = found[other + 1];
      vec2 over = vec2(above(first, strand), above(second, strand));
      float hidden = dot(over, vec2(first.cover, second.cover));
      seen *= other / 2 == set / 2 ? 1.0 : max(1.0 - hidden, 0.0);
      vec2 overhang = clamp((vec2(first.top, second.top) - strand.top) / thickness(), 0.0, 1.0);
      sheltered += dot(overhang, vec2(first.near, second.near));
    }
    sheltered = mix(mean_shelter, sheltered * mix(0.75, 1.0, gs_visible(strand_width)), waving);
    // Dirt collects where one strand goes under another, and pale dust settles on it.
    vec3 soiled = strand.color * exp(-(0.3 + 2.2 * patina) * sheltered);
    float dust = patina * min(sheltered, 1.0) * gs_saturate(0.1 * dusty.x + 0.6 * strand.porous);
    color += seen * mix(soiled, vec3(0.24, 0.21, 0.17), dust);
    sums += seen * vec3(strand.roughness, strand.top, 1.0);
  }

  Surface s;
  float open = 1.0;
  for (int set = 0; set < sets; set += 2) {
    open *= max(1.0 - found[set].cover - found[set + 1].cover, 0.0);
  }
  s.alpha = 1.0 - open;
  // A narrow gap is dark. A wide one keeps the strands' color, which a distant view blends in.
  float wide = weave == WEAVE_CANE ? 1.0 : smoothstep(0.2, 0.8, gaps);
  vec3 behind = strand_color * mix(0.05, 0.7, wide);
  vec3 faded = exp(0.1 * patina * dusty.y * vec3(0.8, 1.0, 1.4));
  // A large pixel mixes in more of the dark, lower strands than can truly be seen.
  float lost = 0.02 + roundness * (0.03 + 0.085 * patina);
  color *= 1.0 + lost * (1.0 - gs_visible(0.5 * strand_width));
  float share = s.alpha / max(sums.z, 1e-5);
  s.color = clamp(share * color * faded + open * behind, 0.0, 0.88);
  s.roughness = gs_saturate(share * sums.x + 0.8 * open);
  s.height = share * sums.y - open * thickness();
  return s;
}
