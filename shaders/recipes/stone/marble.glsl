/* recipe
format = 1
label = "Marble"
category = "Stone"
description = "A block of marble: broken and pressed stone, with veins and flecks that sink into it"
tile_size = 2.4
tile_holds = { vein_spacing = 3.8 }
preview = "block"
main = ["ground_color", "vein_color", "vein_width", "vein_spacing", "clouds", "polish"]

[parameters.style]
type = "choice"
choices = ["natural", "perlin_1985", "classic", "limestone"]
default = "natural"
description = "True marble, one of the two textbook formulas, or a polished limestone with fossils"

[parameters.ground_color]
type = "color"
default = "#eaeae9"
label = "Color"
group = "Ground"
description = "Color of the stone between the veins"

[parameters.cloud_color]
type = "color"
default = "#9da1a6"
group = "Ground"
description = "Color of the clouds and mottling in the ground"

[parameters.clouds]
type = "float"
default = 0.26
min = 0.0
max = 1.0
group = "Ground"
description = "How cloudy and mottled the ground is"

[parameters.translucency]
type = "float"
default = 0.85
min = 0.0
max = 1.0
group = "Ground"
description = "How much of the figure lies blurred below the surface"

[parameters.breccia]
type = "float"
default = 0.25
min = 0.0
max = 1.0
label = "Fragments"
group = "Ground"
description = "How far the ground is broken into fragments, each with its own tone"

[parameters.flecks]
type = "float"
default = 0.48
min = 0.0
max = 1.0
group = "Ground"
description = "How many flecks of the vein mineral lie scattered in the ground"

[parameters.vein_color]
type = "color"
default = "#5c5e61"
label = "Color"
group = "Veins"
description = "Color of the main veins"

[parameters.halo_color]
type = "color"
default = "#8d9197"
group = "Veins"
description = "Color that seeps from the veins into the ground"

[parameters.halo]
type = "float"
default = 0.28
min = 0.0
max = 1.0
group = "Veins"
description = "Strength of the soft halo round the veins"

[parameters.vein_width]
type = "length"
default = 0.003
min = 0.0
max = 0.2
soft_max = 0.06
label = "Width"
group = "Veins"
description = "Typical width of the main veins, which swell and thin about it"

[parameters.sharpness]
type = "float"
default = 0.4
min = 0.0
max = 1.0
group = "Veins"
description = "From smoky veins at 0 to crisp-edged ones at 1"

[parameters.vein_spacing]
type = "length"
default = 0.45
min = 0.05
max = 10.0
soft_min = 0.2
soft_max = 2.0
label = "Spacing"
group = "Veins"
description = "Mean distance between main veins"

[parameters.vein_angle]
type = "angle"
default = 20.0
min = -180.0
max = 180.0
label = "Direction"
group = "Veins"
description = "Direction in which the veins run across a floor, from the X axis"

[parameters.turbulence]
type = "float"
default = 0.5
min = 0.0
max = 3.0
soft_max = 2.0
group = "Veins"
description = "How much the veins wander"

[parameters.flow]
type = "float"
default = 0.2
min = 0.0
max = 1.0
group = "Veins"
description = "From a net with no direction at 0 to veins drawn out side by side at 1"

[parameters.branching]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Veins"
description = "How many side veins fork from the main ones"

[parameters.network]
type = "float"
default = 0.45
min = 0.0
max = 1.0
group = "Veins"
description = "From lone sheared bands and zigzag seams at 0 to veins that close round blocks at 1"

[parameters.veinlets]
type = "float"
default = 0.54
min = 0.0
max = 1.0
group = "Veins"
description = "How far a fine net of veinlets spreads through the ground"

[parameters.hairline_color]
type = "color"
default = "#85878a"
label = "Color"
group = "Hairlines"
description = "Color of the hairline veins"

[parameters.hairlines]
type = "float"
default = 0.52
min = 0.0
max = 1.0
label = "Amount"
group = "Hairlines"
description = "How many hairline veins cross the main ones"

[parameters.stain_color]
type = "color"
default = "#ab9a78"
label = "Color"
group = "Stains"
description = "Color of the iron that tints some veins and fragments"

[parameters.stains]
type = "float"
default = 0.17
min = 0.0
max = 1.0
label = "Amount"
group = "Stains"
description = "How much of the stone the iron has tinted"

[parameters.polish]
type = "float"
default = 0.9
min = 0.0
max = 1.0
group = "Finish"
description = "From honed and matt at 0 to a mirror polish at 1"

[parameters.relief]
type = "float"
default = 0.3
min = 0.0
max = 1.0
group = "Finish"
description = "How far the softer veins and the pores are worn below the surface"

[presets.carrara]

[presets.calacatta]
ground_color = "#efeeec"
cloud_color = "#c2c0bb"
clouds = 0.25
flecks = 0.25
vein_color = "#62615d"
halo_color = "#a9a7a0"
halo = 0.45
vein_width = 0.032
sharpness = 0.64
vein_spacing = 0.62
vein_angle = 55.0
turbulence = 0.5
flow = 0.4
branching = 0.52
veinlets = 0.3
hairline_color = "#a8a296"
hairlines = 0.45
stain_color = "#b89f70"
stains = 0.5
polish = 0.95
translucency = 0.75
breccia = 0.0
network = 1.0

[presets.verde_antico]
ground_color = "#222e29"
cloud_color = "#5d7566"
clouds = 0.7
breccia = 1.0
flecks = 0.25
vein_color = "#d0dccf"
halo_color = "#5d8069"
halo = 0.4
vein_width = 0.005
sharpness = 0.6
vein_spacing = 0.4
vein_angle = -30.0
turbulence = 0.65
flow = 0.2
branching = 0.4
veinlets = 0.5
hairline_color = "#b4c6b6"
hairlines = 0.45
stain_color = "#7d9f86"
stains = 0.6
translucency = 0.25
network = 1.0

[presets.black_and_gold]
ground_color = "#202021"
cloud_color = "#35332f"
clouds = 0.4
breccia = 0.3
flecks = 0.05
vein_color = "#dcc8a4"
halo_color = "#6a4c26"
halo = 0.06
vein_width = 0.009
sharpness = 1.0
vein_spacing = 0.36
vein_angle = 15.0
turbulence = 0.6
flow = 0.35
branching = 0.35
veinlets = 0.1
hairline_color = "#b5b0a4"
hairlines = 0.45
stain_color = "#c39555"
stains = 1.0
polish = 0.95
translucency = 0.0
network = 1.0

[presets.perlin_1985]
style = "perlin_1985"
ground_color = "#e8e6e0"
vein_color = "#3a4560"
halo_color = "#9aa5bb"
halo = 0.6
vein_width = 0.012
vein_spacing = 0.3
vein_angle = 60.0
turbulence = 1.0

[presets.classic]
style = "classic"
ground_color = [0.787412, 0.729345, 0.638283]
vein_color = [0.010023, 0.013412, 0.019607]
vein_spacing = 0.785398
vein_angle = 0.0
turbulence = 1.0

[presets.statuario]
ground_color = "#eeeeee"
cloud_color = "#b9bbc0"
clouds = 0.15
flecks = 0.22
vein_color = "#6c6e75"
halo_color = "#9fa2a9"
halo = 0.35
vein_width = 0.018
sharpness = 0.75
vein_spacing = 0.65
vein_angle = 50.0
turbulence = 0.5
flow = 0.35
branching = 0.55
veinlets = 0.28
hairline_color = "#989aa0"
hairlines = 0.4
stains = 0.0
polish = 0.95
translucency = 0.75
breccia = 0.0
network = 1.0

[presets.arabescato]
ground_color = "#eeedeb"
cloud_color = "#b5b6b3"
clouds = 0.3
breccia = 0.6
flecks = 0.35
vein_color = "#3c3e40"
halo = 0.5
vein_width = 0.015
sharpness = 0.72
vein_spacing = 0.34
vein_angle = 35.0
turbulence = 0.65
flow = 0.22
branching = 0.75
veinlets = 0.4
hairlines = 0.2
stains = 0.15
translucency = 0.75
halo_color = "#9fa3ab"
network = 1.0

[presets.nero_marquina]
ground_color = "#1e1e1f"
cloud_color = "#2a2a2b"
clouds = 0.5
flecks = 0.1
vein_color = "#e4e3e0"
halo_color = "#505053"
halo = 0.1
vein_width = 0.005
sharpness = 1.0
vein_spacing = 0.6
vein_angle = -30.0
turbulence = 0.4
flow = 0.85
branching = 0.15
veinlets = 0.0
hairline_color = "#d0d0ce"
hairlines = 0.58
stains = 0.0
polish = 0.95
translucency = 0.0
breccia = 0.0
network = 1.0

[presets.emperador]
ground_color = "#33261d"
cloud_color = "#6f563b"
clouds = 0.7
breccia = 1.0
flecks = 0.25
vein_color = "#dcc8a6"
halo_color = "#8a6a47"
halo = 0.7
vein_width = 0.002
sharpness = 0.8
vein_spacing = 0.36
vein_angle = 20.0
turbulence = 0.7
flow = 0.05
branching = 0.35
veinlets = 0.75
hairline_color = "#dcc9a8"
hairlines = 0.85
stain_color = "#9c6c3c"
stains = 0.6
translucency = 0.1
network = 1.0

[presets.calacatta_viola]
ground_color = "#eeebe5"
cloud_color = "#cfc6bc"
clouds = 0.5
breccia = 0.8
flecks = 0.1
vein_color = "#30222a"
halo_color = "#b79a92"
halo = 0.55
vein_width = 0.022
sharpness = 0.95
vein_spacing = 0.36
vein_angle = 65.0
turbulence = 0.45
flow = 0.15
branching = 0.9
veinlets = 0.25
hairline_color = "#a08a78"
hairlines = 0.4
stain_color = "#623a39"
stains = 0.8
translucency = 0.4
network = 1.0

[presets.crema_marfil]
ground_color = "#e3d6c2"
cloud_color = "#cdbca0"
clouds = 0.7
breccia = 0.2
flecks = 0.4
vein_color = "#ab8e68"
halo_color = "#eee4d2"
halo = 0.6
vein_width = 0.003
sharpness = 0.6
flow = 0.05
branching = 0.45
veinlets = 0.45
hairline_color = "#f0e8d9"
hairlines = 0.7
stain_color = "#c29c64"
stains = 0.4
translucency = 0.3
vein_angle = 65.0
turbulence = 0.7
network = 0.5

[presets.rosso_levanto]
ground_color = "#482426"
cloud_color = "#5e4642"
clouds = 0.8
breccia = 0.9
flecks = 0.15
vein_color = "#ddd5cc"
halo_color = "#4a5048"
halo = 0.7
vein_width = 0.003
sharpness = 0.9
vein_spacing = 0.35
vein_angle = -40.0
turbulence = 0.65
flow = 0.05
branching = 0.28
veinlets = 0.35
hairline_color = "#ddd5cc"
hairlines = 0.7
stain_color = "#62705f"
stains = 0.6
translucency = 0.1
network = 1.0

[presets.jura]
style = "limestone"
ground_color = "#cdbea6"
cloud_color = "#bfac90"
clouds = 0.35
breccia = 0.075
flecks = 0.46
vein_color = "#756856"
halo_color = "#a59376"
halo = 0.14
vein_width = 0.0007
sharpness = 0.75
vein_spacing = 0.45
flow = 0.3
veinlets = 0.55
hairline_color = "#ddd3be"
hairlines = 0.3
stain_color = "#b39c76"
stains = 0.2
polish = 0.55
*/

