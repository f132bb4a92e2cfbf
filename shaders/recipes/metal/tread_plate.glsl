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
default = 0.07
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
default = 0.52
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

[parameters.joints]
type = "bool"
default = true
when = { kind = "treads" }
description = "Whether the floor is made of plates that are screwed down and tack-welded"

[parameters.plate_width]
type = "length"
default = 0.84
min = 0.2
max = 4.0
when = { kind = "treads" }
description = "Distance from one joint to the next"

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
default = 0.9
min = 0.0
max = 1.0
description = "How dark the oxide from the rolling mill is"

[parameters.painted]
type = "bool"
default = true
description = "Whether it has a coat of paint"

[parameters.paint_color]
type = "color"
default = "#8b9190"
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
default = 0.45
min = 0.0
max = 1.0
group = "Age"
description = "Dust in the corners, and spills"

[parameters.dirt_color]
type = "color"
default = "#7d7365"
group = "Age"
description = "Color of the dust"

[parameters.rust]
type = "float"
default = 0.55
min = 0.0
max = 1.0
group = "Age"
description = "How much has rusted where water stands"

[parameters.rust_color]
type = "color"
default = "#4d362a"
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

// How the bars have been used here.
struct Traffic {
  float facet;  // the share of a bar's height that has worn away
  float drift;  // how far dirt reaches from its foot, in widths of its flank
  vec2 sweep;   // the way that feet and brooms go
};

// The way out of a lens with pointed ends, which lies along x, and in z the distance to it.
vec3 lens(vec2 q, vec2 size) {
  float radius = (size.x * size.x + size.y * size.y) / (4.0 * size.y);
  vec2 outward = vec2(q.x, q.y + (q.y < 0.0 ? -1.0 : 1.0) * (radius - 0.5 * size.y));
  return vec3(outward / radius, length(outward) - radius);
}

// The same for a group of bars that fills a square of this side.
vec3 bar_group(vec2 q, float side) {
  float count = float(bars);
  float spacing = 0.92 * side / count;
  float middle = 0.5 * (count - 1.0);
  q.y -= spacing * (clamp(floor(q.y / spacing + middle + 0.5), 0.0, count - 1.0) - middle);
  // A lone bar reaches into the gaps beside its neighbours.
  vec2 size = side * vec2(bars == 1 ? 1.12 : 1.0, bar_width * min(0.56, 1.1 / count));
  float blunt = min(0.2 * size.y + 0.012 * side, 0.4 * size.y);
  return lens(q, size - 2.0 * blunt) - vec3(0.0, 0.0, blunt);
}

