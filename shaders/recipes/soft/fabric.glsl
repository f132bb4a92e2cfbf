/* recipe
format = 1
label = "Fabric"
category = "Soft"
description = "Cloth woven or knitted thread by thread, from linen and denim to velvet"
follows_uvs = true
repeats = "tint"
tile_size = 0.4
tile_holds = { thread_spacing = 80, check_size = 1 }
tile_detail = 4
preview = "cloth"
main = ["warp_color", "weft_color", "weave", "thread_spacing", "checks", "slubs", "fuzz", "sheen"]

[parameters.weave]
type = "choice"
choices = ["plain", "basket", "twill", "drill", "herringbone", "satin", "knit"]
default = "plain"
group = "Weave"
description = "How the threads cross. Drill is the twill of denim"

[parameters.thread_spacing]
type = "length"
default = 0.0024
min = 0.0001
max = 0.02
soft_max = 0.005
group = "Weave"
description = "Distance from one warp thread to the next. A knitted stitch is two wide"

[parameters.weft_spacing]
type = "float"
default = 1.2
min = 0.5
max = 2.0
group = "Weave"
description = "Distance between weft threads, as a multiple of that between warp threads"

[parameters.openness]
type = "float"
default = 0.58
min = 0.0
max = 1.0
group = "Weave"
description = "Width of the gaps between the threads"

[parameters.wander]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Weave"
description = "How far the threads stray from straight lines"

[parameters.faults]
type = "float"
default = 0.35
min = 0.0
max = 1.0
group = "Weave"
description = "Doubled and starved threads, and skipped crossings"

[parameters.warp_color]
type = "color"
default = "#a4947c"
group = "Color"
description = "Color of the threads that run along Y"

[parameters.weft_color]
type = "color"
default = "#d2c9b8"
group = "Color"
description = "Color of the threads that run along X, and of knitting"

[parameters.checks]
type = "choice"
choices = ["none", "stripes", "gingham", "tartan"]
default = "none"
group = "Color"
description = "The order in which dyed threads are woven in"

[parameters.check_size]
type = "length"
default = 0.04
min = 0.004
max = 0.5
soft_max = 0.2
when = { checks = ["stripes", "gingham", "tartan"] }
group = "Color"
description = "Distance at which the stripes or checks repeat"

[parameters.band_color]
type = "color"
default = "#2c3e5c"
when = { checks = ["stripes", "gingham", "tartan"] }
group = "Color"
description = "Color of the broad bands"

[parameters.line_color]
type = "color"
default = "#d2b45a"
when = { checks = "tartan" }
group = "Color"
description = "Color of a tartan's thin lines"

[parameters.streaks]
type = "float"
default = 0.4
min = 0.0
max = 1.0
group = "Yarn"
description = "How much the tone changes along each thread and from one to the next"

[parameters.heather]
type = "float"
default = 0.6
min = 0.0
max = 1.0
group = "Yarn"
description = "Lighter and darker fibres spun together"

[parameters.slubs]
type = "float"
default = 0.42
min = 0.0
max = 1.0
group = "Yarn"
description = "Thick and thin places in the yarn"

[parameters.flecks]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Yarn"
description = "Bits of stalk or knots of other fibre, caught in the yarn"

[parameters.fleck_color]
type = "color"
default = "#5b4630"
group = "Yarn"
description = "Color of the flecks"

[parameters.curls]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Finish"
description = "Loops of yarn that stand out of the cloth, as on boucle"

[parameters.pile]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Finish"
description = "Cut fibres that stand up and hide the weave, as on velvet"

[parameters.fuzz]
type = "float"
default = 0.95
min = 0.0
max = 1.0
group = "Finish"
description = "Loose fibres that lie over the threads"

[parameters.sheen]
type = "float"
default = 0.2
min = 0.0
max = 1.0
group = "Finish"
description = "The glow of fibres that are seen from the side"

[parameters.lustre]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Finish"
description = "The gloss of smooth filaments such as silk, drawn out across the warp"

[parameters.creases]
type = "float"
default = 0.6
min = 0.0
max = 1.0
group = "Finish"
description = "Rumples in the cloth, and crushed patches in a pile"

[presets.linen]

[presets.fine_linen]
thread_spacing = 0.0008
weft_spacing = 1.1
openness = 0.5
warp_color = "#cdc3b1"
weft_color = "#dbd4c6"
streaks = 0.5
slubs = 0.7
flecks = 0.15
fuzz = 0.4

[presets.denim]
weave = "drill"
thread_spacing = 0.00048
weft_spacing = 1.35
openness = 0.0
wander = 0.2
warp_color = "#22344f"
weft_color = "#74849a"
streaks = 1.0
heather = 0.8
slubs = 0.55
flecks = 0.03
fleck_color = "#b8c2cc"
fuzz = 0.15
sheen = 0.1
creases = 0.2
faults = 0.1

[presets.velvet]
thread_spacing = 0.0006
openness = 0.0
warp_color = "#0c352c"
weft_color = "#0c352c"
streaks = 0.3
slubs = 0.2
flecks = 0.0
pile = 1.0
fuzz = 0.0
sheen = 1.0
creases = 0.45
faults = 0.0

[presets.boucle]
thread_spacing = 0.0021
openness = 0.1
wander = 1.0
warp_color = "#cdc3b1"
weft_color = "#d6cebe"
streaks = 0.15
heather = 0.2
flecks = 0.0
curls = 0.7
fuzz = 0.7
sheen = 0.4
creases = 0.0
faults = 0.0

[presets.tartan]
weave = "twill"
thread_spacing = 0.00085
weft_spacing = 1.0
openness = 0.05
wander = 0.3
warp_color = "#8e2022"
weft_color = "#8e2022"
checks = "tartan"
check_size = 0.133
band_color = "#1e4433"
streaks = 0.15
slubs = 0.12
flecks = 0.0
fuzz = 0.5
sheen = 0.15
creases = 0.1
faults = 0.1

[presets.tweed]
weave = "herringbone"
thread_spacing = 0.0012
weft_spacing = 1.05
openness = 0.1
warp_color = "#a39b8d"
weft_color = "#3f3a36"
streaks = 0.35
heather = 0.9
slubs = 0.35
flecks = 0.4
fleck_color = "#9a6a38"
fuzz = 0.9
sheen = 0.25
creases = 0.0
wander = 0.4

[presets.knit]
weave = "knit"
thread_spacing = 0.003
weft_spacing = 1.45
openness = 0.2
wander = 0.35
warp_color = "#ad8440"
weft_color = "#ad8440"
streaks = 0.15
heather = 0.3
slubs = 0.25
flecks = 0.0
fuzz = 0.8
sheen = 0.35
creases = 0.0
faults = 0.0

[presets.satin]
weave = "satin"
thread_spacing = 0.0002
weft_spacing = 1.6
openness = 0.0
wander = 0.1
warp_color = "#b09a7e"
weft_color = "#a58e72"
streaks = 0.15
heather = 0.05
slubs = 0.1
flecks = 0.0
fuzz = 0.0
sheen = 0.1
lustre = 1.0
creases = 0.15
faults = 0.0

[presets.gingham]
thread_spacing = 0.0013
weft_spacing = 1.1
openness = 0.35
wander = 0.35
warp_color = "#dcd7c9"
weft_color = "#dcd7c9"
checks = "gingham"
check_size = 0.025
band_color = "#a3262c"
streaks = 0.15
heather = 0.2
slubs = 0.25
flecks = 0.0
creases = 0.5

[presets.burlap]
thread_spacing = 0.0028
weft_spacing = 1.1
openness = 0.9
wander = 0.75
warp_color = "#a98a5c"
weft_color = "#b6996c"
streaks = 0.6
heather = 0.4
slubs = 0.75
flecks = 0.5
fleck_color = "#4e3820"
fuzz = 0.9
sheen = 0.15
creases = 0.2
*/

