/* recipe
format = 1
label = "Tiles"
category = "Walls"
description = "Porcelain, glazed, clay or marble tiles with eased edges and sunken grout"
repeats = "turn"
tile_size = 1.6
tile_holds = { width = 4, height = 4 }
preview = "wall"
main = ["arrangement", "width", "height", "face", "glaze_color", "variation", "grout_color"]

[parameters.arrangement]
type = "choice"
choices = ["grid", "offset", "herringbone", "hexagon", "diagonal"]
default = "grid"
description = "How the tiles are laid"

[parameters.face]
type = "choice"
choices = ["glaze", "marble", "porcelain"]
default = "porcelain"
description = "What the tiles are made of"

[parameters.width]
type = "length"
default = 0.394
min = 0.01
max = 2.0
soft_max = 0.6
group = "Size"
description = "Width of a tile. For a hexagon, across its flats. In herringbone, rounded to a whole number of heights"

[parameters.height]
type = "length"
default = 0.394
min = 0.01
max = 2.0
soft_max = 0.6
group = "Size"
when = { arrangement = ["grid", "offset", "herringbone"] }
description = "Height of a tile"

[parameters.joint]
type = "length"
default = 0.006
min = 0.0
max = 0.03
soft_max = 0.01
group = "Size"
description = "Width of the grout"

[parameters.ease]
type = "length"
default = 0.002
min = 0.0
max = 0.03
soft_max = 0.015
label = "Eased Edge"
group = "Size"
description = "Width of the rounding along each edge"

[parameters.bevel]
type = "length"
default = 0.0
min = 0.0
max = 0.03
soft_max = 0.015
group = "Size"
description = "Width of a flat slope round each tile, as on metro tiles"

[parameters.variation]
type = "float"
default = 0.2
min = 0.0
max = 1.0
group = "Laying"
description = "How much the tone differs from tile to tile"

[parameters.unevenness]
type = "float"
default = 0.55
min = 0.0
max = 1.0
group = "Laying"
description = "How far each tile is tilted and out of line, which breaks up reflections"

[parameters.glaze_color]
type = "color"
default = "#89857e"
label = "Color"
group = "Glaze"
when = { face = ["glaze", "porcelain"] }
description = "Color of the glaze, or of the printed stone"

[parameters.body_color]
type = "color"
default = "#b0aba1"
group = "Glaze"
when = { face = ["glaze", "porcelain"] }
description = "Color of the clay, which shows where the glaze is thin. On porcelain, of the veins"

[parameters.handmade]
type = "float"
default = 0.65
min = 0.0
max = 1.0
group = "Glaze"
when = { face = "glaze" }
description = "From pressed and even at 0 to wavy, pooled and pitted at 1"

[parameters.flash_color]
type = "color"
default = "#8b8275"
group = "Glaze"
when = { face = ["glaze", "porcelain"] }
description = "Color that the glaze turns where the flame reached it. On porcelain, of stains"

[parameters.flashing]
type = "float"
default = 0.4
min = 0.0
max = 1.0
group = "Glaze"
when = { face = ["glaze", "porcelain"] }
description = "How much of that color there is"

[parameters.mottling]
type = "float"
default = 0.6
min = 0.0
max = 1.0
group = "Glaze"
when = { face = ["glaze", "porcelain"] }
description = "Clouds, grain and brush marks within each tile"

[parameters.cleft]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Glaze"
when = { face = ["glaze", "porcelain"] }
description = "Low steps in the face, as in split stone"

[parameters.speckle]
type = "float"
default = 0.4
min = 0.0
max = 1.0
group = "Glaze"
when = { face = ["glaze", "porcelain"] }
description = "Dark specks of iron from the clay. On porcelain, bits of shell"

[parameters.crackle]
type = "float"
default = 0.25
min = 0.0
max = 1.0
group = "Glaze"
when = { face = "glaze" }
description = "Fine cracks in the glaze"

[parameters.gloss]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Glaze"
when = { face = ["glaze", "porcelain"] }
description = "From matt at 0 to glassy at 1"

[parameters.prints]
type = "int"
default = 2
min = 1
max = 1000
soft_max = 24
group = "Print"
when = { face = "porcelain" }
description = "How many different faces the factory prints"

[parameters.veins]
type = "float"
default = 0.35
min = 0.0
max = 1.0
group = "Print"
when = { face = "porcelain" }
description = "Thin pale veins across the printed stone"

[parameters.grout_color]
type = "color"
default = "#b0a899"
label = "Color"
group = "Grout"
description = "Color of the grout"

[parameters.recess]
type = "length"
default = 0.0015
min = 0.0
max = 0.01
soft_max = 0.005
group = "Grout"
description = "How far the grout lies below the faces"

[parameters.dirt]
type = "float"
default = 0.05
min = 0.0
max = 1.0
group = "Grout"
description = "How stained the grout is"

[uses.marble]
when = { face = "marble" }

[presets.porcelain]

[presets.glazed]
face = "glaze"
width = 0.195
height = 0.195
joint = 0.005
ease = 0.004
variation = 0.28
unevenness = 0.7
glaze_color = "#c0bbae"
body_color = "#a3937c"
flash_color = "#bab2a0"
mottling = 0.8
cleft = 0.3
speckle = 0.25
gloss = 0.88
grout_color = "#9b978e"
dirt = 0.03

[presets.subway]
arrangement = "offset"
face = "glaze"
width = 0.15
height = 0.075
joint = 0.0025
ease = 0.003
variation = 0.12
unevenness = 0.25
glaze_color = "#dfded9"
body_color = "#d6cfbf"
handmade = 0.12
flash_color = "#dddad1"
mottling = 0.12
cleft = 0.0
speckle = 0.01
crackle = 0.15
gloss = 0.95
grout_color = "#85827b"
dirt = 0.03

[presets.zellige]
face = "glaze"
width = 0.1
height = 0.1
joint = 0.002
ease = 0.0015
variation = 0.9
unevenness = 1.0
glaze_color = "#26543f"
body_color = "#b5a381"
handmade = 1.0
flash_color = "#425a36"
cleft = 0.0
crackle = 0.4
gloss = 0.95
grout_color = "#b8b09e"
dirt = 0.03

[presets.terracotta]
arrangement = "herringbone"
face = "glaze"
width = 0.21
height = 0.066
ease = 0.003
variation = 0.7
unevenness = 0.7
glaze_color = "#98654b"
body_color = "#bd9a7e"
handmade = 0.8
flash_color = "#b08966"
flashing = 0.45
mottling = 1.0
cleft = 0.25
speckle = 0.7
crackle = 0.0
gloss = 0.15
grout_color = "#a59a88"
recess = 0.002
dirt = 0.3

[presets.marble_hexagon]
arrangement = "hexagon"
face = "marble"
width = 0.15
joint = 0.0025
ease = 0.001
variation = 0.25
unevenness = 0.3
grout_color = "#a3a19c"
dirt = 0.03
marble_vein_spacing = 0.4
marble_vein_width = 0.005
marble_clouds = 0.5

[presets.marble_floor]
arrangement = "offset"
face = "marble"
width = 0.6
height = 0.3
joint = 0.002
ease = 0.001
variation = 0.1
unevenness = 0.1
grout_color = "#b4b0a7"
dirt = 0.03
marble = "calacatta"
marble_vein_spacing = 0.8
marble_vein_width = 0.016

[presets.metro]
arrangement = "offset"
face = "glaze"
width = 0.15
height = 0.075
joint = 0.003
ease = 0.0012
bevel = 0.011
variation = 0.1
unevenness = 0.25
glaze_color = "#e2e0da"
body_color = "#d0c8b8"
handmade = 0.1
flash_color = "#dfdbd1"
mottling = 0.12
cleft = 0.0
speckle = 0.01
crackle = 0.0
gloss = 0.95
grout_color = "#aaa69d"
dirt = 0.03

[presets.green_metro]
arrangement = "offset"
face = "glaze"
width = 0.15
height = 0.075
joint = 0.003
ease = 0.0012
bevel = 0.011
variation = 0.35
unevenness = 0.3
glaze_color = "#2b5040"
body_color = "#cfc8b0"
handmade = 0.25
flash_color = "#33513a"
mottling = 0.25
cleft = 0.0
speckle = 0.05
crackle = 0.5
gloss = 0.95
grout_color = "#bdb9ae"
dirt = 0.03

[presets.white_zellige]
face = "glaze"
width = 0.1
height = 0.1
joint = 0.002
ease = 0.0015
variation = 0.45
unevenness = 1.0
glaze_color = "#d2d0c9"
body_color = "#bfae9a"
handmade = 1.0
flash_color = "#cec6bb"
mottling = 0.45
cleft = 0.0
speckle = 0.25
crackle = 0.3
gloss = 0.95
grout_color = "#bab4a8"
dirt = 0.03

[presets.celadon]
face = "glaze"
width = 0.1
height = 0.1
joint = 0.003
ease = 0.003
variation = 0.5
unevenness = 0.5
glaze_color = "#6f8a86"
body_color = "#c9c2b0"
handmade = 0.5
flash_color = "#7c8b7c"
mottling = 0.5
cleft = 0.0
speckle = 0.2
crackle = 0.6
gloss = 0.95
grout_color = "#c0bbb0"
dirt = 0.03

[presets.quarry]
arrangement = "diagonal"
face = "glaze"
width = 0.15
ease = 0.003
variation = 0.5
unevenness = 0.4
glaze_color = "#824c3c"
body_color = "#9a6c56"
handmade = 0.3
flash_color = "#654238"
mottling = 0.7
cleft = 0.0
crackle = 0.0
gloss = 0.35
grout_color = "#807a70"
dirt = 0.15

[presets.grey_porcelain]
arrangement = "offset"
width = 0.6
height = 0.3
joint = 0.003
ease = 0.001
variation = 0.15
unevenness = 0.15
glaze_color = "#737271"
body_color = "#9a9894"
flash_color = "#6e6b67"
mottling = 1.0
speckle = 0.3
gloss = 0.45
prints = 8
grout_color = "#94928d"
dirt = 0.03

[presets.worn_stoneware]
face = "glaze"
width = 0.3
height = 0.3
joint = 0.008
ease = 0.006
variation = 0.35
unevenness = 0.5
glaze_color = "#a89885"
body_color = "#c9c0b2"
handmade = 0.55
flash_color = "#9c8062"
mottling = 0.85
cleft = 0.4
crackle = 0.0
grout_color = "#8c8375"
dirt = 0.3

[presets.riven]
arrangement = "offset"
face = "glaze"
width = 0.45
height = 0.3
ease = 0.003
variation = 0.3
unevenness = 0.5
glaze_color = "#a39a8d"
body_color = "#c6bcad"
handmade = 0.5
flash_color = "#a0917e"
mottling = 0.7
cleft = 0.75
speckle = 0.12
crackle = 0.0
grout_color = "#857e72"
dirt = 0.03

[presets.pool_mosaic]
face = "glaze"
width = 0.024
height = 0.024
joint = 0.0025
ease = 0.0015
variation = 0.9
unevenness = 0.6
glaze_color = "#4a8cab"
body_color = "#c3d6d8"
handmade = 0.2
flash_color = "#3f70a0"
mottling = 0.5
cleft = 0.0
speckle = 0.03
crackle = 0.0
gloss = 0.95
grout_color = "#cfcec8"
recess = 0.001
dirt = 0.03

[presets.finger]
face = "glaze"
width = 0.02
height = 0.145
joint = 0.003
ease = 0.004
variation = 0.45
unevenness = 0.4
glaze_color = "#9aa79c"
body_color = "#8a7a62"
handmade = 0.35
flash_color = "#8a988d"
mottling = 0.5
cleft = 0.0
speckle = 0.8
crackle = 0.0
gloss = 0.95
grout_color = "#d0ccc3"
dirt = 0.03

[presets.anthracite]
width = 0.397
height = 0.397
joint = 0.003
unevenness = 0.3
glaze_color = "#4b4c4f"
body_color = "#7c7c7c"
flash_color = "#51504e"
mottling = 1.0
speckle = 0.15
gloss = 0.4
prints = 6
grout_color = "#6a6762"

[presets.limestone]
width = 0.597
height = 0.597
joint = 0.003
ease = 0.001
variation = 0.12
unevenness = 0.25
glaze_color = "#c3baa9"
body_color = "#d2cdc1"
flash_color = "#bdaf98"
cleft = 0.12
speckle = 1.0
prints = 8
veins = 0.3
grout_color = "#999183"
dirt = 0.02
*/

