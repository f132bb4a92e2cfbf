/* recipe
format = 1
label = "Soil"
category = "Ground"
description = "Earth in clods and crumbs, with stones, twigs, fallen leaves and wet hollows"
repeats = "scatter"
tile_size = 1.5
tile_holds = { clod_size = 15, leaf_size = 12 }
preview = "ground"
main = ["soil_color", "clods", "clod_size", "stones", "twigs", "leaves", "wetness"]

[parameters.soil_color]
type = "color"
default = "#574637"
description = "Color of the moist earth"

[parameters.dry_color]
type = "color"
default = "#8c7862"
description = "Color of the earth where it has dried"

[parameters.dryness]
type = "float"
default = 0.45
min = 0.0
max = 1.0
description = "How far it has dried, from the clods' tops down"

[parameters.wetness]
type = "float"
default = 0.0
min = 0.0
max = 1.0
description = "How wet it is, from damp hollows to puddles"

[parameters.clods]
type = "float"
default = 0.84
min = 0.0
max = 1.0
description = "How much of the earth lies in loose clods and crumbs"

[parameters.clod_size]
type = "length"
default = 0.072
min = 0.01
max = 0.3
soft_max = 0.15
description = "Size of the larger clods"

[parameters.relief]
type = "length"
default = 0.03
min = 0.0
max = 0.2
soft_max = 0.1
description = "Height of the humps above the hollows"

[parameters.footprints]
type = "float"
default = 0.0
min = 0.0
max = 1.0
description = "How many boots have trodden it"

[parameters.raking]
type = "float"
default = 0.0
min = 0.0
max = 1.0
description = "How much of it a rake has scored"

[parameters.crust]
type = "float"
default = 0.1
min = 0.0
max = 1.0
description = "How much of the firm ground rain has sealed with a cracked skin"

[parameters.stones]
type = "float"
default = 0.4
min = 0.0
max = 1.0
description = "How many stones there are"

[parameters.stone_color]
type = "color"
default = "#948771"
description = "Color of the stones"

[parameters.twigs]
type = "float"
default = 0.55
min = 0.0
max = 1.0
group = "Litter"
description = "How many twigs, roots and bits of straw lie about"

[parameters.leaves]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Litter"
description = "How many fallen leaves there are"

[parameters.leaf_size]
type = "length"
default = 0.065
min = 0.02
max = 0.25
soft_max = 0.15
group = "Litter"
description = "Length of the leaves"

[parameters.leaf_color]
type = "color"
default = "#876a4a"
group = "Litter"
description = "Color of the leaves that fell last"

[parameters.needles]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Litter"
description = "How many pine needles there are"

[parameters.seedlings]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Litter"
description = "How many weeds have come up"

[parameters.moss]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Litter"
description = "How much moss and algae grow on the firm ground"

[presets.garden]

[presets.forest_floor]
crust = 0.0
soil_color = "#3f3226"
dry_color = "#66543f"
dryness = 0.3
clods = 0.4
clod_size = 0.03
stones = 0.15
twigs = 0.9
leaves = 0.8
leaf_size = 0.08
leaf_color = "#87603a"
seedlings = 0.15
moss = 0.4

[presets.mud]
crust = 0.0
soil_color = "#6b5946"
dry_color = "#8f7d66"
dryness = 0.35
wetness = 0.75
clods = 0.3
clod_size = 0.06
relief = 0.04
footprints = 1.0
stones = 0.08
twigs = 0.15
leaves = 0.05
seedlings = 0.0
moss = 0.0

[presets.dry_dirt]
crust = 0.5
soil_color = "#84694c"
dry_color = "#ab9373"
dryness = 0.75
clods = 0.55
clod_size = 0.045
relief = 0.015
footprints = 0.3
stones = 0.75
stone_color = "#a59a88"
twigs = 0.12
leaves = 0.0
seedlings = 0.0
moss = 0.0

[presets.tilled]
crust = 0.0
soil_color = "#524235"
dry_color = "#85725c"
clods = 0.92
clod_size = 0.095
relief = 0.05
stones = 0.2
twigs = 0.3
leaves = 0.0
seedlings = 0.0
moss = 0.0

[presets.pine_needles]
crust = 0.0
soil_color = "#3d3026"
dry_color = "#63523f"
clods = 0.35
clod_size = 0.03
stones = 0.1
twigs = 0.9
leaves = 0.04
leaf_color = "#94714f"
needles = 0.9
seedlings = 0.0
moss = 0.35

[presets.red_clay]
raking = 0.5
crust = 0.8
soil_color = "#784a34"
dry_color = "#a67758"
dryness = 0.55
clods = 0.5
stones = 0.3
stone_color = "#a88b74"
twigs = 0.08
leaves = 0.0
seedlings = 0.0
moss = 0.0
*/
struct Noises {
  vec4 broad;   // humps and hollows
  vec4 heaps;   // a spadeful
  vec4 lumps;   // a clod or two
  vec4 crumbs;
  vec4 grains;
};

