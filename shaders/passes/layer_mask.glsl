// Turns a layer's masks into a score: it covers the texels where that is above 0. Noise and the
// relief beneath decide which texels those are, and leave their share as the masks have it.

// The recipe's height without the detail, which was drawn at every second texel.
float gs_smoothed(ivec2 texel, vec4 here, float pixel) {
  vec2 sum = vec2(here.w, 1.0) * 1e-6;
  for (int i = 0; i < 4; i++) {
    ivec2 at = (texel + ivec2(i & 1, i >> 1)) >> 1;
    vec4 there = texelFetch(gs_smooth, min(at, textureSize(gs_smooth, 0) - 1), 0);
    bool is_near = length(clamp(there.xyz - here.xyz, -1e9, 1e9)) < 4.0 * pixel;
    sum += is_near ? vec2(there.w, 1.0) : vec2(0.0);
  }
  return sum.x / sum.y;
}

// How the recipe's height rises along the surface, by one axis of the image.
vec3 gs_rise(ivec2 texel, ivec2 stride, float pixel) {
  ivec2 last = textureSize(gs_spots, 0) - 1;
  ivec2 ahead = min(texel + stride, last);
  ivec2 behind = max(texel - stride, ivec2(0));
  vec4 change = texelFetch(gs_bare, ahead, 0) - texelFetch(gs_bare, behind, 0);
  vec3 run = texelFetch(gs_spots, ahead, 0).xyz - texelFetch(gs_spots, behind, 0).xyz;
  bool is_near = length(clamp(change.xyz, -1e9, 1e9)) < 8.0 * pixel;
  return is_near ? run * change.w * gs_setting_beneath.z / max(dot(run, run), 1e-20) : vec3(0.0);
}

// A distance, from the form in which engine/measures.py keeps it.
float gs_unsqueezed(float held) {
  return 0.1 * held / max(1.0 - held, 1e-4);
}

GsSite gs_site_at(ivec2 texel, float pixel) {
  GsSite site;
  site.texel = texel;
  site.spot = texelFetch(gs_spots, texel, 0).xyz;
  site.normal = texelFetch(gs_normals, texel, 0).xyz;
  vec3 rise = gs_rise(texel, ivec2(2, 0), pixel) + gs_rise(texel, ivec2(0, 2), pixel);
  site.upward = normalize(site.normal - 0.6 * rise + 1e-12).z;
  vec4 far = texelFetch(gs_distances, texel, 0);
  site.edge = gs_unsqueezed(texelFetch(gs_measured, texel, 0).w);
  site.crease = gs_unsqueezed(far.x);
  site.ledge = far.y;
  site.shelter = vec2(far.z, far.w / max(far.z, 1e-4));
  return site;
}

// Noise with a standard deviation of 1, and how much of that the pixel has averaged away.
vec2 gs_outline_noise(vec3 spot) {
  float size = gs_setting_breakup.x;
  // What lies thick has a round outline.
  float gain = mix(0.74, 0.5, gs_saturate(4.0 * gs_setting_thickness.x / size));
  vec4 noise = gs_cascade(spot, gs_grain(2.0 * size), 6, gain, 1);
  float lost = gs_blur(2.0 * size, 6, 2.13, gain) * sqrt(1.0 - gain * gain) / 0.19;
  vec2 found = vec2(noise.x, lost);
#if defined(GS_OUTLINE_FLAKED)
  // A brittle coat comes off in whole plates.
  GsCell plate = gs_quick_cell(spot + 0.05 * size * noise.yzw, gs_grain(0.35 * size), 2);
  float hold = mix(gs_unit(plate.neighbour), gs_unit(plate.id), gs_share(plate));
  found = vec2(0.8 * noise.x + 2.1 * gs_settle(plate, hold - 0.5, 0.0), 0.5 * lost);
#elif defined(GS_OUTLINE_SPOTTED)
  // Colonies and splashes grow outwards from a point.
  GsCell spots = gs_quick_cell(spot + 0.035 * size * noise.yzw, gs_grain(0.6 * size), 2);
  float bump = 4.5 * (0.52 - spots.f1) + 1.6 * (gs_unit(spots.id) - 0.5) * gs_saturate(spots.dome * 8.0);
  found = vec2(0.5 * noise.x + gs_settle(spots, bump, 0.0), 0.6 * lost);
#endif
  return found;
}

// 1 inside the projector's box, on the faces that it sees. Without a projector, 1 everywhere.
float gs_in_projector(GsSite site) {
  vec4 spot = vec4(site.spot, 1.0);
  vec3 at = vec3(dot(gs_setting_box_x, spot), dot(gs_setting_box_y, spot),
                 dot(gs_setting_box_z, spot));
  vec3 per_metre = vec3(length(gs_setting_box_x.xyz), length(gs_setting_box_y.xyz),
                        length(gs_setting_box_z.xyz));
  vec3 inside = clamp(0.5 + (1.0 - abs(at)) / max(per_metre * gs_pixel, 1e-9), 0.0, 1.0);
  float facing = dot(site.normal, gs_setting_box_z.xyz) / max(per_metre.z, 1e-9);
  return per_metre.z > 0.0 ? inside.x * inside.y * inside.z * smoothstep(0.1, 0.25, facing) : 1.0;
}

// The share of each axis's projection of a flat recipe. Noise hides where they meet.
vec3 gs_projections(GsSite site) {
  vec3 wander = gs_noise4(site.spot, gs_grain(0.05), 3).xyz * gs_setting_projection.y;
  vec3 facing = abs(site.normal) + wander + vec3(0.0, 1e-3, 2e-3);
  float overlap = 0.004 + 0.25 * gs_setting_projection.y;
  vec3 shares = max(facing - max(facing.x, max(facing.y, facing.z)) + overlap, 0.0);
  return gs_setting_projection.x > 1.0 ? shares / dot(shares, vec3(1.0)) : vec3(1.0, 0.0, 0.0);
}

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  float pixel = abs(texelFetch(gs_places, texel, 0).w);
  gs_pixel = pixel * gs_setting_beneath.z;
  gs_period = gs_uniforms.periods.xy;
  gs_seed = uint(gs_uniforms.integers.x);

  GsSite site = gs_site_at(texel, pixel);
  vec4 relief = texelFetch(gs_under_reliefs, texel, 0);
  float smoothed = gs_smoothed(texel, relief, pixel);
  site.hollow = (gs_setting_beneath.w * smoothed - relief.w - gs_setting_beneath.x)
      / gs_setting_beneath.y;

  float preference = 1.6 * gs_setting_hollows.x;
  float angle = 1.5707963 * gs_setting_softness.x;
  float spread = cos(angle) * inversesqrt(1.0 + preference * preference);
  vec2 noise = gs_outline_noise(site.spot);
  float broken = noise.x + preference * clamp(site.hollow, -2.5, 2.5);
  float score = gs_score_of(gs_masked(site)) + clamp(spread * broken, -3.0, 3.0);
  float per_pixel = 3.0 * cos(angle) * gs_pixel / gs_setting_breakup.x;
  float blur = min(length(vec3(sin(angle), spread * noise.y, per_pixel)), 1.0);

  float inside = gs_in_projector(site);
  gs_score = vec4(score, blur, smoothed, inside);
  // The recipe's own height and its bleeding carry the layer a little past a score of 0.
  bool may_show = score > -0.7 * cos(angle) - 3.5 * blur - 2.4 * gs_setting_bleed.x;
  gs_need = vec4(may_show && inside > 0.0 ? gs_projections(site) : vec3(0.0), 0.0);
}
