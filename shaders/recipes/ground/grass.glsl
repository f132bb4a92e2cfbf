/* recipe
format = 1
label = "Grass"
category = "Ground"
description = "Turf from above: tufts of several grasses over dead thatch, with clover and weeds"
repeats = "scatter"
tile_size = 1.6
tile_holds = { blade_length = 10 }
preview = "ground"
main = ["green_color", "dryness", "density", "patchiness", "blade_length", "clover"]

[parameters.green_color]
type = "color"
default = "#71863a"
description = "Color of the living blades"

[parameters.dry_color]
type = "color"
default = "#b3a27c"
description = "Color of the dead blades"

[parameters.soil_color]
type = "color"
default = "#76664f"
description = "Color of the soil"

[parameters.dryness]
type = "float"
default = 0.25
min = 0.0
max = 1.0
description = "How much of the grass is dead"

[parameters.density]
type = "float"
default = 0.78
min = 0.0
max = 1.0
description = "How much of the soil is covered"

[parameters.patchiness]
type = "float"
default = 0.6
min = 0.0
max = 1.0
description = "How much the density and the dryness vary from place to place"

[parameters.blade_length]
type = "length"
default = 0.036
min = 0.005
max = 1.0
soft_max = 0.2
description = "Length of a blade"

[parameters.blade_width]
type = "length"
default = 0.0021
min = 0.0003
max = 0.03
soft_max = 0.01
description = "Width of a blade"

[parameters.combing]
type = "float"
default = 0.35
min = 0.0
max = 1.0
description = "How much neighbouring blades lean the same way"

[parameters.tufts]
type = "float"
default = 0.6
min = 0.0
max = 1.0
group = "Plants"
description = "How many tufts of coarser grass stand in the turf"

[parameters.clover]
type = "float"
default = 0.35
min = 0.0
max = 1.0
group = "Plants"
description = "How much clover grows among the grass"

[parameters.weeds]
type = "float"
default = 0.45
min = 0.0
max = 1.0
group = "Plants"
description = "How many rosettes of dandelion and plantain there are"

[parameters.daisies]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Plants"
description = "How many daisies are in flower"

[parameters.litter]
type = "float"
default = 0.4
min = 0.0
max = 1.0
group = "Plants"
description = "How many fallen leaves and twigs lie about"

[presets.lawn]

[presets.meadow]
green_color = "#738a47"
dryness = 0.28
density = 1.0
patchiness = 0.5
blade_length = 0.1
blade_width = 0.0034
combing = 0.65
tufts = 0.8
clover = 0.25
weeds = 0.5
daisies = 0.1
litter = 0.1

[presets.parched]
green_color = "#7d8446"
dry_color = "#bba87c"
soil_color = "#88775b"
dryness = 0.75
density = 0.6
patchiness = 0.8
blade_length = 0.05
blade_width = 0.002
combing = 0.25
clover = 0.0
weeds = 0.2
litter = 0.15

[presets.sports_turf]
green_color = "#647f3b"
dryness = 0.12
density = 1.0
patchiness = 0.3
blade_length = 0.028
blade_width = 0.002
combing = 0.25
tufts = 0.1
clover = 0.0
weeds = 0.0
litter = 0.0

[presets.clover_lawn]
green_color = "#6a803f"
dryness = 0.14
density = 0.8
patchiness = 0.45
clover = 0.8
daisies = 0.35
litter = 0.1

[presets.worn]
soil_color = "#7b6c55"
dryness = 0.22
density = 0.4
patchiness = 0.85
blade_length = 0.036
tufts = 0.9
clover = 0.2
weeds = 0.6
litter = 0.25

[presets.autumn]
green_color = "#78863c"
dryness = 0.32
density = 0.7
litter = 1.0
*/

// The turf is drawn from the top down, in tiers whose `level` falls from 1 to 0. Every blade and
// leaf keeps inside its own cell of a layer, so no neighbour is searched. In a large pixel, a layer
// settles to its mean cover and color.
const int TIERS = 6;

// What is seen so far, summed by its share of the pixel.
struct Turf {
  vec3 color;
  float height;
  float roughness;
  float open;  // the share that nothing covers yet
  float sky;   // the share of the sky that reaches this deep
};

