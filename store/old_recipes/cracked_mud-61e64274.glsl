/* recipe
format = 1
label = "Cracked Mud"
category = "Ground"
description = "Dried plates with curled rims, and cracks at two scales"
repeats = "scatter"
tile_size = 1.6
tile_holds = { plate_size = 7 }
preview = "ground"

[parameters.mud_color]
type = "color"
default = "#a8947a"
description = "Color of the dry mud"

[parameters.damp_color]
type = "color"
default = "#6a5743"
description = "Color of the mud where it is still damp"

[parameters.dampness]
type = "float"
default = 0.15
min = 0.0
max = 1.0
description = "How much of the mud is damp"

[parameters.plate_size]
type = "length"
default = 0.17
min = 0.01
max = 5.0
soft_max = 0.6
description = "Width of a plate"

[parameters.crack_width]
type = "length"
default = 0.015
min = 0.0
max = 0.1
soft_max = 0.04
description = "Width of the main cracks"

[parameters.small_cracks]
type = "float"
default = 0.55
min = 0.0
max = 1.0
description = "How many finer cracks split the plates"

[parameters.curl]
type = "float"
default = 0.6
min = 0.0
max = 1.0
description = "How far the plates' rims have lifted"

[parameters.grit]
type = "float"
default = 0.5
min = 0.0
max = 1.0
description = "How coarse the surface is"

[presets.riverbed]

[presets.playa]
mud_color = "#cbbfab"
damp_color = "#a3937c"
dampness = 0.1
plate_size = 0.22
crack_width = 0.006
small_cracks = 0.85
curl = 0.25
grit = 0.3

[presets.red_clay]
mud_color = "#a0684a"
damp_color = "#613b29"
dampness = 0.5
plate_size = 0.12
crack_width = 0.013
small_cracks = 0.3
curl = 1.0
grit = 0.25
*/

Surface surface(vec2 p) {
  vec4 broad = gs_fbm4(p, gs_grain(3.2 * plate_size), 2, 2.6, 0.5, 0);
  vec4 middle = gs_fbm4(p, gs_grain(0.4 * plate_size), 4, 2.3, 0.5, 1);
  vec4 fine = gs_fbm4(p, gs_grain(0.008), 3, 2.2, 0.8, 2);
  vec2 q = p + plate_size * (0.55 * broad.xy + 0.085 * middle.xy) + 0.0012 * fine.xy;
  GsCell plate = gs_cell(q, gs_grain(plate_size), 0.9, 3);
  // Each plate split later and on its own, so its cracks end at its rim.
  vec2 own = 7.0 * plate_size * gs_random3(plate.id, 0).xy;
  GsCell piece =
      gs_cell(q + own + 0.05 * plate_size * middle.zw, gs_grain(0.48 * plate_size), 0.9, 4);

  float width = crack_width * exp2(1.8 * broad.z + 1.1 * middle.z);
  // The smooth distance rounds off the plates' corners, so cracks gape where they meet.
  float rounding = max(plate.edge - plate.dome * plate.size, 0.0)
      * (1.0 - smoothstep(0.0, 0.2 * plate_size, plate.edge));
  float crack = gs_joint(plate, width + min(1.3 * rounding, width));
  float inward = max(plate.dome * plate.size - 0.5 * width, 0.0);
  float opened =
      1.5 * small_cracks - 0.3 + 0.9 * middle.w + 1.4 * (gs_random(gs_wall_id(piece), 0) - 0.6);
  opened = gs_saturate(opened - 1.2 * inward / plate_size) * min(8.0 * small_cracks, 1.0);
  float split = gs_joint(piece, (0.0006 + 0.16 * crack_width) * opened);

  float rim = gs_settle(plate, exp(-inward / (0.11 * plate_size)), 0.42)
      * (0.75 + 1.8 * middle.w + 0.5 * gs_random(plate.id, 1));
  float shoulder = gs_soft_joint(plate, 0.62 * width + 0.0005);
  vec3 tilt = gs_settle(plate, 1.0, 0.0) * (gs_random3(plate.id, 2) - 0.5);
  float top = 0.06 * plate_size * curl * rim + 0.07 * dot(tilt.xy, plate.offset.xy)
      + 0.022 * plate_size * middle.z;
  top += 0.002 * grit * fine.z - 0.004 * plate_size * opened * gs_soft_joint(piece, 0.003);

  // The rims dry first.
  float damp = min(8.0 * dampness, 1.0)
      * smoothstep(-0.3, 0.9, 1.3 * dampness - 0.1 + 1.2 * broad.w + 0.4 * middle.x - 0.45 * rim);
  Surface s;
  s.color = mix(mud_color, damp_color, damp)
      * (1.0 + 0.12 * tilt.z + 0.22 * middle.y + 0.1 * rim + 0.45 * grit * fine.w);
  s.color = mix(s.color, 0.3 * damp_color, 0.85 * split);
  // A crack's walls are the same mud, ever darker as they go down.
  float deep = gs_soft_joint(plate, 0.52 * width * (1.0 + 0.7 * fine.x)) / max(crack, 1e-3);
  s.color =
      mix(s.color,
          mix(0.75 * s.color, 0.1 * damp_color, gs_saturate(1.45 * deep)) * (1.0 + 0.6 * fine.z),
          crack);
  s.roughness = mix(0.92, 0.6, damp) + 0.1 * fine.y;
  s.height = top * (1.0 - shoulder) - 0.3 * crack_width * shoulder - 0.0006 * split;
  return s;
}
