/* recipe
format = 1
label = "Slate"
category = "Stone"
description = "A riven face of thin leaves, with steps, loose flakes and blooms of rust"
tile_size = 1.4
tile_holds = { flake_size = 4 }
preview = "block"
main = ["slate_color", "leaf_color", "rust", "flake_size", "cleft", "polish"]

[parameters.slate_color]
type = "color"
default = "#535453"
group = "Stone"
description = "Color of the fresh stone"

[parameters.leaf_color]
type = "color"
default = "#676860"
group = "Stone"
description = "Color of the paler leaves and ribbons"

[parameters.variation]
type = "float"
default = 0.6
min = 0.0
max = 1.0
group = "Stone"
description = "How much one leaf differs from the next"

[parameters.ribbons]
type = "float"
default = 0.15
min = 0.0
max = 1.0
group = "Stone"
description = "Traces of the old mud's beds, which cross the face"

[parameters.spots]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Stone"
description = "Pale green ovals, where the iron was reduced"

[parameters.pyrite]
type = "float"
default = 0.1
min = 0.0
max = 1.0
group = "Stone"
description = "Small, brassy crystals"

[parameters.rust]
type = "float"
default = 0.4
min = 0.0
max = 1.0
group = "Rust"
description = "How much of the face is stained by iron"

[parameters.rust_color]
type = "color"
default = "#775a40"
group = "Rust"
description = "Color of thick rust"

[parameters.ochre_color]
type = "color"
default = "#94815f"
group = "Rust"
description = "Color of a thin film of it"

[parameters.flake_size]
type = "length"
default = 0.34
min = 0.04
max = 1.0
group = "Face"
description = "Width of a large flake"

[parameters.cleft]
type = "length"
default = 0.0016
min = 0.0
max = 0.008
group = "Face"
description = "Height of a large step. At 0 the face is ground flat"

[parameters.flaking]
type = "float"
default = 0.6
min = 0.0
max = 1.0
group = "Face"
description = "How many small flakes have come away"

[parameters.grain]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Face"
description = "Fine ridges along X, the way that the rock was stretched"

[parameters.scuffs]
type = "float"
default = 0.4
min = 0.0
max = 1.0
group = "Face"
description = "Pale scratches and bruises"

[parameters.polish]
type = "float"
default = 0.35
min = 0.0
max = 1.0
group = "Face"
description = "From dry and dusty at 0 to oiled at 1"

[presets.multicolor]

[presets.welsh]
slate_color = "#4b4b51"
leaf_color = "#5e5c65"
variation = 0.4
ribbons = 0.25
spots = 0.35
pyrite = 0.0
rust = 0.0
flake_size = 0.26
cleft = 0.0013
flaking = 0.55
grain = 0.8
scuffs = 0.25
polish = 0.45

[presets.black]
slate_color = "#35373a"
leaf_color = "#434547"
variation = 0.5
ribbons = 0.05
pyrite = 0.5
rust = 0.0
cleft = 0.0013
flaking = 0.55
scuffs = 0.2
polish = 0.55

[presets.green]
slate_color = "#59645c"
leaf_color = "#7a8477"
variation = 0.3
ribbons = 0.9
pyrite = 0.15
rust = 0.0
flake_size = 0.18
cleft = 0.0018
flaking = 0.8
grain = 0.3

[presets.autumn]
slate_color = "#6c6b61"
leaf_color = "#8b8672"
variation = 0.8
rust = 0.85
rust_color = "#945f3b"
ochre_color = "#b3996b"
flake_size = 0.2
cleft = 0.0025
flaking = 0.85
polish = 0.2

[presets.honed]
slate_color = "#43484e"
leaf_color = "#565b60"
variation = 0.35
ribbons = 0.5
pyrite = 0.25
rust = 0.0
cleft = 0.0
grain = 0.2
scuffs = 0.1
polish = 0.7
*/

// Pressure has lined up the micas, so slate parts in leaves. A split jumps from one leaf to another
// and leaves steps. Water has crept between the leaves, so a stain ends where its leaf does.

const vec3 ALONG = vec3(1.0, 0.0, 0.0);

struct Noises {
  vec4 broad;
  vec4 tear;    // for ragged outlines
  vec4 ridges;  // drawn out along the grain
  vec4 grit;
  float slip;   // how far the split has jumped at the joints
  float joint;  // an open hairline along one
  float vein;   // one that quartz has healed
};

struct Face {
  float height;  // in large steps
  vec4 leaf;     // random numbers for the leaf that is laid bare
  float rise;    // below 0 at the foot of a step, and above it towards the next lip
  float lip;     // the thin rim of a leaf, which air has got under
  float foot;    // the sheltered strip below a step
  float riser;   // the broken edge itself
};

