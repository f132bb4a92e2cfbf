/* recipe
format = 1
label = "Asphalt"
category = "Outdoors"
description = "Crushed stone in bitumen, bared by traffic, with cracks, repairs and oil stains"
repeats = "scatter"
tile_size = 2.0
tile_holds = { stone_size = 100, crack_spacing = 1 }
preview = "ground"
main = ["binder_color", "stone_size", "wear", "cracks", "patches", "stains", "wetness"]

[parameters.binder_color]
type = "color"
default = "#6b6965"
description = "Color of the bitumen and sand between the stones"

[parameters.stone_color]
type = "color"
default = "#83827e"
description = "Color of the stones where they are bare"

[parameters.stone_size]
type = "length"
default = 0.014
min = 0.003
max = 0.05
soft_max = 0.02
description = "Size of the largest stones"

[parameters.stone_variety]
type = "float"
default = 0.8
min = 0.0
max = 1.0
description = "How much the stones differ in color"

[parameters.wear]
type = "float"
default = 0.75
min = 0.0
max = 1.0
description = "How far traffic has rubbed the bitumen off the stones and polished them"

[parameters.ravelling]
type = "float"
default = 0.6
min = 0.0
max = 1.0
description = "How much of the sand between the stones is lost, leaving pits"

[parameters.road_angle]
type = "angle"
default = 90.0
min = -180.0
max = 180.0
description = "Direction of the traffic, from the X axis"

[parameters.cracks]
type = "float"
default = 0.75
min = 0.0
max = 1.0
group = "Cracks"
description = "How far the cracks have spread"

[parameters.crack_spacing]
type = "length"
default = 2.2
min = 0.3
max = 20.0
soft_max = 6.0
group = "Cracks"
description = "Distance between the long cracks"

[parameters.crack_width]
type = "length"
default = 0.027
min = 0.001
max = 0.05
group = "Cracks"
description = "Width of the long cracks"

[parameters.crazing]
type = "float"
default = 0.2
min = 0.0
max = 1.0
group = "Cracks"
description = "How much of the road has broken into small blocks"

[parameters.sealant]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Cracks"
description = "How much of the long cracks and their branches is painted over with tar"

[parameters.patches]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Cracks"
description = "How many holes have been sawn out and filled"

[parameters.dust_color]
type = "color"
default = "#867e70"
group = "Dirt"
description = "Color of the silt that settles in cracks and pits"

[parameters.dust]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Dirt"
description = "How much silt has settled"

[parameters.stains]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Dirt"
description = "How much oil has dripped, and how many scrapes there are"

[parameters.debris]
type = "float"
default = 0.3
min = 0.0
max = 1.0
group = "Dirt"
description = "How many bits of leaf and stalk lie about"

[parameters.moss]
type = "float"
default = 0.36
min = 0.0
max = 1.0
group = "Dirt"
description = "How much moss grows in the cracks"

[parameters.wetness]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Dirt"
description = "How wet it is, from damp cracks to puddles"

[presets.worn]

[presets.new]
binder_color = "#363637"
stone_color = "#6c6b6a"
wear = 0.25
ravelling = 0.6
cracks = 0.0
crazing = 0.0
dust = 0.04
stains = 0.0
debris = 0.0
moss = 0.0
stone_size = 0.01
stone_variety = 0.4

[presets.patched]
binder_color = "#595855"
cracks = 0.55
crazing = 0.0
sealant = 0.85
patches = 0.55
debris = 0.15
moss = 0.0
crack_width = 0.015
dust = 0.35
stains = 0.3
stone_size = 0.012
stone_variety = 0.55

[presets.crazed]
binder_color = "#5c5a57"
stone_color = "#96938c"
wear = 0.75
ravelling = 0.7
cracks = 0.8
crazing = 0.85
dust = 0.4
moss = 0.35
crack_width = 0.021
stone_size = 0.011
stone_variety = 0.55

[presets.chip_seal]
binder_color = "#403f3d"
stone_color = "#85827b"
stone_size = 0.014
stone_variety = 0.65
wear = 1.0
ravelling = 0.9
cracks = 0.0
crazing = 0.0
dust = 0.25
stains = 0.15
moss = 0.0

[presets.red]
binder_color = "#73473c"
stone_color = "#a07d70"
stone_size = 0.009
wear = 0.55
ravelling = 0.5
cracks = 0.15
crazing = 0.0
dust = 0.2
stains = 0.1
moss = 0.0
stone_variety = 0.45

[presets.wet]
cracks = 0.45
dust = 0.15
wetness = 0.7
binder_color = "#5a5957"
*/
struct Noises {
  vec4 broad;   // metres
  vec4 lanes;   // long in the direction of the traffic
  vec4 clumps;  // a hand's width
  vec4 fine;    // a stone or two
  vec4 sand;
};