// What grows at a place. The first seven say how much of each kind there is.
struct Growth {
  float thick;
  float dry;
  float coarse;
  float trefoils;
  float flowers;
  float moss;
  float leaves;
  float gap;      // 1 between clumps
  float breadth;  // of the blades, against their mean
  float swell;    // of the ground, in metres
  vec3 green;
  vec2 lean;
  vec2 bend;  // in metres
  vec4 fine;  // noise of a few millimetres
};

struct Cell {
  uint id;
  vec2 offset;  // from its middle, in cells
};

Cell cell_in(GsLattice lattice, int layer) {
  vec2 at = lattice.at.xy + fract(float(layer) * vec2(0.7548777, 0.5698403));
  Cell cell;
  cell.id = gs_cell_hash(lattice, vec3(floor(at), float(layer)));
  cell.offset = fract(at) - 0.5;
  return cell;
}

GsLattice cells_of(vec2 p, float size, int tier, int salt) {
  return gs_lattice(p, gs_grain(size), TIERS * salt + tier);
}

// 1 while a layer's shapes can be told apart, and 0 once only their mean is left.
float clarity_of(float size) {
  return 1.0 - smoothstep(0.1, 0.6, gs_pixel / size);
}

// 1 for `share` of the lots from -1 to 1. The step is soft, as the share changes along a blade.
float chosen(float lot, float share) {
  float softness = 0.1 * min(share, 1.0 - share) + 1e-6;
  return gs_saturate(0.5 + (share - 0.5 - 0.49999 * lot) / softness);
}

// Light that gets deep has passed through leaves, which take its blue first.
vec3 daylight(float sky) {
  return mix(vec3(0.14, 0.13, 0.1), vec3(1.2), sky * vec3(1.0, 1.0, 0.7 + 0.3 * sky));
}

// Puts something under all that was drawn before. `shade` is the sky that it takes from the rest.
void lay(inout Turf turf, float cover, float shade, vec3 color, float height, float roughness) {
  float seen = cover * turf.open;
  turf.color += seen * color * daylight(turf.sky);
  turf.height += seen * height;
  turf.roughness += seen * roughness;
  turf.open -= seen;
  // Part of the shade falls out of sight under what casts it, which a large pixel cannot tell.
  turf.sky *= 1.0 - max(shade - 0.17 * cover * (1.0 - gs_visible(1.5 * blade_width)), 0.0);
}

// A blade's cover, and the wider halo in which it hides the sky. Both have the same sum.
vec2 strip(float across, float width, float size) {
  float halo = min(3.0 * width + gs_pixel, 0.3 * size);
  float shade = gs_saturate(1.0 - abs(across) / halo) * min(width / halo, 1.0);
  return vec2(gs_line(across, width), shade);
}

// Which of the sectors round a crown an angle lies in. The angle is counted in sectors.
uint sector_of(float angle, float sectors) {
  return uint(int(mod(floor(angle) + 0.5, sectors)));
}

// Leaves differ in age, and in how much of their waxy underside they show.
vec3 living(vec3 green, vec4 traits, float clarity) {
  vec3 color = green * (1.0 + 0.3 * traits.x) * (1.0 + traits.y * vec3(0.22, 0.04, -0.15));
  float wax = 1.3 * max(traits.z - 0.55, 0.0) + 0.066 * (1.0 - clarity * clarity * clarity);
  return color + green.g * wax;
}

// Straw bleaches in the sun and browns as it rots.
vec3 withered(vec4 traits) {
  vec3 color = dry_color * (0.85 + traits.x * vec3(0.42, 0.48, 0.55));
  return color * (1.0 + traits.y * vec3(0.08, 0.0, -0.15));
}

