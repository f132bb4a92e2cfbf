/* recipe
format = 1
label = "Tiles"
category = "Walls"
description = "Glazed or marble tiles with eased edges and sunken grout"
tile_size = 1.6
tile_holds = { width = 6, height = 6 }
preview = "wall"

[parameters.arrangement]
type = "choice"
choices = ["grid", "offset", "herringbone", "hexagon"]
default = "grid"
description = "How the tiles are laid"

[parameters.face]
type = "choice"
choices = ["glaze", "marble"]
default = "glaze"
description = "What the tiles are made of"

[parameters.width]
type = "length"
default = 0.1
min = 0.01
max = 2.0
soft_max = 0.6
group = "Size"
description = "Width of a tile. For a hexagon, across its flats. In herringbone, rounded to a whole number of heights"

[parameters.height]
type = "length"
default = 0.1
min = 0.01
max = 2.0
soft_max = 0.6
group = "Size"
when = { arrangement = ["grid", "offset", "herringbone"] }
description = "Height of a tile"

[parameters.joint]
type = "length"
default = 0.003
min = 0.0
max = 0.03
soft_max = 0.01
group = "Size"
description = "Width of the grout"

[parameters.ease]
type = "length"
default = 0.003
min = 0.0
max = 0.03
soft_max = 0.015
label = "Eased Edge"
group = "Size"
description = "Width of the rounding along each edge"

[parameters.variation]
type = "float"
default = 0.25
min = 0.0
max = 1.0
group = "Laying"
description = "How much the tone differs from tile to tile"

[parameters.unevenness]
type = "float"
default = 0.3
min = 0.0
max = 1.0
group = "Laying"
description = "How far each tile is tilted, which breaks up reflections"

[parameters.glaze_color]
type = "color"
default = "#5f9094"
label = "Color"
group = "Glaze"
when = { face = "glaze" }
description = "Color of the glaze"

[parameters.body_color]
type = "color"
default = "#d9d2c2"
group = "Glaze"
when = { face = "glaze" }
description = "Color of the clay, which shows where the glaze is thin"

[parameters.handmade]
type = "float"
default = 0.35
min = 0.0
max = 1.0
group = "Glaze"
when = { face = "glaze" }
description = "From pressed and even at 0 to wavy, pooled and pitted at 1"

[parameters.crackle]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Glaze"
when = { face = "glaze" }
description = "Fine cracks in the glaze"

[parameters.gloss]
type = "float"
default = 0.92
min = 0.0
max = 1.0
group = "Glaze"
when = { face = "glaze" }
description = "From matt at 0 to glassy at 1"

[parameters.grout_color]
type = "color"
default = "#c4c0b6"
label = "Color"
group = "Grout"
description = "Color of the grout"

[parameters.recess]
type = "length"
default = 0.0015
min = 0.0
max = 0.01
soft_max = 0.005
group = "Grout"
description = "How far the grout lies below the faces"

[parameters.dirt]
type = "float"
default = 0.25
min = 0.0
max = 1.0
group = "Grout"
description = "How stained the grout is"

[uses.marble]
when = { face = "marble" }

[presets.glazed]

[presets.subway]
arrangement = "offset"
width = 0.15
height = 0.075
joint = 0.002
ease = 0.005
variation = 0.05
glaze_color = "#e8e7e1"
body_color = "#ddd8cb"
handmade = 0.15
crackle = 0.3
grout_color = "#77756f"

[presets.zellige]
joint = 0.002
ease = 0.004
variation = 1.0
unevenness = 1.0
glaze_color = "#2c6349"
body_color = "#b3b48c"
handmade = 1.0
crackle = 0.4
grout_color = "#b8b09e"
dirt = 0.4

[presets.terracotta]
arrangement = "herringbone"
width = 0.21
height = 0.066
joint = 0.006
variation = 0.7
unevenness = 0.6
glaze_color = "#a56848"
body_color = "#cdb092"
handmade = 0.8
gloss = 0.3
grout_color = "#b5a994"
recess = 0.002
dirt = 0.45

[presets.marble_hexagon]
arrangement = "hexagon"
face = "marble"
width = 0.15
joint = 0.0025
ease = 0.001
variation = 0.2
grout_color = "#96948f"
marble_vein_spacing = 0.22
marble_vein_width = 0.005
marble_clouds = 0.8

[presets.marble_floor]
arrangement = "offset"
face = "marble"
width = 0.6
height = 0.3
joint = 0.002
ease = 0.001
variation = 0.08
unevenness = 0.1
grout_color = "#aaa59b"
marble = "calacatta"
marble_vein_spacing = 0.5
marble_vein_width = 0.02
*/

