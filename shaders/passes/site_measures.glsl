// Enlarges the coarse maps of what was measured. engine/mesh_maps.py has their channels.

#define GS_ENLARGED(map) \
  mix(mix(texelFetch(map, low, 0), texelFetch(map, ivec2(high.x, low.y), 0), t.x), \
      mix(texelFetch(map, ivec2(low.x, high.y), 0), texelFetch(map, high, 0), t.x), t.y)

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  vec2 uv = vec2(texelFetch(gs_spots, texel, 0).w, texelFetch(gs_normals, texel, 0).w);
  ivec2 size = textureSize(gs_coarse_0, 0);
  vec2 at = uv * gs_per_uv * vec2(size) - 0.5;
  vec2 t = fract(at);
  ivec2 low = clamp(ivec2(floor(at)), ivec2(0), size - 1);
  ivec2 high = clamp(ivec2(floor(at)) + 1, ivec2(0), size - 1);
  gs_fine_0 = GS_ENLARGED(gs_coarse_0);
  gs_fine_1 = GS_ENLARGED(gs_coarse_1);
}