GsLayout pattern() {
  if (arrangement == ARRANGEMENT_HEXAGON) {
    return gs_hexagons(width, joint);
  }
  if (arrangement == ARRANGEMENT_HERRINGBONE) {
    float ratio = max(gs_whole((width + joint) / (height + joint)), 1.0);
    return gs_herringbone(height, int(ratio), joint, true);
  }
  if (arrangement == ARRANGEMENT_DIAGONAL) {
    return gs_squares(width, joint, true);
  }
  return gs_courses(vec2(width, height), joint, arrangement == ARRANGEMENT_OFFSET ? 2 : 1);
}

const vec3 ALONG = vec3(1.0, 0.0, 0.0);

// The noises of one tile, from coarse to fine.
struct Noises {
  vec2 place;  // where the tile takes them from
  vec4 cloud;
  vec4 swell;  // as smooth as molten glass
  vec4 brush;
  vec4 crumb;
  vec4 grain;
  vec2 turned;  // the way from its middle, with x along the strokes
};

// Each tile has clouds of its own size, and was brushed or dipped from any side.
Noises noises(GsPiece piece) {
  vec3 habit = gs_random3(piece.id, 0);
  float angle = 0.25 * GS_TAU * (floor(4.0 * habit.x) + 0.5 * (habit.y - 0.5));
  float span = sqrt(piece.size.x * piece.size.y);
  Noises n;
  n.place = gs_rotated(gs_own_place(piece), vec2(cos(angle), sin(angle)));
  n.turned = gs_rotated(piece.place, vec2(cos(angle), sin(angle))) / span;
  n.cloud = gs_cascade(n.place, gs_grain(span * (0.45 + 0.6 * habit.z)), 6, 0.62, 1);
  n.swell = 5.0 * gs_fbm4(n.place, gs_grain(0.06), 3, 2.3, 0.33, 7);
  mat3 strokes = gs_stretch(gs_grain(0.03), ALONG, 4.0);
  n.brush = gs_cascade(n.place + 0.0015 * n.cloud.zw, strokes, 4, 0.8, 2);
  n.crumb = gs_cascade(n.place, gs_grain(0.014), 3, 0.75, 3);
  n.grain = 3.6 * gs_fbm4(n.place, gs_grain(0.005), 4, 1.9, 1.1, 4);
  return n;
}

