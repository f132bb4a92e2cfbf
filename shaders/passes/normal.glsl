// Tangent-space normals from the heights of the four neighbouring texels.

// The rise to a neighbour, and 1; or zeros if that texel belongs to another part of the surface.
vec2 rise(ivec2 texel, vec4 here, float pixel) {
  vec4 there = texelFetch(gs_reliefs, clamp(texel, ivec2(0), textureSize(gs_reliefs, 0) - 1), 0);
  vec4 change = there - here;
  return dot(change.xyz, change.xyz) < 9.0 * pixel * pixel ? vec2(change.w, 1.0) : vec2(0.0);
}

float slope(ivec2 texel, ivec2 stride, vec4 here, float pixel) {
  vec2 ahead = rise(texel + stride, here, pixel);
  vec2 behind = rise(texel - stride, here, pixel);
  return (ahead.x - behind.x) / (max(ahead.y + behind.y, 1.0) * pixel);
}

// The model's own normal map, in the bake's tangent space and with a z of 1. gs_kept has its
// strength, and then its size.
vec3 kept(ivec2 texel) {
#if GS_KEEPS
  vec4 turn = texelFetch(gs_data_0, texel, 0);
  GsImage image = gs_image_at(vec4(0.0, 0.0, gs_kept.zw));
  vec3 own = (255.0 * gs_uv_image(image, texel, 4).xyz - 128.0) / 127.0;
  return vec3(gs_kept.x * (turn.xy * own.x + turn.zw * own.y) / max(own.z, 0.02), 1.0);
#else
  return vec3(0.0, 0.0, 1.0);
#endif
}

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  vec4 here = texelFetch(gs_reliefs, texel, 0);
  float pixel = abs(texelFetch(gs_places, texel, 0).w);
  vec3 normal =
      normalize(kept(texel)
                - slope(texel, ivec2(1, 0), here, pixel) * texelFetch(gs_tilts_x, texel, 0).xyz
                - slope(texel, ivec2(0, 1), here, pixel) * texelFetch(gs_tilts_y, texel, 0).xyz);
#if GS_ENCODED
  // Rounded here, as drivers disagree on whether flat, 127.5, is 127 or 128.
  normal = floor(127.5 * normal + 128.01) / 255.0;
#endif
#if GS_OCCLUDES
  gs_result = vec4(normal, occlusion(texel, here, pixel));
#else
  gs_result = vec4(normal, 1.0);
#endif
}
