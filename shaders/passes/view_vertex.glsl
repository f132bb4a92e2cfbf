// Vertex stage of the viewport's passes. Positions and normals go on in the camera's space.

void main() {
  vec4 position = gs_to_view * vec4(gs_corner_position, 1.0);
  mat3 axes = mat3(gs_to_view[0].xyz, gs_to_view[1].xyz, gs_to_view[2].xyz);
  mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
  gs_seen_position = position.xyz;
  gs_seen_normal = normalize(cofactors * gs_corner_normal);
  gs_seen_place = gs_corner_place;
  gs_seen_wall = gs_corner_wall;
  gl_Position = gs_view.projection * position;
}
