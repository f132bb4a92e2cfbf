// Follows a ray through the tree of boxes that geometry/box_tree.py builds.

struct GsHit {
  float away;   // along the ray. For a miss, how far it was to go
  vec3 normal;  // the facet's, or 0 for a miss
  int node;
  vec2 within;  // the shares of the triangle's second and third corner
};

vec4 gs_node_part(int node, int part) {
  return texelFetch(gs_tree, ivec2(3 * (node & 1023) + part, node >> 10), 0);
}

// A ray starts on the surface, and passes any triangle whose plane is within `slack` of its start.
// Where two objects touch, it meets the one that it enters before the one that it leaves.
GsHit gs_traced(vec3 start, vec3 way, float furthest, float slack, int nodes) {
  vec3 per_metre = 1.0 / (way + 1e-12 * (2.0 * step(0.0, way) - 1.0));
  GsHit hit;
  hit.away = furthest;
  hit.normal = vec3(0.0);
  hit.node = 0;
  hit.within = vec2(0.0);
  int node = 0;
  // Mesa's software drivers allow a pixel 65,535 turns in all.
  for (int turn = 0; turn < 5000 && node < nodes; turn++) {
    vec4 first = gs_node_part(node, 0);
    vec3 second = gs_node_part(node, 1).xyz;
    int next = node + 1;
    if (first.w < 0.0) {
      vec3 third = gs_node_part(node, 2).xyz;
      vec3 area = cross(second, third);
      vec3 from_corner = start - first.xyz;
      vec3 turned = cross(from_corner, way);
      float meeting = -dot(way, area);
      float above = dot(from_corner, area);
      vec3 found = vec3(dot(third, turned), -dot(second, turned), above) / meeting;
      float away = found.z - (meeting > 0.0 ? 4.0 * slack : 0.0);
      bool is_inside = min(found.x, found.y) > -1e-5 && found.x + found.y < 1.00001;
      if (is_inside && found.z > 0.0 && away < hit.away
          && above * above > slack * slack * dot(area, area)) {
        hit.away = away;
        hit.normal = area;
        hit.node = node;
        hit.within = found.xy;
      }
    } else {
      vec3 lows = (first.xyz - start) * per_metre;
      vec3 highs = (second - start) * per_metre;
      vec3 ins = min(lows, highs);
      vec3 outs = max(lows, highs);
      float enters = max(max(ins.x, ins.y), max(ins.z, 0.0));
      float leaves = min(min(outs.x, outs.y), min(outs.z, hit.away + 4.0 * slack));
      next = enters <= leaves * 1.00001 && leaves > slack ? next : int(first.w);
    }
    node = next;
  }
  hit.normal /= max(length(hit.normal), 1e-30);
  return hit;
}

vec3 gs_corner_normal_of(int node, int corner) {
  int bits = int(-1.0 - gs_node_part(node, corner).w);
  vec2 at = vec2(ivec2(bits & 2047, bits >> 11)) / 1023.0 - 1.0;
  float z = 1.0 - abs(at.x) - abs(at.y);
  return normalize(vec3(at - max(-z, 0.0) * (2.0 * step(0.0, at) - 1.0), z));
}

vec3 gs_smooth_normal(GsHit hit) {
  vec3 sum = (1.0 - hit.within.x - hit.within.y) * gs_corner_normal_of(hit.node, 0)
      + hit.within.x * gs_corner_normal_of(hit.node, 1)
      + hit.within.y * gs_corner_normal_of(hit.node, 2);
  return normalize(sum + 1e-12);
}
