/* recipe
format = 1
label = "Snow"
category = "Ground"
description = "Snow that is fresh, drifted, trodden or thawing, with glints and light that enters it"
repeats = "scatter"
tile_size = 2.0
tile_holds = { drift_size = 2.5 }
preview = "ground"
main = ["depth", "drifts", "footprints", "crust", "grass", "thaw"]

[parameters.snow_color]
type = "color"
default = "#e0e2e6"
description = "Color of clean, deep snow"

[parameters.ground_color]
type = "color"
default = "#4d493e"
description = "Color of the ground beneath, and of dirt"

[parameters.depth]
type = "length"
default = 0.028
min = 0.005
max = 1.0
soft_max = 0.3
description = "Depth of the snow. The ground shows through where it is thin"

[parameters.footprints]
type = "float"
default = 0.0
min = 0.0
max = 1.0
description = "How much of the snow is trodden by boots"

[parameters.clods]
type = "float"
default = 0.1
min = 0.0
max = 1.0
description = "How many loose lumps lie about"

[parameters.drifts]
type = "float"
default = 0.25
min = 0.0
max = 1.0
group = "Wind"
description = "Height of the drifts"

[parameters.drift_size]
type = "length"
default = 0.7
min = 0.1
max = 20.0
soft_max = 3.0
group = "Wind"
description = "Distance from drift to drift"

[parameters.scouring]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Wind"
description = "How much the wind has carved ledges and ripples"

[parameters.wind_angle]
type = "angle"
default = 20.0
min = -180.0
max = 180.0
group = "Wind"
description = "Direction in which the wind blows, from the X axis"

[parameters.crust]
type = "float"
default = 0.4
min = 0.0
max = 1.0
group = "Age"
description = "How much the surface has melted into cups and frozen again"

[parameters.thaw]
type = "float"
default = 0.18
min = 0.0
max = 1.0
group = "Age"
description = "How much of the snow has melted away"

[parameters.dirt]
type = "float"
default = 0.15
min = 0.0
max = 1.0
group = "Age"
description = "How much dust and grit there is"

[parameters.grass]
type = "float"
default = 0.85
min = 0.0
max = 1.0
description = "How much dead grass stands in the snow"

[parameters.glints]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Light"
description = "How many crystals mirror the light"

[parameters.translucency]
type = "float"
default = 0.7
min = 0.0
max = 1.0
group = "Light"
description = "Share of the light that travels inside the snow"

[presets.shallow]

[presets.fresh]
snow_color = "#e9ebee"
depth = 0.2
clods = 0.0
grass = 0.0
drifts = 0.7
drift_size = 0.5
crust = 0.0
thaw = 0.0
dirt = 0.0
glints = 0.8
translucency = 0.9

[presets.windblown]
snow_color = "#e7eaee"
depth = 0.3
clods = 0.05
grass = 0.0
drifts = 0.7
scouring = 0.85
crust = 0.05
thaw = 0.0
dirt = 0.0
glints = 0.6

[presets.trodden]
snow_color = "#e2e4e7"
depth = 0.07
footprints = 0.6
clods = 0.5
grass = 0.0
crust = 0.1
thaw = 0.0
dirt = 0.15

[presets.packed]
depth = 0.03
footprints = 1.0
clods = 0.4
grass = 0.0
drifts = 0.1
thaw = 0.0
dirt = 0.55
glints = 0.3
translucency = 0.5

[presets.old]
depth = 0.12
clods = 0.15
grass = 0.3
drifts = 0.3
crust = 1.0
thaw = 0.1
dirt = 0.6
glints = 0.7

[presets.thawing]
clods = 0.1
grass = 0.9
crust = 0.65
thaw = 0.5
dirt = 0.3
*/

// The snow at a place.
struct Pack {
  float height;
  float hollow;   // 1 in a pit, from which less light returns, and below 0 on a crest
  float firm;     // 1 where it is pressed towards ice
  float kicked;   // 1 where a foot has thrown it
  float soiled;   // 1 where a sole has left its dirt
};

// Noises that all parts share.
struct Noises {
  vec4 broad;  // of about a metre
  vec4 lumps;  // of a few centimetres
  vec4 fine;   // of a few millimetres
};

