/* recipe
format = 1
label = "Cracked Mud"
category = "Ground"
description = "Dried plates with curled, crumbling rims and a crazed skin"
repeats = "scatter"
tile_size = 1.6
tile_holds = { plate_size = 7 }
preview = "ground"
main = ["mud_color", "plate_size", "crack_width", "small_cracks", "curl", "dampness"]

[parameters.mud_color]
type = "color"
default = "#d6b391"
description = "Color of the dry mud"

[parameters.damp_color]
type = "color"
default = "#7f644a"
description = "Color of the mud where it is still damp"

[parameters.dampness]
type = "float"
default = 0.05
min = 0.0
max = 1.0
description = "How much of the mud is damp"

[parameters.plate_size]
type = "length"
default = 0.15
min = 0.01
max = 5.0
soft_max = 0.6
description = "Width of a plate"

[parameters.crack_width]
type = "length"
default = 0.0165
min = 0.0
max = 0.1
soft_max = 0.04
description = "Width of the main cracks"

[parameters.small_cracks]
type = "float"
default = 0.55
min = 0.0
max = 1.0
description = "How many finer cracks split the plates"

[parameters.curl]
type = "float"
default = 0.6
min = 0.0
max = 1.0
description = "How far the plates' rims have lifted"

[parameters.grit]
type = "float"
default = 0.5
min = 0.0
max = 1.0
description = "How coarse the surface is"

[parameters.silt]
type = "float"
default = 0.45
min = 0.0
max = 1.0
description = "How far silt has filled the cracks"

[parameters.crumbling]
type = "float"
default = 0.57
min = 0.0
max = 1.0
description = "How much of the rims has broken into flakes and crumbs"

[parameters.debris]
type = "float"
default = 0.1
min = 0.0
max = 1.0
description = "How many bits of straw and twig lie about"

[presets.riverbed]

[presets.playa]
mud_color = "#d3c3b0"
damp_color = "#85735e"
dampness = 0.1
plate_size = 0.14
crack_width = 0.011
small_cracks = 0.6
curl = 0.25
grit = 0.6
silt = 0.33
crumbling = 0.58
debris = 0.05

[presets.red_clay]
mud_color = "#b58d6f"
damp_color = "#684c38"
dampness = 0.2
plate_size = 0.12
crack_width = 0.013
small_cracks = 0.6
curl = 1.0
grit = 0.6
silt = 0.34
crumbling = 0.6
debris = 0.15

[presets.drought]
mud_color = "#b9a38b"
damp_color = "#6d5a47"
plate_size = 0.2
crack_width = 0.022
curl = 0.3
grit = 0.8
silt = 0.27
crumbling = 0.66
debris = 0.7

[presets.drying_puddle]
mud_color = "#b09880"
damp_color = "#6c5744"
dampness = 0.7
plate_size = 0.12
crack_width = 0.01
small_cracks = 0.5
curl = 0.8
grit = 0.65
silt = 0.15
crumbling = 0.5
debris = 0.3
*/

const int FIRST_WALLS = 8;
const int SPLITS = 4;
const int WALLS = FIRST_WALLS + SPLITS;

// The plate's outline, as lines: a unit normal that points out, and the distance from its seed.
vec3 walls[WALLS];

struct Plate {
  uint id;
  vec2 place;    // from its seed to here
  vec2 centre;   // from its seed to about its middle
  float inward;  // the distance in from its rim, negative in a crack
  float middle;  // the distance to the nearest crack's middle
  float side;    // of that crack: 1 or -1
  float width;   // of that crack
  uint crack_id;
};

// What the parts of the surface share.
struct Ground {
  vec4 broad;     // cascades, from the coarsest
  vec4 wander;
  vec4 mottle;    // this one ends at the plate's rim
  vec4 crumbly;
  vec4 fine;
  vec4 layers;    // this one is drawn out along the rim
  vec4 own;       // random for each plate
  vec2 aside;     // moves a noise, so that it ends at the plate's rim
  float lean;     // above 0 on the side of the plate that has sunk
  float rim;      // 1 at the rim, falling to 0
  float trodden;  // how much has crumbled hereabouts
  float broken;   // 1 where the skin has shattered
};

