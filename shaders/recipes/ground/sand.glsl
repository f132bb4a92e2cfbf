/* recipe
format = 1
label = "Sand"
category = "Ground"
description = "Loose sand, rippled by wind or trodden, with grit, shells and bits of wrack"
repeats = "scatter"
tile_size = 2.0
tile_holds = { wavelength = 12 }
preview = "ground"
main = ["sand_color", "ripples", "trampling", "pebbles", "debris", "wetness"]

[parameters.sand_color]
type = "color"
default = "#b8a382"
description = "Color of the sand"

[parameters.dark_color]
type = "color"
default = "#5f503c"
description = "Color of the heavy grains that gather between the ripples"

[parameters.dark_grains]
type = "float"
default = 0.35
min = 0.0
max = 1.0
description = "How many dark grains there are"

[parameters.grain_size]
type = "length"
default = 0.0015
min = 0.0002
max = 0.02
soft_max = 0.005
description = "Size of the grains"

[parameters.pebbles]
type = "float"
default = 0.3
min = 0.0
max = 1.0
description = "How many small stones and bits of shell lie about"

[parameters.wetness]
type = "float"
default = 0.0
min = 0.0
max = 1.0
description = "How much water stands in the troughs"

[parameters.debris]
type = "float"
default = 0.4
min = 0.0
max = 1.0
description = "How many twigs and scraps of dry seaweed lie about"

[parameters.trampling]
type = "float"
default = 0.8
min = 0.0
max = 1.0
description = "How much of the sand is trodden into hollows"

[parameters.crumbs]
type = "float"
default = 0.55
min = 0.0
max = 1.0
description = "How much of the surface has caked and broken into crumbs"

[parameters.wavelength]
type = "length"
default = 0.085
min = 0.005
max = 50.0
soft_max = 0.5
group = "Ripples"
description = "Distance from crest to crest"

[parameters.ripples]
type = "float"
default = 0.45
min = 0.0
max = 1.0
group = "Ripples"
description = "Height of the ripples"

[parameters.wander]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Ripples"
description = "How much the crests wind and fork"

[parameters.wind_angle]
type = "angle"
default = 155.0
min = -180.0
max = 180.0
group = "Ripples"
description = "Direction in which the wind blows, from the X axis"

[presets.beach]

[presets.dune]
sand_color = "#c9a97f"
dark_color = "#7d6248"
dark_grains = 0.5
pebbles = 0.0
debris = 0.03
trampling = 0.0
crumbs = 0.0
ripples = 0.7
wander = 0.45

[presets.tidal_flat]
sand_color = "#b09d7d"
dark_color = "#524b3f"
dark_grains = 0.45
pebbles = 0.55
debris = 0.45
trampling = 0.0
crumbs = 0.35
wetness = 0.7
wavelength = 0.07
ripples = 0.75
wander = 0.7
wind_angle = 130.0

[presets.red_desert]
sand_color = "#b37a52"
dark_color = "#5f3d2c"
dark_grains = 0.5
pebbles = 0.15
debris = 0.3
trampling = 0.0
crumbs = 0.3
wavelength = 0.13
ripples = 0.65
wander = 0.5

[presets.white_coral]
sand_color = "#ddd3bf"
dark_color = "#9a8a74"
dark_grains = 0.2
pebbles = 0.6
debris = 0.1
trampling = 0.55
crumbs = 0.25
ripples = 0.3

[presets.black_volcanic]
sand_color = "#4d4b49"
dark_color = "#262525"
dark_grains = 0.6
grain_size = 0.0022
pebbles = 0.5
debris = 0.05
trampling = 0.5
crumbs = 0.2
ripples = 0.3

[presets.builders]
sand_color = "#b8955f"
dark_color = "#6a543c"
grain_size = 0.002
pebbles = 0.3
debris = 0.0
trampling = 0.9
crumbs = 1.0
ripples = 0.0
*/

// The shape of the ground, before anything lies on it.
struct Bed {
  float height;
  float hollow;   // from -1 on crests to 1 in troughs and pits
  float scarp;    // 1 under a broken edge, and below 0 on its dry lip
  float damp;     // 1 where a foot has brought up damp sand
  float pressed;  // 1 where a sole has packed it smooth
  float spoil;    // 1 where a foot has thrown crumbs
};

