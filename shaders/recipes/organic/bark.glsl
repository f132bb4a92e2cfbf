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
default = "#7f7668"
description = "Color of the weathered outer bark"

[parameters.inner_color]
type = "color"
default = "#72634f"
description = "Color of the younger bark, in furrows and under shed flakes"

[parameters.weathering]
type = "float"
default = 0.55
min = 0.0
max = 1.0
description = "How much the sides of the trunk differ in color"

[parameters.knots]
type = "float"
default = 0.06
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
default = 0.072
min = 0.005
max = 0.5
soft_max = 0.15
group = "Ridges"
description = "Distance from furrow to furrow"

[parameters.furrow_depth]
type = "length"
default = 0.024
min = 0.0
max = 0.1
soft_max = 0.04
group = "Ridges"
description = "Depth of the furrows"

[parameters.furrow_width]
type = "float"
default = 0.38
min = 0.0
max = 1.0
group = "Ridges"
description = "How far the furrows gape"

[parameters.interlacing]
type = "float"
default = 0.7
min = 0.0
max = 1.0
group = "Ridges"
description = "How much the ridges split and rejoin"

[parameters.cross_cracks]
type = "float"
default = 0.6
min = 0.0
max = 1.0
group = "Ridges"
description = "How much the ridges break across into blocks and plates"

[parameters.flaking]
type = "float"
default = 0.1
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
default = 0.3
min = 0.0
max = 1.0
group = "Growth"
description = "How much algae and moss grow on the damp side"

[parameters.lichen]
type = "float"
default = 0.35
min = 0.0
max = 1.0
group = "Growth"
description = "How many pale crusts of lichen there are"

[presets.oak]

[presets.pine]
bark_color = "#8e837a"
inner_color = "#705646"
weathering = 0.35
knots = 0.1
ridge_width = 0.085
furrow_depth = 0.022
furrow_width = 0.3
interlacing = 0.65
cross_cracks = 1.0
flaking = 0.5
flake_size = 0.04
algae = 0.05
lichen = 0.1

[presets.birch]
bark_color = "#d3cfc5"
inner_color = "#3f3933"
weathering = 0.15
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
bark_color = "#968a7c"
inner_color = "#776859"
weathering = 0.45
knots = 0.15
ridge_width = 0.085
furrow_depth = 0.03
furrow_width = 0.55
interlacing = 1.0
cross_cracks = 0.15
algae = 0.15
lichen = 0.1

[presets.beech]
bark_color = "#8b8a80"
inner_color = "#59534a"
weathering = 0.25
knots = 0.6
gloss = 0.2
furrowing = 0.0
furrow_depth = 0.005
flaking = 0.0
lenticels = 0.3
peeling = 0.05
algae = 0.35
lichen = 0.35

[presets.plane]
bark_color = "#7f7b68"
inner_color = "#bdb69c"
weathering = 0.2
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

// Heights at a place and around it, which tell how enclosed it is. `near` holds the place itself
// and three beside it, and `far` four more.
struct Relief {
  vec4 near;
  vec4 far;
  vec2 traits;  // of the pieces that show
};

// Where those lie, in ridge widths.
const vec4 NEAR_X = vec4(0.0, 0.05, -0.05, 0.0);
const vec4 NEAR_Y = vec4(0.0, -0.03, -0.03, 0.06);
const vec4 FAR_X = vec4(0.13, -0.13, 0.27, -0.27);
const vec4 FAR_Y = vec4(0.08, 0.08, -0.08, -0.08);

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
    float radius = size * (0.042 + 0.012 * seat.z);
    vec2 offset = gs_in_metres(lattice, vec3(within - 0.15 * seat.xy, 0.0)).xy;
    vec2 q = (offset + 0.0016 * (noise.lumps.xy + noise.crumbs.xy)) / radius;
    q = vec2(q.x + 0.15 * seat.w * q.y, q.y / (1.25 + 0.2 * traits.w));
    float near = room * exp(-0.07 * dot(q, q * vec2(1.0, q.y < 0.0 ? 0.4 : 1.3)));
    knot.push += room * radius * vec2(5.0 * q.x, 0.0) / (6.0 + dot(q, q * vec2(1.0, 0.5)));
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

