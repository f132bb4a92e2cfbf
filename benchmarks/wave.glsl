// What node_materials.py gives Cycles for marble: a wave, bent by five octaves of noise.
Surface surface(vec3 p) {
  float wave = 0.5 + 0.5 * sin(100.0 * p.x + 5.0 * gs_fbm4(p, gs_grain(0.2), 5, 2.0, 0.5, 0).x);
  Surface s = gs_painted(vec3(wave));
  s.roughness = wave;
  s.height = 0.002 * wave;
  return s;
}
