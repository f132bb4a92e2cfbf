/* recipe
format = 1
label = "Leather"
category = "Soft"
description = "Hide with its pebbled grain, wrinkles and scars, or buffed to suede"
follows_uvs = true
repeats = "tint"
tile_size = 0.6
tile_holds = { pebble_size = 60, seam_spacing = 2 }
tile_detail = 3
preview = "ball"
main = ["dye_color", "pebble_size", "pebbling", "wrinkles", "mottle", "gloss", "wear", "seams"]

[parameters.dye_color]
type = "color"
default = "#744a2f"
label = "Color"
group = "Color"
description = "Color of the dyed hide"

[parameters.worn_color]
type = "color"
default = "#bd9068"
group = "Color"
description = "Color of the fibres that scratches and wear lay bare"

[parameters.mottle]
type = "float"
default = 0.6
min = 0.0
max = 1.0
group = "Color"
description = "How unevenly the hide took the dye"

[parameters.patina]
type = "float"
default = 0.7
min = 0.0
max = 1.0
group = "Color"
description = "Wax and dye that have gathered in the furrows"

[parameters.pebble_size]
type = "length"
default = 0.0016
min = 0.0005
max = 0.02
soft_max = 0.008
group = "Grain"
description = "Width of the larger pebbles of the grain"

[parameters.pebbling]
type = "float"
default = 0.3
min = 0.0
max = 1.0
group = "Grain"
description = "Depth of the furrows between the pebbles"

[parameters.looseness]
type = "float"
default = 0.8
min = 0.0
max = 1.0
group = "Grain"
description = "From an even, embossed grain at 0 to a hide's tight and loose parts at 1"

[parameters.pores]
type = "float"
default = 0.35
min = 0.0
max = 1.0
group = "Grain"
description = "Pits where the hairs grew"

[parameters.wrinkles]
type = "float"
default = 0.15
min = 0.0
max = 1.0
group = "Marks"
description = "Bundles of creases where the skin has folded"

[parameters.growth]
type = "float"
default = 0.9
min = 0.0
max = 1.0
group = "Marks"
description = "The long, close furrows of the animal's neck and shoulder"

[parameters.crumple]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Marks"
description = "The net of creases left by tumbling and folding"

[parameters.scars]
type = "float"
default = 0.3
min = 0.0
max = 1.0
group = "Marks"
description = "Healed cuts, insect bites and dark spots"

[parameters.scratches]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Marks"
description = "Pale lines left by nails, keys and buttons"

[parameters.wear]
type = "float"
default = 0.13
min = 0.0
max = 1.0
group = "Marks"
description = "Dye that has cracked and rubbed off"

[parameters.gloss]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Finish"
description = "How smooth the tops of the grain are burnished"

[parameters.lacquer]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Finish"
description = "A clear coat, as on patent leather"

[parameters.nap]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Finish"
description = "From the grain at 0, through nubuck, to suede at 1"

[parameters.seams]
type = "choice"
choices = ["none", "channels", "squares", "diamonds"]
default = "none"
group = "Stitching"
description = "The pattern in which it is quilted"

[parameters.seam_spacing]
type = "length"
default = 0.06
min = 0.015
max = 0.6
soft_max = 0.3
when = { seams = ["channels", "squares", "diamonds"] }
group = "Stitching"
description = "Distance from one seam to the next"

[parameters.padding]
type = "length"
default = 0.005
min = 0.0
max = 0.03
when = { seams = ["channels", "squares", "diamonds"] }
group = "Stitching"
description = "How far it swells between the seams"

[parameters.thread_color]
type = "color"
default = "#c8b08a"
when = { seams = ["channels", "squares", "diamonds"] }
group = "Stitching"
description = "Color of the stitches"

[presets.aniline]

[presets.pebbled]
dye_color = "#2b2a2a"
worn_color = "#4a4644"
mottle = 0.1
patina = 0.4
pebble_size = 0.0036
pebbling = 1.0
looseness = 0.3
wrinkles = 0.2
crumple = 0.05
scars = 0.0
scratches = 0.0
wear = 0.0
gloss = 0.55
growth = 0.0

[presets.suede]
dye_color = "#8f6846"
worn_color = "#b48d62"
mottle = 0.3
wrinkles = 0.3
crumple = 0.3
scars = 0.15
scratches = 0.15
wear = 0.0
nap = 1.0
growth = 0.2

[presets.distressed]
dye_color = "#452b1d"
worn_color = "#9c7a56"
mottle = 0.8
patina = 0.4
pebble_size = 0.0024
pebbling = 0.5
looseness = 1.0
wrinkles = 0.5
crumple = 0.9
scars = 0.4
scratches = 0.6
wear = 0.5
gloss = 0.45
growth = 0.2

[presets.oxblood]
dye_color = "#561e1b"
worn_color = "#8e4630"
mottle = 0.9
patina = 0.8
pebble_size = 0.002
pebbling = 0.3
wrinkles = 0.3
crumple = 0.6
scars = 0.2
scratches = 0.15
wear = 0.1
gloss = 0.85
growth = 0.4

[presets.quilted]
dye_color = "#9a6238"
mottle = 0.2
patina = 0.25
pebble_size = 0.0016
pebbling = 0.45
looseness = 0.4
wrinkles = 0.15
crumple = 0.1
scars = 0.0
scratches = 0.0
wear = 0.0
seams = "diamonds"
growth = 0.0

[presets.patent]
dye_color = "#7c0f16"
mottle = 0.05
patina = 0.05
pebbling = 0.08
pores = 0.0
wrinkles = 0.25
crumple = 0.05
scars = 0.0
scratches = 0.0
wear = 0.0
gloss = 0.9
lacquer = 1.0
growth = 0.0
*/

