/* recipe
format = 1
label = "Cracked Mud"
category = "Ground"
description = "Dried plates with curled rims, and cracks at two scales"
repeats = "scatter"
tile_size = 1.6
tile_holds = { plate_size = 7 }
preview = "ground"
main = ["mud_color", "plate_size", "crack_width", "small_cracks", "curl", "dampness"]

[parameters.mud_color]
type = "color"
default = "#d6b694"
description = "Color of the dry mud"

[parameters.damp_color]
type = "color"
default = "#6a5743"
description = "Color of the mud where it is still damp"

[parameters.dampness]
type = "float"
default = 0.15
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
default = 0.015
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
default = 0.5
min = 0.0
max = 1.0
description = "How far dust has filled the cracks"

[parameters.crumbling]
type = "float"
default = 0.5
min = 0.0
max = 1.0
description = "How much of the rims has broken into flakes and crumbs"

[parameters.debris]
type = "float"
default = 0.3
min = 0.0
max = 1.0
description = "How many bits of straw and twig lie about"

[presets.riverbed]

[presets.playa]
mud_color = "#cbbfab"
damp_color = "#a3937c"
dampness = 0.1
plate_size = 0.22
crack_width = 0.006
small_cracks = 0.85
curl = 0.25
grit = 0.3

[presets.red_clay]
mud_color = "#a0684a"
damp_color = "#613b29"
dampness = 0.5
plate_size = 0.12
crack_width = 0.013
small_cracks = 0.3
curl = 1.0
grit = 0.25
*/

const int FIRST_WALLS = 8;
const int SPLITS = 4;
const int WALLS = FIRST_WALLS + SPLITS;

// A plate's outline, as lines: a unit normal that points out, and the distance from its seed.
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

Plate with_crack(Plate plate, float away, float width, float shut, uint id) {
  float inward = abs(away) - 0.5 * width + shut;
  bool is_nearest = inward < plate.middle - 0.5 * plate.width;
  plate.middle = is_nearest ? abs(away) + shut : plate.middle;
  plate.side = is_nearest ? sign(away) : plate.side;
  plate.width = is_nearest ? width : plate.width;
  plate.crack_id = is_nearest ? id : plate.crack_id;
  plate.inward = rounded(plate.inward, inward, min(2.0 * width, 0.18 * plate_size) + 1e-5);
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
  GsLattice lattice = gs_basis_lattice(vec3(p, 0.0), true, gs_grain(2.4 * plate_size), GS_SIMPLEX, 3);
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
    walls[i] = vec3(normalize(between), length(between) * other.weight / (own.weight + other.weight));
    vec2 slope = other.weight * normalize(other.place + 1e-9) - own.weight * normalize(own.place + 1e-9);
    float away = abs(other.weight * length(other.place) - least) / max(length(slope), 0.1);
    uint id = own.id ^ other.id;
    plate = with_crack(plate, own.id > other.id ? away : -away, gape * (0.6 + 0.8 * gs_unit(id)), 0.0, id);
  }
  for (int i = FIRST_WALLS; i < WALLS; i++) {
    walls[i] = vec3(0.0, 0.0, 1.0);
  }
  return plate;
}

// The normal of the wall that a ray meets, and how far off that is.
vec4 wall_ahead(vec2 start, vec2 heading) {
  vec3 met = vec3(heading, 0.3 / plate_size);
  float next = 0.0;
  for (int i = 0; i < WALLS; i++) {
    float nearness = dot(walls[i].xy, heading) / max(walls[i].z - dot(walls[i].xy, start), 1e-5);
    next = max(next, min(nearness, met.z));
    met = nearness > met.z ? vec3(walls[i].xy, nearness) : met;
  }
  return vec4(met.xy, 1.0 / met.z, next / met.z);
}