// Something that lies in a cell of its own, turned any way.
struct Scrap {
  uint id;
  vec2 place;   // in metres from its middle, with x along it
  float reach;  // half its length
  float there;  // 1 if the cell holds one
  vec4 form;
  vec4 look;
};

Scrap scrap_at(vec2 p, float span, float share, int salt) {
  GsLattice lattice = gs_lattice(p, gs_grain(1.25 * span), salt);
  Scrap scrap;
  scrap.id = gs_cell_hash(lattice, floor(lattice.at));
  scrap.form = gs_signed4(scrap.id, 1);
  scrap.look = gs_signed4(scrap.id, 2);
  vec2 within = fract(lattice.at.xy) - 0.5 - 0.06 * scrap.look.zw;
  scrap.place = lattice.finest * gs_unrotated(within, gs_direction(gs_hash(scrap.id), true).xy);
  scrap.reach = lattice.finest * (0.36 + 0.06 * scrap.form.w);
  scrap.there = gs_saturate(15.0 * (share / (gs_unit(scrap.id) + 1e-5) - 1.0));
  return scrap;
}

// Boot prints: how flat the earth is pressed in x, their depth in y, and the lugs' pits in z.
vec3 trodden(vec2 p, Noises noise) {
  vec3 prints = vec3(0.0);
  vec2 smeared = p + 0.0022 * noise.lumps.xy + 0.0006 * noise.crumbs.xy;
  for (int layer = 0; layer < (footprints > 0.0 ? 7 : 0); layer++) {
    Scrap boot = scrap_at(smeared, 0.33, 0.75 * footprints * footprints, 10 + layer);
    vec2 q = boot.place;
    q.y += 0.5 * boot.form.x * q.x * q.x;
    vec2 unit = q / vec2(boot.reach, 0.047 + 0.007 * sin(24.0 * q.x));
    float away = 0.05 * (pow(dot(unit * unit, abs(unit)) + 1e-9, 0.333) - 1.0);
    float inside = boot.there * smoothstep(-0.003, 0.008 + gs_pixel, -away);
    float lip = boot.there * gs_soft_line(away - 0.004, 0.011);
    float bars = sin(GS_TAU * (q.x - 0.6 * abs(q.y)) / 0.027);
    float lugs = smoothstep(-0.4, 0.4, min(bars, 250.0 * abs(abs(q.y) - 0.015) - 0.8));
    lugs = mix(0.4, lugs, gs_visible(0.012)) * smoothstep(0.01, 0.02, abs(q.x + 0.04));
    float weight = gs_saturate(0.75 + 0.5 * dot(unit, boot.look.xy) + 0.15 * noise.lumps.z);
    prints.y += 0.3 * lip;
    prints = mix(prints, vec3(1.0, 0.4 * prints.y - weight, lugs * weight), inside);
  }
  return prints;
}

