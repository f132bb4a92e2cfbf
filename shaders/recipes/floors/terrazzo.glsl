/* recipe
format = 1
label = "Terrazzo"
category = "Floors"
description = "Angular chips of stone in cement, ground flat and polished"
tile_size = 1.0
tile_holds = { chip_size = 14 }
preview = "block"
main = ["chip_size", "packing", "main_color", "second_color", "cement_color", "polish"]

[parameters.chip_size]
type = "length"
default = 0.034
min = 0.003
max = 0.3
soft_max = 0.1
label = "Size"
group = "Chips"
description = "Size of the largest chips. Smaller grades lie between them"

[parameters.large]
type = "float"
default = 0.95
min = 0.0
max = 1.0
group = "Chips"
description = "How much of the stone is in the largest grade"

[parameters.packing]
type = "float"
default = 0.86
min = 0.0
max = 1.0
group = "Chips"
description = "From a few scattered chips at 0 to tightly packed ones at 1"

[parameters.gap]
type = "length"
default = 0.0008
min = 0.0
max = 0.02
soft_max = 0.006
group = "Chips"
description = "Width of the cement between neighbouring chips"

[parameters.fines]
type = "float"
default = 0.38
min = 0.0
max = 1.0
group = "Chips"
description = "How many splinters and grains of stone the cement holds"

[parameters.roundness]
type = "float"
default = 0.3
min = 0.0
max = 1.0
group = "Chips"
description = "From sharply crushed stone at 0 to pebbles at 1"

[parameters.figure]
type = "float"
default = 0.85
min = 0.0
max = 1.0
group = "Chips"
description = "Strength of the clouds and veins inside the chips"

[parameters.clumping]
type = "float"
default = 0.55
min = 0.0
max = 1.0
group = "Chips"
description = "From evenly spread chips at 0 to drifts and bare patches at 1"

[parameters.main_color]
type = "color"
default = "#b8ad99"
group = "Colors"
description = "Color of most chips"

[parameters.second_color]
type = "color"
default = "#bfbab0"
group = "Colors"
description = "Color of about one chip in four"

[parameters.third_color]
type = "color"
default = "#9e8d75"
group = "Colors"
description = "Color of about one chip in seven"

[parameters.accent_color]
type = "color"
default = "#575350"
group = "Colors"
description = "Color of about one chip in ten"

[parameters.cement_color]
type = "color"
default = "#80776a"
group = "Colors"
description = "Color of the cement"

[parameters.variation]
type = "float"
default = 0.6
min = 0.0
max = 1.0
group = "Colors"
description = "How much chips of one kind differ in shade"

[parameters.pinholes]
type = "float"
default = 0.3
min = 0.0
max = 1.0
group = "Finish"
description = "How many air holes there are in the cement"

[parameters.wear]
type = "float"
default = 0.35
min = 0.0
max = 1.0
group = "Finish"
description = "Dull patches, pits and hairline cracks"

[parameters.polish]
type = "float"
default = 0.85
min = 0.0
max = 1.0
group = "Finish"
description = "From honed and matt at 0 to a mirror polish at 1"

[presets.classic]

[presets.venetian]
chip_size = 0.07
large = 0.9
packing = 0.92
gap = 0.0012
fines = 0.15
pinholes = 0.15
roundness = 0.35
main_color = "#cdc2b0"
second_color = "#9d7867"
third_color = "#858779"
accent_color = "#403b39"
cement_color = "#9d8f7e"
variation = 0.6
figure = 0.45
clumping = 0.15
wear = 0.1

[presets.scattered]
chip_size = 0.045
large = 0.8
packing = 0.35
fines = 0.15
roundness = 0.1
main_color = "#c5a291"
second_color = "#6f867d"
third_color = "#c9aa6e"
accent_color = "#394049"
cement_color = "#dedad2"
variation = 0.45
pinholes = 0.1
wear = 0.0
polish = 0.6
gap = 0.001
figure = 0.6
clumping = 0.12

[presets.black]
chip_size = 0.024
large = 0.6
packing = 0.7
fines = 0.4
main_color = "#4d4e50"
second_color = "#b9b7b1"
third_color = "#6a6864"
accent_color = "#857b68"
cement_color = "#2c2c2e"
variation = 0.5
wear = 0.05
polish = 0.92
gap = 0.001
clumping = 0.12

[presets.white]
chip_size = 0.024
main_color = "#dcdbd7"
second_color = "#b9bab9"
third_color = "#cfc9bd"
accent_color = "#8d8f90"
cement_color = "#cbc9c3"
pinholes = 0.1
wear = 0.0
large = 0.8
gap = 0.001
fines = 0.5

[presets.black_on_white]
chip_size = 0.026
large = 0.8
packing = 0.48
gap = 0.0012
fines = 0.15
roundness = 0.1
figure = 0.5
main_color = "#343232"
second_color = "#2b2b2b"
third_color = "#454240"
accent_color = "#55524f"
cement_color = "#dddad4"
wear = 0.0
clumping = 0.12

[presets.rosso]
chip_size = 0.028
main_color = "#b98f77"
second_color = "#d3c3ae"
third_color = "#8d5a49"
accent_color = "#4a3a35"
cement_color = "#7f5a4d"
variation = 0.45
clumping = 0.25
wear = 0.15

[presets.verde]
figure = 1.0
main_color = "#3e4d45"
second_color = "#6c7b70"
third_color = "#cdd0c6"
accent_color = "#2a322e"
cement_color = "#828d84"
variation = 0.5
gap = 0.0012
clumping = 0.25
wear = 0.15

[presets.palladiana]
chip_size = 0.1
large = 1.0
packing = 0.992
gap = 0.006
fines = 0.3
roundness = 0.05
main_color = "#d5d1c8"
second_color = "#b5b2ac"
third_color = "#c2b6a4"
accent_color = "#6a6866"
cement_color = "#8f8a82"
variation = 0.5
clumping = 0.25
wear = 0.15

[presets.polished_concrete]
chip_size = 0.024
large = 0.9
packing = 0.84
fines = 1.0
roundness = 0.65
clumping = 0.7
main_color = "#82807b"
second_color = "#5f5f5e"
third_color = "#a39581"
accent_color = "#bdb9b0"
cement_color = "#a3a19b"
pinholes = 0.6
wear = 0.35
polish = 0.65
gap = 0.0008

[presets.old_stairwell]
chip_size = 0.017
large = 0.9
packing = 0.85
clumping = 0.4
main_color = "#c9c3b5"
second_color = "#8a867e"
third_color = "#a8957c"
accent_color = "#363534"
cement_color = "#7f7a71"
variation = 0.45
pinholes = 0.6
wear = 0.75
polish = 0.6
gap = 0.001
*/