// Mostly near 0, and seldom near -1 or 1.
vec3 seldom(vec3 random) {
  return random * random * random;
}

// The side of the tile that is nearest, which blends into the next round a corner.
struct Side {
  vec2 outward;
  float along;  // from -1 to 1
  vec4 traits;  // its random numbers
};

Side nearest_side(GsPiece piece) {
  vec3 edges = 0.5 * (piece.strips - piece.joint) - abs(piece.across);
  float blend = gs_pixel + 0.002 + 0.3 * abs(piece.edge);
  vec3 shares = max(1.0 - (edges - piece.edge) / blend, 0.0);
  shares *= clamp(piece.across / blend, -1.0, 1.0) / dot(shares, vec3(1.0));
  Side side;
  side.outward = shares.xy;
  if (arrangement == ARRANGEMENT_HEXAGON) {
    side.outward = vec2(shares.x + 0.5 * (shares.y + shares.z), 0.866 * (shares.y - shares.z));
  }
  side.along = 2.0 * dot(piece.place / piece.size, gs_quarter_turn(side.outward));
  side.traits = vec4(0.0);
  for (int strip = 0; strip < 3; strip++) {
    int salt = strip + (shares[strip] < 0.0 ? 20 : 23);
    side.traits += abs(shares[strip]) * gs_signed4(piece.id, salt);
  }
  side.traits *= gs_visible(0.3 * min(piece.size.x, piece.size.y));
  return side;
}

