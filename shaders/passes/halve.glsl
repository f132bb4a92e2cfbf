// Every second texel of a texture, times a gain and plus a bias. It keeps to the places drawn.

void main() {
  ivec2 texel = min(2 * ivec2(gl_FragCoord.xy), textureSize(gs_places, 0) - 1);
  if (texelFetch(gs_places, texel, 0).w == 0.0) {
    discard;
  }
  gs_result = texelFetch(gs_source, texel, 0) * gs_gain + gs_bias;
}
