// Worley cells: one random point in each cell of the lattice, and the space nearest to it.

struct GsCell {
  float f1;        // the distance to the nearest point, in cells
  float f2;        // and to the second nearest. F2 - F1 is no distance: draw joints with `edge`
  float edge;      // the true distance to the nearest wall, in metres
  float dome;      // about that distance in cells, but smooth inside and round at the corners
  float size;      // a cell's mean width, in metres
  float walls;     // how many walls there are to a metre
  vec3 offset;     // from the nearest point to here, in metres
  uint id;         // random bits, the same all over the cell
  uint neighbour;  // the id of the cell behind the nearest wall
};

struct GsPoint {
  vec3 towards;  // from the place to the point, in cells
  uint id;
};

// Undoes the skew of a honeycomb's grid, so that distances are true. A negative amount redoes it.
vec3 gs_unskewed(vec3 v, float amount) {
  return v - vec3(vec2(amount * (v.x + v.y)), 0.0);
}

GsPoint gs_point(GsLattice lattice, ivec3 steps, float jitter) {
  vec3 cell = floor(lattice.at) + vec3(steps);
  GsPoint point;
  point.id = gs_cell_hash(lattice, cell);
  point.towards = gs_unskewed(cell - lattice.at + 0.5, lattice.unskew);
  point.towards += jitter * (gs_unit3(point.id) - 0.5);
  point.towards.z = lattice.is_2d ? 0.0 : point.towards.z;
  return point;
}

// What a search has found so far.
struct GsSearch {
  GsPoint nearest;
  vec2 squares;  // of the two least distances
  vec2 wall;     // the nearest one's squared distance, as a fraction: that spares a division
  uint neighbour;
  float crowding;
};

GsSearch gs_try_point(GsSearch search, GsPoint point) {
  float squared = dot(point.towards, point.towards);
  bool closer = squared < search.squares.x;
  search.nearest.towards = closer ? point.towards : search.nearest.towards;
  search.nearest.id = closer ? point.id : search.nearest.id;
  search.squares = min(search.squares, vec2(squared, max(squared, search.squares.x)));
  return search;
}

GsSearch gs_try_wall(GsSearch search, GsPoint point, GsLattice lattice) {
  vec3 between = point.towards - search.nearest.towards;
  bool is_other = dot(between, between) > 1e-8;
  float gap = dot(point.towards, point.towards) - search.squares.x;
  vec3 normal = gs_unskewed(between, lattice.unskew) * lattice.grain;
  normal -= lattice.cut * dot(normal, lattice.cut);
  vec2 wall = vec2(gap * gap, dot(normal, normal));
  bool closer = is_other && wall.x * search.wall.y < search.wall.x * wall.y;
  search.wall = closer ? wall : search.wall;
  search.neighbour = closer ? point.id : search.neighbour;
  // Walls over 0.7 cells away count for nothing, so that the edge of the search leaves no step.
  float nearness = max(4.0 * dot(between, between) / (gap * gap + 1e-12) - 2.0, 0.0);
  search.crowding += is_other ? nearness * nearness : 0.0;
  return search;
}

GsSearch gs_start_search() {
  GsSearch search;
  search.nearest.towards = vec3(0.0);
  search.nearest.id = 0u;
  search.squares = vec2(1e9);
  search.wall = vec2(1e9, 1.0);
  search.neighbour = 0u;
  search.crowding = 0.0;
  return search;
}

GsCell gs_found(GsSearch search, GsLattice lattice) {
  GsCell cell;
  cell.f1 = sqrt(search.squares.x);
  cell.f2 = sqrt(search.squares.y);
  cell.edge = 0.5 * sqrt(search.wall.x / search.wall.y);
  cell.dome = inversesqrt(sqrt(search.crowding) + 2.0);
  mat3 g = lattice.grain;
  float flat_sum = dot(g[0], g[0]) + dot(g[1], g[1]);
  cell.size = inversesqrt(lattice.is_2d ? flat_sum / 2.0 : (flat_sum + dot(g[2], g[2])) / 3.0);
  cell.walls = (lattice.is_2d ? 2.0 : 2.85 - 0.61 * length(lattice.cut)) / cell.size;
  float reskew = -lattice.unskew / (1.0 - 2.0 * lattice.unskew);
  cell.offset = gs_in_metres(lattice, gs_unskewed(-search.nearest.towards, reskew));
  cell.id = search.nearest.id;
  cell.neighbour = search.neighbour;
  return cell;
}

