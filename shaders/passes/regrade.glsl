// Grades a color and a roughness that were drawn earlier. It follows grade.glsl.

void main() {
  vec4 drawn = texelFetch(gs_drawn, ivec2(gl_FragCoord.xy), 0);
  Surface s = gs_surface();
  s.color = drawn.rgb;
  s.roughness = drawn.a;
  s = gs_graded(s);
  gs_result = vec4(gs_to_srgb(s.color), s.roughness);
}
