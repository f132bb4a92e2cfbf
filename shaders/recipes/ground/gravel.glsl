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
default = "#908f8c"
description = "Color of most stones"

[parameters.second_color]
type = "color"
default = "#a0937f"
description = "Color of the weathered stones, or of a second kind of rock"

[parameters.second_share]
type = "float"
default = 0.2
min = 0.0
max = 1.0
description = "How many stones have the second color"

[parameters.variety]
type = "float"
default = 0.5
min = 0.0
max = 1.0
description = "How much the stones differ in tone, and how many odd ones there are"

[parameters.markings]
type = "float"
default = 0.5
min = 0.0
max = 1.0
description = "How strongly the stones are mottled, speckled and veined"

[parameters.stone_size]
type = "length"
default = 0.032
min = 0.004
max = 0.3
soft_max = 0.1
group = "Shape"
description = "Length of the larger stones"

[parameters.grading]
type = "float"
default = 0.65
min = 0.0
max = 1.0
group = "Shape"
description = "How much the sizes differ, from sieved to as dug"

[parameters.roundness]
type = "float"
default = 0.12
min = 0.0
max = 1.0
group = "Shape"
description = "From freshly crushed to worn by water"

[parameters.flatness]
type = "float"
default = 0.3
min = 0.0
max = 1.0
group = "Shape"
description = "From chunks to long, thin flakes"

[parameters.fines]
type = "float"
default = 0.42
min = 0.0
max = 1.0
group = "Bed"
description = "How far the stones are sunk in sand and grit"

[parameters.fines_color]
type = "color"
default = "#8b8376"
group = "Bed"
description = "Color of the sand and grit"

[parameters.unevenness]
type = "float"
default = 0.8
min = 0.0
max = 1.0
group = "Bed"
description = "How much the stones have been pushed into drifts, leaving thin places"

[parameters.dust]
type = "float"
default = 0.28
min = 0.0
max = 1.0
group = "Bed"
description = "How much dust clings to the stones"

[parameters.debris]
type = "float"
default = 0.45
min = 0.0
max = 1.0
group = "Bed"
description = "How many twigs and dead leaves lie about"

[parameters.weeds]
type = "float"
default = 0.1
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
stone_color = "#b9ab94"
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
debris = 0.15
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
stone_color = "#939089"
second_color = "#b59c7e"
second_share = 0.2
variety = 0.65
markings = 0.9
stone_size = 0.085
grading = 1.0
roundness = 0.2
fines = 0.85
fines_color = "#9a7e5f"
unevenness = 0.5
dust = 0.3
debris = 0.15
weeds = 0.1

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
stone_color = "#e2e0da"
second_color = "#dad2c3"
variety = 0.1
markings = 0.2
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
  float room;    // 1, falling to 0 where the next stone of the layer takes over
  float blur;    // 0, rising to 1 as the layer shrinks below the pixel
};

// Eight breaks at uneven distances bound a stone. Water wears off the corners between them.
float outline(vec2 q, uint id) {
  vec4 lean = 0.42 * gs_signed4(id, 1);
  vec4 square = vec4(q, -q);
  vec4 slanted = 0.707 * (square + square.yzwx);
  vec4 first = max(square + lean * square.yzwx, 0.0) * (1.3 + 0.3 * gs_signed4(id, 2));
  vec4 second = max(slanted + lean.zxwy * slanted.yzwx, 0.0) * (1.2 + 0.42 * gs_signed4(id, 3));
  vec4 both = max(first, second);
  float broken = max(max(both.x, both.y), max(both.z, both.w));
  first *= first;
  second *= second;
  float worn = 0.88 * sqrt(sqrt(dot(first, first) + dot(second, second)));
  return mix(broken, worn, roundness);
}

