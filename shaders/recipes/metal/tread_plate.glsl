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
default = 0.042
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
default = 0.0015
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

# The colors are measured reflectances, from table 9.2 of Real-Time Rendering (4th edition).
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
default = 0.85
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
default = 0.6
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
description = "Dust in the corners, and spills"

[parameters.dirt_color]
type = "color"
default = "#756b5d"
group = "Age"
description = "Color of the dust"

[parameters.rust]
type = "float"
default = 0.35
min = 0.0
max = 1.0
group = "Age"
description = "How much has rusted where water stands"

[parameters.rust_color]
type = "color"
default = "#524135"
group = "Age"
description = "Color of the rust"

[presets.diamond]

[presets.five_bar]
pitch = 0.07
bars = 5
bar_width = 0.6
wear = 0.3
dirt = 0.15
rust = 0.0
metal_color = [0.913, 0.922, 0.924]  # aluminium
polish = 0.5
tarnish = 0.2

[presets.bright_diamond]
wear = 0.1
dirt = 0.0
rust = 0.0
metal_color = [0.913, 0.922, 0.924]  # aluminium
polish = 0.72
tarnish = 0.0

[presets.safety_yellow]
painted = true
dirt = 0.5
dirt_color = "#574e42"
rust = 0.1

[presets.rusty]
pitch = 0.06
bars = 2
wear = 0.45
dirt = 0.35
rust = 0.85
rust_color = "#66432e"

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
  vec2 size = side * vec2(bars == 1 ? 1.2 : 1.0, bar_width * min(0.56, 1.1 / count));
  float blunt = min(0.2 * size.y + 0.012 * side, 0.4 * size.y);
  return lens(q, size - 2.0 * blunt) - blunt;
}

