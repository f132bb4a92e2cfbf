/* recipe
format = 1
label = "Tread Plate"
category = "Metal"
description = "Floor plate with raised bars and worn tops, and perforated or expanded sheet"
repeats = "tint"
tile_size = 0.84
tile_holds = { pitch = 10 }
tile_detail = 2
preview = "floor"
main = ["kind", "metal_color", "pitch", "bars", "openness", "wear", "dirt", "rust"]

[parameters.kind]
type = "choice"
choices = ["treads", "perforated", "expanded"]
default = "treads"
description = "Raised bars, punched holes, or a slit and stretched mesh"

[parameters.pitch]
type = "length"
default = 0.046
min = 0.002
max = 0.3
soft_max = 0.1
description = "Distance at which the pattern repeats along a row"

[parameters.bars]
type = "int"
default = 1
min = 1
max = 5
when = { kind = "treads" }
description = "How many bars lie side by side"

[parameters.bar_width]
type = "float"
default = 0.58
min = 0.2
max = 1.0
when = { kind = "treads" }
description = "From slender bars to plump ones"

[parameters.depth]
type = "length"
default = 0.002
min = 0.0
max = 0.01
soft_max = 0.004
description = "Height of the bars or strands, or the sheet's thickness at a hole"

[parameters.openness]
type = "float"
default = 0.4
min = 0.05
max = 0.85
when = { kind = ["perforated", "expanded"] }
description = "The share of the sheet that is holes"

[parameters.metal_color]
type = "color"
default = [0.562, 0.565, 0.578]  # iron
description = "What the clean metal reflects"

[parameters.polish]
type = "float"
default = 0.42
min = 0.0
max = 1.0
description = "From matte to a mirror"

[parameters.tarnish]
type = "float"
default = 0.8
min = 0.0
max = 1.0
description = "How dark the oxide from the rolling mill is"

[parameters.painted]
type = "bool"
default = false
description = "Whether it has a coat of paint"

[parameters.paint_color]
type = "color"
default = "#bd9630"
description = "Color of that paint"

[parameters.wear]
type = "float"
default = 0.55
min = 0.0
max = 1.0
group = "Age"
description = "How far feet have rubbed the high places bright"

[parameters.dirt]
type = "float"
default = 0.55
min = 0.0
max = 1.0
group = "Age"
description = "Silt and grit between the bars"

[parameters.dirt_color]
type = "color"
default = "#82766a"
group = "Age"
description = "Color of the dust"

[parameters.rust]
type = "float"
default = 0.95
min = 0.0
max = 1.0
group = "Age"
description = "How much has rusted where water stands"

[parameters.runs]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Age"
description = "How far rain has washed the rust down a ramp or a wall"

[parameters.rust_color]
type = "color"
default = "#503d33"
group = "Age"
description = "Color of the rust"

[presets.diamond]

[presets.five_bar]
pitch = 0.07
bars = 5
wear = 0.3
dirt = 0.25
rust = 0.0
metal_color = [0.913, 0.922, 0.924]  # aluminium
polish = 0.5
tarnish = 0.2

[presets.bright_diamond]
pitch = 0.042
wear = 0.1
dirt = 0.0
rust = 0.0
metal_color = [0.913, 0.922, 0.924]  # aluminium
polish = 0.72
tarnish = 0.0

[presets.black_steel]
pitch = 0.042
dirt = 0.25
tarnish = 0.85
wear = 0.8
rust = 0.12

[presets.safety_yellow]
painted = true
wear = 0.55
dirt = 0.4
dirt_color = "#574e42"
rust = 0.5

[presets.rusty]
pitch = 0.06
bars = 2
wear = 0.3
dirt = 0.35
rust = 1.0
rust_color = "#5e3e2b"

[presets.perforated]
kind = "perforated"
pitch = 0.015
depth = 0.001
wear = 0.0
dirt = 0.0
rust = 0.0
polish = 0.5
tarnish = 0.0

[presets.expanded]
kind = "expanded"
pitch = 0.06
depth = 0.004
openness = 0.6
wear = 0.3
dirt = 0.1
rust = 0.0
tarnish = 0.35
*/