// The stone's history, in order: limestone broke, its blocks broke again, the gaps filled with
// crushed rock, and all was pressed flat. Later cracks crossed the whole, and healed.

// A direction given relative to the veins: x along them on a floor, y across them, z up.
vec3 turned(vec3 direction) {
  vec2 along = vec2(cos(vein_angle), sin(vein_angle));
  return normalize(vec3(direction.x * along + direction.y * vec2(-along.y, along.x), direction.z));
}

// The direction of the pressure. It is oblique, so that every cut shows the flow.
vec3 vein_normal() {
  return turned(vec3(0.0, 0.8, 0.6));
}

mat3 pressed(float size, float flatness) {
  return gs_stretch(gs_grain(size), vein_normal(), 1.0 / flatness);
}

float flattening() {
  return 1.15 + 2.6 * flow;
}

// A vector made longer by a factor across the veins.
vec3 stretched(vec3 v, float factor) {
  return v + (factor - 1.0) * dot(v, vein_normal()) * vein_normal();
}

// A displacement as the pressure left it: long with the flow, and short across it.
vec3 along_flow(vec3 v) {
  return stretched(v, 1.0 / flattening());
}

// Turns a sum of overlapping veils into the share that they hide.
float veil(float density) {
  return 1.0 - exp(-max(density, 0.0));
}

// A line of pigment as it shows through calcite, which scatters the light over `reach`.
float buried(float away, float reach) {
  float spread = inversesqrt(reach * reach + 0.25 * gs_pixel * gs_pixel);
  float fall = inversesqrt(1.0 + away * away * spread * spread);
  return fall * fall * fall * reach * spread;
}

// The share of a vein that the saw laid bare. A clear stone shows far more below the surface.
float bared(float height) {
  return mix(1.0, smoothstep(0.0, 0.45, height), translucency);
}

// Shared noise. Each crack takes its own blend of the four channels, so none echoes another.
struct Fields {
  vec3 place;           // folded with the rock
  vec3 slip;            // how far this layer slid along the flow
  float beds;           // the old layering, in long bands
  vec4 broad, patches;  // over a metre, and over a hand
  vec4 bend, crinkle;   // move a crack, by centimetres and by millimetres
  vec4 swell, bead;     // vary its strength, slowly and quickly
  vec4 mottle, sugar;   // over a centimetre, and from crystal to crystal
  vec4 clots;           // where the pigment gathered into grains
  float lost;           // the share of the beads that is finer than the pixel
};

float bell(float x, float middle, float spread) {
  return exp(-(x - middle) * (x - middle) / (spread * spread));
}