// How far the outline lies inside its ruled course. The tiler sets each tile a little aside and
// askew, and clay shrinks and bows in the kiln.
float misfit(GsPiece piece, Side side, float warp) {
  vec3 seat = gs_vary(piece, 5);
  float play = unevenness * min(0.45 * joint, 0.003);
  float set = dot(seat.xy, side.outward) + 1.1 * seat.z * side.along;
  float bow = 0.5 * gs_vary(piece, 6).x + 0.5 * side.traits.x
      + side.traits.y * (side.along * side.along - 0.33);
  return (play * set + min(0.0012, 0.02 * piece.size.y) * warp * bow)
      * gs_visible(0.3 * piece.size.y);
}

// Specks of many sizes: iron in x, the stain that it bleeds in y, and burst bubbles in z.
vec3 specks(GsPiece piece, Noises n) {
  vec2 swarms = 0.25 * n.cloud.zw + 0.3 * n.brush.zw;
  vec2 crowding = exp((0.8 + variation) * gs_vary(piece, 7).xy + swarms);
  vec2 density = vec2(speckle, 0.12 * handmade * handmade) * crowding * 0.009;
  vec3 found = vec3(0.0);
  float size = 0.005;
  for (int layer = 0; layer < 5; layer++, size *= 0.7, density *= 1.9) {
    float both = density.x + density.y;
    GsChip speck = gs_chip(n.place, gs_grain(size), both, 0.4, 10 + layer);
    float clarity = gs_visible(size);
    float strength = 0.6 + 0.4 * clarity * gs_signed4(speck.id, 1).x;
    float share = density.x / max(both, 1e-9);
    float is_iron = mix(share, step(gs_random(speck.id, 2), share), clarity);
    float core = mix(0.5, gs_saturate(-2.0 * speck.away / speck.radius), gs_visible(0.3 * size));
    found += speck.cover * strength * vec3(is_iron * core, is_iron, 1.0 - is_iron);
  }
  return min(found, 1.0);
}

// The face is moulded after split stone, in thin leaves. x is the glaze that pools at the foot of
// each step, less what runs off its crest, y is the leaf's tone, and z its height in steps.
vec3 leaves(GsPiece piece, Noises n) {
  vec4 habit = gs_signed4(piece.id, 14);
  vec3 sum = vec3(0.0);
  int count = cleft > 0.0 ? 4 : 0;
  for (int leaf = 0; leaf < count; leaf++) {
    vec4 lie = gs_signed4(piece.id, 40 + leaf);
    float spacing = 0.22 * exp(-0.55 * float(leaf) + 0.2 * lie.z + 0.5 * habit.x);
    mat3 grain = gs_stretch(gs_grain(0.9 * spacing), ALONG, 1.7 + 0.7 * habit.y);
    vec4 tear = gs_fbm4(n.place, grain, 5, 2.2, 0.54, 20 + leaf);
    float level = (n.place.y + 0.4 * lie.x * n.place.x) / spacing + 0.9 * tear.x;
    float away = (fract(level) - 0.5) * spacing;
    vec4 own = gs_signed4(piece.id + uint(leaf << 12), int(floor(level)));
    float rise = smoothstep(-0.1, 0.5, tear.y + 0.25 * lie.y + 0.1 * own.x + 0.06 * n.crumb.z);
    rise *= gs_visible(0.3 * spacing);
    float side = 1.0 - 2.0 * gs_inside(0.5 * away);
    float near = 1.0 - smoothstep(0.0, 0.5 * spacing, abs(away));
    float pool = gs_soft_line(away - 0.0015, 0.004) - 0.7 * gs_soft_line(away + 0.003, 0.005);
    sum += rise * vec3(pool, side * near * near * (0.4 + own.y), -side * near);
  }
  return cleft * sum * (0.9 + 0.7 * habit.z);
}

// Grit under the knife has scored the clay in arcs.
float scores(GsPiece piece, Noises n) {
  vec3 sweep = gs_vary(piece, 11);
  float radius = length(n.turned - vec2(0.8 * sweep.y, 1.0 + 3.0 * sweep.z * sweep.z));
  float lines = gs_wiggle(55.0 * radius, piece.id) * (1.0 + gs_wiggle(17.0 * radius, piece.id));
  return max(sweep.x, 0.0) * lines * smoothstep(-0.5, 1.5, n.swell.w + 0.6 * n.brush.y)
      * gs_visible(piece.size.y / 55.0);
}

