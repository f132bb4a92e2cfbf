/* recipe
format = 1
label = "Cobblestone"
category = "Floors"
description = "Domed stones set in earth: river cobbles, or squared setts in rows"
repeats = "tint"
tile_size = 2.0
tile_holds = { stone_size = 12 }
preview = "floor"

[parameters.shape]
type = "choice"
choices = ["round", "setts"]
default = "round"
description = "Stones as the river left them, or split into blocks"

[parameters.stone_size]
type = "length"
default = 0.11
min = 0.02
max = 0.6
soft_max = 0.3
label = "Size"
group = "Stones"
description = "Mean width of a stone"

[parameters.gap]
type = "length"
default = 0.006
min = 0.0
max = 0.08
soft_max = 0.04
group = "Stones"
description = "Least width of the earth between the stones"

[parameters.dome]
type = "float"
default = 0.6
min = 0.0
max = 1.0
group = "Stones"
description = "How high the stones bulge"

[parameters.stone_color]
type = "color"
default = "#8c8880"
label = "Color"
group = "Stones"
description = "Color of most stones"

[parameters.warm_color]
type = "color"
default = "#98866f"
group = "Stones"
description = "Color of the warmest stones"

[parameters.dark_color]
type = "color"
default = "#5c5c5e"
group = "Stones"
description = "Color of the darkest stones"

[parameters.wear]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Stones"
description = "How far wheels and feet have polished the tops"

[parameters.earth_color]
type = "color"
default = "#5e5446"
label = "Color"
group = "Earth"
description = "Color of the earth"

[parameters.moss_color]
type = "color"
default = "#4f5a2e"
group = "Earth"
description = "Color of the moss"

[parameters.moss]
type = "float"
default = 0.1
min = 0.0
max = 1.0
group = "Earth"
description = "How much moss grows in the joints"

[parameters.wetness]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Earth"
description = "Darkens it all, and leaves water standing in the joints"

[presets.river]

[presets.granite_setts]
shape = "setts"
stone_size = 0.1
gap = 0.008
dome = 0.45
stone_color = "#87868a"
warm_color = "#928780"
dark_color = "#5c5e63"
wear = 0.7
earth_color = "#524b42"
moss = 0.05

[presets.mossy]
stone_size = 0.15
gap = 0.01
dome = 0.5
stone_color = "#8a867a"
moss = 0.85
wear = 0.2

[presets.rainy_street]
shape = "setts"
stone_size = 0.12
dome = 0.4
stone_color = "#7b7a7b"
warm_color = "#82776e"
dark_color = "#5e5f62"
earth_color = "#4d473f"
moss = 0.0
wear = 0.9
wetness = 0.75
*/

struct Stone {
  uint id;
  float inward;   // the distance from its outline, negative in the earth
  float radius;   // about how far that distance can reach
  vec2 offset;    // from its middle
  float clarity;  // falls to 0 as the stones shrink below a pixel
  float cover;
};

// An oval, flattened where it would press on its neighbours.
Stone cobble(vec2 q) {
  GsCell cell =
      gs_hex_cell(q, gs_stretch(gs_grain(1.22 * stone_size), vec3(1.0, 0.0, 0.0), 1.2), 0.8, 1);
  Stone stone;
  stone.id = cell.id;
  stone.radius = 0.33 * stone_size;
  vec3 random = gs_random3(cell.id, 0);
  vec2 lying = gs_rotated(cell.offset.xy, normalize(random.xy - 0.4999));
  float oval = stone_size * (0.56 + 0.14 * random.z) - length(lying * vec2(0.86, 1.14));
  float walled = 1.1 * stone_size * cell.dome;
  float apart = (oval - walled) / (0.16 * stone_size);
  stone.inward = 0.5 * (oval + walled - 0.16 * stone_size * sqrt(apart * apart + 1.0))
      + 0.03 * stone_size - 0.5 * gap;
  // It must not reach the cell's wall, where it would be cut off.
  stone.inward = min(stone.inward, 2.0 * cell.edge - 0.25 * gap);
  stone.offset = cell.offset.xy;
  stone.clarity = gs_settle(cell, 1.0, 0.0);
  stone.cover = pow(max(0.945 - gap / stone_size, 0.0), 2.0);
  return stone;
}

// Blocks of uneven length: each row is stretched and squeezed by a noise of its own.
Stone sett(vec2 q) {
  GsRow row = gs_row(q.y, 1, stone_size + gap, 1);
  vec2 along = vec2(q.x + 3.0 * gs_random(row.id, 0), 0.0);
  float shifted = along.x
      + 0.9 * stone_size
          * gs_noise4(along + vec2(0.0, 3.0 * gs_random(row.id, 1)), gs_grid(2.6 * stone_size), 2)
                .x;
  GsRow block = gs_row(shifted, 0, 1.45 * stone_size + gap, 3);
  vec2 pitch = vec2(block.width, row.width);
  Stone stone;
  stone.id = gs_hash(row.id + block.id);
  stone.radius = 0.2 * stone_size;
  stone.offset = (vec2(block.within, row.within) - 0.5) * pitch;
  vec3 random = gs_random3(stone.id, 0);
  float corner = stone_size * (0.08 + 0.12 * random.z);
  vec2 askew =
      gs_rotated(stone.offset, normalize(vec2(1.0, 0.09 * (gs_random(stone.id, 9) - 0.5))));
  stone.inward = corner - gs_box(askew, pitch - gap - 2.0 * corner - 0.06 * stone_size * random.xy);
  stone.clarity = 1.0 - smoothstep(0.25, 1.6, gs_pixel / stone_size);
  vec2 shares = max(1.0 - (gap + 0.03 * stone_size) / pitch, 0.0);
  stone.cover = 0.985 * shares.x * shares.y;
  return stone;
}