// Eight octaves, of which each field takes a band. The coarse ones grow with the veins' spacing.
Fields fields_at(vec3 p) {
  float scale = 2.0 * vein_spacing;
  Fields f;
  f.broad = f.patches = f.bend = f.crinkle = f.swell = f.bead = vec4(0.0);
  f.mottle = f.sugar = f.clots = vec4(0.0);
  f.place = p;
  vec3 q = p;
  // The array makes Mesa unroll the loop, and so work out each band's weight only once.
  float octaves[8];
  for (int i = 0; i < 8; i++) {
    octaves[i] = float(i);
    float octave = octaves[i];
    float size = 1.2 * pow(0.395, octave) * pow(scale, gs_saturate(1.33 - octave / 3.0));
    vec4 n = gs_noise4(q, pressed(size, mix(1.0, flattening(), 0.55 * bell(octave, 2.0, 2.0))), i);
    q += 0.08 * turbulence * size * n.yzw;
    f.place += i == 0 ? 0.24 * turbulence * size * n.xyz : vec3(0.0);
    f.clots += bell(octave, 5.7, 1.3) * n.yxwz;
    // The stone above the pigment hides its finest detail.
    n *= 1.0 - 0.7 * translucency * smoothstep(4.0, 6.5, octave);
    f.bend += i == 0 ? vec4(0.0) : 0.37 * turbulence * size * bell(octave, 1.8, 1.8) * n;
    f.crinkle += 0.55 * size * smoothstep(2.2, 4.8, octave) * n.yzwx;
    f.broad += bell(octave, 0.0, 1.4) * n.zwxy;
    f.patches += bell(octave, 1.8, 1.1) * n.yzwx;
    f.swell += bell(octave, 1.8, 1.6) * n.wxyz;
    f.bead += bell(octave, 4.9, 2.0) * n.zwxy;
    f.mottle += 0.8 * bell(octave, 5.1, 2.0) * n.wxyz;
    f.sugar += bell(octave, 7.0, 1.6) * n;
  }
  f.crinkle *= sqrt(turbulence) * exp2(1.8 * f.patches.z - 0.5 * translucency);

  vec4 layers = gs_fbm4(q, pressed(0.6 * scale, 6.0), 3, 2.9, 0.45, 9);
  f.slip = stretched(layers.xyz + 0.8 * (abs(layers.yzx) - 0.17), 0.0);
  f.slip *= min(0.4 * flow, 0.2) * scale * turbulence;
  f.beds = layers.w;
  f.lost = 1.0 - gs_visible(0.012);
  return f;
}

// The piece of rock that holds this place, and what its cracks have left here.
struct Piece {
  uint id;
  vec3 place;      // from the middle of the block that it broke from
  vec4 tone;       // its own random traits, mixed with those of its forebears
  float flatness;  // how much it was pressed
  float size;      // how far apart its next cracks will be
  float damage;    // and how likely to be open
  float gape;      // their half width when they are
  float inside;    // the distance to its outline, negative in the paste
  float axis;      // the distance to the middle of the crack that makes that outline
  float worn;      // the distance to the outline that it would have if it broke loose
  float nearest;   // the distance to any crack, open or healed
  float paste;     // the share of the pixel that the gaps of all its cracks cover
  float seams;     // thin lines where pieces touched and dissolved
  float haze;      // those lines seen through the stone
  float ghosts;    // the smudges of cracks that never opened
  float beside;    // 1 at an open crack, falling to 0 where the rock is sound
};

// Wears the corners off a piece, which opens a pocket wherever cracks meet.
float rounded_min(float a, float b, float radius) {
  return min(a, b) - radius * log(1.0 + exp(-abs(a - b) / radius));
}

// Adds a crack at a distance. `room` falls to 0 where the next crack of its family takes over.
Piece cracked(Piece a, Fields f, float away, float room, uint id) {
  vec4 crack = gs_signed4(id, 1), bank = gs_signed4(id + a.id, 2);
  vec4 blend = crack.wzxy * inversesqrt(dot(crack, crack) + 0.01);
  float vigour = a.damage + 0.35 * crack.x + 0.55 * dot(f.swell, blend);
  float open = smoothstep(0.1, 0.8, vigour), healed = 1.0 - smoothstep(-0.05, 0.4, vigour);
  float beads = dot(f.bead, blend.zwxy), bulge = exp2(1.6 * beads);

  // Each bank wears back by its own amount, so a vein's two edges never run parallel.
  float gap = a.gape * (open * exp2(1.3 * tanh(2.0 * dot(f.swell, bank)) + 0.2 * beads) - 0.5);
  gap -= a.size * (0.02 * healed + 0.1 * (1.0 - room));
  a.paste += (1.0 - a.paste) * gs_line(away, 2.0 * max(gap, 0.0));
  a.axis = away - gap < a.inside ? away : a.axis;
  a.inside = rounded_min(a.inside, away - gap, 0.0002 + (0.7 + 0.8 * breccia) * a.gape);
  a.worn = rounded_min(a.worn, away + 0.05 * a.size * healed, 0.003);
  a.nearest = min(a.nearest, away);

  open *= room;
  float width = mix(0.004, 0.0012, sharpness) * (1.0 + 0.2 * a.size) * (1.0 + 0.4 * crack.y);
  float ink = veil(0.65 * exp2(3.2 * dot(f.bead, blend.yzwx) + 1.2 * beads + 0.9 * crack.z));
  float bare = open * bared(0.6 * dot(f.bead, blend.yzwx) + dot(f.patches, blend) + f.clots.x);
  a.seams += (1.0 - a.seams) * bare * ink * gs_soft_line(away, width * bulge);

  // A vein dips under one bank, and fades into it as it sinks.
  float dip = (0.0021 + 0.0022 * a.size) * bulge;
  float under = 0.5 + 0.5 * bank.x;
  under = 1.0 + 3.0 * under * under * smoothstep(-0.3, 0.3, dot(f.swell, bank.yzwx));
  a.haze += open * (0.05 + 1.7 * ink) * mix(buried(away, dip), buried(away, dip * under), 0.6);
  float ghost = smoothstep(-0.5, 0.9, 0.7 * vigour + 1.5 * beads) * (0.55 + 0.45 * crack.y);
  a.ghosts += room * ghost * buried(away, 0.004 * bulge);
  float reach = 0.055 * a.size * exp2(min(3.5 * dot(f.patches, bank), 1.2));
  a.beside = max(a.beside, open * gs_soft_line(away, reach));
  return a;
}

// A piece before any crack has touched it.
Piece sound(uint id, vec3 place, float size, float flatness, float damage, float gape) {
  Piece a;
  a.id = id;
  a.place = place;
  a.tone = vec4(0.0);
  a.flatness = flatness;
  a.size = size;
  a.damage = damage;
  a.gape = gape;
  a.inside = a.axis = a.worn = a.nearest = size;
  a.paste = a.beside = a.seams = a.haze = a.ghosts = 0.0;
  return a;
}

// One of the blocks that the rock first broke into, with its three nearest walls as cracks.
Piece block(vec3 q, Fields f, float size, float flatness, float damage, float gape, int salt) {
  GsLattice lattice = gs_lattice(q, pressed(size, flatness), salt);
  GsSearch search = gs_start_search();
  vec3 points[27];
  uint names[27];
  for (int i = 0; i < 27; i++) {
    GsPoint point = gs_point(lattice, ivec3(i % 3, i / 3 % 3, i / 9) - 1, 0.8);
    points[i] = point.towards;
    names[i] = point.id;
    search = gs_try_point(search, point);
  }
  vec3 walls = vec3(1e3);
  uvec3 ids = uvec3(0u);
  for (int i = 0; i < 27; i++) {
    GsPoint point;
    point.towards = points[i];
    point.id = names[i];
    vec3 between = point.towards - search.nearest.towards;
    float away = 0.5 * (dot(point.towards, point.towards) - search.squares.x);
    away = dot(between, between) > 1e-6 ? away / length(between * lattice.grain) : 1e3;
    ids.z = away < walls.y ? ids.y : away < walls.z ? point.id : ids.z;
    ids.y = away < walls.x ? ids.x : away < walls.y ? point.id : ids.y;
    ids.x = away < walls.x ? point.id : ids.x;
    walls = min(walls, max(vec3(away), vec3(0.0, walls.xy)));
  }
  vec3 place = gs_in_metres(lattice, -search.nearest.towards);
  Piece a = sound(search.nearest.id, place, size, flatness, damage, gape);
  for (int i = 0; i < 3; i++) {
    a = cracked(a, f, walls.x, 1.0, a.id + ids.x);
    walls = walls.yzx;
    ids = ids.yzx;
  }
  a.tone = 0.5 * gs_signed4(a.id, 3) * smoothstep(0.0, 0.002 + gs_pixel, a.nearest);
  return a;
}

