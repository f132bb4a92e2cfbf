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
default = "#b09c7c"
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
default = 0.6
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
sand_color = "#cba97c"
dark_color = "#7d6248"
dark_grains = 0.35
grain_size = 0.001
pebbles = 0.0
debris = 0.03
trampling = 0.0
crumbs = 0.0
wander = 0.45

[presets.tidal_flat]
sand_color = "#a8987c"
dark_color = "#524b3f"
grain_size = 0.001
pebbles = 0.3
debris = 0.2
trampling = 0.0
crumbs = 0.1
wetness = 0.7
wavelength = 0.07
ripples = 0.75
wander = 0.7
wind_angle = 130.0

[presets.red_desert]
sand_color = "#b9784a"
dark_color = "#5f3d2c"
dark_grains = 0.5
pebbles = 0.1
debris = 0.15
trampling = 0.0
crumbs = 0.1
wavelength = 0.13
ripples = 0.5
wander = 0.6

[presets.white_coral]
sand_color = "#ddd3bf"
dark_color = "#9a8a74"
dark_grains = 0.2
pebbles = 0.6
debris = 0.1
trampling = 0.3
crumbs = 0.25
ripples = 0.3

[presets.black_volcanic]
sand_color = "#474543"
dark_color = "#262525"
dark_grains = 0.6
grain_size = 0.0022
pebbles = 0.5
debris = 0.05
trampling = 0.25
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
  float hollow;   // from -1 on crests and rims to 1 in troughs and pits
  float turned;   // 1 where a foot has brought up damp sand
  float scarp;    // 1 under a broken edge, and below 0 on its dry lip
  float pressed;  // 1 where a sole has packed it smooth
  float spoil;    // 1 where a foot has thrown crumbs
};

vec2 turned(vec2 offset, vec2 heading) {
  return vec2(dot(offset, heading), dot(offset, gs_quarter_turn(heading)));
}

// From 0 in a trough to 1 on a crest, which lies 72 % of the way downwind.
float ripple_profile(float phase) {
  float t = fract(phase);
  float rise = min(t / 0.72, (1.0 - t) / 0.28);
  return mix(smoothstep(0.0, 1.0, rise), rise * rise, 0.45);
}

// One train of ripples, from -0.45 to 0.55. The angle of a noise vector turns once round each of
// its zeros, and there a crest forks.
float ripple_train(vec2 p, float angle, float spacing, float tremor, int salt) {
  vec3 wind = vec3(cos(angle), sin(angle), 0.0);
  vec4 bends = gs_fbm4(p, gs_grain(9.0 * spacing), 4, 2.3, 0.52, salt);
  mat3 grain = gs_stretch(gs_grain(mix(7.0, 2.6, wander) * spacing), wind, 0.65);
  vec2 defects = gs_noise4(p, grain, salt + 1).xy;
  defects.x += 1e-6 + 0.3 * pow(1.001 - wander, 3.0);
  float phase = (gs_wave(vec3(p, 0.0), wind, spacing, 0.0) + atan(defects.y, defects.x)) / GS_TAU;
  phase += 2.5 * wander * bends.x + tremor;
  float formed = (1.0 - exp(-11.0 * length(defects))) * gs_visible(0.3 * spacing);
  return (ripple_profile(phase) - 0.45) * formed * (1.0 + 1.2 * bends.y);
}

// The ribs or studs of a shoe's sole, from -1 to 1. `q` is in metres.
float sole(vec2 q, vec4 make) {
  float pitch = 0.016 + 0.004 * make.x;
  float ribs = sin(GS_TAU * (q.x + make.y * abs(q.y)) / pitch);
  float studs = cos(GS_TAU * q.y / (1.3 * pitch));
  return gs_visible(0.4 * pitch) * (make.z > 0.2 ? min(ribs, studs) + 0.4 : ribs);
}

