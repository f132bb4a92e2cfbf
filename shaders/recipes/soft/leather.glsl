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
default = "#7a4f33"
label = "Color"
group = "Color"
description = "Color of the dyed hide"

[parameters.worn_color]
type = "color"
default = "#b5855a"
group = "Color"
description = "Color of the fibres that scratches and wear lay bare"

[parameters.mottle]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Color"
description = "How unevenly the hide took the dye"

[parameters.patina]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Color"
description = "Wax and dye that have gathered in the furrows"

[parameters.pebble_size]
type = "length"
default = 0.0021
min = 0.0005
max = 0.02
soft_max = 0.008
group = "Grain"
description = "Width of the larger pebbles of the grain"

[parameters.pebbling]
type = "float"
default = 0.55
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
default = 0.5
min = 0.0
max = 1.0
group = "Grain"
description = "Pits where the hairs grew"

[parameters.wrinkles]
type = "float"
default = 0.6
min = 0.0
max = 1.0
group = "Marks"
description = "Bundles of creases where the skin has folded"

[parameters.crumple]
type = "float"
default = 0.7
min = 0.0
max = 1.0
group = "Marks"
description = "Pale lines and facets left by tumbling and folding"

[parameters.scars]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Marks"
description = "Healed cuts and insect bites"

[parameters.scratches]
type = "float"
default = 0.4
min = 0.0
max = 1.0
group = "Marks"
description = "Pale lines left by nails, keys and buttons"

[parameters.wear]
type = "float"
default = 0.1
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
patina = 0.25
pebble_size = 0.0036
pebbling = 1.0
looseness = 0.3
wrinkles = 0.15
crumple = 0.05
scars = 0.0
scratches = 0.0
wear = 0.0
gloss = 0.55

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

[presets.distressed]
dye_color = "#4d3120"
worn_color = "#9c7a56"
mottle = 0.8
patina = 0.2
pebble_size = 0.003
pebbling = 0.5
looseness = 1.0
wrinkles = 0.85
crumple = 1.0
scars = 0.7
scratches = 0.9
wear = 0.85
gloss = 0.45

[presets.oxblood]
dye_color = "#561e1b"
worn_color = "#8e4630"
mottle = 0.9
patina = 0.9
pebble_size = 0.002
pebbling = 0.3
wrinkles = 0.7
crumple = 0.4
scars = 0.2
scratches = 0.15
wear = 0.1
gloss = 0.85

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

struct Folds {
  float line;    // 1 in the bottom of a crease
  float beside;  // 1 in the broad valley that it lies in
};

// Creases come in bundles that fan out a little, each with its own two ends.
Folds folds_at(vec2 p, vec2 heading) {
  Folds folds = Folds(0.0, 0.0);
  mat3 grain = gs_grain(0.42);
  for (int layer = 0; layer < 12; layer++) {
    Plot plot = plot_at(p, grain, 10 + layer);
    vec4 pose = gs_signed4(plot.id, 0);
    // A few cross the rest.
    vec2 askew = normalize(vec2(1.0, 0.3 * pose.x + 2.0 * gs_seldom(pose.y)));
    vec2 q = gs_unrotated(plot.offset, gs_rotated(heading, askew)) / plot.radius;
    float fan = 1.0 + 0.3 * pose.z * q.x;
    float apart = 0.003 + 0.09 * plot.radius;
    float rank = (q.y + 0.16 * pose.w * q.x * q.x) * plot.radius / (apart * fan);
    uint id = gs_hash(plot.id + uint(int(floor(rank)) + 64));
    vec4 own = gs_signed4(id, 0);
    float stray = 0.16 * own.x + 0.14 * gs_wiggle(2.5 * q.x + own.y, id);
    float away = (fract(rank) - 0.5 - stray) * apart;
    float taper = 1.0 - smoothstep(0.25, 0.8 + 0.2 * own.z, length(q - vec2(0.25 * own.y, 0.0)));
    taper *= 1.0 - smoothstep(0.7, 1.0, length(plot.offset) / plot.radius);
    float shown = smoothstep(0.0, 0.25, wrinkles * (0.15 + 7.0 * plot.radius) - gs_unit(plot.id));
    float depth = taper * (0.55 + 0.45 * own.w) * shown;
    float radius = 0.0004 + 0.0005 * depth;
    float clarity = gs_visible(0.4 * apart);
    float valley = 1.0 - smoothstep(0.0, 1.0, abs(away) / ((0.5 - abs(stray)) * apart));
    float edge = smoothstep(0.0, 0.15, 0.5 - abs(fract(rank) - 0.5));
    folds.line += depth * mix(radius / apart, edge * gs_soft_line(away, radius), clarity);
    folds.beside += depth * mix(0.4, valley, clarity);
    grain = gs_next_octave(grain, 1.18);
  }
  folds.line = min(folds.line, 1.2);
  return folds;
}