// Drifts, in which the wind cuts ledges that face it, with ripples on their backs.
Pack drifted(vec2 p, Noises noise) {
  vec3 wind = vec3(cos(wind_angle), sin(wind_angle), 0.0);
  vec4 swell = gs_fbm4(p, gs_stretch(gs_grain(drift_size), wind, 1.6), 4, 2.2, 0.38, 10);
  Pack pack;
  pack.height = 0.2 * drift_size * drifts * swell.x + 0.0005 * noise.lumps.x;
  pack.hollow = -0.25 * drifts * swell.x - 0.045 * noise.lumps.x;
  pack.firm = 0.0;
  pack.kicked = 0.0;
  pack.soiled = 0.0;
  int beds = scouring > 0.0 ? 5 : 0;
  for (int bed = 0; bed < beds; bed++) {
    float size = 0.45 * drift_size * exp2(-0.4 * float(bed));
    vec4 sheet = gs_fbm4(p, gs_stretch(gs_grain(size), wind, 3.0), 4, 2.2, 0.36, 11 + bed);
    float steep = 0.015 + 0.35 * smoothstep(-0.15, 0.25, sheet.y) + gs_pixel / size;
    float ledge = clamp(sheet.x / steep, -1.0, 1.0);
    pack.height += 0.022 * size * scouring * ledge * (1.5 - 0.5 * ledge * ledge);
    pack.hollow -= 0.12 * scouring * ledge * exp(-12.0 * abs(sheet.x));
  }
  float ripple = sin(gs_wave(vec3(p, 0.0), wind, 0.06, 0.0) + 30.0 * swell.y + 0.6 * noise.lumps.y);
  pack.height += 0.0012 * scouring * ripple * gs_saturate(0.3 + 3.0 * swell.z) * gs_visible(0.02);
  return pack;
}

// The sun melts shallow cups, and dust is left on the rims between them.
void melt_cups(inout Pack pack, vec2 p, Noises noise) {
  GsCell cup = gs_cell(p + 0.007 * noise.lumps.zw + 0.001 * noise.fine.xy, gs_grain(0.11), 1.0, 20);
  float formed = crust * crust * gs_saturate(0.7 + 0.25 * noise.broad.y) * gs_visible(0.05);
  float rim = min(cup.f1 * cup.f1, 0.6) - 0.2;
  pack.height += 0.022 * formed * rim + crust * 0.001 * noise.lumps.z;
  pack.hollow += crust * (0.04 * noise.fine.z - 0.08 * noise.lumps.z);
  pack.soiled = formed * gs_saturate(1.5 * rim + 0.2 + 0.15 * noise.lumps.w);
}

// The signed distance to the outline of a boot 0.3 m long, with its toe towards x.
float boot(vec2 q) {
  q.y -= 0.7 * q.x * max(q.x, 0.0);
  float breadth = 0.04 + 0.014 * smoothstep(-0.05, 0.05, q.x) - 0.009 * smoothstep(0.06, 0.14, q.x);
  return length(vec2(max(abs(q.x) - 0.105, 0.0), q.y)) - breadth;
}

// From -1 under a lug to 1 in a groove. Bars line the sole's edge round a field of studs or
// chevrons, and the arch before the heel is bare.
float lugs(vec2 q, float away, vec4 make) {
  float pitch = 0.024 + 0.005 * make.x;
  float bars = sin(GS_TAU * (q.x + 0.35 * make.y * abs(q.y)) / pitch);
  vec2 diagonals = sin(GS_TAU * (q.x + vec2(q.y, -q.y)) / (2.0 * pitch));
  float chevrons = sin(GS_TAU * (q.x + 0.8 * abs(q.y)) / pitch);
  float field = make.z > 0.0 ? 0.6 - 2.0 * abs(diagonals.x * diagonals.y) : chevrons;
  float pattern = mix(bars, field, smoothstep(-0.019, -0.025, away));
  pattern = max(pattern, make.z > -0.4 ? 1.0 - 350.0 * abs(away + 0.022) : -1.0);
  pattern = clamp(2.0 * pattern, -1.0, 1.0) * gs_visible(0.3 * pitch);
  return mix(pattern, 1.0, gs_line(q.x + 0.045, 0.032));
}

