/* recipe
format = 1
label = "Gravel"
category = "Ground"
description = "Crushed or water-worn stones heaped on a bed of grit, with twigs, leaves and weeds"
repeats = "scatter"
tile_size = 1.5
tile_holds = { stone_size = 20 }
preview = "ground"
main = ["stone_color", "stone_size", "roundness", "variety", "fines", "debris", "wetness"]

[parameters.stone_color]
type = "color"
default = "#999690"
description = "Color of most stones"

[parameters.second_color]
type = "color"
default = "#ab9d88"
description = "Color of the weathered stones, or of a second kind of rock"

[parameters.second_share]
type = "float"
default = 0.15
min = 0.0
max = 1.0
description = "How many stones have the second color"

[parameters.variety]
type = "float"
default = 0.68
min = 0.0
max = 1.0
description = "How much the stones differ in tone, and how many odd ones there are"

[parameters.markings]
type = "float"
default = 0.65
min = 0.0
max = 1.0
description = "How strongly the stones are mottled, speckled and veined"

[parameters.stone_size]
type = "length"
default = 0.052
min = 0.004
max = 0.3
soft_max = 0.1
group = "Shape"
description = "Length of the larger stones"

[parameters.grading]
type = "float"
default = 0.8
min = 0.0
max = 1.0
group = "Shape"
description = "How much the sizes differ, from sieved to as dug"

[parameters.roundness]
type = "float"
default = 0.06
min = 0.0
max = 1.0
group = "Shape"
description = "From freshly crushed to worn by water"

[parameters.flatness]
type = "float"
default = 0.4
min = 0.0
max = 1.0
group = "Shape"
description = "From chunks to long, thin flakes"

[parameters.fines]
type = "float"
default = 0.58
min = 0.0
max = 1.0
group = "Bed"
description = "How far the stones are sunk in sand and grit"

[parameters.fines_color]
type = "color"
default = "#7d7262"
group = "Bed"
description = "Color of the sand and grit"

[parameters.unevenness]
type = "float"
default = 0.65
min = 0.0
max = 1.0
group = "Bed"
description = "How much the stones have been pushed into drifts, leaving thin places"

[parameters.dust]
type = "float"
default = 0.15
min = 0.0
max = 1.0
group = "Bed"
description = "How much dust clings to the stones"

[parameters.debris]
type = "float"
default = 0.55
min = 0.0
max = 1.0
group = "Bed"
description = "How many twigs and dead leaves lie about"

[parameters.weeds]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Bed"
description = "How many seedlings have come up"

[parameters.wetness]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Bed"
description = "How wet it is, from damp gaps to shining stones"

[presets.crushed]

[presets.pea]
stone_color = "#b3a690"
second_color = "#ab8a63"
second_share = 0.4
variety = 0.8
stone_size = 0.015
grading = 0.25
roundness = 0.85
flatness = 0.15
fines = 0.1
fines_color = "#8a7658"
unevenness = 0.35
dust = 0.15
debris = 0.2
weeds = 0.0

[presets.river]
stone_color = "#8d8d8b"
second_color = "#a8987f"
second_share = 0.3
variety = 0.7
markings = 0.75
stone_size = 0.075
grading = 0.45
roundness = 1.0
flatness = 0.4
fines = 0.1
fines_color = "#756c5d"
unevenness = 0.3
dust = 0.1
debris = 0.15
weeds = 0.0

[presets.trail]
stone_color = "#85827a"
second_color = "#ab9170"
second_share = 0.2
variety = 0.45
markings = 1.0
stone_size = 0.08
grading = 0.95
roundness = 0.25
fines = 0.72
fines_color = "#947d62"
unevenness = 0.45
dust = 0.3
debris = 0.0
weeds = 0.0

[presets.ballast]
stone_color = "#878583"
second_color = "#7f7166"
second_share = 0.35
variety = 0.3
markings = 0.7
stone_size = 0.062
grading = 0.2
roundness = 0.0
fines = 0.0
fines_color = "#5e4f42"
unevenness = 0.3
dust = 0.3
debris = 0.05
weeds = 0.0

[presets.white_marble]
stone_color = "#c9c7c1"
second_color = "#c4bdaf"
variety = 0.18
markings = 0.3
stone_size = 0.026
grading = 0.2
roundness = 0.3
flatness = 0.1
fines = 0.0
fines_color = "#b0aa9e"
unevenness = 0.2
dust = 0.1
debris = 0.05
weeds = 0.0

[presets.slate_chips]
stone_color = "#70747b"
second_color = "#75717a"
second_share = 0.35
variety = 0.25
markings = 0.35
stone_size = 0.055
grading = 0.4
roundness = 0.05
flatness = 1.0
fines = 0.0
fines_color = "#74767a"
unevenness = 0.2
dust = 0.25
debris = 0.08
weeds = 0.0
*/

