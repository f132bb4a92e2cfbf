/* recipe
format = 1
label = "Granite"
category = "Stone"
description = "Interlocking crystals of feldspar, quartz and mica, each with its own gloss"
tile_size = 0.6
tile_holds = { crystal_size = 60 }
preview = "block"

[parameters.crystal_size]
type = "length"
default = 0.0046
min = 0.001
max = 0.05
soft_max = 0.02
description = "Size of a typical crystal"

[parameters.feldspar_color]
type = "color"
default = "#d0cdc6"
group = "Minerals"
description = "Color of the feldspar that makes up most of the rock"

[parameters.large_color]
type = "color"
default = "#d5cdc1"
group = "Minerals"
description = "Color of the large feldspar crystals"

[parameters.large_crystals]
type = "float"
default = 0.25
min = 0.0
max = 1.0
group = "Minerals"
description = "Share of the rock that is large crystals"

[parameters.quartz_color]
type = "color"
default = "#8b8b8a"
group = "Minerals"
description = "Color of the glassy quartz"

[parameters.quartz]
type = "float"
default = 0.36
min = 0.0
max = 1.0
group = "Minerals"
description = "Share of quartz between the large crystals"

[parameters.mica_color]
type = "color"
default = "#2e2e30"
group = "Minerals"
description = "Color of the dark mica and hornblende"

[parameters.mica]
type = "float"
default = 0.17
min = 0.0
max = 1.0
group = "Minerals"
description = "Share of the rock that is dark flakes"

[parameters.polish]
type = "float"
default = 0.9
min = 0.0
max = 1.0
description = "From flamed and rough at 0 to a mirror polish at 1"

[presets.grey]

[presets.pink]
crystal_size = 0.006
feldspar_color = "#cdbdb0"
large_color = "#bb9585"
large_crystals = 0.5
quartz_color = "#7d7773"
quartz = 0.5
mica = 0.18

[presets.black]
crystal_size = 0.0036
feldspar_color = "#3f4144"
large_color = "#303134"
quartz_color = "#74777a"
quartz = 0.2
mica_color = "#272729"
mica = 0.35
polish = 0.96

[presets.flamed]
feldspar_color = "#cfc3aa"
large_color = "#cdb188"
quartz_color = "#948e84"
mica = 0.1
polish = 0.0
*/

// 1 if the crystal is one of a given share of them.
float picked(uint id, float share, float cluster) {
  return step(gs_random(id, 0), share * (1.0 + cluster * (1.0 - share)) - 1e-6);
}

// The share of the pixel that such crystals cover.
float covered(GsCell cell, float share, float cluster) {
  float sharp =
      mix(picked(cell.neighbour, share, cluster), picked(cell.id, share, cluster), gs_share(cell));
  return gs_settle(cell, sharp, share * (1.0 + cluster * (1.0 - share)));
}

// A number from -1 to 1 for each crystal.
float varied(GsCell cell, int salt) {
  float sharp = mix(gs_random(cell.neighbour, salt), gs_random(cell.id, salt), gs_share(cell));
  return gs_settle(cell, 2.0 * sharp - 1.0, 0.0);
}

Surface surface(vec3 p) {
  vec4 clusters = gs_fbm4(p, gs_grain(3.0 * crystal_size), 2, 0.2, 0.35, 0);
  vec4 rough = gs_fbm4(p, gs_grain(0.8 * crystal_size), 3, 2.3, 0.55, 1);
  // Crystals grew into each other, so their borders are straight only on the whole.
  vec3 q = p + crystal_size * (0.42 * rough.xyz + 0.5 * clusters.zwx);
  GsCell small = gs_quick_cell(q, gs_grain(crystal_size), 2);
  GsCell large =
      gs_quick_cell(q, gs_stretch(gs_grain(2.1 * crystal_size), vec3(0.6, 0.64, 0.48), 1.4), 3);
  GsCell flake =
      gs_quick_cell(q, gs_stretch(gs_grain(0.5 * crystal_size), vec3(0.0, 0.6, -0.8), 1.5), 4);

  float is_quartz = covered(small, quartz, 2.0 * clusters.x);
  float is_large = covered(large, large_crystals, clusters.w);
  float is_mica =
      gs_saturate(covered(flake, mica, max(6.0 * clusters.y, -1.0))) * (1.0 - 0.8 * is_large);

  Surface s;
  vec3 feldspar = feldspar_color * (1.0 + 0.14 * varied(small, 1) + 0.25 * rough.w);
  vec3 glassy = quartz_color * (1.0 + 0.4 * varied(small, 2) + 0.55 * rough.w);
  s.color = mix(feldspar, glassy, gs_saturate(is_quartz));
  s.color =
      mix(s.color,
          large_color * (1.0 + 0.16 * varied(large, 1) + 0.35 * rough.w + 0.07 * varied(flake, 3)),
          gs_saturate(is_large));
  s.color = mix(s.color, mica_color * (1.0 + 0.4 * varied(flake, 1)), is_mica);

  float hard = is_quartz * (1.0 - is_large);
  s.roughness = mix(0.7, 0.05, polish) * (1.0 - 0.35 * hard)
      + 0.025 * varied(small, 4) * (1.0 - hard) + is_mica * (0.14 + 0.06 * varied(flake, 2));
  float spalled =
      0.1 * varied(large, 5) + 0.07 * varied(small, 5) + 0.2 * rough.x + 0.5 * clusters.z;
  s.height = (1.0 - polish) * (1.0 - polish) * crystal_size * spalled - 0.00002 * is_mica;
  return s;
}
