/* recipe
format = 1
label = "Rock"
category = "Stone"
description = "A weathered rock face: joints, ledges, flakes, strata, stains and lichen"
tile_size = 3.0
tile_holds = { block_size = 4 }
preview = "block"
main = ["rock_color", "block_size", "relief", "cracks", "strata", "stains", "lichen"]

[parameters.rock_color]
type = "color"
default = "#8c7761"
description = "Color of the fresh rock"

[parameters.stain_color]
type = "color"
default = "#7f6146"
description = "Color of the weathered patches and of the darker strata"

[parameters.stains]
type = "float"
default = 0.43
min = 0.0
max = 1.0
description = "How much of the rock is stained"

[parameters.lichen]
type = "float"
default = 0.16
min = 0.0
max = 1.0
description = "How much of the rock carries lichen"

[parameters.lichen_color]
type = "color"
default = "#a09e90"
description = "Color of the lichen"

[parameters.moss]
type = "float"
default = 0.0
min = 0.0
max = 1.0
description = "How much moss grows in the hollows"

[parameters.soil]
type = "float"
default = 0.2
min = 0.0
max = 1.0
description = "How much soil and scree lie in the hollows"

[parameters.streaks]
type = "float"
default = 0.25
min = 0.0
max = 1.0
description = "How dark the streaks are that water has left"

[parameters.crystals]
type = "float"
default = 0.2
min = 0.0
max = 1.0
description = "How strongly the rock is speckled by its crystals"

[parameters.veins]
type = "float"
default = 0.0
min = 0.0
max = 1.0
description = "How many pale veins cross the rock"

[parameters.block_size]
type = "length"
default = 0.72
min = 0.02
max = 20.0
soft_max = 2.0
group = "Shape"
description = "Size of the largest broken faces"

[parameters.relief]
type = "float"
default = 0.75
min = 0.0
max = 2.0
group = "Shape"
description = "Depth of the ridges and facets"

[parameters.cracks]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Shape"
description = "How many of the joints have opened"

[parameters.strata]
type = "float"
default = 0.2
min = 0.0
max = 1.0
group = "Shape"
description = "How strongly the rock is layered"

[parameters.dip]
type = "angle"
default = 40.0
min = 0.0
max = 90.0
group = "Shape"
description = "Tilt of the layers from level"

[parameters.flaking]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Shape"
description = "How much of the face has broken into small flakes"

[parameters.rounding]
type = "float"
default = 0.15
min = 0.0
max = 1.0
group = "Shape"
description = "How far the edges have worn round"

[parameters.pits]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Shape"
description = "How many small holes there are"

[presets.cliff]

[presets.sandstone]
rock_color = "#a89174"
stain_color = "#9a7856"
stains = 0.4
soil = 0.1
lichen = 0.0
streaks = 0.35
veins = 0.0
relief = 0.5
cracks = 0.42
strata = 0.9
dip = 20.0
flaking = 0.3
rounding = 0.3
pits = 0.1

[presets.slate]
rock_color = "#595c60"
stain_color = "#6f5f4c"
stains = 0.25
soil = 0.0
lichen = 0.05
crystals = 0.0
veins = 0.3
relief = 0.5
cracks = 0.6
strata = 0.65
dip = 55.0
flaking = 0.7
rounding = 0.0
pits = 0.0

[presets.granite]
rock_color = "#98938c"
stain_color = "#97826c"
stains = 0.3
soil = 0.05
lichen = 0.55
lichen_color = "#a9ad9c"
streaks = 0.45
crystals = 0.75
block_size = 0.7
cracks = 0.48
strata = 0.0
flaking = 0.2
rounding = 0.6
pits = 0.05

[presets.limestone]
rock_color = "#a9a59b"
stain_color = "#a39377"
stains = 0.35
soil = 0.1
lichen = 0.3
lichen_color = "#cfcdc2"
streaks = 0.7
crystals = 0.05
veins = 0.3
cracks = 0.65
strata = 0.25
flaking = 0.55
rounding = 0.4
pits = 0.15

[presets.basalt]
rock_color = "#51504f"
stain_color = "#57483d"
stains = 0.3
soil = 0.1
lichen = 0.15
veins = 0.0
block_size = 0.35
relief = 0.9
cracks = 0.8
strata = 0.0
dip = 5.0
flaking = 0.3
pits = 0.9

[presets.red_rock]
rock_color = "#a57c61"
stain_color = "#8b5d44"
stains = 0.55
soil = 0.2
lichen = 0.0
streaks = 0.7
crystals = 0.1
veins = 0.0
block_size = 0.65
strata = 0.45
flaking = 0.3
rounding = 0.3

[presets.mossy]
rock_color = "#74736c"
stain_color = "#625a43"
lichen = 0.7
moss = 0.65
strata = 0.35
dip = 50.0
rounding = 0.4
*/