Noises noises_at(vec3 p) {
  Noises n;
  n.broad = gs_cascade(p, gs_stretch(gs_grain(flake_size), ALONG, 2.0), 4, 0.55, 1);
  vec3 bent = p + 0.03 * flake_size * n.broad.xyz;
  n.tear = gs_cascade(bent, gs_stretch(gs_grain(0.1 * flake_size), ALONG, 2.2), 5, 0.72, 2);
  n.ridges = gs_cascade(bent, gs_stretch(gs_grain(0.012), ALONG, 7.0), 4, 0.85, 3);
  n.grit = gs_cascade(bent + 0.001 * n.tear.xyz, gs_grain(0.008), 4, 1.15, 4);
  n.slip = 0.0;
  n.joint = 0.0;
  n.vein = 0.0;
  // Straight joints cross the leaves, and flakes end on them.
  for (int i = 0; i < 2; i++) {
    vec3 lean = 0.2 * gs_signed4(gs_key(41), i).xyz;
    vec3 normal = normalize(vec3(0.7, i == 0 ? -0.55 : 0.75, 0.5) + lean);
    float jog = 0.007 * n.broad.y + 0.0012 * n.tear.z;
    GsSheet joint = gs_sheet(p + jog * normal, normal, 1.3 * flake_size, 50 + i);
    vec4 own = gs_signed4(joint.id, 1);
    float reach = smoothstep(0.0, 0.7, 0.5 * own.x + 0.7 * n.broad[i]);
    n.slip += reach * (0.5 - gs_inside(joint.away)) * smoothstep(0.0, 0.3 * flake_size, joint.room);
    float line = gs_line(joint.away, 0.0014 * reach * gs_saturate(0.6 + 0.4 * n.tear.w));
    n.joint += line * step(own.y, 0.3);
    n.vein += line * step(0.3, own.y);
  }
  return n;
}

// How deep the split runs, in w, and its slope. It is a sum of zigzags, since a brittle leaf breaks
// in straight runs.
vec4 split_at(vec3 p, float size, vec4 bend, int salt) {
  vec4 sum = vec4(0.0);
  float span = 3.0 * size;
  float rise = 1.5;
  for (int i = 0; i < 11; i++) {
    vec4 own = gs_signed4(gs_key(salt), i);
    float turn = 2.4 * float(i + salt) + 0.4 * own.x;
    vec3 heading = normalize(vec3(cos(turn), sin(turn), cos(1.7 * turn + own.y)));
    vec3 frequency = gs_frequency(heading * vec3(0.8, 1.2, 1.2) / span);
    float zigzag = fract(dot(p, frequency) + own.z + 0.02 * float(i + 2) * bend.x) - 0.5;
    sum += 2.0 * rise * vec4(sign(zigzag) * frequency, abs(zigzag) - 0.25);
    bend = bend.yzwx;
    span *= 0.7;
    rise *= 0.7;
  }
  return sum;
}

// A leaf that leaves a tile comes back as another. Water has found about every other one.
vec4 leaf_traits(float leaf, vec3 climb, uint key) {
  if (gs_tiling) {
    float count = gs_whole(climb.y * gs_period.y);
    leaf -= count * floor((leaf + 0.5) / count);
  }
  vec4 traits = gs_signed4(key, int(leaf));
  traits.x = 0.7 * traits.x + 0.6 * float(int(leaf) & 1) - 0.3;
  return traits;
}