// Crumpling leaves kinked folds in every direction. x is their crests, y the strained skin along
// them, and z is above 0 on the side of each that stands proud.
vec3 crumples_at(vec2 p) {
  vec3 sum = vec3(0.0);
  mat3 grain = gs_grain(0.32);
  for (int layer = 0; layer < 30; layer++) {
    Plot plot = plot_at(p, grain, 100 + layer);
    vec4 pose = gs_signed4(plot.id, 0);
    vec4 own = gs_signed4(plot.id, 1);
    vec2 q = gs_unrotated(plot.offset, normalize(pose.xy + 1e-4)) / plot.radius;
    float kink = 0.2 * pose.z * abs(q.x - 0.4 * own.x) + 0.018 * gs_wiggle(5.0 * q.x, plot.id);
    float away = (q.y + 0.3 * pose.w + kink) * plot.radius;
    // Towards one end it forks.
    float fork = away - 0.3 * own.w * max(q.x - 0.3 * own.y, 0.0) * plot.radius;
    float force = (1.0 - smoothstep(0.2, 1.0, length(q))) * (0.2 + 0.7 * gs_seldom(own.z));
    force *= 1.6 * plot.radius / (plot.radius + 0.04);
    force *= 1.0 + 0.6 * gs_wiggle(6.0 * q.x, plot.id + 1u);
    float reach = 0.002 + 0.05 * plot.radius;
    sum.x += force * max(gs_soft_line(away, 0.0006), 0.6 * gs_soft_line(fork, 0.0005));
    // The strained skin breaks into fine creases beside the fold.
    float rank = away / 0.0009 + 2.0 * own.y * q.x + gs_wiggle(9.0 * q.x, plot.id + 2u);
    float broken = 1.0 + gs_visible(0.0012) * gs_wiggle(rank, plot.id);
    sum.y += force * broken * (gs_soft_line(away, reach) + 0.5 * gs_soft_line(fork, reach));
    sum.z += force * away / (abs(away) + 0.3 * reach + gs_pixel) * exp(-abs(away) / (3.0 * reach));
    grain = gs_next_octave(grain, 1.08);
  }
  return crumple * sum;
}

struct Grain {
  float furrow;  // 1 in the bottom of a deep one
  float large;   // the same for the wrinkles and large pebbles alone
  float swell;   // the pebbles' height, in their widths
  float tone;    // each pebble's own, about 0
};

