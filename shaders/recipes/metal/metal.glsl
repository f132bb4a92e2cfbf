/* recipe
format = 1
label = "Metal"
category = "Metal"
description = "Brushed, polished, hammered, galvanized or cast metal, with the marks of use and age"
repeats = "scatter"
tile_size = 0.5
tile_holds = { mark_size = 12 }
tile_detail = 3
preview = "ball"
main = ["color", "finish", "polish", "scratches", "smudges", "tarnish", "patina"]

# The colors are measured: each metal's linear reflectance, seen head on. They come from table 9.2
# of Real-Time Rendering (4th edition), but for zinc, which comes from physicallybased.info.
[parameters.color]
type = "color"
default = [0.562, 0.565, 0.578]  # iron
description = "What the clean metal reflects"

[parameters.finish]
type = "choice"
choices = ["brushed", "smooth", "turned", "hammered", "spangled", "cast"]
default = "brushed"
description = "How the surface was made"

[parameters.polish]
type = "float"
default = 0.55
min = 0.0
max = 1.0
description = "From matte to a mirror"

[parameters.mark_size]
type = "length"
default = 0.015
min = 0.002
max = 0.2
soft_max = 0.06
when = { finish = ["turned", "hammered", "spangled", "cast"] }
description = "Width of a swirl, a dent, a zinc crystal or a casting's lumps"

[parameters.relief]
type = "float"
default = 0.5
min = 0.0
max = 1.0
description = "How deep the finish's marks are"

[parameters.scratches]
type = "float"
default = 0.15
min = 0.0
max = 1.0
group = "Age"
description = "How many scratches and scuffs there are"

[parameters.smudges]
type = "float"
default = 0.25
min = 0.0
max = 1.0
group = "Age"
description = "Fingerprints, smears and dried drops, which dull the shine"

[parameters.tarnish]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Age"
description = "How thick the film of oxide is. It gathers in hollows"

[parameters.tarnish_color]
type = "color"
default = "#57493c"
group = "Age"
description = "Color of that film at its thickest"

[parameters.patina]
type = "float"
default = 0.0
min = 0.0
max = 1.0
group = "Age"
description = "How much is under the chalky crust that rain leaves"

[parameters.patina_color]
type = "color"
default = "#7ba596"
group = "Age"
description = "Color of that crust: green on copper, and white on zinc"

[presets.brushed_steel]

[presets.galvanized]
color = [0.802, 0.844, 0.863]  # zinc
finish = "spangled"
polish = 0.6
mark_size = 0.02
scratches = 0.12
smudges = 0.4
tarnish = 0.56
tarnish_color = "#6b6f73"
patina = 0.12
patina_color = "#b4b8b9"

[presets.hammered_copper]
color = [0.955, 0.638, 0.538]  # copper
finish = "hammered"
polish = 0.75
mark_size = 0.011
tarnish = 0.3
tarnish_color = "#7c3f20"

[presets.brass]
color = [0.91, 0.778, 0.423]  # cartridge brass, C260
finish = "smooth"
polish = 0.7
scratches = 0.5
smudges = 0.45
tarnish = 0.35
tarnish_color = "#7d5c22"

[presets.cast_iron]
finish = "cast"
polish = 0.3
smudges = 0.1
tarnish = 0.92
tarnish_color = "#3d3c3b"

[presets.chrome]
color = [0.549, 0.556, 0.554]  # chromium
finish = "smooth"
polish = 0.97
relief = 0.2
scratches = 0.05
smudges = 0.12

[presets.aluminium]
color = [0.913, 0.922, 0.924]  # aluminium
polish = 0.4
relief = 0.2
scratches = 0.25
smudges = 0.15

[presets.gold]
color = [1.0, 0.782, 0.344]  # gold
finish = "smooth"
polish = 0.85
relief = 0.3
scratches = 0.2
smudges = 0.12

[presets.verdigris]
color = [0.955, 0.638, 0.538]  # copper
finish = "smooth"
polish = 0.5
relief = 1.0
scratches = 0.3
tarnish = 0.97
tarnish_color = "#4b392e"
patina = 0.6

[presets.turned_steel]
finish = "turned"
polish = 0.6
mark_size = 0.035
scratches = 0.05
smudges = 0.1
*/

