/* recipe
format = 1
label = "Granite"
category = "Stone"
description = "Interlocking crystals of feldspar, quartz and mica, each with its own gloss"
tile_size = 0.6
tile_holds = { crystal_size = 54 }
preview = "block"
main = ["crystal_size", "feldspar_color", "large_color", "quartz", "mica", "polish"]

[parameters.crystal_size]
type = "length"
default = 0.006
min = 0.001
max = 0.05
soft_max = 0.02
description = "Size of a typical crystal"

[parameters.feldspar_color]
type = "color"
default = "#b5afa5"
group = "Minerals"
description = "Color of the feldspar that makes up most of the rock"

[parameters.large_color]
type = "color"
default = "#a79c8e"
group = "Minerals"
description = "Color of the large feldspar crystals"

[parameters.large_crystals]
type = "float"
default = 0.24
min = 0.0
max = 1.0
group = "Minerals"
description = "Share of the rock that is large crystals"

[parameters.quartz_color]
type = "color"
default = "#7b746c"
group = "Minerals"
description = "Color of the glassy quartz"

[parameters.quartz]
type = "float"
default = 0.52
min = 0.0
max = 1.0
group = "Minerals"
description = "Share of quartz between the large crystals"

[parameters.mica_color]
type = "color"
default = "#383735"
group = "Minerals"
description = "Color of the dark mica and hornblende"

[parameters.mica]
type = "float"
default = 0.1
min = 0.0
max = 1.0
group = "Minerals"
description = "Share of the rock that is dark flakes"

[parameters.large_ratio]
type = "float"
default = 2.7
min = 1.0
max = 10.0
label = "Large Crystal Size"
group = "Structure"
description = "How many times wider a large crystal is than a typical one"

[parameters.roundness]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Structure"
description = "From blocky large crystals at 0 to round ones with a rim at 1"

[parameters.flow]
type = "float"
default = 0.13
min = 0.0
max = 1.0
group = "Structure"
description = "How far the crystals are drawn out in one direction, as in gneiss"

[parameters.patchiness]
type = "float"
default = 0.55
min = 0.0
max = 1.0
group = "Structure"
description = "How much the minerals gather in darker and paler patches"

[parameters.inclusions]
type = "float"
default = 0.15
min = 0.0
max = 1.0
group = "Structure"
description = "How many dark knots of older rock there are"

[parameters.rust]
type = "float"
default = 0.33
min = 0.0
max = 1.0
group = "Structure"
description = "Golden stains where iron has seeped from the mica"

[parameters.shimmer]
type = "float"
default = 0.1
min = 0.0
max = 1.0
group = "Structure"
description = "How many crystals gleam like pearl"

[parameters.shimmer_color]
type = "color"
default = "#e0ded9"
group = "Structure"
description = "Color of the gleaming crystals"

[parameters.polish]
type = "float"
default = 0.9
min = 0.0
max = 1.0
description = "From flamed and rough at 0 to a mirror polish at 1"

[presets.grey]

[presets.pink]
crystal_size = 0.0075
feldspar_color = "#cfcac6"
large_color = "#bba08e"
large_crystals = 0.33
large_ratio = 2.0
quartz_color = "#7b7674"
quartz = 0.48
mica = 0.15
rust = 0.08
patchiness = 0.25
flow = 0.06
mica_color = "#26282b"

[presets.black]
crystal_size = 0.0036
feldspar_color = "#444546"
large_color = "#363637"
quartz_color = "#2c2d2d"
mica_color = "#232325"
mica = 0.3
rust = 0.05
shimmer_color = "#6c7073"
polish = 0.96
patchiness = 0.3

[presets.flamed]
crystal_size = 0.005
feldspar_color = "#cfc8b8"
large_color = "#c3b7a3"
quartz_color = "#8f8a82"
mica = 0.08
rust = 0.45
polish = 0.0

[presets.salt_and_pepper]
crystal_size = 0.003
feldspar_color = "#cfcfcc"
large_color = "#c4c3bf"
large_crystals = 0.1
quartz_color = "#858584"
mica = 0.17
patchiness = 0.3
rust = 0.03
mica_color = "#26282b"
flow = 0.05
inclusions = 0.05

[presets.balmoral_red]
crystal_size = 0.005
feldspar_color = "#a07060"
large_color = "#a56e5b"
large_crystals = 0.36
large_ratio = 2.0
quartz_color = "#3d393a"
quartz = 0.5
mica = 0.2
patchiness = 0.25
rust = 0.05
shimmer_color = "#bd9a88"
mica_color = "#26282b"

[presets.baltic_brown]
crystal_size = 0.005
feldspar_color = "#6c6258"
large_color = "#9d7a63"
large_crystals = 0.9
large_ratio = 6.0
roundness = 1.0
quartz_color = "#383735"
quartz = 0.55
mica_color = "#232424"
mica = 0.42
flow = 0.0
shimmer_color = "#b09a84"
patchiness = 0.1
rust = 0.1
inclusions = 0.0

[presets.tan_brown]
crystal_size = 0.006
feldspar_color = "#4c4540"
large_color = "#664636"
large_crystals = 0.5
large_ratio = 3.2
roundness = 0.25
quartz_color = "#333435"
mica_color = "#232323"
mica = 0.34
shimmer_color = "#75706c"
patchiness = 0.15
rust = 0.1

[presets.blue_pearl]
crystal_size = 0.008
feldspar_color = "#5b636a"
large_color = "#515b64"
large_crystals = 0.55
large_ratio = 1.6
quartz_color = "#3d4348"
quartz = 0.35
mica_color = "#222426"
mica = 0.17
flow = 0.15
rust = 0.03
shimmer = 0.9
shimmer_color = "#a9bccf"
polish = 0.96
patchiness = 0.2
inclusions = 0.0

[presets.black_galaxy]
crystal_size = 0.003
feldspar_color = "#29292a"
large_color = "#262627"
quartz_color = "#242425"
mica_color = "#222223"
rust = 0.0
shimmer = 0.08
shimmer_color = "#d2a070"
polish = 0.97

[presets.santa_cecilia]
crystal_size = 0.006
feldspar_color = "#d8ceba"
large_color = "#cfbd9c"
large_crystals = 0.3
quartz_color = "#9c9080"
quartz = 0.33
mica_color = "#382d28"
mica = 0.14
flow = 0.55
patchiness = 0.7
rust = 0.45

[presets.colonial_white]
crystal_size = 0.0045
feldspar_color = "#dbd8d0"
large_color = "#d3cec2"
quartz_color = "#a5a39e"
quartz = 0.3
mica_color = "#3b3234"
mica = 0.04
flow = 0.5
patchiness = 1.0
rust = 0.1

[presets.ubatuba]
crystal_size = 0.007
feldspar_color = "#41463a"
large_color = "#2f3530"
large_crystals = 0.45
quartz_color = "#2a2e2b"
mica_color = "#222322"
mica = 0.25
rust = 0.5
shimmer = 0.5
shimmer_color = "#7f7f5e"
polish = 0.96
patchiness = 0.3

[presets.bianco_sardo]
crystal_size = 0.0075
feldspar_color = "#cfcfcd"
large_color = "#b1aba6"
large_crystals = 0.2
large_ratio = 2.4
quartz_color = "#776f6a"
quartz = 0.47
mica_color = "#2a2c30"
flow = 0.05
patchiness = 0.25
rust = 0.05
*/