// Steps and scuffs pressed one over another. Each wipes out what was there and pushes up a rim.
void tread(inout Bed bed, vec2 p, float traffic, vec4 lumps) {
  const int LAYERS = 36;
  for (int layer = 0; layer < LAYERS; layer++) {
    float fresh = float(layer) / float(LAYERS - 1);
    float heft = fract(0.618 * float(layer));
    GsLattice lattice = gs_lattice(p, gs_grain(0.48 * exp2(-2.2 * (1.0 - heft) * sqrt(1.0 - heft))), 100 + layer);
    uint id = gs_cell_hash(lattice, floor(lattice.at));
    vec4 shape = gs_signed4(id, 1);
    vec4 gait = gs_signed4(id, 2);
    vec4 make = gs_signed4(id, 3);
    float radius = (0.27 + 0.04 * shape.z) * lattice.finest;
    vec2 along = turned(fract(lattice.at.xy) - 0.5 - 0.04 * shape.xy, gs_direction(id, true).xy);
    vec2 q = along * lattice.finest / radius;
    float shod = step(0.7, heft) * step(-0.3, make.w);
    float drag = (1.0 - shod) * step(0.3, heft) * step(0.3, make.z);
    q.y += 0.2 * shape.x * q.x * q.x;
    q.y *= mix(1.8 + 0.6 * gait.x + 0.3 * q.x + 1.5 * drag, 2.5 - 0.5 * sin(2.5 * q.x), shod);
    float away = length(q * vec2(1.0 - 0.1 * shod, 1.0));
    away += (0.07 - 0.04 * shod) * min(away, 1.0) * clamp(dot(lumps, make), -1.5, 1.5);
    float odds = traffic * mix(0.9, 0.45, fresh);
    float there = gs_saturate(4.0 * (1.25 * odds - 0.5 - 0.5 * shape.w)) * gs_visible(radius);
    // One side is dug in, and stands as a little cliff. The other runs out.
    float dug = smoothstep(-0.5, 1.0, dot(q, gait.zw) / (away + 0.3) + 0.3 * dot(lumps, shape) + 0.2 * shod);
    float crisp = dug * gs_saturate(fresh + 0.3 + 0.5 * gait.y);
    float soft = mix(0.45, 0.06, crisp) + gs_pixel / radius;
    float inside = there * smoothstep(-0.3 * soft, soft, 1.0 - away);
    float rim = there * (1.0 - smoothstep(0.95, 1.4, away)) * (0.2 + 0.8 * dug);
    float bowl = 1.0 - smoothstep(0.55 * shod, 1.1, away);
    float grooves = gs_wiggle(3.5 * q.y, id) * gs_visible(0.08 * radius);
    float print = shod * sole(along * lattice.finest, make) + drag * grooves;
    print *= gs_saturate(2.0 * bowl) * (0.4 + 0.6 * fresh) * gs_saturate(0.6 + 0.5 * dot(lumps, gait));
    bed.height = bed.height * (1.0 - 0.6 * inside) + radius * (0.035 * rim - (0.17 - 0.08 * shod) * inside * bowl) - 0.0008 * inside * print;
    bed.hollow = mix(bed.hollow - 0.2 * rim, 0.3 * bed.hollow + 0.5 * bowl * (0.4 + dug), inside);
    bed.scarp = mix(bed.scarp - 0.3 * rim * crisp, crisp * (0.5 * smoothstep(0.2, 1.0, away) + 0.9 * smoothstep(0.75, 1.0, away)) + 0.55 * print, inside);
    bed.turned = mix(bed.turned, gs_saturate(make.x) * dug, inside);
    bed.pressed = mix(bed.pressed, max(shod, drag) * fresh, inside);
    bed.spoil = max(bed.spoil, rim * gs_saturate(0.6 + make.y)) * (1.0 - inside);
  }
}

// Little slips where loose sand gave way: a dry lip above, and a damp face below.
void slump(inout Bed bed, vec2 p, float loose) {
  float size = 0.16;
  for (int layer = 0; layer < 7; layer++) {
    vec4 noise = gs_noise4(p, gs_grain(size), 500 + layer);
    float side = clamp(noise.x / (0.012 + 0.05 * abs(noise.z) + 0.5 * gs_pixel / size), -1.0, 1.0);
    float slip = side * exp(-11.0 * abs(noise.x)) * gs_visible(0.25 * size);
    slip *= loose * smoothstep(0.0, 0.3, noise.y + 0.15 * loose - 0.12);
    bed.height -= 0.02 * size * slip;
    bed.scarp += slip * (0.7 + 0.25 * side);
    size *= 0.72;
  }
}

