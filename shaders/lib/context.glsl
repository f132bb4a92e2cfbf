// What the engine tells a recipe. Surface, gs_surface and gs_mix come from the table of channels.

const float GS_TAU = 6.283185307179586;

float gs_pixel = 0.0;        // metres that the pixel covers
vec2 gs_period = vec2(0.0);  // the size of a seamless tile in metres, else 0
float gs_time = 0.0;         // seconds
float gs_loop = 0.0;         // the loop's length in seconds, else 0
uint gs_seed = 0u;
bool gs_tiling = GS_SEAMLESS == 1;     // false while a piece is cut from an endless block
vec3 gs_facing = vec3(0.0, 0.0, 1.0);  // the surface's normal, to either side

float gs_saturate(float value) {
  return clamp(value, 0.0, 1.0);
}
