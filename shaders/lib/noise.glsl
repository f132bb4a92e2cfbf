// Gradient (Perlin) noise: a random slope at each corner, blended with 6t^5 - 15t^4 + 10t^3.

// Four slopes from one hash. They are the rows of a quaternion product, which are orthogonal,
// so the four channels are uncorrelated.
vec4 gs_corner(GsLattice lattice, vec3 cell, vec3 corner) {
  uint bits = gs_cell_hash(lattice, cell + corner);
  vec4 q = vec4(ivec4(uvec4(bits, bits << 8u, bits << 16u, bits << 24u) | 0x800000u));
  vec3 offset = lattice.at - cell - corner;
  return offset.x * q + offset.y * vec4(q.y, -q.x, q.w, -q.z) + offset.z * vec4(q.z, -q.w, -q.x, q.y);
}

// Four noises for little more than the cost of one: channels left unused cost nothing.
// Each has mean 0 and a standard deviation near 0.27, and fades out as its cells shrink to a pixel.
vec4 gs_noise4(vec3 p, mat3 grain, int salt) {
  GsLattice lattice = gs_lattice(p, grain, salt);
  vec3 cell = floor(lattice.at);
  vec3 t = lattice.at - cell;
  t = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
  vec4 low = mix(
      mix(gs_corner(lattice, cell, vec3(0, 0, 0)), gs_corner(lattice, cell, vec3(1, 0, 0)), t.x),
      mix(gs_corner(lattice, cell, vec3(0, 1, 0)), gs_corner(lattice, cell, vec3(1, 1, 0)), t.x),
      t.y);
  vec4 high = mix(
      mix(gs_corner(lattice, cell, vec3(0, 0, 1)), gs_corner(lattice, cell, vec3(1, 0, 1)), t.x),
      mix(gs_corner(lattice, cell, vec3(0, 1, 1)), gs_corner(lattice, cell, vec3(1, 1, 1)), t.x),
      t.y);
  return mix(low, high, t.z) * (lattice.fit * gs_visible(lattice.finest) / 2147483648.0);
}

float gs_noise(vec3 p, mat3 grain, int salt) {
  return gs_noise4(p, grain, salt).x;
}
