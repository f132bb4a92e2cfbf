// Reports the size at which a laid recipe repeats.

void main() {
  gs_load_parameters();
  gs_result = vec4(pattern().repeat, 0.0, 0.0);
#ifdef GS_MOST_TURNS
  if (gs_is_cut_short()) {
    gs_result.zw = vec2(float(gs_turns), float(gs_longest_loop));
  }
#endif
}
