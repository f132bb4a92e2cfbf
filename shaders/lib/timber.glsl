// Wood's fibres, and what wooden floors share.

// Four value noises along one fibre, which has its own start and pace.
vec4 gs_filament(float x, float span, uint id) {
  id = (id ^ (id >> 15u)) * 0x7feb352du;
  float pace = (0.5 + gs_unit(id)) / span;
  float count = max(gs_whole(pace * gs_period.x), 1.0);
  float at = x * (gs_tiling ? count / gs_period.x : pace) + gs_unit(id << 12u);
  vec2 cells = floor(at) + vec2(0.0, 1.0);
  if (gs_tiling) {
    cells -= count * floor((cells + 0.5) / count);
  }
  uvec2 bits = id + uvec2(ivec2(cells)) * 0x8da6b343u;
  bits = (bits ^ (bits >> 15u)) * 0x846ca68bu;
  uvec4 shifts = uvec4(0u, 8u, 16u, 24u);
  bits ^= bits >> 16u;
  return mix(vec4(ivec4(uvec4(bits.x) << shifts)), vec4(ivec4(uvec4(bits.y) << shifts)),
             smoothstep(0.0, 1.0, fract(at)))
      / 2147483648.0;
}

// Four noises in [-1, 1] with a standard deviation near 0.37, from a bundle of fibres along x. On a
// plain lattice the dashes would end in ranks and look woven. It repeats along x only, so y and z
// must be a piece's own. It does not fade: multiply it by gs_visible.
vec4 gs_fibres(vec3 p, float span, float width, uint id) {
  vec2 across = gs_rotated(p.yz, vec2(0.8, 0.6)) / width + gs_unit3(gs_hash(id)).xy;
  vec2 t = smoothstep(0.0, 1.0, fract(across));
  uvec2 steps = uvec2(0xd8163841u, 0xcb1ab31fu);
  uvec2 spread = uvec2(ivec2(floor(across))) * steps;
  uint first = gs_hash(id) + spread.x + spread.y;
  uint second = first + steps.y;
  return mix(mix(gs_filament(p.x, span, first), gs_filament(p.x, span, first + steps.x), t.x),
             mix(gs_filament(p.x, span, second), gs_filament(p.x, span, second + steps.x), t.x),
             t.y);
}

// A place in a log for a floorboard. The saw never runs quite parallel to the pith, and that slope
// stacks the arches. Pass it to the wood's cut function, with the piece's id.
vec3 gs_sawn_place(GsPiece piece) {
  vec4 cut = gs_signed4(piece.id, -10);
  vec4 lean = gs_signed4(piece.id, -11);
  vec2 place = gs_face_place(piece);
  vec2 slopes = lean.xy * vec2(0.03, 0.016) / sqrt(max(piece.size.x, 0.2));
  return vec3(place.x + 2.0 * cut.x, vec2(place.y + 0.05 * cut.y, 0.04 + 0.04 * cut.z)
                  + slopes * place.x);
}

// Four numbers from -1 to 1 for the piece's nearest edge. They blend where two edges meet.
vec4 gs_edge_traits(GsPiece piece) {
  vec2 edges = 0.5 * piece.strips.xy - abs(piece.across.xy);
  vec2 far = 0.5 + clamp(2.0 * piece.place / piece.size, -0.5, 0.5);
  vec4 ends = mix(gs_signed4(piece.id, -14), gs_signed4(piece.id, -15), far.x);
  vec4 sides = mix(gs_signed4(piece.id, -16), gs_signed4(piece.id, -17), far.y);
  return mix(sides, ends, gs_inside(edges.x - edges.y)) * piece.clarity;
}