// Glaze poured over a tile drains off in sheets. Each ends in a thick lip, with tongues.
float pours(GsPiece piece, Noises n) {
  float soft = gs_pixel / min(piece.size.x, piece.size.y);
  float sum = 0.0;
  for (int sheet = 0; sheet < 3; sheet++) {
    vec4 flow = gs_signed4(piece.id, 30 + sheet);
    float tongue = max(gs_wiggle(6.0 * n.turned.y + 0.2 * n.swell.x, piece.id + uint(sheet)), 0.0);
    float behind = 0.6 * flow.x - n.turned.x + n.turned.y * (0.4 * flow.y + flow.z * n.turned.y)
        + 0.3 * abs(flow.y) * tongue * tongue + 0.02 * n.swell.z + 0.008 * n.brush.x;
    float covered = gs_threshold(-0.01, 0.02, behind, 0.4 * soft + 0.02 * abs(flow.z));
    sum += max(flow.w, 0.0) * (covered * (0.4 + 0.6 * exp(-12.0 * abs(behind))) - 0.25);
  }
  return sum * gs_visible(0.2 * piece.size.y);
}

// Glaze is colored glass: the thicker it lies, the deeper its color, and the less clay shows.
float thickness(GsPiece piece, Side side, Noises n, float inset) {
  vec3 batch = gs_vary(piece, 1);
  vec3 habit = gs_vary(piece, 2) * (0.3 + variation);
  float slope = dot(gs_vary(piece, 3).xy, piece.place / piece.size) * gs_visible(piece.size.y);
  float clouds = 0.07 * exp(0.4 * habit.x) * n.cloud.x + 0.045 * exp(0.8 * habit.y) * n.brush.x;
  clouds += 0.042 * exp(0.8 * habit.z + 0.25 * n.cloud.y) * (n.crumb.x + 1.6 * n.grain.x);
  clouds += 0.3 * slope;
  clouds += 0.3 * handmade * scores(piece, n);
  clouds += 0.6 * handmade * handmade * gloss * pours(piece, n);
  // It draws back from the edge, and pools just inside it.
  float edge = gs_rim(piece, inset, 0.5 * ease + 0.006 * handmade * exp(0.4 * n.cloud.z));
  float pool = gs_rim(piece, inset, 0.016) * (0.2 + side.traits.z + 0.4 * n.cloud.w);
  float thin = edge * gs_saturate(0.6 + 0.5 * side.traits.w + 0.25 * n.cloud.y);
  // It also runs off the crest of a bevel, and gathers at its foot.
  float crest = gs_soft_line(piece.edge - inset - bevel, 0.25 * bevel);
  thin += 0.5 * crest - 0.7 * gs_rim(piece, inset, bevel) * gs_saturate(500.0 * bevel);
  return 1.0 + variation * (0.2 * batch.x + 0.25 * seldom(batch).y) + mottling * clouds
      + 0.25 * handmade * pool - min(0.2 + 1.3 * handmade, 0.9) * thin;
}

float crazing(GsPiece piece, Noises n) {
  vec3 habit = gs_vary(piece, 8);
  float size = 0.06 * exp(0.6 * habit.x);
  vec2 bent = n.place + 0.0012 * n.cloud.xz + 0.00015 * n.crumb.zw;
  GsCracks cracks = gs_cracks(bent, gs_grain(size), 5, 0.0004, 0.75, 5);
  return crackle * cracks.cover * gs_saturate(0.6 + 0.25 * n.cloud.y + 0.5 * habit.y);
}

Surface glazed(GsPiece piece, Side side, Noises n, vec3 steps, float inset) {
  vec3 kiln = gs_vary(piece, 4);
  float depth = clamp(thickness(piece, side, n, inset) + dot(steps.xy, vec2(0.6, 0.33)), 0.0, 1.7);
  // The flame licks the side that its neighbour in the kiln left bare.
  vec3 stack = gs_vary(piece, 12);
  float bare = n.turned.y + 0.25 * stack.x * n.turned.x + stack.y * n.turned.x * n.turned.x
      - 0.25 * stack.z - 0.15 + 0.015 * n.cloud.y;
  float lick = gs_threshold(-0.02, 0.02, bare, 0.1 * abs(stack.y) + gs_pixel / piece.size.y);
  float flame = variation * (2.6 * kiln.x + 3.0 * seldom(kiln).y * (lick - 0.2))
      + 0.3 * n.grain.y + mottling * (0.7 * n.cloud.y + 0.3 * n.swell.w + 0.25 * n.crumb.y);
  float flash = flashing * smoothstep(-1.6, 2.2, flame + flashing - 0.5);
  vec3 glaze = max(mix(glaze_color, flash_color, min(1.6 * flash, 1.0)), 1e-3);
  vec3 speck = specks(piece, n);
  float cracks = crazing(piece, n);
  float matt = 1.0 - gloss;

  Surface s;
  s.color = body_color * pow(glaze / max(body_color, 1e-3), vec3(depth));
  s.color = gs_shift_hue(s.color, variation * vec2(0.05, 0.012) * gs_vary(piece, 9).xy);
  s.color *= exp(mottling * (0.03 * n.cloud.w + 0.04 * n.grain.z)
                 + matt * (0.05 * n.grain.x + 0.03 * n.crumb.z));
  s.color *= (1.0 - 0.7 * cracks) * (1.0 - 0.75 * speck.x) * (1.0 - vec3(0.3, 0.5, 0.65) * speck.y);
  // Grout stays in the pinholes.
  s.color = mix(s.color, grout_color, 0.8 * speck.z);
  s.roughness = mix(0.8, 0.02, gloss) + 0.012 * (n.cloud.z + kiln.z) + 0.04 * matt * n.crumb.w
      + 0.2 * gs_saturate(0.7 - depth) + 0.5 * max(speck.z, 0.5 * speck.x);
  vec2 across = 2.0 * piece.place / piece.size;
  s.height = (0.00002 + 0.00016 * handmade) * (n.swell.x + kiln.z * dot(across, across));
  s.height += (0.000001 + 0.000005 * handmade + 0.00003 * matt) * n.crumb.x - 0.0002 * speck.z;
  s.height += 0.00002 * matt * n.grain.x + 0.00015 * steps.z;
  return s;
}