// The strongest veins are faults, which run on through all the blocks.
Piece faulted(Piece a, Fields f, GsSheet fault) {
  Piece b = a;
  b.id = fault.away < 0.0 ? 1u : 2u;
  b.damage = 0.45 + 0.5 * network + (1.2 - 0.7 * network) * f.broad.y;
  b.gape *= 1.3;
  b = cracked(b, f, abs(fault.away), smoothstep(0.0, 0.2 * vein_spacing, fault.room), fault.id);
  b.id = a.id;
  b.damage = a.damage;
  b.gape = a.gape;
  return b;
}

// Rock that slid and did not break drew its pigment out into threads along the fault.
// x is how far the place lies within that band, and y the threads.
vec2 shear_at(vec3 q, Fields f, GsSheet fault) {
  float width = 0.1 * vein_spacing * exp2(2.5 * f.swell.x + 1.5 * f.broad.y);
  float band = bell(fault.away, 0.6 * width * gs_signed4(fault.id, 7).x, width);
  band *= smoothstep(0.0, 0.3 * vein_spacing, fault.room) * (1.0 - network);
  float across = fault.away + 0.03 * f.patches.z + 0.004 * f.bead.z;
  vec4 threads = gs_noise4(q + 9.0 * across * vein_normal(), gs_grain(0.12), 17);
  float ridges = buried(0.012 * threads.x, 0.0011) * smoothstep(-0.3, 0.3, threads.y);
  return vec2(band, band * (ridges + max(threads.z * gs_visible(0.013), 0.0)));
}

// Pressure dissolved the stone along a seam, whose two sides grew into each other in teeth.
// x is the residue that the saw cut, y all of it seen through the stone, and z the stone beside it.
vec3 stylolite_at(Fields f, vec4 streaks) {
  vec3 normal = turned(vec3(0.8, 0.45, 0.4));
  float teeth = 0.045 * (abs(streaks.x) - 0.15) + 0.02 * streaks.y + 0.016 * f.bead.w;
  vec3 q = f.place + 1.5 * f.slip + normal * (1.6 * f.bend.w + teeth + 0.004 * f.clots.y);
  GsSheet seam = gs_sheet(q, normal, 1.3 * vein_spacing, 18);
  float alive = smoothstep(-0.3, 0.15, dot(f.broad, gs_signed4(seam.id, 1)) + 0.4 * f.swell.y);
  alive *= smoothstep(0.0, 0.1 * vein_spacing, seam.room) * (1.0 - network * network);
  float width = 0.0045 * exp2(2.0 * f.bead.x + 1.5 * f.clots.x);
  float residue = gs_soft_line(seam.away, width) * bared(0.2 + f.clots.x + f.patches.x);
  return alive * vec3(0.8 * residue, buried(seam.away, 1.5 * width), buried(seam.away, 0.012));
}

// Splits a piece by its own family of bent planes, and returns the part that holds the place.
// Repeated, this gives T-junctions, wedges and every size of piece.
Piece split(Piece a, Fields f) {
  vec4 pose = gs_signed4(a.id, 4), blend = gs_signed4(a.id, 5);
  vec3 normal = normalize(pose.xyz + 0.4 * sign(dot(pose.xyz, vein_normal())) * vein_normal());
  normal = stretched(normal, a.flatness);
  float squeeze = length(normal);
  // Cracks along the flow were drawn out smooth. Those across it buckled into zigzags.
  float moved = dot(blend, min(3.0 * a.size, 1.0) * f.bend + f.crinkle * 1.5 / squeeze);
  float phase = (dot(a.place, normal) + moved) / a.size + pose.w;
  uint id = gs_hash(a.id + uint(int(floor(phase))));
  float within = fract(phase) - 0.5;
  float across = (within + 0.4 * (gs_unit(id) - 0.5)) * a.size / squeeze;
  float room = smoothstep(0.0, 0.2, 0.5 - abs(within));
  a.id = gs_hash(~a.id + uint(int(floor(phase) + step(0.0, across))));
  a = cracked(a, f, abs(across), room, id);
  vec4 own = gs_signed4(a.id, 3);
  a.tone += 0.3 * own * smoothstep(0.0, 0.002 + gs_pixel, a.nearest);
  a.damage += 0.18 * own.z;
  return a;
}

// Damage dies away with each break, except beside an open crack: hence swarms, and calm between.
Piece broken(Piece a, Fields f, int splits, float healing) {
  for (int i = 0; i < splits; i++) {
    float beside = exp(-max(a.inside, 0.0) / (0.08 * a.size));
    a.damage -= healing * (1.0 - 0.8 * beside);
    a.size *= 0.74;
    a.gape *= 0.66;
    a = split(a, f);
  }
  return a;
}

// The share of the pixel that is paste, whose banks are blurred over `soft`.
float paste_of(Piece a, float soft) {
  float reach = length(vec2(soft, 0.75 * gs_pixel));
  float far_bank = max(2.0 * a.axis - a.inside, a.inside);
  float nearest = smoothstep(-reach, reach, far_bank) - smoothstep(-reach, reach, a.inside);
  // A wide pixel holds other cracks too.
  return mix(nearest, 1.0, 0.5 * a.paste * smoothstep(0.0, 0.06 * vein_spacing, gs_pixel));
}

// Later and straighter cracks, in several sets that cross. x is their cover and y their blur.
// z is the bands beside some of them, where the stone grew anew and lost its pigment.
vec3 hairlines_at(Fields f) {
  vec3 lines = vec3(0.0);
  for (int i = 0; i < 8; i++) {
    // Finer sets lie closer together.
    float rank = exp2(-0.25 * float(i));
    vec4 pose = gs_signed4(gs_key(20), i);
    float heading = pose.x * abs(pose.x) * (1.9 - 1.3 * flow);
    vec3 normal = turned(vec3(sin(heading), cos(heading), 0.6 * pose.y));
    vec4 blend = normalize(gs_signed4(gs_key(21), i) + 1e-3);
    vec3 q = f.place + normal * dot(blend, 0.9 * f.bend + 1.2 * f.crinkle);
    GsSheet sheet = gs_sheet(q, normal, 0.6 * vein_spacing * rank, 30 + i);
    vec4 own = gs_signed4(sheet.id, 1);
    float vigour = dot(f.patches, own) + dot(f.broad, blend.wxyz) + 0.3 * own.x;
    float alive = smoothstep(0.0, 0.6, vigour + hairlines - 0.6) * min(8.0 * hairlines, 1.0);
    alive *= smoothstep(0.0, 0.06 * vein_spacing * rank, sheet.room);
    float beads = dot(f.bead, blend.yzwx);
    float width = (0.0018 * rank + 0.002 * (1.0 - sharpness)) * sqrt(alive);
    width *= exp2(2.2 * beads + 0.6 * own.y);
    float ink = veil(0.8 * alive * exp2(4.0 * dot(f.bead, blend.wxyz)));
    float bare = bared(dot(f.bead, blend.wxyz) + f.clots.x);
    lines.x += gs_soft_line(sheet.away, width) * bare * ink * (1.0 - lines.x);
    lines.y += alive * ink * buried(sheet.away, 0.0032 * sqrt(rank) * exp2(2.0 * beads));
    float bleached = smoothstep(0.25, 0.65, -vigour) * smoothstep(0.0, 0.04 * rank, sheet.room);
    bleached *= buried(sheet.away, 0.012 * rank * exp2(own.w + 1.2 * beads));
    lines.z += bleached * (0.6 + beads);
  }
  return lines * (1.0 + 0.13 * f.lost);
}

