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

// Only a mask that adds can change a share of nothing.
bool gs_matters(float share, GsTerm term) {
  return share > 0.0 || term.combine == 1.0;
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

// From 0 for the stipple of a smooth finish to 1 for joints, which hold more and wear more.
float gs_ruggedness() {
  return smoothstep(5e-5, 6e-4, gs_setting_beneath.y * gs_setting_beneath.z);
}

float gs_within(float away, float reach) {
  return 1.0 - smoothstep(0.0, reach, away);
}

// The share of its reach that a mask has here. The softest layer keeps all of it, and fades evenly.
float gs_uneven(float least, float most, float noise) {
  float evenness = smoothstep(0.9, 1.0, gs_setting_softness.x);
  return mix(mix(least, most, gs_share_below(noise)), 1.0, evenness);
}

// Water draws marks out downwards. On a tile, down is -y.
mat3 gs_drawn_down(float width, float factor) {
  vec3 up = GS_ON_MESH == 1 ? vec3(0.0, 0.0, 1.0) : vec3(0.0, 1.0, 0.0);
  return gs_stretch(gs_grain(width), up, factor);
}

float gs_everywhere_mask(GsSite site, GsTerm term) {
  return gs_scaled(1.0, term);
}

float gs_sunken(GsSite site) {
  return smoothstep(0.2, 0.95, site.hollow);
}

float gs_joints_mask(GsSite site, GsTerm term) {
  return gs_scaled(gs_sunken(site), term);
}

float gs_peaks_mask(GsSite site, GsTerm term) {
  return gs_scaled(smoothstep(0.0, 0.5, -site.hollow), term);
}

// Wear is a thin line for most of an edge, with a bite where it was struck and stray nicks nearby.
// A tile has no mesh, and its relief stands in. A smooth one takes the knocks anywhere.
float gs_edges_mask(GsSite site, GsTerm term) {
  float knocks = gs_cascade(site.spot, gs_grain(6.0 * term.reach), 3, 0.8, term.salt).x;
#if GS_ON_MESH
  float reach_here = term.reach * gs_uneven(0.2, 1.0, 1.4 * knocks - 0.6);
  float share = mix(gs_within(site.edge, reach_here), gs_within(site.edge, term.reach), 0.08);
#else
  float exposure = mix(0.8 * knocks - 0.5, 0.2 * knocks - site.hollow, gs_ruggedness());
  float share = smoothstep(0.3, 1.6, exposure);
#endif
  return gs_scaled(share, term);
}

// Dirt packs into the corner itself, and thins out unevenly from there.
float gs_cavities_mask(GsSite site, GsTerm term) {
#if GS_ON_MESH
  vec4 drifts = gs_cascade(site.spot, gs_drawn_down(2.5 * term.reach, 2.5), 3, 0.7, term.salt);
  float packed_in = gs_within(site.crease, term.reach * gs_uneven(0.12, 0.5, drifts.x));
  float thin = gs_within(site.crease, term.reach * gs_uneven(0.45, 1.0, drifts.x));
  float share = mix(packed_in, thin, mix(0.25, 0.7, gs_share_below(drifts.y)));
#else
  float share = gs_sunken(site) * mix(0.2, 1.0, gs_ruggedness());
#endif
  return gs_scaled(share, term);
}

float gs_up_mask(GsSite site, GsTerm term) {
  float roofed = 1.0 - smoothstep(0.8 * term.reach, 1.2 * term.reach, site.shelter.y);
  return gs_scaled(smoothstep(0.22, 0.8, site.upward) * (1.0 - roofed * site.shelter.x), term);
}

// Damp and splashes climb higher in some places than in others.
float gs_ground_mask(GsSite site, GsTerm term) {
  float climb = gs_cascade(site.spot, gs_drawn_down(1.6 * term.reach, 2.0), 3, 0.55, term.salt).x;
  float reach_here = term.reach * gs_uneven(0.4, 1.0, climb);
  float share = gs_within(site.spot.z - gs_setting_ground.x, reach_here);
  return gs_scaled(GS_ON_MESH == 1 ? share : 0.0, term);
}

// What is left of a run, which goes further the more water it has.
float gs_run(float fallen, float water) {
  return gs_saturate(1.0 - fallen / max(gs_share_below(water), 1e-3));
}

// Water leaves a ledge at a few low points. Under each hangs a broad veil, and through that run
// darker tongues and single drips, which taper to their ends.
float gs_streaks_mask(GsSite site, GsTerm term) {
  float width = 0.02 * sqrt(term.reach);
#if GS_ON_MESH
  vec3 spot = site.spot + 0.7 * width * gs_noise4(site.spot, gs_grain(6.0 * width), term.salt).xyz;
  vec4 flow = gs_cascade(spot, gs_drawn_down(22.0 * width, 14.0), 3, 0.75, term.salt + 1);
  vec4 runs = gs_cascade(spot, gs_drawn_down(4.2 * width, 24.0), 4, 0.72, term.salt + 2);
  float fallen = site.ledge / term.reach;
  float veil = gs_run(fallen, 0.8 * flow.x + 0.25 * runs.x - 0.15);
  veil *= gs_share_below(0.5 * flow.x + 0.3 * runs.y - 0.15);
  float tongue = gs_run(fallen, 0.75 * flow.x + 0.4 * flow.y + 0.75 * runs.x - 1.1);
  tongue = smoothstep(0.0, 0.9, tongue) * gs_share_below(0.5 * runs.y + 0.6);
  float drip = smoothstep(0.0, 0.5, gs_run(fallen, 0.4 * flow.x + 1.5 * runs.z - 2.7));
  float lip = gs_within(fallen, 0.04 + 0.12 * gs_share_below(flow.x + 0.5 * runs.w));
  float clean = (1.0 - veil) * (1.0 - tongue) * (1.0 - 0.6 * drip) * (1.0 - lip);
  float share = (1.0 - clean) * (1.0 - smoothstep(0.6, 0.95, abs(site.normal.z)));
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
