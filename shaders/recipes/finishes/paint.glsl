/* recipe
format = 1
label = "Paint"
category = "Finishes"
description = "Rolled, brushed or sprayed paint, fresh or crazed and peeling"
repeats = "scatter"
tile_size = 0.5
tile_holds = { chip_size = 40 }
tile_detail = 2
preview = "ball"
main = ["paint_color", "gloss", "roller_marks", "brush_marks", "clear_coat", "peeling"]

[parameters.paint_color]
type = "color"
default = "#d8d3c8"
description = "Color of the top coat"

[parameters.gloss]
type = "float"
default = 0.12
min = 0.0
max = 1.0
description = "From flat at 0 to full gloss at 1"

[parameters.roller_marks]
type = "float"
default = 0.6
min = 0.0
max = 1.0
description = "How strong the stipple and laps of a roller are"

[parameters.stipple_size]
type = "length"
default = 0.0035
min = 0.0005
max = 0.02
soft_max = 0.008
description = "Size of the bumps that a roller or spray gun leaves"

[parameters.brush_marks]
type = "float"
default = 0.0
min = 0.0
max = 1.0
description = "How deep the furrows of a brush are"

[parameters.orange_peel]
type = "float"
default = 0.0
min = 0.0
max = 1.0
description = "How dimpled a sprayed coat has set"

[parameters.metal_flakes]
type = "float"
default = 0.0
min = 0.0
max = 1.0
description = "How much aluminium flake is in the paint"

[parameters.clear_coat]
type = "float"
default = 0.0
min = 0.0
max = 1.0
description = "How much clear lacquer lies on top"

[parameters.crazing]
type = "float"
default = 0.0
min = 0.0
max = 1.0
description = "How much of the paint has cracked"

[parameters.peeling]
type = "float"
default = 0.0
min = 0.0
max = 1.0
description = "How much of the paint has come off"

[parameters.chip_size]
type = "length"
default = 0.012
min = 0.002
max = 0.1
soft_max = 0.025
description = "Size of the pieces that the paint breaks into"

[parameters.undercoat_color]
type = "color"
default = "#cfc8b4"
description = "Color of the older coat beneath"

[parameters.substrate]
type = "choice"
choices = ["plaster", "wood", "steel"]
default = "plaster"
description = "What was painted, which shows where the paint is lost"

[parameters.weathering]
type = "float"
default = 0.0
min = 0.0
max = 1.0
description = "How faded, stained and grimy it is"

[presets.matte_wall]

[presets.eggshell]
paint_color = "#8b9a86"
gloss = 0.5
roller_marks = 0.4
stipple_size = 0.0028

[presets.brushed_gloss]
paint_color = "#24405c"
gloss = 0.88
roller_marks = 0.0
brush_marks = 0.55
substrate = "wood"

[presets.car]
paint_color = "#a3141c"
gloss = 0.6
roller_marks = 0.0
orange_peel = 0.08
metal_flakes = 0.8
clear_coat = 1.0

[presets.powder_coat]
paint_color = "#3d4246"
gloss = 0.68
roller_marks = 0.0
stipple_size = 0.002
orange_peel = 0.8

[presets.peeling_wall]
paint_color = "#7f9088"
undercoat_color = "#b5b3a6"
gloss = 0.2
roller_marks = 0.4
brush_marks = 0.3
crazing = 0.55
peeling = 0.46
chip_size = 0.025
weathering = 0.6

[presets.peeling]
paint_color = "#68423a"
undercoat_color = "#8a8172"
gloss = 0.35
roller_marks = 0.0
brush_marks = 0.25
crazing = 0.85
peeling = 0.42
chip_size = 0.02
substrate = "wood"
weathering = 0.65

[presets.chipped_steel]
paint_color = "#c49a33"
undercoat_color = "#7d4d3c"
gloss = 0.62
roller_marks = 0.0
orange_peel = 0.4
crazing = 0.08
peeling = 0.22
substrate = "steel"
weathering = 0.45
*/

const vec3 UP = vec3(0.0, 1.0, 0.0);
const float COAT_THICKNESS = 0.0002;
const int SPLITS = 5;