// Noises that all parts share.
struct Noises {
  vec4 broad;   // of about a metre
  vec4 drifts;  // drawn out by the wind
  vec4 lumps;   // of a few centimetres
  vec4 fine;    // of a few grains
  vec4 grains;
};

// From 0 in a trough to 1 on a crest, which lies 72 % of the way downwind.
float ripple_profile(float phase) {
  float t = fract(phase);
  float rise = min(t / 0.72, (1.0 - t) / 0.28);
  return mix(smoothstep(0.0, 1.0, rise), rise * rise, 0.45);
}

// One train of ripples, from about -0.45 to 0.55. The angle of a noise vector turns once round each
// of its zeros, and there a crest forks.
float ripple_train(vec2 p, float angle, float spacing, float tremor, int salt) {
  vec3 wind = vec3(cos(angle), sin(angle), 0.0);
  vec4 bends = gs_fbm4(p, gs_grain(9.0 * spacing), 4, 2.3, 0.46, salt);
  mat3 grain = gs_stretch(gs_grain(mix(7.0, 2.6, wander) * spacing), wind, 0.65);
  vec2 defects = gs_noise4(p, grain, salt + 1).xy;
  defects.x += 1e-6 + 0.3 * pow(1.001 - wander, 3.0);
  float phase = (gs_wave(vec3(p, 0.0), wind, spacing, 0.0) + atan(defects.y, defects.x)) / GS_TAU;
  phase += 2.5 * wander * bends.x + tremor;
  float formed = (1.0 - exp(-11.0 * length(defects))) * gs_visible(0.3 * spacing);
  return (ripple_profile(phase) - 0.45) * formed * (1.0 + 1.2 * bends.y);
}

// Ripples, with smaller ones from a later breeze on their backs.
Bed rippled(vec2 p, float strength, Noises noise) {
  vec2 tremor = vec2(0.016, 0.08) * noise.lumps.xy + vec2(0.004, 0.03) * noise.fine.xz;
  float crest = ripple_train(p, wind_angle, wavelength, tremor.x, 10);
  float fret = ripple_train(p, wind_angle + 0.35, 0.27 * wavelength, tremor.y, 20);
  crest += 0.07 * fret * gs_saturate(0.4 + 0.4 * noise.drifts.z);
  Bed bed;
  bed.height = 0.13 * wavelength * strength * crest;
  bed.hollow = -2.0 * strength * crest * (1.0 + 0.3 * noise.drifts.w + 0.15 * noise.lumps.w);
  bed.scarp = 0.0;
  bed.damp = 0.0;
  bed.pressed = 0.0;
  bed.spoil = 0.0;
  return bed;
}

// The ribs or studs of a shoe's sole, from about -1 to 1. `q` is in metres.
float sole(vec2 q, vec4 make) {
  float pitch = 0.016 + 0.004 * make.x;
  float ribs = sin(GS_TAU * (q.x + make.y * abs(q.y)) / pitch);
  float studs = cos(GS_TAU * q.y / (1.3 * pitch));
  return gs_visible(0.4 * pitch) * (make.z > 0.2 ? min(ribs, studs) + 0.4 : ribs);
}

