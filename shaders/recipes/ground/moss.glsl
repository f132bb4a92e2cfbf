/* recipe
format = 1
label = "Moss"
category = "Ground"
description = "Cushions and mats of moss on earth or stone, with fallen needles and lichen"
repeats = "scatter"
tile_size = 0.9
tile_holds = { cushion_size = 5, lichen_size = 6 }
tile_detail = 2
preview = "ground"
main = ["moss_color", "coverage", "cushions", "dryness", "litter", "lichen"]

[parameters.moss_color]
type = "color"
default = "#7c8439"
description = "Color of the living shoots"

[parameters.dry_color]
type = "color"
default = "#8f7b4c"
description = "Color of the dried shoots"

[parameters.ground_color]
type = "color"
default = "#5f5242"
description = "Color of the earth or stone beneath"

[parameters.coverage]
type = "float"
default = 0.59
min = 0.0
max = 1.0
description = "How much of the ground the moss covers"

[parameters.dryness]
type = "float"
default = 0.3
min = 0.0
max = 1.0
description = "How much of the moss has turned brown"

[parameters.litter]
type = "float"
default = 0.62
min = 0.0
max = 1.0
description = "How many needles, twigs and dead leaves lie about"

[parameters.stoniness]
type = "float"
default = 0.0
min = 0.0
max = 1.0
description = "The ground, from crumbly earth at 0 to bare rock at 1"

[parameters.cushions]
type = "float"
default = 0.45
min = 0.0
max = 1.0
group = "Growth"
description = "How much the moss swells into cushions"

[parameters.cushion_size]
type = "length"
default = 0.09
min = 0.01
max = 1.0
soft_max = 0.3
group = "Growth"
description = "Width of a large cushion"

[parameters.shoot_size]
type = "length"
default = 0.0045
min = 0.001
max = 0.03
soft_max = 0.012
group = "Growth"
description = "Length of a shoot, as seen from above"

[parameters.fronds]
type = "float"
default = 0.7
min = 0.0
max = 1.0
group = "Growth"
description = "How much creeping feather moss there is"

[parameters.stars]
type = "float"
default = 0.25
min = 0.0
max = 1.0
group = "Growth"
description = "How much haircap moss stands in the mat"

[parameters.lichen]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Lichen"
description = "How many rosettes of lichen grow on the bare ground"

[parameters.lichen_color]
type = "color"
default = "#a9b09a"
group = "Lichen"
description = "Color of most of the rosettes"

[parameters.lichen_size]
type = "length"
default = 0.07
min = 0.01
max = 0.5
soft_max = 0.2
group = "Lichen"
description = "Width of a large rosette"

[presets.woodland]

[presets.cushion]
moss_color = "#71813e"
coverage = 0.92
dryness = 0.15
litter = 0.35
cushions = 1.0
cushion_size = 0.14
shoot_size = 0.0045
fronds = 0.0
stars = 0.0

[presets.feather]
moss_color = "#838c38"
coverage = 1.0
dryness = 0.25
litter = 0.42
cushions = 0.2
shoot_size = 0.0065
fronds = 1.0
stars = 0.0

[presets.haircap]
moss_color = "#6b7f3d"
coverage = 0.95
dryness = 0.2
litter = 0.25
cushions = 0.3
fronds = 0.0
stars = 1.0
shoot_size = 0.005

[presets.dry]
moss_color = "#85823f"
ground_color = "#756753"
coverage = 0.55
dryness = 0.6
litter = 0.55
stars = 0.05

[presets.on_stone]
moss_color = "#6c7b30"
ground_color = "#7d786b"
coverage = 0.45
dryness = 0.25
litter = 0.05
stoniness = 1.0
cushions = 0.8
cushion_size = 0.07
shoot_size = 0.0035
fronds = 0.1
stars = 0.0
lichen = 0.3

[presets.lichen]
moss_color = "#626a32"
ground_color = "#79756a"
coverage = 0.13
litter = 0.0
stoniness = 1.0
cushions = 0.9
cushion_size = 0.05
shoot_size = 0.003
fronds = 0.0
stars = 0.0
lichen = 0.7
lichen_size = 0.13
*/

