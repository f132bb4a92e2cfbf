/* recipe
format = 1
label = "Crate"
category = "Patterns"
description = "The side of a shipping crate: boards in a frame, a stencilled arrow and a paper label"
tile_size = 2.0
tile_holds = { side = 2 }
preview = "screen"

[parameters.side]
type = "length"
default = 1.0
min = 0.2
max = 4.0
soft_max = 2.0
group = "Boards"
description = "Side of the crate. One is centred on the origin"

[parameters.boards]
type = "int"
default = 6
min = 2
max = 16
group = "Boards"
description = "How many boards fill the frame"

[parameters.frame]
type = "float"
default = 0.11
min = 0.04
max = 0.25
group = "Boards"
description = "Width of the frame, as a share of the side"

[parameters.brace]
type = "bool"
default = false
group = "Boards"
description = "Adds a diagonal brace"

[parameters.variation]
type = "float"
default = 0.6
min = 0.0
max = 1.0
group = "Boards"
description = "How much the tone differs from board to board"

[parameters.ink_color]
type = "color"
default = "#262422"
group = "Marks"
description = "Color of the stencil"

[parameters.arrow]
type = "float"
default = 0.42
min = 0.0
max = 0.7
group = "Marks"
description = "Height of the arrow, as a share of the side. 0 leaves it out"

[parameters.label_color]
type = "color"
default = "#e4dfd0"
group = "Marks"
description = "Color of the label"

[parameters.label]
type = "float"
default = 0.24
min = 0.0
max = 0.4
group = "Marks"
description = "Typical width of the label, as a share of the side. 0 leaves it out"

[parameters.paint_color]
type = "color"
default = "#4c5539"
group = "Age"
description = "Color of the paint"

[parameters.paint]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Age"
description = "How much of the wood is still painted"

[parameters.grime]
type = "float"
default = 0.25
min = 0.0
max = 1.0
group = "Age"
description = "Dirt, stains and worn ink"

[uses.wood]
preset = "pine"
params = { early_color = "#d2b78d", late_color = "#a67c50", polish = 0.0, relief = 0.9, fibres = 0.7 }

[presets.shipping]

[presets.old_cargo]
brace = true
boards = 5
variation = 0.9
ink_color = "#7c2a20"
label_color = "#c9b78e"
grime = 0.9
wood_early_color = "#a08665"
wood_late_color = "#6b5238"

[presets.army]
side = 0.8
boards = 4
ink_color = "#d8d2b4"
paint = 0.85
grime = 0.5
label = 0.2
*/

GsLayout pattern() {
  return gs_centred(gs_courses(vec2(side), 0.0, 1));
}

// One of the boards that lie side by side across `place`, with one of them centred on its origin.
GsPiece board_at(vec2 place, vec2 size, uint id) {
  GsPiece board = gs_piece_at(gs_centred(gs_courses(size - 0.003, 0.003, 1)), place);
  board.id = gs_hash(id + uint(board.cell.y + 64.0));
  board.clarity *= gs_visible(size.y);
  return board;
}

// The distance to the frame and brace from the sunken boards inside them: negative on the frame.
float from_frame(vec2 at) {
  float away = (0.5 - frame) * side - max(abs(at.x), abs(at.y));
  return brace ? min(away, 0.70710678 * abs(at.x - at.y) - 0.5 * frame * side) : away;
}

GsPiece board_of(vec2 at, uint id) {
  float width = frame * side;
  float inner = side - 2.0 * width;
  vec2 from_rail = at - sign(at) * 0.5 * (side - width);
  float pitch = inner / float(boards);
  vec2 place = vec2(at.x, at.y + 0.5 * (inner - pitch));
  vec2 size = vec2(inner + width, pitch);
  if (abs(at.y) > 0.5 * inner) {
    place = vec2(at.x, from_rail.y);
    size = vec2(side, width);
    id += at.y > 0.0 ? 100u : 200u;
  } else if (abs(at.x) > 0.5 * inner) {
    place = vec2(at.y, from_rail.x);
    size = vec2(inner, width);
    id += at.x > 0.0 ? 300u : 400u;
  } else if (from_frame(at) < 0.0) {
    place = gs_unrotated(at, vec2(0.70710678));
    size = vec2(2.0 * side, width);
    id += 500u;
  }
  return board_at(place, size, id);
}

// The share of the pixel that is ink on a label: a bar code, and lines of type above it.
float printed(vec2 at, vec2 size, uint id) {
  vec2 u = at / size + 0.5;
  float row = floor(u.y * 9.0);
  float line_length = 0.35 + 0.55 * gs_random(id + uint(row + 16.0), 5);
  float is_code = step(row, 3.5);
  float columns = mix(44.0, 60.0, is_code);
  float mark = step(mix(0.22, 0.48, is_code),
                    gs_random(id + uint(u.x * columns + 64.0), 6 + int(max(row, 3.0))));
  mark = mix(mix(0.78, 0.52, is_code), mark, gs_visible(size.x / columns));
  float type = 0.8 * gs_stripes(u.y * 9.0 - 0.25, 0.5, 9.0 * gs_pixel / size.y);
  float margins = gs_inside(gs_box(at, size * vec2(0.84, 0.78)));
  return margins * mark * mix(type * gs_inside((u.x - line_length) * size.x), 1.0, is_code);
}

