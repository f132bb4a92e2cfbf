/* recipe
format = 1
label = "Rubble"
category = "Outdoors"
description = "Walls of stones fitted together, dry or in mortar: from fieldstone to ashlar"
repeats = "tint"
tile_size = 2.0
tile_holds = { stone_length = 4, stone_height = 6 }
preview = "wall"
main = ["bond", "stone_length", "stone_height", "dressing", "stone_color", "variety", "mortar"]

[parameters.bond]
type = "choice"
choices = ["random", "coursed"]
default = "random"
description = "Stones fitted as they come, or sorted into level courses"

[parameters.stone_length]
type = "length"
default = 0.35
min = 0.05
max = 1.5
soft_max = 0.8
group = "Stones"
description = "Mean length of the larger stones"

[parameters.stone_height]
type = "length"
default = 0.24
min = 0.03
max = 0.8
soft_max = 0.5
group = "Stones"
description = "Mean height of the larger stones"

[parameters.small_stones]
type = "float"
default = 0.6
min = 0.0
max = 1.0
group = "Stones"
description = "How many small stones make up the levels and wedge the corners"

[parameters.dressing]
type = "float"
default = 0.2
min = 0.0
max = 1.0
group = "Stones"
description = "From shapes as they were found at 0 to squared blocks at 1"

[parameters.rounding]
type = "float"
default = 0.45
min = 0.0
max = 1.0
group = "Stones"
description = "From freshly broken at 0 to worn by ice and water at 1"

[parameters.relief]
type = "length"
default = 0.03
min = 0.0
max = 0.1
group = "Stones"
description = "How far the faces bulge"

[parameters.layering]
type = "float"
default = 0.3
min = 0.0
max = 1.0
group = "Stones"
description = "From massive rock at 0 to thinly bedded at 1"

[parameters.stone_color]
type = "color"
default = "#9a948a"
group = "Color"
description = "Color of most stones"

[parameters.warm_color]
type = "color"
default = "#a39583"
group = "Color"
description = "Color of the warmest stones"

[parameters.dark_color]
type = "color"
default = "#807d79"
group = "Color"
description = "Color of the darkest stones"

[parameters.variety]
type = "float"
default = 0.72
min = 0.0
max = 1.0
group = "Color"
description = "From one bed of one quarry at 0 to a field's mixture at 1"

[parameters.joint_width]
type = "length"
default = 0.024
min = 0.001
max = 0.06
soft_max = 0.04
group = "Joints"
description = "Width of the joints where the stones fit best"

[parameters.joint_depth]
type = "length"
default = 0.012
min = 0.0
max = 0.05
group = "Joints"
description = "How far the mortar lies behind the stones' edges"

[parameters.mortar]
type = "float"
default = 0.7
min = 0.0
max = 1.0
group = "Joints"
description = "From a dry wall at 0, through crumbling joints, to sound ones at 1"

[parameters.mortar_color]
type = "color"
default = "#9f937e"
group = "Joints"
description = "Color of the mortar"

[parameters.grime]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Age"
description = "Dark weathering, and streaks down the wall"

[parameters.lichen]
type = "float"
default = 0.52
min = 0.0
max = 1.0
group = "Age"
description = "Grey and yellow crusts of lichen"

[parameters.moss]
type = "float"
default = 0.2
min = 0.0
max = 1.0
group = "Age"
description = "Moss that spreads from the joints"

[presets.fieldstone]

[presets.dry_stone]
stone_length = 0.36
stone_height = 0.125
small_stones = 0.55
dressing = 0.2
rounding = 0.3
layering = 0.7
stone_color = "#8b8a83"
warm_color = "#969080"
dark_color = "#71726f"
variety = 0.5
joint_width = 0.005
mortar = 0.0
lichen = 0.65
moss = 0.3

[presets.ashlar]
bond = "coursed"
stone_length = 0.62
stone_height = 0.28
small_stones = 0.0
dressing = 1.0
rounding = 0.1
relief = 0.002
layering = 0.35
stone_color = "#bdb095"
warm_color = "#c2ab86"
dark_color = "#a8a08e"
variety = 0.55
joint_width = 0.005
joint_depth = 0.002
mortar = 0.97
mortar_color = "#cfc8b8"
grime = 0.3
lichen = 0.1
moss = 0.0

[presets.cottage]
bond = "coursed"
stone_length = 0.3
stone_height = 0.115
small_stones = 0.2
dressing = 0.55
rounding = 0.4
relief = 0.016
layering = 0.3
stone_color = "#b8a582"
warm_color = "#bd9f70"
dark_color = "#9e9681"
variety = 0.6
joint_width = 0.01
joint_depth = 0.004
mortar = 0.92
mortar_color = "#c7bda6"
grime = 0.3
lichen = 0.2
moss = 0.0

[presets.castle]
stone_length = 0.44
stone_height = 0.25
small_stones = 0.4
dressing = 0.85
rounding = 0.25
relief = 0.035
layering = 0.2
stone_color = "#85817a"
warm_color = "#91846f"
dark_color = "#6a6967"
variety = 0.55
joint_width = 0.016
mortar = 0.8
mortar_color = "#a09a8c"
grime = 0.75
lichen = 0.35
moss = 0.15

[presets.ledgestone]
stone_length = 0.42
stone_height = 0.075
small_stones = 0.35
dressing = 0.85
rounding = 0.05
relief = 0.028
layering = 0.9
stone_color = "#8d8578"
warm_color = "#a08666"
dark_color = "#626364"
variety = 0.85
joint_width = 0.003
mortar = 0.0
grime = 0.1
lichen = 0.0
moss = 0.0

[presets.river_rock]
stone_length = 0.21
stone_height = 0.15
small_stones = 0.25
dressing = 0.0
rounding = 1.0
relief = 0.04
layering = 0.15
stone_color = "#8e8981"
warm_color = "#a38e76"
dark_color = "#646668"
variety = 0.9
joint_width = 0.012
mortar = 1.0
mortar_color = "#a5a094"
grime = 0.1
lichen = 0.0
moss = 0.0
*/

