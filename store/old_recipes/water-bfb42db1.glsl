/* recipe
format = 1
label = "Water"
category = "Elements"
description = "Waves from swell to ripples, each moving at its true speed"
animated = true
repeats = "scatter"
tile_size = 8.0
tile_holds = { wavelength = 2.2 }
preview = "sea"

[parameters.deep_color]
type = "color"
default = "#12333f"
description = "Color of the water"

[parameters.shallow_color]
type = "color"
default = "#1c4a50"
description = "Color where light passes through the crests"

[parameters.wavelength]
type = "length"
default = 2.2
min = 0.02
max = 500.0
soft_max = 20.0
description = "Length of the longest waves"

[parameters.steepness]
type = "float"
default = 0.5
min = 0.0
max = 1.0
description = "Height of the waves against their length"

[parameters.ripples]
type = "float"
default = 0.55
min = 0.0
max = 1.0
description = "Strength of the short waves against the long"

[parameters.spread]
type = "float"
default = 0.45
min = 0.0
max = 1.0
description = "From waves that all follow the wind at 0 to ones from every side at 1"

[parameters.wind_angle]
type = "angle"
default = 70.0
min = -180.0
max = 180.0
description = "Direction in which the wind blows, from the X axis"

[parameters.foam]
type = "float"
default = 0.0
min = 0.0
max = 1.0
description = "How much white water the crests carry"

[parameters.caustics]
type = "float"
default = 0.0
min = 0.0
max = 1.0
description = "Strength of the net of light on a shallow bottom"

[parameters.speed]
type = "float"
default = 1.0
min = 0.0
max = 10.0
soft_max = 2.0
description = "Speed of the waves against the true one"

[presets.lake]

[presets.ocean]
deep_color = "#0f2c42"
shallow_color = "#22687a"
wavelength = 3.6
steepness = 0.9
ripples = 0.7
spread = 0.35
foam = 0.55

[presets.pool]
deep_color = "#2f9dbd"
shallow_color = "#58bfd1"
wavelength = 1.4
steepness = 0.22
ripples = 0.2
spread = 1.0
caustics = 0.8
*/

const int WAVES = 44;
const float GRAVITY = 9.81;

struct Sea {
  float height;
  float crest;       // about -1 to 1, with short waves counting as much as long ones
  float lost_slope;  // the variance of the slopes too fine to draw
};

Sea sea_at(vec2 p, vec4 gusts) {
  Sea sea;
  sea.height = 0.0;
  sea.crest = 0.0;
  sea.lost_slope = 0.0;
  vec2 q = p;
  for (int i = 0; i < WAVES; i++) {
    float rank = float(i) / float(WAVES);
    vec3 random = gs_random3(gs_key(10), i);
    float span = wavelength * exp2(-5.6 * rank);
    float angle = wind_angle
        + (2.0 * fract(0.618034 * float(i) + 0.2 * random.x) - 1.0) * 3.14159 * spread
            * mix(0.6 + 0.4 * spread, 1.0, rank);
    vec3 heading = vec3(cos(angle), sin(angle), 0.0);
    // In deep water, long waves outrun short ones.
    float rate = speed * sqrt(GRAVITY / (GS_TAU * span));
    // Waves come in groups, which also keeps a sum of sines from repeating.
    vec4 blend = vec4(random, fract(7.0 * random.x)) - 0.5;
    float phase = gs_wave(vec3(q, 0.0), heading, span, rate) + GS_TAU * random.y
        + (8.0 + 20.0 * rank) * dot(gusts, blend);
    float slope = 0.085 * steepness * mix(1.2, 1.3 * ripples, sqrt(rank))
        * max(1.0 + 4.0 * dot(gusts, blend.wxyz), 0.0);
    float seen = gs_visible(0.55 * span) * (1.0 - smoothstep(0.35, 0.6, gs_pixel / span));
    // Crests are sharper than troughs.
    float shape = seen * (exp(sin(phase)) - 1.26607);
    sea.height += slope * span / GS_TAU * shape;
    sea.crest += shape * 0.3 * (1.0 - rank) * (1.0 - rank);
    sea.lost_slope += 0.7 * slope * slope * (1.0 - seen * seen);
    // Long waves gather the short ones on their crests.
    q += heading.xy * (0.22 * slope * span * seen * cos(phase));
  }
  return sea;
}

Surface surface(vec2 p) {
  vec4 gusts = gs_evolving_fbm4(p, gs_grain(1.6 * wavelength), 2, 0.4, 0.04 * speed, 0);
  Sea sea = sea_at(p, gusts);
  vec4 swirl = gs_evolving_fbm4(p, gs_grain(0.22 * wavelength), 6, 0.62, 0.25 * speed, 1);
  vec4 bends = gs_evolving_fbm4(p, gs_grain(0.25 * wavelength), 2, 0.35, 0.4 * speed, 4);
  GsCell net = gs_cell(p + 0.2 * wavelength * bends.xy, gs_grain(0.26 * wavelength), 0.9, 2);
  GsCell lace = gs_cell(p + 0.06 * wavelength * swirl.zw, gs_grain(0.022 * wavelength), 1.0, 3);

  Surface s;
  s.color = mix(deep_color, shallow_color, smoothstep(-0.7, 2.2, sea.crest));
  float focus = gs_soft_joint(net, 0.012 * wavelength * exp2(2.5 * bends.z))
      + 0.5 * gs_soft_joint(net, 0.06 * wavelength);
  s.color = mix(s.color, mix(shallow_color, vec3(0.85), 0.55),
                gs_saturate(caustics * focus * (0.6 + 0.9 * bends.w)));
  // Foam is solid on a breaking crest, and opens into lace as it ages.
  float churned = min(8.0 * foam, 1.0)
      * smoothstep(-0.4, 1.3, 0.8 * sea.crest + 2.0 * swirl.x + 1.5 * gusts.x + 1.8 * foam - 1.45);
  float white = gs_saturate(gs_soft_joint(lace, 0.012 * wavelength * churned * exp2(2.0 * swirl.y))
                                * churned * 0.7
                            + 0.55 * pow(churned, 3.0));
  s.color = mix(s.color, vec3(0.78, 0.82, 0.84), white);
  // Slopes too fine to draw still scatter the light.
  s.roughness = mix(sqrt(sqrt(0.000003 + 0.5 * sea.lost_slope)), 0.7, white);
  s.height = sea.height;
  return s;
}