// Feels round the outline, to find the plate's middle and the heading of its short way across.
// Returns the plate's size.
float survey(inout Plate plate, out vec2 across) {
  float area = 0.0;
  vec2 first = vec2(0.0);
  vec2 second = vec2(0.0);
  vec2 heading = normalize(gs_signed4(plate.id, 1).xy + 1e-3);
  for (int ray = 0; ray < 10; ray++) {
    float reach = wall_ahead(plate.centre, heading).z;
    vec2 tip = reach * heading;
    area += reach * reach;
    first += reach * reach * tip * 0.667;
    second += reach * reach * 0.5 * vec2(tip.x * tip.x - tip.y * tip.y, 2.0 * tip.x * tip.y);
    heading = 0.809 * heading + 0.588 * gs_quarter_turn(heading);
  }
  first /= area;
  second = second / area - vec2(first.x * first.x - first.y * first.y, 2.0 * first.x * first.y);
  plate.centre += first;
  across = gs_quarter_turn(normalize(second + vec2(length(second), 1e-12)));
  return sqrt(0.314 * area);
}

// A large plate splits the short way. The crack bends to meet both rims at right angles, since the
// mud there is stretched only along them. In a smaller plate it dies out half way.
Plate split_plate(Plate plate, float gape, float thinness, int split) {
  vec2 across;
  vec4 luck = gs_signed4(plate.id, 2);
  float size = survey(plate, across);
  float strain = thinness * size / plate_size * exp(0.22 * luck.x);
  vec2 start = plate.centre;
  vec2 shortest = across;
  vec4 ahead = vec4(0.0);
  vec4 behind = vec4(0.0);
  float least = 1e9;
  for (int attempt = 0; attempt < 8; attempt++) {
    vec2 stray = gs_signed4(plate.id, 8 + attempt).xy;
    vec2 heading = normalize(shortest + 0.7 * stray.x * gs_quarter_turn(shortest));
    vec2 from = plate.centre + 0.17 * size * stray.y * gs_quarter_turn(shortest);
    vec4 front = wall_ahead(from, heading);
    vec4 back = wall_ahead(from, -heading);
    float effort = (front.z + back.z) * (3.0 - dot(front.xy - back.xy, heading) + 0.7 * (pow(front.w, 3.0) + pow(back.w, 3.0)));
    if (effort < least) {
      least = effort;
      start = from;
      across = heading;
      ahead = front;
      behind = back;
    }
  }
  vec2 normal = gs_quarter_turn(across);
  float span = ahead.z + behind.z;
  float t = gs_saturate((dot(plate.place - start, across) + behind.z) / span);
  vec2 lean = clamp(1.1 * vec2(-dot(behind.xy, normal), dot(ahead.xy, normal)), -0.7, 0.7);
  float away = dot(plate.place - start, normal) - span * t * (1.0 - t) * mix(lean.x, -lean.y, t);
  float ended = strain > 1.25 ? 0.0 : gs_saturate(0.3 + 0.7 * (luck.z > 0.0 ? t : 1.0 - t) / max(3.0 * (strain - 0.88), 0.01));
  float width = gape * min(0.52 * pow(size / plate_size, 1.3), 1.0) * exp(0.4 * luck.w) * (1.0 - ended) * (1.0 - 0.5 * ended);
  plate = with_crack(plate, away, width, 0.15 * plate_size * pow(ended, 12.0) + step(strain, 0.95) * plate_size, gs_hash(plate.id));
  if (strain > 1.25) {
    normal *= away < 0.0 ? 1.0 : -1.0;
    for (int i = 0; i < SPLITS; i++) {
      walls[FIRST_WALLS + i] = i == split ? vec3(normal, dot(start, normal)) : walls[FIRST_WALLS + i];
    }
    plate.centre = start - 0.5 * wall_ahead(start - 1e-3 * size * normal, -normal).z * normal;
    plate.id = gs_hash(plate.id + (away < 0.0 ? 1u : 2u));
  }
  return plate;
}

struct Skin {
  float cracks;  // the share of the pixel
  float lifted;  // above 0 on edges that have peeled up
  float frail;   // 0 to 1 for each flake: how readily it breaks off
  float tone;
};

