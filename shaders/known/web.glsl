// A shader from the web, in forms that Metal reads differently unless they are rewritten.
const int COUNT = 3;
float wave(vec2 p);

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec3 p = vec3(fragCoord / iResolution.xy, 0.0);
  float waves[COUNT];
  for (int i = 0; i < COUNT; i++) {
    waves[i] = wave(p.xy);
    p.xy *= mat2(vec4(0.8, -0.6, 0.6, 0.8));
  }
  fragColor = vec4(waves[0], waves[1], waves[2], 1.0);
}

float wave(vec2 p) {
  return clamp(0.5 + 0.45 * sin(3.0 * p.x), 0, 1);
}