// The cell of one layer of marks. A mark keeps inside the circle that fits it.
struct Plot {
  uint id;
  vec2 offset;  // from its middle to here, in metres
  float radius;
};

Plot plot_at(vec2 p, mat3 grain, int salt) {
  GsLattice lattice = gs_lattice(p, grain, salt);
  Plot plot;
  plot.id = gs_cell_hash(lattice, floor(lattice.at));
  plot.offset = gs_in_metres(lattice, vec3(fract(lattice.at.xy) - 0.5, 0.0)).xy;
  plot.radius = 0.46 * lattice.finest;
  return plot;
}

// The direction of the animal's back. Most folds run across it.
float spine() {
  return GS_TAU * gs_unit(gs_key(0));
}

// Skin buckles into ripples that fork and end. `wave` is their cycles a metre, and may change from
// place to place. x is the way from the nearest furrow in cycles, and y its strength, about 1.
vec2 ripples(vec2 p, mat3 grain, vec2 wave, int salt) {
  GsLattice lattice = gs_lattice(p, grain, salt);
  vec2 within = fract(lattice.at.xy);
  vec2 blend = smoothstep(0.0, 1.0, within);
  mat2 metres = mat2(gs_in_metres(lattice, vec3(1.0, 0.0, 0.0)).xy,
                     gs_in_metres(lattice, vec3(0.0, 1.0, 0.0)).xy);
  vec2 sum = vec2(1e-6);
  for (int i = 0; i < 4; i++) {
    vec2 corner = vec2(ivec2(i % 2, i / 2));
    vec4 own = gs_signed4(gs_cell_hash(lattice, floor(lattice.at) + vec3(corner, 0.0)), 0);
    vec2 share = mix(1.0 - blend, blend, corner);
    vec2 heading = gs_rotated(wave, vec2(1.0 + 0.3 * own.x, 0.2 * own.y));
    float angle = GS_TAU * (dot(metres * (within - corner), heading) + own.z);
    sum += share.x * share.y * (1.5 + 0.9 * own.w) * vec2(cos(angle), sin(angle));
  }
  return vec2(atan(sum.y, sum.x) / GS_TAU, length(sum));
}

struct Creases {
  float raised;  // skin that stands proud
  float furrow;  // 1 in the bottom of a deep one
  float strain;  // how far the skin beside them has been bent
  float height;  // in metres
};