// Cascades that the parts of the surface share, from the coarsest.
struct Panel {
  vec4 broad;
  vec4 mottle;
  vec4 crumbly;
  vec4 fine;
  vec4 streaks;  // along the brush strokes and the wood's grain
  vec2 along;    // the place, straightened so that the wood's fibres run along y
  float late;    // 1 in hard summer wood, which sheds paint
  float check;   // the share of the pixel in a split along the grain
  float beside;  // 1 near such a split, where water gets in
  float knot;
};

// A roller pulls the wet paint up into peaks. It goes up and down in bands, each a little drier or
// wetter than the last, and its ends leave faint ropes.
Surface rolled(Surface s, vec2 p, Panel panel) {
  float load = 0.0;
  float rope = 0.0;
  for (int pass = 0; pass < 2; pass++) {
    vec3 place = vec3(p + 0.003 * panel.broad.zw + 0.0005 * panel.crumbly.xy, 0.0);
    GsSheet lap = gs_sheet(place, vec3(1.0, 0.0, 0.0), 0.23 - 0.07 * float(pass), 10 + pass);
    float pressed = smoothstep(-0.6, 1.2, dot(gs_signed4(lap.id, 1), panel.broad));
    load += pressed * clamp(lap.away / 0.008, -1.0, 1.0) * smoothstep(0.0, 0.05, lap.room);
    rope += pressed * pressed * gs_soft_line(lap.away, 0.003);
  }
  vec4 peaks = 5.2 * gs_noise4(p, gs_stretch(gs_grain(stipple_size), UP, 1.3), 12);
  vec4 nap = 5.2 * gs_noise4(p + 0.1 * stipple_size * peaks.zw, gs_grain(0.5 * stipple_size), 13);
  float stipple = (peaks.x + 0.2 * peaks.x * peaks.x + 0.45 * nap.x) * (1.0 + 0.16 * load);
  s.height += roller_marks * (0.017 * stipple_size * stipple + 0.00004 * rope);
  s.roughness *= 1.0 - roller_marks * (0.025 * stipple + 0.025 * load);
  s.color *= 1.0 + roller_marks * (0.008 * stipple + 0.005 * load);
  return s;
}

// Bristles clump, and plough furrows that the paint sets too soon to level.
Surface brushed(Surface s, vec2 p, Panel panel) {
  vec4 strokes = 5.2 * gs_noise4(p, gs_stretch(gs_grain(0.04), UP, 5.0), 14);
  vec2 swayed = p + vec2(0.0016 * strokes.x, 0.0);
  vec4 furrows = gs_fbm4(swayed, gs_stretch(gs_grain(0.004), UP, 35.0), 3, 1.9, 0.6, 15);
  float depth = brush_marks * exp(0.4 * strokes.y);
  s.height += 0.00016 * depth * furrows.x + 0.00004 * brush_marks * strokes.z;
  s.roughness *= 1.0 + 0.12 * depth * furrows.y;
  s.color *= 1.0 + depth * (0.03 + 0.3 * weathering) * furrows.x;
  return s;
}

// Droplets from a gun flow together into shallow dimples. Flakes in them settle nearly flat, each
// with a tilt of its own.
Surface sprayed(Surface s, vec2 p, Panel panel) {
  vec4 dimples = gs_fbm4(p, gs_grain(stipple_size), 2, 1.7, 0.35, 16);
  vec4 glints = 5.2 * gs_noise4(p, gs_grain(0.0007), 17);
  s.height += 0.06 * orange_peel * stipple_size * dimples.x + 0.000012 * metal_flakes * glints.x;
  s.color *= exp(metal_flakes * (0.16 * glints.y + 0.008 * panel.mottle.x));
  s.roughness *= exp(-0.14 * metal_flakes * glints.y);
  s.metallic = metal_flakes;
  return s;
}