const vec2 RIGHT = vec2(1.0, 0.0);
const vec2 UP = vec2(0.0, 1.0);

struct Stone {
  uint id;
  vec2 place;  // from about its middle
  vec2 size;
  vec4 sides;  // the distances to the middles of its joints: left, below, right and above
};

float least(vec4 v) {
  return min(min(v.x, v.y), min(v.z, v.w));
}

float roughly() {
  return 1.0 - dressing;
}

// The grid that the larger stones stray from. A tile holds an even number of cells each way.
vec2 cell_size() {
  vec2 wanted = vec2(stone_length, stone_height) + joint_width;
  return gs_tiling ? 0.5 * gs_period / max(gs_whole(0.5 * gs_period / wanted), 1.0) : wanted;
}

uint cell_id(vec2 cell, int salt) {
  vec2 counts = gs_whole(gs_period / cell_size());
  if (gs_tiling) {
    cell = vec2(gs_remainder(cell.x, counts.x), gs_remainder(cell.y, counts.y));
  }
  return gs_hash(ivec3(ivec2(cell), 0), gs_key(salt));
}

// How many cells `q` lies past the joint near a corner of the grid, along the axis `way`: with its
// lean and kink in x, and without them in y.
vec2 past(vec2 q, vec2 corner, vec2 way) {
  vec4 pose = gs_signed4(cell_id(corner, 1), 0);
  float along = clamp(dot(q - corner, way.yx), -1.0, 1.0);
  float lean = roughly() * (0.14 * pose.y * along + 0.27 * pose.z * (abs(along) - 0.5));
  // It steps aside from the next joint in its line.
  float aside = pose.x - gs_signed4(cell_id(corner + 2.0 * way.yx, 1), 0).x;
  float most = bond == BOND_RANDOM ? 0.24 + 0.08 * way.x : 0.19;
  float shift = most * aside * inversesqrt(aside * aside + 0.2);
  return dot(q - corner, way) - clamp(shift + vec2(lean, 0.0), -0.47, 0.47);
}

// From those two distances to each of its joints, counted rightwards and upwards.
Stone between(vec2 cell, vec2 left, vec2 below, vec2 right, vec2 above) {
  vec2 scale = cell_size();
  vec2 from_low = scale * vec2(left.y, below.y);
  vec2 from_high = scale * vec2(right.y, above.y);
  return Stone(cell_id(cell, 2), 0.5 * (from_low + from_high), from_low - from_high,
               scale.xyxy * vec4(left.x, below.x, -right.x, -above.x));
}

