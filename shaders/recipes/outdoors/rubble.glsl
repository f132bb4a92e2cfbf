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
default = 0.39
min = 0.05
max = 1.5
soft_max = 0.8
group = "Stones"
description = "Mean length of the larger stones"

[parameters.stone_height]
type = "length"
default = 0.21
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
default = 0.15
min = 0.0
max = 1.0
group = "Stones"
description = "From shapes as they were found at 0 to squared blocks at 1"

[parameters.rounding]
type = "float"
default = 0.12
min = 0.0
max = 1.0
group = "Stones"
description = "From freshly broken at 0 to worn by ice and water at 1"

[parameters.relief]
type = "length"
default = 0.045
min = 0.0
max = 0.1
group = "Stones"
description = "How far the faces bulge"

[parameters.layering]
type = "float"
default = 0.42
min = 0.0
max = 1.0
group = "Stones"
description = "From massive rock at 0 to thinly bedded at 1"

[parameters.stone_color]
type = "color"
default = "#8d8679"
group = "Color"
description = "Color of most stones"

[parameters.warm_color]
type = "color"
default = "#97866f"
group = "Color"
description = "Color of the warmest stones"

[parameters.dark_color]
type = "color"
default = "#72726e"
group = "Color"
description = "Color of the darkest stones"

[parameters.variety]
type = "float"
default = 0.82
min = 0.0
max = 1.0
group = "Color"
description = "From one bed of one quarry at 0 to a field's mixture at 1"

[parameters.joint_width]
type = "length"
default = 0.013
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
default = 0.8
min = 0.0
max = 1.0
group = "Joints"
description = "From a dry wall at 0, through crumbling joints, to sound ones at 1"

[parameters.mortar_color]
type = "color"
default = "#d0c4ab"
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
default = 0.42
min = 0.0
max = 1.0
group = "Age"
description = "Grey and yellow crusts of lichen"

[parameters.moss]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Age"
description = "Moss that spreads from the joints"

[presets.fieldstone]

[presets.dry_stone]
stone_length = 0.36
stone_height = 0.125
small_stones = 0.55
dressing = 0.3
rounding = 0.3
layering = 0.7
stone_color = "#97958c"
warm_color = "#a09988"
dark_color = "#7d7e7a"
variety = 0.5
joint_width = 0.005
mortar = 0.0
lichen = 0.65
moss = 0.15

[presets.ashlar]
bond = "coursed"
stone_length = 0.62
stone_height = 0.28
small_stones = 0.0
dressing = 1.0
rounding = 0.1
relief = 0.003
layering = 0.35
stone_color = "#b9af98"
warm_color = "#c2ab86"
dark_color = "#a8a08e"
variety = 0.45
joint_width = 0.007
joint_depth = 0.004
mortar = 1.0
mortar_color = "#dcd6c6"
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
relief = 0.022
layering = 0.3
stone_color = "#b3a486"
warm_color = "#b8a07a"
dark_color = "#9e9681"
variety = 0.5
joint_width = 0.01
joint_depth = 0.008
mortar = 0.92
mortar_color = "#d2c9b4"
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
mortar_color = "#b3ab9a"
grime = 0.75
lichen = 0.35
moss = 0.08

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
stone_length = 0.19
stone_height = 0.13
small_stones = 0.25
dressing = 0.0
rounding = 1.0
relief = 0.035
layering = 0.15
stone_color = "#8e8981"
warm_color = "#a38e76"
dark_color = "#646668"
variety = 0.75
joint_width = 0.008
joint_depth = 0.022
mortar = 1.0
mortar_color = "#bdb7a8"
grime = 0.1
lichen = 0.0
moss = 0.0
*/

const vec2 RIGHT = vec2(1.0, 0.0);
const vec2 UP = vec2(0.0, 1.0);

struct Stone {
  uint id;
  vec2 place;    // from about its middle
  vec2 size;
  vec4 sides;    // the distances to the middles of its joints: left, below, right and above
  float inward;  // the distance inside its outline
  float height;  // of its broad facets, before any flake has come off
  float facet;   // from -1 to 1, for the one that shows
};

float least(vec4 v) {
  return min(min(v.x, v.y), min(v.z, v.w));
}

