/* recipe
format = 1
label = "Plaster"
category = "Finishes"
description = "Trowelled, floated, polished or thrown plaster, and limewash"
repeats = "scatter"
tile_size = 1.6
tile_holds = { sweep_length = 3 }
preview = "wall"
main = ["plaster_color", "clouding", "trowel_marks", "laps", "sand", "polish", "weathering"]

[parameters.plaster_color]
type = "color"
default = "#a9a08e"
description = "Color of the dry plaster"

[parameters.clouding]
type = "float"
default = 0.5
min = 0.0
max = 1.0
description = "How unevenly the color has dried"

[parameters.sweep_length]
type = "length"
default = 0.56
min = 0.05
max = 3.0
soft_max = 1.0
description = "Length of a sweep of the trowel or brush"

[parameters.passes]
type = "int"
default = 22
min = 1
max = 40
description = "How many times the tool has gone over the wall"

[parameters.trowel_marks]
type = "float"
default = 0.85
min = 0.0
max = 1.0
description = "How high the ridges and steps between sweeps stand"

[parameters.smoothing]
type = "float"
default = 0.45
min = 0.0
max = 1.0
description = "How much of the sandy face the trowel has closed"

[parameters.laps]
type = "float"
default = 0.8
min = 0.0
max = 1.0
description = "How plainly each stint of work shows as a band, which laps and drips over the last"

[parameters.sand]
type = "float"
default = 0.95
min = 0.0
max = 1.0
description = "How rough the open face is"

[parameters.sand_size]
type = "length"
default = 0.002
min = 0.0003
max = 0.01
soft_max = 0.005
description = "Size of the coarsest sand"

[parameters.drag_marks]
type = "float"
default = 0.5
min = 0.0
max = 1.0
description = "How many scores the float has left by dragging grit"

[parameters.brush_marks]
type = "float"
default = 0.0
min = 0.0
max = 1.0
description = "How much the bristles of a limewash brush show"

[parameters.polish]
type = "float"
default = 0.0
min = 0.0
max = 1.0
description = "How far the face is burnished and waxed"

[parameters.thrown]
type = "float"
default = 0.0
min = 0.0
max = 1.0
description = "How thickly stones in slurry are thrown on"

[parameters.stone_size]
type = "length"
default = 0.009
min = 0.002
max = 0.04
soft_max = 0.02
description = "Size of the thrown stones"

[parameters.cracks]
type = "float"
default = 0.35
min = 0.0
max = 1.0
description = "How many hairline cracks there are"

[parameters.repairs]
type = "float"
default = 0.0
min = 0.0
max = 1.0
description = "How many patches of newer mortar there are"

[parameters.weathering]
type = "float"
default = 0.45
min = 0.0
max = 1.0
description = "How much grime, lime bloom and chipping there is"

[presets.stucco]

[presets.trowelled]
plaster_color = "#ddd6c7"
clouding = 0.3
sweep_length = 0.36
trowel_marks = 0.7
laps = 0.0
sand = 0.6
cracks = 0.0
weathering = 0.0

[presets.smooth]
plaster_color = "#e2dfd7"
clouding = 0.1
trowel_marks = 0.08
smoothing = 0.95
laps = 0.0
sand = 0.2
sand_size = 0.001
drag_marks = 0.05
polish = 0.1
cracks = 0.0
weathering = 0.0

[presets.venetian]
plaster_color = "#c9bba8"
clouding = 0.9
sweep_length = 0.28
passes = 34
trowel_marks = 0.05
smoothing = 0.55
laps = 0.0
sand = 0.04
sand_size = 0.001
drag_marks = 0.0
polish = 0.9
cracks = 0.0
weathering = 0.0

[presets.limewash]
plaster_color = "#c9b2a2"
clouding = 0.65
sweep_length = 0.36
trowel_marks = 0.08
smoothing = 0.6
laps = 0.0
sand = 0.25
sand_size = 0.0012
drag_marks = 0.0
brush_marks = 1.0
cracks = 0.0
weathering = 0.0

[presets.roughcast]
plaster_color = "#d9d4c7"
clouding = 0.25
passes = 6
trowel_marks = 0.15
smoothing = 0.0
laps = 0.0
sand = 0.5
drag_marks = 0.0
thrown = 0.9
cracks = 0.0
weathering = 0.0

[presets.floated]
plaster_color = "#dcd3c0"
clouding = 0.2
sweep_length = 0.36
trowel_marks = 0.12
smoothing = 0.1
laps = 0.0
sand = 0.9
sand_size = 0.003
drag_marks = 1.0
cracks = 0.0
weathering = 0.0

[presets.weathered]
plaster_color = "#bba582"
clouding = 0.6
trowel_marks = 0.6
laps = 0.5
cracks = 0.85
repairs = 0.5
weathering = 1.0
*/