// All is drawn from the ground up. Each plant keeps inside its own cell of a layer, and settles to
// its mean cover in a large pixel.

struct Noises {
  vec4 lumps;  // of a few centimetres
  vec4 fine;   // of a few millimetres
};

// How the moss grows at a place.
struct Mat {
  float thick;   // from 0 on bare ground to 1
  float spread;  // likewise, but it falls slowly and reaches further
  float crown;   // from 0 in the creases between clumps to 1 on their tops
  float height;
  float dry;
  vec3 green;
  vec2 lean;     // shoots point away from their cushion's middle
  vec4 species;  // where the other mosses and the litter gather
};

// One cell of a layer, and what it holds.
struct Seat {
  uint id;
  vec2 place;  // from about its middle, in cells: it has 0.38 of room on every side
  vec2 heading;
  float size;
  float clarity;
  vec4 form;
  vec4 traits;  // these fade with the clarity
};

// Layers that share a lattice are shifted against each other, so that no rows show.
Seat seat_in(GsLattice lattice, int layer) {
  vec2 at = lattice.at.xy + float(layer) * vec2(0.381966, 0.732051);
  Seat seat;
  seat.id = gs_cell_hash(lattice, vec3(floor(at), float(layer)));
  seat.heading = gs_direction(gs_hash(seat.id), true).xy;
  seat.size = lattice.finest;
  seat.clarity = 1.0 - smoothstep(0.12, 0.7, gs_pixel / seat.size);
  seat.form = gs_signed4(seat.id, 1);
  seat.traits = seat.clarity * gs_signed4(seat.id, 2);
  seat.place = fract(at) - 0.5 - 0.12 * seat.form.zw;
  return seat;
}

Seat seat_at(vec2 p, float size, int salt) {
  return seat_in(gs_lattice(p, gs_grain(size), salt), 0);
}

// 1 in `share` of the cells. The step is soft, as the share changes across a cell.
float taken(Seat seat, float share) {
  return gs_saturate((share - gs_unit(seat.id)) / (0.1 * share + 1e-6));
}

// Lays something on top. Its `halo` is the share of the pixel, its own included, from which it
// takes `shade` of the sky.
void cover_with(inout Surface s, float cover, float halo, float shade, vec3 color, float height,
                float roughness) {
  s.color *= 1.0 - cover - shade * max(halo - cover, 0.0) * vec3(0.9, 1.0, 1.0);
  s.color += cover * color;
  s.height = mix(s.height, height, cover);
  s.roughness = mix(s.roughness, roughness, cover);
}

