// What falls on the ground. Each piece keeps to its own cell, so no neighbour is searched.

struct GsTwig {
  float cover;   // the share of the pixel, which settles to the mean as twigs shrink below it
  float shade;   // about 1 at the twig, falling to 0 within two girths
  float height;  // of its back above its middle, in metres
  float lift;    // from -1 where it digs into the ground to 1 where it stands clear
  vec3 color;    // of weathered bark, or of the wood where that has peeled
};

// One layer of twigs, up to `span` long and about `girth` thick, in `density` of the cells. A twig
// changes course at three knobbly nodes, and two of them bear a side shoot or its stub.
GsTwig gs_twig(vec2 p, float span, float girth, float density, int salt) {
  GsLattice lattice = gs_lattice(p, gs_grain(1.15 * span), salt);
  uint id = gs_cell_hash(lattice, floor(lattice.at));
  vec4 form = gs_signed4(id, 1);
  vec4 kinks = gs_signed4(id, 2);
  vec4 look = gs_signed4(id, 3);
  vec2 within = fract(lattice.at.xy) - 0.5;
  float reach = (0.34 + 0.09 * form.w) * lattice.finest;
  vec2 q = gs_unrotated(within, gs_direction(gs_hash(id), true).xy) * lattice.finest / reach;

  vec3 past = q.x - vec3(-0.5, 0.05, 0.55) - 0.22 * form.xyz;
  vec3 turns = 0.17 * kinks.xyz;
  float bark = gs_wiggle(0.35 * q.x * reach / girth, id);
  float across = (q.y - dot(turns, abs(past)) - 0.12 * kinks.w * q.x * q.x) * reach;
  across += 0.15 * girth * bark;
  vec3 knobs = max(1.0 - abs(past) * reach / (1.3 * girth), 0.0);
  // It thins away and is not cut short, where the density falls along it.
  float there = gs_saturate(20.0 * (density / (gs_unit(id) + 1e-6) - 1.0));
  float stout = there * girth * (1.0 + 0.35 * look.w);
  float width = stout * (0.9 - 0.22 * q.x + 0.1 * bark + 0.4 * (knobs.x + knobs.y + knobs.z));
  // Its ends have snapped on the slant.
  width *= gs_saturate(((1.0 - abs(q.x)) * reach + form.x * across) / (0.5 * girth));

  // A shoot leaves on the outer side of its node's bend.
  vec2 aside = -sign(kinks.xy) * across;
  vec2 out_along = (0.75 * past.xy * reach + 0.66 * aside) / reach;
  vec2 off = 0.75 * aside - 0.66 * past.xy * reach + 0.4 * reach * form.zy * out_along * out_along;
  vec2 left = 0.06 + 0.5 * max(look.zy, 0.0) - out_along;
  vec2 thick = stout * (0.6 - 0.4 * out_along) * step(0.0, min(out_along, left));

  vec3 widths = max(vec3(width, thick), 0.0);
  vec3 aways = vec3(across, off);
  vec3 backs = sqrt(max(0.25 * widths * widths - aways * aways, 0.0));
  vec3 halos = max(1.0 - abs(aways) / (1.8 * widths + gs_pixel), 0.0);
  halos *= widths / (widths + 0.55 * gs_pixel);
  halos *= clamp(vec3(1.0 - abs(q.x), left) * reach / girth, 0.0, 1.0);
  float cover = max(gs_line(across, widths.x),
                    max(gs_line(off.x, widths.y), gs_line(off.y, widths.z)));

  float room = gs_saturate(30.0 * (0.5 - max(abs(within.x), abs(within.y))));
  float mean = min(0.7 * gs_saturate(density) * girth / lattice.finest, 1.0);
  float clarity = 1.0 - smoothstep(0.1, 0.6, gs_pixel / lattice.finest);
  float rounded = gs_visible(girth);
  float furrows = gs_visible(0.25 * girth) * gs_wiggle(6.0 * across / girth + 0.7 * bark, id + 1u);
  float peeled = 0.8 * look.x + 0.5 * gs_wiggle(2.5 * q.x + 40.0, id) + 0.15 * furrows;
  peeled = gs_saturate((peeled - 0.45) / (0.03 + 2.0 * gs_pixel / reach) + 0.5);
  vec3 color = vec3(0.115, 0.082, 0.056) * exp(0.7 * look.x + kinks.w * vec3(0.0, 0.12, 0.28));
  color = mix(color, vec3(0.36, 0.28, 0.18), peeled);
  color *= 1.0 + 0.25 * (rounded * bark + furrows);

  GsTwig twig;
  twig.cover = mix(mean, room * cover, clarity);
  twig.shade = mix(min(1.8 * mean, 1.0), room * max(halos.x, max(halos.y, halos.z)), clarity);
  twig.height = mix(0.35 * girth, max(backs.x, max(backs.y, backs.z)), rounded);
  twig.lift = clarity * clamp(0.5 * look.w + 0.7 * form.y * q.x, -1.0, 1.0);
  twig.color = mix(vec3(0.16, 0.12, 0.08), color, clarity);
  twig.color *= 0.8 + 0.5 * twig.height / girth;
  return twig;
}
