// The grid under every noise. A "grain" is a matrix from metres to cells. On a seamless tile it
// snaps to whole cells, so that whatever is built on it repeats, at any angle and stretch.

// Round cells of one size, set askew so that no wall or floor shows the grid.
mat3 gs_grain(float size) {
  return mat3(vec3(0.6, 0.48, -0.64), vec3(-0.48, 0.856, 0.192), vec3(0.64, 0.192, 0.744))
      * (1.0 / size);
}

// Cells of one size in rows along the axes.
mat3 gs_grid(float size) {
  return mat3(vec3(1.0, 0.0, 0.0), vec3(0.0, 1.0, 0.0), vec3(0.0, 0.0, 1.0)) * (1.0 / size);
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

vec2 gs_whole(vec2 counts) {
  return floor(counts + 0.5137);
}

vec2 gs_quarter_turn(vec2 v) {
  return vec2(-v.y, v.x);
}

struct GsLattice {
  mat3 grain;    // as snapped
  vec3 at;       // the place, in cells
  mat2 repeat;   // on a tile: the cells spanned by its width and by its height
  float fit;     // below 1 where the tile is much smaller than one cell, which it then squeezes
  float finest;  // a cell's least width in metres
  float unskew;  // above 0 where the cells form a honeycomb
  vec3 cut;      // the normal of the plane in which distances are measured, or 0
  uint key;
  bool is_2d;
};

// Turning a noise keeps its character. This turns it until z = 0 is a plane of the grid.
mat3 gs_levelled(mat3 grain) {
  vec3 right = normalize(grain[0]);
  vec3 depth = normalize(cross(right, grain[1]));
  vec3 up = cross(depth, right);
  vec2 heading = normalize(grain[0].xy + vec2(1e-9, 0.0));
  vec3 side = heading.x * right - heading.y * up;
  return transpose(mat3(side, cross(depth, side), depth)) * grain;
}

// Whole-numbered sides for the tile, near the wanted ones and never in one line.
mat2 gs_whole_sides(vec2 across, vec2 up) {
  vec2 heading = normalize(across);
  vec2 first = gs_whole(heading * max(length(across), 1.0));
  float lean = dot(up, heading) / length(across);
  float rise = max(dot(up, gs_quarter_turn(heading)), 1.0);
  return mat2(first, gs_whole(lean * first + rise * gs_quarter_turn(normalize(first))));
}

// `skew` takes round cells to the grid's own coordinates. It must be upper triangular.
GsLattice gs_lattice(vec3 p, bool is_2d, mat3 grain, mat3 skew, int salt) {
  GsLattice lattice;
  lattice.key = gs_key(salt);
  lattice.is_2d = is_2d;
  lattice.unskew = 0.0;
  lattice.cut = vec3(0.0, 0.0, is_2d ? 1.0 : 0.0);
  float densest = max(dot(grain[0], grain[0]), dot(grain[1], grain[1]));
  bool is_level = is_2d || gs_tiling;
  lattice.finest = inversesqrt(is_level ? densest : max(densest, dot(grain[2], grain[2])));
  lattice.grain = skew * (is_level ? gs_levelled(grain) : grain);
  lattice.repeat = mat2(vec2(0.0), vec2(0.0));
  lattice.fit = 1.0;
  if (gs_tiling) {
    vec2 across = lattice.grain[0].xy * gs_period.x;
    vec2 up = lattice.grain[1].xy * gs_period.y;
    lattice.repeat = gs_whole_sides(across, up);
    lattice.fit = min(2.0 * max(length(across), length(up)), 1.0);
    lattice.grain[0] = vec3(lattice.repeat[0] / gs_period.x, 0.0);
    lattice.grain[1] = vec3(lattice.repeat[1] / gs_period.y, 0.0);
  }
  // Gradient noise is zero at the corners, so octaves must not share them.
  lattice.at = lattice.grain * p + gs_unit3(lattice.key);
  lattice.at.z = is_2d ? 0.0 : lattice.at.z;
  return lattice;
}

GsLattice gs_lattice(vec3 p, mat3 grain, int salt) {
  return gs_lattice(p, false, grain, gs_grid(1.0), salt);
}

GsLattice gs_lattice(vec2 p, mat3 grain, int salt) {
  return gs_lattice(vec3(p, 0.0), true, grain, gs_grid(1.0), salt);
}

// The cell in the first tile that stands for this one. `repeat` holds the tile's sides, in cells.
vec2 gs_wrapped(vec2 cell, mat2 repeat) {
  vec2 across = gs_quarter_turn(repeat[0]);
  vec2 up = gs_quarter_turn(repeat[1]);
  vec2 tiles = vec2(-dot(cell, up), dot(cell, across)) + 0.5;
  return cell - repeat * floor(tiles * (1.0 / dot(across, repeat[1])));
}

// The random bits of the cell at whole-numbered coordinates.
uint gs_cell_hash(GsLattice lattice, vec3 cell) {
  if (gs_tiling) {
    cell.xy = gs_wrapped(cell.xy, lattice.repeat);
  }
  return gs_hash(ivec3(cell), lattice.key);
}

// A step in cells, as metres.
vec3 gs_in_metres(GsLattice lattice, vec3 cells) {
  mat3 g = lattice.grain;
  mat3 rows = mat3(cross(g[1], g[2]), cross(g[2], g[0]), cross(g[0], g[1]));
  return cells * rows / dot(g[0], rows[0]);
}