Mat mat_at(vec2 p, vec4 lumps, vec4 fine) {
  vec4 patches = gs_cascade(p, gs_grain(3.8 * cushion_size), 4, 0.62, 2);
  vec2 bent = p + 0.022 * cushion_size * lumps.xy + 0.0007 * fine.xy;
  float vigour = patches.x + 5.5 * (coverage - 0.56);
  float swell = 0.0;
  float dome = 0.0;
  vec4 own = vec4(0.0);
  Mat moss;
  moss.lean = vec2(0.0);
  float share = gs_saturate(coverage * coverage * 0.85 * exp(1.6 * (1.0 - coverage) * patches.x));
  for (int tier = 0; tier < 4; tier++) {
    float size = 1.4 * cushion_size * exp2(-0.65 * float(tier));
    GsLattice lattice = gs_lattice(bent, gs_grain(size), 20 + tier);
    for (int layer = 0; layer < 4; layer++) {
      Seat seat = seat_in(lattice, layer);
      vec2 q = seat.place / (0.31 + 0.07 * seat.form.x);
      float fullness = gs_saturate(1.0 - dot(q, q)) * taken(seat, share);
      float rise = seat.size * 0.2 * fullness * (1.6 - 0.6 * fullness);
      float above = gs_saturate((rise - swell) / (0.0015 + 0.3 * gs_pixel));
      float crease = gs_saturate(0.2 + abs(rise - swell) / (0.05 * cushion_size));
      own = mix(own, seat.traits, above);
      moss.lean = mix(moss.lean, q, above);
      dome = mix(dome, fullness, above) * mix(1.0, crease, min(5.0 * fullness, 1.0));
      swell = max(swell, rise);
    }
  }
  // Shoots bunch into tufts, with crooked gaps between.
  vec4 tufts = gs_fbm4(bent, gs_grain(9.0 * shoot_size), 4, 1.8, 0.9, 3);
  float gap = gs_saturate(0.22 - 1.6 * tufts.x - 0.15 * lumps.w);
  gap = max(gap, gs_visible(2.0 * shoot_size) * gs_saturate(0.8 - 6.0 * abs(tufts.y) + tufts.z));
  float creeping = vigour + 0.35 * lumps.z + 2.0 * tufts.x - 1.3 * cushions * cushions;
  creeping = gs_above(creeping + 0.2, 0.9, 4.0 * shoot_size);
  float rounded = smoothstep(0.0, 0.025 * cushion_size, swell) * min(1.6 * cushions, 1.0);
  moss.thick = max(creeping * min(8.0 * coverage, 1.0), rounded);
  moss.spread = min(8.0 * coverage, 1.0) * smoothstep(-1.8, 1.2, vigour);
  moss.spread = max(moss.spread, gs_saturate(cushions * swell / (0.08 * cushion_size)));
  moss.crown = mix(0.85, 0.1 + sqrt(dome), 0.8 * cushions);
  moss.crown *= 1.0 - gap * (1.0 - 0.55 * cushions * cushions);
  moss.height = cushions * swell + shoot_size * moss.thick * (1.0 + 0.8 * tufts.x);
  float thirst = 0.6 * patches.y + 0.35 * lumps.y + 0.5 * own.x + 1.2 * (1.0 - moss.thick);
  moss.dry = gs_saturate(dryness * exp((1.0 - dryness) * thirst - 0.2));
  vec3 tint = (0.9 * patches.z + 1.0 * own.y + 1.5 * tufts.w) * vec3(0.16, 0.11, 0.0);
  moss.green = moss_color * exp(tint + 0.13 * own.z + 0.1 * patches.w);
  moss.lean = moss.lean * cushions + 4.0 * tufts.zw;
  moss.species = gs_cascade(p, gs_grain(0.3), 2, 0.5, 4);
  return moss;
}

// Earth in crumbs and grit, or rock in crystals and shallow steps.
Surface ground(vec2 p, vec4 lumps, vec4 fine) {
  vec4 stains = gs_cascade(p, gs_grain(0.25), 5, 0.75, 5);
  float loose = mix(0.6, 0.08, stoniness) * gs_saturate(0.7 + 0.25 * stains.z);
  GsScatter grit = gs_scatter(p + 0.0005 * fine.zw, gs_grain(0.018), 4, 0.6, loose, 0.7, 6);
  float ledge = stoniness * gs_above(stains.w + 0.15 * lumps.x, 0.06, 0.02);
  Surface s;
  s.color = gs_shift_hue(ground_color, vec2(0.04 * stains.x, 0.0));
  s.color *= exp(0.17 * stains.y + 0.22 * fine.z + 0.14 * ledge - 0.07);
  s.color *= (1.0 - 0.6 * grit.contact) * (1.0 + grit.cover * (0.25 + 0.6 * grit.traits.x));
  s.height = 0.6 * grit.height + 0.0012 * (stains.w + ledge) + 0.00015 * fine.z;
  s.roughness = 0.92 - 0.15 * stoniness + 0.03 * fine.y;
  return s;
}

