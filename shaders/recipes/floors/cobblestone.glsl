/* recipe
format = 1
label = "Cobblestone"
category = "Floors"
description = "Worn stones set in gritty earth: squared setts in rows, or river cobbles"
repeats = "scatter"
tile_size = 2.0
tile_holds = { stone_size = 12 }
preview = "floor"
main = ["shape", "stone_size", "stone_color", "variety", "moss", "wetness"]

[parameters.shape]
type = "choice"
choices = ["round", "setts"]
default = "setts"
description = "Stones as the river left them, or split into blocks"

[parameters.stone_size]
type = "length"
default = 0.17
min = 0.02
max = 0.6
soft_max = 0.3
label = "Size"
group = "Stones"
description = "Mean width of a stone"

[parameters.gap]
type = "length"
default = 0.012
min = 0.0
max = 0.08
soft_max = 0.04
group = "Stones"
description = "Least width of the earth between the stones"

[parameters.dome]
type = "float"
default = 0.45
min = 0.0
max = 1.0
group = "Stones"
description = "How high the stones bulge"

[parameters.unevenness]
type = "float"
default = 0.7
min = 0.0
max = 1.0
group = "Stones"
description = "How much the stones differ in size and shape, and how far the rows wander"

[parameters.stone_color]
type = "color"
default = "#8e8b83"
label = "Color"
group = "Stones"
description = "Color of most stones"

[parameters.warm_color]
type = "color"
default = "#978e82"
group = "Stones"
description = "Color of the warmest stones"

[parameters.dark_color]
type = "color"
default = "#7f817d"
group = "Stones"
description = "Color of the darkest stones"

[parameters.variety]
type = "float"
default = 0.7
min = 0.0
max = 1.0
group = "Stones"
description = "From one quarry's stone at 0 to a mix of colors, bands and veins at 1"

[parameters.speckle]
type = "float"
default = 0.4
min = 0.0
max = 1.0
group = "Stones"
description = "From fine sandstone and basalt at 0 to coarse granite at 1"

[parameters.wear]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Stones"
description = "How far wheels and feet have polished the tops"

[parameters.earth_color]
type = "color"
default = "#605849"
label = "Color"
group = "Earth"
description = "Color of the earth"

[parameters.moss_color]
type = "color"
default = "#63643a"
group = "Earth"
description = "Color of the moss"

[parameters.moss]
type = "float"
default = 0.27
min = 0.0
max = 1.0
group = "Earth"
description = "How much moss and grass grows in the joints"

[parameters.litter]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Earth"
description = "Straw, twigs and bits of leaf in the joints"

[parameters.wetness]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Earth"
description = "Darkens it all, and leaves water standing in the joints"

[presets.old_street]

[presets.river]
shape = "round"
stone_size = 0.1
gap = 0.004
dome = 0.65
warm_color = "#9a8a75"
dark_color = "#595b5e"
variety = 0.9
wear = 0.7
moss = 0.15

[presets.granite_setts]
stone_size = 0.1
gap = 0.007
dome = 0.35
unevenness = 0.4
stone_color = "#8d8c8b"
warm_color = "#998e85"
dark_color = "#6c6e71"
variety = 0.3
speckle = 1.0
wear = 0.3
earth_color = "#5c564d"
moss = 0.05
litter = 0.15

[presets.mossy]
shape = "round"
stone_size = 0.14
gap = 0.005
dome = 0.5
stone_color = "#827f73"
earth_color = "#4c4436"
moss_color = "#515c30"
moss = 0.65
wear = 0.2

[presets.rainy_street]
stone_size = 0.12
gap = 0.008
dome = 0.4
unevenness = 0.55
stone_color = "#7b7a7b"
warm_color = "#82776e"
dark_color = "#5e5f62"
variety = 0.5
earth_color = "#585147"
moss = 0.0
wear = 0.9
wetness = 0.75

[presets.basalt]
stone_size = 0.11
gap = 0.005
dome = 0.3
unevenness = 0.5
stone_color = "#58595b"
warm_color = "#63605c"
dark_color = "#45474b"
variety = 0.35
speckle = 0.1
wear = 0.85
earth_color = "#7d766a"
moss = 0.05
litter = 0.25

[presets.porphyry]
stone_size = 0.09
gap = 0.007
dome = 0.25
unevenness = 0.45
stone_color = "#85736e"
warm_color = "#8c7162"
dark_color = "#68666b"
variety = 0.55
speckle = 0.65
wear = 0.35
earth_color = "#6e675c"
moss = 0.0
litter = 0.1
*/