// Single blades, which spread from the crown of their plant and share its lean and its tint. The
// more upright one stands, the shorter it looks.
void blades(inout Turf turf, vec2 p, Growth growth, int tier, float level) {
  GsLattice lattice = cells_of(p, blade_length * mix(0.55, 1.2, level), tier, 1);
  GsLattice plants = cells_of(p, 1.7 * blade_length, tier / 2, 8);
  vec2 right = (plants.grain * gs_in_metres(lattice, vec3(1.0, 0.0, 0.0))).xy;
  vec2 up = (plants.grain * gs_in_metres(lattice, vec3(0.0, 1.0, 0.0))).xy;
  float size = lattice.finest;
  float clarity = clarity_of(size);
  float broad = min(blade_width * mix(0.6, 1.0, level) * growth.breadth, 0.15 * size);
  float share = growth.thick * mix(1.3, 1.5, level) - (0.55 + growth.gap) * level * density;
  share = gs_saturate(share);
  float dry = gs_saturate(growth.dry * mix(1.3, 0.45, level));
  for (int layer = 0; layer < 22; layer++) {
    Cell cell = cell_in(lattice, layer);
    vec4 shape = gs_signed4(cell.id, 1);
    vec4 lots = gs_signed4(cell.id, 2);
    vec4 traits = clarity * gs_signed4(cell.id, 3);
    vec2 root = plants.at.xy - right * cell.offset.x - up * cell.offset.y + 0.3 * shape.xy;
    vec4 plant = gs_signed4(gs_cell_hash(plants, vec3(floor(root), 0.0)), 0);
    vec2 lean = 2.5 * (fract(root) - 0.5) + combing * (3.5 * plant.xy + growth.lean);
    vec2 heading = normalize(gs_direction(cell.id, true).xy + level * lean + 1e-5);

    float reach = 0.33 + 0.07 * shape.w + 0.05 * plant.z;
    vec2 q = gs_unrotated(cell.offset - (0.47 - reach) * shape.xy, heading);
    float along = q.x / reach;
    float across = size * (q.y + 0.25 * reach * shape.z * abs(shape.z) * (along * along - 0.4));
    // The mower leaves some tips blunt, and those turn brown.
    float blunt = step(0.0, lots.w);
    float taper = gs_saturate((1.3 + 5.0 * blunt) * (1.0 - along)) * gs_saturate(2.5 + 2.5 * along);
    float width = 0.88 * broad * exp(0.45 * lots.z + 0.5 * plant.w) * taper;
    vec2 cover = strip(across, width, size) * chosen(lots.x, share);
    cover = mix(vec2(0.46 * share * broad / size), cover, clarity);

    along = clarity * clamp(along, -1.0, 1.0);
    float fold = clamp(across / gs_pixel, -1.0, 1.0) * gs_visible(broad) * traits.w;
    float dead = mix(dry, chosen(lots.y, dry), clarity);
    dead = max(dead, blunt * gs_saturate(5.0 * along - 4.0));
    traits.xy = 0.85 * traits.xy + 0.6 * clarity * plant.zw * vec2(1.0, -1.0);
    vec3 color = mix(living(growth.green, traits, clarity), withered(0.7 * traits), dead);
    color *= 1.0 + 0.35 * along + 0.22 * fold + 0.13 * dot(growth.fine, traits.wzyx);
    float height = blade_length * (0.25 * level + 0.04 * along) + 0.6 * across * traits.w;
    lay(turf, cover.x, cover.y, color, height, 0.52 + 0.25 * dead - 0.1 * traits.z);
  }
}

// Dead stalks and clippings: long and rare on top, short and matted below.
void straw(inout Turf turf, vec2 p, Growth growth, int tier, float level) {
  GsLattice lattice = cells_of(p, blade_length * mix(0.6, 2.2, level * level), tier, 2);
  float size = lattice.finest;
  float clarity = clarity_of(size);
  float broad = min(0.5 * blade_width, 0.1 * size);
  float share = gs_saturate(growth.dry * mix(3.5, 0.35, sqrt(level)));
  share *= min(density * (0.1 + 0.8 * dryness) + 1.5 * growth.thick, 1.0);
  for (int layer = 0; layer < 10; layer++) {
    Cell cell = cell_in(lattice, layer);
    vec4 shape = gs_signed4(cell.id, 1);
    vec4 traits = gs_signed4(cell.id, 2);
    float reach = 0.3 + 0.15 * shape.w;
    vec2 q = gs_unrotated(cell.offset - (0.47 - reach) * shape.xy, gs_direction(cell.id, true).xy);
    float along = q.x / reach;
    float kink = 0.25 * shape.z * along * along + 0.2 * shape.x * abs(along - 0.6 * shape.y);
    float width = broad * (1.0 + 0.6 * traits.z) * gs_saturate(4.0 * (1.0 - abs(along)));
    vec2 cover = strip((q.y + reach * kink) * size, width, size) * chosen(traits.w, share);
    cover = mix(vec2(0.525 * share * broad / size), cover, clarity);
    vec3 color = withered(clarity * traits) * (1.05 + 0.25 * growth.fine.x);
    lay(turf, cover.x, 0.7 * cover.y, color, 0.25 * level * blade_length, 0.75);
  }
}

