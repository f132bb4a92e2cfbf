/* recipe
format = 1
label = "Carpet"
category = "Floors"
description = "Rows of looped or cut yarn, laid as tiles or from a roll"
tile_size = 2.0
tile_holds = { side = 4 }
preview = "ground"
main = ["yarn_color", "second_color", "tiles", "rib_width", "streaks", "wear"]

[parameters.tiles]
type = "bool"
default = true
group = "Size"
description = "Lay it as tiles, each a quarter turn from its neighbours, and not from a roll"

[parameters.side]
type = "length"
default = 0.5
min = 0.1
max = 2.0
soft_max = 1.0
group = "Size"
description = "Side of a carpet tile"

[parameters.rib_width]
type = "length"
default = 0.008
min = 0.002
max = 0.04
soft_max = 0.015
group = "Size"
description = "Distance from one rib to the next"

[parameters.stitch]
type = "float"
default = 0.9
min = 0.3
max = 2.0
group = "Size"
description = "Length of a stitch, as a share of the distance between ribs"

[parameters.stagger]
type = "float"
default = 0.3
min = 0.0
max = 1.0
group = "Size"
description = "From stitches in line at 0 to alternating ones at 1"

[parameters.yarn_color]
type = "color"
default = "#58595a"
label = "Color"
group = "Yarn"
description = "Color of the main yarn"

[parameters.second_color]
type = "color"
default = "#767470"
group = "Yarn"
description = "Color of the yarn that streaks it"

[parameters.accent_color]
type = "color"
default = "#484f57"
group = "Yarn"
description = "Color of the occasional line"

[parameters.streaks]
type = "float"
default = 0.55
min = 0.0
max = 1.0
group = "Yarn"
description = "How much of the second yarn there is"

[parameters.accents]
type = "float"
default = 0.3
min = 0.0
max = 1.0
group = "Yarn"
description = "How many accent lines there are"

[parameters.heather]
type = "float"
default = 0.55
min = 0.0
max = 1.0
group = "Yarn"
description = "From colors in long streaks at 0 to mingled flecks at 1"

[parameters.cut]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Pile"
description = "From loops at 0 to cut tufts at 1"

[parameters.ribbing]
type = "float"
default = 0.8
min = 0.0
max = 1.0
group = "Pile"
description = "Depth of the furrows between the ribs"

[parameters.disorder]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Pile"
description = "How far the loops lean and twist out of their rows"

[parameters.fuzz]
type = "float"
default = 0.17
min = 0.0
max = 1.0
group = "Pile"
description = "Loose fibres that blur the loops"

[parameters.nap]
type = "float"
default = 0.4
min = 0.0
max = 1.0
group = "Pile"
description = "How much lighter the tiles look whose pile leans towards the light"

[parameters.pile]
type = "length"
default = 0.0025
min = 0.0
max = 0.01
soft_max = 0.006
label = "Depth"
group = "Pile"
description = "Height of the ribs"

[parameters.wear]
type = "float"
default = 0.35
min = 0.0
max = 1.0
group = "Pile"
description = "Flattened and soiled patches"

[presets.office]

[presets.sisal]
rib_width = 0.009
stitch = 0.5
stagger = 1.0
yarn_color = "#a08a68"
second_color = "#c2b08e"
accent_color = "#7a664a"
streaks = 0.55
accents = 0.35
heather = 0.6
ribbing = 0.9
disorder = 0.1
fuzz = 0.1
nap = 0.25
pile = 0.004

[presets.needlefelt]
rib_width = 0.008
stitch = 0.4
yarn_color = "#3f4245"
second_color = "#5f6365"
accent_color = "#6b5546"
streaks = 0.45
accents = 0.12
heather = 0.95
cut = 0.8
ribbing = 1.0
fuzz = 0.9
nap = 0.6
pile = 0.003
wear = 0.4

[presets.berber]
tiles = false
rib_width = 0.008
stitch = 1.1
stagger = 1.0
yarn_color = "#b8ad9a"
second_color = "#cbc3b3"
accent_color = "#85725c"
accents = 0.45
heather = 0.92
ribbing = 0.15
disorder = 0.3
fuzz = 0.35
pile = 0.005
wear = 0.05

[presets.twist]
tiles = false
rib_width = 0.004
stitch = 1.0
stagger = 1.0
yarn_color = "#8f8a83"
second_color = "#aaa59d"
accent_color = "#6a655f"
heather = 1.0
cut = 0.8
ribbing = 0.0
disorder = 1.0
fuzz = 0.5
nap = 0.4
pile = 0.005
wear = 0.05

[presets.red_velvet]
tiles = false
rib_width = 0.0028
stitch = 1.0
stagger = 1.0
yarn_color = "#7c1c22"
second_color = "#8b2529"
accents = 0.0
heather = 1.0
cut = 1.0
ribbing = 0.0
disorder = 0.8
fuzz = 0.7
nap = 0.8
pile = 0.002
wear = 0.03
*/

