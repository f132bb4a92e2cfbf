/* recipe
format = 1
label = "Plywood"
category = "Organic"
description = "Peeled faces with plies on the edges, and boards of strands, chips or cork"
grain = true
tile_size = 1.2
tile_holds = { piece_size = 8 }
preview = "beam"
main = ["board", "wood_color", "dark_color", "figure", "pores", "knots", "piece_size", "polish"]

[parameters.board]
type = "choice"
default = "veneer"
choices = ["veneer", "strands", "chips", "cork"]
description = "What the board is pressed from"

[parameters.wood_color]
type = "color"
default = "#ad947b"
group = "Colors"
description = "Color of most of the wood"

[parameters.dark_color]
type = "color"
default = "#9c7b5a"
group = "Colors"
description = "Color of the latewood, or of the darker pieces"

[parameters.glue_color]
type = "color"
default = "#56392a"
group = "Colors"
description = "Color of glue lines, bark and the hearts of knots"

[parameters.variation]
type = "float"
default = 0.42
min = 0.0
max = 1.0
group = "Colors"
description = "How much the tone differs from place to place"

[parameters.ply_thickness]
type = "length"
default = 0.0014
min = 0.0005
max = 0.006
when = { board = "veneer" }
group = "Veneer"
description = "Thickness of one ply. Thick ones crack more as they are peeled"

[parameters.log_girth]
type = "length"
default = 0.7
min = 0.25
max = 2.0
when = { board = "veneer" }
group = "Veneer"
description = "Distance across the grain after which the log has turned once"

[parameters.figure]
type = "float"
default = 0.3
min = 0.0
max = 1.0
when = { board = "veneer" }
group = "Veneer"
description = "How many growth rings the knife wanders through"

[parameters.latewood]
type = "float"
default = 0.1
min = 0.0
max = 1.0
when = { board = "veneer" }
group = "Veneer"
description = "From thin lines at 0 to the broad bands of a conifer at 1"

[parameters.pores]
type = "float"
default = 0.62
min = 0.0
max = 1.0
when = { board = "veneer" }
group = "Veneer"
description = "How plainly the open pores of a hardwood show"

[parameters.knots]
type = "float"
default = 0.0
min = 0.0
max = 1.0
when = { board = "veneer" }
group = "Veneer"
description = "How many knots there are"

[parameters.knot_size]
type = "length"
default = 0.012
min = 0.002
max = 0.05
when = { board = "veneer" }
group = "Veneer"
description = "Width of a large knot"

[parameters.patches]
type = "float"
default = 0.0
min = 0.0
max = 1.0
when = { board = "veneer" }
group = "Veneer"
description = "Oval plugs, set in where a flaw was punched out"

[parameters.piece_size]
type = "length"
default = 0.11
min = 0.001
max = 0.2
when = { board = ["strands", "chips", "cork"] }
group = "Pieces"
description = "Length of a strand, a chip or a granule"

[parameters.flecks]
type = "float"
default = 0.4
min = 0.0
max = 1.0
group = "Finish"
description = "Brown streaks and pinholes in veneer, and bark in other boards"

[parameters.polish]
type = "float"
default = 0.25
min = 0.0
max = 1.0
group = "Finish"
description = "From bare and sanded at 0 to varnished at 1"

[presets.hardwood]

[presets.birch]
wood_color = "#dcc7a8"
dark_color = "#bf9f78"
variation = 0.35
figure = 0.4
latewood = 0.2
pores = 0.15
knots = 0.3
knot_size = 0.009
flecks = 0.55

[presets.pine]
wood_color = "#d8bf96"
dark_color = "#bf9a6a"
variation = 0.3
ply_thickness = 0.003
log_girth = 0.85
figure = 0.5
latewood = 0.85
pores = 0.0
knots = 0.55
knot_size = 0.032
patches = 0.25
flecks = 0.15
polish = 0.1

[presets.marine]
wood_color = "#a9805c"
dark_color = "#916444"
glue_color = "#3f281e"
ply_thickness = 0.002
log_girth = 1.5
variation = 0.7
figure = 0.3
latewood = 0.3
pores = 0.7
flecks = 0.0
polish = 0.8

[presets.osb]
board = "strands"
wood_color = "#d0b07c"
dark_color = "#a77a47"
variation = 0.65
flecks = 0.4
polish = 0.25

[presets.chipboard]
board = "chips"
wood_color = "#c9ad82"
dark_color = "#a07d52"
flecks = 0.5
piece_size = 0.008
variation = 0.7
polish = 0.1

[presets.mdf]
board = "chips"
wood_color = "#af9069"
dark_color = "#987850"
piece_size = 0.0022
variation = 0.4
flecks = 0.25
polish = 0.3

[presets.cork]
board = "cork"
wood_color = "#b98f61"
dark_color = "#8f6339"
glue_color = "#47301f"
piece_size = 0.006
flecks = 0.5
variation = 0.7
polish = 0.05
*/