const vec3 UP = vec3(0.0, 1.0, 0.0);

// Cascades that the parts of the surface share.
struct Wall {
  vec4 broad;
  vec4 mottle;
  vec4 crumbly;
  vec4 fine;
  vec4 crumbs;
  vec4 damp;  // these two are drawn out downwards
  vec4 runs;
};

// A band of wall that was done in one stint.
struct Lift {
  float fallen;  // metres below its top
  float plain;   // 0 where its top has been worked into the band above
  float fat;     // above 0 where the finish was laid on generously
  float tone;
  uint id;
};

// What the tool has left at a place.
struct Face {
  float height;  // in coats
  float tone;
  float closed;  // 1 where the blade has pressed the sand under a skin of lime
  float torn;    // 1 in the tears that open behind a blade
  float scored;  // 1 in a groove
  float skim;    // the share under the finish, which is richer in lime than the coat below
  float ledge;   // 1 on a ridge, and below 0 at its foot, where dust lies
};

// One swing of the arm: an arc about the elbow, which keeps to its own cell.
struct Sweep {
  uint id;
  vec2 place;  // along the arc and out from the elbow, in metres
  float room;  // 1, falling to 0 at the cell's rim
  float size;
};

// In one loop, because a long row of loops takes LLVM many seconds to compile.
Wall wall_at(vec2 p) {
  // Each one's size, stretch, octaves and gain.
  vec4 kinds[7];
  kinds[0] = vec4(0.5, 1.0, 3.0, 0.6);
  kinds[1] = vec4(0.09, 1.0, 3.0, 0.65);
  kinds[2] = vec4(0.016, 1.0, 3.0, 0.75);
  kinds[3] = vec4(2.2 * sand_size, 1.0, 3.0, 0.95);
  kinds[4] = vec4(4.0 * sand_size, 1.0, 3.0, 1.0);
  kinds[5] = vec4(0.36, 2.0, 6.0, 0.62);
  kinds[6] = vec4(0.03, 9.0, 3.0, 0.8);
  vec4 n[7];
  for (int i = 0; i < 7; i++) {
    mat3 grain = gs_stretch(gs_grain(kinds[i].x), UP, kinds[i].y);
    n[i] = gs_cascade(p, grain, int(kinds[i].z), kinds[i].w, 80 + i);
  }
  return Wall(n[0], n[1], n[2], n[3], n[4], n[5], n[6]);
}

// The plasterer works downwards, and each batch of finish runs thin before the next is mixed.
Lift lift_at(vec2 p, Wall wall) {
  vec4 reach = gs_fbm4(p, gs_stretch(gs_grain(0.42), UP, 1.6), 3, 2.3, 0.4, 5);
  float level = p.y + 0.09 * reach.x + 0.06 * abs(reach.y) + 0.003 * wall.mottle.z
      + 0.0016 * wall.crumbly.y + 0.0006 * wall.fine.w;
  GsRow row = gs_row(level + gs_unit(gs_key(6)), 1, 0.7, 6);
  vec4 luck = gs_signed4(row.id, 0);
  Lift lift;
  lift.id = row.id;
  lift.fallen = (1.0 - row.within) * row.width;
  float knit = gs_pixel + 0.12 * smoothstep(0.05, 0.45, reach.z + 0.1 * luck.w);
  lift.plain = laps * smoothstep(0.0, knit, min(lift.fallen, row.within * row.width));
  float spent = smoothstep(-0.45, 0.45, 0.5 - row.within + 0.7 * reach.w + 0.25 * luck.x);
  lift.fat = lift.plain * (2.8 * spent - 2.3) + 0.25 * laps * wall.broad.w;
  lift.tone = lift.plain * luck.y;
  return lift;
}