Surface top_coat(vec2 p, Panel panel) {
  Surface s;
  s.color = paint_color;
  s.roughness = mix(0.88, 0.06, pow(gloss, 0.8)) * (1.0 + 0.012 * panel.mottle.y);
  s.height = (1.0 - clear_coat) * (0.00006 * panel.broad.x + 0.00001 * panel.mottle.x)
      + 0.00015 * weathering * panel.late;
  s = sprayed(brushed(rolled(s, p, panel), p, panel), p, panel);

  // Dust that lands on wet paint stays as nibs, unless it is polished out.
  GsChip nib = gs_chip(p, gs_grain(0.003), 0.004, 0.0, 18);
  s.height += 0.00012 * (1.0 - clear_coat) * gs_visible(0.002)
      * smoothstep(0.0, 1.0, -nib.away / nib.radius);

  // The sun eats the binder and leaves a pale chalk, which rain wears thin.
  float chalk = 0.5 * panel.broad.y + 0.3 * panel.mottle.z + 0.18 * panel.crumbly.z
      + 0.06 * panel.streaks.y + 0.4 * panel.fine.x;
  if (substrate == SUBSTRATE_WOOD) {
    chalk = 0.35 * chalk + 0.08 * panel.streaks.y - 0.8 * panel.beside - 0.7 * panel.late + 0.2;
  }
  chalk = weathering * smoothstep(-1.0, 1.6, chalk);
  s.color = mix(s.color, mix(sqrt(s.color), vec3(0.6), 0.4), 0.36 * chalk);
  s.color = gs_shift_hue(s.color, weathering * vec2(0.02 * panel.broad.z, 0.004 * panel.mottle.w));
  s.roughness = mix(s.roughness, 0.9, 0.7 * chalk);
  s.coat = clear_coat;
  return s;
}

Surface undercoat(Panel panel) {
  Surface s;
  s.color = gs_shift_hue(undercoat_color, vec2(0.02 * panel.mottle.x, 0.0));
  s.color *= exp(0.02 * panel.mottle.w + 0.025 * panel.crumbly.y + 0.035 * panel.fine.y);
  s.roughness = 0.8 + 0.03 * panel.crumbly.x;
  s.height = 0.00002 * panel.fine.y - COAT_THICKNESS;
  return s;
}

Surface bare_substrate(Panel panel) {
  Surface s;
  float tone = 0.03 * panel.mottle.y + 0.04 * panel.crumbly.w;
  if (substrate == SUBSTRATE_WOOD) {
    // Soft wood soon turns grey, and the resin in hard wood keeps it brown.
    float resin = panel.late * (0.8 + 0.25 * panel.broad.w + 0.15 * panel.streaks.y);
    vec3 soft = mix(vec3(0.36, 0.26, 0.15), vec3(0.17, 0.165, 0.15), min(1.4 * weathering, 1.0));
    s.color = mix(soft, vec3(0.22, 0.17, 0.115), gs_saturate(resin));
    s.color *= exp(2.0 * tone + 0.12 * panel.streaks.x + 0.1 * panel.fine.z - 0.9 * panel.knot);
    s.height = 0.00005 * panel.streaks.x + 0.00015 * panel.late;
    s.roughness = 0.85;
  } else if (substrate == SUBSTRATE_STEEL) {
    float rust = gs_saturate(weathering * (2.6 + 0.5 * panel.mottle.z + 0.4 * panel.fine.w));
    vec3 scale = mix(vec3(0.05, 0.03, 0.022), vec3(0.17, 0.065, 0.025),
                     smoothstep(-0.8, 1.6, panel.crumbly.w + 0.6 * panel.fine.z));
    s.color = mix(vec3(0.3), scale, rust) * exp(tone);
    s.metallic = 1.0 - rust;
    s.height = 0.00004 * rust * panel.fine.z;
    s.roughness = mix(0.42, 0.85, rust);
  } else {
    float sandy = gs_above(panel.broad.x + 0.4 * panel.mottle.z + 0.3 * panel.crumbly.x
                           + 0.2 * panel.fine.x, 0.3, 0.004);
    float pit = smoothstep(1.2, 2.2, panel.fine.w);
    s.color = mix(vec3(0.44, 0.42, 0.35), vec3(0.35, 0.325, 0.26), sandy);
    s.color *= exp(tone + (0.05 + 0.12 * sandy) * panel.fine.z - 0.3 * pit);
    s.height = sandy * (0.0001 * panel.fine.z - 0.0002) - 0.0003 * pit;
    s.roughness = 0.92;
  }
  s.height -= 2.5 * COAT_THICKNESS;
  return s;
}

