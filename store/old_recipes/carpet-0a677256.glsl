/* recipe
format = 1
label = "Carpet"
category = "Floors"
description = "Ribbed carpet tiles, each a quarter turn from its neighbours"
tile_size = 2.0
tile_holds = { side = 4 }
preview = "ground"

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
default = 0.006
min = 0.002
max = 0.04
soft_max = 0.015
group = "Size"
description = "Distance from one rib to the next"

[parameters.yarn_color]
type = "color"
default = "#5b6068"
label = "Color"
group = "Yarn"
description = "Color of the main yarn"

[parameters.second_color]
type = "color"
default = "#8b8e92"
group = "Yarn"
description = "Color of the yarn that streaks it"

[parameters.accent_color]
type = "color"
default = "#34425c"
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
default = 0.2
min = 0.0
max = 1.0
group = "Pile"
description = "Flattened and soiled patches"

[presets.office]

[presets.sisal]
rib_width = 0.009
yarn_color = "#a38c68"
second_color = "#c7b590"
accent_color = "#6e5a40"
streaks = 0.5
accents = 0.35
nap = 0.25
pile = 0.004

[presets.needlefelt]
rib_width = 0.012
yarn_color = "#43474a"
second_color = "#585d60"
accent_color = "#77503a"
streaks = 0.25
accents = 0.12
nap = 0.7
pile = 0.004
wear = 0.5
*/

GsLayout pattern() {
  return gs_squares(side, 0.0, false);
}

Surface surface(vec2 p, GsPiece piece) {
  float turned = gs_remainder(piece.cell.x + piece.cell.y, 2.0);
  vec2 place = turned < 0.5 ? piece.place : piece.place.yx;
  vec2 own = place + 3.0 * gs_random3(piece.id, 0).xy;
  vec4 fuzz = gs_fbm4(own, gs_grain(0.0042), 2, 2.1, 0.9, 1);
  vec4 traffic = gs_fbm4(p, gs_grain(0.6), 4, 2.8, 0.55, 2);

  // Each rib is one yarn, pulled up into loops. The dye changes along it.
  float ribs = (place.y + 0.12 * rib_width * fuzz.x) / rib_width;
  uint rib = gs_hash(piece.id + uint(floor(ribs) + 4096.0));
  float distinct = 1.0 - smoothstep(0.4, 1.1, gs_pixel / rib_width);
  vec2 on_yarn = own + vec2(0.0, (0.5 - fract(ribs)) * rib_width * distinct);
  mat3 lengthwise = gs_stretch(gs_grain(5.0 * rib_width), vec3(1.0, 0.0, 0.0), 12.0);
  vec4 dye = gs_fbm4(on_yarn, lengthwise, 3, 2.2, 1.1, 3);
  float blur = gs_blur(5.0 * rib_width, 3, 2.2, 1.1);
  float loops = place.x / (0.8 * rib_width) + gs_random(rib, 0);
  float loop_tone = (gs_random(rib + uint(floor(loops) + 4096.0), 1) - 0.5) * distinct;
  float crest = mix(0.637, sin(0.5 * GS_TAU * fract(ribs)), distinct);
  float bead = mix(0.637, sin(0.5 * GS_TAU * fract(loops)), distinct * distinct);

  Surface s;
  float second =
      gs_threshold(-0.25, 0.25, dye.x + 0.35 * loop_tone + 0.4 * fuzz.y + 1.1 * streaks - 0.7,
                   blur + 0.1 * (1.0 - distinct));
  s.color = mix(yarn_color, second_color, second * min(8.0 * streaks, 1.0));
  s.color =
      mix(s.color, accent_color,
          gs_threshold(0.0, 0.15, dye.y + 0.7 * accents - 0.68, blur) * min(12.0 * accents, 1.0));
  s.color *= (0.5 + 0.6 * crest + 0.18 * bead) * (1.0 + 0.6 * fuzz.z + 0.4 * loop_tone);
  s.color *= gs_tone(piece, 0.07) * (1.0 + 0.5 * nap * (gs_alternate(piece) - 0.5));
  float trodden = wear * gs_saturate(0.4 + 1.5 * traffic.x);
  s.color = mix(s.color * (1.0 + 0.12 * traffic.y), vec3(0.11, 0.095, 0.08), 0.35 * trodden);
  float seam = 1.0 - gs_cover(piece, max(0.0005 + 0.002 * fuzz.w, 0.0));
  s.color *= 1.0 - 0.45 * seam;
  s.roughness = 0.95 + 0.1 * fuzz.y - 0.15 * trodden;
  s.height = pile * (1.0 - 0.6 * trodden)
      * (crest * (0.55 + 0.2 * bead + 0.2 * loop_tone) + 0.3 * fuzz.w + 0.35 * dye.x - 0.4 * seam);
  return s;
}