// A board lies in X and Y, with its face grain along X. Faces that look along Z show its skin, and
// the others its core.

const vec3 ALONG = vec3(1.0, 0.0, 0.0);
const vec3 THROUGH = vec3(0.0, 0.0, 1.0);

struct Wood {
  float dark;    // 0 for the wood's own color, and 1 for the dark one
  float shade;   // more or less pigment
  float amber;
  float bark;    // the share of bark, glue or knot
  float hollow;  // metres below the face
};

mat3 lengthwise(float span, float width) {
  return gs_stretch(gs_grain(width), ALONG, span / width);
}

// A lathe unrolls the log, so its knots and figure come again with every turn, a little changed.
vec3 in_log(vec3 p, vec2 shift) {
  GsRow turn = gs_row(p.y, 1, log_girth, 1);
  float angle = GS_TAU * turn.within;
  return vec3(p.x, turn.width / GS_TAU * vec2(cos(angle), sin(angle)) + shift);
}

struct Knot {
  float swell;  // rings that crowd round it
  float flow;   // how far the fibres are pushed aside
  float core;
  float heart;
  float halo;
};

Knot knots_at(vec3 p, vec4 rough) {
  Knot k = Knot(0.0, 0.0, 0.0, 0.0, 0.0);
  int whorls = knots > 0.0 ? 6 : 0;
  for (int i = 0; i < whorls; i++) {
    float x = p.x + gs_unit(gs_key(10 + i));
    GsRow whorl = gs_row(x, 0, 0.3, 10 + i);
    vec4 own = gs_signed4(whorl.id, 1);
    GsRow turn = gs_row(p.y + own.x * log_girth, 1, log_girth, 2);
    vec4 cut = gs_signed4(turn.id + whorl.id, 2);
    vec2 away = vec2(whorl.within - 0.5, turn.within - 0.5) * vec2(whorl.width, turn.width);
    float room = 1.0 - smoothstep(0.2, 0.5, length(away / vec2(whorl.width, turn.width)));
    room *= step(gs_unit(whorl.id), 0.6 * knots);
    float radius = 0.5 * knot_size * (0.25 + 0.75 * own.y * own.y) * (1.0 + 0.35 * cut.z);
    away += radius * (0.1 * rough.xy + vec2(0.0, 0.2) * own.w * tanh(away.x / radius));
    float near = length(away * vec2(0.7 + 0.2 * own.w, 1.0)) / radius;
    float far = length(away * vec2(0.35, 1.0)) / (radius + 0.002);
    k.swell += room / (1.0 + 0.06 * far * far);
    k.flow -= room * away.y / (1.0 + 0.25 * far * far);
    k.halo += room / (1.0 + 0.3 * far * far);
    float rings = sin(11.0 * near + rough.w) * gs_visible(0.5 * radius);
    k.core += room * gs_soft_line(0.4 * near * near * radius, radius) * (0.8 + 0.2 * rings);
    // A dead branch is ringed with bark, and a live one has only its pith.
    float dead = smoothstep(0.2, 1.1, own.z + 0.3 * rough.z + 0.4 * latewood);
    k.heart += room * (0.7 + 0.2 * rough.w) * gs_soft_line(near * radius, 0.6 * radius)
        + room * 0.8 * dead * gs_soft_line((near - 1.0) * radius, 0.2 * radius);
  }
  return k;
}