// A crease is a sheaf of finer ones. `place` is along it and across it, and `relief` scales its
// height.
void add_crease(inout Creases sum, vec2 place, uint id, float size, float force, float relief,
                vec4 fibre) {
  vec4 own = gs_signed4(id, 0);
  bool is_ridge = own.w > 0.0;
  float swelling = gs_wiggle(2.5 * place.x / size + own.y, id);
  force *= exp(1.1 * own.x + 0.9 * swelling - 0.6);
  force /= 1.0 + 0.7 * force;
  float reach = (0.0012 + 0.035 * size) * (1.0 + 0.5 * own.z);
  float cusp = exp(-length(vec2(place.y, 0.001 + gs_pixel)) / reach);
  sum.height += (is_ridge ? 0.008 : -0.008) * relief * force * size * cusp;
  force *= exp(0.9 * fibre.y);
  float line = 0.6 * force * sqrt(force) * gs_soft_line(place.y, 0.0007);
  float sheaf = force * gs_soft_line(place.y, reach);
  float rank = (place.y + 0.15 * own.w * place.x) / 0.001 + 2.5 * fibre.z + swelling;
  float beside = 0.6 * sheaf * gs_visible(0.001) * gs_wiggle(rank, id + 1u);
  sum.raised += beside + (is_ridge ? 0.5 * sheaf + 0.7 * line : 0.35 * sheaf);
  sum.furrow += 0.55 * max(-beside, 0.0) + (is_ridge ? 0.0 : line);
  sum.strain += sheaf;
}

// Each time that a hide is crumpled, new creases run from one old one to another.
Creases crumples_at(vec2 p, vec4 hide, vec4 fibre) {
  Creases sum = Creases(0.0, 0.0, 0.0, 0.0);
  for (int net = 0; net < 2; net++) {
    vec2 lie = gs_turned(vec2(1.0, 0.0), spine() + 1.57 - 0.9 * float(net));
    mat3 panels = gs_stretch(gs_grid(0.1), vec3(lie, 0.0), 1.8);
    GsPlate plate = gs_plate(gs_cell(p, panels, 1.0, 100 + net), true);
    float force = crumple * exp(0.3 * (net == 0 ? hide.z : hide.x));
    float along = 0.0;
    float room = 1.0;
    float size = 0.08;
    for (int split = 0; split < 9; split++) {
      float clarity = gs_visible(0.3 * size);
      // Only the nearest of the first creases is known, so their height would step where they meet.
      float relief = split == 0 ? 0.0 : smoothstep(0.0, 0.2 * size, room);
      vec2 place = vec2(along, plate.crack);
      add_crease(sum, place, plate.crack_id, size, clarity * force, relief, fibre);
      sum.raised += 0.02 * (1.0 - clarity) * force;
      sum.furrow += 0.012 * (1.0 - clarity) * force;
      sum.strain += 0.03 * (1.0 - clarity) * force;
      vec2 askew = gs_signed4(plate.id, 1).xy;
      vec2 normal = normalize(gs_weakest(plate).xy * 0.7 + gs_quarter_turn(lie) + 0.3 * askew);
      along = dot(plate.offset.xy, gs_quarter_turn(normal));
      room = plate.edge;
      size = plate.size;
      float bow = 0.05 * size * gs_wiggle(2.0 * along / size, plate.id);
      plate = gs_split(plate, vec3(normal, 0.0), bow);
      force *= 0.95;
    }
  }
  return sum;
}