const int GRADES = 4;
const float GRADE_STEP = 0.6;

vec3 kind_of(float pick) {
  return pick < 0.51 ? main_color
      : pick < 0.76  ? second_color
      : pick < 0.9   ? third_color
                     : accent_color;
}

// A chip's own stone: one of the four kinds or something between two, lighter or darker.
vec3 stone_of(uint id) {
  vec4 own = gs_signed4(id, 1);
  vec3 picks = gs_random3(id, 2);
  vec3 stone = mix(kind_of(picks.x), kind_of(picks.y), 0.7 * variation * picks.z * picks.z);
  // Dark stone varies more than white.
  stone *= 1.0 + variation * (0.55 - 0.5 * stone.g) * (own.x + own.y);
  vec2 hue = own.zw * own.zw * own.zw * variation * (1.0 - stone.g);
  return stone * (1.0 + hue.x * vec3(0.07, 0.0, -0.13) + hue.y * vec3(0.03, -0.01, 0.0));
}

vec3 mean_stone() {
  return 0.51 * main_color + 0.25 * second_color + 0.14 * third_color + 0.1 * accent_color;
}

// Like max(), with the corner rounded over `radius`: the crusher knocks off every sharp point.
float blunt(float first, float second, float radius) {
  float near = max(radius - abs(first - second), 0.0);
  return max(first, second) + 0.25 * near * near / max(radius, 1e-9);
}

