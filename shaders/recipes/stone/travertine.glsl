/* recipe
format = 1
label = "Travertine"
category = "Stone"
description = "Limestone from hot springs: beds and crusts, with strings of open or filled voids"
tile_size = 1.6
tile_holds = { bed_thickness = 12 }
preview = "block"
main = ["stone_color", "band_color", "bed_thickness", "banding", "voids", "filled", "polish"]

[parameters.stone_color]
type = "color"
default = "#bdab8e"
group = "Colors"
description = "Color of most of the stone"

[parameters.band_color]
type = "color"
default = "#a8916d"
group = "Colors"
description = "Color of the darker beds, which hold clay and iron"

[parameters.crust_color]
type = "color"
default = "#c8bda6"
group = "Colors"
description = "Color of the dense, pale crusts"

[parameters.seam_color]
type = "color"
default = "#968770"
group = "Colors"
description = "Color of the seams where a pool dried out"

[parameters.bed_thickness]
type = "length"
default = 0.08
min = 0.02
max = 0.4
group = "Beds"
description = "Thickness of a typical bed"

[parameters.banding]
type = "float"
default = 0.35
min = 0.0
max = 1.0
group = "Beds"
description = "How much one bed differs from the next"

[parameters.waviness]
type = "float"
default = 0.12
min = 0.0
max = 1.0
group = "Beds"
description = "How far the beds rise and fall"

[parameters.shrubs]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Beds"
description = "Feathery growths that stand on some beds"

[parameters.seams]
type = "float"
default = 0.2
min = 0.0
max = 1.0
group = "Beds"
description = "Thin, dark partings between beds"

[parameters.mottle]
type = "float"
default = 0.3
min = 0.0
max = 1.0
group = "Beds"
description = "Strength of the clots and clouds within a bed"

[parameters.dip]
type = "angle"
default = 45.0
min = 0.0
max = 90.0
group = "Beds"
description = "Tilt of the beds about X. At 0 they lie level on walls, and a floor is cross cut"

[parameters.voids]
type = "float"
default = 0.6
min = 0.0
max = 1.0
group = "Voids"
description = "How porous the stone is"

[parameters.void_size]
type = "length"
default = 0.011
min = 0.003
max = 0.06
group = "Voids"
description = "Length of a typical void"

[parameters.filled]
type = "float"
default = 0.25
min = 0.0
max = 1.0
group = "Voids"
description = "Share of the voids that are stopped with cement"

[parameters.filler_color]
type = "color"
default = "#c3b7a2"
group = "Voids"
description = "Color of that cement"

[parameters.polish]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Finish"
description = "From sawn at 0, through honed, to polished at 1"

[parameters.wear]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Finish"
description = "How far tumbling or weather has hollowed the soft beds"

[presets.classic_vein]

[presets.silver]
stone_color = "#c4b9a9"
band_color = "#958d82"
crust_color = "#d9d6cf"
seam_color = "#4f5154"
banding = 0.8
seams = 0.8
mottle = 0.45
voids = 0.5
void_size = 0.009
filler_color = "#aaa49b"
polish = 0.65

[presets.cross_cut]
stone_color = "#cfbfa5"
band_color = "#b8a27f"
crust_color = "#dbd2c0"
seam_color = "#ab9c85"
bed_thickness = 0.06
dip = 0.0
waviness = 1.0
banding = 0.45
mottle = 0.35
voids = 0.5
filled = 0.8
filler_color = "#c0ad8e"

[presets.navona]
stone_color = "#dcd1bd"
band_color = "#c9bba1"
crust_color = "#e4ded0"
seam_color = "#b5a790"
bed_thickness = 0.12
banding = 0.45
seams = 0.25
voids = 0.5
filled = 1.0
filler_color = "#e0d9c9"
polish = 0.9

[presets.noce]
stone_color = "#9f8264"
band_color = "#7d6146"
crust_color = "#b9a283"
seam_color = "#64513e"
banding = 0.45
waviness = 0.3
mottle = 0.9
voids = 0.7
filled = 0.8
filler_color = "#a0917f"

[presets.persian_red]
stone_color = "#ab573c"
band_color = "#8a3b2b"
crust_color = "#bf7d55"
seam_color = "#6a3226"
banding = 0.5
waviness = 0.45
mottle = 0.6
seams = 0.6
voids = 0.62
filled = 0.95
filler_color = "#b5866f"
polish = 0.9

[presets.tumbled]
stone_color = "#cbb99c"
band_color = "#b49b78"
crust_color = "#d6ccb8"
seam_color = "#a5967e"
dip = 0.0
waviness = 0.7
seams = 0.1
mottle = 0.45
void_size = 0.013
filled = 0.0
polish = 0.1
wear = 0.8
*/

