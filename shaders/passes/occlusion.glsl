// The share of an even sky's light that reaches a texel, from the horizon in eight directions.
// GS_REACH is how many texels out the search goes.

// The slope up to another texel. One that belongs to another part of the surface hides nothing.
float slope_to(ivec2 texel, vec4 here, float furthest) {
  ivec2 last = textureSize(gs_reliefs, 0) - 1;
  vec4 change = texelFetch(gs_reliefs, clamp(texel, ivec2(0), last), 0) - here;
  float away = length(clamp(change.xyz, -1e9, 1e9));
  return away < furthest ? change.w / max(away, 1e-12) : -1e9;
}

float occlusion(ivec2 texel, vec4 here, float pixel) {
  float open = 0.0;
  for (int i = 0; i < 4; i++) {
    ivec2 direction = i == 3 ? ivec2(0, 1) : ivec2(1, i - 1);
    vec2 horizons = vec2(-1e9);
    for (int reach = 1; reach <= GS_REACH; reach *= 2) {
      float furthest = 3.0 * float(reach) * pixel;
      horizons = max(horizons, vec2(slope_to(texel + reach * direction, here, furthest),
                                    slope_to(texel - reach * direction, here, furthest)));
    }
    // Opposite horizons are taken together, so that a bare slope does not shade itself.
    float raised = max(0.5 * (atan(horizons.x) + atan(horizons.y)), 0.0);
    open += 0.25 * cos(raised) * cos(raised);
  }
  return min(open, 1.0);
}