// The shape within a pixel. Each runs from 0 to 1.
struct Relief {
  float level;
  float top;    // what a sole touches
  float nook;   // what a broom misses
  float solid;  // what is not a hole
};

// The distance to a lens with pointed ends, which lies along x.
float lens(vec2 q, vec2 size) {
  float radius = (size.x * size.x + size.y * size.y) / (4.0 * size.y);
  return length(vec2(q.x, abs(q.y) + radius - 0.5 * size.y)) - radius;
}

// The distance to a group of bars that fills a square of this side.
float bar_group(vec2 q, float side) {
  float count = float(bars);
  float spacing = 0.92 * side / count;
  float middle = 0.5 * (count - 1.0);
  q.y -= spacing * (clamp(floor(q.y / spacing + middle + 0.5), 0.0, count - 1.0) - middle);
  // A lone bar reaches into the gaps beside its neighbours.
  vec2 size = side * vec2(bars == 1 ? 1.05 : 1.0, bar_width * min(0.56, 1.1 / count));
  // It also swells towards the end that left the rolls last.
  q.y /= bars == 1 ? 1.0 - 0.25 * clamp(2.0 * q.x / size.x, -1.0, 1.0) : 1.0;
  float blunt = min(0.28 * size.y + 0.012 * side, 0.4 * size.y);
  return lens(q, size - 2.0 * blunt) - blunt;
}

// Each pattern has one motif at the middle of a cell and another at its corners. These take the
// ways from both to here.
Relief treads(vec2 first, vec2 second, float side, float blur) {
  vec2 diagonal = vec2(0.70710678);
  float away = min(bar_group(gs_rotated(first, diagonal), side),
                   bar_group(gs_unrotated(second, diagonal), side));
  float flank = 0.55 * side * bar_width * min(0.28, 0.55 / float(bars));
  float level = 1.0 - smoothstep(-0.9 * flank - blur, 0.25 * flank + blur, away);
  float top = 1.0 - smoothstep(-1.2 * flank - blur, -0.1 * flank + blur, away);
  return Relief(level, top, (1.0 - level) * exp(-max(away, 0.0) / (0.8 * flank)), 1.0);
}

// The punch draws the edge of each hole down a little.
Relief punched(vec2 first, vec2 second, vec2 cell, float blur) {
  float radius = sqrt(openness * cell.x * cell.y / GS_TAU);
  float away = min(length(first), length(second)) - radius;
  float rim = exp(-max(away, 0.0) / (0.04 * cell.x));
  return Relief(1.0 - 0.3 * rim, 1.0 - rim, rim, gs_saturate(0.5 + 0.5 * away / blur));
}

// Stretching twists each strand, so that it climbs from the hole below it to the hole above.
Relief stretched(vec2 first, vec2 second, vec2 cell, float blur) {
  vec2 q = dot(abs(first), 1.0 / cell) < 0.5 ? first : second;
  vec2 reach = 2.0 * abs(q) / cell;
  // The strands stay joined over a short bond, which blunts the hole's upper and lower corners.
  float hole = sqrt(openness / 0.98);
  float outward = max(reach.x + reach.y, reach.y / 0.86);
  float away = (outward - hole) * 0.5 * cell.x * cell.y / length(cell);
  float across = gs_saturate((1.0 - outward) / (1.0 - hole));
  float level = 0.5 - 0.5 * across * clamp(8.0 * q.y / cell.y, -1.0, 1.0);
  return Relief(level, level * level, 1.0 - level, gs_saturate(0.5 + 0.5 * away / blur));
}

// `within` counts cells, whose size is `cell`.
Relief relief_in(vec2 within, vec2 cell, float blur) {
  vec2 first = (fract(within) - 0.5) * cell;
  vec2 second = (fract(within + 0.5) - 0.5) * cell;
  if (kind == KIND_TREADS) {
    return treads(first, second, 0.70710678 * min(cell.x, cell.y), blur);
  }
  if (kind == KIND_PERFORATED) {
    return punched(first, second, cell, blur);
  }
  return stretched(first, second, cell, blur);
}

