// One projection's part of one of a layer's textures. The target adds the parts up.

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  float share = dot(texelFetch(gs_needs, texel, 0), gs_pick);
  gs_result = share > 0.0 ? share * texelFetch(gs_source, texel, 0) : vec4(0.0);
}
