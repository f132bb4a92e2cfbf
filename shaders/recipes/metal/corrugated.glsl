/* recipe
format = 1
label = "Corrugated Sheet"
category = "Metal"
description = "Ribbed metal sheets for roofs and walls, lapped and screwed down"
repeats = "tint"
tile_size = 1.824
preview = "wall"
main = ["color", "painted", "profile", "pitch", "depth", "weathering", "old_paint", "rust"]

[parameters.color]
type = "color"
default = [0.802, 0.844, 0.863]  # the measured reflectance of zinc, from physicallybased.info
description = "Color of the new metal, or of its paint"

[parameters.painted]
type = "bool"
default = false
description = "Whether the sheets are painted"

[parameters.profile]
type = "choice"
choices = ["sine", "trapezoid", "standing_seam"]
default = "sine"
description = "Shape of the ribs"

[parameters.pitch]
type = "length"
default = 0.076
min = 0.02
max = 0.8
description = "Distance from one rib to the next"

[parameters.depth]
type = "length"
default = 0.018
min = 0.0
max = 0.1
soft_max = 0.05
description = "Height of a rib"

[parameters.ribs]
type = "int"
default = 12
min = 1
max = 20
group = "Sheets"
description = "How many ribs of each sheet show"

[parameters.sheet_length]
type = "length"
default = 1.824
min = 0.5
max = 8.0
soft_max = 3.0
group = "Sheets"
description = "Distance from one end lap to the next"

[parameters.screw_rows]
type = "int"
default = 2
min = 0
max = 10
group = "Sheets"
description = "How many rows of screws hold a sheet"

[parameters.ribs_per_screw]
type = "int"
default = 3
min = 1
max = 6
group = "Sheets"
description = "How many ribs there are from one screw to the next"

[parameters.variation]
type = "float"
default = 0.9
min = 0.0
max = 1.0
group = "Age"
description = "How much the sheets differ in tone and age, and how unevenly they hang"

[parameters.weathering]
type = "float"
default = 0.8
min = 0.0
max = 1.0
group = "Age"
description = "How dull, streaked and chalky the sheets are"

[parameters.old_paint]
type = "float"
default = 0.45
min = 0.0
max = 1.0
group = "Age"
description = "How much is left of a coat of paint that is flaking off"

[parameters.old_paint_color]
type = "color"
default = "#784d45"
group = "Age"
description = "Color of that paint"

[parameters.rust]
type = "float"
default = 0.4
min = 0.0
max = 1.0
group = "Age"
description = "How far rust has spread from the ends and the screws"

[parameters.rust_color]
type = "color"
default = "#5a3c2c"
group = "Age"
description = "Color of the rust"

[parameters.damage]
type = "float"
default = 0.6
min = 0.0
max = 1.0
group = "Age"
description = "Dents, scrapes and old screw holes"

[presets.old_shed]

[presets.galvanized]
old_paint = 0.0
rust = 0.33

[presets.new_zinc]
variation = 0.3
weathering = 0.15
old_paint = 0.0
rust = 0.0
damage = 0.05

[presets.rusty]
variation = 0.7
weathering = 0.9
old_paint = 0.0
rust = 0.66
damage = 0.8

[presets.barn_red]
color = "#80362d"
painted = true
weathering = 0.55
old_paint = 0.0
rust = 0.35
rust_color = "#55372a"
damage = 0.4

[presets.box_profile]
color = "#4f6b80"
painted = true
profile = "trapezoid"
pitch = 0.2
depth = 0.032
ribs = 5
sheet_length = 2.0
screw_rows = 3
ribs_per_screw = 1
variation = 0.15
weathering = 0.2
old_paint = 0.0
rust = 0.0
damage = 0.05

[presets.standing_seam]
color = "#474c50"
painted = true
profile = "standing_seam"
pitch = 0.43
depth = 0.025
ribs = 1
sheet_length = 2.4
screw_rows = 0
variation = 0.25
weathering = 0.15
old_paint = 0.0
rust = 0.0
damage = 0.0
*/