// Each pattern has one motif at the middle of a cell and another at its corners. These take the
// ways from both to here.
Relief treads(vec2 first, vec2 second, float side, float blur) {
  vec2 diagonal = vec2(0.70710678);
  float away = min(bar_group(gs_rotated(first, diagonal), side),
                   bar_group(gs_unrotated(second, diagonal), side));
  float flank = 0.55 * side * bar_width * min(0.28, 0.55 / float(bars));
  float level = 1.0 - smoothstep(-flank - blur, 0.3 * flank + blur, away);
  float top = gs_saturate(0.5 - (away + 0.7 * flank) / (0.6 * flank + 2.0 * blur));
  return Relief(level, top, (1.0 - level) * exp(-max(away, 0.0) / (1.3 * flank)), 1.0);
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

// Averaged over a lattice of points in the pixel, or over a whole cell once the pixel holds one.
Relief relief_at(vec2 p) {
  float aspect = kind == KIND_TREADS ? 1.0 : kind == KIND_PERFORATED ? 1.7320508 : 0.42;
  GsRow column = gs_row(p.x, 0, pitch, 0);
  GsRow row = gs_row(p.y, 1, aspect * pitch, 0);
  vec2 cell = vec2(column.width, row.width);
  vec2 span = min(gs_pixel / cell, 1.0);
  vec2 within = step(span, vec2(0.999)) * vec2(column.within, row.within) + vec2(0.13, 0.37);
  float blur = 0.14 * min(gs_pixel, pitch);
  vec4 sum = vec4(0.0);
  for (int i = 0; i < 13; i++) {
    vec2 at = within + span * (vec2(i, (5 * i + 2) % 13) - 6.0) / 13.0;
    vec2 first = (fract(at) - 0.5) * cell;
    vec2 second = (fract(at + 0.5) - 0.5) * cell;
    Relief r;
    if (kind == KIND_TREADS) {
      r = treads(first, second, 0.70710678 * min(cell.x, cell.y), blur);
    } else if (kind == KIND_PERFORATED) {
      r = punched(first, second, cell, blur);
    } else {
      r = stretched(first, second, cell, blur);
    }
    sum += vec4(r.level, r.top, r.nook, r.solid) / 13.0;
  }
  return Relief(sum.x, sum.y, sum.z, min(1.0001 * sum.w, 1.0));
}

// Cascades that the marks of use share.
struct Floor {
  vec4 broad;
  vec4 mottle;
  vec4 fine;
  vec4 drags;  // drawn out along the way that loads are moved
};

Surface covered(Surface s, vec3 color, float roughness, float share) {
  s.color = mix(s.color, color, share);
  s.roughness = mix(s.roughness, roughness, share);
  s.metallic *= 1.0 - share;
  return s;
}

// The plate as it was rolled, with the scratches that grit under soles has left in it.
Surface rolled(vec2 p, Floor f) {
  float cut = 0.0;
  for (int way = 0; way < 4; way++) {
    vec3 heading = vec3(gs_turned(vec2(1.0, 0.0), 0.2 + 0.83 * float(way)), 0.0);
    vec4 grit = gs_noise4(p + 0.002 * f.broad.xy, gs_stretch(gs_grain(0.001), heading, 25.0), way);
    cut += wear * smoothstep(0.3, 0.5, grit.x + 0.04 * (f.mottle[way] + f.broad[way]));
  }
  float film = tarnish * exp(0.04 * f.broad.z + 0.03 * f.mottle.x + 0.025 * f.fine.x - 0.5 * cut);
  Surface s;
  s.color = metal_color * exp(-film * vec3(2.25, 2.2, 2.14));
  s.roughness = mix(0.66, 0.05, polish) * exp(0.05 * f.drags.w) + 0.1 * (film + cut);
  s.metallic = 1.0;
  s.height = 4e-5 * f.mottle.y + 1e-5 * (film * f.fine.x - cut);
  return s;
}

// Water stands against the bars, so paint lifts and rust starts there.
Surface aged(Surface s, Relief r, Floor f) {
  if (painted) {
    float chipped = 0.6 * f.mottle.z + 0.3 * f.fine.w + 0.5 * f.broad.x + 0.3 * f.drags.y
        + wear * (2.0 + 3.2 * r.level) - 3.0;
    float paint = 1.0 - gs_above(chipped, 0.05, 0.01);
    s = covered(s, paint_color * exp(0.03 * f.mottle.x), 0.42 + 0.03 * f.mottle.y, paint);
    s.height += 1e-4 * paint;
  }
  float wet = 0.4 * f.broad.y + 0.25 * f.mottle.y - 0.35 * f.drags.x + 1.2 * r.nook - 0.5 * r.top
      + 5.0 * rust - 2.1;
  float rusty = 0.5 * gs_above(wet + 0.6 * f.fine.y, 0.4, 0.004) + 0.5 * smoothstep(-1.6, 1.2, wet);
  vec3 oxide = gs_shift_hue(rust_color, vec2(0.07 * f.mottle.w + 0.1 * r.nook, 0.0));
  rusty *= min(6.0 * rust, 1.0);
  s.height += 4e-5 * rusty * f.fine.y;
  return covered(s, oxide * exp(0.17 * f.fine.z + 0.1 * f.broad.z), 0.88, rusty);
}

// Dust packs against the bars, most on their lee side, and puddles dry to silt. Oil and paint have
// dripped on top.
Surface soiled(Surface s, vec2 p, Relief r, Floor f, float lee) {
  float drift = exp(0.25 * f.broad.w + 0.3 * f.mottle.w + 0.55 * f.fine.x + 0.3 * f.drags.z);
  float dust = dirt * drift * (0.16 * (1.0 - r.top) + r.nook * (0.05 + 1.8 * lee));
  s = covered(s, dirt_color * exp(0.1 * f.fine.w), 0.92, 1.0 - exp(-dust));
  vec2 puddles = gs_pools(p + 0.001 * f.fine.xy + 0.012 * r.nook, gs_grain(0.3), 0.3, 21);
  float silt = dirt * (1.0 - r.level) * (0.18 * puddles.x + 0.6 * puddles.y) * exp(0.3 * f.fine.y);
  s = covered(s, 1.15 * dirt_color, 0.92, min(silt, 1.0));
  // A spill creeps along the feet of the bars and leaves their tops dry.
  float spill = 0.9 * f.broad.z + 0.25 * f.mottle.x + 0.05 * f.fine.x + 0.5 * r.nook - r.level;
  float oil = dirt * gs_above(spill - 1.9, 0.05, 0.03);
  s.color *= 1.0 - 0.55 * oil;
  s.roughness *= 1.0 - 0.4 * oil;
  vec2 ragged = p + 5e-4 * f.fine.zw;
  GsScatter drips = gs_scatter(ragged, gs_grain(0.008), 5, 0.7, 0.02 * dirt, 0.2, 20);
  vec3 dripped = drips.traits.x > 0.2 ? vec3(0.3, 0.28, 0.25) : vec3(0.03);
  return covered(s, dripped, 0.7, 0.8 * drips.cover * smoothstep(0.2, 1.0, -f.broad.x));
}

// A load that is dragged across shaves the bars in its path, and grazes the plate between them.
float gouged(vec2 p, Relief r, Floor f) {
  float sum = 0.0;
  for (int load = 0; load < 3; load++) {
    vec4 push = gs_noise4(p, gs_grain(0.35), 30 + load);
    vec3 normal = vec3(normalize(gs_signed4(gs_key(30), load).xy + 1e-3), 0.0);
    GsSheet path = gs_sheet(vec3(p + 0.05 * push.xy, 0.0), normal, 0.35, 40 + load);
    float lines = 1.0 + gs_wiggle(path.away / 0.0015, path.id) * gs_visible(0.002);
    float graze = 0.1 * (1.0 - r.nook) * gs_soft_line(path.away, 0.003) * exp(0.6 * f.mottle.x);
    sum += smoothstep(0.0, 0.2, push.z) * lines * (r.top * gs_soft_line(path.away, 0.014) + graze);
  }
  return wear * sum;
}

Surface surface(vec2 p) {
  Floor f;
  f.broad = gs_cascade(p, gs_grain(0.3), 3, 0.55, 10);
  f.mottle = gs_cascade(p, gs_grain(0.04), 3, 0.7, 11);
  f.fine = gs_cascade(p, gs_grain(0.005), 3, 0.85, 12);
  f.drags = gs_cascade(p, gs_stretch(gs_grain(0.04), vec3(0.96, 0.28, 0.0), 12.0), 4, 0.8, 13);
  // Hot plate stretches unevenly between the rolls.
  vec2 stretch = gs_noise4(p, gs_grain(0.4), 14).xy * 0.16 + 0.003 * f.mottle.xy;
  vec2 place = p + (kind == KIND_TREADS ? tarnish * pitch * stretch : vec2(0.0));
  Relief r = relief_at(place);
  float lee = relief_at(place + 0.05 * pitch * vec2(0.6 * f.broad.y, 1.0)).level;
  r.nook *= gs_saturate(0.9 + 0.25 * f.mottle.z + 0.25 * f.broad.y);

  Surface s = aged(rolled(p, f), r, f);
  // Grease from soles blackens the bars' flanks.
  s.color *= exp(-dirt * (2.0 * r.level * (1.0 - r.top) + 1.1 * r.nook - 0.15 * f.fine.w));
  s = soiled(s, p, r, f, lee);
  float trodden = wear * exp(0.4 * f.broad.x + 0.25 * f.drags.x + 0.3 * f.mottle.y);
  float rubbed = r.top + 0.04 * smoothstep(0.0, 2.0, f.drags.x + f.broad.x) * (1.0 - r.nook);
  float bright = 1.0 - exp(-0.36 * trodden * rubbed * exp(0.6 * f.fine.z) - gouged(p, r, f));
  s.color = mix(s.color, metal_color * mix(1.0, 0.6, tarnish), bright);
  s.roughness = mix(s.roughness, 0.32, bright);
  s.metallic = mix(s.metallic, 1.0, bright);
  s.color = min(s.color, mix(0.88, 1.0, step(0.5, s.metallic)));
  s.height += depth * r.level * (1.0 - 0.12 * bright);
  s.roughness = min(s.roughness, 1.0);
  s.alpha = r.solid;
  return s;
}