const vec3 ALONG = vec3(1.0, 0.0, 0.0);

// The noises that stone and earth share. Each channel has a standard deviation near 1.
struct Noises {
  vec4 street;  // damp and dust, over many stones
  vec4 blotch;  // a stone's width and less
  vec4 crumb;   // a finger's width and less
  vec4 sand;
};

// 1, falling to 0 as the stones shrink below a pixel.
float stone_clarity() {
  return 1.0 - smoothstep(0.25, 1.6, gs_pixel / stone_size);
}

// Likewise for the joints and the flanks, which are lost sooner.
float joint_clarity() {
  return 1.0 - smoothstep(0.15, 0.7, gs_pixel / stone_size);
}

float bulge() {
  return 0.3 * dome * stone_size;
}

float rounded_min(float a, float b, float reach) {
  float near = max(reach - abs(a - b), 0.0);
  return min(a, b) - 0.25 * near * near / reach;
}

// A split block: four sides out of true, and corners knocked off at any angle.
float into_sett(vec2 offset, vec2 extent, uint id) {
  vec4 lean = 0.25 * unevenness * gs_signed4(id, 1);
  vec4 short_by = 0.5 + 0.5 * gs_signed4(id, 2);
  vec4 knocked = 0.501 + 0.5 * gs_signed4(id, 3);
  vec4 slant = 0.5 + 0.28 * gs_signed4(id, 4);
  vec2 q = gs_turned(offset, 0.13 * unevenness * gs_signed4(id, 5).x);
  vec4 sides = extent.xyxy - vec4(q, -q) + lean * lean * sign(lean) * 5.0 * q.yxyx;
  sides -= stone_size * unevenness * (0.19 * short_by * short_by * short_by * short_by - 0.03);
  vec4 corners = 1.3 * mix(sides, sides.yzwx, slant)
      - stone_size * (0.01 + 0.3 * unevenness * pow(knocked, vec4(5.0)));
  float reach = stone_size * (0.02 + 0.1 * wear) * exp(0.9 * gs_signed4(id, 5).y);
  float inward = stone_size;
  for (int i = 0; i < 4; i++) {
    inward = rounded_min(inward, rounded_min(sides[i], corners[i], reach), reach);
  }
  return inward;
}

// A river's stone: an egg, with what is left of the corners that it once had.
float into_cobble(vec2 offset, vec2 extent, uint id) {
  vec4 lie = gs_signed4(id, 1);
  vec4 form = gs_signed4(id, 2);
  vec2 radii = extent * (1.13 + 0.13 * unevenness * form.zw);
  vec2 q = gs_turned(offset, 0.7 * unevenness * lie.x) / radii;
  float angle = atan(q.y, q.x + 1e-9);
  float lobes = 0.055 * sin(3.0 * angle + 3.0 * form.x) + 0.03 * form.y * cos(4.0 * angle + lie.y);
  float reach = length(q) + 1e-6;
  float slope = (length(q / radii) + 1e-6 / min(radii.x, radii.y)) / reach;
  return (1.0 - reach * (1.0 + lobes)) / slope;
}

struct Stone {
  uint id;
  float inward;  // the distance from its outline, negative in the earth
  float next;    // likewise for the second nearest stone
  vec2 offset;   // from its middle
  vec2 nook;     // from the nearest place where three stones meet
  uint nook_id;
};

// Four numbers from -1 to 1 that give a stone its character.
vec4 traits(Stone stone, int salt) {
  return gs_signed4(stone.id, salt) * stone_clarity();
}

// How far the line between two rows has strayed at a place along it.
float strayed(float along, uint line) {
  vec2 at = vec2(along, 3.0 * gs_random(line, 1));
  float wander = 0.36 * gs_noise4(at, gs_grid(3.5 * stone_size), 2).x;
  return unevenness * stone_size * (wander + 0.36 * (gs_random(line, 3) - 0.5));
}

