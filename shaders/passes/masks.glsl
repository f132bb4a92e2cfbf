// The masks. Each gives the share of the surface that its layer should cover, from 0 to 1.

struct GsSite {
  ivec2 texel;
  vec3 spot;     // in metres
  vec3 normal;   // the mesh's
  float upward;  // the z of that normal, tilted by the relief
  float hollow;  // how far the height lies below its surroundings, in standard deviations
  float edge;    // the distance to a convex edge
  float crease;  // and to a concave one, also with another object
  float ledge;   // and up to where water runs off
  vec2 shelter;  // the share of the sky overhead that is hidden, and how far up
};

struct GsTerm {
  float reach;
  float amount;
  float invert;
  float combine;
  GsImage image;
  int column;
  int salt;
};

GsTerm gs_term(int number) {
  vec4 numbers = gs_uniforms.values[3 * number];
  GsTerm term;
  term.reach = numbers.x;
  term.invert = numbers.z;
  term.combine = numbers.w;
  // The layer's own amount scales all that adds to it.
  term.amount = numbers.y * (number == 0 || term.combine == 1.0 ? gs_setting_amount.x : 1.0);
  term.image = gs_image_at(gs_uniforms.values[3 * number + 1]);
  term.column = int(gs_uniforms.values[3 * number + 2].x);
  term.salt = 16 + 4 * number;
  return term;
}

float gs_combined(float share, float next, GsTerm term) {
  float added = 1.0 - (1.0 - share) * (1.0 - next);
  return term.combine == 1.0 ? added : share * (term.combine == 2.0 ? 1.0 - next : next);
}

// A logistic curve, about as wide as the standard normal distribution's, and its inverse.
float gs_share_below(float score) {
  return 1.0 / (1.0 + exp(-1.7 * clamp(score, -20.0, 20.0)));
}

float gs_score_of(float share) {
  share = clamp(share, 1e-5, 1.0 - 1e-5);
  return log(share / (1.0 - share)) / 1.7;
}

float gs_scaled(float share, GsTerm term) {
  return term.amount * mix(share, 1.0 - share, term.invert);
}

float gs_within(float away, float reach) {
  return 1.0 - smoothstep(0.0, reach, away);
}

float gs_everywhere_mask(GsSite site, GsTerm term) {
  return gs_scaled(1.0, term);
}

float gs_joints_mask(GsSite site, GsTerm term) {
  return gs_scaled(smoothstep(0.2, 0.95, site.hollow), term);
}

float gs_peaks_mask(GsSite site, GsTerm term) {
  return gs_scaled(smoothstep(0.0, 0.5, -site.hollow), term);
}

// A tile has no mesh, and its relief stands in.
float gs_edges_mask(GsSite site, GsTerm term) {
  float share = GS_ON_MESH == 1 ? gs_within(site.edge, term.reach)
                                : smoothstep(0.3, 1.6, -site.hollow);
  return gs_scaled(share, term);
}

float gs_cavities_mask(GsSite site, GsTerm term) {
  return GS_ON_MESH == 1 ? gs_scaled(gs_within(site.crease, term.reach), term)
                         : gs_joints_mask(site, term);
}

float gs_up_mask(GsSite site, GsTerm term) {
  float roofed = 1.0 - smoothstep(0.8 * term.reach, 1.2 * term.reach, site.shelter.y);
  return gs_scaled(smoothstep(0.3, 0.85, site.upward) * (1.0 - roofed * site.shelter.x), term);
}

float gs_ground_mask(GsSite site, GsTerm term) {
  return gs_scaled(gs_within(site.spot.z - gs_setting_ground.x, term.reach), term);
}

// Water gathers in a few runs. Each has its own length, and frays into drips towards its end.
float gs_streaks_mask(GsSite site, GsTerm term) {
  float width = 0.02 * sqrt(term.reach);
#if GS_ON_MESH
  vec3 up = vec3(0.0, 0.0, 1.0);
  vec4 runs = gs_cascade(site.spot, gs_stretch(gs_grain(14.0 * width), up, 12.0), 3, 0.8, term.salt);
  vec4 drips =
      gs_cascade(site.spot, gs_stretch(gs_grain(1.5 * width), up, 45.0), 3, 0.7, term.salt + 1);
  float length_here = term.reach * gs_share_below(0.8 * runs.x + 0.45 * drips.x - 0.3);
  float left = gs_saturate(1.0 - site.ledge / length_here);
  float strength = mix(gs_share_below(0.5 * runs.y + 0.6 * drips.y + 0.6), 1.0, pow(left, 8.0));
  float share = left * strength * (1.0 - smoothstep(0.6, 0.95, abs(site.normal.z)));
#else
  float share = gs_runs(site.spot.xy, width, term.reach, term.salt);
#endif
  return gs_scaled(share, term);
}

// Its amount is the share of the surface that the patches take.
float gs_patches_mask(GsSite site, GsTerm term) {
  float noise = gs_cascade(site.spot, gs_grain(term.reach), 3, 0.55, term.salt).x;
  return gs_share_below(2.2 * noise * (1.0 - 2.0 * term.invert) + 2.42 * gs_score_of(term.amount));
}

float gs_attribute_mask(GsSite site, GsTerm term) {
  return gs_scaled(gs_saturate(gs_attribute_at(site.texel, term.column)), term);
}

float gs_image_mask(GsSite site, GsTerm term) {
  vec4 painted = gs_uv_image(term.image, site.texel, term.column);
  return gs_scaled(gs_saturate(dot(painted.rgb, vec3(1.0 / 3.0)) * painted.a), term);
}