// Strokes of a rake, from -1 in a tine's furrow to 1 on the ridge beside it.
float raked(vec2 p, Noises noise) {
  const float PITCH = 0.03;
  float ridges = 0.0;
  for (int layer = 0; layer < (raking > 0.0 ? 4 : 0); layer++) {
    Scrap stroke = scrap_at(p + 0.002 * noise.lumps.zw, 0.7, 0.7 * raking, 20 + layer);
    float along = stroke.place.x / stroke.reach;
    float across = stroke.place.y - 0.07 * stroke.form.x * along * along;
    float tine = floor(across / PITCH + 0.5);
    float bite = 0.75 + 0.35 * gs_wiggle(3.0 * along + 9.0 * tine, stroke.id);
    float swept = stroke.there * gs_saturate(4.0 * (1.0 - abs(along)));
    swept *= gs_saturate(2.0 * (4.5 - abs(across) / PITCH));
    float furrow = 0.5 + 0.5 * cos(GS_TAU * across / PITCH);
    ridges = mix(ridges, (0.56 - 1.5 * furrow * furrow) * bite * gs_visible(0.5 * PITCH), swept);
  }
  return ridges;
}

// Rain beats bare earth into a pale skin, which cracks as it dries and flakes away at its edges.
void cap(inout Surface s, vec2 p, float firm, Noises noise) {
  vec2 bent = p + 0.003 * noise.lumps.yx + 0.001 * noise.crumbs.wz;
  GsCracks cracks = gs_cracks(bent, gs_grain(0.075), 1, 0.003, 0.55, 30);
  vec4 plate = gs_visible(0.04) * gs_signed4(cracks.plate.id, 0);
  float sealed = 3.0 * firm * crust - 0.9 + 0.35 * (plate.x + noise.lumps.z) + 0.2 * noise.crumbs.y;
  float skin = min(5.0 * crust, 1.0) * gs_above(sealed, 0.15, 0.015);
  float open = cracks.cover * gs_saturate(0.6 + 0.45 * noise.lumps.w + 0.2 * noise.crumbs.x);
  s.color = mix(s.color, dry_color * (0.85 + 0.1 * plate.y), 0.45 * dryness * skin);
  s.color *= 1.0 - 0.75 * skin * open - 0.25 * skin * (1.0 - skin);
  s.roughness -= 0.06 * skin;
  s.height += skin * (0.0012 + 0.0004 * plate.z - 0.003 * open);
}

// Earth from moist at 0 to dry at 1, with its grains of sand and specks of humus.
vec3 earth(float dried, Noises noise) {
  vec3 color = mix(soil_color, dry_color, gs_saturate(dried));
  return color * (1.0 + 0.13 * noise.grains.x + 0.1 * noise.crumbs.x);
}

// What the clods lie on.
struct Bed {
  float height;
  float dried;
  float crumbs;  // a factor for color, which has the pattern of the smallest
};