// Averaged over a lattice of points in the pixel, or over a whole cell once the pixel holds one.
Relief averaged_relief(vec2 within, vec2 cell) {
  vec2 span = min(gs_pixel / cell, 1.0);
  within *= step(span, vec2(0.999));
  vec4 sum = vec4(0.0);
  for (int i = 0; i < 13; i++) {
    vec2 at = within + span * (vec2(i, (5 * i + 2) % 13) - 6.0) / 13.0;
    Relief r = relief_in(at, cell, 0.14 * min(gs_pixel, pitch));
    sum += vec4(r.level, r.top, r.nook, r.solid) / 13.0;
  }
  return Relief(sum.x, sum.y, sum.z, min(1.0001 * sum.w, 1.0));
}

// Cascades that the marks of use share.
struct Floor {
  vec4 broad;
  vec4 mottle;
  vec4 fine;
  vec4 drags;   // drawn out along the arcs in which feet and loads turn
  vec4 milled;  // and by the rolls, down the slope
};

// Small marks of every size, as shares of the pixel.
struct Marks {
  float pits;
  float blooms;  // of fresh rust round them
  float scratches;
};

Surface covered(Surface s, vec3 color, float roughness, float share) {
  s.color = mix(s.color, color, share);
  s.roughness = mix(s.roughness, roughness, share);
  s.metallic *= 1.0 - share;
  return s;
}

// Soles bridge the flanks of the bars and the plate beside them.
float sheltered(Relief r) {
  return sqrt(r.nook + r.level) * (1.0 - r.top);
}

// Above 0 where the steel lies open to the weather. Feet bare the bars first.
float exposure(Floor f, Relief r) {
  return 0.35 * f.broad.y + 0.4 * f.drags.x + 0.2 * f.milled.x + 4.0 * rust - 3.2
      + wear * (r.top * (3.0 + 1.2 * f.mottle.w) - 1.6 * sheltered(r) + 0.6);
}

// The rust that rain has brought from the bars and spots up the slope.
float washed_down(vec2 p, vec2 within, vec2 cell, Relief here, Floor f) {
  GsRow row = gs_row(p.y + 5e-4 * f.milled.y, 1, 0.002 + 0.005 * runs, 1);
  GsLattice spots = gs_lattice(p, gs_grain(0.012), 15);
  float sum = 0.0;
  for (int above = 1; above < 8; above++) {
    float rows = float(above) - row.within;
    float rise = rows * row.width;
    GsLattice there = spots;
    there.at += rise * spots.grain[1];
    Relief r = relief_in(within + vec2(0.0, rise / cell.y), cell, min(gs_pixel, 0.02 * pitch));
    float exposed = mix(exposure(f, here), exposure(f, r), gs_visible(0.2 * pitch));
    float source = exposed + 2.5 * gs_noise4_on(there, false, 0.0).x;
    sum += min(rows, 1.0) * (1.0 - rows / 7.0) * smoothstep(-0.6, 1.0, source);
  }
  return runs * sum * exp(0.4 * f.milled.z + 0.6 * f.broad.x - 0.3);
}

// Each layer of cells is finer than the last, and a cell holds one mark of each kind at most.
Marks marks_at(vec2 p, Floor f, float exposed) {
  Marks m = Marks(0.0, 0.0, 0.0);
  float size = 0.05;
  for (int layer = 0; layer < 12; layer++) {
    GsLattice lattice = gs_lattice(p, gs_grain(size), 20 + layer);
    uint id = gs_cell_hash(lattice, floor(lattice.at));
    vec4 luck = gs_signed4(id, 0);
    vec4 shape = gs_signed4(id, 1);
    vec2 q = (fract(lattice.at.xy) - 0.5 - 0.15 * shape.xy) * size;
    float sharp = 1.0 - smoothstep(0.25, 1.0, gs_pixel / size);
    vec2 turned = gs_unrotated(q, normalize(vec2(0.5 + shape.z, shape.w) + 1e-4));
    float bowed = turned.y + 0.4 * luck.z * turned.x * turned.x / size;
    float scratch = gs_line(bowed, 2e-4 + 0.0012 * gs_seldom(luck.y))
        * gs_saturate(2.0 - 6.0 * abs(turned.x) / size);
    float radius = min(0.2 * size, 4e-4 + 0.05 * size) * (0.65 + 0.35 * luck.y);
    float away = length(turned * vec2(0.85, 1.15) + 3.5e-4 * f.fine.zw);
    float spot = mix(3.1 * radius * radius / (size * size), gs_spot(away, radius), sharp);
    float pitted = gs_saturate(3.0 * (luck.x + 0.6 * exposed - 0.2 + 0.04 * float(layer)));
    m.pits += pitted * spot;
    m.blooms += pitted * mix(0.08, gs_soft_line(length(q), 0.28 * size), sharp);
    m.scratches += luck.x < -0.3 ? mix(1e-4 / size, scratch, sharp) : 0.0;
    size *= 0.79;
  }
  m.pits = min(m.pits, 1.0);
  return m;
}