GsLayout pattern() {
  if (arrangement == ARRANGEMENT_HEXAGON) {
    return gs_hexagons(width, joint);
  }
  if (arrangement == ARRANGEMENT_HERRINGBONE) {
    float ratio = max(gs_whole((width + joint) / (height + joint)), 1.0);
    return gs_herringbone(height, int(ratio), joint, true);
  }
  return gs_courses(vec2(width, height), joint, arrangement == ARRANGEMENT_OFFSET ? 2 : 1);
}

// Glaze is colored glass: the thicker it lies, the deeper its color, and the less clay shows.
Surface glazed(GsPiece piece, vec4 waves, vec4 fine, float inset) {
  vec2 own = gs_own_place(piece);
  GsCell craze = gs_cell(own + 0.004 * waves.zw, gs_grain(0.011), 1.0, 3);
  float cracks = crackle * gs_joint(craze, 0.00025) * gs_saturate(0.7 + 1.5 * waves.y);
  float pinholes = handmade
      * gs_threshold(0.0, 0.12, 0.25 * handmade - 0.85 + fine.y + 0.3 * waves.w,
                     gs_blur(0.006, 3, 2.0, 0.7));
  // It draws back from the edge, and pools just inside it.
  float edge = gs_rim(piece, inset, 0.7 * ease + 0.002 * handmade);
  float pool = gs_rim(piece, inset, 0.018);
  float thickness = 1.0 + handmade * (-0.55 * waves.x + (0.5 - 0.35 * gloss) * fine.x + 0.3 * pool);
  thickness += 0.32 * variation * gs_vary(piece, 1).x;

  Surface s;
  s.color = body_color
      * pow(max(glaze_color, 1e-3) / max(body_color, 1e-3), vec3(clamp(thickness, 0.0, 1.5)));
  s.color = mix(s.color, body_color, (0.1 + 0.45 * handmade) * edge);
  s.color *= (1.0 - 0.6 * cracks) * (1.0 - 0.5 * pinholes);
  s.color *= 1.0 + (1.0 - gloss) * (0.45 * fine.z + 0.3 * waves.y);
  s.roughness = mix(0.8, 0.02, gloss) + 0.04 * waves.z + 0.03 * fine.w + 0.2 * handmade * edge
      + 0.4 * pinholes;
  s.height = (0.00012 + 0.001 * handmade) * waves.x - 0.0003 * pinholes;
  s.height += (0.00001 + 0.00003 * handmade + 0.0002 * (1.0 - gloss)) * fine.x;
  return s;
}

Surface surface(vec2 p, GsPiece piece) {
  Surface s;
  float inset = gs_rounding(piece, 0.0005 + 0.7 * ease);
  if (face == FACE_MARBLE) {
    s = marble_cut(gs_place_in_block(piece), piece.id);
  } else {
    vec4 waves = gs_fbm4(gs_own_place(piece), gs_grain(0.055), 3, 2.2, 0.7 - 0.35 * gloss, 1);
    vec4 fine = gs_fbm4(gs_own_place(piece), gs_grain(0.006), 3, 2.0, 0.7, 2);
    inset += handmade * handmade * (0.0014 * waves.z + 0.0005 * fine.z);
    s = glazed(piece, waves, fine, inset);
  }
  s.color *= gs_tone(piece, 0.3 * variation);
  s.height += unevenness * gs_tilt(piece, min(0.025, 0.0025 / piece.size.x));
  return gs_set(s, gs_grout(p, piece, grout_color, recess, dirt), piece, inset, ease);
}
