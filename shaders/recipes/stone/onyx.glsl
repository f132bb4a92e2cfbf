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
default = "#b69a67"
group = "Colors"
description = "Color of the clear calcite"

[parameters.band_color]
type = "color"
default = "#9e7338"
group = "Colors"
description = "Color of the bands that hold most iron"

[parameters.milk_color]
type = "color"
default = "#cdc0a2"
group = "Colors"
description = "Color of the cloudy bands and healed cracks"

[parameters.seam_color]
type = "color"
default = "#7c5630"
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
default = 0.24
min = 0.0
max = 1.0
group = "Bands"
description = "How much one band differs from the next"

[parameters.seams]
type = "float"
default = 0.36
min = 0.0
max = 1.0
group = "Bands"
description = "Dark lines where the growth paused"

[parameters.lobes]
type = "float"
default = 0.2
min = 0.0
max = 1.0
group = "Bands"
description = "From straight bands at 0 to nested eyes at 1"

[parameters.lobe_size]
type = "length"
default = 0.22
min = 0.05
max = 1.5
group = "Bands"
description = "Width of the largest lobes"

[parameters.dip]
type = "angle"
default = 18.0
min = 0.0
max = 90.0
group = "Bands"
description = "Tilt of the bands about X. Near 0, a floor cuts along them and shows clouds"

[parameters.crystals]
type = "float"
default = 1.0
min = 0.0
max = 1.0
group = "Body"
description = "Needles across the bands, and a sugary sparkle"

[parameters.clouds]
type = "float"
default = 0.3
min = 0.0
max = 1.0
group = "Body"
description = "Milky patches within the stone"

[parameters.fractures]
type = "float"
default = 0.4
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
body_color = "#a0ab7a"
band_color = "#788650"
milk_color = "#c3c9a6"
seam_color = "#8a5c2c"
band_width = 0.1
banding = 0.35
seams = 0.15
lobes = 0.25
crystals = 0.4
clouds = 0.7
fractures = 0.5
rust = 0.4

[presets.white]
body_color = "#dcdad0"
band_color = "#c9c3b0"
milk_color = "#e8e7e2"
seam_color = "#bda476"
banding = 0.4
seams = 0.2
crystals = 0.45
clouds = 0.7
rust = 0.25
translucency = 0.95
glow_depth = 0.03

[presets.pink]
body_color = "#d8bab4"
band_color = "#c79c96"
milk_color = "#e6dad5"
seam_color = "#b3866a"
banding = 0.3
seams = 0.15
lobes = 0.2
crystals = 0.35
clouds = 0.7
fractures = 0.45

[presets.ivory_vein]
body_color = "#d5cec0"
band_color = "#bcad94"
milk_color = "#e2dfd8"
seam_color = "#9c896b"
band_width = 0.07
banding = 0.45
seams = 0.5
lobes = 0.08
dip = 55.0
crystals = 0.55
clouds = 0.2
fractures = 0.25

[presets.red]
body_color = "#8f3f2a"
band_color = "#5f241c"
milk_color = "#c9a57c"
seam_color = "#3c211b"
band_width = 0.11
banding = 0.6
seams = 0.7
lobes = 0.12
dip = 55.0
crystals = 0.8
clouds = 0.15
fractures = 0.35
translucency = 0.5
glow_depth = 0.01
*/

// Cold, limy water grows calcite as needles, which fan out into lobes. Every change in the water
// leaves a band over all the lobes, so bands nest, and meet in cusps where two lobes touch.

const vec3 FLOW = vec3(0.8, 0.6, 0.0);

struct Growth {
  vec3 up;      // the way that the crust thickened
  vec3 rooted;  // the place, slid along its needle to a fixed age
  float age;    // the thickness that had grown from the seed when this was the surface
  float young;  // the thickness still to grow in this spell, or past the last one's top
  float blur;   // the thickness of crust that the pixel crosses
  uint spell;
};

struct Noises {
  vec4 drift;  // slow changes from place to place
  vec4 jog;
  vec4 sugar;
};

struct Cracks {
  float white;    // healed with milky calcite
  float rusty;
  float slip;     // how far the bands have moved
  float bruised;  // 1 beside a crack, where the crystals have cleaved
};

struct Bands {
  float iron;  // below 0 where the calcite is pure
  float milk;
  float seam;
  float hue;
  float crumb;   // a porous crust, where the growth paused
  float coarse;  // above 0 where slow growth made large crystals
};