// The distance to the outline of a plug, which is 60 by 36 mm, and its id.
float plug_at(vec3 p, out uint id) {
  GsRow column = gs_row(p.x, 0, 0.3, 3);
  GsRow row = gs_row(p.y + gs_unit(column.id), 1, 0.3, 4);
  id = gs_hash(column.id + row.id);
  vec2 cell = vec2(column.width, row.width);
  vec2 away = (vec2(column.within, row.within) - 0.5 - 0.3 * gs_signed4(id, 1).xy) * cell;
  return gs_unit(id) < 0.5 * patches ? 0.02 * (length(away / vec2(0.03, 0.018)) - 1.0) : 1.0;
}

// How the fibres lie at a place on the face, and the noises that follow them.
struct Fibres {
  vec3 at;      // the place, with the fibres combed straight
  vec4 trunk;   // from the coarsest noise down
  vec4 wave;
  vec4 streak;
  vec4 curl;
  vec4 thread;
  vec4 ray;
  vec4 knife;   // drawn out across the grain
  float dip;    // above 0 where they dive into the face
};

Fibres fibres_at(vec3 p, float flow) {
  Fibres f;
  vec2 deeper = 0.03 * gs_noise4(p, lengthwise(1.2, 0.5), 5).xy;
  f.trunk = gs_cascade(in_log(p, deeper), lengthwise(0.8, 0.1), 4, 0.4, 7);
  f.wave = 2.0 * gs_fbm4(p.xy, lengthwise(0.36, 0.09), 4, 2.2, 0.28, 24);
  f.at = p + vec3(0.0, flow + 0.0015 * f.trunk.y + 0.003 * f.wave.x, 0.0);
  f.streak = gs_cascade(f.at.xy, lengthwise(0.3, 0.024), 4, 0.8, 8);
  f.curl = gs_cascade(f.at.xy + 0.003 * f.streak.xy, lengthwise(0.022, 0.05), 3, 0.7, 21);
  f.thread = gs_cascade(f.at.xy, lengthwise(0.03, 0.003), 3, 0.95, 9);
  f.ray = 3.8 * gs_fbm4(f.at.xy, lengthwise(0.0022, 0.0012), 2, 1.9, 1.2, 20);
  mat3 across = gs_stretch(gs_grain(0.05), vec3(0.0, 1.0, 0.0), 12.0);
  f.knife = gs_cascade(p.xy + 0.0006 * f.thread.xy, across, 4, 0.7, 26);
  f.dip = 0.8 * f.streak.z + 0.2 * f.curl.y + 0.35 * f.trunk.w;
  return f;
}

// The knife runs almost along the rings, so the least bump draws a wide, feathered loop.
float latewood_at(Fibres f, float swell) {
  float rings = 0.2 + 2.4 * figure;
  float age = rings * (f.trunk.x + 0.04 * f.streak.x) + 1.6 * swell + 0.025 * f.thread.x
      + 0.02 * f.ray.x;
  age += 0.35 * gs_wiggle(0.6 * age, gs_key(22));
  float blur = 0.03 + 18.0 * rings * gs_pixel;
  float late = 0.0;
  for (int i = 1; i <= 4; i++) {
    late += 0.25 * gs_stripes(-age, (0.045 + 0.11 * latewood) * float(i), blur + 0.03 * float(i));
  }
  return late;
}