// Each pattern has one motif at the middle of a cell and another at its corners. These take the
// ways from both to here.
Relief treads(vec2 first, vec2 second, float side, float blur, Traffic traffic) {
  vec2 diagonal = vec2(0.70710678);
  vec3 rising = bar_group(gs_rotated(first, diagonal), side);
  vec3 falling = bar_group(gs_unrotated(second, diagonal), side);
  float away = min(rising.z, falling.z);
  vec2 outward = rising.z < falling.z ? gs_unrotated(rising.xy, diagonal)
                                      : gs_rotated(falling.xy, diagonal);
  float flank = 0.55 * side * bar_width * min(0.28, 0.55 / float(bars));
  float level = 1.0 - smoothstep(-0.9 * flank - blur, 0.2 * flank + blur, away);
  // Soles round off the flank that they meet, and dirt drifts behind the other.
  float lee = dot(outward, traffic.sweep) * gs_saturate(1.4 + away / flank);
  float facet = away + (1.25 - traffic.facet + 0.15 * lee) * flank;
  float top = 1.0 - smoothstep(-0.3 * flank - blur, 0.3 * flank + blur, facet);
  float reach = traffic.drift * flank * (1.0 + 0.6 * clamp(lee, -1.0, 1.0));
  return Relief(level, top, (1.0 - level) * exp(-max(away, 0.0) / reach), 1.0);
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
Relief relief_at(vec2 p, Traffic traffic) {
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
      r = treads(first, second, 0.70710678 * min(cell.x, cell.y), blur, traffic);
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
};

// What holds the plates down. The first four are shares of the pixel.
struct Fixings {
  float gap;
  float weld;
  float head;
  float slot;     // in a screw's head, and round it
  float shelter;  // 1 beside them, falling to 0
  vec2 shift;     // of this plate's pattern
};

// Small marks of every size, as shares of the pixel.
struct Marks {
  float pits;
  float blooms;  // of fresh rust round them
  float scratches;
  float grit;
  float drips;
  float blots;
};

Surface covered(Surface s, vec3 color, float roughness, float share) {
  s.color = mix(s.color, color, share);
  s.roughness = mix(s.roughness, roughness, share);
  s.metallic *= 1.0 - share;
  return s;
}

// Plates are sheared with no regard for the pattern, so it jumps at each joint.
Fixings fixings_at(vec2 p, Floor f) {
  Fixings x = Fixings(0.0, 0.0, 0.0, 0.0, 0.0, vec2(0.0));
  if (!joints || kind != KIND_TREADS) {
    return x;
  }
  vec2 start = 0.1 + 0.25 * gs_unit3(gs_key(1)).xy;
  GsRow plate = gs_row(p.x - start.x, 0, plate_width, 2);
  GsRow station = gs_row(p.y - start.y, 1, 0.29, 3);
  float side = plate.within < 0.5 ? 1.0 : -1.0;
  float inward = min(plate.within, 1.0 - plate.within) * plate.width;
  float along = (station.within - 0.5) * station.width;
  x.shift = vec2(0.0, pitch * gs_unit(plate.id));
  x.gap = gs_line(inward + 2e-4 * f.fine.x, 0.0022 * exp(0.25 * f.broad.w + 0.12 * f.mottle.x));

  vec4 luck = gs_signed4(station.id, int(side));
  vec2 q = vec2(inward - 0.035, along) + vec2(0.003, 0.012) * luck.xy;
  vec2 turned = gs_turned(q, 3.0 * luck.z);
  x.head = gs_spot(length(q), 0.0095);
  x.slot = max(x.head * gs_line(turned.y, 0.0022), 0.8 * gs_line(length(q) - 0.0098, 0.0012));

  vec4 hand = gs_signed4(station.id, 2);
  vec2 bead = vec2(side * inward + 0.002 * hand.x, abs(along) - 0.33 * station.width);
  float away = length(vec2(bead.x, max(abs(bead.y) - 0.02 - 0.008 * hand.y, 0.0)));
  float ripples = gs_wiggle((bead.y + 90.0 * bead.x * bead.x) / 0.002, station.id) * gs_visible(0.003);
  bool is_welded = along * hand.z > 0.0;
  x.weld = is_welded ? gs_line(away + 6e-4 * f.mottle.y, 0.012) * (0.85 + 0.15 * ripples) : 0.0;
  x.gap *= 1.0 - min(1.4 * x.weld, 1.0);
  x.shelter = max(0.8 * gs_soft_line(inward, 0.016), gs_soft_line(length(q), 0.022));
  return x;
}

// Each layer of cells is finer than the last, and a cell holds one mark at most.
Marks marks_at(vec2 p, Floor f, float nook, float wet) {
  Marks m = Marks(0.0, 0.0, 0.0, 0.0, 0.0, 0.0);
  float size = 0.16;
  vec2 ragged = 3.5e-4 * f.fine.zw;
  for (int layer = 0; layer < 18; layer++) {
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
    float radius = min(0.2 * size, 0.0006 + 0.05 * size) * (0.65 + 0.35 * luck.y);
    float away = length(turned * vec2(0.85, 1.15) + ragged + 0.13 * radius * f.mottle.zw);
    float spot = mix(3.1 * radius * radius / (size * size), gs_spot(away, radius), sharp);
    bool is_small = size < 0.035;
    float is_pit = is_small ? gs_saturate(4.0 * (luck.x + 0.5 * wet - 0.2)) : 0.0;
    m.pits += is_pit * spot;
    m.blooms += is_pit * mix(0.11, gs_soft_line(length(q), 0.35 * size), sharp);
    m.scratches += luck.x < -0.3 ? mix(1e-4 / size, scratch, sharp) : 0.0;
    m.grit += size < 0.012 && luck.w > 1.0 - dirt * nook * 0.25 * exp(f.broad.w) ? spot : 0.0;
    m.drips += luck.w < -1.0 + 0.03 * dirt * smoothstep(0.5, 1.8, f.broad.z) && is_small ? spot : 0.0;
    m.blots += !is_small && luck.w > 1.0 - 0.16 * dirt ? spot * (0.65 + 0.35 * luck.z) : 0.0;
    size *= 0.81;
  }
  return m;
}

// The plate as it was rolled, under its oxide.
Surface rolled(vec2 p, Floor f) {
  vec4 lines = gs_noise4(p, gs_stretch(gs_grid(0.002), vec3(0.0, 1.0, 0.0), 40.0), 13);
  float film = tarnish * exp(0.03 * f.broad.z + 0.03 * f.mottle.x + 0.03 * f.fine.x + 0.1 * lines.x);
  Surface s;
  s.color = metal_color * exp(-film * vec3(2.25, 2.2, 2.14) + 0.06 * lines.y);
  s.roughness = mix(0.66, 0.05, polish) * exp(0.25 * lines.y + 0.04 * f.mottle.w) + 0.1 * film;
  s.metallic = 1.0;
  s.height = 4e-5 * f.mottle.y + 1e-5 * film * f.fine.x;
  return s;
}

// The mill's scale comes away in flakes, and the steel beneath rusts. Feet burnish that rust to a
// dark brown, so it stays orange only in pits and against the bars.
Surface rusted(Surface s, Relief r, Floor f, Marks m, float wet) {
  float begun = min(6.0 * rust, 1.0);
  float pits = min(m.pits, 1.0);
  float bare = begun * mix(gs_above(wet + 0.5, 0.15, 0.008), 1.0, pits);
  float fresh = gs_saturate(0.22 * m.blooms + 0.3 * r.nook * exp(0.5 * f.broad.y) + 0.1 * f.fine.w);
  vec3 oxide = gs_shift_hue(rust_color, vec2(0.4 * fresh + 0.04 * f.broad.x - 0.08, 0.0))
      * exp(0.1 * f.fine.z + 0.35 * fresh - 0.3 * pits);
  s.height -= 1e-4 * bare + 2e-4 * begun * pits;
  return covered(s, oxide, 0.66 + 0.25 * fresh, mix(0.8 * rust, 1.0, bare));
}

// Feet take the paint off the bars. Between them the rust lifts it, and dyes what is left.
Surface coated(Surface s, Relief r, Floor f, Marks m, float wet) {
  float scuffed = 0.5 * f.mottle.z + 0.35 * f.fine.w + 0.3 * f.broad.x + 0.8 * m.scratches
      + wear * (2.6 + 0.5 * r.level + 4.5 * r.top - 2.0 * r.nook) - 3.0;
  float paint = (1.0 - gs_above(scuffed, 0.1, 0.008)) * (1.0 - gs_above(wet - 0.9, 0.45, 0.008))
      * (1.0 - min(6.0 * rust, 1.0) * min(m.pits, 1.0));
  float stain = min(2.0 * rust, 1.0) * min(0.6 * m.blooms + 0.7 * exp(wet), 1.8);
  vec3 dyed = paint_color * exp(0.03 * f.mottle.x + 0.05 * f.fine.x + 0.2 * r.level - stain * vec3(0.2, 0.6, 1.05));
  s.height += 1e-4 * paint;
  return covered(s, dyed, 0.45 + 0.03 * f.mottle.y + 0.15 * stain, paint);
}

// Dust is washed against the bars and into the pits, and dries there.
Surface soiled(Surface s, Relief r, Floor f, Marks m) {
  // Grease from soles blackens the bars' flanks.
  s.color *= exp(-dirt * (3.0 * r.level * (1.0 - r.level) * (1.0 - r.top) + 1.7 * r.nook));
  float hollow = 1.3 * r.nook + 0.35 * min(m.pits, 1.0) - 2.0 * r.level - 0.4 * f.fine.x;
  float silt = hollow + 0.25 * f.broad.w + 0.35 * f.mottle.w + 2.0 * dirt - 2.3;
  float dust = 0.25 * gs_above(silt, 0.5, 0.005) + 0.22 * exp(0.8 * min(silt, 0.5));
  s = covered(s, dirt_color * exp(0.12 * f.fine.w), 0.92, dust * min(2.0 * dirt, 1.0));
  float floor_only = 1.0 - r.level;
  s = covered(s, 1.2 * dirt_color * exp(0.4 * f.fine.y), 0.9, min(m.grit, 1.0) * floor_only);
  s = covered(s, vec3(0.42, 0.41, 0.38), 0.6, 0.8 * min(m.drips, 1.0));
  s.height += 5e-4 * min(m.grit, 1.0) * floor_only;
  return covered(s, vec3(0.03, 0.027, 0.025), 0.55, 0.85 * min(m.blots, 1.0) * floor_only);
}

Surface surface(vec2 p) {
  Floor f;
  f.broad = gs_cascade(p, gs_grain(0.3), 3, 0.55, 10);
  f.mottle = gs_cascade(p, gs_grain(0.035), 3, 0.7, 11);
  f.fine = gs_cascade(p, gs_grain(0.0045), 3, 0.85, 12);
  Fixings x = fixings_at(p, f);
  float trodden = wear * exp(0.15 * f.broad.x + 0.15 * f.mottle.x);
  Traffic traffic;
  traffic.facet = 0.1 + 0.7 * wear + 0.06 * f.fine.z + 0.08 * f.mottle.w;
  traffic.drift = 1.1 * exp(0.2 * f.broad.w + 0.3 * f.mottle.z);
  traffic.sweep = normalize(vec2(1.0, 0.8 * f.broad.z + 0.4 * f.mottle.y));
  Relief r = relief_at(p + x.shift, traffic);
  float raised = 1.0 - max(max(x.head, x.gap), min(1.4 * x.weld, 1.0));
  r.level = r.level * raised + x.weld;
  r.top = r.top * raised + 0.4 * x.head * (1.0 - x.slot) + 0.7 * smoothstep(0.7, 1.0, x.weld);
  r.nook = max(r.nook, 0.8 * x.shelter * (1.0 - r.level)) * (1.0 - x.head);
  // How long the plate stays wet: water stands against the bars.
  float wet = 0.5 * f.broad.y + 0.35 * f.mottle.y + 0.7 * r.nook + 1.5 * r.top + 5.0 * rust - 3.4;
  Marks m = marks_at(p, f, r.nook, wet);
  wet += 0.8 * m.blooms + 0.35 * f.fine.y;

  Surface s = rusted(rolled(p, f), r, f, m, wet);
  if (painted) {
    s = coated(s, r, f, m, wet);
  }
  s = soiled(s, r, f, m);
  float rubbed = r.top * (1.0 - 0.8 * min(m.pits, 1.0)) + 0.25 * m.scratches * (1.0 - r.nook);
  float bright = 1.0 - exp(-1.2 * trodden * rubbed * exp(0.3 * f.fine.z));
  s.color = mix(s.color, metal_color * mix(vec3(1.0), vec3(0.15, 0.12, 0.1), tarnish), bright);
  s.roughness = mix(s.roughness, 0.34, bright);
  s.metallic = mix(s.metallic, 1.0, bright);
  float sunk = max(x.gap, 0.8 * x.slot);
  s = covered(s, mix(vec3(0.02), 0.6 * dirt_color, dirt * smoothstep(0.0, 1.5, f.mottle.w)), 0.9, sunk);
  s.color = min(s.color, mix(0.88, 1.0, step(0.5, s.metallic)));
  s.height += depth * (r.level * (1.0 - 0.12 * bright) - sunk);
  s.roughness = min(s.roughness, 1.0);
  s.alpha = r.solid;
  return s;
}
