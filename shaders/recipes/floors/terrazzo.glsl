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
default = 0.026
min = 0.003
max = 0.3
soft_max = 0.1
label = "Size"
group = "Chips"
description = "Size of the largest chips. Smaller grades lie between them"

[parameters.large]
type = "float"
default = 0.6
min = 0.0
max = 1.0
group = "Chips"
description = "How much of the stone is in the largest grade"

[parameters.packing]
type = "float"
default = 0.72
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
default = 0.8
min = 0.0
max = 1.0
group = "Chips"
description = "How many splinters and grains of stone the cement holds"

[parameters.roundness]
type = "float"
default = 0.2
min = 0.0
max = 1.0
group = "Chips"
description = "From sharply crushed stone at 0 to pebbles at 1"

[parameters.figure]
type = "float"
default = 0.7
min = 0.0
max = 1.0
group = "Chips"
description = "Strength of the clouds and veins inside the chips"

[parameters.main_color]
type = "color"
default = "#d6d1c7"
group = "Colors"
description = "Color of most chips"

[parameters.second_color]
type = "color"
default = "#8e8a84"
group = "Colors"
description = "Color of about one chip in four"

[parameters.third_color]
type = "color"
default = "#a68f76"
group = "Colors"
description = "Color of about one chip in seven"

[parameters.accent_color]
type = "color"
default = "#3b3a3b"
group = "Colors"
description = "Color of about one chip in ten"

[parameters.cement_color]
type = "color"
default = "#aaa498"
group = "Colors"
description = "Color of the cement"

[parameters.variation]
type = "float"
default = 0.65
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

[parameters.polish]
type = "float"
default = 0.85
min = 0.0
max = 1.0
group = "Finish"
description = "From honed and matt at 0 to a mirror polish at 1"

[presets.classic]

[presets.venetian]
chip_size = 0.055
large = 0.5
packing = 1.0
gap = 0.003
main_color = "#d2c7b4"
second_color = "#9d7563"
third_color = "#858779"
accent_color = "#403b39"
cement_color = "#9a8f80"

[presets.scattered]
chip_size = 0.033
large = 0.45
packing = 0.22
gap = 0.002
main_color = "#cba794"
second_color = "#6f8c82"
third_color = "#d3b068"
accent_color = "#394049"
cement_color = "#e6e2da"
polish = 0.6

[presets.black]
chip_size = 0.016
large = 0.35
packing = 0.55
gap = 0.001
main_color = "#d8d6d0"
second_color = "#6b6c6e"
third_color = "#9d9a92"
accent_color = "#b9a583"
cement_color = "#303032"
polish = 0.92
*/

const int GRADES = 4;
const float GRADE_STEP = 0.56;

