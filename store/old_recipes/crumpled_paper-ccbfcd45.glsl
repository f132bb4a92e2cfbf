/* recipe
format = 1
label = "Crumpled Paper"
category = "Organic"
description = "A sheet crushed and smoothed out again: flat facets and sharp creases"
repeats = "scatter"
tile_size = 0.5
tile_holds = { facet_size = 8 }
preview = "ground"

[parameters.paper_color]
type = "color"
default = "#dcd9d2"
description = "Color of the sheet"

[parameters.facet_size]
type = "length"
default = 0.055
min = 0.002
max = 2.0
soft_max = 0.3
description = "Width of the largest facets"

[parameters.crumple]
type = "float"
default = 0.55
min = 0.0
max = 2.0
description = "How steeply the facets tilt"

[parameters.fine_creases]
type = "float"
default = 0.5
min = 0.0
max = 1.0
description = "Strength of the small creases against the large"

[parameters.wear]
type = "float"
default = 0.25
min = 0.0
max = 1.0
description = "How much the creases have changed color"

[parameters.fibres]
type = "float"
default = 0.3
min = 0.0
max = 1.0
description = "Strength of the flecks of pulp"

[parameters.roughness]
type = "float"
default = 0.75
min = 0.0
max = 1.0
description = "Roughness of the sheet"

[parameters.metallic]
type = "float"
default = 0.0
min = 0.0
max = 1.0
description = "1 for foil"

[presets.writing_paper]

[presets.kraft]
paper_color = "#a5855f"
facet_size = 0.045
crumple = 0.5
fine_creases = 0.7
wear = 0.7
fibres = 0.9
roughness = 0.6

[presets.foil]
paper_color = "#e3e4e6"
facet_size = 0.05
crumple = 0.7
fine_creases = 0.55
wear = 0.0
fibres = 0.0
roughness = 0.26
metallic = 1.0
*/

struct Folds {
  vec3 values;  // three unrelated surfaces of flat triangles
  float crease;
};

Folds folds(vec2 p, mat3 grain, int salt) {
  GsLattice lattice = gs_basis_lattice(vec3(p, 0.0), true, grain, GS_SIMPLEX, salt);
  vec3 cell = floor(lattice.at);
  vec2 within = (lattice.at - cell).xy;
  vec3 middle = within.x > within.y ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 1.0, 0.0);
  vec3 weights =
      vec3(1.0 - max(within.x, within.y), abs(within.x - within.y), min(within.x, within.y));
  uint first = gs_cell_hash(lattice, cell);
  uint second = gs_cell_hash(lattice, cell + middle);
  uint third = gs_cell_hash(lattice, cell + vec3(1.0, 1.0, 0.0));
  // Only some of the triangles' sides were creased hard.
  vec3 hard = step(0.6,
                   vec3(gs_random(second ^ third, 0), gs_random(first ^ third, 0),
                        gs_random(first ^ second, 0)));
  vec3 away = 0.707 * lattice.finest * weights;
  vec3 lines = vec3(gs_soft_line(away.x, 0.0005), gs_soft_line(away.y, 0.0005),
                    gs_soft_line(away.z, 0.0005));

  Folds found;
  float visible = gs_visible(lattice.finest);
  found.values = weights.x * gs_unit3(first) + weights.y * gs_unit3(second)
      + weights.z * gs_unit3(third) - 0.5;
  found.values *= lattice.fit * visible;
  found.crease = min(dot(hard, lines), 1.0) * visible;
  return found;
}

Surface surface(vec2 p) {
  vec4 slack = gs_fbm4(p, gs_grain(1.5 * facet_size), 2, 2.5, 0.5, 0);
  vec2 q = p + 0.04 * facet_size * slack.xy;
  float size = 1.7 * facet_size;
  float strength = 1.0;
  float height = 0.0;
  float crease = 0.0;
  for (int i = 0; i < 7; i++) {
    // Each set of folds runs its own way, and is kinked by the larger ones, which hides the grid.
    float angle = 2.4 * float(i) + 0.5;
    mat3 grain = gs_stretch(gs_grain(size), vec3(cos(angle), sin(angle), 0.0), 1.6);
    Folds layer = folds(q, gs_next_octave(grain, 1.0), 1 + i);
    // Small creases crowd where the sheet was crushed hardest.
    float local = i < 3 ? 1.0 : smoothstep(-0.45, 0.3, i == 4 ? slack.w : slack.z);
    height += strength * local * size * layer.values.x;
    crease = max(crease, layer.crease * local * strength);
    q += 0.27 * size * layer.values.yz;
    size *= 0.58;
    strength *= mix(0.72, 1.05, fine_creases);
  }
  vec4 pulp = gs_fbm4(p, gs_stretch(gs_grain(0.0016), vec3(1.0, 0.0, 0.0), 2.0), 2, 2.2, 0.9, 9);

  Surface s;
  s.color = paper_color * (1.0 + fibres * (0.2 * pulp.x + 0.1 * slack.w));
  // Bruised fibres are paler than a dark sheet, and greyer than a white one.
  s.color = mix(s.color, mix(paper_color, vec3(0.55), 0.6), 0.35 * wear * crease);
  s.roughness = roughness + 0.15 * wear * crease + 0.1 * fibres * pulp.y;
  s.metallic = metallic;
  s.height = 0.75 * crumple * height - 0.00012 * crumple * crease + 0.00006 * fibres * pulp.z;
  return s;
}