struct Damage {
  float open;    // the share of the pixel that is crack
  float core;    // and the share that is too deep to silt up
  float beside;  // 1 at a crack, falling to 0 over a few centimetres
  float cold;    // 1 on the side of a joint that had cooled before it was rolled
  float tar;     // the distance to the sealant, negative under it
};

// A crack of a width that may run out to nothing. Stones break off its lips in whole pieces.
void split(inout Damage damage, float away, float width, float crumble) {
  width = max(width, 0.0);
  float reach = 0.012 + 4.0 * width;
  damage.open = max(damage.open, gs_line(away, width * crumble));
  damage.core = max(damage.core, gs_line(away, crumble * min(width, 0.001 + 0.15 * width)));
  damage.beside = max(damage.beside, gs_soft_line(away, reach) * gs_saturate(width / 0.005));
}

// Long cracks follow the paver's joints. Others braid round them, or branch off and die out.
Damage cracked(vec2 p, vec3 along, Noises noise) {
  vec3 across = vec3(along.y, -along.x, 0.0);
  vec4 bends = gs_fbm4(p, gs_grain(1.1), 4, 2.3, 0.5, 10);
  vec4 kinks = gs_fbm4(p, gs_grain(0.06), 3, 2.3, 0.48, 11);
  vec2 jog = 0.03 * kinks.xy + stone_size * (0.11 * noise.fine.zw + 0.15 * noise.sand.zw);
  float crumble = exp(0.35 * noise.fine.y + 0.4 * noise.clumps.x + kinks.z + noise.sand.y);

  Damage damage = Damage(0.0, 0.0, 0.0, 0.0, 1.0);
  GsSheet joint = gs_sheet(vec3(p + jog + 0.13 * bends.xy, 0.0), across, crack_spacing, 13);
  float grown = min(4.0 * cracks, 1.0) * gs_saturate(2.0 * cracks - 0.5 + 1.2 * bends.z);
  split(damage, joint.away, crack_width * grown, crumble);
  float side = clamp(joint.away / (0.005 + gs_pixel), -1.0, 1.0);
  damage.cold = (0.3 + 0.7 * side) * exp(-2.0 * abs(joint.away)) * gs_saturate(1.5 * joint.room);
  damage.cold *= min(2.0 * cracks, 1.0);
  float braid = joint.away + 0.22 * bends.w + 0.025 * kinks.w;
  split(damage, braid, 0.35 * crack_width * min(grown, grown - 0.5 + 0.5 * noise.lanes.w), crumble);
  float smooth_away = joint.away - 0.8 * dot(jog, across.xy);
  float band = 0.026 + 0.002 * noise.clumps.y + 0.012 * bends.w;
  damage.tar = abs(smooth_away) - band + gs_saturate(0.6 - 1.2 * sealant - bends.z);

  for (int family = 0; family < 4; family++) {
    vec4 course = gs_fbm4(p, gs_grain(0.7), 3, 2.6, 0.42, 20 + family);
    bool is_branch = family < 2;
    vec3 normal = normalize(is_branch ? along + (float(family) - 0.4) * across
                                      : across + 0.5 * (float(family) - 2.5) * along);
    vec3 bent = vec3(p + jog + 0.11 * course.xy, 0.0);
    GsSheet crack = gs_sheet(bent, normal, 0.4 * crack_spacing, 30 + family);
    // A branch starts on one side of the long crack only.
    float run = joint.away * sign(gs_random(crack.id, 1) - 0.5) / crack_spacing;
    float reach = 0.005 + 0.35 * cracks * gs_seldom(2.0 * gs_random(crack.id, 2) - 1.0);
    float branch = step(0.0, run) * (1.0 - run / reach) * grown;
    float stray = course.z + 1.2 * cracks - 0.3 - 3.5 * abs(joint.away);
    stray = min(stray, min(4.0 * min(cracks, joint.room), 0.8));
    float strength = is_branch ? branch : stray;
    strength = sqrt(max(strength, 0.0)) * gs_saturate(8.0 * strength);
    split(damage, crack.away, 0.25 * crack_width * strength, crumble);
    float unsealed = is_branch ? 0.1 * gs_saturate(1.0 - 6.0 * sealant * strength) : 0.1;
    damage.tar = min(damage.tar, abs(crack.away - dot(jog, normal.xy)) - 0.8 * band + unsealed);
  }
  damage.tar += gs_saturate(1.0 - 8.0 * min(sealant, cracks));

  // Wheels flex the weak strip beside a joint until it breaks into blocks.
  float fatigue = 2.6 * crazing - 0.1 + 0.25 * noise.broad.w - 2.2 * abs(joint.away);
  fatigue = min(fatigue, min(5.0 * min(crazing, joint.room), 1.4));
  mat3 blocks = gs_stretch(gs_grain(0.2), along, 1.5);
  GsCell block = gs_cell(p + jog + 0.1 * bends.zw, blocks, 1.0, 14);
  float wall = gs_random(gs_wall_id(block), 0);
  split(damage, block.edge, 0.5 * crack_width * (fatigue - 0.7 * wall), crumble);
  GsPlate plate = gs_plate(block, true);
  plate = gs_split(plate, gs_weakest(plate), 0.03 * kinks.w);
  float later = fatigue - 0.3 - gs_random(plate.crack_id, 0);
  split(damage, plate.crack, 0.5 * crack_width * later, crumble);
  return damage;
}