struct Face {
  float height;
  float proud;    // above 0 on worn edges, below 0 in the hollows under them
  float crack;    // the share of the pixel that is open crack
  float vein;     // and that is a crack which minerals have healed
  float crushed;  // how shattered the rock is beside joints and under ledges
  float wall;     // the share of the pixel that is the side of a step
  float seeped;   // beside joints: above 0 where rust has gathered, below 0 a dark patina
  vec3 tint;      // random, and different for each facet
};

// Cascades that the colors share, from the coarsest to the finest.
struct Mottling {
  vec4 broad;
  vec3 beds;
  vec4 patina;
  vec4 washed;  // drawn out downwards
  vec4 grain;
  float fresh;  // 1 where the face broke lately, and 0 where an old crust has dulled it
};

// The level direction that lies in the layers.
const vec3 STRIKE = vec3(0.954, -0.3, 0.0);

// The normal of the layers.
vec3 bedding() {
  return vec3(0.3 * sin(dip), 0.954 * sin(dip), cos(dip));
}

// A tile is hung on walls with its y up.
vec3 downwards() {
  return gs_tiling ? vec3(0.0, -1.0, 0.0) : vec3(0.0, 0.0, -1.0);
}

// Cells that lie flat along the layers.
mat3 bedded(float size, float flatness) {
  return gs_stretch(gs_grain(size), bedding(), 1.0 / flatness);
}

// The normals of the three sets of joints. The first follows the layers.
mat3 joint_sets() {
  vec3 down_dip = cross(bedding(), STRIKE);
  return mat3(bedding(), normalize(STRIKE - 0.1 * down_dip),
              normalize(down_dip + 0.5 * STRIKE + 0.1 * bedding()));
}

// 1 for a plane square to the surface, and 0 for one that lies in it.
float steepness(vec3 normal) {
  return max(length(cross(normal, gs_facing)), 0.05);
}

// Noise made of flat facets. A plane that it moves runs straight from kink to kink.
vec4 kinks(vec3 p, mat3 grain, int octaves, int salt) {
  vec4 sum = vec4(0.0);
  float strength = 1.0;
  for (int octave = 0; octave < octaves; octave++) {
    GsLattice lattice = gs_lattice(p, grain, gs_octave_salt(salt, octave));
    vec3 cell = floor(lattice.at);
    vec3 f = lattice.at - cell;
    float most = max(f.x, max(f.y, f.z));
    float least = min(f.x, min(f.y, f.z));
    float between = f.x + f.y + f.z - most - least;
    vec3 third = cell + 1.0 - step(f, vec3(least));
    vec4 n = (1.0 - most) * gs_signed4(gs_cell_hash(lattice, cell), 0)
        + (most - between) * gs_signed4(gs_cell_hash(lattice, cell + step(most, f)), 0)
        + (between - least) * gs_signed4(gs_cell_hash(lattice, third), 0)
        + least * gs_signed4(gs_cell_hash(lattice, cell + 1.0), 0);
    sum += strength * lattice.fit * gs_visible(lattice.finest) * n;
    strength *= 0.5;
    grain = gs_next_octave(grain, 2.4);
  }
  return sum;
}

