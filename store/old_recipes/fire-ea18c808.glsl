/* recipe
format = 1
label = "Fire"
category = "Elements"
description = "Rows of rising flames, as emission and alpha. A row stands on y = 0"
animated = true
repeats = "scatter"
tile_size = 1.0
tile_holds = { row_height = 1 }
preview = "screen"

[parameters.flame_color]
type = "color"
default = "#ffab4a"
description = "Color of the hot part of a flame. Cooler parts follow from it"

[parameters.row_height]
type = "length"
default = 1.0
min = 0.01
max = 100.0
soft_max = 3.0
description = "Height of a row of flames, with the space above it"

[parameters.reach]
type = "float"
default = 0.52
min = 0.1
max = 1.0
description = "How much of the row the flames fill"

[parameters.tongue_width]
type = "length"
default = 0.11
min = 0.002
max = 20.0
soft_max = 0.5
description = "Width of a tongue of flame"

[parameters.turbulence]
type = "float"
default = 0.6
min = 0.0
max = 1.0
description = "How much the tongues curl and tear"

[parameters.sparks]
type = "float"
default = 0.3
min = 0.0
max = 1.0
description = "How many sparks fly above the flames"

[parameters.brightness]
type = "float"
default = 2.2
min = 0.0
max = 100.0
soft_max = 10.0
description = "Strength of the light"

[parameters.speed]
type = "float"
default = 1.0
min = 0.0
max = 10.0
soft_max = 3.0
description = "How fast the flames rise and flicker"

[presets.campfire]

[presets.inferno]
flame_color = "#ffa93d"
reach = 0.7
tongue_width = 0.085
turbulence = 1.0
sparks = 0.8
brightness = 2.4
speed = 1.5

[presets.gas_burner]
flame_color = "#5c9dff"
reach = 0.45
tongue_width = 0.06
turbulence = 0.15
sparks = 0.0
brightness = 1.9
*/

// One sheet of flame: its light, and how much it hides.
vec4 sheet(vec2 p, float up, vec2 curl, int salt) {
  mat3 tongues = gs_stretch(gs_grain(tongue_width), vec3(0.0, 1.0, 0.0), 3.2);
  vec4 fuel = gs_evolving_fbm4(p + curl, tongues, 3, 0.42, 0.7 * speed, salt);
  float left = 0.72 - up / reach + (0.55 + 1.1 * min(up / reach, 0.8)) * fuel.x;
  float blur = 0.9 * gs_blur(tongue_width, 3, 2.1, 0.42);
  float body = gs_threshold(0.0, 0.06 + 0.45 * max(fuel.w, 0.0), left, blur);
  // A flame burns at its skin, which is brightest where it is seen edge on.
  float skin = gs_soft_line((left - 0.06) * tongue_width, 0.1 * tongue_width);
  float folds = gs_soft_line(fuel.y * tongue_width, 0.1 * tongue_width);
  float heat = 0.44 + 0.4 * smoothstep(0.0, 0.8, left) + 0.1 * skin + 0.2 * folds + 0.42 * fuel.z;
  return body * vec4(gs_glow(flame_color, heat), 0.55 + 0.4 * gs_saturate(left));
}

float spark_at(vec2 p) {
  GsCell cell =
      gs_cell(p, gs_stretch(gs_grain(0.45 * tongue_width), vec3(0.0, 1.0, 0.0), 3.0), 1.0, 5);
  vec3 random = gs_random3(cell.id, 0);
  float size = tongue_width * (0.008 + 0.012 * random.y);
  float streak = gs_soft_line(cell.offset.x, size) * gs_soft_line(cell.offset.y, 6.0 * size);
  return gs_settle(cell, step(random.x, 0.6 * sparks - 1e-6) * streak, 0.0013 * sparks);
}

Surface surface(vec2 p) {
  float up = gs_row(p.y, 1, row_height, 0).within;
  vec2 q = p - gs_drift(vec2(0.0, 0.9 * speed * row_height));
  vec4 eddies =
      gs_evolving_fbm4(q, gs_stretch(gs_grain(1.4 * tongue_width), vec3(0.0, 1.0, 0.0), 1.2), 3,
                       0.42, 0.9 * speed, 1);
  float sway = turbulence * tongue_width * (0.35 + 2.0 * up);
  vec4 front = sheet(q, up, sway * eddies.xy, 2);
  vec4 middle = sheet(q, 1.2 * up, sway * eddies.zw, 3);
  vec4 back = sheet(q, 1.7 * up, sway * eddies.yz, 4);
  float spark = spark_at(q + 0.6 * sway * eddies.wx);

  // The flames fade in at their foot and are out by the row's top, so that rows join.
  float window =
      smoothstep(0.0, 0.08, up * exp2(4.0 * eddies.x)) * (1.0 - smoothstep(0.8, 1.0, up));
  vec3 light = 0.6 * (front.rgb + middle.rgb + back.rgb) + spark * gs_glow(flame_color, 0.95);
  float hides = 1.0 - (1.0 - front.a) * (1.0 - middle.a) * (1.0 - back.a) * (1.0 - spark);
  Surface s;
  s.color = vec3(0.0);
  s.roughness = 1.0;
  s.emission = brightness * window * light;
  s.alpha = window * hides;
  return s;
}