// One clod or stone, of a `grade` from 0 for a crumb to 1. It stands clear of the ground and so
// dries first, while the earth beneath it stays damp.
void lay_clod(inout Surface s, GsChip chip, float share, float grade, bool is_stone, Bed bed,
              Noises noise) {
  vec4 traits = gs_signed4(chip.id, 0);
  vec4 pose = gs_signed4(chip.id, 1);
  // Where they thin out, a clod sinks into the ground and is not cut short.
  float there = gs_saturate(6.0 - gs_unit(chip.id) / (0.2 * share + 1e-5));
  float clarity = gs_visible(2.5 * chip.radius);
  there = mix(1.1 * share, there, gs_visible(4.0 * chip.radius));
  float knobs = dot(noise.crumbs, traits);
  float depth = gs_saturate(-chip.away / (0.6 * chip.radius) * (1.0 + 0.14 * knobs));
  float lean = dot(chip.offset.xy, traits.zw);
  float dome = mix(0.62, sqrt(depth * (2.0 - depth)), gs_visible(chip.radius));
  // Rain has melted most of them into the ground, on one side at least.
  float proud = 0.35 + 0.4 * (share + grade) + clarity * (0.45 * pose.x + 0.55 * lean);
  proud = gs_saturate(proud);

  float near = gs_saturate(1.0 - chip.away / (1.1 * chip.radius));
  float gap = near * near * (0.6 + 0.25 * near * near) * gs_saturate(3.5 * chip.room / chip.radius);
  gap = mix(0.145, gap, gs_visible(1.2 * chip.radius));
  gap *= there * proud * (0.6 + 0.38 * clarity * pose.y);
  s.color *= 1.0 - gap * vec3(0.97, 1.0, 1.04);

  float bared = gs_saturate(4.0 * proud + 1.5 * depth - 0.6 + 0.5 * noise.crumbs.y);
  float cover = chip.cover * there * mix(0.85, bared, clarity);
  // It dries from its most exposed side, behind a ragged front.
  float front = dome * proud + 0.3 * knobs + 0.35 * pose.z + 0.2 * noise.grains.y;
  float bleached = mix(0.9 * proud - 0.1, smoothstep(0.35, 0.75, front), gs_visible(chip.radius));
  vec3 color = earth(bed.dried + 0.5 * bleached - 0.1 + 0.2 * clarity * traits.x, noise);
  vec3 rock = stone_color * (1.0 + clarity * (0.45 * traits.y + traits.z * vec3(0.06, 0.0, -0.07)));
  float washed = gs_saturate(0.15 + 0.6 * dome + 0.2 * knobs + 0.3 * clarity * pose.w);
  color = mix(color, rock, is_stone ? washed : 0.0);
  // Of the faces along which it broke, some are still moist.
  vec2 faces = vec2(lean, dot(chip.offset.xy, pose.yz)) + 0.25 * pose.wx + 0.1 * knobs;
  faces = clamp(faces * chip.radius / (gs_pixel + 0.08 * chip.radius), -1.0, 1.0);
  float flank = mix(0.5, (1.0 - depth) * (1.0 - 0.5 * depth), gs_visible(chip.radius));
  color *= (1.06 + proud * (0.2 - 0.4 * flank)) * mix(1.0, bed.crumbs, is_stone ? 0.2 : 0.42);
  color *= 1.0 + clarity * (0.2 * traits.y + 0.09 * knobs + dot(faces, vec2(-0.2, 0.16)));
  s.color = mix(s.color, color, cover);
  s.roughness = mix(s.roughness, is_stone ? 0.72 : 0.95, cover);
  float top = chip.radius * dome * (0.45 + 0.65 * proud) * (1.0 + 0.015 * knobs);
  top += mix(bed.height, s.height, is_stone ? 0.05 : 0.22);
  s.height = mix(s.height, max(top, s.height), cover);
}