// The heap is drawn from the top down, and the largest stones come first. Each layer adds only its
// outlines and plain colors. The one stone that fills most of the pixel then gets its faces.
struct Noises {
  vec4 broad;   // drifts and thin places
  vec4 mottle;  // a few to a stone
  vec4 specks;  // crystals and sand
};

struct Stone {
  uint id;
  vec2 place;    // from its middle, about 1 at its outline
  float radius;  // in metres
  float gauge;   // 0 in its middle, and 1 at its outline
};

// What is seen so far, summed by its share of the pixel.
struct Heap {
  vec3 color;
  float height;
  float open;  // the share that nothing covers yet
  float sky;   // the share of the sky that reaches this deep
  float gap;   // the distance to the nearest stone
  float most;  // the share that `chief` fills
  Stone chief;
};

// How far a place lies towards each of the eight breaks that bound a stone.
void breaks(vec2 q, uint id, out vec4 first, out vec4 second) {
  vec4 lean = gs_signed4(id, 1);
  vec4 far = gs_signed4(id, 2);
  vec4 square = vec4(q, -q);
  vec4 slanted = 0.707 * (square + square.yzwx);
  first = max(square + 0.45 * lean * square.yzwx, 0.0) * (1.3 + 0.35 * far);
  second = max(slanted + 0.45 * far.zxwy * slanted.yzwx, 0.0);
  second *= 1.15 + (0.65 - 0.25 * roundness) * lean.wzxy;
}

// Water wears off the corners between the breaks.
float outline(vec2 q, uint id) {
  vec4 first, second;
  breaks(q, id, first, second);
  vec4 both = max(first, second);
  float broken = max(max(both.x, both.y), max(both.z, both.w));
  first *= first;
  second *= second;
  float worn = 0.88 * sqrt(sqrt(dot(first, first) + dot(second, second)));
  return mix(broken, worn, roundness);
}

// The stone of one cell, with notches where flakes have come away.
Stone stone_in(uint id, vec2 within, float size, Noises noise) {
  vec4 seat = gs_signed4(id, 0);
  float radius = 0.39 + 0.07 * seat.z;
  vec2 heading = gs_direction(gs_hash(id), true).xy;
  vec2 q = gs_unrotated(within - (0.46 - radius) * seat.xy, heading) / radius;
  q += (0.17 - 0.14 * roundness) * (abs(fract(0.8 * q.yx + 3.0 * seat.xy) - 0.5) - 0.25);
  q.y *= 1.05 + (0.2 + 0.4 * flatness) * (1.0 + seat.w) * (1.0 + 0.5 * seat.w);
  Stone stone = Stone(id, q, 0.68 * radius * size, max(outline(q, id), 2.04 * length(within)));
  stone.gauge += 0.03 * (1.0 - 0.9 * roundness) * dot(noise.mottle, seat);
  return stone;
}

