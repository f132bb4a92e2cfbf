/* recipe
format = 1
label = "Concrete"
category = "Walls"
description = "Cast concrete with the marks of its formwork: pour lines, seams, tie holes and pores"
tile_size = 1.8
tile_holds = { panel_width = 1, panel_height = 2 }
preview = "wall"
main = ["cement_color", "mottling", "layering", "pores", "stains", "smoothness"]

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

[parameters.panel_shift]
type = "float"
default = 0.3
min = 0.0
max = 1.0
group = "Formwork"
description = "Moves the seams left and down by a share of a panel. At 0 they cross the origin"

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
default = 2
min = 0
max = 8
group = "Formwork"
description = "Tie holes across a panel"

[parameters.tie_rows]
type = "int"
default = 0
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

[parameters.stopping]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Formwork"
description = "Share of the tie holes that are filled with mortar"

[parameters.cement_color]
type = "color"
default = "#908b84"
label = "Color"
group = "Surface"
description = "Color of the concrete"

[parameters.mottling]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Surface"
description = "Clouds, the tones of the pours and the differences between panels"

[parameters.layering]
type = "float"
default = 0.8
min = 0.0
max = 1.0
group = "Surface"
description = "How plainly each load of concrete shows as a band, and leaks over the last"

[parameters.pores]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Surface"
description = "Holes left by air bubbles"

[parameters.blemishes]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Surface"
description = "Scuffs, dribbles, splashes, repairs and spots of rust. Above a half, also cracks"

[parameters.stains]
type = "float"
default = 0.3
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

[parameters.aggregate]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Surface"
description = "How much of the gravel shows: washed out if sandy, and ground flat if smooth"

[uses.wood]
preset = "pine"
params = { early_color = "#ffffff", late_color = "#b4b4b4", ring_width = 0.008, relief = 1.0, fibres = 0.8, knots = 0.45, board_width = 2.0 }
when = { formwork = "boards" }

[presets.cast]

[presets.board_formed]
formwork = "boards"
panel_width = 1.2
panel_height = 1.2
panel_shift = 0.0
tie_rows = 2
cement_color = "#959087"
mottling = 0.35
layering = 0.45
blemishes = 0.3
stains = 0.2
smoothness = 0.5

[presets.weathered]
panel_width = 1.2
panel_height = 1.2
panel_shift = 0.0
tie_rows = 2
stopping = 0.3
cement_color = "#8a8478"
mottling = 0.6
layering = 0.5
pores = 0.9
blemishes = 0.85
stains = 0.85
smoothness = 0.3
aggregate = 0.15

[presets.architectural]
panel_shift = 0.0
tie_columns = 3
tie_rows = 2
cement_color = "#9f9d98"
mottling = 0.5
layering = 0.1
pores = 0.45
blemishes = 0.06
stains = 0.0
smoothness = 0.95

[presets.white_precast]
panel_width = 1.2
panel_height = 1.2
panel_shift = 0.0
tie_columns = 0
tie_rows = 2
cement_color = "#cbc8c0"
mottling = 0.12
layering = 0.1
pores = 0.35
blemishes = 0.0
stains = 0.0
smoothness = 0.72

[presets.charcoal]
panel_height = 0.6
panel_shift = 0.0
tie_columns = 3
tie_rows = 1
cement_color = "#504f4d"
mottling = 0.7
layering = 0.3
blemishes = 0.25
stains = 0.05
smoothness = 0.65

[presets.exposed_aggregate]
panel_width = 1.2
panel_height = 1.2
panel_shift = 0.0
tie_columns = 0
tie_rows = 2
cement_color = "#969084"
mottling = 0.15
layering = 0.1
pores = 0.2
blemishes = 0.0
stains = 0.05
smoothness = 0.0
aggregate = 1.0

[presets.polished]
panel_width = 1.2
panel_height = 1.2
panel_shift = 0.0
tie_columns = 0
tie_rows = 2
cement_color = "#999791"
mottling = 0.15
layering = 0.1
pores = 0.15
blemishes = 0.0
stains = 0.0
smoothness = 1.0
aggregate = 0.55
*/

GsLayout pattern() {
  GsLayout panels = gs_courses(vec2(panel_width, panel_height), 0.0, 1);
  panels.start = panel_shift * panels.pitch;
  return panels;
}

const vec3 ALONG = vec3(1.0, 0.0, 0.0);
const vec3 UP = vec3(0.0, 1.0, 0.0);
const vec3 RUST = vec3(0.2, 0.09, 0.035);

// The noises that all features share, from coarse to fine.
struct Noises {
  vec4 cloud;
  vec4 blotch;
  vec4 crumb;
  vec4 sand;
  vec4 streak;  // drawn out downwards
  vec4 drag;    // drawn out along the form
};

// What has happened to the cement at a place.
struct Skin {
  float tone;     // the logarithm of its lightness
  float warmth;   // from blue to amber
  float harsh;    // from a creamy mix at 0 to a lean one at 1
  float sandy;    // how far the paste is gone from between the sand
  float airy;     // the logarithm of how crowded the bubbles are
  float starved;  // above 0 where paste has failed to fill the gravel
  float paste;    // the share under later, paler cement
  float rust;
  float hollow;   // how deep in a hole
  float height;
};