// Spring water lays down lime in level pools. Each bed starts sharply on the last, and grades
// upwards. Gas and rotted plants leave voids, which lie in strings along the porous beds.

struct Contact {
  float above;  // metres over it
  float kept;   // falls to 0 where the next contact takes over
  uint upper;   // the beds on its two sides
  uint lower;
};

struct Strata {
  Contact flood;  // the nearest scoured floor, which cuts across the layers under it
  vec3 up;       // square to the beds
  vec3 at;       // the place, with the beds laid flat
  float blur;    // the thickness of stone that the pixel crosses
  vec4 zone;     // noises that hold for metres along the beds
  vec4 lens;     // those that hold for a hand's length
  vec4 lamina;   // and those of a single season
  vec4 crinkle;  // the small relief of the pool's floor
  vec4 frond;    // noises that stand upright
  vec4 grit;
};

struct Beds {
  float tone;   // below 0 in dark beds, and above it in pale ones
  float iron;
  float crust;  // the share of dense, white calcite
  float seam;
  float pores;  // above 0 where voids gather
  vec4 kind;    // how much of a thick bed is laminated, feathery, rubbly and dense
};

mat3 flattened(vec3 up, float span, float thickness) {
  return gs_stretch(gs_grain(span), up, thickness / span);
}

Contact contact_at(vec3 at, vec3 up, float spacing, int salt) {
  vec3 frequency = gs_frequency(up / spacing);
  uint key = gs_key(salt);
  float phase = dot(at, frequency) + gs_unit(key);
  vec2 beds = floor(phase) - vec2(0.0, 1.0);
  float count = gs_tiling ? gs_whole(frequency.y * gs_period.y) : 0.0;
  beds -= count * floor((beds + 0.5) / max(count, 1.0));
  Contact c;
  c.upper = gs_hash(ivec3(beds.x, 0, 0), key);
  c.lower = gs_hash(ivec3(beds.y, 0, 0), key);
  c.above = (fract(phase) - 0.18 - 0.64 * gs_unit(c.upper)) / length(frequency);
  c.kept = smoothstep(0.5, 0.35, abs(fract(phase) - 0.5));
  return c;
}

