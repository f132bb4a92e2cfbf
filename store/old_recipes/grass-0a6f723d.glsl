/* recipe
format = 1
label = "Grass"
category = "Ground"
description = "Overlapping blades seen from above, with dry patches and bare soil"
repeats = "scatter"
tile_size = 1.0
tile_holds = { blade_length = 10 }
preview = "ground"

[parameters.green_color]
type = "color"
default = "#647d38"
description = "Color of the living blades"

[parameters.dry_color]
type = "color"
default = "#b3a16c"
description = "Color of the dead blades"

[parameters.soil_color]
type = "color"
default = "#4d3d2e"
description = "Color of the soil"

[parameters.dryness]
type = "float"
default = 0.18
min = 0.0
max = 1.0
description = "How much of the grass is dead"

[parameters.density]
type = "float"
default = 0.9
min = 0.0
max = 1.0
description = "How much of the soil is covered"

[parameters.patchiness]
type = "float"
default = 0.45
min = 0.0
max = 1.0
description = "How much the density and the dryness vary from place to place"

[parameters.blade_length]
type = "length"
default = 0.042
min = 0.005
max = 1.0
soft_max = 0.2
description = "Length of a blade"

[parameters.blade_width]
type = "length"
default = 0.0026
min = 0.0003
max = 0.03
soft_max = 0.01
description = "Width of a blade"

[parameters.combing]
type = "float"
default = 0.35
min = 0.0
max = 1.0
description = "How much neighbouring blades lean the same way"

[presets.lawn]

[presets.meadow]
green_color = "#6b8242"
dryness = 0.3
density = 1.0
patchiness = 0.6
blade_length = 0.085
blade_width = 0.0042
combing = 0.55

[presets.parched]
green_color = "#78813f"
dry_color = "#bba677"
soil_color = "#7a644b"
dryness = 0.72
density = 0.5
patchiness = 0.9
blade_length = 0.06
blade_width = 0.0022
combing = 0.2
*/

const int LAYERS = 64;

struct Turf {
  vec3 color;
  float height;
  float cover;
};

// Deeper blades lie in the shade of those above.
float daylight(float level) {
  return 0.22 + 0.95 * level * level;
}

Turf soil_at(vec2 p) {
  vec4 crumbs = gs_fbm4(p, gs_grain(0.014), 3, 2.3, 0.75, 0);
  Turf soil;
  soil.color = soil_color * (1.0 + 0.9 * crumbs.x);
  soil.height = 0.003 * crumbs.x;
  soil.cover = 0.0;
  return soil;
}

Surface surface(vec2 p) {
  vec4 patches = gs_fbm4(p, gs_grain(0.42), 3, 2.3, 0.55, 1);
  vec4 tufts = gs_fbm4(p, gs_grain(1.7 * blade_length), 2, 2.0, 0.5, 2);
  float thick = gs_saturate(density * (1.15 + patchiness * (2.2 * patches.x + 1.0 * tufts.x)));
  float dry = gs_saturate(dryness * (1.0 + patchiness * (3.0 * patches.y + 1.2 * tufts.y)));
  vec2 lean = combing * 11.0 * gs_noise4(p, gs_grain(7.0 * blade_length), 4).xy;
  vec3 green = green_color * exp2(patchiness * patches.z * vec3(1.2, 0.7, 0.5) + 0.5 * tufts.x);

  Turf turf = soil_at(p);
  turf.color *= 1.0 - 0.6 * thick;
  Turf mean = turf;
  // Every layer has one blade to a cell. Blades keep inside their cells, so no search is needed.
  GsLattice lattice = gs_lattice(p, gs_grain(blade_length), 3);
  float mean_cover = min(0.66 * thick * blade_width / blade_length, 0.5);
  for (int i = 0; i < LAYERS; i++) {
    float level = (float(i) + 0.5) / float(LAYERS);
    vec3 at = lattice.at + vec3(fract(float(i) * vec2(0.7548777, 0.5698403)), float(i));
    uint id = gs_cell_hash(lattice, floor(at));
    vec3 shape = gs_random3(id, 0) - 0.5;
    vec3 kind = gs_random3(id, 1);
    vec2 heading = gs_direction(id, true).xy + lean;
    heading *= inversesqrt(dot(heading, heading) + 1e-6);
    vec2 offset = fract(at.xy) - 0.5 - 0.14 * shape.xy;
    float along = dot(offset, heading) / 0.43;
    float across = (dot(offset, gs_quarter_turn(heading)) + 0.16 * shape.z * (along * along - 0.4))
        * blade_length;
    float taper = sqrt(gs_saturate(1.1 * (1.0 - along))) * gs_saturate(5.0 * (1.0 + along));
    float width = blade_width * (0.6 + 0.8 * kind.x) * taper;
    float cover = gs_line(across, width) * gs_saturate(8.0 * (1.12 * thick - kind.y));

    float dead = gs_saturate(8.0 * (1.12 * dry - kind.z));
    vec3 blade = mix(green * (1.0 + shape.xyz * vec3(0.5, 0.2, 0.5)), dry_color, dead)
        * (1.0 + 0.5 * shape.y);
    turf.color = mix(turf.color, blade * daylight(level) * (1.0 + 0.35 * along), cover);
    float roll = across * shape.x * 1.2;
    turf.height = mix(turf.height, blade_width * (0.9 * level + 1.2 * along + 1.2) + roll, cover);
    turf.cover = mix(turf.cover, 1.0, cover);
    mean.color = mix(mean.color, mix(green, dry_color, dry) * daylight(level), mean_cover);
    mean.cover = mix(mean.cover, 1.0, mean_cover);
  }

  float blurred = smoothstep(0.1, 0.7, gs_pixel / blade_length);
  Surface s;
  s.color = mix(turf.color, mean.color, blurred);
  s.roughness = mix(0.95, mix(0.55, 0.75, dry), mix(turf.cover, mean.cover, blurred));
  s.height = 0.45 * mix(turf.height, 1.7 * blade_width * mean.cover, blurred)
      + 0.12 * blade_length * tufts.x;
  return s;
}