// The rock of one stone. Now and then it is white quartz, black basalt or red sandstone.
vec3 rock(vec4 kind, float clarity) {
  float second = gs_saturate(1.5 * (kind.x - 1.0) + 4.0 * second_share);
  vec3 color = mix(stone_color, second_color, mix(second_share, second, clarity));
  float odd = 0.08 * variety * variety * variety + 0.03 * variety;
  float paler = kind.y * (0.32 + 0.48 * abs(kind.y));
  vec3 tone = 1.0 + variety * (paler + kind.z * vec3(0.04, 0.0, -0.05));
  vec3 rare = kind.y > 0.0 ? vec3(0.48, 0.43, 0.35) : vec3(0.09, 0.095, 0.1);
  rare = abs(kind.y) < 0.12 ? vec3(0.33, 0.18, 0.11) : rare;
  vec3 own = mix(color * tone, rare, gs_saturate((kind.w - 1.0) / (4.0 * odd + 1e-4) + 1.0));
  return mix(mix(color, vec3(0.3, 0.26, 0.23), odd), own, clarity);
}

// A stone's back, in radii above its rim.
float dome(float gauge) {
  float inside = gs_saturate(1.0 - gauge);
  return sqrt(inside * (2.0 - inside)) * (0.85 - 0.6 * flatness);
}

// Light thrown back by the stones fills the shade beside one of them, but not a hole among several.
float daylight(float sky) {
  return mix(0.55 * stone_color.g, 1.06, sky * (1.3 - 0.3 * sky));
}

// Puts a stone under all that was drawn before, at the height `base`. In firm ground it is wedged
// between its neighbours, and in a loose heap it lies partly beneath them.
void lay(inout Heap heap, Stone stone, float share, float room, float base, float sunk,
         float ragged) {
  vec4 kind = gs_signed4(stone.id, 4);
  vec4 pose = gs_signed4(stone.id, 5);
  float clarity = 1.0 - smoothstep(0.5, 3.0, gs_pixel / stone.radius);
  // It dwindles away where the share of cells that hold one falls.
  float absent = gs_saturate(1.0 - 16.0 * (share / (gs_unit(stone.id) + 1e-5) - 1.0));
  stone.gauge += 2.0 * absent;
  float pressed = 0.4 + 1.1 * sunk + 0.3 * pose.z - heap.gap / stone.radius;
  float corner = max(0.2 + 0.4 * roundness - abs(pressed - stone.gauge), 0.0);
  stone.gauge = mix(stone.gauge, max(stone.gauge, pressed) + 0.5 * corner * corner, clarity);
  float away = (stone.gauge - 1.0) * stone.radius;
  float mean = share * (0.245 - 0.06 * flatness);
  float seen = heap.open * mix(mean, gs_inside(away), clarity);

  // One side stands clear, and sand drifts over the other.
  float tilt = clarity * dot(stone.place, pose.xy);
  float proud = gs_saturate(0.9 + tilt - sunk * (0.55 + 0.5 * clarity * pose.w));
  float flank = mix(0.45, min(stone.gauge * stone.gauge, 1.0), clarity);
  float drift = smoothstep(0.2, 0.7, flank + 0.15 * ragged);
  float coated = dust * (0.7 + 0.5 * clarity * pose.w) + 0.5 * sunk * drift * (1.0 - proud);
  vec3 color = mix(rock(kind, clarity), 1.25 * fines_color, min(coated, 1.0));
  color *= 1.06 - (0.05 + 0.3 * roundness) * flank * flank * proud;
  // The deeper it lies, the damper and dirtier it is.
  color *= 0.95 + 0.9 * (base + min(stone.radius, 0.3 * stone_size)) / stone_size;
  heap.color += seen * color * daylight(heap.sky);
  float rise = mix(0.45 - 0.3 * flatness, dome(stone.gauge), clarity) + 0.25 * tilt;
  heap.height += seen * (base + stone.radius * max(rise, 0.0) * (1.0 - 0.3 * sunk) * heap.sky);
  heap.open -= seen;
  if (seen * clarity > heap.most) {
    heap.most = seen * clarity;
    heap.chief = stone;
  }

  float near = gs_saturate(1.0 - away / ((0.8 - 0.45 * sunk) * stone.radius + 0.5 * gs_pixel));
  near *= (0.3 + 0.7 * near) * room * (1.0 - absent);
  near = mix((0.65 - 0.47 * sunk) * mean, near, gs_visible(0.7 * stone.radius));
  // Sand fills the shallow gap under a small stone.
  float filled = sunk * gs_saturate(1.0 - 3.0 * stone.radius / stone_size + 0.5 * clarity * pose.w);
  heap.sky *= 1.0 - near * proud * (1.0 - 0.35 * sunk) * (1.0 - filled);
  heap.gap = min(heap.gap, away + (2.0 - clarity - room) * stone_size);
}

