/* recipe
format = 1
label = "Sand"
category = "Ground"
description = "Wind ripples that fork and join, steeper on the lee side, under loose grains"
repeats = "scatter"
tile_size = 1.6
tile_holds = { wavelength = 12 }
preview = "ground"

[parameters.sand_color]
type = "color"
default = "#c9a87c"
description = "Color of the sand"

[parameters.dark_color]
type = "color"
default = "#7d6248"
description = "Color of the heavy grains that gather between the ripples"

[parameters.dark_grains]
type = "float"
default = 0.3
min = 0.0
max = 1.0
description = "How many dark grains there are"

[parameters.grain_size]
type = "length"
default = 0.0015
min = 0.0002
max = 0.02
soft_max = 0.005
description = "Size of the grains"

[parameters.pebbles]
type = "float"
default = 0.0
min = 0.0
max = 1.0
description = "How many small stones and bits of shell lie about"

[parameters.wetness]
type = "float"
default = 0.0
min = 0.0
max = 1.0
description = "How much water stands in the troughs"

[parameters.wavelength]
type = "length"
default = 0.085
min = 0.005
max = 50.0
soft_max = 0.5
group = "Ripples"
description = "Distance from crest to crest"

[parameters.ripples]
type = "float"
default = 0.6
min = 0.0
max = 1.0
group = "Ripples"
description = "Height of the ripples"

[parameters.wander]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Ripples"
description = "How much the crests wind and fork"

[parameters.wind_angle]
type = "angle"
default = 155.0
min = -180.0
max = 180.0
group = "Ripples"
description = "Direction in which the wind blows, from the X axis"

[presets.dune]

[presets.beach]
sand_color = "#d6c8ac"
dark_color = "#6f675c"
dark_grains = 0.4
grain_size = 0.0016
pebbles = 0.25
wavelength = 0.12
ripples = 0.5
wander = 0.85
wind_angle = -150.0

[presets.tidal_flat]
sand_color = "#a8987c"
dark_color = "#5b5446"
pebbles = 0.15
wetness = 0.7
wavelength = 0.07
ripples = 0.7
wander = 0.7
wind_angle = 130.0
*/

// From 0 in a trough to 1 on a crest, which lies 70 % of the way downwind.
float ripple_profile(float phase) {
  float t = fract(phase);
  float rise = min(t / 0.7, (1.0 - t) / 0.3);
  return mix(smoothstep(0.0, 1.0, rise), rise * rise, 0.45);
}

Surface surface(vec2 p) {
  vec3 wind = vec3(cos(wind_angle), sin(wind_angle), 0.0);
  vec4 broad = gs_fbm4(p, gs_grain(7.0 * wavelength), 2, 2.4, 0.5, 0);
  vec4 bends = gs_fbm4(p, gs_grain(1.7 * wavelength), 3, 2.5, 0.36, 1);
  vec4 lumps = gs_fbm4(p, gs_grain(9.0 * grain_size), 2, 2.5, 0.8, 2);
  vec4 grains = gs_noise4(p, gs_grain(grain_size), 3);

  // The angle of a noise vector turns once round each of its zeros, and there a crest forks.
  vec2 defects =
      gs_noise4(p, gs_stretch(gs_grain(mix(6.0, 2.0, wander) * wavelength), wind, 0.7), 4).xy;
  defects.x += 1e-6 + 0.3 * pow(1.001 - wander, 3.0);
  float phase =
      (gs_wave(vec3(p, 0.0), wind, wavelength, 0.0) + atan(defects.y, defects.x)) / GS_TAU;
  phase += wander * (1.5 * broad.x + 0.75 * bends.x) + 0.02 * lumps.x;
  float formed = (1.0 - exp(-14.0 * length(defects))) * gs_visible(0.3 * wavelength);
  float crest =
      0.45 + (ripple_profile(phase) - 0.45) * formed * (1.0 + 0.9 * broad.y + 0.6 * bends.y);
  float trough = gs_saturate(1.0 - crest) * min(3.0 * ripples, 1.0);

  GsCell stone = gs_cell(p + 1.6 * grain_size * lumps.zw, gs_grain(22.0 * grain_size), 1.0, 5);
  vec3 random = gs_random3(stone.id, 0);
  float radius = grain_size * (0.8 + 3.6 * random.x * random.x * random.x);
  float away = length(stone.offset.xy);
  float present = step(random.y, pebbles - 1e-6);
  float pebble = gs_settle(stone, present * gs_spot(away, radius), 0.025 * pebbles);

  float heavy =
      gs_threshold(0.2, 0.4, grains.x + 0.5 * (dark_grains - 0.5) + 0.13 * trough + 0.2 * broad.z,
                   gs_blur(grain_size));
  Surface s;
  s.color = sand_color * (1.0 + 0.42 * grains.y + 0.1 * lumps.y + 0.12 * broad.w);
  s.color = mix(s.color, dark_color, 0.8 * heavy * min(8.0 * dark_grains, 1.0));
  s.color =
      mix(s.color, mix(0.6 * dark_color, vec3(0.72, 0.68, 0.6), gs_settle(stone, random.z, 0.5)),
          pebble);

  float wet = min(8.0 * wetness, 1.0) * smoothstep(-0.5, 0.4, wetness - crest + broad.w);
  float water_level = 0.6 * wetness - 0.18 + 0.6 * broad.w;
  float pool = wet * smoothstep(0.0, 0.08, water_level - crest) * (1.0 - pebble);
  s.color *= 1.0 - 0.42 * wet - 0.08 * pool;
  s.roughness = mix(mix(0.88 + 0.3 * grains.z, 0.42 + 0.4 * grains.z, wet), 0.06, pool)
      - 0.25 * pebble * (1.0 - wet);
  s.height = wavelength
      * (0.13 * ripples * mix(crest, water_level, pool) + 0.12 * broad.z * (1.0 - wetness));
  s.height += (1.0 - pool) * grain_size * (0.55 * grains.w + 0.5 * lumps.w);
  s.height += 0.6 * pebble * sqrt(max(radius * radius - away * away, 0.0));
  return s;
}
