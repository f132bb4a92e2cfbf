/* recipe
format = 1
label = "Bark"
category = "Organic"
description = "A tree's bark, with the trunk along Y: ridged, plated or smooth, with knots and algae"
follows_uvs = true
repeats = "tint"
tile_size = 1.2
tile_holds = { ridge_width = 10 }
preview = "trunk"
main = ["bark_color", "ridge_width", "furrowing", "knots", "algae", "lichen"]

[parameters.bark_color]
type = "color"
default = "#8a8173"
description = "Color of the weathered outer bark"

[parameters.inner_color]
type = "color"
default = "#807262"
description = "Color of the younger bark, in furrows and under shed flakes"

[parameters.weathering]
type = "float"
default = 0.45
min = 0.0
max = 1.0
description = "How much the sides of the trunk differ in color"

[parameters.knots]
type = "float"
default = 0.0
min = 0.0
max = 1.0
description = "How many scars of lost branches there are"

[parameters.gloss]
type = "float"
default = 0.0
min = 0.0
max = 1.0
description = "How much the outer bark shines"

[parameters.furrowing]
type = "float"
default = 1.0
min = 0.0
max = 1.0
group = "Ridges"
description = "How much of the trunk has split into ridges"

[parameters.ridge_width]
type = "length"
default = 0.048
min = 0.005
max = 0.5
soft_max = 0.15
group = "Ridges"
description = "Distance from furrow to furrow"

[parameters.furrow_depth]
type = "length"
default = 0.012
min = 0.0
max = 0.1
soft_max = 0.04
group = "Ridges"
description = "Depth of the furrows"

[parameters.furrow_width]
type = "float"
default = 0.42
min = 0.0
max = 1.0
group = "Ridges"
description = "How far the furrows gape"

[parameters.interlacing]
type = "float"
default = 0.8
min = 0.0
max = 1.0
group = "Ridges"
description = "How much the ridges split and rejoin"

[parameters.cross_cracks]
type = "float"
default = 0.62
min = 0.0
max = 1.0
group = "Ridges"
description = "How much the ridges break across into blocks and plates"

[parameters.flaking]
type = "float"
default = 0.25
min = 0.0
max = 1.0
group = "Skin"
description = "How many of the outer scales have been shed"

[parameters.flake_size]
type = "length"
default = 0.02
min = 0.003
max = 0.5
soft_max = 0.2
group = "Skin"
description = "Size of the scales"

[parameters.lenticels]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Skin"
description = "How many corky dashes run round the trunk"

[parameters.peeling]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Skin"
description = "How much the skin peels in papery bands"

[parameters.algae]
type = "float"
default = 0.25
min = 0.0
max = 1.0
group = "Growth"
description = "How much green grows on the damp side"

[parameters.lichen]
type = "float"
default = 0.38
min = 0.0
max = 1.0
group = "Growth"
description = "How many pale crusts of lichen there are"

[presets.oak]

[presets.pine]
bark_color = "#8c7c72"
inner_color = "#785d4b"
weathering = 0.35
knots = 0.1
ridge_width = 0.075
furrow_depth = 0.018
furrow_width = 0.2
interlacing = 0.65
cross_cracks = 1.0
flaking = 0.65
flake_size = 0.04
algae = 0.05
lichen = 0.1

[presets.birch]
bark_color = "#d3cfc5"
inner_color = "#4a423b"
weathering = 0.25
knots = 0.8
gloss = 0.4
furrowing = 0.22
ridge_width = 0.022
furrow_depth = 0.007
cross_cracks = 0.7
flaking = 0.0
lenticels = 0.8
peeling = 0.7
algae = 0.15
lichen = 0.05

[presets.willow]
bark_color = "#a09486"
inner_color = "#8b7b6b"
weathering = 0.45
knots = 0.15
ridge_width = 0.06
furrow_depth = 0.025
furrow_width = 0.55
interlacing = 1.0
cross_cracks = 0.25
algae = 0.15
lichen = 0.1

[presets.beech]
bark_color = "#8b8a80"
inner_color = "#59534a"
weathering = 0.5
knots = 0.6
gloss = 0.2
furrowing = 0.0
furrow_depth = 0.005
flaking = 0.0
lenticels = 0.2
algae = 0.45
lichen = 0.55

[presets.plane]
bark_color = "#7f7b68"
inner_color = "#bdb69c"
weathering = 0.3
knots = 0.15
furrowing = 0.0
furrow_depth = 0.004
flaking = 0.9
flake_size = 0.13
algae = 0.15
lichen = 0.0
*/