// Flakes of glaze come off the edges in cutting, and bare the clay.
Surface chipped(Surface s, GsPiece piece, Side side, Noises n, float inset) {
  float knock = 0.8 * n.crumb.w + 0.5 * n.cloud.z + 0.5 * side.traits.z + 0.2 * n.grain.w;
  float bite = 0.005 * handmade * clamp(knock - 1.9 + 0.6 * handmade, 0.0, 1.5);
  // Seldom, a corner has gone.
  vec3 blow = gs_vary(piece, 13);
  float from_corner = length(piece.place - 0.5 * piece.size * sign(blow.xy));
  bite += 2.0 * handmade * max(0.06 * (blow.z - 0.8) + 0.001 * n.crumb.x - from_corner, 0.0);
  float bare = 1.0 - gs_cover(piece, inset + bite) / max(gs_cover(piece, inset), 1e-6);
  Surface clay = s;
  clay.color = body_color * (0.85 + 0.08 * n.grain.x);
  clay.roughness = 0.85;
  clay.height -= 0.0003;
  return gs_mix(s, clay, gs_saturate(bare));
}

// One of the few pictures of stone that the factory prints, as the tiler happened to turn it.
struct Print {
  uint id;
  vec2 place;   // from its middle, with x along the stone's beds
  vec2 quarry;  // where it takes its noises from
  float span;
};

Print print_on(GsPiece piece) {
  vec3 pick = gs_random3(piece.id, 15);
  bool is_square = piece.size.x == piece.size.y;
  float ways = arrangement == ARRANGEMENT_HEXAGON ? 6.0 : is_square ? 4.0 : 2.0;
  Print print;
  print.id = gs_hash(gs_key(16) + uint(pick.x * float(prints)));
  float dip = 0.22 + 0.2 * gs_signed4(print.id, 0).x;
  // The picture is larger than the tile, which never passes under it in quite the same place.
  vec2 slip = 0.05 * piece.size * gs_vary(piece, 17).xy;
  print.place = gs_turned(gs_face_place(piece) + slip, GS_TAU * floor(ways * pick.y) / ways + dip);
  print.span = sqrt(piece.size.x * piece.size.y);
  // The split fanned out from where the chisel struck, through beds that were folded.
  vec4 fan = gs_signed4(print.id, 4);
  vec2 q = print.place / max(piece.size.x, piece.size.y);
  float fold = 0.3 * fan.y * q.x * q.x + 0.06 * gs_wiggle(3.0 * q.x + 2.5 * q.y, print.id + 9u);
  print.quarry = print.place * vec2(1.0, exp(0.8 * fan.x * q.x)) + vec2(0.0, fold * print.span)
      + 3.0 * gs_random3(print.id, 1).xy;
  return print;
}

// Calcite has healed a few cracks, which cross the beds in steps and pinch out.
float calcite(Print print, vec4 cloud, vec4 beds) {
  float sum = 0.0;
  for (int vein = 0; vein < 4; vein++) {
    vec4 lie = gs_signed4(print.id, 10 + vein);
    vec2 q = gs_turned(print.place, 1.0 + 0.35 * lie.x + 1.2 * gs_signed4(print.id, 9).x);
    uint id = print.id + uint(vein);
    float away = q.y - 0.5 * print.span * lie.y + 0.012 * gs_wiggle(q.x / 0.11, id)
        + 0.002 * cloud.z + 0.001 * beds.z;
    float open = gs_saturate(0.42 + 0.8 * gs_wiggle(q.x / 0.17 + 9.0, id) + 0.25 * beds.w);
    sum += gs_soft_line(away, 0.0022 * open / (1.0 + 0.5 * float(vein)) + 1e-6) * open;
  }
  return veins * sum;
}

// Broken shells lie in drifts: pale arcs in x, and dark crumbs in y.
vec2 shells(Print print, vec4 cloud, vec4 grain) {
  vec2 found = vec2(0.0);
  float size = 0.024;
  float density = 0.012 * speckle * exp(0.9 * cloud.w);
  for (int layer = 0; layer < 6; layer++, size *= 0.68, density *= 1.7) {
    mat3 flattened = gs_stretch(gs_grain(size), ALONG, 1.3);
    GsChip shell = gs_chip(print.quarry + 0.0005 * grain.zw, flattened, density, 0.4, 30 + layer);
    vec4 kind = gs_signed4(shell.id, 1) * gs_visible(size);
    float wall = gs_soft_line(shell.away + 0.001, 0.0012)
        * gs_saturate(2.0 * dot(shell.offset.xy, kind.zw) + 0.3) * gs_visible(0.3 * size);
    float fill = shell.cover * (layer < 2 ? 0.25 : 0.8);
    found += vec2(wall + fill * gs_saturate(0.2 + kind.x), fill * gs_saturate(0.3 - kind.x));
  }
  return found;
}

