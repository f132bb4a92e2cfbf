// Each texel's place in the block, and how a slope of height along the image's x or y tilts its
// normal. Blender's Normal Map node works in object space, so the tilt is carried back there.
// The tilts' fourth channels hold the texel's place in a flat pattern.

void main() {
  // Dividing by the texel's own derivative undoes a back end's flip of y.
  vec3 along_x = dFdx(gs_position) * sign(dFdx(gs_texel.x));
  vec3 along_y = dFdy(gs_position) * sign(dFdy(gs_texel.y));
  float pixel = max(max(length(along_x), length(along_y)), 1e-9);
  along_x /= pixel;
  along_y /= pixel;

  // The gradients of x and y on the surface.
  vec3 facing = cross(along_x, along_y);
  facing /= max(dot(facing, facing), 1e-8);
  vec3 gradient_x = cross(along_y, facing);
  vec3 gradient_y = cross(facing, along_x);

  mat3 axes = mat3(gs_to_block[0].xyz, gs_to_block[1].xyz, gs_to_block[2].xyz);
  mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
  vec3 normal = normalize(gs_normal);
  vec3 block_normal = cofactors * normal / dot(axes[0], cofactors[0]);
  float stretch = length(block_normal);
  block_normal /= stretch;
  gradient_x -= block_normal * dot(gradient_x, block_normal);
  gradient_y -= block_normal * dot(gradient_y, block_normal);

  // The inverse of MikkTSpace's frame, whose interpolated tangent is neither unit nor upright.
  vec3 tangent = gs_tangent.xyz;
  vec3 bitangent = cross(normal, tangent) * sign(gs_tangent.w);
  mat3 frame = mat3(cross(bitangent, normal), cross(normal, tangent), cross(tangent, bitangent));
  frame = frame * (stretch * sign(gs_tangent.w) / max(dot(bitangent, bitangent), 1e-4));

  vec2 wall = gs_in_pattern(gs_wall);
  gs_place = vec4(gs_in_block, pixel);
  gs_faces = vec4(gs_facing_among(gs_position, gs_in_block, block_normal), 0.0);
  gs_tilt_x = vec4((gradient_x * axes) * frame, wall.x);
  gs_tilt_y = vec4((gradient_y * axes) * frame, wall.y);
}
