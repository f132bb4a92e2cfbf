// The places at which a layer's recipe is run, for one projection.
//
// gs_how: 1 to start from the flat pattern beneath and not from the spot, a factor for the
// pixel's size, and 1 for a block.

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  vec4 tilt_x = texelFetch(gs_tilts_x, texel, 0);
  vec4 tilt_y = texelFetch(gs_tilts_y, texel, 0);
  vec3 start = gs_how.x > 0.5 ? vec3(tilt_x.w, tilt_y.w, 0.0) : texelFetch(gs_spots, texel, 0).xyz;
  vec3 place = (gs_to_layer * vec4(start, 1.0)).xyz;
  gs_place = vec4(place, texelFetch(gs_places, texel, 0).w * gs_how.y);
  gs_faces = gs_how.z > 0.5 ? texelFetch(gs_normals, texel, 0) : vec4(0.0, 0.0, 1.0, 0.0);
  gs_tilt_x = vec4(tilt_x.xyz, place.x);
  gs_tilt_y = vec4(tilt_y.xyz, place.y);
}
