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
  vec2 slopes = lean.xy * vec2(0.025, 0.018) / sqrt(max(piece.size.x, 0.2));
  return vec3(place.x + 2.0 * cut.x, vec2(place.y + 0.05 * cut.y, 0.04 + 0.04 * cut.z)
                  + slopes * place.x);
}

// A wooden face as one board of a floor. No two of its edges fit alike.
Surface gs_floorboard(Surface wood, GsPiece piece, float variation, float ease, float unevenness) {
  vec4 own = gs_signed4(piece.id, -12) * piece.clarity;
  vec4 odd = gs_signed4(piece.id, -13) * piece.clarity;
  // Most boards are near the mean, and a few are far from it.
  float tone = 0.3 * own.x + 0.45 * odd.x * odd.x * odd.x + 0.2 * odd.y * piece.place.x / piece.size.x;
  wood.color *= exp(variation * tone * vec3(0.88, 1.0, 1.12));
  wood.color = gs_shift_hue(wood.color, variation * own.yz * vec2(0.16, 0.025));
  wood.roughness += 0.07 * variation * own.w;

  float across = 2.0 * piece.place.y / piece.size.y;
  float cup = odd.z * piece.size.y * (across * across - 0.33);
  wood.height += unevenness * (gs_tilt(piece, 0.0005 / piece.size.x) + 0.005 * cup);

  vec2 edges = 0.5 * piece.strips.xy - abs(piece.across.xy);
  int side = edges.x < edges.y ? int(piece.place.x > 0.0) : 2 + int(piece.place.y > 0.0);
  vec4 fit = gs_signed4(piece.id, -14 - side) * gs_visible(0.3 * piece.size.y);
  vec4 dirt = gs_cascade(gs_own_place(piece), gs_grain(0.2), 4, 0.75, -7);
  // Dirt and oil collect in the eased edge, more where the joint has opened.
  float open = gs_saturate(0.4 + 0.45 * fit.x + 0.22 * dirt.x);
  wood.color *= 1.0 - 0.8 * open * gs_rim(piece, 0.0, 1.5 * ease);
  Surface gap = gs_surface();
  float depth = smoothstep(0.0, 0.004, piece.joint);
  gap.color = mix(wood.color * mix(0.75, 0.03, sqrt(open)),
                  vec3(0.022, 0.018, 0.014) * exp(0.6 * dirt.y), depth);
  gap.roughness = 0.9;
  gap.height = -0.001 - ease - piece.joint;
  return gs_set(wood, gap, piece, 0.0, ease);
}
