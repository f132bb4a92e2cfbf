/* recipe
format = 1
label = "Rock"
category = "Stone"
description = "A weathered rock face: ridges, broken facets, joints and strata"
tile_size = 3.0
tile_holds = { block_size = 6 }
preview = "block"
main = ["rock_color", "block_size", "relief", "cracks", "strata", "stains", "lichen"]

[parameters.rock_color]
type = "color"
default = "#867865"
description = "Color of the fresh rock"

[parameters.stain_color]
type = "color"
default = "#7d6044"
description = "Color of the weathered patches and of the darker strata"

[parameters.stains]
type = "float"
default = 0.45
min = 0.0
max = 1.0
description = "How much of the rock is stained"

[parameters.lichen]
type = "float"
default = 0.25
min = 0.0
max = 1.0
description = "How much of the rock carries lichen"

[parameters.block_size]
type = "length"
default = 0.5
min = 0.02
max = 20.0
soft_max = 2.0
group = "Shape"
description = "Size of the largest broken faces"

[parameters.relief]
type = "float"
default = 0.6
min = 0.0
max = 2.0
group = "Shape"
description = "Depth of the ridges and facets"

[parameters.cracks]
type = "float"
default = 0.5
min = 0.0
max = 1.0
group = "Shape"
description = "How many of the joints have opened"

[parameters.strata]
type = "float"
default = 0.1
min = 0.0
max = 1.0
group = "Shape"
description = "How strongly the rock is layered"

[parameters.dip]
type = "angle"
default = 25.0
min = 0.0
max = 90.0
group = "Shape"
description = "Tilt of the layers from level"

[presets.cliff]

[presets.sandstone]
rock_color = "#b39575"
stain_color = "#9a684a"
stains = 0.55
lichen = 0.0
relief = 0.4
cracks = 0.25
strata = 0.9
dip = 14.0

[presets.slate]
rock_color = "#53585d"
stain_color = "#6b5d4e"
stains = 0.25
lichen = 0.05
relief = 0.5
cracks = 0.6
strata = 0.65
dip = 55.0
*/

vec3 bedding() {
  return vec3(0.3 * sin(dip), 0.954 * sin(dip), cos(dip));
}

// Cells that lie flat along the layers.
mat3 bedded(float size, float flatness) {
  return gs_stretch(gs_grain(size), bedding(), 1.0 / flatness);
}

// The normals of the three sets of joints. The first follows the layers.
mat3 joint_sets() {
  vec3 strike = vec3(0.954, -0.3, 0.0);
  vec3 down_dip = cross(bedding(), strike);
  return mat3(bedding(), normalize(strike + 0.3 * down_dip + 0.3 * bedding()),
              normalize(down_dip + 0.55 * strike - 0.2 * bedding()));
}

// How much a distance from a plane grows when it is measured along the surface.
float slant(vec3 normal) {
  float facing = dot(normal, gs_facing);
  return inversesqrt(max(dot(normal, normal) - facing * facing, 0.02));
}

struct Face {
  float height;
  float proud;   // above 0 on worn edges, below 0 in the hollows under them
  float crack;
  float crushed;
  vec3 tint;
};

// Noise made of flat facets. A plane that it moves runs straight from kink to kink.
vec4 kinks(vec3 p, mat3 grain, int octaves, int salt) {
  vec4 sum = vec4(0.0);
  float strength = 1.0;
  for (int octave = 0; octave < octaves; octave++) {
    GsLattice lattice = gs_lattice(p, grain, gs_octave_salt(salt, octave));
    vec3 cell = floor(lattice.at);
    vec3 f = lattice.at - cell;
    float most = max(f.x, max(f.y, f.z));
    float least = min(f.x, min(f.y, f.z));
    float between = f.x + f.y + f.z - most - least;
    vec4 n = (1.0 - most) * gs_signed4(gs_cell_hash(lattice, cell), 0)
        + (most - between) * gs_signed4(gs_cell_hash(lattice, cell + step(most, f)), 0)
        + (between - least) * gs_signed4(gs_cell_hash(lattice, cell + 1.0 - step(f, vec3(least))), 0)
        + least * gs_signed4(gs_cell_hash(lattice, cell + 1.0), 0);
    sum += strength * lattice.fit * gs_visible(lattice.finest) * n;
    strength *= 0.5;
    grain = gs_next_octave(grain, 2.4);
  }
  return sum;
}

