/* recipe
format = 1
label = "Rust"
category = "Metal"
description = "Pits that grow together into flaking scale, and stain the steel below them"
repeats = "scatter"
tile_size = 1.2
tile_holds = { patch_size = 3 }
preview = "wall"
main = ["amount", "rust_color", "steel_color", "patch_size", "flaking", "runs", "scrapes"]

[parameters.amount]
type = "float"
default = 0.76
min = 0.0
max = 1.0
description = "How much of the steel has rusted"

[parameters.rust_color]
type = "color"
default = "#623d2a"
description = "Color of most of the rust"

[parameters.fresh_color]
type = "color"
default = "#905c37"
description = "Color of new rust, and of its stains"

[parameters.scale_color]
type = "color"
default = "#44312a"
description = "Color of the oldest, thickest rust"

[parameters.steel_color]
type = "color"
default = "#514e4d"
description = "Color of the steel or paint between the rust"

[parameters.painted]
type = "bool"
default = false
description = "Whether the steel has a coat of paint"

[parameters.patch_size]
type = "length"
default = 0.3
min = 0.02
max = 5.0
soft_max = 1.0
description = "Width of the rusty areas"

[parameters.pit_size]
type = "length"
default = 0.009
min = 0.001
max = 0.05
soft_max = 0.02
description = "Width of the largest pits"

[parameters.flaking]
type = "float"
default = 0.46
min = 0.0
max = 1.0
description = "How much of the old rust lifts and falls off in flakes"

[parameters.runs]
type = "float"
default = 0.5
min = 0.0
max = 1.0
description = "How much rain has washed the rust downwards. Use 0 on a floor"

[parameters.scrapes]
type = "float"
default = 0.55
min = 0.0
max = 1.0
description = "How scraped and rubbed it is. Scrapes let the rust in"

[parameters.water_marks]
type = "float"
default = 0.85
min = 0.0
max = 1.0
description = "Dribbles, splashes, tide marks, and bands where something held the wet"

[presets.weathered]

[presets.corten]
amount = 1.0
rust_color = "#74452d"
fresh_color = "#925a33"
scale_color = "#573a2e"
pit_size = 0.004
flaking = 0.0
runs = 0.8
scrapes = 0.15
water_marks = 0.25

[presets.heavy]
amount = 1.0
rust_color = "#573728"
fresh_color = "#855230"
scale_color = "#3f2e2a"
pit_size = 0.016
flaking = 0.8
runs = 0.25
scrapes = 0.1
water_marks = 0.3

[presets.patchy]
amount = 0.56
steel_color = "#8b8d8a"
runs = 0.55
water_marks = 0.4

[presets.speckled]
amount = 0.36
steel_color = "#a9abad"
pit_size = 0.007
flaking = 0.0
runs = 0.1
scrapes = 0.3
water_marks = 0.4

[presets.ship_hull]
amount = 0.36
fresh_color = "#a2642a"
steel_color = "#c4c3b9"
painted = true
runs = 1.0
water_marks = 0.3

[presets.old_machine]
amount = 0.44
rust_color = "#503325"
fresh_color = "#7d4f2e"
steel_color = "#5c7a6f"
painted = true
flaking = 0.5
scrapes = 0.6
water_marks = 0.3
*/

const vec3 UPRIGHT = vec3(0.0, 1.0, 0.0);

// Noises that the parts of the surface share.
struct Plate {
  vec4 broad;
  vec4 mottle;
  vec4 rough;
  vec4 fine;
  vec4 trickles;  // long and upright
  float grains;
};

// What has happened at a place.
struct Decay {
  float cover;    // the share of the pixel that is pitted
  float near;     // how close and large the pits are
  float stain;    // rust that water has brought from elsewhere
  float scuffed;  // the share that has been scraped
  float soaked;   // about -1 to 1: wet for longer or shorter than its surroundings
  float rims;     // where water has dried back
};

// About -2 to 2: how long the steel stays wet.
float dampness(vec2 p) {
  mat3 patches = gs_stretch(gs_grain(patch_size), UPRIGHT, 1.0 + runs);
  return gs_cascade(p, patches, 4, 0.78, 0).x;
}