Noises noises(vec2 p, GsPiece panel) {
  vec2 own = gs_own_place(panel);
  Noises n;
  n.cloud = gs_cascade(own, gs_stretch(gs_grain(0.42), ALONG, 1.5), 5, 0.62, 0);
  n.blotch = gs_cascade(own, gs_grain(0.1), 5, 0.74, 1);
  n.crumb = gs_cascade(p, gs_grain(0.021), 3, 0.8, 2);
  n.sand = 3.6 * gs_fbm4(p + 0.0003 * n.crumb.zw, gs_grain(0.0056), 4, 1.9, 1.15, 3);
  vec2 waver = 0.006 * n.cloud.zw + 0.0022 * n.blotch.zw;
  n.streak = gs_cascade(own + waver, gs_stretch(gs_grain(0.04), UP, 5.0), 4, 0.85, 4);
  n.drag = gs_cascade(own + waver, gs_stretch(gs_grain(0.06), ALONG, 6.0), 5, 0.8, 5);
  return n;
}

// A step at 0 in a noise of unit spread, whose edge the pixel blurs.
float beyond(float value, float softness) {
  return gs_threshold(-softness, softness, value, 0.4 * (1.0 - gs_visible(0.015)));
}

// A dribble below its source: a funnel that narrows to a thread, which sidesteps at each grain in
// its way and ends in a bead. It has `room` to each side.
float dribble(vec2 from, uint id, float room, float flow, Noises n) {
  vec3 own = gs_random3(id, 5);
  float fallen = max(-from.y, 0.0);
  float reach = (0.025 + (0.1 + 6.0 * room) * own.x * own.x) * (0.4 + flow);
  float done = fallen / reach;
  float kinks = gs_wiggle(11.0 * fallen, id) + 0.5 * gs_wiggle(43.0 * fallen, id);
  float aside = from.x + 0.27 * min(room, 0.045) * kinks * (0.3 + 0.8 * own.z);
  aside += 0.0011 * n.crumb.z + 0.0012 * n.blotch.w;
  float width = 0.0028 + 0.006 * gs_seldom(2.0 * own.y - 1.0);
  width *= 1.0 + 0.55 * gs_wiggle(45.0 * fallen, id + 1u);
  float funnel = min(room, 0.04) * own.z * smoothstep(-0.03, 0.0, 0.9 * room * own.y - fallen);
  aside += 0.3 * funnel * sign(own.y - 0.5);
  width += funnel * (0.8 + 0.4 * n.crumb.x) + 0.004 * gs_soft_line(fallen - 0.92 * reach, 0.01);
  width *= sqrt(gs_saturate(20.0 - 20.0 * done));
  float thickness = 0.15 + 0.65 * pow(gs_random(id, 6), 2.0);
  thickness += 0.2 * gs_wiggle(24.0 * fallen, id + 2u);
  thickness *= 1.0 + 0.3 * n.crumb.w - 0.5 * smoothstep(0.0, 0.012, 0.5 * width - abs(aside));
  return gs_line(aside, max(width, 0.0)) * gs_saturate(thickness);
}

// Thin paste hangs from a line as a ragged curtain, and runs on from that in bunches.
float curtain(vec2 from, uint line_id, float flow, Noises n) {
  float paste = 0.0;
  for (int row = 0; row < 5; row++) {
    float spacing = 0.019 + 0.008 * float(row * row);
    float column = floor(from.x / spacing + 0.37);
    uint id = gs_hash(ivec3(int(column), row, 0), line_id);
    float source = (column + 0.13 + 0.4 * (gs_random(id, 1) - 0.5)) * spacing;
    float bunch = gs_wiggle(3.5 * source, line_id) + 0.4 * gs_wiggle(11.0 * source, line_id);
    float is_there = step(gs_unit(id) + 1e-6, flow * (1.3 * bunch - 0.15 + 0.08 * float(row)));
    vec2 start = vec2(source, -0.2 * spacing * gs_random(id, 2));
    float run = dribble(from - start, id, 0.5 * spacing, flow * (0.8 + 0.5 * bunch), n);
    paste += (1.0 - paste) * is_there * run * gs_visible(0.5 * spacing);
  }
  float hem = 0.04 * gs_wiggle(3.5 * from.x, line_id) + 0.025 * n.streak.z + 0.01 * n.crumb.y;
  float skim = gs_saturate(0.22 + 0.12 * n.crumb.y + 0.12 * n.blotch.x);
  paste = max(paste, gs_inside(-flow * hem - from.y) * skim);
  return paste * smoothstep(0.0, 0.004 + gs_pixel, -from.y);
}

