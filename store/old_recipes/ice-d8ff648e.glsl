/* recipe
format = 1
label = "Ice"
category = "Elements"
description = "Solid ice with fracture planes, trapped bubbles and frost"
tile_size = 1.5
tile_holds = { fracture_spacing = 5 }
preview = "block"

[parameters.deep_color]
type = "color"
default = "#16313f"
description = "Color of clear ice, looking into its depth"

[parameters.cloudy_color]
type = "color"
default = "#6fa3b8"
description = "Color of the milky ice"

[parameters.cloudiness]
type = "float"
default = 0.3
min = 0.0
max = 1.0
description = "How much of the ice is milky"

[parameters.fractures]
type = "float"
default = 0.7
min = 0.0
max = 1.0
description = "How many fracture planes catch the light"

[parameters.fracture_spacing]
type = "length"
default = 0.3
min = 0.02
max = 5.0
soft_max = 1.0
description = "Distance between the main fractures"

[parameters.bubbles]
type = "float"
default = 0.5
min = 0.0
max = 1.0
description = "How many bubbles are trapped"

[parameters.frost]
type = "float"
default = 0.1
min = 0.0
max = 1.0
description = "How much of the surface is frosted"

[presets.lake]

[presets.glacier]
deep_color = "#1a6085"
cloudy_color = "#7fb8d0"
cloudiness = 0.42
fractures = 0.95
fracture_spacing = 0.22
bubbles = 0.8
frost = 0.15

[presets.frosted]
deep_color = "#2c4756"
cloudy_color = "#86a5b4"
cloudiness = 0.35
fractures = 0.7
bubbles = 0.3
frost = 0.48
*/

const vec3 WHITE = vec3(0.8, 0.86, 0.89);

// A crack seen through clear ice: a bright line where it meets the surface, and to one side a
// rippled veil that dims as the plane goes down.
float fracture(GsCell cell, float ripple, float vigour) {
  vec3 wall = gs_random3(gs_wall_id(cell), 0);
  float alive = smoothstep(0.0, 0.5, 1.3 * fractures - wall.x + 0.6 * vigour - 0.1)
      * min(6.0 * fractures, 1.0);
  float depth = cell.size * (0.03 + 0.14 * wall.y) * max(1.0 + 0.7 * ripple + 1.5 * vigour, 0.1);
  float down = cell.edge / (depth + 0.5 * gs_pixel);
  float side = cell.id > cell.neighbour ? gs_share(cell) : 1.0 - gs_share(cell);
  float veil =
      side * (1.0 - smoothstep(0.75, 1.0, down)) * exp(-1.6 * down) * (0.42 + 0.4 * ripple);
  return gs_settle(cell, alive * (veil + 0.7 * gs_line(cell.edge, 0.004 * cell.size)),
                   0.05 * fractures);
}

// The deeper a bubble lies, the dimmer it is.
float bubble_layer(vec3 p, float spacing, float crowd, int salt) {
  GsCell cell = gs_quick_cell(p, gs_grain(spacing), salt);
  vec3 random = gs_random3(cell.id, 0);
  float radius = spacing * (0.1 + 0.22 * random.x);
  float away = length(cell.offset);
  float bright =
      (0.2 + 0.7 * random.y * random.y) * (0.55 + 0.45 * smoothstep(0.5 * radius, radius, away));
  return gs_settle(cell, gs_spot(away, radius) * bright * step(random.z, crowd - 1e-6),
                   0.018 * gs_saturate(crowd));
}

Surface surface(vec3 p) {
  vec4 broad = gs_fbm4(p, gs_grain(0.45), 4, 2.2, 0.55, 0);
  vec4 fine = gs_fbm4(p, gs_grain(0.012), 4, 2.0, 0.95, 1);
  vec4 ripples = gs_fbm4(p + 0.1 * broad.xyz,
                         gs_stretch(gs_grain(0.012), vec3(0.48, 0.6, 0.64), 5.0), 2, 2.3, 0.7, 2);
  vec3 q = p + 0.12 * fracture_spacing * broad.xyz + 0.001 * fine.xyz;
  GsCell wide =
      gs_quick_cell(q, gs_stretch(gs_grain(fracture_spacing), vec3(0.8, 0.6, 0.0), 2.0), 3);
  GsCell crossing = gs_quick_cell(
      q, gs_stretch(gs_grain(0.8 * fracture_spacing), vec3(-0.36, 0.48, 0.8), 2.5), 4);
  GsCell crazing = gs_quick_cell(q, gs_grain(0.22 * fracture_spacing), 5);

  Surface s;
  s.color = mix(deep_color, cloudy_color,
                smoothstep(-0.2, 1.3, 1.4 * cloudiness - 0.3 + 1.2 * broad.w + 0.08 * fine.w));
  // Light from deeper down has passed through more ice, and is bluer.
  float deep = 0.5 * fracture(crossing, ripples.y, broad.y)
      + 0.35 * fracture(crazing, ripples.z, 2.5 * broad.z - 0.7);
  s.color = mix(s.color, mix(cloudy_color, WHITE, 0.4), gs_saturate(deep));
  float crowd = bubbles * (0.7 + 4.0 * broad.x);
  s.color =
      mix(s.color, WHITE,
          gs_saturate(bubble_layer(p, 0.022, 0.6 * crowd, 6) + bubble_layer(p, 0.006, crowd, 7)));
  s.color =
      mix(s.color, mix(cloudy_color, WHITE, 0.75), gs_saturate(fracture(wide, ripples.x, broad.x)));

  float rime =
      smoothstep(-0.25, 0.55, 1.2 * frost - 0.72 + broad.y + 0.2 * fine.x + 0.15 * ripples.w)
      * min(12.0 * frost, 1.0);
  s.color = mix(s.color, WHITE * (0.97 + 0.15 * fine.y), 0.92 * rime);
  s.roughness = mix(0.05 + 0.05 * abs(fine.z), 0.65 + 0.3 * fine.z, rime);
  s.height = 0.012 * broad.z + rime * (0.0003 + 0.0006 * fine.y)
      - 0.0002 * fractures * gs_soft_joint(wide, 0.002);
  return s;
}
