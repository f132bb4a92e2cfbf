// The sRGB transfer curve of IEC 61966-2-1. Both directions clamp to [0, 1].

vec3 gs_to_linear(vec3 srgb) {
  vec3 c = clamp(srgb, 0.0, 1.0);
  return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c));
}

vec3 gs_to_srgb(vec3 rgb) {
  vec3 c = clamp(rgb, 0.0, 1.0);
  vec3 curved = 1.055 * pow(max(c, 0.003), vec3(1.0 / 2.4)) - 0.055;
  return mix(c * 12.92, curved, step(0.0031308, c));
}

// The surface of a short-form recipe. NaN and infinity are kept, so that they get reported.
Surface gs_painted(vec3 srgb) {
  Surface s = gs_surface();
  s.color = any(isnan(srgb)) || any(isinf(srgb)) ? srgb : gs_to_linear(srgb);
  return s;
}

// A ramp through three colors, at 0, 1/2 and 1. `blur` is as for gs_threshold.
vec3 gs_ramp(vec3 low, vec3 middle, vec3 high, float t, float blur) {
  float span = 3.46 * blur;
  vec3 away = vec3(gs_soft_abs(t, span), gs_soft_abs(t - 0.5, span), gs_soft_abs(t - 1.0, span));
  return low + (middle - low) * (away.x - away.y + 0.5) + (high - middle) * (away.y - away.z + 0.5);
}

// A blend made in sRGB, as the textbook formulas make theirs.
vec3 gs_mix_srgb(vec3 first, vec3 second, float t) {
  return gs_to_linear(mix(gs_to_srgb(first), gs_to_srgb(second), t));
}

// The light of something hot, which is `tint` at a heat of 1. The tint's weak channels fall
// fastest as it cools, so an orange goes to deep red, as a black body does.
vec3 gs_glow(vec3 tint, float heat) {
  return tint * pow(vec3(max(heat, 1e-6)), 2.0 - 1.3 * log(max(tint, 0.01)));
}
