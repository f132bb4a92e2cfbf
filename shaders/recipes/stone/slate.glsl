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
default = "#575958"
group = "Stone"
description = "Color of the fresh stone"

[parameters.leaf_color]
type = "color"
default = "#676660"
group = "Stone"
description = "Color of the paler leaves and ribbons"

[parameters.variation]
type = "float"
default = 0.3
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
default = 0.04
min = 0.0
max = 1.0
group = "Stone"
description = "Small, brassy crystals"

[parameters.rust]
type = "float"
default = 0.1
min = 0.0
max = 1.0
group = "Rust"
description = "How much of the face is stained by iron"

[parameters.rust_color]
type = "color"
default = "#6e5c47"
group = "Rust"
description = "Color of thick rust"

[parameters.ochre_color]
type = "color"
default = "#857862"
group = "Rust"
description = "Color of a thin film of it"

[parameters.flake_size]
type = "length"
default = 0.42
min = 0.04
max = 1.0
group = "Face"
description = "Width of a large flake"

[parameters.cleft]
type = "length"
default = 0.0028
min = 0.0
max = 0.008
group = "Face"
description = "Height of a large step. At 0 the face is ground flat"

[parameters.flaking]
type = "float"
default = 0.4
min = 0.0
max = 1.0
group = "Face"
description = "How many small flakes have come away"

[parameters.grain]
type = "float"
default = 0.4
min = 0.0
max = 1.0
group = "Face"
description = "Fine ridges along X, the way that the rock was stretched"

[parameters.scuffs]
type = "float"
default = 0.55
min = 0.0
max = 1.0
group = "Face"
description = "Pale scratches and bruises"

[parameters.dust]
type = "float"
default = 0.6
min = 0.0
max = 1.0
group = "Face"
description = "Pale silt that has dried in the low ground"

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
leaf_color = "#58575e"
ribbons = 0.25
spots = 0.2
pyrite = 0.0
rust = 0.0
flake_size = 0.3
cleft = 0.0015
flaking = 0.55
grain = 0.8
scuffs = 0.3
dust = 0.2
polish = 0.45

[presets.black]
slate_color = "#35373a"
leaf_color = "#404244"
variation = 0.4
ribbons = 0.05
pyrite = 0.5
rust = 0.0
cleft = 0.0016
flaking = 0.55
grain = 0.6
scuffs = 0.2
dust = 0.12
polish = 0.55

[presets.green]
slate_color = "#59645c"
leaf_color = "#727c70"
ribbons = 0.9
pyrite = 0.15
rust = 0.0
flake_size = 0.25
flaking = 0.7
scuffs = 0.4
dust = 0.3

[presets.autumn]
slate_color = "#66665f"
leaf_color = "#858170"
variation = 0.7
rust = 0.55
rust_color = "#8d5f3d"
ochre_color = "#a89066"
flake_size = 0.32
cleft = 0.003
flaking = 0.6
scuffs = 0.3
dust = 0.25
polish = 0.2

[presets.honed]
slate_color = "#43484e"
leaf_color = "#565b60"
variation = 0.35
ribbons = 0.5
pyrite = 0.25
rust = 0.0
cleft = 0.0
grain = 0.3
scuffs = 0.1
polish = 0.7
*/

// Pressure has lined up the micas, so slate parts in leaves. A split jumps from one leaf to another
// and leaves steps. Water has crept in along the joints, and left its iron between the leaves.

const vec3 ALONG = vec3(1.0, 0.0, 0.0);
const vec3 CLIMB = vec3(0.28, 0.78, 0.56);  // the way that the split rises through the leaves

struct Noises {
  vec4 broad;
  vec4 tear;  // for ragged outlines
  vec4 grit;
};

struct Face {
  vec3 at;       // the place, which jumps at each step so that finer marks end there
  float height;  // in large steps
  vec4 leaf;     // random numbers for the leaf that is laid bare
  float proud;   // how far it stands above the ground nearby
  float lip;     // the thin rim of a leaf, which air has got under
  float foot;    // the sheltered strip below a step
  float riser;   // the step's broken edge
  float gap;     // the slot under a lifted leaf, or an open joint
  float torn;    // how badly the leaves have shattered
  float wet;     // how much water got here
  float vein;    // a joint that quartz has healed
};