// Noise made of flat triangles. A line that it moves runs straight from kink to kink.
vec4 kinks(vec2 p, float size, int octaves, int salt) {
  vec4 sum = vec4(0.0);
  mat3 grain = gs_grain(size);
  float strength = 1.0;
  for (int octave = 0; octave < octaves; octave++) {
    GsLattice lattice = gs_lattice(p, grain, gs_octave_salt(salt, octave));
    vec3 cell = floor(lattice.at);
    vec2 f = (lattice.at - cell).xy;
    vec3 turn = f.x > f.y ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 1.0, 0.0);
    vec4 n = (1.0 - max(f.x, f.y)) * gs_signed4(gs_cell_hash(lattice, cell), 0)
        + abs(f.x - f.y) * gs_signed4(gs_cell_hash(lattice, cell + turn), 0)
        + min(f.x, f.y) * gs_signed4(gs_cell_hash(lattice, cell + vec3(1.0, 1.0, 0.0)), 0);
    sum += strength * lattice.fit * gs_visible(lattice.finest) * n;
    strength *= 0.45;
    grain = gs_next_octave(grain, 2.6);
  }
  return sum;
}

// The lesser of two distances, with the corner between them rounded.
float rounded(float first, float second, float radius) {
  float overlap = max(radius - abs(first - second), 0.0);
  return min(first, second) - 0.25 * overlap * overlap / radius;
}

// The plate with a crack `away` from here. `shut` puts that further off, beyond the crack's end.
Plate with_crack(Plate plate, float away, float width, float shut, uint id) {
  float inward = abs(away) + shut - 0.5 * width;
  if (inward < plate.middle - 0.5 * plate.width) {
    plate.middle = abs(away) + shut;
    plate.side = sign(away);
    plate.width = width;
    plate.crack_id = id;
  }
  plate.inward = rounded(plate.inward, inward, min(0.7 * width, 0.1 * plate_size) + 1e-5);
  return plate;
}

struct Seed {
  uint id;
  vec2 place;  // from it to here
  float weight;
};

Seed seed_in(GsLattice lattice, vec2 cell) {
  Seed seed;
  seed.id = gs_cell_hash(lattice, vec3(cell, 0.0));
  vec3 luck = gs_unit3(seed.id) - 0.5;
  seed.place = gs_in_metres(lattice, vec3(lattice.at.xy - cell - 0.5 - 0.62 * luck.xy, 0.0)).xy;
  seed.weight = 1.0 + 0.4 * luck.z;
  return seed;
}

// The first cracks part cells whose seeds are unequal in weight, so they run in arcs.
Plate first_plate(vec2 p, float gape) {
  GsLattice lattice =
      gs_basis_lattice(vec3(p, 0.0), true, gs_grain(2.6 * plate_size), GS_SIMPLEX, 3);
  vec2 home = vec2(0.0);
  float least = 1e9;
  for (int i = 0; i < 9; i++) {
    vec2 cell = floor(lattice.at.xy) + vec2(i % 3, i / 3) - 1.0;
    Seed seed = seed_in(lattice, cell);
    float far = seed.weight * length(seed.place);
    home = far < least ? cell : home;
    least = min(far, least);
  }
  Seed own = seed_in(lattice, home);
  Plate plate = Plate(own.id, own.place, vec2(0.0), 1e3, 1e3, 1.0, 0.0, 0u);
  for (int i = 0; i < FIRST_WALLS; i++) {
    int beside = i + i / 4;
    Seed other = seed_in(lattice, home + vec2(beside % 3, beside / 3) - 1.0);
    vec2 between = own.place - other.place;
    float share = other.weight / (own.weight + other.weight);
    walls[i] = vec3(normalize(between), share * length(between));
    vec2 slope =
        other.weight * normalize(other.place + 1e-9) - own.weight * normalize(own.place + 1e-9);
    float away = abs(other.weight * length(other.place) - least) / max(length(slope), 0.1);
    uint id = own.id ^ other.id;
    float width = gape * (0.65 + 0.55 * gs_unit(id));
    plate = with_crack(plate, own.id > other.id ? away : -away, width, 0.0, id);
  }
  for (int i = FIRST_WALLS; i < WALLS; i++) {
    walls[i] = vec3(0.0, 0.0, 1.0);
  }
  return plate;
}