Surface earth(vec2 p, vec4 field, vec4 grit) {
  GsCell pebble = gs_cell(p, gs_grain(0.0075), 1.0, 4);
  float size = gs_random(pebble.id, 0);
  float gravel = gs_settle(pebble, gs_spot(length(pebble.offset), 0.0032 * size * size), 0.1);
  float green = gs_threshold(0.0, 0.35, 1.3 * field.z + 0.6 * grit.z + 0.9 * moss - 0.52,
                             0.12 * (1.0 - gs_visible(0.005)));
  green *= min(10.0 * moss, 1.0);
  Surface s;
  s.color = earth_color * (1.0 + 0.7 * grit.x + 0.5 * field.w);
  s.color =
      mix(s.color, stone_color * (0.5 + gs_settle(pebble, gs_random(pebble.id, 1), 0.5)), gravel);
  s.color = mix(s.color, moss_color * (1.0 + 1.1 * grit.y + field.y * vec3(1.3, 0.7, 0.0)), green);
  s.roughness = 0.95;
  s.height = 0.0012 * gravel + 0.0012 * grit.w + green * (0.003 + 0.002 * grit.y);
  return s;
}

Surface surface(vec2 p) {
  vec4 field = gs_fbm4(p, gs_grain(6.0 * stone_size), 4, 2.5, 0.6, 5);
  vec4 lumps = gs_fbm4(p, gs_grain(0.8 * stone_size), 3, 2.4, 0.4, 6);
  vec4 grit = gs_fbm4(p, gs_grain(0.006), 2, 2.2, 0.9, 7);
  Stone stone;
  if (shape == SHAPE_ROUND) {
    stone = cobble(
        p + stone_size * (0.06 * lumps.xy + 0.7 * gs_noise4(p, gs_grain(3.5 * stone_size), 9).xy));
  } else {
    stone = sett(
        p + stone_size * (0.075 * lumps.xy + 0.4 * gs_noise4(p, gs_grain(9.0 * stone_size), 9).xy));
  }
  vec3 random = (gs_random3(stone.id, 2) - 0.5) * stone.clarity;
  vec3 lie = (gs_random3(stone.id, 3) - 0.5) * stone.clarity;
  vec4 figure =
      gs_fbm4(p + 3.0 * gs_random3(stone.id, 4).xy, gs_grain(0.35 * stone_size), 3, 2.4, 0.65, 8);
  float inward = stone.inward + 0.0012 * grit.w;
  float distinct = 1.0 - smoothstep(0.08, 0.6, gs_pixel / stone_size);
  float rise = 1.0 - exp(-max(inward, 0.0) / (0.7 * stone.radius));
  rise = mix(0.62, rise, distinct);

  Surface s;
  float lost = 0.29 * sqrt(1.0 - stone.clarity * stone.clarity);
  s.color = gs_ramp(dark_color, stone_color, warm_color, 0.5 + random.x + 0.3 * figure.x, lost);
  s.color *= 1.0 + 0.6 * random.y + 0.45 * figure.y + (0.65 + random.z) * grit.x;
  // Dust and splashed earth cling to the flanks, where little light reaches.
  float flank = gs_saturate(1.0 - 1.7 * rise + 0.6 * figure.w + 0.4 * grit.y);
  s.color = mix(s.color, 0.6 * earth_color, 0.7 * flank);
  float polished = wear * smoothstep(0.4, 1.0, rise + 0.3 * figure.z);
  s.roughness = 0.85 - 0.48 * polished + 0.1 * grit.z + 0.15 * random.z;
  float bulge = dome * stone_size * 0.3;
  s.height = rise * (bulge * (1.0 + 0.6 * lie.z) + 0.22 * dot(lie.xy, stone.offset) + 0.002);
  float roughcast = shape == SHAPE_SETTS ? 0.03 : 0.012;
  s.height += rise * (1.0 - 0.5 * polished)
      * (roughcast * stone_size * (figure.z + 1.5 * lumps.z) + 0.0004 * grit.y);

  // A normal map casts no shadow, so the light lost between the stones goes into the color.
  Surface bed = earth(p, field, grit);
  bed.color *= 1.0
      - min(1.3 * dome, 0.78) * mix(0.62, exp(min(inward, 0.0) / (0.09 * stone_size)), distinct);
  s = gs_mix(bed, s, mix(stone.cover, gs_inside(-inward), distinct));
  float puddle = wetness
      * gs_threshold(0.0, 0.002, bulge * (wetness - 0.6 + 1.2 * field.x) - s.height,
                     0.2 * gs_pixel * dome);
  s.color *= 1.0 - 0.45 * wetness;
  s.roughness = mix(s.roughness * (1.0 - 0.6 * wetness), 0.03, gs_saturate(1.4 * puddle));
  s.height = mix(s.height, max(s.height, bulge * (wetness - 0.6 + 1.2 * field.x)),
                 min(4.0 * wetness, 1.0));
  return s;
}