// Places in the cloth are counted in threads. The warp's are side by side along x, and the weft's
// along y.
const int WARP = 0;
const int WEFT = 1;
const float HERRINGBONE_BAND = 10.0;  // threads between one reversal of the twill and the next

struct Loom {
  vec2 spacing;  // in metres
  vec2 sett;     // threads in one repeat of the checks
  vec2 threads;  // in a seamless tile
  vec2 pixel;    // in threads
};

vec2 draft_repeat() {
  if (weave == WEAVE_HERRINGBONE) return vec2(2.0 * HERRINGBONE_BAND, 4.0);
  if (weave == WEAVE_PLAIN || weave == WEAVE_KNIT) return vec2(2.0);
  return vec2(weave == WEAVE_SATIN ? 5.0 : 4.0);
}

// A tile holds whole checks, and a check holds whole repeats of the draft.
Loom set_up_loom() {
  Loom loom;
  loom.spacing = thread_spacing * vec2(1.0, weft_spacing);
  vec2 setts = checks == CHECKS_NONE ? vec2(1.0) : max(gs_whole(gs_period / check_size), 1.0);
  vec2 width = gs_tiling ? gs_period / setts : vec2(check_size);
  loom.sett = draft_repeat() * max(gs_whole(width / loom.spacing / draft_repeat()), 1.0);
  loom.threads = setts * loom.sett;
  if (gs_tiling) loom.spacing = gs_period / loom.threads;
  loom.pixel = gs_pixel / loom.spacing;
  return loom;
}