// One joint, `away` from here. Its sides have moved apart by `opened`, and one stands proud.
Face with_joint(Face face, float away, float size, float opened, uint id, vec4 lumps, float kept) {
  vec4 luck = gs_signed4(id, 4);
  float width = (0.004 * size * opened * opened + 0.0024 * block_size) * opened;
  width *= exp(0.5 * lumps.w);
  float line = mix(gs_soft_line(away, width), gs_line(away, 1.4 * width), 0.5);
  bool is_healed = luck.w > 1.0 - 0.6 * veins;
  face.crack += is_healed ? 0.0 : line * min(4.0 * cracks, 1.0) * (1.0 - face.crack);
  face.vein += is_healed ? gs_line(away, 2.0 * width) : 0.0;
  float reach = abs(away) / size;
  float side = clamp(away / (0.5 * gs_pixel + (0.003 + 0.015 * rounding) * size), -1.0, 1.0);
  float ledge = opened * opened * (luck.y + 0.5 * sign(luck.y)) * side;
  float shoulder = (0.025 * size + 0.015 * block_size) * exp(0.45 * lumps.x);
  float worn = opened * gs_soft_line(away, shoulder);
  face.proud += 0.55 * ledge * exp(-20.0 * reach * exp(0.5 * lumps.y))
      - worn * (0.55 - 0.33 * gs_saturate(ledge));
  face.crushed += opened * exp(-14.0 * reach) * gs_saturate(luck.z - 0.8 * side * sign(luck.y));
  face.height += size * kept * (0.02 * ledge * exp(-5.0 * reach) - 0.012 * rounding * worn);
  return face;
}

// Where one side of a joint has fallen away, the joint's own wall is left as a step, which shows
// the edges of many thin leaves.
Face with_step(Face face, float away, float opened, uint id, vec4 lumps, vec4 facets) {
  vec4 luck = gs_signed4(id, 4);
  float width = 0.13 * block_size * opened * opened * max(0.8 + 1.2 * dot(luck, facets), 0.0);
  float down = -sign(luck.y) * away;
  float wall = gs_line(down - 0.5 * width, width);
  float leaf = 0.012 * block_size;
  float leaves = gs_visible(leaf) * gs_wiggle(down / leaf + 0.25 * lumps.z, id);
  face.proud = mix(face.proud, 1.3 * luck.x - 0.5 + 1.2 * leaves, 0.8 * wall);
  face.tint = mix(face.tint, luck.xzw, 0.7 * wall);
  face.wall = max(face.wall, wall);
  float fallen = gs_saturate(down / (width + gs_pixel));
  face.height += 0.5 * width * (0.5 - fallen) * exp(-2.0 * abs(away) / block_size);
  face.height += 0.15 * leaf * wall * leaves;
  return face;
}

// Master joints run straight through everything for a metre or two, among hairlines of their own
// heading. Iron has seeped into the rock beside them.
Face with_master_joints(Face face, vec3 p, vec4 broad, vec4 lumps, vec4 facets) {
  mat3 joints = joint_sets();
  GsLattice lattice = gs_lattice(p, gs_grain(2.2 * block_size), 30);
  for (int i = 0; i < 8; i++) {
    vec3 corner = floor(lattice.at) + vec3(ivec3(i, i >> 1, i >> 2) & 1);
    uint id = gs_cell_hash(lattice, corner);
    vec4 luck = gs_signed4(id, 1);
    vec4 pose = gs_signed4(id, 2);
    vec3 normal = pose.w < strata - 0.3 ? joints[0] : luck.w < 0.0 ? joints[1] : joints[2];
    normal = normalize(normal + 0.3 * (1.0 - strata) * pose.xyz);
    vec3 q = lattice.at - corner;
    float steep = steepness(normal);
    float away = dot(gs_in_metres(lattice, q - 0.25 * luck.zxy), normal) / steep;
    float reach = smoothstep(1.0, 0.6, max(abs(q.x), max(abs(q.y), abs(q.z))))
        * smoothstep(0.2, 0.45, steep);
    float opened = reach * gs_saturate(1.45 * cracks + dot(luck, 0.2 * broad + 0.07 * lumps.yzwx));
    face = with_joint(face, away, 2.4 * block_size, opened, id, lumps, 1.0);
    face = with_step(face, away, opened, id, lumps, facets);

    float spacing = 0.09 * block_size;
    float rank = (away + 0.5 * spacing * dot(pose, broad)) / spacing;
    vec4 own = gs_signed4(id, 8 + int(abs(floor(rank))));
    float aside = spacing * (fract(rank) - 0.5 - 0.3 * own.x);
    float parted = gs_saturate(dot(own, 0.6 * broad + 0.25 * lumps) + 2.0 * cracks - 0.7
                               - 0.2 * abs(rank));
    face.crack += reach * gs_line(aside, 0.0035 * block_size * parted) * (1.0 - face.crack);
    face.seeped += opened * luck.y * gs_soft_line(away, 0.1 * block_size * exp(0.6 * lumps.y));
  }
  return face;
}

