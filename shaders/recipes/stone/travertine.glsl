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
default = "#d0c0a8"
group = "Colors"
description = "Color of most of the stone"

[parameters.band_color]
type = "color"
default = "#b19a7c"
group = "Colors"
description = "Color of the darker beds, which hold clay and iron"

[parameters.crust_color]
type = "color"
default = "#e4dac8"
group = "Colors"
description = "Color of the dense, pale crusts"

[parameters.seam_color]
type = "color"
default = "#8c7f6d"
group = "Colors"
description = "Color of the seams where a pool dried out"

[parameters.bed_thickness]
type = "length"
default = 0.11
min = 0.02
max = 0.4
group = "Beds"
description = "Thickness of a typical bed"

[parameters.banding]
type = "float"
default = 0.55
min = 0.0
max = 1.0
group = "Beds"
description = "How much one bed differs from the next"

[parameters.waviness]
type = "float"
default = 0.26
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
default = 0.4
min = 0.0
max = 1.0
group = "Beds"
description = "Thin, dark partings between beds"

[parameters.mottle]
type = "float"
default = 0.5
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
description = "Tilt of the beds about X. At 45 a floor is vein cut, and at 0 cross cut"

[parameters.voids]
type = "float"
default = 0.55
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
default = 0.5
min = 0.0
max = 1.0
group = "Voids"
description = "Share of the voids that are stopped with cement"

[parameters.filler_color]
type = "color"
default = "#ddd3c1"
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
stone_color = "#c2b8aa"
band_color = "#8f8a84"
crust_color = "#dedad3"
seam_color = "#46474a"
bed_thickness = 0.07
banding = 0.9
waviness = 0.2
shrubs = 0.3
seams = 0.9
voids = 0.5
void_size = 0.009
filled = 0.4
filler_color = "#aaa49b"
polish = 0.65

[presets.cross_cut]
stone_color = "#d6c7ae"
band_color = "#bba582"
bed_thickness = 0.06
dip = 0.0
waviness = 1.0
banding = 0.5
seams = 0.15
mottle = 0.75
voids = 0.5
void_size = 0.012
filled = 0.85
filler_color = "#c9b799"

[presets.navona]
stone_color = "#e0d6c3"
band_color = "#c9bba1"
crust_color = "#ebe6da"
seam_color = "#b5a790"
bed_thickness = 0.12
banding = 0.45
seams = 0.25
voids = 0.45
filled = 1.0
filler_color = "#e6e0d2"
polish = 0.9

[presets.noce]
stone_color = "#a3866a"
band_color = "#7d6146"
crust_color = "#c4ae90"
seam_color = "#5c4733"
waviness = 0.45
mottle = 1.0
voids = 0.75
void_size = 0.012
filled = 0.9
filler_color = "#ab9a86"

[presets.persian_red]
stone_color = "#b05a3e"
band_color = "#8a3b2b"
crust_color = "#cf9264"
seam_color = "#602e24"
waviness = 0.55
mottle = 0.7
seams = 0.6
voids = 0.65
filled = 0.95
filler_color = "#bb8c77"
polish = 0.9

[presets.tumbled]
stone_color = "#d2c0a3"
band_color = "#b49b78"
dip = 0.0
waviness = 0.7
seams = 0.1
mottle = 0.9
voids = 0.6
void_size = 0.016
filled = 0.0
polish = 0.1
wear = 0.8
*/

// Spring water lays down lime in level pools. Each bed starts sharply on the last, and grades
// upwards. Gas and rotted plants leave voids, which lie in strings along the porous beds.

