/* recipe
format = 1
label = "Wood"
category = "Organic"
description = "A log that lies along X: end grain across it, and cathedrals on its faces"
grain = true
tile_size = 1.2
tile_holds = { ring_width = 18 }
preview = "beam"

[parameters.style]
type = "choice"
choices = ["log", "classic"]
default = "log"
description = "A real log, or the textbook formula's rings about the Z axis"

[parameters.early_color]
type = "color"
default = "#c4a47c"
group = "Rings"
description = "Color of the earlywood, which grows in spring"

[parameters.late_color]
type = "color"
default = "#97754f"
group = "Rings"
description = "Color of the latewood, which closes each ring"

[parameters.ring_width]
type = "length"
default = 0.0052
min = 0.0005
max = 0.5
soft_max = 0.02
group = "Rings"
description = "Mean width of a year's ring"

[parameters.latewood]
type = "float"
default = 0.55
min = 0.0
max = 1.0
group = "Rings"
description = "How much of each ring is latewood"

[parameters.wander]
type = "float"
default = 1.0
min = 0.0
max = 3.0
group = "Rings"
description = "How much the pith and the rings stray from straight"

[parameters.streaks]
type = "float"
default = 0.4
min = 0.0
max = 1.0
group = "Rings"
description = "Strength of the broad bands of color in the heartwood"

[parameters.fibres]
type = "float"
default = 0.6
min = 0.0
max = 1.0
group = "Grain"
description = "Strength of the fine lines along the grain"

[parameters.pores]
type = "float"
default = 0.8
min = 0.0
max = 1.0
group = "Grain"
description = "Open vessels in the earlywood, as hardwoods have"

[parameters.rays]
type = "float"
default = 0.6
min = 0.0
max = 1.0
group = "Grain"
description = "Rays from the pith, which show as flecks in oak"

[parameters.knots]
type = "float"
default = 0.15
min = 0.0
max = 1.0
group = "Grain"
description = "How many branches left a knot"

[parameters.polish]
type = "float"
default = 0.45
min = 0.0
max = 1.0
group = "Finish"
description = "From sawn and matt at 0 to varnished at 1"

[parameters.relief]
type = "float"
default = 0.4
min = 0.0
max = 1.0
group = "Finish"
description = "How far the soft grain is worn below the hard"

[presets.oak]

[presets.walnut]
early_color = "#725744"
late_color = "#47342a"
ring_width = 0.0055
latewood = 0.8
wander = 1.5
streaks = 0.95
pores = 0.45
rays = 0.1
knots = 0.2
polish = 0.6

[presets.pine]
early_color = "#dcc296"
late_color = "#ab7a4a"
ring_width = 0.0058
latewood = 0.3
wander = 0.8
streaks = 0.25
fibres = 0.3
pores = 0.0
rays = 0.0
knots = 0.8
polish = 0.35

[presets.classic]
style = "classic"
early_color = [0.380056, 0.170645, 0.039682]
late_color = [0.050876, 0.017389, 0.004896]
ring_width = 0.166667
*/

// A place in a log.
struct Log {
  vec2 across;  // from the pith
  int salt;     // tells one log from another
};

struct Knot {
  float bulge;  // how far it has pushed the rings outward
  float away;   // from its middle, in its own radii
  float radius;
};

Log log_at(vec3 p) {
  Log at;
  if (gs_tiling) {
    // Rings about one pith cannot repeat, so a tile is a panel of boards glued edge to edge.
    GsRow board = gs_row(p.y + gs_unit(gs_key(1)), 1, 0.24, 2);
    vec3 cut = gs_random3(board.id, 0);
    at.across = vec2((board.within - 0.3 - 0.4 * cut.x) * board.width, p.z + 0.07 + 0.11 * cut.y);
    at.salt = int(board.id >> 16u);
  } else {
    at.across = p.yz - vec2(0.015, -0.05);
    at.salt = 3;
  }
  mat3 along = gs_grid(1.3);
  at.across += wander * vec2(0.05, 0.07) * gs_fbm4(vec2(p.x, 0.0), along, 2, 2.3, 0.3, at.salt).xy;
  return at;
}