GsLayout pattern() {
  return gs_squares(side, 0.0, false);
}

// One of the two plies of a loop or tuft, where it passes over a place.
struct Tuft {
  uint id;
  uint row;      // the same for all that one needle made
  vec2 root;     // where it leaves the backing, in metres
  vec2 within;   // along and across its fibres, in radii
  float top;     // its height here, in depths of the pile
  float canopy;  // the same without the drop at its outline: it shades what lies under this
};

Tuft tuft_in(GsLattice lattice, vec2 steps, int ply, vec2 place, float fray) {
  float row = floor(lattice.at.y) + steps.y;
  Tuft tuft;
  tuft.row = gs_cell_hash(lattice, vec3(0.0, row, 2.0));
  vec4 needle = gs_signed4(tuft.row, 0);
  float start = stagger * 0.5 * gs_remainder(row, 2.0) + 0.3 * needle.x;
  vec2 cell = vec2(floor(lattice.at.x - start) + steps.x, row);
  uint loop = gs_cell_hash(lattice, vec3(cell, 0.0));
  tuft.id = gs_hash(loop + uint(ply));
  vec4 shared_pose = gs_signed4(loop, 0);
  vec4 seat = gs_signed4(tuft.id, 0);
  vec4 pose = gs_signed4(tuft.id, 1);
  vec2 way = lattice.at.xy - cell - vec2(0.5 + start, 0.5);
  tuft.root = place - way / vec2(lattice.grain[0].x, lattice.grain[1].y);
  float furrow = ribbing * way.y * way.y;

  way -= (0.05 + 0.3 * disorder) * (shared_pose.xy + 0.6 * seat.xy);
  vec2 heading = normalize(vec2(0.3, 1.0) + disorder * (2.0 * shared_pose.zw + pose.xy) + 1e-4);
  float aside = float(2 * ply - 1);
  way = gs_unrotated(way, heading);
  // The plies bow apart over the crown, and meet again at the backing.
  way.y -= aside * 0.23 - disorder * (0.9 * aside + 1.2 * seat.w) * way.x * way.x;
  vec2 radii = vec2(0.66 + 0.2 * disorder, 0.33) * (1.0 + (0.1 + 0.2 * disorder) * pose.zw);
  tuft.within = way / radii;
  float far = dot(tuft.within, tuft.within) * (1.0 + fray * pose.z);
  float level = (0.08 + 0.42 * disorder) * (0.8 * seat.z + 0.3 * shared_pose.w + 0.15 * needle.y);
  tuft.canopy = 1.0 + level - 0.25 * far - 1.3 * furrow + 0.2 * disorder * seat.w * tuft.within.x;
  tuft.top = tuft.canopy - 0.75 * smoothstep(0.55, 1.35, far);
  return tuft;
}

