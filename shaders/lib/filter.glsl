// Keeps detail finer than a pixel from aliasing. Lengths are in metres.

// The share of the pixel that a line covers, at a distance from its middle.
float gs_line(float away, float width) {
  float reach = 0.5 * gs_pixel;
  return max(min(away + reach, 0.5 * width) - max(away - reach, -0.5 * width), 0.0) / gs_pixel;
}

// A bell-shaped line, 1 in the middle and 0 a radius away. A larger pixel spreads it and keeps
// its sum.
float gs_soft_line(float away, float radius) {
  float spread = inversesqrt(radius * radius + gs_pixel * gs_pixel);
  float bell = max(1.0 - away * away * spread * spread, 0.0);
  return bell * bell * radius * spread;
}

// 1 for features that span several pixels, falling to 0 for those of one pixel.
float gs_visible(float size) {
  return 1.0 - smoothstep(0.4, 1.0, gs_pixel / size);
}