// 1 right beside a chip, falling to 0.
float crevice(GsChip chip) {
  float beside = gs_saturate(1.0 - chip.away / (0.6 * chip.radius + 0.5 * gs_pixel));
  beside *= gs_saturate(6.0 * chip.room / chip.radius);
  return beside * beside * (1.0 - chip.cover);
}

// Caked sand in lumps of every size, with a crevice wherever one overhangs.
void strew_crumbs(inout Surface s, vec2 p, float caked) {
  mat3 grain = gs_grain(0.007);
  for (int layer = 0; layer < 11; layer++) {
    float share = gs_saturate(1.1 * caked - 0.075 * float(layer) * (1.0 - 0.4 * caked));
    GsChip chip = gs_chip(p, grain, share * share, 0.5, 400 + layer);
    vec4 traits = gs_signed4(chip.id, 0);
    float clarity = gs_visible(1.5 * chip.radius);
    float clear = gs_saturate(0.45 + 0.9 * dot(chip.offset.xy, traits.zw));
    float dome = sqrt(gs_saturate(-chip.away / chip.radius));
    s.color *= 1.0 + clarity * (chip.cover * (0.06 + 0.12 * traits.x + 0.15 * clear * dome) - 0.55 * crevice(chip) * clear);
    s.color *= 1.0 - 0.03 * (1.0 - clarity) * share * share;
    s.height += chip.cover * chip.radius * mix(0.15, dome * (0.1 + 0.4 * clear), clarity);
    grain = gs_next_octave(grain, 1.0 / 1.23);
  }
}

// Dark rock, rusty sandstone, or quartz and shell, by a lot from 0 to 1. `blur` is the span of lots
// that the pixel averages.
vec3 mineral(float lot, float blur) {
  vec2 kind = clamp((vec2(lot) - dark_grains * vec2(0.7, 1.1)) / blur + 0.5, 0.0, 1.0);
  vec3 rock = mix(dark_color, 0.55 * sand_color, 0.35);
  vec3 pale = mix(sand_color, vec3(1.0, 0.87, 0.66) * min(2.0 * sand_color.r, 0.75), 0.55);
  return mix(mix(rock, sand_color * vec3(0.78, 0.66, 0.56), kind.x), pale, kind.y);
}

// Stones and broken shell, from coarse grains up. Each size is rarer than the one below it.
void strew_stones(inout Surface s, vec2 p, float lag, vec4 fine, vec4 grains) {
  mat3 grain = gs_grain(2.2 * grain_size);
  float grit = 0.1 + 0.5 * dark_grains;
  float stones = 0.7 * pebbles;
  for (int layer = 0; layer < 15; layer++) {
    float share = gs_saturate(lag * (grit + stones * min(0.3 * float(layer), 1.0)));
    GsChip chip = gs_chip(p, grain, share, 0.8, 200 + layer);
    float clarity = gs_visible(2.0 * chip.radius);
    vec4 traits = gs_signed4(chip.id, 0);
    vec3 color = mix(mineral(0.5, 1.0), mineral(0.5 + 0.5 * traits.x, 0.1) * (1.0 + 0.35 * traits.y), clarity);
    // Shells have ribs that fan out from the hinge, and bands of growth across them.
    vec2 from_hinge = chip.offset.xy + normalize(traits.zw + 1e-5);
    float ribs = sin(22.0 * atan(from_hinge.y, from_hinge.x + 1e-9)) * gs_visible(0.15 * chip.radius);
    float bands = gs_wiggle(4.0 * length(from_hinge), chip.id) * gs_visible(0.4 * chip.radius);
    color *= 1.0 + step(0.3, traits.x) * (0.15 * ribs + bands * vec3(0.14, 0.2, 0.27));
    color *= 1.0 + (0.12 - 0.07 * traits.x) * (fine.z + 3.0 * grains.w);
    // One side is sunk in the sand, and the other stands clear of it over a crevice.
    float clear = gs_saturate(0.65 + 0.9 * dot(chip.offset.xy, traits.zw) + 0.12 * fine.w);
    float dome = sqrt(gs_saturate(-chip.away / chip.radius));
    float cover = chip.cover * mix(0.85, smoothstep(0.05, 0.4, clear + 0.6 * grains.x), clarity);
    s.color *= 1.0 - 0.6 * mix(0.3 * chip.cover, crevice(chip) * clear, clarity);
    s.color = mix(s.color, color * mix(1.0, 0.8 + 0.35 * dome, clarity), cover);
    s.roughness = mix(s.roughness, 0.62 + 0.12 * clarity * traits.y, cover);
    s.height += cover * chip.radius * mix(0.3, 0.7 * dome * clear, clarity);
    grain = gs_next_octave(grain, 1.0 / 1.225);
    grit *= 0.5;
    stones *= 0.68;
  }
}