// Where a ray from inside the plate meets its outline.
struct Hit {
  vec2 normal;
  float reach;
  float cornered;  // near 1 beside a corner
};

Hit wall_ahead(vec2 start, vec2 heading) {
  vec3 nearest = vec3(heading, 0.3 / plate_size);
  float next = 0.0;
  for (int i = 0; i < WALLS; i++) {
    float nearness = dot(walls[i].xy, heading) / max(walls[i].z - dot(walls[i].xy, start), 1e-5);
    next = max(next, min(nearness, nearest.z));
    nearest = nearness > nearest.z ? vec3(walls[i].xy, nearness) : nearest;
  }
  float tie = next / nearest.z;
  return Hit(nearest.xy, 1.0 / nearest.z, tie * tie * tie);
}

struct Shape {
  vec2 centre;
  vec2 across;  // the heading of the short way across
  float size;
};

// The vector at twice its angle, on which opposite headings agree.
vec2 doubled(vec2 v) {
  return vec2(v.x * v.x - v.y * v.y, 2.0 * v.x * v.y);
}

// The plate's shape, from the moments of ten wedges round a point in it.
Shape surveyed(Plate plate) {
  float area = 0.0;
  vec2 first = vec2(0.0);
  vec2 second = vec2(0.0);
  vec2 heading = normalize(gs_signed4(plate.id, 1).xy + 1e-3);
  for (int wedge = 0; wedge < 10; wedge++) {
    vec2 tip = heading * wall_ahead(plate.centre, heading).reach;
    area += dot(tip, tip);
    first += dot(tip, tip) * tip / 1.5;
    second += dot(tip, tip) * doubled(tip) / 2.0;
    heading = 0.809 * heading + 0.588 * gs_quarter_turn(heading);
  }
  first /= area;
  second = second / area - doubled(first);
  vec2 lengthwise = normalize(second + vec2(length(second), 1e-12));
  return Shape(plate.centre + first, gs_quarter_turn(lengthwise), sqrt(0.314 * area));
}

struct Course {
  vec2 start;
  vec2 heading;
  Hit ahead;
  Hit behind;
};

// Of a few ways across, a crack takes one that is short, square to the rims and clear of corners.
Course easiest_course(Shape shape, uint id) {
  vec2 lengthwise = gs_quarter_turn(shape.across);
  Hit none = Hit(shape.across, shape.size, 0.0);
  Course best = Course(shape.centre, shape.across, none, none);
  float least = 1e9;
  for (int attempt = 0; attempt < 8; attempt++) {
    vec2 stray = gs_signed4(id, 8 + attempt).xy;
    vec2 start = shape.centre + 0.17 * shape.size * stray.y * lengthwise;
    vec2 heading = normalize(shape.across + 0.7 * stray.x * lengthwise);
    Hit ahead = wall_ahead(start, heading);
    Hit behind = wall_ahead(start, -heading);
    float effort = 3.0 - dot(ahead.normal - behind.normal, heading);
    effort = (effort + 0.7 * (ahead.cornered + behind.cornered)) * (ahead.reach + behind.reach);
    if (effort < least) {
      least = effort;
      best = Course(start, heading, ahead, behind);
    }
  }
  return best;
}

