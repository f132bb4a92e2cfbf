// Reads the images of a recipe. All lie on the one texture that core/pictures.py lays out, and are
// filtered here, as Blender's gpu module has no mip levels.

struct GsImage {
  vec4 gs_rectangle;
};

GsImage gs_image_at(vec4 rectangle) {
  GsImage image;
  image.gs_rectangle = rectangle;
  return image;
}

// In pixels, and 0 while there is no image.
vec2 gs_image_size(GsImage image) {
  return image.gs_rectangle.zw;
}

// Where a halved copy lies.
vec4 gs_image_level(GsImage image, float level) {
  vec4 place = image.gs_rectangle;
  for (float passed = 0.5; passed < level && place.z * place.w > 1.0; passed += 1.0) {
    place = vec4(place.x + place.z, place.y, ceil(0.5 * place.zw));
  }
  return place;
}

vec4 gs_image_pixel(vec4 place, vec2 pixel, bool repeats, bool is_color) {
  vec2 size = max(place.zw, 1.0);
  pixel = repeats ? pixel - size * floor((pixel + 0.5) / size) : pixel;
  vec4 held = texelFetch(gs_images, ivec2(place.xy + clamp(pixel, vec2(0.0), size - 1.0)), 0);
  return is_color ? vec4(gs_to_linear(held.rgb) * held.a, held.a) : held;
}

vec4 gs_image_between(vec4 place, vec2 uv, bool repeats, bool is_color) {
  vec2 at = uv * place.zw - 0.5;
  vec2 low = floor(at);
  vec2 t = at - low;
  return mix(mix(gs_image_pixel(place, low, repeats, is_color),
                 gs_image_pixel(place, low + vec2(1.0, 0.0), repeats, is_color), t.x),
             mix(gs_image_pixel(place, low + vec2(0.0, 1.0), repeats, is_color),
                 gs_image_pixel(place, low + 1.0, repeats, is_color), t.x),
             t.y);
}

vec4 gs_image_at_level(GsImage image, vec2 uv, float level, bool repeats, bool is_color) {
  level = clamp(level, 0.0, 13.0);
  vec4 fine = gs_image_level(image, floor(level));
  vec4 coarse = gs_image_level(gs_image_at(fine), 1.0);
  vec4 found = mix(gs_image_between(fine, uv, repeats, is_color),
                   gs_image_between(coarse, uv, repeats, is_color), fract(level));
  return image.gs_rectangle.z > 0.0 ? found : vec4(0.0);
}

// `footprint` is the share of the image's width that the pixel covers.
float gs_image_level_for(GsImage image, float footprint) {
  return log2(max(footprint * image.gs_rectangle.z, 1e-6)) - 0.3;
}

vec4 gs_image_color(GsImage image, vec2 uv, float footprint, bool repeats) {
  vec4 found = gs_image_at_level(image, uv, gs_image_level_for(image, footprint), repeats, true);
  return vec4(found.rgb / max(found.a, 1e-6), min(found.a, 1.0));
}

// The linear color and the alpha. Beyond 0 and 1, the border goes on.
vec4 gs_image(GsImage image, vec2 uv, float footprint) {
  return gs_image_color(image, uv, footprint, false);
}

vec4 gs_tiled_image(GsImage image, vec2 uv, float footprint) {
  return gs_image_color(image, uv, footprint, true);
}

// The values as the file has them, for a height or a mask. It repeats.
vec4 gs_image_values(GsImage image, vec2 uv, float footprint) {
  return gs_image_at_level(image, uv, gs_image_level_for(image, footprint), true, false);
}
