// Plates that broke, and broke again. A later crack ends on an earlier one, in a T. The first
// plates are cells, so all repeat with the tile. Warp the place to bend the cracks.

struct GsPlate {
  uint id;
  vec3 offset;  // from about its middle to here, in metres
  mat3 extent;  // its rough shape: the spread of its points about that middle, in square metres
  float size;   // about its width
  float edge;   // the distance to the nearest crack
  float crack;  // the signed distance to the newest one
  uint crack_id;
};

GsPlate gs_plate(GsCell cell, bool is_2d) {
  GsPlate plate;
  float spread = 0.1 * cell.size * cell.size;
  plate.id = cell.id;
  plate.offset = cell.offset;
  plate.extent =
      mat3(vec3(spread, 0.0, 0.0), vec3(0.0, spread, 0.0), vec3(0.0, 0.0, is_2d ? 0.0 : spread));
  plate.size = cell.size;
  plate.edge = cell.edge;
  plate.crack = cell.edge;
  plate.crack_id = gs_wall_id(cell);
  return plate;
}

// The part that holds the place, after a break with a unit normal. `shift` moves the break from
// the middle, and may vary along it.
GsPlate gs_split(GsPlate plate, vec3 normal, float shift) {
  vec3 reach = plate.extent * normal;
  float spread = sqrt(max(dot(reach, normal), 1e-14));
  float seat = gs_random(plate.id, -1) - 0.5;
  plate.crack = dot(plate.offset, normal) - 1.1 * seat * spread - shift;
  float side = plate.crack < 0.0 ? -1.0 : 1.0;
  float kept = 0.5 - 0.32 * side * seat;
  reach /= spread;
  plate.offset -= 1.73 * side * (1.0 - kept) * reach;
  vec3 lost = (1.0 - kept * kept) * reach;
  plate.extent = plate.extent - mat3(lost * reach.x, lost * reach.y, lost * reach.z);
  plate.size *= sqrt(kept);
  plate.edge = min(plate.edge, abs(plate.crack));
  plate.crack_id = gs_hash(plate.id + 1u);
  plate.id = gs_hash(plate.id + (plate.crack < 0.0 ? 2u : 3u));
  return plate;
}

// Shrinking breaks a plate across its longest side.
vec3 gs_weakest(GsPlate plate) {
  vec3 way = normalize(plate.extent * gs_signed4(plate.id, -2).xyz + vec3(1e-14, 0.0, 0.0));
  return normalize(plate.extent * way + vec3(1e-14, 0.0, 0.0));
}

struct GsCracks {
  GsPlate plate;
  float cover;  // the share of the pixel that is crack
};

// The first cracks are `width` wide, and each later set `taper` times as wide as the last.
GsCracks gs_cracks(GsCell cell, bool is_2d, int splits, float width, float taper) {
  GsCracks cracks;
  cracks.plate = gs_plate(cell, is_2d);
  cracks.cover = gs_joint(cell, width);
  int count = gs_checked_octaves(splits);
  for (int split = 0; split < count; split++) {
    float size = cracks.plate.size;
    width *= taper;
    cracks.plate = gs_split(cracks.plate, gs_weakest(cracks.plate), 0.0);
    float line = mix(gs_line(cracks.plate.crack, width), gs_saturate(0.8 * width / size),
                     smoothstep(0.2, 1.0, gs_pixel / size));
    cracks.cover += line * (1.0 - cracks.cover);
  }
  return cracks;
}

GsCracks gs_cracks(vec3 p, mat3 grain, int splits, float width, float taper, int salt) {
  return gs_cracks(gs_cut_cell(p, grain, salt), false, splits, width, taper);
}

GsCracks gs_cracks(vec2 p, mat3 grain, int splits, float width, float taper, int salt) {
  return gs_cracks(gs_cell(p, grain, 0.9, salt), true, splits, width, taper);
}

struct GsFracture {
  GsPlate plate;
  float height;  // flat facets with steps between them, in metres, with mean 0
};

// Rock parts along three sets of joints, whose unit normals are the columns of `joints`.
GsFracture gs_fracture(GsCell cell, bool is_2d, mat3 joints, int splits) {
  GsFracture fracture;
  fracture.plate = gs_plate(cell, is_2d);
  fracture.height = 0.0;
  int count = gs_checked_octaves(splits);
  for (int split = 0; split <= count; split++) {
    GsPlate plate = fracture.plate;
    vec4 pose = gs_signed4(plate.id, -3);
    // A step is drawn one pixel wide, from the level that both sides share.
    float clarity = gs_saturate(2.0 * plate.edge / gs_pixel) * gs_visible(plate.size);
    fracture.height += clarity * (0.06 * plate.size * pose.w + 0.15 * dot(pose.xyz, plate.offset));
    if (split < count) {
      vec3 fit = abs(gs_weakest(plate) * joints);
      vec3 normal = joints * step(max(fit.x, max(fit.y, fit.z)), fit);
      fracture.plate = gs_split(plate, normalize(normal + 0.12 * pose.yzx), 0.0);
    }
  }
  return fracture;
}

GsFracture gs_fracture(vec3 p, mat3 grain, mat3 joints, int splits, int salt) {
  return gs_fracture(gs_quick_cell(p, grain, salt), false, joints, splits);
}

GsFracture gs_fracture(vec2 p, mat3 grain, mat3 joints, int splits, int salt) {
  return gs_fracture(gs_cell(p, grain, 0.9, salt), true, joints, splits);
}
