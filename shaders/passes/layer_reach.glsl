// Writes the depth where one projection of a layer may show, so that later passes keep to that. It
// takes whole blocks of four texels, as screen derivatives pair them up.

void main() {
  ivec2 block = ivec2(gl_FragCoord.xy) & ~1;
  ivec2 far = min(block + 1, textureSize(gs_needs, 0) - 1);
  vec4 needs = texelFetch(gs_needs, block, 0) + texelFetch(gs_needs, ivec2(far.x, block.y), 0)
      + texelFetch(gs_needs, ivec2(block.x, far.y), 0) + texelFetch(gs_needs, far, 0);
  if (dot(needs, gs_pick) == 0.0) {
    discard;
  }
  gs_result = vec4(0.0);
}