// The paver sets whatever comes to hand in rough rows, each stone against the last.
Stone stone_at(vec2 q) {
  bool is_round = shape == SHAPE_ROUND;
  float pitch = stone_size + gap;
  Stone stone = Stone(0u, -9.0, -9.0, vec2(0.0), vec2(9.0), 0u);
  float crowd = 0.0;
  float give = stone_size * (is_round ? 0.11 : 0.025);
  GsRow here = gs_row(q.y, 1, pitch * (is_round ? 1.05 : 1.0), 1);
  for (int j = -1; j <= 1; j++) {
    float y = q.y + (0.5 + float(j) - here.within) * here.width;
    uint row = gs_row(y, 1, here.width, 1).id;
    uint row_above = gs_row(y + here.width, 1, here.width, 1).id;
    float start = 3.0 * gs_random(row, 0);
    float stride = pitch * (is_round ? 0.92 : 0.94 + 0.26 * gs_random(row, 2));
    GsRow slot = gs_row(q.x + start, 0, stride, 3);
    for (int i = -1; i <= 1; i++) {
      float x = q.x + (0.5 + float(i) - slot.within) * slot.width;
      uint id = gs_hash(row + gs_row(x + start, 0, slot.width, 3).id);
      uint next_id = gs_hash(row + gs_row(x + start + slot.width, 0, slot.width, 3).id);
      vec2 drift = unevenness * (is_round ? 0.55 : 0.66)
          * (vec2(gs_random(id, 0), gs_random(next_id, 0)) - 0.5);
      vec2 low = vec2(x + (drift.x - 0.5) * slot.width, y - 0.5 * here.width + strayed(x, row));
      vec2 high =
          vec2(x + (drift.y + 0.5) * slot.width, y + 0.5 * here.width + strayed(x, row_above));
      vec2 offset = q - 0.5 * (low + high);
      offset.y += unevenness * stone_size * (is_round ? 0.25 : 0.09) * gs_signed4(id, 6).x;
      vec2 extent = max(0.5 * (high - low - gap), 0.08 * stone_size);
      float inward = is_round ? into_cobble(offset, extent, id) : into_sett(offset, extent, id);
      crowd += exp(clamp(inward / give, -60.0, 60.0));
      stone.next = max(stone.next, min(inward, stone.inward));
      if (inward > stone.inward) {
        stone.id = id;
        stone.inward = inward;
        stone.offset = offset;
      }
      if (distance(q, low) < length(stone.nook)) {
        stone.nook = q - low;
        stone.nook_id = id;
      }
    }
  }
  // Where stones would overlap, both give way.
  float own = stone.inward;
  float others = give * log(max(crowd - exp(clamp(own / give, -60.0, 60.0)), 1e-26));
  others = clamp(others, stone.next, stone.next + give);
  stone.inward = rounded_min(own, 0.5 * (own - others - gap), give);
  stone.next = min(stone.next, 0.5 * (stone.next - own - gap));
  return stone;
}

// The noises that belong to one stone, and lie along its grain.
struct Grain {
  vec2 place;   // from the stone's middle
  vec2 own;     // where it was in the quarry
  vec4 cloud;   // as large as the stone
  vec4 mottle;  // clumps of crystals, and pits
  vec4 flecks;  // single grains
  vec4 beds;    // long and thin
};

Grain grain_of(Stone stone) {
  vec4 cut = gs_signed4(stone.id, 13);
  Grain g;
  g.place = gs_turned(stone.offset, 1.57 * step(0.3, cut.x) + 0.8 * cut.y * cut.y * cut.y);
  g.own = g.place + 3.0 * gs_random3(stone.id, 14).xy;
  vec2 drawn = g.own * vec2(0.8 + 0.2 * cut.z, 1.0);
  g.cloud = gs_cascade(drawn, gs_grain(0.7 * stone_size), 6, 0.6, 10);
  g.mottle = gs_cascade(g.own * exp(0.7 * cut.w), gs_grain(0.016), 4, 0.8, 11);
  g.flecks = 3.6 * gs_fbm4(g.own * exp(0.35 * cut.w), gs_grain(0.0075), 3, 1.8, 1.0, 16);
  mat3 bedding = gs_stretch(gs_grain(0.024), ALONG, 7.0);
  g.beds = gs_cascade(g.own + 0.002 * g.cloud.xy, bedding, 4, 0.7, 12);
  return g;
}

