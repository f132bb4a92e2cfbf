/* recipe
format = 1
label = "Cobblestone"
category = "Floors"
description = "Worn stones set in gritty earth: squared setts in rows, or river cobbles"
repeats = "tint"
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
default = 0.165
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
default = "#8b8a80"
label = "Color"
group = "Stones"
description = "Color of most stones"

[parameters.warm_color]
type = "color"
default = "#948d7e"
group = "Stones"
description = "Color of the warmest stones"

[parameters.dark_color]
type = "color"
default = "#7a7d79"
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
default = "#62584a"
label = "Color"
group = "Earth"
description = "Color of the earth"

[parameters.moss_color]
type = "color"
default = "#62673a"
group = "Earth"
description = "Color of the moss"

[parameters.moss]
type = "float"
default = 0.33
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
warm_color = "#a08b70"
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
gap = 0.01
dome = 0.5
stone_color = "#827f73"
earth_color = "#4c4436"
moss = 0.85
wear = 0.2

[presets.rainy_street]
stone_size = 0.12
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
earth_color = "#6b6459"
moss = 0.05
litter = 0.25

[presets.porphyry]
stone_size = 0.09
dome = 0.25
unevenness = 0.45
stone_color = "#85736e"
warm_color = "#936f5d"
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

// The share of a pixel in which a noise is above 0. Its features are about `size` wide.
float above(float value, float softness, float size) {
  float kept = gs_visible(size);
  return gs_threshold(-softness, softness, value, 0.8 * sqrt(1.0 - kept * kept));
}

vec2 turned(vec2 v, float angle) {
  return gs_rotated(v, vec2(cos(angle), sin(angle)));
}

// Mostly near 0 and now and then near 1, for a number from -1 to 1.
float seldom(float trait) {
  return pow(0.5 + 0.5 * trait + 1e-6, 5.0);
}

float rounded_min(float a, float b, float reach) {
  float near = max(reach - abs(a - b), 0.0);
  return min(a, b) - 0.25 * near * near / reach;
}

// A split block: four sides out of true, and corners knocked off at any angle.
float into_sett(vec2 offset, vec2 extent, uint id) {
  vec4 lean = 0.25 * unevenness * gs_signed4(id, 1);
  vec4 short_by = 0.5 + 0.5 * gs_signed4(id, 2);
  vec4 knocked = 0.5 + 0.5 * gs_signed4(id, 3);
  vec4 slant = 0.5 + 0.33 * gs_signed4(id, 4);
  vec2 q = turned(offset, 0.13 * unevenness * gs_signed4(id, 5).x);
  vec4 sides = extent.xyxy - vec4(q, -q) + lean * lean * sign(lean) * 5.0 * q.yxyx;
  sides -= stone_size * unevenness * (0.19 * short_by * short_by * short_by * short_by - 0.03);
  vec4 corners = 1.3 * mix(sides, sides.yzwx, slant)
      - stone_size * (0.015 + 0.24 * unevenness * knocked * knocked * knocked);
  float reach = stone_size * (0.025 + 0.13 * wear) * exp(0.9 * gs_signed4(id, 5).y);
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
  vec2 q = turned(offset, 0.7 * unevenness * lie.x) / radii;
  float angle = atan(q.y, q.x + 1e-9);
  float lobes = 0.055 * sin(3.0 * angle + 3.0 * form.x) + 0.03 * form.y * cos(4.0 * angle + lie.y);
  float reach = length(q) + 1e-6;
  return (1.0 - reach * (1.0 + lobes)) * reach / (length(q / radii) + 1e-6 / min(radii.x, radii.y));
}

struct Stone {
  uint id;
  float inward;  // the distance from its outline, negative in the earth
  float next;    // likewise for the second nearest stone
  vec2 offset;   // from its middle
  vec2 nook;     // from the nearest place where three stones meet
  uint nook_id;
};

// How far the line between two rows has strayed at a place along it.
float strayed(float along, uint line) {
  vec2 at = vec2(along, 3.0 * gs_random(line, 1));
  float wander = 0.5 * gs_noise4(at, gs_grid(3.5 * stone_size), 2).x;
  return unevenness * stone_size * (wander + 0.24 * (gs_random(line, 3) - 0.5));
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
    GsRow slot = gs_row(q.x + start, 0, pitch * (is_round ? 0.92 : 0.98 + 0.22 * gs_random(row, 2)), 3);
    for (int i = -1; i <= 1; i++) {
      float x = q.x + (0.5 + float(i) - slot.within) * slot.width;
      uint id = gs_hash(row + gs_row(x + start, 0, slot.width, 3).id);
      uint next_id = gs_hash(row + gs_row(x + start + slot.width, 0, slot.width, 3).id);
      vec2 drift = unevenness * (is_round ? 0.55 : 0.75)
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

// The marks that tell one kind of rock from another, as the logarithm of a factor for its color.
float figure(Stone stone, vec2 q, vec4 cloud, vec4 mottle, vec4 beds, Noises n) {
  vec4 kind = gs_signed4(stone.id, 15);
  vec4 veining = gs_signed4(stone.id, 16);
  float is_granite = smoothstep(-0.25, 0.25, 2.0 * speckle - 1.2 + variety * kind.x);
  float is_banded = variety * smoothstep(0.45, 0.9, kind.y) * (1.0 - is_granite);
  float crystals = 0.75 * n.sand.x + (0.35 + 0.3 * kind.z) * mottle.y;
  float bands = 0.1 * beds.x + 0.28 * (above(beds.z - 1.1, 0.3, 0.006) - above(beds.y - 1.2, 0.3, 0.006));
  float away = dot(q, normalize(veining.xy + 1e-3)) + 0.2 * stone_size * veining.z + 0.003 * cloud.y;
  float vein = gs_soft_line(away, 0.0022 * exp(0.4 * cloud.x)) * gs_saturate(0.7 + 0.4 * mottle.z);
  return (0.06 + 0.025 * kind.w + 0.13 * is_granite) * crystals + 0.55 * is_banded * bands + 0.022 * cloud.w
      + variety * 0.7 * smoothstep(0.9, 0.95, veining.w) * vein;
}

// The face of a stone, whose height is that of its flaws alone.
Surface rock(Stone stone, float clarity, float rim, Noises n) {
  vec4 kind = gs_signed4(stone.id, 10) * clarity;
  vec4 tint = gs_signed4(stone.id, 11) * clarity;
  vec4 marks = gs_signed4(stone.id, 12) * clarity;
  vec4 grain = gs_signed4(stone.id, 13);
  vec2 q = turned(stone.offset, 1.57 * step(0.3, grain.x) + 0.8 * grain.y * grain.y * grain.y);
  vec2 own = q + 3.0 * gs_random3(stone.id, 14).xy;
  vec4 cloud = gs_cascade(own * vec2(0.8 + 0.2 * grain.z, 1.0), gs_grain(0.7 * stone_size), 6, 0.6, 10);
  vec4 mottle = gs_cascade(own * exp(0.7 * grain.w), gs_grain(0.016), 4, 0.8, 11);
  vec4 beds = gs_cascade(own + 0.002 * cloud.xy, gs_stretch(gs_grain(0.024), ALONG, 7.0), 4, 0.7, 12);
  GsFracture facets = gs_fracture(own + 0.004 * cloud.zw + 0.0006 * mottle.xy,
                                  gs_grain(0.6 * stone_size), gs_grain(1.0), 2, 13);
  vec4 facet = gs_signed4(facets.plate.id, 0) * gs_visible(0.2 * stone_size);
  float split = (shape == SHAPE_SETTS ? 1.0 - 0.6 * wear : 0.25 - 0.2 * wear) * (1.0 + 0.7 * kind.w);

  // Most stones are much alike, and a few are not.
  Surface s;
  float mixed = 0.35 + 0.65 * variety;
  float ore = 0.6 * kind.x * abs(kind.x) + 0.06 * cloud.x + 0.35 * dot(tint.zw, q) / stone_size;
  s.color = gs_ramp(dark_color, stone_color, warm_color, 0.5 + mixed * ore,
                    0.05 + 0.25 * mixed * (1.0 - clarity));
  float rusty = above(cloud.y + 0.5 * beds.w + 1.4 * kind.z - 2.4, 1.0, 0.02);
  vec2 hue = vec2(0.035, 0.02) * tint.xy + vec2(0.015, 0.006) * cloud.yz + 0.015 * n.sand.zw + vec2(0.25, 0.08) * rusty;
  s.color = gs_shift_hue(s.color, variety * hue);
  s.color *= exp(0.15 * mixed * kind.y + figure(stone, q, cloud, mottle, beds, n));

  // The hammer left shell-shaped scars round the face. Dirt stays in them, and wheels bruise their brow.
  float shoulder = stone_size * (0.05 + 0.12 * facet.y + 0.03 * cloud.y + 0.05 * marks.w) - stone.inward;
  float fallen = split * smoothstep(0.0, 0.001 + gs_pixel, shoulder) * gs_visible(0.1 * stone_size);
  float brow = split * gs_soft_line(shoulder + 0.003, 0.006) * gs_saturate(0.12 + 0.13 * cloud.w + 0.1 * mottle.y);
  // A flake leaves a step, sharp at its head and fading out below.
  float flaked = 0.8 * cloud.z + 0.4 * beds.y + 0.08 * mottle.w + 0.9 * marks.y + 0.8 * rim - 1.3;
  float scar = split * above(flaked, 0.05, 0.02);
  float step_dirt = scar * exp(-5.0 * max(flaked, 0.0)) * gs_saturate(0.6 + 0.5 * cloud.x);
  float eased = smoothstep(0.0, 0.1 * stone_size * exp(0.8 * cloud.y), facets.plate.edge);
  float cleft = split * gs_soft_line(facets.plate.crack, 0.002) * gs_saturate(0.7 * cloud.x + 1.5 * marks.x - 1.6);
  float pit = above(0.85 * mottle.z + 0.35 * n.sand.y + 0.55 * cloud.y + 1.0 * marks.z - 0.6 * wear - 1.9, 0.3, 0.006);
  s.color *= exp(fallen * (0.25 * facet.z - 0.16 + 0.08 * mottle.x - 3.0 * shoulder / stone_size * (0.6 + facet.w)) + brow + 0.09 * split * facet.x + 0.1 * scar * tint.z);
  s.color *= exp(-(0.7 * pit + 0.9 * step_dirt + 1.3 * cleft) * vec3(0.92, 1.0, 1.1));

  // Feet scour the high ground, and the low keeps a film of earth.
  float ground = 0.6 * cloud.z + eased * facets.height / (0.035 * stone_size) + 0.25 * mottle.x + 0.25 * n.sand.w;
  s.color *= exp(split * (0.05 - 0.3 * above(-ground - 0.7, 0.7, 0.01)) * vec3(0.85, 1.0, 1.2));

  // Lichen, tar and trodden grit spot a few.
  float lichen = above(0.8 * mottle.w + 0.3 * n.sand.z + 0.7 * cloud.x + 2.0 * seldom(-marks.z) - 3.5, 0.25, 0.006);
  s.color = mix(s.color, 1.4 * s.color + 0.08, lichen);
  GsChip spot = gs_chip(own + 0.0015 * mottle.xy, gs_grain(0.028), 0.012, 0.2, 14);
  GsScatter specks = gs_scatter(own, gs_grain(0.009), 3, 0.75, 0.0025 * exp(2.4 * tint.w + 0.6 * cloud.z), 0.7, 15);
  s.color *= exp(variety * spot.cover * (0.8 * gs_signed4(spot.id, 0).x - 0.15) + 1.1 * specks.cover * specks.traits.x);

  float polished = wear * (1.0 - rim) * (1.0 - 0.7 * max(scar, pit));
  s.roughness = 0.84 - (0.45 - 0.1 * kind.w) * polished + 0.025 * (n.sand.y + cloud.w);
  s.height = split * (0.22 * eased * facets.height + 0.006 * stone_size * cloud.z);
  s.height -= 0.25 * fallen * clamp(shoulder, 0.0, 0.2 * stone_size) + 0.0012 * (scar + cleft) + 0.0007 * pit;
  s.height += 0.0001 * beds.x + (1.0 - polished) * 0.00012 * (mottle.x + n.sand.x);
  return s;
}

// Sand and soil, dark where it stays damp, with the gravel that the rain has washed out of it.
Surface earth(vec2 p, float dry, float room, Noises n) {
  Surface s;
  s.color = earth_color * exp(1.3 * (dry - 0.75) + 0.22 * n.sand.x + 0.12 * n.crumb.x);
  s.color = gs_shift_hue(s.color, vec2(0.05 * n.blotch.w + 0.06 * n.sand.z, 0.015 * n.street.w));
  float density = min(0.13 * exp(0.9 * n.blotch.z + 1.0 * n.street.z), 0.95);
  GsScatter grit = gs_scatter(p, gs_grain(0.012), 7, 0.84, density, 0.6, 20);
  GsChip pebble = gs_chip(p + 0.0008 * n.crumb.xy, gs_grain(0.024), 0.3 * density, 0.7, 21);
  float shown = pebble.cover * room;
  vec4 traits = mix(grit.traits, gs_signed4(pebble.id, 0) * gs_visible(0.015), shown);
  vec3 gravel = mix(earth_color, stone_color, 0.55) * exp(0.85 * traits.x + 1.1 * seldom(traits.z) + 0.9 * (dry - 0.75));
  gravel = gs_shift_hue(gravel, vec2(0.12, 0.04) * (traits.y + 0.8) + vec2(0.5, 0.25) * seldom(traits.w));
  s.color = mix(s.color * (1.0 - 0.65 * grit.contact), gravel * exp(0.08 * n.sand.y), max(grit.cover, shown));
  s.roughness = 0.95 - 0.15 * max(grit.cover, shown);
  s.height = max(grit.height, 0.7 * shown * sqrt(max(-pebble.away, 0.0) * pebble.radius));
  s.height += 0.0005 * n.crumb.x + 0.0002 * n.sand.x;
  return s;
}

// Moss is a pile of tiny shoots, bright at their tips, and brown where it has dried.
Surface overgrown(Surface s, vec2 p, float inward, Noises n) {
  vec4 clumps = gs_cascade(p, gs_grain(0.035), 4, 0.7, 30);
  float vigour = 0.8 * clumps.x + 0.8 * n.blotch.y + 0.9 * n.street.w + 3.6 * moss - 2.3
      - max(inward + 0.002 - 0.15 * gs_pixel, 0.0) / (0.004 + 0.1 * gs_pixel);
  float amount = min(10.0 * moss, 1.0);
  float cover = amount * above(vigour + 0.45 * n.sand.w, 0.35, 0.006);
  s.color *= exp(-amount * above(vigour + 0.6, 1.2, 0.01) * vec3(0.5, 0.4, 0.65));
  vec3 shoots = moss_color * exp(0.4 * n.sand.w + 0.25 * clumps.y + 0.2 * n.crumb.w - 0.05);
  shoots *= mix(vec3(0.9, 1.0, 0.9), vec3(1.45, 0.85, 1.1), smoothstep(-0.8, 1.8, clumps.z + 0.5 * n.sand.y));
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
  for (int i = 0; i < 14; i++) {
    vec4 leaf = gs_signed4(stone.nook_id, 21 + i);
    vec2 q = turned(stone.nook + 0.25 * reach * leaf.zw, 40.0 * leaf.x);
    float cover = blade(q, reach * (0.7 + 0.3 * leaf.y), 0.0019 + 0.005 * seldom(plant.z), 0.4 * leaf.z);
    vec3 green = moss_color * mix(vec3(1.0, 1.35, 1.1), vec3(2.6, 1.9, 3.5), seldom(leaf.w));
    s = with_plant(s, green * exp(0.5 * leaf.y + 0.15 * n.sand.x), is_there * cover);
  }
  return s;
}

// Straw, twigs and bits of leaf blow off the stones and lodge between them.
Surface littered(Surface s, vec2 p, float lodged, Noises n) {
  float size = 0.06;
  for (int i = 0; i < 5; i++) {
    GsChip bit = gs_chip(p, gs_grain(size), 1.0, 0.0, 40 + i);
    vec4 pose = gs_signed4(bit.id, 1);
    vec4 kind = gs_signed4(bit.id, 2);
    vec2 q = turned(bit.offset.xy * bit.radius, 3.14 * pose.x) + vec2(0.8 * bit.radius, 0.0);
    float width = 0.0013 + 0.007 * seldom(pose.y) * seldom(pose.y) * exp(0.3 * n.crumb.y);
    float is_there = step(0.5 + 0.5 * kind.x, litter * min(0.9 * exp(0.6 * n.street.y), 1.5) - 1e-3);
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
    vec2 q = turned(leaf.offset.xy * leaf.radius, 3.14 * kind.x) + vec2(0.8 * leaf.radius, 0.0);
    float width = leaf.radius * (0.55 + 0.25 * kind.y) * (1.2 - 0.35 * q.x / leaf.radius);
    float is_there = step(gs_random(leaf.id, 2), 0.12 * litter * exp(0.7 * n.street.y) - 1e-4);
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
Surface wetted(Surface s, float bulge, Noises n) {
  float level = bulge * (wetness - 0.6 + 0.2 * n.street.w);
  float puddle = wetness * gs_threshold(0.0, 0.002, level - s.height, 0.2 * gs_pixel * dome);
  s.color *= 1.0 - wetness * (0.45 + 0.04 * n.blotch.x);
  s.roughness = mix(s.roughness * (1.0 - 0.6 * wetness), 0.03, gs_saturate(1.4 * puddle));
  s.height = mix(s.height, max(s.height, level), min(4.0 * wetness, 1.0));
  return s;
}

Surface surface(vec2 p) {
  Noises n;
  n.street = gs_cascade(p, gs_grain(0.9), 3, 0.55, 4);
  n.blotch = gs_cascade(p, gs_grain(0.8 * stone_size), 4, 0.6, 5);
  n.crumb = gs_cascade(p, gs_grain(0.014), 3, 0.7, 6);
  n.sand = 3.8 * gs_fbm4(p, gs_grain(0.0052), 4, 1.9, 1.0, 7);
  bool is_round = shape == SHAPE_ROUND;
  vec2 wander = gs_noise4(p, gs_grain((is_round ? 4.0 : 9.0) * stone_size), 8).xy;
  Stone stone = stone_at(p + unevenness * stone_size * (is_round ? 1.1 : 1.3) * wander);

  vec4 chipping = gs_cascade(stone.offset + 3.0 * gs_random3(stone.id, 7).xy, gs_grain(0.5 * stone_size), 5, 0.56, 9);
  float ragged = stone_size * (is_round ? 0.25 : 0.5 + 0.7 * unevenness) * gs_ragged(chipping, 0.012, 0.035);
  // In places the earth lies high and silts over the rims. Elsewhere it has washed out.
  float silted = smoothstep(-0.6, 1.8, 0.75 * n.blotch.x + 0.7 * n.street.x);
  stone.inward -= max(ragged, -0.4 * gap);
  float inward = stone.inward - silted * 0.0009 * (n.crumb.y + n.sand.w + 1.0);
  float clarity = 1.0 - smoothstep(0.25, 1.6, gs_pixel / stone_size);
  float distinct = 1.0 - smoothstep(0.15, 0.7, gs_pixel / stone_size);
  float rim = mix(0.3, exp(-max(inward, 0.0) / (0.085 * stone_size * exp(0.45 * chipping.w))), distinct);
  float dry = smoothstep(-1.7, 1.7, n.street.x + 0.6 * n.blotch.x);

  Surface s = rock(stone, clarity, rim, n);
  vec4 lie = gs_signed4(stone.id, 8) * clarity;
  float bulge = 0.3 * dome * stone_size;
  float rise = mix(0.62, 1.0 - exp(-max(stone.inward, 0.0) / (stone_size * (is_round ? 0.17 : 0.09))), distinct);
  s.height = rise * (s.height + 0.002 + bulge * (0.85 + 0.25 * lie.z) + 0.1 * unevenness * dot(lie.xy, stone.offset)
                     - 0.8 * bulge * dot(stone.offset, stone.offset) / (stone_size * stone_size));
  Surface bed = earth(p, dry, smoothstep(0.0, 0.003, -inward), n);
  float film = above(1.7 * rim + 1.2 * silted + 0.35 * chipping.z + 0.3 * (n.crumb.z + n.sand.z) - 2.1, 0.5, 0.008);
  s.color = mix(s.color, earth_color * exp(0.9 * dry - 0.45 + 0.12 * n.sand.x), 0.6 * film);
  s.color *= exp(-0.5 * rim * (is_round ? 1.0 : rim * gs_saturate(0.4 + 0.5 * chipping.w)));
  float sunken = smoothstep(-0.7, 1.2, chipping.w - 0.5 * n.blotch.x + 0.3 * n.crumb.w) * (1.0 - 0.5 * silted);
  bed.color *= exp(-1.2 * sunken * gs_soft_line(inward + 0.002, 0.009 * exp(0.3 * n.blotch.w)));
  float mean_cover = pow(max(0.92 - gap / stone_size, 0.0), 2.0);
  s = gs_mix(bed, s, mix(mean_cover, min(gs_inside(-inward) + gs_inside(-stone.next), 1.0), distinct));
  s = overgrown(s, p, inward, n);
  s = littered(s, p, 1.0 - smoothstep(0.0, 0.004, inward), n);
  s = with_leaves(s, p, inward, n);
  s = wetted(weeded(s, stone, n), bulge, n);
  s.color = min(s.color, 0.85);
  s.roughness = gs_saturate(s.roughness);
  return s;
}
