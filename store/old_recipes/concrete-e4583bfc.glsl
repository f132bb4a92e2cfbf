/* recipe
format = 1
label = "Concrete"
category = "Walls"
description = "Cast concrete with the marks of its formwork: seams, tie holes, pores and stains"
tile_size = 3.6
tile_holds = { panel_width = 2, panel_height = 2 }
preview = "wall"

[parameters.formwork]
type = "choice"
choices = ["panels", "boards"]
default = "panels"
description = "Smooth sheets, or sawn boards that leave their grain"

[parameters.panel_width]
type = "length"
default = 1.8
min = 0.3
max = 6.0
soft_max = 3.0
group = "Formwork"
description = "Width of a panel"

[parameters.panel_height]
type = "length"
default = 0.9
min = 0.3
max = 6.0
soft_max = 3.0
group = "Formwork"
description = "Height of a panel"

[parameters.board_width]
type = "length"
default = 0.11
min = 0.03
max = 0.4
group = "Formwork"
when = { formwork = "boards" }
description = "Width of a board, rounded to fill the panel"

[parameters.tie_columns]
type = "int"
default = 3
min = 0
max = 8
group = "Formwork"
description = "Tie holes across a panel"

[parameters.tie_rows]
type = "int"
default = 2
min = 0
max = 8
group = "Formwork"
description = "Tie holes up a panel"

[parameters.tie_size]
type = "length"
default = 0.03
min = 0.005
max = 0.1
soft_max = 0.06
group = "Formwork"
description = "Diameter of a tie hole"

[parameters.cement_color]
type = "color"
default = "#a3a19b"
label = "Color"
group = "Surface"
description = "Color of the concrete"

[parameters.mottling]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Surface"
description = "Clouds, pour lines and the differences between panels"

[parameters.pores]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Surface"
description = "Holes left by air bubbles"

[parameters.stains]
type = "float"
default = 0.2
min = 0.0
max = 1.0
group = "Surface"
description = "Streaks that rain has drawn from the seams and the holes"

[parameters.smoothness]
type = "float"
default = 0.55
min = 0.0
max = 1.0
group = "Surface"
description = "From sandy at 0 to the sheen of coated plywood at 1"

[uses.wood]
preset = "pine"
params = { early_color = "#ffffff", late_color = "#b4b4b4", ring_width = 0.008, relief = 1.0, fibres = 0.8 }
when = { formwork = "boards" }

[presets.architectural]

[presets.board_formed]
formwork = "boards"
tie_columns = 2
tie_rows = 1
cement_color = "#a09c93"
mottling = 0.6
smoothness = 0.15
stains = 0.3

[presets.weathered]
panel_width = 1.2
panel_height = 1.8
tie_columns = 2
tie_rows = 2
cement_color = "#969288"
mottling = 0.9
pores = 0.9
stains = 1.0
smoothness = 0.05
*/

GsLayout pattern() {
  return gs_courses(vec2(panel_width, panel_height), 0.0, 1);
}

// Air that clung to the form. Most cells hold a small bubble or none, and few a large one.
float bubbles(vec2 p, float spacing, float crowding, int salt) {
  GsCell cell = gs_cell(p, gs_grain(spacing), 0.8, salt);
  float size = gs_random(cell.id, 0);
  float share = gs_saturate(pores * crowding);
  float radius = 0.11 * spacing * (0.25 + 0.75 * size * size * size);
  float hole = gs_spot(length(cell.offset), radius) * step(gs_random(cell.id, 1), share - 1e-6);
  return gs_settle(cell, hole, 0.009 * share);
}

// The print that sawn boards leave: their grain, and a step and a fin at each edge.
Surface boarded(Surface s, GsPiece panel) {
  float rows = max(gs_whole(panel_height / board_width), 1.0);
  GsLayout boards = gs_courses(vec2(panel_width, panel_height / rows), 0.0, 1);
  GsPiece board = gs_piece_at(
      boards, clamp(panel.place, -0.4999 * panel.size, 0.4999 * panel.size) + 0.5 * panel.size);
  board.id = gs_hash(panel.id + uint(board.cell.y));
  board.clarity *= gs_visible(board_width);
  Surface wood = wood_cut(gs_place_in_log(board), board.id);
  float seam = 1.0 - gs_cover(board, 0.0012);
  s.color *= (0.6 + 0.5 * wood.color.g) * gs_tone(board, 0.3 * mottling) * (1.0 - 0.4 * seam);
  s.roughness += 0.25 * (wood.roughness - 0.55);
  s.height +=
      0.0016 * gs_vary(board, 1).x + gs_tilt(board, 0.002) - 4.0 * wood.height + 0.0008 * seam;
  return s;
}