// Tufts of three shoots, whose blades fan out and arch over, one to a sector.
void fans(inout Turf turf, vec2 p, Growth growth, int tier, float level) {
  const float SECTORS = 13.0;
  GsLattice lattice = cells_of(p, blade_length * mix(2.0, 4.6, level), tier, 3);
  float size = lattice.finest;
  float clarity = clarity_of(0.4 * size);
  float broad = min(1.25 * blade_width, 0.04 * size);
  float share = growth.coarse * mix(1.0, 0.5, level);
  float dry = 0.5 * growth.dry;
  for (int layer = 0; layer < 9; layer++) {
    Cell cell = cell_in(lattice, layer / 3);
    vec4 plant = gs_signed4(cell.id, 1);
    vec4 kind = clarity * gs_signed4(cell.id, 2);
    uint shoot = gs_hash(cell.id + uint(layer));
    vec4 seat = gs_signed4(shoot, 1);
    vec2 q = cell.offset + 0.12 * plant.xy - 0.07 * seat.xy;
    float away = length(q);
    q += away * away * (0.9 * seat.zw - plant.xy) + 0.9 * seat.x * away * gs_quarter_turn(q);
    float angle = SECTORS * (atan(q.y, q.x + 1e-9) / GS_TAU + 0.5 + seat.y);
    uint id = shoot + sector_of(angle, SECTORS);
    vec4 shape = gs_signed4(id, 2);
    vec4 traits = clarity * gs_signed4(id, 3);

    float along = min(away / ((0.27 + 0.12 * shape.x) * (0.85 + 0.15 * plant.z)), 1.0);
    float across = (fract(angle) - 0.5 - shape.y * (0.5 * along - 0.25)) * away * GS_TAU / SECTORS;
    float taper = gs_saturate(2.0 * (1.0 - along)) * gs_saturate(3.0 * along - 0.4);
    taper *= gs_saturate(20.0 * (0.5 - max(abs(cell.offset.x), abs(cell.offset.y))));
    vec2 cover = strip(across * size, broad * (1.0 + 0.35 * kind.w) * taper, size);
    cover *= chosen(plant.w, share) * step(shape.z, 0.2);
    cover = mix(vec2(0.8 * share * broad / size), cover, clarity);

    along = mix(0.55, along, clarity);
    float dead = mix(dry, chosen(shape.w, dry), clarity);
    vec3 green = growth.green * (1.0 + kind.x * vec3(0.25, 0.1, -0.1)) * vec3(0.85, 1.0, 1.05);
    vec3 color = mix(living(green, traits, clarity), withered(traits), dead) * (0.45 + along);
    float height = blade_length * (0.25 * level + 0.3 * along * (1.3 - along));
    lay(turf, cover.x, 0.8 * cover.y, color, height, 0.48 + 0.25 * dead);
  }
}