// Split stone comes away in leaves, each with a tone of its own and a bruised, frayed end.
// x is the tone, y the bruise, z the height in steps, and w how roughly the leaf has split.
vec4 strata(Print print, vec4 beds, vec4 grain) {
  mat3 lie = gs_stretch(gs_grain(0.16), ALONG, 1.9);
  vec4 tear = 4.0 * gs_fbm4(print.quarry, lie, 6, 2.1, 0.53, 24);
  vec4 sum = vec4(0.0);
  for (int leaf = 0; leaf < 7; leaf++) {
    vec4 own = gs_signed4(print.id, 20 + leaf);
    // Steps come in flights, which part and join again.
    float level = tear[leaf % 3] + 0.25 * own.z * tear.w + 0.06 * beds[leaf % 4] + 0.03 * grain.y
        + 0.9 * own.x + 3.0 * print.place.y / print.span;
    float covered = gs_above(level, 0.02, 0.05);
    float fresh = smoothstep(-0.8, 0.9, tear[(leaf + 1) % 4] * sign(own.w) + 0.15 * beds.z);
    float end = fresh * (covered * exp(-5.0 * abs(level))
                         - 1.3 * (1.0 - covered) * exp(-14.0 * abs(level)));
    float side = (covered - 0.5) * (leaf % 2 == 0 ? 1.0 : -1.0);
    sum += vec4(side * (0.2 + 0.5 * fresh), end - 0.02, covered - 0.5, side * own.y);
  }
  return sum * vec4(cleft, cleft, cleft, 1.0);
}

// One bed is richer in quartz or in iron than the rest. It starts sharply, and grades away.
float marker_bed(Print print, vec4 cloud, vec4 beds) {
  vec4 lie = gs_signed4(print.id, 2);
  float along = print.place.x / print.span;
  float above = print.place.y / print.span - 0.12 * sign(lie.x) - 0.14 * lie.x
      + 0.07 * gs_wiggle(3.0 * along, print.id) + 0.016 * cloud.z + 0.007 * beds.y;
  float lens = smoothstep(-0.45, 0.25, along * sign(lie.y) + 0.08 * cloud.w);
  float begun = gs_inside(-above * print.span);
  return cleft * lens * begun * exp(-max(above, 0.0) / (0.1 + 0.04 * lie.z))
      * gs_visible(0.3 * print.span);
}

// Porcelain, printed and pressed to look like stone.
Surface printed(GsPiece piece) {
  Print print = print_on(piece);
  vec4 cloud = gs_cascade(print.quarry, gs_stretch(gs_grain(0.2), ALONG, 1.6), 7, 0.68, 21);
  mat3 bedding = gs_stretch(gs_grain(0.022), ALONG, 5.0);
  vec4 beds = gs_cascade(print.quarry + vec2(0.0, 0.0016 * cloud.z), bedding, 4, 0.85, 22);
  vec4 grain = 3.0 * gs_fbm4(print.quarry, gs_grain(0.006), 4, 1.8, 1.05, 23);
  vec4 leaf = strata(print, beds, grain);
  vec4 crumb = gs_cascade(print.quarry, gs_grain(0.016), 3, 0.85, 25);
  float rough = smoothstep(-1.0, 1.0, 1.5 * leaf.w + 0.6 * cloud.w);
  vec2 shell = shells(print, cloud, grain);
  float vein = calcite(print, cloud, beds);
  float bed = marker_bed(print, cloud, beds) * (1.0 + 0.3 * beds.w + 0.2 * grain.z);
  bed *= gs_random(print.id, 3) < 0.5 ? -0.62 : 0.65;
  float seepage = cloud.y + 0.3 * beds.y + 0.3 * grain.w + 0.4 * crumb.y + 1.2 * leaf.x;
  float iron = smoothstep(-0.8, 2.2, seepage);

  Surface s;
  s.color = mix(glaze_color, flash_color, min(2.0 * flashing * iron, 1.0));
  float tone = mottling * (0.05 * cloud.x + 0.12 * grain.x + 0.09 * rough * crumb.x)
      + 0.11 * cleft * (1.0 - 0.8 * rough) * beds.x;
  s.color *= exp(tone + 0.2 * leaf.x + 0.5 * leaf.y - 0.6 * shell.y + bed);
  s.color = mix(s.color, 1.2 * body_color, gs_saturate(vein + 0.45 * shell.x));
  s.roughness = mix(0.8, 0.02, gloss) + (1.0 - gloss) * (0.04 * grain.x + 0.03 * cloud.x)
      + 0.1 * leaf.y + 0.03 * leaf.x;
  s.height = 0.0002 * leaf.z + 0.00005 * cleft * (beds.x + rough * crumb.x)
      + 0.00002 * (1.0 - gloss) * grain.x;
  return s;
}

