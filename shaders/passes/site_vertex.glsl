// Vertex stage of the pass that tells each texel more of its mesh. A bake's corners are texels
// with a margin's depth, and a view's are positions. The matrix takes either to the target.

void main() {
  gs_site_spot = gs_corner_spot;
  gs_site_normal = gs_corner_normal;
  gs_site_0 = gs_corner_data_0;
  gs_site_1 = gs_corner_data_1;
  gl_Position = gs_to_clip * vec4(gs_corner_position, 1.0);
}