// The first coat is laid on upwards. Later passes cross it, and are shorter.
Sweep sweep_at(vec2 p, int layer) {
  float later = float(layer) / float(passes);
  GsLattice lattice = gs_lattice(p, gs_grid(sweep_length * (1.4 - 0.85 * later)), 100 + layer);
  Sweep sweep;
  sweep.id = gs_cell_hash(lattice, floor(lattice.at));
  vec4 luck = gs_signed4(sweep.id, 0);
  vec2 q = fract(lattice.at.xy) - 0.5;
  sweep.room = 1.0 - smoothstep(0.33, 0.5, length(q));
  float arm = 1.9 + 1.2 * luck.z;
  q = gs_turned(q, 1.2 + (0.7 + 1.3 * later) * luck.x);
  q.y = arm + (luck.y < -0.4 ? -q.y : q.y);
  sweep.size = lattice.finest;
  sweep.place = sweep.size * vec2(arm * q.x / length(q), length(q) - arm);
  return sweep;
}

// Four noises in the sweep's own frame, with a standard deviation of 1.
vec4 along(Sweep sweep, vec2 shift, float width, float stretch, int salt) {
  vec2 place = sweep.place + shift + gs_signed4(sweep.id, 1).xy;
  return 5.2 * gs_noise4(place, gs_stretch(gs_grid(width), vec3(1.0, 0.0, 0.0), stretch), salt);
}

// The blade lands with a straight lip and leans on its toe, which leaves a ridge. As its load runs
// out the coat tears, and then catches only on what stands proud.
Face swept(Face face, Sweep sweep, float fat, Wall wall) {
  vec4 luck = gs_signed4(sweep.id, 2);
  vec4 habit = gs_signed4(sweep.id, 3);
  vec4 bands = along(sweep, 0.002 * wall.mottle.xy, 0.04 * sweep_length, 4.0, 10);
  vec4 lines = along(sweep, 0.0004 * wall.crumbly.xy, 2.0 * sand_size, 14.0, 11);
  vec4 tears = along(sweep, 0.001 * wall.crumbly.zw, 3.2 * sand_size, 0.6, 12);
  float tremor = (0.2 + sand) * (0.0007 * dot(habit, wall.crumbly) + 0.0004 * wall.fine.z);
  float toe = sweep.size * (0.17 + 0.06 * luck.x) - sweep.place.y + tremor
      + 0.0012 * dot(luck, wall.mottle);
  float lip = sweep.size * (0.24 + 0.06 * luck.y) + sweep.place.x + 0.5 * luck.z * sweep.place.y
      + 1.5 * tremor + 0.003 * dot(habit, wall.mottle)
      + sweep_length * (0.003 + 0.02 * brush_marks) * (bands.w + 0.4 * lines.w);
  float edge = min(toe, lip);
  edge -= 6.0 * pow(max(0.04 - abs(toe - lip), 0.0), 2.0);
  float soft = gs_pixel + sweep.size * (0.05 * gs_seldom(habit.z) + 0.07 * brush_marks);
  float load = sweep.room * gs_saturate(1.15 - (1.5 * toe + 0.9 * lip) / sweep.size);
  float contact = (3.0 + 5.0 * smoothing) * load - 2.3 + 0.4 * dot(luck.wxyz, wall.mottle)
      + 0.3 * wall.crumbly.z + 0.36 * bands.x + 0.22 * tears.x + 0.1 * lines.y + 0.12 * wall.fine.w
      + 0.4 * face.height + fat * (1.35 + 0.55 * habit.z);
  float within = gs_saturate(0.5 + edge / soft) * gs_saturate(6.0 * load);
  float laid = within * gs_above(contact, 0.1 + 1.5 * brush_marks, 0.006);
  float scraped = (within - laid) * load * gs_saturate(1.0 + 0.5 * (lines.y + bands.y));
  float thick = sweep.room * (0.25 + load) * (0.8 + 0.5 * habit.x) * (1.0 - brush_marks);
  float ridge = gs_soft_line(edge - 0.002, 0.0035) * thick
      * smoothstep(-0.6, 1.2, habit.y + 0.6 * bands.y + 0.4 * wall.crumbly.w);
  float foot = gs_soft_line(edge + 0.001, 0.0022) * thick * smoothstep(-0.3, 0.5, contact)
      * smoothstep(-0.5, 1.6, 0.7 * dot(luck, wall.mottle.yzwx) + 0.7 * wall.crumbly.x);
  float hollow = (within - laid) * smoothstep(-0.55, 0.0, contact) * thick;

  // A blade that is held too steeply on stiff plaster judders.
  float pitch = 0.011 + 0.003 * habit.x;
  float chatter = sin(GS_TAU * lip / pitch + 0.5 * bands.z) * gs_visible(0.4 * pitch)
      * smoothstep(0.2, 0.7, habit.w) * smoothstep(-0.3, 1.0, bands.y) * (1.0 - brush_marks);
  float bristles = brush_marks * (0.5 * lines.y + 0.5 * bands.z);
  float closed = smoothstep(-0.9, 0.9, luck.w + 0.3 * bands.y + 0.5 * face.height + 2.8 * smoothing
                            + load - 1.7);
  float grooves = gs_threshold(1.5, 2.2, lines.x + 0.4 * bands.w + 0.5 * habit.x + drag_marks
                               - 1.15 + 0.3 * wall.fine.y, 5.2 * gs_blur(2.0 * sand_size));
  float tone = habit.y * (0.3 + load) + 0.16 * bands.z + 0.07 * lines.z + 0.4 * chatter
      + 0.2 * bristles;

  float level = 0.5 * face.height + thick + 0.04 * (chatter + bands.x) + 0.15 * bristles;
  face.height = mix(face.height, level, laid) + 0.5 * ridge;
  face.tone = mix(face.tone, tone, laid * (0.8 - 0.25 * brush_marks));
  face.ledge = face.ledge * (1.0 - 0.85 * laid) + 0.15 * ridge - foot - 0.55 * hollow
      + laid * sand * (1.0 + habit.z) * (0.022 * lines.z + 0.01 * bands.y) + 0.13 * laid * chatter;
  face.skim = mix(face.skim, 1.0, laid * (0.2 + 0.5 * load) + 0.16 * scraped);
  face.closed = mix(face.closed, closed, laid);
  face.torn = mix(face.torn, smoothstep(0.9, 2.4, tears.y + 0.4 * wall.fine.z + 0.5 * habit.z
                                        - 0.35 * contact + 0.3), laid);
  face.scored = mix(face.scored, grooves * min(4.0 * drag_marks, 1.0), laid + 0.7 * scraped);
  return face;
}

