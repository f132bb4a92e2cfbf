// Motion that closes into an exact loop when there is one.

// The phase, from 0 to 1, of something that repeats `rate` times a second. In a loop it makes a
// whole number of turns, and at least one.
float gs_phase(float rate) {
  float turns = sign(rate) * max(gs_whole(abs(rate) * gs_loop), 1.0);
  return fract(gs_loop > 0.0 ? turns * fract(gs_time / max(gs_loop, 1e-9)) : rate * gs_time);
}

// How far a pattern has moved: subtract it from the place. In a loop it can only move by whole
// tiles, which may be none, so let evolution carry the motion too.
vec3 gs_drift(vec3 velocity) {
  if (gs_loop <= 0.0) {
    return velocity * gs_time;
  }
  if (gs_tiling) {
    vec2 tiles = gs_whole(velocity.xy * gs_loop / gs_period);
    return vec3(fract(tiles * fract(gs_time / gs_loop)) * gs_period, 0.0);
  } else {
    return vec3(0.0);
  }
}

vec2 gs_drift(vec2 velocity) {
  return gs_drift(vec3(velocity, 0.0)).xy;
}
