// Light from a lamp and a sky that turn with the camera, as in Solid shading.

const vec3 LAMP = vec3(-0.48, 0.6, 0.64);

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

vec3 displayed(vec3 light, vec3 emission) {
  return 1.0 - (1.0 - min(light, 1.0)) * exp(-emission);
}