// One layer of dents, drag marks and shoe prints. Each wipes out what was there and pushes up a
// rim. `heft` runs from small scuffs to whole steps, and `fresh` from the oldest to the newest.
void tread(inout Bed bed, GsLattice lattice, float share, float heft, float fresh, vec4 lumps) {
  uint id = gs_cell_hash(lattice, floor(lattice.at));
  vec4 shape = gs_signed4(id, 1);
  vec4 gait = gs_signed4(id, 2);
  vec4 make = gs_signed4(id, 3);
  float shod = step(0.7, heft) * step(-0.3, make.w);
  float drag = (1.0 - shod) * step(0.3, heft) * step(0.3, make.z);
  float radius = (0.28 + 0.04 * shape.z) * lattice.finest;
  vec2 offset = fract(lattice.at.xy) - 0.5;
  vec2 place = gs_unrotated(offset - 0.04 * shape.xy, gs_direction(id, true).xy) * lattice.finest;
  vec2 q = place / radius;
  q.y += 0.2 * shape.x * q.x * q.x;
  q.y *= mix(1.6 + 0.5 * gait.x + 0.3 * q.x + 1.7 * drag, 2.6 - 0.5 * sin(2.5 * q.x), shod);
  float away = mix(length(q), sqrt(length(q * q)), 0.8 * shod);
  away += (0.07 - 0.04 * shod) * min(away, 1.0) * clamp(dot(lumps, make), -1.5, 1.5);
  float there = gs_saturate(5.0 * share - 2.0 - 2.0 * shape.w) * gs_visible(radius);
  there *= gs_saturate(15.0 * (0.5 - max(abs(offset.x), abs(offset.y))));

  // One side is dug in, and stands as a little cliff. The other runs out.
  float side = dot(q, gait.zw) / (away + 0.3) + 0.3 * dot(lumps, shape);
  float dug = smoothstep(-0.5, 1.0, side + 0.2 * shod);
  float crisp = dug * gs_saturate(fresh + 0.3 + 0.5 * gait.y);
  float soft = mix(0.45, 0.06, crisp) + gs_pixel / radius;
  float inside = there * smoothstep(-0.3 * soft, soft, 1.0 - away);
  float rim = there * (1.0 - smoothstep(0.95, 1.4, away)) * (0.2 + 0.8 * dug);
  float bowl = 1.0 - smoothstep(0.55 * shod, 1.1, away);
  float cliff = 0.5 * smoothstep(0.2, 1.0, away) + 0.9 * smoothstep(0.75, 1.0, away);
  float grooves = gs_wiggle(3.5 * q.y, id) * gs_visible(0.08 * radius);
  float imprint = (shod * sole(place, make) + drag * grooves) * gs_saturate(2.0 * bowl);
  imprint *= (0.4 + 0.6 * fresh) * gs_saturate(0.65 + 0.5 * dot(lumps, gait));

  float depth = radius * mix(0.05, 0.15, heft) * (1.0 - 0.7 * drag) * (1.0 - 0.5 * shod);
  bed.height *= 1.0 - 0.75 * heft * heft * (1.0 - drag) * inside;
  bed.height += depth * (0.25 * rim - inside * bowl) - 0.0008 * inside * imprint;
  bed.hollow = mix(bed.hollow - 0.2 * rim, 0.3 * bed.hollow + 0.5 * bowl * (0.4 + dug), inside);
  bed.scarp = mix(bed.scarp - 0.3 * rim * crisp, crisp * cliff + 0.55 * imprint, inside);
  bed.damp = mix(bed.damp, gs_saturate(make.x) * dug, inside);
  bed.pressed = mix(bed.pressed, max(shod, drag) * fresh, inside);
  bed.spoil = max(bed.spoil, rim * gs_saturate(0.6 + make.y)) * (1.0 - inside);
}

void trample(inout Bed bed, vec2 p, float traffic, Noises noise) {
  const int LAYERS = 36;
  vec2 ragged = p + 0.003 * noise.lumps.xy + 0.0007 * noise.fine.xy;
  for (int layer = 0; layer < LAYERS; layer++) {
    float fresh = float(layer) / float(LAYERS - 1);
    float heft = fract(0.618 * float(layer));
    float size = 0.48 * exp2(-2.2 * (1.0 - heft) * sqrt(1.0 - heft));
    GsLattice lattice = gs_lattice(ragged, gs_grain(size), 100 + layer);
    tread(bed, lattice, traffic * mix(0.9, 0.45, fresh), heft, fresh, noise.lumps);
  }
  bed.height += traffic * (0.022 * gs_noise4(p, gs_grain(0.22), 7).x + 0.0003 * noise.lumps.z);
}

// Little slips where loose sand gave way: a dry lip above, and a damp face below.
void slump(inout Bed bed, vec2 p, float loose) {
  float size = 0.16;
  for (int layer = 0; layer < 7; layer++) {
    vec4 noise = gs_noise4(p, gs_grain(size), 500 + layer);
    float side = clamp(noise.x / (0.012 + 0.05 * abs(noise.z) + 0.5 * gs_pixel / size), -1.0, 1.0);
    float slip = side * exp(-11.0 * abs(noise.x)) * gs_visible(0.25 * size);
    slip *= loose * smoothstep(0.0, 0.3, noise.y + 0.15 * loose - 0.12);
    bed.height -= 0.008 * size * slip;
    bed.scarp += slip * (0.7 + 0.25 * side);
    size *= 0.72;
  }
}