// What the ground holds: loose fragments, flakes of pigment, and crystals.
struct Inclusions {
  float fragments;  // the share of the pixel that they cover
  vec4 traits;      // their random numbers, times that share
  float flakes;     // those that the saw cut
  float smudges;    // and all of them, seen through the stone
  float crystals;   // large grains of calcite, whose cleavage makes them white
};

// Adds one piece. A large one is a fragment, and a small one more often a flake or a crystal.
Inclusions included(Inclusions found, Fields f, GsChip chip, float size, float crowd, float thin) {
  vec4 own = gs_signed4(chip.id, 1);
  float clarity = gs_visible(2.0 * chip.radius);
  float within = -chip.away / chip.radius;
  float room = smoothstep(0.0, 0.6 * chip.radius, chip.room);

  float blurred = mix(0.1, smoothstep(-0.3, 0.3, within) * room, clarity);
  float seen = mix(chip.cover, blurred, translucency) * (1.0 - found.fragments);
  found.traits += seen * clarity * gs_signed4(chip.id, 0);
  found.fragments += seen;

  float ragged = within + 0.6 * dot(mix(f.clots, f.bead, min(12.0 * size, 1.0)), own.wzyx);
  float there = smoothstep(0.0, 0.7, crowd + 0.8 * own.x) * thin;
  float smudge = smoothstep(-0.9, 1.0, ragged) * room;
  found.smudges += there * mix(0.1, smudge * exp2(own.y), clarity) * smoothstep(0.0, 0.035, size);
  float core = smoothstep(0.0, 0.8, ragged + 0.6 * f.clots.x) * min(2.0 * smudge, 1.0);
  core *= gs_saturate(exp2(4.0 * own.y + 4.5 * f.patches.w - 1.9 - 32.0 * size));
  found.flakes += there * mix(0.003, core, clarity);

  float cleaved = smoothstep(0.98, 1.4, own.z - 1.6 * f.patches.w - 10.0 * size);
  found.crystals += cleaved * mix(0.03, smoothstep(0.1, 0.5, ragged) * room, clarity);
  return found;
}

// Pieces of every size, the largest first.
Inclusions inclusions_at(vec3 q, Fields f, float crowd) {
  Inclusions found;
  found.fragments = found.flakes = found.smudges = found.crystals = 0.0;
  found.traits = vec4(0.0);
  crowd += 1.2 * flecks - 0.75 + 0.5 * f.swell.z;
  for (int i = 0; i < 14; i++) {
    float size = 0.0087 * pow(1.28 + 0.05 * breccia * breccia, float(13 - i));
    vec4 pose = gs_signed4(gs_key(22), i);
    vec3 normal = normalize(vein_normal() + 0.5 * pose.xyz);
    // The smallest are single hard grains, which the pressure left round.
    float yielded = (0.3 + 2.0 * pose.w * pose.w) * smoothstep(0.01, 0.05, size);
    float flatness = 1.0 + flattening() * yielded;
    GsChip chip = gs_chip(q, gs_stretch(gs_grain(size), normal, 1.0 / flatness), 1.0, 0.7, 40 + i);
    float thin = 1.0 - smoothstep(0.04, 0.13, size / sqrt(flatness));
    found = included(found, f, chip, size, crowd + 0.5 * dot(f.bead, pose), thin);
  }
  found.flakes *= min(3.0 * flecks, 1.0);
  found.smudges *= min(3.0 * flecks, 1.0);
  return found;
}

// The rock's fabric at a place.
struct Fabric {
  Piece blocks;      // between the main veins
  Piece chips;       // between the veinlets
  Inclusions loose;  // in the ground
  vec3 place;        // in the block, as it lay before it broke loose
  vec4 streaks;      // noise along the block's own flow
  vec2 shear;        // the band along a fault, and its threads
  vec3 stylolite;    // a toothed seam: bare, buried, and its surroundings
  float swarm;       // above 0 where the ground is busy, and below where it is calm
  float crushed;     // 1 between the blocks
  float spared;      // 1 on the chips that float in a vein
  float filling;     // 1 on the paste round them
};

Fabric with_blocks(Fabric rock, Fields f) {
  // Where layers slid, the veins that cross them were folded into zigzags.
  vec3 q = f.place + f.slip + along_flow(1.1 * f.bend.xyz + f.crinkle.xyz);
  float damage = 0.56 - 0.85 * (1.0 - network) + 0.3 * breccia + 0.7 * f.broad.w;
  Piece a = block(q, f, 1.8 * vein_spacing, flattening() + 0.7 * flow, damage, vein_width, 10);
  q += 0.2 * turbulence * vein_spacing * f.broad.zwx;
  GsSheet fault = gs_sheet(q, turned(vec3(-0.2, 0.8, 0.5)), 1.9 * vein_spacing, 14);
  a = faulted(a, f, fault);
  rock.shear = shear_at(f.place, f, fault);
  a.damage += 0.8 * branching - 0.38 - 0.3 * breccia + 0.75 * (1.0 - network);
  // Blocks that broke loose came to rest at their own angles, so no two have quite the same flow.
  vec4 pose = gs_signed4(a.id, 6);
  vec3 offset = smoothstep(0.5, 1.0, network) * (1.0 - flow) * (a.place - f.slip);
  rock.place = f.place + 0.4 * cross(pose.xyz, offset) + (0.3 * pose.w - 0.1) * offset;
  rock.place += along_flow(0.4 * f.bend.yzw + 0.9 * f.crinkle.yzw);
  rock.blocks = broken(a, f, 6, 0.2 - 0.12 * breccia);
  rock.blocks.tone *= 0.2 + 0.8 * network;
  rock.crushed = paste_of(rock.blocks, 0.0);
  rock.swarm = 0.5 * f.broad.x + 0.6 * f.beds + 0.35 * f.patches.y + 0.45 * rock.blocks.tone.x;
  rock.swarm += 0.6 * veinlets * rock.blocks.beside + 0.3 * rock.shear.x;
  return rock;
}

