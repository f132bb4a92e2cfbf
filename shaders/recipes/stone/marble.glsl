Surface surface(vec3 p) {
  Surface s;
  float t = 0.5+0.5*sin(8.0*p.y+5.0*gs_turbulence(p, gs_grain(1.0), 6, 1));
  s.color = vec3(t); s.roughness = 0.3+0.2*t; s.height = 0.002*t;
  return s;
}