// Thick slabs first, then ever thinner leaves on them.
Face face_at(vec3 p, Noises n) {
  Face f = Face(0.0, vec4(0.0), 0.0, 0.0, 0.0, 0.0);
  float size = flake_size;
  float thickness = 1.0;
  vec4 trend = vec4(0.0);
  vec4 sweep = 4.0 * gs_noise4(p, gs_grain(1.6 * flake_size), 9);
  vec4 broad = n.broad;
  vec4 tear = n.tear;
  for (int order = 0; order < 4; order++) {
    vec4 split = split_at(p, size, sweep, 10 + order);
    // The split climbs through the leaves, so most steps face one way. A tile holds pairs of them.
    vec3 climb = 2.0 * gs_frequency(vec3(0.0, 0.65, 0.55) / size);
    float slope = 0.8 * length(cross(split.xyz + 1.2 * trend.xyz + climb, gs_facing)) + 0.6 / size;
    float fray = 0.008 * flake_size * tear.x + 0.002 * grain * n.ridges.x + 0.0008 * n.grit.x;
    // Thin leaves follow the thick ones, so the steps come in flights.
    float level = split.w + 1.2 * trend.w + 0.15 * broad.z + 0.6 * n.slip + 3.5 * fray / size;
    level += dot(p, climb);
    trend = split + 1.1 * trend;
    float nearest = floor(level + 0.5);
    float away = (level - nearest) / slope;
    uint key = gs_key(20 + order);
    vec4 lower = leaf_traits(nearest - 1.0, climb, key);
    vec4 upper = leaf_traits(nearest, climb, key);
    float on_top = gs_inside(-away / 1.3);
    float flaked = smoothstep(-0.8, 0.6, broad.y + 3.5 * flaking - (order == 0 ? 1.0 : 2.3));
    float seen = flaked * gs_visible(0.2 * size);
    float stair = nearest + smoothstep(-1.0, 1.0, away / (gs_pixel + 0.0012 * thickness)) - 0.5;
    f.height += thickness * seen * (stair - level);
    f.leaf += sqrt(thickness) * seen * mix(lower, upper, on_top);

    float room = seen * (1.0 - smoothstep(0.3, 0.5, abs(level - nearest)));
    float loose = gs_saturate(0.4 + 0.35 * tear.y + 0.5 * upper.w);
    float lifted = (0.002 + 0.014 * thickness * loose) * exp(0.4 * n.ridges.w);
    f.lip += room * loose * on_top * gs_soft_line(away, lifted);
    f.rise += room * sqrt(thickness) * (2.0 * on_top - 1.0) * gs_soft_line(away, 0.2 * size);
    f.foot += room * thickness * (1.0 - on_top) * gs_soft_line(away, 0.05 * size);
    f.riser += room * gs_line(away, 0.005 * thickness * gs_saturate(0.4 + 0.5 * tear.z));
    size *= 0.55;
    thickness *= 0.55;
    sweep = sweep.yzwx;
    broad = broad.yzwx;
    tear = tear.wxyz;
  }
  return f;
}

// The mud's beds were folded, and the cleavage cuts across them.
float ribbons_at(vec3 p, Noises n) {
  mat3 beds = gs_stretch(gs_grain(2.5), vec3(0.34, 0.71, 0.617), 0.03);
  return gs_cascade(p + 0.006 * n.broad.wzx + 0.0008 * n.tear.xyz, beds, 5, 0.8, 5).x;
}

// x is the thin film, y the thick rust, and z the black manganese on it.
vec3 stains_at(vec3 p, Noises n, Face f, vec4 plume) {
  vec4 seep = gs_cascade(p + 0.12 * flake_size * f.leaf.yzw,
                         gs_stretch(gs_grain(0.7 * flake_size), ALONG, 2.5), 4, 0.62, 6);
  float wet = 0.45 * seep.x + 0.7 * f.leaf.x + 0.4 * n.broad.w + 4.0 * rust - 2.3;
  wet += 1.1 * f.foot + 1.5 * n.joint;
  // Each grain of pyrite that has rotted leaves a bloom.
  GsChip grain_of_ore = gs_chip(p + 0.003 * n.tear.xyz, gs_stretch(gs_grain(0.05), ALONG, 1.5),
                                0.4 * rust * exp(n.broad.w), 0.3, 40);
  float bloom = gs_saturate(-1.3 * grain_of_ore.away / grain_of_ore.radius) * gs_visible(0.02);
  wet += 3.0 * bloom * bloom + 0.2 * n.grit.x + 0.3 * plume.y - 1.2 * f.lip;
  float film = gs_threshold(-0.9, 0.5, wet + 0.2 * n.grit.w, 0.1);
  film *= gs_saturate(0.55 + 0.2 * seep.y);
  // Thick rust is a skin, which has scaled off the ridges.
  float skin = gs_above(wet + 0.4 * seep.z + 0.35 * n.tear.w - 0.45, 0.15, 0.005);
  float thick = 0.5 * smoothstep(-0.3, 1.8, wet) + skin * gs_saturate(0.4 + 0.2 * plume.z);
  float black = gs_above(n.grit.w + 0.8 * n.tear.y + 0.7 * seep.w - 1.8, 0.4, 0.004) * film;
  black += 0.5 * smoothstep(1.2, 2.8, wet + 0.6 * seep.w);
  return min(8.0 * rust, 1.0) * min(vec3(film, thick, black), 1.0);
}

// Slate's streak is pale, so whatever is dragged over it draws a line.
float scuffs_at(vec3 p, Noises n, Face f) {
  float sum = gs_above(n.grit.z + 0.6 * n.tear.w + 0.5 * n.broad.x + f.lip - 2.4, 0.3, 0.003);
  for (int i = 0; i < 5; i++) {
    vec4 own = gs_signed4(gs_key(30), i);
    GsChip mark = gs_chip(p, gs_grain(0.12 + 0.05 * float(i)), 0.6 * scuffs, 0.0, 31 + i);
    vec3 across = normalize(own.xyz + 0.5 * gs_signed4(mark.id, 1).xyz + 1e-4);
    float slant = length(cross(across, gs_facing)) + 0.05;
    float away = (dot(mark.offset, across) + 0.2 * own.w * dot(mark.offset, mark.offset)) / slant;
    sum += gs_line(away * mark.radius, 0.0007) * gs_saturate(-4.0 * mark.away / mark.radius)
        * gs_saturate(0.6 + 0.4 * n.grit.x);
  }
  return gs_saturate(sum * min(2.0 * scuffs, 1.0));
}