// A crack dips under the surface, and glows there.
Cracks cracks_at(vec3 p, Noises n) {
  Cracks c = Cracks(0.0, 0.0, 0.0, 0.0);
  vec4 jog = n.jog;
  vec4 drift = n.drift;
  for (int family = 0; family < 7; family++) {
    vec4 lean = gs_signed4(gs_key(21), family);
    vec3 normal = normalize(vec3(1.0, (family < 4 ? 0.3 : 1.6) * lean.xy + vec2(0.4, 0.2)));
    vec3 at = p + normal * (0.0022 * jog.x + 0.005 * drift.x + 0.0005 * n.sugar.z);
    GsSheet crack = gs_sheet(at, normal, 0.3 + 0.12 * lean.z, 22 + family);
    vec4 own = gs_signed4(crack.id, 5);
    float open = gs_saturate(0.45 * drift.y + 0.5 * own.x + 0.15 * jog.z + 2.0 * fractures - 0.95);
    open *= min(10.0 * fractures, 1.0) * smoothstep(0.0, 0.04, crack.room);
    float line = gs_line(crack.away, 0.0009 * open * exp(0.4 * jog.y + 0.6 * n.sugar.y));
    float sunk = gs_inside(crack.away * sign(own.y))
        * gs_soft_line(crack.away, 0.006 * exp(0.8 * jog.w + 0.4 * n.sugar.w));
    float rusty = smoothstep(0.0, 0.3, 1.3 * rust - 0.5 - 0.5 * own.z + 0.3 * rust * drift.z);
    float halo = gs_soft_line(crack.away, 0.005 * exp(0.6 * jog.z + 0.4 * n.sugar.x));
    float side = (gs_inside(crack.away) - 0.5) * smoothstep(0.0, 0.08, crack.room);
    c.white += (1.0 - rusty) * (0.55 * line + 0.15 * open * sunk);
    c.rusty += rusty * (0.8 * line + 0.4 * open * halo);
    c.slip += 0.02 * min(3.0 * open, 1.0) * own.w * side;
    c.bruised += open * gs_soft_line(crack.away, 0.04);
    jog = jog.yzwx;
    drift = drift.yzwx;
  }
  return c;
}

// Each spell of growth starts from seeds on a plane, and fills what the spell before it left.
Growth growth_at(vec3 p, Noises n, float slip) {
  vec3 frequency = gs_frequency(vec3(0.0, sin(dip), cos(dip)) / (2.4 * band_width));
  float spacing = 1.0 / length(frequency);
  Growth g;
  g.up = frequency * spacing;
  g.young = -1e3;
  float swell = lobe_size * (0.1 + 0.8 * lobes) * gs_noise4(p, gs_grain(2.0 * lobe_size), 2).x;
  p += g.up * (slip + swell);
  float phase = dot(p, frequency) + gs_unit(gs_key(2));
  float count = gs_tiling ? gs_whole(frequency.y * gs_period.y) : 0.0;
  for (int older = 1; older >= 0; older--) {
    float spell = floor(phase) - float(older);
    float height = (phase - spell) * spacing;
    spell -= count * floor((spell + 0.5) / max(count, 1.0));
    uint id = gs_hash(ivec3(spell, 0, 0), gs_key(3));
    vec3 rooted = p - height * g.up + 8.0 * lobe_size * gs_signed4(id, 0).xyz;
    // The water's flow draws the lobes out.
    GsCell lobe = gs_quick_cell(rooted, gs_stretch(gs_grain(lobe_size), FLOW, 1.5), 3);
    // The limit keeps the deepest cusp within its own spell.
    float spread = 2.6 * spacing * spacing * tanh(1.7 * lobes * lobe.f1 * lobe.f1);
    float age = sqrt(spread + height * height);
    // Each needle leans away from its seed.
    vec3 aside = lobe.offset - g.up * dot(lobe.offset, g.up);
    rooted += 0.6 * lobes * aside * (1.6 * spacing / (age + 0.2 * spacing) - 1.0);
    // Buds grow on the lobes, and smaller buds on those.
    float size = 0.3 * lobe_size;
    vec4 knobbly = gs_signed4(id, 1) + 0.4 * n.drift;
    for (int order = 0; order < 2; order++) {
      float bud = gs_quick_cell(rooted + 0.2 * age * g.up, gs_grain(size), 4 + order).f1;
      age += (0.15 + lobes) * 0.8 * size * mix(0.27, bud * bud, gs_visible(3.0 * size))
          * gs_saturate(0.45 + 0.3 * knobbly.x) * min(spacing / lobe_size, 1.0);
      size *= 0.3;
      knobbly = knobbly.yzwx;
    }
    if (g.young < 0.0) {
      g.young = older == 1 ? 1.97 * spacing - age : g.young;
      g.age = age;
      g.rooted = rooted + age * g.up;
      g.spell = id;
    }
  }
  g.blur = gs_pixel * (0.7 * length(cross(g.up, gs_facing)) + 0.15 + 0.5 * lobes);
  return g;
}