const vec3 ALONG = vec3(0.0, 1.0, 0.0);
const vec3 ZINC_CARBONATE = vec3(0.27, 0.28, 0.28);
const float LAP_STEP = 0.0014;

// What the parts of one sheet share.
struct Sheet {
  uint id;
  vec2 at;      // from its lower left corner
  vec2 size;
  float drop;   // how far it hangs below its place
  vec2 own;     // a place for noises that end at its edges
  float crest;  // 0 in a trough and 1 on a rib
  float flank;  // how steep it is, from 0 to 1
  float dent;
  vec4 rib;     // random, for the nearest rib
  vec4 gutter;  // and for the nearest trough
  GsCell crystal;  // of the zinc, from which paint lets go as one flake
  vec4 traits;  // random, as far as sheets differ
  vec4 broad;   // cascades
  vec4 mottle;
  vec4 fine;
  vec4 streaks;
  vec4 dipped;  // this one hangs across it in curtains, as the molten zinc drained
  vec4 rolled;  // this one runs the whole length
};

GsLayout pattern() {
  return gs_centred(gs_courses(vec2(float(ribs) * pitch, sheet_length), 0.0, 1));
}

// A sheet's edge lies just past the top of a rib, so that water runs off the lap.
float first_rib() {
  return profile == PROFILE_STANDING_SEAM ? -0.007 : -0.17 * pitch;
}

float rib_shape(float x) {
  float away = abs(fract((x - first_rib()) / pitch + 0.5) - 0.5);
  if (profile == PROFILE_SINE) {
    return 0.5 + 0.5 * cos(GS_TAU * away);
  }
  if (profile == PROFILE_TRAPEZOID) {
    // Two low swages stiffen the pan between the ribs.
    return gs_saturate((0.18 - away) / 0.1) + 0.07 * gs_saturate(2.0 - abs(away - 0.39) / 0.02);
  }
  return 1.0 - smoothstep(0.002, 0.008, away * pitch);
}

// Gives the crest and the flank, averaged over the pixel.
vec2 rib_at(float x) {
  vec2 sum = vec2(0.0);
  for (int i = 0; i < 8; i++) {
    float crest = gs_saturate(rib_shape(x + min(gs_pixel, pitch) * (float(i) - 3.5) / 8.0));
    sum += vec2(crest, 4.0 * crest * (1.0 - crest));
  }
  return sum / 8.0;
}

// A sheet that has been bent keeps a kink in each rib along the fold, and a blow leaves a few.
float kinked(Sheet sheet) {
  float sum = 0.0;
  for (int fold = 0; fold < 4; fold++) {
    vec4 where = gs_signed4(sheet.id, 30 + fold);
    vec2 q = sheet.at - (0.5 + 0.46 * where.xy) * sheet.size;
    float away = q.y + 0.35 * where.z * q.x + 0.006 * sheet.rib.x
        + 0.014 * sheet.rib.y * sheet.crest + 0.002 * sheet.mottle.z;
    float reach = 0.1 + 0.6 * gs_seldom(where.w);
    sum += (gs_soft_line(away, 0.004) + 0.5 * gs_soft_line(away, 0.024))
        * gs_saturate(1.0 - q.x * q.x / (reach * reach));
  }
  return min(sum, 1.5) * damage * (0.8 + 0.4 * sheet.rib.z) * smoothstep(0.2, 0.8, sheet.crest);
}

