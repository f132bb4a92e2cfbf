// The overall color, roughness and relief. engine/grading.py finds the numbers.

// Multiplies a small value by the gain, and keeps a large one under 1.
float gs_gain_within(float value, float gain) {
  return gain / (1.0 + (gain - 1.0) * value);
}

vec3 gs_recolored(vec3 color) {
  color = clamp(color, 1e-4, 1.0);
  vec3 hue = log(color);
  hue -= dot(hue, vec3(1.0 / 3.0));
  // What has the material's own hue takes the new one. What is grey, such as mortar, stays grey.
  vec3 own = gs_setting_own_hue.rgb;
  float share = clamp((dot(hue, own) + 0.02) / (dot(own, own) + 0.02), 0.0, 1.3);
  vec3 moved = color * exp(share * gs_setting_new_hue.rgb + gs_setting_cast.rgb);
  float luminance = min(dot(color, vec3(0.2126, 0.7152, 0.0722)), 0.995);
  // The luminance goes to the strongest channel, so that a pure color is not clipped.
  float peak = max(moved.r, max(moved.g, moved.b));
  return moved * (luminance * gs_gain_within(luminance, gs_setting_gains.x) / peak);
}

Surface gs_graded(Surface s) {
  if (gs_setting_gains.x > 0.0) {
    s.color = gs_recolored(s.color);
#ifdef GS_HAS_SHEEN_COLOR
    s.sheen_color = gs_recolored(s.sheen_color);
#endif
  }
  if (gs_setting_gains.y > 0.0) {
    float roughness = clamp(s.roughness, 0.002, 0.998);
    s.roughness = roughness * gs_gain_within(roughness, gs_setting_gains.y);
  }
  s.height *= gs_setting_relief.x;
  return s;
}