// Crystals, bands and veins, as the logarithm of a factor for the color.
float figure(Stone stone, Grain g, Noises n) {
  vec4 kind = gs_signed4(stone.id, 15);
  vec4 veining = gs_signed4(stone.id, 16);
  float is_granite = smoothstep(-0.25, 0.25, 2.0 * speckle - 1.2 + variety * kind.x);
  float is_banded = variety * smoothstep(0.3, 0.8, kind.y) * (1.0 - is_granite);
  float is_veined = variety * smoothstep(0.9, 0.95, veining.w);
  float dark_grains = gs_above(g.flecks.y + 0.3 * g.cloud.x - 1.3 + 0.5 * kind.z, 0.3, 0.005);
  float pale_grains = gs_above(g.flecks.z + 0.3 * g.cloud.z - 1.6 + 0.5 * kind.w, 0.3, 0.005);
  float crystals = 0.7 * g.flecks.x + 0.15 * g.mottle.y + 2.2 * (pale_grains - dark_grains);
  float seams = gs_above(g.beds.z - 1.1, 0.3, 0.006) - gs_above(g.beds.y - 1.2, 0.3, 0.006);
  float away = dot(g.place, normalize(veining.xy + 1e-3)) + 0.2 * stone_size * veining.z;
  float vein = gs_soft_line(away + 0.003 * g.cloud.y, 0.0022 * exp(0.4 * g.cloud.x));
  return (0.07 + 0.03 * kind.w + 0.08 * is_granite) * crystals + 0.012 * g.cloud.w
      + is_banded * (0.055 * g.beds.x + 0.2 * seams)
      + is_veined * vein * gs_saturate(0.5 + 0.3 * g.mottle.z);
}

// Most stones are much alike, and a few are not.
vec3 mineral(Stone stone, Grain g, Noises n) {
  vec4 kind = traits(stone, 10);
  vec4 tint = traits(stone, 11);
  float mixed = 0.35 + 0.65 * variety;
  float ore = 0.6 * kind.x * abs(kind.x) + 0.06 * g.cloud.x;
  ore += 0.2 * dot(tint.zw, g.place) / stone_size;
  float lost = 0.25 * mixed * (1.0 - stone_clarity());
  vec3 color = gs_ramp(dark_color, stone_color, warm_color, 0.5 + mixed * ore, 0.05 + lost);
  float iron = g.cloud.y + 0.5 * g.beds.w + 0.6 * g.flecks.w + 1.4 * kind.z;
  float rusty = gs_above(iron - 2.8, 0.8, 0.02);
  vec2 hue = vec2(0.035, 0.02) * tint.xy + vec2(0.015, 0.006) * g.cloud.yz + 0.015 * n.sand.zw;
  color = gs_shift_hue(color, variety * (hue + vec2(0.25, 0.08) * rusty));
  return color * exp(0.1 * mixed * kind.y + figure(stone, g, n));
}

// Splitting leaves facets, and a ring of shell-shaped scars whose brow the wheels bruise.
Surface faceted(Surface s, Stone stone, Grain g, float hewn, Noises n) {
  vec2 bent = g.own + 0.004 * g.cloud.zw + 0.0006 * g.mottle.xy;
  GsFracture facets = gs_fracture(bent, gs_grain(0.6 * stone_size), gs_grain(1.0), 2, 13);
  vec4 facet = gs_signed4(facets.plate.id, 0) * gs_visible(0.2 * stone_size);
  vec4 blow = traits(stone, 17);
  float scar_width = 0.025 + 0.12 * facet.y + 0.025 * g.cloud.y + 0.05 * blow.x;
  float shoulder = min(stone_size * scar_width - stone.inward, 0.25 * stone_size);
  float fallen = smoothstep(0.0, 0.001 + gs_pixel, shoulder) * gs_visible(0.1 * stone_size);
  float scar_tone = 0.22 * facet.z - 0.17 + 0.12 * g.flecks.w;
  float brow = gs_soft_line(shoulder + 0.003, 0.006)
      * gs_saturate(0.12 + 0.13 * g.cloud.w + 0.1 * g.mottle.y);
  float cleft = gs_soft_line(facets.plate.crack, 0.002)
      * gs_saturate(0.7 * g.cloud.x + 1.5 * blow.y - 1.35);
  s.color *= exp(hewn * (fallen * scar_tone + brow + 0.03 * facet.x - 1.3 * cleft));

  // Feet scour the high ground, and the low keeps a film of earth.
  float eased = smoothstep(0.0, 0.1 * stone_size * exp(0.8 * g.cloud.y), facets.plate.edge);
  float ground = 0.22 * eased * facets.height + 0.005 * stone_size * g.cloud.z;
  float low = -ground / (0.008 * stone_size) - 0.3 * g.mottle.x - 0.8 * g.flecks.w;
  s.color *= exp(hewn * (0.03 - 0.24 * gs_above(low - 1.2, 0.4, 0.006)) * vec3(0.85, 1.0, 1.2));
  s.height += hewn * (ground - 0.25 * fallen * shoulder - 0.0012 * cleft);
  return s;
}