// A large plate splits in two. The crack bends to meet both rims at right angles, since the mud
// there is stretched only along them. In a smaller plate it dies out on the way.
Plate split_plate(Plate plate, float gape, float thinness, int split) {
  Shape shape = surveyed(plate);
  Course course = easiest_course(shape, plate.id);
  vec4 luck = gs_signed4(plate.id, 2);
  float strain = thinness * shape.size / plate_size * exp(0.22 * luck.x);
  bool parts = strain > 1.25;
  vec2 normal = gs_quarter_turn(course.heading);
  vec2 place = plate.place - course.start;
  float span = course.ahead.reach + course.behind.reach;
  float t = gs_saturate((dot(place, course.heading) + course.behind.reach) / span);
  float bow = -1.1 * dot(mix(course.behind.normal, course.ahead.normal, t), normal);
  float away = dot(place, normal) - span * t * (1.0 - t) * clamp(bow, -0.7, 0.7);
  float run = (luck.z > 0.0 ? t : 1.0 - t) / max(3.0 * (strain - 0.88), 0.01);
  float ended = parts ? 0.0 : strain < 0.95 ? 1.0 : gs_saturate(0.3 + 0.7 * run);
  float width = gape * min(0.58 * pow(shape.size / plate_size, 0.9), 1.0) * exp(0.35 * luck.w);
  width *= (1.0 - ended) * (1.0 - 0.5 * ended);
  plate = with_crack(plate, away, width, 0.5 * plate_size * pow(ended, 16.0), gs_hash(plate.id));
  plate.centre = shape.centre;
  if (parts) {
    normal *= away < 0.0 ? 1.0 : -1.0;
    vec3 wall = vec3(normal, dot(course.start, normal));
    for (int i = FIRST_WALLS; i < WALLS; i++) {
      walls[i] = i == FIRST_WALLS + split ? wall : walls[i];
    }
    vec2 within = course.start - 1e-3 * shape.size * normal;
    plate.centre = within - 0.5 * wall_ahead(within, -normal).reach * normal;
    plate.id = gs_hash(plate.id + (away < 0.0 ? 1u : 2u));
  }
  return plate;
}

// Where the mud lies thin, it splits more often.
Plate dried_plate(vec2 p, float gape) {
  Plate plate = first_plate(p, gape);
  float thinness = exp(0.33 * gs_signed4(plate.id, 7).x);
  for (int split = 0; split < SPLITS; split++) {
    uint whole = plate.id;
    plate = split_plate(plate, gape, thinness, split);
    if (plate.id == whole) {
      break;
    }
  }
  return plate;
}

struct Skin {
  float cracks;  // the share of the pixel
  float gaping;  // the share that is too wide for dust to have filled
  float lifted;  // above 0 on edges that have peeled up
  float frail;   // 0 to 1 for each flake: how readily it breaks off
  float tone;
};

// The fine clay that settled last is a skin, which crazes in nets of its own.
Skin crazed_skin(vec2 p, Plate plate, Ground g) {
  Skin skin = Skin(0.0, 0.0, 0.0, 0.0, 0.0);
  float size = 0.4 * plate_size * exp(0.35 * gs_signed4(plate.id, 4).x);
  float strain = 0.6 * g.own.x + 0.2 * g.broad.w + 0.35 * g.mottle.z + 1.3 * g.broken;
  for (int net = 0; net < 3; net++) {
    GsCell flake = gs_cell(p, gs_grain(size), 0.85, 60 + net);
    vec4 luck = gs_signed4(gs_wall_id(flake), 0);
    vec4 fate = gs_signed4(flake.id, 0);
    float opened = 0.66 * small_cracks * exp(strain + 0.4 * luck.x + 0.5 * dot(luck, g.crumbly));
    float gap = sqrt(size * plate_size) * 0.022 * min(opened, 1.6);
    float clarity = gs_visible(0.5 * size);
    float lip = gs_soft_line(flake.edge - gap, 1.5 * gap + 1e-6);
    float crack = gs_joint(flake, gap);
    skin.cracks += crack * (1.0 - skin.cracks);
    skin.gaping = max(skin.gaping, crack * smoothstep(0.55, 1.9, opened + 0.6 * luck.y));
    skin.lifted += clarity * lip * (flake.id > flake.neighbour ? 0.5 + 0.8 * luck.z : 0.0);
    skin.tone += clarity * (fate.x + 2.0 * dot(fate.zw, flake.offset.xy) / size);
    skin.frail += mix(0.08, 0.33 * pow(abs(fate.y), 3.0), clarity);
    // Each flake crazes again by itself, so the later cracks end at its edge.
    p += 3.0 * plate_size * fate.yz;
    strain = 0.65 * strain + 0.3 * fate.y - 0.2;
    size *= 0.44;
  }
  return skin;
}

