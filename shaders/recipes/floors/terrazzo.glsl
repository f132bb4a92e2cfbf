/* recipe
format = 1
label = "Terrazzo"
category = "Floors"
description = "Angular chips of stone in cement, ground flat and polished"
tile_size = 1.0
tile_holds = { chip_size = 14 }
preview = "block"
main = ["chip_size", "packing", "main_color", "second_color", "cement_color", "polish"]

[parameters.chip_size]
type = "length"
default = 0.034
min = 0.003
max = 0.3
soft_max = 0.1
label = "Size"
group = "Chips"
description = "Size of the largest chips. Smaller grades lie between them"

[parameters.large]
type = "float"
default = 0.75
min = 0.0
max = 1.0
group = "Chips"
description = "How much of the stone is in the largest grade"

[parameters.packing]
type = "float"
default = 0.8
min = 0.0
max = 1.0
group = "Chips"
description = "From a few scattered chips at 0 to tightly packed ones at 1"

[parameters.gap]
type = "length"
default = 0.0012
min = 0.0
max = 0.02
soft_max = 0.006
group = "Chips"
description = "Width of the cement between neighbouring chips"

[parameters.fines]
type = "float"
default = 0.6
min = 0.0
max = 1.0
group = "Chips"
description = "How many splinters and grains of stone the cement holds"

[parameters.roundness]
type = "float"
default = 0.3
min = 0.0
max = 1.0
group = "Chips"
description = "From sharply crushed stone at 0 to pebbles at 1"

[parameters.figure]
type = "float"
default = 0.85
min = 0.0
max = 1.0
group = "Chips"
description = "Strength of the clouds and veins inside the chips"

[parameters.clumping]
type = "float"
default = 0.25
min = 0.0
max = 1.0
group = "Chips"
description = "From evenly spread chips at 0 to drifts and bare patches at 1"

[parameters.main_color]
type = "color"
default = "#8e8b86"
group = "Colors"
description = "Color of most chips"

[parameters.second_color]
type = "color"
default = "#dcd9d2"
group = "Colors"
description = "Color of about one chip in four"

[parameters.third_color]
type = "color"
default = "#948776"
group = "Colors"
description = "Color of about one chip in seven"

[parameters.accent_color]
type = "color"
default = "#4a4948"
group = "Colors"
description = "Color of about one chip in ten"

[parameters.cement_color]
type = "color"
default = "#c6c2b8"
group = "Colors"
description = "Color of the cement"

[parameters.variation]
type = "float"
default = 0.85
min = 0.0
max = 1.0
group = "Colors"
description = "How much chips of one kind differ in shade"

[parameters.pinholes]
type = "float"
default = 0.35
min = 0.0
max = 1.0
group = "Finish"
description = "How many air holes there are in the cement"

[parameters.wear]
type = "float"
default = 0.2
min = 0.0
max = 1.0
group = "Finish"
description = "Dull patches, pits and hairline cracks"

[parameters.polish]
type = "float"
default = 0.85
min = 0.0
max = 1.0
group = "Finish"
description = "From honed and matt at 0 to a mirror polish at 1"

[presets.classic]

[presets.venetian]
chip_size = 0.05
large = 0.75
packing = 0.92
gap = 0.002
roundness = 0.35
main_color = "#d2c7b4"
second_color = "#9d7867"
third_color = "#858779"
accent_color = "#403b39"
cement_color = "#9a8f80"

[presets.scattered]
chip_size = 0.04
large = 0.7
packing = 0.3
gap = 0.002
fines = 0.25
main_color = "#c5a291"
second_color = "#6f867d"
third_color = "#c9aa6e"
accent_color = "#394049"
cement_color = "#dedad2"
pinholes = 0.15
polish = 0.6

[presets.black]
chip_size = 0.018
large = 0.5
packing = 0.55
gap = 0.001
fines = 0.4
main_color = "#3d3e40"
second_color = "#c4c2bc"
third_color = "#77756f"
accent_color = "#94886f"
cement_color = "#2c2c2e"
polish = 0.92

[presets.white]
chip_size = 0.02
main_color = "#dcdbd7"
second_color = "#b9bab9"
third_color = "#cfc9bd"
accent_color = "#8d8f90"
cement_color = "#d0cec8"
pinholes = 0.15

[presets.black_on_white]
chip_size = 0.022
large = 0.5
packing = 0.6
gap = 0.002
fines = 0.35
main_color = "#343232"
second_color = "#292929"
third_color = "#4a4644"
accent_color = "#c8c6c1"
cement_color = "#dddad4"

[presets.rosso]
chip_size = 0.024
packing = 0.8
main_color = "#b07f66"
second_color = "#d3c3ae"
third_color = "#8d5644"
accent_color = "#4a3a35"
cement_color = "#9c6f5d"

[presets.verde]
chip_size = 0.028
main_color = "#41544a"
second_color = "#6c7f72"
third_color = "#cdd0c6"
accent_color = "#2a322e"
cement_color = "#66756b"
figure = 1.0

[presets.palladiana]
chip_size = 0.13
large = 1.0
packing = 0.985
gap = 0.007
fines = 0.15
roundness = 0.05
main_color = "#d5d1c8"
second_color = "#b5b2ac"
third_color = "#c2b29a"
accent_color = "#6a6866"
cement_color = "#8a857d"

[presets.polished_concrete]
chip_size = 0.018
large = 0.5
packing = 0.5
fines = 1.0
roundness = 0.9
main_color = "#8a8781"
second_color = "#5f5f5e"
third_color = "#a39581"
accent_color = "#bdb9b0"
cement_color = "#94928c"
variation = 0.9
pinholes = 0.8
polish = 0.65
*/

