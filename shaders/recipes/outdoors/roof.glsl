/* recipe
format = 1
label = "Roof"
category = "Outdoors"
description = "Overlapping courses of clay tiles, slates or shingles, with the ridge towards +y"
keeps_order = { shape = ["barrel", "scalloped"] }
tile_size = 2.28
tile_holds = { tile_width = 6, exposure = 5 }
preview = "wall"
main = ["shape", "material", "tile_width", "exposure", "tile_color", "grime", "lichen", "moss"]

[parameters.shape]
type = "choice"
choices = ["barrel", "pantile", "flat", "random", "scalloped"]
default = "barrel"
description = "Covers over channels, S-shaped tiles, or flat ones of one width, any width or round"

[parameters.material]
type = "choice"
choices = ["clay", "slate", "wood", "asphalt"]
default = "clay"
description = "What the tiles are made of"

[parameters.tile_width]
type = "length"
default = 0.12
min = 0.05
max = 0.8
soft_max = 0.4
group = "Tiles"
description = "Width that one tile covers, or a cover and its channel"

[parameters.exposure]
type = "length"
default = 0.228
min = 0.05
max = 0.8
soft_max = 0.4
group = "Tiles"
description = "Length of a tile that shows below the next course"

[parameters.thickness]
type = "length"
default = 0.014
min = 0.001
max = 0.05
group = "Tiles"
description = "Height of the step from one course to the next"

[parameters.gap]
type = "length"
default = 0.004
min = 0.0005
max = 0.02
group = "Tiles"
description = "Width of the slots between the tiles of a course"

[parameters.curve]
type = "float"
default = 0.7
min = 0.0
max = 1.0
group = "Tiles"
description = "How high the tiles arch, or flat ones cup"

[parameters.unevenness]
type = "float"
default = 0.82
min = 0.0
max = 1.0
group = "Tiles"
description = "How far the tiles have slipped, turned and lifted"

[parameters.tile_color]
type = "color"
default = "#ae6c45"
group = "Color"
description = "Color of most tiles"

[parameters.pale_color]
type = "color"
default = "#b9855c"
group = "Color"
description = "Color of the palest tiles"

[parameters.dark_color]
type = "color"
default = "#98573d"
group = "Color"
description = "Color of the darkest tiles"

[parameters.variety]
type = "float"
default = 0.55
min = 0.0
max = 1.0
group = "Color"
description = "How much the tiles differ in color"

[parameters.chips]
type = "float"
default = 0.85
min = 0.0
max = 1.0
group = "Age"
description = "Nibbled edges, lost corners and cracks"

[parameters.grime]
type = "float"
default = 0.65
min = 0.0
max = 1.0
group = "Age"
description = "The dark crust that grows where tiles dry slowly"

[parameters.lichen]
type = "float"
default = 0.28
min = 0.0
max = 1.0
group = "Age"
description = "Grey and yellow rosettes of lichen"

[parameters.moss]
type = "float"
default = 0.12
min = 0.0
max = 1.0
group = "Age"
description = "Cushions of moss under the tiles' lower edges"

[parameters.gloss]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Age"
description = "From a dry, porous face at 0 to a glazed or wet one at 1"

[presets.barrel]

[presets.plain_tile]
shape = "flat"
tile_width = 0.163
exposure = 0.114
thickness = 0.015
gap = 0.005
curve = 0.5
unevenness = 0.95
tile_color = "#a26a4d"
pale_color = "#ab7a5b"
dark_color = "#7c5245"
variety = 0.42
chips = 0.72
grime = 0.62
lichen = 0.4
moss = 0.25

[presets.pantile]
shape = "pantile"
tile_width = 0.19
exposure = 0.253
thickness = 0.022
curve = 0.9
unevenness = 0.5
tile_color = "#a06f50"
pale_color = "#b07f58"
dark_color = "#8a5a44"
variety = 0.35
chips = 0.35
grime = 0.6
lichen = 0.25
moss = 0.15

[presets.slate]
shape = "flat"
material = "slate"
tile_width = 0.253
exposure = 0.19
thickness = 0.007
curve = 0.0
unevenness = 0.4
tile_color = "#5d5f60"
pale_color = "#6b6d6e"
dark_color = "#505155"
variety = 0.4
chips = 0.6
grime = 0.3
lichen = 0.2
moss = 0.08
gloss = 0.3

[presets.shingle]
shape = "random"
material = "wood"
tile_width = 0.1085
exposure = 0.1425
thickness = 0.009
gap = 0.005
curve = 0.4
unevenness = 0.6
tile_color = "#968e82"
pale_color = "#a69b8d"
dark_color = "#807b72"
variety = 0.6
chips = 0.55
grime = 0.35
lichen = 0.05
moss = 0.03

[presets.asphalt]
shape = "flat"
material = "asphalt"
tile_width = 0.326
exposure = 0.1425
thickness = 0.004
gap = 0.007
curve = 0.1
unevenness = 0.12
tile_color = "#575655"
pale_color = "#6d6962"
dark_color = "#444547"
variety = 0.5
chips = 0.08
grime = 0.15
lichen = 0.0
moss = 0.0

[presets.beaver_tail]
shape = "scalloped"
tile_width = 0.175
exposure = 0.1425
gap = 0.003
curve = 0.2
unevenness = 0.25
tile_color = "#a3634a"
pale_color = "#b2704c"
dark_color = "#824a3a"
variety = 0.4
chips = 0.15
grime = 0.45
lichen = 0.12
moss = 0.0
*/