const vec3 ACROSS = vec3(1.0, 0.0, 0.0);
const vec3 UPRIGHT = vec3(0.0, 1.0, 0.0);

// What the making leaves.
struct Worked {
  float height;
  float coarse;     // about -1 to 1: rougher or smoother than the rest
  float sheltered;  // about -1 to 1: how readily it tarnishes
  float grooves;    // their heading, in turns
};

// A point of a lattice, for marks that overlap.
struct Site {
  uint id;
  vec2 place;  // from it to here
};

// Number 0 to 8 of the sites round here.
Site site_near(GsLattice lattice, int number, float jitter) {
  GsPoint point = gs_point(lattice, ivec3(number % 3 - 1, number / 3 - 1, 0), jitter);
  return Site(point.id, gs_in_metres(lattice, -point.towards).xy);
}

// Each grit of the belt cuts a short groove, and the belt's worn tracks leave long bands.
Worked brushed(vec2 p) {
  Worked w = Worked(0.0, 0.0, 0.0, 0.0);
  float width = 0.0004;
  float reach = 0.018;
  float strength = 2.6;
  for (int grit = 0; grit < 5; grit++) {
    vec4 n = gs_noise4(p, gs_stretch(gs_grid(width), ACROSS, reach / width), 10 + grit);
    float groove = strength * n.x * (1.0 + 2.0 * n.y);
    w.height += 0.035 * strength * min(width, 0.001) * groove;
    w.coarse += groove + 0.5 * strength * n.z;
    width *= 2.6;
    reach *= 2.3;
    strength *= 0.62;
  }
  w.sheltered = 0.5 * w.coarse;
  return w;
}

// Rolling and buffing leave a faint ripple, which shows only in reflections.
Worked buffed(vec2 p, vec4 mottle) {
  vec4 ripple = gs_noise4(p, gs_stretch(gs_grain(0.012), ACROSS, 2.5), 10);
  return Worked(4e-5 * ripple.x, 0.15 * mottle.w + ripple.y, 0.0, 0.0);
}

// A spinning pad was pressed down again and again, and each swirl cuts into the earlier ones.
Worked turned(vec2 p) {
  Site top = Site(0u, vec2(mark_size));
  for (int pass = 0; pass < 2; pass++) {
    GsLattice lattice = gs_lattice(p, gs_grid(0.75 * mark_size), 10 + pass);
    for (int i = 0; i < 9; i++) {
      Site site = site_near(lattice, i, pass == 0 ? 0.0 : 0.7);
      // The first pass is in rows, so that it leaves no gap.
      if (length(site.place) < 0.75 * lattice.finest && site.id >= top.id) {
        top = site;
      }
    }
  }
  float radius = length(top.place);
  float rings = gs_wiggle(radius / 0.0004, top.id) * gs_visible(0.0006)
      + 0.6 * gs_wiggle(radius / 0.0015, top.id + 1u) * gs_visible(0.002);
  float heading = atan(top.place.y, top.place.x + 1e-9) / GS_TAU + 0.25;
  return Worked(1e-5 * rings, 0.6 * rings, 0.4 * rings, heading);
}

// The hammer's domed face leaves shallow bowls, and the deepest blow at each place is what stays.
Worked hammered(vec2 p, vec4 mottle, vec4 fine) {
  float sum = 1e-30;
  float tone = 0.0;
  p += 0.03 * mark_size * mottle.zw;
  for (int pass = 0; pass < 2; pass++) {
    GsLattice lattice = gs_lattice(p, gs_grain(1.3 * mark_size), 10 + pass);
    for (int i = 0; i < 9; i++) {
      Site blow = site_near(lattice, i, 0.75);
      vec4 luck = gs_signed4(blow.id, 1);
      vec2 q = blow.place / lattice.finest;
      float glancing = dot(q, luck.xy);
      // A soft minimum, as the ridges between the bowls are rounded.
      float share = exp(-36.0 * (dot(q, q) + 0.4 * glancing * glancing + 0.09 * luck.z));
      sum += share;
      tone += share * luck.w;
    }
  }
  float clarity = gs_visible(0.6 * mark_size);
  float bowl = clarity * (-log(sum) / 36.0 - 0.08);
  return Worked(0.3 * mark_size * bowl + 3e-6 * fine.x, 0.4 * clarity * tone / sum - 3.0 * bowl,
                0.25 * clarity * tone / sum - 3.5 * bowl, 0.0);
}

