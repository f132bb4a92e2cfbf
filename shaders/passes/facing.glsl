// The smooth normal among the places. Each part of a mesh may lie its own way in the block, so the
// normal is carried over by how the position and the place change across the pixel.
vec3 gs_facing_among(vec3 position, vec3 place, vec3 normal) {
  float span = max(length(dFdx(position)), 1e-20);
  float reach = max(length(dFdx(place)), 1e-20);
  vec3 along_x = dFdx(position) / span;
  vec3 along_y = dFdy(position) / span;
  vec3 place_x = dFdx(place) / reach;
  vec3 place_y = dFdy(place) / reach;
  vec3 facet = cross(along_x, along_y);
  normal *= dot(normal, facet) < 0.0 ? -1.0 : 1.0;
  vec3 facing = dot(normal, facet) * cross(place_x, place_y)
      + dot(normal, cross(along_y, facet)) * place_x + dot(normal, cross(facet, along_x)) * place_y;
  return facing / max(length(facing), 1e-20);
}