// The distance to the nearest sawn repair in x, negative inside, and that repair's age in y.
vec2 repair(vec2 p, vec3 along) {
  vec2 nearest = vec2(1.0, 0.0);
  for (int layer = 0; layer < 3; layer++) {
    GsLattice lattice = gs_lattice(p, gs_grid(2.0), 40 + layer);
    uint id = gs_cell_hash(lattice, floor(lattice.at));
    vec4 shape = gs_signed4(id, 1);
    vec2 place = gs_in_metres(lattice, vec3(fract(lattice.at.xy) - 0.5, 0.0)).xy;
    place = gs_turned(gs_unrotated(place, along.xy), 0.04 * shape.z);
    float away = gs_box(place, vec2(0.95, 0.55) + vec2(0.4, 0.22) * shape.xy);
    away += step(patches, (float(layer) + gs_unit(id)) / 3.0);
    // A later repair cuts through an earlier one.
    nearest = away < max(nearest.x, 0.02) ? vec2(away, 0.5 + 0.5 * shape.w) : nearest;
  }
  return nearest;
}

// Most stones are of the quarry's one rock. A few are quartz, or rusty.
vec3 rock(vec4 traits) {
  float quartz = gs_seldom(traits.y);
  vec3 rust = gs_seldom(traits.z) * vec3(0.35, -0.05, -0.6) - vec3(0.058, -0.008, -0.1);
  return stone_color * (1.0 + stone_variety * (0.85 * traits.x + 1.3 * (quartz - 0.167) + rust));
}

