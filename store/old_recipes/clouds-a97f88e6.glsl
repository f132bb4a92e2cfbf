/* recipe
format = 1
label = "Clouds"
category = "Sky"
description = "Drifting clouds: on a sky, or with alpha as a planet's cloud layer"
animated = true
tile_size = 3.0
tile_holds = { cloud_size = 3 }
preview = "screen"

[parameters.style]
type = "choice"
choices = ["cumulus", "planet", "classic"]
default = "cumulus"
description = "Billowing cumulus, weather systems with alpha between them, or the textbook warped fBm"

[parameters.sky_color]
type = "color"
default = "#4f83c4"
description = "Color between the clouds"

[parameters.cloud_color]
type = "color"
default = "#f1efeb"
description = "Color of the sunlit cloud"

[parameters.shadow_color]
type = "color"
default = "#8d9ab0"
description = "Color of the cloud in shade"

[parameters.cloud_size]
type = "length"
default = 0.8
min = 0.01
max = 100000.0
soft_max = 5.0
description = "Size of a cloud or a weather system"

[parameters.coverage]
type = "float"
default = 0.53
min = 0.0
max = 1.0
description = "How much of the sky is covered"

[parameters.softness]
type = "float"
default = 0.2
min = 0.0
max = 1.0
description = "From crisp edges at 0 to haze at 1"

[parameters.speed]
type = "float"
default = 1.0
min = 0.0
max = 20.0
soft_max = 5.0
description = "How fast the clouds drift and change"

[presets.cumulus]

[presets.planet]
style = "planet"
shadow_color = "#c4cbd6"
cloud_size = 0.55
coverage = 0.52
softness = 0.9

[presets.classic]
style = "classic"
sky_color = [0.003936, 0.007194, 0.027212]
cloud_color = [0.603827, 0.692071, 1.0]
cloud_size = 1.0
*/

// Puffs on puffs, about 0.
float billows(vec3 p, int octaves) {
  return gs_fractal(p, gs_grain(0.42 * cloud_size), GS_PERLIN, GS_BILLOW, octaves, 2.2, 0.52, 1)
      - 0.18;
}

Surface cumulus(vec3 p) {
  p -= gs_drift(vec3(0.03 * speed * cloud_size, 0.0, 0.0));
  mat3 masses = gs_stretch(gs_grain(0.7 * cloud_size), vec3(1.0, 0.0, 0.0), 1.5);
  vec4 mass = gs_evolving_fbm4(p, masses, 2, 0.45, 0.012 * speed, 0);
  vec4 tatters = gs_fbm4(p, gs_grain(0.11 * cloud_size), 3, 2.3, 0.55, 6);
  vec3 q = p + cloud_size * (0.1 * mass.xyz + 0.035 * tatters.xyz);
  float offset = 0.9 * (coverage - 0.5);
  float depth = mass.w + offset + 1.1 * billows(q, 6);

  // Light comes from above and to one side, through whatever cloud lies that way.
  vec3 to_sun = cloud_size * vec3(0.42, 0.8, 0.42);
  float far_mass = gs_evolving_fbm4(p + 0.16 * to_sun, masses, 2, 0.45, 0.012 * speed, 0).w;
  float crossed = 0.0;
  for (int i = 1; i <= 4; i++) {
    float way = float(i * i) / 16.0;
    float there =
        mix(mass.w, far_mass, way) + offset + 1.1 * billows(q + 0.16 * way * to_sun, 5 - i);
    crossed += max(there - 0.55 * max(depth, 0.0), 0.0);
  }
  float shade = 1.0 - exp(-2.6 * crossed - 0.5 * max(depth, 0.0));
  // Sunlit tops are crisp, and shaded bases trail off.
  float edge = 0.04 + 0.4 * softness + 0.9 * max(far_mass - mass.w, 0.0);
  float opacity = gs_threshold(0.0, edge, depth, 0.5 * gs_blur(0.25 * cloud_size, 6, 2.2, 0.52));
  float haze = 0.08 * smoothstep(-0.35, 0.1, depth);
  Surface s;
  s.color = mix(mix(sky_color, cloud_color, haze), mix(cloud_color, shadow_color, shade), opacity);
  s.roughness = 1.0;
  return s;
}

Surface planet(vec3 p) {
  p -= gs_drift(vec3(0.02 * speed * cloud_size, 0.0, 0.0));
  // Each step follows the contours of one noise, which winds the clouds round its highs and lows.
  vec3 q = p;
  mat3 systems = gs_grain(1.25 * cloud_size);
  vec2 nudge = vec2(0.03 * cloud_size, 0.0);
  for (int i = 0; i < 4; i++) {
    float here = gs_noise4(q, systems, 2).x;
    vec2 rise =
        vec2(gs_noise4(q + nudge.xyy, systems, 2).x, gs_noise4(q + nudge.yxy, systems, 2).x) - here;
    q.xy += 4.6 * cloud_size * gs_quarter_turn(rise);
  }
  vec4 fronts =
      gs_evolving_fbm4(q, gs_stretch(gs_grain(0.5 * cloud_size), vec3(1.0, 0.0, 0.0), 1.8), 3, 0.6,
                       0.015 * speed, 3);
  vec4 cells =
      gs_fbm4(p + 0.1 * cloud_size * fronts.yzw, gs_grain(0.085 * cloud_size), 4, 2.3, 0.78, 4);
  float depth = fronts.x + (0.36 + 0.6 * fronts.y) * cells.x + 0.9 * (coverage - 0.5);

  Surface s;
  s.alpha = gs_threshold(-0.15 * softness, 0.06 + 0.55 * softness, depth,
                         0.36 * gs_blur(0.085 * cloud_size, 4, 2.3, 0.78));
  s.color = mix(shadow_color, cloud_color, gs_saturate(0.5 + 1.5 * depth));
  s.roughness = 1.0;
  s.height = 0.012 * cloud_size * max(depth, 0.0);
  return s;
}

// Six octaves of Perlin noise moved to [0, 1].
float textbook_fbm(vec3 p, vec2 shift) {
  return 0.4921875 + 0.5 * gs_fbm(p + vec3(cloud_size * shift, 0.0), gs_grain(cloud_size), 6, 5);
}

Surface classic(vec3 p) {
  vec2 moved = vec2(0.05 * speed * gs_time);
  if (gs_loop > 0.0) {
    // The same pace, round a circle.
    float angle = GS_TAU * gs_time / gs_loop;
    moved = 0.0707 * speed * gs_loop / GS_TAU * vec2(sin(angle), 1.0 - cos(angle));
  }
  vec2 q = vec2(textbook_fbm(p, moved), textbook_fbm(p, vec2(3.7, 1.3)));
  vec2 r = vec2(textbook_fbm(p, 2.0 * q), textbook_fbm(p, 2.0 * q + vec2(1.7, 9.2)));
  Surface s;
  s.color = gs_mix_srgb(sky_color, cloud_color, smoothstep(0.3, 0.7, textbook_fbm(p, 2.0 * r)));
  s.roughness = 1.0;
  return s;
}

Surface surface(vec3 p) {
  if (style == STYLE_CLASSIC) {
    return classic(p);
  }
  if (style == STYLE_PLANET) {
    return planet(p);
  }
  return cumulus(p);
}