// One stone to a cell. It dwindles away where the `share` of cells that hold one falls.
Stone stone_at(GsLattice lattice, float share) {
  Stone stone;
  stone.id = gs_cell_hash(lattice, floor(lattice.at));
  vec4 seat = gs_signed4(stone.id, 0);
  vec2 within = fract(lattice.at.xy) - 0.5;
  float radius = 0.38 + 0.06 * seat.z;
  vec2 heading = gs_direction(gs_hash(stone.id), true).xy;
  stone.place = gs_unrotated(within - (0.46 - radius) * seat.xy, heading) / radius;
  stone.place.y *= 1.1 + (0.25 + 0.4 * flatness) * (1.0 + seat.w);
  stone.radius = 0.7 * radius * lattice.finest;
  stone.gauge = max(outline(stone.place, stone.id), 2.04 * length(within));
  stone.gauge += 2.0 * gs_saturate(1.0 - 12.0 * (share - gs_unit(stone.id)));
  stone.room = gs_saturate(9.0 * (0.5 - max(abs(within.x), abs(within.y))));
  stone.blur = smoothstep(0.15, 0.8, gs_pixel / lattice.finest);
  return stone;
}

// The rock of one stone. Now and then it is white quartz, black basalt or red sandstone.
vec3 rock(vec4 kind, float clarity) {
  float second = gs_saturate(1.5 * (kind.x - 1.0) + 4.0 * second_share);
  vec3 color = mix(stone_color, second_color, mix(second_share, second, clarity));
  float odd = 0.12 * variety * variety * variety + 0.02 * variety;
  vec3 tone = 1.0 + variety * (0.62 * kind.y + kind.z * vec3(0.06, 0.0, -0.08));
  vec3 rare = kind.y > 0.0 ? vec3(0.56, 0.53, 0.46) : vec3(0.05, 0.055, 0.062);
  rare = abs(kind.y) < 0.1 ? vec3(0.25, 0.14, 0.1) : rare;
  vec3 own = mix(color * tone, rare, gs_saturate((kind.w - 1.0) / (4.0 * odd + 1e-4) + 1.0));
  return mix(mix(color, vec3(0.3, 0.26, 0.23), odd), own, clarity);
}

// A factor for a stone's color. Each takes its own blend of the noises, so none runs on into the
// next. A few are crossed by a vein of quartz.
float marks(Stone stone, vec4 pose, vec4 kind, Noises noise) {
  float mottle = dot(noise.mottle, pose);
  float speckle = dot(noise.specks, kind) * (0.2 + gs_saturate(pose.x));
  float across = dot(stone.place, pose.zw) + 0.4 * kind.x + 0.04 * mottle;
  float vein = step(0.8, kind.z) * gs_line(across * stone.radius, 0.07 * stone.radius);
  return max(1.0 + markings * (0.22 * mottle + 0.3 * speckle + 1.1 * vein), 0.3);
}

// Sand and rock flour, with grit down to single grains.
Surface bed(vec2 p, float level, Noises noise) {
  Surface s;
  s.color = fines_color * (1.0 + 0.22 * noise.specks.x + 0.04 * (noise.mottle.y + noise.broad.y));
  s.roughness = 0.93;
  GsScatter grit = gs_scatter(p, gs_grain(min(0.4 * stone_size, 0.014)), 7, 0.82, 0.9, 0.8, 10);
  s.color *= 1.0 - 0.5 * grit.contact;
  s.color = mix(s.color, mix(rock(grit.traits, 1.0), fines_color, 0.5 * dust), grit.cover);
  s.height = level + grit.height + 0.0002 * noise.specks.x;
  return s;
}

