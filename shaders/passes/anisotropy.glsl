// A recipe measures its anisotropy's angle from its own x axis, and a renderer from the tangent.

// In tangent space, the way in which a coordinate rises.
vec2 gs_uphill(float coordinate) {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  // The texel's own derivative undoes a back end's flip of y.
  vec2 slope = vec2(dFdx(coordinate), dFdy(coordinate) * sign(dFdy(gl_FragCoord.y)));
  return slope.x * texelFetch(gs_tilts_x, texel, 0).xy
      + slope.y * texelFetch(gs_tilts_y, texel, 0).xy;
}

float gs_from_tangent(float turns, vec3 place, vec2 on_surface) {
#if GS_LIES_FLAT
  vec2 along = gs_uphill(on_surface.x);
  vec2 across = gs_uphill(on_surface.y);
  turns *= along.x * across.y < along.y * across.x ? -1.0 : 1.0;
#else
  vec2 along = mix(gs_uphill(place.x), gs_uphill(place.y), step(0.9, abs(gs_facing.x)));
#endif
  turns += atan(along.y, along.x + 1e-20) / 6.2831853;
  // Half a turn looks the same. A hair under 0 stays there, or filtering would sweep through all.
  return max(0.5 * fract(2.0 * turns + 0.004) - 0.002, 0.0);
}