// Pits, and lost flakes whose step is sharp at its head. Dirt stays in both, and polish does not.
Surface pitted(Surface s, Stone stone, Grain g, float hewn, float rim, Noises n) {
  vec4 harm = traits(stone, 12);
  float flaked = 0.8 * (g.cloud.z + rim) + 0.4 * g.beds.y + 0.15 * g.mottle.w + 0.9 * harm.x - 1.35;
  float scar = hewn * gs_above(flaked, 0.05, 0.02);
  float step_dirt = scar * exp(-5.0 * max(flaked, 0.0)) * gs_saturate(0.6 + 0.5 * g.cloud.x);
  float porous = 0.55 * g.mottle.z + 0.75 * g.flecks.y + 0.4 * g.cloud.y + harm.y;
  float pit = gs_above(porous - 0.6 * wear - 2.1, 0.3, 0.006);
  s.color *= exp(0.1 * scar * harm.z - (0.7 * pit + 0.9 * step_dirt) * vec3(0.92, 1.0, 1.1));
  float polished = wear * (1.0 - rim) * (1.0 - 0.7 * gs_saturate(max(scar, pit)));
  s.roughness = 0.84 - (0.45 + 0.1 * harm.w) * polished + 0.025 * (n.sand.y + g.cloud.w);
  s.height += (1.0 - polished) * 0.00012 * (g.mottle.x + n.sand.x) - 0.0012 * scar - 0.0007 * pit;
  return s;
}

// Lichen, tar and trodden grit spot a few stones.
vec3 spotted(vec3 color, Stone stone, Grain g, Noises n) {
  vec4 luck = traits(stone, 18);
  float lichen = 0.6 * g.mottle.w + 0.6 * g.flecks.z + 0.6 * g.cloud.x + 2.0 * gs_seldom(luck.x);
  color = mix(color, 1.4 * color + 0.08, gs_above(lichen - 3.5, 0.25, 0.006));
  GsChip spot = gs_chip(g.own + 0.0015 * g.mottle.xy, gs_grain(0.028), 0.012, 0.2, 14);
  color *= exp(variety * spot.cover * (0.5 * gs_signed4(spot.id, 0).x - 0.15));
  float density = 0.0025 * exp(2.4 * luck.y + 0.6 * g.cloud.z);
  GsScatter specks = gs_scatter(g.own, gs_grain(0.009), 3, 0.75, density, 0.7, 15);
  return color * exp(1.1 * specks.cover * specks.traits.x);
}

// A stone's face, which rises from the earth at its outline.
Surface rock(Stone stone, float rim, Noises n) {
  bool is_round = shape == SHAPE_ROUND;
  Grain g = grain_of(stone);
  float hewn = is_round ? 0.25 - 0.2 * wear : 1.0 - 0.6 * wear;
  hewn *= 1.0 + 0.7 * traits(stone, 19).x;
  Surface s = gs_surface();
  s.color = mineral(stone, g, n);
  s.height = 0.002 + 0.0001 * g.beds.x;
  s = pitted(faceted(s, stone, g, hewn, n), stone, g, hewn, rim, n);
  s.color = spotted(s.color, stone, g, n);

  vec4 lie = traits(stone, 8);
  vec2 aside = stone.offset / stone_size;
  s.height += bulge() * (0.85 + 0.25 * lie.z - 0.8 * min(dot(aside, aside), 0.6));
  s.height += 0.1 * unevenness * dot(lie.xy, stone.offset);
  float flank = exp(-max(stone.inward, 0.0) / (stone_size * (is_round ? 0.17 : 0.09)));
  s.height *= mix(0.62, 1.0 - flank, joint_clarity());
  return s;
}