// The draft: 1 where the warp passes over the weft.
float warp_is_up(vec2 crossing) {
  vec2 c = crossing;
  if (weave == WEAVE_PLAIN) return gs_remainder(c.x + c.y, 2.0);
  if (weave == WEAVE_BASKET) return gs_remainder(floor(0.5 * c.x) + floor(0.5 * c.y), 2.0);
  if (weave == WEAVE_SATIN) return step(0.5, gs_remainder(c.y + 3.0 * c.x, 5.0));
  if (weave == WEAVE_HERRINGBONE) {
    c.x = gs_remainder(c.x, 2.0 * HERRINGBONE_BAND);
    c.x = c.x < HERRINGBONE_BAND - 0.5 ? c.x : 1.0 + 2.0 * HERRINGBONE_BAND - c.x;
  }
  return step(weave == WEAVE_DRILL ? 0.5 : 1.5, gs_remainder(c.y - c.x, 4.0));
}

// The mean of that.
float warp_share() {
  return weave == WEAVE_SATIN ? 0.8 : weave == WEAVE_DRILL ? 0.75 : 0.5;
}

// The share of a span of the sett that lies in a band or in its mirror image.
float band(float phase, float span, float from, float to) {
  return gs_stripes(phase - from, to - from, span) + gs_stripes(phase + to, to - from, span);
}

// A thread's color, or the mean of all that a large pixel covers.
vec3 dye(Loom loom, int axis, float number) {
  vec3 ground = axis == WARP ? warp_color : weft_color;
  bool is_dyed = checks != CHECKS_STRIPES || axis == (weave == WEAVE_KNIT ? WEFT : WARP);
  if (checks == CHECKS_NONE || !is_dyed) return ground;
  float start = gs_whole(0.19 * loom.sett[axis]);
  float phase = (gs_remainder(number + start, loom.sett[axis]) + 0.5) / loom.sett[axis];
  float span = max(loom.pixel[axis] - 1.0, 0.2) / loom.sett[axis];
  if (checks != CHECKS_TARTAN) return mix(ground, band_color, band(phase, span, 0.25, 0.5));
  float broad = band(phase, span, 0.27, 0.39) + band(phase, span, 0.41, 0.46);
  float black = band(phase, span, 0.04, 0.055) + band(phase, span, 0.17, 0.25)
      + band(phase, span, 0.262, 0.27) + band(phase, span, 0.39, 0.41);
  float lines = band(phase, span, 0.25, 0.262) + band(phase, span, 0.492, 0.5);
  return ground * (1.0 - broad - black - lines) + broad * band_color + lines * line_color
      + black * vec3(0.014, 0.016, 0.028);
}

// One of the lengths into which a thread is divided, so that whole ones fit the tile.
struct Stretch {
  uint id;
  uint next;
  float within;   // 0 to 1
  float clarity;  // how much of it the pixel resolves
};

Stretch stretch_of(Loom loom, int axis, uint yarn, float along, float size) {
  float count = max(gs_whole(loom.threads[1 - axis] / size), 1.0);
  float at = along * (gs_tiling ? count / loom.threads[1 - axis] : 1.0 / size);
  uint key = gs_hash(yarn + uint(size * 8.0));
  at += gs_unit(key);
  vec2 ends = floor(at) + vec2(0.0, 1.0);
  if (gs_tiling) ends = vec2(gs_remainder(ends.x, count), gs_remainder(ends.y, count));
  Stretch part;
  part.id = key + uint(int(ends.x)) * 0x85ebca6bu;
  part.next = key + uint(int(ends.y)) * 0x85ebca6bu;
  part.within = fract(at);
  part.clarity = gs_visible(size * loom.spacing[1 - axis]);
  return part;
}

// Four noises along a thread.
vec4 drift(Stretch part) {
  float t = smoothstep(0.0, 1.0, part.within);
  return part.clarity * mix(gs_signed4(part.id, 0), gs_signed4(part.next, 0), t);
}

// A spindle somewhere in a share of the stretches, from 0 at its tips to at most 1.
float spindle(Stretch part, float share) {
  vec4 own = gs_signed4(part.id, 1);
  float reach = 0.3 + 0.2 * own.x;
  float from_middle = (part.within - 0.5 - (0.5 - reach) * own.y) / reach;
  float bulge = max(1.0 - from_middle * from_middle, 0.0);
  float size = (0.65 + 0.35 * own.z) * step(0.5 + 0.5 * own.w, share);
  return mix(0.21 * share, bulge * bulge * size, part.clarity);
}

