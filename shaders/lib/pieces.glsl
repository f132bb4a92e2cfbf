// The pieces of a layout as a recipe sees them, and how much of the pixel each one covers.

struct GsPiece {
  uint id;        // random bits, the same all over the piece
  vec2 cell;      // its column and row, for pieces that alternate
  vec2 place;     // from its middle to here, with x along its length
  vec2 size;      // without the joint
  vec2 heading;   // the direction of its length
  float edge;     // the distance to its outline: negative in the joint
  float joint;    // the joint's width
  float clarity;  // 1, falling to 0 as the pieces shrink below a pixel
  // The piece with half its joints is the overlap of up to three strips.
  vec3 across;  // from each strip's middle line to here
  vec3 strips;  // their widths
  float reach;  // the width over which the pixel is averaged
};

vec2 gs_rotated(vec2 v, vec2 heading) {
  return v.x * heading + v.y * gs_quarter_turn(heading);
}

vec2 gs_unrotated(vec2 v, vec2 heading) {
  return gs_rotated(v, vec2(heading.x, -heading.y));
}

vec2 gs_turned(vec2 v, float angle) {
  return gs_rotated(v, vec2(cos(angle), sin(angle)));
}

// The widest square that no piece fits inside, so that each one it touches holds a corner of it.
float gs_narrowest(GsLayout pattern) {
  bool has_headers = pattern.kind == GS_ENGLISH_BOND || pattern.kind == GS_FLEMISH_BOND;
  float narrowest = min(pattern.pitch.x * (has_headers ? 0.5 : 1.0), pattern.pitch.y);
  return narrowest * (pattern.kind == GS_HEXAGONS ? 0.7 : 0.999);
}

// The piece in a bed, measured at q in the layout's frame.
GsPiece gs_piece_in(GsLayout pattern, GsBed bed, vec2 q) {
  GsPiece piece;
  piece.id = gs_layout_hash(pattern, bed.cell, bed.part);
  piece.cell = bed.cell;
  piece.place = gs_unrotated(q - bed.middle, bed.heading);
  piece.size = bed.pitch - pattern.joint;
  piece.heading = gs_unrotated(bed.heading, pattern.heading);
  piece.joint = pattern.joint;
  piece.across = vec3(piece.place, 0.0);
  piece.strips = vec3(bed.pitch, 1e6);
  if (pattern.kind == GS_HEXAGONS) {
    piece.across.yz = 0.5 * piece.place.x + vec2(0.8660254, -0.8660254) * piece.place.y;
    piece.strips.z = bed.pitch.x;
  } else if (pattern.kind == GS_CHEVRON) {
    piece.across.x = q.x - bed.middle.x;
    piece.strips.x *= 0.70710678;
  }
  vec3 edges = 0.5 * (piece.strips - piece.joint) - abs(piece.across);
  piece.edge = min(edges.x, min(edges.y, edges.z));
  piece.reach = min(gs_pixel, gs_narrowest(pattern));
  piece.clarity = 1.0 - smoothstep(1.0, 2.2, gs_pixel / piece.reach);
  return piece;
}

// The one piece at a place.
GsPiece gs_piece_at(GsLayout pattern, vec2 p) {
  vec2 q = gs_rotated(p, pattern.heading) + pattern.start;
  return gs_piece_in(pattern, gs_bed_at(pattern, q), q);
}

// The share of the pixel that the piece covers with its strips narrowed by `gap`.
float gs_overlap(GsPiece piece, float gap) {
  vec3 reaches = 0.5 * max(piece.strips - gap, 0.0);
  vec3 ends = clamp((reaches - abs(piece.across)) / piece.reach, -0.5, 0.5);
  vec3 starts = clamp((-reaches - abs(piece.across)) / piece.reach, -0.5, 0.5);
  vec3 shares = ends - starts;
  return shares.x * shares.y * shares.z;
}

// How much of the piece's part of the pixel is face and not joint, with its outline moved in by
// `inset`. Blend from the joint's surface to the face's by it.
float gs_cover(GsPiece piece, float inset) {
  float gap = max(piece.joint + 2.0 * inset, 0.0);
  // A wide pixel counts the joints at a hexagon's corners twice, so they are thinned to match.
  float thinned = 1.0 - 0.4 * pow(piece.reach / piece.strips.z, 2.0);
  float sharp = gs_overlap(piece, gap * thinned) / max(gs_overlap(piece, 0.0), 1e-9);
  vec2 means = max(1.0 - gap / piece.strips.xy, 0.0);
  return mix(means.x * means.y, sharp, piece.clarity);
}

// The inset that rounds the piece's corners.
float gs_rounding(GsPiece piece, float radius) {
  vec3 within = max(radius - 0.5 * (piece.strips - piece.joint) + abs(piece.across), 0.0);
  return (length(within) - max(within.x, max(within.y, within.z))) * gs_visible(radius + 1e-9);
}

// 1 on the outline, curving to 0 at `width` inside it: an eased edge, or dirt along a joint.
float gs_rim(GsPiece piece, float inset, float width) {
  float sharp = gs_saturate(1.0 - (piece.edge - inset) / max(width, 1e-9));
  // A band a third as wide has the same sum, and can be averaged exactly.
  float band = 1.0 - gs_cover(piece, inset + width / 3.0) / max(gs_cover(piece, inset), 1e-6);
  return mix(sharp * sharp, gs_saturate(band), smoothstep(0.3, 1.2, gs_pixel / max(width, 1e-9)));
}

// Three numbers from -1 to 1 for each piece, which fade to 0 with its clarity.
vec3 gs_vary(GsPiece piece, int salt) {
  return (2.0 * gs_random3(piece.id, salt) - 0.999) * piece.clarity;
}

// 1 on a given share of the pieces, fading to that share.
float gs_chance(GsPiece piece, float share, int salt) {
  return mix(share, step(gs_random(piece.id, salt), share - 1e-7), piece.clarity);
}

// 0 and 1 as on a chessboard, fading to 1/2.
float gs_alternate(GsPiece piece) {
  return mix(0.5, gs_remainder(piece.cell.x + piece.cell.y, 2.0), piece.clarity);
}

// The middle of the part of the pixel that lies on the piece, which best stands for its face.
vec2 gs_face_place(GsPiece piece) {
  float beyond = max(abs(piece.place.y) + 0.5 * (piece.reach - piece.strips.y), 0.0);
  bool is_strip = piece.strips.z > piece.strips.y;
  return piece.place - vec2(0.0, is_strip ? 0.5 * beyond * sign(piece.place.y) : 0.0);
}

// The piece's place, moved by a random way of its own. Noise there ends at the joint.
vec2 gs_own_place(GsPiece piece) {
  return gs_face_place(piece) + 3.0 * gs_random3(piece.id, -1).xy;
}

// The height that a random tilt adds, where `slope` is the most that it can be.
float gs_tilt(GsPiece piece, float slope) {
  return slope * dot(gs_vary(piece, -2).xy, piece.place);
}