const vec3 UP = vec3(0.0, 1.0, 0.0);

// Noises that all parts share.
struct Noises {
  vec4 sides;   // long bands up the trunk
  vec4 lumps;   // of a few centimetres
  vec4 fibres;  // short, and drawn out along the trunk
  vec4 fine;    // of a few millimetres
  vec4 crumbs;  // level on each crumb of cork, with steps between
};

// What the nearest lost branch has left.
struct Knot {
  vec2 push;    // how far the bark has flowed aside, in metres
  vec2 place;   // from its middle, in radii
  float radius;
  float near;   // 1 on its collar, falling to 0
  float brow;   // 1 on the seam where the branch's bark met the trunk's
  vec4 traits;
};

// The block that one generation of tears has left standing here.
struct Block {
  float edge;   // metres inside the outline of its top, and below 0 down its flanks
  float cleft;  // the tone that the crack at a furrow's bottom gives, as from undercut
  vec4 traits;  // its own numbers, from -1 to 1
};

mat3 upright(float width, float height) {
  return gs_stretch(gs_grid(width), UP, height / width);
}

Knot knot_at(vec2 p, Noises noise) {
  Knot knot;
  knot.push = vec2(0.0);
  knot.place = vec2(9.0);
  knot.radius = 0.01;
  knot.near = 0.0;
  knot.brow = 0.0;
  knot.traits = vec4(0.0);
  for (int layer = 0; layer < 4; layer++) {
    float size = 0.58 - 0.11 * float(layer);
    GsLattice lattice = gs_lattice(p, upright(size, 1.1 * size), 20 + layer);
    uint id = gs_cell_hash(lattice, floor(lattice.at));
    vec4 seat = gs_signed4(id, 1);
    vec4 traits = gs_signed4(id, 2);
    vec2 within = fract(lattice.at.xy) - 0.5;
    float room = smoothstep(0.5, 0.25, abs(within.x)) * smoothstep(0.5, 0.3, abs(within.y));
    room *= step(gs_unit(id), 0.9 * knots * size * size - 1e-6) * lattice.fit;
    float radius = size * (0.034 + 0.01 * seat.z);
    vec2 offset = gs_in_metres(lattice, vec3(within - 0.15 * seat.xy, 0.0)).xy;
    vec2 q = (offset + 0.0016 * (noise.lumps.xy + noise.crumbs.xy)) / radius;
    q = vec2(q.x + 0.15 * seat.w * q.y, q.y / (1.25 + 0.2 * traits.w));
    float near = room * exp(-0.07 * dot(q, q * vec2(1.0, q.y < 0.0 ? 0.4 : 1.3)));
    knot.push += room * radius * vec2(3.2 * q.x, 0.0) / (4.0 + dot(q, q));
    float seam = q.y - 2.1 + (0.6 + 0.2 * traits.z) * (length(vec2(q.x, 0.9)) - 0.9);
    float span = gs_saturate(1.0 - abs(q.x) / (5.5 + 2.0 * traits.y * sign(q.x)));
    seam += 0.13 * noise.fibres.x + 0.1 * noise.fine.x;
    knot.brow += room * sqrt(span) * gs_soft_line(seam * radius, 0.75 * radius * span + 1e-5);
    if (near > knot.near) {
      knot.place = q;
      knot.radius = radius;
      knot.near = near;
      knot.traits = traits;
    }
  }
  return knot;
}