// A rosette grows outwards in pale lobes that fork. Its middle is oldest: it darkens, bears fruit,
// and at last falls out.
void grow_lichen(inout Surface s, vec2 p, Mat moss, vec4 lumps, vec4 fine) {
  int layers = lichen > 0.0 ? 22 : 0;
  for (int layer = 0; layer < layers; layer++) {
    float size = 1.4 * lichen_size * exp2(-0.14 * float(21 - layer));
    Seat seat = seat_at(p + (0.001 + 0.018 * size) * lumps.zw + 0.0006 * fine.xy, size, 50 + layer);
    float share = lichen * gs_saturate(0.28 + 0.17 * moss.species.w);
    float radius = 0.27 + 0.06 * seat.form.x;
    float away = length(seat.place) / radius;
    float turn = atan(seat.place.y, seat.place.x + 1e-9) / GS_TAU + 0.5;
    float lobes = floor(8.0 + 260.0 * size);
    float lobe = lobes * turn + 0.7 * gs_wiggle(9.0 * turn, seat.id) * sin(0.5 * GS_TAU * turn);
    float slit = abs(fract(lobe + 0.25 * fine.z) - 0.5) * 2.0;
    float reach = 1.0 + 0.07 * gs_wiggle(floor(mod(lobe, lobes)), seat.id) - 0.08 * slit * slit;
    float cover = gs_inside((away - reach) * radius * seat.size);
    float fallen = away + 0.12 * (lumps.x + fine.w) - 0.6 * seat.form.y;
    cover *= smoothstep(-0.05, 0.1, fallen) * taken(seat, share);
    cover = mix(0.19 * share, cover, seat.clarity);

    float rim = mix(0.5, smoothstep(0.35, 1.0, away), seat.clarity);
    float parting = mix(0.2, smoothstep(0.6, 1.0, slit), gs_visible(0.002));
    vec3 color = lichen_color * exp(0.25 * seat.traits.x + seat.traits.y * vec3(0.03, 0.0, -0.15));
    // A few are the orange kind, which thrives where birds perch.
    color = mix(color, vec3(0.42, 0.29, 0.06), layer == 4 || layer == 11 ? 0.85 : 0.0);
    color *= (0.62 + 0.45 * rim) * (1.0 - 0.5 * parting * rim) * exp((0.4 - 0.28 * rim) * fine.y);
    float crust = 0.0006 * (rim - 0.5 * parting + 0.5);
    cover_with(s, 0.9 * cover, 0.0, 0.0, color, s.height + crust, 0.85);
  }
}

// Leafy shoots that are brown below, and palest at their growing tips.
void grow_shoots(inout Surface s, vec2 p, Mat moss, int tier, float level) {
  GsLattice lattice = gs_lattice(p, gs_grain(mix(1.7, 1.2, level) * shoot_size), 30 + tier);
  float share = moss.thick * gs_saturate(0.5 + 1.3 * moss.crown - 1.35 * level);
  for (int layer = 0; layer < 8; layer++) {
    Seat seat = seat_in(lattice, layer);
    vec2 q = gs_unrotated(seat.place, normalize(seat.heading + 0.6 * moss.lean + 1e-5));
    q.x /= 0.28 + 0.1 * seat.form.x;
    float across = seat.size * (q.y + 0.07 * seat.form.y * q.x * q.x);
    float leaves = gs_visible(0.12 * seat.size) * (fract(2.5 * q.x - 9.0 * abs(q.y)) - 0.5);
    float width = 0.23 * seat.size * sqrt(gs_saturate(1.0 - q.x * q.x)) * (1.0 + leaves);
    vec2 cover = vec2(gs_line(across, width), gs_soft_line(across, 1.9 * width + 1e-6));
    cover = mix(vec2(0.1, 0.19) * share, cover * taken(seat, share), seat.clarity);

    float tip = seat.clarity * clamp(q.x, -1.0, 1.0);
    float dead = moss.dry + (0.1 + 0.5 * moss.dry) * seat.traits.x + 0.4 * (0.4 - level);
    vec3 color = mix(moss.green, dry_color, gs_saturate(dead));
    color *= (0.75 + 0.45 * level) * (0.55 + 0.75 * moss.crown);
    color *= 1.0 + (0.35 * tip + 0.2 * seat.traits.y) * vec3(1.1, 1.0, 1.2);
    float height = moss.height + 0.6 * shoot_size * (level - 1.0 + 0.2 * tip);
    cover_with(s, cover.x, cover.y, 0.3, color, max(height, s.height), 0.88);
  }
}

