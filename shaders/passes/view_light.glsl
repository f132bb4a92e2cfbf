// Lights the shaded pixels by a lamp and a sky that turn with the camera, as Solid shading does.
// The numbers are the canvas's first row, and the scene's units to a metre of height.

const vec3 LAMP = vec3(-0.48, 0.6, 0.64);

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

// GGX, widened because the lamp is large, and stretched along the tangent.
float glint(vec3 normal, vec3 halfway, float roughness, float anisotropy, vec3 tangent) {
  float width = roughness * roughness + 0.06;
  float aspect = sqrt(1.0 - 0.9 * anisotropy);
  tangent = normalize(tangent - normal * dot(tangent, normal));
  vec3 tilt = vec3(dot(halfway, tangent) * aspect / width,
                   dot(halfway, cross(normal, tangent)) / (aspect * width), dot(halfway, normal));
  float lobe = 1.0 / (width * dot(tilt, tilt));
  return 0.15 * lobe * lobe;
}

// The lamp, and a sky that is brighter above, in a surface. `mirror` is its reflectance.
vec3 reflected(vec3 normal, vec3 eye, vec3 mirror, float roughness, float anisotropy,
               vec3 tangent) {
  float lamp = glint(normal, normalize(LAMP + eye), roughness, anisotropy, tangent);
  float sky = 0.5 + 0.4 * (1.0 - roughness) * reflect(-eye, normal).y;
  float grazing = pow(1.0 - gs_saturate(dot(normal, eye)), 5.0) * (1.0 - roughness);
  return mirror * lamp * max(dot(normal, LAMP), 0.0) + mix(mirror, vec3(1.0), grazing) * sky;
}

vec3 scattered(Surface s, vec3 normal, vec3 eye) {
  // Light that travels under the surface comes out past the shadow's edge.
  float lit = max((dot(normal, LAMP) + s.subsurface) / (1.0 + s.subsurface), 0.0);
  float diffuse = 0.36 + 0.06 * normal.y + 0.5 * lit;
  // The scene behind is not known here, so glass shows a bright horizon, bent.
  float horizon = 40.0 * (refract(-eye, normal, 1.0 / max(s.ior, 1.0)) + eye).y;
  float behind = 0.3 + 0.2 * horizon / (abs(horizon) + 1.0 + 30.0 * s.roughness);
  return s.color * (1.0 - s.metallic) * mix(diffuse, behind, s.transmission);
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
  shown = 1.0 - (1.0 - min(shown, 1.0)) * exp(-s.alpha * s.emission);
  gs_result = vec4(clamp(shown, 0.0, 1.0), 1.0);
}