// Twigs, dry stalks and curled scraps of seaweed, which dip in and out of the sand.
void strew_wrack(inout Surface s, vec2 p, float drift, vec4 fine, vec4 lumps) {
  mat3 grain = gs_grain(0.012);
  float share = 0.3 * debris * drift;
  for (int layer = 0; layer < 14; layer++) {
    GsLattice lattice = gs_lattice(p, grain, 300 + layer);
    uint id = gs_cell_hash(lattice, floor(lattice.at));
    vec4 shape = gs_signed4(id, 1);
    vec4 traits = gs_signed4(id, 2);
    float size = lattice.finest;
    vec2 q = turned(fract(lattice.at.xy) - 0.5 - 0.08 * shape.xy, gs_direction(id, true).xy);
    float along = q.x / (0.28 + 0.08 * shape.z);
    float limp = gs_saturate(0.1 + traits.x);
    float course = (0.02 + 0.12 * limp) * (shape.x * along * along + 0.6 * gs_wiggle(2.2 * along, id));
    float width = (0.0008 + 0.008 * size) * (1.0 + 0.4 * traits.y) * (1.0 + 2.0 * limp * gs_saturate(gs_wiggle(3.0 * along + 20.0, id) + 0.2));
    width *= gs_saturate(5.0 * (1.0 - abs(along))) * gs_saturate(1.5 + 0.7 * lumps.w + 0.3 * fine.w);
    float there = gs_saturate((share - gs_unit(id)) / (0.2 * share + 1e-6));
    float across = (q.y - course) * size;
    float clarity = gs_visible(0.5 * size);
    float cover = clarity * there * gs_line(across, width);
    vec3 color = mix(vec3(0.2, 0.125, 0.065), vec3(0.07, 0.05, 0.03), limp);
    color = mix(color, vec3(0.6, 0.5, 0.34), step(0.0, traits.z) * (1.0 - limp));
    s.color *= 1.0 - 0.3 * clarity * there * gs_soft_line(across, 1.8 * width);
    s.color = mix(s.color, color * (1.0 + 0.3 * traits.w + 0.15 * fine.x), cover);
    s.roughness = mix(s.roughness, 0.7, cover);
    s.height += 0.8 * cover * width;
    grain = gs_next_octave(grain, 1.0 / 1.23);
    share *= 0.86;
  }
}

