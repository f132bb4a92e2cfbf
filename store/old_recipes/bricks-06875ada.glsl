/* recipe
format = 1
label = "Bricks"
category = "Walls"
description = "Fired clay bricks in six bonds, with chipped edges and recessed mortar"
tile_size = 2.5
tile_holds = { brick_length = 8, brick_height = 16 }
preview = "wall"

[parameters.bond]
type = "choice"
choices = ["running", "quarter", "stack", "english", "flemish", "header"]
default = "running"
description = "How the bricks overlap from course to course"

[parameters.brick_length]
type = "length"
default = 0.24
min = 0.05
max = 1.0
soft_max = 0.5
label = "Length"
group = "Size"
description = "Length of a brick. A header is half of it, less half a joint"

[parameters.brick_height]
type = "length"
default = 0.071
min = 0.02
max = 0.5
soft_max = 0.2
label = "Height"
group = "Size"
description = "Height of a brick"

[parameters.joint]
type = "length"
default = 0.01
min = 0.0
max = 0.04
soft_max = 0.02
group = "Size"
description = "Width of the mortar joints"

[parameters.clay_color]
type = "color"
default = "#94553f"
label = "Color"
group = "Clay"
description = "Color of a well-fired brick"

[parameters.pale_color]
type = "color"
default = "#b5835f"
group = "Clay"
description = "Color of a brick from the kiln's cool end"

[parameters.burnt_color]
type = "color"
default = "#4f3733"
group = "Clay"
description = "Color where the flame has scorched a brick"

[parameters.firing]
type = "float"
default = 0.75
min = 0.0
max = 1.0
group = "Clay"
description = "How unevenly the bricks are fired, from one to the next and across each"

[parameters.burnt_headers]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Clay"
when = { bond = ["english", "flemish"] }
description = "How much darker the headers are than the stretchers"

[parameters.creases]
type = "float"
default = 0.6
min = 0.0
max = 1.0
group = "Clay"
description = "From wire-cut and smooth at 0 to hand-moulded, creased and pitted at 1"

[parameters.chips]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Wear"
description = "How battered the edges and corners are"

[parameters.bloom]
type = "float"
default = 0.25
min = 0.0
max = 1.0
group = "Wear"
description = "White salts and lime on the faces"

[parameters.unevenness]
type = "float"
default = 0.4
min = 0.0
max = 1.0
group = "Wear"
description = "How far the bricks stand out of the wall's plane"

[parameters.mortar_color]
type = "color"
default = "#b0a898"
label = "Color"
group = "Mortar"
description = "Color of the mortar"

[parameters.recess]
type = "length"
default = 0.005
min = 0.0
max = 0.02
group = "Mortar"
description = "How far the mortar lies behind the faces"

[parameters.shadow]
type = "float"
default = 0.0
min = 0.0
max = 1.0
label = "Painted Shadow"
group = "Mortar"
description = "A shadow under each brick, painted into the color for flat lighting"

[presets.red]

[presets.london_stock]
bond = "flemish"
brick_length = 0.215
brick_height = 0.065
clay_color = "#b39a6b"
pale_color = "#c9b78f"
burnt_color = "#574a41"
firing = 0.75
burnt_headers = 0.3
creases = 0.8
chips = 0.55
bloom = 0.1
mortar_color = "#a39d90"
recess = 0.004

[presets.reclaimed]
bond = "english"
clay_color = "#96513b"
pale_color = "#b7805c"
burnt_color = "#463836"
firing = 0.95
burnt_headers = 0.25
creases = 0.9
chips = 0.95
bloom = 0.75
unevenness = 0.8
joint = 0.012
mortar_color = "#bfb7a6"
recess = 0.004

[presets.clinker]
bond = "quarter"
brick_length = 0.29
brick_height = 0.052
clay_color = "#54413f"
pale_color = "#7a5546"
burnt_color = "#33333a"
firing = 0.85
creases = 0.25
chips = 0.15
bloom = 0.03
mortar_color = "#77746f"
recess = 0.007

[presets.buff]
bond = "stack"
clay_color = "#c9b898"
pale_color = "#d9cfb8"
burnt_color = "#9c8a70"
firing = 0.45
creases = 0.15
chips = 0.1
bloom = 0.0
unevenness = 0.2
mortar_color = "#9d9a93"
shadow = 0.5
*/

GsLayout pattern() {
  vec2 size = vec2(brick_length, brick_height);
  if (bond == BOND_ENGLISH) {
    return gs_english_bond(size, joint);
  }
  if (bond == BOND_FLEMISH) {
    return gs_flemish_bond(size, joint);
  }
  if (bond == BOND_HEADER) {
    return gs_courses(vec2(0.5 * (size.x - joint), size.y), joint, 2);
  }
  return gs_courses(size, joint, bond == BOND_STACK ? 1 : bond == BOND_QUARTER ? 4 : 2);
}

// How hard the kiln fired this spot: below 0 is pale, and above it scorched.
float heat(GsPiece piece, vec4 blotches, float batch) {
  vec3 random = gs_vary(piece, 1);
  vec2 across = piece.place / piece.size;
  // Bricks are stacked crosswise in the kiln, so the flame reaches the ends and leaves a pale band.
  float band = abs(across.x - 0.2 * random.z + 0.35 * blotches.y) * 2.0 - 0.55;
  float flashed = gs_chance(piece, 0.35, 2) * band * gs_visible(0.5 * piece.size.x);
  float is_header = step(piece.size.x, 0.6 * brick_length);
  bool is_mixed = bond == BOND_ENGLISH || bond == BOND_FLEMISH;
  float header = is_mixed ? burnt_headers * mix(0.55, is_header, piece.clarity) : 0.0;
  float burnt = gs_chance(piece, 0.09, 3);
  return firing
      * (0.5 * (random.x + 0.5 * random.y) + 0.55 * burnt + 0.5 * flashed + 0.55 * blotches.x
         + 0.5 * batch)
      + header;
}