// Where the casting stopped for a day, the next lift's paste leaked down between the form and the
// hard concrete. That happens at the top seam, and often once more on the way down.
Skin leaked(Skin skin, GsPiece panel, Noises n) {
  for (int stop = 0; stop < 2; stop++) {
    uint id = gs_hash(panel.id + uint(stop) + 1u);
    vec4 own = gs_signed4(id, 0);
    float is_lower = float(stop);
    float x = panel.place.x;
    float level = panel.size.y * (0.5 - is_lower * (0.52 + 0.14 * own.x));
    level += is_lower * (0.012 * gs_wiggle(2.5 * x, id) + 0.003 * (n.blotch.y + n.crumb.y));
    float fallen = level - panel.place.y;
    vec2 inward = 0.5 * panel.size - abs(panel.place);
    float inside = smoothstep(0.0, 0.04, min(inward.x, 0.5 * panel.size.y + panel.place.y));
    float flow = min(2.0 * blemishes, 1.0) * layering * (1.0 + 0.3 * own.y - 0.6 * is_lower);
    skin.paste = max(skin.paste, inside * curtain(vec2(x, -fallen), id, flow, n));
    // The top of the older lift is weak and porous, and holds the dirt.
    float depth = 0.17 + 0.06 * own.z + 0.035 * n.cloud.y + 0.012 * n.streak.x;
    float weak = smoothstep(0.0, 0.012 + gs_pixel, fallen) * smoothstep(-0.12, 0.1, depth - fallen);
    weak *= flow * smoothstep(0.0, 0.3, inward.x + 0.05 * n.blotch.x);
    skin.harsh = mix(skin.harsh, 1.0, 0.4 * gs_saturate(weak));
    skin.tone -= 0.33 * mottling * weak;
    skin.starved += 0.9 * flow * gs_soft_line(fallen + 0.02, 0.05);
  }
  return skin;
}

// Sheets are patched with strips and stacked on battens, which leave ruled lines and bands.
Skin ruled(Skin skin, GsPiece panel, Noises n) {
  for (int i = 0; i < 7; i++) {
    vec4 seat = gs_signed4(panel.id, 20 + i);
    vec4 kind = gs_signed4(panel.id, 30 + i);
    vec2 from = panel.place - 0.46 * panel.size * seat.xy;
    vec2 q = i < 5 ? from : from.yx;
    float away = q.y + 0.012 * seat.z * q.x + 0.0007 * n.blotch.z;
    float reach = (i < 5 ? 0.45 : 0.16) * (1.0 + 0.7 * seat.w);
    float left = beyond(2.5 - 2.5 * abs(q.x) / reach + 0.6 * n.drag.z + 0.5 * n.crumb.x - 0.8, 0.9);
    float line = left * gs_soft_line(away, 0.003 + 0.0015 * kind.y);
    float band = left * gs_inside(away) * exp(-abs(away) / (0.035 + 0.025 * kind.z));
    skin.tone += mottling * (0.34 * sign(kind.x) * line + 0.16 * kind.w * band);
    skin.height += 0.0003 * mottling * sign(kind.x) * line;
  }
  return skin;
}

// Each load slumps into a mound that overlaps the last. Water and fines rise to its top, and air
// is caught under the next, so the mix changes at once across a pour line and slowly between two.
Skin poured(vec2 p, GsPiece panel, Noises n) {
  vec4 layers = gs_cascade(p + vec2(0.0, 0.004 * n.blotch.x + 0.008 * n.cloud.x),
                           gs_stretch(gs_grain(0.16), ALONG, 5.0), 4, 0.6, 7);
  float fray = 0.005 * n.blotch.y + 0.002 * n.streak.x + 0.003 * n.crumb.y + 0.002 * n.sand.z;
  vec3 load = vec3(0.3, 0.1, 0.04) * gs_vary(panel, 4);  // harshness, tone and warmth
  float foot = 0.0;
  for (int pour = 0; pour < 2; pour++) {
    float depth = 0.58 - 0.21 * float(pour);
    vec4 slump = gs_fbm4(p, gs_stretch(gs_grain(0.4), ALONG, 2.4), 5, 2.2, 0.56, 12 + pour);
    float level = p.y + (0.11 - 0.05 * float(pour)) * slump.x + fray * exp(0.5 + 2.5 * slump.y);
    GsRow lift = gs_row(level + gs_unit(gs_key(pour)), 1, depth, 16 + pour);
    float above = lift.within * lift.width;
    float below = lift.width - above;
    // The vibrator has knitted the loads together in places.
    float knit = gs_pixel + 0.002 + 0.09 * smoothstep(-0.25, 0.4, slump.y + 0.1 * n.crumb.w);
    float apart = smoothstep(0.0, knit, min(above, below));
    apart *= layering * (1.3 - 0.6 * float(pour));
    vec4 own = gs_signed4(lift.id, 0);
    float rise = smoothstep(-0.32, -0.04, 0.25 * slump.z + 0.07 * own.y - below);
    float settled = exp(-above / (0.04 + 0.025 * own.z)) * smoothstep(-0.15, 0.3, slump.w);
    load += apart * vec3(0.45 * own.w - 1.5 * rise + 0.1, 0.12 * own.z + 0.12 * (rise - 0.4),
                         0.06 * own.y + (0.06 + 0.16 * own.x) * rise);
    foot += 1.1 * apart * settled;
  }

  Skin skin;
  float lean = 1.1 * load.x + 0.5 * layers.z + 0.3 * n.streak.w + 2.0 * foot;
  skin.harsh = smoothstep(-1.5, 1.8, lean);
  skin.tone = load.y - 0.06 * load.x + 0.06 * (0.2 + layering) * (0.5 + skin.harsh) * layers.x;
  skin.tone = mottling * (skin.tone - 0.3 * foot * (1.0 + 0.35 * n.crumb.y + 0.4 * n.blotch.w));
  skin.warmth = mottling * (load.z + 0.04 * layers.y + 0.06);
  skin.sandy = 0.0;
  skin.airy = 0.8 * layers.w + 0.6 * n.cloud.y + 1.2 * skin.harsh - 1.2;
  skin.starved = 2.3 * foot + 0.3 * layers.z + 2.6 * sqrt(blemishes) - 3.5;
  skin.paste = 0.0;
  skin.rust = 0.0;
  skin.hollow = 0.0;
  skin.height = 0.0001 * load.x;
  return skin;
}

