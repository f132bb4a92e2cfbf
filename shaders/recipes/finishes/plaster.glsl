/* recipe
format = 1
label = "Plaster"
category = "Finishes"
description = "Trowelled, floated, polished or thrown plaster, and limewash"
repeats = "scatter"
tile_size = 1.6
tile_holds = { sweep_length = 2 }
preview = "wall"
main = ["plaster_color", "clouding", "trowel_marks", "ghosting", "sand", "polish", "weathering"]

[parameters.plaster_color]
type = "color"
default = "#aaa294"
description = "Color of the dry plaster"

[parameters.clouding]
type = "float"
default = 0.45
min = 0.0
max = 1.0
description = "How unevenly the color has dried"

[parameters.sweep_length]
type = "length"
default = 0.7
min = 0.05
max = 3.0
soft_max = 1.0
description = "Length of a sweep of the trowel or brush"

[parameters.swirl]
type = "float"
default = 0.14
min = 0.0
max = 1.0
description = "From straight, level sweeps at 0 to arcs in every direction at 1"

[parameters.passes]
type = "int"
default = 20
min = 1
max = 40
description = "How many times the tool has gone over the wall"

[parameters.trowel_marks]
type = "float"
default = 0.45
min = 0.0
max = 1.0
description = "How high the ridges and steps between sweeps stand"

[parameters.smoothing]
type = "float"
default = 0.47
min = 0.0
max = 1.0
description = "How much of the sandy face the trowel has closed"

[parameters.laps]
type = "float"
default = 0.0
min = 0.0
max = 1.0
description = "How plainly each stint of work shows as a band, which laps and drips over the last"

[parameters.ghosting]
type = "float"
default = 0.6
min = 0.0
max = 1.0
description = "How plainly the joints of the blocks behind show through"

[parameters.sand]
type = "float"
default = 0.9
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
default = 0.4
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
description = "How many patches of newer mortar there are"

[parameters.weathering]
type = "float"
default = 0.3
min = 0.0
max = 1.0
description = "How much grime, lime bloom and chipping there is"

[presets.stucco]

[presets.trowelled]
plaster_color = "#ddd6c7"
clouding = 0.3
sweep_length = 0.45
swirl = 0.7
trowel_marks = 0.65
smoothing = 0.55
ghosting = 0.0
sand = 0.5
drag_marks = 0.15
weathering = 0.0

[presets.smooth]
plaster_color = "#e2dfd7"
clouding = 0.1
swirl = 0.6
trowel_marks = 0.08
smoothing = 0.95
ghosting = 0.0
sand = 0.12
sand_size = 0.001
drag_marks = 0.03
polish = 0.1
weathering = 0.0

[presets.venetian]
plaster_color = "#c9bba8"
clouding = 0.75
sweep_length = 0.45
passes = 34
swirl = 0.5
trowel_marks = 0.05
smoothing = 0.55
ghosting = 0.0
sand = 0.04
sand_size = 0.001
drag_marks = 0.0
polish = 0.9
weathering = 0.0

[presets.limewash]
plaster_color = "#c9b2a2"
clouding = 0.65
sweep_length = 0.36
swirl = 0.6
trowel_marks = 0.08
smoothing = 0.6
ghosting = 0.0
sand = 0.25
sand_size = 0.0012
drag_marks = 0.0
brush_marks = 1.0
weathering = 0.0

[presets.roughcast]
plaster_color = "#d9d4c7"
clouding = 0.25
passes = 6
trowel_marks = 0.15
smoothing = 0.0
ghosting = 0.0
sand = 0.4
drag_marks = 0.0
thrown = 0.9
weathering = 0.0

[presets.floated]
plaster_color = "#dcd3c0"
clouding = 0.2
sweep_length = 0.36
swirl = 1.0
trowel_marks = 0.12
smoothing = 0.1
ghosting = 0.0
sand = 0.7
sand_size = 0.003
drag_marks = 0.7
weathering = 0.0

[presets.weathered]
plaster_color = "#b5a385"
clouding = 0.6
laps = 0.5
ghosting = 0.8
drag_marks = 0.3
cracks = 0.85
repairs = 0.5
weathering = 0.9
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

// What shows of the masonry behind.
struct Ghost {
  float sunk;  // 1 over a joint
  float tone;
};

// One swing of the arm: an arc about the elbow, which keeps to its own cell.
struct Sweep {
  uint id;
  vec2 place;   // along the arc and out from the elbow, in metres
  float share;  // how much of the face still bears its marks
};

// What the tool has left at a place.
struct Face {
  float height;  // in coats
  float tone;
  float closed;  // 1 where the blade has pressed the sand under a skin of lime
  float ledge;   // 1 on a ridge, and below 0 at its foot, where dust lies
  Sweep last;    // the two sweeps that show most
  Sweep former;
};

// The face's finest relief.
struct Grit {
  float height;  // in grains of sand
  float crest;   // above 0 on what stands proud, which dries first and palest
  float gap;     // above 0 in narrow places, which hold the dirt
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

// The blocks behind, which are about 400 by 200 mm, draw water faster than their joints. So the
// coat over a joint shrinks back from the blade, dries paler, and may crack.
Ghost ghost_at(vec2 p, Wall wall) {
  p += 0.002 * wall.mottle.zw + 0.0012 * wall.crumbly.xy;
  GsRow pair = gs_row(p.y + gs_unit(gs_key(7)), 1, 0.42, 7);
  float upper = step(0.5, pair.within);
  GsRow block = gs_row(p.x + 0.2 * upper + 0.04 * gs_unit(pair.id), 0, 0.42, 8);
  vec2 within = vec2(block.within, fract(2.0 * pair.within));
  vec2 edge = (0.5 - abs(within - 0.5)) * vec2(block.width, 0.5 * pair.width);
  float away = min(edge.x + 0.003, edge.y);
  float shown = ghosting * smoothstep(-1.9, 1.1, wall.broad.z + 0.4 * wall.mottle.y);
  float thirst = gs_signed4(pair.id + block.id, int(upper)).x * gs_visible(0.2);
  float gape = 0.0006 * gs_saturate(wall.damp.w + 0.4 * wall.mottle.z - 0.3);
  float crack = shown * gs_line(min(edge.x, edge.y), gape);
  float joint = shown * gs_soft_line(away, 0.022 * exp(0.2 * wall.mottle.w));
  float tone = 0.26 * joint * (1.0 + 0.3 * wall.crumbly.z) - 1.2 * crack
      + 0.07 * shown * thirst * smoothstep(0.0, 0.03, away);
  return Ghost(joint + crack, tone);
}

// Puts a sweep among the two that show most. Both lose the share of the one that is dropped, so
// that the marks do not jump where two change places.
Face overlaid(Face face, Sweep sweep) {
  float last = face.last.share * (1.0 - sweep.share);
  float former = face.former.share * (1.0 - sweep.share);
  float dropped = min(former, sweep.share);
  face.last.share = last;
  face.former.share = former;
  if (sweep.share > last) {
    face.former = face.last;
    face.last = sweep;
  } else if (sweep.share > former) {
    face.former = sweep;
  }
  face.last.share -= dropped;
  face.former.share -= dropped;
  return face;
}

// The blade leans on its toe, which leaves a ridge, and it touches only what stands proud. The
// first passes are long. Later ones are shorter, and stray further from their direction.
Face swept(Face face, vec2 p, int layer, float pressed, Wall wall) {
  float later = float(layer) / float(passes);
  GsLattice lattice = gs_lattice(p, gs_grid(sweep_length * (1.4 - 0.85 * later)), 100 + layer);
  uint id = gs_cell_hash(lattice, floor(lattice.at));
  vec4 pose = gs_signed4(id, 0);
  vec4 luck = gs_signed4(id, 2);
  vec4 habit = gs_signed4(id, 3);
  vec2 q = fract(lattice.at.xy) - 0.5;
  float room = 1.0 - smoothstep(0.36, 0.5, length(q));
  float arm = (0.7 + 1.6 * pose.z * pose.z) / (0.15 + 0.85 * swirl);
  q = gs_turned(q, 1.2 * swirl + (0.14 + swirl * (0.6 + 1.9 * later)) * pose.x);
  q.x *= pose.w < -0.5 ? -1.0 : 1.0;
  q.y = arm + (pose.y < -0.4 ? -q.y : q.y);
  float size = lattice.finest;
  vec2 place = size * vec2(arm * q.x / length(q), length(q) - arm);

  float tremor = (0.2 + sand) * (0.0008 * dot(habit, wall.crumbly) + 0.0005 * wall.fine.z);
  float toe = size * (0.17 + 0.06 * luck.x) - place.y + tremor + 0.001 * dot(luck, wall.mottle);
  float lip = size * (0.26 + 0.06 * luck.y) + place.x + 0.5 * luck.z * place.y + 1.5 * tremor
      + 0.003 * dot(habit, wall.mottle);
  float edge = min(toe, lip) - 6.0 * pow(max(0.04 - abs(toe - lip), 0.0), 2.0);
  float load = room * gs_saturate(1.15 - (1.5 * toe + 0.7 * lip) / size);
  float streak = gs_wiggle(place.y / 0.012, id) * gs_visible(0.012);
  float contact = 4.0 * load - 1.7 + 0.4 * dot(luck.wxyz, wall.mottle) + 0.6 * streak
      + 0.3 * dot(pose, wall.crumbly);
  float soft = gs_pixel + size * (0.04 * gs_seldom(habit.z) + 0.07 * brush_marks);
  float laid = gs_saturate(0.5 + edge / soft) * gs_saturate(6.0 * load)
      * gs_above(contact, 0.45 + brush_marks, 0.01);
  float thick = room * (0.25 + load) * (0.8 + 0.5 * habit.x) * (1.0 - brush_marks)
      * smoothstep(-0.9, 1.3, habit.y + 0.6 * dot(pose, wall.mottle) + 0.3 * wall.crumbly.w);
  thick *= habit.x < 0.5 ? smoothstep(-0.01, 0.05, lip - toe) : smoothstep(-0.01, 0.02, toe - lip);
  float ridge = gs_soft_line(edge - 0.002, 0.0035) * thick * (1.0 + 0.4 * wall.crumbs.z);
  // Nicks in the blade draw hairlines beside the ridge.
  float nick = gs_line(toe - size * (0.06 + 0.05 * luck.w), 0.0016) * laid
      * gs_saturate(0.3 + 0.5 * wall.mottle.z + habit.z);
  float foot = gs_inside(edge) * exp(min(edge, 0.0) / (0.002 + gs_pixel)) * thick
      * gs_saturate(0.7 + 0.35 * wall.crumbs.y + 0.3 * wall.crumbly.y);
  float closed = smoothstep(-0.9, 0.9, pressed + 0.45 * luck.w + 0.5 * streak + load);

  face.height = mix(face.height, 0.5 * face.height + load + thick, laid) + 0.5 * ridge;
  face.tone = mix(face.tone, habit.w * (0.3 + load), 0.7 * laid);
  face.ledge = face.ledge * (1.0 - 0.85 * laid) + 0.5 * ridge + 0.6 * nick - foot;
  face.closed = mix(face.closed, closed, laid);
  return overlaid(face, Sweep(id, place, laid));
}

Face worked_face(vec2 p, Lift lift, float sunk, Wall wall) {
  float pressed = 4.0 * smoothing - 2.5 + 0.7 * wall.broad.w + 0.4 * wall.mottle.x + 0.5 * lift.fat
      - 1.6 * sunk;
  Sweep none = Sweep(0u, vec2(0.0), 0.0);
  Face face = Face(0.0, 0.0, smoothstep(-1.3, 1.3, pressed), 0.0, none, none);
  for (int layer = 0; layer < passes; layer++) {
    face = swept(face, p, layer, pressed, wall);
  }
  return face;
}

// Four noises in a sweep's own frame, with a standard deviation of 1.
vec4 along(vec2 place, float width, float stretch, int salt) {
  return 5.2 * gs_noise4(place, gs_stretch(gs_grid(width), vec3(1.0, 0.0, 0.0), stretch), salt);
}

// The float catches coarse grains and drags them. Each ends its own score, behind a bow wave.
Grit dragged(Grit grit, vec2 place, uint id, float plenty, float share) {
  for (int layer = 0; layer < 4; layer++) {
    vec2 cell = sand_size * vec2(9.0 + 5.0 * float(layer * layer), 4.0 + 0.7 * float(layer));
    float row = floor(place.y / cell.y);
    vec2 at = place / cell + vec2(gs_random(id + uint(layer), int(row)), 0.0);
    uint track = gs_hash(ivec3(ivec2(floor(at)), layer), id);
    vec4 luck = gs_signed4(track, 0);
    vec2 q = (fract(at) - vec2(0.85, 0.5 + 0.15 * luck.x)) * cell;
    float radius = sand_size * (0.75 + 0.7 * gs_seldom(luck.y));
    float behind = -q.x / (cell.x * (0.5 + 0.3 * luck.z));
    float there = share * gs_saturate(4.0 - 4.0 * gs_unit(track) / (plenty + 1e-6))
        * gs_visible(4.0 * sand_size) * (0.65 + 0.35 * luck.w);
    float grain = gs_soft_line(q.x, radius) * gs_soft_line(q.y, 1.2 * radius);
    float score = gs_soft_line(q.y, radius) * smoothstep(0.0, 1.5 * radius, -q.x)
        * gs_saturate(1.0 - behind);
    grit.height += there * (0.7 * grain - 0.4 * score);
    grit.crest += there * 3.0 * grain;
    grit.gap += there * score;
  }
  return grit;
}

// Stiff mortar sticks to the blade and tears across its path, into lips with a cleft behind each.
Grit torn(Grit grit, vec2 place, float pitch, float stiff, float share, Wall wall) {
  place += pitch * (0.13 * wall.crumbly.zw + 0.08 * wall.crumbs.zw);
  vec2 tears = vec2(along(place, pitch, 0.5, 12).x,
                    along(place + vec2(0.22 * pitch, 0.0), pitch, 0.5, 12).x);
  vec2 lips = smoothstep(0.0, 1.4, tears + stiff + 0.3 * wall.crumbly.y + 0.4 * wall.fine.w);
  grit.height += share * 0.08 * lips.x * pitch / sand_size;
  grit.crest += share * (1.2 * max(lips.x - lips.y, 0.0) + 0.25 * lips.x);
  grit.gap += share * max(lips.y - lips.x, 0.0);
  return grit;
}

// A clogged edge rakes the face, a blade that is held too steeply judders, and wet mortar is
// sucked up into ripples.
Grit marked(Grit grit, Sweep sweep, float open, Wall wall) {
  vec4 habit = gs_signed4(sweep.id, 4);
  vec2 place = sweep.place + gs_signed4(sweep.id, 1).xy;
  vec4 bands = along(place + 0.002 * wall.mottle.xy, 0.05 * sweep_length, 4.0, 10);
  vec4 lines = along(place + 0.0004 * wall.crumbly.xy, 2.2 * sand_size, 16.0, 11);
  vec2 slant = gs_turned(place + 0.0008 * wall.crumbly.yw, 0.6 * habit.y);
  vec4 ripples = along(slant, sand_size * (10.0 + 4.0 * habit.w), 0.22, 13);
  float share = sand * sqrt(max(sweep.share, 0.0));

  float sucked = 1.2 * habit.z - 0.9 + 0.4 * (bands.y + wall.mottle.y + wall.broad.y);
  float ripple = smoothstep(-0.3, 0.7, ripples.x + 0.25 * wall.fine.z + 0.2 * wall.crumbs.w) - 0.4;
  float judder = sweep.place.x / (0.007 + 0.0025 * habit.x) + 0.16 * bands.z;
  float chatter = gs_wiggle(judder, sweep.id) * smoothstep(0.2, 0.7, habit.w)
      * smoothstep(-0.3, 1.0, bands.y + 0.3 * lines.z);
  float rake = sweep.place.y / (0.004 + 0.0015 * habit.y) + 0.12 * bands.x + 0.1 * wall.crumbly.z;
  float raked = gs_wiggle(rake, sweep.id + 1u)
      * smoothstep(-0.3, 1.3, wall.broad.y - 1.2 * habit.w + 0.4 * ripples.z);
  float combed = (0.42 * drag_marks * exp(0.5 * bands.w + 0.7 * habit.z) + 0.5 * brush_marks)
      * lines.x + 0.2 * (brush_marks + polish) * bands.z;
  combed += (1.4 * drag_marks * raked + 2.6 * trowel_marks * chatter) * gs_visible(0.005);
  float relief = 0.35 * sweep.share * combed + 1.3 * share * smoothstep(-0.5, 1.0, sucked) * ripple;
  grit.height += 0.2 * relief;
  grit.crest += relief;

  float stiff = 2.0 * open + 0.4 * habit.y + 0.5 * bands.x + 0.3 * lines.y - 2.9;
  grit = torn(grit, place, sand_size * 4.6 * exp(0.7 * habit.x), stiff, share, wall);
  // Where the load ran thin, the skin has skipped the hollows and left them with crisp rims.
  float starved = 2.0 * open - 2.0 + 0.55 * wall.crumbly.x + 0.3 * wall.crumbs.x + 0.45 * bands.x
      + 0.25 * lines.z + 0.2 * ripples.w;
  float skipped = share * trowel_marks * gs_above(starved, 0.08, 0.007);
  grit.height -= 0.5 * skipped;
  float rim = exp(-3.0 * max(starved, 0.0)) * gs_saturate(0.6 + 0.6 * ripples.y);
  grit.gap += skipped * (0.1 + 0.35 * rim);
  float plenty = 0.35 * drag_marks * exp(habit.z + 0.6 * bands.w);
  return dragged(grit, place + 0.0004 * wall.crumbly.xy, sweep.id, plenty,
                 share * (1.0 + 0.3 * wall.crumbs.y));
}

// Grains stand out of the open face, and pits are left where the float has plucked them.
Grit grit_at(vec2 p, Face face, Wall wall) {
  float open = sand * (1.15 - face.closed);
  Grit grit;
  grit.height = open * (0.11 * wall.crumbs.x + 0.06 * wall.fine.x);
  grit.crest = open * (0.1 * wall.crumbs.x + 0.2 * wall.fine.x)
      + 0.15 * sand * wall.fine.y;
  grit.gap = 0.6 * open * smoothstep(1.0, 3.0, -wall.crumbs.x);
  for (int i = 0; i < 2; i++) {
    Sweep sweep = face.last;
    if (i == 1) {
      sweep = face.former;
    }
    // The face was still soft in some parts when it was sponged, and lost its marks there.
    sweep.share *= mix(1.0, smoothstep(-1.3, 0.9, wall.broad.y + 0.3 * wall.mottle.w),
                       0.7 * (1.0 - brush_marks));
    grit = marked(grit, sweep, 1.0 - face.closed, wall);
    float side = 1.0 - 2.0 * float(i);
    float plenty = 0.007 * open * exp(0.9 * side * wall.mottle.z);
    GsScatter grains = gs_scatter(p + 0.3 * sand_size * wall.fine.zw, gs_grain(4.5 * sand_size), 3,
                                  0.65, plenty, 0.7, 20 + i);
    float seen = grains.cover * (1.0 + 0.7 * grains.traits.x);
    grit.height += side * grains.height / sand_size;
    grit.crest += 1.6 * float(1 - i) * seen;
    grit.gap += i == 0 ? 0.4 * grains.contact : 0.9 * seen;
  }
  return grit;
}

// Lime dries unevenly. Crests are palest, and the closed skin is cooler than the open sand.
vec3 dried_color(Face face, Grit grit, Lift lift, Wall wall) {
  float tone = 0.035 * wall.broad.x + 0.03 * wall.mottle.y + 0.04 * wall.crumbly.x
      + (0.11 + 0.11 * max(polish, brush_marks)) * face.tone + 0.14 * lift.tone + 0.1 * lift.fat;
  tone += 0.1 * trowel_marks * (face.height - 1.0);
  tone += (0.05 - 0.2 * polish) * (face.closed - smoothing);
  vec2 hue = vec2(0.09 * lift.tone + 0.012 * wall.broad.y + 0.012 * wall.mottle.z - 0.1 * tone
                  - 0.04 * sand * (face.closed - 0.5), 0.003 * wall.broad.y);
  float relief = 0.2 * tanh(3.0 * trowel_marks * face.ledge + 1.6 * grit.crest)
      - 0.55 * min(grit.gap, 1.6) + 0.3 * trowel_marks * min(face.ledge, 0.0);
  return gs_shift_hue(plaster_color, clouding * hue)
      * exp(clouding * tone + relief * vec3(0.97, 1.0, 1.08));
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
  float worn = 0.7 * wall.damp.z + 0.3 * (wall.mottle.y + wall.crumbly.x) + 0.2 * wall.runs.y;
  worn = gs_above(worn + 0.7 * proud + 0.4 * wall.fine.z - 0.3, 0.7, 0.006);
  vec3 mortar = s.color.g * vec3(1.02, 0.95, 0.8);
  s.color = mix(s.color, mortar, min(1.6 * weathering, 0.7) * worn);

  float front = wall.damp.x + 0.1 * (wall.crumbly.y + wall.runs.z + proud) - 0.8;
  float softness = 0.03 + 0.5 * smoothstep(-0.2, 1.2, wall.broad.z);
  float bloom = gs_above(front, softness, 0.03) * (0.35 + 0.65 * exp(-2.0 * max(front, 0.0)));
  float grime = smoothstep(0.2, 3.6, 0.6 * wall.damp.y + 0.25 * wall.runs.x - 0.8 * proud);
  s.color *= exp(-weathering * grime * vec3(0.7, 0.73, 0.8));
  s.color = mix(s.color, vec3(0.95, 0.91, 0.83) * sqrt(s.color.g), 0.45 * weathering * bloom);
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
  Ghost ghost = ghost_at(p, wall);
  Face face = worked_face(p, lift, ghost.sunk, wall);
  Grit grit = grit_at(p, face, wall);

  Surface s;
  s.color = dried_color(face, grit, lift, wall) * exp(ghost.tone);
  s.height = 0.0016 * trowel_marks * (face.height + 0.5 * wall.broad.z + 0.1 * wall.mottle.x);
  s.height += 0.0005 * (brush_marks * face.height - ghost.sunk) + sand_size * grit.height;
  float burnished = 0.34 - 0.17 * face.closed + 0.03 * face.tone;
  s.roughness = mix(0.92 - 0.16 * face.closed * (1.0 - brush_marks), burnished, polish);
  s.roughness += 0.015 * sand * wall.fine.y;
  float proud = 5.0 * grit.height + 2.0 * face.ledge + face.closed - 0.5 - 2.0 * grit.gap;
  s = with_thrown_stones(s, p, wall);
  s = with_stains(with_drips(s, p, lift, wall), proud, wall);
  float strain;
  s = with_cracks(s, p, face, wall, strain);
  s = with_patches(with_flakes(s, p, strain, wall), p, wall);
  s.color = min(s.color, 0.89);
  return s;
}