Strata strata_at(vec3 p) {
  Strata s;
  s.up = vec3(0.0, sin(dip), cos(dip));
  s.blur = gs_pixel * min(length(cross(s.up, gs_facing)) + 0.25, 1.0);
  float bed = bed_thickness;
  vec4 swell = gs_fbm4(p, flattened(s.up, 7.0 * bed, 2.5 * bed), 2, 2.6, 0.42, 1);
  s.at = p + s.up * bed * (0.05 + waviness) * swell.x;
  s.zone = gs_cascade(s.at, flattened(s.up, 16.0 * bed, 1.7 * bed), 4, 0.8, 2);
  s.crinkle = gs_cascade(s.at, flattened(s.up, 1.1 * bed, 0.4 * bed), 4, 0.6, 3);
  s.grit = gs_cascade(p, flattened(s.up, 0.014, 0.009), 4, 1.3, 6);
  float scour = 0.08 * s.zone.y + 0.5 * waviness * swell.z - 0.06 * abs(s.crinkle.y)
      + 0.006 * s.grit.w;
  s.flood = contact_at(s.at + s.up * bed * scour, s.up, 1.4 * bed, 10);
  // Still water leaves ruled beds, and running water leaves little terraces.
  vec4 pool = gs_signed4(s.flood.above > 0.0 ? s.flood.upper : s.flood.lower, 5);
  float unrest = smoothstep(-0.8, 1.6, 0.5 * s.zone.w + pool.w);
  float slope = 1.2 * waviness * dot(pool.xyz, swell.yzw);
  s.at += s.up * bed * (slope + (0.006 + 0.05 * unrest) * s.crinkle.x);
  s.lens = gs_cascade(s.at, flattened(s.up, 3.0 * bed, 0.35 * bed), 3, 0.7, 4);
  s.lamina = gs_cascade(s.at, flattened(s.up, 1.2 * bed, 0.075 * bed), 2, 0.75, 7);
  s.frond = 4.0 * gs_fbm4(s.at, flattened(s.up, 0.08 * bed, 0.16 * bed), 2, 2.2, 0.9, 5);
  return s;
}

// 1 just above a contact, falling to 0 at `reach` above it.
float graded(float above, float reach, float blur) {
  return smoothstep(-blur, blur, above) * (1.0 - smoothstep(0.0, reach + blur, above));
}

vec4 kind_of_bed(uint id) {
  return step(abs(vec4(0.0, 1.0, 2.0, 3.0) - floor(4.0 * gs_random(id, 3))), vec4(0.5));
}


// Floods, years and seasons each leave their own layers.
Beds beds_at(Strata s) {
  Beds b = Beds(0.2 * s.zone.x + 0.1 * s.lens.x, 0.4 * s.zone.y + 0.3 * s.lens.w, 0.0, 0.0,
                0.3 * s.zone.z, vec4(0.0));
  float spacing = 1.25 * bed_thickness;
  vec4 lens = s.lens;
  vec4 zone = s.zone;
  vec4 crinkle = s.crinkle;
  for (int order = 0; order < 5; order++) {
    // Mats of algae raise rows of domes, with sharp creases between them.
    float fray = bed_thickness * (0.005 * s.grit.w - (order < 2 ? 0.03 : 0.012) * abs(crinkle.y));
    float pinch = 0.05 * spacing * zone.y + fray;
    Contact c = contact_at(s.at + s.up * pinch, s.up, spacing, 10 + order);
    if (order == 0) {
      c = s.flood;
    }
    vec4 rare = gs_signed4(c.upper, 2);
    float seen = gs_visible(0.8 * spacing * gs_pixel / s.blur);
    float blur = 0.6 * s.blur + 0.007 * bed_thickness * exp(0.8 * lens.y + rare.w);
    float side = mix(step(0.0, c.above), smoothstep(-blur, blur, c.above), c.kept);
    vec4 own = seen * mix(gs_signed4(c.lower, 1), gs_signed4(c.upper, 1), side);
    b.kind += order == 0 ? seen * mix(kind_of_bed(c.lower), kind_of_bed(c.upper), side) : vec4(0.0);
    float share = order < 2 ? 0.8 : (0.3 + 0.7 * b.kind.x - 0.15 * b.kind.z) * (1.0 + 0.4 * lens.w);
    b.tone += share * own.x;
    b.iron += share * own.y;
    float kept = seen * c.kept;
    float string = gs_soft_line(c.above + 0.1 * spacing, 0.03 * bed_thickness + 0.1 * spacing);
    b.pores += 0.7 * share * own.z + kept * string * (order < 3 ? 0.7 + 0.8 * own.w : 0.3);

    float growth = shrubs * gs_saturate(0.5 + rare.x + 0.25 * lens.z);
    float top = spacing * (0.1 + 0.06 * rare.w) * (1.0 + growth * (1.2 + 1.3 * s.frond.x));
    float crust = side * gs_threshold(-0.4 * abs(top), 0.4 * abs(top), top - c.above, 0.3 * s.blur);
    b.crust += kept * crust * smoothstep(-0.4, 1.0, rare.y + 0.3 * lens.x - 0.15 * float(order));
    float clay = rare.z + 0.35 * lens.y + 0.15 * crinkle.z;
    clay = max(clay + seams - 0.6 - 0.15 * float(order), 0.0);
    float stain = graded(-c.above, 0.3 * clay * sqrt(spacing * bed_thickness), blur);
    float parting = gs_line(c.above, 0.0013 * clay * max(0.7 + s.lamina.w, 0.0));
    b.seam += kept * min(clay, 1.0) * (0.55 * stain + parting);
    spacing *= 0.5;
    lens = lens.yzwx;
    zone = zone.zwyx;
    crinkle = crinkle.xzwy;
  }
  b.crust = gs_saturate(b.crust);
  b.seam = min(b.seam * min(3.0 * seams, 1.0) * exp(0.35 * s.grit.y), 1.0);
  return b;
}