// The search is five cells wide, because at full jitter the nearest points can lie outside three.
GsCell gs_cell_on(GsLattice lattice, float jitter) {
  GsSearch search = gs_start_search();
  int depth = lattice.is_2d ? 0 : 2;
  for (int z = -depth; z <= depth; z++) {
    for (int y = -2; y <= 2; y++) {
      for (int x = -2; x <= 2; x++) {
        search = gs_try_point(search, gs_point(lattice, ivec3(x, y, z), jitter));
      }
    }
  }
  for (int z = -depth; z <= depth; z++) {
    for (int y = -2; y <= 2; y++) {
      for (int x = -2; x <= 2; x++) {
        search = gs_try_wall(search, gs_point(lattice, ivec3(x, y, z), jitter), lattice);
      }
    }
  }
  return gs_found(search, lattice);
}

// Jitter runs from 0, a regular grid, to 1.
GsCell gs_cell(vec3 p, mat3 grain, float jitter, int salt) {
  return gs_cell_on(gs_lattice(p, grain, salt), jitter);
}

GsCell gs_cell(vec2 p, mat3 grain, float jitter, int salt) {
  return gs_cell_on(gs_lattice(p, grain, salt), jitter);
}

// At no jitter, regular hexagons 0.82 cells across their flats.
GsCell gs_hex_cell(vec2 p, mat3 grain, float jitter, int salt) {
  GsLattice lattice = gs_basis_lattice(vec3(p, 0.0), true, grain, GS_SIMPLEX, salt);
  lattice.unskew = 0.211325;
  return gs_cell_on(lattice, 0.8 * jitter);
}

GsCell gs_quick_cell_on(GsLattice lattice) {
  GsSearch search = gs_start_search();
  // Indexing arrays by the counter makes Mesa unroll the loops, which is several times faster.
  vec3 points[27];
  uint ids[27];
  for (int i = 0; i < 27; i++) {
    GsPoint point = gs_point(lattice, ivec3(i % 3, (i / 3) % 3, i / 9) - 1, 0.75);
    points[i] = point.towards;
    ids[i] = point.id;
    search = gs_try_point(search, point);
  }
  for (int i = 0; i < 27; i++) {
    GsPoint point;
    point.towards = points[i];
    point.id = ids[i];
    search = gs_try_wall(search, point, lattice);
  }
  return gs_found(search, lattice);
}

// Several times faster in 3D: three cells wide, at a jitter of 0.75. It can miss a far wall.
GsCell gs_quick_cell(vec3 p, mat3 grain, int salt) {
  return gs_quick_cell_on(gs_lattice(p, grain, salt));
}

// The same cells, with `edge` measured along the surface. A joint then keeps its width where the
// surface cuts a wall at a slant.
GsCell gs_cut_cell(vec3 p, mat3 grain, int salt) {
  GsLattice lattice = gs_lattice(p, grain, salt);
  lattice.cut = gs_facing;
  return gs_quick_cell_on(lattice);
}

// The share of the pixel that the cell covers. Its neighbour has the rest.
float gs_share(GsCell cell) {
  return gs_inside(-cell.edge);
}

// Blends a value that depends on the cell to its mean, as the cells shrink below a pixel.
float gs_settle(GsCell cell, float value, float mean) {
  return mix(value, mean, smoothstep(0.25, 1.6, gs_pixel / cell.size));
}

// The share of the pixel that a joint along the walls covers.
float gs_joint(GsCell cell, float width) {
  float mean = 1.0 - pow(max(1.0 - width * cell.walls / 3.0, 0.0), 3.0);
  // Only the nearest wall is seen, so what a wide pixel spreads past the cell's middle is made up.
  float made_up = 1.0 + 0.35 * cell.walls * max(gs_pixel - width, 0.0);
  return mix(min(made_up * gs_line(cell.edge, width), 1.0), mean,
             smoothstep(0.08, 0.75, gs_pixel / cell.size));
}

// Likewise for a bell-shaped one.
float gs_soft_joint(GsCell cell, float radius) {
  float mean = 1.0 - exp(-1.1 * radius * cell.walls);
  float made_up = 1.0 + 0.45 * cell.walls * (length(vec2(radius, gs_pixel)) - radius);
  return mix(min(made_up * gs_soft_line(cell.edge, radius), 1.0), mean,
             smoothstep(0.08, 0.7, gs_pixel / cell.size));
}

// Random bits that are the same on both sides of the nearest wall.
uint gs_wall_id(GsCell cell) {
  return cell.id ^ cell.neighbour;
}