// The plate as it was rolled, under its oxide.
Surface rolled(Floor f) {
  float film = tarnish * exp(0.03 * (f.broad.z + f.mottle.x + f.fine.x + f.milled.x));
  Surface s;
  s.color = metal_color * exp(-film * vec3(2.25, 2.2, 2.14) + 0.012 * f.milled.y);
  s.roughness = mix(0.66, 0.05, polish) * exp(0.05 * f.milled.y + 0.04 * f.mottle.w) + 0.1 * film;
  s.metallic = 1.0;
  s.height = 4e-5 * f.mottle.y + 1e-5 * film * f.fine.x;
  return s;
}

// Feet take the paint off the bars and grit scratches it between them, first down to the primer.
Surface coated(Surface s, Relief r, Floor f, Marks m) {
  float scuffed = 0.4 * f.mottle.z + 0.3 * f.fine.w + 0.5 * f.drags.x + 0.3 * f.broad.w
      + m.scratches + wear * (3.4 + 3.0 * r.top - 1.5 * sheltered(r)) - 3.0;
  float primer = 1.0 - gs_above(scuffed - 0.35, 0.1, 0.008);
  float paint = 1.0 - gs_above(scuffed, 0.04, 0.008);
  s.height += 6e-5 * (primer + paint);
  vec3 faded = paint_color * exp(0.035 * f.mottle.x + 0.06 * f.fine.x + 0.04 * f.drags.z);
  s = covered(s, vec3(0.19, 0.12, 0.09) * exp(0.1 * f.fine.z), 0.7, primer);
  return covered(s, faded, 0.45 + 0.03 * f.mottle.y, paint);
}

// Rust dyes the plate round it. It is orange at first, and feet burnish it to a dark brown.
Surface rusted(Surface s, Floor f, Marks m, float exposed, float washed) {
  float begun = min(6.0 * rust, 1.0);
  float depth_of_rust = exposed + 0.6 * m.blooms + 0.42 * f.fine.y;
  float stain = begun * min(washed + 0.5 * m.blooms + 0.5 * exp(min(depth_of_rust, 1.0)), 2.2);
  s.color *= exp(-stain * (painted ? vec3(0.25, 0.62, 1.05) : vec3(0.0, 0.25, 0.5)));
  float cover = begun * mix(gs_above(depth_of_rust - 0.7, 0.9, 0.008), 1.0, 0.85 * m.pits);
  float fresh = 1.0 - smoothstep(0.0, 2.2, depth_of_rust);
  vec3 oxide = gs_shift_hue(rust_color, vec2(0.45 * fresh + 0.08 * f.broad.x - 0.22, 0.0))
      * exp(0.16 * f.fine.z + 0.6 * fresh - 0.3);
  s.height -= 1e-4 * cover + 2e-4 * begun * m.pits;
  return covered(s, oxide, 0.66 + 0.25 * fresh, cover);
}