// Sizes fall from tier to tier. Feet and wheels push the large stones together.
Heap heaped(vec2 p, float level, float sunk, float thin, Noises noise) {
  const int TIERS = 13;
  Heap heap = Heap(vec3(0.0), 0.0, 1.0, 1.0, 1.0, 0.0, Stone(0u, vec2(0.0), stone_size, 1.0));
  mat3 grain = gs_grain(1.45 * stone_size);
  for (int tier = 0; tier < TIERS; tier++) {
    // Two tiers of chips lie loose on all but the largest.
    bool is_loose = tier == 4 || tier == 5;
    float small = is_loose ? 0.2 * float(tier) - 0.42 : float(tier < 4 ? tier : tier - 2) / 10.0;
    float bedded = is_loose ? 0.4 * sunk : sunk;
    float gap = heap.gap;
    float halvings = (0.6 + 3.9 * grading) * (small - 0.2);
    halvings -= 0.25 * grading * pow(1.001 - small, 8.0);
    GsLattice lattice = gs_lattice(p, exp2(halvings) * grain, 100 + tier);
    float rarity = (1.0 + 2.6 * grading + (1.0 + 1.5 * fines) * thin) * pow(1.001 - small, 2.5);
    rarity += 3.0 * fines * max(thin, 0.0) * (1.0 - small);
    float share = min(exp(-rarity), 1.0) * (1.0 - 1.05 * sunk * (0.2 + 0.75 * sqrt(small)));
    share *= is_loose ? 0.6 : 1.0;
    for (int layer = 0; layer < 4; layer++) {
      vec2 at = lattice.at.xy + float(layer) * vec2(0.381966, 0.732051);
      vec2 within = fract(at) - 0.5;
      uint id = gs_cell_hash(lattice, vec3(floor(at), float(layer)));
      float room = gs_saturate(12.0 * (0.5 - max(abs(within.x), abs(within.y))));
      Stone stone = stone_in(id, within, lattice.finest, noise);
      lay(heap, stone, share, room, level * mix(small, 1.0, bedded), bedded, noise.mottle.z);
    }
    heap.gap = is_loose ? gap : heap.gap;
    grain = gs_next_octave(grain, 1.0);
  }
  return heap;
}

