/* recipe
format = 1
label = "Cells"
category = "Toolkit"
description = "Worley cells, as each of their measures"
tile_size = 2.0
tile_holds = { cell_size = 12 }
preview = "block"

[parameters.measure]
type = "choice"
choices = ["f1", "f2", "f2_minus_f1", "one_minus_f1", "id", "edge"]
default = "f1"
description = "What is shown: distances to the nearest two points, a tone for each cell, or the true distance to its wall"

[parameters.cell_size]
type = "length"
default = 0.11
min = 0.001
max = 100.0
soft_max = 1.0
description = "Mean distance between the points"

[parameters.jitter]
type = "float"
default = 1.0
min = 0.0
max = 1.0
description = "From a regular grid at 0 to random points at 1"

[parameters.low_color]
type = "color"
default = "#2b2b2b"
group = "Ramp"
description = "Color of the lowest values"

[parameters.high_color]
type = "color"
default = "#e2e2e2"
group = "Ramp"
description = "Color of the highest values"

[parameters.roughness]
type = "float"
default = 0.6
min = 0.0
max = 1.0
group = "Finish"
description = "Roughness of the surface"

[parameters.relief]
type = "length"
default = 0.012
min = 0.0
max = 100.0
soft_max = 0.2
group = "Finish"
description = "Height from the lowest value to the highest"

[presets.f1]

[presets.f2]
measure = "f2"

[presets.f2_minus_f1]
measure = "f2_minus_f1"

[presets.one_minus_f1]
measure = "one_minus_f1"
relief = 0.04

[presets.id]
measure = "id"
relief = 0.002

[presets.edge]
measure = "edge"
*/

// The measure, and its mean over many cells.
vec2 measured(GsCell cell) {
  // A pixel rounds off the creases along the walls, and the tips of the cones.
  float pixel = gs_pixel / cell.size;
  float apart = gs_soft_abs(cell.f2 - cell.f1, 1.35 * pixel);
  vec2 cones = sqrt(vec2(cell.f1 * cell.f1, cell.f2 * cell.f2) + pixel * pixel / 9.0);
  float rounded = 0.5 * (apart - cell.f2 + cell.f1);
  vec2 f1 = vec2(cones.x - rounded, mix(0.48, 0.52, jitter * jitter));
  vec2 f2 = vec2(cones.y + rounded - 0.12 * pixel * pixel, mix(0.7, 0.717, jitter * jitter));
  if (measure == MEASURE_ID) {
    return vec2(mix(gs_random(cell.neighbour, 0), gs_random(cell.id, 0), gs_share(cell)), 0.5);
  }
  if (measure == MEASURE_EDGE) {
    return 2.0
        * vec2(gs_soft_abs(cell.edge / cell.size, 0.85 * pixel) - 0.12 * pixel * pixel, 0.126);
  }
  return measure == MEASURE_F1         ? f1
      : measure == MEASURE_F2          ? f2
      : measure == MEASURE_F2_MINUS_F1 ? f2 - f1
                                       : 1.0 - f1;
}

Surface surface(vec3 p) {
  GsCell cell = gs_cell(p, gs_grid(cell_size), jitter, 0);
  vec2 found = measured(cell);
  float t = gs_settle(cell, found.x, found.y);
  Surface s;
  s.color = mix(low_color, high_color, gs_saturate(t));
  s.roughness = roughness;
  s.height = relief * t;
  return s;
}
