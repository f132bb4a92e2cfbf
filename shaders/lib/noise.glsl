// The three textbook noises, in 2D and 3D. Each is smooth, lies in [-1, 1] with mean 0, repeats
// with the tile, and fades as its cells shrink below a pixel.

const int GS_VALUE = 0;
const int GS_PERLIN = 1;
const int GS_SIMPLEX = 2;

vec3 gs_quintic(vec3 t) {
  return t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
}

// Corner 0 to 7 of a cube. The first four are those of a square.
vec3 gs_cube_corner(int index) {
  return vec3(ivec3(index, index >> 1, index >> 2) & 1);
}

float gs_corner_weight(vec3 corner, vec3 t) {
  vec3 weights = mix(1.0 - t, t, corner);
  return weights.x * weights.y * weights.z;
}

// A direction, all being equally likely.
vec3 gs_direction(uint bits, bool is_2d) {
  vec3 random = gs_unit3(bits);
  float z = is_2d ? 0.0 : 2.0 * random.z - 0.999;
  // The half-angle formulas, bent so that the angles come evenly, spare a sine and a cosine.
  float t = 2.0 * random.x - 0.999;
  t *= 0.78 + 0.22 * t * t;
  vec2 heading = vec2(random.y < 0.5 ? 1.0 - t * t : t * t - 1.0, 2.0 * t) / (1.0 + t * t);
  return vec3(heading * sqrt(1.0 - z * z), z);
}

float gs_value_on(GsLattice lattice) {
  vec3 cell = floor(lattice.at);
  vec3 t = smoothstep(0.0, 1.0, lattice.at - cell);
  float sum = 0.0;
  for (int i = 0; i < (lattice.is_2d ? 4 : 8); i++) {
    vec3 corner = gs_cube_corner(i);
    sum += gs_corner_weight(corner, t) * gs_unit(gs_cell_hash(lattice, cell + corner));
  }
  return 2.0 * sum - 1.0;
}

float gs_perlin_on(GsLattice lattice) {
  vec3 cell = floor(lattice.at);
  vec3 within = lattice.at - cell;
  vec3 t = gs_quintic(within);
  float sum = 0.0;
  for (int i = 0; i < (lattice.is_2d ? 4 : 8); i++) {
    vec3 corner = gs_cube_corner(i);
    vec3 slope = gs_direction(gs_cell_hash(lattice, cell + corner), lattice.is_2d);
    sum += gs_corner_weight(corner, t) * dot(slope, within - corner);
  }
  // The most it can reach is half the cell's diagonal.
  return sum * (lattice.is_2d ? 1.41421 : 1.1547);
}

// The usual skew of the simplex grid, turned to be triangular.
mat3 gs_simplex_skew(bool is_2d) {
  if (is_2d) {
    return mat3(vec3(1.224745, 0.0, 0.0), vec3(0.707107, 1.414214, 0.0), vec3(0.0, 0.0, 1.0));
  }
  return mat3(vec3(1.154701, 0.0, 0.0), vec3(0.408248, 1.224745, 0.0),
              vec3(0.707107, 0.707107, 1.414214));
}

// Corner 0 to 3 of the simplex round a place in a cube: it steps along the largest axis first.
vec3 gs_simplex_corner(vec3 within, int index) {
  vec3 beats =
      vec3(step(within.y, within.x), step(within.z, within.y), 1.0 - step(within.z, within.x));
  vec3 wins = beats + 1.0 - beats.zxy;
  return step(2.5 - float(index), wins);
}

float gs_simplex_on(GsLattice lattice) {
  vec3 cell = floor(lattice.at);
  vec3 within = lattice.at - cell;
  vec3 unskew = lattice.is_2d ? vec3(0.211325, 0.211325, 0.0) : vec3(1.0 / 6.0);
  float sum = 0.0;
  for (int i = 0; i < (lattice.is_2d ? 3 : 4); i++) {
    vec3 corner = gs_simplex_corner(within, i);
    vec3 offset = within - corner;
    offset -= unskew * (offset.x + offset.y + offset.z);
    // Any wider, and a corner would reach past its simplices and leave a step.
    float weight = max(0.5 - dot(offset, offset), 0.0);
    weight *= weight;
    vec3 slope = gs_direction(gs_cell_hash(lattice, cell + corner), lattice.is_2d);
    sum += weight * weight * dot(slope, offset);
  }
  return sum * (lattice.is_2d ? 99.2 : 107.6);
}

GsLattice gs_basis_lattice(vec3 p, bool is_2d, mat3 grain, int basis, int salt) {
  return gs_lattice(p, is_2d, grain, basis == GS_SIMPLEX ? gs_simplex_skew(is_2d) : gs_grid(1.0),
                    salt);
}

// Not yet filtered.
float gs_basis_on(GsLattice lattice, int basis) {
  if (basis == GS_VALUE) {
    return lattice.fit * gs_value_on(lattice);
  }
  return lattice.fit * (basis == GS_PERLIN ? gs_perlin_on(lattice) : gs_simplex_on(lattice));
}

// The size of the basis's features, against that of its cells.
float gs_feature_size(GsLattice lattice, int basis) {
  return lattice.finest * (basis == GS_VALUE ? 1.7 : basis == GS_PERLIN ? 1.0 : 0.65);
}

float gs_noise(vec3 p, bool is_2d, mat3 grain, int basis, int salt) {
  GsLattice lattice = gs_basis_lattice(p, is_2d, grain, basis, salt);
  return gs_basis_on(lattice, basis) * gs_visible(gs_feature_size(lattice, basis));
}

float gs_noise(vec3 p, mat3 grain, int basis, int salt) {
  return gs_noise(p, false, grain, basis, salt);
}

float gs_noise(vec2 p, mat3 grain, int basis, int salt) {
  return gs_noise(vec3(p, 0.0), true, grain, basis, salt);
}

// Smooth noise in [-1, 1] along a number that is not a place, such as a ring's age. It neither
// tiles nor filters.
float gs_wiggle(float x, uint id) {
  int cell = int(floor(x));
  float first = gs_unit(gs_hash(ivec3(cell, 0, 0), id));
  float second = gs_unit(gs_hash(ivec3(cell + 1, 0, 0), id));
  return 2.0 * mix(first, second, smoothstep(0.0, 1.0, fract(x))) - 1.0;
}
