/* recipe
format = 1
label = "Marble"
category = "Stone"
description = "A block of marble: a cloudy ground, main veins that fork and fade, and hairlines"
tile_size = 2.4
tile_holds = { vein_spacing = 3.8 }
preview = "block"

[parameters.style]
type = "choice"
choices = ["natural", "perlin_1985", "classic"]
default = "natural"
description = "Stone as it is quarried, or one of the two textbook formulas"

[parameters.ground_color]
type = "color"
default = "#e9e9e7"
label = "Color"
group = "Ground"
description = "Color of the stone between the veins"

[parameters.cloud_color]
type = "color"
default = "#aeb2b7"
group = "Ground"
description = "Color of the clouds and mottling in the ground"

[parameters.clouds]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Ground"
description = "How cloudy and mottled the ground is"

[parameters.breccia]
type = "float"
default = 0.0
min = 0.0
max = 1.0
label = "Fragments"
group = "Ground"
description = "How far the ground is broken into fragments, each with its own tone"

[parameters.vein_color]
type = "color"
default = "#5c6068"
label = "Color"
group = "Veins"
description = "Color of the main veins"

[parameters.halo_color]
type = "color"
default = "#a4a8ae"
group = "Veins"
description = "Color that seeps from the veins into the ground"

[parameters.halo]
type = "float"
default = 0.6
min = 0.0
max = 1.0
group = "Veins"
description = "Strength of the soft halo round the veins"

[parameters.vein_width]
type = "length"
default = 0.008
min = 0.0
max = 0.2
soft_max = 0.06
label = "Width"
group = "Veins"
description = "Typical width of the main veins, which swell and thin about it"

[parameters.sharpness]
type = "float"
default = 0.2
min = 0.0
max = 1.0
group = "Veins"
description = "From smoky veins at 0 to crisp-edged ones at 1"

[parameters.vein_spacing]
type = "length"
default = 0.5
min = 0.05
max = 10.0
soft_min = 0.2
soft_max = 2.0
label = "Spacing"
group = "Veins"
description = "Mean distance between main veins"

[parameters.vein_angle]
type = "angle"
default = 40.0
min = -180.0
max = 180.0
label = "Direction"
group = "Veins"
description = "Direction in which the veins run across a floor, from the X axis"

[parameters.turbulence]
type = "float"
default = 1.0
min = 0.0
max = 3.0
soft_max = 2.0
group = "Veins"
description = "How much the veins wander"

[parameters.branching]
type = "float"
default = 0.6
min = 0.0
max = 1.0
group = "Veins"
description = "How many side veins fork from the main ones"

[parameters.hairline_color]
type = "color"
default = "#70747b"
label = "Color"
group = "Hairlines"
description = "Color of the hairline veins"

[parameters.hairlines]
type = "float"
default = 0.6
min = 0.0
max = 1.0
label = "Amount"
group = "Hairlines"
description = "How many hairline veins cross the main ones"

[parameters.polish]
type = "float"
default = 0.9
min = 0.0
max = 1.0
group = "Finish"
description = "From honed and matt at 0 to a mirror polish at 1"

[parameters.relief]
type = "float"
default = 0.3
min = 0.0
max = 1.0
group = "Finish"
description = "How far the softer veins and the pores are worn below the surface"

[presets.carrara]

[presets.calacatta]
ground_color = "#f0eeea"
cloud_color = "#cfccc6"
clouds = 0.35
vein_color = "#716f6e"
halo_color = "#bba888"
halo = 0.4
vein_width = 0.032
sharpness = 0.7
vein_spacing = 0.75
vein_angle = 55.0
branching = 0.45
hairline_color = "#9a9285"
hairlines = 0.4
polish = 0.95

[presets.verde_antico]
ground_color = "#2f4339"
cloud_color = "#6c8676"
clouds = 0.8
breccia = 0.9
vein_color = "#d2dccf"
halo_color = "#688672"
halo = 0.45
vein_width = 0.003
sharpness = 0.6
vein_spacing = 0.55
vein_angle = -30.0
turbulence = 1.2
branching = 0.5
hairline_color = "#b4c6b6"
hairlines = 0.55

[presets.black_and_gold]
ground_color = "#272728"
cloud_color = "#454442"
clouds = 0.4
vein_color = "#d8bd88"
halo_color = "#9a6c2e"
halo = 0.06
vein_width = 0.009
sharpness = 0.95
vein_spacing = 0.36
vein_angle = 25.0
branching = 0.45
hairline_color = "#9d998f"
hairlines = 0.4
polish = 0.95

[presets.perlin_1985]
style = "perlin_1985"
ground_color = "#e8e6e0"
vein_color = "#3a4560"
halo_color = "#9aa5bb"
vein_width = 0.012
vein_spacing = 0.3
vein_angle = 60.0

[presets.classic]
style = "classic"
ground_color = [0.787412, 0.729345, 0.638283]
vein_color = [0.010023, 0.013412, 0.019607]
vein_spacing = 0.785398
vein_angle = 0.0
*/