// Each flood left a film of silt, and rain has eaten through them and pocked what is left.
// Gives the height in metres, and how worn (above 0) or sheltered (below 0) the place is.
vec2 eroded(vec2 p, Ground g) {
  float lumpy = g.own.w + 0.7 * g.broad.y + 0.7 * g.rim + 3.0 * grit - 2.0;
  vec2 relief = vec2(0.0);
  float size = 0.3 * plate_size;
  for (int film = 0; film < 4; film++) {
    vec4 n = gs_cascade(p + g.aside, gs_grain(size), 3, 0.65, 50 + film);
    float level = n.x + 0.7 * g.mottle.y;
    float left = clamp(level * size / (4.0 * gs_pixel + 0.03 * size), -1.0, 1.0);
    float scarp = smoothstep(-0.3, 1.3, n.y + lumpy);
    float pock = smoothstep(1.1, 1.9, n.z + 0.45 * lumpy);
    float height = scarp * (left - 0.5 * clamp(level, -2.0, 2.0)) - 1.5 * pock;
    float worn = scarp * (left - 0.25) * exp(-2.2 * abs(level)) - 0.9 * pock + 0.1;
    relief += gs_visible(0.5 * size) * vec2(0.01 * size * height, worn);
    size *= 0.6;
  }
  return relief;
}

// The last water left finer, paler clay where it stood, tide marks round that, and streaks where it
// ran. All are older than the cracks, so they run on from plate to plate.
vec3 water_marked(vec3 color, vec2 p, Ground g) {
  vec2 ragged = p + plate_size * (0.02 * g.crumbly.zw + 0.008 * g.fine.xy);
  vec2 pools = gs_pools(ragged, gs_grain(4.0 * plate_size), 0.35, 15);
  mat3 current = gs_stretch(gs_grain(0.25 * plate_size), vec3(0.8, 0.6, 0.0), 5.0);
  vec4 streaks = gs_cascade(p + 0.1 * plate_size * g.broad.yx, current, 4, 0.8, 16);
  float scoured = smoothstep(-0.5, 1.0, g.broad.y) * (1.0 - pools.x);
  float tone = 0.03 * pools.x - 0.06 * pools.y + scoured * (0.03 * streaks.x - 0.02);
  return gs_shift_hue(color, vec2(0.02 * scoured - 0.025 * pools.x, 0.0)) * exp(tone);
}

// The silt under the skin is yellower, and more so where iron has seeped in. Grey mud has none.
vec3 silt_color(vec3 mud, float iron) {
  float tinted = gs_saturate(2.2 * (1.0 - mud.b / max(mud.r, 1e-4)) - 0.25);
  return gs_shift_hue(mud, tinted * vec2(0.12 + 0.26 * iron, -0.028 - 0.005 * iron));
}

// The top of a plate. Its skin has drawn back from the rim, and is grimy where it has sunk.
Surface plate_top(vec2 p, Plate plate, Ground g, Skin skin, vec3 mud) {
  vec2 relief = eroded(p, g);
  float sunk = clamp(0.35 + 0.35 * g.mottle.z + 1.2 * g.lean, 0.0, 1.8);
  float grime = sunk * pow(g.rim, 0.55) * (1.0 + 0.22 * (g.crumbly.w + g.mottle.x));
  float shoulder = plate.middle - plate.inward
      + plate.width * crumbling * (0.2 + sunk + 0.1 * g.crumbly.x);
  float spall = 0.4 * plate_size * min(g.trodden, 0.8) * max(skin.frail - 0.27, 0.0);
  float bared = gs_line(plate.middle, 2.0 * (shoulder + spall));
  float peeling = 0.3 * g.mottle.z + 0.2 * g.broad.w + 0.3 * g.own.z + 2.0 * skin.frail
      + 0.4 * g.rim + 0.12 * g.crumbly.y + 2.0 * crumbling - 2.5;
  bared = max(bared, gs_threshold(0.0, 0.04, peeling, gs_blur(0.03 * plate_size)));
  float loose = g.broken * smoothstep(0.15, 0.35, skin.frail);
  Surface s;
  s.color = mix(mud, 0.62 * gs_shift_hue(mud, vec2(0.17, -0.01)), 0.8 * gs_saturate(grime));
  s.color = gs_shift_hue(s.color, vec2(0.022 * g.mottle.y + 0.012 * g.broad.y, 0.004 * g.mottle.w));
  s.color *= exp(0.02 * g.own.y + 0.035 * g.mottle.x - 0.03 * clamp(g.lean, -1.5, 1.5)
                 + 0.012 * skin.tone + 0.14 * relief.y
                 + 0.05 * grit * g.fine.x * exp(0.5 * g.mottle.w));
  s.color = water_marked(s.color, p, g);
  vec3 under = silt_color(mud, 0.15 * g.layers.z - 0.05);
  float streaked = exp(0.13 * g.layers.w - 0.06 + 0.1 * grit * g.fine.y);
  s.color = mix(s.color, under * streaked, 0.85 * bared);
  s.color = mix(s.color, under * exp(0.12 + 0.1 * skin.tone), loose);
  s.color = mix(s.color, 1.35 * under, 0.7 * gs_saturate(skin.lifted));
  s.color = mix(s.color, 0.52 * silt_color(mud, 0.9 + 0.4 * g.wander.y), skin.cracks);
  s.color = mix(s.color, 0.33 * mud, 0.8 * skin.gaping);
  s.height = 0.04 * curl * g.rim * (1.0 + 0.25 * g.wander.x) + 0.0008 * g.mottle.w
      + 0.003 * skin.lifted + 0.002 * loose * skin.tone - 0.005 * (skin.cracks + bared);
  s.height = plate_size * s.height + relief.x + 0.0001 * grit * g.fine.x;
  s.roughness = 0.8 + 0.02 * g.fine.y + 0.05 * grime + 0.1 * max(bared, loose);
  return s;
}

