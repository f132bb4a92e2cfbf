// WebGL's lookups, with Shadertoy's usual filter and wrap.

vec4 gs_textureLod(GsImage image, vec2 uv, float level) {
  vec4 found = gs_image_at_level(image, uv, level, true, false);
  return gs_image_size(image).x > 0.0 ? found : vec4(0.0, 0.0, 0.0, 1.0);
}

float gs_level_of(GsImage image, vec2 along_x, vec2 along_y) {
  vec2 size = gs_image_size(image);
  return log2(max(max(length(along_x * size), length(along_y * size)), 1e-6));
}

vec4 gs_textureGrad(GsImage image, vec2 uv, vec2 along_x, vec2 along_y) {
  return gs_textureLod(image, uv, gs_level_of(image, along_x, along_y));
}

vec4 gs_texture(GsImage image, vec2 uv, float bias) {
  return gs_textureLod(image, uv, gs_level_of(image, dFdx(uv), dFdy(uv)) + bias);
}

vec4 gs_texture(GsImage image, vec2 uv) {
  return gs_texture(image, uv, 0.0);
}

vec4 gs_texelFetch(GsImage image, ivec2 pixel, int level) {
  vec4 found = gs_image_pixel(gs_image_level(image, float(level)), vec2(pixel), false, false);
  return gs_image_size(image).x > 0.0 ? found : vec4(0.0, 0.0, 0.0, 1.0);
}

ivec2 gs_textureSize(GsImage image, int level) {
  return ivec2(max(gs_image_level(image, float(level)).zw, 1.0));
}

#define gs_texture2D gs_texture
#define gs_texture2DLod gs_textureLod
#define gs_texture2DGrad gs_textureGrad
