/* recipe
format = 1
label = "Glass"
category = "Finishes"
description = "Window glass: clear, tinted, frosted, reeded, hammered, seeded or wired"
repeats = "keep"
tile_size = 1.0
tile_holds = { reed_width = 8, dimple_size = 30, wire_spacing = 8 }
tile_detail = 2
preview = "pane"
main = ["glass_color", "frosting", "reeding", "hammering", "waviness", "bubbles", "smears", "dirt"]

[parameters.glass_color]
type = "color"
default = "#f3faf7"
label = "Color"
group = "Glass"
description = "Color of the light that gets through"

[parameters.streaks]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Glass"
description = "How unevenly the color is stirred in"

[parameters.frosting]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Glass"
description = "From polished at 0, through acid-etched, to sandblasted at 1"

[parameters.waviness]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Glass"
description = "From flat float glass at 0 to the ripples and cords of a blown sheet at 1"

[parameters.bubbles]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Glass"
description = "How many seeds of air are caught in it"

[parameters.bubble_size]
type = "length"
default = 0.005
min = 0.001
max = 0.03
soft_max = 0.012
group = "Glass"
description = "Width of the largest bubbles"

[parameters.reeding]
type = "float"
default = 0.0
min = -1.0
max = 1.0
group = "Pattern"
description = "How far upright ribs stand out. Below 0 they are hollow flutes"

[parameters.cross_reeding]
type = "float"
default = 0.0
min = -1.0
max = 1.0
group = "Pattern"
description = "The same for level ribs"

[parameters.reed_width]
type = "length"
default = 0.0127
min = 0.002
max = 0.1
soft_max = 0.04
group = "Pattern"
description = "Width of a rib"

[parameters.hammering]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Pattern"
description = "How deep the roller has pressed its dimples"

[parameters.dimple_size]
type = "length"
default = 0.009
min = 0.002
max = 0.06
soft_max = 0.03
group = "Pattern"
description = "Width of a dimple"

[parameters.wire_width]
type = "length"
default = 0.0
min = 0.0
max = 0.002
group = "Pattern"
description = "Thickness of the steel mesh inside. At 0 there is none"

[parameters.wire_spacing]
type = "length"
default = 0.0125
min = 0.005
max = 0.1
soft_max = 0.03
group = "Pattern"
description = "Side of the mesh's squares"

[parameters.smears]
type = "float"
default = 0.35
min = 0.0
max = 1.0
group = "Wear"
description = "Arcs left by a cloth, and the prints of fingers"

[parameters.dirt]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Wear"
description = "Dust, and the spots and tracks that rain leaves in it"

[parameters.dirt_color]
type = "color"
default = "#a39a8a"
group = "Wear"
description = "Color of the dust"

[presets.clear]

[presets.reeded]
reeding = 0.9
smears = 0.1

[presets.frosted]
glass_color = "#f0f8f6"
frosting = 0.6
smears = 0.1

[presets.hammered]
hammering = 0.6
waviness = 0.2
smears = 0.0

[presets.seeded]
glass_color = "#eef8f2"
waviness = 0.6
bubbles = 0.6
smears = 0.0

[presets.wired]
glass_color = "#e6f4ec"
wire_width = 0.0005
smears = 0.2

[presets.bronze]
glass_color = "#bba58e"
smears = 0.2

[presets.cathedral]
glass_color = "#f2bb55"
streaks = 0.6
waviness = 0.7
bubbles = 0.15
bubble_size = 0.003
hammering = 0.3
dimple_size = 0.014
smears = 0.0

[presets.dirty]
smears = 0.6
dirt = 0.7
*/

// Soda-lime glass, in the yellow light of sodium.
const float INDEX = 1.52;
// Iron's reflectance, dulled by the oxide that hot glass leaves on it.
const vec3 WIRE = vec3(0.2, 0.2, 0.19);
// The sheet is drawn and rolled this way, which stretches whatever is in it.
const vec3 DRAWN = vec3(0.0, 1.0, 0.0);

// A row of lenses. At an `amount` of 1, each is a sixth as high as it is wide.
float ribs(float place, int axis, float amount) {
  GsRow rib = gs_row(place, axis, reed_width, 1);
  float across = 2.0 * rib.within - 1.0;
  // Hot glass does not fill the roller's sharp edges, so the valleys are round.
  float valley = 0.12 + gs_pixel / rib.width;
  float inward = length(vec2(1.0 - abs(across), valley));
  float arch = inward * (2.0 * length(vec2(1.0, valley)) - inward);
  return amount * rib.width / 6.0 * (arch - 0.7 - valley * valley) * gs_visible(0.4 * rib.width);
}

