/* recipe
format = 1
label = "Plaster"
category = "Finishes"
description = "Trowelled, floated, polished or thrown plaster, and limewash"
repeats = "scatter"
tile_size = 1.6
tile_holds = { sweep_length = 3 }
preview = "wall"
main = ["plaster_color", "clouding", "trowel_marks", "sand", "polish", "weathering"]

[parameters.plaster_color]
type = "color"
default = "#bab4a8"
description = "Color of the dry plaster"

[parameters.clouding]
type = "float"
default = 0.32
min = 0.0
max = 1.0
description = "How unevenly the color has dried"

[parameters.sweep_length]
type = "length"
default = 0.48
min = 0.05
max = 3.0
soft_max = 1.0
description = "Length of a sweep of the trowel or brush"

[parameters.trowel_marks]
type = "float"
default = 0.65
min = 0.0
max = 1.0
description = "How high the ridges and steps between sweeps stand"

[parameters.smoothing]
type = "float"
default = 0.45
min = 0.0
max = 1.0
description = "How much of the sandy face the trowel has closed"

[parameters.sand]
type = "float"
default = 0.78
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
default = 0.0
min = 0.0
max = 1.0
description = "How many hairline cracks there are"

[parameters.repairs]
type = "float"
default = 0.0
min = 0.0
max = 1.0
description = "How many patches and old screw holes there are"

[parameters.weathering]
type = "float"
default = 0.22
min = 0.0
max = 1.0
description = "How much grime, lime bloom and chipping there is"

[presets.stucco]

[presets.smooth]
plaster_color = "#e2dfd7"
clouding = 0.14
trowel_marks = 0.1
smoothing = 0.95
sand = 0.2
sand_size = 0.001
drag_marks = 0.05
polish = 0.1
weathering = 0.0

[presets.venetian]
plaster_color = "#c9bba8"
clouding = 0.8
sweep_length = 0.26
trowel_marks = 0.06
smoothing = 0.75
sand = 0.04
sand_size = 0.001
drag_marks = 0.0
polish = 0.9
weathering = 0.0

[presets.limewash]
sweep_length = 0.36
plaster_color = "#c4a794"
clouding = 0.8
trowel_marks = 0.08
smoothing = 0.6
sand = 0.25
sand_size = 0.0012
drag_marks = 0.0
brush_marks = 1.0
weathering = 0.0

[presets.roughcast]
plaster_color = "#d9d4c7"
clouding = 0.25
trowel_marks = 0.2
smoothing = 0.0
drag_marks = 0.0
sand = 0.5
thrown = 0.9
weathering = 0.0

[presets.floated]
sweep_length = 0.36
plaster_color = "#dcd3c0"
clouding = 0.2
trowel_marks = 0.15
smoothing = 0.05
sand = 0.9
sand_size = 0.003
drag_marks = 1.0
weathering = 0.0

[presets.weathered]
plaster_color = "#bfa377"
clouding = 0.8
trowel_marks = 0.7
smoothing = 0.4
sand = 0.75
cracks = 0.85
repairs = 0.6
weathering = 1.0
*/

const int SWEEPS = 14;

// Cascades that the parts of the surface share, from the coarsest.
struct Wall {
  vec4 broad;
  vec4 mottle;
  vec4 crumbly;
  vec4 fine;
};

// What the tool has left at a place.
struct Face {
  float height;
  float tone;
  float closed;  // 1 where the blade has pressed the sand under a skin of lime
  float torn;    // below 0 in the tears that open behind a blade
  float scored;  // 1 in a groove
  float ledge;   // 1 on a ridge, and below 0 at its foot, where dust lies
  vec2 heading;  // of the last sweep
};

// One swing of the arm: an arc about the elbow, which keeps to its own cell.
struct Sweep {
  uint id;
  vec2 place;  // along the arc and out from the elbow, in metres
  vec2 heading;
  float room;  // 1, falling to 0 at the cell's rim
  float size;
};