Face worked_face(vec2 p, Lift lift, Wall wall) {
  Face face = Face(0.0, -0.4, smoothstep(0.5, 1.0, smoothing), 0.0, 0.0, 0.0, 0.0);
  for (int layer = 0; layer < passes; layer++) {
    face = swept(face, sweep_at(p, layer), lift.fat, wall);
  }
  return face;
}

// Lime dries paler where the wall behind drew its water fast.
vec3 dried_color(Face face, Lift lift, Wall wall) {
  float tone = 0.07 * wall.broad.x + 0.03 * (wall.mottle.y + wall.crumbly.x)
      + (0.11 + 0.09 * max(polish, brush_marks)) * face.tone;
  tone += (0.16 - 0.35 * polish) * (face.closed - smoothing);
  tone += 0.33 * laps * (face.skim - 0.5) + 0.14 * lift.tone + 0.04 * lift.fat;
  vec2 hue = vec2(0.09 * lift.tone + 0.025 * wall.broad.y + 0.015 * wall.mottle.z - 0.1 * tone,
                  0.002 * wall.broad.z);
  tone = clouding * tone + 0.55 * trowel_marks * face.ledge;
  return gs_shift_hue(plaster_color, clouding * hue) * exp(tone);
}

// Grains stand out of the open face, and pits are left where the float has plucked them.
Surface with_sand(Surface s, vec2 p, Face face, Wall wall, out float proud) {
  float open = sand * (1.0 - 0.7 * face.closed) * exp(0.14 * wall.mottle.w);
  float shade = 0.065 * wall.crumbs.x + 0.09 * wall.fine.x
      - 0.3 * smoothstep(1.0, 2.8, -wall.crumbs.x);
  float relief = sand_size * (0.13 * wall.crumbs.x + 0.06 * wall.fine.x);
  int kinds = sand > 0.0 ? 2 : 0;
  for (int plucked = 0; plucked < kinds; plucked++) {
    float side = 1.0 - 2.0 * float(plucked);
    float plenty = 0.012 * exp(0.7 * side * wall.mottle.z);
    GsScatter grains = gs_scatter(p, gs_grain(4.0 * sand_size), 2, 0.6, plenty, 0.5, 20 + plucked);
    shade += grains.cover * (0.55 * side - 0.1) * (1.0 + 0.6 * grains.traits.x);
    relief += side * grains.height;
  }
  s.height += open * relief - sand_size * (0.3 * face.scored + 0.35 * sand * face.torn);
  shade = open * shade + sand * (0.04 * wall.fine.y - 0.3 * face.torn) - 0.22 * face.scored;
  s.color *= exp(shade * vec3(0.92, 1.0, 1.12));
  s.roughness += 0.015 * sand * wall.fine.y;
  proud = open * wall.crumbs.x + 0.2 * wall.fine.x + face.height + 2.0 * face.ledge + face.closed
      - 1.0 - 2.0 * (face.scored + face.torn);
  return s;
}