// The distances from a zinc crystal's three axes, along which its six arms grow.
vec3 off_axes(Site crystal) {
  vec4 luck = gs_signed4(crystal.id, 1);
  vec2 q = gs_unrotated(crystal.place, normalize(luck.xy + 1e-3));
  // A crystal that lies tilted in the coat is drawn out one way.
  q *= vec2(1.0 + 0.33 * luck.z, 1.0 - 0.33 * luck.z);
  return vec3(q.y, 0.866 * q.x - 0.5 * q.y, -0.866 * q.x - 0.5 * q.y);
}

// From -1 for a mirror to 1 for frost. Each sector between two arms has its own fern of branches.
float frost_of(Site crystal) {
  vec3 axes = off_axes(crystal);
  vec3 away = abs(axes);
  float nearest = min(away.x, min(away.y, away.z));
  float farthest = max(away.x, max(away.y, away.z));
  uint sector = crystal.id + uint(dot(step(0.0, axes), vec3(1.0, 2.0, 4.0)));
  vec4 own = gs_signed4(crystal.id, 2);
  vec4 part = gs_signed4(sector, 3);
  // Some crystals grow fronds, and the others rays.
  float along = own.w > 0.0 ? (farthest - 1.4 * nearest) / mark_size
                            : 0.7 * nearest / (farthest + 0.1 * mark_size);
  float fern = gs_wiggle(24.0 * along, sector) * gs_visible(0.07 * mark_size)
      + 0.5 * gs_wiggle(9.0 * along, sector + 8u) * gs_visible(0.16 * mark_size)
      + 1.5 * part.z * exp(-9.0 * nearest / mark_size);
  float lean = dot(own.zw, crystal.place) / (length(crystal.place) + 0.3 * mark_size);
  float sectored = gs_saturate(2.0 * nearest / gs_pixel) * (0.7 + 0.4 * own.y);
  return 0.6 * own.x + 0.45 * lean + sectored * (0.4 * part.x + 0.5 * fern * (0.8 + part.y));
}

// Zinc freezes from scattered seeds, fastest along each crystal's arms, until the crystals meet.
// Where it cooled sooner there are more seeds.
Worked spangled(vec2 p, vec4 broad, vec4 fine) {
  vec4 jags = gs_cascade(p, gs_grain(0.22 * mark_size), 2, 0.9, 9);
  p += 0.007 * mark_size * jags.xy;
  Site first = Site(0u, vec2(0.0));
  Site second = first;
  vec2 times = vec2(1e3);
  for (int brood = 0; brood < 2; brood++) {
    float spacing = 1.7 * mark_size * pow(0.6, float(brood));
    GsLattice lattice = gs_lattice(p, gs_grain(spacing), 10 + brood);
    float delay = float(brood) * (0.42 + 0.1 * broad.z);
    for (int i = 0; i < 9; i++) {
      Site seed = site_near(lattice, i, 0.9);
      vec3 away = abs(off_axes(seed));
      float time = max(away.x, max(away.y, away.z)) + 0.45 * min(away.x, min(away.y, away.z))
          + mark_size * (delay + 0.3 * gs_unit(seed.id * 77u));
      if (time < times.x) {
        second = first;
        first = seed;
      } else if (time < times.y) {
        second = seed;
      }
      times = min(times, vec2(time, max(time, times.x)));
    }
  }
  float border = 0.6 * (times.y - times.x);
  float frost = mix(frost_of(second), frost_of(first), gs_inside(-border));
  frost *= gs_visible(0.8 * mark_size) * exp(0.12 * broad.w);
  // The last zinc to freeze is drawn off the borders, which sink.
  float height = 3e-5 * (frost * (1.0 + 0.3 * fine.x) - gs_soft_line(border, 0.1 * mark_size));
  return Worked(height, 2.2 * frost, -0.7 * frost + 0.1 * jags.z * (0.6 + frost), 0.0);
}