// Each run of sheets hangs a little low and askew, so their ends do not line up.
Sheet sheet_at(vec2 p, GsPiece bed) {
  Sheet sheet;
  uint run = gs_row(p.x - bed.place.x + 0.25 * bed.size.x, 0, bed.size.x, 8).id;
  float across = max(bed.place.x + 0.5 * bed.size.x, 0.0);
  vec4 hang = variation * variation * gs_signed4(run, 0);
  sheet.drop = 0.15 * (variation * variation + hang.x);
  // Its end was cut with snips, rib by rib.
  float snipped = 0.002 * gs_wiggle(9.0 * bed.place.x, run) + 0.005 * hang.z * rib_shape(across);
  float askew = 0.03 * hang.y * bed.place.x + damage * snipped;
  GsPiece piece = gs_piece_at(pattern(), p + vec2(-bed.place.x, sheet.drop + askew));
  sheet.id = piece.id;
  sheet.size = piece.size;
  sheet.own = p + 3.0 * gs_random3(piece.id, 1).xy;
  sheet.traits = variation * piece.clarity * gs_signed4(piece.id, 2);
  sheet.broad = gs_cascade(sheet.own, gs_grain(0.5), 3, 0.55, 0);
  sheet.mottle = gs_cascade(sheet.own, gs_stretch(gs_grain(0.035), ALONG, 1.6), 3, 0.7, 1);
  sheet.fine = gs_cascade(sheet.own, gs_grain(0.007), 3, 0.9, 2);
  sheet.streaks = gs_cascade(sheet.own, gs_stretch(gs_grid(0.03), ALONG, 16.0), 4, 0.8, 3);
  sheet.rolled = gs_cascade(sheet.own, gs_stretch(gs_grid(0.018), ALONG, 150.0), 3, 1.0, 5);
  vec2 sagged = sheet.own + vec2(0.0, 0.025 * sheet.broad.z);
  sheet.dipped = gs_cascade(sagged, gs_stretch(gs_grid(0.9), ALONG, 0.2), 4, 0.7, 4);
  sheet.crystal = gs_cell(sheet.own + 0.0015 * sheet.fine.zw, gs_grain(0.014), 1.0, 6);
  sheet.at = vec2(across, max(piece.place.y + 0.5 * piece.size.y, 0.0));
  float count = (across - first_rib()) / pitch;
  sheet.rib = gs_signed4(piece.id, 100 + int(count + 0.5)) * gs_visible(pitch);
  sheet.gutter = gs_signed4(piece.id, 200 + int(count)) * gs_visible(pitch);
  vec2 rib = rib_at(across);
  sheet.crest = rib.x;
  sheet.flank = rib.y;
  sheet.dent = kinked(sheet);
  return sheet;
}

struct Screws {
  float washer;  // shares of the pixel
  float head;
  float hole;
  float halo;  // 1 at a screw, falling to 0
  float run;   // what has trickled down from one
  float tar;   // daubed over one that leaked
  float rail;  // 1 over the rail that they go into
  float age;   // of the nearest, from -1 to 1
};

// Screws go through the ribs into rails, in rows set by eye. A sheet that has been used before has
// a second set of holes.
Screws screws_on(Sheet sheet) {
  Screws screws = Screws(0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0);
  float spacing = sheet.size.y / max(float(screw_rows), 1.0);
  float rib = floor((sheet.at.x - first_rib()) / pitch + 0.5);
  bool is_fixed = screw_rows > 0 && rib > 0.0 && (ribs - int(rib)) % ribs_per_screw == 0;
  for (int mark = 0; mark < 3; mark++) {
    bool is_old = mark == 2;
    float lowest = is_old ? spacing * (0.2 + 0.6 * gs_random(sheet.id, 4)) : 0.06 + sheet.drop;
    float row = is_old ? ceil((sheet.at.y - lowest - 0.05) / spacing)
                       : floor((sheet.at.y - lowest) / spacing) + float(mark);
    vec4 luck = gs_signed4(gs_hash(ivec3(rib, row, is_old), sheet.id), 0);
    vec2 q = sheet.at - vec2(first_rib() + rib * pitch, lowest + row * spacing);
    screws.rail += screw_rows > 0 && !is_old ? gs_soft_line(q.y, 0.06) : 0.0;
    q -= vec2(0.002 + 0.006 * damage, 0.002 + 0.035 * damage) * luck.xy;
    bool was_drilled = 0.5 + 0.5 * luck.w < damage * (0.3 + 1.4 * gs_random(sheet.id, 5));
    if (is_fixed && (was_drilled || !is_old)) {
      float away = length(q);
      float leak = 0.15 + 2.0 * gs_seldom(luck.z);
      float fallen = max(-q.y, 0.0);
      float width = min(0.006 + 0.02 * fallen, 0.25 * pitch);
      screws.hole += is_old ? gs_spot(away, 0.0035) : 0.0;
      screws.washer += is_old ? 0.0 : gs_spot(away, 0.0075);
      screws.head += is_old ? 0.0 : gs_spot(away, 0.005);
      screws.halo += gs_soft_line(away, min(0.017 + 0.004 * leak, 0.3 * pitch));
      screws.run += min(leak, 1.5) * gs_inside(q.y) * exp(-fallen / (0.14 * leak))
          * gs_soft_line(q.x + 0.03 * fallen * luck.w, width);
      float daub = length(q * vec2(1.0, 0.7)) + 0.003 * (sheet.mottle.x + 0.5 * sheet.fine.y);
      screws.tar += luck.x * luck.y > 1.0 - 0.35 * damage ? gs_spot(daub, 0.016) : 0.0;
      screws.age = away < 0.05 ? luck.z : screws.age;
    }
  }
  return screws;
}