// Lighter or darker. Pale fibres pass light on to each other, which evens and warms them.
vec3 toned(vec3 tint, float change) {
  return tint * max(1.0 + change * (1.25 - min(tint, 0.85)), 0.1);
}

struct Yarn {
  vec3 color;
  float girth;  // 1 on average
  float shift;  // sideways, in threads
  float twist;  // the plies' phase
  float skip;   // 1 where it missed the shed, and floats over the others
  float plied;  // how clearly the plies show
  float fleck;  // the share of its width that a fleck takes
};

Yarn spun(Loom loom, int axis, float number, float along) {
  float wrapped = gs_tiling ? gs_remainder(number, loom.threads[axis]) : number;
  uint id = gs_hash(ivec3(int(wrapped), axis, 0), gs_key(0));
  vec4 bobbin = drift(stretch_of(loom, axis, id, along, 130.0));
  vec4 draw = drift(stretch_of(loom, axis, id, along, 19.0));
  vec4 tuft = drift(stretch_of(loom, axis, id, along, 3.7));
  // The warp must stand the loom's pull, so it is the better yarn, unless it makes the face.
  float coarse = slubs * (axis == WARP ? 1.6 * warp_share() : 2.0 - 2.0 * warp_share());
  float lumpy = 0.13 * coarse * exp(1.5 * bobbin.x);
  float slub = spindle(stretch_of(loom, axis, id, along, 47.0), lumpy);
  float nep = spindle(stretch_of(loom, axis, id, along, 5.0), 0.004 * coarse);
  float littered = 0.025 * flecks * exp(4.5 * bobbin.w);
  float fleck = spindle(stretch_of(loom, axis, id, along, 9.0), littered);
  // Now and then a whole strand of darker fibre is drawn into the yarn.
  float strand = spindle(stretch_of(loom, axis, id, along, 71.0), 0.2 * flecks);
  // Neighbours in one pixel cancel each other out.
  float alone = min(2.0 / loom.pixel[axis], 1.0);

  Yarn yarn;
  float uneven = 0.34 * bobbin.x + 0.3 * draw.x + 0.2 * tuft.x;
  uneven += 0.3 * pow(max(bobbin.y, 0.0), 4.0) - 0.5 * pow(max(-bobbin.y, 0.0), 6.0);
  vec4 whole = gs_signed4(id, 2);
  // Each spool of weft lasts for some dozens of picks, and is not quite like the last.
  Stretch spool = stretch_of(loom, 1 - axis, gs_key(2), wrapped, 37.0);
  vec4 lot = float(axis) * spool.clarity * gs_signed4(spool.id, 0);
  uneven = uneven * (1.0 + 0.5 * lot.y) + 0.07 * lot.z;
  // Now and then a thread is doubled or has lost a ply, right across the cloth.
  float odd = step(abs(whole.x), 0.03 * faults) * (whole.y < 0.0 ? -0.5 : 0.3);
  yarn.skip = smoothstep(0.0, 0.2, spindle(stretch_of(loom, axis, id, along, 7.0), 0.004 * faults));
  yarn.girth = 1.0 + alone * (odd + coarse * (uneven - 0.04) + 0.9 * slub + 0.8 * nep);
  yarn.shift = wander * (0.16 * bobbin.y + 0.08 * draw.y + 0.08 * tuft.y);
  // Warp threads pass through the reed in twos, and stay a little closer for it.
  yarn.shift += axis == WARP ? 0.1 * openness * (0.5 - gs_remainder(number, 2.0)) : 0.0;
  Stretch turn = stretch_of(loom, axis, id, along, 1.45);
  yarn.twist = turn.within + 1.5 * draw.w + 0.2 * tuft.w;
  // The twist runs into the thin places, and leaves the slubs soft.
  yarn.plied = turn.clarity * turn.clarity * gs_saturate(2.0 - yarn.girth);
  float tone = streaks * (0.3 * bobbin.z + 0.25 * draw.z + 0.16 * whole.z + 0.06 * lot.x)
      + 0.5 * heather * tuft.z;
  yarn.color = toned(dye(loom, axis, number), alone * (tone - 0.15 * slub - 0.1 * nep));
  yarn.color = gs_shift_hue(yarn.color, vec2(0.05 * alone * streaks * (bobbin.w + draw.w), 0.0));
  yarn.fleck = mix(0.045 * flecks, min(1.3 * fleck + 0.8 * strand, 1.0), alone);
  return yarn;
}

