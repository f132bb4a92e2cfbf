/* recipe
format = 1
label = "Onyx"
category = "Stone"
description = "Translucent calcite, grown in nested bands over rounded lobes"
tile_size = 1.6
tile_holds = { lobe_size = 4 }
preview = "block"
main = ["body_color", "band_color", "band_width", "lobes", "fractures", "translucency"]

[parameters.body_color]
type = "color"
default = "#c9aa7c"
group = "Colors"
description = "Color of the clear calcite"

[parameters.band_color]
type = "color"
default = "#a57a45"
group = "Colors"
description = "Color of the bands that hold most iron"

[parameters.milk_color]
type = "color"
default = "#dccfb4"
group = "Colors"
description = "Color of the cloudy bands and healed cracks"

[parameters.seam_color]
type = "color"
default = "#8a5a2c"
group = "Colors"
description = "Color of the thin seams, and of rust in cracks"

[parameters.band_width]
type = "length"
default = 0.14
min = 0.01
max = 0.4
group = "Bands"
description = "Width of a typical band"

[parameters.banding]
type = "float"
default = 0.45
min = 0.0
max = 1.0
group = "Bands"
description = "How much one band differs from the next"

[parameters.seams]
type = "float"
default = 0.45
min = 0.0
max = 1.0
group = "Bands"
description = "Dark lines where the growth paused"

[parameters.lobes]
type = "float"
default = 0.42
min = 0.0
max = 1.0
group = "Bands"
description = "From straight bands at 0 to nested eyes at 1"

[parameters.lobe_size]
type = "length"
default = 0.33
min = 0.05
max = 1.5
group = "Bands"
description = "Width of the largest lobes"

[parameters.dip]
type = "angle"
default = 55.0
min = 0.0
max = 90.0
group = "Bands"
description = "Tilt of the bands about X. Near 0, a floor cuts along them and shows clouds"

[parameters.crystals]
type = "float"
default = 0.75
min = 0.0
max = 1.0
group = "Body"
description = "Needles across the bands, and a sugary sparkle"

[parameters.clouds]
type = "float"
default = 0.4
min = 0.0
max = 1.0
group = "Body"
description = "Milky patches within the stone"

[parameters.fractures]
type = "float"
default = 0.55
min = 0.0
max = 1.0
group = "Body"
description = "Healed cracks that cross the bands"

[parameters.rust]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Body"
description = "Share of the cracks that iron has stained"

[parameters.translucency]
type = "float"
default = 0.8
min = 0.0
max = 1.0
group = "Finish"
description = "How much light travels inside the stone"

[parameters.glow_depth]
type = "length"
default = 0.02
min = 0.001
max = 0.1
group = "Finish"
description = "How far that light gets"

[parameters.polish]
type = "float"
default = 0.95
min = 0.0
max = 1.0
group = "Finish"
description = "From sawn at 0 to a mirror at 1"

[presets.honey]

[presets.green]
body_color = "#a9b184"
band_color = "#7f8c55"
milk_color = "#d2d5b8"
seam_color = "#8a5c2c"
band_width = 0.09
banding = 0.55
seams = 0.15
lobes = 0.85
lobe_size = 0.32
dip = 25.0
crystals = 0.25
clouds = 0.7
fractures = 0.6
rust = 0.6

[presets.white]
body_color = "#dcdad0"
band_color = "#c9c3b0"
milk_color = "#ebeae5"
seam_color = "#bda476"
band_width = 0.1
banding = 0.5
seams = 0.2
dip = 25.0
crystals = 0.3
clouds = 0.7
rust = 0.25
translucency = 0.95
glow_depth = 0.03

[presets.pink]
body_color = "#dab9b3"
band_color = "#c79892"
milk_color = "#e9dcd6"
seam_color = "#b3866a"
band_width = 0.11
banding = 0.45
seams = 0.15
lobes = 0.8
dip = 20.0
crystals = 0.25
clouds = 0.7
fractures = 0.35

[presets.ivory_vein]
body_color = "#d8d1c3"
band_color = "#bcad94"
milk_color = "#e9e6df"
seam_color = "#9c896b"
band_width = 0.04
banding = 0.75
seams = 0.6
lobes = 0.2
lobe_size = 0.3
crystals = 0.7
clouds = 0.2
fractures = 0.15

[presets.red]
body_color = "#b06a3e"
band_color = "#6c2a20"
milk_color = "#dfcba8"
seam_color = "#3c211b"
band_width = 0.05
banding = 1.0
seams = 0.8
lobes = 0.35
crystals = 0.7
clouds = 0.15
fractures = 0.3
translucency = 0.5
glow_depth = 0.01
*/