// Each joint runs past two stones and ends against a third, as a waller breaks his joints.
Stone at_random(vec2 q) {
  vec2 near = floor(q + 0.5);
  vec2 way = gs_remainder(near.x + near.y, 2.0) < 0.5 ? UP : RIGHT;
  float first = step(0.0, past(q, near, way).x);
  float second = step(0.0, past(q, near + way * (2.0 * first - 1.0), way.yx).x);
  vec2 cell = near - 1.0 + way * first + way.yx * second;
  float odd = gs_remainder(cell.x + cell.y, 2.0);
  return between(cell, past(q, cell + UP * (1.0 - odd), RIGHT), past(q, cell + RIGHT * odd, UP),
                 past(q, cell + vec2(1.0, odd), RIGHT), past(q, cell + vec2(1.0 - odd, 1.0), UP));
}

vec2 above_course(vec2 q, float row) {
  return vec2(q.y - row - 0.5 * (gs_unit(cell_id(vec2(0.0, row), 3)) - 0.5));
}

// Courses of unequal height, each half a stone along from the last.
Stone in_course(vec2 q) {
  float row = floor(q.y + 0.5);
  row -= step(above_course(q, row).x, 0.0);
  q.x += 0.5 * gs_remainder(row, 2.0);
  vec2 cell = vec2(floor(q.x + 0.5), row);
  cell.x -= step(past(q, cell, RIGHT).x, 0.0);
  return between(cell, past(q, cell, RIGHT), above_course(q, row), past(q, cell + RIGHT, RIGHT),
                 above_course(q, row + 1.0));
}

// Where no one stone fits, two make up the space: side by side if it is long, else in layers.
Stone shared_out(Stone stone, float odds) {
  vec4 cut = gs_signed4(stone.id, 1);
  vec2 cells = stone.size / cell_size();
  vec2 way = cells.x > cells.y * exp(0.3 + 0.5 * cut.w) ? RIGHT : UP;
  if (0.5 + 0.5 * cut.x >= odds || dot(cells, way) < 0.62) {
    return stone;
  }
  float span = dot(stone.size, way);
  float lean = 0.4 * roughly() * cut.z * dot(stone.place / stone.size, way.yx);
  float away = dot(stone.place, way) - span * (0.2 * cut.y + lean);
  float side = away > 0.0 ? 1.0 : -1.0;
  float kept = 0.5 - 0.2 * side * cut.y;
  vec4 replaced = away > 0.0 ? vec4(way, 0.0, 0.0) : vec4(0.0, 0.0, way);
  stone.sides = mix(stone.sides, min(stone.sides, abs(away)), replaced);
  stone.place -= 0.5 * way * side * span * (1.0 - kept);
  stone.size -= way * span * (1.0 - kept);
  stone.id = gs_hash(stone.id + (away > 0.0 ? 1u : 2u));
  return stone;
}

Stone stone_at(vec2 p) {
  vec2 sag = gs_noise4(p, gs_grain(2.6 * stone_length), 4).xy;
  vec2 q = p / cell_size() + 0.6 * roughly() * sag + 0.31;
  Stone stone = bond == BOND_RANDOM ? at_random(q) : in_course(q);
  for (int i = 0; i < 2; i++) {
    stone = shared_out(stone, small_stones);
  }
  return stone;
}

// Four numbers from -1 to 1 that give a stone its character.
vec4 traits(Stone stone, int salt) {
  return gs_signed4(stone.id, salt) * (1.0 - smoothstep(0.3, 1.8, gs_pixel / stone_height));
}