// Streaks of fibre, which the twist sets at a slant to their thread.
vec4 fibres(vec2 p, vec2 heading, int salt) {
  mat3 grain = gs_stretch(gs_grid(0.4 * thread_spacing), vec3(normalize(heading), 0.0), 4.5);
  return gs_fbm4(p, grain, 2, 2.3, 0.9, salt);
}

// All the warp or all the weft in a pixel.
struct Layer {
  vec3 color;
  float cover;
  float girth;
  float top;  // in threads' widths above the middle of the cloth
};

Layer layer_at(Loom loom, int axis, vec2 at, float fray) {
  float across = at[axis];
  float along = at[1 - axis];
  float soft = min(0.03 + 0.03 * fuzz + 0.6 * loom.pixel[axis], 1.2);
  float clarity = 1.0 - smoothstep(0.3, 0.8, loom.pixel[axis]);
  float fill = 0.97 - 0.42 * openness;
  float passed = floor(along - 0.5);
  float between = along - 0.5 - passed;
  float first = floor(across - 0.5) - 1.0;
  Yarn yarns[4];
  for (int i = 0; i < 4; i++) yarns[i] = spun(loom, axis, first + float(i), along);

  vec4 colors = vec4(0.0);
  vec2 shape = vec2(0.0);
  float coverage = 0.0;
  for (int i = 1; i <= 2; i++) {
    float number = first + float(i);
    Yarn yarn = yarns[i];
    vec2 crossing = axis == WARP ? vec2(number, passed) : vec2(passed, number);
    vec2 onward = axis == WARP ? vec2(0.0, 1.0) : vec2(1.0, 0.0);
    vec2 lifts = (vec2(warp_is_up(crossing), warp_is_up(crossing + onward)) - 0.5)
        * (axis == WARP ? 1.0 : -1.0);
    float lift = mix(lifts.x, lifts.y, smoothstep(0.0, 1.0, between));
    lift = mix(lift, 0.5, yarn.skip);
    // A thick thread shoulders its neighbours aside, and the twist sets each float askew.
    float shift = yarn.shift + 0.3 * fill * (yarns[i - 1].girth - yarns[i + 1].girth)
        + 0.05 * wander * (lifts.x - lifts.y) * sin(0.5 * GS_TAU * between);
    float aside = across - number - 0.5 - clamp(shift, -0.36, 0.36);
    // A thread spreads where it lies on top, and is pinched where it goes under.
    float radius = min(0.5 * fill * yarn.girth * (1.0 + 0.18 * clarity * lift + fray), 0.72);
    float away = abs(aside);
    float cover = smoothstep(-soft, soft, radius - away) - smoothstep(-soft, soft, -radius - away);
    float nearness = 1.0 - abs(across - number - 0.5);
    float side = min(away / (radius + 0.5 * soft), 1.0);
    float ply = cos(GS_TAU * (yarn.twist + 0.9 * aside));
    float top = 0.6 * lift + (0.5 + 0.2 * yarn.girth) * (1.0 - side * side * side) - 0.64;
    top += 0.08 * ply * yarn.plied;
    // A fleck is a sliver, which the twist carries from one side of the thread to the other.
    float flecked = yarn.fleck * (0.6 + 0.4 * clarity * ply);
    float in_sight = (cover + 1e-5) * exp(4.0 * top) * min(8.0 * nearness, 1.0);
    float weight = mix(nearness, in_sight, clarity) + 1e-9;
    colors += weight * vec4(mix(yarn.color, fleck_color, flecked), 1.0);
    shape += weight * vec2(yarn.girth, top);
    coverage += cover;
  }
  Layer layer;
  layer.color = colors.rgb / colors.w;
  layer.girth = shape.x / colors.w;
  layer.top = clarity * shape.y / colors.w;
  // Threads that stray overlap, and so cover less. Thin ones leave gaps even in a close weave.
  float mean_cover = min(fill * layer.girth, 0.97) - 0.015 - 0.04 * wander;
  mean_cover -= 0.04 * slubs * (1.0 - openness) * max(1.0 - 2.0 / loom.pixel[axis], 0.0);
  layer.cover = mix(mean_cover, min(coverage, 1.0), clarity);
  return layer;
}