// Silt has run into the cracks and shrunk in its turn, away from one wall and into lumps.
Surface with_cracks(Surface s, vec2 p, Plate plate, Ground g, float frail, vec3 mud) {
  vec4 luck = gs_signed4(plate.crack_id, 1);
  float bitten = 0.05 * (g.crumbly.z + g.mottle.w) + 0.03 * g.fine.z
      + 1.1 * min(g.trodden, 1.0) * (frail - 0.25);
  float rim = max(plate.middle - plate.inward + plate.width * bitten, 0.0);
  float crack = gs_line(plate.middle, 2.0 * rim);
  float lumpy = smoothstep(0.0, 1.0, g.trodden + 0.6 * luck.z + 0.2 * g.crumbly.w);
  float shrunk = exp(1.1 * plate.side * luck.x + 0.5 * luck.y + 0.4 * g.wander.y
                     + (0.2 + 0.3 * lumpy) * (g.crumbly.y + 0.8 * g.fine.x) + 0.35 * g.layers.x);
  shrunk = max((1.1 - silt) * shrunk + 1.1 - 2.6 * silt, 0.0);
  float fill = max(rim - shrunk * (0.35 * plate.width + 0.06 * crack_width), 0.0);
  float filled = gs_line(plate.middle, 2.0 * fill);
  GsCell lump = gs_cell(p + 0.001 * g.crumbly.xy, gs_grain(0.05 * plate_size), 0.9, 14);
  vec4 fate = gs_signed4(lump.id, 0) * gs_visible(lump.size);
  filled *= 1.0 - lumpy * gs_joint(lump, 0.008 * plate_size * exp(0.7 * g.layers.y + fate.y));

  float iron = max(0.5 + 0.25 * g.layers.z + 0.45 * luck.w, 0.0) * (1.0 - 0.6 * lumpy);
  vec3 filling = silt_color(mud, iron);
  filling *= exp(0.8 * min(silt - 0.45, 0.0) - 0.3 * iron + 0.2 * g.layers.w + 0.1 * g.fine.z
                 + lumpy * (0.05 + 0.3 * fate.x));
  float deep = gs_soft_line(plate.middle, 1.2 * rim + 1e-6);
  vec3 gap = gs_shift_hue(damp_color, vec2(0.01 + 0.08 * g.wander.x + 0.12 * g.layers.z, 0.0));
  gap *= exp(0.28 * g.layers.y + 0.15 * (g.crumbly.x + g.fine.w) + 0.9 - 0.17 * min(shrunk, 2.0)
             - (1.0 - silt) * (1.0 - silt) * (0.3 + 0.7 * deep));
  // Rain has slumped the rims in places, and smeared the plate's own mud down into the crack.
  float slumped = gs_saturate(0.25 + 0.25 * g.wander.w + 0.2 * g.layers.x + 0.15 * g.crumbly.z);
  float slope = gs_soft_line(plate.middle, 2.2 * rim + 1e-6) * max(0.6 - 0.5 * g.layers.y, 0.0);
  s.color *= exp(-slope * vec3(0.3, 0.32, 0.33));
  vec3 inside = filling * filled + min(gap, 0.8 * mud) * (crack - filled);
  s.color = mix(s.color * (1.0 - crack) + inside, s.color, 1.5 * min(silt, 0.5) * slumped);
  s.height *= 1.0 - crack;
  s.height -= crack_width * (1.0 - silt) * (0.2 * crack + 0.7 * deep);
  s.height -= crack_width * (0.05 * crack + 0.25 * (crack - filled));
  s.roughness = mix(s.roughness, 0.95, crack);
  return s;
}

