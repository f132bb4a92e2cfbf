/* recipe
format = 1
label = "Terrain"
category = "Ground"
description = "A height map of eroded land, colored by altitude and slope. Displace a grid with it"
repeats = "scatter"
tile_size = 2.0
tile_holds = { range_size = 3 }
preview = "landscape"

[parameters.range_size]
type = "length"
default = 0.6
min = 0.01
max = 50000.0
soft_max = 5.0
group = "Shape"
description = "Distance between the main peaks"

[parameters.relief]
type = "float"
default = 0.5
min = 0.0
max = 2.0
group = "Shape"
description = "Height of the peaks against their spacing"

[parameters.ruggedness]
type = "float"
default = 0.85
min = 0.0
max = 1.0
group = "Shape"
description = "From rolling hills at 0 to sharp ridges at 1"

[parameters.terraces]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Shape"
description = "How much the slopes are cut into steps"

[parameters.sea_level]
type = "float"
default = 0.13
min = 0.0
max = 1.0
group = "Levels"
description = "Altitude of the water, where the highest peaks are near 0.7"

[parameters.snow_line]
type = "float"
default = 0.52
min = 0.0
max = 2.0
group = "Levels"
description = "Altitude above which snow lies"

[parameters.water_color]
type = "color"
default = "#24485a"
group = "Colors"
description = "Color of deep water"

[parameters.shore_color]
type = "color"
default = "#9a9176"
group = "Colors"
description = "Color of the beaches"

[parameters.lowland_color]
type = "color"
default = "#666e45"
group = "Colors"
description = "Color of the plains"

[parameters.forest_color]
type = "color"
default = "#33432e"
group = "Colors"
description = "Color of the woods"

[parameters.rock_color]
type = "color"
default = "#70685f"
group = "Colors"
description = "Color of the steep slopes"

[parameters.snow_color]
type = "color"
default = "#e8ebf0"
group = "Colors"
description = "Color of the peaks"

[presets.mountains]

[presets.islands]
range_size = 0.5
relief = 0.36
ruggedness = 0.6
sea_level = 0.4
snow_line = 2.0
water_color = "#174a6b"
shore_color = "#d6c9a0"
lowland_color = "#66803c"
forest_color = "#2c4f28"
rock_color = "#6a5f50"

[presets.alien]
relief = 0.4
ruggedness = 0.55
terraces = 0.85
sea_level = 0.24
snow_line = 0.66
water_color = "#1d5a55"
shore_color = "#d2c48c"
lowland_color = "#9c6848"
forest_color = "#5c3a4a"
rock_color = "#6e4235"
snow_color = "#d9b98c"
*/

// The mountains before erosion.
float massif(vec2 p) {
  vec4 broad = gs_noise4(p, gs_grain(1.5 * range_size), 0);
  vec2 q = p + 0.15 * range_size * broad.xy;
  vec4 ranges = gs_fbm4(q, gs_grain(range_size), 2, 2.2, 0.4, 2);
  float ridges = 0.23 - 1.25 * sqrt(ranges.x * ranges.x + 0.002);
  return 0.36 + 0.5 * broad.z + mix(0.7 * ranges.y, ridges + 0.25 * ranges.y, 0.8 * ruggedness);
}

// Gullies that run downhill: their depth, and its gradient against their own spacing.
vec3 gullies(vec2 p, float spacing, vec2 uphill, int salt) {
  GsLattice lattice = gs_lattice(p, gs_grain(spacing), salt);
  vec2 sideways = gs_quarter_turn(uphill) * inversesqrt(dot(uphill, uphill) + 0.25);
  vec3 sum = vec3(0.0);
  float total = 0.0;
  for (int y = -1; y <= 1; y++) {
    for (int x = -1; x <= 1; x++) {
      vec3 towards = gs_point(lattice, ivec3(x, y, 0), 0.6).towards;
      float weight = pow(max(1.0 - dot(towards, towards) / 1.44, 0.0), 4.0);
      float phase = GS_TAU * dot(gs_in_metres(lattice, towards).xy, sideways) / spacing;
      sum += weight * vec3(cos(phase), sin(phase) * sideways);
      total += weight;
    }
  }
  return sum / max(total, 1e-6) * lattice.fit * gs_visible(0.45 * spacing);
}