// Heights here and below are in threads' widths.
Surface woven(Loom loom, vec2 at, vec2 p) {
  vec4 down = fibres(p, vec2(0.4, 1.0), 1);
  vec4 over = fibres(p, vec2(1.0, -0.4), 2);
  Layer warp = layer_at(loom, WARP, at, 0.3 * fuzz * down.z);
  Layer weft = layer_at(loom, WEFT, at, 0.3 * fuzz * over.z);
  float pixel = max(loom.pixel.x, loom.pixel.y);
  float clarity = 1.0 - smoothstep(0.25, 0.8, pixel);

  // The draft stays in sight after the threads' outlines are lost.
  vec2 corner = floor(at - 0.5);
  vec2 t = clamp((at - corner - 1.0) / clamp(loom.pixel, 0.01, 1.0) + 0.5, 0.0, 1.0);
  float drafted = mix(mix(warp_is_up(corner), warp_is_up(corner + vec2(1.0, 0.0)), t.x),
                      mix(warp_is_up(corner + vec2(0.0, 1.0)), warp_is_up(corner + 1.0), t.x), t.y);
  float fading = weave == WEAVE_PLAIN ? pixel : 0.6 * pixel;
  drafted = mix(drafted, warp_share(), smoothstep(0.55, 1.2, fading));
  // Long floats spread over the few crossings at which the weft is up.
  drafted += 0.4 * (warp_share() - 0.5) * (1.0 - drafted);
  float lead = warp.top - weft.top + 0.15 * (down.y - over.y) + 1.4 * pixel * (warp_share() - 0.5);
  float shown = mix(drafted, smoothstep(-1.0, 1.0, lead / (0.05 + 0.7 * pixel)), clarity);
  float both = warp.cover * weft.cover;
  vec2 seen = vec2(warp.cover, weft.cover) - both * vec2(1.0 - shown, shown);
  float gap = 1.0 - seen.x - seen.y;

  // Light that enters one thread comes out through the next, so a pale one takes on its dye.
  vec3 darker = min(warp.color, weft.color);
  warp.color = mix(warp.color, darker, 0.3 * weft.cover);
  weft.color = mix(weft.color, darker, 0.3 * warp.cover);
  float crown = 0.205 * clarity;
  float speckle = 0.25 + 1.3 * heather;
  vec3 warp_seen = toned(warp.color, speckle * down.x + 1.05 * (warp.top - crown));
  vec3 weft_seen = toned(weft.color, speckle * over.x + 1.05 * (weft.top - crown));
  // Little light reaches a thread where it dives under the next. Each draft has its own mean.
  vec2 tops = vec2(warp.top, weft.top) / max(clarity, 0.01);
  vec2 hollow = mix(vec2(weave == WEAVE_PLAIN ? -0.13 : warp_share() > 0.6 ? -0.1 : 0.08),
                    0.3 - smoothstep(-0.3, 0.3, -tops), clarity);
  warp_seen *= 1.0 + 0.4 * hollow.x;
  weft_seen *= 1.0 + 0.4 * hollow.y;
  Surface s;
  s.color = seen.x * warp_seen + seen.y * weft_seen + gap * 0.05 * (warp.color + weft.color);
  s.height = dot(seen, vec2(warp.top, weft.top) + 0.15 * vec2(down.x, over.x)) - 0.6 * gap
      + 0.25 * (1.0 - clarity) * (warp.girth + weft.girth - 1.2 + 0.6 * (drafted - warp_share()));
  return s;
}

// Stocking stitch: each loop shows two legs, which spread upwards from inside the loop below.
Surface knitted(Loom loom, vec2 at, vec2 p) {
  float clarity = 1.0 - smoothstep(0.25, 1.3, loom.pixel.x);
  float sharpness = 1.0 / (0.04 + 0.04 * fuzz + 0.35 * loom.pixel.x);
  vec4 rising = fibres(p, vec2(0.15, 1.0), 1);
  vec4 slanting = fibres(p, vec2(1.0, 0.9), 2);
  vec4 colors = vec4(0.0);
  float top = -0.6;
  for (int i = 0; i < 6; i++) {
    vec2 leg = floor(at - vec2(0.5, 0.0)) + vec2(ivec2(i % 2, i / 2 - 1));
    float hand = 2.0 * gs_remainder(leg.x, 2.0) - 1.0;
    Yarn yarn = spun(loom, WEFT, leg.y, 3.0 * leg.x);
    vec2 way = at - leg - 0.5 - vec2(0.3, 0.7) * yarn.shift;
    float aside = hand * way.x + 0.02 - 0.42 * way.y + 0.06 * way.y * way.y * way.y;
    float side = aside / ((0.43 - 0.15 * openness) * yarn.girth);
    float plies = cos(GS_TAU * (1.3 * way.y + 0.5 * hand * side + yarn.twist));
    plies *= gs_visible(0.3 * thread_spacing);
    float fibre = hand > 0.0 ? slanting.x : rising.x;
    float height = 0.5 - 0.6 * side * side - 0.36 * way.y * way.y + 0.03 * plies + 0.07 * fibre;
    vec3 color = mix(yarn.color, fleck_color, yarn.fleck * (0.5 + 0.5 * plies));
    color = toned(color, (0.15 + 0.75 * heather) * fibre + 0.05 * plies);
    colors += exp(sharpness * max(height - 0.5, -1.5)) * vec4(color, 1.0);
    top = max(top, height);
  }
  Surface s;
  s.height = clarity * (top - 0.35 + 0.15 * openness);
  s.color = toned(0.87 * colors.rgb / colors.w, 1.1 * s.height);
  s.height *= 1.8;
  return s;
}