// The section of a furrow, from 0 on its brinks to -1 at its bottom. One side is the steeper.
vec4 furrow(vec4 away, float reach, float skew) {
  vec4 out_of = min(max(away * (1.0 + skew), away * (skew - 1.0)) / reach, 2.0);
  return 0.75 * min(out_of - 1.0, 0.0) - 0.0625 * (2.0 - out_of) * (2.0 - out_of);
}

// The dead bark cannot grow with the trunk, so it tears. Each tear zigzags up its own column, opens
// and closes, and runs into its neighbours. The ridges between them break across into blocks.
Relief torn(vec2 p, float spacing, float gape, float blocky, int salt) {
  GsLattice lattice = gs_lattice(p, upright(spacing, (4.6 - 2.8 * cross_cracks) * spacing), salt);
  float ridge = floor(lattice.at.x);
  float scale = ridge_width * lattice.grain[0].x;
  Relief relief = Relief(vec4(0.0), vec4(0.0), vec2(0.0));
  for (int side = -1; side <= 1; side++) {
    float column = floor(lattice.at.x) + float(side);
    float along = lattice.at.y + gs_unit(gs_cell_hash(lattice, vec3(column, 0.0, 1.0)));
    vec4 node = mix(gs_signed4(gs_cell_hash(lattice, vec3(column, floor(along), 0.0)), 0),
                    gs_signed4(gs_cell_hash(lattice, vec3(column, floor(along) + 1.0, 0.0)), 0),
                    fract(along));
    float away = lattice.at.x - column - 0.5 - (0.15 + 0.5 * interlacing) * node.x;
    ridge += step(0.0, away) - 0.5;
    float open = gs_saturate(0.8 + 0.6 * node.y);
    open *= smoothstep(1.5, 1.2, abs(lattice.at.x - column - 0.5));
    float reach = 0.04 + 0.5 * gape * open * (1.0 + 0.5 * node.w);
    relief.near = min(relief.near, open * furrow(away + scale * NEAR_X, reach, 0.7 * node.z));
    relief.far = min(relief.far, open * furrow(away + scale * FAR_X, reach, 0.7 * node.z));
  }
  GsLattice rows = gs_lattice(p, upright(spacing, (2.4 - 0.6 * cross_cracks) * spacing), salt);
  float along = rows.at.y + gs_unit(gs_cell_hash(rows, vec3(ridge + 0.5, 0.0, 1.0)));
  float row = floor(along + 0.5);
  vec4 crack = gs_signed4(gs_cell_hash(rows, vec3(ridge + 0.5, row, 2.0)), 0);
  float across = clamp(lattice.at.x - ridge - 0.5, -0.5, 0.5);
  float past = along - row - 0.22 * crack.x - 0.3 * crack.y * across;
  float open = gs_saturate(1.4 * blocky - 0.45 + 0.55 * crack.z);
  float reach = 0.015 + 0.2 * open * open * blocky * (0.4 + 3.0 * across * across);
  scale = ridge_width * rows.grain[1].y;
  relief.near = min(relief.near, 0.65 * open * furrow(past + scale * NEAR_Y, reach, 0.0));
  relief.far = min(relief.far, 0.65 * open * furrow(past + scale * FAR_Y, reach, 0.0));
  uint block = gs_cell_hash(rows, vec3(ridge + 0.5, row - step(past, 0.0), 3.0));
  relief.traits = gs_visible(0.6 * spacing) * gs_signed4(block, 0).xy;
  return relief;
}

// The height of a strip of cork at four places, in cells from its middle. It stands proud along
// one edge or at one end, and sinks into the bark at the other.
vec4 strip(vec4 x, vec4 y, vec4 form, vec4 lie, float bevel) {
  vec4 inside = min(0.38 + 0.1 * form.x + 0.25 * form.y * y - abs(x),
                    2.0 * (0.6 - abs(y + 0.3 * form.z * x)));
  vec4 top = 0.5 + 0.3 * lie.x + 1.1 * lie.y * x + 0.8 * lie.z * y;
  return clamp(inside / bevel, 0.0, 1.0) * max(top, 0.0);
}

