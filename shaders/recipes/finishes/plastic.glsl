/* recipe
format = 1
label = "Plastic"
category = "Finishes"
description = "Moulded plastic, rubber and carbon fibre, new or scuffed"
repeats = "keep"
tile_size = 0.3
tile_holds = { grain_size = 150, tow_width = 32 }
tile_detail = 5
preview = "ball"
main = ["plastic_color", "gloss", "stipple", "pebbling", "grain_size", "scuffs", "smudges"]

[parameters.plastic_color]
type = "color"
default = "#3b3d41"
description = "Color of the plastic"

[parameters.gloss]
type = "float"
default = 0.62
min = 0.0
max = 1.0
description = "From dull at 0 to polished at 1"

[parameters.stipple]
type = "float"
default = 0.55
min = 0.0
max = 1.0
description = "How deep the fine grain of a spark-eroded mould is"

[parameters.pebbling]
type = "float"
default = 0.0
min = 0.0
max = 1.0
description = "How deep the leather grain of an etched mould is"

[parameters.grain_size]
type = "length"
default = 0.0009
min = 0.0002
max = 0.005
soft_max = 0.002
description = "Size of the stipple. Pebbles are twice as wide"

[parameters.scuffs]
type = "float"
default = 0.12
min = 0.0
max = 1.0
description = "How scratched and rubbed it is"

[parameters.smudges]
type = "float"
default = 0.15
min = 0.0
max = 1.0
description = "How many greasy fingerprints there are"

[parameters.bloom]
type = "float"
default = 0.0
min = 0.0
max = 1.0
description = "How much pale wax and dust dulls it, as on rubber"

[parameters.flecks]
type = "float"
default = 0.0
min = 0.0
max = 1.0
description = "How many chips of other plastic are mixed in"

[parameters.fleck_color]
type = "color"
default = "#c9c7c0"
description = "Color of those chips"

[parameters.translucency]
type = "float"
default = 0.0
min = 0.0
max = 1.0
description = "How much light travels inside"

[parameters.weave]
type = "float"
default = 0.0
min = 0.0
max = 1.0
description = "How much a twill of carbon fibre shows"

[parameters.tow_width]
type = "length"
default = 0.002
min = 0.0005
max = 0.02
soft_max = 0.008
description = "Width of a bundle of fibres in the weave"

[parameters.clear_coat]
type = "float"
default = 0.0
min = 0.0
max = 1.0
description = "How much clear resin lies on top"

[presets.abs]

[presets.glossy]
plastic_color = "#c8241b"
gloss = 0.95
stipple = 0.0
scuffs = 0.08
smudges = 0.25

[presets.leather_grain]
plastic_color = "#4c4640"
gloss = 0.5
stipple = 0.15
pebbling = 0.8
scuffs = 0.0
smudges = 0.0

[presets.rubber]
plastic_color = "#29292a"
gloss = 0.28
stipple = 0.25
grain_size = 0.0005
scuffs = 0.2
smudges = 0.0
bloom = 0.5

[presets.flecked_rubber]
plastic_color = "#2b2b2d"
gloss = 0.15
stipple = 0.8
grain_size = 0.0018
scuffs = 0.0
smudges = 0.0
bloom = 0.2
flecks = 0.4

[presets.carbon_fibre]
plastic_color = "#404145"
gloss = 0.6
stipple = 0.0
scuffs = 0.0
smudges = 0.0
weave = 1.0
tow_width = 0.003
clear_coat = 1.0

[presets.milky]
plastic_color = "#d2d2cc"
gloss = 0.66
stipple = 0.15
scuffs = 0.1
smudges = 0.0
translucency = 0.9

[presets.scuffed]
plastic_color = "#24589a"
gloss = 0.66
stipple = 0.15
scuffs = 0.9
smudges = 0.3
bloom = 0.2
*/

// Cascades that the parts of the surface share, from the coarsest.
struct Part {
  vec4 broad;
  vec4 mottle;
  vec4 fine;
};

