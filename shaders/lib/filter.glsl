// Keeps detail finer than a pixel from aliasing. Lengths are in metres.

// The share of the pixel that lies inside a shape, from its signed distance (negative inside).
float gs_inside(float away) {
  return clamp(0.5 - away / gs_pixel, 0.0, 1.0);
}

// The share of the pixel that a line covers, at a distance from its middle.
float gs_line(float away, float width) {
  float reach = 0.5 * gs_pixel;
  return max(min(away + reach, 0.5 * width) - max(away - reach, -0.5 * width), 0.0) / gs_pixel;
}

// A bell-shaped line, 1 in the middle and 0 a radius away. A larger pixel spreads it and keeps
// its sum.
float gs_soft_line(float away, float radius) {
  float spread = inversesqrt(radius * radius + gs_pixel * gs_pixel);
  float bell = max(1.0 - away * away * spread * spread, 0.0);
  return bell * bell * radius * spread;
}

// The share of the pixel that a disc covers. One smaller than the pixel dims, and keeps its sum.
float gs_spot(float away, float radius) {
  float drawn = max(radius, 0.5 * gs_pixel);
  return gs_inside(away - drawn) * radius * radius / (drawn * drawn + gs_pixel * gs_pixel / 12.0);
}

// How much of a random pattern with features of this size survives the average over a pixel.
// Blend from the pattern's mean by it.
float gs_visible(float size) {
  return 1.0 - smoothstep(0.0, 2.2, gs_pixel / size);
}

// How much a smooth value changes across the pixel. Call it before any branch, and never on the
// result of fract or floor, whose jump would draw a false line.
float gs_footprint(float value) {
  return max(abs(dFdx(value)), abs(dFdy(value)));
}

// 1 for the first `duty` of each whole number of `phase`, averaged over the phase's footprint.
float gs_stripes(float phase, float duty, float footprint) {
  float width = max(footprint, 1e-4);
  vec2 ends = fract(phase) + vec2(-0.5, 0.5) * width;
  vec2 sums = floor(ends) * duty + min(fract(ends), duty);
  return (sums.y - sums.x) / width;
}

// A smooth step whose input has lost detail to filtering. `blur` is the standard deviation of
// what was lost: widening the step by it keeps the mean.
float gs_threshold(float low, float high, float value, float blur) {
  float reach = sqrt(0.25 * (high - low) * (high - low) + 5.0 * blur * blur + 1e-12);
  return smoothstep(-reach, reach, value - 0.5 * (low + high));
}

// More than float32 can tell apart. The engine reports a recipe that asks for more.
const int GS_MOST_OCTAVES = 32;
bool gs_too_many_octaves = false;

int gs_checked_octaves(int octaves) {
  gs_too_many_octaves = gs_too_many_octaves || octaves > GS_MOST_OCTAVES;
  return min(octaves, GS_MOST_OCTAVES);
}

// That standard deviation, for a channel of gs_fbm4 with these settings.
float gs_blur(float size, int octaves, float lacunarity, float gain) {
  float variance = 0.0;
  float amplitude = 0.19;
  int count = gs_checked_octaves(octaves);
  for (int octave = 0; octave < count; octave++) {
    float kept = gs_visible(size);
    variance += amplitude * amplitude * (1.0 - kept * kept);
    size /= lacunarity;
    amplitude *= gain;
  }
  return sqrt(variance);
}

// Likewise for gs_noise4.
float gs_blur(float size) {
  return gs_blur(size, 1, 1.0, 1.0);
}

// The mean of |value| over a pixel across which it changes by `span`.
float gs_soft_abs(float value, float span) {
  float within = max(0.5 * span - abs(value), 0.0);
  return abs(value) + within * within / max(span, 1e-12);
}