// Cold, limy water grows calcite as needles, which fan out into lobes. Every change in the water
// leaves a band over all the lobes, so bands nest, and meet in cusps where two lobes touch.

struct Growth {
  vec3 up;      // the way that the crust thickened
  vec3 at;      // the place, with the lobes pressed flat
  vec3 rooted;  // the place, with the needles stood upright
  float blur;   // the thickness of crust that the pixel crosses
  vec4 drift;   // slow changes from place to place
  vec4 needle;  // noises that run across the bands
  vec4 sugar;
};

struct Bands {
  float iron;  // below 0 where the calcite is pure
  float milk;
  float seam;
  float hue;
  float crumb;   // a porous crust, where the water ran fast
  float coarse;  // above 0 where slow growth made large crystals
};

Growth growth_at(vec3 p) {
  Growth g;
  g.up = vec3(0.0, sin(dip), cos(dip));
  g.drift = gs_cascade(p, gs_grain(0.9 * lobe_size), 6, 0.5, 1);
  vec4 swell = gs_noise4(p, gs_grain(1.7 * lobe_size), 2);
  vec3 bent = p + lobe_size * (0.35 * swell.yzw + 0.005 * g.drift.xyz);
  float lift = lobe_size * (0.15 + 0.6 * lobes) * swell.x;
  vec3 fan = vec3(0.0);
  float size = lobe_size;
  vec4 knobbly = g.drift;
  // Buds grow on the lobes, and smaller buds on those.
  for (int order = 0; order < 4; order++) {
    GsCell lobe = gs_quick_cell(bent, gs_stretch(gs_grain(size), g.up, 1.6), 3 + order);
    float bulge = order == 0 ? 1.15 : 0.25 + 1.1 * smoothstep(-0.8, 1.2, knobbly.w);
    lift += (0.08 + lobes) * bulge * size * (sqrt(lobe.f1 * lobe.f1 + 0.1) - 0.6);
    fan += order == 0 ? lobe.offset : vec3(0.0);
    size *= 0.35;
    knobbly = knobbly.yzwx;
  }
  // Each needle leans away from the middle of its lobe.
  g.rooted = bent - 1.2 * lobes * (fan - g.up * dot(fan, g.up)) * dot(fan, g.up) / lobe_size;
  g.needle = gs_cascade(g.rooted, gs_stretch(gs_grain(0.009), g.up, 9.0), 3, 1.0, 7);
  g.sugar = gs_cascade(p, gs_grain(0.012), 4, 0.95, 8);
  float fringe = crystals * 0.0008 * exp(0.5 * g.drift.z);
  g.at = p + g.up * (lift + fringe * (g.needle.x + 0.7 * g.sugar.x));
  g.blur = gs_pixel * (0.7 * length(cross(g.up, gs_facing)) + 0.2 + 0.5 * lobes);
  return g;
}

