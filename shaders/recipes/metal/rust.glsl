/* recipe
format = 1
label = "Rust"
category = "Metal"
description = "Pits that grow together into flaking scale, and stain the steel below them"
repeats = "scatter"
tile_size = 1.2
tile_holds = { patch_size = 3 }
preview = "wall"
main = ["amount", "rust_color", "steel_color", "patch_size", "painted", "flaking", "runs"]

[parameters.amount]
type = "float"
default = 0.63
min = 0.0
max = 1.0
description = "How much of the steel has rusted"

[parameters.rust_color]
type = "color"
default = "#5b3222"
description = "Color of most of the rust"

[parameters.fresh_color]
type = "color"
default = "#88552c"
description = "Color of new rust, and of its stains"

[parameters.scale_color]
type = "color"
default = "#432b24"
description = "Color of the oldest, thickest rust"

[parameters.steel_color]
type = "color"
default = "#86928f"
description = "Color of the steel or paint between the rust"

[parameters.painted]
type = "bool"
default = true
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
default = 0.2
min = 0.0
max = 1.0
description = "How much of the old rust lifts and falls off in flakes"

[parameters.runs]
type = "float"
default = 0.6
min = 0.0
max = 1.0
description = "How much rain has washed the rust downwards. Use 0 on a floor"

[parameters.scrapes]
type = "float"
default = 0.35
min = 0.0
max = 1.0
description = "How scraped and rubbed it is. Scrapes let the rust in"

[parameters.brush_marks]
type = "float"
default = 0.7
min = 0.0
max = 1.0
description = "How much the rust follows the strokes of the brush, where the paint is thin"

[parameters.water_marks]
type = "float"
default = 0.5
min = 0.0
max = 1.0
description = "The tracks of water that has dribbled down"

[presets.failed_paint]

[presets.weathered]
amount = 0.76
rust_color = "#623d2a"
fresh_color = "#865734"
steel_color = "#5d5b5b"
painted = false
flaking = 0.4
brush_marks = 0.15

[presets.corten]
amount = 1.0
rust_color = "#70432c"
fresh_color = "#8a5632"
scale_color = "#55382d"
painted = false
pit_size = 0.004
flaking = 0.0
runs = 0.8
scrapes = 0.15
brush_marks = 0.0
water_marks = 0.4

[presets.heavy]
amount = 1.0
rust_color = "#533628"
fresh_color = "#80502f"
scale_color = "#392b28"
painted = false
pit_size = 0.016
flaking = 0.75
runs = 0.25
scrapes = 0.1
brush_marks = 0.0
water_marks = 0.3

[presets.patchy]
amount = 0.6
steel_color = "#8b8d8a"
painted = false
pit_size = 0.014
runs = 0.3
brush_marks = 0.1

[presets.speckled]
amount = 0.48
steel_color = "#a9abad"
painted = false
pit_size = 0.007
flaking = 0.0
runs = 0.1
brush_marks = 0.0
water_marks = 0.15

[presets.ship_hull]
amount = 0.45
rust_color = "#6e3c1e"
fresh_color = "#ad7030"
steel_color = "#c4c3b9"
pit_size = 0.012
runs = 1.0
scrapes = 0.6
brush_marks = 0.4
water_marks = 0.7

[presets.old_machine]
amount = 0.53
rust_color = "#503325"
fresh_color = "#70502e"
steel_color = "#527466"
flaking = 0.5
runs = 0.25
scrapes = 0.8
brush_marks = 0.3
water_marks = 0.3
*/

const vec3 UPRIGHT = vec3(0.0, 1.0, 0.0);
const vec3 LEVEL = vec3(1.0, 0.0, 0.0);

// Cascades that the parts of the surface share.
struct Plate {
  vec4 broad;
  vec4 mottle;
  vec4 fine;
  vec4 trickles;  // long and upright
};

// The lattices on which the coat fails. They are set up once, and read at many places.
struct Coat {
  GsLattice strokes;
  GsLattice bristles;
  GsLattice clumps;
  GsLattice knots;
  float brushed;  // how much the strokes count here
  float coarse;   // and the clumps
};

// What has happened at a place.
struct Decay {
  float attack;  // above 0 where the coat has failed
  float pits;    // the share of the pixel that is pitted
  float near;    // how close and large the pits are
  float stain;   // rust that water has brought from elsewhere
  float washed;  // how often water runs here
};