// The print of the mould's sand, and pinholes where gas was trapped.
Worked sand_cast(vec2 p, vec4 mottle) {
  vec4 sand = gs_cascade(p, gs_grain(0.25 * mark_size), 3, 0.9, 10);
  float lumps = gs_noise4(p, gs_grain(mark_size), 11).x;
  GsScatter holes = gs_scatter(p, gs_grain(0.3 * mark_size), 2, 0.6, 0.025, 0.3, 12);
  float grit = sand.x * exp(0.2 * mottle.w);
  return Worked(mark_size * (0.009 * grit + 0.02 * lumps) - holes.height, 0.5 * sand.y - 0.4 * grit,
                holes.cover - 0.3 * grit - 0.4 * lumps, 0.0);
}

// The share of the pixel that is scratched. A corner that is dragged over the metal bites, skips
// and lifts off, and often has others beside it.
float scratched(vec2 p, float plenty) {
  float cover = 0.0;
  float size = 0.3;
  for (int layer = 0; layer < 12; layer++) {
    GsLattice lattice = gs_lattice(p, gs_grain(size), 30 + layer);
    Site site = site_near(lattice, 4, 0.3);
    vec4 luck = gs_signed4(site.id, 1);
    vec4 tool = gs_signed4(site.id, 2);
    vec2 q = gs_unrotated(site.place, normalize(luck.xy * vec2(1.0, 0.6) + 1e-3));
    float along = q.x / (0.33 * lattice.finest);
    float away = q.y + 0.035 * size * luck.z * abs(luck.z) * along * along;
    float bite = gs_saturate(3.0 - 3.0 * abs(along)) * (1.0 + 0.7 * along)
        * gs_saturate(0.8 + gs_wiggle(7.0 * along, site.id));
    float width = 5e-5 + 3e-4 * gs_seldom(luck.w);
    float lines = gs_line(away, width);
    for (int beside = 0; beside < 2; beside++) {
      lines += gs_saturate(tool[beside] + along * tool.z)
          * gs_line(away - 0.03 * size * tool[2 + beside], 0.7 * width);
    }
    cover += bite * lines * gs_saturate(8.0 * (plenty - gs_random(site.id, 3)));
    size *= 0.8;
  }
  return min(cover, 1.0);
}

// From 0 to 1: the grease of fingertips, the sweep of a cloth, and the rims of dried drops.
float smudged(vec2 p, vec4 broad, vec4 mottle) {
  float handled = smoothstep(-0.2, 1.3, broad.y);
  GsChip finger = gs_chip(p, gs_grain(0.026), 0.3 * smudges, 0.0, 50);
  float ridges = sin(GS_TAU * finger.radius * length(finger.offset.xy - 0.2) / 0.0005 + mottle.x);
  float print = smoothstep(0.0, 0.5, -finger.away / finger.radius + 0.05 * min(mottle.y, 0.0))
      * (0.6 + 0.4 * ridges * gs_visible(0.00025));
  mat3 sweep = gs_stretch(gs_grain(0.008), vec3(0.8, 0.6, 0.0), 14.0);
  float wiped = gs_cascade(p + 0.02 * broad.zw, sweep, 3, 0.8, 51).x;
  GsChip drop = gs_chip(p + 2e-4 * mottle.zw, gs_grain(0.009), 0.08 * smudges, 0.0, 52);
  float dried = 0.3 * drop.cover + gs_soft_line(drop.away, 0.0004) * gs_visible(0.004);
  float haze = smoothstep(-0.8, 1.8, broad.x + 0.3 * mottle.z) * (0.7 + 0.2 * wiped);
  return gs_saturate(smudges * haze + 0.6 * handled * print + 0.6 * (1.0 - handled) * dried);
}