const vec3 FLOW_AXIS = vec3(0.86, 0.38, 0.34);

// Crystals of one size, drawn out as the melt crept.
mat3 fabric(float size) {
  float stretch = 1.0 + 2.2 * flow;
  return gs_stretch(gs_grain(size * pow(stretch, -0.33)), FLOW_AXIS, stretch);
}

// What to add to a noise with a standard deviation of 1, for this share of it to be positive.
float bias_for(float share) {
  float odds = clamp(share, 1e-5, 0.99999);
  return 0.588 * log(odds / (1.0 - odds));
}

// Four numbers from -1 to 1 for each crystal.
vec4 traits_of(GsCell cell) {
  return mix(gs_signed4(cell.neighbour, 0), gs_signed4(cell.id, 0), gs_share(cell))
      * gs_settle(cell, 1.0, 0.0);
}

// The share of the pixel in crystals that are picked by this chance.
float picked(GsCell cell, float chance, int salt) {
  vec2 is_picked = step(vec2(gs_random(cell.neighbour, salt), gs_random(cell.id, salt)),
                        vec2(chance - 1e-6));
  return gs_settle(cell, mix(is_picked.x, is_picked.y, gs_share(cell)), gs_saturate(chance));
}

// The two small grains nearest to a place. Crystals are built of them, and so have jagged outlines.
struct Grains {
  vec3 to_first;  // the way to its middle, in metres
  vec3 to_second;
  uint first;
  uint second;
  float edge;  // the distance to the wall between them
};

