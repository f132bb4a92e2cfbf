// Patterns along one direction: sheets, waves and rows. Bent by noise, sheets make veins that run
// on through the block, where the contours of a noise would close into loops.

// The frequency (cycles a metre, along each axis) nearest to the wanted one that fits the tile.
vec3 gs_frequency(vec3 wanted) {
  if (gs_tiling) {
    vec2 cycles = wanted.xy * gs_period;
    // At least one cycle, or a small tile would be all vein or all ground.
    cycles /= clamp(max(abs(cycles.x), abs(cycles.y)), 1e-6, 1.0);
    wanted.xy = gs_whole(cycles) / gs_period;
  }
  return wanted;
}

struct GsSheet {
  float away;  // the signed distance to the nearest sheet, in metres
  float room;  // the distance to where the next sheet takes over: fade out before it is 0
  uint id;     // random bits, the same all over the sheet
};

// Sheets with a unit normal, unevenly spaced about a mean spacing.
GsSheet gs_sheet(vec3 p, vec3 normal, float spacing, int salt) {
  vec3 frequency = gs_frequency(normal / spacing);
  uint key = gs_key(salt);
  float phase = dot(p, frequency) + gs_unit(key);
  float index = floor(phase);
  float within = phase - index;
  if (gs_tiling) {
    // The sheets that join across the tile's edges are one: count them modulo the cycles' divisor.
    vec2 pair = abs(floor(frequency.xy * gs_period + 0.5));
    for (int i = 0; i < 24 && pair.y > 0.5; i++) {
      pair = vec2(pair.y, pair.x - pair.y * floor((pair.x + 0.5) / pair.y));
    }
    index -= pair.x * floor((index + 0.5) / max(pair.x, 1.0));
  }
  GsSheet sheet;
  float metres = inversesqrt(dot(frequency, frequency));
  sheet.id = gs_hash(ivec3(int(index), 0, 0), key);
  sheet.away = (within - 0.25 - 0.5 * gs_random(sheet.id, 0)) * metres;
  sheet.room = min(within, 1.0 - within) * metres;
  return sheet;
}

// A wave's phase in radians. Its crests are `wavelength` apart, and pass `rate` times a second.
float gs_wave(vec3 p, vec3 heading, float wavelength, float rate) {
  return GS_TAU * fract(dot(p, gs_frequency(heading / wavelength)) - gs_phase(rate));
}

// One of the rows, about `width` apart, that divide the x axis (0) or the y axis (1).
struct GsRow {
  float within;  // 0 to 1
  float width;   // as snapped to the tile
  uint id;
};

GsRow gs_row(float place, int axis, float width, int salt) {
  GsRow row;
  float count = max(gs_whole(gs_period[axis] / width), 1.0);
  row.width = gs_tiling ? gs_period[axis] / count : width;
  float index = floor(place / row.width);
  row.within = place / row.width - index;
  if (gs_tiling) {
    index -= count * floor((index + 0.5) / count);
  }
  row.id = gs_hash(ivec3(int(index), 0, 0), gs_key(salt));
  return row;
}