Sweep sweep_at(vec2 p, int layer) {
  float size = sweep_length * (1.35 - 0.045 * float(layer));
  GsLattice lattice = gs_lattice(p, gs_grain(size), 100 + layer);
  Sweep sweep;
  sweep.id = gs_cell_hash(lattice, floor(lattice.at));
  vec4 luck = gs_signed4(sweep.id, 0);
  vec2 heading = normalize(luck.xy + vec2(1e-3, 0.0));
  vec2 q = fract(lattice.at.xy) - 0.5;
  sweep.room = 1.0 - smoothstep(0.3, 0.5, length(q));
  float arm = 0.95 + 0.4 * luck.z;
  q = vec2(dot(q, heading), dot(q, gs_quarter_turn(heading)) + arm);
  sweep.heading = heading;
  sweep.size = lattice.finest;
  sweep.place = sweep.size * vec2(arm * q.x / length(q), length(q) - arm);
  return sweep;
}

// Four noises in the sweep's own frame, with a standard deviation of 1.
vec4 along(Sweep sweep, vec2 shift, float width, float stretch, int salt) {
  vec2 place = sweep.place + shift + gs_signed4(sweep.id, 1).xy;
  return 5.2 * gs_noise4(place, gs_stretch(gs_grid(width), vec3(1.0, 0.0, 0.0), stretch), salt);
}

// The blade lands gently, and leans on its toe, which leaves a ridge. It touches only the high
// places where it is pressed lightly, and leaves a lip where it is lifted off.
Face swept(Face face, Sweep sweep, Wall wall) {
  vec4 luck = gs_signed4(sweep.id, 2);
  vec4 habit = gs_signed4(sweep.id, 3);
  vec4 bands = along(sweep, vec2(0.0), 0.035 * sweep_length, 9.0, 10);
  vec4 lines = along(sweep, 0.0004 * wall.crumbly.xy, 2.2 * sand_size, 16.0, 11);
  vec4 tears = along(sweep, 0.0006 * wall.fine.xy, 3.8 * sand_size, 0.42, 12);
  float tremor = sand * (0.0012 * dot(habit, wall.crumbly) + 0.0012 * wall.fine.z)
      + 0.0006 * dot(luck, wall.mottle);
  float toe = sweep.size * (0.13 + 0.06 * luck.x) - sweep.place.y + tremor;
  float end = sweep.size * (0.3 + 0.1 * luck.y) - sweep.place.x + 0.35 * luck.z * sweep.place.y
      + 2.0 * tremor + sweep_length * (0.002 + 0.02 * brush_marks) * (bands.w + 0.5 * lines.w);
  float soft = gs_pixel + 0.0025 + sweep.size * (0.12 * gs_seldom(habit.z) + 0.07 * brush_marks);
  float within = gs_saturate(0.5 + min(toe, end) / soft);
  float pressure = sweep.room * (1.0 - smoothstep(0.0, 0.42, toe / sweep.size));
  float contact = 4.5 * pressure - 2.3 + 0.55 * wall.mottle.x + 0.5 * wall.crumbly.z
      + 0.35 * bands.x + 0.25 * tears.x + 0.2 * wall.fine.w;
  float touched = within * gs_saturate(6.0 * pressure) * gs_above(contact, 0.25, 0.004);
  float laid = within * pressure;
  float ridge = gs_soft_line(min(toe, end) - 0.001, 0.0028) * pressure
      * smoothstep(-0.4, 1.2, habit.y + 0.6 * bands.y + 0.3 * wall.crumbly.w) * (1.0 - brush_marks);
  float foot = gs_soft_line(min(toe, end) + 0.003, 0.005) * pressure
      * smoothstep(0.0, 1.3, 0.6 * habit.x + 0.5 * bands.y + 0.6 * wall.crumbly.x + 0.4);

  // A blade that is held too steeply on stiff plaster judders.
  float pitch = 0.011 + 0.003 * habit.x;
  float chatter = sin(GS_TAU * end / pitch + 0.5 * bands.z) * gs_visible(0.4 * pitch)
      * smoothstep(0.3, 0.7, habit.w) * smoothstep(-0.3, 1.0, bands.y) * (1.0 - brush_marks);
  float bristles = brush_marks * (0.5 * lines.y + 0.5 * bands.z);
  float closed = smoothstep(-0.45, 0.45, luck.w + 0.45 * wall.broad.w + 2.8 * smoothing - 1.1);
  float grooves = gs_threshold(1.25, 2.0, lines.x + 0.4 * bands.w + 0.5 * habit.x + drag_marks
                               - 1.15 + 0.3 * wall.fine.y, 5.2 * gs_blur(2.2 * sand_size));

  face.height = mix(face.height, 0.0011 * (1.3 + habit.x) + 0.00007 * (chatter + bands.x), laid);
  face.height += 0.0007 * ridge + laid * (0.0002 * bristles + 0.00006 * sand * lines.z);
  float tone = habit.y * (0.4 + 0.8 * pressure) + 0.2 * bands.z + 0.16 * lines.z + 0.8 * chatter
      + 0.15 * bristles;
  face.tone = mix(face.tone, tone, mix(0.7 * touched + 0.1 * laid, 0.8 * laid, brush_marks));
  face.tone += 0.5 * ridge;
  face.ledge = face.ledge * (1.0 - laid) + (0.6 * ridge - 0.7 * foot) * (1.0 + 0.6 * tears.z)
      + laid * (0.2 * chatter + sand * (1.0 + habit.x) * (0.25 * lines.z + 0.14 * bands.x));
  face.closed = mix(face.closed, closed, touched);
  face.torn = mix(face.torn, tears.y * (0.7 + 0.5 * habit.z), gs_saturate(2.0 * laid));
  face.scored = mix(face.scored, grooves * min(4.0 * drag_marks, 1.0), gs_saturate(2.0 * laid));
  face.heading = mix(face.heading, sweep.heading, gs_saturate(4.0 * laid));
  return face;
}