// Sap rose in tubes, which the knife has slit open. They are long where the fibres lie level and
// short where they dip. Each year's fibres lean their own way, so the tubes cross the streaks.
Wood with_pores(Wood w, Fibres f, float late) {
  float plenty = 0.85 + 0.06 * f.streak.x + 0.08 * f.trunk.z + 0.4 * late;
  vec4 sway = vec4(0.0009 * f.wave.zw, 0.00012 * f.curl.z, 0.00005 * f.thread.w);
  vec2 seen = vec2(0.0);  // the open groove, and the darker tissue that sheathes it
  int layers = pores > 0.0 ? 8 : 0;
  for (int layer = 0; layer < layers; layer++) {
    float span = 0.06 * pow(0.73, float(layer));
    float y = f.at.y + 0.008 * f.wave.y + dot(gs_signed4(gs_key(27), layer), sway);
    GsRow row = gs_row(y, 1, 0.0032 + 0.0037 * fract(0.618 * float(layer)), 100 + layer);
    GsRow run = gs_row(f.at.x + gs_unit(row.id), 0, span, 110 + layer);
    uint id = gs_hash(row.id + run.id);
    vec4 pose = gs_signed4(id, 1);
    float along = 2.0 * run.within - 1.0;
    float away = (row.within - 0.5 - 0.2 * pose.x - 0.1 * pose.y * along) * row.width;
    float level = gs_saturate(1.0 + 0.14 * f.dip * (float(layer) - 3.5));
    float open = gs_saturate(4.0 * (plenty * level - gs_unit(id)))
        * gs_saturate(2.0 - 2.0 * abs(along) / (0.8 + 0.2 * pose.z));
    float width = (0.00017 + 0.0003 * gs_seldom(pose.w)) * open;
    seen += mix(vec2(gs_line(away, width), open * gs_soft_line(away, 0.0007)),
                plenty * vec2(0.0001, 0.00033) / row.width,
                smoothstep(0.2, 0.6, gs_pixel / row.width));
  }
  seen *= pores * clamp(0.95 + 0.2 * f.knife.w + 0.3 * f.wave.w, 0.2, 1.4);
  w.dark += 0.55 * seen.y;
  w.bark += seen.x * max(0.55 + 0.3 * f.ray.x, 0.0);
  w.hollow += 0.00015 * seen.x;
  return w;
}

// Larvae have mined under the bark, and left brown pith flecks in swarms. Beetles have bored
// pinholes, from which a stain has crept along the fibres.
Wood with_flecks(Wood w, Fibres f) {
  vec4 mine = gs_cascade(f.at.xy + 0.0003 * f.curl.zw, lengthwise(0.045, 0.003), 2, 0.5, 23);
  float swarm = 0.5 * f.trunk.z + 0.2 * (f.streak.w + f.ray.z) + 1.6 * flecks;
  float fleck = gs_above(mine.x + swarm - 3.5, 0.5, 0.002);
  GsChip bore = gs_chip(f.at.xy, gs_stretch(gs_grid(0.009), ALONG, 4.0), 1.0, 0.0, 28);
  float bored = gs_saturate(4.0 - gs_unit(bore.id) / (0.008 * flecks * exp(f.trunk.y) + 1e-9));
  float hole = bored * gs_spot(bore.radius * length(bore.offset.xy * vec2(3.0, 1.0)), 0.0006);
  float stain = bored * gs_soft_line(bore.radius * bore.offset.y, 0.0016)
      * gs_saturate(1.0 - length(bore.offset.xy));
  w.dark += 0.8 * fleck * min(5.0 * flecks, 1.0);
  w.shade -= 0.14 * pores * smoothstep(0.5, 2.5, mine.y - 0.3 * f.dip);
  w.bark += 0.35 * flecks * fleck + hole + 0.3 * stain;
  w.hollow += 0.0003 * hole;
  return w;
}

// The lathe's knife chatters a little, and each nick in it draws a line across the grain. Bending
// off the knife cracks the veneer along its grain.
Wood with_knife_marks(Wood w, vec3 p, Fibres f) {
  for (int set = 0; set < 2; set++) {
    GsSheet nick = gs_sheet(vec3(p.xy, 0.0), ALONG, 0.19 - 0.12 * float(set), 29 + set);
    vec4 own = gs_signed4(nick.id, 1);
    float cut = gs_soft_line(nick.away + 0.0002 * f.thread.x, 0.0014 + 0.0007 * own.y)
        * gs_saturate(0.3 + 0.3 * dot(own, f.trunk) + 0.3 * f.thread.y) * gs_visible(0.01);
    w.shade += 0.2 * own.x * cut;
    w.hollow += 0.00003 * own.x * cut;
  }
  w.shade += 0.011 * f.knife.x + 0.04 * smoothstep(1.5, 2.5, f.knife.y) * (1.0 + f.ray.z);
  float strain = f.thread.z + 0.5 * f.ray.z + 0.3 * f.streak.x + 250.0 * ply_thickness;
  float check = gs_above(strain - 3.4, 0.4, 0.002);
  w.dark += 0.4 * check;
  w.bark += 0.07 * check;
  w.hollow += 0.0001 * check + 0.00001 * f.knife.x;
  return w;
}