// The distance inside its outline. A stone lacks its corners, and where the hole is large, the
// chip that is wedged in it takes the stone's place.
float into_stone(inout Stone stone) {
  float least_size = min(stone.size.x, stone.size.y);
  vec4 slant = 0.5 + 0.27 * gs_signed4(stone.id, 3) + 0.13 * vec4(1.0, -1.0, 1.0, -1.0);
  vec4 blow = 0.5 + 0.5 * gs_signed4(stone.id, 4);
  vec4 lost = least_size * roughly() * (0.05 + 0.33 * blow * blow);
  vec4 corners = 1.3 * mix(stone.sides, stone.sides.yzwx, slant) - lost;
  float cut = least(corners);
  vec4 is_cut = step(corners, vec4(cut));
  bool is_wedged = cut < 0.0 && dot(is_cut, blow) > 1.0 - 0.6 * small_stones;
  if (is_wedged) {
    float wedge = dot(is_cut, lost);
    vec2 corner = vec2(is_cut.y + is_cut.z, is_cut.z + is_cut.w) - 0.5;
    vec2 middle = corner * (stone.size - wedge);
    stone.id = gs_hash(stone.id + uint(dot(is_cut, vec4(3.0, 4.0, 5.0, 6.0))));
    stone.size = vec2(2.0, 1.0) * wedge;
    stone.place -= middle;
    corners = vec4(-cut, 9.0, 9.0, 9.0);
    least_size = wedge;
  }
  // It touches its neighbours at a point or two, and not all along.
  vec4 askew = gs_signed4(stone.id, 12) * (stone.place / stone.size).yxyx;
  vec4 sides = stone.sides - 0.22 * least_size * roughly() * (askew + 0.3 * abs(askew));
  float nearest = min(least(sides), least(corners));
  float reach = least_size * (0.004 + 0.02 * rounding + 0.075 * rounding * rounding)
      + 0.02 * stone_height * roughly() + 1e-5;
  vec4 crowd = exp((nearest - sides) / reach) + exp((nearest - corners) / reach);
  return nearest - reach * (log(dot(crowd, vec4(1.0))) - 0.3 - 0.3 * rounding);
}

// Each channel has a standard deviation near 1. The first three are the stone's own.
struct Noises {
  vec2 own;
  vec4 beds;
  vec4 cloud;
  vec4 mottle;
  vec4 grit;
  vec4 wall;   // damp and repairs, over many stones
  vec4 crumb;
  float gaps;  // where the mortar fails first
};

Noises noises(vec2 p, Stone stone) {
  vec4 lie = gs_signed4(stone.id, 5);
  Noises n;
  float dip = (0.1 + 0.9 * roughly()) * lie.x * lie.x * lie.x;
  n.own = gs_turned(stone.place, dip) + 2.0 * lie.zw;
  float drawn_out = exp(-layering * (1.5 + 1.5 * lie.y));
  n.beds = gs_cascade(n.own * vec2(drawn_out, 1.0), gs_grain(0.06), 5, 0.66, 6);
  n.cloud = gs_cascade(n.own, gs_grain(0.11), 4, 0.6, 7);
  n.mottle = gs_cascade(n.own * exp(0.4 * lie.w), gs_grain(0.015), 3, 0.8, 8);
  n.grit = 3.4 * gs_fbm4(p, gs_grain(0.0055), 3, 2.0, 1.0, 9);
  n.wall = gs_cascade(p, gs_grain(0.7), 3, 0.55, 10);
  n.crumb = gs_cascade(p, gs_grain(0.06), 4, 0.65, 11);
  n.gaps = 5.2 * gs_noise4(p, gs_grain(0.14), 16).x;
  return n;
}

// Most stones are the local rock. One in twenty came from elsewhere, or was burnt.
vec3 mineral(Stone stone, Noises n) {
  vec4 kind = traits(stone, 6);
  vec4 odd = traits(stone, 7);
  float ore = 0.6 * kind.x * abs(kind.x) + 0.08 * n.cloud.x + 0.06 * layering * n.beds.y;
  vec3 color = gs_ramp(dark_color, stone_color, warm_color, 0.5 + variety * ore, 0.06);
  float seep = 0.7 * n.cloud.y + 0.4 * n.beds.z + 0.2 * n.grit.y + 1.3 * odd.z;
  float iron = gs_above(seep - 1.9, 0.9, 0.02) + smoothstep(0.9, 0.95, odd.x);
  color = gs_shift_hue(color, variety * (vec2(0.27, 0.08) * iron + vec2(0.04, 0.015) * kind.zw));
  color *= exp(variety * (0.24 * kind.y + 0.2 * smoothstep(0.88, 0.94, odd.y)));
  // A sawn face shows less of its grain than a broken one.
  float grainy = min(0.5 + relief / 0.04, 1.0);
  float from_vein = dot(stone.place, kind.wz) + 0.004 * n.cloud.z;
  float vein = gs_soft_line(from_vein, 0.002 * exp(0.4 * n.beds.w));
  float speckle = (0.07 + 0.25 * gs_seldom(-odd.w)) * n.grit.x
      + (0.05 + 0.2 * gs_seldom(kind.z)) * n.mottle.x;
  float figure = 0.25 * layering * max(kind.w, 0.1) * n.beds.w + 0.05 * (1.0 + odd.y) * n.cloud.w;
  return color * exp(grainy * speckle + figure + variety * vein * step(0.8, odd.w));
}