// A neck folds along the same lines all its life.
void add_growth(inout Creases sum, vec2 p, vec4 hide, vec4 fibre) {
  float spacing = 0.034;
  for (int layer = 0; layer < 3; layer++) {
    vec2 wave = gs_turned(vec2(1.0 / spacing, 0.0), spine() + 0.03 * hide.y + 0.08 * float(layer));
    vec2 ripple = ripples(p, gs_grain(4.0 * spacing), wave, 110 + layer);
    float away = ripple.x * spacing;
    float force = growth * smoothstep(0.2, 1.7, ripple.y) * gs_visible(0.4 * spacing)
        * smoothstep(-3.5, 2.0, hide.z - 0.5 * float(layer));
    float valley = force * gs_soft_line(away, 0.17 * spacing);
    float rank = away / 0.0011 + 3.0 * fibre.z + 5.0 * ripple.y;
    float lines = valley * max(0.1 + 1.2 * gs_visible(0.001) * gs_wiggle(rank, uint(layer)), 0.0);
    sum.raised += 0.2 * valley;
    sum.furrow += (0.6 * lines + 0.18 * force * gs_soft_line(away, 0.0006)) * exp(0.7 * fibre.w);
    sum.strain += valley;
    sum.height -= 0.006 * spacing * valley;
    spacing *= 0.55;
  }
}

struct Grain {
  float furrow;  // 1 in the bottom of a deep one
  float swell;   // the height between the furrows, about 0, in pebbles' widths
  float strain;  // how far the skin has been bent here
};

// Cuts a furrow that is `line` deep here, between flanks that rise by `swell`.
void cut_furrow(inout Grain grain, float line, float swell) {
  grain.furrow += line * (1.0 - 0.8 * min(grain.furrow, 1.0));
  grain.swell += swell;
}

// Every fold breaks into finer ones, which are deepest in its bottom, and the finest into pebbles.
// `hide` is how the skin changes from part to part.
Grain grain_at(vec2 p, vec4 hide, vec4 fibre, float folded) {
  Grain grain = Grain(0.0, 0.0, folded);
  float lie = spine();
  float loose = looseness * hide.x / (1.0 + 0.4 * abs(hide.x));
  for (int level = 0; level < 4; level++) {
    bool is_crossing = level == 1;
    float size = pebble_size * 5.0 * pow(0.6, float(level));
    float spacing = size * exp(0.3 * loose);
    float askew = looseness * 0.05 * hide.y + (is_crossing ? 1.0 : 0.07 * float(level));
    vec2 wave = gs_turned(vec2(1.0 / spacing, 0.0), lie + askew);
    vec2 ripple = ripples(p, gs_grain(2.2 * size), wave, 80 + level);
    float clarity = gs_visible(0.45 * spacing);
    float bent = smoothstep(-1.8, 1.8, (is_crossing ? -hide.z - 0.7 : hide.z) + loose);
    float depth = wrinkles * ripple.y * ripple.y * (0.1 + bent) * exp(1.6 * fibre.x);
    depth *= 0.08 + 0.14 * float(level) + 0.9 * grain.strain;
    depth /= 1.0 + depth;
    grain.strain += depth * mix(0.2, exp(-70.0 * ripple.x * ripple.x), clarity);
    float radius = pebble_size * (0.06 + 0.16 * depth);
    float line = depth * mix(radius / spacing, gs_soft_line(ripple.x * spacing, radius), clarity);
    float flank = 1.0 - 2.0 * abs(ripple.x);
    float swell = min(1.6 * pebble_size / spacing, 1.0) * (0.25 - flank * flank * flank);
    cut_furrow(grain, line, clarity * depth * swell);
  }

  vec3 along = vec3(-sin(lie), cos(lie), 0.0);
  for (int level = 0; level < 2; level++) {
    mat3 pebbles = gs_grid(pebble_size * (level == 0 ? 0.48 : 1.0));
    GsCell cell = gs_cell(p, gs_stretch(pebbles, along, 1.0 + 0.5 * looseness), 0.95, 90 + level);
    float depth = level == 0 ? 0.75 - 0.35 * loose : 0.75 + 0.6 * loose;
    depth = pebbling * max(depth, 0.05) * (1.0 + 0.25 * grain.strain) * exp(0.5 * fibre.y);
    float dome = gs_settle(cell, 0.42 - exp(-6.0 * cell.dome), 0.0);
    float tilt = gs_settle(cell, 0.7 * cell.dome * gs_signed4(cell.id, 0).x, 0.0);
    cut_furrow(grain, 0.6 * depth * gs_soft_joint(cell, 0.09 * pebble_size), depth * (dome + tilt));
  }
  return grain;
}