// The signed distance to the faces along which a chip broke. They lie nearer its middle, and leave
// more of its cell empty, the looser the chips are packed.
float broken_faces(GsCell cell, float slack) {
  float away = -cell.size;
  vec4 bedding = gs_signed4(cell.id, 3);
  vec3 flat_side = normalize(bedding.xyz + 1e-4);
  float notch = cell.size;
  for (int face = 0; face < 9; face++) {
    vec4 own = gs_signed4(cell.id, 4 + face);
    // Stone splits along its bedding, so two faces lie nearly opposite each other.
    vec3 normal = face < 2 ? float(2 * face - 1) * flat_side + 0.45 * own.xyz
                           : own.xyz - 0.7 * flat_side * dot(own.xyz, flat_side);
    normal = normalize(normal + 1e-4);
    float depth = (face < 2 ? 0.19 + 0.12 * bedding.w : 0.42) + 0.12 * own.w;
    float beyond = dot(cell.offset, normal) - (depth + 0.03 / (slack + 0.01)) * cell.size;
    // The last two meet in a hollow, where a flake came off.
    notch = face < 7 ? notch : min(notch, beyond + 0.4 * sqrt(slack) * cell.size);
    away = face < 7 ? blunt(away, beyond, 0.25 * roundness * cell.size) : away;
  }
  return max(away, notch);
}

// The room that one chip has. A seamless tile cuts all cells at one depth, which is fixed here so
// that every seed shows as much stone.
GsCell berth_at(vec3 p, mat3 grain, float slack, int salt) {
  GsLattice lattice = gs_lattice(p, grain, salt);
  lattice.at.z += 0.25 - gs_unit3(lattice.key).z;
  // Chips that fit tightly were set by hand, with joints of even width.
  lattice.cut = gs_facing * (1.0 - smoothstep(0.1, 0.3, slack));
  return gs_quick_cell_on(lattice);
}

// Flaky chips settle side by side, so that two often share the room of one.
GsCell shared_out(GsCell cell, float slack) {
  vec4 own = gs_signed4(cell.id, 30);
  if (0.5 + 0.5 * own.w >= 0.6 * smoothstep(0.1, 0.3, slack)) {
    return cell;
  }
  GsPlate part = gs_split(gs_plate(cell, false), normalize(own.xyz + 1e-4), 0.0);
  cell.neighbour = part.edge < cell.edge ? cell.id : cell.neighbour;
  cell.id = part.id;
  cell.offset = part.offset;
  cell.edge = part.edge;
  return cell;
}

// Below 0 where the roller squeezed plain cement up between the chips.
float pools_at(vec3 p) {
  return gs_noise4(p, gs_grain(1.6 * chip_size), 9).x;
}

// The share of its room that a chip fills on average, as measured. `seam` is in chip sizes.
float mean_fill(float slack, float seam) {
  float loose = sqrt(slack) * smoothstep(0.05, 0.3, slack);
  return exp(-loose * (1.15 + 1.7 * roundness * roundness) - (4.4 + 1.2 * loose) * seam);
}

// The chance that a grade has a chip here. Raking and rolling herd the coarse ones into drifts.
float share_of(int grade, vec3 p, float slack) {
  float share = grade == 0 ? large * sqrt(packing) : packing * (1.7 - 0.4 * float(grade));
  float drifts = gs_fbm4(p, gs_grain(9.0 * chip_size), 2, 2.7, 0.8, 5).x;
  share *= 1.0 + clumping * slack * (grade < 2 ? 7.0 : 4.0) * drifts;
  return share * (1.0 + 0.5 * float(grade) * pools_at(p));
}

