// The middle and the length of the piece at each texel of a rectangle.

void main() {
  gs_period = gs_uniforms.periods.xy;
  gs_seed = uint(gs_uniforms.integers.x);
  gs_load_parameters();
  GsLayout laid = pattern();
  vec2 p = gs_setting_window.xy + (floor(gl_FragCoord.xy) + 0.5) * gs_setting_window.zw;
  GsBed bed = gs_bed_at(laid, gs_rotated(p, laid.heading) + laid.start);
  gs_result = vec4(gs_unrotated(bed.middle - laid.start, laid.heading), bed.pitch.x, 0.0);
}