// Scratches skip from one pebble's top to the next, and some come two or three abreast.
float scratches_at(vec2 p, float skipping) {
  float sum = 0.0;
  mat3 grain = gs_grain(0.15);
  for (int layer = 0; layer < 12; layer++) {
    Plot plot = plot_at(p, grain, 40 + layer);
    vec4 pose = gs_signed4(plot.id, 0);
    vec4 hand = gs_signed4(plot.id, 1);
    vec2 q = gs_unrotated(plot.offset, normalize(pose.xy + 1e-4)) / plot.radius;
    float bow = 0.1 * pose.z * q.x * q.x + 0.02 * gs_wiggle(4.0 * q.x, plot.id);
    float away = (q.y + bow) * plot.radius;
    float line = gs_soft_line(away, 0.0003 + 0.0004 * gs_seldom(hand.x));
    line += max(hand.y, 0.0) * gs_soft_line(away - 0.002 * (1.5 + hand.z + 0.4 * q.x), 0.0003);
    // It digs in at once, and lifts off slowly.
    float pressure = smoothstep(-0.7, -0.65, q.x) * (1.0 - smoothstep(-0.7, 0.9, q.x));
    pressure *= gs_saturate(0.35 + 0.9 * gs_wiggle(11.0 * q.x, plot.id + 1u) + skipping);
    float share = scratches * 0.012 / (plot.radius + 0.012);
    sum += line * pressure * (0.65 + 0.35 * pose.w) * step(gs_unit(plot.id), 0.4 * share);
    grain = gs_next_octave(grain, 1.2);
  }
  return min(sum, 1.0);
}

// Scar tissue is dense and takes little dye. x is that, and y the puckered skin round it.
vec2 scars_at(vec2 p, vec2 jagged, float bitten) {
  vec2 sum = vec2(0.0);
  mat3 grain = gs_grain(0.13);
  for (int layer = 0; layer < 7; layer++) {
    Plot plot = plot_at(p, grain, 60 + layer);
    vec4 pose = gs_signed4(plot.id, 0);
    bool is_cut = layer < 3;
    vec2 q = gs_unrotated(plot.offset + 0.7 * jagged, normalize(pose.xy + 1e-4));
    float reach = is_cut ? plot.radius * (0.45 + 0.25 * pose.z) : 0.0;
    float along = clamp(q.x / (reach + 1e-6), -1.0, 1.0);
    float bow = reach * (0.15 * pose.w * along * along + 0.03 * gs_wiggle(3.0 * along, plot.id));
    float away = length(q - vec2(along * reach, bow));
    float width = is_cut ? 0.0013 * (1.1 - along * along) : 0.0011 + 0.0006 * pose.z;
    float there = step(gs_unit(plot.id), scars * (is_cut ? 0.1 : 0.12 * bitten));
    there *= 1.0 - smoothstep(0.7, 1.0, length(plot.offset) / plot.radius);
    float spread = is_cut ? 1.0 : width * inversesqrt(width * width + gs_pixel * gs_pixel);
    sum += there * spread * vec2(gs_soft_line(away, width), gs_soft_line(away, 2.8 * width));
    grain = gs_next_octave(grain, 1.48);
  }
  return min(sum, 1.0);
}

// Denser dye is darker and richer.
vec3 dyed(float density) {
  vec3 strength = 0.6 - 0.2 * log(max(dye_color, 0.01));
  return dye_color * exp(-density * strength);
}