struct Block {
  Face face;
  vec3 moved;  // how far it has slid, so that no mark runs on into the next block
  float edge;  // the distance to its border
};

// Lesser joints part the rock again and again, and each ends on an earlier one. Where the rock is
// sound, a block stays whole and shows only hairlines.
Block jointed(vec3 p, vec4 broad, vec4 lumps, vec4 facets) {
  mat3 joints = joint_sets();
  GsCell cell = gs_cut_cell(p, gs_grain(5.0 * block_size), 2);
  GsPlate plate = gs_plate(cell, false);
  Block block = Block(Face(0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, vec3(0.0)), vec3(0.0), 1e3);
  float away = cell.id > cell.neighbour ? cell.edge : -cell.edge;
  float steep = 1.0;
  bool is_parted = true;
  for (int split = 0; split < 13; split++) {
    vec4 luck = gs_signed4(plate.crack_id, 1);
    float size = min(plate.size, 2.0 * block_size);
    float opened = cracks + (is_parted ? 0.06 : -0.12) + 0.1 * broad.w + 0.2 * luck.x
        + dot(luck, 0.3 * broad + 0.1 * lumps.yzwx + 0.6 * facets.zwxy) * (is_parted ? 1.0 : 0.7);
    opened = clamp(opened, is_parted ? 0.55 * cracks : 0.0, 1.0) * smoothstep(0.2, 0.45, steep);
    float kept = gs_saturate(plate.edge / (0.5 * gs_pixel + 0.006 * size));
    block.face = with_joint(block.face, away, size, opened, plate.crack_id, lumps, kept);
    vec4 pose = gs_signed4(plate.id, 3);
    vec4 fate = gs_signed4(plate.id, 2);
    float clarity = gs_saturate(2.0 * plate.edge / gs_pixel) * gs_visible(0.5 * size);
    block.face.tint += clarity * (is_parted ? 0.12 + 0.3 * opened : 0.4 * opened) * fate.xyz;
    block.moved = is_parted ? 4.0 * block_size * fate.xyz : block.moved;
    block.edge = is_parted ? min(block.edge, abs(away)) : block.edge;
    is_parted = is_parted && (split < 4 || fate.w < 0.05 + 0.8 * cracks);

    vec3 fit = abs(gs_weakest(plate) * joints) * vec3(1.0 + 4.0 * strata, 1.0, 1.0);
    vec3 normal = joints * step(max(fit.x, max(fit.y, fit.z)), fit);
    normal = normalize(normal + 0.4 * (1.0 - 0.8 * strata) * pose.xyz);
    plate = gs_split(plate, normal, 0.012 * size * dot(pose, broad));
    steep = steepness(normal);
    away = plate.crack / steep;
  }
  return block;
}

struct Slabs {
  float height;   // up to about 1
  float blurred;  // that height, averaged over the ground nearby
  vec2 tint;
  float riser;    // 1 on the broken side of a slab
};