// Three round leaflets, each with a pale chevron. A few have yellowed.
void clover_leaves(inout Turf turf, vec2 p, Growth growth, int tier, float level) {
  GsLattice lattice = cells_of(p, mix(0.014, 0.028, level), tier, 4);
  float size = lattice.finest;
  float clarity = clarity_of(1.3 * size);
  float share = growth.trefoils * mix(1.0, 0.15 + 0.85 * clover, level);
  for (int layer = 0; layer < 3; layer++) {
    Cell cell = cell_in(lattice, layer);
    vec4 shape = gs_signed4(cell.id, 1);
    vec4 traits = clarity * gs_signed4(cell.id, 2);
    float radius = 0.29 + 0.09 * shape.z;
    vec2 q = gs_unrotated(cell.offset - (0.42 - radius) * shape.xy, gs_direction(cell.id, true).xy);
    q *= vec2(1.0, 1.25 + 0.25 * shape.x) / radius;
    float side = q.x > 0.577 * abs(q.y) ? 0.0 : sign(q.y);
    vec2 leaflet = gs_unrotated(q, side == 0.0 ? vec2(1.0, 0.0) : vec2(-0.5, 0.866 * side));
    float away = (length((leaflet - vec2(0.55, 0.0)) * vec2(1.0, 1.12)) - 0.47) * radius * size;
    vec2 cover = vec2(gs_inside(away), gs_saturate(0.5 - away / (0.2 * size)));
    cover = mix(vec2(0.14, 0.07) * share, cover * chosen(shape.w, share), clarity);

    float chevron = gs_soft_line((leaflet.x + 0.7 * abs(leaflet.y) - 0.6) * radius * size, 0.001);
    float yellowed = chosen(traits.w, 0.2 * dryness) + 0.2 * dryness * (1.0 - clarity);
    vec3 color = living(growth.green * vec3(0.92, 1.05, 1.05), traits, clarity);
    color = mix(color, dry_color * vec3(0.9, 0.9, 0.25), yellowed);
    color = color * (1.0 + 0.25 * side * traits.w) + 0.08 * clarity * chevron;
    float height = 0.25 * level * blade_length + 0.002 * dot(q, traits.zw);
    lay(turf, cover.x, 0.55 * cover.y, color, height, 0.6);
  }
}

// Rosettes: toothed leaves of dandelion, or the smooth broad ones of plantain.
void rosettes(inout Turf turf, vec2 p, Growth growth, int tier, float level) {
  const float SECTORS = 5.0;
  GsLattice lattice = cells_of(p, mix(0.09, 0.24, level), tier, 5);
  float size = lattice.finest;
  float clarity = clarity_of(0.5 * size);
  float share = weeds * mix(0.3, 0.12, level);
  Cell cell = cell_in(lattice, 0);
  vec4 plant = gs_signed4(cell.id, 1);
  vec2 q = cell.offset - 0.1 * plant.xy + 0.004 * growth.fine.zw;
  for (int whorl = 0; whorl < 2; whorl++) {
    float angle = SECTORS * (atan(q.y, q.x + 1e-9) / GS_TAU + plant.x) + 0.45 * float(whorl);
    vec4 shape = gs_signed4(cell.id + sector_of(angle, SECTORS), 2 + whorl);
    float reach = (0.2 + 0.08 * float(whorl)) * (1.0 + 0.35 * shape.x);
    float along = min(length(q) / reach, 1.0);
    float across = fract(angle) - 0.5 - 0.2 * shape.y - 0.15 * shape.z * along;
    across *= length(q) * size * GS_TAU / SECTORS;
    float teeth = 0.15 + 0.5 * fract(5.0 * along + shape.z) * min(3.0 - 3.0 * along, 1.0);
    float width = 1.15 * reach * size * along * along * sqrt(1.0 - along);
    vec2 cover = strip(across, width * (1.0 - step(0.0, plant.z) * teeth), 0.25 * size);
    cover = mix(vec2(0.043 * share), cover * chosen(plant.w, share) * step(shape.w, 0.6), clarity);

    vec3 color = living(green_color * vec3(0.85, 0.92, 0.95), 0.8 * clarity * shape.zyxw, 1.0);
    float midrib = 0.5 * gs_soft_line(across, 0.0012) + 0.15 * sign(across) * shape.y;
    color *= (1.0 + 0.08 * growth.fine.y) * (1.0 + clarity * midrib);
    float height = 0.25 * level * blade_length + 0.4 * clarity * abs(across);
    lay(turf, cover.x, 0.7 * cover.y, color, height, 0.5);
  }
}

