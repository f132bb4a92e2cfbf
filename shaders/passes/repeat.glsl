// Reports the size at which a laid recipe repeats.

void main() {
  gs_load_parameters();
  gs_result = vec4(pattern().repeat, 0.0, 0.0);
}