Fabric with_chips(Fabric rock, Fields f) {
  float damage = mix(0.6 * rock.swarm + veinlets - 0.55, 0.35, veinlets * rock.blocks.beside);
  damage = mix(damage, 0.65, rock.crushed);
  float size = 0.06 + 0.12 * vein_spacing + 2.0 * vein_width;
  float flatness = 1.0 + 1.6 * flow;
  GsCell cell = gs_quick_cell(rock.place, pressed(size, flatness), 11);
  Piece a = sound(cell.id, cell.offset, size, flatness, damage, 0.0);
  a = cracked(a, f, cell.edge, 1.0, gs_wall_id(cell));
  a.tone = 0.5 * gs_signed4(a.id, 3) * smoothstep(0.0, 0.002 + gs_pixel, a.nearest);
  rock.chips = broken(a, f, 4, 0.07);
  rock.streaks = gs_noise4(rock.place, pressed(0.04, 1.5 + 4.0 * flow), 12);
  rock.stylolite = stylolite_at(f, rock.streaks);
  // Flecks are strung along old cracks, and crowd in some blocks.
  float crowd = 0.4 * min(rock.blocks.ghosts + rock.chips.haze, 1.0);
  crowd += 0.4 * rock.swarm + 0.25 * rock.blocks.tone.z;
  rock.loose = inclusions_at(rock.place + 0.005 * f.bead.xyz + 0.001 * f.clots.yzw, f, crowd);
  return rock;
}

Fabric with_paste(Fabric rock, Fields f) {
  float soft = mix(0.004, 0.0002, sharpness) * exp2(3.0 * f.swell.z + translucency);
  // Some chips between the blocks were ground to nothing, and the rest worn round.
  float wear = (0.001 + 0.13 * vein_width) * exp2(2.5 * rock.chips.tone.w + 6.0 * f.patches.x);
  float core = rounded_min(rock.chips.worn, -rock.blocks.inside, 0.003) - wear;
  float blur = 0.5 * soft + 0.6 * gs_pixel;
  float afloat = smoothstep(-blur, blur, core) * smoothstep(0.0, 0.003, -rock.blocks.inside);
  rock.spared = (0.95 - 0.17 * f.lost) * afloat * smoothstep(0.002, 0.008, vein_width);
  rock.filling = paste_of(rock.blocks, soft) * (1.0 - rock.spared);
  rock.filling *= mix(1.0, bared(f.patches.w + 0.3 * f.bead.x + 25.0 * vein_width), 0.8);
  return rock;
}

// How much pigment clouds the stone between the veins.
float cloud_of(Fabric rock, Fields f) {
  Piece chips = rock.chips;
  float cloud = smoothstep(-0.4, 1.2, rock.swarm + 0.25 * chips.tone.y);
  cloud = cloud * (0.1 + 0.5 * chips.ghosts) + 0.35 * chips.ghosts + 0.5 * rock.blocks.ghosts;
  // Lenses of pure calcite lie in a greyer stone.
  float grey = 0.4 * rock.blocks.tone.y + 0.3 * chips.tone.z + 0.7 * f.broad.w + 1.1 * f.beds;
  grey = smoothstep(-0.6, 0.6, grey + 0.4 * rock.streaks.w);
  cloud += 0.3 + grey * (0.6 + 0.45 * f.mottle.y + 0.4 * rock.streaks.z);
  // Where it is busy, the chips have parted, and lie in a grey matrix.
  float gap = 0.006 * (rock.swarm + 1.5 * (veinlets - 0.45) + 0.6 * chips.tone.x + 0.5 * f.bead.w);
  float blur = 0.005 * (1.05 - sharpness) * exp2(3.0 * f.swell.w) + 0.6 * gs_pixel;
  float between = smoothstep(-blur, blur, min(gap, 0.009) - 0.002 - chips.worn);
  cloud += 2.2 * between * smoothstep(-0.001, 0.004, gap) * exp2(chips.tone.y);
  return cloud * (1.0 + 0.4 * f.clots.x);
}

// The stone between the veins, in which each loose fragment has its own tone.
vec3 ground_of(Fabric rock, Fields f, float cloud) {
  float whole = breccia * rock.loose.fragments;
  vec4 traits = rock.loose.traits / max(rock.loose.fragments, 1e-4);
  cloud += whole * max(traits.y - 0.3, 0.0) * (0.8 + f.mottle.w);
  vec3 albedo = mix(ground_color, cloud_color, veil(clouds * cloud));
  // A dark stone shows differences that a white one scatters away.
  float darkness = 1.0 - dot(ground_color, vec3(0.333));
  darkness *= darkness;
  float shade = 0.45 * whole * traits.x + 0.3 * breccia * rock.blocks.tone.z;
  shade += (0.3 + 0.6 * breccia) * (f.mottle.z + f.sugar.z);
  albedo *= max(1.0 + darkness * shade, 0.3);
  return gs_shift_hue(albedo, darkness * whole * vec2(0.16, 0.04) * traits.wz);
}

// The veins as they show through the stone beside them.
float glow_of(Fabric rock, Fields f) {
  Piece blocks = rock.blocks;
  float depth = (0.002 + 0.2 * vein_width) * exp2(3.0 * f.swell.z + f.bead.y + blocks.tone.w);
  float sunk = exp(-max(blocks.inside, 0.0) / depth) * (1.0 - rock.spared);
  sunk *= smoothstep(0.0, 0.5 * vein_width + 1e-4, blocks.axis - blocks.inside);
  float glow = 0.55 * blocks.haze + 0.45 * rock.chips.haze + 0.5 * sunk + 0.05 * blocks.beside;
  glow += 0.3 * rock.shear.x + 2.2 * rock.shear.y + 1.8 * rock.stylolite.y;
  return glow * exp2(1.4 * f.bead.y + 1.3 * f.clots.x);
}

// The paste is pigment in calcite. Thinned, it keeps its hue, as a wash does.
vec3 paste_over(vec3 ground, vec3 pigment, Fabric rock, Fields f) {
  float uneven = 0.45 * rock.chips.tone.x + f.swell.w + 0.4 * f.mottle.x + rock.streaks.x;
  float density = mix(0.2, 2.4, pow(sharpness, 3.5));
  density *= exp2((2.4 - 1.5 * sharpness) * uneven + 1.1 * f.sugar.x);
  vec3 wash = mix(sqrt(ground), sqrt(pigment), veil(density));
  return mix(ground, wash * wash, rock.filling);
}

// The strongest lines: where pieces touched, and along some banks.
float seams_of(Fabric rock, Fields f, float kept) {
  Piece blocks = rock.blocks;
  float rim = gs_soft_line(blocks.inside, 0.0018 * exp2(2.0 * f.bead.x));
  rim *= smoothstep(-0.3, 0.7, f.swell.w - 0.5 * f.swell.y + 1.3 * f.bead.w);
  rim *= bared(f.clots.x + 12.0 * vein_width);
  rim *= smoothstep(0.0, 0.003, blocks.axis - blocks.inside) * (0.85 - 0.6 * rock.spared);
  float seams = max(rim, blocks.seams * (1.0 - 0.5 * rock.crushed) * (1.0 - rock.spared));
  seams = max(seams, (0.45 + 0.3 * blocks.beside) * kept * rock.chips.seams);
  seams = max(seams, rock.stylolite.x);
  // Beads add more than the gaps between them take, so a pixel that hides them makes that up.
  return seams * veil(600.0 * vein_width) * (1.0 + 0.5 * f.lost);
}