// Buffing raises the fibres. They look paler where a touch has laid them over.
void raise_nap(inout Surface s, vec2 p, vec2 swirl, float dye) {
  vec4 tufts = gs_fbm4(p, gs_grain(0.003), 4, 2.0, 1.05, 70);
  vec4 brushed = gs_cascade(p + 0.006 * swirl + 0.004 * tufts.zw,
                            gs_stretch(gs_grain(0.022), vec3(0.8, 0.6, 0.0), 2.2), 5, 0.7, 71);
  float laid = gs_above(brushed.x - 0.3 + 1.2 * tufts.y, 0.9, 0.01) - 0.4;
  s.color = mix(s.color, dyed(dye - 0.2 * laid + 0.035 * brushed.y + 0.3 * tufts.x), 0.85 * nap);
  s.height = mix(s.height, 0.00022 * (tufts.z - 0.4 * laid), 0.7 * nap);
  s.roughness = mix(s.roughness, 0.92 - 0.08 * laid, sqrt(nap));
  s.sheen = 0.45 * nap;
  s.sheen_color = mix(vec3(1.0), sqrt(dye_color), min(10.0 * nap, 1.0));
  s.specular = 0.5 - 0.35 * nap;
}

// A lock stitch draws the leather down into the padding, and gathers it into small puckers.
void quilt(inout Surface s, vec2 p, vec4 tremor) {
  const float STITCH = 0.004;
  bool is_diagonal = seams == SEAMS_DIAMONDS;
  vec2 first = gs_frequency(vec3(is_diagonal ? vec2(0.83, 0.56) : vec2(1.0, 0.0), 0.0)
                            / seam_spacing).xy;
  vec2 second = is_diagonal ? first * vec2(-1.0, 1.0)
                            : gs_frequency(vec3(0.0, 1.0 / seam_spacing, 0.0)).xy;
  vec2 place = p + 0.0002 * tremor.zw;
  vec2 phase = vec2(dot(place, first), dot(place, second)) + 0.25;
  vec2 apart = 1.0 / vec2(length(first), length(second));
  float stitches = max(gs_whole(seam_spacing / STITCH), 1.0);
  float swell = 1.0;
  for (int i = 0; i < (seams == SEAMS_CHANNELS ? 1 : 2); i++) {
    float away = (fract(phase[i]) - 0.5) * apart[i];
    float along = fract(phase[1 - i] * stitches) - 0.5;
    float clarity = gs_visible(0.4 * STITCH);
    float full = mix(0.7, 1.0 - smoothstep(0.25, 0.5, abs(along)), clarity);
    // The needle's blade is set at a slant, and so is each stitch.
    float stitch = gs_line(away - 0.0005 * clarity * along, 0.0008 * full);
    float hole = (1.0 - full) * gs_soft_line(away, 0.0009);
    float crown = 1.0 - 2.0 * gs_soft_abs(away, gs_pixel) / apart[i];
    swell *= 1.0 - pow(gs_saturate(crown), 4.0);
    float pucker = clarity * cos(GS_TAU * along) * gs_soft_line(away, 0.005) * (1.0 + tremor.x);
    s.color *= 1.0 - 0.75 * hole - 0.25 * gs_soft_line(away, 0.002);
    s.color = mix(s.color, thread_color, stitch);
    s.roughness = mix(s.roughness, 0.8, stitch);
    s.height += 0.0004 * (stitch - hole) + 0.00005 * pucker;
  }
  s.height += padding * (swell * (1.0 + 0.03 * tremor.y) - 1.0);
}

// The share that has lost its dye. It rubs off whatever stands proud, one pebble's top at a time.
// Old finish also cracks where it flexes, and flakes back from the cracks. `use` is about 0, and
// above it where the leather has had the most.
float worn_bare(Grain grain, Creases creases, float furrow, float use, vec4 grit) {
  float proud = grain.swell - 0.6 * furrow + 0.6 * grit.x + 0.8 * creases.raised
      + 300.0 * creases.height + wear * (0.3 + use);
  float blur = (0.1 + 0.38 * wear) * (1.0 - gs_visible(0.4 * pebble_size));
  float rubbed = gs_threshold(-0.2, 1.8, proud, blur);
  float flexed = 2.0 * creases.furrow + 1.2 * grain.furrow + 0.5 * creases.strain + 0.7 * grit.z
      + 0.2 * use;
  float cracked = gs_threshold(0.45, 1.8, 1.5 * wear * flexed, wear * gs_blur(0.001));
  return (0.4 * wear + min(3.5 * wear, 0.5)) * rubbed + 0.6 * cracked;
}

