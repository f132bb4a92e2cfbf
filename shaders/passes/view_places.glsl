// Each screen pixel's place in the recipe, and how much of the surface it covers.

void main() {
  float pixel = max(length(dFdx(gs_seen_place)), length(dFdy(gs_seen_place)));
  vec2 wall = gs_in_pattern(gs_seen_wall);
  // A tile's place is its flat one.
  float is_tile = step(distance(gs_seen_place.xy, gs_seen_wall), 1e-4);
  vec3 place = vec3(gs_seen_place.xy + is_tile * (wall - gs_seen_wall), gs_seen_place.z);
  gs_place = vec4(place, max(pixel, 1e-7));
  vec3 facing = gs_facing_among(gs_seen_position, gs_seen_place, gs_seen_normal);
  gs_faces = vec4(mix(facing, vec3(0.0, 0.0, 1.0), is_tile), 0.0);
  gs_tilt_x = vec4(1.0, 0.0, 0.0, wall.x);
  gs_tilt_y = vec4(0.0, 1.0, 0.0, wall.y);
}