// Iron builds up until the growth pauses, and then the calcite starts clean. The eye sees some way
// into the stone, so that side of a line is soft and the other is sharp.
Bands bands_at(Growth g, float slip) {
  g.at += slip * g.up;
  mat3 ages = gs_stretch(gs_grain(40.0 * band_width), g.up, 0.055);
  vec4 age = gs_cascade(g.at, ages, 4, 0.6, 9);
  Bands b = Bands(0.35 * age.x, 0.0, 0.0, 0.6 * age.y, 0.0, 0.5 * age.z);
  float spacing = 2.6 * band_width;
  vec4 drift = g.drift;
  for (int order = 0; order < 7; order++) {
    GsSheet pause = gs_sheet(g.at + 0.035 * spacing * age.w * g.up, g.up, spacing, 10 + order);
    vec4 own = gs_signed4(pause.id, 3);
    vec4 kind = gs_signed4(pause.id, 4);
    float strength = gs_visible(0.6 * spacing * gs_pixel / g.blur)
        * smoothstep(0.0, 0.22 * spacing, pause.room);
    strength *= order < 3 ? 1.0 : 0.12 + 0.7 * smoothstep(0.0, 1.2, -b.coarse);
    float edge = 0.6 * g.blur + 0.006 * spacing * exp(1.5 * own.w + 0.7 * drift.y);
    float before = 1.0 - smoothstep(-edge, edge, pause.away);
    // Needles carry the stain unevenly into the band.
    float deep = abs(pause.away) / spacing * exp(0.25 * crystals * (g.needle.y + g.sugar.y));
    if (order < 2) {
      // Each spell of growth has its own habit, and cuts across the last one's bands.
      vec4 habit = strength * mix(gs_signed4(pause.id, 6), gs_signed4(pause.id, 7), before);
      b.coarse += 1.3 * habit.x;
      b.iron += 0.3 * habit.w;
      g.at += g.up * band_width * 0.045 * dot(habit.yz, g.drift.xz);
    }
    float stained = before * exp(-deep * (6.0 + 4.0 * own.y));
    b.iron += strength * stained * (0.45 + 0.9 * own.x) * (1.0 + 0.45 * drift.x);
    b.iron -= strength * (1.0 - before) * 0.35 * exp(-4.0 * deep);
    b.hue += strength * before * own.z;
    b.milk += strength * (1.0 - before) * smoothstep(0.2, 0.9, kind.x + 0.25 * drift.z)
        * (1.0 - smoothstep(0.03, 0.2 + 0.12 * kind.y, deep));
    float dirt = max(kind.z + 0.3 * drift.w + 0.2 * g.sugar.z + seams - 0.9, 0.0);
    b.seam += strength * dirt * (0.4 * gs_soft_line(pause.away, 0.006 * sqrt(spacing))
                                 + 0.5 * before * exp(-30.0 * deep));
    float porous = order < 2 ? smoothstep(0.3, 1.5, kind.w + 0.45 * drift.y) : 0.0;
    b.crumb += strength * porous * gs_soft_line(pause.away - 0.05 * spacing, 0.07 * spacing);
    spacing *= 0.53;
    drift = drift.wxyz;
  }
  b.seam = gs_saturate(b.seam * min(4.0 * seams, 1.5));
  return b;
}

// x is the white of healed cracks, y is rust, and z is how far the bands have slipped. A crack dips
// under the surface, and glows there.
vec3 cracks_at(vec3 p, Growth g) {
  vec3 sum = vec3(0.0);
  vec4 jog = gs_cascade(p, gs_grain(0.13), 5, 0.5, 20);
  vec4 drift = g.drift;
  for (int family = 0; family < 5; family++) {
    vec4 lean = gs_signed4(gs_key(21), family);
    vec3 normal = normalize(vec3(1.0, 0.7 * lean.xy) + (family == 4 ? g.up : vec3(0.0)));
    vec3 at = p + normal * (0.002 * jog.x + 0.006 * drift.x + 0.0004 * g.sugar.z);
    GsSheet crack = gs_sheet(at, normal, 0.33 + 0.1 * lean.z, 22 + family);
    vec4 own = gs_signed4(crack.id, 5);
    float open = gs_saturate(0.4 * drift.y + 0.6 * own.x + 0.2 * jog.z + 2.0 * fractures - 0.8);
    open *= min(10.0 * fractures, 1.0) * smoothstep(0.0, 0.04, crack.room);
    float line = gs_line(crack.away, 0.0007 * open * exp(0.4 * jog.y + 0.7 * g.sugar.y));
    float sunk = gs_inside(crack.away * sign(own.y))
        * gs_soft_line(crack.away, 0.008 * exp(0.6 * jog.w + 0.5 * g.sugar.w));
    float rusty = smoothstep(0.0, 0.2, 1.2 * rust - 0.5 - 0.5 * own.z);
    float halo = gs_soft_line(crack.away, 0.006 * exp(0.6 * jog.z + 0.3 * g.sugar.x));
    float side = (gs_inside(crack.away) - 0.5) * smoothstep(0.0, 0.08, crack.room);
    sum += vec3((1.0 - rusty) * (0.35 * line + 0.3 * open * sunk),
                rusty * (line + 0.7 * open * halo), 0.014 * open * own.w * side);
    jog = jog.yzwx;
    drift = drift.yzwx;
  }
  return min(sum, 1.0);
}

