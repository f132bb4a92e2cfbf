// Measures one thing about the surface by rays. The texels of each block of three by three take
// different rays, and measure_mean.glsl averages them.
//
// gs_grid_at: the first texel's place in the whole map, the count of nodes, and the slack.
// gs_lengths: how far rays go, and a texel's size in metres.

const float GOLDEN_ANGLE = 2.39996323;
const float DIP = 0.26;  // the sine of the angle at which a ring of rays leaves the surface

vec3 spot;
vec3 normal;
vec3 facet;
float turn;  // which of the nine texels this is

vec3 about(vec3 axis, float angle, float cosine) {
  vec3 side = normalize(cross(axis, vec3(0.31, 0.17, 0.935)) + 1e-9);
  return (cos(angle) * side + sin(angle) * cross(axis, side)) * sqrt(1.0 - cosine * cosine)
      + cosine * axis;
}

// On a coarse smooth mesh, a ray may start on the wrong side of its own facet. It meets nothing.
GsHit cast_ray(vec3 way, float side, float furthest) {
  int nodes = side * dot(way, facet) > 0.0 ? int(gs_grid_at.z) : 0;
  return gs_traced(spot, way, furthest, gs_grid_at.w, nodes);
}

float is_met(GsHit hit) {
  return step(0.5, dot(hit.normal, hit.normal));
}

// A spiral of rays, evenly spread over the disc as it is seen along the axis.
vec3 spiral(vec3 axis, int ray, int count, float widest) {
  float number = 9.0 * float(ray) + turn;
  float sine_squared = widest * widest * (number + 0.5) / (9.0 * float(count));
  return about(axis, GOLDEN_ANGLE * number, sqrt(1.0 - sine_squared));
}

// A ring of rays just above the surface meets what rises from it, and one just below meets what
// falls away. Their mean nearness is inverse to the distance of a straight edge, and to a sphere's
// radius. The first number counts only steep turns, and the second all.
vec2 ring(float side) {
  vec2 nearness = vec2(0.0);
  for (int ray = 0; ray < 6; ray++) {
    vec3 way = about(normal, 6.2831853 * (float(ray) + turn / 9.0) / 6.0, side * DIP);
    GsHit hit = cast_ray(way, side, gs_lengths.x);
    bool is_leaving = dot(hit.normal, way) > 0.0;
    // A wall makes a crease whichever way it faces.
    float flip = side > 0.0 && is_leaving ? -1.0 : 1.0;
    float alike = flip * dot(gs_smooth_normal(hit), normal);
    float facets_alike = flip * dot(hit.normal, facet);
    float steep = max(smoothstep(0.0, 0.4, 1.0 - alike), smoothstep(0.4, 0.7, 1.0 - facets_alike));
    // The far side of a board is no edge, nor is another object inside this one.
    float counts = side > 0.0 ? is_met(hit) : float(is_leaving) * smoothstep(-0.95, -0.6, alike);
    nearness += counts * vec2(steep, 1.0) / (6.0 * max(hit.away, 0.05 * gs_lengths.y));
  }
  // Squeezed, so that the texel nearest to an edge does not outweigh its neighbours.
  nearness *= 3.14159265 * gs_lengths.y / sqrt(1.0 - DIP * DIP);
  return nearness / (nearness + 0.5);
}

// How far up water comes from: an overhang, or the body's top, which a fan of rays inside it finds.
// Long rays count most, so a bump is no top.
float ledge() {
  vec3 uphill = normalize(vec3(0.0, 0.0, 1.0) - normal * normal.z + 1e-9);
  vec2 rises = 1e-4 * gs_lengths.y * vec2(gs_lengths.x, 1.0);
  for (int ray = 0; ray < 4; ray++) {
    // The first stays inside the thinnest wall.
    float dip = ray == 0 ? 0.0005 : 0.3 * (float(ray) - 0.9 + turn / 9.0);
    vec3 way = cos(dip) * uphill - sin(dip) * normal;
    GsHit hit = cast_ray(way, -1.0, gs_lengths.x);
    float is_top = step(1e-6, dot(hit.normal, way)) * smoothstep(0.2, 0.7, hit.normal.z);
    rises += is_top * hit.away * vec2(max(hit.away * way.z, 0.0), 1.0);
  }
  GsHit above = cast_ray(normalize(uphill + 0.004 * normal), 1.0, gs_lengths.x);
  float overhangs = smoothstep(0.75, 0.95, abs(above.normal.z)) * smoothstep(0.5, 0.9, uphill.z);
  return min(rises.x / rises.y, mix(gs_lengths.x, above.away, overhangs));
}

// Where the surface goes on smoothly past a seam, a margin's texel is moved onto it. Both sides of
// the seam then measure the same.
void cross_seam(vec3 onward) {
  float lift = 0.7 * length(onward);
  vec3 start = spot + onward + lift * normal;
  int nodes = lift > 0.0 ? int(gs_grid_at.z) : 0;
  GsHit hit = gs_traced(start, -normal, 2.0 * lift, gs_grid_at.w, nodes);
  vec3 beyond = gs_smooth_normal(hit);
  if (dot(hit.normal, facet) > 0.5 && dot(beyond, normal) > 0.8) {
    spot = start - normal * (hit.away + 4.0 * gs_grid_at.w);
    normal = beyond;
    facet = hit.normal;
  }
}

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  spot = texelFetch(gs_spots, texel, 0).xyz;
  normal = texelFetch(gs_normals, texel, 0).xyz;
  facet = normalize(texelFetch(gs_data_0, texel, 0).xyz + 1e-12);
  cross_seam(texelFetch(gs_data_1, texel, 0).xyz);
  ivec2 within = (texel + ivec2(gs_grid_at.xy) + 3) % 3;
  turn = float(within.x + 3 * within.y);
  vec2 found = vec2(0.0);
#if defined(GS_OCCLUSION)
  for (int ray = 0; ray < 12; ray++) {
    found.x += (1.0 - is_met(cast_ray(spiral(normal, ray, 12, 1.0), 1.0, gs_lengths.x))) / 12.0;
  }
#elif defined(GS_THICKNESS)
  vec3 way = spiral(-normal, 0, 1, 0.1);
  GsHit hit = cast_ray(way, -1.0, gs_lengths.x);
  found.x = hit.away * -dot(way, normal) * is_met(hit);
#elif defined(GS_SHELTER)
  for (int ray = 0; ray < 3; ray++) {
    GsHit hit = cast_ray(spiral(vec3(0.0, 0.0, 1.0), ray, 3, 0.2), 1.0, gs_lengths.x);
    // Snow and dust settle right up to a wall.
    found += step(0.3, abs(hit.normal.z)) * vec2(1.0, hit.away) / 3.0;
  }
#elif defined(GS_EDGE)
  found = ring(-1.0);
#elif defined(GS_CREASE)
  found = ring(1.0);
#else
  found.x = ledge();
#endif
  gs_result = vec4(found, 0.0, 1.0);
}
