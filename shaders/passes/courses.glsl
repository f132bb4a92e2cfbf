// From a place on an unfolded wall to one in the pattern: see geometry/laying/table.py.

vec2 gs_in_pattern(vec2 wall) {
  // The first texel has a cell's size, the table's start and the courses' bottom. It may be all.
  vec4 head = texelFetch(gs_courses, ivec2(0), 0);
  if (head.x == 0.0 || wall.y < head.z) {
    return wall;
  }
  vec2 at = vec2(wall.x, wall.y - head.z) / head.xy;
  vec2 cell = clamp(floor(at), vec2(0.0), vec2(textureSize(gs_courses, 0) - 2));
  cell.x += step(texelFetch(gs_courses, ivec2(cell) + ivec2(0, 1), 0).w, at.x - cell.x);
  vec4 piece = texelFetch(gs_courses, ivec2(cell) + ivec2(0, 1), 0);
  vec2 within = (at - cell) * head.xy;
  return vec2(piece.x + piece.y * within.x, head.w + piece.z * head.y + within.y);
}