// A lean mix loses its skin to the form, flake by flake. Water that bled up the form has washed
// the paste out of thin, forking channels too.
Skin stripped(Skin skin, Noises n) {
  float lean = 3.0 * skin.harsh + 0.3 * n.blotch.z + 0.25 * (n.streak.z + n.crumb.x + n.sand.w);
  float channels = gs_soft_line(0.012 * (n.streak.y + 0.25 * n.crumb.z), 0.003)
      * beyond(n.blotch.w + 0.6 * n.cloud.w - 1.0, 0.8);
  float flaked = beyond(lean - 3.0 * smoothness, 0.55 * exp(0.6 * n.cloud.x));
  skin.sandy = max(flaked, channels * (1.0 - smoothness));
  skin.tone -= mottling * (0.12 * skin.sandy + 0.3 * channels * (1.2 - smoothness));
  return skin;
}

// Each sheet has been used a different number of times, so it soaks up more or less water. Oil
// and old cement on it print patches, some with a crisp edge.
Skin printed(Skin skin, GsPiece panel, Noises n) {
  vec3 age = gs_vary(panel, 2);
  vec3 habit = gs_vary(panel, 3);
  float softness = 0.1 + 0.9 * smoothstep(-1.0, 1.0, n.cloud.x);
  float dense = beyond(n.cloud.z + 0.25 * n.blotch.w + 0.15 * n.drag.z + 0.1 * n.sand.w - 0.7
                       + 0.5 * age.z, softness);
  float film = beyond(0.7 * n.blotch.y + 0.6 * n.cloud.y + 0.4 * n.streak.z + 0.25 * n.crumb.y
                      - 1.3, 0.3);
  float veins = beyond(0.8 * n.streak.x + 0.5 * n.cloud.z + 0.4 * n.crumb.x + 0.3 * n.sand.y - 1.6,
                       0.5);
  float flecks = beyond(0.7 * n.crumb.z + 0.45 * n.drag.w + 0.6 * n.cloud.w + 0.3 * n.sand.z
                        - 1.7, 0.6);
  float busy = 0.3 + 0.95 * skin.harsh;
  float tone = 0.02 * n.blotch.x + 0.04 * n.crumb.w + 0.2 * film - 0.3 * flecks;
  tone += 0.018 * exp(0.7 * habit.x + 0.6 * n.cloud.z) * n.streak.y;
  tone += 0.03 * exp(-0.7 * habit.x - 0.4 * n.cloud.z) * n.drag.x;
  // Scraping the sheet clean has left fine, long furrows.
  vec2 scraped = gs_own_place(panel);
  scraped.x += 0.03 * habit.y * scraped.y + 0.0008 * n.cloud.x;
  vec4 furrows = gs_cascade(scraped, gs_stretch(gs_grain(0.02), UP, 45.0), 3, 1.1, 11);
  tone = busy * tone - 0.16 * veins + 0.05 * furrows.x * smoothstep(-0.5, 2.0, n.cloud.y);
  tone += (0.1 + 0.25 * smoothness * smoothness) * age.x + 0.02 * n.cloud.x - 0.09 * dense;
  skin.tone += mottling * tone;
  skin.warmth += mottling * (0.04 * age.y + 0.05 * n.cloud.y + 0.025 * n.blotch.w - 0.06 * dense);
  skin.warmth += mottling * (0.04 * n.crumb.x + 0.1 * film * n.cloud.z);
  skin.sandy *= 1.0 - 0.7 * film;
  skin.airy += 0.5 * habit.y + 0.8 * panel.place.y / panel.size.y;
  skin.height += 0.0005 * habit.z + gs_tilt(panel, 0.0005) + 0.00004 * (n.drag.x - 2.0 * film);
  return skin;
}

// The print that sawn boards leave: their grain, and a step and a fin at each edge.
Skin boarded(Skin skin, GsPiece panel, Noises n) {
  float rows = max(gs_whole(panel_height / board_width), 1.0);
  GsLayout boards = gs_courses(vec2(panel_width, panel_height / rows), 0.0, 1);
  GsPiece board = gs_piece_at(
      boards, clamp(panel.place, -0.4999 * panel.size, 0.4999 * panel.size) + 0.5 * panel.size);
  board.id = gs_hash(panel.id + uint(board.cell.y));
  board.clarity *= gs_visible(board_width);
  Surface wood = wood_cut(gs_place_in_log(board), board.id);
  vec3 own = gs_vary(board, 1);
  float fin = 1.0 - gs_cover(board, max(0.001 + 0.0007 * n.drag.y + 0.0004 * n.crumb.x, 0.0));
  float broken = beyond(n.blotch.z + 0.6 * n.drag.w, 0.5);
  float bled = gs_rim(board, 0.0, 0.014) * beyond(n.drag.z, 1.0);
  float soaked = 0.5 + 0.25 * own.z + 0.1 * n.cloud.w;
  skin.tone += soaked * (wood.color.g - 0.75) + 0.25 * mottling * own.y;
  skin.tone += fin * (0.2 - 0.9 * broken) - 0.25 * bled;
  skin.warmth += 0.05 * mottling * own.z;
  skin.sandy = max(skin.sandy, max(bled, wood.roughness - 0.3));
  skin.height += 0.0012 * own.x * (1.0 - fin) + gs_tilt(board, 0.001) - 4.0 * wood.height
      + 0.0015 * fin * (1.0 - broken);
  return skin;
}

