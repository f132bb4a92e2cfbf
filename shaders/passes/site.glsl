// Reads the columns that a mesh gave each texel.

vec4 gs_data_with(ivec2 texel, int column) {
  texel = clamp(texel, ivec2(0), textureSize(gs_data_0, 0) - 1);
  return column < 4 ? texelFetch(gs_data_0, texel, 0) : texelFetch(gs_data_1, texel, 0);
}

float gs_attribute_at(ivec2 texel, int column) {
  return dot(gs_data_with(texel, column), vec4(equal(ivec4(column & 3), ivec4(0, 1, 2, 3))));
}

vec2 gs_uv_at(ivec2 texel, int column) {
  vec4 data = gs_data_with(texel, column);
  return (column & 3) == 0 ? data.xy : data.zw;
}

// The shorter of the steps to either side, as one of them may cross a seam.
float gs_uv_step(ivec2 texel, ivec2 stride, int column) {
  vec2 here = gs_uv_at(texel, column);
  return min(distance(gs_uv_at(texel + stride, column), here),
             distance(gs_uv_at(texel - stride, column), here));
}

vec4 gs_uv_image(GsImage image, ivec2 texel, int column) {
  float across = gs_uv_step(texel, ivec2(1, 0), column);
  float footprint = max(across, gs_uv_step(texel, ivec2(0, 1), column));
  return gs_image_values(image, gs_uv_at(texel, column), footprint);
}