// x is the tone of a single crystal, y that of a bundle of them with one axis, and z a glint.
vec3 crystals_at(Growth g) {
  GsScatter spar =
      gs_scatter(g.rooted, gs_stretch(gs_grain(0.011), g.up, 5.0), 5, 0.75, 1.0, 1.0, 31);
  GsCell bundle = gs_quick_cell(g.rooted + 0.0015 * g.needle.wzy,
                                gs_stretch(gs_grain(0.022), g.up, 4.5), 32);
  return vec3(spar.cover * spar.traits.x, gs_settle(bundle, gs_signed4(bundle.id, 0).x, 0.0),
              spar.cover * gs_seldom(spar.traits.y));
}

Surface surface(vec3 p) {
  Growth g = growth_at(p);
  vec3 cracks = cracks_at(p, g);
  Bands b = bands_at(g, cracks.z);
  vec4 haze = gs_cascade(g.at, gs_stretch(gs_grain(0.14), g.up, 0.3), 5, 0.68, 30);
  vec3 spar = crystals_at(g);
  float facet = spar.x;

  float coarse = crystals * (0.3 + smoothstep(-0.1, 1.0, b.coarse)) * exp(0.3 * haze.w);
  float iron = 1.5 * banding * b.iron + 0.3 * clouds * haze.x
      + coarse * (0.2 * g.needle.z + 0.06 * g.sugar.w + 0.4 * facet + 0.3 * spar.y);
  vec3 color = gs_ramp(milk_color, body_color, band_color, 0.5 + 0.55 * tanh(iron), 0.07);
  color = gs_shift_hue(color, banding * vec2(0.07 * b.hue, 0.012 * g.drift.z));
  // Clear calcite lets the light in and looks darker, whatever its color.
  float clarity = 0.3 * haze.z + 0.7 * b.coarse + coarse * (0.4 * g.sugar.y + facet);
  color = gs_shift_hue(color * exp(-0.1 * clarity), vec2(-0.03 * clarity, 0.0));
  float cloud = smoothstep(0.2, 2.0, haze.y + 0.5 * g.drift.w + 0.5 * coarse * g.needle.w);
  float milk = gs_saturate(banding * 1.2 * b.milk + 0.7 * clouds * cloud + cracks.x
                           + 0.4 * coarse * spar.z + 0.7 * b.crumb);
  float vug = 1.6 * b.crumb + 0.6 * haze.w - 0.3 * g.sugar.x - 1.5;
  float pits = min(2.5 * seams * b.crumb, 1.0) * gs_above(vug, 0.12, 0.008)
      * gs_saturate(0.7 + 0.25 * g.sugar.z);
  float opaque = max(max(b.seam, pits), cracks.y);
  color = mix(color, milk_color, 0.9 * milk);
  // Iron is seen through the calcite, so a faint stain is amber and not grey.
  color *= pow((seam_color + 0.01) / (color + 0.01), opaque * vec3(0.75, 0.85, 0.95));

  Surface s;
  s.color = min(color, 0.88);
  s.roughness = mix(0.65, 0.04, polish) + 0.06 * cracks.x + 0.12 * opaque + 0.01 * crystals * facet;
  s.height = -0.00003 * (cracks.x + opaque) + 0.00003 * (1.0 - polish) * g.sugar.z;
  s.subsurface = translucency * (1.0 - 0.5 * milk) * (1.0 - 0.8 * opaque);
  // The stone's own color is the light that gets furthest.
  vec3 clear = body_color + 0.02;
  s.subsurface_radius = glow_depth * clear / max(clear.r, max(clear.g, clear.b));
  return s;
}
