// The first texel has the size at which a laid recipe repeats. The second has its courses' height,
// if they are level and regular, with its joint and the y at which a course starts.

void main() {
  gs_load_parameters();
  GsLayout laid = pattern();
  gs_result = vec4(laid.repeat, 0.0, 0.0);
#ifdef GS_MOST_TURNS
  if (gs_is_cut_short()) {
    gs_result.zw = vec2(float(gs_turns), float(gs_longest_loop));
  }
#endif
  if (gl_FragCoord.x > 1.0) {
    bool has_courses = laid.kind <= GS_FLEMISH_BOND && laid.heading.x == 1.0;
    gs_result = vec4(has_courses ? laid.pitch.y : 0.0, laid.joint, -laid.start.y, 0.0);
  }
}
