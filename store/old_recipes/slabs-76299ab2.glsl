/* recipe
format = 1
label = "Slabs"
category = "Walls"
description = "Marble in large slabs with hairline joints"
tile_size = 2.4
tile_holds = { width = 4, height = 2 }
preview = "corner"

[parameters.match]
type = "choice"
choices = ["continuous", "bookmatch", "random"]
default = "continuous"
description = "Veins run on across joints and corners, mirror about them, or start afresh on each slab"

[parameters.width]
type = "length"
default = 0.8
min = 0.1
max = 5.0
soft_max = 3.0
group = "Size"
description = "Width of a slab"

[parameters.height]
type = "length"
default = 1.2
min = 0.1
max = 5.0
soft_max = 3.0
group = "Size"
description = "Height of a slab"

[parameters.joint]
type = "length"
default = 0.0015
min = 0.0
max = 0.02
soft_max = 0.006
group = "Size"
description = "Width of the joints"

[parameters.joint_color]
type = "color"
default = "#8d8a84"
group = "Laying"
description = "Color of the filler in the joints"

[parameters.variation]
type = "float"
default = 0.1
min = 0.0
max = 1.0
group = "Laying"
description = "How much the tone differs from slab to slab"

[parameters.unevenness]
type = "float"
default = 0.3
min = 0.0
max = 1.0
group = "Laying"
description = "How far each slab is tilted, which breaks up reflections"

[uses.marble]

[presets.continuous]

[presets.bookmatch]
match = "bookmatch"
variation = 0.02
joint = 0.001
marble = "calacatta"
marble_vein_spacing = 0.42
marble_vein_width = 0.026

[presets.random]
match = "random"
width = 0.6
height = 0.6
variation = 0.5
joint_color = "#4b524c"
marble = "verde_antico"
*/

GsLayout pattern() {
  vec2 size = vec2(width, height);
  if (match == MATCH_BOOKMATCH) {
    return gs_pairs(size, joint);
  }
  return gs_courses(size, joint, 1);
}

// Four slices in a row are opened like a book, and then upwards, so the veins meet in a diamond.
Surface bookmatched(GsPiece piece) {
  GsLayout laid = pattern();
  vec2 opened = vec2(gs_remainder(piece.cell.x, 2.0), gs_remainder(piece.cell.y, 2.0));
  uint book = gs_piece_at(laid, (piece.cell - opened + 0.5) * laid.pitch).id;
  return marble_cut(vec3(piece.place * (1.0 - 2.0 * opened) * vec2(-1.0, 1.0), 0.0), book);
}

Surface surface(vec3 p, GsPiece piece) {
  Surface s;
  if (match == MATCH_CONTINUOUS) {
    s = marble_surface(p);
  } else if (match == MATCH_BOOKMATCH) {
    s = bookmatched(piece);
  } else {
    s = marble_cut(vec3(piece.place * sign(gs_random3(piece.id, 1).xy - 0.4999), 0.0), piece.id);
  }
  s.color *= gs_tone(piece, 0.25 * variation);
  s.height += unevenness * gs_tilt(piece, 0.001 / max(width, height));
  Surface filler;
  filler.color = joint_color;
  filler.roughness = 0.7;
  filler.height = -0.0006 - 0.001 * unevenness;
  return gs_set(s, filler, piece, 0.0, 0.0008);
}