// Above 0 where damp has loosened the paint.
vec2 loosened(vec2 p) {
  float size = chip_size * (substrate == SUBSTRATE_PLASTER ? 14.0 : 9.0);
  // On wood it creeps along the grain.
  bool is_wood = substrate == SUBSTRATE_WOOD;
  mat3 grain = gs_stretch(gs_grain(is_wood ? 2.2 * size : size), UP, is_wood ? 3.0 : 1.7);
  vec4 damp = gs_cascade(p, grain, 5, 0.68, 20);
  float top = damp.x + 4.4 * peeling - 2.5;
  return vec2(top, 0.2 * top + 0.9 * damp.y + 0.25);
}

// What is left of one coat.
struct Film {
  float kept;    // the share of the pixel
  float crack;   // likewise
  float lifted;  // 1 on an edge that has curled up
  float loose;   // 0 where it has only just come off, and below 0 where it holds
  float gap;     // 1 beside a cracked edge, where dirt lodges
  float tone;    // of this chip
};

// A brittle film cracks into plates, and those again. Chips drop whole, so a bare patch has the
// straight sides and corners of the cracks, but for where a chip has torn across.
Film aged_film(vec2 p, Panel panel, float here, int coat) {
  float size = chip_size * (2.6 - 0.9 * float(coat));
  vec2 crooked = p + chip_size * (0.14 * panel.mottle.zw + 0.04 * panel.crumbly.xy)
      + 0.0004 * panel.fine.xy;
  GsCell cell = gs_cell(crooked, gs_grain(size), 0.95, 21 + coat);
  GsPlate plate = gs_plate(cell, true);
  float strain = 3.0 * crazing - 1.25 + 0.65 * min(here + 0.6, 0.8) * min(4.0 * peeling, 1.0)
      + 0.4 * panel.broad.w + 0.2 * panel.mottle.y;
  float width = 0.022 * chip_size * min(8.0 * crazing, 1.0) * exp(0.35 * panel.crumbly.w);
  float opened = gs_saturate(strain + 0.5 * gs_signed4(plate.crack_id, 0).x);
  Film film = Film(1.0, gs_joint(cell, width * opened), 0.0, 0.0, 0.0, 0.0);
  float luck = 0.0;
  for (int split = 0; split < SPLITS; split++) {
    vec4 fate = gs_signed4(plate.id, 1);
    luck += 0.14 * fate.x;
    film.lifted = max(film.lifted, opened * gs_saturate(0.2 + fate.y)
                      * gs_soft_line(plate.crack, 0.16 * chip_size));
    plate = gs_split(plate, gs_weakest(plate), 0.0);
    opened = gs_saturate(strain + 0.45 * fate.w - 0.2 * float(split + 1));
    film.crack = max(film.crack, gs_line(plate.crack, 0.8 * width * opened));
  }
  vec4 fate = gs_signed4(plate.id, 2);
  float clarity = gs_visible(0.25 * chip_size);
  float whole = loosened(crooked - plate.offset.xy)[coat] + luck + 0.25 * gs_seldom(fate.x);
  float torn = here + 0.2 * panel.crumbly.z + 0.2 * panel.fine.w;
  film.loose = mix(torn, whole, clarity * (0.55 + 0.35 * smoothstep(-0.9, 0.5, panel.broad.z)));
  // Where the film lies thin over grit, it comes off in specks.
  float specks = panel.fine.w + 0.6 * (panel.crumbly.y + panel.mottle.x + min(here, 0.0)) - 2.0;
  film.loose = max(film.loose, 0.3 * specks);
  float blur = 0.1 * gs_pixel / (0.25 * chip_size + 0.25 * gs_pixel);
  film.kept = 1.0 - min(20.0 * peeling, 1.0) * gs_threshold(0.0, 0.0, film.loose, 0.5 * blur);
  film.lifted = max(film.lifted, clarity * min(4.0 * peeling, 1.0) * gs_saturate(0.4 + fate.z)
                    * smoothstep(-0.16, 0.0, film.loose));
  film.gap = gs_soft_line(plate.edge, 0.0022) * (1.0 - smoothstep(0.1, 0.4, film.loose))
      * gs_saturate(0.3 + fate.w);
  film.tone = clarity * fate.y * gs_saturate(strain);
  return film;
}

