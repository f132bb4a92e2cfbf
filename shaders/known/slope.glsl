// Plain arithmetic, in every map.
Surface surface(vec3 p) {
  Surface s;
  s.color = vec3(p.x, p.y, p.x * p.y);
  s.roughness = 1.0 - p.x;
  s.metallic = p.y;
  s.height = 0.3 * p.x - 0.2 * p.y;
  return s;
}