Surface labelled(Surface s, vec2 at, uint id, vec4 blots) {
  vec3 random = gs_random3(id, 1);
  vec2 size =
      max(label, 1e-4) * side * (0.7 + 0.5 * random.z) * vec2(1.0, 0.55 + 0.25 * gs_random(id, 2));
  vec2 room = max((0.5 - frame) * side - 0.56 * size, 0.0);
  // It keeps to the right, and below a brace, to leave the arrow clear.
  vec2 middle = room
      * (brace ? vec2(0.6, -1.0) + 0.4 * random.xy
               : vec2(0.6 + 0.4 * random.x, 2.0 * random.y - 1.0));
  vec2 on_label = gs_rotated(at - middle, normalize(vec2(1.0, 0.16 * (gs_random(id, 3) - 0.5))));
  float torn = 0.04 * grime * max(blots.y, 0.0);
  float paper = min(50.0 * label, 1.0) * gs_inside(gs_box(on_label, size) + torn);
  Surface sheet = s;
  sheet.color =
      mix(label_color * (1.0 + 0.15 * blots.z), vec3(0.03), 0.9 * printed(on_label, size, id));
  sheet.roughness = 0.6;
  sheet.height = 0.3 * s.height + 0.0003 + 0.0008 * blots.w;
  return gs_mix(s, sheet, paper);
}

Surface surface(vec2 p, GsPiece crate) {
  vec2 at = clamp(crate.place, -0.4999 * side, 0.4999 * side);
  GsPiece board = board_of(at, crate.id);
  vec4 blots = gs_fbm4(gs_own_place(crate), gs_grain(0.16), 5, 2.3, 0.65, 0);
  vec4 sawn = gs_fbm4(gs_own_place(board), gs_stretch(gs_grain(0.007), vec3(1.0, 0.0, 0.0), 12.0),
                      2, 2.4, 0.8, 1);
  float sunken = gs_inside(-from_frame(at));
  float blur = gs_blur(0.007, 2, 2.4, 0.8);

  Surface s = wood_cut(gs_place_in_log(board), board.id);
  s.height += 0.0003 * sawn.z;
  float rubbed = 0.6 * sawn.x + blots.x + 0.6 * gs_rim(board, 0.0, 0.015);
  float painted = gs_threshold(0.0, 0.15, 1.7 * paint - 0.85 - rubbed,
                               length(vec2(0.6 * blur, gs_blur(0.16, 5, 2.3, 0.65))) * 0.85)
      * min(10.0 * paint, 1.0);
  s.color = mix(s.color, paint_color * (1.0 + 0.4 * sawn.y), painted);
  s.roughness -= 0.2 * painted;
  s = gs_board(s, board, variation * (1.0 - 0.6 * painted), 0.002, 1.0);

  vec2 size = max(arrow, 1e-4) * side * vec2(0.55, 1.0) * (brace ? 0.7 : 1.0);
  vec2 on_arrow = at - side * (brace ? vec2(-0.23, 0.16) : vec2(-0.14, 0.0));
  float outline = gs_arrow(on_arrow, size, 0.42 * size.y, 0.36 * size.x) + 0.002 * sawn.w;
  // A stencil needs a bridge between the head and the shaft, and spray creeps under its edge.
  float bridge = gs_line(on_arrow.y - 0.06 * size.y, 0.04 * size.y);
  float ink = max(gs_inside(outline), 0.3 * gs_soft_line(outline, 0.006)) * (1.0 - bridge);
  ink *= min(50.0 * arrow, 1.0) * sunken
      * (1.0 - gs_threshold(0.0, 0.6, sawn.x + blots.z + 0.6 * grime - 0.3, blur));
  s.color = mix(s.color, ink_color, 0.92 * ink * gs_cover(board, 0.0));
  s = gs_mix(s, labelled(s, at, crate.id, blots), sunken);

  vec2 from_nail =
      abs(board.place) - 0.5 * board.size * vec2(1.0, 0.5) + vec2(0.4 * frame * side, 0.0);
  float nail = (1.0 - sunken)
      * gs_spot(length(from_nail
                       + 0.012 * (gs_random3(board.id, 1).xy - 0.5) * sign(board.place.yx)),
                0.004);
  s.color = mix(s.color, vec3(0.07, 0.06, 0.055), nail);
  float cranny = sunken * exp(-max(from_frame(at), 0.0) / (0.014 + 0.5 * gs_pixel)) * 0.014
      / (0.014 + 0.3 * gs_pixel);
  s.color *= (1.0 - 0.55 * cranny)
      * (1.0 - grime * gs_saturate(0.2 + 0.8 * blots.w + 0.3 * sawn.y) * vec3(0.8, 0.85, 0.88));
  s.height -= 0.018 * sunken + 0.0005 * nail;
  return s;
}