const int GRADES = 4;
const float GRADE_STEP = 0.56;

vec3 kind_of(float pick) {
  return pick < 0.51 ? main_color
      : pick < 0.76  ? second_color
      : pick < 0.9   ? third_color
                     : accent_color;
}

// A chip's own stone: one of the four kinds or something between two, lighter or darker.
vec3 stone_of(uint id) {
  vec4 own = gs_signed4(id, 1);
  vec3 picks = gs_random3(id, 2);
  vec3 stone = mix(kind_of(picks.x), kind_of(picks.y), 0.7 * variation * picks.z * picks.z);
  // Dark stone varies more than white.
  stone *= 1.0 + variation * (0.55 - 0.5 * stone.g) * (own.x + own.y);
  vec2 hue = own.zw * own.zw * own.zw * variation * (1.0 - stone.g);
  return stone * (1.0 + hue.x * vec3(0.07, 0.0, -0.13) + hue.y * vec3(0.03, -0.01, 0.0));
}

vec3 mean_stone() {
  return 0.51 * main_color + 0.25 * second_color + 0.14 * third_color + 0.1 * accent_color;
}

// Like max(), with the corner rounded over `radius`: the crusher knocks off every sharp point.
float blunt(float first, float second, float radius) {
  float near = max(radius - abs(first - second), 0.0);
  return max(first, second) + 0.25 * near * near / max(radius, 1e-9);
}

// The signed distance to the faces along which a chip broke. They lie nearer its middle, and leave
// more of its cell empty, the looser the chips are packed.
float broken_faces(GsCell cell, float slack) {
  float away = -cell.size;
  vec4 bedding = gs_signed4(cell.id, 3);
  vec3 flat_side = normalize(bedding.xyz + 1e-4);
  float notch = cell.size;
  for (int face = 0; face < 9; face++) {
    vec4 own = gs_signed4(cell.id, 4 + face);
    // Stone splits along its bedding, so two faces lie nearly opposite each other.
    vec3 normal = face < 2 ? float(2 * face - 1) * flat_side + 0.45 * own.xyz
                           : own.xyz - 0.7 * flat_side * dot(own.xyz, flat_side);
    normal = normalize(normal + 1e-4);
    float depth = (face < 2 ? 0.19 + 0.12 * bedding.w : 0.42) + 0.12 * own.w + 0.03 / (slack + 0.01);
    float beyond = dot(cell.offset, normal) - depth * cell.size;
    // The last two meet in a hollow, where a flake came off.
    notch = face < 7 ? notch : min(notch, beyond + 0.4 * sqrt(slack) * cell.size);
    away = face < 7 ? blunt(away, beyond, 0.25 * roundness * cell.size) : away;
  }
  return max(away, notch);
}