// The color, and in w how much of the stone is the veins' softer mineral.
vec4 figure_at(vec3 p) {
  Fields f = fields_at(p);
  Fabric rock;
  rock = with_paste(with_chips(with_blocks(rock, f), f), f);
  vec3 hair = hairlines_at(f);
  // Loose fragments, floating chips and bleached bands hold less pigment.
  float resists = sqrt(breccia) * (0.7 * rock.loose.fragments + 0.3 * rock.loose.traits.z);
  float kept = exp(-2.5 * hair.z) * (1.0 - resists) * (1.0 - 0.6 * rock.spared * rock.crushed);
  float iron = 0.6 * f.broad.z + f.swell.x + 0.4 * f.bead.z + 0.6 * rock.streaks.y;
  iron = stains * smoothstep(-0.4, 0.6, iron);

  float cloud = cloud_of(rock, f) + 1.3 * rock.loose.smudges + 0.7 * breccia;
  vec3 albedo = ground_of(rock, f, kept * cloud);
  float glow = veil(halo * kept * (glow_of(rock, f) + 1.6 * hair.y));
  albedo = mix(albedo, mix(halo_color, stain_color, 0.5 * iron), glow);
  albedo = paste_over(albedo, mix(vein_color, stain_color, iron), rock, f);
  float seams = mix(seams_of(rock, f, kept), 1.0, 0.9 * kept * min(rock.loose.flakes, 1.0));
  seams = gs_saturate(seams * (1.0 + 0.9 * f.sugar.x));
  // Pigment that lies bare is warmer than what is seen through calcite.
  vec3 bare = mix(vein_color, stain_color, 0.6 * iron);
  bare = gs_shift_hue(bare, (1.0 - bare.r) * vec2(0.14 + 0.4 * f.swell.y, -0.035));
  albedo = mix(albedo, bare, seams);
  albedo = mix(albedo, hairline_color, 0.8 * hair.x * (1.0 - 0.7 * resists));
  // Water crept along the seam, and rusted its pyrite.
  float rust = stains * rock.stylolite.z * exp2(5.0 * f.swell.x);
  albedo = mix(albedo, stain_color, 0.45 * veil(rust));
  float crystals = veil(1.5 * rock.loose.crystals) * (1.0 - rock.crushed);
  albedo = mix(albedo, min(1.12 * ground_color, 0.89), crystals);
  vec2 drift = vec2(0.02 * f.broad.y + 0.006 * rock.blocks.tone.w, 0.004 * f.broad.x);
  float softness = max(0.6 * rock.filling, seams) * (0.9 + f.bead.x) + 0.6 * hair.x + 0.2 * glow;
  return vec4(gs_shift_hue(albedo, drift), gs_saturate(softness));
}

Surface finished(vec3 albedo, float softness, float pores, float ripple) {
  Surface s;
  s.color = albedo;
  // Veins are softer than the calcite round them, so they take less polish and wear lower.
  s.roughness = mix(0.5, 0.035, polish) + 0.1 * softness + 0.25 * pores;
  s.height = relief * (0.0004 * ripple - 0.00012 * softness - 0.0003 * pores);
  return s;
}

Surface natural(vec3 p) {
  vec4 slow = gs_noise4(p, gs_grain(0.12), 15);
  // In places the pigment lies under clear calcite, which blurs it as a wider pixel would.
  float depth = 0.011 * smoothstep(-0.3, 0.4, slow.x) * translucency * (1.0 - sharpness);
  float pixel = gs_pixel;
  gs_pixel = length(vec2(pixel, depth));
  vec4 figure = figure_at(p);
  gs_pixel = pixel;
  vec4 grain = 1.6 * gs_noise4(p, gs_grain(0.003), 16);
  vec3 albedo = figure.rgb * (1.0 + (0.06 + 0.2 * figure.w) * grain.y);
  float pores = smoothstep(0.85, 1.1, 0.4 * figure.w - 0.8 * grain.w);
  return finished(albedo, figure.w + 0.08 * (1.0 + grain.z), pores, 0.3 * slow.w);
}

// Limestone that takes a polish is sold as marble, though no heat has wiped out its past: lime mud
// with sponges and shells in it, which the weight above has dissolved along seams.

// Each channel has a standard deviation near 1.
struct Mud {
  vec4 beds;   // from layer to layer
  vec4 lumps;  // over a hand
  vec4 crumb;  // over a finger
  vec4 silt;
  float reef;  // above 0 where sponges grew, and below where only mud settled
};

Mud mud_at(vec3 p) {
  Mud m;
  m.beds = gs_cascade(p, pressed(2.6 * vein_spacing, flattening()), 3, 0.42, 60);
  m.lumps = gs_cascade(p, pressed(0.1, sqrt(flattening())), 3, 0.55, 61);
  m.crumb = gs_cascade(p + 0.003 * m.lumps.yzw, gs_grain(0.017), 3, 0.7, 62);
  m.silt = 5.0 * gs_noise4(p, gs_grain(0.0035), 63);
  m.reef = 0.95 * m.beds.x + 0.45 * m.lumps.x;
  return m;
}

// Pigment as a density, which deepens in hue where it lies thick.
vec3 dyed(vec3 albedo, vec3 pigment, float density) {
  vec3 passed = max(pigment, 0.01) / max(ground_color, 0.01);
  return min(albedo * pow(passed, vec3(min(density, 1.6))), 0.89);
}

// Sponges, crusts of algae and bits of shell, the largest first. w is the pits among them.
vec4 with_fossils(vec3 albedo, vec3 p, Mud m) {
  float holes = 0.0;
  for (int i = 0; i < 15; i++) {
    float size = 0.2 * pow(0.79, float(i));
    vec4 pose = gs_signed4(gs_key(64), i);
    mat3 grain = gs_stretch(gs_grain(size), normalize(pose.xyz + 1e-3), 1.35 + 0.35 * pose.w);
    GsChip chip = gs_chip(p + 0.03 * min(size, 0.1) * m.lumps.wyz, grain, 1.0, 0.3, 65 + i);
    vec4 own = gs_signed4(chip.id, 1), kind = gs_signed4(chip.id, 2);
    float clarity = gs_visible(2.0 * chip.radius);
    float room = smoothstep(0.0, 0.3 * chip.radius, chip.room);
    float frayed = dot(m.crumb, own) * min(0.28 * chip.radius, 0.005);
    float away = chip.away + frayed + 0.15 * chip.radius;
    float soft = 0.6 * gs_pixel + 0.4 * chip.radius * (1.0 - sharpness) * (1.0 + own.z);
    float body = mix(0.07, smoothstep(-soft, soft, -away) * room, clarity);

    // Most are barely darker than the mud, and those in a reef far more so.
    float lump = breccia * (0.05 + 4.0 * gs_seldom(own.x)) * exp(min(m.reef, 1.5) - 1.5 * size);
    lump *= body * max(0.8 + 0.35 * dot(m.crumb, kind) + 0.15 * m.silt.y, 0.0);
    vec3 tint = mix(halo_color, stain_color, stains * gs_seldom(own.y));
    albedo = dyed(albedo, tint, 0.5 * veil(lump));
    float chalk = flecks * step(0.45 + 16.0 * size - 0.45 * m.beds.z, kind.x) * body;
    albedo = mix(albedo, hairline_color, chalk * (0.6 + 0.4 * own.w));

    // The saw cuts a shell or a sponge's cup as a crescent.
    float side = dot(chip.offset, normalize(own.yzw + 1e-3)) + 0.3 * kind.z + 0.1;
    float wall = (0.0008 + 0.2 * chip.radius * abs(kind.w)) * sqrt(gs_saturate(side - 0.4));
    float shell = gs_line(chip.away + 0.25 * frayed, wall) * room * clarity;
    shell *= step(0.5 + 0.5 * kind.y, flecks * (0.01 + 0.02 * m.beds.x) * bell(size, 0.02, 0.02));
    albedo = dyed(albedo, vein_color, shell * max(0.55 + 0.3 * own.x + 0.15 * m.crumb.x, 0.0));

    // Pyrite has rusted out of a few, which leaves a pit in a brown stain.
    float rusted = step(1.0 + gs_signed4(chip.id, 3).x, stains * size * exp(0.6 * m.beds.w) - 1e-5);
    float rim = 0.6 * min(chip.radius, 0.004) + 6.0 * size * chip.radius;
    float pit = rusted * clarity * gs_inside(away + rim);
    albedo = dyed(albedo, stain_color, rusted * body * exp(0.4 * m.crumb.z - 9.0 * size));
    holes = max(holes, pit * step(size, 0.07));
  }
  return vec4(albedo, holes);
}

