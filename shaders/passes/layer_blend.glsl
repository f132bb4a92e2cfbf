// Puts a layer on the surface beneath, where its score says so. Heights are in metres here.

float gs_past(float score, float blur) {
  float share = 1.0 / (1.0 + exp(-1.7 * clamp(score / max(blur, 1e-4), -20.0, 20.0)));
  return gs_saturate((share - 0.003) / 0.994);
}

// A thick layer rises from its outline over about its own thickness, and buries the relief.
float gs_heaped(float height, float smoothed, float own, float score, float cover) {
  float thickness = gs_setting_thickness.x;
  float slope = min(6.0 * max(thickness, 0.0) / gs_setting_breakup.x, 2.0) + 1e-4;
  float risen = cover * mix(1.0, 1.0 - exp(-max(score + 0.1, 0.0) / slope), gs_saturate(slope * 5.0));
  float buried = 1.0 - exp(-0.7 * abs(thickness) / (gs_setting_beneath.y * gs_setting_beneath.z));
  return height + risen * (buried * (smoothed - height) + thickness + own);
}

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  bool is_srgb = gs_uniforms.integers.y == 1;
  Surface under = gs_under_read(texel, is_srgb);
  gs_relief = texelFetch(gs_under_reliefs, texel, 0);
  float fault = gs_under_fault(texel);
  Surface s = under;

  if (dot(texelFetch(gs_needs, texel, 0).xyz, vec3(1.0)) > 0.0) {
    Surface over = gs_over_read(texel, is_srgb);
    fault = max(fault, gs_over_fault(texel));
    vec4 scores = texelFetch(gs_scores, texel, 0);
    float own = texelFetch(gs_over_reliefs, texel, 0).w - gs_setting_own.x;
    float hardness = cos(1.5707963 * gs_setting_softness.x);
    // The layer's high points spread first.
    float score = scores.x + 0.35 * hardness * clamp(own / gs_setting_own.y, -2.0, 2.0);
    float present = over.alpha * scores.w;
    float cover = present * gs_past(score, scores.y);
    own *= gs_setting_own.z;

    float bleed = gs_setting_bleed.x;
    float halo = bleed * present * smoothstep(-2.4 * bleed - 1e-4, 0.3, score);
    vec3 dye = over.color / max(max(over.color.r, max(over.color.g, over.color.b)), 1e-4);
    s.color *= mix(vec3(1.0), 0.6 * dye, halo * sqrt(halo));

    float height = gs_relief.w * gs_setting_beneath.z;
    float smoothed = scores.z * gs_setting_beneath.z;
#if defined(GS_BLEND_MIX)
    s = gs_mix(s, over, cover);
    height = gs_heaped(height, smoothed, own, score, cover);
#elif defined(GS_BLEND_RELIEF)
    height = gs_heaped(height, smoothed, own, score, cover);
#else
    height += cover * gs_setting_thickness.x;
#if defined(GS_BLEND_FILM)
    s = gs_mix(s, over, cover);
#else
    s.roughness = mix(s.roughness, over.roughness, 0.5 * cover);
#if defined(GS_BLEND_MULTIPLY)
    s.color *= mix(vec3(1.0), over.color, cover);
#else
    s.color += (1.0 - s.color) * over.color * cover;
#endif
#endif
#endif
    s.alpha = under.alpha;
    s = gs_kept(s, under, over);
    gs_relief.w = height / gs_setting_beneath.z;
  }
  gs_write(s, fault, is_srgb);
}
