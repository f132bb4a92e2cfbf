// What water leaves behind, and hue that drifts by itself.

// From 0 to 1: streaks about `width` wide, which start abruptly and die away over about `reach`.
float gs_runs(vec3 p, bool is_2d, vec3 down, float width, float reach, int salt) {
  mat3 grain = gs_stretch(gs_grain(3.0 * width), down, 0.5 * reach / width);
  vec4 streaks = gs_cascade(p, is_2d, grain, 4, 0.7, salt);
  vec4 sources = gs_octaves4(p, is_2d, gs_grain(reach), 2, 3.1, 0.3, false, 0.0, 8192 + salt);
  float fallen = fract(dot(p, gs_frequency(down / reach)) + 1.2 * sources.x + 0.03 * streaks.y);
  float start = 0.04 + gs_pixel / reach;
  float left = mix(0.33, smoothstep(0.0, start, fallen) * (1.0 - fallen) * (1.0 - fallen),
                   gs_visible(0.3 * reach));
  float blur = sqrt(1.0 - gs_visible(width) * gs_visible(width));
  return left * gs_threshold(-0.6, 1.6, streaks.x + 3.0 * sources.y, 0.7 * blur);
}

float gs_runs(vec3 p, vec3 down, float width, float reach, int salt) {
  return gs_runs(p, false, down, width, reach, salt);
}

// Down is -y.
float gs_runs(vec2 p, float width, float reach, int salt) {
  return gs_runs(vec3(p, 0.0), true, vec3(0.0, -1.0, 0.0), width, reach, salt);
}

// Dried puddles over about `share` of the surface. x is 1 inside them, and y is 1 on the tide marks
// that they left as they shrank.
vec2 gs_pools(vec3 p, bool is_2d, mat3 grain, float share, int salt) {
  vec4 ground = gs_cascade(p, is_2d, grain, 6, 0.5, salt);
  float odds = clamp(share, 1e-4, 0.9999);
  float depth = ground.x + 0.55 * log(odds / (1.0 - odds));
  float size = gs_lattice(p, is_2d, grain, gs_grid(1.0), salt).finest;
  float blur = min(2.0 * gs_pixel / size, 0.9);
  float inside = gs_threshold(-0.04, 0.04, depth, blur);
  float ebb = fract(max(1.3 * depth + 0.15 * ground.y, 0.0));
  float mark = mix(pow(1.0 - ebb, 6.0), 0.16, smoothstep(0.03, 0.3, blur));
  return inside * vec2(1.0, mark * gs_saturate(0.7 + 0.3 * ground.z));
}

vec2 gs_pools(vec3 p, mat3 grain, float share, int salt) {
  return gs_pools(p, false, grain, share, salt);
}

vec2 gs_pools(vec2 p, mat3 grain, float share, int salt) {
  return gs_pools(vec3(p, 0.0), true, grain, share, salt);
}

// The color at its own luminance, moved from blue to amber by shift.x and from green to magenta by
// shift.y. 0.02 is just seen.
vec3 gs_shift_hue(vec3 color, vec2 shift) {
  vec3 weights = vec3(0.2126, 0.7152, 0.0722);
  color = max(color, 0.0);
  vec3 moved = color * exp(shift.x * vec3(0.5, 0.0, -1.0) + shift.y * vec3(0.5, -0.25, 0.5));
  return moved * (dot(color, weights) / max(dot(moved, weights), 1e-9));
}

// That shift by noise, with `amount` as its standard deviation on each axis.
vec3 gs_drift_hue(vec3 color, vec3 p, mat3 grain, vec2 amount, int salt) {
  return gs_shift_hue(color, amount * gs_cascade(p, grain, 4, 0.7, salt).xy);
}

vec3 gs_drift_hue(vec3 color, vec2 p, mat3 grain, vec2 amount, int salt) {
  return gs_shift_hue(color, amount * gs_cascade(p, grain, 4, 0.7, salt).xy);
}