// Feather moss: a reddish stem with crooked branches that shorten towards its tip. It creeps out
// over the litter, ahead of the mat.
void grow_fronds(inout Surface s, vec2 p, Mat moss, int tier, float level) {
  float share = fronds * moss.spread * gs_saturate(1.6 * fronds - 0.5 + 0.7 * moss.species.x);
  share *= gs_saturate(0.7 + 1.5 * moss.crown - 1.4 * level);
  GsLattice lattice = gs_lattice(p, gs_grain(mix(8.5, 7.0, level) * shoot_size), 35 + tier);
  for (int layer = 0; layer < (fronds > 0.0 ? 5 : 0); layer++) {
    Seat seat = seat_in(lattice, layer);
    float reach = 0.29 + 0.08 * seat.form.x;
    vec2 q = gs_unrotated(seat.place, seat.heading) / reach;
    q.y += 0.45 * seat.form.y * (q.x * q.x - 0.4);
    float side = sign(q.y);
    float rank = 5.5 * (q.x - 0.5 * abs(q.y) + 0.35 * seat.form.z * q.y) + 0.23 * side;
    vec4 branch = gs_signed4(seat.id, int(floor(rank) + 20.0 * side));
    float span = (0.3 + 0.1 * seat.form.w) * (1.0 - 0.7 * q.x);
    span *= gs_saturate(3.0 * (1.0 - abs(q.x))) * (1.0 + 0.5 * branch.x);
    float along = min(abs(q.y) / (span + 1e-4), 1.0);
    float metres = reach * seat.size;
    float across = (fract(rank) - 0.5 - 0.22 * branch.y * (along * along - 0.4)) * 0.165 * metres;
    float width = 0.095 * metres * sqrt(1.0 - along * along) * (1.0 + 0.3 * branch.z);
    float stout = 0.09 * metres * gs_saturate(6.0 * (1.0 - abs(q.x)));
    float comb = mix(6.0 * width / metres, gs_line(across, width), gs_visible(0.18 * metres));
    float there = taken(seat, share);
    float cover = mix(0.029 * share, there * max(comb, gs_line(q.y * metres, stout)), seat.clarity);
    float shade = there * gs_saturate(1.0 - q.x * q.x) * gs_saturate(1.3 - 2.2 * abs(q.y));
    shade = mix(0.083 * share, shade, seat.clarity);

    float young = seat.clarity * clamp(0.6 * q.x + along - 0.45, -1.0, 1.0);
    float dead = gs_saturate(moss.dry * (1.0 + seat.traits.x) - 0.25 * young);
    vec3 color = mix(moss.green * vec3(1.1, 1.08, 1.1), dry_color, dead);
    color *= (1.0 + 0.35 * level) * (0.55 + 0.75 * moss.crown);
    color *= 1.0 + 0.25 * seat.traits.y + young * vec3(0.45, 0.42, 0.55);
    cover_with(s, cover, shade, 0.35, color, s.height + 0.2 * shoot_size, 0.8);
  }
}

// Haircap moss, whose stiff dark leaves make a star round each stem.
void grow_stars(inout Surface s, vec2 p, Mat moss, int tier, float level) {
  float share = moss.thick * min(3.0 * stars, 1.0);
  share *= gs_saturate(1.7 * stars - 0.9 + 0.7 * moss.species.y);
  GsLattice lattice = gs_lattice(p, gs_grain(mix(2.4, 3.6, level) * shoot_size), 40 + tier);
  for (int layer = 0; layer < (stars > 0.0 ? 2 : 0); layer++) {
    Seat seat = seat_in(lattice, layer);
    vec2 q = seat.place / (0.29 + 0.07 * seat.form.x);
    float away = length(q);
    q += 0.3 * away * seat.form.yx;
    float leaf = fract(11.0 * atan(q.y, q.x + 1e-9) / GS_TAU + seat.form.y) - 0.5;
    float width = 0.075 * seat.size * gs_saturate(1.3 - 1.3 * away);
    float across = 0.19 * seat.size * away * leaf;
    float merged = min(width / (0.19 * seat.size * away + 1e-6), 1.0);
    float rays = mix(merged, gs_line(across, width), gs_visible(0.08 * seat.size));
    vec2 cover = vec2(rays, gs_saturate(2.0 - 2.0 * away));
    cover = mix(vec2(0.1, 0.16) * share, cover * taken(seat, share), seat.clarity);
    vec3 color = mix(moss.green * vec3(0.85, 0.88, 0.95), dry_color, 0.5 * moss.dry);
    color *= 0.8 + 0.5 * level + 0.25 * seat.traits.x + seat.clarity * (0.2 - 0.4 * away);
    cover_with(s, cover.x, cover.y, 0.4, color, s.height + 0.3 * shoot_size, 0.75);
  }
}