// A ring or an arc in a cell of its own. x is the distance from it in cells, y a slope along it
// from -1 to 1, and z and w are random.
vec4 ring_in(GsLattice lattice, float least, float most) {
  uint id = gs_cell_hash(lattice, floor(lattice.at));
  vec4 seat = gs_signed4(id, 0);
  vec4 pose = gs_signed4(id, 1);
  float radius = mix(least, most, 0.5 + 0.5 * seat.z);
  vec2 way = fract(lattice.at.xy) - 0.5 - (most - radius + 0.02) * seat.xy;
  way = gs_unrotated(way, normalize(pose.xy + 1e-4)) * vec2(1.0, 1.35 + 0.35 * pose.z);
  return vec4(abs(length(way) - radius), way.x / (radius + 0.1), seat.w, pose.w);
}

// Boucle yarn is plied slack round a core, so that it springs out in loops.
void add_curls(inout Surface s, vec2 p, vec3 wool, vec4 fluff) {
  float clarity = gs_visible(0.7 * thread_spacing);
  float edge = 0.1 + 0.15 * gs_pixel / thread_spacing;
  mat3 grain = gs_grain(3.4 * thread_spacing);
  vec2 frayed = p + 0.22 * thread_spacing * fluff.xy;
  int layers = int(ceil(14.0 * curls));
  s.color *= 1.0 - 0.35 * curls;
  for (int layer = 0; layer < layers; layer++) {
    vec4 ring = ring_in(gs_lattice(frayed, grain, 20 + layer), 0.13, 0.28);
    float body = max(1.0 - ring.x * ring.x / (0.17 * 0.17), 0.0);
    float top = 0.5 + 0.45 * ring.z + 0.4 * clamp(ring.y, -1.0, 1.0) + 0.45 * body + 0.15 * fluff.z;
    float cover = smoothstep(0.0, 0.4, body) * smoothstep(-edge, edge, top - s.height);
    float tone = 0.4 * (top - 1.15) + 0.25 * (body - 0.7) + 0.4 * streaks * ring.w;
    tone += 0.4 * fluff.z;
    cover = mix(0.3, cover, clarity);
    s.color = mix(s.color, toned(wool, clarity * tone), cover);
    s.height = mix(s.height, mix(0.9, top, clarity), cover);
    grain = gs_next_octave(grain, 1.02);
  }
  s.height *= 1.0 - 0.45 * curls;
}

// Fibres that have worked loose from the yarn. They show where they bridge a gap.
void add_fuzz(inout Surface s, vec2 p, vec3 tint, vec4 fluff) {
  mat3 grain = gs_grain(12.0 * thread_spacing);
  vec2 kinked = p + 0.3 * thread_spacing * fluff.zw;
  int layers = int(ceil(12.0 * fuzz));
  for (int layer = 0; layer < layers; layer++) {
    GsLattice lattice = gs_lattice(kinked, grain, 40 + layer);
    vec4 ring = ring_in(lattice, 0.25, 0.43);
    float line = gs_soft_line(ring.x * lattice.finest, 0.055 * thread_spacing);
    line *= smoothstep(0.0, 0.4, 0.8 * ring.y - 0.4 * ring.z - 0.1);
    float cover = mix(0.003, line, gs_visible(0.2 * lattice.finest));
    s.color = mix(s.color, toned(tint, 0.4), cover);
    s.height += 0.2 * cover;
    grain = gs_next_octave(grain, 1.09);
  }
}