// Angular slabs of one size that overlap. Each stands proud along some edges and sinks into the
// face along the others.
Slabs slabs(vec3 p, float size, float density, int salt) {
  float flatness = 1.4 + 4.0 * strata;
  GsLattice lattice = gs_lattice(p, bedded(size * sqrt(flatness), flatness), salt);
  mat3 joints = joint_sets();
  mat3 sides = mat3(normalize(lattice.grain * joints[0]), normalize(lattice.grain * joints[1]),
                    normalize(lattice.grain * joints[2]));
  float sharpest = 0.003 + 0.05 * rounding + 0.6 * gs_pixel / lattice.finest;
  Slabs top = Slabs(0.0, 0.0, vec2(0.0), 0.0);
  for (int i = 0; i < 8; i++) {
    vec3 corner = floor(lattice.at) + vec3(ivec3(i, i >> 1, i >> 2) & 1);
    uint id = gs_cell_hash(lattice, corner);
    vec4 seat = gs_signed4(id, 0);
    vec4 lean = gs_signed4(id, 1);
    vec4 taper = gs_signed4(id, 2);
    vec3 q = lattice.at - corner - 0.3 * seat.xyz;
    vec3 along = (q + 0.4 * cross(lean.xyz, q)) * sides;
    vec3 faces = abs(along) + 0.4 * taper.xyz * along.yzx;
    float chamfer = 0.58 * (faces.x + faces.y + faces.z);
    float inside = 0.48 + 0.1 * taper.w - max(max(faces.x, faces.y), max(faces.z, chamfer));
    vec3 room = 1.0 - abs(lattice.at - corner);
    float rise = max(0.35 + 0.35 * seat.w + 1.5 * dot(q, lean.wzy), 0.0)
        * gs_saturate(5.0 * min(room.x, min(room.y, room.z)))
        * gs_saturate(4.0 * (density - gs_unit(id)));
    float bevel = 2.0 * sharpest + 0.3 * rise * max(0.25 + 1.5 * dot(q, taper.wxz), 0.0);
    float height = rise * gs_saturate(0.5 + inside / bevel);
    float riser = smoothstep(sharpest, -sharpest, inside - 0.5 * bevel + sharpest);
    float blurred = 0.6 * smoothstep(-0.22 - sharpest, 0.22 + bevel, inside)
        + 0.4 * smoothstep(-0.05 - 0.5 * bevel, 0.02 + 0.5 * bevel, inside);
    float wins = gs_saturate(0.12 / sharpest * (height - top.height));
    top.tint = mix(top.tint, seat.zy * min(2.5 * rise, 1.0), wins);
    top.riser = mix(top.riser, riser * min(2.0 * rise, 1.0), wins);
    top.blurred = max(top.blurred, rise * blurred);
    top.height = max(top.height, height);
  }
  return top;
}

// Slabs have come away, then flakes from what was left, and so on down to grit. `kept` falls to 0
// at the block's border.
Face flaked(Face face, vec3 p, vec3 bend, float kept, float roughened) {
  float size = 1.5 * block_size;
  for (int level = 0; level < 8; level++) {
    bool is_large = level < 3;
    float density = is_large ? 0.62 : flaking * (0.15 + roughened + 2.4 * face.crushed);
    Slabs layer = slabs(p + bend * min(size / block_size + 0.1, 1.0), size, density, 10 + level);
    float clarity = kept * gs_visible(0.4 * size);
    float edge = clarity * (layer.height - layer.blurred);
    face.height += 0.055 * size * clarity * layer.height;
    face.proud += edge * (edge > 0.0 ? 0.9 + 0.16 * float(level) : 1.7);
    face.proud += clarity * (0.18 * layer.height - 0.6 * layer.riser);
    face.crushed += is_large ? max(-edge, 0.0) + 0.5 * layer.riser : 0.0;
    face.tint.xy += 0.9 * clarity * layer.tint;
    // Each slab shows the rock at another depth, so finer marks break off at its edge.
    p += level < 2 && layer.height > 0.03 ? 0.3 * size : 0.0;
    size *= 0.56;
  }
  return face;
}

// Beds of unequal hardness: ledges in x, and two tints.
vec3 layered(vec3 p) {
  vec4 beds = gs_cascade(p, bedded(7.0 * block_size, 40.0), 6, 0.72, 7);
  float blur = gs_blur(0.03 * block_size);
  // Each bed ends in a step, and is worn back to the foot of the next.
  vec2 steps = vec2(gs_threshold(-0.03, 0.03, beds.x, blur), gs_threshold(0.5, 0.56, beds.w, blur));
  vec2 ledges = (steps - 0.62) * exp(-1.5 * abs(beds.xw - vec2(0.0, 0.53)));
  return strata * vec3(1.3 * (ledges.x + ledges.y), 0.7 * beds.yz + steps - vec2(0.5, 0.3));
}