Wood peeled_face(vec3 p) {
  uint plug_id;
  float plug = plug_at(p, plug_id);
  // A plug comes from another sheet.
  p += plug < 0.0 ? gs_signed4(plug_id, 2).xyz : vec3(0.0);
  vec4 rough = gs_cascade(p.xy, lengthwise(0.02, 0.008), 2, 0.7, 6);
  Knot k = knots_at(p, rough);
  Fibres f = fibres_at(p, k.flow);
  float late = latewood_at(f, k.swell);

  // Where the knife runs against the fibres it tears them, and they drink more of the finish.
  float torn = smoothstep(-1.6, 2.0, f.dip + 0.6 * f.thread.z + 0.4 * f.ray.z);
  float rippled = smoothstep(0.0, 1.5, 0.7 * f.knife.z + 0.7 * f.trunk.z);
  Wood w;
  w.dark = late * (0.35 + 0.8 * latewood) * exp(0.3 * f.trunk.z + 0.2 * (f.thread.w + f.ray.w))
      + k.halo * (0.6 + 0.25 * f.thread.x) + k.core + 1.1 * variation * torn;
  w.shade = variation * (0.04 * f.streak.y + 0.03 * f.trunk.z + 0.02 * rough.z)
      + variation * f.curl.x * (0.02 + 0.09 * rippled + 0.15 * k.halo)
      + 0.018 * f.thread.y + (0.05 + 0.05 * torn) * f.ray.y + 0.4 * k.core
      + 0.1 * gs_inside(plug) * sign(gs_signed4(plug_id, 3).x);
  w.amber = 0.03 * variation * (f.streak.w + f.trunk.y) + 0.025 * f.thread.w;
  w.bark = min(k.heart, 1.0) + gs_line(plug, 0.0001) * gs_saturate(0.6 + 0.4 * rough.x);
  w.hollow = 0.00002 * (f.thread.y + f.ray.y) - 0.00008 * latewood * late;
  return with_knife_marks(with_flecks(with_pores(w, f, late), f), p, f);
}

// The plies cross, so every other one shows its darker end grain.
Wood plies(vec3 p) {
  vec4 pressed = gs_noise4(p, gs_stretch(gs_grain(0.05), THROUGH, 0.1), 30);
  float level = p.z / ply_thickness + 0.3 * pressed.x;
  float blur = gs_pixel / ply_thickness;
  float crossed = gs_stripes(0.5 * level, 0.5, 0.5 * blur);
  float end_grain = mix(crossed, 1.0 - crossed, gs_facing.x * gs_facing.x);
  float layer = 0.37 * floor(level);
  vec4 own = 5.0 * gs_visible(2.0 * ply_thickness)
      * gs_noise4(vec3(p.xy, layer), gs_grain(0.06), 31);
  vec4 torn = gs_cascade(p, gs_grain(0.002), 2, 0.9, 32);
  float gap = end_grain * smoothstep(2.3, 2.4, own.z + 120.0 * ply_thickness);
  Wood w;
  w.dark = end_grain * (1.0 + 0.2 * own.x);
  w.shade = 0.15 * variation * own.y + (0.04 + 0.1 * end_grain) * torn.x + 0.1 * end_grain;
  w.amber = 0.05 * variation * own.w;
  w.bark = 0.7 * gs_stripes(level + 0.06, 0.12, blur) + gap;
  w.hollow = 0.00004 * end_grain * (1.0 + torn.y) + 0.001 * gap;
  return w;
}