// A chip's own stone: one of the four kinds, from a lighter or darker bed of the quarry.
vec3 stone_of(uint id) {
  vec4 own = gs_signed4(id, 1);
  float kind = gs_random(id, 2);
  vec3 stone = kind < 0.51 ? main_color
      : kind < 0.76        ? second_color
      : kind < 0.9         ? third_color
                           : accent_color;
  // Dark stone varies more than white.
  float spread = variation * (0.95 - 0.85 * stone.g);
  stone *= 1.0 + spread * 0.55 * (own.x + own.y);
  return stone * (1.0 + variation * own.z * own.z * own.z * vec3(0.06, 0.0, -0.12));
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
  vec3 flat_side = normalize(gs_signed4(cell.id, 3).xyz + 1e-4);
  for (int face = 0; face < 7; face++) {
    vec4 own = gs_signed4(cell.id, 4 + face);
    // Stone splits along its bedding, so two faces lie nearly opposite each other.
    vec3 normal = face < 2 ? float(2 * face - 1) * flat_side + 0.45 * own.xyz
                           : own.xyz - 0.7 * flat_side * dot(own.xyz, flat_side);
    normal = normalize(normal + 1e-4);
    float depth = (face < 2 ? 0.21 : 0.38) + 0.14 * own.w + 0.02 / (slack + 0.01);
    float along = length(normal - gs_facing * dot(normal, gs_facing));
    float beyond = (dot(cell.offset, normal) - depth * cell.size) / max(along, 0.3);
    away = blunt(away, beyond, 0.25 * roundness * cell.size);
  }
  return away;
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

Chips graded_chips(vec3 p, vec4 tremor, float drift) {
  Chips chips;
  chips.color = vec3(0.0);
  chips.cover = 0.0;
  chips.away = chip_size;
  chips.id = 0u;
  chips.offset = vec3(0.0);
  chips.size = chip_size;
  float slack = sqrt(1.0 - packing * mix(packing, 1.0, large) * mix(0.8, 1.0, large));
  float size = chip_size;
  mat3 grain = gs_grain(size);
  for (int grade = 0; grade < GRADES; grade++) {
    GsCell cell = gs_cut_cell(p, grain, 10 + grade);
    float share = grade == 0 ? large * sqrt(packing) : packing * (0.62 + 0.19 * float(grade));
    float seam = gap * size / chip_size;
    vec4 lean = gs_signed4(cell.id, 12);
    float wedge = slack * max(0.02 * size * (1.0 + lean.w) + 0.14 * dot(cell.offset, lean.xyz), 0.0);
    float corner = (0.06 + 0.5 * roundness) * slack * size;
    float away = blunt(0.5 * seam - cell.edge + 0.5 * wedge, broken_faces(cell, slack), corner);
    away = blunt(away, seam + 1.5 * wedge - chips.away, 2.0 * corner);
    away += slack * sqrt(size * chip_size) * 0.026 * dot(tremor, lean);
    away = gs_random(cell.id, 0) < share ? away : size;

    float blurred = smoothstep(0.15, 0.9, gs_pixel / size);
    float fill = mix(1.0 - gs_joint(cell, seam), 0.5, slack);
    float mean = gs_saturate(share) * fill * (1.0 - chips.cover);
    float seen = min(gs_inside(away), 1.0 - chips.cover);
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
  vec4 axes = gs_signed4(chips.id, 14);
  vec3 bedding = normalize(axes.xyz + 1e-4);
  float across = dot(chips.offset, bedding) / chips.size;
  vec3 place = chips.offset + own.xyz;
  place += bedding * across * chips.size * 2.0 * max(axes.w, 0.0);
  vec4 clouds = gs_cascade(place, gs_grain(0.5 * chip_size), 4, 0.7, 3);
  float crack = (across + 0.09 * clouds.y + 0.3 * own.y) * chips.size;
  float vein = gs_soft_line(crack, 0.03 * chip_size * (1.2 + own.z)) * step(0.45, own.w);
  float pale = stone_of(chips.id).g;
  float strength = figure * (0.62 - 0.62 * pale) * (1.0 + 0.7 * own.x);
  float tone = strength * (0.7 * clouds.x + 1.2 * across * own.y + (1.6 + 1.2 * axes.w) * sand.w);
  vec3 factor = exp(tone - 0.25 * strength * strength
                    + figure * (0.5 + 0.5 * own.z) * clouds.z * vec3(0.04, 0.0, -0.08));
  return factor * (1.0 + figure * vein * (0.5 / (pale + 0.1) - 1.3));
}

Surface surface(vec3 p) {
  vec4 pour = gs_cascade(p, gs_grain(0.3), 5, 0.7, 2);
  vec4 sand = gs_fbm4(p, gs_grain(0.0028), 3, 1.9, 0.9, 1);
  vec4 tremor = gs_cascade(p, gs_grain(0.42 * chip_size), 4, 0.5, 0);
  Chips chips = graded_chips(p, tremor, pour.x);

  vec3 cement = cement_color * exp(0.22 * sand.x + 0.035 * pour.y + 0.03 * tremor.w);
  cement = gs_shift_hue(cement, vec2(0.015, 0.003) * pour.zw);
  // The crusher's dust and splinters, down to sand.
  float dust = fines * (0.85 + 0.12 * pour.x);
  mat3 grain = gs_grain(0.3 * chip_size);
  float splinters = 0.0;
  for (int layer = 0; layer < 9; layer++) {
    GsChip chip = gs_chip(p, grain, dust, 1.0, 20 + layer);
    float sunk = 0.75 + 0.25 * gs_signed4(chip.id, 5).x * gs_visible(chip.radius);
    vec3 stone = mix(mean_stone(), stone_of(chip.id), gs_visible(1.5 * chip.radius));
    cement = mix(cement, stone, chip.cover * sunk);
    splinters += chip.cover * (1.0 - splinters);
    grain = gs_next_octave(grain, 1.17);
  }

  // Air bubbles that the grinding opened.
  GsScatter holes = gs_scatter(p, gs_grain(0.0035), 2, 0.6, 0.12 * pinholes * exp(0.6 * pour.w), 0.2, 4);
  float pores = holes.cover * (1.0 - chips.cover);
  float detail = gs_visible(0.4 * chips.size);
  vec3 stone = chips.color * mix(vec3(1.0), figure_in(chips, sand), detail);
  // Where a chip dips under the surface, it shows through the thin cement.
  float dip = gs_saturate(0.3 + 3.0 * dot(chips.offset / chips.size, gs_signed4(chips.id, 15).xyz));
  float veil = 0.45 * dip * exp(-max(chips.away, 0.0) / (0.03 * chips.size)) * detail;
  cement = mix(cement, 0.8 * stone_of(chips.id), veil);

  Surface s;
  s.color = (stone + cement * (1.0 - chips.cover)) * (1.0 - 0.7 * pores) * exp(0.025 * pour.z);
  s.color = min(s.color, 0.88);
  // Cement is softer than the stone, so it takes less polish and grinds lower.
  float paste = (1.0 - chips.cover) * (1.0 - 0.3 * splinters);
  s.roughness = mix(0.55, 0.05, polish) + (0.12 + 0.05 * sand.y) * paste + 0.006 * pour.z
      + 0.012 * gs_signed4(chips.id, 16).x * chips.cover * detail + 0.4 * pores;
  s.height = -mix(0.00012, 0.00002, polish) * paste * (1.0 + sand.z) - 0.0003 * pores
      + 0.00001 * pour.w;
  return s;
}