// Clods of every size, from crumbs up. The large ones roll together into the hollows.
void crumble(inout Surface s, vec2 p, float loose, float whole, float dried, Noises noise) {
  const int TIERS = 9;
  Bed bed = Bed(s.height, dried, 1.0);
  mat3 grain = gs_grain(0.11 * clod_size);
  float plain = s.color.g;
  vec2 bites = min(0.016 * clod_size, 0.0008) * noise.crumbs.zw;
  vec2 dents = min(0.05 * clod_size, 0.003) * noise.lumps.zw;
  for (int tier = 0; tier < TIERS; tier++) {
    float grade = float(tier) / float(TIERS - 1);
    vec2 ragged = (0.3 + grade) * bites + grade * dents;
    GsLattice lattice = gs_lattice(p, exp2(-4.1 * grade) * grain, 100 + tier);
    float plenty = (0.25 + 0.5 * clods) * (0.9 + 1.1 * loose);
    plenty *= exp(-grade * (3.4 - 2.8 * loose) - 1.3 * grade * grade * grade);
    for (int layer = 0; layer < 4; layer++) {
      bool is_stone = layer == 1;
      float share = is_stone ? stones * exp(0.6 * noise.heaps.z - 2.4 * grade - 0.3) : plenty;
      GsLattice bitten = lattice;
      bitten.at += lattice.grain * vec3((is_stone ? 0.3 : 1.0) * ragged, 0.0);
      GsChip chip = gs_chip_on(bitten, 1.0, is_stone ? 0.7 : 0.95);
      lay_clod(s, chip, min(whole * share, 0.83), grade, is_stone, bed, noise);
      lattice.at.xy += vec2(0.381966, 0.732051);
      lattice.key = gs_hash(lattice.key);
    }
    // A clod is crumbs that stick together, so it takes their pattern.
    bed.crumbs = tier < 4 ? min(s.color.g / (plain + 1e-4), 2.5) : bed.crumbs;
    grain = gs_next_octave(grain, 1.0);
  }
}

// Beech and oak leaves. The lowest have rotted to the color of the earth, and only the last to
// fall are whole.
void shed_leaves(inout Surface s, vec2 p, float ground, Noises noise) {
  const int LAYERS = 26;
  float drift = leaves * leaves * exp((1.1 - leaves) * (noise.broad.w - 0.6 * noise.heaps.x));
  vec2 crinkled = p + leaf_size * (0.032 * noise.lumps.yw + 0.009 * noise.crumbs.yz);
  int count = int(ceil(float(LAYERS) * min(2.0 * leaves, 1.0)));
  for (int layer = 0; layer < count; layer++) {
    float fresh = (float(layer) + 0.5) / float(count);
    // Where few have fallen, worms have had time to tear most of them to scraps.
    float whole = mix(0.2 + 0.8 * fresh * fresh, 0.6 + 0.4 * fresh, leaves);
    float span = leaf_size * whole * (0.8 + 0.5 * fract(0.618 * float(layer)));
    Scrap leaf = scrap_at(crinkled, span, drift * (1.9 - 1.4 * fresh), 200 + layer);
    vec2 q = leaf.place / leaf.reach;
    q.y -= 0.2 * leaf.form.x * q.x * q.x;
    float side = clamp(q.y * leaf.reach / gs_pixel, -1.0, 1.0);
    float ribs = 3.5 * (q.x - 0.9 * abs(q.y)) + 0.2 * side;
    float rib = abs(fract(ribs) - 0.5);
    float lobes = leaf.form.y > 0.3 ? 0.3 * sin(13.0 * q.x - 5.0 * abs(q.y) + side) : 0.0;
    float breadth = (0.56 + 0.14 * side * leaf.form.z) * (1.0 - 0.25 * q.x + lobes);
    float away = 0.8 * (abs(q.y) - breadth * (1.0 - q.x * q.x));
    float rot = dot(noise.lumps, leaf.form) + 0.4 * dot(noise.crumbs, leaf.look);
    away = leaf.reach * max(max(away, abs(q.x) - 1.0), 0.12 * (rot - 0.25 - 1.2 * fresh));
    float clarity = gs_visible(leaf.reach);
    float cover = leaf.there * gs_inside(away);
    float curl = gs_saturate(0.6 + dot(q, leaf.look.wz));
    float shade = leaf.there * curl * gs_soft_line(away, 0.22 * leaf.reach);
    s.color *= 1.0 - (0.45 + 0.25 * clarity) * shade;

    vec3 bleached = vec3(1.4, 1.02, 0.6) * dot(leaf_color, vec3(0.4, 0.55, 0.05));
    vec3 color = mix(leaf_color, bleached, smoothstep(-0.7, 0.5, leaf.look.x));
    color *= exp(0.55 * leaf.look.y) * max(1.0 - 0.17 * rot + 0.09 * noise.grains.y, 0.3);
    color = mix(0.9 * soil_color, color, gs_saturate(0.6 + 0.35 * fresh + 0.25 * leaf.form.z));
    // Drying creases it, and rain splashes it with earth.
    float crease = dot(noise.lumps, leaf.look.yzwx) + 2.0 * dot(q, leaf.form.zx);
    color *= 1.0 + 0.2 * clamp(5.0 * crease, -1.0, 1.0) + 0.1 * dot(noise.crumbs, leaf.form);
    float veins = gs_line(leaf.reach * q.y, 0.0011) + gs_line(rib * leaf.reach / 4.5, 0.0005);
    color *= 1.0 + 0.14 * side * leaf.form.x - 0.3 * clarity * veins + 0.2 * (curl - 0.5);
    s.color = mix(s.color, color, cover);
    s.roughness = mix(s.roughness, 0.8 - 0.2 * fresh + 0.06 * leaf.look.x, cover);
    float cupped = 0.3 * q.y * q.y + 0.16 * curl + 0.025 * clarity * rib + 0.03 * abs(crease);
    float top = ground + 0.002 + 0.01 * leaves * fresh + leaf.reach * cupped;
    s.height = mix(s.height, max(top, 0.5 * (top + s.height)), cover);
  }
}