// How a crack under an overhang changes the bark's tone: a worn lip on its positive side, and on
// the other a dark chink that opens out. A large pixel spreads both.
float undercut(float away, float width) {
  float lip = gs_soft_line(away - 0.9 * width, 1.1 * width);
  float shade = gs_soft_line(away + 0.7 * width, 1.4 * width);
  float chink = gs_line(away + 0.3 * width, 0.6 * width);
  return (1.0 + 0.4 * lip) * (1.0 - 0.7 * chink) * (1.0 - 0.55 * shade) - 1.0;
}

// The outline that two others leave, with its corners worn round.
float worn_corner(float first, float second, float radius) {
  float overlap = max(radius - abs(first - second), 0.0);
  return min(first, second) - 0.25 * overlap * overlap / radius;
}

// Cracks across one ridge, each with its own slant. The blocks between them crumble unequally.
void break_ridge(inout Block block, GsLattice rows, float ridge, float across, float width) {
  float along = rows.at.y + gs_unit(gs_cell_hash(rows, vec3(ridge, 0.0, 1.0)));
  float row = floor(along + 0.5);
  vec4 crack = gs_signed4(gs_cell_hash(rows, vec3(ridge, row, 2.0)), 0);
  float past = along - row - 0.3 * crack.x - 0.35 * crack.y * clamp(across, -0.5, 0.5);
  float away = past / rows.grain[1].y;
  uint id = gs_cell_hash(rows, vec3(ridge, row - step(past, 0.0), 3.0));
  block.traits = gs_visible(0.6 * rows.finest) * gs_signed4(id, 0);
  block.edge += rows.finest * (0.06 * block.traits.z + 0.16 * block.traits.w * across);
  float room = gs_saturate(8.0 * (0.5 - abs(along - row)));
  float end = 0.9 * abs(away) - width * crack.z + rows.finest * (0.2 - 0.3 * cross_cracks);
  block.edge = mix(block.edge, worn_corner(block.edge, end, 0.15 * rows.finest), room);
}

// The dead bark cannot grow with the trunk, so it tears. Each tear zigzags up its own column, opens
// and closes, and runs into its neighbours.
Block torn(vec2 p, float spacing, float gape, int salt) {
  GsLattice lattice = gs_lattice(p, upright(spacing, (4.4 - 2.0 * cross_cracks) * spacing), salt);
  float pitch = 1.0 / lattice.grain[0].x;
  float ridge = floor(lattice.at.x);
  Block block;
  block.edge = 0.45 * pitch;
  block.cleft = 0.0;
  for (int side = -1; side <= 1; side++) {
    float column = floor(lattice.at.x) + float(side);
    float along = lattice.at.y + gs_unit(gs_cell_hash(lattice, vec3(column, 0.0, 1.0)));
    uint id = gs_cell_hash(lattice, vec3(column, floor(along), 0.0));
    uint next = gs_cell_hash(lattice, vec3(column, floor(along) + 1.0, 0.0));
    float t = fract(along);
    vec4 node = mix(gs_signed4(id, 0), gs_signed4(next, 0), t);
    vec2 jog = vec2(gs_wiggle(5.0 * t, id), gs_wiggle(4.0 * t, next));
    jog *= min(8.0 * t * (1.0 - t), 1.0);
    float away = lattice.at.x - column - 0.5 - (0.15 + 0.62 * interlacing) * node.x;
    ridge += step(0.0, away) - 0.5;
    float reach = 0.5 * gape * (0.8 + 0.9 * node.y) * (1.0 + 0.4 * node.z * sign(away));
    reach = min(reach, 0.45);
    block.edge = min(block.edge, (abs(away) - reach) * pitch);
    float cleft = 0.55 * max(reach, 0.0) * gs_saturate(0.05 + 0.5 * node.w + 0.9 * jog.y);
    away = (away - 0.3 * reach * jog.x) * (gs_unit(id) < 0.5 ? pitch : -pitch);
    block.cleft += undercut(away, cleft * pitch + 1e-6) * (1.0 + block.cleft);
  }
  GsLattice rows = gs_lattice(p, upright(spacing, (1.3 + 0.6 * cross_cracks) * spacing), salt);
  float across = lattice.at.x - ridge - 0.5;
  break_ridge(block, rows, ridge + 0.5, across, 0.17 * spacing * cross_cracks);
  return block;
}