// Whatever is dragged across a sheet touches only the ribs, and leaves a row of dashes.
float scraped(Sheet sheet) {
  float sum = 0.0;
  for (int drag = 0; drag < 7; drag++) {
    vec4 where = gs_signed4(sheet.id, 10 + drag);
    vec4 how = gs_signed4(sheet.id, 20 + drag);
    vec2 q = sheet.at - (0.5 + 0.47 * where.xy) * sheet.size;
    float away = q.y + q.x * (0.5 * where.z * abs(where.z) + 0.4 * how.x * q.x);
    float width = (0.0012 + 0.008 * gs_seldom(how.y)) * exp(0.5 * sheet.mottle.z);
    sum += gs_line(away, width) * gs_saturate(3.0 - abs(q.x) / (0.08 + 0.05 * how.z))
        * gs_saturate(8.0 * (damage - 0.5 - 0.5 * where.w));
  }
  return min(sum, 1.0) * smoothstep(0.45, 0.85, sheet.crest + 0.08 * sheet.fine.x);
}

// Zinc shows its crystals at first, and dulls to grey as it takes up the air's carbon dioxide.
Surface coated(Sheet sheet, float age) {
  Surface s;
  if (painted) {
    float faded = gs_saturate(0.2 * age * (0.5 + sheet.crest + 0.3 * sheet.broad.y));
    s.color = mix(color, 0.6 * sqrt(color) + 0.02, faded) * exp(0.16 * sheet.traits.x);
    s.roughness = 0.36 + 0.3 * age;
    return s;
  }
  GsCell crystal = sheet.crystal;
  float frost = gs_settle(crystal, gs_signed4(crystal.id, 0).x * gs_share(crystal), 0.0);
  float dull = 1.0 - exp(-3.5 * age * exp(0.15 * sheet.broad.y));
  s.color = mix(0.8 * color, ZINC_CARBONATE, dull) * exp(0.2 * sheet.traits.x + 0.12 * frost - 0.1);
  s.color = gs_shift_hue(s.color, vec2(0.04 * sheet.traits.y + 0.01 * age * sheet.broad.z, 0.0));
  s.metallic = 1.0 - 0.6 * dull * dull;
  s.roughness = 0.3 + 0.28 * dull + 0.07 * frost;
  return s;
}

