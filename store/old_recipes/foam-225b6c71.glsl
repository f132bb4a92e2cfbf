/* recipe
format = 1
label = "Foam"
category = "Elements"
description = "Packed bubbles in four sizes"
tile_size = 0.3
tile_holds = { bubble_size = 20 }
preview = "ground"

[parameters.film_color]
type = "color"
default = "#eceeee"
description = "Color of the froth between the bubbles"

[parameters.bubble_color]
type = "color"
default = "#56707f"
description = "Color seen through a bubble"

[parameters.bubble_size]
type = "length"
default = 0.014
min = 0.001
max = 0.2
soft_max = 0.05
description = "Spacing of the largest bubbles"

[parameters.large_bubbles]
type = "float"
default = 0.75
min = 0.0
max = 1.0
description = "How many of the larger bubbles there are"

[parameters.dryness]
type = "float"
default = 0.75
min = 0.0
max = 1.0
description = "From round bubbles in wet froth at 0 to ones pressed flat against each other at 1"

[parameters.swirls]
type = "float"
default = 0.1
min = 0.0
max = 1.0
description = "Streaks of the liquid stirred into the froth"

[parameters.open]
type = "bool"
default = false
description = "Make holes, as in a sponge, in place of domes"

[parameters.gloss]
type = "float"
default = 0.9
min = 0.0
max = 1.0
description = "How wet the surface looks"

[presets.soap]

[presets.crema]
film_color = "#e0c39a"
bubble_color = "#6a3c18"
bubble_size = 0.012
large_bubbles = 0.3
swirls = 0.9
dryness = 0.3
gloss = 1.0

[presets.sponge]
film_color = "#dcc270"
bubble_color = "#7d601e"
bubble_size = 0.015
large_bubbles = 0.5
swirls = 0.0
dryness = 0.35
open = true
gloss = 0.0
*/

struct Froth {
  float clear;  // how far one sees into a bubble
  float height;
};

// Lays bubbles of one size over the smaller ones.
Froth with_bubbles(Froth under, vec3 p, float spacing, float crowd, float depth, int salt) {
  GsCell cell = gs_quick_cell(p, gs_grain(spacing), salt);
  vec3 random = gs_random3(cell.id, 0);
  // Bubbles shrink where there are few, and the sparse ones have room to stay round.
  float present = smoothstep(0.0, 0.25, crowd - random.y);
  float radius =
      mix(0.42, 0.75, dryness * gs_saturate(crowd)) * (0.7 + 0.4 * random.x) * present + 1e-4;
  // 1 - F1 makes a round bubble, and its neighbours press it flat.
  float round_part = max(1.0 - cell.f1 / radius, 0.0);
  float pressed = max(cell.dome - 0.015, 0.0) / radius;
  float inward = round_part * pressed / max(length(vec2(round_part, pressed)), 1e-6);
  float cover = gs_inside((cell.f1 - radius) * spacing) * (1.0 - gs_joint(cell, 0.04 * spacing));
  float dome = sqrt(inward * (2.0 - inward) + 0.01) - 0.1;

  float packed_share = gs_saturate(crowd - 0.14) * mix(0.22, 0.72, dryness * gs_saturate(crowd));
  float clear = depth * (0.45 + 0.55 * smoothstep(0.0, 0.25, inward)) * (0.8 + 0.2 * random.z);
  Froth froth;
  froth.clear = under.clear * (1.0 - (open ? 0.9 : 0.75) * gs_settle(cell, cover, packed_share));
  // A bubble's wall, seen edge on, is the whitest part.
  float wall = mix(0.27, 1.0 - smoothstep(0.03, 0.11, inward), gs_visible(0.15 * spacing));
  clear = open ? 1.15 * clear : clear - 0.6 * depth * wall;
  froth.clear += gs_settle(cell, cover * clear, (open ? 0.78 : 0.5) * depth * packed_share);
  froth.height = under.height * (1.0 - gs_settle(cell, cover, packed_share));
  froth.height += (open ? 0.4 : 0.42 * depth * depth) * spacing * radius
      * gs_settle(cell, dome, 0.45 * packed_share);
  return froth;
}

Surface surface(vec3 p) {
  vec4 drifts = gs_fbm4(p, gs_grain(6.0 * bubble_size), 3, 2.2, 0.5, 0);
  vec3 q = p + (open ? 0.25 : 0.0) * bubble_size * gs_noise4(p, gs_grain(0.5 * bubble_size), 1).xyz;
  float crowd = large_bubbles * (1.0 + 2.0 * drifts.x);
  Froth froth;
  froth.clear = 0.0;
  froth.height = 0.0;
  froth = with_bubbles(froth, q, 0.09 * bubble_size, 1.25, 0.45, 2);
  froth = with_bubbles(froth, q, 0.21 * bubble_size, 0.45 + crowd, 0.65, 3);
  froth = with_bubbles(froth, q, 0.46 * bubble_size, 0.12 + 1.1 * crowd, 0.85, 4);
  froth = with_bubbles(froth, q, bubble_size, 0.1 + 0.7 * crowd, 1.0, 5);

  vec3 stirred = p + 9.0 * bubble_size * gs_noise4(p, gs_grain(9.0 * bubble_size), 6).xyz;
  mat3 streaks = gs_stretch(gs_grain(2.0 * bubble_size), vec3(0.8, 0.6, 0.0), 4.0);
  float streak = gs_fbm4(stirred, streaks, 4, 2.2, 0.55, 7).x;
  float liquid =
      swirls * gs_threshold(-0.25, 0.45, streak, gs_blur(2.0 * bubble_size, 4, 2.2, 0.55));

  Surface s;
  s.color = mix(0.95 * film_color, bubble_color, gs_saturate(froth.clear + 0.08 + 0.3 * drifts.y));
  s.color = mix(s.color, 1.6 * bubble_color, 0.8 * liquid);
  s.roughness = mix(0.95, mix(0.35, 0.03, gs_saturate(2.5 * froth.clear)), gloss);
  s.height = (open ? -froth.height : froth.height + 0.3 * bubble_size * drifts.z);
  return s;
}