// Years, seasons and days each leave a band of their own. A spell ends in a corroded crust.
Bands bands_at(Growth g, Noises n, vec4 needle, float tips) {
  Bands b = Bands(0.0, 0.0, 0.0, 0.0, 0.0, -0.05);
  float width = band_width;
  // In some seasons the crystals ended in points, which make the bands toothed.
  float toothed = smoothstep(-0.6, 0.8, gs_wiggle(2.0 * g.age / width, g.spell + 9u));
  float age = g.age + crystals * (0.0003 * (needle.x + n.sugar.x) + toothed * tips);
  age += 0.35 * width * gs_wiggle(age / width, g.spell);
  vec4 drift = n.drift;
  for (int order = 0; order < 7; order++) {
    uint key = gs_hash(g.spell + uint(order));
    float phase = age / width + gs_unit(key) + 0.025 * drift.x - 0.5 * g.blur / width;
    phase += 0.4 * gs_wiggle(phase, key + 1u);
    float within = fract(phase);
    vec4 own = gs_signed4(key, int(floor(phase)));
    vec4 kind = gs_signed4(key + 2u, int(floor(phase)));
    vec4 next = gs_signed4(key, int(floor(phase)) + 1);
    float seen = gs_visible(0.9 * width * gs_pixel / g.blur);
    // The eye sees some way into clear calcite, so most bands have one soft side.
    float edge = min(g.blur / width + 0.05 * exp(2.5 * kind.w + 0.4 * drift.y), 1.0);
    float passed = smoothstep(1.0 - edge, 1.0, within);
    vec4 traits = seen * mix(own, next, passed);
    float strength = order < 2 ? 0.7 : 0.35 + 0.45 * smoothstep(-0.5, 0.9, -b.coarse);
    b.iron += strength * traits.x * (1.0 + 0.3 * drift.z);
    b.hue += strength * traits.y;
    b.coarse += order < 3 ? 0.85 * traits.z : 0.0;
    vec2 milky = smoothstep(0.55, 0.95, vec2(own.w, next.w) + 0.1 * drift.w);
    b.milk += order > 0 ? strength * mix(0.09, mix(milky.x, milky.y, passed), seen) : 0.0;
    float dirt = max(kind.x + 0.25 * drift.w + 0.35 * n.sugar.z + seams - 0.9, 0.0);
    b.seam += seen * strength * dirt * gs_soft_line((0.85 - within) * width, 0.01 * sqrt(width));
    width *= 0.47;
    drift = drift.wxyz;
  }
  float rotten = 0.05 * band_width * exp(0.6 * n.drift.y + 0.4 * n.jog.x);
  b.crumb = gs_soft_line(g.young + 0.5 * rotten, 1.5 * rotten) * gs_saturate(0.6 + 0.3 * n.drift.w);
  b.seam += gs_soft_line(g.young, 0.0015) * max(0.7 + 0.4 * n.jog.y + 0.4 * n.sugar.z, 0.0);
  b.seam = gs_saturate(b.seam * min(2.0 * seams, 1.0));
  return b;
}

struct Columns {
  float tone;
  float wall;  // the milky film between two crystals
  float tips;  // how far a crystal's flank lags behind its point
};

// Slow growth makes columns, each of which is a bundle of thinner ones.
Columns columns_at(Growth g, Noises n) {
  Columns c = Columns(0.0, 0.0, 0.0);
  float width = 0.02;
  for (int order = 0; order < 2; order++) {
    vec3 at = g.rooted + 0.0003 * n.sugar.xyz + 0.0008 * n.jog.xyz;
    GsCell column = gs_quick_cell(at, gs_stretch(gs_grain(width), g.up, 4.0), 50 + order);
    vec4 own = gs_signed4(column.id, 0);
    float seen = gs_visible(0.6 * width);
    c.tone += seen * gs_saturate(2.0 * column.edge / gs_pixel)
        * (0.6 * own.x + 0.7 * dot(own.yzw, column.offset * vec3(1.0, 0.3, 0.3)) / width);
    float filmed = gs_saturate(gs_signed4(gs_wall_id(column), 0).x);
    c.wall += seen * filmed * gs_line(column.edge, 0.0006);
    c.tips += seen * 0.6 * (length(cross(column.offset, g.up)) - 0.4 * width);
    width *= 0.4;
  }
  return c;
}

