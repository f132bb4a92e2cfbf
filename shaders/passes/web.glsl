// What a fragment shader from the web finds in place of its canvas. These are set where they are
// declared, as the shader's own globals may be made from them.

float gs_seconds() {
  vec2 time = vec2(gs_setting_time.x, gs_setting_loop.x);
  return time.y > 0.0 ? mod(time.x, time.y) : time.x;
}

vec4 gs_pixels() {
  return vec4(gs_uniforms.picture.zw, 1.0, 1.0);
}

vec4 gs_canvas_place() {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  vec2 uv = vec2(texelFetch(gs_tilts_x, texel, 0).w, texelFetch(gs_tilts_y, texel, 0).w)
      / gs_uniforms.picture.xy;
  vec2 place = (gs_uniforms.integers.z == 1 ? fract(uv) : uv) * gs_pixels().xy;
  // A hash of the place must get the pixel's very centre, whatever the sums above have rounded.
  vec2 centre = floor(place) + 0.5;
  return vec4(mix(centre, place, step(0.01, abs(place - centre))), 0.5, 1.0);
}

vec4 gs_frag_coord = gs_canvas_place();
vec2 gs_frag_place = gs_frag_coord.xy;
vec4 gs_frag_color = vec4(0.0);
bool gs_discarded = false;

void gs_show(vec4 color) {
  gs_frag_color = color;
}

// Between equal edges smoothstep divides by zero. Graphics cards make a step of that.
float gs_smoothstep(float low, float high, float x) {
  return low == high ? float(x > low) : smoothstep(low, high, x);
}

vec2 gs_smoothstep(vec2 low, vec2 high, vec2 x) {
  return mix(smoothstep(low, high, x), vec2(greaterThan(x, low)), equal(low, high));
}

vec2 gs_smoothstep(float low, float high, vec2 x) {
  return gs_smoothstep(vec2(low), vec2(high), x);
}

vec3 gs_smoothstep(vec3 low, vec3 high, vec3 x) {
  return mix(smoothstep(low, high, x), vec3(greaterThan(x, low)), equal(low, high));
}

vec3 gs_smoothstep(float low, float high, vec3 x) {
  return gs_smoothstep(vec3(low), vec3(high), x);
}

vec4 gs_smoothstep(vec4 low, vec4 high, vec4 x) {
  return mix(smoothstep(low, high, x), vec4(greaterThan(x, low)), equal(low, high));
}

vec4 gs_smoothstep(float low, float high, vec4 x) {
  return gs_smoothstep(vec4(low), vec4(high), x);
}

// A canvas shows NaN as black, and clamps infinity.
Surface gs_on_canvas() {
  uvec4 magnitude = floatBitsToUint(gs_frag_color) & 0x7fffffffu;
  vec4 shown = mix(gs_frag_color, vec4(0.0), greaterThan(magnitude, uvec4(0x7f800000u)));
  Surface s = gs_painted(clamp(shown.rgb, 0.0, 1.0));
  s.alpha = gs_discarded ? 0.0 : clamp(shown.a, 0.0, 1.0);
  return s;
}