Surface surface(vec2 p) {
  vec4 hide = gs_cascade(p, gs_grain(0.2), 3, 0.5, 2);
  vec4 cloud = gs_cascade(p + 0.004 * hide.zw, gs_grain(0.08), 7, 0.82, 3);
  vec4 fibre = gs_fbm4(p, gs_grain(3.5 * pebble_size), 4, 2.1, 0.6, 4);
  vec2 jagged = 0.25 * pebble_size * fibre.xy + 0.0003 * cloud.zw;
  vec2 bent = p + jagged + 0.0013 * hide.wy;
  Creases creases = crumples_at(bent + 0.5 * pebble_size * fibre.zw, hide, fibre);
  add_growth(creases, bent + jagged, hide, fibre);
  vec2 scar = scars_at(p, jagged, exp(1.2 * hide.w - 0.7));
  Grain grain = grain_at(p + 0.45 * pebble_size * fibre.zw, hide, fibre, creases.strain);
  float furrow = (grain.furrow + 1.3 * creases.furrow) * (1.0 - scar.x);
  float pore = pores * gs_scatter(p, gs_grain(0.0004), 2, 0.8, 0.3, 0.0, 7).cover;

  float dye = mottle * (0.1 * cloud.x + 0.05 * hide.z + 0.25 * fibre.y);
  dye += 0.2 * scar.y - 0.55 * scar.x - 100.0 * creases.height;
  // Drops of water and grease soak in where there is no finish to stop them.
  GsScatter spots = gs_scatter(p + 4.0 * jagged, gs_grain(0.009), 4, 0.62,
                               0.004 * scars * exp(1.2 * hide.w), 0.2, 8);
  dye += spots.cover * (0.2 + 0.2 * spots.traits.x);
  // Stretching drives the oil out of the leather beside a crease.
  dye -= 0.3 * creases.raised;
  Surface s;
  s.color = dyed(dye + patina * (0.9 * furrow - 0.3 - 0.7 * grain.swell) + 0.4 * pore);
  s.color = gs_shift_hue(s.color, mottle * vec2(0.05 * cloud.z, 0.002 * hide.y));

  vec4 grit = gs_fbm4(p, gs_grain(0.0016), 2, 2.2, 1.2, 5);
  s.color *= 1.0 + 0.6 * pores * grit.y;

  float scratch = scratches_at(p, 0.2 - furrow + 1.5 * fibre.w);
  mat3 glancing = gs_stretch(gs_grain(0.0025), vec3(0.6, 0.8, 0.0), 1.8);
  float knocked = 0.005 * wear * exp(1.2 * hide.y);
  GsScatter nicks = gs_scatter(p + 3.0 * jagged, glancing, 3, 0.7, knocked, 1.0, 9);
  float bare = worn_bare(grain, creases, furrow, 0.3 * cloud.w + 0.25 * hide.y, grit);
  bare = gs_saturate(bare + 0.3 * scratch + nicks.cover * (0.5 + 0.45 * nicks.traits.x));
  s.color = mix(s.color, worn_color, bare);

  s.height = 0.16 * pebble_size * (grain.swell - 0.4 * furrow) + creases.height
      + 0.0001 * (scar.x - scar.y - 0.5 * scratch - 0.4 * pore) + 0.00015 * looseness * hide.z;
  s.roughness = mix(0.66, 0.24, gloss) + 0.2 * furrow + 0.3 * bare + 0.2 * pore - 0.1 * scar.x
      + 0.025 * mottle * (cloud.y - cloud.x);
  raise_nap(s, p, hide.zw, dye);
  if (seams != SEAMS_NONE) quilt(s, p, 0.5 * cloud);
  s.color = clamp(s.color, 0.0, 0.88);
  s.roughness = gs_saturate(s.roughness);
  s.coat = lacquer;
  return s;
}
