// Structs, and searches that branch differently in each pixel.
vec3 color(vec3 p) {
  GsCell cell = gs_cell(p, gs_grain(0.4), 1.0, 0);
  return 0.3 + vec3(0.7 * cell.f1, 0.5 * cell.f2, 3.0 * cell.edge);
}