// The signed distance to a chip, which keeps clear of its neighbours and of the coarser chips.
float outline(GsCell cell, float size, float slack, float seam, float coarser, vec4 tremor) {
  vec4 lean = gs_signed4(cell.id, 12);
  // Loose chips touch at a point, and the cement between them widens from there.
  float wedge = slack * max(0.035 * size * (1.0 + lean.w) + 0.3 * dot(cell.offset, lean.xyz), 0.0);
  float corner = (0.06 + 0.5 * roundness) * slack * size;
  float reach = (0.05 - 0.03 * roundness) * mix(size, chip_size, 0.08);
  float ragged = min(slack, 0.5) * reach * dot(tremor, lean);
  float wall = 0.5 * (seam + wedge) - cell.edge + max(ragged, 0.0);
  float away = blunt(wall, broken_faces(cell, slack) + ragged, corner);
  return blunt(away, seam + 1.5 * wedge - coarser, 2.0 * corner);
}

// The stone in a pixel that is too large to show outlines, with its share in w.
vec4 from_afar(GsCell cell, float share) {
  vec4 own = float(gs_random(cell.id, 0) < share) * vec4(stone_of(cell.id), 1.0);
  vec4 next = float(gs_random(cell.neighbour, 0) < share) * vec4(stone_of(cell.neighbour), 1.0);
  return mix(gs_saturate(share) * vec4(mean_stone(), 1.0), mix(next, own, gs_share(cell)),
             gs_visible(1.1 * cell.size));
}

// The chips in a pixel.
struct Chips {
  vec3 color;  // already multiplied by the cover
  float cover;
  float away;  // the signed distance to the nearest one
  uint id;     // of that one
  vec3 offset;
  float size;
};

Chips graded_chips(vec3 p, vec4 tremor) {
  Chips chips;
  chips.color = vec3(0.0);
  chips.cover = 0.0;
  chips.away = chip_size;
  chips.id = 0u;
  chips.offset = vec3(0.0);
  chips.size = chip_size;
  // From 0 where the chips fit like a mosaic to 1 where they lie loose.
  float slack = sqrt(1.0 - packing * mix(packing, 1.0, large) * mix(0.8, 1.0, large));
  float room = 1.0;  // that the coarser grades leave on average
  float size = chip_size;
  mat3 grain = gs_grain(size);
  for (int grade = 0; grade < GRADES; grade++) {
    // Stone breaks in shell-like curves and steps, not in planes.
    vec3 bend = gs_fbm4(p, grain * 1.5, 3, 2.9, 0.48, 50 + grade).xyz;
    vec3 place = p + min(0.3 * slack, 0.115) * size * bend;
    GsCell cell = shared_out(berth_at(place, grain, slack, 10 + grade), slack);
    float share = share_of(grade, place - cell.offset, slack);
    float seam = gap * sqrt(size / chip_size);
    float away = outline(cell, size, slack, seam, chips.away, tremor);
    away = gs_random(cell.id, 0) < share ? away : size;
    // A soft outline would swell a small chip.
    float swell = 0.4 * gs_pixel * gs_pixel / size;
    float seen = min(gs_inside(away + swell), 1.0 - chips.cover);

    float fill = mean_fill(slack, seam / size) * pow(room, 0.6);
    vec4 laid = mix(seen * vec4(stone_of(cell.id), 1.0),
                    fill * (1.0 - chips.cover) * from_afar(cell, share),
                    smoothstep(0.1, 0.55, gs_pixel / size));
    chips.color += laid.rgb;
    chips.cover += laid.a;
    room = max(room * (1.0 - gs_saturate(share) * fill), 1e-6);
    if (away < chips.away) {
      chips.away = away;
      chips.id = cell.id;
      chips.offset = cell.offset + p - place;
      chips.size = size;
    }
    size *= GRADE_STEP;
    grain = gs_next_octave(grain, 1.0 / GRADE_STEP);
  }
  return chips;
}