float roughly() {
  return 1.0 - dressing;
}

// A waller brings his work up in lifts, and fills each with blocks of one stone or a few. A tile
// holds an even number of lifts.
vec2 block_size() {
  vec2 wanted = (vec2(stone_length, stone_height) + joint_width) * (1.0 + 0.4 * small_stones);
  vec2 span = gs_period * vec2(1.0, 0.5);
  return gs_tiling ? span / max(gs_whole(span / wanted), 1.0) : wanted;
}

// Four numbers from -1 to 1 for a place in the grid of blocks.
vec4 luck_at(vec2 cell, int salt, out uint id) {
  vec2 counts = max(gs_whole(gs_period / block_size()), 1.0);
  cell -= gs_tiling ? counts * floor((cell + 0.5) * (1.0 / counts)) : vec2(0.0);
  id = gs_hash(ivec3(ivec2(cell), 0), gs_key(salt));
  return vec4(ivec4(uvec4(id) << uvec4(0u, 8u, 16u, 24u))) / 2147483648.0;
}

// How many lifts the top of one lies out of level, `along` metres along the wall.
float strayed(vec4 lift, float along) {
  vec3 waves = vec3(0.11, 0.29, 0.67) / stone_length;
  waves = gs_tiling ? floor(waves * gs_period.x + 0.5137) / gs_period.x : waves;
  vec3 zigzag = clamp(abs(fract(waves * along + lift.xyz) - 0.5) - 0.25, -0.17, 0.17);
  float wander = bond == BOND_RANDOM ? 0.1 + 0.7 * roughly() : 0.2 * roughly();
  return 0.2 * lift.w + wander * dot(zigzag, vec3(0.9, 0.6, 0.2));
}

// How many blocks `q` lies past an upright joint: with its lean and kink in x, and without in y.
vec2 past(vec2 q, vec4 pose) {
  float up = clamp(q.y - 0.5, -0.6, 0.6);
  float lean = roughly() * (0.16 * pose.y * up + 0.2 * pose.z * (abs(up - 0.3 * pose.w) - 0.25));
  return q.x - clamp(0.27 * pose.x + vec2(lean, 0.0), -0.47, 0.47);
}

Stone block_at(vec2 p) {
  vec2 scale = block_size();
  vec2 q = p / scale + 0.31;
  uint id;
  float row = floor(q.y + 0.5);
  row -= step(q.y - row, strayed(luck_at(vec2(0.0, row), 3, id), p.x));
  vec4 above = luck_at(vec2(0.0, row + 1.0), 3, id);
  vec4 below = luck_at(vec2(0.0, row), 3, id);
  q += vec2(fract(0.5 * row) + 0.1 * below.x, -row);
  float column = floor(q.x + 0.5);
  column -= step(past(q - column * RIGHT, luck_at(vec2(column, row), 1, id)).x, 0.0);
  vec2 right = past(q - (column + 1.0) * RIGHT, luck_at(vec2(column + 1.0, row), 1, id));
  vec2 left = past(q - column * RIGHT, luck_at(vec2(column, row), 1, id));
  float middle = p.x - 0.5 * (left.y + right.y) * scale.x;
  vec2 from_low = scale * vec2(left.y, q.y - strayed(below, middle));
  vec2 from_high = scale * vec2(right.y, q.y - 1.0 - strayed(above, middle));
  vec4 sides = vec4(left.x, q.y - strayed(below, p.x), -right.x, 1.0 + strayed(above, p.x) - q.y);
  return Stone(id, 0.5 * (from_low + from_high), max(from_low - from_high, 0.02 * scale),
               scale.xyxy * sides, 0.0, 0.0, 0.0);
}