// Scales come away along thin layers of cork. Each scar is fresh at first, and then weathers.
void shed_scales(inout Surface s, vec2 p, Noises noise) {
  float size = flake_size;
  for (int layer = 0; layer < 5; layer++) {
    vec4 sheet = gs_fbm4(p, gs_stretch(gs_grain(size), UP, 1.8), 2, 2.7, 0.35, 40 + layer);
    float away = size * (0.42 - 0.36 * flaking - sheet.x) + 0.00025 * noise.fine[layer % 4];
    float clarity = gs_visible(0.5 * size);
    float there = min(6.0 * flaking, 1.0);
    float shed = there * mix(0.4 * flaking * flaking, gs_inside(away), clarity);
    float fresh = gs_saturate(0.22 * float(layer) + 0.8 * sheet.y);
    vec3 scar = mix(bark_color, 1.2 * inner_color, fresh) * (1.0 + 0.7 * sheet.z);
    float lifted = there * gs_saturate(0.4 + 3.0 * sheet.w) * clarity;
    s.color = mix(s.color, scar, 0.85 * shed);
    s.color *= 1.0 - 0.6 * lifted * gs_soft_line(away, 0.0011);
    s.height -= 0.0009 * shed;
    size *= 0.93;
  }
}

// The trunk's growth draws its breathing pores out into dashes.
void pierce(inout Surface s, vec2 p, Noises noise) {
  float crowd = lenticels * gs_saturate(0.5 + 0.25 * noise.lumps.z);
  for (int layer = 0; layer < 6; layer++) {
    float span = 0.016 * exp2(0.45 * float(layer));
    GsLattice lattice = gs_lattice(p, upright(span, 0.008 + 0.25 * span), 50 + layer);
    uint id = gs_cell_hash(lattice, floor(lattice.at));
    vec4 seat = gs_signed4(id, 1);
    vec2 q = fract(lattice.at.xy) - 0.5 - vec2(0.15, 0.3) * seat.xy;
    float along = q.x / (0.25 + 0.1 * seat.z);
    float full = (0.0011 + 0.025 * span) * (0.4 + 0.6 * lenticels);
    float width = full * gs_saturate(1.0 - along * along) * (1.0 + 0.25 * noise.fine.y);
    float share = crowd * (1.0 - 0.12 * float(layer));
    float cover = gs_line(q.y / lattice.grain[1].y, width);
    cover *= gs_saturate(20.0 * (share - gs_unit(id)));
    float mean = 0.3 * share * full * lattice.grain[1].y;
    cover = mix(cover, mean, smoothstep(0.2, 0.7, gs_pixel / lattice.finest));
    s.color = mix(s.color, mix(inner_color, vec3(0.2, 0.14, 0.1), 0.5 + 0.5 * seat.w), 0.9 * cover);
    s.roughness = mix(s.roughness, 0.85, cover);
    s.height += 0.4 * cover * full;
  }
}

// Thin skin splits round the trunk, and comes away in strips that bare a warmer layer.
void peel(inout Surface s, vec2 p, Noises noise) {
  vec4 bands = gs_cascade(p, gs_stretch(gs_grain(0.2), UP, 0.17), 5, 0.7, 6);
  float loose = bands.x + 0.3 * noise.lumps.w + 0.12 * noise.fibres.y - 2.2 + 1.6 * peeling;
  float there = min(4.0 * peeling, 1.0);
  float bared = there * gs_above(loose, 0.04, 0.01);
  float curl = there * gs_above(loose + 0.25, 0.1, 0.01) - bared;
  s.color *= exp((0.03 + 0.1 * peeling) * (1.0 - furrowing) * bands.y);
  s.color *= 1.0 + 0.15 * curl - bared * vec3(0.16, 0.25, 0.33) * (1.0 + 0.4 * bands.z);
  s.height += 0.0007 * curl - 0.0003 * bared + 0.0002 * bands.w;
  s.roughness += 0.15 * curl - 0.08 * bared;
}