struct Strata {
  vec3 up;       // square to the beds
  vec3 at;       // the place, with the beds laid flat
  float blur;    // the thickness of stone that the pixel crosses
  vec4 zone;     // noises that hold for metres along the beds
  vec4 lens;     // and those that hold for a hand's length
  vec4 crinkle;  // the small relief of the pool's floor
  vec4 frond;    // noises that stand upright
  vec4 clot;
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

Strata strata_at(vec3 p) {
  Strata s;
  // No one tilt suits a floor and all four walls, so the end walls are cut with their beds level.
  float tilt = abs(gs_facing.x) > 0.9995 ? 0.0 : dip;
  s.up = vec3(0.0, sin(tilt), cos(tilt));
  s.blur = gs_pixel * min(length(cross(s.up, gs_facing)) + 0.25, 1.0);
  float bed = bed_thickness;
  vec4 swell = gs_fbm4(p, flattened(s.up, 7.0 * bed, 3.0 * bed), 3, 2.4, 0.42, 1);
  s.at = p + s.up * bed * (0.05 + 1.0 * waviness) * swell.x;
  s.zone = gs_cascade(s.at, flattened(s.up, 22.0 * bed, 1.5 * bed), 4, 0.8, 2);
  s.crinkle = gs_cascade(s.at, flattened(s.up, 0.9 * bed, 0.45 * bed), 5, 0.55, 3);
  // Still water leaves ruled beds, and running water leaves little terraces.
  float unrest = smoothstep(-1.2, 1.8, s.zone.w + 2.0 * swell.y);
  s.at += s.up * bed * (0.004 + (0.02 + 0.04 * waviness) * unrest) * s.crinkle.x;
  // Mats of algae raise rows of domes, with sharp creases between them.
  vec4 mats = gs_noise4(s.at, flattened(s.up, 0.8 * bed, 1.1 * bed), 9);
  s.at -= s.up * bed * 0.4 * unrest * unrest * (abs(mats.x) - 0.15);
  s.lens = gs_cascade(s.at, flattened(s.up, 3.2 * bed, 0.25 * bed), 4, 0.8, 4);
  s.frond = 4.0 * gs_fbm4(s.at, flattened(s.up, 0.11 * bed, 0.22 * bed), 3, 2.2, 0.7, 5);
  s.clot = gs_cascade(s.at, flattened(s.up, 0.3 * bed, 0.13 * bed), 5, 0.9, 6);
  return s;
}

// 1 just above a contact, falling to 0 at `reach` above it.
float graded(float above, float reach, float blur) {
  return smoothstep(-blur, blur, above) * (1.0 - smoothstep(0.0, reach + blur, above));
}

vec4 kind_of_bed(uint id, int salt) {
  return step(abs(vec4(0.0, 1.0, 2.0, 3.0) - floor(4.0 * gs_random(id, salt))), vec4(0.5));
}

// Floods, years, seasons and days each leave their own layers.
Beds beds_at(Strata s) {
  Beds b = Beds(0.3 * s.zone.x + 0.2 * s.lens.x, 0.7 * s.zone.y, 0.0, 0.0, 0.45 * s.zone.z,
                vec4(0.0));
  float spacing = 2.1 * bed_thickness;
  vec4 lens = s.lens;
  vec4 zone = s.zone;
  vec4 crinkle = s.crinkle;
  for (int order = 0; order < 6; order++) {
    float fray = 0.005 * bed_thickness * (crinkle.y + s.clot.w + 0.6 * s.frond.z);
    float pinch = 0.08 * spacing * zone.y + fray;
    GsSheet contact = gs_sheet(s.at + s.up * pinch, s.up, spacing, 10 + order);
    vec4 own = gs_signed4(contact.id, 1);
    vec4 rare = gs_signed4(contact.id, 2);
    float seen = gs_visible(0.6 * spacing * gs_pixel / s.blur);
    float kept = seen * smoothstep(0.0, 0.2 * spacing, contact.room);
    float blur = 0.6 * s.blur + 0.007 * bed_thickness * exp(0.8 * lens.y + own.w);
    float bed = kept * graded(contact.away, 0.6 * spacing, blur);
    if (order < 2) {
      float side = smoothstep(-blur, blur, contact.away);
      vec4 kind = mix(kind_of_bed(contact.id, 3), kind_of_bed(contact.id, 4), side);
      b.kind += kept * kind * (1.0 - dot(b.kind, vec4(1.0)));
    }
    float laminated = order < 3 ? 1.0 : 0.35 + 1.3 * b.kind.x - 0.25 * b.kind.w;
    b.tone += bed * laminated * own.x * (0.9 + 0.4 * lens.w + 0.2 * s.clot.z);
    b.iron += bed * own.y;
    float spongy = 0.03 * bed_thickness + 0.1 * spacing;
    float string = gs_soft_line(contact.away + 0.08 * spacing, spongy);
    b.pores += kept * string * (order < 4 ? 1.5 * own.z + 0.4 : 0.5 * own.z);

    if (order < 4) {
      float growth = shrubs * gs_saturate(0.5 + rare.x + 0.25 * lens.z);
      float top = spacing * (0.07 + 0.05 * rare.w) * (1.0 + growth * (1.2 + 0.9 * s.frond.x));
      float crust = gs_threshold(-blur, blur, contact.away, 0.0)
          * gs_threshold(-0.5 * abs(top), 0.5 * abs(top), top - contact.away, 0.3 * s.blur);
      b.crust += kept * crust * smoothstep(-0.3, 1.4, rare.y + 0.35 * lens.x + 0.2 * s.clot.x);
      float clay = max(rare.z + 0.35 * lens.y + 0.25 * s.clot.y + 0.8 * seams - 0.8, 0.0);
      float stain = graded(-contact.away, 0.12 * clay * sqrt(spacing * bed_thickness), blur);
      b.seam += kept * min(clay, 1.0) * (0.7 * stain + gs_line(contact.away, 0.001 * clay));
    }
    spacing *= 0.52;
    lens = lens.yzwx;
    zone = zone.zwyx;
    crinkle = crinkle.xzwy;
  }
  b.crust = gs_saturate(b.crust);
  b.seam = gs_saturate(b.seam * min(3.0 * seams, 1.0));
  return b;
}

struct Voids {
  float cover;
  float depth;   // from 0 at the rim to 1
  float lining;  // the iron that has soaked in round them
  float rind;    // the white calcite that lines a cave
  float luck;    // from 0 to 1: those with least are filled first
};

Voids voids_at(vec3 p, Strata s, Beds b) {
  float porous = b.pores + 0.5 * s.lens.z + 0.4 * s.crinkle.w - 1.2 * b.crust - 1.3 * b.kind.w;
  porous = 1.3 * porous * inversesqrt(1.0 + 0.4 * porous * porous) + 2.4 * (voids - 0.5);
  vec3 at = s.at + 0.04 * void_size * s.frond.yzw;
  vec4 gaps = gs_cascade(at, flattened(s.up, 1.6 * void_size, 0.36 * void_size), 3, 0.8, 20);
  // Slits open under laminae, shafts between shrubs, and caves among rubble.
  vec4 caves = gs_cascade(at, flattened(s.up, 7.0 * void_size, 1.8 * void_size), 5, 0.62, 22);
  float slits = 5.0 * gs_noise4(at, flattened(s.up, 4.0 * void_size, 0.25 * void_size), 23).x;
  float shape = mix(mix(gaps.x, 0.9 * slits + 0.4 * gaps.x, b.kind.x), 1.2 * s.frond.w, b.kind.y);
  float cave = 1.4 * (caves.x + 0.6 * porous + 0.5 * b.kind.z - 2.2);
  float open = max(shape + porous - 2.65, cave);
  float any_at_all = min(10.0 * voids, 1.0);
  Voids v;
  v.cover = gs_above(open, 0.12, 0.3 * void_size);
  v.depth = gs_saturate(0.2 + 0.35 * open + 0.25 * gaps.y + 0.2 * caves.y);
  v.rind = any_at_all * gs_above(cave + 0.55, 0.15, void_size) * gs_saturate(0.6 + caves.z);
  v.lining = any_at_all * gs_above(open + 0.7, 0.7, 0.4 * void_size);
  v.luck = gs_saturate(0.5 + 0.22 * caves.w + 0.1 * s.clot.y);
  float density = 0.06 * exp(1.8 * min(porous, 1.3));
  GsScatter bubbles =
      gs_scatter(at, flattened(s.up, 0.7 * void_size, 0.4 * void_size), 3, 0.66, density, 0.3, 21);
  v.cover = any_at_all * max(v.cover, bubbles.cover * (0.7 + 0.3 * bubbles.traits.x));
  return v;
}

vec3 lime_color(Strata s, Beds b, Voids v) {
  float clotted = mottle * (0.75 + 0.5 * b.kind.z - 0.45 * (b.kind.w + b.kind.x));
  float tone = 1.15 * banding * b.tone + clotted * (0.4 * s.clot.x + 0.2 * s.crinkle.z);
  tone += 0.75 * shrubs * s.frond.x * b.kind.y + 0.2 * b.kind.w - 0.25 * v.lining;
  // Porous beds are a heap of white clots in a darker mud.
  float lumps = gs_above(s.clot.w + 0.8 * s.frond.y - 0.3, 0.25, 0.05 * bed_thickness) - 0.4;
  tone += 0.9 * mottle * lumps * smoothstep(-0.5, 1.2, b.pores + 0.4 * s.lens.y);
  // A flood tears up the crust, and drops the pieces further on.
  GsScatter rubble = gs_scatter(s.at + 0.012 * bed_thickness * s.clot.xyz,
                                flattened(s.up, 0.4 * bed_thickness, 0.16 * bed_thickness), 3, 0.65,
                                0.9, 0.8, 24);
  tone += 1.6 * mottle * b.kind.z
      * (rubble.cover * (0.7 + 0.6 * rubble.traits.x) - 0.6 * rubble.contact - 0.2);
  vec3 color = gs_ramp(band_color, stone_color, crust_color, 0.5 + 0.5 * tanh(tone), 0.08);
  color = mix(color, crust_color, b.crust * min(0.15 + banding, 0.8));
  // Clear spar has closed the oldest pores, and looks grey.
  float spar = gs_above(s.clot.z + 0.5 * s.lens.w + 0.3 * b.pores - 1.5, 0.3, 0.06 * bed_thickness);
  color = mix(color, gs_shift_hue(band_color, vec2(-0.15, 0.0)), 0.7 * mottle * spar);
  color = mix(color, seam_color, b.seam * gs_saturate(0.8 + 0.2 * s.clot.x));
  color = mix(color, crust_color, 0.8 * v.rind);
  return gs_shift_hue(color, vec2(0.055 * banding * b.iron + 0.05 * v.lining, 0.005 * s.zone.z));
}

Surface surface(vec3 p) {
  Strata strata = strata_at(p);
  Beds beds = beds_at(strata);
  Voids holes = voids_at(p, strata, beds);
  vec4 grit = 4.0 * gs_fbm4(p, gs_grain(0.003), 2, 2.8, 0.9, 30);
  float stopped = smoothstep(0.0, 0.1, 1.1 * filled - holes.luck);
  float soft = 0.2 * beds.pores - 0.6 * beds.crust + 0.2 * strata.clot.x + holes.lining;

  // A void is lined with ochre, and the shallow ones keep the saw's pale dust.
  vec3 hollow = band_color * mix(vec3(0.85, 0.8, 0.72), vec3(0.42, 0.37, 0.3), holes.depth);
  hollow = mix(hollow, filler_color, stopped);
  vec3 color = mix(lime_color(strata, beds, holes), hollow, holes.cover);
  Surface s;
  // The blades of the gang saw leave faint lines, which only polishing takes out.
  float sawn = gs_fbm4(p, flattened(vec3(1.0, 0.0, 0.0), 0.9, 0.012), 2, 2.6, 0.9, 31).x;
  sawn *= (1.0 - polish) * (1.0 - wear) * step(abs(gs_facing.x), 0.9);
  s.color = min(color * exp(0.05 * grit.x + 0.08 * sawn), 0.88);
  float face = mix(0.75, 0.08, polish) + 0.03 * soft + 0.015 * grit.y + 0.1 * wear;
  s.roughness = clamp(mix(face, mix(0.92, max(face, 0.55), stopped), holes.cover), 0.03, 1.0);
  s.height = -holes.cover * mix(0.2 * void_size * holes.depth, 0.0001, stopped)
      - wear * 0.0006 * (soft + 0.7 * strata.crinkle.y)
      + 0.00004 * (1.0 - polish) * (grit.z - soft) + 0.0002 * sawn;
  return s;
}
