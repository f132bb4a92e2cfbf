// Helps to cut a piece's face from another recipe, and to set it among its neighbours.

// A place in a log for a board: at its own depth and angle, so that some show cathedrals and
// others straight grain. Pass it to the wood's cut function, with the piece's id.
vec3 gs_place_in_log(GsPiece piece) {
  vec3 cut = gs_random3(piece.id, -3);
  vec3 lean = gs_random3(piece.id, -4) - 0.5;
  vec2 place = gs_face_place(piece) * vec2(sign(lean.z + 1e-4), 1.0);
  float aside = 2.0 * cut.y - 1.0;
  return vec3(place.x + 4.0 * cut.x, place.y + 0.2 * aside * abs(aside) + 0.02 * lean.x * place.x,
              0.03 + 0.13 * cut.z + 0.03 * lean.y * place.x);
}

// A place in a block for a tile, which the layer has put down any way round.
vec3 gs_place_in_block(GsPiece piece) {
  float angle = GS_TAU * gs_random(piece.id, -3);
  return vec3(gs_rotated(gs_own_place(piece), vec2(cos(angle), sin(angle))), 0.0);
}

// A factor for the piece's color: lighter or darker, and a little warmer or cooler. Its mean is 1.
vec3 gs_tone(GsPiece piece, float amount) {
  vec3 random = gs_vary(piece, -5);
  return 1.0 + amount * (0.5 * (random.x + random.y) + random.z * vec3(0.05, -0.01, -0.11));
}

// Sets a face in its joint, whose height is the joint's floor. The edge is eased over `ease`.
Surface gs_set(Surface face, Surface joint, GsPiece piece, float inset, float ease) {
  face.height -= min(0.5 * ease, -0.4 * joint.height) * gs_rim(piece, inset, ease);
  return gs_mix(joint, face, gs_cover(piece, inset));
}

// Grout or mortar: sand in cement, tooled hollow and a little uneven.
Surface gs_grout(vec2 p, GsPiece piece, vec3 tint, float depth, float dirt) {
  vec4 sand = gs_fbm4(p, gs_grain(0.0065), 3, 2.1, 1.0, -1);
  vec4 stains = gs_fbm4(p, gs_grain(0.25), 3, 3.3, 0.85, -2);
  float inward = gs_saturate(-piece.edge / max(0.5 * piece.joint, 1e-6));
  float hollow = mix(0.67, inward * (2.0 - inward), gs_visible(0.5 * piece.joint + 1e-9));
  Surface s = gs_surface();
  s.color = tint * (1.0 + 0.45 * sand.x + 0.3 * stains.y);
  s.color *= 1.0 - dirt * gs_saturate(0.75 - 0.45 * hollow + stains.x) * vec3(0.82, 0.87, 0.95);
  s.roughness = 0.9 + 0.1 * sand.z;
  s.height = -depth * (0.8 + 0.2 * hollow + 0.15 * stains.z) + min(0.2 * depth, 0.0005) * sand.y;
  return s;
}

// A wooden face as one board of a floor: its own tone and sheen, and a dark gap round it.
Surface gs_board(Surface wood, GsPiece piece, float variation, float ease, float unevenness) {
  float across = 2.0 * piece.place.y / piece.size.y;
  vec3 random = gs_vary(piece, -6);
  // Oil soaks in unevenly, and the fibres catch the light in soft bands.
  mat3 lengthwise = gs_stretch(gs_grain(0.05), vec3(1.0, 0.0, 0.0), 4.0);
  vec4 blotches = gs_fbm4(gs_own_place(piece), lengthwise, 3, 2.6, 0.65, -6);
  wood.color *= gs_tone(piece, 0.65 * variation) * (1.0 + vec3(0.3, 0.35, 0.42) * blotches.x);
  wood.roughness += 0.07 * variation * random.x + 0.06 * blotches.y;
  float cup = random.y * piece.size.y * (across * across - 0.33);
  wood.height += unevenness * (gs_tilt(piece, 0.0005 / piece.size.x) + 0.005 * cup);
  // Dirt and oil collect in the eased edge.
  wood.color *= 1.0 - 0.55 * gs_rim(piece, 0.0, 1.3 * ease);
  Surface gap = gs_surface();
  gap.color = 0.12 * wood.color;
  gap.roughness = 0.9;
  gap.height = -0.001 - ease - piece.joint;
  return gs_set(wood, gap, piece, 0.0, ease);
}

// What feet do to a floor: dull patches, a film of dirt, and scratches in all directions.
Surface gs_worn(Surface s, vec2 p, float wear) {
  vec4 paths = gs_fbm4(p, gs_grain(0.7), 4, 2.9, 0.6, -3);
  vec2 bent = p + 0.03 * paths.zw;
  vec4 first = gs_noise4(bent, gs_stretch(gs_grain(0.0016), vec3(0.8, 0.6, 0.0), 35.0), -4);
  vec4 second = gs_noise4(bent, gs_stretch(gs_grain(0.0016), vec3(-0.28, 0.96, 0.0), 25.0), -5);
  float scratch = gs_threshold(0.42, 0.56, max(first.x + 0.4 * paths.y, second.x - 0.4 * paths.y),
                               gs_blur(0.0016));
  float dull = wear * gs_saturate(0.4 + 1.3 * paths.x);
  s.roughness += (0.75 - s.roughness) * (0.4 * dull + 0.6 * wear * scratch);
  s.color = mix(s.color, vec3(0.2, 0.18, 0.15), 0.1 * dull + 0.25 * wear * scratch);
  return s;
}