// The room that one chip has. A seamless tile cuts all cells at one depth, which is fixed here so
// that every seed shows as much stone.
GsCell berth_at(vec3 p, mat3 grain, float slack, int salt) {
  GsLattice lattice = gs_lattice(p, grain, salt);
  lattice.at.z += 0.25 - gs_unit3(lattice.key).z;
  // Chips that fit tightly were set by hand, with joints of even width.
  lattice.cut = gs_facing * (1.0 - smoothstep(0.1, 0.3, slack));
  return gs_quick_cell_on(lattice);
}

// The share of its room that a chip fills on average, as measured. `seam` is in chip sizes.
float mean_fill(float slack, float seam) {
  return exp(-sqrt(slack) * (1.1 + roundness * roundness) - 2.9 * seam);
}

float drifts_at(vec3 p) {
  return gs_fbm4(p, gs_grain(9.0 * chip_size), 2, 2.7, 0.8, 5).x;
}

// The chips in a pixel.
struct Chips {
  vec3 color;  // already multiplied by the cover
  float cover;
  float away;  // the signed distance to the nearest one
  uint id;     // of that one
  vec3 offset;
  float size;
};

Chips graded_chips(vec3 p, vec4 tremor) {
  Chips chips;
  chips.color = vec3(0.0);
  chips.cover = 0.0;
  chips.away = chip_size;
  chips.id = 0u;
  chips.offset = vec3(0.0);
  chips.size = chip_size;
  float slack = sqrt(1.0 - packing * mix(packing, 1.0, large) * mix(0.8, 1.0, large));
  float room = 1.0;
  float size = chip_size;
  mat3 grain = gs_grain(size);
  for (int grade = 0; grade < GRADES; grade++) {
    GsCell cell = berth_at(p, grain, slack, 10 + grade);
    float share = grade == 0 ? large * sqrt(packing) : packing * (grade == 1 ? 1.25 : 0.95);
    // Raking and rolling herd the coarse chips into drifts.
    share *= 1.0 + clumping * slack * (grade < 2 ? 7.0 : 4.0) * drifts_at(p - cell.offset);
    float seam = gap * sqrt(size / chip_size);
    vec4 lean = gs_signed4(cell.id, 12);
    float wedge = slack * max(0.01 * size * (1.0 + lean.w) + 0.1 * dot(cell.offset, lean.xyz), 0.0);
    float corner = (0.04 + 0.4 * roundness) * slack * size;
    float ragged = slack * (0.055 - 0.03 * roundness) * sqrt(size * chip_size) * dot(tremor, lean);
    float wall = 0.5 * (seam + wedge) - cell.edge + max(ragged, 0.0);
    float away = blunt(wall, broken_faces(cell, slack) + ragged, corner);
    away = blunt(away, seam + 1.5 * wedge - chips.away, 2.0 * corner);
    away = gs_random(cell.id, 0) < share ? away : size;

    float blurred = smoothstep(0.1, 0.8, gs_pixel / size);
    float filled = gs_saturate(share) * mean_fill(slack, seam / size) * sqrt(room);
    float mean = filled * (1.0 - chips.cover);
    room *= 1.0 - filled;
    // A soft outline would swell a small chip.
    float seen = min(gs_inside(1.3 * away + 0.25 * gs_pixel * gs_pixel / size), 1.0 - chips.cover);
    chips.color += mix(seen * stone_of(cell.id), mean * mean_stone(), blurred);
    chips.cover += mix(seen, mean, blurred);
    if (away < chips.away) {
      chips.away = away;
      chips.id = cell.id;
      chips.offset = cell.offset;
      chips.size = size;
    }
    size *= GRADE_STEP;
    grain = gs_next_octave(grain, 1.0 / GRADE_STEP);
  }
  return chips;
}