const float COVER_SHARE = 0.88;  // of a barrel roof's width, at the covers' wide ends
const vec3 UPHILL = vec3(0.0, 1.0, 0.0);

bool is_profiled() {
  return shape == SHAPE_BARREL || shape == SHAPE_PANTILE;
}

// A bed is the part of a tile that shows. Of random widths, it holds three.
GsLayout pattern() {
  if (shape == SHAPE_RANDOM) {
    return gs_boards(vec2(3.0 * tile_width, exposure) - gap, gap);
  }
  return gs_courses(vec2(tile_width, exposure) - gap, gap, is_profiled() ? 1 : 2);
}

float clarity() {
  return 1.0 - smoothstep(0.4, 2.0, gs_pixel / min(tile_width, exposure));
}

struct Tile {
  uint id;
  vec2 place;    // from the middle of its tail, which is its lower edge
  float reach;   // half its width
  float across;  // from -1 to 1 over that width
  float border;  // the distance to the side of its bed
  float side;    // the distances inside its outline
  float tail;
  float arch;    // the height of its profile
  float hollow;  // 1 where the water runs, and 0 on the crown
};

// Four numbers from -1 to 1 that give a tile its character.
vec4 traits(Tile tile, int salt) {
  return gs_signed4(tile.id, salt) * clarity();
}

// The tile as the roofer meant it to lie. `place` is from the middle of its bed.
Tile blank(uint id, vec2 place, bool is_channel) {
  place.y += 0.5 * exposure;
  Tile tile = Tile(id, place, 0.5 * tile_width, 0.0, 0.0, 0.0, 0.0, 0.0, 0.3);
  if (shape == SHAPE_RANDOM) {
    vec2 cuts = tile_width * (vec2(-0.5, 0.5) + vec2(0.42, 0.3) * gs_signed4(id, 1).xy);
    vec2 past = step(cuts, place.xx);
    float left = mix(mix(-1.5 * tile_width, cuts.x, past.x), cuts.y, past.y);
    float right = mix(mix(cuts.x, cuts.y, past.x), 1.5 * tile_width, past.y);
    tile.id = gs_hash(id + uint(past.x + past.y));
    tile.place.x -= 0.5 * (left + right);
    tile.reach = 0.5 * (right - left);
  } else if (shape == SHAPE_BARREL) {
    tile.id = is_channel ? gs_hash(id) : id;
    tile.reach *= COVER_SHARE;
  }
  tile.border = tile.reach - abs(tile.place.x);
  return tile;
}

// Its section: a tapering half pipe, a pan that rises into a roll, or a slight camber.
Tile arched(Tile tile, bool is_channel) {
  if (shape == SHAPE_BARREL && !is_channel) {
    vec4 form = unevenness * traits(tile, 2);
    tile.reach *= 1.03 + 0.07 * form.x - (0.12 + 0.07 * form.y) * tile.place.y / exposure;
  }
  float x = clamp(tile.place.x / tile.reach, -1.0, 1.0);
  tile.across = x;
  if (shape == SHAPE_BARREL) {
    float pipe = sqrt(1.0 - 0.85 * x * x) - 0.39;
    tile.arch = curve * tile_width * (is_channel ? -0.05 - 0.2 * pipe : 0.55 * pipe);
    tile.hollow = is_channel ? 0.5 : x * x * (0.6 + 0.6 * x * x);
  } else if (shape == SHAPE_PANTILE) {
    float u = 0.5 + 0.5 * x;
    float wave = cos(GS_TAU * (0.2 + 0.55 * u + 0.42 * u * u));
    tile.arch = 0.15 * curve * tile_width * wave;
    tile.hollow = 0.5 - 0.5 * wave;
  } else {
    tile.arch = 0.05 * curve * tile.reach * (0.5 + traits(tile, 2).x) * (0.6 - x * x);
  }
  return tile;
}