// Stones land on one another in clots, and the slurry rounds them and webs the gaps.
Surface with_thrown_stones(Surface s, vec2 p, Wall wall) {
  float heap = 1.0;
  int layers = int(ceil(14.0 * sqrt(thrown)));
  mat3 grain = gs_grain(2.4 * stone_size);
  float size = 2.4 * stone_size;
  for (int layer = 0; layer < layers; layer++) {
    GsChip stone = gs_chip(p + 0.03 * size * wall.fine.zw, grain, 1.0, 0.4, 30 + layer);
    float there = gs_saturate(8.0 * (thrown * (0.5 + 0.06 * wall.mottle.w) - gs_unit(stone.id)));
    float dome = gs_saturate(0.2 - stone.away / stone.radius);
    dome *= gs_saturate(12.0 * stone.room / size);
    float rise = 4.5 * there * dome * (2.0 - dome) * size / (2.3 * stone_size);
    heap += mix(1.6 * thrown, exp(rise) - 1.0, gs_visible(0.6 * size));
    grain = gs_next_octave(grain, 1.06);
    size /= 1.06;
  }
  float level = log(heap) - 2.4 * thrown;
  s.height += 0.11 * stone_size * level;
  s.color *= exp(0.05 * min(level, 0.8) * vec3(0.92, 1.0, 1.12));
  return s;
}

// A hole is made good with greyer mortar. Its edge is feathered with a wet sponge, which wipes a
// pale film of lime round it.
Surface with_patches(Surface s, vec2 p, Wall wall) {
  int layers = repairs > 0.0 ? 3 : 0;
  for (int layer = 0; layer < layers; layer++) {
    float size = 0.8 - 0.22 * float(layer);
    GsChip hole = gs_chip(p, gs_grid(size), 1.0, 0.0, 70 + layer);
    vec4 luck = gs_signed4(hole.id, 1);
    float there = float(gs_unit(hole.id) < repairs * size * size * 1.6);
    vec2 q = hole.radius * gs_turned(hole.offset.xy, 0.3 * luck.x + 0.25 * hole.offset.y * luck.w);
    vec2 reach = hole.radius * (0.36 + vec2(0.22, -0.22) * luck.y);
    float away = gs_box(q, 1.2 * reach) - 0.22 * hole.radius + 0.022 * size * wall.mottle.z
        + 0.0016 * wall.crumbly.x + 0.001 * wall.fine.y;
    float feather = gs_pixel + 0.016 * smoothstep(-0.2, 1.5, wall.mottle.x);
    float cover = there * gs_saturate(0.5 - away / feather) * gs_saturate(100.0 * hole.room);
    float wiped = gs_wiggle(away / 0.004, hole.id) * gs_visible(0.004);
    float film = there * (1.0 - smoothstep(0.0, 0.035, away + 0.012 * wall.mottle.y))
        * gs_saturate(40.0 * hole.room) * (1.0 + 0.3 * wiped + 0.3 * wall.crumbly.z);
    vec3 mortar = gs_shift_hue(s.color, vec2(-0.03, 0.0)) * exp(0.1 * luck.z - 0.07);
    s.color = mix(s.color * (1.0 + 0.1 * film), mortar, cover);
    s.color *= 1.0 - 0.25 * there * gs_line(away, 0.0012) * gs_saturate(-wall.mottle.x - 0.2);
    s.height += 0.0007 * cover;
  }
  return s;
}