// Pine needles fall in pairs, and grey as they age.
void shed_needles(inout Surface s, vec2 p, float ground, Noises noise) {
  const int LAYERS = 32;
  float drift = needles * (1.1 + 0.22 * noise.broad.z);
  int count = needles > 0.0 ? LAYERS : 0;
  for (int layer = 0; layer < count; layer++) {
    float fresh = float(layer) / float(LAYERS - 1);
    Scrap pair = scrap_at(p, 0.04 + 0.035 * fract(0.618 * float(layer)), drift, 300 + layer);
    float along = pair.place.x / pair.reach;
    float across = pair.place.y - 0.15 * pair.reach * pair.form.x * along * along;
    float splay = pair.reach * (0.11 + 0.09 * pair.form.y) * (along + 1.0);
    float width = 0.0017 * gs_saturate(8.0 * (1.0 - abs(along))) * pair.there;
    float cover = max(gs_line(across - splay, width), gs_line(across + splay, width));
    cover = mix(0.039 * gs_saturate(drift), cover, gs_visible(0.28 * pair.reach));
    vec3 color = mix(dry_color, 1.3 * leaf_color, gs_saturate(fresh + 0.4 * pair.look.x));
    s.color = mix(s.color, color * (0.6 + 0.5 * fresh) * (1.0 + 0.6 * pair.look.y), cover);
    s.roughness = mix(s.roughness, 0.62, cover);
    s.height = mix(s.height, max(s.height, ground + 0.004 * fresh) + 0.001, cover);
  }
}

// Twigs, and the pale chaff of last year's stalks, partly under the clods.
void drop_twigs(inout Surface s, vec2 p, float ground, Noises noise) {
  float share = 0.9 * twigs * exp(0.7 * (noise.broad.w + noise.heaps.w) - 0.6);
  for (int layer = 0; layer < 12; layer++) {
    float span = 0.012 * exp2(0.36 * float(layer));
    bool is_chaff = layer % 2 == 0 && layer < 9;
    float girth = is_chaff ? 0.0014 + 0.006 * span : 0.0018 + 0.022 * span;
    GsTwig twig = gs_twig(p + 0.0002 * noise.crumbs.yw, span, girth, share, 400 + layer);
    float clear = ground + 0.12 * clods * clod_size + 0.02 * leaves * leaves - s.height;
    clear += girth * (1.0 + twig.lift) + 0.002 * (noise.lumps.x + needles);
    float bared = gs_saturate(clear / 0.002);
    vec3 color = is_chaff ? vec3(0.04, 0.025, 0.01) + 1.5 * twig.color : twig.color;
    color = mix(color, soil_color, gs_saturate(0.2 - 0.3 * twig.lift + 0.2 * noise.crumbs.z));
    s.color *= 1.0 - bared * max(twig.shade - 0.4 * twig.cover, 0.0) * (0.55 + 0.3 * twig.lift);
    s.color = mix(s.color, color * (1.1 + 0.2 * noise.crumbs.w), bared * twig.cover);
    s.roughness = mix(s.roughness, 0.75, bared * twig.cover);
    s.height += 1.5 * bared * twig.cover * twig.height;
    share *= 0.72 + 0.26 * twigs;
  }
}