// A wooden face as one board of a floor. No two of its edges fit alike.
Surface gs_floorboard(Surface wood, GsPiece piece, float variation, float ease, float unevenness) {
  vec4 own = gs_signed4(piece.id, -12) * piece.clarity;
  vec4 odd = gs_signed4(piece.id, -13) * piece.clarity;
  // Most boards are near the mean, and a few are far from it.
  float lengthwise = piece.place.x / piece.size.x;
  float tone = 0.16 * own.x + 0.35 * odd.x * odd.x * odd.x + 0.3 * odd.y * lengthwise;
  wood.color *= exp(variation * tone * vec3(0.9, 1.0, 1.1));
  wood.color /= max(max(wood.color.r, wood.color.g) / 0.88, 1.0);
  wood.color = gs_shift_hue(wood.color, variation * own.yz * vec2(0.09, 0.02));
  wood.roughness += 0.07 * variation * own.w;

  float across = 2.0 * piece.place.y / piece.size.y;
  float cup = odd.z * piece.size.y * (across * across - 0.33);
  wood.height += unevenness * (gs_tilt(piece, 0.0005 / piece.size.x) + 0.005 * cup);

  vec4 fit = gs_edge_traits(piece);
  vec4 dirt = gs_cascade(gs_own_place(piece), gs_grain(0.15), 5, 0.85, -7);
  float open = gs_saturate(0.5 + 0.38 * fit.x + 0.07 * dirt.x + 0.6 * fit.z * lengthwise);
  // A board that has shrunk or lies askew leaves a wedge, and its arris splinters here and there.
  float shrunk = 0.015 * pow(max(open - 0.6, 1e-6), 2.0) + 0.001 * max(dirt.w - 1.5, 0.0);
  float inset = unevenness * shrunk * min(piece.joint / 0.001, 1.0);
  inset += 0.6 * piece.joint * (open - 0.5);
  // Wood does not shrink along its length, so the ends stay as they were sawn.
  vec2 edges = 0.5 * piece.strips.xy - abs(piece.across.xy);
  inset *= gs_inside(edges.y - edges.x);
  // Dirt and oil collect in the eased edge, more where the joint has opened.
  wood.color *= 1.0 - gs_saturate(0.2 + open + 0.35 * dirt.z) * vec3(0.42, 0.38, 0.3)
      * gs_rim(piece, inset, 2.5 * ease);
  // Sanding leaves one edge pale, and the mop another grey.
  float margin = gs_rim(piece, 0.0, 0.012) * (fit.y + 0.5 * dirt.z - 0.3);
  wood.color *= exp(unevenness * margin * vec3(0.3, 0.28, 0.2));
  Surface gap = gs_surface();
  float depth = smoothstep(0.0, 0.004, piece.joint);
  // Dust lies in the gaps.
  vec3 dust = mix(vec3(0.1, 0.07, 0.045), vec3(0.034, 0.027, 0.02), depth) * exp(0.6 * dirt.y);
  gap.color = mix(0.6 * wood.color, min(dust, wood.color), max(open, depth));
  gap.roughness = 0.9;
  gap.height = -0.001 - ease - piece.joint;
  return gs_set(wood, gap, piece, inset, ease);
}

// What feet and furniture do to a wooden floor: dull grey paths, dents, and curved scratches.
Surface gs_trodden(Surface s, vec2 p, float wear) {
  vec4 paths = gs_cascade(p, gs_grain(0.6), 7, 0.72, -8);
  vec4 grit = gs_cascade(p, gs_grain(0.008), 3, 0.8, -9);
  float dents = 0.0;
  vec2 scratches = vec2(0.0);  // those that dirt has filled, and fresh ones
  float size = 0.3;
  for (int i = 0; i < 5; i++) {
    float share = wear * (0.5 + 0.5 * wear + 0.25 * paths.w);
    GsChip chip = gs_chip(p, gs_grain(size), share, 0.0, -20 - i);
    vec4 own = gs_signed4(chip.id, 0);
    vec2 at = gs_rotated(chip.offset.xy, normalize(own.xy + 1e-6));
    float away = (at.y + 0.3 * own.z * at.x * at.x) * chip.radius + 0.0001 * grit.z;
    float depth = gs_saturate(-2.0 * chip.away / chip.radius) * gs_saturate(0.5 + 0.35 * grit.w);
    scratches += depth * gs_line(away, 0.0007) * vec2(step(own.w, 0.2), step(0.2, own.w));
    float crowd = 0.006 * wear * exp(paths.w);
    GsChip dent = gs_chip(p + 0.0008 * grit.xy, gs_grain(0.04 * size), crowd, 1.0, -30 - i);
    dents += dent.cover * gs_random(dent.id, 0) * max(1.0 + 0.6 * grit.w, 0.0);
    size *= 0.66;
  }
  float dull = wear * gs_saturate(0.35 + 0.3 * paths.x);
  float grey = dot(s.color, vec3(0.3, 0.5, 0.2));
  s.color = mix(s.color, grey * vec3(0.8, 0.72, 0.6), 0.55 * dull);
  s.color *= exp(wear * (0.1 * paths.y + 0.05 * grit.z) - 0.8 * dents - 0.9 * scratches.x);
  s.color = mix(s.color, sqrt(s.color) * 0.8, gs_saturate(0.6 * scratches.y));
  float marks = gs_saturate(dents + scratches.x + scratches.y);
  s.roughness += (0.8 - s.roughness) * gs_saturate(0.55 * dull + 0.6 * marks);
  s.height -= 0.00015 * marks;
  return s;
}