// The chief stone's broken faces and its grain. Steep faces see less of the sky, ridges are
// scuffed pale, and dust stays in the dents.
void carve(inout Surface s, Stone stone, float share, float sunk, Noises noise) {
  vec4 pose = gs_signed4(stone.id, 6);
  vec4 kind = gs_signed4(stone.id, 7);
  vec2 own = stone.place * stone.radius * vec2(1.4 - 0.7 * gs_seldom(kind.x), 1.0) + 0.4 * pose.xy;
  vec4 grain = gs_cascade(own, gs_grain(0.7 * stone_size), 5, 1.0 + 0.25 * kind.y, 3);

  vec4 first, second;
  vec2 jagged = stone.place + 0.045 * grain.zw * stone_size / (stone.radius + stone_size);
  breaks(jagged, stone.id, first, second);
  vec4 slopes = 1.7 + 1.0 * pose;
  vec4 sides = (1.0 - first) * slopes;
  vec4 corners = (1.0 - second) * slopes.wxyz;
  vec2 tops = 0.75 + vec2(dot(stone.place, kind.yz), dot(stone.place, kind.wx)) * 0.6;
  vec4 lowest = min(sides, corners);
  float back = min(min(min(lowest.x, lowest.y), min(lowest.z, lowest.w)), min(tops.x, tops.y));
  float blunt = 0.04 + 0.9 * gs_pixel / stone.radius;
  vec4 on_side = max(1.0 - (sides - back) / blunt, 0.0);
  vec4 on_corner = max(1.0 - (corners - back) / blunt, 0.0);
  vec2 on_top = max(1.0 - (tops - back) / blunt, 0.0);
  float faces = dot(on_side + on_corner, vec4(1.0)) + on_top.x + on_top.y;
  float tone = dot(on_side, 0.27 * kind - 0.08 * pose - 0.03) + dot(on_top, 0.16 * pose.zw + 0.05);
  tone = (tone + dot(on_corner, 0.27 * kind.zwyx - 0.08 * pose.wxyz - 0.03)) / faces;
  float broken = (1.0 - roundness) * share * gs_visible(1.5 * stone.radius);
  s.color *= 1.0 + broken * ((2.0 - sunk) * tone + 0.1 * (min(faces, 2.0) - 1.4));
  float hewn = max(back, 0.0) * (1.0 - 0.7 * flatness) - dome(stone.gauge);
  s.height += broken * stone.radius * (0.7 * hewn + 0.006 * grain.x);

  // Some are granular and some are plain, and a few are crossed by a vein of quartz.
  float coarse = 1.0 + 0.55 * pose.w;
  float across = dot(stone.place, pose.zy) + 0.4 * kind.x + 0.05 * grain.y;
  float vein = step(0.85, kind.z) * gs_line(across * stone.radius, 0.06 * stone.radius);
  float marks = coarse * (0.3 * grain.x + 0.11 * noise.specks.w) + 0.7 * vein;
  s.color *= max(1.0 + share * markings * (marks + grain.y * pose.z * vec3(0.09, 0.0, -0.13)), 0.3);
  // Others keep patches of an older skin: a rusty joint face, or a white crust of calcite.
  float skinned = dot(stone.place, kind.wz) + 0.45 * grain.w + 0.25 * tone - 0.2 + 0.7 * pose.y;
  vec3 skin = pose.x > 0.0 ? vec3(1.45, 1.43, 1.37) : vec3(0.78, 0.71, 0.63);
  s.color *= mix(vec3(1.0), skin, share * markings * gs_above(skinned - 0.3, 0.12, stone.radius));
  s.color = mix(s.color, fines_color, share * dust * gs_saturate(-0.2 - 0.7 * grain.z));
  s.roughness += share * (0.07 * kind.y - 0.02 * grain.x);
}

// Twigs, bits of stalk and scraps of dead leaf, which are blown together and work their way down.
void litter(inout Surface s, vec2 p, float rest, Noises noise) {
  float share = debris * debris * 1.55 * exp(0.7 * noise.broad.z);
  for (int layer = 0; layer < 6; layer++) {
    float span = 0.012 * exp2(0.53 * float(layer));
    GsTwig twig = gs_twig(p, span, 0.0012 + 0.012 * span, share, 200 + layer);
    float clear = rest - s.height + 0.12 * span * (1.0 + twig.lift);
    float bared = gs_saturate(30.0 * clear / stone_size);
    GsChip scrap = gs_chip(p + 0.03 * stone_size * noise.mottle.zw,
                           gs_grain(0.004 + 0.2 * span), 0.08 * share, 0.9, 210 + layer);
    vec3 dead = vec3(0.14, 0.095, 0.058) * exp(0.8 * gs_signed4(scrap.id, 0).x);
    s.color = mix(s.color, dead, bared * scrap.cover) * (1.0 - 0.3 * bared * twig.shade);
    s.color = mix(s.color, (layer % 2 == 0 ? 2.0 : 1.0) * twig.color, bared * twig.cover);
    s.roughness = mix(s.roughness, 0.75, bared * max(twig.cover, scrap.cover));
    s.height = mix(s.height, max(s.height, rest) + twig.height, bared * twig.cover);
    share *= 0.74;
  }
}