// Each pit starts at its own dampness and grows with it. Its stain sags below it.
Decay with_pits(Decay d, vec2 p, float attack, Plate plate) {
  float size = 3.6 * pit_size;
  vec2 strayed = p + 0.0016 * plate.mottle.zw;
  for (int layer = 0; layer < 14; layer++) {
    // Every third layer has tall cells, with room for a tail.
    bool trails = layer % 3 == 0;
    float tall = trails ? 1.0 + 7.0 * runs : 1.0;
    mat3 grain = trails ? gs_stretch(gs_grid(size), UPRIGHT, tall) : gs_grain(size);
    GsLattice lattice = gs_lattice(trails ? p : strayed, grain, 10 + layer);
    lattice.at.y += trails ? gs_unit(gs_cell_hash(lattice, vec3(floor(lattice.at.x), 0, 1))) : 0.0;
    vec4 luck = gs_signed4(gs_cell_hash(lattice, floor(lattice.at)), 0);
    vec2 seat = vec2(0.5, 1.0 - 0.5 / tall) + 0.2 * luck.xy / vec2(1.0, tall);
    vec2 within = fract(lattice.at.xy);
    vec2 place = gs_in_metres(lattice, vec3(within - seat, 0.0)).xy;
    float onset = 1.1 - 0.09 * float(layer) - 1.1 * log(1.001 + luck.z) - 1.6 * luck.z;
    float grown = gs_saturate(0.5 * (attack - onset + 0.4)) * (0.7 + 0.3 * luck.w);
    float radius = 0.16 * lattice.finest * grown;
    vec2 bent = place + 0.3 * radius * (plate.rough.xy + 0.7 * plate.fine.xy);
    float blurred = smoothstep(0.25, 1.0, gs_pixel / lattice.finest);
    float pit = mix(gs_spot(length(bent), radius), 0.08 * grown * grown / tall, blurred);
    float halo = gs_soft_line(length(place), 0.3 * lattice.finest) * grown;
    float left = gs_saturate(within.y / seat.y);
    float tail = gs_soft_line(place.x, 2.0 * radius * (0.5 + 0.5 * left) + 1e-6)
        * gs_inside(place.y) * left * sqrt(left);
    d.cover += pit * (1.0 - d.cover);
    d.near += mix(halo, 0.09 * grown / tall, blurred) * sqrt(size / (3.6 * pit_size));
    d.stain += trails ? 1.6 * runs * grown * mix(tail, 0.1 * grown, blurred) : 0.0;
    size *= 0.86;
  }
  return d;
}

// A corner that is dragged over the steel swerves and skips, and a blunt one leaves many lines.
// A curtain of runs hangs from the deepest.
Decay with_scrapes(Decay d, vec2 p, Plate plate) {
  float drips = exp(0.7 * plate.trickles.y);
  for (int family = 0; family < 8; family++) {
    vec4 luck = gs_signed4(gs_key(30), family);
    float short_one = float(family) / 7.0;
    vec2 normal = normalize(vec2(luck.x * (0.3 + 3.0 * short_one * short_one), 1.0));
    vec4 force = gs_fbm4(p, gs_grain(0.4 - 0.27 * short_one), 2, 3.0, 0.2, 30 + family);
    vec2 swerved = p + 0.045 * normal * force.z;
    GsSheet line = gs_sheet(vec3(swerved, 0.0), vec3(normal, 0.0), 0.3, 40 + family);
    float bite = gs_saturate(8.0 * (force.x + 0.3 * scrapes - 0.3)) * min(5.0 * scrapes, 1.0);
    float blunt = 0.0012 + 0.03 * gs_seldom(gs_signed4(line.id, 1).x);
    float lines = gs_wiggle(line.away / 0.0022, line.id) * gs_visible(0.003);
    float skips = gs_saturate(0.55 + 0.3 * dot(luck.yzw, plate.rough.xyz) + 0.2 * plate.mottle.w);
    d.scuffed += bite * skips * gs_soft_line(line.away, blunt) * pow(0.0012 / blunt, 0.25)
        * (1.0 + 0.9 * lines);
    float curtain = exp(min(line.away, 0.0) / (0.04 * runs * drips + 1e-4)) * gs_inside(line.away);
    d.stain += family < 2 ? runs * bite * skips * curtain * smoothstep(0.0, 0.07, line.room) : 0.0;
  }
  return d;
}