// The fine clay that settled last is a skin, which crazes in a net of its own. The net is complete
// where `strain` is high, and only its first cracks show where it is low.
Skin crazed_skin(vec2 p, float strain, vec4 crumbly) {
  Skin skin = Skin(0.0, 0.0, 0.0, 0.0);
  float size = 0.4 * plate_size;
  for (int net = 0; net < 3; net++) {
    GsCell flake = gs_cell(p, gs_grain(size), 0.85, 60 + net);
    vec4 luck = gs_signed4(gs_wall_id(flake), 0);
    vec4 fate = gs_signed4(flake.id, 0);
    float opened = min(0.26 * exp(0.9 * strain + 0.9 * luck.x + 0.3 * dot(luck, crumbly)), 2.0);
    float gap = sqrt(size * plate_size) * 0.022 * opened * exp(0.3 * crumbly.z);
    float clarity = gs_visible(0.5 * size);
    skin.cracks += gs_joint(flake, gap) * (1.0 - skin.cracks);
    skin.lifted += clarity * (flake.id > flake.neighbour ? 2.5 : -1.0) * gs_soft_line(flake.edge - gap, 2.0 * gap + 1e-6);
    skin.tone += clarity * gs_saturate(0.4 + 0.5 * strain) * (fate.x + 2.0 * dot(fate.zw, flake.offset.xy) / size);
    skin.frail += mix(0.08, 0.33 * pow(abs(fate.y), 3.0), clarity);
    // Each flake crazes again by itself, so the later cracks end at its edge.
    p += 3.0 * plate_size * fate.yz;
    strain += 0.3 * fate.y - 0.05;
    size *= 0.46;
  }
  return skin;
}

// Each flood left a film of silt, and rain has eaten through them and pocked what is left.
// Gives the height in films, and how worn (above 0) or sheltered (below 0) the place is.
vec2 eroded(vec2 p, float ground, float lumpy) {
  vec2 relief = vec2(0.0);
  float size = 0.3 * plate_size;
  for (int film = 0; film < 5; film++) {
    vec4 n = gs_cascade(p, gs_grain(size), 3, 0.65, 50 + film);
    float clarity = gs_visible(0.5 * size);
    float level = n.x + 0.7 * ground;
    float left = clamp(level * size / (4.0 * gs_pixel + 0.03 * size), -1.0, 1.0);
    float scarp = smoothstep(-0.3, 1.3, n.y + lumpy);
    float pock = smoothstep(1.1, 1.9, n.z + 0.35 * lumpy);
    relief.x += clarity * size / plate_size * (scarp * (left - 0.5 * clamp(level, -2.0, 2.0)) - 1.5 * pock);
    relief.y += clarity * (scarp * (left - 0.25) * exp(-2.2 * abs(level)) - 0.9 * pock + 0.1);
    size *= 0.6;
  }
  return relief;
}

// Crumbs of mud and grains of grit lie on the surface, the small ones first. `plenty` is 0 to 1.
Surface with_crumbs(Surface s, vec2 p, vec3 tint, float plenty, vec4 fine) {
  float size = 0.024 * plate_size;
  for (int layer = 0; layer < 11; layer++) {
    GsChip chip = gs_chip(p + 0.025 * size * fine.zw, gs_grain(size), 1.0, 0.95, 20 + layer);
    vec4 luck = gs_signed4(chip.id, 1);
    float density = 0.05 * grit * pow(0.68, float(layer)) + plenty * pow(0.9, float(layer));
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
    s.color *= 1.0 - vec3(0.6, 0.66, 0.72) * clarity * grown * beside * (1.0 - 0.9 * sunk);
    float tone = clarity * (0.22 * luck.x + 0.12 * dome + 0.2 * sunk - 0.05) + 0.07 * fine.y;
    vec3 crumb = luck.y > 0.8 ? vec3(tint.g * exp(0.7 * luck.z - 0.4)) * vec3(1.28, 1.0, 0.73) : tint;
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
    float along = dot(bit.offset.xy, heading);
    float away = bit.radius * (dot(bit.offset.xy, gs_quarter_turn(heading)) + 0.14 * luck.z * abs(along - 0.5 * luck.w)) + 0.0003 * fine.z;
    float width = 0.03 * size * exp(0.4 * luck.w + 0.2 * fine.x);
    float there = gs_saturate(40.0 * (plenty - gs_unit(bit.id))) * gs_inside(bit.radius * (length(bit.offset) - 1.0));
    float cover = there * gs_line(away, width);
    s.color *= 1.0 - 0.45 * there * gs_soft_line(away - 0.6 * width, 1.6 * width);
    s.color = mix(s.color, mix(vec3(0.1, 0.065, 0.04), vec3(0.64, 0.48, 0.3), smoothstep(-0.6, 0.4, luck.w * luck.x * 2.0)), cover);
    s.height += cover * width;
    size *= 1.35;
  }
  return s;
}

