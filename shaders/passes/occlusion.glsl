// The share of an even sky's light that reaches each texel of a tile, from the horizon in eight
// directions. GS_REACH is how many texels out the search goes.

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  ivec2 last = textureSize(gs_reliefs, 0) - 1;
  vec4 here = texelFetch(gs_reliefs, texel, 0);
  float open = 0.0;
  for (int i = 0; i < 4; i++) {
    ivec2 direction = i == 3 ? ivec2(0, 1) : ivec2(1, i - 1);
    vec2 horizons = vec2(-1e9);
    for (int reach = 1; reach <= GS_REACH; reach *= 2) {
      vec4 ahead = texelFetch(gs_reliefs, clamp(texel + reach * direction, ivec2(0), last), 0);
      vec4 behind = texelFetch(gs_reliefs, clamp(texel - reach * direction, ivec2(0), last), 0);
      vec2 rises = vec2(ahead.w, behind.w) - here.w;
      horizons = max(horizons, rises / (float(reach) * length(vec2(direction) * gs_step)));
    }
    // Opposite horizons are taken together, so that a bare slope does not shade itself.
    float raised = max(0.5 * (atan(horizons.x) + atan(horizons.y)), 0.0);
    open += 0.25 * cos(raised) * cos(raised);
  }
  gs_result = vec4(min(open, 1.0));
}
