// Domain warps. Each returns the place moved by noise, by up to about `reach` metres. The noise
// repeats with the tile, so whatever is evaluated at the moved place does too.

vec3 gs_warp(vec3 p, bool is_2d, mat3 grain, int octaves, float reach, int levels, int salt) {
  vec3 moved = p;
  int count = gs_checked_octaves(levels);
  for (int level = 0; level < count; level++) {
    int own_salt = 4096 + 4 * salt + level;
    moved =
        p + reach * gs_octaves4(moved, is_2d, grain, octaves, 2.0, 0.5, false, 0.0, own_salt).xyz;
  }
  return moved;
}

// One level is p + reach * fBm(p). Two is p + reach * fBm(p + reach * fBm(p)).
vec3 gs_warp(vec3 p, mat3 grain, int octaves, float reach, int levels, int salt) {
  return gs_warp(p, false, grain, octaves, reach, levels, salt);
}

vec2 gs_warp(vec2 p, mat3 grain, int octaves, float reach, int levels, int salt) {
  return gs_warp(vec3(p, 0.0), true, grain, octaves, reach, levels, salt).xy;
}

// Adds the sum of two fBms to every axis, which combs the pattern along the diagonal.
vec3 gs_additive_warp(vec3 p, mat3 grain, int octaves, float reach, int salt) {
  vec3 moves = gs_warp(p, grain, octaves, reach, 1, salt) - p;
  return p + moves.x + moves.y;
}

vec2 gs_additive_warp(vec2 p, mat3 grain, int octaves, float reach, int salt) {
  vec2 moves = gs_warp(p, grain, octaves, reach, 1, salt) - p;
  return p + moves.x + moves.y;
}
