/* recipe
format = 1
label = "Photo Pieces"
category = "Floors"
description = "Tiles, boards or slabs that are each cut differently from your photo of a real one"
tile_size = 2.4
preview = "floor"
main = ["photo", "photo_width", "laying", "piece_length", "piece_width", "joint", "gloss"]

[parameters.photo]
type = "image"
description = "The face alone, taken straight on"

[parameters.photo_width]
type = "length"
default = 0.8
min = 0.01
max = 10.0
description = "How much the photo shows along its longer side"

[parameters.laying]
type = "choice"
choices = ["grid", "running", "boards", "herringbone", "chevron", "hexagons"]
default = "grid"
description = "How the pieces are laid"

[parameters.piece_length]
type = "length"
when = { laying = ["grid", "running", "boards", "herringbone", "chevron"] }
default = 0.6
min = 0.02
max = 3.0
description = "Length of a piece"

[parameters.piece_width]
type = "length"
default = 0.6
min = 0.02
max = 2.0
description = "Width of a piece"

[parameters.joint]
type = "length"
default = 0.003
min = 0.0
max = 0.03
description = "Width of the joints"

[parameters.joint_color]
type = "color"
default = "#8f8a80"
description = "Color of the grout or the gap"

[parameters.gloss]
type = "float"
default = 0.55
min = 0.0
max = 1.0
description = "From matt to polished"

[parameters.variation]
type = "float"
default = 0.2
min = 0.0
max = 1.0
description = "How much the pieces differ in tone, shine and tilt"

[parameters.embossing]
type = "length"
default = 0.0001
min = -0.003
max = 0.003
description = "How far the photo's light parts stand over its dark ones"

[parameters.ease]
type = "length"
default = 0.001
min = 0.0
max = 0.01
description = "Width of the eased edge"

[parameters.quarter_turns]
type = "bool"
default = true
description = "Whether a piece may be cut across the photo. Turn it off for a grain"

[parameters.crosswise]
type = "bool"
default = false
description = "Lays the photo's shorter side along the pieces, or for a square one its height"

[parameters.mirroring]
type = "bool"
default = true
description = "Whether a piece may be mirrored. Turn it off for lettering"

[presets.tiles]

[presets.slabs]
laying = "running"
photo_width = 2.4
piece_length = 1.2
joint = 0.002
gloss = 0.85
quarter_turns = false

[presets.boards]
laying = "boards"
photo_width = 1.8
piece_length = 1.2
piece_width = 0.15
joint = 0.0005
joint_color = "#3a2e24"
gloss = 0.45
variation = 0.4
quarter_turns = false

[presets.herringbone]
laying = "herringbone"
photo_width = 1.2
piece_length = 0.45
piece_width = 0.09
joint = 0.0004
joint_color = "#3a2e24"
variation = 0.4
quarter_turns = false
*/

GsLayout pattern() {
  vec2 size = vec2(piece_length, piece_width);
  int ratio = int(clamp(gs_whole(piece_length / piece_width), 1.0, 12.0));
  if (laying == LAYING_BOARDS) {
    return gs_boards(size, joint);
  }
  if (laying == LAYING_HERRINGBONE) {
    return gs_herringbone(piece_width, max(ratio, 2), joint, true);
  }
  if (laying == LAYING_CHEVRON) {
    return gs_chevron(piece_width, max(ratio, 2), joint);
  }
  if (laying == LAYING_HEXAGONS) {
    return gs_hexagons(piece_width, joint);
  }
  return gs_courses(size, joint, laying == LAYING_RUNNING ? 2 : 1);
}

// Where the piece is cut from a photo of that many metres, counted from the photo's middle.
vec2 cut(GsPiece piece, vec2 metres) {
  vec3 turn = gs_random3(piece.id, 1);
  vec2 place = gs_face_place(piece) * (turn.x < 0.5 ? -1.0 : 1.0);
  place.y *= mirroring && turn.y < 0.5 ? -1.0 : 1.0;
  // The corners of a hexagon or a chevron's stave reach past its size.
  vec2 size = piece.size * (laying == LAYING_HEXAGONS ? 1.16 : 1.0);
  size.x += laying == LAYING_CHEVRON ? size.y : 0.0;
  bool may_turn = quarter_turns && max(size.x, size.y) <= 1.02 * metres.y;
  bool is_across = (may_turn && turn.z < 0.5) != crosswise;
  place = is_across ? gs_quarter_turn(place) : place;
  vec2 slack = max(metres - (is_across ? size.yx : size), 0.0);
  return place + (gs_random3(piece.id, 2).xy - 0.5) * slack;
}

vec3 photographed(GsPiece piece, float pixel) {
  vec2 pixels = gs_image_size(photo);
  bool is_upright = pixels.y > pixels.x;
  vec2 metres = photo_width * vec2(1.0, min(pixels.x, pixels.y) / max(pixels.x, pixels.y));
  // A piece that is larger than the photo goes on in its mirror image.
  vec2 uv = 1.0 - abs(1.0 - 2.0 * fract(0.5 * cut(piece, metres) / metres + 0.25));
  uv = is_upright ? vec2(1.0 - uv.y, uv.x) : uv;
  return gs_image(photo, uv, pixel / (is_upright ? metres.y : metres.x)).rgb;
}

Surface surface(vec2 p, GsPiece piece) {
  Surface face;
  float lighter;  // than the face round it
  if (gs_image_size(photo).x > 0.0) {
    face.color = photographed(piece, gs_pixel);
    vec3 around = photographed(piece, max(gs_pixel, 0.01));
    lighter = clamp(dot(face.color - around, vec3(2.0)) / dot(around + 0.02, vec3(1.0)), -1.0, 1.0);
  } else {
    // A plain stone stands in until there is a photo.
    mat3 grain = gs_stretch(gs_grain(0.08), vec3(1.0, 0.0, 0.0), 3.0);
    vec2 metres = photo_width * vec2(1.0, 0.9);
    lighter = 0.3 * gs_fbm4(cut(piece, metres), grain, 5, 2.3, 0.8, 0).x;
    face.color = vec3(0.52, 0.49, 0.44) * (1.0 + lighter);
  }
  face.color *= gs_tone(piece, 0.4 * variation);
  float dullness = 1.0 - 0.15 * lighter + 0.2 * variation * gs_vary(piece, 3).x;
  face.roughness = mix(0.85, 0.05, gloss) * dullness;
  face.height = embossing * lighter + variation * gs_tilt(piece, 0.001 / piece.size.x);
  Surface grout = gs_grout(p, piece, joint_color, 0.3 * joint + 0.0005, 0.1);
  return gs_set(face, grout, piece, 0.0, ease);
}