// Branches leave the pith in whorls of five, and climb a little as they grow.
Knot knot_at(float x, Log at) {
  GsRow whorl = gs_row(x + gs_unit(gs_key(at.salt)), 0, 0.4, at.salt);
  float turns =
      5.0 * fract(atan(at.across.y, at.across.x + 1e-9) / GS_TAU + gs_random(whorl.id, 0));
  vec3 branch = gs_random3(whorl.id, 1 + int(turns));
  float r = length(at.across);
  vec2 within = vec2(whorl.within, fract(turns)) - 0.5;
  vec2 offset = (within - 0.3 * (branch.xy - 0.5)) * vec2(whorl.width, r * GS_TAU / 5.0);
  offset.x -= 0.3 * min(r, 0.2) - 0.03;
  vec2 window = 1.0 - smoothstep(0.25, 0.5, abs(within));
  float present = step(gs_random(whorl.id, 9 + int(turns)), knots - 0.001);

  Knot knot;
  knot.radius = (0.005 + 0.011 * branch.z) * clamp(r / 0.1, 0.05, 1.3);
  knot.away = mix(99.0, length(offset * vec2(0.62 + 0.3 * branch.x, 1.0)) / knot.radius, present);
  vec2 wake = offset / (knot.radius * vec2(3.6, 1.9));
  knot.bulge = present * window.x * window.y * 1.7 * knot.radius / (1.0 + dot(wake, wake));
  return knot;
}

// The mean of t^power, with t from 0 to 1 through each year, over a pixel that spans `years`.
float ramp_over(float age, float years, float power) {
  float span = max(years, 0.04);
  vec2 ends = fract(age) + vec2(-0.5, 0.5) * span;
  vec2 sums = floor(ends) + pow(max(fract(ends), 1e-6), vec2(power + 1.0));
  return (sums.y - sums.x) / (span * (power + 1.0));
}

mat3 along_grain(float width, float stretch) {
  return gs_stretch(gs_grain(width), vec3(1.0, 0.0, 0.0), stretch);
}

// Thin sheets that stand out from the pith like spokes.
float rays_at(float x, Log at) {
  float r = length(at.across);
  float arc = atan(at.across.x, at.across.y + 1e-9) * exp2(floor(log2(max(r, 0.13))));
  mat3 sheets = mat3(vec3(45.0, 0.0, 0.0), vec3(0.0, 750.0, 0.0), vec3(0.0, 0.0, 28.0));
  return gs_threshold(0.18, 0.34, gs_noise4(vec3(x, arc, r), sheets, at.salt).x, gs_blur(0.00133));
}