Coat coat_at(vec2 p, Plate plate) {
  // An arm swings the brush in arcs.
  vec2 swung = p + vec2(0.0, 0.11 * gs_noise4(p, gs_grain(0.45), 6).x);
  Coat coat;
  coat.strokes = gs_lattice(swung, gs_stretch(gs_grid(0.055), LEVEL, 5.5), 7);
  coat.bristles = gs_lattice(swung, gs_stretch(gs_grid(0.016), LEVEL, 9.0), 8);
  coat.clumps = gs_lattice(p, gs_stretch(gs_grain(2.6 * pit_size), UPRIGHT, 1.0 + 0.6 * runs), 9);
  coat.knots = gs_lattice(p, gs_grain(0.9 * pit_size), 10);
  coat.brushed = brush_marks * gs_saturate(0.75 + 0.35 * plate.broad.y);
  coat.coarse = gs_saturate(0.5 + 0.3 * plate.broad.z + 0.15 * plate.mottle.z);
  return coat;
}

vec4 noise_above(GsLattice lattice, float rise) {
  lattice.at.xy += rise * lattice.grain[1].xy;
  return 5.2 * gs_noise4_on(lattice, false, 0.0);
}

// How weak the coat is at a height above here.
float weakness(Coat coat, float rise) {
  vec4 stroke = noise_above(coat.strokes, rise);
  float bristles = noise_above(coat.bristles, rise).x * (0.55 + 0.3 * stroke.y);
  vec4 clump = noise_above(coat.clumps, rise);
  return coat.brushed * (1.1 * stroke.x + bristles) + 0.2 * stroke.w
      + 0.7 * coat.coarse * clump.x * (1.0 + 0.3 * stroke.z)
      + (0.2 + 0.3 * coat.coarse + 0.1 * clump.y) * noise_above(coat.knots, rise).x;
}

// Rain washes the rust down from wherever the coat has failed, so each patch is crisp above and
// bleeds below. The sources are read on fixed rows, close ones for the fringe and far ones for the
// long runs, and each is drawn down as a streak.
Decay with_bleeding(Decay d, vec2 p, Plate plate) {
  Coat coat = coat_at(p, plate);
  float spacing = pit_size * (0.2 + 0.6 * runs);
  GsRow near = gs_row(p.y + 0.15 * spacing * plate.trickles.x, 1, spacing, 0);
  GsRow far = gs_row(p.y + 0.8 * spacing * plate.trickles.y, 1, 5.0 * spacing, 0);
  float blur = 0.7 * (1.0 - gs_visible(pit_size));
  float here = 0.0;
  for (int tap = 0; tap < 11; tap++) {
    bool is_far = tap > 5;
    float rows = is_far ? float(tap - 5) - far.within : float(tap) - near.within;
    float rise = is_far ? rows * far.width : (rows - 0.4) * near.width;
    float weak = weakness(coat, tap == 0 ? 0.0 : rise);
    float left = 1.0 - 0.2 * rows;
    float share = tap == 0 ? 0.0 : gs_saturate(rows) * left * left;
    float wash = is_far ? 0.5 * runs * exp(0.4 * plate.trickles.z + 0.5 * plate.broad.y) : 0.95;
    d.stain += wash * share * gs_threshold(-0.1, 1.3, d.attack + weak, blur);
    here = tap == 0 ? weak : here;
  }
  d.attack += here;
  return d;
}

// Each pit starts at its own weakness and grows with it, inside a halo of its stain.
Decay with_pits(Decay d, vec2 p, Plate plate) {
  float size = 3.4 * pit_size;
  for (int layer = 0; layer < 16; layer++) {
    // Every third layer has tall cells, with room for a tail.
    float tall = layer % 3 == 0 ? 1.0 + 6.0 * runs : 1.0;
    GsLattice lattice = gs_lattice(p, gs_stretch(gs_grid(size), UPRIGHT, tall), 20 + layer);
    lattice.at.y += gs_unit(gs_cell_hash(lattice, vec3(floor(lattice.at.x), 0.0, 1.0)));
    vec4 luck = gs_signed4(gs_cell_hash(lattice, floor(lattice.at)), 0);
    vec2 seat = vec2(0.5, 1.0 - 0.5 / tall) + 0.17 * luck.xy / vec2(1.0, tall);
    vec2 within = fract(lattice.at.xy);
    vec2 place = (within - seat) * lattice.finest * vec2(1.0, tall);
    float onset = 0.9 - 0.07 * float(layer) + 0.6 * log(0.501 + 0.5 * luck.z) - 0.5 * plate.broad.z;
    float grown = gs_saturate(1.1 * (0.8 * min(d.attack, 0.9) - onset)) * (0.7 + 0.3 * luck.w);
    float radius = (0.09 + 0.007 * float(layer)) * lattice.finest * grown;
    float blurred = smoothstep(0.25, 1.0, gs_pixel / lattice.finest);
    float pit = gs_spot(length(place + 0.4 * radius * plate.fine.xy), radius);
    pit = mix(pit, 3.14 * radius * radius / (lattice.finest * lattice.finest * tall), blurred);
    float halo = gs_soft_line(length(place), 0.33 * lattice.finest);
    float left = gs_saturate(within.y / seat.y);
    float tail = gs_soft_line(place.x, 2.6 * radius + 1e-6) * gs_inside(place.y) * left * left;
    d.pits += pit * (1.0 - d.pits);
    d.near += grown * mix(halo * sqrt(halo), 0.09 / tall, blurred);
    d.stain += 1.2 * runs * grown * mix(tail, 0.07 * grown, blurred);
    size *= 0.885;
  }
  return d;
}