// Crumbs of mud and grains of grit lie on the surface, the small ones first. `plenty` is 0 to 1.
Surface with_crumbs(Surface s, vec2 p, vec3 tint, float plenty, vec4 fine) {
  float size = 0.045 * plate_size;
  for (int layer = 0; layer < 10; layer++) {
    GsChip chip = gs_chip(p + 0.025 * size * fine.zw, gs_grain(size), 1.0, 0.95, 20 + layer);
    vec4 luck = gs_signed4(chip.id, 1);
    float density = 0.03 * grit * grit * pow(0.65, float(layer)) + plenty;
    // Where crumbs thin out they dwindle, so that none is cut off.
    float grown = gs_saturate(3.0 * (1.0 - gs_unit(chip.id) / (density + 1e-6)));
    float away = chip.away + (1.0 - grown) * chip.radius;
    float clarity = gs_visible(2.0 * chip.radius);
    float cover = gs_inside(away) * gs_saturate(4.0 * grown);
    cover = mix(0.1 * gs_saturate(density), cover, clarity);
    float dome = gs_saturate(-2.5 * away / chip.radius);
    float beside = gs_saturate(1.0 - away / (0.5 * chip.radius + gs_pixel))
        * gs_saturate(4.0 * chip.room / chip.radius);
    float sunk = gs_saturate(0.5 + dot(chip.offset.xy, luck.zw));
    s.color *= 1.0 - vec3(0.52, 0.56, 0.58) * clarity * grown * beside * (1.0 - 0.9 * sunk);
    float tone = clarity * (0.14 * luck.x + 0.05 * dome + 0.25 * sunk - 0.1) + 0.06 * fine.y;
    vec3 pebble = tint.g * exp(0.4 * luck.z - 0.3) * vec3(1.45, 1.0, 0.62);
    vec3 crumb = luck.y > 0.93 ? pebble : tint;
    s.color = mix(s.color, crumb * exp(tone), cover);
    s.height += cover * chip.radius * (0.1 + 0.5 * sqrt(dome) * (1.0 - 0.6 * sunk));
    size *= 1.27;
  }
  return s;
}

// Bits of straw and twig that the water left.
Surface with_straw(Surface s, vec2 p, float plenty, vec4 fine) {
  float size = 0.035;
  for (int layer = 0; layer < 4; layer++) {
    GsChip bit = gs_chip(p, gs_grain(size), 1.0, 0.0, 40 + layer);
    vec4 luck = gs_signed4(bit.id, 1);
    vec2 heading = normalize(luck.xy + 1e-3);
    float bent = 0.14 * luck.z * abs(dot(bit.offset.xy, heading) - 0.5 * luck.w);
    float away = bit.radius * (dot(bit.offset.xy, gs_quarter_turn(heading)) + bent);
    float width = 0.03 * size * exp(0.4 * luck.w + 0.3 * fine.x);
    float there = gs_saturate(40.0 * (plenty - gs_unit(bit.id)))
        * gs_inside(bit.radius * (length(bit.offset) - 1.0));
    float cover = there * gs_line(away + 0.0003 * fine.z, width);
    float bleached = smoothstep(-0.3, 0.2, luck.w * luck.x);
    s.color *= 1.0 - 0.45 * there * gs_soft_line(away - 0.6 * width, 1.6 * width);
    s.color = mix(s.color, mix(vec3(0.1, 0.065, 0.04), vec3(0.64, 0.48, 0.3), bleached), cover);
    s.height += cover * width;
    size *= 1.35;
  }
  return s;
}

