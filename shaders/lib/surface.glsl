// What a recipe returns, and what the engine tells it.

struct Surface {
  vec3 color;  // linear
  float roughness;
  float metallic;
  float height;   // metres
  vec3 emission;  // linear, may pass 1
  float alpha;
};

const float GS_TAU = 6.283185307179586;

float gs_pixel = 0.0;        // metres that the pixel covers
vec2 gs_period = vec2(0.0);  // the size of a seamless tile in metres, else 0
float gs_time = 0.0;         // seconds
float gs_loop = 0.0;         // the loop's length in seconds, else 0
uint gs_seed = 0u;
bool gs_tiling = GS_SEAMLESS == 1;     // false while a piece is cut from an endless block
vec3 gs_facing = vec3(0.0, 0.0, 1.0);  // the surface's normal, to either side

// A grey, opaque, half-rough surface to start from.
Surface gs_surface() {
  Surface s;
  s.color = vec3(0.5);
  s.roughness = 0.5;
  s.metallic = 0.0;
  s.height = 0.0;
  s.emission = vec3(0.0);
  s.alpha = 1.0;
  return s;
}

Surface gs_mix(Surface first, Surface second, float t) {
  first.color = mix(first.color, second.color, t);
  first.roughness = mix(first.roughness, second.roughness, t);
  first.metallic = mix(first.metallic, second.metallic, t);
  first.height = mix(first.height, second.height, t);
  first.emission = mix(first.emission, second.emission, t);
  first.alpha = mix(first.alpha, second.alpha, t);
  return first;
}

float gs_saturate(float value) {
  return clamp(value, 0.0, 1.0);
}