// Shallow bowls that crowd one another, with ridges that slumped before the glass set.
float dimples(vec2 p) {
  vec2 bent = p + 0.5 * dimple_size * gs_noise4(p, gs_grain(1.7 * dimple_size), 2).xy;
  GsCell dimple = gs_hex_cell(bent, gs_grain(dimple_size / 0.82), 0.8, 3);
  float nearest = dimple.f1 * dimple.f1;
  float slump = max(1.0 - (dimple.f2 * dimple.f2 - nearest) / 0.16, 0.0);
  float bowl = nearest - 0.04 * slump * slump - 0.11;
  return 0.3 * hammering * dimple_size * bowl * gs_visible(0.6 * dimple_size);
}

// Broad swells, and cords: threads of stiffer glass that were never quite stirred in.
float ripples(vec4 swell, vec4 cords) {
  float cord = cords.x * smoothstep(-0.1, 0.35, swell.y);
  return waviness * (0.004 * swell.x + 0.0008 * cord);
}

// A bubble is a hollow lens, whose rim mirrors light instead of passing it. They come in shoals:
// a few large ones, which the draw has stretched, and many small round ones.
Surface with_bubbles(Surface s, vec2 p, vec4 swell) {
  float size = 1.3 * bubble_size;
  float density = 0.02 * bubbles * exp(4.0 * swell.z);
  int layers = bubbles > 0.0 ? 5 : 0;
  for (int layer = 0; layer < layers; layer++, size *= 0.7, density *= 1.15) {
    mat3 grain = gs_stretch(gs_grid(size), DRAWN, 1.0 + 0.5 * size / bubble_size);
    GsChip bubble = gs_chip(p, grain, 1.0, 0.0, 10 + layer);
    float grown = gs_saturate(4.0 - 4.0 * gs_unit(bubble.id) / (density + 1e-9));
    float away = length(bubble.offset.xy) * bubble.radius;
    float radius = grown * bubble.radius;
    float cover = gs_spot(away, radius);
    float lens = max(radius * radius - away * away, 0.0) / bubble.radius;
    float rim = cover - 0.8 * gs_spot(away, 0.65 * radius);
    s.height -= 0.4 * lens * gs_visible(bubble.radius);
    s.transmission -= 0.3 * rim * s.transmission;
  }
  return s;
}

// The mesh is welded square, and sways a little as it is rolled in.
Surface with_wire(Surface s, vec2 p, vec4 swell) {
  vec2 swayed = p + wire_spacing * (gs_unit3(gs_key(4)).xy + 0.1 * swell.zw);
  float open = 1.0;
  for (int axis = 0; axis < 2; axis++) {
    GsRow row = gs_row(swayed[axis], axis, wire_spacing, 4);
    float duty = wire_width / row.width;
    open *= 1.0 - gs_stripes(row.within + 0.5 * duty, duty, gs_pixel / row.width);
  }
  float wire = wire_width > 0.0 ? 1.0 - open : 0.0;
  s.color = mix(s.color, WIRE * s.color, wire);
  s.metallic = wire;
  s.transmission *= 1.0 - wire;
  return s;
}

// A damp cloth, swung from the elbow, leaves bands of fine arcs that dry as a film.
float wipes(vec2 p, vec4 blotch) {
  float film = 0.0;
  for (int layer = 0; layer < 5; layer++) {
    GsLattice lattice = gs_lattice(p, gs_grain(0.55 - 0.06 * float(layer)), 20 + layer);
    uint id = gs_cell_hash(lattice, floor(lattice.at));
    vec4 luck = gs_signed4(id, 0);
    vec2 q = gs_turned(fract(lattice.at.xy) - 0.5, 3.0 * luck.x);
    float arm = 0.55 + 0.25 * luck.y;
    float across = (length(q + vec2(0.0, arm)) - arm) * lattice.finest + 0.001 * blotch.x;
    float lines = gs_wiggle(across / 0.011, id) * gs_visible(0.011)
        + gs_wiggle(across / 0.0025, id + 1u) * gs_visible(0.0025);
    float band = 1.0 - smoothstep(0.02, 0.045 + gs_pixel, abs(across));
    float pressed = 1.0 - smoothstep(0.15, 0.5, length(q));
    film += band * pressed * gs_saturate(0.3 + 0.35 * luck.z + 0.5 * lines + 0.1 * blotch.y);
  }
  return film;
}