// Joints part the rock again and again, and each ends on an earlier one.
Face jointed(vec3 p, vec4 broad, vec4 lumps) {
  mat3 joints = joint_sets();
  GsCell cell = gs_cut_cell(p, gs_grain(3.6 * block_size), 2);
  GsPlate plate = gs_plate(cell, false);
  Face face = Face(0.0, 0.0, 0.0, 0.0, vec3(0.0));
  float away = cell.id > cell.neighbour ? cell.edge : -cell.edge;
  for (int split = 0; split < 13; split++) {
    vec4 luck = gs_signed4(plate.crack_id, 1);
    float size = plate.size;
    float opened = gs_saturate(cracks - 0.1 + 0.33 * dot(luck, broad) + 0.15 * dot(luck.wxyz, lumps) + 0.3 * luck.x - 0.005 * float(split));
    float width = (0.003 * size * opened + 0.0022 * block_size) * opened * min(4.0 * cracks, 1.0) * exp(0.6 * lumps.w);
    face.crack += gs_soft_line(away, width) * (1.0 - face.crack);
    float side = clamp(away / (0.5 * gs_pixel + 0.003 * size), -1.0, 1.0);
    float reach = abs(away) / size;
    float throw_ = opened * opened * (luck.y + 0.5 * sign(luck.y));
    face.proud += 0.6 * throw_ * side * exp(-reach * 22.0) - 0.4 * opened * exp(-reach * 70.0);
    face.crushed += opened * exp(-reach * 16.0) * step(luck.z, 0.3 * side);
    float clarity = gs_saturate(plate.edge / (0.5 * gs_pixel + 0.006 * size));
    face.height += 0.025 * size * throw_ * clarity * side * exp(-reach * 5.0);
    face.tint += clarity * (0.25 + opened) * exp(-reach * 3.0) * gs_signed4(plate.id, 2).xyz;

    vec4 pose = gs_signed4(plate.id, 3);
    vec3 fit = abs(gs_weakest(plate) * joints) * vec3(1.0 + 3.0 * strata, 1.0, 1.0);
    vec3 normal = joints * step(max(fit.x, max(fit.y, fit.z)), fit);
    normal = normalize(normal + 0.4 * (1.0 - 0.8 * strata) * pose.xyz);
    plate = gs_split(plate, normal, 0.012 * size * dot(pose, broad));
    away = plate.crack * slant(normal);
  }
  return face;
}

// Angular slabs of one size that overlap. Each stands proud along some edges and sinks into the
// face along the others. The result is their height, that height blurred, and two tints.
vec4 slabs(vec3 p, float size, float density, int salt) {
  float flatness = 1.5 + 3.0 * strata;
  GsLattice lattice = gs_lattice(p, bedded(size * sqrt(flatness), flatness), salt);
  vec3 cell = floor(lattice.at);
  mat3 g = lattice.grain;
  vec3 facing = gs_facing;
  float soft = 0.003 + 0.6 * gs_pixel / size;
  vec4 top = vec4(0.0);
  for (int i = 0; i < 8; i++) {
    vec3 corner = cell + vec3(ivec3(i, i >> 1, i >> 2) & 1);
    uint id = gs_cell_hash(lattice, corner);
    vec4 seat = gs_signed4(id, 0);
    vec4 a = gs_signed4(id, 1);
    vec4 b = gs_signed4(id, 2);
    vec3 from = lattice.at - corner;
    vec3 q = from - 0.3 * seat.xyz;
    vec3 first = normalize(a.xyz + 1e-3);
    vec3 second = normalize(cross(first, b.xyz) + 0.3 * a.w * first + 1e-3);
    vec3 third = cross(first, second);
    vec3 along = vec3(dot(q, first), dot(q, second), dot(q, third));
    vec3 faces = abs(along) + 0.4 * b.xyz * along.yzx;
    float chamfer = 0.62 * (faces.x + faces.y + faces.z);
    float inside = 0.5 + 0.1 * b.w - max(max(faces.x, faces.y), max(faces.z, chamfer));
    vec3 room = 1.0 - abs(from);
    float rise = max(0.35 + 0.35 * seat.w + 1.5 * dot(q, a.wzy), 0.0);
    rise *= gs_saturate(5.0 * min(room.x, min(room.y, room.z))) * gs_saturate(4.0 * (density - gs_unit(id)));
    float bevel = soft + min(0.1, 0.03 * block_size / size) * max(dot(q, b.wxz), 0.0);
    float height = rise * smoothstep(-bevel, bevel, inside);
    float blurred = gs_saturate(0.5 + inside / (0.44 + 2.0 * soft));
    blurred = 0.6 * smoothstep(0.0, 1.0, blurred) + 0.4 * smoothstep(-0.04 - bevel, 0.04 + bevel, inside + 0.02);
    top.y = max(top.y, rise * blurred);
    top.zw = mix(top.zw, seat.zy * min(2.0 * height, 1.0), gs_saturate(8.0 * (height - top.x)));
    top.x = max(top.x, height);
  }
  return top * gs_visible(0.4 * size);
}