// A factor for a chip's color: the clouds, bedding and veins of the rock that it was broken from.
vec3 figure_in(Chips chips, vec4 sand) {
  vec4 own = gs_signed4(chips.id, 13);
  vec4 kind = gs_signed4(chips.id, 14);
  vec3 bedding = normalize(gs_signed4(chips.id, 17).xyz + 1e-4);
  float across = dot(chips.offset, bedding);
  vec3 place = chips.offset + own.xyz + 2.5 * max(kind.w, 0.0) * across * bedding;
  vec4 clouds = gs_cascade(place, gs_grain(0.36 * chip_size), 5, 0.72, 3);
  float pale = stone_of(chips.id).g;
  float strength = figure * (0.62 - 0.5 * pale) * (1.0 + 0.45 * own.x);
  float blotches = 2.0 * gs_threshold(-0.1, 0.1, clouds.y, 3.0 * gs_pixel / chip_size) - 1.0;
  blotches *= gs_saturate(0.5 - kind.x);
  // Flaws inside a clear chip scatter light back, so its heart is paler than its rim.
  float heart = gs_saturate(-6.0 * chips.away / chips.size) - 0.35;
  float tone = 0.45 * clouds.x + 0.45 * blotches + 2.2 * own.y * across / chips.size + (0.8 + 0.8 * kind.z) * sand.w
      + (0.9 + 1.1 * kind.y) * heart;
  vec3 factor = vec3(max(1.0 + strength * tone, 0.3));
  factor *= 1.0 + figure * (0.5 + 0.5 * own.z) * clouds.z * vec3(0.025, 0.0, -0.045);

  // Calcite is white in dark stone, and the seams in white stone are grey or rusty.
  vec3 other = pale < 0.3 ? vec3(0.3 / (pale + 0.04)) + 0.4 : vec3(0.62, 0.58 + 0.04 * own.y, 0.56);
  float course = across + chips.size * (0.07 * clouds.y + 0.25 * kind.y);
  float width = 0.032 * chip_size * gs_saturate(0.6 + 0.35 * clouds.w) + 1e-6;
  float vein = gs_soft_line(course, width) * step(0.2, own.w);
  float twig = gs_soft_line(0.1 * chip_size * (clouds.w - 0.4), 0.5 * width) * step(0.4, kind.x);
  float bed = gs_inside(course) * step(own.w, -0.7) * gs_saturate(0.5 + 0.3 * clouds.z);
  // Light spreads in a chip, and its thin edges take on the tone of the cement beneath.
  float thin = exp(min(chips.away, 0.0) / min(0.07 * chips.size, 0.002));
  thin *= gs_saturate(0.35 + 2.5 * dot(chips.offset, kind.xyz) / chips.size);
  factor = mix(factor, min(0.75 * cement_color / (stone_of(chips.id) + 0.01), 2.0), 0.45 * thin);
  return factor * mix(vec3(1.0), other, figure * gs_saturate(vein + 0.8 * twig + 0.6 * bed));
}

// Cement with the crusher's splinters in it, down to sand. Their share of the pixel is in w.
vec4 with_splinters(vec3 cement, vec3 p, float amount) {
  vec4 mixed = vec4(cement, 0.0);
  mat3 grain = gs_grain(min(0.3 * chip_size, 0.008));
  for (int layer = 0; layer < 9; layer++) {
    GsChip chip = gs_chip(p, grain, amount, 1.0, 20 + layer);
    float bared = 0.75 + 0.25 * gs_signed4(chip.id, 5).x * gs_visible(chip.radius);
    vec3 stone = mix(mean_stone(), stone_of(chip.id), gs_visible(1.5 * chip.radius));
    mixed = mix(mixed, vec4(stone, 1.0), chip.cover * bared);
    grain = gs_next_octave(grain, 1.17);
  }
  return mixed;
}

