// Evaluates a laid recipe for each piece that the pixel touches, and blends them by their shares.

GsBed gs_bed_at_corner(GsLayout laid, vec2 q, vec4 corner) {
  vec2 way = vec2(corner.y + corner.w, corner.z + corner.w) - 0.5;
  return gs_bed_at(laid, q + way * min(gs_pixel, gs_narrowest(laid)));
}

// 0 if the bed is one that an earlier corner found.
float gs_is_new(GsBed bed, GsBed earlier) {
  return step(0.5, distance(vec3(bed.cell, bed.part), vec3(earlier.cell, earlier.part)));
}

vec4 gs_corner_shares(GsLayout laid, vec2 q) {
  GsBed a = gs_bed_at_corner(laid, q, vec4(1.0, 0.0, 0.0, 0.0));
  GsBed b = gs_bed_at_corner(laid, q, vec4(0.0, 1.0, 0.0, 0.0));
  GsBed c = gs_bed_at_corner(laid, q, vec4(0.0, 0.0, 1.0, 0.0));
  GsBed d = gs_bed_at_corner(laid, q, vec4(0.0, 0.0, 0.0, 1.0));
  vec4 shares =
      vec4(gs_overlap(gs_piece_in(laid, a, q), 0.0), gs_overlap(gs_piece_in(laid, b, q), 0.0),
           gs_overlap(gs_piece_in(laid, c, q), 0.0), gs_overlap(gs_piece_in(laid, d, q), 0.0));
  return shares
      * vec4(1.0, gs_is_new(b, a), gs_is_new(c, a) * gs_is_new(c, b),
             gs_is_new(d, a) * gs_is_new(d, b) * gs_is_new(d, c));
}

Surface gs_laid(GS_PLACE p, vec2 on_surface) {
  GsLayout laid = pattern();
  vec2 q = gs_rotated(on_surface, laid.heading) + laid.start;
  vec4 shares = gs_corner_shares(laid, q);
  Surface blend = gs_surface();
  float total = 0.0;
  shares.x += 2e-4 * step(dot(shares, vec4(1.0)), 1e-3);
  float share = max(max(shares.x, shares.y), max(shares.z, shares.w));
  // A loop of unknown length is compiled once, and away from the joints it runs once.
  while (share > 1e-4) {
    vec4 ties = step(share, shares) * vec4(4.0, 3.0, 2.0, 1.0);
    vec4 corner = step(max(max(ties.x, ties.y), max(ties.z, ties.w)), ties);
    GsPiece piece = gs_piece_in(laid, gs_bed_at_corner(laid, q, corner), q);
    total += share;
    blend = gs_mix(blend, surface(p, piece), share / total);
    shares *= 1.0 - corner;
    share = max(max(shares.x, shares.y), max(shares.z, shares.w));
  }
  return blend;
}