// Dead leaves and flakes of bark. The deepest have rotted to dark scraps.
void drop_leaves(inout Surface s, vec2 p, float share, int tier, float level, Noises noise) {
  vec2 crinkled = p + 0.0013 * noise.lumps.yz + 0.0003 * noise.fine.xy;
  for (int layer = 0; layer < 3; layer++) {
    float size = 0.009 * exp2(float(layer) + 0.4 * level);
    Seat seat = seat_at(crinkled, size, 180 + 4 * tier + layer);
    vec2 q = gs_unrotated(seat.place, seat.heading) / 0.37;
    q.y += 0.25 * seat.form.w * q.x * q.x;
    float metres = 0.37 * seat.size;
    float side = clamp(q.y * metres / gs_pixel, -1.0, 1.0);
    float breadth = 0.5 + 0.12 * seat.form.x + 0.22 * side * seat.form.y;
    float away = abs(q.y) - breadth * (1.0 - q.x * q.x) * (1.0 - 0.35 * q.x);
    float rot = dot(noise.lumps, seat.form) + 0.4 * dot(noise.fine, seat.form.wzyx);
    float torn = dot(q, seat.form.zy) + 0.2 * rot - 0.1 - 0.4 * float(layer);
    away = max(max(away, torn), abs(q.x) - 1.0) * metres;
    float rarity = gs_saturate(share * (0.7 - 0.26 * float(layer)));
    float there = taken(seat, rarity);
    float cover = mix(0.14 * rarity, there * gs_inside(away), seat.clarity);
    float curl = gs_saturate(0.6 + dot(q, seat.traits.zw));
    float shade = there * curl * gs_soft_line(away, 0.3 * metres);
    shade = cover + mix(0.4 * cover, shade * (1.0 - cover), gs_visible(0.3 * metres));

    float rib = gs_line((fract(3.5 * (q.x - abs(q.y))) - 0.5) * 0.2 * metres, 0.025 * metres);
    rib = seat.clarity * max(rib, gs_line(q.y * metres, 0.04 * metres));
    float crease = clamp(4.0 * dot(noise.lumps, seat.traits.yzwx), -1.0, 1.0);
    vec3 color = vec3(0.17, 0.11, 0.06) * (0.7 + 0.35 * level);
    color *= exp(0.7 * seat.traits.x - 0.2 * rot + 0.16 * crease + 0.25 * side * seat.traits.z);
    color *= exp(0.22 * dot(noise.fine, seat.traits));
    color *= 1.0 + seat.traits.y * vec3(0.0, 0.1, 0.28) - 0.35 * rib + 0.3 * (curl - 0.5);
    cover_with(s, cover, shade, 0.55, color, s.height + 0.001 + 0.1 * metres * curl, 0.68);
  }
}