// Battens and other plates have lain against the steel, and held water along their edges. It
// dribbles from them, and each dribble dries from its sides and ends in a drop.
Decay with_water_marks(Decay d, vec2 p, Plate plate) {
  vec2 ragged = p + 0.0012 * plate.mottle.xy + 0.0006 * plate.rough.xy;
  GsSheet batten = gs_sheet(vec3(ragged, 0.0), UPRIGHT, 0.55, 70);
  float pressed = smoothstep(-1.2, 0.8, plate.broad.w + 0.3 * plate.mottle.z);
  float width = 0.03 + 0.04 * gs_random(batten.id, 1);
  float band = gs_line(batten.away - 0.5 * width, width);
  float below = gs_inside(batten.away) * gs_saturate(25.0 * batten.room);
  float seeped = below * exp(min(batten.away, 0.0) / 0.05) * (0.7 + 0.4 * plate.trickles.z);
  float lip = gs_soft_line(batten.away, 0.012) * exp(0.5 * plate.mottle.w - 0.6);
  d.soaked += pressed * (lip + seeped - band * gs_saturate(0.85 + 0.3 * plate.mottle.y));
  d.rims += 0.6 * pressed * gs_soft_line(batten.away - width, 0.003);
  for (int layer = 0; layer < 4; layer++) {
    vec4 sway = gs_noise4(p, gs_stretch(gs_grain(0.03), UPRIGHT, 2.5), 71 + layer);
    GsRow lane = gs_row(ragged.x + 0.005 * sway.x, 0, 0.047 + 0.013 * float(layer), 75 + layer);
    vec4 luck = gs_signed4(lane.id ^ batten.id, 0);
    float reach = max(0.15 * gs_seldom(luck.y) + 0.08 * (1.0 + luck.z), 0.01);
    float fallen = gs_saturate(-batten.away / reach);
    float radius = (0.003 + 0.0012 * luck.w) * (1.2 - 0.5 * fallen + 0.6 * pow(fallen, 12.0));
    vec2 q = vec2((lane.within - 0.5 - 0.3 * luck.x) * lane.width, min(batten.away + reach, 0.0));
    float there = 1.6 * runs * pressed * below * step(gs_random(lane.id ^ batten.id, 1), 0.22)
        * exp(0.6 * luck.w + 2.0 * sway.y);
    d.soaked += there * gs_line(length(q), 2.0 * radius);
    d.rims += 0.5 * there * gs_soft_line(length(q) - radius, 0.0015);
  }
  vec2 pools = gs_pools(ragged, gs_stretch(gs_grain(patch_size), UPRIGHT, 1.3), 0.15, 80);
  GsScatter splashes = gs_scatter(ragged, gs_grain(0.035), 4, 0.6, 0.03, 0.1, 81);
  float splashed = smoothstep(-0.3, 1.0, plate.broad.y);
  d.soaked += 0.3 * pools.x + splashed * splashes.cover * (0.9 + 0.7 * splashes.traits.x);
  d.rims += 0.7 * pools.y + 0.5 * splashed * splashes.contact;
  d.soaked *= water_marks;
  d.rims *= water_marks;
  return d;
}