Grains grains_at(vec3 p, mat3 grain) {
  GsLattice lattice = gs_lattice(p, grain, 2);
  GsSearch nearest = gs_start_search();
  GsSearch next = gs_start_search();
  GsPoint points[27];
  for (int i = 0; i < 27; i++) {
    points[i] = gs_point(lattice, ivec3(i % 3, (i / 3) % 3, i / 9) - 1, 0.9);
    nearest = gs_try_point(nearest, points[i]);
  }
  for (int i = 0; i < 27; i++) {
    points[i].towards.x += points[i].id == nearest.nearest.id ? 9.0 : 0.0;
    next = gs_try_point(next, points[i]);
  }
  Grains grains;
  grains.to_first = gs_in_metres(lattice, nearest.nearest.towards);
  grains.to_second = gs_in_metres(lattice, next.nearest.towards);
  grains.first = nearest.nearest.id;
  grains.second = next.nearest.id;
  vec3 normal = (next.nearest.towards - nearest.nearest.towards) * lattice.grain;
  grains.edge = 0.5 * (next.squares.x - nearest.squares.x) / max(length(normal), 1e-6);
  return grains;
}

// What is the same for both grains.
struct Setting {
  vec3 place;
  vec4 patches;  // over decimetres
  vec4 pockets;  // over a few crystals
  vec4 below;    // the clumps of minerals a little under the surface
  vec4 clouds;   // inside the crystals
  float quartz_bias;
  float mica_bias;
  float chilled;  // 1 where the melt froze quickly, in finer grain
  float fissure;  // the share of the pixel on a hairline crack
};

vec4 clumps_at(vec3 p) {
  return gs_cascade(p, fabric(1.45 * crystal_size), 3, 0.62, 5);
}

// A factor for a mineral's color. Flaws scatter light, which shows most in a dark, clear crystal.
float shaded(float flaws, vec3 tint) {
  return max(1.0 + flaws * (2.3 - 1.7 * sqrt(max(tint.r, tint.b))), 0.25);
}

// A large feldspar, which grew freely in the melt before the rest set round it.
struct Tablet {
  float cover;
  float rim;  // 1 at its outline
  vec3 color;
  vec4 traits;
};