// Rain carries dirt down the troughs and out of the laps, and leaves white salts where it stands.
Surface weathered(Surface s, Sheet sheet, Screws screws, float age) {
  float below_lap = sheet.size.y - sheet.at.y;
  float trough = 1.0 - sheet.crest;
  float blur = min(1.2 * gs_pixel / pitch, 0.5);
  float bank = trough + 0.012 * sheet.fine.z + 0.015 * sheet.streaks.x + 0.03 * sheet.gutter.x;
  float channel = gs_threshold(0.7, 0.74, bank, 0.6 * blur) * (0.9 + 0.15 * sheet.gutter.y);
  // The rollers have drawn the same lines along every rib, and the stack has rubbed its top.
  float drawn = gs_wiggle(14.0 * fract(sheet.at.x / pitch), gs_key(9)) * gs_visible(0.1 * pitch);
  float rubbed = gs_threshold(0.95, 0.99, sheet.crest + 0.015 * sheet.fine.w, 0.3 * blur);
  float silted = profile == PROFILE_SINE
      ? 0.3 * channel + 0.08 * drawn - 0.12 * rubbed
      : 0.2 + 0.5 * sheet.flank;
  float dirt = silted * exp(0.1 * sheet.broad.x) + 0.025 * sheet.rolled.x
      + 0.4 * exp(-below_lap / 0.015) + 0.4 * exp(-sheet.at.x / 0.008) + 0.8 * sheet.dent
      + 0.3 * (0.3 + trough) * exp(-below_lap / (0.09 * exp(0.8 * sheet.streaks.y)))
      + 0.1 * screws.run + 0.15 * screws.halo + 0.05 * sheet.streaks.z + 0.05 * sheet.dipped.z;
  s.color *= exp(-age * dirt * vec3(0.93, 0.96, 1.0) + 0.085 * age * sheet.fine.y);

  // Sheets that were stacked wet have white rust where they touched.
  float wet = 0.6 * sheet.broad.w + 0.4 * sheet.streaks.w + 0.3 * sheet.rolled.w
      + 0.5 * sheet.mottle.w + 0.45 * sheet.fine.x + 1.2 * sheet.flank + 1.5 * age - 3.1;
  float salts = min(age, 1.0) * (painted ? 0.05 : 0.3) * gs_above(wet, 0.25, 0.008);
  GsScatter splashes = gs_scatter(sheet.own + 0.001 * sheet.fine.xy,
      gs_stretch(gs_grid(0.016), ALONG, 2.0), 3, 0.6, 0.03 * pow(weathering, 3.0), 0.3, 7);
  vec3 splashed = vec3(0.25, 0.245, 0.23) * exp(1.1 * splashes.traits.x);
  s.color = mix(s.color, vec3(0.46, 0.47, 0.46), salts);
  s.color = mix(s.color, splashed, 0.8 * splashes.cover * smoothstep(0.0, 1.0, sheet.broad.z));
  s.metallic *= 1.0 - salts;
  s.roughness = mix(s.roughness + 0.1 * age * dirt, 0.9, salts);
  return s;
}

// Paint never grips zinc. It was brushed on along the ribs, and it leaves them in flakes, first
// where it is thin and where the sheet has been knocked.
Surface with_old_paint(Surface s, Sheet sheet, float scrape) {
  GsCell flake = sheet.crystal;
  float luck = gs_settle(flake, gs_signed4(flake.id, 1).x, 0.0);
  float grip = 8.0 * old_paint - 4.0 + 0.6 * sheet.traits.y + 0.65 * sheet.broad.y
      + 0.4 * sheet.dipped.y + 0.55 * sheet.mottle.x + 0.5 * sheet.streaks.w
      + 0.3 * sheet.rolled.y + 0.3 * sheet.fine.x + 0.6 * luck
      - (1.3 + 0.5 * sheet.rib.y) * (sheet.crest - 0.5) - 2.0 * (scrape + sheet.dent);
  float cover = gs_above(grip, 0.04, 0.008) * min(10.0 * old_paint, 1.0);
  float brink = exp(-abs(grip));
  float chalked = gs_saturate(0.2 + 0.08 * sheet.rolled.w + 0.05 * sheet.fine.z + 0.3 * brink);
  // Zinc that was covered until lately is still pale.
  s.color *= 1.0 + 0.25 * old_paint * brink;
  s.color = mix(s.color, mix(old_paint_color, 0.55 * sqrt(old_paint_color), chalked), cover);
  s.metallic *= 1.0 - cover;
  s.roughness = mix(s.roughness, 0.75, cover);
  s.height += 1e-4 * cover;
  return s;
}