// Sand and soil, dark where it stays damp, with the gravel that the rain has washed out of it.
Surface earth(vec2 p, float dry, float inward, Noises n) {
  float density = min(0.13 * exp(0.8 * n.blotch.z + 0.7 * n.street.z), 0.95);
  GsScatter grit = gs_scatter(p, gs_grain(0.012), 7, 0.84, density, 0.6, 20);
  GsChip pebble = gs_chip(p + 0.0008 * n.crumb.xy, gs_grain(0.024), 0.4 * density, 0.7, 21);
  float shown = pebble.cover * smoothstep(0.0, 0.003, -inward);
  float cover = max(grit.cover, shown);
  vec4 kind = mix(grit.traits, gs_signed4(pebble.id, 0) * gs_visible(0.015), shown);
  vec3 gravel = mix(earth_color, stone_color, 0.55);
  gravel *= exp(0.65 * kind.x + 0.9 * gs_seldom(kind.z) + 0.6 * (dry - 0.9) + 0.08 * n.sand.y);
  gravel = gs_shift_hue(gravel, vec2(0.12, 0.04) * (kind.y + 0.6 + 4.0 * gs_seldom(kind.w)));

  Surface s = gs_surface();
  s.color = earth_color * exp(0.9 * (dry - 0.8) + 0.26 * n.sand.x + 0.17 * n.crumb.x);
  s.color = gs_shift_hue(s.color, vec2(0.05 * (n.blotch.w + n.sand.z), -0.015 * n.street.w));
  s.color = mix(s.color * (1.0 - 0.65 * grit.contact), gravel, cover);
  s.roughness = 0.95 - 0.15 * cover;
  s.height = max(grit.height, 0.7 * shown * sqrt(max(-pebble.away, 0.0) * pebble.radius));
  s.height += 0.0005 * n.crumb.x + 0.0002 * n.sand.x;
  return s;
}

// Moss is a pile of tiny shoots, bright at their tips, and brown where it has dried.
Surface overgrown(Surface s, vec2 p, float inward, Noises n) {
  vec4 clumps = gs_cascade(p, gs_grain(0.028), 3, 0.7, 30);
  float vigour = 0.7 * clumps.x + 0.7 * n.blotch.y + 1.2 * n.street.w + 4.4 * moss - 2.6
      - max(inward + 0.002, 0.0) / 0.004;
  float amount = min(10.0 * moss, 1.0);
  float cover = amount * gs_above(vigour + 0.45 * n.sand.w, 0.35, 0.006);
  s.color *= exp(-amount * gs_above(vigour + 0.6, 1.2, 0.02) * vec3(0.5, 0.4, 0.65));
  vec3 shoots = moss_color * exp(0.4 * n.sand.w + 0.25 * clumps.y + 0.2 * n.crumb.w - 0.05);
  float dried = smoothstep(-0.8, 1.8, clumps.z + 0.5 * n.sand.y);
  shoots *= mix(vec3(0.9, 1.0, 0.9), vec3(1.45, 0.85, 1.1), dried);
  s.color = mix(s.color, shoots, cover);
  s.roughness = mix(s.roughness, 0.95, cover);
  s.height += cover * (0.0015 + 0.0012 * clamp(vigour, 0.0, 2.5) + 0.0005 * n.sand.w);
  return s;
}

// The share of the pixel under a bent blade that runs from 0 to `reach` along x.
float blade(vec2 q, float reach, float width, float bend) {
  float along = gs_saturate(q.x / reach);
  float across = q.y - bend * reach * along * along;
  return gs_line(across, width * sqrt(4.0 * along * (1.0 - along))) * gs_visible(reach);
}

Surface with_plant(Surface s, vec3 tint, float cover) {
  s.color = mix(s.color, tint, cover);
  s.roughness = mix(s.roughness, 0.7, cover);
  s.height += 0.0015 * cover;
  return s;
}