// Where no one stone fits, two make up the space: side by side if it is long, else in layers.
Stone shared_out(Stone stone) {
  vec4 cut = gs_signed4(stone.id, 2);
  vec2 stones = stone.size / vec2(stone_length, stone_height);
  vec2 way = stones.x > stones.y * (1.1 + 0.6 * cut.w) ? RIGHT : UP;
  float odds = small_stones * (0.25 + 0.75 * max(stones.x, stones.y));
  if (0.5 + 0.5 * cut.x >= odds || dot(stones, way) < 0.78) {
    return stone;
  }
  float span = dot(stone.size, way);
  float seat = 0.18 * cut.y * (2.0 - abs(cut.y));
  float lean = 0.2 * roughly() * cut.z * dot(stone.place / stone.size, way.yx);
  float away = dot(stone.place, way) - span * (seat + lean);
  float side = away > 0.0 ? 1.0 : -1.0;
  float kept = 0.5 - side * seat;
  vec4 replaced = away > 0.0 ? vec4(way, 0.0, 0.0) : vec4(0.0, 0.0, way);
  stone.sides = mix(stone.sides, min(stone.sides, abs(away)), replaced);
  stone.place -= 0.5 * way * side * span * (1.0 - kept);
  stone.size -= way * span * (1.0 - kept);
  stone.id = stone.id * 0x2c9277b5u + (away > 0.0 ? 1u : 2u);
  return stone;
}

// A stone lacks its corners, and where the hole is large, the chip that is wedged in it takes the
// stone's place. Returns the distances inside the corners.
vec4 knock_corners(inout Stone stone) {
  vec4 blow = 0.5 + 0.5 * gs_signed4(stone.id, 4);
  vec4 slant = gs_signed4(stone.id, 3);
  float long_way = 0.12 * (stone.size.x - stone.size.y) / (stone.size.x + stone.size.y);
  slant = 0.5 + 0.26 * slant + long_way * vec4(1.0, -1.0, 1.0, -1.0);
  vec4 lost = min(stone.size.x, stone.size.y) * roughly() * (0.02 + 0.44 * blow * blow * blow);
  vec4 corners = 1.25 * mix(stone.sides, stone.sides.yzwx, slant) - lost;
  float cut = least(corners);
  vec4 is_cut = step(corners, vec4(cut));
  float wedge = dot(is_cut, lost);
  if (cut < 0.0 && wedge * small_stones > 1.5 * joint_width + 0.012) {
    vec2 corner = vec2(is_cut.y + is_cut.z, is_cut.z + is_cut.w) - 0.5;
    stone.place -= corner * (stone.size - wedge);
    stone.id += uint(dot(is_cut, vec4(3.0, 4.0, 5.0, 6.0)));
    stone.size = vec2(2.0, 1.2) * wedge;
    stone.sides = min(stone.sides, mix(vec4(9.0), vec4(-cut), is_cut.zwxy));
    corners = vec4(9.0);
  }
  return corners;
}

// The stone at a place, as the hammer left it: a tilted face, from which facets fall to its edges.
Stone stone_at(vec2 p) {
  Stone stone = block_at(p);
  for (int i = 0; i < 2; i++) {
    stone = shared_out(stone);
  }
  vec4 corners = knock_corners(stone);
  float girth = min(stone.size.x, stone.size.y);
  vec2 within = stone.place / stone.size;
  // It touches its neighbours at a point or two, and not all along.
  vec4 askew = gs_signed4(stone.id, 12);
  vec4 shy = abs(within.yxyx - 0.5 * askew) * (0.55 + 0.45 * askew.yzwx);
  vec4 sides = stone.sides - 0.5 * joint_width - roughly() * (0.15 * girth * shy * shy);
  corners -= 0.5 * joint_width;
  // A flat stone seldom reaches as far as the one below it.
  sides.xz -= 0.2 * roughly() * (stone.size.x - girth) * askew.yw * askew.yw * askew.yw * askew.yw;
  // Its edges run straight from one break to the next.
  vec4 along = stone.place.yxyx / (girth + 0.04) * (1.0 + 0.4 * askew.zwxy) + askew.wxyz;
  vec4 jags = 0.24 * abs(fract(along) - 0.5) + 0.1 * abs(fract(2.7 * along) - 0.5) - 0.075;
  jags *= girth * roughly() * (1.0 - rounding) * (0.8 + 0.5 * askew.yzwx);
  jags += roughly() * joint_width * askew.zwxy * askew.zwxy * vec4(1.0, 0.4, 1.0, 0.4) - 0.001;
  sides = min(sides - jags, stone.sides - 0.3 * joint_width);
  corners -= jags.yxwz;
  float nearest = min(least(sides), least(corners));
  float reach = girth * (0.02 + 0.36 * rounding * rounding) + 1e-5;
  vec4 near_sides = max(1.0 - (sides - nearest) / reach, 0.0);
  vec4 near_corners = max(1.0 - (corners - nearest) / reach, 0.0);
  float crowd = dot(near_sides, near_sides) + dot(near_corners, near_corners);
  stone.inward = nearest - 0.28 * reach * (1.0 - 1.0 / crowd) - 0.04 * reach * (crowd - 1.0)
      + 0.06 * girth * rounding * rounding * roughly();

  vec4 lie = gs_signed4(stone.id, 10);
  vec4 steep = gs_signed4(stone.id, 13);
  vec4 twist = gs_signed4(stone.id, 14);
  float bulge = relief * min(0.4 + 0.65 * girth / stone_height, 1.2);
  float face = bulge * (0.9 + 0.5 * lie.x + 0.7 * dot(lie.yz, within));
  vec4 falls = bulge * (0.3 + 0.4 * steep.wxyz + 1.1 * twist * within.yxyx)
      + bulge * min(sides, corners + 0.3 * girth * steep.yzwx + 0.15 * girth) / girth
          * (3.2 + 2.2 * steep);
  float fall = least(falls);
  stone.facet = fall < face ? dot(step(falls, vec4(fall)), twist.zwxy) : lie.w;
  float shoulder = girth * (0.02 + 0.3 * rounding * rounding) + 0.06 * bulge;
  float risen = max(stone.inward, 0.0) / (max(stone.inward, 0.0) + shoulder + 1e-5);
  float top = mix(min(face, fall), 1.4 * face, rounding * rounding);
  stone.height = (top + joint_depth) * risen - joint_depth + 3.0 * min(stone.inward, 0.0);
  return stone;
}

