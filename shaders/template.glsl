/* recipe
format = 1
label = "My Recipe"

# Each is a slider, and a variable below.
[parameters.base]
type = "color"
default = "#b8734a"
description = "Color of the surface"

[parameters.lump_size]
type = "length"
default = 0.15
min = 0.005
max = 1.0
description = "Size of the lumps"

[parameters.contrast]
type = "float"
default = 0.6
min = 0.0
max = 1.0
description = "How light the lumps are"
*/

// p is a place in metres.
Surface surface(vec3 p) {
  float lumps = gs_fbm(p, gs_grain(lump_size), 5, 0);
  Surface s;
  s.color = base * (1.0 + 2.0 * contrast * lumps);
  s.roughness = 0.7;
  s.height = 0.2 * lump_size * lumps;
  return s;
}
