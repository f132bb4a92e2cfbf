/* recipe
format = 1
label = "Concrete"
category = "Walls"
description = "Cast concrete with the marks of its formwork: seams, tie holes, pores and stains"
tile_size = 2.4
tile_holds = { panel_width = 2, panel_height = 2 }
preview = "wall"
main = ["cement_color", "mottling", "pores", "blemishes", "stains", "smoothness"]

[parameters.formwork]
type = "choice"
choices = ["panels", "boards"]
default = "panels"
description = "Smooth sheets, or sawn boards that leave their grain"

[parameters.panel_width]
type = "length"
default = 1.2
min = 0.3
max = 6.0
soft_max = 3.0
group = "Formwork"
description = "Width of a panel"

[parameters.panel_height]
type = "length"
default = 0.8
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
default = 2
min = 0
max = 8
group = "Formwork"
description = "Tie holes across a panel"

[parameters.tie_rows]
type = "int"
default = 1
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
default = "#938d85"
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

[parameters.blemishes]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Surface"
description = "Scuffs, dribbles of cement, chipped edges, repairs and spots of rust"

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

const vec3 ALONG = vec3(1.0, 0.0, 0.0);
const vec3 UP = vec3(0.0, 1.0, 0.0);
const vec3 RUST = vec3(0.2, 0.085, 0.03);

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
  float tone;    // the logarithm of its lightness
  float warmth;  // from blue to amber
  float sandy;   // how far the paste is gone from between the sand
  float airy;    // the logarithm of how crowded the bubbles are
  float paste;   // the share under later, paler cement
  float rust;
  float hollow;  // how deep in a hole
  float height;
};

Noises noises(vec2 p, GsPiece panel) {
  vec2 own = gs_own_place(panel);
  Noises n;
  n.cloud = gs_cascade(own, gs_stretch(gs_grain(0.42), ALONG, 1.5), 5, 0.62, 0);
  n.blotch = gs_cascade(own, gs_grain(0.1), 5, 0.74, 1);
  n.crumb = gs_cascade(p, gs_grain(0.021), 3, 0.8, 2);
  n.sand = 3.6 * gs_fbm4(p + 0.001 * n.crumb.zw, gs_grain(0.0056), 4, 1.9, 1.15, 3);
  n.streak = gs_cascade(own + 0.0012 * n.blotch.zw, gs_stretch(gs_grain(0.05), UP, 13.0), 5, 0.8, 4);
  n.drag = gs_cascade(own + 0.003 * n.cloud.zw, gs_stretch(gs_grain(0.06), ALONG, 9.0), 5, 0.8, 5);
  return n;
}

// A step at 0 in a noise of unit spread, whose edge the pixel blurs.
float beyond(float value, float softness) {
  return gs_threshold(-softness, softness, value, 0.4 * (1.0 - gs_visible(0.015)));
}

// Each load slumps into a mound, and differs a little from the last. Water and fines rise to its
// top, and air is caught under the next.
Skin poured(vec2 p, Noises n) {
  vec4 slump = gs_cascade(p, gs_stretch(gs_grain(0.4), ALONG, 3.2), 5, 0.45, 6);
  vec4 layers = gs_cascade(p + vec2(0.0, 0.04 * slump.x + 0.004 * n.blotch.x),
                           gs_stretch(gs_grain(0.22), ALONG, 7.0), 4, 0.6, 7);
  float level = p.y + 0.075 * slump.x + 0.003 * n.blotch.y + 0.0015 * n.streak.x;
  GsRow lift = gs_row(level, 1, 0.45, 8);
  float above = lift.within * lift.width;
  float below = lift.width - above;
  // The vibrator has knitted the loads together in places.
  float knit = gs_pixel + 0.002 + 0.09 * smoothstep(-0.9, 1.3, slump.y);
  vec4 load = gs_signed4(lift.id, 0) * smoothstep(0.0, knit, min(above, below));
  float crust = exp(-below / 0.06) * smoothstep(0.0, knit, below) * smoothstep(-1.0, 1.5, slump.z);
  float foot = exp(-above / 0.05) * smoothstep(0.0, knit, above) * smoothstep(-0.8, 1.5, slump.w);

  Skin skin;
  skin.tone = mottling * (0.17 * load.x + 0.35 * crust - 0.42 * foot + 0.09 * layers.x);
  skin.warmth = mottling * (0.06 * load.y + 0.12 * crust + 0.035 * layers.y);
  skin.sandy = beyond(0.6 * layers.z + 0.55 * n.cloud.w + 0.45 * n.blotch.z + 0.3 * n.crumb.x
                      + 0.3 * n.streak.w + 2.0 * foot + 1.0 - 2.6 * smoothness, 1.0);
  skin.airy = 0.6 * layers.w + 0.5 * n.cloud.y + 0.5 * load.z + foot;
  skin.paste = 0.0;
  skin.rust = 0.0;
  skin.hollow = 0.0;
  skin.height = 0.0;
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
  float flecks = beyond(0.7 * n.crumb.z + 0.45 * n.drag.w + 0.6 * n.cloud.w + 0.3 * n.sand.z
                        - 1.7, 0.6);
  float tone = 0.24 * age.x + 0.07 * n.cloud.x + 0.055 * n.blotch.x + 0.035 * n.crumb.w;
  tone += 0.04 * exp(0.7 * habit.x + 0.4 * n.cloud.z) * n.streak.y;
  tone += 0.035 * exp(-0.7 * habit.x - 0.4 * n.cloud.z) * n.drag.x;
  skin.tone += mottling * (tone - 0.2 * dense + 0.17 * film - 0.3 * flecks);
  skin.warmth += mottling * (0.04 * age.y + 0.03 * n.cloud.y + 0.02 * n.blotch.w - 0.06 * dense);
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
  skin.tone += (0.7 + 0.3 * own.z) * (wood.color.g - 0.75) + 0.25 * mottling * own.y;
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
  vec4 gap = gs_cascade(p, gs_grain(0.35), 4, 0.6, 9);
  float leak = smoothstep(-0.6, 1.6, gap.x);
  float spread = 0.03 * exp(0.5 * gap.y + 0.3 * n.blotch.y);
  float bled = gs_rim(panel, 0.0, spread) * leak;
  float bite = blemishes * 0.006 * clamp(0.6 * n.crumb.y + 0.6 * n.blotch.w + leak - 1.3, 0.0, 2.0);
  float width = max(0.0014 + 0.0006 * gap.w + 0.0006 * n.crumb.x, 0.0);
  float seam = 1.0 - gs_cover(panel, width);
  float spall = 1.0 - gs_cover(panel, bite);
  float fin = beyond(gap.z + 0.4 * n.crumb.z - 0.3, 0.5);
  skin.tone += -0.45 * mottling * bled + seam * (1.0 * fin - 0.7) + spall * (0.2 * n.crumb.w - 0.15);
  skin.tone += 0.12 * mottling * gap.w * gs_rim(panel, 0.0, 0.12);
  skin.sandy = max(skin.sandy, max(bled, spall));
  skin.airy += 1.5 * bled;
  skin.height += seam * (0.0016 * fin - 0.0008) - 0.0012 * spall;
  return skin;
}

// A dribble below its source: wide where it starts, wandering, and thinning to its end.
float dribble(vec2 from, uint id, float reach, Noises n) {
  vec3 own = gs_random3(id, 5);
  float fallen = -from.y;
  float done = fallen / (reach * (0.08 + own.x * own.x * own.x));
  float aside = from.x + 0.002 * gs_wiggle(22.0 * fallen, id) + 0.0005 * n.crumb.z;
  float radius = (0.0016 + 0.003 * own.y * own.y) * (1.15 - 0.5 * gs_saturate(done));
  radius *= 1.0 + 1.5 * exp(-abs(fallen) / 0.015) + 0.15 * n.blotch.z;
  return gs_soft_line(aside, radius) * (0.35 + 0.65 * own.z) * gs_inside(from.y)
      * (1.0 - smoothstep(0.7, 1.0, done));
}

// Cement from the pour above has run down from the top seam, in bunches.
Skin dribbled(Skin skin, GsPiece panel, Noises n) {
  vec2 from = panel.place - vec2(0.0, 0.5 * panel.size.y + gs_pixel);
  for (int row = 0; row < 3; row++) {
    float spacing = 0.029 + 0.012 * float(row);
    float column = floor(from.x / spacing + 0.37);
    uint id = gs_hash(ivec3(int(column), row, 0), panel.id);
    float source = (column + 0.13 + 0.5 * (gs_random(id, 1) - 0.5)) * spacing;
    float bunch = gs_wiggle(4.0 * source, panel.id) + 0.5 * gs_vary(panel, 4).x;
    float is_there = step(gs_unit(id), blemishes * (0.06 + 1.6 * max(bunch, 0.0)));
    float run = dribble(from - vec2(source, 0.0), id, min(0.55, 0.9 * panel.size.y), n);
    skin.paste = max(skin.paste, 0.8 * is_there * run * gs_visible(0.5 * spacing));
  }
  return skin;
}

// Steel and shovels score the sheets, and tie wire rusts where it touches them. The worst faults
// are rubbed over with mortar.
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
        * beyond(n.crumb.y + n.blotch.x + 0.4, 1.2) * step(chance, 0.3 * blemishes - 1e-6);
    skin.tone += 0.4 * score * (kind.x + 0.3 * sign(kind.x));
    skin.height += 0.0002 * score;

    float outline = mark.away / mark.radius + 0.5 + 0.1 * n.blotch.w + 0.06 * n.streak.x;
    float smear = beyond(-6.0 * outline + 0.3 * n.sand.x, 0.5 + 0.3 * kind.w) * inside
        * step(1.0 - 0.14 * blemishes + 1e-6, chance);
    skin.tone += smear * (0.04 + 0.12 * kind.y);
    skin.warmth += 0.06 * smear * kind.z;
    skin.sandy *= 1.0 - 0.8 * smear;
    skin.airy -= 2.0 * smear;

    float away = length(q * vec2(0.6 + 0.4 * kind.y, 1.0)) * mark.radius + 0.001 * n.crumb.x;
    float spot = gs_spot(max(away, 0.0), 0.002 + 0.0015 * kind.z) + 0.3 * gs_soft_line(away, 0.012);
    skin.rust += spot * inside * step(gs_random(mark.id, 4), 0.1 * blemishes * size);
  }
  return skin;
}

// A cone held each tie off the form. Its hole is chipped, and stopped with mortar to any depth.
Skin tied(Skin skin, GsPiece panel, Noises n) {
  vec2 ties = vec2(float(tie_columns), float(tie_rows));
  float has_ties = min(ties.x * ties.y, 1.0);
  vec2 spacing = panel.size / max(ties, 1.0);
  vec2 slot = clamp(floor((panel.place + 0.5 * panel.size) / spacing), vec2(0.0), max(ties - 1.0, 0.0));
  uint id = gs_hash(ivec3(ivec2(slot), 9), panel.id);
  vec4 seat = gs_signed4(id, 0);
  vec3 fate = gs_random3(id, 1);
  vec3 wet = gs_random3(id, 2);
  vec2 from = panel.place + 0.5 * panel.size - (slot + 0.5) * spacing + 0.006 * seat.xy;
  vec2 rooms = 0.5 * spacing - abs(from) - 0.006;
  float room = has_ties * smoothstep(0.0, 0.15 * min(spacing.x, spacing.y), min(rooms.x, rooms.y));
  float radius = 0.5 * tie_size;
  float away = length(from);

  float halo = away * exp(0.2 * n.blotch.y) + 0.4 * dot(from, seat.zw);
  float bled = room * wet.x * gs_soft_line(halo, radius * (2.0 + 3.5 * wet.y));
  float smear = room * step(wet.z, 0.7 * blemishes - 1e-6)
      * beyond(4.0 - 2.0 * halo / radius + 0.5 * n.crumb.y + 0.4 * n.drag.y, 0.5);
  float trail = room * gs_soft_line(from.x + 0.003 * n.streak.z, radius * (0.8 + wet.y))
      * smoothstep(0.0, radius, -from.y) * exp(min(from.y, 0.0) / (0.06 + 0.3 * fate.z));
  trail *= sqrt(stains) * fate.z * (1.0 + 0.35 * n.streak.x);
  skin.tone += -0.6 * mottling * bled - 0.6 * trail;
  skin.rust += 0.4 * trail * wet.x * wet.x;
  skin.sandy = max(skin.sandy, bled) * (1.0 - smear);
  skin.paste = max(skin.paste, 0.4 * smear);

  float bite = blemishes * radius * clamp(0.4 * n.crumb.w + 0.3 * n.blotch.x + 0.3 * seat.z, 0.0, 1.0);
  float spall = has_ties * gs_spot(away, radius + bite);
  float cone = has_ties * gs_spot(away, radius * (1.0 + 0.025 * n.crumb.z));
  float plug = has_ties * gs_spot(length(from + 0.08 * radius * seat.zw), radius * (0.85 - 0.2 * fate.x));
  float bolt = has_ties * gs_spot(away, 0.36 * radius) * step(0.55, fate.x);
  skin.paste *= 1.0 - cone;
  skin.tone += (spall - cone) * 0.25 * (n.sand.y - 0.6) + plug * (0.3 * fate.y + 0.1 * n.crumb.x);
  skin.hollow = (0.25 + 0.5 * fate.x) * (cone - 0.4 * plug) + 0.5 * bolt;
  skin.sandy = max(skin.sandy, spall);
  float slope = mix(0.8, gs_saturate((radius - away) / (0.25 * radius)), gs_visible(0.3 * radius));
  skin.height -= 0.001 * spall + (0.003 + 0.009 * fate.x) * cone * slope + 0.003 * bolt;
  return skin;
}

// Air that clung to the form: a few large holes and countless small ones, in swarms.
Skin pitted(Skin skin, vec2 p, Noises n) {
  float crowding = pores * exp(min(skin.airy, 2.0));
  float size = 0.017;
  float density = 0.0012;
  for (int layer = 0; layer < 7; layer++, size *= 0.72, density *= 2.05) {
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
  float wet = 0.6 * n.streak.w + 0.6 * n.cloud.x + 0.2 * n.blotch.z + 0.2 * n.sand.y - 1.4 * fallen;
  float dirt = stains * beyond(wet + stains - 0.6, 1.5);
  skin.tone -= dirt * (0.85 + 0.15 * n.crumb.x);
  skin.warmth += 0.07 * dirt;
  skin.sandy = max(skin.sandy, dirt);
  return skin;
}

Surface surface(vec2 p, GsPiece panel) {
  Noises n = noises(p, panel);
  Skin skin = printed(poured(p, n), panel, n);
  if (formwork == FORMWORK_BOARDS) {
    skin = boarded(skin, panel, n);
  }
  skin = rained_on(seamed(skin, p, panel, n), panel, n);
  skin = pitted(tied(dribbled(scuffed(skin, panel, n), panel, n), panel, n), p, n);

  float grit = 0.03 + 0.085 * skin.sandy;
  float hollow = gs_saturate(skin.hollow);
  Surface s;
  s.color = cement_color * exp(skin.tone + 0.08 - 0.08 * skin.sandy);
  s.color = mix(s.color, 1.4 * cement_color, skin.paste) * max(1.0 + grit * n.sand.x, 0.3);
  s.color = gs_shift_hue(s.color, vec2(0.55 * skin.warmth + 0.3 * grit * n.sand.y, 0.003 * n.cloud.w));
  s.color = min(mix(s.color, RUST, 0.8 * gs_saturate(skin.rust)) * (1.0 - 0.85 * hollow), 0.88);
  s.roughness = mix(mix(0.85, 0.4, smoothness) + 0.04 * n.cloud.z + 0.02 * n.drag.y, 0.93,
                    max(max(0.8 * skin.sandy, skin.paste), hollow)) + 0.015 * n.sand.z;
  s.height = skin.height + 0.0003 * skin.paste - 0.00015 * skin.sandy
      + grit * (0.001 * n.sand.x + 0.0006 * n.crumb.x);
  return s;
}
