// Puts the lit picture on the meshes: the sharp rows so far, whose count is the first number, and
// the draft above them. The second number is its opacity.

vec4 drafted(ivec2 texel) {
  return texelFetch(gs_draft, clamp(texel, ivec2(0), textureSize(gs_draft, 0) - 1), 0);
}

void main() {
  vec4 clip = gs_view.projection * vec4(gs_seen_position, 1.0);
  vec2 screen = 0.5 * clip.xy / clip.w + 0.5;
  vec2 at = screen * vec2(textureSize(gs_draft, 0)) - 0.5;
  ivec2 low = ivec2(floor(at));
  vec2 t = clamp(fract(at), 0.001, 0.999);
  vec4 color = mix(mix(drafted(low), drafted(low + ivec2(1, 0)), t.x),
                   mix(drafted(low + ivec2(0, 1)), drafted(low + 1), t.x), t.y);
  ivec2 size = textureSize(gs_sharp, 0);
  ivec2 texel = clamp(ivec2(screen * vec2(size)), ivec2(0), size - 1);
  vec4 sharp = texelFetch(gs_sharp, texel, 0);
  color = float(texel.y) < gs_view.numbers.x && sharp.a > 0.5 ? sharp : color;
  if (color.a < 1e-5) {
    discard;
  }
  // Dividing by the share that was drawn keeps the background out of the edges.
  gs_result = vec4(color.rgb / color.a, gs_view.numbers.y);
}