// Fallen leaves and their torn scraps, creased and blotched. The narrowest are twigs.
void fallen(inout Turf turf, vec2 p, Growth growth, int tier, float level) {
  for (int layer = 0; layer < 5; layer++) {
    float doublings = (0.46 + 0.16 * litter) * float(layer) + 0.4 * level;
    GsLattice lattice = cells_of(p, 0.016 * exp2(doublings), tier, 10 + layer);
    float size = lattice.finest;
    float clarity = clarity_of(1.3 * size);
    float share = growth.leaves * mix(1.5, 0.15, sqrt(level));
    share = gs_saturate(share * exp2((0.3 * litter - 0.42) * float(layer)));
    Cell cell = cell_in(lattice, 0);
    vec4 shape = gs_signed4(cell.id, 1);
    vec4 form = gs_signed4(cell.id, 2);
    vec4 traits = clarity * gs_signed4(cell.id, 3);

    float reach = 0.32 + 0.1 * shape.z;
    vec2 q = gs_unrotated(cell.offset - (0.44 - reach) * shape.xy, gs_direction(cell.id, true).xy);
    q /= reach;
    q.y += 0.35 * form.x * q.x * q.x;
    float lobes = gs_wiggle(3.5 * q.x + 9.0 * sign(q.y), cell.id);
    float outline = (0.33 + 0.28 * form.y) * (1.0 - q.x * q.x) * (1.0 + 0.35 * q.x + 0.4 * lobes);
    float away = max(abs(q.y) - outline, abs(q.x) - 1.0);
    away = max(away, dot(q, form.zw) - 0.4) * reach * size + 0.0007 * growth.fine.z;
    vec2 cover = vec2(gs_inside(away), gs_saturate(0.7 - away / (0.15 * size)));
    cover = mix(vec2(0.1, 0.08) * share, cover * chosen(shape.w, share), clarity);

    vec3 color = vec3(0.25, 0.165, 0.085) * (1.0 + traits.x * vec3(0.7, 0.75, 0.8));
    color *= 1.0 + traits.y * vec3(0.12, 0.0, -0.3);
    float crease = clamp(q.y * reach * size / gs_pixel, -1.0, 1.0) * traits.z;
    float blotch = 0.2 * growth.fine.x + 0.3 * (clarity * lobes + q.x * traits.w);
    color *= exp(0.35 * crease + blotch);
    float curl = clarity * reach * size * abs(q.y) * (0.5 * abs(q.y) + 0.2 * lobes);
    lay(turf, cover.x, 0.7 * cover.y, color, 0.25 * level * blade_length + curl, 0.7);
  }
}

// White rays round a yellow eye, seen at a slant.
void daisy_heads(inout Turf turf, vec2 p, Growth growth, int tier, float level) {
  GsLattice lattice = cells_of(p + 0.0004 * growth.fine.zw, 0.035, tier, 7);
  float share = growth.flowers * level * level;
  float clarity = clarity_of(1.3 * lattice.finest);
  Cell cell = cell_in(lattice, 0);
  vec4 shape = gs_signed4(cell.id, 1);
  float radius = (0.24 + 0.07 * shape.z) * lattice.finest;
  vec2 heading = gs_direction(cell.id, true).xy;
  vec2 q = gs_unrotated(cell.offset - 0.14 * shape.xy, heading) * lattice.finest;
  q.y *= 1.3 + 0.3 * shape.x;
  float rays = gs_visible(0.2 * radius) * sin(17.0 * atan(q.y, q.x + 1e-9));
  float cover = gs_inside(length(q) - radius * (1.0 + 0.12 * rays)) * chosen(shape.w, share);
  cover = mix(0.145 * share, cover, clarity);
  float eye = mix(0.12, gs_spot(length(q), 0.35 * radius), clarity);
  vec3 color = vec3(0.58, 0.57, 0.52) * (1.0 + 0.12 * rays + 0.08 * growth.fine.x);
  color = mix(color, vec3(0.5, 0.36, 0.03), eye);
  lay(turf, cover, 0.5 * cover, color, blade_length * (0.05 + 0.25 * level) + 0.002 * eye, 0.65);
}

// Earth, here trodden smooth and there in crumbs, with moss between them.
void soil(inout Turf turf, vec2 p, Growth growth) {
  vec4 earth = gs_cascade(p, gs_grain(0.2), 4, 0.75, 8);
  float loose = gs_saturate(0.4 + 0.25 * earth.x);
  vec2 ragged = p + 0.0009 * growth.fine.xy;
  GsScatter crumbs = gs_scatter(ragged, gs_grain(0.032), 6, 0.68, loose * loose + 0.05, 0.6, 5);
  vec3 color = gs_shift_hue(soil_color, vec2(0.04 * earth.z, 0.0));
  color *= exp(0.1 * earth.y - 0.06 * earth.x + 0.14 * growth.fine.w);
  color *= (1.0 - 0.6 * crumbs.contact) * (1.0 + crumbs.cover * (0.2 + 0.45 * crumbs.traits.x));
  vec3 moss = green_color * vec3(0.95, 0.75, 0.5) * (1.0 + 0.25 * growth.fine.y);
  color = mix(color, moss, growth.moss * (1.0 - crumbs.cover));
  lay(turf, 1.0, 0.0, color, 0.6 * crumbs.height + 0.0007 * earth.y - 0.003, 0.93);
}