Tablet tablet_at(vec3 place, vec4 grain, Setting setting) {
  GsLattice lattice = gs_lattice(place, fabric(large_ratio * crystal_size), 4);
  // A seamless tile cuts all cells at one depth, which must not change with the seed.
  lattice.at.z += 0.25 - gs_unit3(lattice.key).z;
  GsCell cell = gs_quick_cell_on(lattice);
  vec4 own = gs_signed4(cell.id, 3);
  vec3 across = normalize(own.xyz + 1e-4);
  vec3 along = normalize(cross(across, gs_signed4(cell.id, 4).xyz) + 1e-4);
  vec3 offset = cell.offset + 0.7 * (setting.place - place);
  vec3 inside = offset * mat3(across, along, cross(across, along)) / cell.size;
  float crowded = large_crystals * large_crystals * large_crystals;
  vec3 faces = vec3(0.31, 0.66, 0.46) * (1.0 + 0.5 * own.w) + 0.5 * crowded - abs(inside);
  float ovoid = min(0.62 + 0.17 * own.w - cell.f1, 1.6 * cell.dome - 0.03) + 0.025 * grain.x;
  float depth = mix(min(faces.x, min(faces.y, faces.z)), ovoid, roundness);
  float fill = mix(mix(0.55, 1.0, crowded), 0.8, roundness);
  // The cell's own outline is softened too, so this one is let out to keep the mean.
  float spread = (0.095 + 0.15 * roundness) * gs_pixel;
  float whole = gs_settle(cell, gs_inside(-depth * cell.size - spread), fill);

  Tablet tablet;
  tablet.traits = traits_of(cell);
  float share = large_crystals * max(1.0 + patchiness * setting.patches.z, 0.0);
  tablet.cover = whole * picked(cell, share / fill, 1);
  tablet.rim = gs_settle(cell, 1.0 - smoothstep(0.02, 0.14, abs(depth)), 0.4);
  // Pale streaks unmixed from it as it cooled, and its two twins catch the light differently.
  vec2 on_layers = inside.xy * vec2(cell.size, 0.3 * cell.size) + own.xy;
  float streaks = gs_fbm4(on_layers, gs_grid(0.3 * crystal_size), 2, 2.3, 0.9, 8).x;
  float twin = (gs_inside(inside.x * cell.size) - 0.5) * tablet.traits.w;
  float flaws = 0.22 * tablet.traits.x + 0.2 * twin + 0.24 * (1.0 + own.w) * streaks
      + 0.06 * grain.z + 0.08 * setting.clouds.w;
  tablet.color = large_color * shaded(flaws, large_color);
  tablet.color = gs_shift_hue(tablet.color, vec2(0.04, 0.008) * tablet.traits.yz);
  float mantle = tablet.rim * (0.3 + 0.35 * roundness) * (1.0 + 0.7 * tablet.traits.y);
  tablet.color = mix(tablet.color, feldspar_color, mantle);
  return tablet;
}