// Steps, oldest first. Each wipes out what was there. Its heel drags in and its toe kicks snow out,
// and the older it is, the more its walls have slumped.
void walk(inout Pack pack, vec2 p, Noises noise) {
  const int STEPS = 33;
  float sink = min(0.6 * depth, 0.06);
  float traffic = footprints * exp(0.9 * (1.0 - footprints) * (noise.broad.x - 1.0));
  vec2 ragged = p + 0.0016 * noise.lumps.xy + 0.0009 * noise.fine.xy;
  int steps = footprints > 0.0 ? STEPS : 0;
  for (int layer = 0; layer < steps; layer++) {
    float recent = float(layer) / float(STEPS - 1);
    GsLattice lattice = gs_lattice(ragged, gs_grain(0.5), 100 + layer);
    uint id = gs_cell_hash(lattice, floor(lattice.at));
    vec4 pose = gs_signed4(id, 1);
    vec4 make = gs_signed4(id, 2);
    vec2 within = fract(lattice.at.xy) - 0.5;
    vec2 heading = normalize(vec2(pose.z < 0.0 ? -1.0 : 1.0, 0.0) + 0.9 * pose.xy);
    vec2 q = gs_unrotated(within - 0.06 * make.xw, heading) * lattice.finest / (1.0 + 0.1 * pose.w);
    q.y *= make.w < 0.0 ? -1.0 : 1.0;
    float there = gs_saturate(14.0 * (traffic * mix(1.0, 0.42, recent) - gs_unit(id)));
    there *= gs_saturate(12.0 * (0.5 - max(abs(within.x), abs(within.y))));

    float mottle = dot(noise.lumps, pose.wxzy);
    float away = boot(q) + 0.005 * mottle;
    float slump = 0.003 + 0.02 * (1.0 - recent) * (1.0 - recent) + 0.6 * gs_pixel;
    slump += 0.014 * smoothstep(0.0, 1.8, dot(noise.lumps, make) - 5.0 * q.x);
    float inside = there * smoothstep(slump, -slump, away);
    float rim = there * smoothstep(0.04, 0.0, away);
    float weight = gs_saturate(0.55 + 0.35 * mottle + 3.0 * make.y * q.x + 5.0 * pose.w * q.y);
    float tread = lugs(q, away, make) * weight * smoothstep(0.0, 0.8, recent);
    float wall = exp(min(away, 0.0) / (0.006 + slump)) * 0.012 / (0.007 + slump);

    float bottom = mix(pack.height, -sink, 0.7) + 0.003 * tread + 0.05 * make.y * q.x;
    pack.height = mix(pack.height + 0.12 * sink * rim, bottom, inside);
    pack.hollow = mix(pack.hollow - 0.15 * rim, 0.25 * pack.hollow + 0.1 - 0.3 * tread, inside);
    float undercut = max(1.0 + 0.8 * dot(noise.lumps, make.yzwx) + 0.3 * noise.fine.z, 0.0);
    pack.hollow += inside * wall * undercut;
    float pressed = weight * gs_saturate(0.2 + 0.35 * recent - 0.45 * tread);
    pack.firm = mix(pack.firm * (1.0 - 0.35 * rim), pressed, inside);
    pack.soiled = mix(pack.soiled, gs_saturate(pose.x) * weight * (0.5 - 0.5 * tread), inside);
    pack.kicked = max(pack.kicked, rim * gs_saturate(0.6 + 4.0 * q.x)) * (1.0 - 0.85 * inside);
  }
}

// Snow that is kicked about, or lies on grass, heaps up in soft billows with creases between them.
void churn(inout Pack pack, vec2 p, Noises noise) {
  float loose = 0.5 * footprints + 0.6 * pack.kicked + grass * (1.25 - 0.2 * noise.broad.w);
  loose *= gs_saturate(1.0 - 1.3 * pack.firm);
  for (int octave = 0; octave < 4; octave++) {
    float size = 0.17 * exp2(-0.85 * float(octave));
    vec4 heap = gs_noise4(p + 0.001 * noise.fine.wx, gs_grain(size), 40 + octave);
    float there = loose * smoothstep(-0.1, 0.35, heap.y) * gs_visible(0.3 * size);
    float crease = exp(-length(vec2(heap.x, 0.02)) * 13.0) - 0.3;
    pack.height -= 0.07 * size * there * crease;
    pack.hollow += 1.1 * there * crease;
  }
}

// Loose lumps, which are whiter than the pressed snow that they lie on.
void strew_clods(inout Pack pack, vec2 p, Noises noise) {
  float share = clods * gs_saturate(0.05 + pack.kicked * (0.7 + 0.4 * noise.lumps.w));
  GsScatter lumps = gs_scatter(p + 0.0015 * noise.fine.zw, gs_grain(0.04), 8, 0.78, share, 0.4, 30);
  pack.height += 0.8 * lumps.height;
  pack.hollow = mix(pack.hollow, 0.1 * lumps.traits.x - 0.2, 0.55 * lumps.cover);
  pack.hollow += lumps.contact * gs_saturate(0.45 + 0.45 * noise.fine.y);
  pack.firm *= 1.0 - 0.8 * lumps.cover;
  pack.soiled *= 1.0 - 0.7 * lumps.cover;
}