// Strands are strewn in layers, roughly along the board. The upper ones hide the lower.
Wood strewn_face(vec3 p) {
  vec4 rough = gs_cascade(p.xy, gs_grain(0.12 * piece_size), 4, 0.65, 40);
  float hidden = 0.0;
  float depth = 0.0;
  float crevice = 0.0;
  vec4 traits = vec4(0.0);
  float most = 0.0;
  vec3 seen = vec3(0.0);
  uint seen_id = 0u;
  for (int layer = 0; layer < 22; layer++) {
    float spread = 2.0 * fract(0.618 * float(layer) + gs_unit(gs_key(41))) - 1.0;
    float angle = spread * (0.55 + 0.9 * spread * spread);
    vec2 heading = vec2(cos(angle), sin(angle));
    mat3 turned = mat3(vec3(heading.x, -heading.y, 0.0), vec3(heading.yx, 0.0), THROUGH);
    mat3 cells = gs_stretch(gs_grid(0.42 * piece_size), ALONG, 3.3) * turned;
    GsLattice lattice = gs_lattice(p.xy, cells, 42 + layer);
    uint id = gs_cell_hash(lattice, floor(lattice.at));
    vec4 pose = gs_signed4(id, 1);
    vec4 shape = gs_signed4(id, 2);
    vec2 at = (fract(lattice.at.xy) - 0.5 - 0.1 * pose.xy) * vec2(1.39, 0.42);
    at.y += 0.12 * pose.z * at.x + 0.002 * rough.x;
    // The knife cuts the ends, and the sides split along the grain.
    float splinter = gs_random(id, int(floor(at.y * 40.0 + 100.0)));
    float end = abs(at.x + 0.4 * shape.w * at.y) - 0.44 - 0.08 * shape.x
        + 0.12 * splinter * splinter * splinter;
    float side = abs(at.y) - 0.07 - 0.05 * shape.y - 0.05 * shape.z * at.x + 0.002 * rough.y;
    float away = max(end, side) * piece_size;
    float share = gs_inside(away) * (1.0 - hidden);
    traits += share * gs_signed4(id, 3);
    depth += share * float(layer);
    hidden += share;
    float gape = 0.0016 * gs_saturate(0.4 + 0.5 * pose.w + 0.3 * rough.z);
    crevice += (1.0 - hidden) * gs_line(away, 2.0 * gape);
    if (share > most) {
      most = share;
      seen = vec3(at * piece_size, 0.0);
      seen_id = id;
    }
  }
  traits *= gs_visible(0.4 * piece_size);
  float ring = 0.0015 + 0.003 * gs_random(seen_id, 4);
  float late = gs_wiggle((seen.y + 0.04 * traits.w * seen.x) / ring, seen_id) * gs_visible(ring);
  float fibre = gs_wiggle(seen.y / 0.0006 + 0.3 * rough.w, seen_id + 1u) * gs_visible(0.001);
  float is_bark = smoothstep(0.0, 0.05, traits.z - 1.0 + 0.12 * flecks);
  Wood w;
  w.dark = 0.3 + variation * (0.45 * traits.x + 1.2 * gs_seldom(traits.y) - 0.2) + 0.35 * late;
  w.shade = 0.12 * fibre + 0.04 * rough.w + 0.012 * depth - 0.05;
  w.amber = 0.14 * variation * traits.w;
  w.bark = 0.35 * min(crevice, 1.0) + 0.3 * (1.0 - hidden) + is_bark * (0.4 + 0.15 * rough.z);
  w.hollow = 0.00005 * (depth + fibre + late) + 0.0005 * min(crevice, 1.0);
  return w;
}

// On an edge the strands are thin, wavy lenses.
Wood strewn_core(vec3 p) {
  vec3 pressed = p + 0.004 * THROUGH * gs_noise4(p, gs_grain(0.02), 70).x;
  vec4 lens = gs_cascade(pressed, gs_stretch(gs_grain(0.03), THROUGH, 0.05), 3, 0.8, 71);
  float gap = gs_above(lens.z - 1.3, 0.2, 0.001);
  return Wood(0.5 + 0.5 * variation * lens.x, 0.1 * lens.y, 0.04 * lens.w, gap, 0.0008 * gap);
}