// A corner that is dragged over the steel swerves and skips, and a blunt one leaves many lines.
// They let the rust in, and it runs from them.
Decay with_scrapes(Decay d, vec2 p, Plate plate) {
  float size = 0.6;
  for (int layer = 0; layer < 8; layer++) {
    GsLattice lattice = gs_lattice(p, gs_grain(size), 40 + layer);
    uint id = gs_cell_hash(lattice, floor(lattice.at));
    vec4 luck = gs_signed4(id, 0);
    vec4 shape = gs_signed4(id, 1);
    vec2 place = gs_in_metres(lattice, vec3(fract(lattice.at.xy) - 0.5, 0.0)).xy;
    vec2 heading = normalize(vec2(1.0, 0.15 + 1.6 * luck.x * abs(luck.x)));
    vec2 q = gs_unrotated(place, heading);
    float along = q.x / (size * (0.3 + 0.1 * luck.y));
    float away = q.y + size * 0.05 * along * (along * shape.x + 0.5 * along * along * shape.y);
    float width = (0.002 + 0.025 * gs_seldom(shape.z)) * (1.0 - 0.5 * along);
    float lines = 1.0 + gs_wiggle(away / 0.004 + along, id) * gs_visible(0.004);
    float bite = gs_saturate(3.0 - 3.0 * abs(along)) * step(gs_unit(id), 0.6 * scrapes)
        * gs_saturate(0.6 + 0.45 * plate.mottle.w + 0.3 * shape.w);
    d.attack += 2.0 * bite * lines * gs_soft_line(away, max(width, 1e-4));
    float fallen = gs_saturate(-away / (0.15 * size) * (1.0 + exp(plate.trickles.w)));
    d.stain += runs * bite * gs_inside(away) * (1.0 - fallen) * (1.0 - fallen);
    size *= 0.8;
  }
  return d;
}

// Water keeps to the tracks that it has made. They start at a drip, and thin out as it dries.
Decay with_dribbles(Decay d, vec2 p, Plate plate) {
  for (int layer = 0; layer < 4; layer++) {
    vec2 swayed = p + vec2(0.0006 * plate.mottle.x + 0.002 * plate.broad.w, 0.0);
    GsRow lane = gs_row(swayed.x, 0, 0.041 + 0.017 * float(layer), 50 + layer);
    GsRow stretch = gs_row(p.y + 3.0 * gs_unit(lane.id), 1, 0.3 + 0.15 * float(layer), 55 + layer);
    vec4 luck = gs_signed4(lane.id ^ stretch.id, 0);
    float flow = stretch.within * gs_saturate(14.0 * (1.0 - stretch.within));
    float radius = lane.width * (0.03 + 0.25 * gs_seldom(luck.y) + 0.06 * flow);
    float track = gs_soft_line((lane.within - 0.5 - 0.15 * luck.x) * lane.width, radius);
    float wet = flow * track * gs_saturate(2.0 * (luck.z + 0.3 * plate.broad.w + water_marks - 1.0))
        * min(4.0 * water_marks, 1.0);
    d.attack += 1.2 * wet;
    d.stain += 1.5 * wet;
    d.washed += wet * smoothstep(0.65, 0.9, amount);
  }
  return d;
}

// Gives the height of the scale in metres, how newly a flake has fallen, and the cracks round
// those that are about to. Rust is bulkier than its steel, so it lifts off in layers.
vec3 flaked(vec2 p, float age, Plate plate) {
  float size = 1.8 * pit_size;
  float loose = smoothstep(0.0, 1.0, 0.2 * age + 0.25 * plate.broad.w + 2.0 * flaking - 1.0)
      * min(4.0 * flaking, 1.0);
  vec2 ragged = p + size * (0.1 * plate.mottle.zw + 0.035 * plate.fine.zw);
  GsCell flake = gs_cell(ragged, gs_grain(size), 1.0, 60);
  vec4 luck = gs_signed4(flake.id, 0) * gs_visible(size);
  float strain = 0.6 * plate.mottle.y + 0.3 * plate.fine.w + 0.9 * luck.x + 3.0 * loose - 3.3;
  float fallen = gs_above(strain, 0.02, 0.3 * size);
  float lifted = exp(2.0 * min(strain, 0.0)) * (1.0 - fallen) * loose;
  float crack = gs_joint(flake, 0.07 * size * lifted);
  float tilt = 0.6 + dot(luck.zw, flake.offset.xy) / size;
  return vec3(0.035 * size * (lifted * tilt - fallen - 0.5 * crack),
              fallen * (0.15 + 0.55 * exp(-1.5 * abs(strain))), crack);
}