// No two faces broke alike: some are ribbed along the layers, some knobbly and some smooth.
Face textured(Face face, vec3 p, vec4 broad) {
  vec3 within = p + 0.1 * block_size * face.tint;
  mat3 ribs = gs_stretch(bedded(0.16 * block_size, 3.0), STRIKE, 2.0);
  mat3 knobs = gs_grain(0.11 * block_size);
  vec2 depth = vec2(face.tint.z + 0.4 * broad.z + 2.0 * strata,
                    face.crushed - 0.7 * face.tint.z + 0.5 * broad.w);
  depth = 0.16 + 0.6 * smoothstep(0.0, 1.5, depth);
  float size = 0.1 * block_size;
  for (int octave = 0; octave < 4; octave++) {
    vec4 rib = 5.0 * gs_noise4(within, ribs, 50 + octave);
    vec4 knob = 5.0 * gs_noise4(within, knobs, 60 + octave);
    float clarity = gs_visible(0.4 * size);
    vec2 creased = min(sqrt(vec2(rib.x * rib.x, knob.x * knob.x) + 0.01), 0.7) - 0.53 * clarity;
    float shape = clarity * dot(depth * creased, max(0.7 + 0.6 * vec2(rib.y, knob.y), 0.0));
    face.proud += 0.6 * shape;
    face.height += 0.06 * size * shape;
    within += 0.05 * size * knob.yzw;
    ribs = gs_next_octave(ribs, 2.0);
    knobs = gs_next_octave(knobs, 2.0);
    size *= 0.5;
  }
  return face;
}

// A coat that ends in a ragged edge where `crisp` is 1, and thins out where it is 0.
float coat(float thickness, float crisp) {
  float edge = gs_threshold(-0.05, 0.05, thickness, 0.9 * gs_blur(0.006));
  return mix(smoothstep(-1.2, 1.6, thickness), edge, 0.1 + 0.4 * crisp);
}

// Iron has rusted in patches, a pale rind clings to the high ground, and a dark patina has grown
// where water lingers.
vec3 stained(Face face, Mottling m, float runs) {
  vec3 crisp = smoothstep(-0.8, 0.8, m.broad.xzw + face.tint.zxy);
  float rust = 0.4 * m.broad.y + 0.17 * m.patina.x + 0.5 * face.tint.y + 0.24 * m.grain.y
      + m.beds.y + 0.3 * face.crushed - 0.4 * face.proud - 0.5 * m.fresh
      + 3.0 * max(face.seeped, 0.0) + 3.0 * stains - 1.5;
  float rind = 0.35 * m.patina.w - 0.35 * m.broad.y + 0.25 * m.grain.w + 0.4 * face.proud
      + 1.2 * m.fresh - 1.5;
  float damp = 0.3 * m.patina.z + 0.35 * m.broad.x + 0.45 * m.washed.x + 0.25 * m.grain.z
      + 0.45 * face.crushed - 0.3 * face.proud - 0.3 * face.tint.z
      - 2.6 * min(face.seeped, 0.0) - 0.85;
  vec3 grey = vec3(dot(rock_color, vec3(0.333)));
  vec3 color = mix(rock_color, stain_color, min(4.0 * stains, 1.0) * coat(rust, crisp.x));
  vec3 bleached = 1.3 * mix(rock_color, grey, 0.2);
  color = mix(color, bleached, min(2.0 * stains, 0.8) * coat(rind, crisp.y));
  float dark = min(1.4 * stains, 0.7) * coat(damp, crisp.z) + streaks * runs;
  color = mix(color, 0.3 * (grey + 0.25 * rock_color), min(dark, 0.85));
  color = mix(color, 0.25 + 0.8 * rock_color, 0.6 * min(face.vein, 1.0));
  float warmth = 0.09 * m.fresh + (0.02 + 0.04 * m.fresh) * m.patina.y
      + 0.02 * face.tint.z + 0.04 * m.washed.y + 0.07 * m.grain.w;
  return gs_shift_hue(color, vec2(warmth, 0.006 * m.patina.x))
      * exp(0.02 * m.broad.z + 0.025 * m.patina.y + 0.035 * face.tint.x + 0.14 * m.beds.z);
}