// Noise at four scales. Every layer shares it, each through other channels and weights.
struct Fields {
  vec4 broad;     // 1 m down to 20 cm
  vec4 patches;   // 50 cm and 20 cm
  vec4 middle;    // 10 cm down to 2 cm
  vec4 fine;      // 1 cm down to 2 mm
  vec4 crystals;  // the last of those octaves alone
};

struct Veins {
  float core;
  float glow;
};

// A direction given relative to the veins: x along them on a floor, y across them, z up.
vec3 turned(vec3 direction) {
  vec2 along = vec2(cos(vein_angle), sin(vein_angle));
  return normalize(vec3(direction.x * along + direction.y * vec2(-along.y, along.x), direction.z));
}

vec3 vein_normal() {
  return turned(vec3(0.0, 0.8, 0.6));
}

// The rock was pressed flat across its veins, so on any cut its features lie along them.
mat3 pressed(float size, float flatness) {
  return gs_stretch(gs_grain(size), vein_normal(), 1.0 / flatness);
}

// A vein's cross-section: from a smudge of pigment to a filled crack, by `sharpness`.
float profile(float away, float radius) {
  return mix(gs_soft_line(away, radius), gs_line(away, 1.1 * radius), sharpness);
}

Fields fields_at(vec3 p) {
  Fields f;
  f.broad = gs_fbm4(p, gs_grain(1.1), 3, 2.2, 0.5, 1);
  vec3 bent = p + 0.2 * turbulence * f.broad.xyz;
  f.patches = gs_fbm4(bent, pressed(0.5, 1.8), 2, 2.3, 0.6, 2);
  f.middle = gs_fbm4(bent, pressed(0.105, 1.35), 3, 2.2, 0.6, 3);
  f.crystals = gs_noise4(p, gs_grain(0.0022), 0);
  f.fine = gs_fbm4(p, gs_grain(0.0105), 2, 2.1, 0.8, 4) + 0.7 * f.crystals;
  return f;
}

// Sheets through the whole block. Where one swells, it braids round chips of the ground.
Veins main_veins(vec3 q, Fields f, GsCell chip) {
  GsSheet sheet = gs_sheet(q, vein_normal(), vein_spacing, 5);
  float rank = gs_random(sheet.id, 1) - 0.5;
  float vigour = 0.7 * f.patches.x + 0.7 * f.broad.w + 0.6 * rank;
  float alive = smoothstep(-0.8, 0.0, vigour) * smoothstep(0.0, 0.22 * vein_spacing, sheet.room);
  float width = vein_width * exp2(min(2.2 * vigour, 0.8) + 1.3 * f.middle.w);
  float ragged = max(1.0 + 1.0 * f.fine.w, 0.1);
  float shown = min(vein_width * 1000.0, 1.0);

  float zone = gs_soft_line(sheet.away, 0.016 + 2.6 * width);
  float braid = profile(chip.edge, (0.0008 + 0.5 * width * zone) * zone * ragged);
  braid *= (0.4 + 0.55 * gs_random(gs_wall_id(chip), 2)) * smoothstep(0.0, 0.4, zone);
  float seam = gs_line(sheet.away + width * f.middle.z, min(0.35 * width, 0.005) * ragged);
  float spared =
      step(0.55, gs_random(chip.id, 11)) * (1.0 - gs_line(chip.edge, 0.4 * width + 0.002));
  float body = profile(sheet.away, width * (0.7 + 0.3 * ragged)) * (1.0 - spared);
  // The halo seeps further on one side, and some chips resist it.
  float seep = (0.02 + 5.0 * width) * exp2(1.5 * f.patches.y * sign(sheet.away));
  float resists = gs_random(chip.id, 3) * smoothstep(0.0, 0.004 + gs_pixel, chip.edge);

  Veins veins;
  veins.core = shown * alive * (1.0 - (1.0 - 0.4 * seam) * (1.0 - 0.45 * body) * (1.0 - braid));
  veins.glow = shown * alive * gs_soft_line(sheet.away, seep) * (1.0 - 0.75 * resists);
  return veins;
}