// Grains of lime rolled about the pool and gathered coats. x is their tone, and y their iron.
vec2 clots_at(Strata s, Beds b) {
  vec2 sum = vec2(0.0);
  float size = 0.6 * bed_thickness;
  vec3 at = s.at + 0.0008 * s.grit.xyz + 0.012 * bed_thickness * s.crinkle.wzy;
  float crowd = 0.15 + 0.9 * b.kind.z - 0.3 * b.kind.w + 0.25 * (s.lens.y + b.pores);
  int sizes = mottle > 0.0 ? 7 : 0;
  for (int i = 0; i < sizes; i++) {
    mat3 cells = flattened(s.up, size, (0.5 + 0.07 * float(i)) * size);
    GsChip clot = gs_chip(at, cells, 1.0, 0.4, 40 + i);
    vec4 own = gs_signed4(clot.id, 1);
    float there = gs_saturate(2.0 * (crowd + 0.1 * float(i) - 0.6 - 0.5 * own.w));
    there *= gs_visible(0.3 * size);
    // Some are rafts of lime that sank, and some the coats of reeds that have rotted away.
    vec3 lie = normalize(s.up * 2.0 + gs_signed4(clot.id, 2).xyz);
    float raft = gs_line(dot(clot.offset, lie) * clot.radius, 0.001 + 0.12 * clot.radius);
    float coat = gs_soft_line(clot.away + 0.1 * clot.radius, 0.001 + 0.2 * clot.radius);
    float shape = clot.cover * (own.z > 0.2 ? raft : own.z > -0.2 ? coat : 0.7);
    sum = mix(sum, vec2(own.z > -0.2 ? 1.5 : 0.3 + 1.2 * own.x, own.y), there * shape);
    sum.x -= 0.5 * there * gs_line(clot.away, 0.001) * step(own.z, 0.2);
    size *= 0.68;
  }
  return sum;
}

struct Voids {
  float open;     // the share of the pixel that is hollow
  float stopped;  // and that which is cement
  float depth;    // 0 on a void's dusty floor, and 1 where it runs on under the face
  float sunk;     // in metres
  float lining;   // the iron that has soaked in round them
  float rind;     // the white calcite that has grown on their walls
};

// Whether a void is filled. Those with least `luck` are the first.
float cemented(float luck) {
  return smoothstep(0.0, 0.1, 1.1 * filled - gs_saturate(luck));
}