// The bare rock. Its edges weather pale, and dirt gathers in its hollows.
Surface weathered(vec3 p, Face face, Mottling m) {
  float runs = gs_runs(p, downwards(), 0.09 * block_size, 2.2 * block_size, 9);
  runs *= gs_saturate(0.8 + 0.2 * m.grain.z);
  float pitted = pits * gs_saturate(0.4 + 0.3 * m.broad.y + 0.5 * m.beds.z);
  GsScatter holes =
      gs_scatter(p + 0.002 * m.grain.xyz, gs_grain(0.06 * block_size), 4, 0.62, pitted, 0.3, 20);
  float blur = 2.5 * gs_blur(0.005);
  float speckle = crystals * (gs_threshold(0.3, 0.5, m.grain.w, blur)
                              - 1.2 * gs_threshold(0.4, 0.55, -m.grain.y, blur));
  float worn = face.proud * inversesqrt(1.0 + 0.25 * face.proud * face.proud);
  float gritty = 0.125 * exp(clamp(0.6 * face.tint.y + 0.4 * m.broad.z, -0.7, 0.3));
  Surface s;
  float tone = mix(0.18, 0.45, max(m.fresh, 0.5 * face.wall)) * worn + gritty * m.grain.x;
  s.color = stained(face, m, runs) * exp(tone) * (1.0 + 0.6 * speckle);
  // Pale specks add more light than dark ones take, which a large pixel must make up.
  s.color *= 1.03 - 0.03 * gs_visible(0.015);
  s.color *= 1.0 - holes.cover * (0.4 + 0.25 * holes.traits.x);
  s.height = face.height - holes.height + 0.0003 * m.grain.x + 0.0006 * block_size * m.patina.y;
  s.roughness = 0.8 + 0.025 * (m.grain.z + m.patina.x) - 0.03 * face.tint.x - 0.05 * worn
      - 0.15 * streaks * runs - 0.1 * speckle;
  return s;
}

// Soil washes into the low ground, and chips of the rock lodge in it.
Surface soiled(Surface s, vec3 p, Face face, Mottling m) {
  float low = 0.65 * m.broad.y - 14.0 * face.height / block_size - 0.9 * face.proud
      + 0.35 * m.grain.y + 0.15 * m.patina.w;
  float depth = min(3.0 * soil, 0.8) * smoothstep(0.0, 1.3, low + 3.0 * soil - 1.2);
  float plenty = depth * gs_saturate(0.45 + 0.25 * m.patina.y + face.crushed);
  GsScatter scree =
      gs_scatter(p + 0.002 * m.grain.xyz, gs_grain(0.075 * block_size), 6, 0.72, plenty, 0.95, 21);
  float tone = 0.07 * m.patina.x + 0.2 * clamp(face.proud, -2.0, 1.0) + 0.15 * m.grain.x;
  s.color = mix(s.color, 0.85 * stain_color * exp(tone - face.crack), depth);
  s.color *= 1.0 - 0.25 * scree.contact;
  s.color = mix(s.color, rock_color * exp(0.25 * scree.traits.x + tone), 0.85 * scree.cover);
  s.height += 0.6 * scree.height;
  s.roughness = mix(s.roughness, 0.95, depth * (1.0 - scree.cover));
  return s;
}