// The tile where it has settled, with its outline as the years have left it.
Tile tile_at(vec2 p, uint id, vec2 place, bool is_channel, vec4 nibble) {
  Tile tile = blank(id, place, is_channel);
  // The battens sag between the rafters.
  float sag = 5.2 * gs_noise4(p - tile.place, gs_stretch(gs_grain(0.7), UPHILL, 1.5), 11).x;
  vec4 pose = unevenness * traits(tile, 3);
  vec4 fate = traits(tile, 4);
  bool is_wood = material == MATERIAL_WOOD;
  float slip = unevenness * gs_saturate(0.3 + 0.1 * fate.x + 0.09 * sag + 0.2 * gs_seldom(fate.x));
  float play = shape == SHAPE_BARREL ? 3.0 : 1.0;
  tile.place.y -= 0.002 + 0.45 * thickness + min(0.035 * play * sqrt(play), 0.35 * exposure) * slip;
  tile.place = gs_turned(tile.place, (0.02 + 0.06 * gs_seldom(fate.y)) * pose.x);
  tile.place.x += 0.008 * play * tile_width * pose.y;
  tile = arched(tile, is_channel);

  float x = tile.across;
  float rounded = min(tile.reach, exposure) * (1.0 - sqrt(1.0 - 0.8 * x * x));
  // A tile is tilted from the roof's plane, so its profile shows in the line of its tail.
  float bow = (0.03 + 0.06 * pose.w) * x * x + 0.03 * pose.z * x + 0.02;
  bow *= shape == SHAPE_BARREL ? 1.0 : 0.45;
  bow += shape == SHAPE_PANTILE ? 0.05 * (1.0 - tile.hollow) : 0.0;
  tile.tail = tile.place.y - (shape == SHAPE_SCALLOPED ? rounded : bow * curve * tile_width);
  float loose = x < 0.0 ? fate.z : fate.w;
  tile.side = tile.reach - abs(tile.place.x)
      - 0.5 * gap * exp(min(2.0 * unevenness, 0.55) * loose);
  if (shape == SHAPE_PANTILE) {
    // Only its roll shows an edge. The other side runs on under its neighbour.
    tile.side = tile.reach - tile.place.x - gap - 0.45 * thickness - 0.004 * (pose.z + unevenness);
  }

  vec4 blow = gs_signed4(tile.id, x < 0.0 ? 5 : 6);
  float lost = material == MATERIAL_SLATE ? 0.1 + 0.08 * blow.w : 0.02;
  lost = chips * min(tile.reach, exposure) * (lost + 0.8 * pow(0.501 + 0.5 * blow.x, 90.0 / play));
  float corner = 1.3 * mix(tile.side, tile.tail, (is_wood ? 0.15 : 0.5) + 0.14 * blow.y) - lost;
  corner += 0.08 * lost * nibble.w;
  float ragged = chips * gs_ragged(nibble, 0.001, is_wood ? 0.002 : 0.005);
  // The end grain rots back between the rings.
  float rotted = is_wood ? 0.003 * chips * gs_visible(0.01) : 0.0;
  tile.tail -= rotted * gs_wiggle(90.0 * tile.place.x, tile.id);
  // Soft clay slumps at its corners before it is fired.
  float slump = material == MATERIAL_CLAY ? 0.003 + 0.007 * unevenness * (1.0 + blow.w) : 0.0;
  float short_of = clamp(slump - tile.side, 0.0, slump);
  tile.tail -= slump - sqrt(slump * slump - 0.9 * short_of * short_of);
  tile.tail = min(tile.tail, lost > 0.01 * tile.reach ? corner + 0.5 * gap : 9.0) - ragged;
  // Tiles shaped by hand warp in the kiln.
  float warp = material == MATERIAL_CLAY ? sin(5.0 * tile.place.y / exposure + 3.0 * blow.z) : 0.0;
  tile.side -= 0.5 * ragged + 0.004 * play * unevenness * tile_width * warp * blow.w;
  return tile;
}

// Each channel has a standard deviation near 1.
struct Noises {
  vec2 own;
  vec4 cloud;   // a hand's width
  vec4 streak;  // drawn out down the slope
  vec4 mottle;  // a finger's width
  vec4 grit;
  vec4 slope;   // damp and shade, over many tiles
};