// Weeds, from two seed leaves to a rosette. Each leaf swings out on its own stalk, and the oldest
// lie lowest and have yellowed.
void germinate(inout Surface s, vec2 p, Noises noise) {
  float share = 0.2 * seedlings * exp(1.1 * noise.broad.y);
  vec2 crinkled = p + 0.0005 * noise.crumbs.xy + 0.001 * noise.lumps.xz;
  for (int layer = 0; layer < (seedlings > 0.0 ? 4 : 0); layer++) {
    Scrap weed = scrap_at(crinkled, 0.014 * exp2(float(layer)), share, 500 + layer);
    float there = weed.there * gs_visible(weed.reach);
    float lobed = layer > 1 ? gs_saturate(2.0 * weed.form.y + 1.0) : 0.0;
    int count = 3 + 3 * layer;
    for (int leaf = 0; leaf < count; leaf++) {
      vec4 form = gs_signed4(weed.id, 3 + leaf);
      float young = float(leaf) / float(count);
      float reach = weed.reach * (0.82 - 0.35 * young + 0.2 * form.x);
      vec2 q = gs_turned(weed.place, 2.4 * float(leaf) + 0.7 * form.y) / reach;
      float across = (q.y - 0.3 * form.z * q.x * q.x) * reach;
      float along = gs_saturate(q.x);
      float blade = along * along * sqrt(1.0 - along) * (1.5 - 0.15 * float(layer) + 0.4 * form.w);
      blade *= 1.0 - 0.7 * lobed * (1.0 - along * along) * fract(5.0 * along + 0.4 * sign(across));
      float width = reach * (blade + 0.12 * sqrt(along) * (1.0 - along));
      float cover = there * gs_line(across, width);
      s.color *= 1.0 - 0.55 * there * gs_soft_line(across, 1.1 * width + 1e-6);
      vec3 color = vec3(0.115, 0.135, 0.05) * exp(0.3 * weed.look.x + 0.3 * form.y + 0.4 * young);
      color = mix(color, vec3(0.24, 0.19, 0.07), gs_saturate(form.w - 2.0 * young));
      color *= 0.75 + 0.3 * along + 0.2 * form.z * clamp(across / gs_pixel, -1.0, 1.0);
      color *= 1.0 + 0.5 * gs_line(across, 0.02 * reach) + 0.1 * noise.crumbs.z;
      s.color = mix(s.color, color, cover);
      s.roughness = mix(s.roughness, 0.5, cover);
      s.height += cover * (0.12 * reach * along + 0.3 * abs(across));
    }
  }
}

// Wet earth slumps, darkens and shines, and cloudy water stands in the lowest places.
void flood(inout Surface s, Noises noise) {
  float table = (relief + 0.01) * (1.1 * wetness - 1.2);
  float above = (s.height - table) / (relief + 0.01);
  float wet = min(6.0 * wetness, 1.0) * (1.0 - smoothstep(0.0, 0.3 + 1.8 * wetness, above));
  float water = min(6.0 * wetness, 1.0) * smoothstep(0.0, 0.001 + 0.3 * gs_pixel, table - s.height);
  s.color *= 1.0 - wet * vec3(0.46, 0.49, 0.52);
  s.color = mix(s.color, 0.58 * soil_color, water * clamp(0.3 - 2.0 * above, 0.0, 0.85));
  s.roughness = mix(mix(s.roughness, 0.3 + 0.04 * noise.crumbs.z, wet), 0.04, water);
  s.height = mix(s.height, table, water);
}

