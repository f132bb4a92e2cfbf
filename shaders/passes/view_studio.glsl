// Light from Material Preview's studio, through its view transform. engine/studio.py lays out the
// texture: the table of tones, above it the blurred skies, and above those the sharp one.

const int TONES = 33;
const int BLURRED = 32;
const int SHARP = 128;

// `box` has the picture's lower left corner and its size. It wraps from side to side.
vec3 studio_texel(ivec4 box, ivec2 at) {
  ivec2 inside = ivec2((at.x + box.z) % box.z, clamp(at.y, 0, box.w - 1));
  return texelFetch(gs_studio, box.xy + inside, 0).rgb;
}

vec3 studio_between(ivec4 box, vec2 at) {
  ivec2 low = ivec2(floor(at));
  vec2 t = at - floor(at);
  return mix(mix(studio_texel(box, low), studio_texel(box, low + ivec2(1, 0)), t.x),
             mix(studio_texel(box, low + ivec2(0, 1)), studio_texel(box, low + 1), t.x), t.y);
}

// Levels 0 to 5 are for a roughness from 0 to 1, and 6 is for matte light.
vec3 sky(vec3 seen, int level) {
  vec3 way = normalize((gs_view.to_sky * vec4(seen, 0.0)).xyz);
  vec2 uv = 0.5 + vec2(-0.5 * atan(way.y, way.x + 1e-9), asin(clamp(way.z, -1.0, 1.0))) / 3.14159265;
  ivec4 box = level == 0 ? ivec4(0, TONES + BLURRED, 2 * SHARP, SHARP)
                         : ivec4(2 * BLURRED * (level - 1), TONES, 2 * BLURRED, BLURRED);
  return gs_view.numbers.z * studio_between(box, uv * vec2(box.zw) - 0.5);
}

// The share of an even sky that a surface mirrors, by Karis's fit to GGX.
vec3 mirrored(vec3 mirror, float facing, float roughness) {
  vec4 fit = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
  float edge = min(fit.x * fit.x, exp2(-9.28 * facing)) * fit.x + fit.y;
  vec2 parts = vec2(-1.04, 1.04) * edge + fit.zw;
  // The rest bounces between the facets, and takes their color again.
  float at_once = 1.0 - 0.62 * roughness * roughness * roughness;
  vec3 gain = mix(mirror, vec3(1.0), at_once) / (parts.x + parts.y);
  return max(mirror * parts.x + parts.y, 0.0) * mix(vec3(1.0), gain, sqrt(mirror));
}

vec3 reflected(vec3 normal, vec3 eye, vec3 mirror, float roughness, float anisotropy,
               vec3 tangent) {
  // The skies are blurred for a view from straight on, and a slanting one spreads further.
  float level = 4.999 * gs_saturate(1.1 * roughness);
  vec3 way = mix(reflect(-eye, normal), normal, roughness * roughness);
  vec3 light = mix(sky(way, int(level)), sky(way, int(level) + 1), fract(level));
  return light * mirrored(mirror, gs_saturate(dot(normal, eye)), roughness);
}

vec3 scattered(Surface s, vec3 normal, vec3 eye) {
  vec3 light = mix(sky(normal, 6), sky(-eye, 1 + int(4.0 * s.roughness)), s.transmission);
  vec3 entering = 1.0 - mirrored(vec3(0.08 * s.specular), gs_saturate(dot(normal, eye)), s.roughness);
  return s.color * (1.0 - s.metallic) * light * entering;
}

vec3 displayed(vec3 light, vec3 emission) {
  vec3 at = min(log2(1.0 + 256.0 * max(light + emission, 0.0)) / 13.0, 0.9999) * float(TONES - 1);
  ivec4 slice = ivec4(TONES * int(at.b), 0, TONES, TONES);
  vec3 next = studio_between(slice + ivec4(TONES, 0, 0, 0), at.rg);
  return gs_to_linear(mix(studio_between(slice, at.rg), next, fract(at.b)));
}