// The walls of flat cells, which meet in true forks. They are strongest near a main vein.
Veins side_veins(Fields f, GsCell slab, float near_main) {
  uint wall = gs_wall_id(slab);
  float alive = smoothstep(-0.1, 0.7, f.patches.y + 0.5 * near_main + 1.3 * branching - 0.55);
  alive *= min(4.0 * branching, 1.0);
  float rank = smoothstep(0.1, 0.9, gs_random(wall, 4));
  float width =
      (0.002 + 0.14 * vein_width) * exp2(2.0 * f.middle.w + 1.5 * f.patches.z + near_main);
  Veins veins;
  veins.core =
      profile(slab.edge, width * alive * max(1.0 + f.fine.w, 0.1)) * alive * (0.1 + 0.6 * rank);
  veins.glow = gs_soft_line(slab.edge, 0.008 + 5.0 * width) * alive * 0.5;
  return veins;
}

// Later and straighter fractures, healed. Here and there a second strand parts from one.
float hairline(vec3 p, vec3 normal, vec2 slow, vec2 quick, int salt) {
  GsSheet sheet = gs_sheet(p, turned(normal), 0.2, salt);
  float alive =
      smoothstep(0.0, 0.7, 0.8 * slow.x + gs_random(sheet.id, 5) + 1.3 * hairlines - 1.12);
  alive *= min(4.0 * hairlines, 1.0) * smoothstep(0.0, 0.02, sheet.room);
  float width = 0.0008 * exp2(2.2 * quick.x);
  float parted = max(0.09 * slow.y, 0.0) * (1.0 + quick.y);
  float second = gs_line(sheet.away + parted, 0.8 * width) * (1.0 - smoothstep(0.0, 0.035, parted));
  float strands = max(gs_line(sheet.away, width), 0.7 * second);
  float stain = gs_soft_line(sheet.away, 0.006 * exp2(2.0 * quick.y));
  return alive * (0.65 * strands + 0.17 * stain) * (1.0 + 0.8 * quick.y);
}

// Lays a fragment over the ground: most are darker, and a few as pale as the veins.
vec3 with_fragment(vec3 ground, GsCell cell, float gap, float share, Fields f) {
  float tone = gs_random(cell.id, 6);
  vec3 dark = mix(vec3(0.012), ground_color, 0.1 + tone * tone);
  vec3 fragment =
      tone > 0.93 ? mix(cloud_color, vein_color, 0.2 + 0.6 * gs_random(cell.id, 9)) : dark;
  fragment *= exp2(0.9 * f.middle.y + 0.6 * f.fine.x);
  float rim = gap * (0.3 + gs_random(cell.id, 7)) * exp2(2.0 * f.middle.x + f.fine.z);
  // Noise widens the rim on average, so the rim grows as that noise is filtered away.
  float laid = breccia * (1.0 - gs_joint(cell, 2.4 * rim * (1.0 + gs_blur(0.01))));
  vec3 mean =
      0.93 * mix(vec3(0.012), ground_color, 0.39) + 0.07 * mix(cloud_color, vein_color, 0.5);
  float blurred = 1.0 - gs_settle(cell, 1.0, 0.0);
  float present = step(gs_random(cell.id, 8), share);
  return mix(mix(ground, fragment, laid * present), mix(ground, mean, laid * share), blurred);
}

Surface finished(vec3 albedo, float softness, float pores, float ripple) {
  Surface s;
  s.color = albedo;
  // Veins are softer than the calcite round them, so they take less polish and wear lower.
  s.roughness = mix(0.5, 0.035, polish) + 0.1 * softness + 0.25 * pores;
  s.height = relief * (0.0004 * ripple - 0.00012 * softness - 0.0003 * pores);
  return s;
}