Surface surface(vec2 p, GsPiece panel) {
  vec2 own = gs_own_place(panel);
  vec4 clouds = gs_fbm4(own, gs_grain(0.5), 5, 2.2, 0.76, 0);
  vec4 pours = gs_fbm4(p + vec2(0.0, 0.03 * clouds.w),
                       gs_stretch(gs_grain(0.3), vec3(1.0, 0.0, 0.0), 5.0), 2, 2.7, 0.6, 1);
  vec4 runs = gs_fbm4(p, gs_stretch(gs_grain(0.07), vec3(0.0, 1.0, 0.0), 14.0), 3, 2.6, 0.7, 2);
  vec4 sand = gs_fbm4(p, gs_grain(0.011), 3, 2.2, 0.9, 3);
  float crowding = 0.5 + 1.6 * clouds.y + 0.9 * pours.y + 0.4 * panel.place.y / panel.size.y;
  vec2 ragged = p + 0.002 * sand.zw;
  float holes = max(bubbles(ragged, 0.045, crowding, 4), bubbles(ragged, 0.016, 1.4 * crowding, 5));

  vec2 ties = vec2(float(tie_columns), float(tie_rows));
  float has_ties = min(ties.x * ties.y, 1.0);
  vec2 spacing = panel.size / max(ties, 1.0);
  vec2 slot = (panel.place + 0.5 * panel.size) / spacing;
  vec2 from_tie = (fract(slot) - 0.5) * spacing;
  float away = length(from_tie) + 0.0012 * sand.y * (1.2 - smoothness);
  float radius = 0.5 * tie_size;
  float cone = has_ties * gs_spot(away, radius);
  float floor_of_cone = has_ties * gs_spot(away, 0.72 * radius);
  float bolt = has_ties * gs_spot(away, 0.25 * radius);
  float leak = gs_random(panel.id + uint(slot.x + 8.0 * floor(slot.y) + 1.0), 3);
  float trail = has_ties * leak * gs_soft_line(from_tie.x + 0.01 * runs.z, 1.3 * radius);
  trail *= smoothstep(0.0, radius, -from_tie.y) * smoothstep(-0.5, 0.0, from_tie.y / spacing.y);

  // Water escapes at the seams and ties, and leaves the cement there denser and darker.
  float seam = 1.0 - gs_cover(panel, max(0.0009 + 0.0016 * sand.x + 0.0015 * clouds.z, 0.0));
  float bled = gs_rim(panel, 0.0, 0.04) + has_ties * gs_soft_line(away, 3.0 * radius) * leak;
  float drip = gs_threshold(-0.25, 0.9,
                            0.8 * runs.x + 0.25 * sand.w + 0.7 * pours.w
                                + 0.45 * panel.place.y / panel.size.y + 0.5 * clouds.z,
                            gs_blur(0.07, 3, 2.6, 0.7));

  Surface s;
  float blotch = gs_threshold(0.05, 0.3, clouds.z + 0.2 * sand.w, gs_blur(0.5, 5, 2.2, 0.76));
  s.color = cement_color * gs_tone(panel, 0.4 * mottling);
  s.color *= 1.0 + mottling * (0.75 * clouds.x + 0.45 * pours.x + 0.14 * runs.y - 0.22 * blotch);
  s.color *= 1.0 + (0.36 - 0.26 * smoothness) * sand.x;
  s.color *= 1.0 - gs_saturate(bled * (0.2 + 0.4 * clouds.w));
  s.color *= 1.0 - stains * gs_saturate(0.65 * drip + 0.3 * sand.z * drip) * vec3(0.92, 0.93, 1.0);
  s.color *= 1.0 - sqrt(stains) * trail * vec3(0.4, 0.5, 0.6);
  s.roughness = mix(0.92, 0.38, smoothness) + 0.18 * clouds.w + 0.08 * sand.z + 0.1 * blotch;
  s.height = 0.0007 * gs_vary(panel, 1).x + 0.0015 * clouds.x * smoothness
      + 0.0007 * (1.1 - smoothness) * sand.y;
  if (formwork == FORMWORK_BOARDS) {
    s = boarded(s, panel);
  }
  s.color *= (1.0 - 0.45 * seam) * (1.0 - 0.7 * holes)
      * (1.0 - 0.3 * cone - 0.25 * floor_of_cone - 0.35 * bolt);
  s.roughness = mix(s.roughness, 0.95, max(max(holes, seam), cone));
  s.height -= 0.0015 * holes + 0.0006 * seam + 0.003 * bolt;
  s.height -= cone * 0.012
      * mix(0.8, gs_saturate((radius - away) / (0.28 * radius)), gs_visible(0.3 * radius));
  return s;
}