// The sand itself. Heavy dark grains gather in the hollows.
Surface bare_sand(vec2 p, Bed bed, float caked, Noises noise) {
  GsCell grain = gs_cell(p, gs_grain(0.7 * grain_size), 1.0, 6);
  vec4 traits = gs_visible(0.7 * grain_size) * gs_signed4(grain.id, 0);
  float amber = 0.005 * noise.broad.w + 0.012 * noise.lumps.y + 0.022 * noise.fine.x;
  float damp = gs_saturate(bed.damp * (0.7 + 0.3 * noise.lumps.w + 0.3 * noise.fine.z));
  float sorted = 0.5 * (dark_grains - 0.6) + 0.1 * bed.hollow + 0.04 * noise.drifts.y;
  float heavy = gs_threshold(0.15, 0.4, noise.grains.x + sorted, gs_blur(grain_size));

  Surface s;
  s.color = gs_shift_hue(sand_color, vec2(amber, 0.006 * noise.fine.z) + 0.07 * traits.yw);
  s.color *= 1.0 + 0.3 * noise.grains.y + 0.3 * traits.x * abs(traits.y)
      + (0.05 + 0.1 * caked) * noise.fine.y + 0.02 * (noise.drifts.x + trampling * noise.lumps.z);
  s.color *= exp(-bed.scarp * vec3(0.4, 0.42, 0.44) * (1.0 + 0.25 * noise.fine.w));
  s.color *= (1.0 - 0.1 * bed.hollow) * (1.0 - damp * vec3(0.2, 0.22, 0.24));
  s.color = mix(s.color, dark_color, 0.8 * heavy * min(8.0 * dark_grains, 1.0));
  s.roughness = 0.87 + 0.1 * traits.z + 0.015 * noise.fine.z - 0.05 * (bed.pressed + damp);
  s.height = bed.height + 0.012 * wavelength * (1.0 - wetness) * noise.broad.z;
  s.height +=
      grain_size * (0.2 * noise.grains.w + 0.05 * traits.w + (0.02 + 0.08 * caked) * noise.fine.y);
  return s;
}

// 1 right beside a chip, falling to 0.
float crevice(GsChip chip) {
  float beside = gs_saturate(1.0 - chip.away / (0.6 * chip.radius + 0.5 * gs_pixel));
  beside *= gs_saturate(6.0 * chip.room / chip.radius);
  return beside * beside * (1.0 - chip.cover);
}

// Caked sand in lumps of every size, which dry first on top and stay damp underneath.
void strew_crumbs(inout Surface s, vec2 p, float caked) {
  mat3 grain = gs_grain(0.007);
  for (int layer = 0; layer < 11; layer++) {
    float share = gs_saturate(1.1 * caked - 0.075 * float(layer) * (1.0 - 0.4 * caked));
    share *= share;
    GsChip chip = gs_chip(p, grain, share, 0.5, 400 + layer);
    vec4 traits = gs_signed4(chip.id, 0);
    float clarity = gs_visible(1.5 * chip.radius);
    float proud = gs_saturate(0.45 + 0.9 * dot(chip.offset.xy, traits.zw));
    float dome = sqrt(gs_saturate(-chip.away / chip.radius));
    float dried = chip.cover * (0.06 + 0.12 * traits.x + 0.15 * proud * dome);
    s.color *= 1.0 + mix(-0.025 * share, dried - 0.55 * crevice(chip) * proud, clarity);
    s.height += chip.cover * chip.radius * mix(0.15, dome * (0.1 + 0.4 * proud), clarity);
    grain = gs_next_octave(grain, 1.0 / 1.23);
  }
}

// Dark rock, rusty sandstone, or quartz and shell, by a lot from 0 to 1. `blur` is the span of lots
// that the pixel averages.
vec3 mineral(float lot, float blur) {
  vec2 kind = clamp((vec2(lot) - dark_grains * vec2(0.7, 1.1)) / blur + 0.5, 0.0, 1.0);
  vec3 rock = mix(dark_color, 0.55 * sand_color, 0.35);
  vec3 pale = mix(sand_color, vec3(1.0, 0.87, 0.66) * min(0.2 + 1.5 * sand_color.r, 0.75), 0.55);
  return mix(mix(rock, sand_color * vec3(0.78, 0.66, 0.56), kind.x), pale, kind.y);
}

