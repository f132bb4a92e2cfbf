// Stones, chips and holes of every size. Each keeps to its own cell, so no neighbour is searched,
// and layers of them overlap.

// Four numbers from -1 to 1 for an id, of 8 good bits each.
vec4 gs_signed4(uint id, int salt) {
  uint bits = gs_hash(id + uint(salt) * 0x9e3779b9u);
  return vec4(ivec4(uvec4(bits, bits << 8u, bits << 16u, bits << 24u))) / 2147483648.0;
}

// Mostly near 0 and now and then near 1, for such a number.
float gs_seldom(float trait) {
  return pow(0.5 + 0.5 * trait + 1e-6, 5.0);
}

struct GsChip {
  uint id;
  float away;    // the signed distance to its outline, negative inside
  float radius;  // in metres
  float room;    // the distance to where the next chip takes over: fade out before it is 0
  vec3 offset;   // from its middle to here, in radii
  float cover;   // the share of the pixel, which settles to the mean as chips shrink below it
};

// `density` is the share of cells that hold one. Pebbles at an `angularity` of 0 are shards at 1.
GsChip gs_chip_on(GsLattice lattice, float density, float angularity) {
  // Each column of cells starts at its own depth, or a level cut could miss every chip.
  uint column = gs_cell_hash(lattice, vec3(floor(lattice.at.xy), 7919.0));
  lattice.at.z += lattice.is_2d ? 0.0 : gs_unit(column);
  vec3 cell = floor(lattice.at);
  GsChip chip;
  chip.id = gs_cell_hash(lattice, cell);
  vec4 seat = gs_signed4(chip.id, -1);
  vec4 first = gs_signed4(chip.id, -2);
  vec4 second = gs_signed4(chip.id, -3);
  vec3 kept = vec3(1.0, 1.0, lattice.is_2d ? 0.0 : 1.0);
  float radius = 0.33 + 0.1 * seat.w;
  vec3 q = kept * (lattice.at - cell - 0.5 - (0.47 - radius) * seat.xyz) / radius;
  // Three wedges of unequal width, each off centre, cut a ball down to a polyhedron.
  vec3 a = normalize(kept * first.xyz + 1e-4);
  vec3 b = normalize(kept * (second.xyz + vec3(-a.y, a.x, 0.0)) + 1e-4);
  vec3 c = normalize(kept * (second.zxy + a - b) + 1e-4);
  vec3 along = vec3(dot(q, a), dot(q, b), dot(q, c));
  vec3 faces = abs(along + 0.15 * second.wxy) + 0.4 * first.zxy * along.yzx
      - vec3(0.55 + 0.15 * first.w, 0.66, 0.72);
  float oval = sqrt(dot(q, q) + (0.9 - 0.8 * first.w) * along.x * along.x) - 1.0;
  float shard = max(max(faces.x, faces.y), max(faces.z, length(q) - 1.0));
  chip.radius = radius * lattice.finest;
  vec3 room = 0.5 - kept * abs(lattice.at - cell - 0.5);
  chip.room = min(room.x, min(room.y, room.z)) * lattice.finest;
  chip.offset = q;
  bool is_there = gs_unit(chip.id) < density;
  chip.away = chip.radius * (is_there ? mix(oval, shard, angularity) : 2.0);
  float mean = lattice.is_2d ? 0.258 - 0.092 * angularity : 0.122 - 0.028 * angularity;
  chip.cover = mix(gs_inside(chip.away), mean * gs_saturate(density),
                   smoothstep(0.25, 1.1, gs_pixel / lattice.finest));
  return chip;
}

GsChip gs_chip(vec3 p, mat3 grain, float density, float angularity, int salt) {
  return gs_chip_on(gs_lattice(p, grain, salt), density, angularity);
}

GsChip gs_chip(vec2 p, mat3 grain, float density, float angularity, int salt) {
  return gs_chip_on(gs_lattice(p, grain, salt), density, angularity);
}

struct GsScatter {
  float cover;    // the share of the pixel under any chip
  vec4 traits;    // the seen chips' random numbers from -1 to 1, averaged over that share
  float height;   // of the seen chip above its outline, in metres
  float contact;  // 1 right beside a chip, where dirt gathers, falling to 0
};

// Each layer is `shrink` times the size of the last and lies under it, so sizes follow a power law.
GsScatter gs_scatter(vec3 p, bool is_2d, mat3 grain, int layers, float shrink, float density,
                     float angularity, int salt) {
  GsScatter scatter;
  scatter.cover = 0.0;
  scatter.traits = vec4(0.0);
  scatter.height = 0.0;
  scatter.contact = 0.0;
  int count = gs_checked_octaves(layers);
  for (int layer = 0; layer < count; layer++) {
    GsLattice lattice = gs_lattice(p, is_2d, grain, gs_grid(1.0), gs_octave_salt(salt, layer));
    GsChip chip = gs_chip_on(lattice, density, angularity);
    float clarity = gs_visible(2.0 * chip.radius);
    float seen = chip.cover * (1.0 - scatter.cover);
    float depth = gs_saturate(-chip.away / chip.radius);
    float beside = gs_saturate(1.0 - chip.away / (0.5 * chip.radius));
    beside *= gs_saturate(5.0 * chip.room / chip.radius);
    scatter.traits += seen * clarity * gs_signed4(chip.id, 0);
    scatter.height += seen * chip.radius * mix(0.33, 0.7 * sqrt(depth), clarity);
    scatter.cover += seen;
    float contact = mix(0.4 * chip.cover, beside * beside, clarity) * (1.0 - scatter.cover);
    scatter.contact += contact * (1.0 - scatter.contact);
    grain = gs_next_octave(grain, 1.0 / shrink);
  }
  scatter.traits /= max(scatter.cover, 1e-6);
  return scatter;
}

GsScatter gs_scatter(vec3 p, mat3 grain, int layers, float shrink, float density, float angularity,
                     int salt) {
  return gs_scatter(p, false, grain, layers, shrink, density, angularity, salt);
}

GsScatter gs_scatter(vec2 p, mat3 grain, int layers, float shrink, float density, float angularity,
                     int salt) {
  return gs_scatter(vec3(p, 0.0), true, grain, layers, shrink, density, angularity, salt);
}