// Short needles of spruce, and long paired ones of pine. They grey and darken as they sink.
void drop_needles(inout Surface s, vec2 p, float share, int tier, float level, Noises noise) {
  for (int kind = 0; kind < 2; kind++) {
    float size = (kind == 0 ? 0.016 : 0.05) * (1.0 + 0.6 * level);
    GsLattice lattice = gs_lattice(p, gs_grain(size), 200 + 2 * tier + kind);
    for (int layer = 0; layer < 5; layer++) {
      Seat seat = seat_in(lattice, layer);
      vec2 q = gs_unrotated(seat.place, seat.heading);
      float along = q.x / (0.28 + 0.09 * seat.form.x);
      float fork = float(kind) * max(0.05 * seat.form.z, 0.0) * (1.0 + along);
      float across = (abs(q.y + 0.035 * seat.form.y * along * along) - fork) * seat.size;
      float width = (0.00095 + 0.0003 * seat.form.w) * gs_saturate(8.0 * (1.0 - abs(along)));
      float there = taken(seat, share) * smoothstep(-1.0, -0.7, dot(noise.lumps, seat.form));
      float cover = mix(0.00045 * share / size, there * gs_line(across, width), seat.clarity);
      float halo = there * gs_soft_line(across, 1.8 * width + 1e-6);
      vec3 color = vec3(0.27, 0.18, 0.09) * (0.7 + 0.5 * level);
      color *= exp(0.7 * seat.traits.x + seat.traits.y * vec3(0.0, 0.1, 0.3) + 0.2 * noise.fine.y);
      float height = s.height + 0.0008;
      cover_with(s, cover, mix(1.9 * cover, halo, seat.clarity), 0.3, color, height, 0.65);
    }
  }
}

// Moss grows over the low end of a twig.
void drop_twigs(inout Surface s, vec2 p, float share, int tier, Noises noise) {
  for (int layer = 0; layer < 2; layer++) {
    float span = 0.04 * exp2(1.5 * float(layer) + 0.4 * float(3 - tier));
    GsTwig twig = gs_twig(p + 0.0002 * noise.fine.xw, span, 0.0014 + 0.014 * span, share,
                          220 + 3 * tier + layer);
    float bared = smoothstep(-0.8, -0.7, twig.lift + 0.15 * noise.lumps.w + 0.1 * noise.fine.z);
    vec3 color = twig.color * (1.25 + 0.25 * noise.fine.y);
    float height = s.height + 1.5 * twig.height;
    cover_with(s, bared * twig.cover, bared * twig.shade, 0.55, color, height, 0.78);
  }
}

Surface surface(vec2 p) {
  const int TIERS = 4;
  Noises noise;
  noise.lumps = gs_cascade(p, gs_grain(0.04), 3, 0.6, 0);
  noise.fine = gs_cascade(p, gs_grain(0.006), 3, 0.9, 1);
  Mat moss = mat_at(p, noise.lumps, noise.fine);
  Surface s = ground(p, noise.lumps, noise.fine);
  grow_lichen(s, p, moss, noise.lumps, noise.fine);

  // Under the living shoots lie those of earlier years.
  moss.height += s.height;
  vec3 rotted = mix(dry_color, moss.green, moss.crown * (1.0 - moss.dry));
  rotted *= 0.28 + 0.4 * moss.crown;
  cover_with(s, moss.thick * moss.thick, 0.0, 0.0, rotted, moss.height - 0.7 * shoot_size, 0.92);

  // Litter rolls off the cushions, and smothers the moss where it gathers.
  float shed = 2.1 * moss.spread + 1.7 * moss.crown * moss.thick;
  float fallen = litter * litter * exp(0.4 * moss.species.z + 1.5 - shed);
  vec2 bent = p + 0.04 * shoot_size * noise.fine.zw;
  for (int tier = 0; tier < TIERS; tier++) {
    float level = float(tier) / float(TIERS - 1);
    float share = fallen * (1.3 - level) + 2.0 * litter * litter * max(0.4 - level, 0.0);
    drop_leaves(s, p, share * (1.0 - 0.85 * level * moss.spread), tier, level, noise);
    grow_shoots(s, bent, moss, tier, level);
    grow_fronds(s, bent, moss, tier, level);
    grow_stars(s, bent, moss, tier, level);
    drop_twigs(s, p, 0.6 * share + 0.25 * litter * litter, tier, noise);
    drop_needles(s, p, gs_saturate(1.8 * share), tier, level, noise);
  }
  s.color = clamp(s.color, 0.004, 0.85);
  return s;
}