// Sparks leave overlapping craters in a mould, and so bumps on the plastic. Acid etches a leather
// grain: plump pebbles, some run together. What is too fine to see still spreads the highlight.
Surface moulded(vec2 p, Part part) {
  vec4 bumps = 5.2 * gs_fbm4(p, gs_grain(grain_size), 2, 1.7, 0.45, 10);
  float size = 2.0 * grain_size;
  vec2 bent = p + 0.35 * size * gs_noise4(p, gs_grain(1.3 * size), 11).xy;
  GsCell pebble = gs_cell(bent, gs_grain(size), 0.95, 12);
  float furrow = 0.35 * gs_soft_joint(pebble, 0.2 * size) * (1.0 + 0.4 * part.fine.w)
      + gs_settle(pebble, exp(-7.0 * pebble.dome), 0.4) - 0.5;
  float unseen = stipple * (1.0 - gs_visible(grain_size)) + pebbling * (1.0 - gs_visible(size));

  Surface s;
  s.color = plastic_color * (1.0 - 0.16 * pebbling * furrow + 0.012 * stipple * bumps.x);
  s.height = 0.03 * stipple * grain_size * bumps.x - 0.075 * pebbling * size * furrow;
  // The part sinks a little where it is thick, which makes reflections waver.
  s.height += 0.00002 * part.broad.x;
  s.roughness = mix(0.9, 0.05, gloss) * (1.0 + 0.012 * part.broad.y - 0.05 * stipple * bumps.x);
  s.roughness += 0.14 * pebbling * furrow + 0.06 * unseen;
  s.subsurface = translucency;
  s.subsurface_radius = mix(vec3(0.01), vec3(0.006, 0.005, 0.004), min(1e3 * translucency, 1.0));
  return s;
}

// Granules are pressed together and sliced, so they lie flush.
Surface with_flecks(Surface s, vec2 p, Part part) {
  float density = 0.4 * flecks;
  mat3 grain = gs_grain(0.007);
  int layers = flecks > 0.0 ? 6 : 0;
  for (int layer = 0; layer < layers; layer++) {
    GsChip chip = gs_chip(p + 0.00012 * part.fine.xy, grain, density, 0.9, 70 + layer);
    float tone = 0.7 + 0.3 * gs_signed4(chip.id, 0).x * gs_visible(chip.radius);
    // A wide pixel would swell a chip's corners, so its outline is drawn in.
    float cover = mix(gs_inside(chip.away + 0.08 * gs_pixel), 0.175 * density,
                      smoothstep(0.3, 2.2, gs_pixel / chip.radius));
    s.color = mix(s.color, fleck_color * tone, cover);
    grain = gs_next_octave(grain, 1.17);
  }
  return s;
}

// A 2/2 twill: each tow passes over two and under two, one step on from its neighbour.
Surface with_weave(Surface s, vec2 p) {
  GsRow column = gs_row(p.x, 0, 4.0 * tow_width, 14);
  GsRow row = gs_row(p.y, 1, 4.0 * tow_width, 15);
  // The odd shift keeps the tows' edges off the texels' middles.
  vec2 place = 4.0 * fract(vec2(column.within, row.within) + 0.01371);
  vec2 tow = floor(place);
  float turn = mod(tow.x - tow.y, 4.0);
  bool is_weft = turn < 1.5;
  vec2 within = place - tow;
  // From -1 to 1, over the part of the tow that shows.
  float along = is_weft ? turn + within.x - 1.0 : 2.0 - turn + within.y;
  float across = 2.0 * (is_weft ? within.y : within.x) - 1.0;
  float clarity = gs_visible(0.7 * tow_width);
  float crown = mix(0.53, (1.0 - pow(abs(across), 4.0)) * (1.0 - along * along), clarity);
  vec3 axis = is_weft ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 1.0, 0.0);
  vec4 fibres = gs_fbm4(p, gs_stretch(gs_grid(0.2 * tow_width), axis, 25.0), 2, 2.0, 0.8, 16);

  s.color *= 1.0 + weave * (0.7 * (crown - 0.53) + 0.6 * fibres.x);
  s.height += weave * tow_width * (0.035 * crown + 0.004 * fibres.x);
  // Graphite conducts, and each filament mirrors light in a cone about itself.
  s.metallic = 0.8 * weave;
  s.anisotropy = 0.85 * weave * gs_visible(tow_width);
  s.anisotropy_angle = s.anisotropy > 0.0 && is_weft ? 0.25 : 0.0;
  return s;
}

// A mark's own frame, in metres, with x along it. Things mostly slide one way.
vec2 mark_place(GsChip mark) {
  float stray = gs_signed4(mark.id, 1).x;
  return mark.radius * gs_turned(mark.offset.xy, 0.4 + 1.6 * stray * stray * stray);
}