// The wall's movement opens long cracks, which wander from grain to grain, double and narrow to
// nothing. `strain` is 1 beside one.
Surface with_cracks(Surface s, vec2 p, Face face, Wall wall, out float strain) {
  strain = 0.0;
  int families = cracks > 0.0 ? 4 : 0;
  for (int family = 0; family < families; family++) {
    vec4 luck = gs_signed4(gs_key(40), family);
    vec4 way = normalize(gs_signed4(gs_key(41), family));
    float crooked = dot(way, 0.035 * wall.broad + 0.006 * wall.mottle + 0.0013 * wall.crumbly);
    vec2 normal = gs_turned(vec2(1.0, 0.0), 1.3 * float(family) + 0.3 * luck.x);
    GsSheet line = gs_sheet(vec3(p + crooked * normal, 0.0), vec3(normal, 0.0), 1.1, 42 + family);
    float open = 0.4 * dot(way.yzwx, wall.broad) + 1.8 * cracks - 0.25 * float(family) - 0.1;
    open = gs_saturate(open) * min(5.0 * cracks, 1.0);
    float width = 0.0013 * open * exp(0.55 * wall.crumbly.w - 0.4 * face.height);
    float crack = gs_line(line.away, width);
    float leached = open * gs_soft_line(line.away + 0.004 * wall.mottle.y, 0.018)
        * gs_saturate(0.4 + 0.4 * wall.mottle.x + 0.2 * wall.crumbly.z);
    s.color *= (1.0 - 0.62 * crack) * (1.0 + 0.3 * weathering * leached);
    s.height -= 0.001 * crack;
    strain = max(strain, open * exp(-abs(line.away) / 0.02) * gs_saturate(10.0 * line.room));
  }
  return s;
}

// Rain wears the tinted skin off the grey mortar, grain by grain. Damp carries lime out to a sharp
// front, and grime keys into the hollows along the water's way down.
Surface with_stains(Surface s, float proud, Wall wall) {
  float worn = 0.7 * wall.damp.z + 0.3 * (wall.mottle.y + wall.crumbly.x + wall.runs.y);
  worn = gs_above(worn + 0.35 * proud - 0.75, 0.9, 0.006);
  vec3 mortar = mix(s.color, s.color.g * vec3(1.0, 0.94, 0.8), 0.8);
  s.color = mix(s.color, mortar, weathering * worn);

  float front = wall.damp.x + 0.12 * (wall.crumbly.y + wall.runs.z) + 0.2 * proud - 0.95;
  float softness = 0.06 + 0.6 * smoothstep(-0.6, 1.0, wall.broad.z);
  float bloom = gs_above(front, softness, 0.03) * (0.5 + 0.5 * exp(-2.0 * max(front, 0.0)));
  float grime = smoothstep(-0.3, 3.2, 0.6 * wall.damp.y + 0.3 * wall.runs.x - 0.45 * proud);
  s.color *= exp(-weathering * grime * vec3(0.7, 0.73, 0.8));
  s.color = mix(s.color, vec3(0.95, 0.91, 0.83) * sqrt(s.color.g), 0.5 * weathering * bloom);
  return s;
}