// Clay folds as it is pressed into the mould, and the strike drags grit down its face. Where tiles
// touched in the kiln, the flame has left a bar.
Surface fired(Surface s, Tile tile, Noises n) {
  vec4 kind = traits(tile, 10);
  vec4 stack = traits(tile, 18);
  float from_bar = tile.place.y - exposure * (0.5 + 0.4 * stack.x) + 0.15 * stack.y * tile.place.x;
  float bar = smoothstep(0.022 + gs_pixel, 0.012 - gs_pixel, abs(from_bar) + 0.002 * n.cloud.z);
  s.color = mix(s.color, stack.z > 0.0 ? 1.2 * pale_color : 0.7 * dark_color,
                bar * sqrt(variety) * smoothstep(0.6, 1.1, abs(stack.z)));
  float crease = 0.0;
  for (int i = 0; i < 4; i++) {
    vec4 fold = gs_signed4(tile.id, 20 + i);
    vec2 q = tile.place - vec2(0.8 * tile.reach * fold.x, exposure * (0.5 + 0.45 * fold.y));
    q = gs_turned(q, 0.5 * fold.z + stack.w);
    float away = q.y - 7.0 * fold.w * q.x * q.x + 0.0012 * n.cloud[i] + 0.0004 * n.mottle[i];
    float depth = gs_saturate(0.8 * kind.y + 0.4 * fold.w - 0.3 - 300.0 * q.x * q.x);
    crease += depth * (gs_soft_line(away, 0.002) + 0.3 * gs_soft_line(away + 0.004, 0.006));
  }
  crease *= 1.2 * unevenness;
  float drag = n.streak.x * (0.6 + 0.5 * kind.y);
  float lime = gs_above(n.grit.y + 0.3 * n.mottle.y - 2.6 + 0.3 * kind.z, 0.2, 0.004);
  float pit = gs_above(0.8 * n.grit.z + 0.6 * n.mottle.z - 2.3 + 0.6 * kind.x, 0.3, 0.005);
  s.color *= exp(0.04 * drag + 0.05 * n.mottle.x + (0.07 + 0.04 * kind.w) * n.grit.x + 0.7 * lime
                 - 0.8 * (pit + crease));
  s.height += 0.00018 * drag + 0.00012 * n.mottle.x + 0.00006 * n.grit.x + 0.0004 * n.cloud.x
      - 0.0007 * (pit + crease);
  s.roughness = 0.82;
  return s;
}

// Frost lifts flakes of the fired skin, from the edges inwards, and bares the raw body.
Surface spalled(Surface s, Tile tile, Noises n) {
  vec4 luck = traits(tile, 19);
  float inward = min(tile.tail, 2.0 * tile.side + 0.005);
  float soft = chips * pow(gs_seldom(luck.x), 4.0);
  float density = (0.35 * chips + 2.0 * soft) * exp(-max(inward, 0.0) / (0.005 + 0.05 * soft));
  vec2 frayed = n.own + 0.0012 * n.mottle.yw;
  GsScatter flakes = gs_scatter(frayed, gs_grain(0.05), 4, 0.68, density, 0.7, 10);
  vec3 body = mix(tile_color, pale_color, 0.6) * exp(0.12 + 0.1 * n.grit.x);
  float fresh = gs_saturate(0.35 + 0.4 * flakes.traits.x + 0.3 * luck.y);
  s.color = mix(s.color * (1.0 - 0.3 * flakes.contact), body, flakes.cover * fresh);
  s.height -= 0.0012 * flakes.cover;
  return s;
}

// Slate is split along its grain and dressed from behind, which flakes its edges to a bevel.
// A crystal of pyrite rusts and runs.
Surface cleft(Surface s, Tile tile, Noises n) {
  vec4 kind = traits(tile, 10);
  float level = 0.9 * n.cloud.x + 0.3 * n.streak.x + 14.0 * kind.x * tile.place.x;
  float leaf = floor(level) + smoothstep(0.0, min(0.08 + 50.0 * gs_pixel, 1.0), fract(level));
  float width = 0.006 * exp(0.4 * n.mottle.z);
  float bevel = gs_soft_line(max(min(tile.tail, tile.side), 0.0), 1.5 * width);
  s.color *= exp(0.06 * gs_wiggle(leaf, tile.id) + 0.05 * n.streak.y + 0.04 * n.grit.x
                 + bevel * (0.3 + 0.15 * n.mottle.x));
  vec2 from = tile.place - vec2(0.7 * tile.reach * kind.y, exposure * (0.6 + 0.25 * kind.z));
  float run = gs_soft_line(from.x + 0.001 * n.mottle.y, 0.005 - 0.04 * min(from.y, 0.0))
      * gs_inside(from.y) * exp(12.0 * min(from.y, 0.0));
  s.color = mix(s.color, vec3(0.2, 0.11, 0.05), 0.7 * grime * run * step(0.75, kind.w));
  s.height += 0.00035 * leaf + 0.0001 * n.streak.y - 0.45 * thickness * bevel;
  s.roughness = 0.68 + 0.03 * n.streak.y;
  return s;
}