// Cloth buckles in straight ridges that die out at both ends. x is their height in metres, and y
// is 1 along their crests and -1 along their troughs.
vec2 rumples(vec2 p, vec2 bend) {
  vec2 sum = vec2(0.0);
  mat3 grain = gs_grain(0.2);
  for (int layer = 0; layer < 14; layer++) {
    GsLattice lattice = gs_lattice(p + 0.002 * bend, grain, 60 + layer);
    vec4 pose = gs_signed4(gs_cell_hash(lattice, floor(lattice.at)), 0);
    vec2 way = fract(lattice.at.xy) - 0.5;
    float taper = lattice.fit * (1.0 - smoothstep(0.05, 0.5, length(way)));
    float away = (dot(way, normalize(pose.xy + 1e-4)) + 0.15 * pose.z) * lattice.finest;
    float ridge = exp(-length(vec2(away, 0.001 + gs_pixel)) / (0.04 * lattice.finest));
    sum += taper * vec2(0.014 * lattice.finest * pose.w * ridge, pose.w * ridge);
    grain = gs_next_octave(grain, 1.16);
  }
  return creases * sum;
}

Surface surface(vec2 p) {
  Loom loom = set_up_loom();
  vec4 slack = gs_fbm4(p, gs_grain(0.13), 3, 2.3, 0.28, 3);
  vec4 fluff = gs_fbm4(p, gs_grain(0.9 * thread_spacing), 3, 2.2, 0.8, 4);
  // Threads crowd together and drift apart in bands, as the reed and the beat leave them.
  vec4 reed = gs_noise4(p, gs_stretch(gs_grid(5.0 * thread_spacing), vec3(0.0, 1.0, 0.0), 20.0), 5);
  vec4 beat = gs_noise4(p, gs_stretch(gs_grid(7.0 * thread_spacing), vec3(1.0, 0.0, 0.0), 25.0), 6);
  vec4 bars = gs_cascade(p, gs_stretch(gs_grid(0.03), vec3(1.0, 0.0, 0.0), 14.0), 3, 0.9, 9);
  vec2 rumpled = rumples(p, 5.0 * slack.zw);
  vec2 at = (p + 0.0045 * wander * slack.xy) / loom.spacing + 0.37;
  at += wander * vec2(0.2 * reed.x, 0.45 * beat.x) + 0.25 * rumpled.x / loom.spacing;
  at += (0.04 + 0.05 * fuzz) * fluff.xy;

  Surface s = weave == WEAVE_KNIT ? knitted(loom, at, p) : woven(loom, at, p);
  float barring = 0.1 * reed.y + 0.06 * beat.y + 0.015 * bars.x + 0.08 * slack.w;
  // Fibres break and pale along a crest, and crowd together in a trough.
  s.color = toned(s.color, streaks * barring + 0.15 * (1.0 - lustre) * rumpled.y);
  vec3 ground = weave == WEAVE_KNIT ? weft_color : mix(weft_color, warp_color, warp_share());
  vec3 local = 0.5 * (dye(loom, WARP, at.x - 0.5) + dye(loom, WEFT, at.y - 0.5));
  local = weave == WEAVE_KNIT ? dye(loom, WEFT, at.y - 0.5) : local;
  add_curls(s, p, local, fluff);
  add_fuzz(s, p, local, fluff);

  // A pile is darkest where it stands straight, and shows its fibres' sides where it is crushed.
  vec4 nap = gs_cascade(p + 0.012 * slack.zw, gs_stretch(gs_grain(0.03), vec3(0.0, 1.0, 0.0), 1.7),
                        6, 0.72, 7);
  float crushed = pile * (creases * (0.22 * nap.x + 0.1 * nap.y * nap.z) + 0.5 * rumpled.y);
  s.color = mix(s.color, toned(local, 0.7 * fluff.z + 0.2 * streaks * reed.z), 0.85 * pile);
  s.color = clamp(toned(s.color, 0.6 * crushed), 0.0, 0.88);
  s.height = mix(s.height, 0.4 * fluff.z - 0.5 * crushed, 0.85 * pile);
  s.roughness = gs_saturate(mix(0.86, 0.34, lustre) + 0.1 * (fuzz + pile - 0.3) - 0.08 * s.height);
  s.height = 0.6 * thread_spacing * s.height + rumpled.x;

  float brightest = max(max(ground.r, ground.g), max(ground.b, 0.01));
  if (sheen > 0.0) {
    // Light that glances off a fibre's tip passes through little dye.
    s.sheen = sheen;
    s.sheen_color = mix(ground / brightest, vec3(1.0), 0.12);
    s.sheen_roughness = gs_saturate(0.5 - 0.1 * pile + 0.2 * crushed);
  }
  // Much of silk's gloss comes back from inside the filament, so a deep dye dims it.
  s.specular = mix(0.25 - 0.2 * pile, min(0.2 + 2.0 * brightest, 1.0), lustre);
  s.anisotropy = 0.85 * lustre;
  return s;
}