// Grass and weeds take root where three stones meet.
Surface weeded(Surface s, Stone stone, Noises n) {
  vec4 plant = gs_signed4(stone.nook_id, 20);
  float is_there = step(0.5 + 0.5 * plant.x, 0.6 * moss * exp(0.6 * n.street.w) - 1e-3);
  float reach = min(0.024 + 0.012 * plant.y, 0.28 * stone_size);
  float width = 0.0019 + 0.005 * gs_seldom(plant.z);
  for (int i = 0; i < 14; i++) {
    vec4 leaf = gs_signed4(stone.nook_id, 21 + i);
    vec2 q = gs_turned(stone.nook + 0.25 * reach * leaf.zw, 40.0 * leaf.x);
    float cover = blade(q, reach * (0.7 + 0.3 * leaf.y), width, 0.4 * leaf.z);
    vec3 green = moss_color * mix(vec3(1.0, 1.35, 1.1), vec3(2.6, 1.9, 3.5), gs_seldom(leaf.w));
    s = with_plant(s, green * exp(0.5 * leaf.y + 0.15 * n.sand.x), is_there * cover);
  }
  return s;
}

// Straw, twigs and bits of leaf blow off the stones and lodge between them.
Surface with_straw(Surface s, vec2 p, float inward, Noises n) {
  float lodged = 1.0 - smoothstep(0.0, 0.004, inward);
  float size = 0.06;
  for (int i = 0; i < 5; i++) {
    GsChip bit = gs_chip(p, gs_grain(size), 1.0, 0.0, 40 + i);
    vec4 pose = gs_signed4(bit.id, 1);
    vec4 kind = gs_signed4(bit.id, 2);
    vec2 q = gs_turned(bit.offset.xy * bit.radius, 3.14 * pose.x) + vec2(0.8 * bit.radius, 0.0);
    float width = 0.0013 + 0.007 * gs_seldom(pose.y) * gs_seldom(pose.y) * exp(0.3 * n.crumb.y);
    float is_there = step(0.5 + 0.5 * kind.x, 0.7 * litter * exp(0.5 * n.street.y) - 1e-3);
    vec3 tint = mix(vec3(0.2, 0.1, 0.045), vec3(0.46, 0.38, 0.24), 0.5 + 0.5 * kind.y);
    s = with_plant(s, tint * exp(0.6 * kind.z - 0.2),
                   is_there * lodged * blade(q, 1.6 * bit.radius, width, 0.25 * pose.z));
    size *= 0.75;
  }
  return s;
}

// Here and there lies a whole leaf, freshly yellow or long brown.
Surface with_leaves(Surface s, vec2 p, float inward, Noises n) {
  float size = 0.055;
  for (int i = 0; i < 3; i++) {
    GsChip leaf = gs_chip(p + 0.0012 * n.crumb.xy, gs_grain(size), 1.0, 0.0, 50 + i);
    vec4 kind = gs_signed4(leaf.id, 1);
    vec2 q = gs_turned(leaf.offset.xy * leaf.radius, 3.14 * kind.x) + vec2(0.8 * leaf.radius, 0.0);
    float width = leaf.radius * (0.55 + 0.25 * kind.y) * (1.2 - 0.35 * q.x / leaf.radius);
    float is_there = step(gs_random(leaf.id, 2), 0.07 * litter * exp(0.9 * n.street.y) - 1e-4);
    vec3 tint = mix(vec3(0.2, 0.09, 0.04), vec3(0.55, 0.38, 0.1), smoothstep(-0.3, 1.0, kind.z));
    tint = mix(tint, vec3(0.45, 0.38, 0.28), smoothstep(0.0, 0.8, kind.w));
    float lodged = gs_inside(inward - 0.005);
    s = with_plant(s, tint * exp(0.2 * n.crumb.z + 0.12 * n.sand.x),
                   is_there * lodged * blade(q, 1.6 * leaf.radius, max(width, 0.0), 0.2 * kind.y));
    size *= 0.7;
  }
  return s;
}

// Rain darkens everything, and stands wherever the street lies below its level.
Surface wetted(Surface s, Noises n) {
  float level = bulge() * (wetness - 0.6 + 0.2 * n.street.w);
  float puddle = wetness * gs_threshold(0.0, 0.002, level - s.height, 0.2 * gs_pixel * dome);
  s.color *= 1.0 - wetness * (0.45 + 0.04 * n.blotch.x);
  s.roughness = mix(s.roughness * (1.0 - 0.6 * wetness), 0.03, gs_saturate(1.4 * puddle));
  s.height = mix(s.height, max(s.height, level), min(4.0 * wetness, 1.0));
  return s;
}