Surface surface(vec2 p) {
  vec4 broad = gs_cascade(p, gs_grain(4.5 * plate_size), 3, 0.65, 0);
  vec4 wander = gs_cascade(p, gs_grain(0.6 * plate_size), 3, 0.6, 1);
  vec4 crumbly = gs_cascade(p, gs_grain(0.14 * plate_size), 4, 0.65, 2);
  vec4 fine = gs_cascade(p, gs_grain(0.007), 4, 0.95, 4);
  vec4 jags = kinks(p, 0.16 * plate_size, 4, 10);
  vec2 q = p + plate_size * (0.05 * broad.xy + 0.3 * gs_noise4(p, gs_grain(1.2 * plate_size), 12).xy + 0.045 * kinks(p, 0.5 * plate_size, 1, 11).xy + 0.014 * jags.xy);
  float gape = crack_width * exp(0.2 * broad.z + 0.14 * wander.z + 0.25 * jags.z);
  Plate plate = first_plate(q, gape);
  float thinness = exp(0.3 * gs_signed4(plate.id, 7).x);
  for (int split = 0; split < SPLITS; split++) {
    uint whole = plate.id;
    plate = split_plate(plate, gape, thinness, split);
    if (plate.id == whole) {
      break;
    }
  }
  vec4 own = gs_signed4(plate.id, 5) * gs_saturate(plate.middle / gs_pixel) * gs_visible(plate_size);
  vec2 aside = 3.0 * plate_size * gs_signed4(plate.id, 6).xy;
  vec2 within = (plate.place - plate.centre) / plate_size;
  vec4 mottle = gs_cascade(p + aside, gs_grain(0.6 * plate_size), 6, 0.75, 5);
  float near_rim = exp(-max(plate.inward, 0.0) / (0.12 * plate_size));
  float trodden = crumbling * exp(0.25 * broad.w + 0.55 * wander.w + 0.2 * own.z);
  float broken = smoothstep(0.5, 1.4, trodden * (0.25 + 0.8 * near_rim) + 0.1 * crumbly.x);
  vec2 crooked = 0.014 * jags.zw + 0.005 * kinks(p, 0.06 * plate_size, 2, 13).xy;
  float strain = 0.6 * own.x + 0.3 * broad.w + 0.3 * mottle.z + 0.1 * near_rim + 1.8 * broken + 2.0 * small_cracks - 1.1;
  Skin skin = crazed_skin(q + aside + plate_size * crooked, mix(-4.0, strain, min(5.0 * small_cracks, 1.0)), crumbly);
  vec2 relief = eroded(p + aside, mottle.y, 0.4 * own.w + 0.5 * broad.y + 0.7 * near_rim + 2.0 * grit - 1.0);

  // Silt has filled the cracks and shrunk in its turn, away from their walls.
  vec4 layers = gs_cascade(vec3(p + aside, 8.0 * plate.inward), gs_grain(0.33 * plate_size), 4, 0.8, 6);
  vec4 luck = gs_signed4(plate.crack_id, 1);
  float rim = max(plate.middle - plate.inward + plate.width * (0.035 * crumbly.z + 0.04 * mottle.w + 0.9 * min(trodden, 1.0) * (skin.frail - 0.25)), 0.0);
  float slope = plate.width * crumbling * max(0.6 + 0.4 * mottle.z + 3.0 * dot(own.yw, within), 0.0);
  float crack = gs_line(plate.middle, 2.0 * rim);
  float bared = gs_line(plate.middle, 2.0 * (rim + slope));
  float shrunk = (1.05 - silt) * exp(0.9 * plate.side * luck.x + 0.35 * luck.y + 0.35 * mottle.y + 0.3 * crumbly.y + 0.2 * layers.x) + 0.8 - 1.6 * silt;
  float fill = max(rim - max(shrunk, 0.0) * (0.35 * plate.width + 0.1 * crack_width), 0.0);
  float chasm = crack - gs_line(plate.middle, 2.0 * fill);
  GsCell lump = gs_cell(q + plate_size * crooked, gs_grain(0.075 * plate_size), 0.9, 14);
  float lumpy = smoothstep(0.2, 1.0, trodden + 0.5 * luck.z + 0.15 * crumbly.w);
  vec4 lump_luck = gs_signed4(lump.id, 0) * gs_visible(lump.size);
  chasm += (crack - chasm) * lumpy * gs_joint(lump, 0.012 * plate_size * exp(0.6 * crumbly.x + lump_luck.y));

  float damp = min(8.0 * dampness, 1.0)
      * smoothstep(-0.5, 1.3, 1.5 * dampness - 0.3 + 0.06 * broad.z + 0.14 * mottle.x + 0.04 * own.x);
  vec3 mud = mix(mud_color, damp_color, damp);
  vec3 under = gs_shift_hue(mud, vec2(0.11 + 0.04 * wander.y, -0.01));
  Surface s;
  float grimy = exp(-max(plate.inward, 0.0) / (0.17 * plate_size)) * max(0.5 + 0.35 * mottle.z + 3.0 * dot(own.yw, within), 0.0);
  s.color = gs_shift_hue(mud, vec2(0.025 * mottle.y + 0.012 * broad.y + 0.06 * grimy, 0.005 * wander.w))
      * exp(0.02 * own.y + 0.035 * mottle.x + 0.09 * grit * fine.x * exp(0.5 * mottle.w) - 0.24 * grimy * (1.0 + 0.3 * crumbly.w));
  s.color *= exp(0.02 * skin.tone + 0.06 * skin.lifted + relief.y * 0.12);
  s.color = mix(s.color, under * exp(0.05 + 0.1 * layers.w + 0.18 * grit * fine.y), bared);
  s.color = mix(s.color, under * exp(0.1 + 0.12 * skin.tone), broken * smoothstep(0.15, 0.35, skin.frail));
  s.color *= 1.0 - vec3(0.55, 0.62, 0.7) * skin.cracks;
  vec3 filling = gs_shift_hue(under, vec2(0.05 + 0.07 * layers.z + 0.09 * luck.w, 0.015))
      * exp(-0.14 + 0.17 * layers.w + 0.12 * luck.z + 0.1 * fine.z + lumpy * (0.15 + 0.3 * lump_luck.x));
  s.color = mix(s.color, filling, crack);
  vec3 deep = gs_shift_hue(damp_color, vec2(0.12 + 0.08 * wander.x, 0.01)) * exp(0.3 * layers.y + 0.2 * fine.w + 3.0 * silt - 0.72 - 0.35 * min(shrunk, 2.0));
  s.color = mix(s.color, min(deep, 0.7 * under), chasm / max(1.0, chasm));

  float top = plate_size * (0.04 * curl * near_rim * (1.0 + 0.3 * wander.x) + 0.001 * mottle.w + 0.012 * relief.x)
      + 0.00012 * grit * fine.x - 0.0008 * (skin.cracks + bared);
  s.height = top * (1.0 - crack) - 0.5 * crack_width * (0.3 * crack + chasm);
  s.roughness = mix(0.88, 0.6, damp) + 0.02 * fine.y + 0.06 * bared;
  s = with_crumbs(s, p, under * 1.08, 0.3 * broken + 0.2 * lumpy * bared, fine);
  return with_straw(s, p, debris * 0.05 * exp(0.8 * broad.x), fine);
}