float bulge(Stone stone) {
  return relief * min(0.25 + 0.65 * stone.size.y / stone_height, 1.2);
}

// The hammer leaves a few broad facets. Each has weathered for its own time, and the ridges
// between them are bruised pale.
Surface faceted(Surface s, Stone stone, Noises n) {
  vec2 q = (stone.place + 0.004 * n.cloud.zw + 0.004 * n.beds.yx) / stone.size;
  vec2 lowest = vec2(9.0);
  vec2 tones = vec2(0.0);
  for (int i = 0; i < 9; i++) {
    vec4 facet = gs_signed4(stone.id, 20 + i);
    vec2 slope = facet.xy * (0.5 + 0.3 * float(i));
    float steep = dot(slope, slope);
    float plane = dot(slope, q) + 0.11 * steep + 0.08 * facet.z + 0.01 * float(i);
    float tone = 0.15 * facet.w - 0.12 * min(steep, 5.0) + 0.12;
    tones = plane < lowest.x ? vec2(tone, tones.x) : plane < lowest.y ? vec2(tones.x, tone) : tones;
    lowest = vec2(min(plane, lowest.x), min(max(plane, lowest.x), lowest.y));
  }
  float sharp = min(relief / 0.025, 1.0) * (1.0 - 0.85 * rounding * rounding);
  float from_ridge = 0.7 * (lowest.y - lowest.x) * stone.size.y;
  float eased = 0.008 * exp(n.cloud.y) + gs_pixel;
  float tone = mix(tones.y, tones.x, 0.5 + 0.5 * gs_saturate(from_ridge / eased));
  tone *= gs_visible(0.4 * stone_height) * (1.0 + 0.4 * n.mottle.z);
  float bruise = gs_soft_line(from_ridge, 0.004) * gs_saturate(0.5 + 0.4 * n.mottle.w);
  s.color *= exp(sharp * (tone + 0.25 * bruise));
  s.height += 1.5 * bulge(stone) * sharp * max(lowest.x, -0.6);
  return s;
}

// Flakes come away along the beds and leave ledges, with dirt in the angle of each.
Surface flaked(Surface s, Stone stone, Noises n) {
  vec4 kind = traits(stone, 8);
  float rough = min(0.15 + relief / 0.03, 1.0) * (1.0 - 0.8 * rounding * rounding);
  rough *= 0.9 + 0.45 * kind.x;
  vec2 bent = n.own + 0.002 * n.cloud.wx + 0.001 * n.mottle.zw;
  bent.x *= 1.0 - 0.7 * layering;
  GsFracture flakes = gs_fracture(bent, gs_grain(0.1), gs_grain(1.0), 3, 12);
  vec4 flake = gs_signed4(flakes.plate.id, 0) * gs_visible(0.02);
  float open = gs_saturate(0.5 * n.beds.z + 0.5 * flake.y + 0.9 * kind.w - 0.7);
  float ledge = open * gs_soft_line(flakes.plate.edge, 0.0042 * exp(0.4 * n.mottle.y));
  float hollow = gs_above(-0.8 * n.beds.x - 0.45 * n.mottle.y - 0.25 * n.grit.z - 1.35, 0.3, 0.008);
  float porous = 0.7 * n.mottle.w + 0.6 * n.grit.w + 0.9 * kind.y + 0.8 * rough;
  float pit = gs_above(porous - 2.9, 0.3, 0.005);
  s.color *= exp(rough * (0.07 * flake.x - ledge - 0.4 * hollow + 0.05 * n.beds.x) - 0.9 * pit);
  s.height += rough * (0.3 * flakes.height + 0.0016 * n.beds.x + 0.0004 * n.mottle.y);
  s.height -= 0.001 * pit;

  // A mason drives his chisel across a squared face in slanting rows.
  float stroke = dot(stone.place, vec2(1.0, 0.7 * kind.z)) / 0.009 + 0.2 * n.cloud.w;
  float tooled = smoothstep(0.8, 1.0, dressing) * gs_saturate(0.5 + 0.3 * n.cloud.y);
  s.height += 0.00025 * tooled * gs_visible(0.004) * sin(GS_TAU * stroke) + 0.00006 * n.grit.x;
  return s;
}

