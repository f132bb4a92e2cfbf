// Lights the shaded pixels by a lamp and a sky that turn with the camera, as Solid shading does.
// The numbers are the canvas's first row, and the scene's units to a metre of height.

vec2 rise(ivec2 texel, vec4 here, float reach) {
  vec4 change = texelFetch(gs_reliefs, clamp(texel, ivec2(0), textureSize(gs_reliefs, 0) - 1), 0);
  change -= here;
  return length(clamp(change.xyz, -1e9, 1e9)) < reach ? vec2(change.w, 1.0) : vec2(0.0);
}

float slope(ivec2 texel, ivec2 stride, float reach) {
  vec4 here = texelFetch(gs_reliefs, texel, 0);
  vec2 ahead = rise(texel + stride, here, reach);
  vec2 behind = rise(texel - stride, here, reach);
  return gs_view.numbers.y * (ahead.x - behind.x) / max(ahead.y + behind.y, 1.0);
}

vec3 bumped(ivec2 texel, vec3 normal) {
  vec3 along_x = dFdx(gs_seen_position);
  vec3 along_y = dFdy(gs_seen_position);
  float reach = 3.0 * max(length(dFdx(gs_seen_place)), length(dFdy(gs_seen_place)));
  float area = dot(along_x, cross(along_y, normal));
  vec3 gradient = slope(texel, ivec2(1, 0), reach) * cross(along_y, normal)
      + slope(texel, ivec2(0, 1), reach) * cross(normal, along_x);
  return normalize(normal - gradient * sign(area) / max(abs(area), 1e-30));
}

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy) - ivec2(0, int(gs_view.numbers.x));
  bool is_parallel = gs_view.projection[3][3] > 0.5;
  vec3 eye = is_parallel ? vec3(0.0, 0.0, 1.0) : normalize(-gs_seen_position);
  vec3 facing = cross(dFdx(gs_seen_position), dFdy(gs_seen_position));
  vec3 normal = normalize(gs_seen_normal);
  normal = bumped(texel, dot(facing, normal) * dot(facing, eye) < 0.0 ? -normal : normal);

  Surface s = gs_read(texel);
  vec3 lamp = vec3(-0.48, 0.6, 0.64);
  float lit = max(dot(normal, lamp), 0.0);
  vec3 shown = s.color * (1.0 - s.metallic) * (0.36 + 0.06 * normal.y + 0.5 * lit);

  // GGX, widened because the lamp is large, and a sky that is brighter above.
  float width = s.roughness * s.roughness + 0.06;
  float halfway = max(dot(normal, normalize(lamp + eye)), 0.0);
  float lobe = width / (halfway * halfway * (width * width - 1.0) + 1.0);
  float sky = 0.5 + 0.4 * (1.0 - s.roughness) * reflect(-eye, normal).y;
  vec3 mirror = mix(vec3(0.04), s.color, s.metallic);
  float grazing = pow(1.0 - gs_saturate(dot(normal, eye)), 5.0) * (1.0 - s.roughness);
  shown += mirror * 0.15 * lobe * lobe * lit + mix(mirror, vec3(1.0), grazing) * sky;
  shown = mix(vec3(0.03), shown, s.alpha);
  shown = 1.0 - (1.0 - min(shown, 1.0)) * exp(-s.alpha * s.emission);
  gs_result = vec4(clamp(shown, 0.0, 1.0), 1.0);
}