mat3 drawn_out(float width, float factor) {
  return gs_stretch(gs_grain(width), ALONG, factor);
}

// A brittle leaf breaks in straight runs. The result is in units of `size`.
vec4 zigzags(vec3 p, float size, vec4 bend) {
  vec4 sum = vec4(0.0);
  float span = 1.0;
  for (int i = 0; i < 9; i++) {
    vec4 own = gs_signed4(gs_key(10), i);
    float turn = 2.4 * float(i) + 0.4 * own.x;
    vec3 heading = normalize(vec3(cos(turn), sin(turn), cos(1.7 * turn + own.y)));
    vec4 phase = dot(p, gs_frequency(heading / (span * size))) + own + 0.03 * float(i + 3) * bend;
    sum += span * (abs(fract(phase) - 0.5) - 0.25) * gs_visible(0.3 * span * size);
    bend = bend.yzwx;
    span *= 0.66;
  }
  return sum;
}

// The split jumps at long, ragged steps and at straight joints. Each ends on an older one.
Face stepped(vec3 p, Noises n, vec4 jag) {
  Face f = Face(p, 0.0, vec4(0.0), 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0);
  vec4 tear = n.tear;
  vec3 bent = p + flake_size * (0.16 * jag.wzy + 0.04 * n.broad.zwx) + 0.0005 * tear.xyz;
  GsCell cell = gs_cut_cell(bent, gs_stretch(gs_grain(3.2 * flake_size), CLIMB, 0.42), 50);
  GsPlate plate = gs_plate(cell, false);
  // On a small tile, a cell may be its own neighbour.
  bool is_upper = cell.id == cell.neighbour ? cell.offset.x > 0.0 : cell.id > cell.neighbour;
  float away = is_upper ? cell.edge : -cell.edge;
  bool is_joint = false;
  for (int i = 0; i < 8; i++) {
    vec4 own = gs_signed4(plate.crack_id, 1);
    vec4 fate = gs_signed4(plate.id, 2);
    float tall = clamp(0.8 - 0.05 * float(i) + 0.5 * own.x + 0.15 * n.broad.y, 0.3, 1.0);
    tall *= gs_visible(0.3 * plate.size);
    float on_top = gs_inside(-away);
    float run = 4.0 * jag.z + 0.25 * tear.y + 0.7 * own.y;
    float riser = (0.002 + (is_joint ? 0.003 : 0.035) * flake_size * tall) * exp(run);
    float climb = smoothstep(-riser - gs_pixel, gs_pixel, away) - 0.5;
    float near = gs_soft_line(away, 0.3 * flake_size);
    f.height += tall * climb * (0.5 + near);
    f.proud += tall * climb * (0.3 + near);
    f.leaf += 0.42 * tall * fate * gs_saturate(2.0 * plate.edge / gs_pixel);
    f.lip += tall * on_top * gs_soft_line(away, 0.006 * exp(0.6 * tear.z))
        * gs_saturate(0.3 + 0.5 * tear.x);
    // The broken edges of the leaves make a narrow face of their own.
    float broken = min(2.0 * tall, 1.0) * (1.0 - on_top) * gs_inside(-away - riser);
    f.riser += broken;
    f.leaf += 0.6 * broken * own.wzxy;
    f.foot += 0.5 * tall * (1.0 - on_top) * gs_soft_line(away, 2.2 * riser);
    float line = gs_line(away, 0.0016 * tall * max(0.3 + 0.4 * tear.w + 3.0 * jag.w, 0.1));
    float healed = is_joint ? step(0.4, own.y) : 0.0;
    f.gap += line * (1.0 - healed);
    f.vein += line * healed;
    f.torn += tall * gs_soft_line(away + riser, 0.1 * flake_size + riser);
    f.wet += tall * (0.3 + own.z) * (1.2 - on_top) * gs_soft_line(away, 0.2 * flake_size);
    f.at += i < 4 ? 0.4 * flake_size * fate.xyz : vec3(0.0);

    is_joint = i % 4 == 3;
    vec4 pose = gs_signed4(plate.id, 3);
    vec3 normal = normalize(is_joint ? vec3(0.85, -0.4, 0.35) + 0.15 * pose.xyz
                                     : CLIMB + 0.16 * pose.xyz);
    float wander = (is_joint ? 0.04 : 0.13) * flake_size * dot(jag, pose) + 0.0005 * tear.x;
    plate = gs_split(plate, normal, wander + 0.0003 * n.grit.x);
    away = plate.crack;
    jag = jag.yzwx;
    tear = tear.wxyz;
  }
  return f;
}

