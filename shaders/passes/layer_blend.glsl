// Puts a layer on the surface beneath, where its score says so. Heights are in metres here.

float gs_past(float score, float blur) {
  float share = 1.0 / (1.0 + exp(-1.7 * clamp(score / max(blur, 1e-4), -20.0, 20.0)));
  return gs_saturate((share - 0.003) / 0.994);
}

// How far a layer moves the height towards level. It fills hollows, and thins over peaks without
// cutting into them. A deep one evens out the broad swells too.
float gs_levelling(float height, float smoothed) {
  float depth = abs(gs_setting_thickness.x);
  float mean = gs_setting_beneath.x * gs_setting_beneath.z / (gs_setting_beneath.w - 1.0);
  float swell = smoothed - mean;
  float level = smoothed - 0.92 * swell * depth / (length(vec2(depth, 0.9 * swell)) + 1e-9);
  float deep = 0.7 * depth / (gs_setting_beneath.y * gs_setting_beneath.z);
  float buried = 1.0 - exp(-deep * (1.0 + deep));
  return max(buried * (level - height), -depth);
}

// The share of its thickness that a layer lacks near its outline. A soft one swells from there,
// and a brittle one breaks off short.
float gs_thinning(float score, float brittle) {
  float shoulder = min(6.0 * max(gs_setting_thickness.x, 0.0) / gs_setting_breakup.x, 3.0) + 1e-4;
  float left = 1.0 - gs_saturate((score + 0.1) / shoulder);
  return left * left * gs_saturate(5.0 * shoulder) * (1.0 - 0.6 * brittle);
}

// A stain filters the light, so thin rust is yellow. It also leaves some pigment, which is what
// shows on a dark surface. What has no hue, such as snow, only wets.
Surface gs_stained(Surface s, vec3 source, float stain) {
  vec3 hue = max(source, 1e-4) / max(max(source.r, max(source.g, source.b)), 1e-4);
  float palest = min(hue.r, min(hue.g, hue.b));
  vec3 absorbed = -log(hue) * (0.3 + 0.7 * log(hue) / (log(palest) - 0.01));
  vec3 pigment = 1.9 * max(source.r, max(source.g, source.b)) * exp(-absorbed);
  s.color *= exp(-stain * (0.8 * palest + 0.5 + 1.2 * min(absorbed, 2.5)));
  s.color = mix(s.color, min(pigment, 0.9), 0.6 * stain * (1.0 - palest));
  s.metallic *= 1.0 - 0.7 * stain * (1.0 - palest);
  return s;
}

// Along a break, a coat loses its skin and shows its dull body or its primer.
Surface gs_skinned(Surface s, float rim) {
  float luminance = dot(s.color, vec3(0.2126, 0.7152, 0.0722));
  s.color = mix(s.color, vec3(1.0, 0.94, 0.84) * (0.17 + 0.33 * luminance), 0.8 * rim);
  s.roughness = mix(s.roughness, 0.85, rim);
  s.metallic *= 1.0 - rim;
  return s;
}

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  bool is_srgb = gs_uniforms.integers.y == 1;
  Surface under = gs_under_read(texel, is_srgb);
  gs_relief = texelFetch(gs_under_reliefs, texel, 0);
  float fault = gs_under_fault(texel);
  vec4 needs = texelFetch(gs_needs, texel, 0);
  Surface s = under;

  if (dot(needs.xyz, vec3(1.0)) > 0.0) {
    Surface over = gs_over_read(texel, is_srgb);
    fault = max(fault, gs_over_fault(texel));
    vec4 scores = texelFetch(gs_scores, texel, 0);
    float own = texelFetch(gs_over_reliefs, texel, 0).w - gs_setting_own.x;
    float hardness = cos(1.5707963 * gs_setting_softness.x);
    float brittle = scores.y < 0.0 ? 1.0 : 0.0;
    float blur = abs(scores.y);
    // The high points of what grows or settles spread first.
    float lead = 0.35 * hardness * (1.0 - brittle) * clamp(own / gs_setting_own.y, -2.0, 2.0);
    float score = scores.x + lead;
    float present = over.alpha * scores.w;
    float cover = present * gs_past(score, blur);
    float thin = gs_thinning(score, brittle);

    float height = gs_relief.w * gs_setting_beneath.z;
    float rise = gs_setting_thickness.x;
#if defined(GS_BLEND_MIX) || defined(GS_BLEND_RELIEF)
    rise += own * gs_setting_own.z + gs_levelling(height, scores.z * gs_setting_beneath.z);
    rise *= 1.0 - thin;
#endif
    height += cover * rise;

#if defined(GS_BLEND_MIX)
    // The coat is the layer if that stands out, and the surface beneath if the layer is sunk in.
    float side = sign(gs_setting_thickness.x);
    float rim = brittle * hardness * present * gs_past(0.4 - side * score, blur);
    s = gs_skinned(s, rim * max(-side, 0.0));
    over = gs_skinned(over, rim * max(side, 0.0));
    // Thin snow is slush, and the fringe of moss is damp and dark.
    over.color *= 1.0 - 0.4 * thin * hardness * (1.0 - brittle);
#endif
    s = gs_stained(s, over.color, present * needs.w);
#if defined(GS_BLEND_MIX) || defined(GS_BLEND_FILM)
    s = gs_mix(s, over, cover);
#elif defined(GS_BLEND_MULTIPLY)
    s.roughness = mix(s.roughness, over.roughness, 0.5 * cover);
    s.color *= mix(vec3(1.0), over.color, cover);
#elif defined(GS_BLEND_SCREEN)
    s.roughness = mix(s.roughness, over.roughness, 0.5 * cover);
    s.color += (1.0 - s.color) * over.color * cover;
#endif
    s.alpha = under.alpha;
    s = gs_kept(s, under, over);
    gs_relief.w = height / gs_setting_beneath.z;
  }
  gs_write(s, fault, is_srgb);
}