// Rust breaks through in freckles, which crowd as the coat thins. Gives their cover, and the
// stain that each has shed.
vec2 freckled(Sheet sheet, float attack) {
  vec2 sum = vec2(0.0);
  float width = 0.024;
  for (int layer = 0; layer < 8; layer++) {
    float lane = floor(sheet.at.x / width + 0.37 * float(layer));
    uint lane_id = gs_hash(ivec3(lane, layer, 0), sheet.id);
    vec2 at = sheet.at / (width * vec2(1.0, 2.5)) + vec2(0.37 * float(layer), gs_unit(lane_id));
    vec4 luck = gs_signed4(lane_id, int(at.y));
    vec2 q = (fract(at) - vec2(0.5, 0.7) - 0.17 * luck.xy) * vec2(1.0, 2.5) * width;
    float grown = gs_saturate(0.45 * attack + 0.75 * luck.z + 0.04 * float(layer));
    float radius = 0.22 * width * grown * (0.75 + 0.25 * luck.w);
    float out_of_stain = length(q * vec2(1.0, q.y < 0.0 ? 0.25 : 1.0));
    vec2 freckle = vec2(gs_spot(length(q + 0.3 * radius * sheet.fine.xy), radius),
                        grown * gs_soft_line(out_of_stain, 0.33 * width));
    vec2 mean = vec2(1.26 * radius * radius / (width * width), 0.11 * grown);
    sum += mix(freckle, mean, smoothstep(0.3, 1.1, gs_pixel / width));
    width *= 0.82;
  }
  return vec2(min(sum.x, 1.0), sum.y);
}

// The coat fails first at the cut end, where drops hang, then at screws, scrapes and the side lap.
Surface rusted(Surface s, Sheet sheet, Screws screws, float scrape) {
  float reach = 0.1 * exp(0.6 * sheet.traits.w + 0.4 * sheet.streaks.x + 0.5 * sheet.gutter.z);
  // The lowest part lay under another sheet once, or is held damp by the one beneath it.
  float lap = gs_inside(sheet.at.y - 0.35 - 0.25 * sheet.traits.y + 0.02 * sheet.crest);
  // Thin zinc fails in an even bloom, and thick zinc in freckles.
  float coarse = smoothstep(-1.2, 1.2, sheet.broad.w + sheet.traits.x);
  float attack = 7.0 * rust - 4.3 + 0.55 * sheet.traits.z + 0.5 * sheet.broad.x
      + 0.45 * sheet.dipped.x + (0.4 - 0.2 * coarse) * sheet.streaks.z + 0.15 * sheet.rolled.z
      + 0.5 * coarse * sheet.mottle.y + exp(-sheet.at.y / reach)
      + (sheet.crest - 0.5) * (0.6 + 0.4 * sheet.rib.w + 0.5 * sheet.broad.y)
      + lap * (0.5 + sheet.traits.w) + 1.5 * exp((sheet.at.x - sheet.size.x) / 0.01)
      + 0.3 * screws.rail + 1.6 * sheet.dent
      + (0.7 + screws.age) * screws.halo + 0.4 * screws.run + 2.0 * scrape;
  float begun = min(6.0 * rust, 1.0);
  vec2 freckles = freckled(sheet, attack + 1.5 * coarse - 1.2);
  float trickle = 0.15 * exp(0.5 * sheet.streaks.y + sheet.gutter.w);
  float bled = exp((sheet.at.y - sheet.size.y) / trickle);
  float stain = 1.1 * smoothstep(-1.8, 1.0, attack) + freckles.y
      + 0.7 * rust * screws.run + 3.0 * rust * bled * pow(1.0 - sheet.crest, 3.0);
  s.color *= exp(-begun * min(stain, 2.0) * (painted ? vec3(0.15) : vec3(0.2, 0.42, 0.68)));
  float merged = gs_above(attack + freckles.y + (0.25 + 0.25 * coarse) * sheet.fine.z - 0.7,
                          1.5 - coarse, 0.006);
  float cover = begun * mix(merged, 1.0, 0.85 * freckles.x);
  float thickness = smoothstep(-0.5, 3.0, attack);
  vec3 tone = gs_shift_hue(rust_color, vec2(0.12 - 0.25 * thickness + 0.05 * sheet.broad.z, 0.0))
      * exp(0.35 - 0.5 * thickness + 0.14 * sheet.fine.w + 0.08 * sheet.rolled.y);
  s.color = mix(s.color, tone, cover);
  s.metallic *= 1.0 - cover;
  s.roughness = mix(s.roughness, 0.88, cover);
  s.height += 8e-5 * cover * sheet.fine.z;
  return s;
}