// Where the grass is weak it is also thin and dry, and leaves collect. Other plants form colonies.
Growth growth_at(vec2 p) {
  vec4 patches = patchiness * gs_cascade(p, gs_grain(0.9), 6, 0.75, 1);
  vec4 colonies = gs_cascade(p, gs_grain(0.4), 3, 0.6, 2);
  vec4 clumps = gs_cascade(p, gs_grain(1.8 * blade_length), 3, 0.75, 3);
  vec4 shoots = gs_cascade(p, gs_grain(0.6 * blade_length), 2, 0.7, 7);
  float vigour = patches.x + 0.25 * patchiness * clumps.x;
  float thick = 0.8 * density + (0.49 - 0.25 * density) * vigour + 0.12 * clumps.x;
  float thirst = 0.5 * patches.y + 0.25 * clumps.y - 0.9 * vigour;
  float runners = smoothstep(-1.2, 1.8, colonies.x + 0.5 * clumps.w + 3.0 * clover - 1.5);
  vec3 tint = patches.z * vec3(0.14, 0.08, 0.0) + clumps.y * vec3(0.1, 0.06, 0.03);

  Growth growth;
  growth.fine = gs_cascade(p, gs_grain(0.012), 3, 0.8, 4);
  growth.thick = min(4.0 * density, 1.0) * gs_saturate(thick);
  growth.dry = gs_saturate(dryness * exp((1.0 - dryness) * thirst));
  growth.coarse = gs_saturate(tufts * growth.thick * (1.2 + 0.7 * colonies.y));
  growth.trefoils = min(4.0 * clover, 1.0) * runners * (0.3 + 0.7 * growth.thick);
  growth.flowers = 0.35 * daisies * smoothstep(-1.0, 1.6, colonies.w);
  growth.moss = gs_saturate(0.3 + 0.4 * colonies.w + 0.3 * shoots.y + 0.25 * growth.fine.x);
  growth.moss *= (1.0 - dryness) * min(4.0 * density, 1.0);
  growth.leaves = litter * litter * exp(0.5 * colonies.z - 0.4 * patches.x + 0.8 * litter - 0.3);
  growth.gap = smoothstep(-0.3, 2.0, -0.8 * shoots.x - 0.6 * clumps.x);
  growth.breadth = exp(0.25 * clamp(colonies.y, -2.0, 1.0));
  growth.swell = 0.02 * blade_length * (clumps.x + vigour);
  growth.green = green_color * exp(tint + 0.08 * patches.w);
  growth.lean = 7.0 * gs_noise4(p, gs_grain(9.0 * blade_length), 6).xy;
  growth.bend = 0.008 * blade_length * clumps.wz;
  return growth;
}

Surface surface(vec2 p) {
  Growth growth = growth_at(p);
  vec2 bent = p + growth.bend;
  Turf turf;
  turf.color = vec3(0.0);
  turf.height = 0.0;
  turf.roughness = 0.0;
  turf.open = 1.0;
  turf.sky = 1.0;
  for (int tier = 0; tier < TIERS; tier++) {
    float level = float(TIERS - 1 - tier) / float(TIERS - 1);
    daisy_heads(turf, p, growth, tier, level);
    straw(turf, bent, growth, tier, level);
    fans(turf, bent, growth, tier, level);
    fallen(turf, bent, growth, tier, level);
    clover_leaves(turf, p, growth, tier, level);
    rosettes(turf, bent, growth, tier, level);
    blades(turf, bent, growth, tier, level);
    // The gaps between clumps are walled in by them.
    turf.sky *= 1.0 - 0.17 * growth.gap * min(1.5 * growth.thick, 1.0);
  }
  soil(turf, p, growth);

  Surface s;
  s.color = clamp(turf.color, 0.0, 0.85);
  s.roughness = turf.roughness;
  s.height = turf.height + growth.swell;
  return s;
}