// Ridges are stacks of yearly layers of cork, of which the outer ones are the oldest, smallest and
// most bleached. Returns how sheltered the place is, from 0 to 1.
float split(inout Surface s, vec2 p, float corky, Noises noise) {
  const int LAYERS = 7;
  float gape = (0.15 + furrow_width) * exp(0.33 * noise.sides.w + 0.1 * noise.lumps.z - 0.08);
  // The furrows jog sideways wherever a tear has stepped round a tougher block.
  GsCell tough = gs_cell(p, upright(0.6 * ridge_width, 1.1 * ridge_width), 1.0, 12);
  vec4 jog = gs_visible(0.5 * ridge_width) * gs_signed4(tough.id, 0);
  jog *= gs_saturate(tough.edge / (0.06 * ridge_width));
  p += ridge_width * vec2(0.06, 0.12) * jog.xw + 0.15 * jog.y * tough.offset.yx;
  Block block = torn(p, ridge_width, gape * (1.0 + 0.35 * jog.z), 10);
  p += ridge_width * vec2(0.3, 0.6) * block.traits.zw;
  Block minor = torn(p, 0.5 * ridge_width, 0.3 * exp(0.3 * noise.lumps.y), 11);
  // On one side of a trunk the ridges stay whole, and on another they crumble into small blocks.
  float whole = exp(0.8 * noise.sides.y);
  float edge = min(block.edge, 1.5 * minor.edge + 0.06 * ridge_width * (1.0 + cross_cracks) * whole);
  float clarity = 1.0 - smoothstep(0.3, 1.2, gs_pixel / ridge_width);

  vec3 top = s.color * exp(0.12 * block.traits.x + 0.12 * minor.traits.x);
  // Here and there a block has lost its weathered top.
  top = mix(top, inner_color * vec3(1.25, 1.2, 1.1), gs_seldom(block.traits.y));
  vec3 color = inner_color * exp(vec3(0.2, 0.16, 0.12) * (noise.lumps.x + noise.fibres.z) - 0.65);
  color *= exp(0.45 * noise.crumbs.y + 0.2 * noise.fine.z);
  float risen = 0.0;
  vec4 rough = 0.0013 * noise.crumbs + 0.0002 * noise.fine;
  for (int layer = 0; layer < LAYERS; layer++) {
    float age = float(layer) / float(LAYERS - 1);
    vec4 sheet = gs_noise4(p, upright(0.33 * ridge_width, 0.5 * ridge_width), 30 + layer);
    float inside = 0.24 - 0.44 * age + (0.24 + 0.15 * age * age * age) * sheet.x;
    inside = edge + ridge_width * inside + rough[layer % 4];
    float cover = mix(gs_saturate(1.55 - 1.3 * age - 0.85 * gape), gs_inside(-inside), clarity);
    float overhang = 0.45 - 0.45 * age + 2.2 * sheet.y - 0.15 * noise.sides.y;
    overhang += 0.15 * noise.fibres[layer % 4];
    overhang = gs_saturate(overhang + (layer == 3 || layer == 4 ? 0.5 : 0.0));
    float chink = gs_soft_line(inside, 0.0012 + 0.06 * ridge_width * overhang);
    color *= 1.0 - 0.9 * overhang * mix(0.1, chink, clarity);
    float bleached = smoothstep(0.2, 0.8, age + 0.7 * sheet.w + 0.15 * block.traits.y);
    vec3 face = mix((0.62 + 0.8 * age) * inner_color, top, bleached);
    face *= exp((1.0 - age) * (0.3 * noise.crumbs[(layer + 1) % 4] + 0.1 * noise.fine.x));
    color = mix(color, face * exp(0.9 * sheet.z + 0.4 * age - 0.15), cover);
    risen += cover * (1.5 - age) / float(LAYERS);
  }
  color *= 1.0 + mix(-0.06, block.cleft + 0.6 * minor.cleft * (1.0 + block.cleft), clarity);
  // A large pixel misses the narrowest chinks.
  color *= 1.0 - 0.16 * smoothstep(0.03, 0.45, gs_pixel / ridge_width);

  float slope = mix(0.6, smoothstep(-0.45, 0.3, edge / ridge_width), clarity);
  float tilt = risen * (0.14 * block.traits.y + 0.05 * minor.traits.y);
  s.color = mix(s.color, color, corky);
  s.height += corky * furrow_depth * (0.4 * risen + 0.7 * slope + tilt - 0.8);
  s.roughness = mix(s.roughness, 0.95, corky * (1.0 - risen));
  return corky * (1.0 - risen);
}