// Splinters of leaves lie like scales: each is rooted at one side, and stands free at the other.
Face flaked(Face f, Noises n, vec3 ragged) {
  float size = 0.3 * flake_size;
  for (int order = 0; order < 5; order++) {
    GsLattice lattice = gs_lattice(f.at + ragged, drawn_out(size, 2.8), 20 + order);
    vec3 climb = normalize(lattice.grain * vec3(0.5, 0.7, 0.5));
    float pixel = min(gs_pixel / size, 0.1);
    float plenty = flaking * (0.3 + 0.2 * n.broad.y + 1.2 * f.torn + 0.7 * f.leaf.w);
    float top = 0.0;
    float shelter = 0.0;
    float slot = 0.0;
    float lip = 0.0;
    vec4 leaf = vec4(0.0);
    for (int i = 0; i < 8; i++) {
      vec3 cell = floor(lattice.at) + vec3(i & 1, (i >> 1) & 1, i >> 2);
      uint id = gs_cell_hash(lattice, cell);
      vec4 a = gs_signed4(id, 0);
      vec4 b = gs_signed4(id, 1);
      vec3 q = lattice.at - cell - 0.22 * a.wzy;
      vec3 first = normalize(climb + 0.7 * a.xyz);
      vec3 second = normalize(cross(first, b.xyz) + 1e-4);
      vec3 local = vec3(dot(q, first), dot(q, second), dot(q, cross(first, second)));
      vec3 sides = abs(local) + 0.45 * b.wxy * local.yzx;
      float away = max(max(sides.x + 0.12, sides.y), max(sides.z, length(q) - 0.17)) - 0.48;
      float rise = max(0.25 + 0.2 * b.z - 1.4 * local.x + 0.7 * a.w * local.y, 0.08 + 0.04 * b.z)
          * gs_saturate(8.0 * (plenty - gs_unit(id)));
      float cover = gs_saturate(0.5 - away / pixel);
      float seen = cover * gs_saturate((rise - top) / (0.01 + pixel));
      float brim = gs_saturate(1.0 + away / (0.1 + 0.07 * a.x + pixel));
      lip = mix(lip, (rise - top) * brim * brim, seen);
      leaf = mix(leaf, b, seen);
      top = max(top, rise * cover);
      float skirt = gs_saturate(1.0 - away / (0.07 + 0.03 * a.z + 0.4 * pixel));
      shelter = max(shelter, rise * skirt * skirt);
      slot = max(slot, rise * gs_saturate(1.0 - away / (0.012 + 1.2 * pixel)) * (0.6 + 0.4 * a.y));
    }
    float seen = gs_visible(0.3 * size);
    float foot = seen * max(shelter - top, 0.0);
    f.height += seen * top * 2.5 * size / flake_size;
    f.proud += seen * (0.7 * top - 0.25 * gs_saturate(plenty));
    f.leaf += seen * leaf * 0.35;
    f.lip += seen * (1.2 * lip + 0.2 * top - 0.05);
    f.foot += 1.4 * foot;
    f.gap += seen * max(slot - top, 0.0) * min(size / 0.1, 0.7);
    f.torn += order < 3 ? foot + 0.6 * lip : 0.0;
    f.at += order < 2 && top > 0.02 ? 0.2 * size : 0.0;
    size *= 0.56;
  }
  return f;
}

// The mud's beds were folded, and the cleavage cuts across them.
float ribbons_at(vec3 p, Noises n) {
  mat3 beds = gs_stretch(gs_grain(2.5), vec3(0.34, 0.71, 0.617), 0.03);
  return gs_cascade(p + 0.006 * n.broad.wzx + 0.0008 * n.tear.xyz, beds, 4, 0.8, 5).x;
}