// Blows and frost take off shells of rock. Each scar is deepest and dirtiest at its head, under a
// bruised lip, and runs out to nothing.
Surface scarred(Surface s, Stone stone, Noises n) {
  vec4 blow = traits(stone, 13);
  vec2 way = vec2(blow.x * (1.0 - layering), blow.y < 0.0 ? -1.0 : 1.0);
  vec4 sweep = 5.2 * gs_noise4(n.own, gs_grain(0.17), 17);
  float level = (6.0 + 3.0 * blow.z) * dot(way, stone.place) + 0.2 * abs(sweep.x);
  level += 0.05 * (n.cloud.x + n.beds.x);
  float within = fract(level);
  float fallen = smoothstep(0.0, min(0.01 + 11.0 * gs_pixel, 1.0), within);
  float depth = gs_saturate(0.45 * sweep.y + 0.15 * n.beds.w + 0.8 * blow.w - 0.2);
  depth *= min(relief / 0.03, 1.0) * (1.0 - rounding * rounding) * gs_visible(0.03);
  float dirt = fallen * exp(-6.0 * within) * (1.0 + 0.3 * n.mottle.y);
  float lip = within * within * within + 1.0 - fallen;
  s.color *= exp(depth * (0.1 + 0.3 * lip - 1.4 * dirt));
  s.height -= 0.006 * depth * fallen * (1.0 - within);
  return s;
}

// Lichen covers a few stones in crusts, and dots their neighbours.
vec3 crusted(vec3 color, Stone stone, Noises n) {
  vec4 luck = traits(stone, 9);
  float vigour = 0.8 * n.wall.w + 1.9 * luck.x + 0.7 * n.cloud.z + 3.0 * lichen - 3.7;
  float amount = min(4.0 * lichen, 1.0);
  float sheet = gs_above(vigour + 0.45 * n.mottle.z + 0.5 * n.grit.y, 0.4, 0.005);
  color = mix(color, vec3(0.42, 0.42, 0.36) * exp(0.3 * luck.y), 0.55 * amount * sheet);
  vec2 frayed = n.own + 0.0012 * (n.grit.zw + n.mottle.xy);
  float colony = amount * min(0.1 * exp(1.5 * vigour), 0.5);
  GsScatter dots = gs_scatter(frayed, gs_grain(0.03), 4, 0.66, colony, 0.0, 13);
  vec3 tint = mix(vec3(0.55, 0.55, 0.49), vec3(0.5, 0.35, 0.08), step(0.65, luck.z));
  return mix(color, tint, dots.cover * gs_saturate(0.55 + 0.3 * dots.traits.x + 0.2 * n.grit.x));
}

Surface rock(Stone stone, float inward, Noises n) {
  Surface s = gs_surface();
  s.color = mineral(stone, n);
  s = scarred(flaked(faceted(s, stone, n), stone, n), stone, n);
  s.color = crusted(s.color, stone, n);
  vec4 lie = traits(stone, 10);
  float shoulder = min(stone.size.y, stone_height) * (0.04 + 0.22 * rounding * rounding) + 0.001;
  float risen = 1.0 - exp(-max(inward, 0.0) / (shoulder + 0.3 * gs_pixel));
  s.height = risen * (s.height + bulge(stone) * (0.9 + 0.3 * lie.x));
  s.roughness = 0.86 - 0.2 * rounding * rounding + 0.04 * lie.y + 0.025 * n.mottle.y;
  return s;
}

// Lime and coarse sand, pressed in by hand and patched over the years. Where it is `gone`, earth
// and small stones lie far back in the dark.
Surface joint(vec2 p, float inward, float gone, Noises n) {
  float stony = min((0.24 * roughly() + 0.01) * exp(0.6 * n.crumb.z), 0.9);
  GsScatter sand = gs_scatter(p, gs_grain(0.026), 5, 0.68, stony, 0.6, 14);
  float patched = gs_above(n.wall.z + 0.15 * n.crumb.z - 0.6, 0.1, 0.05) * (1.0 - mortar);
  Surface s = gs_surface();
  s.color = mortar_color * exp(0.2 * n.grit.x + 0.14 * n.crumb.y - patched * vec3(1.3, 1.15, 0.8));
  s.color *= exp(0.55 * grime * n.wall.x - 0.8 * sand.contact);
  s.color = mix(s.color, stone_color * exp(0.9 * sand.traits.x), 0.95 * sand.cover);
  float deep = 1.0 - exp(min(inward - 0.5 * gs_pixel, 0.0) / 0.004);
  vec3 hearting = stone_color * vec3(0.3, 0.26, 0.2) * exp(0.6 * n.crumb.w + 0.15 * n.grit.x);
  s.color = mix(s.color, hearting, gone * (0.9 + 0.1 * deep));
  s.roughness = 0.95;
  s.height = -joint_depth * (1.0 + 0.2 * n.crumb.y) + 0.4 * sand.height + 0.00015 * n.grit.x;
  s.height -= gone * (0.002 + 0.6 * relief) * deep;
  return s;
}