// Tufts of grass, which root where the stones lie thin.
void sprout(inout Surface s, vec2 p, float rest, float thin) {
  GsLattice lattice = gs_lattice(p, gs_grain(0.13), 300);
  uint id = gs_cell_hash(lattice, floor(lattice.at));
  vec4 tuft = gs_signed4(id, 1);
  vec2 root = (fract(lattice.at.xy) - 0.5 - 0.08 * tuft.xy) * lattice.finest;
  float vigour = gs_saturate(4.0 * (weeds * (0.15 + 0.6 * thin) / (gs_unit(id) + 1e-4) - 1.0));
  for (int leaf = 0; leaf < (weeds > 0.0 ? 10 : 0); leaf++) {
    vec4 form = gs_signed4(id, 2 + leaf);
    vec2 q = gs_unrotated(root - 0.007 * form.zw, normalize(form.xy + 0.5 * tuft.wz + 1e-4));
    float along = q.x / (0.02 + 0.011 * form.z + 0.008 * tuft.z);
    float width = 0.0026 * vigour * step(0.0, along) * gs_saturate(2.0 - 2.0 * along);
    float cover = gs_line(q.y - 0.009 * form.w * along * along, width) * gs_visible(0.03);
    vec3 color = form.y > 0.55 ? vec3(0.36, 0.31, 0.15) : vec3(0.12, 0.145, 0.05);
    s.color = mix(s.color, color * (1.0 + 0.35 * form.x), cover);
    s.roughness = mix(s.roughness, 0.55, cover);
    s.height = mix(s.height, max(s.height, rest) + 0.003 * along, cover);
  }
}

Surface surface(vec2 p) {
  Noises noise;
  noise.broad = gs_cascade(p, gs_grain(max(0.7, 9.0 * stone_size)), 3, 0.6, 0);
  noise.mottle = gs_cascade(p, gs_grain(0.42 * stone_size), 3, 0.6, 1);
  noise.specks = 5.0 * gs_noise4(p, gs_grain(0.002 + 0.025 * stone_size), 2);

  float thin = unevenness * clamp(0.6 * noise.broad.x + 0.1, -0.6, 1.2);
  float sunk = gs_saturate(fines * (1.0 + 0.6 * thin * (1.2 - fines)));
  float level = stone_size * (0.75 - 0.3 * flatness) * (0.95 * sunk - 1.0);
  Heap heap = heaped(p, level, sunk, thin, noise);

  vec3 sand = fines_color * (1.0 + 0.26 * noise.specks.x + 0.05 * (noise.mottle.y + noise.broad.y));
  sand *= mix(0.5, 1.0, gs_saturate(2.0 * sunk));
  Surface s;
  s.color = heap.color + heap.open * daylight(heap.sky) * sand;
  s.height = heap.height + heap.open * (level + 0.0002 * noise.specks.x);
  s.roughness = mix(0.85 - 0.25 * roundness - 0.15 * flatness, 0.94, max(heap.open, 0.5 * dust));
  carve(s, heap.chief, heap.most, sunk, noise);
  s.color *= 1.0 + 0.07 * unevenness * noise.broad.w;
  float rest = 0.8 * level + 0.06 * stone_size;
  litter(s, p, rest, noise);
  sprout(s, p, rest, thin);

  // The tops dry first.
  float damp = 2.4 * wetness - 0.7 - s.height / stone_size + 0.12 * noise.broad.y;
  float wet = min(8.0 * wetness, 1.0) * smoothstep(-0.2, 0.8, damp);
  s.color = clamp(s.color * (1.0 - 0.45 * wet), 0.0, 0.86);
  s.roughness *= 1.0 - 0.65 * wet;
  s.height += unevenness * (0.003 + 0.1 * stone_size) * (0.5 * noise.broad.w - noise.broad.x);
  return s;
}