// Fine chips make the skin, and coarse ones lie flat in the core.
Wood chips(vec3 p, float core) {
  vec4 felt = gs_cascade(p, gs_grain(9.0 * piece_size), 6, 1.1, 72);
  Wood w = Wood(0.45, 0.05 * variation * felt.x, 0.02 * variation * felt.y, 0.0, 0.0);
  float size = 0.3 * piece_size * (core > 0.5 ? 1.6 : 1.0);
  for (int layer = 0; layer < 12; layer++) {
    float angle = 2.4 * float(layer);
    mat3 sliver = gs_stretch(gs_grain(size), vec3(cos(angle), sin(angle), 0.0), 3.2);
    GsChip chip = gs_chip(p, sliver, 0.9, 1.0, 73 + layer);
    vec4 own = gs_signed4(chip.id, 1) * gs_visible(size);
    w.dark = mix(w.dark, 0.15 + 1.1 * variation * own.x, chip.cover);
    float odds = 0.08 * flecks;
    float is_bark = mix(odds, step(gs_random(chip.id, 2), odds), gs_visible(size));
    w.bark = mix(w.bark, 0.7 * is_bark, chip.cover);
    size *= 1.07;
  }
  w.dark += 0.15 * felt.z;
  w.hollow = piece_size * (0.004 + 0.03 * core) * w.dark;
  return w;
}

// Granules of bark are squeezed until they fit, and crumbs fill what gaps are left.
Wood cork(vec3 p) {
  vec4 squeeze = gs_cascade(p, gs_grain(1.3 * piece_size), 4, 0.6, 90);
  vec4 batch = gs_cascade(p, gs_grain(12.0 * piece_size), 3, 0.9, 91);
  vec3 at = p + 0.17 * piece_size * squeeze.xyz;
  GsCell granule = gs_cut_cell(at, gs_grain(piece_size), 92);
  vec4 own = gs_signed4(granule.id, 1) * gs_settle(granule, 1.0, 0.0);
  GsScatter crumbs = gs_scatter(at, gs_grain(0.8 * piece_size), 3, 0.65, 0.7, 0.7, 93);
  own = mix(own, crumbs.traits, crumbs.cover);
  float gap = gs_joint(granule, 0.22 * piece_size * gs_saturate(0.1 + 0.45 * squeeze.w));
  float rind = gs_settle(granule, smoothstep(0.0, 0.1, own.z - 1.0 + 0.3 * flecks), 0.04 * flecks);
  Wood w;
  w.dark = 0.35 + variation * (0.65 * own.x + 0.1 * batch.x) + 0.5 * gap;
  w.shade = 0.08 * squeeze.y + 0.1 * variation * own.y;
  w.amber = variation * (0.08 * own.w + 0.02 * batch.y);
  w.bark = 0.5 * gap + 0.6 * rind;
  w.hollow = piece_size * (0.07 * gap + 0.008 * own.y);
  return w;
}

Wood wood_at(vec3 p, bool is_edge) {
  if (board == BOARD_VENEER) {
    if (is_edge) {
      return plies(p);
    }
    return peeled_face(p);
  }
  if (board == BOARD_STRANDS) {
    if (is_edge) {
      return strewn_core(p);
    }
    return strewn_face(p);
  }
  if (board == BOARD_CHIPS) {
    return chips(p, is_edge ? 1.0 : 0.0);
  }
  return cork(p);
}

Surface surface(vec3 p) {
  bool is_edge = abs(gs_facing.z) < 0.8;
  Wood w = wood_at(p, is_edge);
  float bark = gs_saturate(w.bark);
  // Pigments absorb, so they add up as densities.
  vec3 density = mix(log(wood_color + 0.001), log(dark_color + 0.001), w.dark);
  density = mix(density - w.shade * vec3(0.85, 1.0, 1.2), log(glue_color + 0.001), bark);
  Surface s;
  s.color = min(gs_shift_hue(exp(min(density, 0.0)), vec2(w.amber, 0.0)), 0.88);
  float thirsty = 0.15 * bark + 0.3 * w.shade - 0.05 * w.dark + (is_edge ? 0.12 : 0.0);
  s.roughness = clamp(mix(0.75, 0.18, polish) + thirsty, 0.05, 1.0);
  s.height = -w.hollow * (1.0 - 0.5 * polish);
  return s;
}