// Tussocks hold the snow up and let it fall through. From 0 between them to about 1 in a hole.
float tussocks(vec2 p, Noises noise) {
  float holes = 0.0;
  vec2 ragged = p + 0.004 * noise.lumps.zx + 0.0016 * noise.fine.yw;
  float share = grass * 0.3 * exp(-0.65 * noise.broad.w);
  for (int layer = 0; layer < 12; layer++) {
    GsLattice lattice = gs_lattice(ragged, gs_grain(0.03 * exp2(0.27 * float(layer))), 60 + layer);
    uint id = gs_cell_hash(lattice, floor(lattice.at));
    vec4 form = gs_signed4(id, 1);
    vec2 q = gs_turned(fract(lattice.at.xy) - 0.5, 3.0 * form.x) * vec2(2.0, 4.2 + 2.2 * form.y);
    float bowl = gs_saturate(1.0 - length(q));
    bowl = mix(0.041, bowl * bowl, gs_visible(0.3 * lattice.finest));
    holes += bowl * (0.6 + 0.4 * form.z) * gs_saturate(5.0 * (share - gs_unit(id)));
  }
  return holes;
}

// What is left of the snow, averaged over the pixel.
struct Cover {
  float left;      // its depth
  float spread;    // the standard deviation of that
  float thin;      // 1 where there is none, falling to 0 over a centimetre or two
  float bare;      // the share of the ground that shows
  float gritty;    // and the share that is clear enough for its grit to show
  float returned;  // the share of light that the snow on the rest gives back
};

// The ground shows steeply as the snow thins, so a large pixel cannot go by its mean depth. It
// tries eight depths instead, spread as widely as the noise that it has lost.
Cover thinned(float left, Noises noise) {
  float lumps = gs_blur(0.1, 4, 2.13, 0.62) / 0.24;
  float fine = gs_blur(0.012, 3, 2.13, 0.9) / 0.3;
  float lost = (0.15 + sqrt(thaw)) * length(vec2(0.17 * lumps, 0.09 * fine));
  lost = depth * length(vec2(lost, 0.36 * grass * lumps));
  Cover cover = Cover(0.0, 0.0, 0.0, 0.0, 0.0, 0.0);
  for (int trial = 0; trial < 8; trial++) {
    vec2 rank = (vec2(float(trial), float((3 * trial + 2) % 8)) - 3.5) / 3.5;
    vec2 astray = rank * (1.15 + 0.55 * rank * rank);
    float own = left + lost * astray.x;
    // Crumbs of snow stay in the thatch after the rest has gone.
    float crumbs = noise.fine.z + fine * astray.y + 0.6 + 70.0 * min(own, 0.0) * thaw;
    own = max(own, 0.0) + 0.0033 * max(crumbs, 0.0);
    float bare = exp(-own / 0.0045);
    float thin = exp(-own / 0.014);
    cover.left += own / 8.0;
    cover.spread += own * own / 8.0;
    cover.thin += thin / 8.0;
    cover.bare += bare / 8.0;
    cover.gritty += bare * bare / 8.0;
    cover.returned += (1.0 - bare) * (1.0 - 0.62 * thin) / 8.0;
  }
  cover.spread = sqrt(max(cover.spread - cover.left * cover.left, 0.0));
  cover.returned /= max(1.0 - cover.bare, 1e-4);
  return cover;
}

// Dead blades arch up out of the thatch. Under a little snow they show as a grey blur.
void lay_grass(inout Surface s, vec2 p, Cover snow) {
  for (int tier = 0; tier < 5; tier++) {
    GsLattice lattice = gs_lattice(p, gs_grain(0.035 * exp2(0.5 * float(tier))), 200 + tier);
    float clarity = 1.0 - smoothstep(0.08, 0.45, gs_pixel / lattice.finest);
    for (int layer = 0; layer < 9; layer++) {
      vec2 at = lattice.at.xy + float(layer) * vec2(0.381966, 0.732051);
      uint id = gs_cell_hash(lattice, vec3(floor(at), float(layer)));
      vec4 form = gs_signed4(id, 1);
      vec2 q = gs_unrotated(fract(at) - 0.5, gs_direction(id, true).xy);
      float across = (q.y + 0.9 * form.x * q.x * q.x + 0.1 * form.y) * lattice.finest;
      float arch = gs_saturate(1.0 - 5.5 * q.x * q.x);
      float buried = snow.left - arch * (0.004 + 0.019 * gs_seldom(form.z));
      float there = grass * min(3.0 * arch, 1.0);
      float cover = mix(0.0026 * arch / lattice.finest, gs_line(across, 0.0022 * arch), clarity);
      cover *= min(1.5 * there, 1.0) * (1.0 - gs_threshold(-0.002, 0.002, buried, snow.spread));
      float blur = mix(0.003 / lattice.finest, gs_soft_line(across, 0.004), clarity);
      s.color *= 1.0 - 0.2 * there * blur * exp(-max(buried, 0.0) / 0.004);
      vec3 color = ground_color * exp(0.6 + (0.12 * float(tier) + form.w) * vec3(1.0, 0.9, 0.7));
      // Some stay green through the winter.
      color *= mix(vec3(1.2, 1.05, 0.85), vec3(0.8, 1.05, 0.6), gs_saturate(2.0 * form.y - 0.4));
      s.color = mix(s.color, color, cover);
      s.height += 0.002 * cover;
      s.roughness = mix(s.roughness, 0.75, cover);
      s.subsurface *= 1.0 - cover;
    }
  }
}