// The crust starts as specks where rain stands or trickles, and they grow together.
Surface with_patina(Surface s, vec2 p, vec4 broad, vec4 mottle, vec4 fine, float sheltered) {
  mat3 rain = gs_stretch(gs_grain(0.035), UPRIGHT, 14.0);
  vec4 wet = gs_cascade(p + vec2(0.0005 * mottle.y, 0.0), rain, 5, 0.7, 60);
  vec2 ragged = p + 0.0012 * mottle.zw;
  vec2 pools = gs_pools(ragged, gs_stretch(gs_grain(0.16), UPRIGHT, 2.2), 0.25, 61);
  float growth = 0.45 * wet.x + 0.35 * broad.w + 0.2 * mottle.x + 0.4 * sheltered
      + 0.4 * pools.x + 1.1 * pools.y + 5.6 * (patina - 0.54);
  float specks = gs_above(growth + 0.55 * fine.z, 0.35, 0.003);
  float bloom = smoothstep(-1.6, 1.2, growth);
  float crust = min(8.0 * patina, 1.0) * mix(bloom, specks, 0.55);
  vec3 salts = gs_shift_hue(patina_color, vec2(0.018 * wet.y + 0.01 * mottle.w, 0.0));
  salts *= exp(0.07 * (min(growth, 3.0) - 1.0 + wet.z) + 0.04 * (fine.w + mottle.z));
  s.color = mix(s.color, min(salts, 0.85), crust);
  s.roughness = mix(s.roughness, 0.85, crust);
  s.metallic *= 1.0 - crust;
  s.height += 3e-5 * crust * (1.0 + 0.4 * fine.z);
  return s;
}

Surface surface(vec2 p) {
  vec4 broad = gs_cascade(p, gs_grain(0.2), 3, 0.55, 0);
  vec4 mottle = gs_cascade(p, gs_grain(0.035), 4, 0.7, 1);
  vec4 fine = gs_cascade(p, gs_grain(0.004), 3, 0.9, 2);
  Worked w;
  if (finish == FINISH_BRUSHED) {
    w = brushed(p);
  } else if (finish == FINISH_SMOOTH) {
    w = buffed(p, mottle);
  } else if (finish == FINISH_TURNED) {
    w = turned(p);
  } else if (finish == FINISH_HAMMERED) {
    w = hammered(p, mottle, fine);
  } else if (finish == FINISH_SPANGLED) {
    w = spangled(p, broad, fine);
  } else {
    w = sand_cast(p, mottle);
  }
  float cut = scratched(p, scratches * exp(0.45 * broad.y));
  float grease = smudged(p, broad, mottle);
  float exposure = w.sheltered - 0.08 * broad.x + 0.03 * mottle.y + 0.06 * fine.x + 0.25 * grease;
  float film = (1.0 - pow(1.0 - 0.99 * tarnish, exp(0.7 * exposure))) * (1.0 - 0.5 * cut);

  Surface s;
  // A film absorbs, so it deepens the color by ratios. Grooves trap a little light.
  s.color = pow(max(color, 1e-3), vec3(1.0 - film)) * pow(max(tarnish_color, 1e-3), vec3(film));
  s.color *= 1.0 - 0.06 * relief * gs_saturate(0.5 + 0.4 * w.coarse) * (1.0 - cut);
  s.metallic = 1.0;
  s.roughness = mix(0.7, 0.03, polish) * exp(0.2 * relief * w.coarse) + 0.12 * film * film;
  s.roughness = min(s.roughness + 0.16 * grease + 0.25 * cut, 1.0);
  s.height = 2.0 * relief * w.height - 2e-5 * cut;
  if (finish == FINISH_BRUSHED || finish == FINISH_TURNED) {
    s.anisotropy = 0.8;
    s.anisotropy_angle = 0.5 * fract(2.0 * w.grooves + 0.5);
  }
  return with_patina(s, p, broad, mottle, fine, w.sheltered - 4.0 * cut);
}
