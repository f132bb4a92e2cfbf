// Sums of octaves of gradient noise. Octave i has the salt 64 * salt + i.

// Fractional Brownian motion in four channels. The first octave has amplitude 1.
vec4 gs_fbm4(vec3 p, mat3 grain, int octaves, float lacunarity, float gain, int salt) {
  vec4 sum = vec4(0.0);
  float amplitude = 1.0;
  for (int octave = 0; octave < octaves; octave++) {
    sum += amplitude * gs_noise4(p, grain, 64 * salt + octave);
    grain *= lacunarity;
    amplitude *= gain;
  }
  return sum;
}

float gs_fbm(vec3 p, mat3 grain, int octaves, int salt) {
  return gs_fbm4(p, grain, octaves, 2.0, 0.5, salt).x;
}

// The sum of |noise|, from amplitude 1/2 down. An octave too fine to see gives its mean.
float gs_turbulence(vec3 p, mat3 grain, int octaves, int salt) {
  const float mean = 0.215;
  float sum = 0.0;
  float amplitude = 0.5;
  for (int octave = 0; octave < octaves; octave++) {
    float hidden = 1.0 - gs_visible(gs_lattice(p, grain, 0).finest);
    sum += amplitude * (abs(gs_noise(p, grain, 64 * salt + octave)) + hidden * mean);
    grain *= 2.0;
    amplitude *= 0.5;
  }
  return sum;
}
