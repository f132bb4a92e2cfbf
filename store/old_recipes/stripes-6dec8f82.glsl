/* recipe
format = 1
label = "Stripes"
category = "Patterns"
description = "Stripes or diamonds in two colors, woven into cloth or painted on"
tile_size = 1.0
tile_holds = { width = 8 }
preview = "ground"

[parameters.motif]
type = "choice"
choices = ["upright", "level", "diagonal", "diamonds"]
default = "upright"
description = "Which way the stripes run. Diamonds are two sets that cross"

[parameters.finish]
type = "choice"
choices = ["cloth", "paint"]
default = "cloth"
description = "Woven yarn, or paint on a hard ground"

[parameters.width]
type = "length"
default = 0.08
min = 0.002
max = 2.0
soft_max = 0.4
group = "Stripes"
description = "Mean width of a stripe, or of a diamond"

[parameters.balance]
type = "float"
default = 0.5
min = 0.05
max = 0.95
group = "Stripes"
when = { motif = ["upright", "level", "diagonal"] }
description = "The first color's share"

[parameters.aspect]
type = "float"
default = 1.6
min = 0.25
max = 4.0
group = "Stripes"
when = { motif = "diamonds" }
description = "A diamond's height against its width"

[parameters.first_color]
type = "color"
default = "#2f4a6b"
group = "Colors"
description = "Color of the first stripes"

[parameters.second_color]
type = "color"
default = "#dfd9c9"
group = "Colors"
description = "Color of the stripes between"

[parameters.line_color]
type = "color"
default = "#a8402f"
group = "Colors"
description = "Color of the thin lines"

[parameters.line]
type = "float"
default = 0.0
min = 0.0
max = 0.4
group = "Colors"
description = "Width of a thin line along each stripe's middle, as a share of the stripe"

[parameters.thread_size]
type = "length"
default = 0.0022
min = 0.0005
max = 0.01
soft_max = 0.005
group = "Surface"
when = { finish = "cloth" }
description = "Distance between the threads"

[parameters.wear]
type = "float"
default = 0.2
min = 0.0
max = 1.0
group = "Surface"
description = "Fading and dirt on cloth. Chips and scuffs in paint"

[presets.awning]

[presets.ticking]
width = 0.022
balance = 0.32
first_color = "#4d545e"
second_color = "#d9d0bb"
line = 0.14
line_color = "#6d7077"
thread_size = 0.0016

[presets.hazard]
motif = "diagonal"
finish = "paint"
width = 0.1
first_color = "#dcae1c"
second_color = "#2b2a29"
wear = 0.65

[presets.argyle]
motif = "diamonds"
width = 0.11
first_color = "#70303a"
second_color = "#8c8a86"
line = 0.06
line_color = "#ddd3b5"
thread_size = 0.003
wear = 0.1
*/

// The width and height of a rectangle that holds one stripe of each color.
vec2 repeat() {
  if (motif == MOTIF_DIAMONDS) {
    return width * vec2(1.0, aspect);
  }
  return vec2(motif == MOTIF_DIAGONAL ? 2.82842712 * width : 2.0 * width);
}

GsLayout pattern() {
  return gs_courses(repeat(), 0.0, 1);
}

// The shares of the pixel that have the first color, and the thin line's.
vec2 shares(vec2 p) {
  vec2 u = p / repeat();
  vec2 reach = gs_pixel / repeat();
  if (motif == MOTIF_DIAMONDS) {
    vec2 phases = vec2(u.x + u.y, u.x - u.y) * 0.5;
    float span = 0.5 * length(reach);
    float rising = gs_stripes(phases.x, 0.5, span);
    float falling = gs_stripes(phases.y, 0.5, span);
    vec2 lines = 2.0 * phases - 0.5 + 0.5 * line;
    float clear = (1.0 - gs_stripes(lines.x, line, 2.0 * span))
        * (1.0 - gs_stripes(lines.y, line, 2.0 * span));
    return vec2(mix(rising, 1.0 - rising, falling), 1.0 - clear);
  }
  float phase = motif == MOTIF_UPRIGHT ? u.x : motif == MOTIF_LEVEL ? u.y : u.x - u.y;
  float span = motif == MOTIF_DIAGONAL ? length(reach) : reach.x;
  float thin = line * (1.0 - balance);
  return vec2(gs_stripes(phase, balance, span),
              gs_stripes(phase - 0.5 * (1.0 + balance - thin), thin, span));
}

vec3 dyed(vec2 p) {
  vec2 share = shares(p);
  return mix(mix(second_color, first_color, share.x), line_color, share.y);
}

// A plain weave, whose threads thicken and thin along their length.
Surface cloth(vec2 p, vec4 patches) {
  vec4 warp = gs_fbm4(p, gs_stretch(gs_grain(2.4 * thread_size), vec3(0.0, 1.0, 0.0), 12.0), 2, 2.0,
                      1.0, 1);
  vec4 weft = gs_fbm4(p, gs_stretch(gs_grain(2.4 * thread_size), vec3(1.0, 0.0, 0.0), 12.0), 2, 2.0,
                      1.0, 2);
  vec4 folds = gs_fbm4(p, gs_stretch(gs_grain(0.14), vec3(0.6, 0.8, 0.0), 2.5), 2, 2.3, 0.35, 3);
  vec3 q = vec3(p + 0.005 * folds.xy + 0.3 * thread_size * vec2(warp.x, weft.x), 0.0);
  float over = sin(gs_wave(q, vec3(1.0, 0.0, 0.0), 2.0 * thread_size, 0.0))
      * sin(gs_wave(q, vec3(0.0, 1.0, 0.0), 2.0 * thread_size, 0.0));
  float distinct = 1.0 - smoothstep(0.3, 0.9, gs_pixel / thread_size);
  Surface s;
  s.color = dyed(q.xy) * (0.94 + 0.2 * over * distinct + 0.2 * (warp.y + weft.y));
  s.color = mix(s.color, vec3(0.42, 0.39, 0.33),
                wear * gs_saturate(0.18 + 0.4 * patches.x + 0.3 * weft.z));
  s.roughness = 0.88 + 0.1 * warp.z;
  s.height = thread_size * (0.2 * over * distinct + 0.15 * (warp.w + weft.w)) + 0.012 * folds.z;
  return s;
}

Surface paint(vec2 p, vec4 patches) {
  vec4 grit = gs_fbm4(p, gs_grain(0.012), 3, 2.2, 0.75, 4);
  float bare = gs_threshold(0.0, 0.06, patches.x + 0.8 * grit.x + 0.9 * wear - 1.0,
                            gs_blur(0.012, 3, 2.2, 0.75));
  Surface s;
  s.color =
      dyed(p + 0.0012 * grit.zw) * (1.0 + 0.1 * grit.y - 0.5 * wear * gs_saturate(0.3 + patches.y));
  s.color = mix(s.color, vec3(0.2, 0.19, 0.175) * (1.0 + grit.w), bare);
  s.roughness = mix(0.42 + 0.15 * patches.z, 0.9, bare);
  s.height = 0.00025 * (grit.y - bare);
  return gs_worn(s, p, wear);
}

Surface surface(vec2 p, GsPiece piece) {
  vec4 patches = gs_fbm4(p, gs_grain(0.25), 4, 2.4, 0.7, 0);
  if (finish == FINISH_CLOTH) {
    return cloth(p, patches);
  }
  return paint(p, patches);
}