// Water escapes where two sheets meet, and leaves the cement dark and sandy. Paste squeezes into
// the gap as a fin, which breaks off in places.
Skin seamed(Skin skin, vec2 p, GsPiece panel, Noises n) {
  vec4 gap = gs_cascade(p, gs_grain(0.4), 5, 0.6, 9);
  // Upright seams are clamped, and leak less.
  float upright = 1.0 - smoothstep(0.05, 0.2, 0.5 * panel.size.x - abs(panel.place.x));
  float leak = smoothstep(-0.5, 1.4, gap.x + 0.3 * n.cloud.y) * (1.0 - 0.65 * upright);
  float bled = gs_rim(panel, 0.0, 0.055 * exp(0.5 * gap.y + 0.4 * n.blotch.y)) * leak;
  // The fin breaks off along a line of its own.
  float torn = 0.002 * blemishes * max(2.0 + 3.5 * n.cloud.z + 1.5 * n.drag.y + n.crumb.x, 0.0);
  float width = max(0.001 + 0.0016 * blemishes * (gap.w + n.crumb.y), 0.0004);
  float closed = gs_saturate(1.1 * blemishes * (1.0 - smoothstep(-0.8, 1.0, gap.x - n.drag.w)));
  float seam = (gs_cover(panel, torn) - gs_cover(panel, torn + width)) * (1.0 - closed);
  // Paste has crept under the edge of a sheet that was loose.
  float creep = 0.25 + 0.4 * n.cloud.x + 0.5 * gap.z + 0.35 * n.blotch.w + 0.2 * n.crumb.y;
  float fin = 1.0 - gs_cover(panel, blemishes * 0.022 * clamp(creep, 0.0, 2.0));
  float snapped = beyond(0.7 * n.blotch.z + 0.6 * n.crumb.z - 0.5, 0.3);
  skin.tone += 0.12 * mottling * gap.w * gs_rim(panel, 0.0, 0.15) - 0.5 * mottling * bled;
  skin.tone += fin * (0.2 - 0.35 * snapped) - seam * (0.5 + 0.2 * n.crumb.w);
  skin.sandy = max(max(skin.sandy, bled) * (1.0 - fin), fin * snapped);
  skin.starved += (0.8 + 3.0 * blemishes) * bled;
  skin.airy += bled;
  skin.height += 0.0009 * fin * (1.0 - snapped) - 0.0008 * seam;
  return skin;
}

// The heads of the nails along each edge of a sheet have left dimples.
Skin nailed(Skin skin, GsPiece panel) {
  float spacing = 0.17;
  vec2 inward = 0.5 * panel.size - abs(panel.place);
  float along = (inward.x < inward.y ? panel.place.y : panel.place.x) / spacing;
  vec4 nail = gs_signed4(panel.id, int(floor(along)) + 64);
  vec2 from = vec2(spacing * (fract(along) - 0.5), panel.edge - 0.03) + vec2(0.04, 0.006) * nail.xy;
  float dimple = gs_spot(length(from), 0.0042) * gs_saturate(nail.z + 0.3) * (1.0 - aggregate);
  skin.tone += mottling * dimple * (0.5 * nail.w - 0.35);
  skin.height += 0.0004 * dimple;
  return skin;
}

// Steel and shovels score the sheets, and tie wire rusts where it touches them.
Skin scuffed(Skin skin, GsPiece panel, Noises n) {
  vec2 own = gs_own_place(panel);
  float size = 0.5;
  for (int layer = 0; layer < 6; layer++, size *= 0.7) {
    GsChip mark = gs_chip(own, gs_grain(size), 1.0, 0.0, 20 + layer);
    vec4 pose = gs_signed4(mark.id, 1);
    vec4 kind = gs_signed4(mark.id, 2);
    vec2 q = gs_rotated(mark.offset.xy, normalize(pose.xy + 1e-4));
    float chance = gs_random(mark.id, 3);
    float inside = gs_saturate(2.0 - 2.0 * length(q));
    float aside = (q.y + 0.25 * pose.z * q.x * q.x) * mark.radius + 0.0004 * n.blotch.z;
    float score = gs_soft_line(aside, 0.0018 + 0.001 * pose.w) * inside
        * beyond(n.crumb.y + n.blotch.x + 0.4, 1.2) * step(chance, 0.2 * blemishes - 1e-6);
    skin.tone += 0.25 * score * (kind.x + 0.3 * sign(kind.x));
    skin.height += 0.0002 * score;

    vec2 scrap = q * mark.radius * vec2(0.6 + 0.4 * kind.y, 1.0);
    float away = max(length(scrap) + 0.0014 * (n.crumb.x + n.blotch.y), 0.0);
    float spot = gs_spot(away, 0.0045 + 0.003 * kind.z) * (0.7 + 0.15 * n.sand.z);
    spot += 0.2 * gs_soft_line(away, 0.022);
    skin.rust += spot * inside * (0.65 + 0.35 * kind.w)
        * step(gs_random(mark.id, 4), 0.26 * blemishes * blemishes * size);
  }
  return skin;
}