// In places the earth lies high and silts over a stone's rim. Elsewhere it has sunk away from it.
Surface bedded(vec2 p, Stone stone, vec4 chipping, Noises n) {
  float lying_low = -0.5 * traits(stone, 8).z;
  float silted = smoothstep(-0.6, 1.8, 0.75 * n.blotch.x + 0.6 * n.street.x + lying_low);
  float dry = smoothstep(-1.7, 1.7, n.street.x + 0.6 * n.blotch.x);
  float inward = stone.inward - silted * 0.0009 * (n.crumb.y + n.sand.w + 1.0);
  float rim_width = 0.085 * stone_size * exp(0.6 * chipping.w);
  // A pixel that straddles the outline stands for its part on the stone.
  float on_stone = max(inward, 0.5 * max(inward + 0.5 * gs_pixel, 0.0));
  float rim = mix(0.3, exp(-on_stone / rim_width), joint_clarity());

  Surface face = rock(stone, rim, n);
  // Earth clings to the flanks, up to the brow where soles begin to wipe it off.
  float film = 2.6 * rim + 0.7 * silted + 0.3 * chipping.z + 0.15 * n.crumb.z + 0.25 * n.sand.z;
  vec3 dust = earth_color * exp(0.7 * dry - 0.25 + 0.16 * n.sand.x);
  face.color = mix(face.color, dust, 0.62 * gs_above(film - 1.95, 0.25, 0.008));
  // Where the street dries last, a film of soil dulls the tops too.
  face.color *= exp(0.045 * (n.street.z + 0.5 * n.blotch.x) * vec3(0.85, 0.95, 1.25));
  face.color *= exp((shape == SHAPE_ROUND ? -0.25 : 0.06) * rim);

  Surface bed = earth(p, dry, inward, n);
  float sunken = smoothstep(-0.7, 1.2, chipping.w - 0.5 * n.blotch.x + 0.3 * n.crumb.w);
  float crevice = gs_soft_line(inward + 0.002, 0.009 * exp(0.3 * n.blotch.w));
  bed.color *= exp(-0.8 * sunken * (1.0 - 0.5 * silted) * crevice);
  float side = max(0.92 - gap / stone_size, 0.0);
  float cover = min(gs_inside(-inward) + gs_inside(-stone.next), 1.0);
  return gs_mix(bed, face, mix(side * side, cover, joint_clarity()));
}

Surface surface(vec2 p) {
  Noises n;
  n.street = gs_cascade(p, gs_grain(0.9), 3, 0.55, 4);
  n.blotch = gs_cascade(p, gs_grain(0.8 * stone_size), 4, 0.6, 5);
  n.crumb = gs_cascade(p, gs_grain(0.014), 3, 0.7, 6);
  n.sand = 3.8 * gs_fbm4(p, gs_grain(0.0052), 4, 1.9, 1.0, 7);
  bool is_round = shape == SHAPE_ROUND;
  vec2 wander = gs_noise4(p, gs_grain((is_round ? 4.0 : 9.0) * stone_size), 8).xy;
  Stone stone = stone_at(p + (is_round ? 1.25 : 0.45) * unevenness * stone_size * wander);

  vec2 own = stone.offset + 3.0 * gs_random3(stone.id, 7).xy;
  vec4 chipping = gs_cascade(own, gs_grain(0.55 * stone_size), 5, 0.52, 9);
  float battered = is_round ? 0.25 : (0.5 + 0.7 * unevenness) * (1.0 + 0.65 * traits(stone, 8).w);
  stone.inward -= max(stone_size * battered * gs_ragged(chipping, 0.018, 0.03), -0.4 * gap);

  Surface s = bedded(p, stone, chipping, n);
  s = overgrown(s, p, stone.inward, n);
  s = with_straw(s, p, stone.inward, n);
  s = with_leaves(s, p, stone.inward, n);
  s = wetted(weeded(s, stone, n), n);
  // Light grains outweigh dark ones, so a pixel too large to show them must make up for it.
  s.color = min(s.color * (1.04 - 0.04 * gs_visible(0.007)), 0.85);
  s.roughness = gs_saturate(s.roughness);
  return s;
}