Surface surface(vec2 p) {
  vec3 wind = vec3(cos(wind_angle), sin(wind_angle), 0.0);
  vec4 broad = gs_cascade(p, gs_grain(0.9), 4, 0.6, 0);
  vec4 lumps = gs_cascade(p, gs_grain(0.09), 4, 0.62, 1);
  vec4 fine = gs_cascade(p, gs_grain(6.0 * grain_size), 3, 1.0, 2);
  vec4 grains = gs_noise4(p, gs_grain(grain_size), 3);
  GsCell grain = gs_cell(p, gs_grain(0.7 * grain_size), 1.0, 6);
  vec4 facets = gs_visible(0.7 * grain_size) * gs_signed4(grain.id, 0);
  vec4 drifts = gs_cascade(p, gs_stretch(gs_grain(0.25), wind, 2.5), 6, 0.7, 4);

  float traffic = gs_saturate(trampling * (1.0 + 1.2 * (1.0 - trampling) * broad.x));
  float rippled = ripples * gs_saturate(1.0 + 0.15 * broad.y - 1.1 * traffic);
  float crest = ripple_train(p, wind_angle, wavelength, 0.025 * lumps.x + 0.004 * fine.x, 10);
  float fret = ripple_train(p, wind_angle + 0.35, 0.27 * wavelength, 0.08 * lumps.y + 0.03 * fine.z, 20);
  crest += 0.1 * fret * gs_saturate(0.4 + 0.4 * drifts.z);
  Bed bed;
  bed.height = 0.13 * wavelength * rippled * crest;
  bed.hollow = -2.0 * rippled * crest * (1.0 + 0.3 * drifts.w + 0.15 * lumps.w);
  bed.turned = 0.0;
  bed.spoil = 0.0;
  bed.pressed = 0.0;
  bed.scarp = 0.0;
  tread(bed, p + 0.003 * lumps.xy + 0.0007 * fine.xy, traffic, lumps);
  slump(bed, p + 0.002 * lumps.zw + 0.0008 * fine.zw, traffic * gs_saturate(0.8 + 0.3 * drifts.x) * (1.0 - 0.8 * bed.pressed));

  float caked = crumbs * gs_saturate(0.5 + 0.22 * drifts.z + 0.15 * lumps.y + 1.3 * bed.spoil - 0.7 * bed.pressed);

  Surface s;
  s.height = bed.height + 0.012 * wavelength * (1.0 - wetness) * broad.z + (0.0001 + 0.0005 * traffic) * lumps.z
      + grain_size * (0.2 * grains.w + 0.05 * facets.w + (0.02 + 0.08 * caked) * fine.y);
  s.roughness = 0.86 + 0.1 * facets.z + 0.02 * drifts.x;
  s.color = gs_shift_hue(sand_color, vec2(0.005 * broad.w + 0.012 * lumps.y + 0.045 * fine.x, 0.012 * fine.z));
  s.color *= 1.0 + 0.3 * grains.y + 0.3 * facets.x * abs(facets.y) + (0.05 + 0.1 * caked) * fine.y + 0.015 * drifts.x + 0.02 * traffic * lumps.z;
  s.color *= (1.0 - 0.09 * bed.hollow);
  strew_crumbs(s, p + 0.001 * fine.zw, caked);
  s.color *= exp(-bed.scarp * vec3(0.4, 0.42, 0.44) * (1.0 + 0.25 * fine.w));
  float damp = gs_saturate(bed.turned * (0.7 + 0.3 * lumps.w + 0.3 * fine.z));
  s.color *= 1.0 - damp * vec3(0.2, 0.22, 0.24);

  float heavy = gs_threshold(0.15, 0.4, grains.x + 0.5 * (dark_grains - 0.6) + 0.1 * bed.hollow + 0.04 * drifts.y, gs_blur(grain_size));
  s.color = mix(s.color, dark_color, 0.8 * heavy * min(8.0 * dark_grains, 1.0));

  float wet = min(8.0 * wetness, 1.0) * smoothstep(-0.6, 0.6, wetness - 0.35 + 0.2 * bed.hollow + 0.1 * broad.w + 0.06 * (lumps.w + fine.w));
  s.color *= 1.0 - 0.42 * wet;
  s.roughness = mix(s.roughness, 0.42 + 0.4 * grains.z, wet);

  float lag = 0.25 * exp(0.4 * drifts.y + 0.15 * broad.z + 0.9 * bed.hollow + 0.3 * lumps.w - bed.pressed);
  strew_stones(s, p + 0.0004 * fine.zw, lag, fine, grains);
  strew_wrack(s, p + 0.0004 * fine.xy, 0.3 * exp(0.5 * drifts.w + 0.3 * broad.z + 0.5 * bed.hollow), fine, lumps);

  float water = 0.13 * wavelength * ripples * (0.9 * wetness - 0.75 + 0.1 * broad.w);
  float pool = wet * smoothstep(0.0, 0.0006 + 0.15 * gs_pixel, water - s.height);
  s.color *= 1.0 - pool * vec3(0.13, 0.11, 0.1);
  s.roughness = mix(s.roughness, 0.06, pool);
  s.height = mix(s.height, water, pool);
  s.color = clamp(s.color, 0.0, 0.88);
  return s;
}
