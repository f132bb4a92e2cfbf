// Turns a layer's masks into a score: it covers the texels where that is above 0. Noise and the
// relief beneath decide which texels those are, and leave their share as the masks have it.
//
// gs_score: the score, its blur (negative for a brittle coat), the smoothed height beneath, and
// the share inside the projector. gs_need: the share of each projection, and the stain.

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
  float tilted = normalize(site.normal - 0.6 * rise + 1e-12).z;
  // What lies deep bridges the steep sides of the relief.
  float bridged = smoothstep(0.0, 0.015, gs_setting_thickness.x);
  site.upward = max(tilted, mix(tilted, site.normal.z, bridged));
  vec4 far = texelFetch(gs_distances, texel, 0);
  site.edge = gs_unsqueezed(texelFetch(gs_measured, texel, 0).w);
  site.crease = gs_unsqueezed(far.x);
  site.ledge = far.y;
  site.shelter = vec2(far.z, far.w / max(far.z, 1e-4));
  return site;
}

// Each outline gives noise with a standard deviation of 1, and how much of that the pixel has
// averaged away.
float gs_lost(float size, int octaves, float gain) {
  return gs_blur(size, octaves, 2.13, gain) * sqrt(1.0 - gain * gain) / 0.19;
}

// What lies thick has a round outline, and a soft film is washed down a wall.
vec2 gs_ragged_outline(vec3 spot, float size) {
  float gain = mix(0.78, 0.45, gs_saturate(1.8 * gs_setting_thickness.x / size));
  float washed = GS_ON_MESH == 1 ? smoothstep(0.55, 0.8, gs_setting_softness.x) : 0.0;
  mat3 grain = gs_drawn_down(2.0 * size, 1.0 + 2.5 * washed);
  return vec2(gs_cascade(spot, grain, 6, gain, 1).x, gs_lost(2.0 * size, 6, gain));
}

// Thin discs in three directions, which any surface cuts in lines.
float gs_scratches(vec3 spot, float size) {
  float cover = 0.0;
  for (int i = 0; i < 3; i++) {
    mat3 grain = gs_stretch(gs_grain(6.0 * size), gs_grain(1.0)[i], 0.025);
    GsChip disc = gs_chip(spot, grain, 0.03, 0.0, 4 + i);
    cover = max(cover, gs_inside(disc.away) * gs_visible(1.8 * disc.radius));
  }
  return cover;
}

// A brittle coat comes off in whole plates, next to those that have gone, and where it is scraped.
vec2 gs_flaked_outline(vec3 spot, float size) {
  // A thick coat hangs together, and leaves few islands.
  float gain = mix(0.64, 0.46, smoothstep(0.0, 0.008, abs(gs_setting_thickness.x)));
  vec4 noise = gs_cascade(spot, gs_grain(2.0 * size), 5, gain, 1);
  GsCell plate = gs_quick_cell(spot + 0.06 * size * noise.yzw, gs_grain(0.4 * size), 2);
  float hold = mix(gs_unit(plate.neighbour), gs_unit(plate.id), gs_share(plate));
  float scraped = gs_scratches(spot + 0.012 * size * noise.wyz, size);
  scraped *= gs_setting_thickness.x < 0.0 ? 4.0 : 0.0;
  float found = 0.94 * noise.x + 1.1 * gs_settle(plate, hold - 0.5, 0.0) + scraped;
  return vec2(found, 0.5 * gs_lost(2.0 * size, 5, gain));
}

// Colonies, pits and splashes of every size grow outwards from a point. The gaps close last.
vec2 gs_spotted_outline(vec3 spot, float size) {
  const int TIERS = 7;
  const float GAPS = 0.4;  // the share of the surface that those tiers leave
  vec4 noise = gs_cascade(spot, gs_grain(1.2 * size), 4, 0.75, 1);
  float rank = GAPS * gs_share_below(noise.x);
  float lost = 0.0;
  for (int tier = 0; tier < TIERS; tier++) {
    float width = 0.25 * size * exp2(0.5 * float(tier));
    GsChip disc = gs_chip(spot + 0.035 * width * noise.yzw, gs_grain(width), 1.0, 0.0, 4 + tier);
    float depth = gs_saturate(-disc.away / disc.radius);
    float age = 0.8 * gs_score_of(gs_random(disc.id, 0)) + 0.4 * noise.x + 2.0 * (depth - 0.25);
    float clarity = gs_visible(0.7 * width);
    rank = mix(rank, mix(GAPS, 1.0, gs_share_below(clarity * age)), disc.cover);
    lost += (1.0 - clarity * clarity) / float(TIERS);
  }
  return vec2(gs_score_of(rank), 0.7 * sqrt(lost));
}

vec2 gs_outline(vec3 spot) {
#if defined(GS_OUTLINE_FLAKED)
  return gs_flaked_outline(spot, gs_setting_breakup.x);
#elif defined(GS_OUTLINE_SPOTTED)
  return gs_spotted_outline(spot, gs_setting_breakup.x);
#else
  return gs_ragged_outline(spot, gs_setting_breakup.x);
#endif
}

// How strongly the layer stains what is round it. That follows the masks more than the outline.
float gs_stain(vec3 spot, float share, float score) {
  float bleed = gs_setting_bleed.x;
  mat3 grain = gs_drawn_down(0.8 * gs_setting_breakup.x, GS_ON_MESH == 1 ? 7.0 : 2.0);
  float wash = gs_cascade(spot, grain, bleed > 0.0 ? 2 : 0, 0.8, 12).x;
  float spread = 1.0 - exp(-3.0 * share * exp(0.45 * wash));
  return bleed * mix(spread, smoothstep(-1.6, 0.2, score), 0.4);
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

  float preference = gs_setting_hollows.x * mix(0.8, 1.6, gs_ruggedness());
  float angle = 1.5707963 * gs_setting_softness.x;
  float spread = cos(angle) * inversesqrt(1.0 + preference * preference);
  float inside = gs_in_projector(site);
  float share = gs_masked(site);
  // No noise could carry the layer to where the masks give it nothing.
  vec2 noise = vec2(0.0);
  if (share * inside > 0.0) {
    noise = gs_outline(site.spot);
  }
  float broken = noise.x + preference * clamp(site.hollow, -2.5, 2.5);
  float score = gs_score_of(share) + clamp(spread * broken, -3.0, 3.0);
  float per_pixel = 1.2 * cos(angle) * gs_pixel / gs_setting_breakup.x;
  float blur = min(length(vec3(sin(angle), spread * noise.y, per_pixel)), 1.0);
  float stain = gs_stain(site.spot, share, score);

#if defined(GS_OUTLINE_FLAKED)
  gs_score = vec4(score, -blur, smoothed, inside);
#else
  gs_score = vec4(score, blur, smoothed, inside);
#endif
  // The recipe's own height and a chip's rim carry the layer a little past a score of 0.
  bool may_show = score > -1.0 * cos(angle) - 3.5 * blur || stain > 0.002;
  gs_need = may_show && inside > 0.0 ? vec4(gs_projections(site), stain) : vec4(0.0);
}