// Grime packs against the bars, where no broom reaches it. Silt and grit settle between them.
Surface soiled(Surface s, vec2 p, Relief r, Floor f, float dammed) {
  float grime = (0.7 * r.nook + 0.8 * max(r.level - r.top, 0.0) + 0.1 * r.level)
      * exp(0.15 * f.mottle.w + 0.1 * f.fine.x);
  s.color *= exp(-dirt * grime * vec3(1.0, 1.03, 1.1));
  // A pixel that holds both bar and plate has silt on its share of plate.
  float resolved = gs_visible(0.06 * pitch);
  float drift = 0.4 * f.broad.w + 0.3 * f.drags.w + 0.35 * f.mottle.x + 0.8 * r.nook
      + 1.7 * dammed - 5.0 * r.level * resolved + 3.0 * dirt - 2.5;
  float open = min(3.0 * dirt, 1.0) * mix(1.0 - r.level, 1.0, resolved);
  float silt = 0.5 * gs_above(drift + 0.35 * f.fine.w, 0.5, 0.004)
      + 0.3 * exp(0.6 * min(drift, 0.0));
  s = covered(s, dirt_color * exp(0.14 * f.fine.x - 0.3 * grime), 0.92, open * silt);
  float density = 0.12 * dirt * open * exp(min(drift, 0.8));
  GsScatter grit = gs_scatter(p, gs_grain(0.007), 4, 0.65, density, 0.8, 16);
  s.color *= 1.0 - 0.4 * grit.contact;
  s.height += grit.height + 2e-4 * open * silt;
  vec3 stone = gs_shift_hue(dirt_color, vec2(0.15 * grit.traits.y, 0.0));
  return covered(s, stone * exp(0.7 * grit.traits.x - 0.3), 0.85, grit.cover);
}

Surface surface(vec2 p) {
  Floor f;
  f.broad = gs_cascade(p, gs_grain(0.4), 2, 0.4, 10);
  f.mottle = gs_cascade(p, gs_grain(0.025), 2, 0.8, 11);
  f.fine = gs_cascade(p, gs_grain(0.005), 3, 0.85, 12);
  f.milled = gs_cascade(p, gs_stretch(gs_grid(0.016), vec3(0.0, 1.0, 0.0), 10.0), 3, 0.8, 13);
  mat3 paths = gs_stretch(gs_grain(0.09), vec3(0.96, 0.28, 0.0), 4.0);
  f.drags = gs_cascade(p + vec2(0.0, 0.025 * f.broad.z), paths, 4, 0.65, 14);

  float aspect = kind == KIND_TREADS ? 1.0 : kind == KIND_PERFORATED ? 1.7320508 : 0.42;
  GsRow column = gs_row(p.x + 0.13 * pitch, 0, pitch, 0);
  GsRow row = gs_row(p.y + 0.37 * pitch, 1, aspect * pitch, 0);
  vec2 cell = vec2(column.width, row.width);
  vec2 within = vec2(column.within, row.within);
  Relief r = averaged_relief(within, cell);
  float exposed = exposure(f, r) + (0.3 + 0.2 * f.broad.w) * f.mottle.y;
  Marks m = marks_at(p, f, exposed);

  Surface s = rolled(f);
  if (painted) {
    s = coated(s, r, f, m);
  }
  s = rusted(s, f, m, exposed, washed_down(p, within, cell, r, f));
  // Each bar dams the water that drains past it, which drops its silt there. On a level floor it
  // drains a different way in each hollow.
  vec2 fall = mix(0.06 * f.drags.yz, vec2(0.03 * f.broad.z, -0.1), min(5.0 * runs, 1.0));
  vec2 downstream = fall * exp(0.25 * f.mottle.z);
  Relief dam = relief_in(within + downstream, cell, 0.04 * pitch);
  float dammed = mix(r.level + 0.6 * r.nook, dam.level + 0.6 * dam.nook, gs_visible(0.3 * pitch));
  s = soiled(s, p, r, f, dammed);
  float trodden = wear * exp(0.4 * f.drags.x + 0.4 * f.mottle.w + 0.35 * f.fine.z);
  float rubbed = r.top * r.top * (1.0 - 0.8 * m.pits) + 0.15 * m.scratches * (1.0 - r.nook);
  float bright = 1.0 - exp(-0.4 * trodden * rubbed);
  s.color = mix(s.color, metal_color * mix(vec3(1.0), vec3(0.34, 0.31, 0.28), tarnish), bright);
  s.roughness = mix(s.roughness, 0.34, bright);
  s.metallic = mix(s.metallic, 1.0, bright);
  s.color = min(s.color, mix(0.88, 1.0, step(0.5, s.metallic)));
  s.height += depth * r.level * (1.0 - 0.12 * bright);
  s.roughness = min(s.roughness, 1.0);
  s.alpha = r.solid;
  return s;
}