// Healed cracks through a chip. x is their share of the pixel, and y a tone that steps across each.
vec2 veins_in(Chips chips, vec4 clouds) {
  vec2 veins = vec2(0.0);
  vec3 trend = gs_signed4(chips.id, 18).xyz;
  for (int vein = 0; vein < 4; vein++) {
    vec4 own = gs_signed4(chips.id, 20 + vein);
    vec4 make = gs_signed4(chips.id, 24 + vein);
    float course = dot(chips.offset, normalize(trend + 0.8 * own.xyz + 1e-4))
        + chips.size * (0.35 * own.w + 0.03 * dot(clouds, make));
    float width = 0.022 * chips.size * gs_saturate(0.4 + 0.6 * make.x + 0.3 * dot(clouds, own));
    float there = step(0.0, make.y + 0.6 * trend.x);
    veins += there * vec2(gs_line(course, width), make.z * (gs_inside(course) - 0.5));
  }
  return vec2(gs_saturate(veins.x), veins.y);
}

// A factor for a chip's color: the clouds, bedding and veins of the rock that it was broken from.
vec3 figure_in(Chips chips, vec4 sand) {
  vec4 own = gs_signed4(chips.id, 13);
  vec4 kind = gs_signed4(chips.id, 14);
  vec3 bedding = normalize(gs_signed4(chips.id, 17).xyz + 1e-4);
  float across = dot(chips.offset, bedding);
  vec3 place = chips.offset + own.xyz + 2.0 * max(kind.w, 0.0) * across * bedding;
  vec4 clouds = gs_cascade(place, gs_grain(0.4 * chip_size), 5, 0.62, 3);
  vec2 veins = veins_in(chips, clouds);
  float blotches = gs_threshold(-0.05, 0.05, clouds.y, 2.5 * gs_pixel / chip_size) - 0.5;
  float tone = 0.35 * clouds.x + 1.5 * gs_saturate(0.3 - kind.x) * blotches + 1.3 * veins.y
      + 0.7 * own.y * across / chips.size + (0.8 + 0.7 * kind.z) * sand.w;

  float pale = stone_of(chips.id).g;
  vec3 factor = vec3(max(1.0 + figure * (0.6 - 0.47 * pale) * (1.0 + 0.5 * own.x) * tone, 0.3));
  float amber = figure * (0.5 + 0.5 * own.z) * (clouds.z + 3.0 * veins.y);
  factor *= 1.0 + amber * vec3(0.02, 0.0, -0.04);
  // Calcite is white in dark stone, and the seams in white stone are grey or rusty.
  vec3 seam = pale < 0.33 ? vec3(0.45 / (pale + 0.04) + 0.6) : vec3(0.5, 0.45, 0.4 + 0.06 * own.y);
  return factor * mix(vec3(1.0), seam, figure * veins.x);
}

// Cement with the crusher's splinters in it, down to sand. Their share of the pixel is in w.
vec4 with_splinters(vec3 cement, vec3 p, float amount) {
  vec4 mixed = vec4(cement, 0.0);
  mat3 grain = gs_grain(min(0.24 * chip_size, 0.0065));
  for (int layer = 0; layer < 7; layer++) {
    GsChip chip = gs_chip(p, grain, amount * (0.4 + 0.14 * float(layer)), 1.0, 20 + layer);
    vec3 stone = mix(mean_stone(), stone_of(chip.id), gs_visible(3.0 * chip.radius));
    mixed = mix(mixed, vec4(stone, 1.0), 0.9 * chip.cover);
    grain = gs_next_octave(grain, 1.3);
  }
  return mixed;
}

// The share of the pixel on a crack that shrinking left. It goes round the chips in its way.
float crack_at(vec3 p, Chips chips, vec4 years, int salt) {
  vec3 normal = normalize(gs_signed4(gs_key(salt), 0).xyz * vec3(1.0, 1.0, 0.5) + 1e-4);
  GsSheet sheet = gs_sheet(p + 0.009 * years.yzw, normal, 0.7, salt);
  float width = 0.002 * wear * smoothstep(-0.9, 0.9, years.x + gs_signed4(sheet.id, 0).x);
  float at_middle = sheet.away - dot(chips.offset, normal);
  float detour = gs_line(chips.away, width) * gs_inside(sheet.away * sign(at_middle));
  float straight = gs_line(sheet.away, width) * (1.0 - 0.8 * chips.cover);
  return max(straight, detour * gs_visible(0.3 * chips.size)) * gs_saturate(50.0 * sheet.room);
}