Surface surface(vec2 p) {
  Noises noise;
  noise.broad = gs_cascade(p, gs_grain(0.7), 2, 0.6, 0);
  noise.heaps = gs_cascade(p, gs_grain(0.2), 2, 0.45, 4);
  noise.lumps = gs_cascade(p, gs_grain(0.05), 2, 0.6, 1);
  noise.crumbs = gs_cascade(p, gs_grain(0.011), 2, 0.75, 2);
  noise.grains = 5.0 * gs_noise4(p, gs_grain(0.002), 3);

  vec3 prints = trodden(p, noise);
  float hump = 0.8 * noise.broad.x + 0.5 * noise.heaps.x;
  float loose = gs_saturate(clods * clods * (0.62 - 0.45 * hump) + 2.0 * max(clods - 0.8, 0.0));
  loose *= 1.0 - 0.85 * prints.x;
  float ridges = raked(p, noise) * (1.0 - prints.x);
  float firm = gs_saturate(1.0 - 1.3 * loose);
  float dried = dryness * (0.7 + 0.15 * (noise.lumps.y + noise.heaps.y) + 0.25 * noise.broad.y);

  Surface s;
  s.color = earth(dried, noise) * (1.0 - 0.2 * loose);
  s.roughness = 0.92 - 0.1 * prints.x + 0.02 * noise.grains.z;
  float ground = relief * (0.11 * (noise.broad.x + hump) + 0.03 * noise.lumps.w);
  ground += (0.006 + 0.016 * wetness) * (prints.y - 0.45 * prints.z) + 0.004 * ridges;
  s.height = ground + (1.0 - 0.7 * wetness) * (0.0004 * noise.crumbs.x + 0.00012 * noise.grains.x);

  // Even firm ground is made of old clods, with creases where they were pressed together.
  vec2 creases = exp(-5.0 * abs(noise.lumps.xy + 0.3 * noise.crumbs.xy));
  float crease = dot(creases, clamp(noise.lumps.wz, 0.0, 1.2)) * gs_visible(0.006);
  s.color *= 1.0 - 0.5 * min(crease, 1.0);
  s.height -= 0.002 * crease;
  cap(s, p, firm * gs_saturate(1.0 + 2.0 * ridges) * (1.0 - prints.x), noise);

  float green = gs_above(noise.broad.w + 0.4 * noise.lumps.z + 3.0 * moss - 2.0, 1.0, 0.05);
  vec3 film = vec3(0.07, 0.085, 0.022) * (1.0 + 0.25 * noise.grains.w + 0.15 * noise.crumbs.y);
  s.color = mix(s.color, film, green * firm * min(3.0 * moss, 0.9));

  // Boots and water both flatten the crumbs.
  float whole = (1.0 - 0.7 * prints.x) * (1.0 - 0.8 * wetness * wetness) * (1.0 + 0.4 * ridges);
  whole *= gs_saturate(0.6 + 0.3 * noise.heaps.y + loose);
  crumble(s, p, loose, whole, dried + 0.2 * ridges, noise);
  s.color *= (1.0 - 0.42 * prints.z) * (1.0 + 0.15 * prints.x + 0.2 * prints.y + 0.3 * ridges);
  float ochre = 0.01 * (noise.broad.z + noise.heaps.w) + 0.03 * noise.crumbs.w;
  s.color = gs_shift_hue(s.color, vec2(ochre, 0.003 * noise.heaps.z));
  shed_leaves(s, p, ground, noise);
  shed_needles(s, p, ground, noise);
  drop_twigs(s, p, ground, noise);
  germinate(s, p, noise);
  flood(s, noise);
  s.color = clamp(s.color, 0.004, 0.85);
  return s;
}