// Each channel has a standard deviation near 1.
struct Noises {
  vec4 wall;   // damp and decay, over many stones
  vec4 joint;  // about a stone's width
  vec4 crumb;
  vec4 grit;
};

// The lie of the wall around a place.
struct Form {
  Stone stone;
  vec2 slope;
  float crest;     // above 0 on an edge
  float enclosed;  // from 0 in the open to 1 at the bottom of a hole
  float unwashed;  // above 0 where a stone above keeps the rain off
};

// `bed` is the height of whatever fills the joints.
Form form_at(vec2 p, float bed, Noises n) {
  const int NEAR = 3;
  const int FAR = 6;
  Form form;
  form.stone = stone_at(p);
  form.slope = vec2(0.0);
  form.crest = 0.0;
  form.enclosed = 0.0;
  form.unwashed = 0.0;
  float here = max(form.stone.height, bed);
  float close = 0.002 + 0.3 * gs_pixel;
  vec2 way = gs_turned(RIGHT, 0.5 * n.grit.w);
  for (int i = 0; i < NEAR + FAR; i++) {
    float reach = i < NEAR ? close : 0.004 + 0.19 * relief * float(i - NEAR + 1) + close;
    float rise = (max(stone_at(p + reach * way).height, bed) - here) / reach;
    form.slope += i < NEAR ? 0.667 * rise * way : vec2(0.0);
    form.crest -= i < NEAR ? rise / float(NEAR) : 0.0;
    rise = max(rise, 0.0);
    float hidden = rise * rise / (1.0 + rise * rise) / float(NEAR + FAR);
    form.enclosed += hidden;
    form.unwashed += hidden * way.y;
    way = gs_rotated(way, i < NEAR ? vec2(-0.5, 0.866) : vec2(-0.737, 0.675));
  }
  return form;
}

// Four numbers from -1 to 1 that give a stone its character.
vec4 traits(Stone stone, int salt) {
  return gs_signed4(stone.id, salt) * (1.0 - smoothstep(0.3, 1.8, gs_pixel / stone_height));
}

// The small relief of a broken face.
struct Break {
  vec2 own;  // where it lay in the quarry
  float height;
  vec2 slope;
  float nook;    // above 0 at the foot of a ledge, and below 0 on its lip
  float leaves;  // changes from one leaf of the rock to the next
};

