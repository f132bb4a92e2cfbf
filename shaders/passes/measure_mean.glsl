// The mean of nine texels' rays, but for those of another part of the surface.

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  vec3 spot = texelFetch(gs_spots, texel, 0).xyz;
  vec3 normal = texelFetch(gs_normals, texel, 0).xyz;
  vec4 sum = vec4(0.0);
  for (int i = 0; i < 9; i++) {
    ivec2 at = clamp(texel + ivec2(i % 3, i / 3) - 1, ivec2(0), textureSize(gs_spots, 0) - 1);
    bool is_beside = distance(texelFetch(gs_spots, at, 0).xyz, spot) < 3.0 * gs_lengths.y
        && dot(texelFetch(gs_normals, at, 0).xyz, normal) > 0.5;
    sum += is_beside ? texelFetch(gs_source, at, 0) : vec4(0.0);
  }
  gs_result = sum / max(sum.w, 1.0);
}