// The clay that was left where nodules dissolved into each other: x as threads, y as smears.
vec2 wisps_at(vec3 p, Mud m) {
  vec2 clay = vec2(0.0);
  vec3 q = p + turbulence * (0.008 * m.lumps.yzw + 0.003 * abs(m.crumb.xyz) + 0.0006 * m.silt.xyz);
  for (int i = 0; i < 3; i++) {
    float rank = pow(0.42, float(i));
    GsCell nodule = gs_quick_cell(q, pressed(0.17 * rank, sqrt(flattening())), 80 + i);
    vec4 own = gs_signed4(gs_wall_id(nodule), 1);
    float vigour = 0.7 * m.beds.y + 0.55 * m.lumps.x + 0.5 * dot(m.lumps, own);
    vigour += 0.6 * own.x + 0.4 * dot(m.crumb, own.wxyz) + 0.3 * m.silt.w;
    vigour += 3.0 * veinlets - 4.4 + 0.8 * rank;
    float ink = veil(0.18 * exp(1.4 * vigour)) * min(8.0 * veinlets, 1.0);
    float smear = 0.007 * exp(0.5 * m.crumb.w);
    clay += ink * vec2(gs_joint(nodule, 0.0011), gs_soft_joint(nodule, smear));
  }
  return clay;
}

// Stylolites follow the beds. Where the saw grazes one, it opens into a patch of clay specks.
vec2 sutures_at(vec3 p, Mud m) {
  float teeth = 0.02 * m.beds.w + 0.011 * m.lumps.w + 0.003 * abs(m.crumb.y);
  vec3 normal = vein_normal();
  GsSheet seam = gs_sheet(p + 2.0 * turbulence * teeth * normal, normal, vein_spacing, 84);
  float alive = smoothstep(-0.6, 1.6, dot(m.beds, gs_signed4(seam.id, 1)) + 0.7 * m.lumps.y);
  alive *= smoothstep(0.0, 0.1 * vein_spacing, seam.room);
  float grazed = 9.0 * vein_width * smoothstep(0.0, 2.0, m.lumps.z + 0.5 * m.beds.z);
  float thread = gs_line(seam.away, vein_width * exp(0.6 * m.crumb.z - 0.5));
  float specks = gs_line(seam.away - grazed, 2.0 * grazed);
  specks *= max(0.1 + 0.17 * (m.crumb.w + m.silt.x), 0.0);
  return alive * vec2(thread + specks, gs_soft_line(seam.away, 0.016));
}

// Later cracks, nearly straight, which healed with clear calcite.
float healed_at(vec3 p, Mud m) {
  float calcite = 0.0;
  for (int i = 0; i < 3; i++) {
    vec4 pose = gs_signed4(gs_key(85), i);
    vec3 normal = turned(vec3(1.0, 0.7 * pose.xy));
    float bent = dot(pose, 0.015 * m.beds + 0.005 * m.lumps + 0.001 * m.crumb);
    GsSheet crack = gs_sheet(p + bent * normal, normal, 0.7 * vein_spacing, 86 + i);
    vec4 own = gs_signed4(crack.id, 1);
    float open = gs_saturate(0.5 * dot(m.beds, own) + 0.25 * m.lumps.y + 2.0 * hairlines - 1.3);
    calcite += gs_line(crack.away, 0.003 * open * min(8.0 * hairlines, 1.0) * exp(0.3 * m.crumb.x));
  }
  return calcite;
}

Surface limestone(vec3 p) {
  Mud m = mud_at(p);
  float cloud = 1.0 + 0.18 * m.beds.z + 0.08 * m.lumps.z;
  vec3 albedo = dyed(ground_color, cloud_color, clouds * cloud);
  albedo *= 1.0 + 0.012 * m.crumb.x + 0.03 * m.silt.z;
  albedo = gs_shift_hue(albedo, vec2(0.006, 0.002) * (m.beds.wy + 0.5 * m.lumps.wy));
  vec4 fossils = with_fossils(albedo, p, m);
  vec2 clay = wisps_at(p, m) + sutures_at(p, m);
  albedo = dyed(fossils.rgb, halo_color, halo * veil(2.0 * clay.y));
  albedo = dyed(albedo, vein_color, veil(1.1 * clay.x) + 0.8 * fossils.w);
  albedo = mix(albedo, hairline_color, 0.45 * gs_saturate(healed_at(p, m)));
  // Air turned the stone from grey to cream, and never reached the heart of some beds.
  float heart = smoothstep(0.2, 1.6, -m.beds.w + 0.2 * m.lumps.z + 0.2 * m.crumb.y);
  albedo = gs_shift_hue(albedo, heart * clouds * vec2(-0.05, -0.01));
  // Pinholes, which some beds are full of.
  float porous = m.silt.x + 0.45 * m.crumb.w + 0.3 * m.lumps.y - 0.5 * m.beds.y;
  float pores = gs_above(porous - 3.0, 0.4, 0.004);
  albedo = dyed(albedo, vein_color, 0.8 * pores);
  float softness = gs_saturate(clay.x + 0.3 * clay.y + 0.1 + 0.04 * m.crumb.x);
  return finished(albedo, softness, gs_saturate(2.0 * fossils.w + pores), 0.04 * m.lumps.y);
}

// A sine across the veins, bent by six octaves of turbulence.
Surface textbook(vec3 p) {
  bool classic = style == STYLE_CLASSIC;
  vec3 across = classic ? turned(vec3(0.0, 1.0, 0.0)) : vein_normal();
  // The classic has one dark band a cycle. Perlin's has a vein at both zeros.
  vec3 frequency = gs_frequency(across / (classic ? vein_spacing : 2.0 * vein_spacing));
  float bend = gs_turbulence(p, classic ? gs_grain(1.0) : pressed(0.75, 1.5), 6, 10);
  float wave = sin(GS_TAU * dot(p, frequency) + (classic ? 5.0 : 7.0) * turbulence * bend);
  if (classic) {
    float t = 0.5 + 0.5 * wave * gs_visible(0.5 * vein_spacing);
    return finished(gs_mix_srgb(vein_color, ground_color, t), 1.0 - t, 0.0, 0.0);
  }
  float away = wave / (GS_TAU * length(frequency));
  float vein = gs_soft_line(away, vein_width * (0.1 + 4.0 * bend)) * gs_saturate(0.25 + 2.5 * bend);
  vec3 albedo = mix(ground_color, halo_color, halo * gs_soft_line(away, 30.0 * bend * vein_width));
  return finished(mix(albedo, vein_color, vein), vein, 0.0, 0.0);
}

Surface surface(vec3 p) {
  if (style == STYLE_NATURAL) {
    return natural(p);
  }
  if (style == STYLE_LIMESTONE) {
    return limestone(p);
  }
  return textbook(p);
}