// Four noises that are flat on each triangle of a grid, and the slopes of the first two.
vec4 faceted(vec2 at, uint key, out vec4 slopes) {
  vec2 cell = floor(at);
  vec2 f = at - cell;
  vec2 turn = f.x > f.y ? RIGHT : UP;
  vec4 first = gs_signed4(gs_hash(ivec3(ivec2(cell), 0), key), 0);
  vec4 second = gs_signed4(gs_hash(ivec3(ivec2(cell + turn), 0), key), 0);
  vec4 third = gs_signed4(gs_hash(ivec3(ivec2(cell + 1.0), 0), key), 0);
  slopes = (second - first).xxyy * turn.xyxy + (third - second).xxyy * turn.yxyx;
  return first + (second - first) * dot(f, turn) + (third - second) * dot(f, turn.yx);
}

// Rock breaks in ledges of every size, which run along its beds and die out.
Break broken(Stone stone, Noises n) {
  vec4 lie = gs_signed4(stone.id, 5);
  vec4 kind = gs_signed4(stone.id, 8);
  float dip = (0.1 + roughly()) * (1.0 - 0.7 * layering) * lie.x * (0.3 + 1.2 * lie.x * lie.x);
  vec2 heading = gs_turned(RIGHT, dip);
  float bedded = layering * (1.0 + lie.y * (1.5 * (1.0 - layering) + 0.9 * lie.y));
  float drawn_out = exp(-0.15 - bedded);
  Break b = Break(gs_rotated(stone.place, heading), 0.0, vec2(0.0), 0.0, 0.0);
  vec2 q = b.own + 0.0018 * n.crumb.xy + 0.0008 * n.grit.xy;
  float rough = min(0.1 + relief / 0.03, 1.2) * (1.0 - 0.85 * rounding * rounding);
  // Where it parted along an old joint, it is nearly flat.
  rough *= 0.3 + 0.85 * smoothstep(-0.9, 0.9, kind.x + 0.6 * stone.facet);
  float size = 0.11 * exp(0.45 * kind.y);
  for (int octave = 0; octave < 6; octave++) {
    vec4 pose = gs_signed4(stone.id, 20 + octave);
    vec2 turn = normalize(vec2(1.0, 0.7 * drawn_out * pose.x));
    vec2 along = drawn_out * turn;
    vec2 across = gs_quarter_turn(turn);
    mat2 frame = mat2(along + 0.58 * across, 1.15 * across);
    vec4 slopes;
    vec4 level = faceted(q * frame / size + 9.0 * pose.yz, stone.id + uint(octave), slopes);
    vec2 first = frame * slopes.xy;
    vec2 second = frame * slopes.zw;
    float clarity = rough * gs_visible(0.7 * size);
    vec2 rise = clarity * max(level.zw + 0.15 + 0.25 * kind.z, 0.0);
    vec2 away = size * (level.xy - 0.3 * pose.wx);
    float width = 0.0015 + 0.02 * size;
    vec2 riser = vec2(gs_soft_line(away.x, width), gs_soft_line(away.y, width)) * rise / width;
    vec2 side = clamp(away / (width + gs_pixel), -1.0, 1.0);
    vec2 near = max(1.0 - abs(away) / (0.3 * size + gs_pixel), 0.0);
    b.height += size * (0.04 * clarity * level.x + 0.04 * dot(rise, side));
    b.slope += 0.12 * clarity * first + 0.09 * size * (riser.x * first + riser.y * second);
    b.nook += 0.035 * size * (riser.x + riser.y) - 0.6 * dot(rise * side, near * near);
    b.leaves += dot(rise, side * pose.zy);
    q += 0.07 * size * level.wz;
    size *= 0.56;
    rough *= 1.09 + 0.2 * kind.w;
  }
  b.slope = gs_unrotated(b.slope, heading);
  b.own += 2.0 * lie.zw;
  return b;
}

