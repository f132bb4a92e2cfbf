// Four uncorrelated gradient noises for little more than the cost of one: the workhorse of the
// recipes. Each has mean 0 and a standard deviation near 0.19. Unused channels cost nothing.

// With a rate, every corner's slopes turn about that many times a second, each at its own pace.
vec4 gs_corner4(GsLattice lattice, vec3 corner, bool evolves, float rate) {
  vec3 cell = floor(lattice.at);
  uint bits = gs_cell_hash(lattice, cell + corner);
  vec4 q = vec4(ivec4(uvec4(bits, bits << 8u, bits << 16u, bits << 24u) | 0x800000u));
  if (evolves) {
    float angle = GS_TAU * gs_phase(rate * (0.5 + gs_unit(bits * 0x9e3779b9u)));
    q = cos(angle) * q + sin(angle) * vec4(q.w, q.z, -q.y, -q.x);
  }
  // The rows of a quaternion product are orthogonal, so one hash serves all four channels.
  vec3 offset = lattice.at - cell - corner;
  vec4 sum = offset.x * q + offset.y * vec4(q.y, -q.x, q.w, -q.z);
  return lattice.is_2d ? sum : sum + offset.z * vec4(q.z, -q.w, -q.x, q.y);
}

// Written out, because a software driver does not unroll a loop this large.
vec4 gs_square4(GsLattice lattice, float z, vec2 t, bool evolves, float rate) {
  vec4 low = mix(gs_corner4(lattice, vec3(0.0, 0.0, z), evolves, rate),
                 gs_corner4(lattice, vec3(1.0, 0.0, z), evolves, rate), t.x);
  vec4 high = mix(gs_corner4(lattice, vec3(0.0, 1.0, z), evolves, rate),
                  gs_corner4(lattice, vec3(1.0, 1.0, z), evolves, rate), t.x);
  return mix(low, high, t.y);
}

vec4 gs_noise4_on(GsLattice lattice, bool evolves, float rate) {
  vec3 t = gs_quintic(lattice.at - floor(lattice.at));
  vec4 sum = gs_square4(lattice, 0.0, t.xy, evolves, rate);
  if (lattice.is_2d) {
    sum *= 1.08;
  } else {
    sum = mix(sum, gs_square4(lattice, 1.0, t.xy, evolves, rate), t.z);
  }
  return sum * (lattice.fit * gs_visible(lattice.finest) / 2147483648.0);
}

vec4 gs_noise4(vec3 p, mat3 grain, int salt) {
  return gs_noise4_on(gs_lattice(p, grain, salt), false, 0.0);
}

vec4 gs_noise4(vec2 p, mat3 grain, int salt) {
  return gs_noise4_on(gs_lattice(p, grain, salt), false, 0.0);
}

vec4 gs_evolving4(vec3 p, mat3 grain, float rate, int salt) {
  return gs_noise4_on(gs_lattice(p, grain, salt), true, rate);
}

vec4 gs_evolving4(vec2 p, mat3 grain, float rate, int salt) {
  return gs_noise4_on(gs_lattice(p, grain, salt), true, rate);
}