// The rock in one grain, whose own numbers are `own`. The height is in crystal sizes.
Surface mineral(vec3 place, vec4 own, float clarity, Setting setting) {
  vec4 clumps = clumps_at(place);
  GsCell cell = gs_quick_cell(place, fabric(0.75 * crystal_size), 3);
  Tablet tablet = tablet_at(place, own, setting);
  vec4 crystal = traits_of(cell);
  vec4 clouds = setting.clouds;
  float distinct = gs_settle(cell, 1.0, 0.0);
  float blur = sqrt(0.6 * (1.0 - distinct * distinct) + 0.2 * (1.0 - clarity * clarity)
                    + 0.2 * (1.0 - gs_visible(2.0 * crystal_size)) + 0.002);

  float fine = setting.chilled;
  float glassiness = mix(0.85 * clumps.x + 1.0 * crystal.x + 0.15 * own.x,
                         0.45 * clumps.x + 0.6 * crystal.x + 1.3 * own.x + 0.3 * clouds.w, fine)
      + 0.08 * clouds.w + setting.quartz_bias;
  float is_quartz = gs_threshold(-0.1, 0.1, glassiness, blur);
  tablet.cover *= 1.0 - smoothstep(0.72, 1.0, fine);
  // Late quartz ate into the large crystals from their edges.
  tablet.cover *= 1.0 - gs_threshold(-0.1, 0.1, glassiness - 2.3 + 1.5 * tablet.rim, 0.55 * blur);
  // Mica was swept aside by the growing crystals, and lies mostly between them.
  float between = distinct * (0.7 - min(abs(glassiness), 1.4));
  float mica_bias = setting.mica_bias - 1.1 * tablet.cover + 0.3 * large_crystals;
  float darkness = (1.0 - 0.7 * fine) * (0.4 * clumps.y + 0.8 * crystal.y + 0.55 * between)
      + (0.95 + 0.3 * fine) * own.y;
  float frayed = (0.08 + 0.45 * fine) * clouds.z;
  float is_mica = gs_threshold(-0.1, 0.1, darkness + frayed + mica_bias, 0.86 * blur);

  // Feldspar is milky and quartz clear, so what lies under them shows through.
  float quartz_below = setting.below.x + 0.3 * clouds.w + setting.quartz_bias;
  float mica_below = 0.6 * setting.below.y + 0.35 * (darkness + clouds.y) + mica_bias;
  float deep_quartz = gs_threshold(-0.9, 1.2, quartz_below, 0.9 * blur);
  float deep_mica = gs_threshold(-1.0, 0.6, mica_below, 0.75 * blur);
  float milk = 0.13 * crystal.z + 0.02 * own.z + 0.05 * clouds.x;
  vec3 milky = feldspar_color * shaded(milk, feldspar_color);
  milky = mix(milky, quartz_color, deep_quartz * (0.34 + 0.28 * crystal.w));
  // Hot water turned the hearts of some feldspars yellow or green.
  float altered = distinct * gs_saturate(1.6 - 2.4 * cell.f1) * gs_saturate(2.0 * crystal.w - 0.6);
  milky *= 1.0 - altered * vec3(0.09, 0.11, 0.19) * (1.0 + 0.4 * clouds.z);
  vec3 glassy = quartz_color * max(1.0 + 0.42 * crystal.z + 0.25 * own.z + 0.17 * clouds.y, 0.2);
  glassy = mix(glassy, feldspar_color, 0.2 * (1.0 - deep_quartz) * (1.0 + crystal.y));
  glassy = gs_shift_hue(glassy, vec2(0.05, 0.012) * (crystal.w + 0.6 * clumps.z));

  Surface s;
  s.color = mix(mix(milky, glassy, is_quartz), tablet.color, tablet.cover);
  float gleam = gs_saturate(0.55 + 0.4 * own.w + 0.25 * clouds.w) * (0.65 + 0.35 * crystal.y);
  s.color = mix(s.color, shimmer_color, gleam * picked(cell, 0.2 * shimmer, 2));
  // Seen through feldspar, black turns blue.
  s.color = mix(s.color, mica_color + s.color * vec3(0.08, 0.12, 0.17), 0.75 * deep_mica);
  s.color += setting.fissure * min(1.6 * s.color, 0.45 * max(0.78 - s.color, 0.0));
  s.color = mix(s.color, mica_color * exp(0.3 * own.z + 0.25 * clouds.x), is_mica);

  float hard = is_quartz * (1.0 - tablet.cover);
  s.roughness = mix(0.72, 0.06, polish) * (1.0 - 0.35 * hard) + 0.02 * crystal.w * (1.0 - hard)
      + is_mica * (0.14 + 0.06 * own.w) + 0.04 * setting.fissure;
  // A flame pops flakes off along the crystals' faces. A polisher only hollows the soft mica.
  float spalled = 0.05 * tablet.traits.z + 0.05 * crystal.y + 0.025 * own.w + 0.025 * hard;
  s.height = (1.0 - polish) * (1.0 - polish) * spalled - 0.002 * is_mica;
  return s;
}

// Mica that grew early keeps its own shape: from thick books down to thin blades and dust.
Surface with_flakes(Surface s, vec3 p, Setting setting) {
  float amount = min(2.2 * mica, 0.6);
  float gathered = gs_saturate(0.5 + 0.4 * setting.below.y + 0.3 * setting.pockets.x);
  float size = 1.25 * crystal_size;
  for (int layer = 0; layer < 5; layer++) {
    vec3 axis = normalize(gs_signed4(gs_key(40 + layer), 0).xyz + 1e-4);
    mat3 grain = gs_stretch(fabric(size), axis, layer % 2 == 0 ? 0.6 : 0.33);
    GsChip flake = gs_chip(p, grain, amount * (layer < 2 ? 0.3 : gathered), 1.0, 20 + layer);
    float own = gs_signed4(flake.id, 0).x * gs_visible(flake.radius);
    float buried = gs_saturate(0.22 + 0.35 * own + 0.08 * setting.clouds.y);
    float seen = flake.cover * (1.0 - buried);
    s.color = mix(s.color, mica_color * (1.0 + 0.25 * setting.clouds.x), seen);
    s.roughness += 0.1 * seen;
    size *= 0.76;
  }
  return s;
}