// Short tears at a slant, along which splinters of cork lift. Round a knot they are crowded, and
// turn into wrinkles that circle it.
void splinter(inout Surface s, vec2 p, float share, float slant, Knot knot) {
  vec2 tangent = normalize(gs_quarter_turn(knot.place) + 1e-5);
  float crumpled = smoothstep(0.0, 0.5, knot.near);
  for (int layer = 0; layer < 18; layer++) {
    float size = ridge_width * 0.35 * exp2(0.13 * float(layer));
    GsLattice lattice = gs_lattice(p, upright(0.55 * size, size), 100 + layer);
    uint id = gs_cell_hash(lattice, floor(lattice.at));
    vec4 seat = gs_signed4(id, 1);
    vec4 form = gs_signed4(id, 2);
    vec2 within = fract(lattice.at.xy) - 0.5;
    vec2 q = (within - 0.1 * seat.xy) * vec2(0.55, 1.0);
    vec2 heading = vec2(slant + (0.2 + 0.45 * interlacing) * seat.z, 1.0);
    heading = normalize(mix(heading, 1.3 * tangent * sign(tangent.y) + form.zw, crumpled));
    q = gs_unrotated(q, form.x < 0.0 ? -heading : heading);
    float away = size * (q.y + 0.15 * seat.w * abs(q.x - 0.2 * form.y));
    float width = (0.0009 + 0.026 * size) * (1.0 + 0.5 * form.y) * (1.0 + 0.7 * crumpled);
    width *= gs_saturate(1.0 - 5.0 * q.x * q.x);
    float there = gs_saturate(6.0 * (share + 0.14 * crumpled - gs_unit(id)));
    there *= gs_visible(0.3 * size);
    there *= gs_saturate(10.0 * (0.5 - max(abs(within.x), abs(within.y))));
    s.color *= 1.0 + there * (0.72 + 0.28 * form.w) * undercut(away, width + 1e-6);
    float rise = clamp(away / (0.4 * width + gs_pixel), -1.0, 1.0);
    s.height += 0.5 * there * width * rise * exp(-abs(away) / (0.08 * size));
  }
}