Surface surface(vec2 p) {
  Ground g;
  g.broad = gs_cascade(p, gs_grain(4.5 * plate_size), 3, 0.65, 0);
  g.wander = gs_cascade(p, gs_grain(0.6 * plate_size), 3, 0.6, 1);
  g.crumbly = gs_cascade(p, gs_grain(0.14 * plate_size), 4, 0.65, 2);
  g.fine = gs_cascade(p, gs_grain(0.007), 4, 0.95, 4);
  vec4 jags = kinks(p, 0.16 * plate_size, 4, 10);
  vec2 bend = 0.05 * g.broad.xy + 0.3 * gs_noise4(p, gs_grain(1.2 * plate_size), 12).xy
      + 0.05 * kinks(p, 0.5 * plate_size, 1, 11).xy + 0.016 * jags.xy;
  float gape = crack_width * exp(0.14 * g.broad.z + 0.2 * g.wander.z + 0.2 * jags.z);
  Plate plate = dried_plate(p + plate_size * bend, gape);

  g.own = gs_signed4(plate.id, 5) * gs_saturate(plate.middle / gs_pixel) * gs_visible(plate_size);
  g.aside = 3.0 * plate_size * gs_signed4(plate.id, 6).xy;
  g.mottle = gs_cascade(p + g.aside, gs_grain(0.6 * plate_size), 6, 0.75, 5);
  g.layers = gs_visible(0.03 * plate_size)
      * gs_cascade(vec3(p + g.aside, 6.0 * plate.inward), gs_grain(0.3 * plate_size), 4, 0.85, 6);
  g.lean = 3.0 * dot(g.own.yw, plate.place - plate.centre) / plate_size;
  g.rim = exp(-max(plate.inward, 0.0) / (0.12 * plate_size));
  g.trodden = crumbling * exp(0.25 * g.broad.w + 0.5 * g.wander.w + 0.2 * g.own.z);
  g.broken = smoothstep(0.65, 1.4, g.trodden * (0.25 + 0.8 * g.rim) + 0.1 * g.crumbly.x);
  vec2 crooked = 0.7 * bend + 0.022 * jags.zw + 0.003 * g.crumbly.xy;
  Skin skin = crazed_skin(p + g.aside + plate_size * crooked, plate, g);

  // The rims dry first, and rubble last.
  float damp = 1.5 * dampness - 0.3 + 0.08 * g.broad.z + 0.12 * g.mottle.x + 0.1 * g.broken
      + 0.04 * g.own.x + dampness * (0.12 * (g.broad.z + g.mottle.w + g.fine.y) - pow(g.rim, 0.7));
  damp = min(8.0 * dampness, 1.0) * smoothstep(-0.5, 1.3, damp);
  vec3 mud = mix(mud_color, damp_color, damp);
  Surface s = plate_top(p, plate, g, skin, mud);
  s.roughness -= 0.45 * damp * damp;

  // The wind sweeps dust and grit into drifts.
  float drift = 0.5 * g.broad.x + 0.3 * g.wander.x + 0.12 * g.fine.z + 0.3 * g.rim
      + 2.0 * grit - 1.8;
  drift = min(2.0 * grit, 0.8) * smoothstep(0.0, 1.2, drift);
  vec3 dust = silt_color(mud, 0.0);
  s.color = mix(s.color, dust * exp(0.1 * g.fine.z - 0.03), drift);
  s = with_cracks(s, p, plate, g, skin.frail, mud);
  float fallen = gs_soft_line(plate.middle, 1.2 * plate.width + 1e-6);
  float heaped = smoothstep(1.15, 1.45, g.trodden * (0.4 + 0.6 * g.rim));
  float plenty = 0.8 * heaped + 0.3 * drift * drift + 0.04 * g.broken * fallen;
  s = with_crumbs(s, p, 1.04 * dust, plenty, g.fine);
  s = with_straw(s, p, 0.08 * debris * exp(0.9 * g.broad.x), g.fine);
  s.color = min(s.color, 0.88);
  return s;
}