// The dye changes along each yarn. x is the share of the second color, and y that of the accent.
vec2 dye_at(vec2 root, vec4 own, vec4 needle, float clarity, int salt) {
  mat3 lengthwise = gs_stretch(gs_grid(4.5 * rib_width), vec3(1.0, 0.0, 0.0), 14.0);
  vec4 dye = gs_fbm4(root, lengthwise, 3, 2.3, 1.15, salt) * 2.6;
  float lost = 2.6 * gs_blur(4.5 * rib_width, 3, 2.3, 1.15);
  float ordered = sqrt(1.0 - heather);
  float mixed = 1.7 * sqrt(heather);
  // Two plies are twisted together, and take turns on top at each yarn's own pace.
  float pace = gs_frequency(vec3((0.24 + 0.1 * needle.w) / (stitch * rib_width), 0.0, 0.0)).x;
  float ply = clarity * sin(GS_TAU * (pace * root.x + 7.0 * needle.z + 0.6 * dye.z));
  vec2 value = ordered * (0.55 * dye.xy + 1.3 * needle.xy)
      + mixed * vec2(0.55 * ply + 0.65 * own.x, 0.7 * own.y);
  float blur = sqrt(ordered * ordered * 0.3 * lost * lost + 0.7 * (1.0 - clarity * clarity));
  return vec2(gs_threshold(-1.0, 1.0, value.x + 3.4 * streaks - 2.0, blur),
              gs_threshold(-0.25, 0.25, value.y + 1.7 * accents - 2.0, blur))
      * min(10.0 * vec2(streaks, accents), 1.0);
}

// Lighter or darker. Light bounces about in pale yarn, which softens and warms its shadows.
vec3 shaded(vec3 tint, float change) {
  return tint * max(1.0 + change * (1.1 - 1.15 * min(tint, 0.8)), 0.16);
}

// The height is in depths of the pile.
Surface yarn(Tuft tuft, vec2 place, float clarity, int salt) {
  vec4 own = clarity * gs_signed4(tuft.id, 2);
  vec4 needle = clarity * gs_signed4(tuft.row, 1);
  vec2 dye = dye_at(mix(place, tuft.root, clarity), own, needle, clarity, salt);
  // Filaments gather at both ends of a loop, and end bluntly in a cut tuft.
  vec2 on_yarn = tuft.within * vec2(1.0, 1.0 + 0.4 * tuft.within.x * tuft.within.x);
  on_yarn.y += 0.7 * on_yarn.x;
  on_yarn = vec2(0.7, 0.3) * rib_width * on_yarn + gs_signed4(tuft.id, 3).xy;
  mat3 filament = gs_stretch(gs_grid(0.3 * rib_width), vec3(1.0, 0.0, 0.0), mix(6.0, 1.0, cut));
  vec4 fibres = clarity * gs_fbm4(on_yarn, filament, 3, 2.3, 1.35, 4);

  Surface s;
  // Plies of both colors are twisted together.
  float second = dye.x + 4.0 * fibres.y * dye.x * (1.0 - dye.x);
  s.color = mix(mix(yarn_color, second_color, gs_saturate(second)), accent_color, dye.y);
  s.color = shaded(s.color, 0.9 * fibres.x + 0.12 * own.z + 0.04 * needle.z);
  s.height = 0.1 * fibres.x + 0.3 * ribbing * dye.x;
  s.roughness = 0.9 - 0.15 * fibres.x;
  return s;
}

// The share of the pixel under stray fibres, which curl over the pile.
float strays_at(vec2 place, int salt) {
  float cover = 0.0;
  mat3 grain = gs_grain(2.4 * rib_width);
  for (int layer = 0; layer < 6; layer++) {
    GsChip curl = gs_chip(place, grain, 0.3 + 0.7 * fuzz, 0.0, salt + layer);
    float arc = dot(curl.offset.xy, gs_signed4(curl.id, 1).xy);
    float line = gs_line(curl.away, 0.045 * rib_width) * smoothstep(0.1, 0.6, arc);
    cover += mix(0.001, line, gs_visible(curl.radius));
    grain = gs_next_octave(grain, 1.2);
  }
  return gs_saturate(cover);
}

// The share of the pixel under crumbs and bits of thread.
float lint_at(vec2 place, float amount, int salt) {
  GsChip thread = gs_chip(place, gs_grain(0.045), 0.5 * amount, 0.3, salt);
  float arc = dot(thread.offset.xy, gs_signed4(thread.id, 1).xy);
  float line = gs_line(thread.away, 0.0003) * smoothstep(0.4, 0.7, arc) * gs_visible(thread.radius);
  return max(line, gs_scatter(place, gs_grain(0.005), 3, 0.7, 0.02 * amount, 0.7, salt + 1).cover);
}