// A collar rolls in over the stub, whose end has weathered and checked.
void heal(inout Surface s, Knot knot, Noises noise) {
  float away = length(knot.place) + 0.04 * noise.fibres.z + 0.03 * noise.fine.x;
  float clarity = gs_visible(0.3 * knot.radius);
  float collar = smoothstep(1.8, 1.1, away + 0.35 * noise.lumps.z + 0.4 * noise.crumbs.y);
  collar *= min(2.0 * knot.near, 1.0);
  float fold = gs_wiggle(5.5 * away + 0.9 * noise.lumps.w + 0.6 * noise.crumbs.z, 3u) * clarity;
  vec3 callus = mix(min(bark_color, 0.22), inner_color, 0.4) * (0.95 + 0.5 * fold);
  callus *= 1.0 - 0.75 * smoothstep(-0.3, -0.7, fold + 0.15 * noise.fine.y);
  s.color = mix(s.color, callus, 0.5 * collar);
  float brow = gs_saturate(knot.brow * (1.0 + 0.3 * noise.fine.w) * (1.6 - 1.05 * furrowing));
  s.color = mix(s.color, vec3(0.035, 0.03, 0.025), brow);
  s.height *= 1.0 - 0.6 * collar;
  s.height += knot.radius * (0.6 * knot.near + 0.05 * collar * fold + 0.08 * knot.brow);

  float rim = (away - 0.6 - 0.4 * knot.traits.x) * knot.radius;
  float stub = gs_inside(rim) * min(2.0 * knot.near, 1.0);
  float check = gs_soft_line(knot.radius * dot(knot.place, knot.traits.zw + 0.3), 0.0012);
  vec3 wood = vec3(0.15, 0.12, 0.09) * exp(0.5 * knot.traits.y + 0.3 * noise.lumps.x + 0.1 * fold);
  s.color = mix(s.color, wood * (1.0 - 0.7 * check), stub);
  float gap = gs_soft_line(rim, 0.22 * knot.radius * exp(0.7 * dot(knot.place, knot.traits.wx)));
  s.color *= 1.0 - 0.88 * gap * knot.near;
  s.height -= knot.radius * 0.2 * (stub + gap * knot.near);
}

// Algae follow the rain down one side, and moss roots in its clefts. Lichens take the ridge tops.
void overgrow(inout Surface s, vec2 p, float shelter, Knot knot, Noises noise) {
  float damp = noise.sides.x + 0.4 * knot.near + 2.0 * algae - 1.6;
  float there = min(4.0 * algae, 1.0);
  float film = damp + 0.3 * (noise.fibres.w + noise.fine.w + noise.lumps.x);
  film = there * (1.0 - 0.6 * shelter) * smoothstep(-1.0, 1.5, film);
  s.color *= mix(vec3(1.0), vec3(0.8, 0.85, 0.72), film);
  vec2 frayed = p + 0.001 * (noise.fine.zx + noise.crumbs.yw);
  float plenty = there * min(0.1 * exp(damp + 1.2 * noise.lumps.w), 0.8);
  GsScatter shoots = gs_scatter(frayed, upright(0.009, 0.014), 6, 0.86, plenty, 0.3, 14);
  float moss = shoots.cover * gs_saturate(0.3 + 2.0 * shelter);
  vec3 green = vec3(0.125, 0.125, 0.04) * exp(0.6 * shoots.traits.x + 0.25 * noise.fine.x - shelter);
  s.color = mix(s.color, green * vec3(1.0 + 0.3 * shoots.traits.y, 1.0, 1.0), moss);

  vec4 colonies = gs_cascade(p, gs_grain(0.16), 2, 0.7, 5);
  float thriving = colonies.x - 0.45 * noise.sides.x + 4.0 * lichen - 3.8 + 0.5 * noise.lumps.y;
  float density = min(4.0 * lichen, 1.0) * min(exp(1.2 * thriving), 0.9);
  GsScatter thalli = gs_scatter(frayed, gs_grain(0.03), 5, 0.68, density, 0.2, 13);
  float crust = thalli.cover * gs_saturate(1.0 - 1.6 * shelter)
      * gs_saturate(0.7 + 0.4 * thalli.traits.x + 0.2 * noise.fine.z);
  vec3 thallus = vec3(0.4, 0.42, 0.35) * exp(0.2 * thalli.traits.y + 0.1 * colonies.y + 0.15 * noise.fine.y);
  s.color = mix(s.color, thallus, crust);
  s.roughness = mix(s.roughness, 0.95, max(crust, moss));
  s.height += 0.0004 * crust + 0.002 * moss;
}