// Mortar wiped on with a trowel, about `reach` each way from its middle. It starts at a crisp
// lip, and feathers out in dry streaks.
Skin wiped(Skin skin, vec2 from, uint id, float reach, float strength, Noises n) {
  vec4 pose = gs_signed4(id, 6);
  vec4 mix_of = gs_signed4(id, 7);
  vec2 q = gs_rotated(from, normalize(pose.xy + 1e-4)) / reach;
  q.y += 0.35 * pose.z * q.x * q.x;
  float lines = gs_wiggle(q.y * reach / 0.007, id) * gs_visible(0.007);
  float sides = abs(q.y) * (1.5 + 0.6 * pose.w) + 0.15 * gs_wiggle(2.5 * q.x, id);
  float outline = max(max(sides, 0.4 * q.y * mix_of.w - q.x), 0.85 * length(q));
  float lip = (outline - 0.75 + 0.14 * n.blotch.w) * reach + 0.0015 * n.crumb.y;
  float feather = -0.1 - 2.2 * q.x + 0.7 * lines + 0.5 * n.crumb.z + 0.5 * n.blotch.x;
  float laid = strength * gs_inside(lip) * beyond(feather, 1.0) * gs_visible(reach);
  skin.tone += laid * (0.04 + 0.13 * mix_of.x + 0.04 * lines + 0.02 * n.crumb.w);
  skin.tone -= 0.12 * laid * gs_soft_line(lip, 0.005) * (1.0 + 0.5 * n.crumb.x);
  skin.warmth += laid * (0.08 * mix_of.y - 0.02);
  skin.sandy = mix(skin.sandy, 0.15, laid);
  skin.starved -= 2.0 * laid;
  skin.airy -= 2.0 * laid;
  skin.height += laid * (0.0005 + 0.00008 * lines);
  return skin;
}

// The worst faults have been made good.
Skin repaired(Skin skin, GsPiece panel, Noises n) {
  float size = 0.6;
  for (int layer = 0; layer < 5; layer++, size *= 0.66) {
    GsChip fault = gs_chip(gs_own_place(panel), gs_grain(size), 1.0, 0.0, 50 + layer);
    float is_there = step(gs_random(fault.id, 3), 0.8 * blemishes * size - 1e-6);
    float strength = is_there * gs_saturate(30.0 * min(fault.room, panel.edge) / size);
    skin = wiped(skin, fault.offset.xy * fault.radius, fault.id, 0.8 * fault.radius, strength, n);
  }
  return skin;
}

// Grout was scrubbed over a poor patch with a stiff brush, in sweeps from the elbow.
Skin scrubbed(Skin skin, GsPiece panel, Noises n) {
  vec4 spot = gs_signed4(panel.id, 40);
  float inside = smoothstep(0.0, 0.03, panel.edge);
  inside *= smoothstep(0.1, 0.5, blemishes * (1.0 + 0.4 * spot.z));
  for (int sweep = 0; sweep < 7; sweep++) {
    uint id = gs_hash(panel.id + uint(sweep) + 41u);
    vec4 seat = gs_signed4(id, 0);
    vec4 hand = gs_signed4(id, 1);
    vec2 middle = panel.size * vec2(0.3 * spot.x, 0.3 * spot.y) + vec2(0.17, 0.09) * seat.xy;
    vec2 q = gs_turned(panel.place - middle, 0.6 * spot.w + 0.9 * seat.z);
    float radius = 0.3 + 0.14 * seat.w;
    float across = length(q + vec2(0.12 * hand.x * q.y, radius)) - radius + 0.0012 * n.blotch.x;
    float done = q.x * sign(hand.y) / (0.12 + 0.05 * hand.z) + 0.25 * gs_wiggle(across / 0.012, id);
    float bristles = gs_wiggle(across / 0.0055, id + 1u) * gs_visible(0.0055);
    float laid = inside * gs_inside(abs(across) - 0.033 - 0.012 * hand.w) * step(-radius, q.y)
        * smoothstep(-1.0, -0.85, done) * smoothstep(0.0, 1.5, 1.0 - done)
        * beyond(0.7 * n.crumb.z + 0.5 * n.blotch.y + 0.5 - done, 1.0);
    skin.tone += laid * (0.07 + 0.14 * bristles);
    skin.sandy *= 1.0 - 0.6 * laid;
    skin.height += laid * (0.0002 + 0.0002 * bristles);
  }
  return skin;
}

// Paste that splashed the form ahead of the pour dried there, and has left crisp flakes.
Skin spattered(Skin skin, vec2 p, Noises n) {
  float shower = blemishes * beyond(n.cloud.w + 0.5 * n.drag.y - 1.3, 0.8);
  GsScatter drops = gs_scatter(p + 0.0016 * n.crumb.yw, gs_stretch(gs_grain(0.024), UP, 1.3), 4,
                               0.68, 0.3 * shower, 0.3, 60);
  skin.tone += drops.cover * (0.14 + 0.14 * drops.traits.x);
  skin.sandy *= 1.0 - drops.cover;
  skin.height += 0.0002 * drops.cover;
  return skin;
}

