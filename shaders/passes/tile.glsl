// The place of each texel of a flat tile. Beyond its edges, the texel's size is negative.

void main() {
  vec2 texel = floor(gl_FragCoord.xy) + gs_offset + 0.5;
  gs_place = vec4(gs_origin.xy + texel * gs_step, gs_origin.zw);
  gs_place.w *= all(equal(clamp(texel, vec2(0.0), gs_size), texel)) ? 1.0 : -1.0;
  gs_faces = vec4(0.0, 0.0, 1.0, 0.0);
  gs_tilt_x = vec4(gs_tilts.xy, 0.0, gs_place.x);
  gs_tilt_y = vec4(gs_tilts.zw, 0.0, gs_place.y);
}