Surface surface(vec2 p) {
  Noises noise;
  noise.sides = gs_cascade(p, upright(0.4, 2.2), 3, 0.5, 0);
  noise.lumps = gs_cascade(p, gs_stretch(gs_grain(0.07), UP, 1.5), 3, 0.6, 1);
  noise.fine = gs_cascade(p, gs_grain(0.009), 3, 0.9, 2);
  noise.fibres = gs_cascade(p, gs_stretch(gs_grain(0.011), UP, 3.5), 3, 0.8, 3);
  GsCell crumb = gs_cell(p + 0.0007 * noise.fine.zw, upright(0.006, 0.01), 1.0, 7);
  noise.crumbs = gs_visible(0.006) * gs_signed4(crumb.id, 0);
  Knot knot = knot_at(p, noise);

  vec4 sway = gs_fbm4(p, gs_stretch(gs_grain(0.26), UP, 2.2), 2, 2.2, 0.4, 4);
  vec2 ragged = p + 0.0003 * noise.fine.xy + vec2(0.0008, 0.0015) * noise.crumbs.wz;
  vec2 flow = ragged - knot.push;
  flow.x += 0.01 * sway.x + 0.05 * gs_noise4(p, upright(0.4, 2.4), 9).x + 0.0003 * noise.lumps.x;

  Surface s;
  s.color = bark_color;
  s.roughness = 0.85 - 0.55 * gloss + 0.03 * noise.lumps.y + 0.02 * noise.fine.y;
  s.height = 0.015 * sway.y + 0.05 * furrow_depth * noise.lumps.z;
  peel(s, p, noise);
  pierce(s, p + vec2(0.0, 0.012 * sway.z + 0.0003 * noise.fine.w), noise);
  shed_scales(s, flow, noise);

  // A smooth trunk first bursts in patches, which are as dark as the inner bark.
  float burst = 4.0 * sway.w + 0.6 * noise.lumps.w + 0.3 * noise.fibres.x + 0.15 * noise.fine.z;
  burst += 7.0 * furrowing - 2.9;
  float corky = min(20.0 * furrowing, 1.0) * gs_above(burst, 0.12, 0.015);
  s.color = mix(s.color, 1.3 * inner_color, corky * (1.0 - furrowing));
  float shelter = split(s, flow, corky, noise);
  float shaggy = corky * (0.05 + 0.06 * noise.lumps.y + 0.12 * shelter);
  splinter(s, ragged, shaggy, 0.9 * sway.z + 0.1 * noise.lumps.x, knot);
  heal(s, knot, noise);

  // Rain and animals rub some blocks smooth.
  float rubbed = (1.0 - shelter) * smoothstep(-0.5, 1.5, noise.sides.y + 0.6 * noise.lumps.x);
  float coarse = 0.3 + 0.7 * max(corky, knot.near) * (1.0 - 0.7 * rubbed);
  float pits = gs_above(noise.fine.w + 0.7 * noise.fibres.w - 1.7, 0.5, 0.004);
  float chink = gs_saturate(0.1 + 1.2 * gs_signed4(gs_wall_id(crumb), 0).x + 0.3 * noise.lumps.w);
  pits = max(pits, 1.6 * gs_settle(crumb, chink, 0.33) * gs_joint(crumb, 0.0008));
  float grit = 0.11 * noise.fine.y + 0.05 * noise.fibres.y + 0.1 * noise.crumbs.x;
  grit += 0.5 * gs_noise4(p, gs_grain(0.002), 8).x;
  s.color *= exp(coarse * grit) * (1.0 - 0.32 * coarse * pits);
  s.height += coarse * (0.003 * grit - 0.0005 * pits);
  s.color *= exp(weathering * (0.26 * noise.sides.y - 0.12 * noise.sides.x + 0.06 * noise.lumps.y));
  s.color = gs_shift_hue(s.color, weathering * vec2(0.04, 0.0) * noise.sides.z
      + coarse * vec2(0.035, 0.008) * (noise.fibres.xz + noise.crumbs.zy));
  overgrow(s, p, shelter, knot, noise);
  s.color = clamp(s.color, 0.012, 0.85);
  s.roughness = gs_saturate(s.roughness);
  return s;
}