// Ribs that fan out from a shell's hinge, and bands of growth across them.
vec3 shell_marks(GsChip chip, vec2 hinge) {
  vec2 q = chip.offset.xy + hinge;
  float ribs = sin(22.0 * atan(q.y, q.x + 1e-9)) * gs_visible(0.15 * chip.radius);
  float bands = gs_wiggle(4.0 * length(q), chip.id) * gs_visible(0.4 * chip.radius);
  return 0.15 * ribs + bands * vec3(0.14, 0.2, 0.27);
}

// Stones and broken shell, from coarse grains up. Each size is rarer than the one below it.
void strew_stones(inout Surface s, vec2 p, float gathered, Noises noise) {
  mat3 grain = gs_grain(2.2 * grain_size);
  float grit = 0.1 + 0.5 * dark_grains;
  float stones = 0.7 * pebbles;
  for (int layer = 0; layer < 15; layer++) {
    float share = gs_saturate(gathered * (grit + stones * min(0.3 * float(layer), 1.0)));
    GsChip chip = gs_chip(p, grain, share, 0.8, 200 + layer);
    vec4 traits = gs_signed4(chip.id, 0);
    float clarity = gs_visible(2.0 * chip.radius);
    float dome = sqrt(gs_saturate(-chip.away / chip.radius));
    vec3 color = mineral(0.5 + 0.5 * traits.x, 0.1) * (1.0 + 0.35 * traits.y) * (0.8 + 0.35 * dome);
    color *= 1.0 + step(0.3, traits.x) * shell_marks(chip, normalize(traits.zw + 1e-5));
    color *= 1.0 + (0.12 - 0.07 * traits.x) * (noise.fine.z + 3.0 * noise.grains.w);
    // One side is sunk in the sand, and the other stands proud of it over a crevice.
    float proud = gs_saturate(0.65 + 0.9 * dot(chip.offset.xy, traits.zw) + 0.12 * noise.fine.w);
    float bared = smoothstep(0.05, 0.4, proud + 0.6 * noise.grains.x);
    float cover = chip.cover * mix(0.85, bared, clarity);
    s.color *= 1.0 - 0.6 * mix(0.3 * chip.cover, crevice(chip) * proud, clarity);
    s.color = mix(s.color, mix(mineral(0.5, 1.0), color, clarity), cover);
    s.roughness = mix(s.roughness, min(s.roughness, 0.62 + 0.12 * clarity * traits.y), cover);
    s.height += cover * chip.radius * mix(0.3, 0.7 * dome * proud, clarity);
    grain = gs_next_octave(grain, 1.0 / 1.225);
    // The last of the grit is still too small to count as a pebble.
    grit *= layer < 5 ? 0.5 : 0.0;
    stones *= 0.69;
  }
}

// Stiff twigs and stalks, and limp scraps of seaweed, which dip in and out of the sand.
void strew_wrack(inout Surface s, vec2 p, float gathered, Noises noise) {
  mat3 grain = gs_grain(0.012);
  float share = 0.09 * debris * gathered;
  float bared = gs_saturate(1.5 + 0.7 * noise.lumps.w + 0.3 * noise.fine.w);
  for (int layer = 0; layer < 14; layer++) {
    GsLattice lattice = gs_lattice(p, grain, 300 + layer);
    uint id = gs_cell_hash(lattice, floor(lattice.at));
    vec4 shape = gs_signed4(id, 1);
    vec4 traits = gs_signed4(id, 2);
    float size = lattice.finest;
    vec2 q = gs_unrotated(fract(lattice.at.xy) - 0.5 - 0.08 * shape.xy, gs_direction(id, true).xy);
    float along = q.x / (0.28 + 0.08 * shape.z);
    float limp = gs_saturate(0.1 + traits.x);
    float curl = shape.x * along * along + 0.6 * gs_wiggle(2.2 * along, id);
    float across = (q.y - (0.02 + 0.12 * limp) * curl) * size;
    float frond = limp * gs_saturate(gs_wiggle(3.0 * along + 20.0, id) + 0.2);
    float width = (0.0008 + 0.008 * size) * (1.0 + 0.4 * traits.y) * (1.0 + 2.0 * frond);
    width *= bared * gs_saturate(5.0 * (1.0 - abs(along)));
    float there = gs_saturate((share - gs_unit(id)) / (0.2 * share + 1e-6));
    there *= gs_visible(0.5 * size);
    float cover = there * gs_line(across, width);
    vec3 color = mix(vec3(0.2, 0.125, 0.065), vec3(0.07, 0.05, 0.03), limp);
    color = mix(color, vec3(0.6, 0.5, 0.34), step(0.0, traits.z) * (1.0 - limp));
    s.color *= 1.0 - 0.3 * there * gs_soft_line(across, 1.8 * width);
    s.color = mix(s.color, color * (1.0 + 0.3 * traits.w + 0.15 * noise.fine.x), cover);
    s.roughness = mix(s.roughness, 0.7, cover);
    s.height += 0.8 * cover * width;
    grain = gs_next_octave(grain, 1.0 / 1.23);
    share *= 0.86;
  }
}