// Grit under shoes and furniture leaves short, curved scratches, often side by side.
float scratches_at(vec3 p, float traffic) {
  float cover = 0.0;
  mat3 grain = gs_grain(0.24);
  for (int layer = 0; layer < 5; layer++) {
    GsChip reach = gs_chip(p, grain, wear, 0.0, 40 + layer);
    vec4 own = gs_signed4(reach.id, 1);
    float course = dot(reach.offset, normalize(own.xyz + 1e-4))
        + 0.25 * own.w * dot(reach.offset, reach.offset);
    float away = abs(course) * reach.radius - 0.004 * max(own.x, 0.0);
    cover += gs_line(away, 0.0005) * gs_saturate(-3.0 * reach.away / reach.radius);
    grain = gs_next_octave(grain, 1.25);
  }
  return gs_saturate(cover * (0.7 + 0.3 * traffic));
}

// Dulls the floor in patches, works dirt into its cement, and cracks and scratches it.
Surface aged(Surface s, vec3 p, Chips chips) {
  vec4 years = gs_cascade(p, gs_grain(0.22), 6, 0.62, 6);
  float porous = 1.0 - 0.6 * chips.cover;
  float grime = wear * porous * smoothstep(-1.5, 2.5, years.w);
  float crack = max(crack_at(p, chips, years, 7), crack_at(p, chips, years.zwxy, 8));
  float scratches = scratches_at(p, years.y);
  s.color *= exp(-(grime + 1.3 * crack) * vec3(0.75, 0.85, 1.05));
  s.color = mix(s.color, 0.35 + 0.6 * s.color, 0.6 * scratches);
  s.roughness += 0.3 * grime + 0.25 * crack + 0.25 * scratches;
  s.height -= 0.0003 * crack + 0.00003 * scratches;
  return s;
}

Surface surface(vec3 p) {
  vec4 pour = gs_cascade(p, gs_grain(0.3), 5, 0.7, 2);
  vec4 sand = gs_fbm4(p, gs_grain(0.0024), 3, 1.7, 1.4, 1);
  vec4 tremor = gs_cascade(p, gs_grain(0.5 * chip_size), 4, 0.6, 0);
  Chips chips = graded_chips(p, tremor);
  float detail = gs_visible(0.4 * chips.size);

  // Pale sand shows most in a dark cement.
  float grit = (0.63 - 0.7 * min(cement_color.g, 0.75)) * sand.x;
  vec3 cement = cement_color * (1.0 + grit + 0.025 * pour.y + 0.02 * tremor.w);
  cement = gs_shift_hue(cement, vec2(0.012, 0.002) * pour.zw);
  float pooled = 2.6 * pools_at(p) + 0.1 * pour.x;
  vec4 paste = with_splinters(cement, p, fines * clamp(0.85 + pooled, 0.1, 1.6));

  // Air bubbles that the grinding opened, and grains that it plucked out.
  float bare = 1.0 - chips.cover;
  float holes = (0.2 * pinholes + 0.1 * wear) * exp(0.5 * pour.w);
  float pores = (0.1 + 0.9 * bare) * gs_scatter(p, gs_grain(0.004), 3, 0.65, holes, 0.3, 4).cover;

  Surface s;
  s.color = chips.color * mix(vec3(1.0), figure_in(chips, sand), detail) + bare * paste.rgb;
  s.color *= (1.0 - 0.6 * pores) * (1.0 + 0.02 * pour.z);
  // Cement is softer than the stone, so it takes less polish and grinds lower.
  float soft = bare * (1.0 - 0.3 * paste.w);
  s.roughness = mix(0.55, 0.04, polish) + (0.12 + 0.05 * sand.y) * soft + 0.005 * pour.z
      + 0.01 * gs_signed4(chips.id, 16).x * chips.cover * detail + 0.3 * pores;
  s.height =
      -mix(0.00012, 0.00002, polish) * soft * (1.0 + sand.z) - 0.0003 * pores + 0.00001 * pour.w;
  s = aged(s, p, chips);
  s.color = clamp(s.color, 0.0, 0.88);
  return s;
}