// Yearly layers of cork part into strips of every size, which lie over each other at a slant.
Relief stripped(vec2 p, float shaggy, float coarse) {
  Relief relief = Relief(vec4(0.0), vec4(0.0), vec2(0.0));
  float size = 1.25 * ridge_width;
  for (int layer = 0; layer < 5; layer++) {
    float drawn_out = (3.8 - 2.4 * cross_cracks) * (1.0 - 0.15 * float(layer));
    GsLattice lattice = gs_lattice(p, upright(size, drawn_out * size), 30 + layer);
    vec2 scale = ridge_width * vec2(lattice.grain[0].x, lattice.grain[1].y);
    Relief top = Relief(vec4(0.0), vec4(0.0), vec2(0.0));
    for (int i = 0; i < 4; i++) {
      vec2 corner = floor(lattice.at.xy) + vec2(i & 1, i >> 1);
      uint id = gs_cell_hash(lattice, vec3(corner, 0.0));
      vec4 seat = gs_signed4(id, 0);
      vec4 form = gs_signed4(id, 1);
      vec4 lie = gs_signed4(id, 2);
      vec2 q = lattice.at.xy - corner;
      float there = gs_saturate(6.0 * (1.0 - max(abs(q.x), abs(q.y))))
          * gs_saturate(3.0 * (shaggy - gs_unit(id)));
      float lean = (0.15 + 0.8 * interlacing) * seat.z;
      q -= 0.3 * seat.xy;
      q.x -= lean * q.y;
      float bevel = 0.06 + 0.055 * seat.w + gs_pixel / size;
      vec4 near = there * strip(q.x + scale.x * NEAR_X, q.y + scale.y * NEAR_Y, form, lie, bevel);
      vec4 far = there * strip(q.x + scale.x * FAR_X, q.y + scale.y * FAR_Y, form, lie, bevel);
      top.traits = mix(top.traits, vec2(form.w, lie.w), gs_saturate(6.0 * (near.x - top.near.x)));
      top.near = max(top.near, near);
      top.far = max(top.far, far);
    }
    float clarity = gs_visible(0.6 * size);
    float rise = 0.9 * sqrt(size / ridge_width);
    clarity *= layer < 2 ? 0.6 + 1.3 * coarse : 1.4 - 0.19 * float(layer);
    relief.near += rise * clarity * (top.near - 0.25);
    relief.far += rise * clarity * (top.far - 0.25);
    relief.traits += 0.6 * clarity * top.traits;
    size *= 0.62;
  }
  return relief;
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

// Bark is squeezed into folds round a lost branch.
vec4 folds(Knot knot, vec4 x, vec4 y, float drift) {
  x = knot.place.x + x * ridge_width / knot.radius;
  y = knot.place.y + y * ridge_width / knot.radius;
  vec4 away = sqrt(x * x + y * y);
  vec4 phase = 1.7 * away + drift;
  vec4 fold = abs(fract(phase + 0.2 * sin(2.3 * phase)) - 0.5);
  return 0.6 - 4.0 * fold * fold + 1.5 * exp(-4.0 * (away - 1.1) * (away - 1.1));
}

// The cork's form, in furrow depths, and the part of it that the furrows alone give.
Relief cork(vec2 p, Knot knot, Noises noise, out Relief ridges) {
  // The trunk grows unevenly, so one side tears into deep ridges and another into small blocks.
  float coarse = smoothstep(-1.5, 1.7, noise.sides.w + 0.4 * noise.lumps.z);
  // Cork crumbles, so no edge runs straight for long.
  GsCell tough = gs_cell(p, upright(0.35 * ridge_width, 0.5 * ridge_width), 1.0, 12);
  vec4 jog = gs_visible(0.3 * ridge_width) * gs_signed4(tough.id, 0);
  p += ridge_width * vec2(0.02, 0.08) * jog.xy * gs_saturate(tough.edge / (0.04 * ridge_width));
  Relief relief = stripped(p, 0.9 + 0.12 * (noise.lumps.y + noise.sides.y) + knot.near, coarse);
  // A tear steps aside round each tough strip.
  p += ridge_width * vec2(0.15, 0.1) * relief.traits.yx;
  float crumpled = smoothstep(0.25, 0.8, knot.near + 0.07 * noise.lumps.w + 0.1 * relief.traits.x);
  vec2 depths = vec2(0.7 + cross_cracks + 0.5 * coarse, 0.7 - 0.6 * coarse);
  ridges = Relief(vec4(0.0), vec4(0.0), vec2(0.0));
  for (int i = 0; i < 2; i++) {
    float depth = depths[i] * (1.0 - 0.8 * crumpled);
    float gape = (0.15 + furrow_width) * (0.6 + 0.3 * depth);
    float blocky = cross_cracks + 0.25 * float(i);
    Relief tears = torn(p, ridge_width / float(i + 1), gape, blocky, 10 + i);
    ridges.near = min(ridges.near, depth * tears.near);
    ridges.far = min(ridges.far, depth * tears.far);
    ridges.traits += 0.5 * depth * tears.traits;
  }
  // Tops are worn smooth, and flanks show the broken edges of the layers.
  float rough = 1.35 - 0.85 * cross_cracks + gs_saturate(-0.18 * ridges.near.x) + 0.5 * crumpled;
  rough *= exp(0.2 * ridges.traits.y + 0.15 * noise.sides.y);
  float drift = 0.4 * noise.lumps.x + 0.7 * relief.traits.y + 0.3 * jog.z;
  crumpled *= 0.6;
  relief.near = rough * relief.near + ridges.near + crumpled * folds(knot, NEAR_X, NEAR_Y, drift);
  relief.far = rough * relief.far + ridges.far + crumpled * folds(knot, FAR_X, FAR_Y, drift);
  return relief;
}

// Crests are the oldest bark and the most bleached, and dirt darkens the clefts. Returns how
// sheltered the place is, from 0 to 1.
float split(inout Surface s, vec2 p, float corky, Knot knot, Noises noise) {
  Relief ridges;
  Relief relief = cork(p, knot, noise, ridges);
  float clarity = 1.0 - smoothstep(0.15, 0.9, gs_pixel / ridge_width);
  float level = mix(-0.2, relief.near.x + 0.4, clarity);
  float steep = clarity * min(0.5 + 1.8 * furrow_depth / ridge_width, 1.3);
  // A plain slope is open to the weather, however steep.
  vec3 beside = relief.near.yzw - relief.near.x;
  vec3 flank = ridges.near.yzw - ridges.near.x;
  beside = steep * (beside - 0.45 * (flank - dot(flank, vec3(0.333)))) / 0.2;
  vec4 beyond = steep * max(relief.far - relief.near.x, 0.0) / vec4(0.6, 0.6, 1.0, 1.0);
  vec3 walls = max(beside, 0.0);
  float enclosed = dot(walls * walls / (1.0 + walls * walls), vec3(0.19))
      + dot(beyond * beyond / (1.0 + beyond * beyond), vec4(0.15)) + 0.11 * (1.0 - clarity);
  float crest = gs_saturate(-0.33 * dot(beside, vec3(1.0)));

  float bleached = smoothstep(-0.7, 0.3, level + 0.2 * relief.traits.y);
  vec3 color = mix(inner_color, s.color, bleached);
  // Here and there a piece has lost its weathered top.
  float shed = smoothstep(0.9, 1.6, relief.traits.y + 0.3 * noise.sides.z);
  color = mix(color, inner_color * vec3(1.3, 1.2, 1.1), 0.6 * shed);
  color *= exp(0.1 * relief.traits.x + 0.05 * ridges.traits.x + 0.08 * level + 0.3 * crest + 0.15);
  // A large pixel misses the strips' pale edges.
  color *= 1.0 + (0.065 - 0.05 * cross_cracks) * smoothstep(0.01, 0.14, gs_pixel / ridge_width);
  color *= exp(-enclosed * (0.7 + 4.2 * enclosed) * vec3(0.95, 1.0, 1.07));

  s.color = mix(s.color, color, corky);
  s.height += corky * furrow_depth * 0.7 * level;
  s.roughness = mix(s.roughness, 0.95, corky * (1.0 - bleached));
  return corky * gs_saturate(1.0 - bleached + enclosed);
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
  s.color = mix(s.color, callus, 0.5 * collar * (1.0 - furrowing));
  float brow = gs_saturate(knot.brow * (1.0 + 0.3 * noise.fine.w) * (1.6 - 1.3 * furrowing));
  s.color = mix(s.color, vec3(0.035, 0.03, 0.025), brow);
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
  float plenty = there * min(0.12 * exp(damp + 1.2 * noise.lumps.w), 0.95);
  GsScatter shoots = gs_scatter(frayed, upright(0.009, 0.014), 5, 0.85, plenty, 0.3, 14);
  float moss = shoots.cover * gs_saturate(0.3 + 2.0 * shelter);
  vec3 green = vec3(0.125 + 0.04 * shoots.traits.y, 0.125, 0.04);
  s.color = mix(s.color, green * exp(0.6 * shoots.traits.x + 0.25 * noise.fine.x - shelter), moss);

  vec4 colonies = gs_cascade(p, gs_grain(0.16), 2, 0.7, 5);
  float thriving = colonies.x - 0.45 * noise.sides.x + 4.0 * lichen - 3.8 + 0.5 * noise.lumps.y;
  float density = min(4.0 * lichen, 1.0) * min(exp(1.2 * thriving), 0.9);
  GsScatter thalli = gs_scatter(frayed, gs_grain(0.03), 5, 0.68, density, 0.2, 13);
  float crust = thalli.cover * gs_saturate(1.0 - 1.6 * shelter)
      * gs_saturate(0.7 + 0.4 * thalli.traits.x + 0.2 * noise.fine.z);
  vec3 thallus = vec3(0.4, 0.42, 0.35) * exp(0.22 * thalli.traits.y + 0.15 * noise.fine.y);
  s.color = mix(s.color, thallus, crust);
  s.roughness = mix(s.roughness, 0.95, max(crust, moss));
  s.height += 0.0004 * crust + 0.002 * moss;
}

Surface surface(vec2 p) {
  Noises noise;
  vec4 sway = gs_fbm4(p, gs_stretch(gs_grain(0.26), UP, 2.2), 2, 2.2, 0.4, 4);
  // The weather keeps to one side of a trunk, all the way up.
  noise.sides = 0.6 * gs_cascade(vec2(p.x + 0.12 * sway.z, 0.0), gs_grid(0.6), 2, 0.5, 8)
      + 0.7 * gs_cascade(p, upright(0.25, 0.8), 3, 0.7, 0);
  noise.lumps = gs_cascade(p, gs_stretch(gs_grain(0.07), UP, 1.5), 3, 0.6, 1);
  noise.fine = gs_cascade(p, gs_grain(0.009), 3, 0.9, 2);
  noise.fibres = gs_cascade(p, gs_stretch(gs_grain(0.011), UP, 3.5), 3, 0.8, 3);
  GsCell crumb = gs_cell(p + 0.0007 * noise.fine.zw, upright(0.006, 0.01), 1.0, 7);
  noise.crumbs = gs_visible(0.006) * gs_signed4(crumb.id, 0);
  Knot knot = knot_at(p, noise);

  vec2 flow = p + 0.0003 * noise.fine.xy + vec2(0.0005, 0.001) * noise.crumbs.wz - knot.push;
  flow.x += 0.01 * sway.x + 0.0007 * noise.lumps.x;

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
  float shelter = split(s, flow, corky, knot, noise);
  heal(s, knot, noise);

  float coarse = 0.3 + 0.7 * max(corky, knot.near);
  float pits = gs_above(noise.fine.w + 0.7 * noise.fibres.w - 1.7, 0.5, 0.004);
  float chink = gs_saturate(0.1 + 1.2 * gs_signed4(gs_wall_id(crumb), 0).x + 0.3 * noise.lumps.w);
  pits = max(pits, 1.6 * gs_settle(crumb, chink, 0.33) * gs_joint(crumb, 0.0008));
  float grit = 0.07 * noise.fine.y + 0.03 * noise.fibres.y + 0.04 * noise.crumbs.x;
  grit += 0.5 * gs_noise4(p, gs_grain(0.002), 8).x;
  s.color *= exp(coarse * grit) * (1.0 - 0.32 * coarse * pits);
  s.height += coarse * (0.003 * grit - 0.0005 * pits);
  s.color *= exp(weathering * (0.15 * noise.sides.y - 0.25 * noise.sides.x + 0.04 * noise.lumps.y));
  s.color = gs_shift_hue(s.color, weathering * vec2(0.09, 0.0) * (noise.sides.z + noise.sides.x)
      + coarse * vec2(0.018, 0.005) * (noise.fibres.xz + noise.crumbs.zy));
  overgrow(s, p, shelter, knot, noise);
  s.color = clamp(s.color, 0.012, 0.85);
  s.roughness = gs_saturate(s.roughness);
  return s;
}