// Gives the height of the scale in metres, how newly a flake has fallen, and the cracks round
// those that are about to. Rust is bulkier than its steel, so it lifts off in layers.
vec3 flaked(vec2 p, float age, Plate plate) {
  vec3 sum = vec3(0.0);
  float size = 2.6 * pit_size;
  float loose = smoothstep(0.0, 1.0, 0.45 * age + 0.4 * plate.broad.w + 2.0 * flaking - 1.5)
      * min(4.0 * flaking, 1.0);
  for (int layer = 0; layer < 2; layer++) {
    vec2 ragged = p + size * (0.07 * plate.mottle.zw + 0.035 * plate.rough.zw);
    GsCell flake = gs_cell(ragged, gs_grain(size), 1.0, 60 + layer);
    vec4 luck = gs_signed4(flake.id, 0);
    vec4 hold = gs_cascade(p, gs_grain(2.5 * size), 4, 0.6, 62 + layer);
    float strain = hold.x + 0.6 * luck.x * gs_visible(size) + 3.0 * loose - 3.3;
    float fallen = gs_above(strain, 0.02, 0.3 * size);
    float lifted = exp(2.0 * min(strain, 0.0)) * (1.0 - fallen) * loose;
    float crack = gs_joint(flake, 0.03 * size * lifted);
    float tilt = 0.6 + dot(luck.zw, flake.offset.xy) / size * gs_visible(size);
    sum.x += 0.035 * size * (lifted * tilt - fallen - 0.5 * crack);
    sum.y += fallen * (0.12 + 0.45 * exp(-1.2 * abs(strain))) * exp(0.4 * hold.y);
    sum.z += crack;
    size *= 0.45;
  }
  return sum;
}

// Steel that is still sound, dulled by weather and stained by the rust near it.
Surface sound_face(Plate plate, float stain) {
  Surface s;
  float grime = 0.05 * plate.broad.y + 0.025 * plate.mottle.y + 0.08 * plate.trickles.z * runs;
  float mill = plate.fine.z + 0.6 * plate.rough.y + plate.mottle.w;
  s.color = steel_color * exp(grime + (painted ? 0.008 : 0.09 * amount) * mill);
  // A thin stain dyes the face yellow, and a thick one hides it.
  vec3 dye = max(fresh_color, 1e-3);
  s.color *= pow(dye / max(dye.r, max(dye.g, dye.b)), vec3(0.42 * min(stain, 1.6)));
  float hidden = 1.0 - exp(-0.45 * stain * (0.4 + stain));
  s.color = mix(s.color, mix(fresh_color, rust_color, 0.5 * hidden * hidden), hidden);
  s.metallic = painted ? 0.0 : exp(-1.2 * stain);
  s.roughness = mix(0.48 - 0.6 * grime, 0.8, hidden);
  return s;
}

// Rust is orange while it is thin or often wet, and darkens to a purplish brown as it thickens.
Surface crust(vec2 p, float age, Decay d, Plate plate) {
  vec3 flakes = flaked(p, age, plate);
  float thickness = 0.47 + 0.12 * (1.0 - exp(-0.7 * max(age, -0.4))) + 0.13 * plate.broad.x
      + 0.05 * plate.mottle.x + 0.12 * plate.grains + 0.035 * plate.fine.x + 0.25 * d.cover
      - 0.3 * d.soaked + 0.35 * d.rims - 0.06 * min(d.stain, 2.0) - 0.1 * runs * plate.trickles.w;
  Surface s;
  s.color = gs_ramp(fresh_color, rust_color, scale_color, thickness, 0.12);
  s.color = mix(s.color, fresh_color * exp(0.16 * plate.fine.y - 0.2), min(flakes.y, 0.9));
  // Scraping crushes it to a pale powder.
  s.color = mix(s.color, 1.15 * fresh_color + 0.03, min(0.35 * d.scuffed, 0.6));
  // Handling has rubbed dust into the tops of the grains, mostly from side to side.
  mat3 sideways = gs_stretch(gs_grain(0.09), vec3(1.0, 0.0, 0.0), 5.0);
  vec4 rubs = gs_cascade(p + 0.012 * plate.broad.yz, sideways, 6, 0.75, 8);
  float dusty = smoothstep(1.0, 3.0, rubs.x + 0.4 * plate.broad.y + 0.8 * plate.fine.y);
  s.color = mix(s.color, vec3(0.17, 0.135, 0.11), 0.55 * scrapes * dusty);
  s.color *= exp(0.08 * scrapes * rubs.y + 0.04 * plate.rough.z - 0.09 * plate.broad.x);
  vec2 hue = vec2(0.07 * plate.broad.z - 0.06 + 0.03 * plate.mottle.w + 0.04 * d.soaked,
                  0.022 * plate.broad.y - 0.03 * d.soaked);
  s.color = gs_shift_hue(s.color, hue) * exp(0.07 * plate.fine.w - 0.6 * flakes.z);
  s.roughness = clamp(0.93 - 0.17 * thickness + 0.02 * plate.fine.y, 0.6, 1.0);
  s.height = 2e-4 * thickness + (5e-5 + 1e-4 * flaking) * (plate.grains + plate.fine.x) + flakes.x;
  return s;
}