// Calcite cleaves along three planes. Each flaw is sharp where it meets the face, and fades as it
// sinks.
float flaws_at(vec3 p, Noises n, float flawed) {
  float sum = 0.0;
  float size = 0.16;
  vec3 at = p + 0.0004 * n.sugar.xyz + 0.0015 * n.jog.xyz;
  for (int i = 0; i < 9; i++) {
    GsChip flaw = gs_chip(at, gs_grain(size), 1.0, 1.0, 31 + i);
    vec4 own = gs_signed4(flaw.id, 1);
    vec3 plane = normalize(gs_signed4(gs_key(44), i % 3).xyz + 0.3 * gs_signed4(flaw.id, 2).xyz);
    float away = dot(flaw.offset, plane) * flaw.radius;
    float reach = gs_saturate(2.2 - 2.2 * length(flaw.offset)) * gs_visible(0.3 * size)
        * gs_saturate(1.5 * (flawed - 0.6 + 0.6 * own.y));
    float depth = 0.3 * flaw.radius * exp(own.z + 0.3 * n.sugar.w);
    float sunk = gs_inside(away) * gs_soft_line(away, depth);
    sum += reach * (0.35 * sunk + gs_line(away, 0.0007)) * max(0.9 + 0.4 * n.sugar.y, 0.0);
    size *= 0.7;
  }
  return sum;
}

Surface surface(vec3 p) {
  Noises n;
  n.drift = gs_cascade(p, gs_grain(0.9 * lobe_size), 3, 0.55, 1);
  n.jog = gs_cascade(p, gs_grain(0.07), 3, 0.6, 20);
  n.sugar = gs_cascade(p, gs_grain(0.012), 4, 1.2, 6);
  Cracks cracks = cracks_at(p, n);
  Growth g = growth_at(p, n, cracks.slip);
  vec4 needle = gs_cascade(g.rooted, gs_stretch(gs_grain(0.012), g.up, 9.0), 3, 1.1, 7);
  Columns columns = columns_at(g, n);
  Bands b = bands_at(g, n, needle, columns.tips);
  vec4 haze = gs_cascade(g.rooted, gs_stretch(gs_grain(0.12), g.up, 0.4), 4, 0.75, 30);
  float coarse = crystals * (0.36 + 0.8 * smoothstep(-0.3, 1.2, b.coarse));
  float flaws = flaws_at(p, n, 0.15 + 0.3 * coarse + 0.5 * cracks.bruised + 0.15 * haze.y);

  float iron = 1.5 * banding * b.iron + 0.3 * clouds * haze.x + 0.6 * b.crumb
      + coarse * (0.08 * needle.z + 0.03 * n.sugar.w + 0.2 * columns.tone);
  vec3 color = gs_ramp(milk_color, body_color, band_color, 0.5 + 0.55 * tanh(iron), 0.07);
  color = gs_shift_hue(color, banding * vec2(0.09 * b.hue, 0.01 * n.drift.z));
  // Clear calcite lets the light in and looks darker, whatever its color.
  float clarity = 0.15 * haze.z + 1.1 * b.coarse
      + coarse * (0.15 * n.sugar.y + 1.2 * columns.tone * exp(0.35 * haze.w));
  color = gs_shift_hue(color * exp(-0.1 * clarity), vec2(-0.03 * clarity, 0.0));
  // Each crystal takes the light in its own way, and tints it.
  color *= exp(crystals * (0.036 * n.sugar.x + 0.025 * needle.w));
  color = gs_shift_hue(color, vec2(0.05 * clouds * haze.w + 0.02 * crystals * n.sugar.z,
                                   0.004 * n.jog.w));
  float cloud = smoothstep(0.2, 2.0, haze.y + 0.5 * n.drift.w + 0.5 * coarse * n.sugar.z);

  GsScatter crumbs = gs_scatter(p + 0.001 * n.sugar.zwx, gs_grain(0.015), 5, 0.74, 1.0, 0.4, 45);
  float crumb = crumbs.cover * gs_saturate(3.0 * b.crumb - 0.5 + 0.55 * crumbs.traits.x);
  float pits = crumb * gs_saturate(4.0 * (crumbs.traits.y + seams - 0.9));
  float films = coarse * columns.wall * gs_saturate(0.7 + 0.5 * haze.z);
  float milk = gs_saturate(banding * 1.2 * b.milk + 0.7 * clouds * cloud + cracks.white
                           + crystals * flaws + films + 0.9 * crumb);
  float opaque = min(max(max(b.seam, pits), cracks.rusty), 1.0);
  color = mix(color, milk_color, 0.9 * milk);
  // Iron is seen through the calcite, so a faint stain is amber and not grey.
  color *= pow((seam_color + 0.01) / (color + 0.01), opaque * vec3(0.75, 0.85, 0.95));

  Surface s;
  s.color = min(color, 0.88);
  float soft = 0.5 * min(cracks.white, 1.0) + opaque + 2.0 * pits;
  s.roughness = mix(0.65, 0.04, polish) + 0.11 * soft;
  s.height = 0.00003 * ((1.0 - polish) * n.sugar.z - soft);
  s.subsurface = translucency * (1.0 - 0.5 * milk) * (1.0 - 0.8 * opaque);
  // The stone's own color is the light that gets furthest.
  vec3 clear = body_color + 0.02;
  s.subsurface_radius = glow_depth * clear / max(clear.r, max(clear.g, clear.b));
  return s;
}