// Ink thins out over the pressed edge, and knocks in the box have nicked it.
Surface handled(Surface s, GsPiece piece, Side side, vec4 lumps, float inset) {
  float thin = gs_saturate(0.25 + 0.6 * side.traits.z + 0.15 * lumps.y);
  float nick = 0.004 * clamp(lumps.z + 0.6 * side.traits.w - 1.75, 0.0, 1.0);
  float bare = unevenness * gs_saturate(thin * gs_rim(piece, inset, 2.0 * ease)
                                        + gs_rim(piece, inset, 3.0 * nick) * step(1e-5, nick));
  s.color = mix(s.color, body_color, bare);
  s.roughness = mix(s.roughness, 0.7, bare);
  return s;
}

// Grout dries paler where it was washed, sinks in stretches, and has pinholes. It shrinks away from
// a tile here and there. Dirt finds all these hollows.
Surface grouted(vec2 p, GsPiece piece, vec4 wash, vec4 lumps, float inset) {
  Surface s = gs_grout(p, piece, grout_color, recess, dirt);
  float sunk = smoothstep(-0.6, 1.5, wash.y + 0.3 * lumps.y);
  float holes = gs_threshold(1.6, 2.6, lumps.z + 0.4 * wash.x, 0.7 * (1.0 - gs_visible(0.005)));
  float gap = gs_soft_line(piece.edge - inset + 0.0003, 0.0004 + 0.15 * joint)
      * smoothstep(-1.0, 1.2, wash.z + 0.4 * lumps.x) * gs_visible(0.006);
  s.color *= exp((0.2 + 2.0 * dirt) * (0.14 * wash.x + 0.1 * lumps.w + 0.3));
  s.color *= exp(-(0.1 + 2.5 * dirt) * sunk * vec3(0.9, 0.95, 1.05));
  s.color *= exp(-(0.2 + 0.5 * unevenness + 2.0 * dirt) * (holes + gap));
  // Lime blooms on the stretches that dried slowly.
  float bloom = smoothstep(0.5, 2.0, wash.w + 0.45 * lumps.w);
  s.color = mix(s.color, 0.75 * s.color + 0.16, 0.7 * unevenness * bloom);
  s.height -= recess * 0.3 * (sunk + gap + holes);
  return s;
}

// The sponge leaves a little grout in the eased edge and a haze over all. Dirt gathers there later.
Surface sponged(Surface s, GsPiece piece, Side side, vec4 wash, vec4 lumps, float inset) {
  float left = smoothstep(0.0, 1.8, wash.w + side.traits.y + 0.5 * lumps.y);
  float film = min(0.1 + 3.0 * dirt, 0.8) * left * gs_rim(piece, inset, ease * (0.8 + 1.6 * left));
  float haze = 0.25 * dirt * smoothstep(-0.5, 2.5, wash.x + 0.3 * lumps.z);
  float grime = dirt * smoothstep(-1.5, 1.8, wash.y + side.traits.x + 0.4 * lumps.w)
      * (gs_rim(piece, inset, 0.03) + 2.0 * gs_rim(piece, inset, ease));
  s.color = mix(s.color * exp(-grime * vec3(0.8, 0.9, 1.05)), 1.4 * grout_color, max(film, haze));
  s.roughness = mix(s.roughness, 0.85, max(film, haze));
  return s;
}

Surface surface(vec2 p, GsPiece piece) {
  Side side = nearest_side(piece);
  vec4 wash = gs_cascade(p, gs_grain(0.3), 6, 0.66, 6);
  vec4 lumps = gs_cascade(p, gs_grain(0.025), 4, 0.8, 8);
  float warp = face == FACE_GLAZE ? handmade : 0.0;
  float corner = (0.0004 + 0.9 * ease) * exp(1.5 * warp * side.traits.w);
  float inset = gs_rounding(piece, corner) + misfit(piece, side, warp);
  // The fuller the joint, the further grout climbs the eased edge.
  inset += unevenness * min(ease, joint) * (0.09 * wash.w + 0.07 * lumps.x);
  Surface s;
  if (face == FACE_MARBLE) {
    s = marble_cut(gs_place_in_block(piece), piece.id);
  } else if (face == FACE_PORCELAIN) {
    inset += unevenness * 0.0003 * lumps.w;
    s = handled(printed(piece), piece, side, lumps, inset);
  } else {
    Noises n = noises(piece);
    inset += handmade * handmade * (0.0004 * n.cloud.w + 0.00025 * n.crumb.z);
    // Where a leaf ends at the edge, grout runs in over the one below.
    vec3 steps = leaves(piece, n);
    float flaked = max(0.5 * n.swell.w + 0.35 * n.brush.x + side.traits.y - 0.5, 0.0);
    inset += min(ease, joint) * (0.7 * max(-steps.z, 0.0) + 0.8 * cleft * flaked - 0.2 * cleft);
    s = chipped(glazed(piece, side, n, steps, inset), piece, side, n, inset);
  }
  s.color *= gs_tone(piece, 0.25 * variation);
  s.height += unevenness * gs_tilt(piece, min(0.012, 0.0015 / piece.size.x));
  float slope = gs_saturate((piece.edge - inset) / (bevel + 1e-9));
  s.height += 0.25 * bevel * mix(0.8, slope, gs_visible(bevel + 1e-9));
  s = sponged(s, piece, side, wash, lumps, inset);
  s = gs_set(s, grouted(p, piece, wash, lumps, inset), piece, inset, ease);
  s.color = min(s.color, 0.89);
  return s;
}