// Dew gathers in beads, and the rust under each grows into a grain. They are coarse in places.
float beaded(vec2 p, Plate plate) {
  float coarse = smoothstep(-1.0, 1.4, plate.broad.z - 0.5 * plate.broad.x + 0.3 * plate.mottle.y);
  vec4 large = gs_noise4(p, gs_stretch(gs_grain(0.0033), vec3(0.8, 0.6, 0.0), 1.4), 6);
  vec4 small = gs_noise4(p, gs_grain(0.0018), 7);
  float beads = 9.0 * mix(0.6 * small.x, large.x + 0.5 * small.y, coarse);
  return beads * inversesqrt(0.6 + 0.4 * beads * beads) * (0.45 + 0.55 * coarse)
      * exp(0.35 * plate.mottle.z);
}

Surface surface(vec2 p) {
  Plate plate;
  plate.broad = gs_cascade(p, gs_grain(1.8 * patch_size), 4, 0.5, 1);
  plate.mottle = gs_cascade(p, gs_grain(0.05), 3, 0.7, 2);
  plate.rough = gs_cascade(p, gs_grain(0.011), 2, 0.8, 3);
  plate.fine = gs_cascade(p, gs_grain(0.004), 3, 0.9, 4);
  vec2 wavering = p + vec2(0.0006 * plate.mottle.x, 0.0);
  plate.trickles = gs_cascade(wavering, gs_stretch(gs_grid(0.04), UPRIGHT, 14.0), 4, 0.75, 5)
      * (0.35 + 0.8 * smoothstep(-0.7, 1.0, plate.broad.w));
  plate.grains = beaded(p, plate);

  // Rust from higher up is washed down, further along some trickles than along others.
  float bias = 6.0 * (amount - 0.5) + 2.0 * smoothstep(0.85, 1.0, amount);
  float damp = 0.0;
  float shed = 0.0;
  for (int above = 0; above < 3; above++) {
    float rise = 0.05 * float(above) * runs * exp(0.55 * plate.trickles.y);
    float there = dampness(p + vec2(0.0, rise));
    damp = above == 0 ? there : damp;
    shed += 0.33 * smoothstep(-0.8, 1.3, there + bias);
  }
  Decay d = Decay(0.0, 0.0, 0.0, 0.0, 0.0, 0.0);
  d = with_water_marks(with_scrapes(d, p, plate), p, plate);
  float attack = 0.6 * damp - 0.5 * plate.broad.x + 0.5 * runs * plate.trickles.x
      + 0.15 * plate.mottle.y + 1.3 * d.soaked + d.rims + 2.5 * min(d.scuffed, 1.0) + bias;
  d = with_pits(d, p, min(attack, 1.0 + 0.7 * plate.broad.y), plate);

  // Where pits crowd, they grow together. Paint breaks off at an edge, and bare steel freckles.
  float age = attack + 1.7 * d.near - 1.1;
  float freckles = plate.grains + 0.8 * plate.fine.z + 0.5 * plate.rough.x;
  float merged = gs_above(age + (painted ? 0.2 : 0.6) * freckles, painted ? 0.15 : 0.35, 0.012);
  float cover = (merged + d.cover * (1.0 - merged)) * min(20.0 * amount, 1.0);
  float stain = 0.9 * d.near + d.stain + 0.5 * max(d.soaked, 0.0) + 0.4 * d.rims
      + shed * (painted ? 0.2 : 0.4) * exp(0.35 * plate.rough.w)
      + shed * 0.6 * runs * exp(0.5 * plate.trickles.w);
  stain *= exp(0.1 * plate.fine.y) * min(8.0 * amount, 1.0);
  Surface s = gs_mix(sound_face(plate, stain), crust(p, age, d, plate), cover);
  // Paint blisters over the rust that creeps under it.
  s.height += painted ? 2e-4 * min(d.near, 1.0) : 0.0;
  s.color = min(s.color, 0.88);
  return s;
}