// Most stones are the local rock, grey where it broke and warmer on the faces that had weathered in
// the ground. One in thirty came from elsewhere, or was burnt.
vec3 mineral(Stone stone, Break b, vec4 cloud, vec4 mottle, Noises n) {
  vec4 kind = traits(stone, 6);
  vec4 odd = traits(stone, 7);
  float ore = 0.45 * kind.x * abs(kind.x) + 0.1 * n.wall.z + 0.09 * cloud.x + 0.06 * b.leaves;
  vec3 color = gs_ramp(dark_color, stone_color, warm_color, 0.5 + variety * ore, 0.06);
  float spall = 0.7 * cloud.y + 0.8 * stone.facet - 80.0 * b.height + 0.25 * mottle.x + odd.y;
  color = mix(color, 0.85 * dark_color, variety * gs_above(spall - 1.7, 0.5, 0.02));
  float seep = 0.6 * cloud.z + 0.35 * mottle.y + 0.3 * b.leaves + 1.5 * odd.z;
  float iron = gs_above(seep - 2.2, 1.0, 0.02);
  iron += smoothstep(0.93, 0.98, odd.x) * (0.8 + 0.35 * cloud.w);
  color = gs_shift_hue(color, variety * (vec2(0.36, 0.13) * iron + vec2(0.04, 0.012) * kind.zw));
  color *= exp(variety * (-0.15 * iron + 0.33 * kind.y * (0.4 + kind.y * kind.y)
                          + 0.15 * stone.facet * gs_visible(0.3 * stone_height)));
  color = gs_shift_hue(color, variety * vec2(0.07, 0.008) * (0.6 * mottle.y + 0.6 * cloud.z));
  float grainy = min(0.5 + relief / 0.04, 1.0);
  float speckle = (0.07 + 0.2 * gs_seldom(-odd.w)) * n.grit.x
      + (0.045 + 0.22 * gs_seldom(kind.z)) * mottle.z + 0.06 * cloud.w;
  // Quartz has healed a crack in one stone of ten.
  float from_vein = dot(stone.place, normalize(kind.wz + 1e-3)) + 0.04 * odd.y + 0.003 * cloud.z;
  float vein = step(0.8, odd.w) * gs_soft_line(from_vein + b.height, 0.0025 * exp(0.5 * mottle.x));
  return color * exp(grainy * speckle + variety * vein);
}

// Lichen takes the high ground of a few stones, dot by dot.
vec3 crusted(vec3 color, Stone stone, Break b, vec4 cloud, vec4 mottle, Noises n) {
  vec4 luck = traits(stone, 9);
  float vigour = 0.6 * n.wall.w + 1.5 * luck.x + 0.7 * cloud.x + 90.0 * b.height + 3.0 * lichen
      - 3.4 + min(40.0 * stone.inward - 1.0, 0.0);
  float amount = min(4.0 * lichen, 1.0);
  float sheet = gs_above(vigour + 0.5 * mottle.w + 0.7 * n.grit.y - 0.2, 0.6, 0.005);
  color = mix(color, vec3(0.44, 0.43, 0.38) * exp(0.3 * luck.y), 0.55 * amount * sheet);
  vec2 frayed = stone.place + 2.0 * luck.zw + 0.0012 * (n.grit.zw + mottle.xy);
  float colony = amount * min(0.14 * exp(1.3 * vigour), 0.5);
  GsScatter dots = gs_scatter(frayed, gs_grain(0.022), 3, 0.62, colony, 0.0, 13);
  vec3 tint = mix(vec3(0.58, 0.57, 0.52), vec3(0.5, 0.36, 0.1), step(0.9, luck.z + dots.traits.y));
  return mix(color, tint, dots.cover * gs_saturate(0.5 + 0.35 * dots.traits.x + 0.2 * n.grit.x));
}