// Wood swells across its grain, so the film on it breaks into slivers, and those into short
// flakes. They drop first from summer wood, and from the lips of checks.
Film shed_film(Panel panel, float here, int coat) {
  Film film = Film(1.0, 0.0, 0.0, 0.0, 0.0, 0.0);
  float luck = 0.0;
  float strain = 2.2 * crazing - 1.9 + 0.5 * (panel.broad.w + panel.late) + 0.25 * panel.mottle.y
      + panel.beside;
  vec2 at = panel.along + vec2(0.0003, 0.0012) * panel.crumbly.xy + 0.0003 * panel.fine.xy;
  for (int layer = 0; layer < 3; layer++) {
    vec2 size = chip_size * vec2(0.7, 2.2) * pow(0.5, float(layer));
    GsRow sliver = gs_row(at.x, 0, size.x, 60 + layer);
    GsRow flake = gs_row(at.y + gs_unit(sliver.id), 1, size.y, 63 + layer);
    vec4 fate = gs_signed4(sliver.id + flake.id, coat);
    vec2 edge = (0.5 - abs(vec2(sliver.within, flake.within) - 0.5)) * size;
    float clarity = gs_visible(0.5 * size.x);
    float whole = clarity * gs_saturate(2.0 * min(edge.x, edge.y) / gs_pixel);
    vec2 opened = 0.0005 * clamp(strain + 0.7 * fate.zw - vec2(0.1, 0.3), 0.0, 1.0);
    opened *= min(8.0 * crazing, 1.0);
    film.crack += clarity * (gs_line(edge.x, opened.x) + gs_line(edge.y, opened.y));
    film.tone += 0.4 * whole * fate.y * gs_saturate(strain + 0.4);
    luck += whole * (0.22 * fate.x + 0.5 * gs_seldom(fate.w) - 0.08);
  }
  float clarity = gs_visible(0.15 * chip_size);
  float damp = here - 4.4 * peeling + 2.5;
  film.loose = 2.6 * peeling - 2.2 + (coat == 0 ? 0.3 * damp : 0.15 * here + 0.12 * damp) + luck
      + panel.late * (1.45 + 0.3 * panel.broad.z) + panel.beside + panel.knot
      + 0.08 * panel.streaks.z + 0.11 * panel.fine.w + 0.08 * panel.crumbly.z;
  // From afar the flakes are lost, and then the rings.
  float blur = 0.01 + 0.2 * sqrt(1.0 - clarity) + 0.6 * (1.0 - gs_visible(0.012));
  film.kept = 1.0 - min(20.0 * peeling, 1.0) * gs_threshold(0.0, 0.0, film.loose, blur);
  film.lifted = 0.6 * clarity * min(4.0 * peeling, 1.0) * smoothstep(-0.3, 0.0, film.loose)
      * gs_saturate(0.3 + 0.5 * panel.crumbly.w);
  film.gap = (1.0 - smoothstep(0.0, 0.25, film.loose)) * gs_saturate(0.5 + 0.6 * panel.crumbly.y);
  film.crack = min(film.crack, 1.0);
  return film;
}

// A coat over what lies beneath, which is cleanest where the coat has only just left it.
Surface covered(Surface beneath, Surface coat, Film film, Panel panel) {
  float exposed = smoothstep(0.0, 0.9, film.loose);
  float crevice = (1.0 - smoothstep(0.0, 0.12, film.loose)) * gs_saturate(0.1 + panel.mottle.w);
  // Before it lets go, paint chalks away until the ridges beneath show through.
  float thin = film.loose + 0.3 * panel.broad.x + 0.5 * panel.fine.w;
  thin = gs_threshold(-1.0, 0.9, thin, 2.6 * gs_blur(0.003));
  thin *= substrate == SUBSTRATE_PLASTER ? 1.0 : substrate == SUBSTRATE_WOOD ? 0.25 : 0.0;
  coat.color = mix(coat.color, beneath.color, weathering * thin * min(4.0 * peeling, 1.0));
  beneath.color *= exp(weathering * (0.1 - 0.16 * exposed - 0.9 * crevice - 0.35 * film.crack));
  coat.color *= exp(0.08 * film.tone + 0.3 * film.lifted);
  coat.color = mix(coat.color, 0.3 * beneath.color, 0.85 * film.crack);
  coat.height += 0.018 * chip_size * film.lifted * film.lifted - COAT_THICKNESS * film.crack;
  coat.roughness = mix(coat.roughness, 0.9, film.crack);
  beneath.color *= 1.0 - 0.5 * film.gap;
  return gs_mix(beneath, coat, film.kept);
}