Surface surface(vec2 p) {
  Noises noise;
  noise.broad = gs_cascade(p, gs_grain(0.9), 4, 0.72, 0);
  noise.lumps = gs_cascade(p, gs_grain(0.1), 4, 0.62, 1);
  noise.fine = gs_cascade(p, gs_grain(0.012), 3, 0.9, 2);
  Pack pack = drifted(p, noise);
  melt_cups(pack, p, noise);
  walk(pack, p, noise);
  churn(pack, p, noise);
  strew_clods(pack, p, noise);

  // Ice absorbs red first, so hollows and dense snow are faintly blue.
  Surface s;
  float grainy = (0.016 + 0.05 * crust + 0.02 * pack.kicked) * noise.fine.x;
  vec3 absorbed = (0.3 * pack.hollow + 0.1 * pack.firm) * vec3(1.06, 1.0, 0.91);
  s.color = snow_color * exp(grainy - absorbed);
  float dust = 0.05 * exp(0.5 * noise.broad.z) + 0.6 * pack.soiled * exp(0.3 * noise.fine.z);
  s.color = mix(s.color, ground_color * vec3(1.9, 1.7, 1.5), gs_saturate(dirt * dust));

  // The ground shows through the last centimetre or so.
  float melted = 0.17 * noise.broad.w + 0.17 * noise.lumps.w + 0.09 * noise.fine.w;
  float holes = tussocks(p, noise);
  float left = 1.0 - 0.45 * pack.firm - 0.5 * pack.hollow - 1.3 * thaw - 1.3 * holes;
  left = depth * (left + (0.15 + sqrt(thaw)) * melted);
  Cover cover = thinned(left, noise);
  float bare = cover.bare;
  s.color *= cover.returned;
  vec3 earth = ground_color * exp(0.4 * noise.fine.y + noise.lumps.y * vec3(0.1, 0.17, 0.1) - 0.3);
  earth *= 1.09 - 0.09 * gs_visible(0.005);
  s.color = mix(s.color, earth, bare);
  float share = 0.02 * dirt * dirt * exp(0.6 * noise.broad.z + noise.lumps.y + 3.0 * pack.soiled);
  GsScatter grit = gs_scatter(p, gs_grain(0.008), 3, 0.7, share + 0.3 * cover.gritty, 0.8, 31);
  s.color = mix(s.color, ground_color * (1.1 + grit.traits.x), grit.cover);

  // A few crystals lie with a flat face up, each at its own tilt.
  GsChip crystal = gs_chip(p, gs_grain(0.005), 0.25 * glints * (1.0 - bare), 1.0, 32);
  float tilt = dot(crystal.offset.xy, gs_signed4(crystal.id, 0).xy) * gs_visible(crystal.radius);
  s.height = pack.height + 0.012 * grainy + 0.4 * crystal.cover * crystal.radius * tilt;
  s.height -= min(depth, 0.03) * (0.5 * min(holes, 1.0) + thaw * cover.thin);
  s.roughness = 0.72 - 0.2 * crust - 0.22 * pack.firm + 0.03 * noise.fine.z + 0.2 * bare;
  s.roughness = mix(s.roughness, 0.08, crystal.cover);
  s.ior = 1.31;
  s.subsurface = translucency * (1.0 - bare) * (1.0 - grit.cover);
  s.subsurface_radius = vec3(0.008, 0.011, 0.015);
  // In a pixel that is part snow and part ground, the blades lie on the ground.
  float patchy = (cover.gritty - bare * bare) / (bare * (1.0 - bare) + 1e-3);
  vec3 spared = gs_saturate(0.87 * patchy) * max(s.color - earth, 0.0);
  s.color -= spared;
  lay_grass(s, p + 0.0004 * noise.fine.xz, cover);
  s.color = min(s.color + spared, 0.885);
  return s;
}
