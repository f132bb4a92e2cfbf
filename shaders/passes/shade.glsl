// Evaluates the recipe once a texel and writes every map in the one draw.

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  vec4 gs_place = texelFetch(gs_places, texel, 0);
  vec2 on_surface = vec2(texelFetch(gs_tilts_x, texel, 0).w, texelFetch(gs_tilts_y, texel, 0).w);
  gs_facing = normalize(texelFetch(gs_facings, texel, 0).xyz + vec3(0.0, 0.0, 1e-9));
#ifdef GS_READS_MESH
  vec4 measured = texelFetch(gs_measured, texel, 0);
  gs_occlusion = measured.x;
  gs_thickness = measured.y;
  gs_curvature = measured.z;
#endif
  gs_pixel = abs(gs_place.w);
  gs_period = gs_uniforms.periods.xy;
  gs_time = gs_setting_time.x;
  gs_loop = gs_setting_loop.x;
  gs_seed = uint(gs_uniforms.integers.x);
  gs_load_parameters();
#ifdef GS_MOST_TURNS
  // Beyond a tile or a face, a loop need not end. Such a texel only lends its neighbours a slope,
  // and gets too few turns to use up those that a software driver shares among them.
  bool is_shown = gs_place.w > 0.0;
  gs_turns = is_shown ? gs_turns : GS_MOST_TURNS - GS_MOST_TURNS / 50;
#endif
  Surface s = gs_evaluate(gs_place.xyz, on_surface);

  // Read from the bits, since a compiler may assume that NaN never occurs.
  bool broken = (floatBitsToUint(gs_total(s)) & 0x7f800000u) == 0x7f800000u;
  s = gs_graded(s);
#ifdef GS_HAS_ANISOTROPY
  float turns = gs_from_tangent(s.anisotropy_angle, gs_place.xyz, on_surface);
  s.anisotropy_angle = s.anisotropy > 0.0 ? turns : 0.0;
#endif
  gs_write(s, gs_too_many_octaves ? 1.0 : broken ? 0.5 : 0.0, gs_uniforms.integers.y == 1);
  gs_relief = vec4(gs_place.xyz, s.height);
#ifdef GS_MOST_TURNS
  if (gs_is_cut_short()) {
    gs_relief = is_shown ? vec4(-1e38, 0.0, float(gs_turns), float(gs_longest_loop))
                         : vec4(1e15, 1e15, 1e15, 0.0);
  }
#endif
}