Surface rock(Form form, Break b, Noises n) {
  Stone stone = form.stone;
  vec4 cloud = gs_cascade(b.own, gs_grain(0.12), 3, 0.65, 7);
  vec4 mottle = gs_cascade(b.own, gs_grain(0.02), 3, 0.85, 8);
  Surface s = gs_surface();
  s.color = crusted(mineral(stone, b, cloud, mottle, n), stone, b, cloud, mottle, n);
  // Rain scours the faces that stand square to it, and leaves the soot on those that turn away.
  vec2 slope = 0.7 * form.slope + b.slope;
  float turned_away = 1.0 - inversesqrt(1.0 + dot(slope, slope));
  float scoured = (1.0 - smoothstep(0.0, 0.15, turned_away)) * gs_saturate(0.5 + 0.35 * cloud.y);
  s.color = mix(s.color, mix(1.7 * s.color, mortar_color, 0.15), 0.6 * scoured);
  s.color *= exp(-2.6 * min(grime, 0.6) * turned_away);
  float porous = 0.75 * mottle.w + 0.5 * n.grit.z + 0.3 * cloud.z + 1.2 * traits(stone, 15).x;
  float pit = min(relief / 0.02, 1.0) * gs_above(porous + 0.5 * b.nook - 2.1, 0.4, 0.006);
  s.color *= 1.0 - 0.55 * pit;
  s.color *= exp(0.35 * clamp(form.crest, 0.0, 0.8) - 0.36 * b.nook * vec3(0.94, 1.0, 1.08));

  // A mason drives his chisel across a squared face in slanting rows.
  vec4 hand = traits(stone, 11);
  float stroke = dot(stone.place, vec2(1.0, 0.7 * hand.z)) / 0.009 + 0.2 * cloud.w;
  float tooled = smoothstep(0.8, 1.0, dressing) * gs_saturate(0.5 + 0.3 * cloud.y);
  s.height = stone.height + b.height * gs_saturate(stone.inward / 0.01) + 0.0002 * mottle.z
      + 0.00025 * tooled * gs_visible(0.004) * sin(GS_TAU * stroke) + 0.00006 * n.grit.x
      - 0.001 * pit;
  s.roughness = 0.86 - 0.2 * rounding * rounding + 0.04 * hand.y + 0.025 * mottle.y;
  return s;
}

// Lime and coarse sand, pressed in by hand. It weathers grey, and is pale where its skin has come
// off. Where it is `gone`, earth and small stones lie far back.
Surface joint(vec2 p, float inward, float bed, float gone, Noises n) {
  float stony = min((0.2 * roughly() + 0.01) * exp(0.8 * n.joint.z), 0.9);
  GsScatter sand = gs_scatter(p, gs_grain(0.024), 4, 0.65, stony, 0.9, 14);
  float skin = gs_above(0.9 * n.joint.w + 0.4 * n.wall.y + 0.25 * n.crumb.z - 0.3, 0.8, 0.05);
  Surface s = gs_surface();
  s.color = mix(mortar_color, 0.8 * stone_color, 0.55 * grime * skin);
  s.color = mix(s.color, stone_color * vec3(0.8, 0.75, 0.68) * (0.4 + 0.6 * mortar), gone);
  s.color *= exp(0.11 * n.grit.x + 0.06 * n.crumb.w - 0.5 * sand.contact);
  s.color = mix(s.color, stone_color * exp(0.7 * sand.traits.x), 0.9 * sand.cover);
  s.height = bed + 0.4 * sand.height + 0.0005 * n.crumb.w + 0.00015 * n.grit.x;
  s.roughness = 0.95;

  // Spalls are pushed into the wide joints, and leave holes where they drop out.
  mat3 lying = gs_stretch(gs_grain(0.04), vec3(RIGHT, 0.0), 1.7);
  GsChip spall = gs_chip(p + 0.001 * n.crumb.xy, lying, 0.6 * small_stones * roughly(), 1.0, 15);
  vec4 fate = gs_signed4(spall.id, 1) * gs_visible(0.03);
  float cover = spall.cover * gs_inside(inward + 0.004);
  float lost = gs_saturate(8.0 * (fate.x - 3.0 * mortar + 1.7 + 0.3 * n.joint.x));
  vec3 inset = stone_color * exp(0.5 * fate.y + 0.15 * n.grit.x);
  vec3 hole = s.color * exp(clamp(spall.away / 0.003 - 0.5, -2.0, 0.0) * vec3(0.9, 1.0, 1.15));
  s.color = mix(s.color, mix(inset, hole, lost), cover);
  s.height += cover * relief * (0.1 - 0.4 * lost);
  return s;
}