// The share that is scratched. A corner digs in and skids out along one line. A rough thing that
// slides past leaves a band of them, side by side.
float scratched(vec2 p, Part part) {
  float sum = 0.0;
  float size = 0.16;
  int layers = int(ceil(22.0 * sqrt(scuffs)));
  for (int layer = 0; layer < layers; layer++) {
    GsChip mark = gs_chip(p, gs_grid(size), 1.0, 0.0, 40 + layer);
    vec4 luck = gs_signed4(mark.id, 2);
    vec2 q = mark_place(mark);
    float run = q.x / mark.radius;
    q.y += mark.radius * (0.09 * luck.x * run * run + 0.04 * luck.y * run * run * run);
    float plenty = scuffs * (0.75 + 0.2 * part.broad.z) * pow(0.96, float(layer));
    float pressure = gs_saturate(6.0 * (plenty - gs_unit(mark.id))) * gs_saturate(8.0 * scuffs)
        * gs_saturate(8.0 * (1.0 - length(mark.offset))) * gs_saturate(0.55 - 0.55 * run);
    float line = gs_line(q.y, 0.0003 * pressure * exp(0.7 * luck.z + 0.35 * part.fine.z));
    mat3 skid = gs_stretch(gs_grid(0.0007), vec3(1.0, 0.0, 0.0), 20.0);
    float ridges = gs_noise4(q + luck.xy, skid, 19).x + 0.06 * part.fine.w;
    float band = gs_soft_line(q.y, mark.radius * (0.2 + 0.1 * luck.z)) * pressure
        * gs_threshold(0.0, 0.3, ridges, gs_blur(0.0007));
    sum += luck.w > 0.1 ? band : line * (0.65 + 0.35 * luck.y);
    size /= 1.1;
  }
  return min(sum, 1.0);
}

// The share that is greasy. A fingertip is about 14 by 20 mm, with ridges 0.5 mm apart.
float fingered(vec2 p, Part part) {
  float sum = 0.25 * smudges * smoothstep(0.0, 2.0, part.broad.w + 0.4 * part.mottle.y);
  for (int layer = 0; layer < 2; layer++) {
    GsChip touch = gs_chip(p, gs_grain(0.034), 1.0, 0.0, 30 + layer);
    vec2 q = mark_place(touch) * vec2(0.7, 1.0);
    float there = gs_saturate(8.0 * (smudges * (0.3 + 0.25 * part.broad.w) - gs_unit(touch.id)));
    float pad = 1.0 - smoothstep(0.4, 0.7, length(q) / touch.radius + 0.04 * part.mottle.z);
    float whorl = length(q - vec2(0.002, 0.0)) + 0.0001 * part.mottle.x + 0.00004 * part.fine.x;
    float ridges = 0.6 + 0.4 * cos(GS_TAU * whorl / 0.0005) * gs_visible(0.00018);
    sum += there * pad * ridges * gs_saturate(400.0 * touch.room);
  }
  return min(sum, 1.0);
}

Surface surface(vec2 p) {
  Part part;
  part.broad = gs_cascade(p, gs_grain(0.12), 2, 0.55, 0);
  part.mottle = gs_cascade(p, gs_grain(0.018), 3, 0.65, 1);
  part.fine = gs_cascade(p, gs_grain(0.002), 2, 0.8, 2);
  Surface s = with_weave(with_flecks(moulded(p, part), p, part), p);

  // Wax sweats out of rubber and holds dust, until something wipes it off.
  float scratch = scratched(p, part);
  float grease = fingered(p, part);
  float haze = 0.5 + 0.13 * part.broad.z + 0.09 * part.mottle.x + 0.09 * part.fine.y;
  haze = bloom * gs_saturate(haze) * (1.0 - grease);
  s.color = mix(s.color, vec3(0.3, 0.29, 0.27), 0.1 * haze);
  s.roughness = mix(s.roughness, 0.9, 0.45 * haze);

  // Grease dulls a polish and shines up a dull face. Strained plastic whitens.
  s.roughness = mix(s.roughness, 0.3, 0.6 * grease);
  s.color = mix(s.color, mix(sqrt(s.color), vec3(0.5), 0.25), 0.45 * scratch);
  s.roughness = mix(s.roughness, 0.7, 0.8 * scratch);
  s.height -= 0.00003 * scratch;
  s.coat = clear_coat * (1.0 - 0.8 * scratch);
  s.color = min(s.color, 0.89);
  return s;
}
