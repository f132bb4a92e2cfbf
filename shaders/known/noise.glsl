// Integer hashes, loops, and the derivatives that filtering takes.
vec3 color(vec3 p) {
  float clouds = gs_fbm(p, gs_grain(0.8), 4, 0);
  float simplex = gs_noise(p, gs_grain(0.6), GS_SIMPLEX, 1);
  float quick = gs_noise4(p, gs_grain(0.5), 2).x;
  return 0.65 + vec3(clouds, 0.35 * simplex, 0.6 * quick);
}