// Rain wears the soft wood from between the rings, and the sun opens checks, until a shingle is a
// row of strips. Rot starts in the widest, and bares brown wood.
Surface split(Surface s, Tile tile, Noises n) {
  vec4 kind = traits(tile, 10);
  vec4 age = traits(tile, 18);
  float up = tile.place.y / exposure;
  vec2 knot = (tile.place - vec2(tile.reach * age.z, exposure * (0.5 + 0.4 * age.w))) / 0.011;
  float knotted = step(0.93, kind.w) / (1.0 + 0.4 * dot(knot, knot));
  float across = tile.place.x + 0.0007 * n.cloud.x + 0.0003 * n.mottle.x - 0.007 * knot.x * knotted
      + 0.06 * kind.x * kind.x * kind.x * tile.place.y;
  vec2 along = vec2(across * exp(0.5 * kind.z), 0.03 * tile.place.y) + 3.0 * age.zw;
  vec4 rings = gs_cascade(along, gs_grain(0.018), 4, 0.9, 10);
  float decay = chips * exp(0.9 * age.x + 0.3 * n.slope.y);
  float check = 0.0;
  float rot = 0.0;
  float strip = 0.0;
  for (int i = 0; i < 6; i++) {
    vec4 tear = gs_signed4(tile.id, 20 + i);
    float away = across - tile.reach * tear.x + 0.0003 * n.streak[i % 4];
    float open = gs_saturate(decay + 0.75 * tear.y - 0.35 + 0.5 * tear.z * (up - 0.5));
    check += gs_line(away, 0.0019 * open * open * exp(0.35 * n.cloud[i % 4]));
    rot += gs_saturate(decay + 1.5 * tear.w - 1.8) * gs_soft_line(away + 0.004 * tear.z, 0.012);
    strip += open * tear.w * clamp(away / (0.001 + gs_pixel), -1.0, 1.0) * exp(-50.0 * abs(away));
  }
  rot = min(rot * gs_saturate(1.2 + 0.6 * n.cloud.w), 1.0);
  float bleached = 0.6 * pow(gs_seldom(age.y), 3.0) * gs_saturate(0.7 + 0.5 * kind.y * tile.across);
  float grain = (0.09 + 0.045 * kind.y) * rings.x + 0.045 * (n.cloud.z + n.streak.y + n.grit.x);
  s.color *= exp(grain + 0.035 * n.mottle.y + 0.25 * strip + bleached);
  s.color *= exp(0.07 * n.slope.w + 0.1 * age.z * tile.across + 0.2 * (1.0 + age.w) * (0.45 - up));
  s.color *= exp(rot * (0.25 * (rings.y + n.mottle.z) - 0.25) - 0.5 * pow(knotted, 3.0));
  s.color *= 1.0 - min(check, 1.0) * vec3(0.8, 0.84, 0.88);
  s.color = gs_shift_hue(s.color, vec2(0.22, 0.05) * (rot + 0.06 * rings.w + 0.15 * strip));
  s.height += 0.0004 * rings.x + 0.001 * strip - 0.003 * (min(check, 1.0) + rot);
  s.roughness = 0.8 + 0.03 * rings.x;
  return s;
}

// Colored granules are dropped on the bitumen in blends, with a darker band to feign depth.
Surface granular(Surface s, Tile tile, Noises n) {
  float band = smoothstep(0.6, 0.85, tile.place.y / exposure + 0.03 * n.mottle.x);
  s.color *= max(1.0 + 0.3 * n.grit.x + 0.05 * n.mottle.y, 0.3) * (1.0 - 0.3 * band);
  s.color = gs_shift_hue(s.color, vec2(0.08 * n.grit.y, 0.0));
  s.height += 0.00025 * n.grit.x;
  s.roughness = 0.92;
  return s;
}