// x is the thin film of iron, and y the thick rust.
vec2 stains_at(Noises n, Face f, vec4 plume) {
  float wet = 0.2 * n.broad.w + 1.4 * f.leaf.x + 0.7 * f.wet + 0.6 * f.foot - 0.6 * f.lip
      + 0.15 * n.tear.z + 4.0 * rust - 1.9;
  float film = gs_above(wet + 0.15 * n.grit.w + 0.3 * plume.y + 0.2, 0.2, 0.006)
      * gs_saturate(0.6 + 0.5 * f.leaf.w + 0.15 * n.tear.x);
  float skin = wet + 0.35 * n.grit.z + 0.9 * f.leaf.z + 0.3 * plume.z;
  float thick = film * gs_threshold(0.0, 1.3, skin, 0.1);
  return min(8.0 * rust, 1.0) * vec2(film, thick);
}

// Slate's streak is pale, so dragged grit draws sheaves of lines on the high ground.
float scuffs_at(vec3 p, Noises n, Face f) {
  float sum = 0.0;
  for (int i = 0; i < 6; i++) {
    vec4 own = gs_signed4(gs_key(30), i);
    GsChip mark = gs_chip(p, gs_grain(0.09 + 0.06 * float(i)), 1.3 * scuffs, 0.0, 31 + i);
    vec4 luck = gs_signed4(mark.id, 1);
    vec3 across = normalize(own.xyz + 0.5 * luck.xyz + 1e-4);
    float slant = length(cross(across, gs_facing)) + 0.05;
    float away = (dot(mark.offset, across) + 0.15 * luck.w * dot(mark.offset, mark.offset)) / slant;
    away *= mark.radius;
    float track = floor(away / 0.006 + 0.5);
    vec4 tooth = gs_signed4(mark.id, 2 + int(track));
    float pressed = gs_saturate(-2.0 * mark.away / mark.radius + 0.5 * min(tooth.y, 0.0))
        * gs_saturate(0.7 + 0.5 * tooth.x - abs(away) / (0.02 + 0.017 * luck.x));
    sum += gs_line(away - 0.006 * track - 0.0015 * tooth.z, 0.0011) * pressed
        * gs_saturate(0.7 + 0.3 * n.grit.x + 0.3 * n.tear.y - 2.0 * f.foot);
  }
  return gs_saturate(sum * min(2.0 * scuffs, 1.0));
}

// x is the bruise of a knock, y a pit, and z the halo round a grain of pyrite that has rotted.
vec3 specks_at(vec3 p, Noises n) {
  vec3 sum = vec3(0.0);
  float size = 0.05;
  vec3 at = p + 0.0008 * n.grit.xyz + 0.0015 * n.tear.xyz;
  vec4 crowd = n.broad + 0.4 * n.tear;
  for (int i = 0; i < 5; i++) {
    GsChip speck = gs_chip(at, gs_grain(size), 1.0, 0.3, 70 + i);
    vec4 own = gs_signed4(speck.id, 1);
    float inner = gs_saturate(-speck.away / speck.radius) * gs_visible(0.3 * size);
    float core = gs_inside(speck.away + 0.55 * speck.radius) * gs_visible(0.15 * size);
    float rotted = gs_saturate(2.0 * (own.x + 0.3 * crowd.w + 0.8 * rust - 1.15));
    rotted *= min(8.0 * rust, 1.0);
    float knocked = scuffs * gs_saturate(3.0 * own.y + 0.5 * crowd.z - 2.9);
    sum.x += (i < 4 ? core : speck.cover) * knocked;
    sum.y += core * max(gs_saturate(2.0 * own.z + 0.6 * crowd.y - 1.3), 0.5 * rotted);
    sum.z += min(2.5 * inner, 1.0) * rotted;
    size *= 0.64;
  }
  return min(sum, 1.0);
}

vec3 fresh_color(vec3 p, Noises n, Face f) {
  float ribbon = ribbons * ribbons_at(p, n);
  float pale = 0.4 + variation * (0.6 * f.leaf.y + 0.3 * n.broad.z) + 0.4 * ribbon;
  vec3 color = mix(slate_color, leaf_color, smoothstep(-0.3, 1.3, pale));
  color = gs_shift_hue(color, variation * vec2(0.035, 0.008) * f.leaf.zw);

  // Round a speck of organic matter the iron turned green, and the ball was then stretched.
  GsChip spot = gs_chip(p + 0.0008 * n.tear.yzw, drawn_out(0.03, 1.9), 0.12 * spots, 0.0, 7);
  float reduced = spot.cover * mix(0.6, gs_saturate(-4.0 * spot.away / spot.radius),
                                   gs_visible(0.005));
  return mix(color, vec3(0.15, 0.17, 0.14), 0.7 * reduced);
}