// From pinholes up to caves. Each size roughens the walls of the next.
Voids voids_at(Strata s, Beds b) {
  float porous = b.pores + 0.5 * s.lens.z + 0.35 * s.crinkle.w - b.crust - 0.9 * b.kind.w;
  porous = 0.85 * porous * inversesqrt(1.0 + 0.25 * porous * porous) + 2.0 * (voids - 0.5);
  Voids v = Voids(0.0, 0.0, 0.0, 0.0, 0.0, 0.0);
  float size = 0.4 * void_size;
  vec4 finer = s.grit;
  vec4 lamina = s.lamina;
  float any_at_all = min(10.0 * voids, 1.0);
  int sizes = voids > 0.0 ? 5 : 0;
  for (int order = 0; order < sizes; order++) {
    float flatness = (order & 1) == 0 ? 0.8 : 0.45;
    mat3 cells = flattened(s.up, size, flatness * size);
    vec4 n = 5.2 * gs_noise4(s.at, cells, 20 + order);
    float rank = float(order);
    float under = 5.2 * gs_noise4(s.at - 0.1 * size * s.up, cells, 20 + order).x;
    // Silt has settled on the floor of each void.
    float silted = gs_saturate(0.2 + 1.3 * (n.x - under) - 0.2 * n.y);
    float shape = 0.75 * n.x + 0.3 * finer.y + 0.07 * rank * s.grit.z + 0.4 * b.kind.y * s.frond.w;
    float strung = (0.25 + 0.35 * b.kind.x) * lamina.x + 0.3 * s.lamina.y;
    float gap = shape + strung + porous * (1.1 - 0.04 * rank) - 2.1 - 0.2 * rank;
    float cover = any_at_all * gs_above(gap, 0.1, 0.3 * size);
    float stopped = cemented(0.62 + 0.13 * lamina.z + 0.15 * n.y - 0.05 * rank);
    float depth = 0.17 + 0.12 * n.y + 0.3 * gap + 0.12 * finer.z + 0.1 * s.lens.w;
    depth = (1.0 - silted) * gs_saturate(depth);
    v.depth = mix(v.depth, depth, cover / max(v.open, max(cover, 1e-4)));
    v.open = max(v.open, cover * (1.0 - stopped));
    v.stopped = max(v.stopped, cover * stopped);
    v.sunk = max(v.sunk, cover * (1.0 - stopped) * size * (0.04 + 0.12 * depth));
    float beside = any_at_all * gs_above(gap + 0.55, 0.35, 0.4 * size);
    v.rind = max(v.rind, beside * gs_saturate(0.6 * silted - 0.2 * n.y + 0.3 * s.zone.x));
    float soaked = any_at_all * smoothstep(-1.4, 0.3, gap) * gs_saturate(0.5 + 0.4 * n.y);
    v.lining = max(v.lining, soaked);
    finer = mix(finer, n, 0.7) * 1.3;
    lamina = lamina.zwyx;
    size *= 1.55;
  }
  // A rare, large cave has grown a thick, pale lining.
  vec4 cave = gs_cascade(s.at, flattened(s.up, 11.0 * void_size, 3.0 * void_size), 3, 0.45, 27);
  float gap = cave.x + 0.6 * porous + 0.07 * s.grit.z + 0.2 * s.frond.y + 0.3 * s.lamina.y - 2.6;
  float cover = any_at_all * gs_above(gap, 0.05, void_size);
  float lined = any_at_all * gs_above(gap + 0.4, 0.08, void_size);
  float stopped = cemented(0.3 + 0.15 * cave.y);
  float undercut = gs_saturate(0.5 - 0.5 * gap + 0.35 * (s.crinkle.z + s.grit.x + s.frond.z));
  v.depth = mix(v.depth, 0.05 + 0.5 * undercut, cover);
  v.open = mix(v.open * (1.0 - lined), 1.0 - stopped, cover);
  v.stopped = mix(v.stopped * (1.0 - lined), stopped, cover);
  v.sunk = mix(v.sunk * (1.0 - lined), 0.4 * void_size * (1.0 - stopped), cover);
  v.rind = mix(v.rind, gs_saturate(0.7 + 0.3 * cave.z) * smoothstep(0.0, 0.15, -gap), lined);
  v.lining = max(v.lining, 1.5 * any_at_all * gs_above(gap + 0.6, 0.25, void_size));
  return v;
}