// Soot and algae darken a porous tile wherever it dries last: in its hollow, along its edges, and
// below the slot in the next course, which drips on its middle.
Surface weathered(Surface s, Tile tile, Noises n) {
  vec4 luck = traits(tile, 11);
  vec4 lie = traits(tile, 17);
  float up = tile.place.y / exposure;
  // One tile in sixty is a replacement.
  float porous = variety * luck.x * (1.2 + luck.x * luck.x) - 1.7 * step(0.97, luck.w);
  float edges = (1.3 + 0.6 * luck.y) * exp(-max(tile.tail, 0.0) / (0.22 * exposure))
      + (0.6 + 0.6 * lie.y) * exp(-max(tile.side, 0.0) / (0.2 * tile.reach));
  float drip = gs_soft_line(tile.place.x + 0.2 * tile.reach * lie.z, tile.reach * (0.9 - 0.6 * up));
  float damp = 3.0 * grime - 2.3 + porous + 0.32 * n.slope.x + 1.1 * tile.hollow + edges
      + (is_profiled() ? 0.0 : 0.4 + 0.4 * lie.w) * drip + 0.5 * lie.w * tile.across
      + (0.15 + 0.6 * gs_seldom(luck.z)) * n.cloud.y + 0.15 * n.streak.z;
  // Where the next course has slipped or broken, it bares clay that has never weathered.
  float covered = tile.place.y - exposure - 0.45 * thickness + 0.002 * n.cloud.x
      - (shape == SHAPE_BARREL ? 0.13 : shape == SHAPE_SCALLOPED ? 0.1 : 0.03);
  damp -= 3.0 * smoothstep(-0.004 - gs_pixel, 0.004 + gs_pixel, covered);
  float soaks = material == MATERIAL_CLAY ? 1.0 : 0.5;
  float amount = soaks * min(2.0 * grime, 1.0);
  float pores = (0.55 + 0.45 * lie.x) * (n.mottle.w + n.grit.w);
  float film = amount * gs_above(damp + 0.3 * pores, 1.4 - 0.6 * luck.z, 0.01);
  float crust = gs_above(damp + 0.53 * pores - 2.0, 0.7, 0.005);
  vec3 soot = mix(vec3(0.115, 0.1, 0.085), 0.4 * s.color, 1.4 - 1.2 * soaks);
  s.color = mix(s.color, soot * exp(0.14 * n.grit.x + 0.1 * n.streak.w), 0.8 * film);
  s.color *= 1.0 - 0.45 * amount * crust;
  float algae = 0.25 * n.slope.z + 0.4 * damp + 0.3 * n.streak.y + 0.3 * n.grit.z + 4.0 * moss;
  algae = min(5.0 * moss, 1.0) * gs_above(algae - 2.4, 1.6, 0.01);
  s.color = mix(s.color, s.color.g * vec3(1.15, 1.1, 0.36), 0.6 * soaks * algae);
  s.color *= exp(-0.4 * (tile.hollow - 0.3) * vec3(0.9, 1.0, 1.0));
  s.roughness = mix(s.roughness, 0.12, gloss * (1.0 - 0.7 * film)) + 0.025 * n.cloud.z;
  return s;
}

// Rosettes grow outwards and die back in the middle. They crowd on a few tiles.
Surface crusted(Surface s, Tile tile, Noises n) {
  vec4 luck = traits(tile, 12);
  vec2 frayed = n.own + 0.0011 * n.grit.zw + 0.0016 * n.mottle.zw;
  float vigour = 0.7 * n.cloud.z + 1.0 * luck.x + 1.3 * n.slope.y - 1.5 * tile.place.y / exposure
      - 2.0 * (tile.hollow - 0.3);
  float colony = min(0.25 * lichen * lichen * exp(vigour), 0.95);
  GsScatter rosette = gs_scatter(frayed, gs_grain(0.044), 6, 0.7, colony, 0.0, 12);
  float is_yellow = smoothstep(0.45, 0.65, 0.5 * rosette.traits.x + 0.3 * (luck.y + n.slope.w));
  vec3 tint = mix(vec3(0.38, 0.36, 0.28), vec3(0.43, 0.28, 0.07), is_yellow);
  tint = mix(tint, s.color, 0.2);
  float dense = 0.6 + 0.35 * rosette.traits.y + 0.25 * n.grit.y - 50.0 * rosette.height;
  float cover = rosette.cover * gs_saturate(dense);
  s.color = mix(s.color, tint * exp(0.25 * rosette.traits.z), cover);
  s.roughness = mix(s.roughness, 0.95, cover);
  s.height += 0.0004 * cover;
  return s;
}