Face worked_face(vec2 p, Wall wall) {
  Face face = Face(0.0, 0.0, smoothstep(0.5, 1.0, smoothing), 0.5 * wall.crumbly.y, 0.0, 0.0,
                   0.7 * wall.broad.zw);
  for (int layer = 0; layer < SWEEPS; layer++) {
    face = swept(face, sweep_at(p, layer), wall);
  }
  return face;
}

// Lime dries paler where the wall behind drew its water fast.
vec3 dried_color(Face face, Wall wall) {
  float tone = (0.06 + 0.06 * brush_marks) * wall.broad.x + 0.03 * (wall.mottle.y + wall.crumbly.x)
      + (0.13 + 0.06 * max(polish, brush_marks)) * face.tone;
  tone += (0.03 - 0.22 * polish) * (face.closed - smoothing);
  vec2 hue = vec2(0.025 * wall.broad.y + 0.008 * wall.mottle.z - 0.2 * tone, 0.006 * wall.broad.z);
  tone = clouding * tone + 0.2 * trowel_marks * face.ledge;
  return gs_shift_hue(plaster_color, clouding * hue) * exp(tone);
}

// The open face, in grains' widths: sand, crumbs of mortar that the float has rolled, and scabs.
float lumps(vec2 p, float open) {
  vec4 n = gs_cascade(p, gs_grain(6.5 * sand_size), 3, 0.9, 21);
  float scab = smoothstep(0.0, 0.9, n.y + 1.5 * min(open, 1.3) - 1.7);
  return 0.16 * n.x + 0.55 * scab - 0.5 * smoothstep(2.0, 2.8, n.z + 0.5 * open);
}