// Shrinkage opens hairline cracks, which wander round the stones and die out.
Skin cracked(Skin skin, GsPiece panel, Noises n) {
  vec2 bent = gs_own_place(panel) + 0.012 * n.cloud.xy + 0.0025 * n.blotch.xy;
  GsCell plate = gs_cell(bent, gs_grain(1.1), 1.0, 10);
  float open = gs_saturate(max(2.0 * blemishes - 1.0, 0.0) * (1.2 + 0.4 * n.cloud.w)
                           - gs_random(gs_wall_id(plate), 0));
  float crack = gs_joint(plate, 0.0016 * open);
  skin.hollow += crack;
  skin.tone += 0.2 * open * n.blotch.z * gs_soft_joint(plate, 0.012);
  skin.height -= 0.001 * crack;
  return skin;
}

// A cone held each tie off the form. Its hole is chipped, or stopped with mortar.
Skin tied(Skin skin, GsPiece panel, Noises n) {
  vec2 ties = vec2(float(tie_columns), float(tie_rows));
  float has_ties = min(ties.x * ties.y, 1.0);
  vec2 spacing = panel.size / max(ties, 1.0);
  vec2 from_corner = panel.place + 0.5 * panel.size;
  vec2 slot = clamp(floor(from_corner / spacing), vec2(0.0), max(ties - 1.0, 0.0));
  uint id = gs_hash(ivec3(ivec2(slot), 9), panel.id);
  vec4 seat = gs_signed4(id, 0);
  vec3 fate = gs_random3(id, 1);
  vec3 wet = gs_random3(id, 2);
  vec2 from = from_corner - (slot + 0.5) * spacing + 0.015 * blemishes * seat.xy;
  vec2 rooms = 0.5 * spacing - abs(from) - 0.015 * blemishes;
  float room = has_ties * smoothstep(0.0, 0.15 * min(spacing.x, spacing.y), min(rooms.x, rooms.y));
  float radius = 0.5 * tie_size;
  float away = length(from);

  float halo = away * exp(0.2 * n.blotch.y) + 0.4 * dot(from, seat.zw);
  float bled = room * wet.x * gs_soft_line(halo, radius * (2.0 + 3.5 * wet.y));
  float trail = room * gs_soft_line(from.x + 0.007 * n.streak.z, radius * (0.8 + wet.y))
      * smoothstep(0.0, radius, -from.y) * exp(min(from.y, 0.0) / (0.06 + 0.3 * fate.z));
  trail *= sqrt(stains) * fate.z * beyond(n.streak.x + 0.5 * n.crumb.y, 1.5);
  skin.tone += -0.35 * mottling * bled - 0.6 * trail;
  skin.rust += 0.4 * trail * wet.x * wet.x;
  skin.sandy = max(skin.sandy, bled);
  skin.starved += 0.7 * bled;

  float is_stopped = step(wet.z, stopping - 1e-6);
  float reach = radius * (2.2 + 4.0 * fate.y * fate.y);
  skin = wiped(skin, from + 0.2 * reach * seat.wz, id, reach, room * is_stopped, n);

  float knock = 0.3 * n.crumb.w + 0.4 * n.blotch.x + 0.5 * dot(from, seat.zw) / radius;
  float bite = blemishes * radius * clamp(knock, 0.0, 1.5);
  float sunk = mix(0.4 + 0.6 * fate.x, 0.15 * fate.x, is_stopped);
  float spall = has_ties * gs_spot(away, radius + bite) * (1.0 - is_stopped);
  float cone = has_ties * gs_spot(away, radius * (1.0 + 0.16 * blemishes * n.crumb.z));
  float off_middle = length(from + 0.2 * radius * seat.zw) / radius + 0.1 * n.crumb.x;
  float plug = cone * (1.0 - smoothstep(0.5, 0.9, off_middle) * gs_visible(radius));
  skin.tone += spall * (0.12 * n.sand.y - 0.25) + cone * (0.08 * n.crumb.y - 0.12 * seat.w);
  skin.hollow += sunk * (0.55 * cone + 0.35 * plug * seat.z);
  // The mortar shrinks away from one side.
  float parted = gs_saturate(0.1 + 0.3 * n.crumb.y + dot(from, seat.yx) / radius);
  skin.hollow += 0.4 * (cone - plug) * parted;
  skin.sandy = max(skin.sandy, spall);
  float slope = mix(0.8, gs_saturate((radius - away) / (0.25 * radius)), gs_visible(0.3 * radius));
  skin.height -= 0.001 * spall + 0.012 * sunk * cone * slope;
  return skin;
}