Surface surface(vec3 p) {
  float flatness = 1.2 + 4.0 * strata;
  vec4 broad = gs_cascade(p, gs_grain(1.5 * block_size), 3, 0.5, 0);
  vec4 lumps = gs_cascade(p, bedded(0.22 * block_size, flatness), 5, 0.52, 1);
  vec4 jags = kinks(p, gs_grain(0.2 * block_size), 4, 3);
  vec3 q = p + block_size * (0.01 * broad.xyz + 0.003 * lumps.xyz + 0.022 * jags.xyz);
  Face face = jointed(q, broad, lumps);

  float rough = gs_saturate(0.22 + 0.28 * broad.w + 0.6 * face.crushed + 0.12 * lumps.x);
  float size = 1.5 * block_size;
  q += block_size * (0.03 * jags.wxy + 0.003 * lumps.zwx);
  for (int level = 0; level < 8; level++) {
    float density = level < 2 ? 0.7 : 0.1 + 0.9 * rough;
    vec4 slab = slabs(q, size, density, 10 + level);
    face.height += 0.055 * size * slab.x;
    face.proud += 1.3 * (slab.x - slab.y) + 0.1 * (slab.x - 0.15);
    face.tint.xy += 0.9 * slab.zw;
    q += size * 0.06 * slab.x * vec3(0.6, 0.5, 0.6);
    size *= 0.56;
  }

  vec3 within = q + 0.1 * block_size * face.tint;
  vec4 patina = gs_cascade(within, bedded(0.7 * block_size, flatness), 7, 0.78, 5);
  vec4 grain = gs_cascade(p, gs_grain(0.014), 4, 0.9, 6);
  vec4 beds = gs_cascade(q, bedded(9.0 * block_size, 40.0), 5, 0.75, 7);

  Surface s;
  float rust = 0.4 * broad.y + 0.6 * patina.x + 0.45 * face.tint.y + 0.35 * grain.y + strata * beds.y - 0.5 * face.proud;
  s.color = mix(rock_color, stain_color, min(4.0 * stains, 1.0) * smoothstep(-1.4, 1.6, rust + 3.0 * (stains - 0.5)));
  s.color *= exp(0.08 * broad.z + 0.1 * patina.y + 0.1 * face.tint.x + 0.14 * grain.x + 0.2 * strata * beds.z);
  s.color *= exp(0.55 * face.proud * inversesqrt(1.0 + 0.2 * face.proud * face.proud));
  float soot = smoothstep(0.5, 2.0, 0.7 * patina.z + 0.35 * broad.x + 0.3 * grain.z + 0.5 * face.crushed - 0.6 * face.proud);
  s.color = mix(s.color, vec3(0.055, 0.052, 0.048), min(1.5 * stains, 0.8) * soot);

  vec4 colony = gs_cascade(p, gs_grain(0.05), 4, 0.75, 8);
  float thriving = 2.2 * lichen - 2.75 - 0.45 * broad.x + 0.35 * patina.w;
  float crust = gs_threshold(0.0, 0.4, colony.x + thriving, 2.0 * gs_blur(0.012)) * min(8.0 * lichen, 1.0);
  s.color = mix(s.color, mix(vec3(0.36, 0.36, 0.3), vec3(0.3, 0.26, 0.08), smoothstep(0.3, 1.0, lumps.z)) * exp(0.2 * grain.w), 0.65 * crust);
  s.color *= 1.0 - 0.8 * face.crack;
  s.height = relief * (face.height + block_size * (0.03 * broad.z + 0.003 * lumps.w + 0.003 * patina.y - 0.01 * face.crack + 0.015 * strata * beds.z) + 0.0003 * grain.x);
  s.roughness = 0.8 + 0.03 * grain.z + 0.1 * crust;
  return s;
}