Surface surface(vec3 p) {
  Noises n;
  n.broad = gs_cascade(p, drawn_out(flake_size, 1.6), 3, 0.55, 1);
  n.tear = gs_cascade(p, drawn_out(0.1 * flake_size, 1.6), 3, 0.72, 2);
  n.grit = gs_cascade(p, gs_grain(0.009), 3, 1.2, 4);
  vec4 jag = zigzags(p, 0.7 * flake_size, 0.6 * n.broad);
  Face f = stepped(p, n, jag);
  f = flaked(f, n, 0.04 * flake_size * jag.yzw + 0.0005 * n.tear.xyz + 0.0005 * n.grit.xyz);
  float riven = smoothstep(0.0, 0.0006, cleft);
  f.leaf *= 0.2 + 0.8 * riven;
  f.lip = riven * min(f.lip, 1.5);
  f.foot = riven * min(f.foot, 1.5);
  f.vein *= riven;
  f.gap = riven * min(f.gap, 1.0);
  // The split ran on in plumes, which start afresh on every leaf.
  vec4 plume = gs_cascade(f.at + 0.012 * n.broad.zxy + 0.001 * n.tear.xyz, drawn_out(0.018, 3.5), 4,
                          1.1, 43);
  plume *= 0.75 + 0.5 * tanh(2.0 * f.leaf.z + 0.6 * n.broad.x);

  vec3 color = fresh_color(p, n, f);
  vec3 specks = specks_at(p, n);
  vec2 stain = max(stains_at(n, f, plume), specks.z * vec2(1.0, 0.7));
  color = mix(color, ochre_color, 0.65 * stain.x);
  color = mix(color, rust_color, 0.8 * stain.y);
  // Silt lodges below the steps and in the furrows.
  float low = 1.6 * f.foot + 0.6 * min(f.riser, 1.0) - 1.0 * f.proud - 0.7 * grain * plume.x
      + 0.35 * n.broad.x + 0.12 * n.tear.x + 0.3 * n.grit.w - 0.4;
  // A large pixel hides the narrow ledges, but not the silt on them.
  float lost = 1.0 - gs_visible(0.012);
  float silt = riven * dust * gs_threshold(-0.3, 1.5, low + 0.2 * lost, 0.1 + 0.4 * lost);
  vec3 streak = mix(0.55 * sqrt(leaf_color), ochre_color, min(4.0 * rust, 0.4));
  color = mix(color, 1.2 * streak, silt);

  color = gs_shift_hue(color, vec2(0.025 * n.grit.z + 0.015 * plume.y, 0.004 * n.tear.y));
  float gritty = 0.045 + 0.08 * stain.y + 0.1 * silt;
  float mottled = gritty * n.grit.y + 0.025 * n.tear.z + 0.14 * grain * plume.w;
  float hollow = 0.18 * f.foot + 0.8 * specks.y + f.gap * gs_saturate(0.3 + 0.25 * n.tear.y);
  color *= exp(mottled + 0.3 * variation * f.leaf.w + 0.12 * f.lip - hollow);
  float bruised = gs_saturate(0.7 * scuffs_at(p, n, f) + 0.6 * f.vein + specks.x);
  color = mix(color, 0.6 * sqrt(leaf_color) + 0.5 * color, bruised);

  float crowd = 0.015 * pyrite * exp(n.broad.z);
  float brass = gs_chip(p, gs_grain(0.005), crowd, 1.0, 8).cover * (1.0 - stain.y);
  Surface s;
  s.color = min(mix(color, vec3(0.34, 0.28, 0.16), brass), 0.88);
  float dull = gs_saturate(0.4 * stain.x + 0.5 * stain.y + bruised + silt + f.gap);
  float sheeny = mix(0.75, 0.3, polish) + 0.04 * f.leaf.z + 0.02 * (plume.w + n.grit.w);
  s.roughness = mix(mix(sheeny, 0.85, 0.7 * dull), 0.35, brass);
  s.height = cleft * (f.height + 0.4 * n.broad.x + 0.06 * n.tear.w - 0.15 * (f.gap + specks.y))
      + (0.1 + 0.9 * riven) * (0.0003 * grain * plume.x + 0.00005 * n.grit.z) + 0.00005 * stain.y;
  return s;
}
