// Each screen pixel's place in the recipe, and how much of the surface it covers.

void main() {
  float pixel = max(length(dFdx(gs_seen_place)), length(dFdy(gs_seen_place)));
  gs_place = vec4(gs_seen_place, max(pixel, 1e-7));
  gs_tilt_x = vec4(0.0, 0.0, 0.0, gs_seen_wall.x);
  gs_tilt_y = vec4(0.0, 0.0, 0.0, gs_seen_wall.y);
}
