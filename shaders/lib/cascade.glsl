// Noise as real surfaces have it: calm beside busy, with ragged outlines.

// Four noises with mean 0 and a standard deviation near 1. Each octave is strengthened, weakened
// and bent by the coarser ones.
vec4 gs_cascade(vec3 p, bool is_2d, mat3 grain, int octaves, float gain, int salt) {
  vec4 sum = vec4(0.0);
  vec4 strength = vec4(1.0);
  vec3 bend = vec3(0.0);
  float power = 0.0;
  float mean_power = 1.0;
  int count = gs_checked_octaves(octaves);
  for (int octave = 0; octave < count; octave++) {
    GsLattice lattice =
        gs_lattice(p + bend, is_2d, grain, gs_grid(1.0), gs_octave_salt(salt, octave));
    vec4 n = 5.2 * gs_noise4_on(lattice, false, 0.0);
    sum += strength * n;
    vec4 swell = 0.97 + 0.15 * n.yzwx;
    strength *= gain * swell * swell;
    power += mean_power;
    mean_power *= gain * gain;
    // Bends that added up would comb the finest octaves into hair.
    bend = 0.03 * lattice.finest * n.zwx;
    grain = gs_next_octave(grain, 2.13);
  }
  sum *= inversesqrt(max(power, 1.0));
  // Without a soft limit, a rare seed has a glaring peak.
  return sum * inversesqrt(1.0 + 0.015 * sum * sum);
}

vec4 gs_cascade(vec3 p, mat3 grain, int octaves, float gain, int salt) {
  return gs_cascade(p, false, grain, octaves, gain, salt);
}

vec4 gs_cascade(vec2 p, mat3 grain, int octaves, float gain, int salt) {
  return gs_cascade(vec3(p, 0.0), true, grain, octaves, gain, salt);
}

// How far an outline lies inside its ruled course: a tremor of about `wander`, and here and there
// a bite about `bite` deep. `noise` is a cascade.
float gs_ragged(vec4 noise, float wander, float bite) {
  return wander * noise.x + bite * clamp(noise.y + 0.3 * noise.z - 0.9, 0.0, 2.0);
}

float gs_ragged(vec3 p, mat3 grain, float wander, float bite, int salt) {
  return gs_ragged(gs_cascade(p, grain, 5, 0.6, salt), wander, bite);
}

float gs_ragged(vec2 p, mat3 grain, float wander, float bite, int salt) {
  return gs_ragged(gs_cascade(p, grain, 5, 0.6, salt), wander, bite);
}

// The share of a pixel in which a cascade is above 0. Its features are about `size` wide.
float gs_above(float value, float softness, float size) {
  float kept = gs_visible(size);
  return gs_threshold(-softness, softness, value, 0.8 * sqrt(1.0 - kept * kept));
}