// Rows of nails, driven by eye. Their heads rust through the paint and stain it below.
Surface nailed(Surface s, vec2 p, Panel panel) {
  GsRow batten = gs_row(p.y, 1, 0.5, 50);
  GsRow column = gs_row(p.x, 0, 0.15, 51);
  vec4 luck = gs_signed4(gs_hash(batten.id) ^ column.id, 0);
  vec2 q = vec2((column.within - 0.5 - 0.25 * luck.x) * column.width,
                (batten.within - 0.4 - 0.3 * gs_unit(batten.id)) * batten.width - 0.007 * luck.y);
  float rusty = gs_saturate(weathering * (1.1 + 1.2 * luck.z));
  float away = length(q) + 0.0005 * panel.fine.x;
  float head = rusty * gs_spot(away, 0.0036 + 0.0007 * luck.y);
  float stain = gs_soft_line(away, 0.012) + gs_saturate(0.2 + luck.w)
      * gs_soft_line(q.y + 0.015, 0.06) * gs_soft_line(q.x + 0.002 * panel.streaks.x, 0.012);
  s.color *= exp(-rusty * stain * (1.0 + 0.4 * panel.streaks.y) * vec3(0.4, 0.5, 0.6));
  s.color = mix(s.color, vec3(0.07, 0.04, 0.028) * exp(0.3 * panel.fine.y), head);
  s.height -= 0.0004 * head;
  return s;
}

// Grime runs down with the rain, and mould spots the damp places. Steel bleeds rust.
Surface stained(Surface s, vec2 p, Panel panel, float loose) {
  float damp = smoothstep(-1.3, 0.3, loose + 0.2 * panel.crumbly.x);
  float runs = gs_runs(p, 0.01, 0.4, 30);
  vec2 tide = gs_pools(p, gs_stretch(gs_grain(0.4), UP, 1.6), 0.25, 31);
  float mould = smoothstep(2.2, 3.4, panel.fine.y + 0.5 * panel.mottle.x + 0.55 * panel.broad.x);
  vec3 dye = substrate == SUBSTRATE_STEEL ? vec3(1.6, 3.0, 3.6) : vec3(0.7, 0.8, 0.98);
  s.color *= exp(-weathering * (dye * (0.12 * damp + 0.13 * runs + 0.04 * tide.x + 0.15 * tide.y)
                                + 0.45 * mould - 0.07 * panel.fine.z
                                + 0.25 * smoothstep(1.5, 4.5, panel.crumbly.w + panel.broad.y
                                                                + 0.7 * panel.fine.w)));
  return s;
}

// Softwood that was cut along its rings: they wander in wide loops, and crowd round the knots.
Panel with_rings(Panel panel, vec2 p) {
  vec4 trunk = gs_cascade(p, gs_stretch(gs_grain(0.26), UP, 6.0), 6, 0.4, 41);
  float swell = 0.0;
  panel.along = p + vec2(0.003 * trunk.y + 0.0008 * panel.broad.y, 0.0);
  for (int layer = 0; layer < 3; layer++) {
    GsChip knot = gs_chip(p, gs_grid(0.33 - 0.08 * float(layer)), 1.0, 0.0, 45 + layer);
    vec2 q = knot.radius * knot.offset.xy * vec2(1.0, 0.65);
    float there = float(gs_unit(knot.id) < 0.07) * smoothstep(0.0, 0.06, knot.room);
    float radius = knot.radius * (0.05 + 0.12 * gs_random(knot.id, 1));
    float far = (length(q) + 0.001 * panel.crumbly.x) / radius;
    swell += there / (1.0 + 0.1 * far * far);
    panel.along.x -= there * q.x * exp(-0.45 * far);
    panel.knot += there * gs_soft_line(far * radius, radius);
  }
  panel.streaks = gs_cascade(panel.along, gs_stretch(gs_grain(0.006), UP, 12.0), 3, 0.85, 44);
  float age = dot(vec3(p, 0.0), gs_frequency(vec3(11.0, 0.0, 0.0))) + 1.1 * trunk.x + 0.5 * swell
      + 0.025 * panel.streaks.w + 0.015 * panel.mottle.x;
  // Each year's wood hardens slowly, and the next spring's starts at once.
  float season = fract(age);
  float summer = 0.36 + 0.08 * trunk.z;
  float late = smoothstep(0.9 - summer, 0.9, season)
      * (1.0 - smoothstep(0.95 - 20.0 * gs_pixel, 1.0, season));
  panel.late = mix(0.2, late, gs_visible(0.012));
  return panel;
}

