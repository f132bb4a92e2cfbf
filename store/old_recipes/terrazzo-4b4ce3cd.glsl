/* recipe
format = 1
label = "Terrazzo"
category = "Floors"
description = "Angular chips of stone in cement, ground flat and polished"
tile_size = 1.0
tile_holds = { chip_size = 14 }
preview = "block"

[parameters.chip_size]
type = "length"
default = 0.022
min = 0.003
max = 0.3
soft_max = 0.1
label = "Size"
group = "Chips"
description = "Size of the largest chips. Two smaller grades lie between them"

[parameters.large]
type = "float"
default = 0.4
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
default = "#b08a6c"
group = "Colors"
description = "Color of about one chip in seven"

[parameters.accent_color]
type = "color"
default = "#3b3a3b"
group = "Colors"
description = "Color of about one chip in ten"

[parameters.cement_color]
type = "color"
default = "#c2bbae"
group = "Colors"
description = "Color of the cement"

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

// What lies at a place: a color, and how much of it is stone.
vec4 chip(uint id, vec4 figure) {
  float kind = gs_random(id, 1);
  vec3 random = gs_random3(id, 2) - 0.5;
  vec3 stone = kind < 0.51 ? main_color
      : kind < 0.76        ? second_color
      : kind < 0.9         ? third_color
                           : accent_color;
  // Each chip shows the shared figure through weights of its own, so none runs on into the next.
  return vec4(stone * (0.94 + 0.34 * random.x + 0.75 * dot(figure.xyz, random) + 0.12 * figure.w),
              1.0);
}

vec4 chip_or(vec4 filling, uint id, float share, vec4 figure) {
  return gs_random(id, 0) < share ? chip(id, figure) : filling;
}

// One grade of chips. A share of its cells are chips, and the finer `filling` takes the rest.
vec4 graded(GsCell cell, uint parent, float share, vec4 filling, vec4 cement, vec4 figure) {
  vec4 own = chip_or(filling, gs_hash(cell.id ^ parent), share, figure);
  vec4 next = chip_or(filling, gs_hash(cell.neighbour ^ parent), share, figure);
  vec3 stone = 0.51 * main_color + 0.25 * second_color + 0.14 * third_color + 0.1 * accent_color;
  vec4 mean = mix(filling, vec4(0.94 * stone, 1.0), share);
  vec4 sharp = mix(next, own, gs_share(cell));
  return mix(mix(mean, sharp, gs_settle(cell, 1.0, 0.0)), cement, gs_joint(cell, gap));
}

Surface surface(vec3 p) {
  vec4 figure = gs_fbm4(p, gs_grain(0.55 * chip_size), 3, 2.3, 0.7, 0);
  vec4 sand = gs_fbm4(p, gs_grain(0.0026), 2, 1.9, 0.8, 1);
  vec4 pour = gs_fbm4(p, gs_grain(0.5), 2, 3.7, 0.6, 2);
  vec3 q = p + 0.022 * chip_size * figure.wzy;
  GsCell coarse =
      gs_cut_cell(q, gs_stretch(gs_grain(0.92 * chip_size), vec3(0.6, 0.64, 0.48), 1.3), 3);
  GsCell middle =
      gs_cut_cell(q, gs_stretch(gs_grain(0.5 * chip_size), vec3(0.8, -0.6, 0.0), 1.3), 4);
  GsCell fine = gs_cut_cell(q, gs_grain(0.24 * chip_size), 5);

  float blur = gs_blur(0.0026, 2, 1.9, 0.8);
  vec4 cement = vec4(cement_color * (1.0 + 0.12 * sand.x + 0.12 * pour.x), 0.0);
  cement.rgb = mix(cement.rgb, second_color, 0.7 * gs_threshold(0.3, 0.42, sand.y, blur));
  cement.rgb = mix(cement.rgb, main_color, 0.7 * gs_threshold(0.3, 0.42, -sand.y, blur));
  float coarse_share = large * sqrt(packing);
  vec4 laid = graded(fine, middle.id + coarse.id, packing * packing, cement, cement, figure);
  laid = graded(middle, coarse.id, 0.6 * packing, laid, cement, figure);
  laid = graded(coarse, 0u, coarse_share, laid, cement, figure);

  float pores = gs_threshold(0.55, 0.65, sand.z, blur) * (1.0 - laid.a);
  Surface s;
  s.color = laid.rgb * (1.0 + 0.05 * pour.y) * (1.0 - 0.5 * pores);
  // Cement is softer than the stone, so it takes less polish and grinds lower.
  s.roughness = mix(0.55, 0.05, polish) + (0.1 + 0.05 * sand.w) * (1.0 - laid.a) + 0.03 * pour.z
      + 0.4 * pores;
  s.height = 0.00003 * laid.a - 0.0002 * pores + 0.0003 * pour.w;
  return s;
}
