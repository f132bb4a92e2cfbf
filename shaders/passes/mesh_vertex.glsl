// Lays the mesh out in UV space. Margins lie deeper the further they are from their island, so
// the nearest island wins each texel.

void main() {
  gs_texel = gs_corner_texel.xy - gs_window.xy;
  gs_position = (gs_to_block * vec4(gs_corner_position, 1.0)).xyz;
  gs_in_block = gs_corner_place;
  gs_wall = gs_corner_wall;
  gs_normal = gs_corner_normal;
  gs_tangent = gs_corner_tangent;
  gl_Position = vec4(2.0 * gs_texel / gs_window.zw - 1.0, 1.5 * gs_corner_texel.z - 0.75, 1.0);
}
