// Sums of octaves. Each is `lacunarity` times finer than the last, and `gain` times as strong.
// For a Hurst exponent H, the gain is lacunarity to the power -H.

const int GS_PLAIN = 0;   // n, for fractional Brownian motion
const int GS_BILLOW = 1;  // |n|, also called turbulence
const int GS_RIDGE = 2;   // 1 - |n|

// Each octave is turned against the last, and has a salt that no recipe would choose.
mat3 gs_next_octave(mat3 grain, float lacunarity) {
  return mat3(vec3(0.8, 0.6, 0.0), vec3(-0.6, 0.8, 0.0), vec3(0.0, 0.0, 1.0)) * lacunarity * grain;
}

int gs_octave_salt(int salt, int octave) {
  return -1 - 64 * salt - octave;
}

// The mean of |n|, which an octave too fine to see contributes.
float gs_mean_fold(int basis, bool is_2d) {
  vec3 means = is_2d ? vec3(0.357, 0.25, 0.467) : vec3(0.304, 0.18, 0.311);
  return means[basis];
}

// The first octave has amplitude 1/2.
float gs_fractal(vec3 p, bool is_2d, mat3 grain, int basis, int fold, int octaves, float lacunarity,
                 float gain, int salt) {
  float sum = 0.0;
  float amplitude = 0.5;
  int count = gs_checked_octaves(octaves);
  for (int octave = 0; octave < count; octave++) {
    GsLattice lattice = gs_basis_lattice(p, is_2d, grain, basis, gs_octave_salt(salt, octave));
    float n = gs_basis_on(lattice, basis);
    float size = gs_feature_size(lattice, basis);
    // Folding makes the features smaller.
    float folded = mix(lattice.fit * gs_mean_fold(basis, is_2d), abs(n), gs_visible(0.55 * size));
    sum += amplitude
        * (fold == GS_PLAIN        ? n * gs_visible(size)
               : fold == GS_BILLOW ? folded
                                   : 1.0 - folded);
    grain = gs_next_octave(grain, lacunarity);
    amplitude *= gain;
  }
  return sum;
}

float gs_fractal(vec3 p, mat3 grain, int basis, int fold, int octaves, float lacunarity, float gain,
                 int salt) {
  return gs_fractal(p, false, grain, basis, fold, octaves, lacunarity, gain, salt);
}

float gs_fractal(vec2 p, mat3 grain, int basis, int fold, int octaves, float lacunarity, float gain,
                 int salt) {
  return gs_fractal(vec3(p, 0.0), true, grain, basis, fold, octaves, lacunarity, gain, salt);
}

// Shorthands for Perlin noise with lacunarity 2 and gain 1/2.

float gs_fbm(vec3 p, mat3 grain, int octaves, int salt) {
  return gs_fractal(p, grain, GS_PERLIN, GS_PLAIN, octaves, 2.0, 0.5, salt);
}

float gs_fbm(vec2 p, mat3 grain, int octaves, int salt) {
  return gs_fractal(p, grain, GS_PERLIN, GS_PLAIN, octaves, 2.0, 0.5, salt);
}

float gs_turbulence(vec3 p, mat3 grain, int octaves, int salt) {
  return gs_fractal(p, grain, GS_PERLIN, GS_BILLOW, octaves, 2.0, 0.5, salt);
}

float gs_turbulence(vec2 p, mat3 grain, int octaves, int salt) {
  return gs_fractal(p, grain, GS_PERLIN, GS_BILLOW, octaves, 2.0, 0.5, salt);
}

// Sums of gs_noise4 or gs_evolving4, from amplitude 1 down. Finer octaves evolve faster.
vec4 gs_octaves4(vec3 p, bool is_2d, mat3 grain, int octaves, float lacunarity, float gain,
                 bool evolves, float rate, int salt) {
  vec4 sum = vec4(0.0);
  float amplitude = 1.0;
  int count = gs_checked_octaves(octaves);
  for (int octave = 0; octave < count; octave++) {
    GsLattice lattice = gs_lattice(p, is_2d, grain, gs_grid(1.0), gs_octave_salt(salt, octave));
    sum += amplitude * gs_noise4_on(lattice, evolves, rate);
    grain = gs_next_octave(grain, lacunarity);
    amplitude *= gain;
    rate *= 1.4;
  }
  return sum;
}

vec4 gs_fbm4(vec3 p, mat3 grain, int octaves, float lacunarity, float gain, int salt) {
  return gs_octaves4(p, false, grain, octaves, lacunarity, gain, false, 0.0, salt);
}

vec4 gs_fbm4(vec2 p, mat3 grain, int octaves, float lacunarity, float gain, int salt) {
  return gs_octaves4(vec3(p, 0.0), true, grain, octaves, lacunarity, gain, false, 0.0, salt);
}

vec4 gs_evolving_fbm4(vec3 p, mat3 grain, int octaves, float gain, float rate, int salt) {
  return gs_octaves4(p, false, grain, octaves, 2.1, gain, true, rate, salt);
}

vec4 gs_evolving_fbm4(vec2 p, mat3 grain, int octaves, float gain, float rate, int salt) {
  return gs_octaves4(vec3(p, 0.0), true, grain, octaves, 2.1, gain, true, rate, salt);
}