// Grains stand out of the open face, and pits are left where the float has plucked them. It heaps
// pale lime against each lump, and leaves bare sand in its lee.
Surface with_sand(Surface s, vec2 p, Face face, Wall wall, out float proud) {
  float open = sand * (1.0 - 0.5 * face.closed) * exp(-0.16 * wall.broad.w + 0.08 * wall.mottle.w);
  float tear = smoothstep(0.6, 2.2, -face.torn - 0.4 * wall.fine.z);
  vec3 levels = vec3(0.0);  // here, a little along x and a little along y
  int probes = sand > 0.0 ? 3 : 0;
  for (int probe = 0; probe < probes; probe++) {
    vec3 which = vec3(equal(ivec3(probe), ivec3(0, 1, 2)));
    levels += which * lumps(p + 0.8 * sand_size * which.yz, open);
  }
  float lump = levels.x;
  float heaped = dot(levels.yz - lump, face.heading);
  GsScatter grains = gs_scatter(p, gs_grain(4.0 * sand_size), 3, 0.7, 0.04, 0.5, 20);
  float plucked = smoothstep(-0.2, 0.2, grains.traits.x);
  s.height += open * (sand_size * (0.7 * lump + 0.06 * (wall.fine.x + face.torn) - 0.2 * tear)
                      + grains.height * (0.8 - 1.8 * plucked));
  s.height -= 0.3 * sand_size * face.scored;
  float shade = 0.42 * heaped + 0.26 * lump + 0.07 * face.torn - 0.16 * tear
      + grains.cover * (0.3 - 0.8 * plucked);
  shade = open * shade + 0.07 * sand * wall.fine.x - 0.12 * face.scored;
  s.color *= exp(shade * vec3(0.92, 1.0, 1.12));
  s.roughness += 0.015 * sand * wall.fine.y;
  proud = 2.5 * lump + 0.35 * face.torn + 0.4 * wall.fine.x - face.scored;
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

// Something was once screwed on here: two 8 mm holes, level, with spalled rims and rust below.
Surface with_fixing_holes(Surface s, vec2 p, Wall wall) {
  GsLattice lattice = gs_lattice(p, gs_grid(0.4), 75);
  uint id = gs_cell_hash(lattice, floor(lattice.at));
  vec4 luck = gs_signed4(id, 1);
  vec2 q = gs_in_metres(lattice, vec3(fract(lattice.at.xy) - 0.5, 0.0)).xy - 0.07 * luck.xy;
  float side = q.x < 0.0 ? -1.0 : 1.0;
  q -= side * vec2(0.045 + 0.02 * luck.z, 0.002 * luck.w);
  float there = float(gs_unit(id) < 0.4 * repairs);
  float spall = there * gs_inside(length(q - 0.003 * side * luck.wx) - 0.008 - 0.003 * side * luck.y
                                  + 0.0025 * wall.crumbly.y);
  float hole = there * gs_spot(length(q), 0.004);
  float rust = there * gs_soft_line(q.x + 0.001 * wall.mottle.x, 0.007) * step(q.y, 0.0)
      * smoothstep(-0.12, 0.0, q.y) * gs_saturate(0.5 + side * luck.z + 0.2 * wall.fine.x);
  s.color *= (1.0 + 0.2 * spall) * (1.0 - 0.75 * hole) * exp(-rust * vec3(0.15, 0.3, 0.5));
  s.height -= 0.001 * spall + 0.003 * hole;
  return s;
}

// Shrinkage cracks wander from grain to grain, and narrow to nothing where the strain is spent.
Surface with_cracks(Surface s, vec2 p, Wall wall) {
  vec2 crooked = 0.03 * wall.broad.zw + 0.007 * wall.mottle.zw + 0.0016 * wall.crumbly.xy;
  GsCell plate = gs_cell(p + crooked, gs_grain(0.55), 0.9, 40);
  float strain = 0.6 * gs_signed4(gs_wall_id(plate), 0).x + 0.35 * wall.broad.y;
  strain = gs_saturate(strain + 2.0 * cracks - 0.9) * min(5.0 * cracks, 1.0);
  float crack = gs_joint(plate, 0.0008 * strain * exp(0.5 * wall.crumbly.w));
  float damp = strain * gs_soft_joint(plate, 0.014) * gs_saturate(0.6 + 0.4 * wall.mottle.x);
  s.color *= (1.0 - 0.6 * crack) * (1.0 - 0.12 * weathering * damp);
  s.height -= 0.001 * crack;
  return s;
}

// Rain wears the tinted skin off the grey mortar, grain by grain. Damp carries lime out to a sharp
// front, and grime keys into the hollows.
Surface with_stains(Surface s, vec2 p, float proud, Wall wall) {
  mat3 upright = gs_stretch(gs_grain(0.55), vec3(0.0, 1.0, 0.0), 1.2);
  vec4 damp = gs_cascade(p, upright, 6, 0.6, 50);
  float runs = gs_runs(p, 0.008, 0.5, 51);
  float worn = 0.8 * damp.z + 0.3 * wall.mottle.y + 0.35 * wall.crumbly.x - 0.55 * proud;
  worn = gs_above(worn - 0.75, 0.9, 0.006);
  vec3 mortar = mix(s.color, s.color.g * vec3(0.87, 0.85, 0.74), 0.8);
  s.color = mix(s.color, mortar, weathering * worn);

  float front = damp.x + 0.1 * wall.crumbly.y + 0.16 * proud - 0.75;
  float softness = 0.08 + 0.8 * smoothstep(-1.1, 0.5, wall.broad.z);
  float bloom = gs_above(front, softness, 0.03) * (0.4 + 0.6 * exp(-1.5 * max(front, 0.0)));
  float grime = smoothstep(0.6, 3.0, damp.y + 0.2 * wall.crumbly.z - 0.45 * proud) + 0.15 * runs;
  s.color *= exp(-weathering * grime * vec3(0.6, 0.62, 0.68));
  bloom *= weathering * weathering * 0.55;
  s.color = mix(s.color, vec3(0.95, 0.9, 0.8) * sqrt(s.color.g), bloom);
  return s;
}

// Knocks and frost take chips out of the finish, down to the coarser, greyer coat. The small ones
// have been dabbed with fresh lime.
Surface with_chips(Surface s, vec2 p, Wall wall) {
  float size = 0.17;
  int layers = weathering > 0.0 ? 5 : 0;
  for (int layer = 0; layer < layers; layer++) {
    vec2 ragged = size * (0.028 * wall.crumbly.zw + 0.03 * wall.mottle.xy) + 0.0005 * wall.fine.yz;
    GsChip chip = gs_chip(p + ragged, gs_grain(size), 1.0, 0.7, 60 + layer);
    vec4 luck = gs_signed4(chip.id, 1);
    float plenty = 0.05 * sqrt(weathering) * exp(1.2 * wall.broad.w);
    float grown = 0.6 * gs_saturate(1.5 - 1.5 * gs_unit(chip.id) / (plenty + 1e-6));
    float cover = gs_inside(chip.away + (1.0 - grown) * chip.radius) * gs_saturate(8.0 * grown);
    cover *= gs_visible(chip.radius);
    bool is_dab = luck.x > 0.1;
    vec3 base = mix(s.color, vec3(0.33, 0.28, 0.21), 0.5);
    base *= exp(0.14 * (wall.fine.z + wall.crumbly.y));
    s.color = mix(s.color, is_dab ? mix(s.color, vec3(0.75, 0.73, 0.68), 0.28) : base, cover);
    s.height += cover * (is_dab ? 0.0003 : 0.0002 * wall.fine.z - 0.015 * size);
    s.roughness = mix(s.roughness, 0.93, cover);
    size *= 0.6;
  }
  return s;
}

Surface surface(vec2 p) {
  Wall wall;
  wall.broad = gs_cascade(p, gs_grain(0.5), 3, 0.6, 0);
  wall.mottle = gs_cascade(p, gs_grain(0.09), 3, 0.65, 1);
  wall.crumbly = gs_cascade(p, gs_grain(0.016), 3, 0.75, 2);
  wall.fine = gs_cascade(p, gs_grain(2.2 * sand_size), 3, 0.95, 3);
  Face face = worked_face(p, wall);

  Surface s;
  s.color = dried_color(face, wall);
  s.height = trowel_marks * (1.6 * face.height + 0.0008 * wall.broad.z + 0.00015 * wall.mottle.x);
  s.height += 0.3 * brush_marks * face.height;
  float burnished = 0.34 - 0.17 * face.closed + 0.03 * face.tone;
  s.roughness = mix(0.92 - 0.16 * face.closed * (1.0 - brush_marks), burnished, polish);
  float proud;
  s = with_sand(s, p, face, wall, proud);
  s = with_thrown_stones(s, p, wall);
  s = with_cracks(s, p, wall);
  s = with_stains(s, p, proud, wall);
  s = with_fixing_holes(with_patches(with_chips(s, p, wall), p, wall), p, wall);
  s.color = min(s.color, 0.89);
  return s;
}
