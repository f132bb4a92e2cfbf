// Evaluates the recipe once a texel and writes every map in the one draw.

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  vec4 gs_place = texelFetch(gs_places, texel, 0);
  vec2 on_surface = vec2(texelFetch(gs_tilts_x, texel, 0).w, texelFetch(gs_tilts_y, texel, 0).w);
  vec3 facing = cross(dFdx(gs_place.xyz), dFdy(gs_place.xyz)) / (gs_place.w * gs_place.w);
  gs_facing = normalize(clamp(facing, -1e6, 1e6) + vec3(0.0, 0.0, 1e-9));
  gs_pixel = gs_place.w;
  gs_period = gs_uniforms.periods.xy;
  gs_time = gs_setting_time.x;
  gs_loop = gs_setting_loop.x;
  gs_seed = uint(gs_uniforms.integers.x);
  gs_load_parameters();
  Surface s = gs_evaluate(gs_place.xyz, on_surface);

  // Read from the bits, since a compiler may assume that NaN never occurs.
  bool broken = (floatBitsToUint(gs_total(s)) & 0x7f800000u) == 0x7f800000u;
  gs_write(s, gs_too_many_octaves ? 1.0 : broken ? 0.5 : 0.0, gs_uniforms.integers.y == 1);
  gs_relief = vec4(gs_place.xyz, s.height);
}