Surface natural(vec3 p) {
  Fields f = fields_at(p);
  vec3 q = p + turbulence * (0.22 * f.broad.xyz + 0.026 * f.middle.xyz + 0.0028 * f.fine.xyz);
  float flatness = mix(2.3, 1.3, breccia);
  GsCell slab = gs_quick_cell(q, pressed(vein_spacing * mix(1.0, 0.28, breccia), flatness), 6);
  vec3 shaken = q + 0.008 * f.middle.yzw;
  GsCell chip = gs_quick_cell(shaken, pressed((0.035 + vein_width) * flatness, flatness), 7);

  Veins first = main_veins(q, f, chip);
  Veins side = side_veins(f, slab, first.glow);
  vec3 r = p + turbulence * (0.13 * f.broad.yzw + 0.014 * f.middle.zwx + 0.0016 * f.fine.yzx);
  float hair = max(hairline(r, vec3(0.7, 0.55, -0.45), f.patches.wx, f.middle.yz, 8),
                   hairline(r, vec3(-0.55, 0.4, 0.74), f.patches.zy, f.middle.xw, 9));

  float cloud =
      smoothstep(-0.5, 1.1, f.patches.w + 0.7 * f.middle.w + 0.5 * f.broad.x + 0.3 * f.fine.x);
  float mottle = gs_soft_joint(chip, 0.008 * exp2(2.0 * f.middle.x + f.fine.w));
  mottle *= smoothstep(
      -0.2, 0.8, f.patches.w + 1.2 * f.middle.z + 0.5 * (gs_random(gs_wall_id(chip), 10) - 0.6));
  float flecks = smoothstep(0.5, 1.1, f.fine.z + 0.5 * f.middle.z + 0.4 * mottle);
  vec3 albedo =
      mix(ground_color, cloud_color, gs_saturate(clouds * (cloud + mottle + 1.2 * flecks)));
  albedo = with_fragment(albedo, chip, 0.003, 0.65, f);
  albedo = with_fragment(albedo, slab, 0.008, 0.45, f);

  float grainy = 1.0 + 0.8 * f.middle.y + 0.5 * f.fine.x;
  albedo = mix(albedo, halo_color, gs_saturate(halo * max(first.glow, side.glow) * grainy));
  float vein = 1.0 - (1.0 - first.core) * (1.0 - side.core);
  vein = gs_saturate(vein * (0.9 + (0.5 - 0.35 * sharpness) * f.fine.y + 0.7 * f.middle.z));
  albedo =
      mix(albedo,
          mix(vein_color, halo_color, smoothstep(0.0, 0.8, f.patches.z + f.middle.x) * sharpness),
          vein);
  albedo = mix(albedo, hairline_color, gs_saturate(hair * (1.0 + 0.9 * f.fine.z)));
  albedo *= 1.0 + 0.02 * f.fine.y + (0.06 + 0.06 * cloud + 0.3 * vein) * f.crystals.x;

  float pores = smoothstep(0.85, 1.1, 0.35 * vein - f.fine.w);
  float softness =
      gs_saturate(vein * (0.7 + f.middle.x) + 0.6 * hair + 0.1 * cloud + 0.06 * (1.0 + f.fine.z));
  return finished(albedo, softness, pores, f.middle.w + 0.04 * f.fine.y);
}

// A sine across the veins, bent by six octaves of turbulence.
Surface textbook(vec3 p) {
  bool classic = style == STYLE_CLASSIC;
  vec3 across = classic ? turned(vec3(0.0, 1.0, 0.0)) : vein_normal();
  // The classic has one dark band a cycle. Perlin's has a vein at both zeros.
  vec3 frequency = gs_frequency(across / (classic ? vein_spacing : 2.0 * vein_spacing));
  float bend = gs_turbulence(p, classic ? gs_grain(1.0) : pressed(0.75, 1.5), 6, 10);
  float wave = sin(GS_TAU * dot(p, frequency) + (classic ? 5.0 : 7.0) * turbulence * bend);
  if (classic) {
    float t = 0.5 + 0.5 * wave * gs_visible(0.5 * vein_spacing);
    return finished(gs_mix_srgb(vein_color, ground_color, t), 1.0 - t, 0.0, 0.0);
  }
  float away = wave / (GS_TAU * length(frequency));
  float vein = gs_soft_line(away, vein_width * (0.1 + 4.0 * bend)) * gs_saturate(0.25 + 2.5 * bend);
  vec3 albedo = mix(ground_color, halo_color, halo * gs_soft_line(away, 30.0 * bend * vein_width));
  return finished(mix(albedo, vein_color, vein), vein, 0.0, 0.0);
}

Surface surface(vec3 p) {
  if (style == STYLE_NATURAL) {
    return natural(p);
  }
  return textbook(p);
}