// Air that clung to the form: a few large holes and countless small ones, in swarms.
Skin pitted(Skin skin, vec2 p, Noises n) {
  float honeycomb = beyond(skin.starved + 0.45 * n.blotch.x, 0.6);
  // Where the paste is thin the gravel shows, and where there is none it stands between voids.
  float bared = 0.02 * skin.sandy * exp(0.9 * n.blotch.w) + 0.8 * honeycomb;
  GsScatter gravel = gs_scatter(p, gs_grain(0.017), 5, 0.76, bared, 0.7, 45);
  float voids = honeycomb * (1.0 - gravel.cover) * beyond(n.crumb.w + gravel.contact - 0.7, 0.5);
  skin.hollow += 0.65 * voids;
  skin.tone += gravel.cover * (0.38 * gravel.traits.x - 0.03);
  skin.warmth += 0.2 * gravel.cover * gravel.traits.y;
  skin.sandy = max(skin.sandy, honeycomb);
  skin.height -= 0.002 * voids;

  float crowding = pores * exp(min(skin.airy, 2.6));
  float size = 0.02;
  float density = 0.004;
  for (int layer = 0; layer < 7; layer++, size *= 0.72, density *= 1.65) {
    mat3 grain = gs_stretch(gs_grain(size), UP, 1.15);
    GsChip hole = gs_chip(p + 0.05 * size * n.sand.zw, grain, density * crowding, 0.45, 30 + layer);
    float clarity = gs_visible(2.0 * hole.radius);
    float depth = 0.65 + 0.35 * clarity * gs_signed4(hole.id, 1).x;
    float bowl = mix(0.6, sqrt(gs_saturate(-hole.away / hole.radius)), clarity);
    skin.hollow += hole.cover * depth * (0.4 + 0.7 * bowl);
    skin.height -= hole.cover * depth * bowl * hole.radius;
  }
  return skin;
}

// Rain draws dirt down from each seam.
Skin rained_on(Skin skin, GsPiece panel, Noises n) {
  float fallen = 0.5 - panel.place.y / panel.size.y;
  float wet = 0.4 * n.streak.w + 0.6 * n.cloud.x + 0.12 * n.crumb.z + 0.2 * n.sand.y - 1.4 * fallen;
  float dirt = stains * beyond(wet + 1.6 * stains - 1.3, 1.6);
  skin.tone -= dirt * (0.7 + 0.07 * n.crumb.x);
  skin.warmth += 0.07 * dirt;
  skin.sandy = max(skin.sandy, dirt);
  return skin;
}

// Gravel lies just under the skin, in drifts where the mix has separated.
Surface bared(Surface s, vec2 p, Skin skin, Noises n) {
  float density = aggregate * mix(2.0 * skin.sandy * skin.sandy, 1.0 + 0.1 * n.cloud.w, aggregate);
  int layers = aggregate > 0.0 ? 10 : 0;
  GsScatter gravel =
      gs_scatter(p + 0.0005 * n.crumb.xy, gs_grain(0.026), layers, 0.87, density, 0.55, 40);
  vec3 stone = gs_shift_hue(vec3(0.22, 0.2, 0.17), vec2(0.22, 0.02) * gravel.traits.yz);
  stone *= (1.0 + 0.75 * gravel.traits.x) * (1.0 + 0.1 * n.sand.z + 0.06 * n.crumb.w);
  float washed = 1.0 - smoothness;
  float bare = gravel.cover * (0.4 + 0.5 * aggregate) * (1.0 - gs_saturate(2.0 * skin.hollow));
  s.color *= 1.0 - 0.45 * washed * aggregate * gravel.contact;
  s.color = mix(s.color, min(stone * exp(skin.tone), 0.88), bare);
  s.roughness -= (0.15 + 0.08 * gravel.traits.w) * gravel.cover + 0.15 * aggregate * smoothness;
  s.height += 0.6 * washed * gravel.height;
  return s;
}

Surface surface(vec2 p, GsPiece panel) {
  Noises n = noises(p, panel);
  Skin skin = printed(stripped(leaked(poured(p, panel, n), panel, n), n), panel, n);
  if (formwork == FORMWORK_BOARDS) {
    skin = boarded(skin, panel, n);
  } else {
    skin = ruled(skin, panel, n);
  }
  skin = rained_on(nailed(seamed(skin, p, panel, n), panel), panel, n);
  skin = repaired(scuffed(skin, panel, n), panel, n);
  skin = cracked(spattered(scrubbed(skin, panel, n), p, n), panel, n);
  skin = pitted(tied(skin, panel, n), p, n);

  float grit = 0.025 + 0.055 * exp(0.3 * n.blotch.y) * skin.sandy * (1.0 - skin.paste);
  float hollow = gs_saturate(skin.hollow);
  Surface s;
  s.color = cement_color * exp(skin.tone + 0.08 - 0.08 * skin.sandy);
  s.color = mix(s.color, 1.38 * cement_color * exp(0.5 * skin.tone), skin.paste);
  s.color *= max(1.0 + grit * n.sand.x, 0.3);
  float warmth = 0.5 * skin.warmth + 0.3 * grit * n.sand.y;
  s.color = gs_shift_hue(s.color, vec2(warmth, 0.003 * n.cloud.w));
  s.color = min(mix(s.color, RUST, 0.8 * gs_saturate(skin.rust)) * (1.0 - 0.78 * hollow), 0.88);
  s.roughness = mix(mix(0.85, 0.4, smoothness) + 0.04 * n.cloud.z + 0.02 * n.drag.y, 0.93,
                    max(max(0.8 * skin.sandy, skin.paste), hollow)) + 0.015 * n.sand.z;
  s.height = skin.height + 0.0003 * skin.paste - 0.00015 * skin.sandy
      + (0.000008 + 0.00008 * skin.sandy) * (n.sand.x + 0.6 * n.crumb.x);
  return bared(s, p, skin, n);
}