// Crusts of lichen grow in colonies on the open faces, and moss in the hollows.
Surface overgrown(Surface s, vec3 p, Face face, Mottling m) {
  vec4 colony = gs_cascade(p, gs_grain(0.02 + 0.08 * lichen), 5, 0.78, 8);
  float blur = 3.8 * gs_blur(0.012);
  float thriving = 2.6 * lichen - 2.85 + 0.35 * m.broad.x + 0.4 * m.washed.x
      + 0.3 * (m.patina.w + face.proud);
  float pale = gs_threshold(0.0, 0.5, colony.x - 0.3 * m.grain.z + thriving, blur);
  float yellow = gs_threshold(0.0, 0.4, 0.7 * (colony.y + m.grain.w) + thriving - lichen, blur);
  vec2 crusts = 0.65 * min(8.0 * lichen, 1.0) * vec2(pale, yellow);
  float tone = max(1.0 + 0.3 * m.grain.w + 0.2 * colony.z, 0.3);
  s.color = mix(s.color, lichen_color * tone, crusts.x);
  s.color = mix(s.color, vec3(0.3, 0.25, 0.08), crusts.y);

  float shelter =
      0.5 * (m.broad.z + colony.w + m.grain.y) + 0.4 * m.patina.z + face.crushed - face.proud;
  float cushion = gs_threshold(0.0, 1.0, shelter + 3.6 * moss - 2.8, blur) * min(8.0 * moss, 1.0);
  float young = gs_saturate(0.45 + 0.25 * colony.z + 0.2 * m.patina.y);
  vec3 green = mix(vec3(0.04, 0.04, 0.016), vec3(0.115, 0.12, 0.03), young);
  s.color = mix(s.color, green * max(1.1 + 0.5 * m.grain.z, 0.3), 0.92 * cushion);
  s.height += 0.0007 * crusts.x + cushion * (0.005 + 0.0015 * m.grain.z);
  s.roughness = mix(s.roughness, 0.95, max(crusts.x, cushion));
  return s;
}

Surface surface(vec3 p) {
  float flatness = 1.2 + 4.0 * strata;
  Mottling m;
  m.broad = gs_cascade(p, gs_grain(2.0 * block_size), 3, 0.7, 0);
  vec4 lumps = gs_cascade(p, bedded(0.22 * block_size, flatness), 5, 0.55, 1);
  vec4 facets = kinks(p, bedded(0.9 * block_size, flatness), 3, 4);
  vec4 jags = kinks(p, gs_grain(0.17 * block_size), 4, 3);
  vec3 bend = block_size * (0.06 * facets.yzw + 0.003 * lumps.xyz + 0.024 * jags.xyz);

  Block block = jointed(p + bend, m.broad, lumps, facets);
  // The blocks have shifted, so a master joint steps aside at each.
  vec3 shifted = p + 0.7 * bend + 0.008 * block.moved;
  Face face = with_master_joints(block.face, shifted, m.broad, lumps, facets);
  float kept = gs_saturate(block.edge / (gs_pixel + 0.02 * block_size));
  kept *= 1.0 - 0.6 * face.wall;
  float roughened = 0.45 * m.broad.w + 0.15 * lumps.x + 0.4 * face.tint.z;
  face = flaked(face, p + block.moved, bend + block_size * (0.02 * jags.wxy + 0.004 * lumps.zwx),
                kept, roughened);
  face = textured(face, p, m.broad);

  m.beds = layered(p + 0.45 * bend);
  m.patina = gs_cascade(p + 0.1 * block_size * face.tint, bedded(0.7 * block_size, flatness), 6,
                        0.8, 5);
  m.washed = gs_cascade(p + bend, gs_stretch(gs_grain(0.3 * block_size), downwards(), 2.2), 4, 0.9,
                        40);
  m.grain = gs_cascade(p, gs_grain(0.015), 4, 1.2, 6);
  float exposed = 0.55 * m.broad.w + 0.2 * (face.tint.x + m.washed.z + face.proud)
      + 0.35 * min(face.crushed, 1.0) + 4.0 * face.height / block_size;
  m.fresh = smoothstep(-0.45, 1.3, exposed);
  face.proud += 0.7 * m.beds.x + 0.2 * jags.w;

  Surface s = weathered(p, face, m);
  // Dust half fills the cracks.
  float grime = clamp(0.36 + 0.2 * m.fresh + 0.18 * (lumps.z + m.grain.z), 0.0, 0.75);
  s.color *= 1.0 - face.crack * grime * vec3(1.0, 0.98, 0.93);
  s.height += block_size * (0.015 * m.broad.z + 0.06 * facets.x + 0.013 * jags.w + 0.001 * lumps.w
                            + 0.018 * m.beds.x - 0.01 * face.crack);
  s = soiled(s, p, face, m);
  s.height *= relief;
  s = overgrown(s, p, face, m);
  // However pale the rock, its brightest edges stay short of white.
  float brightest = max(s.color.r, max(s.color.g, s.color.b)) / 0.8;
  s.color /= pow(1.0 + pow(brightest, 4.0), 0.25);
  return s;
}