Surface surface(vec2 p, GsPiece piece) {
  vec2 own = gs_own_place(piece);
  vec4 wall = gs_fbm4(p, gs_grain(0.9), 3, 2.6, 0.6, 0);
  vec4 blotches =
      gs_fbm4(own, gs_stretch(gs_grain(0.05), vec3(1.0, 0.0, 0.0), 1.7), 3, 2.3, 0.72, 1);
  vec4 lumps = gs_fbm4(own, gs_grain(0.013), 2, 2.2, 0.6, 2);
  vec4 sand = gs_fbm4(p, gs_grain(0.0036), 2, 2.1, 0.9, 3);
  // The clot of clay folded as it was thrown into the mould, and sand kept the folds open.
  vec2 sagged = own + vec2(0.0, 0.02 * blotches.z + 0.003 * lumps.x);
  vec4 folds = gs_noise4(sagged, gs_stretch(gs_grain(0.022), vec3(1.0, 0.0, 0.0), 4.5), 4);
  float opened = smoothstep(0.05, 0.4, folds.y + 0.5 * lumps.y + 0.3 * creases - 0.25);
  float crease = creases * opened * gs_soft_line(0.03 * folds.x, 0.0011) * gs_visible(0.012);
  float pit = (0.3 + creases)
      * gs_threshold(0.42, 0.62, sand.y + 0.8 * lumps.z + 0.3 * blotches.w,
                     gs_blur(0.0036, 2, 2.1, 0.9));
  float speck = gs_threshold(0.5, 0.62, -sand.y + 0.7 * lumps.w, gs_blur(0.0036, 2, 2.1, 0.9));

  float wobble =
      (0.3 * creases + chips) * (0.0016 * blotches.w + 0.0011 * lumps.x) + 0.0005 * chips * sand.z;
  // No brick lies quite level, or in the very middle of its bed.
  vec3 astray = unevenness * gs_vary(piece, 7);
  vec2 beyond = abs(piece.place) - 0.5 * piece.size;
  vec2 outward = sign(piece.place) * smoothstep(-0.01, 0.01, beyond - beyond.yx);
  wobble +=
      dot(outward, vec2(0.003 * astray.x, 0.001 * astray.y + 0.018 * astray.z * piece.place.x));
  float inset = wobble + gs_rounding(piece, 0.002 + 0.007 * chips * gs_random(piece.id, 4));
  // A flake breaks from the arris, and leaves a scoop of fresh clay.
  float bite = chips * 0.028 * max(blotches.y + 0.7 * lumps.z - 0.16, 0.0);
  float chip = gs_inside(piece.edge - inset - bite) * smoothstep(0.0, 0.002 + gs_pixel, bite);
  float scoop = max(bite - max(piece.edge - inset, 0.0), 0.0);

  float fired = heat(piece, blotches, wall.x) + firing * (0.3 * lumps.w + 0.2 * sand.w);
  float lost = firing * 0.36 * sqrt(1.0 - piece.clarity * piece.clarity);
  Surface s;
  s.color = gs_ramp(pale_color, clay_color, burnt_color, 0.5 + 0.55 * fired, 0.55 * lost + 0.03);
  s.color *= gs_tone(piece, 0.3 * firing);
  s.color = mix(s.color, mix(clay_color, pale_color, 0.55), 0.7 * chip);
  s.color *=
      1.0 + (0.25 + 0.45 * creases) * (sand.x + 0.6 * lumps.y + 0.35 * blotches.w) + 0.22 * wall.y;
  s.color *= 1.0 - 0.55 * gs_saturate(max(crease, pit));
  s.color = mix(s.color, 0.5 * (pale_color + mortar_color), 0.5 * speck);
  float rim = gs_rim(piece, inset, 0.012);
  float salts = wall.z + 0.7 * blotches.z + 0.5 * lumps.x + 0.6 * sand.w
      + 0.25 * gs_vary(piece, 5).x + 0.3 * rim;
  float salted =
      gs_threshold(0.0, 1.0, salts + 0.45 * bloom - 0.3, 0.25 * (1.0 - gs_visible(0.008)));
  s.color = mix(s.color, mix(mortar_color, vec3(0.7), 0.4), sqrt(bloom) * 0.75 * salted);
  // Scorched clay begins to turn to glass.
  s.roughness =
      0.86 - 0.3 * smoothstep(0.2, 1.0, fired) * (1.0 - chip) * (1.0 - salted) + 0.1 * sand.z;
  s.height = unevenness * (0.0012 * gs_vary(piece, 6).x + gs_tilt(piece, 0.012));
  s.height += (0.25 + creases) * (0.0011 * blotches.x + 0.0007 * lumps.w) + 0.0003 * sand.x;
  s.height -= 0.0011 * crease + 0.0008 * pit + min(0.55 * scoop, 0.45 * recess + 0.0005);

  Surface mortar = gs_grout(p, piece, mortar_color, recess, gs_saturate(0.25 + recess / 0.012));
  float is_bed = gs_inside(0.5 * piece.size.y - abs(piece.place.y));
  float shaded =
      mix(0.55, mix(0.4, piece.place.y < 0.0 ? 1.0 : 0.25, is_bed), gs_visible(joint + 1e-6));
  mortar.height += 0.25 * recess * gs_noise4(p, gs_grain(0.014), 5).x;
  mortar.color *= 1.0 - 0.85 * shadow * shaded;
  return gs_set(s, mortar, piece, inset, 0.002 + 0.002 * creases);
}
