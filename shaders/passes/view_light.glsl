// Lights the shaded pixels, by the functions of view_lamp.glsl or of view_studio.glsl.
// The numbers are the canvas's first row, and the scene's units to a metre of height.

vec2 rise(ivec2 texel, vec4 here, float reach) {
  ivec2 last = textureSize(gs_drawn_reliefs, 0) - 1;
  vec4 change = texelFetch(gs_drawn_reliefs, clamp(texel, ivec2(0), last), 0) - here;
  return length(clamp(change.xyz, -1e9, 1e9)) < reach ? vec2(change.w, 1.0) : vec2(0.0);
}

float slope(ivec2 texel, ivec2 stride, float reach) {
  vec4 here = texelFetch(gs_drawn_reliefs, texel, 0);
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
  vec3 along_x = dFdx(gs_seen_position);
  vec3 along_y = dFdy(gs_seen_position) * sign(dFdy(gl_FragCoord.y));
  vec3 facing = cross(along_x, along_y);
  vec3 plain = normalize(gs_seen_normal);
  plain = dot(facing, plain) * dot(facing, eye) < 0.0 ? -plain : plain;
  vec3 normal = bumped(texel, plain);

  Surface s = gs_drawn_read(texel, true);
  float angle = 6.2831853 * s.anisotropy_angle;
  vec3 tangent = normalize(cos(angle) * along_x + sin(angle) * along_y);
  float step_in_index = (s.ior - 1.0) / (s.ior + 1.0);
  vec3 mirror = mix(vec3(2.0 * s.specular * step_in_index * step_in_index), s.color, s.metallic);
  vec3 shown = scattered(s, normal, eye)
      + reflected(normal, eye, mirror, s.roughness, s.anisotropy, tangent);
  vec3 coat = reflected(plain, eye, vec3(0.04), s.coat_roughness, 0.0, tangent);
  shown += s.coat * (coat - 0.04 * shown);
  // Fibres stand up, and so catch most light where the surface turns away.
  float rim = pow(1.001 - gs_saturate(dot(normal, eye)), mix(6.0, 1.5, s.sheen_roughness));
  shown = mix(shown, 0.6 * s.sheen_color, s.sheen * (0.6 * rim + 0.12 * s.sheen_roughness));
  shown = mix(vec3(0.03), shown, s.alpha);
  gs_result = vec4(clamp(displayed(shown, s.alpha * s.emission), 0.0, 1.0), 1.0);
}
