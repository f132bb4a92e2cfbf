/* recipe
format = 1
label = "Nebula"
category = "Sky"
description = "Glowing gas behind lanes of dust, in a field of stars"
animated = true
repeats = "scatter"
tile_size = 3.0
tile_holds = { nebula_size = 2 }
preview = "screen"

[parameters.gas_color]
type = "color"
default = "#d1455f"
description = "Color of the outer gas"

[parameters.core_color]
type = "color"
default = "#7fb4d9"
description = "Color of the hot gas near the bright cores"

[parameters.rim_color]
type = "color"
default = "#f0a868"
description = "Color of the lit edges of the dust"

[parameters.nebula_size]
type = "length"
default = 1.5
min = 0.01
max = 100000.0
soft_max = 10.0
description = "Size of a cloud of gas"

[parameters.gas]
type = "float"
default = 0.55
min = 0.0
max = 1.0
description = "How much of the sky glows"

[parameters.dust]
type = "float"
default = 0.5
min = 0.0
max = 1.0
description = "How much dust hides the gas"

[parameters.stars]
type = "float"
default = 0.55
min = 0.0
max = 1.0
description = "How many stars there are"

[parameters.brightness]
type = "float"
default = 1.0
min = 0.0
max = 100.0
soft_max = 5.0
description = "Strength of all the light"

[parameters.speed]
type = "float"
default = 1.0
min = 0.0
max = 20.0
soft_max = 5.0
description = "How fast the gas churns"

[presets.emission]

[presets.reflection]
gas_color = "#33539e"
core_color = "#b3d4f5"
rim_color = "#8fa3d1"
gas = 0.45
dust = 0.35
stars = 0.8

[presets.narrowband]
gas_color = "#b07a33"
core_color = "#45a3b0"
rim_color = "#f2c277"
gas = 0.75
dust = 0.62
stars = 0.35
*/

// Many faint stars and few bright ones. Their light is kept when they are smaller than a pixel.
vec3 star_layer(vec2 p, float spacing, float radius, float power, int salt) {
  GsCell cell = gs_cell(p, gs_grain(spacing), 1.0, salt);
  vec3 random = gs_random3(cell.id, 0);
  float away = length(cell.offset.xy);
  float squared = radius * radius + 0.3 * gs_pixel * gs_pixel;
  float disc = exp(-away * away / squared) * radius * radius / squared;
  float halo = 0.05 * gs_soft_line(away, 5.0 * radius) * gs_soft_line(0.0, 5.0 * radius)
      * (1.0 - smoothstep(0.0, 0.25, cell.f1));
  float light = step(random.x, stars - 1e-6) * pow(random.y, 4.0) * (disc + halo);
  float mean = 0.2 * stars * 3.6 * radius * radius / (spacing * spacing);
  vec3 tint = gs_ramp(vec3(1.0, 0.62, 0.35), vec3(1.0), vec3(0.6, 0.75, 1.0),
                      gs_settle(cell, random.z, 0.5), 0.0);
  return power * tint * gs_settle(cell, light, mean);
}

Surface surface(vec2 p) {
  vec4 broad = gs_evolving_fbm4(p, gs_grain(nebula_size), 3, 0.45, 0.01 * speed, 0);
  vec2 q = p + 0.22 * nebula_size * broad.xy;
  vec4 wisps = gs_fbm4(q, gs_grain(0.28 * nebula_size), 6, 2.1, 0.58, 1);
  vec2 r = q + 0.07 * nebula_size * wisps.xy;
  vec4 lanes = gs_fbm4(r, gs_stretch(gs_grain(0.42 * nebula_size), vec3(0.8, 0.6, 0.0), 1.6), 7,
                       2.1, 0.56, 2);
  float threads =
      gs_fractal(r, gs_grain(0.3 * nebula_size), GS_PERLIN, GS_RIDGE, 5, 2.1, 0.6, 3) - 0.86;

  float mass = broad.z + 0.25 * wisps.z + 0.7 * (gas - 0.5);
  float glow = smoothstep(-0.45, 0.65, mass);
  glow *= glow * exp2(1.1 * wisps.w + 2.2 * threads);
  float hot = smoothstep(0.0, 0.55, mass + 0.5 * broad.w);
  vec3 light = glow * mix(0.7 * gas_color, 0.9 * core_color, hot) + 0.3 * pow(glow * hot, 2.0);

  float thickness = lanes.x + 0.3 * broad.w + 0.8 * (dust - 0.62);
  float blur = 0.7 * gs_blur(0.42 * nebula_size, 7, 2.1, 0.56);
  float hidden = min(8.0 * dust, 1.0) * gs_threshold(-0.12, 0.22, thickness, blur);
  // Starlight strikes the dust from one side, and dust lets more red through than blue.
  float rim = 4.0 * hidden * (1.0 - hidden) * smoothstep(-0.15, 0.3, lanes.y);
  vec3 passed = exp(-hidden * vec3(2.8, 3.5, 4.2));
  vec3 far_stars = star_layer(p, 0.014 * nebula_size, 0.0007 * nebula_size, 1.6, 4);
  light = (light + far_stars) * passed
      + rim_color * glow * (0.32 * rim + 0.04 * hidden * (1.0 + 2.0 * lanes.z));
  light += star_layer(p, 0.06 * nebula_size, 0.0011 * nebula_size, 4.0, 5) * sqrt(passed);
  light += star_layer(p, 0.3 * nebula_size, 0.0024 * nebula_size, 7.0, 6);

  Surface s;
  s.color = vec3(0.0);
  s.roughness = 1.0;
  s.emission = brightness * (light + vec3(0.001, 0.0012, 0.003));
  return s;
}