Surface with_screws(Surface s, Sheet sheet, Screws screws) {
  float corroded = gs_saturate(rust * (2.6 + 0.8 * screws.age));
  vec3 cap = mix(painted ? 0.8 * color : vec3(0.42), 0.6 * rust_color, corroded);
  cap *= exp(0.3 * weathering * sheet.fine.w);
  s.color = mix(s.color, cap * (1.0 - 0.4 * weathering), screws.washer);
  s.color = mix(s.color, cap, screws.head);
  s.color = mix(s.color, vec3(0.02), screws.hole);
  s.color = mix(s.color, vec3(0.055 * exp(0.25 * sheet.fine.x)), 0.85 * screws.tar);
  s.metallic = mix(s.metallic, painted ? 0.0 : 1.0 - corroded, screws.washer) * (1.0 - screws.tar);
  s.height += 0.002 * screws.washer + 0.004 * screws.head - 0.003 * screws.hole;
  s.height -= 0.0012 * screws.halo;
  return s;
}

Surface surface(vec2 p, GsPiece piece) {
  Sheet sheet = sheet_at(p, piece);
  float age = weathering * (1.0 + 0.25 * sheet.traits.z);
  Screws screws = screws_on(sheet);
  float scrape = scraped(sheet);
  Surface s = weathered(with_old_paint(coated(sheet, age), sheet, scrape), sheet, screws, age);
  s.color = mix(s.color, vec3(0.45), 0.5 * scrape);
  s = with_screws(rusted(s, sheet, screws, scrape), sheet, screws);
  // Soot settles over it all, and the rain washes it off the ribs.
  float sooty = profile == PROFILE_SINE ? (1.0 - sheet.crest) * (1.0 - 0.5 * sheet.crest) : 0.0;
  s.color *= exp(-0.7 * weathering * sooty);

  // Thin sheet ripples. Its right and lower edges ride on other sheets.
  vec2 riding = 1.0 - smoothstep(0.0, 0.15, vec2(sheet.size.x - sheet.at.x, sheet.at.y));
  s.height += depth * sheet.crest * (1.0 - 0.2 * sheet.dent) + LAP_STEP * (riding.x + riding.y)
      + (0.0005 + 0.001 * damage) * sheet.broad.w;
  // Dirt lodges under those edges.
  vec2 gap = 0.003 * (1.0 + weathering) * exp(0.7 * sheet.broad.xy + 0.1 * sheet.mottle.xy);
  gap.y = min(gap.y, 0.008) * (0.6 + sheet.crest * (0.8 + 0.5 * damage * sheet.rib.x));
  float lodged = gs_line(sheet.at.x, gap.x) + gs_line(sheet.size.y - sheet.at.y, gap.y);
  s.color = min(s.color * (1.0 - 0.55 * min(lodged, 1.0)), 0.88);
  s.roughness = clamp(s.roughness, 0.05, 1.0);
  return s;
}