// Rain runs over stone and mortar alike. Moss follows it out of the joints.
Surface weathered(Surface s, vec2 p, float inward, Noises n) {
  float damp = 0.9 * n.wall.y + 0.3 * n.joint.z + 0.2 * n.grit.z + 0.2 * n.crumb.w;
  float dirt = gs_above(damp - 0.7, 1.6, 0.01);
  s.color *= exp(-grime * (dirt - 0.3) * vec3(0.6, 0.56, 0.64));
  float vigour = 0.8 * n.wall.y + 0.7 * n.joint.x + 3.5 * moss - 2.6 - max(inward, 0.0) / 0.012;
  float cover = min(8.0 * moss, 1.0) * gs_above(vigour + 0.6 * n.grit.w, 0.6, 0.006);
  vec3 green = mix(vec3(0.05, 0.045, 0.02), vec3(0.1, 0.115, 0.03),
                   gs_saturate(0.5 + 0.4 * n.crumb.x));
  s.color = mix(s.color, green * exp(0.35 * n.grit.y), cover);
  s.color *= pow(1.0 + pow(s.color / 0.85, vec3(4.0)), vec3(-0.25));
  s.roughness = mix(s.roughness, 0.95, cover);
  s.height += cover * (0.004 + 0.0006 * n.grit.y);
  return s;
}

Surface surface(vec2 p) {
  Noises n = Noises(gs_cascade(p, gs_grain(0.9), 2, 0.6, 10),
                    gs_cascade(p, gs_grain(0.14), 3, 0.5, 16),
                    gs_cascade(p, gs_grain(0.025), 2, 0.7, 11),
                    3.4 * gs_fbm4(p, gs_grain(0.0065), 3, 2.0, 1.0, 9));
  float decay = 0.75 * n.joint.x - 0.6 * n.wall.x + 0.08 * n.crumb.x + 6.4 - 8.5 * sqrt(mortar);
  float gone = gs_above(decay, 0.3, 0.05) * min(10.0 * (1.0 - mortar), 1.0);
  float bed = -joint_depth + roughly() * relief * (0.12 * n.joint.y + 0.08 * n.wall.x - 0.05);
  bed = mix(bed, -joint_depth - 0.004 - relief, gone);

  vec2 sag = gs_noise4(p, gs_grain(2.6 * stone_length), 4).xy;
  float jagged = (0.1 + roughly()) * (1.0 - 0.9 * rounding);
  vec2 q = p + 0.2 * roughly() * stone_height * sag;
  Form form = form_at(q + jagged * (0.002 * n.joint.zw + 0.0015 * n.crumb.zw), bed, n);
  Break b = broken(form.stone, n);
  Surface face = rock(form, b, n);
  Surface fill = joint(p, form.stone.inward, bed, gone, n);

  // The mortar finds its own level against the stone, and leaves a film a little way above it.
  float clear = form.stone.height + 1.3 * b.height - bed + 0.0004 * n.grit.y;
  float bitten = min(0.8 + 9.0 * form.stone.size.y, 2.4) * min(b.height, 0.001);
  float inward = min(form.stone.inward + bitten + jagged * 0.0013 * n.crumb.x,
                     clear / (0.5 + length(form.slope)));
  float to_joint = least(form.stone.sides);
  inward = min(inward, to_joint - 0.15 * joint_width);
  float film = exp(-max(clear, 0.0) / (0.002 * exp(0.9 * n.joint.w))) * (1.0 - gone);
  face.color = mix(face.color, fill.color, 0.3 * film);
  float smear = 0.8 * n.joint.z + 0.35 * (n.crumb.y + n.grit.y) - 150.0 * b.height - 70.0 * inward;
  smear = mortar * (1.0 - gone) * min(jagged, 1.0) * gs_above(smear - 0.8, 0.4, 0.01);
  face.color = mix(face.color, mortar_color, 0.35 * smear);
  float share = mix(gs_line(to_joint, 2.0 * (to_joint - inward)),
                    min(3.0 * joint_width / stone_height, 1.0),
                    smoothstep(0.15, 0.8, gs_pixel / stone_height));
  Surface s = gs_mix(face, fill, share);
  float parted = gs_saturate(0.35 + 0.35 * n.joint.x + 0.4 * form.stone.facet + 0.2 * n.crumb.y);
  float dark = 2.9 * form.enclosed + 3.5 * min(grime, 0.6) * form.unwashed
      + 1.1 * parted * gs_soft_line(inward + 0.001, 0.004);
  // A large pixel misses the narrowest gaps of a dry wall.
  dark += 0.04 * gone * (1.0 - gs_visible(0.008));
  s.color *= exp(-dark * vec3(0.92, 1.0, 1.2));
  return weathered(s, p, inward, n);
}