// Blobs of darker magma chilled in the melt.
void add_inclusions(inout Setting setting) {
  vec3 place = setting.place + 0.16 * crystal_size * setting.pockets.yzw;
  GsChip knot = gs_chip(place, fabric(7.5 * crystal_size), 0.12 * inclusions, 0.2, 13);
  float dark = gs_saturate(-knot.away / (0.5 * crystal_size));
  setting.chilled = max(setting.chilled, dark);
  setting.mica_bias += dark;
  setting.quartz_bias += 1.5 * dark;
}

Surface surface(vec3 p) {
  Setting setting;
  // The creeping melt drew its patches out into layers, and folded them gently.
  vec3 folds = gs_noise4(p, gs_grain(36.0 * crystal_size), 15).xyz;
  p += 14.0 * flow / (1.0 + 2.5 * flow) * crystal_size * folds;
  mat3 layers = gs_stretch(fabric(17.0 * crystal_size), FLOW_AXIS, 1.0 + 4.0 * flow);
  setting.patches = gs_cascade(p, layers, 3, 0.95, 0);
  setting.pockets = gs_cascade(p, fabric(4.5 * crystal_size), 2, 0.7, 12);
  setting.clouds = gs_cascade(p, fabric(0.5 * crystal_size), 4, 1.15, 1);
  vec4 bend = gs_fbm4(p, gs_grain(0.9 * crystal_size), 3, 2.8, 0.5, 6);
  vec3 q = p + 0.15 * crystal_size * bend.xyz;
  setting.place = q;
  setting.below = clumps_at(q + crystal_size * vec3(0.05, -0.04, 0.22));
  setting.quartz_bias = bias_for(quartz) + 0.4 * patchiness * setting.patches.x;
  setting.mica_bias =
      bias_for(mica) + patchiness * (0.3 * setting.patches.y + 0.2 * setting.patches.x);
  float haste = 0.7 * setting.pockets.x - 1.3 * patchiness * setting.patches.z;
  setting.chilled = 0.75 * smoothstep(0.0, 1.6, haste);
  add_inclusions(setting);
  GsCell shard = gs_cut_cell(q, fabric(0.55 * crystal_size), 9);
  setting.fissure = gs_soft_joint(shard, 0.04 * crystal_size)
      * gs_saturate(0.4 + 2.0 * bend.w + 0.25 * setting.clouds.z);

  float grain_size = 0.24 * crystal_size;
  Grains grains = grains_at(q, fabric(grain_size));
  float clarity = 1.0 - smoothstep(0.3, 1.7, gs_pixel / grain_size);
  Surface s;
  for (int i = 0; i < (clarity > 0.0 ? 2 : 1); i++) {
    vec3 place = q + 0.85 * clarity * (i == 0 ? grains.to_first : grains.to_second);
    vec4 own = clarity * gs_signed4(i == 0 ? grains.first : grains.second, 0);
    s = gs_mix(s, mineral(place, own, clarity, setting), i == 0 ? 1.0 : gs_inside(grains.edge));
  }

  s = with_flakes(s, q + 0.022 * crystal_size * setting.clouds.xwz, setting);

  // Tiny flaws just under the polish scatter the light.
  GsScatter flaws = gs_scatter(q, fabric(0.3 * crystal_size), 2, 0.7, 0.16, 1.0, 11);
  float frost = flaws.cover * (0.6 + 0.4 * flaws.traits.x);
  s.color += frost * min(2.0 * s.color, 0.6 * max(0.8 - s.color, 0.0));

  // Iron seeps from the mica, and spreads along the cracks.
  float seep = 0.45 * setting.patches.w + 0.55 * setting.below.y + 0.6 * setting.below.z;
  float stain = rust * (0.3 * smoothstep(-1.0, 1.5, seep) + smoothstep(0.7, 2.8, seep));
  s.color *= exp(-stain * vec3(0.3, 0.75, 1.6));
  s.color = clamp(s.color * (1.0 + 0.06 * patchiness * setting.patches.z), 0.0, 0.88);
  float scaled = 0.05 * setting.below.w + 0.04 * setting.patches.z + 0.012 * setting.clouds.z;
  s.height = crystal_size * (s.height + (1.0 - polish) * (1.0 - polish) * scaled);
  return s;
}
