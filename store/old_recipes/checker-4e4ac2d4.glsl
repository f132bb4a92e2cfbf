/* recipe
format = 1
label = "Checker"
category = "Floors"
description = "Squares of two materials in turn: marble, or plain colors with their own finishes"
tile_size = 2.4
tile_holds = { side = 6 }
preview = "floor"

[parameters.face]
type = "choice"
choices = ["marble", "plain"]
default = "marble"
description = "What the squares are made of"

[parameters.side]
type = "length"
default = 0.3
min = 0.005
max = 5.0
soft_max = 1.0
group = "Size"
description = "Side of a square"

[parameters.joint]
type = "length"
default = 0.002
min = 0.0
max = 0.03
soft_max = 0.01
group = "Size"
description = "Width of the joints"

[parameters.diagonal]
type = "bool"
default = false
group = "Size"
description = "Stands the squares on their corners"

[parameters.joint_color]
type = "color"
default = "#807c74"
group = "Laying"
description = "Color of the joints"

[parameters.variation]
type = "float"
default = 0.2
min = 0.0
max = 1.0
group = "Laying"
description = "How much the tone and the tilt differ from square to square"

[parameters.wear]
type = "float"
default = 0.2
min = 0.0
max = 1.0
group = "Laying"
description = "Scuffs, and dull paths where people walk"

[parameters.first_color]
type = "color"
default = "#dedbd2"
label = "Color"
group = "First"
when = { face = "plain" }
description = "Color of the first material"

[parameters.first_roughness]
type = "float"
default = 0.35
min = 0.0
max = 1.0
label = "Roughness"
group = "First"
when = { face = "plain" }
description = "Roughness of the first material"

[parameters.first_metallic]
type = "float"
default = 0.0
min = 0.0
max = 1.0
label = "Metallic"
group = "First"
when = { face = "plain" }
description = "Whether the first material is a metal"

[parameters.second_color]
type = "color"
default = "#303032"
label = "Color"
group = "Second"
when = { face = "plain" }
description = "Color of the second material"

[parameters.second_roughness]
type = "float"
default = 0.35
min = 0.0
max = 1.0
label = "Roughness"
group = "Second"
when = { face = "plain" }
description = "Roughness of the second material"

[parameters.second_metallic]
type = "float"
default = 0.0
min = 0.0
max = 1.0
label = "Metallic"
group = "Second"
when = { face = "plain" }
description = "Whether the second material is a metal"

[parameters.flecks]
type = "float"
default = 0.3
min = 0.0
max = 1.0
group = "Laying"
when = { face = "plain" }
description = "Streaks and flecks, as in linoleum or stoneware"

[uses.light]
recipe = "marble"
params = { vein_spacing = 0.3, clouds = 0.7 }
when = { face = "marble" }

[uses.dark]
recipe = "marble"
preset = "black_and_gold"
params = { vein_color = "#cfcdc6", halo_color = "#77756f", vein_width = 0.003 }
when = { face = "marble" }

[presets.marble]

[presets.linoleum]
face = "plain"
side = 0.25
joint = 0.0004
first_color = "#dcd3bb"
second_color = "#8f2f2a"
joint_color = "#4a4038"
wear = 0.5
flecks = 0.8

[presets.victorian]
face = "plain"
side = 0.1
diagonal = true
first_color = "#d2c9b4"
first_roughness = 0.5
second_color = "#353334"
second_roughness = 0.45
variation = 0.6
wear = 0.6
flecks = 0.25

[presets.brass_and_steel]
face = "plain"
side = 0.06
joint = 0.0006
first_color = "#d9bb78"
first_metallic = 1.0
first_roughness = 0.3
second_color = "#8d9094"
second_metallic = 1.0
second_roughness = 0.42
joint_color = "#302c28"
flecks = 0.15
*/

GsLayout pattern() {
  return gs_squares(side, joint, diagonal);
}

// The streaks turn by a quarter from one material to the other.
Surface plain(GsPiece piece, float which) {
  vec2 own = which < 0.5 ? gs_own_place(piece) : gs_own_place(piece).yx;
  vec4 streaks =
      gs_fbm4(own, gs_stretch(gs_grain(0.012), vec3(1.0, 0.0, 0.0), 5.0), 3, 2.2, 0.8, 1);
  Surface s;
  s.color = mix(first_color, second_color, which) * (1.0 + 0.35 * flecks * streaks.x);
  float fleck = gs_threshold(0.2, 0.6, streaks.y, gs_blur(0.012, 3, 2.2, 0.8));
  s.color = mix(s.color, mix(second_color, first_color, 0.35 + 0.1 * which), 0.55 * flecks * fleck);
  s.roughness = mix(first_roughness, second_roughness, which) + 0.1 * flecks * streaks.z;
  s.metallic = mix(first_metallic, second_metallic, which);
  return s;
}

Surface surface(vec2 p, GsPiece piece) {
  float which = gs_alternate(piece);
  Surface s;
  if (face == FACE_MARBLE) {
    vec3 place = gs_place_in_block(piece);
    s = gs_mix(light_cut(place, piece.id), dark_cut(place, piece.id), which);
  } else {
    s = plain(piece, which);
  }
  s.color *= gs_tone(piece, 0.25 * variation);
  s.height += variation * gs_tilt(piece, min(0.02, 0.002 / side));
  s = gs_worn(s, p, wear);
  return gs_set(s, gs_grout(p, piece, joint_color, 0.4 * joint + 0.0002, wear), piece, 0.0,
                0.5 * joint);
}