Surface timber(vec3 p) {
  Log at = log_at(p);
  Knot knot = knot_at(p.x, at);
  vec4 lobes = gs_fbm4(p, along_grain(0.09, 6.0), 3, 2.6, 0.36, 4);
  vec3 bent = p + vec3(0.0, 0.012 * wander * lobes.zw + knot.bulge * 0.5);
  vec4 strands = gs_fbm4(bent, along_grain(0.006, 26.0), 2, 2.4, 0.9, 5);
  vec4 vessels = gs_noise4(bent, along_grain(0.0009, 14.0), 6);

  float r = length(at.across) - knot.bulge + 0.011 * wander * lobes.x;
  float age = (r + 0.0007 * strands.x + 0.0007 * vessels.z) / ring_width;
  uint tree = gs_key(at.salt);
  age += 1.5 * gs_wiggle(age / 7.0, tree) + 0.22 * gs_wiggle(age / 1.4, tree + 1u);
  // A face that runs along the rings crosses few of them, so its figure stays sharp from afar.
  vec3 outward = vec3(0.03, at.across / max(length(at.across), 1e-6));
  float crossed = gs_pixel * length(cross(outward, gs_facing));
  float years = min(crossed + 0.15 * gs_pixel, gs_pixel) / ring_width;

  float distinct = 1.0 - smoothstep(0.3, 2.0, years);
  float late = ramp_over(age, years, mix(7.0, 1.0, sqrt(latewood)));
  // A ring's last wood shades a little into the next, and more so in a tree with no sharp latewood.
  late = mix(late, ramp_over(-age, years, 7.0) * 2.0, 0.5 * latewood * latewood);
  late *= 1.3 + 0.35 * distinct * gs_wiggle(floor(age + 0.15), tree + 2u);
  float spring = ramp_over(-age, years, 2.5);
  float open_pores =
      pores * gs_threshold(0.05, 0.3, vessels.x, gs_blur(0.0009)) * (0.12 + 2.6 * spring);
  float flecks = rays * rays_at(p.x, at);
  vec2 kept = 1.0 - smoothstep(0.0, 2.2, years * ring_width / vec2(0.062, 0.019));
  float bands =
      kept.x * gs_wiggle(r / 0.035, tree + 3u) + 0.5 * kept.y * gs_wiggle(r / 0.011, tree + 4u);

  Surface s;
  s.color = mix(early_color, late_color, late / pow(1.0 + pow(late, 4.0) * 0.6, 0.25));
  s.color *= exp2(streaks * (0.42 * bands + 0.9 * lobes.y) * vec3(0.85, 1.0, 1.1));
  // Streaks lighten more than they darken, which is made up as they fade.
  s.color *= 1.0 + 0.018 * streaks * streaks * (1.0 - kept.x * kept.y);
  s.color *= 1.0 + fibres * (0.5 * strands.y + 0.4 * vessels.y);
  s.color *= (1.0 - gs_saturate(open_pores) * vec3(0.56, 0.63, 0.68)) * (1.0 - 0.25 * flecks);

  float soft = 0.12 + gs_pixel / knot.radius;
  float inside =
      1.0 - smoothstep(1.0 - soft, 1.0 + soft, knot.away + 0.3 * strands.z + 0.5 * lobes.w);
  float knot_rings = sin(21.0 * knot.away + 3.0 * strands.w) * gs_visible(0.15 * knot.radius);
  float rim = gs_soft_line((knot.away - 0.95) * knot.radius, 0.2 * knot.radius);
  float heart = gs_soft_line(knot.away * knot.radius, 0.22 * knot.radius);
  s.color *= mix(vec3(1.0), vec3(0.7, 0.56, 0.42), exp(-0.3 * knot.away * knot.away));
  s.color = mix(s.color, late_color * vec3(0.58, 0.46, 0.38) * (1.0 + 0.3 * knot_rings + vessels.w),
                inside);
  s.color *= 1.0 - 0.55 * max(rim, heart);

  s.roughness =
      mix(0.75, 0.16, polish) - 0.07 * late + 0.2 * open_pores - 0.08 * flecks + 0.08 * strands.z;
  s.height = relief * 0.0002 * (max(late, inside) - 1.2 * open_pores + 0.6 * strands.y);
  return s;
}

Surface classic(vec3 p) {
  vec2 about = p.xy;
  if (gs_tiling) {
    about -= gs_period * floor(about / gs_period + 0.5);
  }
  float bend = 0.46875 + 0.5 * gs_fbm(p, gs_grain(1.0 / 3.0), 4, 7);
  float ring = fract((length(about) + 0.4 * wander * bend) / ring_width);
  float blur = 0.3 * gs_pixel / ring_width;
  float light = gs_threshold(0.2, 0.3, ring, blur) - gs_threshold(0.7, 0.8, ring, blur);
  light = mix(light, 0.5, smoothstep(0.1, 0.3, blur));
  Surface s;
  s.color = gs_mix_srgb(late_color, early_color, light);
  s.roughness = mix(0.75, 0.16, polish);
  s.height = -0.0005 * relief * light;
  return s;
}

Surface surface(vec3 p) {
  if (style == STYLE_CLASSIC) {
    return classic(p);
  }
  return timber(p);
}
