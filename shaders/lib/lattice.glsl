// The grid under every noise. A "grain" is a matrix from metres to cells. On a seamless tile it
// snaps to whole cells, so that whatever is built on it repeats, at any angle and stretch.

// Round cells of one size, set askew so that no wall or floor shows the grid.
mat3 gs_grain(float size) {
  return mat3(vec3(0.6, 0.48, -0.64), vec3(-0.48, 0.856, 0.192), vec3(0.64, 0.192, 0.744))
      * (1.0 / size);
}

// The grain with its cells made longer by a factor along a unit axis.
mat3 gs_stretch(mat3 grain, vec3 axis, float factor) {
  vec3 change = (1.0 / factor - 1.0) * (grain * axis);
  return mat3(grain[0] + change * axis.x, grain[1] + change * axis.y, grain[2] + change * axis.z);
}

// Rounds a count of repeats. The odd threshold keeps everyday sizes away from a tie, which two
// GPUs could break differently.
float gs_whole(float count) {
  return floor(count + 0.5137);
}

struct GsLattice {
  mat3 grain;     // as snapped
  vec3 at;        // the place, in cells
  vec3 repeat;    // on a tile: cells across, the sideways shift a tile up, cells up
  float fit;      // below 1 where the tile is smaller than one cell, which it then squeezes
  float finest;   // a cell's least width in metres
  uint key;
};

GsLattice gs_lattice(vec3 p, mat3 grain, int salt) {
  GsLattice lattice;
  lattice.key = gs_key(salt);
  lattice.finest = inversesqrt(
      max(dot(grain[0], grain[0]), max(dot(grain[1], grain[1]), dot(grain[2], grain[2]))));
#if GS_SEAMLESS
  // Turning a noise keeps its character, so turn it until the tile lies in a plane of the grid.
  vec3 right = normalize(grain[0]);
  vec3 depth = normalize(cross(grain[0], grain[1]));
  mat3 turned = transpose(mat3(right, cross(depth, right), depth)) * grain;
  vec3 wanted = vec3(turned[0].x * gs_period.x, turned[1].xy * gs_period.y);
  float across = max(gs_whole(wanted.x), 1.0);
  lattice.repeat = vec3(across, gs_whole(wanted.y * across / wanted.x), max(gs_whole(wanted.z), 1.0));
  lattice.fit = min(1.0, 2.0 * min(wanted.x, wanted.z));
  lattice.grain = mat3(
      vec3(across / gs_period.x, 0.0, 0.0), vec3(lattice.repeat.yz / gs_period.y, 0.0), turned[2]);
#else
  lattice.repeat = vec3(0.0);
  lattice.fit = 1.0;
  lattice.grain = grain;
#endif
  // Gradient noise is zero at the corners, so octaves must not share them.
  lattice.at = lattice.grain * p + gs_unit3(lattice.key);
  return lattice;
}

// The random bits of the cell at whole-numbered coordinates.
uint gs_cell_hash(GsLattice lattice, vec3 cell) {
#if GS_SEAMLESS
  cell.xy -= floor((cell.y + 0.5) / lattice.repeat.z) * lattice.repeat.yz;
  cell.x -= floor((cell.x + 0.5) / lattice.repeat.x) * lattice.repeat.x;
#endif
  return gs_hash(ivec3(cell), lattice.key);
}