// Graded stone rolled into bitumen. Tyres bare the highest stones first, and grind them flat.
Surface mix_of_stones(vec2 p, float coarse, float bared, float pitted, Noises noise) {
  Surface s;
  s.color = binder_color * (1.0 + (0.3 + 0.8 * bared) * noise.sand.x + 0.05 * noise.fine.x);
  s.roughness = mix(0.66, 0.88, gs_saturate(2.0 * bared)) + 0.2 * noise.sand.y;
  s.height = stone_size * (0.08 * noise.sand.x + 0.02 * noise.fine.x - 0.1 * pitted);
  float pit = gs_above(noise.fine.y + 2.5 * noise.sand.w - 1.6 + 1.8 * pitted, 0.4, stone_size);

  const int LAYERS = 14;
  mat3 grain = gs_grain(0.38 * stone_size);
  for (int layer = 0; layer < LAYERS; layer++) {
    float grade = float(layer) / float(LAYERS - 1);
    float share = mix(0.95, 0.5 * coarse, grade) * (1.0 - 0.75 * grade * grade * grade);
    GsChip chip = gs_chip(p, grain, share, 0.85, 100 + layer);
    vec4 traits = gs_signed4(chip.id, 0);
    float clarity = gs_visible(3.5 * chip.radius);
    float top = gs_saturate(-2.5 * chip.away / chip.radius);
    float clean = bared * mix(0.6, 1.0, grade) * (1.0 + 0.95 * clarity * traits.w);
    vec3 face = mix(stone_color, rock(traits), clarity) * (1.0 + 0.5 * noise.sand.z);
    // Where the sand has gone, a crevice is left on one side of a large stone.
    float crevice = gs_saturate(1.0 - chip.away / chip.radius);
    crevice *= gs_saturate(4.0 * chip.room / chip.radius);
    crevice *= gs_saturate(0.3 + dot(chip.offset.xy, traits.zy));
    crevice = mix(0.09 * min(share, 1.0), crevice, gs_visible(2.0 * chip.radius));
    s.color *= 1.0 - min(1.3 * grade * pitted, 0.9) * crevice;
    s.color = mix(s.color, mix(0.9 * binder_color, face, min(clean, 1.0)), chip.cover);
    s.roughness = mix(s.roughness, 0.58 + 0.12 * bared - 0.1 * clarity * traits.w, chip.cover);
    float lean = (1.0 - 0.7 * wear) * dot(chip.offset.xy, traits.xz);
    float rise = mix(0.2, 0.3 * top + 0.1 * traits.w + 0.2 * lean, clarity);
    s.height = mix(s.height, chip.radius * rise, chip.cover);
    pit *= 1.0 - grade * chip.cover;
    grain = gs_next_octave(grain, 1.0 / 1.135);
  }
  s.color *= (1.0 - 0.78 * pit) * (1.0 + 0.7 * gs_noise4(p, gs_grain(0.08 * stone_size), 5).x);
  s.height -= 0.25 * stone_size * pit;
  s.roughness = mix(s.roughness, 0.95, pit);
  return s;
}

// Oil drips where cars stand, and soaks outwards. Gum and tar spots keep a hard rim.
void drip(inout Surface s, vec2 p, Noises noise) {
  mat3 grain = gs_grain(0.022);
  float share = 0.035 * stains * exp(1.1 * noise.broad.z);
  for (int layer = 0; layer < 7; layer++) {
    GsChip spot = gs_chip(p + 0.002 * noise.fine.zw, grain, share, 0.1, 200 + layer);
    vec4 traits = gs_signed4(spot.id, 0);
    float soak = (0.1 + 0.13 * float(layer)) * spot.radius + gs_pixel;
    float oil = smoothstep(0.0, soak, 0.5 * gs_pixel - spot.away) * gs_visible(2.0 * spot.radius);
    oil *= (0.65 + 0.35 * traits.x) * (1.0 - 0.07 * float(layer));
    s.color = mix(s.color, 0.3 * (s.color + binder_color) * vec3(0.72, 0.7, 0.66), oil);
    s.roughness -= 0.2 * oil;
    grain = gs_next_octave(grain, 1.0 / 1.5);
  }
}

// Pale scores, where something was dragged along the road and crushed the stones' tops.
void scrape(inout Surface s, vec2 p, vec3 along, Noises noise) {
  for (int layer = 0; layer < 3; layer++) {
    GsLattice lattice = gs_lattice(p, gs_grain(0.45 + 0.25 * float(layer)), 220 + layer);
    uint id = gs_cell_hash(lattice, floor(lattice.at));
    vec4 shape = gs_signed4(id, 1);
    vec2 q = gs_turned(gs_unrotated(fract(lattice.at.xy) - 0.5, along.xy), 0.7 * shape.x);
    float across = (q.y + 0.5 * shape.y * q.x * q.x) * lattice.finest;
    float bite = step(gs_unit(id), 0.3 * stains) * smoothstep(0.0, 0.03, 0.3 - q.x);
    bite *= gs_saturate(2.0 * q.x + 0.7) * gs_saturate(0.6 + 0.4 * noise.fine.z);
    float score = gs_line(across, 0.005) + step(0.0, shape.z) * gs_line(across - 0.018, 0.003);
    s.color = mix(s.color, 1.2 * stone_color, 0.7 * bite * score);
    s.height -= 0.0006 * bite * score;
  }
}