vec3 lime_color(Strata s, Beds b, Voids v) {
  vec2 clots = mottle * clots_at(s, b);
  // Iron and clear, grey spar have each soaked into the lime grain by grain.
  mat3 patches = flattened(s.up, 0.8 * bed_thickness, 0.3 * bed_thickness);
  vec4 soak = gs_cascade(s.at, patches, 4, 0.9, 8);
  float tone = banding * (1.3 * b.tone - 0.3 * b.pores) - 0.5 * v.lining + 0.7 * clots.x
      + mottle * (0.3 * soak.x + 0.3 * s.grit.w);
  vec3 color = gs_ramp(band_color, stone_color, crust_color, 0.5 + 0.5 * tanh(tone), 0.08);
  color = mix(color, crust_color, b.crust * min(0.15 + banding, 0.8));
  float spar = 0.35 * soak.y - 0.8 * b.iron + 0.4 * s.lens.x + 0.3 * s.grit.y - clots.x;
  color = mix(color, mix(seam_color, crust_color, 0.25), mottle * smoothstep(-0.3, 2.0, spar));
  color = mix(color, seam_color, b.seam * gs_saturate(1.0 - clots.x + 0.3 * soak.w));
  float gritty = 0.012 + 0.05 * mottle;
  gritty *= exp(0.4 * tanh(b.pores) + 0.3 * s.lens.y - 0.4 * b.kind.w);
  color *= exp(gritty * s.grit.x + 0.15 * clots.x + banding * (0.03 + 0.08 * b.kind.x) * s.lamina.z
               + 0.05 * shrubs * s.frond.x * b.kind.y);
  color = mix(color, 1.12 * crust_color, 0.85 * v.rind);
  float warmth = 0.04 * banding * b.iron + 0.08 * v.lining + 0.12 * clots.y + 0.025 * s.grit.z
      + 0.04 * mottle * soak.z;
  return gs_shift_hue(color, vec2(warmth, 0.004 * (s.zone.z + soak.w)));
}

Surface surface(vec3 p) {
  Strata strata = strata_at(p);
  Beds beds = beds_at(strata);
  Voids holes = voids_at(strata, beds);
  vec4 grit = strata.grit;
  float soft = 0.2 * beds.pores - 0.6 * beds.crust + 0.1 * grit.x + holes.lining;

  vec3 color = mix(lime_color(strata, beds, holes), filler_color, holes.stopped);
  vec3 hollow = mix(band_color, stone_color, 0.6) * exp(-vec3(2.4, 2.7, 3.0) * holes.depth);
  color = mix(color, hollow, holes.open);
  // The saw's blade leaves faint arcs across the beds, which only polishing takes out.
  vec3 feed = normalize(vec3(1.0, 0.12, 0.3));
  float bow = 0.12 * gs_noise4(p, gs_grain(1.3), 32).x;
  float sawn = gs_cascade(p + bow * feed, flattened(feed, 0.9, 0.016), 3, 1.1, 31).x;
  sawn *= (1.0 - polish) * (1.0 - wear) * (1.0 - holes.open) * gs_saturate(0.4 + 25.0 * bow);
  Surface s;
  s.color = min(color * exp(0.02 * grit.y + 0.03 * sawn), 0.88);
  float face = mix(0.75, 0.08, polish) + 0.03 * soft + 0.015 * grit.y + 0.1 * wear;
  s.roughness = clamp(mix(mix(face, max(face, 0.55), holes.stopped), 0.92, holes.open), 0.03, 1.0);
  s.height = -holes.sunk - 0.0001 * holes.stopped - wear * 0.0006 * (soft + 0.7 * strata.crinkle.y)
      + 0.00004 * (1.0 - polish) * (grit.z - soft) + 0.00005 * sawn;
  return s;
}
