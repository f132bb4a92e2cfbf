// Signed distances to shapes about the origin: negative inside. Draw them with gs_inside.

float gs_circle(vec2 p, float radius) {
  return length(p) - radius;
}

float gs_sphere(vec3 p, float radius) {
  return length(p) - radius;
}

float gs_box(vec3 p, vec3 size) {
  vec3 beyond = abs(p) - 0.5 * size;
  return length(max(beyond, 0.0)) + min(max(beyond.x, max(beyond.y, beyond.z)), 0.0);
}

float gs_box(vec2 p, vec2 size) {
  return gs_box(vec3(p, 0.0), vec3(size, 1e9));
}

// Not signed: the distance to the line from a to b.
float gs_segment(vec2 p, vec2 a, vec2 b) {
  vec2 run = b - a;
  return length(p - a - run * clamp(dot(p - a, run) / max(dot(run, run), 1e-20), 0.0, 1.0));
}

// It points up, and fills a box of this size.
float gs_triangle(vec2 p, vec2 size) {
  vec2 q = vec2(abs(p.x), p.y + 0.5 * size.y);
  vec2 foot = vec2(0.5 * size.x, 0.0);
  float away = min(gs_segment(q, vec2(0.0), foot), gs_segment(q, foot, vec2(0.0, size.y)));
  return q.y > 0.0 && q.x * size.y < foot.x * (size.y - q.y) ? -away : away;
}

// Likewise. The head is `head` long, and the shaft is `shaft` wide.
float gs_arrow(vec2 p, vec2 size, float head, float shaft) {
  vec2 q = vec2(abs(p.x), p.y + 0.5 * size.y);
  vec2 foot = vec2(0.5 * shaft, 0.0);
  vec2 neck = vec2(0.5 * shaft, size.y - head);
  vec2 barb = vec2(0.5 * size.x, neck.y);
  float away = min(min(gs_segment(q, vec2(0.0), foot), gs_segment(q, foot, neck)),
                   min(gs_segment(q, neck, barb), gs_segment(q, barb, vec2(0.0, size.y))));
  bool is_inside = q.y < neck.y ? q.y > 0.0 && q.x < foot.x : q.x * head < barb.x * (size.y - q.y);
  return is_inside ? -away : away;
}

float gs_union(float a, float b) {
  return min(a, b);
}

float gs_intersection(float a, float b) {
  return max(a, b);
}

float gs_difference(float a, float b) {
  return max(a, -b);
}