Surface face(Tile tile, Noises n) {
  vec4 kind = traits(tile, 7);
  vec4 lie = traits(tile, 8);
  vec2 within = vec2(tile.across, 2.0 * tile.place.y / exposure - 1.0);
  // Seen from above, the flanks of a curved tile are foreshortened.
  float flank = shape == SHAPE_BARREL ? 0.5 * curve * tile.reach * pow(abs(tile.across), 4.0) : 0.0;
  n.own = tile.place + vec2(flank * tile.across, 0.0) + 3.0 * gs_random3(tile.id, 9).xy;
  vec2 figure = exp(0.8 * gs_signed4(tile.id, 16).xy) * vec2(1.0, 0.7);
  n.cloud = gs_cascade(n.own * figure, gs_grain(0.085), 4, 0.6, 4);
  n.streak = gs_cascade(n.own * vec2(1.0, 0.09), gs_grain(0.02), 3, 0.8, 5);
  float flash = 0.45 * dot(kind.zw * vec2(0.5, 1.0), within) + 0.07 * n.cloud.x;

  Surface s = gs_surface();
  float blend = 0.5 + variety * (0.5 * kind.x * abs(kind.x) + flash + 0.2 * n.slope.w);
  s.color = gs_ramp(dark_color, tile_color, pale_color, blend, 0.08);
  s.color *= exp(0.15 * variety * kind.y);
  s.color = gs_shift_hue(s.color, vec2(0.1, 0.03) * variety * lie.wz);
  float lifted = 1.0 + unevenness * (0.25 * lie.x + 0.25 * lie.y * within.x);
  s.height = tile.arch + thickness * (1.0 - tile.place.y / exposure) * lifted;
  if (material == MATERIAL_CLAY) {
    s = fired(s, tile, n);
  } else if (material == MATERIAL_SLATE) {
    s = cleft(s, tile, n);
  } else if (material == MATERIAL_WOOD) {
    s = split(s, tile, n);
  } else {
    s = granular(s, tile, n);
  }
  s = weathered(s, tile, n);
  if (material == MATERIAL_CLAY) {
    s = spalled(s, tile, n);
  }
  s = crusted(s, tile, n);

  vec4 way = gs_signed4(tile.id, 13);
  float away = tile.place.x + way.x * (tile.place.y - 0.4 * exposure) + 0.6 * tile.reach * way.y;
  float crack = gs_line(away + 0.004 * n.cloud.z + 0.0007 * n.mottle.x, 0.0018)
      * step(gs_random(tile.id, 14), material > MATERIAL_SLATE ? -1.0 : 0.04 * chips - 1e-6);
  float arris = gs_soft_line(max(min(tile.tail, 1.5 * tile.side), 0.0), 0.002 + 0.5 * thickness);
  s.color *= 1.0 - 0.75 * crack;
  s.color *= exp(arris * (0.45 * lie.z + 0.2 * (n.mottle.y + n.cloud.z)));
  // No rain washes the head of a tile, under the next course.
  float from_head = tile.place.y - exposure - 0.5 * thickness;
  s.color *= 1.0 - min(10.0 * thickness, 0.3) * gs_soft_line(from_head, 2.5 * thickness);
  s.height -= thickness * (0.2 * arris + 0.2 * crack);
  return s;
}

// Barrel tiles hang on each other and not on battens, so each column wanders and has its own start.
GsPiece in_column(vec2 q, float courses_down) {
  float column = gs_piece_at(pattern(), q).cell.x;
  float start = gs_unit(gs_layout_hash(pattern(), vec2(column, 0.0), 1.0));
  return gs_piece_at(pattern(), q + vec2(0.0, exposure * (unevenness * start - courses_down)));
}

// The share of the pixel on the tile. A flat one has a neighbour just across the slot.
float share_of(Tile tile, bool is_channel) {
  float slot = gs_line(tile.border, max(2.0 * (tile.border - tile.side), 0.85 * gap));
  float beside = is_profiled() ? gs_inside(-tile.side) : 1.0 - slot;
  return gs_inside(-tile.tail) * (is_channel ? 1.0 : beside);
}

// Dirt lodges in the gap under a tile's edge. It gapes where the tile is lifted or twisted.
float lodged(Tile tile, bool is_channel, Noises n) {
  vec4 lie = traits(tile, 8);
  float lift = (0.3 + unevenness) * (0.45 * lie.x + 0.65 * lie.y * tile.across);
  float width = (0.002 + 0.38 * thickness) * exp(lift + 0.2 * n.mottle.x);
  float beside = is_channel ? 0.0 : max(-tile.side, 0.0);
  float away = length(vec2(max(-tile.tail, 0.0), beside));
  float wide = width + 0.3 * gs_pixel;
  float near = 0.53 * exp(-away * away / (wide * wide)) + 0.4 * exp(-away / (1.8 * wide));
  return near * mix(width / wide, 1.0, gs_inside(-tile.tail + 0.5 * gs_pixel));
}

// Soil, shards and crumbs of old mortar collect in the channels.
Surface silted(Surface s, vec2 p, vec4 heap, Noises n) {
  float depth = 0.8 * n.slope.z + 0.4 * heap.z + grime - 1.4;
  float soil = min(2.0 * grime, 1.0) * gs_above(depth, 0.5, 0.02);
  GsScatter shards = gs_scatter(p, gs_grain(0.05), 3, 0.55, 0.16 * soil, 0.9, 8);
  vec3 shard = mix(1.4 * tile_color, vec3(0.55, 0.5, 0.4), step(0.3, shards.traits.x));
  s.color = mix(s.color, vec3(0.17, 0.12, 0.07) * exp(0.4 * n.grit.x), soil);
  s.color = mix(s.color, shard * exp(0.4 * shards.traits.y), shards.cover);
  s.height += 0.003 * soil + shards.height;
  return s;
}