// Skin breaks into small pebbles everywhere. Where it is loose or folded, some of the furrows
// deepen and join up round larger pebbles, and the largest are drawn out into wrinkles.
Grain grain_at(vec2 p, vec2 heading, float loose, float folded, vec4 fibre) {
  Grain grain = Grain(0.0, 0.0, 0.0, 0.0);
  for (int level = 0; level < 4; level++) {
    float rank = float(level);
    float size = pebble_size * 0.52 * pow(1.8, rank);
    vec2 askew = normalize(vec2(1.0, level == 2 ? 0.45 : -0.1));
    vec3 axis = vec3(gs_rotated(heading, askew), 0.0);
    float drawn_out = 1.0 + looseness * (0.25 + 0.55 * rank * rank);
    GsCell cell = gs_cell(p, gs_stretch(gs_grid(size), axis, drawn_out), 1.0, 80 + level);
    vec4 chain = gs_noise4(p, gs_stretch(gs_grid(1.3 * size), axis, 1.5 * drawn_out), 90 + level);
    float depth = level == 0 ? pebbling * (1.0 - 0.6 * loose)
                : level == 1 ? pebbling * 1.9 * loose
                             : wrinkles * (0.55 * loose * loose + 0.4 * folded);
    depth *= exp((0.6 + 0.7 * rank) * chain.x + 0.5 * fibre.x - 0.12 * rank);
    depth /= 1.0 + 0.4 * depth;
    float line = depth * gs_soft_joint(cell, pebble_size * (0.1 + 0.05 * depth));
    grain.furrow += line * (1.0 - 0.6 * min(grain.furrow, 1.0));
    grain.large += level > 0 ? line : 0.0;
    float dome = 1.0 - exp(-7.0 * cell.dome);
    grain.swell += depth * (1.0 + 0.25 * rank) * gs_settle(cell, dome - 0.6, 0.0);
    grain.tone += depth * gs_settle(cell, dome * gs_signed4(cell.id, 0).x, 0.0);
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

Surface surface(vec2 p) {
  vec4 hide = gs_cascade(p, gs_grain(0.09), 3, 0.6, 2);
  vec4 cloud = gs_cascade(p + 0.004 * hide.zw, gs_grain(0.05), 7, 0.8, 3);
  vec4 fibre = gs_fbm4(p, gs_grain(2.2 * pebble_size), 4, 2.1, 0.6, 4);
  // A hide was not flat. Its folds curve, and its grain is crowded here and spread there.
  vec2 skin = p + 0.025 * looseness * gs_fbm4(p, gs_grain(0.21), 3, 2.4, 0.4, 1).xy;
  vec2 heading = normalize(gs_signed4(gs_key(0), 0).xy + 1e-4);
  vec2 jagged = 0.2 * pebble_size * fibre.xy + 0.0003 * cloud.zw;
  Folds folds = folds_at(skin + jagged, heading);
  vec3 crumpled = crumples_at(p + 1.1 * jagged);
  vec2 scar = scars_at(p, jagged, exp(1.2 * hide.w - 0.7));
  float folded = folds.beside + 0.8 * crumpled.y;
  float loose = gs_saturate(0.6 + 0.1 * looseness * hide.x + 0.3 * folded);
  Grain grain = grain_at(skin + 0.28 * pebble_size * fibre.zw, heading, loose, folded, fibre);
  float crease = 0.5 * folds.line * gs_saturate(0.6 + grain.large + 1.5 * fibre.w);
  float furrow = (grain.furrow + crease) * (1.0 - scar.x);
  float pore = pores * gs_scatter(p, gs_grain(0.0004), 2, 0.8, 0.3, 0.0, 7).cover;

  float dye = mottle * (0.1 * cloud.x + 0.05 * hide.z + 0.2 * fibre.y + 0.25 * grain.tone);
  dye += 0.2 * scar.y - 0.55 * scar.x - 0.35 * crumpled.z;
  // Drops of water and grease soak in where there is no finish to stop them.
  GsScatter spots = gs_scatter(p + 4.0 * jagged, gs_grain(0.009), 4, 0.62,
                               0.004 * mottle * exp(1.2 * hide.w), 0.2, 8);
  dye += spots.cover * (0.2 + 0.2 * spots.traits.x);
  // Stretching drives the oil out of the leather beside a crease.
  dye -= 0.22 * mottle * folds.beside + min(crumpled.y, 0.8) * (0.3 + 0.3 * grain.swell);
  Surface s;
  s.color = dyed(dye + patina * (1.5 * furrow - 0.35 - 0.3 * grain.swell) + 0.4 * pore);
  s.color = gs_shift_hue(s.color, mottle * vec2(0.06 * cloud.z, 0.004 * hide.y));

  // Dye flakes off where the leather flexes, and rubs off what stands proud.
  float proud = cloud.w + 0.6 * hide.y + 2.5 * grain.swell + 2.0 * fibre.z;
  float rubbed = gs_threshold(0.0, 4.0, proud, 1.4 - gs_visible(0.02));
  float cracked = wear * smoothstep(-1.5, 1.5, hide.y + 0.4 * cloud.z) * (crease + grain.large);
  float scratch = scratches_at(p, 0.2 - furrow + 1.5 * fibre.w);
  float chafed = 0.6 * crumpled.x * gs_saturate(0.7 + 2.5 * fibre.w);
  float bare = gs_saturate(wear * (0.4 * rubbed + 1.6 * cracked) + 0.3 * scratch + chafed);
  s.color = mix(s.color, worn_color, bare);

  s.height = 0.1 * pebble_size * (grain.swell - 0.4 * furrow) - 0.0003 * (folds.beside - crumpled.z)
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
