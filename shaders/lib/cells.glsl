// Voronoi cells: one random point in each cell of the lattice, and the space nearest to it.

struct GsCell {
  float edge;      // the true distance to the cell's nearest wall, in metres
  uint id;         // random bits, the same all over the cell
  uint neighbour;  // the id of the cell behind that wall
};

// Searches 27 cells. Points keep to the middle 3/4 of theirs, as at full jitter the nearest
// can lie further out.
GsCell gs_cell(vec3 p, mat3 grain, int salt) {
  GsLattice lattice = gs_lattice(p, grain, salt);
  vec3 home = floor(lattice.at);
  vec3 points[27];
  uint ids[27];
  GsCell found;
  found.id = 0u;
  found.neighbour = 0u;
  vec3 nearest = vec3(0.0);
  float least = 1e9;
  for (int i = 0; i < 27; i++) {
    vec3 cell = home + vec3(ivec3(i % 3, (i / 3) % 3, i / 9) - 1);
    ids[i] = gs_cell_hash(lattice, cell);
    points[i] = cell - lattice.at + 0.125 + 0.75 * gs_unit3(ids[i]);
    float squared = dot(points[i], points[i]);
    bool closer = squared < least;
    least = closer ? squared : least;
    nearest = closer ? points[i] : nearest;
    found.id = closer ? ids[i] : found.id;
  }
  // Squared distances are kept as fractions, which spares a division and a root for each wall.
  vec2 wall = vec2(1e9, 1.0);
  for (int i = 0; i < 27; i++) {
    vec3 normal = (points[i] - nearest) * lattice.grain;
    float gap = dot(points[i], points[i]) - least;
    vec2 other = vec2(gap * gap, dot(normal, normal));
    bool closer = ids[i] != found.id && other.x * wall.y < wall.x * other.y;
    wall = closer ? other : wall;
    found.neighbour = closer ? ids[i] : found.neighbour;
  }
  found.edge = 0.5 * sqrt(wall.x / wall.y);
  return found;
}
