/* recipe
format = 1
label = "Lava"
category = "Elements"
description = "A dark, wrinkled crust over glowing cracks"
animated = true
tile_size = 2.5
tile_holds = { plate_size = 5 }
preview = "ground"

[parameters.crust_color]
type = "color"
default = "#2b2827"
description = "Color of the cooled crust"

[parameters.glow_color]
type = "color"
default = "#ff9d33"
description = "Color of the hottest lava. Cooler parts follow from it"

[parameters.plate_size]
type = "length"
default = 0.36
min = 0.01
max = 50.0
soft_max = 2.0
description = "Width of the plates of crust"

[parameters.molten]
type = "float"
default = 0.35
min = 0.0
max = 1.0
description = "From hairline cracks at 0 to floating plates at 1"

[parameters.ropes]
type = "float"
default = 0.5
min = 0.0
max = 1.0
description = "How much the crust is wrinkled into ropes"

[parameters.clinker]
type = "float"
default = 0.5
min = 0.0
max = 1.0
description = "How rough and blistered the crust is"

[parameters.brightness]
type = "float"
default = 2.2
min = 0.0
max = 100.0
soft_max = 10.0
description = "Strength of the glow"

[parameters.speed]
type = "float"
default = 1.0
min = 0.0
max = 20.0
soft_max = 5.0
description = "How fast the cracks open and close"

[presets.crusted]

[presets.molten]
plate_size = 0.34
molten = 0.8
ropes = 0.15
clinker = 0.4
crust_color = "#2e2725"

[presets.pahoehoe]
crust_color = "#303033"
plate_size = 0.5
molten = 0.14
ropes = 1.0
clinker = 0.08
brightness = 1.8
*/

// The light of a crack: a hot thread inside ever wider and cooler bands.
vec3 crack_light(GsCell cell, float width, float heat) {
  return gs_soft_joint(cell, 0.35 * width) * gs_glow(glow_color, heat) * 0.7
      + gs_soft_joint(cell, 0.75 * width) * gs_glow(glow_color, 0.6 * heat)
      + gs_soft_joint(cell, 2.6 * width) * gs_glow(glow_color, 0.26 * heat);
}

Surface surface(vec3 p) {
  vec4 churn = gs_evolving_fbm4(p, gs_grain(2.2 * plate_size), 2, 0.5, 0.04 * speed, 0);
  vec4 broad = gs_fbm4(p, gs_grain(1.1 * plate_size), 2, 2.4, 0.4, 1);
  vec4 fine = gs_fbm4(p, gs_grain(0.16 * plate_size), 5, 2.2, 0.66, 2);
  vec3 q = p + plate_size * (0.34 * broad.xyz + 0.045 * fine.xyz + 0.03 * churn.yzw);
  GsCell plate = gs_quick_cell(q, gs_grain(plate_size), 3);
  GsCell shard = gs_quick_cell(q, gs_grain(0.23 * plate_size), 4);

  float hot = gs_saturate(0.25 + 0.7 * molten + 1.6 * churn.x);
  float width = plate_size * (0.012 + 0.22 * molten * molten + 0.07 * molten) * hot
      * exp2(0.9 * fine.w + 1.5 * broad.w);
  float gap = gs_soft_joint(plate, 1.1 * width);
  float near = gs_soft_joint(plate, 0.05 * plate_size + 2.6 * width);
  float split = plate_size * (0.007 + 0.02 * molten) * near * hot * (1.0 + fine.x);
  // A skin forms on the open lava, and tears again.
  float skin = molten * (1.0 - gs_soft_joint(shard, 0.035 * plate_size));
  float heat = 0.68 + 0.32 * hot;
  vec3 light = mix(crack_light(plate, width, heat), crack_light(plate, width, 0.62 * heat), skin);
  light *= max(1.0 + fine.y * vec3(1.0, 1.7, 1.7), 0.0);
  light += crack_light(shard, split, 0.7 * hot);

  // The flow drags each plate's skin into arcs.
  vec3 upstream = 0.5 * sign(gs_random3(plate.id, 0) - 0.499);
  float arcs = 14.0 * length(plate.offset / plate_size + upstream) + 3.5 * broad.w + 0.15 * fine.z;
  arcs += 0.35 * gs_wiggle(0.7 * arcs, plate.id);
  float rope = mix(0.64, 3.84 * fract(arcs) * (1.0 - fract(arcs)), gs_visible(0.02 * plate_size));
  rope = (rope - 0.64) * ropes * smoothstep(-0.35, 0.15, broad.z + 0.4 * ropes - 0.25);
  float blisters = clinker * fine.z;

  Surface s;
  s.color = crust_color * (1.0 + 1.2 * rope + 0.9 * blisters + 0.4 * broad.w) * (1.0 - 0.5 * gap);
  s.emission = brightness * light;
  s.roughness = mix(0.5, 1.0, clinker) + 0.2 * fine.x - 0.2 * rope;
  float slab = gs_settle(plate, 1.0 - exp(-9.0 * plate.dome), 0.55);
  s.height = plate_size
      * (0.13 * slab + (1.0 - gap) * (0.024 * rope + 0.1 * blisters)
         - 0.006 * clinker * gs_soft_joint(shard, 0.02 * plate_size));
  return s;
}
