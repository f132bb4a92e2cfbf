// Evaluates the recipe once a texel and writes every map in the one draw.

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  vec4 gs_place = texelFetch(gs_places, texel, 0);
  vec2 on_surface = vec2(texelFetch(gs_tilts_x, texel, 0).w, texelFetch(gs_tilts_y, texel, 0).w);
  vec3 facing = cross(dFdx(gs_place.xyz), dFdy(gs_place.xyz)) / (gs_place.w * gs_place.w);
  gs_facing = normalize(clamp(facing, -1e6, 1e6) + vec3(0.0, 0.0, 1e-9));
  gs_pixel = gs_place.w;
  gs_period = gs_uniforms.periods.xy;
  gs_time = gs_uniforms.periods.z;
  gs_loop = gs_uniforms.periods.w;
  gs_seed = uint(gs_uniforms.integers.x);
  gs_load_parameters();
  Surface s = gs_evaluate(gs_place.xyz, on_surface);

  // Read from the bits, since a compiler may assume that NaN never occurs.
  float total =
      dot(s.color + s.emission, vec3(1.0)) + s.roughness + s.metallic + s.height + s.alpha;
  bool broken = (floatBitsToUint(total) & 0x7f800000u) == 0x7f800000u;

  vec3 rgb = gs_uniforms.integers.y == 1 ? gs_to_srgb(s.color) : s.color;
  gs_color = clamp(vec4(rgb, s.alpha), 0.0, 1.0);
  float fault = gs_too_many_octaves ? 1.0 : broken ? 0.5 : 0.0;
  gs_finish = clamp(vec4(s.roughness, s.metallic, fault, 0.0), 0.0, 1.0);
  gs_relief = vec4(gs_place.xyz, s.height);
#if GS_EMITS
  gs_emission = vec4(max(s.emission, 0.0), 0.0);
#endif
}
