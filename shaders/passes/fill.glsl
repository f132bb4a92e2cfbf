// Vertex stage of every pass that covers the whole slice. It lies just before the far plane, so
// a depth test can keep it to the texels that the mesh reached.

void main() {
  gl_Position = vec4(gs_clip, 0.99, 1.0);
}