Surface surface(vec2 p) {
  vec4 cover = gs_fbm4(p, gs_grain(0.1 * range_size), 5, 2.3, 0.8, 1);
  vec2 nudge = vec2(0.01 * range_size, 0.0);
  float land = massif(p);
  vec2 uphill = 100.0 * (vec2(massif(p + nudge), massif(p + nudge.yx)) - land);
  // Each set of gullies runs down the sides of the larger ones, so they branch as streams do.
  float spacing = 0.2;
  float depth =
      (0.01 + 0.034 * ruggedness) * (0.35 + 0.65 * smoothstep(-0.02, 0.22, land - sea_level));
  float spurs = 0.0;
  float lost = 0.0;  // the variance of the slopes too fine to draw
  for (int i = 0; i < 5; i++) {
    vec3 cut = gullies(p, spacing * range_size, uphill, 10 + i);
    land += depth * cut.x;
    uphill += GS_TAU * depth / spacing * cut.yz;
    lost += 0.17 * pow(GS_TAU * depth / spacing, 2.0)
        * (1.0 - pow(gs_visible(0.45 * spacing * range_size) + 1e-6, 2.0));
    spurs += 0.3 * cut.x;
    spacing *= 0.49;
    depth *= 0.46;
  }
  land += 0.011 * cover.y;
  float tread = terraces * gs_visible(0.05 * range_size);
  uphill *= 1.0 - 0.8 * tread * cos(GS_TAU * 9.0 * land);
  land -= tread * sin(GS_TAU * 9.0 * land) / (GS_TAU * 9.0);
  float slope = sqrt(dot(uphill, uphill) + 1.5 * lost);
  float blur = 0.25 * gs_pixel / range_size;

  float above = land - sea_level;
  float wooded = gs_threshold(-0.25, 0.25, 0.8 * cover.x - 0.25 * spurs + 0.2 * slope - 0.15,
                              0.8 * gs_blur(0.1 * range_size, 5, 2.3, 0.8));
  vec3 rock = rock_color
      * (1.0 + 0.55 * cover.y
         + 0.25 * gs_wiggle(60.0 * land, gs_key(2)) * gs_visible(0.015 * range_size));
  vec3 ground =
      mix(lowland_color * (1.0 + 0.7 * cover.z), forest_color * (1.0 + 0.8 * cover.w), wooded);
  float bare = gs_threshold(
      1.35, 2.2, slope + 0.6 * cover.y + 0.5 * spurs + 7.0 * max(land - 0.65 * snow_line, 0.0),
      0.45 * sqrt(lost));
  ground = mix(ground, rock, bare);
  ground = mix(shore_color, ground,
               gs_threshold(0.002, 0.016, above + 0.012 * cover.z + 0.004 * slope, blur));
  // Snow slides off the steep faces.
  float snow = gs_threshold(
      0.0, 0.03, land - snow_line + 0.06 * cover.w - 0.08 * spurs - 0.075 * (slope - 1.2),
      0.5 * blur + 0.06 * sqrt(lost));
  ground = mix(ground, snow_color, snow);

  float shallow = exp(-max(-above, 0.0) / 0.03);
  vec3 water = mix(water_color, shore_color * vec3(0.3, 0.75, 1.0), 0.75 * shallow);
  float dry = gs_threshold(-0.001, 0.001, above, blur);
  Surface s;
  s.color = mix(water, ground, dry);
  s.roughness = mix(0.2, mix(0.95, 0.65, snow), dry);
  s.height = 0.85 * relief * range_size * max(above, 0.0);
  return s;
}