// Lays one stone at the height `base`. The sand, which stands at `level`, may hide its flanks.
void lay(inout Surface s, Stone stone, float base, float level, float share, Noises noise) {
  vec4 kind = gs_signed4(stone.id, 4);
  vec4 pose = gs_signed4(stone.id, 5);
  float clarity = 1.0 - stone.blur;
  float inside = gs_saturate(1.0 - stone.gauge);
  vec2 ridges = vec2(dot(stone.place, pose.xy), dot(stone.place, pose.wz)) + 0.35 * kind.zx;
  float faceted = min(3.0 * inside, 0.95 - 0.55 * abs(ridges.x) - 0.6 * max(ridges.y, 0.0));
  float profile = mix(faceted, sqrt(inside * (2.0 - inside)), 0.15 + 0.85 * roundness);
  float tilt = dot(stone.place, kind.yw * pose.zx + 0.4 * pose.wy);
  float rough = 0.035 * (1.0 - 0.9 * roundness) * dot(noise.mottle, kind);
  float rise = mix(0.5, profile + rough, clarity) * (0.8 - 0.6 * flatness) + 0.3 * clarity * tilt;
  float top = base + stone.radius * (rise - fines * (0.3 + 0.3 * clarity * kind.z));

  float soft = 0.06 * stone.radius + 0.6 * min(gs_pixel, stone.radius);
  float bared = smoothstep(-soft, soft, top - level);
  float mean = share * (0.245 - 0.05 * flatness);
  float cover = bared * mix(gs_inside((stone.gauge - 1.0) * stone.radius), mean, stone.blur);

  // Dirt and damp stay under a stone, most of all where it stands clear of what is below.
  float near = gs_saturate(1.0 - (stone.gauge - 1.0) / 0.65);
  near *= near * stone.room * gs_visible(1.3 * stone.radius);
  float under = mix(near * clamp(0.75 + tilt, 0.3, 1.0), 0.36 * mean, stone.blur);
  float gap = gs_saturate((base - s.height) / stone.radius + 0.9) * (1.0 - 0.35 * fines);
  s.color *= 1.0 - 0.8 * under * max(gap, 0.4) * gs_saturate(0.5 + (top - level) / stone.radius);

  // What it rests on dips under its rim.
  float rim = max(base + 0.3 * stone.radius * tilt, level);
  s.height -= clarity * near * max(s.height - rim, 0.0);

  vec2 facet = clamp(ridges * stone.radius / (gs_pixel + 0.05 * stone.radius), -1.0, 1.0);
  float faces = (1.0 - roundness) * dot(facet, 0.13 * pose.yz + 0.09 * sign(pose.yz));
  float scuffed = 0.12 * (min(2.5 * inside, 1.0) - 0.62);
  vec3 color = rock(kind, clarity) * (1.0 + clarity * (faces + scuffed));
  color *= mix(1.0, marks(stone, pose, kind, noise), clarity);
  float low = gs_saturate(1.0 - 1.2 * (top - level) / stone.radius);
  float coated = dust * gs_saturate(0.45 + 0.7 * low + 0.2 * dot(noise.mottle, kind.wxyz));
  float deep = 1.0 + 0.6 * (1.0 - fines) * base / stone_size;
  s.color = mix(s.color, deep * mix(color, 1.1 * fines_color, coated), cover);
  float roughness = 0.8 - 0.22 * roundness - 0.15 * flatness + 0.08 * clarity * pose.w;
  s.roughness = mix(s.roughness, mix(roughness, 0.95, coated), cover);
  s.height = mix(s.height, max(top, level), cover);
}

// Small stones sift down between the large ones, which are left on top.
void heap(inout Surface s, vec2 p, float level, float thin, Noises noise) {
  const int LAYERS = 30;
  mat3 grain = gs_grain(1.45 * stone_size);
  for (int layer = 0; layer < LAYERS; layer++) {
    float up = float(layer) / float(LAYERS - 1);
    float small = mix(1.0 - up, fract(0.618 * float(layer)), 0.4);
    float scale = exp2((0.35 + 2.4 * grading) * (small - 0.15));
    float scarce = 0.3 * grading + 0.75 * pow(grading + 1e-6, 4.0) + (0.3 + 2.2 * fines) * thin;
    scarce *= (1.0 - small) * (1.0 - small);
    float share = gs_saturate(0.95 - 0.2 * up - scarce);
    // A few are far larger than the rest.
    bool is_oversize = layer == LAYERS - 3 || layer == LAYERS - 7;
    scale = is_oversize ? 1.0 / (1.0 + 1.2 * grading * up * up) : scale;
    float unburied = 1.0 - 0.95 * fines * fines * fines;
    share = is_oversize ? 0.27 * share + 0.04 * grading : unburied * share;
    Stone stone = stone_at(gs_lattice(p, scale * grain, 100 + layer), share);
    lay(s, stone, level * (1.0 - up), level, share, noise);
    grain = gs_next_octave(grain, 1.0);
  }
}