// Each wetting and drying opens more checks along the fibres: a few long, and countless short.
Panel with_checks(Panel panel) {
  for (int layer = 0; layer < 8; layer++) {
    float span = 0.24 * pow(0.72, float(layer));
    float x = panel.along.x + 0.00025 * panel.crumbly.y
        + 0.0003 * dot(gs_signed4(gs_key(42), layer), panel.mottle);
    GsRow row = gs_row(x, 0, 0.009 + 0.06 * span, 70 + layer);
    GsRow run = gs_row(panel.along.y + gs_unit(row.id), 1, span, 80 + layer);
    uint id = gs_hash(row.id + run.id);
    vec4 luck = gs_signed4(id, 1);
    float reach = 2.0 * run.within - 1.0;
    float away = (row.within - 0.5 - 0.2 * luck.x - 0.05 * luck.y * reach) * row.width;
    float plenty = weathering * (0.5 + 0.45 * panel.broad.z + 0.08 * panel.mottle.w);
    float open = gs_saturate(3.0 * (plenty - gs_unit(id))) * (1.0 - reach * reach)
        * gs_visible(0.5 * row.width);
    panel.check += gs_line(away, open * (0.0004 + 0.003 * span * (1.0 + luck.z)));
    float lips = sqrt(open) * (1.0 + 0.5 * luck.w) * gs_soft_line(away, 0.003 + 0.012 * span);
    panel.beside = max(panel.beside, lips);
  }
  panel.check = min(panel.check, 1.0);
  return panel;
}

Surface surface(vec2 p) {
  Panel panel;
  panel.broad = gs_cascade(p, gs_grain(0.3), 2, 0.6, 0);
  panel.mottle = gs_cascade(p, gs_grain(0.06), 2, 0.65, 1);
  panel.crumbly = gs_cascade(p, gs_grain(0.013), 2, 0.65, 2);
  panel.fine = gs_cascade(p, gs_grain(0.0035), 3, 0.85, 3);
  panel.streaks = gs_cascade(p, gs_stretch(gs_grain(0.005), UP, 22.0), 3, 0.85, 4);
  panel.along = p;
  panel.late = panel.check = panel.beside = panel.knot = 0.0;
  if (substrate == SUBSTRATE_WOOD) {
    panel = with_checks(with_rings(panel, p));
  }
  Surface top = top_coat(p, panel);
  vec2 loose = loosened(p);

  // From the bottom up. Sound paint skips the loop, and its cost.
  int coats = crazing + peeling > 0.0 ? 2 : 0;
  Surface s = gs_mix(top, bare_substrate(panel), 0.5 * float(coats));
  for (int coat = coats - 1; coat >= 0; coat--) {
    Film film;
    if (substrate == SUBSTRATE_WOOD) {
      film = shed_film(panel, loose[coat], coat);
    } else {
      film = aged_film(p, panel, loose[coat], coat);
    }
    s = covered(s, gs_mix(top, undercoat(panel), float(coat)), film, panel);
  }
  s = stained(s, p, panel, loose.x);
  if (substrate == SUBSTRATE_WOOD) {
    s = nailed(s, p, panel);
    s.color = mix(s.color, vec3(0.035, 0.028, 0.022), 0.9 * panel.check);
    s.height -= 0.0015 * panel.check;
  }
  s.color = min(s.color, 0.89);
  return s;
}