// Small dry leaves and bits of twig, which lodge in the cracks.
void litter(inout Surface s, vec2 p, float share, Noises noise) {
  mat3 grain = gs_grain(0.02);
  for (int layer = 0; layer < 3; layer++) {
    GsTwig twig = gs_twig(p, 0.025 * float(layer + 1), 0.0022, 2.0 * share, 250 + layer);
    s.color = mix(s.color * (1.0 - 0.3 * twig.shade), 1.3 * twig.color, twig.cover);
    s.roughness = mix(s.roughness, 0.75, twig.cover);
    s.height = mix(s.height, 0.001 + twig.height, twig.cover);

    GsLattice lattice = gs_lattice(p + 0.001 * noise.fine.xw, grain, 240 + layer);
    uint id = gs_cell_hash(lattice, floor(lattice.at));
    vec4 traits = gs_signed4(id, 1);
    vec2 q = gs_unrotated(fract(lattice.at.xy) - 0.5, gs_direction(gs_hash(id), true).xy) / 0.38;
    float breadth = (0.4 + 0.25 * traits.x) * 0.008 * max(1.0 - q.x * q.x, 0.0);
    float across = 0.38 * lattice.finest * (q.y - 0.3 * traits.y * q.x * q.x);
    float cover = gs_line(across, 1.7 * breadth);
    cover *= gs_saturate(5.0 * (share / (gs_unit(id) + 1e-4) - 1.0)) * gs_visible(lattice.finest);
    vec3 color = mix(vec3(0.09, 0.05, 0.025), vec3(0.36, 0.29, 0.17), 0.5 + 0.5 * traits.z);
    color = mix(color, vec3(0.3, 0.21, 0.06), gs_seldom(traits.w));
    s.color = mix(s.color, color * (1.0 + 0.15 * noise.fine.y + noise.sand.x), cover);
    s.roughness = mix(s.roughness, 0.75, cover);
    s.height = mix(s.height, 0.0018, cover);
    grain = gs_next_octave(grain, 1.0 / 1.25);
  }
}

// A crack is black where it gapes, and elsewhere is choked with grit, silt and moss.
void open_cracks(inout Surface s, Damage damage, Noises noise) {
  // The proudest stones hold on, and jut into it.
  damage.open *= 1.0 - 0.85 * smoothstep(0.06, 0.11, s.height / stone_size);
  float choked = dust - 0.1 + 0.25 * noise.clumps.z + 0.15 * (noise.lanes.z + noise.fine.x);
  choked = gs_saturate(choked);
  vec3 bed = mix(0.2 * binder_color + 0.1 * s.color, 0.8 * dust_color, choked * choked);
  bed *= 1.0 + 0.28 * noise.fine.w + 2.0 * noise.sand.w;
  float green = min(4.0 * moss, 1.0) * smoothstep(-0.5, 0.8, noise.clumps.w + 3.0 * moss - 1.6);
  bed = mix(bed, vec3(0.045, 0.055, 0.018) * (1.0 + 0.25 * noise.fine.z), 0.8 * green);
  s.color = mix(s.color, max(bed, 0.012), damage.open);
  s.color *= 1.0 - 0.7 * damage.core * (1.0 - choked * choked);
  s.roughness = mix(s.roughness, 0.95, damage.open);
  s.height -= 0.001 * damage.beside + 0.008 * damage.open * (1.0 - 0.7 * max(choked, green));
}

// Hot tar levels the texture, then wears off the stones and takes up dust.
void seal(inout Surface s, float away, Noises noise) {
  float cover = gs_inside(away + 0.0012 * noise.fine.z + 0.8 * max(s.height, 0.0));
  vec3 tar = vec3(0.021, 0.021, 0.022) * (1.0 + 0.08 * noise.clumps.z) + 0.13 * s.color;
  s.color = mix(s.color, tar, cover * gs_saturate(0.95 + 0.06 * noise.lanes.z));
  s.roughness = mix(s.roughness, 0.5 + 0.04 * noise.clumps.z, cover);
  s.height = mix(s.height, 0.0015 + 0.25 * s.height, cover * gs_saturate(0.4 - away / 0.008));
}

// Rain darkens the road, and stands in its dips with the stones' tops showing through.
void rain(inout Surface s, float dip, Damage damage, Noises noise) {
  float damp = 3.0 * wetness - 0.8 + damage.beside - 200.0 * dip + 0.08 * noise.fine.w;
  float wet = min(10.0 * wetness, 1.0) * smoothstep(0.0, 0.6, damp);
  float water = 0.007 * wetness - 0.0058;
  float pool = wet * smoothstep(0.0, 0.0004 + 0.1 * gs_pixel, water - s.height);
  s.color *= 1.0 - 0.48 * wet - 0.08 * pool;
  s.roughness = mix(mix(s.roughness, 0.42 * s.roughness, wet), 0.03, pool);
  s.height = mix(s.height, water, pool);
}