// Steel or paint that is still sound. A thin stain dyes it yellow, and a thick one hides it.
Surface sound_face(Plate plate, float stain) {
  Surface s;
  float grime = 0.05 * plate.broad.y + 0.025 * plate.mottle.y + 0.04 * plate.trickles.z * runs;
  float mill = (painted ? 0.015 : 0.1 * amount) * (plate.fine.z + plate.mottle.w);
  vec3 clean = max(steel_color * exp(grime + mill), 1e-3);
  vec3 deposit = max(mix(fresh_color, rust_color, smoothstep(0.6, 3.2, stain)), 1e-3);
  float hidden = 1.0 - exp(-stain * (0.9 + 0.7 * stain));
  s.color = clean * pow(deposit / clean, vec3(hidden));
  s.metallic = painted ? 0.0 : 1.0 - hidden;
  s.roughness = mix(0.48 - 0.6 * grime, 0.8, hidden);
  return s;
}

// Rust is orange while it is thin or often wet, and darkens to a purplish brown as it thickens.
Surface crust(vec2 p, float age, Decay d, Plate plate) {
  vec3 flakes = flaked(p, age, plate);
  float grains = plate.fine.x * exp(0.3 * plate.mottle.z + 0.2 * plate.broad.z);
  float thickness = 0.46 + 0.11 * clamp(age, -2.0, 3.0) + 0.08 * plate.broad.z + 0.12 * grains
      + 0.2 * d.pits - 0.45 * d.washed - 0.06 * runs * plate.trickles.w;
  Surface s;
  s.color = gs_ramp(fresh_color, rust_color, scale_color, thickness, 0.12);
  s.color = mix(s.color, fresh_color * exp(0.16 * plate.fine.y - 0.2), flakes.y);
  s.color *= exp((0.06 + 0.15 * flaking) * plate.fine.w - 0.9 * flakes.z);
  s.roughness = clamp(0.93 - 0.17 * thickness + 0.02 * plate.fine.y, 0.6, 1.0);
  s.height = 2e-4 * thickness + (5e-5 + 1e-4 * flaking) * grains + flakes.x;
  return s;
}

Surface surface(vec2 p) {
  Plate plate;
  plate.broad = gs_cascade(p, gs_grain(1.8 * patch_size), 3, 0.6, 1);
  plate.mottle = gs_cascade(p, gs_grain(0.05), 3, 0.6, 2);
  plate.fine = gs_cascade(p, gs_grain(0.0045), 3, 0.8, 4);
  plate.trickles = gs_cascade(p, gs_stretch(gs_grid(0.03), UPRIGHT, 12.0), 3, 0.7, 5);

  // The last of the coat goes everywhere at once, and the rust keeps the pattern that it grew in.
  float bias = 6.0 * (min(amount, 0.7) - 0.6);
  float consumed = 16.0 * max(amount - 0.7, 0.0);
  float damp = bias + 0.45 * plate.broad.x + 0.3 * runs * plate.trickles.x;
  Decay d = Decay(damp, 0.0, 0.0, 0.0, 0.0);
  d = with_bleeding(d, p, plate);
  d = with_pits(with_scrapes(with_dribbles(d, p, plate), p, plate), p, plate);

  // Where pits crowd, they grow together.
  float age = d.attack + 1.0 * d.near - 1.0;
  float merged = gs_above(age + consumed + 0.4 * plate.fine.z, 0.9, pit_size);
  float begun = min(8.0 * amount, 1.0);
  float stain = (d.stain + 0.9 * d.near + 0.5 * exp(min(age, 0.5))) * exp(0.08 * plate.fine.y);
  // Much of the stain lies under the rust that shed it, which a large pixel cannot tell apart.
  stain *= mix(0.8, 1.0, gs_visible(pit_size));
  Surface s = gs_mix(sound_face(plate, begun * stain), crust(p, age, d, plate),
                     begun * mix(merged, 1.0, d.pits));
  // One part of the plate is wetter than another, which yellows its rust.
  float wetter = begun * min(stain, 1.0) * (plate.broad.w + 0.4 * plate.trickles.y);
  s.color = gs_shift_hue(s.color, wetter * vec2(0.07, -0.018));
  // Paint blisters over the rust that creeps under it.
  s.height += painted ? 2e-4 * min(d.near, 1.0) : 0.0;
  s.color = min(s.color, 0.88);
  return s;
}