// The share of the pixel on the fine cracks that shrinking leaves here and there.
float hairlines_at(vec3 p, float strain) {
  return gs_joint(gs_cut_cell(p, gs_grain(0.4), 8), 0.0007) * smoothstep(-0.6, 0.8, strain);
}

Surface surface(vec3 p) {
  vec4 pour = gs_cascade(p, gs_grain(0.3), 5, 0.7, 2);
  vec4 sand = gs_fbm4(p, gs_grain(0.0028), 3, 1.9, 0.9, 1);
  vec4 tremor = gs_cascade(p, gs_grain(0.5 * chip_size), 4, 0.6, 0);
  Chips chips = graded_chips(p, tremor);
  float detail = gs_visible(0.4 * chips.size);

  vec3 cement = cement_color * (1.0 + 0.4 * sand.x + 0.035 * pour.y + 0.03 * tremor.w);
  cement = gs_shift_hue(cement, vec2(0.015, 0.003) * pour.zw);
  // Where a chip dips under the surface, it shows through the thin cement.
  float dip = 3.0 * dot(chips.offset / chips.size, gs_signed4(chips.id, 15).xyz);
  float depth = max(chips.away, 0.0) / min(0.035 * chips.size, 0.001);
  vec3 buried = min(stone_of(chips.id), 1.2 * cement);
  cement = mix(cement, 0.8 * buried, 0.45 * gs_saturate(0.3 + dip) * exp(-depth) * detail);
  vec4 paste = with_splinters(cement, p, fines * (0.85 + 0.12 * pour.x));

  // Air bubbles that the grinding opened.
  float bubbles = 0.12 * pinholes * exp(0.6 * pour.w);
  float open = 1.0 - chips.cover;
  float pores = open * gs_scatter(p, gs_grain(0.0035), 2, 0.6, bubbles, 0.2, 4).cover;

  vec4 years = gs_cascade(p, gs_grain(0.17), 7, 0.8, 6);
  float grime = wear * smoothstep(-1.5, 2.5, years.x) * (0.55 + 0.45 * open);
  float rims = gs_soft_line(chips.away, 0.0007) * smoothstep(-0.3, 1.8, tremor.z + 0.5 * years.y);
  float cracks = hairlines_at(p + 0.004 * years.yzw, years.z) * (0.35 + 0.65 * open);
  float pits = gs_scatter(p, gs_grain(0.006), 3, 0.65, 0.1 * wear * exp(0.8 * years.y), 0.7, 7).cover;
  pores = max(pores, pits);

  Surface s;
  s.color = chips.color * mix(vec3(1.0), figure_in(chips, sand), detail) + open * paste.rgb;
  s.color *= exp(-(grime + wear * (1.5 * rims * detail + 2.0 * cracks)) * vec3(0.75, 0.85, 1.05));
  s.color = clamp(s.color * (1.0 - 0.7 * pores) * (1.0 + 0.025 * pour.z), 0.0, 0.88);
  // Cement is softer than the stone, so it takes less polish and grinds lower.
  float soft = open * (1.0 - 0.3 * paste.w);
  s.roughness = mix(0.55, 0.05, polish) + (0.12 + 0.05 * sand.y) * soft + 0.006 * pour.z
      + 0.012 * gs_signed4(chips.id, 16).x * chips.cover * detail + 0.4 * pores + 0.35 * grime;
  s.height =
      -mix(0.00012, 0.00002, polish) * soft * (1.0 + sand.z) - 0.0003 * pores + 0.00001 * pour.w;
  return s;
}