// Four fingertips in an arch, each with ridges half a millimetre apart.
float fingerprints(vec2 p, vec4 blotch) {
  GsLattice lattice = gs_lattice(p, gs_grid(0.25), 30);
  uint id = gs_cell_hash(lattice, floor(lattice.at));
  vec4 luck = gs_signed4(id, 1);
  vec2 hand = gs_in_metres(lattice, vec3(fract(lattice.at.xy) - 0.5 - 0.2 * luck.xy, 0.0)).xy;
  hand = gs_turned(hand, 0.7 * luck.z);
  float grease = 0.0;
  for (int finger = 0; finger < 4; finger++) {
    vec4 own = gs_signed4(id, 2 + finger);
    float side = float(finger) - 1.4;
    vec2 tip = hand - vec2(0.022 * side, -0.008 * side * side) - 0.003 * own.xy;
    float away = length(gs_turned(tip, 0.15 * side) * vec2(1.0, 0.7));
    float ridges = 1.0 + sin(GS_TAU * away / 0.0005) * gs_visible(0.0002);
    float pad = gs_soft_line(away + 0.0006 * blotch.z, 0.0085 + 0.0015 * own.z);
    grease += min(2.0 * pad, 1.0) * ridges * (0.65 + 0.35 * own.w);
  }
  return grease * gs_saturate(3.0 * (0.8 * smears - gs_unit(id)));
}

// Dust settles evenly. Drops gather it into rings as they dry, and those that run wash tracks.
float dust(vec2 p, vec4 swell, vec4 blotch) {
  vec2 wander = vec2(0.0012 * blotch.w + 0.01 * swell.w, 0.0);
  float tracks = gs_runs(p + wander, 0.005, 0.35, 40);
  float film = 0.3 * exp(0.08 * blotch.x + 0.6 * swell.z) * (1.0 - smoothstep(0.0, 1.2, tracks));
  float size = 0.008;
  int layers = dirt > 0.0 ? 4 : 0;
  for (int layer = 0; layer < layers; layer++, size *= 0.72) {
    GsChip drop = gs_chip(p, gs_stretch(gs_grain(size), DRAWN, 1.3), 0.1, 0.1, 41 + layer);
    float ring = mix(0.5, gs_saturate(1.0 + 1.6 * drop.away / drop.radius),
                     gs_visible(drop.radius));
    film += drop.cover * (0.7 * ring - 0.1) * gs_saturate(0.6 + 0.3 * blotch.y);
  }
  return dirt * gs_saturate(film);
}

Surface surface(vec2 p) {
  vec4 swell = gs_fbm4(p, gs_stretch(gs_grain(0.07), DRAWN, 1.8), 2, 2.3, 0.3, 5);
  mat3 threads = gs_stretch(gs_grain(0.014), DRAWN, 9.0);
  vec4 cords = gs_fbm4(p + 0.03 * swell.zw, threads, 2, 2.3, 0.4, 6);
  vec4 blotch = gs_cascade(p, gs_grain(0.03), 4, 0.7, 7);
  vec4 etch = gs_noise4(p, gs_grain(0.0012), 8);

  Surface s;
  // Where there is twice the colorant, the light is filtered twice.
  s.color = pow(max(glass_color, 1e-4), vec3(exp(streaks * (1.8 * swell.w + 1.3 * cords.y))));
  s.transmission = 1.0 - 0.14 * frosting;
  s.ior = INDEX;
  s.height = ribs(p.x, 0, reeding) + ribs(p.y, 1, cross_reeding) + dimples(p)
      + ripples(swell, cords) + 0.00008 * frosting * frosting * etch.x;

  // Grease hazes polished glass, but fills the pits of frosted glass and clears it.
  float grease = gs_saturate(smears * wipes(p, blotch) + 0.6 * fingerprints(p, blotch));
  float ground = 0.5 * sqrt(frosting) * (1.0 + 0.01 * blotch.w + 0.3 * frosting * etch.y);
  s.roughness = mix(ground, 0.24, grease);
  s.transmission = mix(s.transmission, 0.95, grease);
  s = with_wire(with_bubbles(s, p, swell), p, swell);

  float cover = 0.3 * dust(p, swell, blotch);
  s.color = mix(s.color, dirt_color, cover);
  s.roughness = mix(s.roughness, 0.6, cover);
  s.transmission *= 1.0 - cover;
  return s;
}