// Water darkens the sand from the hollows up, and stands level in the lowest.
void soak(inout Surface s, Bed bed, Noises noise) {
  float low = 0.2 * bed.hollow + 0.1 * noise.broad.w + 0.06 * (noise.lumps.w + noise.fine.w);
  float wet = min(8.0 * wetness, 1.0) * smoothstep(-0.6, 0.6, wetness - 0.35 + low);
  float water = 0.13 * wavelength * ripples * (0.9 * wetness - 0.75 + 0.1 * noise.broad.w);
  water -= 0.02 * trampling * (1.0 - wetness);
  float pool = wet * smoothstep(0.0, 0.0006 + 0.15 * gs_pixel, water - s.height);
  s.color *= (1.0 - 0.42 * wet) * (1.0 - pool * vec3(0.13, 0.11, 0.1));
  s.roughness = mix(mix(s.roughness, 0.42 + 0.4 * noise.grains.z, wet), 0.06, pool);
  s.height = mix(s.height, water, pool);
}

Surface surface(vec2 p) {
  vec3 wind = vec3(cos(wind_angle), sin(wind_angle), 0.0);
  Noises noise;
  noise.broad = gs_cascade(p, gs_grain(0.9), 4, 0.6, 0);
  noise.lumps = gs_cascade(p, gs_grain(0.09), 4, 0.62, 1);
  noise.fine = gs_cascade(p, gs_grain(6.0 * grain_size), 3, 1.0, 2);
  noise.grains = gs_noise4(p, gs_grain(grain_size), 3);
  noise.drifts = gs_cascade(p, gs_stretch(gs_grain(0.25), wind, 2.5), 6, 0.7, 4);

  float traffic = gs_saturate(trampling * (1.0 + 1.2 * (1.0 - trampling) * noise.broad.x));
  Bed bed = rippled(p, ripples * gs_saturate(1.0 + 0.15 * noise.broad.y - 0.9 * traffic), noise);
  trample(bed, p, traffic, noise);
  float loose = traffic * gs_saturate(0.8 + 0.3 * noise.drifts.x) * (1.0 - 0.8 * bed.pressed);
  slump(bed, p + 0.002 * noise.lumps.zw + 0.0008 * noise.fine.zw, loose);

  float crust = 0.5 + 0.22 * noise.drifts.z + 0.15 * noise.lumps.y;
  float caked = crumbs * gs_saturate(crust + 1.3 * bed.spoil - 0.7 * bed.pressed);
  Surface s = bare_sand(p, bed, caked, noise);
  strew_crumbs(s, p + 0.001 * noise.fine.zw, caked);

  // What the wind cannot lift is left in drifts, and rolls into the hollows.
  float lag = 0.4 * noise.drifts.y + 0.15 * noise.broad.z + 0.3 * noise.lumps.w;
  float strand = 0.5 * noise.drifts.w + 0.3 * noise.broad.z;
  vec2 ragged = p + 0.0004 * noise.fine.zw;
  strew_stones(s, ragged, 0.25 * exp(lag + 0.9 * bed.hollow - bed.pressed), noise);
  strew_wrack(s, ragged, exp(strand + 0.5 * bed.hollow), noise);
  soak(s, bed, noise);
  s.color = clamp(s.color, 0.0, 0.88);
  return s;
}