// Forked twigs, straws and curled dead leaves, blown together in places.
void litter(inout Surface s, vec2 p, float rest, Noises noise) {
  for (int layer = 0; layer < 8; layer++) {
    bool is_leaf = layer % 2 == 0;
    float size = is_leaf ? 0.03 + 0.006 * float(layer) : 0.025 + 0.018 * float(layer);
    GsLattice lattice = gs_lattice(p, gs_grain(size), 200 + layer);
    uint id = gs_cell_hash(lattice, floor(lattice.at));
    vec4 form = gs_signed4(id, 1);
    vec2 q = 2.6 * gs_unrotated(fract(lattice.at.xy) - 0.5, gs_direction(gs_hash(id), true).xy);
    float kink = 0.2 * form.x * abs(q.x - 0.5 * form.y) + 0.15 * form.w * q.x * q.x;
    kink += 0.025 * gs_wiggle(2.7 * q.x, id);
    float across = (q.y - kink) * size / 2.6;
    float blade = size * (0.27 + 0.1 * form.y) * (1.0 - q.x * q.x) * (1.0 + 0.3 * q.x);
    blade *= 1.0 + 0.14 * noise.mottle.z + 0.03 * noise.specks.z;
    float stick = (0.0008 + 0.013 * size) * (1.0 + 0.3 * q.x + 0.4 * form.w);
    float width = max(is_leaf ? blade : stick, 0.0) * gs_saturate(20.0 * (1.0 - abs(q.x)));
    float shoot = q.x - 0.4 * form.x;
    float fork = is_leaf ? 0.0 : step(0.0, shoot) * step(shoot, 0.5 * form.y);
    float cover = max(gs_line(across, width), fork * gs_line(across - 0.25 * size * shoot, 0.0013));
    float share = debris * 0.03 * exp(0.9 * noise.broad.z) * (is_leaf ? 0.4 : 1.6);
    float there = gs_saturate(8.0 * (share / (gs_unit(id) + 1e-5) - 1.0)) * gs_visible(0.6 * size);
    // It threads between the highest stones.
    there *= gs_saturate(20.0 * (rest - s.height) / stone_size + 3.5 + 2.0 * form.y);
    cover *= there;
    s.color *= 1.0 - 0.5 * there * gs_soft_line(across, 0.6 * width + 2.5 * min(width, 0.0015));
    vec3 color = mix(vec3(0.07, 0.05, 0.035), vec3(0.21, 0.13, 0.07), gs_saturate(1.0 + form.z));
    color = mix(color, vec3(0.38, 0.31, 0.2), gs_saturate(1.5 * form.z - 0.4));
    float fold = is_leaf ? 0.18 * clamp(across / gs_pixel, -1.0, 1.0) : 0.0;
    s.color = mix(s.color, color * (1.0 + fold + 0.2 * noise.mottle.x), cover);
    s.roughness = mix(s.roughness, 0.72, cover);
    s.height = mix(s.height, max(s.height, rest) + 0.0015 + 0.3 * abs(across), cover);
  }
}

// Tufts of grass, which root where the stones lie thin.
void sprout(inout Surface s, vec2 p, float rest, float thin) {
  GsLattice lattice = gs_lattice(p, gs_grain(0.13), 300);
  uint id = gs_cell_hash(lattice, floor(lattice.at));
  vec4 tuft = gs_signed4(id, 1);
  vec2 root = (fract(lattice.at.xy) - 0.5 - 0.08 * tuft.xy) * lattice.finest;
  float vigour = gs_saturate(4.0 * (weeds * (0.15 + 0.6 * thin) / (gs_unit(id) + 1e-4) - 1.0));
  for (int leaf = 0; leaf < 10; leaf++) {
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
  noise.broad = gs_cascade(p, gs_grain(max(0.6, 9.0 * stone_size)), 3, 0.55, 0);
  noise.mottle = gs_cascade(p, gs_grain(0.42 * stone_size), 3, 0.65, 1);
  noise.specks = 5.0 * gs_noise4(p, gs_grain(0.002 + 0.015 * stone_size), 2);

  float thin = unevenness * smoothstep(-0.8, 1.8, noise.broad.x);
  float sunk = fines * (0.8 + 0.9 * thin * (1.2 - fines));
  float depth = stone_size * (0.75 - 0.3 * flatness);
  float level = depth * (min(sunk, 0.95) - 1.0 + 0.01 * noise.mottle.w);
  vec2 bent = p + 0.014 * stone_size * (1.0 - 0.9 * roundness) * noise.mottle.xy;

  Surface s = bed(bent, level, noise);
  s.color *= mix(0.45, 1.0, gs_saturate(2.0 * sunk));
  heap(s, bent, level, thin, noise);
  s.color *= 1.0 + 0.04 * unevenness * noise.broad.w;
  float rest = max(level, -0.05 * stone_size);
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