// Moss takes hold in the damp along the tails and in the slots, in cushions of every size.
Surface mossy(Surface s, vec2 p, Tile tile, float in_bed, Noises n) {
  float away = min(abs(tile.tail + 0.001), abs(tile.side) + 0.004 + 0.08 * max(tile.tail, 0.0));
  away += 2.0 * max(0.005 - in_bed, 0.0);
  float vigour = 0.4 * n.slope.x + 0.4 * n.slope.z + 0.8 * n.cloud.w + 0.9 * traits(tile, 15).x;
  float density = min(moss * moss * exp(1.3 * vigour), 1.0);
  vec2 frayed = p + 0.0014 * (n.grit.xz + n.mottle.yz);
  GsScatter tufts = gs_scatter(frayed, gs_grain(0.032), 7, 0.8, density, 0.0, 9);
  float cover = tufts.cover * gs_inside(away - 0.003 - 0.003 * density - 1.5 * tufts.height);
  vec3 green = mix(vec3(0.03, 0.024, 0.012), vec3(0.135, 0.115, 0.035),
                   gs_saturate(130.0 * tufts.height + 0.3 * tufts.traits.x));
  s.color = mix(s.color, green * exp(0.4 * n.grit.y + 0.4 * tufts.traits.y), cover);
  s.roughness = mix(s.roughness, 0.95, cover);
  s.height += cover * (1.3 * tufts.height + 0.0005 * n.grit.y);
  return s;
}

Surface surface(vec2 p, GsPiece piece) {
  Noises n = Noises(p, vec4(0.0), vec4(0.0), gs_cascade(p, gs_grain(0.018), 2, 0.8, 1),
                    3.4 * gs_fbm4(p, gs_grain(0.0055), 3, 2.0, 1.0, 2),
                    gs_cascade(p, gs_stretch(gs_grain(0.5), UPHILL, 1.8), 4, 0.7, 3));
  vec4 nibble = gs_cascade(p, gs_grain(0.04), 3, 0.65, 6);
  float sway = gs_noise4(p, gs_stretch(gs_grain(3.0 * tile_width), UPHILL, 2.5), 7).x;
  vec2 q = p + vec2(0.2 * unevenness * tile_width * sway, 0.0);
  if (shape == SHAPE_BARREL) {
    piece = in_column(q, 0.0);
  }

  // Look down through this course and the one below, and through their channels or neighbours.
  Surface s = gs_surface();
  float unseen = 1.0;
  float clean = 1.0;
  Tile own = blank(piece.id, piece.place, false);
  int layers = is_profiled() ? 4 : 2;
  for (int i = 0; i < layers && unseen > 0.002; i++) {
    vec2 steps = shape == SHAPE_PANTILE ? vec2(i % 2, i / 2) : vec2(i / 2, i % 2);
    bool is_channel = shape == SHAPE_BARREL && i > 1;
    GsPiece bed = piece;
    if (shape == SHAPE_BARREL) {
      bed = in_column(q + vec2(0.5 * tile_width * steps.x, 0.0), steps.y);
    } else if (shape == SHAPE_PANTILE) {
      bed.id = gs_layout_hash(pattern(), piece.cell + vec2(steps.x, -steps.y), 0.0);
      bed.place.x -= steps.x * tile_width;
    } else if (i > 0) {
      bed = gs_piece_at(pattern(), p - vec2(0.0, piece.place.y + exposure));
      bed.place.y = piece.place.y;
    }
    vec2 place = bed.place + vec2(0.0, steps.y * exposure);
    Tile tile = tile_at(p, bed.id, place, is_channel, nibble);
    if (i == 0) {
      own = tile;
    }
    float share = i == layers - 1 ? unseen : unseen * share_of(tile, is_channel);
    Surface layer = face(tile, n);
    if (is_channel) {
      layer = silted(layer, p, nibble, n);
    }
    if (!is_profiled() && i > 0) {
      // Slots are full of dirt, and those of the course below run on up to this one.
      clean = min(clean, 0.17 + 0.83 * min(share_of(tile, false), gs_inside(own.tail)));
    }
    layer.color *= pow(vec3(clean), vec3(0.92, 1.0, 1.12));
    if (i > 0) {
      // Dust and grit fill many of the gaps.
      float silt = smoothstep(0.6, 0.25, clean) * grime
          * gs_above(0.6 * nibble.z + 0.6 * n.slope.y + 0.7 * traits(own, 15).y - 0.9, 0.5, 0.02);
      layer.color = mix(layer.color, vec3(0.13, 0.11, 0.08) * exp(0.5 * n.grit.x), silt);
    }
    unseen -= share;
    s = gs_mix(s, layer, share / max(1.0 - unseen, 1e-6));
    clean = min(clean, 1.0 - lodged(tile, is_channel, n));
    if (shape == SHAPE_BARREL && i == 1) {
      // Only this column's covers are known, so a channel's middle must not depend on them.
      clean = 0.85 * mix(clean, 0.7, smoothstep(0.43, 0.5, abs(piece.place.x) / tile_width));
    }
  }
  s = mossy(s, p, own, piece.place.y + 0.5 * exposure, n);
  s.color = min(s.color, 0.88);
  s.roughness = gs_saturate(s.roughness);
  return s;
}