vec3 fresh_color(vec3 p, Noises n, Face f) {
  float ribbon = ribbons * ribbons_at(p, n);
  float pale = 0.4 + variation * (0.3 * f.leaf.y + 0.2 * n.broad.y) + 0.4 * ribbon;
  vec3 color = mix(slate_color, leaf_color, smoothstep(-0.3, 1.3, pale));
  color = gs_shift_hue(color, variation * vec2(0.04, 0.005) * f.leaf.zw);

  // Round a speck of organic matter the iron turned green, and the ball was then stretched.
  vec3 blotted = p + 0.0005 * n.tear.yzw;
  GsChip spot = gs_chip(blotted, gs_stretch(gs_grain(0.04), ALONG, 1.9), 0.12 * spots, 0.0, 7);
  float reduced = spot.cover * mix(0.7, gs_saturate(-8.0 * spot.away / spot.radius),
                                   gs_visible(0.005));
  return mix(color, vec3(0.17, 0.2, 0.16), 0.8 * reduced);
}

Surface surface(vec3 p) {
  Noises n = noises_at(p);
  Face f = face_at(p, n);
  float riven = smoothstep(0.0, 0.0006, cleft);
  f.leaf *= 0.3 + 0.7 * riven;
  // The split ran on in plumes, which start afresh on every leaf.
  vec4 plume = gs_cascade(p + 0.1 * f.leaf.wxy + 0.012 * n.broad.zxy + 0.0015 * n.tear.xyz,
                          gs_stretch(gs_grain(0.022), ALONG, 3.0), 5, 1.0, 43);
  plume *= 0.75 + 0.4 * tanh(2.0 * f.leaf.z + 0.6 * n.broad.x);
  GsScatter scales = gs_scatter(p + 0.001 * n.tear.zwx, gs_stretch(gs_grain(0.022), ALONG, 2.2), 4,
                                0.65, flaking * (0.15 + f.lip + 0.2 * n.broad.y), 1.0, 44);
  float scale = riven * scales.cover * (0.3 + scales.traits.x);

  vec3 color = fresh_color(p, n, f);
  vec3 stain = stains_at(p, n, f, plume);
  color = mix(color, ochre_color, 0.75 * stain.x);
  color = mix(color, rust_color * exp(0.25 * f.leaf.z), 0.85 * stain.y);
  color = mix(color, 0.45 * slate_color * vec3(1.2, 0.9, 0.75), 0.7 * stain.z);
  color *= exp((0.14 + 0.08 * stain.y) * n.grit.y + 0.04 * n.tear.z + 0.3 * scale
               + (0.06 + 0.14 * grain) * plume.x + 0.1 * riven * f.rise
               + 0.1 * variation * f.leaf.w - 0.65 * min(riven * f.riser + n.joint, 1.0));
  float bruised = gs_saturate(0.6 * scuffs_at(p, n, f) + 0.5 * n.vein
                              + riven * f.lip * (0.3 + 0.2 * n.grit.z));
  color = mix(color, 0.5 * sqrt(leaf_color) + 0.3 * color, bruised);

  float crowd = 0.012 * pyrite * exp(n.broad.z);
  float brass = gs_scatter(p, gs_grain(0.007), 2, 0.55, crowd, 1.0, 8).cover * (1.0 - stain.y);
  Surface s;
  s.color = min(mix(color, vec3(0.34, 0.28, 0.16), brass), 0.88);
  float dull = gs_saturate(0.4 * stain.x + 0.5 * stain.y + bruised + riven * f.riser);
  float sheeny = mix(0.75, 0.3, polish) + 0.04 * f.leaf.z + 0.02 * (n.ridges.w + n.grit.w);
  s.roughness = mix(mix(sheeny, 0.85, 0.7 * dull), 0.35, brass);
  s.height = cleft * (f.height + 0.5 * n.broad.x + 0.16 * n.tear.w + 0.1 * f.lip)
      + (0.1 + 0.9 * riven) * (0.0003 * grain * plume.x + 0.00005 * n.grit.z)
      + 0.00005 * stain.y + 0.15 * cleft * scale - 0.2 * cleft * n.joint;
  return s;
}