// Rain runs over stone and mortar alike. Moss follows it out of the joints.
Surface weathered(Surface s, vec2 p, float inward, Noises n) {
  float damp = 0.9 * n.wall.y + 0.3 * n.crumb.z + 0.25 * n.grit.z + 0.2 * n.mottle.w;
  float dirt = gs_above(damp - 0.5, 1.4, 0.01) + 0.9 * gs_runs(p, 0.03, 0.6, 15);
  s.color *= exp(-grime * (dirt - 0.3) * vec3(0.5, 0.49, 0.5));
  float vigour = 0.8 * n.wall.y + 0.7 * n.crumb.w + 3.5 * moss - 2.6 - max(inward, 0.0) / 0.012;
  float cover = min(8.0 * moss, 1.0) * gs_above(vigour + 0.4 * n.grit.w, 0.4, 0.006);
  vec3 green = mix(vec3(0.05, 0.045, 0.02), vec3(0.1, 0.115, 0.03),
                   gs_saturate(0.5 + 0.4 * n.crumb.x));
  s.color = mix(s.color, green * exp(0.35 * n.grit.y), cover);
  s.color *= pow(1.0 + pow(s.color / 0.85, vec3(4.0)), vec3(-0.25));
  s.roughness = mix(s.roughness, 0.95, cover);
  s.height += cover * (0.004 + 0.0006 * n.grit.y);
  return s;
}

Surface surface(vec2 p) {
  Stone stone = stone_at(p);
  float inward = into_stone(stone);
  Noises n = noises(p, stone);
  float to_joint = least(stone.sides);
  float broken = (0.15 + roughly()) * (1.0 - 0.85 * rounding);
  inward -= joint_width * (0.5 + roughly() * (0.12 * n.wall.x + 0.25 * traits(stone, 11).x))
      + broken * (gs_ragged(n.cloud.wzxy, 0.004, 0.008) + 0.002 * n.beds.y + 0.0006 * n.mottle.x);
  inward = min(inward, to_joint - 0.15 * joint_width);

  float decay = 0.5 * n.gaps - 0.7 * n.wall.x + 0.5 * n.crumb.x + 6.4 - 8.5 * sqrt(mortar);
  float gone = gs_above(decay, 0.25, 0.03) * min(10.0 * (1.0 - mortar), 1.0);
  Surface face = rock(stone, inward, n);
  Surface bed = joint(p, inward, gone, n);
  // Sound mortar is smeared over the stones' edges. Elsewhere they are dirty, and it shrinks away.
  float smear = (0.002 * n.wall.x + 0.005 * n.crumb.y + 0.003 * n.grit.y - 0.002) * broken;
  float lime = (1.0 - gone) * smoothstep(-0.004, 0.003, smear - max(inward, 0.0) - 0.3 * gs_pixel);
  face.color = mix(face.color, bed.color, 0.4 * lime);
  float parted = gs_saturate(0.75 + 0.25 * n.gaps + 0.2 * n.cloud.x);
  float share = mix(gs_line(to_joint, 2.0 * (to_joint - inward)),
                    min(3.0 * joint_width / stone_height, 1.0),
                    smoothstep(0.15, 0.8, gs_pixel / stone_height));
  Surface s = gs_mix(face, bed, share);
  float flank = (1.0 - share) * gs_soft_line(inward, 0.02 * exp(0.5 * n.beds.z));
  float crevice = gs_soft_line(inward + 0.003, 0.008) + 0.45 * flank;
  s.color *= exp(-parted * min(relief / 0.02, 1.0) * crevice * vec3(0.92, 1.0, 1.1));
  return weathered(s, p, inward, n);
}