// Frost lifts flakes off the finish where water gets in, down to the coarser, greyer coat.
Surface with_flakes(Surface s, vec2 p, float strain, Wall wall) {
  float size = 0.11;
  float away = 1.0;
  float plenty = sqrt(weathering) * (0.03 * gs_seldom(2.0 * weathering - 1.0) + 0.9 * strain);
  int layers = weathering > 0.0 ? 7 : 0;
  for (int layer = 0; layer < layers; layer++, size *= 0.68) {
    vec2 ragged = size * (0.02 * wall.crumbly.zw + 0.035 * wall.mottle.xy) + 0.0004 * wall.fine.yz;
    GsChip chip = gs_chip(p + ragged, gs_grain(size), 1.0, 0.9, 60 + layer);
    float grown = gs_saturate(2.0 - 2.0 * gs_unit(chip.id) / (plenty + 1e-6));
    away = min(away, chip.away + (1.0 - grown) * (chip.radius + gs_pixel) + 0.5 * gs_pixel);
  }
  float cover = gs_inside(away - 0.4 * gs_pixel);
  float undercut = gs_soft_line(away + 0.0005, 0.0015) * gs_saturate(0.3 + 0.6 * wall.crumbly.x);
  vec3 base = mix(s.color, vec3(0.4, 0.36, 0.29), 0.5) * exp(0.12 * (wall.fine.z + wall.mottle.y));
  s.color = mix(s.color, base, cover) * (1.0 - 0.45 * undercut);
  s.height += cover * (0.0002 * wall.fine.z - 0.0015);
  s.roughness = mix(s.roughness, 0.93, cover);
  return s;
}

// Dirt lies under the lip of each lap. Milky water from the float runs down, and ends in a bead.
Surface with_drips(Surface s, vec2 p, Lift lift, Wall wall) {
  float milk = 0.0;
  int layers = laps > 0.0 ? 4 : 0;
  for (int layer = 0; layer < layers; layer++) {
    vec4 sway = 0.002 * wall.mottle + 0.0008 * wall.crumbly + 0.003 * wall.broad;
    float x = p.x + dot(gs_signed4(lift.id, 1 + layer), sway);
    GsRow column = gs_row(x, 0, 0.031 + 0.012 * float(layer), 70 + layer);
    uint id = gs_hash(column.id + lift.id);
    vec4 luck = gs_signed4(id, 0);
    GsRow stretch = gs_row(x - (column.within - 0.5) * column.width, 0, 0.1713, 74);
    float bunch = gs_random(stretch.id + lift.id, 0);
    float left = 0.04 + 0.3 * sqrt(gs_seldom(luck.x)) - lift.fallen;
    float width = (0.004 + 0.002 * luck.y) * (1.0 + 0.4 * gs_wiggle(40.0 * left, id))
        + 0.003 * gs_soft_line(left - 0.006, 0.008) + 0.012 * exp(-lift.fallen / 0.02);
    float run = gs_line((column.within - 0.5 - 0.25 * luck.z) * column.width,
                        width * sqrt(gs_saturate(left / 0.005)));
    milk += run * step(gs_unit(id), 1.4 * bunch - 0.75) * (0.6 + 0.4 * luck.w);
  }
  milk = lift.plain * gs_saturate(milk * (0.7 + 0.4 * wall.crumbly.w + 0.3 * wall.fine.x));
  float under = gs_soft_line(lift.fallen - 0.002, 0.003) * lift.plain
      * gs_saturate(0.4 + 0.4 * wall.mottle.x + 0.35 * wall.crumbly.z);
  s.color *= (1.0 + 0.24 * milk) * (1.0 - 0.45 * under);
  s.height += 0.0002 * milk - 0.001 * lift.plain * (1.0 - smoothstep(0.0, 0.2, lift.fallen));
  return s;
}

Surface surface(vec2 p) {
  Wall wall = wall_at(p);
  Lift lift = lift_at(p, wall);
  Face face = worked_face(p, lift, wall);

  Surface s;
  s.color = dried_color(face, lift, wall);
  s.height = 0.0016 * trowel_marks * (face.height + 0.5 * wall.broad.z + 0.1 * wall.mottle.x);
  s.height += 0.0005 * brush_marks * face.height;
  float burnished = 0.34 - 0.17 * face.closed + 0.03 * face.tone;
  s.roughness = mix(0.92 - 0.16 * face.closed * (1.0 - brush_marks), burnished, polish);
  float proud;
  s = with_sand(s, p, face, wall, proud);
  s = with_thrown_stones(s, p, wall);
  s = with_stains(with_drips(s, p, lift, wall), proud, wall);
  float strain;
  s = with_cracks(s, p, face, wall, strain);
  s = with_patches(with_flakes(s, p, strain, wall), p, wall);
  s.color = min(s.color, 0.89);
  return s;
}