Surface pile_at(vec2 place, float fray, int salt) {
  mat3 stitches = gs_stretch(gs_grid(rib_width), vec3(1.0, 0.0, 0.0), stitch);
  GsLattice lattice = gs_lattice(place, stitches, salt + 1);
  Tuft upper = tuft_in(lattice, vec2(0.0), 0, place, 0.0);
  upper.top = -9.0;
  Tuft lower = upper;
  float canopy = -9.0;
  for (int i = 0; i < 18; i++) {
    Tuft tuft = tuft_in(lattice, vec2(ivec2(i % 3, i / 3 % 3) - 1), i / 9, place, fray);
    canopy = max(canopy, tuft.canopy);
    if (tuft.top > upper.top) {
      lower = upper;
      upper = tuft;
    } else if (tuft.top > lower.top) {
      lower = tuft;
    }
  }
  float spread = gs_pixel / lattice.finest;
  float clarity = 1.0 - smoothstep(0.12, 1.3, spread);
  float lead = gs_saturate((upper.top - lower.top) / (5.0 * spread + 0.04));
  Surface s = gs_mix(yarn(upper, place, clarity, salt), yarn(lower, place, clarity, salt),
                     0.5 - 0.5 * lead);
  // Little light comes back from deep in the pile.
  float light = exp(1.0 * (upper.top - 1.0) - 1.7 * (canopy - upper.top));
  float mean_light = 0.72 - 0.1 * ribbing;
  s.color = shaded(s.color, clarity * (light / mean_light - 1.0));
  s.height += mix(0.72 - 0.11 * ribbing, max(upper.top, -0.3), clarity);
  return s;
}

Surface surface(vec2 p, GsPiece piece) {
  bool is_turned = tiles && gs_remainder(piece.cell.x + piece.cell.y, 2.0) > 0.5;
  vec2 place = !tiles ? p : is_turned ? piece.place.yx : piece.place;
  int salt = tiles ? 8 + int(piece.id >> 12u) : 8;
  vec4 fluff = gs_fbm4(place, gs_grain(0.7 * rib_width), 3, 2.0, 0.9, salt + 2);
  vec4 lean = gs_cascade(place, gs_grain(0.09), 4, 0.75, salt + 3);
  vec4 traffic = gs_cascade(p, gs_grain(0.6), 5, 0.65, 2);
  // Rows wander where the pile has been pushed aside.
  vec2 pushed = (0.02 + 0.06 * disorder) * lean.xy + (0.08 + 1.2 * fuzz * fuzz) * fluff.xy;
  vec4 tips = gs_fbm4(place, gs_grain(0.2 * rib_width), 2, 2.0, 1.0, salt + 4);
  Surface s = pile_at(place + rib_width * (pushed + 0.3 * fuzz * tips.xy), 1.1 * tips.z, salt);

  s.color = shaded(s.color, 0.9 * fuzz * fluff.z + (0.45 + 0.7 * fuzz) * tips.w);
  float strays = strays_at(place + 0.3 * rib_width * fluff.zw, salt + 5);
  s.color = mix(s.color, shaded(second_color, 0.5), strays);
  s.color *= 1.0 + nap * (0.06 + 0.12 * cut) * lean.z;
  float trodden = wear * smoothstep(-1.2, 2.0, traffic.x);
  s.color = mix(s.color * (1.0 + 0.1 * wear * traffic.y), vec3(0.11, 0.095, 0.08), 0.35 * trodden);
  float lint = lint_at(place + 0.004 * lean.zw, wear * exp(0.7 * traffic.z), salt + 12);
  s.color = mix(s.color, vec3(0.5, 0.47, 0.42), 0.7 * lint);
  s.roughness -= 0.12 * trodden;
  s.height += 0.5 * fuzz * fluff.z + 0.05 * lean.z;
  if (tiles) {
    s.color *= gs_tone(piece, 0.05) * (1.0 + 0.35 * nap * (gs_alternate(piece) - 0.5));
    // The cut loops close over the seam in places, and part in others.
    float seam = 1.0 - gs_cover(piece, max(0.0005 + 0.003 * fluff.w + 0.0005 * lean.w, 0.0));
    s.color *= 1.0 - 0.65 * seam;
    s.height -= 0.4 * seam;
  }
  s.color = clamp(s.color, 0.0, 0.88);
  s.height *= pile * (1.0 - 0.6 * trodden);
  return s;
}
