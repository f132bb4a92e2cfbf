/* recipe
format = 1
label = "Rock"
category = "Stone"
description = "A weathered rock face: ridges, broken facets, joints and strata"
tile_size = 3.0
tile_holds = { block_size = 6 }
preview = "block"

[parameters.rock_color]
type = "color"
default = "#8c877f"
description = "Color of the fresh rock"

[parameters.stain_color]
type = "color"
default = "#7d6a55"
description = "Color of the weathered patches and of the darker strata"

[parameters.stains]
type = "float"
default = 0.45
min = 0.0
max = 1.0
description = "How much of the rock is stained"

[parameters.lichen]
type = "float"
default = 0.25
min = 0.0
max = 1.0
description = "How much of the rock carries lichen"

[parameters.block_size]
type = "length"
default = 0.5
min = 0.02
max = 20.0
soft_max = 2.0
group = "Shape"
description = "Size of the largest broken faces"

[parameters.relief]
type = "float"
default = 0.6
min = 0.0
max = 2.0
group = "Shape"
description = "Depth of the ridges and facets"

[parameters.cracks]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Shape"
description = "How many of the joints have opened"

[parameters.strata]
type = "float"
default = 0.1
min = 0.0
max = 1.0
group = "Shape"
description = "How strongly the rock is layered"

[parameters.dip]
type = "angle"
default = 25.0
min = 0.0
max = 90.0
group = "Shape"
description = "Tilt of the layers from level"

[presets.cliff]

[presets.sandstone]
rock_color = "#b39575"
stain_color = "#9a684a"
stains = 0.55
lichen = 0.0
relief = 0.4
cracks = 0.25
strata = 0.9
dip = 14.0

[presets.slate]
rock_color = "#53585d"
stain_color = "#6b5d4e"
stains = 0.25
lichen = 0.05
relief = 0.5
cracks = 0.6
strata = 0.65
dip = 55.0
*/

// Cells that lie flat along the layers.
mat3 bedded(float size, float flatness) {
  return gs_stretch(gs_grain(size), vec3(0.3 * sin(dip), 0.954 * sin(dip), cos(dip)),
                    1.0 / flatness);
}

// A broken face: a tilted plane that stands proud or sunk, and falls steeply to its borders.
float facet(GsCell cell) {
  vec3 tilt = gs_random3(cell.id, 0) - 0.5;
  float plane = 0.3 * cell.size * (gs_random(cell.id, 1) - 0.35) + 0.55 * dot(tilt, cell.offset);
  float slope = (0.35 + gs_random(cell.id, 2)) * cell.edge;
  return clamp(plane, -slope, slope) * gs_visible(0.5 * cell.size);
}

Surface surface(vec3 p) {
  float flatness = 1.3 + 2.0 * strata;
  vec4 broad = gs_fbm4(p, gs_grain(1.3 * block_size), 3, 2.3, 0.55, 0);
  vec4 lumps = gs_fbm4(p, bedded(0.11 * block_size, flatness * 0.7), 3, 2.1, 0.55, 1);
  vec4 grit = gs_fbm4(p, gs_grain(0.014 * block_size), 3, 2.1, 0.7, 7);
  // Grit shows in the color far more than in the shape, whose facets it would drown.
  vec4 fine = lumps + 0.55 * grit;
  vec3 q = p + block_size * (0.16 * broad.xyz + 0.028 * lumps.xyz + 0.002 * grit.xyz);
  GsCell block = gs_quick_cell(q, bedded(block_size * sqrt(flatness), flatness), 2);
  GsCell chip = gs_quick_cell(q, bedded(0.3 * block_size * sqrt(flatness), flatness), 3);
  GsCell spall = gs_quick_cell(q, bedded(0.085 * block_size * sqrt(flatness), flatness), 4);
  vec4 beds = gs_fbm4(q, bedded(9.0 * block_size, 45.0), 4, 2.4, 0.75, 5);
  float ridges = 0.2 - gs_turbulence(q, bedded(0.8 * block_size, 1.5), 5, 6);

  float ledge = gs_threshold(-0.1, 0.1, beds.x, gs_blur(0.05 * block_size));
  float gape =
      smoothstep(0.0, 0.7, cracks - 0.4 + 1.5 * broad.w + 0.3 * fine.w) * min(8.0 * cracks, 1.0);
  float crack = gs_soft_joint(block, 0.017 * block_size * gape * exp2(2.2 * fine.x));
  crack = max(
      crack, 0.7 * gs_soft_joint(chip, 0.012 * block_size * max(gape - 0.5 - broad.x, 0.0) * gape));
  float broken = facet(chip) + (0.55 + broad.y) * facet(spall);

  Surface s;
  s.height = relief
      * (facet(block) + broken + block_size * (0.2 * ridges + 0.008 * lumps.w + 0.0011 * grit.w));
  s.height += relief * block_size * (strata * (0.02 * ledge + 0.02 * beds.x) - 0.012 * crack);

  float weathered = broad.y + 0.45 * fine.x + 1.3 * strata * beds.y
      + 0.25 * gs_settle(chip, gs_random(chip.id, 3) - 0.5, 0.0);
  s.color = mix(rock_color, stain_color,
                min(4.0 * stains, 1.0) * smoothstep(-0.2, 0.7, weathered + stains - 0.35));
  // Edges weather pale, and dirt gathers in the hollows.
  s.color *= exp2(0.6 * fine.y + 0.5 * broad.z + 1.6 * ridges
                  + clamp(7.0 * broken / block_size, -0.4, 0.4) + 0.55 * strata * beds.z);
  float crust = gs_threshold(0.0, 0.08, 0.9 * broad.x + 0.6 * fine.z + 0.5 * lichen - 0.52,
                             0.6 * gs_blur(0.1 * block_size, 5, 2.1, 0.72));
  s.color =
      mix(s.color, vec3(0.4, 0.42, 0.32) * (1.0 + fine.y), 0.75 * crust * min(8.0 * lichen, 1.0));
  s.color *= 1.0 - 0.85 * crack;
  s.roughness = 0.78 + 0.15 * fine.z + 0.15 * crack + 0.1 * crust;
  return s;
}