Surface surface(vec2 p) {
  vec3 along = vec3(cos(road_angle), sin(road_angle), 0.0);
  Noises noise;
  noise.broad = gs_cascade(p, gs_grain(0.9), 4, 0.55, 0);
  noise.lanes = gs_cascade(p, gs_stretch(gs_grain(0.55), along, 4.0), 5, 0.62, 1);
  noise.clumps = gs_cascade(p, gs_grain(0.16), 3, 0.75, 2);
  noise.fine = gs_cascade(p, gs_grain(1.3 * stone_size), 2, 0.9, 3);
  noise.sand = gs_noise4(p, gs_grain(0.2 * stone_size), 4);

  Damage damage = cracked(p, along, noise);
  vec2 cut = repair(p, along);
  float mended = gs_inside(cut.x + 0.001 * noise.fine.x);
  damage.open *= 1.0 - mended;
  damage.core *= 1.0 - mended;
  damage.beside *= 1.0 - mended;
  damage.tar = min(max(damage.tar, -cut.x), abs(cut.x) - 0.009 - 0.004 * noise.clumps.y);

  // The mix segregates in the paver: where it is coarse, it is also open and soon loses its sand.
  // Its screed jerks, and tears the mat across the road.
  vec3 across = vec3(gs_quarter_turn(along.xy), 0.0);
  vec4 tears = gs_cascade(p, gs_stretch(gs_grain(0.11), across, 3.0), 2, 0.8, 6);
  float coarse = 0.3 * (noise.lanes.x + tears.x) + 0.15 * (noise.broad.x + noise.clumps.x);
  float scab = gs_above(noise.broad.x + 0.5 * noise.clumps.y + 0.3 * noise.fine.w - 1.9, 0.1, 0.05);
  scab *= wear * ravelling * (1.0 - mended);
  coarse += 0.9 * damage.cold * (1.0 - mended) + 2.5 * scab;
  float bared = wear * gs_saturate(0.85 + 0.2 * coarse + 0.04 * noise.lanes.y);
  float pitted = ravelling * clamp(0.8 + 0.3 * coarse + 0.7 * damage.beside, 0.0, 1.6);
  bared *= 1.0 - mended * (0.7 - 0.4 * cut.y);
  Surface s = mix_of_stones(p, exp(0.75 * coarse) * (0.3 + wear), bared, pitted, noise);
  // Stones that stand proud are rubbed the palest.
  s.color *= 1.0 + 0.16 * wear * ravelling * clamp(coarse, -1.0, 2.0);
  s.color *= mix(1.0 + 0.1 * wear * damage.cold, 0.5 + 0.3 * cut.y, mended);
  s.color *= 1.0 + 0.02 * noise.lanes.y + 0.012 * noise.clumps.y;
  s.color *= 1.0 - 0.02 * ravelling * tears.y;
  s.color = gs_shift_hue(s.color, vec2(0.007 * noise.broad.w, 0.001 * noise.lanes.w));

  float dip = 0.0008 * noise.broad.y + 0.0007 * noise.lanes.z;
  float silt = dust * gs_saturate(0.35 - 130.0 * dip + 0.05 * noise.clumps.z + 0.5 * damage.beside);
  s.color = mix(s.color, dust_color, silt * gs_saturate(0.5 - 3.0 * s.height / stone_size));
  s.roughness = mix(s.roughness, 0.95, 0.5 * silt) - 0.025 * wear * noise.lanes.y;

  scrape(s, p, along, noise);
  drip(s, p, noise);
  open_cracks(s, damage, noise);
  seal(s, damage.tar, noise);
  float lodged = 0.001 * exp(noise.broad.x) + 0.11 * damage.beside * damage.beside;
  litter(s, p, debris * lodged, noise);
  // The roller and then the tyres press all that stands proud to one level.
  s.height -= (0.3 + 0.5 * wear) * (1.0 - scab) * max(s.height - 0.025 * stone_size, 0.0);
  s.height += dip - 0.4 * stone_size * scab + 0.002 * mended * (0.6 - cut.y);
  rain(s, dip, damage, noise);
  s.color = clamp(s.color, 0.0, 0.88);
  s.roughness = gs_saturate(s.roughness);
  return s;
}
